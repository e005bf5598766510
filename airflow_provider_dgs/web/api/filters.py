"""Filters' criteria."""

from __future__ import annotations

import io
from typing import Any

from fastapi import APIRouter
from pydantic import BaseModel, Field

from airflow_provider_dgs.filtering import documents
from airflow_provider_dgs.filtering.criteria import Criterion, parse
from airflow_provider_dgs.model.documents import read_text
from airflow_provider_dgs.model.errors import InvalidError, names
from airflow_provider_dgs.web.access import OfficerVisit, OverseerVisit
from airflow_provider_dgs.web.api.base import Body, Page, Paged

router = APIRouter(tags=["Filters"])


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
            given = documents.criteria_in(text)
        criteria = parse(given)
    except InvalidError as error:
        raise InvalidError(f"{error} No filter was changed.") from None
    if len(ids := sorted({each.filter_id for each in criteria})) > 1:
        raise InvalidError(f"These criteria are for the filters {names(ids[:5])}. Give one filter's at a time.")
    return criteria


def require_id(named: str, wanted: str) -> None:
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


@router.get("/filters")
def list_filters(visit: OverseerVisit, paging: Paged) -> Page[Filter]:
    """Filters are shared by all contexts."""
    found = [Filter(id=name, criteria=criteria) for name, criteria in visit.ledger.filters.definitions().items()]
    return Page(entries=paging.of(found), total_entries=len(found))


@router.post("/filters/check")
def check_filter(visit: OfficerVisit, draft: Draft) -> Checked:
    """Validate criteria without keeping them."""
    return _checked(_parsed(draft))


@router.get("/filters/{filter_id:path}")
def get_filter(visit: OverseerVisit, filter_id: str) -> Filter:
    """One filter's criteria."""
    return Filter(id=filter_id, criteria=visit.ledger.filters.definitions(filter_id)[filter_id])


@router.put("/filters/{filter_id:path}")
def put_filter(visit: OfficerVisit, filter_id: str, draft: Draft) -> Checked:
    """Create a filter, or replace all its criteria. Tasks that start from now on use them."""
    criteria = _parsed(draft)
    require_id(criteria[0].filter_id, filter_id)
    visit.ledger.filters.replace(visit.name, criteria)
    return _checked(criteria)


@router.delete("/filters/{filter_id:path}", status_code=204)
def remove_filter(visit: OfficerVisit, filter_id: str) -> None:
    """Tasks that use the filter fail from now on."""
    visit.ledger.filters.remove(visit.name, filter_id)
