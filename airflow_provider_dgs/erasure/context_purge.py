"""Purge a context from the ledger by hand. Nothing outside the ledger and its staging is deleted."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from typing import Any

from airflow_provider_dgs.erasure import upkeep
from airflow_provider_dgs.erasure.reports.activity import require_context
from airflow_provider_dgs.ledger import (
    bindings,
    changes,
    context_purge,
    copies,
    erasure,
    history,
    legal_holds,
    legal_holds_placing,
    pruning,
    resources,
    revocation,
    statuses,
    tracking,
)
from airflow_provider_dgs.ledger.codes import DELETED, HAS_PAYLOAD, PURGED
from airflow_provider_dgs.ledger.database import Lock, Tx
from airflow_provider_dgs.model.errors import InvalidError, RetryableError
from airflow_provider_dgs.model.fault_points import fault_point
from airflow_provider_dgs.model.legal_holds import named
from airflow_provider_dgs.model.reasons import check_reason
from airflow_provider_dgs.model.wording import counted
from airflow_provider_dgs.runtime.workspace import Workspace
from airflow_provider_dgs.staging import cleaning

#: What the history of changes files a purge under.
KIND = "context"


def purge_context(
    work: Workspace,
    context: str,
    who: str,
    reason: str,
    *,
    force: bool = False,
    with_history: bool = False,
    preview: bool = False,
) -> dict[str, Any]:
    """Safe to run again, however far it got.

    :param force: Go ahead although there are copies. They are *orphaned*: no erasure reaches them any more.
    """
    check_reason(reason)
    with work.db.read() as tx:
        require_context(tx, context)
    if not preview:  # so that no item leaves before the revocation or the hold that is on its way to it
        legal_holds_placing.resume(work.db)
        erasure.resume(work.db)
        revocation.finish(work.db, work.actor)
    with work.db.survey() as tx:
        _require_no_hold(tx, context)
        stored = context_purge.copies_by_resource(tx, context)
        listed = [{"resource": str(resources.by_id(tx, each).location), "copies": n} for each, n in stored.items()]
        counts = {**context_purge.counts(tx, context), "copies": sum(stored.values())}
        if force or not stored:
            _require_idle(tx, context, stored)
    refusal = _has_copies(context, counts["copies"]) if stored and not force else None
    if refusal and not preview:
        raise refusal
    failures = []
    if not preview:
        with work.db.write() as tx:  # first, so that nothing leaves without the reason being on record
            detail = {**counts, "forced": force, "history": with_history, "reason": reason}
            changes.record(tx, who, "purged", KIND, context, detail)
        failures = _purge_items(work, context, reason, force)
    gone, kept = _purge_history(work, context, preview) if with_history else (0, 0)
    return {
        "preview": preview,
        "healthy": not (failures or refusal),
        "context": context,
        **counts,
        "resources": listed,
        "history": {"events_deleted": gone, "events_kept": kept} if with_history else None,
        "refusal": refusal and str(refusal),
        "staging_errors": failures,
    }


def _has_copies(context: str, count: int) -> InvalidError:
    return InvalidError(
        f"The items of context {context!r} still have {counted(count, 'copy', 'copies')}, which no erasure "
        "could reach after a purge. Revoke the items and run maintenance first, or give --force to leave the rows "
        "where they are for good."
    )


def _require_no_hold(tx: Tx, context: str) -> None:
    if holds := legal_holds.in_context(tx, context):
        raise InvalidError(
            f"Items or copies of context {context!r} are under {named(holds)}, so it cannot be purged, even by force. "
            "See `dgs holds list`."
        )


def _require_idle(tx: Tx, context: str, stored: Collection[int]) -> None:
    for run in tracking.open_runs(tx, context):
        raise RetryableError(f"Context {context!r} is in use by {run}. Wait for it, or use `dgs runs abandon`.")
    for location in (resources.by_id(tx, resource).location for resource in stored):
        bindings.require_no_writer(tx, location)
        bindings.require_no_reader(tx, location)


def _pages(work: Workspace, context: str) -> Iterator[list[int]]:
    after = 0
    while True:
        with work.db.read() as tx:
            ids = context_purge.page(tx, context, after)
        if not ids:
            return
        yield ids
        after = ids[-1]


def _purge_items(work: Workspace, context: str, reason: str, force: bool) -> list[str]:
    """Returns why some payloads are still in staging."""
    for ids in _pages(work, context):
        upkeep.clear_payloads(work, ids)  # what is revoked and stored nowhere is really DELETED
        while not _purge_page(work, context, ids, reason, force):
            revocation.finish(work.db, work.actor)
    staged = statuses.in_pages(work.db, DELETED, None, f"i.scope = {PURGED} AND {HAS_PAYLOAD}")
    failures = [failure for ids in staged for failure in cleaning.scrub(work.staging, ids)]
    pruning.prune(work.db, work.actor, context, None)
    with work.db.write() as tx:
        context_purge.forget_settings(tx, context)
    work.db.flush_deleted()
    return list(dict.fromkeys(failures))


@fault_point("context_purge.page")
def _purge_page(work: Workspace, context: str, ids: list[int], reason: str, force: bool) -> bool:
    """False if a cascade must finish first."""
    with work.db.write(Lock.EXCLUSIVE) as tx:
        if revocation.advance(tx, work.actor):
            return False
        _require_no_hold(tx, context)
        if (stored := copies.of_items(tx, ids)) and not force:
            raise _has_copies(context, len(stored))
        _require_idle(tx, context, {copy.write.resource for copy in stored})
        if context_purge.is_awaited(tx, ids):
            raise RetryableError(
                f"A running task may have read rows of context {context!r} that it has yet to trace. Wait for it to "
                "end or, if it was killed, clear it. Then run this again."
            )
        copies.drop(work.ledger, tx, work.actor, stored, history.ORPHANED, reason=reason)
        context_purge.remove(tx, work.actor, ids, reason)
    return True


def _purge_history(work: Workspace, context: str, preview: bool) -> tuple[int, int]:
    with work.db.read() as tx:
        rows = context_purge.history_ids(tx, context)
    gone = kept = 0
    for row in rows:
        with work.db.read() if preview else work.db.write(Lock.SHARED) as tx:
            went, stayed = context_purge.trim(tx, row, preview=preview)
        gone, kept = gone + went, kept + stayed
    return gone, kept
