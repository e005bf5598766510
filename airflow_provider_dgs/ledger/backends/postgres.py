"""The ledger on PostgreSQL. Nothing outlives a transaction, so it works behind a transaction pooler."""

from __future__ import annotations

import zlib
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from types import NoneType
from typing import Any

import pyarrow as pa
import tenacity
from psycopg.pq import Format, TransactionStatus
from sqlalchemy import URL, Connection, create_engine, event, text
from sqlalchemy.exc import OperationalError

from airflow_provider_dgs.ledger.database import Database, Lock, Transactions, Tx, in_rows
from airflow_provider_dgs.ledger.settings import LedgerSettings
from airflow_provider_dgs.model.errors import InvalidError, RetryableError
from airflow_provider_dgs.model.fault_points import fault_point
from airflow_provider_dgs.records.pg_bulk import array_literal, to_csv

# Advisory lock numbers. Resources use their ids, which are positive, and the reporting views use VIEWS.
_LINEAGE, _MIGRATION, _CATALOG = 0, -1, -3
_LOCK_TRIES = 10
# Without its own probes, a task would wait two hours for a server that has vanished.
_CLIENT_DEFAULTS = {"connect_timeout": 15, "keepalives_idle": 60, "keepalives_interval": 10, "keepalives_count": 6}
#: A table that is loaded with bytes must have exactly these types in its other columns.
_BINARY_TYPES = {int: "int8", bytes: "bytea", float: "float8", bool: "bool", str: "text", NoneType: "text"}
_NOW = "CAST(extract(epoch FROM clock_timestamp()) AS float8)"
_LOCKS = {
    Lock.SHARED: ("pg_advisory_xact_lock_shared", _LINEAGE),
    Lock.EXCLUSIVE: ("pg_advisory_xact_lock", _LINEAGE),
    Lock.CATALOG: ("pg_advisory_xact_lock", _CATALOG),
}
# Every working query is an index look-up. Tables grow faster than their statistics during a load, and left
# to itself the planner then scans a whole table for each chunk.
_PLANNER = ("enable_seqscan", "enable_hashjoin", "enable_mergejoin", "enable_material", "jit")
_SETUP = (
    f"SELECT {_NOW}, set_config('search_path', :path, true), set_config('lock_timeout', '30s', true), "
    "set_config('max_parallel_workers_per_gather', '0', true), "
    + ", ".join(f"set_config('{name}', 'off', true)" for name in _PLANNER)
)
# A crash must not take back a commit on which a write outside has relied. And a machine that vanishes must lose its
# locks in two minutes, not after the two hours that systems wait by default.
_FOR_WRITES = """,
    CASE WHEN current_setting('synchronous_commit') = 'off' THEN set_config('synchronous_commit', 'local', true) END,
    set_config('tcp_keepalives_idle', '60', true), set_config('tcp_keepalives_interval', '10', true),
    set_config('tcp_keepalives_count', '6', true)"""
# A resource's lock lasts as long as the work outside, and a migration as long as it takes. The second
# setting came with PostgreSQL 17.
_UNHURRIED = """SELECT set_config('idle_in_transaction_session_timeout', '0', true),
    CASE WHEN current_setting('transaction_timeout', true) <> '0'
    THEN set_config('transaction_timeout', '0', true) END"""


