"""Users' PostgreSQL databases. Its catalog, COPY, lists of values and materialized views have modules beside this."""

from __future__ import annotations

import math
from collections.abc import Callable, Collection, Generator, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import count
from typing import Any, ClassVar
from uuid import uuid4

import psycopg
import pyarrow as pa
import sqlalchemy as sa
from sqlalchemy.dialects import postgresql

from airflow_provider_dgs.model.places import Location
from airflow_provider_dgs.model.sql_text import join_name, quoted
from airflow_provider_dgs.records.pg_bulk import array_literal
from airflow_provider_dgs.stores.abilities import MissingRight
from airflow_provider_dgs.stores.sql import misfits
from airflow_provider_dgs.stores.sql.dialects import (
    postgres_catalog,
    postgres_copy,
    postgres_lists,
    postgres_ranges,
    postgres_upsert,
    postgres_views,
)
from airflow_provider_dgs.stores.sql.dialects.generic import (
    SAMPLE_PIECES,
    Expression,
    Query,
    SqlDatabase,
    SqlType,
    literal_sql,
    unnest,
)
from airflow_provider_dgs.stores.sql.parsing import Grammar
from airflow_provider_dgs.stores.sql.tables import Key, Reference, Routine, Table, TableColumn, too_long

#: Up to so many pages (2 GiB), a sample asks which rows were written last. That takes the server two passes.
SEARCHED_PAGES = 2**18
#: Each page is drawn by chance, so a draw of a few is often empty. So many are drawn, and their rows thinned.
_DRAWN_PAGES = 500
_MOST_INDEXED_TEXTS = 1000
_CTID = TableColumn("ctid", "tid", "text", indexed=True)
_SPELLING = {"DateStyle": "ISO", "IntervalStyle": "postgres", "extra_float_digits": 1, "array_nulls": "on"}
#: The types that store a key as it is spelled, or refuse it.
_PLAIN_KEYS = ("smallint", "integer", "bigint", "uuid", "text", "character varying", "date")
#: By a setting that it reports on connecting, an engine that speaks PostgreSQL's protocol and stores rows its own way.
_LOOKALIKES = {"crdb_version": "cockroachdb", "mz_version": "materialize", "padb_version": "redshift"}
_TEXTS_AT_ONCE = 30_000
_XIDS = 2**32
_LOCK_SPACE = 0x646773  # "dgs"
_WHY_BYPASS = "No policy is enough, not even USING (true), because a row that a policy hid would pass for deleted"
#: By the server's function that raises the error, which is the same in every language.
_REMEDIES = {
    "check_enable_rls": f"The connection's role needs BYPASSRLS: ALTER ROLE ... BYPASSRLS. {_WHY_BYPASS}. Give it that",
    "InitTempTableNamespace": (
        "To update rows, the connection's role needs the TEMPORARY (TEMP) privilege: "
        "GRANT TEMPORARY ON DATABASE ... TO .... Give it that"
    ),
}
_REFUSALS = {
    "22001": misfits.TOO_LONG,
    "22003": misfits.OUT_OF_RANGE,
    "22007": misfits.NO_TIME,
    "22008": misfits.NO_TIME,
    "22009": misfits.NO_TIME,
    "22015": misfits.OUT_OF_RANGE,
    "22021": misfits.BAD_CHARACTER,
    "22P05": f"{misfits.BAD_CHARACTER}, such as NUL",
    "23502": misfits.NULL,
    "23514": misfits.CHECK,
}
#: By the class of its SQLSTATE, what is wrong with a query.
_FAULTS = {"0A": "is not supported", "21": "gave too many rows", "22": "met a value or a pattern that it cannot take"}
_FAULTS |= {"25": "tried to write", "42": "names something that does not exist, or mixes types", "54": "is too large"}
# Otherwise a crash of the server could bring back rows that the ledger has as deleted.
_DURABLE = "SELECT set_config('synchronous_commit', 'local', true) WHERE current_setting('synchronous_commit') = 'off'"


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


