"""What the purger's tasks do. Between tasks, a share of the work is a small dict with nothing personal in it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from airflow_provider_dgs.erasure.purge import backups, planning, running
from airflow_provider_dgs.erasure.purge.allow_list import AllowList
from airflow_provider_dgs.erasure.purge.planning import Planned, PurgePlan
from airflow_provider_dgs.erasure.purge.policies import Policies
from airflow_provider_dgs.erasure.purge.reports import Report, conclude, failure, log_reports
from airflow_provider_dgs.ledger.purge_rounds import MAX_DAYS
from airflow_provider_dgs.model.errors import DgsError, InvalidError
from airflow_provider_dgs.model.purges import PARALLEL, Job
from airflow_provider_dgs.runtime.workspace import Workspace

Share = dict[str, Any]


def _enrolled(work: Workspace, job: Job, *, preview: bool) -> tuple[list[Planned], list[Report]]:
    allowed, targets, actor = AllowList(work, job), [], work.actor
    for location, spec in allowed.entries:
        try:
            who = f"task {actor.task_id!r} of DAG {actor.dag_id!r}"
            targets.append(planning.enrol(work, location, spec, who, preview=preview))
        except DgsError as error:
            allowed.failures.append(Report(str(location)).fail(error))
    return targets, allowed.failures


def purge(work: Workspace, job: Job, *, preview: bool = False, recheck: bool = False) -> dict[str, Any]:
    """Do all of a job in this process."""
    policies = Policies.of(job.policy, job.commit_policy)
    targets, failures = _enrolled(work, job, preview=preview)
    reports = failures + running.run_all(work, targets, policies, recheck=recheck, preview=preview)
    return conclude(work, reports, preview=preview)


def recheck_targets(work: Workspace, *, preview: bool) -> list[dict[str, Any]]:
    """Purge the registered targets of everyone who is erased, as after a restore. Returns a report for each."""
    if not (targets := planning.registered(work)):
        return []
    return [report.as_dict() for report in running.run_all(work, targets, None, recheck=True, preview=preview)]


def plan(work: Workspace, job: Job, most: int, *, recheck: bool = False) -> list[Share]:
    Policies.of(job.policy, job.commit_policy)
    targets, failures = _enrolled(work, job, preview=False)
    return _shares(work, PurgePlan(work, targets, recheck=recheck, preview=False), failures, most, custom=True)


def plan_maintenance(work: Workspace) -> list[Share]:
    """Make shares for the registered targets, and for the backups whose time is up."""
    shares: list[Share] = [{"purge": "backups", "label": "purge backups"}] if backups.removable(work) else []
    if targets := planning.registered(work):
        shares += _shares(work, PurgePlan(work, targets, recheck=False, preview=False), [], PARALLEL + 1, custom=False)
    return shares


def _shares(work: Workspace, made: PurgePlan, failures: Sequence[Report], most: int, *, custom: bool) -> list[Share]:
    """Share a plan out. What could not be planned is a share too, which fails, so that it delays no other."""
    shares = made.share_out(made.units(custom=custom), max(most - 1, 1))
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
