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
INT96, _FIXED_BYTES = 3, 7
#: Larger row groups are split, because each is encoded in memory.
GROUP_BYTES = 32 << 20
_CODECS = {0: "none", 1: "snappy", 2: "gzip", 4: "brotli", 6: "zstd", 7: "lz4"}
_DICTIONARY_ENCODINGS = {2, 8}


# Field numbers, from the format's parquet.thrift.
class FileField:
    VERSION, SCHEMA, ROWS, GROUPS, METADATA, WRITER, ORDERS, ENCRYPTION = range(1, 9)


class ElementField:
    TYPE, LENGTH, REPETITION, NAME, CHILDREN, CONVERTED_TYPE, SCALE, PRECISION, FIELD_ID, LOGICAL_TYPE = range(1, 11)


class GroupField:
    CHUNKS, PLAIN_SIZE, ROWS, SORTING, OFFSET, SIZE = range(1, 7)


class ChunkField:
    OTHER_FILE, OFFSET, COLUMN = range(1, 4)


class ColumnField:
    TYPE, ENCODINGS, PATH, CODEC, VALUES, PLAIN_SIZE, SIZE, METADATA, DATA, INDEX, DICTIONARY, STATISTICS = range(1, 13)
    SIZE_STATISTICS, GEO_STATISTICS = 16, 17


class PageField:
    #: The part of a page's header that is about a dictionary, and a field of that part.
    DICTIONARY, VALUES = 7, 1


class PairField:
    KEY, VALUE = 1, 2


def _trailer(footer: Struct) -> bytes:
    data = thrift.encode(footer)
    return data + len(data).to_bytes(4, "little") + MAGIC


def columns_of(group: Struct) -> list[Struct]:
    return [chunk[ChunkField.COLUMN] for chunk in group[GroupField.CHUNKS]]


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
        """Make the footer of a new file."""
        pq.write_table(schema.empty_table(), stream := BytesIO())
        return cls.read(stream)

    @property
    def groups(self) -> list[Struct]:
        return list(self.fields[FileField.GROUPS])

    @cached_property
    def arrow(self) -> pq.FileMetaData:
        return pq.read_metadata(BytesIO(MAGIC + _trailer(self.fields)))

    @cached_property
    def paths(self) -> list[tuple[bytes, ...]]:
        """Each leaf column's names, from the top down."""
        elements = iter(self.fields[FileField.SCHEMA])

        def below(parent: Struct) -> list[tuple[bytes, ...]]:
            children = (next(elements) for _ in range(parent[ElementField.CHILDREN] or 0))
            return [(child[ElementField.NAME], *rest) for child in children for rest in below(child) or [()]]

        return below(next(elements))

    @cached_property
    def physical(self) -> Footer:
        """The same pages as plain numbers and bytes, which Arrow reads and writes without converting them."""
        elements = [_plain(element, number) for number, element in enumerate(self.fields[FileField.SCHEMA])]
        groups = [
            group.set_structs(GroupField.CHUNKS, map(_plain_chunk, group[GroupField.CHUNKS])) for group in self.groups
        ]
        fields = self.fields.without(FileField.METADATA, FileField.ORDERS)
        return Footer(fields.set_structs(FileField.SCHEMA, elements).set_structs(FileField.GROUPS, groups))

    @property
    def metadata(self) -> dict[bytes, bytes | None]:
        return {pair[PairField.KEY]: pair[PairField.VALUE] for pair in self.fields[FileField.METADATA] or ()}

    def with_metadata(self, metadata: dict[bytes, bytes | None]) -> Footer:
        pairs = (Struct({}).set(PairField.KEY, BINARY, k).set(PairField.VALUE, BINARY, v) for k, v in metadata.items())
        return Footer(self.fields.set_structs(FileField.METADATA, pairs))


def _plain(element: Struct, number: int) -> Struct:
    plain = element.only(ElementField.TYPE, ElementField.LENGTH, ElementField.REPETITION, ElementField.CHILDREN)
    if element[ElementField.TYPE] == INT96:  # whose pages are those of any 12 bytes
        plain = plain.set(ElementField.TYPE, I32, _FIXED_BYTES).set(ElementField.LENGTH, I32, 12)
    return plain.set(ElementField.NAME, BINARY, b"c%d" % number)


def _plain_chunk(chunk: Struct) -> Struct:
    column = chunk[ChunkField.COLUMN].without(
        ColumnField.STATISTICS, ColumnField.SIZE_STATISTICS, ColumnField.GEO_STATISTICS
    )
    kind = _FIXED_BYTES if column[ColumnField.TYPE] == INT96 else column[ColumnField.TYPE]
    return chunk.set(ChunkField.COLUMN, STRUCT, column.set(ColumnField.TYPE, I32, kind))


