"""Keep a reader from passing on erased rows that a restored backup has brought back."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from contextlib import ExitStack
from functools import cache, partial

import pyarrow as pa

from airflow_provider_dgs.ledger.ledger import Ledger
from airflow_provider_dgs.ledger.reappearances import RemovedCopies
from airflow_provider_dgs.model.places import Location, RecordedResource
from airflow_provider_dgs.ownership.recognition import DIFFERS, TAKEN, ReappearanceFinder
from airflow_provider_dgs.runtime.workspace import Workspace
from airflow_provider_dgs.stores import registry
from airflow_provider_dgs.stores.abilities import Examine
from airflow_provider_dgs.stores.base import Examiner, Source


class ReappearanceScreen:
    """Finds the erased rows among those that one read fetches.

    Make it after the reads have begun: what is removed from then on leaves a tombstone.

    :param watched: Each of the source's watched locations, with its read.
    """

    def __init__(
        self, work: Workspace, source: Source, ledger: Ledger, watched: Sequence[tuple[Location, int]]
    ) -> None:
        self._work = work
        self._source = source
        self._watched: dict[Location, tuple[RecordedResource, int]] = {}
        for where, read in watched:
            for each in ledger.reappearances.resources(where):
                if registry.find(Examine, each):
                    self._watched[each.location] = each, read
        self._stack = ExitStack()
        self._left_out = Counter[Location]()
        self._removals = cache(self._load)
        self._contents = cache(self._open)
        self._has_any = cache(self._scan)

    @property
    def resources(self) -> list[RecordedResource]:
        return [resource for resource, _ in self._watched.values()]

    def __enter__(self) -> ReappearanceScreen:
        return self

    def __exit__(self, *_: object) -> None:
        self._stack.close()
        for where, count in self._left_out.items():
            self._work.log.warning(
                f"{where} has data again where erased rows were, so {count:,} rows were left out. A backup may have "
                "been restored. Run `dgs recheck`, which deletes them or lets you say that they are other people's."
            )

    def suspects(self, rows: pa.Table) -> set[int]:
        """Find the positions of the fetched rows that are, or may be, erased ones."""
        found: set[int] = set()
        keys = {where: resource.key for where, (resource, _) in self._watched.items()}
        for origin in self._source.origins(rows, keys) if keys else ():
            if origin.location not in keys:
                continue
            back = self._reappeared(origin.location, [place for place in origin.places.values() if place is not None])
            suspect = {position for position, place in origin.places.items() if place in back} if back else set()
            if origin.whole and self._has_any(origin.location):
                suspect.update(origin.whole)
            if suspect:
                self._left_out[origin.location] += len(suspect)
                found |= suspect
        return found

    def _load(self, where: Location) -> RemovedCopies:
        return self._work.ledger.reappearances.removed_from(self._watched[where][0])

    def _open(self, where: Location) -> Examiner:
        resource, _ = self._watched[where]
        return self._stack.enter_context(registry.require(Examine, resource).examine(self._work.connections, resource))

    def _scan(self, where: Location) -> bool:
        return any(self._reappeared(where, places) for places in self._contents(where).places())

    def _reappeared(self, where: Location, places: list[str]) -> set[str]:
        (resource, read), removals = self._watched[where], self._removals(where)
        if not (found := removals.at(places)):
            return set()
        with self._work.ledger.reading() as ledger:
            owners = ledger.copies.at_places(resource.id, found.keys())
            stored = ledger.reads.stored_at(resource.id, read, found.keys())
        present, claimed = {(copy.place, copy.item) for copy in owners}, dict[str, frozenset[str]]()
        for copy in owners:
            claimed[copy.place] = copy.columns.union(claimed.get(copy.place, ()))
        # The row may have been fetched from a copy that has left since, and linking finds that.
        left = {each.place for each in stored if (each.place, each.item) not in present}
        back, unclear, whole_records = set(), {}, registry.kind_of(where).whole_records
        for place, earlier in found.items():
            if place in left:
                continue
            if any(each.group.removal.blank is not None for each in earlier):
                unclear[place] = earlier
            elif place in claimed:
                if not whole_records and not all(each.group.columns <= claimed[place] for each in earlier):
                    unclear[place] = earlier
            elif removals.is_dismissed(earlier[0], DIFFERS):
                unclear[place] = earlier
            else:
                back.add(place)
        finder = ReappearanceFinder(self._work.ledger, removals, unclear, owners, partial(self._contents, where))
        return back | {finding.row.place for finding in finder.findings() if finding.verdict != TAKEN}
