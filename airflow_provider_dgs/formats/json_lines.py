"""Read and rewrite JSON Lines, and JSON objects that follow each other on one line."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import chain, pairwise
from typing import IO, Any

import pyarrow as pa

from airflow_provider_dgs.formats.base import (
    MAX_RECORD,
    Addition,
    ColumnChoice,
    Drop,
    FieldValues,
    Format,
    InRange,
    Options,
    Places,
    ScannedRows,
    require_narrow,
    require_same_places,
    too_long,
    with_rows,
)
from airflow_provider_dgs.formats.fields import JsonField, match, respell
from airflow_provider_dgs.formats.text_streams import Block, TextReader, TextWriter, line_end, split_lines, writing
from airflow_provider_dgs.formats.text_values import AmbiguousJsonError, parse_shallow_json, to_json, values_of
from airflow_provider_dgs.model.errors import InvalidError, names
from airflow_provider_dgs.records.columns import to_array
from airflow_provider_dgs.records.json_values import SYNTAX
from airflow_provider_dgs.records.keys import place_of, places_of
from airflow_provider_dgs.records.tables import ABSENT, from_rows, is_tracking

Row = dict[str, Any]
#: A line or a part of one, after the line's number. It is blank, or one row, or cannot be read.
Piece = tuple[int, str]
#: Rows with many different fields make a table that is mostly empty, but takes memory.
_MAX_CELLS = 1_000_000
#: Files that were joined have byte order marks inside, and old DOS programs end a file with the last of these.
_SPACE = " \t\r\n\ufeff\x1a"
_GAP = re.compile(f"[{_SPACE}]*")
_ADJOINING = re.compile(f"}}[{_SPACE}]*{{")
#: No error that comes only from the text's being cut short is reported further from its end.
_LONGEST_TOKEN = 32


class JsonLines(Format):
    """One object on each line, or several in a row.

    :param sparse: For ``fields``, a file may have no row with a field.
    """

    def __init__(self, options: Options, label: str, *, sparse: bool = False) -> None:
        super().__init__(options, label)
        self._sparse = sparse
        #: So that a rewritten file can be checked after it has lost the last row that had the key.
        self._keys_seen: set[str] = set()

    def read(self, stream: IO[bytes], wanted: Sequence[str], size: int) -> Iterator[pa.Table]:
        seen: set[str] = set()
        empty = True
        for pieces in self._blocks(stream):
            present = self._rows(pieces, wanted)
            fields = set(chain.from_iterable(present))
            seen |= fields
            require_narrow(len(seen), self.label)
            step = min(size, _MAX_CELLS // (len(fields) or 1))
            for start in range(0, len(present), step):
                empty = False
                yield self._table(present[start : start + step])
        if empty:
            yield from_rows([], {})

    def places(self, stream: IO[bytes], key: Sequence[str]) -> Iterator[Places]:
        lacking: set[str] = set()
        for pieces in self._blocks(stream):
            yield from self._places(pieces, key, lacking)
        self._require_key(lacking)

    def rewrite(
        self, old: IO[bytes] | None, new: IO[bytes], key: Sequence[str], drop: Drop, add: Addition | None = None
    ) -> None:
        text = TextReader(old, self.options, self.label, exact=True)
        add = with_rows(add, self.label)
        first = newline = ""
        lacking: set[str] = set()
        with writing(new, text) as out:
            for pieces in map(_pieces_of, text.blocks(whole_objects)):
                lines = [piece for _, piece in pieces]
                filled = [index for index, line in enumerate(lines) if line.strip(_SPACE)]
                newline = newline or line_end(lines[0])
                first = first or (lines[filled[0]] if filled else "")
                staying = drop.staying(len(filled), self._places(pieces, key, lacking))
                for index, stays in zip(filled, staying.to_numpy().tolist(), strict=True):
                    if not stays:
                        lines[index] = ""
                out.keep("".join(lines))
            self._require_key(lacking)
            if add:
                spelling = _spelling(self._parse(first, 1) or {}, list(add.types), self.label)
                for table in add.tables:
                    self._append(out, table, key, spelling, newline or "\n")

    def fields(
        self, stream: IO[bytes], wanted: Sequence[str], in_range: InRange | None = None
    ) -> Iterator[FieldValues]:
        fields, empty = [JsonField(name, self.label) for name in wanted], True
        for pieces in self._blocks(stream):
            if present := self._rows(pieces):
                empty = False
                yield FieldValues(len(present), [list(map(field.of, present)) for field in fields])
        self._keys_seen.update(field.name for field in fields if field.is_seen)
        if not (empty or self._sparse) and (lacking := [name for name in wanted if name not in self._keys_seen]):
            raise InvalidError(
                f"No row of {self.label} has the field {names(lacking)}. Check the name. If it is right, and some "
                "files have only rows without it, set sparse=True."
            )

    def scan(self, stream: IO[bytes], choice: ColumnChoice) -> Iterator[ScannedRows]:
        """Only the first row is parsed, to see that the file is JSON Lines. The caller parses those that matter."""
        is_first = True
        for pieces in self._blocks(stream):
            texts = [text for _, piece in pieces if (text := piece.strip(_SPACE))]
            if texts and is_first:
                self._parse(texts[0], pieces[0][0])
                is_first = False
            yield ScannedRows(pa.table({"text": pa.array(texts, pa.string())}))

    def _blocks(self, stream: IO[bytes] | None) -> Iterator[list[Piece]]:
        return map(_pieces_of, TextReader(stream, self.options, self.label).blocks(whole_objects))

    def _rows(self, pieces: list[Piece], wanted: Sequence[str] = ()) -> list[Row]:
        """Parse the pieces that are not blank, and spell the ``wanted`` fields as the user does."""
        asked, rows = set(wanted), []
        spellings: dict[tuple[str, ...], list[str]] = {}
        for number, piece in pieces:
            if (row := self._parse(piece, number)) is None:
                continue
            if row and not row.keys() >= asked:
                if (present := tuple(row)) not in spellings:
                    spellings[present] = respell(row, wanted, self._where(number))
                row = dict(zip(spellings[present], row.values(), strict=True))
            rows.append(row)
        return rows

    def _places(self, pieces: list[Piece], key: Sequence[str], lacking: set[str]) -> Iterator[Places]:
        """Yield the pieces' places, and note in ``lacking`` the key fields that no row has had so far."""
        if rows := self._rows(pieces, key):
            self._keys_seen.update(name for name in key if any(name in row for row in rows))
            lacking.update(key)
            lacking -= self._keys_seen
            yield _places_of(rows, key)

    def _require_key(self, lacking: set[str]) -> None:
        if lacking:
            raise InvalidError(
                f"No row of {self.label} has the key field {names(sorted(lacking))}. Check key=, and the file."
            )

    def _parse(self, line: str, number: int | None) -> Row | None:
        """Parse a piece, or return None if it is blank. ``number`` is None for a line that is being added."""
        if len(line) > MAX_RECORD:
            raise too_long(self._where(number))
        if not (text := line.strip(_SPACE)):
            return None
        try:
            row = parse_shallow_json(text)
        except ValueError as error:
            raise InvalidError(f"{self._where(number)}: {_cause(text, error)}.") from None
        if not isinstance(row, dict):
            raise InvalidError(f"{self._where(number)}: {_cause(text, None)}.")
        return row

    def _where(self, number: int | None) -> str:
        return f"{self.label}, line {number}" if number else f"An item for {self.label}"

    def _table(self, rows: list[Row]) -> pa.Table:
        try:
            table = from_rows(rows, {})
        except UnicodeEncodeError:
            raise InvalidError(f"A field's name in {self.label} is not valid Unicode. Rename the field.") from None
        # A file may keep ids under a tracking field's name, and they may be its key.
        for name in filter(is_tracking, dict.fromkeys(chain.from_iterable(rows))):
            if name != ABSENT:
                table = table.append_column(name, to_array(name, [row.get(name) for row in rows]))
        return table

    def _append(
        self, out: TextWriter, table: pa.Table, key: Sequence[str], spelling: dict[str, str], newline: str
    ) -> None:
        columns = [_keys(table[name], name) if name in key else values_of(table[name], name) for name in spelling]
        absent = table[ABSENT].to_pylist() if ABSENT in table.column_names else [None] * len(table)
        lines = []
        for values, lacking in zip(zip(*columns, strict=True), absent, strict=True):
            fields = zip(spelling.items(), values, strict=True)
            line = to_json({own: value for (name, own), value in fields if name not in (lacking or ())})
            lines.append((line if line.isascii() or out.can_encode(line) else _escaped(line)) + newline)
        written = [self._parse(line, None) or {} for line in lines]
        require_same_places(table, key, _places_of(written, [spelling[name] for name in key]), self.label)
        out.add("".join(lines), newline)


