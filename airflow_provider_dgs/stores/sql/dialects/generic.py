"""A connection to a user's database, through SQLAlchemy alone. Subclasses know their database better."""

from __future__ import annotations

import math
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import datetime, timedelta, timezone
from decimal import Decimal
from typing import Any
from uuid import UUID

import pyarrow as pa
import sqlalchemy as sa

from airflow_provider_dgs.model.places import Location
from airflow_provider_dgs.records.columns import JSON, to_array, to_values
from airflow_provider_dgs.records.intervals import Interval
from airflow_provider_dgs.records.tables import BLOCK_BYTES, text_bytes
from airflow_provider_dgs.records.tagged import TAGGED
from airflow_provider_dgs.stores.sql.keys import Key
from airflow_provider_dgs.stores.sql.misfits import converting, misfit
from airflow_provider_dgs.stores.sql.tables import Column, Reference, Table, best_match, detaches, follows
from airflow_provider_dgs.stores.sql.values import json_text

#: How long anything but a writer waits for others' locks.
LOCK_SECONDS = 20
_KINDS: list[tuple[Any, str | None]] = [
    (sa.Boolean, "boolean"),
    (sa.Integer, "integer"),
    (sa.Float, None),
    (sa.Numeric, "decimal"),
    (sa.Uuid, "uuid"),
    (sa.CHAR, "padded"),
    (sa.String, "text"),
    (sa.DateTime, "timestamp"),
    (sa.Date, "date"),
    ((sa.LargeBinary, sa.BINARY, sa.VARBINARY), "bytes"),
]
#: How many rows the driver may fetch before their width is known.
_ROWS_AHEAD = 8
_LOOPBACK = (None, "127.0.0.1", "::1")


def _blocks(rows: Iterable[Sequence[Any]], size: int) -> Iterator[list[Sequence[Any]]]:
    """Up to ``size`` rows each, or fewer if they are wide. The last may be empty."""
    block, held = [], 0
    for row in rows:
        block.append(row)
        held += text_bytes(row)
        if len(block) == size or held >= BLOCK_BYTES:
            yield block
            block, held = [], 0
    yield block


