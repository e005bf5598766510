"""Look up copies: by item, by place, by resource and by write."""

from __future__ import annotations

import json
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from operator import attrgetter
from typing import Any, NamedTuple

from airflow_provider_dgs.ledger.database import STEP, Tx, exists
from airflow_provider_dgs.ledger.items import statuses
from airflow_provider_dgs.ledger.items.statuses import RETAINED, REVOKED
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
#: A condition on a copy ``c``.
_AWAITS_DECISION = f"c.doubt IS NOT NULL AND c.doubt <> '{DECIDED}'"
#: A condition on a copy ``c``, for ``Intent.params``.
OWN = "c.item IN :items AND c.write_id = :write"
#: The copies ``c`` of a write ``w``.
COPIES_OF_WRITE = "dgs_copies c WHERE c.item BETWEEN w.first_item AND w.last_item AND c.write_id = w.id"
_REWRITTEN = exists(
    """dgs_copies ours WHERE ours.resource = c.resource AND ours.place = c.place
       AND (SELECT attempt FROM dgs_writes WHERE id = ours.write_id) = :attempt"""
)
#: A condition on a resource ``r``.
HAS_COPIES = exists("dgs_copies c WHERE c.resource = r.id")
_COLUMNS = (
    "c.item",
    "c.write_id",
    "c.place",
    "c.kept",
    "c.replaced",
    "i.status",
    "i.scope",
    "c.fingerprint",
    "c.doubt",
)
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
    #: At least the items that it has copies of.
    items: IdSet = field(compare=False)
    #: Whether it was recorded ahead of its turn.
    is_planned: bool = field(default=False, compare=False)
    #: Whether its items are revoked, and their rows are written blanked.
    is_blanked: bool = field(default=False, compare=False)

    @classmethod
    def of(cls, row: Any) -> Intent:
        """The intent of a write's row."""
        return cls(row.id, IdSet(range(row.first_item, row.last_item + 1)))

    @property
    def params(self) -> dict[str, Any]:
        return {"write": self.write, "items": self.items}


