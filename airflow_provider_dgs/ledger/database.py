"""Transactions and locks, the same on both back ends.

The catalog's editors have a lock of their own. Two others keep the ledger true:

- The *lineage lock*. Whatever adds to the lineage takes it shared; whatever revokes, retires or prunes takes it
  exclusively. It is never kept during outside I/O or users' code.
- The *lock on one resource*. Writers and deleters keep it from their last check until the ledger knows the outcome.
  Whoever has it uses only that lock's own transactions, and takes no lineage lock. Rebinding, which has the lineage
  lock, tries for a resource's without waiting. Only kept versions of held rows are committed apart from the lock.
"""

from __future__ import annotations

import json
import os
import re
import time
import weakref
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence, Set
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext
from enum import Enum
from functools import lru_cache
from itertools import repeat
from typing import Any, Protocol

import tenacity
from sqlalchemy import Connection, CursorResult, Engine, TextClause, text
from sqlalchemy.exc import SQLAlchemyError

from airflow_provider_dgs.ledger.keyring import Keyring, PlaceSealer, Sealer
from airflow_provider_dgs.ledger.settings import LedgerSettings
from airflow_provider_dgs.model.errors import DgsError, InvalidError, RetryableError, describe_driver_error
from airflow_provider_dgs.model.fault_points import fault_point
from airflow_provider_dgs.model.id_sets import IdSet

#: How many items one step handles under the lineage lock.
STEP = 10_000
#: Stands for a resource in the lock that a DELETE through the reporting views shares. Their trigger has the number too.
VIEWS = -2
_TURN_SECONDS = 0.25
#: PostgreSQL's codes for a serialization failure, a deadlock and a lock that took too long.
_CONTENDED = ("40001", "40P01", "55P03")
#: By PostgreSQL's code or SQLite's message.
_REMEDIES = {
    "25006": "Connect to the primary server, and let its role write",
    "42501": "Grant its role the use of the schema, its tables and its sequences",
    "53100": "Free some space on its disk",
    "57014": "If statement_timeout did that, raise it for this role",
    "database or disk is full": "Free some space on its disk",
    "attempt to write a readonly database": "Let every task's user write to the file and its folder",
}
_AMONG = re.compile(r"([\w.]+) IN :(\w+)")


class Lock(Enum):
    NONE = "none"
    SHARED = "shared"
    EXCLUSIVE = "exclusive"
    #: Not the lineage lock: it keeps changes to the catalog apart.
    CATALOG = "catalog"


class LockTimeout:
    """How many seconds each kind of caller waits for the lock on a resource."""

    #: A writer or a tracked run. It may queue behind another's whole load.
    WRITER = 3600
    #: A deleter or a purge. The next maintenance run takes what it leaves.
    DELETER = 300
    #: Whoever acts on someone's word. A person is usually waiting.
    PERSON = 60
    #: Placing a legal hold, for each resource that could lose a covered row.
    PLACEMENT = 600


class Transactions(Protocol):
    """Where transactions come from: a database, the lock on a resource, or one that is open and lends itself."""

    @property
    def db(self) -> Database: ...

    def read(self) -> AbstractContextManager[Tx]: ...

    def write(self, lock: Lock = Lock.NONE) -> AbstractContextManager[Tx]: ...


