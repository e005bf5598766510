"""Search one resource for rows that were removed from it, and put them on record again."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field

from airflow_provider_dgs.ledger.copies.lookup import RecordedCopy
from airflow_provider_dgs.ledger.database import STEP
from airflow_provider_dgs.ledger.ledger import Ledger
from airflow_provider_dgs.ledger.reappearances import RemovedCopies, RemovedCopy
from airflow_provider_dgs.ledger.runs import Area
from airflow_provider_dgs.model.errors import InvalidError, RetryableError
from airflow_provider_dgs.model.fault_points import fault_point
from airflow_provider_dgs.model.id_sets import IdSet
from airflow_provider_dgs.model.pages import pages
from airflow_provider_dgs.model.places import RecordedResource
from airflow_provider_dgs.ownership.recognition import MAYBE_HELD, REAPPEARED, RECORDED, Finding, Judge
from airflow_provider_dgs.runtime.workspace import Workspace
from airflow_provider_dgs.stores import registry
from airflow_provider_dgs.stores.abilities import Inspect
from airflow_provider_dgs.stores.base import Inspector

DELETE, KEEP = "delete", "keep"
_ROUNDS = 5


@dataclass(frozen=True)
class Decision:
    """Someone's word on doubtful rows that a deleter or an earlier recheck reported: those of some items, or all."""

    action: str
    reason: str
    items: Collection[int] = ()

    def on(self, finding: Finding, memory: RemovedCopies) -> str | None:
        row = finding.row
        if not memory.was_doubted(row.removed, finding.verdict):  # then no one can have looked at it
            return None
        if self.action == KEEP and finding.verdict == MAYBE_HELD:
            return None
        return self.on_item(row.removed.item, contested=row.contested)

    def on_item(self, item: int, *, contested: bool) -> str | None:
        """What is to become of an item's doubtful row. One that a live item claims is deleted only by name."""
        is_chosen = item in self.items if self.items else not (contested and self.action == DELETE)
        return self.action if is_chosen else None


