"""The open runs of operators under ``track()``, which write rows before the ledger knows their places.

A run's record stands in for the copies that cannot be recorded yet. It keeps reads open on its sources and on its
target, so every item that leaves one of them has a tombstone, and such an item cannot become DELETED until it closes.
"""

from __future__ import annotations

import json
import uuid
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from airflow_provider_dgs.ledger.copies.lookup import Copies
from airflow_provider_dgs.ledger.copies.tombstones import Reads
from airflow_provider_dgs.ledger.database import Tx
from airflow_provider_dgs.ledger.part import LedgerPart, command, query
from airflow_provider_dgs.ledger.resources import Resources
from airflow_provider_dgs.model.errors import RetryableError
from airflow_provider_dgs.model.fault_points import fault_point
from airflow_provider_dgs.model.id_sets import IdSet
from airflow_provider_dgs.model.items import Actor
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
    """An area, and the read that a run keeps open on it."""

    area: Area
    read: int


@dataclass(frozen=True)
class TrackedRun:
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


class Runs(LedgerPart):
    """The tracked runs that are open, and their leases."""

    @query
    def open(self, tx: Tx, context: str | None = None) -> list[TrackedRun]:
        """The open runs of one context or of all, newest first."""
        rows = tx.rows("SELECT * FROM dgs_runs ORDER BY id DESC")
        found = (_run(tx, row) for row in rows if context in (None, row.context))
        return [run for run in found if run]

    @query
    def by_id(self, tx: Tx, run: int) -> TrackedRun | None:
        row = tx.row("SELECT * FROM dgs_runs WHERE id = :id", id=run)
        return row and _run(tx, row)

    @query
    def writers_of(self, tx: Tx, areas: Collection[Area]) -> list[TrackedRun]:
        """The open runs whose targets are in these areas."""
        return [run for run in self.open() if any(map(run.target.area.meets, areas))]

    @query
    def watched(self, tx: Tx, watch: Watch) -> list[RecordedResource]:
        """The resources in a watched area that have copies, or have lost some since the run began."""
        found = Reads(tx).worth_searching(watch.area.location, watch.read)
        return [resource for resource in found if watch.area.covers(resource.location)]

    @query
    def upstream(self, tx: Tx, sources: Sources, target: Area) -> TrackedRun | None:
        """An open run that writes to one of the sources. Those with the same target link each other's rows."""
        for area, reaches in sources:
            for run in self.writers_of([area]):
                written = Resources(tx).find(run.target.area.location)
                if run.target.area != target and written and reaches(written):
                    return run
        return None

    @query
    def require_linked(self, tx: Tx, areas: Collection[Area]) -> None:
        """Fail if an open run writes in one of the areas."""
        if runs := self.writers_of(areas):
            raise not_linked(runs[0])

    @query
    def require_own(self, tx: Tx, run: TrackedRun) -> None:
        """Fail if someone else has taken a run over."""
        if tx.value("SELECT holder FROM dgs_runs WHERE id = :id", id=run.id) != run.holder:
            raise RetryableError(f"A retry or maintenance has taken over {run}. Retry.")

    @command()
    @fault_point("track.renew")
    def renew(self, tx: Tx, run: TrackedRun) -> bool:
        """Renew a run's lease. Returns False if someone else has taken the run over."""
        sql = "UPDATE dgs_runs SET lease_until = :until WHERE id = :id AND holder = :holder"
        return bool(tx.run(sql, until=tx.lease_until, id=run.id, holder=run.holder))

    @command()
    def take_over(self, tx: Tx, run: TrackedRun, plan: Mapping[str, Any]) -> TrackedRun | None:
        """Take the lease, unless someone else was quicker. ``plan`` may replace one that has proved wrong."""
        sql = """UPDATE dgs_runs SET holder = :new, lease_until = :until, plan = :plan
                 WHERE id = :id AND holder = :holder AND (lease_until < :now OR NOT :lapsed)"""
        given = {"plan": json.dumps(plan), "until": tx.lease_until, "now": tx.now, "lapsed": run.lapsed}
        if not tx.run(sql, new=uuid.uuid4().hex, id=run.id, holder=run.holder, **given):
            return None
        return self.by_id(run.id)

    @command()
    def release(self, tx: Tx, run: TrackedRun, error: str | None) -> None:
        """Leave the run open for the next who comes."""
        sql = "UPDATE dgs_runs SET lease_until = 0, error = :error WHERE id = :id AND holder = :holder"
        tx.run(sql, error=error, id=run.id, holder=run.holder)


#: The sources of a run: each one's area, and whether it reads a resource in that area.
Sources = Sequence[tuple[Area, Callable[[RecordedResource], bool]]]


def _run(tx: Tx, row: Any) -> TrackedRun | None:
    """None if it has closed since ``row`` was read."""
    watched = tx.rows("SELECT * FROM dgs_run_reads WHERE run = :run ORDER BY is_target, read_id", run=row.id)
    if not watched:
        return None
    *sources, target = (Watch(Area(Resources(tx).by_id(w.resource).location, w.prefix), w.read_id) for w in watched)
    return TrackedRun(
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


def not_linked(run: TrackedRun) -> RetryableError:
    """The error for whoever reads a run's target, where rows that it has yet to link would pass for new data."""
    return RetryableError(
        f"{run.target.area} is being written by {run}, so its rows cannot be traced yet. Retry when that has "
        "finished; `dgs status` shows it."
    )


def may_be_copying(tx: Tx, ids: IdSet) -> TrackedRun | None:
    """A run that may be writing the data of one of these items."""
    if not (runs := Runs(tx).open()):
        return None
    stored = {Resources(tx).by_id(resource).location for resource in Copies(tx).resources_of(ids)}
    for read, resource in tx.rows("SELECT DISTINCT read_id, resource FROM dgs_tombstones WHERE item IN :ids", ids=ids):
        location = Resources(tx).by_id(resource).location
        for run in runs:
            if any(watch.read == read and watch.area.covers(location) for watch in (*run.sources, run.target)):
                return run
    return next((run for run in runs for w in (*run.sources, run.target) if any(map(w.area.covers, stored))), None)
