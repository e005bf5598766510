"""Record a target and the lineage of its fields, for a writer or an operator under ``track()``."""

from __future__ import annotations

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from airflow_provider_dgs.catalog import declarations, retention
from airflow_provider_dgs.catalog.declarations import ONE_PERSON, WRITTEN_AS, FieldKind
from airflow_provider_dgs.catalog.documents import checked_name
from airflow_provider_dgs.catalog.editor import ROUTINE
from airflow_provider_dgs.catalog.entries import HAS_DELETER, UNTRACKED_ROWS, Entries
from airflow_provider_dgs.catalog.filling.reading import kinds_in, kinds_reaching, record_source, with_paths
from airflow_provider_dgs.catalog.names import Names
from airflow_provider_dgs.catalog.products import APPROVED_PERIOD
from airflow_provider_dgs.catalog.recording import Recorder, recording
from airflow_provider_dgs.catalog.spreading import NOTHING
from airflow_provider_dgs.catalog.trails import Trail, signed, task_step
from airflow_provider_dgs.model.accounts import Dataset
from airflow_provider_dgs.model.descriptions import StoredData
from airflow_provider_dgs.model.errors import DgsError, InvalidError, names
from airflow_provider_dgs.model.places import Location
from airflow_provider_dgs.model.schemas import MATERIALIZED, Origin, Schema
from airflow_provider_dgs.model.tracking import Tracking, sql_texts
from airflow_provider_dgs.runtime.named_fields import require_fields
from airflow_provider_dgs.runtime.workspace import Workspace
from airflow_provider_dgs.stores import registry
from airflow_provider_dgs.stores.tracking import Track

_OURS = ROUTINE | {"type", "schema", "missing", "tracked", APPROVED_PERIOD}
_OURS |= {ONE_PERSON, HAS_DELETER, MATERIALIZED}
_WILDCARD = re.compile(r"[*?[]")
#: The statements that can fill a column and are not traced.
_CHANGES = re.compile(r"\b(UPDATE|MERGE|CALL)\b|\bDO\s+\$", re.IGNORECASE)


@dataclass(frozen=True)
class Propagation:
    """Which tags and properties a target gets from its sources."""

    #: As JSON.
    patterns: str
    properties: Mapping[str, str]

    @classmethod
    def of(cls, tags: object, properties: object) -> Propagation:
        """Check the arguments ``propagate`` and ``propagate_properties``."""
        listed = ["*"] if tags is True else [] if tags is False else [tags] if isinstance(tags, str) else tags
        if not (
            isinstance(listed, (list, tuple)) and all(isinstance(each, str) and each.isprintable() for each in listed)
        ):
            raise InvalidError('propagate is True, False, or a list of tags such as ["pii", "class:*", "!gold"].')
        keys = [properties] if isinstance(properties, str) else properties or ()
        if not isinstance(keys, (list, tuple, Mapping)):
            raise InvalidError(
                "propagate_properties is a list of names, or a mapping of each to its name on the target."
            )
        pairs = keys.items() if isinstance(keys, Mapping) else zip(keys, keys, strict=True)
        found = {checked_name(old, "property's name"): checked_name(new, "property's name") for old, new in pairs}
        if taken := sorted(_OURS.intersection(map(str.casefold, found.values()))):
            raise InvalidError(
                f'The target has its own {taken[0]!r}. Give it another name: {{"{taken[0]}": "source_{taken[0]}"}}.'
            )
        return cls(json.dumps(list(listed)), found)


class TargetEntry:
    """A writer's target in the catalog. Its fields' lineage and tags are there before the rows are."""

    def __init__(
        self,
        work: Workspace,
        written: Dataset,
        schema: Schema,
        columns: Sequence[str],
        trail: Trail,
        propagation: Propagation,
    ) -> None:
        self._work = work
        self._written = written
        self._columns = columns
        self._one_person = trail.one_person
        written.origins = trail.fields
        with recording(work, "writer") as (recorder, editor):
            self._entity = (dataset := recorder.observe(schema)).entity
            recorder.use(dataset, "write", trail, propagation.patterns)
            recorder.note_untraced(dataset, Trail(trail.fields) if propagation.patterns == NOTHING else trail)
            recorder.project(dataset, trail.sites[::-1], propagation.properties)
            editor.save()  # the fields may be new
            declarations.note_kinds(editor, dataset, WRITTEN_AS, trail.kinds)

    def finish(self, *, replaced: bool) -> None:
        with recording(self._work, "writer") as (recorder, editor):
            dataset = editor.ensure(self._entity)
            recorder.finish(dataset, "write", self._written.rows)
            for name in self._columns if self._written.rows else ():
                if field := editor.get(editor.field(self._entity, name)):
                    editor.note(field, "tracked", "true")
            if self._written.rows:
                is_alone = recorder.writes_alone(dataset)
                declarations.note_one_person(editor, dataset, self._one_person, for_all_rows=is_alone)
            if self._written.untracked is not None:
                editor.note(dataset, UNTRACKED_ROWS, self._written.untracked)
            if replaced:
                recorder.replaced(dataset)
        retention.apply(self._work, self._written.location)


