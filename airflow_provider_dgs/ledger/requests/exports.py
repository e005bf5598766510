"""The records of access requests, and their sealed packages. No deleter, purger or inspection reads them.

A package's rows are in *groups*: for each dataset, the person's own rows, and those that wait for a review by reason.
"""

from __future__ import annotations

import json
import uuid
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from datetime import date
from typing import Any, NamedTuple

from airflow_provider_dgs.ledger.audit import Audit
from airflow_provider_dgs.ledger.database import Lock, Tx
from airflow_provider_dgs.ledger.part import LedgerPart, command, compact, query
from airflow_provider_dgs.ledger.requests import packages
from airflow_provider_dgs.ledger.requests import records as request_records
from airflow_provider_dgs.ledger.requests.packages import ACCESS_CHANGES, IS_LIVE
from airflow_provider_dgs.ledger.subjects.hash_columns import requests_by_hash
from airflow_provider_dgs.ledger.subjects.hashing import NamedSubjects
from airflow_provider_dgs.model.access_requests import ACCESS_STATES, OPEN_STATES, OWN, AccessRequest
from airflow_provider_dgs.model.errors import InvalidError, NotFoundError, names
from airflow_provider_dgs.model.fault_points import fault_point
from airflow_provider_dgs.model.id_sets import IdSet
from airflow_provider_dgs.model.pages import pages_by_size
from airflow_provider_dgs.model.requests import Terms
from airflow_provider_dgs.model.times import day_of, moment

_PAGE_BYTES = 2**20
#: A package is refused from the moment that it expires, though only maintenance destroys it.
_STATE = """CASE WHEN expires_at IS NULL OR expires_at > :now THEN state
                 WHEN downloaded_at IS NULL THEN 'expired' ELSE 'answered' END"""
_IS_OPEN = f"{_STATE} IN ({', '.join(map(repr, OPEN_STATES))})"
_COLUMNS = f"""id, at, reference, reason, requested_by, due, subjects, kinds, withhold, revision, gathered_at,
               expires_at, downloaded_at, row_count, undecided, failures, {_STATE} AS state"""
_CHOICES = {
    "all": "TRUE",
    "open": _IS_OPEN,
    "closed": f"NOT ({_IS_OPEN})",
    "overdue": f"{_IS_OPEN} AND due < :today",
    **{state: f"{_STATE} = '{state}'" for state in ACCESS_STATES},
}


class GatheringTerms(NamedTuple):
    """What a gathering goes by, and how things stood when it began."""

    request: AccessRequest
    asked: dict[str, list[str]]
    at: float
    #: The erasures that were under way. What they have yet to delete is still the person's data.
    erasing: frozenset[str]


class GatheredGroup(NamedTuple):
    reason: str
    about: Mapping[str, Any]
    #: None has a line break.
    rows: Sequence[bytes]


class Gathered(NamedTuple):
    groups: Sequence[GatheredGroup]
    #: It has a list of the stores that have ``failed``.
    summary: Mapping[str, Any]
    #: The person's hashes, and those of the others who are in the rows.
    own: Collection[bytes]
    others: Collection[bytes]
    #: The items in the rows that descend from more people than ``others`` has.
    items: IdSet


class SealedGroup(NamedTuple):
    id: int
    reason: str
    rows: int
    decision: str
    chosen: list[int]
    about: dict[str, Any]

    @property
    def included(self) -> int:
        """How many of its rows the ZIP file has."""
        return self.rows if self.decision == "included" else len(self.chosen)


class OpenedPackage(NamedTuple):
    request: AccessRequest
    asked: dict[str, list[str]]
    summary: dict[str, Any]
    groups: list[SealedGroup]


