"""Add items, move them from status to status, and remove them.

Adding needs the lineage lock shared, and the rest need it exclusively. The callers write history.
"""

from __future__ import annotations

from collections.abc import Collection
from itertools import compress

import numpy as np
from numpy.typing import NDArray

from airflow_provider_dgs.ledger.database import STEP, Tx, exists
from airflow_provider_dgs.ledger.items.statuses import (
    ABANDONED,
    DELETED,
    HAS_KEPT_VERSION,
    IS_IN_OLD_VERSION,
    RECEIVED,
    REGISTERED,
    RETAINED,
    REVOKED,
    Is,
    Items,
    in_context,
)
from airflow_provider_dgs.model.defaults import PRUNE_DELAY
from airflow_provider_dgs.model.id_sets import IdSet
from airflow_provider_dgs.model.items import Action

_HAS_CHILD = exists(f"dgs_items child WHERE child.parent = i.id AND child.status <> {DELETED}")
_SHARES_CHILD = exists(
    f"dgs_links l WHERE l.parent = i.id AND (SELECT status FROM dgs_items child WHERE child.id = l.child) <> {DELETED}"
)
_HAS_REMAINS = f"({Is.STORED.value} OR {Is.STAGED.value} OR {Is.IN_TRACKED_RUN.value} OR {IS_IN_OLD_VERSION})"
_SPENT = f"i.spendable AND {Is.LIVE.value} AND NOT ({_HAS_REMAINS} OR {_HAS_CHILD} OR {_SHARES_CHILD})"
_CONTEXT_DELAY = f"""coalesce((SELECT x.prune_delay FROM dgs_scopes s JOIN dgs_contexts x ON x.name = s.context
                               WHERE s.id = i.scope AND x.prune_delay > 0), {PRUNE_DELAY})"""
_UNNEEDED = f"""NOT {Is.STAGED.value} AND NOT {HAS_KEPT_VERSION} AND NOT {IS_IN_OLD_VERSION}
    AND NOT {exists("dgs_items child WHERE child.parent = i.id")}
    AND NOT {exists("dgs_links l WHERE l.parent = i.id")}
    AND NOT {exists("dgs_tombstones t WHERE t.item = i.id")}"""


def insert(
    tx: Tx,
    ids: range,
    scope: int,
    children: NDArray[np.int64],
    parents: NDArray[np.int64],
    *,
    is_received: bool,
    marked: set[int],
    retained: set[int],
    expires_at: list[float | None] | None,
    spendable: bool,
    stages_revoked: bool = False,
) -> None:
    """Add new items. Those that are marked and not retained are born revoked.

    :param children: With ``parents``, an entry for each edge of the lineage. They are in ascending order.
    """
    is_only = np.bincount(children - ids.start, minlength=len(ids))[children - ids.start] == 1
    only = np.full(len(ids), None)
    only[children[is_only] - ids.start] = parents[is_only]
    revoked, code = marked - retained, RECEIVED if is_received else REGISTERED
    tx.load(
        "dgs_items",
        len(ids),
        id=ids,
        parent=only.tolist() if is_only.any() else None,
        scrubbed=[item in revoked or None for item in ids] if revoked and not stages_revoked else None,
        expires_at=expires_at,
        revoked_at=[tx.now if item in revoked else None for item in ids] if revoked else None,
        scope=scope,
        status=(
            [RETAINED if item in retained else REVOKED if item in revoked else code for item in ids]
            if retained or revoked
            else code
        ),
        marked=[item in marked for item in ids] if marked else False,
        spendable=spendable,
    )
    several = children[~is_only].tolist()
    tx.load("dgs_links", len(several), child=several, parent=parents[~is_only].tolist())


