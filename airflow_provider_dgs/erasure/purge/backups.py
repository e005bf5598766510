"""Find and remove the backups that purges made."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from airflow_provider_dgs.erasure.purge.files import backups as of_files
from airflow_provider_dgs.erasure.purge.reports import Report, failure
from airflow_provider_dgs.erasure.purge.specs import Spec, require_same
from airflow_provider_dgs.erasure.purge.sql import backups as of_tables
from airflow_provider_dgs.ledger import changes, legal_holds, legal_holds_barrier, purges_targets
from airflow_provider_dgs.ledger.database import Tx
from airflow_provider_dgs.ledger.purges_targets import KIND, Backup, Target
from airflow_provider_dgs.model.errors import DgsError, InvalidError
from airflow_provider_dgs.model.files import Files
from airflow_provider_dgs.model.legal_holds import named
from airflow_provider_dgs.model.places import Location
from airflow_provider_dgs.model.reasons import check_reason
from airflow_provider_dgs.model.resources import SqlTable
from airflow_provider_dgs.runtime.workspace import Workspace
from airflow_provider_dgs.stores.files.naming import Address
from airflow_provider_dgs.stores.sql.connect import open_database


def location_of(target: Target, backup: Backup) -> Location:
    if "table" in (place := backup.place):
        return replace(target.location, name=place["table"])
    address = Address.of(Files(place["url"]))
    return Location(
        "file", place["server"], address.bucket, address.scheme, f"{address.path}_dgs-backup-{place['id']}/"
    )


def in_files(backup: Backup) -> of_files.Backup:
    return of_files.Backup(**{name: value for name, value in backup.place.items() if name != "ids"})


def holds_on(tx: Tx, backup: Backup) -> set[int]:
    """It may have the last of a held resource's or a held subject's rows."""
    if not legal_holds.in_force(tx):
        return set()
    target = purges_targets.by_id(tx, backup.target)
    holds = legal_holds.on_resource(tx, target.location) | legal_holds.on_resource(tx, location_of(target, backup))
    return holds.union(*legal_holds.of_subjects(tx, purges_targets.backup_subjects(tx, backup.id)).values())


def numbered(work: Workspace, numbers: Sequence[str]) -> list[Backup]:
    """Newest first, which undoes purges in reverse and so puts back referred rows before those that refer to them."""
    with work.db.read() as tx:
        known = {str(each.id): each for each in purges_targets.backups(tx)}
    if not known.keys() >= set(numbers):
        raise InvalidError("There is no backup with that id. Nothing was changed. See `dgs purge backups`.")
    return sorted((known[number] for number in set(numbers)), key=lambda backup: -backup.id)


def removable(work: Workspace) -> list[Backup]:
    with work.db.read() as tx:
        return [each for each in purges_targets.backups(tx, due=True) if not holds_on(tx, each)]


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


def remove(work: Workspace, backup: Backup, who: str, gone: str | None = None) -> bool:
    """Returns whether it was seen to be gone.

    :param gone: How someone knows that it was destroyed, in case it can no longer be reached.
    """
    with work.db.read() as tx:
        target = purges_targets.by_id(tx, backup.target)
    if gone is not None:
        check_reason(gone)
    with legal_holds_barrier.guard(work.db, target.location) as lock:
        with lock.read() as tx:
            if holds := holds_on(tx, backup):
                raise InvalidError(f"Backup {backup.id} is kept for {named(holds)}. Release that first.")
        try:
            _destroy(work, target, backup)
            gone = None
        except DgsError:
            if gone is None:
                raise
        with lock.write() as tx:
            purges_targets.drop_backup(tx, backup.id)
            if gone:
                purges_targets.doubt_backup(tx, backup)
            if gone or backup.expires_at > tx.now:
                action, detail = "backup forgotten" if gone else "backup removed", {"backup": backup.id, "reason": gone}
                changes.record(tx, who, action, KIND, str(target.location), detail)
    return gone is None


def _destroy(work: Workspace, target: Target, backup: Backup) -> None:
    if not isinstance(resource := Spec.load(target.spec).resource, SqlTable):
        return of_files.remove_backup(work.connections, in_files(backup))
    with open_database(work.connections, resource.conn_id) as database:
        schema = database.schema_of(target.location)
        require_same(target.location, database.locate(schema, target.location.name))
        return of_tables.drop(database, schema, backup.place["table"])
