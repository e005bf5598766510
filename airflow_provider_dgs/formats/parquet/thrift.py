"""Thrift's compact protocol, in which Parquet's footer is written.

It needs no schema, so fields that newer writers add are kept as they are. Arrow checks a footer first.
"""

from __future__ import annotations

from collections.abc import Iterable
from io import BytesIO
from typing import Any

TRUE, FALSE, BYTE, I16, I32, I64, DOUBLE, BINARY, LIST, SET, MAP, STRUCT, UUID = range(1, 14)
_FIXED = {BYTE: 1, DOUBLE: 8, UUID: 16}


class TypedList(list[Any]):
    def __init__(self, kind: int, values: Iterable[Any]) -> None:
        super().__init__(values)
        self.kind = kind


class Struct:
    """Fields by number, each with its type. It is never changed in place."""

    def __init__(self, fields: dict[int, tuple[int, Any]]) -> None:
        self.fields = fields

    def __getitem__(self, number: int) -> Any:
        """None for a field that is not set."""
        return self.fields[number][1] if number in self.fields else None

    def set(self, number: int, kind: int, value: Any) -> Struct:
        return self.without(number) if value is None else Struct({**self.fields, number: (kind, value)})

    def set_structs(self, number: int, values: Iterable[Struct]) -> Struct:
        return self.set(number, LIST, TypedList(STRUCT, values))

    def without(self, *numbers: int) -> Struct:
        return Struct({number: field for number, field in self.fields.items() if number not in numbers})

    def only(self, *numbers: int) -> Struct:
        return Struct({number: field for number, field in self.fields.items() if number in numbers})


def decode(data: bytes) -> Struct:
    return _read_struct(BytesIO(data))


def read_unsigned(data: BytesIO) -> int:
    value = shift = 0
    while (byte := data.read(1)[0]) & 0x80:
        value |= (byte & 0x7F) << shift
        shift += 7
    return value | byte << shift


def signed(zigzag: int) -> int:
    return (zigzag >> 1) ^ -(zigzag & 1)


def _read_struct(data: BytesIO) -> Struct:
    fields, number = {}, 0
    while byte := data.read(1)[0]:
        step, kind = byte >> 4, byte & 15
        number = number + step if step else _read(data, I16)
        fields[number] = kind, kind == TRUE if kind in (TRUE, FALSE) else _read(data, kind)
    return Struct(fields)


def _read(data: BytesIO, kind: int) -> Any:
    if I16 <= kind <= I64:
        return signed(read_unsigned(data))
    if kind == BINARY:
        return data.read(read_unsigned(data))
    if kind == STRUCT:
        return _read_struct(data)
    if kind in (LIST, SET):
        size, element = divmod(data.read(1)[0], 16)
        return TypedList(element, [_read(data, element) for _ in range(read_unsigned(data) if size == 15 else size)])
    if kind in (TRUE, FALSE, *_FIXED):  # in a list, a boolean takes a byte
        return data.read(_FIXED.get(kind, 1))
    raise ValueError("Parquet has no field of this type.")


def encode(struct: Struct) -> bytes:
    out, previous = bytearray(), 0
    for number, (kind, value) in sorted(struct.fields.items()):
        step = number - previous
        out += bytes([step << 4 | kind]) if 0 < step < 16 else bytes([kind]) + _written(I16, number)
        if kind not in (TRUE, FALSE):
            out += _written(kind, value)
        previous = number
    return bytes(out) + b"\0"


def unsigned(value: int) -> bytes:
    return bytes([value]) if value < 0x80 else bytes([value & 0x7F | 0x80]) + unsigned(value >> 7)


def _written(kind: int, value: Any) -> bytes:
    if I16 <= kind <= I64:
        return unsigned((value << 1) ^ (value >> 63))
    if kind == BINARY:
        return unsigned(len(value)) + bytes(value)
    if kind == STRUCT:
        return encode(value)
    if kind in (LIST, SET):
        size = len(value)
        start = bytes([size << 4 | value.kind]) if size < 15 else bytes([0xF0 | value.kind]) + unsigned(size)
        return start + b"".join(_written(value.kind, element) for element in value)
    return bytes(value)
