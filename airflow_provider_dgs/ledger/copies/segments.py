"""Store copies packed. A *segment* is one row, with the copies that one write made of the items of one block.

Its bitmap says which items those are, so most questions need no key. Their keys are compressed and encrypted together.
When some copies leave or change, their segment is written anew, so a key leaves the ledger with its copy. A DELETE
through the views can only clear bits. It keeps the earlier bitmap as ``packed``, and pruning writes the segment anew.
"""

from __future__ import annotations

import json
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from airflow_provider_dgs.ledger.copies import place_index
from airflow_provider_dgs.ledger.database import Transactions, Tx
from airflow_provider_dgs.ledger.items import blocks
from airflow_provider_dgs.ledger.items.blocks import Numbers
from airflow_provider_dgs.ledger.keyring import Sealer
from airflow_provider_dgs.ledger.part import compact
from airflow_provider_dgs.model.id_sets import IdSet
from airflow_provider_dgs.model.pages import pages

_COLUMNS = """block, coalesce(packed, members), members, id, write_id, resource, keys, fingerprints, path_tags,
              kept, replaced, doubt, by_stems"""
#: The stored format. The keys are JSON: the places, and the parts if there are any. Their size comes before them.
_FINGERPRINT = np.dtype("V16")
_CODEC, _SIZE_BYTES = pa.Codec("zstd", 1), 4
#: How many blocks one statement reads the keys of.
_BLOCKS = 1000
#: Sealed keys up to this size are kept open for a while.
_SMALL_BYTES = 8000


@dataclass(frozen=True, slots=True)
class Segment:
    """Copies of one write that are alike but for their keys and fingerprints. Each list follows ``items``."""

    write: int
    resource: int
    items: Numbers
    places: list[str]
    #: The hash of each copy's ``replace_by`` group, or of the values by which ``track()`` linked it.
    parts: list[str] | None = None
    fingerprints: NDArray[np.void] | None = None
    #: For files in a folder, what the views' trigger tells held ones by.
    path_tags: list[str] | None = None
    #: As JSON, their columns once a later write has taken some over.
    kept: str | None = None
    #: They are left for a deleter, because their writer cannot remove them.
    replaced: bool = False
    doubt: str | None = None
    #: Whether the index of places has the stems of their keys. It is None until they are stored.
    by_stems: bool | None = None

    def __getitem__(self, some: slice | Numbers) -> Segment:
        def pick(values: list[str]) -> list[str]:
            return values[some] if isinstance(some, slice) else [values[position] for position in some.tolist()]

        return Segment(
            self.write,
            self.resource,
            self.items[some],
            pick(self.places),
            self.parts and pick(self.parts),
            None if self.fingerprints is None else self.fingerprints[some],
            self.path_tags and pick(self.path_tags),
            self.kept,
            self.replaced,
            self.doubt,
            self.by_stems,
        )

    def where(self, is_wanted: NDArray[np.bool_]) -> Segment:
        return self if is_wanted.all() else self[np.flatnonzero(is_wanted)]

    def hex_fingerprints(self) -> Sequence[str | None]:
        if self.fingerprints is None:
            return [None] * len(self.items)
        return self.fingerprints.tobytes().hex(" ", _FINGERPRINT.itemsize).split()


def packed_fingerprints(texts: Sequence[str] | None) -> NDArray[np.void] | None:
    return np.frombuffer(bytes.fromhex("".join(texts)), _FINGERPRINT) if texts else None


def add(tx: Tx, copies: Sequence[Segment], author: str | None = None) -> None:
    """Store new copies, or ones at new places, which may be of any items in any order.

    :param author: The attempt that made them.
    """
    found: dict[int, list[tuple[int, Collection[str]]]] = {}
    cut = [segment for some in copies for segment in _by_block(some)]
    for segment, terms in zip(cut, _store(tx, cut), strict=True):
        found.setdefault(segment.resource, []).append((block_of(segment), terms))
    for resource, own in found.items():
        place_index.add(tx, resource, own, author)


