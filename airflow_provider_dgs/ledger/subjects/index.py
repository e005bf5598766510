"""Which items have which subjects.

A row and two index entries for each subject would cost more than the rest of its item. So they are packed, twice:

- ``dgs_subjects`` has the whole hashes, by block of neighbouring items. Adding only appends, so a block may have
  several rows.
- ``dgs_subject_buckets`` leads from the first four bytes of a hash to its items. What it finds is checked against the
  whole hash. An entry has the last 32 bits of its item, and its owner is the item's other bits.

The tags of neighbouring items are in as many buckets. So those of removed items are only noted, under the complement of
their owner, and ``compact`` takes them all out in one pass.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from airflow_provider_dgs.ledger.buckets import Buckets, Entries, Tags, by_key
from airflow_provider_dgs.ledger.database import Database, Tx
from airflow_provider_dgs.model import packed_arrays
from airflow_provider_dgs.model.fault_points import fault_point
from airflow_provider_dgs.model.id_sets import IdSet
from airflow_provider_dgs.model.packed_arrays import HASH, Packed, among, chosen, of_hashes

#: An array of ``SUBJECT``.
SubjectEntries: TypeAlias = NDArray[np.void]
SUBJECT = np.dtype([("item", "i8"), ("hash", "V16"), ("identifies", "?")])
_LAST_BYTE = 23  # of the hash
#: For how many items one statement fetches the blocks.
_ITEMS_AT_ONCE = 10_000
# These are the stored format.
_BLOCK = 64
_ENTRY = np.dtype([("slot", "u1"), ("hash", "V16")])  # the slot is the item's offset, plus _BLOCK if it identifies
_ITEM_BITS = 32
_TAGS = Buckets("dgs_subject_buckets", np.dtype([("tag", "<u4"), ("item", "<u4")]))


def joined(some: Iterable[SubjectEntries]) -> SubjectEntries:
    return packed_arrays.joined(some, SUBJECT)


def tags_of(hashes: Packed) -> Tags:
    return of_hashes(hashes).view("<u4")[::4]


def add(tx: Tx, subjects: SubjectEntries) -> None:
    """Index the subjects of new items. Needs the lineage lock, shared."""
    _put_blocks(tx, subjects)
    for owner, entries in _tag_entries(subjects):
        _TAGS.add_and_merge(tx, owner, entries)


def of_items(tx: Tx, ids: Collection[int]) -> SubjectEntries:
    if not (items := IdSet(ids)):
        return joined([])
    found = _from_blocks(tx.rows("SELECT key, entries FROM dgs_subjects WHERE key IN :keys", keys=_blocks(items)))
    return chosen(found, items.has(found["item"]))


@fault_point("subjects.find")
def find(tx: Tx, hashes: Collection[bytes]) -> SubjectEntries:
    """Every entry with one of the hashes. A ``hash_columns.twin`` finds only the items of release 0.1.0."""
    wanted = of_hashes(hashes)
    found = joined(_of_many(tx, _tagged_items(tx, wanted)))
    twins = found.copy()
    twins.view(np.uint8).reshape(-1, SUBJECT.itemsize)[:, _LAST_BYTE] ^= 1
    if len(twins := twins[among(twins["hash"], wanted)]):
        twins = twins[twins["item"] < (tx.value("SELECT former_items FROM dgs_ledger") or 0)]
    return joined([chosen(found, among(found["hash"], wanted)), twins])


def uncarried(tx: Tx, hashes: Packed) -> Packed:
    """Those of the hashes that no item has, nor their twins. For nearly all the others, one item is enough to read."""
    likely, doubtful, is_all = [], [np.empty(0, np.uint32)], True
    for owner in _owners(tx) if len(hashes) else ():
        entries, is_whole = _TAGS.find_first(tx, owner, tags_of(hashes), 1)
        tags, firsts, counts = np.unique(entries["tag"], return_index=True, return_counts=True)
        likely.append(_items(owner, chosen(entries, firsts)))
        doubtful.append(tags[counts > 1])
        is_all &= is_whole
    hashes = _not_on(tx, hashes, IdSet.union(likely))
    again = chosen(hashes, np.isin(tags_of(hashes), np.concatenate(doubtful))) if is_all else hashes
    return _not_on(tx, hashes, _tagged_items(tx, again))


def remove(tx: Tx, ids: Collection[int]) -> SubjectEntries:
    """Take out the entries of some items, and return them. Needs the lineage lock exclusively."""
    if not (items := IdSet(ids)):
        return joined([])
    sql = "DELETE FROM dgs_subjects WHERE key IN :keys RETURNING key, entries"
    subjects = _from_blocks(tx.rows(sql, keys=_blocks(items)))
    goes = items.has(subjects["item"])
    _put_blocks(tx, chosen(subjects, ~goes))
    for owner, entries in _tag_entries(gone := chosen(subjects, goes)):
        _TAGS.add(tx, ~owner, entries)
    return gone


def compact(db: Database) -> None:
    """Take out the tags of removed items, and merge the others. It needs no lock, because ids are never used again."""
    with db.read() as tx:
        owners = sorted(_TAGS.owners(tx))
    for owner in owners:
        if owner < 0:
            _drop_noted(db, ~owner)
        else:
            _TAGS.merge(db, owner)


def _drop_noted(db: Database, owner: int) -> None:
    _TAGS.drain(db, ~owner, lambda tx, entries: _TAGS.remove(tx, owner, entries))


def _owners(tx: Tx) -> list[int]:
    return [owner for owner in _TAGS.owners(tx) if owner >= 0]


def _tagged_items(tx: Tx, hashes: Packed) -> IdSet:
    """The items that may have one of the hashes."""
    owners = _owners(tx) if len(hashes) else ()
    return IdSet.union(_items(owner, _TAGS.find(tx, owner, tags_of(hashes))) for owner in owners)


def _of_many(tx: Tx, items: IdSet) -> Iterator[SubjectEntries]:
    return (of_items(tx, some) for some in items.pages(_ITEMS_AT_ONCE))


def _not_on(tx: Tx, hashes: Packed, items: IdSet) -> Packed:
    """Those of the hashes that none of the items has, nor their twins."""
    found = packed_arrays.joined((some["hash"] for some in _of_many(tx, items)), HASH)
    return chosen(hashes, ~among(_but_for_twins(hashes), _but_for_twins(found)))


def _but_for_twins(hashes: Packed) -> Packed:
    alike = hashes.copy()
    alike.view(np.uint8)[HASH.itemsize - 1 :: HASH.itemsize] |= 1
    return alike


def _items(owner: int, entries: Entries) -> NDArray[np.int64]:
    return entries["item"].astype(np.int64) + (owner << _ITEM_BITS)


def _tag_entries(subjects: SubjectEntries) -> Iterator[tuple[int, Entries]]:
    """Yield each owner with its entries."""
    entries, owners = np.empty(len(subjects), _TAGS.entry), subjects["item"] >> _ITEM_BITS
    entries["tag"], entries["item"] = tags_of(subjects["hash"]), subjects["item"].astype(np.uint32)
    for owner in IdSet(owners):
        yield owner, chosen(entries, owners == owner)


def _blocks(items: IdSet) -> IdSet:
    return IdSet(items.array // _BLOCK)


def _put_blocks(tx: Tx, subjects: SubjectEntries) -> None:
    entries = np.empty(len(subjects), _ENTRY)
    entries["slot"], entries["hash"] = (
        (subjects["item"] & _BLOCK - 1) + subjects["identifies"] * _BLOCK,
        subjects["hash"],
    )
    keys, packed = by_key(subjects["item"] // _BLOCK, entries)
    tx.load("dgs_subjects", len(packed), key=keys, entries=packed)


def _from_blocks(rows: Sequence[Any]) -> SubjectEntries:
    entries = np.frombuffer(b"".join([data for _, data in rows]), _ENTRY)
    keys = np.array([key for key, _ in rows], np.int64).repeat([len(data) // _ENTRY.itemsize for _, data in rows])
    subjects = np.empty(len(entries), SUBJECT)
    subjects["item"] = keys * _BLOCK + entries["slot"] % _BLOCK
    subjects["hash"], subjects["identifies"] = entries["hash"], entries["slot"] >= _BLOCK
    return subjects
