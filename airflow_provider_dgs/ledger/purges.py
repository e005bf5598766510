"""Purge targets, their backups, and what each has done for an erasure request. Nothing here is personal."""

from __future__ import annotations

import json
import math
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple, TypeVar

from airflow_provider_dgs.ledger.audit import Audit
from airflow_provider_dgs.ledger.database import Tx
from airflow_provider_dgs.ledger.holds.queries import Holds
from airflow_provider_dgs.ledger.part import LedgerPart, command, query
from airflow_provider_dgs.ledger.requests import records as request_records
from airflow_provider_dgs.ledger.requests.records import RecordedRequest, Requests, RequestVersion
from airflow_provider_dgs.ledger.resources import Resources
from airflow_provider_dgs.model.descriptions import Blank, code_page
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.id_sets import IdSet
from airflow_provider_dgs.model.places import Location
from airflow_provider_dgs.model.ties import Ties
from airflow_provider_dgs.stores.registry import overlap

#: What the history of changes files these under.
PURGE_CHANGES = "purge target"
DOUBTED = "a backup was said to be gone, which was not verified"
KEPT_BY_POLICY = "rows that its purge policy kept: "
#: Begins the detail of a result for which its request does not wait, since the inspection looks there anyway.
PASSED_OVER = "it is left to the inspection, because "
#: The detail of a result that is owed only for a search which shows that the target's old versions are gone.
AFTER_VERSIONS = "its old versions were removed, so it is searched again"
_EARLY_SECONDS = 300
_SOME_RESULTS = "target = :target AND request IN :ids"
_Change = TypeVar("_Change")
_Request = TypeVar("_Request", RecordedRequest, RequestVersion)
_State = Literal["owed", "done", "held", "failed", "unregistered", "backup"]


class RegisteredTarget(NamedTuple):
    """A purge target as the ledger has it."""

    id: int
    location: Location
    spec: dict[str, Any]
    dag_id: str | None
    registered_at: float | None
    #: The nested fields that some row has had, so that their absence is no longer a sign of a misspelling.
    seen: frozenset[str]
    #: When its last search for everyone who is erased began, of those that came to an end.
    searched_at: float | None
    #: Why a search for requests that it had served has failed since then.
    search_failure: str | None

    @property
    def is_for_findings(self) -> bool:
        """Whether it was registered to purge a finding, and no DAG has taken it over."""
        return self.dag_id is None

    @property
    def kinds(self) -> tuple[str, ...]:
        """The kinds of subject by which its rows are found, also through references."""
        return tuple(dict.fromkeys([*self.spec["subjects"], *self.spec.get("kinds_behind", ())]))

    @property
    def ties(self) -> Ties:
        return Ties.load(self.spec["ties"]) if "ties" in self.spec else Ties()

    @property
    def blank(self) -> Blank | None:
        """What becomes of its rows, if they are not deleted."""
        return Blank(self.spec["blank"]) if "blank" in self.spec else None

    def searches_otherwise(self, spec: Mapping[str, Any]) -> bool:
        """Whether another spec could find other rows, or would do something else with them."""

        def deciding(each: Mapping[str, Any]) -> list[Any]:
            own = [each.get(name) for name in ("subjects", "identifies", "custom", "blank", "is_kept", "gap")]
            return [*own, each.get("kinds_behind"), each.get("ties", {}).get("references") or None]

        return deciding(self.spec) != deciding(spec)

    def is_search_due(self, now: float, hours: float) -> bool:
        """Whether it is to be searched again for everyone who is erased, which is done every so many hours."""
        if self.searched_at is None or self.search_failure:
            return True
        return is_due(now - self.searched_at, hours)


def is_due(seconds_since: float, hours: float) -> bool:
    """Whether it is time for what is done every so many hours."""
    # A daily DAG that starts a moment earlier than it did yesterday must not skip a day.
    return seconds_since >= hours * 3600 - min(hours * 36, _EARLY_SECONDS)


