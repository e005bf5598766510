"""Whom a reader's rows are about, by the catalog's tags.

A wrong subject would get the wrong rows erased. So only an untouched copy of a tagged field counts, and ``identifies``
only where all of a row comes from one stored row.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from airflow_provider_dgs.catalog import flight
from airflow_provider_dgs.catalog.entries import Entries
from airflow_provider_dgs.catalog.labels import IDENTIFIES, SUBJECT
from airflow_provider_dgs.model.entities import Entity
from airflow_provider_dgs.model.errors import names
from airflow_provider_dgs.model.schemas import Origin, Site, Traced
from airflow_provider_dgs.runtime.annotations import SubjectFields


class Tagged(NamedTuple):
    subjects: SubjectFields
    warnings: list[str]


def look_up(entries: Entries, traced: Traced, datasets: Mapping[Site, Entity], files: Sequence[Entity]) -> Tagged:
    """``files`` are fields of single files among those that are read together."""
    views = {each.site: each.origins for each in traced.schemas if each.origins is not None}

    def copied(origins: Sequence[Origin], depth: int = 0) -> Iterator[Entity]:
        if len(origins) == 1 and origins[0].kind == "copied" and depth <= len(views):
            site, field = origins[0][:2]
            yield datasets[site].child("field", field)
            yield from copied(views.get(site, {}).get(field, ()), depth + 1)

    chains = {name: list(copied(origins)) for name, origins in traced.origins.items()}
    entries.load(each for chain in chains.values() for each in chain)
    tags = {name: {tag for each in chain for tag in entries.tags(each)} for name, chain in chains.items()}
    claims = [name for name in tags if IDENTIFIES in tags[name]]
    for name in claims:  # a view may join, so there only its own fields' tags count
        if traced.is_joined or IDENTIFIES not in entries.tags(chains[name][0]):
            tags[name].remove(IDENTIFIES)
    subjects, identifies = flight.subjects_in(tags)
    found = SubjectFields(subjects, identifies)
    used = {each for name in found.fields for each in chains[name]}
    stored = [
        dataset.child("field", name)
        for dataset in datasets.values()
        for own in flight.subjects_of(entries, dataset)[0].values()
        for name in own
    ]
    apart = (
        each
        for each in files
        if not any(
            _kinds(entries, each) <= _kinds(entries, own) and own.name.casefold() == each.name.casefold()
            for own in used
        )
    )
    warnings = [
        f"{each} is tagged as a subject, but is not read as it is, so erasure will not find these items by it. "
        + ("Tag that field of the folder" if each in files else "Select it unchanged")
        + ", or give subjects=."
        for each in dict.fromkeys([*stored, *(each for each in apart if _kinds(entries, each))])
        if each not in used
    ]
    if ignored := [name for name in claims if not any(name in subjects[kind] for kind in identifies)]:
        warnings.append(
            f"The tag {IDENTIFIES} of {names(ignored)} is not used, since the source may join rows, or another field "
            "of that kind lacks it. If they do name one person, give subjects= and identifies=."
        )
    return Tagged(found, warnings[:20])


def _kinds(entries: Entries, field: Entity) -> set[str]:
    return {tag for tag in entries.tags(field) if tag.startswith(SUBJECT)}
