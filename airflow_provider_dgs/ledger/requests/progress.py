"""Where requests stand, and what is left of their items.

A request is closed while nothing remains that waiting could remove, and can open again.

Items are judged by their copies and payloads, never by their status alone.

A *source* is a row from which a transform or a reader took a request's subject, and could take it again. It has no
subject of its own, so the cascade does not reach it. The request waits until it has left staging. If it is stored, it
is an exception on the certificate.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from airflow_provider_dgs.ledger import purges
from airflow_provider_dgs.ledger.copies import lookup
from airflow_provider_dgs.ledger.copies.lookup import Copies
from airflow_provider_dgs.ledger.database import STEP, Tx
from airflow_provider_dgs.ledger.holds import queries as hold_queries
from airflow_provider_dgs.ledger.holds.queries import HoldIds, Holds
from airflow_provider_dgs.ledger.items.lineage import ItemLineage
from airflow_provider_dgs.ledger.items.statuses import Is, Items
from airflow_provider_dgs.ledger.part import LedgerPart, listed_among, listed_in, query
from airflow_provider_dgs.ledger.purges import TargetPart
from airflow_provider_dgs.ledger.reappearances import Reappearances
from airflow_provider_dgs.ledger.requests import records as request_records
from airflow_provider_dgs.ledger.requests.records import RecordedRequest, Requests
from airflow_provider_dgs.ledger.subjects.hashing import Subjects
from airflow_provider_dgs.model.fault_points import fault_point
from airflow_provider_dgs.model.id_sets import IdSet
from airflow_provider_dgs.model.pages import pages
from airflow_provider_dgs.model.requests import Request
from airflow_provider_dgs.model.times import moment

#: How many requests share a snapshot and a search.
_TOGETHER = 200


@dataclass
class Remains:
    """What is left of some items."""

    #: What must yet happen or go, counted by sort.
    remaining: Counter[str] = field(default_factory=Counter)
    #: By resource, the items that have a copy there: "remaining", "retained" or "held".
    copies: dict[int, dict[str, list[IdSet]]] = field(default_factory=lambda: defaultdict(lambda: defaultdict(list)))
    #: By resource, what is to become of the remaining copies.
    to_delete: Counter[int] = field(default_factory=Counter)
    to_blank: Counter[int] = field(default_factory=Counter)
    #: Until when stores keep old versions that have some of the items.
    versions_until: float | None = None
    retained: int = 0
    held: int = 0
    holds: set[int] = field(default_factory=set)
    #: Those that are in the active tables, and not DELETED.
    active: list[IdSet] = field(default_factory=list)


def _add_page(tx: Tx, remains: Remains, ids: IdSet, any_hold: bool) -> None:
    facts = Is.RETAINED, Is.UNMARKED, Is.STAGED, Is.IN_TRACKED_RUN, Is.KNOWN, Is.UNDELETED
    retained, unmarked, staged, copied, known, undeleted = Items(tx).by_fact(ids, *facts)
    active = known & undeleted
    covered = Holds(tx).covering(ids) if any_hold else {}
    held = {item: covered[item] for item in ((staged | copied | active) - retained) & covered}
    remains.remaining["unrevoked_items"] += len(unmarked)
    remains.remaining["staged_payloads"] += len(staged - retained - held.keys())
    remains.remaining["items_in_tracked_runs"] += len(copied - retained)

    kept = {copy[:2]: holds for copy, holds in Holds(tx).of_copies(ids).items()} if any_hold else {}
    groups = defaultdict(list)
    for item, resource, sort, blanks in lookup.by_sort(tx, ids):
        fate = "retained" if item in retained else "held" if (item, resource) in kept else "remaining"
        groups[resource, fate].append(item)
        if fate == "held":
            held[item] = held.get(item, set()) | kept[item, resource]
        elif fate == "remaining":
            remains.remaining[sort or "copies"] += 1
            (remains.to_blank if blanks else remains.to_delete)[resource] += 1
    versioned = Copies(tx).in_old_versions(ids - retained)
    for item, resource, until in versioned:
        groups[resource, "held" if item in held else "remaining"].append(item)
        remains.versions_until = max(until, remains.versions_until or 0)
    remains.remaining["old_versions"] += len({each.item for each in versioned} - held.keys())
    for (resource, fate), items in groups.items():
        remains.copies[resource][fate].append(IdSet(items))
    for item, holds in hold_queries.of_versions(tx, ids - retained).items():
        if holds:
            held[item] = held.get(item, set()) | holds
        else:
            remains.remaining["kept_versions"] += 1
    remains.retained += len(retained)
    remains.held += len(held)
    remains.holds.update(*held.values())
    remains.active.append(active)


def _staged_sources(tx: Tx, request: str, carrying: IdSet) -> IdSet:
    """A request's sources that are in staging: those on record, and those of the items that carry its subjects."""
    candidates = _recorded(tx, request, is_stored=False) | _ancestors(tx, carrying, of_read=False)
    return IdSet.union(Items(tx).having(ids, Is.UNMARKED, Is.STAGED, Is.UNHELD) for ids in candidates.pages(STEP))


