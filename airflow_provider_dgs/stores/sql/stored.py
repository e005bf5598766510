"""Fetch a table's whole rows."""

from __future__ import annotations

from collections.abc import Collection, Iterator

import sqlalchemy as sa

from airflow_provider_dgs.model.pages import pages
from airflow_provider_dgs.model.places import NO_KEY, StoredRow
from airflow_provider_dgs.records import json_rows
from airflow_provider_dgs.stores.sql.connect import sql_errors
from airflow_provider_dgs.stores.sql.rows import KeyedRows

_BUFFERED_ROWS = 100


class StoredTable:
    def __init__(self, rows: KeyedRows) -> None:
        self._database = rows.database
        self._key = rows.key
        self._clause = rows.table.clause().alias("dgs_row")

    def places_at_risk(self) -> Iterator[list[str]]:
        return iter(())

    def rows(self, places: Collection[str] | None, *, max_bytes: int | None = None) -> Iterator[StoredRow]:
        database, key = self._database, self._key
        with sql_errors(database.connection.engine, f"Reading the held rows of {key.table.location}"):
            database.begin_full_read()
            try:
                if places is None:
                    yield from self._select(sa.true())
                for some in pages(places or (), database.page_size(key)):
                    yield from self._select(database.matching(self._clause, key, some))
            finally:
                database.connection.rollback()

    def _select(self, condition: sa.ColumnElement[bool]) -> Iterator[StoredRow]:
        """Fetch whole rows. With ``*``, a column that was added a moment ago comes too."""
        key = [self._clause.c[name].label(f"dgs_key_{number}") for number, name in enumerate(self._key.names)]
        as_json = self._database.row_as_json
        whole = (as_json or "{row}.*").format(row=self._clause.name)
        query = sa.select(*key, sa.text(whole)).where(condition)
        options = {"stream_results": True, "max_row_buffer": _BUFFERED_ROWS}
        with self._database.connection.execute(query, execution_options=options) as result:
            names = list(result.keys())[len(key) :]
            for row in result:
                values = row[len(key) :]
                content = json_rows.encode(values[0]) if as_json else json_rows.of_row(names, values)
                yield StoredRow(self._key.of_row(row[: len(key)]) or NO_KEY, content)
