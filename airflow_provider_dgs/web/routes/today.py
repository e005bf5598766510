"""The route and page of what needs a privacy officer today."""

from __future__ import annotations

from collections import Counter, defaultdict
from datetime import date, datetime
from typing import Literal

from fastapi import APIRouter, Response
from pydantic import BaseModel, Field

from airflow_provider_dgs.erasure.needs import DUE_SOON_DAYS, Need, Sort, needs_of
from airflow_provider_dgs.web.rendering import page
from airflow_provider_dgs.web.routes import base
from airflow_provider_dgs.web.routes.base import Page, Paged
from airflow_provider_dgs.web.routes.maintenance import Maintenance, get_plan, last_maintenance
from airflow_provider_dgs.web.visits import AnyVisit, OverseerVisit

api = APIRouter(tags=["Requests"])
pages = APIRouter()


class Reason(BaseModel):
    sort: Sort
    count: int = Field(description="How many days it is late or has left, or how many things there are to decide.")
    at: datetime | None = Field(description="When its wait ends, or its package expires.")


class Pressing(BaseModel):
    """A request that needs someone."""

    kind: Literal["erasure", "access"]
    id: str
    reference: str | None
    due: date
    held: bool = Field(description="Whether only a legal hold keeps it open.")
    needs: list[Reason]


class Today(Page[Pressing]):
    counts: dict[Sort, int] = Field(description="How many requests have each sort of need, on all pages.")
    open_erasures: int
    maintenance: Maintenance | None = Field(description="The latest run that pruned, if there was any.")


def _pressing(needs: list[Need]) -> Pressing:
    first, reasons = needs[0], [Reason(**vars(each)) for each in needs]
    return Pressing(**vars(first), id=first.request, needs=reasons)


@api.get("/today")
def get_today(visit: OverseerVisit, paging: Paged) -> Today:
    """The requests that need someone, the most urgent first, as maintenance last found them."""
    needs = [each for each in needs_of(visit.ledger) if each.kind == "erasure" or visit.is_officer]
    by_request = defaultdict(list)
    for need in needs:
        by_request[need.kind, need.request].append(need)
    return Today(
        entries=list(map(_pressing, paging.of(list(by_request.values())))),
        total_entries=len(by_request),
        counts=Counter(each.sort for each in needs),
        open_erasures=visit.ledger.requests.count("open"),
        maintenance=last_maintenance(visit),
    )


@pages.get("/today")
def show_today(visit: OverseerVisit, paging: Paged) -> Response:
    return page(
        visit.request, "today", plan=get_plan(visit), today=get_today(visit, paging), paging=paging, soon=DUE_SOON_DAYS
    )


@pages.get("/start")
def show_start(visit: AnyVisit) -> Response:
    """Lead from Airflow's menu to Today, or to the overview for those who cannot act on requests."""
    return base.go_to(visit, "/today" if visit.is_officer else "/")
