"""Look up copies: by item, by place, by resource and by write."""

from __future__ import annotations

import json
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import repeat
from operator import attrgetter
from typing import Any, NamedTuple

import numpy as np

from airflow_provider_dgs.ledger.copies import segments
from airflow_provider_dgs.ledger.copies.segments import Segment
from airflow_provider_dgs.ledger.database import STEP, Tx, exists
from airflow_provider_dgs.ledger.items import blocks, statuses
from airflow_provider_dgs.ledger.items.remains import IS_CONFIRMED
from airflow_provider_dgs.ledger.items.statuses import ABANDONED, REVOKED, Is, Items
from airflow_provider_dgs.ledger.part import LedgerPart, query
from airflow_provider_dgs.ledger.resources import Resources, select, written_under
from airflow_provider_dgs.model.id_sets import IdSet
from airflow_provider_dgs.model.items import Copy
from airflow_provider_dgs.model.places import Location, RecordedResource, Removal, split_key
from airflow_provider_dgs.records.fingerprints import Recipe, load_recipe

#: In place of a copy's doubt: it is settled that its row is to go.
DECIDED = "decided"
#: The row at the copy's key is not as it was written.
CHANGED = "changed"
#: A write to its key was not confirmed, and nothing shows whether it landed.
CONTESTED = "contested"
#: The item derives from a row that was in one of these doubts when it was read.
INHERITED = "inherited"
#: A condition on a segment ``c``.
_AWAITS_DECISION = f"c.doubt IS NOT NULL AND c.doubt <> '{DECIDED}'"
#: The segments ``c`` of a write ``w``.
SEGMENTS_OF_WRITE = "dgs_segments c WHERE c.write_id = w.id"
#: A condition on a resource ``r``.
HAS_COPIES = exists("dgs_segments c WHERE c.resource = r.id")
_ALL = "dgs_segments c WHERE TRUE"
_IN_RESOURCE = "dgs_segments c WHERE c.resource = :resource"
_SORT = f"""(SELECT CASE WHEN NOT w.keyed THEN 'unaccounted_copies' WHEN {_AWAITS_DECISION} THEN 'doubtful_copies'
                         WHEN w.state <> 'confirmed' THEN 'unconfirmed_copies' ELSE 'copies' END
             FROM dgs_writes w WHERE w.id = c.write_id)"""
_BLANKS = "(SELECT count(w.blank) FROM dgs_writes w WHERE w.id = c.write_id)"
_ENDS = 50


class RecordedWrite(NamedTuple):
    """What the copies of one chunk share."""

    id: int
    resource: int
    #: "open" while it may yet land, "confirmed" once it did, "ended" if its writer stopped without saying.
    state: str
    columns: frozenset[str]
    removal: Removal
    attempt: str
    run_id: str | None
    #: False if its copies are unaccounted: the service assigns their keys, and the ledger has not heard them.
    keyed: bool
    #: What its copies' fingerprints cover. It is None for a write from before there were fingerprints.
    recipe: Recipe | None


class RecordedCopy(NamedTuple):
    """A copy, as writers and deleters see it."""

    item: int
    write: RecordedWrite
    place: str
    #: The columns that still have its data, the key apart.
    columns: frozenset[str]
    revoked: bool
    #: Whether a writer that cannot remove rows has left it for a deleter.
    replaced: bool
    scope: int
    fingerprint: str | None
    #: Why its row may be someone else's, or ``DECIDED``.
    doubt: str | None

    @property
    def is_due(self) -> bool:
        return self.revoked or self.replaced

    @property
    def recipe(self) -> Recipe | None:
        """What its fingerprint covers of the columns that are still its own."""
        recipe = self.write.recipe
        is_narrowed = recipe is not None and self.columns is not self.write.columns
        return recipe.without(self.write.columns - self.columns) if recipe and is_narrowed else recipe


@dataclass(frozen=True)
class Intent:
    """One write, and where to find its copies."""

    write: int
    #: The items whose copies are meant. It may have no copy of some.
    items: IdSet = field(compare=False)
    #: Whether it was recorded ahead of its turn.
    is_planned: bool = field(default=False, compare=False)
    #: Whether its items are revoked, and their rows are written blanked.
    is_blanked: bool = field(default=False, compare=False)

    @classmethod
    def of(cls, row: Any) -> Intent:
        """The intent of a write's row."""
        return cls(row.id, IdSet(range(row.first_item, row.last_item + 1)))


