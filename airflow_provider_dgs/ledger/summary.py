"""The state of the whole ledger in a few numbers."""

from __future__ import annotations

from collections import Counter, defaultdict
from typing import Any

from airflow_provider_dgs.ledger import counting, legal_holds, migrate, resources, statuses, tracking
from airflow_provider_dgs.ledger.codes import REVOKED, STATUSES
from airflow_provider_dgs.ledger.database import Tx
from airflow_provider_dgs.ledger.ledger import Ledger
from airflow_provider_dgs.model.times import stamp


def summarise(ledger: Ledger, context: str | None) -> dict[str, Any]:
    with ledger.db.read() as tx:
        waiting, held_items = counting.waiting(tx, context), _held_items(tx, context)
    with ledger.db.survey() as tx:
        own = "TRUE" if context is None else "context = :context"
        kept_out = tx.value(
            f"SELECT sum(count) FROM dgs_history WHERE action = 'suppressed' AND {own}", context=context
        )
        last = tx.value(f"SELECT max(at) FROM dgs_history WHERE action = 'verified' AND {own}", context=context)
        return {
            "ledger": ledger.id,
            "location": ledger.db.label,
            "schema_version": migrate.HEAD,
            "contexts": _contexts(tx, context),
            "resources": _resources(tx, context, waiting),
            "legal_holds": tx.value("SELECT count(*) FROM dgs_legal_holds WHERE state <> 'released'"),
            "held_revoked_items": held_items,
            "suppressed_subjects": tx.value("SELECT count(DISTINCT hash) FROM dgs_suppressions"),
            "suppressed_items": int(kept_out or 0),
            "last_deletion": last and stamp(last),
            "tracked_runs": list(map(_tracked_run, reversed(tracking.open_runs(tx, context)))),
        }


def _tracked_run(run: tracking.Run) -> dict[str, Any]:
    return {
        "id": run.id,
        "dag_id": run.actor.dag_id,
        "run_id": run.actor.run_id,
        "task_id": run.actor.task_id,
        "target": str(run.target.area),
        "began": stamp(run.began_at),
        "state": "running" if not run.lapsed else "failed" if run.error else "waiting",
        "error": run.error,
    }


def _contexts(tx: Tx, context: str | None) -> dict[str, dict[str, int]]:
    found: dict[str, dict[str, int]] = {}
    for name, _, status, count in counting.items(tx):
        if context in (None, name):
            found.setdefault(name, {each.value: 0 for each in STATUSES.values()})[status] += count
    return found


def _held_items(tx: Tx, context: str | None) -> int:
    """How many revoked items wait only for the release of a legal hold."""
    items, ids = 0, [0]
    while legal_holds.in_force(tx) and (ids := statuses.page(tx, REVOKED, context, after=ids[-1])):
        items += len(legal_holds.only_held(tx, ids, legal_holds.of_copies(tx, ids)))
    return items


def _resources(tx: Tx, context: str | None, waiting: list[counting.Waiting]) -> list[dict[str, Any]]:
    counts: dict[int, Counter[str]] = defaultdict(Counter)
    for name, resource, copies, unconfirmed in counting.copies(tx):
        if context in (None, name):
            counts[resource].update(copies=copies, unconfirmed=unconfirmed)
    for each in waiting:
        counts[each.resource].update(awaiting_deletion=each.due, held=each.held)
    return [
        {
            "resource": str(resource.location),
            "conn_id": resource.conn_id,
            **{name: counts[resource.id][name] for name in ("copies", "awaiting_deletion", "held", "unconfirmed")},
        }
        for resource in resources.known(tx)
        if resource.id in counts
    ]
