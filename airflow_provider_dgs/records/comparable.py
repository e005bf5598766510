"""Reduce values to 64 bits that stay the same when a store gives them back in another type or spelling.

A number that was written to a CSV file returns as text, and a time that was written to SQLite too. So a column gets a
*form* from what is written, and whatever is read later is brought to that form.
"""

from __future__ import annotations

import zlib
from collections.abc import Callable, Iterator, Mapping
from datetime import datetime, timezone
from decimal import Decimal
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from airflow_provider_dgs.model import times
from airflow_provider_dgs.records.bulk_values import uuid_texts
from airflow_provider_dgs.records.columns import JSON, UUID_TYPE, is_text, plainest, to_values
from airflow_provider_dgs.records.json_values import parse_exactly
from airflow_provider_dgs.records.tagged import TAGGED

TEXT, INTEGER, NUMBER, TIME, BYTES, NESTED = "text", "integer", "number", "time", "bytes", "nested"
#: Text of which only the digits count, as in a phone number.
DIGITS = "digits"
#: How much of a binary value counts.
LEADING_BYTES = 2**16

Codes = NDArray[np.uint64]
#: The codes of NULL or empty text, and of a value that cannot be brought to the form.
EMPTY, _UNFIT = 0, 1
_PRESENT = np.uint64(0x9E3779B97F4A7C15)
#: So many of a column's first texts tell whether it has few distinct ones.
_HEAD = 200
_NO_FIT = (pa.ArrowException, ArithmeticError, TypeError, ValueError, RecursionError)


def form_of(column: pa.ChunkedArray) -> str | None:
    """The form in which to compare a column that is being written, if there is one."""
    kind = (column := plainest(column)).type
    if is_text(kind) or kind == UUID_TYPE or pa.types.is_null(kind):
        return TEXT
    if pa.types.is_integer(kind) or pa.types.is_boolean(kind) or (pa.types.is_decimal(kind) and not kind.scale):
        return INTEGER
    if pa.types.is_floating(kind) or pa.types.is_decimal(kind):
        return NUMBER
    if pa.types.is_timestamp(kind) or pa.types.is_date(kind):
        return TIME
    if pa.types.is_binary(kind) or pa.types.is_large_binary(kind):
        return BYTES
    return NESTED if kind in (JSON, TAGGED) or pa.types.is_nested(kind) else None


def codes_of(column: pa.Array | pa.ChunkedArray, form: str) -> Codes:
    """A code for each value. Equal values have equal codes, whatever their types."""
    column = column if isinstance(column, pa.ChunkedArray) else pa.chunked_array([column])
    if column.null_count == len(column):
        return np.zeros(len(column), np.uint64)
    if form == TEXT:
        return _of_texts(texts_of(column))
    if form == DIGITS:
        return _of_texts(pc.replace_substring_regex(texts_of(column), r"\D+", ""))
    if form == BYTES:
        return _of_texts(leading_bytes(column))
    if form != NESTED and not isinstance(column.type, pa.BaseExtensionType):
        try:
            return _of_numbers(_CASTS[form](column))
        except _NO_FIT:
            pass  # such as text with empty cells, or with times in several zones
    values = map(_document, column.to_pylist()) if column.type == JSON else to_values(column)
    return np.fromiter((_of_value(_PARSERS[form], value) for value in values), np.uint64, len(column))


def _document(text: str | None) -> Any:
    """Parse a JSON value. One that Python cannot represent stays text, since it can be written all the same."""
    try:
        return text and parse_exactly(text)
    except _NO_FIT:
        return text


def texts_of(column: pa.ChunkedArray) -> pa.ChunkedArray:
    """Values as text, without outer spaces and in lower case, since stores and triggers often make them so."""
    if column.type == UUID_TYPE:
        column = pa.chunked_array([uuid_texts(column)])
    elif not is_text(column.type):
        column = pa.chunked_array([[None if each is None else str(each) for each in to_values(column)]], pa.string())
    return pc.utf8_lower(pc.utf8_trim_whitespace(column.cast(pa.large_string())))


def leading_bytes(column: pa.ChunkedArray) -> pa.ChunkedArray:
    """The start of each binary value or text."""
    if isinstance(column.type, pa.BaseExtensionType) or not (is_text(column.type) or form_of(column) == BYTES):
        values = (each if each is None or isinstance(each, bytes) else str(each).encode() for each in to_values(column))
        return pa.chunked_array([[each and each[:LEADING_BYTES] for each in values]], pa.large_binary())
    return pc.binary_slice(column.cast(pa.large_binary()), 0, LEADING_BYTES)


