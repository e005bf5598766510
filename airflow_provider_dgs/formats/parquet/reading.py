"""Read a Parquet file, a part of a row group at a time.

INT96 timestamps are converted here, from eight bytes of nanoseconds and four of the Julian day.
Arrow's own reading wraps around after 2262 in nanoseconds. In microseconds, it moves times before 1970 by 584 years if
an older Arrow wrote them, with negative nanoseconds.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from io import SEEK_END
from itertools import islice
from typing import IO, Any

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from airflow_provider_dgs.formats.base import (
    FieldValues,
    InRange,
    Places,
    WatchedStream,
    refuse_other_kinds,
    require_narrow,
)
from airflow_provider_dgs.formats.fields import column_at, match, path_in
from airflow_provider_dgs.formats.parquet import thrift
from airflow_provider_dgs.formats.parquet.footer import (
    MAGIC,
    ChunkField,
    FileField,
    Footer,
    GroupField,
    PageField,
    leaves_of,
)
from airflow_provider_dgs.model.errors import InvalidError, names
from airflow_provider_dgs.records.columns import plain_column
from airflow_provider_dgs.records.keys import places_of

_BATCH_BYTES = 8 << 20
_BATCH_ROWS = 10_000
_TRIED_ROWS = 64
#: An index takes about a quarter of the space of a number.
_VARIED_SHARE = 0.75
_VARIED_VALUES = 1000
_BUFFER_BYTES = 1 << 18
_FIELD_BATCH_ROWS = 65_536
_JULIAN_1970 = 2_440_588
_DAY_MICROS = 86_400_000_000
#: How many days from 1970 nanoseconds reach, either way.
_NEAR_DAYS = 106_750


class ParquetReader:
    """An open Parquet file, whose errors name the cause and show no values."""

    def __init__(self, stream: IO[bytes], label: str) -> None:
        self.label = label
        self._stream = stream
        self._source = WatchedStream(stream)
        self._loaded: pa.BufferReader | None = None
        self._steps: dict[int, int] = {}
        self._dictionaries: dict[int, list[tuple[int, int]]] = {}
        stream.seek(0)
        if not (head := stream.read(16)).startswith(MAGIC):
            refuse_other_kinds(head, label, "Parquet")
            raise InvalidError(f"{label} is not a Parquet file, or is encrypted. Set format= to what it is.")
        with self._source.guarded(self._damaged):
            self.metadata = pq.read_metadata(self._source)
            require_narrow(self.metadata.num_columns, label)
            self.schema: pa.Schema = self.open().schema_arrow
        if len(set(self.schema.names)) < len(self.schema):
            raise InvalidError(f"{label} has two columns of one name. Rename one of them.")
        self.sizes = [self.metadata.row_group(group).num_rows for group in range(self.metadata.num_row_groups)]

    @cached_property
    def footer(self) -> Footer:
        """The file's footer, for a rewrite. A file that cannot be rewritten is refused."""
        footer = Footer.read(self._stream)
        if footer.fields[FileField.ENCRYPTION]:
            raise self.unwritable("it is encrypted")
        if any(chunk[ChunkField.OTHER_FILE] for group in footer.groups for chunk in group[GroupField.CHUNKS]):
            raise self.unwritable("its columns are in other files")
        return footer

    def unwritable(self, cause: str) -> InvalidError:
        return InvalidError(
            f"{self.label} cannot be rewritten as it is, because {cause}. It is unchanged. "
            "Save it again as one plain Parquet file."
        )

    def _damaged(self) -> InvalidError:
        return InvalidError(
            f"{self.label} is a Parquet file that is cut short or damaged, or that Arrow cannot read. Restore it."
        )

    def load(self) -> None:
        """Take a small file into memory before all of it is read, which saves a call and a copy for each page."""
        if self._source.seek(0, SEEK_END) <= _BATCH_BYTES:
            self._source.seek(0)
            self._loaded = pa.BufferReader(self._source.read())

    def open(self, metadata: pq.FileMetaData | None = None, **options: Any) -> pq.ParquetFile:
        return pq.ParquetFile(
            self._loaded or self._source,
            metadata=metadata or self.metadata,
            coerce_int96_timestamp_unit="us",
            pre_buffer=False,
            buffer_size=0 if self._loaded else _BUFFER_BYTES,
            page_checksum_verification=True,
            **options,
        )

    def batches(
        self, file: pq.ParquetFile, group: int, columns: Sequence[str] | None = None, step: int | None = None
    ) -> Iterator[pa.Table]:
        """Yield a row group in parts.

        Without ``step``, they have the same lengths whichever columns are read, and in whichever way.
        """
        rows = self.sizes[group]
        with self._source.guarded(self._damaged):
            for batch in file.iter_batches(step or self.step(group), [group], columns, False) if rows else ():
                batch.validate(full=True)
                rows -= len(batch)
                yield pa.Table.from_batches([batch])
        if rows:
            raise self._damaged()

    def step(self, group: int, most: int = _BATCH_ROWS) -> int:
        """Choose how many rows a batch has.

        Repeated values take far more memory than the stated size, so some rows are tried too.
        """
        if group not in self._steps:
            size = self.metadata.row_group(group).total_byte_size / max(self.sizes[group], 1)
            if self.sizes[group] > _TRIED_ROWS:
                size = max(size, self._tried_size(group))
            self._steps[group] = int(_BATCH_BYTES / max(size, 1)) + 1
        return min(self._steps[group], most)

    def _tried_size(self, group: int) -> float:
        """Measure a row in memory.

        Trying a column means decoding its dictionary, so those whose size is known are left out.
        """
        chunks, varied, known = self.metadata.row_group(group), self.varied(group), {}
        for number, leaf in enumerate(leaves_of(self.metadata)):
            if leaf.path == leaf.name and not leaf.max_repetition_level:
                if number in varied:
                    known[leaf.name] = chunks.column(number).total_uncompressed_size / self.sizes[group]
                elif not leaf.physical_type.endswith("BYTE_ARRAY"):
                    known[leaf.name] = 8
        unknown = [name for name in self.schema.names if name not in known]
        tried = islice(self.open().iter_batches(_TRIED_ROWS, [group], unknown, False), 1) if unknown else ()
        columns = (plain_column(column).nbytes / len(rows) for rows in tried for column in rows.columns)
        return float(sum(known.values()) + sum(columns))

    def varied(self, group: int) -> list[int]:
        """The leaves whose dictionaries have so many of a row group's values that they save nothing."""
        pairs = enumerate(self.dictionaries(group))
        return [leaf for leaf, (size, values) in pairs if size > max(values * _VARIED_SHARE, _VARIED_VALUES)]

    def dictionaries(self, group: int) -> list[tuple[int, int]]:
        """For each leaf, how many values its dictionary has, and how many the leaf has."""
        if group not in self._dictionaries:
            chunks = map(self.metadata.row_group(group).column, range(self.metadata.num_columns))
            self._dictionaries[group] = [(self._dictionary_size(chunk), chunk.num_values) for chunk in chunks]
        return self._dictionaries[group]

    def _dictionary_size(self, chunk: pq.ColumnChunkMetaData) -> int:
        if chunk.has_dictionary_page and chunk.dictionary_page_offset > 0:
            self._source.seek(chunk.dictionary_page_offset)
            with suppress(IndexError, ValueError, TypeError):  # Arrow will say that the page is damaged
                return int(thrift.decode(self._source.read(64))[PageField.DICTIONARY][PageField.VALUES])
        return 0

    def _stored(self, name: str, groups: Iterable[int]) -> Iterator[pa.ChunkedArray]:
        """A top-level column, as its pages have it."""
        own = self._physical.schema_arrow.names[self.schema.get_field_index(name)]
        return (table[own] for group in groups for table in self.batches(self._physical, group, [own]))

    @cached_property
    def _physical(self) -> pq.ParquetFile:
        with self._source.guarded(self._damaged):
            return self.open(Footer.read(self._stream).physical.arrow)

    def tables(self, columns: Sequence[str], *, exact: bool = False) -> Iterator[pa.Table]:
        """Yield some columns in plain types.

        :param exact: Refuse times that would have to be cut to microseconds.
        """
        groups, file, old = range(len(self.sizes)), self.open(), {}
        paths = {leaf.path for leaf in leaves_of(self.metadata) if leaf.physical_type == "INT96"}
        for name in columns:
            if name in paths and pa.types.is_timestamp(kind := self.schema.field(name).type):
                unit, is_exact = _best_int96_unit(self._stored(name, groups))
                old[name] = pa.timestamp(unit, kind.tz)
                if exact and not is_exact:
                    raise InvalidError(
                        f"The key {name!r} of {self.label} has both nanoseconds and years outside 1678 to 2261, so "
                        "its rows cannot be told apart for certain. Use another key."
                    )
        for group in groups:
            stored = {name: self._stored(name, [group]) for name in old}
            for batch in self.batches(file, group, columns):
                times = {name: _int96_timestamps(next(stored[name]), kind) for name, kind in old.items()}
                yield pa.table({name: plain_column(times.get(name, batch[name])) for name in columns})

    def places(self, key: Sequence[str]) -> Iterator[Places]:
        """Yield the places of some rows at a time."""
        if not any(self.sizes):
            return
        found = match(self.schema.names, key, self.label)
        if lacking := [name for name in key if name not in found]:
            raise InvalidError(f"{self.label} has no column {names(lacking)}. It has {names(self.schema.names[:30])}.")
        for table in self.tables([found[name] for name in key], exact=True):
            yield places_of(table.columns)


