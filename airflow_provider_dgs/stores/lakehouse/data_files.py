"""Read a table's Parquet files under its present schema."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import IO, Any

import numpy as np
import pyarrow as pa

from airflow_provider_dgs.formats.parquet.footer import leaves_of
from airflow_provider_dgs.formats.parquet.reading import ParquetReader
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.records.columns import plain_type, types_within
from airflow_provider_dgs.stores.lakehouse.table_format import DataFile, OldFile, OpenTable, Positions, TableVersion

NO_ROWS: Positions = np.empty(0, np.int64)
#: For a few narrow columns.
_SEARCHED_ROWS = 65_536
_StoredIndex = Callable[[pa.Field, Sequence[pa.Field]], int | None]


def label_of(table: OpenTable) -> str:
    """Name any one of a table's files. Its path may have a partition's value."""
    return f"A data file of {table.location}"


@contextmanager
def open_file(table: OpenTable, file: DataFile) -> Iterator[IO[bytes]]:
    filesystem = table.filesystem
    with filesystem.open_version(file.version) if file.version else filesystem.open(file.path) as stream:
        yield stream


def hidden_in(table: OpenTable, version: TableVersion, file: DataFile) -> Positions:
    return NO_ROWS if file.hiding is None else np.asarray(table.hidden_rows(version, file), np.int64)


def stored_rows(
    table: OpenTable, version: TableVersion, file: DataFile, columns: Sequence[str], *, are_narrow: bool = False
) -> Iterator[tuple[Positions, pa.Table]]:
    """Yield some columns of all that a file stores, hidden rows too, each batch after its positions.

    :param are_narrow: Whether the columns are known to be small, as keys are, so that batches may be long.
    """
    with open_file(table, file) as stream:
        reader, start = ParquetReader(stream, label_of(table)), 0
        fields, stored = [version.schema.field(name) for name in columns], list(reader.schema)
        index_of = _index_by_name if file.is_stray else table.stored_index
        found = {field.name: index_of(field, stored) for field in fields}
        sources = {name: stored[index] for name, index in found.items() if index is not None}
        for count, batch in _batches(reader, [each.name for each in sources.values()], are_narrow):
            arrays = []
            for field in fields:
                if source := sources.get(field.name):
                    column = batch[source.name].combine_chunks()
                    arrays.append(_conformed(column, source.type, field.type, index_of))
                else:
                    arrays.append(pa.repeat(file.constants.get(field.name, _null(field)), count))
            yield np.arange(start, start + count), pa.Table.from_arrays(arrays, list(columns))
            start += count


def visible_rows(
    table: OpenTable, version: TableVersion, file: DataFile, columns: Sequence[str]
) -> Iterator[tuple[Positions, pa.Table]]:
    """Do as ``stored_rows`` does, for the rows that readers see."""
    hidden = hidden_in(table, version, file)
    for positions, rows in stored_rows(table, version, file, columns):
        shown = np.isin(positions, hidden, invert=True)
        yield (positions, rows) if shown.all() else (positions[shown], rows.filter(shown))


def count_visible(table: OpenTable, version: TableVersion, file: DataFile) -> int:
    with open_file(table, file) as stream:
        return sum(ParquetReader(stream, label_of(table)).sizes) - len(hidden_in(table, version, file))


def rows_at_positions(table: OpenTable, version: TableVersion, file: DataFile, wanted: Positions) -> Iterator[pa.Table]:
    """Yield a file's whole rows at some positions, in the file's order."""
    for positions, rows in stored_rows(table, version, file, version.schema.names) if len(wanted) else ():
        if (chosen := np.isin(positions, wanted)).any():
            yield rows.filter(chosen)


def dropped_columns(table: OpenTable, version: TableVersion, file: DataFile) -> Iterator[pa.Table]:
    """Yield those of a file's columns that have something which the schema no longer shows, as they are stored."""
    with open_file(table, file) as stream:
        reader = ParquetReader(stream, label_of(table))
        index_of = _index_by_name if file.is_stray else table.stored_index
        if names := list(_unshown(list(reader.schema), list(version.schema), index_of)):
            yield from reader.tables(names)


