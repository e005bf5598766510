"""A Parquet file's footer, the pages that fit it, and files that are put together from both.

Arrow cannot write every schema that it can read, and changes others in passing. But pages do not depend on names or
logical types. So Arrow only encodes pages, and the new file gets the old one's footer with new row groups.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from io import SEEK_END, BytesIO
from typing import IO, Any, NamedTuple

import pyarrow as pa
import pyarrow.parquet as pq

from airflow_provider_dgs.formats.parquet import thrift
from airflow_provider_dgs.formats.parquet.thrift import BINARY, I32, I64, LIST, STRUCT, Struct
from airflow_provider_dgs.model.errors import InvalidError

MAGIC = b"PAR1"
INT96, FIXED_BYTES = 3, 7
#: Larger row groups are split, because each is encoded in memory.
GROUP_BYTES = 32 << 20
_CODECS = {0: "none", 1: "snappy", 2: "gzip", 4: "brotli", 6: "zstd", 7: "lz4"}
_DICTIONARY_ENCODINGS = {2, 8}


# Field numbers, from the format's parquet.thrift.
class File:
    VERSION, SCHEMA, ROWS, GROUPS, METADATA, WRITER, ORDERS, ENCRYPTION = range(1, 9)


class Element:
    TYPE, LENGTH, REPETITION, NAME, CHILDREN, CONVERTED_TYPE, SCALE, PRECISION, FIELD_ID, LOGICAL_TYPE = range(1, 11)


class Group:
    CHUNKS, PLAIN_SIZE, ROWS, SORTING, OFFSET, SIZE = range(1, 7)


class Chunk:
    OTHER_FILE, OFFSET, COLUMN = range(1, 4)


class Column:
    TYPE, ENCODINGS, PATH, CODEC, VALUES, PLAIN_SIZE, SIZE, METADATA, DATA, INDEX, DICTIONARY, STATISTICS = range(1, 13)
    SIZE_STATISTICS, GEO_STATISTICS = 16, 17


class Page:
    #: The part of a page's header that is about a dictionary, and a field of that part.
    DICTIONARY, VALUES = 7, 1


class Pair:
    KEY, VALUE = 1, 2


def _trailer(footer: Struct) -> bytes:
    data = thrift.encode(footer)
    return data + len(data).to_bytes(4, "little") + MAGIC


def columns_of(group: Struct) -> list[Struct]:
    return [chunk[Chunk.COLUMN] for chunk in group[Group.CHUNKS]]


class Footer:
    def __init__(self, fields: Struct) -> None:
        self.fields = fields

    @classmethod
    def read(cls, stream: IO[bytes]) -> Footer:
        end = stream.seek(-8, SEEK_END)
        size = int.from_bytes(stream.read(4), "little")
        stream.seek(end - size)
        return cls(thrift.decode(stream.read(size)))

    @classmethod
    def of(cls, schema: pa.Schema) -> Footer:
        """That of a new file."""
        pq.write_table(schema.empty_table(), stream := BytesIO())
        return cls.read(stream)

    @property
    def groups(self) -> list[Struct]:
        return list(self.fields[File.GROUPS])

    @cached_property
    def arrow(self) -> pq.FileMetaData:
        return pq.read_metadata(BytesIO(MAGIC + _trailer(self.fields)))

    @cached_property
    def paths(self) -> list[tuple[bytes, ...]]:
        """Each leaf column's names, from the top down."""
        elements = iter(self.fields[File.SCHEMA])

        def below(parent: Struct) -> list[tuple[bytes, ...]]:
            children = (next(elements) for _ in range(parent[Element.CHILDREN] or 0))
            return [(child[Element.NAME], *rest) for child in children for rest in below(child) or [()]]

        return below(next(elements))

    @cached_property
    def physical(self) -> Footer:
        """The same pages as plain numbers and bytes, which Arrow reads and writes without converting them."""
        elements = [_plain(element, number) for number, element in enumerate(self.fields[File.SCHEMA])]
        groups = [group.set_structs(Group.CHUNKS, map(_plain_chunk, group[Group.CHUNKS])) for group in self.groups]
        fields = self.fields.without(File.METADATA, File.ORDERS)
        return Footer(fields.set_structs(File.SCHEMA, elements).set_structs(File.GROUPS, groups))

    @property
    def metadata(self) -> dict[bytes, bytes | None]:
        return {pair[Pair.KEY]: pair[Pair.VALUE] for pair in self.fields[File.METADATA] or ()}

    def with_metadata(self, metadata: dict[bytes, bytes | None]) -> Footer:
        pairs = (Struct({}).set(Pair.KEY, BINARY, k).set(Pair.VALUE, BINARY, v) for k, v in metadata.items())
        return Footer(self.fields.set_structs(File.METADATA, pairs))


