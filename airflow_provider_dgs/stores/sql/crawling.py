"""List and describe the tables and views that a name, which may have ``*``, stands for."""

from __future__ import annotations

from collections.abc import Iterator

import sqlalchemy as sa

from airflow_provider_dgs.model.entities import tamed
from airflow_provider_dgs.model.errors import DgsError, InvalidError
from airflow_provider_dgs.model.resources import SqlTable
from airflow_provider_dgs.model.schemas import Schema, Site
from airflow_provider_dgs.model.table_names import fits, split_name
from airflow_provider_dgs.stores.abilities import Crawl
from airflow_provider_dgs.stores.sql.connect import require_table, sql_errors
from airflow_provider_dgs.stores.sql.describing import Describer, site_of
from airflow_provider_dgs.stores.sql.dialects.generic import SqlDatabase
from airflow_provider_dgs.stores.sql.tables import Table

_SYSTEM_SCHEMAS = ("information_schema", "pg_*")


def describe_all(database: SqlDatabase, source: SqlTable, crawl: Crawl) -> Iterator[Schema | DgsError]:
    """Describe each table and view of a source, a view after the tables behind it."""
    describer, given = Describer(database, source.conn_id), set[Site]()
    for table in expand(database, source, crawl):
        try:
            with sql_errors(database.connection.engine, f"Describing {table.location}"):
                own = describer.table(table, _facts(database, table, count_rows=crawl.count_rows))
            yield from (each for each in describer.schemas if each.site not in given and each is not own)
            yield own
            given.update(each.site for each in describer.schemas)
        except DgsError as error:
            yield error
        database.connection.rollback()


def expand(database: SqlDatabase, source: SqlTable, crawl: Crawl) -> Iterator[Table]:
    """Yield the tables and views that a source stands for."""
    if "*" not in source.table:
        yield require_table(database, source.conn_id, source.table)
        return
    schema, pattern = split_name(source.table)
    for own in _schemas(database, source.conn_id, schema):
        names = database.relations(own)
        crawl.on_listed(site_of(database.locate(own, "*"), own, source.conn_id), names)
        # The ledger's own tables and the purger's backups are no data of the user's.
        ours = "dgs_*" if "dgs_ledger" in names else "dgs_backup_*"
        for name in (name for name in names if fits(name, [pattern]) and not fits(name, [*crawl.exclude, ours])):
            if (table := database.find(own, name)) and not table.root:
                yield table


def _schemas(database: SqlDatabase, conn_id: str, pattern: str | None) -> list[str | None]:
    if not pattern or (pattern == "*" and not database.has_schemas):
        return [None]
    every = sa.inspect(database.connection).get_schema_names()
    if "*" in pattern:
        return [each for each in every if fits(each, [pattern]) and not fits(each, _SYSTEM_SCHEMAS)]
    if pattern not in every:
        raise InvalidError(f"Connection {conn_id!r} has no schema {pattern!r}. Check the name and its letter case.")
    return [pattern]


def _facts(database: SqlDatabase, table: Table, *, count_rows: bool) -> dict[str, str]:
    facts = {"type": "view" if table.is_view else "table"}
    if database.connection.dialect.supports_comments:
        comment = sa.inspect(database.connection).get_table_comment(table.name, table.schema)["text"]
        facts |= {"description": tamed(comment, 2000)} if comment else {}
    if count_rows and not table.is_view:
        facts["rows"] = str(database.count(table.clause()))
    return facts