def _stored_sources(tx: Tx, request: str, carrying: IdSet) -> IdSet:
    """A request's sources that have copies, and no subject by which any request could reach them."""
    candidates = _recorded(tx, request, is_stored=True) | _ancestors(tx, carrying, of_read=True)
    live = (Items(tx).having(ids, Is.UNMARKED, Is.STORED) for ids in candidates.pages(STEP))
    return IdSet.union(ids - Subjects(tx).personal(ids) for ids in live if ids)


def _record_sources(tx: Tx, request: str, sources: IdSet, *, is_stored: bool = False) -> None:
    """Keep a request's sources, since pruning takes the items that lead to them."""
    recorded = _recorded(tx, request, is_stored=is_stored)
    if gone := recorded - sources:
        tx.run(f"DELETE FROM {_rows_of(is_stored=is_stored)} AND item IN :ids", id=request, ids=gone)
    fresh = list(sources - recorded)
    tx.load("dgs_request_sources", len(fresh), request=request, item=fresh, is_stored=is_stored or None)


def _of_nobody_else(tx: Tx, sources: IdSet) -> IdSet:
    """The sources that have no subject, and no descendant with one that is not revoked."""
    personal = map(Subjects(tx).personal, ItemLineage(tx).with_descendants(sources).pages(STEP))
    return sources - ItemLineage(tx).with_ancestors(IdSet.union(Items(tx).having(ids, Is.UNMARKED) for ids in personal))


def _rows_of(*, is_stored: bool) -> str:
    return f"dgs_request_sources WHERE request = :id AND is_stored IS {'NOT NULL' if is_stored else 'NULL'}"


def _recorded(tx: Tx, request: str, *, is_stored: bool) -> IdSet:
    return tx.ids("item", _rows_of(is_stored=is_stored), id=request)


def _ancestors(tx: Tx, carrying: IdSet, *, of_read: bool) -> IdSet:
    """The ancestors of the items that a transform gave a subject. A revoked parent is taken to have given its own.

    :param of_read: Whether the items that a reader gave a subject count too.
    """
    parents: dict[int, set[int]] = defaultdict(set)
    marked: set[int] = set()
    for ids in carrying.pages(STEP):
        if pairs := ItemLineage(tx).pairs_above(ids):
            children = IdSet(child for child, _ in pairs)
            was_read = "status = 'REGISTERED' AND resource IS NOT NULL"
            read = IdSet() if of_read else listed_among(tx, "dgs_history", children, was_read)
            marked.update(Items(tx).having(IdSet(parent for _, parent in pairs), Is.MARKED))
            for child, parent in (pair for pair in pairs if pair[0] not in read):
                parents[child].add(parent)
    direct = IdSet(parent for own in parents.values() if marked.isdisjoint(own) for parent in own)
    return ItemLineage(tx).with_ancestors(direct)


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

    @property
    def remaining(self) -> dict[str, int]:
        """What it waits for, by sort, legal holds apart. No purge will come for a request that was lifted."""
        left = Counter(self.remains.remaining)
        left["searches"] = int(self.is_searching)
        left["shared_subjects"] = len(self.awaiting_confirmation)
        left["people_with_shared_subjects"] = sum(self.awaiting_confirmation)
        left["staged_sources"] = len(self.sources) if self.request.lifted_at is None else 0
        left["restored_items"] = self.reappeared
        if self.request.lifted_at is None:
            left["purges"] = sum(part.state in ("owed", "failed") for part in self.purges)
        left["purge_backups"] = sum(part.backups for part in self.purges)
        return dict(+left)

    @property
    def is_held(self) -> bool:
        in_target = self.request.lifted_at is None and any(part.state == "held" for part in self.purges)
        return bool(self.remains.held) or in_target

    @property
    def is_open(self) -> bool:
        return bool(self.remaining) or self.is_held

    def described(self) -> Request:
        if self.remaining:
            return _described(self.request, _open_or_overdue(self.request, self.at), self.remaining, None)
        if self.is_held:
            return _described(self.request, "held", {}, None)
        return _described(self.request, "closed", {}, self.request.closed_at or self.at)


