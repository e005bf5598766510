"""Whom a reader's rows are about, by the catalog's tags.

A wrong subject would get the wrong rows erased. So only an untouched copy of a tagged field counts, and ``identifies``
only where all of a row comes from one stored row.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from airflow_provider_dgs.catalog.entries import IDENTIFIES, SUBJECT, Entries
from airflow_provider_dgs.model.entities import Entity
from airflow_provider_dgs.model.errors import names
from airflow_provider_dgs.model.schemas import Origin, Site, Traced
from airflow_provider_dgs.runtime.named_fields import SubjectFields


def subjects_in(tags: Mapping[str, Collection[str]]) -> tuple[dict[str, list[str]], list[str]]:
    """Turn fields' tags into ``subjects`` and ``identifies``. A kind identifies only if all its fields say so."""
    subjects = defaultdict(list)
    for name, some in tags.items():
        for kind in sorted(tag.removeprefix(SUBJECT) for tag in some if tag.startswith(SUBJECT)):
            subjects[kind].append(name)
    return dict(subjects), sorted(
        kind for kind, some in subjects.items() if all(IDENTIFIES in tags[each] for each in some)
    )


def subjects_of(entries: Entries, dataset: Entity) -> tuple[dict[str, list[str]], list[str]]:
    """Give a dataset's ``subjects`` and ``identifies``, by the tags of its fields and of its folders' fields."""
    fields = [entry for entry in entries.fields_for(dataset) if not entry.fact("missing")]
    named = {dataset.child("field", entry.entity.name) for entry in fields}
    return subjects_in({each.name: set(entries.tags(each)) for each in sorted(named, key=str)})


class Tagged(NamedTuple):
    subjects: SubjectFields
    warnings: list[str]


def subjects_by_tags(
    entries: Entries, traced: Traced, datasets: Mapping[Site, Entity], files: Sequence[Entity]
) -> Tagged:
    """Find a read's subjects by its fields' tags. ``files`` are fields of single files among those that are read."""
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
    subjects, identifies = subjects_in(tags)
    found = SubjectFields(subjects, identifies)
    used = {each for name in found.fields for each in chains[name]}
    tagged = [
        dataset.child("field", name)
        for dataset in datasets.values()
        for of_kind in subjects_of(entries, dataset)[0].values()
        for name in of_kind
    ]
    apart = (
        each
        for each in files
        if not any(
            _kinds(entries, each) <= _kinds(entries, other) and other.name.casefold() == each.name.casefold()
            for other in used
        )
    )
    warnings = [
        f"{each} is tagged as a subject, but is not read as it is, so erasure will not find these items by it. "
        + ("Tag that field of the folder" if each in files else "Select it unchanged")
        + ", or give subjects=."
        for each in dict.fromkeys([*tagged, *(each for each in apart if _kinds(entries, each))])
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
