"""The ledger's time, so that no worker's own clock decides anything."""

from __future__ import annotations

from airflow_provider_dgs.ledger.database import Database


def now(db: Database) -> float:
    """Seconds since the epoch."""
    with db.read() as tx:
        return tx.now
