"""Open a resource as its deleter would, but only to see which places it has, or what they hold."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from typing import Any, NamedTuple

import sqlalchemy as sa

from airflow_provider_dgs.model.connections import Connections
from airflow_provider_dgs.model.errors import DgsError, InvalidError, without_values
from airflow_provider_dgs.model.places import Location
from airflow_provider_dgs.stores import kinds
from airflow_provider_dgs.stores.contents import Contents
from airflow_provider_dgs.stores.services import external, plugins
from airflow_provider_dgs.stores.sql.connect import open_database, require_table, sql_errors
from airflow_provider_dgs.stores.sql.contents import TableContents
from airflow_provider_dgs.stores.sql.dialects import dialect_named
from airflow_provider_dgs.stores.sql.dialects.generic import LOCK_SECONDS
from airflow_provider_dgs.stores.sql.rows import KeyedRows, reopen
from airflow_provider_dgs.stores.sql.tables import join_name

#: From some places, and the types of their keys' parts, to those that are there.
Search = Callable[[list[str], tuple[str, ...]], set[str]]


class Binding(NamedTuple):
    """All that the ledger keeps for opening a resource."""

    location: Location
    conn_id: str
    key: Sequence[str]
    options: Mapping[str, Any]


class View(NamedTuple):
    """An open resource."""

    search: Search
    page_size: int
    #: A search that waits for no writer, unless every search costs a pass over the data.
    glance: Search | None
    #: Why its deleter would fail, although it can be searched.
    flaw: str | None = None
    #: Only a table has these.
    columns: frozenset[str] | None = None
    count_rows: Callable[[], int] | None = None


class UnsearchableError(InvalidError):
    """The resource is there, but it is no longer fit to be searched by key."""


@contextmanager
def _plain_errors() -> Iterator[None]:
    try:
        yield
    except DgsError:
        raise
    except Exception as error:  # a plug-in's or a driver's, which may quote a key
        raise without_values(error) from None


@contextmanager
def open_view(connections: Connections, binding: Binding) -> Iterator[View]:
    """For anything but an ``External``."""
    with _plain_errors(), _open(connections, binding) as view:
        yield view


def _open(connections: Connections, binding: Binding) -> AbstractContextManager[View]:
    if kinds.is_table(binding.location, binding.options):
        return _table(connections, binding)
    return (_files if binding.location.kind == "file" else _plugin)(connections, binding)


@contextmanager
def _plugin(connections: Connections, binding: Binding) -> Iterator[View]:
    eraser = plugins.open_eraser(binding.location, binding.key, binding.options)
    yield View(eraser.search, eraser.page_size, eraser.search)


@contextmanager
def _files(connections: Connections, binding: Binding) -> Iterator[View]:
    from airflow_provider_dgs.stores.files.searching import FileSearch

    files = FileSearch(connections, *binding)
    yield View(files.search, files.page_size, files.search if files.is_cheap else None, files.flaw)


@contextmanager
def _table(connections: Connections, binding: Binding) -> Iterator[View]:
    location = binding.location
    with open_database(connections, binding.conn_id) as database:
        try:
            rows = reopen(database, binding.conn_id, location, binding.key)
        except InvalidError as error:
            table = database.find(database.schema_of(location), location.name)
            if table and table.location == location and not table.is_view:
                raise UnsearchableError(str(error)) from None
            raise
        search, glance = partial(_search, rows), partial(_glance, rows)
        yield View(search, 20_000, glance, None, frozenset(rows.table.columns), partial(_count, rows))


def _search(rows: KeyedRows, places: list[str], types: tuple[str, ...]) -> set[str]:
    rows.key.require_current(places)
    with rows.transaction("Searching", seconds=LOCK_SECONDS):  # in which no policy can hide a row unnoticed
        return set(rows.find(places))


def _glance(rows: KeyedRows, places: list[str], types: tuple[str, ...]) -> set[str]:
    rows.key.require_current(places)
    with sql_errors(rows.database.connection.engine, f"Searching {rows.table.location}"):
        rows.database.begin_read()
        return set(rows.find(places))


def _count(rows: KeyedRows) -> int:
    rows.database.begin_read()
    return rows.database.connection.execute(sa.select(sa.func.count()).select_from(rows.table.clause())).scalar_one()


def has_contents(location: Location, options: Mapping[str, Any]) -> bool:
    """Services have no way to list what they hold."""
    return location.kind == "file" or (location.kind != external.KIND and kinds.is_table(location, options))


@contextmanager
def open_contents(connections: Connections, binding: Binding) -> Iterator[Contents]:
    """Opening it shows that it is the resource that was written."""
    if binding.location.kind == "file":
        from airflow_provider_dgs.stores.files import contents

        yield contents.open_contents(connections, *binding)
    else:
        with open_database(connections, binding.conn_id) as database:
            yield TableContents(reopen(database, binding.conn_id, binding.location, binding.key))


class _Direct(NamedTuple):
    url: sa.URL

    def engine(self, conn_id: str) -> sa.Engine:
        return sa.create_engine(self.url, poolclass=sa.NullPool)

    def path(self, url: str, conn_id: str | None = None) -> Any:
        raise InvalidError(f"{self.url.database} is no object store.")


def most_direct(connections: Connections, location: Location) -> Connections:
    """A SQLite file can be reached whatever has become of its connection."""
    url = dialect_named(location.kind).url_of(location)
    return connections if url is None else _Direct(url)


def relocate(connections: Connections, old: Binding, conn_id: str | None, to: str | None) -> Binding:
    """Where a connection and a table's name or a URL lead now. Either may be None, for the one on record."""
    conn_id = conn_id or old.conn_id
    with _plain_errors():
        if kinds.is_table(old.location, old.options):
            return old._replace(location=_locate_table(connections, old.location, conn_id, to), conn_id=conn_id)
        if old.location.kind == "file":
            from airflow_provider_dgs.stores.files.searching import locate

            location, conn_id = locate(connections, old.location, conn_id, to)
            return old._replace(location=location, conn_id=conn_id)
        if to is not None:
            raise InvalidError("Only its connection says where a plug-in's records are. Leave out --to.")
        location, options = plugins.through(old.location.kind, old.options, conn_id or None)
        return Binding(location, conn_id, old.key, options)


def _locate_table(connections: Connections, old: Location, conn_id: str, name: str | None) -> Location:
    with open_database(connections, conn_id) as database:
        table = require_table(database, conn_id, name or join_name(database.schema_of(old), old.name))
    if table.unwritable:
        raise InvalidError(
            f"{table.location} cannot hold tracked rows, because {table.unwritable}. Name a plain table."
        )
    return table.location
