"""Airflow's own record of runs and task instances. Where the ledger's account of a task differs, this one is right."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection
from datetime import datetime

from airflow.models import DagModel, DagRun, TaskInstance
from airflow.utils.session import create_session
from pydantic import BaseModel
from sqlalchemy import select

#: What Airflow shows for an instance that has no state, as after a clear.
_NO_STATE = "no_status"
#: A mapped task has the first of these that any instance has. The states of unfinished instances come in between.
_WORST, _BEST = ("failed", "upstream_failed"), ("success", "skipped", "removed")


class Run(BaseModel):
    run_id: str
    state: str
    run_after: datetime


def recent(dag_id: str, most: int, run_id: str | None = None) -> list[Run]:
    """List a DAG's runs that have left the queue, newest first, or else only the one with an id."""
    chosen = DagRun.state != "queued" if run_id is None else DagRun.run_id == run_id
    query = select(DagRun.run_id, DagRun.state, DagRun.run_after).where(DagRun.dag_id == dag_id, chosen)
    with create_session() as session:
        rows = session.execute(query.order_by(DagRun.run_after.desc(), DagRun.id.desc()).limit(most))
        return [Run(**row._mapping) for row in rows]


def instance_states(dag_id: str, run_id: str) -> dict[str, dict[int, str]]:
    """Give the state of each instance in a run, by task and map index."""
    ti, found = TaskInstance, defaultdict[str, dict[int, str]](dict)
    query = select(ti.task_id, ti.map_index, ti.state).where(ti.dag_id == dag_id, ti.run_id == run_id)
    with create_session() as session:
        for task_id, map_index, state in session.execute(query):
            found[task_id][map_index] = state or _NO_STATE
    return found


def together(states: Collection[str]) -> str | None:
    """Give the state of a task, from those of its instances."""
    unfinished = sorted(set(states) - {*_WORST, *_BEST}, key=lambda state: (state != "running", state))
    return next((state for state in (*_WORST, *unfinished, *_BEST) if state in states), None)


def is_removed(dag_id: str) -> bool:
    """Whether a DAG was deleted, or taken out of its file. One whose file has an error is only broken."""
    query = select(DagModel.is_stale, DagModel.has_import_errors).where(DagModel.dag_id == dag_id)
    with create_session() as session:
        found = session.execute(query).first()
    return found is None or (found.is_stale and not found.has_import_errors)
