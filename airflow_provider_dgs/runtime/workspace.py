"""A task's workspace: its ledger, connections, staging and log, and the checks of its sizes."""

from __future__ import annotations

import logging
from typing import Any

from airflow_provider_dgs.ledger.ledger import Ledger
from airflow_provider_dgs.model.accounts import Account
from airflow_provider_dgs.model.descriptions import Connections
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.handles import parse_handles
from airflow_provider_dgs.model.items import Actor
from airflow_provider_dgs.model.text import number_in
from airflow_provider_dgs.records.tables import ID, ids_of
from airflow_provider_dgs.runtime.chunking import Registrar, TaskProgress
from airflow_provider_dgs.runtime.servers import CheckedConnections
from airflow_provider_dgs.staging.batches import Batch, Staging, missing_from


class Workspace:
    """What one task works with, and the way in for the batches that it is given."""

    def __init__(self, ledger: Ledger, connections: Connections, actor: Actor, log: Any = None) -> None:
        self.ledger = ledger
        self.connections = CheckedConnections(connections, ledger)
        self.actor = actor
        self.staging = Staging(ledger, connections)
        self.account = Account()
        self.inputs: list[Batch] = []
        #: By task id, the writers with ``Blank`` that this task's items can reach, and the columns that each blanks.
        self.blank_writers: dict[str, set[str]] = {}
        #: How many instances a writer with ``Blank`` has in its run. Revoked rows wait for them all.
        self.instances = 1
        self.log = log or logging.getLogger("airflow_provider_dgs")

    def open(self, items: object, *, payloads: bool = True) -> list[Batch]:
        """Open the batches behind handles. ``payloads`` says that the caller needs more than their ids.

        Payloads of another custodian are then received first, and the batch that is returned has the new items.
        """
        batches = [self.staging.open(handle) for handle in parse_handles(items)]
        for handle in (batch.handle for batch in batches):
            if payloads and handle.kind == "revoked":
                raise InvalidError(f"The items from {handle.made_by} are revoked. Pass them to a deleter.")
            if handle.context not in (None, self.actor.context):
                raise InvalidError(
                    f"The items from {handle.made_by} are in context {handle.context!r}, but this task is in "
                    f"{self.actor.context!r}. Give both the same dgs.context param or dgs_context."
                )
        batches = [self._received(batch) for batch in batches] if payloads else batches
        self.inputs += batches
        return batches

    def _received(self, source: Batch) -> Batch:
        """Register another custodian's batch again: new items, RECEIVED, each derived from its original."""
        handle, staging = source.handle, self.staging
        if handle.custodian == self.actor.custodian:
            return source
        if (made := staging.find_receipt(self.actor, handle)) is not None:
            return staging.open(made)
        progress = TaskProgress(self.log, f"Receiving from custodian {handle.custodian!r}")
        with staging.new_batches(self.actor) as (batch,):
            batch.declare(source.schema)
            with Registrar(self.ledger, progress) as registrar:
                for table in source.live():
                    progress.add(received=len(table))
                    payloads = table.drop_columns(ID)
                    registrar.add_successors(batch, payloads, ids_of(table), received_from=handle.custodian)
            made = batch.complete(
                self.actor.context, handle.item_type, source.trail, left_out=missing_from([source], progress.received)
            )
            staging.add_receipt(handle, made)
        progress.expect(handle.count)
        progress.finish()
        return staging.open(made)


def count_of(batches: list[Batch]) -> int:
    return sum(batch.handle.count for batch in batches)


def whole_number(name: str, value: object, most: int) -> int:
    """Check a number that may have come from a template."""
    if not 1 <= (number := number_in(str(value).strip()) or 0) <= most:
        raise InvalidError(f"{name} must be a whole number from 1 to {most:,}, not {value!r}.")
    return number


def chunk_rows(value: object) -> int:
    return whole_number("chunk_size", value, 1_000_000)
