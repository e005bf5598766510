"""Add rows to a Parquet file in its own types, without changing any value."""

from __future__ import annotations

import re
from base64 import b64decode, b64encode
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, suppress
from datetime import datetime
from decimal import Context, Decimal
from io import BytesIO
from tempfile import TemporaryFile
from typing import Any
from uuid import UUID

import pyarrow as pa
import pyarrow.parquet as pq

from airflow_provider_dgs.formats.base import Addition, require_same_places
from airflow_provider_dgs.formats.fields import match
from airflow_provider_dgs.formats.parquet.footer import (
    Assembly,
    ElementField,
    Encoder,
    FileField,
    Footer,
    Style,
    in_groups,
    leaves_of,
)
from airflow_provider_dgs.formats.parquet.reading import ParquetReader
from airflow_provider_dgs.formats.parquet.thrift import I32
from airflow_provider_dgs.formats.text_values import to_json, to_text, values_of
from airflow_provider_dgs.model.errors import InvalidError, names
from airflow_provider_dgs.records.columns import (
    JSON,
    UUID_TYPE,
    common_type,
    is_number,
    is_text,
    plain_column,
    plain_field,
    plain_type,
    plainest,
    to_values,
    wrap,
)
from airflow_provider_dgs.records.keys import places_of, spell
from airflow_provider_dgs.records.tables import pack, unpack
from airflow_provider_dgs.records.tagged import TAGGED

ARROW_SCHEMA = b"ARROW:schema"
#: With leading zeros, it is an identifier.
_PLAIN_NUMBER = re.compile(r"-?(0|[1-9][0-9]*)(\.[0-9]+)?")
_NO_FIT = (pa.ArrowException, ArithmeticError, TypeError, ValueError)


def new_footer(types: Mapping[str, pa.DataType], label: str) -> Footer:
    try:
        return Footer.of(pa.schema(types))
    except pa.ArrowException:
        unfit = [name for name, kind in types.items() if len(types) == 1 or not _is_storable(name, kind)]
        raise InvalidError(
            f"Parquet has no type for {names(unfit)}, so nothing was written to {label}. Convert it in a transform."
        ) from None


def _is_storable(name: str, kind: pa.DataType) -> bool:
    try:
        Footer.of(pa.schema({name: kind}))
    except pa.ArrowException:
        return False
    return True


def with_types(footer: Footer, types: Mapping[str, pa.DataType], label: str) -> Footer:
    """Give flat types to top-level columns that have had only nulls, and so have none."""
    elements = list(footer.fields[FileField.SCHEMA])
    leaves = [number for number, element in enumerate(elements) if number and element[ElementField.TYPE] is not None]
    for name, kind in types.items():
        number = leaves[footer.paths.index((name.encode(),))]
        typed = new_footer({name: kind}, label).fields[FileField.SCHEMA][1]
        elements[number] = typed.set(ElementField.FIELD_ID, I32, elements[number][ElementField.FIELD_ID])
    typed_footer = Footer(footer.fields.set_structs(FileField.SCHEMA, elements).set_structs(FileField.GROUPS, []))
    if not (stored := footer.metadata.get(ARROW_SCHEMA)):
        return typed_footer
    old = pa.ipc.read_schema(pa.py_buffer(b64decode(stored)))
    new = pa.schema([field.with_type(types.get(field.name, field.type)) for field in old], old.metadata)
    return typed_footer.with_metadata({**footer.metadata, ARROW_SCHEMA: b64encode(new.serialize())})


class _TopColumn:
    """One top-level column. Each is encoded alone, since Arrow's choices of physical type hold for a whole file."""

    def __init__(self, field: pa.Field, leaves: list[pq.ColumnSchema], styles: list[Style]) -> None:
        self.field = field
        self.is_int96 = any(leaf.physical_type == "INT96" for leaf in leaves)
        self._leaves = leaves
        self._styles = styles
        self._encoder = Encoder(
            pa.schema([field]),
            use_deprecated_int96_timestamps=self.is_int96,
            store_decimal_as_integer=not any(leaf.precision > 0 and leaf.length > 0 for leaf in leaves),
        )
        if pa.types.is_decimal(field.type) and not self._encoder.fits(leaves):
            self._encoder = Encoder(pa.schema([field.with_type(_storage(leaves[0]))]))
            self._styles = [style._replace(statistics=False) for style in styles]
            self._unscaled = True
        else:
            self._unscaled = False
        self.can_be_written = self._encoder.fits(leaves)

    def encode(self, column: pa.ChunkedArray) -> bytes:
        if self._unscaled:
            column = _unscaled(column, self._leaves[0])
        return self._encoder.encode(pa.table([column], pa.schema([self.field.with_type(column.type)])), self._styles)


def _storage(leaf: pq.ColumnSchema) -> pa.DataType:
    kinds = {"INT32": pa.int32(), "INT64": pa.int64(), "BYTE_ARRAY": pa.binary()}
    return kinds.get(leaf.physical_type) or pa.binary(leaf.length)


