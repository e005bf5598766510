"""Register another custodian's batch again, under this task's."""

from __future__ import annotations

from typing import Any

from airflow_provider_dgs.model.items import Actor
from airflow_provider_dgs.records.tables import ID, ids_of
from airflow_provider_dgs.runtime.progress import Progress
from airflow_provider_dgs.runtime.registrar import Registrar
from airflow_provider_dgs.staging import receipts
from airflow_provider_dgs.staging.batches import Batch, Staging


def receive(staging: Staging, actor: Actor, log: Any, source: Batch) -> Batch:
    """New items with the same payloads, RECEIVED, and each derived from its original."""
    handle = source.handle
    if (made := receipts.find(staging.ledger, actor, handle)) is not None:
        return staging.open(made)
    progress = Progress(log, f"Receiving from custodian {handle.custodian!r}")
    with staging.new_batches(actor) as (batch,):
        batch.declare(source.schema)
        with Registrar(staging.ledger, progress) as registrar:
            for table in source.live():
                progress.add(received=len(table))
                registrar.add_successors(batch, table.drop_columns(ID), ids_of(table), received_from=handle.custodian)
        made = batch.complete(actor.context, handle.item_type, source.trail)
        receipts.add(staging.ledger, handle, made)
    progress.expect(handle.count)
    progress.finish()
    return staging.open(made)
