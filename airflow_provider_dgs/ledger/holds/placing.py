"""Place and release legal holds. Both work in steps, and whoever is about to destroy data finishes interrupted ones.

Whoever deletes asks about holds under a resource's lock, and keeps the lock until the deletion has landed. A placement
first records what it covers, and then takes each lock that matters once. So no deletion that was decided before a hold
lands after it.
"""

from __future__ import annotations

import json
import time
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace

from airflow_provider_dgs.ledger.audit import Audit
from airflow_provider_dgs.ledger.copies import recording
from airflow_provider_dgs.ledger.database import STEP, VIEWS, Database, Lock, LockTimeout, Tx, exists
from airflow_provider_dgs.ledger.holds import coverage, kept_versions
from airflow_provider_dgs.ledger.holds.kept_versions import KeptVersion
from airflow_provider_dgs.ledger.holds.queries import CARRIED, IS_NEW, NAMED, HeldAreas, Holds
from airflow_provider_dgs.ledger.items.lineage import ItemLineage
from airflow_provider_dgs.ledger.items.statuses import Items
from airflow_provider_dgs.ledger.part import query
from airflow_provider_dgs.ledger.purges import Purges
from airflow_provider_dgs.ledger.requests import progress
from airflow_provider_dgs.ledger.requests.progress import Assessments
from airflow_provider_dgs.ledger.requests.records import Requests
from airflow_provider_dgs.ledger.resources import Resources, identity_of
from airflow_provider_dgs.ledger.runs import Runs
from airflow_provider_dgs.ledger.subjects import index as subject_index
from airflow_provider_dgs.ledger.subjects import learning
from airflow_provider_dgs.ledger.subjects import links as subject_links
from airflow_provider_dgs.ledger.subjects.identity import LinkGraph
from airflow_provider_dgs.ledger.subjects.links import LinkEvidence
from airflow_provider_dgs.ledger.subjects.mentions import SubjectMentions
from airflow_provider_dgs.model.errors import InvalidError, RetryableError
from airflow_provider_dgs.model.fault_points import fault_point
from airflow_provider_dgs.model.id_sets import IdSet
from airflow_provider_dgs.model.pages import pages_by_size
from airflow_provider_dgs.model.places import Location
from airflow_provider_dgs.model.requests import LegalHold
from airflow_provider_dgs.stores import registry
from airflow_provider_dgs.stores.registry import as_folder, covers

#: What the history of changes files legal holds under.
HOLD_CHANGES = "legal hold"
_PAGE_BYTES = 32 * 2**20


@dataclass(frozen=True)
class HoldScope:
    """What a hold names."""

    subjects: Collection[bytes]
    kinds: Collection[str]
    items: IdSet
    resources: Sequence[Location]
    #: What its subjects tell about the hashes that release 0.1.0 stored.
    evidence: LinkEvidence = field(default_factory=LinkEvidence)
    #: Whether a purge target may know links of its subjects, and could not be searched.
    awaits_links: bool = False


