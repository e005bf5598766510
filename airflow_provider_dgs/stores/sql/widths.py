"""How many of a table's rows can be held in memory at once."""

from __future__ import annotations

from contextlib import suppress

import sqlalchemy as sa

from airflow_provider_dgs.model.errors import DgsError
from airflow_provider_dgs.records.tables import BLOCK_BYTES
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