class Copies(LedgerPart):
    """The copies that are on record."""

    @query
    def at_places(self, tx: Tx, resource: int, places: Collection[str], *, but_write: int = 0) -> list[RecordedCopy]:
        """The copies at the places, in the order of their places."""
        return _at_sealed(tx, resource, tx.places.seal(places), but_write)

    @query
    def of_items(self, tx: Tx, ids: IdSet) -> list[RecordedCopy]:
        return _select(tx, "c.item IN :ids", ids=ids)

    @query
    def in_resource(self, tx: Tx, resource: int, ids: IdSet) -> list[RecordedCopy]:
        return _select(tx, "c.item IN :ids AND c.resource + 0 = :resource", ids=ids, resource=resource)

    @query
    def of_write(self, tx: Tx, intent: Intent) -> list[RecordedCopy]:
        return _select(tx, OWN, **intent.params)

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
    def resources_of(self, tx: Tx, ids: IdSet) -> set[int]:
        return set(tx.column("SELECT resource FROM dgs_copies WHERE item IN :ids", ids=ids))

    @query
    def replaced(self, tx: Tx, resource: int, context: str | None) -> list[int]:
        """The items that are not revoked, but have a copy in a resource that waits for its deleter."""
        sql = f"""SELECT c.item FROM dgs_copies c JOIN dgs_items i ON i.id = c.item WHERE c.resource = :resource
                  AND c.replaced AND i.status <> {REVOKED} AND {statuses.in_context(context)}"""
        return tx.column(sql, resource=resource, context=context)

    @query
    def in_doubt(self, tx: Tx, resource: int) -> list[RecordedCopy]:
        """The copies in a resource that await a person's decision."""
        return _select(tx, f"c.resource = :resource AND {_AWAITS_DECISION}", resource=resource)

    @query
    def count_in_doubt(self, tx: Tx) -> dict[int, int]:
        """By resource, how many copies await a decision."""
        sql = f"SELECT c.resource, count(*) FROM dgs_copies c WHERE {_AWAITS_DECISION} GROUP BY 1"
        return dict(map(tuple, tx.rows(sql)))

    @query
    def any_in(self, tx: Tx, resource: int) -> bool:
        return bool(tx.value("SELECT 1 FROM dgs_copies WHERE resource = :id LIMIT 1", id=resource))

    @query
    def count_in(self, tx: Tx, resource: int) -> int:
        return int(tx.value("SELECT count(*) FROM dgs_copies WHERE resource = :id", id=resource))

    def places_in(self, resource: int) -> Iterator[list[str]]:
        """The places that have copies in a resource, in pages. No transaction is open while the caller has its turn."""
        start, after = "TRUE", None
        while True:
            with self._source.read() as tx:
                sql = f"SELECT place FROM dgs_copies WHERE resource = :resource AND {start} ORDER BY place LIMIT {STEP}"
                if not (sealed := tx.column(sql, resource=resource, after=after)):
                    return
            yield self._keyring.sealer.places.unseal(dict.fromkeys(sealed))
            start, after = "place > :after", sealed[-1]

    @query
    def held_in(self, tx: Tx, hold: int, resource: int, *, but_attempt: str | None = None) -> dict[str, list[int]]:
        """By place in a resource, the items that a hold covers by subject, id or descent."""
        others = "(SELECT attempt FROM dgs_writes WHERE id = c.write_id) <> :attempt" if but_attempt else "TRUE"
        sql = f"""SELECT DISTINCT c.place, c.item FROM dgs_held h CROSS JOIN dgs_copies c WHERE h.hold = :hold
                  AND c.item = h.item + 0 AND c.resource + 0 = :resource AND {others} ORDER BY 2"""
        found = defaultdict(list)
        for sealed, item in tx.rows(sql, hold=hold, resource=resource, attempt=but_attempt):
            found[sealed].append(item)
        return dict(zip(tx.places.unseal(found), found.values(), strict=True))

    @query
    def in_old_versions(self, tx: Tx, ids: IdSet) -> Sequence[Any]:
        """List each ``item`` with each ``resource`` whose old versions have it, and their ``kept_until``."""
        sql = "SELECT item, resource, max(kept_until) AS kept_until FROM dgs_old_versions WHERE item IN :ids"
        return tx.rows(f"{sql} GROUP BY item, resource", ids=ids) if ids else ()

    @query
    def resources(self, tx: Tx, beside: Location | None = None) -> list[RecordedResource]:
        """The resources that have copies: all, or those in the database of a location."""
        return select(tx, HAS_COPIES) if beside is None else written_under(tx, replace(beside, name=""), HAS_COPIES)

    def neighbours(self, location: Location) -> list[Location]:
        """The other resources that have copies in a location's database."""
        return [each.location for each in self.resources(location) if each.location != location]

    @query
    def contexts_in(self, tx: Tx, resource: int) -> list[str]:
        """The contexts whose items have copies in a resource."""
        sql = """SELECT context FROM dgs_scopes WHERE id IN (
                     SELECT DISTINCT (SELECT scope FROM dgs_items WHERE id = c.item) FROM dgs_copies c
                     WHERE c.resource = :resource)"""
        return sorted(set(tx.column(sql, resource=resource)))

    @query
    def writes_in(self, tx: Tx, resource: int) -> list[Intent]:
        """The writes that still have copies in a resource."""
        sql = f"""SELECT id, first_item, last_item FROM dgs_writes w
                  WHERE resource = :resource AND {exists(COPIES_OF_WRITE)} ORDER BY id"""
        return [Intent.of(row) for row in tx.rows(sql, resource=resource)]

    @query
    def unaccounted(self, tx: Tx, resource: int | None) -> Sequence[Any]:
        """A row for each unaccounted copy, in one resource or in all."""
        sql = f"""SELECT c.item, w.id AS write_id, w.resource, w.dag_id, w.run_id, w.task_id, w.map_index,
                         w.state = 'open' AND w.lease_until >= :now AS writing
                  FROM dgs_writes w JOIN dgs_copies c ON c.item BETWEEN w.first_item AND w.last_item
                  WHERE c.write_id = w.id AND NOT w.keyed
                  AND {"TRUE" if resource is None else "w.resource = :resource"} ORDER BY c.item, w.id"""
        return tx.rows(sql, now=tx.now, resource=resource)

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
        """A resource's first and last confirmed places in the ledger's order, and the types of their keys."""
        sql = """SELECT key_types FROM dgs_writes w WHERE resource = :resource AND state = 'confirmed'
                 ORDER BY id DESC LIMIT 1"""
        types = tx.value(sql, resource=resource) or "[]"
        sql = """SELECT place FROM dgs_copies c WHERE resource = :resource AND (
                     SELECT state = 'confirmed' AND coalesce(key_types, '[]') = :types
                     FROM dgs_writes WHERE id = c.write_id) ORDER BY place"""
        ends = (tx.column(f"{sql} {order} LIMIT {_ENDS}", resource=resource, types=types) for order in ("ASC", "DESC"))
        return sorted(tx.places.unseal({place for end in ends for place in end})), tuple(json.loads(types))

    @query
    def stopped_writes(self, tx: Tx) -> Sequence[Any]:
        """Count the unconfirmed copies that no one is writing any more, by resource, task and state of the write."""
        group = "resource, dag_id, task_id, state, keyed"
        sql = f"""SELECT {group}, max(run_id) AS run_id, sum(copies) AS copies FROM (
                      SELECT w.*, (SELECT count(*) FROM {COPIES_OF_WRITE}) AS copies FROM dgs_writes w
                      WHERE state = 'ended' OR (state = 'open' AND lease_until < :now)
                  ) AS stopped WHERE copies > 0 GROUP BY {group} ORDER BY {group}"""
        return tx.rows(sql, now=tx.now)