def load(tx: Tx, condition: str, /, **params: Any) -> list[Segment]:
    """The segments ``c`` that meet a condition."""
    return _unpacked(tx, tx.rows(f"SELECT {_COLUMNS} FROM dgs_segments c WHERE {condition}", **params))


def of_items(tx: Tx, ids: IdSet, condition: str = "TRUE", /, **params: Any) -> Iterator[Segment]:
    """The items' copies in such segments."""
    for segment in _in_blocks(tx, blocks.of(ids), condition, params):
        if len((own := segment.where(ids.has(segment.items))).items):
            yield own


def at_places(
    tx: Tx, resource: int, places: Collection[str], *, but_write: int = 0, but_attempt: str | None = None
) -> Iterator[Segment]:
    """The copies at some places of a resource.

    :param but_attempt: An attempt whose copies the caller has no use for. They may be left out, which is quicker.
    """
    wanted = places if isinstance(places, (set, frozenset)) else set(places)
    likely = place_index.find(tx, resource, places, but_attempt)  # a set is slower to go through
    own = "c.resource = :resource AND c.write_id <> :write"
    for segment in _in_blocks(tx, likely, own, {"resource": resource, "write": but_write}):
        if wanted.issuperset(segment.places):
            yield segment
        elif not wanted.isdisjoint(segment.places):
            yield segment.where(np.fromiter(map(wanted.__contains__, segment.places), np.bool_))


def in_pages(source: Transactions, resource: int, size: int) -> Iterator[list[Segment]]:
    """All the segments of a resource, by block. No transaction is open while the caller has its turn."""
    for some in blocks.pages(source, "dgs_segments WHERE resource = :resource", size, resource=resource):
        with source.read() as tx:
            page = load(tx, "c.resource = :resource AND c.block IN :blocks", resource=resource, blocks=some)
        yield page


def change(tx: Tx, by_write: Mapping[int, IdSet], into: Callable[[Segment], Segment] | None) -> None:
    """Change the copies that some writes made of some items, but not their places. ``into=None`` removes them."""
    if not (by_write := {write: ids for write, ids in by_write.items() if ids}):
        return
    lock(tx, by_write.keys())
    sql = "SELECT block, members, id, write_id FROM dgs_segments WHERE block IN :blocks AND write_id + 0 IN :writes"
    rows = tx.rows(sql, blocks=blocks.of(IdSet.union(by_write.values())), writes=by_write.keys())
    items, positions = blocks.unpack(rows)
    is_meant = np.zeros(len(items), np.bool_)
    starts = np.searchsorted(positions, np.arange(len(rows) + 1)).tolist()
    for row, start, end in zip(rows, starts, starts[1:], strict=False):
        is_meant[start:end] = by_write[row.write_id].has(items[start:end])
    meant, others = (np.bincount(positions[some], minlength=len(rows)).tolist() for some in (is_meant, ~is_meant))
    touched = [(row.id, left) for row, count, left in zip(rows, meant, others, strict=True) if count]
    if emptied := [number for number, left in touched if not (left or into)]:
        tx.run("DELETE FROM dgs_segments WHERE id IN :rows", rows=emptied)
    for some in pages([number for number, left in touched if left or into], _BLOCKS):
        results = []
        for segment in take(tx, "id IN :rows", rows=some):
            is_own = by_write[segment.write].has(segment.items)
            results += [segment.where(~is_own), *([into(segment.where(is_own))] if into else [])]
        _store(tx, [segment for segment in results if len(segment.items)])


def lock(tx: Tx, writes: Collection[int]) -> None:
    """Keep others from changing the segments of some writes. Not all who do have the resource's lock."""
    tx.rows(f"SELECT id FROM dgs_writes WHERE id IN :writes ORDER BY id {tx.db.locks_rows}", writes=writes)


def take(tx: Tx, condition: str, /, **params: Any) -> list[Segment]:
    """Remove and return the segments that meet a condition. Lock their writes first."""
    return _unpacked(tx, tx.rows(f"DELETE FROM dgs_segments WHERE {condition} RETURNING {_COLUMNS}", **params))