def fields_of(reader: ParquetReader, wanted: Sequence[str], in_range: InRange | None) -> Iterator[FieldValues]:
    """Yield a few fields of every row, and read none of the file's other pages."""
    if b"iceberg.schema" in (reader.metadata.metadata or ()):
        raise InvalidError(
            f"{reader.label} belongs to an Iceberg table, which a rewrite would corrupt. Use IcebergTable."
        )
    if not (wanted and any(reader.sizes)):
        yield from _nulls(sum(reader.sizes), 0)
        return
    paths = [path_in(reader.schema, name, reader.label) for name in wanted]
    columns, file = [".".join(path) for path in paths], reader.open()
    leaf = _whole_numbers(reader, paths[0])
    for group, rows in enumerate(reader.sizes):
        if in_range and leaf is not None and rows and _is_outside(reader.metadata.row_group(group), leaf, in_range):
            yield from _nulls(rows, len(paths))
        else:
            for table in reader.batches(file, group, columns, _FIELD_BATCH_ROWS):
                yield FieldValues(len(table), [plain_column(column_at(table, path)) for path in paths])


def _nulls(rows: int, width: int) -> Iterator[FieldValues]:
    for size in (min(rows - start, _FIELD_BATCH_ROWS) for start in range(0, rows, _FIELD_BATCH_ROWS)):
        yield FieldValues(size, [pa.nulls(size, pa.int64())] * width)