@contextmanager
def unless_half_written(old: OldFile) -> Iterator[None]:
    """Pass over a file that no log lists and that cannot be read: its writer is at work, or never finished it."""
    with suppress(*([InvalidError] if old.abandoned_at else [])):
        yield


def _index_by_name(wanted: pa.Field, stored: Sequence[pa.Field]) -> int | None:
    return next((index for index, field in enumerate(stored) if field.name == wanted.name), None)


def _null(field: pa.Field) -> pa.Scalar:
    return pa.nulls(1, plain_type(field.type))[0]


def _batches(reader: ParquetReader, names: list[str], are_narrow: bool) -> Iterator[tuple[int, Any]]:
    if not names:
        total = sum(reader.sizes)
        return ((min(total - start, _SEARCHED_ROWS), None) for start in range(0, total, _SEARCHED_ROWS))
    old_times = {leaf.path for leaf in leaves_of(reader.metadata) if leaf.physical_type == "INT96"}
    if not are_narrow or old_times.intersection(names):
        return ((len(batch), batch) for batch in reader.tables(names))
    file, groups = reader.open(), range(len(reader.sizes))
    return ((len(batch), batch) for group in groups for batch in reader.batches(file, group, names, _SEARCHED_ROWS))


def _is_list(kind: pa.DataType) -> bool:
    return bool(pa.types.is_list(kind) or pa.types.is_large_list(kind))


def _conformed(array: pa.Array, stored: pa.DataType, wanted: pa.DataType, index_of: _StoredIndex) -> pa.Array:
    """Give a stored array the schema's names and types. Values that a cast would change keep their own type."""
    nulls = array.is_null() if array.null_count else None
    if pa.types.is_struct(wanted) and pa.types.is_struct(stored):
        found, inner = [(field, index_of(field, list(stored))) for field in wanted], array.flatten()
        members = [
            pa.repeat(_null(field), len(array))
            if index is None
            else _conformed(inner[index], stored[index].type, field.type, index_of)
            for field, index in found
        ]
        return pa.StructArray.from_arrays(members, [field.name for field in wanted], mask=nulls)
    if any(map(pa.types.is_struct, types_within(wanted))):
        array = pa.concat_arrays([array])  # the offsets of a slice cannot have a mask
        if _is_list(wanted) and _is_list(stored):
            values = _conformed(array.values, stored.value_type, wanted.value_type, index_of)
            return type(array).from_arrays(array.offsets, values, mask=nulls)
        if pa.types.is_map(wanted) and pa.types.is_map(stored):
            keys = _conformed(array.keys, stored.key_type, wanted.key_type, index_of)
            items = _conformed(array.items, stored.item_type, wanted.item_type, index_of)
            return pa.MapArray.from_arrays(array.offsets, keys, items, mask=nulls)
    with suppress(pa.ArrowException):
        return array.cast(plain_type(wanted))
    return array


def _unshown(stored: Sequence[pa.Field], wanted: Sequence[pa.Field], index_of: _StoredIndex) -> Iterator[str]:
    """Name the stored fields that the wanted ones lack, wholly or in part."""
    shown = {index_of(field, stored): field for field in wanted}
    for index, field in enumerate(stored):
        if index not in shown or _has_more(field.type, shown[index].type, index_of):
            yield field.name


def _has_more(stored: pa.DataType, wanted: pa.DataType, index_of: _StoredIndex) -> bool:
    if pa.types.is_struct(stored) and pa.types.is_struct(wanted):
        return any(True for _ in _unshown(list(stored), list(wanted), index_of))
    if pa.types.is_map(stored) and pa.types.is_map(wanted):
        return _has_more(stored.item_type, wanted.item_type, index_of)
    return _is_list(stored) and _is_list(wanted) and _has_more(stored.value_type, wanted.value_type, index_of)
