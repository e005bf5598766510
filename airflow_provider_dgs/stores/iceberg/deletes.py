"""Delete files, which hide rows that data files still store: by position, or by the values of some columns."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
from pyiceberg.manifest import DataFileContent, ManifestEntry
from pyiceberg.schema import Schema
from pyiceberg.table.metadata import TableMetadata

from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.stores.iceberg import schemas
from airflow_provider_dgs.stores.iceberg.storage import TableStorage
from airflow_provider_dgs.stores.lakehouse.table_format import Positions

PATH_ID, _POSITION_ID = 2147483546, 2147483545
POSITION_SCHEMA = pa.schema(
    [
        pa.field("file_path", pa.string(), False, {schemas.FIELD_ID: str(PATH_ID)}),
        pa.field("pos", pa.int64(), False, {schemas.FIELD_ID: str(_POSITION_ID)}),
    ]
)


def is_data(entry: ManifestEntry) -> bool:
    return entry.data_file.content == DataFileContent.DATA


def is_by_position(entry: ManifestEntry) -> bool:
    return entry.data_file.content == DataFileContent.POSITION_DELETES


def partition_of(entry: ManifestEntry) -> tuple[int, tuple[Any, ...]]:
    file = entry.data_file
    return file.spec_id, tuple(file.partition[position] for position in range(len(file.partition)))


class Deletes:
    """The delete files among a snapshot's live entries."""

    def __init__(
        self, metadata: TableMetadata, storage: TableStorage, entries: Iterable[ManifestEntry], label: str
    ) -> None:
        self._metadata, self._storage, self._label = metadata, storage, label
        self.entries = [entry for entry in entries if not is_data(entry)]
        self._rows = lru_cache(8)(self._read)

    @cached_property
    def _by_scope(self) -> dict[Any, list[ManifestEntry]]:
        """By the one file or else the partition that they can apply to. Those under None apply to the whole table."""
        scopes, specs = defaultdict(list), self._metadata.specs()
        for entry in self.entries:
            file = entry.data_file
            lower, upper = ((bounds or {}).get(PATH_ID) for bounds in (file.lower_bounds, file.upper_bounds))
            scope: Any = lower if lower and lower == upper else partition_of(entry)
            is_global = not is_by_position(entry) and specs[file.spec_id].is_unpartitioned()
            scopes[None if is_global else scope].append(entry)
        return dict(scopes)

    def applying_to(self, data: ManifestEntry) -> list[ManifestEntry]:
        """List those that may hide rows of a data file. Only a position can hide a row of its own commit."""
        scopes = (None, partition_of(data), data.data_file.file_path.encode()) if self.entries else ()
        return [
            entry
            for scope in scopes
            for entry in self._by_scope.get(scope, ())
            if (entry.sequence_number or 0) + is_by_position(entry) > (data.sequence_number or 0)
        ]

    def hidden(self, data: ManifestEntry, by: Iterable[ManifestEntry]) -> Positions:
        """Give the sorted positions in a data file that some delete files hide."""
        found = [np.empty(0, np.int64)]
        keys: dict[tuple[int, ...], set[tuple[Any, ...]]] = defaultdict(set)
        for entry in by:
            rows = self._rows(entry.data_file.file_path)
            if is_by_position(entry):
                found.append(rows["pos"].filter(pc.equal(rows["file_path"], data.data_file.file_path)).to_numpy())
            else:
                ids = tuple(entry.data_file.equality_ids or ())
                keys[ids].update(self._keys(entry, rows, ids))
        for ids, deleted in keys.items():
            stored = self._keys(data, self._read(data.data_file.file_path), ids)
            found.append(np.flatnonzero([key in deleted for key in stored]))
        return np.unique(np.concatenate(found))

    def require_no_copied_rows(self) -> None:
        def width(entry: ManifestEntry) -> int:
            with self._storage.filesystem.open(self._storage.path(entry.data_file.file_path)) as stream:
                return len(pq.read_schema(stream))

        by_position = list(filter(is_by_position, self.entries))
        if max(self._storage.filesystem.each(width, by_position), default=0) > len(POSITION_SCHEMA):
            raise InvalidError(
                f"{self._label} has position delete files with copies of the deleted rows, which cannot be searched. "
                "Compact the table until they are gone, as with rewrite_data_files and remove-dangling-deletes."
            )

    def _read(self, url: str) -> pa.Table:
        with self._storage.filesystem.open(self._storage.path(url)) as stream:
            return pq.ParquetFile(stream, coerce_int96_timestamp_unit="us").read()

    def _keys(self, entry: ManifestEntry, rows: pa.Table, ids: tuple[int, ...]) -> Iterable[tuple[Any, ...]]:
        """Give each row's values in some columns, such that NULL equals NULL and NaN equals NaN, as Iceberg has it."""
        columns = {field.field_id: field for field in schemas.ever_had(self._metadata)}
        if not ids or not columns.keys() >= set(ids):
            raise InvalidError(
                f"{self._label} has equality delete files on nested fields, which cannot be applied here. Compact the "
                "table until they are gone, as with rewrite_data_files."
            )
        fields = [columns[each] for each in ids]
        spec = self._metadata.specs()[entry.data_file.spec_id]
        constants = schemas.identity_values(Schema(*fields), spec, entry.data_file.partition)
        values = []
        for field in schemas.arrow_fields(self._metadata, fields):
            index = schemas.stored_index(field, list(rows.schema))
            absent = constants.get(field.name, pa.scalar(None, field.type))
            column = pa.repeat(absent, len(rows)) if index is None else rows[index].cast(field.type)
            values.append(map(repr, column.to_pylist()) if pa.types.is_floating(field.type) else column.to_pylist())
        return zip(*values, strict=True)
