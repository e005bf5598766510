"""The lineage of an operator under ``track()``: from its SQL, from what its author says, or by name."""

from __future__ import annotations

import re
from collections.abc import Sequence

from airflow_provider_dgs.catalog.entries import Entries
from airflow_provider_dgs.catalog.filling import base, sources
from airflow_provider_dgs.catalog.filling.writing import Propagation, TargetEntry
from airflow_provider_dgs.catalog.names import Names
from airflow_provider_dgs.catalog.trails import Trail
from airflow_provider_dgs.model.accounts import Dataset
from airflow_provider_dgs.model.description import StoredData
from airflow_provider_dgs.model.errors import DgsError, InvalidError
from airflow_provider_dgs.model.errors import names as quoted
from airflow_provider_dgs.model.schemas import Origin, Schema
from airflow_provider_dgs.model.tracking import Tracking
from airflow_provider_dgs.runtime.annotations import require_fields
from airflow_provider_dgs.runtime.workspace import Workspace
from airflow_provider_dgs.stores import registry
from airflow_provider_dgs.stores.tracking import Track

_WILDCARD = re.compile(r"[*?[]")
#: The statements that can fill a column and are not traced.
_CHANGES = re.compile(r"\b(UPDATE|MERGE|CALL)\b|\bDO\s+\$", re.IGNORECASE)


def _describe(work: Workspace, stored: StoredData) -> Schema:
    return registry.require(Track, stored).describe(work.connections, stored)


def _as_catalogued(work: Workspace, stored: StoredData, error: DgsError) -> Schema:
    """Describe a source that cannot be read here by the fields that the catalog knows it to have."""
    if (site := registry.require(Track, stored).site_without_looking(work.connections, stored)) is None:
        raise error
    work.log.info(f"The fields of {site.location} are taken from the catalog. {error}")
    with work.ledger.reading() as ledger:
        dataset = Names(entries := Entries(ledger)).at(site)
        # A pattern stands for files in its folder.
        area = dataset.parent if dataset and _WILDCARD.search(dataset.name) and dataset.type == "file" else dataset
        near = [*entries.under(area), *entries.fields_for(area)] if area else []
    known = [each for each in near if each.entity.type == "field"]
    return Schema(site, dict.fromkeys(each.entity.name for each in known))


def sources_of(work: Workspace, said: Tracking) -> list[Schema]:
    """There may be no files today, or ones that only the operator can read."""
    found, are_seen = [], True
    for source in said.reads:
        try:
            found.append(_describe(work, source))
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
        target = _describe(work, said.writes)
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


def _from_sql(work: Workspace, writes: StoredData, target: Schema, sql: object) -> tuple[Trail, Sequence[Schema]]:
    """Trace the target's fields through the operator's SQL. Also gives the datasets that this reads."""
    texts = _texts(sql)
    traced = registry.require(Track, writes).trace_sql(work.connections, writes, target, texts) if texts else []
    trails = (base.signed(work, each.origins, [schema.site for schema in each.schemas]) for each in traced)
    return Trail.merged(trails), traced[-1].schemas if traced else []