def drop_abandoned_keys(tx: Tx) -> None:
    """Write anew the segments from which a DELETE through the views has taken copies."""
    for write in tx.ids("write_id", "dgs_segments WHERE packed IS NOT NULL"):
        lock(tx, [write])
        _store(tx, take(tx, "write_id = :write AND packed IS NOT NULL", write=write))


def block_of(segment: Segment) -> int:
    return int(segment.items[0]) >> blocks.BITS


def _in_blocks(tx: Tx, numbers: IdSet, condition: str, params: Mapping[str, Any]) -> Iterator[Segment]:
    """A copy never leaves its block, so reading by blocks needs no lock."""
    for some in numbers.pages(_BLOCKS):
        yield from load(tx, f"c.block IN :blocks AND {condition}", blocks=some, **params)


def _by_block(copies: Segment) -> Iterator[Segment]:
    """Cut copies into segments. A bitmap names an item once, so a second copy of it goes into another."""
    if not (copies.items[1:] > copies.items[:-1]).all():
        _, firsts = np.unique(copies.items, return_index=True)
        yield from _by_block(copies[np.setdiff1d(np.arange(len(copies.items)), firsts)])
        copies = copies[firsts]
    starts = np.flatnonzero(np.diff(copies.items >> blocks.BITS, prepend=-1)).tolist()
    yield from (copies[start:end] for start, end in zip(starts, [*starts[1:], None], strict=False))


def _store(tx: Tx, segments: Sequence[Segment]) -> list[Collection[str]]:
    """Insert segments, and return what each would be indexed by."""
    if not segments:
        return []
    counts = [len(each.items) for each in segments]
    terms = [place_index.terms_of(each.places, each.by_stems) for each in segments]
    items = np.concatenate([each.items for each in segments])
    seal = tx.sealer.seal
    tx.load(
        "dgs_segments",
        len(segments),
        block=list(map(block_of, segments)),
        members=blocks.pack(items, np.repeat(np.arange(len(segments)), counts), len(segments)),
        count=counts,
        terms=[len(own.texts) for own in terms],
        by_stems=[own.are_stems for own in terms],
        write_id=[each.write for each in segments],
        resource=[each.resource for each in segments],
        keys=[seal(_compressed(compact([each.places, each.parts]).encode())) for each in segments],
        fingerprints=[None if each.fingerprints is None else each.fingerprints.tobytes() for each in segments],
        path_tags=[
            each.path_tags and compact(dict(zip(each.items.tolist(), each.path_tags, strict=True))) for each in segments
        ],
        kept=[each.kept for each in segments],
        replaced=[each.replaced for each in segments],
        doubt=[each.doubt for each in segments],
    )
    return [own.texts for own in terms]


def _compressed(data: bytes) -> bytes:
    compressed: bytes = _CODEC.compress(data, asbytes=True)
    return len(data).to_bytes(_SIZE_BYTES, "little") + compressed


def _opened(sealer: Sealer, keys: bytes) -> Any:
    data = sealer.unseal(keys)
    size = int.from_bytes(data[:_SIZE_BYTES], "little")
    return json.loads(_CODEC.decompress(data[_SIZE_BYTES:], size, asbytes=True))


#: A deleter reads a page's segments four times, and a reload twice. Nobody changes the lists.
_opened_lately = lru_cache(maxsize=512)(_opened)


def _unpacked(tx: Tx, rows: Sequence[Any]) -> list[Segment]:
    items, _ = blocks.unpack(rows)
    found, start = [], 0
    for block, packed, members, _, write, resource, keys, prints, tags, kept, replaced, doubt, by_stems in rows:
        places, parts = (_opened_lately if len(keys) <= _SMALL_BYTES else _opened)(tx.sealer, keys)
        own, start = items[start : start + len(places)], start + len(places)
        prints = prints and np.frombuffer(prints, _FINGERPRINT)
        segment = Segment(
            write, resource, own, places, parts, prints, None, kept, bool(replaced), doubt, bool(by_stems)
        )
        if tags:
            segment = replace(segment, path_tags=list(json.loads(tags).values()))
        found.append(
            segment if packed == members else segment.where(np.isin(own, blocks.unpack([(block, members)])[0]))
        )
    return found
