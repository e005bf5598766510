"""The DAG that carries out revocations."""

from __future__ import annotations

import inspect
from typing import TYPE_CHECKING, Any

from airflow.sdk import DAG, AssetOrTimeSchedule, BaseOperator
from airflow.sdk.definitions.timetables.assets import AssetTriggeredTimetable
from airflow.sdk.definitions.timetables.simple import NullTimetable
from airflow.sdk.exceptions import AirflowFailException

from airflow_provider_dgs.model.defaults import CONN_ID
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.operators import DgsDeleterOperator, DgsGetRevokedItemsOperator, DgsPruneOperator
from airflow_provider_dgs.operators.status import REVOCATIONS

if TYPE_CHECKING:
    from airflow.sdk import Context

    from airflow_provider_dgs.components.workspace import Workspace

__all__ = ["REVOCATIONS", "maintenance_dag"]


class _GetRevokedByConnection(DgsGetRevokedItemsOperator):
    custom_operator_name = "DgsGetRevokedItemsOperator"

    def _run(self, work: Workspace, context: Context) -> Any:
        from airflow_provider_dgs.components.delete_split import by_connection
        from airflow_provider_dgs.components.upkeep import get_revoked

        return [handle.model_dump() for handle in by_connection(work, get_revoked(work, None))]


class _FailTheRun(BaseOperator):
    """A run takes its state from its last tasks, and pruning succeeds whatever came before it."""

    def execute(self, context: Context) -> None:
        raise AirflowFailException("An earlier task of this run failed, so some revoked data may remain. See its log.")


def maintenance_dag(
    dag_id: str = "dgs_maintenance", schedule: Any = "@hourly", *, dgs_conn_id: str = CONN_ID, **dag_arguments: Any
) -> DAG:
    """For all contexts: get the revoked items, delete their copies with one task per connection, and prune.

    :param schedule: Anything that ``DAG`` takes. It also runs when an operator revokes.
    :param dgs_conn_id: The ledger's connection.
    :param dag_arguments: Passed to ``DAG``.
    """
    defaults: dict[str, Any] = {
        "description": "Delete every copy of revoked data, then tidy the ledger.",
        "catchup": False,
        "is_paused_upon_creation": False,  # paused, it would quietly leave erased people in every table
        "tags": ["dgs"],
    }
    arguments = defaults | dag_arguments
    if arguments.setdefault("max_active_runs", 1) != 1:
        raise InvalidError("The maintenance DAG runs one run at a time. Leave out max_active_runs.")
    # Airflow reads the schedule first, so that it means what it means in any DAG, time zone included.
    timetable = DAG(dag_id, schedule=schedule, **arguments).timetable
    dag = DAG(dag_id, schedule=_with_revocations(timetable), **arguments)
    dag.fileloc = inspect.stack(0)[1].filename  # Airflow would take this module for the DAG's file
    with dag:
        revoked = _GetRevokedByConnection(task_id="get_revoked", all_contexts=True, dgs_conn_id=dgs_conn_id)
        delete = DgsDeleterOperator.partial(
            task_id="delete",
            dgs_conn_id=dgs_conn_id,
            map_index_template="{{ task.items['conn_id'] or 'no connection' }}",
        ).expand(items=revoked.output)
        prune = DgsPruneOperator(task_id="prune", all_contexts=True, dgs_conn_id=dgs_conn_id, trigger_rule="all_done")
        delete >> prune
        [revoked, delete] >> _FailTheRun(task_id="report_failure", trigger_rule="one_failed")
    return dag


def _with_revocations(timetable: Any) -> Any:
    if isinstance(timetable, NullTimetable):
        return [REVOCATIONS]
    if isinstance(timetable, AssetOrTimeSchedule):
        return AssetOrTimeSchedule(timetable=timetable.timetable, assets=timetable.asset_condition | REVOCATIONS)
    if isinstance(timetable, AssetTriggeredTimetable):
        return timetable.asset_condition | REVOCATIONS
    return AssetOrTimeSchedule(timetable=timetable, assets=[REVOCATIONS])