class Assembly:
    """Writes a file with a footer's schema and metadata. Nothing is kept of the footer's row groups."""

    def __init__(self, stream: IO[bytes], footer: Footer) -> None:
        self._stream = stream
        self._footer = footer
        self._leaves = [each for each in footer.fields[FileField.SCHEMA][1:] if each[ElementField.TYPE] is not None]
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
                column = column if same_order else column.without(ColumnField.STATISTICS)
                columns.append(self._copy(piece, column, len(columns)))
        if like:
            pairs = zip(columns, columns_of(like), strict=True)
            columns = [new.set(ColumnField.METADATA, LIST, old[ColumnField.METADATA]) for new, old in pairs]
        chunks = [Struct({ChunkField.OFFSET: (I64, 0), ChunkField.COLUMN: (STRUCT, column)}) for column in columns]
        plain = sum(column[ColumnField.PLAIN_SIZE] for column in columns)
        numbers = {
            GroupField.PLAIN_SIZE: plain,
            GroupField.ROWS: rows,
            GroupField.OFFSET: start,
            GroupField.SIZE: self._size - start,
        }
        group = Struct({field: (I64, value) for field, value in numbers.items()}).set_structs(GroupField.CHUNKS, chunks)
        self.groups.append(group.set(GroupField.SORTING, LIST, like and like[GroupField.SORTING]))

    def _copy(self, piece: bytes, column: Struct, leaf: int) -> Struct:
        start = column[ColumnField.DICTIONARY] or column[ColumnField.DATA]
        for field in (ColumnField.DATA, ColumnField.DICTIONARY):
            if column[field]:
                column = column.set(field, I64, column[field] - start + self._size)
        self._stream.write(memoryview(piece)[start : start + column[ColumnField.SIZE]])
        self._size += column[ColumnField.SIZE]
        path = thrift.TypedList(BINARY, self._footer.paths[leaf])
        return column.set(ColumnField.PATH, LIST, path).set(
            ColumnField.TYPE, I32, self._leaves[leaf][ElementField.TYPE]
        )

    def finish(self, footer: Footer | None = None) -> None:
        """End the file with its footer or, if given, with the same footer under other metadata."""
        rows, fields = sum(group[GroupField.ROWS] for group in self.groups), (footer or self._footer).fields
        self._stream.write(_trailer(fields.set(FileField.ROWS, I64, rows).set_structs(FileField.GROUPS, self.groups)))


def _order(footer: Footer, leaf: int) -> Any:
    """How the column's least and greatest values are defined. Without a word on it, readers go by the type."""
    orders = footer.fields[FileField.ORDERS]
    return list(orders[leaf].fields) if orders else [1]


class Style(NamedTuple):
    """How a leaf column is encoded."""

    codec: str = "snappy"
    dictionary: bool = True
    statistics: bool = True


def styles_of(group: Struct, label: str) -> list[Style]:
    """Tell how each leaf of a row group is encoded, and refuse a codec that Arrow cannot write."""
    columns = columns_of(group)
    if any(column[ColumnField.CODEC] not in _CODECS for column in columns):
        raise InvalidError(
            f"{label} cannot be rewritten as it is, because it is compressed with LZO or Hadoop's LZ4, which Arrow "
            "does not write. It is unchanged. Save it with another codec."
        )
    if not any(column[ColumnField.VALUES] for column in columns):
        return [Style(_CODECS[column[ColumnField.CODEC]]) for column in columns]
    return [
        Style(
            _CODECS[column[ColumnField.CODEC]],
            not _DICTIONARY_ENCODINGS.isdisjoint(column[ColumnField.ENCODINGS]),
            column[ColumnField.STATISTICS] is not None,
        )
        for column in columns
    ]


def leaves_of(metadata: pq.FileMetaData) -> list[pq.ColumnSchema]:
    return [metadata.schema.column(number) for number in range(metadata.num_columns)]


def _shape(leaf: pq.ColumnSchema) -> tuple[str, int, int, int]:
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
        return list(map(_shape, self._leaves)) == list(map(_shape, leaves))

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
    """Gather tables into row groups of about ``GROUP_BYTES``."""
    gathered: list[pa.Table] = []
    size = 0
    for table in filter(len, tables):
        gathered.append(table)
        size += table.nbytes + len(table)  # columns of nulls have no bytes
        if size >= GROUP_BYTES:
            yield pa.concat_tables(gathered)
            gathered, size = [], 0
    if gathered:
        yield pa.concat_tables(gathered)
