"""The fields with personal data that no erasure reaches."""

from __future__ import annotations

from collections import defaultdict

from pydantic import BaseModel, Field

from airflow_provider_dgs.catalog import search, settings
from airflow_provider_dgs.catalog.entries import LAST, SENSITIVITY, Entries, Entry
from airflow_provider_dgs.catalog.rights import CatalogSession
from airflow_provider_dgs.catalog.settings import COLUMN_CLASS, DETECTED, PUBLIC, SUGGESTED_SUBJECT
from airflow_provider_dgs.catalog.subjects import subjects_of
from airflow_provider_dgs.model.entities import Entity


class Gap(BaseModel):
    dataset: str
    fields: list[str]
    subjects: dict[str, list[str]] = Field(description="By its tags. With any, it can be made a purge target as it is.")
    detected: dict[str, list[str]] = Field(description="The kinds of personal data that detection found, by field.")
    suggested_subjects: dict[str, list[str]] = Field(description="The fields that could be tagged as each kind.")


class Coverage(BaseModel):
    """Counts of fields with personal data."""

    personal: int
    tracked: int = Field(description="Written by a governed task.")
    purged: int = Field(description="The others that are in a registered purge target.")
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
        sql = f"dgs_catalog_terms WHERE word >= :low AND word <= :high AND under = '{search.TAGS}'"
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
    (detected,) = tx.lists(["entity"], "dgs_catalog_terms WHERE word = :word", word=search.has_key(DETECTED))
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


def report(session: CatalogSession, limit: int, offset: int) -> Coverage:
    entries = session.entries
    targets = {session.names.of(each.location) for each in entries.ledger.purges.registered()}
    counts, gaps = dict.fromkeys(("tracked", "purged", "uncovered"), 0), defaultdict[Entity, list[Entry]](list)
    for entry in _personal(entries):
        is_field = entry.entity.type == "field"
        dataset = (is_field and entry.entity.parent and entries.get(entry.entity.parent)) or entry
        has_rows = not (entry.fact("missing") or dataset.fact("missing") or dataset.fact("type") in ("view", "task"))
        if not (has_rows and session.visible.sees(entry.id)):
            continue
        is_purged = not targets.isdisjoint((dataset.entity, *dataset.entity.above))
        is_tracked = any(each.fact("tracked") for each in ([entry] if is_field else entries.fields_of(entry.entity)))
        state = "tracked" if is_tracked else "purged" if is_purged else "uncovered"
        counts[state] += 1
        if state == "uncovered":
            gaps[dataset.entity].append(entry)
    shown = sorted(gaps, key=lambda each: each.path)[offset : offset + limit]
    listed = [_gap(entries, each, gaps[each]) for each in shown]
    return Coverage(personal=sum(counts.values()), **counts, entries=listed, total_entries=len(gaps))


def _gap(entries: Entries, dataset: Entity, personal: list[Entry]) -> Gap:
    subjects = subjects_of(entries, dataset)[0]
    fields = {each.entity.name if each.entity.type == "field" else "*": each for each in personal}
    fields = dict(sorted(fields.items()))
    detected = {name: kinds for name, each in fields.items() if (kinds := _detected(entries, each))}
    suggested = defaultdict[str, list[str]](list)
    for name in detected:
        if (kind := fields[name].fact(SUGGESTED_SUBJECT)) and not any(name in each for each in subjects.values()):
            suggested[kind].append(name)
    return Gap(
        dataset=str(dataset), fields=list(fields), subjects=subjects, detected=detected, suggested_subjects=suggested
    )