def _select(tx: Tx, condition: str, source: str = "dgs_copies", /, **params: Any) -> list[RecordedCopy]:
    """The copies ``c`` that meet a condition."""
    # An outer join, so that no planner starts from the items.
    columns = tx.lists(_COLUMNS, f"{source} c LEFT JOIN dgs_items i ON i.id = c.item WHERE {condition}", **params)
    if not (used := set(columns[1])):
        return []
    columns[2] = tx.places.unseal(columns[2])
    writes = {row.id: _write(row) for row in tx.rows("SELECT * FROM dgs_writes WHERE id IN :ids", ids=used)}
    return [
        RecordedCopy(item, write, place, _kept(kept) if kept else write.columns, status == REVOKED, bool(old), *rest)
        for item, write_id, place, kept, old, status, *rest in zip(*columns, strict=True)
        if (write := writes.get(write_id))
    ]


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


def _at_sealed(tx: Tx, resource: int, sealed: Collection[str], but_write: int = 0) -> list[RecordedCopy]:
    source, probes = tx.probes("dgs_copies", "resource = :resource AND write_id <> :write", "place", sealed)
    return sorted(
        _select(tx, "TRUE", source, resource=resource, write=but_write, probes=probes), key=attrgetter("place")
    )


def by_write(copies: Iterable[RecordedCopy]) -> dict[RecordedWrite, list[RecordedCopy]]:
    groups = defaultdict(list)
    for copy in copies:
        groups[copy.write.id].append(copy)
    return {group[0].write: group for group in groups.values()}


def items_of(copies: Iterable[RecordedCopy]) -> IdSet:
    return IdSet(copy.item for copy in copies)


def around(tx: Tx, resource: int, ids: IdSet) -> list[RecordedCopy]:
    """The items' copies in a resource, and all others at their places."""
    (places,) = tx.lists(["place"], "dgs_copies WHERE item IN :ids AND resource + 0 = :id", ids=ids, id=resource)
    return _at_sealed(tx, resource, set(places)) if places else []


def of_revoked(tx: Tx, ids: IdSet, *, all_revoked: bool) -> Iterable[tuple[int, int]]:
    """The item and the resource of each copy of a revoked item. ``all_revoked`` saves looking at the items."""
    revoked = "TRUE" if all_revoked else f"(SELECT status FROM dgs_items WHERE id = c.item) = {REVOKED}"
    items, where = tx.lists(["item", "resource"], f"dgs_copies c WHERE item IN :ids AND {revoked}", ids=ids)
    return zip(items, where, strict=True)


def whereabouts(tx: Tx, ids: IdSet) -> list[tuple[int, int, str]]:
    """The item, the resource and the place of each of the items' copies."""
    items, where, sealed = tx.lists(["item", "resource", "place"], "dgs_copies WHERE item IN :ids", ids=ids)
    return list(zip(items, where, tx.places.unseal(sealed), strict=True))


def places_of(tx: Tx, intent: Intent) -> dict[int, str]:
    """By item, the places of a write's copies."""
    items, places = tx.lists(["c.item", "c.place"], f"dgs_copies c WHERE {OWN}", **intent.params)
    return dict(zip(items, tx.places.unseal(places), strict=True))


def count_of(tx: Tx, intent: Intent) -> int:
    return int(tx.value(f"SELECT count(*) FROM dgs_copies c WHERE {OWN}", **intent.params))


