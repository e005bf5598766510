"""The Status Updater: revoke, retain, or assert deletion."""

from __future__ import annotations

from airflow_provider_dgs.ledger import copies, erasure, legal_holds_placing, patience, revocation, statuses, writes
from airflow_provider_dgs.ledger.database import STEP, Lock
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.items import Status
from airflow_provider_dgs.model.pages import pages
from airflow_provider_dgs.runtime.progress import Progress
from airflow_provider_dgs.runtime.workspace import Workspace
from airflow_provider_dgs.staging import cleaning


def update_ids(work: Workspace, ids: list[int], status: Status) -> None:
    """For items named one by one. If the status cannot be set on any of them, it is set on none."""
    _prepare(work, ids, status)
    with work.db.read() as tx:
        statuses.require_known(tx, ids)
        if status is Status.RETAINED and (gone := statuses.not_live(tx, ids)):
            raise _too_late(gone)
        if status is Status.DELETED:
            statuses.check_assertable(tx, ids)
    for some in pages(ids, STEP):
        if gone := _update(work, some, status):
            raise _too_late(gone)


def _prepare(work: Workspace, ids: list[int], status: Status) -> None:
    """Settle what others left unfinished, so that the checks see the truth."""
    if status is Status.RETAINED:
        erasure.resume(work.db)  # an interrupted search or cascade may be on its way to them
        revocation.finish(work.db, work.actor)
    elif status is Status.DELETED:
        legal_holds_placing.resume(work.db)
        with work.db.read() as tx:
            lapsed = writes.lapsed_at(tx, ids)
        for resource in lapsed:  # a slow writer still has its hold, and could commit whatever its lease says
            with work.db.hold(resource, patience=patience.PERSON) as hold, hold.write() as tx:
                writes.end_lapsed(tx, resource)


def _too_late(ids: set[int]) -> InvalidError:
    return InvalidError(
        f"Item {statuses.sample(ids)} is revoked or deleted, which is permanent, so it cannot be RETAINED. "
        "Derive work products with retain=True, so that they are retained from the start."
    )


def update_batches(work: Workspace, items: object, status: Status) -> None:
    """For whole batches, from which revoked items are dropped as anywhere else."""
    progress = Progress(work.log, f"Setting {status}")
    for batch in work.open(items, payloads=False):
        for ids in batch.ids():
            _prepare(work, ids, status)
            dropped = len(_update(work, ids, status))
            progress.add(received=len(ids), passed=len(ids) - dropped, dropped=dropped)
    advice = "To retain results whatever happens to their sources, derive them with retain=True."
    work.account.add(progress.finish(advice))


def _update(work: Workspace, ids: list[int], status: Status) -> set[int]:
    """Returns the items that it was too late to retain."""
    if status is Status.REVOKED:
        count = revocation.revoke(work.db, work.actor, ids)
        work.log.info(f"Revoked {count:,} items, descendants included.")
    elif status is Status.RETAINED:
        with work.db.write(Lock.EXCLUSIVE) as tx:
            statuses.retain(tx, work.actor, ids)
            return statuses.not_live(tx, ids)
    else:
        with work.db.write(Lock.EXCLUSIVE) as tx:
            statuses.check_assertable(tx, ids)
            copies.drop(work.ledger, tx, work.actor, copies.of_items(tx, ids), "asserted")
            statuses.assert_deleted(tx, work.actor, ids)
        for failure in cleaning.scrub(work.staging, ids):  # pruning tries these again
            work.log.warning(failure)
        work.db.flush_deleted()
    return set()
