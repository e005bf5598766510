"""What is under a legal hold.

Holds are named by their ids. With none in force, each question here costs one look at an empty index. To act on an
answer, ask under the lock that the action needs: placing a hold takes each such lock before it returns.
"""

from __future__ import annotations

import json
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from airflow_provider_dgs.ledger.copies import lookup
from airflow_provider_dgs.ledger.copies.lookup import Copies, RecordedCopy, items_of
from airflow_provider_dgs.ledger.database import Transactions, Tx, exists
from airflow_provider_dgs.ledger.items.statuses import Is, Items, own_among
from airflow_provider_dgs.ledger.part import LedgerPart, query
from airflow_provider_dgs.ledger.resources import Resources
from airflow_provider_dgs.ledger.subjects.hash_columns import digest, rows_with, twin
from airflow_provider_dgs.ledger.subjects.hashing import Subjects
from airflow_provider_dgs.model.errors import InvalidError, NotFoundError
from airflow_provider_dgs.model.fault_points import fault_point
from airflow_provider_dgs.model.id_sets import IdSet, some_of
from airflow_provider_dgs.model.places import Location, RecordedResource, Removal
from airflow_provider_dgs.model.requests import LegalHold, holds_in_words
from airflow_provider_dgs.model.times import moment, stamp
from airflow_provider_dgs.stores.registry import covers, overlap

#: A subject's role. A hold names it; it is linked to a named one; it is linked, but its earlier items have yet to be
#: searched for; or a held item merely carries it. The last holds no item, but a purge by it could take one's source.
NAMED, LINKED, NEW, CARRIED = "named", "linked", "new", "carried"
#: A held person has the subject, but so have others. It holds items, and leads nowhere. The second is yet unsearched.
SHARED, NEW_SHARED = "shared", "new shared"
#: Conditions on a held subject: its links are followed; its earlier items have yet to be searched for.
IS_FOLLOWED, IS_NEW = f"role IN ('{NAMED}', '{LINKED}', '{NEW}')", f"role IN ('{NEW}', '{NEW_SHARED}')"
# A deleter may add its note just after the hold's release.
_HELD_BACK = "dgs_held_back b WHERE (SELECT state FROM dgs_legal_holds WHERE id = b.hold) <> 'released'"
HoldIds = set[int]


@dataclass(frozen=True)
class HeldAreas:
    """The held tables, files, folders and services."""

    held: list[tuple[Location, int]]

    def over(self, location: Location) -> HoldIds:
        """The holds on all of it."""
        return {hold for area, hold in self.held if covers(area, location)}

    def meeting(self, location: Location) -> HoldIds:
        """The holds on all of it, or on something inside it."""
        return {hold for area, hold in self.held if overlap(area, location)}

    def at(self, location: Location, places: Iterable[str]) -> dict[str, HoldIds]:
        """The held places of a resource. In a folder of whole files, that may be only some."""
        if not (meeting := self.meeting(location)):
            return {}
        if meeting == self.over(location) or not location.name.endswith("/"):
            return {place: set(meeting) for place in places}
        found = ((place, self.over(replace(location, name=location.name + place))) for place in places)
        return {place: holds for place, holds in found if holds}