def _plain(element: Struct, number: int) -> Struct:
    plain = element.only(Element.TYPE, Element.LENGTH, Element.REPETITION, Element.CHILDREN)
    if element[Element.TYPE] == INT96:  # whose pages are those of any 12 bytes
        plain = plain.set(Element.TYPE, I32, FIXED_BYTES).set(Element.LENGTH, I32, 12)
    return plain.set(Element.NAME, BINARY, b"c%d" % number)


def _plain_chunk(chunk: Struct) -> Struct:
    column = chunk[Chunk.COLUMN].without(Column.STATISTICS, Column.SIZE_STATISTICS, Column.GEO_STATISTICS)
    kind = FIXED_BYTES if column[Column.TYPE] == INT96 else column[Column.TYPE]
    return chunk.set(Chunk.COLUMN, STRUCT, column.set(Column.TYPE, I32, kind))


class Assembly:
    """Writes a file with a footer's schema and metadata. Nothing is kept of the footer's row groups."""

    def __init__(self, stream: IO[bytes], footer: Footer) -> None:
        self._stream = stream
        self._footer = footer
        self._leaves = [each for each in footer.fields[File.SCHEMA][1:] if each[Element.TYPE] is not None]
        self._size = len(MAGIC)
        self.groups: list[Struct] = []
        stream.write(MAGIC)

    def add(self, pieces: Sequence[bytes], rows: int, like: Struct | None = None) -> None:
        """Add a row group. Its columns are those of ``pieces``, which are files with one row group each.

        :param like: The old row group that the rows come from.
        """
        start = self._size
        columns: list[Struct] = []
        for piece in pieces:
            source = Footer.read(BytesIO(piece))
            (group,) = source.groups
            for number, column in enumerate(columns_of(group)):
                same_order = _order(source, number) == _order(self._footer, len(columns))
                column = column if same_order else column.without(Column.STATISTICS)
                columns.append(self._copy(piece, column, len(columns)))
        if like:
            pairs = zip(columns, columns_of(like), strict=True)
            columns = [new.set(Column.METADATA, LIST, old[Column.METADATA]) for new, old in pairs]
        chunks = [Struct({Chunk.OFFSET: (I64, 0), Chunk.COLUMN: (STRUCT, column)}) for column in columns]
        plain = sum(column[Column.PLAIN_SIZE] for column in columns)
        numbers = {Group.PLAIN_SIZE: plain, Group.ROWS: rows, Group.OFFSET: start, Group.SIZE: self._size - start}
        group = Struct({field: (I64, value) for field, value in numbers.items()}).set_structs(Group.CHUNKS, chunks)
        self.groups.append(group.set(Group.SORTING, LIST, like and like[Group.SORTING]))

    def _copy(self, piece: bytes, column: Struct, leaf: int) -> Struct:
        start = column[Column.DICTIONARY] or column[Column.DATA]
        for field in (Column.DATA, Column.DICTIONARY):
            if column[field]:
                column = column.set(field, I64, column[field] - start + self._size)
        self._stream.write(memoryview(piece)[start : start + column[Column.SIZE]])
        self._size += column[Column.SIZE]
        path = thrift.Items(BINARY, self._footer.paths[leaf])
        return column.set(Column.PATH, LIST, path).set(Column.TYPE, I32, self._leaves[leaf][Element.TYPE])

    def finish(self, footer: Footer | None = None) -> None:
        """:param footer: The same with other metadata."""
        rows, fields = sum(group[Group.ROWS] for group in self.groups), (footer or self._footer).fields
        self._stream.write(_trailer(fields.set(File.ROWS, I64, rows).set_structs(File.GROUPS, self.groups)))


