"""Read any file for an inspection: as rows if it has some, and otherwise as text or as bytes.

A file that is no true text is still searched for what its bytes show, and says that this was no true search.
"""

from __future__ import annotations

import gzip
import posixpath
import re
import zlib
from collections.abc import Generator, Iterator, Sequence
from contextlib import suppress
from enum import Enum
from itertools import chain
from typing import IO, NamedTuple

import pyarrow as pa

from airflow_provider_dgs.formats.base import MAX_RECORD, Format, HiddenRows, Options, ScannedRows
from airflow_provider_dgs.formats.fields import fold
from airflow_provider_dgs.formats.json_lines import JsonLines
from airflow_provider_dgs.formats.text_streams import BLOCK_BYTES, TextReader, split_lines
from airflow_provider_dgs.formats.text_values import parse_shallow_json
from airflow_provider_dgs.model.descriptions import Files
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.records.columns import any_matches
from airflow_provider_dgs.stores.files.naming import BYTES, recognise_format
from airflow_provider_dgs.stores.seeking import CellReader

#: The fields under which text is reported that is in no column.
CONTENT_FIELD, HEADER_FIELD = "(content)", "(header)"
_LABEL = "The file"
#: Where a long line can be cut without cutting an identifier, and then the next best place.
_CUTS = (re.compile(r'.*["<>{}|;\x00-\x1f]', re.DOTALL), re.compile(r".*[ ,]", re.DOTALL))
_ASCII_RUN = re.compile(r"[\t -~]{6,}")


class Flaw(Enum):
    """Why something was not truly searched. Each value follows a count of files."""

    OPAQUE = "in a format that is no text (such as a workbook, an archive, a PDF or an image) or in another encoding"
    BROKEN = "with rows that cannot be parsed, so that no id could be looked for"
    DENIED = "that this connection may not read or list, or that must first be restored from an archive"
    LINKED = "being a symbolic link to somewhere else, or a special file"


class TablePiece(NamedTuple):
    """Rows of CSV, Parquet or ORC."""

    table: pa.Table
    hidden: Sequence[HiddenRows]
    #: Whether a purge of the same description would read them so.
    is_purgeable: bool


class JsonPiece(NamedTuple):
    """The texts of rows of JSON Lines, which have not been checked."""

    texts: pa.Array
    is_purgeable: bool


class DocumentPiece(NamedTuple):
    """The rows of a whole JSON document."""

    rows: list[object]


class TextPiece(NamedTuple):
    """Lines that are in no column."""

    field: str
    lines: pa.Array


Piece = TablePiece | JsonPiece | DocumentPiece | TextPiece


