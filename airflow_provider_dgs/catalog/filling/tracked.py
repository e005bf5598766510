"""The lineage of an operator under ``track()``: from its SQL, from what its author says, or by name."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from sqlglot import exp

from airflow_provider_dgs.catalog.entries import Entries
from airflow_provider_dgs.catalog.filling import base, sources
from airflow_provider_dgs.catalog.filling.writing import Propagation, TargetEntry
from airflow_provider_dgs.catalog.names import Names
from airflow_provider_dgs.catalog.trails import Trail
from airflow_provider_dgs.model.accounts import Dataset
from airflow_provider_dgs.model.errors import DgsError, InvalidError
from airflow_provider_dgs.model.errors import names as quoted
from airflow_provider_dgs.model.resources import SqlTable
from airflow_provider_dgs.model.schemas import Origin, Schema
from airflow_provider_dgs.model.tracking import Stored, Tracking
from airflow_provider_dgs.runtime.annotations import require_fields
from airflow_provider_dgs.runtime.workspace import Workspace
from airflow_provider_dgs.stores.files import describing as files
from airflow_provider_dgs.stores.files.finding import WILDCARD
from airflow_provider_dgs.stores.sql import describing, mentions
from airflow_provider_dgs.stores.sql.connect import open_database, require_table
from airflow_provider_dgs.stores.sql.tables import best_match

#: The statements that can fill a column and are not traced.
_CHANGES = re.compile(r"\b(UPDATE|MERGE|CALL)\b|\bDO\s+\$", re.IGNORECASE)


def describe(work: Workspace, stored: Stored) -> Schema:
    if not isinstance(stored, SqlTable):
        return files.as_one(work.connections, stored)
    with open_database(work.connections, stored.conn_id) as database:
        return describing.plain(require_table(database, stored.conn_id, stored.table), stored.conn_id)


def _as_catalogued(work: Workspace, stored: Stored, error: DgsError) -> Schema:
    """Files that cannot be read here, with the fields that the catalog knows them to have."""
    if isinstance(stored, SqlTable):
        raise error
    work.log.info(f"The fields of {stored.url} are taken from the catalog. {error}")
    site = files.site_of(work.connections, stored)
    with work.db.read() as tx:
        dataset = Names(entries := Entries(tx)).at(site)
        # A pattern stands for files in its folder.
        area = dataset.parent if dataset and WILDCARD.search(dataset.name) and dataset.type == "file" else dataset
        near = [*entries.under(area), *entries.fields_for(area)] if area else []
    known = [each for each in near if each.entity.type == "field"]
    return Schema(site, dict.fromkeys(each.entity.name for each in known))


def sources_of(work: Workspace, said: Tracking) -> list[Schema]:
    """There may be no files today, or ones that only the operator can read."""
    found, are_seen = [], True
    for source in said.reads:
        try:
            found.append(describe(work, source))
        except DgsError as error:
            found.append(_as_catalogued(work, source, error))
            are_seen = False
    if are_seen and all(each.fields for each in found):
        inputs = [name for own in said.field_lineage.values() for name in own]
        require_fields(inputs, [name for each in found for name in each.fields], "field_lineage")
    return found


def record(work: Workspace, said: Tracking, read: Sequence[Schema], written: Dataset, sql: object) -> None:
    """After the operator, whose work a failure here must not repeat. It may have removed the sources in ``read``."""
    try:
        target = describe(work, said.writes)
        traced, behind = _from_sql(work, said.writes, target, sql)
    except DgsError as error:
        _require_no_tags(work, read, error)
        return
    declared, columns = dict(said.field_lineage), list(said.writes.columns or target.fields)
    if unknown := [name for name in declared if name not in columns]:
        work.log.warning(f"field_lineage names {quoted(unknown)}, which the target does not have. Correct it.")
    trail = Trail(sites=[each.site for each in read])
    for schema in read:
        for name in schema.fields:
            trail.add(name, [Origin(schema.site, name)])
    keys = {own: [key] for on in said.on or () for own, key in on.items() if key in trail.fields}
    rest = [name for name in columns if name in declared or name not in traced.fields]
    traced = traced.passed({name: name for name in columns if name not in declared}, "copied", None)
    with base.recording(work, "reader") as (recorder, editor):
        for schema in {each.site.location: each for each in (*read, *behind)}.values():
            recorder.finish(sources.record(work, recorder, editor, schema, "read")[0], "read", None)
        trail, traced = (sources.with_paths(recorder, editor, each) for each in (trail, traced))
    made = Trail.merged([trail.transformed(rest, keys | declared, base.step(work)), traced])
    if not (traced.sites and _only_inserts(sql)):  # if it does, the other columns hold their defaults
        holding_keys = [name for on in said.on for name in on] if said.on else said.writes.key or ()
        made.add_untraced(set(columns).difference(made.fields, holding_keys), trail)
    TargetEntry(work, written, target, columns, made, Propagation.of(True, None)).finish(replaced=False)


def _require_no_tags(work: Workspace, read: Sequence[Schema], error: DgsError) -> None:
    """Fail, with no retry, if the sources have tags that a target whose fields are not known would go without."""
    with base.recording(work, "reader") as (recorder, editor):
        fields = [recorder.entity(each.site).child("field", name) for each in read for name in each.fields]
        if tagged := [each.name for each in fields if editor.tags(each)]:
            raise InvalidError(
                f"The operator ran and its rows are tracked, but the target's fields are not known, so they lack the "
                f"tags of {quoted(tagged[:20])}, and no filter would mask them. {error}"
            )


def _only_inserts(sql: object) -> bool:
    return not any(_CHANGES.search(text) for text in _texts(sql))


def _texts(sql: object) -> list[str]:
    return [each for each in (sql if isinstance(sql, (list, tuple)) else [sql]) if isinstance(each, str)]


def _from_sql(work: Workspace, writes: Stored, target: Schema, sql: object) -> tuple[Trail, list[Schema]]:
    """From each INSERT ... SELECT and CREATE TABLE ... AS that names the target."""
    if not ((texts := _texts(sql)) and isinstance(writes, SqlTable)):
        return Trail(), []
    found = []
    with open_database(work.connections, writes.conn_id) as database:
        describer = describing.Describer(database, writes.conn_id)
        for text in texts:
            for query, listed in _filling(text, database.grammar.name, target):
                names = [best_match(name, target.fields) or name for name in listed]
                origins = describer.origins(text, tables := describer.read_by(text, query), names, query)
                if tables:  # otherwise it read temporary ones, and names are the better guide
                    found.append(base.signed(work, origins, [each.site for each in describer.schemas]))
    return Trail.merged(found), describer.schemas


def _filling(sql: str, dialect: str, target: Schema) -> Iterator[tuple[exp.Query, list[str]]]:
    for statement in mentions.statements_in(sql, dialect):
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
