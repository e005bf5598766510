"""Fill a new batch, and make its handle."""

from __future__ import annotations

import math
import uuid
from collections.abc import Callable
from typing import Literal, NamedTuple

import pyarrow as pa

from airflow_provider_dgs.ledger.database import Tx
from airflow_provider_dgs.ledger.history import task_of
from airflow_provider_dgs.ledger.ledger import Ledger
from airflow_provider_dgs.ledger.registration import Birth, NewItems
from airflow_provider_dgs.model.errors import RetryableError
from airflow_provider_dgs.model.fault_points import fault_point
from airflow_provider_dgs.model.handles import Handle, checked_item_type
from airflow_provider_dgs.model.id_sets import IdSet
from airflow_provider_dgs.model.items import Actor
from airflow_provider_dgs.records.tables import ID, common_schema, data_fields, without_ids
from airflow_provider_dgs.staging import listings
from airflow_provider_dgs.staging.chunks import FORMAT, Chunks, for_ledger


def signed(ledger: Ledger, handle: Handle) -> Handle:
    return handle.model_copy(update={"signature": ledger.keyring.sign(handle.signed_text)})


class Registered(NamedTuple):
    chunk: int
    #: An id for each row that was given. ``table`` lacks those that were born revoked.
    ids: range
    table: pa.Table
    birth: Birth


class NewBatch:
    """A batch that is being filled."""

    def __init__(self, ledger: Ledger, chunks: Chunks, actor: Actor, *, ids_only: bool) -> None:
        self._ledger = ledger
        self._chunks = chunks
        self.actor = actor
        self._kind: Literal["items", "revoked"] = "revoked" if ids_only else "items"
        self._schema = pa.schema({ID: pa.int64()})
        self.id = uuid.uuid4().hex
        self.url = None if ids_only else self._ledger.settings.staging_url
        self.count = 0
        self._latest_expiry = math.inf
        with self._ledger.updating() as view:
            task = task_of(actor)
            view.tx.insert(
                "dgs_batches", id=self.id, format=FORMAT, expires_at=self._expiry(view.tx), url=self.url, **task
            )

    def _expiry(self, tx: Tx) -> float:
        return min(tx.now + self._ledger.settings.staging_hours * 3600, self._latest_expiry)

    def _touch(self, tx: Tx, fields: bytes | None = None) -> None:
        sql = "UPDATE dgs_batches SET expires_at = :expiry, fields = :fields WHERE id = :id AND set_aside IS NULL"
        if not tx.run(sql, expiry=self._expiry(tx), fields=fields, id=self.id):
            raise RetryableError("This task's unfinished batch expired or was dropped by a newer attempt. Retry.")

    @property
    def fields(self) -> list[str]:
        return data_fields(self._schema)

    def declare(self, schema: pa.Schema) -> None:
        """Make fields part of the batch's schema, even if it stays empty."""
        self._schema = common_schema([self._schema, schema])

    @fault_point("staging.register")
    def register(
        self, ids: range, table: pa.Table, draft: NewItems, link: Callable[[Ledger], None] | None = None
    ) -> Registered:
        """Register the rows, and stage those that are not born revoked. Any thread may call this.

        :param link: Called with the view in which the rows are registered, to complete the draft.
        """
        table = table.append_column(ID, pa.arange(ids.start, ids.stop))
        with self._ledger.adding_items() as ledger:
            if link is not None:
                link(ledger)
            chunk = ledger.tx.insert("dgs_chunks", batch=self.id, first_item=ids[0], last_item=ids[-1], version=0)
            birth = ledger.registration.register(self.actor, ids, draft)
            table = without_ids(table, birth.revoked)
            if self.url is None:
                data = for_ledger(self._ledger, table)
                ledger.tx.run("UPDATE dgs_chunks SET data = :data WHERE id = :id", data=data, id=chunk)
            self._touch(ledger.tx)  # last, because it locks the batch against its other chunks
        return Registered(chunk, ids, table, birth)

    def accept(self, done: Registered) -> None:
        """Finish what :meth:`register` began."""
        if self.url is not None:
            self._chunks.rewrite(done.chunk, done.table)
        self.declare(done.table.schema)
        self.count += len(done.table)

    def add_ids(self, ids: IdSet) -> None:
        self._add_list(pa.table({ID: ids.array}))
        self.count += len(ids)

    def add_listing(self, lasts_until: float, ids: pa.ChunkedArray, homes: pa.Array, *, borrowed: int) -> None:
        """List items in order, ``borrowed`` of them from a batch that ``lasts_until`` then, and the rest from this one.

        A batch that has listings consists of them alone. It lasts no longer than the payloads that it refers to.
        """
        if borrowed:
            self._latest_expiry = min(self._latest_expiry, lasts_until)
        self._add_list(listings.listing(ids, homes))
        self.count += borrowed

    def _add_list(self, table: pa.Table) -> None:
        with self._ledger.updating() as ledger:
            self._touch(ledger.tx)
            ledger.tx.insert("dgs_chunks", batch=self.id, version=0, data=for_ledger(self._ledger, table))

    @fault_point("staging.complete")
    def complete(self, context: str | None, item_type: str | None = None, trail: str | None = None) -> Handle:
        item_type = checked_item_type(item_type)
        with self._ledger.updating() as ledger:
            self._touch(ledger.tx, self._schema.serialize().to_pybytes())
            if trail:
                ledger.tx.run("UPDATE dgs_batches SET trail = :trail WHERE id = :id", trail=trail, id=self.id)
            ledger.reads.end(self.id)
        actor = self.actor
        made_by = f"task {actor.task_id!r} of DAG {actor.dag_id!r}"
        handle = Handle(
            ledger=self._ledger.id,
            batch=self.id,
            kind=self._kind,
            context=context,
            custodian=actor.custodian,
            count=self.count,
            made_by=made_by,
            item_type=item_type,
        )
        return signed(self._ledger, handle)
