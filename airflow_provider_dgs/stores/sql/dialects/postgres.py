"""Users' PostgreSQL databases, with COPY in both directions."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

import psycopg
import pyarrow as pa
import pyarrow.compute as pc
import sqlalchemy as sa
from psycopg import sql
from psycopg.abc import Buffer

from airflow_provider_dgs.model.errors import InvalidError, names
from airflow_provider_dgs.model.places import Location
from airflow_provider_dgs.records.columns import is_text
from airflow_provider_dgs.records.pg_bulk import array_literal, from_csv, to_csv
from airflow_provider_dgs.records.tables import BLOCK_BYTES
from airflow_provider_dgs.stores.sql.dialects import postgres_catalog, postgres_copy
from airflow_provider_dgs.stores.sql.dialects.generic import SqlDatabase
from airflow_provider_dgs.stores.sql.keys import Key
from airflow_provider_dgs.stores.sql.misfits import converting, misfit
from airflow_provider_dgs.stores.sql.tables import Column, Reference, Table, too_long

_LOCK_SPACE = 0x646773  # "dgs"

# Otherwise a crash of the server could bring back rows that the ledger has as deleted.
_DURABLE = "SELECT set_config('synchronous_commit', 'local', true) WHERE current_setting('synchronous_commit') = 'off'"
# ON CONFLICT would need a unique index, and would fail on NOT NULL columns that we leave to others.
_INSERT = """INSERT INTO {target} ({columns}) OVERRIDING SYSTEM VALUE SELECT {columns} FROM pg_temp.dgs_rows s
             WHERE NOT EXISTS (SELECT 1 FROM {target} t WHERE {same})"""
# One statement, so that foreign keys within the table are checked when both parts are done.
_MERGE = "WITH added AS (" + _INSERT + ") UPDATE {target} t SET {changes} FROM pg_temp.dgs_rows s WHERE {same}"
_DIFFERING = """SELECT 1 FROM {target} t JOIN pg_temp.dgs_rows s ON {same}
                WHERE CAST(ROW({t}) AS text) <> CAST(ROW({s}) AS text) LIMIT 1"""


class _Named(sa.types.UserDefinedType[Any]):
    """A type as the catalog spells it."""

    cache_ok = True

    def __init__(self, name: str) -> None:
        self.name = name

    def get_col_spec(self, **_: Any) -> str:
        return self.name.replace("%", "%%")


def _untyped(text: str) -> sa.BindParameter[Any]:
    return sa.bindparam(None, text, type_=sa.types.NullType())


def _bigint(value: int) -> sa.BindParameter[int]:
    return sa.literal(value, sa.BigInteger)


def _span(keys: Sequence[str]) -> tuple[int, int] | None:
    """The ends of integer keys that leave no gap. One range scan then replaces a look-up for each."""
    try:
        numbers = pc.unique(pa.array(keys, pa.string()).cast(pa.int64()))
    except pa.ArrowInvalid:
        return None
    low, high = pc.min(numbers).as_py(), pc.max(numbers).as_py()
    return (low, high) if len(numbers) and high - low + 1 == len(numbers) else None


class PostgresDatabase(SqlDatabase):
    """Works on any driver. :class:`PsycopgDatabase` adds COPY."""

    excludes_others = True

    @cached_property
    def _server(self) -> tuple[str, str, str | None]:
        # The cluster's own identifier is the same by whatever host name, pooler or replica it is reached.
        query = "SELECT CAST(system_identifier AS text), current_database(), current_schema() FROM pg_control_system()"
        server, database, schema = self.connection.execute(sa.text(query)).one()
        return server, database, schema

    def locate(self, schema: str | None, name: str) -> Location:
        server, database, default = self._server
        return Location("postgresql", server, database, schema or default or "", name)

    def require_short_name(self, name: str) -> None:
        if len(name.encode()) > 63:  # it would be cut, perhaps to another table's name
            raise too_long(name, "63 bytes")

    def table_names(self, inspector: sa.Inspector, schema: str | None) -> list[str]:
        return [*inspector.get_table_names(schema), *inspector.get_foreign_table_names(schema)]  # type: ignore[attr-defined]

    def _view_names(self, inspector: sa.Inspector, schema: str | None) -> list[str]:
        return [*inspector.get_view_names(schema), *inspector.get_materialized_view_names(schema)]

    def find(self, schema: str | None, name: str) -> Table | None:
        return postgres_catalog.find(self.connection, schema, name, self.locate)

    def column(self, name: str, sql_type: sa.types.TypeEngine[Any], **traits: Any) -> Column:
        column = super().column(name, sql_type, **traits)
        return replace(column, kind="timestamptz") if getattr(sql_type, "timezone", False) else column

    def has_triggers(self, table: Table) -> bool:
        query = f"""{postgres_catalog.FAMILY} SELECT 1 FROM family f JOIN pg_class c USING (oid) WHERE c.relhasrules
                    OR EXISTS (SELECT 1 FROM pg_trigger t WHERE t.tgrelid = f.oid AND NOT t.tgisinternal)"""
        return self.connection.scalar(sa.text(query), {"schema": table.schema, "name": table.name}) is not None

    def references(self, table: Table) -> list[Reference]:
        return postgres_catalog.references(self.connection, table)

    def begin_read(self) -> None:
        super().begin_read()
        self._set(transaction_read_only="on")

    def _set(self, **settings: object) -> None:
        """For this transaction, in which values are also spelled as by default, whatever the server's settings."""
        settings |= {"DateStyle": "ISO", "IntervalStyle": "postgres", "extra_float_digits": 1, "array_nulls": "on"}
        for name, value in settings.items():
            self.connection.exec_driver_sql(f"SET LOCAL {name} = {value}")

    def _begin(self, table: Table | None, seconds: float) -> None:
        self.connection.exec_driver_sql(f"SET TRANSACTION ISOLATION LEVEL {self.isolation}")
        # With row_security off, a policy that would hide a row from us is an error instead of "already gone".
        # At the default cost of a random page, the planner scans a million rows to update a chunk of them.
        self._set(row_security="off", jit="off", random_page_cost=1.1, lock_timeout=max(int(seconds * 1000), 1))
        self.connection.exec_driver_sql(_DURABLE)
        # A writer that lost its ledger connection may still be about to commit. This waits for it.
        name = f"{table.schema}.{table.name}" if table else ""
        self.connection.execute(
            sa.text(f"SELECT pg_advisory_xact_lock({_LOCK_SPACE}, hashtext(:name))"), {"name": name}
        )

    def page_size(self, key: Key) -> int:
        return 20_000

    def matching(self, clause: sa.FromClause, key: Key, keys: Sequence[str]) -> sa.ColumnElement[bool]:
        if len(key.names) == 1 and key.columns[0].kind == "integer" and (span := _span(keys)):
            return clause.c[key.names[0]].between(_bigint(span[0]), _bigint(span[1]))
        typed = [
            sa.cast(_untyped(array_literal(texts)), _Named(f"{column.sql_type}[]"))
            for texts, column in zip(key.texts(keys), key.columns, strict=True)
        ]
        if len(typed) > 1:
            return sa.tuple_(*(clause.c[name] for name in key.names)).in_(sa.select(*map(sa.func.unnest, typed)))
        # Not seeing the list, the planner takes it for short and uses an index, however stale its statistics.
        hidden = sa.cast(sa.select(typed[0]).scalar_subquery(), typed[0].type)
        return clause.c[key.names[0]] == sa.any_(hidden if key.columns[0].indexed else typed[0])

    def constant(self, column: Column, value: Any) -> sa.ColumnElement[Any]:
        return (
            sa.null()
            if value is None
            else sa.cast(_untyped(postgres_copy.cell(column, value)), _Named(column.sql_type))
        )

    def differs(self, clause: sa.ColumnElement[Any], column: Column, value: Any) -> sa.ColumnElement[bool]:
        if column.is_json:  # json has no equality, but jsonb does
            return sa.cast(clause, _Named("jsonb")).is_distinct_from(
                sa.cast(self.constant(column, value), _Named("jsonb"))
            )
        return clause.is_distinct_from(self.constant(column, value))