class Exports(LedgerPart):
    """The access requests. A ``chosen`` is "all", "open", "closed", "overdue" or a state."""

    @query
    def named(self, tx: Tx, name: object) -> AccessRequest:
        """The request with an id, or the only one with that reference in any letter case, or that start of an id."""
        text, found = str(name).strip(), []
        if text.isprintable():
            found = _select(tx, "id = :id", id=text.lower()) or _select(tx, "reference = :text", text=text)
            found = found or _select(tx, "id IN :ids", ids=request_records.loosely_named(tx, "dgs_exports", text))
        if len(found) > 1:
            raise InvalidError(f"{len(found)} access requests have that reference. Give the id of one.")
        if not found:  # what was given is not repeated, since it may be a subject
            raise NotFoundError("No access request has that id or reference. Look it up in the list of all of them.")
        return found[0]

    @query
    def matching(self, tx: Tx, text: str, limit: int) -> list[AccessRequest]:
        """The requests whose id or reference has some text in any letter case. Whole matches come first."""
        ids = request_records.matching(tx, "dgs_exports", text)[:limit]
        return sorted(_select(tx, "id IN :ids", ids=ids), key=lambda each: ids.index(each.id))

    @query
    def listed(self, tx: Tx, chosen: str = "open") -> list[AccessRequest]:
        """The oldest come first."""
        return _select(tx, f"{_condition(chosen)} ORDER BY at, id")

    @query
    def page(self, tx: Tx, chosen: str, limit: int, offset: int) -> list[AccessRequest]:
        """Open ones come first, by due date, and then the newest."""
        order = f"CASE WHEN {_IS_OPEN} THEN due ELSE 'later' END, at DESC, id"
        return _select(tx, f"{_condition(chosen)} ORDER BY {order} LIMIT {limit:d} OFFSET {offset:d}")

    @query
    def count(self, tx: Tx, chosen: str) -> int:
        return int(tx.value(f"SELECT count(*) FROM dgs_exports WHERE {_condition(chosen)}", **_clock(tx)))

    @query
    def about(self, tx: Tx, hashes: Collection[bytes]) -> list[AccessRequest]:
        """The requests of the people with some subjects that have a package, or are to get one."""
        ids = set[str]().union(*requests_by_hash(tx, "dgs_export_subjects WHERE is_own", hashes).values())
        found = _select(tx, "id IN :ids ORDER BY at, id", ids=ids) if ids else []
        return [each for each in found if each.is_open or each.has_package]

    @command()
    def create(
        self, tx: Tx, asked: NamedSubjects, terms: Terms, withhold: Sequence[str], keep_days: float, who: str
    ) -> AccessRequest:
        request, by_kind = uuid.uuid4().hex, {kind: list[str]() for kind in sorted(asked.kinds)}
        for kind, value in sorted(asked.values.values()):
            by_kind[kind].append(value)
        tx.insert(
            "dgs_exports",
            id=request,
            at=tx.now,
            **{"requested_by": who, **terms.texts},
            due=terms.due_from(tx.now).isoformat(),
            state="gathering",
            subjects=len(asked.hashes),
            kinds=compact(list(by_kind)),
            withhold=compact(withhold),
            keep_days=keep_days,
            asked=tx.sealer.seal_json(by_kind),
            **dict.fromkeys(["revision", "row_count", "undecided", "failures"], 0),
        )
        _add_subjects(tx, request, asked.hashes, is_own=True)
        detail = {"subjects": len(asked.hashes), "kinds": list(by_kind), "withhold": list(withhold)}
        Audit(tx).record(who, "made", ACCESS_CHANGES, request, detail)
        return self.named(request)

    @query
    def to_gather(self, tx: Tx, name: str) -> GatheringTerms | None:
        """What to gather for a request, unless that is done or it has ended."""
        request = self.named(name)
        sealed = tx.value("SELECT asked FROM dgs_exports WHERE id = :id", id=request.id)
        if request.state != "gathering" or sealed is None:
            return None
        has_begun = "(SELECT 1 FROM dgs_request_subjects s WHERE s.request = r.id LIMIT 1) IS NOT NULL"
        erasing = tx.column(f"SELECT id FROM dgs_requests r WHERE closed_at IS NULL AND {has_begun}")
        return GatheringTerms(request, tx.sealer.unseal_json(sealed), tx.now, frozenset(erasing))

    @fault_point("exports.save")
    @command(Lock.SHARED)  # so that an erasure either sees the package, or is seen here
    def save(self, tx: Tx, terms: GatheringTerms, gathered: Gathered, who: str) -> None:
        """Seal a package, unless its request has changed. An erasure that has come meanwhile destroys it at once."""
        request, recent = terms.request.id, "FROM dgs_requests WHERE closed_at IS NULL OR closed_at >= :since"
        request_records.lock(tx, tx.column(f"SELECT id {recent}", since=terms.at))  # none closes unseen
        sql = """UPDATE dgs_exports SET gathered_at = :now, expires_at = :now + keep_days * 86400, summary = :summary,
                     items = :items, failures = :failures WHERE id = :id AND revision = :revision"""
        about = {"summary": tx.sealer.seal_json(gathered.summary), "failures": len(gathered.summary["failed"])}
        items = compact(list(gathered.items)) if gathered.items else None
        if not tx.run(sql, now=tx.now, id=request, revision=terms.request.revision, items=items, **about):
            return
        tx.run("DELETE FROM dgs_export_subjects WHERE request = :id", id=request)
        _add_subjects(tx, request, gathered.own, is_own=True)
        _add_subjects(tx, request, set(gathered.others).difference(gathered.own), is_own=False)
        for group in gathered.groups:
            _add_group(tx, request, group)
        _recount(tx, request)
        now = self.named(request)
        detail = {"rows": now.rows, "rows_to_review": now.rows_to_review, "failed_stores": now.failed_stores}
        Audit(tx).record(who, "gathered", ACCESS_CHANGES, request, detail)
        erasures = tx.rows(f"SELECT id, closed_at {recent}", since=terms.at)
        packages.drop_erased(tx, [one for one, closed in erasures if closed or one not in terms.erasing], request)

    def opened(self, name: str) -> OpenedPackage:
        """A request's package without its rows. Fails if it has none."""
        with self._db.snapshot() as tx:
            request = _with_package(Exports(tx).named(name))
            asked, summary = tx.row("SELECT asked, summary FROM dgs_exports WHERE id = :id", id=request.id)
            return OpenedPackage(
                request, tx.sealer.unseal_json(asked), tx.sealer.unseal_json(summary), _groups(tx, request.id)
            )

    def rows(self, group: SealedGroup, first: int = 1) -> Iterator[tuple[int, bytes]]:
        """A group's rows from some number on, each after its number. No transaction is open meanwhile."""
        sql = """SELECT first_row, last_row, sealed FROM dgs_export_pages WHERE group_id = :id AND last_row >= :first
                 ORDER BY first_row LIMIT 1"""
        while first <= group.rows:
            with self._db.read() as tx:
                page = tx.row(sql, id=group.id, first=first)
            if page is None:
                raise _changed()
            lines = self._keyring.sealer.unseal(page.sealed).split(b"\n")
            yield from enumerate(lines[first - page.first_row :], first)
            first = page.last_row + 1

    @command()
    def decide(self, tx: Tx, name: str, group: int, rows: Collection[int] | None, who: str) -> None:
        """Include all of a group's rows or, given their numbers, only some. No number leaves the group out."""
        request = _with_package(_locked(tx, name))
        known = group_among(_groups(tx, request.id), group)
        if rows and not all(type(each) is int and 1 <= each <= known.rows for each in rows):
            raise InvalidError(f"The rows of group {group} have the numbers 1 to {known.rows:,}. Nothing was changed.")
        is_whole = rows is None or len(set(rows)) == known.rows
        chosen = [] if is_whole else sorted(set(rows or ()))
        decision = "included" if is_whole else "some" if chosen else "left_out"
        if (decision, chosen) == (known.decision, known.chosen):
            return
        sql = "UPDATE dgs_export_groups SET decision = :decision, chosen = :chosen WHERE id = :id"
        tx.run(sql, decision=decision, chosen=compact(chosen), id=group)
        _recount(tx, request.id, is_same=decision == "left_out" and known.decision == "undecided")
        detail = {"group": group, "reason": known.reason, "rows": len(chosen) or known.rows}
        Audit(tx).record(who, "left out" if decision == "left_out" else "included", ACCESS_CHANGES, request.id, detail)

    @command()
    def note_look(self, tx: Tx, request: AccessRequest, group: SealedGroup, rows: int, who: str) -> None:
        Audit(tx).record(who, "viewed", ACCESS_CHANGES, request.id, {"group": group.id, "rows": rows})

    @command()
    def note_download(self, tx: Tx, seen: AccessRequest, who: str) -> None:
        """Record that a package is handed out. Fails unless it is still as it was seen."""
        if _with_package(_locked(tx, seen.id)).revision != seen.revision:
            raise _changed()
        sql = """UPDATE dgs_exports SET downloaded_at = :now,
                     state = CASE WHEN failures > 0 THEN state ELSE 'answered' END WHERE id = :id"""
        tx.run(sql, now=tx.now, id=seen.id)
        detail = {"rows": seen.rows, "rows_to_review": seen.rows_to_review, "failed_stores": seen.failed_stores}
        Audit(tx).record(who, "downloaded", ACCESS_CHANGES, seen.id, detail)

    @command()
    def start_again(self, tx: Tx, name: str, withhold: Sequence[str] | None, who: str) -> None:
        """Destroy a request's package with the decisions on it, and have it gathered anew."""
        if (request := _locked(tx, name)).state != "gathering":
            _with_package(request)
        packages.start_again(tx, request.id, who)
        if withhold is not None:
            tx.run("UPDATE dgs_exports SET withhold = :tags WHERE id = :id", tags=compact(withhold), id=request.id)

    @command()
    def discard(self, tx: Tx, name: str, who: str) -> None:
        """Destroy a request's package and its subjects. Fails if it has neither."""
        if (request := _locked(tx, name)).state != "gathering":
            _with_package(request)
        packages.end(tx, request.id, "withdrawn", who)

    def expire(self) -> int:
        """Destroy the packages whose time is up. Returns how many there were."""
        due = f"SELECT id FROM dgs_exports WHERE {IS_LIVE} AND expires_at <= :now ORDER BY id"
        with self._db.read() as tx:
            if not tx.column(due, now=tx.now):
                return 0
        with self._db.write() as tx:
            for request in (expired := tx.column(f"{due} {tx.db.locks_rows}", now=tx.now)):
                packages.end(tx, request, "expired", "maintenance")
        return len(expired)


