"""Retire items that hold nothing any more, so that the active tables follow the live data.

Whatever takes a payload, a copy or a child from items asks for a review of them. Maintenance thus looks only at
what changed, not at every item.
"""

from __future__ import annotations

from collections.abc import Collection

from airflow_provider_dgs.ledger import history
from airflow_provider_dgs.ledger.codes import DELETED, HAS_COPY, HAS_PAYLOAD, LIVE, MAY_BE_COPIED, exists, in_context
from airflow_provider_dgs.ledger.database import STEP, Database, Tx
from airflow_provider_dgs.model.items import Actor, Status

_HAS_CHILD = exists(f"dgs_items child WHERE child.parent = i.id AND child.status <> {DELETED}")
_SHARES_CHILD = exists(
    f"dgs_links l WHERE l.parent = i.id AND (SELECT status FROM dgs_items child WHERE child.id = l.child) <> {DELETED}"
)
_SPENT = f"""i.spendable AND {LIVE}
    AND NOT ({HAS_PAYLOAD} OR {HAS_COPY} OR {_HAS_CHILD} OR {_SHARES_CHILD} OR {MAY_BE_COPIED})"""
_GAP = 50  # looking at a few ids too many is cheaper than another range


def review(tx: Tx, ids: Collection[int]) -> None:
    firsts: list[int] = []
    lasts: list[int] = []
    for item in sorted(ids):
        if lasts and item - lasts[-1] <= _GAP and item - firsts[-1] < STEP:
            lasts[-1] = item
        else:
            firsts.append(item)
            lasts.append(item)
    tx.load("dgs_reviews", len(firsts), first_item=firsts, last_item=lasts)


def parents_of(tx: Tx, ids: Collection[int]) -> list[int]:
    sql = """SELECT parent FROM dgs_items WHERE id IN :ids AND parent IS NOT NULL
             UNION SELECT parent FROM dgs_links WHERE child IN :ids"""
    return tx.column(sql, ids=ids)


def mark_deleted(tx: Tx, actor: Actor, ids: Collection[int], how: str, resource: int | None = None) -> None:
    if ids:
        tx.run(f"UPDATE dgs_items SET status = {DELETED}, deleted_at = :now WHERE id IN :ids", ids=ids, now=tx.now)
        history.record(tx, actor, ids, Status.DELETED, how, resource=resource)
        review(tx, parents_of(tx, ids))


def retire(db: Database, actor: Actor, context: str | None) -> int:
    """Mark spent items DELETED, and then the parents that this leaves spent. Returns how many."""
    total = after = 0

    def step(tx: Tx) -> bool:
        nonlocal total, after
        reviews, ids = _next_reviews(tx, after)
        if not reviews:
            return False
        sql = f"SELECT i.id, {in_context(context)} FROM dgs_items i WHERE i.id IN :ids AND {_SPENT}"
        found = tx.rows(sql, ids=ids, context=context)
        own = [item for item, mine in found if mine]
        mark_deleted(tx, actor, own, "spent")
        if len(own) == len(found):  # otherwise the reviews stay, for the maintenance of the other contexts
            tx.run("DELETE FROM dgs_reviews WHERE id IN :reviews", reviews=reviews)
        total, after = total + len(own), reviews[-1]
        return True

    db.repeat(step)
    return total


def _next_reviews(tx: Tx, after: int) -> tuple[list[int], set[int]]:
    reviews: list[int] = []
    ids: set[int] = set()
    for row in tx.rows("SELECT * FROM dgs_reviews WHERE id > :after ORDER BY id LIMIT 1000", after=after):
        reviews.append(row.id)
        ids.update(range(row.first_item, row.last_item + 1))
        if len(ids) >= STEP:
            break
    return reviews, ids