def sqlstate(error: Any) -> str:
    """Give the code of any driver's error, or nothing if the server sent none."""
    return getattr(error, "sqlstate", None) or getattr(error, "pgcode", None) or ""


def _hashed(value: Expression, listed: Query) -> Expression:
    """Look a value up in a hash of a list. As a join, a list that is longer than expected could be gone through."""
    return value.in_(listed).self_group().is_(sa.true())


def _hashed_or_indexed(value: Expression, listed: Query) -> Expression:
    """Only ANY can use several indexes under an OR. If the planner scans anyway, the hash spares it the list."""
    return sa.and_(_hashed(value, listed), value == sa.any_(sa.func.array(listed.scalar_subquery())))


def _some_pages(clause: sa.TableClause, share: float) -> sa.FromClause:
    return sa.tablesample(clause, sa.func.system(literal_sql(min(100 * share, 100))), name="sampled")


def _among_last_written(table: Table, rows: int) -> Expression:
    """Select the rows of the latest transactions, updates included, wherever the server found room for them."""
    age = literal_sql("abs(CAST(age(xmin) AS bigint))")  # the numbers of very old transactions have wrapped around
    edge = sa.select(age).select_from(table.clause()).order_by(age).offset(literal_sql(rows)).limit(literal_sql(1))
    return age < edge.correlate(None).scalar_subquery()


def _jsonb_at(value: Expression, column: TableColumn, steps: Sequence[str]) -> Expression:
    if column.kind in ("text", "padded"):
        value = sa.cast(sa.func.nullif(sa.func.btrim(value), ""), postgresql.JSONB)
    document = sa.func.to_jsonb(value)  # which also opens composites and arrays
    return sa.func.jsonb_extract_path(document, *steps) if steps else document


def _column(row: Any) -> TableColumn:
    traits = ("nullable", "has_default", "exact", "indexed", "is_generated", "is_fixed", "max_length", "max_number")
    kind, is_json = postgres_catalog.KINDS.get(row.base), row.base in ("json", "jsonb")
    return TableColumn(row.name, row.sql_type, kind, is_json=is_json, **{name: getattr(row, name) for name in traits})


