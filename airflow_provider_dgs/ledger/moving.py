"""Move a ledger from SQLite to PostgreSQL. At no moment can both be used, since each would miss the other's copies.

1. The new ledger gets its schema, and is marked as *arriving*: it refuses all use.
2. Under the old ledger's write lock, every table is copied and compared, in one transaction of the new one.
3. Still under that lock, the old ledger is marked as *moved*. From this commit on, each transaction there fails.
4. Once no task has a resource's lock in the old ledger, the new one is opened.
5. The old ledger's tables are dropped.

After a kill before step 3 the old ledger is as it was, and a rerun copies it anew. After that, a rerun goes on from
step 4. It knows the right copy by the move's id, which is in the old ledger's mark and in the copy's audit trail.
"""

from __future__ import annotations

import uuid
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from airflow_provider_dgs.ledger.audit import Audit
from airflow_provider_dgs.ledger.backends.postgres import PostgresBackend
from airflow_provider_dgs.ledger.backends.sqlite import MOVED_TABLE, SqliteBackend
from airflow_provider_dgs.ledger.backends.transfer import copy_table
from airflow_provider_dgs.ledger.database import Lock, LockTimeout, Tx
from airflow_provider_dgs.ledger.migrate import ARRIVING, HEAD, VERSION_TABLE, Setup, open_keyring, stored_version
from airflow_provider_dgs.ledger.runs import Runs
from airflow_provider_dgs.ledger.settings import LedgerSettings
from airflow_provider_dgs.model.errors import InvalidError, RetryableError
from airflow_provider_dgs.model.fault_points import fault_point

#: Is told how many rows have been copied, and how many there are.
Progress = Callable[[int, int], None]
#: The audit trail's kind for a move.
_KIND = "ledger"
#: Stays in the old file as its version. Earlier releases take it for a newer one, and so do not make a ledger there.
_MOVED = "moved"


class MovedLedger(NamedTuple):
    ledger_id: str
    old_label: str
    new_label: str
    #: None if an earlier run had copied them.
    rows: int | None


def move_ledger(old: LedgerSettings, new: LedgerSettings, who: str, progress: Progress) -> MovedLedger:
    """Move a SQLite ledger into an empty PostgreSQL one. Safe to repeat, also after a kill at any point."""
    _check_connections(old, new)
    with closing(SqliteBackend(old)) as old_db, closing(PostgresBackend(new)) as new_db:
        move = _Move(old_db, new_db)
        rows = move.hand_over(who, progress)
        ledger_id = move.open_new()
        move.empty_old()
        return MovedLedger(ledger_id, old_db.label, new_db.label, rows)


def _check_connections(old: LedgerSettings, new: LedgerSettings) -> None:
    if (old.backend, new.backend) != ("sqlite", "postgresql"):
        raise InvalidError(
            f"A ledger moves only from SQLite to PostgreSQL, not from {old.backend} to {new.backend}. "
            "Give the SQLite ledger's connection as --conn-id, and the new one's as --to."
        )
    if not Path(old.host or "").expanduser().is_file():
        raise InvalidError(f"There is no ledger at {old.host!r}. Run this on the machine that has the file.")
    for name in ("subject_secret", "certificate_private_key"):
        if getattr(new, name) not in (None, getattr(old, name)):
            raise InvalidError(
                f"The new connection has another {name} than the old one, and a ledger keeps its own for good. "
                "Give it the same, or leave that extra out."
            )