class Tx:
    """One transaction. In its SQL, ``column IN :name`` takes any number of distinct ids, texts or hashes."""

    def __init__(self, db: Database, connection: Connection, now: float, lock: Lock | None = None) -> None:
        self.db = db
        self.connection = connection
        #: None if it may only read.
        self._lock = lock
        #: Seconds since the epoch by the ledger's clock, so that workers' clocks need not agree.
        self.now = now

    def read(self) -> AbstractContextManager[Tx]:
        return nullcontext(self)

    def write(self, lock: Lock = Lock.NONE) -> AbstractContextManager[Tx]:
        """Lend this transaction to a step that writes under a lock. Taking one midway could deadlock."""
        enough = {Lock.NONE: tuple(Lock), Lock.SHARED: (Lock.SHARED, Lock.EXCLUSIVE)}.get(lock, (lock,))
        assert self._lock in enough, f"A step that needs {lock} was called in a transaction with {self._lock}."
        return nullcontext(self)

    @property
    def keyring(self) -> Keyring:
        return self.db.keyring

    @property
    def sealer(self) -> Sealer:
        return self.db.keyring.sealer

    @property
    def lease_until(self) -> float:
        """When a lease ends that is taken or renewed now."""
        return self.now + self.db.settings.lease_minutes * 60

    @property
    def places(self) -> PlaceSealer:
        """What hides the places that SQL has to compare."""
        return self.db.keyring.sealer.places

    def _execute(self, sql: str, params: dict[str, Any]) -> CursorResult[Any]:
        def among(match: re.Match[str]) -> str:
            column, name = match.groups()
            values = params[name]
            if isinstance(values, str):  # already encoded for an earlier use in this statement
                return self.db.among(column, name)
            if isinstance(values, IdSet) and values.is_range:
                return f"{column} BETWEEN {values.first:d} AND {values.last:d}"
            first = next(iter(values), None)
            if isinstance(first, int) and (span := _span(values)):
                return f"{column} BETWEEN {span[0]:d} AND {span[1]:d}"
            params[name] = self.db.array([one.hex() for one in values] if isinstance(first, bytes) else values)
            return self.db.among(column, name)

        return self.connection.execute(_statement(_AMONG.sub(among, sql)), params)

    def probes(self, table: str, condition: str, column: str, values: Collection[str]) -> tuple[str, str]:
        """A source of the rows whose ``column`` has one of the texts, and the value for its ``:probes``.

        Use it where ``condition`` fixes an index's first column. With ``IN``, PostgreSQL may scan all that is under it.
        """
        return self.db.probes(table, condition, column), self.db.array(sorted(values))

    def run(self, sql: str, /, **params: Any) -> int:
        return self._execute(sql, params).rowcount

    def run_for_each(self, sql: str, params: Sequence[Mapping[str, Any]]) -> None:
        if params:
            self.connection.execute(text(sql), params)

    def rows(self, sql: str, /, **params: Any) -> Sequence[Any]:
        return self._execute(sql, params).all()

    def row(self, sql: str, /, **params: Any) -> Any:
        rows = self.rows(sql, **params)
        return rows[0] if rows else None

    def column(self, sql: str, /, **params: Any) -> list[Any]:
        return list(self._execute(sql, params).scalars().all())

    def lists(self, columns: Sequence[str], source: str, /, **params: Any) -> list[list[Any]]:
        """Columns of integers or text, as one list each. For many rows this is several times faster than ``rows``."""
        return self._gather("", columns, source, params)

    def returning(self, change: str, columns: Sequence[str], /, **params: Any) -> list[list[Any]]:
        """The same for the rows that an UPDATE or a DELETE changes."""
        change = f"{change} RETURNING {', '.join(columns)}"
        if self.db.selects_from_changes:
            return self._gather(f"WITH changed AS ({change}) ", columns, "changed", params)
        rows = self.rows(change, **params)
        return [[row[position] for row in rows] for position in range(len(columns))]

    def _gather(self, prefix: str, columns: Sequence[str], source: str, params: dict[str, Any]) -> list[list[Any]]:
        gathered = ", ".join(map(self.db.json_list.format, columns))
        return [json.loads(each or "[]") for each in self.row(f"{prefix}SELECT {gathered} FROM {source}", **params)]

    def ids(self, column: str, source: str, /, **params: Any) -> IdSet:
        """The distinct item ids in a column."""
        return IdSet(*self.lists([column], source, **params))

    def value(self, sql: str, /, **params: Any) -> Any:
        row = self.row(sql, **params)
        return None if row is None else row[0]

    def insert(self, table: str, /, **values: Any) -> Any:
        """Insert one row and return its id."""
        slots = ", ".join(f":{name}" for name in values)
        return self.value(f"INSERT INTO {table} ({', '.join(values)}) VALUES ({slots}) RETURNING id", **values)

    def add_ids(self, table: str, ids: IdSet, /, **values: Any) -> None:
        """Insert a row for each id as its ``item``, with the same other values, unless its key is taken."""
        slots = ", ".join(f":{name}" for name in values)
        sql = f"""INSERT INTO {table} (item, {", ".join(values)})
                  SELECT value, {slots} FROM {self.db.listed_ids} WHERE TRUE ON CONFLICT DO NOTHING"""
        for some in ids.pages(STEP):
            self.run(sql, listed=self.db.array(some), **values)

    def load(self, table: str, count: int, /, **columns: Any) -> None:
        """Insert many rows. A column is a list or range of ``count`` values, or one value for all."""
        if count:
            self.db.load(self.connection, table, count, {k: v for k, v in columns.items() if v is not None})


