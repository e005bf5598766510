"""Who looked up subjects, and who changed what."""

from __future__ import annotations

import json
from datetime import datetime
from typing import Any

from fastapi import APIRouter
from pydantic import BaseModel

from airflow_provider_dgs.model.times import moment
from airflow_provider_dgs.web.access import OfficerVisit
from airflow_provider_dgs.web.api.base import Page, Paged

router = APIRouter(tags=["Audit"])


class Change(BaseModel):
    at: datetime
    who: str
    action: str
    kind: str
    target: str
    detail: dict[str, Any]


@router.get("/audit")
def list_changes(visit: OfficerVisit, paging: Paged) -> Page[Change]:
    """Newest first. Changes made by command or from Python are here too."""
    rows, total = visit.ledger.audit.newest(paging.limit, paging.offset)
    entries = [Change(**{**row._mapping, "at": moment(row.at), "detail": json.loads(row.detail)}) for row in rows]
    return Page(entries=entries, total_entries=total)
