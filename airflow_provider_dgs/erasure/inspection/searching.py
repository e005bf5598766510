"""Search one store for some people, relation by relation, and account for all that was not searched."""

from __future__ import annotations

import time
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from airflow_provider_dgs.erasure.inspection import masking
from airflow_provider_dgs.erasure.inspection.areas import InspectedStore
from airflow_provider_dgs.erasure.inspection.fields import FieldKnowledge
from airflow_provider_dgs.erasure.inspection.people import LeadCandidates, SoughtPeople, grouped, identifier_in
from airflow_provider_dgs.ledger.ledger import Ledger
from airflow_provider_dgs.ledger.requests.inspections import FAILED, GONE, INSPECTED, LEFT_OUT, StoreInspection
from airflow_provider_dgs.ledger.settings import InspectionSettings
from airflow_provider_dgs.model.descriptions import Connections
from airflow_provider_dgs.model.errors import DgsError, InvalidError, NotFoundError, safe_to_show
from airflow_provider_dgs.model.fault_points import fault_point
from airflow_provider_dgs.model.pacing import LogPace
from airflow_provider_dgs.model.places import Location, RecordedResource
from airflow_provider_dgs.model.sql_text import fits
from airflow_provider_dgs.model.subjects import Identifier
from airflow_provider_dgs.model.text import counted, figure
from airflow_provider_dgs.stores import registry
from airflow_provider_dgs.stores.inspecting import (
    FoundRows,
    Inspect,
    Inspector,
    KnownFields,
    Relation,
    SearchArea,
    SearchPlan,
    UnreadableError,
)

#: Gets each relation that is searched, after its store, and its rows that have an identifier. It must take them all.
_OnFound = Callable[[Location, Relation, SearchPlan, Iterator[FoundRows]], None]
_EXCLUDED = "left out by [dgs] inspect_exclude"


@dataclass
class Searched:
    """How far the search of one store has come."""

    summary: StoreInspection
    #: The relations that it has, and those that were read to their end. Of the latter, large ones have their fields.
    listed: set[Location] = field(default_factory=set)
    read: dict[Location, KnownFields | None] = field(default_factory=dict)
    #: The other names of those that were read.
    parts: set[Location] = field(default_factory=set)
    #: Whether it was seen not to exist. One that was said to be gone may only be down.
    is_missing: bool = False

    def lacks(self, location: Location) -> bool:
        """Whether a relation was seen to be no longer there."""
        return (self.summary.state == INSPECTED or self.is_missing) and location not in self.listed

    def has_seen_all_of(self, location: Location, name: str) -> bool:
        """Whether a field of a relation has been searched, or the relation is no longer there."""
        if location not in self.read:
            return self.lacks(location)
        known = self.read[location]
        return known is None or bool(known.kinds_of(name.split(".")))


