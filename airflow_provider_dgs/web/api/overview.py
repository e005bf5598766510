"""The state of the ledger: contexts, activity, waiting copies, failures and maintenance."""

from __future__ import annotations

import time
from collections import Counter, defaultdict
from datetime import date, datetime, timedelta
from functools import cache

from fastapi import APIRouter
from pydantic import BaseModel, Field

from airflow_provider_dgs.ledger.history import DAYS, day_number
from airflow_provider_dgs.ledger.overview import Waiting
from airflow_provider_dgs.model.errors import NotFoundError
from airflow_provider_dgs.model.items import Status
from airflow_provider_dgs.model.times import moment
from airflow_provider_dgs.web import metadata
from airflow_provider_dgs.web.access import AnyVisit, Visit
from airflow_provider_dgs.web.api.base import CountedPage, Freshness, Page, Paged

router = APIRouter(tags=["Overview"])

_KILLED = "It stopped without a word, as when it is killed or its worker is lost. See its log."


class Context(BaseModel):
    name: str
    dags: list[str]
    items: dict[Status, int]
    custodians: dict[str, dict[Status, int]]


class Day(BaseModel):
    day: date
    registered: int = 0
    stored: int = 0
    revoked: int = 0
    deleted: int = Field(0, description="Items that were merely spent are left out.")


class Activity(BaseModel):
    days: list[Day]
    freshness: Freshness


class Deletion(BaseModel):
    context: str
    resource: str
    resource_id: int
    waiting: int
    since: datetime | None = Field(description="When the first of the waiting copies was revoked.")
    held: int = Field(description="Revoked copies that a legal hold keeps. They are not among the waiting.")


class Failure(BaseModel):
    dag_id: str
    run_id: str
    task_id: str
    map_index: int
    at: datetime
    cause: str | None = Field(description="Null if the user may not read the task's log.")


class Maintenance(BaseModel):
    at: datetime
    failed: bool
    paused: bool
    missing: bool = Field(description="Whether Airflow no longer has that DAG.")
    dag_id: str | None = Field(description="Null if the user may not read that DAG.")


class Overview(BaseModel):
    items: dict[Status, int]
    waiting_copies: int
    waiting_since: datetime | None
    held_copies: int
    open_requests: int | None = Field(description="Null unless the user may read every DAG.")
    overdue_requests: int | None
    maintenance: Maintenance | None = Field(description="The latest run that pruned, if there was any.")
    freshness: Freshness


def _by_status(counts: Counter[str]) -> dict[Status, int]:
    return {status: counts[status.value] for status in Status}


def last_maintenance(visit: Visit) -> Maintenance | None:
    if (last := visit.ledger.tasks.last_maintenance()) is None:
        return None
    dag_id = last.dag_id if visit.reads(last.dag_id) else None
    paused, missing, failed = metadata.standing(last.dag_id)  # a task that was killed has told the ledger nothing
    return Maintenance(
        at=moment(last.began_at), failed=last.failed or failed, paused=paused, missing=missing, dag_id=dag_id
    )


@router.get("/overview")
def get_overview(visit: AnyVisit) -> Overview:
    """Totals over the contexts that the user may see."""
    items, backlog = visit.counted("items"), visit.counted("waiting")
    totals, waiting = Counter[str](), [Waiting(*row) for row in backlog.rows]
    for _, _, status, count in items.rows:
        totals[status] += count
    with visit.ledger.reading() as ledger:
        opened, overdue = (ledger.requests.count(each) if visit.sees_all else None for each in ("open", "overdue"))
    return Overview(
        items=_by_status(totals),
        waiting_copies=sum(each.due for each in waiting),
        waiting_since=min((moment(each.since) for each in waiting if each.since), default=None),
        held_copies=sum(each.held for each in waiting),
        open_requests=opened,
        overdue_requests=overdue,
        maintenance=last_maintenance(visit),
        freshness=Freshness.of(items, backlog),
    )


def every_context(visit: Visit) -> dict[str, Context]:
    """Those that have ever had an item, by name."""
    names = list(filter(visit.sees, visit.ledger.tasks.contexts()))
    held: dict[str, dict[str, Counter[str]]] = defaultdict(lambda: defaultdict(Counter))
    for context, custodian, status, count in visit.counted("items").rows:
        held[context][custodian][status] += count
    return {
        name: Context(
            name=name,
            dags=visit.dags_by_context.get(name, []),
            items=_by_status(sum(held[name].values(), Counter())),
            custodians={custodian: _by_status(counts) for custodian, counts in held[name].items()},
        )
        for name in names
    }


@router.get("/contexts")
def list_contexts(visit: AnyVisit, paging: Paged) -> CountedPage[Context]:
    """Each context's items, by status and custodian. Pruned items are not counted."""
    found, freshness = list(every_context(visit).values()), Freshness.of(visit.counted("items"))
    return CountedPage(entries=paging.of(found), total_entries=len(found), freshness=freshness)


@router.get("/activity")
def get_activity(visit: AnyVisit, context: str | None = None) -> Activity:
    """Events of each of the last 30 days, in UTC."""
    if context is not None and context not in every_context(visit):
        raise NotFoundError("There is no such context, or you may not see it. The overview lists yours.")
    counted, today = visit.counted("activity"), day_number(time.time())
    days = {day: Counter[str]() for day in range(today - DAYS + 1, today + 1)}
    for own, day, measure, count in counted.rows:
        if day in days and context in (None, own):
            days[day][measure] += count
    listed = [Day(day=date(1970, 1, 1) + timedelta(day), **counts) for day, counts in days.items()]
    return Activity(days=listed, freshness=Freshness.of(counted))


@router.get("/deletions")
def list_deletions(visit: AnyVisit, paging: Paged) -> CountedPage[Deletion]:
    """Copies of revoked items, by context and resource. Those that have waited longest come first."""
    counted = visit.counted("waiting")
    found = sorted((Waiting(*row) for row in counted.rows), key=lambda each: (not each.since, each.since or 0))
    known = visit.ledger.resources.by_ids([each.resource for each in paging.of(found)])
    entries = [
        Deletion(
            context=each.context,
            resource=str(known[each.resource].location),
            resource_id=each.resource,
            waiting=each.due,
            since=moment(each.since) if each.since else None,
            held=each.held,
        )
        for each in paging.of(found)
        if each.resource in known
    ]
    return CountedPage(entries=entries, total_entries=len(found), freshness=Freshness.of(counted))


@router.get("/failures")
def list_failures(visit: AnyVisit, paging: Paged, dag_id: str | None = None) -> Page[Failure]:
    """Governed tasks whose latest run failed in the last 30 days, newest first."""
    found = [row for row in visit.ledger.tasks.troubles() if dag_id in (None, row.dag_id) and visit.reads(row.dag_id)]
    failed = cache(metadata.failed_instances)
    found = [row for row in found if row.error or (row.task_id, row.map_index) in failed(row.dag_id, row.run_id)]
    shown = paging.of(found)
    with_logs = set(filter(visit.reads_logs, {row.dag_id for row in shown}))
    entries = [
        Failure(
            **{**row._mapping, "at": moment(row.at)}, cause=(row.error or _KILLED) if row.dag_id in with_logs else None
        )
        for row in shown
    ]
    return Page(entries=entries, total_entries=len(found))
