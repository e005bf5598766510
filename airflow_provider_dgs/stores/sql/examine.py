"""Look into a table: at the rows of recorded places, and at the keys that others' SQL writes under ``track()``."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterator, Sequence, Set
from typing import Any

import pyarrow as pa
import sqlalchemy as sa

from airflow_provider_dgs.model.defaults import NO_DIGEST, SCAN_ROWS
from airflow_provider_dgs.model.descriptions import SqlTable
from airflow_provider_dgs.model.errors import InvalidError, names
from airflow_provider_dgs.model.fault_points import fault_point
from airflow_provider_dgs.model.places import NO_KEY, Location, StoredRow, if_recordable
from airflow_provider_dgs.model.sql_text import split_name
from airflow_provider_dgs.model.tracking import On
from airflow_provider_dgs.records import json_rows
from airflow_provider_dgs.stores.base import Examiner, RowsAt, digest_of_value
from airflow_provider_dgs.stores.sql.blanking import require_drawable
from airflow_provider_dgs.stores.sql.dialects.generic import EVERY_ROW, LOCK_SECONDS, Expression, SqlDatabase
from airflow_provider_dgs.stores.sql.rows import KeyedRows
from airflow_provider_dgs.stores.sql.tables import Key, Table, TableColumn
from airflow_provider_dgs.stores.sql.write import check, key_of, removal_of
from airflow_provider_dgs.stores.tracking import Scanned, Scanner, SourceKey

_BUFFERED_ROWS = 100
ROW = "dgs_row"


def _row_digest(values: Sequence[object]) -> int:
    return NO_DIGEST if all(value is None for value in values) else digest_of_value(values)


def _by_place(places: Sequence[str | None], digests: Sequence[int]) -> dict[str, int]:
    found: dict[Any, int] = dict(zip(places, digests, strict=True))
    if len(found) < len(places):
        found |= {place: NO_DIGEST for place, count in Counter(places).items() if count > 1}
    found.pop(None, None)
    return found


class TableExaminer(Examiner):
    def __init__(self, rows: KeyedRows) -> None:
        self._rows = rows
        self._database = rows.database
        self._clause = rows.clause
        self._key = [self._clause.c[name] for name in rows.key.names]
        self.columns = tuple(sorted(set(rows.table.columns).difference(rows.key.names)))
        self.unfilled = rows.table.without_default()

    def present(self, places: list[str], key_types: tuple[str, ...] = (), *, wait: bool = True) -> set[str]:
        self._rows.key.require_current(places)
        with self._rows.transaction("Searching", seconds=LOCK_SECONDS) if wait else self._rows.reading("Searching"):
            return set(self._rows.find(places))

    def lacking(self, columns: Set[str]) -> Set[str]:
        return columns - self._rows.table.columns.keys()

    def count(self) -> int:
        with self._rows.reading():
            return self._database.count(self._clause)

    def places(self) -> Iterator[list[str]]:
        # A deleter's kind of transaction, in which a policy that would hide rows is an error.
        with self._rows.transaction("Reading the keys of", seconds=LOCK_SECONDS):
            for rows in self._database.stream(sa.select(*self._key), {}, SCAN_ROWS):
                yield [place for place in self._rows.key.of_rows(rows.columns) if place is not None]

    def look(self, places: list[str], columns: Sequence[str]) -> RowsAt:
        with self._rows.reading():
            return self._rows.look(places, columns)

    @fault_point("sql.digests")
    def digests(self, places: Sequence[str], columns: Sequence[str]) -> dict[str, int]:
        comparable = self._rows.table.columns.keys() >= set(columns)
        values = [self._clause.c[name] for name in columns if comparable]
        digest = self._database.digest(values) if values else None
        found: dict[str, int] = {}
        with self._rows.reading():
            for some in self._rows.pages(places):
                query = sa.select(*self._key).where(self._rows.at(some))
                if digest is None:
                    found |= self._digests_of_rows(query, values)
                else:
                    found |= self._digests_from_server(query, values, digest)
        return found

    def _digests_of_rows(self, keys: sa.Select[Any], values: Sequence[sa.ColumnElement[Any]]) -> dict[str, int]:
        width = len(self._key)
        with self._database.row_by_row(keys.add_columns(*values)) as rows:
            pairs = [(self._rows.key.of_row(row[:width]), _row_digest(row[width:])) for row in rows]
        return _by_place([place for place, _ in pairs], [digest for _, digest in pairs])

    def _digests_from_server(
        self, keys: sa.Select[Any], values: Sequence[Expression], digest: Expression
    ) -> dict[str, int]:
        has_values = sa.or_(*(value.is_not(None) for value in values))
        query = keys.add_columns(sa.case((has_values, digest), else_=NO_DIGEST).label("dgs_digest"))
        places: list[str | None] = []
        digests: list[int] = []
        for rows in self._database.stream(query, {}, SCAN_ROWS):
            places += self._rows.key.of_rows(rows.columns[:-1])
            digests += rows.columns[-1].to_pylist()
        return _by_place(places, digests)

    def filled(self, places: Sequence[str], blank: Sequence[tuple[str, Any]]) -> set[str]:
        tests = [
            sa.and_(self._clause.c[name].is_not(None), self._rows.is_unblanked([(name, value)]))
            for name, value in blank
            if name in self._rows.table.columns
        ]
        with self._rows.reading():
            return set(self._rows.find(places, sa.or_(*tests))) if tests else set()

    def rows(self, places: Collection[str] | None, *, max_bytes: int | None = None) -> Iterator[StoredRow]:
        database, key, clause = self._database, self._rows.key, self._clause.alias(ROW)
        with self._rows.reading("Reading the rows of"):
            database.begin_full_read()
            if places is None:
                yield from self._whole_rows(clause, EVERY_ROW)
            for some in self._rows.pages(places or ()):
                yield from self._whole_rows(clause, database.matching(clause, key, some))

    def _whole_rows(self, clause: sa.FromClause, condition: sa.ColumnElement[bool]) -> Iterator[StoredRow]:
        """Fetch whole rows. With ``*``, a column that was added a moment ago comes too."""
        key = [clause.c[name].label(f"dgs_key_{number}") for number, name in enumerate(self._rows.key.names)]
        for parts, content in with_whole_rows(self._database, sa.select(*key).where(condition)):
            yield StoredRow(self._rows.key.of_row(parts) or NO_KEY, content)


def with_whole_rows(database: SqlDatabase, query: sa.Select[Any]) -> Iterator[tuple[Sequence[Any], bytes]]:
    """Run a query of a table under the alias ``ROW``. Yields its columns, and the table's whole row as JSON."""
    as_json, width = database.row_as_json, len(query.selected_columns)
    query = query.add_columns(sa.text((as_json or "{row}.*").format(row=ROW)))
    options = {"stream_results": True, "max_row_buffer": _BUFFERED_ROWS}
    with database.connection.execute(query, execution_options=options) as result:
        names = list(result.keys())[width:]
        for row in result:
            yield row[:width], json_rows.encode(row[width]) if as_json else json_rows.of_row(names, row[width:])


