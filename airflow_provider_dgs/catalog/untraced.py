"""Fields that were made without a known lineage, and the tags that they may therefore lack.

Such a field gets no tags, since most hold nothing that was tagged. But a filter that goes by tags cannot pass it.
"""

from __future__ import annotations

import json
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping

from airflow_provider_dgs.catalog.entries import Entries
from airflow_provider_dgs.catalog.spreading import NOTHING
from airflow_provider_dgs.ledger.database import Tx

_OWN = "dataset = :dataset AND dag_id = :dag_id AND task_id = :task_id"


def record(
    tx: Tx, writer: Mapping[str, object], *, traced: Collection[int], untraced: Collection[int], sources: Iterable[int]
) -> None:
    """Note which fields of a dataset a task has written with and without a lineage. All go by their entries' ids.

    :param writer: The ``dataset``, ``dag_id`` and ``task_id``.
    :param sources: The fields that the untraced ones may be made from.
    """
    row = tx.row(f"SELECT fields, sources FROM dgs_catalog_untraced WHERE {_OWN}", **writer)
    earlier = set(json.loads(row.fields)).difference(traced) if row else set()
    if row:
        tx.run(f"DELETE FROM dgs_catalog_untraced WHERE {_OWN}", **writer)
    if fields := earlier.union(untraced):
        tx.run(
            "INSERT INTO dgs_catalog_untraced VALUES (:dataset, :dag_id, :task_id, :fields, :sources)",
            fields=json.dumps(sorted(fields)),
            sources=json.dumps(sorted({*sources, *(json.loads(row.sources) if row and earlier else ())})),
            **writer,
        )


def possible_tags(entries: Entries, fields: Mapping[str, Collection[int]]) -> dict[str, set[str]]:
    """For each named group of stored fields, the tags that it may lack because it or a field upstream is untraced."""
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
        suspects = set[int]().union(*(each for field in _reached(ids, upstream) for each in made_from.get(field, ())))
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


def _reached(ids: Collection[int], upstream: Mapping[int, set[int]]) -> set[int]:
    seen, level = set[int](), set(ids)
    while level:
        seen |= level
        level = set[int]().union(*(upstream[field] for field in level)) - seen
    return seen
