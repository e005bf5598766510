"""One process's work on one target: what the engines for tables and files need from the ledger, and tell it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from airflow_provider_dgs.erasure.purge import protection
from airflow_provider_dgs.erasure.purge.policies import Policies
from airflow_provider_dgs.erasure.purge.reports import Report, safe
from airflow_provider_dgs.erasure.purge.specs import Spec
from airflow_provider_dgs.erasure.purge.wanted import LISTED, Wanted
from airflow_provider_dgs.ledger import legal_holds_barrier, purges_rounds, purges_targets
from airflow_provider_dgs.ledger.database import Transactions, Tx
from airflow_provider_dgs.ledger.purges_rounds import Outcome, Round
from airflow_provider_dgs.model.errors import InvalidError, RetryableError
from airflow_provider_dgs.model.places import Location
from airflow_provider_dgs.runtime.workspace import Workspace

#: How often a table or partition is begun again at once, because it or the holds changed meanwhile.
TRIES = 4
#: Rows by the requests that they belong to.
Rows = Counter[frozenset[str]]


class OvertakenError(RetryableError):
    """What was staged rests on something that has changed since."""


def by_request(rows: Mapping[frozenset[str], int]) -> Counter[str]:
    counts: Counter[str] = Counter()
    for owners, count in rows.items():
        counts.update(dict.fromkeys(owners, count))
    return counts


@dataclass
class Pass:
    work: Workspace
    location: Location
    spec: Spec
    wanted: Wanted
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
    def _own(self) -> Round:
        assert self.round is not None
        return self.round

    def begin(self) -> Outcome | None:
        """Look at the holds, before each try at a part. Returns why the target must be left alone, if it must."""
        self.wanted.met.clear()
        self._backups.clear()
        with self.work.db.read() as tx:
            self.wanted.note_holds(tx)
            return protection.barred(tx, self.location)

    def note_seen(self, fields: set[str]) -> None:
        if self.round and not fields <= self.seen:
            self.seen |= fields
            with self.work.db.write() as tx:
                purges_targets.note_seen(tx, self.round.target.id, fields)

    def reopen(self) -> None:
        """A request whose rows were met is not served, whatever an earlier scan found."""
        if self.round and (met := {request for hit in self.wanted.met for request in hit.owners} - {LISTED}):
            with self.work.db.write() as tx:
                purges_targets.reopen(tx, self.round.target.id, met, found=True)

    def record_backup(self, place: Mapping[str, Any]) -> int:
        """Call it before the backup is made."""
        self.reopen()
        with self.work.db.write() as tx:
            protection.require_untracked(tx, self.location)
            return self._record(tx, place, {one for hit in self.wanted.met for one in hit.hashes})

    def _record(self, tx: Tx, place: Mapping[str, Any], subjects: set[bytes]) -> int:
        with_ids = {**place, "ids": self.spec.dump()["ids"]}
        number = purges_targets.add_backup(tx, self._own.target.id, with_ids, subjects, self.spec.backup_days or 0)
        self._backups[number] = place, subjects
        return number

    def keep_backups_on_record(self) -> bool:
        """Someone may have discarded one while it was being made. Returns whether anyone had."""
        if not self._backups:
            return False
        with self.work.db.write() as tx:
            lost = [number for number in self._backups if not purges_targets.has_backup(tx, number)]
            for number in lost:
                self._record(tx, *self._backups.pop(number))
        return bool(lost)

    def drop_backups(self) -> None:
        """Call it once those of this try are known not to exist."""
        with self.work.db.write() as tx:
            while self._backups:
                purges_targets.drop_backup(tx, self._backups.popitem()[0])

    @contextmanager
    def guard(self) -> Iterator[Transactions]:
        """Commit within this. No hold can be placed meanwhile."""
        self.reopen()
        if self.keep_backups_on_record():
            raise OvertakenError(f"A backup of {self.location} was discarded while it was being made. Retry.")
        with legal_holds_barrier.guard(self.work.db, self.location) as lock:
            self.check(lock)
            yield lock

    def check(self, lock: Transactions) -> None:
        with lock.read() as tx:
            if not purges_rounds.is_current(tx, self._own):
                raise InvalidError(
                    f"The purge of {self.location} was planned again, or the target was unregistered. This task has "
                    "stopped. If it is still needed, run the DAG again."
                )
            if protection.barred(tx, self.location) or self.wanted.is_outdated(tx):
                raise OvertakenError(f"Holds or requests kept changing while {self.location} was purged. Retry.")

    def removed(self, rows: Rows, total: int | None = None) -> None:
        self.report.rows += rows.total() if total is None else total
        if self.round and rows and self.spec.ids is None:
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
