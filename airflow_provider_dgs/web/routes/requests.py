"""The routes and pages that follow erasure requests, from the list to the certificate."""

from __future__ import annotations

import json
from collections.abc import Sequence
from datetime import date, datetime
from typing import Any, Literal

from fastapi import APIRouter, Response
from pydantic import BaseModel, Field

from airflow_provider_dgs.erasure.certificates import issuing, signing
from airflow_provider_dgs.erasure.inspection import decisions
from airflow_provider_dgs.erasure.needs import ON_SOMEONES_WORD
from airflow_provider_dgs.ledger.requests.progress import as_last_seen
from airflow_provider_dgs.ledger.requests.records import REQUEST_CHANGES, RecordedRequest
from airflow_provider_dgs.ledger.requests.redaction import Annotated
from airflow_provider_dgs.model.errors import NotFoundError
from airflow_provider_dgs.model.lifts import reassigned_in_words
from airflow_provider_dgs.model.requests import reuse_in_words, sharing_in_words
from airflow_provider_dgs.model.times import moment
from airflow_provider_dgs.web import dag_runs
from airflow_provider_dgs.web.rendering import address, page
from airflow_provider_dgs.web.routes import base, maintenance
from airflow_provider_dgs.web.routes.base import Body, Page, Paged, Paging
from airflow_provider_dgs.web.routes.confirming import Question
from airflow_provider_dgs.web.visits import OfficerVisit, Overseer, OverseerVisit

api = APIRouter(tags=["Requests"])
pages = APIRouter()
State = Literal["all", "open", "waiting", "overdue", "closed", "withdrawn"]
#: A request with more subjects and items than this is not looked at afresh each time that its page is shown.
LARGE = 3000
#: Nor is one whose subjects times the ledger's items come to more, since each subject costs a share of the index.
_LARGE_SEARCH = 10**8
_MATCHES = 200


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
    late: bool = Field(description="Whether it is past its due date and unfinished, also if it is held or waiting.")
    holds: list[int] = Field(description="The legal holds that it waits for.")


class Progress(RequestSummary):
    awaiting_confirmation: list[int] = Field(
        description="For each shared value that it asked for and has left alone, how many people have it."
    )
    findings: dict[str, Any] | None = Field(
        description="What a certificate would say now, unsigned. Null for a large request."
    )


class RequestSearch(Body):
    text: str = Field(max_length=500, description="Part of a reference, or at least 4 characters of an id.")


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


def page_of(visit: Overseer, ids: Sequence[str], paging: Paging) -> Page[RequestSummary]:
    with visit.ledger.reading() as ledger:
        entries = [_summary(each, ledger.now()) for each in ledger.requests.several(paging.of(ids))]
    return Page(entries=entries, total_entries=len(ids))


@api.post("/requests/find")
def find_requests(visit: OverseerVisit, paging: Paged, search: RequestSearch) -> Page[RequestSummary]:
    """The requests whose id or reference has a text, in any letter case. Whole matches come first, then the newest."""
    return page_of(visit, visit.ledger.requests.matching(search.text), paging)


@api.get("/public-key", responses={200: {"content": {"application/x-pem-file": {}}}})
def get_public_key(visit: OverseerVisit) -> Response:
    """The key with which anyone can check this ledger's certificates."""
    pem = signing.public_pem(signing.private_key(visit.ledger).public_key())
    visit.ledger.audit.record(visit.name, "downloaded", "public key", "", {})
    return base.attachment(pem, "dgs-public-key.pem", "application/x-pem-file")


@api.post("/requests/{request_id}/include-shared")
def confirm_shared(visit: OfficerVisit, request_id: str) -> Confirmed:
    """Erase everyone who has the shared values that a request asked for, and start the maintenance DAG."""
    confirmed = visit.ledger.requests.confirm_shared(base.ERASING, named_request(visit, request_id).id, visit.name)
    dag_runs.wake_maintenance(visit.user)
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
    issuing.record_download(visit.ledger, visit.name, certificate, format)
    name = f"certificate-{request.id}.{format}"
    if format == "html":
        return base.attachment(issuing.render_page(certificate, signing.private_key(visit.ledger)), name, "text/html")
    return base.attachment(json.dumps(certificate, indent=2) + "\n", name, "application/json")


