"""Where requests stand. One is closed while nothing remains that waiting could remove, and can open again."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from airflow_provider_dgs.ledger import (
    id_groups,
    purges,
    removed,
    requests,
    requests_members,
    requests_reach,
    requests_sources,
    requests_standing,
)
from airflow_provider_dgs.ledger.database import Database, Tx
from airflow_provider_dgs.ledger.requests import Stored
from airflow_provider_dgs.ledger.requests_members import Ids
from airflow_provider_dgs.ledger.requests_standing import Standing
from airflow_provider_dgs.model.fault_points import fault_point
from airflow_provider_dgs.model.pages import pages
from airflow_provider_dgs.model.requests import Request
from airflow_provider_dgs.model.times import moment

#: How many requests share a snapshot and a search.
_TOGETHER = 200


@dataclass(frozen=True)
class Progress:
    request: Stored
    at: float
    members: Ids
    #: The members that are not on record yet.
    newcomers: Ids
    standing: Standing
    purges: Sequence[purges.Part]
    is_searching: bool
    #: Items of other requests for the same subjects that have come back. They have no subjects to be found by.
    returned: int
    #: For each shared value that it asked for and has left alone, how many people have it.
    awaiting_confirmation: Sequence[int]
    #: The staged items from which a transform took its subjects.
    sources: Collection[int]
    #: The stored items without subjects from which its subjects were taken.
    stored_sources: Collection[int]

    @property
    def remaining(self) -> dict[str, int]:
        """Legal holds apart. No purge will come for a request that was lifted, so it waits for none."""
        left = Counter(self.standing.remaining)
        left["searches"] = int(self.is_searching)
        left["shared_subjects"] = len(self.awaiting_confirmation)
        left["people_with_shared_subjects"] = sum(self.awaiting_confirmation)
        left["staged_sources"] = len(self.sources) if self.request.lifted_at is None else 0
        left["restored_items"] = self.returned
        if self.request.lifted_at is None:
            left["purges"] = sum(part.state in ("owed", "failed") for part in self.purges)
        left["purge_backups"] = sum(part.backups for part in self.purges)
        return dict(+left)

    @property
    def is_held(self) -> bool:
        in_target = self.request.lifted_at is None and any(part.state == "held" for part in self.purges)
        return bool(self.standing.held) or in_target

    @property
    def is_open(self) -> bool:
        return bool(self.remaining) or self.is_held

    def described(self) -> Request:
        if self.remaining:
            return _described(self.request, _open_or_overdue(self.request, self.at), self.remaining, None)
        if self.is_held:
            return _described(self.request, "held", {}, None)
        return _described(self.request, "closed", {}, self.request.closed_at or self.at)


def _open_or_overdue(request: Stored, now: float) -> str:
    return "overdue" if requests.day_of(now) > request.due else "open"


def as_last_seen(request: Stored, now: float) -> Request:
    """It costs nothing, and is as fresh as the last maintenance run or look."""
    if not request.is_open:
        return _described(request, "closed", {}, request.closed_at)
    state = "held" if request.only_held else _open_or_overdue(request, now)
    return _described(request, state, request.seen["remaining"] if request.seen else {}, None)


def _described(request: Stored, state: str, remaining: dict[str, int], closed_at: float | None) -> Request:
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


def assess(tx: Tx, chosen: Sequence[Stored]) -> Iterator[Progress]:
    """Needs a snapshot, in which ``chosen`` were read too. Nothing is written."""
    owners = defaultdict(list)
    for request in chosen:
        for one in requests.subjects(tx, request.id):
            owners[one].append(request.id)
    carrying = requests_members.carrying(tx, owners)
    searching = set(tx.column("SELECT id FROM dgs_revocations WHERE searching"))
    returned = _returned(tx)
    for request in chosen:
        stored = requests_members.stored(tx, request.id)
        members = requests_members.current(tx, request.id, [stored, carrying.get(request.id, ())])
        yield Progress(
            request,
            tx.now,
            members,
            members[~requests_members.among(members, stored)],
            requests_standing.of_items(tx, members),
            purges.for_request(tx, request.id, request.at, request.version),
            request.id in searching,
            _of_the_same_subjects(tx, request.id, returned[~requests_members.among(returned, members)]),
            requests_reach.awaiting_confirmation(tx, request.id),
            requests_sources.staged(tx, request.id, carrying.get(request.id, ())),
            requests_sources.stored(tx, request.id, carrying.get(request.id, ())),
        )


def _returned(tx: Tx) -> Ids:
    """The items whose rows a restore has brought back, or may have, and which are still there."""
    sql = """SELECT first_item, last_item, ids FROM dgs_history
             WHERE context IN (SELECT context FROM dgs_scopes) AND action = 'restored'"""
    restored = requests_members.in_pages(requests_members.listed_in(tx.rows(sql)))
    stored = [tx.column("SELECT item FROM dgs_copies WHERE item IN :ids", ids=ids) for ids in restored]
    return requests_members.union([*stored, [item for item, _ in removed.doubted(tx)]])


def _of_the_same_subjects(tx: Tx, request: str, items: Ids) -> int:
    if not len(items):
        return 0
    others = set[str]().union(*requests.owners(tx, requests.subjects(tx, request)).values())
    theirs = requests_members.union(requests_members.stored(tx, other) for other in others)
    return int(requests_members.among(items, theirs).sum())


@fault_point("requests.record_progress")
def record(db: Database, seen: Collection[Progress]) -> None:
    with db.write() as tx:
        for each in sorted(seen, key=lambda each: each.request.id):
            if not each.is_searching:  # until then, a subject may yet turn out to be shared
                requests_members.add(tx, each.request.id, each.newcomers)
                requests_sources.record(tx, each.request.id, each.sources)
                requests_sources.record(tx, each.request.id, each.stored_sources, is_stored=True)
            if each.is_open and not each.request.is_open:
                requests.reopen(tx, [each.request.id])
            elif each.request.is_open and not each.is_open:
                requests.close(tx, each.request, each.at)
            requests.note(tx, each.request.id, each.at, each.remaining, held=each.is_held)


def refresh(db: Database, ids: Collection[str] | None = None) -> list[Request]:
    """Look again at some requests, by default the open ones, and record their new members and their state."""
    if ids is None:
        with db.read() as tx:
            ids = [request.id for request in requests.still_open(tx)]
    found = []
    for some in pages(ids, _TOGETHER):
        with db.snapshot() as tx:
            seen = list(assess(tx, requests.by_ids(tx, some)))
        record(db, seen)
        found += [each.described() for each in seen]
    return found


def listing(db: Database, *, closed: bool) -> list[Request]:
    """Oldest first. Those that were closed already are not looked at again."""
    fresh = {request.id: request for request in refresh(db)}
    if not closed:
        return [request for request in fresh.values() if request.state != "closed"]
    with db.read() as tx:
        known = [each for each in requests.every(tx) if each.id in fresh or not each.is_open]
    return [fresh.get(each.id) or _described(each, "closed", {}, each.closed_at) for each in known]


def late(db: Database) -> list[Request]:
    """The requests that are past their due date and not closed. Nothing is written."""
    with db.snapshot() as tx:
        due = [request for request in requests.still_open(tx) if requests.day_of(tx.now) > request.due]
        return [each.described() for each in assess(tx, due) if each.is_open]


def reopen_for(db: Database, stored: Sequence[int]) -> None:
    """Given revoked items that have copies, in order, reopen the requests of those that came after the revocation."""
    with db.read() as tx:
        if not tx.value("SELECT 1 FROM dgs_requests WHERE closed_at IS NOT NULL LIMIT 1"):
            return
        sql = """SELECT first_item, last_item, ids FROM dgs_history WHERE last_item >= :low AND first_item <= :high
                 AND status = 'REVOKED' AND revocation IS NULL"""
        rows, wanted = tx.rows(sql, low=stored[0], high=stored[-1]), set(stored)
    if latecomers := {item for row in rows for item in wanted.intersection(id_groups.members(row))}:
        with db.write() as tx:
            requests_members.reopen(tx, latecomers)
