"""Find the sought identifiers in one file's path and contents, and say what a purge of files could do about each.

A file's own names for its fields may be personal, or be its first row. Only those that read as names are reported.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Set
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from airflow_provider_dgs.formats.fields import JsonField, column_at, fold, path_in
from airflow_provider_dgs.formats.text_values import parse_shallow_json
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.field_names import ID_WORDS, VERSION_WORDS
from airflow_provider_dgs.records.columns import is_list, is_number, plain_column
from airflow_provider_dgs.records.keys import place_of, places_of
from airflow_provider_dgs.stores.files.contents import (
    CONTENT_FIELD,
    HEADER_FIELD,
    DocumentPiece,
    FileContents,
    Flaw,
    JsonPiece,
    Piece,
    TablePiece,
    TextPiece,
)
from airflow_provider_dgs.stores.files.naming import column_of, partition_of
from airflow_provider_dgs.stores.files.sifting import ColumnSieve, Mask
from airflow_provider_dgs.stores.gathering import Gatherer
from airflow_provider_dgs.stores.inspecting import FoundRows, Occurrence, SearchPlan, Sought
from airflow_provider_dgs.stores.seeking import CellReader, Seeker, SoughtIndex
from airflow_provider_dgs.stores.sieve import Sieve, SieveKeys

_NAME_FIELD, _UNNAMED_FIELD = "(file name)", "(unnamed field)"
#: Up to four words of letters, each of which may end in one or two digits.
_NAME = re.compile(r"(?=.{1,60}\Z)_*[^\W\d]+\d{0,2}([ _./-]{1,3}\(?([^\W\d_]+\d{0,2}|\d{1,2})\)?)*")
_MOST_SPACES = 3
_SUFFIX = re.compile(r"\.[A-Za-z0-9]{1,8}\Z")
_OUTER_SUFFIXES = (".gz", ".bak", ".old", ".orig", ".tmp", ".crc", ".zip")
#: A column's name that has no words, and so adds none to the names of the keys in it.
_JSON_ROW = "_"
#: As in ``customer_id_old``.
_VERSIONED_KEY = f'({"|".join(ID_WORDS)})[^a-z0-9"]*({"|".join(VERSION_WORDS)}|[0-9]+)":'
_PAGE_ROWS = 1000
_Row = dict[str, Any]
_Found = frozenset[Occurrence]


@dataclass
class SearchedFile:
    """A file, a version of one or an empty folder, as the relation that it is in sees it."""

    #: Its path from the relation's folder.
    name: str
    #: Whether a purge of the relation looks at it.
    is_purged: bool
    #: The key's columns, if it is a file of a written resource of rows.
    key: Sequence[str] = ()
    #: None if it has no bytes, or they cannot be read.
    contents: FileContents | None = None
    partition: Mapping[str, str | None] = field(init=False)

    def __post_init__(self) -> None:
        self.partition = partition_of(self.name)

    def pieces(self) -> Iterator[Piece]:
        return self.contents.pieces() if self.contents else iter(())

    def names(self) -> list[str]:
        """List the texts of its path that are no partition's value. A suffix would pass for the end of a domain."""
        *folders, last = self.name.split("/")
        texts = [(column_of(step) or [step])[0] for step in folders] + [last]
        while suffix := _SUFFIX.search(last):
            texts.append(last := last[: suffix.start()])
            if suffix[0].lower() not in _OUTER_SUFFIXES:
                break
        return texts

    def parsed(self, text: str) -> _Row | None:
        """Parse a row of JSON, or note that the file is broken."""
        with suppress(ValueError):
            if isinstance(row := parse_shallow_json(text), dict):
                return row
        if self.contents:
            self.contents.flaw = self.contents.flaw or Flaw.BROKEN
        return None