class RecordedBackup(NamedTuple):
    id: int
    target: int
    place: dict[str, Any]
    at: float
    expires_at: float


@dataclass(frozen=True)
class TargetPart:
    """One target's part in one request.

    ``unregistered`` means that it left without serving the request, for the reason in ``detail``. ``backup`` means
    that it is not waited for, but has backups from before the request. If it is ``done``, a ``detail`` is an exception.
    """

    target: int
    resource: int
    location: Location
    #: The kinds of subject that it is searched by.
    kinds: tuple[str, ...]
    state: _State
    rows_removed: int
    #: Rows that a legal hold kept.
    rows_spared: int
    #: When it came to this state, in seconds since the epoch. None until it has begun.
    at: float | None
    detail: str
    #: How many of its backups may have the request's subjects, and when the last of them is due for removal.
    backups: int
    backups_until: float | None
    #: Whether it had any of the request's rows. After a kill, ``rows_removed`` can be too low.
    found: bool
    #: How many of the removed rows were found after it had served the request.
    rows_late: int
    #: When it was last searched to the end for the request's subjects. None while it owes the request.
    searched_at: float | None
    #: If its rows are blanked and not removed: how many were, and how many blank ones its last search met.
    rows_blanked: int = 0
    rows_blank: int = 0
    #: In how many of other people's rows it has cleared a reference.
    references_cleared: int = 0
    #: Why it may have rows that cannot be found, and what else a certificate must say.
    gap: str = ""
    caveat: str = ""
    #: Whether its store keeps old versions that have the purged rows, and until when unless a legal hold keeps them.
    has_versions: bool = False
    versions_until: float | None = None

    @property
    def name(self) -> str:
        return str(self.location)

    @property
    def rows_kept_by_policy(self) -> int:
        kept = re.match(f"{KEPT_BY_POLICY}([0-9,]+)", self.detail)
        return int(kept[1].replace(",", "")) if kept else 0

    @property
    def is_open(self) -> bool:
        """Whether the request must wait for it, legal holds apart."""
        return self.state in ("owed", "failed") or bool(self.backups or self.versions_until)


