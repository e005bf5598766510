"""The routes of what inspections have found, and the form on a request's page that settles a finding."""

from __future__ import annotations

from collections import defaultdict

from fastapi import APIRouter, Response
from pydantic import Field

from airflow_provider_dgs.erasure.inspection import decisions
from airflow_provider_dgs.model.errors import DgsError, InvalidError, NotFoundError
from airflow_provider_dgs.model.findings import ACCEPTED, STATES, Finding
from airflow_provider_dgs.model.text import counted, first_few
from airflow_provider_dgs.web import dag_runs
from airflow_provider_dgs.web.rendering import address, mark_of
from airflow_provider_dgs.web.routes import base
from airflow_provider_dgs.web.routes.base import Body, Id, Page, Paged
from airflow_provider_dgs.web.routes.confirming import Question
from airflow_provider_dgs.web.routes.requests import request_page
from airflow_provider_dgs.web.visits import Officer, OfficerVisit, OverseerVisit

api = APIRouter(tags=["Findings"])
pages = APIRouter()


class PurgeOrder(Body):
    anyway: bool = Field(False, description="Purge although the rows may be someone else's.")


class FindingAcceptance(Body):
    reason: str = Field(description="It goes on the certificate, so it must name no person.")
    always: bool = Field(False, description="Accept whatever is found in that field from now on, for every request.")


@api.get("/findings")
def list_findings(
    visit: OverseerVisit, paging: Paged, request_id: str | None = None, settled: bool = False
) -> Page[Finding]:
    """Where inspections have found erased people, oldest first. Without `settled`, only the open findings."""
    return paging.page(decisions.listed(visit.ledger, request_id, only_open=not settled))


@api.post("/findings/{finding_id}/purge")
def purge_finding(visit: OfficerVisit, finding_id: Id, order: PurgeOrder | None = None) -> Finding:
    """Make the relation a purge target by the finding's field, for every request, and start the maintenance DAG."""
    work = base.workspace(visit, "dgs findings")
    found = decisions.purge(work, finding_id, visit.name, anyway=bool(order and order.anyway))
    dag_runs.wake_maintenance(visit.user)
    return found


@api.post("/findings/{finding_id}/accept")
def accept_finding(visit: OfficerVisit, finding_id: Id, acceptance: FindingAcceptance) -> Finding:
    """Let the rows stay, as an exception on the certificate."""
    return decisions.accept(visit.ledger, finding_id, visit.name, acceptance.reason, always=acceptance.always)


@api.post("/findings/{finding_id}/reopen")
def reopen_finding(visit: OfficerVisit, finding_id: Id) -> Finding:
    """Take back an acceptance, which opens the request again."""
    return decisions.reopen(visit.ledger, finding_id, visit.name)


@api.post("/findings/{finding_id}/call-off")
def call_off_purge(visit: OfficerVisit, finding_id: Id) -> Finding:
    """Unregister the purge target that a decision on a finding made. Rows that were purged do not come back."""
    return decisions.call_off(visit.ledger, finding_id, visit.name)


def _effects_of(order: decisions.PlannedPurge) -> list[str]:
    found, expected = order.finding, order.forecast
    effects = [
        f"This deletes {counted(expected.remove + expected.referred, 'whole row')} of {found.resource}: each one whose "
        f"`{found.field}` is the {found.kind} of someone who is erased, by this request or any other.",
        "No backup is kept, so the rows cannot be brought back. If this is a materialized view, it is refreshed.",
        "From now on, each erasure deletes the person's rows there too, without asking.",
    ]
    if order.doubted:
        effects.insert(1, f"The rows may be someone else's: {decisions.DOUBTS}. Have them looked at first.")
    if expected.held:
        effects.append(f"A legal hold keeps {counted(expected.held, 'more row')} until its release.")
    if expected.referred:
        effects.append(
            f"Rows in {', '.join(sorted(map(str, expected.referrers)))} refer to {expected.referred:,} of them. Those "
            "must be purged too, or this purge fails."
        )
    return effects


