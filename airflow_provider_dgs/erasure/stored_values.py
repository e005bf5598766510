"""Read tracked rows from their stores, to learn the identifiers of which the ledger has only hashes."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterator
from contextlib import suppress
from typing import Any

from airflow_provider_dgs.ledger.copies.lookup import RecordedCopy
from airflow_provider_dgs.ledger.database import STEP
from airflow_provider_dgs.ledger.ledger import Ledger
from airflow_provider_dgs.model.errors import DgsError, hiding_values
from airflow_provider_dgs.model.id_sets import IdSet
from airflow_provider_dgs.model.pages import pages
from airflow_provider_dgs.model.places import RecordedResource
from airflow_provider_dgs.model.subjects import Identifier
from airflow_provider_dgs.records import json_rows
from airflow_provider_dgs.runtime.workspace import Workspace
from airflow_provider_dgs.stores import registry
from airflow_provider_dgs.stores.abilities import Examine


def copies_by_resource(ledger: Ledger, ids: IdSet) -> dict[RecordedResource, list[RecordedCopy]]:
    found = defaultdict(list)
    for copy in (copy for some in ids.pages(STEP) for copy in ledger.copies.of_items(some)):
        found[copy.write.resource].append(copy)
    return {each: found[each.id] for each in ledger.resources.by_ids(found).values()} if found else {}


def values_in_copies(work: Workspace, hashes: set[bytes]) -> dict[bytes, Identifier]:
    """Learn the values behind some hashes from tracked rows, so that an index can find them in a purge target."""
    ledger, found = work.ledger, dict[bytes, Identifier]()
    family = ledger.descents.family_of(ledger.descents.carrying(hashes))
    for resource, copies in copies_by_resource(ledger, family).items():
        with suppress(DgsError):  # the gathering meets the same failure, and reports it
            for values in values_stored_at(work, resource, {each.place for each in copies[:100]}):
                cells = list(enumerate(each for each in values if isinstance(each, str)))
                for kind in ledger.subjects.kinds():
                    column = ledger.subjects.hash_column(kind, cells, identifies=False)
                    pairs = zip(column.hashes, column.texts, strict=True)
                    found |= {one: Identifier(kind, text) for one, text in pairs if one in hashes}
        if len(found) == len(hashes):
            break
    return found


def values_stored_at(work: Workspace, resource: RecordedResource, places: Collection[str]) -> Iterator[list[Any]]:
    if (kind := registry.find(Examine, resource)) and kind.in_database:  # elsewhere a look costs a pass over the data
        with hiding_values(), kind.examine(work.connections, resource) as examiner:
            for rows in pages(examiner.rows(places), 1000):
                yield [value for row in rows for value in json_rows.parse(row.content).values()]