def record_deleter(work: Workspace, service: Location) -> None:
    """Record that a user's function deletes from a service. Without one, no erasure would reach its records."""
    with work.ledger.reading() as ledger:
        dataset = Names(entries := Entries(ledger)).of(service)
        entry = dataset and entries.get(dataset)
    if dataset and not (entry and entry.fact(HAS_DELETER)):
        with recording(work, "deleter") as (_, editor):
            editor.note(editor.ensure(dataset), HAS_DELETER, "true")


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


def tracked_sources(work: Workspace, said: Tracking) -> list[Schema]:
    """Describe a tracked operator's sources. There may be no files today, or ones that only the operator can read."""
    found, are_seen = [], True
    for source in said.reads:
        try:
            found.append(_describe(work, source))
        except DgsError as error:
            found.append(_as_catalogued(work, source, error))
            are_seen = False
    if are_seen and all(each.fields for each in found):
        inputs = [name for some in said.field_lineage.values() for name in some]
        require_fields(inputs, [name for each in found for name in each.fields], "field_lineage")
    return found


def record_tracked(work: Workspace, said: Tracking, read: Sequence[Schema], written: Dataset, sql: object) -> None:
    """Record the lineage of an operator under ``track()``: from its SQL, from what its author says, or by name.

    It runs after the operator, whose work a failure here must not repeat. The sources in ``read`` may be gone.
    """
    try:
        target = _describe(work, said.writes)
        traced, behind = _from_sql(work, said.writes, target, sql)
    except DgsError as error:
        _require_no_tags(work, read, error)
        return
    declared, columns = dict(said.field_lineage), list(said.writes.columns or target.fields)
    if unknown := [name for name in declared if name not in columns]:
        work.log.warning(f"field_lineage names {names(unknown)}, which the target does not have. Correct it.")
    trail = Trail(sites=[each.site for each in read])
    for schema in read:
        for name in schema.fields:
            trail.add(name, [Origin(schema.site, name)])
    keys = {column: [key] for on in said.on or () for column, key in on.items() if key in trail.fields}
    rest = [name for name in columns if name in declared or name not in traced.fields]
    traced = traced.passed({name: name for name in columns if name not in declared}, "copied", None)
    with recording(work, "reader") as (recorder, _):
        for schema in {each.site.location: each for each in (*read, *behind)}.values():
            recorder.finish(record_source(work, recorder, schema, "read")[0], "read", None)
        trail, traced = (with_paths(recorder, each) for each in (trail, traced))
        made = Trail.merged([trail.transformed(rest, keys | declared, task_step(work)), traced])
        # A target that has a source's key under another name has an id of its own.
        for name in {key for on in said.on or () for key in on.values()}.intersection(rest) - {*keys, *declared}:
            made.note_other_values(name, made.fields.get(name, ()), task_step(work))
        made.kinds = kinds_reaching(recorder, made) | _kinds_of_keys(recorder, said, read)
    if not (traced.sites and _only_inserts(sql)):  # if it does, the other columns have their defaults
        with_keys = [name for on in said.on for name in on] if said.on else said.writes.key or ()
        made.add_untraced(set(columns).difference(made.fields, with_keys), trail)
    TargetEntry(work, written, target, columns, made, Propagation.of(True, None)).finish(replaced=False)


def _kinds_of_keys(recorder: Recorder, said: Tracking, read: Sequence[Schema]) -> set[FieldKind]:
    """Find the columns that ``on`` gives the key of a source, where that key is a subject."""
    same_key = [{name: name for name in said.writes.key or ()}]
    return {
        FieldKind(column, kind)
        for schema, on in zip(read, said.on or same_key, strict=True)
        for field, kind in kinds_in(recorder, schema.site)
        for column in declarations.renamed(field, on)
    }


def _require_no_tags(work: Workspace, read: Sequence[Schema], error: DgsError) -> None:
    """Fail, with no retry, if the sources have tags that a target whose fields are not known would go without."""
    with recording(work, "reader") as (recorder, editor):
        fields = [recorder.entity(each.site).child("field", name) for each in read for name in each.fields]
        if tagged := [each.name for each in fields if editor.tags(each)]:
            raise InvalidError(
                f"The operator ran and its rows are tracked, but the target's fields are not known, so they lack the "
                f"tags of {names(tagged[:20])}, and no filter would mask them. {error}"
            )


def _only_inserts(sql: object) -> bool:
    return not any(_CHANGES.search(text) for text in sql_texts(sql))


def _from_sql(work: Workspace, writes: StoredData, target: Schema, sql: object) -> tuple[Trail, Sequence[Schema]]:
    """Trace the target's fields through the operator's SQL. Also gives the datasets that this reads."""
    texts = sql_texts(sql)
    traced = registry.require(Track, writes).trace_sql(work.connections, writes, target, texts) if texts else []
    trails = (signed(work, each.origins, [schema.site for schema in each.schemas]) for each in traced)
    return Trail.merged(trails), traced[-1].schemas if traced else []
