"""Apply the rules of ``stores/sieve.py`` inside PostgreSQL, so that only rows that may have someone leave it.

A row's cells are joined into one text, which is cut at the anchors, and the pieces are looked up in hashes of the
keys. So the time does not grow with the number of people. The keys travel as ``postgres_lists`` sends them.
"""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import reduce

import sqlalchemy as sa
from sqlalchemy.dialects import postgresql

from airflow_provider_dgs.model.pages import pages
from airflow_provider_dgs.stores import sieve as rules
from airflow_provider_dgs.stores.matching import INTEGER
from airflow_provider_dgs.stores.named_keys import NOT_ASCII, PLAIN_ID, REST_OF_KEY, REST_OF_PLAIN_MEMBER
from airflow_provider_dgs.stores.sql.dialects.generic import Expression, Query, literal_sql
from airflow_provider_dgs.stores.sql.dialects.postgres import PostgresDialect
from airflow_provider_dgs.stores.sql.inspector import ColumnShape
from airflow_provider_dgs.stores.sql.tables import TableColumn

#: A row with more anchors of one sort passes. A subquery could take any number, but cannot run in parallel.
_ANCHORS = 6
#: So many phones or UUIDs are quicker to look for one by one than through the runs that may have any.
_FEW_KEYS = 24
_MOST_ARGUMENTS = 90
_TEXTS = postgresql.ARRAY(sa.Text)


def _constant(text: str) -> Expression:
    return sa.literal(text, sa.Text)


def _fenced(query: Query) -> sa.Subquery:
    """Make a subquery whose columns are computed once, however often they are used."""
    # A plain 0 would be converted first. The planner would then take it for a real offset, and not scan in parallel.
    return query.offset(literal_sql("CAST('0' AS bigint)")).subquery()


def _text(cell: Expression, shape: ColumnShape) -> Iterator[Expression]:
    """Yield the ways to read a cell as text."""
    if shape is ColumnShape.BINARY:
        yield sa.func.encode(cell, _constant("escape"))
        yield sa.case((sa.func.octet_length(cell) == literal_sql(16), sa.func.encode(cell, _constant("hex"))))
    else:
        yield sa.func.to_json(cell) if shape.is_document else cell


def _lowered(texts: Sequence[Expression]) -> Expression:
    while len(texts) > _MOST_ARGUMENTS:
        texts = [sa.func.concat_ws(_constant(","), *some) for some in pages(texts, _MOST_ARGUMENTS)]
    return sa.func.lower(sa.func.concat_ws(_constant(","), *texts, type_=sa.Text).collate("C"), type_=sa.Text)


def _without(text: Expression, letters: str) -> Expression:
    return sa.func.translate(text, _constant(letters), _constant(""))


def _id_key(text: Expression) -> Expression:
    return sa.func.rtrim(_without(text, f'"{rules.PUNCTUATION}'), _constant("0"))


def _matches(text: Expression, pattern: str) -> Expression:
    return text.bool_op("~")(_constant(pattern))


