"""One process's work on one purge target: what it asks the ledger, and what it tells it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Set
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from functools import partial
from typing import Any, cast

from airflow_provider_dgs.erasure.purge.policies import Policies, PurgePolicy, require_commit
from airflow_provider_dgs.erasure.purge.reports import Report, safe
from airflow_provider_dgs.erasure.purge.specs import Spec
from airflow_provider_dgs.erasure.purge.subjects import LISTED, SubjectList
from airflow_provider_dgs.ledger import legal_holds, legal_holds_barrier, purges_rounds, purges_targets, resources
from airflow_provider_dgs.ledger.codes import RETAINED
from airflow_provider_dgs.ledger.database import Transactions, Tx
from airflow_provider_dgs.ledger.purges_rounds import Outcome, Round
from airflow_provider_dgs.model.errors import InvalidError, RetryableError
from airflow_provider_dgs.model.legal_holds import named
from airflow_provider_dgs.model.places import Location
from airflow_provider_dgs.runtime.workspace import Workspace
from airflow_provider_dgs.stores.matching import (
    Label,
    RowTally,
    Selection,
)
from airflow_provider_dgs.stores.purging import (
    BackupTerms,
    CommitGuard,
    OvertakenError,
    PurgeScope,
    PurgeTerms,
)

_RETAINED = f"""SELECT 1 FROM dgs_copies c WHERE c.resource = :id
                AND (SELECT status FROM dgs_items WHERE id = c.item) = {RETAINED} LIMIT 1"""
_BLANKED = "SELECT 1 FROM dgs_writes WHERE resource = :id AND blank IS NOT NULL LIMIT 1"
#: Rows by the requests that they belong to.
Rows = Counter[frozenset[str]]


def barred(tx: Tx, location: Location) -> Outcome | None:
    """Say why a target must be left alone, if it must. The purger cannot tell a protected copy from other rows."""
    if legal_holds.in_force(tx):
        if holds := legal_holds.on_resource(tx, location):
            return Outcome(held=f"it is under {named(holds)}", excused=True)
        if holds := legal_holds.on_copies_in(tx, location):
            return Outcome(held=f"it has tracked copies that are under {named(holds)}")
    for resource in _written(tx, location):
        if tx.value(_RETAINED, id=resource):
            return Outcome(held="it has tracked copies that are retained")
        if tx.value(_BLANKED, id=resource):
            return Outcome(held="it has tracked rows that are to be blanked, not deleted")
    return None


def require_untracked(tx: Tx, location: Location) -> None:
    if any(resources.has_copies(tx, resource) for resource in _written(tx, location)):
        raise InvalidError(
            f"{location} has tracked copies, and a backup would keep their rows after the ledger calls them deleted. "
            "Purge it without backup_days."
        )


def _written(tx: Tx, location: Location) -> list[int]:
    """List the tracked resources that overlap with a target."""
    return [
        each.id
        for each in resources.in_database(tx, location, "TRUE")
        if legal_holds.contains(each.location, location) or legal_holds.contains(location, each.location)
    ]


def requested(counts: Mapping[Label, int]) -> Rows:
    """Leave out of some counts the rows of held subjects whom no request wants gone."""
    return cast("Rows", Counter({requests: count for requests, count in counts.items() if requests and count}))


def by_request(rows: Mapping[frozenset[str], int]) -> Counter[str]:
    counts: Counter[str] = Counter()
    for owners, count in rows.items():
        counts.update(dict.fromkeys(owners, count))
    return counts


@dataclass
class TargetLock:
    """The right to commit that a target's lock gives, as a ``CommitGuard`` that allows no cascade."""

    lock: Transactions

    def fence(self) -> None:
        with self.lock.read():  # fails if the lock was lost, in which case a hold may have come
            pass

    def allows_cascade(self, referrer: Location, reach: Set[Location]) -> bool:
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
    #: The references of the parts to do, by their ids.
    parts: Mapping[int, str]

    def __post_init__(self) -> None:
        self.report = Report(str(self.location))
        #: The places and subjects of the backups that this try has recorded, by their ids.
        self._backups: dict[int, tuple[Mapping[str, Any], set[bytes]]] = {}

    @property
    def _round(self) -> Round:
        assert self.round is not None
        return self.round

    def begin(self) -> Outcome | None:
        """Look at the holds, before each try at a part. Returns why the target must be left alone, if it must."""
        self.subjects.met.clear()
        self._backups.clear()
        with self.work.db.read() as tx:
            self.subjects.note_holds(tx)
            return barred(tx, self.location)

    @property
    def scope(self) -> PurgeScope:
        return self.spec.scope(self.work, self.location, self.seen)

    def selection(self) -> Selection:
        policy = self.policies.purge
        return self.subjects.selection(self.spec, None if type(policy) is PurgePolicy else policy)

    def terms(self, guard: Callable[[], AbstractContextManager[CommitGuard]]) -> PurgeTerms:
        approve = partial(require_commit, self.policies.commit)
        if not (self.round and self.spec.backup_days):
            return PurgeTerms(approve, guard, preview=self.round is None)
        return PurgeTerms(approve, guard, BackupTerms(self.spec.backup_folder, self.record_backup, self.forget_backups))

    def note_seen(self, fields: Set[str]) -> None:
        if self.round and not fields <= self.seen:
            self.seen |= fields
            with self.work.db.write() as tx:
                purges_targets.note_seen(tx, self.round.target.id, set(fields))

    def reopen(self) -> None:
        """Mark the requests whose rows were met as not served, whatever an earlier scan found."""
        if self.round and (met := {request for hit in self.subjects.met for request in hit.owners} - {LISTED}):
            with self.work.db.write() as tx:
                purges_targets.reopen(tx, self.round.target.id, met, found=True)

    def record_backup(self, place: Mapping[str, Any]) -> int:
        """Record a backup, before it is made."""
        self.reopen()
        with self.work.db.write() as tx:
            require_untracked(tx, self.location)
            return self._record(tx, place, {one for hit in self.subjects.met for one in hit.hashes})

    def _record(self, tx: Tx, place: Mapping[str, Any], subjects: set[bytes]) -> int:
        with_ids = {**place, "ids": self.spec.dump()["ids"]}
        number = purges_targets.add_backup(tx, self._round.target.id, with_ids, subjects, self.spec.backup_days or 0)
        self._backups[number] = place, subjects
        return number

    def keep_backups_on_record(self) -> bool:
        """Record again the backups that someone discarded while they were being made. Returns whether any was."""
        if not self._backups:
            return False
        with self.work.db.write() as tx:
            lost = [number for number in self._backups if not purges_targets.has_backup(tx, number)]
            for number in lost:
                self._record(tx, *self._backups.pop(number))
        return bool(lost)

    def forget_backups(self) -> None:
        """Take this try's backups off the record, once they are known not to exist."""
        with self.work.db.write() as tx:
            while self._backups:
                purges_targets.drop_backup(tx, self._backups.popitem()[0])

    @contextmanager
    def guard(self) -> Iterator[Transactions]:
        """Lock the target for a commit, and check that it may still be made. No hold can be placed meanwhile."""
        self.reopen()
        if self.keep_backups_on_record():
            raise OvertakenError(f"A backup of {self.location} was discarded while it was being made. Retry.")
        with legal_holds_barrier.guard(self.work.db, self.location) as lock:
            self.check(lock)
            yield lock

    def check(self, lock: Transactions) -> None:
        with lock.read() as tx:
            if not purges_rounds.is_current(tx, self._round):
                raise InvalidError(
                    f"The purge of {self.location} was planned again, or the target was unregistered. This task has "
                    "stopped. If it is still needed, run the DAG again."
                )
            if barred(tx, self.location) or self.subjects.is_outdated(tx):
                raise OvertakenError(f"Holds or requests kept changing while {self.location} was purged. Retry.")

    def removed(self, tally: RowTally) -> None:
        self.report.rows += tally.rows_removed
        if self.round and (rows := requested(tally.removed)) and self.spec.ids is None:
            with self.work.db.write() as tx:
                purges_rounds.count_removed(tx, self.round.target.id, by_request(rows))

    def note(self, outcome: Outcome, *, spared: int = 0, kept: int = 0) -> None:
        self.report.spared += spared
        self.report.kept += kept
        if outcome.blocked:
            self.report.fail(RetryableError(next(iter(outcome.blocked.values()))))
        elif outcome.held or outcome.spared:
            self.report.hold(outcome.of(next(iter(outcome.spared), LISTED))[1])
        if outcome.hidden:
            self.work.log.warning(f"{self.location} has {outcome.hidden:,} hidden files or folders, not searched.")

    def finish_part(self, part: int, outcome: Outcome) -> bool:
        """Record that one of several parts is done. Returns whether it was the round's last."""
        if self.round is None:
            return False
        with self.work.db.write() as tx:
            return purges_rounds.finish_part(tx, self.round, part, outcome)

    def so_far(self) -> tuple[Outcome, set[str]]:
        """Return the outcome of the round's finished parts, and the references of all that were planned."""
        with self.work.db.read() as tx:
            return purges_rounds.so_far(tx, self._round), purges_rounds.planned_refs(tx, self._round)

    def close(self, total: Outcome) -> None:
        if self.round:
            with self.work.db.write() as tx:
                purges_rounds.close(tx, self.round, total)

    def fail(self, error: Exception) -> None:
        self.report.fail(error := safe(error))
        self.reopen()
        self.keep_backups_on_record()
        if self.round:
            with self.work.db.write() as tx:
                if purges_rounds.is_current(tx, self.round):
                    purges_rounds.fail(tx, self.round.target.id, self.round.requests, str(error))
