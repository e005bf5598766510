"""Revoke, retain and expire items, and carry a revocation to their descendants.

The cascade runs in short steps under the lineage lock. Its frontier is in the ledger, so whoever comes next
finishes one that was interrupted. Between steps, every child of a marked item is marked or in the frontier.
"""

from __future__ import annotations

import uuid
from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from airflow_provider_dgs.ledger import history
from airflow_provider_dgs.ledger.copies import recording
from airflow_provider_dgs.ledger.database import STEP, Database, Lock, Tx
from airflow_provider_dgs.ledger.history import task_of
from airflow_provider_dgs.ledger.items import lineage, transitions
from airflow_provider_dgs.ledger.items.statuses import Is, Items
from airflow_provider_dgs.ledger.part import LedgerPart, command, query
from airflow_provider_dgs.model.errors import RetryableError
from airflow_provider_dgs.model.fault_points import fault_point
from airflow_provider_dgs.model.id_sets import IdSet
from airflow_provider_dgs.model.items import Action, Actor, Status

_DIFFERING = """SELECT id FROM dgs_writes
    WHERE resource = :resource AND state <> 'open' AND coalesce(retention, 0) <> :seconds ORDER BY id DESC"""


class Revocations(LedgerPart):
    """What ends access to items, and what shields them from that."""

    def revoke(self, actor: Actor, ids: IdSet) -> int:
        """Revoke these very items, retained ones too, and their descendants. Returns how many became REVOKED."""
        if not ids:
            return 0
        with self._db.write() as tx:
            revocation = begin(tx, actor, Action.REVOKED)
        for some in ids.pages(STEP):
            with self._db.write(Lock.EXCLUSIVE) as tx:
                transitions.begin_revoking(tx, some)
                _mark(tx, actor, revocation, some)
        self.finish(actor)
        return count_revoked(self._db, revocation)

    def expire(self, actor: Actor, context: str | None) -> int:
        """Revoke what is past its time, and its descendants. Returns how many became REVOKED."""
        self.finish(actor)  # first, so that history credits an interrupted erasure with its items, due or not
        revocation = None
        while True:
            with self._db.write(Lock.EXCLUSIVE) as tx:
                if (due := transitions.take_expired(tx, context)) is None:
                    break
                revocation = revocation or begin(tx, actor, Action.EXPIRED)
                _mark_unmarked(tx, actor, revocation, due)
        self.finish(actor)
        return count_revoked(self._db, revocation) if revocation else 0

    @fault_point("cascade.finish")
    def finish(self, actor: Actor) -> None:
        """Run every cascade to its end, whoever began it."""
        self._db.repeat(lambda tx: advance(tx, actor))

    @command(Lock.EXCLUSIVE)
    @fault_point("cascade.enqueue")
    def enqueue(self, tx: Tx, revocation: str, ids: IdSet) -> None:
        """Leave items to the cascade of a revocation or a request."""
        lineage.add_to_cascade(tx, revocation, ids)

    @query
    def unfinished(self, tx: Tx) -> Sequence[Any]:
        """The unfinished revocations. One that is still searching for its subjects may have no items yet."""
        sql = """SELECT r.id, r.at, f.items FROM dgs_revocations r JOIN (
                     SELECT revocation, count(item) AS items FROM (
                         SELECT revocation, item FROM dgs_frontier
                         UNION ALL SELECT id, NULL FROM dgs_revocations WHERE searching
                     ) AS unfinished GROUP BY revocation
                 ) AS f ON f.revocation = r.id ORDER BY r.at"""
        return tx.rows(sql)

    @command(Lock.EXCLUSIVE)
    def retain(self, tx: Tx, actor: Actor, ids: IdSet) -> IdSet:
        """Retain those of the items that are live, and return the rest."""
        history.record(tx, actor, transitions.retain(tx, ids), Status.RETAINED, Action.RETAINED)
        return Items(tx).not_live(ids)

    @query
    def dated_resources(self, tx: Tx) -> list[int]:
        """The resources whose items have a default expiry from a retention period."""
        return tx.column("SELECT DISTINCT resource FROM dgs_writes WHERE retention IS NOT NULL")

    def apply_periods(self, periods: Mapping[int, float | None]) -> None:
        """Give the items that are stored in some resources a default expiry by their retention periods, in seconds."""
        if not periods:
            return
        _end_lapsed(self._db, {resource for resource, seconds in periods.items() if seconds})
        with self._db.read() as tx:
            todo = [
                (write, seconds)
                for resource, seconds in periods.items()
                for write in tx.column(_DIFFERING, resource=resource, seconds=seconds or 0)
            ]

        def step(tx: Tx) -> bool:
            recording.apply_period(tx, *todo.pop())
            return bool(todo)

        if todo:
            self._db.repeat(step)


