"""Find, wake, unpause and trigger the maintenance DAG, in Airflow's own database."""

from __future__ import annotations

import logging
from datetime import datetime
from typing import Any, NamedTuple

from airflow.api.common.trigger_dag import trigger_dag
from airflow.api_fastapi.app import get_auth_manager
from airflow.assets.manager import asset_manager
from airflow.configuration import conf
from airflow.models import DagModel, DagRun
from airflow.models.asset import AssetModel, DagScheduleAssetReference
from airflow.utils.session import create_session
from airflow.utils.types import DagRunTriggeredByType, DagRunType
from sqlalchemy import select

from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.operators.erasure import REVOCATIONS

_log = logging.getLogger(__name__)


class Schedule(NamedTuple):
    paused: bool
    #: The state of its newest unfinished run.
    run: Any
    next_run_at: datetime | None


def scheduled_on_revocations() -> list[str]:
    """List the DAGs that a revocation starts. Those that are not paused come first."""
    reference = DagScheduleAssetReference
    chosen = (
        select(DagModel.dag_id)
        .join(reference, reference.dag_id == DagModel.dag_id)
        .join(AssetModel, AssetModel.id == reference.asset_id)
        .where(AssetModel.name == REVOCATIONS.name, ~DagModel.is_stale)
    )
    with create_session() as session:
        return list(session.scalars(chosen.order_by(DagModel.is_paused, DagModel.dag_id)))


def schedule_of(dag_id: str) -> Schedule:
    columns = select(DagModel.is_paused, DagModel.next_dagrun_create_after).where(DagModel.dag_id == dag_id)
    runs = select(DagRun.state).where(DagRun.dag_id == dag_id, DagRun.state.in_(("queued", "running")))
    with create_session() as session:
        paused, next_run_at = session.execute(columns).one()
        state = session.scalar(runs.order_by(DagRun.id.desc()).limit(1))
    return Schedule(paused, state and str(state), None if paused else next_run_at)


def trigger(dag_id: str, who: str, *, unpause: bool) -> tuple[str, bool]:
    """Queue a run, unless one is queued. Returns the run's id, and whether it is new.

    A run that has begun does not count, because it may be past the step that the user is waiting for.
    """
    with create_session() as session:
        dag = session.scalars(select(DagModel).where(DagModel.dag_id == dag_id).with_for_update(of=DagModel)).one()
        if dag.has_import_errors:
            raise InvalidError(f"The file of the DAG {dag_id} has an error. Nothing was started. Have it mended.")
        if dag.allowed_run_types is not None and DagRunType.MANUAL not in dag.allowed_run_types:
            raise InvalidError(f"The DAG {dag_id} allows no manual runs. Nothing was started. Wait for its schedule.")
        if unpause:
            dag.is_paused = False
        queued = select(DagRun.run_id).where(DagRun.dag_id == dag_id, DagRun.state == "queued")
        if run_id := session.scalar(queued.limit(1)):
            return run_id, False
        run = trigger_dag(dag_id, triggered_by=DagRunTriggeredByType.UI, triggering_user_name=who, session=session)
        assert run is not None
        return run.run_id, True


def wake_maintenance(user: Any) -> None:
    """Update the asset that the maintenance DAG runs on. Failing that, its schedule will."""
    try:
        with create_session() as session:
            if asset := session.scalar(select(AssetModel).where(AssetModel.name == REVOCATIONS.name).limit(1)):
                has_teams = conf.getboolean("core", "multi_team")
                teams = get_auth_manager().get_authorized_teams(user=user) if has_teams else set()
                asset_manager.register_asset_change(
                    asset=asset, source_is_api=True, api_user_teams=teams, session=session
                )
    except Exception:  # the request is made, and its maker must not be told otherwise
        _log.exception("The maintenance DAG was not started. It will run on its schedule.")
