"""Expand a job's targets into the resources that they stand for, each with its identifier fields."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from difflib import SequenceMatcher
from functools import partial
from typing import NamedTuple

from airflow_provider_dgs.catalog.entries import Entries
from airflow_provider_dgs.catalog.names import Names
from airflow_provider_dgs.catalog.subjects import subjects_of
from airflow_provider_dgs.erasure.purge.reports import Report
from airflow_provider_dgs.erasure.purge.retention import RetentionRule
from airflow_provider_dgs.erasure.purge.specs import (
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
from airflow_provider_dgs.model.purges import UNKNOWN, Job, PurgeTarget, blank_of, following_of
from airflow_provider_dgs.model.sql_text import fits_table
from airflow_provider_dgs.model.subjects import normal_kind
from airflow_provider_dgs.runtime.workspace import Workspace
from airflow_provider_dgs.stores import registry
from airflow_provider_dgs.stores.purging import Purge, Purger, PurgeScope
from airflow_provider_dgs.stores.registry import contains

#: By how many letters a misspelt name may be longer or shorter, and how alike it still is.
_SLIP_LETTERS, _SLIP_LIKENESS = 2, 0.8


class AllowedTarget(NamedTuple):
    location: Location
    spec: Spec


def _fits(name: str, pattern: str) -> bool:
    """Whether a target's name stands for another. Only ``*`` is special, so that a ``?`` adds no table to a purge."""
    return bool(re.fullmatch(".*".join(map(re.escape, re.split(r"\*+", pattern))), name, re.IGNORECASE | re.DOTALL))


def _chosen(target: PurgeTarget, pattern: str, existing: list[str], where: Location) -> list[str]:
    if not (fitting := [name for name in existing if _fits(name, pattern)]):
        raise InvalidError(f"Nothing in {where} is named like {pattern!r}. Check the name and the connection.")
    schema, exclude = where.qualifier, target.exclude or ()
    chosen = [name for name in fitting if not fits_table(schema, name, exclude)]
    # Where references are followed, exclude may name tables elsewhere, and the walk checks it.
    for entry in () if target.follow_references else exclude:
        is_stray = not ({"*", "?"} & set(entry) or any(fits_table(schema, name, [entry]) for name in existing))
        if is_stray and (meant := next((name for name in chosen if _may_mean(entry, schema, name)), None)):
            raise InvalidError(
                f"exclude names {entry!r}, which is not in {where}, and the target would purge {meant!r}. This run has "
                "left the target alone, in case that was meant. Correct the name or take it out, and run the DAG."
            )
    return chosen


def _may_mean(entry: str, schema: str, name: str) -> bool:
    above, _, last = entry.rpartition(".")
    return _is_near(entry, name) or bool(above and _is_near(above, schema) and _is_near(last, name))


def _is_near(one: str, other: str) -> bool:
    """Whether a slip could make one name of the other. Names with other numbers are a series, as of years."""
    one, other = one.casefold(), other.casefold()
    if re.findall(r"\d", one) != re.findall(r"\d", other) or abs(len(one) - len(other)) > _SLIP_LETTERS:
        return False
    return sorted(one) == sorted(other) or SequenceMatcher(None, one, other).ratio() >= _SLIP_LIKENESS


