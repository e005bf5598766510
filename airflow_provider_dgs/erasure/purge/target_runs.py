"""One process's work on one purge target: what it asks the ledger, and what it tells it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Set
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from functools import partial
from typing import Any, cast

from airflow_provider_dgs.erasure.purge.links import LinkSearch
from airflow_provider_dgs.erasure.purge.policies import CommitPolicy, Policies, PurgePolicy, require_commit
from airflow_provider_dgs.erasure.purge.reports import Report
from airflow_provider_dgs.erasure.purge.specs import Spec
from airflow_provider_dgs.erasure.purge.subjects import LISTED, SubjectList
from airflow_provider_dgs.ledger.ledger import Ledger
from airflow_provider_dgs.ledger.purge_rounds import Round, RoundOutcome, SourceState
from airflow_provider_dgs.ledger.subjects.links import LinkEvidence
from airflow_provider_dgs.model.errors import InvalidError, RetryableError, names, safe_to_show
from airflow_provider_dgs.model.fault_points import fault_point
from airflow_provider_dgs.model.places import Location
from airflow_provider_dgs.model.times import stamp
from airflow_provider_dgs.runtime.workspace import Workspace
from airflow_provider_dgs.stores.matching import Label
from airflow_provider_dgs.stores.purging import BackupTerms, CommitGuard, OvertakenError, Purged, PurgeScope, PurgeTerms
from airflow_provider_dgs.stores.selection import Selection

#: Rows by the requests that they belong to.
_Rows = Counter[frozenset[str]]


def requested(counts: Mapping[Label, int]) -> _Rows:
    """Leave out of some counts the rows of held subjects whom no request wants gone."""
    return cast("_Rows", Counter({requests: count for requests, count in counts.items() if requests and count}))


def by_request(rows: Mapping[frozenset[str], int]) -> Counter[str]:
    counts: Counter[str] = Counter()
    for owners, count in rows.items():
        counts.update(dict.fromkeys(owners, count))
    return counts


@dataclass
class TargetLock:
    """The right to commit that a target's lock gives, as a ``CommitGuard`` that allows no cascade."""

    #: The ledger under that lock.
    lock: Ledger

    def fence(self) -> None:
        self.lock.now()  # any query fails if the lock was lost, in which case a hold may have come

    def allows_cascade(self, referrer: Location, reach: Set[Location], detached: Set[Location]) -> bool:
        return False


