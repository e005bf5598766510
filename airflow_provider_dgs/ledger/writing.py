"""The protocol of whoever writes to a resource.

1. ``Writing.intend`` commits the copies before anything is written.
2. ``Writing.turn`` takes the resource's lock, and withdraws the copies whose items were revoked meanwhile.
3. The writer keeps the held rows that it is about to overwrite, writes, calls ``fence`` to learn that it may still
   commit, and commits.
4. ``confirm`` makes the copies certain, and supersedes those that they overwrote.

A copy whose key a service assigns is recorded without one, and is *unaccounted* until the ledger hears the key.
Nothing can delete it meanwhile, so its item cannot become DELETED.
"""

from __future__ import annotations

import json
import uuid
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from airflow_provider_dgs.ledger import deleting, history, reappearances
from airflow_provider_dgs.ledger.copies import lookup, overwriting, recording, upkeep
from airflow_provider_dgs.ledger.copies.lookup import AlikeCopies, Copies, Intent, RecordedCopy
from airflow_provider_dgs.ledger.copies.overwriting import Occupants
from airflow_provider_dgs.ledger.copies.recording import NO_PLACE
from airflow_provider_dgs.ledger.database import STEP, Database, Lock, LockTimeout, Transactions, Tx
from airflow_provider_dgs.ledger.deleting import Deleting
from airflow_provider_dgs.ledger.history import task_of
from airflow_provider_dgs.ledger.holds import placing
from airflow_provider_dgs.ledger.holds.kept_versions import VersionKeeper
from airflow_provider_dgs.ledger.items.statuses import Is, Items
from airflow_provider_dgs.ledger.reappearances import RemovedCopies, SeenRows
from airflow_provider_dgs.ledger.resources import Resources
from airflow_provider_dgs.model.errors import DgsError, RetryableError
from airflow_provider_dgs.model.fault_points import fault_point
from airflow_provider_dgs.model.id_sets import IdSet
from airflow_provider_dgs.model.items import Action, Actor, Status
from airflow_provider_dgs.model.places import Deleted, RecordedResource, Removal
from airflow_provider_dgs.records.fingerprints import Recipe

_SAME_TASK = "resource = :resource AND dag_id = :dag_id AND task_id = :task_id AND attempt <> :attempt"
_SAME_INSTANCE = "run_id = :run_id AND map_index = :map_index"


class Fingerprints(NamedTuple):
    """Those of one write's copies. A store that cannot be looked into has none."""

    recipe: Recipe = Recipe()
    values: list[str] | None = None


#: Says whether a copy that an earlier try made counts as this attempt's.
_IsOwn = Callable[[RecordedCopy], bool]