def _places_of(rows: list[Row], key: Sequence[str]) -> Places:
    return [place_of([row.get(name) for name in key]) for row in rows]


def _spelling(first: Row, added: list[str], label: str) -> dict[str, str]:
    """Map each added field to the file's name for it, in the order of the file's first row."""
    found = match(first, added, label)
    order = {own: number for number, own in enumerate(first)}
    pairs = [(name, found.get(name, name)) for name in added]
    return dict(sorted(pairs, key=lambda pair: order.get(pair[1], len(order))))


def _keys(column: pa.ChunkedArray, name: str) -> list[Any]:
    """Return a key column's values to write. Numbers stay numbers, and others are spelled as in places."""
    pairs = zip(values_of(column, name), places_of([column]), strict=True)
    return [value if isinstance(value, (int, float, Decimal)) else place for value, place in pairs]


def _escaped(line: str) -> str:
    return re.sub(r"[^\0-\x7f]+", lambda found: json.dumps(found[0])[1:-1], line)


def _cause(text: str, error: BaseException | None) -> str:
    """Say why a line is no row, and what to do, without quoting it."""
    if text.startswith("["):
        return "this is a JSON array, but JSON Lines has one object on each line. Convert it, or set format='bytes'"
    if text == "{":
        return (
            "this object goes on over several lines, but JSON Lines has one on each. Convert it or set format='bytes'"
        )
    if not text.startswith("{"):
        return "this is not a JSON object. Mend the line, or set format= or encoding= to what the file has"
    if isinstance(error, json.JSONDecodeError):
        return f"this is not valid JSON ({error.msg.removesuffix(' at')} at character {error.pos + 1}). Mend the line"
    if isinstance(error, AmbiguousJsonError):
        return f"{error}. Mend the row"
    return "a number has too many digits. Write it as text"


