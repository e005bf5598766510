"""Clear one resource of the copies that are due, and tell the ledger."""

from __future__ import annotations

from array import array
from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from functools import partial

from airflow_provider_dgs.erasure.deleter import sampling
from airflow_provider_dgs.erasure.deleter.settling import Settling
from airflow_provider_dgs.ledger import copies, doubts, patience, sightings, tracking, writes
from airflow_provider_dgs.ledger.codes import DECIDED
from airflow_provider_dgs.ledger.copies import RecordedCopy
from airflow_provider_dgs.ledger.database import Transactions, Tx
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.fault_points import fault_point
from airflow_provider_dgs.model.pages import pages
from airflow_provider_dgs.model.places import RecordedResource, Removal
from airflow_provider_dgs.ownership import owners, removal
from airflow_provider_dgs.ownership.held_rows import HeldRows
from airflow_provider_dgs.runtime.workspace import Workspace
from airflow_provider_dgs.stores.base import Eraser, Fence, StoreError

_UNACCOUNTED = (
    "its writer stopped before it learned the service's id. Look for the record there, then close the copy with "
    "`dgs copies confirm`"
)


@dataclass
class Tally:
    """What became of one resource's copies."""

    copies: int = 0
    removed: int = 0
    blanked: int = 0
    lost: int = 0
    waiting: int = 0
    #: Those whose rows were not there, and those that stay because their rows may be someone else's.
    absent: int = 0
    doubtful: int = 0
    #: Those that stay because of a legal hold. They are not among ``copies``.
    held: int = 0


