"""Runs of operators under ``track()``, which write rows before the ledger knows their places.

A run's record stands in for the copies that cannot be recorded yet. It keeps reads open on its sources and on its
target, so every item that leaves one of them has a tombstone, and such an item cannot become DELETED until it closes.
"""

from __future__ import annotations

import json
import uuid
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from airflow_provider_dgs.ledger import copies, history, reads, resources, spent
from airflow_provider_dgs.ledger.database import STEP, Tx
from airflow_provider_dgs.ledger.ledger import Ledger
from airflow_provider_dgs.model.errors import RetryableError
from airflow_provider_dgs.model.fault_points import fault_point
from airflow_provider_dgs.model.items import Actor
from airflow_provider_dgs.model.pages import pages
from airflow_provider_dgs.model.places import Location, RecordedResource


class Area(NamedTuple):
    """One resource or, if the location has no name, those beside it that lie under or above the path ``prefix``."""

    location: Location
    prefix: str = ""

    def covers(self, other: Location) -> bool:
        if self.location.name:  # a table that is yet to be created may get its name in another letter case
            return repr(other).casefold() == repr(self.location).casefold()
        nested = other.name.startswith(self.prefix) or (other.name and self.prefix.startswith(other.name))
        return replace(other, name="") == self.location and bool(nested)

    def meets(self, other: Area) -> bool:
        return self.covers(other.start) or other.covers(self.start)

    @property
    def start(self) -> Location:
        return replace(self.location, name=self.location.name or self.prefix)

    def __str__(self) -> str:
        return str(self.start)


class Watch(NamedTuple):
    area: Area
    read: int

    def resources(self, tx: Tx) -> list[RecordedResource]:
        """Those that hold copies, or have lost some since the run began."""
        found = reads.worth_searching(tx, self.area.location, self.read)
        return [resource for resource in found if self.area.covers(resource.location)]


@dataclass(frozen=True)
class Run:
    id: int
    actor: Actor
    plan: Mapping[str, Any]
    baseline: Mapping[str, Any]
    sources: Sequence[Watch]
    target: Watch
    first_write: int
    began_at: float
    holder: str
    #: Whether its lease has run out, or was given up.
    lapsed: bool
    error: str | None

    @property
    def name(self) -> str:
        """What its reads and its writes are recorded under."""
        return f"run {self.id}"

    def __str__(self) -> str:
        return f"tracked run {self.id} (task {self.actor.task_id!r} of DAG {self.actor.dag_id!r})"


def open_runs(tx: Tx, context: str | None = None) -> list[Run]:
    """Newest first."""
    rows = tx.rows("SELECT * FROM dgs_runs ORDER BY id DESC")
    found = (_run(tx, row) for row in rows if context in (None, row.context))
    return [run for run in found if run]


def _run(tx: Tx, row: Any) -> Run | None:
    """None if it has closed since ``row`` was read."""
    watched = tx.rows("SELECT * FROM dgs_run_reads WHERE run = :run ORDER BY is_target, read_id", run=row.id)
    if not watched:
        return None
    *sources, target = (Watch(Area(resources.by_id(tx, w.resource).location, w.prefix), w.read_id) for w in watched)
    return Run(
        id=row.id,
        actor=Actor(row.context, row.custodian, row.dag_id, row.run_id, row.task_id, row.map_index),
        plan=json.loads(row.plan),
        baseline=json.loads(row.baseline),
        sources=sources,
        target=target,
        first_write=row.first_write,
        began_at=row.began_at,
        holder=row.holder,
        lapsed=row.lease_until < tx.now,
        error=row.error,
    )


def by_id(tx: Tx, run: int) -> Run | None:
    row = tx.row("SELECT * FROM dgs_runs WHERE id = :id", id=run)
    return row and _run(tx, row)


def begin(
    ledger: Ledger,
    tx: Tx,
    actor: Actor,
    areas: Sequence[Area],
    plan: Mapping[str, Any],
    baseline: Mapping[str, Any],
) -> Run:
    """``areas`` are the sources and then the target. Needs the lineage lock exclusively."""
    beside = [run.id for run in writers_of(tx, areas[-1:]) if not run.lapsed]
    if beside:
        tx.run("UPDATE dgs_runs SET overlapped = TRUE WHERE id IN :ids", ids=beside)
    run = tx.insert(
        "dgs_runs",
        context=actor.context,
        custodian=actor.custodian,
        plan=json.dumps(plan),
        baseline=json.dumps(baseline),
        first_write=_first_write(tx, areas[-1]),
        overlapped=bool(beside),
        began_at=tx.now,
        holder=uuid.uuid4().hex,
        lease_until=ledger.lease_until(tx),
        **history.task_of(actor),
    )
    for number, area in enumerate(areas, 1):
        resource = resources.ensure(tx, area.location).id
        read = reads.begin(tx, resource, f"run {run}")
        watch = {"read_id": read, "run": run, "resource": resource, "is_target": number == len(areas)}
        tx.run(
            "INSERT INTO dgs_run_reads VALUES (:read_id, :run, :resource, :prefix, :is_target)",
            prefix=area.prefix,
            **watch,
        )
    begun = by_id(tx, run)
    assert begun is not None
    return begun


def _first_write(tx: Tx, target: Area) -> int:
    unfinished = tx.rows("SELECT resource, min(id) FROM dgs_writes WHERE state = 'open' GROUP BY resource")
    here = [first for resource, first in unfinished if target.covers(resources.by_id(tx, resource).location)]
    return int(min(here, default=tx.value("SELECT coalesce(max(id), 0) + 1 FROM dgs_writes")))


