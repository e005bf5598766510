"""Find a CSV file's header and delimiter.

Reading and deleting must see the same rows, also after rows were dropped or added. So the choice never rests on how
the rows look, nor on the names that the user gave. Those can only raise a doubt, or lift one.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, pairwise, zip_longest
from typing import NamedTuple

from airflow_provider_dgs.formats.base import Options, require_narrow
from airflow_provider_dgs.formats.csv_syntax import USUAL, QuoteError, Syntax, syntax_of
from airflow_provider_dgs.formats.fields import fold, trim
from airflow_provider_dgs.formats.text_streams import count_lines, line_end, lines_from, split_lines
from airflow_provider_dgs.model.errors import InvalidError, names

#: The header must end within this many characters.
HEAD = 1_000_000
_TITLE_LINES = 30

_SEP = re.compile(r'"?sep=([^"\r\n\0])"?[,;\t]*(?:\r\n|\n|\r|\Z)', re.IGNORECASE)
_JSON = re.compile(r'\s*(?:\{\s*"|\[\s*[\[{"])')
_MARKUP = re.compile(r"\s*<(?:\?xml|!doctype|html|table)", re.IGNORECASE)
_CONTROL = re.compile(r"[\0-\x08\x0e-\x1f]")
_NO_WORD = re.compile(r"[\d@]")
_VALUE = re.compile(r"[-+]?\d[-\d.,:/ TZ+]*|[^@\s]+@[^@\s.]+\.[^@\s]+|[0-9a-fA-F]{8}-[-0-9a-fA-F]{27}")


@dataclass(frozen=True)
class Header:
    """A file's header and dialect. The file starts with ``above + text``; one without a header has no ``cells``."""

    above: str
    text: str
    #: Several, if the file has one column and so shows none. No row may then have any of them outside quotes.
    delimiters: str
    cells: tuple[str, ...] = ()
    #: Whether a space follows each delimiter.
    spaced: bool = False

    @property
    def syntax(self) -> Syntax:
        return syntax_of(self.delimiter, self.spaced)

    @property
    def delimiter(self) -> str:
        return self.delimiters[0]

    @property
    def line(self) -> int:
        return count_lines(self.above) + 1

    @property
    def newline(self) -> str:
        return line_end(self.text) or line_end(self.above) or "\n"

    @property
    def names(self) -> list[str]:
        """The columns' names. Cells without a name are columns too, except at the end."""
        width = max((number for number, cell in enumerate(self.cells, 1) if cell), default=0)
        return [cell or f"column_{number}" for number, cell in enumerate(self.cells[:width], 1)]


class _Line(NamedTuple):
    start: int
    end: int
    outline: str


def find_header(head: str, options: Options, wanted: Sequence[str], label: str) -> Header:
    """Find the header, or refuse a file in which it is not certain.

    :param head: Whole lines: the entire file, or more than ``HEAD`` characters of it.
    """
    return _HeaderSearch(head, options, label).header(wanted)


def possible_names(head: str, delimiter: str, line: int) -> Iterator[list[str]]:
    """Cut up each line that could be the header, down to a title's length below some line, at any delimiter."""
    for text in islice(lines_from(head[:HEAD], 0), line + _TITLE_LINES):
        yield re.split(f"[{re.escape(USUAL + delimiter)}]", text.replace('"', ""))


def rival_names(head: str, header: Header) -> Iterator[str]:
    """Yield the cells that could be names, if the real header were another line.

    A column of plain words has none in a row that fits the header and has a digit or an address, as ``7,email`` does.
    """
    texts = list(islice(lines_from(head[:HEAD], 0), header.line + _TITLE_LINES))
    for number, (text, cells) in enumerate(
        zip(texts, possible_names(head, header.delimiter, header.line), strict=True)
    ):
        fits = number >= header.line and 0 < header.syntax.outline(text).count(header.delimiter) < len(header.names)
        if not (fits and _NO_WORD.search(text)):
            yield from cells
    records, _ = header.syntax.split("".join(texts[header.line :]))
    for column in zip_longest(*header.syntax.fields(records), fillvalue=""):
        if any(map(_NO_WORD.search, column)):
            yield from column


