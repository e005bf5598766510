"""Sample a large table: its newest rows, and some from all over it."""

from __future__ import annotations

from airflow_provider_dgs.model.connections import Connections
from airflow_provider_dgs.model.resources import SqlTable
from airflow_provider_dgs.sensitivity.scanning import Chunk, Chunks
from airflow_provider_dgs.stores.sql.connect import open_database, require_table
from airflow_provider_dgs.stores.sql.sampling import sample


def chunks_of(connections: Connections, source: SqlTable, rows: int, size: int) -> Chunks:
    """A table of at most ``rows`` is given whole, and so is one whose newest rows cannot be told."""
    with open_database(connections, source.conn_id) as database:
        table = require_table(database, source.conn_id, source.table)
        table.require(source.columns or (), "in columns")
        for chunk, is_spare in sample(database, table, list(source.columns or table.columns), rows, size):
            yield Chunk(chunk, is_spare)
