"""Read and rewrite CSV files, and add rows in their own dialect."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from typing import IO

import pyarrow as pa

from airflow_provider_dgs.formats.base import (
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
from airflow_provider_dgs.formats.csv_header import (
    HEAD,
    Header,
    find_header,
    lacking_columns,
    possible_names,
    rival_names,
)
from airflow_provider_dgs.formats.csv_rows import CsvRecords, CsvRows
from airflow_provider_dgs.formats.csv_syntax import USUAL, syntax_of
from airflow_provider_dgs.formats.fields import fold, match, other_columns, respell, trim
from airflow_provider_dgs.formats.text_streams import Block, TextReader, TextWriter, line_end, writing
from airflow_provider_dgs.formats.text_values import to_text, values_of
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.records.keys import places_of
from airflow_provider_dgs.records.tables import ABSENT


class _CsvFile:
    """A file that is being read, with its header found.

    :param wanted: Names that show a line to be the header, or a test for such names.
    """

    def __init__(self, text: TextReader, options: Options, wanted: Sequence[str] | Callable[[str], bool]) -> None:
        self._label = text.label
        self._blocks = text.blocks()
        self._head = _take_head(self._blocks)
        if callable(wanted):
            wanted = list(filter(wanted, chain.from_iterable(possible_names(self._head, options.delimiter or "", 1))))
        self.header = find_header(self._head, options, wanted, self._label)
        self.rows = CsvRows(self.header, self._label)
        self._readings = OtherReadings(self.header, text.codec)

    def records(self) -> Iterator[CsvRecords]:
        return self.rows.records(self._head, self._blocks)

    def lacks(self, names: Sequence[str]) -> InvalidError:
        return lacking_columns(self._head, self.header, names, self._label)

    def absent(self, wanted: Sequence[str]) -> list[str]:
        """Return the names that neither the header has, nor a line that the header might have been mistaken for.

        A column that is only spelled otherwise is refused, since its rows would be passed over.
        """
        others = {_letters(name): name for name in self.header.names if fold(name) not in map(fold, wanted)}
        for name in (name for name in wanted if fold(name) not in map(fold, self.header.names)):
            if alike := others.get(_letters(name)):
                raise InvalidError(
                    f"{self._label}, line {self.header.line}: the header has no column {name!r}, but has {alike!r}. "
                    "Add that spelling to the target's subjects, or rename the column if it is something else."
                )
        seen = set(map(fold, chain(self.header.names, rival_names(self._head, self.header))))
        return [name for name in wanted if fold(name) not in seen]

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


def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, fold(name)))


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

    def absent(self, stream: IO[bytes], wanted: Sequence[str]) -> list[str]:
        stream.seek(0)
        absent = _CsvFile(TextReader(stream, self.options, self.label), self.options, wanted).absent(wanted)
        stream.seek(0)
        return absent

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


def _take_head(blocks: Iterator[Block]) -> str:
    """Take the blocks in which the header must lie."""
    head = ""
    for block in blocks:
        head += block.text
        if len(head) > HEAD:
            break
    return head
