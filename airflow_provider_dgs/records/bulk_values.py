"""Convert whole columns of UUIDs, times and decimals. Arrow takes a microsecond or more for each such value."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from datetime import datetime, timezone
from decimal import Decimal
from typing import Any, TypeAlias
from uuid import UUID

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

_Column: TypeAlias = pa.Array | pa.ChunkedArray
#: A UUID as ``str`` spells it.
UUID_TEXT = re.compile("[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")
_UUID_LENGTH = 36
_DIGITS_AT = [position for position in range(_UUID_LENGTH) if position not in (8, 13, 18, 23)]
_EPOCH = datetime(1970, 1, 1, tzinfo=timezone.utc)
_MAX_DIGITS = 38


def _whole(column: _Column) -> pa.Array:
    return column.combine_chunks() if isinstance(column, pa.ChunkedArray) else column


def _as_bytes(fixed: pa.Array) -> np.ndarray[Any, Any]:
    """View values of one width as a row of bytes each."""
    width = fixed.type.byte_width
    return np.frombuffer(fixed.buffers()[1], np.uint8, len(fixed) * width, fixed.offset * width).reshape(-1, width)


def _fixed(data: bytes, width: int, like: pa.Array) -> pa.Array:
    """Make values of one width, which are NULL where those of ``like`` are."""
    values = pa.Array.from_buffers(pa.binary(width), len(like), [None, pa.py_buffer(data)])
    return pc.if_else(like.is_valid(), values, None) if like.null_count else values


def uuid_texts(column: _Column) -> pa.Array:
    """Spell UUIDs as ``str`` does."""
    if column.null_count == len(column):
        return pa.nulls(len(column), pa.string())
    stored = _whole(column).storage
    texts = np.full((len(stored), _UUID_LENGTH), ord("-"), np.uint8)
    texts[:, _DIGITS_AT] = np.frombuffer(_as_bytes(stored).tobytes().hex().encode(), np.uint8).reshape(len(stored), -1)
    return _fixed(texts.tobytes(), _UUID_LENGTH, stored).cast(pa.binary()).cast(pa.string())


def parse_uuids(texts: pa.Array) -> pa.Array:
    """Read UUIDs that are spelled as ``str`` does."""
    if texts.null_count == len(texts):
        return pa.nulls(len(texts), pa.uuid())
    spelled = _as_bytes(texts.fill_null("0" * _UUID_LENGTH).cast(pa.binary(_UUID_LENGTH)))
    return pa.uuid().wrap_array(_fixed(bytes.fromhex(spelled[:, _DIGITS_AT].tobytes().decode()), 16, texts))


def _keeping_nulls(column: _Column, convert: Callable[[pa.Array], list[Any]]) -> list[Any]:
    if not column.null_count:
        return convert(_whole(column))
    following = iter(convert(_whole(column.drop_null()))).__next__
    return [following() if is_valid else None for is_valid in column.is_valid().to_pylist()]


def uuid_values(column: _Column) -> list[UUID | None]:
    return [None if each is None else UUID(bytes=each) for each in _whole(column).storage.to_pylist()]


def decimal_values(column: _Column) -> list[Decimal | None]:
    return _keeping_nulls(column, lambda some: list(map(Decimal, some.cast(pa.string()).to_pylist())))


def moment_values(column: _Column) -> list[datetime | None]:
    """Give timestamps of microseconds as times in UTC, or without a zone if the column has none."""
    epoch = _EPOCH if column.type.tz else _EPOCH.replace(tzinfo=None)

    def convert(some: pa.Array) -> list[datetime]:
        since = some.cast(pa.int64()).to_numpy().view("m8[us]")
        if np.isnat(since).any():
            raise OverflowError
        return list(map(epoch.__add__, since.tolist()))

    return _keeping_nulls(column, convert)


def decimal_array(values: Sequence[Decimal | None]) -> pa.Array | None:
    """Make an array with just enough digits for some decimals. None if one is not finite."""
    texts = pa.array([None if value is None else str(value) for value in values], pa.string())
    if pc.all(pc.match_substring_regex(texts, r"^-?[0-9.]+$")).as_py():
        digits = pc.ascii_ltrim(texts, "-")
        length, point = pc.binary_length(digits), pc.find_substring(digits, ".")
        is_whole = pc.less(point, 0)
        scale = pc.max(pc.if_else(is_whole, 1, pc.subtract(length, point))).as_py() - 1
        before = pc.max(pc.if_else(is_whole, length, pc.if_else(pc.starts_with(digits, "0."), 0, point))).as_py()
        if before + scale <= _MAX_DIGITS:
            return texts.cast(pa.decimal128(before + scale, scale))
    return pa.array(values) if all(value is None or value.is_finite() for value in values) else None
