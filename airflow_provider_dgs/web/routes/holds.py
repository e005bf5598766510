"""The routes and pages that list, place and release legal holds."""

from __future__ import annotations

import re
from collections import defaultdict
from dataclasses import replace
from typing import Any

from fastapi import APIRouter, Response
from pydantic import Field, StrictInt

from airflow_provider_dgs.erasure import holds
from airflow_provider_dgs.erasure.holds import place
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.items import item_ids
from airflow_provider_dgs.model.releases import ReleasePreview, release_in_words
from airflow_provider_dgs.model.requests import LegalHold
from airflow_provider_dgs.model.text import check_reason
from airflow_provider_dgs.web import dag_runs
from airflow_provider_dgs.web.rendering import address, page
from airflow_provider_dgs.web.routes import base, maintenance, overview, requests
from airflow_provider_dgs.web.routes.base import Body, Id, Page, Paged, Paging, Subjects, kind_choices
from airflow_provider_dgs.web.routes.confirming import Question
from airflow_provider_dgs.web.visits import Officer, OfficerVisit, Overseer, OverseerVisit

api = APIRouter(tags=["Legal holds"])
pages = APIRouter()


class NewHold(Body):
    """A legal hold to place. Its texts are kept for ever, so they must name no subject."""

    reason: str
    reference: str | None = None
    subjects: Subjects | None = None
    items: list[StrictInt] = Field([], description="Their descendants are held too.")
    resources: list[StrictInt] = Field([], description="Ids from `/resources`.")


class Release(Body):
    reason: str


@api.get("/holds")
def list_holds(visit: OverseerVisit, paging: Paged, released: bool = False) -> Page[LegalHold]:
    """The holds in force and, with `released`, those that have ended. Newest first. Only operators get reasons."""
    return paging.page([_as_shown(visit, each) for each in reversed(holds.listed(visit.ledger, released=released))])


def _as_shown(visit: Overseer, hold: LegalHold) -> LegalHold:
    return hold if visit.is_operator else replace(hold, reason="", release_reason=hold.release_reason and "")


@api.get("/holds/{hold_id}")
def get_hold(visit: OverseerVisit, hold_id: Id) -> LegalHold:
    """One hold, with the requests that wait for it."""
    return _as_shown(visit, holds.listed(visit.ledger, hold=hold_id)[0])


@api.get("/holds/{hold_id}/release")
def preview_release(visit: OfficerVisit, hold_id: Id) -> ReleasePreview:
    """What would be deleted after the hold's release."""
    return holds.preview_release(visit.ledger, hold_id)


@api.post("/holds", status_code=201)
def place_hold(visit: OfficerVisit, hold: NewHold) -> LegalHold:
    """Stop all deletion of these, in every context. It answers once no deletion of them is under way."""
    return place(base.workspace(visit, "dgs holds"), who=visit.name, **hold.model_dump())


@api.post("/holds/{hold_id}/release")
def release_hold(visit: OfficerVisit, hold_id: Id, release: Release) -> LegalHold:
    """End a hold, and start the maintenance DAG to delete what is due."""
    released = holds.release(base.workspace(visit, "dgs holds"), hold_id, who=visit.name, reason=release.reason)
    dag_runs.wake_maintenance(visit.user)
    return released


def _list(visit: Overseer, paging: Paging, released: bool, **values: Any) -> Response:
    found = list_holds(visit, paging, released)
    values["references"] = visit.ledger.requests.references({n for each in found.entries for n in each.requests[:3]})
    return page(visit.request, "holds", holds=found, paging=paging, released=released, **values)


def _form(visit: Officer, form: defaultdict[str, str], **values: Any) -> Response:
    choices = {str(each.id): each.name for each in overview.list_resources(visit, Paging(limit=500)).entries}
    return page(visit.request, "hold_form", form=form, kinds=kind_choices(visit), choices=choices, **values)


def _ids(text: str) -> list[int]:
    """Read ids. A comma between digits may be a thousands separator, so it separates only with a space after it."""
    try:
        return item_ids(filter(None, re.split(r",?\s+", text.strip())))
    except InvalidError:
        raise InvalidError(
            "Ids are plain numbers with spaces between them, such as 7 1042. Nothing was held."
        ) from None


@pages.get("/holds")
def show_holds(visit: OverseerVisit, paging: Paged, released: bool = False) -> Response:
    return _list(visit, paging, released)


@pages.post("/holds")
def submit_release(visit: OfficerVisit, form: base.Fields) -> Response:
    try:
        number = next(iter(_ids(form["hold"])), 0)
        check_reason(form["reason"])
        question = Question(
            title=f"Release legal hold {number}?",
            effects=release_in_words(preview_release(visit, number)),
            action=f"Release hold {number}",
            back=address(visit.request, f"/holds/{number}"),
            section="/holds",
        )
        if asking := question.unless_answered(visit, form):
            return asking
        release_hold(visit, number, Release(reason=form["reason"]))
    except InvalidError as error:
        return _list(visit, Paging(), False, **base.refused(error))
    return base.go_to(visit, f"/holds/{number}")


@pages.get("/holds/new")
def show_form(visit: OfficerVisit) -> Response:
    return _form(visit, base.blank())


@pages.post("/holds/new")
def submit_hold(visit: OfficerVisit, form: base.Fields) -> Response:
    if form["step"] != "place":
        return _form(visit, form)
    try:
        hold = NewHold(
            reason=form["reason"],
            reference=form["reference"] or None,
            subjects=base.subjects_in(form, required=False),
            items=_ids(form["items"]),
            resources=_ids(form["resource"]),
        )
        place_hold(visit, hold)
    except InvalidError as error:
        return _form(visit, form, **base.refused(error))
    return base.go_to(visit, "/holds")


@pages.get("/holds/{hold_id}")
def show_hold(visit: OverseerVisit, hold_id: Id, paging: Paged) -> Response:
    hold = get_hold(visit, hold_id)
    kept = requests.page_of(visit, hold.requests, paging)
    return page(visit.request, "hold", hold=hold, requests=kept, paging=paging, plan=maintenance.get_plan(visit))
