"""Add items, move them from status to status, and remove them.

Adding needs the lineage lock shared, and the rest need it exclusively. The callers write history.
"""

from __future__ import annotations

import numpy as np

from airflow_provider_dgs.ledger.database import STEP, Tx
from airflow_provider_dgs.ledger.items import blocks, edges, lineage, remains, states
from airflow_provider_dgs.ledger.items.states import ItemNote
from airflow_provider_dgs.ledger.items.statuses import (
    ABANDONED,
    DELETED,
    EXPIRES_BY,
    RECEIVED,
    REGISTERED,
    RETAINED,
    REVOKED,
    Is,
    Items,
    in_context,
    where,
)
from airflow_provider_dgs.model.defaults import PRUNE_DELAY
from airflow_provider_dgs.model.id_sets import IdSet
from airflow_provider_dgs.model.items import Action

_CONTEXT_DELAY = f"""coalesce((SELECT x.prune_delay FROM dgs_scopes s JOIN dgs_contexts x ON x.name = s.context
                               WHERE s.id = i.scope AND x.prune_delay > 0), {PRUNE_DELAY})"""


def insert(
    tx: Tx,
    ids: range,
    scope: int,
    children: blocks.Numbers,
    parents: blocks.Numbers,
    *,
    is_received: bool,
    marked: set[int],
    retained: set[int],
    expires_at: list[float | None] | None,
    spendable: bool,
    stages_revoked: bool = False,
) -> None:
    """Add new items. Those that are marked and not retained are born revoked.

    :param children: With ``parents``, the two ends of each of their edges.
    """
    new = states.new(IdSet(ids), scope=scope, status=RECEIVED if is_received else REGISTERED, spendable=spendable)
    if expires_at:
        new["expires_at"] = np.array(expires_at, np.float64)
    new["marked"], is_retained = IdSet(marked).has(new["id"]), IdSet(retained).has(new["id"])
    new["status"][is_retained] = RETAINED
    is_revoked = new["marked"] & ~is_retained
    new["status"][is_revoked], new["revoked_at"][is_revoked] = REVOKED, tx.now
    new["scrubbed"] = is_revoked & (not stages_revoked)
    states.add(tx, new)
    edges.add(tx, edges.Edges(children, parents))


def retain(tx: Tx, ids: IdSet) -> IdSet:
    """Retain those of the items that are live, and return the ones that were not retained already."""
    with states.changing(tx, live := Items(tx).having(ids, Is.LIVE)) as own:
        fresh = IdSet(own["id"][own["status"] != RETAINED])
        # One that was retained only for being read from a retained row is now retained for its own sake.
        own["status"], own["spendable"] = RETAINED, False
    ItemNote.OUTDATED.remove(tx, live)
    return fresh


def begin_revoking(tx: Tx, ids: IdSet) -> None:
    """Note that these very items are being revoked. Retained ones become ordinary ones that no cascade has passed."""
    with states.changing(tx, ids) as own:
        is_retained = own["status"] == RETAINED
        own["status"][is_retained], own["marked"][is_retained] = REGISTERED, False
        own["revoked_by_id"] = True


def make_spendable(tx: Tx, ids: IdSet) -> None:
    """Let maintenance retire the retained among some items, once nothing is left of them."""
    ItemNote.OUTDATED.add(tx, where(tx, ids, f"{Is.RETAINED.condition} AND NOT i.spendable"))


def take_on_trust(tx: Tx, ids: IdSet) -> None:
    """Have history call the items' deletion asserted, not verified, when they become DELETED."""
    ItemNote.ASSERTED.add(tx, Items(tx).having(ids))


def note_absent(tx: Tx, ids: IdSet) -> None:
    """Have history say, when the items become DELETED, that a row of theirs was not seen to go."""
    ItemNote.ABSENT.add(tx, Items(tx).having(ids))


def cover(tx: Tx, hold: int, ids: IdSet) -> IdSet:
    """Put items under a legal hold, and return those that were not under it yet."""
    fresh = Items(tx).having(ids) - tx.ids("item", "dgs_held WHERE item IN :ids AND hold + 0 = :id", ids=ids, id=hold)
    tx.add_ids("dgs_held", fresh, hold=hold)
    return fresh


def take_expired(tx: Tx, context: str | None) -> IdSet | None:
    """The next unmarked items that are past their time, or None if no item is. Marked ones lose their time."""
    rows = f"{EXPIRES_BY} AND {in_context(context)} LIMIT {max(STEP // blocks.SIZE, 1)}"
    found = states.load_rows(tx, rows, time=tx.now, context=context)
    due = found[found["expires_at"] <= tx.now][:STEP]
    with states.changing(tx, IdSet(due["id"][due["marked"]])) as passed:
        passed["expires_at"] = np.nan
    return IdSet(due["id"][~due["marked"]]) if len(due) else None


def expiring_at(tx: Tx, ids: IdSet, time: float) -> IdSet:
    """Those of the items that expire at exactly some time."""
    return IdSet(states.load_expiring(tx, ids, time)["id"])


