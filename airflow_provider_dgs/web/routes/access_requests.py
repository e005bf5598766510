"""The routes and pages that look a person up, make their access request, and follow it to the download."""

from __future__ import annotations

import io
from collections import defaultdict
from typing import Any, Literal

from fastapi import APIRouter, Response
from pydantic import BaseModel, Field, StrictInt

from airflow_provider_dgs.catalog.withholding import checked_tags, known_tags
from airflow_provider_dgs.erasure.exports import requests, zipping
from airflow_provider_dgs.model.access_requests import ACCESS_STATES, KEEP_DAYS, AccessPackage, AccessRequest
from airflow_provider_dgs.model.errors import InvalidError, NotFoundError
from airflow_provider_dgs.model.printed_texts import ROLES
from airflow_provider_dgs.model.requests import Terms
from airflow_provider_dgs.model.text import counted
from airflow_provider_dgs.web import dag_runs
from airflow_provider_dgs.web.rendering import address, page
from airflow_provider_dgs.web.routes import base
from airflow_provider_dgs.web.routes.base import Body, Page, Paged, Paging, kind_choices
from airflow_provider_dgs.web.routes.confirming import Question
from airflow_provider_dgs.web.routes.maintenance import get_plan
from airflow_provider_dgs.web.visits import Officer, OfficerVisit

api = APIRouter(tags=["Access requests"])
pages = APIRouter()
SECTION = "/access-requests"
Choice = Literal["all", "open", "overdue", "closed"]
#: A form has a box with a name that starts so for each tag.
_TAG = "withhold:"
_UNSEEN = "This person has a request that the look-up did not show, so no other was made."


class NewAccessRequest(base.RequestBody):
    """One person's request for their data. Its three texts are kept for ever, so they must name nobody."""

    withhold: list[str] = Field([], description="Catalog tags. Fields that have one are left out.")
    keep_days: float = Field(KEEP_DAYS, description="For how long after its gathering the package waits.")

    @property
    def terms(self) -> Terms:
        return Terms.of(self.reference, self.reason, self.requested_by, self.due)


class DatasetCount(BaseModel):
    name: str
    rows: int


class Whereabouts(BaseModel):
    """What the ledger alone knows of a person."""

    subjects: int
    linked_subjects: int
    placeholders: int = Field(description="Values such as n/a, which are skipped.")
    datasets: list[DatasetCount] = Field(description="Their tracked copies.")
    purge_targets: list[str] = Field(description="These are searched when the data is gathered.")
    erasures: list[str] = Field(description="The ids of the requests that have erased them, or wait to.")
    access_requests: list[str] = Field(description="The ids of their access requests that have or await a package.")
    notes: list[str]


class Download(Body):
    revision: StrictInt | None = Field(None, description="Refuse if the package has changed since this revision.")


class Regathering(Body):
    withhold: list[str] | None = Field(None, description="By default the tags stay as they are.")


def named_access_request(visit: Officer, name: str) -> AccessRequest:
    try:
        return visit.ledger.exports.named(name)
    except NotFoundError:
        raise NotFoundError("No access request has that id or reference. Look for it in the list.") from None


@api.get("/access-requests")
def list_access_requests(visit: OfficerVisit, paging: Paged, state: Choice = "all") -> Page[AccessRequest]:
    """Open requests come first, by due date, and then the newest."""
    with visit.ledger.reading() as ledger:
        found = ledger.exports.page(state, paging.limit, paging.offset)
        return Page(entries=found, total_entries=ledger.exports.count(state))


@api.post("/access-requests/preview")
def look_up(visit: OfficerVisit, asked: NewAccessRequest) -> Whereabouts:
    """Where the ledger knows a person's data to be. Nothing is changed, but the look-up is recorded."""
    found = requests.look_up(visit.ledger, asked.subjects, asked.terms)
    checked_tags(visit.ledger, asked.withhold)
    visit.record_look("looked up", asked.subjects)
    return Whereabouts(**found)


@api.post("/access-requests", status_code=201)
def create_access_request(visit: OfficerVisit, asked: NewAccessRequest) -> AccessRequest:
    """Record a request, and start the maintenance DAG, which gathers the data."""
    options: dict[str, Any] = {"withhold": asked.withhold, "keep_days": asked.keep_days}
    made = requests.make(visit.ledger, asked.subjects, asked.terms, visit.name, **options)
    dag_runs.wake_maintenance(visit.user)
    return made


@api.get("/access-requests/{access_id}")
def get_access_request(visit: OfficerVisit, access_id: str) -> AccessRequest:
    """Where one request stands."""
    return named_access_request(visit, access_id)


@api.get("/access-requests/{access_id}/package")
def get_package(visit: OfficerVisit, access_id: str) -> AccessPackage:
    """Whose the package is, what it has of each dataset, and which groups of rows there are to review."""
    return requests.package(visit.ledger, named_access_request(visit, access_id).id)


@api.post("/access-requests/{access_id}/download", responses={200: {"content": {"application/zip": {}}}})
def download(visit: OfficerVisit, access_id: str, wanted: Download | None = None) -> Response:
    """The ZIP file, without the rows that nobody has included. It answers the request, unless a store was not read."""
    request, stream = named_access_request(visit, access_id), io.BytesIO()
    zipping.write_zip(visit.ledger, request.id, stream, visit.name, revision=wanted.revision if wanted else None)
    return base.attachment(stream.getvalue(), f"your-data-{request.id}.zip", "application/zip")