class Purges(LedgerPart):
    """The purge targets and their backups."""

    @query
    def any_targets(self, tx: Tx) -> bool:
        """Whether anything has ever been a purge target."""
        return bool(tx.value("SELECT 1 FROM dgs_purge_targets LIMIT 1"))

    @query
    def every(self, tx: Tx) -> list[RegisteredTarget]:
        return _select(tx, "TRUE")

    @query
    def registered(self, tx: Tx) -> list[RegisteredTarget]:
        return _select(tx, "registered_at IS NOT NULL")

    @query
    def kinds(self, tx: Tx) -> set[str]:
        """The kinds of subject by which the registered targets are searched."""
        return {kind for target in Purges(tx).registered() for kind in target.spec["subjects"]}

    @query
    def by_id(self, tx: Tx, target: int) -> RegisteredTarget:
        return _select(tx, "id = :id", id=target)[0]

    @query
    def find(self, tx: Tx, location: Location, ids: str) -> RegisteredTarget | None:
        if (resource := Resources(tx).find(location)) is None:
            return None
        return next(iter(_select(tx, "resource = :id AND ids = :ids", id=resource.id, ids=ids)), None)

    @command()
    def save(
        self, tx: Tx, who: str, dag_id: str | None, location: Location, ids: str, spec: Mapping[str, Any]
    ) -> RegisteredTarget:
        """Keep a target in the ledger, which without ``ids`` registers it.

        If its identifier fields or its encoding have changed, every request must be purged there again.
        """
        resource, text = Resources(tx).ensure(location).id, json.dumps(spec)
        sql = """INSERT INTO dgs_purge_targets (resource, ids, spec) VALUES (:resource, :ids, :spec)
                 ON CONFLICT (resource, ids) DO UPDATE SET ids = :ids RETURNING id"""  # the update locks the row
        old = self.by_id(tx.value(sql, resource=resource, ids=ids, spec=text))
        has_changed = old.searches_otherwise(spec)
        # One that a finding has made belongs to no DAG, so the first DAG to list it takes it over.
        is_anothers = old.registered_at is not None and old.dag_id not in (None, dag_id)
        if is_anothers and (old.spec.get("family") or spec.get("family")):
            raise InvalidError(
                f"{location} is registered by the DAG {old.dag_id!r}, and references or a dbt project tie it to other "
                f"targets. Purge them all in one DAG, or exclude it, or first run `dgs purge unregister {old.id}`."
            )
        if has_changed and is_anothers:
            raise InvalidError(
                f"{location} is registered by the DAG {old.dag_id!r} with other fields or policies. Give both DAGs the "
                f"same, or first run `dgs purge unregister {old.id}`."
            )
        if has_changed or len({code_page(each["resource"].get("encoding")) for each in (old.spec, spec)}) > 1:
            drop_rounds(tx, "target = :id", id=old.id)
            self.reopen(old.id, tx.column("SELECT request FROM dgs_purge_results WHERE target = :id", id=old.id))
            tx.run("UPDATE dgs_purge_results SET was_served = NULL WHERE target = :id", id=old.id)
            tx.run("UPDATE dgs_purge_targets SET searched_at = NULL WHERE id = :id", id=old.id)
        if not ids and (has_changed or old.registered_at is None):
            Audit(tx).record(who, "registered", PURGE_CHANGES, str(location), {"subjects": spec["subjects"]})
        tx.run(
            "UPDATE dgs_purge_targets SET spec = :spec, dag_id = :dag_id, registered_at = :at WHERE id = :id",
            spec=text,
            dag_id=old.dag_id if is_anothers else dag_id,
            at=None if ids else old.registered_at or tx.now,
            id=old.id,
        )
        return self.by_id(old.id)

    @command()
    def note_seen(self, tx: Tx, target: int, fields: Collection[str]) -> None:
        """Add to the nested fields that some row of a target has had."""
        seen = json.dumps(sorted(self.by_id(target).seen.union(fields)))
        tx.run("UPDATE dgs_purge_targets SET seen = :seen WHERE id = :id", seen=seen, id=target)

    @command()
    def unregister(self, tx: Tx, target: RegisteredTarget, who: str, reason: str) -> int:
        """Unregister a target. Returns how many requests it leaves unserved, whose certificates say so."""
        lock(tx, target.id)
        sql = "DELETE FROM dgs_purge_versions WHERE target = :id RETURNING request"
        unlifted = Requests(tx).unlifted()
        self.reopen(target.id, set(tx.column(sql, id=target.id)) & {each.id for each in unlifted})
        rows = results_of(tx, target.id)
        begun, passed = {row.request for row in rows}, {row.request for row in rows if _is_passed_over(row)}
        since = math.inf if target.registered_at is None else target.registered_at
        waiting = [each for each in unlifted if each.id in begun or each.since >= since]
        waiting = [each for each in waiting if each.id not in passed]
        if unserved := [each.id for each in self.owed(target.id, waiting, held=True)]:
            begin(tx, target.id, unserved)
            set_results(tx, target.id, {each: {"state": "unregistered", "detail": reason} for each in unserved})
        drop_rounds(tx, "target = :id", id=target.id)
        tx.run("UPDATE dgs_purge_targets SET registered_at = NULL, search_failure = NULL WHERE id = :id", id=target.id)
        Audit(tx).record(
            who, "unregistered", PURGE_CHANGES, str(target.location), {"reason": reason, "unserved": len(unserved)}
        )
        return len(unserved)

    @command()
    def retire(self, tx: Tx, target: RegisteredTarget, who: str) -> None:
        """Unregister a target that its family no longer has. Unlike one that a person took out, it may return."""
        self.unregister(target, who, "no reference or dbt model leads to it now")
        spec = json.dumps({name: value for name, value in target.spec.items() if name != "family"})
        tx.run("UPDATE dgs_purge_targets SET spec = :spec WHERE id = :id", spec=spec, id=target.id)

    @query
    def owed(self, tx: Tx, target: int, among: Iterable[_Request], *, held: bool = False) -> list[_Request]:
        """The requests that a scan could take further. With ``held``, also those that must wait for a release."""
        rows = results_of(tx, target)
        results, released = {row.request: row for row in rows}, Holds(tx).releases()

        def is_settled(request: _Request) -> bool:
            if (row := results.get(request.id)) is None or _is_outdated(row, request.version, released):
                return False
            return bool(row.state == "done" or (row.state == "held" and not (held or row.retry)))

        return [request for request in among if not is_settled(request)]

    @query
    def found_through(self, tx: Tx, resource: int) -> set[Location]:
        """The other registered targets that refer to a key of a resource, and so need its rows to find their own."""
        condition = "resource = :id AND registered_at IS NOT NULL"
        if not (own := [each for each in _select(tx, condition, id=resource) if each.ties.keys]):
            return set()
        keys = {each.key for each in own[0].ties.keys}
        family = (each for each in self.registered() if each.dag_id == own[0].dag_id and each.id != own[0].id)
        return {each.location for each in family if any(one.key in keys for one in each.ties.references)}

    @query
    def unserved_items(self, tx: Tx, locations: Collection[Location]) -> IdSet:
        """Find the items of the requests that a registered target at one of some locations has yet to serve."""
        requests, targets = Requests(tx), [each.id for each in self.registered() if each.location in locations]
        unlifted = requests.unlifted() if targets else []
        owed = {each.id for target in targets for each in self.owed(target, unlifted, held=True)}
        carrying = request_records.carrying(tx, {one: [each] for each in owed for one in requests.subjects(each)})
        known = IdSet.union(carrying.values())
        return IdSet.union(request_records.members(tx, each, known) for each in owed)

    @query
    def ever_searched(self, tx: Tx, targets: Collection[int]) -> set[str]:
        """The requests for which one of some targets has been searched to the end."""
        sql = "SELECT DISTINCT request FROM dgs_purge_results WHERE target IN :ids AND version > 0"
        return set(tx.column(sql, ids=targets)) if targets else set()

    @query
    def tally(self, tx: Tx, target: int, among: Sequence[RecordedRequest]) -> dict[str, Any]:
        """How many of some requests it has served, owes or must leave for a legal hold, and why it last failed."""
        rows = results_of(tx, target)
        unserved = {each.id: each.version for each in self.owed(target, among, held=True)}
        released = Holds(tx).releases()
        own = [row for row in rows if row.request in unserved]
        held = sum(row.state == "held" and not _is_outdated(row, unserved[row.request], released) for row in own)
        return {
            "served": len(among) - len(unserved),
            "owed": len(unserved) - held,
            "held": held,
            "rows_removed": sum(row.removed for row in rows),
            "rows_late": sum(row.late or 0 for row in rows),
            "failures": sorted({row.detail for row in own if row.state == "failed"}),
        }

    @query
    def unsearched_since(self, tx: Tx, target: RegisteredTarget) -> float | None:
        """Since when a target has not been searched for someone whom it has served. None if it serves nobody."""
        sql = """SELECT min(r.at) FROM dgs_purge_results r JOIN dgs_requests q ON q.id = r.request
                 WHERE r.target = :id AND r.was_served AND q.lifted_at IS NULL"""
        first = tx.value(sql, id=target.id)
        return None if first is None else max(first, target.searched_at or 0)

    @command()
    def reopen(self, tx: Tx, target: int, ids: Collection[str], *, found: bool = False, detail: str = "") -> None:
        """Make a target owe some requests again. ``found`` says that this is because rows of theirs were found."""
        if not ids:
            return
        sql = "SELECT request, state, detail, found FROM dgs_purge_results WHERE target = :target AND request IN :ids"
        rows = tx.rows(sql, target=target, ids=set(ids))
        closed = {
            row.request for row in rows if row.state not in ("owed", "failed") or (found and _is_passed_over(row))
        }
        changes = {}
        for row in rows:
            first_found: dict[str, Any] = {"found": True} if found and not row.found else {}
            changes[row.request] = first_found | ({"state": "owed", "detail": detail} if row.request in closed else {})
        set_results(tx, target, changes)
        request_records.reopen(tx, closed)

    @command()
    def owe(self, tx: Tx, target: int, ids: Collection[str]) -> None:
        """Make a target owe some requests, whether or not it has served them."""
        begin(tx, target, ids)
        self.reopen(target, ids)

    @command()
    def owe_after_restore(self, tx: Tx, location: Location, restored: int, kept_out: Mapping[str, int]) -> None:
        """Make the registered targets that overlap with a location owe the requests that a restore cannot keep out.

        :param restored: The target of the backup. If that is another, it has other fields.
        :param kept_out: The version of each request that the restore knows.
        """
        for own in _overlapping(self.registered(), location):
            known = kept_out if own.id == restored else {}
            if owed := [each.id for each in Requests(tx).unlifted() if known.get(each.id) != each.version]:
                drop_rounds(tx, "target = :id", id=own.id)
                self.reopen(own.id, owed)

    @command()
    def add_backup(self, tx: Tx, target: int, place: Mapping[str, Any], subjects: Iterable[bytes], days: float) -> int:
        """Record a backup, with the subjects whose rows it has, and return its id."""
        hashes = json.dumps(sorted(one.hex() for one in subjects))
        times = {"at": tx.now, "expires_at": tx.now + days * 86_400}
        return int(tx.insert("dgs_purge_backups", target=target, place=json.dumps(place), subjects=hashes, **times))

    @query
    def backups(self, tx: Tx, *, due: bool = False) -> list[RecordedBackup]:
        """All, or those whose time is up. Oldest first."""
        chosen = "expires_at <= :now" if due else "TRUE"
        sql = f"SELECT id, target, place, at, expires_at FROM dgs_purge_backups WHERE {chosen} ORDER BY id"
        return [
            RecordedBackup(r.id, r.target, json.loads(r.place), r.at, r.expires_at) for r in tx.rows(sql, now=tx.now)
        ]

    @query
    def backup_subjects(self, tx: Tx, backup: int) -> set[bytes]:
        hashes = tx.value("SELECT subjects FROM dgs_purge_backups WHERE id = :id", id=backup)
        return set(map(bytes.fromhex, json.loads(hashes or "[]")))

    @query
    def has_backup(self, tx: Tx, backup: int) -> bool:
        return bool(tx.value("SELECT 1 FROM dgs_purge_backups WHERE id = :id", id=backup))

    @command()
    def drop_backup(self, tx: Tx, backup: int) -> None:
        tx.run("DELETE FROM dgs_purge_backups WHERE id = :id", id=backup)

    @command()
    def doubt_backup(self, tx: Tx, backup: RecordedBackup) -> None:
        """Give an exception to the requests that waited for a backup which leaves on someone's word."""
        sql = """UPDATE dgs_purge_results SET detail = :detail
                 WHERE target IN :targets AND state = 'done' AND at >= :at AND detail = ''"""
        targets = {each.id for each in _overlapping(self.every(), self.by_id(backup.target).location)}
        tx.run(sql, detail=DOUBTED, targets=targets, at=backup.at)