class PostgresSieve:
    """A sieve for one statement, in the transaction that will run it."""

    def __init__(self, database: PostgresDialect, sieve: rules.Sieve, *, is_unicode: bool) -> None:
        self._database = database
        self._sieve = sieve
        self._keys = sieve.keys
        self._is_unicode = is_unicode
        self._lists: dict[int, Query] = {}

    def narrowed(
        self, rows: Query, names: Sequence[str], searched: Mapping[str, ColumnShape], exact: Mapping[str, TableColumn]
    ) -> Query:
        """Leave out the rows that cannot pass. ``rows`` selects the columns ``names``, and the result starts with them.

        :param exact: The columns that can be compared by their own type.
        """
        cells = dict(zip(names, rows.selected_columns, strict=True))
        in_text = {name: shape for name, shape in searched.items() if self._is_read_as_text(name, shape)}
        if not in_text:
            return rows.where(sa.or_(sa.false(), *self._ids(cells, searched, exact)))
        text = _lowered([each for name, shape in in_text.items() for each in _text(cells[name], shape)])
        *own, text = _fenced(rows.add_columns(text.label("dgs_text"))).c
        anchors = [*(["@"] if self._keys.mailboxes else ()), *self._sieve.named.anchors]
        pieces = [sa.func.string_to_array(text, _constant(anchor), type_=_TEXTS).label(None) for anchor in anchors]
        columns = list(_fenced(sa.select(*own, text, *pieces)).c)
        cells, text = dict(zip(names, columns, strict=False)), columns[len(names)]
        tests = [*self._ids(cells, searched, exact), *map(self._at_anchors, anchors, columns[len(names) + 1 :])]
        if doubts := self._sieve.doubts(rules.DISGUISED if self._is_unicode else NOT_ASCII):
            tests.append(_matches(text, "|".join(doubts)))
        tests += [self._in_runs(text, rules.PHONE_RUN, " ()./-", self._keys.phones)] if self._keys.phones else []
        tests += [self._in_runs(text, rules.UUID_RUN, "-", self._keys.uuids)] if self._keys.uuids else []
        return sa.select(*cells.values()).where(sa.or_(sa.false(), *tests))

    def _is_read_as_text(self, name: str, shape: ColumnShape) -> bool:
        if shape in (ColumnShape.NUMBER, ColumnShape.NUMBERS):
            return bool(self._keys.phones) and "phone" in self._sieve.seeker.kinds_of((name,))
        return shape is not ColumnShape.UUID and self._sieve.marks() != ""

    def _among(self, text: Expression, keys: Collection[str]) -> Expression:
        if id(keys) not in self._lists:
            self._lists[id(keys)] = self._database.listed(keys)
        return text.in_(self._lists[id(keys)])

    def _ids(
        self, cells: Mapping[str, Expression], searched: Mapping[str, ColumnShape], exact: Mapping[str, TableColumn]
    ) -> Iterator[Expression]:
        """Yield the tests of the columns whose whole value may be sought."""
        index = self._keys.index
        for name, shape in searched.items():
            if shape is ColumnShape.UUID:
                if index.uuids:
                    yield self._database.value_in(cells[name], exact[name], index.uuids)
            elif not self._sieve.has_ids(name):
                if name not in exact and self._sieve.opens((name,)):
                    yield sa.func.strpos(_lowered(list(_text(cells[name], shape))), _constant("{")) > literal_sql(0)
            elif name in exact:
                kinds = self._sieve.seeker.kinds_of((name,))
                values = (each for kind in kinds for each in index.mistakable.get(kind, ()))
                numbers = {int(each) for each in values if INTEGER.fullmatch(each)}
                yield self._database.value_in(cells[name], exact[name], numbers)
            else:
                text = _lowered(list(_text(cells[name], shape)))
                odd = f"[^{PLAIN_ID}]" + ("|e" if shape is ColumnShape.NUMBER else "")
                yield sa.or_(_matches(text, odd), self._among(_id_key(text), self._keys.ids))

    def _at_anchors(self, anchor: str, pieces: Expression) -> Expression:
        """Test what stands before each ``@``, or after each key of JSON with another anchor."""
        count = sa.func.cardinality(pieces)

        def from_anchor(later: Expression, number: int) -> Expression:
            before, after, next_one = (pieces[literal_sql(number + step)] for step in range(3))
            if anchor == "@":
                test = self._ends_in_mailbox(before)
            else:  # the value may have the anchor too
                test = self._may_lead_to_id(sa.func.concat_ws(_constant(anchor), after, next_one))
            return sa.and_(count > literal_sql(number), sa.or_(test, later))

        return reduce(from_anchor, range(_ANCHORS, 0, -1), count > literal_sql(_ANCHORS + 1))

    def _ends_in_mailbox(self, text: Expression) -> Expression:
        by_length = self._keys.mailboxes.items()
        return sa.or_(*(self._among(sa.func.right(text, literal_sql(length)), keys) for length, keys in by_length))

    def _may_lead_to_id(self, text: Expression) -> Expression:
        value: Expression = sa.func.substr(text, sa.func.strpos(text, _constant(":")) + literal_sql(1))
        for end in ",}":
            value = sa.func.split_part(value, _constant(end), literal_sql(1))
        if_plain = _matches(text, f"^{REST_OF_PLAIN_MEMBER}"), self._among(_id_key(value), self._keys.ids)
        return sa.case(if_plain, else_=_matches(text, f"^{REST_OF_KEY}"))

    def _in_runs(self, text: Expression, pattern: str, marks: str, keys: Collection[str]) -> Expression:
        """Test whether a key is in one of a pattern's matches, without the ``marks`` that those may have."""
        if len(keys) <= _FEW_KEYS:
            bare = reduce(lambda text, mark: sa.func.replace(text, _constant(mark), _constant("")), marks, text)
            listed = self._database.listed(f"%{key}%" for key in keys)
            return bare.like(sa.any_(sa.func.array(listed.scalar_subquery())))
        width = len(next(iter(keys)))
        found = sa.func.regexp_matches(text, _constant(pattern), _constant("g"), type_=_TEXTS)
        run = _fenced(sa.select(_without(found[literal_sql(1)], marks).label("run")).correlate(text.table))
        starts = sa.func.generate_series(literal_sql(1), sa.func.length(run.c.run) - literal_sql(width - 1))
        window = _fenced(sa.select(sa.func.substr(run.c.run, starts, literal_sql(width)).label("window")))
        return sa.and_(_matches(text, pattern), sa.exists().where(self._among(window.c.window, keys).is_(sa.true())))
