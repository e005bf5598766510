"""The Status Updater: revoke, retain, or assert deletion."""

from __future__ import annotations

from airflow_provider_dgs.ledger.database import STEP
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.id_sets import IdSet, some_of
from airflow_provider_dgs.model.items import Status
from airflow_provider_dgs.runtime.chunking import TaskProgress
from airflow_provider_dgs.runtime.workspace import Workspace
from airflow_provider_dgs.staging import cleaning


def update_ids(work: Workspace, ids: IdSet, status: Status) -> None:
    """Set the status of items that are named one by one. If it cannot be set on any of them, it is set on none."""
    _finish_revocations(work, status)
    work.ledger.items.require_known(ids)
    if status is Status.RETAINED and (gone := work.ledger.items.not_live(ids)):
        raise _too_late(gone)
    if status is Status.DELETED:
        work.ledger.deletions.check_assertable(ids)
    for some in ids.pages(STEP):
        if gone := _update(work, some, status):
            raise _too_late(gone)


def _finish_revocations(work: Workspace, status: Status) -> None:
    """Before items are retained, finish the searches and cascades that may be on their way to them."""
    if status is Status.RETAINED:
        work.ledger.requests.resume()
        work.ledger.revocations.finish(work.actor)


def _too_late(ids: IdSet) -> InvalidError:
    return InvalidError(
        f"Item {some_of(ids)} is revoked or deleted, which is permanent, so it cannot be RETAINED. "
        "Derive work products with retain=True, so that they are retained from the start."
    )


def update_batches(work: Workspace, items: object, status: Status) -> None:
    """Set the status of whole batches, from which revoked items are dropped as anywhere else."""
    progress = TaskProgress(work.log, f"Setting {status}")
    for batch in work.open(items, payloads=False):
        for ids in batch.ids():
            _finish_revocations(work, status)
            dropped = len(_update(work, ids, status))
            progress.add(received=len(ids), passed=len(ids) - dropped, dropped=dropped)
    advice = "To retain results whatever happens to their sources, derive them with retain=True."
    work.account.add(progress.finish(advice))


def _update(work: Workspace, ids: IdSet, status: Status) -> IdSet:
    """Set a status, and return the items that it was too late to retain."""
    if status is Status.RETAINED:
        return work.ledger.revocations.retain(work.actor, ids)
    if status is Status.REVOKED:
        work.log.info(f"Revoked {work.ledger.revocations.revoke(work.actor, ids):,} items, descendants included.")
    else:
        work.ledger.deletions.assert_deleted(work.actor, ids)
        for failure in cleaning.scrub(work.staging, ids):  # pruning tries these again
            work.log.warning(failure)
        work.ledger.flush_deleted()
    return IdSet()
