"""An index by hash whose entries are packed, a few kilobytes to a row.

An index entry for each hash would cost more than the rest of its item, and random inserts slow down once an index
outgrows memory. So a batch of entries is cut into *buckets* by the first bits of their tags, as many as make rows of a
good size, and is appended. The number of bits is the batch's *depth*. A row's ``node`` is 2 ** depth plus those bits.
A search reads one bucket at each depth, and merging keeps the batches at each depth few. A tag with very many entries
has a bucket of its own, at the depth of all its bits, so that no search for another reads them.

Nothing here needs a lock. A search reads all that a tag may be in with one statement, a merge passes over the rows that
someone else is changing, and a removal looks again if a merge has taken one of its rows.

A table has the columns ``id``, ``owner``, ``node``, ``author`` and ``entries``, and an index on its owner and node.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from airflow_provider_dgs.ledger.database import Transactions, Tx
from airflow_provider_dgs.model import packed_arrays
from airflow_provider_dgs.model.fault_points import fault_point
from airflow_provider_dgs.model.pages import pages

Entries: TypeAlias = NDArray[np.void]
Tags: TypeAlias = NDArray[np.uint32]
#: These are the stored format: depths are even, and a tag has 32 bits.
_DEPTHS = range(0, 30, 2)
_TAG_BITS = 32
#: The first of the nodes that have one tag each.
_OWN = 1 << _TAG_BITS
#: A bucket of a batch has at least this many bytes, and less than four times as many. A row has at most the second.
_LEAST_BYTES, _ROW_BYTES = 1024, 8000
#: A depth is merged once it has this many batches, and a single bucket once it has the second number of rows.
_CROWD, _BUCKET_CROWD = 4, 16
#: How many tags one statement looks for, at least and at most, and about how many bytes it fetches.
_FEW, _SOUGHT, _FETCHED = 64, 5_000, 16_000_000
#: About how many rows one step of a merge moves, and how many entries one step of a removal looks for.
_MOVED, _REMOVED = 2_500, 50_000
#: So many buckets of a depth tell what all of it has.
_SAMPLE = 16


class _Depth(NamedTuple):
    """An estimate of what one depth has."""

    rows: int
    entries: int


@dataclass(frozen=True)
class Buckets:
    """One table of such indexes, each of which has an owner's number."""

    table: str
    #: It has the field ``tag``, of four bytes, whose values must be spread evenly.
    entry: np.dtype[np.void]
    #: Whether merging drops repeats. It then brings batches together before the repeats are a third of the entries.
    is_set: bool = False

    def add(self, tx: Tx, owner: int, entries: Entries, author: str | None = None) -> None:
        """Append a batch. Until it is merged, searches can pass over it by its ``author``."""
        self._put(tx, owner, entries, self._depth_for, author)

    def add_and_merge(self, tx: Tx, owner: int, entries: Entries) -> None:
        """Append a batch. A small one also merges the buckets of one of its tags, so that tiny runs never pile up."""
        self.add(tx, owner, entries)
        if self._depth_for(len(entries)) <= 2:
            self.merge_around(tx, owner, entries["tag"][-1:])

    def find(self, tx: Tx, owner: int, tags: Tags, *, but_author: str | None = None) -> Entries:
        """Find the entries with some tags."""
        others = "" if but_author is None else "AND (author IS NULL OR author <> :author)"
        return self._search(tx, owner, tags, others, None, author=but_author)[0]

    def find_first(self, tx: Tx, owner: int, tags: Tags, count: int) -> tuple[Entries, bool]:
        """Do as ``find`` does, but stop soon after ``count`` entries of a common tag. Tells whether it found all."""
        return self._search(tx, owner, tags, "", count // (4 * self._least) + 2)

    def remove(self, tx: Tx, owner: int, entries: Entries) -> None:
        """Take out some entries, however often they are there."""
        ordered = _by_tag(entries)
        for start in range(0, len(ordered), _REMOVED):
            some = ordered[start : start + _REMOVED]
            while not all(self._rewrite(tx, ids, some) for ids in pages(self._ids(tx, owner, some["tag"]), _MOVED)):
                continue

    def owners(self, tx: Tx) -> list[int]:
        """The owners that have entries."""
        return tx.column(
            f"""WITH RECURSIVE found (owner) AS (
                    SELECT min(owner) FROM {self.table}
                    UNION ALL SELECT (SELECT min(t.owner) FROM {self.table} t WHERE t.owner > found.owner)
                    FROM found WHERE found.owner IS NOT NULL
                ) SELECT owner FROM found WHERE owner IS NOT NULL"""
        )

    def size(self, tx: Tx, owner: int) -> int:
        """Estimate how many entries an owner has."""
        return sum(each.entries for each in self._depths(tx, owner, 2).values())

    def is_crowded(self, tx: Tx, owner: int) -> bool:
        """Whether a merge would do anything."""
        return bool(list(self._due(self._depths(tx, owner, _SAMPLE))))

    def merge(self, source: Transactions, owner: int) -> None:
        """Merge the batches of each crowded depth with the smaller ones, in short transactions."""
        done = -1
        while True:
            with source.read() as tx:
                depths = self._depths(tx, owner, _SAMPLE)
            if (due := max(self._due(depths), default=-1)) <= done:
                return
            everything = _TAG_BITS if self.is_set else _DEPTHS[-1]
            self._merge_down_to(source, owner, depths, everything if due == max(depths) else due)
            done = due

    def merge_around(self, tx: Tx, owner: int, tags: Tags) -> None:
        """Merge the crowded ones among the buckets that a search for some tags reads, or the first of them."""
        if not len(tags) or not (reach := self._reach(tx, owner, tags)):
            return
        sql = f"""SELECT node, count(*) FROM {self.table} WHERE owner = :owner AND node IN :nodes
                  GROUP BY node HAVING count(*) >= {_BUCKET_CROWD}"""
        crowded, room = defaultdict(list), 4 * _MOVED
        for node, rows in tx.rows(sql, owner=owner, nodes=_paths(tags, reach[0])):
            if room > 0:
                crowded[node.bit_length() - 1].append(node)
                room -= rows
        sql = f"SELECT id FROM {self.table} WHERE owner = :owner AND node IN :nodes LIMIT {8 * _MOVED}"
        for depth, nodes in sorted(crowded.items(), reverse=True):
            entries = self._take(tx, tx.column(sql, owner=owner, nodes=nodes))
            deeper = max(depth, self._depth_for((len(entries) << depth) // len(nodes)))
            self._put(tx, owner, entries, _always(deeper))

    def drain(self, source: Transactions, owner: int, use: Callable[[Tx, Entries], None]) -> None:
        """Take out an owner's entries in the order of their tags. ``use`` gets each part, in the same transaction."""
        with source.read() as tx:
            bits = _bits_of_a_step(self._depths(tx, owner, _SAMPLE).values())
        self._in_steps(source, owner, bits, _TAG_BITS, use)

    @property
    def _least(self) -> int:
        return _LEAST_BYTES // self.entry.itemsize

    def _depth_for(self, count: int) -> int:
        return max((depth for depth in _DEPTHS if count >> depth >= self._least), default=0)

    def _reach(self, tx: Tx, owner: int, tags: Tags) -> tuple[int, bool] | None:
        """The greatest depth to ask for by node, and whether to ask for tags' own buckets. None if there is nothing."""
        if len(tags) <= _FEW:
            return _DEPTHS[-1], True
        last = f"SELECT max(node) FROM {self.table} WHERE owner = :owner"
        shared, overall = tx.row(f"SELECT ({last} AND node < {_OWN}), ({last})", owner=owner)
        return None if overall is None else ((shared or 1).bit_length() - 1, overall >= _OWN)

    def _select(
        self, columns: str, reach: tuple[int, bool], tags: Tags, condition: str = "", own_rows: int | None = None
    ) -> tuple[str, dict[str, Any]]:
        """A statement for the rows that may have some tags, with at most ``own_rows`` of each tag's own bucket."""
        (deepest, has_own), source = reach, f"FROM {self.table} WHERE owner = :owner {condition}"
        # The second part has what a merge has just put deeper than all that was there.
        parts = [f"{source} AND node IN :nodes", f"{source} AND node >= {2 << deepest}"]
        params = {"nodes": _paths(tags, deepest)}
        if has_own:
            parts[1] += f" AND node < {_OWN}"
            params["own"] = np.unique(_nodes(tags, _TAG_BITS)).tolist()
            own = f"{source} AND node IN :own"
            ranked = f"SELECT node, entries, row_number() OVER (PARTITION BY node) AS n {own}"
            parts.append(own if own_rows is None else f"FROM ({ranked}) ranked WHERE n <= {own_rows:d}")
        return " UNION ALL ".join(f"SELECT {columns} {part}" for part in parts), params

    def _search(
        self, tx: Tx, owner: int, tags: Tags, condition: str, own_rows: int | None, **values: object
    ) -> tuple[Entries, bool]:
        tags, found, step, is_all = _distinct(tags), [], _FEW, True
        reach = self._reach(tx, owner, tags)
        while reach and len(tags):
            some, tags = tags[:step], tags[step:]
            sql, params = self._select("entries, node", reach, some, condition, own_rows)
            rows = self._fetch(tx, sql, owner=owner, **params, **values)
            found.append(_with_tags(entries := self._unpacked(rows), some))
            if own_rows is not None and (own := [node for _, node in rows if node >= _OWN]):
                is_all &= bool(np.unique(own, return_counts=True)[1].max() < own_rows)
            step = min(max(step * _FETCHED // (entries.nbytes + 1), _FEW), _SOUGHT)
        return packed_arrays.joined(found, self.entry), is_all

    @fault_point("buckets.fetch")
    def _fetch(self, tx: Tx, sql: str, **params: object) -> Sequence[Any]:
        return tx.rows(sql, **params)

    def _ids(self, tx: Tx, owner: int, tags: Tags) -> list[int]:
        if not (reach := self._reach(tx, owner, tags)):
            return []
        sql, params = self._select("id", reach, tags)
        return sorted(*tx.lists(["id"], f"({sql}) found", owner=owner, **params))

    @fault_point("buckets.rewrite")
    def _rewrite(self, tx: Tx, ids: list[int], unwanted: Entries) -> bool:
        """Take some entries out of some rows. Returns False if someone else has replaced one of those meanwhile."""
        rows = tx.rows(f"SELECT entries, id, owner, node, author FROM {self.table} WHERE id IN :ids", ids=ids)
        entries = self._unpacked(rows)
        positions = np.repeat(np.arange(len(rows)), [len(row[0]) // self.entry.itemsize for row in rows])
        goes = packed_arrays.among(entries, unwanted)
        if not (changed := [rows[position][1] for position in _distinct(positions[goes]).tolist()]):
            return len(rows) == len(ids)
        taken = set[int](*tx.returning(f"DELETE FROM {self.table} WHERE id IN :ids", ["id"], ids=changed))
        stays = np.array([row[1] in taken for row in rows])[positions] & ~goes
        kept, packed = by_key(positions[stays], packed_arrays.chosen(entries, stays))
        owners, nodes, authors = ([rows[position][column] for position in kept] for column in (2, 3, 4))
        tx.load(self.table, len(kept), owner=owners, node=nodes, author=authors, entries=packed)
        return len(rows) == len(ids) and len(taken) == len(changed)

    def _depths(self, tx: Tx, owner: int, sample: int) -> dict[int, _Depth]:
        """What each depth has. Its last few buckets tell, which a merge takes last."""
        sql = f"""SELECT node, count(*), sum(length(entries)) FROM {self.table}
                  WHERE owner = :owner AND node IN :nodes GROUP BY node"""
        nodes = [node for depth in _DEPTHS for node in range(1 << depth, 2 << depth)[-sample:]]
        found: dict[int, _Depth] = defaultdict(lambda: _Depth(0, 0))
        for node, rows, size in tx.rows(sql, owner=owner, nodes=nodes):
            before = found[depth := node.bit_length() - 1]
            times = max((1 << depth) // sample, 1)
            found[depth] = _Depth(before.rows + rows * times, before.entries + size // self.entry.itemsize * times)
        return dict(sorted(found.items()))

    def _due(self, depths: dict[int, _Depth]) -> Iterator[int]:
        """The depths that are crowded, that removals have left nearly empty, or that may be half as much repeated."""
        total = 0
        for depth, (rows, entries) in depths.items():
            total, batches = total + entries, rows / (1 << depth)
            is_sparse = depth > 0 and entries < (self._least << depth) // 8
            if batches >= _CROWD or is_sparse or (self.is_set and total >= 1.5 * entries / max(batches, 1)):
                yield depth

    def _merge_down_to(self, source: Transactions, owner: int, depths: dict[int, _Depth], deepest: int) -> None:
        bits, chosen = _bits_of_a_step(each for depth, each in depths.items() if depth <= deepest), list[int]()

        def depth_for(count: int) -> int:
            """The first step decides for all, so that the result is one batch."""
            if count and not chosen:
                chosen.append(max(bits, self._depth_for(count << bits)))
            return chosen[0] if chosen else bits

        self._in_steps(source, owner, bits, deepest, lambda tx, entries: self._put(tx, owner, entries, depth_for))

    def _in_steps(
        self, source: Transactions, owner: int, bits: int, deepest: int, use: Callable[[Tx, Entries], None]
    ) -> None:
        """Take the rows down to some depth, in one step for each value of the tags' first ``bits``."""
        own = f"SELECT id FROM {self.table} WHERE owner = :owner"
        is_more = bits > 0
        while is_more:  # first, the rows that span several steps are cut up
            with source.write() as tx:
                ids = tx.column(f"{own} AND node < {1 << bits} ORDER BY node LIMIT {_MOVED}", owner=owner)
                cut = self._move(tx, ids, lambda tx, entries: self._put(tx, owner, entries, _always(bits)))
                is_more = cut and len(ids) == _MOVED
        shifts = [depth - bits for depth in (*_DEPTHS, _TAG_BITS) if bits <= depth <= deepest]
        sql = " UNION ALL ".join(f"{own} AND node >= :low{n} AND node < :high{n}" for n in shifts)
        for node in range(1 << bits, 2 << bits):
            ends = {f"low{n}": node << n for n in shifts} | {f"high{n}": node + 1 << n for n in shifts}
            with source.read() as tx:
                ids = tx.column(sql, owner=owner, **ends)
            for some in pages(ids, len(ids) if self.is_set else 4 * _MOVED):  # repeats must meet
                with source.write() as tx:
                    self._move(tx, some, use)

    @fault_point("buckets.move")
    def _move(self, tx: Tx, ids: Collection[int], use: Callable[[Tx, Entries], None]) -> bool:
        if len(entries := self._take(tx, ids)):
            use(tx, entries)
        return bool(len(entries))

    def _take(self, tx: Tx, ids: Collection[int]) -> Entries:
        """Delete those of some rows that nobody else is changing, and return their entries."""
        rows = tx.rows(f"SELECT entries, id FROM {self.table} WHERE id IN :ids {tx.db.skips_locked}", ids=ids)
        tx.run(f"DELETE FROM {self.table} WHERE id IN :ids", ids=[row[1] for row in rows])
        return self._unpacked(rows)

    def _put(
        self, tx: Tx, owner: int, entries: Entries, depth_for: Callable[[int], int], author: str | None = None
    ) -> None:
        """Store entries. ``depth_for`` gets the number of those that do not have buckets of their own."""
        entries = _without_repeats(_by_tag(entries)) if self.is_set else _by_tag(entries)
        tags, many = np.ascontiguousarray(entries["tag"]), 4 * self._least
        is_common = np.isin(tags, _distinct(tags[many:][tags[many:] == tags[:-many]]))
        nodes = _nodes(tags, depth_for(len(tags) - int(is_common.sum())))
        nodes[is_common] = _nodes(tags[is_common], _TAG_BITS)
        distinct, packed = by_key(nodes, entries)
        size = _ROW_BYTES // self.entry.itemsize * self.entry.itemsize
        if any(len(data) > size for data in packed):
            distinct = [node for node, data in zip(distinct, packed, strict=True) for _ in range(0, len(data), size)]
            packed = [data[start : start + size] for data in packed for start in range(0, len(data), size)]
        tx.load(self.table, len(packed), owner=owner, node=distinct, author=author, entries=packed)

    def _unpacked(self, rows: Iterable[Sequence[Any]]) -> Entries:
        return np.frombuffer(b"".join([row[0] for row in rows]), self.entry)


def by_key(keys: NDArray[np.int64], entries: NDArray[Any]) -> tuple[list[int], list[bytes]]:
    """The distinct keys, and the bytes of each one's entries."""
    if not len(keys):
        return [], []
    if (keys[1:] < keys[:-1]).any():
        order = np.argsort(keys, kind="stable")
        keys, entries = keys[order], packed_arrays.chosen(entries, order)
    ends = np.append(np.flatnonzero(keys[1:] != keys[:-1]) + 1, len(keys))
    data, stops = entries.tobytes(), (ends * entries.itemsize).tolist()
    return keys[ends - 1].tolist(), [data[start:stop] for start, stop in zip([0, *stops], stops, strict=False)]


def _always(depth: int) -> Callable[[int], int]:
    return lambda _: depth


def _bits_of_a_step(depths: Iterable[_Depth]) -> int:
    rows = sum(each.rows for each in depths)
    return min(depth for depth in _DEPTHS if rows >> depth <= _MOVED)


def _nodes(tags: Tags, depth: int) -> NDArray[np.int64]:
    return (tags.astype(np.int64) >> _TAG_BITS - depth) + (1 << depth)


def _paths(tags: Tags, deepest: int) -> list[int]:
    """The nodes of some tags at each depth."""
    nodes = np.concatenate([_nodes(tags, depth) for depth in _DEPTHS if depth <= deepest])
    found: list[int] = _distinct(nodes).tolist()
    return found


def _distinct(numbers: NDArray[Any]) -> NDArray[Any]:
    """Sorted, and several times faster than by ``np.unique``, which hashes."""
    ordered = np.sort(numbers)
    return np.append(ordered[:1], ordered[1:][ordered[1:] != ordered[:-1]])


def _by_tag(entries: Entries) -> Entries:
    """Sort entries. Sorting each tag with its position in one number is faster than ``np.argsort``."""
    numbered = entries["tag"].astype(np.uint64) << np.uint64(32) | np.arange(len(entries), dtype=np.uint64)
    return packed_arrays.chosen(entries, np.sort(numbered).astype(np.uint32))


def _without_repeats(entries: Entries) -> Entries:
    """Of sorted entries, only those that share a tag with a neighbour need comparing."""
    is_next_alike = entries["tag"][1:] == entries["tag"][:-1]
    is_alike = (np.append(is_next_alike, False) | np.append(False, is_next_alike))[: len(entries)]
    if len(alike := packed_arrays.distinct(packed_arrays.chosen(entries, is_alike))) == is_alike.sum():
        return entries
    return _by_tag(packed_arrays.joined([packed_arrays.chosen(entries, ~is_alike), alike], entries.dtype))


def _with_tags(entries: Entries, tags: Tags) -> Entries:
    """Those with one of some sorted tags. A table of the tags' last bits rules out most, at one look for each."""
    is_likely = np.zeros(1 << 18, np.bool_)
    is_likely[tags & (len(is_likely) - 1)] = True
    likely = packed_arrays.chosen(entries, is_likely[entries["tag"] & (len(is_likely) - 1)])
    return packed_arrays.chosen(likely, np.isin(likely["tag"], tags))
