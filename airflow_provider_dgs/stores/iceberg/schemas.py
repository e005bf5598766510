"""Iceberg's schemas as Arrow's. A stored column is known by its field id or, without one, by the name mapping."""

from __future__ import annotations

import json
from collections.abc import Iterable, Sequence
from typing import Any
from uuid import UUID

import pyarrow as pa
from pyiceberg.catalog import Catalog
from pyiceberg.io.pyarrow import UnsupportedPyArrowTypeException, schema_to_pyarrow
from pyiceberg.partitioning import PartitionSpec
from pyiceberg.schema import Schema
from pyiceberg.table.metadata import TableMetadata
from pyiceberg.table.name_mapping import MappedField
from pyiceberg.transforms import IdentityTransform
from pyiceberg.types import IcebergType, ListType, MapType, NestedField, StructType

from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.records.columns import is_list

FIELD_ID = b"PARQUET:field_id"
#: The names that a field has in files without ids, as JSON. It is missing if the table has no name mapping.
_MAPPED = b"iceberg.mapped-names"
_PLAIN = {pa.large_string(): pa.string(), pa.large_binary(): pa.binary()}


def _mapped_names(fields: Iterable[MappedField]) -> dict[int | None, list[str]]:
    names: dict[int | None, list[str]] = {}
    for field in fields:
        names |= {field.field_id: field.names, **_mapped_names(field.fields)}
    return names


def _arrow_field(field: NestedField, mapped: dict[int | None, list[str]] | None) -> pa.Field:
    metadata = {FIELD_ID: str(field.field_id)}
    if mapped is not None:
        metadata[_MAPPED] = json.dumps(mapped.get(field.field_id, []))
    return pa.field(field.name, _arrow_type(field.field_type, mapped), field.optional, metadata)


def _arrow_type(kind: IcebergType, mapped: dict[int | None, list[str]] | None = None) -> pa.DataType:
    if isinstance(kind, StructType):
        return pa.struct([_arrow_field(field, mapped) for field in kind.fields])
    if isinstance(kind, ListType):
        return pa.list_(_arrow_field(kind.element_field, mapped))
    if isinstance(kind, MapType):
        return pa.map_(_arrow_field(kind.key_field, mapped), _arrow_field(kind.value_field, mapped))
    return _PLAIN.get(found := schema_to_pyarrow(kind), found)


def arrow_fields(metadata: TableMetadata, fields: Iterable[NestedField]) -> list[pa.Field]:
    mapping = metadata.name_mapping()
    mapped = None if mapping is None else _mapped_names(mapping)
    return [_arrow_field(field, mapped) for field in fields]


def stored_index(wanted: pa.Field, stored: Sequence[pa.Field]) -> int | None:
    ids = [(field.metadata or {}).get(FIELD_ID) for field in stored]
    if any(ids):
        return ids.index(wanted.metadata[FIELD_ID]) if wanted.metadata[FIELD_ID] in ids else None
    if _MAPPED not in wanted.metadata:
        raise InvalidError(
            "A file of an Iceberg table has no field ids, and the table has no name mapping, so its columns cannot be "
            "told. Set the table's property schema.name-mapping.default."
        )
    names = json.loads(wanted.metadata[_MAPPED])
    return next((index for index, field in enumerate(stored) if field.name in names), None)


def ever_had(metadata: TableMetadata) -> list[NestedField]:
    """List the columns of all of a table's schemas, each as it last was."""
    schemas = [*sorted(metadata.schemas, key=lambda each: each.schema_id), metadata.schema()]
    return list({field.field_id: field for schema in schemas for field in schema.fields}.values())


def schema_with(metadata: TableMetadata, ids: Iterable[int]) -> Schema:
    """Find the latest schema that has some fields, which may have been dropped since."""
    wanted = set(ids)
    schemas = [metadata.schema(), *sorted(metadata.schemas, key=lambda each: -each.schema_id)]
    return next((each for each in schemas if wanted <= each.field_ids), metadata.schema())


def identity_values(schema: Schema, spec: PartitionSpec, partition: Any) -> dict[str, pa.Scalar]:
    """Give the columns whose values a partition has as they are. A file need not store those."""
    columns = {field.field_id: field for field in schema.fields}
    values = {}
    for position, field in enumerate(spec.fields):
        if isinstance(field.transform, IdentityTransform) and (column := columns.get(field.source_id)):
            value = partition[position]
            kind = _arrow_type(column.field_type)
            values[column.name] = pa.scalar(value.bytes if isinstance(value, UUID) else value, kind)
    return values


def nearest_type(kind: pa.DataType) -> pa.DataType:
    """Choose a type that Iceberg has, for a new column. Whoever casts to it must check that no value changes."""
    if pa.types.is_dictionary(kind):
        return nearest_type(kind.value_type)
    if pa.types.is_struct(kind):
        return pa.struct([(field.name, nearest_type(field.type)) for field in kind])
    if pa.types.is_map(kind):
        return pa.map_(nearest_type(kind.key_type), nearest_type(kind.item_type))
    if is_list(kind):
        return pa.list_(nearest_type(kind.value_type))
    if pa.types.is_timestamp(kind):
        return pa.timestamp("us", kind.tz and "UTC")
    if pa.types.is_time(kind):
        return pa.time64("us")
    wider = {pa.null(): pa.string(), pa.uint32(): pa.int64(), pa.uint64(): pa.decimal128(20), pa.date64(): pa.date32()}
    return next((to for source, to in wider.items() if source == kind), kind)


def require_type(field: pa.Field, label: str) -> None:
    try:
        Catalog._convert_schema_if_needed(pa.schema([field]))
    except (UnsupportedPyArrowTypeException, ValueError):
        raise InvalidError(
            f"{label} cannot have the column {field.name!r}, because Iceberg has no type like {field.type}. Convert it "
            "in a transform, or leave it out with columns=."
        ) from None
