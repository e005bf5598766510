"""Whole tables: between Arrow, dicts, and the pandas or polars frames that users' functions see."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from importlib import import_module
from itertools import chain, repeat, starmap
from operator import itemgetter, length_hint
from typing import Any, Literal
from uuid import UUID

import pyarrow as pa
import pyarrow.compute as pc

from airflow_provider_dgs.model.errors import InvalidError, missing_extra, names
from airflow_provider_dgs.model.id_sets import IdSet
from airflow_provider_dgs.model.items import ID_PREFIX
from airflow_provider_dgs.records.bulk_values import uuid_texts
from airflow_provider_dgs.records.columns import (
    JSON,
    UUID_TYPE,
    common_type,
    convert,
    is_list,
    is_text,
    naming_field,
    plain_type,
    plainest,
    recast,
    to_array,
    to_values,
    types_within,
    values_in,
)
from airflow_provider_dgs.records.tagged import TAGGED

ID = "dgsId"
PARENTS = "dgsParents"
#: Lists the fields that a dict did not have, so that they do not come back as None.
ABSENT = "dgsAbsent"
#: Rows that are gathered one by one become a table at about this size, however few they are.
BLOCK_BYTES = 16 * 2**20
Frame = Literal["arrow", "pandas", "polars", "dicts"]
_Hints = Mapping[str, pa.DataType]
_Named = list[tuple[str, Any]]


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
    if set(map(len, rows)) == {len(fields)}:  # every row has every field
        columns = {name: to_array(name, list(map(itemgetter(name), rows)), hints.get(name)) for name in data}
        return pa.table({**columns, ABSENT: pa.nulls(len(rows), pa.list_(pa.string()))})
    columns = {name: to_array(name, [row.get(name) for row in rows], hints.get(name)) for name in data}
    absent = [None if len(row) == len(fields) else [name for name in data if name not in row] for row in rows]
    return pa.table({**columns, ABSENT: pa.array(absent, pa.list_(pa.string()))})


def to_rows(table: pa.Table) -> list[dict[str, Any]]:
    return list(each_row(table))


def each_row(table: pa.Table) -> Iterator[dict[str, Any]]:
    """Give a table's rows, and make each dict only when it is asked for."""
    fields = [name for name in table.column_names if name != ABSENT]
    columns = [values_in(table, name) for name in fields]
    rows: Iterator[dict[str, Any]] = map(dict, map(zip, repeat(fields), zip(*columns, strict=True)))
    if ABSENT in table.column_names and table[ABSENT].null_count < len(table):
        return starmap(_without, zip(rows, table[ABSENT].to_pylist(), strict=True))
    return rows


def _without(row: dict[str, Any], absent: list[str] | None) -> dict[str, Any]:
    for name in absent or ():
        row.pop(name, None)
    return row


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


def with_ids(table: pa.Table, ids: IdSet) -> pa.Table:
    return table.filter(pc.is_in(table[ID], pa.array(ids.array, pa.int64())))


def whole_of(tables: Sequence[pa.Table], schema: pa.Schema) -> pa.Table:
    """Join some tables into one that has every field of a schema."""
    whole = concat(tables) if tables else schema.empty_table()
    return whole if whole.schema.names == schema.names else concat([schema.empty_table(), whole])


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


def library(frame: Frame) -> Any:
    try:
        return import_module(frame) if frame in ("pandas", "polars") else None
    except ImportError:
        raise missing_extra(f'frame="{frame}"', frame) from None


def to_frame(table: pa.Table, frame: Frame) -> Any:
    if frame == "dicts":
        return to_rows(table)
    columns = {name: plainest(table[name]) for name in table.column_names if name not in (ABSENT, ID)}
    columns[ID] = pc.binary_join_element_wise(ID_PREFIX, table[ID].cast(pa.string()), "")
    if frame == "arrow":
        return pa.table(columns)
    module, series = library(frame), _pandas_series if frame == "pandas" else _polars_series
    converted = {}
    for name, column in columns.items():
        with naming_field(name, column.type):
            converted[name] = series(module, name, column)
    return module.DataFrame(converted)


