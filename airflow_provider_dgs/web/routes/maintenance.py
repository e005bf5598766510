"""The routes that tell when the maintenance DAG runs, and that run it now."""

from __future__ import annotations

import re
from datetime import datetime
from typing import Literal

from fastapi import APIRouter, HTTPException, Response
from pydantic import BaseModel, Field

from airflow_provider_dgs.model.errors import InvalidError, NotFoundError
from airflow_provider_dgs.model.times import moment
from airflow_provider_dgs.web import dag_runs, metadata, run_states
from airflow_provider_dgs.web.rendering import page
from airflow_provider_dgs.web.routes import base
from airflow_provider_dgs.web.routes.base import Body
from airflow_provider_dgs.web.visits import AnyVisit, OfficerVisit, Visit, ledger_conn_id

api = APIRouter(tags=["Maintenance"])
pages = APIRouter()
_ASK = "Nothing was started. Ask Airflow's administrator."


class Maintenance(BaseModel):
    at: datetime
    failed: bool = Field(description="Whether it failed in a way that may have left revoked data.")
    untold: bool = Field(description="Whether a task that sends notices failed.")
    paused: bool
    missing: bool = Field(description="Whether Airflow no longer has that DAG.")
    dag_id: str | None = Field(description="Null if the user may not read that DAG.")


class MaintenancePlan(BaseModel):
    last: Maintenance | None = Field(description="The latest run that pruned, if there was any.")
    found: bool = Field(description="Whether Airflow has a maintenance DAG for this ledger.")
    dag_id: str | None = Field(default=None, description="Null if there is none, or the user may not read it.")
    paused: bool = False
    run: Literal["queued", "running"] | None = Field(
        default=None, description="The state of its newest unfinished run."
    )
    next_run_at: datetime | None = Field(default=None, description="Null if it is paused, or has no schedule by time.")
    may_run: bool = Field(default=False, description="Whether the user may run it now, which may take unpausing it.")


class RunOrder(Body):
    unpause: bool = Field(True, description="If false, a paused DAG is refused.")


class StartedRun(BaseModel):
    dag_id: str
    run_id: str
    created: bool = Field(description="False if that run was queued already.")
    unpaused: bool


def last_maintenance(visit: Visit) -> Maintenance | None:
    if (last := visit.ledger.tasks.last_maintenance()) is None:
        return None
    dag_id = last.dag_id if visit.reads(last.dag_id) else None
    paused, missing, failed_run = metadata.dag_state(last.dag_id)
    notifiers = {each.task_id for each in visit.ledger.tasks.of_dag(last.dag_id) if each.role == "notifier"}
    # Airflow's run may be another than the ledger's, and a task that was killed has told the ledger nothing.
    states = run_states.instance_states(last.dag_id, failed_run) if failed_run else {}
    failures = {task_id for task_id, own in states.items() if "failed" in own.values()}
    untold = bool(failures & notifiers)
    failed = bool(last.failed or (failed_run and not (untold and failures <= notifiers)))
    return Maintenance(
        at=moment(last.began_at), failed=failed, untold=untold, paused=paused, missing=missing, dag_id=dag_id
    )


def _maintenance_dag(visit: Visit) -> str | None:
    """Name the DAG that last did maintenance or, if Airflow has no such DAG, one that is set up to."""
    if (last := visit.ledger.tasks.last_maintenance()) and not metadata.dag_state(last.dag_id).missing:
        return str(last.dag_id)
    pruner = "DgsPruneOperator", ledger_conn_id()
    for dag_id in dag_runs.scheduled_on_revocations():
        declared = visit.declared_dag(dag_id)
        if declared and any((task.operator, task.conn_id) == pruner for task in declared.tasks.values()):
            return dag_id
    return None


@api.get("/maintenance")
def get_plan(visit: AnyVisit) -> MaintenancePlan:
    """When maintenance last ran, and when it will run next."""
    if (dag_id := _maintenance_dag(visit)) is None:
        return MaintenancePlan(last=last_maintenance(visit), found=False)
    schedule = dag_runs.schedule_of(dag_id)
    may_trigger = visit.is_officer and visit.may_trigger(dag_id)
    return MaintenancePlan(
        last=last_maintenance(visit),
        found=True,
        dag_id=dag_id if visit.reads(dag_id) else None,
        may_run=may_trigger and (not schedule.paused or visit.may_unpause(dag_id)),
        **schedule._asdict(),
    )


@api.post("/maintenance/run")
def run_now(visit: OfficerVisit, order: RunOrder | None = None) -> StartedRun:
    """Queue a run of the maintenance DAG, unless one is queued, and unpause it. Airflow's rights on that DAG apply."""
    if (dag_id := _maintenance_dag(visit)) is None:
        raise NotFoundError(f"Airflow has no maintenance DAG for this ledger. {_ASK}")
    if not visit.may_trigger(dag_id):
        raise HTTPException(403, f"This needs the right to trigger the DAG {dag_id}. {_ASK}")
    if is_paused := dag_runs.schedule_of(dag_id).paused:
        if not visit.may_unpause(dag_id):
            raise HTTPException(403, f"The DAG {dag_id} is paused, and you may not unpause it. {_ASK}")
        if order and not order.unpause:
            raise InvalidError(f"Someone has paused the DAG {dag_id}. Nothing was started. Look again, and unpause it.")
    run_id, created = dag_runs.trigger(dag_id, visit.name, unpause=is_paused)
    if created or is_paused:
        detail = {"run": run_id, "unpaused": is_paused}
        visit.ledger.audit.record(visit.name, "started", "maintenance", dag_id, detail)
    return StartedRun(dag_id=dag_id, run_id=run_id, created=created, unpaused=is_paused)


@pages.get("/maintenance/run")
def reload_run(visit: AnyVisit) -> Response:
    """Show how maintenance stands, if the page that refused a run is loaded again."""
    return page(visit.request, "run_maintenance", plan=get_plan(visit))


@pages.post("/maintenance/run")
def submit_run(visit: OfficerVisit, form: base.Fields) -> Response:
    """Go back to the page that had the button, which shows the run as Airflow has it."""
    run_now(visit, RunOrder(unpause=bool(form["unpause"])))
    return base.go_to(visit, form["back"] if re.fullmatch(r"(/[\w-]+)+", form["back"]) else "/")
