"""Where requests stand. A request is closed while nothing remains that waiting could remove, and can open again.

Requests are looked at together, so that the number of statements follows their items and not their own number.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from airflow_provider_dgs.ledger import purges
from airflow_provider_dgs.ledger.database import STEP, Tx
from airflow_provider_dgs.ledger.holds.queries import HoldIds, Holds
from airflow_provider_dgs.ledger.items.statuses import Is, Items
from airflow_provider_dgs.ledger.packed_ids import listed_among, listed_in
from airflow_provider_dgs.ledger.part import LedgerPart, compact, query
from airflow_provider_dgs.ledger.purges import Purges, TargetPart
from airflow_provider_dgs.ledger.reappearances import Reappearances
from airflow_provider_dgs.ledger.requests import findings, packages
from airflow_provider_dgs.ledger.requests import records as request_records
from airflow_provider_dgs.ledger.requests.findings import FindingCounts
from airflow_provider_dgs.ledger.requests.records import RecordedRequest, Requests
from airflow_provider_dgs.ledger.requests.remains import Remains, remains_of_each
from airflow_provider_dgs.ledger.requests.sources import of_nobody_else, record_sources, staged_sources, stored_sources
from airflow_provider_dgs.model.fault_points import fault_point
from airflow_provider_dgs.model.id_sets import IdSet
from airflow_provider_dgs.model.pages import pages
from airflow_provider_dgs.model.requests import Request
from airflow_provider_dgs.model.times import day_of, moment

#: How many subjects, members and parts of purge targets the requests have that share a snapshot and a search.
_TOGETHER = 250_000
#: What a request can wait for, perhaps for weeks, while the stores are clear of it. An inspection need not wait.
_OUTSIDE_STORES = frozenset(
    {
        "purge_backups",
        "old_versions",
        "purge_versions",
        "kept_versions",
        "staged_sources",
        "shared_subjects",
        "people_with_shared_subjects",
        "reused_ids",
    }
)


@dataclass(frozen=True)
class RequestProgress:
    """One request, as a snapshot of the ledger shows it."""

    request: RecordedRequest
    at: float
    members: IdSet
    #: The members that are not on record yet.
    newcomers: IdSet
    remains: Remains
    purges: Sequence[TargetPart]
    is_searching: bool
    #: Items of other requests for the same subjects that have come back. They have no subjects to be found by.
    reappeared: int
    #: For each shared value that it asked for and has left alone, how many people have it.
    awaiting_confirmation: Sequence[int]
    #: The staged items from which a transform took its subjects.
    sources: IdSet
    #: The stored items without subjects from which its subjects were taken.
    stored_sources: IdSet
    found: FindingCounts
    #: The legal holds that keep some of its data, or will once it has begun or its purges have run.
    holds: frozenset[int] = frozenset()
    #: How many of the values that await confirmation are ids that may have been given to someone new.
    reused_ids: int = 0

    @cached_property
    def remaining(self) -> dict[str, int]:
        """What it waits for, by sort, legal holds apart. The inspection is listed once all else is done."""
        left = Counter(self._recorded)
        if self.request.lifted_at is None and self.request.has_begun:
            left["inspections"] = int(not (left or self.is_inspected))
            left.update(findings=self.found.open, unreachable_stores=self.found.unreachable)
        return dict(+left)

    @property
    def basis(self) -> str:
        """What an inspection that begins now would rest on. It changes whenever anything is, or may be, deleted."""
        held = self.remains.held, sum(part.state == "held" for part in self.purges)
        return compact([self.request.openings, *held, *sorted(self._recorded)])

    @property
    def is_inspected(self) -> bool:
        return self.request.inspected == self.basis and not self.found.was_released

    @property
    def awaits_inspection(self) -> bool:
        """Whether the stores are as clear of it as they will get unaided, and have not been seen to be clear.

        A purge that has failed is not waited for: rows that only an inspection finds may be in its way.
        """
        is_purging = any(part.state == "owed" for part in self.purges)
        is_ready = (
            self.request.lifted_at is None and not is_purging and self._recorded.keys() <= {*_OUTSIDE_STORES, "purges"}
        )
        return is_ready and self.request.has_begun and (self.found.need_inspection or not self.is_inspected)

    @cached_property
    def _recorded(self) -> dict[str, int]:
        """What it waits for by the ledger's own records. No purge will come for a request that was lifted."""
        left = Counter(self.remains.remaining)
        left["searches"] = int(self.is_searching)
        left["shared_subjects"] = len(self.awaiting_confirmation) - self.reused_ids
        left["people_with_shared_subjects"] = sum(self.awaiting_confirmation) - 2 * self.reused_ids
        left["reused_ids"] = self.reused_ids
        left["staged_sources"] = len(self.sources) if self.request.lifted_at is None else 0
        left["restored_items"] = self.reappeared
        if self.request.lifted_at is None:
            left["purges"] = sum(part.state in ("owed", "failed") for part in self.purges)
            left["purge_versions"] = sum(part.versions_until is not None for part in self.purges)
        left["purge_backups"] = sum(part.backups for part in self.purges)
        return dict(+left)

    @property
    def versions_ends(self) -> dict[str, float]:
        """For each sort of old versions that it waits for, until when stores keep them."""
        purged = max(filter(None, (part.versions_until for part in self.purges)), default=None)
        ends = {"old_versions": self.remains.versions_until, "purge_versions": purged}
        return {sort: until for sort, until in ends.items() if until and sort in self._recorded}

    @property
    def versions_until(self) -> float | None:
        return max(self.versions_ends.values(), default=None)

    @property
    def is_held(self) -> bool:
        is_untracked = bool(self.found.holds) or any(part.state == "held" for part in self.purges)
        return bool(self.remains.held) or (self.request.lifted_at is None and is_untracked)

    @property
    def is_open(self) -> bool:
        return bool(self.remaining) or self.is_held if self.request.has_begun else self.request.is_open

    def described(self) -> Request:
        return replace(self._described(), holds=sorted(self.holds))

    def _described(self) -> Request:
        if not self.request.has_begun:
            return as_last_seen(self.request, self.at)
        if self.remaining:
            state = _open_or_overdue(self.request, self.at)
            return _described(self.request, self.at, state, self.remaining, None, self.versions_until)
        if self.is_held:
            return _described(self.request, self.at, "held", {}, None)
        return _described(self.request, self.at, "closed", {}, self.request.closed_at or self.at)