class PostgresDialect(SqlDatabase):
    """It works on any driver, and uses COPY on psycopg."""

    grammar = Grammar("postgres", folds_names=True)
    url_scheme, default_port = "postgres", 5432
    excludes_others = tells_rights = has_exact_text = finds_any_json_key = True
    waits_for_writers = ("LOCK TABLE {table} IN SHARE MODE",)
    row_as_json = "CAST(to_json({row}.*) AS text)"
    altering_needs = "It needs a role that owns the table, and a moment in which nobody else uses it."
    overriding = "OVERRIDING SYSTEM VALUE"
    history = None
    begins_snapshot = (
        "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY",
        "SET LOCAL TimeZone = 'UTC'",
        "SET LOCAL DateStyle = ISO",
        "SET LOCAL standard_conforming_strings = on",
        "SET LOCAL extra_float_digits = 1",
    )
    column_types: ClassVar = {
        **SqlDatabase.column_types,
        "key text": sa.Text,
        "uuid": sa.Uuid,
        "duration": postgresql.INTERVAL,
        "nested": postgresql.JSONB,
    }

    def __init__(self, connection: sa.Connection) -> None:
        super().__init__(connection)
        self._lists = count()
        #: The lists that the server has, and the transaction with which they end.
        self._stashed: dict[tuple[str, ...], Callable[[], Expression]] = {}
        self._stashed_in: object = None
        self._psycopg: psycopg.Connection[Any] | None = None
        if isinstance(driver := connection.connection.driver_connection, psycopg.Connection):
            driver.prepare_threshold = None  # prepared statements do not survive a transaction pooler
            self._psycopg = driver

    @staticmethod
    def lookalike(connection: sa.Connection) -> str | None:
        # Any other engine lacks pg_control_system(), and fails when its tables are located.
        driver: Any = connection.connection.driver_connection
        reported = driver.info.parameter_status if hasattr(driver, "info") else driver.parameter_statuses.get
        if "-YB-" in (version := reported("server_version") or ""):
            return "yugabytedb"
        named = (name for setting, name in _LOOKALIKES.items() if reported(setting))
        return next(named, "redshift" if version.startswith("8.0.") else None)

    @staticmethod
    def remedy(error: Any) -> str | None:
        diag = getattr(error, "diag", None)
        return _REMEDIES.get(diag.source_function) if diag and diag.sqlstate == "42501" else None

    @staticmethod
    def refused_value(error: Any, columns: Sequence[str]) -> tuple[str | None, str | None]:
        if (diag := getattr(error, "diag", None)) is None:
            return None, None
        state, in_copy = diag.sqlstate or "", r"(?m)^COPY .*?, \w+ \d+, \w+ {}(?::|$)"
        column = diag.column_name or misfits.mentioned(columns, in_copy, diag.context or "")
        if state == "54001" and column:
            return column, "is nested too deeply"
        return column, _REFUSALS.get(state, misfits.WRONG_TYPE if state.startswith("22") else None)

    # Finding tables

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
        return [*inspector.get_view_names(schema), *self.materialized_names(inspector, schema)]

    def _ask(self, sql: str, schema: str | None, name: str) -> Sequence[Any]:
        """Run one of the catalog's queries about a table."""
        return self.connection.execute(sa.text(sql), {"schema": schema, "name": name}).all()

    def find(self, schema: str | None, name: str) -> Table | None:
        """Find a table as it is spelled, or else as PostgreSQL would fold its name."""
        folded = schema and schema.lower()
        spellings = dict.fromkeys([(schema, name), (folded, name), (schema, name.lower()), (folded, name.lower())])
        found = (row for each in spellings for row in self._ask(postgres_catalog.RELATION, *each))
        if (row := next(found, None)) is None:
            return None
        described = self.connection.execute(sa.text(postgres_catalog.COLUMNS), {"oid": row.oid})
        columns = {each.name: _column(each) for each in described}
        root = self.find(row.root_schema, row.root) if row.root else None
        location, is_view = self.locate(row.schema, row.name), row.kind in "vm"
        # Reading the table above it would hand on its rows as new data.
        heir = f"it is a partition of {root.location}" if root else "it inherits from another table"
        unwritable = "it is a view" if is_view else heir if row.is_heir else None
        return Table(location, row.schema, row.name, columns, is_view, unwritable, root, row.is_heir, row.kind == "m")

    def column(self, name: str, sql_type: SqlType, **traits: Any) -> TableColumn:
        column = super().column(name, sql_type, **traits)
        return replace(column, kind="timestamptz") if getattr(sql_type, "timezone", False) else column

    def _column_type(self, family: str, kind: pa.DataType, key_width: int) -> SqlType:
        if pa.types.is_list(kind) and not pa.types.is_nested(kind.value_type):
            return postgresql.ARRAY(self.column_type(kind.value_type))
        return super()._column_type(family, kind, key_width)

    def _decimal_type(self, digits: int, scale: int) -> SqlType:
        return sa.Numeric()

    def routines(self, sql: str) -> list[Routine]:
        found = self._routines(postgres_catalog.ROUTINES, sql)
        return [Routine(row.name, row.body, [each.strip(' "') for each in row.path.split(",")]) for row in found]

    def size_of(self, table: Table) -> int | None:
        ((size,),) = self._ask(postgres_catalog.SIZE, table.schema, table.name)
        return None if size is None else int(size)

    def missing_rights(self, table: Table, privileges: Sequence[str], *, is_written: bool) -> list[MissingRight]:
        if table.is_materialized:
            return list(postgres_views.missing_rights(self._view_state(table), table.schema, table.name))
        found = list(self._lacking(table.schema, table.name, privileges, is_written=is_written))
        for reference in self.references(table):  # before a row goes, the tables that refer to it are searched
            found += self._lacking(reference.schema, reference.table, ["SELECT"], is_written=False)
        return list(dict.fromkeys(found))

    def _lacking(
        self, schema: str | None, name: str, privileges: Sequence[str], *, is_written: bool
    ) -> Iterator[MissingRight]:
        (row,) = (each._mapping for each in self._ask(postgres_catalog.RIGHTS, schema, name))
        role, table = row["role"], join_name(schema, name)
        if lacking := ", ".join(each for each in privileges if not row[each]):
            yield MissingRight(f"The role {role} lacks {lacking} on {table}.", f"GRANT {lacking} ON {table} TO {role}")
        if row["is_filtered"]:
            what = f"Row-level security on {table} applies to the role {role}, which lacks BYPASSRLS. {_WHY_BYPASS}."
            yield MissingRight(what, f"ALTER ROLE {role} BYPASSRLS")
        if is_written and row["INSERT"] and not row["has_temporary"]:
            what = f"The role {role} lacks the TEMPORARY (TEMP) privilege, which a writer needs to update rows."
            yield MissingRight(what, f"GRANT TEMPORARY ON DATABASE {row['database']} TO {role}")

    def has_triggers(self, table: Table) -> bool:
        return bool(self._ask(postgres_catalog.TRIGGERS, table.schema, table.name))

    def has_delete_triggers(self, table: Table) -> bool:
        return bool(self._ask(postgres_catalog.DELETE_TRIGGERS, table.schema, table.name))

    def references(self, table: Table) -> list[Reference]:
        rows = self._ask(postgres_catalog.REFERENCES, table.schema, table.name)
        fields: list[list[Any]] = [[tuple(each) if isinstance(each, list) else each for each in row] for row in rows]
        return [Reference(*each) for each in fields]

    def _is_local(self, table: Table) -> bool:
        """Whether this server stores all the rows of a table, its partitions and its heirs."""
        return not any(each.is_foreign for each in self._ask(postgres_catalog.STORAGE, table.schema, table.name))

    def joins(self, reference: Reference, referred: sa.TableClause, referring: sa.FromClause) -> list[Expression]:
        conditions = super().joins(reference, referred, referring)
        if reference.referred_parts:
            part = sa.literal_column(f"{quoted(referred.name)}.tableoid", sa.BigInteger)
            conditions.append(sa.cast(part, sa.BigInteger).in_(reference.referred_parts))
        return conditions

    # Reading

    def stream(self, query: sa.ClauseElement, parameters: Mapping[str, Any], size: int) -> Iterator[pa.Table]:
        if self._psycopg is None:
            return super().stream(query, parameters, size)
        compiled = query.compile(self.connection)
        bound = {name: self.adapt(v) if isinstance(v, dict) else v for name, v in parameters.items()}
        return postgres_copy.stream(self._psycopg, str(compiled), {**(compiled.params or {}), **bound}, size)

    def stream_texts(self, query: Query) -> Generator[list[pa.Array], None, None]:
        if self._psycopg is None:
            yield from super().stream_texts(query)
            return
        for table in self.stream(query, {}, _TEXTS_AT_ONCE):  # unlike a cursor, COPY can scan in parallel
            yield [column.combine_chunks() for column in table.columns]

    def fault_of_query(self, error: sa.exc.DBAPIError) -> str | None:
        state = sqlstate(error.orig)
        is_own = state[:2] in _FAULTS and state != "42501"  # no right to read is no fault of the query's
        return f"{_FAULTS[state[:2]]} (SQLSTATE {state})" if is_own else None

    def begin_read(self) -> None:
        super().begin_read()
        self._set(transaction_read_only="on")

    def begin_full_read(self) -> None:
        super().begin_read()
        # The planner expects half of all rows to be in any list, and so would not scan in parallel.
        self._set(transaction_read_only="on", row_security="off", jit="off", parallel_tuple_cost=0.001)

    def hides_rows(self, query: Query) -> bool:
        try:
            self.connection.execute(query.where(sa.false()))
        except sa.exc.DBAPIError as error:
            if sqlstate(error.orig) != "42501":
                raise
            return True
        return False

    def log_position(self) -> tuple[int, bool]:
        sql = """SELECT CASE WHEN pg_is_in_recovery() THEN pg_last_wal_replay_lsn()
                             ELSE pg_current_wal_insert_lsn() END - CAST('0/0' AS pg_lsn), pg_is_in_recovery()"""
        position, is_standby = self.connection.exec_driver_sql(sql).one()
        return int(position or 0), is_standby

    def begin_brief_read(self) -> None:
        self.begin_full_read()
        self.connection.exec_driver_sql("SET LOCAL lock_timeout = '2s'")
        self.connection.exec_driver_sql("SET LOCAL statement_timeout = '20s'")

    def digest(self, values: Sequence[Expression]) -> Expression | None:
        return sa.func.hashtextextended(sa.cast(sa.func.row(*values), sa.Text), literal_sql(0))

    def write_mark(self, table: Table | None) -> Any:
        known = [each.oid for each in self._ask(postgres_catalog.STORAGE, table.schema, table.name)] if table else []
        xid = self.connection.scalar(sa.text("SELECT txid_current()"))
        self.connection.commit()
        return {"xid": xid, "relations": known}

    def written_since(self, table: Table, mark: Any) -> Expression:
        # A row's xmin is the transaction that last wrote it. A foreign table's rows have none of this server's.
        if not (mark and self._is_local(table)):
            return sa.null()
        start, relations = int(mark["xid"]), ",".join(str(int(oid)) for oid in mark["relations"])
        since = f"mod(CAST(CAST(xmin AS text) AS bigint) + {_XIDS - start % _XIDS}, {_XIDS})"
        # Old rows in a table that was swapped in, or in a partition that was attached, are new to this place.
        return literal_sql(
            f"CASE WHEN {since} < (SELECT txid_snapshot_xmax(txid_current_snapshot()) - {start}) THEN 1 "
            f"WHEN tableoid = ANY(CAST('{{{relations}}}' AS oid[])) THEN 0 END"
        )

    def sample_queries(self, table: Table, columns: Sequence[str], rows: int) -> tuple[list[Query], list[Query]] | None:
        if not self._is_local(table):
            return None
        sizes: dict[int, int] = dict(self._ask(postgres_catalog.PAGES, table.schema, table.name))
        clause, half = table.clause(), math.ceil(rows / 2)
        every, total = sa.select(*(clause.c[name] for name in columns)), sum(sizes.values()) or 1
        rows_a_page = max(self.count(_some_pages(clause, _DRAWN_PAGES / total)), 1) / min(_DRAWN_PAGES, total)
        pages, newest = math.ceil(half / rows_a_page), []
        if total <= SEARCHED_PAGES:
            newest.append(every.where(_among_last_written(table, half)))
        elif (key := self._growing_key(table, clause)) is not None:
            newest.append(every.order_by(key.desc()).limit(literal_sql(half)))
        youngest = [(oid, size) for oid, size in sizes.items() if size][:SAMPLE_PIECES]
        for oid, end in youngest:
            start = max(end - math.ceil(pages / len(youngest)), 0)
            newest.append(
                every.where(literal_sql(f"tableoid = {oid} AND ctid >= '({start},0)' AND ctid < '({end},0)'"))
            )
        drawn = min(max(pages, _DRAWN_PAGES), total)
        some, kept = _some_pages(clause, drawn / total), sa.func.random() < literal_sql(half / (drawn * rows_a_page))
        return newest, [sa.select(*(some.c[name] for name in columns)).where(kept).limit(literal_sql(rows))]

    # Changing

    def _set(self, **settings: object) -> None:
        """Apply settings to this transaction, and make it spell values as by default, whatever the server's own."""
        statements = [f"SET LOCAL {name} = {value}" for name, value in (settings | _SPELLING).items()]
        for statement in ["; ".join(statements)] if self._psycopg else statements:
            self.connection.exec_driver_sql(statement)

    def _begin(self, table: Table | None, seconds: float, isolation: str) -> None:
        self.connection.exec_driver_sql(f"SET TRANSACTION ISOLATION LEVEL {isolation}")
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
        if span := postgres_upsert.span_of(key, keys):
            return clause.c[key.names[0]].between(_bigint(span[0]), _bigint(span[1]))
        typed = [
            sa.cast(_untyped(array_literal(texts)), _Named(f"{column.sql_type}[]"))
            for texts, column in zip(key.texts(keys), key.columns, strict=True)
        ]
        if len(typed) > 1:
            return sa.tuple_(*(clause.c[name] for name in key.names)).in_(sa.select(*map(unnest, typed)))
        # Not seeing the list, the planner takes it for short and uses an index, however stale its statistics.
        hidden = sa.cast(sa.select(typed[0]).scalar_subquery(), typed[0].type)
        return clause.c[key.names[0]] == sa.any_(hidden if key.columns[0].indexed else typed[0])

    def constant(self, column: TableColumn, value: Any) -> Expression:
        if value is None:
            return sa.null()
        return sa.cast(_untyped(postgres_copy.cell(column, value)), _Named(column.sql_type))

    def differs(self, clause: Expression, column: TableColumn, value: Any) -> sa.ColumnElement[bool]:
        if column.is_json:  # json has no equality, but jsonb does
            return sa.cast(clause, _Named("jsonb")).is_distinct_from(
                sa.cast(self.constant(column, value), _Named("jsonb"))
            )
        return clause.is_distinct_from(self.constant(column, value))

    def upsert(
        self, key: Key, keys: Sequence[str], rest: Mapping[str, pa.ChunkedArray], existing: Collection[str]
    ) -> bool:
        if self._psycopg is None:
            return super().upsert(key, keys, rest, existing)
        with self._psycopg.cursor() as cursor:
            rows = postgres_upsert.Upsert(cursor, key, keys, rest)
            if existing:
                return rows.merge(has_unique_index=self._unique_key(key) is not None)
            rows.insert()
            return True

    def _unique_key(self, key: Key) -> bool | None:
        given = {"key": key.names, "types": [column.sql_type for column in key.columns]}
        where = {"schema": key.table.schema, "name": key.table.name}
        found: bool | None = self.connection.scalar(sa.text(postgres_catalog.UNIQUE_KEY), given | where)
        return found

    def guards_key(self, key: Key) -> bool:
        is_plain = key.exact and all(column.sql_type in _PLAIN_KEYS for column in key.columns)
        return is_plain and self._psycopg is not None and bool(self._unique_key(key))

    # Random blank values

    def random_digits(self, count: int) -> Expression:
        return sa.literal_column(f"left(encode(sha256(uuid_send(gen_random_uuid())), 'hex'), {count})", sa.Text)

    def counter(self, first: int) -> Expression:
        name = f"'dgs.n{uuid4().hex}'"  # a setting needs no privilege, as a sequence would
        self.connection.exec_driver_sql(f"SELECT set_config({name}, '{first - 1}', true)")
        following = f"CAST(CAST(current_setting({name}) AS bigint) + 1 AS text)"
        return literal_sql(f"CAST(set_config({name}, {following}, true) AS bigint)")

    def as_value_of(self, column: TableColumn, text: Expression) -> Expression:
        return sa.cast(text, _Named(column.sql_type))

    # Materialized views

    def materialized_names(self, inspector: sa.Inspector, schema: str | None) -> list[str]:
        return inspector.get_materialized_view_names(schema)

    def _view_state(self, view: Table) -> Any:
        (state,) = self._ask(postgres_views.STATE, view.schema, view.name)
        return state

    def sources_of(self, view: Table) -> set[Location]:
        return {self.locate(*each) for each in self._ask(postgres_views.SOURCES, view.schema, view.name)}

    def is_populated(self, view: Table) -> bool:
        return bool(self._view_state(view).is_populated)

    def may_read(self, view: Table) -> bool:
        return bool(self._view_state(view).may_read)

    def refresh(self, view: Table) -> None:
        how = "CONCURRENTLY " if self._view_state(view).is_concurrent else ""
        # Its query must give what it gives anyone else who refreshes it.
        for setting in (*_SPELLING, "row_security", "random_page_cost"):
            self.connection.exec_driver_sql(f"SET LOCAL {setting} TO DEFAULT")
        statement = f"REFRESH MATERIALIZED VIEW {how}{quoted(str(view.schema))}.{quoted(view.name)}"
        self.connection.exec_driver_sql(statement, execution_options={"no_parameters": True})
        self._set()

    # Matching identifiers

    def exact_text(self, value: Expression) -> Expression:
        return sa.cast(value, sa.Text).collate("C")

    def joined_texts(self, texts: Sequence[Expression]) -> Expression:
        parts = [sa.func.concat(sa.func.length(text), sa.literal_column("':'"), text) for text in texts]
        return sa.func.array_to_string(postgresql.array(parts), "")  # a function takes at most 100 arguments

    def listed(self, texts: Iterable[str], sql_type: str = "text") -> Query:
        """Select some values, which no log of the server can show. The query is good until the transaction ends."""
        now = self.connection.get_nested_transaction() or self.connection.get_transaction()
        if now is None or now is not self._stashed_in:
            self._stashed.clear()
        if (own := tuple(texts)) not in self._stashed:
            self._stashed[own] = postgres_lists.stash(self.connection, next(self._lists), own)
            self._stashed_in = now or self.connection.get_transaction()
        return sa.select(sa.cast(self._stashed[own](), _Named(sql_type)).label("dgs_listed"))

    def text_in(self, text: Expression, texts: Collection[Any]) -> Expression:
        return _hashed(text, self.listed(texts))

    def indexed_text_in(self, text: Expression, texts: Collection[Any]) -> Expression:
        # In a scan, ANY goes through the list for each row that matches, which costs the square of its length.
        return (_hashed_or_indexed if len(texts) <= _MOST_INDEXED_TEXTS else _hashed)(text, self.listed(texts))

    def value_in(self, value: Expression, column: TableColumn, values: Collection[Any]) -> Expression:
        is_whole = column.kind == "integer"
        fitting = (each for each in values if not is_whole or (isinstance(each, int) and -(2**63) <= each < 2**63))
        listed = self.listed(map(str, fitting), "bigint" if is_whole else column.sql_type)
        if not column.indexed:
            return value.in_(listed)  # as a join, which can use the indexes that only partitions have
        return _hashed_or_indexed(value, listed)

    def stream_ranges(
        self, table: Table, column: TableColumn, ranges: Collection[tuple[str, str]]
    ) -> Generator[list[pa.Array], None, None] | None:
        if (operators := postgres_ranges.operators_for(self.connection, table, column)) is None:
            return None
        found = postgres_ranges.within(table, column, operators, self.listed(map("\n".join, ranges)))
        return self._by_index(found.with_only_columns(self.exact_text(found.selected_columns[0])).distinct())

    def _by_index(self, query: Query) -> Generator[list[pa.Array], None, None]:
        # The planner would scan a small table or partition once for each range.
        self.connection.exec_driver_sql("SET LOCAL enable_seqscan = off")
        yield from self.stream_texts(query)
        self.connection.exec_driver_sql("SET LOCAL enable_seqscan TO DEFAULT")

    def row_address(self, table: Table) -> TableColumn | None:
        return _CTID if self._ask(postgres_catalog.HAS_CTID, table.schema, table.name) else None

    def json_at(self, value: Expression, column: TableColumn, steps: Sequence[str]) -> Expression:
        return self.exact_text(_jsonb_at(value, column, steps))

    def json_keys_at(self, value: Expression, column: TableColumn, steps: Sequence[str]) -> Expression:
        kind = sa.func.jsonb_typeof(at := _jsonb_at(value, column, steps))
        keys = sa.func.jsonb_path_query_array(at, sa.literal_column("'$.keyvalue().key'"))
        return sa.case((kind == "object", sa.cast(keys, sa.Text)), else_=kind)

    def is_single(self, column: TableColumn) -> bool:
        return column.sql_type == "real"
