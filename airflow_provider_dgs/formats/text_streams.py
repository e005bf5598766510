"""A text file as blocks of whole lines, and the way back to the same bytes.

Text is in the encoding that the user stated, or else UTF-8. It is never guessed: a wrong guess reads a name as another,
and so hides a person from their erasure.
"""

from __future__ import annotations

import codecs
import gzip
import io
import re
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from itertools import chain
from typing import IO, NamedTuple

from airflow_provider_dgs.formats.base import MAX_RECORD, Options, refuse_other_kinds, too_long
from airflow_provider_dgs.model.errors import InvalidError

BLOCK_BYTES = 1 << 20
_FIRST_BYTES = 16
_GZIP = b"\x1f\x8b"
#: Byte order marks. That of UTF-32-LE starts with that of UTF-16-LE.
_MARKS = {codec: "\ufeff".encode(codec) for codec in ("utf-8", "utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be")}
#: Python's codecs that write a mark by themselves, each with the one that writes the rest.
_MARKING = {"utf-8-sig": "utf-8", "utf-16": "utf-16-le", "utf-32": "utf-32-le"}
_LINE = re.compile(r"[^\r\n]*(?:\r\n|\n|\r)|[^\r\n]+")
#: UTF-16 without a mark can be valid UTF-8, but no header or JSON has a NUL.
_NUL_IN_FIRST_LINE = re.compile(r"[\r\n]*[^\r\n\0]*\0")


class Block(NamedTuple):
    """Some of a file's text, from a line on."""

    line: int
    text: str
    #: Whether its first line began in the block before.
    continues: bool = False


def count_lines(text: str) -> int:
    """Count the line ends, which are LF, CRLF and CR."""
    return text.count("\n") + (text.count("\r") - text.count("\r\n") if "\r" in text else 0)


def split_lines(text: str) -> list[str]:
    """Split text into lines, with their ends."""
    lines = text.splitlines(keepends=True)  # this is quicker, but also splits at U+2028 and others
    is_right = len(lines) == count_lines(text) + (not line_end(text))
    return lines if is_right else io.StringIO(text, newline="").readlines()


def lines_from(text: str, start: int) -> Iterator[str]:
    """Yield the lines from an offset on, for a caller that needs only the first few of a long text."""
    return (line[0] for line in _LINE.finditer(text, start))


def line_end(line: str) -> str:
    return "\r\n" if line.endswith("\r\n") else line[-1] if line.endswith(("\r", "\n")) else ""


class TextReader:
    """Reads a file once, unpacking it if it is gzipped.

    :param exact: Refuse text that would not be encoded to the same bytes again.
    """

    def __init__(self, stream: IO[bytes] | None, options: Options, label: str, *, exact: bool = False) -> None:
        self.label = label
        self._exact = exact
        self._line = 1
        self._in_line = False
        stream = stream or io.BytesIO()
        stream.seek(0)
        magic = stream.read(len(_GZIP))
        stream.seek(0)
        if options.gzip and magic not in (_GZIP, b""):
            raise InvalidError(f"{label} is named as a gzip file, but is not one. Rename it, or restore it.")
        self.zipped = options.gzip or magic == _GZIP
        self._stream = gzip.GzipFile(fileobj=stream, mode="rb") if self.zipped else stream
        head = self._read(_FIRST_BYTES)
        refuse_other_kinds(head, label, "text")
        self.codec, self.mark = _codec_and_mark(options.encoding or "utf-8", head, label)
        self._head = head[len(self.mark) :]

    def _read(self, size: int) -> bytes:
        try:
            return self._stream.read(size)
        except (EOFError, gzip.BadGzipFile, zlib.error) as error:
            cause = "cut short" if isinstance(error, EOFError) else "damaged"
            raise InvalidError(f"{self.label} is a gzip file that is {cause}. Restore the whole file.") from None

    def blocks(self, cut_line: Callable[[str], int] | None = None) -> Iterator[Block]:
        """Yield the text. Only the last block can lack a line end, unless ``cut_line`` says where to cut a line."""
        rest = ""
        for piece in self._decoded():
            text = rest + piece
            cut = max(text.rfind("\n"), text.rfind("\r", 0, -1)) + 1  # a last CR may be half of a CRLF
            if cut_line and not cut and len(text) > BLOCK_BYTES:
                cut = cut_line(text)
            rest = text[cut:]
            if cut:
                yield self._block(text[:cut])
            if len(rest) > MAX_RECORD:
                raise too_long(f"{self.label}, line {self._line}")
        if rest:
            yield self._block(rest)

    def _decoded(self) -> Iterator[str]:
        decoder, unmatched = codecs.getincrementaldecoder(self.codec)(), b""
        first = self._head + self._read(BLOCK_BYTES)
        for number, data in enumerate(chain([first], iter(lambda: self._read(BLOCK_BYTES), b""), [b""])):
            try:
                text = decoder.decode(data, final=not data)
            except UnicodeError as error:
                before = error.object[: error.start] if isinstance(error, UnicodeDecodeError) else b""
                raise self._other_encoding(before.decode(self.codec, "replace")) from None
            if not number and "\0" in text and _NUL_IN_FIRST_LINE.match(text):
                raise self._other_encoding(text[: text.index("\0")] + "\0")
            if self._exact and self.codec not in _MARKS:
                unmatched = self._match(unmatched + data, text.encode(self.codec, "replace"))
            yield text

    def _other_encoding(self, before: str) -> InvalidError:
        """:param before: The text that was read since the last block, up to the fault."""
        example = "'utf-16-le'" if "\0" in before else "'cp1250' or 'cp1252'"
        return InvalidError(
            f"{self.label}, line {self._line + count_lines(before)}: the text is not {self.codec.upper()}. "
            f"Set encoding= if all files there have the same, such as {example}. Or save it as {self.codec.upper()}."
        )

    def _match(self, data: bytes, again: bytes) -> bytes:
        if not data.startswith(again):
            raise InvalidError(
                f"{self.label} cannot be rewritten: {self.codec} has several spellings for some of its characters, so "
                "the rows that stay would change. Save it as UTF-8."
            )
        return data[len(again) :]

    def _block(self, text: str) -> Block:
        block = Block(self._line, text, self._in_line)
        self._line += count_lines(text)
        self._in_line = not line_end(text)
        return block


