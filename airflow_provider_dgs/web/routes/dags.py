"""The routes and tabs of a DAG and a task instance: what is governed, and what each task did."""

from __future__ import annotations

import json
import re
from collections import Counter
from collections.abc import Callable, Hashable, Mapping, Sequence
from datetime import datetime
from functools import cache
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Query, Response
from pydantic import BaseModel, Field

from airflow_provider_dgs.ledger.history import TaskInstances
from airflow_provider_dgs.model.errors import NotFoundError
from airflow_provider_dgs.model.id_sets import IdSet
from airflow_provider_dgs.model.items import Status
from airflow_provider_dgs.model.text import counted
from airflow_provider_dgs.model.times import moment
from airflow_provider_dgs.web import metadata, run_states
from airflow_provider_dgs.web.drawing import Drawing, Node, lay_out, store_node
from airflow_provider_dgs.web.rendering import address, page
from airflow_provider_dgs.web.routes import overview
from airflow_provider_dgs.web.routes.base import MAX_ID, Freshness, Page, Paged, Paging
from airflow_provider_dgs.web.routes.failures import list_failures
from airflow_provider_dgs.web.visits import AnyVisit, Visit, ledger_conn_id

api = APIRouter(tags=["DAGs"])
pages = APIRouter()
MapIndex = Annotated[int | None, Query(ge=-1, le=2**31 - 1, description="By default, all instances together.")]
ResourceId = Annotated[int | None, Query(ge=1, le=MAX_ID)]
_USES = ("reads", "writes", "deletions")
_STATE = "Airflow's state of the task in the run. Null if the run has no such task."
#: Airflow's states in which a try that ended so in the ledger is still the task's last.
_AGREEING = {"succeeded": ("success",), "skipped": ("skipped",), "failed": ("failed", "up_for_retry"), "unfinished": ()}
#: How many runs a DAG's tab offers.
_RUNS = 10


class ResourceUse(BaseModel):
    resource: str
    rows: int | None


class Outcome(BaseModel):
    """How a task's latest try in one run went, summed over its mapped instances."""

    run_id: str
    context: str
    custodian: str
    state: Literal["succeeded", "failed", "skipped", "unfinished"] = Field(
        description="A killed task stays unfinished."
    )
    began_at: datetime
    counts: dict[str, int]
    reads: list[ResourceUse]
    writes: list[ResourceUse]
    deletions: list[ResourceUse]


class Task(BaseModel):
    task_id: str
    operator: str
    governed: bool
    downstream: list[str]
    state: str | None = Field(description=_STATE)
    outcome: Outcome | None = Field(description="In the run, from the instances that Airflow's states agree with.")
    latest: Outcome | None = Field(description="From the last run in which it reached the ledger, however long ago.")


class Dag(BaseModel):
    dag_id: str
    governed: bool = Field(description="Whether any task is. An operator under track() counts from its first run.")
    other_ledgers: list[str] = Field(description="Connections that its tasks name, other than the one shown here.")
    contexts: list[overview.Context]
    run: run_states.Run | None = Field(
        description="The run that was asked for, or else the latest. Null if there is none."
    )
    tasks: list[Task]
    freshness: Freshness | None


class Events(BaseModel):
    action: str
    status: Status | None
    resource: str | None
    resource_id: int | None
    items: int


class TaskRun(BaseModel):
    dag_id: str
    run_id: str
    task_id: str
    map_index: int | None
    governed: bool
    state: str | None = Field(description=_STATE)
    is_outdated: bool = Field(description="Whether `outcome` is of a try that Airflow's state does not agree with.")
    outcome: Outcome | None = Field(description="It is kept for 30 days, and for as long as it is the latest.")
    causes: list[str] = Field(description="Of its failures, if the user may read its log.")
    events: list[Events] = Field(description="From all its tries. They are kept for ever.")


class ItemStatus(BaseModel):
    id: int
    status: Status | None = Field(description="Null once the item has been pruned or purged.")


def _declared(visit: Visit, dag_id: str) -> metadata.DeclaredDag:
    if not visit.reads(dag_id) or not (dag := visit.declared_dag(dag_id)):
        raise NotFoundError("Airflow has no such DAG, or you may not read it. Check its id.")
    return dag


def _ending(row: Any) -> str:
    if row.error is not None:
        return "failed"
    return "unfinished" if not row.ended_at else "skipped" if json.loads(row.account)["skipped"] else "succeeded"


def _agreed(rows: Sequence[Any], states: Mapping[int, str]) -> list[Any]:
    """Leave out the tries that a clear, a mark or a failure outside the ledger's sight has overtaken."""
    return [row for row in rows if states.get(row.map_index) in _AGREEING[_ending(row)]]


