"""Begin and drop batches, and open them from their handles."""

from __future__ import annotations

import hmac
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

import pyarrow as pa

from airflow_provider_dgs.ledger.history import task_of
from airflow_provider_dgs.ledger.ledger import Ledger
from airflow_provider_dgs.model.connections import Connections
from airflow_provider_dgs.model.errors import DgsError, InvalidError, RetryableError, refuse_newer
from airflow_provider_dgs.model.fault_points import fault_point
from airflow_provider_dgs.model.handles import EDITED, Handle
from airflow_provider_dgs.model.id_sets import IdSet
from airflow_provider_dgs.model.items import Actor
from airflow_provider_dgs.records.tables import id_set_of, without_ids
from airflow_provider_dgs.staging import listings, receipts, set_aside
from airflow_provider_dgs.staging.chunks import FORMAT, Chunks
from airflow_provider_dgs.staging.filling import NewBatch, signed

_KEPT = "SELECT 1 FROM dgs_batches WHERE id = :id AND set_aside IS NULL"


class _ExpiredError(InvalidError):
    """A batch is no longer in staging."""


class Staging:
    def __init__(self, ledger: Ledger, connections: Connections) -> None:
        self.ledger = ledger
        self.chunks = Chunks(ledger, connections)
        #: The batches that this very attempt made, which are not abandoned though they may be unfinished.
        self._own: set[str] = set()

    @contextmanager
    def new_batches(self, actor: Actor, count: int = 1, *, ids_only: bool = False) -> Iterator[list[NewBatch]]:
        """Batches for a task to fill. If it fails they are dropped; if it is killed, its retry drops them."""
        with self.ledger.reading() as ledger:
            sql = """SELECT id, url FROM dgs_batches WHERE dag_id = :dag_id AND run_id = :run_id AND task_id = :task_id
                     AND map_index = :map_index AND fields IS NULL AND set_aside IS NULL"""
            abandoned = [row for row in ledger.tx.rows(sql, **task_of(actor)) if row.id not in self._own]
        for row in abandoned:
            with suppress(RetryableError):  # staging_url may have changed since; pruning reports what is left
                self.drop(row.id, row.url)
        batches = [NewBatch(self.ledger, self.chunks, actor, ids_only=ids_only) for _ in range(count)]
        self._own.update(batch.id for batch in batches)
        try:
            yield batches
        except BaseException:
            for batch in batches:
                with suppress(DgsError):  # the first error says more, and expiry drops the batch in the end
                    self.drop(batch.id, batch.url)
            raise

    @fault_point("staging.drop")
    def drop(self, batch: str, url: str | None) -> None:
        """A batch with payloads under a legal hold is set aside instead, and ``cleaning`` takes the others out."""
        with self.ledger.destroying_payloads() as ledger:
            if set_aside.if_held(ledger, batch):
                return
            if url is None:
                _forget(ledger, batch)
                return
            # The objects are unreadable from here on, so their removal needs no lock.
            ledger.tx.run("UPDATE dgs_chunks SET object_key = NULL, version = version + 1 WHERE batch = :id", id=batch)
        try:
            self.chunks.remove_objects(url, batch)
        except RetryableError:
            # A URL that never worked has nothing, and must not fail every later maintenance run.
            with self.ledger.reading() as ledger:
                if ledger.tx.value(
                    "SELECT 1 FROM dgs_chunks WHERE batch = :id AND object IS NOT NULL LIMIT 1", id=batch
                ):
                    raise
        with self.ledger.updating() as ledger:
            _forget(ledger, batch)

    def has_expired(self, handle: Handle) -> bool:
        try:
            self.open(handle)
        except _ExpiredError:
            return True
        return False

    def open(self, handle: Handle) -> Batch:
        if handle.ledger != self.ledger.id:
            raise InvalidError(
                f"A handle belongs to another ledger than this task's ({self.ledger.label}), or was edited. "
                "Give every task the same dgs_conn_id, and with SQLite the same machine."
            )
        if not hmac.compare_digest(signed(self.ledger, handle).signature.encode(), handle.signature.encode()):
            raise InvalidError(f"A handle does not match its signature, so it was edited. {EDITED}")
        with self.ledger.reading() as ledger:
            row = ledger.tx.row(
                "SELECT * FROM dgs_batches WHERE id = :id AND expires_at > :now", id=handle.batch, now=ledger.now()
            )
            sql = "SELECT id, first_item FROM dgs_chunks WHERE batch = :id ORDER BY first_item, id"
            chunks = ledger.tx.rows(sql, id=handle.batch)
            # Dropping a batch is one transaction, so if it is still there, we saw all of its chunks.
            if row is None or not ledger.tx.value(_KEPT, id=handle.batch):
                raise _expired(handle)
        refuse_newer("A staged batch", row.format, FORMAT)
        schema = pa.ipc.read_schema(pa.py_buffer(row.fields))
        # Where a batch has lists of ids, they name all of its items, those in its other chunks too.
        lists = [chunk.id for chunk in chunks if chunk.first_item is None]
        listed = bool(lists) and handle.kind == "items"
        return Batch(
            self, handle, schema, lists or [chunk.id for chunk in chunks], row.expires_at, row.trail, listed=listed
        )


