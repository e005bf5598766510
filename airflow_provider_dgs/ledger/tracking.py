"""Begin and end the runs of operators under ``track()``, and record the rows that such an operator has written.

The steps are a writer's, intent and then confirm, because the first needs the lineage lock and the second the
resource's. But the rows exist, so an item that is born revoked keeps its copy.
"""

from __future__ import annotations

import json
import uuid
from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from airflow_provider_dgs.ledger import deleting, history
from airflow_provider_dgs.ledger.bindings import Bindings, TargetClaim
from airflow_provider_dgs.ledger.copies import lookup, recording
from airflow_provider_dgs.ledger.copies.lookup import Copies, Intent, RecordedCopy, items_of
from airflow_provider_dgs.ledger.copies.tombstones import Reads, any_for
from airflow_provider_dgs.ledger.database import Lock, LockTimeout, Tx
from airflow_provider_dgs.ledger.history import task_of
from airflow_provider_dgs.ledger.holds import placing
from airflow_provider_dgs.ledger.holds.queries import Holds
from airflow_provider_dgs.ledger.items.lineage import ItemLineage
from airflow_provider_dgs.ledger.items.statuses import Items
from airflow_provider_dgs.ledger.part import command, query
from airflow_provider_dgs.ledger.resources import Resources
from airflow_provider_dgs.ledger.runs import Area, Runs, Sources, TrackedRun, not_linked
from airflow_provider_dgs.ledger.writing import Attempt, Fingerprints
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.fault_points import fault_point
from airflow_provider_dgs.model.id_sets import IdSet
from airflow_provider_dgs.model.items import Action, Actor
from airflow_provider_dgs.model.places import RecordedResource, Removal
from airflow_provider_dgs.model.requests import holds_in_words
from airflow_provider_dgs.model.text import check_reason


class EarlierCopy(NamedTuple):
    """A copy that is on record at the place of a scanned row."""

    copy: RecordedCopy
    #: If ``track()`` recorded it through the same columns: the hash of their values then, and its item's parents.
    link: str | None
    parents: frozenset[int]


@dataclass(frozen=True)
class TrackedTarget:
    """The target of a run whose rows are being linked."""

    run: TrackedRun
    attempt: Attempt
    #: Names the ``on`` columns and how their values are spelled.
    linked_on: str
    #: The target's columns that the operator leaves alone.
    others: frozenset[str]

    @property
    def resource(self) -> int:
        return self.attempt.resource.id

    def shares_columns(self, copy: RecordedCopy) -> bool:
        return not (self.others and copy.columns and copy.columns.isdisjoint(self.attempt.columns))