class TableScanner(Scanner):
    def __init__(self, database: SqlDatabase, target: SqlTable) -> None:
        self._database = database
        self.conn_id = target.conn_id
        self.key = key_of(target)
        self.removal = removal_of(target)
        schema, name = split_name(target.table)
        #: None until the operator has created it.
        self.table = table = database.find(schema, name)
        self.exists = table is not None
        self.location = table.location if table else database.locate(schema, name)
        if table:
            self._rows = KeyedRows(database, Key(table, self.key))
            table.require(target.columns or (), "in columns")
            self._columns = [name for name in target.columns or table.columns if name not in self.key]
            self.others = frozenset(table.columns).difference(self.key, self._columns)
            check(table, target, [*self.key, *self._columns])
            require_drawable(database, table, dict(self.removal.blank or ()))
        database.connection.rollback()

    def columns(self) -> Sequence[str]:
        return self._columns

    def require_linkable(self, sources: Sequence[SourceKey], *, assumed: bool) -> None:
        if self.table:
            self.table.require(dict.fromkeys(name for source in sources for name in source.on), "in on")
            for source in sources:
                _require_same_kind(source, self.table)
            if assumed:
                _require_obvious(sources[0], self.table)

    def sample(self, size: int) -> pa.Table | None:
        clause = self._rows.table.clause()
        query = self._database.limited(sa.select(*(clause.c[name] for name in (*self.key, *self._columns))), size)
        with self._rows.transaction("Reading", seconds=LOCK_SECONDS):
            first, *_ = self._database.stream(query, {}, size)
        return first if len(first) else None

    def baseline(self) -> Any:
        return self._database.write_mark(self.table)

    @fault_point("sql.scan")
    def scan(self, fields: Sequence[str], baseline: Any, size: int) -> Iterator[Scanned]:
        table, clause, blank = self._rows.table, self._rows.clause, self.removal.blank
        table.require(fields, "in on")
        wanted = list(dict.fromkeys([*self.key, *fields]))
        # A deleter's kind of transaction, in which a policy that would hide rows is an error.
        with self._rows.transaction("Reading the keys of", seconds=LOCK_SECONDS):
            no, yes = sa.literal_column("0", sa.Integer), sa.literal_column("1", sa.Integer)
            is_blank = sa.case((self._rows.is_unblanked(blank), no), else_=yes) if blank else no
            flags = self._database.written_since(table, baseline).label("dgs_written"), is_blank.label("dgs_blank")
            query = sa.select(*(clause.c[name] for name in wanted), *flags)
            for rows in self._database.stream(query, query.compile(self._database.connection).params, size):
                places = self._rows.key.of_rows([rows[name] for name in self.key])
                yield Scanned(
                    list(map(if_recordable, places)),
                    rows,
                    [None if flag is None else bool(flag) for flag in rows[len(wanted)].to_pylist()],
                    list(map(bool, rows[len(wanted) + 1].to_pylist())),
                )

    def still_there(self, places: list[str]) -> set[str]:
        return TableExaminer(self._rows).present(places)

    def wait_for_writers(self) -> None:
        connection, statements = self._database.connection, self._database.waits_for_writers
        if not statements:
            return
        name = connection.dialect.identifier_preparer.format_table(self._rows.table.clause())
        with self._rows.transaction("Waiting for statements that still write to", seconds=LOCK_SECONDS):
            for statement in statements:
                connection.exec_driver_sql(statement.replace("{table}", name))


