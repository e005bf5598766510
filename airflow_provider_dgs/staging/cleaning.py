"""Take payloads out of staging: those of revoked items, and whole batches when they expire."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection

from airflow_provider_dgs.ledger import reads
from airflow_provider_dgs.ledger.codes import HAS_PAYLOAD, LIVE
from airflow_provider_dgs.ledger.database import Lock
from airflow_provider_dgs.model.errors import RetryableError
from airflow_provider_dgs.staging.batches import Staging


def scrub(staging: Staging, ids: Collection[int]) -> list[str]:
    """Remove the payloads of those items that are not live. Returns why any could not be removed."""
    db = staging.store.db
    staged = defaultdict(list)
    with db.read() as tx:
        sql = f"SELECT i.id, i.chunk FROM dgs_items i WHERE i.id IN :ids AND NOT {LIVE} AND {HAS_PAYLOAD}"
        for item, chunk in tx.rows(sql, ids=ids):
            staged[chunk].append(item)
    failures = []
    for chunk, items in staged.items():
        try:
            staging.chunks.rewrite(chunk)
            staging.chunks.require_absent(chunk, items)
        except RetryableError as error:
            failures.append(str(error))
            continue
        with db.write(Lock.EXCLUSIVE) as tx:
            tx.run("UPDATE dgs_items SET chunk = NULL WHERE id IN :ids", ids=items)
    return failures


def expire_batches(staging: Staging) -> tuple[int, list[str]]:
    """Returns how many batches were dropped, and why any could not be."""
    with staging.store.db.write() as tx:
        due = tx.rows("SELECT id, url FROM dgs_batches WHERE expires_at <= :now", now=tx.now)
        reads.sweep(tx)
    failures = []
    for batch in due:
        try:
            staging.drop(batch.id, batch.url)
        except RetryableError as error:
            failures.append(str(error))
    return len(due) - len(failures), failures
