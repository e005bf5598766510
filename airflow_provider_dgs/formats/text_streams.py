"""A text file as blocks of whole lines, and the way back to the same bytes."""

from __future__ import annotations

import codecs
import gzip
import io
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from itertools import chain
from typing import IO, NamedTuple

from airflow_provider_dgs.formats import encodings
from airflow_provider_dgs.formats.base import MAX_RECORD, Options, refuse_other_kinds, too_long
from airflow_provider_dgs.model.errors import InvalidError

BLOCK_BYTES = 1 << 20
_FIRST_BYTES = 16
_GZIP = b"\x1f\x8b"


class Block(NamedTuple):
    line: int
    text: str
    #: Whether its first line began in the block before.
    continues: bool = False


def count_lines(text: str) -> int:
    """Line ends are LF, CRLF and CR."""
    return text.count("\n") + (text.count("\r") - text.count("\r\n") if "\r" in text else 0)


def split_lines(text: str) -> list[str]:
    """With their ends. ``str.splitlines`` would also split at U+2028 and others."""
    return io.StringIO(text, newline="").readlines()


def line_end(line: str) -> str:
    return "\r\n" if line.endswith("\r\n") else line[-1] if line.endswith(("\r", "\n")) else ""


class TextReader:
    """Reads a file once. Where nothing states the encoding, the first line that is not ASCII settles it.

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
        self.codec, self.mark = encodings.from_start(head, options.encoding, label)
        self.guessing = self.codec is None
        self._head = head[len(self.mark) :]

    def _read(self, size: int) -> bytes:
        try:
            return self._stream.read(size)
        except (EOFError, gzip.BadGzipFile, zlib.error) as error:
            cause = "cut short" if isinstance(error, EOFError) else "damaged"
            raise InvalidError(f"{self.label} is a gzip file that is {cause}. Restore the whole file.") from None

    def blocks(self, cut_line: Callable[[str], int] | None = None) -> Iterator[Block]:
        """Only the last block can lack a line end, unless ``cut_line`` says where a long line may be cut."""
        rest = ""
        for piece in self._decoded():
            text = rest + piece
            cut = max(text.rfind("\n"), text.rfind("\r", 0, -1)) + 1  # a last CR may be half of a CRLF
            if cut_line and not cut and len(text) > BLOCK_BYTES:
                cut = cut_line(text)
            rest = text[cut:]
            if cut:
                yield self._block(text[:cut])
            if len(rest) > MAX_RECORD * (4 if self.guessing else 1):
                raise too_long(f"{self.label}, line {self._line}")
        if rest:
            yield self._block(rest)

    def _decoded(self) -> Iterator[str]:
        codec = self.codec or "latin-1"  # which keeps the bytes until whole lines can be judged
        decoder = codecs.getincrementaldecoder(codec)()
        unmatched = b""
        for data in chain([self._head + self._read(BLOCK_BYTES)], iter(lambda: self._read(BLOCK_BYTES), b""), [b""]):
            try:
                text = decoder.decode(data, final=not data)
            except UnicodeError as error:
                before = error.object[: error.start] if isinstance(error, UnicodeDecodeError) else b""
                cause = f"the bytes are not {codec}. Mend the file, or set encoding= to the one that it has"
                raise self._refusal(before.decode(codec, "replace"), cause) from None
            if self._exact and not self.guessing:
                unmatched = self._match(unmatched + data, text.encode(codec, "replace"))
            yield text

    def _match(self, data: bytes, again: bytes) -> bytes:
        if not data.startswith(again):
            raise InvalidError(
                f"{self.label} cannot be rewritten: {self.codec} has several spellings for some of its characters, so "
                "the rows that stay would change. Save it as UTF-8."
            )
        return data[len(again) :]

    def _block(self, text: str) -> Block:
        block = Block(self._line, self._guess(text) if self.guessing and not text.isascii() else text, self._in_line)
        self._line += count_lines(text)
        self._in_line = not line_end(text)
        return block

    def _guess(self, undecoded: str) -> str:
        data = undecoded.encode("latin-1")
        if self.codec != encodings.WESTERN:
            try:
                text = data.decode()
            except UnicodeDecodeError as error:
                if self.codec:
                    raise self._refusal(undecoded[: error.start], encodings.MIXED) from None
            else:
                self.codec = encodings.UTF8
                return text
        if doubt := encodings.doubt_western(data):
            raise self._refusal(undecoded[: doubt[0]], doubt[1])
        self.codec = encodings.WESTERN
        return data.decode(self.codec)

    def _refusal(self, before: str, cause: str) -> InvalidError:
        return InvalidError(f"{self.label}, line {self._line + count_lines(before)}: {cause}.")


class TextWriter:
    """Writes as the reader's file was written."""

    def __init__(self, stream: IO[bytes] | gzip.GzipFile, like: TextReader) -> None:
        self._stream = stream
        self._like = like
        self._in_line = False
        stream.write(like.mark)

    @property
    def codec(self) -> str:
        return self._like.codec or encodings.UTF8

    def keep(self, text: str) -> None:
        """Write text that came from the reader."""
        if text:
            self._stream.write(text.encode(self.codec))
            self._in_line = not line_end(text)

    def add(self, lines: str, newline: str) -> None:
        """Write new lines. The reader must have reached the end, as only then is the encoding known."""
        if not self.holds(lines):
            raise InvalidError(
                f"Some items have characters that {self._like.label} cannot hold for certain, as it is in "
                f"{self.codec}. Nothing was written. Save the file as UTF-8, or state its encoding=."
            )
        self.keep(newline + lines if self._in_line else lines)

    def holds(self, text: str) -> bool:
        try:
            data = text.encode(self.codec)
        except UnicodeError:
            return False
        if self._like.guessing and self.codec == encodings.WESTERN and encodings.doubt_western(data):
            return False
        return data.decode(self.codec, "replace") == text  # Shift JIS, for one, turns a yen sign into a backslash


@contextmanager
def writing(stream: IO[bytes], like: TextReader) -> Iterator[TextWriter]:
    # Without a name or a time in the gzip header, a retry gives the same bytes.
    with gzip.GzipFile("", "wb", 6, stream, mtime=0) if like.zipped else nullcontext(stream) as target:
        yield TextWriter(target, like)
