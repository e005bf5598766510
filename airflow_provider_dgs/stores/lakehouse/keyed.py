"""Find a table's rows by their keys, and look into a table that was written."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence, Set
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from airflow_provider_dgs.formats.fields import match
from airflow_provider_dgs.model.defaults import NO_DIGEST
from airflow_provider_dgs.model.errors import names
from airflow_provider_dgs.model.places import NO_KEY, StoredRow, split_key
from airflow_provider_dgs.records import json_rows
from airflow_provider_dgs.records.columns import is_text
from airflow_provider_dgs.records.keys import places_of
from airflow_provider_dgs.stores.base import Examiner, RowsAt, UnsearchableError, digest_of_value, rows_at
from airflow_provider_dgs.stores.files.filesystem import failing, in_threads
from airflow_provider_dgs.stores.lakehouse.data_files import (
    NO_ROWS,
    hidden_in,
    rows_at_positions,
    stored_rows,
    unless_half_written,
    visible_rows,
)
from airflow_provider_dgs.stores.lakehouse.table_format import DataFile, OpenTable, Positions, TableVersion


class KeyedRow(NamedTuple):
    place: str
    position: int
    is_hidden: bool


#: The rows at some places, by the files that have any.
Located = Mapping[DataFile, Sequence[KeyedRow]]


def positions_of(rows: Iterable[KeyedRow]) -> Positions:
    return np.array([row.position for row in rows], np.int64)


def repeated_in(located: Located) -> set[str]:
    """Give the places at which readers see several rows."""
    counts = Counter(row.place for rows in located.values() for row in rows if not row.is_hidden)
    return {place for place, count in counts.items() if count > 1}


def key_columns(table: OpenTable, version: TableVersion, key: Sequence[str]) -> list[str]:
    """Spell a key's columns as the table does, or refuse."""
    found = match(version.schema.names, key, str(table.location))
    if lacking := [name for name in key if name not in found]:
        raise UnsearchableError(
            f"{table.location} has no column {names(lacking)}, which is in its key, so its rows cannot be found. "
            "Correct the key, or give the column its name back."
        )
    return [found[name] for name in key]


class KeySearch:
    """Finds rows by their places. Files never change, so it reads each one's keys once for the same places."""

    def __init__(self, table: OpenTable, key: Sequence[str]) -> None:
        self.table = table
        self.key = key
        self._wanted: Set[str] = frozenset()
        self._first_parts = pa.array([], pa.string())
        self._found: dict[DataFile, list[KeyedRow]] = {}

    def locate(self, version: TableVersion, places: Set[str], files: Sequence[DataFile] | None = None) -> Located:
        """Find the rows at some places, hidden ones too, in a version's files or in others."""
        columns, files = key_columns(self.table, version, self.key), version.files if files is None else files
        if not places:
            return {}
        if not places <= self._wanted:
            self._wanted, self._found = frozenset(places), {}
            self._first_parts = pa.array({split_key(place, len(columns))[0] for place in places}, pa.string())
        due = [file for file in files if file not in self._found]
        self._found.update(zip(due, in_threads(lambda file: self._search(version, file, columns), due), strict=True))
        return {file: rows for file in files if (rows := [row for row in self._found[file] if row.place in places])}

    def locate_old(self, version: TableVersion, places: Set[str]) -> Located:
        """Find the rows at some places in the files that only old versions have."""
        found: dict[DataFile, Sequence[KeyedRow]] = {}
        for old in self.table.history(version).files if places else ():
            with unless_half_written(old):
                found.update(self.locate(version, places, [old.file]))
        return found

    def whole_rows(self, version: TableVersion, located: Located) -> Iterator[tuple[list[str | None], pa.Table]]:
        """Yield the located rows that are not hidden, each batch after its places."""
        columns = key_columns(self.table, version, self.key)
        for file, rows in located.items():
            shown = positions_of(row for row in rows if not row.is_hidden)
            for table in rows_at_positions(self.table, version, file, shown):
                yield places_of([table[name] for name in columns]), table

    def contents(self, version: TableVersion, located: Located) -> Iterator[tuple[str, bytes]]:
        """Yield the place and the JSON of each located row that is not hidden."""
        for places, table in self.whole_rows(version, located):
            yield from zip(map(str, places), json_rows.of_table(table), strict=True)

    def _search(self, version: TableVersion, file: DataFile, columns: list[str]) -> list[KeyedRow]:
        found: list[KeyedRow] = []
        hidden = hidden_in(self.table, version, file)
        for positions, rows in stored_rows(self.table, version, file, columns, are_narrow=True):
            if is_text(kind := rows.column(0).type) or pa.types.is_integer(kind):  # Arrow spells these as keys are
                alike = pc.is_in(rows.column(0).cast(pa.string()), self._first_parts)
                positions, rows = positions[np.asarray(alike)], rows.filter(alike)
            each_row = zip(
                places_of(rows.columns), positions.tolist(), np.isin(positions, hidden).tolist(), strict=True
            )
            found += (KeyedRow(place, *rest) for place, *rest in each_row if place and place in self._wanted)
        return found


