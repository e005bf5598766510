"""Name items by *block*: 256 neighbouring ids, of which a bitmap says which are meant.

A row that stands for several items has the columns ``block``, ``members`` and ``count``. Blocks are fixed, so an item's
rows are found by one index entry. They are small, because a change to one item rewrites the rows of its block.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from airflow_provider_dgs.ledger.database import STEP, Transactions, Tx
from airflow_provider_dgs.model.id_sets import IdSet

Numbers: TypeAlias = NDArray[np.int64]
#: These are the stored format, and the views know them too. An item's *slot* is its position in its block.
BITS = 8
SIZE = 1 << BITS
LAST_SLOT = SIZE - 1
#: How many items a page has where a whole table is read, and only bitmaps are.
SCAN = 200_000
_ROWS_AHEAD = 400


def of(ids: IdSet) -> IdSet:
    """The blocks that have some of the items."""
    return IdSet(range(ids.first >> BITS, (ids.last >> BITS) + 1) if ids.is_range else ids.array >> BITS)


def unpack(rows: Sequence[Sequence[Any]]) -> tuple[Numbers, Numbers]:
    """The members of rows that begin with a block and a bitmap, and for each the position of its row."""
    bits = np.unpackbits(np.frombuffer(b"".join([row[1] for row in rows]), np.uint8), bitorder="little")
    found = np.flatnonzero(bits.view(np.bool_))
    positions = found >> BITS
    return np.array([row[0] for row in rows], np.int64)[positions] << BITS | found & LAST_SLOT, positions


def pack(ids: Numbers, positions: Numbers, rows: int) -> list[bytes]:
    """The bitmaps of some rows, given each member with the position of its row."""
    bits = np.zeros(rows * SIZE, np.bool_)
    bits[positions << BITS | ids & LAST_SLOT] = True
    data, size = np.packbits(bits, bitorder="little").tobytes(), SIZE // 8
    return [data[start : start + size] for start in range(0, len(data), size)]


def members(tx: Tx, source: str, /, **params: Any) -> IdSet:
    """The members of a table's rows that meet a condition, as in ``table WHERE …``."""
    return IdSet(unpack(tx.rows(f"SELECT block, members FROM {source}", **params))[0])


def among(tx: Tx, ids: IdSet, source: str, /, **params: Any) -> IdSet:
    """Those of the items that are such members."""
    return ids and ids & members(tx, f"{source} AND block IN :blocks", blocks=of(ids), **params)


def rows_among(tx: Tx, ids: IdSet, columns: str, source: str, /, **params: Any) -> list[tuple[Any, IdSet]]:
    """The rows that have some of the items, each with those items."""
    sql = f"SELECT block, members, {columns} FROM {source} AND block IN :blocks"
    rows = tx.rows(sql, blocks=of(ids), **params) if ids else ()
    found, positions = unpack(rows)
    is_wanted = ids.has(found)
    used, starts = np.unique(positions[is_wanted], return_index=True)
    parts = np.split(found[is_wanted], starts[1:])
    return [(rows[position], IdSet(own)) for position, own in zip(used.tolist(), parts, strict=False)]


def pages(transactions: Transactions, source: str, size: int = STEP, /, **params: Any) -> Iterator[IdSet]:
    """Go through the blocks of such rows, in spans with at most about ``size`` members. No transaction stays open."""
    sql = f"SELECT block, count FROM {source} AND block > :after ORDER BY block LIMIT {_ROWS_AHEAD}"
    after = -1
    while True:
        with transactions.read() as tx:
            rows = tx.rows(sql, after=after, **params)
        if not rows:
            return
        totals = accumulate(count for _, count in rows)
        after = max(
            (row[0] for row, total in zip(rows, totals, strict=True) if total <= size - SIZE), default=rows[0][0]
        )
        yield IdSet(range(rows[0][0], after + 1))
        if after == rows[-1][0] and len(rows) < _ROWS_AHEAD:
            return