def _pieces_of(block: Block) -> list[Piece]:
    """Cut a block into pieces, each of which has at most one object."""
    return [
        (number, piece)
        for number, line in enumerate(split_lines(block.text), block.line)
        for piece in _cut(line, is_shared=block.continues and number == block.line)
    ]


def _cut(line: str, *, is_shared: bool) -> list[str]:
    if not (is_shared or _ADJOINING.search(line)):
        return [line]
    ends = list(_object_ends(line))
    # A row that is alone on its line takes the line with it. Otherwise the line's end belongs to none of them.
    if not ends or (len(ends) == 1 and not (is_shared or line[ends[0] :].strip(_SPACE))):
        return [line]
    cuts = [0, *ends, len(line) - len(line_end(line)), len(line)]
    return [line[start:stop] for start, stop in pairwise(cuts) if stop > start]


def _object_ends(text: str, *, or_break: bool = False) -> Iterator[int]:
    """Yield where each whole object ends. ``or_break`` adds the place of an error that no more text could mend."""
    end = 0
    while (gap := _GAP.match(text, end)) and text.startswith("{", gap.end()):
        try:
            _, end = SYNTAX.raw_decode(text, gap.end())
        except json.JSONDecodeError as error:
            if or_break and error.pos < len(text) - _LONGEST_TOKEN and not error.msg.startswith("Unterminated"):
                yield error.pos
            return
        except RecursionError:
            return
        yield end


def whole_objects(unfinished_line: str) -> int:
    """Say how much of a line can be handed on before its end is read. Firehose writes a whole file as one line."""
    # The last object may yet turn out to be alone on its line.
    last = len(unfinished_line.rstrip(_SPACE))
    return max((end for end in _object_ends(unfinished_line, or_break=True) if end < last), default=0)
