"""The routes and pages that only report: contexts, activity, waiting copies, failures, resources, quality and audit."""

from __future__ import annotations

import json
import time
from collections import Counter, defaultdict
from datetime import date, datetime, timedelta
from typing import Any

from fastapi import APIRouter, Response
from pydantic import BaseModel, Field

from airflow_provider_dgs.ledger.history import DAYS, day_number
from airflow_provider_dgs.ledger.overview import Waiting
from airflow_provider_dgs.model.errors import NotFoundError
from airflow_provider_dgs.model.items import Status
from airflow_provider_dgs.model.times import moment
from airflow_provider_dgs.quality import results
from airflow_provider_dgs.web.rendering import page
from airflow_provider_dgs.web.routes import requests
from airflow_provider_dgs.web.routes.base import CountedPage, Freshness, Page, Paged, Paging
from airflow_provider_dgs.web.routes.failures import list_failures
from airflow_provider_dgs.web.routes.maintenance import Maintenance, get_plan, last_maintenance
from airflow_provider_dgs.web.visits import AnyVisit, OfficerVisit, Visit

api = APIRouter()
pages = APIRouter()
_FIRST = Paging(limit=5)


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


class Overview(BaseModel):
    items: dict[Status, int]
    waiting_copies: int
    waiting_since: datetime | None
    held_copies: int
    open_requests: int | None = Field(description="Null unless the user may read every DAG.")
    overdue_requests: int | None
    maintenance: Maintenance | None = Field(description="The latest run that pruned, if there was any.")
    freshness: Freshness


class Resource(BaseModel):
    id: int
    name: str
    kind: str
    conn_id: str | None = Field(description="The connection that last wrote to it.")
    key: list[str]
    contexts: list[str]
    read: bool
    written: bool
    purge_target: bool
    copies: int
    unconfirmed: int
    waiting: int = Field(description="Copies that wait for deletion.")
    held: int = Field(description="Revoked copies that a legal hold keeps.")
    holds: list[int] = Field(description="The legal holds on all of it. Empty unless the user may read every DAG.")


class Change(BaseModel):
    at: datetime
    who: str
    action: str
    kind: str
    target: str
    detail: dict[str, Any]


def _by_status(counts: Counter[str]) -> dict[Status, int]:
    return {status: counts[status.value] for status in Status}


@api.get("/overview", tags=["Overview"])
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
    """Give the contexts that have ever had an item, by name."""
    names = list(filter(visit.sees, visit.ledger.tasks.contexts()))
    by_custodian: dict[str, dict[str, Counter[str]]] = defaultdict(lambda: defaultdict(Counter))
    for context, custodian, status, count in visit.counted("items").rows:
        by_custodian[context][custodian][status] += count
    return {
        name: Context(
            name=name,
            dags=visit.dags_by_context.get(name, []),
            items=_by_status(sum(by_custodian[name].values(), Counter())),
            custodians={custodian: _by_status(counts) for custodian, counts in by_custodian[name].items()},
        )
        for name in names
    }


@api.get("/contexts", tags=["Overview"])
def list_contexts(visit: AnyVisit, paging: Paged) -> CountedPage[Context]:
    """Each context's items, by status and custodian. Pruned items are not counted."""
    found, freshness = list(every_context(visit).values()), Freshness.of(visit.counted("items"))
    return CountedPage(entries=paging.of(found), total_entries=len(found), freshness=freshness)


@api.get("/activity", tags=["Overview"])
def get_activity(visit: AnyVisit, context: str | None = None) -> Activity:
    """Events of each of the last 30 days, in UTC."""
    if context is not None and context not in every_context(visit):
        raise NotFoundError("There is no such context, or you may not see it. The overview lists yours.")
    counted, today = visit.counted("activity"), day_number(time.time())
    days = {day: Counter[str]() for day in range(today - DAYS + 1, today + 1)}
    for name, day, measure, count in counted.rows:
        if day in days and context in (None, name):
            days[day][measure] += count
    listed = [Day(day=date(1970, 1, 1) + timedelta(day), **counts) for day, counts in days.items()]
    return Activity(days=listed, freshness=Freshness.of(counted))


@api.get("/deletions", tags=["Overview"])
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


