"""The end of an ORC file, which describes it: its Protocol Buffers messages, read and written without a schema."""

from __future__ import annotations

import zlib
from collections.abc import Iterator
from io import SEEK_END, BytesIO
from typing import IO, Any

import pyarrow as pa

from airflow_provider_dgs.formats.parquet.thrift import read_unsigned, unsigned

_MAGIC = b"ORC"
_NUMBER, _DOUBLE, _BYTES, _FLOAT = 0, 1, 2, 5


# Field numbers, from the format's orc_proto.proto.
class PostscriptField:
    FOOTER_LENGTH, CODEC, BLOCK_SIZE = 1, 2, 3


class FooterField:
    TYPES, METADATA, STATISTICS, ENCRYPTION, CALENDAR = 4, 5, 7, 10, 11


class TypeField:
    KIND, CHILDREN, NAMES, LENGTH, PRECISION, SCALE = range(1, 7)


class TypeKind:
    STRING, TIMESTAMP, UNION, DECIMAL, VARCHAR, CHAR, INSTANT = 7, 9, 13, 14, 16, 17, 18


class StatisticsField:
    VALUES, TIMESTAMPS = 1, 9


class Codec:
    NONE, ZLIB, SNAPPY, LZO, LZ4, ZSTD = range(6)


class Message:
    """A Protocol Buffers message: its fields in their order, each with its number and its wire type."""

    def __init__(self, fields: list[tuple[int, int, Any]]) -> None:
        self.fields = fields

    @classmethod
    def decode(cls, data: bytes) -> Message:
        stream, fields = BytesIO(data), []
        while stream.tell() < len(data):
            number, wire = divmod(read_unsigned(stream), 8)
            size = {_DOUBLE: 8, _FLOAT: 4}.get(wire) or read_unsigned(stream)
            fields.append((number, wire, size if wire == _NUMBER else stream.read(size)))
        return cls(fields)

    def encode(self) -> bytes:
        parts = []
        for number, wire, value in self.fields:
            parts += [unsigned(number * 8 + wire), unsigned(len(value)) if wire == _BYTES else b""]
            parts.append(unsigned(value) if wire == _NUMBER else value)
        return b"".join(parts)

    def all(self, number: int) -> list[Any]:
        return [value for own, _, value in self.fields if own == number]

    def number(self, number: int) -> int:
        return int([0, *self.all(number)][-1])

    def messages(self, number: int) -> list[Message]:
        return list(map(Message.decode, self.all(number)))

    def taking(self, other: Message, *numbers: int) -> Message:
        """Return this message with some fields as another has them."""
        own = [field for field in self.fields if field[0] not in numbers]
        return Message(sorted(own + [field for field in other.fields if field[0] in numbers], key=lambda f: f[0]))


def is_orc(stream: IO[bytes]) -> bool:
    """Whether a file starts and ends as ORC does. Text can start with the same letters, as in ORCID."""
    stream.seek(0)
    if stream.read(len(_MAGIC)) != _MAGIC or stream.seek(0, SEEK_END) < 16:
        return False
    stream.seek(-len(_MAGIC) - 2, SEEK_END)
    return stream.read(len(_MAGIC) + 1) == bytes([len(_MAGIC)]) + _MAGIC


class Tail:
    """The end of an ORC file, which describes it. Arrow checks it first, but shows only some of it."""

    def __init__(self, stream: IO[bytes]) -> None:
        end = stream.seek(-1, SEEK_END)
        end -= (size := stream.read(1)[0])
        stream.seek(end)
        self.postscript = Message.decode(stream.read(size))
        self._codec = self.postscript.number(PostscriptField.CODEC)
        self._start = stream.seek(end - self.postscript.number(PostscriptField.FOOTER_LENGTH))
        data = stream.read(end - self._start)
        self.footer = Message.decode(b"".join(self._unpacked(data)) if self._codec else data)

    def _unpacked(self, data: bytes) -> Iterator[bytes]:
        stream = BytesIO(data)
        while header := stream.read(3):
            size, is_plain = divmod(int.from_bytes(header, "little"), 2)
            yield stream.read(size) if is_plain else _decompress(self._codec, stream.read(size))

    def replace_footer(self, stream: IO[bytes], footer: Message) -> None:
        """Write another footer in place of the file's. It is stored in plain blocks, which every codec allows."""
        data = footer.encode()
        if self._codec:
            size = self.postscript.number(PostscriptField.BLOCK_SIZE)
            blocks = (data[start : start + size] for start in range(0, len(data), size))
            data = b"".join((len(block) * 2 + 1).to_bytes(3, "little") + block for block in blocks)
        length = Message([(PostscriptField.FOOTER_LENGTH, _NUMBER, len(data))])
        postscript = self.postscript.taking(length, PostscriptField.FOOTER_LENGTH).encode()
        stream.seek(self._start)
        stream.write(data + postscript + bytes([len(postscript)]))
        stream.truncate()


def _decompress(codec: int, block: bytes) -> bytes:
    if codec == Codec.ZLIB:
        return zlib.decompress(block, -zlib.MAX_WBITS)
    if codec == Codec.ZSTD:
        return bytes(pa.CompressedInputStream(pa.BufferReader(block), "zstd").read())
    if codec == Codec.SNAPPY:
        return bytes(pa.decompress(block, read_unsigned(BytesIO(block)), "snappy", asbytes=True))
    return bytes(pa.decompress(block, _lz4_size(block), "lz4_raw", asbytes=True))


def _lz4_size(block: bytes) -> int:
    """Work out a block's unpacked size, which Arrow must be told.

    A block is pairs of literal bytes and a repeat, but for the last, which has no repeat.
    """
    stream, size = BytesIO(block), 0

    def length(start: int) -> int:
        more = 255 if start == 15 else 0
        while more == 255:
            start += (more := stream.read(1)[0])
        return start

    while token := stream.read(1):
        literal, repeat = divmod(token[0], 16)
        size += len(stream.read(length(literal)))
        if stream.read(2):
            size += length(repeat) + 4
    return size