class Holds(LedgerPart):
    """The legal holds, and what each keeps."""

    @query
    @fault_point("holds.in_force")
    def in_force(self, tx: Tx) -> bool:
        return bool(tx.value("SELECT 1 FROM dgs_legal_holds WHERE state <> 'released' LIMIT 1"))

    @query
    def releases(self, tx: Tx) -> int:
        """How many holds have ended. Until that changes, nothing that was held is free."""
        return int(tx.value("SELECT count(*) FROM dgs_legal_holds WHERE state = 'released'"))

    @query
    def listed(self, tx: Tx, *, released: bool = False, hold: int | None = None) -> list[LegalHold]:
        """Those in force, all, or one. Oldest first."""
        chosen = "id = :hold" if hold is not None else "TRUE" if released else "state <> 'released'"
        items = "coalesce(released_items, (SELECT count(*) FROM dgs_held WHERE hold = l.id))"
        copied = ("id", "state", "reason", "reference", "placed_by", "released_by", "release_reason")
        counts = ("subjects", "linked_subjects", "unmatched_subjects", "named_items", "items")
        return [
            LegalHold(
                **{name: row._mapping[name] for name in (*copied, *counts)},
                resources=json.loads(row.resources),
                placed_at=moment(row.placed_at),
                released_at=row.released_at and moment(row.released_at),
            )
            for row in tx.rows(
                f"SELECT l.*, {items} AS items FROM dgs_legal_holds l WHERE {chosen} ORDER BY id", hold=hold
            )
        ]

    def numbered(self, hold: int) -> LegalHold:
        """One hold, in force or not. Fails if there is none."""
        if not (found := self.listed(hold=hold)):
            raise NotFoundError(f"There is no legal hold {hold}. `dgs holds list` shows them.")
        return found[0]

    @query
    def describe(self, tx: Tx, holds: Collection[int]) -> list[dict[str, Any]]:
        """Some holds as a certificate lists them. The reason and who placed each are left out: they may name people."""
        rows = tx.rows("SELECT * FROM dgs_legal_holds WHERE id IN :ids ORDER BY id", ids=set(holds)) if holds else ()
        return [{"id": row.id, "reference": row.reference, "placed_at": stamp(row.placed_at)} for row in rows]

    @query
    def covering(self, tx: Tx, ids: IdSet) -> dict[int, HoldIds]:
        """The items that are held by subject, id or descent, whatever their status."""
        if not ids:
            return {}
        return _grouped(zip(*tx.lists(["item", "hold"], "dgs_held WHERE item IN :ids", ids=ids), strict=True))

    @query
    def of_items(self, tx: Tx, ids: IdSet) -> dict[int, HoldIds]:
        """The items that cannot become DELETED: they, a copy or a kept version are held. Those gone are left out."""
        if not (ids and self.in_force()):
            return {}
        covered = self.covering(ids)
        undeleted, staged = Items(tx).by_fact(IdSet(covered), Is.UNDELETED, Is.STAGED)
        own = ((item, hold) for item in undeleted | staged for hold in covered[item])
        stored = ((item, hold) for (item, _, _), holds in self.of_copies(ids).items() for hold in holds)
        kept = ((item, hold) for item, holds in of_versions(tx, ids).items() for hold in holds)
        return _grouped([*own, *stored, *kept])

    @query
    def of_copies(self, tx: Tx, ids: IdSet, *, held_back: bool = True) -> dict[tuple[int, int, str], HoldIds]:
        """The items' held copies, by item, resource and place.

        :param held_back: Whether to include those that the last deleter had to leave for the sake of a held row.
        """
        if not (ids and self.in_force()):
            return {}
        own, held, by_resource = self.covering(ids), self.areas(), defaultdict(list)
        behind = (
            tx.rows(f"SELECT item, resource, hold FROM {_HELD_BACK} AND item IN :ids", ids=ids) if held_back else ()
        )
        left = _grouped(((item, resource), hold) for item, resource, hold in behind)
        if not (wanted := ids if held.held else IdSet([*own, *(item for item, _ in left)])):
            return {}
        for item, resource, place in lookup.whereabouts(tx, wanted):
            by_resource[resource].append((item, place))
        found, known = {}, Resources(tx).by_ids(by_resource.keys())
        for resource, there in by_resource.items():
            at = held.at(known[resource].location, (place for _, place in there))
            for item, place in there:
                if holds := {*own.get(item, ()), *at.get(place, ()), *left.get((item, resource), ())}:
                    found[item, resource, place] = holds
        return found

    @query
    def staged_chunks(self, tx: Tx, hold: int) -> Sequence[Any]:
        """The DAG, the task and the id of each staged chunk that may have the payload of an item that a hold covers."""
        has_held = exists("dgs_held h WHERE h.item BETWEEN k.first_item AND k.last_item AND h.hold + 0 = :hold")
        sql = (
            f"SELECT b.dag_id, b.task_id, k.id FROM dgs_chunks k JOIN dgs_batches b ON b.id = k.batch WHERE {has_held}"
        )
        return tx.rows(f"{sql} ORDER BY k.id", hold=hold)

    @query
    def of_subjects(self, tx: Tx, hashes: Collection[bytes], *, carried: bool = True) -> dict[bytes, HoldIds]:
        """The subjects whose untracked rows must stay.

        :param carried: Whether to include those of held items and of named items' ancestors, and shared values.
        """
        return subjects_where(tx, hashes, "TRUE" if carried else IS_FOLLOWED)

    @query
    def all_subjects(self, tx: Tx) -> set[bytes]:
        """Every subject whose untracked rows must stay, with the stand-ins of those that 0.1.0 stored."""
        rows = [(digest(one), former) for one, former in tx.rows("SELECT hash, former FROM dgs_held_subjects")]
        return {one for one, _ in rows} | {twin(one) for one, former in rows if former}

    @query
    def kinds(self, tx: Tx) -> set[str]:
        """Every kind that a held subject may have."""
        named = tx.column("SELECT kinds FROM dgs_legal_holds WHERE state <> 'released'")
        return Subjects(tx).kinds().union(*map(json.loads, named))

    @query
    def areas(self, tx: Tx) -> HeldAreas:
        rows = tx.rows("SELECT hold, kind, server, db_name, schema_name, name FROM dgs_held_resources")
        return HeldAreas([(Location(*identity), hold) for hold, *identity in rows])

    @query
    def on_resource(self, tx: Tx, location: Location) -> HoldIds:
        """The holds on a table, file or folder, on a folder above it or on something inside it."""
        return self.areas().meeting(location)

    @query
    def by_resource(self, tx: Tx) -> dict[int, HoldIds]:
        """The resources that have copies of held items. The cost follows the number of held items."""
        return _grouped(lookup.holds_by_resource(tx)) if self.in_force() else {}

    @query
    def on_copies_in(self, tx: Tx, location: Location) -> HoldIds:
        """The holds on items with a copy in a table or file, or in anything that overlaps with a folder."""
        found = ((Resources(tx).by_id(resource).location, holds) for resource, holds in self.by_resource().items())
        return {hold for own, holds in found if overlap(own, location) for hold in holds}

    @query
    def on_untracked_rows(self, tx: Tx, location: Location, hashes: Collection[bytes]) -> HoldIds:
        """The holds for which a purge has spared some subjects' rows in a target."""
        own = self.on_resource(location).union(*self.of_subjects(hashes).values())
        # Otherwise the rows are also about someone else, and the purge did not record whose hold kept them.
        return own or self.on_copies_in(location) or {each.id for each in self.listed()}

    @query
    def on_contents(self, tx: Tx, location: Location) -> HoldIds:
        """The holds on anything that a table, file or folder has."""
        return self.on_resource(location) | self.on_copies_in(location)

    @query
    def on_old_versions(self, tx: Tx, location: Location) -> HoldIds:
        """The holds that keep a resource's old versions. A version goes whole, so one held row keeps them all."""
        sql = "SELECT DISTINCT h.hold FROM dgs_old_versions v JOIN dgs_held h ON h.item = v.item WHERE v.resource = :id"
        resource = Resources(tx).find(location)
        return self.on_resource(location).union(tx.column(sql, id=resource.id) if resource else ())

    @query
    def in_context(self, tx: Tx, context: str) -> HoldIds:
        """The holds on a context's items, and on resources in which they have copies or kept versions."""
        if not self.in_force():
            return set()
        by_hold = defaultdict(list)
        for source in ("dgs_held", _HELD_BACK):
            for hold, item in zip(*tx.lists(["hold", "item"], source), strict=True):
                by_hold[hold].append(item)
        found, held = {hold for hold, ids in by_hold.items() if own_among(tx, IdSet(ids), context)}, self.areas()
        kept = "dgs_kept_versions v JOIN dgs_kept_items k ON k.version = v.id WHERE v.resource = :id"
        for resource in Resources(tx).known() if held.held else ():
            if (holds := held.meeting(resource.location)) and (
                lookup.has_context(tx, resource.id, context)
                or own_among(tx, tx.ids("k.item", kept, id=resource.id), context)
            ):
                found |= holds
        return found


