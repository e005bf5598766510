"""List and describe tables, views and queries for the catalog."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from sqlglot import exp

from airflow_provider_dgs.model.descriptions import SqlTable
from airflow_provider_dgs.model.entities import printable
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.places import Location
from airflow_provider_dgs.model.schemas import (
    COMPUTED_IN_SQL,
    MATERIALIZED,
    UNTRACED_SQL,
    Kind,
    Origin,
    Schema,
    Site,
    Step,
)
from airflow_provider_dgs.model.sql_text import fits, fits_table, split_name, statements_in
from airflow_provider_dgs.stores.abilities import Crawl
from airflow_provider_dgs.stores.sql import parsing
from airflow_provider_dgs.stores.sql.connect import require_table
from airflow_provider_dgs.stores.sql.dialects import dialect_named
from airflow_provider_dgs.stores.sql.dialects.generic import SqlDatabase
from airflow_provider_dgs.stores.sql.tables import BACKUP_PREFIX, Table

_WHAT = {"copied": "selected in SQL", "computed": COMPUTED_IN_SQL, "inferred": UNTRACED_SQL}
_PICKED = "converted or picked in SQL"
SYSTEM_SCHEMAS = ("information_schema", "pg_*")


def _site_of(location: Location, schema: str | None, conn_id: str) -> Site:
    return Site(location, dialect_named(location.kind).catalog_name(conn_id, location, schema))


def plain(table: Table, conn_id: str, properties: Mapping[str, str] | None = None) -> Schema:
    """Describe a table's own columns. A partition is described as its table."""
    table = table.root or table
    types = {name: column.sql_type.lower() for name, column in table.columns.items()}
    facts = {"type": "view" if table.is_view else "table", **(properties or {})}
    facts |= {MATERIALIZED: str(table.is_materialized).lower()} if table.is_view else {}
    return Schema(_site_of(table.location, table.schema, conn_id), types, is_whole=True, properties=facts)


class Describer:
    """It looks tables up when it is given something, and never later, when the connection may be streaming."""

    def __init__(self, database: SqlDatabase, conn_id: str) -> None:
        self._database = database
        self._conn_id = conn_id
        self._found: dict[tuple[str | None, str], Table | None] = {}
        self._schemas: dict[Site, Schema] = {}

    @property
    def schemas(self) -> list[Schema]:
        """Of all that it has met. A view follows the tables that it reads."""
        return list(self._schemas.values())

    def table(self, table: Table, properties: Mapping[str, str] | None = None) -> Schema:
        schema = plain(table, self._conn_id, properties)
        if schema.site in self._schemas and not properties:
            return self._schemas[schema.site]
        self._schemas[schema.site] = schema
        if table.is_view:
            sql = self._database.view_sql(table) or ""
            origins = self.origins(sql, self.read_by(sql), list(table.columns))
            del self._schemas[schema.site]
            schema = Schema(schema.site, schema.fields, True, schema.properties, origins)
        return self._schemas.setdefault(schema.site, schema)

    def read_by(self, sql: str, query: exp.Query | None = None) -> list[Table]:
        """Find the tables and views that a statement names, or its ``query`` does."""
        grammar, found = self._database.grammar, {}
        for reference in sorted(
            parsing.tables_of(query, grammar) if query else parsing.tables_in(sql, grammar), key=str
        ):
            if reference not in self._found:
                self._found[reference] = self._database.find(*reference)
            if table := self._found[reference]:
                found[self.table(table).site] = table
        return list(found.values())

    def origins(
        self, sql: str, tables: Sequence[Table], names: Sequence[str], query: exp.Query | None = None
    ) -> dict[str, list[Origin]]:
        """Trace the result columns of SQL that ``read_by`` has had.

        Steps name no task yet, and never quote SQL, which may have values.
        """
        grammar = self._database.grammar
        traced = parsing.trace_columns(
            query or parsing.query_in(sql, grammar),
            sql,
            lambda reference: self._found.get(parsing.reference_to(reference, grammar)),
            tables,
            names,
        )
        return {name: [origin_in(self._conn_id, *each) for each in behind] for name, behind in traced.items()}


def origin_in(conn_id: str, table: Table, column: str, kind: Kind, keeps_values: bool) -> Origin:
    site = _site_of((table.root or table).location, table.schema, conn_id)
    what = _PICKED if kind == "computed" and keeps_values else _WHAT[kind]
    return Origin(site, column, kind, (Step(None, None, what),))


def filling(sql: str, dialect: str, target: Schema) -> Iterator[tuple[exp.Query, list[str]]]:
    """Yield the query of each INSERT ... SELECT and CREATE TABLE ... AS that names a table, with its columns."""
    for statement in statements_in(sql, dialect):
        if not (isinstance(statement, (exp.Insert, exp.Create)) and isinstance(statement.expression, exp.Query)):
            continue
        table, query = statement.this.find(exp.Table), statement.expression.copy()
        if not table or table.name.casefold() != target.site.location.name.casefold():
            continue
        for each in statement.ctes if isinstance(statement, exp.Insert) else ():
            query = query.with_(each.alias, as_=each.this)
        listed = [each.name for each in statement.this.expressions] if isinstance(statement.this, exp.Schema) else []
        width = len(target.fields) if query.is_star else len(query.selects)
        yield query, listed or list(target.fields)[:width]


def expand(database: SqlDatabase, source: SqlTable, crawl: Crawl) -> Iterator[Table]:
    """Yield the tables and views that a source stands for."""
    if "*" not in source.table:
        yield require_table(database, source.conn_id, source.table)
        return
    schema, pattern = split_name(source.table)
    for listed in _schemas(database, source.conn_id, schema):
        names = database.relations(listed)
        crawl.on_listed(_site_of(where := database.locate(listed, "*"), listed, source.conn_id), names)
        for name in (name for name in users_names(names) if fits(name, [pattern])):
            is_excluded = fits_table(where.qualifier, name, crawl.exclude)
            if not is_excluded and (table := database.find(listed, name)) and not table.root:
                yield table


def users_names(names: Sequence[str]) -> list[str]:
    """Leave the purger's backups out of a schema's tables and views, and a ledger's tables if it has one."""
    ours = "dgs_" if "dgs_ledger" in names else BACKUP_PREFIX
    return [name for name in names if not name.startswith(ours)]


def _schemas(database: SqlDatabase, conn_id: str, pattern: str | None) -> list[str | None]:
    if not pattern or (pattern == "*" and not database.has_schemas):
        return [None]
    every = database.schema_names()
    if "*" in pattern:
        return [each for each in every if fits(each, [pattern]) and not fits(each, SYSTEM_SCHEMAS)]
    if pattern not in every:
        raise InvalidError(f"Connection {conn_id!r} has no schema {pattern!r}. Check the name and its letter case.")
    return [pattern]


def facts_of(database: SqlDatabase, table: Table, *, count_rows: bool) -> dict[str, str]:
    facts = {"type": "view" if table.is_view else "table"}
    if database.connection.dialect.supports_comments:
        comment = database.comment(table)
        facts |= {"description": printable(comment, 2000)} if comment else {}
    if count_rows and not table.is_view:
        facts["rows"] = str(database.count(table.clause()))
    return facts
