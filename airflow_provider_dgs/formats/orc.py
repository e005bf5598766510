"""ORC, which can only be purged.

Arrow converts ORC's values and types, and not always both ways. So the new file gets the old one's description of its
types, and every value that stays is read back and compared.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import IO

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
from airflow_provider_dgs.formats.orc_tail import (
    FooterField,
    Message,
    StatisticsField,
    Tail,
    TypeField,
    TypeKind,
    is_orc,
)
from airflow_provider_dgs.formats.parquet.thrift import signed
from airflow_provider_dgs.model.errors import InvalidError

_BATCH_ROWS = 10_000
_STRIPE_BYTES = 32 << 20
_BLOCK_BYTES = 64 << 10
_CODECS = ("UNCOMPRESSED", "ZLIB", "SNAPPY", "LZ4", "ZSTD")
_ACID = ["operation", "originalTransaction", "bucket", "rowId", "currentTransaction", "row"]
#: How far from 1970 Arrow's nanoseconds reach, less two days for time zones.
_NEAR_MILLISECONDS = 2**63 // 10**6 - 2 * 86_400_000


class _OrcReader:
    def __init__(self, stream: IO[bytes], label: str) -> None:
        self._label = label
        self._source = WatchedStream(stream)
        if not is_orc(stream):
            raise InvalidError(
                f"{label} is not an ORC file, or is cut short. Restore it, or set format= to what it is."
            )
        with self._source.guarded(self._damaged):
            self.file = orc.ORCFile(self._source)
            self.schema: pa.Schema = self.file.schema
        require_narrow(len(self.schema), label)
        if self.schema.names == _ACID:
            raise InvalidError(f"{label} belongs to a Hive ACID table, which a rewrite would corrupt. Use its DELETE.")

    def _damaged(self) -> InvalidError:
        return InvalidError(
            f"{self._label} is an ORC file that is damaged, or that Arrow cannot read. Restore it. If it has "
            "timestamps, check that the worker has the time zone database."
        )

    def batches(self, columns: Sequence[str] | None = None) -> Iterator[pa.RecordBatch]:
        rows = self.file.nrows
        with self._source.guarded(self._damaged):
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
    return all(abs(signed(end)) < _NEAR_MILLISECONDS for end in ends)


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
