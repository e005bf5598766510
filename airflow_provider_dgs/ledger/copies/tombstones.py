"""Find the items behind rows that are being read.

A reader may fetch a row and register it only after its copy has been removed. So while a read is open, each
copy that leaves the resource leaves a tombstone: its item, its fingerprint and a keyed hash of its place.
"""

from __future__ import annotations

import json
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import repeat

import numpy as np

from airflow_provider_dgs.ledger import resources
from airflow_provider_dgs.ledger.copies import segments
from airflow_provider_dgs.ledger.copies.lookup import HAS_COPIES, RecordedCopy, items_in
from airflow_provider_dgs.ledger.database import Tx
from airflow_provider_dgs.ledger.items import statuses
from airflow_provider_dgs.ledger.items.statuses import ABANDONED, RETAINED
from airflow_provider_dgs.ledger.part import LedgerPart, command, query
from airflow_provider_dgs.model.id_sets import IdSet
from airflow_provider_dgs.model.places import Location, RecordedResource
from airflow_provider_dgs.records.fingerprints import Recipe, load_recipe


@dataclass(frozen=True, slots=True)
class StoredItem:
    """An item that is, may be or lately was at a place."""

    place: str
    item: int
    context: str
    retained: bool
    fingerprint: str | None
    #: What the fingerprint covers.
    recipe: Recipe | None
    #: The columns that it has or had.
    columns: frozenset[str]


class Reads(LedgerPart):
    """The open reads, and what they can find at the places that they read."""

    @command()
    def begin(self, tx: Tx, resource: int, batch: str) -> int:
        """Open a read of a resource, before fetching anything. It lasts until ``batch`` is complete or dropped.

        A resource without a name stands for every resource in its database.
        """
        return int(tx.insert("dgs_reads", resource=resource, batch=batch))

    @command()
    def end(self, tx: Tx, batch: str) -> None:
        """End the reads of a batch, and drop their tombstones."""
        for read in tx.column("DELETE FROM dgs_reads WHERE batch = :batch RETURNING id", batch=batch):
            tx.run("DELETE FROM dgs_tombstones WHERE read_id = :read", read=read)

    @command()
    def sweep(self, tx: Tx) -> None:
        """Drop tombstones that were laid while their read was ending."""
        tx.run("DELETE FROM dgs_tombstones WHERE read_id NOT IN (SELECT id FROM dgs_reads)")

    @query
    def worth_searching(self, tx: Tx, watched: Location, read: int) -> list[RecordedResource]:
        """The resources under a watched location that have copies, or have lost some since the read began."""
        lost = "r.id IN (SELECT resource FROM dgs_tombstones WHERE read_id = :read)"
        return resources.written_under(tx, watched, f"{HAS_COPIES} OR {lost}", read=read)

    @query
    def stored_in(self, tx: Tx, resource: int, read: int) -> list[StoredItem]:
        """Every item that is, may be, or since the read began was, in a resource. Their places are left out."""
        ids = IdSet.union(items_in(tx, resource))
        ids |= tx.ids("item", "dgs_tombstones WHERE read_id = :read AND resource = :id", read=read, id=resource)
        return _stored(tx, [("", item, None, None) for item in ids])

    @query
    def stored_at(self, tx: Tx, resource: int, read: int, places: Collection[str]) -> list[StoredItem]:
        """Every item that is, may be, or since the read began was, at one of the places."""
        # Copies come first: one that is removed between the two queries then shows in at least one.
        copies = list(segments.at_places(tx, resource, places))
        recipes = _recipes(tx, [each.write for each in copies], [each.kept for each in copies])
        found = [
            copy
            for each, recipe in zip(copies, recipes, strict=True)
            for copy in zip(each.places, each.items.tolist(), each.hex_fingerprints(), repeat(recipe))
        ]
        if any_for(tx, read):
            by_hash = dict(zip(tx.keyring.hashes(f"place {resource}", places), places, strict=True))
            sql = """SELECT place, item, CAST(fingerprint AS text), recipe FROM dgs_tombstones
                     WHERE read_id = :read AND place IN :hashes"""
            for place, item, fingerprint, recipe in tx.rows(sql, read=read, hashes=by_hash.keys()):
                found.append((by_hash[str(place).replace("-", "")], item, fingerprint, recipe))
        return _stored(tx, found)