@dataclass(frozen=True)
class Attempt:
    """One try of a writer or a tracked run at one resource, and the steps that those share."""

    actor: Actor
    resource: RecordedResource
    columns: Sequence[str]
    removal: Removal
    id: str = field(default_factory=lambda: uuid.uuid4().hex)

    @property
    def who(self) -> dict[str, object]:
        return {"resource": self.resource.id, "attempt": self.id, **task_of(self.actor)}

    def adopt(self, tx: Tx) -> None:
        """Apply what a target now says about revocation to the rows that its task wrote before, revoked ones included.

        Otherwise nothing could free a row that is blocked by a bad ``Blank`` or for want of ``allow_cascade``.
        A ``Blank`` meant for other columns might leave data behind, so such writes keep their own.
        """
        blank = self.removal.blank
        tx.run(
            f"""UPDATE dgs_writes
            SET allow_cascade = :cascade, blank = CASE WHEN columns = :columns THEN nullif(:blank, '') ELSE blank END
            WHERE {_SAME_TASK} AND map_index = :map_index
            AND (allow_cascade <> :cascade OR (columns = :columns AND coalesce(blank, '') <> :blank))""",
            cascade=self.removal.allow_cascade,
            blank=json.dumps(dict(blank)) if blank else "",
            columns=json.dumps(self.columns),
            **self.who,
        )

    def record(
        self,
        tx: Tx,
        ids: Sequence[int],
        places: list[str],
        parts: list[str] | None,
        fingerprints: Fingerprints,
        **details: object,
    ) -> Intent:
        """Record an open write with its copies, whatever the items' status."""
        write = {
            "columns": json.dumps(self.columns),
            "key_types": json.dumps(self.removal.key_types) if self.removal.key_types else None,
            "recipe": fingerprints.recipe.dumps(),
            "state": "open",
            "lease_until": tx.lease_until,
            **details,
            **self.who,
        }
        is_folder = (location := self.resource.location).is_path and location.name.endswith("/")
        tags = list(map(tx.places.path_tags, places)) if is_folder else None
        return recording.add(tx, write, self.removal, ids, places, fingerprints.values, parts=parts, path_tags=tags)

    def renew(self, tx: Tx, intents: Collection[Intent]) -> None:
        """Extend the lease, or fail if others have given up on this attempt."""
        sql = "UPDATE dgs_writes SET lease_until = :until WHERE id IN :writes AND state = 'open'"
        tx.run(sql, until=tx.lease_until, writes=[intent.write for intent in intents])
        self.fence(tx, intents)

    @fault_point("write.fence")
    def fence(self, tx: Tx, intents: Collection[Intent]) -> None:
        """Fail if the resource's lock was lost, or others have given up on this attempt."""
        sql = "SELECT count(*) FROM dgs_writes WHERE id IN :writes AND state = 'open'"
        if tx.value(sql, writes=[intent.write for intent in intents]) < len(intents):
            raise RetryableError(
                f"This attempt to write {self.resource.location} was overtaken by a retry or outlasted its lease "
                "([dgs] lease_minutes), so it stopped without committing. Retry."
            )

    def mark_stored(self, tx: Tx, intent: Intent, ids: IdSet) -> None:
        tx.run("UPDATE dgs_writes SET state = 'confirmed' WHERE id = :write", write=intent.write)
        history.record(tx, self.actor, ids, Status.STORED, Action.STORED, resource=self.resource.id)

    @fault_point("write.supersede")
    def supersede(self, tx: Tx, earlier: Sequence[AlikeCopies], others: frozenset[str]) -> None:
        """Take the written columns from earlier copies, and drop those that have none left."""
        written = frozenset(self.columns)
        narrowed, gone = defaultdict(list), []

        def left_of(columns: frozenset[str]) -> frozenset[str]:
            kept = columns - written
            # If it has all the others, the rest were dropped: there is no column that they could have been renamed to.
            return others if others <= kept else kept

        for copies in earlier:
            if not (kept := left_of(copies.columns)):
                gone.append(copies)
            elif kept != copies.columns:
                narrowed[kept].append((copies.write.id, copies.items))
        for kept, own in narrowed.items():
            recording.change(tx, lookup.united(own), kept=json.dumps(sorted(kept)))
        deleting.drop_superseded(tx, self.actor, self.resource.id, gone)


