"""A small spreadsheet that a person has saved or copied, with its rows numbered as their program shows them."""

from __future__ import annotations

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Callable, Iterator
from dataclasses import replace
from datetime import datetime
from itertools import islice
from typing import Any, NamedTuple

from airflow_provider_dgs.formats.base import Options
from airflow_provider_dgs.formats.csv_damage import OtherReadings
from airflow_provider_dgs.formats.csv_header import find_header, possible_names
from airflow_provider_dgs.formats.csv_rows import CsvRows
from airflow_provider_dgs.formats.fields import fold
from airflow_provider_dgs.formats.text_streams import TextReader
from airflow_provider_dgs.model.errors import InvalidError, names

_ZIP = b"PK\x03\x04"
_MAX_UNPACKED = 16 * 2**20
_MAX_CELLS = 500_000
_HEADER_ROWS = 30
#: How many rows show how wide a row usually is.
_COMPARED = 1000
#: A spreadsheet keeps 15 digits of a number, and makes zeros of the rest.
_EXACT = 10**15
#: A cell that may be an identifier or a reference: one word with a digit, or any text with an address.
_LISTED = re.compile(r"\A\s*[^\s\d]*\d\S*\s*\Z|\A[\d\s()+-]{6,}\Z|\w@\w")
#: A number format that makes an id of a number, such as 0000 or "C-"000.
_PADDED = re.compile(r'((?:"[^"]*"|\\.|-)*)(0+)')
#: Whether a text is a name that the header is expected to have.
Expects = Callable[[str], bool]


class SheetRow(NamedTuple):
    number: int
    #: One for each column, unless the row is damaged.
    cells: list[str]


class Sheet:
    """The header and the rows of some CSV or TSV text."""

    def __init__(self, text: str, options: Options, label: str, expects: Expects) -> None:
        self.label, self.text = label, text
        lines = [list(filter(expects, cells)) for cells in possible_names(text, options.delimiter or "", 1)]
        wanted = [name for line in lines for name in line]
        self._header = find_header(text, options, wanted, label)
        best = max(lines, key=len, default=[])
        if len(best) > 1 and not (options.header_line or any(map(expects, self._header.cells))):
            # What was taken for the header is a title in several cells, such as "Exported", "2 May".
            self._header = find_header(text, replace(options, header_line=lines.index(best) + 1), wanted, label)
        self.names = self._header.names
        self.header_line = self._header.line
        self._refuse_rows_above(expects)
        self._refuse_enclosed_rows()

    def _refuse_rows_above(self, expects: Expects) -> None:
        """Refuse a title that is a row of the list, as when the header was sorted in with the rows."""
        known = [number for number, name in enumerate(self.names) if expects(name)]
        for line, cells in enumerate(possible_names(self._header.above, self._header.delimiter, self.header_line), 1):
            listed = [bool(_LISTED.search(cell)) for number, cell in enumerate(cells) if number in known and cell]
            if sum(listed) > 1 and listed[0]:  # a title starts with words
                raise InvalidError(
                    f"Line {line} of {self.label} looks like a row of the list, but stands above the header. Move the "
                    "header to the top, or take the line out. Nothing was changed."
                )

    def _refuse_enclosed_rows(self) -> None:
        """Refuse rows that two stray quotes have made part of a cell, since nobody would miss them."""
        readings = OtherReadings(self._header, "utf-8")
        for records in CsvRows(self._header, self.label).records(self.text, iter(())):
            for position, rows in readings.among(records.rows):
                if len(rows) > 1:
                    raise InvalidError(
                        f"A cell on line {records.row_lines[position]:,} of {self.label} has what looks like further "
                        "rows inside its quotes. Take out the stray quotes, or that cell's line ends. Nothing was "
                        "changed."
                    )

    def rows(self) -> Iterator[SheetRow]:
        """Yield the rows below the header, without the empty ones and repeats of the header."""
        syntax, width, heading = self._header.syntax, len(self.names), list(map(fold, self.names))
        number = self._header.line
        for records in CsvRows(self._header, self.label).records(self.text, iter(())):
            # Unless every row ends so, an extra empty cell may have been pushed out by a delimiter inside a value.
            usual = max(len(self._header.cells), min(map(len, syntax.fields(records.rows[:_COMPARED])), default=0))
            for text in records.texts:
                number += 1
                cells = [] if syntax.is_blank(text) else syntax.fields([text])[0]
                if any(map(str.strip, cells)) and list(map(fold, cells[:width])) != heading:
                    is_wide = len(cells) > usual or any(map(str.strip, cells[width:]))
                    yield SheetRow(number, cells if is_wide else cells[:width])


def is_workbook(data: bytes) -> bool:
    return data.startswith(_ZIP)