@api.get("/resources", tags=["Resources"])
def list_resources(visit: AnyVisit, paging: Paged) -> CountedPage[Resource]:
    """The resources that the user's contexts have used, with their copies there. Those with most come first."""
    uses, copies, backlog = map(visit.counted, ("uses", "copies", "waiting"))
    contexts, counts = defaultdict(set), defaultdict[int, Counter[str]](Counter)
    for context, resource, is_read in uses.rows:
        contexts[resource].add(context)
        counts[resource]["read"] += is_read
    for context, resource, count, unconfirmed in copies.rows:
        contexts[resource].add(context)
        counts[resource].update(copies=count, unconfirmed=unconfirmed)
    for each in (Waiting(*row) for row in backlog.rows):
        counts[each.resource].update(waiting=each.due, held=each.held)
    with visit.ledger.reading() as ledger:
        ids = [each for each in ledger.resources.named_ids() if visit.sees_all or each in contexts]
        ids.sort(key=lambda each: (-counts[each]["copies"] if each in counts else 0, each))
        known, held = ledger.resources.by_ids(paging.of(ids)), ledger.holds.areas()
        purged = {each.location for each in ledger.purges.registered()}
    entries = [
        Resource(
            id=resource.id,
            name=str(resource.location),
            kind=resource.location.kind,
            conn_id=resource.conn_id or None,
            key=list(resource.key),
            contexts=sorted(contexts[resource.id]),
            read=bool(counts[resource.id]["read"]),
            written=bool(resource.key),
            purge_target=resource.location in purged,
            holds=sorted(held.over(resource.location)) if visit.sees_all else [],
            **{name: counts[resource.id][name] for name in ("copies", "unconfirmed", "waiting", "held")},
        )
        for resource in filter(None, map(known.get, paging.of(ids)))
    ]
    return CountedPage(entries=entries, total_entries=len(ids), freshness=Freshness.of(uses, copies, backlog))


@api.get("/quality", tags=["Quality"])
def list_results(visit: AnyVisit, paging: Paged, entity: str | None = None) -> Page[results.Kept]:
    """Each task's latest result on each dataset or, for one entity, all that are kept. Newest first."""
    with visit.ledger.snapshot() as ledger:
        session = visit.catalog_session(ledger)
        found = results.listed(ledger, session.entry(entity).id if entity else None)
        ids = [number for number, dataset, dag_id in found if visit.reads(dag_id) and session.visible.sees(dataset)]
        return Page(entries=results.by_ids(ledger, paging.of(ids)), total_entries=len(ids))


@api.get("/audit", tags=["Audit"])
def list_changes(visit: OfficerVisit, paging: Paged) -> Page[Change]:
    """Who looked up subjects and who changed what, by these pages, by command or from Python. Newest first."""
    rows, total = visit.ledger.audit.newest(paging.limit, paging.offset)
    entries = [Change(**{**row._mapping, "at": moment(row.at), "detail": json.loads(row.detail)}) for row in rows]
    return Page(entries=entries, total_entries=total)


@pages.get("/")
def show_overview(visit: AnyVisit, paging: Paged, context: str = "") -> Response:
    totals, activity = get_overview(visit), get_activity(visit, context or None)
    return page(
        visit.request,
        "overview",
        totals=totals,
        contexts=list_contexts(visit, paging),
        paging=paging,
        context=context,
        activity=activity,
        deletions=list_deletions(visit, _FIRST),
        failures=list_failures(visit, _FIRST),
        plan=get_plan(visit),
        requests=(overseer := visit.as_overseer()) and requests.list_requests(overseer, _FIRST, "open"),
        refresh=totals.freshness.counting or activity.freshness.counting,
    )


@pages.get("/deletions")
def show_deletions(visit: AnyVisit, paging: Paged) -> Response:
    found = list_deletions(visit, paging)
    return page(visit.request, "deletions", deletions=found, paging=paging, refresh=found.freshness.counting)


@pages.get("/resources")
def show_resources(visit: AnyVisit, paging: Paged) -> Response:
    found = list_resources(visit, paging)
    return page(visit.request, "resources", resources=found, paging=paging, refresh=found.freshness.counting)


@pages.get("/quality")
def show_quality(visit: AnyVisit, paging: Paged, entity: str = "") -> Response:
    found = list_results(visit, paging, entity or None)
    return page(visit.request, "quality", results=found, paging=paging, entity=entity)


@pages.get("/audit")
def show_audit(visit: OfficerVisit, paging: Paged) -> Response:
    return page(visit.request, "audit", changes=list_changes(visit, paging), paging=paging)
