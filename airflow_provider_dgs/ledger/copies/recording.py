"""Add, change and remove the records of writes and their copies. The callers have the locks, and write history."""

from __future__ import annotations

import json
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from airflow_provider_dgs.ledger.copies import segments
from airflow_provider_dgs.ledger.copies.lookup import SEGMENTS_OF_WRITE, Intent, RecordedCopy, items_by_write
from airflow_provider_dgs.ledger.copies.segments import Segment
from airflow_provider_dgs.ledger.database import Tx, exists
from airflow_provider_dgs.ledger.items import blocks, transitions
from airflow_provider_dgs.ledger.items.statuses import Items
from airflow_provider_dgs.ledger.packed_ids import unpacked
from airflow_provider_dgs.model.id_sets import IdSet
from airflow_provider_dgs.model.places import Deleted, Removal

#: The place of a copy whose key a service assigns, until the ledger hears that key.
NO_PLACE = ""
_KEPT = "resource, attempt, dag_id, run_id, task_id, map_index, columns, allow_cascade, lease_until"
_APART_SECONDS = 0.001
#: The tables with what is known of a resource's removed copies.
OF_REMOVED = ("dgs_removed", "dgs_doubts", "dgs_old_versions")
_BY_RESOURCE = ("dgs_writes", "dgs_segments", *OF_REMOVED)


def add(
    tx: Tx,
    write: Mapping[str, Any],
    removal: Removal,
    ids: Sequence[int],
    places: list[str],
    fingerprints: Sequence[str] | None = None,
    **details: Any,
) -> Intent:
    """Record a write with a copy of each item at its place. ``details`` are other fields of a ``Segment``."""
    own = np.asarray(ids, np.int64)
    items, blank = IdSet(own), removal.blank and json.dumps(dict(removal.blank))
    span = {"first_item": items.first, "last_item": items.last}
    number = tx.insert("dgs_writes", blank=blank, allow_cascade=removal.allow_cascade, **span, **write)
    details["fingerprints"] = segments.packed_fingerprints(fingerprints)
    segments.add(tx, [Segment(number, write["resource"], own, places, **details)], write["attempt"])
    return Intent(number, items, bool(write.get("planned")))


def change(tx: Tx, by_write: Mapping[int, IdSet], **values: Any) -> None:
    """Give the copies that some writes made of some items a new ``doubt``, ``kept`` or ``replaced``."""
    segments.change(tx, by_write, lambda segment: replace(segment, **values))


def set_fingerprints(tx: Tx, fresh: Mapping[RecordedCopy, str | None]) -> None:
    texts = {(copy.write.id, copy.item): text for copy, text in fresh.items() if text}

    def renewed(segment: Segment) -> Segment:
        own = [texts[segment.write, item] for item in segment.items.tolist()]
        return replace(segment, fingerprints=segments.packed_fingerprints(own))

    change(tx, items_by_write(copy for copy, text in fresh.items() if not text), fingerprints=None)
    segments.change(tx, items_by_write(filter(fresh.get, fresh)), renewed)


def remove(tx: Tx, by_write: Mapping[int, IdSet]) -> None:
    """Remove the copies that some writes made of some items."""
    segments.change(tx, by_write, None)


def remove_of_items(tx: Tx, ids: IdSet) -> None:
    found = blocks.rows_among(tx, ids, "write_id", "dgs_segments WHERE TRUE")
    remove(tx, {row.write_id: ids for row, _ in found})


def withdraw(tx: Tx, intent: Intent) -> None:
    """Remove a write that is known not to have landed, with its copies."""
    tx.run("DELETE FROM dgs_writes WHERE id = :write", write=intent.write)
    _drop_copies(tx, intent.write)


def _drop_copies(tx: Tx, write: int) -> None:
    rows = tx.rows("DELETE FROM dgs_segments WHERE write_id = :write RETURNING block, members", write=write)
    Items(tx).review(IdSet(blocks.unpack(rows)[0]))


def end_writes(tx: Tx, condition: str, /, **params: object) -> None:
    """End the open writes that meet a condition.

    A write that was only planned cannot have landed, so it leaves no doubt about whose rows are there.
    """
    stopped = f"{condition} AND state = 'open'"
    for write in tx.column(f"DELETE FROM dgs_writes WHERE {stopped} AND planned RETURNING id", **params):
        _drop_copies(tx, write)
    tx.run(f"UPDATE dgs_writes SET state = 'ended' WHERE {stopped}", **params)


def end_lapsed(tx: Tx, resource: int) -> None:
    """Give up on writers whose lease has run out. Needs the resource's lock."""
    end_writes(tx, "resource = :resource AND lease_until < :now", resource=resource, now=tx.now)


def forget_keys(tx: Tx, writes: Collection[int]) -> None:
    """Make the copies of some writes unaccounted, because the service assigns their keys."""
    tx.run("UPDATE dgs_writes SET keyed = FALSE, assigned = TRUE WHERE id IN :writes", writes=writes)
    old = segments.take(tx, "write_id IN :writes", writes=writes)
    segments.add(tx, [replace(each, places=[NO_PLACE] * len(each.places), by_stems=None) for each in old])


