"""The state of the whole ledger in numbers.

For those who cannot wait, what is small is counted afresh, and the rest in the background, where it is saved.
"""

from __future__ import annotations

import json
import logging
import threading
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from airflow_provider_dgs.ledger import history
from airflow_provider_dgs.ledger.copies import lookup
from airflow_provider_dgs.ledger.copies.lookup import Copies
from airflow_provider_dgs.ledger.database import Database, Tx
from airflow_provider_dgs.ledger.holds import queries as hold_queries
from airflow_provider_dgs.ledger.holds.queries import Holds
from airflow_provider_dgs.ledger.items import statuses
from airflow_provider_dgs.ledger.items.statuses import STATUSES, Is, Items
from airflow_provider_dgs.ledger.migrate import HEAD
from airflow_provider_dgs.ledger.part import LedgerPart, query
from airflow_provider_dgs.ledger.resources import Resources
from airflow_provider_dgs.ledger.runs import Runs, TrackedRun
from airflow_provider_dgs.model.errors import DgsError
from airflow_provider_dgs.model.id_sets import IdSet
from airflow_provider_dgs.model.times import stamp

#: Up to this many rows are counted while the caller waits.
SMALL = 20_000
#: After a count, the next waits for this many seconds, or for so many times as long as it took.
_REST, _REST_FACTOR = 30, 10
_LEASE_SECONDS = 600
_log = logging.getLogger(__name__)
#: One thread of this process counts at a time.
_busy = threading.Lock()


class Waiting(NamedTuple):
    """The copies of one context's revoked items in one resource."""

    context: str
    resource: int
    #: Those that a deleter is to remove, and when the first of them was revoked.
    due: int
    since: float | None
    held: int


@dataclass
class Overdue:
    """The items that should be DELETED by now."""

    items: int = 0
    #: The first few of them.
    examples: list[int] = field(default_factory=list)
    #: Their copies, by resource.
    copies: Counter[int] = field(default_factory=Counter)
    #: How many more would be, but have nothing left that a legal hold does not keep.
    held: int = 0


class Counted(NamedTuple):
    rows: Sequence[Sequence[Any]]
    #: None if the first count has yet to end.
    at: float | None
    #: Whether the rows were saved earlier, and whether newer ones are on their way.
    is_saved: bool
    is_counting: bool


class LedgerOverview(LedgerPart):
    """Counts for status, doctor, metrics and the web pages."""

    def summary(self, context: str | None) -> dict[str, Any]:
        """The state of the ledger, or of one context, in a few numbers."""
        with self._db.read() as tx:
            waiting, held_items = LedgerOverview(tx).waiting(context), _held_items(tx, context)
        with self._db.survey() as tx:
            own = "TRUE" if context is None else "context = :context"
            kept_out = tx.value(
                f"SELECT sum(count) FROM dgs_history WHERE action = 'suppressed' AND {own}", context=context
            )
            last = tx.value(f"SELECT max(at) FROM dgs_history WHERE action = 'verified' AND {own}", context=context)
            return {
                "ledger": self._keyring.ledger_id,
                "location": self._db.label,
                "schema_version": HEAD,
                "contexts": _contexts(tx, context),
                "resources": _resources(tx, context, waiting),
                "legal_holds": tx.value("SELECT count(*) FROM dgs_legal_holds WHERE state <> 'released'"),
                "held_revoked_items": held_items,
                "suppressed_subjects": tx.value("SELECT count(DISTINCT hash) FROM dgs_suppressions"),
                "suppressed_items": int(kept_out or 0),
                "last_deletion": last and stamp(last),
                "tracked_runs": list(map(_tracked_run, reversed(Runs(tx).open(context)))),
            }

    @query
    def waiting(self, tx: Tx, context: str | None = None) -> list[Waiting]:
        """Count the copies of revoked items. It reads only those items."""
        contexts = dict(map(tuple, tx.rows("SELECT id, context FROM dgs_scopes")))
        due, held = Counter[tuple[str, int]](), Counter[tuple[str, int]]()
        since: dict[tuple[str, int], float] = {}
        for ids in Items(tx).in_pages(Is.REVOKED, context=context):
            kept = {copy[:2] for copy in Holds(tx).of_copies(ids)}
            for item, resource, scope, at in lookup.with_revocations(tx, ids):
                if scope in contexts and at is not None:  # otherwise it went while this was counting
                    key = contexts[scope], resource
                    if (item, resource) in kept:
                        held[key] += 1
                    else:
                        due[key] += 1
                        since[key] = min(at, since.get(key, at))
        return [Waiting(*key, due[key], since.get(key), held[key]) for key in sorted({*due, *held})]

    @query
    def overdue(self, tx: Tx, before: float) -> Overdue:
        """Count the items that were already REVOKED by some time, and their copies."""
        found = Overdue()
        for late in Items(tx).revoked_by(before):
            kept = Holds(tx).of_copies(late)
            found.held += len(excused := hold_queries.only_held(tx, late, kept))
            found.copies.subtract(resource for item, resource, _ in kept if item not in excused)
            # Nothing is late of an item that only waits for its store's old versions to run out.
            waiting = IdSet(row.item for row in Copies(tx).in_old_versions(late) if row.kept_until > before)
            if late := late - excused - (waiting - Items(tx).having(waiting, Is.STORED) if waiting else waiting):
                found.items += len(late)
                found.examples = [*found.examples, *sorted(late)][:5]
                found.copies.update(resource for _, resource in lookup.of_revoked(tx, late, all_revoked=True))
        found.copies = +found.copies
        return found

    def counted(self, name: str) -> Counted:
        """One of the ``_COUNTS``: made now if it is small, and otherwise as it was last saved."""
        with self._db.read() as tx:
            now = tx.now
            saved = tx.row("SELECT * FROM dgs_census WHERE name = :name", name=name)
            is_small = _is_small(tx, name)
        if is_small:
            return Counted(_count(self._db, name), now, False, False)
        is_due = saved is None or saved.next_at <= now
        if is_due and _busy.acquire(blocking=False):
            threading.Thread(target=_refresh_all, args=(self._db,), name="dgs-census", daemon=True).start()
        if saved is None or saved.counts is None:
            return Counted([], None, True, True)
        return Counted(json.loads(saved.counts), saved.at, True, is_due or bool(saved.counting))


