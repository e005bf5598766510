"""The routes and pages that follow erasure requests, from the list to the certificate."""

from __future__ import annotations

import json
from datetime import date, datetime
from typing import Any, Literal

from fastapi import APIRouter, Response
from pydantic import BaseModel, Field

from airflow_provider_dgs.erasure.certificates import issuing, signing
from airflow_provider_dgs.erasure.certificates.issuing import render_page
from airflow_provider_dgs.erasure.inspection import decisions
from airflow_provider_dgs.ledger.requests.progress import as_last_seen
from airflow_provider_dgs.ledger.requests.records import RecordedRequest
from airflow_provider_dgs.model.defaults import CUSTODIAN
from airflow_provider_dgs.model.errors import InvalidError, NotFoundError
from airflow_provider_dgs.model.items import Actor
from airflow_provider_dgs.model.times import moment
from airflow_provider_dgs.web import metadata
from airflow_provider_dgs.web.access import OfficerVisit, Overseer, OverseerVisit
from airflow_provider_dgs.web.rendering import page
from airflow_provider_dgs.web.routes import base, maintenance
from airflow_provider_dgs.web.routes.base import Page, Paged, Paging

api = APIRouter(tags=["Requests"])
pages = APIRouter()
State = Literal["all", "open", "waiting", "overdue", "closed", "withdrawn"]
#: A request with more subjects and items than this is not looked at afresh each time that its page is shown.
LARGE = 3000
#: Nor is one whose subjects times the ledger's items come to more, since each subject costs a share of the index.
_LARGE_SEARCH = 10**8
ACTOR = Actor("dgs erase", CUSTODIAN)


class RequestSummary(BaseModel):
    id: str
    at: datetime
    reference: str | None
    reason: str | None
    requested_by: str | None
    due: date
    subjects: int
    kinds: list[str]
    state: Literal["waiting", "open", "overdue", "held", "closed", "withdrawn"]
    remaining: dict[str, int] = Field(description="What keeps it open, counted by sort.")
    seen_at: datetime | None = Field(description="When `state` and `remaining` were found. Null if they never were.")
    closed_at: datetime | None
    lifted_at: datetime | None
    versions_until: datetime | None = Field(description="Until when stores keep old versions with the deleted rows.")
    begins_at: datetime | None = Field(description="When a waiting request is to begin, or when it began after a wait.")
    withdrawn_at: datetime | None
    withdrawn_by: str | None
    withdrawal_reason: str | None


class Progress(RequestSummary):
    awaiting_confirmation: list[int] = Field(
        description="For each shared value that it asked for and has left alone, how many people have it."
    )
    findings: dict[str, Any] | None = Field(
        description="What a certificate would say now, unsigned. Null for a large request."
    )


class Confirmed(BaseModel):
    confirmed: int = Field(description="How many shared values the request now erases.")


def _summary(request: RecordedRequest, now: float) -> RequestSummary:
    seen_at = moment(request.seen["at"]) if request.seen else None
    return RequestSummary(**vars(as_last_seen(request, now)), seen_at=seen_at)


def named_request(visit: Overseer, name: str) -> RecordedRequest:
    try:
        return visit.ledger.requests.named(name)
    except NotFoundError:
        raise NotFoundError("No erasure request has that id or reference. Look for it in the list.") from None


@api.get("/requests")
def list_requests(visit: OverseerVisit, paging: Paged, state: State = "all") -> Page[RequestSummary]:
    """The requests, as they were last seen. Open ones come first, by due date, and then the newest."""
    with visit.ledger.reading() as ledger:
        found = ledger.requests.page(state, paging.limit, paging.offset)
        return Page(
            entries=[_summary(each, ledger.now()) for each in found], total_entries=ledger.requests.count(state)
        )


@api.post("/requests/{request_id}/include-shared")
def confirm_shared(visit: OfficerVisit, request_id: str) -> Confirmed:
    """Erase everyone who has the shared values that a request asked for, and start the maintenance DAG."""
    confirmed = visit.ledger.requests.confirm_shared(ACTOR, named_request(visit, request_id).id, visit.name)
    metadata.wake_maintenance(visit.user)
    return Confirmed(confirmed=confirmed)


@api.get("/requests/{request_id}")
def get_request(visit: OverseerVisit, request_id: str) -> Progress:
    """Where one request stands."""
    request = named_request(visit, request_id)
    with visit.ledger.reading() as ledger:
        is_large = request.subjects + ledger.requests.count_members(request.id) > LARGE
        is_large |= request.subjects * ledger.items.next_id() > _LARGE_SEARCH and request.subjects > 10
    findings = None if is_large else issuing.request_content(visit.ledger, request.id)
    with visit.ledger.reading() as ledger:
        summary = _summary(ledger.requests.named(request.id), ledger.now())
        people = ledger.requests.awaiting_confirmation(request.id)
    return Progress(**vars(summary), findings=findings, awaiting_confirmation=people)


@api.get("/requests/{request_id}/certificate", responses={200: {"content": {"text/html": {}}}})
def get_certificate(visit: OfficerVisit, request_id: str, format: Literal["json", "html"] = "json") -> Response:
    """A signed statement of where the request stands now, as a file that `dgs verify` checks."""
    request = named_request(visit, request_id)
    certificate = issuing.of_request(visit.ledger, request.id)
    headers = {"Content-Disposition": f'attachment; filename="certificate-{request.id}.{format}"'}
    if format == "html":
        return Response(
            render_page(certificate, signing.private_key(visit.ledger)), headers=headers, media_type="text/html"
        )
    return Response(json.dumps(certificate, indent=2) + "\n", headers=headers, media_type="application/json")


def _list(visit: Overseer, paging: Paging, state: State, **values: Any) -> Response:
    found = list_requests(visit, paging, state)
    return page(visit.request, "requests", requests=found, paging=paging, state=state, **values)


@pages.get("/requests")
def show_requests(visit: OverseerVisit, paging: Paged, state: State = "all") -> Response:
    return _list(visit, paging, state)


@pages.post("/requests")
def find_request(visit: OverseerVisit, form: base.Fields) -> Response:
    """Go to the request with an id or reference. It takes POST, since someone may search by a subject."""
    try:
        return base.go_to(visit, f"/requests/{named_request(visit, form['reference']).id}")
    except InvalidError as error:
        return _list(visit, Paging(), "all", **base.refused(error))


@pages.get("/requests/{request_id}")
def show_request(visit: OverseerVisit, request_id: str) -> Response:
    return request_page(visit, request_id)


def request_page(visit: Overseer, request_id: str, **values: Any) -> Response:
    found = get_request(visit, request_id)
    findings = decisions.listed(visit.ledger, found.id, only_open=False)
    values["must_decide"] = any(map(decisions.is_undecided, findings))
    only_waits = found.remaining and found.remaining.keys() <= {"old_versions", "purge_versions"}  # perhaps for weeks
    values["refresh"] = found.state in ("open", "overdue") and not only_waits
    return page(visit.request, "request", request=found, findings=findings, plan=maintenance.get_plan(visit), **values)


@pages.post("/requests/{request_id}")
def submit_confirmation(visit: OfficerVisit, request_id: str) -> Response:
    confirm_shared(visit, request_id)
    return base.go_to(visit, f"/requests/{named_request(visit, request_id).id}")
