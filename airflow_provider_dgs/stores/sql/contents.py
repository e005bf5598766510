"""What a table holds at some places."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import pyarrow as pa
import sqlalchemy as sa

from airflow_provider_dgs.model.defaults import CHUNK_SIZE, NO_DIGEST
from airflow_provider_dgs.model.fault_points import fault_point
from airflow_provider_dgs.model.pages import pages
from airflow_provider_dgs.stores.base import RowsAt, rows_at
from airflow_provider_dgs.stores.contents import Blanked, Contents, digest_of_value
from airflow_provider_dgs.stores.sql.connect import sql_errors
from airflow_provider_dgs.stores.sql.dialects.generic import LOCK_SECONDS, Expression
from airflow_provider_dgs.stores.sql.rows import KeyedRows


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


class TableContents(Contents):
    def __init__(self, rows: KeyedRows) -> None:
        self._rows = rows
        self._database = rows.database
        self._clause = rows.table.clause()
        self._key = [self._clause.c[name] for name in rows.key.names]
        self.columns = tuple(sorted(set(rows.table.columns).difference(rows.key.names)))
        self.unfilled = rows.table.without_default()

    @contextmanager
    def _reading(self) -> Iterator[None]:
        connection = self._database.connection
        with sql_errors(connection.engine, f"Reading {self._rows.table.location}"):
            self._database.begin_read()
            try:
                yield
            finally:
                connection.rollback()

    def places(self) -> Iterator[list[str]]:
        # A deleter's kind of transaction, in which a policy that would hide rows is an error.
        with self._rows.transaction("Reading the keys of", seconds=LOCK_SECONDS):
            for rows in self._database.stream(sa.select(*self._key), {}, CHUNK_SIZE):
                yield [place for place in self._rows.key.of_rows(rows.columns) if place is not None]

    def look(self, places: list[str], columns: Sequence[str]) -> RowsAt:
        """It waits for no writer."""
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

    def filled(self, places: Sequence[str], blank: Blanked) -> set[str]:
        known, tests = self._rows.table.columns, []
        for name, value in ((name, value) for name, value in blank if name in known):
            cell: sa.ColumnClause[Any] = sa.column(sa.quoted_name(name, True))
            differs = sa.true() if value is None else self._database.differs(cell, known[name], value)
            tests.append(sa.and_(cell.is_not(None), differs))
        with self._reading():
            return set(self._rows.find(places, sa.or_(*tests))) if tests else set()
