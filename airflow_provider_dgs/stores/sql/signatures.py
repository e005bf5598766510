"""Find a table's rows that are to be purged.

Rows are told apart by their *signature*: the exact text of all the fields that decide about them. So the database
can delete them by signature, and no collation or conversion of types can make it take another row.
"""

from __future__ import annotations

import json
import math
import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from typing import Any, NamedTuple

import pyarrow as pa
import sqlalchemy as sa

from airflow_provider_dgs.model.defaults import CHUNK_SIZE
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.fault_points import fault_point
from airflow_provider_dgs.model.sql_text import best_match
from airflow_provider_dgs.model.subjects import normal_value
from airflow_provider_dgs.records.columns import UUID_TYPE, to_array
from airflow_provider_dgs.stores.matching import MAY_BE_REWRITTEN, Label, Matcher, RowTally, Selection, Spared, ask
from airflow_provider_dgs.stores.purging import PurgeScope
from airflow_provider_dgs.stores.sql.dialects.generic import Expression, SqlDatabase
from airflow_provider_dgs.stores.sql.tables import Table, TableColumn

_PLAIN_KINDS = ("integer", "decimal", "text", "padded", "uuid", "loose", "untyped")
_NO_IDS = re.compile("date|time|bool", re.IGNORECASE)  # SQLite's names for columns that have no affinity of their own
_MAX_STEPS = 16
_MAX_DIGITS = 200
#: How many signatures one transaction takes. They are sent in one statement, twice at most.
MAX_SIGNATURES = 50_000
_MAX_BYTES = 2**21
GOES, SPARED, KEPT = "goes", "spared", "kept"


@dataclass(frozen=True)
class IdentifierField:
    kind: str
    #: As the descriptor spells it.
    field: str
    column: TableColumn
    #: The keys that lead to it within JSON, a composite or an array. None in a column of plain values.
    steps: tuple[str, ...] | None
    database: SqlDatabase
    #: Names it in messages.
    where: str

    def text(self, table: sa.FromClause) -> Expression:
        clause = table.c[self.column.name]
        return (
            self.database.exact_text(clause)
            if self.steps is None
            else self.database.json_at(clause, self.column, self.steps)
        )

    def values(self, text: Any) -> list[Any]:
        """List the ids in what ``text`` selected."""
        if text is None:
            return []
        if self.steps is None:
            if type(found := self.database.from_exact_text(text, self.column)) in (str, int):
                return [found]
        else:
            try:
                found = self.database.from_json(text)
            except (ValueError, RecursionError):
                raise _broken(self.where) from None
        return [self._checked(one) for one in (found if isinstance(found, list) else [found]) if one is not None]

    def _checked(self, value: Any) -> Any:
        if isinstance(value, str):
            return value
        if isinstance(value, Decimal) and abs(value.adjusted()) < _MAX_DIGITS:
            return value
        exact_below = 10**6 if self.database.is_single(self.column) else 2**53
        if isinstance(value, float) and (not math.isfinite(value) or abs(value) < exact_below):
            return value
        if isinstance(value, bytes) and value.isascii() and value.decode().isprintable():
            return value.decode()
        problem = {dict: "objects", list: "lists in lists", bool: "true or false", bytes: "binary values"}
        raise InvalidError(
            f"{self.where} has {problem.get(type(value), 'numbers too large to be exact')}, which cannot match an "
            "identifier. Name a field of text, whole numbers or UUIDs."
        )


def _broken(where: str) -> InvalidError:
    return InvalidError(f"{where} is in a column that has text which is not JSON, and may hide an id. Mend those rows.")


