"""Which batch a task made of another custodian's.

A later try of the task takes the same items again. With new ids it could not tell which it had already written.
"""

from __future__ import annotations

from airflow_provider_dgs.ledger import history
from airflow_provider_dgs.ledger.database import Tx
from airflow_provider_dgs.model.handles import Handle
from airflow_provider_dgs.model.items import Actor


def add(tx: Tx, source: Handle, made: Handle) -> None:
    tx.load("dgs_receipts", 1, batch=made.batch, source=source.batch, handle=made.model_dump_json())


def find(tx: Tx, actor: Actor, source: Handle) -> Handle | None:
    sql = """SELECT r.handle FROM dgs_batches b JOIN dgs_receipts r ON r.batch = b.id
             WHERE b.dag_id = :dag_id AND b.run_id = :run_id AND b.task_id = :task_id AND b.map_index = :map_index
             AND r.source = :source AND b.expires_at > :now ORDER BY b.expires_at"""
    made = map(Handle.model_validate_json, tx.column(sql, source=source.batch, now=tx.now, **history.task_of(actor)))
    return next((handle for handle in made if handle.custodian == actor.custodian), None)


def drop(tx: Tx, batch: str) -> None:
    tx.run("DELETE FROM dgs_receipts WHERE batch = :batch", batch=batch)
