"""Tables as users' functions see them: Arrow, pandas, polars or dicts."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from importlib import import_module
from typing import Any, Literal
from uuid import UUID

import pyarrow as pa
import pyarrow.compute as pc

from airflow_provider_dgs.model.errors import InvalidError, missing_extra, names
from airflow_provider_dgs.model.items import ID_PREFIX
from airflow_provider_dgs.records.columns import (
    JSON,
    UUID_TYPE,
    is_text,
    naming_field,
    plain_type,
    plainest,
    recast,
    to_array,
    to_values,
    types_within,
)
from airflow_provider_dgs.records.tables import ABSENT, ID, is_id_field, to_rows
from airflow_provider_dgs.records.tagged import TAGGED

Frame = Literal["arrow", "pandas", "polars", "dicts"]

_Hints = Mapping[str, pa.DataType]
_Named = list[tuple[str, Any]]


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
        return polars.Series([value and str(value) for value in to_values(column)], dtype=polars.String)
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
    if types.is_list(kind) or types.is_large_list(kind) or types.is_fixed_size_list(kind):
        return pa.list_(_usual(kind.value_type))
    if types.is_struct(kind):
        return pa.struct([(field.name, _usual(field.type)) for field in kind])
    return kind
