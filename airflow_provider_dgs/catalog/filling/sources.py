"""Record a dataset that is read. A view's fields come from its tables', and a folder's from those of its files."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from airflow_provider_dgs.catalog import terms
from airflow_provider_dgs.catalog.editor import Editor
from airflow_provider_dgs.catalog.filling.base import signed, step
from airflow_provider_dgs.catalog.labels import Entry
from airflow_provider_dgs.catalog.recording import Access, Recorder
from airflow_provider_dgs.catalog.trails import Trail
from airflow_provider_dgs.model.entities import Entity
from airflow_provider_dgs.model.schemas import Origin, Schema, Site
from airflow_provider_dgs.runtime.workspace import Workspace
from airflow_provider_dgs.stores import registry

#: Of a folder's files that have a field with the same tags, only the newest few are linked to a reader of the folder.
_ALIKE = 5


def record(work: Workspace, recorder: Recorder, editor: Editor, schema: Schema, access: Access) -> tuple[Entry, Trail]:
    dataset, trail = recorder.observe(schema), Trail()
    if schema.origins is not None:
        sites = dict.fromkeys(each.site for own in schema.origins.values() for each in own)
        trail = with_paths(recorder, editor, signed(work, schema.origins, list(sites)))
    elif schema.site.location.is_path and access == "read":
        trail = _same_files(work, editor, dataset.entity, schema)
    recorder.use(dataset, access, trail)
    return dataset, trail


def with_paths(recorder: Recorder, editor: Editor, trail: Trail) -> Trail:
    """Add the parts of nested fields that someone has described."""
    editor.save()  # a view's paths may be new
    found = Trail.merged([trail])
    for site in {each.site for own in trail.fields.values() for each in own}:
        dataset = recorder.entity(site)
        for path in sorted({e.entity.name for e in editor.fields_for(dataset) if "." in e.entity.name}):
            for name, origin in ((name, each) for name, own in trail.fields.items() for each in own):
                if origin.site == site and path.casefold().startswith(f"{origin.field.casefold()}."):
                    within = name if origin.kind == "computed" else name + path[len(origin.field) :]
                    found.add(within, [origin._replace(field=path)])
    return found


def _near(editor: Editor, dataset: Entity, schema: Schema) -> Iterator[tuple[Entity, Entry]]:
    """Fields of the files and folders around, each with the entry that speaks for it. Newest first."""
    top = Entity(dataset.pairs[:1])
    near = [entry for each in dataset.above if each.type == "folder" for entry in editor.fields_of(each)]
    if dataset.type == "folder" or any(mark in dataset.name for mark in "*?[{"):
        sql = "path > :low AND path < :high ORDER BY id DESC LIMIT 50000"
        near += editor.select(sql, low=top.prefix, high=top.prefix + terms.LAST)
    elif folder := editor.get(top):
        patterns = editor.select("parent = :id AND type = 'file' AND entity LIKE '%*%'", id=folder.id)
        near += [entry for each in patterns for entry in (each, *editor.fields_of(each.entity))]
    for entry in near:
        if entry.entity.type == "field":
            yield entry.entity, entry
        elif any(each.inherit for each in entry.each("tag", "USER")):
            yield from ((entry.entity.child("field", name), entry) for name in schema.fields)


def _same_files(work: Workspace, editor: Editor, dataset: Entity, schema: Schema) -> Trail:
    """Tasks may name the same files by a folder, by a pattern or one by one."""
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
            trail.add(name, [Origin(site, field.name, "inferred", (step(work, "is among the files read"),))])
            if site not in trail.sites:
                trail.sites.append(site)
    return trail
