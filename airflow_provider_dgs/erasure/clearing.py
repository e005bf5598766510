"""Clear one resource of the copies that are due, and tell the ledger."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from functools import cached_property, partial

from airflow_provider_dgs.ledger.copies.lookup import DECIDED, RecordedCopy, by_write, items_of
from airflow_provider_dgs.ledger.deleting import Deleting, DuePage
from airflow_provider_dgs.ledger.reappearances import RowDigests, SeenRows
from airflow_provider_dgs.model.defaults import NO_DIGEST
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.fault_points import fault_point
from airflow_provider_dgs.model.id_sets import IdSet
from airflow_provider_dgs.model.items import Action
from airflow_provider_dgs.model.places import Deleted, Location, RecordedResource, Removal
from airflow_provider_dgs.ownership import owners, removal
from airflow_provider_dgs.ownership.removal import RemovalPlan
from airflow_provider_dgs.runtime.chunking import LookAhead
from airflow_provider_dgs.runtime.collecting import without_collecting
from airflow_provider_dgs.runtime.workspace import Workspace
from airflow_provider_dgs.stores import registry
from airflow_provider_dgs.stores.base import Eraser, Examiner, Fence, StoreError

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
    """The deleter's work in one resource: the items that are left to clear, the counts and the failures."""

    work: Workspace
    resource: RecordedResource
    #: The items that may have been revoked by mistake, through a doubtful parent.
    heirs: IdSet
    tally: Tally = field(default_factory=Tally)
    #: Reasons, each with the items that it blocked.
    failures: dict[str, IdSet] = field(default_factory=dict)
    items_deleted: int = 0
    _todo: list[IdSet] = field(default_factory=list)

    @property
    def todo(self) -> IdSet:
        """The items that are still to be cleared."""
        self._todo = [IdSet.union(self._todo)]
        return self._todo[0]

    def add(self, items: Sequence[int]) -> None:
        """Take on some items. Each is listed once for each of its copies."""
        self.tally.copies += len(items)
        self._todo.append(IdSet(items))

    def give_up(self, reason: str) -> None:
        if self.todo:
            self.failures, self._todo = {reason: self.todo}, []

    @fault_point("deleter.resource")
    def run(self, eraser: Eraser) -> None:
        """Clear each page, while the one before it is marked DELETED. Items that are blocked stay in ``todo``."""
        tally, blocked = self.tally, defaultdict[str, list[IdSet]](list)
        with LookAhead(self.work.ledger.parallel_writes - 1) as ahead:
            for ids in self.todo.pages(eraser.page_size):
                with without_collecting():  # a page makes many objects, and no cycle
                    failures = self._page(eraser, ids)
                for reason, items in failures.items():
                    blocked[reason].append(IdSet(items))
                ahead.add(partial(self._settle, ids))
                self.work.log.info(
                    f"{self.resource.location}: {tally.removed:,} deleted, {tally.blanked:,} blanked so far."
                )
        self.failures = {reason: IdSet.union(parts) for reason, parts in blocked.items()}
        self._todo = list(self.failures.values())

    def _settle(self, ids: IdSet) -> None:
        self.items_deleted += len(self.work.ledger.deletions.settle(self.work.actor, ids, self.resource.id))

    def _turn(self) -> AbstractContextManager[Deleting]:
        return self.work.ledger.deleting(self.resource, self.work.actor)

    def unlink(self, eraser: Eraser, columns: set[str]) -> None:
        """Set references to NULL in rows that are due for deletion, so that those in a loop can go one by one."""
        nulls = Removal.of(dict.fromkeys(columns), False)
        for ids in self.todo.pages(eraser.page_size):
            # The references may be what tells whose the rows are, so that is settled while they are there.
            with self._turn() as turn:
                _, plan = self._plan(turn, eraser, ids)
                deleted = (place for how, places in plan.removals.items() if how.blank is None for place in places)
                turn.doubt((copy for place in deleted for copy in plan.going[place]), DECIDED)
            with self._turn() as turn:
                page, plan = self._plan(turn, eraser, ids)
                for how, places in plan.removals.items():
                    if how.blank is None:  # those that fail stay blocked, for the reason that is on record
                        _attempt(partial(eraser.erase, landed=True), turn, places, page.held.sparing(nulls))

    @cached_property
    def _dependants(self) -> set[Location]:
        return self.work.ledger.purges.found_through(self.resource.id)

    def _sight(self, eraser: Eraser, ids: IdSet) -> tuple[IdSet, IdSet, IdSet]:
        """Commit which items' rows are there, after leaving out the items that must wait for a purge.

        Returns the other items, those that earlier attempts saw, and those that none has seen. This needs a look-up
        of its own before the lock, whose transaction is committed only after the rows have gone.
        """
        ledger = self.work.ledger
        recorded, earlier = ledger.deletions.sighted(self.resource.id, ids)
        # A purge target goes first if it finds the person's rows through these, or by a field that a cascade clears.
        cascading = {write.removal for write in by_write(recorded) if write.removal.allow_cascade}
        if self._dependants or (cascading and ledger.purges.any_targets()):
            detached = {each for how in cascading for each in eraser.detached_by(how)}
            ids -= ledger.purges.unserved_items(detached | self._dependants)
            self.tally.waiting += len(waiting := [copy for copy in recorded if copy.item not in ids])
            # That purge takes these rows too, and they must not then pass for rows that were never there.
            if self._dependants and (absent := _unseen(eraser, waiting)) is not None:
                ledger.deletions.add_sightings(self.resource.id, items_of(waiting) - absent - earlier)
            recorded = [copy for copy in recorded if copy.item in ids]
        if (missing := _unseen(eraser, [copy for copy in recorded if copy.is_due])) is None:  # the store cannot tell
            return ids, earlier, IdSet()
        ledger.deletions.add_sightings(self.resource.id, seen := items_of(recorded) - missing - earlier)
        return ids, earlier, ids - seen - earlier

    @fault_point("deleter.plan")
    def _plan(
        self, turn: Deleting, eraser: Eraser, ids: IdSet, tried: Collection[int] = (), unseen: Collection[int] = ()
    ) -> tuple[DuePage, removal.RemovalPlan]:
        page = turn.look_up(ids)
        if page.is_being_tracked:
            return page, removal.RemovalPlan(waiting={copy.place for copy in page.due})
        found, keyed = page.around, {copy.place for copy in page.due if copy.write.keyed}.difference(page.held.kept)
        ready = keyed.difference(copy.place for copy in found if copy.write.state == "open")
        settled = [copy for copy in found if copy.place in ready]
        if stopped := [copy.place for copy in settled if copy.write.state == "ended"]:
            eraser.stop_writes(stopped, turn.require_lock)
        # Empty sets are the usual ones, and a tuple is the quickest to ask for each row.
        evidence = owners.examine(self.work.ledger, eraser.look, settled, tried or ())._replace(heirs=self.heirs or ())
        whole_records = registry.kind_of(self.resource).whole_records
        plan = removal.plan(found, keyed, evidence, lambda copy: copy.replaced, whole_records=whole_records)
        if unseen:
            there = evidence.present or ()
            plan.unseen = {(c.item, c.place) for c in page.due if c.item in unseen and c.place not in there}
        return page, plan

    @fault_point("deleter.page")
    def _page(self, eraser: Eraser, ids: IdSet) -> dict[str, list[int]]:
        """Clear some items' copies. Returns the reasons why some could not be cleared, each with its items."""
        work, tally = self.work, self.tally
        ids, tried, unseen = self._sight(eraser, ids)
        with self._turn() as turn:
            page, plan = self._plan(turn, eraser, ids, tried, unseen)
            held, seen = page.held, _take_digests(work, turn, eraser, plan)
            deleted = Deleted()
            for how, places in plan.removals.items():
                erase = partial(eraser.erase, landed=not plan.landed.isdisjoint(places))
                deleted = deleted.then(_attempt(erase, turn, places, held.sparing(how)))
            if plan.displaced:
                displaced, how = list(plan.displaced), held.sparing(Removal())
                deleted = deleted.then(_attempt(eraser.erase_old_versions, turn, displaced, how))
            gone = plan.outcome(failed := deleted.failed)
            # After an error, a row may be gone for all that is known. Its sighting then lasts.
            stuck = [copy for copy in page.due if copy.place in failed]
            unsure = {*(_unseen(eraser, stuck) or ()), *(copy.item for copy in stuck if copy.write.removal.blank)}
            waited = turn.record(page, gone, plan.doubts, ids - unsure, deleted=deleted, seen=seen)
        if waited is not None:
            work.account.longest_wait = max(work.account.longest_wait or 0, waited)
        tally.removed += len(gone.get(Action.REMOVED, ())) + len(gone.get(Action.REPLACED, ()))
        tally.blanked += len(gone.get(Action.BLANKED, ()))
        tally.lost += len(gone.get(Action.LOST, ()))
        tally.absent += len(gone.get(Action.ABSENT, ()))
        tally.doubtful += sum(copy.item in ids for doubted in plan.doubts.values() for copy in doubted)
        blocked = defaultdict(list)
        for copy in page.due:
            if held.in_force and held.keeps(copy):
                tally.copies, tally.held = tally.copies - 1, tally.held + 1
            elif copy.place in plan.waiting or (not copy.write.keyed and copy.write.state == "open"):
                tally.waiting += 1
            elif reason := failed.get(copy.place) if copy.write.keyed else _UNACCOUNTED:
                blocked[reason].append(copy.item)
        return blocked


