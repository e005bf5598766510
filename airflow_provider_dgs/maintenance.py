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
    """Divides a maintenance run's work among mapped tasks: a handle for each connection, and the purges' shares."""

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
    """Deletes through one connection, or purges one share. With one task for both, no purge means no extra task."""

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
    """Make the DAG that carries out all erasures and expiry, for every context. Each ledger needs one.

    A run deletes the revoked copies, with one task for each connection, and purges the registered purge targets. It
    then inspects the stores, removes expired rows and backups, tidies the ledger and sends notices. The DAG starts
    unpaused. See docs/guides/erasure.md.

    :param dag_id: The DAG's id.
    :param schedule: Any schedule that ``DAG`` takes. The DAG also runs whenever an operator updates ``REVOCATIONS``.
    :param notify: An Airflow notifier, a function or a list of them, to call for each notice about a request. The
        notice is an event of ``NOTICES`` in any case.
    :param due_soon_days: How many days before its due date an open request gets a notice. By default 7.
    :param dgs_conn_id: The Airflow connection of the ledger.
    :param dag_arguments: Passed to ``DAG``. ``max_active_runs`` must stay 1.
    :return: The DAG.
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
    """Add the tasks that send notices about requests to a maintenance DAG of your own.

    The tasks run however the earlier ones have ended. That would turn a failed run green, so the task
    ``report_failure`` fails the run if one of ``after`` has failed. See docs/guides/notifications.md.

    :param after: The DAG's last task, or a list of them.
    :param notify: An Airflow notifier, a function or a list of them, to call for each notice.
    :param due_soon_days: How many days before its due date an open request gets a notice. By default 7.
    :param dgs_conn_id: The Airflow connection of the ledger.
    :return: A list of the tasks: ``announce``, then ``notify`` if there are notifiers, then ``report_failure``.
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
    """Make a DAG that purges untracked data, with a mapped task for each partition and each set of related tables.

    See docs/guides/purge.md.

    :param dag_id: The DAG's id.
    :param targets: Where rows may be deleted, as for ``DgsPurgeOperator``. (templated)
    :param parallel: How many of the mapped tasks run at once. By default 5.
    :param properties: The path of a Gobblin job file, instead of the arguments that the file stands for. It is read
        when the DAG is parsed.
    :param warehouse: Where the job file's tables are: a SQL connection's id, or ``Files`` for a folder of databases.
    :param preview: Only count the rows, and change nothing. (templated)
    :param recheck: Also search for the people of requests that the targets have served already. (templated)
    :param dgs_conn_id: The Airflow connection of the ledger.
    :param arguments: The other purge arguments of ``DgsPurgeOperator``, such as ``id_table`` or ``backup_days``. The
        rest, such as ``schedule``, are passed to ``DAG``.
    :return: The DAG.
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
