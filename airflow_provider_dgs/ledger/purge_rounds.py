"""A round is one pass over all parts of one target. It serves its requests only when its last part is done.

A *whole* round goes by everyone who is erased. Its end is what the ledger keeps as the target's last search.
"""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from airflow_provider_dgs.ledger import purges, reappearances, resources
from airflow_provider_dgs.ledger.copies import lookup
from airflow_provider_dgs.ledger.copies.lookup import Copies
from airflow_provider_dgs.ledger.database import Tx
from airflow_provider_dgs.ledger.holds.queries import Holds
from airflow_provider_dgs.ledger.part import LedgerPart, command, query
from airflow_provider_dgs.ledger.purges import (
    AFTER_VERSIONS,
    DOUBTED,
    KEPT_BY_POLICY,
    PASSED_OVER,
    Purges,
    RegisteredTarget,
)
from airflow_provider_dgs.ledger.requests import records as request_records
from airflow_provider_dgs.ledger.requests.progress import assess
from airflow_provider_dgs.ledger.requests.records import Requests
from airflow_provider_dgs.ledger.resources import Resources
from airflow_provider_dgs.model.descriptions import Blank
from airflow_provider_dgs.model.errors import InvalidError, names
from airflow_provider_dgs.model.places import Location, RecordedResource
from airflow_provider_dgs.model.requests import holds_in_words
from airflow_provider_dgs.stores.registry import overlap

#: How long an unfinished round is kept.
MAX_DAYS = 30
#: The reference of the part that ends a round over files, by looking for partitions that came or moved meanwhile.
CLOSING = "closing"
#: Begins the detail of a result that is owed only until the target's sources have lost the request's rows.
_WAITS = "it waits for the deletion in "
_HELD_COPIES = "it has tracked copies that are under "
_COUNTED = ("spared", "kept", "blanked", "shared")


@dataclass
class RoundOutcome:
    """What a purge has left behind. Rows are counted by request."""

    spared: Counter[str] = field(default_factory=Counter)
    #: Rows that the purge policy kept.
    kept: Counter[str] = field(default_factory=Counter)
    #: Rows that are blank, and rows that are someone else's too.
    blanked: Counter[str] = field(default_factory=Counter)
    shared: Counter[str] = field(default_factory=Counter)
    #: Why some of a request's rows could not go.
    blocked: dict[str, str] = field(default_factory=dict)
    #: Why it is too early to serve a request.
    waiting: dict[str, str] = field(default_factory=dict)
    #: Why the target was left alone, and whether that excuses it. Only a hold on the target itself does.
    held: str = ""
    excused: bool = False
    #: Whether rows were spared for something other than a hold on their subject.
    retry: bool = False
    #: How many files and folders were not searched.
    hidden: int = 0
    #: Whether a partition had gone when its turn came, and whether the target has no data file at all.
    missing: bool = False
    empty: bool = False

    @property
    def is_for_hold(self) -> bool:
        """Whether a legal hold is why the target was left alone."""
        return self.excused or self.held.startswith(_HELD_COPIES)

    @property
    def is_for_deleter(self) -> bool:
        """Whether the target was left alone only until the deleter has been there."""
        return self.held.startswith(_WAITS)

    def add(self, other: RoundOutcome) -> None:
        for name in _COUNTED:
            getattr(self, name).update(getattr(other, name))
        self.blocked |= other.blocked
        self.waiting |= other.waiting
        for name in ("held", "excused", "retry", "missing", "empty"):
            setattr(self, name, getattr(self, name) or getattr(other, name))
        self.hidden += other.hidden

    def of(self, request: str) -> tuple[str, str]:
        """A request's state, and its detail."""
        if request in self.blocked:
            return "failed", self.blocked[request]
        if self.held:
            return "held" if self.excused else "owed", self.held
        if request in self.waiting:
            return "owed", self.waiting[request]
        if self.spared[request]:
            return "held", "rows were spared for a legal hold or for retained copies"
        notes = {
            f"{KEPT_BY_POLICY}{self.kept[request]:,}": self.kept[request],
            f"rows that are someone else's too, and were left: {self.shared[request]:,}": self.shared[request],
            f"hidden files or folders that were not searched: {self.hidden:,}": self.hidden,
            "it had no data files": self.empty,
        }
        return "done", "; ".join(filter(notes.get, notes))