def _outcome(visit: Visit, rows: Sequence[Any]) -> Outcome | None:
    if not rows:
        return None
    counts = Counter[str]()
    uses: dict[str, dict[str, int | None]] = {use: {} for use in _USES}
    for account in (json.loads(row.account) for row in rows if row.account):
        counts.update(account["counts"])
        for use, totals in uses.items():
            for resource, count in account[use]:
                totals[resource] = totals.get(resource) if count is None else (totals.get(resource) or 0) + count
    # A deleter works for all contexts, and its log is what names their resources.
    if uses["deletions"] and not (visit.sees_all or visit.reads_logs(rows[0].dag_id)):
        uses["deletions"] = {}
    endings = set(map(_ending, rows))
    state: Any = next(each for each in ("failed", "unfinished", "succeeded", "skipped") if each in endings)
    return Outcome(
        run_id=rows[0].run_id,
        context=rows[0].context,
        custodian=rows[0].custodian,
        state=state,
        began_at=moment(min(row.began_at for row in rows)),
        counts=counts,
        **{
            use: [ResourceUse(resource=name, rows=count) for name, count in totals.items()]
            for use, totals in uses.items()
        },
    )


@api.get("/dags/{dag_id}")
def get_dag(visit: AnyVisit, dag_id: str, run_id: str | None = None) -> Dag:
    """A DAG's tasks, each with its state and outcome in one run, and the contexts in which they work."""
    dag, shown = _declared(visit, dag_id), next(iter(run_states.recent(dag_id, 1, run_id)), None)
    if run_id is not None and shown is None:
        raise NotFoundError("The DAG has no such run. Check its id.")
    states = run_states.instance_states(dag_id, shown.run_id) if shown else {}
    with visit.ledger.reading() as ledger:
        known = [row for row in ledger.tasks.of_dag(dag_id) if row.task_id in dag.tasks]
        last_runs = {row.task_id: row.run_id for row in known}
        rows_of = cache(lambda run, task: ledger.tasks.outcomes(dag_id, run, task))
        for task in [task for task in last_runs if dag.tasks[task].conn_id is None]:
            if (run := metadata.last_success(dag_id, task)) and not rows_of(run, task):
                del last_runs[task]  # it has since run without track()
        latest = {task: _outcome(visit, rows_of(run, task)) for task, run in last_runs.items()}
        agreed = {task: _agreed(rows_of(shown.run_id, task), states.get(task, {})) for task in last_runs if shown}
    tasks = [
        Task(
            task_id=name,
            operator=task.operator,
            governed=task.conn_id is not None or name in last_runs,
            downstream=task.downstream,
            state=run_states.together(states.get(name, {}).values()),
            outcome=_outcome(visit, agreed.get(name, [])),
            latest=latest.get(name),
        )
        for name, task in dag.tasks.items()
    ]
    is_governed = any(task.governed for task in tasks)
    contexts = []
    if is_governed:
        every, empty = overview.every_context(visit), dict.fromkeys(Status, 0)
        for name in sorted({row.context for row in known} or {dag.context}):
            contexts.append(every.get(name) or overview.Context(name=name, dags=[], items=empty, custodians={}))
    named = {task.conn_id for name, task in dag.tasks.items() if task.conn_id and name not in last_runs}
    return Dag(
        dag_id=dag_id,
        governed=is_governed,
        other_ledgers=sorted(named - {ledger_conn_id()}),
        contexts=contexts,
        run=shown,
        tasks=tasks,
        freshness=Freshness.of(visit.counted("items")) if is_governed else None,
    )


@api.get("/dags/{dag_id}/tasks/{task_id}")
def get_task_run(visit: AnyVisit, dag_id: str, task_id: str, run_id: str, map_index: MapIndex = None) -> TaskRun:
    """What a task registered, dropped, stored or deleted in one run."""
    declared = _declared(visit, dag_id).tasks.get(task_id)
    with visit.ledger.reading() as ledger:
        rows = [row for row in ledger.tasks.outcomes(dag_id, run_id, task_id) if map_index in (None, row.map_index)]
        groups = ledger.history.of_task(TaskInstances(dag_id, run_id, task_id, map_index, visit.contexts))
        known = ledger.resources.by_ids([each.resource for each in groups if each.resource])
    if not (declared or rows or groups):
        raise NotFoundError("The DAG has no such task. Check its id.")
    causes = list(dict.fromkeys(row.error for row in rows if row.error))
    every = run_states.instance_states(dag_id, run_id).get(task_id, {})
    states = {index: state for index, state in every.items() if map_index in (None, index)}
    ended = [row for row in rows if row.ended_at]
    return TaskRun(
        dag_id=dag_id,
        run_id=run_id,
        task_id=task_id,
        map_index=map_index,
        governed=bool(rows or groups or (declared and declared.conn_id is not None)),
        state=run_states.together(states.values()),
        is_outdated=bool(states) and _agreed(ended, states) != ended,
        outcome=_outcome(visit, rows),
        causes=causes[:10] if causes and visit.reads_logs(dag_id) else [],
        events=[
            Events(
                action=action,
                status=status,
                resource=str(known[resource].location) if resource in known else None,
                resource_id=resource,
                items=count,
            )
            for action, status, resource, count in groups
        ],
    )