def _list(visit: Overseer, paging: Paging, state: State, **values: Any) -> Response:
    found = list_requests(visit, paging, state)
    return page(visit.request, "requests", requests=found, paging=paging, state=state, sought=None, **values)


@pages.get("/requests")
def show_requests(visit: OverseerVisit, paging: Paged, state: State = "all") -> Response:
    return _list(visit, paging, state)


@pages.post("/requests")
def find_request(visit: OverseerVisit, form: base.Fields) -> Response:
    """List the matches, or go to the only one. It takes POST, since someone may search by a subject."""
    ids = visit.ledger.requests.matching(form["reference"])
    access = visit.ledger.exports.matching(form["reference"], _MATCHES) if visit.is_officer else []
    if len(ids) + len(access) == 1:
        return base.go_to(visit, f"/requests/{ids[0]}" if ids else f"/access-requests/{access[0].id}")
    if not (ids or access):
        error = NotFoundError("No erasure request has that id or reference, nor one with that in it.")
        return _list(visit, Paging(), "all", **base.refused(error))
    found = page_of(visit, ids, Paging(limit=_MATCHES))
    return page(visit.request, "requests", requests=found, state=None, sought=form["reference"], access=access)


@pages.get("/requests/{request_id}")
def show_request(visit: OverseerVisit, request_id: str) -> Response:
    return request_page(visit, request_id)


def request_page(visit: Overseer, request_id: str, **values: Any) -> Response:
    found = get_request(visit, request_id)
    findings = decisions.listed(visit.ledger, found.id, only_open=False)
    values["needs_word"] = not found.remaining.keys().isdisjoint(ON_SOMEONES_WORD)
    values["must_decide"] = any(
        [values["needs_word"], *found.awaiting_confirmation, *map(decisions.is_undecided, findings)]
    )
    only_waits = found.remaining and found.remaining.keys() <= {"old_versions", "purge_versions"}  # perhaps for weeks
    values["refresh"] = found.state in ("open", "overdue") and not only_waits
    with visit.ledger.reading() as ledger:
        held_by = {*found.holds, *ledger.requests.released_holds(found.id)}
        values["holds"] = [hold for number in sorted(held_by) for hold in ledger.holds.listed(hold=number)]
        reused = ledger.requests.reused_ids(found.id)
        values["reuse"] = reused and reuse_in_words(len(reused))
        values["people"] = ledger.waiting.named_by(found.id) if visit.is_officer else []
        values["redacted"] = ledger.redactions.made(Annotated(REQUEST_CHANGES, found.id))
    return page(visit.request, "request", request=found, findings=findings, plan=maintenance.get_plan(visit), **values)


@pages.post("/requests/{request_id}/reused")
def submit_reuse(visit: OfficerVisit, request_id: str, form: base.Fields) -> Response:
    request = named_request(visit, request_id).id
    if not (count := len(visit.ledger.requests.reused_ids(request))):
        return request_page(visit, request, problem="No reused id awaits a decision, so nothing was changed.")
    question = Question(
        title="Was the id given to someone new?",
        effects=[reuse_in_words(count), reassigned_in_words(count, done=False)],
        action="It is someone else's",
        back=address(visit.request, f"/requests/{request}"),
        section="/requests",
    )
    if asking := question.unless_answered(visit, form):
        return asking
    visit.ledger.requests.lift_reused(request, visit.name)
    return base.go_to(visit, f"/requests/{request}")


@pages.post("/requests/{request_id}")
def submit_confirmation(visit: OfficerVisit, request_id: str, form: base.Fields) -> Response:
    request = named_request(visit, request_id).id
    if not (people := visit.ledger.requests.awaiting_confirmation(request)):
        return request_page(visit, request, problem="No shared value awaits confirmation, so nothing was changed.")
    question = Question(
        title=f"Erase all {sum(people):,} people?",
        effects=sharing_in_words(people, len(visit.ledger.requests.reused_ids(request))),
        action=f"Erase all {sum(people):,} people",
        back=address(visit.request, f"/requests/{request}"),
        section="/requests",
    )
    if asking := question.unless_answered(visit, form):
        return asking
    confirm_shared(visit, request)
    return base.go_to(visit, f"/requests/{request}")