def for_requests(tx: Tx, requests: Sequence[RecordedRequest]) -> dict[str, list[TargetPart]]:
    """By request, the targets that were registered before it or have begun on it, and those with earlier backups."""
    if not (targets := {each.id: each for each in Purges(tx).every()}):
        return {request.id: [] for request in requests}
    sql = """SELECT q.id AS asker, t.id, t.resource, t.registered_at, r.* FROM dgs_requests q
             CROSS JOIN dgs_purge_targets t LEFT JOIN dgs_purge_results r ON r.request = q.id AND r.target = t.id
             WHERE q.id IN :requests AND t.id IN :targets ORDER BY t.id"""
    rows, backups, released = defaultdict(list), defaultdict(list), Holds(tx).releases()
    for row in tx.rows(sql, requests=[each.id for each in requests], targets=targets.keys()):
        rows[row.asker].append(row)
    for backup in tx.rows("SELECT target, at, expires_at FROM dgs_purge_backups"):
        backups[backup.target].append(backup)
    # By request and target, the end of the old versions. It is None if a legal hold keeps them all.
    sql = """SELECT request, target, max(CASE WHEN coalesce(releases, -1) <> :released THEN kept_until END)
             FROM dgs_purge_versions WHERE request IN :ids GROUP BY request, target"""
    versions = {(n, target): until for n, target, until in tx.rows(sql, ids=list(rows), released=released)}
    around = {target: _overlapping(targets.values(), targets[target].location) for target in backups}

    def parts_in(request: RecordedRequest) -> Iterator[TargetPart]:
        states = [(row, _state(row, request.since, request.version, released)) for row in rows[request.id]]
        # A backup that was made after the targets that overlap with it were clear of these subjects cannot have them.
        clear_at = {
            row.id: row.at if row.state == state and state in ("done", "unregistered") else math.inf
            for row, state in states
            if state != "backup"
        }
        for row, state in states:
            cleared = (clear_at[each.id] for each in around.get(row.id, ()) if each.id in clear_at)
            until = max(cleared, default=request.since)
            ends = [each.expires_at for each in backups.get(row.id, ()) if each.at <= until]
            if state != "backup" or ends:
                part = _part(targets[row.id], request, row, state, ends)
                yield _with_versions(part, versions[request.id, row.id]) if (request.id, row.id) in versions else part

    return {request.id: list(parts_in(request)) for request in requests}