class PostgresBackend(Database):
    schema: str
    json_list = "CAST(json_agg({}) AS text)"
    json_pairs = "json_each_text(CAST({} AS json))"
    has_bytes = "position({part} in {whole}) > 0"
    locks_in_order = 'ORDER BY {} COLLATE "C" FOR NO KEY UPDATE'
    skips_locked = "FOR UPDATE SKIP LOCKED"
    locks_rows = "FOR NO KEY UPDATE"
    listed_ids = "unnest(CAST(:listed AS bigint[])) AS value"
    selects_from_changes = True
    parallel_writes = 2

    def __init__(self, settings: LedgerSettings) -> None:
        password = settings.password.get_secret_value() if settings.password else None
        url = URL.create(
            "postgresql+psycopg", settings.login, password, settings.host, settings.port, settings.database
        )
        # Bulk loads send UTF-8, so under another client encoding they would store other keys than the target has.
        options = {**_CLIENT_DEFAULTS, **settings.driver_options, "client_encoding": "utf8"}
        engine = create_engine(
            url,
            connect_args={**options, "prepare_threshold": None},
            isolation_level="READ COMMITTED",  # a statement must see what was committed while it waited for a lock
            hide_parameters=True,
            pool_pre_ping=True,
        )
        event.listen(engine, "before_cursor_execute", _ask_for_binary, named=True)
        if fresh_login := settings.fresh_login:
            event.listen(engine, "do_connect", lambda cparams, **_: cparams.update(fresh_login()), named=True)
        super().__init__(settings, engine)
        self.schema = settings.dgs_schema.lower()
        self.label = f"PostgreSQL database {settings.database!r} on {settings.host}, schema {self.schema!r}"
        self._path = '"' + self.schema.replace('"', '""') + '"'
        self._lock_space = zlib.crc32(f"dgs {self.schema}".encode()) >> 1

    def prepare(self) -> None:
        with self.read() as tx:
            encoding = tx.value("SELECT current_setting('server_encoding')")
            sql = "SELECT 1 FROM pg_namespace WHERE nspname = :name AND NOT has_schema_privilege(oid, 'USAGE')"
            if tx.value(sql, name=self.schema):  # the search path would skip it, and its tables would seem to be gone
                raise InvalidError(f"This role may not use the ledger ({self.label}). Grant it USAGE on the schema.")
        if encoding not in ("UTF8", "SQL_ASCII"):  # the second keeps whatever bytes it gets
            raise InvalidError(
                f"The ledger ({self.label}) has the encoding {encoding}, which cannot store every key. "
                "Use a database that was created with ENCODING 'UTF8'."
            )

    @fault_point("ledger.begin")
    def _begin(self, connection: Connection, lock: Lock | None) -> float:
        setup = text(_SETUP if lock is None else _SETUP + _FOR_WRITES)

        def begin() -> float:
            return float(connection.execute(setup, {"path": self._path}).scalar_one())

        if lock not in _LOCKS:
            return begin()
        function, number = _LOCKS[lock]

        def begin_locked() -> float:
            begin()
            # The time is taken after the wait, or an event could be dated before the one that it waited for.
            sql = f"SELECT {_NOW} FROM {function}({self._lock_space}, {number})"
            return float(connection.execute(text(sql)).scalar_one())

        return tenacity.Retrying(
            retry=tenacity.retry_if_exception(_is_lock_timeout),
            stop=tenacity.stop_after_attempt(_LOCK_TRIES),
            before_sleep=lambda _: connection.rollback(),  # leaving the queue lets those behind us go on
            reraise=True,
        )(begin_locked)

    def _commit(self, connection: Connection) -> None:
        """After an error that someone caught, PostgreSQL answers COMMIT with a rollback, and reports no error."""
        driver: Any = connection.connection.driver_connection
        if driver.info.transaction_status == TransactionStatus.INERROR:
            raise RetryableError(f"The ledger ({self.label}) has undone a transaction in which a step failed. Retry.")
        connection.commit()

    @fault_point("ledger.try_lock_resource")
    @contextmanager
    def _try_lock(self, resource: int) -> Iterator[Transactions | None]:
        with self.write() as tx:
            if tx.value(f"SELECT pg_try_advisory_xact_lock({self._lock_space}, {resource:d})"):
                tx.run(_UNHURRIED)
                yield _ResourceLock(tx)
            else:
                yield None

    @contextmanager
    def migration(self) -> Iterator[Tx]:
        with self.survey() as tx:
            tx.run(f"SELECT set_config('lock_timeout', '10min', true){_FOR_WRITES}")
            tx.run(f"{_UNHURRIED}, set_config('statement_timeout', '0', true)")
            tx.run(f"SELECT pg_advisory_xact_lock({self._lock_space}, {_MIGRATION})")
            # CREATE SCHEMA IF NOT EXISTS needs the right to create one even when an administrator already did.
            if not tx.value("SELECT 1 FROM pg_namespace WHERE nspname = :name", name=self.schema):
                tx.connection.exec_driver_sql(f"CREATE SCHEMA {self._path}".replace("%", "%%"))
            yield tx

    @contextmanager
    def survey(self) -> Iterator[Tx]:
        with self.read() as tx:
            tx.run("SELECT " + ", ".join(f"set_config('{name}', 'on', true)" for name in _PLANNER[:-1]))
            yield tx

    @contextmanager
    def snapshot(self) -> Iterator[Tx]:
        with self._connect() as connection:
            connection.exec_driver_sql("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            yield Tx(self, connection, self._begin(connection, None))

    def has_table(self, tx: Tx, name: str) -> bool:
        sql = "SELECT 1 FROM pg_tables WHERE schemaname = :schema AND tablename = :name"
        return bool(tx.value(sql, schema=self.schema, name=name))

    def among(self, column: str, name: str) -> str:
        return f"{column} = ANY(:{name})"

    def probes(self, table: str, condition: str, column: str) -> str:
        one = f"SELECT * FROM {table} WHERE {condition} AND {column} = probe OFFSET 0"
        return f"unnest(CAST(:probes AS text[])) probe CROSS JOIN LATERAL ({one})"

    def array(self, values: Collection[Any]) -> str:
        return array_literal(values)

    def load(self, connection: Connection, table: str, count: int, columns: Mapping[str, Any]) -> None:
        driver: Any = connection.connection.driver_connection
        statement = f"COPY {table} ({', '.join(columns)}) FROM STDIN"
        with driver.cursor() as cursor:
            if bytes in (types := list(map(_type_of, columns.values()))):
                with cursor.copy(f"{statement} BINARY") as copy:
                    copy.set_types([_BINARY_TYPES[each] for each in types])
                    for row in in_rows(columns, count):
                        copy.write_row(row)
            else:
                with cursor.copy(f"{statement} CSV") as copy:
                    copy.write(to_csv(pa.table({name: _array(values, count) for name, values in columns.items()})))

    def flush_deleted(self) -> None:
        """Dead rows and the write-ahead log are the server's to recycle."""

    @fault_point("ledger.rewrite_files")
    def rewrite_files(self, tables: Sequence[str]) -> None:
        names = ", ".join(f"{self._path}.{table}" for table in tables).replace("%", "%%")
        with self._connect() as connection:  # ANALYZE, because the planner's statistics have samples of the values
            connection.execution_options(isolation_level="AUTOCOMMIT").exec_driver_sql(f"VACUUM FULL ANALYZE {names}")


def _ask_for_binary(*, cursor: Any, context: Any, **_: object) -> None:
    """Packed rows would otherwise come in hex. A migration's script of several statements cannot ask so."""
    if context.execution_options.get("is_single"):
        cursor.format = Format.BINARY


def _is_lock_timeout(error: BaseException) -> bool:
    return isinstance(error, OperationalError) and getattr(error.orig, "sqlstate", None) == "55P03"


def _type_of(values: Any) -> type:
    """The type of a column's first value that is not None."""
    return type(next((one for one in values if one is not None), None) if isinstance(values, (list, range)) else values)


def _array(values: Any, count: int) -> pa.Array:
    if isinstance(values, range):
        return pa.arange(values.start, values.stop)
    return pa.array(values) if isinstance(values, list) else pa.repeat(values, count)


class _ResourceLock:
    """All work goes through the transaction that has the lock, so losing the lock also loses the work."""

    def __init__(self, tx: Tx) -> None:
        self.db = tx.db
        self._tx = tx

    @contextmanager
    def read(self) -> Iterator[Tx]:
        with self.db.errors():
            self._tx.now = self._tx.value(f"SELECT {_NOW}")
            yield self._tx

    @contextmanager
    def write(self, lock: Lock = Lock.NONE) -> Iterator[Tx]:
        with self.read() as tx, tx.write(lock):
            yield tx
