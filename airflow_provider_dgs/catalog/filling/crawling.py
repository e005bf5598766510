"""The crawler: describe the tables and files that are there already. It reads no more than a file's first rows."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

import sqlalchemy as sa

from airflow_provider_dgs.catalog.filling import base
from airflow_provider_dgs.catalog.filling.sources import record
from airflow_provider_dgs.catalog.settings import fits
from airflow_provider_dgs.model.entities import tamed
from airflow_provider_dgs.model.errors import DgsError, InvalidError, RetryableError
from airflow_provider_dgs.model.files import Files
from airflow_provider_dgs.model.resources import SqlTable
from airflow_provider_dgs.model.schemas import Schema, Site
from airflow_provider_dgs.runtime.workspace import Workspace
from airflow_provider_dgs.stores.files import describing
from airflow_provider_dgs.stores.sql.connect import open_database, require_table, sql_errors
from airflow_provider_dgs.stores.sql.describing import Describer, site_of
from airflow_provider_dgs.stores.sql.dialects.generic import SqlDatabase
from airflow_provider_dgs.stores.sql.tables import Table, split_name

#: How many datasets one transaction takes, so that pipelines get their turns.
_PAGE = 50
_SYSTEM_SCHEMAS = ("information_schema", "pg_*")


def crawl(work: Workspace, sources: object, exclude: Sequence[str], *, count_rows: bool) -> dict[str, int]:
    """What cannot be described holds up nothing else, and fails the task in the end."""
    listed: list[Any] = list(sources) if isinstance(sources, (list, tuple)) else [sources]
    if not listed or not all(isinstance(each, (str, SqlTable, Files)) for each in listed):
        raise InvalidError("sources is a SQL connection's id, a SqlTable or Files, or a list of them.")
    seen: dict[Site, int] = {}
    failures: list[DgsError] = []
    for source in listed:
        for each in described(work, source, exclude, count_rows=count_rows):
            if isinstance(each, Schema):
                seen[each.site] = len(each.fields)
            else:
                failures.append(each)
    work.log.info(f"Described {len(seen):,} datasets with {sum(seen.values()):,} fields.")
    if failures:
        lines = [f"{len(failures):,} could not be described. Mend or exclude them.", *map(str, failures[:10])]
        raise (InvalidError if all(isinstance(each, InvalidError) for each in failures) else RetryableError)(
            "\n".join(lines)
        )
    return work.account.add({"datasets": len(seen), "fields": sum(seen.values())})


def described(
    work: Workspace, source: str | SqlTable | Files, exclude: Sequence[str] = (), *, count_rows: bool = False
) -> Iterator[Schema | DgsError]:
    """Each dataset once the catalog has it, the tables behind views included."""
    found = (
        describing.crawl(work.connections, source, lambda name: fits(name, exclude))
        if isinstance(source, Files)
        else _tables(work, source, exclude, count_rows)
    )
    try:
        while page := list(islice(found, _PAGE)):
            with base.recording(work, "crawler") as (recorder, editor):
                for schema in (each for each in page if isinstance(each, Schema)):
                    recorder.finish(record(work, recorder, editor, schema, "crawl")[0], "crawl", None)
            yield from page
    except DgsError as error:
        yield error


def _tables(
    work: Workspace, source: str | SqlTable, exclude: Sequence[str], count_rows: bool
) -> Iterator[Schema | DgsError]:
    conn_id = source if isinstance(source, str) else source.conn_id
    with open_database(work.connections, conn_id) as database:
        describer, given = Describer(database, conn_id), set[Site]()
        for table in tables_in(work, database, source, exclude):
            try:
                with sql_errors(database.connection.engine, f"Describing {table.location}"):
                    own = describer.table(table, _facts(database, table, count_rows=count_rows))
                yield from (each for each in describer.schemas if each.site not in given and each is not own)
                yield own
                given.update(each.site for each in describer.schemas)
            except DgsError as error:
                yield error
            database.connection.rollback()


def tables_in(
    work: Workspace, database: SqlDatabase, source: str | SqlTable, exclude: Sequence[str]
) -> Iterator[Table]:
    """The tables and views that a source stands for. Those that the catalog has and the database lacks are marked."""
    if isinstance(source, str):
        return _matching(work, database, source, "*", "*", exclude)
    if "*" in source.table:
        return _matching(work, database, source.conn_id, *split_name(source.table), exclude)
    return iter([require_table(database, source.conn_id, source.table)])


def _matching(
    work: Workspace, database: SqlDatabase, conn_id: str, schema: str | None, pattern: str, exclude: Sequence[str]
) -> Iterator[Table]:
    inspector, schemas = sa.inspect(database.connection), [schema]
    if schema and "*" in schema:
        every = (
            each for each in inspector.get_schema_names() if fits(each, [schema]) and not fits(each, _SYSTEM_SCHEMAS)
        )
        schemas = [None] if not database.has_schemas and schema == "*" else list(every)
    elif schema and schema not in inspector.get_schema_names():
        raise InvalidError(f"Connection {conn_id!r} has no schema {schema!r}. Check the name and its letter case.")
    for own in schemas:
        names = database.relations(own)
        _mark_missing(work, site_of(database.locate(own, "*"), own, conn_id), names)
        # The ledger's own tables and the purger's backups are no data of the user's.
        ours = "dgs_*" if "dgs_ledger" in names else "dgs_backup_*"
        for name in (name for name in names if fits(name, [pattern]) and not fits(name, [*exclude, ours])):
            if (table := database.find(own, name)) and not table.root:
                yield table


def _mark_missing(work: Workspace, anywhere: Site, names: Sequence[str]) -> None:
    with base.recording(work, "crawler") as (recorder, editor):
        present = {tamed(name).casefold() for name in names}
        if (above := recorder.meet(anywhere).parent) and (entry := editor.get(above)):
            for table in editor.select("parent = :id AND type = 'table'", id=entry.id):
                if table.fact("type") and table.entity.name.casefold() not in present:
                    editor.note(table, "missing", "true")


def _facts(database: SqlDatabase, table: Table, *, count_rows: bool) -> dict[str, str]:
    facts = {"type": "view" if table.is_view else "table"}
    if database.connection.dialect.supports_comments:
        comment = sa.inspect(database.connection).get_table_comment(table.name, table.schema)["text"]
        facts |= {"description": tamed(comment, 2000)} if comment else {}
    if count_rows and not table.is_view:
        facts["rows"] = str(database.connection.scalar(sa.select(sa.func.count()).select_from(table.clause())))
    return facts
