"""The routes and pages that preview and make an erasure request."""

from __future__ import annotations

from collections import defaultdict
from typing import Any

from fastapi import APIRouter, Response
from pydantic import BaseModel, Field

from airflow_provider_dgs.erasure.reports.preview import preview
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.items import Erasure
from airflow_provider_dgs.model.requests import Terms, notes_on
from airflow_provider_dgs.web import metadata
from airflow_provider_dgs.web.access import Officer, OfficerVisit
from airflow_provider_dgs.web.rendering import page
from airflow_provider_dgs.web.routes import base
from airflow_provider_dgs.web.routes.base import Body, Subjects
from airflow_provider_dgs.web.routes.items import PurgeRows, kind_choices
from airflow_provider_dgs.web.routes.requests import ACTOR

api = APIRouter(tags=["Requests"])
pages = APIRouter()


class NewRequest(Body):
    """An erasure request. Its three texts are kept for ever and go on the certificate, so they must name no subject."""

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
    purge_targets: list[str] = Field(description="The names in `purge_rows`.")
    purge_rows: list[PurgeRows]
    unfound_subjects: int | None = Field(
        description="The unmatched subjects that no purge target has either. Null if one could not be searched."
    )


@api.post("/requests/preview")
def preview_request(visit: OfficerVisit, asked: NewRequest) -> Preview:
    """What a request would reach. Nothing is changed, but the look-up is recorded."""
    found = preview(
        base.workspace(visit, "dgs erase"), asked.subjects, asked.terms, include_shared=asked.include_shared
    )
    visit.record_look("previewed", asked.subjects)
    return Preview(**found)


@api.post("/requests", status_code=201)
def create_request(visit: OfficerVisit, asked: NewRequest) -> Erasure:
    """Revoke the subjects' items in all contexts, suppress the subjects, and start the maintenance DAG."""
    made = visit.ledger.requests.erase(
        ACTOR, asked.subjects, asked.terms, visit.name, include_shared=asked.include_shared
    )
    metadata.wake_maintenance(visit.user)
    return made


_TERMS = ("reference", "reason", "requested_by", "due")


def _asked(form: defaultdict[str, str]) -> NewRequest:
    terms: dict[str, Any] = {name: form[name] or None for name in _TERMS}
    return NewRequest(subjects=base.subjects_in(form), **terms)


def _form(visit: Officer, form: defaultdict[str, str], **values: Any) -> Response:
    return page(visit.request, "request_form", form=form, kinds=kind_choices(visit), **values)


@pages.get("/requests/new")
def show_form(visit: OfficerVisit) -> Response:
    return _form(visit, base.blank())


@pages.post("/requests/new")
def take_step(visit: OfficerVisit, form: base.Fields) -> Response:
    """Preview or make a request. The steps share an address, so that reloading Airflow's page shows the form."""
    try:
        if form["step"] == "preview":
            asked = _asked(form)
            reach = preview_request(visit, asked)
            return page(
                visit.request, "request_preview", form=form, asked=asked, reach=reach, notes=notes_on(vars(reach))
            )
        if form["step"] == "erase":
            return base.go_to(visit, f"/requests/{create_request(visit, _asked(form)).id}")
    except InvalidError as error:
        return _form(visit, form, **base.refused(error))
    return _form(visit, form)
