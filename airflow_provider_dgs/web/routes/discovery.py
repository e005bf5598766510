"""The routes of ``dgs discover``. They sample a database, so they take POST, and the right to use its connection."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import asdict
from typing import Any

from fastapi import APIRouter, HTTPException, Response
from pydantic import Field

from airflow_provider_dgs.hooks.connections import AirflowConnections
from airflow_provider_dgs.ledger.ledger import Ledger
from airflow_provider_dgs.mapping.discovery.maps import GROUPS, DataMap, discover
from airflow_provider_dgs.model.errors import DgsError, InvalidError
from airflow_provider_dgs.web import metadata, rendering
from airflow_provider_dgs.web.routes import base
from airflow_provider_dgs.web.routes.base import Body
from airflow_provider_dgs.web.visits import NoLedgerError, OfficerVisit, Visit

api = APIRouter(tags=["Discovery"])
pages = APIRouter()


class Discovery(Body):
    connection: str = Field(min_length=1, max_length=250)
    schemas: list[str] = Field([], max_length=100, description="By default, all.")
    manifest: str | None = Field(None, description="That of a DbtProject which is registered for this connection.")


def _ledger(visit: Visit) -> Ledger | None:
    try:
        return visit.ledger
    except NoLedgerError:
        return None


def _manifests(visit: Visit) -> list[tuple[str, str]]:
    """List the connection and the manifest of each registered dbt project. No other path is ever opened."""
    projects = [each.spec.get("project") for each in ledger.purges.registered()] if (ledger := _ledger(visit)) else []
    return sorted({(each["conn_id"], each["manifest"]) for each in projects if each})


@api.post("/discover")
def map_database(visit: OfficerVisit, asked: Discovery) -> DataMap:
    """Say how a person would be found in each table, and give a purge DAG. It changes nothing, and shows no value."""
    if not visit.may_use(asked.connection):
        raise HTTPException(403, "This needs the right to edit that connection. Ask Airflow's administrator.")
    if asked.manifest is not None and (asked.connection, asked.manifest) not in _manifests(visit):
        raise InvalidError(
            "No registered DbtProject has that manifest and that connection. For a new project, run "
            "`dgs discover CONN --dbt MANIFEST`."
        )
    found = discover(AirflowConnections(), asked.connection, asked.schemas, asked.manifest)
    if ledger := _ledger(visit):
        ledger.audit.record(visit.name, "mapped", "connection", asked.connection, {"dag": bool(found.dag)})
    return found


def _page(visit: Visit, form: defaultdict[str, str], found: DataMap | None = None, **more: Any) -> Response:
    manifests = [each for each in _manifests(visit) if visit.may_use(each[0])]
    known = {*metadata.sql_connections(), *(conn_id for conn_id, _ in manifests)}
    return rendering.page(
        visit.request,
        "discover",
        form=form,
        connections=sorted(filter(visit.may_use, known)),
        manifests=sorted({path for _, path in manifests}),
        found=found and asdict(found),
        groups=GROUPS,
        **more,
    )


@pages.get("/discover")
def discovery_form(visit: OfficerVisit) -> Response:
    return _page(visit, base.blank())


@pages.post("/discover")
def submit_discovery(visit: OfficerVisit, form: base.Fields) -> Response:
    schemas = [each.strip() for each in form["schemas"].split(",") if each.strip()]
    try:
        if not 0 < len(connection := form["connection"].strip()) <= 250 or len(schemas) > 100:
            raise InvalidError("Give a connection's id, and at most 100 schemas.")
        found = map_database(
            visit, Discovery(connection=connection, schemas=schemas, manifest=form["manifest"] or None)
        )
    except DgsError as error:
        return _page(visit, form, **base.refused(error))
    return _page(visit, form, found)
