"""Erasure requests, their certificates, and the suppressions that they leave."""

from __future__ import annotations

import json
from datetime import date, datetime
from typing import Any, Literal

from fastapi import APIRouter, Response
from pydantic import BaseModel, Field

from airflow_provider_dgs.erasure.certificates import issuing, keys, page
from airflow_provider_dgs.erasure.requests.preview import preview
from airflow_provider_dgs.ledger.requests.progress import as_last_seen
from airflow_provider_dgs.ledger.requests.records import RecordedRequest
from airflow_provider_dgs.model.defaults import CUSTODIAN
from airflow_provider_dgs.model.errors import InvalidError, NotFoundError
from airflow_provider_dgs.model.items import Actor, Erasure
from airflow_provider_dgs.model.requests import Terms
from airflow_provider_dgs.model.times import moment
from airflow_provider_dgs.web import metadata
from airflow_provider_dgs.web.access import OfficerVisit, Overseer, OverseerVisit
from airflow_provider_dgs.web.api.base import Body, Page, Paged, Subjects

router = APIRouter(tags=["Requests"])

State = Literal["all", "open", "overdue", "closed"]
#: A request with more subjects and items than this is not looked at afresh for a mere glance.
LARGE = 3000
#: Nor is one whose subjects times the ledger's items come to more, since each subject costs a share of the index.
_LARGE_SEARCH = 10**8
_ACTOR = Actor("dgs erase", CUSTODIAN)


class NewRequest(Body):
    """The three texts are kept for ever and go on the certificate, so they must name no subject."""

    subjects: Subjects
    reference: str | None = None
    reason: str | None = None
    requested_by: str | None = Field(None, description="By default the user, whose name is recorded in any case.")
    due: str | None = Field(None, description="YYYY-MM-DD. By default one calendar month from today.")
    include_shared: bool = Field(False, description="Erase everyone who has a value that several people share.")

    @property
    def terms(self) -> Terms:
        return Terms.of(self.reference, self.reason, self.requested_by, self.due)


class Reach(BaseModel):
    resource: str
    resource_id: int
    delete: int
    blank: int
    retained: int
    held: int


class Preview(BaseModel):
    subjects: int
    unmatched_subjects: int
    linked_subjects: int
    placeholders: int = Field(description="Values such as n/a, which are skipped.")
    shared_subjects: int = Field(description="Linked values that are left alone, because other people have them too.")
    awaiting_confirmation: list[int] = Field(
        description="For each given value that is shared, how many people have it."
    )
    unknown_kinds: list[str]
    matched: int
    items: int
    retained: int
    held: int
    staged_payloads: int
    resources: list[Reach]
    purge_targets: list[str] = Field(description="These would be searched too. Their rows are not counted.")


class RequestSummary(BaseModel):
    id: str
    at: datetime
    reference: str | None
    reason: str | None
    requested_by: str | None
    due: date
    subjects: int
    kinds: list[str]
    state: Literal["open", "overdue", "held", "closed"]
    remaining: dict[str, int] = Field(description="What keeps it open, counted by sort.")
    seen_at: datetime | None = Field(description="When `state` and `remaining` were found. Null if they never were.")
    closed_at: datetime | None
    lifted_at: datetime | None


class Progress(RequestSummary):
    awaiting_confirmation: list[int] = Field(
        description="For each shared value that it asked for and has left alone, how many people have it."
    )
    findings: dict[str, Any] | None = Field(
        description="What a certificate would say now, unsigned. Null for a large request."
    )


class Suppression(BaseModel):
    request: str
    reference: str | None
    at: datetime
    kinds: list[str]
    subjects: int = Field(description="How many it keeps out, linked ones included.")


class Lift(Body):
    """Give one of the two."""

    subjects: Subjects | None = None
    request: str | None = None


class Lifted(BaseModel):
    lifted: int


class Confirmed(BaseModel):
    confirmed: int = Field(description="How many shared values the request now erases.")


def _summary(stored: RecordedRequest, now: float) -> RequestSummary:
    seen_at = moment(stored.seen["at"]) if stored.seen else None
    return RequestSummary(**vars(as_last_seen(stored, now)), seen_at=seen_at)


def find(visit: Overseer, name: str) -> RecordedRequest:
    try:
        return visit.ledger.requests.named(name)
    except NotFoundError:
        raise NotFoundError("No erasure request has that id or reference. Look for it in the list.") from None


