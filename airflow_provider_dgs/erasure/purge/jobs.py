"""A purge job: register its targets, and plan or run their purge as a task.

Between tasks, a share of the work is a small dict with nothing personal in it.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from airflow_provider_dgs.catalog.filling.reading import record_list
from airflow_provider_dgs.erasure.purge import backups, families, planning, retention, running, sweeps
from airflow_provider_dgs.erasure.purge.allow_list import AllowList
from airflow_provider_dgs.erasure.purge.planning import Planned, PurgePlan
from airflow_provider_dgs.erasure.purge.policies import Policies
from airflow_provider_dgs.erasure.purge.reports import Report, conclude, failure, log_reports
from airflow_provider_dgs.erasure.purge.retention import Expiring
from airflow_provider_dgs.erasure.purge.specs import (
    Spec,
)
from airflow_provider_dgs.ledger.purge_rounds import MAX_DAYS
from airflow_provider_dgs.ledger.purges import RegisteredTarget
from airflow_provider_dgs.model.descriptions import SqlTable
from airflow_provider_dgs.model.errors import DgsError, InvalidError
from airflow_provider_dgs.model.purges import PARALLEL, Job
from airflow_provider_dgs.runtime.workspace import Workspace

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
    for conn_id in sorted(filter(None, job.deriving | {each.spec.resource.conn_id for each in allowed.entries})):
        like = Spec(SqlTable(conn_id, "*"), {}, [], ids=job.ids, kind=allowed.kind_of_ids, custom=allowed.is_custom)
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
