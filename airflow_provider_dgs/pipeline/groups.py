"""Bring together the rows that share some fields, in bounded memory."""

from __future__ import annotations

import tempfile
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import IO, Any

import pyarrow as pa

from airflow_provider_dgs.records import tagged
from airflow_provider_dgs.records.columns import to_values
from airflow_provider_dgs.records.tables import Frame, ids_of, pack, to_frame, unpack


def _hashable(value: Any) -> Hashable:
    if isinstance(value, (list, dict, set, tuple)):
        return ("nested", tagged.encode(value))
    return None if value != value else value  # NaN is not equal to itself


def group_keys(table: pa.Table, by: Sequence[str]) -> list[tuple[Hashable, ...]]:
    columns = [to_values(table[name]) if name in table.column_names else [None] * len(table) for name in by]
    return list(zip(*(map(_hashable, column) for column in columns), strict=True))


def _positions_by(labels: Iterable[Hashable]) -> dict[Hashable, list[int]]:
    found = defaultdict(list)
    for position, label in enumerate(labels):
        found[label].append(position)
    return found


def partitions(inputs: Sequence[Iterable[pa.Table]], by: Sequence[str], count: int) -> Iterator[list[list[pa.Table]]]:
    """Split the inputs ``count`` ways, keeping each group whole. Each partition has some tables for every input."""
    if count == 1:
        yield [list(tables) for tables in inputs]
        return
    # The file has no name, so the payloads in it vanish with this process, however it ends.
    with tempfile.TemporaryFile() as file:
        pieces: dict[tuple[Hashable, int], list[tuple[int, int]]] = defaultdict(list)
        for side, tables in enumerate(inputs):
            for table in tables:
                for part, positions in _positions_by(hash(key) % count for key in group_keys(table, by)).items():
                    pieces[part, side].append((file.tell(), file.write(pack(table.take(positions)))))
        for part in range(count):
            yield [[_fetch(file, *piece) for piece in pieces[part, side]] for side in range(len(inputs))]


def _fetch(file: IO[bytes], offset: int, size: int) -> pa.Table:
    file.seek(offset)
    return unpack(file.read(size))


class Grouped:
    """A table sorted into its groups and converted once, so that a group is a mere slice."""

    def __init__(self, table: pa.Table, by: list[str], frame: Frame) -> None:
        order: list[int] = []
        self.spans: dict[Any, slice] = {}
        for key, positions in _positions_by(group_keys(table, by)).items():
            self.spans[key] = slice(len(order), len(order) + len(positions))
            order += positions
        table = table.take(pa.array(order, pa.int64()))
        self._ids = ids_of(table)
        self._rows = to_frame(table, frame)
        self._is_pandas = frame == "pandas"

    def ids(self, key: Any) -> list[int]:
        return self._ids[self.spans.get(key, slice(0, 0))]

    def rows(self, key: Any) -> Any:
        rows = self._rows[self.spans.get(key, slice(0, 0))]
        return rows.reset_index(drop=True) if self._is_pandas else rows
