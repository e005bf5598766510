"""The results of quality checks."""

from __future__ import annotations

from fastapi import APIRouter

from airflow_provider_dgs.quality import results
from airflow_provider_dgs.web.access import AnyVisit
from airflow_provider_dgs.web.api.base import Page, Paged

router = APIRouter(tags=["Quality"])


@router.get("/quality")
def list_results(visit: AnyVisit, paging: Paged, entity: str | None = None) -> Page[results.Kept]:
    """Each task's latest result on each dataset or, for one entity, all that are kept. Newest first."""
    with visit.ledger.snapshot() as ledger:
        session = visit.catalog_session(ledger)
        found = results.listed(ledger, session.entry(entity).id if entity else None)
        ids = [number for number, dataset, dag_id in found if visit.reads(dag_id) and session.sight.sees(dataset)]
        return Page(entries=results.by_ids(ledger, paging.of(ids)), total_entries=len(ids))
