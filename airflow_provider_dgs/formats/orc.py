"""ORC, which can only be purged.

Arrow converts ORC's values and types, and not always both ways. So the new file gets the old one's description of its
types, and every value that stays is read back and compared.
"""

from __future__ import annotations

import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from io import SEEK_END, BytesIO
from typing import IO, Any

import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import orc

from airflow_provider_dgs.formats.base import (
    Addition,
    ColumnChoice,
    Drop,
    FieldValues,
    Format,
    InRange,
    Places,
    ScannedRows,
    WatchedStream,
    heading_of,
    require_narrow,
)
from airflow_provider_dgs.formats.fields import column_at, path_in
from airflow_provider_dgs.formats.parquet.thrift import read_unsigned, unsigned
from airflow_provider_dgs.model.errors import InvalidError

_BATCH_ROWS = 10_000
_STRIPE_BYTES = 32 << 20
_BLOCK_BYTES = 64 << 10
_CODECS = ("UNCOMPRESSED", "ZLIB", "SNAPPY", "LZ4", "ZSTD")
_ACID = ["operation", "originalTransaction", "bucket", "rowId", "currentTransaction", "row"]
#: How far from 1970 Arrow's nanoseconds reach, less two days for time zones.
_NEAR_MILLISECONDS = 2**63 // 10**6 - 2 * 86_400_000
_MAGIC = b"ORC"
_NUMBER, _DOUBLE, _BYTES, _FLOAT = 0, 1, 2, 5


class _OrcReader:
    def __init__(self, stream: IO[bytes], label: str) -> None:
        self._label = label
        self._source = WatchedStream(stream)
        if not is_orc(stream):
            raise InvalidError(
                f"{label} is not an ORC file, or is cut short. Restore it, or set format= to what it is."
            )
        with self._guarded():
            self.file = orc.ORCFile(self._source)
            self.schema: pa.Schema = self.file.schema
        require_narrow(len(self.schema), label)
        if self.schema.names == _ACID:
            raise InvalidError(f"{label} belongs to a Hive ACID table, which a rewrite would corrupt. Use its DELETE.")

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        """Replace Arrow's errors, which may quote values, by one that says that the file is damaged."""
        try:
            yield
        except (pa.ArrowException, OSError, UnicodeError) as error:
            if self._source.failed or isinstance(error, MemoryError):
                raise
            raise self._damaged() from None

    def _damaged(self) -> InvalidError:
        return InvalidError(
            f"{self._label} is an ORC file that is damaged, or that Arrow cannot read. Restore it. If it has "
            "timestamps, check that the worker has the time zone database."
        )

    def batches(self, columns: Sequence[str] | None = None) -> Iterator[pa.RecordBatch]:
        rows = self.file.nrows
        with self._guarded():
            if hasattr(self.file, "iter_batches"):
                batches = self.file.iter_batches(_BATCH_ROWS, columns=columns)
            else:  # older versions of Arrow read no less than a stripe
                batches = (self.file.read_stripe(stripe, columns) for stripe in range(self.file.nstripes))
            for batch in batches:
                batch.validate(full=True)
                rows -= len(batch)
                yield batch
        if rows:
            raise self._damaged()

    def survivors(self, staying: pa.ChunkedArray) -> Iterator[pa.Table]:
        start = 0
        for batch in self.batches():
            yield pa.Table.from_batches([batch]).filter(staying.slice(start, len(batch)))
            start += len(batch)


class _LeftOpen:
    """A stream for Arrow to write to and close, which leaves the real one open."""

    closed = False

    def __init__(self, stream: IO[bytes]) -> None:
        self.write, self.tell, self.flush = stream.write, stream.tell, stream.flush

    def close(self) -> None:
        self.closed = True


