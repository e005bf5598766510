"""Find the rows that damage may have hidden inside a valid CSV record.

Such a record cannot be told from one that is meant so. It is therefore read as it stands, and its other reading is
given beside it, for those who look for an identifier.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from airflow_provider_dgs.formats.csv_header import Header
from airflow_provider_dgs.formats.csv_syntax import USUAL, syntax_of

Cells = list[str]
_LINE_END = re.compile(r"\r\n|\n|\r")
#: Lines of single bytes. UTF-16's own line end has a NUL.
_NARROW_LINES = re.compile(rb"[^\0]*\n(?!\0)|[^\0]+\Z")


class OtherReadings:
    """Reads the records below a header as if their quotes were a mistake, or their lines in single bytes."""

    def __init__(self, header: Header, codec: str) -> None:
        self._header = header
        self._width = len(header.names)
        self._marks = header.delimiter + USUAL.replace(header.delimiter, "")
        self._wide_codec = codec if codec.startswith("utf-16") else None
        own, marks = (_any_of(each) for each in (header.delimiter, self._marks))
        lone = rf'"([^"]|"")*[{marks}]([^"]|"")*"|[^{own}"]*[{_any_of(self._marks[1:])}][^{own}]*'
        #: Matches at least each record that has another reading. Arrow reads it.
        self._suspect = rf"^[{own} ]*({lone})[{own}\s]*$|[\r\n][^\r\n]{'|^[^[:ascii:]]' if self._wide_codec else ''}"

    def among(self, records: Sequence[str]) -> Iterator[tuple[int, list[Cells]]]:
        """Yield the position of each record that may stand for other rows, with those rows."""
        suspects = np.flatnonzero(pc.match_substring_regex(pa.array(records, pa.string()), self._suspect)).tolist()
        for position, cells in zip(suspects, self._header.syntax.fields([records[n] for n in suspects]), strict=True):
            rows = self._between_quotes(cells) or self._in_one_cell(cells) or self._in_bytes(records[position])
            if rows:
                yield position, [[*row, *[""] * (self._width - len(row))] for row in rows]

    def _between_quotes(self, cells: Cells) -> list[Cells]:
        """Give the rows that two stray quotes have made one. Both the first and the last must fit the header."""
        mark = self._header.delimiter
        for at, cell in enumerate(cells):
            if len(lines := _LINE_END.split(cell)) > 1:
                first, *between, last = (line.split(mark) for line in lines)
                rows = [[*cells[:at], *first], *between, [*last, *cells[at + 1 :]]]
                if self._fits(rows[0]) and self._fits(rows[-1]) and not self._is_prose(cell, cells):
                    return [row for row in rows if any(map(str.strip, row))]
        return []

    def _fits(self, row: Cells) -> bool:
        return len(row) >= self._width and not any(map(str.strip, row[self._width :]))

    def _is_prose(self, text: str, cells: Cells) -> bool:
        """Whether a space follows each delimiter in a text, as in an address, and none does between the cells."""
        mark = self._header.delimiter
        is_spaced = self._header.spaced or any(cell.startswith(" ") for cell in cells)
        return not is_spaced and mark in text and text.count(mark) == text.count(mark + " ")

    def _in_one_cell(self, cells: Cells) -> list[Cells]:
        """Give the rows in a record's only value, as a spreadsheet saves those that it did not split."""
        filled = [cell for cell in cells if cell.strip()]
        return self._parsed(filled[0]) if len(filled) == 1 and not set(self._marks).isdisjoint(filled[0]) else []

    def _in_bytes(self, record: str) -> list[Cells]:
        """Give the rows that were appended to a file of UTF-16 in single bytes, which it reads as other letters."""
        found = _NARROW_LINES.match(record.encode(self._wide_codec)) if self._wide_codec else None
        return self._parsed(found[0].decode(errors="replace")) if found and b"\n" in found[0] else []

    def _parsed(self, text: str) -> list[Cells]:
        syntax = syntax_of(max(self._marks, key=text.count))
        records, fault = syntax.split(text)
        rows = [line.split(syntax.delimiters) for line in _LINE_END.split(text)] if fault else syntax.fields(records)
        return [row for row in rows if any(map(str.strip, row))]


def _any_of(characters: str) -> str:
    return "".join(f"\\x{{{ord(each):x}}}" for each in characters)
