"""The kinds of store behind a SQL connection: tables, and queries."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

import sqlalchemy as sa

from airflow_provider_dgs.model.descriptions import Connections, ConnectionSettings, SqlQuery, SqlTable
from airflow_provider_dgs.model.entities import Entity
from airflow_provider_dgs.model.errors import DgsError, InvalidError, cannot_be_used
from airflow_provider_dgs.model.places import Location, RecordedResource
from airflow_provider_dgs.model.schemas import Schema, Site, Traced
from airflow_provider_dgs.model.sql_text import best_match, join_name, qualified, split_name
from airflow_provider_dgs.model.tracking import On
from airflow_provider_dgs.stores.abilities import (
    Crawl,
    Delete,
    Examine,
    Extent,
    MissingRight,
    Narrowing,
    Query,
    Read,
    SampledRows,
    TargetColumns,
)
from airflow_provider_dgs.stores.base import Eraser, Examiner, Snapshot, Source, Target, TargetShape, UnsearchableError
from airflow_provider_dgs.stores.expiring import Expiry, Swept
from airflow_provider_dgs.stores.inspecting import Inspect, Inspector, SearchArea
from airflow_provider_dgs.stores.purging import (
    ChooseNames,
    Expanded,
    Purge,
    Purger,
    PurgeScope,
    PurgeTerms,
    require_same,
)
from airflow_provider_dgs.stores.sql import backups, describe, purge, refresh
from airflow_provider_dgs.stores.sql.connect import open_database, require_table, sql_errors
from airflow_provider_dgs.stores.sql.delete import TableEraser
from airflow_provider_dgs.stores.sql.describe import Describer
from airflow_provider_dgs.stores.sql.dialects import dialect_named
from airflow_provider_dgs.stores.sql.dialects.generic import SqlDatabase, as_listed, literal_sql
from airflow_provider_dgs.stores.sql.examine import TableExaminer
from airflow_provider_dgs.stores.sql.expiry import TableSweeper
from airflow_provider_dgs.stores.sql.read import QuerySource, TableSnapshot, TableSource
from airflow_provider_dgs.stores.sql.rows import reopen
from airflow_provider_dgs.stores.sql.tables import Table
from airflow_provider_dgs.stores.sql.tied_rows import KeyOwners
from airflow_provider_dgs.stores.sql.track import TableScanner, TableSourceKey
from airflow_provider_dgs.stores.sql.write import TableTarget, key_of
from airflow_provider_dgs.stores.tracking import Scanner, SourceKey, Track


@contextmanager
def _open_table(connections: Connections, described: SqlTable) -> Iterator[tuple[SqlDatabase, Table]]:
    with open_database(connections, described.conn_id) as database:
        yield database, require_table(database, described.conn_id, described.table)


def _find_table(connections: Connections, described: SqlTable) -> Table:
    with _open_table(connections, described) as (_, table):
        return table


def _stored_table(connections: Connections, described: SqlTable, argument: str) -> Table:
    """Find the table under which the ledger has a source's rows."""
    if (table := _find_table(connections, described)).is_view:
        raise InvalidError(f"{argument} names the view {table.location}. Name the tables behind it.")
    return table.root or table