@router.get("/requests")
def list_requests(visit: OverseerVisit, paging: Paged, state: State = "all") -> Page[RequestSummary]:
    """As maintenance or a look at each one last found them. Open ones come first, by due date, then the newest."""
    with visit.ledger.reading() as ledger:
        found = ledger.requests.page(state, paging.limit, paging.offset)
        return Page(
            entries=[_summary(each, ledger.now()) for each in found], total_entries=ledger.requests.count(state)
        )


@router.post("/requests/preview")
def preview_request(visit: OfficerVisit, asked: NewRequest) -> Preview:
    """What a request would reach. Nothing is changed, but the look-up is recorded."""
    found = preview(visit.ledger, asked.subjects, asked.terms, include_shared=asked.include_shared)
    visit.record_look("previewed", asked.subjects)
    return Preview(**found)


@router.post("/requests", status_code=201)
def create_request(visit: OfficerVisit, asked: NewRequest) -> Erasure:
    """Revoke the subjects' items in all contexts, suppress the subjects, and start the maintenance DAG."""
    made = visit.ledger.erasures.erase(
        _ACTOR, asked.subjects, asked.terms, visit.name, include_shared=asked.include_shared
    )
    metadata.wake_maintenance(visit.user)
    return made


@router.post("/requests/{request_id}/include-shared")
def confirm_shared(visit: OfficerVisit, request_id: str) -> Confirmed:
    """Erase everyone who has the shared values that a request asked for, and start the maintenance DAG."""
    confirmed = visit.ledger.erasures.confirm_shared(_ACTOR, find(visit, request_id).id, visit.name)
    metadata.wake_maintenance(visit.user)
    return Confirmed(confirmed=confirmed)


@router.get("/requests/{request_id}")
def get_request(visit: OverseerVisit, request_id: str) -> Progress:
    """Where one request stands."""
    stored = find(visit, request_id)
    with visit.ledger.reading() as ledger:
        is_large = stored.subjects + ledger.requests.count_members(stored.id) > LARGE
        is_large |= stored.subjects * ledger.items.next_id() > _LARGE_SEARCH and stored.subjects > 10
    findings = None if is_large else issuing.request_content(visit.ledger, stored.id)
    with visit.ledger.reading() as ledger:
        summary, people = (
            _summary(ledger.requests.named(stored.id), ledger.now()),
            ledger.requests.awaiting_confirmation(stored.id),
        )
    return Progress(**vars(summary), findings=findings, awaiting_confirmation=people)


@router.get("/requests/{request_id}/certificate", responses={200: {"content": {"text/html": {}}}})
def get_certificate(visit: OfficerVisit, request_id: str, format: Literal["json", "html"] = "json") -> Response:
    """A signed statement of where the request stands now, as a file that `dgs verify` checks."""
    stored = find(visit, request_id)
    certificate = issuing.of_request(visit.ledger, stored.id)
    headers = {"Content-Disposition": f'attachment; filename="certificate-{stored.id}.{format}"'}
    if format == "html":
        return Response(page.render(certificate, keys.private(visit.ledger)), headers=headers, media_type="text/html")
    return Response(json.dumps(certificate, indent=2) + "\n", headers=headers, media_type="application/json")


@router.get("/suppressions")
def list_suppressions(visit: OverseerVisit, paging: Paged) -> Page[Suppression]:
    """The requests whose subjects are still kept out. The ledger does not know who they are."""
    with visit.ledger.reading() as ledger:
        entries = [
            Suppression(
                request=each.id,
                reference=each.terms.reference,
                at=moment(each.at),
                kinds=list(each.kinds),
                subjects=ledger.requests.count_unlifted(each.id),
            )
            for each in ledger.requests.page("suppressing", paging.limit, paging.offset)
        ]
        return Page(entries=entries, total_entries=ledger.requests.count("suppressing"))


@router.post("/suppressions/lift")
def lift_suppressions(visit: OfficerVisit, lift: Lift) -> Lifted:
    """Let new data of some subjects, or of all of a request's, in again. What was revoked stays so."""
    if bool(lift.subjects) == bool(lift.request):
        raise InvalidError("Give either subjects or a request. Nothing was changed.")
    if lift.subjects:
        visit.record_look("looked up", lift.subjects)  # the answer tells whether they were erased
        return Lifted(lifted=visit.ledger.erasures.lift(lift.subjects, visit.name))
    return Lifted(lifted=visit.ledger.erasures.lift_request(find(visit, str(lift.request)).id, visit.name))