class UnaccountedCopy(NamedTuple):
    item: int
    write_id: int
    resource: int
    dag_id: str | None
    run_id: str | None
    task_id: str | None
    map_index: int
    #: Whether its writer may still be at work.
    writing: bool


class OpenCopy(NamedTuple):
    """A copy of a write that may yet land."""

    item: int
    resource: int
    lapsed: bool


class AlikeCopies(NamedTuple):
    """Copies of one write that still have the same columns."""

    write: RecordedWrite
    columns: frozenset[str]
    items: IdSet


class Copies(LedgerPart):
    """The copies that are on record."""

    @query
    def at_places(self, tx: Tx, resource: int, places: Collection[str], *, but_write: int = 0) -> list[RecordedCopy]:
        """The copies at the places, in the order of their places."""
        return sorted(
            recorded(tx, segments.at_places(tx, resource, places, but_write=but_write)), key=attrgetter("place")
        )

    @query
    def of_items(self, tx: Tx, ids: IdSet) -> list[RecordedCopy]:
        return recorded(tx, segments.of_items(tx, ids))

    @query
    def in_resource(self, tx: Tx, resource: int, ids: IdSet) -> list[RecordedCopy]:
        return recorded(tx, segments.of_items(tx, ids, "c.resource = :resource", resource=resource))

    @query
    def of_write(self, tx: Tx, intent: Intent) -> list[RecordedCopy]:
        return recorded(tx, _of_write(tx, intent))

    @query
    def describe(self, tx: Tx, ids: IdSet) -> list[Copy]:
        """The items' copies as users see them."""
        found = sorted(self.of_items(ids), key=lambda copy: (copy.item, copy.write.id))
        known = {resource.id: resource for resource in Resources(tx).known()}
        return [
            Copy(
                item_id=copy.item,
                resource=str(resource.location),
                key=dict(zip(resource.key, split_key(copy.place, len(resource.key)), strict=True))
                if copy.write.keyed
                else {},
                columns=sorted(copy.columns),
                confirmed=copy.write.state == "confirmed",
            )
            for copy in found
            for resource in [known[copy.write.resource]]
        ]

    @query
    def with_resources(self, tx: Tx, ids: IdSet) -> list[tuple[int, int]]:
        """The item and the resource of each of the items' copies."""
        return list(_listed(tx, ids, "resource"))

    @query
    def resources_of(self, tx: Tx, ids: IdSet) -> set[int]:
        return {row.resource for row, _ in blocks.rows_among(tx, ids, "resource", _ALL)}

    @query
    def replaced(self, tx: Tx, resource: int, context: str | None) -> list[int]:
        """The items that are not revoked, but have a copy in a resource that waits for its deleter."""
        ids = blocks.members(tx, f"{_IN_RESOURCE} AND c.replaced", resource=resource)
        return list(
            statuses.where(tx, ids, f"i.status <> {REVOKED} AND {statuses.in_context(context)}", context=context)
        )

    @query
    def in_doubt(self, tx: Tx, resource: int) -> list[RecordedCopy]:
        """The copies in a resource that await a person's decision."""
        return recorded(tx, segments.load(tx, f"c.resource = :resource AND {_AWAITS_DECISION}", resource=resource))

    @query
    def count_in_doubt(self, tx: Tx) -> dict[int, int]:
        """By resource, how many copies await a decision."""
        sql = f"SELECT c.resource, sum(count) FROM dgs_segments c WHERE {_AWAITS_DECISION} GROUP BY 1"
        return {resource: int(count) for resource, count in tx.rows(sql)}

    @query
    def any_in(self, tx: Tx, resource: int) -> bool:
        return bool(tx.value("SELECT 1 FROM dgs_segments WHERE resource = :id LIMIT 1", id=resource))

    @query
    def count_in(self, tx: Tx, resource: int) -> int:
        return int(tx.value("SELECT sum(count) FROM dgs_segments WHERE resource = :id", id=resource) or 0)

    def places_in(self, resource: int) -> Iterator[list[str]]:
        """The places that have copies in a resource, in pages. No transaction is open while the caller has its turn.

        A place that has several copies may be in several pages.
        """
        for page in filter(None, segments.in_pages(self._source, resource, STEP)):
            yield list(dict.fromkeys(place for segment in page for place in segment.places))

    @query
    def held_in(self, tx: Tx, hold: int, resource: int, *, but_attempt: str | None = None) -> dict[str, list[int]]:
        """By place in a resource, the items that a hold covers by subject, id or descent."""
        others = "(SELECT attempt FROM dgs_writes WHERE id = c.write_id) <> :attempt" if but_attempt else "TRUE"
        held = tx.ids("item", "dgs_held WHERE hold = :hold", hold=hold)
        own = segments.of_items(tx, held, f"c.resource = :id AND {others}", id=resource, attempt=but_attempt)
        found = defaultdict(list)
        for item, _, place in sorted(set(_located(own))):
            found[place].append(item)
        return dict(found)

    @query
    def in_old_versions(self, tx: Tx, ids: IdSet) -> Sequence[Any]:
        """List each ``item`` with each ``resource`` whose old versions have it, and their ``kept_until``."""
        sql = "SELECT item, resource, max(kept_until) AS kept_until FROM dgs_old_versions WHERE item IN :ids"
        return tx.rows(f"{sql} GROUP BY item, resource", ids=ids) if ids else ()

    @query
    def resources(self, tx: Tx, beside: Location | None = None) -> list[RecordedResource]:
        """The resources that have copies: all, or those in the database of a location."""
        return select(tx, HAS_COPIES) if beside is None else written_under(tx, replace(beside, name=""), HAS_COPIES)

    @query
    def confirmed_resources(self, tx: Tx) -> set[int]:
        """The resources that must exist, because they have copies whose write was confirmed."""
        confirmed = exists(f"dgs_segments c WHERE c.resource = r.id AND {IS_CONFIRMED}")
        return {each.id for each in select(tx, confirmed)}

    def neighbours(self, location: Location) -> list[Location]:
        """The other resources that have copies in a location's database."""
        return [each.location for each in self.resources(location) if each.location != location]

    @query
    def contexts_in(self, tx: Tx, resource: int) -> list[str]:
        """The contexts whose items have copies in a resource."""
        scopes = {scope for ids in items_in(tx, resource) for scope in statuses.by_scope(tx, ids)}
        return sorted({context for scope, (context, _) in statuses.scope_names(tx).items() if scope in scopes})

    @query
    def writes_in(self, tx: Tx, resource: int) -> list[Intent]:
        """The writes that still have copies in a resource."""
        sql = f"""SELECT id, first_item, last_item FROM dgs_writes w
                  WHERE resource = :resource AND {exists(SEGMENTS_OF_WRITE)} ORDER BY id"""
        return [Intent.of(row) for row in tx.rows(sql, resource=resource)]

    @query
    def unaccounted(self, tx: Tx, resource: int | None) -> list[UnaccountedCopy]:
        """The unaccounted copies, in one resource or in all."""
        sql = f"""SELECT c.block, c.members, w.id, w.resource, w.dag_id, w.run_id, w.task_id, w.map_index,
                         w.state = 'open' AND w.lease_until >= :now
                  FROM dgs_writes w JOIN dgs_segments c ON c.write_id = w.id
                  WHERE NOT w.keyed AND {"TRUE" if resource is None else "w.resource = :resource"}"""
        items, positions = blocks.unpack(rows := tx.rows(sql, now=tx.now, resource=resource))
        found = [UnaccountedCopy(item, *rows[at][2:]) for item, at in zip(items.tolist(), positions, strict=True)]
        return sorted(found, key=lambda copy: copy[:2])

    @query
    def key_types(self, tx: Tx, resource: int) -> tuple[str, ...]:
        """The types of the keys that were last written to a resource, if any."""
        sql = """SELECT key_types FROM dgs_writes WHERE resource = :id AND keyed AND key_types IS NOT NULL
                 ORDER BY id DESC LIMIT 1"""
        return tuple(json.loads(tx.value(sql, id=resource) or "[]"))

    @query
    def deletes_rows(self, tx: Tx, resource: int) -> bool:
        """Whether revoking some of a resource's copies would delete their rows, rather than blank them."""
        sql = "SELECT 1 FROM dgs_writes WHERE resource = :resource AND blank IS NULL LIMIT 1"
        return bool(tx.value(sql, resource=resource))

    @query
    def outer_places(self, tx: Tx, resource: int) -> tuple[list[str], tuple[str, ...]]:
        """A resource's first and last confirmed places in the order of their items, and the types of their keys."""
        sql = """SELECT key_types FROM dgs_writes w WHERE resource = :resource AND state = 'confirmed'
                 ORDER BY id DESC LIMIT 1"""
        types = tx.value(sql, resource=resource) or "[]"
        own = """c.resource = :resource AND (
                     SELECT state = 'confirmed' AND coalesce(key_types, '[]') = :types
                     FROM dgs_writes WHERE id = c.write_id) ORDER BY c.block"""
        found = set()
        for order, way in (("ASC", 1), ("DESC", -1)):
            end = segments.load(tx, f"{own} {order} LIMIT {_ENDS}", resource=resource, types=types)
            found.update([place for segment in end for place in segment.places[::way]][:_ENDS])
        return sorted(found), tuple(json.loads(types))

    @query
    def stopped_writes(self, tx: Tx) -> Sequence[Any]:
        """Count the unconfirmed copies that no one is writing any more, by resource, task and state of the write."""
        group = "resource, dag_id, task_id, state, keyed"
        sql = f"""SELECT {group}, max(run_id) AS run_id, sum(copies) AS copies FROM (
                      SELECT w.*, (SELECT sum(count) FROM {SEGMENTS_OF_WRITE}) AS copies FROM dgs_writes w
                      WHERE state = 'ended' OR (state = 'open' AND lease_until < :now)
                  ) AS stopped WHERE copies > 0 GROUP BY {group} ORDER BY {group}"""
        return tx.rows(sql, now=tx.now)


