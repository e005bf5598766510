"""Keep a deletion that was decided before a legal hold from landing after it.

Whoever deletes asks about holds under a resource's lock, and keeps the lock until the deletion has landed. A placement
first records what it covers, and then takes each lock that matters once.
"""

from __future__ import annotations

import time
from collections.abc import Iterator
from contextlib import contextmanager

from airflow_provider_dgs.ledger import legal_holds, patience, resources, tracking
from airflow_provider_dgs.ledger.database import VIEWS, Database, Transactions, Tx
from airflow_provider_dgs.model.errors import RetryableError
from airflow_provider_dgs.model.places import Location


@contextmanager
def guard(db: Database, location: Location) -> Iterator[Transactions]:
    """The resource's lock, for deleting rows that the ledger may not know. Every placement waits for it."""
    with db.write() as tx:
        resource = resources.ensure(tx, location).id
        tx.run("INSERT INTO dgs_guarded (resource) VALUES (:id) ON CONFLICT DO NOTHING", id=resource)
    with db.hold(resource, patience=patience.DELETER) as lock:
        yield lock


def wait(db: Database, hold: int, seconds: float) -> str | None:
    """For deletions under way. Returns what was still in use after ``seconds``, if anything."""
    with db.read() as tx:
        locks = _affected(tx, hold)
    for lock, name in locks.items():
        try:
            with db.hold(lock, patience=seconds):
                pass
        except RetryableError:
            return name
    return _wait_for_tracked_runs(db, hold, seconds)


def _wait_for_tracked_runs(db: Database, hold: int, seconds: float) -> str | None:
    """An operator under ``track()`` has no lock. One that starts now sees the hold, and is refused."""
    deadline = time.monotonic() + seconds
    while True:
        with db.read() as tx:
            running = (run for run in tracking.open_runs(tx) if not run.lapsed and run.plan["overwrites"] is not False)
            targets = (run.target.area.location for run in running)
            busy = next((each for each in targets if hold in legal_holds.on_contents(tx, each)), None)
        if busy is None or time.monotonic() > deadline:
            return None if busy is None else str(busy)
        time.sleep(0.25)


def _affected(tx: Tx, hold: int) -> dict[int, str]:
    known = resources.known(tx)
    areas = legal_holds.Areas([(area, own) for area, own in legal_holds.areas(tx).held if own == hold])
    stored = {resource for resource, holds in legal_holds.by_resource(tx).items() if hold in holds}
    held = [each.location for each in known if each.id in stored] + [area for area, _ in areas.held]
    # A foreign key can carry a deletion from one table to another, in MySQL also across databases.
    servers = {(each.kind, each.server) for each in held if each.kind not in ("file", "external")}
    chosen = stored.union(tx.column("SELECT resource FROM dgs_guarded"))
    return {VIEWS: "the ledger's reporting views"} | {
        each.id: str(each.location)
        for each in known
        if each.id in chosen or areas.meeting(each.location) or (each.location.kind, each.location.server) in servers
    }