@dataclass
class Search:
    work: Workspace
    resource: RecordedResource
    decision: Decision | None
    preview: bool
    rows: int = 0
    under_other_keys: int = 0
    #: The items whose copies are to go, by place.
    going: dict[str, list[int]] = field(default_factory=dict)
    doubtful: list[Finding] = field(default_factory=list)
    kept: int = 0
    #: Erased keys whose rows pass for those of the live items that have them now.
    taken_over: int = 0
    #: In a preview, the places of ``going`` that holds would keep.
    held: set[str] = field(default_factory=set)

    def run(self) -> None:
        """What it has found stays found, even if it then fails."""
        with self.work.ledger.reading() as ledger:
            self._require_settled(ledger)
            memory = ledger.reappearances.removed_from(self.resource)
        self.under_other_keys = memory.under_other_keys
        self._search(memory)
        if not self.preview:  # only a whole search shows that the other doubts are over
            self.work.ledger.reappearances.set_doubts(self.resource.id, _doubts(self.doubtful))

    def _search(self, memory: RemovedCopies) -> None:
        with registry.require(Inspect, self.resource).inspect(self.work.connections, self.resource) as inspector:
            matches: set[str] = set()
            for places in inspector.places():
                self.rows += len(places)
                matches.update(memory.among(places))
            for places in pages(sorted(matches), inspector.page_size):
                self._settle(memory, inspector, places)
        if inspector.missing_part:
            raise InvalidError(f"{inspector.missing_part}.")

    def _require_settled(self, ledger: Ledger) -> None:
        ledger.runs.require_linked([Area(self.resource.location)])
        if ledger.resources.by_id(self.resource.id) != self.resource:
            raise RetryableError("A writer changed its key or its connection meanwhile. Run this again.")

    def _owners(self, ledger: Ledger, places: Collection[str]) -> list[RecordedCopy]:
        return ledger.copies.at_places(self.resource.id, places)

    def _settle(self, memory: RemovedCopies, inspector: Inspector, places: list[str]) -> None:
        """Where a task comes between the look at a row and its recording, the row is judged again."""
        for _ in range(_ROUNDS):
            with self.work.ledger.reading() as ledger:
                owners = self._owners(ledger, places)
            found = memory.at(places)
            findings = list(Judge(self.work.ledger, memory, found, owners, lambda: inspector).findings())
            taken = {copy.place for copy in owners if _overlaps(copy, found[copy.place])}
            self.taken_over += len(taken.difference(each.row.place for each in findings))
            there = inspector.digests(sorted({each.row.place for each in findings}), ()) if findings else {}
            raced = set[str]()
            for some in _by_whole_places([each for each in findings if each.row.place in there]):
                raced |= self._record(memory, some, owners)
            if not (places := sorted(raced)):
                return
        raise RetryableError("Other tasks keep writing the same rows. Run this again when they have finished.")

    @fault_point("recheck.record")
    def _record(self, memory: RemovedCopies, findings: list[Finding], owners: list[RecordedCopy]) -> set[str]:
        """Returns the places whose copies are no longer ``owners``, and leaves those out."""
        places = {each.row.place for each in findings}
        with self.work.ledger.reading() if self.preview else self.work.ledger.recording_reappearances() as ledger:
            self._require_settled(ledger)
            before = {copy for copy in owners if copy.place in places}
            raced = {copy.place for copy in before.symmetric_difference(self._owners(ledger, places))}
            going, kept, doubtful = self._sort(
                ledger, memory, [each for each in findings if each.row.place not in raced]
            )
            if self.preview:
                self.held |= self._would_be_held(ledger, going)
            else:
                self._write(ledger, going, kept)
                ledger.reappearances.add_doubts(self.resource.id, _doubts(doubtful), memory)
        for each in going:
            self.going.setdefault(each.row.place, []).append(each.row.removed.item)
        self.kept += len(kept)
        self.doubtful += doubtful
        return raced

    def _sort(self, ledger: Ledger, memory: RemovedCopies, findings: list[Finding]) -> tuple[list[Finding], ...]:
        """Those that are to go, those that someone says to keep, and those that stay in doubt."""
        unsure = ledger.reappearances.maybe_held(_items(each for each in findings if each.verdict == REAPPEARED))
        fates: dict[str | None, list[Finding]] = {DELETE: [], KEEP: [], None: []}
        for each in findings:
            if each.verdict == REAPPEARED and each.row.removed.item in unsure:
                each = Finding(MAYBE_HELD, each.row)
            decided = self.decision.on(each, memory) if self.decision else None
            fates[decided if each.is_doubtful else DELETE].append(each)
        return tuple(fates.values())

    def _would_be_held(self, ledger: Ledger, going: list[Finding]) -> set[str]:
        ids = _items(going)
        held = {item for item, _ in ledger.reappearances.holds_on(ids)}.union(ledger.holds.covering(ids))
        inside = ledger.holds.areas().at(self.resource.location, (each.row.place for each in going))
        return {each.row.place for each in going if each.row.removed.item in held}.union(inside)

    def _write(self, ledger: Ledger, going: list[Finding], kept: list[Finding]) -> None:
        actor, resource = self.work.actor, self.resource.id
        ledger.reappearances.record(actor, resource, [each.row for each in going if each.verdict == REAPPEARED], None)
        decided = [each.row for each in going if each.verdict not in (REAPPEARED, RECORDED)]
        ledger.reappearances.record(actor, resource, decided, self.decision.reason if self.decision else None)
        ledger.reappearances.extend_holds(_items(going))
        ledger.reappearances.dismiss(resource, _doubts(kept))


def _doubts(findings: list[Finding]) -> list[tuple[RemovedCopy, str]]:
    return [(each.row.removed, each.verdict) for each in findings]


def _items(findings: Iterable[Finding]) -> IdSet:
    return IdSet(each.row.removed.item for each in findings)


def _overlaps(copy: RecordedCopy, earlier: list[RemovedCopy]) -> bool:
    return not copy.revoked and any(not copy.columns.isdisjoint(each.group.columns) for each in earlier)


def _by_whole_places(findings: list[Finding]) -> Iterator[list[Finding]]:
    """Steps for the lineage lock. A place is never split, or its first part would look like another task's work."""
    some: list[Finding] = []
    for each in findings:
        if len(some) >= STEP and each.row.place != some[-1].row.place:
            yield some
            some = []
        some.append(each)
    if some:
        yield some