@dataclass
class Clearing:
    work: Workspace
    resource: RecordedResource
    #: The items that may have been revoked by mistake. See ``doubts.heirs``.
    heirs: Collection[int] = ()
    #: The items that are still to be cleared, at eight bytes each.
    todo: array[int] = field(default_factory=lambda: array("q"))
    tally: Tally = field(default_factory=Tally)
    #: Reasons, each with the items that it held up.
    failures: dict[str, list[int]] = field(default_factory=dict)
    items_deleted: int = 0

    def add(self, items: Sequence[int]) -> None:
        """An item is listed once for each of its copies."""
        self.tally.copies += len(items)
        self.todo.extend(items)

    def give_up(self, reason: str) -> None:
        if self.todo:
            self.failures, self.todo = {reason: self.todo.tolist()}, array("q")

    @fault_point("deleter.resource")
    def run(self, eraser: Eraser) -> None:
        """Items that are held up stay in ``todo``."""
        tally, held_up = self.tally, array("q")
        self.failures = defaultdict(list)
        with Settling(self.work, self.resource.id, self._count) as settling:
            for ids in map(set, pages(self.todo, eraser.page_size)):
                for item, reason in self._page(eraser, ids).items():
                    self.failures[reason].append(item)
                    held_up.append(item)
                settling.add(ids)
                self.work.log.info(
                    f"{self.resource.location}: {tally.removed:,} deleted, {tally.blanked:,} blanked so far."
                )
        self.todo = held_up

    def _count(self, deleted: int) -> None:
        self.items_deleted += deleted

    def unlink(self, eraser: Eraser, columns: set[str]) -> None:
        """Set references to NULL in rows that are due for deletion, so that those in a loop can go one by one."""
        nulls = Removal.of(dict.fromkeys(columns), False)
        for ids in pages(self.todo, eraser.page_size):
            # The references may be what tells whose the rows are, so that is settled while they are there.
            with self.work.db.hold(self.resource.id, patience=patience.DELETER) as hold:
                _, plan, _ = self._plan(hold, eraser, set(ids))
                deleted = (place for how, places in plan.removals.items() if how.blank is None for place in places)
                with hold.write() as tx:
                    doubts.record(tx, (copy for place in deleted for copy in plan.going[place]), DECIDED)
            with self.work.db.hold(self.resource.id, patience=patience.DELETER) as hold:
                _, plan, legal = self._plan(hold, eraser, set(ids))
                for how, places in plan.removals.items():
                    if how.blank is None:  # those that fail stay blocked, for the reason that is on record
                        _attempt(partial(eraser.erase, landed=True), hold, places, legal.sparing(nulls))

    def _sight(self, eraser: Eraser, ids: set[int]) -> tuple[set[int], set[int] | None]:
        """Commit which items' rows are there. Returns those that earlier attempts saw, and all that were seen.

        The latter is None if the store cannot tell.
        """
        with self.work.db.read() as tx:
            own = copies.in_resource(tx, self.resource.id, ids)
            earlier = sightings.among(tx, self.resource.id, ids)
        if (missing := _unseen(eraser, [copy for copy in own if copy.is_due])) is None:
            return earlier, None
        with self.work.db.write() as tx:
            sightings.add(tx, self.resource.id, seen := {copy.item for copy in own} - missing - earlier)
        return earlier, seen | earlier

    @fault_point("deleter.plan")
    def _plan(
        self,
        hold: Transactions,
        eraser: Eraser,
        ids: set[int],
        tried: Collection[int] = (),
        seen: set[int] | None = None,
    ) -> tuple[list[RecordedCopy], removal.Plan, HeldRows]:
        resource = self.resource.id
        with hold.write() as tx:
            writes.end_lapsed(tx, resource)
            found = copies.around(tx, resource, ids)
            wanted = [copy for copy in found if copy.item in ids and copy.is_due]
            legal = HeldRows(hold, tx, self.resource, found)
            if any(not run.lapsed for run in tracking.writers_of(tx, [tracking.Area(self.resource.location)])):
                # Until a tracked operator's rows are linked, any place may hold someone else's.
                return wanted, removal.Plan(waiting={copy.place for copy in wanted}), legal
        keyed = {copy.place for copy in wanted if copy.write.keyed}.difference(legal.kept)
        ready = keyed.difference(copy.place for copy in found if copy.write.state == "open")
        settled = [copy for copy in found if copy.place in ready]
        if stopped := [copy.place for copy in settled if copy.write.state == "ended"]:
            eraser.stop_writes(stopped, partial(_require_hold, hold))
        evidence = owners.examine(self.work.ledger, eraser.look, settled, tried)._replace(heirs=self.heirs)
        plan = removal.plan(found, keyed, evidence, lambda copy: copy.replaced, whole_records=eraser.whole_records)
        if seen is not None:
            there = evidence.present or ()
            plan.unseen = {(c.item, c.place) for c in wanted if c.item not in seen and c.place not in there}
        return wanted, plan, legal

    def _note_wait(self, tx: Tx, cleared: set[int]) -> None:
        account = self.work.account
        if cleared and (first := tx.value("SELECT min(revoked_at) FROM dgs_items WHERE id IN :ids", ids=cleared)):
            account.longest_wait = max(account.longest_wait or 0, tx.now - first)

    @fault_point("deleter.page")
    def _page(self, eraser: Eraser, ids: set[int]) -> dict[int, str]:
        """Returns why some items could not be cleared."""
        work, tally = self.work, self.tally
        tried, seen = self._sight(eraser, ids)
        with work.db.hold(self.resource.id, patience=patience.DELETER) as hold:
            wanted, plan, legal = self._plan(hold, eraser, ids, tried, seen)
            samples = sampling.take(work, hold, self.resource, eraser, plan)
            failed: dict[str, str] = {}
            for how, places in plan.removals.items():
                erase = partial(eraser.erase, landed=not plan.landed.isdisjoint(places))
                failed |= _attempt(erase, hold, places, legal.sparing(how))
            if plan.displaced:
                failed |= _attempt(eraser.erase_old_versions, hold, list(plan.displaced), legal.sparing(Removal()))
            outcome = plan.outcome(failed)
            # After an error, a row may be gone for all that is known. Its sighting then lasts.
            blocked = [copy for copy in wanted if copy.place in failed]
            unsure = {*(_unseen(eraser, blocked) or ()), *(copy.item for copy in blocked if copy.write.removal.blank)}
            with hold.write() as tx:
                for action, gone in outcome.items():
                    copies.drop(work.ledger, tx, work.actor, gone, action, verified=eraser.verifies, samples=samples)
                for why, doubted in plan.doubts.items():
                    doubts.record(tx, doubted, why)
                sightings.forget(tx, self.resource.id, ids.difference(unsure))
                legal.record(tx, wanted)
                self._note_wait(tx, {copy.item for gone in outcome.values() for copy in gone if copy.revoked})
        tally.removed += len(outcome.get("removed", ())) + len(outcome.get("replaced", ()))
        tally.blanked += len(outcome.get("blanked", ()))
        tally.lost += len(outcome.get("lost", ()))
        tally.absent += len(outcome.get(copies.ABSENT, ()))
        tally.doubtful += sum(copy.item in ids for doubted in plan.doubts.values() for copy in doubted)
        held_up = {}
        for copy in wanted:
            if legal.in_force and legal.keeps(copy):
                tally.copies, tally.held = tally.copies - 1, tally.held + 1
            elif copy.place in plan.waiting or (not copy.write.keyed and copy.write.state == "open"):
                tally.waiting += 1
            elif reason := failed.get(copy.place) if copy.write.keyed else _UNACCOUNTED:
                held_up[copy.item] = reason
        return held_up


def _unseen(eraser: Eraser, sought: list[RecordedCopy]) -> set[int] | None:
    """The items with a copy whose row cannot be seen now, or None if the store never shows any."""
    by_removal: dict[Removal, list[RecordedCopy]] = defaultdict(list)
    for write, group in copies.by_write(sought).items():
        by_removal[write.removal] += group if write.keyed else []
    unseen: set[int] = set()
    for how, group in by_removal.items():
        try:
            present = eraser.present(list({copy.place: None for copy in group}), how) if group else ()
        except Exception:  # the deletion goes on, meets the same failure and reports it
            present = ()
        if present is None:
            return None
        unseen.update(copy.item for copy in group if copy.place not in present)
    return unseen


def _attempt(
    erase: Callable[[list[str], Removal, Fence], dict[str, str]], hold: Transactions, places: list[str], how: Removal
) -> dict[str, str]:
    try:
        return erase(places, how, partial(_require_hold, hold))
    except (InvalidError, StoreError) as error:  # other ways of removing may still work here
        return dict.fromkeys(places, str(error))


def _require_hold(hold: Transactions) -> None:
    with hold.read():  # fails if the hold was lost, in which case a live row may be there by now
        pass
