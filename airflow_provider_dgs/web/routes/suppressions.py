"""The routes and pages that list and lift the suppressions that erasure requests leave."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import asdict
from datetime import datetime
from typing import Any

from fastapi import APIRouter, Response
from pydantic import BaseModel, Field

from airflow_provider_dgs.model.errors import InvalidError, NotFoundError
from airflow_provider_dgs.model.lifts import Lifting
from airflow_provider_dgs.model.times import moment
from airflow_provider_dgs.web.rendering import address, page
from airflow_provider_dgs.web.routes import base
from airflow_provider_dgs.web.routes.base import Body, Page, Paged, Paging, Subjects, kind_choices
from airflow_provider_dgs.web.routes.confirming import Question
from airflow_provider_dgs.web.routes.requests import named_request
from airflow_provider_dgs.web.visits import Officer, OfficerVisit, Overseer, OverseerVisit

api = APIRouter(tags=["Requests"])
pages = APIRouter()


class Suppression(BaseModel):
    request: str
    reference: str | None
    at: datetime
    kinds: list[str]
    subjects: int = Field(description="How many it keeps out, linked ones included.")


class Lift(Body):
    """The subjects, or else the request, whose suppressions are to end."""

    subjects: Subjects | None = None
    request: str | None = None


class Lifted(BaseModel):
    """Requests are given by their references, or else their ids."""

    lifted: int = Field(description="How many subjects are let in again, linked ones included.")
    requests: list[str]
    reassigned: int = Field(description="How many of the given subjects were reused ids, which requests gave up.")
    not_suppressed: int = Field(description="How many of the given subjects no request was keeping out.")
    still_suppressed: int = Field(description="How many subjects of the same people are kept out all the same.")
    suppressed_by: list[str]
    waiting: list[str] = Field(description="Requests that will erase the same people when their wait is over.")
    revoked_items: int = Field(description="Their copies are deleted all the same.")
    purged_rows: dict[str, int] = Field(description="By purge target, the rows that are gone for good.")
    is_partial: bool = Field(description="Whether those two also count the requests' other subjects.")
    unpurged_targets: int
    notes: list[str] = Field(description="All of this in sentences.")


@api.get("/suppressions")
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


def _lifting(visit: Officer, lift: Lift, *, preview: bool) -> Lifting:
    if bool(lift.subjects) == bool(lift.request):
        raise InvalidError("Give either subjects or a request. Nothing was changed.")
    request = named_request(visit, lift.request).id if lift.request else None
    result = visit.ledger.requests.lifting(lift.subjects or {}, visit.name, request=request, preview=preview)
    if not result.requests:
        raise NotFoundError(" ".join(result.in_words(done=False)))
    return result


def _recorded(visit: Officer, lift: Lift) -> Lift:
    if lift.subjects:
        visit.record_look("looked up", lift.subjects)  # the answer tells whether they were erased
    return lift


@api.post("/suppressions/lift/preview")
def preview_lift(visit: OfficerVisit, lift: Lift) -> Lifted:
    """What lifting would do, and what it cannot bring back. Nothing is changed, but the look-up is recorded."""
    result = _lifting(visit, _recorded(visit, lift), preview=True)
    return Lifted(**asdict(result), notes=result.in_words(done=False))


@api.post("/suppressions/lift")
def lift_suppressions(visit: OfficerVisit, lift: Lift) -> Lifted:
    """Let new data of some subjects, or of all of a request's, in again. If none is suppressed, the answer is 404."""
    result = _lifting(visit, _recorded(visit, lift), preview=False)
    return Lifted(**asdict(result), notes=result.in_words(done=True))


def _suppressions(visit: Overseer, paging: Paging, form: defaultdict[str, str], **values: Any) -> Response:
    found = list_suppressions(visit, paging)
    return page(
        visit.request, "suppressions", found=found, paging=paging, form=form, kinds=kind_choices(visit), **values
    )


@pages.get("/suppressions")
def show_suppressions(visit: OverseerVisit, paging: Paged) -> Response:
    return _suppressions(visit, paging, base.blank())


@pages.post("/suppressions")
def submit_lift(visit: OfficerVisit, form: base.Fields) -> Response:
    try:
        subjects = base.subjects_in(form, required=not form["request"])
        asked = _recorded(visit, Lift(subjects=subjects, request=form["request"]))
        given = [
            f"For the {kind} {', '.join(values[:10])}{', ...' * (len(values) > 10)}"
            for kind, values in subjects.items()
        ]
        effects = [*given, *_lifting(visit, asked, preview=True).in_words(done=False)]
        back = address(visit.request, "/suppressions")
        question = Question("Lift the suppression?", effects, "Lift", back, "/suppressions")
        if asking := question.unless_answered(visit, form):
            return asking
        return _suppressions(visit, Paging(), base.blank(), done=_lifting(visit, asked, preview=False))
    except InvalidError as error:
        return _suppressions(visit, Paging(), form, **base.refused(error))
