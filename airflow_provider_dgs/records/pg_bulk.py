"""Bulk formats of PostgreSQL. In its CSV an unquoted empty field is NULL, and a quoted one is empty text."""

from __future__ import annotations

from collections.abc import Collection
from typing import Any

import pyarrow as pa
from pyarrow import csv


def to_csv(table: pa.Table) -> memoryview:
    sink = pa.BufferOutputStream()
    csv.write_csv(table, sink, csv.WriteOptions(include_header=False))
    return memoryview(sink.getvalue())


def from_csv(data: bytes | bytearray, width: int) -> list[pa.Array]:
    """Parse the output of COPY, with every column as text."""
    # The parser would take a leading U+FEFF for a byte order mark, so the data gets a header to come first.
    fields = [f"c{position}" for position in range(width)]
    data = ",".join(fields).encode() + b"\n" + data
    table = csv.read_csv(
        pa.BufferReader(data),
        csv.ReadOptions(use_threads=False, block_size=len(data) + 1),
        csv.ParseOptions(newlines_in_values=True, ignore_empty_lines=False),
        csv.ConvertOptions(
            column_types=dict.fromkeys(fields, pa.string()),
            null_values=[""],
            strings_can_be_null=True,
            quoted_strings_can_be_null=False,
        ),
        # The parser reserves far more than it fills, and the default pool would have all that zeroed in huge pages.
        memory_pool=pa.system_memory_pool(),
    )
    return [column.combine_chunks() for column in table.columns]


def array_element(text: str) -> str:
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'


def array_literal(values: Collection[Any]) -> str:
    """Integers or texts as one PostgreSQL array, which the server parses faster than a driver can adapt a list."""
    if values and isinstance(next(iter(values)), int):
        return "{" + ",".join(map(str, values)) + "}"
    joined = '","'.join(values)
    if values and "\\" not in joined and joined.count('"') == 2 * len(values) - 2:  # nothing needs escaping
        return '{"' + joined + '"}'
    return "{" + ",".join(map(array_element, values)) + "}"
