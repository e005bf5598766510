"""Copy the rows that stay in a Parquet file, and keep the texts of those that go out of its metadata.

Every row group is encoded anew, also one that loses no row: its dictionaries may have values of other groups' rows.
"""

from __future__ import annotations

import json
import re
from base64 import b64decode, b64encode
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import accumulate
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from airflow_provider_dgs.formats.parquet.additions import ARROW_SCHEMA
from airflow_provider_dgs.formats.parquet.footer import (
    Assembly,
    Encoder,
    Footer,
    in_groups,
    leaves_of,
    physical_schema,
    sorts_physically,
    styles_of,
)
from airflow_provider_dgs.formats.parquet.reading import ParquetReader
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.records.columns import is_list, is_text, plain_column

_BATCH_ROWS = 65_536
_SMALL_DICTIONARY = 4096
#: Polars lists an Enum's categories in its field's metadata, each as its length in bytes, a semicolon and its text.
_ENUM = b"_PL_ENUM_VALUES"
#: Keys under which libraries describe types and themselves, in words that a row may have by chance.
_TECHNICAL = re.compile(rb"ARROW:|PARQUET:|_PL_|org\.apache\.spark\.|writer\.|parquet\.|geo$|(iceberg|avro)\.schema$")
#: Those among such descriptions that have a part for users' values, with its name.
_USERS_PART = {
    b"pandas": "attributes",
    b"org.apache.spark.sql.parquet.row.metadata": "metadata",
    b"parquet.avro.schema": "symbols",
    b"avro.schema": "symbols",
}
#: Texts that are in any note by chance.
_SLIGHT = re.compile(rb".{0,2}|[0-9]{3,4}", re.DOTALL)


class Survivors:
    """The rows that stay in a file.

    :param staying: Whether each row of the file stays.
    """

    def __init__(self, reader: ParquetReader, staying: pa.ChunkedArray) -> None:
        self._reader = reader
        self._masks = list(map(staying.slice, accumulate(reader.sizes, initial=0), reader.sizes))
        self.any = bool(pc.any(staying).as_py())

    def write(self, out: Assembly, footer: Footer) -> None:
        """Encode the rows that stay, row group by row group.

        :param footer: The old one, or one in which columns that had only nulls have a type.
        """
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
                        yield from _texts_in(column)

    def _masked(
        self, file: pq.ParquetFile, group: int, columns: Sequence[str] | None = None
    ) -> Iterator[tuple[pa.Table, pa.ChunkedArray]]:
        start = 0
        for table in self._reader.batches(file, group, columns, self._reader.step(group, _BATCH_ROWS)):
            yield table, self._masks[group].slice(start, len(table))
            start += len(table)

    def _ordered_columns(self) -> list[str]:
        """The physical names of ordered categories. Only the dictionary pages have their order."""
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
        """List an ordered column's categories, in order, without those that only dropped rows have."""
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


def _texts_in(column: pa.ChunkedArray) -> Iterator[bytes]:
    """The distinct texts and bytes of a column, and of each field that is nested in it."""
    kind = column.type
    if pa.types.is_struct(kind):
        for inner in column.flatten():
            yield from _texts_in(inner)
    elif is_list(kind):
        yield from _texts_in(pc.list_flatten(column))
    elif is_text(kind) or pa.types.is_binary(kind) or pa.types.is_dictionary(kind):
        for value in plain_column(column).unique().to_pylist():
            if isinstance(value, (str, bytes)):
                yield value.encode() if isinstance(value, str) else value


def _without_unused(rows: pa.Table, coded: Sequence[str]) -> pa.Table:
    """Take the values of rows that went out of the dictionaries, which Arrow writes whole."""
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