class Assessments(LedgerPart):
    """What remains to be done for requests."""

    @query
    def of(self, tx: Tx, name: str) -> RequestProgress:
        """Where the request with an id or a reference stands. Ask a snapshot."""
        return next(assess(tx, [Requests(tx).named(name)]))

    @query
    def remains_of(self, tx: Tx, members: IdSet) -> Remains:
        """What is left of some items.

        Ask a snapshot: between two queries, data can pass from where one looks to where the other has looked.
        """
        remains, any_hold = Remains(), Holds(tx).in_force()
        for ids in members.pages(STEP):
            _add_page(tx, remains, ids, any_hold)
        for item, resource in Reappearances(tx).doubted():
            if item in members:
                remains.remaining["doubtful_rows"] += 1
                remains.copies[resource]["remaining"].append(IdSet([item]))
        remains.remaining = +remains.remaining
        return remains

    @query
    def holds_on(self, tx: Tx, progress: RequestProgress) -> HoldIds:
        """The holds that keep a request's items, or its rows in purge targets."""
        holds = set(progress.remains.holds)
        for part in (part for part in progress.purges if part.state == "held" and Holds(tx).in_force()):
            on_people = Holds(tx).of_subjects(Requests(tx).subjects(progress.request.id)).values()
            own = Holds(tx).on_resource(part.location).union(*on_people)
            # Otherwise the rows are also about someone else, and the purge did not record whose hold kept them.
            holds |= own or Holds(tx).on_copies_in(part.location) or {each.id for each in Holds(tx).listed()}
        return holds

    @fault_point("requests.record_progress")
    def record(self, seen: Collection[RequestProgress]) -> None:
        """Record the new members and the state of requests that were looked at."""
        with self._db.write() as tx:
            for each in sorted(seen, key=lambda each: each.request.id):
                if not each.is_searching:  # until then, a subject may yet turn out to be shared
                    request_records.add_members(tx, each.request.id, each.newcomers)
                    _record_sources(tx, each.request.id, each.sources)
                    _record_sources(tx, each.request.id, each.stored_sources, is_stored=True)
                if each.is_open and not each.request.is_open:
                    request_records.reopen(tx, [each.request.id])
                elif each.request.is_open and not each.is_open:
                    request_records.close(tx, each.request, each.at)
                request_records.note(tx, each.request.id, each.at, each.remaining, held=each.is_held)

    def refresh(self, ids: Collection[str] | None = None) -> list[Request]:
        """Look again at some requests, by default the open ones, and record their new members and their state."""
        if ids is None:
            with self._db.read() as tx:
                ids = [request.id for request in Requests(tx).listed("open")]
        found = []
        for some in pages(ids, _TOGETHER):
            with self._db.snapshot() as tx:
                seen = list(assess(tx, request_records.by_ids(tx, some)))
            self.record(seen)
            found += [each.described() for each in seen]
        return found

    def listing(self, *, closed: bool) -> list[Request]:
        """The requests that are not closed or, with ``closed``, all. Those closed already are not looked at again."""
        fresh = {request.id: request for request in self.refresh()}
        if not closed:
            return [request for request in fresh.values() if request.state != "closed"]
        with self._db.read() as tx:
            known = [each for each in Requests(tx).listed("all") if each.id in fresh or not each.is_open]
        return [fresh.get(each.id) or _described(each, "closed", {}, each.closed_at) for each in known]

    def late(self) -> list[Request]:
        """The requests that are past their due date and not closed. Nothing is written."""
        with self._db.snapshot() as tx:
            due = [request for request in Requests(tx).listed("open") if request_records.day_of(tx.now) > request.due]
            return [each.described() for each in assess(tx, due) if each.is_open]

    def reopen_for_latecomers(self, stored: IdSet) -> None:
        """Given revoked items that have copies, reopen the requests of those that came after the revocation."""
        with self._db.read() as tx:
            if not tx.value("SELECT 1 FROM dgs_requests WHERE closed_at IS NOT NULL LIMIT 1"):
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
            subjects = {each.id: Requests(tx).subjects(each.id) for each in Requests(tx).listed("open")}
            carrying = _carrying(tx, subjects)
            staged = {request: _staged_sources(tx, request, ids) for request, ids in carrying.items()}
            stored = {request: _stored_sources(tx, request, ids) for request, ids in carrying.items()}
        for request in filter(stored.get, stored):
            with self._db.write() as tx:
                _record_sources(tx, request, stored[request], is_stored=True)
        for request in filter(staged.get, staged):
            with self._db.write() as tx:
                _record_sources(tx, request, staged[request])
            with self._db.read() as tx:
                alone = _of_nobody_else(tx, staged[request])
            yield request, subjects[request], alone


