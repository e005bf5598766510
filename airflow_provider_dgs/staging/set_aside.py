"""Batches that have ended, but have payloads under a legal hold. To every task they have expired."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from airflow_provider_dgs.ledger.ledger import Ledger
from airflow_provider_dgs.model.id_sets import IdSet
from airflow_provider_dgs.staging import receipts


def if_held(ledger: Ledger, batch: str) -> bool:
    """Set a batch aside if it has a held payload. ``ledger`` is the view of ``destroying_payloads``."""
    if not ledger.items.chunks_with_held(batch):
        return False
    ledger.tx.run("UPDATE dgs_batches SET set_aside = -1, expires_at = 0 WHERE id = :id", id=batch)
    ledger.reads.end(batch)
    receipts.drop(ledger.tx, batch)
    return True


def drop_unheld_chunks(ledger: Ledger, batch: str) -> Sequence[Any]:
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
