"""The routes and pages that withdraw a waiting request, or begin it early."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

from fastapi import APIRouter, Response
from pydantic import Field

from airflow_provider_dgs.erasure import requesting
from airflow_provider_dgs.erasure.reports.preview import foresee
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.requests import Terms, loss_in_words, notes_on, staying_in_words
from airflow_provider_dgs.model.text import counted
from airflow_provider_dgs.web import dag_runs, rendering
from airflow_provider_dgs.web.routes import base
from airflow_provider_dgs.web.routes.base import Body
from airflow_provider_dgs.web.routes.confirming import Question
from airflow_provider_dgs.web.routes.requests import Progress, get_request, named_request, request_page
from airflow_provider_dgs.web.visits import Officer, OfficerVisit, OverseerVisit

api = APIRouter(tags=["Requests"])
pages = APIRouter()


class Withdrawal(Body):
    reason: str = Field(description="It is kept for ever, so it must name nobody.")


@api.post("/requests/{request_id}/withdraw")
def withdraw_request(visit: OfficerVisit, request_id: str, withdrawal: Withdrawal) -> Progress:
    """End a request that is still waiting, with nothing lost. One that has begun is refused."""
    request = visit.ledger.waiting.withdraw(named_request(visit, request_id).id, visit.name, withdrawal.reason)
    return get_request(visit, request)


@api.post("/requests/{request_id}/begin")
def begin_request(visit: OfficerVisit, request_id: str) -> Progress:
    """Begin a waiting request now, and start the maintenance DAG. It can then no longer be withdrawn."""
    request = requesting.begin(
        base.workspace(visit, base.ERASING.context), named_request(visit, request_id).id, visit.name
    )
    dag_runs.wake_maintenance(visit.user)
    return get_request(visit, request)


@pages.get("/requests/{request_id}/withdraw")
@pages.get("/requests/{request_id}/begin")
@pages.get("/requests/{request_id}/reused")
def back_to_request(visit: OverseerVisit, request_id: str) -> Response:
    return base.go_to(visit, f"/requests/{named_request(visit, request_id).id}")


@pages.post("/requests/{request_id}/withdraw")
def submit_withdrawal(visit: OfficerVisit, request_id: str, form: base.Fields) -> Response:
    request = named_request(visit, request_id)
    try:
        reason = visit.ledger.waiting.checked_reason(request.id, form["reason"])
        effects = [
            "This request has erased nothing, and never will.",
            *map(str, visit.ledger.waiting.others_than(request.id)),
            "The identifiers that it names will be destroyed, so it cannot be taken up again. "
            "If the person did ask to be erased, make a new request.",
            f"It stays on record as withdrawn by {visit.name}, with the reason: {reason}",
        ]
        question = _question(visit, request.id, "Withdraw", effects, "Withdraw the request")
        if asking := question.unless_answered(visit, form):
            return asking
        visit.ledger.waiting.withdraw(request.id, visit.name, reason)
    except InvalidError as error:
        return request_page(visit, request.id, **base.refused(error))
    return back_to_request(visit, request.id)


@pages.post("/requests/{request_id}/begin")
def submit_beginning(visit: OfficerVisit, request_id: str, form: base.Fields) -> Response:
    request = named_request(visit, request_id).id
    try:
        asked, agreed = visit.ledger.waiting.unsealed(request)
        found = foresee(base.workspace(visit, base.ERASING.context), asked, Terms(), include_shared=bool(agreed))
        question = _question(visit, request, "Begin", list(_effects(found.counts)), "Begin now")
        if asking := question.unless_answered(visit, form):
            return asking
        begin_request(visit, request)
    except InvalidError as error:
        return request_page(visit, request, **base.refused(error))
    return back_to_request(visit, request)


def _question(visit: Officer, request: str, verb: str, effects: list[str], action: str) -> Question:
    name = named_request(visit, request).terms.reference or request[:8]
    back = rendering.address(visit.request, f"/requests/{request}")
    return Question(f"{verb} request {name}?", effects, action, back, "/requests")


def _effects(found: Mapping[str, Any]) -> Iterator[str]:
    yield "The wait ends now. The request can then no longer be withdrawn, and the person's new data is kept out."
    tracked = ((each["resource"], each["delete"] + each["blank"]) for each in found["resources"])
    untracked = ((each["resource"], each["remove"]) for each in found["purge_rows"])
    yield from (f"It erases {counted(rows, 'tracked row')} in {name}." for name, rows in tracked if rows)
    yield from (f"It purges {counted(rows, 'row')} in {name}." for name, rows in untracked if rows)
    yield from filter(None, [loss_in_words(found), *map(staying_in_words, found["holds"]), *notes_on(found)])
