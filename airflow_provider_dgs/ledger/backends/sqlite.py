"""The ledger in a SQLite file. One writer at a time stands in for the lineage lock; resources have file locks."""

from __future__ import annotations

import json
import os
import sqlite3
import stat
import time
import weakref
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout
from sqlalchemy import Connection, QueuePool, create_engine

from airflow_provider_dgs.ledger.database import Database, Lock, Transactions, Tx, in_rows
from airflow_provider_dgs.ledger.settings import LedgerSettings
from airflow_provider_dgs.model.errors import InvalidError, RetryableError
from airflow_provider_dgs.model.fault_points import fault_point

#: A file has this table once its ledger has moved to PostgreSQL.
MOVED_TABLE = "dgs_moved"
_IS_LEDGER = f"SELECT count(*) FROM sqlite_master WHERE name IN ('dgs_version', '{MOVED_TABLE}')"
_WAIT_SECONDS = 300
_SCHEMA_LOCK = "migration"
_DATABASES: weakref.WeakSet[SqliteBackend] = weakref.WeakSet()


class SqliteBackend(Database):
    json_list = "json_group_array({})"
    json_pairs = "json_each({})"
    has_bytes = "instr({whole}, {part}) > 0"
    listed_ids = "json_each(:listed)"

    def __init__(self, settings: LedgerSettings) -> None:
        path = Path(settings.host or "").expanduser()
        if not path.is_absolute() or not path.parent.is_dir():
            raise InvalidError(
                f"A SQLite ledger's host must be the absolute path of a file in an existing folder, "
                f"not {settings.host!r}. Correct the connection."
            )
        if sqlite3.sqlite_version_info < (3, 35):  # for RETURNING
            raise InvalidError(
                f"The ledger needs SQLite 3.35 or later, and Python has {sqlite3.sqlite_version}. "
                "Use a Python with a newer one, or PostgreSQL."
            )
        self._file = file = path.resolve()
        self._locks = file.with_name(f"{file.name}-locks")
        self.label = f"SQLite file {file}"
        if not (settings.may_create or os.path.exists(file)):
            raise _no_ledger(f"There is no file {file}")
        address = f"{file.as_uri()}?mode={'rwc' if settings.may_create else 'rw'}"
        engine = create_engine("sqlite://", creator=lambda: _open(address), poolclass=QueuePool, hide_parameters=True)
        super().__init__(settings, engine)
        _DATABASES.add(self)

    def prepare(self) -> None:
        """A new file is not in WAL mode, nor is one that was restored from a dump."""
        with self._connect() as connection:
            if not (self.settings.may_create or connection.exec_driver_sql(_IS_LEDGER).scalar()):
                raise _no_ledger(f"The file {self._file} has no ledger")
            if connection.exec_driver_sql("PRAGMA journal_mode").scalar() == "wal":
                return
        # Of two that change the mode at once, one would fail without waiting.
        with self._schema_lock(), self._connect() as connection:
            if not (found := self._file.stat()).st_size:  # it will have the keys of copies
                with suppress(OSError):  # not every file system has modes
                    self._file.chmod(stat.S_IMODE(found.st_mode) & ~stat.S_IRWXO)
            connection.exec_driver_sql("PRAGMA journal_mode = WAL")

    @fault_point("ledger.begin")
    def _begin(self, connection: Connection, lock: Lock | None) -> float:
        connection.exec_driver_sql("BEGIN" if lock is None else "BEGIN IMMEDIATE")
        # Every transaction looks, because a task may have opened the ledger before it moved.
        driver: Any = connection.connection.driver_connection
        if driver.execute("SELECT 1 FROM sqlite_master WHERE name = ?", [MOVED_TABLE]).fetchall():
            ((destination,),) = driver.execute(f"SELECT destination FROM {MOVED_TABLE}").fetchall()
            raise InvalidError(
                f"The ledger ({self.label}) has moved to {destination}. If `dgs db copy` did not finish, run it again. "
                "Then point this connection there, and clear the tasks that failed."
            )
        return time.time()

    @contextmanager
    def _file_lock(self, name: object, seconds: float) -> Iterator[bool]:
        """Yields whether it got the lock in time."""
        folder = self._locks
        try:
            folder.mkdir(exist_ok=True)
            lock = FileLock(folder / str(name))
            with suppress(Timeout):
                lock.acquire(timeout=seconds)
        except OSError as error:
            raise RetryableError(
                f"The ledger ({self.label}) cannot take a lock in {folder}: {error.strerror}. "
                "Let every task's user write there, then retry."
            ) from None
        try:
            yield lock.is_locked
        finally:
            lock.release()

    @contextmanager
    def _schema_lock(self) -> Iterator[None]:
        with self._file_lock(_SCHEMA_LOCK, _WAIT_SECONDS) as locked:
            if not locked:
                raise RetryableError(f"The ledger ({self.label}) is being migrated by someone else. Retry.")
            yield

    @fault_point("ledger.try_lock_resource")
    @contextmanager
    def _try_lock(self, resource: int) -> Iterator[Transactions | None]:
        with self._file_lock(resource, 0) as locked:
            yield self if locked else None

    @contextmanager
    def migration(self) -> Iterator[Tx]:
        with self._schema_lock(), self.write() as tx:
            yield tx

    @contextmanager
    def departure(self) -> Iterator[Tx]:
        """A transaction like a migration's, and the only kind that a ledger allows after it has moved."""
        with self._schema_lock(), self._connect() as connection:
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield Tx(self, connection, time.time(), Lock.EXCLUSIVE)

    def outwait_resource_locks(self, seconds: float) -> bool:
        """Take each resource's lock once. Returns False if one stayed taken for so long."""
        for name in {each.name for each in self._locks.iterdir()} - {_SCHEMA_LOCK}:
            with self._file_lock(name, seconds) as locked:
                if not locked:
                    return False
        return True

    def snapshot(self) -> AbstractContextManager[Tx]:
        return self.read()

    def has_table(self, tx: Tx, name: str) -> bool:
        return bool(tx.value("SELECT 1 FROM sqlite_master WHERE name = :name", name=name))

    def among(self, column: str, name: str) -> str:
        return f"{column} IN (SELECT value FROM json_each(:{name}))"

    def probes(self, table: str, condition: str, column: str) -> str:
        return f"(SELECT * FROM {table} WHERE {condition} AND {self.among(column, 'probes')})"

    def array(self, values: Collection[Any]) -> str:
        return json.dumps(list(values), ensure_ascii=False)

    def load(self, connection: Connection, table: str, count: int, columns: Mapping[str, Any]) -> None:
        sql = f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({', '.join('?' * len(columns))})"
        connection.exec_driver_sql(sql, list(in_rows(columns, count)))

    def flush_deleted(self) -> None:
        self.empty_log()

    def empty_log(self) -> bool:
        """Write the log into the file, and cut it to nothing. Returns False if a reader was in the way."""
        with self._connect() as connection:
            # Writers wait while this waits for readers, so it soon gives up. The next call does the rest.
            connection.exec_driver_sql("PRAGMA busy_timeout = 2000")
            is_busy = connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").scalar()
            connection.exec_driver_sql(f"PRAGMA busy_timeout = {_WAIT_SECONDS * 1000}")
        return not is_busy

    @fault_point("ledger.rewrite_files")
    def rewrite_files(self, tables: Sequence[str]) -> None:
        with self._connect() as connection:
            connection.exec_driver_sql("VACUUM")


def _close_idle() -> None:
    """Close the idle connections before a fork.

    A child inherits SQLite's record of the parent's file locks, but not the locks.
    The parent would then take itself for the last user, and delete the log that the child is committing to.
    """
    for database in list(_DATABASES):
        database.close()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=_close_idle)


def _no_ledger(found: str) -> InvalidError:
    return InvalidError(
        f"{found}, and none was made, since an empty ledger would find no one to erase. Correct the host of the "
        "ledger's connection, or mount its disk. To start a new ledger there, run `dgs init`."
    )


def _open(address: str) -> sqlite3.Connection:
    connection = sqlite3.connect(
        address, uri=True, timeout=_WAIT_SECONDS, isolation_level=None, check_same_thread=False
    )
    # A power cut must not take back a commit. Some builds flush less by default, and macOS needs telling.
    connection.execute("PRAGMA synchronous = FULL")
    connection.execute("PRAGMA fullfsync = ON")
    connection.execute("PRAGMA secure_delete = ON")  # removed keys and payloads must not linger in free pages
    connection.execute("PRAGMA cache_size = -32000")  # in KiB: a chunk's hashes land all over their index
    return connection
