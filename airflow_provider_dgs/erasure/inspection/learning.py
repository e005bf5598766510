"""Learn the values of linked subjects from the tracked rows that are about to be deleted.

Afterwards only a comparison of every stored value by hash could find them. That is as sure, but much slower.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterator
from contextlib import suppress
from typing import Any

from airflow_provider_dgs.erasure.inspection.people import HashedPeople
from airflow_provider_dgs.erasure.purge.subjects import owners_of
from airflow_provider_dgs.ledger.database import STEP
from airflow_provider_dgs.model.errors import DgsError, hiding_values
from airflow_provider_dgs.model.pages import pages
from airflow_provider_dgs.model.places import RecordedResource
from airflow_provider_dgs.records import json_rows
from airflow_provider_dgs.runtime.workspace import Workspace
from airflow_provider_dgs.stores import registry
from airflow_provider_dgs.stores.abilities import Examine


def learn_from_copies(work: Workspace) -> None:
    """Seal the values of open requests' subjects that their copies in tables have. A failing store is skipped."""
    with work.ledger.reading() as ledger:
        if not (linking := ledger.requests.open_with_links()):
            return
        owners, kinds = owners_of(ledger, linking), ledger.subjects.kinds()
    people = HashedPeople(work.ledger, owners)
    for ids in work.ledger.requests.members_of(people.without_values()).pages(STEP):
        places = defaultdict(set)
        for copy in work.ledger.copies.of_items(ids):
            places[copy.write.resource].add(copy.place)
        for resource in work.ledger.resources.by_ids(places).values() if places else ():
            with suppress(DgsError):
                for values in (
                    values_stored_at(work, resource, places[resource.id]) if people.hashed_kinds(kinds) else ()
                ):
                    for kind in people.hashed_kinds(kinds):
                        people.recognise(kind, values)
        if not people.hashed_kinds(kinds):
            break
    work.ledger.identifiers.learn(people.learnt)


def values_stored_at(work: Workspace, resource: RecordedResource, places: Collection[str]) -> Iterator[list[Any]]:
    if (kind := registry.find(Examine, resource)) and kind.in_database:  # elsewhere a look costs a pass over the data
        with hiding_values(), kind.examine(work.connections, resource) as examiner:
            for rows in pages(examiner.rows(places), 1000):
                yield [value for row in rows for value in json_rows.parse(row.content).values()]