@dataclass(eq=False)
class TargetRun:
    work: Workspace
    location: Location
    spec: Spec
    subjects: SubjectList
    policies: Policies
    #: The nested fields that rows are known to have had.
    seen: frozenset[str]
    #: None in a preview.
    round: Round | None
    #: The references of the parts to do, by their ids. A preview that gives none does all.
    parts: Mapping[int, str]

    def __post_init__(self) -> None:
        self.report = Report(str(self.location))
        #: The places and subjects of the backups that this try has recorded, by their ids.
        self._backups: dict[int, tuple[Mapping[str, Any], set[bytes]]] = {}
        #: The resources from which the target is computed, and what they may still have.
        self._sources: Set[Location] = set()
        self._in_sources = SourceState({}, set())
        #: The labels of the rows that the last search found to change, if its store tells.
        self.affected: Set[Any] | None = None
        #: The requests for whose ids ``look_for_new_owners`` has looked.
        self._looked_for: set[str] = set()

    @property
    def _round(self) -> Round:
        assert self.round is not None
        return self.round

    def begin(self) -> RoundOutcome | None:
        """Look at the holds, before each try at a part. Returns why the target must be left alone, if it must."""
        self.subjects.met.clear()
        self._backups.clear()
        self.affected = None
        with self.work.ledger.reading() as ledger:
            self.subjects.note_holds(ledger)
            return ledger.rounds.barred(self.location, self.spec.blank)

    def look_at_sources(self, sources: Set[Location]) -> None:
        """Note whose rows are still to go from the resources that the target is computed from.

        Call it before the search. A deletion that ends later may be too late for the refresh.
        """
        self._sources = sources
        if sources and self.round:
            with self.work.ledger.snapshot() as ledger:
                self._in_sources = ledger.rounds.in_sources(self.round, sources)

    def _is_too_early(self, requests: Set[str]) -> bool:
        return requests <= self._in_sources.waiting.keys()

    def judge_recomputed(self, rows: _Rows, outcome: RoundOutcome) -> _Rows:
        """Add to an outcome why the target's sources still give some rows. Returns those that a hold keeps there."""
        known, spared = self._in_sources, _Rows()
        outcome.waiting |= known.waiting
        if rows and self.round:
            self.work.ledger.purges.reopen(self.round.target.id, by_request(rows).keys() - known.held, found=True)
        for requests, count in rows.items():
            if not known.waiting.keys().isdisjoint(requests):
                reason = next(known.waiting[each] for each in requests if each in known.waiting)
                outcome.waiting |= dict.fromkeys(requests, reason)
            elif known.is_held or not known.held.isdisjoint(requests):
                spared[requests] = count
            else:
                outcome.blocked |= dict.fromkeys(requests, self._still_computed())
        return spared

    def _still_computed(self) -> str:
        return (
            f"{self.location} still has rows that are to go after it was refreshed. It reads from "
            f"{names(sorted(map(str, self._sources)))}. Remove the rows there, or add those that have them to the "
            "purge targets. The next run tries again."
        )

    @property
    def scope(self) -> PurgeScope:
        return self.spec.scope(self.work, self.location, self.seen)

    def selection(self) -> Selection:
        policy = self.policies.purge
        return self.subjects.selection(self.spec, None if type(policy) is PurgePolicy else policy)

    def terms(self, guard: Callable[[], AbstractContextManager[CommitGuard]]) -> PurgeTerms:
        approve = partial(require_commit, self.policies.commit)
        backups = BackupTerms(self.spec.backup_folder, self.record_backup, self.forget_backups)
        return PurgeTerms(
            approve,
            guard,
            backups if self.round and self.spec.backup_days else None,
            preview=self.round is None,
            is_too_early=self._is_too_early,
            needs_totals=type(self.policies.commit) is not CommitPolicy,
        )

    def note_seen(self, fields: Set[str]) -> None:
        if self.round and not fields <= self.seen:
            self.seen |= fields
            self.work.ledger.purges.note_seen(self.round.target.id, set(fields))

    def reopen(self) -> None:
        """Mark the requests whose rows were met as not served, whatever an earlier scan found."""
        if self.round and (met := self._met()):
            self.work.ledger.purges.reopen(self.round.target.id, met, found=True)

    def _met(self) -> set[str]:
        met = {request for hit in self.subjects.met for request in hit.owners} - {LISTED}
        if self.spec.blank or self.spec.is_kept or self.spec.ties:  # blank rows, and other tables', are met too
            met &= set[str]().union(*self.affected or ())
        return met

    def look_for_new_owners(self) -> None:
        """Before late rows go by an id, search the targets that could show that it is someone else's by now.

        The plan may not have searched them, or not lately. ``check`` then notices an id that was given up.
        """
        met = self._met() & self.subjects.met_by_id() - self._looked_for
        if met and (late := self.work.ledger.rounds.overdue_for(self._round, met)):
            LinkSearch(self.work, LinkEvidence(), self.subjects.known_values).for_late_rows(late)
        self._looked_for |= met

    def record_backup(self, place: Mapping[str, Any]) -> int:
        """Record a backup, before it is made."""
        self.reopen()
        with self.work.ledger.updating() as ledger:
            ledger.rounds.require_untracked(self.location)
            return self._record(ledger, place, {one for hit in self.subjects.met for one in hit.hashes})

    def _record(self, ledger: Ledger, place: Mapping[str, Any], subjects: set[bytes]) -> int:
        with_ids = {**place, "ids": self.spec.dump()["ids"]}
        number = ledger.purges.add_backup(self._round.target.id, with_ids, subjects, self.spec.backup_days or 0)
        self._backups[number] = place, subjects
        return number

    def keep_backups_on_record(self) -> bool:
        """Record again the backups that someone discarded while they were being made. Returns whether any was."""
        if not self._backups:
            return False
        with self.work.ledger.updating() as ledger:
            lost = [number for number in self._backups if not ledger.purges.has_backup(number)]
            for number in lost:
                self._record(ledger, *self._backups.pop(number))
        return bool(lost)

    def forget_backups(self) -> None:
        """Take this try's backups off the record, once they are known not to exist."""
        with self.work.ledger.updating() as ledger:
            while self._backups:
                ledger.purges.drop_backup(self._backups.popitem()[0])

    @contextmanager
    def guard(self) -> Iterator[Ledger]:
        """Lock the target for a commit, and check that it may still be made. No hold can be placed meanwhile."""
        self.reopen()
        if self.keep_backups_on_record():
            raise OvertakenError(f"A backup of {self.location} was discarded while it was being made. Retry.")
        with self.work.ledger.purging(self.location) as lock:
            self.check(lock)
            yield lock

    def check(self, lock: Ledger) -> None:
        with lock.reading() as ledger:
            if not ledger.rounds.is_current(self._round):
                raise InvalidError(
                    f"The purge of {self.location} was planned again, or the target was unregistered. This task has "
                    "stopped. If it is still needed, run the DAG again."
                )
            if ledger.rounds.barred(self.location, self.spec.blank) or self.subjects.is_outdated(ledger):
                raise OvertakenError(f"Holds or requests kept changing while {self.location} was purged. Retry.")

    def removed(self, purged: Purged) -> None:
        tally = purged.tally
        if self.spec.blank:
            self.report.blanked += tally.rows_removed
        else:
            self.report.rows += tally.rows_removed
        self.report.cleared += purged.cleared.total()
        if self.round and purged.cleared and self.spec.ids is None:
            self.work.ledger.rounds.count_cleared(self.round.target.id, by_request(requested(purged.cleared)))
        if self.round and (rows := requested(tally.removed)) and self.spec.ids is None:
            self.work.ledger.rounds.count_removed(self.round.target.id, by_request(rows))
        if until := purged.history.versions_until:
            self._note_old_versions(purged, stamp(until.timestamp()))
        # Only now has a late row opened its request. Later searches can ask for what was met by hash.
        if self.round and self.subjects.learnt:
            self.work.ledger.identifiers.learn(self.subjects.learnt)
            self.subjects.learnt.clear()

    @fault_point("purge.note_versions")
    def _note_old_versions(self, purged: Purged, until: str) -> None:
        removed = set(by_request(requested(purged.tally.removed)))
        if not (waiting := removed.union(by_request(requested(dict.fromkeys(purged.in_old_versions, 1))))):
            return
        self.report.versions_until = max(until, self.report.versions_until or until)
        if self.round:
            self.work.ledger.purge_versions.add(self.round.target.id, waiting, removed, purged.history)

    def note(self, outcome: RoundOutcome, *, spared: int = 0, kept: int = 0) -> None:
        self.report.spared += spared
        self.report.kept += kept
        self.report.detail = self.report.detail or self.spec.gap
        if outcome.blocked:
            self.report.fail(RetryableError(next(iter(outcome.blocked.values()))))
        elif outcome.waiting:
            self.report.wait(next(iter(outcome.waiting.values())))
        elif outcome.is_for_deleter:
            self.report.wait(outcome.held)
        elif outcome.held or outcome.spared:
            self.report.hold(outcome.of(next(iter(outcome.spared), LISTED))[1])
        if outcome.hidden:
            self.work.log.warning(f"{self.location} has {outcome.hidden:,} hidden files or folders, not searched.")

    def finish_part(self, part: int, outcome: RoundOutcome) -> bool:
        """Record that one of several parts is done. Returns whether it was the round's last."""
        if self.round is None:
            return False
        return self.work.ledger.rounds.finish_part(self.round, part, outcome)

    def so_far(self) -> tuple[RoundOutcome, set[str]]:
        """Return the outcome of the round's finished parts, and the references of all that were planned."""
        with self.work.ledger.reading() as ledger:
            return ledger.rounds.so_far(self._round), ledger.rounds.planned_refs(self._round)

    def close(self, total: RoundOutcome) -> None:
        if self.round:
            self.work.ledger.rounds.close(self.round, total)

    def fail(self, error: Exception) -> None:
        self.report.fail(error := safe_to_show(error))
        self.reopen()
        self.keep_backups_on_record()
        if self.round:
            with self.work.ledger.updating() as ledger:
                if ledger.rounds.is_current(self.round):
                    ledger.rounds.fail(self.round.target.id, self.round.requests, str(error))
