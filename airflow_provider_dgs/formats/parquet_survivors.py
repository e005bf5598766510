"""Copy the rows that stay in a Parquet file.

Every row group is encoded anew, also one that loses no row: its dictionaries may hold values of other groups' rows.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from airflow_provider_dgs.formats.base import Drop
from airflow_provider_dgs.formats.parquet_footer import Assembly, Footer
from airflow_provider_dgs.formats.parquet_pages import (
    Encoder,
    in_groups,
    leaves_of,
    physical_schema,
    sorts_physically,
    styles_of,
)
from airflow_provider_dgs.formats.parquet_reading import ParquetReader
from airflow_provider_dgs.records.columns import is_text
from airflow_provider_dgs.records.plain import plain_column

_BATCH_ROWS = 65_536
_SMALL_DICTIONARY = 4096


class Survivors:
    """:param masks: For each row group, whether each row stays."""

    def __init__(self, reader: ParquetReader, masks: Sequence[pa.ChunkedArray]) -> None:
        self._reader = reader
        self._masks = masks
        self.any = any(pc.any(mask).as_py() for mask in masks)

    @classmethod
    def after(cls, reader: ParquetReader, key: Sequence[str], drop: Drop) -> Survivors:
        """Asks ``drop`` about every row at once, and keeps a bit for each."""
        masks: list[list[pa.Array]] = [[] for _ in reader.sizes]
        for group, places in reader.places(key):
            masks[group].append(pa.array([not gone for _, gone in zip(places, drop(places), strict=True)], pa.bool_()))
        return cls(reader, [pa.chunked_array(parts, pa.bool_()) for parts in masks])

    def write(self, out: Assembly, footer: Footer) -> None:
        """:param footer: The old one, or one in which columns that held only nulls have a type."""
        reader, old = self._reader, self._reader.footer
        reader.load()
        ordered = self._ordered_columns()
        coded = [name for name in self._repeating_columns() if name not in ordered] if footer is old else []
        file = reader.open(metadata=old.physical.arrow, read_dictionary=[*ordered, *coded])
        schema = physical_schema(footer)
        encoder = Encoder(schema)
        if not encoder.fits(leaves_of(footer.physical.arrow)):
            raise reader.unwritable("Arrow cannot write pages for its schema")
        kept = {name: self._kept_categories(file, name) for name in ordered}
        sortable = [sorts_physically(leaf) for leaf in leaves_of(reader.metadata if footer is old else footer.arrow)]
        for number, group in enumerate(old.groups):
            pairs = zip(styles_of(group, reader.label), sortable, strict=True)
            styles = [style._replace(statistics=style.statistics and sorts) for style, sorts in pairs]
            for leaf in () if ordered else reader.varied(number):
                styles[leaf] = styles[leaf]._replace(dictionary=False)
            tables = (table.filter(mask) for table, mask in self._masked(file, number))
            for rows in in_groups(_conform(table, schema, kept, coded) for table in tables):
                out.add([encoder.encode(_without_unused(rows, coded), styles)], len(rows), like=group)

    def texts(self, *, staying: bool) -> Iterator[bytes]:
        """The texts of the rows that stay, or of those that go, with some repeats."""
        file = self._reader.open(metadata=self._reader.footer.physical.arrow)
        for group, whole in enumerate(self._masks):
            if pc.any(whole if staying else pc.invert(whole)).as_py():
                for table, mask in self._masked(file, group):
                    for column in table.filter(mask if staying else pc.invert(mask)).columns:
                        yield from texts_in(column)

    def _masked(
        self, file: pq.ParquetFile, group: int, columns: Sequence[str] | None = None
    ) -> Iterator[tuple[pa.Table, pa.ChunkedArray]]:
        start = 0
        for table in self._reader.batches(file, group, columns, self._reader.step(group, _BATCH_ROWS)):
            yield table, self._masks[group].slice(start, len(table))
            start += len(table)

    def _ordered_columns(self) -> list[str]:
        """The physical names of ordered categories. Only the dictionary pages hold their order."""
        pairs = zip(self._reader.schema.types, physical_schema(self._reader.footer).names, strict=True)
        return [name for kind, name in pairs if pa.types.is_dictionary(kind) and kind.ordered]

    def _repeating_columns(self) -> list[str]:
        """The physical names of top-level texts with small dictionaries. Their indices are copied, which is faster."""
        sizes = [self._reader.dictionaries(group) for group in range(len(self._masks))]
        return [
            leaf.name
            for number, leaf in enumerate(leaves_of(self._reader.footer.physical.arrow))
            if (leaf.physical_type, leaf.path, leaf.max_repetition_level) == ("BYTE_ARRAY", leaf.name, 0)
            and all(0 < size <= min(values // 8, _SMALL_DICTIONARY) for size, values in (own[number] for own in sizes))
        ]

    def _kept_categories(self, file: pq.ParquetFile, name: str) -> pa.Array:
        """All, in order, but those that only dropped rows have."""
        every: dict[bytes, None] = {}
        staying, going = set(), set()
        for group in range(len(self._masks)):
            for table, mask in self._masked(file, group, [name]):
                for chunk in table[name].chunks:
                    every.update(dict.fromkeys(chunk.dictionary.to_pylist()))
                values = table[name].cast(pa.binary())
                staying.update(values.filter(mask).unique().to_pylist())
                going.update(values.filter(pc.invert(mask)).unique().to_pylist())
        if unused := every.keys() - staying - going:  # columns may share their categories
            going |= unused.intersection(self.texts(staying=False))
        return pa.array([value for value in every if value in staying or value not in going], pa.binary())


def texts_in(column: pa.ChunkedArray) -> Iterator[bytes]:
    """The distinct texts and bytes of a column, and of each field that is nested in it."""
    kind = column.type
    if pa.types.is_struct(kind):
        for inner in column.flatten():
            yield from texts_in(inner)
    elif pa.types.is_list(kind) or pa.types.is_large_list(kind) or pa.types.is_fixed_size_list(kind):
        yield from texts_in(pc.list_flatten(column))
    elif is_text(kind) or pa.types.is_binary(kind) or pa.types.is_dictionary(kind):
        for value in plain_column(column).unique().to_pylist():
            if isinstance(value, (str, bytes)):
                yield value.encode() if isinstance(value, str) else value


def _without_unused(rows: pa.Table, coded: Sequence[str]) -> pa.Table:
    """Arrow writes a dictionary whole, so the values of rows that went must leave it."""
    for name in coded:
        column, number = rows[name].combine_chunks(), rows.schema.get_field_index(name)
        used = column.indices.dictionary_encode()
        column = pa.DictionaryArray.from_arrays(used.indices, column.dictionary.take(used.dictionary))
        rows = rows.set_column(number, rows.field(number), column)
    return rows


def _conform(table: pa.Table, schema: pa.Schema, categories: dict[str, pa.Array], coded: Sequence[str]) -> pa.Table:
    """Give ordered columns their new dictionaries, and columns of nulls their new types."""
    for number, field in enumerate(schema):
        column = table.column(number)
        if field.name in categories:
            indices = pc.index_in(column.cast(pa.binary()), categories[field.name]).combine_chunks()
            column = pa.DictionaryArray.from_arrays(indices, categories[field.name])
            table = table.set_column(number, field.with_type(column.type), column)
        elif field.name not in coded and column.type != field.type and column.null_count == len(column):
            table = table.set_column(number, field, pa.nulls(len(table), field.type))
    return table
