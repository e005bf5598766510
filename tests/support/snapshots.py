"""Compare databases and folders, and put them back as they were: in place, as a resource is known by where it is."""

import shutil
import sqlite3
from contextlib import closing

_TABLES = """SELECT format('%I.%I', schemaname, tablename) FROM pg_tables
             WHERE schemaname NOT IN ('pg_catalog', 'information_schema', 'saved')"""


def contents(database):
    """Everything that is committed."""
    if database.kind == "postgresql":
        rows = "query_to_xml('TABLE ' || name, true, false, '')"
        return database.run(f"SELECT name, CAST({rows} AS text) FROM ({_TABLES}) AS t (name) ORDER BY name")
    with closing(sqlite3.connect(database.url.database)) as connection:
        return list(connection.iterdump())


def of_database(database):
    """Returns a function that restores it."""
    return _of_sqlite(database.url.database) if database.kind == "sqlite" else _of_postgres(database)


def _of_sqlite(path):
    saved = f"{path}.saved"
    _copy_sqlite(path, saved)
    return lambda: _copy_sqlite(saved, path)


def _copy_sqlite(source, target):
    with closing(sqlite3.connect(source)) as old, closing(sqlite3.connect(target)) as new:
        old.backup(new)


def _of_postgres(database):
    """Refilling small tables is several times faster than copying a template database."""
    tables = {name: f"saved.t{number}" for number, (name,) in enumerate(database.run(_TABLES))}
    database.run("CREATE SCHEMA saved", *(f"CREATE TABLE {copy} AS TABLE {name}" for name, copy in tables.items()))
    refill = [f"DELETE FROM {name}" for name in tables]
    refill += [f"INSERT INTO {name} OVERRIDING SYSTEM VALUE TABLE {copy}" for name, copy in tables.items()]

    def restore():
        for (name,) in database.run("; ".join(refill), _TABLES):
            if name not in tables:
                database.run(f"DROP TABLE {name}")

    return restore


def of_folder(folder):
    saved = shutil.copytree(folder, f"{folder}.saved")

    def restore():
        shutil.rmtree(folder)
        shutil.copytree(saved, folder)

    return restore
