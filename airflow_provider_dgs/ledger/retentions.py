"""The retention periods of purge targets, and the sweeps that carry them out. No erasure request depends on either."""

from __future__ import annotations

import json
from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

from airflow_provider_dgs.ledger.audit import Audit
from airflow_provider_dgs.ledger.database import Tx
from airflow_provider_dgs.ledger.part import LedgerPart, command, query
from airflow_provider_dgs.ledger.purges import PURGE_CHANGES
from airflow_provider_dgs.ledger.resources import Resources
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.items import Actor
from airflow_provider_dgs.model.places import Location

#: What a sweep adds up as it goes.
CHANGES = ("removed", "blanked", "dependants", "cleared")
#: The states of a sweep that has done all there was to do. The others are "unfinished", "waiting" and "failed".
DONE, HELD, NO_PERIOD = SETTLED = "done", "held", "no_period"


class Retention(NamedTuple):
    id: int
    resource: int
    location: Location
    rule: dict[str, Any]
    context: str
    dag_id: str
    task: str
    run_id: str
    registered_at: float
    changed_at: float
    ended_at: float | None
    #: How many targets with an ``expiry_field`` its task's last run could not register.
    unregistered: int | None

    @property
    def name(self) -> str:
        """What commands call it, beside the numbers of the targets that serve requests."""
        return f"r{self.id}"


class Sweep(NamedTuple):
    id: int
    at: float
    seconds: float | None
    state: str
    #: Why it is not done or, if it is, what it could not search.
    detail: str
    holds: list[int]
    removed: int
    blanked: int
    dependants: int
    cleared: int
    held: int
    undated: int


class SubjectHold(NamedTuple):
    """A hold in force that covers people."""

    id: int
    #: The kinds that it was given, and whether links or items have added subjects of other kinds.
    kinds: list[str]
    has_others: bool


