"""Look into a written table: which places have a row, and what those rows are."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterator, Sequence, Set
from contextlib import contextmanager
from typing import Any

import pyarrow as pa
import sqlalchemy as sa

from airflow_provider_dgs.model.defaults import CHUNK_SIZE, NO_DIGEST
from airflow_provider_dgs.model.fault_points import fault_point
from airflow_provider_dgs.model.pages import pages
from airflow_provider_dgs.model.places import NO_KEY, StoredRow
from airflow_provider_dgs.records import json_rows
from airflow_provider_dgs.stores.base import Inspector, RowsAt, digest_of_value, rows_at
from airflow_provider_dgs.stores.sql.connect import sql_errors
from airflow_provider_dgs.stores.sql.dialects.generic import LOCK_SECONDS, Expression
from airflow_provider_dgs.stores.sql.rows import KeyedRows

_BUFFERED_ROWS = 100
_ROW = "dgs_row"


def look_at(rows: KeyedRows, places: list[str], columns: Sequence[str], *, lock: bool = False) -> RowsAt:
    """Fetch some columns of the rows at the places, within the caller's transaction."""
    database, key, clause = rows.database, rows.key, rows.table.clause()
    key.require_current(places)
    selected = sa.select(*(clause.c[name] for name in (*key.names, *columns) if name in rows.table.columns))

    def found() -> Iterator[tuple[Sequence[str | None], pa.Table]]:
        for some in pages(places, database.page_size(key)):
            query = selected.where(database.matching(clause, key, some))
            query = query.with_for_update() if lock else query
            for table in database.stream(query, {}, CHUNK_SIZE):
                yield key.of_rows([table[name] for name in key.names]), table

    return rows_at(found(), set(places), columns)


def _row_digest(values: Sequence[object]) -> int:
    return NO_DIGEST if all(value is None for value in values) else digest_of_value(values)


def _by_place(places: Sequence[str | None], digests: Sequence[int]) -> dict[str, int]:
    found: dict[Any, int] = dict(zip(places, digests, strict=True))
    if len(found) < len(places):
        found |= {place: NO_DIGEST for place, count in Counter(places).items() if count > 1}
    found.pop(None, None)
    return found


class TableInspector(Inspector):
    def __init__(self, rows: KeyedRows) -> None:
        self._rows = rows
        self._database = rows.database
        self._clause = rows.table.clause()
        self._key = [self._clause.c[name] for name in rows.key.names]
        self.columns = tuple(sorted(set(rows.table.columns).difference(rows.key.names)))
        self.unfilled = rows.table.without_default()

    @contextmanager
    def _reading(self, doing: str = "Reading") -> Iterator[None]:
        connection = self._database.connection
        with sql_errors(connection.engine, f"{doing} {self._rows.table.location}"):
            self._database.begin_read()
            try:
                yield
            finally:
                connection.rollback()

    def present(self, places: list[str], key_types: tuple[str, ...] = (), *, wait: bool = True) -> set[str]:
        self._rows.key.require_current(places)
        with self._rows.transaction("Searching", seconds=LOCK_SECONDS) if wait else self._reading("Searching"):
            return set(self._rows.find(places))

    def lacking(self, columns: Set[str]) -> Set[str]:
        return columns - self._rows.table.columns.keys()

    def count(self) -> int:
        with self._reading():
            return self._database.connection.execute(sa.select(sa.func.count()).select_from(self._clause)).scalar_one()

    def places(self) -> Iterator[list[str]]:
        # A deleter's kind of transaction, in which a policy that would hide rows is an error.
        with self._rows.transaction("Reading the keys of", seconds=LOCK_SECONDS):
            for rows in self._database.stream(sa.select(*self._key), {}, CHUNK_SIZE):
                yield [place for place in self._rows.key.of_rows(rows.columns) if place is not None]

    def look(self, places: list[str], columns: Sequence[str]) -> RowsAt:
        with self._reading():
            return look_at(self._rows, places, columns)

    @fault_point("sql.digests")
    def digests(self, places: Sequence[str], columns: Sequence[str]) -> dict[str, int]:
        comparable = self._rows.table.columns.keys() >= set(columns)
        values = [self._clause.c[name] for name in columns if comparable]
        digest = self._database.digest(values) if values else None
        found: dict[str, int] = {}
        with self._reading():
            for some in pages(places, self._database.page_size(self._rows.key)):
                query = sa.select(*self._key).where(self._database.matching(self._clause, self._rows.key, some))
                found |= (
                    self._digests_of_rows(query, values)
                    if digest is None
                    else self._digests_from_server(query, values, digest)
                )
        return found

    def _digests_of_rows(self, keys: sa.Select[Any], values: Sequence[sa.ColumnElement[Any]]) -> dict[str, int]:
        width = len(self._key)
        with self._database.row_by_row(keys.add_columns(*values)) as rows:
            pairs = [(self._rows.key.of_row(row[:width]), _row_digest(row[width:])) for row in rows]
        return _by_place([place for place, _ in pairs], [digest for _, digest in pairs])

    def _digests_from_server(
        self, keys: sa.Select[Any], values: Sequence[Expression], digest: Expression
    ) -> dict[str, int]:
        has_values = sa.or_(*(value.is_not(None) for value in values))
        query = keys.add_columns(sa.case((has_values, digest), else_=NO_DIGEST).label("dgs_digest"))
        places: list[str | None] = []
        digests: list[int] = []
        for rows in self._database.stream(query, {}, CHUNK_SIZE):
            places += self._rows.key.of_rows(rows.columns[:-1])
            digests += rows.columns[-1].to_pylist()
        return _by_place(places, digests)

    def filled(self, places: Sequence[str], blank: Sequence[tuple[str, Any]]) -> set[str]:
        known, tests = self._rows.table.columns, []
        for name, value in ((name, value) for name, value in blank if name in known):
            cell: sa.ColumnClause[Any] = sa.column(sa.quoted_name(name, True))
            differs = sa.true() if value is None else self._database.differs(cell, known[name], value)
            tests.append(sa.and_(cell.is_not(None), differs))
        with self._reading():
            return set(self._rows.find(places, sa.or_(*tests))) if tests else set()

    def rows(self, places: Collection[str] | None, *, max_bytes: int | None = None) -> Iterator[StoredRow]:
        database, key, clause = self._database, self._rows.key, self._clause.alias(_ROW)
        with self._reading("Reading the held rows of"):
            database.begin_full_read()
            if places is None:
                yield from self._whole_rows(clause, sa.true())
            for some in pages(places or (), database.page_size(key)):
                yield from self._whole_rows(clause, database.matching(clause, key, some))

    def _whole_rows(self, clause: sa.FromClause, condition: sa.ColumnElement[bool]) -> Iterator[StoredRow]:
        """Fetch whole rows. With ``*``, a column that was added a moment ago comes too."""
        key = [clause.c[name].label(f"dgs_key_{number}") for number, name in enumerate(self._rows.key.names)]
        as_json = self._database.row_as_json
        whole = (as_json or "{row}.*").format(row=_ROW)
        query = sa.select(*key, sa.text(whole)).where(condition)
        options = {"stream_results": True, "max_row_buffer": _BUFFERED_ROWS}
        with self._database.connection.execute(query, execution_options=options) as result:
            names = list(result.keys())[len(key) :]
            for row in result:
                values = row[len(key) :]
                content = json_rows.encode(values[0]) if as_json else json_rows.of_row(names, values)
                yield StoredRow(self._rows.key.of_row(row[: len(key)]) or NO_KEY, content)
