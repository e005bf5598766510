"""Look up DAGs, their tasks and connections in Airflow's own database."""

from __future__ import annotations

from typing import Any, NamedTuple

from airflow.models import Connection, DagModel, DagRun, TaskInstance
from airflow.utils.session import create_session
from sqlalchemy import select

_PURGED = ("postgres", "sqlite", "mysql", "duckdb")
_ENDED = ("success", "failed")


class DeclaredTask(NamedTuple):
    operator: str
    downstream: list[str]
    #: The ledger's connection as the DAG's author wrote it. None unless it is one of this provider's operators.
    conn_id: str | None


class DeclaredDag(NamedTuple):
    tasks: dict[str, DeclaredTask]
    #: What its tasks' context is unless they say otherwise.
    context: str
    #: The others that its param lists.
    choices: list[Any]


class DagState(NamedTuple):
    paused: bool
    #: Whether its file no longer defines it.
    missing: bool
    #: The id of the last of its runs to have ended, if that failed.
    failed_run: str | None


def dag_ids() -> set[str]:
    with create_session() as session:
        return set(session.scalars(select(DagModel.dag_id)))


def sql_connections() -> set[str]:
    """List the connections to databases that can be purged. Those of a secrets backend cannot be listed."""
    with create_session() as session:
        return set(session.scalars(select(Connection.conn_id).where(Connection.conn_type.in_(_PURGED))))


def dag_state(dag_id: str) -> DagState:
    with create_session() as session:
        found = session.execute(select(DagModel.is_paused, DagModel.is_stale).where(DagModel.dag_id == dag_id)).first()
        runs = select(DagRun.run_id, DagRun.state).where(DagRun.dag_id == dag_id, DagRun.state.in_(_ENDED))
        run = session.execute(runs.order_by(DagRun.id.desc()).limit(1)).first()
    failed_run = run.run_id if run and run.state == "failed" else None
    return DagState(bool(found and found.is_paused), not found or bool(found.is_stale), failed_run)


def last_success(dag_id: str, task_id: str) -> str | None:
    """The run in which a task ended last, unless it failed there."""
    ti = TaskInstance
    with create_session() as session:
        ended = select(ti.run_id, ti.state).where(ti.dag_id == dag_id, ti.task_id == task_id, ti.state.in_(_ENDED))
        found = session.execute(ended.where(ti.start_date.is_not(None)).order_by(ti.start_date.desc()).limit(1)).first()
    return found.run_id if found and found.state == "success" else None


def declared_dag(dag_bag: Any, dag_id: str) -> DeclaredDag | None:
    """Describe the tasks and contexts of a DAG's latest version."""
    with create_session() as session:
        if (dag := dag_bag.get_latest_version_of_dag(dag_id, session=session)) is None:
            return None
        tasks = {
            each.task_id: DeclaredTask(each.operator_name, sorted(each.downstream_task_ids), _conn_id(each))
            for each in dag.tasks
        }
        schema = dag.params.get_param("dgs.context").schema if "dgs.context" in dag.params else {}
        return DeclaredDag(tasks, str(dag.params.dump().get("dgs.context") or dag_id), list(schema.get("enum", ())))


def _conn_id(task: Any) -> str | None:
    """Give the ledger's connection of one of this provider's operators, or a subclass, known by its template fields."""
    if not {"dgs_conn_id", "dgs_context"} <= set(task.template_fields):
        return None
    return str(getattr(task, "dgs_conn_id", None) or getattr(task, "partial_kwargs", {}).get("dgs_conn_id", ""))
