"""Describe tables, views and queries for the catalog."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from sqlglot import exp

from airflow_provider_dgs.model.places import Location
from airflow_provider_dgs.model.schemas import Origin, Schema, Site, Step, Traced
from airflow_provider_dgs.model.sql_text import statements_in
from airflow_provider_dgs.model.table_names import best_match
from airflow_provider_dgs.stores.sql import columns, mentions
from airflow_provider_dgs.stores.sql.dialects import dialect_named
from airflow_provider_dgs.stores.sql.dialects.generic import SqlDatabase
from airflow_provider_dgs.stores.sql.tables import Table

_WHAT = {"copied": "selected in SQL", "computed": "computed in SQL", "inferred": "in SQL that could not be traced"}


def site_of(location: Location, schema: str | None, conn_id: str) -> Site:
    return Site(location, dialect_named(location.kind).catalog_name(conn_id, location, schema))


def plain(table: Table, conn_id: str, properties: Mapping[str, str] | None = None) -> Schema:
    """A partition is described as its table."""
    table = table.root or table
    types = {name: column.sql_type.lower() for name, column in table.columns.items()}
    facts = {"type": "view" if table.is_view else "table", **(properties or {})}
    return Schema(site_of(table.location, table.schema, conn_id), types, is_whole=True, properties=facts)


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
        """The tables and views that a statement names, or its ``query`` does."""
        grammar, found = self._database.grammar, {}
        for reference in sorted(
            mentions.tables_of(query, grammar) if query else mentions.tables_in(sql, grammar), key=str
        ):
            if reference not in self._found:
                self._found[reference] = self._database.find(*reference)
            if table := self._found[reference]:
                found[self.table(table).site] = table
        return list(found.values())

    def origins(
        self, sql: str, tables: Sequence[Table], names: Sequence[str], query: exp.Query | None = None
    ) -> dict[str, list[Origin]]:
        """For SQL that ``read_by`` has had. Steps name no task yet, and never quote SQL, which may hold values."""
        grammar = self._database.grammar
        traced = columns.trace(
            query or mentions.query_in(sql, grammar),
            sql,
            lambda reference: self._found.get(mentions.reference_to(reference, grammar)),
            tables,
            names,
        )
        return {
            name: [
                Origin(
                    site_of((table.root or table).location, table.schema, self._conn_id),
                    column,
                    kind,
                    (Step(None, None, _WHAT[kind]),),
                )
                for table, column, kind in behind
            ]
            for name, behind in traced.items()
        }


def trace_filling(database: SqlDatabase, conn_id: str, target: Schema, texts: Sequence[str]) -> list[Traced]:
    """Trace a table's columns through each INSERT ... SELECT and CREATE TABLE ... AS that names it."""
    describer, found = Describer(database, conn_id), []
    for text in texts:
        for query, listed in _filling(text, database.grammar.name, target):
            names = [best_match(name, target.fields) or name for name in listed]
            origins = describer.origins(text, tables := describer.read_by(text, query), names, query)
            if tables:  # otherwise it read temporary ones, and names are the better guide
                found.append(Traced(origins, describer.schemas))
    return found


def _filling(sql: str, dialect: str, target: Schema) -> Iterator[tuple[exp.Query, list[str]]]:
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