class Leftovers:
    """The texts in a footer's metadata that, of the file's rows, only those that go have."""

    def __init__(self, footer: Footer, survivors: Survivors | None, label: str) -> None:
        self._footer = footer
        self._label = label
        self._categories: set[bytes] = set()
        self._notes = b""
        self._added: dict[str, dict[bytes, None]] = {}
        stored = footer.metadata.get(ARROW_SCHEMA)
        self._schema = pa.ipc.read_schema(pa.py_buffer(b64decode(stored))) if stored else pa.schema([])
        self._note(footer.metadata)
        self._note(self._schema.metadata or {})
        for field in self._schema:
            _with_metadata(field, self._note)
        self._texts: set[bytes] = set()
        if survivors and (self._categories or self._notes):
            self._texts = {text for text in survivors.texts(staying=False) if self._has(text)}
            self._texts.difference_update(survivors.texts(staying=True) if self._texts else ())

    def _note(self, metadata: Mapping[bytes, bytes | None]) -> Mapping[bytes, bytes | None]:
        for key, value in metadata.items():
            if key.startswith(_ENUM):
                self._categories.update(_categories(value or b""))
            elif key in _USERS_PART or not _TECHNICAL.match(key):
                self._notes += b"".join(text + b"\0" for text in _users_texts(key, value or b""))
        return metadata

    def _has(self, text: bytes) -> bool:
        return text in self._categories or self._is_noted(text)

    def _is_noted(self, text: bytes) -> bool:
        if text not in self._notes or _SLIGHT.fullmatch(text):
            return False
        return bool(re.search(rb"(?<![A-Za-z0-9])%b(?![A-Za-z0-9])" % re.escape(text), self._notes))

    def watch(self, added: Iterable[pa.Table]) -> Iterator[pa.Table]:
        """Pass on the rows that are added. Their texts are no leftovers, and an Enum must list them."""
        enums = {f.name.casefold() for f in self._schema if any(key.startswith(_ENUM) for key in f.metadata or ())}
        for table in added:
            for name, column in zip(table.column_names, table.columns, strict=True):
                self._texts.difference_update(_texts_in(column) if self._texts else ())
                if name.casefold() in enums:
                    self._added.setdefault(name.casefold(), {}).update(dict.fromkeys(_texts_in(column)))
            yield table

    def removed(self) -> Footer:
        """Return the footer without the leftovers, or refuse.

        Only an Enum's list can be mended, since what other metadata means is unknown.
        """
        if any(map(self._is_noted, self._texts)):
            raise InvalidError(
                f"{self._label} cannot be rewritten, because its metadata has a text that only the rows to be removed "
                "have, which would stay there. It is unchanged. Look at its key-value and field metadata with "
                "pyarrow.parquet.read_schema, save the file again without that text (in pandas, clear attrs), and "
                "retry."
            )
        if not (self._texts or self._added):
            return self._footer
        schema = pa.schema(map(self._mended, self._schema), self._schema.metadata)
        return self._footer.with_metadata({**self._footer.metadata, ARROW_SCHEMA: b64encode(schema.serialize())})

    def _mended(self, field: pa.Field) -> pa.Field:
        def listed(old: bytes) -> bytes:
            every = dict.fromkeys(_categories(old)) | self._added.get(field.name.casefold(), {})
            return b"".join(b"%d;%b" % (len(text), text) for text in every if text not in self._texts)

        return _with_metadata(field, lambda own: {k: listed(v) if k.startswith(_ENUM) else v for k, v in own.items()})


def _with_metadata(field: pa.Field, change: Callable[[dict[bytes, bytes]], object]) -> pa.Field:
    """Call ``change`` for a field and all inside it. Its answers are kept in the types that Polars nests."""
    kind = field.type
    inner = [_with_metadata(kind.field(number), change) for number in range(kind.num_fields)]
    if pa.types.is_struct(kind):
        kind = pa.struct(inner)
    elif pa.types.is_large_list(kind):
        kind = pa.large_list(*inner)
    elif pa.types.is_list(kind) or pa.types.is_fixed_size_list(kind):
        kind = pa.list_(*inner, getattr(kind, "list_size", -1))
    return pa.field(field.name, kind, field.nullable, field.metadata and change(field.metadata))


def _categories(listed: bytes) -> Iterator[bytes]:
    end = 0
    while (start := listed.find(b";", end) + 1) and (length := listed[end : start - 1]).isdigit():
        end = start + int(length)
        yield listed[start:end]


def _users_texts(key: bytes, value: bytes) -> Iterator[bytes]:
    """Yield the texts that a user put in one item of metadata. JSON is taken apart, since it may have escapes."""
    try:
        document = json.loads(value, parse_int=str, parse_float=str)
    except ValueError:
        return iter([key, value])
    texts = _strings(document, _USERS_PART[key]) if key in _USERS_PART else _strings({key.decode("latin-1"): document})
    return (text.encode(errors="replace") for text in texts)


def _strings(value: Any, under: str | None = None) -> Iterator[str]:
    """The keys and texts of a JSON value, or only those inside members that are called ``under``."""
    if isinstance(value, dict):
        for name, inner in value.items():
            yield from () if under else [name]
            yield from _strings(inner, None if name == under else under)
    elif isinstance(value, list):
        for inner in value:
            yield from _strings(inner, under)
    elif isinstance(value, str) and not under:
        yield value
