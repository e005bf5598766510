"""Look up copies and take them out of the ledger. ``writes`` puts them in."""

from __future__ import annotations

import json
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from operator import attrgetter
from typing import Any, NamedTuple

from airflow_provider_dgs.ledger import history, reads, removed, resources, spent
from airflow_provider_dgs.ledger.codes import RETAINED, REVOKED, in_context
from airflow_provider_dgs.ledger.database import Tx
from airflow_provider_dgs.ledger.ledger import Ledger
from airflow_provider_dgs.model.fault_points import fault_point
from airflow_provider_dgs.model.items import Actor, Copy
from airflow_provider_dgs.model.places import Removal, split_key
from airflow_provider_dgs.records.telling_columns import Recipe, load_recipe

#: What history calls a copy whose row was not there to be deleted, and one whose row was judged to be someone else's.
ABSENT, DISOWNED = "absent", "disowned"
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


class Write(NamedTuple):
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
    write: Write
    place: str
    #: The columns that still hold its data, the key apart.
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


def select(tx: Tx, condition: str, source: str = "dgs_copies", /, **params: Any) -> list[RecordedCopy]:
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


def _write(row: Any) -> Write:
    removal = Removal.of(row.blank and json.loads(row.blank), bool(row.allow_cascade))
    removal = replace(removal, key_types=tuple(json.loads(row.key_types or "[]")))
    columns = frozenset(json.loads(row.columns))
    recipe = row.recipe and load_recipe(row.recipe)
    return Write(row.id, row.resource, row.state, columns, removal, row.attempt, row.run_id, bool(row.keyed), recipe)


def at_places(tx: Tx, resource: int, places: Collection[str], *, but_write: int = 0) -> list[RecordedCopy]:
    """The copies at the places, in the order of their places."""
    return _at_sealed(tx, resource, tx.places.seal(places), but_write)


def _at_sealed(tx: Tx, resource: int, sealed: Collection[str], but_write: int = 0) -> list[RecordedCopy]:
    source, probes = tx.probes("dgs_copies", "resource = :resource AND write_id <> :write", "place", sealed)
    return sorted(
        select(tx, "TRUE", source, resource=resource, write=but_write, probes=probes), key=attrgetter("place")
    )


def of_items(tx: Tx, ids: Collection[int]) -> list[RecordedCopy]:
    return select(tx, "c.item IN :ids", ids=ids)


def in_resource(tx: Tx, resource: int, ids: Collection[int]) -> list[RecordedCopy]:
    return select(tx, "c.item IN :ids AND c.resource + 0 = :resource", ids=ids, resource=resource)


def around(tx: Tx, resource: int, ids: Collection[int]) -> list[RecordedCopy]:
    """The items' copies in a resource, and all others at their places."""
    (places,) = tx.lists(["place"], "dgs_copies WHERE item IN :ids AND resource + 0 = :id", ids=ids, id=resource)
    return _at_sealed(tx, resource, set(places)) if places else []


def of_revoked(tx: Tx, ids: Collection[int], *, all_revoked: bool) -> Iterable[tuple[int, int]]:
    """The item and the resource of each copy of a revoked item. ``all_revoked`` saves looking at the items."""
    revoked = "TRUE" if all_revoked else f"(SELECT status FROM dgs_items WHERE id = c.item) = {REVOKED}"
    items, where = tx.lists(["item", "resource"], f"dgs_copies c WHERE item IN :ids AND {revoked}", ids=ids)
    return zip(items, where, strict=True)


def resources_of(tx: Tx, ids: Collection[int]) -> set[int]:
    return set(tx.column("SELECT resource FROM dgs_copies WHERE item IN :ids", ids=ids))


def replaced(tx: Tx, resource: int, context: str | None) -> list[int]:
    """The items that are not revoked, but have a copy in a resource that waits for its deleter."""
    sql = f"""SELECT c.item FROM dgs_copies c JOIN dgs_items i ON i.id = c.item
              WHERE c.resource = :resource AND c.replaced AND i.status <> {REVOKED} AND {in_context(context)}"""
    return tx.column(sql, resource=resource, context=context)


def describe(tx: Tx, ids: Collection[int]) -> list[Copy]:
    found = sorted(of_items(tx, ids), key=lambda copy: (copy.item, copy.write.id))
    known = {resource.id: resource for resource in resources.known(tx)}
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


def by_write(copies: Iterable[RecordedCopy]) -> dict[Write, list[RecordedCopy]]:
    groups = defaultdict(list)
    for copy in copies:
        groups[copy.write.id].append(copy)
    return {group[0].write: group for group in groups.values()}


def mark_replaced(tx: Tx, copies: Iterable[RecordedCopy]) -> None:
    for write, group in by_write(copies).items():
        sql = "UPDATE dgs_copies SET replaced = TRUE WHERE item IN :ids AND write_id = :write"
        tx.run(sql, ids=[copy.item for copy in group], write=write.id)


def take_on_trust(tx: Tx, ids: Collection[int]) -> None:
    """When these items become DELETED, history will call that asserted, not verified."""
    tx.run("UPDATE dgs_items SET asserted = TRUE WHERE id IN :ids", ids=ids)


@fault_point("copies.drop")
def drop(
    ledger: Ledger,
    tx: Tx,
    actor: Actor,
    copies: Sequence[RecordedCopy],
    action: str,
    *,
    verified: bool = True,
    reason: str | None = None,
    samples: removed.Samples | None = None,
) -> None:
    """Forget copies, and with them their keys, once the resource no longer holds them.

    :param verified: False if that is someone's word, which the items' DELETED will then say.
    :param samples: What their rows were like, if the caller looked.
    """
    if action != DISOWNED:  # a reader would take the row that stays for one that has come back
        removed.remember(ledger, tx, copies, samples)
    items, scopes = defaultdict(set), {copy.scope for copy in copies}
    for write, group in by_write(copies).items():
        ids = [copy.item for copy in group]
        tx.run("DELETE FROM dgs_copies WHERE item IN :ids AND write_id = :write", ids=ids, write=write.id)
        reads.lay_tombstones(ledger, tx, write.resource, group if action != DISOWNED else [])
        items[write.resource].update(ids)
    for resource, own in items.items():
        details: dict[str, Any] = {"resource": resource, "reason": reason, "unverified": not verified or None}
        history.record(tx, actor, own, None, action, scopes=scopes, **details)
    spent.review(tx, [copy.item for copy in copies if not copy.revoked])
    if not verified:
        take_on_trust(tx, {copy.item for copy in copies})
    if action in (ABSENT, DISOWNED):
        tx.run("UPDATE dgs_items SET absent = TRUE WHERE id IN :ids", ids={copy.item for copy in copies})
    if action in ("superseded", "replaced"):
        # What a retained item stood for has a newer version, so it no longer needs keeping for its own sake.
        sql = f"UPDATE dgs_items SET spendable = TRUE WHERE id IN :ids AND status = {RETAINED} AND NOT spendable"
        tx.run(sql, ids={copy.item for copy in copies if copy.write.state == "confirmed"})