class Database(ABC):
    #: Names the ledger in messages.
    label: str
    schema: str | None = None
    #: The aggregate that makes a JSON list of ``{}``, as text.
    json_list: str
    #: The table of the ``key`` and ``value`` of each member of the JSON object ``{}``.
    json_pairs: str
    #: The condition that the bytes ``{whole}`` have the bytes ``{part}`` in them.
    has_bytes: str
    #: Ends a SELECT that locks its rows in the order in which Python sorts the text ``{}``, if rows have locks.
    locks_in_order: str | None = None
    #: Ends a SELECT that locks its rows and leaves out those that others have locked, if rows have locks.
    skips_locked = ""
    #: Ends a SELECT that locks its rows, if rows have locks.
    locks_rows = ""
    #: The table of the ``value`` of each id in the array ``:listed``.
    listed_ids: str
    #: Whether a WITH clause may change rows.
    selects_from_changes = False
    #: How many transactions one task can usefully have writing at once.
    parallel_writes = 1

    def __init__(self, settings: LedgerSettings, engine: Engine) -> None:
        self.settings = settings
        #: Set once the connection's secret has been checked.
        self.keys: Keyring | None = None
        #: The legal holds that are still being placed, but whose items this process has seen covered.
        self.covered_placements: set[int] = set()
        self._engine = engine
        self._pid = os.getpid()
        weakref.finalize(self, _dispose, engine, self._pid)

    @property
    def db(self) -> Database:
        return self

    @property
    def keyring(self) -> Keyring:
        if self.keys is None:
            raise InvalidError("The keys of copies cannot be read without the ledger's secret. Mend that first.")
        return self.keys

    def close(self) -> None:
        _dispose(self._engine, self._pid)

    @contextmanager
    def _connect(self) -> Iterator[Connection]:
        if self._pid != os.getpid():  # a forked child must not use its parent's sockets
            self._engine.dispose(close=False)
            self._pid = os.getpid()
        with self.errors(), self._engine.connect() as connection:
            yield connection
            self._commit(connection)

    def _commit(self, connection: Connection) -> None:
        connection.commit()

    @contextmanager
    def errors(self) -> Iterator[None]:
        try:
            yield
        except (SQLAlchemyError, self._engine.dialect.loaded_dbapi.Error) as error:
            raise _explained(self.label, error) from None

    @contextmanager
    def read(self) -> Iterator[Tx]:
        with self._connect() as connection:
            yield Tx(self, connection, self._begin(connection, None))

    @contextmanager
    def write(self, lock: Lock = Lock.NONE) -> Iterator[Tx]:
        with self._connect() as connection:
            yield Tx(self, connection, self._begin(connection, lock), lock)

    def repeat(self, step: Callable[[Tx], bool]) -> None:
        """Run ``step`` under the exclusive lineage lock until it returns False.

        Small steps share a transaction, so a deep chain costs no commit for each level. On PostgreSQL others get
        their turn between two. SQLite keeps no queue, so there they may wait until the end.
        """
        while True:
            with self.write(Lock.EXCLUSIVE) as tx:
                deadline = time.monotonic() + _TURN_SECONDS
                while more := step(tx):
                    if time.monotonic() > deadline:
                        break
            if not more:
                return

    @fault_point("ledger.lock_resource")
    @contextmanager
    def lock_resource(
        self, resource: int, seconds: float, waiting: Callable[[], None] = lambda: None
    ) -> Iterator[Transactions]:
        """Keep other writers and deleters off a resource. ``waiting`` is called between tries, with nothing locked.

        What is written through the lock is durable once the lock is given up, and maybe sooner.
        """

        def take() -> Transactions | None:
            with ExitStack() as trying:
                if (lock := trying.enter_context(self._try_lock(resource))) is not None:
                    locked.push(trying.pop_all())
                return lock

        retrying = tenacity.Retrying(
            retry=tenacity.retry_if_result(lambda lock: lock is None),
            stop=tenacity.stop_after_delay(seconds),
            wait=tenacity.wait_exponential(0.01, max=0.25),
            before_sleep=lambda _: waiting(),
            retry_error_callback=lambda _: None,
        )
        with ExitStack() as locked:
            if (lock := retrying(take)) is None:
                raise RetryableError(f"Another task has been using the same table for over {seconds:.0f} s. Retry.")
            yield lock

    @abstractmethod
    def prepare(self) -> None:
        """Before the first use: refuse a database that cannot be a ledger, and set what outlasts a connection."""

    @abstractmethod
    def _begin(self, connection: Connection, lock: Lock | None) -> float:
        """Start a transaction, read-only if ``lock`` is None, and return the time."""

    @abstractmethod
    def _try_lock(self, resource: int) -> AbstractContextManager[Transactions | None]: ...

    @abstractmethod
    def migration(self) -> AbstractContextManager[Tx]:
        """A transaction for changing the schema, which excludes all others of its kind."""

    def survey(self) -> AbstractContextManager[Tx]:
        """A read-only transaction for queries that scan whole tables."""
        return self.read()

    @abstractmethod
    def snapshot(self) -> AbstractContextManager[Tx]:
        """A read-only transaction in which every query sees the same moment, and which delays no one."""

    @abstractmethod
    def has_table(self, tx: Tx, name: str) -> bool: ...

    @abstractmethod
    def among(self, column: str, name: str) -> str: ...

    @abstractmethod
    def probes(self, table: str, condition: str, column: str) -> str: ...

    @abstractmethod
    def array(self, values: Collection[Any]) -> str: ...

    @abstractmethod
    def load(self, connection: Connection, table: str, count: int, columns: Mapping[str, Any]) -> None: ...

    @abstractmethod
    def flush_deleted(self) -> None:
        """Take deleted bytes out of the database's own files, where that is in our power."""

    @abstractmethod
    def rewrite_files(self, tables: Sequence[str]) -> None:
        """Write the tables' files anew, so that they have no earlier values. Others wait meanwhile."""