def _pandas_series(pandas: Any, name: str, column: pa.ChunkedArray) -> Any:
    if isinstance(column.type, pa.BaseExtensionType) or pa.types.is_nested(column.type):
        return pandas.Series(to_values(column, name), dtype=object)
    if pa.types.is_integer(column.type) and column.null_count:  # by default they would become floats, and round
        return pandas.Series(column.to_pylist(), dtype="UInt64" if column.type == pa.uint64() else "Int64")
    return column.to_pandas()


def _polars_series(polars: Any, name: str, column: pa.ChunkedArray) -> Any:
    if column.type == UUID_TYPE:  # as text, it can be joined and grouped by
        return polars.from_arrow(uuid_texts(column))
    if isinstance(column.type, pa.BaseExtensionType) or pa.types.is_decimal256(column.type):
        return polars.Series(to_values(column, name), dtype=polars.Object)
    return polars.from_arrow(column)


def from_frame(result: object, hints: _Hints) -> pa.Table | None:
    """A function's result as a table with its tracking fields, or None if it is no table."""
    kind = type(result)
    homes = {(base.__module__.split(".")[0], base.__name__) for base in kind.__mro__}
    if isinstance(result, (pa.Table, pa.RecordBatch)):
        columns = list(zip(result.schema.names, result.columns, strict=True))
    elif ("pandas", "DataFrame") in homes:
        columns = _from_pandas(result, hints)
    elif homes & {("polars", "DataFrame"), ("polars", "LazyFrame")}:
        columns = _from_polars(result, hints)
    else:
        return None
    return _table(columns)


def _from_pandas(frame: Any, hints: _Hints) -> _Named:
    if levels := [name for name in frame.index.names if name is not None and name not in frame.columns]:
        frame = frame.reset_index(levels)  # such as the keys of a groupby
    columns = []
    for name, series in frame.items():
        if series.dtype == object:
            values = [None if missing else value for value, missing in zip(series, series.isna(), strict=True)]
            columns.append((name, to_array(str(name), values, hints.get(name))))
        else:
            columns.append((name, pa.array(series)))
    return columns


def _from_polars(lazy: Any, hints: _Hints) -> _Named:
    columns = []
    for series in lazy.lazy().collect():
        name, hint = series.name, hints.get(series.name)
        array = to_array(name, series.to_list(), hint) if str(series.dtype) == "Object" else series.to_arrow()
        if hint == UUID_TYPE and is_text(array.type):
            with suppress(ValueError):
                array = to_array(name, [None if text is None else UUID(text) for text in array.to_pylist()], hint)
        columns.append((name, array))
    return columns


def _table(columns: _Named) -> pa.Table:
    named: dict[str, Any] = {}
    for position, (name, column) in enumerate(columns):
        if not isinstance(name, str):
            raise InvalidError("A result has a column whose name is not text. Rename or flatten its columns.")
        if name in named and not is_id_field(name):
            raise InvalidError(f"A result has the column {names([name])} twice. Rename or drop one.")
        # An Arrow join repeats the name dgsId.
        named[f"{ID}_{position}" if name in named else name] = _for_staging(name, column)
    return pa.table(named)


def _for_staging(name: str, column: Any) -> Any:
    if any(map(pa.types.is_union, types_within(column.type))):
        return to_array(name, column.to_pylist())
    return recast(column, _usual(column.type))


def _usual(kind: pa.DataType) -> pa.DataType:
    """One plain type for all that libraries use for the same values."""
    types, kind = pa.types, plain_type(kind)
    if isinstance(kind, pa.BaseExtensionType):
        return kind if kind in (JSON, UUID_TYPE, TAGGED) else _usual(kind.storage_type)
    if is_text(kind):
        return pa.string()
    if types.is_large_binary(kind):
        return pa.binary()
    if types.is_map(kind):
        return pa.map_(_usual(kind.key_type), _usual(kind.item_type))
    if is_list(kind):
        return pa.list_(_usual(kind.value_type))
    if types.is_struct(kind):
        return pa.struct([(field.name, _usual(field.type)) for field in kind])
    return kind
