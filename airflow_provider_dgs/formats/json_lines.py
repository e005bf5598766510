"""JSON Lines, and JSON objects that follow each other on one line."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import chain
from typing import IO, Any

import pyarrow as pa

from airflow_provider_dgs.formats.additions import require_same_places, with_rows
from airflow_provider_dgs.formats.base import Addition, Drop, Format, Options
from airflow_provider_dgs.formats.json_fields import JsonField
from airflow_provider_dgs.formats.json_pieces import SPACE, pieces_of, whole_objects
from airflow_provider_dgs.formats.limits import MAX_RECORD, require_narrow, too_long
from airflow_provider_dgs.formats.naming import match, respell
from airflow_provider_dgs.formats.sieve import Fields, InRange, Sieve
from airflow_provider_dgs.formats.text_streams import TextReader, TextWriter, line_end, writing
from airflow_provider_dgs.formats.text_values import UnreadableError, parse_shallow_json, to_json, values_of
from airflow_provider_dgs.model.errors import InvalidError, names
from airflow_provider_dgs.records.columns import to_array
from airflow_provider_dgs.records.keys import place_of, places_of
from airflow_provider_dgs.records.tables import ABSENT, from_rows, is_tracking

Row = dict[str, Any]

#: Rows with many different fields make a table that is mostly empty, but takes memory.
_MAX_CELLS = 1_000_000


class JsonLines(Format, Sieve):
    def __init__(self, options: Options, label: str, *, sparse: bool = False) -> None:
        """:param sparse: For ``fields``, a file may have no row with a field."""
        super().__init__(options, label)
        self._sparse = sparse
        #: So that a rewritten file can be checked after it has lost the last row that had the key.
        self._keys_seen: set[str] = set()

    def read(self, stream: IO[bytes], wanted: Sequence[str], size: int) -> Iterator[pa.Table]:
        seen: set[str] = set()
        empty = True
        for _, rows in self._blocks(TextReader(stream, self.options, self.label), wanted):
            present = [row for row in rows if row is not None]
            fields = set(chain.from_iterable(present))
            seen |= fields
            require_narrow(len(seen), self.label)
            step = min(size, _MAX_CELLS // (len(fields) or 1))
            for start in range(0, len(present), step):
                empty = False
                yield self._table(present[start : start + step])
        if empty:
            yield from_rows([], {})

    def places(self, stream: IO[bytes], key: Sequence[str]) -> Iterator[list[str | None]]:
        yield from (places for _, _, places in self._keyed(TextReader(stream, self.options, self.label), key) if places)

    def rewrite(
        self, old: IO[bytes] | None, new: IO[bytes], key: Sequence[str], drop: Drop, add: Addition | None = None
    ) -> None:
        text = TextReader(old, self.options, self.label, exact=True)
        add = with_rows(add, self.label)
        first = newline = ""
        with writing(new, text) as out:
            for lines, rows, places in self._keyed(text, key):
                numbers = [number for number, row in enumerate(rows) if row is not None]
                newline = newline or line_end(lines[0])
                first = first or (lines[numbers[0]] if numbers else "")
                for number, dropped in zip(numbers, drop(places) if places else [], strict=True):
                    if dropped:
                        lines[number] = ""
                out.keep("".join(lines))
            if add:
                spelling = _spelling(self._parse(first, 1) or {}, list(add.types), self.label)
                for table in add.tables:
                    self._append(out, table, key, spelling, newline or "\n")

    def fields(self, stream: IO[bytes], wanted: Sequence[str], in_range: InRange | None = None) -> Iterator[Fields]:
        fields, empty = [JsonField(name, self.label) for name in wanted], True
        for _, rows in self._blocks(TextReader(stream, self.options, self.label), ()):
            if present := [row for row in rows if row is not None]:
                empty = False
                yield Fields(len(present), [list(map(field.of, present)) for field in fields])
        self._keys_seen.update(field.name for field in fields if field.is_seen)
        if not (empty or self._sparse) and (lacking := [name for name in wanted if name not in self._keys_seen]):
            raise InvalidError(
                f"No row of {self.label} has the field {names(lacking)}. Check the name. If it is right, and some "
                "files have only rows without it, set sparse=True."
            )

    def keep(self, old: IO[bytes], new: IO[bytes], wanted: Sequence[str], staying: pa.ChunkedArray) -> None:
        text, start = TextReader(old, self.options, self.label, exact=True), 0
        with writing(new, text) as out:
            for block in text.blocks(whole_objects):
                lines = [piece for _, piece in pieces_of(block)]
                numbers = [number for number, line in enumerate(lines) if line.strip(SPACE)]
                for number, stays in zip(numbers, staying.slice(start, len(numbers)).to_pylist(), strict=True):
                    if not stays:
                        lines[number] = ""
                out.keep("".join(lines))
                start += len(numbers)

    def _blocks(self, text: TextReader, wanted: Sequence[str]) -> Iterator[tuple[list[str], list[Row | None]]]:
        """Lines, or their pieces where they hold several objects, and the row of each that is not blank."""
        asked = set(wanted)
        for block in text.blocks(whole_objects):
            pieces = pieces_of(block)
            rows = [self._parse(piece, number) for number, piece in pieces]
            spellings: dict[tuple[str, ...], list[str]] = {}
            for index, row in enumerate(rows):
                if row and not row.keys() >= asked:
                    if (own := tuple(row)) not in spellings:
                        spellings[own] = respell(row, wanted, f"{self.label}, line {pieces[index][0]}")
                    rows[index] = dict(zip(spellings[own], row.values(), strict=True))
            yield [piece for _, piece in pieces], rows

    def _keyed(
        self, text: TextReader, key: Sequence[str]
    ) -> Iterator[tuple[list[str], list[Row | None], list[str | None]]]:
        empty = True
        for lines, rows in self._blocks(text, key):
            present = [row for row in rows if row is not None]
            self._keys_seen.update(name for name in key if any(name in row for row in present))
            empty = empty and not present
            yield lines, rows, _places(present, key)
        if not empty and (lacking := [name for name in key if name not in self._keys_seen]):
            raise InvalidError(f"No row of {self.label} has the key field {names(lacking)}. Check key=, and the file.")

    def _parse(self, line: str, number: int | None) -> Row | None:
        """:param number: None for a line that is being added."""
        if len(line) > MAX_RECORD:
            raise too_long(self._where(number))
        if not (text := line.strip(SPACE)):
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
            lines.append((line if line.isascii() or out.holds(line) else _escaped(line)) + newline)
        written = [self._parse(line, None) or {} for line in lines]
        require_same_places(table, key, _places(written, [spelling[name] for name in key]), self.label)
        out.add("".join(lines), newline)


def _places(rows: list[Row], key: Sequence[str]) -> list[str | None]:
    return [place_of([row.get(name) for name in key]) for row in rows]


def _spelling(first: Row, added: list[str], label: str) -> dict[str, str]:
    """The file's name for each added field, in the order of its first row."""
    found = match(first, added, label)
    order = {own: number for number, own in enumerate(first)}
    pairs = [(name, found.get(name, name)) for name in added]
    return dict(sorted(pairs, key=lambda pair: order.get(pair[1], len(order))))


def _keys(column: pa.ChunkedArray, name: str) -> list[Any]:
    """Numbers stay numbers. Other keys are written as they are spelled in places."""
    pairs = zip(values_of(column, name), places_of([column]), strict=True)
    return [value if isinstance(value, (int, float, Decimal)) else place for value, place in pairs]


def _escaped(line: str) -> str:
    return re.sub(r"[^\0-\x7f]+", lambda found: json.dumps(found[0])[1:-1], line)


def _cause(text: str, error: BaseException | None) -> str:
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
    if isinstance(error, UnreadableError):
        return f"{error}. Mend the row"
    return "a number has too many digits. Write it as text"