def identify(tx: Tx, write: int, places: Mapping[int, str], key_types: Sequence[str]) -> Intent:
    """Move some of a write's copies to a new one that knows their places. It is left ended, for confirming."""
    first, last = min(places), max(places)
    new = tx.value(
        f"""INSERT INTO dgs_writes ({_KEPT}, first_item, last_item, key_types, state, keyed, assigned)
            SELECT {_KEPT}, :first, :last, :types, 'ended', TRUE, TRUE
            FROM dgs_writes WHERE id = :write RETURNING id""",
        first=first,
        last=last,
        types=json.dumps(key_types),
        write=write,
    )
    segments.lock(tx, [write])
    old = list(segments.of_items(tx, ids := IdSet(places), "c.write_id + 0 = :write", write=write))
    remove(tx, {write: ids})
    segments.add(
        tx, [Segment(new, each.resource, each.items, [places[item] for item in each.items], each.parts) for each in old]
    )
    return Intent(new, ids)


def end_unidentified(tx: Tx, intent: Intent) -> None:
    """End a write whose function has stopped. Whatever that did not identify stays unaccounted."""
    tx.run("UPDATE dgs_writes SET state = 'ended' WHERE id = :write", write=intent.write)
    if not tx.value("SELECT 1 FROM dgs_segments WHERE write_id = :write LIMIT 1", write=intent.write):
        tx.run("DELETE FROM dgs_writes WHERE id = :write", write=intent.write)


def move(tx: Tx, old: int, new: int, tables: Sequence[str] = _BY_RESOURCE) -> None:
    """Move one resource's rows to another: by default its writes and copies, and what is known of removed ones."""
    for table in tables:
        tx.run(f"UPDATE {table} SET resource = :new WHERE resource = :old", old=old, new=new)
    if "dgs_segments" in tables:
        tx.run("UPDATE dgs_place_tags SET owner = :new WHERE owner = :old", old=old, new=new)


def add_old_versions(tx: Tx, resource: int, items: IdSet, deleted: Deleted) -> None:
    """Note the old versions, if any, of some items' copies that leave a resource, in the transaction that drops those.

    The copy is gone, so its place is free for another row. The item cannot become DELETED, and its requests stay open,
    until the store has been asked again and has said that those versions are gone. Time alone proves nothing.
    """
    if deleted.versions_until and (ids := list(items)):
        kept = {"mark": deleted.versions_mark, "kept_until": deleted.versions_until.timestamp()}
        tx.load("dgs_old_versions", len(ids), item=ids, resource=resource, **kept)


def apply_period(tx: Tx, write: int, seconds: float | None) -> None:
    """Give a write's items a default expiry by a retention period. Of several, the one that ends first counts.

    Each write records its period, and from when that counts. No two writes among the same items end at the same
    time. So an item's expiry tells which write it is from, also once that copy is gone, or else that a reader set it.
    """
    row = tx.row("SELECT *, dated_at + retention AS ends FROM dgs_writes WHERE id = :id", id=write)
    if row is None or row.retention == seconds:
        return
    sql = """SELECT id, resource, dated_at + retention AS ends FROM dgs_writes
             WHERE retention IS NOT NULL AND last_item >= :first AND first_item <= :last AND id <> :write"""
    others, start = tx.rows(sql, write=write, first=row.first_item, last=row.last_item), tx.now
    if row.retention and seconds:
        # A shorter period starts anew, unless the old one ends sooner, so no change deletes rows at once.
        start = min(start, row.dated_at + max(0, row.retention - seconds))
    taken = {each.ends for each in others}
    while seconds and start + seconds in taken:
        start += _APART_SECONDS
    sql = "UPDATE dgs_writes SET dated_at = :start, retention = :seconds WHERE id = :id"
    tx.run(sql, start=start, seconds=seconds, id=write)
    ends = {each.id: each.ends for each in others} | ({write: start + seconds} if seconds else {})
    span = Intent.of(row).items
    if row.retention:
        transitions.set_expiry(tx, transitions.expiring_at(tx, span, row.ends), ends.get(write))
    for each in (each for each in others if each.resource == row.resource):  # writing the same items again renews them
        transitions.set_expiry(tx, transitions.expiring_at(tx, _stored_by(tx, write), each.ends), None)
    for other in sorted(ends, key=ends.__getitem__):
        transitions.offer_expiry(tx, span & _stored_by(tx, other), ends[other], list(ends.values()))


def _stored_by(tx: Tx, write: int) -> IdSet:
    return blocks.members(tx, "dgs_segments WHERE write_id = :write", write=write)


def prune(tx: Tx) -> None:
    """Drop the writes that nothing needs, and the sightings of copies that have left the ledger unseen."""
    segments.drop_abandoned_keys(tx)
    sql = f"""SELECT id, first_item, last_item, dated_at + retention AS ends FROM dgs_writes w
              WHERE state <> 'open' AND NOT {exists(SEGMENTS_OF_WRITE)}"""
    # A write stays for as long as some item has its expiry from it.
    unneeded = [
        w.id for w in tx.rows(sql) if w.ends is None or not transitions.expiring_at(tx, Intent.of(w).items, w.ends)
    ]
    if unneeded:
        tx.run("DELETE FROM dgs_writes WHERE id IN :ids", ids=unneeded)
    for row in tx.rows("SELECT * FROM dgs_sightings"):
        if not blocks.among(tx, unpacked(row), "dgs_segments WHERE resource = :id", id=row.resource):
            tx.run("DELETE FROM dgs_sightings WHERE id = :id", id=row.id)