class RunTracking(Runs):
    """The tracked runs, with the protocol that each follows."""

    def begin(
        self,
        actor: Actor,
        sources: Sources,
        area: Area,
        target: TargetClaim,
        plan: Mapping[str, Any],
        baseline: Mapping[str, Any],
    ) -> tuple[TrackedRun, RecordedResource]:
        """Record a run, unless its sources are not linked yet or it could overwrite held rows. Claims its target."""
        placing.finish_interrupted(self._db)
        with self._db.write(Lock.EXCLUSIVE) as tx:  # a hold that is placed later finds this run, and waits for it
            if upstream := Runs(tx).upstream(sources, area):
                raise not_linked(upstream)
            if plan["overwrites"] is not False and (holds := Holds(tx).on_contents(area.location)):
                raise InvalidError(
                    f"{area} has rows under {holds_in_words(holds)}, and track() cannot keep the operator from "
                    "deleting or overwriting them, so it was not run. Load the target with a Writer, which keeps held "
                    "versions, or pause the task until the hold is released. If the operator only adds rows, set "
                    "overwrites=False."
                )
            resource = Bindings(tx).claim(target)
            return RunTracking(tx).record(actor, [*(each for each, _ in sources), area], plan, baseline), resource

    @command(Lock.EXCLUSIVE)
    def record(
        self, tx: Tx, actor: Actor, areas: Sequence[Area], plan: Mapping[str, Any], baseline: Mapping[str, Any]
    ) -> TrackedRun:
        """Record a run unchecked, as for an operator that has run. ``areas`` are the sources, then the target."""
        beside = [run.id for run in self.writers_of(areas[-1:]) if not run.lapsed]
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
            lease_until=tx.lease_until,
            **task_of(actor),
        )
        for number, area in enumerate(areas, 1):
            resource = Resources(tx).ensure(area.location).id
            read = Reads(tx).begin(resource, f"run {run}")
            sql = "INSERT INTO dgs_run_reads VALUES (:read, :run, :resource, :prefix, :is_target)"
            tx.run(sql, read=read, run=run, resource=resource, prefix=area.prefix, is_target=number == len(areas))
        begun = self.by_id(run)
        assert begun is not None
        return begun

    def wait_for_deleters(self, resource: int) -> None:
        """Let a deleter that chose its rows before a run was on record finish, before the rows change hands."""
        with self._db.lock_resource(resource, LockTimeout.WRITER):
            pass

    @command(Lock.EXCLUSIVE)
    def begin_linking(
        self,
        tx: Tx,
        run: TrackedRun,
        claim: TargetClaim,
        columns: Sequence[str],
        removal: Removal,
        on: str,
        others: frozenset[str],
    ) -> TrackedTarget:
        """Claim a run's target as the operator has left it."""
        (attempt := Attempt(run.actor, Bindings(tx).claim(claim), columns, removal, run.name)).adopt(tx)
        return TrackedTarget(run, attempt, on, others)

    def scan(
        self, target: TrackedTarget, scan: Callable[[], None], absent: Callable[[list[str]], Collection[str]]
    ) -> tuple[bool, int]:
        """Have a target scanned under its lock, and take the rows that are no longer there out of the ledger.

        Returns whether no writer and no other run has had the target since the run began, and how many rows went.

        :param absent: Finds the places that have no row.
        """
        attempt, removed = target.attempt, 0
        with self._db.lock_resource(target.resource, LockTimeout.WRITER) as lock:
            scan()
            with lock.write() as tx:
                was_alone = _was_alone(tx, target.run, target.resource)
                Runs(tx).require_own(target.run)
                recording.end_lapsed(tx, target.resource)
                recording.end_writes(tx, "attempt = :id", id=attempt.id)  # those of an earlier try to link this run
            for places in Copies(lock).places_in(target.resource):
                if vacant := absent(places):
                    with lock.write() as tx:
                        found = Copies(tx).at_places(target.resource, vacant)
                        # A writer's unconfirmed commit may still be on its way.
                        gone = [c for c in found if c.write.state == "confirmed" or c.write.attempt == attempt.id]
                        deleting.drop(tx, attempt.actor, gone, Action.REPLACED)
                    removed += len({copy.place for copy in gone})
        return was_alone, removed

    def drop_moved(self, target: TrackedTarget, moved: Collection[RecordedCopy]) -> None:
        """Take out of the ledger the copies at the old keys of rows that are now linked under new ones."""
        with self._db.lock_resource(target.resource, LockTimeout.WRITER) as lock, lock.write() as tx:
            Runs(tx).require_own(target.run)
            deleting.drop(tx, target.attempt.actor, _as_they_are(tx, moved), Action.REPLACED)

    @query
    def earlier(self, tx: Tx, target: TrackedTarget, places: Collection[str]) -> dict[str, list[EarlierCopy]]:
        """By place, the copies in the columns that the operator writes."""
        if not (settled := _settled_at(tx, target, places)):
            return {}
        sql = "SELECT id FROM dgs_writes WHERE id IN :ids AND linked_on = :on"
        alike = set(tx.column(sql, ids={copy.write.id for copy in settled}, on=target.linked_on))
        links = lookup.parts_of(tx, IdSet(copy.item for copy in settled if copy.write.id in alike))
        parents, found = defaultdict(list), defaultdict(list)
        for child, parent in ItemLineage(tx).pairs_above(IdSet(links)):
            parents[child].append(parent)
        for copy in settled:
            found[copy.place].append(EarlierCopy(copy, links.get(copy.item), frozenset(parents[copy.item])))
        return found

    @query
    def departed(self, tx: Tx, target: TrackedTarget, places: Collection[str]) -> dict[str, set[int]]:
        """By place, the items that left it since the run began and had no successor."""
        read, found = target.run.target.read, defaultdict(set)
        if any_for(tx, read):
            vacant = set(places).difference(copy.place for copy in Copies(tx).at_places(target.resource, places))
            for each in Reads(tx).stored_at(target.resource, read, vacant):
                found[each.place].add(each.item)
        return found

    @query
    def by_writers(self, tx: Tx, target: TrackedTarget, places: Collection[str]) -> set[str]:
        """The places that a writer accounts for, or whose copies left the ledger during the run."""
        stored = Copies(tx).at_places(target.resource, places)
        sql = "SELECT id FROM dgs_writes WHERE id IN :ids AND linked_on IS NULL"
        own = set(tx.column(sql, ids={copy.write.id for copy in stored}))
        return {copy.place for copy in stored if copy.write.id in own}.union(self.departed(target, places))

    @command(Lock.SHARED)
    def intend(
        self, tx: Tx, target: TrackedTarget, ids: range, places: list[str], links: list[str], fingerprints: Fingerprints
    ) -> Intent:
        """Record the copies of linked rows. Call this in the transaction that registers their items."""
        return target.attempt.record(tx, ids, places, links, fingerprints, linked_on=target.linked_on)

    def confirm(
        self,
        target: TrackedTarget,
        intent: Intent | None,
        seen: Mapping[str, Collection[RecordedCopy]],
        superseded: Sequence[RecordedCopy],
        fingerprints: Mapping[RecordedCopy, str | None],
    ) -> set[str]:
        """Confirm linked rows under the target's lock. Returns the places where another task's copy came between.

        :param seen: For each of the intent's places, the copies that were there when its row was judged.
        :param superseded: Those that have changed since they were looked up are taken as they are now.
        :param fingerprints: New ones for copies that keep their items, though the operator may have changed their rows.
        """
        with self._db.lock_resource(target.resource, LockTimeout.WRITER) as lock, lock.write() as tx:
            Runs(tx).require_own(target.run)
            known = {(copy.item, copy.write.id) for copies in seen.values() for copy in copies}
            raced = {c.place for c in _settled_at(tx, target, seen.keys()) if (c.item, c.write.id) not in known}
            if intent:
                _confirm(tx, target.attempt, intent)
            target.attempt.supersede(tx, lookup.alike(_as_they_are(tx, superseded)), target.others)
            recording.set_fingerprints(tx, fingerprints)
        return raced

    @command(Lock.EXCLUSIVE)
    @fault_point("track.close")
    def close(self, tx: Tx, run: TrackedRun) -> None:
        """Close a run whose rows are linked, which lets the items that it may have copied become DELETED."""
        self.require_own(run)
        departed = "SELECT DISTINCT item FROM dgs_tombstones WHERE read_id IN :reads"
        Items(tx).review(IdSet(tx.column(departed, reads=[watch.read for watch in (*run.sources, run.target)])))
        Reads(tx).end(run.name)
        tx.run("UPDATE dgs_writes SET state = 'ended' WHERE attempt = :name AND state = 'open'", name=run.name)
        tx.run("DELETE FROM dgs_run_reads WHERE run = :id", id=run.id)
        tx.run("DELETE FROM dgs_runs WHERE id = :id", id=run.id)

    def abandon(self, number: int, reason: str) -> int:
        """Close a failed run on someone's word that its target is gone.

        The items that it may have copied will be DELETED as *asserted*. Returns how many those are.
        """
        check_reason(reason)
        with self._db.write(Lock.EXCLUSIVE) as tx:
            if (run := Runs(tx).by_id(number)) is None:
                raise InvalidError(f"No tracked run {number} is open. `dgs status` lists those that are.")
            if not (run.lapsed and run.error):
                raise InvalidError(f"Linking {run} is under way or has not failed. Let maintenance try it first.")
            if holds := Holds(tx).on_resource(run.target.area.location):
                raise InvalidError(
                    f"{run.target.area} is under {holds_in_words(holds)}, so it cannot be given up before the release. "
                    "Restore it, or see `dgs holds list`."
                )
            watched = (
                (each.id, watch.read) for watch in (*run.sources, run.target) for each in Runs(tx).watched(watch)
            )
            items = IdSet(each.item for place in watched for each in Reads(tx).stored_in(*place))
            target = Resources(tx).ensure(run.target.area.location).id
            history.record_on_trust(tx, run.actor, items, Action.ABANDONED, target, reason)
            RunTracking(tx).close(run)
        return len(items)


