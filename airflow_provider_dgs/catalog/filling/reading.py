"""A reader's part in the catalog: record its source, and start the trail of its fields."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from datetime import timedelta

from airflow_provider_dgs.catalog import declarations
from airflow_provider_dgs.catalog.declarations import READ_AS, FieldKind, path_within
from airflow_provider_dgs.catalog.editor import Editor
from airflow_provider_dgs.catalog.entries import LAST, Entry
from airflow_provider_dgs.catalog.recording import Access, Recorder, recording, task_site
from airflow_provider_dgs.catalog.sources import is_pattern
from airflow_provider_dgs.catalog.subjects import Tagged, subjects_by_tags
from airflow_provider_dgs.catalog.trails import FunctionLineage, Trail, signed, task_step
from airflow_provider_dgs.model.descriptions import Description
from airflow_provider_dgs.model.entities import Entity
from airflow_provider_dgs.model.errors import names
from airflow_provider_dgs.model.schemas import Origin, Schema, Site, Traced
from airflow_provider_dgs.runtime.named_fields import SubjectFields
from airflow_provider_dgs.runtime.workspace import Workspace
from airflow_provider_dgs.staging.batches import Batch
from airflow_provider_dgs.stores import registry
from airflow_provider_dgs.stores.abilities import Read
from airflow_provider_dgs.stores.base import Source

#: Of a folder's files that have a field with the same tags, only the newest few are origins of a read of the folder.
_ALIKE = 5


class SourceEntry:
    """A reader's source in the catalog."""

    def __init__(self, work: Workspace, source: Source, inputs: list[Batch] | None, field_lineage: object) -> None:
        self._work = work
        self._source = source
        self._lineage = FunctionLineage(work, inputs or [], field_lineage)
        self._fields: dict[str, str | None] | None = None
        self._datasets: dict[Site, Entry] = {}
        self._trail = Trail()
        self._latest = Traced({}, [])
        self._tagged = Tagged(SubjectFields(None), [])
        #: The dataset that is read, unless a query takes fields from several.
        self._main: Entry | None = None
        self.properties: dict[str, str] = {}

    @property
    def subjects(self) -> SubjectFields:
        """The subjects, by the tags of the fields seen so far."""
        return self._tagged.subjects

    def _traced(self, fields: Mapping[str, str | None]) -> Traced:
        if self._source.is_named:
            return self._source.trace(fields)
        return Traced.whole(Schema(task_site(self._work), fields), list(fields))

    def see(self, fields: Mapping[str, str | None]) -> None:
        """Record the source's fields, and look up their tags. Call it before rows with new fields are registered."""
        if self._fields is not None and fields.keys() <= self._fields.keys():
            return
        self._fields, work = dict(fields), self._work
        traced = self._latest = self._traced(fields)
        with recording(work, "reader") as (recorder, editor):
            files: list[Entity] = []
            for schema in traced.schemas:
                self._datasets[schema.site], behind = record_source(work, recorder, schema, "read")
                origins = (each for some in behind.fields.values() for each in some if schema.origins is None)
                files += [recorder.entity(each.site).child("field", each.field) for each in origins]
            trail = signed(work, traced.origins, list(self._datasets))
            self._trail = with_paths(recorder, trail)
            self._trail.kinds = kinds_reaching(recorder, trail)
            entities = {site: each.entity for site, each in self._datasets.items()}
            self._tagged = subjects_by_tags(editor, traced, entities, files)
            sites = {each.site for some in traced.origins.values() for each in some} or set(entities)
            self._main = self._datasets[sites.pop()] if len(sites) == 1 else None
            placed = editor.properties(self._main.entity) if self._main else {}
            self.properties = {name: each.label.value for name, each in placed.items()}

    def finish(self, rows: int, expires_in: timedelta | None, declared: SubjectFields | None) -> Trail:
        """Record the end of the read, and give its trail. ``declared`` are its subjects, unless it goes by tags."""
        work, fields, by_tags = self._work, self._fields or {}, declared is None
        self.see(fields)
        with recording(work, "reader") as (recorder, editor):
            for dataset in editor.by_ids({each.id for each in self._datasets.values()}).values():
                is_main = bool(self._main and self._main.id == dataset.id)
                recorder.finish(dataset, "read", rows if is_main else None)
                if is_main and expires_in:
                    editor.note(dataset, "ttl", round(expires_in.total_seconds()))
                if declared:
                    self._note_subjects(editor, dataset, declared, is_main=is_main)
        if by_tags and self.subjects.fields:
            work.log.info(f"By the catalog's tags, the subjects are in {names(self.subjects.fields)}.")
        for warning in self._tagged.warnings if by_tags and rows else ():
            work.log.warning(warning)
        # A function may hand on its input item's fields. Any other source is only selected by them.
        given = None if self._source.is_function else self._trail
        trail = Trail.merged([self._trail, self._lineage.of(list(fields), is_empty=not rows, given=given)])
        trail.declare(declared or self.subjects)
        return trail

    def _note_subjects(self, editor: Editor, dataset: Entry, declared: SubjectFields, *, is_main: bool) -> None:
        """Record which of a dataset's own fields the reader's subjects are."""

        def stored(path: str) -> Iterator[str]:
            for name, origins in self._latest.origins.items():
                for origin in origins if (rest := path_within(path, name)) is not None else ():
                    is_here = origin.site in self._datasets and self._datasets[origin.site].id == dataset.id
                    if is_here and _passed_on(origin, name, len(origins)) == name:
                        yield f"{origin.field}{rest}"

        found = [FieldKind(field, kind) for kind, path in declared.pairs for field in stored(path)]
        declarations.note_kinds(editor, dataset, READ_AS, found)
        if declared.identifying and is_main and not self._latest.is_joined:
            fields = [field for path in declared.identifying for field in stored(path)]
            declarations.note_one_person(editor, dataset, fields, for_all_rows=True)


