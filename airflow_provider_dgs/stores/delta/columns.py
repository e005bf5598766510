"""A table's columns: their types, their names in the files, their partition values and their statistics."""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import date, datetime, timezone
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from airflow_provider_dgs.model.errors import InvalidError, missing_extra, names
from airflow_provider_dgs.model.places import Location
from airflow_provider_dgs.records.columns import UUID_TYPE, is_bytes, is_text, types_within
from airflow_provider_dgs.stores.delta.checkpoints import Action
from airflow_provider_dgs.stores.delta.log import LogState

_STORED_NAME, _ID, _STORED_ID = b"delta.columnMapping.physicalName", b"delta.columnMapping.id", b"PARQUET:field_id"
_NEED_MAPPING = frozenset(" ,;{}()\n\t=")
_LONGEST_BOUND = 256


def _library() -> Any:
    try:
        import deltalake
    except ImportError:
        raise missing_extra("DeltaLakeTable", "delta") from None
    return deltalake


class Columns:
    def __init__(self, state: LogState, where: Location) -> None:
        library = _library()
        try:
            self.schema: pa.Schema = pa.schema(library.Schema.from_json(state.metadata["schemaString"]).to_arrow())
        except Exception:  # the library has no class of errors for this
            raise InvalidError(f"{where} has a column of a type that cannot be read here. Convert it.") from None
        if '"type":"variant"' in state.metadata["schemaString"].replace(" ", ""):
            raise InvalidError(f"{where} has a VARIANT column, in which nobody could be found. Store it as JSON text.")
        self._where = where
        self._properties = state.properties
        self._mapping = state.properties.get("delta.columnMapping.mode", "none").lower()
        by_name = {field.name.casefold(): field for field in self.schema}
        self.partition = [by_name[name.casefold()] for name in state.metadata.get("partitionColumns") or ()]
        self.are_mapped = self._mapping != "none"

    def stored_name(self, field: pa.Field) -> str:
        return str((field.metadata or {}).get(_STORED_NAME, b"").decode() if self.are_mapped else "") or field.name

    def stored_index(self, wanted: pa.Field, stored: Sequence[pa.Field]) -> int | None:
        ids = [(field.metadata or {}).get(_STORED_ID) for field in stored]
        if self._mapping == "id" and any(ids):
            return ids.index(own) if (own := wanted.metadata[_ID]) in ids else None
        name = self.stored_name(wanted).casefold()
        return next((index for index, field in enumerate(stored) if field.name.casefold() == name), None)

    def as_stored(self, rows: pa.Table) -> pa.Table:
        """Give rows as a file has them: without the partition columns, and under the stored names."""
        fields = [field for field in self.schema if field not in self.partition]
        schema = pa.schema(map(self._stored_field, fields))
        # Only the names differ, and a cast would match the fields of a struct by those.
        pairs = zip(fields, schema.types, strict=True)
        arrays = [pa.chunked_array([each.view(kind) for each in rows[own.name].chunks], kind) for own, kind in pairs]
        return pa.Table.from_arrays(arrays, schema=schema)

    def _stored_field(self, field: pa.Field) -> pa.Field:
        kind, number = field.type, (field.metadata or {}).get(_ID) if self.are_mapped else None
        if pa.types.is_struct(kind):
            kind = pa.struct(map(self._stored_field, kind))
        elif pa.types.is_map(kind):
            kind = pa.map_(self._stored_field(kind.key_field), self._stored_field(kind.item_field))
        elif pa.types.is_list(kind):
            kind = pa.list_(self._stored_field(kind.value_field))
        return pa.field(self.stored_name(field), kind, field.nullable, number and {_STORED_ID: number})

    def constants(self, values: Mapping[str, str | None]) -> dict[str, pa.Scalar]:
        """Parse a file's partition values. One that does not fit its column, as after a new schema, stays text."""
        given = {name.casefold(): text for name, text in values.items() if text}
        texts = ((field, given.get(self.stored_name(field).casefold())) for field in self.schema if given)
        return {field.name: _parsed(text, field.type) for field, text in texts if text}

    def partition_values(self, row: Sequence[Any]) -> dict[str, str | None]:
        """Spell the values of the partition columns as the log does."""
        if binary := [field.name for field in self.partition if pa.types.is_binary(field.type)]:
            raise InvalidError(
                f"{self._where} is partitioned by the binary column {names(binary)}, whose values engines spell "
                "differently. Nothing was written. Fill it through its own engine, and make it a purge target."
            )
        if empty := [field.name for field, value in zip(self.partition, row, strict=True) if value == ""]:
            raise InvalidError(
                f"Some items have an empty text in {names(empty)}, by which {self._where} is partitioned, and Delta "
                "Lake would read that as NULL. Nothing was written. Give them a value, or None."
            )
        return {self.stored_name(field): _spelled(value) for field, value in zip(self.partition, row, strict=True)}

    def leaves(self, fields: Sequence[pa.Field] | None = None) -> Iterator[tuple[list[str], list[str], pa.DataType]]:
        """Yield each field that is no struct: its path, its stored path and its type."""
        for field in self.schema if fields is None else fields:
            inner = self.leaves(list(field.type)) if pa.types.is_struct(field.type) else [([], [], field.type)]
            yield from (([field.name, *own], [self.stored_name(field), *stored], kind) for own, stored, kind in inner)

    def values_in(self, action: Action) -> Iterator[tuple[str, Any]]:
        """Yield the partition values and the bounds of an action on a file, each after its field's dotted name."""
        yield from ((name, each.as_py()) for name, each in self.constants(action.get("partitionValues") or {}).items())
        shown = {tuple(stored): ".".join(path) for path, stored, _ in self.leaves()}
        for stats in filter(None, (json.loads(action.get("stats") or "null"), action.get("stats_parsed"))):
            for path, value in (*_flat(stats.get("minValues") or {}), *_flat(stats.get("maxValues") or {})):
                if path in shown:
                    yield shown[path], value

    def statistics(self, footer: pq.FileMetaData) -> str:
        """Give a new file's statistics, for the columns of which the table keeps any."""
        stats: dict[str, Any] = {"numRecords": footer.num_rows, "minValues": {}, "maxValues": {}, "nullCount": {}}
        paths = [footer.schema.column(number).path for number in range(footer.num_columns)]
        groups = [group for group in map(footer.row_group, range(footer.num_row_groups)) if group.num_rows]
        for stored, kind in self._indexed():
            if paths.count(dotted := ".".join(stored)) == 1:
                for name, value in _summary([group.column(paths.index(dotted)) for group in groups], kind).items():
                    place = stats[name]
                    for step in stored[:-1]:
                        place = place.setdefault(step, {})
                    place[stored[-1]] = value
        return json.dumps(stats, separators=(",", ":"))

    def _indexed(self) -> list[tuple[list[str], pa.DataType]]:
        leaves = list(self.leaves([field for field in self.schema if field not in self.partition]))
        if (listed := self._properties.get("delta.dataSkippingStatsColumns")) is not None:
            starts = tuple(f"{name.strip().replace('`', '').casefold()}." for name in listed.split(","))
            leaves = [each for each in leaves if f"{'.'.join(each[0]).casefold()}.".startswith(starts)]
        elif (count := int(self._properties.get("delta.dataSkippingNumIndexedCols", 32))) >= 0:
            leaves = leaves[:count]
        return [(stored, kind) for _, stored, kind in leaves]