class Round(NamedTuple):
    id: int
    target: RegisteredTarget
    spec: dict[str, Any]
    #: The version of each request's subjects, and the number of released holds, from before the scan.
    requests: dict[str, int]
    releases: int
    #: Whether someone asked for it, as after a restore. It then also renews the notes of the requests that were served.
    is_recheck: bool


class SourceState(NamedTuple):
    """What the resources from which a target is computed may still have of a round's requests."""

    #: The requests whose rows are yet to be deleted or purged there, each with a reason that names the resource.
    waiting: dict[str, str]
    #: Those whose rows a legal hold keeps there.
    held: set[str]
    #: Whether a hold covers one of the resources itself.
    is_held: bool = False


class PurgeRounds(LedgerPart):
    """The rounds of purges, and what keeps one out of a whole table or folder."""

    @query
    def barred(self, tx: Tx, location: Location, blank: Blank | None = None) -> RoundOutcome | None:
        """Why a target must be left alone, if it must. The purger cannot tell a protected copy from the other rows.

        :param blank: What the target does to a row, if it does not delete it.
        """
        if Holds(tx).in_force():
            if holds := Holds(tx).on_resource(location):
                return RoundOutcome(held=f"it is under {holds_in_words(holds)}", excused=True)
            if holds := Holds(tx).on_copies_in(location):
                return RoundOutcome(held=f"{_HELD_COPIES}{holds_in_words(holds)}")
        for resource in _overlapping(tx, location):
            if lookup.has_retained(tx, resource):
                return RoundOutcome(held="it has tracked copies that are retained")
            if conflict := self.conflict_in(resource, blank):
                return RoundOutcome(held=conflict)
            # The deleter would take a row that the purger has changed for someone else's.
            if blank and (due := lookup.revoked_in(tx, resource)) and due - reappearances.merely_expired(tx, due):
                return RoundOutcome(held=f"{_WAITS}its tracked rows")
        return None

    @query
    def conflict_in(self, tx: Tx, resource: int, blank: Blank | None) -> str | None:
        """Say how a purge would undo what a resource's writers say about their revoked rows, if it would."""
        sql = "SELECT DISTINCT blank FROM dgs_writes WHERE resource = :id AND blank IS NOT NULL"
        tracked = [Blank(json.loads(text)).columns for text in tx.column(sql, id=resource)]
        if blank is None:
            return "it has tracked rows that are to be blanked, not deleted" if tracked else None
        own = blank.columns
        if other := sorted({name for each in tracked for name, value in each.items() if own.get(name, value) != value}):
            return f"its Blank gives {names(other)} another value than that of its tracked rows: give both the same"
        if Copies(tx).any_in(resource) and (keys := sorted(own.keys() & Resources(tx).by_id(resource).key)):
            return f"its Blank names {names(keys)}, by which its tracked rows are found: leave that out"
        return None

    @query
    def with_copies(self, tx: Tx, location: Location) -> list[RecordedResource]:
        """The resources that have tracked copies, and overlap with a table or folder."""
        return [Resources(tx).by_id(each) for each in _overlapping(tx, location) if Copies(tx).any_in(each)]

    @query
    def require_untracked(self, tx: Tx, location: Location) -> None:
        """Refuse a backup of a target that has tracked copies."""
        if self.with_copies(location):
            raise InvalidError(
                f"{location} has tracked copies, and a backup would keep their rows after the ledger calls them "
                "deleted. Purge it without backup_days."
            )

    @query
    def in_sources(self, tx: Tx, own: Round, sources: Collection[Location]) -> SourceState:
        """Say where the deleter and the purger stand in the sources of a round's target. Ask a snapshot."""
        asked = [each for each in Requests(tx).unlifted() if each.id in own.requests]
        targets = [each for each in Purges(tx).registered() if each.location in sources]
        written = (Resources(tx).find(each) for each in sources)
        tracked = {each.id: each.location for each in written if each and Copies(tx).any_in(each.id)}
        waiting = {request: each.location for each in targets for request in _searched_beside(tx, own, each.id)}
        held: set[str] = set()
        for each in assess(tx, [each for each in asked if each.is_open]) if targets or tracked else ():
            request, copies = each.request.id, each.remains.copies
            states: list[tuple[Location, str]] = [
                (part.location, part.state) for part in each.purges if part.location in sources
            ]
            states += [(tracked[at], fate) for at in tracked.keys() & copies for fate in copies[at] if copies[at][fate]]
            waiting.update((request, at) for at, state in states if state in ("owed", "failed", "remaining"))
            held.update(request for _, state in states if state == "held")
        reasons = {request: f"{_WAITS}{location}" for request, location in waiting.items()}
        return SourceState(reasons, held, any(map(Holds(tx).areas().meeting, sources)))

    @query
    def waiting_targets(self, tx: Tx) -> set[int]:
        """The targets whose last round came too early for some request: their sources or old versions had its rows."""
        sql = """SELECT DISTINCT r.target FROM dgs_purge_results r JOIN dgs_requests q ON q.id = r.request
                 WHERE r.state = 'owed' AND (r.detail LIKE :waits OR r.detail = :after) AND q.lifted_at IS NULL"""
        return set(tx.column(sql, waits=f"{_WAITS}%", after=AFTER_VERSIONS))

    @command()
    def start(
        self,
        tx: Tx,
        target: RegisteredTarget,
        planner: str,
        versions: Mapping[str, int],
        parts: Sequence[tuple[str, str]],
        *,
        is_recheck: bool = False,
    ) -> Round:
        """Record a new round. ``parts`` has each part's share and reference."""
        replaced = "target = :id AND (planner = :planner OR began_at < :oldest)"
        purges.drop_rounds(tx, replaced, id=target.id, planner=planner, oldest=tx.now - MAX_DAYS * 86_400)
        purges.begin(tx, target.id, versions)
        texts = {
            "spec": json.dumps(target.spec),
            "requests": json.dumps(versions),
            "outcome": json.dumps(vars(RoundOutcome())),
        }
        texts["refs"], released = json.dumps([ref for _, ref in parts]), Holds(tx).releases()
        # A request on which the target has not begun is newer than the plan, and is owed anyway.
        begun = """SELECT r.request FROM dgs_purge_results r JOIN dgs_requests q ON q.id = r.request
                   WHERE r.target = :id AND q.lifted_at IS NULL"""
        is_whole = bool(versions) and versions.keys() >= set(tx.column(begun, id=target.id))
        about = {"releases": released, "began_at": tx.now, "is_whole": is_whole, "is_recheck": is_recheck}
        number = tx.insert("dgs_purge_rounds", target=target.id, planner=planner, **about, **texts)
        tx.load("dgs_purge_parts", len(parts), round=number, share=[s for s, _ in parts], ref=[ref for _, ref in parts])
        return Round(number, target, target.spec, dict(versions), released, is_recheck)

    @query
    def of_share(self, tx: Tx, share: str) -> list[tuple[Round, dict[int, str]]]:
        """The rounds in which a share has parts left, with those parts' references."""
        parts: dict[int, dict[int, str]] = {}
        for row in tx.rows("SELECT * FROM dgs_purge_parts WHERE share = :share ORDER BY id", share=share):
            parts.setdefault(row.round, {})[row.id] = row.ref
        found = []
        for row in (
            tx.rows("SELECT * FROM dgs_purge_rounds WHERE id IN :ids ORDER BY id", ids=set(parts)) if parts else ()
        ):
            target = Purges(tx).by_id(row.target)
            own = Round(
                row.id, target, json.loads(row.spec), json.loads(row.requests), row.releases, bool(row.is_recheck)
            )
            found.append((own, parts[row.id]))
        return found

    @query
    def is_current(self, tx: Tx, own: Round) -> bool:
        """Whether a round still counts: it was not planned again, nor its target changed or unregistered."""
        return bool(tx.value("SELECT 1 FROM dgs_purge_rounds WHERE id = :id", id=own.id))

    @query
    def overdue_for(self, tx: Tx, own: Round, ids: Collection[str]) -> set[str]:
        """Those of some requests whose rows are late for a round: their ids may have been free for a while.

        That is so if any target had served one before the round began, or has served it while this target failed.
        """
        sql = """SELECT DISTINCT r.request FROM dgs_purge_results r
                 JOIN dgs_purge_results own ON own.request = r.request AND own.target = :target
                 WHERE r.request IN :ids AND r.was_served AND (
                     r.target = own.target OR own.state = 'failed'
                     OR r.at < (SELECT began_at FROM dgs_purge_rounds WHERE id = :round))"""
        return set(tx.column(sql, target=own.target.id, ids=ids, round=own.id))

    @command()
    def count_removed(self, tx: Tx, target: int, removed: Mapping[str, int]) -> None:
        """Add to the rows that a target has removed for each request. They are late if it had served that."""
        late = "late = CASE WHEN was_served THEN coalesce(late, 0) + :count ELSE late END"
        purges.add_to_results(tx, target, removed, f"removed = removed + :count, {late}")

    @command()
    def count_cleared(self, tx: Tx, target: int, cleared: Mapping[str, int]) -> None:
        """Add to the references to each request's rows that were cleared in a target."""
        purges.add_to_results(tx, target, cleared, "cleared = coalesce(cleared, 0) + :count")

    @command()
    def finish_part(self, tx: Tx, own: Round, part: int, outcome: RoundOutcome) -> bool:
        """Record a partition's outcome. Returns whether it was the last, whose part then stays as ``CLOSING``."""
        lock = "UPDATE dgs_purge_rounds SET planner = planner WHERE id = :id"
        if not (tx.run(lock, id=own.id) and tx.value("SELECT 1 FROM dgs_purge_parts WHERE id = :id", id=part)):
            return False
        (total := self.so_far(own)).add(outcome)
        tx.run("UPDATE dgs_purge_rounds SET outcome = :text WHERE id = :id", text=json.dumps(vars(total)), id=own.id)
        if tx.value("SELECT 1 FROM dgs_purge_parts WHERE round = :id AND id <> :part LIMIT 1", id=own.id, part=part):
            tx.run("DELETE FROM dgs_purge_parts WHERE id = :id", id=part)
            return False
        tx.run("UPDATE dgs_purge_parts SET ref = :ref WHERE id = :id", ref=CLOSING, id=part)
        return True

    @query
    def so_far(self, tx: Tx, own: Round) -> RoundOutcome:
        """The outcome of a round's finished parts together."""
        stored = tx.value("SELECT outcome FROM dgs_purge_rounds WHERE id = :id", id=own.id)
        fields = json.loads(stored) if stored else vars(RoundOutcome())
        return RoundOutcome(**fields | {name: Counter(fields.get(name)) for name in _COUNTED})

    @query
    def planned_refs(self, tx: Tx, own: Round) -> set[str]:
        return set(json.loads(tx.value("SELECT refs FROM dgs_purge_rounds WHERE id = :id", id=own.id) or "[]"))

    @command()
    def close(self, tx: Tx, own: Round, total: RoundOutcome) -> None:
        """Give the requests their results. A round with blocked rows stays, for a retry to do again."""
        if has_ended := not (total.blocked or total.held):
            purges.lock(tx, own.target.id)
        lock = "UPDATE dgs_purge_rounds SET planner = planner WHERE id = :id RETURNING is_whole, began_at"
        if not (stored := tx.row(lock, id=own.id)):
            return
        if stored.is_whole and has_ended:
            sql = """UPDATE dgs_purge_targets SET searched_at = :at, search_failure = NULL
                     WHERE id = :id AND coalesce(searched_at, 0) <= :at"""
            tx.run(sql, at=stored.began_at, id=own.target.id)
        rows = purges.results_of(tx, own.target.id)
        changes = {
            row.request: new for row in rows if row.request in own.requests and (new := _result(own, total, row))
        }
        purges.set_results(tx, own.target.id, changes)
        request_records.reopen(tx, [request for request, new in changes.items() if new["state"] != "done"])
        if not total.blocked:
            purges.drop_rounds(tx, "id = :id", id=own.id)

    @command()
    def leave_alone(
        self,
        tx: Tx,
        target: RegisteredTarget,
        versions: Mapping[str, int],
        why: RoundOutcome,
        *,
        is_awaited: bool = True,
    ) -> None:
        """Record why a target is not purged for some requests.

        They do not wait for one that only findings have made. The inspection shows whether it has their rows.
        """
        if target.is_for_findings or not is_awaited:
            why = RoundOutcome(held=f"{PASSED_OVER}{why.held}")
        self.close(self.start(target, "", versions, []), why)

    @command()
    def fail(self, tx: Tx, target: int, ids: Collection[str], reason: str) -> None:
        """Record why a target has failed some requests. Those that it has served stay served, but its search is due."""
        asked = [each for each in Requests(tx).unlifted() if each.id in ids]
        if not _once_served(tx, target).isdisjoint(ids):
            tx.run("UPDATE dgs_purge_targets SET search_failure = :reason WHERE id = :id", reason=reason, id=target)
        purges.begin(tx, target, ids)
        unserved = [each.id for each in Purges(tx).owed(target, asked, held=True)]
        purges.set_results(tx, target, {each: {"state": "failed", "detail": reason} for each in unserved})


