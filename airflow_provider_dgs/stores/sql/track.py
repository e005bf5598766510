"""Tables under ``track()``: scan the keys that others' SQL writes, and tell which source rows they name."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

import pyarrow as pa
import sqlalchemy as sa

from airflow_provider_dgs.model.descriptions import SqlTable
from airflow_provider_dgs.model.errors import InvalidError, names
from airflow_provider_dgs.model.fault_points import fault_point
from airflow_provider_dgs.model.places import Location, if_recordable
from airflow_provider_dgs.model.sql_text import split_name
from airflow_provider_dgs.model.tracking import On
from airflow_provider_dgs.stores.sql import overwriting
from airflow_provider_dgs.stores.sql.blanking import require_drawable
from airflow_provider_dgs.stores.sql.dialects.generic import LOCK_SECONDS, SqlDatabase
from airflow_provider_dgs.stores.sql.examine import TableExaminer
from airflow_provider_dgs.stores.sql.rows import KeyedRows
from airflow_provider_dgs.stores.sql.tables import Key, Table, TableColumn
from airflow_provider_dgs.stores.sql.write import check, key_of, removal_of
from airflow_provider_dgs.stores.tracking import Scanned, Scanner, SourceKey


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

    def keeps_values(self, sql: Sequence[str]) -> bool | None:
        table = self._rows.table
        data = [name for name in self._columns if not table.columns[name].is_generated]
        schemas = {self._database.schema_of(table.location) or ""}
        if self._database.locate(None, table.name) == table.location:
            schemas.add("")
        return overwriting.keeps_values(sql, self._database.grammar, table.name, schemas, list(table.columns), data)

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