def _flat(values: Mapping[str, Any]) -> Iterator[tuple[tuple[str, ...], Any]]:
    for name, value in values.items():
        if isinstance(value, Mapping):
            yield from (((name, *path), inner) for path, inner in _flat(value))
        elif value is not None:
            yield (name,), value


def _summary(chunks: Sequence[pq.ColumnChunkMetaData], kind: pa.DataType) -> dict[str, Any]:
    """Sum up one column. It has bounds only in the types that all engines order alike."""
    stats = [chunk.statistics for chunk in chunks]
    if not all(each is not None and each.has_null_count for each in stats):
        return {}
    summary = {"nullCount": sum(each.null_count for each in stats)}
    filled = [each for each in stats if each.num_values]
    is_ordered = pa.types.is_integer(kind) or is_text(kind) or pa.types.is_date(kind) or pa.types.is_timestamp(kind)
    if is_ordered and filled and all(each.has_min_max for each in filled):
        with suppress(ValueError, OverflowError, TypeError):  # such as a date after 9999
            bounds = _bound(min(each.min for each in filled), kind), _bound(max(each.max for each in filled), kind)
            summary["minValues"], summary["maxValues"] = bounds
    return summary


def _bound(value: Any, kind: pa.DataType) -> Any:
    if isinstance(value, datetime):  # readers know that these are cut to milliseconds
        return value.replace(tzinfo=None).isoformat(timespec="milliseconds") + ("Z" if getattr(kind, "tz", 0) else "")
    if isinstance(value, date) and pa.types.is_date(kind):
        return value.isoformat()
    if (isinstance(value, int) and pa.types.is_integer(kind)) or (type(value) is str and len(value) <= _LONGEST_BOUND):
        return value
    raise ValueError("It is no bound that a reader could rely on.")


