"""Turn a job's allow-list into the resources that it stands for, each with its identifier fields."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from airflow_provider_dgs.catalog.entries import Entries
from airflow_provider_dgs.catalog.names import Names
from airflow_provider_dgs.catalog.subjects import subjects_of
from airflow_provider_dgs.erasure.purge.reports import Report
from airflow_provider_dgs.erasure.purge.specs import (
    UNKNOWN,
    IdentifierFields,
    Spec,
    checked_fields,
    parse_descriptor,
    read_descriptor,
)
from airflow_provider_dgs.erasure.purge.subjects import locate_ids
from airflow_provider_dgs.model.descriptions import StoredData
from airflow_provider_dgs.model.errors import DgsError, InvalidError, names
from airflow_provider_dgs.model.places import Location
from airflow_provider_dgs.model.purges import Job, PurgeTarget
from airflow_provider_dgs.model.subjects import normal_kind
from airflow_provider_dgs.runtime.workspace import Workspace
from airflow_provider_dgs.stores import registry
from airflow_provider_dgs.stores.purging import Purge, Purger, PurgeScope
from airflow_provider_dgs.stores.registry import contains


class AllowedTarget(NamedTuple):
    location: Location
    spec: Spec


def _fits(name: str, pattern: str) -> bool:
    return bool(re.fullmatch(".*".join(map(re.escape, re.split(r"\*+", pattern))), name, re.IGNORECASE | re.DOTALL))


def _chosen(target: PurgeTarget, pattern: str, existing: list[str], where: Location) -> list[str]:
    if not (fitting := [name for name in existing if _fits(name, pattern)]):
        raise InvalidError(f"Nothing in {where} is named like {pattern!r}. Check the name and the connection.")
    return [name for name in fitting if not any(_fits(name, other) for other in target.exclude or ())]


class AllowList:
    """The resources that a job's targets stand for. One that cannot be used is a failure, and delays no other."""

    def __init__(self, work: Workspace, job: Job) -> None:
        self._work = work
        self._job = job
        self._kind = job.kind and normal_kind(job.kind)
        self._ids_at = job.ids and locate_ids(work.connections, job.ids)
        self._found: dict[Location, AllowedTarget] = {}
        self.failures: list[Report] = []
        for target in job.targets:
            store = registry.require(Purge, target.resource, "a purge target")
            with self._trying(store.given_name(target.resource)):
                self._list(target, store)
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

    def _list(self, target: PurgeTarget, store: Purge) -> None:
        connections = self._work.connections
        expanded = store.expand(connections, target.resource, partial(_chosen, target))
        with store.open_purgers(connections, target.resource.conn_id) as open_target:
            for resource, found_at in expanded:
                if found_at and self._is_id_table(found_at):
                    continue
                with self._trying(found_at or store.given_name(target.resource)):
                    purger = open_target(PurgeScope(resource))
                    if spec := self._spec(target, store, resource, purger):
                        purger.require_fields(spec.fields)
                        self._add(purger.location, spec)

    def _spec(self, target: PurgeTarget, store: Purge, resource: StoredData, purger: Purger) -> Spec | None:
        """Make a resource's spec, or None if it has no personal data."""
        job, location, fields = self._job, purger.location, self._fields(target, purger)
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
        folder = job.backup_folder if store.needs_backup_folder else None
        return Spec(resource, *fields, target.sparse, job.ids, kind, job.backup_days, folder, is_custom)

    def _fields(self, target: PurgeTarget, purger: Purger) -> IdentifierFields:
        location = purger.location
        try:
            if target.subjects:
                return checked_fields(target.subjects, target.identifies)
            document = read_descriptor(target.descriptor) if target.descriptor else purger.descriptor()
            if document is not None:
                return parse_descriptor(document, self._job.field_path, self._kind)
            with self._work.ledger.reading() as ledger:
                dataset = Names(entries := Entries(ledger)).of(location)
                subjects, identifies = subjects_of(entries, dataset) if dataset else ({}, [])
            if subjects:
                return checked_fields(subjects, identifies)
        except InvalidError as error:
            raise InvalidError(f"The descriptor of {location} is not usable. {error}") from None
        raise InvalidError(
            f"{location} has no descriptor, so its identifier field is not known. Put one in "
            f"{purger.descriptor_at}, give its PurgeTarget subjects, or crawl it and tag the field subject:KIND in the "
            "catalog. If it has no personal data, exclude it."
        )

    def _add(self, location: Location, spec: Spec) -> None:
        earlier = self._found.setdefault(location, AllowedTarget(location, spec)).spec
        if (earlier.subjects, earlier.identifies) != (spec.subjects, spec.identifies):
            del self._found[location]
            raise InvalidError(
                f"{location} is among the targets twice, with other fields. List it once, or exclude it."
            )
