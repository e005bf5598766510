"""The coverage report: which fields have personal data, and which of those an erasure would leave."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Set

from pydantic import BaseModel, Field

from airflow_provider_dgs.catalog import settings, terms
from airflow_provider_dgs.catalog.clearance import WHOLE, Clearance, dataset_and_field
from airflow_provider_dgs.catalog.entries import LAST, SENSITIVITY, Entries, Entry
from airflow_provider_dgs.catalog.gaps import GapCause
from airflow_provider_dgs.catalog.rights import CatalogSession
from airflow_provider_dgs.catalog.settings import COLUMN_CLASS, DETECTED, PUBLIC, SUGGESTED_SUBJECT
from airflow_provider_dgs.catalog.subjects import subjects_of
from airflow_provider_dgs.model.entities import Entity
from airflow_provider_dgs.model.schemas import MATERIALIZED

#: The property by which a person accepts a gap. Its value is the reason.
_ACCEPTED = "accepted_gap"


class GapReason(BaseModel):
    """Why an erasure would leave some fields of a dataset."""

    code: str = Field(description="Such as source, no_subjects, retained or not_blanked.")
    fields: list[str]
    why: str
    advice: str


class Gap(BaseModel):
    dataset: str
    fields: list[str]
    subjects: dict[str, list[str]] = Field(description="By its tags. With any, it can be made a purge target as it is.")
    detected: dict[str, list[str]] = Field(description="The kinds of personal data that detection found, by field.")
    suggested_subjects: dict[str, list[str]] = Field(description="The fields that could be tagged as each kind.")
    reasons: list[GapReason]


class Coverage(BaseModel):
    """Counts of fields with personal data."""

    personal: int
    tracked: int = Field(description="Cleared when their tracked rows are erased.")
    purged: int = Field(description="The others that a registered purge target clears.")
    accepted: int = Field(description=f"Not cleared, for the reason in their property {_ACCEPTED}.")
    uncovered: int
    entries: list[Gap]
    total_entries: int


def _detected(entries: Entries, field: Entry) -> list[str]:
    """Give the kinds that detection found in a field, or none if a person has overruled it."""
    found = entries.properties(field.entity).get(COLUMN_CLASS)
    is_overruled = found and found.label.scope == "USER" and str(found.label.value).strip().casefold() == PUBLIC
    return [] if is_overruled or field.entity.type != "field" else field.listed(DETECTED)


def _personal(entries: Entries) -> list[Entry]:
    tx, configured = entries.tx, settings.load(entries.tx)
    ids = set[int]()
    for pattern in configured.personal:
        start = pattern.casefold().replace("?", "*").partition("*")[0]
        sql = f"dgs_catalog_terms WHERE word >= :low AND word <= :high AND under = '{terms.TAGS}'"
        ids.update(*tx.lists(["entity"], sql, low=start, high=start + LAST))
    ids.update(
        *tx.lists(["entity"], f"dgs_catalog_terms WHERE word = 'true' AND under = '{SENSITIVITY}.sensitive_field'")
    )
    tagged = list(entries.by_ids(ids).values())
    under: dict[int, list[int]] = {}
    for entry in tagged:
        # A tag on a table is on each of its fields, and one on a folder's field is on that field of each file.
        area = entry.entity.parent if entry.entity.type == "field" else entry.entity
        if area and (area == entry.entity or area.type == "folder"):
            under[entry.id] = entries.ids_under(area, "type = 'field'")
    (detected,) = tx.lists(["entity"], "dgs_catalog_terms WHERE word = :word", word=terms.has_key(DETECTED))
    found = list(entries.by_ids(ids.union(detected, *under.values())).values())
    entries.load(each.entity for each in found)

    def is_personal(entry: Entry) -> bool:
        is_tagged = settings.means_personal(configured, entries.tags(entry.entity))
        return is_tagged or bool(_detected(entries, entry) or entry.template_values(SENSITIVITY).get("sensitive_field"))

    personal = {each.id: each for each in found if is_personal(each)}
    # What is tagged as a whole stands for its fields, unless some of them are listed.
    return [
        each for each in personal.values() if each.entity.type == "field" or personal.keys().isdisjoint(under[each.id])
    ]


def _personal_fields(session: CatalogSession, clearance: Clearance) -> dict[Entity, list[str]]:
    """List by dataset the visible fields that store personal data: tagged, detected, or known to have identifiers."""
    entries, found = session.entries, defaultdict[Entity, dict[str, str]](dict)
    identifiers = [dataset.child("field", path) for dataset, own in clearance.subjects.items() for path, _ in own]
    entries.load(identifiers)
    for entity in (*(each.entity for each in _personal(entries)), *identifiers):
        own = entries.get(entity)
        dataset, name = dataset_and_field(own.entity if own else entity)
        entry = entries.get(dataset)
        known = [each for each in (own, entry) if each]
        is_visible = session.visible.sees(known[0].id) if known else session.visible.ids is None
        has_rows = not (entry and (entry.fact("type") == "task" or entry.fact(MATERIALIZED) == "false"))
        if is_visible and has_rows and not any(each.fact("missing") for each in known):
            found[entry.entity if entry else dataset].setdefault(name.casefold(), name)
    return {dataset: sorted(names.values()) for dataset, names in found.items()}


def _is_accepted(entries: Entries, dataset: Entity, name: str) -> bool:
    """Whether a person has accepted a gap. A writer may copy properties, but its target needs a decision of its own."""
    placed = entries.properties(dataset if name == WHOLE else dataset.child("field", name)).get(_ACCEPTED)
    return bool(placed and placed.label.scope == "USER" and str(placed.label.value).strip())


def report(session: CatalogSession, limit: int, offset: int) -> Coverage:
    """Judge all personal fields, and describe one page of the datasets with gaps. Needs a snapshot."""
    entries = session.entries
    clearance = Clearance(entries, session.names)
    counts = dict.fromkeys(("tracked", "purged", "accepted", "uncovered"), 0)
    gaps = defaultdict[Entity, dict[str, frozenset[GapCause]]](dict)
    for dataset, names in _personal_fields(session, clearance).items():
        for name in names:
            way, causes = clearance.of(dataset, name)
            state = way or ("accepted" if _is_accepted(entries, dataset, name) else "uncovered")
            counts[state] += 1
            if state == "uncovered":
                gaps[dataset][name] = causes
    shown = sorted(gaps, key=lambda each: each.path)[offset : offset + limit]
    listed = [_gap(entries, each, gaps[each]) for each in shown]
    return Coverage(personal=sum(counts.values()), **counts, entries=listed, total_entries=len(gaps))


def _gap(entries: Entries, dataset: Entity, causes: Mapping[str, Set[GapCause]]) -> Gap:
    subjects = subjects_of(entries, dataset)[0]
    fields = {name: entry for name in causes if (entry := entries.get(dataset.child("field", name)))}
    detected = {name: kinds for name, each in fields.items() if (kinds := _detected(entries, each))}
    suggested = defaultdict[str, list[str]](list)
    for name in detected:
        if (kind := fields[name].fact(SUGGESTED_SUBJECT)) and not any(name in each for each in subjects.values()):
            suggested[kind].append(name)
    reasons = [
        GapReason(code=cause.name.lower(), fields=own, why=cause.why, advice=cause.advice)
        for cause in GapCause
        if (own := [name for name in causes if cause in causes[name]])
    ]
    described = {"subjects": subjects, "detected": detected, "suggested_subjects": suggested}
    return Gap(dataset=str(dataset), fields=list(causes), **described, reasons=reasons)