def sheet_text(data: bytes, options: Options, label: str, expects: Expects) -> str:
    """Decode a text file, or write the list that an .xlsx workbook has as CSV."""
    if not is_workbook(data):
        return "".join(block.text for block in TextReader(io.BytesIO(data), options, label).blocks())
    filled = {sheet: rows for sheet in _visible_sheets(data, label) if any(map(any, rows := _cells(sheet, label)))}
    chosen = [sheet for sheet, rows in filled.items() if _may_be_list(rows, expects)] or list(filled)
    if len(chosen) != 1:
        found = f"several sheets that may be the list: {names(each.title for each in filled)}" if filled else "no rows"
        raise InvalidError(f"{label} has {found}. Save the list as a file of its own. Nothing was changed.")
    rows = filled[chosen[0]]
    _refuse_unmeant_rows(chosen[0], rows, label)
    _refuse_uncalculated(chosen[0], data, label)
    _spread_merged_cells(chosen[0], rows, expects)
    csv.writer(text := io.StringIO(), quoting=csv.QUOTE_ALL).writerows(rows)
    return text.getvalue()


def _may_be_list(rows: list[list[str]], expects: Expects) -> bool:
    """A list whose header is unknown or missing counts too. Otherwise another sheet would be erased in its place."""
    has_header = any(expects(cell) for row in islice(rows, _HEADER_ROWS) for cell in row)
    return has_header or any(_LISTED.search(cell) for row in rows for cell in row)


def _refuse_unmeant_rows(sheet: Any, rows: list[list[str]], label: str) -> None:
    for number, (row, cells) in enumerate(zip(rows, sheet.iter_rows(), strict=True), 1):
        if any(row) and sheet.row_dimensions[number].hidden:
            raise InvalidError(
                f"Row {number:,} of {label} is hidden or filtered out, so it may not be meant. Show all rows, and "
                "delete those that are not meant. Nothing was changed."
            )
        if any(text and cell.font.strike for text, cell in zip(row, cells, strict=True)):
            raise InvalidError(
                f"Row {number:,} of {label} has a cell that is struck through, so it may not be meant. Delete what is "
                "not meant, or take the line off. Nothing was changed."
            )


def _refuse_uncalculated(sheet: Any, data: bytes, label: str) -> None:
    """Refuse a formula that a program has saved without its result, since it would pass for an empty cell."""
    (written,) = (each for each in _visible_sheets(data, label, results=False) if each.title == sheet.title)
    for cell in (cell for row in written.iter_rows() for cell in row if cell.data_type == "f"):
        if (result := sheet[cell.coordinate]).value is None and result.data_type == "n":
            raise InvalidError(
                f"Cell {cell.coordinate} of {label} has a formula that was never calculated. Open the file in a "
                "spreadsheet program, and save it. Nothing was changed."
            )


def _spread_merged_cells(sheet: Any, rows: list[list[str]], expects: Expects) -> None:
    """Give a cell that was merged across rows, such as a common due date, to each of them. A header stays one row."""
    for merged in sheet.merged_cells.ranges:
        column, (first, *others) = merged.min_col - 1, rows[merged.min_row - 1 : merged.max_row]
        for row in () if any(map(expects, first)) else filter(any, others):
            row[column] = first[column]


def _visible_sheets(data: bytes, label: str, *, results: bool = True) -> list[Any]:
    import openpyxl

    try:
        if sum(each.file_size for each in zipfile.ZipFile(io.BytesIO(data)).infolist()) > _MAX_UNPACKED:
            raise InvalidError(f"{label} is larger than 16 MB when it is unpacked. Save the list as CSV.")
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # they are about styles, or quote a cell
            workbook = openpyxl.load_workbook(io.BytesIO(data), data_only=results, keep_links=False)
    except InvalidError:
        raise
    except Exception:  # the library has no error of its own, and a message may quote a cell
        raise InvalidError(
            f"{label} is not an .xlsx workbook that can be read. Save it as .xlsx or as CSV. Nothing was changed."
        ) from None
    return [sheet for sheet in workbook.worksheets if sheet.sheet_state == "visible"]


def _cells(sheet: Any, label: str) -> list[list[str]]:
    if sheet.max_row * sheet.max_column > _MAX_CELLS:
        raise InvalidError(f"{label} has a sheet of more than {_MAX_CELLS:,} cells. Save the list as CSV.")
    return [[_shown(cell.value, cell.number_format) for cell in row] for row in sheet.iter_rows()]


def _shown(value: object, number_format: str) -> str:
    """Write a cell so that nothing is lost, and so that a number which has lost digits looks it."""
    if isinstance(value, datetime):
        return value.isoformat(" ").removesuffix(" 00:00:00")
    if isinstance(value, (int, float)) and not isinstance(value, bool):
        if abs(value) >= _EXACT:
            return f"{value:.14E}"
        if value == int(value):
            prefix, zeros = found.groups() if (found := _PADDED.fullmatch(number_format)) else ("", "")
            return re.sub(r'["\\]', "", prefix) + str(int(value)).zfill(len(zeros))
    return "" if value is None else str(value)
