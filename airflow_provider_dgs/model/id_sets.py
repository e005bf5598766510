"""A set of item ids."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Collection, Iterable, Iterator, Set
from typing import Any

import numpy as np
from numpy.typing import NDArray

from airflow_provider_dgs.model.text import first_few

_Array = NDArray[np.int64]


class IdSet(Set[int]):
    """Item ids in ascending order. It never changes.

    Ids that leave no gap are kept as a range, and others at eight bytes each.
    """

    __slots__ = ("_ids",)

    def __init__(self, ids: Iterable[int] = ()) -> None:
        self._ids: range | _Array
        if isinstance(ids, IdSet):
            self._ids = ids._ids
        elif isinstance(ids, range) and ids.step == 1:
            self._ids = ids
        else:
            self._ids = _compacted(
                np.array(ids, np.int64) if isinstance(ids, np.ndarray) else np.fromiter(ids, np.int64)
            )

    @classmethod
    def union(cls, parts: Iterable[Iterable[int]]) -> IdSet:
        """Unite the ids of several parts."""
        filled = [part for part in map(cls, parts) if part]
        return cls(np.concatenate([part.array for part in filled])) if len(filled) > 1 else cls(*filled)

    @property
    def first(self) -> int:
        return int(self._ids[0])

    @property
    def last(self) -> int:
        return int(self._ids[-1])

    @property
    def is_range(self) -> bool:
        """Whether it has every id from its first to its last. An empty set has neither."""
        return isinstance(self._ids, range) and bool(self._ids)

    @property
    def array(self) -> _Array:
        return np.arange(self._ids.start, self._ids.stop, dtype=np.int64) if isinstance(self._ids, range) else self._ids

    def runs(self) -> tuple[_Array, _Array]:
        """The first and the last id of each stretch that leaves no gap."""
        ids = self.array
        return ids[np.diff(ids, prepend=ids[:1] - 2) > 1], ids[np.diff(ids, append=ids[-1:] + 2) > 1]

    def pages(self, size: int) -> Iterator[IdSet]:
        return (IdSet(self._ids[start : start + size]) for start in range(0, len(self), size))

    def has(self, ids: _Array) -> NDArray[np.bool_]:
        """Tell for each of some ids whether it is in this set. The cost hardly grows with the set's size."""
        if isinstance(kept := self._ids, range):
            return (ids >= kept.start) & (ids < kept.stop)
        found: NDArray[np.bool_] = kept[np.minimum(np.searchsorted(kept, ids), len(kept) - 1)] == ids
        return found

    def __contains__(self, item: Any) -> bool:
        if isinstance(kept := self._ids, range):
            return bool(kept.start <= item < kept.stop)
        view = kept.data  # a search in it makes no NumPy scalars
        return (position := bisect_left(view, item)) < len(view) and bool(view[position] == item)

    def __iter__(self) -> Iterator[int]:
        return iter(self._ids if isinstance(self._ids, range) else self._ids.data)

    def __len__(self) -> int:
        return len(self._ids)

    def __and__(self, other: Iterable[Any]) -> IdSet:
        smaller, larger = sorted((self, IdSet(other)), key=len)
        return IdSet((ids := smaller.array)[larger.has(ids)])

    def __or__(self, other: Iterable[Any]) -> IdSet:
        return IdSet.union([self, other])

    def __sub__(self, other: Iterable[Any]) -> IdSet:
        return IdSet((ids := self.array)[~unwanted.has(ids)]) if (unwanted := IdSet(other)) else self

    def __repr__(self) -> str:
        return f"IdSet({some_of(self)})"


def _compacted(ids: _Array) -> range | _Array:
    if not (ids[1:] > ids[:-1]).all():
        ids.sort()
        ids = ids[np.append(True, ids[1:] > ids[:-1])]
    if not len(ids):
        return range(0)
    return range(int(ids[0]), int(ids[-1]) + 1) if ids[-1] - ids[0] + 1 == len(ids) else ids


def some_of(ids: Collection[int]) -> str:
    """List the first few of some ids, for a message."""
    return first_few(sorted(ids), 5)
