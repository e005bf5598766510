"""Empty databases that last for one test."""

from __future__ import annotations

import json
import uuid
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import sqlalchemy as sa

from airflow_provider_dgs.model.errors import InvalidError

#: By SQLAlchemy's name for a server, Airflow's.
_CONN_TYPES = {"postgresql": "postgres", "mysql": "mysql", "mariadb": "mysql"}


class ScratchDatabase:
    """A database that one test has to itself, to fill and to look into."""

    def __init__(self, url: sa.URL) -> None:
        #: For your own SQL, or a library's.
        self.engine = sa.create_engine(url, poolclass=sa.NullPool)

    def execute(self, *statements: str) -> None:
        """Run SQL statements as they are written, and commit them."""
        with self.engine.execution_options(no_parameters=True).begin() as connection:
            for statement in statements:
                connection.exec_driver_sql(statement)

    def insert(self, table: str, rows: Iterable[Mapping[str, Any]]) -> None:
        """Add rows, each a dict by column, to a table that exists. Its name may have a schema."""
        schema, _, name = table.rpartition(".")
        with self.engine.begin() as connection:
            reflected = sa.Table(name, sa.MetaData(), schema=schema or None, autoload_with=connection)
            for row in rows:
                connection.execute(reflected.insert().values(dict(row)))

    def rows(self, query: str) -> list[tuple[Any, ...]]:
        """Give a query's rows."""
        with self.engine.execution_options(no_parameters=True).connect() as connection:
            return [tuple(row) for row in connection.exec_driver_sql(query)]


@contextmanager
def new_database(folder: Path, server: str | sa.URL | None) -> Iterator[tuple[ScratchDatabase, str]]:
    """Make a SQLite file in a folder, or a database on a server. Yields it with its Airflow connection as JSON."""
    name = f"dgs_test_{uuid.uuid4().hex[:16]}"
    if server is None:
        file = str(folder / f"{name}.db")
        yield ScratchDatabase(sa.URL.create("sqlite", database=file)), json.dumps({"conn_type": "sqlite", "host": file})
        return
    url, extras = _with_driver(sa.make_url(server))
    fields = {"conn_type": _CONN_TYPES[url.get_backend_name()], "host": url.host, "port": url.port, "schema": name}
    fields |= {"login": url.username, "password": url.password}
    admin = ScratchDatabase(url)
    admin.engine.update_execution_options(isolation_level="AUTOCOMMIT")
    admin.execute(f"CREATE DATABASE {name}")
    try:
        yield ScratchDatabase(url.set(database=name)), json.dumps({**fields, "extra": extras})
    finally:
        admin.execute(f"DROP DATABASE {name}" + (" WITH (FORCE)" if fields["conn_type"] == "postgres" else ""))


def _with_driver(url: sa.URL) -> tuple[sa.URL, dict[str, Any]]:
    """Give a server's URL with a driver that is installed, and the extras of its Airflow connection."""
    if url.get_backend_name() not in _CONN_TYPES:
        raise InvalidError("server is the URL of PostgreSQL, MySQL or MariaDB. For another system, use dgs.connect().")
    if {"dbname", "database", "db"} & url.query.keys():  # it would win over the new database's name
        raise InvalidError("The server's URL names a database among its options. Put that name in the URL's path.")
    if url.get_backend_name() == "postgresql":
        return url.set(drivername="postgresql+psycopg"), dict(url.query)
    return url, {**url.query, **({"client": "pymysql"} if url.get_driver_name() == "pymysql" else {})}