def begin(tx: Tx, actor: Actor, cause: Action, *, searching: bool = False, request: str | None = None) -> str:
    """Record a revocation, and return its id, which is that of its request if it has one."""
    revocation = request or str(uuid.uuid4())
    start = {"at": tx.now, "revoked": 0, "retained": 0, "searching": searching or None}
    tx.insert("dgs_revocations", id=revocation, cause=cause.value, **start, **task_of(actor))
    return revocation


def count_revoked(db: Database, revocation: str) -> int:
    """How many items a revocation has made REVOKED so far."""
    with db.read() as tx:
        return int(tx.value("SELECT revoked FROM dgs_revocations WHERE id = :id", id=revocation))


@fault_point("cascade.advance")
def advance(tx: Tx, actor: Actor) -> bool:
    """One step of the unfinished cascades, if there are any. Needs the lineage lock exclusively."""
    waiting = defaultdict(list)
    for item, revocation in tx.rows(f"SELECT item, revocation FROM dgs_frontier ORDER BY item LIMIT {STEP}"):
        waiting[revocation].append(item)
    for revocation, ids in waiting.items():
        tx.run("DELETE FROM dgs_frontier WHERE item IN :ids", ids=ids)
        _mark(tx, actor, revocation, IdSet(ids))
    return bool(waiting)


@fault_point("cascade.mark")
def _mark(tx: Tx, actor: Actor, revocation: str, ids: IdSet) -> None:
    _mark_unmarked(tx, actor, revocation, Items(tx).having(ids, Is.UNMARKED))


def _mark_unmarked(tx: Tx, actor: Actor, revocation: str, unmarked: IdSet) -> None:
    if not unmarked:
        return
    fresh, last_level = lineage.descend_unmarked(tx, unmarked)
    revoked, retained, scopes = transitions.mark(tx, fresh)
    if last_level:
        lineage.add_to_cascade(tx, revocation, last_level, children=True)
    source = tx.row(
        """UPDATE dgs_revocations SET revoked = revoked + :revoked, retained = retained + :retained
           WHERE id = :id RETURNING *""",
        revoked=len(revoked),
        retained=retained,
        id=revocation,
    )
    # History credits whoever began the revocation, not whoever happens to be finishing it.
    began = replace(
        actor, dag_id=source.dag_id, run_id=source.run_id, task_id=source.task_id, map_index=source.map_index
    )
    history.record(tx, began, revoked, Status.REVOKED, Action(source.cause), scopes=scopes, revocation=revocation)
    history.record(tx, began, fresh - revoked, None, Action.MARKED, scopes=scopes, revocation=revocation)


def _end_lapsed(db: Database, among: set[int]) -> None:
    """Give up on lapsed writers in some resources.

    A killed writer's rows may have landed, and no other task need ever come to that resource.
    """
    with db.read() as tx:
        lapsed = tx.column("SELECT resource FROM dgs_writes WHERE state = 'open' AND lease_until < :now", now=tx.now)
    for resource in among.intersection(lapsed):
        with suppress(RetryableError), db.lock_resource(resource, 0) as lock, lock.write() as tx:  # or else next time
            recording.end_lapsed(tx, resource)
