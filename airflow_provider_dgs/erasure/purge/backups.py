"""List and remove the backups that purges made, and bring back the rows of those who are no longer to be purged."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import Any

from airflow_provider_dgs.erasure.purge import planning, running
from airflow_provider_dgs.erasure.purge.policies import CommitPolicy, require_commit
from airflow_provider_dgs.erasure.purge.reports import Report, failure
from airflow_provider_dgs.erasure.purge.specs import Spec, open_purger
from airflow_provider_dgs.erasure.purge.subjects import SubjectLists
from airflow_provider_dgs.erasure.purge.target_runs import TargetLock, requested
from airflow_provider_dgs.ledger.ledger import Ledger
from airflow_provider_dgs.ledger.purges import PURGE_CHANGES, RecordedBackup, RegisteredTarget
from airflow_provider_dgs.ledger.requests.records import RecordedRequest
from airflow_provider_dgs.model.errors import DgsError, InvalidError
from airflow_provider_dgs.model.places import Location
from airflow_provider_dgs.model.purges import UNKNOWN
from airflow_provider_dgs.model.requests import holds_in_words
from airflow_provider_dgs.model.text import check_reason
from airflow_provider_dgs.runtime.workspace import Workspace
from airflow_provider_dgs.stores import registry
from airflow_provider_dgs.stores.purging import CommitGuard, OvertakenError, Purge, PurgeTerms


def location_of(target: RegisteredTarget, backup: RecordedBackup) -> Location:
    return registry.require(Purge, target.location).backup_location(target.location, backup.place)


def holds_on(ledger: Ledger, backup: RecordedBackup) -> set[int]:
    """Find the holds that keep a backup. It may have the last of a held resource's or a held subject's rows."""
    if not ledger.holds.in_force():
        return set()
    target = ledger.purges.by_id(backup.target)
    holds = ledger.holds.on_resource(target.location) | ledger.holds.on_resource(location_of(target, backup))
    return holds.union(*ledger.holds.of_subjects(ledger.purges.backup_subjects(backup.id)).values())


def numbered(work: Workspace, numbers: Sequence[str]) -> list[RecordedBackup]:
    """Find backups by their ids, newest first. That order puts back referred rows before those that refer to them."""
    known = {str(each.id): each for each in work.ledger.purges.backups()}
    if not known.keys() >= set(numbers):
        raise InvalidError("There is no backup with that id. Nothing was changed. See `dgs purge backups`.")
    return sorted((known[number] for number in set(numbers)), key=lambda backup: -backup.id)


def removable(work: Workspace) -> list[RecordedBackup]:
    with work.ledger.reading() as ledger:
        return [each for each in ledger.purges.backups(due=True) if not holds_on(ledger, each)]


def remove_due(work: Workspace) -> dict[str, int]:
    due, reports = removable(work), []
    for backup in due:
        try:
            remove(work, backup, "maintenance")
        except DgsError as error:
            reports.append(Report(f"backup {backup.id}").fail(error))
    if error_found := failure(reports):
        raise error_found
    work.log.info(f"{len(due):,} purge backups were removed.")
    return {"backups_removed": len(due)}


def remove(work: Workspace, backup: RecordedBackup, who: str, gone: str | None = None) -> bool:
    """Destroy a backup, and take it off the record. Returns whether it was seen to be gone.

    :param gone: How someone knows that it was destroyed, in case it can no longer be reached.
    """
    target = work.ledger.purges.by_id(backup.target)
    if gone is not None:
        check_reason(gone)
    with work.ledger.purging(target.location) as lock:
        with lock.reading() as ledger:
            if holds := holds_on(ledger, backup):
                raise InvalidError(f"Backup {backup.id} is kept for {holds_in_words(holds)}. Release that first.")
        try:
            spec = Spec.load(target.spec)
            spec.store.drop_backup(work.connections, spec.resource, target.location, backup.place)
            gone = None
        except DgsError:
            if gone is None:
                raise
        with lock.updating() as ledger:
            ledger.purges.drop_backup(backup.id)
            if gone:
                ledger.purges.doubt_backup(backup)
            if gone or backup.expires_at > ledger.now():
                action, detail = "backup forgotten" if gone else "backup removed", {"backup": backup.id, "reason": gone}
                ledger.audit.record(who, action, PURGE_CHANGES, str(target.location), detail)
    return gone is None


def restore(
    work: Workspace, chosen: Sequence[RecordedBackup], who: str, *, preview: bool, unlisted: bool = False
) -> list[dict[str, Any]]:
    """Bring back from some backups the rows of those who are no longer to be purged.

    :param unlisted: The user's word that ids which have left an id table were purged by mistake.
    """
    if not (preview or unlisted) and (by_ids := [each.id for each in chosen if each.place["ids"]]):
        raise InvalidError(
            f"Backup {by_ids[0]} is of a purge by an id table. Everyone who is no longer in that table would return, "
            "even if it was only emptied. Look at --preview, and if that is right, add --unlisted."
        )
    lists, results = SubjectLists(work), []
    erased = work.ledger.requests.unlifted()
    for backup in chosen:
        one = _Restore(work, backup, lists, erased)
        counts = one.run(preview=preview)
        results.append({"backup": backup.id, "target": str(one.location), **counts})
        if not preview:
            work.ledger.audit.record(who, "restored", PURGE_CHANGES, str(one.location), {"backup": backup.id, **counts})
    if not preview:
        restored = {each["target"] for each in results}
        owing = [each for each in planning.registered(work) if str(each.location) in restored]
        if error := failure(running.run_all(work, owing, None, recheck=False, preview=False)):
            raise InvalidError(
                f"The backups were restored, but purging again failed, and is left to maintenance. {error}"
            )
    return results


class _Restore:
    def __init__(
        self, work: Workspace, backup: RecordedBackup, lists: SubjectLists, erased: Sequence[RecordedRequest]
    ) -> None:
        self._work = work
        self._backup = backup
        self._erased = {each.id: each.version for each in erased}
        with work.ledger.reading() as ledger:
            self._target = ledger.purges.by_id(backup.target)
            self.location = self._target.location
            if holds := ledger.holds.on_resource(self.location):
                raise InvalidError(
                    f"{self.location} is under {holds_in_words(holds)}, so it must stay as it is. Release that first."
                )
            every = ledger.purges.every()
            kinds = {*ledger.holds.kinds(), *(kind for each in every for kind in each.spec["subjects"])}
        self._siblings = [each for each in every if each.location == self.location]
        self._spec = Spec.load(self._target.spec)
        earlier = Spec.load({**self._target.spec, "ids": backup.place["ids"]}).ids
        self._subjects = lists.of(self._spec, self._erased, earlier)
        self._subjects.try_kinds(kinds.union(*(each.kinds for each in erased)))

    def run(self, *, preview: bool) -> dict[str, int]:
        if preview:
            return self._restore(preview=True)
        self._reopen()
        try:
            return self._restore(preview=False)
        finally:
            self._reopen()

    def _reopen(self) -> None:
        """Make the registered target owe those whom this restore cannot keep out: it differs, or they are new."""
        self._work.ledger.purges.owe_after_restore(self.location, self._target.id, self._erased)

    def _restore(self, *, preview: bool) -> dict[str, int]:
        spec, place = self._spec, self._backup.place
        if spec.store.restore_purges:
            self._require_purgeable()
        terms = PurgeTerms(partial(require_commit, CommitPolicy()), self._guard, preview=True)
        with open_purger(self._work, spec, self.location) as purger:
            restore = partial(purger.restore, place, self._subjects.selection(spec))
            if preview or spec.store.restore_purges:
                result = restore(terms)
                if requested(result.tally.spared):
                    raise self._refusal("a legal hold would put purged rows back into service")
            if not preview:
                result = restore(replace(terms, preview=False))
        return {result.unit: result.number, "still_erased": result.tally.rows_removed}

    def _require_purgeable(self) -> None:
        """Refuse a restore that also purges other rows, unless it can be as sure as any purge."""
        with self._work.ledger.reading() as ledger:
            self._subjects.note_holds(ledger)
            if reason := ledger.rounds.barred(self.location):
                raise self._refusal(reason.held)
        if any(each.spec["custom"] for each in self._siblings):
            raise self._refusal("it has policies of its own")
        if UNKNOWN in self._spec.subjects and self._erased:
            raise self._refusal("its job gives no kind, so erased people cannot be told. Give it one, and run it")

    def _refusal(self, reason: str) -> InvalidError:
        return InvalidError(
            f"A restore purges {self.location} again, which cannot be done now: {reason}. "
            f"The old files are in {location_of(self._target, self._backup)}."
        )

    @contextmanager
    def _guard(self) -> Iterator[CommitGuard]:
        with self._work.ledger.purging(self.location) as lock:
            with lock.reading() as ledger:
                if ledger.rounds.barred(self.location) or self._subjects.is_outdated(ledger):
                    raise OvertakenError(f"Holds or requests changed while {self.location} was restored. Try again.")
            yield TargetLock(lock)