def retain(tx: Tx, ids: IdSet) -> IdSet:
    """Retain those of the items that are live, and return the ones that were not retained already."""
    # One that was retained only for being read from a retained row is now retained for its own sake.
    tx.run(f"UPDATE dgs_items SET spendable = FALSE WHERE id IN :ids AND status = {RETAINED} AND spendable", ids=ids)
    sql = f"""UPDATE dgs_items SET status = {RETAINED}, spendable = FALSE
              WHERE id IN :ids AND status IN ({REGISTERED}, {RECEIVED})"""
    return IdSet(*tx.returning(sql, ["id"], ids=ids))


def end_retention(tx: Tx, ids: IdSet) -> None:
    """Make the retained among some items ordinary ones that no cascade has passed, so that they can be revoked."""
    tx.run(
        f"UPDATE dgs_items SET status = {REGISTERED}, marked = FALSE WHERE id IN :ids AND status = {RETAINED}", ids=ids
    )


def note_revoked_by_id(tx: Tx, ids: IdSet) -> None:
    tx.run("UPDATE dgs_items SET revoked_by_id = TRUE WHERE id IN :ids AND revoked_by_id IS NULL", ids=ids)


def make_spendable(tx: Tx, ids: IdSet) -> None:
    """Let maintenance retire the retained among some items, once nothing is left of them."""
    tx.run(f"UPDATE dgs_items SET spendable = TRUE WHERE id IN :ids AND status = {RETAINED} AND NOT spendable", ids=ids)


def take_on_trust(tx: Tx, ids: IdSet) -> None:
    """Have history call the items' deletion asserted, not verified, when they become DELETED."""
    tx.run("UPDATE dgs_items SET asserted = TRUE WHERE id IN :ids", ids=ids)


def note_absent(tx: Tx, ids: IdSet) -> None:
    """Have history say, when the items become DELETED, that a row of theirs was not seen to go."""
    tx.run("UPDATE dgs_items SET absent = TRUE WHERE id IN :ids", ids=ids)


def cover(tx: Tx, hold: int, ids: IdSet) -> IdSet:
    """Put items under a legal hold, and return those that were not under it yet."""
    sql = "INSERT INTO dgs_held (item, hold) SELECT id, :hold FROM dgs_items WHERE id IN :ids ON CONFLICT DO NOTHING"
    return IdSet(*tx.returning(sql, ["item"], hold=hold, ids=ids))


def take_expired(tx: Tx, context: str | None) -> IdSet | None:
    """The next unmarked items that are past their time, or None if no item is. Marked ones lose their time."""
    source = f"(SELECT id, marked FROM dgs_items i WHERE expires_at <= :now AND {in_context(context)} LIMIT {STEP}) due"
    due, marked = tx.lists(["id", "marked"], source, now=tx.now, context=context)
    if passed := IdSet(compress(due, marked)):
        tx.run("UPDATE dgs_items SET expires_at = NULL WHERE id IN :ids", ids=passed)
    return IdSet(due) - passed if due else None


def mark(tx: Tx, ids: Collection[int]) -> tuple[IdSet, int, set[int]]:
    """Pass a cascade through unmarked items. Returns the newly REVOKED, how many are retained, and all scopes."""
    marked, codes, scopes = tx.returning(
        f"""UPDATE dgs_items SET marked = TRUE, expires_at = NULL,
            revoked_at = CASE WHEN status IN ({REGISTERED}, {RECEIVED}) THEN :now END,
            status = CASE WHEN status IN ({REGISTERED}, {RECEIVED}) THEN {REVOKED} ELSE status END WHERE id IN :ids""",
        ["id", "status", "scope"],
        ids=ids,
        now=tx.now,
    )
    # None of them was REVOKED while it was unmarked.
    revoked = IdSet(item for item, code in zip(marked, codes, strict=True) if code == REVOKED)
    return revoked, codes.count(RETAINED), set(scopes)