def not_rewritten(tx: Tx, intent: Intent, attempt: str, parts: Collection[str] | None) -> list[RecordedCopy]:
    """A write's copies, in some parts or in all, at places where another attempt has none."""
    condition = f"{OWN} AND {'TRUE' if parts is None else 'c.part IN :parts'} AND NOT {_REWRITTEN}"
    return _select(tx, condition, parts=parts, attempt=attempt, **intent.params)


def parts_of(tx: Tx, ids: IdSet) -> dict[int, str]:
    """By item, the hash that its copy was recorded under."""
    return dict(zip(*tx.lists(["item", "part"], "dgs_copies WHERE item IN :ids", ids=ids), strict=True)) if ids else {}


def stored_by(tx: Tx, ids: IdSet, writes: str, /, **params: Any) -> IdSet:
    """Those of the items that have a copy, not left for a deleter, from a write that meets a condition."""
    own = f"replaced IS NULL AND write_id IN (SELECT id FROM dgs_writes WHERE {writes})"
    return tx.ids("item", f"dgs_copies WHERE item IN :ids AND {own}", ids=ids, **params)


def being_written(tx: Tx, ids: IdSet) -> Sequence[Any]:
    """The ``item`` and the ``resource`` of each of the items' copies in an open write, and if that has ``lapsed``."""
    sql = """SELECT c.item, c.resource, w.lease_until < :now AS lapsed
             FROM dgs_copies c JOIN dgs_writes w ON w.id = c.write_id WHERE c.item IN :ids AND w.state = 'open'"""
    return tx.rows(sql, ids=ids, now=tx.now)


def by_sort(tx: Tx, ids: IdSet) -> Iterable[tuple[int, int, str | None, int]]:
    """For each of the items' copies: its item and resource, what a certificate calls it, and if it is to be blanked."""
    return zip(
        *tx.lists(["c.item", "c.resource", _SORT, _BLANKS], "dgs_copies c WHERE c.item IN :ids", ids=ids), strict=True
    )


def with_revocations(tx: Tx, ids: IdSet) -> Iterable[tuple[int, int, int | None, float | None]]:
    """For each of the items' copies: its item, its resource, and the item's scope and time of revocation."""
    source = "dgs_copies c LEFT JOIN dgs_items i ON i.id = c.item WHERE c.item IN :ids"
    return zip(*tx.lists(["c.item", "c.resource", "i.scope", "i.revoked_at"], source, ids=ids), strict=True)


def revoked_in(tx: Tx, resource: int) -> IdSet:
    """The revoked items with a copy in a resource that the deleter has yet to judge."""
    has_copy = exists(f"dgs_copies c WHERE c.item = i.id AND c.resource + 0 = :id AND NOT ({_AWAITS_DECISION})")
    return tx.ids("i.id", f"dgs_items i WHERE i.status = {REVOKED} AND {has_copy}", id=resource)


def has_retained(tx: Tx, resource: int) -> bool:
    is_retained = f"(SELECT status FROM dgs_items WHERE id = c.item) = {RETAINED}"
    return bool(tx.value(f"SELECT 1 FROM dgs_copies c WHERE resource = :id AND {is_retained} LIMIT 1", id=resource))


def count_by_context(tx: Tx) -> list[list[Any]]:
    """Count the copies, as rows of context, resource, count and how many are unconfirmed. It scans their table."""
    sql = """SELECT s.context, c.resource, count(*), count(*) FILTER (WHERE w.state <> 'confirmed')
             FROM dgs_copies c JOIN dgs_items i ON i.id = c.item JOIN dgs_writes w ON w.id = c.write_id
             JOIN dgs_scopes s ON s.id = i.scope GROUP BY 1, 2"""
    return list(map(list, tx.rows(sql)))


def has_context(tx: Tx, resource: int, context: str) -> bool:
    """Whether one of a context's items has a copy in a resource."""
    sql = f"SELECT 1 FROM dgs_copies c WHERE resource = :id AND {statuses.is_in_context('c.item')} LIMIT 1"
    return bool(tx.value(sql, id=resource, context=context))


def holds_by_resource(tx: Tx) -> Sequence[Any]:
    """Each resource that has a copy of a held item, with each such hold. The cost follows the number of held items."""
    return tx.rows(
        "SELECT DISTINCT c.resource, h.hold FROM dgs_held h CROSS JOIN dgs_copies c WHERE c.item = h.item + 0"
    )
