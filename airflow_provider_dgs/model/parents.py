"""The parents of some new items."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np
from numpy.typing import ArrayLike, NDArray

from airflow_provider_dgs.model.id_sets import IdSet

_Array = NDArray[np.int64]


@dataclass(frozen=True, eq=False)
class Parents:
    """For each of some rows, the ids of its parents, without repeats. It never changes.

    A row's parents are a stretch of ``pool``, so that the results of one large group can share theirs.
    """

    pool: _Array
    starts: _Array
    counts: _Array

    @classmethod
    def of(cls, rows: Sequence[Collection[int]]) -> Parents:
        counts = np.fromiter(map(len, rows), np.int64, len(rows))
        return cls._in_order(np.fromiter(chain.from_iterable(rows), np.int64), counts)

    @classmethod
    def one_each(cls, ids: ArrayLike) -> Parents:
        pool = np.asarray(ids, np.int64)
        return cls._in_order(pool, np.ones(len(pool), np.int64))

    @classmethod
    def same(cls, ids: Sequence[int], rows: int) -> Parents:
        """Give some rows the same parents, which may be none."""
        return cls(np.array(ids, np.int64), np.zeros(rows, np.int64), np.full(rows, len(ids), np.int64))

    @classmethod
    def concat(cls, parts: Sequence[Parents]) -> Parents:
        pool = np.concatenate([part.flat for part in parts])
        return cls._in_order(pool, np.concatenate([part.counts for part in parts]))

    @classmethod
    def _in_order(cls, pool: _Array, counts: _Array) -> Parents:
        return cls(pool, np.cumsum(counts) - counts, counts)

    @property
    def is_one_each(self) -> bool:
        return bool((self.counts == 1).all())

    @property
    def flat(self) -> _Array:
        """The first row's parents, then the second's, and so on."""
        shifts = self.starts - (np.cumsum(self.counts) - self.counts)
        positions = np.repeat(shifts, self.counts)
        ids: _Array = self.pool[positions + np.arange(len(positions))]
        return ids

    @property
    def everyone(self) -> IdSet:
        return IdSet(self.flat)

    def edges(self, ids: range) -> tuple[_Array, _Array]:
        """Pair the rows' ids with their parents: children in ascending order, and beside each one of its parents."""
        return np.repeat(np.arange(ids.start, ids.stop, dtype=np.int64), self.counts), self.flat

    def __getitem__(self, rows: slice | list[int]) -> Parents:
        return Parents(self.pool, self.starts[rows], self.counts[rows])

    def __iter__(self) -> Iterator[list[int]]:
        for start, count in zip(self.starts.tolist(), self.counts.tolist(), strict=True):
            yield self.pool[start : start + count].tolist()

    def __len__(self) -> int:
        return len(self.counts)