def _part(
    target: RegisteredTarget, request: RecordedRequest, result: Any, state: _State, backups_end: Sequence[float]
) -> TargetPart:
    changed, blanks = result.removed or 0, "blank" in target.spec
    return TargetPart(
        target.id,
        result.resource,
        target.location,
        target.kinds,
        state,
        rows_removed=0 if blanks else changed,
        rows_spared=result.spared or 0,
        at=result.at,
        detail=result.detail if result.state == state else "",
        backups=len(backups_end),
        backups_until=max(backups_end, default=None),
        found=bool(result.found),
        rows_late=result.late or 0,
        searched_at=_searched_at(target, request, result) if state in ("done", "held") else None,
        rows_blanked=changed if blanks else 0,
        rows_blank=result.blanked or 0,
        references_cleared=result.cleared or 0,
        gap=target.spec.get("gap", ""),
        caveat=target.spec.get("caveat", ""),
    )


def _with_versions(part: TargetPart, until: float | None) -> TargetPart:
    is_held = until is None and part.state == "done"
    return replace(part, state="held" if is_held else part.state, has_versions=True, versions_until=until)


def _searched_at(target: RegisteredTarget, request: RecordedRequest, result: Any) -> float | None:
    """When a target that has a result for a request was last searched for it, if it was."""
    if result.state == "held" and not result.spared:  # it was left alone
        return None
    whole = target.searched_at or 0
    return float(max(result.at, whole) if whole <= (request.lifted_at or math.inf) else result.at)


