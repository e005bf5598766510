"""From a job's allow-list to the tables and folders that it stands for, each with its identifier fields."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

import sqlalchemy as sa

from airflow_provider_dgs.catalog import flight
from airflow_provider_dgs.catalog.entries import Entries
from airflow_provider_dgs.catalog.names import Names
from airflow_provider_dgs.erasure.purge import descriptors, folders, id_tables
from airflow_provider_dgs.erasure.purge.descriptors import SIDE_FILE, Fields
from airflow_provider_dgs.erasure.purge.reports import Report
from airflow_provider_dgs.erasure.purge.specs import UNKNOWN, Spec
from airflow_provider_dgs.erasure.purge.sql import backups, identifiers, tables
from airflow_provider_dgs.ledger.legal_holds import contains
from airflow_provider_dgs.model.documents import read_text
from airflow_provider_dgs.model.errors import DgsError, InvalidError, names
from airflow_provider_dgs.model.files import Files
from airflow_provider_dgs.model.places import Location
from airflow_provider_dgs.model.purges import Job, PurgeTarget
from airflow_provider_dgs.model.resources import SqlTable
from airflow_provider_dgs.model.subjects import normal_kind
from airflow_provider_dgs.model.table_names import best_match, join_name, split_name
from airflow_provider_dgs.runtime.workspace import Workspace
from airflow_provider_dgs.stores.files.connect import open_writable
from airflow_provider_dgs.stores.files.filesystem import WritableFileSystem, failing
from airflow_provider_dgs.stores.files.naming import Address, folder_of
from airflow_provider_dgs.stores.sql.connect import open_database, require_table
from airflow_provider_dgs.stores.sql.dialects.generic import SqlDatabase
from airflow_provider_dgs.stores.sql.tables import Table

_Document = str | Mapping[str, Any] | None


class Entry(NamedTuple):
    location: Location
    spec: Spec


def _fits(name: str, pattern: str) -> bool:
    return bool(re.fullmatch(".*".join(map(re.escape, re.split(r"\*+", pattern))), name, re.IGNORECASE | re.DOTALL))


class AllowList:
    """An entry that cannot be used is a failure, which holds up no other."""

    def __init__(self, work: Workspace, job: Job) -> None:
        self._work = work
        self._job = job
        self._kind = job.kind and normal_kind(job.kind)
        self._ids_at = job.ids and id_tables.locate(work.connections, job.ids)
        self._found: dict[Location, Entry] = {}
        self.failures: list[Report] = []
        for target in job.targets:
            resource = target.resource
            with self._trying(resource.table if isinstance(resource, SqlTable) else resource.url):
                self._tables(target, resource) if isinstance(resource, SqlTable) else self._folders(target, resource)
        self.entries = list(self._found.values())
        kinds = sorted({kind for entry in self.entries for kind in entry.spec.subjects})
        if job.ids and not self._kind and len(kinds) > 1:
            raise InvalidError(
                f"The targets have fields of the kinds {names(kinds)}. Say with kind= which the ids are."
            )

    @contextmanager
    def _trying(self, name: object) -> Iterator[None]:
        try:
            yield
        except DgsError as error:
            self.failures.append(Report(str(name)).fail(error))

    def _is_id_table(self, location: Location) -> bool:
        return bool(self._ids_at and contains(location, self._ids_at)) or self._ids_at == replace(
            location, name=location.name.rstrip("/")
        )

    def _chosen(self, target: PurgeTarget, pattern: str, existing: list[str], where: object) -> list[str]:
        if not (fitting := [name for name in existing if _fits(name, pattern)]):
            raise InvalidError(f"Nothing in {where} is named like {pattern!r}. Check the name and the connection.")
        return [name for name in fitting if not any(_fits(name, other) for other in target.exclude or ())]

    def _tables(self, target: PurgeTarget, resource: SqlTable) -> None:
        schema, pattern = split_name(resource.table)
        with open_database(self._work.connections, resource.conn_id) as database:
            if "*" not in pattern:
                return self._table(
                    target, resource, database, require_table(database, resource.conn_id, resource.table)
                )
            identifiers.require_exact_text(database)
            inspector = sa.inspect(database.connection)
            if schema is not None and best_match(schema, inspector.get_schema_names()) is None:
                raise InvalidError(f"Connection {resource.conn_id!r} has no schema {schema!r}. Check the name.")
            schema = schema and best_match(schema, inspector.get_schema_names())
            existing = sorted(database.table_names(inspector, schema))
            is_ledger = "dgs_ledger" in existing
            existing = [name for name in existing if not name.startswith("dgs_" if is_ledger else backups.PREFIX)]
            for name in self._chosen(target, pattern, existing, database.locate(schema, "")):
                with self._trying(database.locate(schema, name)), tables.purging(database, name):
                    table = database.find(schema, name)
                    # A partition is purged through its table.
                    is_covered = table and table.root and table.root.name in existing
                    if table and not (is_covered or self._is_id_table(table.location)):
                        own = resource.model_copy(update={"table": join_name(schema, name)})
                        self._table(target, own, database, table)
        return None

    def _table(self, target: PurgeTarget, resource: SqlTable, database: SqlDatabase, table: Table) -> None:
        tables.require_purgeable(table)

        def in_comment() -> _Document:
            return descriptors.in_comment(database.comment(table))

        if spec := self._spec(target, resource, table.location, in_comment, "its comment"):
            identifiers.declared(database, table, spec.fields)
            self._add(table.location, spec)

    def _folders(self, target: PurgeTarget, resource: Files) -> None:
        address = Address.of(resource)
        ledger, path = open_writable(self._work.connections, address), address.absolute
        above, pattern = posixpath.split(path.rstrip("/"))
        root = "" if address.scheme == "file" else f"{address.scheme}://{address.bucket}"

        def at(inner: str) -> Files:
            return resource.model_copy(update={"url": root + inner, "conn_id": address.conn_id})

        if "*" not in pattern:
            return self._folder(target, at(path), ledger)
        above = above.rstrip("/") + "/"
        with failing("Listing", ledger.location(above)):
            inner = ledger.entries(above).folders if ledger.has_folder(above) else []
        existing = sorted(name for each in inner if (name := each[len(above) : -1])[0] not in "._")
        for folder in (f"{above}{name}/" for name in self._chosen(target, pattern, existing, ledger.location(above))):
            with self._trying(ledger.location(folder)):
                if not self._is_id_table(ledger.location(ledger.real(folder))):
                    self._folder(target, at(folder), ledger)
        return None

    def _folder(self, target: PurgeTarget, resource: Files, ledger: WritableFileSystem) -> None:
        location = folders.open_dataset(self._work, Spec(resource, {}, []), None, [UNKNOWN]).location
        side_file = partial(_side_file, ledger, folder_of(location.name) + SIDE_FILE)
        if spec := self._spec(target, resource, location, side_file, SIDE_FILE):
            self._add(location, spec)

    def _spec(
        self, target: PurgeTarget, resource: SqlTable | Files, location: Location, own: Callable[[], _Document], at: str
    ) -> Spec | None:
        """None if it has no personal data."""
        job, fields = self._job, self._fields(target, location, own, at)
        if not fields.subjects:
            return None
        if self._is_id_table(location):
            raise InvalidError(f"{location} has the id table, which the purge would empty. Take it off the targets.")
        if job.ids is None and UNKNOWN in fields.subjects:
            raise InvalidError(
                f"The descriptor of {location} does not say which kind of subject its identifier is, so no request "
                "could match. Give the job a kind, such as 'email', or add identifierKind to the descriptor."
            )
        kind = (self._kind or next(iter(fields.subjects))) if job.ids else None
        if kind and kind not in fields.subjects:
            raise InvalidError(
                f"{location} has no identifier field of the ids' kind, {kind!r}. Add one to its subjects."
            )
        is_custom = job.policy is not None or job.commit_policy is not None
        folder = job.backup_folder if isinstance(resource, Files) else None
        return Spec(resource, *fields, target.sparse, job.ids, kind, job.backup_days, folder, is_custom)

    def _fields(self, target: PurgeTarget, location: Location, own: Callable[[], _Document], at: str) -> Fields:
        try:
            if target.subjects:
                return descriptors.checked(target.subjects, target.identifies)
            if (document := descriptors.inline(target.descriptor) if target.descriptor else own()) is not None:
                return descriptors.parse(document, self._job.field_path, self._kind)
            with self._work.db.read() as tx:
                dataset = Names(entries := Entries(tx)).of(location)
                subjects, identifies = flight.subjects_of(entries, dataset) if dataset else ({}, [])
            if subjects:
                return descriptors.checked(subjects, identifies)
        except InvalidError as error:
            raise InvalidError(f"The descriptor of {location} is not usable. {error}") from None
        raise InvalidError(
            f"{location} has no descriptor, so its identifier field is not known. Put one in {at}, give its "
            "PurgeTarget subjects, or crawl it and tag the field subject:KIND in the catalog. "
            "If it has no personal data, exclude it."
        )

    def _add(self, location: Location, spec: Spec) -> None:
        earlier = self._found.setdefault(location, Entry(location, spec)).spec
        if (earlier.subjects, earlier.identifies) != (spec.subjects, spec.identifies):
            del self._found[location]
            raise InvalidError(
                f"{location} is among the targets twice, with other fields. List it once, or exclude it."
            )


def _side_file(ledger: WritableFileSystem, path: str) -> str | None:
    with failing("Reading", ledger.location(path)):
        if not ledger.is_file(path):
            return None
        with ledger.open(path) as stream:
            return read_text(stream)
