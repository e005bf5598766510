"""Inspect a table: its rows, and all else that its files and its log keep."""

from __future__ import annotations

from collections.abc import Iterator, Sequence, Set
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple

import pyarrow as pa

from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.records.columns import is_text, plain_field
from airflow_provider_dgs.stores.files.contents import Piece, TablePiece
from airflow_provider_dgs.stores.files.filesystem import failing
from airflow_provider_dgs.stores.files.searching import FileGatherer, FileSeeker, SearchedFile
from airflow_provider_dgs.stores.inspecting import (
    FoundRows,
    Inspector,
    Occurrence,
    Relation,
    SearchPlan,
    Sought,
    UnreadableError,
)
from airflow_provider_dgs.stores.lakehouse.changing import leftovers
from airflow_provider_dgs.stores.lakehouse.data_files import dropped_columns, stored_rows, unless_half_written
from airflow_provider_dgs.stores.lakehouse.description import LakehouseTable
from airflow_provider_dgs.stores.lakehouse.old_versions import clauses_about, literals_in
from airflow_provider_dgs.stores.lakehouse.table_format import DataFile, LogTrace, OpenTable, TableHistory, TableVersion
from airflow_provider_dgs.stores.seeking import CellReader

#: The fields under which identifiers are reported that no purge can reach.
_DROPPED_FIELD, _LOG_FIELD = "(dropped column)", "(log)"


class _Batch(NamedTuple):
    rows: pa.Table
    is_old: bool = False
    #: Whether its columns are stored ones that the schema no longer shows.
    is_dropped: bool = False


class _AsFile(SearchedFile):
    """Some rows, in the form in which files are searched."""

    def __init__(self, rows: pa.Table, key: Sequence[str] = ()) -> None:
        super().__init__("", is_purged=True, key=key)
        self._rows = rows

    def pieces(self) -> Iterator[Piece]:
        return iter([TablePiece(self._rows, (), is_purgeable=True)])


class LakehouseInspector(Inspector):
    def __init__(self, table: OpenTable, described: LakehouseTable) -> None:
        self._table = table
        self._described = described
        self.location = table.location
        self._opened = table.current()

    def relations(self) -> list[Relation]:
        size = sum(file.size for file in self._opened.files)
        return [Relation(self.location, self._described, self._opened.schema.names, bytes=size)]

    def search(self, relation: Relation, sought: Sought, plan: SearchPlan) -> Iterator[FoundRows]:
        seeker, key = FileSeeker(sought, plan), plan.written.key if plan.written else ()
        given, met = set[FoundRows](), set[tuple[str, str]]()
        with self._inspecting() as (version, history):
            for rows, is_old, is_dropped in self._batches(version, history, seeker.seeker):
                for found in seeker.search(_AsFile(rows, () if is_dropped else key)):
                    if is_dropped:
                        found = FoundRows(frozenset(each.inside(_DROPPED_FIELD) for each in found.occurrences))
                    # Each rewrite of a file repeats its survivors, and a struct with a dropped field its other fields.
                    is_known = is_dropped and met.issuperset(each[1:3] for each in found.occurrences)
                    if not (is_known or (is_old and found in given)):
                        given.add(found)
                        met.update(() if is_dropped else (each[1:3] for each in found.occurrences))
                        yield found._replace(is_old=is_old)
            for trace in history.traces:
                if new := frozenset(each for each in _in_trace(trace, version, seeker) if each[1:3] not in met):
                    met.update(each[1:3] for each in new)
                    yield FoundRows(new, is_old=True)

    def identifiers(self, relation: Relation, kinds: Set[str], plan: SearchPlan) -> Iterator[tuple[str, list[Any]]]:
        gatherer = FileGatherer(kinds, plan)
        with self._inspecting() as (version, history):
            for batch in self._batches(version, history, gatherer.reader):
                yield from gatherer.gather(_AsFile(batch.rows))
            for trace in history.traces:
                for name, values in [*_cells_of(trace, version, gatherer.reader), (_LOG_FIELD, list(trace.texts))]:
                    yield from gatherer.reader.fresh(name, values)

    @contextmanager
    def _inspecting(self) -> Iterator[tuple[TableVersion, TableHistory]]:
        try:
            with failing("Inspecting", self.location):
                yield (version := self._table.current()), self._table.history(version)
        except InvalidError as error:
            raise UnreadableError(str(error)) from None

    def _batches(self, version: TableVersion, history: TableHistory, reader: CellReader) -> Iterator[_Batch]:
        """Yield the rows of the present files, and then those of all others."""
        for file in version.files:
            yield from self._of_file(version, file, reader, is_old=False)
        for old in history.files:
            with unless_half_written(old):
                yield from self._of_file(version, old.file, reader, is_old=True)
        for file in leftovers(self._table):
            with suppress(FileNotFoundError):  # its task was alive, and has removed it
                yield from self._of_file(version, file, reader, is_old=True)

    def _of_file(self, version: TableVersion, file: DataFile, reader: CellReader, *, is_old: bool) -> Iterator[_Batch]:
        """Yield all that a file stores. No expiry removes a hidden row from a present file, so it is not old."""
        key = {name.casefold() for name in reader.plan.written.key} if reader.plan.written else set()
        columns = [name for name in version.schema.names if reader.searches(name) or name.casefold() in key]
        if columns:
            yield from (_Batch(rows, is_old) for _, rows in stored_rows(self._table, version, file, columns))
        yield from (_Batch(rows, is_old, is_dropped=True) for rows in dropped_columns(self._table, version, file))


def _leaves(fields: Sequence[pa.Field], above: tuple[str, ...] = ()) -> Iterator[tuple[tuple[str, ...], pa.DataType]]:
    for field in map(plain_field, fields):
        if pa.types.is_struct(field.type):
            yield from _leaves(list(field.type), (*above, field.name))
        else:
            yield (*above, field.name), field.type


def _cells_of(trace: LogTrace, version: TableVersion, reader: CellReader) -> Iterator[tuple[str, list[Any]]]:
    """Yield a trace's values by field. A text's count for the fields in which a purge would take them for ids."""
    yield from ((name, list(values)) for name, values in trace.values.items())
    for path, kind in _leaves(list(version.schema)) if trace.texts else ():
        kinds = reader.kinds_of(path)
        texts = (
            trace.texts if "email" in kinds else [each for text in trace.texts for each in clauses_about(text, path)]
        )
        if texts and (kinds or is_text(kind)):
            literals = (each for text in texts for each in literals_in(text))
            yield ".".join(path), [each for each in literals if is_text(kind) or each.isdigit()]


def _in_trace(trace: LogTrace, version: TableVersion, seeker: FileSeeker) -> Iterator[Occurrence]:
    found = seeker.seeker.occurrences
    cells = ((name, value) for name, values in _cells_of(trace, version, seeker.seeker) for value in values)
    in_fields = {each for name, value in cells for each in found(name, value)}
    yield from in_fields
    met = {each[1:3] for each in in_fields}
    in_texts = (each for text in trace.texts for each in found(_LOG_FIELD, text))
    yield from (each.inside(_LOG_FIELD) for each in in_texts if each[1:3] not in met)
