"""An item's or a subject's provenance, copies and history. Payloads and keys are never given."""

from __future__ import annotations

from datetime import datetime
from typing import Annotated, Any

from fastapi import APIRouter, Query
from pydantic import BaseModel, Field

from airflow_provider_dgs.erasure.reports import trace
from airflow_provider_dgs.model.defaults import TRACE_LIMIT
from airflow_provider_dgs.model.errors import NotFoundError
from airflow_provider_dgs.model.subjects import normal_kind
from airflow_provider_dgs.web.access import AnyVisit, OperatorVisit, Visit
from airflow_provider_dgs.web.api.base import Body, Id, Subjects

router = APIRouter(tags=["Items"])

Limit = Annotated[int, Query(ge=1, le=trace.MAX_LIMIT, description="The most items to follow in each direction.")]


class Copy(BaseModel):
    resource: str
    columns: list[str]
    confirmed: bool


class Event(BaseModel):
    at: datetime
    status: str | None
    action: str
    resource: str | None
    dag_id: str | None = Field(description="Also null if the user may not read that DAG.")
    run_id: str | None
    task_id: str | None
    from_custodian: str | None


class Item(BaseModel):
    id: int
    context: str | None
    custodian: str | None
    status: str = Field(description="A status, or PURGED for an item that left the ledger with its context.")
    pruned: bool
    expires_at: datetime | None
    staged: bool
    in_tracked_run: bool = Field(description="Whether an operator under track() may have an unlinked copy of it.")
    holds: list[int]
    parents: list[int]
    other_parents: int = Field(description="Those beyond the limit, or in contexts that the user may not see.")
    other_children: int
    copies: list[Copy]
    events: list[Event] = Field(description="The first, and the latest 100.")
    other_events: int


class SubjectMatches(BaseModel):
    subjects: int
    linked_subjects: int
    shared_subjects: int = Field(
        description="Linked values that were not followed, because other people have them too."
    )
    awaiting_confirmation: list[int] = Field(
        description="For each given value that is shared, how many people have it."
    )
    matched: int = Field(description="How many items carry one of them.")
    unknown_kinds: list[str]
    requests: list[str] = Field(description="Those that have erased them. Empty unless the user may read every DAG.")
    holds: list[int]


class Trace(BaseModel):
    subject: SubjectMatches | None = None
    roots: list[int]
    items: list[Item]
    more_roots: bool
    more_ancestors: bool
    more_descendants: bool
    uncounted_children: bool = Field(description="Whether `other_children` is only a lower bound.")


class Lookup(Body):
    subjects: Subjects


def _visible(visit: Visit, found: dict[str, Any]) -> Trace:
    """Items of other contexts become counts on their relatives."""
    result = Trace(**found)
    if visit.sees_all:
        return result
    shown = {item.id: item for item in result.items if visit.sees(item.context)}
    for item in result.items:
        own = [parent for parent in item.parents if parent in shown]
        item.other_parents, item.parents, item.holds = item.other_parents + len(item.parents) - len(own), own, []
        for parent in () if item.id in shown else own:
            shown[parent].other_children += 1
        for event in (event for event in item.events if not visit.reads(event.dag_id)):
            event.dag_id = event.run_id = event.task_id = None
    result.roots, result.items = [root for root in result.roots if root in shown], list(shown.values())
    if result.subject:
        hidden = {"linked_subjects": 0, "shared_subjects": 0, "awaiting_confirmation": [], "requests": [], "holds": []}
        result.subject = result.subject.model_copy(update=hidden)
    return result


@router.get("/items/{item_id}/trace")
def trace_item(visit: AnyVisit, item_id: Id, limit: Limit = TRACE_LIMIT) -> Trace:
    """An item with its ancestors and descendants. It works after pruning too."""
    try:
        found = _visible(visit, trace.trace_items(visit.ledger, [item_id], limit=limit))
    except NotFoundError:
        found = None
    if not (found and found.roots):
        raise NotFoundError(f"The ledger has no item {item_id} in a context that you may see. Check the id.")
    return found


@router.get("/items/{item_id}")
def get_item(visit: AnyVisit, item_id: Id) -> Item:
    """One item's status, parents, copies and history."""
    return next(item for item in trace_item(visit, item_id).items if item.id == item_id)


@router.post("/subjects/trace")
def trace_subjects(visit: OperatorVisit, lookup: Lookup, limit: Limit = TRACE_LIMIT) -> Trace:
    """The items that carry these subjects or ones linked to them, with their relatives. The look-up is recorded."""
    found = trace.trace_subjects(visit.ledger, lookup.subjects, limit=limit, contexts=visit.contexts)
    visit.record_look("looked up", lookup.subjects)
    return _visible(visit, found)


@router.get("/subjects/kinds")
def list_kinds(visit: AnyVisit) -> list[str]:
    """The kinds of subject that items have had, or that purge targets are searched by."""
    with visit.ledger.reading() as ledger:
        purged = (normal_kind(kind) for target in ledger.purges.registered() for kind in target.spec["subjects"])
        return sorted({*ledger.subjects.kinds(), *purged})