class AllowList:
    """The resources that a job's targets stand for. One that cannot be used is a failure, and delays no other."""

    def __init__(self, work: Workspace, job: Job) -> None:
        self._work = work
        self._job = job
        self._kind = job.kind and normal_kind(job.kind)
        #: Whether the job has policies of its own, which only its DAG can supply.
        self.is_custom = job.policy is not None or job.commit_policy is not None
        self.ids_at = locate_ids(work.connections, job.ids) if job.ids else None
        self._found: dict[Location, AllowedTarget] = {}
        self._rules: dict[Location, RetentionRule] = {}
        self.failures: list[Report] = []
        #: The entries that have failed.
        self.unusable: list[PurgeTarget] = []
        for target in job.targets:
            store, before = registry.require(Purge, target.resource, "a purge target"), len(self.failures)
            with self.trying(store.given_name(target.resource)):
                self._list(target, store)
            if len(self.failures) > before:
                self.unusable.append(target)
        self.failing = {each.resource.conn_id for each in self.unusable}
        self.entries = list(self._found.values())
        kinds = sorted({kind for entry in self.entries for kind in entry.spec.subjects})
        if job.ids and not self._kind and len(kinds) > 1:
            raise InvalidError(
                f"The targets have fields of the kinds {names(kinds)}. Say with kind= which the ids are."
            )
        if job.ids and not self._kind and job.projects:
            raise InvalidError("With a DbtProject and an id table, say with kind= which kind of subject the ids are.")
        self.kind_of_ids = (self._kind or next(iter(kinds), None)) if job.ids else None

    def rules(self) -> dict[Location, RetentionRule]:
        """Give the retention of each target that has an ``expiry_field``."""

        def beside(own: Spec) -> tuple[Spec, ...]:
            return tuple(spec for _, spec in self.entries if spec.resource.conn_id == own.resource.conn_id)

        # Without the entry that says to blank a table, its rows would be deleted with those that they belong to.
        rules = self._rules.items()
        usable = ((at, r) for at, r in rules if not (r.spec.following and r.spec.resource.conn_id in self.failing))
        return {at: replace(rule, beside=beside(rule.spec)) if rule.spec.following else rule for at, rule in usable}

    @contextmanager
    def trying(self, name: object) -> Iterator[None]:
        try:
            yield
        except DgsError as error:
            self.failures.append(Report(str(name)).fail(error))

    def _is_id_table(self, location: Location) -> bool:
        return bool(self.ids_at and contains(location, self.ids_at)) or self.ids_at == replace(
            location, name=location.name.rstrip("/")
        )

    def _list(self, target: PurgeTarget, store: Purge) -> None:
        connections, blank = self._work.connections, blank_of(target)
        expanded = store.expand(connections, target.resource, partial(_chosen, target))
        with store.open_purgers(connections, target.resource.conn_id) as open_target:
            for resource, found_at, is_optional in expanded:
                if found_at and self._is_id_table(found_at):
                    continue
                with self.trying(found_at or store.given_name(target.resource)):
                    spec = None
                    with self._leaving_out(found_at) if is_optional else nullcontext():
                        purger = open_target(PurgeScope(resource, blank=blank.columns if blank else None))
                        spec = self._checked_spec(target, store, resource, purger, is_optional=is_optional)
                    if spec and target.expiry_field and is_optional:
                        self._work.log.warning(f"{found_at} is computed from other tables, so nothing expires in it.")
                    elif spec and target.expiry_field:
                        self._add_rule(target, purger, spec)
                    if spec and (spec.subjects or spec.blank or not target.expiry_field):
                        self._add(purger.location, spec if spec.subjects else replace(spec, following=None))

    def _add_rule(self, target: PurgeTarget, purger: Purger, spec: Spec) -> None:
        is_impersonal = not spec.subjects and (target.descriptor or purger.descriptor()) is not None
        seconds = target.expires_in.total_seconds() if target.expires_in else None
        rule = RetentionRule(spec, target.expiry_field or "", seconds, is_impersonal)
        if self._rules.setdefault(purger.location, rule).dump() != rule.dump():
            del self._rules[purger.location]
            raise InvalidError(
                f"{purger.location} is among the targets twice, with other retention. List it once, or exclude it."
            )

    @contextmanager
    def _leaving_out(self, location: Location | None) -> Iterator[None]:
        try:
            yield
        except InvalidError as error:
            self._work.log.warning(f"{location} is no purge target, and is left to the inspection. {error}")

    def _checked_spec(
        self, target: PurgeTarget, store: Purge, resource: StoredData, purger: Purger, *, is_optional: bool
    ) -> Spec | None:
        if spec := self._spec(target, store, resource, purger):
            purger.require_fields(spec.fields)
            if is_optional and self._job.policy is not None:
                raise InvalidError("The job's purge policy may not fit it. If it does, list it by its name.")
        return spec

    def _spec(self, target: PurgeTarget, store: Purge, resource: StoredData, purger: Purger) -> Spec | None:
        """Make a resource's spec, or None if it has no personal data."""
        job, location, fields = self._job, purger.location, self._fields(target, purger)
        if not (fields.subjects or target.expiry_field or self._may_be_reached(target)):
            return None
        if self._is_id_table(location):
            raise InvalidError(f"{location} has the id table, which the purge would empty. Take it off the targets.")
        if job.ids is None and UNKNOWN in fields.subjects:
            raise InvalidError(
                f"The descriptor of {location} does not say which kind of subject its identifier is, so no request "
                "could match. Give the job a kind, such as 'email', or add identifierKind to the descriptor."
            )
        kind = (self._kind or next(iter(fields.subjects), None)) if job.ids else None
        if kind and fields.subjects and kind not in fields.subjects:
            raise InvalidError(
                f"{location} has no identifier field of the ids' kind, {kind!r}. Add one to its subjects."
            )
        folder = job.backup_folder if store.needs_backup_folder else None
        spec = Spec(resource, *fields, target.sparse, job.ids, kind, job.backup_days, folder, self.is_custom)
        followed = {each.resource.conn_id for each in job.targets if each.expiry_field and each.follow_references}
        is_for_expiry = not fields.subjects and bool(target.expiry_field or resource.conn_id in followed)
        return replace(spec, blank=blank_of(target), following=following_of(target), is_for_expiry=is_for_expiry)

    def _may_be_reached(self, target: PurgeTarget) -> bool:
        """Whether a target may only say what becomes of its rows, and leave it to references to find them."""
        is_derivable = target.resource.conn_id in self._job.deriving and not target.follow_references
        return is_derivable and bool(target.on_revoke or blank_of(target)) and not target.descriptor

    def _fields(self, target: PurgeTarget, purger: Purger) -> IdentifierFields:
        location = purger.location
        try:
            if target.subjects:
                return checked_fields(target.subjects, target.identifies)
            if self._may_be_reached(target) and not target.expiry_field:
                return IdentifierFields({}, [])
            document = read_descriptor(target.descriptor) if target.descriptor else purger.descriptor()
            if document is not None:
                return parse_descriptor(document, self._job.field_path, self._kind)
            with self._work.ledger.reading() as ledger:
                dataset = Names(entries := Entries(ledger)).of(location)
                subjects, identifies = subjects_of(entries, dataset) if dataset else ({}, [])
            if subjects or target.expiry_field:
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
        if any(
            getattr(earlier, name) != getattr(spec, name) for name in ("subjects", "identifies", "blank", "following")
        ):
            del self._found[location]
            raise InvalidError(
                f"{location} is among the targets twice, with other fields. List it once, or exclude it."
            )
