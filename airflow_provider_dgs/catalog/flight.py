"""The tags of fields that are on their way between tasks."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping

from airflow_provider_dgs.catalog import settings, untraced
from airflow_provider_dgs.catalog.entries import Entries
from airflow_provider_dgs.catalog.labels import IDENTIFIES, SUBJECT
from airflow_provider_dgs.catalog.names import Names
from airflow_provider_dgs.catalog.trails import Trail
from airflow_provider_dgs.model.entities import Entity
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.schemas import Site


def tags_of(entries: Entries, trail: Trail, types: Mapping[str, str | None]) -> dict[str, set[str]]:
    """Each field's folded tags: those that its origins have now, and those that rules give its name or type."""
    naming, rules = Names(entries), settings.load(entries.tx)
    datasets = {site: naming.at(site) for site in {each.site for own in trail.fields.values() for each in own}}
    if lost := [site.location for site, dataset in datasets.items() if dataset is None]:
        raise InvalidError(
            f"The items come from {lost[0]}, which the catalog no longer knows, so their tags are not known. Clear "
            "the task that read them."
        )
    origins = {
        name: [entries.field(dataset, each.field) for each in own if (dataset := datasets[each.site])]
        for name, own in trail.fields.items()
    }
    entries.load(entity for own in origins.values() for entity in own)
    found = {name: {tag for each in origins.get(name, ()) for tag in entries.tags(each)} for name in (*types, *origins)}
    for name, data_type in types.items():
        # A stored field has had the rules applied, and someone may have overruled them there.
        if not any(entity.name.casefold() == name.casefold() for entity in origins.get(name, ())):
            found[name].update(tag.casefold() for tag in settings.tags_by_rule(rules, name, data_type, None))
    return found


def possible_tags(entries: Entries, trail: Trail) -> dict[str, set[str]]:
    """For each field, the folded tags that it may lack because it was made, here or upstream, without a lineage."""
    naming = Names(entries)

    def stored(fields: Iterable[tuple[Site, str]]) -> list[Entity]:
        found = [entries.field(dataset, name) for site, name in fields if (dataset := naming.at(site))]
        entries.load(found)
        return found

    def ids(fields: list[Entity]) -> list[int]:
        return [entry.id for entry in map(entries.get, fields) if entry]

    at_hand = stored(trail.at_hand)
    origins = {name: stored(each[:2] for each in own) for name, own in trail.fields.items()}
    origins |= {name: [*origins.get(name, ()), *at_hand] for name in trail.untraced}
    found = untraced.possible_tags(entries, {name: ids(own) for name, own in origins.items()})
    tags = {tag for each in at_hand for tag in entries.tags(each)}
    return found | {name: tags | found.get(name, set()) for name in trail.untraced}


def subjects_in(tags: Mapping[str, Collection[str]]) -> tuple[dict[str, list[str]], list[str]]:
    """As the arguments ``subjects`` and ``identifies``. That goes by kind, so each field of the kind must say so."""
    subjects = defaultdict(list)
    for name, own in tags.items():
        for kind in sorted(tag.removeprefix(SUBJECT) for tag in own if tag.startswith(SUBJECT)):
            subjects[kind].append(name)
    return dict(subjects), sorted(
        kind for kind, own in subjects.items() if all(IDENTIFIES in tags[each] for each in own)
    )


def subjects_of(entries: Entries, dataset: Entity) -> tuple[dict[str, list[str]], list[str]]:
    """The same for a dataset's fields, those that it inherits from its folders included."""
    fields = [entry for entry in entries.fields_for(dataset) if not entry.fact("missing")]
    own = {dataset.child("field", entry.entity.name) for entry in fields}
    return subjects_in({each.name: set(entries.tags(each)) for each in sorted(own, key=str)})