def exists(source: str) -> str:
    """``EXISTS``, as one index look-up for each outer row.

    PostgreSQL plans a real EXISTS as a join, and with stale or skewed statistics may scan a whole index for each row.
    """
    return f"((SELECT 1 FROM {source} LIMIT 1) IS NOT NULL)"


@lru_cache(maxsize=512)
def _statement(sql: str) -> TextClause:
    """Finding a statement's parameters takes longer than many a query does."""
    return text(sql).execution_options(is_single=True)


def in_rows(columns: Mapping[str, Any], count: int) -> Iterator[tuple[Any, ...]]:
    """Turn the columns that ``Tx.load`` takes into rows."""
    return zip(
        *(each if isinstance(each, (list, range)) else repeat(each, count) for each in columns.values()), strict=True
    )


def _explained(label: str, error: Exception) -> DgsError:
    cause = getattr(error, "orig", None) or error
    state = getattr(cause, "sqlstate", None) or ""
    if state.startswith("54") or str(cause) == "string or blob too big":
        return InvalidError(
            f"A name or a value is too large for the ledger ({label}): {describe_driver_error(error)}. Shorten it."
        )
    if state in _CONTENDED or str(cause) == "database is locked":
        return RetryableError(f"The ledger ({label}) is busy with another task: {describe_driver_error(error)}. Retry.")
    remedy = _REMEDIES.get(state or str(cause), "Check its connection")
    return RetryableError(f"The ledger ({label}) failed: {describe_driver_error(error)}. {remedy}, then retry.")


def _span(ids: Collection[int]) -> tuple[int, int] | None:
    """The ends of ids that leave no gap."""
    low, high = (ids[0], ids[-1]) if isinstance(ids, range) else (min(ids), max(ids))
    if high - low + 1 == len(ids) and (isinstance(ids, (range, Set)) or len(set(ids)) == len(ids)):
        return low, high
    return None


def _dispose(engine: Engine, pid: int) -> None:
    engine.dispose(close=pid == os.getpid())