def _lines(copy: psycopg.Copy) -> Iterator[Buffer]:
    """The rows of a COPY. Iterating over ``copy`` prepares to wait for each one, though most have arrived already."""
    server = copy.connection.pgconn
    while True:
        line: Buffer
        size, line = server.get_copy_data(1)
        if size < 0:
            break
        if not (size or (line := copy.read())):
            return
        yield line
    for result in list(iter(server.get_result, None)):
        if result.status != psycopg.pq.ExecStatus.COMMAND_OK:
            raise psycopg.errors.error_from_result(result)


def _blocks(lines: Iterator[Buffer], size: int) -> Iterator[bytearray]:
    """Up to ``size`` rows each, or fewer if they are wide. The last may be empty."""
    block, count = bytearray(), 0
    for line in lines:
        block += line
        count += 1
        if count == size or len(block) > BLOCK_BYTES:
            yield block
            block, count = bytearray(), 0
    yield block


def _for_copy(table: Table, name: str, values: pa.ChunkedArray) -> pa.Array | pa.ChunkedArray:
    with converting(table, name):
        array = postgres_copy.for_copy(table.columns[name], values)
    # The server would refuse it too, but without saying in which column.
    if is_text(array.type) and _has_nul(array):
        raise misfit(table, name, "has a NUL character, which PostgreSQL cannot store in text")
    return array


