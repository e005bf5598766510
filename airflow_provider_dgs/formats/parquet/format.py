"""Parquet."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from typing import IO

import pyarrow as pa

from airflow_provider_dgs.formats.base import (
    Addition,
    ColumnChoice,
    Drop,
    FieldValues,
    Format,
    InRange,
    Places,
    ScannedRows,
    heading_of,
    with_rows,
)
from airflow_provider_dgs.formats.fields import match, other_columns, respell
from airflow_provider_dgs.formats.parquet.additions import (
    ARROW_SCHEMA,
    Adder,
    is_outgrown,
    new_footer,
    roomy,
    with_file_types,
    with_types,
)
from airflow_provider_dgs.formats.parquet.footer import Assembly, Encoder, Footer, Style, physical_schema, styles_of
from airflow_provider_dgs.formats.parquet.reading import ParquetReader, fields_of
from airflow_provider_dgs.formats.parquet.survivors import Leftovers, Survivors
from airflow_provider_dgs.records.columns import plain_type
from airflow_provider_dgs.records.tables import ABSENT
from airflow_provider_dgs.records.tagged import TAGGED

#: Metadata that describes the columns, and so goes when they do.
_ABOUT_COLUMNS = (
    ARROW_SCHEMA,
    b"pandas",
    b"geo",
    b"org.apache.spark.sql.parquet.row.metadata",
    b"parquet.avro.schema",
    b"avro.schema",
    b"iceberg.schema",
)


class Parquet(Format):
    """Parquet, whose compression is inside, so that ``options.gzip`` means nothing. An empty file has no rows."""

    def _open(self, stream: IO[bytes] | None) -> ParquetReader | None:
        if stream is None:
            return None
        stream.seek(0)
        return ParquetReader(stream, self.label) if stream.read(1) else None

    def read(self, stream: IO[bytes], wanted: Sequence[str], size: int) -> Iterator[pa.Table]:
        if (reader := self._open(stream)) is None:
            yield pa.table({})
            return
        own = [name for name in reader.schema.names if name != ABSENT]
        names = respell(own, wanted, self.label)
        if not any(reader.sizes):
            yield pa.table([pa.nulls(0, plain_type(reader.schema.field(name).type)) for name in own], names)
        for table in reader.tables(own):
            yield from (table.rename_columns(names).slice(start, size) for start in range(0, len(table), size))

    def places(self, stream: IO[bytes], key: Sequence[str]) -> Iterator[Places]:
        if reader := self._open(stream):
            yield from reader.places(key)

    def fields(
        self, stream: IO[bytes], wanted: Sequence[str], in_range: InRange | None = None
    ) -> Iterator[FieldValues]:
        if reader := self._open(stream):
            yield from fields_of(reader, wanted, in_range)

    def scan(self, stream: IO[bytes], choice: ColumnChoice) -> Iterator[ScannedRows]:
        if reader := self._open(stream):
            yield heading_of(reader.schema)
            yield from map(ScannedRows, reader.tables(list(filter(choice.reads, reader.schema.names))))

    def rewrite(
        self, old: IO[bytes] | None, new: IO[bytes], key: Sequence[str], drop: Drop, add: Addition | None = None
    ) -> None:
        reader = self._open(old)
        survivors = Survivors(reader, drop.staying(sum(reader.sizes), reader.places(key))) if reader else None
        # Without rows, the columns matter only to a new file.
        add = with_rows(add, self.label) or (None if reader else Addition(add.types if add else {}, []))
        with ExitStack() as stack:
            if reader and (add is None or self._fits(reader, add, bool(survivors and survivors.any))):
                footer, add = self._same_columns(reader, add, stack)
                styles = self._styles(reader) or [Style()] * len(footer.paths)
            else:
                add = with_file_types(add or Addition({}, []), stack)
                footer = self._new_columns(reader, add)
                styles = [Style((self._styles(reader) or [Style()])[0].codec)] * len(footer.paths)
            out, leftovers = Assembly(new, footer), Leftovers(footer, survivors, self.label)
            if survivors and survivors.any:
                survivors.write(out, footer)
            if add and add.types:
                Adder(footer, styles, list(add.types), self.label).write(out, leftovers.watch(add.tables), key)
            if styles and not out.groups:  # only a row group records the codecs
                out.add([Encoder(physical_schema(footer)).encode_nothing(styles)], 0)
            out.finish(leftovers.removed())

    def _fits(self, reader: ParquetReader, add: Addition, must: bool) -> bool:
        """Whether added rows fit the file's columns. If they ``must``, because old rows stay, a misfit is refused."""
        found = match(reader.schema.names, add.types, self.label)
        fits = len(found) == len(add.types) == len(reader.schema)
        if must and not fits:
            raise other_columns(self.label, list(add.types), found, len(reader.schema))
        if must or not fits:
            return fits
        return not any(is_outgrown(reader.schema.field(own).type, add.types[name]) for name, own in found.items())

    def _styles(self, reader: ParquetReader | None) -> list[Style]:
        return styles_of(reader.footer.groups[-1], self.label) if reader and reader.sizes else []

    def _same_columns(
        self, reader: ParquetReader, add: Addition | None, stack: ExitStack
    ) -> tuple[Footer, Addition | None]:
        found = match(reader.schema.names, add.types if add else (), self.label)
        untyped = {name: own for name, own in found.items() if pa.types.is_null(reader.schema.field(own).type)}
        if add is None or not untyped:
            return reader.footer, add
        add = with_file_types(add, stack) if any(add.types[name] == TAGGED for name in untyped) else add
        types = {own: roomy(plain_type(add.types[name])) for name, own in untyped.items()}
        flat = {name: kind for name, kind in types.items() if not (pa.types.is_nested(kind) or kind == pa.null())}
        return with_types(reader.footer, flat, self.label) if flat else reader.footer, add

    def _new_columns(self, reader: ParquetReader | None, add: Addition) -> Footer:
        footer = new_footer(add.types, self.label)
        old = reader.footer.metadata if reader else {}
        return footer.with_metadata({**{k: v for k, v in old.items() if k not in _ABOUT_COLUMNS}, **footer.metadata})