class FileSeeker:
    """Searches the files of one relation."""

    def __init__(self, sought: Sought, plan: SearchPlan) -> None:
        keys = SieveKeys(index := SoughtIndex(sought))
        self.seeker = Seeker(index, plan)
        self._sieve = ColumnSieve(Sieve(keys, self.seeker))
        self._json_sieve = ColumnSieve(Sieve(keys, Seeker(index, _for_json_rows(plan))))

    def in_partition(self, file: SearchedFile) -> _Found:
        """Find the identifiers that a file's folders give each of its rows."""
        found = self._judge(dict(file.partition), lambda _: file.is_purged)
        return found.occurrences if found else frozenset()

    def search(self, file: SearchedFile) -> Iterator[FoundRows]:
        """Yield the rows that have an identifier, and then one for all else in the file and its name that has any."""
        loose, met = self._in_texts(_NAME_FIELD, file.names()), set[tuple[str, str]]()
        given = self.in_partition(file)
        for piece in file.pieces():
            if isinstance(piece, TextPiece):
                lines = piece.lines.filter(self._sieve.texts(piece.lines)).to_pylist()
                loose.update(each for each in self._in_texts(piece.field, lines) if each[1:3] not in met)
                continue
            if isinstance(piece, TablePiece):
                count, rows = len(piece.table), self._in_table(file, piece)
            elif isinstance(piece, JsonPiece):
                count, rows = len(piece.texts), self._in_json(file, piece)
            else:
                count, rows = len(piece.rows), self._in_document(file, piece)
            for found in rows:
                met.update(each[1:3] for each in found.occurrences)
                count -= 1
                yield found._replace(occurrences=found.occurrences | given)
            if given and count:
                yield FoundRows(given, count)
        if loose:
            yield FoundRows(frozenset(loose))

    def _in_texts(self, name: str, texts: Iterable[str]) -> set[Occurrence]:
        return {each.inside(name) for text in texts for each in self.seeker.occurrences(name, text)}

    def _in_table(self, file: SearchedFile, piece: TablePiece) -> Iterator[FoundRows]:
        table, hidden = piece.table, defaultdict[int, set[Occurrence]](set)
        has_header = any(map(self.seeker.kinds_within, table.column_names)) or bool(file.key)
        for each in piece.hidden:
            for cells in zip(*each.columns, strict=True):
                if found := self._judge(dict(zip(table.column_names, cells, strict=True)), lambda _: False):
                    hidden[each.position].update(found.occurrences)
        passed = self._sieve.rows(table)
        passed[list(hidden)] = True
        is_reached = partial(_is_column, table) if file.is_purged and piece.is_purgeable else lambda _: False
        chosen, key = np.flatnonzero(passed), _spelled(file.key, table.column_names)
        for positions in (chosen[start : start + _PAGE_ROWS] for start in range(0, len(chosen), _PAGE_ROWS)):
            page = table.take(positions)
            places = places_of([page[name] for name in key]) if key else [None] * len(page)
            for position, row, place in zip(positions.tolist(), _rows_of(page, self.seeker), places, strict=True):
                found = self._judge(row, is_reached, file.partition, has_header=has_header) or FoundRows(frozenset())
                own = {each[1:3] for each in found.occurrences}
                occurrences = found.occurrences.union(each for each in hidden.get(position, ()) if each[1:3] not in own)
                if occurrences:
                    yield found._replace(occurrences=occurrences, place=place)

    def _in_json(self, file: SearchedFile, piece: JsonPiece) -> Iterator[FoundRows]:
        for text in piece.texts.filter(self._json_sieve.texts(piece.texts) | _need_parsing(piece.texts)).to_pylist():
            if (row := file.parsed(text)) is None:
                if occurrences := self._in_texts(CONTENT_FIELD, [text]):
                    yield FoundRows(frozenset(occurrences))
                continue
            is_reached = partial(_is_member, row) if file.is_purged and piece.is_purgeable else lambda _: False
            if found := self._judge(row, is_reached, file.partition, has_keys=True):
                key = _spelled(file.key, row)
                yield found._replace(place=place_of([row[name] for name in key]) if key else None)

    def _in_document(self, file: SearchedFile, piece: DocumentPiece) -> Iterator[FoundRows]:
        judged = (self._judge(_as_row(each), lambda _: False, file.partition, has_keys=True) for each in piece.rows)
        return filter(None, judged)

    def _judge(
        self,
        row: _Row,
        is_reached: Callable[[str], bool],
        partition: Mapping[str, str | None] | None = None,
        *,
        has_header: bool = True,
        has_keys: bool = False,
    ) -> FoundRows | None:
        """Judge a row, and name its fields safely.

        :param is_reached: Whether a purge of files could be by a field.
        :param has_header: Whether its names are known to be no row of data. If not, one with a space may be a person's.
        :param has_keys: Whether its names are its own, and so are searched too.
        """
        unsafe = [name for name in row if not self._is_name(name, _MOST_SPACES * has_header)]
        cells = {**row, HEADER_FIELD: unsafe} if has_keys and unsafe else row
        if (found := self.seeker.judge(cells)) is None:
            return None
        given = {name: value for name, value in (partition or {}).items() if name not in cells}
        beside = found.beside.union(*(each.beside for each in [given and self.seeker.judge(cells | given)] if each))
        unsafe += [name for name in given if not self._is_name(name, _MOST_SPACES)]

        def named(each: Occurrence) -> Occurrence:
            is_unsafe = any(each.field == name or each.field.startswith(f"{name}.") for name in unsafe)
            return each.inside(_UNNAMED_FIELD) if is_unsafe else each

        shown = map(named, found.occurrences)
        occurrences = (each if is_reached(each.field) else each.inside(each.field) for each in shown)
        return FoundRows(frozenset(occurrences), beside=frozenset(map(named, beside)))

    def _is_name(self, name: str, spaces: int) -> bool:
        if name == CONTENT_FIELD or name.casefold() in self.seeker.plan.known.own:
            return True
        return (
            bool(_NAME.fullmatch(name))
            and name.count(" ") <= spaces
            and name.casefold() not in self.seeker.index.folded
        )