def _codec_and_mark(encoding: str, head: bytes, label: str) -> tuple[str, bytes]:
    """Return the codec of a file's text, and the byte order mark that the file has or, if it is new, is to get."""
    try:
        "a".encode(encoding)
        stated = codecs.lookup(encoding).name
    except (LookupError, ValueError):
        raise InvalidError(
            f"encoding={encoding!r} for {label} is no text encoding. Use one such as 'cp1252'."
        ) from None
    if marked := next((codec for codec, mark in _MARKS.items() if head.startswith(mark)), None):
        if marked.startswith(stated.removesuffix("-sig")):
            return marked, _MARKS[marked]
        raise InvalidError(
            f"{label} is not {stated.upper()}: it starts with the byte order mark of {marked[:6].upper()}. "
            f"Set encoding={marked[:6]!r}, or save it as {stated.upper()}."
        )
    if stated in ("utf-16", "utf-32") and head:
        raise InvalidError(
            f"{label} lacks the byte order mark of {stated.upper()}. Set encoding= to the encoding that the file has, "
            f"such as '{stated}-le' or '{stated}-be'."
        )
    codec = _MARKING.get(stated, stated)
    return codec, _MARKS[codec] if stated in _MARKING and not head else b""


class TextWriter:
    """Writes text in the encoding of a reader's file, after that file's byte order mark."""

    def __init__(self, stream: IO[bytes] | gzip.GzipFile, like: TextReader) -> None:
        self._stream = stream
        self._label = like.label
        self._codec = like.codec
        self._in_line = False
        stream.write(like.mark)

    def keep(self, text: str) -> None:
        """Write text that came from the reader."""
        if text:
            self._stream.write(text.encode(self._codec))
            self._in_line = not line_end(text)

    def add(self, lines: str, newline: str) -> None:
        """Write new lines, starting on a line of their own."""
        if not self.can_encode(lines):
            raise InvalidError(
                f"Some items have characters that {self._label} cannot store, as it is in {self._codec}. "
                "Nothing was written. Save the file as UTF-8, and leave encoding= out."
            )
        self.keep(newline + lines if self._in_line else lines)

    def can_encode(self, text: str) -> bool:
        try:
            data = text.encode(self._codec)
        except UnicodeError:
            return False
        return data.decode(self._codec, "replace") == text  # Shift JIS, for one, turns a yen sign into a backslash


@contextmanager
def writing(stream: IO[bytes], like: TextReader) -> Iterator[TextWriter]:
    # Without a name or a time in the gzip header, a retry gives the same bytes.
    with gzip.GzipFile("", "wb", 6, stream, mtime=0) if like.zipped else nullcontext(stream) as target:
        yield TextWriter(target, like)
