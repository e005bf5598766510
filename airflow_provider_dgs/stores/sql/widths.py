"""How many of a table's rows can be held in memory at once."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress

import pyarrow as pa
import sqlalchemy as sa

from airflow_provider_dgs.model.defaults import CHUNK_SIZE
from airflow_provider_dgs.model.errors import DgsError
from airflow_provider_dgs.model.pages import pages
from airflow_provider_dgs.records.tables import BLOCK_BYTES
from airflow_provider_dgs.stores.base import RowsAt, rows_at
from airflow_provider_dgs.stores.sql.connect import sql_errors
from airflow_provider_dgs.stores.sql.rows import KeyedRows

_SAMPLE = 100


def rows_that_fit(rows: KeyedRows, most: int) -> int:
    """At most ``most``, and fewer if the table's first rows are wide. Call it outside any transaction."""
    database, count, size = rows.database, 0, 0
    query = sa.select(rows.table.clause()).limit(sa.literal_column(str(_SAMPLE)))
    # If the table cannot be read, the work that follows says why.
    with suppress(DgsError), sql_errors(database.connection.engine, f"Reading {rows.table.location}"):
        database.begin_read()
        try:
            for table in database.stream(query, {}, _SAMPLE):
                count, size = count + len(table), size + table.nbytes
        finally:
            database.connection.rollback()
    return min(most, max(BLOCK_BYTES * count // size, 1)) if count and size else most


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