class FileGatherer:
    """Gathers from the files of one relation all that a search could take for an identifier."""

    def __init__(self, kinds: Set[str], plan: SearchPlan) -> None:
        self.reader = Gatherer(plan, kinds)
        self._of_json = Gatherer(_for_json_rows(plan), kinds)

    def gather(self, file: SearchedFile) -> Iterator[tuple[str, list[Any]]]:
        """Yield a file's candidates in chunks, each after its kind."""
        yield from self._one_by_one([(_NAME_FIELD, file.names()), *file.partition.items()])
        for piece in file.pieces():
            if isinstance(piece, TextPiece):
                yield from self.reader.fresh(piece.field, piece.lines.to_pylist())
            elif isinstance(piece, TablePiece):
                yield from self._in_table(piece)
            elif isinstance(piece, JsonPiece):
                for text in piece.texts.filter(_need_parsing(piece.texts)).to_pylist():
                    yield from self._one_by_one((file.parsed(text) or {}).items())
                yield from self._of_json.fresh(_JSON_ROW, piece.texts.to_pylist())
            else:
                for row in map(_as_row, piece.rows):
                    yield from self._one_by_one([*row.items(), (HEADER_FIELD, list(row))])

    def _in_table(self, piece: TablePiece) -> Iterator[tuple[str, list[Any]]]:
        table, reader = piece.table, self.reader
        for name in filter(reader.searches, table.column_names):
            if pa.types.is_nested(kind := table[name].type):
                yield from self._one_by_one((name, value) for value in _values(table[name]))
            elif _may_have_text(kind) or reader.kinds_of((name,)):
                yield from reader.fresh(name, _values(table[name]))
        for each in piece.hidden:
            yield from self._one_by_one(zip(table.column_names, each.columns, strict=True))

    def _one_by_one(self, cells: Iterable[tuple[str, Any]]) -> Iterator[tuple[str, list[Any]]]:
        found = defaultdict[str, set[str]](set)
        for name, value in cells:
            for kind, candidate in self.reader.candidates(name, value):
                found[kind].add(candidate)
        return ((kind, list(values)) for kind, values in found.items())


def _for_json_rows(plan: SearchPlan) -> SearchPlan:
    """Restate a plan for the text of a row of JSON, in which each field is a key inside one cell."""
    own = {f"{_JSON_ROW}.{path}": kinds for path, kinds in plan.known.own.items()}
    return replace(plan, known=replace(plan.known, own=own))


def _need_parsing(texts: pa.Array) -> Mask:
    """Mark the rows of JSON that are no objects, or have a key that is known only as a column, not inside a cell."""
    return np.asarray(pc.match_substring_regex(texts, f"^[^{{]|[^}}]$|{_VERSIONED_KEY}", ignore_case=True), bool)


def _may_have_text(kind: pa.DataType) -> bool:
    return not (is_number(kind) or pa.types.is_temporal(kind) or pa.types.is_boolean(kind))


def _rows_of(table: pa.Table, reader: CellReader) -> list[_Row]:
    names = [each.name for each in table.schema if _may_have_text(each.type) or reader.kinds_of((each.name,))]
    return [
        dict(zip(names, row, strict=True)) for row in zip(*(_values(table[name]) for name in names), strict=True)
    ] or [{}] * len(table)


def _values(column: pa.Array | pa.ChunkedArray) -> list[Any]:
    """Give a column as Python values. Dates become text and times numbers, since Python cannot hold them all."""
    column = plain_column(column)
    column = column.cast(_timeless(column.type))
    try:
        values: list[Any] = column.to_pylist(maps_as_pydicts="strict")
    except (KeyError, TypeError):  # a map has one key twice
        values = column.to_pylist()
    return values


def _timeless(kind: pa.DataType) -> pa.DataType:
    if pa.types.is_struct(kind):
        return pa.struct([each.with_type(_timeless(each.type)) for each in kind])
    if pa.types.is_map(kind):
        return pa.map_(_timeless(kind.key_type), _timeless(kind.item_type))
    if is_list(kind):
        return pa.large_list(_timeless(kind.value_type))
    if pa.types.is_date(kind):
        return pa.string()
    if pa.types.is_temporal(kind) and not pa.types.is_interval(kind):
        return pa.int32() if kind.bit_width == 32 else pa.int64()
    return kind


def _as_row(value: object) -> _Row:
    return value if isinstance(value, dict) else {CONTENT_FIELD: value}


def _spelled(key: Sequence[str], present: Iterable[str]) -> list[str]:
    """Give the file's names for the key's columns, or none if it lacks one."""
    own = {fold(name): name for name in present} if key else {}
    found = [name if name in present else own.get(fold(name)) for name in key]
    return [name for name in found if name is not None] if None not in found else []


def _is_column(table: pa.Table, name: str) -> bool:
    """Whether a purge finds plain values by a name. In files, it does not look into lists, maps or JSON as text."""
    with suppress(InvalidError):
        return not pa.types.is_nested(column_at(table, path_in(table.schema, name, "")).type)
    return False


def _is_member(row: _Row, name: str) -> bool:
    with suppress(InvalidError):
        return not isinstance(JsonField(name, "").of(row), (list, dict, type(None)))
    return False
