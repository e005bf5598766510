"""The protocol of whoever takes copies out of a resource, and the step by which items become DELETED.

1. The deleter commits which rows it sees, as *sightings*. A row that is missing at its deletion is not verified as
   deleted, but a deleter can be killed between removing a row and saying so, and its retry then finds nothing.
2. ``Deleting`` finishes the legal holds that are being placed, and takes the resource's lock.
3. It tells which copies are at the places, and which of those the holds protect.
4. The deleter removes the other rows, and records that under the same lock.
5. With no lock on the resource, ``settle`` marks DELETED the items of which nothing is left.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import datetime
from operator import attrgetter
from typing import Any, NamedTuple

from airflow_provider_dgs.ledger import history, reappearances
from airflow_provider_dgs.ledger.copies import lookup, recording, tombstones
from airflow_provider_dgs.ledger.copies.lookup import (
    DECIDED,
    AlikeCopies,
    Copies,
    Intent,
    RecordedCopy,
    items_by_write,
    items_of,
)
from airflow_provider_dgs.ledger.database import STEP, Database, Lock, LockTimeout, Transactions, Tx
from airflow_provider_dgs.ledger.holds import placing
from airflow_provider_dgs.ledger.holds.placing import Placements
from airflow_provider_dgs.ledger.holds.queries import HeldRows, Holds, refuse_held
from airflow_provider_dgs.ledger.items import lineage, transitions
from airflow_provider_dgs.ledger.items.statuses import Is, Items, first_revocation
from airflow_provider_dgs.ledger.packed_ids import listed_among, packed, unpacked
from airflow_provider_dgs.ledger.part import LedgerPart, command, query
from airflow_provider_dgs.ledger.reappearances import SeenRows
from airflow_provider_dgs.ledger.resources import Resources
from airflow_provider_dgs.ledger.runs import Area, Runs, may_be_copying
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.fault_points import fault_point
from airflow_provider_dgs.model.id_sets import IdSet, some_of
from airflow_provider_dgs.model.items import Action, Actor, Status
from airflow_provider_dgs.model.places import Deleted, Location, RecordedResource

_Copies = Sequence[RecordedCopy]


class DuePage(NamedTuple):
    """Some items' copies in one resource, as they are under its lock."""

    #: The items' copies that are to go, and every copy at the items' places.
    due: list[RecordedCopy]
    around: list[RecordedCopy]
    held: HeldRows
    #: Whether a tracked operator is writing there. Until its rows are linked, any place may have someone else's.
    is_being_tracked: bool


class Decided(NamedTuple):
    """One resource's doubtful copies, by what becomes of them."""

    going: list[RecordedCopy]
    kept: list[RecordedCopy]
    open: list[RecordedCopy]


#: Says of a doubtful copy whether its row is to go, or None if that stays open.
Choice = Callable[[RecordedCopy], bool | None]


