"""Legal holds."""

from __future__ import annotations

from dataclasses import replace

from fastapi import APIRouter
from pydantic import Field, StrictInt

from airflow_provider_dgs.erasure import legal_holds as holding
from airflow_provider_dgs.erasure.holds import place as place_hold_with_links
from airflow_provider_dgs.hooks.connections import AirflowConnections
from airflow_provider_dgs.model.defaults import CUSTODIAN
from airflow_provider_dgs.model.items import Actor
from airflow_provider_dgs.model.legal_holds import LegalHold
from airflow_provider_dgs.runtime.workspace import Workspace
from airflow_provider_dgs.web import metadata
from airflow_provider_dgs.web.access import Officer, OfficerVisit, OverseerVisit
from airflow_provider_dgs.web.api.base import Body, Id, Page, Paged, Subjects

router = APIRouter(tags=["Legal holds"])


class NewHold(Body):
    """The texts are kept for ever, so they must name no subject."""

    reason: str
    reference: str | None = None
    subjects: Subjects | None = None
    items: list[StrictInt] = Field([], description="Their descendants are held too.")
    resources: list[StrictInt] = Field([], description="Ids from `/resources`.")


class Release(Body):
    reason: str


def _workspace(visit: Officer) -> Workspace:
    return Workspace(visit.ledger, AirflowConnections(), Actor("dgs holds", CUSTODIAN))


@router.get("/holds")
def list_holds(visit: OverseerVisit, paging: Paged, released: bool = False) -> Page[LegalHold]:
    """Those in force and, with `released`, those that have ended. Newest first. Only operators get the reasons."""
    found = visit.ledger.holds.listed(released=released)[::-1]
    if not visit.is_operator:
        found = [replace(each, reason="", release_reason=each.release_reason and "") for each in found]
    return Page(entries=paging.of(found), total_entries=len(found))


@router.post("/holds", status_code=201)
def place_hold(visit: OfficerVisit, hold: NewHold) -> LegalHold:
    """Stop all deletion of these, in every context. It answers once no deletion of them is under way."""
    return place_hold_with_links(_workspace(visit), who=visit.name, **hold.model_dump())


@router.post("/holds/{hold_id}/release")
def release_hold(visit: OfficerVisit, hold_id: Id, release: Release) -> LegalHold:
    """End a hold, and start the maintenance DAG to delete what is due."""
    released = holding.release(_workspace(visit), hold_id, who=visit.name, reason=release.reason)
    metadata.wake_maintenance(visit.user)
    return released
