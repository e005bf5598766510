"""Narrow a table down to its *candidates*: the rows that an identifier field may make go, or that may fail the purge.

If the matcher knows the values, the database is asked for those, and for every spelling that is not plain. Otherwise
the field's distinct texts are streamed and compared first, and the database is asked for those that got an answer.
The same goes for the few texts in an index that could be spellings of a known id. Python judges each candidate.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Generator, Iterable
from contextlib import closing
from decimal import Decimal
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc
import sqlalchemy as sa

from airflow_provider_dgs.model.subjects import CONTACT_KINDS
from airflow_provider_dgs.records.bulk_values import UUID_TEXT
from airflow_provider_dgs.stores.matching import MAX_DIGITS, NUMBER, Matcher, bare_uuids
from airflow_provider_dgs.stores.sql.dialects.generic import Expression, Query, literal_sql
from airflow_provider_dgs.stores.sql.identifier_fields import IdentifierField, ValuesSeen
from airflow_provider_dgs.stores.sql.text_ranges import ranges_of

#: By kind, the characters of a plain text. Its normal value differs from it in no more than letter case, the dashes of
#: a UUID, Punycode, or the punctuation of a phone number. None of them makes a list or a rewritten number.
_PLAIN_LETTERS = {"email": "a-zA-Z0-9@._+-", "phone": "0-9 ()+-"}
_PLAIN_ID_LETTERS = "a-zA-Z0-9@_:/#+=|-"
#: What a value costs in a list, beside its own length.
BYTES_EACH = 16
_BYTES_A_RANGE = 32
_SAMPLE_ROWS = 100
_Chunks = Generator[list[pa.Array], None, None]


def list_bytes(text: Any) -> int:
    return len(text or "") + BYTES_EACH


class FieldSearch:
    """The search of one identifier field.

    :param fields: Among how many fields the room for values in one statement is shared.
    :param note_read: Is told how many values were streamed.
    :param refuses: Whether to fail on rewritten numbers, and to note what ``require_match`` needs.
    """

    def __init__(
        self,
        field: IdentifierField,
        matcher: Matcher,
        clause: sa.TableClause,
        fields: int,
        note_read: Callable[[int], None],
        *,
        refuses: bool,
    ) -> None:
        self._seen = ValuesSeen(field, matcher)
        self._refuses = refuses
        self._field = field
        self._database = field.database
        self._matcher = matcher
        self._clause = clause
        self._value = clause.c[field.column.name]
        self._room, self._most = field.database.max_list_bytes // fields, field.database.max_listed // fields
        self._note_read = note_read
        #: Whether the column's type says what its values are.
        self._is_typed = field.has_numbers or (field.steps is None and field.column.kind in ("uuid", None))
        self._is_streamed = False
        #: The exact texts that got an answer when the field was streamed. None if they were too many.
        self._answered: set[Any] | None = None

    def conditions(self, *, with_spared: bool) -> list[Expression] | None:
        """Return conditions of which each candidate meets one. None if there are too many values to list.

        A field is streamed only once. Later calls ask for the texts that were found then.

        :param with_spared: Also take in the rows that only have a spared identifier. A hold keeps no values.
        """
        values = self._matcher.values if self._database.has_exact_text else None
        if values is not None and not (with_spared and self._matcher.spares_others):
            if sum(map(list_bytes, values)) > self._room:
                return None
            if not self._is_typed:
                in_ranges = self._in_ranges(values)
                return self._by_text(values) if in_ranges is None else self._having(self._compared(in_ranges))
            # The database spells floats its own way, and a phone's normal value drops a number's sign and point.
            if self._field.column.kind and self._matcher.kind != "phone":
                return self._by_type(values)
        if not self._is_streamed:
            self._answered, self._is_streamed = self._compared(self._distinct()), True
        return self._having(self._answered)

    def _having(self, texts: set[Any] | None) -> list[Expression] | None:
        if texts is None:
            return None
        return [self._field.having(self._clause, texts)] if texts else []

    def _by_type(self, values: Collection[str]) -> list[Expression]:
        typed = _numbers(values) if self._field.has_numbers else list(filter(UUID_TEXT.fullmatch, values))
        listed = [self._database.value_in(self._value, self._field.column, typed)] if typed else []
        return listed + self._database.strays(self._value)

    def _by_text(self, values: Collection[str]) -> list[Expression]:
        database, kind, quote = self._database, self._matcher.kind, self._field.quote
        if kind == "email" and not values and self._field.steps is None:
            return []  # no spelling of an address is refused
        letters = _PLAIN_LETTERS.get(kind, _PLAIN_ID_LETTERS)
        text: Expression = sa.type_coerce(self._field.text(self._clause), sa.Text)
        plain = list(filter(re.compile(f"[{letters}]+").fullmatch, values))
        odd = [database.has_other_than(text, letters, quote)]
        if kind == "phone":
            odd.append(text.like("%(0)%"))
            for mark in " ()-":
                text = sa.func.replace(text, literal_sql(f"'{mark}'"), literal_sql("''"))
        else:
            text = sa.type_coerce(database.lowered(text), sa.Text)
        if kind == "email" and len(plain) < len(values):
            odd.append(text.like("%xn--%"))
        spellings = {each.lower() for each in (*plain, *bare_uuids(plain))}
        if quote:
            spellings = {f"{quote}{each}{quote}" for each in spellings}.union(filter(str.isdigit, spellings))
        return [database.indexed_text_in(text, spellings), *odd] if spellings else odd

    def _in_ranges(self, values: Collection[str]) -> _Chunks | None:
        """Stream the texts that could be spellings of some ids, if an index can find them all."""
        field = self._field
        if field.steps is not None or field.column.kind != "text" or self._matcher.kind in CONTACT_KINDS:
            return None
        ranges = ranges_of(values, self._room // _BYTES_A_RANGE)
        return None if ranges is None else self._database.stream_ranges(field.table, field.column, ranges)

    def _compared(self, chunks: _Chunks) -> set[Any] | None:
        """Collect the exact texts that get an answer. None if they are too many."""
        found, size = set[Any](), 0
        with closing(chunks):
            for (texts,) in chunks:
                self._note_read(len(texts))
                fresh = self.answers(texts).keys() - found
                found |= fresh
                if (size := size + sum(map(list_bytes, fresh))) > self._room or len(found) > self._most:
                    return None
        return found

    def _every(self) -> Query:
        return sa.select(self._field.text(self._clause).label("dgs_text")).select_from(self._clause)

    def _distinct(self) -> _Chunks:
        """Stream the field's exact texts. One may come again in a later chunk."""
        is_exact = self._database.groups_long_text or self._is_typed
        return self._database.stream_texts(self._every().distinct() if is_exact else self._every())

    def answers(self, texts: pa.Array) -> dict[Any, list[Any]]:
        """Give the answers for the ids in those of some exact texts that get any. It fails on what is refused."""
        if texts.null_count == len(texts):
            return {}
        field, matcher, texts = self._field, self._matcher, pc.unique(texts).drop_null()
        normal = matcher.plain_values(field.written(texts))
        plain, answers = texts.filter(normal.is_valid()), matcher.answers(normal.drop_null().to_pylist())
        found = {plain[n].as_py(): [answer] for n, answer in enumerate(answers) if answer is not None}
        cells = {text: field.values(text) for text in texts.filter(normal.is_null()).to_pylist()}
        self.see(cells.values())
        keys = [(text, key) for text, values in cells.items() for one in values for key in matcher.keys(one)]
        for (text, _), answer in zip(keys, matcher.answers([key for _, key in keys]), strict=True):
            if answer is not None:
                found.setdefault(text, []).append(answer)
        return found

    def see(self, cells: Iterable[list[Any]]) -> None:
        """Check the ids of some rows."""
        if self._refuses:
            self._seen.add([one for values in cells for one in values])

    def require_match(self) -> None:
        """Refuse a field in which no id could be found. Call it after a search, which has seen the odd values.

        The column's type, or a few more values, mostly show that it can have ids. Otherwise all are read.
        """
        if self._is_typed and (self._seen.can_match() or not self._database.strays(self._value)):
            return self._seen.require_match()
        with closing(self._sample_then_all()) as chunks:
            for texts in chunks:
                self.see(map(self._field.values, texts))
                if self._seen.has_ids and self._seen.can_match():
                    break
        return self._seen.require_match()

    def _sample_then_all(self) -> Generator[Collection[Any], None, None]:
        self._database.begin_full_read()  # a stream that was cut short may have ended the transaction
        query = self._database.limited(self._every().where(self._value.is_not(None)), _SAMPLE_ROWS)
        yield (sample := self._database.connection.scalars(query).all())
        if len(sample) == _SAMPLE_ROWS:
            with closing(self._distinct()) as chunks:
                yield from (texts.to_pylist() for (texts,) in chunks)


def _numbers(values: Collection[str]) -> list[int | Decimal]:
    """Pick the values that a number could have as its normal value. One of 32 digits passes for a UUID."""
    texts = (each for each in (*values, *bare_uuids(values)) if len(each) < MAX_DIGITS and NUMBER.fullmatch(each))
    return [Decimal(each) if "." in each else int(each) for each in texts]