def set_expiry(tx: Tx, ids: IdSet, time: float | None) -> None:
    with states.changing(tx, ids) as own:
        own["expires_at"] = np.nan if time is None else time


def offer_expiry(tx: Tx, ids: IdSet, time: float, replaceable: list[float]) -> None:
    """Give a time to the unmarked among some items, where they have none, or a later one that is replaceable."""
    with states.changing(tx, ids) as own:
        times = own["expires_at"]
        times[~own["marked"] & (np.isnan(times) | ((times > time) & np.isin(times, replaceable)))] = time


def mark(tx: Tx, ids: IdSet) -> tuple[IdSet, int, set[int]]:
    """Pass a cascade through unmarked items. Returns the newly REVOKED, how many are retained, and all scopes."""
    with states.changing(tx, ids) as own:
        ends = own["status"] <= RECEIVED
        own["marked"], own["expires_at"] = True, np.nan
        own["status"][ends], own["revoked_at"][ends] = REVOKED, tx.now
    return IdSet(own["id"][ends]), int((own["status"] == RETAINED).sum()), set(np.unique(own["scope"]).tolist())


def mark_deleted(tx: Tx, ids: IdSet, how: Action) -> tuple[dict[Action, IdSet], set[int]]:
    """Mark items DELETED, except those that are held or in a kept version. Returns them by action, and their scopes.

    :param how: ``VERIFIED`` takes only the revoked items of which nothing is left.
    """
    if how is Action.VERIFIED:
        done = _without_remains(tx, Items(tx).having(ids, Is.REVOKED))
    else:
        done = Items(tx).having(ids, Is.UNDELETED)
    if not (done := done - remains.held(tx, done) - remains.in_kept_version(tx, done)):
        return {}, set()
    with states.changing(tx, done) as own:
        own["status"], own["revoked_at"], own["deleted_at"] = DELETED, np.nan, tx.now
    Items(tx).review(lineage.parents_of(tx, done))
    scopes = set(np.unique(own["scope"]).tolist())
    if how is Action.ASSERTED:
        return {how: done}, scopes
    asserted = ItemNote.ASSERTED.among(tx, done)
    absent = ItemNote.ABSENT.among(tx, done) - asserted if how is Action.VERIFIED else IdSet()
    return {how: done - asserted - absent, Action.ASSERTED: asserted, Action.ABSENT: absent}, scopes


def _without_remains(tx: Tx, ids: IdSet) -> IdSet:
    ids -= remains.stored(tx, ids)
    ids -= _staged(tx, ids)
    return ids - remains.in_tracked_run(tx, ids) - remains.in_old_version(tx, ids)


def _staged(tx: Tx, ids: IdSet) -> IdSet:
    return Items(tx).having(ids, Is.STAGED)


def spent_among(tx: Tx, ids: IdSet, context: str | None) -> tuple[IdSet, bool]:
    """The live items in a context of which nothing is left, not even a child, and whether other contexts have such."""
    spendable = where(tx, ids, f"{Is.LIVE.condition} AND i.spendable")
    spendable |= Items(tx).having(ItemNote.OUTDATED.among(tx, ids - spendable), Is.LIVE)
    found = lineage.without_children(tx, _without_remains(tx, spendable), Is.UNDELETED)
    own = where(tx, found, in_context(context), context=context)
    return own, len(own) < len(found)


def revive(tx: Tx, ids: IdSet, scope: int) -> None:
    """Make items REVOKED again. Those that were pruned come back under their own ids."""
    again = {"status": REVOKED, "marked": True, "revoked_at": tx.now, "deleted_at": np.nan, "scope": scope}
    with states.changing(tx, ids) as own:
        for name, value in again.items():
            own[name] = value
    states.add(tx, states.new(ids - own["id"], scrubbed=True, **again))


def abandon(tx: Tx, ids: IdSet) -> None:
    """Take items out of their context. Their rows stay for as long as a cascade may have to pass through them."""
    with states.changing(tx, ids) as own:
        own["scope"], own["status"], own["deleted_at"] = ABANDONED, DELETED, 0
    Items(tx).review(lineage.parents_of(tx, ids))


def prunable(tx: Tx, ids: IdSet, context: str | None, delay: float | None) -> IdSet:
    """Those of the items that have been DELETED for long enough, and that nothing needs any more."""
    is_due = f"i.deleted_at + {_CONTEXT_DELAY if delay is None else ':delay'} <= :now"
    params = {"context": context, "now": tx.now, "delay": delay if delay and delay > 0 else PRUNE_DELAY}
    due = where(tx, ids, f"{Is.DELETED.condition} AND {in_context(context)} AND {is_due}", **params)
    due = lineage.without_children(tx, due)
    for needed in (_staged, remains.held, remains.in_kept_version, remains.in_old_version, remains.with_tombstone):
        due -= needed(tx, due)
    return due


def remove(tx: Tx, ids: IdSet) -> IdSet:
    """Take items out of the active tables, and return their parents."""
    states.remove(tx, ids)
    return edges.remove(tx, ids)
