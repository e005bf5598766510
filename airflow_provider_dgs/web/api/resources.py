"""The tables, files and services that the ledger has heard of."""

from __future__ import annotations

from collections import Counter, defaultdict

from fastapi import APIRouter
from pydantic import BaseModel, Field

from airflow_provider_dgs.ledger.overview import Waiting
from airflow_provider_dgs.web.access import AnyVisit
from airflow_provider_dgs.web.api.base import CountedPage, Freshness, Paged

router = APIRouter(tags=["Resources"])


class Resource(BaseModel):
    id: int
    name: str
    kind: str
    conn_id: str | None = Field(description="The connection that last wrote to it.")
    key: list[str]
    contexts: list[str]
    read: bool
    written: bool
    purge_target: bool
    copies: int
    unconfirmed: int
    waiting: int = Field(description="Copies that wait for deletion.")
    held: int = Field(description="Revoked copies that a legal hold keeps.")
    holds: list[int] = Field(description="The legal holds on all of it. Empty unless the user may read every DAG.")


@router.get("/resources")
def list_resources(visit: AnyVisit, paging: Paged) -> CountedPage[Resource]:
    """Those that the user's contexts have used, with their copies there. Those with most copies come first."""
    uses, copies, backlog = map(visit.counted, ("uses", "copies", "waiting"))
    contexts, counts = defaultdict(set), defaultdict[int, Counter[str]](Counter)
    for context, resource, is_read in uses.rows:
        contexts[resource].add(context)
        counts[resource]["read"] += is_read
    for context, resource, count, unconfirmed in copies.rows:
        contexts[resource].add(context)
        counts[resource].update(copies=count, unconfirmed=unconfirmed)
    for each in (Waiting(*row) for row in backlog.rows):
        counts[each.resource].update(waiting=each.due, held=each.held)
    with visit.ledger.reading() as ledger:
        ids = [each for each in ledger.resources.named_ids() if visit.sees_all or each in contexts]
        ids.sort(key=lambda each: (-counts[each]["copies"] if each in counts else 0, each))
        known, held = ledger.resources.by_ids(paging.of(ids)), ledger.holds.areas()
        purged = {each.location for each in ledger.purges.registered()}
    entries = [
        Resource(
            id=resource.id,
            name=str(resource.location),
            kind=resource.location.kind,
            conn_id=resource.conn_id or None,
            key=list(resource.key),
            contexts=sorted(contexts[resource.id]),
            read=bool(counts[resource.id]["read"]),
            written=bool(resource.key),
            purge_target=resource.location in purged,
            holds=sorted(held.over(resource.location)) if visit.sees_all else [],
            **{name: counts[resource.id][name] for name in ("copies", "unconfirmed", "waiting", "held")},
        )
        for resource in filter(None, map(known.get, paging.of(ids)))
    ]
    return CountedPage(entries=entries, total_entries=len(ids), freshness=Freshness.of(uses, copies, backlog))
