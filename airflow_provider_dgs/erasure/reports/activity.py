"""What was processed, stored and deleted in a period. It comes from history, so pruning changes nothing."""

from __future__ import annotations

import csv
import io
from collections.abc import Mapping
from datetime import datetime
from typing import Any

from airflow_provider_dgs.erasure.certificates.labels import Labels
from airflow_provider_dgs.ledger import resources
from airflow_provider_dgs.ledger.database import Tx
from airflow_provider_dgs.ledger.ledger import Ledger
from airflow_provider_dgs.ledger.requests_texts import Mentions
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.spreadsheets import inert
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
_DELETED_COPIES = ("removed", "blanked", "lost", "forgotten", "asserted")
_STORAGE = (
    *("stored", "superseded", "replaced", "identified", "missed", "abandoned", "orphaned", "restored"),
    *("absent", "disowned", "unwritten", "decided"),
)


def report(
    ledger: Ledger, context: str | None = None, since: datetime | None = None, until: datetime | None = None
) -> dict[str, Any]:
    """Events from ``since`` until just before ``until``: a row for each kind of event, and totals for each context."""
    if since and until and since >= until:
        raise InvalidError("The period ends before it begins. Check --since and --until.")
    limits = {"context = :context": context, "at >= :since": since, "at < :until": until}
    chosen = " AND ".join(["TRUE", *(sql for sql, value in limits.items() if value is not None)])
    with ledger.db.survey() as tx:
        if context is not None:
            require_context(tx, context)
        found = tx.rows(
            f"""SELECT context, custodian, status, action, unverified, resource, dag_id,
                       sum(count) AS items, min(at) AS first_at, max(at) AS last_at
                FROM dgs_history WHERE {chosen} GROUP BY 1, 2, 3, 4, 5, 6, 7""",
            context=context,
            since=since and since.timestamp(),
            until=until and until.timestamp(),
        )
        masked = Labels(Mentions(ledger, (), ()))
        labels = {resource.id: masked.of(resource.location) for resource in resources.known(tx)}
        now = tx.now
    rows = sorted((_row(each, labels.get(each.resource)) for each in found), key=_order)
    totals: dict[str, dict[str, int]] = {}
    for row in rows:
        own = totals.setdefault(row["context"], dict.fromkeys(TOTALS, 0))
        if name := _total_of(row):
            own[name] += row["count"]
    return {
        "ledger": ledger.id,
        "made_at": stamp(now),
        "context": context,
        "since": since and stamp(since.timestamp()),
        "until": until and stamp(until.timestamp()),
        "contexts": totals,
        "rows": rows,
    }


def require_context(tx: Tx, context: str) -> None:
    if not (context.isprintable() and tx.value("SELECT 1 FROM dgs_scopes WHERE context = :name LIMIT 1", name=context)):
        raise InvalidError(f"The ledger has no context {context[:250]!r}. `dgs report` lists those with a history.")


def _classify(status: str | None, action: str, unverified: bool) -> tuple[str, str, str | None]:
    """The category, the event and its evidence."""
    if status == "DELETED":
        return ("deletion", "spent", None) if action == "spent" else ("deletion", "deleted", action)
    if action in _DELETED_COPIES:
        is_asserted = unverified or action in ("forgotten", "asserted")
        return "deletion", "removed" if action == "asserted" else action, "asserted" if is_asserted else "verified"
    if action in _STORAGE:
        return "storage", action, None
    return "revocation" if status == "REVOKED" or action == "marked" else "processing", action, None


def _row(found: Any, resource: str | None) -> dict[str, Any]:
    kind = _classify(found.status, found.action, bool(found.unverified))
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
    """A report's rows. An apostrophe goes before whatever a spreadsheet would take for a formula."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(COLUMNS)
    for row in result["rows"]:
        writer.writerow(_inert(row[name]) if isinstance(row[name], str) else row[name] for name in COLUMNS)
    return text.getvalue()


def _inert(text: str) -> str:
    return inert("".join(each if each.isprintable() else "?" for each in text))
