"""Describe each of a product's datasets in the templates for resources and fields."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from typing import Any

from airflow_provider_dgs.catalog.authorship import ENRICHMENT, SENSITIVITY, values_of
from airflow_provider_dgs.catalog.entries import Entries
from airflow_provider_dgs.catalog.filling import base
from airflow_provider_dgs.catalog.labels import COLUMN_CLASS, DETECTED, PUBLIC, Entry
from airflow_provider_dgs.catalog.names import Names
from airflow_provider_dgs.catalog.settings import load
from airflow_provider_dgs.model.description import Description
from airflow_provider_dgs.model.entities import Entity
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.table_names import fits
from airflow_provider_dgs.products import identifiers, members, profiling
from airflow_provider_dgs.products.filling import RESOURCE, STANDARDIZATION, Filler
from airflow_provider_dgs.products.members import Member
from airflow_provider_dgs.runtime.workspace import Workspace
from airflow_provider_dgs.sensitivity.detection import detect
from airflow_provider_dgs.stores import registry
from airflow_provider_dgs.stores.abilities import Describe

_OPEN, _PERSONAL, _IDENTIFYING = "Public_Information", "Personal_Information", "Personal_Identifiable_Information"
_MOST = "Sensitive_Personal_Identifiable_Information"
#: From the least sensitive to the most.
_LEVELS = (_OPEN, _PERSONAL, _IDENTIFYING, "Sensitive_Personal_Information", _MOST)
_BY_KIND = {"birth_date": _PERSONAL, "card": _MOST, "iban": _MOST, "national_id": _MOST}
_STANDARD = ("USER", "property", "standard")


def enrich(work: Workspace, member: Member) -> list[str]:
    """Returns remarks for the reviewer."""
    measured: dict[str, Any] = {}
    degrees: dict[Entity, float | None] = {}
    if member.data:
        detect(work, member.data)
        rows, size = registry.require(Describe, member.data).extent(work.connections, member.data)
        measured = {"num_records": rows, "size": None if size is None else round(size / 1e6, 6)}
        degrees = dict(_degrees(work, member.entity, member.data))
    with base.recording(work, ENRICHMENT) as (_, editor):
        filler, entry = Filler(editor), editor.ensure(member.entity)
        fields = [each for each in editor.fields_of(entry.entity) if not each.fact("missing")]
        for field in fields:
            _classify(editor, filler, field)
            if field.entity in degrees:
                filler.fill(field, STANDARDIZATION, measured={"degree": degrees[field.entity]}, judged={})
        measured |= {"num_fields": len(fields)} if fields else {}
        measured |= {"recent_data_update": at} if (at := entry.fact("last_written")) else {}
        found, known = identifiers.of(editor, entry.entity), {each.field for each in filler.templates[RESOURCE].fields}
        flags = {name: name in found or None for name in known if name.startswith(identifiers.FLAG)}
        filler.remarks += [f"{entry.entity}: the template {RESOURCE} has no {name}." for name in sorted(found - known)]
        levels = {_level(editor, each) for each in fields}
        filler.fill(entry, RESOURCE, measured=measured, judged={"data_sensitivity": _highest(levels), **flags})
    return filler.remarks


def _found_level(entries: Entries, field: Entry) -> str | None:
    """None if there was too little to judge it by."""
    if (held := entries.properties(field.entity).get(COLUMN_CLASS)) is None:
        return None
    if held.label.value.casefold() == PUBLIC:
        return _OPEN
    kinds = field.listed(DETECTED)
    return _highest({_PERSONAL, *(_BY_KIND.get(kind, _IDENTIFYING) for kind in kinds)})


def _classify(entries: Entries, filler: Filler, field: Entry) -> None:
    level = _found_level(entries, field)
    if level and (level != _OPEN or values_of(field, SENSITIVITY)):
        judged = {"sensitive_field": level != _OPEN, "sensitive_type": level}
        filler.fill(field, SENSITIVITY, measured={}, judged=judged)


def _level(entries: Entries, field: Entry) -> str | None:
    if not (values := values_of(field, SENSITIVITY)):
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
        fields = [each for each in entries.fields_of(dataset) if _STANDARD in each.labels and not each.fact("missing")]
        standards = [_standard(entries, each) for each in fields]
    for field, standard in zip(fields, standards, strict=True):
        terms = profiling.vocabulary(work.connections, *standard)
        yield field.entity, profiling.degree(work.connections, data, field.entity.name, terms)


def _standard(entries: Entries, field: Entry) -> tuple[Description, str]:
    advice = f"Set the property standard of {field.entity} to a field such as database=shop,table=countries,field=code."
    try:
        named = Names(entries).resolve(Entity.of(field.labels[_STANDARD].value))
    except InvalidError as error:
        raise InvalidError(f"{error} {advice}") from None
    entity = entry.entity if (entry := entries.get(named)) else named
    source = entity.type == "field" and entity.parent and members.source_of(entries, entity.parent)
    if not source:
        raise InvalidError(f"{entity} is not a field of a table or a file. {advice}")
    # The degree of a table with one row would tell its author whether that person is there.
    personal = load(entries.tx).personal
    is_tagged = any(fits(tag, personal) for tag in entries.tags(entity))
    if is_tagged or (entry and _level(entries, entry) not in (None, _OPEN)):
        raise InvalidError(f"{entity} holds personal data, so it cannot be a standard. {advice}")
    return source, entity.name
