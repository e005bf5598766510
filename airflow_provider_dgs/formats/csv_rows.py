"""Read the rows below a CSV file's header, and refuse those that do not fit it.

Python's strict reader finds and checks the records, because Arrow's forgives wrong quotes and does not say where a row
lies. Arrow then splits each block into columns.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, chain, compress, filterfalse

import pyarrow as pa
from pyarrow import csv

from airflow_provider_dgs.formats.base import (
    MAX_COLUMNS,
    MAX_RECORD,
    too_long,
)
from airflow_provider_dgs.formats.csv_header import Header
from airflow_provider_dgs.formats.csv_syntax import QuoteError
from airflow_provider_dgs.formats.fields import trim
from airflow_provider_dgs.formats.text_streams import Block, count_lines
from airflow_provider_dgs.model.errors import InvalidError

#: For so few, Arrow takes longer to start than Python takes to finish.
_FEW_ROWS = 100


@dataclass(frozen=True)
class CsvRecords:
    """Consecutive records as they are written, from ``line`` on. ``rows`` are those that are not blank."""

    line: int
    texts: list[str]
    rows: list[str]

    @cached_property
    def row_lines(self) -> list[int]:
        """The line on which each row starts."""
        starts, rows = accumulate(map(count_lines, self.texts), initial=self.line), set(self.rows)
        return [line for line, text in zip(starts, self.texts, strict=False) if text in rows]


class CsvRows:
    """Reads the rows below a header."""

    def __init__(self, header: Header, label: str) -> None:
        self._header = header
        self._label = label
        self._syntax = header.syntax
        self._width = len(header.names)

    def records(self, head: str, blocks: Iterator[Block]) -> Iterator[CsvRecords]:
        """Yield the records that follow the header, a block at a time."""
        start = self._header.above + self._header.text
        rest = Block(0, "")
        for block in chain([Block(count_lines(start) + 1, head[len(start) :])], blocks):
            line = rest.line if rest.text else block.line
            text, is_still_open = rest.text + block.text, bool(rest.text) and '"' not in block.text
            texts, fault = ([], QuoteError(is_open=True)) if is_still_open else self._syntax.split(text)
            records = CsvRecords(line, texts, list(filterfalse(self._syntax.is_blank, texts)))
            if len(text) > MAX_RECORD and texts and len(longest := max(texts, key=len)) > MAX_RECORD:
                raise too_long(self._where(records, longest))
            self._refuse_other_order(records, text)
            if records.rows and (last := records.rows[-1]).endswith("\x1a"):
                where = self._where(records, last)
                raise InvalidError(f"{where}: a DOS end mark (Ctrl-Z) would become part of the last value. Remove it.")
            yield records
            done = "".join(texts) if fault else text
            rest = Block(line + count_lines(done) if fault else 0, text[len(done) :])
            if fault and not fault.is_open:
                raise self._wrong_quote(rest.line, "a quoted field goes on after its closing quote")
            if len(rest.text) > MAX_RECORD:
                raise self._wrong_quote(rest.line, f"a quote is not closed within {MAX_RECORD:,} characters")
        if rest.text:
            raise self._wrong_quote(rest.line, "a quote is never closed")

    def _refuse_other_order(self, records: CsvRecords, text: str) -> None:
        """Refuse a second header with the columns in another order, since the rows below it would be misread."""
        cells = self._header.cells
        longest, *others = sorted(cells, key=len, reverse=True) or [""]  # a long name is the quickest to rule out
        if not (others and longest in text and all(name in text for name in others)):
            return
        rows = [row for row in records.rows if longest in row]
        for row, fields in zip(rows, self._syntax.fields(rows), strict=True):
            if (found := tuple(trim(each).strip('"') for each in fields)) != cells and sorted(found) == sorted(cells):
                raise InvalidError(
                    f"{self._where(records, row)}: this is the header again, with the columns in another order, as "
                    "when two files were joined. Give all rows one order, or split the file."
                )

    def _wrong_quote(self, line: int, cause: str) -> InvalidError:
        return InvalidError(
            f"{self._label}, line {line}: {cause}. Inside quotes, a quote must be doubled. "
            "Mend the row, or set delimiter= if the fields are not separated by "
            f"{self._header.delimiter!r}."
        )

    def _where(self, records: CsvRecords, text: str) -> str:
        before = "".join(records.texts[: records.texts.index(text)])
        return f"{self._label}, line {records.line + count_lines(before)}"

    def columns(self, records: CsvRecords, numbers: Sequence[int]) -> list[pa.Array | pa.ChunkedArray]:
        """Return some columns of the rows. Whichever are asked for, the same rows are refused."""
        if len(self._header.delimiters) > 1:
            self._require_undivided(records)
        fast = self._by_arrow(records.rows, numbers) if len(records.rows) > _FEW_ROWS else None
        if fast is not None:
            return fast
        rows = self._syntax.fields(records.rows)
        for text, cells in zip(records.rows, rows, strict=True):
            if len(cells) != self._width:
                self._require_width(records, text, cells)
        return [pa.array([row[number] or None for row in rows], pa.string()) for number in numbers]

    def _require_undivided(self, records: CsvRecords) -> None:
        for row in records.rows:
            if not row.startswith('"') and any(mark in row for mark in self._header.delimiters):
                raise InvalidError(
                    f"{self._where(records, row)}: the header on line {self._header.line} has one column, but this row "
                    "may have more. Set header_line= if the header is elsewhere, or delimiter= to one that no row has."
                )

    def _require_width(self, records: CsvRecords, row: str, cells: list[str]) -> None:
        if len(cells) < self._width or any(map(str.strip, cells[self._width :])):
            raise InvalidError(
                f"{self._where(records, row)}: the row has {len(cells):,} fields, but the header on line "
                f"{self._header.line} names {self._width:,}. Mend the row, or set header_line= if the header is "
                f"elsewhere, or delimiter= if it is not {self._header.delimiter!r}."
            )

    def _by_arrow(self, rows: list[str], numbers: Sequence[int]) -> list[pa.ChunkedArray] | None:
        """Split rows into columns quickly, or return None unless all are alike and in order.

        Arrow's messages quote the row, so they are never passed on.
        """
        width = len(self._syntax.fields(rows[:1])[0])
        text = "".join(["\n", *rows])  # Arrow would take a U+FEFF at the start for a byte order mark
        # In some builds, its vectorised search for delimiters stops at a NUL.
        is_plain = self._header.delimiter.isascii() and not self._header.spaced and "\0" not in text
        if not (is_plain and self._width <= width <= 2 * MAX_COLUMNS):
            return None
        names = list(map(str, range(width)))
        asked, beyond = [names[number] for number in numbers], names[self._width :]
        with suppress(pa.ArrowInvalid):
            data = text.encode()
            table = csv.read_csv(
                pa.BufferReader(data),
                csv.ReadOptions(column_names=names, use_threads=False, block_size=len(data) + 1),
                csv.ParseOptions(delimiter=self._header.delimiter, newlines_in_values=True),
                csv.ConvertOptions(
                    column_types=dict.fromkeys(asked + beyond, pa.string()),
                    include_columns=asked + beyond,
                    null_values=[""],
                    strings_can_be_null=True,
                    check_utf8=False,
                ),
            )
            if len(table) == len(rows) and all(table[name].null_count == len(rows) for name in beyond):
                return [table[name] for name in asked]
        return None

    def survivors(self, records: CsvRecords, staying: pa.ChunkedArray) -> str:
        """Return the text of the rows that stay, and of all blank records."""
        answers = iter(staying.to_numpy().tolist())
        if len(records.rows) == len(records.texts):
            return "".join(compress(records.texts, answers))
        return "".join(text for text in records.texts if self._syntax.is_blank(text) or next(answers))