class Writing:
    """One try of one writer at one resource. ``Ledger.writing`` begins one.

    If the writer fails within it, the copies that certainly were not written are withdrawn.

    :param adopt: Whether the attempt's way of removing is to apply to the rows that its task wrote before.
    """

    def __init__(self, db: Database, attempt: Attempt, *, adopt: bool) -> None:
        self._db = db
        self._attempt = attempt
        self.resource = attempt.resource
        #: By write, the intents that are recorded and certainly not written. Any thread may add one.
        self._unwritten: dict[int, Intent] = {}
        #: By write, what was at its places before its turn.
        self._foreseen: dict[int, Occupants] = {}
        with db.write() as tx:
            if adopt:
                attempt.adopt(tx)
            #: Whether an earlier try of this task instance has written here.
            self.is_rerun = self._is_rerun(tx)
        if self.is_rerun:  # the earlier tries must not commit any more
            with self._locked() as lock, lock.write() as tx:
                recording.end_writes(tx, f"{_SAME_TASK} AND {_SAME_INSTANCE}", **attempt.who)
        placing.finish_interrupted(db)

    def __enter__(self) -> Writing:
        return self

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        if kind is None:
            upkeep.merge(self._db, self.resource.id)
        elif self._unwritten:
            with suppress(DgsError), self._db.write() as tx:  # failing that, the retry or the lease settles them
                for intent in self._unwritten.values():
                    recording.withdraw(tx, intent)

    def _locked(self, waiting: Callable[[], None] = lambda: None) -> AbstractContextManager[Transactions]:
        return self._db.lock_resource(self.resource.id, LockTimeout.WRITER, waiting)

    @fault_point("write.is_rerun")
    def _is_rerun(self, tx: Tx) -> bool:
        return bool(
            tx.value(f"SELECT 1 FROM dgs_writes WHERE {_SAME_TASK} AND {_SAME_INSTANCE} LIMIT 1", **self._attempt.who)
        )

    def has_assigned_keys(self) -> bool:
        """Whether this task has had keys of the service's choosing before. Refused ones do not count."""
        with self._db.read() as tx:
            sql = f"SELECT 1 FROM dgs_writes WHERE {_SAME_TASK} AND assigned AND state = 'confirmed' LIMIT 1"
            return bool(tx.value(sql, **self._attempt.who))

    def already_stored(self, ids: IdSet) -> IdSet:
        """Those of the items that an earlier try has stored, and that sending again would duplicate."""
        with self._db.read() as tx:
            writes = f"{_SAME_TASK} AND {_SAME_INSTANCE} AND state = 'confirmed'"
            return lookup.stored_by(tx, ids, writes, **self._attempt.who)

    def intend(
        self,
        ids: list[int],
        places: list[str] | None,
        parts: list[str] | None,
        fingerprints: Fingerprints | None = None,
        *,
        planned: bool = False,
        blanked: bool = False,
    ) -> Intent:
        """Commit a copy of each live item at its place. The lineage lock keeps it from becoming DELETED meanwhile.

        :param places: None if the service assigns them.
        :param planned: Whether this is ahead of its turn, so that it cannot have landed if the writer stops before.
        :param blanked: Whether the rows will be written blanked. Then it is the revoked items that get copies.
        """
        with self._db.write(Lock.SHARED) as tx:
            intent = self._intend(tx, ids, places, parts, fingerprints or Fingerprints(), planned, blanked)
        self._unwritten[intent.write] = intent
        return intent

    @fault_point("write.intend")
    def _intend(
        self,
        tx: Tx,
        ids: list[int],
        places: list[str] | None,
        parts: list[str] | None,
        fingerprints: Fingerprints,
        planned: bool,
        blanked: bool,
    ) -> Intent:
        if Resources(tx).by_id(self.resource.id).key != self.resource.key:
            raise RetryableError(f"Another task is writing {self.resource.location} with another key. Use one key.")
        if places is None:
            attempt, places = replace(self._attempt, removal=Removal()), [NO_PLACE] * len(ids)
            intent = attempt.record(tx, ids, places, parts, fingerprints, keyed=False, assigned=True)
        else:
            intent = self._attempt.record(tx, ids, places, parts, fingerprints, planned=planned or None)
        recording.remove(tx, {intent.write: Items(tx).lacking(intent.items, Is.REVOKED if blanked else Is.LIVE)})
        return replace(intent, is_blanked=blanked)

    @fault_point("write.foresee")
    def foresee(self, intent: Intent, places: Collection[str]) -> None:
        """Look ahead for the copies that an intent will overwrite, which shortens its turn. Any thread may do so."""
        with self._db.read() as tx:
            self._foreseen[intent.write] = overwriting.occupants(tx, self.resource.id, self._attempt.id, places)

    def renew(self) -> None:
        """Extend the lease of what is yet to be written, or fail if others have given up on this attempt."""
        with self._db.write() as tx:
            self._attempt.renew(tx, list(self._unwritten.values()))

    @contextmanager
    def turn(self, intents: Sequence[Intent] = ()) -> Iterator[WriteTurn]:
        """Take the resource's lock for writing some intents, without the items that were revoked meanwhile."""
        if any(intent.is_planned for intent in intents):
            self._begin(intents)
        with self._locked(self.renew) as lock:
            with lock.write() as tx:
                self._attempt.renew(tx, intents)
                recording.end_lapsed(tx, self.resource.id)
                for intent in (each for each in intents if not each.is_blanked):
                    self._drop_revoked(tx, intent)
            yield WriteTurn(lock, self._attempt, intents, self._unwritten, self._foreseen)

    @fault_point("write.begin")
    def _begin(self, intents: Sequence[Intent]) -> None:
        """Commit that what was planned may land from now on."""
        with self._db.write() as tx:
            tx.run("UPDATE dgs_writes SET planned = NULL WHERE id IN :ids", ids=[intent.write for intent in intents])

    @fault_point("write.drop_revoked")
    def _drop_revoked(self, tx: Tx, intent: Intent) -> None:
        recording.remove(tx, {intent.write: Items(tx).not_live(intent.items)})