def is_any_spreading(tx: Tx) -> bool:
    """Whether some hold has yet to find all the items that it covers."""
    return bool(
        tx.value("SELECT 1 FROM dgs_legal_holds WHERE state = 'placing' LIMIT 1")
        or tx.value(f"SELECT 1 FROM dgs_held_subjects WHERE {IS_NEW} LIMIT 1")
    )


def _grouped(pairs: Iterable[Any]) -> dict[Any, HoldIds]:
    found = defaultdict(set)
    for key, hold in pairs:
        found[key].add(hold)
    return dict(found)


def on_versions(tx: Tx, versions: Collection[int]) -> dict[int, HoldIds]:
    """The kept versions that are held, through one of their items or through their resource."""
    if not versions:
        return {}
    items, owners = tx.lists(["item", "version"], "dgs_kept_items WHERE version IN :ids", ids=versions)
    own = Holds(tx).covering(IdSet(items))
    pairs = [(version, hold) for item, version in zip(items, owners, strict=True) for hold in own.get(item, ())]
    if (held := Holds(tx).areas()).held:
        by_place = defaultdict(list)
        for row in tx.rows("SELECT id, resource, file_name FROM dgs_kept_versions WHERE id IN :ids", ids=versions):
            (name,) = tx.places.unseal([row.file_name or ""])
            by_place[row.resource, name].append(row.id)
        known = Resources(tx).by_ids({resource for resource, _ in by_place})
        for (resource, name), there in by_place.items():
            holds = held.at(known[resource].location, [name]).get(name, ())
            pairs += [(version, hold) for version in there for hold in holds]
    return _grouped(pairs)


def of_versions(tx: Tx, ids: IdSet) -> dict[int, HoldIds]:
    """The items that have kept versions, each with the holds on those. Without any, the versions await destruction."""
    if not ids:
        return {}
    items, versions = tx.lists(["item", "version"], "dgs_kept_items WHERE item IN :ids", ids=ids)
    held = on_versions(tx, set(versions))
    found: dict[int, HoldIds] = defaultdict(set)
    for item, version in zip(items, versions, strict=True):
        found[item].update(held.get(version, ()))
    return dict(found)


