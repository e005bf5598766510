"""Take payloads out of staging: those of revoked items, and whole batches when they expire. Held ones stay."""

from __future__ import annotations

from collections.abc import Collection

from airflow_provider_dgs.ledger import legal_holds, legal_holds_placing, reads, spent
from airflow_provider_dgs.ledger.codes import HAS_PAYLOAD, LIVE
from airflow_provider_dgs.ledger.database import STEP, Lock
from airflow_provider_dgs.model.errors import RetryableError
from airflow_provider_dgs.model.fault_points import fault_point
from airflow_provider_dgs.model.pages import pages
from airflow_provider_dgs.staging import set_aside
from airflow_provider_dgs.staging.batches import Staging

_CHUNK = "(SELECT k.id FROM dgs_chunks k WHERE k.last_item >= i.id ORDER BY k.last_item LIMIT 1)"


def scrub(staging: Staging, ids: Collection[int]) -> list[str]:
    """Remove the payloads of those items that are not live. Returns why any could not be removed."""
    with staging.ledger.db.read() as tx:
        sql = f"""SELECT DISTINCT {_CHUNK} FROM dgs_items i WHERE i.id IN :ids AND NOT {LIVE} AND {HAS_PAYLOAD}
                  AND {legal_holds.not_held(tx)}"""
        chunks = tx.column(sql, ids=ids)
    failures = []
    for chunk in sorted(chunks):
        try:
            _scrub_chunk(staging, chunk)
        except RetryableError as error:
            failures.append(str(error))
    return failures


@fault_point("staging.scrub_chunk")
def _scrub_chunk(staging: Staging, chunk: int, *, expired: bool = False) -> None:
    """Takes all that is due in the chunk, so that a large one is rewritten once, not once for each page of ids."""
    db, due = staging.ledger.db, "TRUE" if expired else f"NOT {LIVE}"
    with db.read() as tx:
        sql = f"""SELECT i.id FROM dgs_chunks k JOIN dgs_items i ON i.id BETWEEN k.first_item AND k.last_item
                  WHERE k.id = :chunk AND i.scrubbed IS NULL AND {due} AND {legal_holds.not_held(tx)}"""
        items = tx.column(sql, chunk=chunk)
    if expired and not items:  # an earlier run left only what is still held
        return
    staging.chunks.rewrite(chunk)
    for some in pages(staging.chunks.require_absent(chunk, items), STEP):
        with db.write(Lock.EXCLUSIVE) as tx:
            tx.run("UPDATE dgs_items SET scrubbed = TRUE WHERE id IN :ids", ids=some)
            if expired:  # live items that lose their payloads may be spent
                spent.review(tx, some)


def expire_batches(staging: Staging) -> tuple[int, list[str]]:
    """Returns how many batches were dropped or set aside, and why any could not be."""
    legal_holds_placing.resume(staging.ledger.db)
    with staging.ledger.db.write() as tx:
        releases = legal_holds.releases(tx)
        sql = "SELECT id, url FROM dgs_batches WHERE expires_at <= :now AND coalesce(set_aside, -1) < :releases"
        due = tx.rows(f"{sql} ORDER BY id", now=tx.now, releases=releases)
        reads.sweep(tx)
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
    db = staging.ledger.db
    with db.read() as tx:
        if not (chunks := tx.column("SELECT id FROM dgs_chunks WHERE batch = :batch", batch=batch)):
            return
    with db.write(Lock.SHARED) as tx:
        dropped = set_aside.drop_unheld_chunks(tx, batch)
    for row in dropped:
        staging.chunks.remove_object(row, row.object)
    for chunk in set(chunks).difference(row.id for row in dropped):
        _scrub_chunk(staging, chunk, expired=True)
    with db.write() as tx:
        tx.run("UPDATE dgs_batches SET set_aside = :releases WHERE id = :id", releases=releases, id=batch)