def recorded(tx: Tx, found: Iterable[Segment]) -> list[RecordedCopy]:
    """The copies in some segments, with what their writes and their items say."""
    if not (found := list(found)):
        return []
    writes = writes_by_id(tx, {segment.write for segment in found})
    known = statuses.aligned(tx, np.concatenate([segment.items for segment in found]))
    revoked, scopes = iter((known["status"] == REVOKED).tolist()), iter(known["scope"].tolist())
    copies: list[RecordedCopy] = []
    for segment in found:
        write = writes.get(segment.write)
        columns = repeat(write and columns_of(segment.kept, write))
        shared = repeat(write), segment.places, columns, revoked, repeat(segment.replaced), scopes
        rows = zip(segment.items.tolist(), *shared, segment.hex_fingerprints(), repeat(segment.doubt), strict=False)
        own = list(map(RecordedCopy._make, rows))
        copies += own if write else ()  # it was withdrawn between the two queries
    return copies


def writes_by_id(tx: Tx, ids: Collection[int]) -> dict[int, RecordedWrite]:
    return {row.id: _write(row) for row in tx.rows("SELECT * FROM dgs_writes WHERE id IN :ids", ids=ids)}


def columns_of(kept: str | None, write: RecordedWrite) -> frozenset[str]:
    return _kept(kept) if kept else write.columns


