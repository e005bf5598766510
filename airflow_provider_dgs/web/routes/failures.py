"""The routes and the page of failed tasks. A failure is listed until it is overtaken, moot or dismissed."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Callable
from datetime import datetime
from functools import cache
from typing import Any

from fastapi import APIRouter, Response
from pydantic import BaseModel, Field

from airflow_provider_dgs.catalog import products
from airflow_provider_dgs.catalog.entries import Entries
from airflow_provider_dgs.model.entities import Entity
from airflow_provider_dgs.model.text import counted
from airflow_provider_dgs.model.times import moment
from airflow_provider_dgs.web import run_states
from airflow_provider_dgs.web.rendering import page
from airflow_provider_dgs.web.routes import base
from airflow_provider_dgs.web.routes.base import Body, Page, Paged, Paging
from airflow_provider_dgs.web.visits import AnyVisit, OperatorVisit, Visit

api = APIRouter(tags=["Overview"])
pages = APIRouter()
#: What the history of changes files dismissals under. It is their only record.
_FAILURE_CHANGES = "failure"
_MOST = 500
_KILLED = "It stopped without a word, as when it is killed or its worker is lost. See its log."


class Failure(BaseModel):
    id: str = Field(description="Names this one failure. If the task fails again, that has another id.")
    dag_id: str
    run_id: str
    task_id: str
    map_index: int
    at: datetime
    cause: str | None = Field(description="Null if the user may not read the task's log.")
    dismissed_by: str | None


class Failures(Page[Failure]):
    total_dismissed: int


class Dismissal(Body):
    failures: list[str] = Field(min_length=1, max_length=_MOST, description="Their ids.")


class Dismissed(BaseModel):
    dismissed: int = Field(description="Those that are no longer listed are not among them.")


def _id_of(row: Any) -> str:
    return hashlib.sha256(repr((row.dag_id, row.run_id, row.task_id, row.map_index, row.at)).encode()).hexdigest()[:16]


def _standing(visit: Visit, dag_id: str | None = None) -> dict[str, Any]:
    """Give by id the failures that Airflow agrees with, and whose DAG, task and data product still exist."""
    states = cache(run_states.instance_states)

    @cache
    def tasks_of(dag: str) -> set[str]:
        found = not run_states.is_removed(dag) and visit.declared_dag(dag)
        return set(found.tasks) if found else set()

    def stands(row: Any, is_product: Callable[[str], bool]) -> bool:
        if dag_id not in (None, row.dag_id) or not visit.reads(row.dag_id) or row.task_id not in tasks_of(row.dag_id):
            return False
        if (product := json.loads(row.account or "{}").get("product")) and not is_product(product):
            return False
        state = states(row.dag_id, row.run_id).get(row.task_id, {}).get(row.map_index)
        return state not in ("success", "skipped", "removed") if row.error else state == "failed"

    @cache
    def is_product(name: str) -> bool:
        with visit.ledger.reading() as ledger:
            entry = products.find(Entries(ledger), Entity.stored(name))
        return entry is not None and products.KEY in entry.labels

    return {_id_of(row): row for row in visit.ledger.tasks.troubles() if stands(row, is_product)}


def _dismissers(visit: Visit) -> dict[str, str]:
    return {each.detail["failure"]: each.who for each in visit.ledger.audit.of(_FAILURE_CHANGES)}


@api.get("/failures")
def list_failures(visit: AnyVisit, paging: Paged, dag_id: str | None = None, dismissed: bool = False) -> Failures:
    """Governed tasks whose latest run failed in the last 30 days, newest first. With `dismissed`, only those."""
    standing = _standing(visit, dag_id)
    dismissers = _dismissers(visit) if standing else {}
    found = [(name, row) for name, row in standing.items() if (name in dismissers) == dismissed]
    shown = paging.of(found)
    with_logs = set(filter(visit.reads_logs, {row.dag_id for _, row in shown}))
    entries = [
        Failure(
            **{**row._mapping, "at": moment(row.at)},
            id=name,
            cause=(row.error or _KILLED) if row.dag_id in with_logs else None,
            dismissed_by=dismissers.get(name),
        )
        for name, row in shown
    ]
    return Failures(entries=entries, total_entries=len(found), total_dismissed=len(standing.keys() & dismissers))


@api.post("/failures/dismiss")
def dismiss_failures(visit: OperatorVisit, dismissal: Dismissal) -> Dismissed:
    """Take failures off the list, for everyone. That is recorded, and a task that fails again is listed again."""
    standing = _standing(visit)
    asked = (standing.keys() - _dismissers(visit).keys()) & set(dismissal.failures)
    with visit.ledger.updating() as ledger:
        for name, row in ((name, standing[name]) for name in sorted(asked)):
            task = f"{row.dag_id} / {row.task_id}" + (f" [{row.map_index}]" if row.map_index >= 0 else "")
            ledger.audit.record(visit.name, "dismissed", _FAILURE_CHANGES, task, {"run": row.run_id, "failure": name})
    return Dismissed(dismissed=len(asked))


def _page(visit: Visit, paging: Paging, dismissed: bool = False, **values: Any) -> Response:
    found = list_failures(visit, paging, dismissed=dismissed)
    return page(visit.request, "failures", failures=found, paging=paging, dismissed=dismissed, **values)


@pages.get("/failures")
def show_failures(visit: AnyVisit, paging: Paged, dismissed: bool = False) -> Response:
    return _page(visit, paging, dismissed)


@pages.post("/failures")
def submit_dismissal(visit: OperatorVisit, form: base.Fields) -> Response:
    asked = set(form["failures"].split()[:_MOST] or [""])
    if missed := len(asked) - dismiss_failures(visit, Dismissal(failures=list(asked))).dismissed:
        problem = (
            f"Not dismissed: {counted(missed, 'failure')} that had left the list since you saw it. This is it now."
        )
        return _page(visit, Paging(), problem=problem)
    return base.go_to(visit, "/failures")
