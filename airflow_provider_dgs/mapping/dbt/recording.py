"""Put a dbt project's column lineage into the catalog, so that tags follow it."""

from __future__ import annotations

import hashlib
from collections.abc import Iterator

from airflow_provider_dgs.catalog.filling.reading import record_source
from airflow_provider_dgs.catalog.recording import PER_TRANSACTION, recording
from airflow_provider_dgs.mapping.dbt.graph import DbtColumn, DbtRelation, Graph
from airflow_provider_dgs.mapping.dbt.plan import ProjectPlan
from airflow_provider_dgs.mapping.dbt.strands import Mode
from airflow_provider_dgs.model.pages import pages
from airflow_provider_dgs.model.schemas import Kind, Origin, Schema, weakest
from airflow_provider_dgs.runtime.workspace import Workspace
from airflow_provider_dgs.stores.sql.describe import origin_in, plain

#: The property by which a dataset's recorded columns and lineage are known to be current.
_DIGEST = "dbt_lineage"


def record_lineage(work: Workspace, plan: ProjectPlan) -> None:
    """Describe each built relation, with where its columns come from. One that has not changed is skipped."""
    built = [each for each in plan.graph.relations if each.table and each.type not in ("leftover", "test")]
    for page in pages(built, PER_TRANSACTION):
        schemas = [_schema(plan.graph, each) for each in page]
        with recording(work, "crawler") as (recorder, editor):
            entities = [recorder.meet(each.site) for each in schemas]
            editor.load(entities)
            for schema, entity in zip(schemas, entities, strict=True):
                digest = hashlib.sha256(repr(schema).encode()).hexdigest()[:16]
                if not (entry := editor.get(entity)) or entry.fact(_DIGEST) != digest or entry.fact("missing"):
                    editor.note(record_source(work, recorder, schema, "crawl")[0], _DIGEST, digest)


def _schema(graph: Graph, relation: DbtRelation) -> Schema:
    assert relation.table
    schema = plain(relation.table, graph.layout.conn_id)
    if relation.is_loaded:
        return schema
    origins = {name: _origins(graph, DbtColumn(relation, name)) for name in relation.table.columns}
    return Schema(schema.site, schema.fields, True, schema.properties, origins)


def _origins(graph: Graph, column: DbtColumn) -> list[Origin]:
    found = {
        origin_in(graph.layout.conn_id, source.relation.table, source.name, kind, keeps_values)
        for source, kind, keeps_values in _built_behind(graph, column)
        if source.relation.table
    }
    return sorted(found, key=repr)


def _built_behind(graph: Graph, column: DbtColumn) -> set[tuple[DbtColumn, Kind, bool]]:
    """Find the columns of tables and views from which one comes, looking through ephemeral models."""
    found = set()
    todo = list(_behind(graph, column))
    while todo:
        if (step := todo.pop()) not in found:
            found.add(step)
            source, kind, keeps_values = step
            further = () if source.relation.table else _behind(graph, source)
            todo += [(above, weakest(kind, how), keeps_values and keeps) for above, how, keeps in further]
    return found


def _behind(graph: Graph, column: DbtColumn) -> Iterator[tuple[DbtColumn, Kind, bool]]:
    if column.relation.is_untraced:
        alike = (DbtColumn(each, column.name) for each in column.relation.parents if column.name in each.columns)
        yield from ((each, "inferred", False) for each in alike)
    for strand in column.value.strands:
        source, is_same = graph.source_of(column.relation, strand), strand.mode is Mode.SAME
        if source.name not in source.relation.columns:  # a path into JSON
            source, is_same = source._replace(name=source.name.partition(".")[0]), False
        yield source, "copied" if is_same and not strand.picks else "computed", is_same
