"""A reader records its source, learns from its tags whom the rows are about, and starts the trail of its fields."""

from __future__ import annotations

from collections.abc import Mapping
from datetime import timedelta

from airflow_provider_dgs.catalog.filling import base, sources
from airflow_provider_dgs.catalog.filling.functions import FunctionLineage
from airflow_provider_dgs.catalog.filling.subjects import Tagged, look_up
from airflow_provider_dgs.catalog.labels import Entry
from airflow_provider_dgs.catalog.trails import Trail
from airflow_provider_dgs.model.entities import Entity
from airflow_provider_dgs.model.errors import names as quoted
from airflow_provider_dgs.model.schemas import Schema, Site, Traced
from airflow_provider_dgs.runtime.annotations import SubjectFields
from airflow_provider_dgs.runtime.workspace import Workspace
from airflow_provider_dgs.staging.batches import Batch
from airflow_provider_dgs.stores.base import Source


class SourceEntry:
    def __init__(self, work: Workspace, source: Source, inputs: list[Batch] | None, field_lineage: object) -> None:
        self._work = work
        self._source = source
        self._lineage = FunctionLineage(work, inputs or [], field_lineage)
        self._fields: dict[str, str | None] | None = None
        self._datasets: dict[Site, Entry] = {}
        self._trail = Trail()
        self._tagged = Tagged(SubjectFields(None), [])
        #: The dataset that is read, unless a query takes fields from several.
        self._own: Entry | None = None
        self.properties: dict[str, str] = {}

    @property
    def subjects(self) -> SubjectFields:
        """By the tags of the fields seen so far."""
        return self._tagged.subjects

    def _traced(self, fields: Mapping[str, str | None]) -> Traced:
        if self._source.is_named:
            return self._source.trace(fields)
        return Traced.whole(Schema(base.task_site(self._work), fields), list(fields))

    def see(self, fields: Mapping[str, str | None]) -> None:
        """Call it before rows with new fields are registered."""
        if self._fields is not None and fields.keys() <= self._fields.keys():
            return
        self._fields, work = dict(fields), self._work
        traced = self._traced(fields)
        with base.recording(work, "reader") as (recorder, editor):
            files: list[Entity] = []
            for schema in traced.schemas:
                self._datasets[schema.site], behind = sources.record(work, recorder, editor, schema, "read")
                origins = (each for own in behind.fields.values() for each in own if schema.origins is None)
                files += [recorder.entity(each.site).child("field", each.field) for each in origins]
            trail = base.signed(work, traced.origins, list(self._datasets))
            self._trail = sources.with_paths(recorder, editor, trail)
            entities = {site: each.entity for site, each in self._datasets.items()}
            self._tagged = look_up(editor, traced, entities, files)
            sites = {each.site for own in traced.origins.values() for each in own} or set(entities)
            self._own = self._datasets[sites.pop()] if len(sites) == 1 else None
            held = editor.properties(self._own.entity) if self._own else {}
            self.properties = {name: each.label.value for name, each in held.items()}

    def finish(self, rows: int, expires_in: timedelta | None, *, by_tags: bool) -> Trail:
        work, fields = self._work, self._fields or {}
        self.see(fields)
        with base.recording(work, "reader") as (recorder, editor):
            for dataset in editor.by_ids({each.id for each in self._datasets.values()}).values():
                is_own = bool(self._own and self._own.id == dataset.id)
                recorder.finish(dataset, "read", rows if is_own else None)
                if is_own and expires_in:
                    editor.note(dataset, "ttl", round(expires_in.total_seconds()))
        if by_tags and self.subjects.fields:
            work.log.info(f"By the catalog's tags, the subjects are in {quoted(self.subjects.fields)}.")
        for warning in self._tagged.warnings if by_tags and rows else ():
            work.log.warning(warning)
        # A function may hand on its input item's fields. Any other source is only selected by them.
        own = None if self._source.is_function else self._trail
        return Trail.merged([self._trail, self._lineage.of(list(fields), is_empty=not rows, own=own)])
