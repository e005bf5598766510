"""Describe a product's datasets in templates: size, sensitivity, global identifiers and standards."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from airflow_provider_dgs.catalog import settings, templates
from airflow_provider_dgs.catalog.editor import Editor
from airflow_provider_dgs.catalog.entries import (
    ENRICHMENT,
    PROPAGATION,
    SENSITIVITY,
    Entries,
    Entry,
    Label,
    values_by_people,
)
from airflow_provider_dgs.catalog.names import Names
from airflow_provider_dgs.catalog.recording import recording
from airflow_provider_dgs.catalog.settings import COLUMN_CLASS, DETECTED, PUBLIC
from airflow_provider_dgs.model.descriptions import Connections, Description
from airflow_provider_dgs.model.entities import Entity
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.products.members import Member, source_of
from airflow_provider_dgs.runtime.examining import tables_of
from airflow_provider_dgs.runtime.workspace import Workspace
from airflow_provider_dgs.sensitivity.detection import detect
from airflow_provider_dgs.stores import registry
from airflow_provider_dgs.stores.abilities import Describe

RESOURCE, STANDARDIZATION = "data_resource", "data_standardization"
_OPEN, _PERSONAL, _IDENTIFYING = "Public_Information", "Personal_Information", "Personal_Identifiable_Information"
_MOST = "Sensitive_Personal_Identifiable_Information"
#: From the least sensitive to the most.
_LEVELS = (_OPEN, _PERSONAL, _IDENTIFYING, "Sensitive_Personal_Information", _MOST)
_BY_KIND = {"birth_date": _PERSONAL, "card": _MOST, "iban": _MOST, "national_id": _MOST}
_STANDARD = ("USER", "property", "standard")
#: How a field's tag and a flag of the template begin.
_ID_TAG, ID_FLAG = "global_id:", "global_id_"
_MAX_TERMS = 1_000_000
_ROWS = 100_000


class Filler:
    """Fills in templates, and keeps what people decided. What a template has no place for becomes a remark."""

    def __init__(self, editor: Editor) -> None:
        self._editor = editor
        self.templates = templates.every(editor.tx)
        self.remarks: list[str] = []

    def fill(self, entry: Entry, name: str, *, measured: Mapping[str, Any], inferred: Mapping[str, Any]) -> None:
        """Fill in a template. People's values stand against ``inferred`` ones, and None clears a value."""
        template, theirs = self.templates[name], values_by_people(self._editor, entry, name) if inferred else {}
        for field in (field for field in inferred if field in theirs and inferred[field] not in (None, theirs[field])):
            kept = "empty" if theirs[field] is None else theirs[field]
            self.remarks.append(f"{entry.entity}: {field} stays {kept}, as it was set. {inferred[field]} was found.")
        given = {**measured, **{field: value for field, value in inferred.items() if field not in theirs}}
        given = {each.field: given[each.field] for each in template.fields if each.field in given}
        before = entry.template_values(name)
        if all(value is None for value in (before | given).values()):
            self._editor.drop(entry, ("USER", "template", name))
            return
        try:
            self._editor.put(entry, Label("USER", "template", template.name, templates.filled(template, given, before)))
        except InvalidError as error:
            self.remarks.append(f"{entry.entity}: {name} is not filled in. {error}")


def enrich(work: Workspace, member: Member) -> list[str]:
    """Describe one dataset in the templates for resources and fields. Returns remarks for the reviewer."""
    measured: dict[str, Any] = {}
    degrees: dict[Entity, float | None] = {}
    if member.data:
        detect(work, member.data)
        rows, size = registry.require(Describe, member.data).extent(work.connections, member.data)
        measured = {"num_records": rows, "size": None if size is None else round(size / 1e6, 6)}
        degrees = dict(_degrees(work, member.entity, member.data))
    with recording(work, ENRICHMENT) as (_, editor):
        filler, entry = Filler(editor), editor.ensure(member.entity)
        fields = editor.present_fields(entry.entity)
        for field in fields:
            _classify(editor, filler, field)
            if field.entity in degrees:
                filler.fill(field, STANDARDIZATION, measured={"degree": degrees[field.entity]}, inferred={})
        measured |= {"num_fields": len(fields)} if fields else {}
        measured |= {"recent_data_update": at} if (at := entry.fact("last_written")) else {}
        found, known = (
            _global_ids(editor, entry.entity),
            {each.field for each in filler.templates[RESOURCE].fields},
        )
        flags = {name: name in found or None for name in known if name.startswith(ID_FLAG)}
        filler.remarks += [f"{entry.entity}: the template {RESOURCE} has no {name}." for name in sorted(found - known)]
        levels = {_level(editor, each) for each in fields}
        filler.fill(entry, RESOURCE, measured=measured, inferred={"data_sensitivity": _highest(levels), **flags})
    return filler.remarks


def _found_level(entries: Entries, field: Entry) -> str | None:
    """Give a field's level of sensitivity by its class and kinds, or None if it has no class."""
    if (placed := entries.properties(field.entity).get(COLUMN_CLASS)) is None:
        return None
    if placed.label.value.casefold() == PUBLIC:
        return _OPEN
    kinds = field.listed(DETECTED)
    return _highest({_PERSONAL, *(_BY_KIND.get(kind, _IDENTIFYING) for kind in kinds)})