def _order(footer: Footer, leaf: int) -> Any:
    """How the column's least and greatest values are defined. Without a word on it, readers go by the type."""
    orders = footer.fields[File.ORDERS]
    return list(orders[leaf].fields) if orders else [1]


class Style(NamedTuple):
    """How a leaf column is encoded."""

    codec: str = "snappy"
    dictionary: bool = True
    statistics: bool = True


def styles_of(group: Struct, label: str) -> list[Style]:
    columns = columns_of(group)
    if any(column[Column.CODEC] not in _CODECS for column in columns):
        raise InvalidError(
            f"{label} cannot be rewritten as it is, because it is compressed with LZO or Hadoop's LZ4, which Arrow "
            "does not write. It is unchanged. Save it with another codec."
        )
    if not any(column[Column.VALUES] for column in columns):
        return [Style(_CODECS[column[Column.CODEC]]) for column in columns]
    return [
        Style(
            _CODECS[column[Column.CODEC]],
            not _DICTIONARY_ENCODINGS.isdisjoint(column[Column.ENCODINGS]),
            column[Column.STATISTICS] is not None,
        )
        for column in columns
    ]


def leaves_of(metadata: pq.FileMetaData) -> list[pq.ColumnSchema]:
    return [metadata.schema.column(number) for number in range(metadata.num_columns)]


def shape(leaf: pq.ColumnSchema) -> tuple[str, int, int, int]:
    """All that a column's pages depend on."""
    length = leaf.length if leaf.physical_type == "FIXED_LEN_BYTE_ARRAY" else 0
    return leaf.physical_type, length, leaf.max_definition_level, leaf.max_repetition_level


def sorts_physically(leaf: pq.ColumnSchema) -> bool:
    """Whether the least and greatest of the stored numbers or bytes are those of the values too."""
    logical = leaf.logical_type.type
    if leaf.physical_type == "INT96" or leaf.converted_type.startswith("UINT"):
        return False
    if logical == "DECIMAL":
        return leaf.physical_type in ("INT32", "INT64")
    return logical in ("NONE", "STRING", "ENUM", "JSON", "BSON", "UUID", "INT", "DATE", "TIME", "TIMESTAMP")


class Encoder:
    """Makes files of one row group, for :class:`Assembly`."""

    def __init__(self, schema: pa.Schema, **options: Any) -> None:
        self._schema = schema
        self._options = {"store_schema": False, "data_page_version": "1.0", **options}
        pq.write_table(schema.empty_table(), stream := BytesIO(), **self._options)
        self._leaves = leaves_of(pq.read_metadata(stream))

    def fits(self, leaves: Sequence[pq.ColumnSchema]) -> bool:
        return list(map(shape, self._leaves)) == list(map(shape, leaves))

    def encode(self, rows: pa.Table, styles: Sequence[Style]) -> bytes:
        by_path = {leaf.path: style for leaf, style in zip(self._leaves, styles, strict=True)}
        pq.write_table(
            rows,
            stream := pa.BufferOutputStream(),
            row_group_size=len(rows) or 1,
            compression={path: style.codec for path, style in by_path.items()},
            use_dictionary=[path for path, style in by_path.items() if style.dictionary],
            write_statistics=[path for path, style in by_path.items() if style.statistics],
            **self._options,
        )
        return bytes(stream.getvalue().to_pybytes())

    def encode_nothing(self, styles: Sequence[Style]) -> bytes:
        return self.encode(self._schema.empty_table(), styles)


def physical_schema(footer: Footer) -> pa.Schema:
    return footer.physical.arrow.schema.to_arrow_schema()


def in_groups(tables: Iterable[pa.Table]) -> Iterator[pa.Table]:
    held: list[pa.Table] = []
    size = 0
    for table in filter(len, tables):
        held.append(table)
        size += table.nbytes + len(table)  # columns of nulls have no bytes
        if size >= GROUP_BYTES:
            yield pa.concat_tables(held)
            held, size = [], 0
    if held:
        yield pa.concat_tables(held)