class Placements(Holds):
    """The legal holds, with their placing and releasing."""

    def place(self, scope: HoldScope, who: str, reason: str, reference: str | None) -> int:
        """Place a hold and return its id. By then no deletion of what it covers is under way, and none can begin."""
        carried = _inherited_subjects(self._db, scope.items)
        with self._db.write(Lock.EXCLUSIVE) as tx:  # all that it names at once, so that anyone can finish the rest
            if scope.items:
                Items(tx).require_known(scope.items)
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
            Audit(tx).record(who, "placed", HOLD_CHANGES, str(hold), {"reason": reason})
            learning.learn(tx, scope.evidence)
            coverage.add_subjects(tx, hold, scope.subjects, NAMED)
            coverage.add_subjects(tx, hold, carried, CARRIED)
            tx.load("dgs_held_frontier", len(scope.items), hold=hold, item=list(scope.items))
            for location in scope.resources:
                _add_resource(tx, hold, location)
        if busy := _finish_placing(self._db, hold, LockTimeout.PLACEMENT):
            raise RetryableError(
                f"Legal hold {hold} stops new deletions, but a task that began before it is still using {busy}, and "
                "may yet delete there. Stop that task or wait for it. The next maintenance run then makes the hold "
                "active."
            )
        return hold

    def release(self, hold: int, who: str, reason: str) -> None:
        """Release a hold, and destroy the versions that only it kept."""
        _note_kept_requests(self._db, hold)
        with self._db.write(Lock.EXCLUSIVE) as tx:
            if (found := Holds(tx).numbered(hold)).state == "released":
                raise InvalidError(f"Legal hold {hold} is released already, by {found.released_by}.")
            sql = """UPDATE dgs_legal_holds SET state = 'releasing', released_by = :who, released_at = :now,
                     release_reason = :reason, released_items = :items WHERE id = :id AND state <> 'releasing'"""
            tx.run(sql, who=who, now=tx.now, reason=reason, items=found.items, id=hold)
            Audit(tx).record(who, "released", HOLD_CHANGES, str(hold), {"reason": reason})
            subject_links.review(tx, coverage.subjects_of(tx, hold, NAMED))
            for table in ("dgs_held_subjects", "dgs_held_resources", "dgs_held_frontier", "dgs_held_back"):
                tx.run(f"DELETE FROM {table} WHERE hold = :hold", hold=hold)
        _finish_releasing(self._db, hold)
        kept_versions.destroy_uncovered(self._db)

    def resume(self) -> None:
        """Do maintenance's work on holds: finish what was interrupted, and destroy the versions that none covers."""
        self._db.covered_placements.clear()
        finish_interrupted(self._db)
        kept_versions.destroy_uncovered(self._db)

    @query
    def mentions(self, tx: Tx, hold: int) -> SubjectMentions:
        """Finds in text the subjects that a hold names."""
        return SubjectMentions(self._keyring, self.kinds(), coverage.subjects_of(tx, hold, NAMED))

    def require_in_force(self, hold: int) -> LegalHold:
        """Return a hold that is in force, once it has found all that it covers."""
        finish_interrupted(self._db)
        if (found := self.numbered(hold)).state in ("releasing", "released"):
            raise InvalidError(
                f"Legal hold {hold} is released, so nothing is kept for it. `dgs holds list` shows those in force."
            )
        return found

    def versions_kept(self, hold: int, resource: int) -> Iterator[KeptVersion]:
        """A resource's versions that a hold covers, oldest first."""
        with self._db.survey() as tx:
            sql = "SELECT id, length(data) FROM dgs_kept_versions WHERE resource = :resource ORDER BY id"
            sizes = tx.rows(sql, resource=resource)
        for page in pages_by_size(sizes, lambda row: row[1], _PAGE_BYTES, STEP):
            yield from kept_versions.opened(self._db, hold, [version for version, _ in page])

    @query
    def awaiting_links(self, tx: Tx) -> list[int]:
        """The holds in force for which some purge target has yet to be searched."""
        return tx.column("SELECT id FROM dgs_legal_holds WHERE state <> 'released' AND awaits_links ORDER BY id")

    def note_linked(self, holds: Collection[int]) -> None:
        """Record that the links which purge targets know of these holds' people are in the ledger."""
        if holds:
            with self._db.write() as tx:
                tx.run("UPDATE dgs_legal_holds SET awaits_links = NULL WHERE id IN :ids", ids=holds)

    @query
    def consulted(self, tx: Tx, evidence: LinkEvidence, named: set[bytes] | None = None) -> set[bytes]:
        """The hashes whose links decide whom the holds in force cover, or whom a hold on ``named`` would."""
        named, followed = (named, named) if named else coverage.held_people(tx)
        (graph := LinkGraph(tx, evidence)).people(followed, confirmed=named)
        return graph.consulted

    @query
    def would_gain(self, tx: Tx, evidence: LinkEvidence) -> set[bytes]:
        """The subjects that legal holds would cover, if some evidence were recorded."""
        gains = coverage.gains(tx, LinkGraph(tx, evidence), evidence.hashes(), evidence.spellings)
        return set[bytes]().union(*(person.hashes | person.shared for person in gains.values()))


def finish_interrupted(db: Database) -> None:
    """Finish the placements and releases that were interrupted, and follow the links that new items have shown.

    Each protocol that destroys or overwrites data begins with this, before it takes a lock. Mostly it is one query.
    A hold that still has to wait for some task stays "placing".
    """
    has_new = exists(f"dgs_held_subjects s WHERE s.hold = l.id AND {IS_NEW}")
    with db.read() as tx:
        holds = tx.rows(f"SELECT id, state, {has_new} FROM dgs_legal_holds l WHERE state <> 'released'")
    for hold, state, has_new_subjects in holds:
        if state == "releasing":
            _finish_releasing(db, hold)
            kept_versions.destroy_uncovered(db)
        elif state == "placing" and hold not in db.covered_placements:
            _finish_placing(db, hold, seconds=1)
            db.covered_placements.add(hold)  # registration keeps it covered, so this task need not wait again
        elif has_new_subjects:
            coverage.complete(db, hold)


def require_linked(db: Database) -> None:
    """Fail while a hold may cover more than the ledger knows."""
    with db.read() as tx:
        if (holds := Placements(tx).awaiting_links()) and any(
            each.spec["identifies"] for each in Purges(tx).registered()
        ):
            raise RetryableError(
                f"Nothing was deleted, because a purge target could not be searched for the other identifiers of the "
                f"people under legal hold {holds[0]}. Mend or unregister that target, and run maintenance."
            )


