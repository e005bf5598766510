"""Remember from which keys of a source its items were read, so that a reader can tell the rows that have left.

An item takes 12 bytes, in a row for each block of items: a keyed hash of the key, and the item's offset in the block.
A read's blocks count only once it has finished. The items of a failed one went nowhere, and would make a source whose
keys have all changed look half intact to the retry.

The keys that a filtered read took for deleted are kept for a while too, each page of them as a read without items.
"""

from __future__ import annotations

import uuid
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from airflow_provider_dgs.ledger import revocation
from airflow_provider_dgs.ledger.database import STEP, Lock, Tx, exists
from airflow_provider_dgs.ledger.items.statuses import Is, Items
from airflow_provider_dgs.ledger.part import LedgerPart, command, query
from airflow_provider_dgs.ledger.revocation import Revocations
from airflow_provider_dgs.model.defaults import DELETED_ROWS_KEPT
from airflow_provider_dgs.model.fault_points import fault_point
from airflow_provider_dgs.model.id_sets import IdSet
from airflow_provider_dgs.model.items import Action, Actor
from airflow_provider_dgs.model.places import RecordedResource

_KeyHashes: TypeAlias = NDArray[np.uint64]
#: An item that no revocation has reached, and its key's hash. One that is not live may still have live descendants.
KNOWN = np.dtype([("hash", "<u8"), ("item", "<i8"), ("is_live", "?")])
# The stored format: an entry, and the most ids that a block spans.
_ENTRY = np.dtype([("hash", "<u8"), ("offset", "<u4")])
_SPAN = 10_000
#: Stored too: a key that was taken for deleted, and the ``as_of`` of the first read that saw it back, or infinity.
GONE = np.dtype([("hash", "<u8"), ("back_at", "<f8")])
_GONE_AT_ONCE = 50_000
_OWN = "context = :context AND dag_id = :dag_id AND task_id = :task_id"


class SourceRead(NamedTuple):
    """One read of a source by a task."""

    batch: str
    resource: int
    conn_id: str
    #: The name under which sources at several locations count as one, or empty.
    name: str
    #: The key's fields and types. Hashes of different spellings cannot be compared.
    spelling: str
    #: The time that its run stands for.
    as_of: float
    #: How far the source's server had come in its log when the read ended, or 0.
    log_position: int = 0


class SourceReader(NamedTuple):
    context: str
    dag_id: str
    task_id: str