def _overlapping(targets: Iterable[RegisteredTarget], location: Location) -> list[RegisteredTarget]:
    """Pick the targets that are at a location, inside it or around it."""
    return [each for each in targets if overlap(each.location, location)]


def _state(row: Any, made_at: float, version: int, released: int) -> _State:
    if row.state is None:
        return "owed" if row.registered_at is not None and row.registered_at <= made_at else "backup"
    if _is_passed_over(row):
        return "unregistered" if row.removed else "backup"
    if _is_outdated(row, version, released):
        return "owed" if row.registered_at is not None else "unregistered"
    state: _State = row.state
    return state


def _is_passed_over(result: Any) -> bool:
    return bool(result.state == "owed" and result.detail.startswith(PASSED_OVER))


def _is_outdated(result: Any, version: int, released: int) -> bool:
    """Whether the request has gained subjects since a scan, or a hold that stopped it may have ended."""
    if result.state == "held" and result.releases != released:
        return True
    return result.state in ("done", "held") and result.version != version


def _select(tx: Tx, condition: str, /, **params: Any) -> list[RegisteredTarget]:
    rows = tx.rows(f"SELECT * FROM dgs_purge_targets WHERE {condition} ORDER BY id", **params)
    resources = Resources(tx).by_ids({row.resource for row in rows}) if rows else {}
    return [
        RegisteredTarget(
            row.id,
            resources[row.resource].location,
            json.loads(row.spec),
            row.dag_id,
            row.registered_at,
            frozenset(json.loads(row.seen or "[]")),
            row.searched_at,
            row.search_failure,
        )
        for row in rows
    ]