class AwaitingInspection(NamedTuple):
    """What an inspection needs to know of a request."""

    basis: str
    kinds: Sequence[str]
    purges: Sequence[TargetPart]
    awaits_backups: bool
    has_findings: bool
    #: The resources for whose old versions it waits. It is inspected again after them.
    awaits_versions_in: Set[int]


class Assessments(LedgerPart):
    """What remains to be done for requests."""

    @query
    def of(self, tx: Tx, name: str) -> RequestProgress:
        """Where the request with an id or a reference stands. Ask a snapshot."""
        return next(assess(tx, [Requests(tx).named(name)]))

    @query
    def remains_of(self, tx: Tx, members: IdSet) -> Remains:
        """What is left of some items. Ask a snapshot."""
        return remains_of_each(tx, {"": members})[""]

    @query
    def holds_on(self, tx: Tx, progress: RequestProgress) -> HoldIds:
        """The holds that keep a request's items, or its rows in purge targets."""
        holds = progress.remains.holds | (progress.found.holds if progress.request.lifted_at is None else set())
        for part in (part for part in progress.purges if part.state == "held" and Holds(tx).in_force()):
            holds |= Holds(tx).on_untracked_rows(part.location, Requests(tx).subjects(progress.request.id))
        return holds

    @fault_point("requests.record_progress")
    def record(self, seen: Collection[RequestProgress]) -> None:
        """Record the new members and the state of requests that were looked at."""
        seen = [each for each in seen if each.request.has_begun]
        found = [each for each in seen if not each.is_searching]  # until then, a subject may yet turn out to be shared
        with self._db.write() as tx:
            request_records.lock(tx, [each.request.id for each in seen])
            request_records.add_members_of_each(tx, {each.request.id: each.newcomers for each in found})
            record_sources(tx, {each.request.id: each.sources for each in found})
            record_sources(tx, {each.request.id: each.stored_sources for each in found}, is_stored=True)
            request_records.reopen(tx, [each.request.id for each in seen if each.is_open and not each.request.is_open])
            done = [each for each in seen if each.request.is_open and not each.is_open]
            packages.drop_erased(tx, [each.request.id for each in done])
            for at in {each.at for each in done}:
                request_records.close(tx, [each.request for each in done if each.at == at], at)
            looks = {
                each.request.id: {"at": each.at, "remaining": each.remaining, "until": each.versions_until}
                | {"holds": sorted(each.holds)}
                for each in seen
            }
            only_held = [each.request.id for each in seen if each.is_held and not each.remaining]
            request_records.note(tx, looks, only_held)

    def refresh(self, ids: Collection[str] | None = None) -> list[Request]:
        """Look again at some requests, by default the open ones, and record their new members and their state."""
        with self._db.read() as tx:
            groups = _groups(tx, Requests(tx).listed("open") if ids is None else request_records.by_ids(tx, ids))
        found = []
        for group in groups:
            with self._db.snapshot() as tx:
                seen = list(_assess_together(tx, request_records.by_ids(tx, [each.id for each in group])))
            self.record(seen)
            found += [each.described() for each in seen]
        return found

    def listing(self, *, closed: bool) -> list[Request]:
        """The requests that are not closed or, with ``closed``, all. Those closed already are not looked at again."""
        fresh = {request.id: request for request in self.refresh()}
        if not closed:
            return [request for request in fresh.values() if request.state not in ("closed", "withdrawn")]
        with self._db.read() as tx:
            known = [each for each in Requests(tx).listed("all") if each.id in fresh or not each.is_open]
            return [fresh.get(each.id) or as_last_seen(each, tx.now) for each in known]

    def late(self) -> list[Request]:
        """The requests that are past their due date and not closed. Nothing is written."""
        with self._db.snapshot() as tx:
            due = [request for request in Requests(tx).listed("open") if day_of(tx.now) > request.due]
            return [each.described() for each in assess(tx, due) if each.is_open]

    @query
    def outlasted(self, tx: Tx) -> list[Request]:
        """The requests that old versions will keep open past their due dates, as they were last seen."""
        seen = (as_last_seen(each, tx.now) for each in Requests(tx).listed("open"))
        return [each for each in seen if each.versions_until and each.versions_until.date() > each.due]

    def awaiting_inspection(self) -> dict[str, AwaitingInspection]:
        """The requests that wait for an inspection. That includes closed ones which have never had one."""
        with self._db.snapshot() as tx:
            return {
                each.request.id: AwaitingInspection(
                    each.basis,
                    each.request.kinds,
                    each.purges,
                    awaits_backups="purge_backups" in each.remaining,
                    has_findings=each.found.need_inspection,
                    awaits_versions_in=each.remains.versions_in | {n.resource for n in each.purges if n.has_versions},
                )
                for each in assess(tx, Requests(tx).listed("open or uninspected"))
                if each.awaits_inspection
            }

    def reopen_for_latecomers(self, stored: IdSet) -> None:
        """Given revoked items that have copies, reopen the requests of those that came after the revocation."""
        with self._db.read() as tx:
            if not tx.value("SELECT 1 FROM dgs_requests WHERE closed_at IS NOT NULL OR inspected IS NOT NULL LIMIT 1"):
                return
            latecomers = listed_among(tx, "dgs_history", stored, "status = 'REVOKED' AND revocation IS NULL")
        if latecomers:
            with self._db.write() as tx:
                request_records.reopen_for(tx, latecomers)

    def lone_sources(self) -> Iterator[tuple[str, set[bytes], IdSet]]:
        """Record the open requests' sources, and yield each request with its subjects and its staged ones.

        Those that lead to anybody else are left out. No transaction is open while the caller has its turn.
        """
        with self._db.read() as tx:
            subjects = request_records.subjects_of_each(tx, [each.id for each in Requests(tx).listed("open")])
            carrying = _carrying(tx, subjects)
            staged, stored = staged_sources(tx, carrying), stored_sources(tx, carrying)
        for request in filter(stored.get, stored):
            with self._db.write() as tx:
                record_sources(tx, {request: stored[request]}, is_stored=True)
        for request in filter(staged.get, staged):
            with self._db.write() as tx:
                record_sources(tx, {request: staged[request]})
            with self._db.read() as tx:
                alone = of_nobody_else(tx, staged[request])
            yield request, subjects[request], alone


