"""Batches of payloads: fill a new one, make its handle, open it from that, and drop it."""

from __future__ import annotations

import hmac
import math
import uuid
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Literal, NamedTuple

import pyarrow as pa

from airflow_provider_dgs.ledger.database import Tx
from airflow_provider_dgs.ledger.history import task_of
from airflow_provider_dgs.ledger.ledger import Ledger
from airflow_provider_dgs.ledger.registration import Birth, NewItems
from airflow_provider_dgs.model.descriptions import Connections
from airflow_provider_dgs.model.errors import DgsError, InvalidError, RetryableError, refuse_newer
from airflow_provider_dgs.model.fault_points import fault_point
from airflow_provider_dgs.model.handles import EDITED, Handle, checked_item_type
from airflow_provider_dgs.model.id_sets import IdSet
from airflow_provider_dgs.model.items import Actor
from airflow_provider_dgs.records.tables import ID, common_schema, data_fields, id_set_of, without_ids
from airflow_provider_dgs.staging import chunks, waits
from airflow_provider_dgs.staging.chunks import FORMAT, Chunks, for_ledger
from airflow_provider_dgs.staging.waits import RevokedRows

_KEPT = "SELECT 1 FROM dgs_batches WHERE id = :id AND set_aside IS NULL"


class _ExpiredError(InvalidError):
    """A batch is no longer in staging."""


class Staging:
    """Begins, opens and drops the batches of one ledger."""

    def __init__(self, ledger: Ledger, connections: Connections) -> None:
        self.ledger = ledger
        self.chunks = Chunks(ledger, connections)
        #: The batches that this very attempt made, which are not abandoned though they may be unfinished.
        self._own: set[str] = set()

    @contextmanager
    def new_batches(
        self, actor: Actor, count: int = 1, *, ids_only: bool = False, awaiting: Collection[str] = ()
    ) -> Iterator[list[NewBatch]]:
        """Begin batches for a task to fill. If it fails they are dropped; if it is killed, its retry drops them.

        :param awaiting: The writers with ``Blank``, in the task's run, for which they keep the rows of revoked items.
        """
        with self.ledger.reading() as ledger:
            sql = """SELECT id, url FROM dgs_batches WHERE dag_id = :dag_id AND run_id = :run_id AND task_id = :task_id
                     AND map_index = :map_index AND fields IS NULL AND set_aside IS NULL"""
            abandoned = [row for row in ledger.tx.rows(sql, **task_of(actor)) if row.id not in self._own]
        for row in abandoned:
            with suppress(RetryableError):  # staging_url may have changed since; pruning reports what is left
                self.drop(row.id, row.url)
        batches = [NewBatch(self.ledger, self.chunks, actor, awaiting, ids_only=ids_only) for _ in range(count)]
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
        """Drop a batch, or set it aside if it has payloads under a legal hold.

        To every task, a batch that was set aside has expired. ``cleaning`` takes its other payloads out.
        """
        with self.ledger.destroying_payloads() as ledger:
            if ledger.items.chunks_with_held(batch):
                ledger.tx.run("UPDATE dgs_batches SET set_aside = -1, expires_at = 0 WHERE id = :id", id=batch)
                _end(ledger, batch)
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
                sql = "SELECT 1 FROM dgs_chunks WHERE batch = :id AND object IS NOT NULL LIMIT 1"
                if ledger.tx.value(sql, id=batch):
                    raise
        with self.ledger.updating() as ledger:
            _forget(ledger, batch)

    def add_receipt(self, source: Handle, made: Handle) -> None:
        """Record which batch a task made of another custodian's."""
        with self.ledger.updating() as ledger:
            ledger.tx.load("dgs_receipts", 1, batch=made.batch, source=source.batch, handle=made.model_dump_json())

    def find_receipt(self, actor: Actor, source: Handle) -> Handle | None:
        """Find the batch that an earlier try made. With new ids, a task could not tell which items it had written."""
        sql = """SELECT r.handle FROM dgs_batches b JOIN dgs_receipts r ON r.batch = b.id
                 WHERE b.dag_id = :dag_id AND b.run_id = :run_id AND b.task_id = :task_id AND b.map_index = :map_index
                 AND r.source = :source AND b.expires_at > :now ORDER BY b.expires_at"""
        with self.ledger.reading() as ledger:
            found = ledger.tx.column(sql, source=source.batch, now=ledger.now(), **task_of(actor))
        made = map(Handle.model_validate_json, found)
        return next((handle for handle in made if handle.custodian == actor.custodian), None)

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
        own, revoked = lists or [chunk.id for chunk in chunks], RevokedRows.load(row.revoked_rows)
        return Batch(self, handle, schema, own, row.expires_at, row.trail, listed, revoked)