class _Count(NamedTuple):
    make: Callable[[Tx], Sequence[Sequence[Any]]]
    #: Says whether it has more than so many rows to go through.
    is_over: Callable[[Tx, int], bool]
    scans: bool = True


def _is_history_over(tx: Tx, rows: int) -> bool:
    return bool(tx.value(f"SELECT 1 FROM dgs_history LIMIT 1 OFFSET {rows:d}"))


_COUNTS = {
    "waiting": _Count(
        lambda tx: LedgerOverview(tx).waiting(),
        lambda tx, rows: statuses.are_more_than(tx, rows, Is.REVOKED),
        scans=False,
    ),
    "activity": _Count(history.count_by_day, _is_history_over),
    "uses": _Count(history.resource_uses, _is_history_over),
    "items": _Count(statuses.count_by_status, statuses.are_more_than),
    "copies": _Count(lookup.count_by_context, statuses.are_more_than),
}


def _is_small(tx: Tx, name: str) -> bool:
    return not _COUNTS[name].is_over(tx, SMALL)


def _count(db: Database, name: str) -> Sequence[Sequence[Any]]:
    with db.survey() if _COUNTS[name].scans else db.read() as tx:
        return _COUNTS[name].make(tx)


def _refresh_all(db: Database) -> None:
    try:
        for name in _COUNTS:
            _refresh(db, name)
    except DgsError as error:
        _log.warning("Counting for the governance pages stopped. %s", error)
    finally:
        _busy.release()


def _refresh(db: Database, name: str) -> None:
    """Make and save a count that is due. Of the processes that find it so, one does."""
    claim = """INSERT INTO dgs_census (name, next_at, counting) VALUES (:name, :until, TRUE) ON CONFLICT (name)
               DO UPDATE SET next_at = :until, counting = TRUE WHERE dgs_census.next_at <= :now"""
    with db.write() as tx:
        at = tx.now
        if _is_small(tx, name) or not tx.run(claim, name=name, until=at + _LEASE_SECONDS, now=at):
            return
    began = time.monotonic()
    counts = json.dumps(_count(db, name))
    rest = max(_REST, _REST_FACTOR * (time.monotonic() - began))
    with db.write() as tx:
        sql = "UPDATE dgs_census SET at = :at, counts = :counts, next_at = :until, counting = NULL WHERE name = :name"
        tx.run(sql, name=name, at=at, counts=counts, until=tx.now + rest)


def _tracked_run(run: TrackedRun) -> dict[str, Any]:
    return {
        "id": run.id,
        "dag_id": run.actor.dag_id,
        "run_id": run.actor.run_id,
        "task_id": run.actor.task_id,
        "target": str(run.target.area),
        "began": stamp(run.began_at),
        "state": "running" if not run.lapsed else "failed" if run.error else "waiting",
        "error": run.error,
    }


def _contexts(tx: Tx, context: str | None) -> dict[str, dict[str, int]]:
    found: dict[str, dict[str, int]] = {}
    for name, _, status, count in statuses.count_by_status(tx):
        if context in (None, name):
            found.setdefault(name, {each.value: 0 for each in STATUSES.values()})[status] += count
    return found


def _held_items(tx: Tx, context: str | None) -> int:
    """How many revoked items wait only for the release of a legal hold."""
    revoked = Items(tx).in_pages(Is.REVOKED, context=context) if Holds(tx).in_force() else ()
    return sum(len(hold_queries.only_held(tx, ids, Holds(tx).of_copies(ids))) for ids in revoked)


def _resources(tx: Tx, context: str | None, waiting: list[Waiting]) -> list[dict[str, Any]]:
    counts: dict[int, Counter[str]] = defaultdict(Counter)
    for name, resource, copies, unconfirmed in lookup.count_by_context(tx):
        if context in (None, name):
            counts[resource].update(copies=copies, unconfirmed=unconfirmed)
    for each in waiting:
        counts[each.resource].update(awaiting_deletion=each.due, held=each.held)
    return [
        {
            "resource": str(resource.location),
            "conn_id": resource.conn_id,
            **{name: counts[resource.id][name] for name in ("copies", "awaiting_deletion", "held", "unconfirmed")},
        }
        for resource in Resources(tx).known()
        if resource.id in counts
    ]
