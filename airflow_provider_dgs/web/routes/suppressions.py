"""The routes and pages that list and lift the suppressions that erasure requests leave."""

from __future__ import annotations

from collections import defaultdict
from datetime import datetime
from typing import Any

from fastapi import APIRouter, Response
from pydantic import BaseModel, Field

from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.times import moment
from airflow_provider_dgs.web.access import OfficerVisit, Overseer, OverseerVisit
from airflow_provider_dgs.web.rendering import page
from airflow_provider_dgs.web.routes import base
from airflow_provider_dgs.web.routes.base import Body, Page, Paged, Paging, Subjects
from airflow_provider_dgs.web.routes.items import kind_choices
from airflow_provider_dgs.web.routes.requests import named_request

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
    lifted: int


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


@api.post("/suppressions/lift")
def lift_suppressions(visit: OfficerVisit, lift: Lift) -> Lifted:
    """Let new data of some subjects, or of all of a request's, in again. What was revoked stays so."""
    if bool(lift.subjects) == bool(lift.request):
        raise InvalidError("Give either subjects or a request. Nothing was changed.")
    if lift.subjects:
        visit.record_look("looked up", lift.subjects)  # the answer tells whether they were erased
        return Lifted(lifted=visit.ledger.requests.lift(lift.subjects, visit.name))
    return Lifted(lifted=visit.ledger.requests.lift_request(named_request(visit, str(lift.request)).id, visit.name))


def _suppressions(visit: Overseer, paging: Paging, form: defaultdict[str, str], **values: Any) -> Response:
    found = list_suppressions(visit, paging)
    return page(
        visit.request, "suppressions", found=found, paging=paging, form=form, kinds=kind_choices(visit), **values
    )


@pages.get("/suppressions")
def show_suppressions(visit: OverseerVisit, paging: Paged, lifted: int | None = None) -> Response:
    notice = None if lifted is None else f"Suppressions lifted, those of linked subjects included: {lifted:,}."
    return _suppressions(visit, paging, base.blank(), notice=notice)


@pages.post("/suppressions")
def submit_lift(visit: OfficerVisit, form: base.Fields) -> Response:
    try:
        asked = Lift(subjects=base.subjects_in(form, required=not form["request"]), request=form["request"])
        return base.go_to(visit, "/suppressions", lifted=lift_suppressions(visit, asked).lifted)
    except InvalidError as error:
        return _suppressions(visit, Paging(), form, **base.refused(error))
