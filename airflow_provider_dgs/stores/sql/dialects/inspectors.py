"""The table that chooses an engine's inspector. It is apart from the engines' classes, which most tasks need alone."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from airflow_provider_dgs.model.descriptions import Connections
from airflow_provider_dgs.model.places import Location
from airflow_provider_dgs.stores.base import require_unmoved
from airflow_provider_dgs.stores.sql.connect import open_database
from airflow_provider_dgs.stores.sql.dialects.generic import SqlDatabase
from airflow_provider_dgs.stores.sql.dialects.mysql import MysqlDialect
from airflow_provider_dgs.stores.sql.dialects.mysql_inspector import MysqlInspector
from airflow_provider_dgs.stores.sql.dialects.portable_inspector import PortableInspector
from airflow_provider_dgs.stores.sql.dialects.postgres import PostgresDialect
from airflow_provider_dgs.stores.sql.dialects.postgres_inspector import PostgresInspector
from airflow_provider_dgs.stores.sql.dialects.sqlite import SqliteDialect
from airflow_provider_dgs.stores.sql.dialects.sqlite_inspector import SqliteInspector
from airflow_provider_dgs.stores.sql.inspector import DatabaseInspector

_INSPECTORS: dict[type[SqlDatabase], type[DatabaseInspector]] = {
    MysqlDialect: MysqlInspector,
    PostgresDialect: PostgresInspector,
    SqliteDialect: SqliteInspector,
}


@contextmanager
def open_inspector(connections: Connections, conn_id: str, known: Location | None) -> Iterator[DatabaseInspector]:
    """Open a connection's database, which must be the one that is ``known``, if any is."""
    with open_database(connections, conn_id) as database:
        inspector = _INSPECTORS.get(type(database), PortableInspector)
        here = replace(database.locate(database.schema_of(known) if known else None, ""), schema="")
        require_unmoved(conn_id, known or here, here)
        yield inspector(database, conn_id, here)
