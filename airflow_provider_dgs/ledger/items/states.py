"""Load and store the states of items. The items of one block that are in the same state share a row.

A registration only adds rows. Whatever else changes a state has the lineage lock exclusively and writes the block's
rows anew, which also merges those of small runs. What is learnt under a resource's lock alone is a *note* instead.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from enum import Enum
from math import isnan
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from airflow_provider_dgs.ledger.database import Lock, Tx
from airflow_provider_dgs.ledger.items import blocks, remains
from airflow_provider_dgs.model.id_sets import IdSet

#: An array of ``STATE``, in the order of its ids.
States: TypeAlias = NDArray[np.void]
#: The times are NaN where an item has none. The migration that made the table says what each field means.
STATE = np.dtype(
    [
        ("id", "i8"),
        ("expires_at", "f8"),
        ("revoked_at", "f8"),
        ("deleted_at", "f8"),
        ("scope", "i4"),
        ("status", "u1"),
        ("marked", "?"),
        ("spendable", "?"),
        ("scrubbed", "?"),
        ("revoked_by_id", "?"),
    ]
)
_TIMES = ("expires_at", "revoked_at", "deleted_at")
_FIELDS = list(STATE.names or ())[1:]
_SELECT = f"SELECT block, members, id, expiries, {', '.join(_FIELDS)} FROM dgs_item_states i WHERE"
_BYTES = np.dtype((np.void, STATE.itemsize))
#: Where a row's items expire at different times, it has the first, and ``expiries`` has one of these for each slot.
_EXPIRY = np.dtype(">f8")


class ItemNote(Enum):
    """What is noted of single items. The values are stored."""

    #: A copy of it went on someone's word.
    ASSERTED = "asserted"
    #: A row of it was not there to be deleted.
    ABSENT = "absent"
    #: It is retained, but what it stood for has a newer version.
    OUTDATED = "outdated"

    def add(self, tx: Tx, ids: IdSet) -> None:
        fresh = list(ids - self.among(tx, ids))
        tx.load("dgs_item_notes", len(fresh), item=fresh, note=self.value)

    def among(self, tx: Tx, ids: IdSet) -> IdSet:
        return remains.having_row(tx, ids, "dgs_item_notes", f"note = '{self.value}'")

    def remove(self, tx: Tx, ids: IdSet) -> None:
        tx.run("DELETE FROM dgs_item_notes WHERE item IN :ids AND note = :note", ids=ids, note=self.value)


def new(ids: IdSet, **values: Any) -> States:
    """States with some fields given. The other times are unset, and the other flags false."""
    states = np.zeros(len(ids), STATE)
    for name, value in {"id": ids.array, **dict.fromkeys(_TIMES, np.nan), **values}.items():
        states[name] = value
    return states


def load(tx: Tx, ids: IdSet, condition: str = "TRUE", /, **params: Any) -> States:
    """The states of those of the items whose row ``i`` meets a condition."""
    rows = tx.rows(f"{_SELECT} block IN :blocks AND {condition}", blocks=blocks.of(ids), **params) if ids else ()
    return _unpacked(rows, ids)


def load_rows(tx: Tx, condition: str, /, **params: Any) -> States:
    """The states of all the items whose row ``i`` meets a condition."""
    return _unpacked(tx.rows(f"{_SELECT} {condition}", **params))


def load_expiring(tx: Tx, ids: IdSet, time: float) -> States:
    """The states of those of the items that expire at exactly some time. No other block is fetched."""
    has_slot = tx.db.has_bytes.format(whole="i.expiries", part=":slot")
    condition = f"i.expires_at <= :time AND (i.expires_at = :time OR {has_slot})"
    found = load(tx, ids, condition, time=time, slot=np.array(time, _EXPIRY).tobytes())
    return found.compress(found["expires_at"] == time)


def add(tx: Tx, states: States) -> None:
    """Store the states of items that have none."""
    if not len(states):
        return
    positions, firsts = _alike(states)
    shared, ids = states.take(firsts), states["id"]
    columns: dict[str, list[Any]] = {name: shared[name].tolist() for name in _FIELDS}
    if not np.isnan(shared["expires_at"]).all():
        columns["expires_at"], columns["expiries"] = _expiries(states, positions, len(firsts))
    for name in _TIMES:
        columns[name] = [None if isnan(time) else time for time in columns[name]]
    tx.load(
        "dgs_item_states",
        len(firsts),
        block=(shared["id"] >> blocks.BITS).tolist(),
        members=blocks.pack(ids, positions, len(firsts)),
        count=np.bincount(positions).tolist(),
        **columns,
    )


@contextmanager
def changing(tx: Tx, ids: IdSet) -> Iterator[States]:
    """Lend the states of the known among some items, and store what is changed in them."""
    rows, everyone = _for_rewriting(tx, ids)
    own = np.flatnonzero(ids.has(everyone["id"]))
    yield (states := everyone.take(own))
    changed = states["id"][states.view(_BYTES) != everyone.view(_BYTES)[own]]
    everyone.view(_BYTES)[own] = states.view(_BYTES)
    _rewrite(tx, rows, everyone, IdSet(changed))


def remove(tx: Tx, ids: IdSet) -> None:
    """Drop the states and the notes of some items."""
    rows, everyone = _for_rewriting(tx, ids)
    _rewrite(tx, rows, everyone.compress(~ids.has(everyone["id"])), ids)
    if noted := remains.having_row(tx, ids, "dgs_item_notes"):
        tx.run("DELETE FROM dgs_item_notes WHERE item IN :ids", ids=noted)


def _for_rewriting(tx: Tx, ids: IdSet) -> tuple[Sequence[Any], States]:
    with tx.write(Lock.EXCLUSIVE):
        rows = tx.rows(f"{_SELECT} block IN :blocks", blocks=blocks.of(ids)) if ids else ()
    return rows, _unpacked(rows)


def _rewrite(tx: Tx, rows: Sequence[Any], states: States, changed: IdSet) -> None:
    """Replace those of the rows that are in the blocks of changed items."""
    touched = blocks.of(changed)
    if old := [row.id for row in rows if row.block in touched]:
        tx.run("DELETE FROM dgs_item_states WHERE id IN :rows", rows=old)
        add(tx, states.compress(touched.has(states["id"] >> blocks.BITS)))


def _unpacked(rows: Sequence[Any], wanted: IdSet | None = None) -> States:
    ids, positions = blocks.unpack(rows)
    order = np.argsort(ids, kind="stable")
    if wanted is not None:
        order = order[wanted.has(ids[order])]
    ids, positions = ids[order], positions[order]
    states = np.array([(0, *row[4:]) for row in rows], STATE).take(positions)
    states["id"] = ids
    if varied := [position for position, row in enumerate(rows) if row[3]]:
        times = np.frombuffer(b"".join(rows[position][3] for position in varied), _EXPIRY).reshape(-1, blocks.SIZE)
        own = np.isin(positions, varied)
        states["expires_at"][own] = times[np.searchsorted(varied, positions[own]), ids[own] & blocks.LAST_SLOT]
    return states


def _alike(states: States) -> tuple[blocks.Numbers, blocks.Numbers]:
    """Sort states into rows. Returns the position of each one's row, and of each row's first state."""
    keys = states.copy()
    keys["id"] >>= blocks.BITS
    keys["expires_at"] = np.isnan(keys["expires_at"])
    raw = keys.view(_BYTES)
    heads = np.flatnonzero(np.append(True, raw[1:] != raw[:-1]))  # neighbours are mostly alike, and sorting is slow
    _, firsts, rows = np.unique(raw[heads], return_index=True, return_inverse=True)
    return np.repeat(rows, np.diff(heads, append=len(raw))), heads[firsts]


def _expiries(states: States, positions: blocks.Numbers, rows: int) -> tuple[list[float], list[bytes | None]]:
    """Each row's first time of expiry, and the times of all its slots if those differ."""
    times = np.full((rows, blocks.SIZE), np.nan)
    times[positions, states["id"] & blocks.LAST_SLOT] = states["expires_at"]
    first, last = np.fmin.reduce(times, axis=1), np.fmax.reduce(times, axis=1)
    each = [own.astype(_EXPIRY).tobytes() if differ else None for own, differ in zip(times, first < last, strict=True)]
    return first.tolist(), each
