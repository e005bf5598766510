"""Sample a large table: its newest rows, and some from all over it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import pyarrow as pa
import sqlalchemy as sa

from airflow_provider_dgs.stores.sql.dialects.generic import SqlDatabase, literal_sql
from airflow_provider_dgs.stores.sql.tables import Table


def sample(
    database: SqlDatabase, table: Table, columns: Sequence[str], rows: int, size: int
) -> Iterator[tuple[pa.Table, bool]]:
    """Yield about ``rows`` rows in chunks, each with whether it is from all over the table rather than the newest.

    A table of at most ``rows`` is given whole, and so is one whose newest rows cannot be told.
    """
    database.begin_read()
    clause = table.clause()
    head = sa.select(literal_sql(1).label("one")).select_from(clause).limit(rows + 1).subquery()
    is_large = not table.is_view and database.count(head) > rows
    queries = database.sample_queries(table, columns, rows) if is_large else None
    newest, spread = queries or ([sa.select(*(clause.c[name] for name in columns))], [])
    for is_spread, group in ((False, newest), (True, spread)):
        for query in group:
            yield from ((chunk, is_spread) for chunk in database.stream(query, {}, size))