@lru_cache
def _kept(columns: str) -> frozenset[str]:
    return frozenset(json.loads(columns))


def _write(row: Any) -> RecordedWrite:
    removal = Removal.of(row.blank and json.loads(row.blank), bool(row.allow_cascade))
    removal = replace(removal, key_types=tuple(json.loads(row.key_types or "[]")))
    columns = frozenset(json.loads(row.columns))
    recipe = row.recipe and load_recipe(row.recipe)
    return RecordedWrite(
        row.id, row.resource, row.state, columns, removal, row.attempt, row.run_id, bool(row.keyed), recipe
    )


def _of_write(tx: Tx, intent: Intent) -> list[Segment]:
    found = segments.load(tx, "c.write_id = :write ORDER BY c.block", write=intent.write)
    return [segment.where(intent.items.has(segment.items)) for segment in found]


def _located(found: Iterable[Segment]) -> Iterator[tuple[int, int, str]]:
    return (copy for each in found for copy in zip(each.items.tolist(), repeat(each.resource), each.places))


def _listed(tx: Tx, ids: IdSet, columns: str, source: str = _ALL, /, **params: Any) -> Iterator[Any]:
    """For each of the items' copies, its item and some columns of its segment ``c``. No key is read."""
    return ((item, *row[2:]) for row, own in blocks.rows_among(tx, ids, columns, source, **params) for item in own)