def open_reads(tx: Tx, resource: int) -> list[int]:
    sql = """SELECT id FROM dgs_reads WHERE resource IN (
                 SELECT r.id FROM dgs_resources r JOIN dgs_resources own ON own.id = :resource
                 WHERE r.kind = own.kind AND r.server = own.server AND r.db_name = own.db_name
                 AND (r.id = own.id OR r.name = ''))"""
    return tx.column(sql, resource=resource)


def lay(tx: Tx, resource: int, gone: Sequence[RecordedCopy]) -> None:
    """Leave a tombstone of each copy for each open read. Call this only after the resource's own commit."""
    if reads := open_reads(tx, resource):
        texts = {(copy.recipe, copy.columns): "" for copy in gone}
        texts = {(recipe, own): json.dumps([recipe and recipe.dumps(), sorted(own)]) for recipe, own in texts}
        columns = {
            "place": tx.keyring.hashes(f"place {resource}", (copy.place for copy in gone)),
            "item": [copy.item for copy in gone],
            "fingerprint": [copy.fingerprint for copy in gone] if any(copy.fingerprint for copy in gone) else None,
            "recipe": [texts[copy.recipe, copy.columns] for copy in gone],
        }
        for read in reads:
            tx.load("dgs_tombstones", len(gone), read_id=read, resource=resource, **columns)


def any_for(tx: Tx, read: int) -> bool:
    return bool(tx.value("SELECT 1 FROM dgs_tombstones WHERE read_id = :read LIMIT 1", read=read))


def _recipes(tx: Tx, writes: list[int], kept: list[str | None]) -> list[str | None]:
    """For each segment, its recipe and its columns, as a tombstone has them."""
    rows = tx.rows("SELECT id, recipe, columns FROM dgs_writes WHERE id IN :ids", ids=set(writes)) if writes else ()
    known = {row.id: (json.dumps(row.recipe), row.columns) for row in rows}
    pairs = list(zip(writes, kept, strict=True))
    texts = {
        (write, own): f"[{known[write][0]},{own or known[write][1]}]" for write, own in set(pairs) if write in known
    }
    return list(map(texts.get, pairs))


@lru_cache(maxsize=256)
def _covered(text: str | None) -> tuple[Recipe | None, frozenset[str]]:
    stored, columns = json.loads(text) if text else (None, ())
    recipe = stored and load_recipe(stored)
    return recipe and recipe.without(set(recipe.columns).difference(columns)), frozenset(columns)


def _stored(tx: Tx, found: Sequence[tuple[str, int, str | None, str | None]]) -> list[StoredItem]:
    """Describe the items that are known, given each with its place, its fingerprint and its recipe."""
    known = statuses.aligned(tx, np.array([each[1] for each in found], np.int64))
    scopes = statuses.scope_names(tx)
    return [
        StoredItem(place, item, scopes[scope][0], status == RETAINED, fingerprint, *_covered(recipe))
        for (place, item, fingerprint, recipe), (scope, status) in zip(
            found, known[["scope", "status"]].tolist(), strict=True
        )
        if scope != ABANDONED
    ]


def is_awaited(tx: Tx, ids: IdSet) -> bool:
    """Whether an open read may yet need one of these items as a parent. It would pass over an abandoned one."""
    sql = "SELECT 1 FROM dgs_tombstones t JOIN dgs_reads r ON r.id = t.read_id WHERE t.item IN :ids LIMIT 1"
    return bool(tx.value(sql, ids=ids))
