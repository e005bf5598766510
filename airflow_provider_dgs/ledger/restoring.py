"""Put a row that has come back on record again, as a revoked copy of its original item."""

from __future__ import annotations

import json
import uuid
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from typing import NamedTuple

from airflow_provider_dgs.ledger import history, id_groups, legal_holds, requests_members, statuses
from airflow_provider_dgs.ledger.codes import DECIDED, REVOKED
from airflow_provider_dgs.ledger.database import Tx
from airflow_provider_dgs.ledger.removed import Removed
from airflow_provider_dgs.model.items import Actor, Status
from airflow_provider_dgs.model.places import Removal


class Returned(NamedTuple):
    removed: Removed
    place: str
    columns: frozenset[str]
    removal: Removal
    #: Whether a live copy claims the same columns, so that no one knows whose they are.
    contested: bool = False


def record(tx: Tx, actor: Actor, resource: int, rows: Sequence[Returned], reason: str | None) -> None:
    """Needs the lineage lock exclusively. Pruned items come back under their own ids."""
    if not rows:
        return
    scopes = {row.removed.item: row.removed.scope for row in rows}
    for scope in set(scopes.values()):
        _revive(tx, {item for item, own in scopes.items() if own == scope}, scope)
    writes, repeats = defaultdict(list), Counter[int]()
    for row in rows:
        repeats[row.removed.item] += 1  # a write has an item only once
        writes[row.columns, row.removal, row.contested, repeats[row.removed.item]].append(row)
    for own in writes.values():
        _add_copies(tx, actor, resource, own)
    history.record(tx, actor, scopes.keys(), Status.REVOKED, "restored", resource=resource, reason=reason)
    requests_members.reopen(tx, scopes.keys())


def _answered_for(tx: Tx, request: str, ids: set[int]) -> set[int]:
    own = id_groups.listed(tx, "dgs_request_items", ids, "request = :request", request=request)
    return own | id_groups.listed(tx, "dgs_history", ids, "revocation = :request", request=request)


def holds_on(tx: Tx, ids: Collection[int]) -> set[tuple[int, int]]:
    """Pairs of an item and a hold on a subject of its request.

    Pruning took the items' own subjects, so no one knows which of a request's people each is about.
    """
    if not (ids and legal_holds.in_force(tx)):
        return set()
    sql = f"""SELECT DISTINCT r.request, h.hold FROM dgs_held_subjects h JOIN dgs_request_subjects r ON r.hash = h.hash
              WHERE h.role <> '{legal_holds.CARRIED}' AND (r.state IS NULL OR r.state <> 'shared')
              AND (SELECT state FROM dgs_legal_holds WHERE id = h.hold) IN ('placing', 'active')"""
    return {(item, hold) for request, hold in tx.rows(sql) for item in _answered_for(tx, request, set(ids))}


def extend_holds(tx: Tx, ids: Collection[int]) -> None:
    """Bring items that came back under those holds. Needs the lineage lock exclusively."""
    if pairs := holds_on(tx, ids):
        covered = legal_holds.covering(tx, {item for item, _ in pairs})
        fresh = sorted((item, hold) for item, hold in pairs if hold not in covered.get(item, ()))
        tx.load("dgs_held", len(fresh), item=[item for item, _ in fresh], hold=[hold for _, hold in fresh])


def maybe_held(tx: Tx, ids: set[int]) -> set[int]:
    """While people or items are held: the pruned items that no request ties to a subject."""
    sql = "SELECT (SELECT 1 FROM dgs_held LIMIT 1), (SELECT 1 FROM dgs_held_subjects LIMIT 1)"
    if not (ids and any(tx.row(sql))):
        return set()
    pruned = statuses.failing(tx, ids, "TRUE")
    pruned -= id_groups.listed(tx, "dgs_request_items", pruned)
    return pruned - id_groups.listed(tx, "dgs_history", pruned, "action = 'erased'")


def _revive(tx: Tx, ids: set[int], scope: int) -> None:
    sql = f"""UPDATE dgs_items SET status = {REVOKED}, marked = TRUE, revoked_at = :now, deleted_at = NULL,
              scope = :scope WHERE id IN :ids"""
    pruned = sorted(ids.difference(*tx.returning(sql, ["id"], ids=ids, scope=scope, now=tx.now)))
    state = {"status": REVOKED, "revoked_at": tx.now, "marked": True, "spendable": False, "scrubbed": True}
    tx.load("dgs_items", len(pruned), id=pruned, scope=scope, **state)


def _add_copies(tx: Tx, actor: Actor, resource: int, rows: list[Returned]) -> None:
    ids, removal = [row.removed.item for row in rows], rows[0].removal
    write = tx.insert(
        "dgs_writes",
        resource=resource,
        attempt=uuid.uuid4().hex,
        first_item=min(ids),
        last_item=max(ids),
        columns=json.dumps(sorted(rows[0].columns)),
        blank=removal.blank and json.dumps(dict(removal.blank)),
        allow_cascade=removal.allow_cascade,
        state="ended" if rows[0].contested else "confirmed",
        lease_until=tx.now,
        **history.task_of(actor),
    )
    places = tx.places.seal([row.place for row in rows])
    tx.load("dgs_copies", len(ids), item=ids, write_id=write, resource=resource, place=places, doubt=DECIDED)
