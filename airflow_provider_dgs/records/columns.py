"""One column: between Python values and Arrow, and from one Arrow type or layout to another."""

from __future__ import annotations

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import date, datetime, time, timedelta, timezone, tzinfo
from decimal import Decimal
from importlib.util import find_spec
from typing import Any
from uuid import UUID
from zoneinfo import ZoneInfo

import pyarrow as pa
import pyarrow.compute as pc

from airflow_provider_dgs.model.errors import InvalidError, missing_extra
from airflow_provider_dgs.records import bulk_values, tagged
from airflow_provider_dgs.records.json_values import (
    JsonString,
    JsonText,
    document_value,
    dump_exactly,
    is_json,
    parse_exactly,
)
from airflow_provider_dgs.records.tagged import TAGGED, Interval

JSON = pa.json_()
UUID_TYPE = pa.uuid()
_PLAIN = {
    bool: pa.bool_(),
    int: pa.int64(),
    float: pa.float64(),
    str: pa.string(),
    bytes: pa.binary(),
    date: pa.date32(),
    timedelta: pa.duration("us"),
}
_USUAL_TIMES = (pa.timestamp("us"), pa.timestamp("us", "UTC"))
_NO_FIT = (pa.ArrowException, OverflowError, RecursionError, TypeError, ValueError)
#: Of one piece of a column that is too large to convert whole. Offsets of 32 bits reach 2 GiB.
_PIECE_BYTES = 2**28


def to_array(name: str, values: Sequence[Any], hint: pa.DataType | None = None) -> pa.Array:
    """An array from which :func:`to_values` gives ``values`` back. ``hint`` is the type that the column had before."""
    try:
        native = _native(values, hint)
    except _NO_FIT:
        native = None
    if native is None:
        return _tagged(name, [document_value(value) if type(value) is JsonText else value for value in values])
    return native


def _tagged(name: str | None, values: Sequence[Any]) -> pa.Array:
    try:
        return wrap(TAGGED, pa.array([None if v is None else tagged.encode(v) for v in values], pa.string()))
    except InvalidError as error:
        field = f"field {name!r}" if name else "a field"
        raise InvalidError(f"In {field}, {error}. Convert it to plain values.") from None


def wrap(kind: pa.DataType, storage: pa.Array) -> pa.Array:
    return kind.wrap_array(storage)  # which may be chunked: Arrow splits text of more than 2 GiB


def _native(values: Sequence[Any], hint: pa.DataType | None) -> pa.Array | None:
    kinds = set(map(type, values)) - {type(None)}
    if not kinds:
        return pa.nulls(len(values), hint or pa.null())
    if JsonText in kinds or (hint == JSON and not kinds <= {str, JsonString}):
        return wrap(JSON, pa.array(map(_as_json, values), pa.string()))
    if len(kinds) > 1:
        return None
    (kind,) = kinds
    if kind in _PLAIN:
        return pa.array(values, _PLAIN[kind])
    if issubclass(kind, UUID):
        return wrap(UUID_TYPE, pa.array([v and v.bytes for v in values], pa.binary(16)))
    if issubclass(kind, (datetime, time)):
        zones = {v.tzinfo for v in values if v is not None}
        if zones != {None} and (len(zones) > 1 or kind is time):
            return None
        if kind is datetime and zones == {timezone.utc} and {each.tzname(None) for each in zones} == {"UTC"}:
            return pa.array(values, pa.timestamp("us", "UTC"))
        array = pa.array(values)
        has_nanos = hasattr(kind, "nanosecond") and any(
            value and value.nanosecond for value in values
        )  # pandas' Timestamp
        return pa.array(values, pa.timestamp("ns", array.type.tz)) if has_nanos else array
    if kind is Decimal:
        return bulk_values.decimal_array(values)
    if kind is list:
        return _lists(values, hint)
    return pa.array(values) if kind.__module__ == "numpy" and kind.__name__ != "ndarray" else None


def _as_json(value: Any) -> str | None:
    """Spell a value as JSON, or raise if that text would not give the value back with its types."""
    if value is None or type(value) is JsonText:
        return value
    text = dump_exactly(value, _not_json)
    again = parse_exactly(text)
    if not is_json(text) or again != value or ("Decimal(" in (shown := repr(value)) and shown != repr(again)):
        raise ValueError("JSON would change it")
    return text


def _not_json(value: Any) -> Any:
    raise TypeError("JSON has no type for it")


def _lists(values: Sequence[Any], hint: pa.DataType | None) -> pa.Array | None:
    kinds = {type(element) for value in values if value for element in value} - {type(None)}
    if not kinds:
        return pa.array(values, hint if hint is not None and pa.types.is_list(hint) else pa.list_(pa.null()))
    if len(kinds) == 1 and (kind := kinds.pop()) in _PLAIN:
        return pa.array(values, pa.list_(_PLAIN[kind]))
    return None


def to_values(column: pa.Array | pa.ChunkedArray, name: str | None = None) -> list[Any]:
    """A column as Python values. ``name`` is for the error, if Python cannot represent one."""
    with naming_field(name, column.type):
        return _values(column)