def _open_or_overdue(request: RecordedRequest, now: float) -> str:
    return "overdue" if request_records.day_of(now) > request.due else "open"


def as_last_seen(request: RecordedRequest, now: float) -> Request:
    """A request as the last maintenance run or look found it. This costs no query."""
    if not request.is_open:
        return _described(request, "closed", {}, request.closed_at)
    state = "held" if request.only_held else _open_or_overdue(request, now)
    return _described(request, state, request.seen["remaining"] if request.seen else {}, None)


def _described(request: RecordedRequest, state: str, remaining: dict[str, int], closed_at: float | None) -> Request:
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
    carrying = _carrying(tx, {each.id: Requests(tx).subjects(each.id) for each in chosen})
    searching = set(tx.column("SELECT id FROM dgs_revocations WHERE searching"))
    reappeared = _reappeared(tx)
    for request in chosen:
        stored = request_records.recorded_members(tx, request.id)
        members = request_records.members(tx, request.id, stored | carrying[request.id])
        yield RequestProgress(
            request,
            tx.now,
            members,
            members - stored,
            Assessments(tx).remains_of(members),
            purges.for_request(tx, request.id, request.at, request.version),
            request.id in searching,
            _of_the_same_subjects(tx, request.id, reappeared - members),
            Requests(tx).awaiting_confirmation(request.id),
            _staged_sources(tx, request.id, carrying[request.id]),
            _stored_sources(tx, request.id, carrying[request.id]),
        )


def _reappeared(tx: Tx) -> IdSet:
    """The items whose rows a restore has brought back, or may have, and which are still there."""
    source = "dgs_history WHERE context IN (SELECT context FROM dgs_scopes) AND action = 'restored'"
    stored = IdSet.union(Items(tx).having(ids, Is.STORED) for ids in listed_in(tx, source).pages(STEP))
    return stored | [item for item, _ in Reappearances(tx).doubted()]


def _of_the_same_subjects(tx: Tx, request: str, items: IdSet) -> int:
    if not items:
        return 0
    others = set[str]().union(*Requests(tx).owners(Requests(tx).subjects(request)).values())
    theirs = IdSet.union(request_records.recorded_members(tx, other) for other in others)
    return len(items & theirs)
