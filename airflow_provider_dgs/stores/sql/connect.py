"""Open a user's database, and keep its errors free of row values."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

import sqlalchemy as sa

from airflow_provider_dgs.model.connections import Connections
from airflow_provider_dgs.model.driver_errors import describe, undecodable_column
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.stores.base import StoreError
from airflow_provider_dgs.stores.sql.dialects.generic import SqlDatabase
from airflow_provider_dgs.stores.sql.dialects.mysql import MysqlDatabase
from airflow_provider_dgs.stores.sql.dialects.postgres import PostgresDatabase, PsycopgDatabase
from airflow_provider_dgs.stores.sql.dialects.sqlite import SqliteDatabase
from airflow_provider_dgs.stores.sql.rights import remedy
from airflow_provider_dgs.stores.sql.tables import Table, split_name

_KINDS: dict[str, type[SqlDatabase]] = {
    "mariadb": MysqlDatabase,
    "mysql": MysqlDatabase,
    "postgresql": PostgresDatabase,
    "sqlite": SqliteDatabase,
}


class SqlError(StoreError):
    """A user's database failed, or one of its constraints ``refused`` something."""


@contextmanager
def sql_errors(engine: sa.Engine, doing: str) -> Iterator[None]:
    try:
        yield
    except (sa.exc.SQLAlchemyError, engine.dialect.loaded_dbapi.Error) as error:
        if column := undecodable_column(error):
            raise InvalidError(
                f"{doing} failed: the column {column} has text that is not UTF-8. Mend it there, read it with "
                "CAST(... AS BLOB), or leave it out with columns=."
            ) from None
        failure = SqlError(f"{doing} failed: {describe(error)}. {remedy(error) or 'Mend that'}, then retry.")
        failure.refused = isinstance(error, sa.exc.IntegrityError)
        raise failure from None


@contextmanager
def open_database(connections: Connections, conn_id: str, *, may_create: bool = False) -> Iterator[SqlDatabase]:
    engine = connections.engine(conn_id)
    url, dialect = engine.url, engine.dialect
    with ExitStack() as stack:
        stack.callback(engine.dispose)
        if (
            dialect.name == "sqlite"
            and not may_create
            and "uri" not in url.query
            and not os.path.exists(url.database or "")
        ):
            raise InvalidError(f"Connection {conn_id!r} names the SQLite file {url.database!r}, which does not exist.")
        stack.enter_context(sql_errors(engine, f"Using connection {conn_id!r}"))
        kind = PsycopgDatabase if dialect.driver == "psycopg" else _KINDS.get(dialect.name, SqlDatabase)
        yield kind(stack.enter_context(engine.connect()))


def require_table(database: SqlDatabase, conn_id: str, name: str) -> Table:
    if (table := database.find(*split_name(name))) is None:
        raise InvalidError(
            f"Connection {conn_id!r} has no table {name!r}. Check the name, its schema and the connection."
        )
    return table