def items_in(tx: Tx, resource: int) -> Iterator[IdSet]:
    """The items that have copies in a resource, in large portions."""
    for some in blocks.pages(tx, _IN_RESOURCE, blocks.SCAN, resource=resource):
        yield blocks.members(tx, f"{_IN_RESOURCE} AND block IN :blocks", resource=resource, blocks=some)


def by_write(copies: Iterable[RecordedCopy]) -> dict[RecordedWrite, list[RecordedCopy]]:
    groups = defaultdict(list)
    for copy in copies:
        groups[copy.write.id].append(copy)
    return {group[0].write: group for group in groups.values()}


def items_of(copies: Iterable[RecordedCopy]) -> IdSet:
    return IdSet(copy.item for copy in copies)


def items_by_write(copies: Iterable[RecordedCopy]) -> dict[int, IdSet]:
    return {write.id: items_of(group) for write, group in by_write(copies).items()}


def united(parts: Iterable[tuple[int, IdSet]]) -> dict[int, IdSet]:
    """Unite the sets of items that have the same number."""
    found = defaultdict(list)
    for number, ids in parts:
        found[number].append(ids)
    return {number: IdSet.union(own) for number, own in found.items()}


def around(tx: Tx, resource: int, ids: IdSet) -> list[RecordedCopy]:
    """The items' copies in a resource, and all others at their places."""
    own = segments.of_items(tx, ids, "c.resource = :resource", resource=resource)
    return Copies(tx).at_places(resource, {place for segment in own for place in segment.places})


def one_by_one(tx: Tx, groups: Iterable[AlikeCopies]) -> list[RecordedCopy]:
    own = "c.write_id + 0 = :write"
    return recorded(tx, (s for each in groups for s in segments.of_items(tx, each.items, own, write=each.write.id)))


def alike(copies: Iterable[RecordedCopy]) -> list[AlikeCopies]:
    groups = defaultdict(list)
    for copy in copies:
        groups[copy.write.id, copy.columns].append(copy)
    return [AlikeCopies(own[0].write, columns, items_of(own)) for (_, columns), own in groups.items()]


def of_revoked(tx: Tx, ids: IdSet, *, all_revoked: bool) -> Iterable[tuple[int, int]]:
    """The item and the resource of each copy of a revoked item. ``all_revoked`` saves looking at the items."""
    return sorted(_listed(tx, ids if all_revoked else Items(tx).having(ids, Is.REVOKED), "resource"))


def whereabouts(tx: Tx, ids: IdSet) -> list[tuple[int, int, str]]:
    """The item, the resource and the place of each of the items' copies."""
    return list(_located(segments.of_items(tx, ids)))


def places_of(tx: Tx, intent: Intent) -> dict[int, str]:
    """By item, the places of a write's copies."""
    return {item: place for item, _, place in _located(_of_write(tx, intent))}


def count_of(tx: Tx, intent: Intent) -> int:
    return int(tx.value("SELECT sum(count) FROM dgs_segments WHERE write_id = :write", write=intent.write) or 0)


def not_rewritten(tx: Tx, intent: Intent, attempt: str, parts: Collection[str] | None) -> list[RecordedCopy]:
    """A write's copies, in some parts or in all, at places where another attempt has none."""
    own = _of_write(tx, intent)
    if parts is not None:
        own = [each.where(np.array([part in parts for part in each.parts])) for each in own if each.parts]
    if not (places := {place for segment in own for place in segment.places}):
        return []
    others = list(segments.at_places(tx, own[0].resource, places, but_write=intent.write))
    writes = writes_by_id(tx, {segment.write for segment in others})
    ours = {number for number, write in writes.items() if write.attempt == attempt}
    if not (places := places.difference(*(segment.places for segment in others if segment.write in ours))):
        return []
    return recorded(tx, (each.where(np.array([place in places for place in each.places], np.bool_)) for each in own))


def parts_of(tx: Tx, ids: IdSet) -> dict[int, str]:
    """By item, the hash that its copy was recorded under."""
    found = (each for each in segments.of_items(tx, ids) if each.parts)
    return {item: part for each in found for item, part in zip(each.items.tolist(), each.parts or (), strict=True)}


