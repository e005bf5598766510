"""The routes and the page that redact texts of a request or a hold."""

from __future__ import annotations

from collections import defaultdict
from typing import Any

from fastapi import APIRouter, Response
from pydantic import BaseModel, Field

from airflow_provider_dgs.erasure import redaction
from airflow_provider_dgs.ledger.holds.placing import HOLD_CHANGES
from airflow_provider_dgs.ledger.requests.packages import ACCESS_CHANGES
from airflow_provider_dgs.ledger.requests.records import REQUEST_CHANGES
from airflow_provider_dgs.ledger.requests.redaction import Annotated
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.redactions import TEXTS
from airflow_provider_dgs.web.rendering import address, page
from airflow_provider_dgs.web.routes import base
from airflow_provider_dgs.web.routes.access_requests import named_access_request
from airflow_provider_dgs.web.routes.base import Body, Id
from airflow_provider_dgs.web.routes.confirming import Question
from airflow_provider_dgs.web.routes.requests import named_request
from airflow_provider_dgs.web.visits import Officer, OfficerVisit

api = APIRouter(tags=["Redaction"])
pages = APIRouter()
_SECTIONS = {REQUEST_CHANGES: "/requests", ACCESS_CHANGES: "/access-requests", HOLD_CHANGES: "/holds"}


class Redaction(Body):
    texts: list[str] = Field(max_length=len(TEXTS), description=f"Out of {', '.join(TEXTS)}.")


class Redacted(BaseModel):
    redacted: list[str] = Field(description="Those of the texts that there were.")


def _request(visit: Officer, name: str) -> Annotated:
    return Annotated(REQUEST_CHANGES, named_request(visit, name).id)


def _access_request(visit: Officer, name: str) -> Annotated:
    return Annotated(ACCESS_CHANGES, named_access_request(visit, name).id)


def _redact(visit: Officer, of: Annotated, order: Redaction) -> Redacted:
    return Redacted(redacted=redaction.redact(visit.ledger, of, order.texts, visit.name))


@api.post("/requests/{request_id}/redact")
def redact_request(visit: OfficerVisit, request_id: str, order: Redaction) -> Redacted:
    """Take texts of a request out of the ledger and its audit trail, for good. Later certificates say so."""
    return _redact(visit, _request(visit, request_id), order)


@api.post("/access-requests/{access_id}/redact")
def redact_access_request(visit: OfficerVisit, access_id: str, order: Redaction) -> Redacted:
    """Take texts of an access request out of the ledger and its audit trail, for good."""
    return _redact(visit, _access_request(visit, access_id), order)


@api.post("/holds/{hold_id}/redact")
def redact_hold(visit: OfficerVisit, hold_id: Id, order: Redaction) -> Redacted:
    """Take texts of a legal hold out of the ledger and its audit trail, for good."""
    return _redact(visit, Annotated(HOLD_CHANGES, hold_id), order)


def _form(visit: Officer, of: Annotated, **values: Any) -> Response:
    section, texts = _SECTIONS[of.kind], visit.ledger.redactions.texts(of)
    return page(visit.request, "redact", of=of, texts=texts, section=section, **values)


def _submit(visit: Officer, of: Annotated, form: defaultdict[str, str]) -> Response:
    chosen = {name: texts for name, texts in visit.ledger.redactions.texts(of).items() if form.get(name)}
    if not chosen:
        error = InvalidError("Nothing was redacted. Tick at least one of the texts that are left.")
        return _form(visit, of, **base.refused(error))
    section = _SECTIONS[of.kind]
    question = Question(
        title="Redact for good?",
        effects=[
            *(f"{TEXTS[name].capitalize()} will be lost: {'; '.join(texts)}" for name, texts in chosen.items()),
            "The audit and later certificates will say that a text was redacted.",
            "Certificates, exports and backups that were made before now stay as they are.",
        ],
        action="Redact",
        back=address(visit.request, f"{section}/{of.id}"),
        section=section,
    )
    if asking := question.unless_answered(visit, form):
        return asking
    _redact(visit, of, Redaction(texts=list(chosen)))
    return base.go_to(visit, f"{section}/{of.id}")


@pages.get("/requests/{request_id}/redact")
def show_request_texts(visit: OfficerVisit, request_id: str) -> Response:
    return _form(visit, _request(visit, request_id))


@pages.post("/requests/{request_id}/redact")
def submit_request_texts(visit: OfficerVisit, request_id: str, form: base.Fields) -> Response:
    return _submit(visit, _request(visit, request_id), form)


@pages.get("/access-requests/{access_id}/redact")
def show_access_texts(visit: OfficerVisit, access_id: str) -> Response:
    return _form(visit, _access_request(visit, access_id))


@pages.post("/access-requests/{access_id}/redact")
def submit_access_texts(visit: OfficerVisit, access_id: str, form: base.Fields) -> Response:
    return _submit(visit, _access_request(visit, access_id), form)


@pages.get("/holds/{hold_id}/redact")
def show_hold_texts(visit: OfficerVisit, hold_id: Id) -> Response:
    return _form(visit, Annotated(HOLD_CHANGES, hold_id))


@pages.post("/holds/{hold_id}/redact")
def submit_hold_texts(visit: OfficerVisit, hold_id: Id, form: base.Fields) -> Response:
    return _submit(visit, Annotated(HOLD_CHANGES, hold_id), form)