def _open_or_overdue(request: RecordedRequest, now: float) -> str:
    return "overdue" if day_of(now) > request.due else "open"


def as_last_seen(request: RecordedRequest, now: float) -> Request:
    """A request as the last maintenance run or look found it. This costs no query."""
    if not request.has_begun:
        return _described(request, now, "waiting" if request.is_open else "withdrawn", {}, None)
    if not request.is_open:
        return _described(request, now, "closed", {}, request.closed_at)
    state = "held" if request.only_held else _open_or_overdue(request, now)
    seen = request.seen or {}
    return _described(request, now, state, seen.get("remaining", {}), None, seen.get("until"))


def _described(
    request: RecordedRequest,
    now: float,
    state: str,
    remaining: dict[str, int],
    closed_at: float | None,
    until: float | None = None,
) -> Request:
    begins_at = (request.waits_until or request.began_at) if request.withdrawn_at is None else None
    return Request(
        id=request.id,
        at=moment(request.at),
        reference=request.terms.reference,
        reason=request.terms.reason,
        requested_by=request.terms.requested_by,
        due=request.due,
        subjects=request.subjects,
        kinds=list(request.kinds),
        state=state,
        remaining=remaining,
        closed_at=None if closed_at is None else moment(closed_at),
        lifted_at=None if request.lifted_at is None else moment(request.lifted_at),
        versions_until=None if until is None else moment(until),
        begins_at=None if begins_at is None else moment(begins_at),
        withdrawn_at=None if request.withdrawn_at is None else moment(request.withdrawn_at),
        withdrawn_by=request.withdrawn_by,
        withdrawal_reason=request.withdrawal_reason,
        late=state not in ("closed", "withdrawn") and day_of(now) > request.due,
        holds=(request.seen or {}).get("holds", []) if request.is_open else [],
    )