def declared(database: SqlDatabase, table: Table, fields: Iterable[tuple[str, str]]) -> list[IdentifierField]:
    """Find the columns of identifier fields, given after their kinds. It checks all that the catalog can tell."""
    require_exact_text(database)
    found = []
    for kind, path in fields:
        first, *steps = [path] if best_match(path, table.columns) else path.split(".")
        name = best_match(first, table.columns) or first
        table.require([name], f"the identifier field {path!r}")
        column, where = table.columns[name], f"The identifier field {path!r} of {table.location}"
        is_document = column.is_json or column.sql_type.endswith("[]") or column.sql_type.upper() == "JSON"
        is_plain = _is_float(column) or (column.kind in _PLAIN_KINDS and not _is_no_id(column))
        may_nest = is_document or column.kind in ("text", "loose", "untyped") or not (column.kind or is_plain)
        if not (may_nest if steps else is_plain or is_document):
            wanted = "JSON or a composite" if steps else "text, numbers or UUIDs"
            raise InvalidError(
                f"{where} is in a column of type {column.sql_type}, which cannot match an identifier. "
                f"Name a column of {wanted}."
            )
        if len(steps) > _MAX_STEPS or not all(_is_key(step, database) for step in steps):
            raise InvalidError(
                f"{where} must have at most {_MAX_STEPS} steps, none of them empty or with a quote or a backslash and, "
                "outside PostgreSQL, all in ASCII."
            )
        found.append(
            IdentifierField(kind, path, column, tuple(steps) if steps or is_document else None, database, where)
        )
    return found


def require_exact_text(database: SqlDatabase) -> None:
    if not database.has_exact_text:
        raise InvalidError(f"The purger works in PostgreSQL, SQLite and MariaDB, but not in {database.dialect}.")


def _is_float(column: TableColumn) -> bool:
    return column.kind is None and column.sql_type.lower() in ("real", "double precision", "float", "double")


def _is_no_id(column: TableColumn) -> bool:
    return column.kind == "loose" and bool(_NO_IDS.search(column.sql_type))


def _is_key(step: str, database: SqlDatabase) -> bool:
    return (
        bool(re.fullmatch(r'[^"\\]+', step)) and step.isprintable() and (database.finds_any_json_key or step.isascii())
    )


def _spellings(database: SqlDatabase, table: Table, identifier: IdentifierField) -> tuple[list[IdentifierField], bool]:
    """Find a nested field in each letter case that rows have it in, and whether any row has JSON at all."""
    clause = table.clause()
    paths: list[tuple[str, ...]] = [()]
    has_documents = False
    for step in identifier.steps or ():
        deeper = set()
        for path in paths:
            shape = database.json_keys_at(clause.c[identifier.column.name], identifier.column, path)
            query = sa.select(shape).select_from(clause).distinct()
            with database.connection.execute(query, execution_options={"stream_results": True}) as result:
                for each in filter(None, result.scalars()):
                    keys = _keys(each.decode() if isinstance(each, bytes) else each, identifier.where)
                    has_documents = has_documents or bool(keys)
                    deeper |= {(*path, key) for key in keys if key.lower() == step.lower()}
        paths = sorted(deeper)
    return [replace(identifier, steps=path) for path in paths], has_documents


def _keys(shape: str, where: str) -> list[str]:
    if shape == "invalid":
        raise _broken(where)
    if shape != "null" and not shape.startswith("["):
        raise InvalidError(
            f"{where} lies under {'a list' if shape == 'array' else 'a plain value'} in some rows, where it cannot be "
            "found. Each step above the identifier must be an object."
        )
    return list(json.loads(shape) or ())


class _ValuesSeen:
    """Notes what kinds of value a scan finds in one field, and refuses those in which an id would be missed."""

    def __init__(self, identifier: IdentifierField, matcher: Matcher) -> None:
        self._matcher = matcher
        self._identifier = identifier
        self._has_text = self._has_json = self._has_numbers = False

    def add(self, values: Sequence[Any]) -> None:
        doubtful = [one for one in values if isinstance(one, str) and MAY_BE_REWRITTEN.match(one)]
        self._matcher.refuse_rewritten(doubtful, self._identifier.where)
        for value in values:
            if self._has_text:
                return
            if not isinstance(value, str):
                self._has_numbers = True
            elif _is_json(value):
                self._has_json = True
            elif value.strip():
                self._has_text = True

    def require_match(self) -> None:
        identifier, column, matcher = self._identifier, self._identifier.column, self._matcher
        if column.kind == "uuid":
            matcher.require_type(UUID_TYPE, identifier.where)
        elif self._has_text:
            return
        elif self._has_json:
            raise InvalidError(
                f"{identifier.where} holds JSON as text, which cannot match an identifier. "
                f"Name the field inside it, as in '{identifier.field}.id'."
            )
        elif self._has_numbers or _is_float(column) or column.kind in ("integer", "decimal"):
            matcher.require_type(pa.int64(), identifier.where)