def _forget(ledger: Ledger, batch: str) -> None:
    ledger.tx.run("DELETE FROM dgs_batches WHERE id = :batch", batch=batch)
    sql = "DELETE FROM dgs_chunks WHERE batch = :id RETURNING first_item, last_item"
    for first, last in ledger.tx.rows(sql, id=batch):
        if first is not None:
            ledger.items.review(IdSet(range(first, last + 1)))
    _end(ledger, batch)


def _end(ledger: Ledger, batch: str) -> None:
    """End the reads and the waits, and drop the receipts of a batch that no task can open any more."""
    ledger.reads.end(batch)
    waits.end(ledger.tx, batch)
    ledger.tx.run("DELETE FROM dgs_receipts WHERE batch = :batch", batch=batch)


def _expired(handle: Handle) -> _ExpiredError:
    return _ExpiredError(
        f"The batch from {handle.made_by} has expired from staging ([dgs] staging_hours). "
        "Clear that task, with its downstream tasks, to make it again."
    )


@dataclass(eq=False)
class Batch:
    """A complete batch."""

    staging: Staging
    handle: Handle
    schema: pa.Schema
    chunks: list[int]
    expires_at: float
    #: Where its fields come from, as the catalog keeps it.
    trail: str | None
    #: Whether its chunks only list items whose payloads are in other chunks.
    listed: bool
    revoked: RevokedRows

    @fault_point("staging.load")
    def load(self, chunk: int, via: Ledger | None = None) -> pa.Table:
        """Load a chunk as it was staged, so it may have revoked items."""
        table = self._stored(chunk, via)
        return chunks.gather_listed(table, lambda home: self._stored(home, via)) if self.listed else table

    def _stored(self, chunk: int, via: Ledger | None = None) -> pa.Table:
        table = self.staging.chunks.load(chunk, via or self.staging.ledger)
        if table is None:
            raise _expired(self.handle)
        return table

    def homes(self, chunk: int, ids: pa.ChunkedArray) -> pa.Array:
        """Tell which chunks have the payloads of some of a chunk's items."""
        return chunks.homes_in(self._stored(chunk), ids) if self.listed else pa.repeat(chunk, len(ids))

    def ids(self) -> Iterator[IdSet]:
        """Yield every id that the batch was made with, revoked or not."""
        for chunk in self.chunks:
            with self.staging.ledger.reading() as ledger:
                row = ledger.tx.row("SELECT first_item, last_item FROM dgs_chunks WHERE id = :id", id=chunk)
            yield IdSet(range(row[0], row[1] + 1)) if row and row[0] else id_set_of(self._stored(chunk))

    def live(self) -> Iterator[pa.Table]:
        """Yield the chunks, each without the items that are revoked by the time it is fetched."""
        for chunk in self.chunks:
            if len(table := live_rows(self.staging.ledger, self.load(chunk), [self])):
                yield table

    def require_kept(self) -> None:
        """Fail if the batch has expired. Call it after leaving out items as not live: they may only be spent."""
        with self.staging.ledger.reading() as ledger:
            if not ledger.tx.value(_KEPT, id=self.handle.batch):
                raise _expired(self.handle)


def live_rows(ledger: Ledger, table: pa.Table, sources: Sequence[Batch]) -> pa.Table:
    """Leave out the rows of items that are revoked, and fail if one of their batches has expired instead."""
    gone = ledger.items.not_live(id_set_of(table))
    for batch in sources if gone else ():
        batch.require_kept()
    return without_ids(table, gone)


def missing_from(batches: Sequence[Batch], seen: int) -> int:
    """Count the rows that a task lacks because of revocations, if it has dealt with ``seen`` rows of some batches."""
    return sum(each.handle.count + each.revoked.staged + each.revoked.left_out for each in batches) - seen


def unknown_in(batches: Sequence[Batch]) -> set[str]:
    """Name the fields that are wrong in some batches' revoked rows."""
    return {name for each in batches for name in each.revoked.unknown}


def volatile_in(batches: Sequence[Batch]) -> set[str]:
    """Name the fields of some batches' revoked rows that would have other values in another load."""
    return {name for each in batches for name in each.revoked.volatile}


def signed(ledger: Ledger, handle: Handle) -> Handle:
    return handle.model_copy(update={"signature": ledger.keyring.sign(handle.signed_text)})


