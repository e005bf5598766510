"""Look into a written table: which places have a row, and what it is."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterator, Sequence, Set
from typing import Any

import sqlalchemy as sa

from airflow_provider_dgs.model.defaults import NO_DIGEST, SCAN_ROWS
from airflow_provider_dgs.model.fault_points import fault_point
from airflow_provider_dgs.model.places import NO_KEY, StoredRow
from airflow_provider_dgs.records import json_rows
from airflow_provider_dgs.stores.base import Examiner, RowsAt, digest_of_value
from airflow_provider_dgs.stores.sql.dialects.generic import EVERY_ROW, LOCK_SECONDS, Expression, SqlDatabase
from airflow_provider_dgs.stores.sql.rows import KeyedRows

_BUFFERED_ROWS = 100
ROW = "dgs_row"


def _row_digest(values: Sequence[object]) -> int:
    return NO_DIGEST if all(value is None for value in values) else digest_of_value(values)


def _by_place(places: Sequence[str | None], digests: Sequence[int]) -> dict[str, int]:
    found: dict[Any, int] = dict(zip(places, digests, strict=True))
    if len(found) < len(places):
        found |= {place: NO_DIGEST for place, count in Counter(places).items() if count > 1}
    found.pop(None, None)
    return found


class TableExaminer(Examiner):
    def __init__(self, rows: KeyedRows) -> None:
        self._rows = rows
        self._database = rows.database
        self._clause = rows.clause
        self._key = [self._clause.c[name] for name in rows.key.names]
        self.columns = tuple(sorted(set(rows.table.columns).difference(rows.key.names)))
        self.unfilled = rows.table.without_default()

    def present(self, places: list[str], key_types: tuple[str, ...] = (), *, wait: bool = True) -> set[str]:
        self._rows.key.require_current(places)
        with self._rows.transaction("Searching", seconds=LOCK_SECONDS) if wait else self._rows.reading("Searching"):
            return set(self._rows.find(places))

    def lacking(self, columns: Set[str]) -> Set[str]:
        return columns - self._rows.table.columns.keys()

    def count(self) -> int:
        with self._rows.reading():
            return self._database.count(self._clause)

    def places(self) -> Iterator[list[str]]:
        # A deleter's kind of transaction, in which a policy that would hide rows is an error.
        with self._rows.transaction("Reading the keys of", seconds=LOCK_SECONDS):
            for rows in self._database.stream(sa.select(*self._key), {}, SCAN_ROWS):
                yield [place for place in self._rows.key.of_rows(rows.columns) if place is not None]

    def look(self, places: list[str], columns: Sequence[str]) -> RowsAt:
        with self._rows.reading():
            return self._rows.look(places, columns)

    @fault_point("sql.digests")
    def digests(self, places: Sequence[str], columns: Sequence[str]) -> dict[str, int]:
        comparable = self._rows.table.columns.keys() >= set(columns)
        values = [self._clause.c[name] for name in columns if comparable]
        digest = self._database.digest(values) if values else None
        found: dict[str, int] = {}
        with self._rows.reading():
            for some in self._rows.pages(places):
                query = sa.select(*self._key).where(self._rows.at(some))
                if digest is None:
                    found |= self._digests_of_rows(query, values)
                else:
                    found |= self._digests_from_server(query, values, digest)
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
        for rows in self._database.stream(query, {}, SCAN_ROWS):
            places += self._rows.key.of_rows(rows.columns[:-1])
            digests += rows.columns[-1].to_pylist()
        return _by_place(places, digests)

    def filled(self, places: Sequence[str], blank: Sequence[tuple[str, Any]]) -> set[str]:
        tests = [
            sa.and_(self._clause.c[name].is_not(None), self._rows.is_unblanked([(name, value)]))
            for name, value in blank
            if name in self._rows.table.columns
        ]
        with self._rows.reading():
            return set(self._rows.find(places, sa.or_(*tests))) if tests else set()

    def rows(self, places: Collection[str] | None, *, max_bytes: int | None = None) -> Iterator[StoredRow]:
        database, key, clause = self._database, self._rows.key, self._clause.alias(ROW)
        with self._rows.reading("Reading the rows of"):
            database.begin_full_read()
            if places is None:
                yield from self._whole_rows(clause, EVERY_ROW)
            for some in self._rows.pages(places or ()):
                yield from self._whole_rows(clause, database.matching(clause, key, some))

    def _whole_rows(self, clause: sa.FromClause, condition: sa.ColumnElement[bool]) -> Iterator[StoredRow]:
        """Fetch whole rows. With ``*``, a column that was added a moment ago comes too."""
        key = [clause.c[name].label(f"dgs_key_{number}") for number, name in enumerate(self._rows.key.names)]
        for parts, content in with_whole_rows(self._database, sa.select(*key).where(condition)):
            yield StoredRow(self._rows.key.of_row(parts) or NO_KEY, content)


def with_whole_rows(database: SqlDatabase, query: sa.Select[Any]) -> Iterator[tuple[Sequence[Any], bytes]]:
    """Run a query of a table under the alias ``ROW``. Yields its columns, and the table's whole row as JSON."""
    as_json, width = database.row_as_json, len(query.selected_columns)
    query = query.add_columns(sa.text((as_json or "{row}.*").format(row=ROW)))
    options = {"stream_results": True, "max_row_buffer": _BUFFERED_ROWS}
    with database.connection.execute(query, execution_options=options) as result:
        names = list(result.keys())[width:]
        for row in result:
            yield row[:width], json_rows.encode(row[width]) if as_json else json_rows.of_row(names, row[width:])
