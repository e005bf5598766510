"""Whole tables, between dicts and Arrow."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from operator import length_hint
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.id_sets import IdSet
from airflow_provider_dgs.records.columns import common_type, convert, to_array, values_in

ID = "dgsId"
PARENTS = "dgsParents"
#: Lists the fields that a dict did not have, so that they do not come back as None.
ABSENT = "dgsAbsent"
#: Rows that are gathered one by one become a table at about this size, however few they are.
BLOCK_BYTES = 16 * 2**20


def is_id_field(name: str) -> bool:
    return name == ID or name.startswith(f"{ID}_")


def is_tracking(name: str) -> bool:
    return is_id_field(name) or name in (PARENTS, ABSENT)


def data_fields(schema: pa.Schema) -> list[str]:
    return [name for name in schema.names if not is_tracking(name)]


def text_bytes(values: Iterable[Any]) -> int:
    """Roughly the size of a row's texts and bytes, which are what makes a row wide. It is quick enough for each row."""
    return sum(map(length_hint, values))


def from_rows(rows: Sequence[Mapping[str, Any]], hints: Mapping[str, pa.DataType]) -> pa.Table:
    """The rows' data fields as a table. It always has an ``ABSENT`` column, so it has a length even without fields."""
    fields = dict.fromkeys(chain.from_iterable(rows))
    if not all(isinstance(name, str) for name in fields):
        raise InvalidError("A result has a field whose name is not text. Use strings as the keys of result dicts.")
    data = [name for name in fields if not is_tracking(name)]
    columns = {name: to_array(name, [row.get(name) for row in rows], hints.get(name)) for name in data}
    absent = [None if len(row) == len(fields) else [name for name in data if name not in row] for row in rows]
    return pa.table({**columns, ABSENT: pa.array(absent, pa.list_(pa.string()))})


def to_rows(table: pa.Table) -> list[dict[str, Any]]:
    fields = [name for name in table.column_names if name != ABSENT]
    columns = [values_in(table, name) for name in fields]
    rows = [dict(zip(fields, values, strict=True)) for values in zip(*columns, strict=True)]
    if ABSENT in table.column_names and table[ABSENT].null_count < len(table):
        for row, absent in zip(rows, table[ABSENT].to_pylist(), strict=True):
            for name in absent or ():
                row.pop(name, None)
    return rows


def common_schema(schemas: Iterable[pa.Schema]) -> pa.Schema:
    kinds: dict[str, pa.DataType] = {}
    for field in chain.from_iterable(schemas):
        kinds[field.name] = common_type(kinds.get(field.name, field.type), field.type)
    return pa.schema(kinds)


def concat(tables: Sequence[pa.Table]) -> pa.Table:
    """One table from several, whose fields and types may differ."""
    if all(table.schema == tables[0].schema for table in tables):
        return pa.concat_tables(tables)
    schema = common_schema(table.schema for table in tables)
    return pa.concat_tables(_conform(table, schema) for table in tables)


def _conform(table: pa.Table, schema: pa.Schema) -> pa.Table:
    present = set(table.column_names)
    columns = {
        field.name: convert(table[field.name], field.type, field.name)
        if field.name in present
        else pa.nulls(len(table), field.type)
        for field in schema
    }
    lacking = [name for name in data_fields(schema) if name not in present]
    absent = table[ABSENT].to_pylist() if ABSENT in present else [None] * len(table)
    columns[ABSENT] = pa.array([(before or []) + lacking or None for before in absent], pa.list_(pa.string()))
    return pa.table(columns)


def ids_of(table: pa.Table) -> list[int]:
    ids: list[int] = table[ID].to_pylist()
    return ids


def id_set_of(table: pa.Table) -> IdSet:
    return IdSet(table[ID].to_numpy())


def without_ids(table: pa.Table, ids: Iterable[int]) -> pa.Table:
    if not (unwanted := list(ids)):
        return table
    return table.filter(pc.invert(pc.is_in(table[ID], pa.array(unwanted, pa.int64()))))


def pack(table: pa.Table) -> bytes:
    sink = pa.BufferOutputStream()
    with pa.ipc.new_stream(sink, table.schema, options=pa.ipc.IpcWriteOptions(compression="zstd")) as writer:
        # Taking copies the rows. A slice could carry its neighbours' bytes along.
        writer.write_table(table.take(pa.arange(0, len(table))).combine_chunks())
    data: bytes = sink.getvalue().to_pybytes()
    return data


def unpack(data: bytes) -> pa.Table:
    return pa.ipc.open_stream(data).read_all()


def types_in(schema: pa.Schema) -> dict[str, str | None]:
    """Name the type of each data field, for the catalog."""
    types = {name: schema.field(name).type for name in data_fields(schema)}
    return {
        name: None if pa.types.is_null(kind) else getattr(kind, "extension_name", str(kind))
        for name, kind in types.items()
    }
