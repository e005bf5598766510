"""A purge job: expand its allow-list into targets, and plan or run their purge as a task.

Between tasks, a share of the work is a small dict with nothing personal in it.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from airflow_provider_dgs.catalog.entries import Entries
from airflow_provider_dgs.catalog.filling.reading import record_list
from airflow_provider_dgs.catalog.names import Names
from airflow_provider_dgs.catalog.subjects import subjects_of
from airflow_provider_dgs.erasure.purge import backups, families, planning, retention, running, sweeps
from airflow_provider_dgs.erasure.purge.planning import Planned, PurgePlan
from airflow_provider_dgs.erasure.purge.policies import Policies
from airflow_provider_dgs.erasure.purge.retention import Expiring, RetentionRule
from airflow_provider_dgs.erasure.purge.specs import (
    IdentifierFields,
    Spec,
    checked_fields,
    parse_descriptor,
    read_descriptor,
)
from airflow_provider_dgs.erasure.purge.subjects import locate_ids
from airflow_provider_dgs.erasure.purge.target_runs import Report, conclude, failure, log_reports
from airflow_provider_dgs.ledger.purge_rounds import MAX_DAYS
from airflow_provider_dgs.ledger.purges import RegisteredTarget
from airflow_provider_dgs.model.descriptions import SqlTable, StoredData
from airflow_provider_dgs.model.errors import DgsError, InvalidError, names
from airflow_provider_dgs.model.places import Location
from airflow_provider_dgs.model.purges import PARALLEL, UNKNOWN, Job, PurgeTarget, blank_of, following_of
from airflow_provider_dgs.model.sql_text import fits_table
from airflow_provider_dgs.model.subjects import normal_kind
from airflow_provider_dgs.runtime.workspace import Workspace
from airflow_provider_dgs.stores import registry
from airflow_provider_dgs.stores.purging import Purge, Purger, PurgeScope
from airflow_provider_dgs.stores.registry import contains

Share = dict[str, Any]


def _enrolled(work: Workspace, job: Job, *, preview: bool) -> tuple[list[Planned], list[Expiring], list[Report]]:
    allowed, targets, registered = AllowList(work, job), [], work.ledger.purges.registered()
    who, entries = f"task {work.actor.task_id!r} of DAG {work.actor.dag_id!r}", dict(allowed.entries)
    unlisted = [each for each in job.targets if each.resource.conn_id in allowed.failing]
    unusable = sum(each in allowed.unusable or each.follow_references for each in unlisted if each.expiry_field)
    expiring, refused = retention.enrol(work, who, allowed.rules(), unlisted, unusable, preview=preview)
    enrolment = planning.Enrolment(work, who, registered, preview=preview)
    for family in _families(work, job, allowed, registered):
        for location in family.listed:
            entries.pop(location, None)
        with allowed.trying(f"connection {family.conn_id!r}"):
            if family.conn_id in allowed.failing:
                raise InvalidError(
                    f"No target behind connection {family.conn_id!r} was purged, because one of them is not usable, "
                    "and the others depend on what it says. Mend that one."
                )
            targets += enrolment.of_family(families.derive(work, family, preview=preview))
    for location, spec in entries.items():
        with allowed.trying(location):
            targets += [] if spec.is_for_expiry else [enrolment.of_one(location, spec)]
    if job.ids and not preview:
        record_list(work, job.ids.resource)
    return targets, expiring, allowed.failures + refused


def _families(
    work: Workspace, job: Job, allowed: AllowList, registered: Sequence[RegisteredTarget]
) -> Iterator[families.Family]:
    """Yield a family for each connection behind which the job derives targets, or once did."""
    is_custom = job.commit_policy is not None or job.policy is not None
    for conn_id in sorted(filter(None, job.deriving | {each.spec.resource.conn_id for each in allowed.entries})):
        like = Spec(SqlTable(conn_id, "*"), {}, [], ids=job.ids, kind=allowed.kind_of_ids, custom=is_custom)
        listed = {location: spec for location, spec in allowed.entries if spec.resource.conn_id == conn_id}
        projects = [each for each in job.projects if each.conn_id == conn_id]
        family = families.Family(work.actor.dag_id or "", conn_id, like, listed, projects)
        family.recall(() if job.ids else registered)
        family.left_out = {allowed.ids_at} if allowed.ids_at else set()
        if conn_id in job.deriving or family.has_derived:
            yield family


def purge(work: Workspace, job: Job, *, preview: bool = False, recheck: bool = False) -> dict[str, Any]:
    """Do all of a job in this process."""
    policies = Policies.of(job.policy, job.commit_policy)
    targets, expiring, failures = _enrolled(work, job, preview=preview)
    reports = failures + running.run_all(work, targets, policies, recheck=recheck, preview=preview)
    reports += sweeps.sweep(work, expiring, policies.commit, targets)
    return conclude(work, reports, preview=preview)


def expire(work: Workspace, job: Job) -> dict[str, Any]:
    """Sweep the targets whose retention this run's plan has registered."""
    run = work.actor.dag_id, work.actor.run_id
    own = [Expiring.of(each) for each in work.ledger.retentions.in_force() if (each.dag_id, each.run_id) == run]
    return conclude(work, sweeps.sweep(work, own, Policies.of(None, job.commit_policy).commit))


