"""The kinds of store behind a SQL connection: tables, and queries."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, NamedTuple

import sqlalchemy as sa

from airflow_provider_dgs.model.connections import Connections
from airflow_provider_dgs.model.errors import InvalidError, cannot_be_used
from airflow_provider_dgs.model.places import Location, RecordedResource
from airflow_provider_dgs.model.resources import SqlQuery, SqlTable
from airflow_provider_dgs.stores.abilities import Delete, Inspect, Read, TargetColumns, Write
from airflow_provider_dgs.stores.base import Eraser, Inspector, Shape, Source, Target, UnsearchableError
from airflow_provider_dgs.stores.sql.connect import open_database, require_table
from airflow_provider_dgs.stores.sql.contents import TableInspector
from airflow_provider_dgs.stores.sql.dialects import dialect_named
from airflow_provider_dgs.stores.sql.eraser import TableEraser
from airflow_provider_dgs.stores.sql.rows import reopen
from airflow_provider_dgs.stores.sql.source import QuerySource, TableSource
from airflow_provider_dgs.stores.sql.tables import Table, join_name
from airflow_provider_dgs.stores.sql.target import TableTarget, key_of

#: By the ledger's name for a database, OpenLineage's name and the default port.
_SERVERS = {"postgresql": ("postgres", 5432), "mysql": ("mysql", 3306)}


def _find_table(connections: Connections, described: SqlTable) -> Table:
    with open_database(connections, described.conn_id) as database:
        return require_table(database, described.conn_id, described.table)


class TableKind(Read, Write, Inspect, Delete):
    in_database = True
    whole_records = False

    def locate(self, connections: Connections, described: SqlTable) -> Location:
        if described.where is not None:
            raise InvalidError(
                "where= cannot narrow this: it takes a whole table. Leave it out, or name subjects or items."
            )
        table = _find_table(connections, described)
        # Its rows would be deleted under another table's name.
        if table.is_view or table.is_heir:
            raise InvalidError(
                f"{table.location} will not do, because {table.unwritable}. Name the table with its rows."
            )
        return table.location

    def relocate(
        self, connections: Connections, old: RecordedResource, conn_id: str, to: str | None
    ) -> RecordedResource:
        with open_database(connections, conn_id) as database:
            name = to or join_name(database.schema_of(old.location), old.location.name)
            table = require_table(database, conn_id, name)
        if table.unwritable:
            raise InvalidError(
                f"{table.location} cannot hold tracked rows, because {table.unwritable}. Name a plain table."
            )
        return replace(old, location=table.location, conn_id=conn_id)

    def lineage_name(self, location: Location, address: Callable[[], tuple[str, int | None] | None]) -> tuple[str, str]:
        if location.kind == "sqlite":
            return f"sqlite://{location.server}/{location.database}", location.name
        # The ledger knows a PostgreSQL server by its identifier, and other tools by its address.
        scheme, port = _SERVERS.get(location.kind, (location.kind, None))
        server = f"{found[0]}:{found[1] or port or ''}" if (found := address()) else location.server
        parts = (location.database, location.schema, location.name)
        return f"{scheme}://{server.rstrip(':')}", ".".join(filter(None, parts))

    @contextmanager
    def open_source(self, connections: Connections, described: SqlTable, wanted: Sequence[str]) -> Iterator[Source]:
        with open_database(connections, described.conn_id) as database:
            yield TableSource(database, described)

    def target_columns(self, described: SqlTable) -> TargetColumns:
        key = key_of(described)
        return TargetColumns(described.key or key, described.columns, described.dgs_id_column)

    @contextmanager
    def open_target(self, connections: Connections, described: SqlTable, shape: Shape) -> Iterator[Target]:
        with open_database(connections, described.conn_id, may_create=True) as database:
            yield TableTarget(database, described, shape)

    @contextmanager
    def inspect(self, connections: Connections, resource: RecordedResource) -> Iterator[Inspector]:
        location, conn_id = resource.location, resource.conn_id or ""
        with open_database(connections, conn_id) as database:
            try:
                rows = reopen(database, conn_id, location, resource.key)
            except InvalidError as error:
                table = database.find(database.schema_of(location), location.name)
                if table and table.location == location and not table.is_view:
                    raise UnsearchableError(str(error)) from None
                raise
            yield TableInspector(rows)

    def most_direct(self, connections: Connections, location: Location) -> Connections:
        url = dialect_named(location.kind).url_of(location)
        return connections if url is None else _Direct(url)

    @contextmanager
    def open_erasers(self, connections: Connections, conn_id: str) -> Iterator[Callable[[RecordedResource], Eraser]]:
        with open_database(connections, conn_id) as database:
            yield lambda resource: TableEraser(reopen(database, conn_id, resource.location, resource.key))


class QueryKind(Read):
    def locate(self, connections: Connections, described: SqlQuery) -> Location:
        raise cannot_be_used("SqlQuery", "it stores nothing. Name the tables that it reads")

    @contextmanager
    def open_source(self, connections: Connections, described: SqlQuery, wanted: Sequence[str]) -> Iterator[Source]:
        linked = []
        for table in (_find_table(connections, each) for each in described.derives_from or ()):
            if table.is_view:
                raise InvalidError(f"derives_from names the view {table.location}. Name the tables behind it.")
            linked.append(table.root or table)
        with open_database(connections, described.conn_id) as database:
            yield QuerySource(database, described, linked)


class _Direct(NamedTuple):
    """Connections that all lead to one database."""

    url: sa.URL

    def engine(self, conn_id: str) -> sa.Engine:
        return sa.create_engine(self.url, poolclass=sa.NullPool)

    def path(self, url: str, conn_id: str | None = None) -> Any:
        raise InvalidError(f"{self.url.database} is no object store.")
