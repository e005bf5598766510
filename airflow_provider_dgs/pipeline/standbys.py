"""Make a read from a PostgreSQL standby wait until that has all that writers, deleters and purges have done.

The ledger forgets a copy when its row goes from the primary. A standby that still had it would give it as new data.
"""

from __future__ import annotations

import time
from collections.abc import Collection
from contextlib import suppress

import sqlalchemy as sa

from airflow_provider_dgs.model.errors import DgsError, RetryableError
from airflow_provider_dgs.model.fault_points import fault_point
from airflow_provider_dgs.model.places import Location
from airflow_provider_dgs.runtime.workspace import Workspace
from airflow_provider_dgs.stores.base import Source
from airflow_provider_dgs.stores.sql.connect import open_database
from airflow_provider_dgs.stores.sql.dialects.generic import SqlDatabase
from airflow_provider_dgs.stores.sql.read import SqlSource

MAX_WAIT_SECONDS = 300.0
_REPLAYED = "SELECT NOT pg_is_in_recovery() OR pg_last_wal_replay_lsn() >= CAST(:position AS pg_lsn)"


def may_have_any(location: Location) -> bool:
    return location.kind == "postgresql"


def await_table(work: Workspace, conn_id: str, table: Location) -> None:
    """Wait for the standby through which someone else is to read a table, if the connection leads to one."""
    with open_database(work.connections, conn_id) as database:
        _catch_up(work, database, [table])


def await_source(work: Workspace, source: Source) -> None:
    """Wait for the standby that a reader has open, if it is one."""
    if isinstance(source, SqlSource):
        _catch_up(work, source.database, [*source.watched, *source.unlinked])


def _catch_up(work: Workspace, database: SqlDatabase, tables: Collection[Location]) -> None:
    """Wait until a standby has replayed all that its primary has now.

    Call it once the read of ``tables`` is on record, from when on tombstones cover what leaves them.
    """
    if database.dialect != "postgresql" or not _is_standby(database):
        return
    here = database.locate(None, "")
    with work.ledger.reading() as ledger:
        purged = {each.location for each in ledger.purges.every()}
        read = [each for each in ledger.resources.in_database(here.server, here.database) if each.location in tables]
        changed = [each for each in read if each.conn_id or each.location in purged]
        others = [each.conn_id for each in ledger.resources.routes() if each.server == here.server]
    if not changed:
        return
    conn_ids = dict.fromkeys(filter(None, [*(each.conn_id for each in changed), *others]))
    position = _position_of_primary(work, conn_ids, changed[0].location)
    deadline = time.monotonic() + MAX_WAIT_SECONDS
    while not _value(database, _REPLAYED, position=position):
        if time.monotonic() >= deadline:
            raise RetryableError(
                f"{changed[0].location} is read from a standby that has not caught up with its primary in "
                f"{MAX_WAIT_SECONDS:.0f} seconds, so it may still have erased rows. Retry, or read from the primary."
            )
        _pause()


@fault_point("standby.pause")
def _pause() -> None:
    time.sleep(0.2)


def _value(database: SqlDatabase, sql: str, **params: str) -> object:
    """Fetch one value, and leave no transaction open, since its locks could block the replay."""
    found = database.connection.scalar(sa.text(sql), params)
    database.connection.rollback()
    return found


def _is_standby(database: SqlDatabase) -> bool:
    return bool(_value(database, "SELECT pg_is_in_recovery()"))


def _position_of_primary(work: Workspace, conn_ids: Collection[str], table: Location) -> str:
    for conn_id in conn_ids:
        with suppress(DgsError), open_database(work.connections, conn_id) as database:
            is_same = database.dialect == "postgresql" and database.locate(None, "").server == table.server
            if is_same and not _is_standby(database):
                return str(_value(database, "SELECT CAST(pg_current_wal_lsn() AS text)"))
    raise RetryableError(
        f"{table} is read from a standby, which may still have erased rows, and none of the connections that have "
        f"led to its cluster ({', '.join(conn_ids)}) leads to the primary now. Mend that, or read from the primary."
    )