def expire_due(work: Workspace, context: str | None) -> None:
    """Sweep the registered targets whose turn it is."""
    if reports := sweeps.sweep_due(work, context):
        conclude(work, reports)


def recheck_targets(work: Workspace, *, preview: bool) -> list[dict[str, Any]]:
    """Purge the registered targets of everyone who is erased, as after a restore. Returns a report for each."""
    broken = {} if preview else families.renew(work)
    if not (targets := planning.registered(work)):
        return []
    reports = running.run_all(work, targets, None, recheck=True, preview=preview, broken=broken)
    return [report.as_dict() for report in reports]


def plan(work: Workspace, job: Job, most: int, *, recheck: bool = False) -> list[Share]:
    Policies.of(job.policy, job.commit_policy)
    targets, _, failures = _enrolled(work, job, preview=False)
    return _shares(work, PurgePlan(work, targets, custom=True, recheck=recheck, preview=False), failures, most)


def plan_maintenance(work: Workspace) -> list[Share]:
    """Make shares for the registered targets, and for the backups whose time is up."""
    shares: list[Share] = [{"purge": "backups", "label": "purge backups"}] if backups.removable(work) else []
    broken = families.renew(work)
    if targets := planning.registered(work):
        made = PurgePlan(work, targets, custom=False, recheck=False, preview=False, broken=broken)
        shares += _shares(work, made, [], PARALLEL + 1)
    return shares


def purge_waiting(work: Workspace) -> None:
    """Purge the targets that came too early for the deleter, another purge or the end of their old versions."""
    waiting = work.ledger.rounds.waiting_targets()
    if targets := [each for each in planning.registered(work) if each.target and each.target.id in waiting]:
        conclude(work, running.run_all(work, targets, None, recheck=False, preview=False))


def _shares(work: Workspace, made: PurgePlan, failures: Sequence[Report], most: int) -> list[Share]:
    """Share a plan out. What could not be planned is a share too, which fails, so that it delays no other."""
    shares = made.share_out(made.units(), max(most - 1, 1))
    log_reports(work, reports := [*failures, *made.reports])
    now = int(work.ledger.now())
    found: list[Share] = [{"purge": share.id, "label": share.label, "at": now} for share in shares]
    return found + ([failed(error)] if (error := failure(reports)) else [])


def failed(error: DgsError) -> Share:
    return {"purge": "failed", "label": "targets that could not be planned", "error": str(error)}


def run_share(
    work: Workspace, share: Mapping[str, Any], policy: object = None, commit: object = None
) -> dict[str, Any]:
    if share["purge"] == "failed":
        raise InvalidError(f"{share['error']}\nOnce that is mended, start a new run or clear the task before this one.")
    if share["purge"] == "backups":
        return backups.remove_due(work)
    if work.ledger.now() - share["at"] > (MAX_DAYS - 1) * 86_400:
        raise InvalidError("This purge was planned too long ago. Start a new run, or clear the task before this one.")
    if not (reports := running.run_share(work, str(share["purge"]), Policies.of(policy, commit))):
        work.log.warning(
            "Nothing is left of this task's share: it was done already, or a newer plan has taken it over."
        )
    return conclude(work, reports)


class AllowedTarget(NamedTuple):
    location: Location
    spec: Spec


def _fits(name: str, pattern: str) -> bool:
    """Whether a target's name stands for another. Only ``*`` is special, so that a ``?`` adds no table to a purge."""
    return bool(re.fullmatch(".*".join(map(re.escape, re.split(r"\*+", pattern))), name, re.IGNORECASE | re.DOTALL))


def _chosen(target: PurgeTarget, pattern: str, existing: list[str], where: Location) -> list[str]:
    if not (fitting := [name for name in existing if _fits(name, pattern)]):
        raise InvalidError(f"Nothing in {where} is named like {pattern!r}. Check the name and the connection.")
    return [name for name in fitting if not fits_table(where.schema or where.database, name, target.exclude or ())]


class AllowList:
    """The resources that a job's targets stand for. One that cannot be used is a failure, and delays no other."""

    def __init__(self, work: Workspace, job: Job) -> None:
        self._work = work
        self._job = job
        self._kind = job.kind and normal_kind(job.kind)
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
        is_custom = job.policy is not None or job.commit_policy is not None
        folder = job.backup_folder if store.needs_backup_folder else None
        spec = Spec(resource, *fields, target.sparse, job.ids, kind, job.backup_days, folder, is_custom)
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