class FileContents:
    """One version of a file. ``flaw`` is known once all its pieces were taken.

    :param key: The key's columns, if it is a file of a written resource of rows.
    """

    def __init__(self, stream: IO[bytes], path: str, files: Files, reader: CellReader, key: Sequence[str]) -> None:
        self._stream = stream
        self._path = path
        self._files = files
        self._reader = reader
        self._key = set(map(fold, key))
        self._options = Options("text", encoding=files.encoding)
        self.flaw: Flaw | None = None

    def expects(self, name: str) -> bool:
        return fold(name) in self._key or bool(self._reader.kinds_within(name.strip()))

    def reads(self, name: str) -> bool:
        return not self._reader.plan.only_known or self.expects(name)

    def pieces(self) -> Iterator[Piece]:
        """Yield all that the file has. Text that follows rows may repeat them."""
        if not (yield from self._rows()) and not (self._reader.plan.only_known and self.flaw is None):
            yield from self._text()

    def _format(self, files: Files) -> Format | None:
        with suppress(InvalidError):
            return (
                None
                if files.format == BYTES
                else recognise_format(self._stream, self._path, files, _LABEL, sparse=True)
            )
        return None

    def _rows(self) -> Generator[Piece, None, bool]:
        """Yield the rows as the description has them read, or else as the file shows. Returns whether that was all."""
        stated, shown = self._format(self._files), self._format(Files(self._files.url, encoding=self._files.encoding))
        for format in filter(None, (stated, shown)):
            try:
                scanned = format.scan(self._stream, self)
                first = next(scanned, None)
            except InvalidError:
                continue
            if first is None:
                return True
            if format.is_untyped and not (self._key or shown or any(map(self.expects, first.table.column_names))):
                return False  # it is a note in a folder of CSV
            return (yield from self._scanned(format, chain([first], scanned), is_purgeable=format is stated))
        if isinstance(shown, JsonLines) and (document := self._document()):
            yield document
            return True
        if shown or self._key or (stated and "." not in posixpath.basename(self._path)):
            self.flaw = Flaw.BROKEN
        return False

    def _scanned(
        self, format: Format, scanned: Iterator[ScannedRows], *, is_purgeable: bool
    ) -> Generator[Piece, None, bool]:
        is_whole = True
        try:
            for table, hidden, heading in scanned:
                if heading:
                    yield _lines(HEADER_FIELD, heading)
                if isinstance(format, JsonLines):
                    is_whole &= not any_matches(table[0], r"\x00|^[^{]")
                    yield JsonPiece(table[0].combine_chunks(), is_purgeable)
                elif len(table):
                    is_whole &= not (format.is_untyped and self._has_other_encoding(table))
                    yield TablePiece(table, hidden, is_purgeable)
        except InvalidError:
            is_whole = False
        self.flaw = self.flaw if is_whole else Flaw.BROKEN
        return is_whole

    def _has_other_encoding(self, table: pa.Table) -> bool:
        """Whether rows of CSV have a NUL in an identifier, or NULs between their letters as UTF-16 has."""
        columns = zip(table.column_names, table.columns, strict=True)
        return any(
            any_matches(column, r"\x00" if self.expects(name) else r"\x00[^\x00]\x00") for name, column in columns
        )

    def _document(self) -> DocumentPiece | None:
        """Read JSON that has no row on each line, if it is no longer than a row may be."""
        text = ""
        with suppress(ValueError):
            for block in TextReader(self._stream, self._options, _LABEL).blocks():
                if len(text := text + block.text) > MAX_RECORD:
                    return None
            parsed = parse_shallow_json(text)
            return DocumentPiece(parsed if isinstance(parsed, list) else [parsed])
        return None

    def _text(self) -> Iterator[TextPiece]:
        try:
            text = TextReader(self._stream, self._options, _LABEL)
            for block in text.blocks(_cut):
                if "\0" in block.text:
                    raise InvalidError("It is no text.")
                yield _lines(CONTENT_FIELD, block.text)
            if not text.codec.startswith(("utf-16", "utf-32")):  # which would read appended bytes as other letters
                return
        except InvalidError:
            self.flaw = Flaw.OPAQUE
        yield from self._bytes()

    def _bytes(self) -> Iterator[TextPiece]:
        """Yield the runs of ASCII in the bytes, without any NULs. Most encodings show those, and some formats do."""
        self._stream.seek(0)
        is_zipped = self._stream.read(2) == b"\x1f\x8b"
        self._stream.seek(0)
        stream = gzip.GzipFile(fileobj=self._stream, mode="rb") if is_zipped else self._stream
        text = ""
        with suppress(EOFError, gzip.BadGzipFile, zlib.error):
            while data := stream.read(BLOCK_BYTES):
                cut = _cut(text := text + data.replace(b"\0", b"").decode("latin-1"))
                yield TextPiece(CONTENT_FIELD, pa.array(_ASCII_RUN.findall(text, 0, cut), pa.string()))
                text = text[cut:]
        yield TextPiece(CONTENT_FIELD, pa.array(_ASCII_RUN.findall(text), pa.string()))


def _lines(field: str, text: str) -> TextPiece:
    return TextPiece(field, pa.array(split_lines(text), pa.string()))


def _cut(text: str) -> int:
    """Say how much of an unfinished text can be searched already."""
    found = next(filter(None, (pattern.match(text) for pattern in _CUTS)), None)
    return found.end() if found and len(text) - found.end() < BLOCK_BYTES else len(text) * (len(text) > BLOCK_BYTES)