def group_among(groups: Iterable[SealedGroup], number: object) -> SealedGroup:
    """Find a group for review by its id."""
    if found := next((each for each in groups if each.id == number and each.reason != OWN), None):
        return found
    raise NotFoundError(
        "The package has no such group for review. It may have been gathered again since you saw it: look at it anew."
    )


def _changed() -> InvalidError:
    return InvalidError("The package has changed or was destroyed meanwhile. Look at the request again.")


def _with_package(request: AccessRequest) -> AccessRequest:
    if request.state == "gathering":
        raise InvalidError(f"Access request {request.id} has no package yet. The next maintenance run gathers it.")
    if not request.has_package:
        raise InvalidError(
            f"Access request {request.id} is {request.state}, and has no package any more. Make a new request."
        )
    return request


def _locked(tx: Tx, name: str) -> AccessRequest:
    request = Exports(tx).named(name).id
    tx.run("UPDATE dgs_exports SET revision = revision WHERE id = :id", id=request)
    return Exports(tx).named(request)


def _condition(chosen: str) -> str:
    if chosen not in _CHOICES:
        raise InvalidError(f"Access requests can be listed by {names(list(_CHOICES))}.")
    return _CHOICES[chosen]


def _clock(tx: Tx) -> dict[str, Any]:
    return {"now": tx.now, "today": day_of(tx.now).isoformat()}


