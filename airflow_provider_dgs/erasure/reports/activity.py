"""What was processed, stored and deleted in a period. It comes from history, so pruning changes nothing."""

from __future__ import annotations

import csv
import io
from collections.abc import Mapping
from datetime import datetime
from typing import Any

from airflow_provider_dgs.erasure.labels import Labels
from airflow_provider_dgs.ledger.ledger import Ledger
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.items import Action
from airflow_provider_dgs.model.text import inert
from airflow_provider_dgs.model.times import stamp

COLUMNS = (
    "context",
    "custodian",
    "category",
    "event",
    "evidence",
    "resource",
    "resource_id",
    "dag_id",
    "count",
    "first",
    "last",
)
TOTALS = (
    "processed",
    "stored",
    "revoked",
    "deleted_verified",
    "deleted_asserted",
    "deleted_absent",
    "spent",
    "orphaned",
)

_CATEGORIES = ("processing", "storage", "revocation", "deletion")


def report(
    ledger: Ledger, context: str | None = None, since: datetime | None = None, until: datetime | None = None
) -> dict[str, Any]:
    """Count the events from ``since`` until just before ``until``: a row for each kind, and totals for each context."""
    if since and until and since >= until:
        raise InvalidError("The period ends before it begins. Check --since and --until.")
    if context is not None:
        require_context(ledger, context)
    now, masked = ledger.now(), Labels(ledger.subjects.mentions())
    found = ledger.history.totals(context, since.timestamp() if since else None, until.timestamp() if until else None)
    labels = {resource.id: masked.of(resource.location) for resource in ledger.resources.known()}
    rows = sorted((_row(each, labels.get(each.resource)) for each in found), key=_order)
    totals: dict[str, dict[str, int]] = {}
    for row in rows:
        total = totals.setdefault(row["context"], dict.fromkeys(TOTALS, 0))
        if name := _total_of(row):
            total[name] += row["count"]
    return {
        "ledger": ledger.id,
        "made_at": stamp(now),
        "context": context,
        "since": since and stamp(since.timestamp()),
        "until": until and stamp(until.timestamp()),
        "contexts": totals,
        "rows": rows,
    }


def require_context(ledger: Ledger, context: str) -> None:
    if context not in ledger.tasks.contexts():
        raise InvalidError(f"The ledger has no context {context[:250]!r}. `dgs report` lists those with a history.")


def _classify(status: str | None, action: Action, unverified: bool) -> tuple[str, str, str | None]:
    """Return an action's category, its event and its evidence."""
    if status == "DELETED":
        return ("deletion", "spent", None) if action is Action.SPENT else ("deletion", "deleted", action.value)
    if action.category != "deletion":
        return action.category, action.value, None
    event = Action.REMOVED if action is Action.ASSERTED else action
    return "deletion", event.value, "asserted" if unverified or action.fate == "asserted" else "verified"


def _row(found: Any, resource: str | None) -> dict[str, Any]:
    kind = _classify(found.status, Action(found.action), bool(found.unverified))
    times = stamp(found.first_at), stamp(found.last_at)
    values = found.context, found.custodian, *kind, resource, found.resource, found.dag_id, int(found.items), *times
    return dict(zip(COLUMNS, values, strict=True))


def _order(row: Mapping[str, Any]) -> tuple[Any, ...]:
    rest = (row[name] or "" for name in ("event", "evidence", "resource", "dag_id"))
    return row["context"], row["custodian"], _CATEGORIES.index(row["category"]), *rest, row["resource_id"] or 0


def _total_of(row: Mapping[str, Any]) -> str | None:
    event = row["event"]
    if event in ("registered", "received"):
        return "processed"
    if event == "deleted":
        return f"deleted_{row['evidence']}"
    if row["category"] == "revocation":
        return None if event == "marked" else "revoked"
    return event if event in TOTALS else None


def as_csv(result: Mapping[str, Any]) -> str:
    """Write a report's rows as CSV, with an apostrophe before whatever a spreadsheet would take for a formula."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(COLUMNS)
    for row in result["rows"]:
        writer.writerow(_inert(row[name]) if isinstance(row[name], str) else row[name] for name in COLUMNS)
    return text.getvalue()


def _inert(text: str) -> str:
    return inert("".join(each if each.isprintable() else "?" for each in text))