def _forget(ledger: Ledger, batch: str) -> None:
    ledger.tx.run("DELETE FROM dgs_batches WHERE id = :batch", batch=batch)
    sql = "DELETE FROM dgs_chunks WHERE batch = :id RETURNING first_item, last_item"
    for first, last in ledger.tx.rows(sql, id=batch):
        if first is not None:
            ledger.items.review(IdSet(range(first, last + 1)))
    ledger.reads.end(batch)
    receipts.drop(ledger.tx, batch)


def _expired(handle: Handle) -> _ExpiredError:
    return _ExpiredError(
        f"The batch from {handle.made_by} has expired from staging ([dgs] staging_hours). "
        "Clear that task, with its downstream tasks, to make it again."
    )


class Batch:
    """A complete batch."""

    def __init__(
        self,
        staging: Staging,
        handle: Handle,
        schema: pa.Schema,
        chunks: list[int],
        expires_at: float,
        trail: str | None,
        *,
        listed: bool,
    ) -> None:
        self._staging = staging
        self.handle = handle
        self.schema = schema
        self.chunks = chunks
        self.expires_at = expires_at
        #: Where its fields come from, as the catalog keeps it.
        self.trail = trail
        self._listed = listed

    @fault_point("staging.load")
    def load(self, chunk: int, via: Ledger | None = None) -> pa.Table:
        """The chunk as staged, which may have revoked items."""
        table = self._stored(chunk, via)
        return listings.gather(table, lambda home: self._stored(home, via)) if self._listed else table

    def _stored(self, chunk: int, via: Ledger | None = None) -> pa.Table:
        table = self._staging.chunks.load(chunk, via or self._staging.ledger)
        if table is None:
            raise _expired(self.handle)
        return table

    def homes(self, chunk: int, ids: pa.ChunkedArray) -> pa.Array:
        """For some items of a chunk, the chunks that have their payloads."""
        return listings.homes_in(self._stored(chunk), ids) if self._listed else pa.repeat(chunk, len(ids))

    def ids(self) -> Iterator[IdSet]:
        """Every id that the batch was made with, revoked or not."""
        for chunk in self.chunks:
            with self._staging.ledger.reading() as ledger:
                row = ledger.tx.row("SELECT first_item, last_item FROM dgs_chunks WHERE id = :id", id=chunk)
            yield IdSet(range(row[0], row[1] + 1)) if row and row[0] else id_set_of(self._stored(chunk))

    def live(self) -> Iterator[pa.Table]:
        """The chunks without the items that are revoked by the time each is fetched."""
        for chunk in self.chunks:
            if len(table := live_rows(self._staging.ledger, self.load(chunk), [self])):
                yield table

    def require_kept(self) -> None:
        """Call this after leaving out items as not live: an expired batch's are spent, which is not revoked."""
        with self._staging.ledger.reading() as ledger:
            if not ledger.tx.value(_KEPT, id=self.handle.batch):
                raise _expired(self.handle)


def live_rows(ledger: Ledger, table: pa.Table, sources: Sequence[Batch]) -> pa.Table:
    gone = ledger.items.not_live(id_set_of(table))
    for batch in sources if gone else ():
        batch.require_kept()
    return without_ids(table, gone)