class WriteTurn(Deleting):
    """A writer's turn under the resource's lock. It is a deleter's too, for the old rows that the writer removes."""

    def __init__(
        self,
        lock: Transactions,
        attempt: Attempt,
        intents: Sequence[Intent],
        unwritten: dict[int, Intent],
        foreseen: dict[int, Occupants],
    ) -> None:
        super().__init__(lock, attempt.resource, attempt.actor)
        self._attempt = attempt
        self.intents = intents
        #: What has become of the rows that this turn removed or overwrote. Set it once the change has ended.
        self.displaced = Deleted()
        self._unwritten = unwritten
        self._foreseen = foreseen

    def count(self, intent: Intent) -> int:
        """How many of an intent's copies are still to be written."""
        with self.lock.read() as tx:
            return lookup.count_of(tx, intent)

    def places(self, intent: Intent) -> dict[int, str]:
        """By item, the places of an intent's copies that are still to be written."""
        with self.lock.read() as tx:
            return lookup.places_of(tx, intent)

    def overwritten(self, intent: Intent, places: Collection[str]) -> list[RecordedCopy]:
        """The confirmed copies that an intent is to overwrite at some places."""
        found = Copies(self.lock).at_places(self.resource.id, places, but_write=intent.write)
        return [copy for copy in found if copy.write.state == "confirmed"]

    def fence(self) -> None:
        """Fail unless the writer may still commit. From then on its intents may have landed."""
        with self.lock.read() as tx:
            self._attempt.fence(tx, self.intents)
        self.hand_over()

    def hand_over(self) -> None:
        """Note that the intents may land from now on, so that no failure withdraws them."""
        for intent in self.intents:
            self._unwritten.pop(intent.write, None)

    @contextmanager
    def landing(self) -> Iterator[None]:
        """Around a change of the resource. If the store says that it has refused the change, nothing has landed."""
        try:
            yield
        except DgsError as error:
            if getattr(error, "refused", False):
                self._unwritten.update((intent.write, intent) for intent in self.intents)
            raise
        self.hand_over()

    def confirm(
        self,
        intent: Intent,
        others: frozenset[str] = frozenset(),
        *,
        places: Mapping[int, str] | None = None,
        skipped: Collection[int] = (),
        recipe: Recipe | None = None,
    ) -> None:
        """Confirm a write that was committed in this turn.

        :param others: The columns that it left alone.
        :param places: Its copies, if the caller has them at hand.
        :param skipped: Items that it did not write after all.
        :param recipe: What its fingerprints still cover, if the store has changed some columns.
        """
        with self.lock.write() as tx:
            recording.remove(tx, {intent.write: IdSet(skipped)})
            if recipe is not None:
                tx.run("UPDATE dgs_writes SET recipe = :recipe WHERE id = :id", recipe=recipe.dumps(), id=intent.write)
            self._confirm(tx, intent, others, places, None)

    def confirm_assigned(
        self, intent: Intent, places: Mapping[int, str], key_types: Sequence[str], is_own: _IsOwn, *, was_keyed: bool
    ) -> None:
        """Confirm the copies for which a service has returned keys. The write's others stay unaccounted.

        :param was_keyed: Whether the service turns out only now to choose keys. Those on record for this write, and for
            the task's stopped ones, may then be anyone's.
        """
        with self.lock.write() as tx:
            if was_keyed:
                sql = f"SELECT id FROM dgs_writes WHERE {_SAME_TASK} AND state = 'ended' AND assigned IS NULL"
                recording.forget_keys(tx, {intent.write, *tx.column(sql, **self._attempt.who)})
            if places:
                self._confirm(tx, recording.identify(tx, intent.write, places, key_types), frozenset(), None, is_own)
            recording.end_unidentified(tx, intent)

    @fault_point("write.confirm")
    def _confirm(
        self, tx: Tx, intent: Intent, others: frozenset[str], places: Mapping[int, str] | None, is_own: _IsOwn | None
    ) -> None:
        attempt, places = self._attempt, lookup.places_of(tx, intent) if places is None else places
        attempt.mark_stored(tx, intent, IdSet(places))
        # An open write may land after ours, so it stays. So does an item of ours that a service merged with this.
        old = overwriting.overwritten(
            tx, self.resource.id, attempt.id, places.values(), self._foreseen.pop(intent.write, None)
        )
        if is_own:
            old = lookup.alike(copy for copy in lookup.one_by_one(tx, old) if not is_own(copy))
        if old:
            attempt.supersede(tx, old, others)
            recording.add_old_versions(tx, self.resource.id, IdSet.union(each.items for each in old), self.displaced)

    def withdraw(self, intent: Intent, ids: IdSet) -> None:
        """Take back some copies before they are written."""
        with self.lock.write() as tx:
            recording.remove(tx, {intent.write: ids})

    @fault_point("write.record_blanked")
    def record_blanked(self, intent: Intent, repeats: Collection[str], removed: RemovedCopies) -> None:
        """Drop the confirmed copies of rows that were written blanked.

        :param repeats: The places whose rows were blank already. Those that the ledger knows to be so are not counted
            or remembered again, since every reload would add them once more.
        """
        with self.lock.write() as tx:
            copies = Copies(tx).of_write(intent)
            known = {place for place, earlier in removed.at(list(repeats)).items() if earlier[0].group.removal.blank}
            unknown = {copy.place for copy in reappearances.worth_remembering(tx, copies, for_good=True)} - known
            old = {copy.item for copy in copies if copy.place in repeats and copy.place not in unknown}
            deleting.drop(tx, self._actor, [c for c in copies if c.item not in old], Action.BLANKED)
            deleting.drop(
                tx, self._actor, [c for c in copies if c.item in old], Action.SUPERSEDED, seen=SeenRows((), ())
            )

    def leftovers(self, *, other_runs: bool, parts: Collection[str] | None) -> Iterator[list[RecordedCopy]]:
        """What this task wrote before, at places that this attempt does not write.

        That is the work of earlier attempts of this task instance and, with ``other_runs``, of the task's other runs.
        """
        runs = f"({_SAME_INSTANCE}) OR run_id <> :run_id" if other_runs else _SAME_INSTANCE
        with self.lock.read() as tx:
            sql = (
                f"SELECT id, first_item, last_item FROM dgs_writes WHERE {_SAME_TASK} AND ({runs}) AND state <> 'open'"
            )
            earlier = [Intent.of(row) for row in tx.rows(f"{sql} ORDER BY id", **self._attempt.who)]
        found: list[RecordedCopy] = []
        for intent in earlier:
            with self.lock.read() as tx:
                found += lookup.not_rewritten(tx, intent, self._attempt.id, parts)
            if len(found) >= STEP or (found and intent is earlier[-1]):
                yield found
                found = []

    def leave_to_deleter(self, copies: Iterable[RecordedCopy]) -> None:
        """Mark old copies as replaced, for a writer that cannot remove rows."""
        with self.lock.write() as tx:
            recording.change(tx, lookup.items_by_write(copies), replaced=True)

    def record_removed(self, old: Intent, action: Action) -> int:
        """Drop the copies of an earlier write whose rows this turn has removed. Returns how many."""
        with self.lock.write() as tx:
            gone = Copies(tx).of_write(old)
            deleting.drop(tx, self._actor, gone, action, verified=self.displaced.verified)
            recording.add_old_versions(tx, self.resource.id, lookup.items_of(gone), self.displaced)
        return len(gone)

    def kept_versions(self) -> VersionKeeper:
        return VersionKeeper(self.lock, self.resource, self._attempt.id)
