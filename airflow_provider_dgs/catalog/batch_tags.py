"""The tags of a batch's fields, for filters to go by, and the tags that they may lack for want of a lineage.

An *untraced* field was made without a known lineage. It gets no tags, since most contain nothing that was tagged. But a
filter that goes by tags cannot pass it.
"""

from __future__ import annotations

import json
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence

from airflow_provider_dgs.catalog import settings
from airflow_provider_dgs.catalog.entries import Entries
from airflow_provider_dgs.catalog.names import Names
from airflow_provider_dgs.catalog.spreading import NOTHING
from airflow_provider_dgs.catalog.trails import trail_of
from airflow_provider_dgs.ledger.database import Tx
from airflow_provider_dgs.model.entities import Entity
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.schemas import Site
from airflow_provider_dgs.records.tables import common_schema, types_in
from airflow_provider_dgs.runtime.workspace import Workspace
from airflow_provider_dgs.staging.batches import Batch
from airflow_provider_dgs.stores.ordering import closure

_WRITER = "dataset = :dataset AND dag_id = :dag_id AND task_id = :task_id"


def tags_of(work: Workspace, batches: Sequence[Batch]) -> dict[str, set[str]]:
    """Give each field's folded tags: those that its origins have now, and those that rules give its name or type."""
    trail, types = trail_of(batches), types_in(common_schema(batch.schema for batch in batches))
    with work.ledger.reading() as ledger:
        naming, rules = Names(entries := Entries(ledger)), settings.load(ledger.tx)
        datasets = {site: naming.at(site) for site in {each.site for some in trail.fields.values() for each in some}}
        if lost := [site.location for site, dataset in datasets.items() if dataset is None]:
            raise InvalidError(
                f"The items come from {lost[0]}, which the catalog no longer knows, so their tags are not known. Clear "
                "the task that read them."
            )
        origins = {
            name: [entries.field(dataset, each.field) for each in some if (dataset := datasets[each.site])]
            for name, some in trail.fields.items()
        }
        entries.load(entity for some in origins.values() for entity in some)
        tags = {key: {tag for each in origins.get(key, ()) for tag in entries.tags(each)} for key in (*types, *origins)}
    for name, data_type in types.items():
        # A dataset's field has had the rules applied, and someone may have overruled them there.
        if not any(entity.name.casefold() == name.casefold() for entity in origins.get(name, ())):
            tags[name].update(tag.casefold() for tag in settings.tags_by_rule(rules, name, data_type, None))
    return tags


def possible_tags(work: Workspace, batches: Sequence[Batch]) -> dict[str, set[str]]:
    """Give the folded tags that each field may lack because it was made, here or upstream, without a lineage."""
    trail = trail_of(batches)
    with work.ledger.reading() as ledger:
        naming = Names(entries := Entries(ledger))

        def loaded(fields: Iterable[tuple[Site, str]]) -> list[Entity]:
            found = [entries.field(dataset, name) for site, name in fields if (dataset := naming.at(site))]
            entries.load(found)
            return found

        at_hand = loaded(trail.at_hand)
        origins = {name: loaded(each[:2] for each in some) for name, some in trail.fields.items()}
        origins |= {name: [*origins.get(name, ()), *at_hand] for name in trail.untraced}
        ids = {name: [entry.id for entry in map(entries.get, some) if entry] for name, some in origins.items()}
        found = _lacked_upstream(entries, ids)
        tags = {tag for each in at_hand for tag in entries.tags(each)}
    return found | {name: tags | found.get(name, set()) for name in trail.untraced}


def record_untraced(
    tx: Tx, writer: Mapping[str, object], *, traced: Collection[int], untraced: Collection[int], sources: Iterable[int]
) -> None:
    """Note which fields of a dataset a task has written with and without a lineage. All go by their entries' ids.

    :param writer: The ``dataset``, ``dag_id`` and ``task_id``.
    :param sources: The fields that the untraced ones may be made from.
    """
    row = tx.row(f"SELECT fields, sources FROM dgs_catalog_untraced WHERE {_WRITER}", **writer)
    earlier = set(json.loads(row.fields)).difference(traced) if row else set()
    if row:
        tx.run(f"DELETE FROM dgs_catalog_untraced WHERE {_WRITER}", **writer)
    if fields := earlier.union(untraced):
        tx.run(
            "INSERT INTO dgs_catalog_untraced VALUES (:dataset, :dag_id, :task_id, :fields, :sources)",
            fields=json.dumps(sorted(fields)),
            sources=json.dumps(sorted({*sources, *(json.loads(row.sources) if row and earlier else ())})),
            **writer,
        )


def _lacked_upstream(entries: Entries, fields: Mapping[str, Collection[int]]) -> dict[str, set[str]]:
    """Give, for each group of datasets' fields, the tags that it may lack since it or a field upstream is untraced."""
    made_from: dict[int, list[frozenset[int]]] = defaultdict(list)
    for row in entries.tx.rows("SELECT fields, sources FROM dgs_catalog_untraced"):
        sources = frozenset(json.loads(row.sources))
        for field in json.loads(row.fields):
            made_from[field].append(sources)
    if not made_from:
        return {}
    upstream = _upstream(entries.tx, set[int]().union(*fields.values()), made_from)
    found = {}
    for name, ids in fields.items():
        reached = {field for start in ids for field in closure(start, upstream.__getitem__)}
        suspects = set[int]().union(*(each for field in reached for each in made_from.get(field, ())))
        found[name] = {tag for each in entries.by_ids(suspects).values() for tag in entries.tags(each.entity)}
    return found


def _upstream(tx: Tx, level: set[int], made_from: Mapping[int, list[frozenset[int]]]) -> dict[int, set[int]]:
    """Each of these fields and of those upstream, with the fields that it is or may be made from."""
    found: dict[int, set[int]] = {}
    sql = f"SELECT DISTINCT source, target FROM dgs_catalog_edges WHERE target IN :ids AND passes <> '{NOTHING}'"
    while level:
        found |= {field: set[int]().union(*made_from.get(field, ())) for field in level}
        for source, target in tx.rows(sql, ids=level):
            found[target].add(source)
        level = set[int]().union(*(found[field] for field in level)) - found.keys()
    return found