def _result(own: Round, total: RoundOutcome, old: Any) -> dict[str, Any] | None:
    """Work out a request's result at the end of a round, or None if the one that it has stands."""
    (state, detail), version = total.of(old.request), own.requests[old.request]
    if old.version > version:
        return None
    # Finding a row takes "done" away. So this request keeps its time, also while the target is left alone or waits.
    if (old.state, old.version) == ("done", version):
        has_left = total.kept[old.request] or total.shared[old.request]
        is_same = old.detail in (detail, DOUBTED) or not (own.is_recheck or has_left)
        is_same = is_same and total.blanked[old.request] <= (old.blanked or 0)
        if total.held or state == "owed" or (state == "done" and is_same):
            return None
    new = {"state": state, "detail": detail, "version": version, "spared": total.spared[old.request]}
    new |= {"releases": own.releases, "retry": total.retry or bool(total.held)}
    new["blanked"] = total.blanked[old.request] or None
    if (state == "held" or detail.startswith(PASSED_OVER)) and all(
        getattr(old, name) == value for name, value in new.items()
    ):
        return None
    return new | {"was_served": bool(old.was_served) or state == "done"}


def _searched_beside(tx: Tx, own: Round, source: int) -> set[str]:
    """The requests that a round's target has served, and for which its plan is still searching another target."""
    sql = """SELECT requests FROM dgs_purge_rounds
             WHERE target = :source AND planner = (SELECT planner FROM dgs_purge_rounds WHERE id = :own)"""
    if not (unfinished := tx.value(sql, source=source, own=own.id)):
        return set()
    return _once_served(tx, own.target.id).intersection(own.requests, json.loads(unfinished))


def _once_served(tx: Tx, target: int) -> set[str]:
    return set(tx.column("SELECT request FROM dgs_purge_results WHERE target = :id AND was_served", id=target))


def _overlapping(tx: Tx, location: Location) -> list[int]:
    """The written resources that overlap with a location."""
    written = resources.written_under(tx, replace(location, name=""))
    return [each.id for each in written if overlap(each.location, location)]
