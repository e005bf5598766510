"""The DAGs that carry out revocations, and purge data that was never tracked."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from airflow.sdk import DAG, AssetOrTimeSchedule, BaseOperator
from airflow.sdk.definitions.timetables.assets import AssetTriggeredTimetable
from airflow.sdk.definitions.timetables.simple import NullTimetable

from airflow_provider_dgs.model.defaults import CONN_ID
from airflow_provider_dgs.model.errors import DgsError, InvalidError, without_values
from airflow_provider_dgs.model.purges import PARALLEL, Job
from airflow_provider_dgs.operators import DgsDeleterOperator, DgsGetRevokedItemsOperator, DgsPruneOperator
from airflow_provider_dgs.operators.erasure import REVOCATIONS
from airflow_provider_dgs.operators.factories import FailTheRun, new_dag
from airflow_provider_dgs.operators.notices import NOTICES, DgsAnnounceOperator, DgsNotifyOperator, Notifier
from airflow_provider_dgs.operators.purge import (
    JOB,
    POLICIES,
    ExpireRows,
    NamedPolicy,
    PlanPurge,
    PurgeShare,
    with_properties,
)

if TYPE_CHECKING:
    from airflow.sdk import Context

    from airflow_provider_dgs.runtime.workspace import Workspace

__all__ = ["NOTICES", "REVOCATIONS", "maintenance_dag", "notice_tasks", "purge_dag"]


class _GetRevokedByConnection(DgsGetRevokedItemsOperator):
    custom_operator_name = "DgsGetRevokedItemsOperator"

    def _run(self, work: Workspace, context: Context) -> Any:
        from airflow_provider_dgs.erasure.deleter import split_by_connection
        from airflow_provider_dgs.erasure.maintenance import get_revoked
        from airflow_provider_dgs.erasure.requesting import begin_ready

        begin_ready(work)  # so that this run purges for them too
        purges = _plan_purges(work)  # first, since it may find more subjects to revoke
        return [handle.model_dump() for handle in split_by_connection(work, get_revoked(work, None))] + purges


def _plan_purges(work: Workspace) -> list[dict[str, Any]]:

    if not work.ledger.purges.any_targets():
        return []
    from airflow_provider_dgs.erasure.purge import jobs

    try:
        return jobs.plan_maintenance(work)
    except Exception as error:  # tracked copies must be deleted all the same
        return [jobs.failed(error if isinstance(error, DgsError) else without_values(error))]


class _DeleteOrPurge(DgsDeleterOperator):
    """Purges need no tasks of their own, so they cost nothing where there are none."""

    custom_operator_name = "DgsDeleterOperator"

    def _run(self, work: Workspace, context: Context) -> Any:
        if "purge" not in self.items:
            return super()._run(work, context)
        from airflow_provider_dgs.erasure.purge import jobs

        return jobs.run_share(work, self.items)


def maintenance_dag(
    dag_id: str = "dgs_maintenance",
    schedule: Any = "@hourly",
    *,
    notify: Notifier | Sequence[Notifier] | None = None,
    due_soon_days: int | None = None,
    dgs_conn_id: str = CONN_ID,
    **dag_arguments: Any,
) -> DAG:
    """For all contexts: get the revoked items, delete their copies with one task per connection, and prune.

    It also purges the registered purge targets that owe a request, and removes their expired rows and the purge
    backups whose time is up.

    :param schedule: Anything that ``DAG`` takes. It also runs when an operator revokes.
    :param notify: Notifiers or functions to call for each notice about a request, beside its Asset event.
    :param due_soon_days: How many days before its due date an open request is told of. By default 7.
    :param dgs_conn_id: The ledger's connection.
    :param dag_arguments: Passed to ``DAG``.
    """
    defaults: dict[str, Any] = {
        "description": "Delete every copy of revoked data, then tidy the ledger.",
        "is_paused_upon_creation": False,  # paused, it would quietly leave erased people in every table
    }
    arguments = defaults | dag_arguments
    if arguments.setdefault("max_active_runs", 1) != 1:
        raise InvalidError("The maintenance DAG runs one run at a time. Leave out max_active_runs.")
    # Airflow reads the schedule first, so that it means what it means in any DAG, time zone included.
    timetable = DAG(dag_id, schedule=schedule, **arguments).timetable
    with new_dag(dag_id, schedule=_with_revocations(timetable), **arguments) as dag:
        revoked = _GetRevokedByConnection(task_id="get_revoked", all_contexts=True, dgs_conn_id=dgs_conn_id)
        delete = _DeleteOrPurge.partial(
            task_id="delete",
            dgs_conn_id=dgs_conn_id,
            map_index_template="{{ task.items.get('label') or task.items['conn_id'] or 'no connection' }}",
        ).expand(items=revoked.output)
        prune = DgsPruneOperator(task_id="prune", all_contexts=True, dgs_conn_id=dgs_conn_id, trigger_rule="all_done")
        delete >> prune
        *_, report = notice_tasks(prune, notify=notify, due_soon_days=due_soon_days, dgs_conn_id=dgs_conn_id)
        [revoked, delete] >> report
    return dag


def notice_tasks(
    after: Any,
    *,
    notify: Notifier | Sequence[Notifier] | None = None,
    due_soon_days: int | None = None,
    dgs_conn_id: str = CONN_ID,
) -> list[BaseOperator]:
    """Add to the current DAG the tasks that tell of requests: ``announce`` and, given notifiers, ``notify``.

    They run however the earlier tasks have ended. That would turn a failed run green, so the last task that is
    returned, ``report_failure``, fails the run if one of ``after`` has failed.

    :param after: The DAG's last task, or a list of them.
    :param notify: Notifiers or functions to call for each notice.
    """
    # The next run tries again, and waiting for a retry would hold up its deletions.
    shared: dict[str, Any] = {"trigger_rule": "all_done", "retries": 0}
    shared |= {"due_soon_days": due_soon_days, "dgs_conn_id": dgs_conn_id}
    tasks: list[BaseOperator] = [DgsAnnounceOperator(task_id="announce", **shared)]
    if notify is not None and notify not in ([], ()):
        tasks.append(DgsNotifyOperator(task_id="notify", notify=notify, **shared))
    outcome = "some revoked data may remain"
    tasks.append(FailTheRun(task_id="report_failure", trigger_rule="one_failed", outcome=outcome))
    for task in tasks:
        task.set_upstream(after)
    return tasks


def purge_dag(
    dag_id: str,
    targets: Any = None,
    *,
    parallel: int | None = None,
    properties: Any = None,
    warehouse: Any = None,
    preview: bool | str = False,
    recheck: bool | str = False,
    dgs_conn_id: str = CONN_ID,
    **arguments: Any,
) -> DAG:
    """Purge as ``DgsPurgeOperator`` does, with a mapped task for each partition and each set of related tables.

    :param parallel: How many of those run at once. By default 5.
    :param arguments: The operator's own are passed to it, and the rest to ``DAG``.
    """
    given = {name: arguments.pop(name, None) for name in (*JOB, *POLICIES)} | {"targets": targets, "parallel": parallel}
    job = with_properties(given, properties, warehouse)
    if type(most := job.pop("parallel", PARALLEL)) is not int or most < 1:
        raise InvalidError(f"parallel must be a whole number of at least 1, not {most!r}.")
    has_expiry = Job.of(**{"targets": None, **job}).has_expiry
    job |= {name: NamedPolicy(job[name]) for name in POLICIES if name in job}
    job |= {"preview": preview, "recheck": recheck, "dgs_conn_id": dgs_conn_id}
    with new_dag(dag_id, **{"description": "Purge untracked data.", **arguments}) as dag:
        shares = PlanPurge(task_id="plan", **job).output
        purge = PurgeShare.partial(
            task_id="purge", max_active_tis_per_dagrun=most, map_index_template="{{ task.share['label'] }}", **job
        ).expand(share=shares)
        if has_expiry:  # after the purges, which would otherwise rewrite the same files at the same time
            purge >> ExpireRows(task_id="expire", trigger_rule="all_done", **job)
            outcome = "some erased people's rows may remain"
            [shares, purge] >> FailTheRun(task_id="report_failure", trigger_rule="one_failed", outcome=outcome)
    return dag


def _with_revocations(timetable: Any) -> Any:
    if isinstance(timetable, NullTimetable):
        return [REVOCATIONS]
    if isinstance(timetable, AssetOrTimeSchedule):
        return AssetOrTimeSchedule(timetable=timetable.timetable, assets=timetable.asset_condition | REVOCATIONS)
    if isinstance(timetable, AssetTriggeredTimetable):
        return timetable.asset_condition | REVOCATIONS
    return AssetOrTimeSchedule(timetable=timetable, assets=[REVOCATIONS])