def _as_they_are(tx: Tx, copies: Collection[RecordedCopy]) -> list[RecordedCopy]:
    """Look some copies up again. Those that have gone meanwhile are left out."""
    wanted = {(copy.item, copy.write.id) for copy in copies}
    now = Copies(tx).of_items(items_of(copies)) if wanted else []
    return [copy for copy in now if (copy.item, copy.write.id) in wanted]


def _first_write(tx: Tx, target: Area) -> int:
    unfinished = tx.rows("SELECT resource, min(id) FROM dgs_writes WHERE state = 'open' GROUP BY resource")
    here = [first for resource, first in unfinished if target.covers(Resources(tx).by_id(resource).location)]
    return int(min(here, default=tx.value("SELECT coalesce(max(id), 0) + 1 FROM dgs_writes")))


def _was_alone(tx: Tx, run: TrackedRun, resource: int) -> bool:
    """Whether no writer and no other run has had the target since this run began."""
    sql = "SELECT 1 FROM dgs_writes WHERE resource = :resource AND id >= :first AND attempt <> :name LIMIT 1"
    wrote = tx.value(sql, resource=resource, first=run.first_write, name=run.name)
    return not (wrote or tx.value("SELECT overlapped FROM dgs_runs WHERE id = :id", id=run.id))


def _settled_at(tx: Tx, target: TrackedTarget, places: Collection[str]) -> list[RecordedCopy]:
    """The copies at some places in the operator's columns. An open write may land later, and then supersedes ours."""
    found = Copies(tx).at_places(target.resource, places)
    return [copy for copy in found if copy.write.state != "open" and target.shares_columns(copy)]


@fault_point("track.confirm")
def _confirm(tx: Tx, attempt: Attempt, intent: Intent) -> None:
    attempt.fence(tx, [intent])
    attempt.mark_stored(tx, intent, intent.items)
