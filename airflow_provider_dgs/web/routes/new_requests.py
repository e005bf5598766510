"""The routes and pages that preview and make an erasure request."""

from __future__ import annotations

import hashlib
import json
import secrets
from collections import defaultdict
from datetime import date, datetime
from typing import Any

from fastapi import APIRouter, Response
from pydantic import BaseModel, Field, TypeAdapter, ValidationError

from airflow_provider_dgs.erasure import requesting
from airflow_provider_dgs.erasure.reports.preview import Foreseen, foresee
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.items import Erasure
from airflow_provider_dgs.model.printed_texts import GROUNDS, ROLES
from airflow_provider_dgs.model.requests import (
    AlreadyMade,
    Caution,
    Terms,
    loss_in_words,
    notes_on,
    staying_in_words,
    waits_before,
)
from airflow_provider_dgs.web import dag_runs
from airflow_provider_dgs.web.rendering import page
from airflow_provider_dgs.web.routes import base
from airflow_provider_dgs.web.routes.base import kind_choices
from airflow_provider_dgs.web.routes.items import PurgeRows
from airflow_provider_dgs.web.routes.requests import request_page
from airflow_provider_dgs.web.visits import Officer, OfficerVisit

api = APIRouter(tags=["Requests"])
pages = APIRouter()
_SHOWN = TypeAdapter(dict[str, int])


class NewRequest(base.RequestBody):
    """An erasure request. Its three texts are kept for ever, so they must name nobody."""

    include_shared: bool = Field(False, description="Erase everyone who has a value that several people share.")
    wait: str | None = Field(None, description="Such as `3d` or `12h`. Until then it can be withdrawn.")

    @property
    def terms(self) -> Terms:
        return Terms.of(self.reference, self.reason, self.requested_by, self.due, self.wait)


class Reach(BaseModel):
    resource: str
    resource_id: int
    delete: int
    blank: int
    retained: int
    held: int


class KeepingHold(BaseModel):
    id: int
    reference: str | None
    resources: list[str] = Field(description="Where it would keep rows.")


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
    untracked_rows: int = Field(description="How many rows purges would remove. No reload brings them back.")
    holds: list[KeepingHold] = Field(description="The legal holds that would keep some of the data.")
    due: date
    begins_at: datetime | None = Field(description="When it would begin, if `wait` is given.")
    proposed_wait: str | None = Field(description="A value for `wait`, if rows would or might be purged.")
    warnings: list[Caution]


@api.post("/requests/preview")
def preview_request(visit: OfficerVisit, asked: NewRequest) -> Preview:
    """What a request would reach. Nothing is changed, but the look-up is recorded."""
    found = _foresee(visit, asked)
    visit.record_look("previewed", asked.subjects)
    return Preview(**found.counts)


@api.post("/requests", status_code=201)
def create_request(visit: OfficerVisit, asked: NewRequest) -> Erasure:
    """Revoke the subjects' items in all contexts, suppress the subjects, and start the maintenance DAG.

    With `wait`, none of that happens until the wait is over.
    """
    return _make(visit, asked)


def _foresee(visit: Officer, asked: NewRequest) -> Foreseen:
    named = visit.ledger.requests.asked_for(asked.subjects, asked.terms)
    return foresee(base.workspace(visit, base.ERASING.context), named, asked.terms, include_shared=asked.include_shared)


def _make(visit: Officer, asked: NewRequest, once: str | None = None) -> Erasure:
    work, shared = base.workspace(visit, base.ERASING.context), asked.include_shared
    made = requesting.make(work, asked.subjects, asked.terms, visit.name, include_shared=shared, once=once)
    if made.begins_at is None:
        dag_runs.wake_maintenance(visit.user)
    return made


_CHANGED = "Something changed since the preview, so nothing was done. This is what the request would do now."


def _asked(form: defaultdict[str, str]) -> NewRequest:
    return NewRequest(**base.request_in(form), wait=form["wait"] or None)


def _form(visit: Officer, form: defaultdict[str, str], **values: Any) -> Response:
    choices: dict[str, Any] = {"kinds": kind_choices(visit), "roles": ROLES, "grounds": GROUNDS}
    return page(visit.request, "request_form", form=form, **choices, **values)


def _extent(found: Foreseen, once: str) -> dict[str, int]:
    """Count what someone agrees to by confirming a preview. Whom it is of is hashed, so that it counts as one."""
    reach = Preview(**found.counts)
    whom = hashlib.sha256(b"".join([once.encode(), *sorted(found.hashes)])).hexdigest()
    return {
        whom: 1,
        "items": reach.items,
        **{f"copies {each.resource_id}": each.delete + each.blank for each in reach.resources},
        **{f"rows {number} {each.resource}": each.remove or 0 for number, each in enumerate(reach.purge_rows)},
        **{f"unsearched {each.resource}": 1 for each in reach.purge_rows if each.error},
        **{" ".join([each.kind, *each.requests]): 1 for each in reach.warnings},
    }


def _was_shown(found: Foreseen, form: defaultdict[str, str]) -> bool:
    """Whether the form's preview showed at least as much as a request would now erase."""
    try:
        shown = _SHOWN.validate_json(form["shown"])
    except ValidationError:
        return False
    return all(count <= shown.get(name, 0) for name, count in _extent(found, form["once"]).items())


def _preview(visit: Officer, form: defaultdict[str, str], found: Foreseen, problem: str | None = None) -> Response:
    asked, reach = _asked(form), Preview(**found.counts)
    visit.record_look("previewed", asked.subjects)
    form["once"] = form["once"] or secrets.token_hex(16)
    form["shown"] = json.dumps(_extent(found, form["once"]))
    words: dict[str, Any] = {
        "notes": notes_on(found.counts),
        "staying": list(map(staying_in_words, found.counts["holds"])),
        "loss": loss_in_words(found.counts),
        "waits": waits_before(reach.due, visit.ledger.now()),
    }
    return page(visit.request, "request_preview", form=form, asked=asked, reach=reach, problem=problem, **words)


def _confirm(visit: Officer, form: defaultdict[str, str]) -> Response:
    visit.ledger.requests.refuse_repeat(form["once"])
    found = _foresee(visit, asked := _asked(form))
    if not _was_shown(found, form):
        visit.ledger.requests.refuse_repeat(form["once"])  # what has changed may be this form's own doing
        return _preview(visit, form, found, _CHANGED if form["shown"] else None)
    return base.go_to(visit, f"/requests/{_make(visit, asked, form['once']).id}")


@pages.get("/requests/new")
def show_form(visit: OfficerVisit) -> Response:
    return _form(visit, base.blank())


@pages.post("/requests/new")
def take_step(visit: OfficerVisit, form: base.Fields) -> Response:
    """Preview or make a request. The steps share an address, so that reloading Airflow's page shows the form."""
    try:
        if form["step"] == "preview":
            return _preview(visit, form, _foresee(visit, _asked(form)))
        if form["step"] == "erase":
            return _confirm(visit, form)
    except AlreadyMade as error:
        return request_page(visit, error.request, **base.refused(error))
    except InvalidError as error:
        return _form(visit, form, **base.refused(error))
    return _form(visit, form)