class TableSourceKey(SourceKey, frozen=True):
    @classmethod
    def of(cls, table: Table, on: On) -> TableSourceKey:
        table.require(on.values(), 'map the target\'s columns to its key, as in on={"customer_id": "id"}')
        Key(table, list(on.values()))  # refuses a type that cannot be a key
        return cls(label=str(table.location), on=on, kinds={name: each.kind for name, each in table.columns.items()})

    def keys(self, rows: pa.Table) -> Sequence[str | None]:
        columns = {name: TableColumn(name, "", self.kinds[name]) for name in self.on.values()}
        table = Table(Location("", "", "", "", ""), None, "", columns)
        return Key(table, list(self.on.values())).of_rows([rows[name] for name in self.on])


def _require_same_kind(source: SourceKey, target: Table) -> None:
    for name, key in source.on.items():
        column = target.columns[name]
        is_text = source.kinds.get(key) in ("text", "padded")
        if column.kind is None or (is_text and column.kind in ("integer", "decimal")):
            raise InvalidError(
                f"Column {name!r} of {target.location} is {column.sql_type}, which cannot store the key {key!r} of "
                f"{source.label} exactly, so rows could be linked to the wrong ones. Give it the key's type."
            )


def _require_obvious(source: SourceKey, target: Table) -> None:
    """Refuse to assume that the keys are the same. Two tables often have an ``id`` each, of different things."""
    generated = any(target.columns[name].has_default for name in source.on)
    refers = any(name.lower().endswith("_id") and name not in source.kinds for name in target.columns)
    if generated or (refers and [name.lower() for name in source.on] == ["id"]):
        raise InvalidError(
            f"The key {names(source.on)} of {target.location} may be its own, and not that of {source.label}. Say "
            f'which columns hold the source\'s key: on={list(source.on)}, or a mapping such as {{"customer_id": "id"}}.'
        )
