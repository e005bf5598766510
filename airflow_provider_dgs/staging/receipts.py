"""Which batch a task made of another custodian's.

A later try of the task takes the same items again. With new ids it could not tell which it had already written.
"""

from __future__ import annotations

from airflow_provider_dgs.ledger.database import Tx
from airflow_provider_dgs.ledger.history import task_of
from airflow_provider_dgs.ledger.ledger import Ledger
from airflow_provider_dgs.model.handles import Handle
from airflow_provider_dgs.model.items import Actor


def add(ledger: Ledger, source: Handle, made: Handle) -> None:
    with ledger.updating() as view:
        view.tx.load("dgs_receipts", 1, batch=made.batch, source=source.batch, handle=made.model_dump_json())


def find(ledger: Ledger, actor: Actor, source: Handle) -> Handle | None:
    sql = """SELECT r.handle FROM dgs_batches b JOIN dgs_receipts r ON r.batch = b.id
             WHERE b.dag_id = :dag_id AND b.run_id = :run_id AND b.task_id = :task_id AND b.map_index = :map_index
             AND r.source = :source AND b.expires_at > :now ORDER BY b.expires_at"""
    with ledger.reading() as view:
        found = view.tx.column(sql, source=source.batch, now=view.now(), **task_of(actor))
    made = map(Handle.model_validate_json, found)
    return next((handle for handle in made if handle.custodian == actor.custodian), None)


def drop(tx: Tx, batch: str) -> None:
    tx.run("DELETE FROM dgs_receipts WHERE batch = :batch", batch=batch)
