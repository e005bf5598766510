"""An index by hash whose entries are packed, a few hundred to a row.

An index entry for each hash would cost more than the rest of its item, and random inserts slow down once an index
outgrows memory. So a batch of entries is cut into *buckets* by the first bits of their tags, as many as make rows of a
good size, and is appended. The number of bits is the batch's *depth*. A row's ``node`` is 2 ** depth plus those bits.
A search reads one bucket at each depth, and merging keeps the batches at each depth few.

A table has the columns ``id``, ``owner``, ``node``, ``author`` and ``entries``, and an index on its owner and node.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from airflow_provider_dgs.ledger.database import Transactions, Tx
from airflow_provider_dgs.model.fault_points import fault_point

Entries: TypeAlias = NDArray[np.void]
Tags: TypeAlias = NDArray[np.uint32]
#: These are the stored format: depths are even, and a tag has 32 bits.
_DEPTHS = range(0, 26, 2)
_TAG_BITS = 32
#: A bucket of a batch has at least this many entries, and less than four times as many.
_LEAST = 128
#: A depth is merged once it has this many batches.
_CROWD = 4
#: About how many tags one statement looks for, and how many entries one step of a merge moves.
_SOUGHT, _MOVED = 5_000, 500_000


@dataclass(frozen=True)
class Buckets:
    """One table of such indexes, each of which has an owner's number."""

    table: str
    #: It has the field ``tag``, of four bytes, whose values must be spread evenly.
    entry: np.dtype[np.void]

    def add(self, tx: Tx, owner: int, entries: Entries, author: str | None = None) -> None:
        """Append a batch. Until it is merged, searches can pass over it by its ``author``."""
        self._put(tx, owner, entries, _depth_for(len(entries)), author)

    def find(self, tx: Tx, owner: int, tags: Tags, *, but_author: str | None = None) -> Entries:
        """Find the entries with some tags. It needs no lock, because one statement reads all that a tag may be in."""
        own = f"FROM {self.table} WHERE owner = :owner"
        if not len(tags) or (last := tx.value(f"SELECT max(node) {own}", owner=owner)) is None:
            return np.empty(0, self.entry)
        others = "" if but_author is None else "AND (author IS NULL OR author <> :author)"
        # The second part has what a merge has just put deeper than all that was there.
        sql = f"""SELECT entries {own} AND node IN :nodes {others}
                  UNION ALL SELECT entries {own} AND node >= :beyond {others}"""
        deepest, tags, found = last.bit_length() - 1, np.unique(tags), []
        for some in np.array_split(tags, -(-len(tags) // _SOUGHT)):
            nodes = np.concatenate([np.unique(_nodes(some, depth)) for depth in _DEPTHS if depth <= deepest])
            rows = tx.rows(sql, owner=owner, nodes=nodes.tolist(), beyond=2 << deepest, author=but_author)
            found.append(_with_tags(self._unpacked(rows), some))
        return np.concatenate(found)

    def size(self, tx: Tx, owner: int) -> int:
        """Estimate how many entries an owner has."""
        return sum(count for _, count in self._depths(tx, owner).values())

    def merge(self, source: Transactions, owner: int) -> None:
        """Merge the batches of each crowded depth, in short transactions. Only one task at a time may do so."""
        done = -1
        while True:
            with source.read() as tx:
                depths = self._depths(tx, owner)
            crowded = [depth for depth, (batches, _) in depths.items() if batches >= _CROWD and depth > done]
            if not crowded:
                return
            count = depths[done := min(crowded)][1]
            step = max((_MOVED << done) // count, 1)
            for first in range(1 << done, 2 << done, step):
                with source.write() as tx:
                    self._move(tx, owner, range(first, min(first + step, 2 << done)), max(done, _depth_for(count)))

    @fault_point("buckets.move")
    def _move(self, tx: Tx, owner: int, nodes: range, depth: int) -> None:
        sql = f"DELETE FROM {self.table} WHERE owner = :owner AND node IN :nodes RETURNING entries"
        self._put(tx, owner, self._unpacked(tx.rows(sql, owner=owner, nodes=nodes)), depth, None)

    def _depths(self, tx: Tx, owner: int) -> dict[int, tuple[int, int]]:
        """By depth, about how many batches and entries it has. Its last bucket tells, which a merge takes last."""
        sql = f"""SELECT node, count(*), sum(length(entries)) FROM {self.table}
                  WHERE owner = :owner AND node IN :nodes GROUP BY node"""
        rows = tx.rows(sql, owner=owner, nodes=[(2 << depth) - 1 for depth in _DEPTHS])
        return {
            depth: (batches, size // self.entry.itemsize << depth)
            for node, batches, size in rows
            for depth in [node.bit_length() - 1]
        }

    def _put(self, tx: Tx, owner: int, entries: Entries, depth: int, author: str | None) -> None:
        nodes, packed = by_key(_nodes(entries["tag"], depth), entries)
        tx.load(self.table, len(nodes), owner=owner, node=nodes, author=author, entries=packed)

    def _unpacked(self, rows: Iterable[Sequence[Any]]) -> Entries:
        return np.frombuffer(b"".join(row[0] for row in rows), self.entry)


def by_key(keys: NDArray[np.int64], entries: NDArray[Any]) -> tuple[list[int], list[bytes]]:
    """The distinct keys, and the bytes of each one's entries."""
    order = np.argsort(keys, kind="stable")
    distinct, counts = np.unique(keys[order], return_counts=True)
    data, ends = entries[order].tobytes(), (np.cumsum(counts) * entries.itemsize).tolist()
    return distinct.tolist(), [data[start:end] for start, end in zip([0, *ends], ends, strict=False)]


def _depth_for(count: int) -> int:
    return max((depth for depth in _DEPTHS if count >> depth >= _LEAST), default=0)


def _nodes(tags: Tags, depth: int) -> NDArray[np.int64]:
    return (tags.astype(np.int64) >> _TAG_BITS - depth) + (1 << depth)


def _with_tags(entries: Entries, tags: Tags) -> Entries:
    """Those with one of some sorted tags. A table of the tags' last bits rules out most, at one look for each."""
    is_likely = np.zeros(1 << 18, np.bool_)
    is_likely[tags & (len(is_likely) - 1)] = True
    likely = entries[is_likely[entries["tag"] & (len(is_likely) - 1)]]
    found: Entries = likely[np.isin(likely["tag"], tags)]
    return found
