"""Match the rows that a reader fetches with the ledger: the items that are stored in them become parents."""

from __future__ import annotations

import re
from collections import defaultdict

import pyarrow as pa

from airflow_provider_dgs.ledger.copies.tombstones import StoredItem
from airflow_provider_dgs.ledger.ledger import Ledger
from airflow_provider_dgs.ledger.registration import NewItems
from airflow_provider_dgs.ledger.runs import Area
from airflow_provider_dgs.model.errors import InvalidError, RetryableError
from airflow_provider_dgs.model.fault_points import fault_point
from airflow_provider_dgs.model.parents import Parents
from airflow_provider_dgs.model.places import Location
from airflow_provider_dgs.model.tracking import check_other_contexts, other_context_error
from airflow_provider_dgs.ownership.owners import of_read_rows
from airflow_provider_dgs.pipeline import standbys
from airflow_provider_dgs.pipeline.screening import ReappearanceScreen
from airflow_provider_dgs.runtime.workspace import Workspace
from airflow_provider_dgs.stores import registry
from airflow_provider_dgs.stores.base import RowOrigin, Source


class ReadLinker:
    """Makes the items that are stored at the places which a reader reads the parents of what it registers.

    Make it before fetching anything. Its reads stay open until ``batch`` is complete.
    """

    @fault_point("reader.opened")
    def __init__(self, work: Workspace, source: Source, other_contexts: str | None, batch: str) -> None:
        check_other_contexts(other_contexts)
        self._work = work
        self._source = source
        self._other_contexts = other_contexts
        with work.ledger.updating() as ledger:
            self._require_declared(ledger)
            for location in self._tracked_but_unlinked(ledger) if source.watched else ():
                work.log.warning(f"derives_from leaves out {location}, so erasing its rows will not reach these items.")
            self.origin = ledger.resources.ensure(source.location).id
            known = [ledger.resources.ensure(location) for location in source.watched]
            self._reads = [(resource.location, ledger.reads.begin(resource.id, batch)) for resource in known]
            databases = [location for location in source.watched if not location.name]
            with_copies = (each for where in databases for each in ledger.copies.resources(where))
            self.screen = ReappearanceScreen(work, source, ledger, self._reads)
            source.written = {each.location: each.options for each in (*with_copies, *self.screen.resources)}
        standbys.await_source(work, source)
        #: The columns that the source must fetch for linking.
        self.keys = [column for resource in known for column in resource.key]

    def _tracked_but_unlinked(self, ledger: Ledger) -> list[Location]:
        found = (ledger.resources.find(location) for location in self._source.unlinked)
        return [resource.location for resource in found if resource and ledger.copies.any_in(resource.id)]

    def _require_declared(self, ledger: Ledger) -> None:
        source = self._source
        if source.declared:
            return
        if tracked := self._tracked_but_unlinked(ledger):
            cause = f"reads {tracked[0]}, which has tracked rows, so what it returns must be erased with them"
        elif source.opaque and ledger.copies.resources(source.location):
            cause = (
                f"calls {source.opaque[0]!r}, whose code is hidden or builds its SQL, so it may read a table that has "
                "tracked rows"
            )
        else:
            return
        raise InvalidError(
            f"This source {cause}. Use a SqlQuery that selects that table's key, with derives_from=[SqlTable(...)]. "
            "If the result owes nothing to them, say derives_from=[]."
        )

    def _require_linked(self, ledger: Ledger) -> None:
        source = self._source
        fixed = re.split(r"[*?[{]", source.location.name)[0]  # of a path, which is all that an area heeds
        locations = [*source.watched, *(() if source.declared else source.unlinked)]
        ledger.runs.require_linked([Area(location, fixed) for location in locations])

    def link(self, ledger: Ledger, rows: pa.Table, draft: NewItems) -> None:
        """Give a draft the parents of its rows, in the view of ``adding_items`` in which it is registered."""
        self._require_declared(ledger)  # a table may have been written for the first time since the read began
        self._require_linked(ledger)
        tracked = {
            resource.location: (resource, read)
            for location, read in self._reads
            for resource in ledger.reads.worth_searching(location, read)
        }
        linked: dict[int, set[int]] = defaultdict(set)
        # A row is a retained one only if nothing else went into it.
        kept: set[int] = set()
        mixed: set[int] = set()
        doubtful: list[tuple[int, int, bool]] = []
        for origin in self._source.origins(rows, {where: found[0].key for where, found in tracked.items()}):
            if origin.location not in tracked:
                mixed.update(origin.places, origin.whole)
                continue
            resource, read = tracked[origin.location]
            stored = self._stored(ledger, origin, resource.id, read)
            candidates = {position: found for position, found, _ in stored[: len(origin.places)] if found}
            owners = of_read_rows(self._work.ledger, rows, candidates, exact=self._source.gives_stored_values)
            doubtful += owners.doubtful
            for position, found, is_retained in stored:
                found = owners.narrowed.get(position, found)
                if found:
                    linked[position].update(each.item for each in found)
                (kept if is_retained else mixed).add(position)
        draft.doubtful_parents = doubtful
        if linked:
            draft.parents = Parents.of([linked[position].union(own) for position, own in enumerate(draft.parents)])
        draft.retained = kept - mixed if self._source.is_only_linked_rows else set()

    def _stored(
        self, ledger: Ledger, origin: RowOrigin, resource: int, read: int
    ) -> list[tuple[int, list[StoredItem], bool]]:
        """List each row's position, the items that are stored in it, and whether they are all retained."""
        where, places = str(origin.location), {place for place in origin.places.values() if place is not None}
        at: dict[str | None, list[StoredItem]] = defaultdict(list)
        for each in self._stored_at(ledger, origin.location, resource, read, places):
            if self._counts(each, where):
                at[each.place].append(each)
        retained = self._wholly_retained(ledger, resource, at, origin.columns)
        result = [(position, at.get(place, []), place in retained) for position, place in origin.places.items()]
        if origin.whole:
            everything = [each for each in ledger.reads.stored_in(resource, read) if self._counts(each, where)]
            result += [(position, everything, False) for position in origin.whole]
        return result

    def _stored_at(
        self, ledger: Ledger, location: Location, resource: int, read: int, places: set[str]
    ) -> list[StoredItem]:
        # Asked first, so that keys which the ledger hears between the two queries show in the second.
        unaccounted = ledger.copies.unaccounted(resource) if registry.kind_of(location).assigns_keys else ()
        found = ledger.reads.stored_at(resource, read, places)
        if not unaccounted or places <= {each.place for each in found}:
            return found
        if all(row.writing for row in unaccounted):
            raise RetryableError(
                f"{location} is being written, and the ledger has yet to hear the new records' ids, so they cannot be "
                "traced. Retry when its writer has finished; `dgs copies list` shows it."
            )
        raise InvalidError(
            f"{location} has unaccounted copies, so a record that the ledger does not know may be one of them, and "
            "erasing its item would not reach what is read. Find them with `dgs copies list`, say what you found with "
            "`dgs copies confirm`, and clear this task."
        )

    def _wholly_retained(
        self, ledger: Ledger, resource: int, at: dict[str | None, list[StoredItem]], columns: frozenset[str]
    ) -> set[str]:
        """Find the places where retained items, and they alone, account for ``columns``."""
        places = [str(place) for place, found in at.items() if all(each.retained for each in found)]
        ours = {each.item for place in places for each in at[place]}
        covered: dict[str, set[str]] = defaultdict(set)
        for copy in ledger.copies.at_places(resource, places) if places else ():
            if copy.item in ours:
                covered[copy.place] |= copy.columns
        return {place for place in places if columns <= covered[place]}

    def _counts(self, stored: StoredItem, where: str) -> bool:
        """Whether a stored item may be a parent, going by its context."""
        context = self._work.actor.context
        if stored.context != context and self._other_contexts is None:
            raise other_context_error(where, stored.context, context, "treat the rows as new data")
        return stored.context == context or self._other_contexts == "link"
