"""Split CSV text into records and fields with Python's strict ``csv.reader``, and keep each record as it is written."""

from __future__ import annotations

import re
import sys
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from importlib.util import find_spec, module_from_spec
from typing import Any

import numpy as np

from airflow_provider_dgs.formats.text_streams import lines_from, split_lines

#: The delimiters that are found without being named.
USUAL = ",;\t|"
#: Old DOS programs end a file with the last of these.
_SPACE = " \t\xa0\x1a"
#: Stand-ins that decoded text never has: for a NUL, which Python 3.10's reader refuses, and for a delimiter's space.
_NUL, _GAP = "\ud800", "\ud801"


def _private_csv() -> Any:
    """Load our own instance of the module behind ``csv``, whose limit on a field's size no one else shares."""
    spec = find_spec("_csv")
    assert spec is not None
    assert spec.loader is not None
    spec.loader.exec_module(module := module_from_spec(spec))
    module.field_size_limit(sys.maxsize)  # the callers limit whole records
    return module


_csv = _private_csv()


class QuoteError(Exception):
    """A quoted field goes on after its closing quote or, if ``is_open``, the text ends inside it."""

    def __init__(self, *, is_open: bool) -> None:
        self.is_open = is_open


class Syntax:
    """RFC 4180 with any delimiter and line end. A quote inside an unquoted field is a plain character.

    :param delimiters: One character or, while it is not known which, all that it may be.
    :param spaced: One space after a delimiter belongs to it.
    """

    def __init__(self, delimiters: str, spaced: bool = False) -> None:
        self.delimiters = delimiters
        self.spaced = spaced
        self._mark = mark = delimiters[0]
        #: What the reader gets in place of what. A delimiter's space becomes a field of its own, since
        #: ``skipinitialspace`` would also take the spaces that a value starts with.
        self._stand_ins = {"\0": _NUL, **dict.fromkeys(delimiters[1:], mark)}
        if spaced:
            self._stand_ins[mark + " "] = mark + _GAP + mark
        marks = re.escape(delimiters)
        self.is_blank = re.compile(rf'(?:[{marks}{_SPACE}]|""(?!"))*[\r\n]*\Z').match
        start = rf"(?:(?<![^{marks}\r\n])|(?<=[{marks}] ))" if spaced else rf"(?<![^{marks}\r\n])"
        self._quoted_cell = re.compile(rf'{start}"[^"]*(?:""[^"]*)*"(?![^{marks}\r\n])')
        self._needs_quotes = re.compile(rf'[{marks}"\r\n]|\A[{_SPACE}]|[{_SPACE}]\Z').search

    def _reader(self, lines: Iterable[str]) -> Any:
        return _csv.reader(lines, delimiter=self._mark, strict=True)

    def _disguised(self, text: str) -> str:
        for real, stand_in in self._stand_ins.items():
            text = text.replace(real, stand_in)
        return text

    def _ends_in_quotes(self, line: str) -> bool:
        """Whether a line that starts a record leaves a quoted field open. Raises ``QuoteError`` for a wrong quote."""
        reader = self._reader([line, ""])
        try:
            next(reader)
        except _csv.Error:
            if reader.line_num == 1:
                raise QuoteError(is_open=False) from None
            return True
        return False

    def _records(self, shapes: Iterable[str], lines: Iterable[str]) -> Iterator[str]:
        """Join lines into records, going by their shapes. Each shape is read only once."""
        opens, stays_open = cache(self._ends_in_quotes), cache(lambda shape: self._ends_in_quotes('"' + shape))
        begun = list[str]()
        for shape, line in zip(shapes, lines, strict=True):
            if stays_open(shape) if begun else opens(shape):
                begun.append(line)
            elif begun:
                yield "".join(begun) + line
                begun = []
            else:
                yield line
        if begun:
            raise QuoteError(is_open=True)

    def record_at(self, text: str, start: int) -> str:
        """Return the record that begins at an offset, or nothing at the end of the text. Raises ``QuoteError``."""
        if '"' not in (line := next(lines_from(text, start), "")):
            return line
        return next(self._records(map(self._disguised, lines_from(text, start)), lines_from(text, start)))

    def split(self, text: str) -> tuple[list[str], QuoteError | None]:
        """Return the records that some whole lines start with, and what is wrong with the rest, if there is any."""
        if '"' not in text:
            return split_lines(text), None
        records: list[str] = []
        try:
            records.extend(self._records(self._shapes(text), split_lines(text)))
        except QuoteError as error:
            return records, error
        return records, None

    def _shapes(self, text: str) -> list[str]:
        """Return each line's shape, which has an ``x`` for each run of plain characters. Most lines share theirs."""
        text = self._disguised(text)
        if not self._mark.isascii() or self._mark in "x?":
            return split_lines(text)
        special = self._mark.encode() + b'"\r\n'
        data = np.frombuffer(text.encode("latin-1", "replace"), np.uint8)  # any other character becomes a plain ?
        is_kept = data == special[0]
        for byte in special[1:]:
            is_kept |= data == byte
        is_kept[1:] |= is_kept[:-1]
        is_kept[0] = True
        plain_to_x = bytes(byte if byte in special else ord("x") for byte in range(256))
        return split_lines(data.compress(is_kept).tobytes().translate(plain_to_x).decode())

    def fields(self, records: list[str]) -> list[list[str]]:
        """Return the fields of each of some valid records."""
        if not (self.spaced or any("\0" in record for record in records)):
            return list(self._reader(records))
        gap = self._mark + _GAP + self._mark
        return [
            [
                field if field.isascii() else field.replace(gap, self._mark + " ").replace(_NUL, "\0")
                for field in fields
                if field != _GAP
            ]
            for fields in self._reader(map(self._disguised, records))
        ]

    def outline(self, line: str) -> str:
        """Return a header or title with a lone quote for each quoted cell, so that the delimiters left are real ones.

        This only serves the search for the delimiter. A title need not be valid CSV, so the reader cannot do it.
        """
        return self._quoted_cell.sub(lambda cell: '"' if cell[0][1:-1].strip() else "", line).rstrip("\r\n")

    def write(self, text: str, *, always_quote: bool = False) -> str:
        """Return a value as a field. Unlike ``csv.writer``, this quotes spaces at its ends, which others trim."""
        return '"' + text.replace('"', '""') + '"' if always_quote or self._needs_quotes(text) else text


syntax_of = lru_cache(maxsize=32)(Syntax)