class Deleting:
    """One turn at removing rows from a resource, under its lock. ``Ledger.deleting`` begins one."""

    def __init__(self, lock: Transactions, resource: RecordedResource, actor: Actor) -> None:
        self.lock = lock
        self.resource = resource
        self._actor = actor

    def require_lock(self) -> None:
        """Fail if the lock was lost, in which case a live row may be at a place by now."""
        with self.lock.read():
            pass

    def look_up(self, ids: IdSet) -> DuePage:
        """Give up on lapsed writers, and find the items' due copies and what protects them."""
        with self.lock.write() as tx:
            recording.end_lapsed(tx, self.resource.id)
            around, own = lookup.around(tx, self.resource.id, ids), set(ids)
            due = [copy for copy in around if copy.item in own and copy.is_due]
            held = HeldRows(self.lock, tx, self.resource, around)
            runs = Runs(tx).writers_of([Area(self.resource.location)])
            return DuePage(due, around, held, any(not run.lapsed for run in runs))

    def look_at(self, places: Collection[str]) -> tuple[list[RecordedCopy], HeldRows]:
        """The copies at some places, and what protects them."""
        with self.lock.read() as tx:
            found = Copies(tx).at_places(self.resource.id, places) if places else []
            return found, HeldRows(self.lock, tx, self.resource, found)

    def worth_remembering(self, copies: Iterable[RecordedCopy]) -> list[RecordedCopy]:
        """Those of some copies whose rows a recheck is to know again."""
        with self.lock.read() as tx:
            return reappearances.worth_remembering(tx, copies)

    def doubt(self, copies: Iterable[RecordedCopy], why: str) -> None:
        """Note why copies are in doubt or, with ``DECIDED``, that they are to go whatever their rows are like."""
        with self.lock.write() as tx:
            _doubt(tx, copies, why)

    def record(
        self,
        page: DuePage,
        gone: Mapping[Action, _Copies],
        doubts: Mapping[str, _Copies],
        certain: IdSet,
        *,
        deleted: Deleted,
        seen: SeenRows | None,
    ) -> float | None:
        """Record what became of a page. Returns for how long the first of its removed copies had been revoked.

        :param certain: The items whose rows are now known to be gone or to be there, which ends their sightings.
        """
        with self.lock.write() as tx:
            for action, copies in gone.items():
                drop(tx, self._actor, copies, action, verified=deleted.verified, seen=seen)
                recording.add_old_versions(tx, self.resource.id, items_of(copies), deleted)
            for why, copies in doubts.items():
                _doubt(tx, copies, why)
            _end_sightings(tx, self.resource.id, certain)
            page.held.note_held_back(tx, page.due)
            cleared = IdSet(copy.item for copies in gone.values() for copy in copies if copy.revoked)
            return (first := first_revocation(tx, cleared)) and tx.now - first

    def record_expired(self, copies: _Copies) -> None:
        """Record that a sweep has removed some copies' rows. Their items live on, with their other copies."""
        if copies:
            with self.lock.write() as tx:
                drop(tx, self._actor, copies, Action.REMOVED, reason="past its purge target's retention period")

    def settle_versions(self, mark: str, until: datetime | None) -> IdSet:
        """Record until when some old versions stay, or that they are gone. Returns the items that this frees."""
        with self.lock.write() as tx:
            if until is None:
                return _end_old_versions(tx, self.resource.id, mark)
            sql = "UPDATE dgs_old_versions SET kept_until = :until WHERE resource = :resource AND mark = :mark"
            tx.run(sql, until=until.timestamp(), resource=self.resource.id, mark=mark)
        return IdSet()

    def move_versions(self, mark: str, later: str, until: datetime) -> None:
        """Have the items that waited for some old versions wait for later ones."""
        sql = """UPDATE dgs_old_versions SET mark = :later, kept_until = :until
                 WHERE resource = :resource AND mark = :mark"""
        with self.lock.write() as tx:
            tx.run(sql, later=later, until=until.timestamp(), resource=self.resource.id, mark=mark)

    def decide(self, choose: Choice, reason: str) -> Decided:
        """Mark doubtful copies for the deleter, or take them out of the ledger and leave their rows alone."""
        with self.lock.write() as tx:
            decided = Deletions(tx).sort_doubts(self.resource.id, choose)
            _doubt(tx, decided.going, DECIDED)
            details: dict[str, Any] = {"resource": self.resource.id, "reason": reason}
            history.record(tx, self._actor, items_of(decided.going), None, Action.DECIDED, **details)
            drop(tx, self._actor, decided.kept, Action.DISOWNED, reason=reason)
        return decided