@fault_point("track.renew")
def renew(ledger: Ledger, tx: Tx, run: Run) -> bool:
    """False if someone else has taken the run over."""
    sql = "UPDATE dgs_runs SET lease_until = :until WHERE id = :id AND holder = :holder"
    return bool(tx.run(sql, until=ledger.lease_until(tx), id=run.id, holder=run.holder))


def fence(tx: Tx, run: Run) -> None:
    if tx.value("SELECT holder FROM dgs_runs WHERE id = :id", id=run.id) != run.holder:
        raise RetryableError(f"A retry or maintenance has taken over {run}. Retry.")


def take_over(ledger: Ledger, tx: Tx, run: Run, plan: Mapping[str, Any]) -> Run | None:
    """Take the lease, unless someone else was quicker. ``plan`` may replace one that has proved wrong."""
    sql = """UPDATE dgs_runs SET holder = :new, lease_until = :until, plan = :plan
             WHERE id = :id AND holder = :holder AND (lease_until < :now OR NOT :lapsed)"""
    given = {"plan": json.dumps(plan), "until": ledger.lease_until(tx), "now": tx.now, "lapsed": run.lapsed}
    if not tx.run(sql, new=uuid.uuid4().hex, id=run.id, holder=run.holder, **given):
        return None
    return by_id(tx, run.id)


def release(tx: Tx, run: Run, error: str | None) -> None:
    """Leave the run open for the next who comes."""
    sql = "UPDATE dgs_runs SET lease_until = 0, error = :error WHERE id = :id AND holder = :holder"
    tx.run(sql, error=error, id=run.id, holder=run.holder)


@fault_point("track.close")
def close(tx: Tx, run: Run) -> None:
    """Needs the lineage lock exclusively."""
    fence(tx, run)
    held_back = "SELECT DISTINCT item FROM dgs_tombstones WHERE read_id IN :reads"
    spent.review(tx, tx.column(held_back, reads=[watch.read for watch in (*run.sources, run.target)]))
    reads.end(tx, run.name)
    tx.run("UPDATE dgs_writes SET state = 'ended' WHERE attempt = :name AND state = 'open'", name=run.name)
    tx.run("DELETE FROM dgs_run_reads WHERE run = :id", id=run.id)
    tx.run("DELETE FROM dgs_runs WHERE id = :id", id=run.id)


def was_alone(tx: Tx, run: Run, resource: int) -> bool:
    """Whether no writer and no other run has had the target since this run began."""
    sql = "SELECT 1 FROM dgs_writes WHERE resource = :resource AND id >= :first AND attempt <> :name LIMIT 1"
    wrote = tx.value(sql, resource=resource, first=run.first_write, name=run.name)
    return not (wrote or tx.value("SELECT overlapped FROM dgs_runs WHERE id = :id", id=run.id))


def writers_of(tx: Tx, areas: Collection[Area]) -> list[Run]:
    """The open runs whose targets are in these areas."""
    return [run for run in open_runs(tx) if any(map(run.target.area.meets, areas))]


def require_linked(tx: Tx, areas: Collection[Area]) -> None:
    if runs := writers_of(tx, areas):
        raise not_linked(runs[0])


def not_linked(run: Run) -> RetryableError:
    """For whoever reads its target, in which rows that it has yet to link would pass for new data."""
    return RetryableError(
        f"{run.target.area} is being written by {run}, so its rows cannot be traced yet. Retry when that has "
        "finished; `dgs status` shows it."
    )


def contexts_in(tx: Tx, resource: int) -> list[str]:
    sql = """SELECT context FROM dgs_scopes WHERE id IN (
                 SELECT DISTINCT (SELECT scope FROM dgs_items WHERE id = c.item) FROM dgs_copies c
                 WHERE c.resource = :resource)"""
    return sorted(set(tx.column(sql, resource=resource)))


def abandon(tx: Tx, run: Run, reason: str) -> int:
    """Take someone's word that the target is gone. The items that it may have held will be DELETED as *asserted*.

    Needs the lineage lock exclusively. Returns how many those are.
    """
    items: set[int] = set()
    for watch in (*run.sources, run.target):
        for resource in watch.resources(tx):
            items.update(each.item for each in reads.stored_in(tx, resource.id, watch.read))
    target = resources.ensure(tx, run.target.area.location).id
    for ids in pages(sorted(items), STEP):
        copies.take_on_trust(tx, ids)
        history.record(tx, run.actor, ids, None, "abandoned", resource=target, reason=reason)
    close(tx, run)
    return len(items)


def holding_back(tx: Tx, ids: Collection[int]) -> Run | None:
    """A run that may be writing the data of one of these items."""
    if not (runs := open_runs(tx)):
        return None
    sql = "SELECT resource FROM dgs_copies WHERE item IN :ids"
    stored = {resources.by_id(tx, resource).location for resource in set(tx.column(sql, ids=ids))}
    for read, resource in tx.rows("SELECT DISTINCT read_id, resource FROM dgs_tombstones WHERE item IN :ids", ids=ids):
        location = resources.by_id(tx, resource).location
        for run in runs:
            if any(watch.read == read and watch.area.covers(location) for watch in (*run.sources, run.target)):
                return run
    return next((run for run in runs for w in (*run.sources, run.target) if any(map(w.area.covers, stored))), None)