@api.post("/access-requests/{access_id}/gather")
def gather_again(visit: OfficerVisit, access_id: str, wanted: Regathering | None = None) -> AccessRequest:
    """Destroy the package with the decisions on it, and start the maintenance DAG, which gathers the data anew."""
    request, tags = named_access_request(visit, access_id), wanted.withhold if wanted else None
    restarted = requests.gather_again(visit.ledger, request.id, visit.name, withhold=tags)
    dag_runs.wake_maintenance(visit.user)
    return restarted


@api.post("/access-requests/{access_id}/discard")
def discard(visit: OfficerVisit, access_id: str) -> AccessRequest:
    """Destroy the package and the identifiers. A request that was never answered is then withdrawn."""
    return requests.discard(visit.ledger, named_access_request(visit, access_id).id, visit.name)


def _tags_in(form: defaultdict[str, str]) -> list[str]:
    return sorted(name.removeprefix(_TAG) for name, value in form.items() if name.startswith(_TAG) and value)


def _asked(form: defaultdict[str, str]) -> NewAccessRequest:
    return NewAccessRequest(**base.request_in(form), withhold=_tags_in(form))


def _form(visit: Officer, form: defaultdict[str, str], **values: Any) -> Response:
    choices: dict[str, Any] = {"kinds": kind_choices(visit), "roles": ROLES, "tags": known_tags(visit.ledger)}
    return page(visit.request, "access_form", form=form, withheld=_tags_in(form), **choices, **values)


def _list(visit: Officer, paging: Paging, state: Choice, **values: Any) -> Response:
    found = list_access_requests(visit, paging, state)
    return page(visit.request, "access_requests", requests=found, paging=paging, state=state, **values)


@pages.get("/access-requests")
def show_list(visit: OfficerVisit, paging: Paged, state: Choice = "all") -> Response:
    return _list(visit, paging, state)


@pages.get("/access-requests/new")
def show_form(visit: OfficerVisit) -> Response:
    return _form(visit, base.blank())


@pages.post("/access-requests/new")
def take_step(visit: OfficerVisit, form: base.Fields) -> Response:
    """Look the person up, or make the request. One that was made since the look-up, as by this form, is shown first."""
    if form["step"] not in ("preview", "make"):
        return _form(visit, form)
    try:
        found = look_up(visit, asked := _asked(form))
        is_new = not set(found.access_requests) <= set(form["known"].split())
        if form["step"] == "make" and not is_new:
            return base.go_to(visit, f"{SECTION}/{create_access_request(visit, asked).id}")
    except InvalidError as error:
        return _form(visit, form, **base.refused(error))
    problem = _UNSEEN if form["step"] == "make" else None
    kept = {name: value for name, value in form.items() if name != "step"} | {"known": " ".join(found.access_requests)}
    others = [visit.ledger.exports.named(each) for each in found.access_requests]
    return page(visit.request, "access_preview", form=kept, asked=asked, found=found, others=others, problem=problem)


def access_request_page(visit: Officer, access_id: str, **values: Any) -> Response:
    request = named_access_request(visit, access_id)
    package = get_package(visit, request.id) if request.has_package else None
    return page(
        visit.request,
        "access_request",
        request=package.request if package else request,
        package=package,
        meanings=ACCESS_STATES,
        tags=known_tags(visit.ledger) if package else [],
        plan=get_plan(visit) if request.state == "gathering" else None,
        refresh=request.is_open,
        **values,
    )


@pages.get("/access-requests/{access_id}")
def show_request(visit: OfficerVisit, access_id: str) -> Response:
    return access_request_page(visit, access_id)


def _losses(visit: Officer, request: AccessRequest) -> list[str]:
    if not request.has_package:
        return []
    decided = sum(each.decision != "undecided" for each in get_package(visit, request.id).groups)
    losses = [f"The package with {counted(request.rows, 'row')} is destroyed. The person's data stays where it is."]
    return losses + [f"What was decided about {counted(decided, 'group')} of rows is lost."] * bool(decided)


def _question(visit: Officer, request: AccessRequest, form: defaultdict[str, str]) -> Question:
    effects, back = _losses(visit, request), address(visit.request, f"{SECTION}/{request.id}")
    if form["step"] == "gather":
        tags = ", ".join(_tags_in(form))
        effects.append(f"The data is gathered anew, {f'without fields tagged {tags}' if tags else 'with all fields'}.")
        return Question("Gather the data again?", effects, "Gather again", back, SECTION)
    if not request.is_open:
        return Question("Destroy the package?", effects, "Destroy the package", back, SECTION)
    effects.append("The request closes unanswered. To answer it later, you would make a new one.")
    return Question("Withdraw this access request?", effects, "Withdraw the request", back, SECTION)


@pages.post("/access-requests/{access_id}")
def submit_step(visit: OfficerVisit, access_id: str, form: base.Fields) -> Response:
    request = named_access_request(visit, access_id)
    try:
        if form["step"] == "download":
            return download(
                visit, request.id, Download(revision=int(seen) if (seen := form["revision"]).isdecimal() else -1)
            )
        if form["step"] in ("gather", "discard"):
            if not (request.is_open or request.has_package):
                raise InvalidError("This request has ended, and has no package any more. Nothing was changed.")
            if asking := _question(visit, request, form).unless_answered(visit, form):
                return asking
            if form["step"] == "gather":
                gather_again(visit, request.id, Regathering(withhold=_tags_in(form)))
            else:
                discard(visit, request.id)
    except InvalidError as error:
        return access_request_page(visit, request.id, **base.refused(error))
    return base.go_to(visit, f"{SECTION}/{request.id}")