def _whole_numbers(reader: ParquetReader, path: list[str]) -> int | None:
    """Return a leaf's number if it has signed integers. Writers have disagreed about every other type's order."""
    kind = reader.schema
    for name in path:
        kind = kind.field(name).type
    if not pa.types.is_signed_integer(kind):
        return None
    numbers = [number for number, leaf in enumerate(leaves_of(reader.metadata)) if leaf.path == ".".join(path)]
    return numbers[0] if len(numbers) == 1 else None


def _is_outside(group: pq.RowGroupMetaData, leaf: int, in_range: InRange) -> bool:
    statistics = group.column(leaf).statistics
    if statistics is None or not statistics.has_min_max:
        return False
    least, greatest = statistics.min_raw, statistics.max_raw
    return bool(least <= greatest) and not in_range(least, greatest)


def _int96_parts(stored: pa.ChunkedArray) -> tuple[pa.Array, pa.Array]:
    whole = stored.combine_chunks()
    days = pc.binary_slice(whole, 8, 12).view(pa.int32()).cast(pa.int64())
    return pc.subtract(days, _JULIAN_1970), pc.binary_slice(whole, 0, 8).view(pa.int64())


def _in_microseconds(nanos: pa.Array) -> pa.Array:
    return pc.divide(nanos, 1000)


def _best_int96_unit(column: Iterable[pa.ChunkedArray]) -> tuple[str, bool]:
    """Choose the unit that loses least of a whole INT96 column, and say whether it loses nothing."""
    fine = far = False
    for days, nanos in map(_int96_parts, column):
        fine |= bool(pc.any(pc.not_equal(pc.multiply(_in_microseconds(nanos), 1000), nanos)).as_py())
        far |= bool(pc.any(pc.greater(pc.abs(days), _NEAR_DAYS)).as_py())
    return "ns" if fine and not far else "us", not (fine and far)


def _int96_timestamps(stored: pa.ChunkedArray, kind: pa.DataType) -> pa.Array:
    days, nanos = _int96_parts(stored)
    if kind.unit == "ns":
        return pc.add(pc.multiply(days, _DAY_MICROS * 1000), nanos).cast(kind)
    return pc.add(pc.multiply(days, _DAY_MICROS), _in_microseconds(nanos)).cast(kind)