class SourceKeys(LedgerPart):
    """The keys of the items that were read with ``detect_deletes`` or ``deleted_field``."""

    def hashes(self, places: Iterable[str]) -> _KeyHashes:
        return np.frombuffer(b"".join(self._keyring.digests("source key", places)), "<u8")[::2]

    @command(Lock.SHARED)
    def add(self, tx: Tx, batch: str, ids: range, hashes: _KeyHashes) -> None:
        """Note the keys of new items. Those that are revoked already are left out, as pruning may have been there."""
        revoked = Items(tx).lacking(IdSet(ids), Is.UNMARKED)
        for start in range(0, len(ids), _SPAN):
            own = ids[start : start + _SPAN]
            entries = np.empty(len(own), _ENTRY)
            entries["hash"], entries["offset"] = hashes[start : start + _SPAN], np.arange(len(own))
            if kept := entries[~revoked.has(IdSet(own).array)].tobytes():
                sql = "INSERT INTO dgs_source_keys VALUES (:first, :last, :batch, :entries)"
                tx.run(sql, first=own[0], last=own[-1], batch=batch, entries=kept)

    @command(Lock.SHARED)
    @fault_point("source_keys.finish")
    def finish(self, tx: Tx, actor: Actor, read: SourceRead) -> None:
        """Let a read's keys count from now on. The task's unnamed reads of the same source take its name."""
        if tx.value("SELECT 1 FROM dgs_source_keys WHERE batch = :batch LIMIT 1", batch=read.batch):
            tx.load("dgs_source_reads", 1, **_task(actor), **read._asdict())
        if read.name:
            sql = f"""UPDATE dgs_source_reads SET name = :name
                      WHERE {_OWN} AND name = '' AND resource = :resource AND conn_id = :conn_id"""
            tx.run(sql, **_task(actor), **read._asdict())

    @query
    def reads_of(self, tx: Tx, actor: Actor) -> list[SourceRead]:
        """A task's finished reads that still have items, over all its runs and mapped instances."""
        sql = f"SELECT {', '.join(SourceRead._fields)} FROM dgs_source_reads WHERE {_OWN}"
        return [SourceRead(*row) for row in tx.rows(sql, **_task(actor))]

    @query
    def has_read_before(self, tx: Tx, actor: Actor) -> bool:
        """Whether a task has registered items in another run."""
        sql = f"SELECT 1 FROM dgs_history WHERE {_OWN} AND run_id <> :run AND action = 'registered' LIMIT 1"
        return bool(tx.value(sql, run=actor.run_id, **_task(actor)))

    @query
    def other_readers(self, tx: Tx, actor: Actor, read: SourceRead) -> list[SourceReader]:
        """The other tasks that have keys from the place of a read, or under its name."""
        sql = f"""SELECT DISTINCT context, dag_id, task_id FROM dgs_source_reads
                  WHERE NOT ({_OWN}) AND (resource = :resource OR (name <> '' AND name = :name))"""
        return sorted(SourceReader(*row) for row in tx.rows(sql, **_task(actor), **read._asdict()))

    @command(Lock.EXCLUSIVE)
    def take_over(self, tx: Tx, actor: Actor, former: str, read: SourceRead) -> list[SourceRead]:
        """Give a task the reads of another in its DAG that are just like its own. Returns all that it then has."""
        sql = """UPDATE dgs_source_reads SET task_id = :task_id
                 WHERE context = :context AND dag_id = :dag_id AND task_id = :former
                 AND resource = :resource AND conn_id = :conn_id AND name = :name AND spelling = :spelling"""
        tx.run(sql, former=former, **_task(actor), **read._asdict())
        return self.reads_of(actor)

    @command(Lock.SHARED)
    def add_gone(self, tx: Tx, actor: Actor, read: SourceRead, hashes: _KeyHashes) -> None:
        """Remember keys that a read takes for deleted."""
        entries = np.empty(len(distinct := np.unique(hashes)), GONE)
        entries["hash"], entries["back_at"] = distinct, np.inf
        for start in range(0, len(entries), _GONE_AT_ONCE):
            page, batch = entries[start : start + _GONE_AT_ONCE].tobytes(), uuid.uuid4().hex
            tx.load("dgs_source_reads", 1, **_task(actor), **read._replace(batch=batch)._asdict())
            tx.load("dgs_gone_keys", 1, batch=batch, kept_until=tx.now + DELETED_ROWS_KEPT, entries=page)

    def gone(self, reads: Sequence[SourceRead]) -> Iterator[tuple[int, NDArray[np.void]]]:
        """Yield the position of each read that has ``GONE`` entries, with those."""
        positions = {read.batch: position for position, read in enumerate(reads)}
        with self._db.read() as tx:
            batches = tx.column("SELECT batch FROM dgs_gone_keys WHERE batch IN :batches", batches=set(positions))
        return ((positions[batch], self._gone_in(batch)) for batch in batches)

    @query
    def _gone_in(self, tx: Tx, batch: str) -> NDArray[np.void]:
        stored = tx.value("SELECT entries FROM dgs_gone_keys WHERE batch = :batch", batch=batch)
        return np.frombuffer(stored or b"", GONE)

    @command(Lock.EXCLUSIVE)
    def note_back(self, tx: Tx, read: SourceRead, settled: _KeyHashes, waiting: _KeyHashes, as_of: float) -> None:
        """Forget some of a read's gone keys, and note of others that they have been seen back."""
        entries = self._gone_in(read.batch).copy()
        entries["back_at"][np.isin(entries["hash"], waiting) & np.isinf(entries["back_at"])] = as_of
        if kept := entries[~np.isin(entries["hash"], settled)].tobytes():
            tx.run("UPDATE dgs_gone_keys SET entries = :kept WHERE batch = :batch", kept=kept, batch=read.batch)
        else:
            _forget_gone(tx, [read.batch])

    @command()
    def note_marked(self, tx: Tx, resource: int) -> None:
        """Note that a source keeps people's soft-deleted rows, to which no item leads."""
        if not tx.value("SELECT 1 FROM dgs_marked_sources WHERE resource = :resource", resource=resource):
            tx.load("dgs_marked_sources", 1, resource=resource)

    @query
    def marked_sources(self, tx: Tx) -> list[int]:
        return tx.column("SELECT DISTINCT resource FROM dgs_marked_sources")

    def known(self, reads: Sequence[SourceRead]) -> Iterator[NDArray[np.void]]:
        """Yield the ``KNOWN`` entries of some reads, block by block. No transaction is open in between."""
        with self._db.read() as tx:
            sql = "SELECT first_item FROM dgs_source_keys WHERE batch IN :batches"
            blocks = tx.column(sql, batches={read.batch for read in reads})
        return map(self._known_in, blocks)

    @query
    def _known_in(self, tx: Tx, block: int) -> NDArray[np.void]:
        entries, items = _block(tx, block)
        known = np.empty(len(entries), KNOWN)
        if ids := IdSet(items):
            known["hash"], known["item"], known["is_live"] = entries["hash"], items, ~Items(tx).not_live(ids).has(items)
            known = known[~Items(tx).lacking(ids, Is.KNOWN, Is.UNMARKED).has(items)]
        return known

    @fault_point("source_keys.revoke")
    def revoke(self, actor: Actor, parts: Iterable[IdSet]) -> int:
        """Revoke items whose rows have left their source, and their descendants. Returns how many became REVOKED.

        Like expiry, it leaves retained items as they are and goes on through them.
        """
        revocations = Revocations(self._db)
        revocations.finish(actor)  # first, so that history credits an interrupted erasure with its items
        with self._db.write() as tx:
            begun = revocation.begin(tx, actor, Action.DELETED_AT_SOURCE)
        for ids in parts:
            for some in ids.pages(STEP):
                revocations.enqueue(begun, some)
            revocations.finish(actor)
        return revocation.count_revoked(self._db, begun)