def _select(tx: Tx, condition: str, /, **params: Any) -> list[AccessRequest]:
    rows = tx.rows(f"SELECT {_COLUMNS} FROM dgs_exports WHERE {condition}", **_clock(tx), **params)
    return [_described(row, tx.now) for row in rows]


def _described(row: Any, now: float) -> AccessRequest:
    due, is_open, has_package = date.fromisoformat(row.due), row.state in OPEN_STATES, (row.expires_at or 0) > now
    return AccessRequest(
        id=row.id,
        at=moment(row.at),
        reference=row.reference,
        reason=row.reason,
        requested_by=row.requested_by,
        due=due,
        subjects=row.subjects,
        kinds=json.loads(row.kinds),
        withhold=json.loads(row.withhold),
        state=row.state,
        is_open=is_open,
        late=is_open and day_of(now) > due,
        revision=row.revision,
        has_package=has_package,
        gathered_at=row.gathered_at and moment(row.gathered_at),
        expires_at=moment(row.expires_at) if has_package else None,
        downloaded_at=row.downloaded_at and moment(row.downloaded_at),
        rows=row.row_count,
        rows_to_review=row.undecided if has_package else 0,
        failed_stores=row.failures,
    )


def _add_subjects(tx: Tx, request: str, hashes: Collection[bytes], *, is_own: bool) -> None:
    tx.load("dgs_export_subjects", len(hashes), request=request, hash=[one.hex() for one in hashes], is_own=is_own)


def _add_group(tx: Tx, request: str, group: GatheredGroup) -> None:
    own = {
        "reason": group.reason,
        "row_count": len(group.rows),
        "about": tx.sealer.seal_json(group.about),
        "chosen": "[]",
    }
    decision = "included" if group.reason == OWN else "undecided"
    number, done = tx.insert("dgs_export_groups", request=request, decision=decision, **own), 0
    sql = "INSERT INTO dgs_export_pages (group_id, first_row, last_row, sealed) VALUES (:id, :first, :last, :sealed)"
    for page in pages_by_size(group.rows, len, _PAGE_BYTES):
        tx.run(sql, id=number, first=done + 1, last=done + len(page), sealed=tx.sealer.seal(b"\n".join(page)))
        done += len(page)


def _groups(tx: Tx, request: str) -> list[SealedGroup]:
    return [
        SealedGroup(
            row.id, row.reason, row.row_count, row.decision, json.loads(row.chosen), tx.sealer.unseal_json(row.about)
        )
        for row in tx.rows("SELECT * FROM dgs_export_groups WHERE request = :id ORDER BY id", id=request)
    ]


def _recount(tx: Tx, request: str, *, is_same: bool = False) -> None:
    """Bring a request's counts and state in line with its groups. It stays answered only if its ZIP ``is_same``."""
    groups = _groups(tx, request)
    rows = sum(each.included for each in groups)
    undecided = sum(each.rows for each in groups if each.decision == "undecided")
    sql = """UPDATE dgs_exports SET row_count = :rows, undecided = :undecided, revision = revision + 1,
                 state = CASE WHEN failures > 0 THEN 'incomplete' WHEN state = :stays THEN state ELSE :state END
             WHERE id = :id"""
    states = {"state": "review" if undecided else "ready", "stays": "answered" if is_same else ""}
    tx.run(sql, rows=rows, undecided=undecided, id=request, **states)
