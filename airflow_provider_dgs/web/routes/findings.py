"""The routes of what inspections have found, and the form on a request's page that settles a finding."""

from __future__ import annotations

from fastapi import APIRouter, Response
from pydantic import Field

from airflow_provider_dgs.erasure.inspection import decisions
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.findings import Finding
from airflow_provider_dgs.web import metadata
from airflow_provider_dgs.web.access import OfficerVisit, OverseerVisit
from airflow_provider_dgs.web.routes import base
from airflow_provider_dgs.web.routes.base import Body, Id, Page, Paged
from airflow_provider_dgs.web.routes.requests import request_page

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
    metadata.wake_maintenance(visit.user)
    return found


@api.post("/findings/{finding_id}/accept")
def accept_finding(visit: OfficerVisit, finding_id: Id, acceptance: FindingAcceptance) -> Finding:
    """Let the rows stay, as an exception on the certificate."""
    return decisions.accept(visit.ledger, finding_id, visit.name, acceptance.reason, always=acceptance.always)


@api.post("/findings/{finding_id}/reopen")
def reopen_finding(visit: OfficerVisit, finding_id: Id) -> Finding:
    """Take back an acceptance, which opens the request again."""
    return decisions.reopen(visit.ledger, finding_id, visit.name)


@pages.post("/requests/{request_id}/findings/{finding_id}")
def submit_decision(visit: OfficerVisit, request_id: str, finding_id: Id, form: base.Fields) -> Response:
    try:
        if form["step"] == "purge":
            found = purge_finding(visit, finding_id, PurgeOrder(anyway=bool(form["anyway"])))
        elif form["step"] == "reopen":
            found = reopen_finding(visit, finding_id)
        else:
            found = accept_finding(
                visit, finding_id, FindingAcceptance(reason=form["reason"], always=bool(form["always"]))
            )
    except InvalidError as error:
        return request_page(visit, request_id, **base.refused(error))
    return base.go_to(visit, f"/requests/{found.request}")


@pages.get("/requests/{request_id}/findings/{finding_id}")
def reload_decision(visit: OverseerVisit, request_id: str, finding_id: Id) -> Response:
    """Show the request, if the page that refused a decision is loaded again."""
    return request_page(visit, request_id)