class Assertion:
    """Someone's word on a resource's copies, in one transaction under its lock. ``Ledger.asserting`` begins one."""

    def __init__(self, tx: Tx, resource: RecordedResource, actor: Actor, reason: str) -> None:
        self.lock = self._tx = tx
        self._recorded, self._resource = resource, resource.id
        self._actor = actor
        self._reason = reason

    def end_lapsed_writes(self) -> None:
        """Keep slow writers from landing after this."""
        recording.end_lapsed(self._tx, self._resource)

    def split(self, write: Intent) -> tuple[list[RecordedCopy], int]:
        """A write's copies here that no legal hold keeps, and how many others it has."""
        found = [copy for copy in Copies(self._tx).of_write(write) if copy.write.resource == self._resource]
        kept = Holds(self._tx).of_copies(items_of(found), held_back=False)
        free = [copy for copy in found if (copy.item, self._resource, copy.place) not in kept]
        return free, len(found) - len(free)

    def forget(self, write: Intent) -> IdSet:
        """Drop the copies of a write that no legal hold keeps, and return their items."""
        free, _ = self.split(write)
        drop(self._tx, self._actor, free, Action.FORGOTTEN, verified=False, reason=self._reason)
        return items_of(free)

    def forget_old_versions(self) -> IdSet:
        """Take the resource's old versions for gone, unless a legal hold keeps them, and return their items."""
        if Holds(self._tx).on_old_versions(self._recorded.location):
            return IdSet()
        ids = _end_old_versions(self._tx, self._resource)
        history.record_on_trust(self._tx, self._actor, ids, Action.FORGOTTEN, self._resource, self._reason)
        return ids

    def close_unaccounted(self, ids: IdSet) -> int:
        """Drop the items' unaccounted copies as not being there, unless one is held. Returns how many."""
        closed = [copy for copy in Copies(self._tx).in_resource(self._resource, ids) if not copy.write.keyed]
        kept = Holds(self._tx).of_copies(ids, held_back=False).items()
        here = {item: holds for (item, resource, _), holds in kept if resource == self._resource}
        refuse_held(here, "its copy cannot be closed as absent")
        drop(self._tx, self._actor, closed, Action.ASSERTED, verified=False, reason=self._reason)
        return len(closed)

    def identify(self, write: int, item: int, place: str, key_types: Sequence[str]) -> None:
        """Give an unaccounted copy its key. It stays unconfirmed, and so supersedes nothing."""
        recording.identify(self._tx, write, {item: place}, key_types)
        history.record_on_trust(self._tx, self._actor, IdSet([item]), Action.IDENTIFIED, self._resource, self._reason)