def _is_json(text: str) -> bool:
    try:
        return text.lstrip().startswith(("{", "[", '"')) and json.loads(text) is not None
    except (ValueError, RecursionError):
        return False


class RowGroup(NamedTuple):
    """Rows with one signature."""

    signature: Any
    rows: int
    #: The ids in each identifier field, and the values of the policy's fields.
    ids: list[list[Any]]
    others: Sequence[Any]


class _Verdict(NamedTuple):
    fate: str
    #: The union of its identifiers' labels, which are sets.
    label: Any = frozenset()


@dataclass
class TableScan:
    #: Rows by signature, for as many signatures as one transaction takes, and whether more were found.
    going: Counter[Any] = field(default_factory=Counter)
    has_more: bool = False
    #: Rows that are to go but must be passed over, by signature.
    skipped: Counter[Any] = field(default_factory=Counter)
    labels: dict[Any, Label] = field(default_factory=dict)
    #: All the rows that got an answer, but for those that were skipped from the start.
    tally: RowTally = field(default_factory=RowTally)
    size: int = 0

    def take(self, group: RowGroup, label: Label) -> None:
        if group.signature not in self.going:
            if len(self.going) == MAX_SIGNATURES or self.size > _MAX_BYTES:
                self.has_more = True
                return
            self.size += len(group.signature or "")
        self.going[group.signature] += group.rows
        self.labels[group.signature] = label

    def by_label(self, rows: Counter[Any]) -> Counter[Label]:
        counts: Counter[Label] = Counter()
        for signature, count in rows.items():
            counts[self.labels[signature]] += count
        return counts