class TableKind(Track, Query, Examine, Delete, Purge, Inspect):
    in_database = adds_columns = True
    whole_records = False
    source_key_type = TableSourceKey

    def locate(self, connections: Connections, described: SqlTable) -> Location:
        if described.where is not None:
            raise InvalidError(
                "where= cannot narrow this: it takes a whole table. Leave it out, or name subjects or items."
            )
        table = _find_table(connections, described)
        # Its rows would be deleted under another table's name.
        if not table.stores_rows or table.is_heir:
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
                f"{table.location} cannot have tracked rows, because {table.unwritable}. Name a plain table."
            )
        return replace(old, location=table.location, conn_id=conn_id)

    def missing_rights(
        self, connections: Connections, conn_id: str, location: Location, *, deletes: bool, is_written: bool
    ) -> list[MissingRight]:
        """List what the connection lacks. A table that cannot be reached lacks nothing, as rights are not why."""
        needs = {"SELECT": True, "UPDATE": is_written, "DELETE": deletes}  # locking a written row takes UPDATE
        if dialect_named(location.kind).tells_rights:
            with suppress(DgsError), open_database(connections, conn_id) as database:
                if (table := database.find(location.schema, location.name)) and table.location == location:
                    return database.missing_rights(
                        table, [each for each in needs if needs[each]], is_written=is_written
                    )
        return []

    def unreached_history(self, location: Location) -> str | None:
        return dialect_named(location.kind).history

    def may_name_schemas(self, location: Location) -> bool:
        return not dialect_named(location.kind).is_one_file

    def lineage_name(self, location: Location, address: Callable[[], tuple[str, int | None] | None]) -> tuple[str, str]:
        return dialect_named(location.kind).lineage_name(location, address)

    @contextmanager
    def open_source(self, connections: Connections, described: SqlTable, wanted: Sequence[str]) -> Iterator[Source]:
        with open_database(connections, described.conn_id) as database:
            yield TableSource(database, described)

    def sample(self, connections: Connections, described: SqlTable, rows: int, size: int) -> Iterator[SampledRows]:
        """Yield about ``rows`` rows. A table with no more is given whole, as is one whose newest cannot be told."""
        if described.where:
            yield from super().sample(connections, described, rows, size)
            return
        with _open_table(connections, described) as (database, table):
            table.require(described.columns or (), "in columns")
            database.begin_read()
            clause, columns = table.clause(), list(described.columns or table.columns)
            head = sa.select(literal_sql(1).label("one")).select_from(clause).limit(rows + 1).subquery()
            is_large = not table.is_view and database.count(head) > rows
            queries = database.sample_queries(table, columns, rows) if is_large else None
            newest, spread = queries or ([sa.select(*(clause.c[name] for name in columns))], [])
            for is_spare, group in ((False, newest), (True, spread)):
                for query in group:
                    yield from (SampledRows(chunk, is_spare) for chunk in database.stream(query, {}, size))

    def narrowing(self, described: SqlTable) -> Narrowing:
        return Narrowing(bool(described.where), bool(described.columns))

    def describe(self, connections: Connections, described: SqlTable) -> Schema:
        return describe.plain(_find_table(connections, described), described.conn_id)

    def crawl(self, connections: Connections, described: SqlTable, crawl: Crawl) -> Iterator[Schema | DgsError]:
        """Describe each table and view, a view after the tables behind it."""
        with open_database(connections, described.conn_id) as database:
            describer, given = Describer(database, described.conn_id), set[Site]()
            for table in describe.expand(database, described, crawl):
                try:
                    with sql_errors(database.connection.engine, f"Describing {table.location}"):
                        own = describer.table(table, describe.facts_of(database, table, count_rows=crawl.count_rows))
                    yield from (each for each in describer.schemas if each.site not in given and each is not own)
                    yield own
                    given.update(each.site for each in describer.schemas)
                except DgsError as error:
                    yield error
                database.connection.rollback()

    def extent(self, connections: Connections, described: SqlTable) -> Extent:
        with _open_table(connections, described) as (database, table):
            return Extent(database.count(table.clause()), None if table.is_view else database.size_of(table))

    def description_of(self, entity: Entity, conn_id: str | None) -> SqlTable | None:
        if not conn_id or entity.type not in ("database", "schema", "table"):
            return None
        schema = "*" if entity.type == "database" else entity.get("schema")
        return SqlTable(conn_id, join_name(schema, entity.get("table") or "*"))

    def description_at(self, site: Site) -> SqlTable:
        return SqlTable(str(site.conn_id), qualified(site.location))

    @contextmanager
    def open_snapshot(self, connections: Connections, datasets: Mapping[str, SqlTable]) -> Iterator[Snapshot | None]:
        conn_id, *others = {each.conn_id for each in datasets.values()}
        if not others:
            with open_database(connections, conn_id) as database:
                if database.begins_snapshot:
                    tables = {alias: require_table(database, conn_id, each.table) for alias, each in datasets.items()}
                    yield TableSnapshot(database, tables)
                    return
        yield None

    def narrowed(self, connections: Connections, described: SqlTable, field: str) -> SqlTable:
        table = _find_table(connections, described)
        table.require([column := best_match(field, table.columns) or field], "the id column")
        return described.model_copy(update={"columns": (column,)})

    def target_columns(self, described: SqlTable) -> TargetColumns:
        key = key_of(described)
        return TargetColumns(described.key or key, described.columns, described.dgs_id_column)

    @contextmanager
    def open_target(self, connections: Connections, described: SqlTable, shape: TargetShape) -> Iterator[Target]:
        with open_database(connections, described.conn_id, may_create=True) as database:
            yield TableTarget(database, described, shape)

    @contextmanager
    def open_scanner(self, connections: Connections, described: SqlTable) -> Iterator[Scanner]:
        with open_database(connections, described.conn_id, may_create=True) as database:
            yield TableScanner(database, described)

    def source_key(self, connections: Connections, described: SqlTable, on: On) -> tuple[Location, str, SourceKey]:
        table = _stored_table(connections, described, "reads")
        found = TableSourceKey.of(table, on)
        if described.key:
            found.require_key(described.key)
        return table.location, "", found

    def trace_sql(
        self, connections: Connections, described: SqlTable, target: Schema, sql: Sequence[str]
    ) -> list[Traced]:
        with open_database(connections, described.conn_id) as database:
            describer, found = Describer(database, described.conn_id), []
            for text in sql:
                for query, listed in describe.filling(text, database.grammar.name, target):
                    names = [best_match(name, target.fields) or name for name in listed]
                    origins = describer.origins(text, tables := describer.read_by(text, query), names, query)
                    if tables:  # otherwise it read temporary ones, and names are the better guide
                        found.append(Traced(origins, describer.schemas))
            return found

    @contextmanager
    def examine(self, connections: Connections, resource: RecordedResource) -> Iterator[Examiner]:
        location, conn_id = resource.location, resource.conn_id or ""
        with open_database(connections, conn_id) as database:
            try:
                rows = reopen(database, conn_id, location, resource.key)
            except InvalidError as error:
                table = database.find(database.schema_of(location), location.name)
                if table and table.location == location and not table.is_view:
                    raise UnsearchableError(str(error)) from None
                raise
            yield TableExaminer(rows)

    def most_direct(self, connections: Connections, location: Location) -> Connections:
        url = dialect_named(location.kind).url_of(location)
        return connections if url is None else _Direct(url)

    @contextmanager
    def open_erasers(self, connections: Connections, conn_id: str) -> Iterator[Callable[[RecordedResource], Eraser]]:
        with open_database(connections, conn_id) as database:
            yield lambda resource: TableEraser(reopen(database, conn_id, resource.location, resource.key))

    def given_name(self, described: SqlTable) -> str:
        return described.table

    def expand(self, connections: Connections, described: SqlTable, choose: ChooseNames) -> list[Expanded]:
        """List the tables and materialized views that a name with ``*`` stands for, but for this provider's own."""
        schema, pattern = split_name(described.table)
        if "*" not in pattern:
            return [Expanded(described)]
        with open_database(connections, described.conn_id) as database:
            inspector = sa.inspect(database.connection)
            if (given := schema) is not None and (schema := as_listed(given, database.schema_names())) is None:
                raise InvalidError(f"Connection {described.conn_id!r} has no schema {given!r}. Check the name.")
            views = database.materialized_names(inspector, schema)
            existing = describe.users_names(sorted([*database.table_names(inspector, schema), *views]))
            return [
                Expanded(
                    described.model_copy(update={"table": join_name(schema, name)}),
                    database.locate(schema, name),
                    is_optional=name in views,
                )
                for name in choose(pattern, existing, database.locate(schema, ""))
                if purge.needs_own_purge(database, schema, name, existing)
            ]

    @contextmanager
    def open_purgers(self, connections: Connections, conn_id: str) -> Iterator[Callable[[PurgeScope], Purger]]:
        with open_database(connections, conn_id) as database:
            yield partial(refresh.open_relation, database, purge.Neighbours(KeyOwners(database)))

    def expire(
        self,
        connections: Connections,
        scope: PurgeScope,
        others: Mapping[Location, PurgeScope],
        expiry: Expiry,
        terms: PurgeTerms,
    ) -> Iterator[Swept]:
        with open_database(connections, scope.described.conn_id) as database:
            yield from TableSweeper(database, scope, others, expiry, terms).sweep()

    def backup_location(self, target: Location, place: Mapping[str, Any]) -> Location:
        return replace(target, name=place["table"])

    def drop_backup(
        self, connections: Connections, described: SqlTable, target: Location, place: Mapping[str, Any]
    ) -> None:
        with open_database(connections, described.conn_id) as database:
            schema = database.schema_of(target)
            require_same(target, database.locate(schema, target.name))
            backups.drop(database, schema, place["table"])

    def area_of_written(self, resource: RecordedResource) -> SearchArea:
        return self.area_around(SqlTable(resource.conn_id or "", "*"), resource.location)

    def area_around(self, described: SqlTable, location: Location | None) -> SearchArea:
        return SearchArea(location and replace(location, schema="", name=""), SqlTable(described.conn_id, "*"))

    def open_inspector(self, connections: Connections, area: SearchArea) -> AbstractContextManager[Inspector]:
        from airflow_provider_dgs.stores.sql.dialects.inspectors import open_inspector  # late, since few tasks inspect

        return open_inspector(connections, str(area.described.conn_id), area.location)


class QueryKind(Read):
    def locate(self, connections: Connections, described: SqlQuery) -> Location:
        raise cannot_be_used("SqlQuery", "it stores nothing. Name the tables that it reads")

    @contextmanager
    def open_source(self, connections: Connections, described: SqlQuery, wanted: Sequence[str]) -> Iterator[Source]:
        linked = [_stored_table(connections, each, "derives_from") for each in described.derives_from or ()]
        with open_database(connections, described.conn_id) as database:
            yield QuerySource(database, described, linked)


class _Direct(NamedTuple):
    """Connections that all lead to one database."""

    url: sa.URL

    def engine(self, conn_id: str) -> sa.Engine:
        return sa.create_engine(self.url, poolclass=sa.NullPool)

    def path(self, url: str, conn_id: str | None = None) -> Any:
        raise InvalidError(f"{self.url.database} is no object store.")

    def settings(self, conn_id: str) -> ConnectionSettings:
        raise InvalidError(f"{self.url.database} is a SQL database.")