def only_held(tx: Tx, ids: IdSet, kept: Collection[tuple[int, int, str]]) -> set[int]:
    """The items of which maintenance can delete no more. ``kept`` is what ``of_copies`` says of them."""
    own, partly = set(Holds(tx).covering(ids)), {item for item, _, _ in kept}
    partly.update(item for item, holds in of_versions(tx, ids).items() if holds)
    if partly := partly - own:
        stored = lookup.whereabouts(tx, IdSet(partly))
        partly.difference_update(Items(tx).having(IdSet(partly), Is.STAGED))
        partly -= {copy[0] for copy in stored if copy not in kept}
    return own | partly


def subjects_where(tx: Tx, hashes: Collection[bytes], condition: str) -> dict[bytes, HoldIds]:
    """For those of the hashes that are held subjects and meet a condition, their holds."""
    return _grouped(rows_with(tx, "hold", f"dgs_held_subjects WHERE {condition}", hashes))


def refuse_held(held: Mapping[int, set[int]], refused: str) -> None:
    """Fail if there are any items here. Each comes with its legal holds."""
    if held:
        raise InvalidError(
            f"Item {some_of(held)} is under {holds_in_words(set().union(*held.values()))}, so {refused}. "
            "Try again after the release; see `dgs holds list`."
        )


class HeldRows:
    """Which rows a deleter or a replacing writer must leave because of legal holds.

    It is good for one turn under a resource's lock. A row is kept whole, whoever else has columns in it.

    :param found: At least every copy at the places that are to be cleared.
    """

    def __init__(self, lock: Transactions, tx: Tx, resource: RecordedResource, found: Sequence[RecordedCopy]) -> None:
        self._lock = lock
        self._resource = resource
        #: The places that must stay. A table adds those that held rows refer to.
        self.kept: dict[str, HoldIds] = defaultdict(set)
        self._direct: dict[tuple[int, str], HoldIds] = {}
        self.in_force = Holds(tx).in_force()
        if self.in_force:
            self._areas = Holds(tx).areas()
            self._look(tx, found)

    def _look(self, tx: Tx, found: Sequence[RecordedCopy]) -> None:
        own = Holds(tx).covering(items_of(found))
        at = self._areas.at(self._resource.location, (copy.place for copy in found))
        for copy in found if own or at else ():
            if holds := {*own.get(copy.item, ()), *at.get(copy.place, ())}:
                self._direct[copy.item, copy.place] = holds
                if copy.write.keyed:  # unaccounted copies all have the same place, but share nothing
                    self.kept[copy.place] |= holds

    def sparing(self, how: Removal) -> Removal:
        """A way of removing that also spares the held rows which foreign keys lead to."""
        return replace(how, protected=self) if self.in_force else how

    def keeps(self, copy: RecordedCopy) -> bool:
        return (copy.item, copy.place) in self._direct or (copy.write.keyed and copy.place in self.kept)

    def note_held_back(self, tx: Tx, wanted: Sequence[RecordedCopy]) -> None:
        """Note the copies that stay only for another row's sake, so that reports do not call them late."""
        if not (self.in_force and wanted):
            return
        resource = self._resource.id
        sql = "DELETE FROM dgs_held_back WHERE item IN :ids AND resource = :resource"
        tx.run(sql, ids={copy.item for copy in wanted}, resource=resource)
        behind = (copy for copy in wanted if self.keeps(copy) and (copy.item, copy.place) not in self._direct)
        pairs = sorted({(copy.item, hold) for copy in behind for hold in self.kept[copy.place]})
        items, holds = [item for item, _ in pairs], [hold for _, hold in pairs]
        tx.load("dgs_held_back", len(pairs), item=items, resource=resource, hold=holds)

    # What a table asks while it follows its foreign keys: see ``Protected``.

    def on_table(self, location: Location) -> HoldIds:
        return self._areas.over(location)

    def key_of(self, location: Location) -> Sequence[str]:
        with self._lock.read() as tx:
            resource = Resources(tx).find(location)
            may_have = resource and Copies(tx).any_in(resource.id) and tx.value("SELECT 1 FROM dgs_held LIMIT 1")
        return resource.key if resource and may_have else ()

    def on_rows(self, location: Location, places: Collection[str]) -> dict[str, HoldIds]:
        with self._lock.read() as tx:
            resource = Resources(tx).find(location)
            found = Copies(tx).at_places(resource.id, places) if resource else []
            own = Holds(tx).covering(items_of(found))
        held: dict[str, HoldIds] = defaultdict(set)
        for copy in (copy for copy in found if copy.item in own):
            held[copy.place] |= own[copy.item]
        return held