class Deletions(LedgerPart):
    """The steps of deleting that need no lock on a resource."""

    def begin(self) -> IdSet:
        """Begin a deleter's task. Returns the items that a revocation may have reached by mistake.

        It fails while a hold may cover more than the ledger knows.
        """
        placing.require_linked(self._db)
        Placements(self._db).resume()
        with self._db.read() as tx:
            return lineage.heirs(tx)

    @query
    def due(self, tx: Tx, ids: IdSet, *, all_revoked: bool) -> dict[RecordedResource, tuple[list[int], list[int]]]:
        """By resource, the revoked among some items that have copies there: those to clear, and the wholly held.

        An item is listed once for each of its copies. Those that are partly held are judged under the resource's lock.

        :param all_revoked: Whether the items are known to be revoked, which saves looking at them.
        """
        found: dict[int, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
        copies = list(lookup.of_revoked(tx, ids, all_revoked=all_revoked))
        held = Counter(copy[:2] for copy in Holds(tx).of_copies(ids, held_back=False))
        wholly = {pair for pair, count in Counter(copies).items() if held[pair] >= count} if held else ()
        for pair in copies:
            found[pair[1]][pair in wholly].append(pair[0])
        known = Resources(tx).by_ids(found)
        return {known[resource]: own for resource, own in found.items()}

    @query
    def version_marks(self, tx: Tx) -> dict[RecordedResource, dict[str, float]]:
        """By resource, until when each mark's old versions stay, earliest first."""
        sql = "SELECT resource, mark, min(kept_until) FROM dgs_old_versions GROUP BY resource, mark ORDER BY 3"
        found: dict[int, dict[str, float]] = defaultdict(dict)
        for resource, mark, until in tx.rows(sql):
            found[resource][mark] = until
        return {Resources(tx).by_id(resource): marks for resource, marks in found.items()}

    @query
    def sighted(self, tx: Tx, resource: int, ids: IdSet) -> tuple[list[RecordedCopy], IdSet]:
        """The items' copies in a resource, and the items whose rows an earlier attempt has seen there."""
        earlier = listed_among(tx, "dgs_sightings", ids, "resource = :resource", resource=resource)
        return Copies(tx).in_resource(resource, ids), earlier

    @command()
    def add_sightings(self, tx: Tx, resource: int, ids: IdSet) -> None:
        """Commit that the rows of some items were seen, before they are removed."""
        if ids:
            tx.insert("dgs_sightings", resource=resource, **packed(ids))

    @query
    def sort_doubts(self, tx: Tx, resource: int, choose: Choice) -> Decided:
        """What a choice would make of a resource's doubtful copies. A held one stays open: its record keeps its row."""
        decided, found = Decided([], [], []), Copies(tx).in_doubt(resource)
        held = Holds(tx).of_copies(items_of(found))
        for copy in sorted(found, key=attrgetter("item")):
            goes = None if (copy.item, resource, copy.place) in held else choose(copy)
            (decided.open if goes is None else decided.going if goes else decided.kept).append(copy)
        return decided

    def settle(self, actor: Actor, ids: IdSet, resource: int | None = None) -> IdSet:
        """Mark DELETED those of the items that are revoked and have no copy or payload left, and return them."""
        settled = []
        for some in ids.pages(STEP):
            with self._db.write(Lock.EXCLUSIVE) as tx:
                settled.append(mark_deleted(tx, actor, some, Action.VERIFIED, resource))
        return IdSet.union(settled)

    def check_assertable(self, ids: IdSet) -> None:
        """Fail unless someone's word could make all the items DELETED."""
        self._end_unfinished(ids)
        with self._db.read() as tx:
            _check_assertable(tx, ids)

    def assert_deleted(self, actor: Actor, ids: IdSet) -> None:
        """Take someone's word that the items are gone, with all their copies."""
        self._end_unfinished(ids)
        with self._db.write(Lock.EXCLUSIVE) as tx:
            _check_assertable(tx, ids)
            drop(tx, actor, Copies(tx).of_items(ids), Action.ASSERTED)
            tx.run("DELETE FROM dgs_old_versions WHERE item IN :ids", ids=ids)
            mark_deleted(tx, actor, ids, Action.ASSERTED)

    def _end_unfinished(self, ids: IdSet) -> None:
        """Settle the placements and the writes that others left unfinished, so that the checks see the truth."""
        placing.finish_interrupted(self._db)
        with self._db.read() as tx:
            lapsed = {row.resource for row in lookup.being_written(tx, ids) if row.lapsed}
        for resource in lapsed:  # a slow writer still has its lock, and could commit whatever its lease says
            with self._db.lock_resource(resource, LockTimeout.PERSON) as lock, lock.write() as tx:
                recording.end_lapsed(tx, resource)


@contextmanager
def locked_for_deletion(db: Database, resource: int, seconds: float) -> Iterator[Transactions]:
    """Take a resource's lock, once every legal hold has found all that it covers."""
    placing.finish_interrupted(db)
    with db.lock_resource(resource, seconds) as lock:
        yield lock


@contextmanager
def locked_for_purge(db: Database, location: Location) -> Iterator[Transactions]:
    """Take a location's lock, for deleting rows that the ledger may not know. Every placement waits for it."""
    with db.write() as tx:
        resource = Resources(tx).ensure(location).id
        tx.run("INSERT INTO dgs_guarded (resource) VALUES (:id) ON CONFLICT DO NOTHING", id=resource)
    with locked_for_deletion(db, resource, LockTimeout.DELETER) as lock:
        yield lock


@fault_point("copies.drop")
def drop(
    tx: Tx,
    actor: Actor,
    copies: Sequence[RecordedCopy],
    action: Action,
    *,
    verified: bool = True,
    reason: str | None = None,
    seen: SeenRows | None = None,
) -> None:
    """Forget copies, and with them their keys, once the resource no longer has them.

    :param verified: False if that is someone's word, which the items' DELETED will then say.
    :param seen: What their rows were like, if the caller looked.
    """
    if action is not Action.DISOWNED:  # a reader would take the row that stays for one that has come back
        reappearances.remember(tx, copies, seen)
        for resource in {copy.write.resource for copy in copies}:
            tombstones.lay(tx, resource, [copy for copy in copies if copy.write.resource == resource])
    unrevoked = IdSet(copy.item for copy in copies if not copy.revoked)
    _forget(tx, actor, lookup.alike(copies), unrevoked, action, verified=verified, reason=reason)


@fault_point("copies.drop_superseded")
def drop_superseded(tx: Tx, actor: Actor, resource: int, groups: Sequence[AlikeCopies]) -> None:
    """Forget copies that a write has overwritten. A reload has many, and seldom needs to remember any."""
    ids = IdSet.union(each.items for each in groups)
    if ids and (Items(tx).having(ids, Is.REVOKED) or tombstones.open_reads(tx, resource)):
        drop(tx, actor, lookup.one_by_one(tx, groups), Action.SUPERSEDED)
    else:
        _forget(tx, actor, groups, ids, Action.SUPERSEDED)


def _forget(
    tx: Tx,
    actor: Actor,
    groups: Sequence[AlikeCopies],
    unrevoked: IdSet,
    action: Action,
    *,
    verified: bool = True,
    reason: str | None = None,
) -> None:
    recording.remove(tx, lookup.united((each.write.id, each.items) for each in groups))
    for resource, own in lookup.united((each.write.resource, each.items) for each in groups).items():
        history.record(tx, actor, own, None, action, resource=resource, reason=reason, unverified=not verified or None)
    Items(tx).review(unrevoked)
    ids = IdSet.union(each.items for each in groups)
    if not verified:
        transitions.take_on_trust(tx, ids)
    if action in (Action.ABSENT, Action.DISOWNED):
        transitions.note_absent(tx, ids)
    if action in (Action.SUPERSEDED, Action.REPLACED):
        # What a retained item stood for has a newer version, so it no longer needs keeping for its own sake.
        transitions.make_spendable(tx, IdSet.union(each.items for each in groups if each.write.state == "confirmed"))


def mark_deleted(tx: Tx, actor: Actor, ids: IdSet, how: Action, resource: int | None = None) -> IdSet:
    """Mark DELETED those of the items that may be, and return them. Needs the lineage lock exclusively."""
    by_action, scopes = transitions.mark_deleted(tx, ids, how)
    for action, own in by_action.items():
        history.record(tx, actor, own, Status.DELETED, action, scopes=scopes, resource=resource)
    return IdSet.union(by_action.values())


def _doubt(tx: Tx, copies: Iterable[RecordedCopy], why: str) -> None:
    recording.change(tx, items_by_write(copy for copy in copies if copy.doubt != why), doubt=why)


def _end_sightings(tx: Tx, resource: int, ids: IdSet) -> None:
    """End the sightings of some items. Needs the resource's lock."""
    if not ids:
        return
    sql = """DELETE FROM dgs_sightings WHERE resource = :resource AND last_item >= :low AND first_item <= :high
             RETURNING first_item, last_item, ids"""
    rows = tx.rows(sql, resource=resource, low=ids.first, high=ids.last)
    Deletions(tx).add_sightings(resource, unpacked(*rows) - ids)


def _end_old_versions(tx: Tx, resource: int, mark: str | None = None) -> IdSet:
    """Forget some of a resource's old versions, or all, and return their items."""
    sql = "DELETE FROM dgs_old_versions WHERE resource = :resource" + ("" if mark is None else " AND mark = :mark")
    ids = IdSet(*tx.returning(sql, ["item"], resource=resource, mark=mark))
    Items(tx).review(ids)
    return ids


def _check_assertable(tx: Tx, ids: IdSet) -> None:
    refuse_held(Holds(tx).of_items(ids), "it cannot be DELETED")
    if retained := Items(tx).having(ids, Is.RETAINED):
        raise InvalidError(f"Item {some_of(retained)} is RETAINED, which only revoking it ends. Set REVOKED first.")
    if writing := {row.item for row in lookup.being_written(tx, ids)}:
        raise InvalidError(f"Item {some_of(writing)} is being written, so it cannot be DELETED. Wait for the writer.")
    if run := may_be_copying(tx, ids):
        raise InvalidError(
            f"Some of these items may have been copied by {run}, whose rows are not linked yet, so they cannot be "
            "DELETED. Wait for it or for maintenance; `dgs status` shows it."
        )
