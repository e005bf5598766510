"""The routes and pages that list, check and edit filters."""

from __future__ import annotations

import io
import json
from functools import partial
from typing import Any

from fastapi import APIRouter, Response
from pydantic import BaseModel, Field

from airflow_provider_dgs.filtering.criteria import Criterion, criteria_in, parse
from airflow_provider_dgs.model.documents import read_text
from airflow_provider_dgs.model.errors import InvalidError, NotFoundError, names
from airflow_provider_dgs.web.access import Officer, OfficerVisit, OverseerVisit
from airflow_provider_dgs.web.rendering import page
from airflow_provider_dgs.web.routes import base
from airflow_provider_dgs.web.routes.base import Body, Page, Paged

api = APIRouter(tags=["Filters"])
pages = APIRouter()
_EXAMPLE = """\
- filterID: outgoing
  cardinality: 1
  type: '*'
  source: email
  pattern: '^[^@]+'
  replacement: '***'
  action: REPLACE
- filterID: outgoing
  cardinality: 2
  type: '*'
  action: ALLOW
"""


class Filter(BaseModel):
    id: str
    criteria: list[dict[str, Any]] = Field(description="In the order in which they apply.")


class Checked(Filter):
    warnings: list[str]


class Draft(Body):
    criteria: list[dict[str, Any]] | str = Field(description="One filter's criteria: a list, or JSON or YAML text.")


def _parsed(draft: Draft) -> list[Criterion]:
    given: Any = draft.criteria
    try:
        if isinstance(given, str):
            text = read_text(io.BytesIO(given.encode(errors="surrogatepass")))
            given = criteria_in(text)
        criteria = parse(given)
    except InvalidError as error:
        raise InvalidError(f"{error} No filter was changed.") from None
    if len(ids := sorted({each.filter_id for each in criteria})) > 1:
        raise InvalidError(f"These criteria are for the filters {names(ids[:5])}. Give one filter's at a time.")
    return criteria


def _require_id(named: str, wanted: str) -> None:
    if named != wanted:
        raise InvalidError(
            f"The criteria have the filterID {named!r}, not {wanted!r}. Correct it. Nothing was changed."
        )


def _checked(criteria: list[Criterion]) -> Checked:
    doubts = [
        f"{each} can never match: its equals lies outside its min and max."
        for each in criteria
        if each.is_contradictory
    ]
    return Checked(id=criteria[0].filter_id, criteria=[each.definition for each in criteria], warnings=doubts)


@api.get("/filters")
def list_filters(visit: OverseerVisit, paging: Paged) -> Page[Filter]:
    """The filters, which all contexts share."""
    return paging.page(
        [Filter(id=name, criteria=criteria) for name, criteria in visit.ledger.filters.definitions().items()]
    )


@api.post("/filters/check")
def check_filter(visit: OfficerVisit, draft: Draft) -> Checked:
    """Validate criteria without keeping them."""
    return _checked(_parsed(draft))


@api.get("/filters/{filter_id:path}")
def get_filter(visit: OverseerVisit, filter_id: str) -> Filter:
    """One filter's criteria."""
    return Filter(id=filter_id, criteria=visit.ledger.filters.definitions(filter_id)[filter_id])


@api.put("/filters/{filter_id:path}")
def put_filter(visit: OfficerVisit, filter_id: str, draft: Draft) -> Checked:
    """Create a filter, or replace all its criteria. Tasks that start from now on use them."""
    criteria = _parsed(draft)
    _require_id(criteria[0].filter_id, filter_id)
    visit.ledger.filters.replace(visit.name, criteria)
    return _checked(criteria)


@api.delete("/filters/{filter_id:path}", status_code=204)
def remove_filter(visit: OfficerVisit, filter_id: str) -> None:
    """Remove a filter. Tasks that use it fail from now on."""
    visit.ledger.filters.remove(visit.name, filter_id)


@pages.get("/filters")
def show_filters(visit: OverseerVisit, paging: Paged) -> Response:
    return page(visit.request, "filters", filters=list_filters(visit, paging), paging=paging)


@pages.get("/filters/edit")
def show_editor(visit: OfficerVisit, id: str = "") -> Response:
    text = _EXAMPLE
    if id:
        lines = (f"  {json.dumps(each, ensure_ascii=False)}" for each in get_filter(visit, id).criteria)
        text = "[\n" + ",\n".join(lines) + "\n]\n"
    return page(visit.request, "filter_form", filter_id=id, text=text, checked=None)


def _refuse_existing(visit: Officer, filter_id: str) -> None:
    try:
        get_filter(visit, filter_id)
    except NotFoundError:
        return
    raise InvalidError(f"There is a filter {filter_id!r} already. Edit that one, or choose another filterID.")


@pages.post("/filters/edit")
def take_step(visit: OfficerVisit, form: base.Fields, id: str = "") -> Response:
    draft = Draft(criteria=form["criteria"])
    editor = partial(page, visit.request, "filter_form", filter_id=id, text=form["criteria"])
    try:
        if form["step"] == "remove":
            remove_filter(visit, id)
            return base.go_to(visit, "/filters")
        checked = check_filter(visit, draft)
        if not id:
            _refuse_existing(visit, checked.id)
        if form["step"] != "save":
            _require_id(checked.id, id or checked.id)
            return editor(checked=checked)
        put_filter(visit, id or checked.id, draft)
    except InvalidError as error:
        return editor(checked=None, **base.refused(error))
    return base.go_to(visit, "/filters")