class LakehouseExaminer(Examiner):
    """Old versions count only for ``present`` and ``rows``, or a recheck would take rows there for restored ones."""

    finds_by_key = False
    page_size = 250_000

    def __init__(self, search: KeySearch) -> None:
        self._search = search
        self._table = search.table
        #: The version that ``look`` has last shown.
        self.seen: TableVersion | None = None

    def present(self, places: list[str], key_types: tuple[str, ...] = (), *, wait: bool = True) -> set[str]:
        with failing("Reading", self._table.location):
            version, wanted = self._table.current(), set(places)
            found = _places_in(self._search.locate(version, wanted))
            return found | _places_in(self._search.locate_old(version, wanted - found))

    def lacking(self, columns: Set[str]) -> Set[str]:
        with failing("Reading", self._table.location):
            return columns - match(self._table.current().schema.names, columns, str(self._table.location)).keys()

    def places(self) -> Iterator[list[str]]:
        with failing("Reading", self._table.location):
            version = self._table.current()
            columns = key_columns(self._table, version, self._search.key)
            for file in version.files:
                for _, rows in visible_rows(self._table, version, file, columns):
                    yield [place for place in places_of(rows.columns) if place is not None]

    def look(self, places: list[str], columns: Sequence[str]) -> RowsAt:
        with failing("Reading", self._table.location):
            self.seen = version = self._table.current()
            located = self._search.locate(version, wanted := set(places))
            if not columns:
                shown = [row.place for rows in located.values() for row in rows if not row.is_hidden]
                return rows_at([(shown, pa.table({}))], wanted, ())
            spelled = {own: name for name, own in match(version.schema.names, columns, "The table").items()}
            as_asked = [spelled.get(name, name) for name in version.schema.names]
            found = self._search.whole_rows(version, located)
            return rows_at(((own, rows.rename_columns(as_asked)) for own, rows in found), wanted, columns)

    def digests(self, places: Sequence[str], columns: Sequence[str]) -> dict[str, int]:
        digests: dict[str, int] = {}
        with failing("Reading", self._table.location):
            version = self._table.current()
            key = key_columns(self._table, version, self._search.key)
            for place, content in self._search.contents(version, self._search.locate(version, set(places))):
                cells = sorted((k, v) for k, v in json_rows.parse(content).items() if k not in key and v is not None)
                digests[place] = digest_of_value(cells) if cells and place not in digests else NO_DIGEST
        return digests

    def rows(self, places: Collection[str] | None, *, max_bytes: int | None = None) -> Iterator[StoredRow]:
        with failing("Reading the rows of", self._table.location):
            version, met = self._table.current(), set[int]()
            for file in version.files:
                hidden = hidden_in(self._table, version, file)
                for row, position in self._rows_in(version, file, places):
                    met.add(digest_of_value(row))
                    yield row._replace(is_current=position not in hidden)
            for old in self._table.history(version).files:
                with unless_half_written(old):
                    for row, _ in self._rows_in(version, old.file, places):
                        if (digest := digest_of_value(row)) not in met:  # each rewrite of a file repeats its survivors
                            met.add(digest)
                            yield row._replace(is_current=False)

    def _rows_in(
        self, version: TableVersion, file: DataFile, places: Collection[str] | None
    ) -> Iterator[tuple[StoredRow, int]]:
        columns, wanted = key_columns(self._table, version, self._search.key), NO_ROWS
        if places is not None:
            wanted = positions_of(self._search.locate(version, set(places) - {NO_KEY}, [file]).get(file, ()))
            if not len(wanted):
                return
        for positions, rows in stored_rows(self._table, version, file, version.schema.names):
            chosen = np.isin(positions, wanted) | (places is None)
            rows = rows.filter(chosen)
            each_row = zip(
                places_of([rows[n] for n in columns]), json_rows.of_table(rows), positions[chosen], strict=True
            )
            yield from ((StoredRow(place or NO_KEY, content), position) for place, content, position in each_row)


def _places_in(located: Located) -> set[str]:
    return {row.place for rows in located.values() for row in rows}