def lock(tx: Tx, target: int) -> None:
    """Lock a target's row. Whoever changes it does so before its rounds and results, so that none can deadlock."""
    tx.run("UPDATE dgs_purge_targets SET ids = ids WHERE id = :id", id=target)


def drop_rounds(tx: Tx, condition: str, /, **params: Any) -> None:
    if ids := tx.column(f"DELETE FROM dgs_purge_rounds WHERE {condition} RETURNING id", **params):
        tx.run("DELETE FROM dgs_purge_parts WHERE round IN :ids", ids=ids)


def begin(tx: Tx, target: int, ids: Collection[str]) -> None:
    """Make requests wait for a target from now on, even those that are older than it."""
    sql = """INSERT INTO dgs_purge_results
             (request, target, state, version, removed, spared, releases, retry, at, detail)
             SELECT id, :target, 'owed', 0, 0, 0, 0, FALSE, :now, '' FROM dgs_requests WHERE id IN :ids ORDER BY id
             ON CONFLICT DO NOTHING"""
    known = dict(map(tuple, tx.rows("SELECT request, state FROM dgs_purge_results WHERE target = :id", id=target)))
    if new := sorted(set(ids) - known.keys()):
        tx.run(sql, ids=new, target=target, now=tx.now)
    request_records.reopen(tx, new)
    Purges(tx).reopen(target, [request for request in ids if known.get(request) == "unregistered"])


def results_of(tx: Tx, target: int) -> Sequence[Any]:
    """A target's results: a row for each request on which it has begun."""
    return tx.rows("SELECT * FROM dgs_purge_results WHERE target = :id", id=target)


def set_results(tx: Tx, target: int, changes: Mapping[str, Mapping[str, Any]]) -> None:
    """Change a target's results, by request."""
    alike = {request: tuple(change.items()) for request, change in changes.items() if change}
    for change, requests in _locked_by_change(tx, target, alike).items():
        values = dict(change) | ({"at": tx.now} if "state" in dict(change) else {})
        changed = ", ".join(f"{name} = :{name}" for name in values)
        tx.run(f"UPDATE dgs_purge_results SET {changed} WHERE {_SOME_RESULTS}", **values, ids=requests, target=target)


def add_to_results(tx: Tx, target: int, counts: Mapping[str, int], additions: str) -> None:
    """Add each request's ``:count`` to some columns of a target's results."""
    for count, requests in _locked_by_change(tx, target, counts).items():
        sql = f"UPDATE dgs_purge_results SET {additions} WHERE {_SOME_RESULTS}"
        tx.run(sql, count=count, ids=requests, target=target)


def _locked_by_change(tx: Tx, target: int, changes: Mapping[str, _Change]) -> dict[_Change, list[str]]:
    """Group requests by their change. Their results are locked in sorted order, so that two tasks cannot deadlock."""
    found = defaultdict(list)
    for request, change in changes.items():
        found[change].append(request)
    if len(changes) > 1 and tx.db.locks_in_order:
        sql = f"SELECT 1 FROM dgs_purge_results WHERE {_SOME_RESULTS} {tx.db.locks_in_order.format('request')}"
        tx.run(sql, ids=list(changes), target=target)
    return found
