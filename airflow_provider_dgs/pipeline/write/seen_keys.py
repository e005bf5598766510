"""Find a key that is repeated among a writer's items, in bounded memory."""

from __future__ import annotations

import os
import tempfile
from collections.abc import Iterable, Sequence
from itertools import repeat
from operator import add

import numpy as np
from numpy.typing import NDArray

from airflow_provider_dgs.model.errors import InvalidError, names
from airflow_provider_dgs.model.places import Location

#: A row of two numbers for each key. A *run* of them is sorted by the first.
_Digests = NDArray[np.uint64]
#: So many digests are kept in memory.
IN_MEMORY = 2**20
_DIGEST_BYTES = 16
#: Keys that are added later make small runs, which are merged once there are more than so many.
_MAX_RUNS = 32
#: Spilled runs are compared in this many parts, each of which has one range of digests.
_PARTS, _PART_SHIFT = 256, np.uint64(56)


class SeenKeys:
    """Refuses a repeated key. It keeps 128 bits of each, and past a million keys those go to a file without a name.

    First ``gather`` the batch's keys and ``require_distinct``. Then others can be added.
    """

    def __init__(self, key: Sequence[str], location: Location) -> None:
        self._key = key
        self._location = location
        self._file = tempfile.TemporaryFile()  # noqa: SIM115 (``close`` closes it)
        self._kept: list[_Digests] = []
        self._count = 0
        #: For each run in the file, where its parts begin and the last one ends, counted in digests.
        self._cuts: list[list[int]] = []

    def gather(self, keys: Sequence[str]) -> None:
        self._keep(_digests(keys))

    def require_distinct(self) -> None:
        if not self._cuts:
            parts: Iterable[_Digests] = [self._sorted()]
        else:
            self._spill()
            parts = (_run([self._read(*cuts[n : n + 2]) for cuts in self._cuts]) for n in range(_PARTS))
        if any(map(_has_repeats, parts)):
            raise self._repeated()

    def add(self, keys: Sequence[str]) -> None:
        if not all(self.add_new(keys)):
            raise self._repeated()

    def add_new(self, keys: Sequence[str]) -> list[bool]:
        """Add keys, and tell of each whether it was new."""
        digests, are_new = _digests(keys), np.zeros(len(keys), bool)
        are_new[np.unique(digests, axis=0, return_index=True)[1]] = True
        for run in self._kept:
            are_new &= ~_has(run, digests)
        parts = digests[:, 0] >> _PART_SHIFT
        for part in np.unique(parts).tolist() if self._cuts else ():
            own = np.flatnonzero(parts == part)
            for cuts in self._cuts:
                are_new[own] &= ~_has(self._read(*cuts[part : part + 2]), digests[own])
        self._keep(_run([digests[are_new]]))
        if len(self._kept) > _MAX_RUNS:
            self._sorted()
        return list(are_new.tolist())

    def close(self) -> None:
        self._file.close()

    def _keep(self, digests: _Digests) -> None:
        self._kept.append(digests)
        self._count += len(digests)
        if self._count >= IN_MEMORY:
            self._spill()

    def _sorted(self) -> _Digests:
        self._kept = [_run(self._kept)]
        return self._kept[0]

    def _spill(self) -> None:
        run, start = self._sorted(), self._file.seek(0, os.SEEK_END) // _DIGEST_BYTES
        self._file.write(run.tobytes())
        firsts = np.searchsorted(run[:, 0], np.arange(_PARTS, dtype=np.uint64) << _PART_SHIFT)
        self._cuts.append([*(firsts + start).tolist(), start + len(run)])
        self._kept, self._count = [], 0

    def _read(self, start: int, stop: int) -> _Digests:
        self._file.seek(start * _DIGEST_BYTES)
        return np.frombuffer(self._file.read((stop - start) * _DIGEST_BYTES), np.uint64).reshape(-1, 2)

    def _repeated(self) -> InvalidError:
        return InvalidError(
            f"The key {names(self._key)} is repeated among the items for {self._location}, so one "
            "would overwrite another. Remove the repeats in a transform, choose a longer key, or use dgs_id_column."
        )


def _digests(keys: Sequence[str]) -> _Digests:
    """Python's own SipHash, of each key as it is and with a letter added. It holds only within this process."""
    both = (np.fromiter(map(hash, texts), np.int64, len(keys)) for texts in (keys, map(add, keys, repeat("."))))
    return np.stack(list(both), axis=1).view(np.uint64)


def _run(parts: list[_Digests]) -> _Digests:
    digests = np.concatenate([np.empty((0, 2), np.uint64), *parts])
    return digests.take(np.argsort(digests[:, 0]), axis=0)


def _has_repeats(run: _Digests) -> bool:
    alike = np.flatnonzero(run[1:, 0] == run[:-1, 0])
    suspects = run[np.union1d(alike, alike + 1)]
    return len(np.unique(suspects, axis=0)) < len(suspects)


def _has(run: _Digests, wanted: _Digests) -> NDArray[np.bool_]:
    firsts = np.ascontiguousarray(run[:, 0])
    starts, stops = np.searchsorted(firsts, wanted[:, 0]), np.searchsorted(firsts, wanted[:, 0], "right")
    found = np.zeros(len(wanted), bool)
    for position in np.flatnonzero(starts < stops):
        found[position] = wanted[position, 1] in run[starts[position] : stops[position], 1]
    return found