class SignedRows:
    """A table's rows by their signatures, as a selection judges them."""

    def __init__(self, database: SqlDatabase, table: Table, scope: PurgeScope, selection: Selection) -> None:
        self.database = database
        self.table = table
        self.identifiers = self._declared = declared(database, table, scope.fields)
        self._sparse = scope.sparse
        self._policy = selection.policy
        fields = [name for _, name in scope.fields]
        self._matchers = dict(zip(fields, selection.matchers, strict=True))
        #: The policy's other fields, as it spells them and as the table does.
        self._asked = selection.fields(fields)[len(fields) :]
        self._others = [best_match(name, table.columns) or name for name in self._asked]
        table.require(self._others, "a field of the purge policy")

    @property
    def deciding_columns(self) -> set[str]:
        return {*(each.column.name for each in self.identifiers), *self._others}

    def discover(self, seen: Collection[str]) -> set[str]:
        """Find out how rows spell the nested fields. Returns those that some row has."""
        self.database.begin_full_read()
        found: list[IdentifierField] = []
        present = set()
        for identifier in self._declared:
            spelled, has_documents = [identifier], False
            if identifier.steps:
                spelled, has_documents = _spellings(self.database, self.table, identifier)
                present |= {identifier.field} if spelled else set()
            if not spelled and has_documents and not self._sparse and identifier.field not in seen:
                raise InvalidError(
                    f"{identifier.where} is in no row. Correct its name or, if rows may lack it, set sparse=True."
                )
            found += spelled or [identifier]
        self.identifiers = found
        return present

    def signature(self, clause: sa.FromClause) -> Expression:
        texts = [each.text(clause) for each in self.identifiers]
        texts += [self.database.exact_text(clause.c[name]) for name in self._others]
        return texts[0] if len(texts) == 1 else self.database.joined_texts(texts)

    def among(self, clause: sa.FromClause, signatures: Collection[Any]) -> Expression:
        signature, known = self.signature(clause), [each for each in signatures if each is not None]
        exact, (first, *others) = self.database.text_in(signature, known), self.identifiers
        column = first.column
        if (
            not (others or self._others)
            and first.steps is None
            and column.kind
            and not self.database.exact_quote
            and self.database.can_look_up(column)
        ):
            values = [self.database.from_exact_text(each, column) for each in known]
            exact = sa.and_(self.database.value_in(clause.c[column.name], column, values), exact)
        return exact if len(known) == len(signatures) else sa.or_(exact, signature.is_(None))

    def groups(self, signatures: Collection[Any] | None = None) -> Iterator[list[RowGroup]]:
        """Yield chunks of all rows or, locking them, of those with some signatures. A signature may repeat."""
        clause, width = self.table.clause(), len(self.identifiers)
        texts = [each.text(clause) for each in self.identifiers]
        texts += [self.signature(clause)] if width > 1 or self._others else []
        query = sa.select(*(text.label(f"dgs_{n}") for n, text in enumerate(texts))).select_from(clause)
        # The policy's fields may be of a type that has no order.
        may_be_long = not self.database.groups_long_text and any(each.steps is not None for each in self.identifiers)
        if signatures is None and not (self._others or may_be_long):
            positions: list[Expression] = [sa.literal_column(str(n + 1)) for n in range(len(texts))]
            query = query.add_columns(sa.func.count()).group_by(*positions)
        else:
            query = query.add_columns(sa.literal_column("1"), *(clause.c[name] for name in self._others))
        if signatures is not None:
            query = query.where(self.among(clause, signatures)).with_for_update()
        options = {"stream_results": True, "max_row_buffer": CHUNK_SIZE}
        last, read = len(texts) - 1, [each.values for each in self.identifiers]
        with self.database.connection.execute(query, execution_options=options) as result:
            for rows in result.partitions(CHUNK_SIZE):
                yield [
                    RowGroup(row[last], row[last + 1], [read[n](row[n]) for n in range(width)], row[last + 2 :])
                    for row in rows
                ]

    def judge(self, groups: Sequence[RowGroup]) -> dict[int, _Verdict]:
        """Give the groups that get an answer their verdicts, by position. One spared identifier keeps its row."""
        found: dict[int, _Verdict] = {}
        for number, identifier in enumerate(self.identifiers):
            matcher = self._matchers[identifier.field]
            values = ((n, one) for n, group in enumerate(groups) for one in group.ids[number])
            if matcher.kind == "email":
                texts = [(n, key) for n, one in values for key in matcher.keys(one)]
            else:
                texts = [(n, matcher.key(one)) for n, one in values]
            distinct = list({text for _, text in texts if text})
            answers = {t: a for t, a in zip(distinct, matcher.answers(distinct), strict=True) if a}
            for position, answer in ((n, answers[text]) for n, text in texts if text in answers):
                fate, label = found.get(position, _Verdict(GOES))
                wanting: Any = answer.label if isinstance(answer, Spared) else answer
                found[position] = _Verdict(SPARED if isinstance(answer, Spared) else fate, label | wanting)
        if self._policy and (listed := [n for n, verdict in found.items() if verdict.fate == GOES]):
            for position, goes in zip(listed, self._ask([groups[n] for n in listed]), strict=True):
                found[position] = found[position]._replace(fate=GOES if goes else KEPT)
        return found

    def _ask(self, groups: Sequence[RowGroup]) -> list[bool]:
        assert self._policy is not None
        columns = {}
        for asked in self._declared:
            spellings = [n for n, each in enumerate(self.identifiers) if each.field == asked.field]
            ids = (next((one for n in spellings for one in group.ids[n]), None) for group in groups)
            rules = self._matchers[asked.field].kind
            columns[asked.field] = pa.array([normal_value(rules, one) or None for one in ids], pa.string())
        for number, name in enumerate(self._asked):
            columns[name] = to_array(name, [group.others[number] for group in groups])
        return list(ask(self._policy, pa.table(columns)))

    @fault_point("purge.sql.scan")
    def scan(self, skip: Collection[Any] = (), *, check_types: bool = False) -> TableScan:
        """Judge every row. Those with the signatures in ``skip`` are counted apart."""
        self.database.begin_full_read()
        scan = TableScan()
        checks = [_ValuesSeen(each, self._matchers[each.field]) for each in self.identifiers]
        counts = {GOES: scan.tally.removed, SPARED: scan.tally.spared, KEPT: scan.tally.kept}
        for groups in self.groups():
            for number, check in enumerate(checks):
                check.add([one for group in groups for one in group.ids[number]])
            for position, (fate, label) in self.judge(groups).items():
                group = groups[position]
                if fate == GOES and group.signature in skip:
                    scan.skipped[group.signature] += group.rows
                    scan.labels[group.signature] = label
                    continue
                counts[fate][label] += group.rows
                if fate == GOES:
                    scan.take(group, label)
        self.database.connection.rollback()
        for check in checks if check_types else ():
            check.require_match()
        return scan
