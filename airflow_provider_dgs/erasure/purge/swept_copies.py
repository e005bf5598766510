"""Tell the ledger which tracked copies a sweep has removed, so that no later deletion misses their rows."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import chain

from airflow_provider_dgs.erasure.presence import open_finder
from airflow_provider_dgs.model.id_sets import IdSet
from airflow_provider_dgs.model.pages import pages
from airflow_provider_dgs.model.places import Location, RecordedResource
from airflow_provider_dgs.runtime.workspace import Workspace
from airflow_provider_dgs.stores.base import Finder


class SweptCopies:
    """A copy counts as removed only if its row was there just before the sweep's first change, and is gone after it."""

    def __init__(self, work: Workspace) -> None:
        self._work = work
        self._seen: set[Location] = set()
        #: By resource, the items whose rows were there.
        self._present: dict[RecordedResource, IdSet] = {}

    def look_before(self, locations: Iterable[Location]) -> None:
        """Note which copies some tables or folders have. Only the first call for each looks."""
        ledger = self._work.ledger
        for location in set(locations) - self._seen:
            for resource in ledger.rounds.with_copies(location):
                with open_finder(self._work.connections, resource) as finder:
                    found = []
                    for places in self._pages(resource, finder):
                        present = finder.present(places, ledger.copies.key_types(resource.id))
                        found.append(IdSet(each.item for each in ledger.copies.at_places(resource.id, present)))
                self._present[resource] = IdSet.union(found)
            self._seen.add(location)

    def record(self) -> None:
        """Take the copies whose rows have gone since out of the ledger."""
        ledger = self._work.ledger
        for resource, items in self._present.items():
            key_types = ledger.copies.key_types(resource.id)
            with open_finder(self._work.connections, resource) as finder:
                for places in self._pages(resource, finder):
                    with ledger.deleting(resource, self._work.actor) as turn:
                        copies, _ = turn.look_at(set(places) - finder.present(places, key_types))
                        turn.record_expired([each for each in copies if each.item in items])

    def _pages(self, resource: RecordedResource, finder: Finder) -> Iterator[list[str]]:
        return pages(chain.from_iterable(self._work.ledger.copies.places_in(resource.id)), finder.page_size)
