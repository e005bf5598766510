"""The routes and pages that list, check and edit filters."""

from __future__ import annotations

import io
import json
from collections import defaultdict
from typing import Any

from fastapi import APIRouter, Response
from pydantic import BaseModel, Field, computed_field

from airflow_provider_dgs.filtering.criteria import Criterion, criteria_in, parse
from airflow_provider_dgs.model.documents import read_text
from airflow_provider_dgs.model.errors import InvalidError, NotFoundError, StaleError, names
from airflow_provider_dgs.model.text import counted
from airflow_provider_dgs.model.versions import ABSENT, require_version, version_of
from airflow_provider_dgs.web import steward_dags
from airflow_provider_dgs.web.rendering import address, page
from airflow_provider_dgs.web.routes import base
from airflow_provider_dgs.web.routes.base import Body, Page, Paged
from airflow_provider_dgs.web.routes.confirming import Question
from airflow_provider_dgs.web.visits import Officer, OfficerVisit, OverseerVisit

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

    @computed_field(description="Send it with a change, which is then refused if another came first.")  # type: ignore[prop-decorator]
    @property
    def version(self) -> str:
        return version_of(self.criteria)


class Checked(Filter):
    warnings: list[str]


class Draft(Body):
    criteria: list[dict[str, Any]] | str = Field(description="One filter's criteria: a list, or JSON or YAML text.")
    version: base.Version = None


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
    visit.ledger.filters.save(visit.name, criteria, draft.version)
    return _checked(criteria)


@api.delete("/filters/{filter_id:path}", status_code=204)
def remove_filter(visit: OfficerVisit, filter_id: str, version: str | None = None) -> None:
    """Remove a filter. Tasks that use it fail from now on."""
    visit.ledger.filters.remove(visit.name, filter_id, version)


@pages.get("/filters")
def show_filters(visit: OverseerVisit, paging: Paged) -> Response:
    return page(visit.request, "filters", filters=list_filters(visit, paging), paging=paging)


@pages.get("/filters/edit")
def show_editor(visit: OfficerVisit, id: str = "") -> Response:
    if not id:
        return _editor(visit, id, base.blank(criteria=_EXAMPLE))
    saved = get_filter(visit, id)
    lines = (f"  {json.dumps(each, ensure_ascii=False)}" for each in saved.criteria)
    return _editor(visit, id, base.blank(criteria="[\n" + ",\n".join(lines) + "\n]\n", version=saved.version))


def _editor(visit: Officer, filter_id: str, form: defaultdict[str, str], **more: Any) -> Response:
    shown = {"checked": None, "is_stale": False, "current": None, **more}
    return page(visit.request, "filter_form", filter_id=filter_id, form=form, **shown)


def _current(visit: Officer, filter_id: str) -> Filter | None:
    try:
        return get_filter(visit, filter_id)
    except NotFoundError:
        return None


def _remove(visit: Officer, form: defaultdict[str, str], filter_id: str) -> Response:
    saved = get_filter(visit, filter_id)
    users = steward_dags.tasks_with_filter(visit, filter_id)
    effects = [
        f"It has {counted(len(saved.criteria), 'criterion', 'criteria')}, which the audit trail keeps.",
        *(f"{each} goes." for each in parse(saved.criteria)[:20]),
        *(f"The task {each} uses it, and will fail." for each in users),
        f"Any {'other ' if users else ''}task that names it will fail, so no row passes without its masks.",
    ]
    back = address(visit.request, "/filters/edit", id=filter_id)
    question = Question(f"Remove the filter {filter_id!r}?", effects, "Remove", back, "/filters", saved.version)
    if asking := question.unless_answered(visit, form):
        return asking
    remove_filter(visit, filter_id, saved.version)
    return base.go_to(visit, "/filters")


@pages.post("/filters/edit")
def take_step(visit: OfficerVisit, form: base.Fields, id: str = "") -> Response:
    if form["step"] == "remove":
        return _remove(visit, form, id)
    draft = Draft(criteria=form["criteria"], version=(form["version"] or None) if id else ABSENT)
    try:
        checked = check_filter(visit, draft)
        _require_id(checked.id, id or checked.id)
        if form["step"] != "save":
            current = _current(visit, checked.id)
            require_version(f"The filter {checked.id!r}", draft.version, current.version if current else ABSENT)
            return _editor(visit, id, form, checked=checked)
        put_filter(visit, checked.id, draft)
    except StaleError as error:
        current = _current(visit, checked.id)
        if id:  # the user now sees the other change, so saving again is a decision
            form["version"] = current.version if current else ABSENT
        return _editor(visit, id, form, is_stale=True, current=current, **base.refused(error))
    except InvalidError as error:
        return _editor(visit, id, form, **base.refused(error))
    return base.go_to(visit, "/filters")
