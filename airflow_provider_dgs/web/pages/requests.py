"""Erasure requests from preview to certificate, and suppressions."""

from __future__ import annotations

from collections import defaultdict
from typing import Any

from fastapi import APIRouter, Response

from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.requests import notes_on
from airflow_provider_dgs.web.access import Officer, OfficerVisit, Overseer, OverseerVisit
from airflow_provider_dgs.web.api import overview, requests
from airflow_provider_dgs.web.api.base import Paged, Paging
from airflow_provider_dgs.web.pages import forms
from airflow_provider_dgs.web.rendering import page

router = APIRouter()

_TERMS = ("reference", "reason", "requested_by", "due")


def _asked(form: defaultdict[str, str]) -> requests.NewRequest:
    terms: dict[str, Any] = {name: form[name] or None for name in _TERMS}
    return requests.NewRequest(subjects=forms.subjects_in(form), **terms)


def _form(visit: Officer, form: defaultdict[str, str], **values: Any) -> Response:
    return page(visit.request, "request_form", form=form, kinds=forms.kinds(visit), **values)


def _list(visit: Overseer, paging: Paging, state: requests.State, **values: Any) -> Response:
    found = requests.list_requests(visit, paging, state)
    return page(visit.request, "requests", requests=found, paging=paging, state=state, **values)


@router.get("/requests")
def show_requests(visit: OverseerVisit, paging: Paged, state: requests.State = "all") -> Response:
    return _list(visit, paging, state)


@router.post("/requests")
def find_request(visit: OverseerVisit, form: forms.Fields) -> Response:
    """By POST, since someone may search by a subject."""
    try:
        return forms.go_to(visit, f"/requests/{requests.find(visit, form['reference']).id}")
    except InvalidError as error:
        return _list(visit, Paging(), "all", **forms.refused(error))


@router.get("/requests/new")
def show_form(visit: OfficerVisit) -> Response:
    return _form(visit, forms.blank())


@router.post("/requests/new")
def take_step(visit: OfficerVisit, form: forms.Fields) -> Response:
    """The steps share an address, so that reloading Airflow's page on any of them shows the form."""
    try:
        if form["step"] == "preview":
            asked = _asked(form)
            reach = requests.preview_request(visit, asked)
            return page(
                visit.request, "request_preview", form=form, asked=asked, reach=reach, notes=notes_on(vars(reach))
            )
        if form["step"] == "erase":
            return forms.go_to(visit, f"/requests/{requests.create_request(visit, _asked(form)).id}")
    except InvalidError as error:
        return _form(visit, form, **forms.refused(error))
    return _form(visit, form)


@router.get("/requests/{request_id}")
def show_request(visit: OverseerVisit, request_id: str) -> Response:
    found = requests.get_request(visit, request_id)
    is_waiting = found.state in ("open", "overdue")
    maintenance = overview.last_maintenance(visit)
    return page(visit.request, "request", request=found, maintenance=maintenance, refresh=is_waiting)


@router.post("/requests/{request_id}")
def confirm_shared(visit: OfficerVisit, request_id: str) -> Response:
    requests.confirm_shared(visit, request_id)
    return forms.go_to(visit, f"/requests/{requests.find(visit, request_id).id}")


def _suppressions(visit: Overseer, paging: Paging, form: defaultdict[str, str], **values: Any) -> Response:
    found = requests.list_suppressions(visit, paging)
    return page(
        visit.request, "suppressions", found=found, paging=paging, form=form, kinds=forms.kinds(visit), **values
    )


@router.get("/suppressions")
def show_suppressions(visit: OverseerVisit, paging: Paged, lifted: int | None = None) -> Response:
    notice = None if lifted is None else f"Suppressions lifted, those of linked subjects included: {lifted:,}."
    return _suppressions(visit, paging, forms.blank(), notice=notice)


@router.post("/suppressions")
def lift(visit: OfficerVisit, form: forms.Fields) -> Response:
    try:
        asked = requests.Lift(subjects=forms.subjects_in(form, required=not form["request"]), request=form["request"])
        return forms.go_to(visit, "/suppressions", lifted=requests.lift_suppressions(visit, asked).lifted)
    except InvalidError as error:
        return _suppressions(visit, Paging(), form, **forms.refused(error))