def _unseen(eraser: Eraser, sought: list[RecordedCopy]) -> set[int] | None:
    """Find the items with a copy whose row cannot be seen now. Return None if the store never shows any row."""
    by_removal: dict[Removal, list[RecordedCopy]] = defaultdict(list)
    for write, group in by_write(sought).items():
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
    erase: Callable[[list[str], Removal, Fence], Deleted], turn: Deleting, places: list[str], how: Removal
) -> Deleted:
    try:
        return erase(places, how, turn.require_lock)
    except (InvalidError, StoreError) as error:  # other ways of removing may still work here
        return Deleted(dict.fromkeys(places, str(error)))


def _take_digests(work: Workspace, turn: Deleting, eraser: Eraser, plan: RemovalPlan) -> SeenRows | None:
    """Take digests of the rows that a plan removes, to know them if they reappear. No failure here keeps a row."""
    if (examiner := eraser.examiner) is None:
        return None
    going = turn.worth_remembering(c for here in (*plan.going.values(), *plan.displaced.values()) for c in here)
    if not going:
        return SeenRows((), ())
    # Where a write ended unconfirmed, the row may be another item's.
    certain = [copy.place for copy in going if copy.write.state == "confirmed" and copy.place not in plan.lost]
    columns, digests = (
        _read_digests(work, turn.resource, examiner, list(dict.fromkeys(certain))) if certain else ((), {})
    )
    taken = [
        RowDigests(how, columns, {place: digests.get(place, NO_DIGEST) for place in places})
        for how, places in plan.removals.items()
    ]
    for write, displaced in by_write(copy for here in plan.displaced.values() for copy in here).items():
        taken.append(
            RowDigests(write.removal, (), {c.place: NO_DIGEST for c in displaced if c.place not in plan.going})
        )
    return SeenRows({copy.item for copy in going}, taken)


def _read_digests(
    work: Workspace, resource: RecordedResource, examiner: Examiner, places: list[str]
) -> tuple[tuple[str, ...], dict[str, int]]:
    try:
        return examiner.columns, examiner.digests(places, examiner.columns)
    except Exception as error:  # its message may quote a row
        work.log.warning(
            f"{resource.location}: the rows could not be read before their deletion ({type(error).__name__}). "
            "If a backup brings them back, `dgs recheck` will find them only as doubtful."
        )
        return (), {}