class _Move:
    def __init__(self, old: SqliteBackend, new: PostgresBackend) -> None:
        self._old, self._new = old, new
        self._tables = _ledger_tables()

    def hand_over(self, who: str, progress: Progress) -> int | None:
        """Copy the old ledger and close it, unless that has been done. Returns the number of rows."""
        with self._old.departure() as old:
            if old.db.has_table(old, MOVED_TABLE):
                return None
            if stored_version(old) is None:
                raise InvalidError(f"The ledger ({self._old.label}) is empty. Just use the new connection instead.")
        ledger_id = open_keyring(self._old).ledger_id
        self._claim(ledger_id)
        with self._old.departure() as old:
            if stored_version(old) != HEAD:
                raise RetryableError(f"The ledger ({self._old.label}) was just moved or migrated. Run this again.")
            # Its operator holds no lock and cannot be stopped, and would copy rows while the new ledger deletes them.
            if working := [run for run in Runs(old).open() if not run.lapsed]:
                raise RetryableError(
                    f"Nothing was moved, because {working[0]} may still be writing. Let it end or, if it was killed, "
                    "wait for its lease ([dgs] lease_minutes). Then run `dgs db copy` again."
                )
            move_id, places = uuid.uuid4().hex, {"from": self._old.label, "to": self._new.label}
            Audit(old).record(who, "moved", _KIND, move_id, places)
            rows = self._copy(old, ledger_id, progress)
            self._close_old(old, move_id)
        return rows

    @fault_point("move.claim")
    def _claim(self, ledger_id: str) -> None:
        """Make the new ledger refuse all use. It must never have been opened, or be an unfinished copy of this one."""
        self._new.prepare()
        with self._new.read() as new:
            has_schema = stored_version(new) is not None
        if not has_schema:
            Setup(self._new).migrate()
        with self._new.write(Lock.EXCLUSIVE) as new:  # which binding a ledger to its secret takes too
            if stored_version(new) == HEAD and Setup(new).secrets().is_new:
                new.run("UPDATE dgs_ledger SET id = :id, secret_check = ''", id=ledger_id)
                _set_version(new, ARRIVING)
            _require_claim(new, ledger_id)

    @fault_point("move.copy")
    def _copy(self, old: Tx, ledger_id: str, progress: Progress) -> int:
        tables = [table for table in self._tables if table != VERSION_TABLE]
        done, total = 0, sum(old.value(f"SELECT count(*) FROM {table}") for table in tables)
        with self._new.migration() as new:
            _require_claim(new, ledger_id)
            for table in tables:
                for rows in copy_table(old, new, table):
                    progress(done := done + rows, total)
        return done

    @fault_point("move.close_old")
    def _close_old(self, old: Tx, move_id: str) -> None:
        old.run(f"CREATE TABLE {MOVED_TABLE} (id TEXT NOT NULL, destination TEXT NOT NULL)")
        old.insert(MOVED_TABLE, id=move_id, destination=self._new.label)
        _set_version(old, _MOVED)

    @fault_point("move.open_new")
    def open_new(self) -> str:
        """Let the copy be used, if it is the one for which the old ledger was closed. Returns the ledger's id."""
        with self._old.departure() as old:
            move_id, destination = old.row(f"SELECT id, destination FROM {MOVED_TABLE}")
        # A deleter that is still at work would not see a legal hold that is placed in the new ledger.
        if not self._old.outwait_resource_locks(LockTimeout.PERSON):
            raise RetryableError(
                f"A task that began on the old ledger ({self._old.label}) is still writing or deleting, so the new one "
                "is not open yet. Stop that task or let it fail, and run `dgs db copy` again."
            )
        with self._new.write(Lock.EXCLUSIVE) as new:
            version = stored_version(new)
            if version is None or not Audit(new).of(_KIND, move_id):
                raise InvalidError(
                    f"The ledger ({self._old.label}) has already moved to {destination}, and this ({self._new.label}) "
                    "is not that copy. Give --to a connection that leads there."
                )
            if version == ARRIVING:
                _set_version(new, HEAD)
            return Setup(new).secrets().ledger_id

    @fault_point("move.empty_old")
    def empty_old(self) -> None:
        """No erasure would reach what stayed in the file. SQLite overwrites the pages that it frees."""
        with self._old.departure() as old:
            for table in set(self._tables) - {VERSION_TABLE}:
                old.run(f"DROP TABLE IF EXISTS {table}")
            is_shared = bool(set(_tables_in(old)) - {VERSION_TABLE, MOVED_TABLE})
        if not is_shared:  # a rewrite would lock users' own tables, and could change their row ids
            self._old.rewrite_files([])
        if not self._old.empty_log():
            raise RetryableError(
                f"The new ledger ({self._new.label}) is ready, but a program is reading the old one "
                f"({self._old.label}), which keeps its data on the disk. Close it, and run `dgs db copy` again."
            )


def _ledger_tables() -> list[str]:
    """The tables of a new SQLite ledger. A name does not tell: users' tables and purges' backups may share the file."""
    with TemporaryDirectory() as folder:
        settings = LedgerSettings(backend="sqlite", may_create=True, host=str(Path(folder, "empty.db")))
        with closing(SqliteBackend(settings)) as empty:
            Setup(empty).migrate()
            with empty.read() as tx:
                return _tables_in(tx)


def _tables_in(tx: Tx) -> list[str]:
    return tx.column("SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT GLOB 'sqlite_*' ORDER BY name")


def _set_version(tx: Tx, version: str) -> None:
    tx.run(f"UPDATE {VERSION_TABLE} SET version_num = :version", version=version)


def _require_claim(new: Tx, ledger_id: str) -> None:
    if stored_version(new) != ARRIVING or new.value("SELECT id FROM dgs_ledger") != ledger_id:
        raise InvalidError(
            f"The new ledger ({new.db.label}) is not empty, and ledgers cannot be merged. Give its connection another "
            "database or dgs_schema. If it was only opened, as by `dgs init` or a connection test, drop its schema."
        )