class Registered(NamedTuple):
    chunk: int
    #: An id for each row that was given. ``table`` lacks those that were born revoked, unless the batch waits.
    ids: range
    table: pa.Table
    birth: Birth


class NewBatch:
    """A batch that is being filled."""

    def __init__(
        self, ledger: Ledger, chunks: Chunks, actor: Actor, awaiting: Collection[str] = (), *, ids_only: bool
    ) -> None:
        self._ledger = ledger
        self._chunks = chunks
        self.actor = actor
        self._kind: Literal["items", "revoked"] = "revoked" if ids_only else "items"
        self._schema = pa.schema({ID: pa.int64()})
        self.id = uuid.uuid4().hex
        self.url = None if ids_only else self._ledger.settings.staging_url
        self.is_waiting = bool(awaiting)
        #: How many live and revoked rows it has, and how many it has dropped for being born revoked.
        self.count = self.revoked = self._dropped = 0
        self._latest_expiry = math.inf
        with self._ledger.updating() as view:
            task = task_of(actor)
            view.tx.insert(
                "dgs_batches", id=self.id, format=FORMAT, expires_at=self._expiry(view.tx), url=self.url, **task
            )
            waits.begin(view.tx, self.id, awaiting)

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
        """Register the rows, and stage those that are not born revoked, or all if it waits. Any thread may call this.

        :param link: Called with the view in which the rows are registered, to complete the draft.
        """
        table = table.append_column(ID, pa.arange(ids.start, ids.stop))
        with self._ledger.adding_items() as ledger:
            if link is not None:
                link(ledger)
            chunk = ledger.tx.insert("dgs_chunks", batch=self.id, first_item=ids[0], last_item=ids[-1], version=0)
            draft.stages_revoked = self.is_waiting
            birth = ledger.items.register(self.actor, ids, draft)
            table = table if self.is_waiting else without_ids(table, birth.revoked)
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
        self.count += len(done.ids) - len(done.birth.revoked)
        self._dropped += len(done.ids) - len(done.table)
        self.revoked += len(done.birth.revoked) if self.is_waiting else 0

    def add_ids(self, ids: IdSet) -> None:
        self._add_list(pa.table({ID: ids.array}))
        self.count += len(ids)

    def add_listing(
        self, lasts_until: float, ids: pa.ChunkedArray, homes: pa.Array, *, borrowed: int, are_revoked: bool
    ) -> None:
        """List items in order, ``borrowed`` of them from a batch that ``lasts_until`` then, and the rest from this one.

        A batch that has listings consists of them alone. It lasts no longer than the payloads that it refers to.
        """
        if borrowed:
            self._latest_expiry = min(self._latest_expiry, lasts_until)
        self._add_list(chunks.make_listing(ids, homes))
        self.count += 0 if are_revoked else borrowed
        self.revoked += borrowed if are_revoked else 0

    def _add_list(self, table: pa.Table) -> None:
        with self._ledger.updating() as ledger:
            self._touch(ledger.tx)
            ledger.tx.insert("dgs_chunks", batch=self.id, version=0, data=for_ledger(self._ledger, table))

    @fault_point("staging.complete")
    def complete(
        self,
        context: str | None,
        item_type: str | None = None,
        trail: str | None = None,
        *,
        left_out: int = 0,
        unknown: Collection[str] = (),
        volatile: Collection[str] = (),
    ) -> Handle:
        """Finish the batch, and make its handle.

        :param left_out: How many rows of revoked items it was not given. The rest is as in ``RevokedRows``.
        """
        item_type = checked_item_type(item_type)
        revoked = RevokedRows(
            self.revoked, left_out + self._dropped, tuple(sorted(unknown)), tuple(sorted(volatile))
        ).dump()
        with self._ledger.updating() as ledger:
            self._touch(ledger.tx, self._schema.serialize().to_pybytes())
            if trail or revoked:
                sql = "UPDATE dgs_batches SET trail = :trail, revoked_rows = :revoked WHERE id = :id"
                ledger.tx.run(sql, trail=trail, revoked=revoked, id=self.id)
            if self.is_waiting:
                waits.renew(ledger.tx, self.id)
            ledger.reads.end(self.id)
        handle = Handle(
            ledger=self._ledger.id,
            batch=self.id,
            kind=self._kind,
            context=context,
            custodian=self.actor.custodian,
            count=self.count,
            made_by=f"task {self.actor.task_id!r} of DAG {self.actor.dag_id!r}",
            item_type=item_type,
        )
        return signed(self._ledger, handle)