@api.get("/dags/{dag_id}/tasks/{task_id}/items")
def list_task_items(
    visit: AnyVisit,
    paging: Paged,
    dag_id: str,
    task_id: str,
    run_id: str,
    action: str,
    resource_id: ResourceId = None,
    map_index: MapIndex = None,
) -> Page[ItemStatus]:
    """The items behind one entry of a task's `events`, each with its status now."""
    _declared(visit, dag_id)
    task = TaskInstances(dag_id, run_id, task_id, map_index, visit.contexts)
    with visit.ledger.reading() as ledger:
        ids, total = ledger.history.items_of_task(task, action, resource_id, paging.limit, paging.offset)
        current = ledger.items.statuses(IdSet(ids))
    return Page(entries=[ItemStatus(id=item, status=current.get(item)) for item in ids], total_entries=total)


def _index(text: str) -> int | None:
    """Read a map index. On a task that is not mapped, Airflow leaves its placeholder in the address."""
    return int(text) if re.fullmatch(r"[0-9]{1,9}", text) else None


@pages.get("/dags/{dag_id}")
def show_dag(visit: AnyVisit, dag_id: str, run_id: str = "") -> Response:
    def href(task: Task) -> str | None:
        path = f"/dags/{dag_id}/tasks/{task.task_id}"
        return address(visit.request, path, run_id=dag.run.run_id) if dag.run and task.governed and task.state else None

    dag = get_dag(visit, dag_id, run_id or None)
    return page(
        visit.request,
        "dag",
        dag=dag,
        runs=run_states.recent(dag_id, _RUNS),
        chosen=run_id,
        link=href,
        drawing=_draw(dag, href) if dag.governed else None,
        failures=list_failures(visit, Paging(limit=5), dag_id),
        refresh=bool((dag.freshness and dag.freshness.counting) or (dag.run and dag.run.state == "running")),
    )


@pages.get("/dags/{dag_id}/tasks/{task_id}")
def show_task(visit: AnyVisit, dag_id: str, task_id: str, run_id: str, map_index: str = "") -> Response:
    return page(visit.request, "task", task=get_task_run(visit, dag_id, task_id, run_id, _index(map_index)))


@pages.get("/dags/{dag_id}/tasks/{task_id}/items")
def show_task_items(
    visit: AnyVisit,
    paging: Paged,
    dag_id: str,
    task_id: str,
    run_id: str,
    action: str,
    resource_id: ResourceId = None,
    map_index: str = "",
) -> Response:
    found = list_task_items(visit, paging, dag_id, task_id, run_id, action, resource_id, _index(map_index))
    back = address(visit.request, f"/dags/{dag_id}/tasks/{task_id}", run_id=run_id, map_index=_index(map_index))
    return page(visit.request, "task_items", found=found, paging=paging, task_id=task_id, action=action, back=back)


_MAX_TASKS = 200
#: A task with more resources than this gets one node for them all.
_STORES = 6


def _summary(task: Task) -> str:
    if not task.governed:
        return "not governed"
    if task.state != "success" or task.outcome is None:
        return (task.state or "has not run").replace("_", " ")
    counts = task.outcome.counts
    shown = [f"{counts[name]:,} {name}" for name in ("out", "removed", "purged", "pruned") if name in counts][:1]
    return ", ".join(shown + [f"{counts[name]:,} {name}" for name in ("dropped", "discarded") if counts.get(name)])


def _stores(task: Task, uses: list[ResourceUse], verb: str) -> dict[Hashable, Node]:
    """Make the nodes of a task's resources. Each way of use has its own, so that the graph has no cycle."""
    if len(uses) > _STORES:
        return {(verb, task.task_id, None): Node(counted(len(uses), "resource"), [verb], "store many")}
    return {(verb, use.resource): store_node(use.resource, verb) for use in uses}


def _draw(dag: Dag, href: Callable[[Task], str | None]) -> Drawing | None:
    """Draw a DAG, from its sources through its tasks to the resources that they write."""
    if len(dag.tasks) > _MAX_TASKS:
        return None
    nodes: dict[Hashable, Node] = {}
    edges: dict[tuple[Hashable, Hashable], str] = {}
    for task in dag.tasks:
        style = f"task {task.state or ''}" if task.governed else "rest"
        uses = task.outcome if task.state == "success" and task.outcome else task.latest  # they have no counts
        nodes[task.task_id] = Node(task.task_id, [task.operator, _summary(task)], style, href(task), task.task_id)
        hands_on = task.governed and not (uses and uses.writes)  # otherwise the edge only gives an order
        edges |= {(task.task_id, other): "" if hands_on else "order" for other in task.downstream}
        if uses:
            sources = _stores(task, uses.reads, "source")
            targets = _stores(task, uses.writes, "target") | _stores(task, uses.deletions, "target of deletions")
            nodes |= sources | targets
            edges |= {(key, task.task_id): "" for key in sources}
            edges |= {(task.task_id, key): "" for key in targets}
    return lay_out(nodes, edges)
