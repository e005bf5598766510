"""Read a Parquet file, a part of a row group at a time."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from itertools import islice
from typing import IO, Any

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from airflow_provider_dgs.formats.limits import require_narrow
from airflow_provider_dgs.formats.naming import match
from airflow_provider_dgs.formats.parquet_footer import MAGIC, Chunk, File, Footer, Group
from airflow_provider_dgs.formats.parquet_pages import leaves_of
from airflow_provider_dgs.formats.signatures import refuse_other_kinds
from airflow_provider_dgs.model.errors import InvalidError, names
from airflow_provider_dgs.records.columns import is_text
from airflow_provider_dgs.records.keys import places_of

_BATCH_BYTES = 8 << 20
_BATCH_ROWS = 10_000
_TRIED_ROWS = 64
_BUFFER_BYTES = 1 << 18


def plain_type(kind: pa.DataType) -> pa.DataType:
    """Without dictionaries or views: a few rows of those carry the values of many others along."""
    if pa.types.is_dictionary(kind):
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
    return kind


def plain_field(field: pa.Field) -> pa.Field:
    return pa.field(field.name, plain_type(field.type), field.nullable)


def plain_column(column: pa.Array | pa.ChunkedArray) -> pa.Array | pa.ChunkedArray:
    kind = plain_type(column.type)
    return column if kind == column.type else column.cast(kind)


class _Watched:
    """Arrow reports a damaged file as an OSError too. This tells it from a failure of the store."""

    closed = False

    def __init__(self, stream: IO[bytes]) -> None:
        self._stream = stream
        self.failed = False

    def _call(self, method: Any, *arguments: int) -> Any:
        try:
            return method(*arguments)
        except Exception:
            self.failed = True
            raise

    def read(self, size: int = -1) -> Any:
        return self._call(self._stream.read, size)

    def seek(self, offset: int, whence: int = 0) -> Any:
        return self._call(self._stream.seek, offset, whence)

    def tell(self) -> Any:
        return self._call(self._stream.tell)


class ParquetReader:
    def __init__(self, stream: IO[bytes], label: str) -> None:
        self.label = label
        self._stream = stream
        self._source = _Watched(stream)
        stream.seek(0)
        if not (head := stream.read(16)).startswith(MAGIC):
            refuse_other_kinds(head, label, "Parquet")
            raise InvalidError(f"{label} is not a Parquet file, or is encrypted. Set format= to what it is.")
        with self.guarded():
            self.metadata = pq.read_metadata(self._source)
            require_narrow(self.metadata.num_columns, label)
            self.schema: pa.Schema = self.open().schema_arrow
        if len(set(self.schema.names)) < len(self.schema):
            raise InvalidError(f"{label} has two columns of one name. Rename one of them.")
        self.sizes = [self.metadata.row_group(group).num_rows for group in range(self.metadata.num_row_groups)]

    @cached_property
    def footer(self) -> Footer:
        """For rewriting, which not every file allows."""
        footer = Footer.read(self._stream)
        if footer.fields[File.ENCRYPTION]:
            raise self.unwritable("it is encrypted")
        if any(chunk[Chunk.OTHER_FILE] for group in footer.groups for chunk in group[Group.CHUNKS]):
            raise self.unwritable("its columns are in other files")
        return footer

    def unwritable(self, cause: str) -> InvalidError:
        return InvalidError(
            f"{self.label} cannot be rewritten as it is, because {cause}. It is unchanged. "
            "Save it again as one plain Parquet file."
        )

    @contextmanager
    def guarded(self) -> Iterator[None]:
        """Arrow's messages may quote values."""
        try:
            yield
        except (InvalidError, MemoryError):
            raise
        except (pa.ArrowException, OSError, UnicodeError):
            if self._source.failed:
                raise
            raise self._damaged() from None

    def _damaged(self) -> InvalidError:
        return InvalidError(
            f"{self.label} is a Parquet file that is cut short or damaged, or that Arrow cannot read. Restore it."
        )

    def open(self, unit: str = "us", metadata: pq.FileMetaData | None = None, **options: Any) -> pq.ParquetFile:
        """:param unit: That of INT96 timestamps. In Arrow's default, nanoseconds, years after 2262 wrap around."""
        return pq.ParquetFile(
            self._source,
            metadata=metadata or self.metadata,
            coerce_int96_timestamp_unit=unit,
            pre_buffer=False,
            buffer_size=_BUFFER_BYTES,
            page_checksum_verification=True,
            **options,
        )

    def batches(self, file: pq.ParquetFile, group: int, columns: Sequence[str] | None = None) -> Iterator[pa.Table]:
        rows = self.sizes[group]
        with self.guarded():
            for batch in file.iter_batches(self._step(group, columns), [group], columns, False) if rows else ():
                batch.validate(full=True)
                rows -= len(batch)
                yield pa.Table.from_batches([batch])
        if rows:
            raise self._damaged()

    def _step(self, group: int, columns: Sequence[str] | None) -> int:
        """Rows in a batch. Repeated values take far more memory than the stated size, so some rows are tried too."""
        size = self.metadata.row_group(group).total_byte_size / self.sizes[group]
        if columns is None and self.sizes[group] > _TRIED_ROWS:
            tried = islice(self.open().iter_batches(_TRIED_ROWS, [group], None, False), 1)
            size = max([size, *(sum(plain_column(each).nbytes for each in b.columns) / len(b) for b in tried)])
        return min(int(_BATCH_BYTES / max(size, 1)) + 1, _BATCH_ROWS)

    def int96_unit(self, columns: Sequence[str]) -> tuple[str, bool]:
        """The unit that loses least of some columns' INT96 timestamps, and whether it loses nothing."""
        paths = {leaf.path for leaf in leaves_of(self.metadata) if leaf.physical_type == "INT96"}
        fine = far = False
        if old := [name for name in columns if name in paths]:
            coarse, exact = self.open("us"), self.open("ns")
            for group in range(len(self.sizes)):
                for pair in zip(self.batches(coarse, group, old), self.batches(exact, group, old), strict=True):
                    for name in old:
                        micros, nanos = (table[name].cast(pa.int64()) for table in pair)
                        fine |= bool(pc.any(pc.not_equal(pc.multiply(micros, 1000), nanos)).as_py())  # both wrap
                        far |= bool(pc.any(pc.greater_equal(pc.abs(micros), 2**63 // 1000)).as_py())
        return "ns" if fine and not far else "us", not (fine and far)

    def places(self, key: Sequence[str]) -> Iterator[tuple[int, list[str | None]]]:
        """Some rows' places at a time, with their row group."""
        if not any(self.sizes):
            return
        found = match(self.schema.names, key, self.label)
        if lacking := [name for name in key if name not in found]:
            raise InvalidError(f"{self.label} has no column {names(lacking)}. It has {names(self.schema.names[:30])}.")
        columns = [found[name] for name in key]
        unit, exact = self.int96_unit(columns)
        if not exact:
            raise InvalidError(
                f"The key {names(key)} of {self.label} has both nanoseconds and years outside 1678 to 2261, so its "
                "rows cannot be told apart for certain. Use another key."
            )
        file = self.open(unit)
        for group in range(len(self.sizes)):
            for table in self.batches(file, group, columns):
                yield group, places_of([plain_column(table[name]) for name in columns])