def follow(tx: Tx, old: Location, new: Location) -> None:
    """Extend the holds on a resource to where it has moved. Needs the lineage lock exclusively."""
    if resource := Resources(tx).find(old):  # its kept versions go with it, so that holds on its new name cover them
        recording.move(tx, resource.id, Resources(tx).ensure(new).id, ["dgs_kept_versions"])
    held, before, after = Holds(tx).areas().held, as_folder(old), as_folder(new)
    for area, hold in held:
        if covers(area, old):
            moved = new
        elif covers(before, area):
            moved = replace(after, name=after.name + area.name.removeprefix(before.name))
        else:
            continue
        if not any(own == hold and covers(other, moved) for other, own in held):
            _add_resource(tx, hold, moved)
            names = json.loads(tx.value("SELECT resources FROM dgs_legal_holds WHERE id = :id", id=hold))
            sql = "UPDATE dgs_legal_holds SET resources = :names WHERE id = :id"
            tx.run(sql, names=json.dumps([*names, str(moved)]), id=hold)


def _inherited_subjects(db: Database, ids: IdSet) -> set[bytes]:
    """The subjects of some items and of all their ancestors."""
    found: set[bytes] = set()
    for some in ItemLineage(db).climb(ids):
        with db.read() as tx:
            found.update(subject_index.of_items(tx, some)["hash"].tolist())
    return found


def _add_resource(tx: Tx, hold: int, location: Location) -> None:
    tails = tx.places.tail_tags(location.name) if location.is_path else None
    tx.load("dgs_held_resources", 1, hold=hold, tail_tags=tails, **identity_of(location))


@fault_point("holds.finish_placing")
def _finish_placing(db: Database, hold: int, seconds: float) -> str | None:
    coverage.complete(db, hold)
    if (busy := _wait_for_deletions(db, hold, seconds)) is None:
        with db.write() as tx:
            tx.run("UPDATE dgs_legal_holds SET state = 'active' WHERE id = :id AND state = 'placing'", id=hold)
    return busy


@fault_point("holds.finish_releasing")
def _finish_releasing(db: Database, hold: int) -> None:
    def step(tx: Tx) -> bool:
        if ids := tx.column(f"SELECT item FROM dgs_held WHERE hold = :hold LIMIT {STEP}", hold=hold):
            tx.run("DELETE FROM dgs_held WHERE item IN :ids AND hold + 0 = :hold", ids=ids, hold=hold)
            Items(tx).review(IdSet(ids))
        else:
            tx.run("UPDATE dgs_legal_holds SET state = 'released' WHERE id = :id", id=hold)
        return bool(ids)

    db.repeat(step)


def _wait_for_deletions(db: Database, hold: int, seconds: float) -> str | None:
    """Wait for the deletions that are under way. Returns what was still in use after ``seconds``, if anything."""
    with db.read() as tx:
        locks = _affected(tx, hold)
    for lock, name in locks.items():
        try:
            with db.lock_resource(lock, seconds):
                pass
        except RetryableError:
            return name
    return _wait_for_tracked_runs(db, hold, seconds)


def _wait_for_tracked_runs(db: Database, hold: int, seconds: float) -> str | None:
    """Wait for the tracked runs that may overwrite held rows.

    An operator under ``track()`` has no lock. One that starts now sees the hold, and is refused.
    """
    deadline = time.monotonic() + seconds
    while True:
        with db.read() as tx:
            running = (run for run in Runs(tx).open() if not run.lapsed and run.plan["overwrites"] is not False)
            targets = (run.target.area.location for run in running)
            busy = next((each for each in targets if hold in Holds(tx).on_contents(each)), None)
        if busy is None or time.monotonic() > deadline:
            return None if busy is None else str(busy)
        time.sleep(0.25)


def _affected(tx: Tx, hold: int) -> dict[int, str]:
    """The locks that a placement must take once, each with a name for messages."""
    known = Resources(tx).known()
    areas = HeldAreas([(area, own) for area, own in Holds(tx).areas().held if own == hold])
    stored = {resource for resource, holds in Holds(tx).by_resource().items() if hold in holds}
    held = [each.location for each in known if each.id in stored] + [area for area, _ in areas.held]
    # A foreign key can carry a deletion from one table to another, in MySQL also across databases.
    servers = {(each.kind, each.server) for each in held if registry.kind_of(each).in_database}
    chosen = stored.union(tx.column("SELECT resource FROM dgs_guarded UNION SELECT resource FROM dgs_old_versions"))
    return {VIEWS: "the ledger's reporting views"} | {
        each.id: str(each.location)
        for each in known
        if each.id in chosen or areas.meeting(each.location) or (each.location.kind, each.location.server) in servers
    }


def _note_kept_requests(db: Database, hold: int) -> None:
    """Remember which requests a hold keeps open. Call it before the release, which forgets what the hold covers."""
    with db.snapshot() as tx:
        kept = [
            each.request.id
            for each in progress.assess(tx, Requests(tx).listed("open"))
            if hold in Assessments(tx).holds_on(each)
        ]
    with db.write() as tx:
        for request in kept:
            sql = "INSERT INTO dgs_request_holds (request, hold) VALUES (:request, :hold) ON CONFLICT DO NOTHING"
            tx.run(sql, request=request, hold=hold)
