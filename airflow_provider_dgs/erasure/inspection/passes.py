"""Inspect the stores for all the requests that wait for it, in one pass, and record what that shows."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from airflow_provider_dgs.catalog.declarations import FieldKind
from airflow_provider_dgs.erasure.inspection import areas
from airflow_provider_dgs.erasure.inspection.areas import InspectedStore, InspectedStores
from airflow_provider_dgs.erasure.inspection.fields import FieldKnowledge
from airflow_provider_dgs.erasure.inspection.people import HashedPeople
from airflow_provider_dgs.erasure.inspection.searching import Searched, StoreSearch
from airflow_provider_dgs.erasure.inspection.verdicts import Verdicts
from airflow_provider_dgs.erasure.purge.subjects import owners_of
from airflow_provider_dgs.ledger.requests.findings import RecordedFinding, Seen, SeenCount
from airflow_provider_dgs.ledger.requests.inspections import FAILED, INSPECTED, StoreInspection
from airflow_provider_dgs.ledger.requests.progress import AwaitingInspection
from airflow_provider_dgs.model.fault_points import fault_point
from airflow_provider_dgs.model.findings import ACCEPTED, HELD, LEAD, NEAR, OPEN, STATISTICS, UNREACHABLE
from airflow_provider_dgs.model.places import RecordedResource
from airflow_provider_dgs.model.subjects import CONTACT_KINDS
from airflow_provider_dgs.model.text import counted
from airflow_provider_dgs.model.times import stamp
from airflow_provider_dgs.runtime.workspace import Workspace
from airflow_provider_dgs.stores.seeking import SoughtIndex


@dataclass
class InspectionReport:
    """What became of a pass."""

    requests: set[str] = field(default_factory=set)
    stores: list[StoreInspection] = field(default_factory=list)
    #: A sentence for each store that could not be inspected, and so keeps a request open.
    failures: list[str] = field(default_factory=list)


def inspect_requests(work: Workspace, *, at_once: bool = False) -> InspectionReport:
    """Inspect the stores for the requests of which nothing else is left in them, and close those that are then done.

    :param at_once: Also inspect the stores that rest after a long inspection.
    """
    report, ledger = InspectionReport(), work.ledger
    if not (waiting := ledger.progress.awaiting_inspection()):
        return report
    stores = areas.known_stores(ledger, work.connections)
    resting = {} if at_once else {each: end for each, end in ledger.inspections.resting().items() if each in stores}
    for location, end in resting.items():
        work.log.info(f"The last inspection of {location} took long, so the next one waits until {stamp(end)}.")
    due, covered = stores.keys() - resting.keys(), ledger.inspections.covered({n: w.basis for n, w in waiting.items()})
    if resting:
        waiting = {n: w for n, w in waiting.items() if due and (w.has_findings or due - covered.get(n, set()))}
    if waiting:
        (made := _Pass(work, waiting, stores)).run([store for store in stores.values() if store.location in due])
        report = InspectionReport(set(waiting), made.summaries, made.failures())
        ledger.progress.refresh(waiting)
    return report


class _Pass:
    def __init__(self, work: Workspace, requests: Mapping[str, AwaitingInspection], stores: InspectedStores) -> None:
        self._work = work
        self._requests = requests
        self._stores = stores
        ledger = work.ledger
        with ledger.reading() as view:
            owners, written, leads = owners_of(view, requests), areas.written_resources(view), view.identifiers.leads()
        self._people = people = HashedPeople(ledger, owners)
        for request in requests.keys() & leads.keys():
            for lead in leads[request]:
                people.leads[lead].add(request)
        knowledge = FieldKnowledge(ledger, people.kinds.union(*(each.kinds for each in requests.values())))
        self._remember_fields(knowledge)
        self._verdicts = Verdicts(ledger, requests, people, knowledge)
        settings = ledger.settings.inspection
        self._search = StoreSearch(
            work.connections,
            settings,
            people,
            knowledge,
            work.log,
            written,
            tracked=self._tracked,
            clears_statistics=True,
        )
        self._searched: list[Searched] = []

    def _remember_fields(self, knowledge: FieldKnowledge) -> None:
        """Have plain ids sought again wherever they were found. Otherwise a finding would pass for gone."""
        index = SoughtIndex(self._people.sought())
        everywhere = index.unmistakable.keys() - index.mistakable.keys()
        for seen in (each.seen for each in self._work.ledger.findings.listed() if each.state in (OPEN, ACCEPTED, HELD)):
            is_plain = seen.kind and seen.kind not in CONTACT_KINDS and seen.kind not in everywhere
            if is_plain and seen.request in self._requests and seen.manner != STATISTICS:
                knowledge.remember(seen.location, FieldKind(seen.field, seen.kind))

    def _tracked(self, resource: RecordedResource, places: Sequence[str]) -> set[str]:
        return {copy.place for copy in self._work.ledger.copies.at_places(resource.id, places)}

    @property
    def summaries(self) -> list[StoreInspection]:
        return [each.summary for each in self._searched]

    def run(self, chosen: Sequence[InspectedStore]) -> None:
        """Search some stores, and record the result."""
        log, ledger = self._work.log, self._work.ledger
        log.info(f"Inspecting {counted(len(chosen), 'store')} for {counted(len(self._requests), 'request')}.")
        self._searched = self._search.run(chosen, self._verdicts.take, ledger)
        for store in self.summaries:
            if store.state != INSPECTED:
                log.warning(f"{store.location} was not inspected: {store.reason}")
            for location, reason in store.skipped.items():
                log.warning(f"{location} was not wholly inspected: {reason}")
        for request, leads in sorted(self._search.candidates.adopted.items()):
            ledger.identifiers.add_leads(request, leads)
        self._record()
        ledger.identifiers.learn(self._people.learnt)  # now, since a finding may have opened a closed request

    @fault_point("inspection.record")
    def _record(self) -> None:
        ledger, seen = self._work.ledger, dict(self._verdicts.seen)
        for store in (each for each in self.summaries if each.state == FAILED):
            for request in self._requests:
                unreachable = Seen(request, str(store.location), store.location, "", "", UNREACHABLE, OPEN)
                seen[unreachable] = SeenCount(detail=store.reason)
        bases = {request: each.basis for request, each in self._requests.items()}
        ledger.inspections.record(bases, self.summaries, self._stores.keys(), seen, self._is_over)
        found = [each for each in ledger.findings.listed(only_open=True) if each.seen.request in self._requests]
        owing = defaultdict(set)
        for each in (each for each in found if each.seen in seen):
            if target := self._verdicts.target_for(each.seen):  # rows that came after its purge
                owing[target.id].add(each.seen.request)
        for number, requests in sorted(owing.items()):
            ledger.purges.owe(number, requests)
        if found:
            self._work.log.warning(f"The inspection has {counted(len(found), 'open finding')}. See `dgs findings`.")

    def _is_over(self, old: RecordedFinding) -> bool:
        """Whether a finding that was not made again is gone. If its place was not searched, it stands."""
        seen = old.seen
        searched = self._by_name.get((seen.store, seen.location.server))
        if seen.manner == UNREACHABLE:
            return searched is not None or seen.location not in self._stores
        if searched is None or searched.summary.at < old.found_at:  # another pass may have overtaken this
            return False
        if not self._could_find(old):
            return searched.lacks(seen.location)
        return searched.has_seen_all_of(seen.location, seen.field)

    def _could_find(self, old: RecordedFinding) -> bool:
        """Whether a finding's identifier was sought. A request loses its leads and its values when it closes."""
        request, kind, people = old.seen.request, old.seen.kind, self._people
        if old.seen.manner == LEAD:
            return any(each.kind == kind and request in owners for each, owners in people.leads.items())
        if old.seen.manner != NEAR or request not in self._without_values:
            return True
        # A hash does not show every near spelling, and never a phone without its country code.
        has_value = any(each.kind == kind and request in owners for each, owners in people.subjects.items())
        return old.state != ACCEPTED and (has_value or kind != "phone")

    @cached_property
    def _without_values(self) -> set[str]:
        return self._people.without_values()

    @cached_property
    def _by_name(self) -> dict[tuple[str, str], Searched]:
        return {(str(each.summary.location), each.summary.location.server): each for each in self._searched}

    def failures(self) -> list[str]:
        found = (each for each in self._work.ledger.findings.listed(only_open=True) if each.seen.manner == UNREACHABLE)
        failed = {each.location for each in self.summaries if each.state == FAILED}
        texts = {each.seen.location: each.counted.detail for each in found if each.seen.location in failed}
        return [f"{location} could not be inspected, so requests stay open: {why}" for location, why in texts.items()]
