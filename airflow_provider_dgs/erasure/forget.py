"""Take someone's word that a resource was destroyed."""

from __future__ import annotations

from typing import Any

from airflow_provider_dgs.ledger import (
    bindings,
    changes,
    copies,
    legal_holds,
    legal_holds_placing,
    patience,
    statuses,
    writes,
)
from airflow_provider_dgs.ledger.copies import RecordedCopy
from airflow_provider_dgs.ledger.database import Tx
from airflow_provider_dgs.ledger.writes import OWN, Intent
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.fault_points import fault_point
from airflow_provider_dgs.model.places import RecordedResource
from airflow_provider_dgs.model.reasons import check_reason
from airflow_provider_dgs.runtime.resource_search import numbered, still_holds
from airflow_provider_dgs.runtime.workspace import Workspace


def forget(work: Workspace, number: str, who: str, reason: str, *, preview: bool = False) -> dict[str, Any]:
    """Drop a resource's copies, so that their items' DELETED is *asserted*.

    What is written there meanwhile stays, and so do the copies that are under a legal hold.
    """
    check_reason(reason)
    legal_holds_placing.resume(work.db)
    with work.db.read() as tx:
        resource = numbered(tx, number)
    with work.db.hold(resource.id, patience=patience.PERSON) as hold, hold.write() as tx:
        recorded = bindings.writes_in(tx, resource.id)
        bindings.require_no_writer(tx, resource.location)
        if not preview:  # so that a slow writer cannot land after the search
            writes.end_lapsed(tx, resource.id)
        count = bindings.count(tx, resource.id)
        kept = sum(_split(tx, resource, write)[1] for write in recorded) if legal_holds.in_force(tx) else 0
    if kept and kept == count:
        raise InvalidError(
            f"Every copy in {resource.location} is under a legal hold, so none can be forgotten before its release. "
            "Nothing was changed. See `dgs holds list`."
        )
    if has_rows := still_holds(work, resource, recorded):
        raise InvalidError(
            f"{resource.location} is still there, and has tracked rows. Nothing was changed. Drop or empty it first, "
            "or revoke its items and let maintenance delete them."
        )
    detail = {"resource": resource.id, "copies": count - kept, "searched": has_rows is not None}
    deleted = 0
    if not preview:
        with work.db.write() as tx:  # first, so that no copy can leave without the reason being on record
            changes.record(tx, who, "forgotten", bindings.KIND, str(resource.location), {**detail, "reason": reason})
        deleted = sum(_drop(work, resource, write, reason) for write in recorded)
    return {"preview": preview, "location": str(resource.location), **detail, "held": kept, "items_deleted": deleted}


def _split(tx: Tx, resource: RecordedResource, write: Intent) -> tuple[list[RecordedCopy], int]:
    """A write's copies that no legal hold keeps, and how many others it has."""
    found = copies.select(tx, f"{OWN} AND c.resource = :resource", resource=resource.id, **write.params)
    kept = legal_holds.of_copies(tx, {copy.item for copy in found}, held_back=False)
    free = [copy for copy in found if (copy.item, resource.id, copy.place) not in kept]
    return free, len(found) - len(free)


@fault_point("forget.drop")
def _drop(work: Workspace, resource: RecordedResource, write: Intent, reason: str) -> int:
    """Returns how many items this leaves DELETED."""
    with work.db.hold(resource.id, patience=patience.PERSON) as hold, hold.write() as tx:
        free, _ = _split(tx, resource, write)
        copies.drop(work.ledger, tx, work.actor, free, "forgotten", verified=False, reason=reason)
    return statuses.settle_all(work.db, work.actor, [copy.item for copy in free], resource.id)