def _carrying(tx: Tx, subjects: Mapping[str, Collection[bytes]]) -> dict[str, IdSet]:
    """For each request, the items that have one of its subjects."""
    owners = defaultdict(list)
    for request, hashes in subjects.items():
        for one in hashes:
            owners[one].append(request)
    return dict.fromkeys(subjects, IdSet()) | request_records.carrying(tx, owners)


def assess(tx: Tx, chosen: Sequence[RecordedRequest]) -> Iterator[RequestProgress]:
    """Work out where some requests stand. Needs a snapshot, in which they were read too. Nothing is written."""
    for group in _groups(tx, chosen):
        yield from _assess_together(tx, group)


def _groups(tx: Tx, chosen: Sequence[RecordedRequest]) -> list[list[RecordedRequest]]:
    """Divide requests into as few groups as memory allows. One that is too large for a group is alone."""
    if len(chosen) < 2:
        return [[each] for each in chosen]
    groups, targets = list[list[RecordedRequest]](), len(Purges(tx).every())
    for some in pages(chosen, STEP):
        members, room = request_records.count_members_of_each(tx, [each.id for each in some]), 0
        for request in some:
            if (size := 1 + request.subjects + members[request.id] + targets) > room:
                groups.append([])
                room = _TOGETHER
            groups[-1].append(request)
            room -= size
    return groups