def lacking_columns(head: str, header: Header, lacking: Sequence[str], label: str) -> InvalidError:
    """Make the error for columns that the header lacks, naming a line that has the first of them."""
    problem = f"{label}, line {header.line}: the header has no column {names(lacking)}."
    for number, cells in enumerate(possible_names(head, header.delimiter, header.line), 1):
        if number != header.line and fold(lacking[0]) in map(fold, cells):
            return InvalidError(f"{problem} Line {number} has; if that is the header, set header_line={number}.")
    return InvalidError(
        f"{problem} Check the name, and that the file has a header. Or set header_line= or delimiter=. To purge a "
        "folder whose files have different columns, set sparse=True."
    )


class _HeaderSearch:
    def __init__(self, head: str, options: Options, label: str) -> None:
        if options.delimiter is not None and (len(options.delimiter) != 1 or options.delimiter in '"\r\n\0'):
            raise InvalidError(f"delimiter= for {label} must be one character, and no quote, line end or NUL.")
        self._head = head
        self._label = label
        self._stated_line = options.header_line
        sep = _SEP.match(head)
        self._start = sep.end() if sep else 0
        self._syntax = syntax_of(options.delimiter or (sep[1] if sep else USUAL))

    def header(self, wanted: Sequence[str]) -> Header:
        lines = list(islice(self._lines(self._start), _TITLE_LINES + 1))
        if not lines and len(self._head) <= HEAD:
            return Header(self._head, "", self._syntax.delimiters)
        if self._stated_line:
            return self._parse(self._stated(self._stated_line))
        self._refuse_other_text()
        if not lines:
            raise self._refusal(0, f"no header follows in {HEAD:,} characters. Remove the blank lines")
        line = self._choose(lines)
        header = self._parse(line)
        if set(map(fold, wanted)).isdisjoint(map(fold, header.cells)) and (doubt := self._doubt(header, line, lines)):
            raise self._refusal(line.start, f"{doubt}. Set header_line= to the header's line, or add a header")
        return header

    def _refusal(self, offset: int, cause: str) -> InvalidError:
        return InvalidError(f"{self._label}, line {count_lines(self._head[:offset]) + 1}: {cause}.")

    def _refuse_other_text(self) -> None:
        if _JSON.match(self._head):
            raise self._refusal(0, "this is JSON, not CSV. Set format='jsonl', or header_line=1 if it is CSV after all")
        if _MARKUP.match(self._head):
            raise self._refusal(0, "this is HTML or XML, not CSV. Save it as CSV, or set format='bytes'")

    def _lines(self, start: int) -> Iterator[_Line]:
        """Yield the records that are not blank. A title need not be valid CSV."""
        while start < min(len(self._head), HEAD):
            try:
                text = self._syntax.record_at(self._head, start)
            except QuoteError:
                text = self._line_at(start)
                if (fault := self._syntax.split(text)[1]) and fault.is_open:
                    yield _Line(start, start + len(text), "")
                    return
            if not self._syntax.is_blank(text):
                yield _Line(start, start + len(text), self._syntax.outline(text))
            start += len(text)

    def _line_at(self, start: int) -> str:
        return next(lines_from(self._head, start), "")

    def _stated(self, number: int) -> _Line:
        start = sum(map(len, split_lines(self._head)[: number - 1]))
        line = next(self._lines(start), None)
        if line is None or line.start != start:
            raise InvalidError(
                f"{self._label}, line {number}: this line is blank, or not in the first {HEAD:,} characters of the "
                "file. Set header_line= to the header's line, counted from 1."
            )
        return line

    def _dividers(self, line: _Line) -> list[str]:
        """List the delimiters that would make the line more than one cell of text, as a title is not."""
        found = []
        for mark in self._syntax.delimiters:
            filled = [bool(cell.strip()) for cell in line.outline.split(mark)]
            if sum(filled) > 1 or filled == [False, True]:  # pandas leaves its index without a name
                found.append(mark)
        return [mark for mark in found if not _is_prose(line, mark)] or found

    def _choose(self, lines: list[_Line]) -> _Line:
        """Choose the first line with several cells that is no title with a comma, or else the first line."""
        divided = [line for line in lines if self._dividers(line)]
        for line, following in pairwise(divided):
            if not self._is_title(line, following):
                return line
        return divided[-1] if divided else lines[0]

    def _is_title(self, line: _Line, following: _Line) -> bool:
        """Whether a line looks like a title, and is no header for what follows. A real header is one for every row."""
        mark = self._dividers(line)[0]
        below = self._cells_below(line, mark)
        width = len(line.outline.rstrip(mark + " ").split(mark))
        if below is None or (len(below) >= width and not any(map(str.strip, below[width:]))):
            return False
        other = self._dividers(following)[0]
        if other == mark and following.outline.count(mark) < width:
            return False
        return self._reads_as_title(line) or self._is_set_off(line)

    def _reads_as_title(self, line: _Line) -> bool:
        return line.outline.startswith("#") or all(_is_prose(line, mark) for mark in self._dividers(line))

    def _is_set_off(self, line: _Line) -> bool:
        """Whether a blank line follows the line."""
        below = self._line_at(line.end)
        return bool(below and self._syntax.is_blank(below))

    def _cells_below(self, line: _Line, delimiter: str) -> list[str] | None:
        """Return the first row below a would-be header, or None if none ends within the head."""
        syntax, start = syntax_of(delimiter, _is_prose(line, delimiter)), line.end
        try:
            while record := syntax.record_at(self._head, start):
                if not syntax.is_blank(record):
                    return syntax.fields([record])[0]
                start += len(record)
        except QuoteError as error:
            return None if error.is_open else []
        return None

    def _parse(self, line: _Line) -> Header:
        marks = self._dividers(line) or [mark for mark in self._syntax.delimiters if mark in line.outline]
        if len(marks) > 1:
            raise self._refusal(line.start, f"the delimiter could be any of {names(marks)}. Set delimiter=")
        delimiters = marks[0] if marks else self._syntax.delimiters
        syntax = syntax_of(delimiters[0], _is_prose(line, delimiters[0]))
        try:
            record = syntax.record_at(self._head, line.start)
        except QuoteError:
            cause = "a quote in the header is not closed properly. Mend it or set header_line="
            raise self._refusal(line.start, cause) from None
        if line.start + len(record) > HEAD:
            raise self._refusal(line.start, f"the header does not end within {HEAD:,} characters. Check format=")
        cells = tuple(map(trim, syntax.fields([record])[0]))
        header = Header(self._head[: line.start], record, delimiters, cells, syntax.spaced)
        self._check_names(header.names, line)
        return header

    def _check_names(self, columns: list[str], line: _Line) -> None:
        require_narrow(len(columns), self._label)
        if not columns or any(map(_CONTROL.search, columns)):
            raise self._refusal(line.start, "the header is not plain text. Set encoding=, delimiter= or format=")
        seen: dict[str, int] = {}
        for number, name in enumerate(columns, 1):
            if (first := seen.setdefault(name, number)) != number:
                cause = f"columns {first} and {number} have the same name. Rename one, or set header_line="
                raise self._refusal(line.start, cause)

    def _doubt(self, header: Header, line: _Line, lines: list[_Line]) -> str | None:
        """Say why the line may not be the header, for when it has none of the names that the user gave."""
        below = self._cells_below(line, header.delimiter)
        if any(map(_VALUE.fullmatch, header.cells)):
            return "this looks like a row of values, not like a header"
        above = lines[: lines.index(line)]
        if not all(map(self._reads_as_title, above)):
            return "this may be the header, or a row that does not fit a header above it"
        if below is None:
            several_above = len(above) > 1 and not any(map(self._is_set_off, above))
            return "this may be a header under a title, or the last value of a single column" if several_above else None
        if self._is_set_off(line) and (len(header.names) == 1 or _is_prose(line, header.delimiter)):
            return "this may be the header, or a title above it"
        if any(value and not cell for cell, value in zip(header.cells[1:], below[1 : len(header.names)], strict=False)):
            return "this line leaves a column without a name, so the header may be further down"
        return None


def _is_prose(line: _Line, mark: str) -> bool:
    """Whether a space follows the mark wherever it is, as in a sentence."""
    return mark in line.outline and line.outline.count(mark) == line.outline.count(mark + " ")