class StoreSearch:
    """Searches stores for the same people.

    :param written: The resources that the ledger has written, so that their rows come with their places.
    :param tracked: Says which of some places in a written resource have a copy.
    :param clears_statistics: Whether a database is to drop the people from its statistics, where no row has them.
    """

    def __init__(
        self,
        connections: Connections,
        settings: InspectionSettings,
        people: SoughtPeople,
        knowledge: FieldKnowledge,
        log: Any,
        written: Mapping[Location, RecordedResource] | None = None,
        *,
        tracked: Callable[[RecordedResource, Sequence[str]], set[str]] | None = None,
        clears_statistics: bool = False,
    ) -> None:
        self._connections = connections
        self._settings = settings
        self._people = people
        self._knowledge = knowledge
        self._log = log
        self._written = written or {}
        self._tracked = tracked
        self._clears_statistics = clears_statistics
        self.candidates = LeadCandidates(people)
        self._pace = LogPace()

    def run(self, stores: Collection[InspectedStore], on_found: _OnFound, ledger: Ledger | None) -> list[Searched]:
        """Search some stores, and all of them again if that gives new leads. Leads give no further ones."""
        while True:
            searched = [self._store(store, on_found, ledger.now() if ledger else time.time()) for store in stores]
            if not (ledger and self.candidates.adopt(ledger)):
                return searched
            self._log.info("Other identifiers stand beside those that were found. Inspecting again, for them too.")

    def _store(self, store: InspectedStore, on_found: _OnFound, now: float) -> Searched:
        """Search a store through each of its connections, until every relation has been read."""
        began, searched = time.monotonic(), Searched(summary := StoreInspection(store.location, now))
        failures: list[tuple[DgsError, set[Location]]] = []
        if self._is_excluded(store.location, *(way.described.conn_id for way, _ in store.ways[:1])):
            summary.state, summary.reason = LEFT_OUT, _EXCLUDED
            return searched
        if store.failure:
            summary.state, summary.reason = FAILED, store.failure
            return searched
        for way, reached in store.ways:
            try:
                self._through(way, searched, on_found)
            except Exception as error:  # a driver's may quote a value
                failures.append((safe_to_show(error), reached))
        # Another connection makes up for one that failed, unless it has missed something that is known to be there.
        unseen = searched.listed - searched.read.keys() - summary.skipped.keys()
        for failure, reached in failures:
            if len(failures) == len(store.ways) or unseen or reached - searched.read.keys() - searched.parts:
                summary.state, summary.reason = _state_after(failure, store, searched), str(failure)
                searched.is_missing = summary.state == GONE and isinstance(failure, NotFoundError)
        is_lost = summary.state == FAILED and any(isinstance(failure, NotFoundError) for failure, _ in failures)
        if store.written and (is_lost or (summary.state == LEFT_OUT and not store.has_stake)):
            ids = ", ".join(map(str, store.written))
            summary.reason += f" If it was destroyed, use `dgs resources forget ID` for each of: {ids}."
        elif is_lost:
            summary.reason += " If it is a purge target that was destroyed, use `dgs purge unregister`."
        summary.relations, summary.seconds = len(searched.read), time.monotonic() - began
        if summary.state == INSPECTED:
            read = f"{counted(summary.relations, 'relation')} in {summary.seconds:,.1f} s"
            self._log.info(f"Inspected {store.location}: {read}.")
        return searched

    def _is_excluded(self, location: Location, conn_id: str | None = None) -> bool:
        names, patterns = [str(location), *filter(None, [conn_id])], self._settings.inspect_exclude
        if location.is_path:
            names += [path := f"{location.root}{location.name}", path.rstrip("/")]
        elif location.name:
            parts = [each for each in (location.database, location.schema, location.name) if each]
            names += [".".join(parts[start:]) for start in range(len(parts))]
            if fits(location.name, patterns):
                return True
            patterns = tuple(each for each in patterns if "." in each)  # or log* would hide the database logistics
        return any(fits(name, patterns) for name in names)

    def _through(self, way: SearchArea, searched: Searched, on_found: _OnFound) -> None:
        summary = searched.summary
        with registry.require(Inspect, way.described).open_inspector(self._connections, way) as inspector:
            relations = inspector.relations()
            shown = masking.without_addresses(relations)
            searched.listed.update(each.location for each in shown)
            known = self._knowledge.known(relations)
            for number, relation in enumerate(relations):
                if (location := shown[number].location) in searched.read:
                    continue
                self._note_progress(
                    f"Inspecting {summary.location}: {number:,} of {counted(len(relations), 'relation')}"
                )
                if self._is_excluded(relation.location):
                    summary.skipped[location] = _EXCLUDED
                    continue
                most = self._settings.inspect_gigabytes
                written = next(filter(None, map(self._written.get, (location, *relation.parts))), None)
                tracked = partial(self._tracked, written) if self._tracked and written else None
                plan = SearchPlan(known[relation.location], relation.bytes > most * 2**30, written, tracked)
                rows = self._rows(inspector, relation, plan, location)
                try:
                    on_found(summary.location, shown[number], plan, masking.rows_as(location, relation.location, rows))
                except UnreadableError as error:
                    summary.skipped[location] = str(error)
                    if error.has_read_the_rest:
                        searched.read[location] = plan.known if plan.only_known else None
                    continue
                searched.read[location] = plan.known if plan.only_known else None
                searched.parts.update(relation.parts)
                summary.skipped.pop(location, None)
                if plan.only_known:
                    summary.skipped[location] = (
                        f"larger than {figure(most)} GB, so only its known columns were searched"
                    )

    def _note_progress(self, text: str) -> None:
        if self._pace.is_due():
            self._log.info(f"{text} so far.")

    @fault_point("inspection.relation")
    def _rows(self, inspector: Inspector, relation: Relation, plan: SearchPlan, shown: Location) -> Iterator[FoundRows]:
        """Yield the rows that have an identifier. Subjects without values are first sought by their hashes."""
        people, unreadable = self._people, None
        try:
            kinds = people.hashed_kinds(self._knowledge.kinds)
            for kind, values in inspector.identifiers(relation, kinds, plan) if kinds else ():
                people.recognise(kind, values)
                self._note_progress(f"Inspecting {shown} by hash")
        except UnreadableError as error:  # its other parts may still have rows to show
            unreadable = error
        sought, met = people.sought(), set[Identifier]()
        identifying = self._knowledge.identifying(relation.location)
        for found in inspector.search(relation, sought, plan) if sought else ():
            met.update(map(identifier_in, found.occurrences))
            if identifying:
                self.candidates.add(found, identifying)
            yield found
        if unreadable:
            raise unreadable
        if self._clears_statistics and (absent := grouped(people.subjects.keys() - met)):
            for each in inspector.clear_statistics(relation, absent, plan):
                yield FoundRows(frozenset([each]), rows=0)


def _state_after(error: DgsError, store: InspectedStore, searched: Searched) -> str:
    """Say what a store's failure means. Only one that may have been removed for good keeps no request open."""
    if isinstance(error, UnreadableError):
        return LEFT_OUT
    is_missing = isinstance(error, NotFoundError)
    if store.is_given_up and (is_missing or not searched.listed):
        return GONE
    if store.has_stake or not isinstance(error, InvalidError):
        return FAILED
    return GONE if is_missing else LEFT_OUT
