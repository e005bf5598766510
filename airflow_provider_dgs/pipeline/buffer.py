"""Gather new rows, with their parents, into chunks of one size."""

from __future__ import annotations

from collections.abc import Callable, Sequence

import pyarrow as pa

from airflow_provider_dgs.records.tables import BLOCK_BYTES, concat

Parents = list[Sequence[int]]
#: A chunk also closes at this size, so that wide rows cannot exhaust memory or outgrow a field of the ledger.
_MAX_BYTES = BLOCK_BYTES


class Buffer:
    def __init__(self, size: int, emit: Callable[[pa.Table, Parents], None]) -> None:
        self._size = size
        self._emit = emit
        self._tables: list[pa.Table] = []
        self._parents: Parents = []
        self._bytes = 0

    def add(self, table: pa.Table, parents: Parents) -> None:
        start = 0
        while start < len(table):
            piece = table.slice(start, self._size - len(self._parents))
            while (size := piece.nbytes) > _MAX_BYTES and len(piece) > 1:
                piece = piece.slice(0, len(piece) // 2)
            self._tables.append(piece)
            self._parents += parents[start : start + len(piece)]
            self._bytes += size
            start += len(piece)
            if len(self._parents) == self._size or self._bytes >= _MAX_BYTES:
                self.flush()

    def flush(self) -> None:
        if self._parents:
            table, parents = concat(self._tables), self._parents
            self._tables, self._parents, self._bytes = [], [], 0
            self._emit(table, parents)
