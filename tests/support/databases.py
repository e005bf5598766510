"""Throwaway databases that tests can look into for themselves."""

import json
import os
import uuid
from contextlib import contextmanager
from functools import cache, lru_cache

import sqlalchemy as sa

from tests.support import engines  # noqa: F401 (it registers a dialect)

#: What the tests' connections give a ledger, unless they say otherwise.
SECRET = "what-locks-the-tests-ledgers"
_DRIVERS = {"postgresql": "postgresql+psycopg", "mariadb": "mysql+pymysql", "mysql": "mysql+pymysql"}
_FILES = {"sqlite": {}, "unknown": {}, "duckdb": {"autoinstall_known_extensions": "false"}}


class Database:
    def __init__(self, kind, url):
        self.kind = kind
        self.url = url

    def engine(self):
        return _new_engine(self.url)

    def run(self, *statements):
        """Run SQL, in which "double quotes" mark names on every database. Returns the last statement's rows."""
        with _used_engine(self.url).begin() as connection:
            cursor = connection.connection.cursor()
            if self.kind in ("mariadb", "mysql"):
                cursor.execute("SET sql_mode = concat(@@sql_mode, ',ANSI_QUOTES')")
            for statement in statements:
                cursor.execute(statement)
            return [tuple(row) for row in cursor.fetchall()] if cursor.description else None

    def rows(self, table, columns="*"):
        return sorted(self.run(f"SELECT {columns} FROM {table}"), key=lambda row: [(v is None, v) for v in row])

    def column(self, table, column):
        return [value for (value,) in self.rows(table, column)]

    def has_table(self, name):
        with self.engine().connect() as connection:
            return sa.inspect(connection).has_table(name)

    def table_names(self):
        with self.engine().connect() as connection:
            return sa.inspect(connection).get_table_names()

    def connection(self, conn_type=None, **extra):
        """As the JSON of an Airflow connection."""
        url = self.url
        if self.kind in _FILES:
            fields = {"conn_type": self.kind, "host": url.database}
        else:
            own = {"postgresql": "postgres", "mariadb": "mysql", "mysql": "mysql"}[self.kind]
            fields = {"conn_type": own, "host": url.host, "port": url.port, "login": url.username}
            fields |= {"password": url.password, "schema": url.database}
        if self.kind in ("mariadb", "mysql"):
            extra = {"client": "pymysql", **extra}
        if conn_type == "dgs":
            fields["conn_type"], extra = "dgs", {"backend": self.kind, "subject_secret": SECRET, **extra}
        return json.dumps({**fields, "extra": extra})


def _new_engine(url):
    return sa.create_engine(url, poolclass=sa.NullPool, hide_parameters=True)


#: An engine's first connection asks the server half a dozen questions.
_used_engine = lru_cache(maxsize=16)(_new_engine)


@cache
def _admin(server, process):
    """Stays connected, in each process apart, because a new session costs a third as much as a new database."""
    return sa.create_engine(server, isolation_level="AUTOCOMMIT", pool_pre_ping=True)


@contextmanager
def create(kind, server, folder, options=""):
    name = f"t{uuid.uuid4().hex[:12]}"
    if kind in _FILES:
        yield Database(kind, sa.URL.create(kind, database=str(folder / f"{name}.db"), query=_FILES[kind]))
        return
    url = sa.make_url(server).set(drivername=_DRIVERS[kind])
    if kind != "postgresql" and url.host == "127.0.0.1":
        # Otherwise pymysql reads all of the system's certificate authorities for each connection.
        url = url.update_query_dict({"ssl_disabled": "true"})
    admin = _admin(url, os.getpid())
    with admin.connect() as connection:
        if kind == "postgresql" and connection.dialect.server_version_info >= (15,):
            # The default strategy writes each page to the log as well, which takes twice as long.
            options += " STRATEGY file_copy"
        connection.exec_driver_sql(f"CREATE DATABASE {name} {options}")
    yield Database(kind, url.set(database=name))
    with admin.connect() as connection:
        connection.exec_driver_sql(f"DROP DATABASE {name}" + (" WITH (FORCE)" if kind == "postgresql" else ""))