def _of_texts(column: pa.ChunkedArray) -> Codes:
    if len(column) > _HEAD and 2 * len(column.slice(0, _HEAD).unique()) < _HEAD:  # such as countries
        coded = column.combine_chunks().dictionary_encode(null_encoding="encode")
        return np.asarray(_of_each_text(pa.chunked_array([coded.dictionary]))[coded.indices.to_numpy()])
    return _of_each_text(column)


def _of_each_text(column: pa.ChunkedArray) -> Codes:
    filled = column.cast(pa.large_binary()).fill_null(b"")
    checksums = np.fromiter(map(zlib.crc32, filled.to_numpy()), np.uint64, len(filled))
    return np.asarray(checksums | (pc.binary_length(filled).to_numpy().astype(np.uint64) << np.uint64(32)))


def _of_numbers(column: pa.ChunkedArray) -> Codes:
    codes = column.fill_null(0).to_numpy().astype(np.int64).view(np.uint64) ^ _PRESENT
    return np.where(column.is_valid().to_numpy(), codes, np.uint64(EMPTY))


def _of_value(parse: Callable[[Any], int], value: Any) -> int:
    if value is None or (isinstance(value, str) and not value.strip()):
        return EMPTY
    try:
        return (parse(value) % 2**64) ^ int(_PRESENT)
    except _NO_FIT:
        return _UNFIT


def _integer(value: Any) -> int:
    number = Decimal({"true": "1", "false": "0"}.get(text := str(value).strip().lower(), text))
    if number.adjusted() > 80 or number != int(number):
        raise ValueError
    return int(number)


def _single_bits(numbers: Any) -> Any:
    """Give the bits of numbers in single precision, since a store's column may keep only those seven digits."""
    with np.errstate(over="ignore", invalid="ignore"):
        single = np.asarray(numbers, np.float64).astype(np.float32) + np.float32(0)  # which turns -0 into 0
    return np.where(np.isnan(single), np.float32("nan"), single).view(np.int32)


def _cast_numbers(column: pa.ChunkedArray) -> pa.ChunkedArray:
    # Arrow's cast from decimals is not always to the nearest float.
    doubles = (column.cast(pa.string()) if pa.types.is_decimal(column.type) else column).cast(pa.float64())
    return pa.chunked_array([pa.array(_single_bits(doubles.to_numpy()), mask=column.is_null().to_numpy())])


def _cast_seconds(column: pa.ChunkedArray) -> pa.ChunkedArray:
    if form_of(column) != TIME:
        raise TypeError
    micros = column.cast(pa.timestamp("us", getattr(column.type, "tz", None)), safe=False).cast(pa.int64())
    return pa.chunked_array([pa.array(micros.fill_null(0).to_numpy() // 10**6, mask=column.is_null().to_numpy())])


def _seconds(value: Any) -> int:
    moment = value if isinstance(value, datetime) else times.parse(str(value))
    return int(moment.replace(microsecond=0, tzinfo=moment.tzinfo or timezone.utc).timestamp())


def _leaves(value: Any) -> Iterator[str]:
    if isinstance(value, (Mapping, list, tuple, set)):
        for each in value.values() if isinstance(value, Mapping) else value:
            yield from _leaves(each)
    elif isinstance(value, (int, float, Decimal)):
        yield str(_single_bits(float(value)) if value % 1 else int(value))
    elif value is not None:
        yield str(value).strip().lower()


def _nested(value: Any) -> int:
    """Checksum the values inside a nested one, whatever their order, which JSON columns do not keep."""
    if isinstance(value, str) and value.lstrip().startswith(("{", "[")):
        value = parse_exactly(value)
    return zlib.crc32("\0".join(sorted(_leaves(value))).encode(errors="surrogatepass"))


_CASTS: dict[str, Callable[[pa.ChunkedArray], pa.ChunkedArray]] = {
    INTEGER: lambda column: column.cast(pa.int64()),
    NUMBER: _cast_numbers,
    TIME: _cast_seconds,
}
_PARSERS: dict[str, Callable[[Any], int]] = {
    INTEGER: _integer,
    NUMBER: lambda value: int(_single_bits(float(value))),
    TIME: _seconds,
    NESTED: _nested,
}
