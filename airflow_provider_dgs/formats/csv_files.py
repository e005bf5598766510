"""Read and rewrite CSV files, and add rows in their own dialect.

Python's strict reader finds and checks the records, because Arrow's forgives wrong quotes and does not say where a row
lies. Arrow then splits each block into columns.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, chain, compress, filterfalse
from typing import IO

import pyarrow as pa
from pyarrow import csv

from airflow_provider_dgs.formats.base import (
    MAX_COLUMNS,
    MAX_RECORD,
    Addition,
    ColumnChoice,
    Drop,
    FieldValues,
    Format,
    HiddenRows,
    InRange,
    Options,
    Places,
    ScannedRows,
    require_same_places,
    too_long,
    with_rows,
)
from airflow_provider_dgs.formats.csv_damage import OtherReadings
from airflow_provider_dgs.formats.csv_header import HEAD, Header, find_header, lacking_columns, possible_names
from airflow_provider_dgs.formats.csv_syntax import USUAL, QuoteError, syntax_of
from airflow_provider_dgs.formats.fields import match, other_columns, respell, trim
from airflow_provider_dgs.formats.text_streams import Block, TextReader, TextWriter, count_lines, line_end, writing
from airflow_provider_dgs.formats.text_values import to_text, values_of
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.records.keys import places_of
from airflow_provider_dgs.records.tables import ABSENT

#: For so few, Arrow takes longer to start than Python takes to finish.
_FEW_ROWS = 100


class _CsvFile:
    """A file that is being read, with its header found.

    :param wanted: Names that show a line to be the header, or a test for such names.
    """

    def __init__(self, text: TextReader, options: Options, wanted: Sequence[str] | Callable[[str], bool]) -> None:
        self._label = text.label
        self._blocks = text.blocks()
        self._head = take_head(self._blocks)
        if callable(wanted):
            wanted = list(filter(wanted, chain.from_iterable(possible_names(self._head, options.delimiter or "", 1))))
        self.header = find_header(self._head, options, wanted, self._label)
        self.rows = CsvRows(self.header, self._label)
        self._readings = OtherReadings(self.header, text.codec)

    def records(self) -> Iterator[CsvRecords]:
        return self.rows.records(self._head, self._blocks)

    def lacks(self, names: Sequence[str]) -> InvalidError:
        return lacking_columns(self._head, self.header, names, self._label)

    def column_numbers(self, wanted: Sequence[str]) -> list[int]:
        """Return the numbers of some columns, and refuse a header that lacks one. An empty file has none."""
        names = self.header.names
        found = match(names, wanted, self._label)
        if names and (lacking := [name for name in wanted if name not in found]):
            raise self.lacks(lacking)
        return [names.index(found[name]) for name in wanted if names]

    def values(self, records: CsvRecords, numbers: Sequence[int]) -> FieldValues:
        """Return some columns of the records, and of the rows that may be hidden in them."""
        if not numbers:
            return FieldValues(len(records.rows), [])
        hidden = [
            HiddenRows(position, records.row_lines[position], [[row[number] for row in rows] for number in numbers])
            for position, rows in self._readings.among(records.rows)
        ]
        return FieldValues(len(records.rows), self.rows.columns(records, numbers), hidden)

    def places(self, records: CsvRecords, key: Sequence[str]) -> Iterator[Places]:
        if records.rows:
            yield places_of(self.rows.columns(records, self.column_numbers(key)))


class Csv(Format):
    is_untyped = True

    def read(self, stream: IO[bytes], wanted: Sequence[str], size: int) -> Iterator[pa.Table]:
        file = _CsvFile(TextReader(stream, self.options, self.label), self.options, wanted)
        names = respell(file.header.names, wanted, self.label)
        if names and wanted and set(wanted).isdisjoint(names):
            raise file.lacks(wanted)
        columns = {name: number for number, name in enumerate(names) if name != ABSENT}
        empty = True
        for records in (records for records in file.records() if records.rows):
            empty = False
            table = pa.table(file.rows.columns(records, list(columns.values())), list(columns))
            yield from (table.slice(start, size) for start in range(0, len(table), size))
        if empty:
            yield pa.schema(dict.fromkeys(columns, pa.string())).empty_table()

    def places(self, stream: IO[bytes], key: Sequence[str]) -> Iterator[Places]:
        file = _CsvFile(TextReader(stream, self.options, self.label), self.options, key)
        file.column_numbers(key)  # a lone line without the key may be a row that lost its header
        for records in file.records():
            yield from file.places(records, key)

    def rewrite(
        self, old: IO[bytes] | None, new: IO[bytes], key: Sequence[str], drop: Drop, add: Addition | None = None
    ) -> None:
        text = TextReader(old, self.options, self.label, exact=True)
        file = _CsvFile(text, self.options, key)
        header, columns = file.header, list(add.types) if add else []
        add = with_rows(add, self.label)
        found = match(header.names, columns, self.label)
        named = {cell for cell in header.cells if cell}
        fits = len(found) == len(columns) and named <= set(found.values())
        with writing(new, text) as out:
            if fits or not columns or (header.cells and add is None):
                out.keep(header.above + header.text)
                file.column_numbers(key)
                for records in file.records():
                    staying = drop.staying(len(records.rows), file.places(records, key))
                    out.keep(file.rows.survivors(records, staying))
            else:
                if header.above.strip():  # below a title, a lone line without the key may be a row without its header
                    file.column_numbers(key)
                answers = (drop.staying(len(records.rows), file.places(records, key)) for records in file.records())
                if any(staying.to_numpy().any() for staying in answers):
                    raise other_columns(self.label, columns, found, len(named))
                header = self._new_header(header, columns)
                out.add(header.above + header.text, header.newline)
            for table in add.tables if add else ():
                self._append(out, header, table.select(columns), key)

    def fields(
        self, stream: IO[bytes], wanted: Sequence[str], in_range: InRange | None = None
    ) -> Iterator[FieldValues]:
        file = _CsvFile(TextReader(stream, self.options, self.label), self.options, wanted)
        numbers = file.column_numbers(wanted)
        for records in (records for records in file.records() if records.rows):
            yield file.values(records, numbers)

    def scan(self, stream: IO[bytes], choice: ColumnChoice) -> Iterator[ScannedRows]:
        file = _CsvFile(TextReader(stream, self.options, self.label), self.options, choice.expects)
        header = file.header
        if len(header.names) == 1 and any(mark in header.names[0] for mark in USUAL):
            raise InvalidError(f"{self.label} has its whole header in one cell. Check delimiter=, and its quotes.")
        chosen = {name: number for number, name in enumerate(header.names) if choice.reads(name)}
        yield ScannedRows(pa.schema(dict.fromkeys(chosen, pa.string())).empty_table(), (), header.above + header.text)
        for records in (records for records in file.records() if records.rows and chosen):
            values = file.values(records, list(chosen.values()))
            yield ScannedRows(pa.table(values.columns, list(chosen)), values.hidden)

    def _new_header(self, old: Header, columns: list[str]) -> Header:
        """Make a header for other columns. The title and the dialect stay."""
        above = old.above
        if not old.cells and self.options.header_line:
            above = old.newline * (self.options.header_line - 1)
        elif above and not line_end(above):
            above += old.newline
        syntax = syntax_of(old.delimiter + USUAL)
        text = old.delimiter.join(syntax.write(name, always_quote=_quotes_all(old)) for name in columns) + old.newline
        header = find_header(above + text, self.options, columns, self.label)
        if header.above != above or list(header.cells) != list(map(trim, columns)) or not all(header.cells):
            raise InvalidError(
                f"A header with the items' columns would not be found again in {self.label}. Nothing was written. "
                "Give each column a name, and set header_line= if the file has a title."
            )
        return header

    def _append(self, out: TextWriter, header: Header, table: pa.Table, key: Sequence[str]) -> None:
        """Write rows in the header's dialect, and check that their keys read back as they were given."""
        names = respell(header.names, table.column_names, self.label)
        syntax = syntax_of(header.delimiter + (USUAL if len(names) == 1 else ""))  # one column shows no delimiter
        quote, present = _quotes_all(header), set(table.column_names)
        columns = [[""] * len(table)] * len(header.cells)
        for number, name in enumerate(names):
            if name in present:
                values = places_of([table[name]]) if name in key else values_of(table[name], name)
                columns[number] = ["" if v is None else syntax.write(to_text(v), always_quote=quote) for v in values]
        separator = f"{header.delimiter} " if header.spaced else header.delimiter
        lines = [separator.join(cells) + header.newline for cells in zip(*columns, strict=True)]
        if max(map(len, lines)) > MAX_RECORD:
            raise too_long(f"An item for {self.label}")
        out.add(text := "".join(lines), header.newline)
        texts, _ = header.syntax.split(text)
        written = CsvRecords(1, texts, [text for text in texts if not syntax.is_blank(text)])
        keys = CsvRows(header, self.label).columns(written, [names.index(name) for name in key])
        require_same_places(table, key, places_of(keys), self.label)


def _quotes_all(header: Header) -> bool:
    """Whether every cell of the header is quoted, so that added ones are too."""
    return len(header.cells) > 1 and not header.syntax.outline(header.text).strip('" ' + header.delimiter)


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


def take_head(blocks: Iterator[Block]) -> str:
    """Take the blocks in which the header must lie."""
    head = ""
    for block in blocks:
        head += block.text
        if len(head) > HEAD:
            break
    return head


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
