"""Tell a PostgreSQL column from one of the same name that was dropped before it was made."""

from __future__ import annotations

import sqlalchemy as sa

from airflow_provider_dgs.model.connections import Connections
from airflow_provider_dgs.model.resources import SqlTable
from airflow_provider_dgs.stores.sql.connect import open_database, require_table

_COLUMNS = """SELECT a.attname, c.oid, a.attnum FROM pg_attribute a JOIN pg_class c ON c.oid = a.attrelid
              JOIN pg_namespace n ON n.oid = c.relnamespace
              WHERE n.nspname = :schema AND c.relname = :name AND a.attnum > 0 AND NOT a.attisdropped"""


def incarnation(oid: int, column: int) -> str:
    return f"{oid}.{column}"


def of_columns(connections: Connections, table: object) -> dict[str, str]:
    """Give each column's incarnation now. Only PostgreSQL's tables have any."""
    if not isinstance(table, SqlTable):
        return {}
    with open_database(connections, table.conn_id) as database:
        if database.dialect != "postgresql":
            return {}
        where = require_table(database, table.conn_id, table.table).location
        rows = database.connection.execute(sa.text(_COLUMNS), {"schema": where.schema, "name": where.name})
        return {name: incarnation(oid, number) for name, oid, number in rows}