def _on_acceptance(visit: Officer, found: Finding, back: str) -> Question:
    """Ask about taking back an accepted finding, or about accepting an open one for always."""
    others, place = visit.ledger.findings.decided_with(found.id), found.resource
    place = f"`{found.field}` of {place}" if found.field else place
    requests = sorted({each.seen.request for each in others or ()} - {found.request})
    whose = f"{counted(len(requests), 'other request')}: {first_few([each[:8] for each in requests], 10)}"
    if found.state == ACCEPTED:
        effects = [f"The acceptance by {found.accepted_by} ends, and this request opens again. It said: {found.reason}"]
        if others is not None:
            effects.append(f"It was given for always. Whatever is found in {place} will need a decision again.")
        effects += [f"This also opens {whose}."] if requests else []
        return Question("Take back this acceptance?", effects, "Take it back", back, "/requests")
    effects = [f"Erased people's rows in {place} will stay, for every later request too, and nobody will be asked."]
    effects += [f"This also accepts the open findings of {whose}."] if requests else []
    effects.append("Each of their certificates lists the rows as an exception, with your reason.")
    return Question("Accept this for every request?", effects, "Accept for every request", back, "/requests")


def _require_unchanged(found: Finding, seen: str) -> None:
    if seen and seen != mark_of(found):
        state = "waiting for its purge" if found.advice == decisions.AWAITS_PURGE else STATES[found.state].lower()
        by = f" by {found.accepted_by}" if found.accepted_by else ""
        raise InvalidError(
            f"The finding in {found.resource} has changed since you saw it, so nothing was done. "
            f"It is now {state}{by}, with {counted(found.rows, 'row')}. Look at it again below."
        )


def _decide(visit: Officer, found: Finding, form: defaultdict[str, str]) -> Response | None:
    """Carry out a form's decision, or else give the page that asks about it first."""
    back = address(visit.request, f"/requests/{found.request}")
    if form["step"] == "purge":
        order = decisions.plan_purge(base.workspace(visit, "dgs findings"), found.id, anyway=True)
        action = "I have looked: purge them anyway" if order.doubted else "Purge the rows"
        question = Question(f"Purge {found.resource}?", _effects_of(order), action, back, "/requests")
        if asking := question.unless_answered(visit, form):
            return asking
        decisions.order_purge(visit.ledger, order, visit.name)
        dag_runs.wake_maintenance(visit.user)
    elif form["step"] == "call_off":
        fields = decisions.ordered_target(visit.ledger, found.id).spec["subjects"].values()
        effects = [
            f"{found.resource} is no longer purged, for any request, by {', '.join(sorted(set().union(*fields)))}.",
            "Rows that were purged already do not come back. Findings there need a decision again.",
            "The certificate of each request that waits for this purge says that it was called off.",
        ]
        question = Question("Call off this purge?", effects, "Call it off", back, "/requests")
        if asking := question.unless_answered(visit, form):
            return asking
        call_off_purge(visit, found.id)
    elif (form["step"] == "reopen" or form["always"]) and (
        asking := _on_acceptance(visit, found, back).unless_answered(visit, form)
    ):
        return asking
    elif form["step"] == "reopen":
        reopen_finding(visit, found.id)
    else:
        accept_finding(visit, found.id, FindingAcceptance(reason=form["reason"], always=bool(form["always"])))
    return None


@pages.post("/requests/{request_id}/findings/{finding_id}")
def submit_decision(visit: OfficerVisit, request_id: str, finding_id: Id, form: base.Fields) -> Response:
    try:
        found = decisions.current(visit.ledger, finding_id)
        _require_unchanged(found, form["seen"])
        return _decide(visit, found, form) or base.go_to(visit, f"/requests/{found.request}")
    except NotFoundError:
        problem = "That finding is no longer there, so nothing was done. The present ones are below."
        return request_page(visit, request_id, status=404, problem=problem)
    except DgsError as error:
        return request_page(visit, request_id, **base.refused(error))


@pages.get("/requests/{request_id}/findings/{finding_id}")
def reload_decision(visit: OverseerVisit, request_id: str, finding_id: Id) -> Response:
    """Show the request, if the page that refused a decision is loaded again."""
    return request_page(visit, request_id)