def _classify(entries: Entries, filler: Filler, field: Entry) -> None:
    level = _found_level(entries, field)
    if level and (level != _OPEN or field.template_values(SENSITIVITY)):
        inferred = {"sensitive_field": level != _OPEN, "sensitive_type": level}
        filler.fill(field, SENSITIVITY, measured={}, inferred=inferred)


def _level(entries: Entries, field: Entry) -> str | None:
    if not (values := field.template_values(SENSITIVITY)):
        return _found_level(entries, field)
    if not values.get("sensitive_field", True):
        return _OPEN
    return values["sensitive_type"] if values.get("sensitive_type") in _LEVELS[1:] else _PERSONAL


def _highest(levels: Collection[str | None]) -> str | None:
    highest = max(filter(None, levels), key=_LEVELS.index, default=None)
    return None if highest == _OPEN and None in levels else highest


def _degrees(work: Workspace, dataset: Entity, data: Description) -> Iterator[tuple[Entity, float | None]]:
    with work.ledger.reading() as ledger:
        entries = Entries(ledger)
        fields = [each for each in entries.present_fields(dataset) if _STANDARD in each.labels]
        standards = [_standard(entries, each) for each in fields]
    for field, standard in zip(fields, standards, strict=True):
        terms = _vocabulary(work.connections, *standard)
        yield field.entity, _degree(work.connections, data, field.entity.name, terms)


def _standard(entries: Entries, field: Entry) -> tuple[Description, str]:
    advice = f"Set the property standard of {field.entity} to a field such as database=shop,table=countries,field=code."
    try:
        named = Names(entries).resolve(Entity.of(field.labels[_STANDARD].value))
    except InvalidError as error:
        raise InvalidError(f"{error} {advice}") from None
    entity = entry.entity if (entry := entries.get(named)) else named
    source = entity.type == "field" and entity.parent and source_of(entries, entity.parent)
    if not source:
        raise InvalidError(f"{entity} is not a field of a table or a file. {advice}")
    # The degree of a table with one row would tell its author whether that person is there.
    is_tagged = settings.means_personal(settings.load(entries.tx), entries.tags(entity))
    if is_tagged or (entry and _level(entries, entry) not in (None, _OPEN)):
        raise InvalidError(f"{entity} holds personal data, so it cannot be a standard. {advice}")
    return source, entity.name


def _global_ids(entries: Entries, dataset: Entity) -> set[str]:
    """Give the template's flags for a dataset's global identifiers: its fields', and those from its lineage."""
    fields = _behind(entries, entries.present_fields(dataset))
    found = {flag for each in fields for flag in _tagged(entries, each)}
    for source in {each.entity.parent for each in fields} - {dataset}:
        if source and (entry := entries.get(source)):
            # Where nobody has said which field has it, any of them might.
            placed = {flag for each in entries.fields_of(source) for flag in _tagged(entries, each)}
            said = {name for name, value in values_by_people(entries, entry, RESOURCE).items() if value is True}
            found |= {name for name in said if name.startswith(ID_FLAG)} - placed
    return found


def _behind(entries: Entries, fields: list[Entry]) -> list[Entry]:
    """Give some fields and those that they are copies of. An id that was hashed or added up cannot be joined on."""
    found = level = {each.id for each in fields}
    while level:
        sql = "SELECT DISTINCT source FROM dgs_catalog_edges WHERE target IN :ids AND kind <> 'computed'"
        level = set(entries.tx.column(sql, ids=level)) - found
        found = found | level
    return list(entries.by_ids(found).values())


def _tagged(entries: Entries, field: Entry) -> Iterator[str]:
    for tag, placed in entries.tags(field.entity).items():
        if tag.startswith(_ID_TAG) and placed.label.how != PROPAGATION:
            yield ID_FLAG + tag.removeprefix(_ID_TAG)


def _texts(connections: Connections, data: Description, field: str) -> Iterator[pa.ChunkedArray]:
    """Yield a field's values that are not empty, as text."""
    for table in tables_of(connections, data.model_copy(update={"columns": (field,)}), _ROWS):
        try:
            texts = pc.drop_null(table[field].cast(pa.string()))
        except pa.ArrowException:
            raise InvalidError(f"The field {field!r} holds neither text nor numbers. Remove its standard.") from None
        yield texts.filter(pc.not_equal(texts, ""))


def _vocabulary(connections: Connections, data: Description, field: str) -> pa.Array:
    terms = pa.array([], pa.string())
    for texts in _texts(connections, data, field):
        terms = pc.unique(pa.chunked_array([terms, *texts.chunks]))
        if len(terms) > _MAX_TERMS:
            raise InvalidError(f"The standard {field!r} has over {_MAX_TERMS:,} terms. Name a column that lists terms.")
    return terms


def _degree(connections: Connections, data: Description, field: str, terms: pa.Array) -> float | None:
    """Give the share of a field's values that are among the terms, compared as text. None if it has no values."""
    matched = total = 0
    for texts in _texts(connections, data, field):
        matched += pc.sum(pc.is_in(texts, terms)).as_py() or 0
        total += len(texts)
    return matched / total if total else None