def values_in(table: pa.Table, name: str) -> list[Any]:
    """One field of a table as Python values."""
    return to_values(table[name], name)


@contextmanager
def naming_field(name: str | None, kind: pa.DataType) -> Iterator[None]:
    """Turn a failure to convert a field's values into an error that names the field and the cause, but no value."""
    try:
        yield
    except InvalidError:
        raise
    except (ArithmeticError, RecursionError, ValueError) as error:
        if str(error).startswith("Nanosecond") and not find_spec("pandas"):  # Python's own types end at microseconds
            raise missing_extra("Taking times with nanoseconds row by row", "pandas") from None
        field = f"the field {name!r}" if name else f"a field of the type {kind}"
        raise InvalidError(
            f"A value of {field} {_cause(error, kind)}, so Python cannot read it. Mend it in the source, read it as "
            "text, or leave the field out with columns=."
        ) from None


def _cause(error: Exception, kind: pa.DataType) -> str:
    if isinstance(error, RecursionError):
        return "is JSON that is nested too deeply"
    if isinstance(error, UnicodeError):
        return "is text that is not valid UTF-8"
    if kind == JSON:
        return "is broken JSON, or has a number with too many digits"
    if pa.types.is_timestamp(kind) or pa.types.is_date(kind):
        return "is a time outside the years 1 to 9999"
    return f"is out of range or malformed for its type, {kind}"


def _values(column: pa.Array | pa.ChunkedArray) -> list[Any]:
    kind = column.type
    if kind == JSON:
        return [None if text is None else document_value(text) for text in column.to_pylist()]
    if kind == TAGGED:
        return [None if text is None else tagged.decode(text) for text in column.cast(pa.string()).to_pylist()]
    if kind == UUID_TYPE:
        return bulk_values.uuid_values(column)
    if pa.types.is_decimal(kind):
        return bulk_values.decimal_values(column)
    if kind in _USUAL_TIMES:
        return bulk_values.moment_values(column)
    # Arrow looks the zone up for each value and, in some versions, prefers pytz, whose offsets differ from Python's.
    if pa.types.is_timestamp(kind) and (zone := _zone(kind.tz)):
        naive = column.cast(pa.timestamp(kind.unit)).to_pylist()
        moments = [moment and moment.replace(tzinfo=timezone.utc) for moment in naive]
        return moments if zone is timezone.utc else [moment and moment.astimezone(zone) for moment in moments]
    values: list[Any] = column.to_pylist()
    return values


def _zone(name: str | None) -> tzinfo | None:
    try:
        return timezone.utc if name == "UTC" else ZoneInfo(name) if name else None
    except (LookupError, ValueError, OSError):  # such as a fixed offset
        return None


def is_text(kind: pa.DataType) -> bool:
    return bool(pa.types.is_string(kind) or pa.types.is_large_string(kind) or pa.types.is_string_view(kind))


def is_bytes(kind: pa.DataType) -> bool:
    """Whether a type has binary values, of any length or of one."""
    return bool(pa.types.is_binary(kind) or pa.types.is_large_binary(kind) or pa.types.is_fixed_size_binary(kind))


def is_list(kind: pa.DataType) -> bool:
    """Whether a type has lists, of any length or of one. A map is none."""
    return bool(pa.types.is_list(kind) or pa.types.is_large_list(kind) or pa.types.is_fixed_size_list(kind))


def any_matches(texts: pa.Array | pa.ChunkedArray, pattern: str) -> bool:
    return bool(pc.any(pc.match_substring_regex(texts, pattern)).as_py())


def is_number(kind: pa.DataType) -> bool:
    return bool(pa.types.is_integer(kind) or pa.types.is_floating(kind) or pa.types.is_decimal(kind))


def common_type(one: pa.DataType, other: pa.DataType) -> pa.DataType:
    """A type that fits the values of both without changing any."""
    if one == other or pa.types.is_null(other):
        return one
    if pa.types.is_null(one):
        return other
    if is_text(one) and is_text(other):
        return pa.string()
    if pa.types.is_signed_integer(one) and pa.types.is_signed_integer(other):
        return pa.int64()
    if pa.types.is_decimal(one) and pa.types.is_decimal(other):
        scale = max(one.scale, other.scale)
        digits = max(one.precision - one.scale, other.precision - other.scale) + scale
        return pa.decimal128(digits, scale) if digits <= 38 else TAGGED
    if pa.types.is_list(one) and pa.types.is_list(other):
        element = common_type(one.value_type, other.value_type)
        return TAGGED if element == TAGGED else pa.list_(element)
    return TAGGED


def convert(column: pa.ChunkedArray, kind: pa.DataType, name: str | None = None) -> pa.Array | pa.ChunkedArray:
    """Bring a column to a type that :func:`common_type` gave."""
    if column.type == kind:
        return column
    if pa.types.is_null(column.type):
        return pa.nulls(len(column), kind)
    if kind == TAGGED:
        return _tagged(name, to_values(column, name))
    return column.cast(kind)


