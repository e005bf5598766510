"""Take digests of rows just before they are removed, by which to know them if they come back."""

from __future__ import annotations

from airflow_provider_dgs.ledger.copies.lookup import by_write
from airflow_provider_dgs.ledger.deleting import Deleting
from airflow_provider_dgs.ledger.reappearances import RowDigests, SeenRows
from airflow_provider_dgs.model.defaults import NO_DIGEST
from airflow_provider_dgs.model.places import RecordedResource
from airflow_provider_dgs.ownership.removal import Plan
from airflow_provider_dgs.runtime.workspace import Workspace
from airflow_provider_dgs.stores.base import Eraser, Inspector


def take(work: Workspace, turn: Deleting, eraser: Eraser, plan: Plan) -> SeenRows | None:
    """Take the digests of the rows that a plan removes. No failure here may keep a row from being deleted."""
    if (inspector := eraser.inspector) is None:
        return None
    going = turn.worth_remembering(c for here in (*plan.going.values(), *plan.displaced.values()) for c in here)
    if not going:
        return SeenRows((), ())
    # Where a write ended unconfirmed, the row may be another item's.
    certain = [copy.place for copy in going if copy.write.state == "confirmed" and copy.place not in plan.lost]
    columns, digests = _digests(work, turn.resource, inspector, list(dict.fromkeys(certain))) if certain else ((), {})
    taken = [
        RowDigests(how, columns, {place: digests.get(place, NO_DIGEST) for place in places})
        for how, places in plan.removals.items()
    ]
    for write, displaced in by_write(copy for here in plan.displaced.values() for copy in here).items():
        taken.append(
            RowDigests(write.removal, (), {c.place: NO_DIGEST for c in displaced if c.place not in plan.going})
        )
    return SeenRows({copy.item for copy in going}, taken)


def _digests(
    work: Workspace, resource: RecordedResource, inspector: Inspector, places: list[str]
) -> tuple[tuple[str, ...], dict[str, int]]:
    try:
        return inspector.columns, inspector.digests(places, inspector.columns)
    except Exception as error:  # its message may quote a row
        work.log.warning(
            f"{resource.location}: the rows could not be read before their deletion ({type(error).__name__}). "
            "If a backup brings them back, `dgs recheck` will find them only as doubtful."
        )
        return (), {}
