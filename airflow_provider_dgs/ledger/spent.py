"""Retire items that hold nothing any more, so that the active tables follow the live data.

Whatever takes a payload, a copy or a child from items asks for a review of them. Maintenance thus looks only at
what changed, not at every item.
"""

from __future__ import annotations

from collections.abc import Collection
from itertools import compress

from airflow_provider_dgs.ledger import history, id_groups, legal_holds
from airflow_provider_dgs.ledger.codes import (
    DELETED,
    HAS_COPY,
    HAS_KEPT_VERSION,
    HAS_PAYLOAD,
    LIVE,
    MAY_BE_COPIED,
    exists,
    in_context,
)
from airflow_provider_dgs.ledger.database import STEP, Database, Tx
from airflow_provider_dgs.model.items import Actor, Status
from airflow_provider_dgs.model.pages import pages

_HAS_CHILD = exists(f"dgs_items child WHERE child.parent = i.id AND child.status <> {DELETED}")
_SHARES_CHILD = exists(
    f"dgs_links l WHERE l.parent = i.id AND (SELECT status FROM dgs_items child WHERE child.id = l.child) <> {DELETED}"
)
_SPENT = f"""i.spendable AND {LIVE}
    AND NOT ({HAS_COPY} OR {_HAS_CHILD} OR {_SHARES_CHILD} OR {HAS_PAYLOAD} OR {MAY_BE_COPIED})"""


def review(tx: Tx, ids: Collection[int]) -> None:
    for some in pages(sorted(set(ids)), STEP):
        tx.insert("dgs_reviews", **id_groups.columns(some))


def mark_deleted(
    tx: Tx, actor: Actor, ids: Collection[int], condition: str, how: str, resource: int | None = None
) -> list[int]:
    """Those of the items ``i`` that meet a condition and are neither held nor in a kept version, which it returns.

    Needs the lineage lock exclusively.
    """
    condition = f"{condition} AND {legal_holds.not_held(tx)} AND NOT {HAS_KEPT_VERSION}"
    sql = f"""UPDATE dgs_items AS i SET status = {DELETED}, revoked_at = NULL, deleted_at = :now
              WHERE i.id IN :ids AND {condition}"""
    columns = ["id", "parent", "scope", "asserted", "absent"]
    done, parents, scopes, trusted, missing = tx.returning(sql, columns, ids=ids, now=tx.now)
    if not done:
        return []
    asserted = set(compress(done, trusted)) if how != "asserted" else set()
    absent = set(compress(done, missing)) - asserted if how == "verified" else set()
    for own, action in ((set(done) - asserted - absent, how), (asserted, "asserted"), (absent, "absent")):
        history.record(tx, actor, own, Status.DELETED, action, scopes=set(scopes), resource=resource)
    (linked,) = tx.lists(["parent"], "dgs_links WHERE child IN :ids", ids=done)
    review(tx, [*linked, *filter(None, parents)])
    return done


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
        total += len(mark_deleted(tx, actor, own, "TRUE", "spent"))  # releasing a hold asks for another review
        if len(own) == len(found):  # otherwise the reviews stay, for the maintenance of the other contexts
            tx.run("DELETE FROM dgs_reviews WHERE id IN :reviews", reviews=reviews)
        after = reviews[-1]
        return True

    db.repeat(step)
    return total


def _next_reviews(tx: Tx, after: int) -> tuple[list[int], set[int]]:
    reviews: list[int] = []
    ids: set[int] = set()
    for row in tx.rows("SELECT * FROM dgs_reviews WHERE id > :after ORDER BY id LIMIT 100", after=after):
        reviews.append(row.id)
        ids.update(id_groups.members(row))
        if len(ids) >= STEP:
            break
    return reviews, ids
