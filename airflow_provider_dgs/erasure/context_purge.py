"""Purge a context from the ledger by hand. Nothing outside the ledger and its staging is deleted."""

from __future__ import annotations

from typing import Any

from airflow_provider_dgs.erasure import upkeep
from airflow_provider_dgs.erasure.reports.activity import require_context
from airflow_provider_dgs.ledger.items.statuses import Is
from airflow_provider_dgs.ledger.pruning import CONTEXT_CHANGES, has_copies_error
from airflow_provider_dgs.model.reasons import check_reason
from airflow_provider_dgs.runtime.workspace import Workspace
from airflow_provider_dgs.staging import cleaning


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
    ledger = work.ledger
    require_context(ledger, context)
    if not preview:  # so that no item leaves before the revocation that is on its way to it
        ledger.erasures.resume()
        ledger.revocations.finish(work.actor)
    counts, stored = ledger.pruning.survey_context(context, force=force, preview=preview)
    refusal = has_copies_error(context, counts["copies"]) if stored and not force else None
    if refusal and not preview:
        raise refusal
    failures = []
    if not preview:
        # first, so that nothing leaves without the reason being on record
        detail = {**counts, "forced": force, "history": with_history, "reason": reason}
        work.ledger.audit.record(who, "purged", CONTEXT_CHANGES, context, detail)
        failures = _purge_items(work, context, reason, force)
    gone, kept = ledger.pruning.trim_history(context, preview=preview) if with_history else (0, 0)
    return {
        "preview": preview,
        "healthy": not (failures or refusal),
        "context": context,
        **counts,
        "resources": [{"resource": str(location), "copies": count} for location, count in stored.items()],
        "history": {"events_deleted": gone, "events_kept": kept} if with_history else None,
        "refusal": refusal and str(refusal),
        "staging_errors": failures,
    }


def _purge_items(work: Workspace, context: str, reason: str, force: bool) -> list[str]:
    """Take a context's items out of the ledger. Returns why some payloads are still in staging."""
    ledger = work.ledger
    for ids in ledger.pruning.items_of_context(context):
        upkeep.clear_payloads(work, ids)  # what is revoked and stored nowhere is really DELETED
        while not ledger.pruning.abandon(work.actor, context, ids, reason, force=force):
            ledger.revocations.finish(work.actor)
    staged = ledger.items.in_pages(Is.DELETED, Is.ABANDONED, Is.STAGED)
    failures = [failure for ids in staged for failure in cleaning.scrub(work.staging, ids)]
    ledger.pruning.prune(work.actor, context, None)
    ledger.pruning.forget_context(context)
    ledger.flush_deleted()
    return list(dict.fromkeys(failures))
