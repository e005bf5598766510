"""Revocation and its cascade.

The cascade runs in short steps under the lineage lock. Its frontier is in the ledger, so whoever comes next
finishes one that was interrupted. Between steps, every child of a marked item is marked or in the frontier.
"""

from __future__ import annotations

import uuid
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import compress
from operator import not_

from airflow_provider_dgs.ledger import history
from airflow_provider_dgs.ledger.codes import RECEIVED, REGISTERED, RETAINED, REVOKED, in_context
from airflow_provider_dgs.ledger.database import STEP, Database, Lock, Tx
from airflow_provider_dgs.model.fault_points import fault_point
from airflow_provider_dgs.model.items import Actor, Status
from airflow_provider_dgs.model.pages import pages

_CHILDREN = """SELECT id FROM dgs_items WHERE parent IN :ids AND NOT marked
    UNION ALL SELECT child FROM dgs_links l
              WHERE parent IN :ids AND NOT (SELECT marked FROM dgs_items WHERE id = l.child)"""
#: How deep one step goes.
_LEVELS = 200


def begin(tx: Tx, actor: Actor, cause: str, *, searching: bool = False) -> str:
    revocation = str(uuid.uuid4())
    start = {"at": tx.now, "revoked": 0, "retained": 0, "searching": searching or None}
    tx.insert("dgs_revocations", id=revocation, cause=cause, **start, **history.task_of(actor))
    return revocation


def _count(db: Database, revocation: str) -> int:
    with db.read() as tx:
        return int(tx.value("SELECT revoked FROM dgs_revocations WHERE id = :id", id=revocation))


def revoke(db: Database, actor: Actor, ids: Sequence[int]) -> int:
    """Revoke these very items, retained ones too, and their descendants. Returns how many became REVOKED."""
    if not ids:
        return 0
    with db.write() as tx:
        revocation = begin(tx, actor, "revoked")
    for some in pages(ids, STEP):
        with db.write(Lock.EXCLUSIVE) as tx:
            sql = f"UPDATE dgs_items SET status = {REGISTERED}, marked = FALSE WHERE id IN :ids AND status = {RETAINED}"
            tx.run(sql, ids=some)
            _mark(tx, actor, revocation, some)
    finish(db, actor)
    return _count(db, revocation)


def expire(db: Database, actor: Actor, context: str | None) -> int:
    """Revoke what is past its time, and its descendants. Returns how many became REVOKED."""
    finish(db, actor)  # first, so that history credits an interrupted erasure with its items, due or not
    revocation = None
    source = f"(SELECT id, marked FROM dgs_items i WHERE expires_at <= :now AND {in_context(context)} LIMIT {STEP}) due"
    while True:
        with db.write(Lock.EXCLUSIVE) as tx:
            due, marked = tx.lists(["id", "marked"], source, now=tx.now, context=context)
            if not due:
                break
            revocation = revocation or begin(tx, actor, "expired")
            if any(marked):
                tx.run("UPDATE dgs_items SET expires_at = NULL WHERE id IN :ids", ids=list(compress(due, marked)))
                due = list(compress(due, map(not_, marked)))
            _mark_unmarked(tx, actor, revocation, due)
    finish(db, actor)
    return _count(db, revocation) if revocation else 0


@fault_point("cascade.finish")
def finish(db: Database, actor: Actor) -> None:
    """Run every cascade to its end, whoever began it."""
    db.repeat(lambda tx: advance(tx, actor))


@fault_point("cascade.advance")
def advance(tx: Tx, actor: Actor) -> bool:
    """One step of the unfinished cascades, if there are any. Needs the lineage lock exclusively."""
    waiting = defaultdict(list)
    for item, revocation in tx.rows(f"SELECT item, revocation FROM dgs_frontier ORDER BY item LIMIT {STEP}"):
        waiting[revocation].append(item)
    for revocation, ids in waiting.items():
        tx.run("DELETE FROM dgs_frontier WHERE item IN :ids", ids=ids)
        _mark(tx, actor, revocation, ids)
    return bool(waiting)


@fault_point("cascade.enqueue")
def enqueue(tx: Tx, revocation: str, ids: Collection[int]) -> None:
    """Leave items to the cascade. Needs the lineage lock exclusively."""
    _enqueue(tx, revocation, "SELECT id FROM dgs_items WHERE id IN :ids AND NOT marked", ids)


def _enqueue(tx: Tx, revocation: str, query: str, ids: Collection[int]) -> None:
    sql = f"""INSERT INTO dgs_frontier (item, revocation)
              SELECT id, :revocation FROM ({query}) AS found WHERE TRUE ON CONFLICT DO NOTHING"""
    tx.run(sql, ids=ids, revocation=revocation)


def _descend(tx: Tx, ids: list[int]) -> tuple[set[int], set[int]]:
    """The items and as many levels of their unmarked descendants as suit one step. Also those with more below them."""
    reached, level = set(ids), set(ids)
    for _ in range(_LEVELS):
        room = 3 * STEP - len(reached)
        (children,) = tx.lists(["id"], f"({_CHILDREN} LIMIT :limit) AS children", ids=level, limit=room + 1)
        if len(children) > room:
            break
        if not (level := set(children) - reached):
            break
        reached |= level
    return reached, level


@fault_point("cascade.mark")
def _mark(tx: Tx, actor: Actor, revocation: str, ids: Collection[int]) -> None:
    (unmarked,) = tx.lists(["id"], "dgs_items WHERE id IN :ids AND NOT marked", ids=ids)
    _mark_unmarked(tx, actor, revocation, unmarked)


def _mark_unmarked(tx: Tx, actor: Actor, revocation: str, unmarked: list[int]) -> None:
    if not unmarked:
        return
    fresh, last_level = _descend(tx, unmarked)
    marked, codes, scopes = tx.returning(
        f"""UPDATE dgs_items SET marked = TRUE, expires_at = NULL,
            revoked_at = CASE WHEN status IN ({REGISTERED}, {RECEIVED}) THEN :now END,
            status = CASE WHEN status IN ({REGISTERED}, {RECEIVED}) THEN {REVOKED} ELSE status END WHERE id IN :ids""",
        ["id", "status", "scope"],
        ids=fresh,
        now=tx.now,
    )
    if last_level:
        _enqueue(tx, revocation, _CHILDREN, last_level)
    revoked = {item for item, code in zip(marked, codes, strict=True) if code == REVOKED}  # none was while unmarked
    source = tx.row(
        """UPDATE dgs_revocations SET revoked = revoked + :revoked, retained = retained + :retained
           WHERE id = :id RETURNING *""",
        revoked=len(revoked),
        retained=codes.count(RETAINED),
        id=revocation,
    )
    # History credits whoever began the revocation, not whoever happens to be finishing it.
    began = replace(
        actor, dag_id=source.dag_id, run_id=source.run_id, task_id=source.task_id, map_index=source.map_index
    )
    history.record(tx, began, revoked, Status.REVOKED, source.cause, scopes=set(scopes), revocation=revocation)
    history.record(tx, began, fresh - revoked, None, "marked", scopes=set(scopes), revocation=revocation)