def plainest(column: pa.ChunkedArray) -> pa.Array | pa.ChunkedArray:
    """Mixed numbers, durations or times in mixed zones, as one native type if every value stays equal."""
    if column.type != TAGGED:
        return column
    kinds = tagged.types_of(values := to_values(column))
    with suppress(*_NO_FIT):
        if kinds == {int} and tagged.LongInt in map(type, values):
            return pa.array(values, pa.int64())
        if kinds <= {int, float} and kinds != {int}:
            return pa.array(values, pa.float64())  # refuses an integer that a float would round
        if kinds <= {int, Decimal}:
            return pa.array([None if value is None else Decimal(value) for value in values])
        if kinds <= {timedelta, Interval}:
            return pa.array(values, pa.duration("us"))
        if kinds == {datetime} and all(value is None or value.tzinfo for value in values):
            return pa.array(values, pa.timestamp("us", "UTC"))
    return column


def as_tagged(column: pa.Array) -> pa.ExtensionArray:
    """Bring a column into the tagged encoding. For numbers and text that is much faster than value by value."""
    kind = column.type
    if pa.types.is_integer(kind):
        texts = column.cast(pa.string())
    elif pa.types.is_decimal(kind):
        before, after = tagged.encode(Decimal(0)).split("0")
        texts = pc.binary_join_element_wise(before, column.cast(pa.string()), after, "")
    elif kind == pa.float64() and len(column):
        each = pa.array(json.dumps(column.to_pylist())[1:-1].split(", "))
        texts = pc.if_else(column.is_valid(), each, pa.scalar(None, pa.string()))
    elif is_text(kind):
        coded = column.dictionary_encode()
        texts = pa.array(map(json.dumps, coded.dictionary.to_pylist()), pa.string()).take(coded.indices)
    else:
        return convert(column, TAGGED)
    return wrap(TAGGED, texts)


def plain_type(kind: pa.DataType) -> pa.DataType:
    """Give the type in which each row has separate bytes. In the others, a revoked row's values would outlive it."""
    if pa.types.is_dictionary(kind) or pa.types.is_run_end_encoded(kind):
        return plain_type(kind.value_type)
    if pa.types.is_string_view(kind) or pa.types.is_binary_view(kind):
        return pa.string() if is_text(kind) else pa.binary()
    if pa.types.is_struct(kind):
        return pa.struct(map(plain_field, kind))
    if pa.types.is_map(kind):
        return pa.map_(plain_field(kind.key_field), plain_field(kind.item_field), kind.keys_sorted)
    if pa.types.is_fixed_size_list(kind):
        return pa.list_(plain_field(kind.value_field), kind.list_size)
    if pa.types.is_list(kind) or pa.types.is_large_list(kind):
        return (pa.list_ if pa.types.is_list(kind) else pa.large_list)(plain_field(kind.value_field))
    return pa.list_(plain_field(kind.value_field)) if _is_list_view(kind) else kind


def plain_field(field: pa.Field) -> pa.Field:
    return pa.field(field.name, plain_type(field.type), field.nullable)


def plain_column(column: pa.Array | pa.ChunkedArray) -> pa.Array | pa.ChunkedArray:
    return recast(column, plain_type(column.type))


def types_within(kind: pa.DataType) -> Iterator[pa.DataType]:
    """Yield a type and all the types that it is made of."""
    yield kind
    if isinstance(kind, pa.BaseExtensionType):
        yield from types_within(kind.storage_type)
    elif pa.types.is_dictionary(kind):
        yield from types_within(kind.value_type)
    else:
        for number in range(kind.num_fields):
            yield from types_within(kind.field(number).type)


def _is_list_view(kind: pa.DataType) -> bool:
    return bool(pa.types.is_list_view(kind) or pa.types.is_large_list_view(kind))


def recast(column: pa.Array | pa.ChunkedArray, kind: pa.DataType) -> pa.Array | pa.ChunkedArray:
    """The same values in another layout."""
    if kind == column.type:
        return column
    if any(_is_list_view(each) or pa.types.is_run_end_encoded(each) for each in types_within(column.type)):
        return pa.array(column.to_pylist(), kind)  # Arrow has no cast for these that is right in every version
    try:
        return column.cast(kind)
    except (pa.ArrowInvalid, pa.ArrowCapacityError):
        chunks = column.chunks if isinstance(column, pa.ChunkedArray) else [column]
        return pa.chunked_array([piece.cast(kind) for chunk in chunks for piece in _pieces(chunk)], kind)


def _pieces(array: pa.Array) -> Iterator[pa.Array]:
    """Cut an array into pieces that can be cast. They are copies, since a slice keeps the offsets of the whole."""
    if len(array) > 1 and array.nbytes > _PIECE_BYTES:
        yield from _pieces(array[: len(array) // 2])
        yield from _pieces(array[len(array) // 2 :])
    else:
        yield pa.concat_arrays([array])