def _parsed(text: str, kind: pa.DataType) -> pa.Scalar:
    given = pa.array([text])
    for via in (kind, *([pa.timestamp("us")] if pa.types.is_timestamp(kind) else [])):  # a time may lack its zone
        with suppress(pa.ArrowException):
            return given.cast(via).cast(kind)[0]
    return given[0]


def _spelled(value: Any) -> str | None:
    if isinstance(value, datetime):
        if value.tzinfo:
            return value.astimezone(timezone.utc).replace(tzinfo=None).isoformat(timespec="microseconds") + "Z"
        return value.isoformat(" ", "microseconds")
    return None if value is None else str(pa.scalar(value).cast(pa.string()))


def new_schema(schema: pa.Schema, where: Location) -> tuple[str, bool]:
    """Spell the schema of a new table, and say whether it has times without a zone."""
    folded = [name.casefold() for name in schema.names]
    if odd := [name for name in schema.names if _NEED_MAPPING & set(name) or folded.count(name.casefold()) > 1]:
        raise InvalidError(
            f"{where} cannot be made with the column {names(odd)}. A name must differ from the others in more than "
            "case, and have no space and none of ,;{}()=. Rename the field in a transform."
        )
    schema = pa.schema(field.with_type(_nearest(field.type)) for field in schema)
    kinds = (kind for field in schema for kind in types_within(field.type))
    has_local_times = any(pa.types.is_timestamp(kind) and not kind.tz for kind in kinds)
    return _library().Schema.from_arrow(schema).to_json(), has_local_times


def _nearest(kind: pa.DataType) -> pa.DataType:
    types = pa.types
    if types.is_struct(kind):
        return pa.struct((field.name, _nearest(field.type)) for field in kind)
    if types.is_map(kind):
        return pa.map_(_nearest(kind.key_type), _nearest(kind.item_type))
    if types.is_nested(kind):
        return pa.list_(_nearest(kind.value_type))
    if types.is_timestamp(kind):
        return pa.timestamp("us", kind.tz and "UTC")
    if types.is_unsigned_integer(kind):
        return pa.decimal128(20) if kind.bit_width == 64 else pa.int64()
    if kind != UUID_TYPE and is_bytes(kind):
        return pa.binary()
    is_own = types.is_integer(kind) or types.is_boolean(kind) or types.is_decimal128(kind) or types.is_date32(kind)
    return kind if is_own or kind in (pa.float32(), pa.float64()) else pa.string()