def _has_nul(texts: pa.Array | pa.ChunkedArray) -> bool:
    """A look at the bytes rules it out quickly. They may also belong to rows that are not in the array."""
    chunks = texts.chunks if isinstance(texts, pa.ChunkedArray) else [texts]
    may_have = any(b"\0" in data.to_pybytes() for chunk in chunks for data in chunk.buffers()[2:] if data)
    return may_have and bool(pc.any(pc.match_substring(texts, "\0")).as_py())


def _identity_differs(table: Table, columns: Sequence[str]) -> InvalidError:
    error = InvalidError(
        f"Some rows of {table.location} have other values in the identity column {names(columns)} than their items, "
        "and the database lets nobody update it. These rows were rolled back. List the other fields in columns=, or "
        "make the column GENERATED BY DEFAULT."
    )
    error.refused = True
    return error


class PsycopgDatabase(PostgresDatabase):
    def __init__(self, connection: sa.Connection) -> None:
        super().__init__(connection)
        self._driver: psycopg.Connection[Any] = connection.connection.driver_connection  # type: ignore[assignment]
        self._driver.prepare_threshold = None  # prepared statements do not survive a transaction pooler

    def stream(self, query: sa.ClauseElement, parameters: Mapping[str, Any], size: int) -> Iterator[pa.Table]:
        with psycopg.ClientCursor(self._driver) as cursor:  # COPY takes no parameters, so the driver quotes them
            bound = {name: self.adapt(v) if isinstance(v, dict) else v for name, v in parameters.items()}
            text = cursor.mogrify(str(query.compile(self.connection)).encode(), bound)
            # Asking for a binary result makes the server refuse anything but one statement.
            described = self._driver.execute(f"SELECT * FROM ({text}\n) AS q LIMIT 0".encode(), binary=True).description
            if not described:
                raise InvalidError("The query selects no columns. Select at least one.")
            with cursor.copy(f"COPY ({text}\n) TO STDOUT CSV".encode()) as copy:
                for block in _blocks(_lines(copy), size):
                    texts = from_csv(block, len(described))
                    arrays = [postgres_copy.parse(self._driver, *each) for each in zip(described, texts, strict=True)]
                    yield pa.table(arrays, names=[column.name for column in described])

    def upsert(
        self, key: Key, keys: Sequence[str], rest: Mapping[str, pa.ChunkedArray], existing: Collection[str]
    ) -> bool:
        table = key.table
        arrays = [pa.array(texts, pa.string()) for texts in key.texts(keys)]
        arrays += [_for_copy(table, name, values) for name, values in rest.items()]
        fixed = [name for name in rest if table.columns[name].is_fixed]
        changing = [name for name in rest if name not in fixed]
        data = to_csv(pa.table(arrays, names=[*key.names, *rest]))
        parts: dict[str, sql.Composable] = {
            "target": sql.Identifier(str(table.schema), table.name),
            "columns": sql.SQL(", ").join(map(sql.Identifier, [*key.names, *rest])),
            "same": sql.SQL(" AND ").join(sql.SQL("t.{0} = s.{0}").format(sql.Identifier(n)) for n in key.names),
            "changes": sql.SQL(", ").join(sql.SQL("{0} = s.{0}").format(sql.Identifier(name)) for name in changing),
        }
        with self._driver.cursor() as cursor:

            def run(statement: Any, **more: sql.Composable) -> Any:
                return cursor.execute(sql.SQL(statement).format(**parts, **more))

            def differ(columns: Collection[str]) -> bool:
                sides = {side: sql.SQL(", ").join(sql.Identifier(side, name) for name in columns) for side in "ts"}
                return bool(run(_DIFFERING, **sides).rowcount)

            if existing:
                run("CREATE TEMP TABLE IF NOT EXISTS dgs_rows ON COMMIT DROP AS SELECT {columns} FROM {target} LIMIT 0")
            into = sql.SQL("pg_temp.dgs_rows") if existing else parts["target"]
            with cursor.copy(sql.SQL("COPY {} ({}) FROM STDIN CSV").format(into, parts["columns"])) as copy:
                copy.write(data)
            if not existing:
                return True
            if fixed and differ(fixed):
                raise _identity_differs(table, fixed)
            skipped = run(_MERGE if changing else _INSERT).rowcount < len(existing) and changing
            kept_old = bool(skipped and differ(changing))  # triggers may skip updates that change nothing
            run("TRUNCATE pg_temp.dgs_rows")
            return not kept_old
