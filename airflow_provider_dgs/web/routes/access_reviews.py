"""The routes and pages on which an officer decides about a package's rows that may be about other people too."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection
from dataclasses import asdict
from typing import Any

from fastapi import APIRouter, Response
from pydantic import Field, StrictInt

from airflow_provider_dgs.erasure.exports import requests
from airflow_provider_dgs.model.access_requests import AccessRequest, ReviewGroup, ReviewRows
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.records import json_rows
from airflow_provider_dgs.web.rendering import page
from airflow_provider_dgs.web.routes import base
from airflow_provider_dgs.web.routes.access_requests import (
    SECTION,
    access_request_page,
    get_package,
    named_access_request,
)
from airflow_provider_dgs.web.routes.base import Body, Id, Page, Paged, Paging
from airflow_provider_dgs.web.visits import Officer, OfficerVisit

api = APIRouter(tags=["Access requests"])
pages = APIRouter()
_GROUP = "/access-requests/{access_id}/groups/{group_id}"


class Inclusion(Body):
    rows: list[StrictInt] | None = Field(None, description="The numbers of the only rows to include. By default all.")


def _rows(visit: Officer, access_id: str, group_id: int, paging: Paging) -> ReviewRows:
    request = named_access_request(visit, access_id)
    return requests.review(visit.ledger, request.id, group_id, visit.name, offset=paging.offset, limit=paging.limit)


@api.get(_GROUP, response_model=ReviewRows)
def get_rows(visit: OfficerVisit, access_id: str, group_id: Id, paging: Paged) -> Response:
    """Some rows of a group that is left out until someone includes it. Who has seen them is recorded."""
    exact = json_rows.spell(asdict(_rows(visit, access_id, group_id, paging)))  # pydantic would quote fractions
    return Response(json_rows.encode(exact), media_type="application/json")


@api.post(f"{_GROUP}/include")
def include(visit: OfficerVisit, access_id: str, group_id: Id, chosen: Inclusion | None = None) -> AccessRequest:
    """Put a group's rows into the ZIP file. This replaces any earlier decision on the group."""
    request = named_access_request(visit, access_id)
    return requests.include(visit.ledger, request.id, group_id, visit.name, rows=chosen.rows if chosen else None)


@api.post(f"{_GROUP}/leave-out")
def leave_out(visit: OfficerVisit, access_id: str, group_id: Id) -> AccessRequest:
    """Decide that the ZIP file has none of a group's rows."""
    return requests.leave_out(visit.ledger, named_access_request(visit, access_id).id, group_id, visit.name)


def _included(group: ReviewGroup) -> Collection[int]:
    return range(1, group.rows + 1) if group.decision == "included" else set(group.chosen)


def _mark(group: ReviewGroup) -> str:
    """Name a group's decision, so that a form which was opened before another one cannot undo that."""
    return f"some {hash(tuple(group.chosen))}" if group.chosen else group.decision


def _review(visit: Officer, access_id: str, group_id: int, paging: Paging, **values: Any) -> Response:
    try:
        package, found = get_package(visit, access_id), _rows(visit, access_id, group_id, paging)
    except InvalidError as error:
        return access_request_page(visit, access_id, **base.refused(error))
    rows = [
        (number, [json_rows.as_text(row.get(name)) for name in found.columns]) for number, row in found.rows.items()
    ]
    values |= {"rows": Page[Any](entries=rows, total_entries=found.group.rows), "columns": found.columns}
    values |= {"group": found.group, "included": _included(found.group), "mark": _mark(found.group)}
    return page(visit.request, "access_review", package=package, paging=paging, **values)


@pages.get(_GROUP)
def show_rows(visit: OfficerVisit, access_id: str, group_id: Id, paging: Paged) -> Response:
    return _review(visit, access_id, group_id, paging)


def _ticked(group: ReviewGroup, paging: Paging, form: defaultdict[str, str]) -> list[int]:
    """Give the rows that are ticked on one page, with those that are included on the others."""
    here = range(paging.offset + 1, paging.offset + paging.limit + 1)
    return [each for each in _included(group) if each not in here] + [each for each in here if form[f"row {each}"]]


@pages.post(_GROUP)
def submit_decision(visit: OfficerVisit, access_id: str, group_id: Id, paging: Paged, form: base.Fields) -> Response:
    request = named_access_request(visit, access_id)
    try:
        group = next((each for each in get_package(visit, request.id).groups if each.id == group_id), None)
        if group is None or form["mark"] != _mark(group):
            raise InvalidError(
                "Someone has decided on these rows since you opened them. Look again. Nothing was changed."
            )
        rows = {"all": None, "ticked": _ticked(group, paging, form)}.get(form["step"], [])
        include(visit, request.id, group_id, Inclusion(rows=rows))
    except InvalidError as error:
        return _review(visit, request.id, group_id, paging, **base.refused(error))
    if form["step"] == "ticked" and (following := paging.offset + paging.limit) < group.rows:
        return base.go_to(visit, f"{SECTION}/{request.id}/groups/{group_id}", offset=following, limit=paging.limit)
    return base.go_to(visit, f"{SECTION}/{request.id}")
