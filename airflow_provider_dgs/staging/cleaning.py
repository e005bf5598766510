"""Take payloads out of staging: those of revoked items, and whole batches when they expire. Held ones stay."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from airflow_provider_dgs.ledger.database import STEP
from airflow_provider_dgs.ledger.items.statuses import Is
from airflow_provider_dgs.ledger.ledger import Ledger
from airflow_provider_dgs.model.errors import RetryableError
from airflow_provider_dgs.model.fault_points import fault_point
from airflow_provider_dgs.model.id_sets import IdSet
from airflow_provider_dgs.model.items import Actor
from airflow_provider_dgs.staging import waits
from airflow_provider_dgs.staging.batches import Staging


def scrub(staging: Staging, ids: IdSet) -> list[str]:
    """Remove the payloads of those items that are not live. Returns why any could not be removed."""
    if chunks := staging.ledger.items.chunks_of(ids, Is.NOT_LIVE, Is.STAGED, Is.UNHELD):
        with staging.ledger.updating() as ledger:
            waits.end_overdue(ledger.tx)
    return _scrub_chunks(staging, chunks)


def release(staging: Staging, writer: Actor, instances: int) -> list[str]:
    """End the waits for a writer that has finished, and scrub what this frees. Returns why any could not be."""
    with staging.ledger.updating() as ledger:
        chunks = waits.finish(ledger.tx, writer, instances)
    items = staging.ledger.items
    return _scrub_chunks(staging, [chunk for chunk in chunks if items.staged_in(chunk, Is.NOT_LIVE, Is.UNHELD)])


def _scrub_chunks(staging: Staging, chunks: list[int]) -> list[str]:
    if not chunks:
        return []
    with staging.ledger.reading() as ledger:
        failures, waiting = list[str](), waits.waiting_among(ledger.tx, chunks)
    for chunk in (chunk for chunk in chunks if chunk not in waiting):
        try:
            _scrub_chunk(staging, chunk)
        except RetryableError as error:
            failures.append(str(error))
    return failures


@fault_point("staging.scrub_chunk")
def _scrub_chunk(staging: Staging, chunk: int, *, expired: bool = False) -> None:
    """Remove all that is due in a chunk, so that a large one is rewritten once, not once for each page of ids."""
    items = staging.ledger.items
    due = items.staged_in(chunk, Is.UNHELD) if expired else items.staged_in(chunk, Is.NOT_LIVE, Is.UNHELD)
    if expired and not due:  # an earlier run left only what is still held
        return
    staging.chunks.rewrite(chunk)
    for some in staging.chunks.require_absent(chunk, due).pages(STEP):
        items.mark_scrubbed(some, may_be_live=expired)


def expire_batches(staging: Staging) -> tuple[int, list[str]]:
    """Drop or set aside the batches whose time is up. Returns how many, and why any could not be."""
    with staging.ledger.updating() as ledger:
        releases = ledger.holds.releases()
        sql = "SELECT id, url FROM dgs_batches WHERE expires_at <= :now AND coalesce(set_aside, -1) < :releases"
        due = ledger.tx.rows(f"{sql} ORDER BY id", now=ledger.now(), releases=releases)
        ledger.reads.sweep()
    failures = []
    for batch in due:
        try:
            staging.drop(batch.id, batch.url)
            _trim(staging, batch.id, releases)
        except RetryableError as error:
            failures.append(str(error))
    return len(due) - len(failures), failures


def _trim(staging: Staging, batch: str, releases: int) -> None:
    """Leave only the held payloads in a batch that was set aside. Only a release can make more of them due."""
    with staging.ledger.reading() as ledger:
        if not (chunks := ledger.tx.column("SELECT id FROM dgs_chunks WHERE batch = :batch", batch=batch)):
            return
    dropped = _drop_unheld_chunks(staging.ledger, batch)
    for row in dropped:
        staging.chunks.remove_object(row, row.object)
    for chunk in set(chunks).difference(row.id for row in dropped):
        _scrub_chunk(staging, chunk, expired=True)
    with staging.ledger.updating() as ledger:
        ledger.tx.run("UPDATE dgs_batches SET set_aside = :releases WHERE id = :id", releases=releases, id=batch)


def _drop_unheld_chunks(ledger: Ledger, batch: str) -> Sequence[Any]:
    """Drop a batch's chunks that have no held payload. Returns their rows, whose objects are unreadable from now on."""
    sql = """SELECT k.id, k.batch, k.first_item, k.last_item, k.object, b.url
             FROM dgs_chunks k JOIN dgs_batches b ON b.id = k.batch WHERE k.batch = :id"""
    with ledger.destroying_payloads() as view:
        rows, held = view.tx.rows(sql, id=batch), view.items.chunks_with_held(batch)
        for row in (dropped := [row for row in rows if row.id not in held]):
            view.tx.run("DELETE FROM dgs_chunks WHERE id = :id", id=row.id)
            if row.first_item is not None:
                view.items.review(IdSet(range(row.first_item, row.last_item + 1)))
    return dropped