def _assess_together(tx: Tx, group: Sequence[RecordedRequest]) -> Iterator[RequestProgress]:
    """Assess some requests in a number of statements that does not depend on how many they are."""
    ids = [each.id for each in group]
    subjects = request_records.subjects_of_each(tx, ids)
    carrying, recorded = _carrying(tx, subjects), request_records.recorded_members_of_each(tx, ids)
    members = request_records.members_of_each(tx, {each: recorded[each] | carrying[each] for each in ids})
    remains, parts = remains_of_each(tx, members), purges.for_requests(tx, group)
    searching = set(tx.column("SELECT id FROM dgs_revocations WHERE searching"))
    reappeared = _of_the_same_subjects(tx, subjects, _reappeared(tx))
    awaiting = request_records.awaiting_confirmation_of_each(tx, ids)
    staged, stored = staged_sources(tx, carrying), stored_sources(tx, carrying)
    found = findings.counts_of(tx, ids)
    awaited = _AwaitedHolds(tx, subjects) if Holds(tx).in_force() else None
    for request in group:
        progress = RequestProgress(
            request,
            tx.now,
            members[request.id],
            members[request.id] - recorded[request.id],
            remains[request.id],
            parts[request.id] if request.has_begun else [],
            request.id in searching,
            len(reappeared[request.id] - members[request.id]),
            awaiting[request.id],
            staged[request.id],
            stored[request.id],
            found[request.id],
            reused_ids=len(Requests(tx).reused_ids(request.id)) if awaiting[request.id] else 0,
        )
        yield replace(progress, holds=awaited.by(progress)) if awaited else progress


def awaited_holds(tx: Tx, since: float) -> dict[str, Collection[int]]:
    """By open request, the legal holds that it waits for. Only those not looked at since a time are assessed."""
    chosen = Requests(tx).listed("open")
    waiting = _holds_of_waiting(tx, [each.id for each in chosen if not each.has_begun])
    seen = {n.id: n.seen["holds"] for n in chosen if n.seen and "holds" in n.seen and n.seen["at"] > since}
    seen |= {n.request.id: n.holds for n in assess(tx, [n for n in chosen if n.has_begun and n.id not in seen])}
    return {each.id: seen[each.id] if each.has_begun else waiting[each.id] for each in chosen}


def _holds_of_waiting(tx: Tx, ids: Collection[str]) -> defaultdict[str, HoldIds]:
    found = defaultdict[str, HoldIds](set)
    source = "dgs_waiting_subjects w JOIN dgs_held_subjects h ON h.hash = w.hash WHERE w.request IN :ids"
    for some in pages(ids, STEP):
        for request, hold in tx.rows(f"SELECT DISTINCT w.request, h.hold FROM {source}", ids=some):
            found[request].add(hold)
    return found


class _AwaitedHolds:
    """The legal holds that some requests wait for. It reads them once for all."""

    def __init__(self, tx: Tx, subjects: Mapping[str, set[bytes]]) -> None:
        self._tx, self._subjects, self._areas = tx, subjects, Holds(tx).areas()
        self._on_subjects = Holds(tx).of_subjects(set[bytes]().union(*subjects.values()))
        self._of_waiting = _holds_of_waiting(tx, subjects.keys())

    def by(self, progress: RequestProgress) -> frozenset[int]:
        request = progress.request.id
        holds = Assessments(self._tx).holds_on(progress) | self._of_waiting[request]
        if "purges" in progress.remaining:
            owed = (self._areas.meeting(part.location) for part in progress.purges if part.state in ("owed", "failed"))
            holds = holds.union(*owed, *(self._on_subjects.get(one, ()) for one in self._subjects[request]))
        return frozenset(holds)


def _reappeared(tx: Tx) -> IdSet:
    """The items whose rows a restore has brought back, or may have, and which are still there."""
    source = "dgs_history WHERE context IN (SELECT context FROM dgs_scopes) AND action = 'restored'"
    stored = IdSet.union(Items(tx).having(ids, Is.STORED) for ids in listed_in(tx, source).pages(STEP))
    return stored | [item for item, _ in Reappearances(tx).doubted()]


def _of_the_same_subjects(tx: Tx, subjects: Mapping[str, set[bytes]], items: IdSet) -> dict[str, IdSet]:
    """By request, those of the items that are members of any request for one of its subjects."""
    if not items:
        return dict.fromkeys(subjects, items)
    owners = Requests(tx).owners(set[bytes]().union(*subjects.values()))
    recorded = request_records.recorded_members_of_each(tx, set[str]().union(*owners.values()))
    theirs = {request: ids & items for request, ids in recorded.items()}
    return {
        request: IdSet.union(theirs[other] for other in {other for one in hashes for other in owners[one]})
        for request, hashes in subjects.items()
    }
