"""One class for each SQL engine, with all its quirks, and the table that chooses it.

To add an engine, subclass ``SqlDatabase`` in a file here, and give it a line below.
"""

from __future__ import annotations

import sqlalchemy as sa

from airflow_provider_dgs.stores.sql.dialects.generic import SqlDatabase
from airflow_provider_dgs.stores.sql.dialects.mysql import MysqlDialect
from airflow_provider_dgs.stores.sql.dialects.postgres import PostgresDialect
from airflow_provider_dgs.stores.sql.dialects.sqlite import SqliteDialect

_DIALECTS: dict[str, type[SqlDatabase]] = {
    "mariadb": MysqlDialect,
    "mysql": MysqlDialect,
    "postgresql": PostgresDialect,
    "sqlite": SqliteDialect,
}


def dialect_named(name: str) -> type[SqlDatabase]:
    """Choose the class for SQLAlchemy's name of an engine, which is also the kind in its tables' locations."""
    return _DIALECTS.get(name, SqlDatabase)


def dialect_of(engine: sa.Engine) -> type[SqlDatabase]:
    """Choose the class for an engine. Whatever psycopg connects to counts as PostgreSQL."""
    return dialect_named("postgresql" if engine.dialect.driver == "psycopg" else engine.dialect.name)
