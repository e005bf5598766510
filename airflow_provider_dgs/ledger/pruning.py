"""Take deleted items out of the active tables. Their history stays."""

from __future__ import annotations

from collections.abc import Collection

from airflow_provider_dgs.ledger import (
    doubts,
    legal_holds,
    link_pruning,
    outcomes,
    retention,
    revocation,
    sightings,
    statuses,
    subject_index,
)
from airflow_provider_dgs.ledger.codes import DELETED, HAS_KEPT_VERSION, HAS_PAYLOAD, exists, in_context
from airflow_provider_dgs.ledger.database import STEP, Database, Tx
from airflow_provider_dgs.ledger.writes import COPIES_OF_WRITE
from airflow_provider_dgs.model.defaults import PRUNE_DELAY
from airflow_provider_dgs.model.fault_points import fault_point
from airflow_provider_dgs.model.items import Actor

_CONTEXT_DELAY = f"""coalesce((SELECT x.prune_delay FROM dgs_scopes s JOIN dgs_contexts x ON x.name = s.context
                               WHERE s.id = i.scope AND x.prune_delay > 0), {PRUNE_DELAY})"""
_UNNEEDED = f"""NOT {HAS_PAYLOAD} AND NOT {HAS_KEPT_VERSION}
    AND NOT {exists("dgs_items child WHERE child.parent = i.id")}
    AND NOT {exists("dgs_links l WHERE l.parent = i.id")}
    AND NOT {exists("dgs_tombstones t WHERE t.item = i.id")}"""


def prune(db: Database, actor: Actor, context: str | None, delay: float | None) -> int:
    """Remove childless items that have been DELETED for ``delay`` seconds, or their context's delay, if None."""
    total = 0
    todo: list[int] = []

    def step(tx: Tx) -> bool:
        nonlocal total
        if not revocation.advance(tx, actor):  # a cascade must find the lineage whole
            gone = _prunable(tx, set(todo[-STEP:]), context, delay)
            todo[-STEP:] = _remove(tx, gone)  # their parents may now be childless
            total += len(gone)
        return bool(todo)

    for ids in statuses.in_pages(db, DELETED, context):
        todo += ids
        db.repeat(step)
    link_pruning.prune(db)
    with db.write() as tx:
        needed = f"w.state = 'open' OR {exists(COPIES_OF_WRITE)} OR {retention.DATES_AN_ITEM}"
        tx.run(f"DELETE FROM dgs_writes AS w WHERE NOT ({needed})")
        outcomes.prune(tx)
        sightings.prune(tx)
        doubts.prune(tx)
    return total


def _prunable(tx: Tx, ids: Collection[int], context: str | None, delay: float | None) -> list[int]:
    sql = f"""SELECT i.id FROM dgs_items i WHERE i.id IN :ids AND i.status = {DELETED} AND {in_context(context)}
              AND i.deleted_at + {_CONTEXT_DELAY if delay is None else ":delay"} <= :now AND {_UNNEEDED}
              AND {legal_holds.not_held(tx)}"""
    return tx.column(sql, ids=ids, context=context, now=tx.now, delay=delay if delay and delay > 0 else PRUNE_DELAY)


@fault_point("items.prune")
def _remove(tx: Tx, ids: Collection[int]) -> list[int]:
    if not ids:
        return []
    (linked,) = tx.returning("DELETE FROM dgs_links WHERE child IN :ids", ["parent"], ids=ids)
    # Only an item that was purged while a writer recorded it can still have a copy.
    tx.run("DELETE FROM dgs_copies WHERE item IN :ids", ids=ids)
    link_pruning.review(tx, set(subject_index.remove(tx, ids)["hash"].tolist()))
    (single,) = tx.returning("DELETE FROM dgs_items WHERE id IN :ids", ["parent"], ids=ids)
    return sorted(set(linked).union(filter(None, single)))