def _passed_on(origin: Origin, name: str, ways: int) -> str | None:
    return declarations.passed_on(origin.field, name, [step.what for step in origin.steps], ways)


def kinds_reaching(recorder: Recorder, trail: Trail) -> set[FieldKind]:
    """Find the fields of a trail that have the values of stored fields which are on record as subjects."""
    sites = {each.site for origins in trail.fields.values() for each in origins}
    noted = {site: list(kinds_in(recorder, site)) for site in sites}
    return {
        FieldKind(place + rest, kind)
        for name, origins in trail.fields.items()
        for origin in origins
        for path, kind in noted[origin.site]
        if (rest := path_within(path, origin.field)) is not None and (place := _passed_on(origin, name, len(origins)))
    }


def kinds_in(recorder: Recorder, site: Site) -> Iterable[FieldKind]:
    """Give the subjects that are on record for a dataset."""
    fields = recorder.editor.fields_for(recorder.entity(site))
    return (each for field in fields for each in declarations.kinds_noted(field))


def record_list(work: Workspace, described: Description) -> None:
    """Record that this task reads whom to erase from a table or file, so that it counts as a source of those people."""
    with registry.require(Read, described, "source").open_source(work.connections, described, ()) as source:
        schemas = source.trace({}).schemas
    with recording(work, "reader") as (recorder, _):
        for schema in schemas:
            recorder.finish(record_source(work, recorder, schema, "read")[0], "read", None)


def record_source(work: Workspace, recorder: Recorder, schema: Schema, access: Access) -> tuple[Entry, Trail]:
    """Record the use of a dataset. A view's fields come from its tables', and a folder's from those of its files."""
    dataset, trail = recorder.observe(schema), Trail()
    if schema.origins is not None:
        sites = dict.fromkeys(each.site for origins in schema.origins.values() for each in origins)
        trail = with_paths(recorder, signed(work, schema.origins, list(sites)))
    elif schema.site.location.is_path and access == "read":
        trail = _same_files(work, recorder.editor, dataset.entity, schema)
    recorder.use(dataset, access, trail)
    return dataset, trail


def with_paths(recorder: Recorder, trail: Trail) -> Trail:
    """Add to a trail the parts of nested fields that someone has described."""
    (editor := recorder.editor).save()  # a view's paths may be new
    found = Trail.merged([trail])
    for site in {each.site for origins in trail.fields.values() for each in origins}:
        dataset = recorder.entity(site)
        for path in sorted({e.entity.name for e in editor.fields_for(dataset) if "." in e.entity.name}):
            for name, origin in ((name, each) for name, origins in trail.fields.items() for each in origins):
                if origin.site == site and path.casefold().startswith(f"{origin.field.casefold()}."):
                    within = name if origin.kind == "computed" else name + path[len(origin.field) :]
                    found.add(within, [origin._replace(field=path)])
    return found


def _near(editor: Editor, dataset: Entity, schema: Schema) -> Iterator[tuple[Entity, Entry]]:
    """Fields of the files and folders around, each with the entry that speaks for it. Newest first."""
    top = Entity(dataset.pairs[:1])
    near = [entry for each in dataset.above if each.type == "folder" for entry in editor.fields_of(each)]
    if dataset.type == "folder" or is_pattern(dataset.name):
        sql = "path > :low AND path < :high ORDER BY id DESC LIMIT 50000"
        near += editor.select(sql, low=top.prefix, high=top.prefix + LAST)
    elif folder := editor.get(top):
        patterns = editor.select("parent = :id AND type = 'file' AND entity LIKE '%*%'", id=folder.id)
        near += [entry for each in patterns for entry in (each, *editor.fields_of(each.entity))]
    for entry in near:
        if entry.entity.type == "field":
            yield entry.entity, entry
        elif any(each.inherit for each in entry.each("tag", "USER")):
            yield from ((entry.entity.child("field", name), entry) for name in schema.fields)


def _same_files(work: Workspace, editor: Editor, dataset: Entity, schema: Schema) -> Trail:
    """Trace a read to other entries of the same files: tasks may name them by folder, by pattern or one by one."""
    where, trail, alike = schema.site.location, Trail(), Counter[object]()
    may_read = registry.kind_of(where).may_read
    names = {name.casefold(): name for name in schema.fields}
    for field, entry in _near(editor, dataset, schema):
        other, (first, dot, rest) = field.parent, field.name.partition(".")
        name = names.get(field.name.casefold()) or (first.casefold() in names and names[first.casefold()] + dot + rest)
        tags = frozenset(each.key for each in entry.each("tag"))
        # A reader's own entry has nothing to hand on.
        if not (name and other and other != dataset and (tags or entry.fact("tracked"))) or alike[name, tags] == _ALIKE:
            continue
        there = replace(where, name="".join(value for _, value in other.pairs).removeprefix(where.root))
        is_on_the_way = other.type == "folder" and "/" in dataset.name.rstrip("/") and dataset.type == "file"
        if is_on_the_way or may_read(where, there) or may_read(there, where):
            alike[name, tags] += 1
            site = Site(there)
            trail.add(name, [Origin(site, field.name, "inferred", (task_step(work, "is among the files read"),))])
            if site not in trail.sites:
                trail.sites.append(site)
    return trail
