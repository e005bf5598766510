"""Place and release legal holds. Both work in steps, and ``resume`` finishes what was interrupted."""

from __future__ import annotations

import json
from collections.abc import Collection, Sequence
from dataclasses import astuple, dataclass, field, replace

from airflow_provider_dgs.ledger import (
    changes,
    kept_versions,
    learning,
    legal_holds,
    link_pruning,
    patience,
    purges_targets,
    spent,
    statuses,
)
from airflow_provider_dgs.ledger import legal_holds_barrier as barrier
from airflow_provider_dgs.ledger import legal_holds_coverage as coverage
from airflow_provider_dgs.ledger.codes import exists
from airflow_provider_dgs.ledger.database import STEP, Database, Lock, Tx
from airflow_provider_dgs.ledger.subject_links import Evidence
from airflow_provider_dgs.model.errors import InvalidError, NotFoundError, RetryableError
from airflow_provider_dgs.model.fault_points import fault_point
from airflow_provider_dgs.model.places import Location

KIND = "legal hold"


@dataclass(frozen=True)
class Scope:
    """What a hold names."""

    subjects: Collection[bytes]
    kinds: Collection[str]
    items: Sequence[int]
    resources: Sequence[Location]
    #: What its subjects tell about the hashes that release 0.1.0 stored.
    evidence: Evidence = field(default_factory=Evidence)
    #: Whether a purge target may know links of its subjects, and could not be searched.
    awaits_links: bool = False


def place(db: Database, scope: Scope, who: str, reason: str, reference: str | None) -> int:
    """When this returns, no deletion of what the hold covers is under way, and none can begin."""
    carried = coverage.inherited_subjects(db, scope.items)
    with db.write(Lock.EXCLUSIVE) as tx:  # all that it names at once, so that anyone can finish the rest
        if scope.items:
            statuses.require_known(tx, scope.items)
        hold: int = tx.insert(
            "dgs_legal_holds",
            state="placing",
            reason=reason,
            reference=reference,
            placed_by=who,
            placed_at=tx.now,
            subjects=len(scope.subjects),
            awaits_links=scope.awaits_links or None,
            linked_subjects=0,
            unmatched_subjects=0,
            named_items=len(scope.items),
            kinds=json.dumps(sorted(scope.kinds)),
            resources=json.dumps(list(map(str, scope.resources))),
        )
        changes.record(tx, who, "placed", KIND, str(hold), {"reason": reason})
        learning.learn(tx, scope.evidence)
        coverage.add_subjects(tx, hold, scope.subjects, legal_holds.NAMED)
        coverage.add_subjects(tx, hold, carried, legal_holds.CARRIED)
        tx.load("dgs_held_frontier", len(scope.items), hold=hold, item=list(scope.items))
        for location in scope.resources:
            _add_resource(tx, hold, location)
    if busy := _finish_placing(db, hold, patience.PLACEMENT):
        raise RetryableError(
            f"Legal hold {hold} stops new deletions, but a task that began before it is still using {busy}, and may "
            "yet delete there. Stop that task or wait for it. The next maintenance run then makes the hold active."
        )
    return hold


def _add_resource(tx: Tx, hold: int, location: Location) -> None:
    identity = dict(zip(("kind", "server", "db_name", "schema_name", "name"), astuple(location), strict=True))
    tails = tx.places.tail_tags(identity["name"]) if identity["kind"] == "file" else None
    tx.load("dgs_held_resources", 1, hold=hold, tail_tags=tails, **identity)


@fault_point("holds.finish_placing")
def _finish_placing(db: Database, hold: int, seconds: float) -> str | None:
    coverage.complete(db, hold)
    if (busy := barrier.wait(db, hold, seconds)) is None:
        with db.write() as tx:
            tx.run("UPDATE dgs_legal_holds SET state = 'active' WHERE id = :id AND state = 'placing'", id=hold)
    return busy


def awaiting_links(tx: Tx) -> list[int]:
    """The holds in force for which some purge target has yet to be searched."""
    return tx.column("SELECT id FROM dgs_legal_holds WHERE state <> 'released' AND awaits_links ORDER BY id")