class SqlDatabase:
    #: How many key values one statement may bind.
    max_parameters = 900
    backslash_strings = False
    #: Which floats it can store besides numbers.
    has_nan = has_infinity = True
    #: Whether ``transaction`` keeps other writers and deleters off the whole table. If not, row locks must.
    excludes_others = False
    #: The level of ``transaction``, where the database has levels.
    isolation = "READ COMMITTED"

    def __init__(self, connection: sa.Connection) -> None:
        self.connection = connection
        self.dialect = connection.dialect.name

    # Finding tables

    def locate(self, schema: str | None, name: str) -> Location:
        """Where a table of that name is, or would be created."""
        url = self.connection.engine.url
        host = "localhost" if url.host in _LOOPBACK else str(url.host).lower()
        schema = schema or self.connection.dialect.default_schema_name
        return Location(self.dialect, f"{host}:{url.port or ''}", url.database or "", schema or "", name)

    def require_short_name(self, name: str) -> None:
        """Refuse the name of a table or column to be written, if the database would not keep it whole."""

    def schema_of(self, location: Location) -> str | None:
        return location.schema or None

    def find(self, schema: str | None, name: str) -> Table | None:
        inspector = sa.inspect(self.connection)
        if schema is not None and (schema := best_match(schema, inspector.get_schema_names())) is None:
            return None
        views = self._view_names(inspector, schema)
        if (found := best_match(name, self.table_names(inspector, schema) + views)) is None:
            return None
        columns = {column.name: column for column in self._columns(inspector, schema, found)}
        unwritable = "it is a view" if found in views else self._unwritable(inspector, schema, found)
        return Table(self.locate(schema, found), schema, found, columns, found in views, unwritable)

    def relations(self, schema: str | None) -> list[str]:
        """The names of a schema's tables and views of every kind."""
        inspector = sa.inspect(self.connection)
        return sorted([*self.table_names(inspector, schema), *self._view_names(inspector, schema)])

    def _view_names(self, inspector: sa.Inspector, schema: str | None) -> list[str]:
        return inspector.get_view_names(schema)

    def table_names(self, inspector: sa.Inspector, schema: str | None) -> list[str]:
        return inspector.get_table_names(schema)

    def _columns(self, inspector: sa.Inspector, schema: str | None, name: str) -> Iterator[Column]:
        for each in inspector.get_columns(name, schema):
            filled = each["default"] not in (None, "NULL") or each.get("autoincrement") is True
            filled = filled or "identity" in each or "computed" in each
            traits = {"nullable": each["nullable"], "has_default": filled, "is_generated": "computed" in each}
            yield self.column(each["name"], each["type"], **traits)

    def _unwritable(self, inspector: sa.Inspector, schema: str | None, name: str) -> str | None:
        return None

    def column(self, name: str, sql_type: sa.types.TypeEngine[Any], **traits: Any) -> Column:
        kind = next((kind for types, kind in _KINDS if isinstance(sql_type, types)), None)
        exact, is_json = kind not in ("text", "padded"), isinstance(sql_type, sa.JSON)
        return Column(name, type(sql_type).__name__, kind, exact=exact, is_json=is_json, **traits)

    def has_triggers(self, table: Table) -> bool:
        """Whether a trigger or rule may change what is written to a table. An unknown database may have any."""
        return True

    def view_sql(self, view: Table) -> str:
        return sa.inspect(self.connection).get_view_definition(view.name, view.schema)

    def references(self, table: Table) -> list[Reference]:
        every = sa.inspect(self.connection).get_multi_foreign_keys(table.schema)
        return [
            Reference(
                table.schema,
                name,
                tuple(key["constrained_columns"]),
                tuple(key["referred_columns"]),
                follows(key.get("options", {}).get("ondelete")),
                follows(key.get("options", {}).get("onupdate")),
                detaches(key.get("options", {}).get("ondelete")),
            )
            for (_, name), keys in every.items()
            for key in keys
            if key["referred_table"] == table.name
        ]

    def referrers(self, reference: Reference) -> set[Location]:
        """The table that declares a foreign key and, if that is a partition, the table that it is a part of."""
        return {self.locate(reference.schema, reference.table), self.locate(*reference.whole)}

    # Reading

    def stream(self, query: sa.ClauseElement, parameters: Mapping[str, Any], size: int) -> Iterator[pa.Table]:
        """At least one table, of at most ``size`` rows each, or fewer if they are wide."""
        bound = {name: self.adapt(value) for name, value in parameters.items()}
        with self.row_by_row(query, bound) as result:
            fields = list(result.keys())
            for rows in _blocks(result, size):
                columns = list(zip(*rows, strict=True)) or [()] * len(fields)
                yield pa.table([to_array(*each) for each in zip(fields, columns, strict=True)], names=fields)

    def row_by_row(self, query: Any, parameters: Mapping[str, Any] | None = None) -> sa.CursorResult[Any]:
        """Run a query whose rows may be too wide to hold at once. Close the result."""
        options = {"stream_results": True, "max_row_buffer": _ROWS_AHEAD}
        return self.connection.execute(query, parameters, execution_options=options)

    def begin_read(self) -> None:
        """End the look-ups' transaction, so that the read sees everything committed until now."""
        self.connection.rollback()

    # Changing

    @contextmanager
    def transaction(self, table: Table | None, *, seconds: float) -> Iterator[None]:
        """All or nothing. Where possible it excludes others on ``table``, and no wait exceeds ``seconds``."""
        self.connection.rollback()
        try:
            self._begin(table, seconds)
            yield
            self._commit()
        except BaseException:
            self._abandon()
            raise

    def _commit(self) -> None:
        self.connection.commit()

    def _abandon(self) -> None:
        self.connection.rollback()

    def _begin(self, table: Table | None, seconds: float) -> None:
        """By default a transaction starts with its first statement."""

    def matching(self, clause: sa.FromClause, key: Key, keys: Sequence[str]) -> sa.ColumnElement[bool]:
        columns = [clause.c[name] for name in key.names]
        values = [list(map(self.adapt, each)) for each in key.values(keys)]
        if len(columns) == 1:
            return columns[0].in_(values[0])
        rows = zip(*values, strict=True)
        return sa.or_(*(sa.and_(*(c == v for c, v in zip(columns, row, strict=True))) for row in rows))

    def page_size(self, key: Key) -> int:
        return self.max_parameters // len(key.names)

    def constant(self, column: Column, value: Any) -> sa.ColumnElement[Any]:
        return sa.null() if value is None else sa.literal(json_text(value) if column.is_json else value)

    def differs(self, clause: sa.ColumnElement[Any], column: Column, value: Any) -> sa.ColumnElement[bool]:
        return sa.or_(clause.is_(None), clause != self.constant(column, value))

    def adapt(self, value: Any) -> Any:
        if isinstance(value, (dict, list, tuple, set)):
            return json_text(value)
        if isinstance(value, datetime) and value.tzinfo:
            return value.astimezone(timezone.utc).replace(tzinfo=None)
        if isinstance(value, Interval):  # drivers go by the exact type
            return timedelta(value.days, value.seconds, value.microseconds)
        return str(value) if isinstance(value, UUID) else value

    def upsert(
        self, key: Key, keys: Sequence[str], rest: Mapping[str, pa.ChunkedArray], existing: Collection[str]
    ) -> bool:
        """Write the columns ``rest`` at ``keys``, of which ``existing`` have a row already.

        Returns False if the database skipped one of those rows and so kept its old values.
        """
        columns = [list(map(self.adapt, values)) for values in key.values(keys)]
        columns += [self._cells(key.table, name, values) for name, values in rest.items()]
        clause = key.table.clause()
        slots: dict[str, sa.BindParameter[Any]] = {
            name: sa.bindparam(f"dgs_slot_{number}") for number, name in enumerate([*key.names, *rest])
        }
        labels = [slot.key for slot in slots.values()]
        old: list[dict[str, Any]] = []
        new: list[dict[str, Any]] = []
        for place, row in zip(keys, zip(*columns, strict=True), strict=True):
            (old if place in existing else new).append(dict(zip(labels, row, strict=True)))
        if old and new and self._refers_to_itself(key.table):  # an old row may now refer to a new one
            self.connection.execute(sa.insert(clause).values(slots), new)
            new = []
        if old and rest:
            update = sa.update(clause).where(*(clause.c[name] == slots[name] for name in key.names))
            result = self.connection.execute(update.values({name: slots[name] for name in rest}), old)
            if self.connection.dialect.supports_sane_multi_rowcount and 0 <= result.rowcount < len(old):
                return False
        if new:
            self.connection.execute(sa.insert(clause).values(slots), new)
        return True

    def _refers_to_itself(self, table: Table) -> bool:
        keys = sa.inspect(self.connection).get_foreign_keys(table.name, table.schema)
        return any(key["referred_table"].casefold() == table.name.casefold() for key in keys)

    def _cells(self, table: Table, name: str, values: pa.ChunkedArray) -> list[Any]:
        """A column's values as the driver takes them."""
        with converting(table, name):
            if values.type == JSON:
                return list(values.to_pylist())
            convert = json_text if table.columns[name].is_json else self.adapt
            cells = [None if value is None else convert(value) for value in to_values(values, name)]
            if values.type == TAGGED or pa.types.is_floating(values.type):
                for cell in cells:
                    self._require_storable(table, name, cell)
        return cells

    def _require_storable(self, table: Table, name: str, cell: Any) -> None:
        if isinstance(cell, str):
            cell.encode()  # JSON can spell half a character, at which the driver would fail without naming the column
        elif isinstance(cell, (float, Decimal)) and not (
            (self.has_nan or cell == cell) and (self.has_infinity or cell not in (math.inf, -math.inf))
        ):
            raise misfit(table, name, "is NaN or infinite, which this database cannot store")