def stored_by(tx: Tx, ids: IdSet, writes: str, /, **params: Any) -> IdSet:
    """Those of the items that have a copy, not left for a deleter, from a write that meets a condition."""
    own = f"NOT replaced AND write_id + 0 IN (SELECT id FROM dgs_writes WHERE {writes})"
    return blocks.among(tx, ids, f"dgs_segments WHERE {own}", **params)


def being_written(tx: Tx, ids: IdSet) -> list[OpenCopy]:
    source = "dgs_segments c JOIN dgs_writes w ON w.id = c.write_id WHERE w.state = 'open'"
    return list(map(OpenCopy._make, _listed(tx, ids, "c.resource, w.lease_until < :now", source, now=tx.now)))


def by_sort(tx: Tx, ids: IdSet) -> Iterable[tuple[int, int, str | None, int]]:
    """For each of the items' copies: its item and resource, what a certificate calls it, and if it is to be blanked."""
    return _listed(tx, ids, f"c.resource, {_SORT}, {_BLANKS}")


def with_revocations(tx: Tx, ids: IdSet) -> Iterable[tuple[int, int, int | None, float | None]]:
    """For each of the items' copies: its item, its resource, and the item's scope and time of revocation."""
    copies = list(_listed(tx, ids, "resource"))
    known = statuses.aligned(tx, np.array([item for item, _ in copies], np.int64))
    times = np.where(np.isnan(known["revoked_at"]), None, known["revoked_at"])  # type: ignore[call-overload]
    return ((*copy, scope, at) for copy, scope, at in zip(copies, known["scope"].tolist(), times.tolist(), strict=True))


def revoked_in(tx: Tx, resource: int) -> IdSet:
    """The revoked items with a copy in a resource that the deleter has yet to judge."""
    unjudged = f"{_IN_RESOURCE} AND NOT ({_AWAITS_DECISION})"
    return IdSet.union(blocks.among(tx, ids, unjudged, resource=resource) for ids in Items(tx).in_pages(Is.REVOKED))


def has_retained(tx: Tx, resource: int) -> bool:
    return any(Items(tx).having(ids, Is.RETAINED) for ids in items_in(tx, resource))


def count_by_context(tx: Tx) -> list[list[Any]]:
    """Count the copies, as rows of context, resource, count and how many are unconfirmed. It scans their table."""
    sql = """SELECT c.block, c.members, c.resource, w.state <> 'confirmed'
             FROM dgs_segments c JOIN dgs_writes w ON w.id = c.write_id WHERE c.block IN :blocks"""
    counts: list[tuple[int, int, bool, int]] = []
    for some in blocks.pages(tx, _ALL, blocks.SCAN):
        items, positions = blocks.unpack(rows := tx.rows(sql, blocks=some))
        pairs, totals = np.unique(positions << 32 | statuses.aligned(tx, items)["scope"], return_counts=True)
        found = Counter[tuple[int, int, bool]]()
        for pair, total in zip(pairs.tolist(), totals.tolist(), strict=True):
            found[(pair & 0xFFFFFFFF, *rows[pair >> 32][2:])] += total
        counts += [(*key, total) for key, total in found.items() if key[0] != ABANDONED]
    scopes, copies, unconfirmed = statuses.scope_names(tx), Counter[tuple[str, int]](), Counter[tuple[str, int]]()
    for scope, resource, is_unconfirmed, total in counts:
        copies[scopes[scope][0], resource] += total
        unconfirmed[scopes[scope][0], resource] += total * is_unconfirmed
    return [[*key, total, unconfirmed[key]] for key, total in sorted(copies.items())]


def has_context(tx: Tx, resource: int, context: str) -> bool:
    """Whether one of a context's items has a copy in a resource."""
    return any(statuses.own_among(tx, ids, context) for ids in items_in(tx, resource))


def holds_by_resource(tx: Tx) -> list[tuple[int, int]]:
    """Each resource that has a copy of a held item, with each such hold. The cost follows the number of held items."""
    return [
        (resource, hold)
        for hold in tx.column("SELECT id FROM dgs_legal_holds")
        for resource in Copies(tx).resources_of(tx.ids("item", "dgs_held WHERE hold = :hold", hold=hold))
    ]