def note_linked(db: Database, holds: Collection[int]) -> None:
    """Call it once the links that purge targets know of these holds' people are recorded."""
    if holds:
        with db.write() as tx:
            tx.run("UPDATE dgs_legal_holds SET awaits_links = NULL WHERE id IN :ids", ids=holds)


def require_linked(db: Database) -> None:
    """Fail while a hold may cover more than the ledger knows."""
    with db.read() as tx:
        if (holds := awaiting_links(tx)) and any(each.spec["identifies"] for each in purges_targets.registered(tx)):
            raise RetryableError(
                f"Nothing was deleted, because a purge target could not be searched for the other identifiers of the "
                f"people under legal hold {holds[0]}. Mend or unregister that target, and run maintenance."
            )


def follow(tx: Tx, old: Location, new: Location) -> None:
    """Extend the holds on a resource to where it has moved. Needs the lineage lock exclusively."""
    kept_versions.follow(tx, old, new)
    held = legal_holds.areas(tx).held
    for area, hold in held:
        if legal_holds.contains(area, old):
            moved = new
        elif legal_holds.contains(old, area):
            moved = replace(new, name=new.name + area.name.removeprefix(old.name))
        else:
            continue
        if not any(own == hold and legal_holds.contains(other, moved) for other, own in held):
            _add_resource(tx, hold, moved)
            names = json.loads(tx.value("SELECT resources FROM dgs_legal_holds WHERE id = :id", id=hold))
            sql = "UPDATE dgs_legal_holds SET resources = :names WHERE id = :id"
            tx.run(sql, names=json.dumps([*names, str(moved)]), id=hold)


def release(db: Database, hold: int, who: str, reason: str) -> None:
    with db.write(Lock.EXCLUSIVE) as tx:
        if not (found := legal_holds.listed(tx, hold=hold)):
            raise NotFoundError(f"There is no legal hold {hold}. `dgs holds list` shows them.")
        if found[0].state == "released":
            raise InvalidError(f"Legal hold {hold} is released already. `dgs holds list --all` says by whom.")
        sql = """UPDATE dgs_legal_holds SET state = 'releasing', released_by = :who, released_at = :now,
                 release_reason = :reason, released_items = :items WHERE id = :id AND state <> 'releasing'"""
        tx.run(sql, who=who, now=tx.now, reason=reason, items=found[0].items, id=hold)
        changes.record(tx, who, "released", KIND, str(hold), {"reason": reason})
        link_pruning.review(tx, coverage.subjects_of(tx, hold, legal_holds.NAMED))
        for table in ("dgs_held_subjects", "dgs_held_resources", "dgs_held_frontier", "dgs_held_back"):
            tx.run(f"DELETE FROM {table} WHERE hold = :hold", hold=hold)
    _finish_releasing(db, hold)
    kept_versions.destroy_uncovered(db)


@fault_point("holds.finish_releasing")
def _finish_releasing(db: Database, hold: int) -> None:
    def step(tx: Tx) -> bool:
        if ids := tx.column(f"SELECT item FROM dgs_held WHERE hold = :hold LIMIT {STEP}", hold=hold):
            tx.run("DELETE FROM dgs_held WHERE item IN :ids AND hold + 0 = :hold", ids=ids, hold=hold)
            spent.review(tx, ids)
        else:
            tx.run("UPDATE dgs_legal_holds SET state = 'released' WHERE id = :id", id=hold)
        return bool(ids)

    db.repeat(step)


def resume(db: Database) -> None:
    """Also follow the links that new items have shown. Call this with no lock held, before deleting or overwriting.

    A hold that still has to wait for some task stays "placing".
    """
    has_new = exists(f"dgs_held_subjects s WHERE s.hold = l.id AND {legal_holds.IS_NEW}")
    with db.read() as tx:
        sql = f"SELECT id, state FROM dgs_legal_holds l WHERE state <> 'released' AND (state <> 'active' OR {has_new})"
        unfinished = tx.rows(sql)
    for hold, state in unfinished:
        if state == "placing":
            _finish_placing(db, hold, seconds=1)
        elif state == "active":
            coverage.complete(db, hold)
        else:
            _finish_releasing(db, hold)
    kept_versions.destroy_uncovered(db)
