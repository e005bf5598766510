"""Store which items are whose parents. A row has the edges from one block of parents to one block of children.

Where all the edges of a row have one parent, the row is indexed by that item. So a parent's children are found without
reading its neighbours', however many or scattered those are.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from airflow_provider_dgs.ledger.buckets import by_key
from airflow_provider_dgs.ledger.database import Lock, Tx
from airflow_provider_dgs.ledger.items import blocks
from airflow_provider_dgs.ledger.items.blocks import BITS, LAST_SLOT, Numbers
from airflow_provider_dgs.model.id_sets import IdSet
from airflow_provider_dgs.model.pages import pages

#: The stored format of an edge: the slots of its ends.
_EDGE = np.dtype([("child", "u1"), ("parent", "u1")])
_COLUMNS = "child_block, parent_block, slots, id"
_ABOVE = "SELECT {0} FROM dgs_edges WHERE child_block IN :blocks"
_BELOW = """SELECT {0} FROM dgs_edges WHERE parent_block IN :blocks AND only_parent IS NULL
            UNION ALL SELECT {0} FROM dgs_edges WHERE only_parent IN :ids"""
#: How many rows are read at once.
_ROWS = 1000


class Edges(NamedTuple):
    """Children, and at the same positions one parent of each."""

    children: Numbers
    parents: Numbers

    def where(self, is_kept: Any) -> Edges:
        return Edges(self.children[is_kept], self.parents[is_kept])


def add(tx: Tx, edges: Edges) -> None:
    """Store the edges of new items."""
    if not len(edges.children):
        return
    below, down = np.unique(edges.children >> BITS, return_inverse=True)
    above, up = np.unique(edges.parents >> BITS, return_inverse=True)
    slots = np.empty(len(down), _EDGE)
    slots["child"], slots["parent"] = edges.children & LAST_SLOT, edges.parents & LAST_SLOT
    pairs, packed = by_key(down * len(above) + up, slots.view(np.uint16))
    parent_blocks = above[np.array(pairs) % len(above)].tolist()
    tx.load(
        "dgs_edges",
        len(pairs),
        child_block=below[np.array(pairs) // len(above)].tolist(),
        parent_block=parent_blocks,
        only_parent=[
            block << BITS | own[1] if 2 * own[1::2].count(own[1]) == len(own) else None
            for block, own in zip(parent_blocks, packed, strict=True)
        ],
        slots=packed,
    )


def above(tx: Tx, ids: IdSet) -> Iterator[Edges]:
    """The edges from some items to their parents, in portions."""
    for rows in _rows(tx, _ABOVE, ids):
        yield (edges := _unpacked(rows)).where(ids.has(edges.children))


def below(tx: Tx, ids: IdSet) -> Iterator[Edges]:
    """The edges from some items to their children, in portions."""
    for rows in _rows(tx, _BELOW, ids):
        yield (edges := _unpacked(rows)).where(ids.has(edges.parents))


def remove(tx: Tx, ids: IdSet) -> IdSet:
    """Drop the edges from some items to their parents, and return the parents.

    A row keeps its id, because a walk without the lineage lock may have listed it and not read it yet.
    """
    parents = []
    with tx.write(Lock.EXCLUSIVE):
        for rows in _rows(tx, _ABOVE, ids):
            edges = _unpacked(rows)
            goes = ids.has(edges.children)
            parents.append(IdSet(edges.parents[goes]))
            positions = np.repeat(np.arange(len(rows)), _counts(rows))
            slots = np.frombuffer(b"".join(row.slots for row in rows), np.uint16)
            left = dict(zip(*by_key(positions[~goes], slots[~goes]), strict=True))
            if emptied := [row.id for position, row in enumerate(rows) if position not in left]:
                tx.run("DELETE FROM dgs_edges WHERE id IN :rows", rows=emptied)
            changed = [{"id": rows[at].id, "slots": own} for at, own in left.items() if own != rows[at].slots]
            tx.run_for_each("UPDATE dgs_edges SET slots = :slots WHERE id = :id", changed)
    return IdSet.union(parents)


def _rows(tx: Tx, select: str, ids: IdSet) -> Iterator[Sequence[Any]]:
    if not ids:
        return
    params = {"ids": ids, "blocks": blocks.of(ids)}
    if len(rows := tx.rows(f"{select.format(_COLUMNS)} LIMIT {_ROWS}", **params)) < _ROWS:
        yield rows
        return
    for some in pages(sorted(tx.lists(["id"], f"({select.format('id')}) AS found", **params)[0]), _ROWS):
        yield tx.rows(f"SELECT {_COLUMNS} FROM dgs_edges WHERE id IN :rows", rows=some)


def _counts(rows: Sequence[Any]) -> list[int]:
    return [len(row[2]) // _EDGE.itemsize for row in rows]


def _unpacked(rows: Sequence[Any]) -> Edges:
    slots = np.frombuffer(b"".join([row[2] for row in rows]), _EDGE)
    starts = np.repeat(np.array([row[:2] for row in rows], np.int64).reshape(-1, 2) << BITS, _counts(rows), axis=0)
    return Edges(starts[:, 0] | slots["child"], starts[:, 1] | slots["parent"])
