"""Maintenance around the deleter: gather the revoked items before it, and expire, inspect and prune after it."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import suppress
from functools import partial

from airflow_provider_dgs.catalog import recording, retention
from airflow_provider_dgs.catalog.recording import prune_catalog
from airflow_provider_dgs.erasure import old_versions, requesting
from airflow_provider_dgs.erasure.exports.gathering import gather_waiting
from airflow_provider_dgs.erasure.inspection.learning import learn_from_copies
from airflow_provider_dgs.erasure.inspection.passes import inspect_requests
from airflow_provider_dgs.erasure.purge import jobs
from airflow_provider_dgs.ledger.database import STEP
from airflow_provider_dgs.ledger.items.statuses import Is
from airflow_provider_dgs.model.errors import DgsError, RetryableError
from airflow_provider_dgs.model.handles import Handle
from airflow_provider_dgs.model.id_sets import IdSet
from airflow_provider_dgs.model.text import counted
from airflow_provider_dgs.pipeline.track import session
from airflow_provider_dgs.records.tables import ID, ids_of, to_rows
from airflow_provider_dgs.runtime.workspace import Workspace
from airflow_provider_dgs.staging import cleaning

_MAX_DEPTH = 16


def clear_payloads(work: Workspace, ids: IdSet) -> tuple[IdSet, list[str]]:
    """Scrub the revoked among ``ids`` from staging. Returns those that this leaves DELETED, and any failures."""
    failures = cleaning.scrub(work.staging, ids)
    return work.ledger.deletions.settle(work.actor, ids), failures


def revoked_items(work: Workspace, context: str | None) -> Iterator[IdSet]:
    """Link what killed tracked runs wrote, run expiry and clear revoked payloads.

    Yields the revoked items that are still stored somewhere, or may be.
    """
    work.ledger.holds.resume()
    session.recover_lapsed_runs(work, context)  # pruning fails on those that stay open
    requesting.begin_ready(work)
    work.ledger.requests.resume()
    expired = retention.expire(work, context)
    _revoke_subject_sources(work)
    learn_from_copies(work)
    settled = left = 0
    for ids in work.ledger.items.in_pages(Is.REVOKED, context=context):
        deleted, failures = clear_payloads(work, ids)
        for failure in dict.fromkeys(failures):  # pruning fails on these; deletion must go on meanwhile
            work.log.warning(failure)
        rest = ids - deleted
        settled, left = settled + len(deleted), left + len(rest)
        if rest:
            work.ledger.progress.reopen_for_latecomers(rest)
            yield rest
    work.ledger.flush_deleted()
    work.account.add({"expired": expired, "deleted": settled, "out": left})
    work.log.info(
        f"{counted(expired, 'item')} expired; {counted(settled, 'had no copy and is', 'had no copy and are')} now "
        f"DELETED; {counted(left, 'awaits deletion or is', 'await deletion or are')} under a legal hold."
    )


def get_revoked(work: Workspace, context: str | None) -> Handle:
    with work.staging.new_batches(work.actor, ids_only=True) as (batch,):
        for ids in revoked_items(work, context):
            batch.add_ids(ids)
        return batch.complete(context)


def _revoke_subject_sources(work: Workspace) -> None:
    """Revoke the staged rows from which a transform took an erased subject, if they are about that person alone.

    Any other source may be someone else's row, so it stays, and keeps the request open until its staging expires.
    """
    for request, hashes, sources in work.ledger.progress.lone_sources():
        for ids in IdSet(_having(work, sources, hashes)).pages(STEP):
            work.ledger.revocations.enqueue(request, ids)
        work.ledger.revocations.finish(work.actor)


def _having(work: Workspace, ids: IdSet, hashes: Collection[bytes]) -> Iterator[int]:
    """Yield the items whose staged rows have one of the subjects."""
    kinds = work.ledger.subjects.kinds()
    for chunk in work.ledger.items.chunks_of(ids):
        table = None
        with suppress(DgsError):  # deletion must go on, and the request stays open
            table = work.staging.chunks.load(chunk, work.ledger)
        if table is not None:
            rows = to_rows(table.filter([item in ids for item in ids_of(table)]))
            values = [(row.pop(ID), list(_values_in(row))) for row in rows]
            columns = [work.ledger.subjects.hash_column(kind, values, identifies=False) for kind in kinds]
            yield from {
                item
                for column in columns
                for item, one in zip(column.positions.tolist(), column.hashes, strict=True)
                if one in hashes
            }


def _values_in(value: object, depth: int = 0) -> Iterator[str | int]:
    """Yield the texts and whole numbers that a dotted path could name. A longer list may be several people."""
    if isinstance(value, str) and value.lstrip().startswith(("{", "[")):
        with suppress(ValueError, RecursionError):
            value = json.loads(value)
    if isinstance(value, (str, int)):
        yield value
    elif depth < _MAX_DEPTH and (isinstance(value, Mapping) or (isinstance(value, list) and len(value) == 1)):
        for inner in value.values() if isinstance(value, Mapping) else value:
            yield from _values_in(inner, depth + 1)


def prune(work: Workspace, context: str | None, delay: float | None) -> dict[str, int]:
    """Expire staging and stores' old versions, for all contexts at once. Inspect the stores. Then prune.

    For all contexts, it ends by gathering the access requests that wait.
    """
    work.ledger.holds.resume()
    work.ledger.exports.expire()
    batches, failures = cleaning.expire_batches(work.staging)
    for status in (Is.REVOKED, Is.DELETED):
        for ids in work.ledger.items.in_pages(status, Is.STAGED, context=context):
            failures += cleaning.scrub(work.staging, ids)
    versions_left = old_versions.expire(work)
    retired = work.ledger.pruning.retire(work.actor, context)
    uninspected = _failures_of(partial(jobs.purge_waiting, work)) + inspect_requests(work).failures
    _review_requests(work)  # now, while the lineage still shows all their items
    unswept = _failures_of(partial(jobs.expire_due, work, context))
    pruned = work.ledger.pruning.prune(work.actor, context, delay)
    with recording.recording(work, "maintenance") as (_, editor):
        prune_catalog(editor)
    work.ledger.flush_deleted()
    work.log.info(f"Pruning done: {batches:,} batches expired, {retired:,} items were spent, {pruned:,} were pruned.")
    work.account.add({"spent": retired, "pruned": pruned})
    with suppress(RetryableError):  # it only feeds gauges, and must not hide the problems below
        work.account.backlog = _backlog(work, context)
    problems = ["Some payloads are still in staging.", *dict.fromkeys(failures)] if failures else []
    # Last, so that it neither delays an erasure nor gathers rows that this run deletes.
    problems += gather_waiting(work) if context is None else []
    problems += versions_left + uninspected + unswept + requesting.obstacles(work)
    if problems := problems + session.linking_failures(work, context) + retention.failures(work):
        raise RetryableError("\n".join(problems))
    return {"expired_batches": batches, "spent": retired, "pruned": pruned}


def _failures_of(purge: Callable[[], None]) -> list[str]:
    """Run a purge that had to wait for this run's deletions. Its failure must not stop the pruning."""
    try:
        purge()
    except DgsError as error:
        return [str(error)]
    return []


def _review_requests(work: Workspace) -> None:
    if states := Counter(request.state for request in work.ledger.progress.refresh()):
        old_versions.warn_of_late(work)
        work.log.info("Erasure requests: " + ", ".join(f"{count:,} {state}" for state, count in states.items()) + ".")


def _backlog(work: Workspace, context: str | None) -> tuple[int, float]:
    with work.ledger.reading() as ledger:
        waiting = ledger.overview.waiting(context)
        first = min((each.since for each in waiting if each.since), default=ledger.now())
        return sum(each.due for each in waiting), ledger.now() - first