class Retentions(LedgerPart):
    """The purge targets' retention periods, and their sweeps."""

    @query
    def in_force(self, tx: Tx) -> list[Retention]:
        return _select(tx, "ended_at IS NULL")

    @query
    def of_context(self, tx: Tx, context: str) -> list[Retention]:
        """Also those that have ended."""
        return _select(tx, "context = :context", context=context)

    @query
    def is_current(self, tx: Tx, own: Retention) -> bool:
        return [each.rule for each in _select(tx, "id = :id AND ended_at IS NULL", id=own.id)] == [own.rule]

    @command()
    def save(self, tx: Tx, who: str, actor: Actor, location: Location, rule: Mapping[str, Any]) -> Retention:
        """Register a target's retention, or bring it up to date. Only one DAG can give a target one."""
        resource, text = Resources(tx).ensure(location).id, json.dumps(rule)
        old = next(iter(_select(tx, "resource = :id AND ended_at IS NULL", id=resource)), None)
        if old and old.dag_id != (actor.dag_id or ""):
            raise InvalidError(
                f"{location} has its retention from the DAG {old.dag_id!r}. Give it expiry_field in only one DAG, or "
                f"first run `dgs purge unregister {old.name}`."
            )
        if old and old.context != actor.context:  # each context's certificates keep their own sweeps
            self.end(old, who, "its DAG has another context")
            old = None
        has_changed = old is None or old.rule != json.loads(text)
        if has_changed:
            detail = {name: rule[name] for name in ("field", "seconds")}
            Audit(tx).record(who, "retention set", PURGE_CHANGES, str(location), detail)
        own = {"rule": text, "task": instance_of(actor), "run_id": actor.run_id or ""}
        if old:
            sql = """UPDATE dgs_retentions SET rule = :rule, task = :task, run_id = :run_id, changed_at = :at
                     WHERE id = :id"""
            tx.run(sql, at=tx.now if has_changed else old.changed_at, id=(number := old.id), **own)
        else:
            own |= {"context": actor.context, "dag_id": actor.dag_id or ""}
            number = tx.insert("dgs_retentions", resource=resource, registered_at=tx.now, changed_at=tx.now, **own)
        return _select(tx, "id = :id", id=number)[0]

    @command()
    def note_unregistered(self, tx: Tx, actor: Actor, count: int) -> None:
        own = "dag_id = :dag AND task = :task AND ended_at IS NULL"
        sql = f"UPDATE dgs_retentions SET unregistered = :count WHERE {own}"
        tx.run(sql, count=count, dag=actor.dag_id or "", task=instance_of(actor))

    @command()
    def end(self, tx: Tx, own: Retention, who: str, reason: str) -> None:
        if tx.run("UPDATE dgs_retentions SET ended_at = :at WHERE id = :id AND ended_at IS NULL", at=tx.now, id=own.id):
            Audit(tx).record(who, "retention ended", PURGE_CHANGES, str(own.location), {"reason": reason})

    @command()
    def begin_sweep(self, tx: Tx, own: Retention, at: float, seconds: float | None) -> int:
        counts = dict.fromkeys([*CHANGES, "held", "undated"], 0)
        about = {"at": at, "seconds": seconds, "state": "unfinished", "detail": "", "holds": "[]"}
        return int(tx.insert("dgs_sweeps", retention=own.id, **about, **counts))

    @command()
    def note_sweep(self, tx: Tx, /, sweep: int, holds: Collection[int] = (), **values: Any) -> None:
        """Set some of a sweep's counts, or its state and detail."""
        values["holds"] = json.dumps(sorted(holds))
        changed = ", ".join(f"{name} = :{name}" for name in values)
        tx.run(f"UPDATE dgs_sweeps SET {changed} WHERE id = :id", id=sweep, **values)

    @query
    def last_sweep(self, tx: Tx, own: Retention, states: Collection[str] = (), since: float = 0) -> Sweep | None:
        """The newest of those that began at or after some time and, if any are given, are in one of some states."""
        chosen = "retention = :id AND at >= :since" + (" AND state IN :states" if states else "")
        given = {"states": list(states)} if states else {}
        row = tx.row(
            f"SELECT * FROM dgs_sweeps WHERE {chosen} ORDER BY at DESC, id DESC LIMIT 1",
            id=own.id,
            since=since,
            **given,
        )
        if row is None:
            return None
        return Sweep(*(row._mapping[name] for name in Sweep._fields))._replace(holds=json.loads(row.holds))

    @query
    def totals(self, tx: Tx, own: Retention, start: float, end: float) -> dict[str, int]:
        """Add up what the sweeps that began from ``start`` until just before ``end`` have changed."""
        sums = ", ".join(f"coalesce(sum({name}), 0)" for name in CHANGES)
        sql = f"SELECT {sums} FROM dgs_sweeps WHERE retention = :id AND at >= :start AND at < :end"
        return dict(zip(CHANGES, map(int, tx.rows(sql, id=own.id, start=start, end=end)[0]), strict=True))

    @query
    def subject_holds(self, tx: Tx) -> list[SubjectHold]:
        sql = """SELECT id, kinds, linked_subjects FROM dgs_legal_holds
                 WHERE id IN (SELECT hold FROM dgs_held_subjects) ORDER BY id"""
        rows = ((row.id, json.loads(row.kinds), row.linked_subjects) for row in tx.rows(sql))
        return [SubjectHold(hold, kinds, bool(linked or not kinds)) for hold, kinds, linked in rows]


def instance_of(actor: Actor) -> str:
    """Name a task and its map index, as ``Retention.task`` has them."""
    return f"{actor.task_id} {actor.map_index}"


def _select(tx: Tx, condition: str, /, **params: Any) -> list[Retention]:
    rows = tx.rows(f"SELECT * FROM dgs_retentions WHERE {condition} ORDER BY id", **params)
    resources = Resources(tx).by_ids({row.resource for row in rows}) if rows else {}
    return [
        Retention(
            row.id,
            row.resource,
            resources[row.resource].location,
            json.loads(row.rule),
            *(row._mapping[name] for name in Retention._fields[4:]),
        )
        for row in rows
    ]