def mark_deleted(tx: Tx, ids: IdSet, how: Action) -> tuple[dict[Action, IdSet], set[int]]:
    """Mark items DELETED, except those that are held or in a kept version. Returns them by action, and their scopes.

    :param how: ``VERIFIED`` takes only the revoked items of which nothing is left.
    """
    chosen = f"{Is.REVOKED.value} AND NOT {_HAS_REMAINS}" if how is Action.VERIFIED else Is.UNDELETED.value
    sql = f"""UPDATE dgs_items AS i SET status = {DELETED}, revoked_at = NULL, deleted_at = :now
              WHERE i.id IN :ids AND {chosen} AND {Is.UNHELD.value} AND NOT {HAS_KEPT_VERSION}"""
    columns = ["id", "parent", "scope", "asserted", "absent"]
    changed, parents, scopes, trusted, missing = tx.returning(sql, columns, ids=ids, now=tx.now)
    if not (done := IdSet(changed)):
        return {}, set()
    _review_parents(tx, done, parents)
    if how is Action.ASSERTED:
        return {how: done}, set(scopes)
    asserted = IdSet(compress(changed, trusted))
    absent = IdSet(compress(changed, missing) if how is Action.VERIFIED else ()) - asserted
    return {how: done - asserted - absent, Action.ASSERTED: asserted, Action.ABSENT: absent}, set(scopes)


def _review_parents(tx: Tx, ids: IdSet, only_parents: list[int | None]) -> None:
    Items(tx).review(tx.ids("parent", "dgs_links WHERE child IN :ids", ids=ids) | filter(None, only_parents))


def spent_among(tx: Tx, ids: IdSet, context: str | None) -> tuple[IdSet, bool]:
    """The live items in a context of which nothing is left, not even a child, and whether other contexts have such."""
    sql = f"SELECT i.id, {in_context(context)} FROM dgs_items i WHERE i.id IN :ids AND {_SPENT}"
    found = tx.rows(sql, ids=ids, context=context)
    own = IdSet(item for item, is_own in found if is_own)
    return own, len(own) < len(found)


def revive(tx: Tx, ids: IdSet, scope: int) -> None:
    """Make items REVOKED again. Those that were pruned come back under their own ids."""
    sql = f"""UPDATE dgs_items SET status = {REVOKED}, marked = TRUE, revoked_at = :now, deleted_at = NULL,
              scope = :scope WHERE id IN :ids"""
    pruned = list(ids - tx.returning(sql, ["id"], ids=ids, scope=scope, now=tx.now)[0])
    state = {"status": REVOKED, "revoked_at": tx.now, "marked": True, "spendable": False, "scrubbed": True}
    tx.load("dgs_items", len(pruned), id=pruned, scope=scope, **state)


def abandon(tx: Tx, ids: IdSet) -> None:
    """Take items out of their context. Their rows stay for as long as a cascade may have to pass through them."""
    sql = f"UPDATE dgs_items SET scope = {ABANDONED}, status = {DELETED}, deleted_at = 0 WHERE id IN :ids"
    _review_parents(tx, ids, *tx.returning(sql, ["parent"], ids=ids))


def prunable(tx: Tx, ids: IdSet, context: str | None, delay: float | None) -> IdSet:
    """Those of the items that have been DELETED for long enough, and that nothing needs any more."""
    sql = f"""SELECT i.id FROM dgs_items i WHERE i.id IN :ids AND i.status = {DELETED}
              AND {in_context(context)} AND {Is.UNHELD.value}
              AND i.deleted_at + {_CONTEXT_DELAY if delay is None else ":delay"} <= :now AND {_UNNEEDED}"""
    seconds = delay if delay and delay > 0 else PRUNE_DELAY
    return IdSet(tx.column(sql, ids=ids, context=context, now=tx.now, delay=seconds))


def remove(tx: Tx, ids: IdSet) -> IdSet:
    """Take items out of the active tables, and return their parents."""
    (linked,) = tx.returning("DELETE FROM dgs_links WHERE child IN :ids", ["parent"], ids=ids)
    (single,) = tx.returning("DELETE FROM dgs_items WHERE id IN :ids", ["parent"], ids=ids)
    return IdSet([*linked, *filter(None, single)])