def _unscaled(column: pa.ChunkedArray, leaf: pq.ColumnSchema) -> pa.Array:
    """Decimals as other writers store them, in more bytes than Arrow would take."""
    kind, exact = _storage(leaf), Context(prec=100)
    numbers = [None if value is None else int(value.scaleb(leaf.scale, exact)) for value in column.to_pylist()]
    if pa.types.is_integer(kind):
        return pa.array(numbers, kind)
    width = max(leaf.length, 0)
    return pa.array(
        [None if n is None else n.to_bytes(width or n.bit_length() // 8 + 1, "big", signed=True) for n in numbers], kind
    )


class Adder:
    """Encodes added rows under a file's footer, and reads them back.

    :param added: The added rows' fields, which match the file's columns.
    """

    def __init__(self, footer: Footer, styles: Sequence[Style], added: Sequence[str], label: str) -> None:
        self._footer = footer
        self._label = label
        Assembly(empty := BytesIO(), footer).finish()
        self._schema = pa.schema(map(plain_field, ParquetReader(empty, label).schema))
        self._sources = {own: name for name, own in match(self._schema.names, added, label).items()}
        own: dict[bytes, tuple[list[pq.ColumnSchema], list[Style]]] = {}
        for path, leaf, style in zip(footer.paths, leaves_of(footer.arrow), styles, strict=True):
            own.setdefault(path[0], ([], []))[0].append(leaf)
            own[path[0]][1].append(style)
        self._columns = [_TopColumn(field, *own[field.name.encode()]) for field in self._schema]
        if unfit := [column.field.name for column in self._columns if not column.can_be_written]:
            raise InvalidError(
                f"Rows cannot be added to {label}, because Arrow cannot write {names(unfit)} as the file stores it. "
                "Nothing was written. Write to another file."
            )

    def write(self, out: Assembly, tables: Iterable[pa.Table], key: Sequence[str]) -> None:
        for rows in in_groups(self._fitted(table, key) for table in tables):
            pieces = [self._encoded(column, rows[column.field.name]) for column in self._columns]
            self._read_back(pieces, rows)
            out.add(pieces, len(rows))

    def _fitted(self, table: pa.Table, key: Sequence[str]) -> pa.Table:
        fitted = {}
        for column in self._columns:
            field, name = column.field, self._sources[column.field.name]
            given = table[name]
            if column.is_int96 and pa.types.is_timestamp(given.type) and not getattr(field.type, "tz", True):
                given = given.cast(pa.timestamp(given.type.unit))  # INT96 has no zone, and is UTC by custom
            if name in key and is_text(field.type):
                given = pa.chunked_array([places_of([given])], pa.string())
            fitted[name] = fit(given, name, field.type)
            if fitted[name] is None or (not field.nullable and given.null_count):
                raise self._unfit(field)
        require_same_places(table, key, places_of([fitted[name] for name in key]), self._label)
        return pa.Table.from_arrays(list(fitted.values()), schema=self._schema)

    def _encoded(self, column: _TopColumn, values: pa.ChunkedArray) -> bytes:
        try:
            return column.encode(values)
        except (pa.ArrowException, OverflowError):
            raise self._unfit(column.field) from None

    def _read_back(self, pieces: list[bytes], rows: pa.Table) -> None:
        """The pages were encoded under another schema than the file's, so see that they mean the same under it."""
        trial = Assembly(stream := BytesIO(), self._footer)
        trial.add(pieces, len(rows))
        trial.finish()
        reader = ParquetReader(stream, self._label)
        stored = pa.concat_tables(reader.batches(reader.open(), 0))
        for field in self._schema:
            before, after = rows[field.name], plain_column(stored[field.name])
            # NaN is not equal to itself.
            if not before.equals(after) and not same(values_of(before, field.name), values_of(after, field.name)):
                raise self._unfit(field)

    def _unfit(self, field: pa.Field) -> InvalidError:
        return InvalidError(
            f"Some values of {self._sources[field.name]!r} do not fit that column of {self._label}, which is "
            f"{field.type}{'' if field.nullable else ' not null'}. Nothing was written. "
            "Convert them in a transform, or write to another file."
        )


def with_file_types(add: Addition, stack: ExitStack) -> Addition:
    """Choose types for a new file. Mixed values become one kind of number, or else JSON if nested, or else text."""
    types = {name: roomy(plain_type(kind)) for name, kind in add.types.items()}
    mixed = {name: pa.null() for name, kind in types.items() if kind == TAGGED}
    if not mixed:
        return Addition(types, add.tables)
    # The type depends on every row. The file has no name, so not even a kill leaves it behind.
    spool = stack.enter_context(TemporaryFile())  # noqa: SIM115
    sizes = []
    for table in add.tables:
        sizes.append(spool.write(pack(table)))
        mixed = {name: _widest(kind, _type_of(table[name])) for name, kind in mixed.items()}

    def again() -> Iterator[pa.Table]:
        spool.seek(0)
        yield from (unpack(spool.read(size)) for size in sizes)

    return Addition(types | {name: roomy(kind) for name, kind in mixed.items()}, again())


def roomy(kind: pa.DataType) -> pa.DataType:
    """Widen a decimal to 38 digits: its precision may only be that of one batch, and the next may need more."""
    return pa.decimal128(38, kind.scale) if pa.types.is_decimal(kind) and kind.precision < 38 else kind


def is_outgrown(own: pa.DataType, added: pa.DataType) -> bool:
    """Whether a file's type may only be what earlier items happened to show, and these show more."""
    if pa.types.is_decimal(own) and pa.types.is_decimal(added):
        return bool(own.precision == 38 and added.scale > own.scale)
    if pa.types.is_list(own) and pa.types.is_list(added):
        return bool(pa.types.is_null(own.value_type) and not pa.types.is_null(added.value_type))
    return bool(pa.types.is_null(own) and pa.types.is_nested(added))


def _type_of(column: pa.ChunkedArray) -> pa.DataType:
    if column.null_count == len(column):
        return pa.null()
    kind = plain_type(plainest(column).type)
    if kind != TAGGED:
        return kind
    return JSON if any(isinstance(value, (Mapping, list, tuple, set)) for value in to_values(column)) else pa.string()


def _widest(one: pa.DataType, other: pa.DataType) -> pa.DataType:
    if (kind := common_type(one, other)) != TAGGED:
        return kind
    if all(map(is_number, (one, other))):
        scale = max(getattr(one, "scale", -1), getattr(other, "scale", -1))
        return pa.float64() if scale < 0 else pa.decimal128(38, min(max(scale, 18), 38))
    if all(pa.types.is_timestamp(each) and each.tz for each in (one, other)):
        return pa.timestamp("us", "UTC")
    return JSON if any(each == JSON or pa.types.is_nested(each) for each in (one, other)) else pa.string()


def fit(column: pa.ChunkedArray, name: str, kind: pa.DataType) -> pa.Array | pa.ChunkedArray | None:
    """Convert a column to a type, or return None if a value would change."""
    column = plain_column(column)
    if column.type == kind and kind != TAGGED:
        return column
    if column.null_count == len(column):
        # pa.nulls would also put nulls in a struct's required fields, which some versions of Arrow refuse to write.
        return pa.array([None] * len(column), kind) if pa.types.is_struct(kind) else pa.nulls(len(column), kind)
    with suppress(*_NO_FIT):
        if _is_alike(column.type, kind) and (cast := column.cast(kind)).cast(column.type).equals(column):
            return cast
    values = values_of(column, name)
    with suppress(*_NO_FIT):
        if kind == JSON:
            return wrap(JSON, pa.array([None if value is None else to_json(value) for value in values], pa.string()))
        array = column.cast(kind) if is_text(column.type) and kind != UUID_TYPE else _array(values, kind)
        if same(values, to_values(array)):
            return array
    return None


def _is_alike(one: pa.DataType, other: pa.DataType) -> bool:
    if pa.types.is_timestamp(one) and pa.types.is_timestamp(other):
        return bool(one.tz) == bool(other.tz)
    return any(test(one) and test(other) for test in (is_text, pa.types.is_integer, pa.types.is_decimal))


def _array(values: list[Any], kind: pa.DataType) -> pa.Array:
    if kind == UUID_TYPE:
        return wrap(kind, pa.array([None if v is None else UUID(str(v)).bytes for v in values], pa.binary(16)))
    return pa.array([None if value is None else _adapt(value, kind) for value in values], kind)


def _adapt(value: Any, kind: pa.DataType) -> Any:
    if is_text(kind):
        return to_text(value)
    if is_number(kind) and isinstance(value, (int, float, Decimal, str)) and not isinstance(value, bool):
        number = Decimal(str(value))
        if pa.types.is_integer(kind):
            return int(number) if number.adjusted() < 20 else None
        return float(number) if pa.types.is_floating(kind) else number
    return value


def same(given: Any, stored: Any) -> bool:
    """Whether a value says what it said before. Arrow's conversions round, and leave out fields, without a word."""
    if isinstance(given, Mapping) and not isinstance(stored, str):
        fields = dict(stored or ())
        return fields.keys() >= given.keys() and all(same(given.get(name), each) for name, each in fields.items())
    if isinstance(given, (list, tuple)) and isinstance(stored, (list, tuple)):
        return len(given) == len(stored) and all(map(same, given, stored))
    if given is None or stored is None:
        return given is stored
    if given == stored:
        return isinstance(given, bool) == isinstance(stored, bool)
    if isinstance(given, str) and isinstance(stored, datetime):
        return True  # Arrow parses no time that it would have to round
    if isinstance(given, str) and isinstance(stored, (float, Decimal)) and _PLAIN_NUMBER.fullmatch(given):
        return Decimal(given) == Decimal(str(stored))
    if isinstance(given, bytes) != isinstance(stored, bytes) and not isinstance(stored, str):
        return False
    return to_text(given) == to_text(stored) or (spell(given) is not None and spell(given) == spell(stored))
