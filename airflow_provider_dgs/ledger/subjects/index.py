"""Which items have which subjects.

A row and two index entries for each subject would cost more than the rest of its item, and random inserts slow down
once their index outgrows memory. So the entries are packed, many to a row, in two tables:

- ``dgs_subjects`` has the whole hashes, by block of neighbouring items.
- ``dgs_subject_tags`` leads from a hash to its items. A row has the hashes that share their first byte, for one segment
  of ids, and keeps their next four bytes. What it finds is checked against the whole hash.

Adding only appends rows, so a key may have several. A search reads a 256th of the tags.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from airflow_provider_dgs.ledger.buckets import by_key
from airflow_provider_dgs.ledger.database import STEP, Tx
from airflow_provider_dgs.model.fault_points import fault_point
from airflow_provider_dgs.model.pages import pages

#: An array of ``SUBJECT``.
SubjectEntries: TypeAlias = NDArray[np.void]
SUBJECT = np.dtype([("item", "i8"), ("hash", "V16"), ("identifies", "?")])
_LAST_BYTE = 23  # of the hash
#: About how many tags one statement fetches.
_TAGS_AT_ONCE = 1_000_000
# These are the stored format.
_BLOCK = 64
_ENTRY = np.dtype([("slot", "u1"), ("hash", "V16")])  # the slot is the item's offset, plus _BLOCK if it identifies
_SEGMENT = 2**16
_SEGMENTS = 2**48  # a key is the first byte times this, plus the segment
_TAG = np.dtype([("offset", "<u2"), ("tag", "<u4")])
_HASH_PARTS = np.dtype([("first", "u1"), ("tag", "<u4"), ("rest", "V11")])


def joined(some: Iterable[SubjectEntries]) -> SubjectEntries:
    return np.concatenate([np.empty(0, SUBJECT), *some])


def add(tx: Tx, subjects: SubjectEntries) -> None:
    """Index the subjects of new items. Needs the lineage lock, shared."""
    _put_blocks(tx, subjects)
    tags = np.empty(len(subjects), _TAG)
    tags["offset"], tags["tag"] = subjects["item"] % _SEGMENT, _parts(subjects["hash"])["tag"]
    _put(tx, "dgs_subject_tags", _tag_keys(subjects), tags)


def of_items(tx: Tx, ids: Collection[int]) -> SubjectEntries:
    items = _numbers(ids)
    found = _from_blocks(tx.rows("SELECT key, entries FROM dgs_subjects WHERE key IN :keys", keys=_blocks(items)))
    return found[np.isin(found["item"], items)]


@fault_point("subjects.find")
def find(tx: Tx, hashes: Collection[bytes]) -> SubjectEntries:
    """Every entry with one of the hashes. A ``subject_links.twin`` finds only the items of release 0.1.0."""
    wanted = np.frombuffer(b"".join(hashes), "V16")
    parts, likely = _parts(wanted), set()
    for first, keys, tags in _buckets(tx, np.unique(parts["first"]).tolist()):
        alike = np.isin(tags["tag"], parts["tag"][parts["first"] == first])
        likely.update(_tagged_items(keys[alike], tags[alike]).tolist())
    found = joined(of_items(tx, ids) for ids in pages(sorted(likely), STEP))
    twins = found.copy()
    twins.view(np.uint8).reshape(-1, SUBJECT.itemsize)[:, _LAST_BYTE] ^= 1
    if len(twins := twins[np.isin(twins["hash"], wanted)]):
        twins = twins[twins["item"] < (tx.value("SELECT former_items FROM dgs_ledger") or 0)]
    return joined([found[np.isin(found["hash"], wanted)], twins])


def probably_carried(tx: Tx, hashes: Collection[bytes]) -> set[bytes]:
    """Those of the hashes that some item has, and very rarely another. Only the tags are read."""
    wanted = np.frombuffer(b"".join(hashes), "V16")
    parts, found = _parts(wanted), set()
    for first, _, tags in _buckets(tx, np.unique(parts["first"]).tolist()):
        own = parts["first"] == first
        found.update(wanted[own][np.isin(parts["tag"][own], tags["tag"])].tolist())
    return found


def _buckets(tx: Tx, firsts: list[int]) -> Iterator[tuple[int, NDArray[np.int64], NDArray[np.void]]]:
    """Yield each first byte with its keys and tags. The buckets that were read show how many fit in one statement."""
    step = largest = 1
    while firsts:
        some, firsts = firsts[:step], firsts[step:]
        ranges = " OR ".join(f"key >= {first * _SEGMENTS:d} AND key < {(first + 1) * _SEGMENTS:d}" for first in some)
        rows: dict[int, list[Any]] = {first: [] for first in some}
        for row in tx.rows(f"SELECT key, entries FROM dgs_subject_tags WHERE {ranges}"):
            rows[row.key // _SEGMENTS].append(row)
        for first, own in rows.items():
            keys, tags = _unpack(own, _TAG)
            largest = max(largest, len(tags))
            yield first, keys, tags
        step = max(_TAGS_AT_ONCE // largest, 1)


def remove(tx: Tx, ids: Collection[int]) -> SubjectEntries:
    """Take out the entries of some items, and return them. Needs the lineage lock exclusively."""
    if not len(gone := of_items(tx, ids)):
        return gone
    subjects = _from_blocks(_take(tx, "dgs_subjects", _blocks(gone["item"])))
    _put_blocks(tx, subjects[~np.isin(subjects["item"], gone["item"])])
    keys, tags = _unpack(_take(tx, "dgs_subject_tags", set(_tag_keys(gone).tolist())), _TAG)
    staying = ~np.isin(_tagged_items(keys, tags), gone["item"])
    _put(tx, "dgs_subject_tags", keys[staying], tags[staying])
    return gone


def _numbers(values: Iterable[int]) -> NDArray[np.int64]:
    return np.fromiter(values, np.int64)


def _blocks(items: NDArray[np.int64]) -> set[int]:
    return set((items // _BLOCK).tolist())


def _parts(hashes: NDArray[np.void]) -> NDArray[np.void]:
    return np.ascontiguousarray(hashes).view(_HASH_PARTS)


def _tag_keys(subjects: SubjectEntries) -> NDArray[np.int64]:
    keys: NDArray[np.int64] = _parts(subjects["hash"])["first"].astype(np.int64) * _SEGMENTS
    keys += subjects["item"] // _SEGMENT
    return keys


def _tagged_items(keys: NDArray[np.int64], tags: NDArray[np.void]) -> NDArray[np.int64]:
    items: NDArray[np.int64] = keys % _SEGMENTS * _SEGMENT + tags["offset"]
    return items


def _put_blocks(tx: Tx, subjects: SubjectEntries) -> None:
    entries = np.empty(len(subjects), _ENTRY)
    entries["slot"], entries["hash"] = subjects["item"] % _BLOCK + subjects["identifies"] * _BLOCK, subjects["hash"]
    _put(tx, "dgs_subjects", subjects["item"] // _BLOCK, entries)


def _from_blocks(rows: Sequence[Any]) -> SubjectEntries:
    keys, entries = _unpack(rows, _ENTRY)
    subjects = np.empty(len(entries), SUBJECT)
    subjects["item"] = keys * _BLOCK + entries["slot"] % _BLOCK
    subjects["hash"], subjects["identifies"] = entries["hash"], entries["slot"] >= _BLOCK
    return subjects


def _put(tx: Tx, table: str, keys: NDArray[np.int64], entries: NDArray[np.void]) -> None:
    """One row for each key."""
    distinct, packed = by_key(keys, entries)
    tx.load(table, len(packed), key=distinct, entries=packed)


def _take(tx: Tx, table: str, keys: Collection[int]) -> Sequence[Any]:
    return tx.rows(f"DELETE FROM {table} WHERE key IN :keys RETURNING key, entries", keys=keys)


def _unpack(rows: Sequence[Any], entry: np.dtype[np.void]) -> tuple[NDArray[np.int64], NDArray[np.void]]:
    """The rows' entries, and the key of each."""
    counts = _numbers(len(entries) // entry.itemsize for _, entries in rows)
    keys = np.repeat(_numbers(key for key, _ in rows), counts)
    return keys, np.frombuffer(b"".join(entries for _, entries in rows), entry)
