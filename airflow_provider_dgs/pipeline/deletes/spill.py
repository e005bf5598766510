"""Keep more hashes than memory should, and give them back in parts that can be compared one by one."""

from __future__ import annotations

from collections.abc import Iterator
from typing import IO, TypeAlias

import numpy as np
from numpy.typing import NDArray

Hashed: TypeAlias = NDArray[np.void]
#: About how many entries are in memory at a time.
AT_ONCE = 500_000
_BITS = 12
_BUCKETS = 1 << _BITS


class HashSpill:
    """Entries with an evenly spread field ``hash``, in a file. Each run of them is ordered by the hash's first bits."""

    def __init__(self, file: IO[bytes], entry: np.dtype[np.void]) -> None:
        self._file = file
        self._entry = entry
        self._pending: list[Hashed] = []
        self._written = self.count = 0
        #: For each run, the number of the entry at which each bucket begins, and that of the run's end.
        self._runs: list[NDArray[np.int64]] = []

    def add(self, entries: Hashed) -> None:
        self._pending.append(entries)
        self.count += len(entries)
        if self.count - self._written >= AT_ONCE:
            self._flush()

    def _flush(self) -> None:
        if self.count > self._written:
            entries = np.concatenate(self._pending)
            buckets = (entries["hash"] >> np.uint64(64 - _BITS)).astype(np.uint16)
            self._file.seek(self._written * self._entry.itemsize)
            self._file.write(entries[np.argsort(buckets, kind="stable")].tobytes())
            self._runs.append(np.cumsum(np.append(self._written, np.bincount(buckets, minlength=_BUCKETS))))
        self._pending, self._written = [], self.count

    def part(self, buckets: range) -> Hashed:
        self._flush()
        pieces, size = [], self._entry.itemsize
        for starts in self._runs:
            self._file.seek(int(starts[buckets.start]) * size)
            pieces.append(self._file.read(int(starts[buckets.stop] - starts[buckets.start]) * size))
        return np.frombuffer(b"".join(pieces), self._entry)


def in_parts(*spills: HashSpill) -> Iterator[list[Hashed]]:
    """Yield a part of each spill at a time. Entries with equal hashes come together."""
    step = max(_BUCKETS * AT_ONCE // max(*(spill.count for spill in spills), 1), 1)
    for start in range(0, _BUCKETS, step):
        yield [spill.part(range(start, min(start + step, _BUCKETS))) for spill in spills]


def among(entries: Hashed, others: Hashed) -> NDArray[np.bool_]:
    if not len(hashes := np.sort(others["hash"])):
        return np.zeros(len(entries), np.bool_)
    found: NDArray[np.bool_] = hashes.take(np.searchsorted(hashes, entries["hash"]), mode="clip") == entries["hash"]
    return found


def count_keys(entries: Hashed) -> int:
    return int(np.count_nonzero(np.diff(np.sort(entries["hash"])))) + bool(len(entries))
