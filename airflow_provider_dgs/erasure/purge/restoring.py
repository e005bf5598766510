"""Bring back from backups the rows of those who are no longer to be purged."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from airflow_provider_dgs.erasure.purge import backups, folders, planning, protection, running
from airflow_provider_dgs.erasure.purge.passes import OvertakenError
from airflow_provider_dgs.erasure.purge.reports import failure
from airflow_provider_dgs.erasure.purge.selection import Selection
from airflow_provider_dgs.erasure.purge.specs import UNKNOWN, Spec
from airflow_provider_dgs.erasure.purge.sql import backups as of_tables
from airflow_provider_dgs.erasure.purge.sql import tables
from airflow_provider_dgs.ledger import changes, legal_holds, legal_holds_barrier, purges_targets, requests
from airflow_provider_dgs.ledger.purges_targets import KIND, Backup
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.legal_holds import named
from airflow_provider_dgs.model.resources import SqlTable
from airflow_provider_dgs.runtime.workspace import Workspace
from airflow_provider_dgs.stores.sql.connect import open_database


def restore(
    work: Workspace, chosen: Sequence[Backup], who: str, *, preview: bool, unlisted: bool = False
) -> list[dict[str, Any]]:
    """:param unlisted: The user's word that ids which have left an id table were purged by mistake."""
    if not (preview or unlisted) and (by_ids := [each.id for each in chosen if each.place["ids"]]):
        raise InvalidError(
            f"Backup {by_ids[0]} is of a purge by an id table. Everyone who is no longer in that table would return, "
            "even if it was only emptied. Look at --preview, and if that is right, add --unlisted."
        )
    people, results = running.People(work), []
    with work.db.read() as tx:
        erased = requests.unlifted(tx)
    for backup in chosen:
        one = _Restore(work, backup, people, erased)
        counts = one.run(preview=preview)
        results.append({"backup": backup.id, "target": str(one.location), **counts})
        if not preview:
            with work.db.write() as tx:
                changes.record(tx, who, "restored", KIND, str(one.location), {"backup": backup.id, **counts})
    if not preview:
        restored = {each["target"] for each in results}
        owing = [each for each in planning.registered(work) if str(each.location) in restored]
        if error := failure(running.run_all(work, owing, None, again=False, preview=False)):
            raise InvalidError(
                f"The backups were restored, but purging again failed, and is left to maintenance. {error}"
            )
    return results


class _Restore:
    def __init__(
        self, work: Workspace, backup: Backup, people: running.People, erased: Sequence[requests.Stored]
    ) -> None:
        self._work = work
        self._backup = backup
        self._erased = {each.id: each.version for each in erased}
        with work.db.read() as tx:
            self._target = purges_targets.by_id(tx, backup.target)
            self.location = self._target.location
            if holds := legal_holds.on_resource(tx, self.location):
                raise InvalidError(
                    f"{self.location} is under {named(holds)}, so it must stay as it is. Release that first."
                )
            every = purges_targets.every(tx)
            kinds = {*legal_holds.kinds(tx), *(kind for each in every for kind in each.spec["subjects"])}
        self._siblings = [each for each in every if each.location == self.location]
        self._spec = Spec.load(self._target.spec)
        earlier = Spec.load({**self._target.spec, "ids": backup.place["ids"]}).ids
        self._wanted = people.wanted(self._spec, self._erased, earlier)
        self._wanted.try_kinds(kinds.union(*(each.kinds for each in erased)))

    def run(self, *, preview: bool) -> dict[str, int]:
        restoring = self._table if isinstance(self._spec.resource, SqlTable) else self._files
        if preview:
            return restoring(preview=True)
        self._reopen()
        try:
            return restoring(preview=False)
        finally:
            self._reopen()

    def _reopen(self) -> None:
        """The registered target owes those whom this restore cannot keep out: it has other fields, or they are new."""
        with self._work.db.write() as tx:
            if own := purges_targets.find(tx, self.location, ""):
                known = self._erased if own.id == self._target.id else {}
                if owed := [each.id for each in requests.unlifted(tx) if known.get(each.id) != each.version]:
                    purges_targets.drop_rounds(tx, "target = :id", id=own.id)
                    purges_targets.reopen(tx, own.id, owed)

    def _table(self, *, preview: bool) -> dict[str, int]:
        assert isinstance(self._spec.resource, SqlTable)
        with open_database(self._work.connections, self._spec.resource.conn_id) as database:
            table, name = tables.reopen(database, self.location, self._spec), self._backup.place["table"]
            rows, erased = of_tables.restore(database, table, name, self._spec, self._wanted, preview=preview)
        return {"rows": rows, "still_erased": erased}

    def _files(self, *, preview: bool) -> dict[str, int]:
        """This also purges the partition's other files, so it must be as sure as any purge."""
        with self._work.db.read() as tx:
            self._wanted.note_holds(tx)
            if barred := protection.barred(tx, self.location):
                raise self._refusal(barred.held)
        if any(each.spec["custom"] for each in self._siblings):
            raise self._refusal("it has policies of its own")
        dataset, stored = folders.open_dataset(self._work, self._spec, self.location), backups.in_files(self._backup)
        if UNKNOWN in self._spec.subjects and self._erased:
            raise self._refusal("its job gives no kind, so erased people cannot be told. Give it one, and run it")
        selection = Selection([self._wanted.matcher(kind) for kind, _ in self._spec.fields])
        result = dataset.restore(stored, selection, preview=True)
        if folders.wanted_rows(result.tally.spared):
            raise self._refusal("a legal hold would put purged rows back into service")
        if not preview:
            result = dataset.restore(stored, selection, guard=lambda _: self._guard())
        return {"files": result.files_changed, "still_erased": result.tally.rows_removed}

    def _refusal(self, reason: str) -> InvalidError:
        return InvalidError(
            f"A restore purges {self.location} again, which cannot be done now: {reason}. "
            f"The old files are in {backups.location_of(self._target, self._backup)}."
        )

    @contextmanager
    def _guard(self) -> Iterator[None]:
        with legal_holds_barrier.guard(self._work.db, self.location) as lock:
            with lock.read() as tx:
                if protection.barred(tx, self.location) or self._wanted.is_outdated(tx):
                    raise OvertakenError(f"Holds or requests changed while {self.location} was restored. Try again.")
            yield