def _task(actor: Actor) -> dict[str, str]:
    return {"context": actor.context, "dag_id": actor.dag_id or "", "task_id": actor.task_id or ""}


def _block(tx: Tx, first: int) -> tuple[NDArray[np.void], NDArray[np.int64]]:
    """A block's entries and their items. Pruning may have taken it."""
    stored = tx.value("SELECT entries FROM dgs_source_keys WHERE first_item = :first", first=first)
    entries = np.frombuffer(stored or b"", _ENTRY)
    return entries, entries["offset"].astype(np.int64) + first


def remove(tx: Tx, ids: IdSet) -> None:
    """Forget the keys of items that are pruned."""
    sql = "SELECT first_item, last_item, batch FROM dgs_source_keys WHERE first_item > :low AND first_item <= :high"
    emptied = set()
    for first, last, batch in tx.rows(sql, low=ids.first - _SPAN, high=ids.last):
        if not ids & range(first, last + 1):
            continue
        entries, items = _block(tx, first)
        if kept := entries[~ids.has(items)].tobytes():
            tx.run("UPDATE dgs_source_keys SET entries = :kept WHERE first_item = :first", kept=kept, first=first)
        else:
            tx.run("DELETE FROM dgs_source_keys WHERE first_item = :first", first=first)
            emptied.add(batch)
    if emptied:
        has_keys = exists("dgs_source_keys k WHERE k.batch = r.batch")
        tx.run(f"DELETE FROM dgs_source_reads AS r WHERE r.batch IN :batches AND NOT {has_keys}", batches=emptied)


def prune(tx: Tx) -> None:
    """Forget the gone keys whose time is up."""
    _forget_gone(tx, tx.column("SELECT batch FROM dgs_gone_keys WHERE kept_until < :now", now=tx.now))


def forget_context(tx: Tx, context: str) -> None:
    sql = "SELECT batch FROM dgs_gone_keys JOIN dgs_source_reads USING (batch) WHERE context = :context"
    _forget_gone(tx, tx.column(sql, context=context))


def _forget_gone(tx: Tx, batches: Sequence[str]) -> None:
    for table in ("dgs_gone_keys", "dgs_source_reads") if batches else ():
        tx.run(f"DELETE FROM {table} WHERE batch IN :batches", batches=batches)


def follow(tx: Tx, old: RecordedResource, new: RecordedResource) -> None:
    """Let the reads of a resource count for the one that has taken its place, and for that one's connection."""
    sql = """UPDATE dgs_source_reads SET resource = :new,
             conn_id = CASE WHEN conn_id = :before THEN coalesce(:after, conn_id) ELSE conn_id END
             WHERE resource = :old"""
    tx.run(sql, old=old.id, new=new.id, before=old.conn_id, after=new.conn_id)
    tx.run("UPDATE dgs_marked_sources SET resource = :new WHERE resource = :old", old=old.id, new=new.id)