class Orc(Format):
    def read(self, stream: IO[bytes], wanted: Sequence[str], size: int) -> Iterator[pa.Table]:
        raise self._only_purged()

    def whole_rows(self, stream: IO[bytes], wanted: Sequence[str], size: int) -> Iterator[pa.Table]:
        return (pa.Table.from_batches([batch]) for batch in _OrcReader(stream, self.label).batches(None))

    def places(self, stream: IO[bytes], key: Sequence[str]) -> Iterator[Places]:
        raise self._only_purged()

    def _only_purged(self) -> InvalidError:
        return InvalidError(f"{self.label} is an ORC file, which can only be purged. Convert it to Parquet.")

    def fields(
        self, stream: IO[bytes], wanted: Sequence[str], in_range: InRange | None = None
    ) -> Iterator[FieldValues]:
        reader = _OrcReader(stream, self.label)
        if not ((rows := reader.file.nrows) and wanted):
            yield from (FieldValues(min(rows - start, _BATCH_ROWS), []) for start in range(0, rows, _BATCH_ROWS))
            return
        paths = [path_in(reader.schema, name, self.label) for name in wanted]
        has_dots = any("." in step for path in paths for step in path)  # which Arrow would take for nesting
        for batch in reader.batches(None if has_dots else [".".join(path) for path in paths]):
            yield FieldValues(len(batch), [column_at(batch, path) for path in paths])

    def scan(self, stream: IO[bytes], choice: ColumnChoice) -> Iterator[ScannedRows]:
        reader = _OrcReader(stream, self.label)
        yield heading_of(reader.schema)
        if len(set(reader.schema.names)) < len(reader.schema):
            raise InvalidError(f"{self.label} has two columns of one name. Rename one of them.")
        if (chosen := list(filter(choice.reads, reader.schema.names))) and reader.file.nrows:
            for batch in reader.batches(None if any("." in name for name in chosen) else chosen):
                yield ScannedRows(pa.Table.from_batches([batch]).select(chosen))

    def rewrite(
        self, old: IO[bytes] | None, new: IO[bytes], key: Sequence[str], drop: Drop, add: Addition | None = None
    ) -> None:
        if old is None or add is not None:
            raise self._only_purged()
        reader = _OrcReader(old, self.label)
        staying = drop.staying(reader.file.nrows, ())
        if reader.file.compression not in _CODECS:
            raise self._unwritable(f"Arrow does not write its codec, {reader.file.compression}")
        footer = Tail(old).footer
        self._require_readable(footer)
        self._write(reader, new, staying)
        tail = Tail(new)
        if list(map(_shape, footer.messages(FooterField.TYPES))) != list(
            map(_shape, tail.footer.messages(FooterField.TYPES))
        ):
            raise self._unwritable("Arrow would change the type of a column")
        tail.replace_footer(
            new, tail.footer.taking(footer, FooterField.TYPES, FooterField.METADATA, FooterField.CALENDAR)
        )
        if not _same_rows(reader.survivors(staying), _OrcReader(new, self.label)):
            raise self._unwritable("Arrow would change some of the values that stay")

    def _unwritable(self, cause: str) -> InvalidError:
        return InvalidError(
            f"{self.label} cannot be rewritten as it is, because {cause}. It is unchanged. "
            "Delete the rows with the program that wrote it, or convert it to Parquet."
        )

    def _require_readable(self, footer: Message) -> None:
        """Refuse what Arrow would misread without a word, since no comparison could show that."""
        if footer.all(FooterField.ENCRYPTION):
            raise self._unwritable("it has encrypted columns")
        statistics = dict(enumerate(footer.messages(FooterField.STATISTICS)))
        for number, kind in enumerate(each.number(TypeField.KIND) for each in footer.messages(FooterField.TYPES)):
            if kind == TypeKind.UNION:
                raise self._unwritable("it has a union")
            if kind in (TypeKind.TIMESTAMP, TypeKind.INSTANT) and not _is_near(statistics.get(number)):
                raise self._unwritable(
                    "it may have timestamps outside the years 1678 to 2261, which Arrow cannot represent"
                )

    def _write(self, reader: _OrcReader, new: IO[bytes], staying: pa.ChunkedArray) -> None:
        file = reader.file
        try:
            with orc.ORCWriter(
                pa.PythonFile(_LeftOpen(new), "w"),
                file_version=file.file_version,
                stripe_size=_STRIPE_BYTES,
                compression=file.compression,
                compression_block_size=max(file.compression_size // _BLOCK_BYTES, 1) * _BLOCK_BYTES,
                row_index_stride=file.row_index_stride,
                dictionary_key_size_threshold=0.8,
            ) as writer:
                writer.write(reader.schema.empty_table())
                for table in filter(len, reader.survivors(staying)):
                    writer.write(table)
        except InvalidError:
            raise
        except (pa.ArrowInvalid, pa.ArrowNotImplementedError, pa.ArrowTypeError, ValueError):
            raise self._unwritable("Arrow cannot write its types or its version of ORC") from None


def _is_near(statistics: Message | None) -> bool:
    """Whether a column's statistics show that all its times fit Arrow's nanoseconds."""
    if statistics is None:
        return False
    ends = [
        end for times in statistics.messages(StatisticsField.TIMESTAMPS) for n in (1, 2, 3, 4) for end in times.all(n)
    ]
    if not ends:
        return not statistics.number(StatisticsField.VALUES)
    return all(abs(_signed(end)) < _NEAR_MILLISECONDS for end in ends)


def _shape(column: Message) -> tuple[object, ...]:
    """Return all that a column's streams depend on. The three kinds of text are stored alike."""
    kind = column.number(TypeField.KIND)
    digits = (column.number(TypeField.PRECISION), column.number(TypeField.SCALE)) if kind == TypeKind.DECIMAL else ()
    return TypeKind.STRING if kind in (TypeKind.VARCHAR, TypeKind.CHAR) else kind, column.all(TypeField.NAMES), digits


def _same_rows(expected: Iterator[pa.Table], written: _OrcReader) -> bool:
    batches, unmatched = written.batches(), written.schema.empty_table()
    for table in expected:
        while len(unmatched) < len(table) and (batch := next(batches, None)) is not None:
            unmatched = pa.concat_tables([unmatched, pa.Table.from_batches([batch])])
        if table.schema != unmatched.schema or not all(
            map(_same, table.columns, unmatched.slice(0, len(table)).columns)
        ):
            return False
        unmatched = unmatched.slice(len(table))
    return not len(unmatched) and not any(map(len, batches))


def _same(one: pa.ChunkedArray, other: pa.ChunkedArray) -> bool:
    """Whether two columns are equal. Unlike for Arrow, NaN equals itself."""
    if one.equals(other):
        return True
    kind = one.type
    if not one.is_null().equals(other.is_null()):
        return False
    if pa.types.is_floating(kind):
        return bool(pc.all(pc.or_(pc.equal(one, other), pc.and_(pc.is_nan(one), pc.is_nan(other)))).as_py())
    if pa.types.is_struct(kind):
        return all(map(_same, one.flatten(), other.flatten()))
    if pa.types.is_map(kind):
        pairs = pa.list_(pa.struct([kind.key_field, kind.item_field]))
        return _same(one.cast(pairs), other.cast(pairs))
    return bool(
        pa.types.is_list(kind)
        and pc.list_value_length(one).equals(pc.list_value_length(other))
        and _same(pc.list_flatten(one), pc.list_flatten(other))
    )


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


def _signed(zigzag: int) -> int:
    return (zigzag >> 1) ^ -(zigzag & 1)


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
