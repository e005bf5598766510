"""Keep, encrypted, the versions of held rows that loads overwrite, and destroy them when no hold covers them.

A hold covers a version if it covers one of the version's items, or its resource. An item that has a version cannot
become DELETED, so later holds and erasure requests still find the version through the item.
"""

from __future__ import annotations

import hashlib
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import chain
from typing import NamedTuple

from airflow_provider_dgs.ledger.copies.lookup import Copies
from airflow_provider_dgs.ledger.database import STEP, Database, Transactions, Tx
from airflow_provider_dgs.ledger.holds import queries as hold_queries
from airflow_provider_dgs.ledger.holds.queries import HoldIds, Holds
from airflow_provider_dgs.ledger.items.statuses import Items
from airflow_provider_dgs.ledger.keyring import Keyring
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.fault_points import fault_point
from airflow_provider_dgs.model.id_sets import IdSet
from airflow_provider_dgs.model.places import RecordedResource, StoredRow
from airflow_provider_dgs.model.requests import holds_in_words

#: PostgreSQL returns a field in hex, which must fit in 1 GB.
MAX_VERSION_BYTES = 500 * 10**6


class KeptVersion(NamedTuple):
    row: StoredRow
    at: float
    items: list[int]


class HeldPlace(NamedTuple):
    """The holds on the row at a place, and the items whose data it may have."""

    holds: HoldIds
    items: set[int]


class VersionKeeper:
    """Keeps the held rows that a writer is about to overwrite. It is good for one turn under the resource's lock."""

    def __init__(self, lock: Transactions, resource: RecordedResource, attempt: str) -> None:
        self._lock = lock
        self._resource = resource
        self._attempt = attempt

    def refuse_overwriting(self, places: Mapping[int, str], *, assigned: bool = False) -> None:
        """Refuse to send items to a service that may put them over held records, which cannot be kept.

        :param places: By item, the keys that are about to be written.
        :param assigned: Whether the service chooses the keys. It may then merge an item into the same person's record.
        """
        resource = self._resource
        with self._lock.read() as tx:
            if not (places and Holds(tx).in_force()):
                return
            holds = Holds(tx).on_resource(resource.location)
            if assigned:
                for hold in set[int]().union(*Holds(tx).covering(IdSet(places)).values()):
                    if IdSet.union(Copies(tx).held_in(hold, resource.id, but_attempt=self._attempt).values()) - places:
                        holds.add(hold)
            else:
                there = Copies(tx).at_places(resource.id, set(places.values()))
                # An earlier try's copy of the very item that is sent again has nothing to lose.
                others = IdSet(copy.item for copy in there if places.get(copy.item) != copy.place)
                holds = holds.union(*Holds(tx).covering(others).values())
        if holds:
            raise InvalidError(
                f"This write could overwrite records in {resource.location} that are under {holds_in_words(holds)}, "
                "and a service's records cannot be kept first. It stopped before those items. Leave them out with a "
                "filter or a transform, or pause the task until the hold is released."
            )

    def held_among(self, places: set[str]) -> dict[str, HeldPlace]:
        """Those of some places whose rows are held."""
        coming: dict[str, set[int]] = defaultdict(set)
        there: dict[str, set[int]] = defaultdict(set)
        with self._lock.read() as tx:
            for copy in Copies(tx).at_places(self._resource.id, places):
                is_coming = copy.write.attempt == self._attempt and copy.write.state == "open"
                (coming if is_coming else there)[copy.place].add(copy.item)
            # A row that the ledger does not know, at the key of a held item, is most likely that person's.
            items = coming | there
            by_item = Holds(tx).covering(IdSet(chain.from_iterable(items.values())))
            by_area = Holds(tx).areas().at(self._resource.location, places)
        held = {}
        for place in places if by_item or by_area else ():
            own = items.get(place, set())
            if holds := by_area.get(place, set()).union(*(by_item.get(item, ()) for item in own)):
                held[place] = HeldPlace(holds, own)
        return held

    @fault_point("holds.keep_versions")
    def keep(self, rows: Sequence[StoredRow], held: Mapping[str, HeldPlace], releases: int) -> list[int]:
        """Commit the rows that are not kept already, and return the new versions' ids.

        It uses a transaction of its own, since the lock's may be committed only after the rows have been overwritten.

        :param releases: How many legal holds had ended before the rows were found to be held.
        """
        by_digest = dict(zip(_digests(self._lock.db.keyring, rows), rows, strict=True))
        with self._lock.db.write() as tx:
            # Marking them also keeps a review that began earlier from destroying those that are relied on here.
            if old := _by_digest(tx, self._resource.id, by_digest):
                tx.run("UPDATE dgs_kept_versions SET releases = -1 WHERE id IN :ids", ids=set(old.values()))
                old = _by_digest(tx, self._resource.id, by_digest)
            values = [
                {
                    "resource": self._resource.id,
                    "file_name": tx.places.seal([row.place])[0] if row.is_file else None,
                    "digest": digest,
                    "kept_at": tx.now,
                    "releases": releases,
                    "data": tx.sealer.seal(_packed(row)),
                }
                for digest, row in by_digest.items()
                if digest not in old
            ]
            sql = """INSERT INTO dgs_kept_versions (resource, file_name, digest, kept_at, releases, data)
                     VALUES (:resource, :file_name, :digest, :kept_at, :releases, :data)"""
            tx.run_for_each(sql, values)
            ids = _by_digest(tx, self._resource.id, by_digest)
            pairs = {
                (item, ids[digest])
                for digest, row in by_digest.items()
                for item in (held[row.place].items if row.place in held else ())
            }
            pairs.difference_update(_items(tx, set(old.values())))
            tx.load("dgs_kept_items", len(pairs), item=[pair[0] for pair in pairs], version=[pair[1] for pair in pairs])
        return [version for digest, version in ids.items() if digest not in old]

    def drop_unneeded(self, rows: Sequence[StoredRow], held: Mapping[str, HeldPlace], after: int) -> int:
        """Destroy the versions newer than ``after`` that the resource still has as they were, under all the same holds.

        Returns how many.
        """
        with self._lock.write() as tx:
            places = {digest: row.place for digest, row in zip(_digests(tx.keyring, rows), rows, strict=True)}
            found = _by_digest(tx, self._resource.id, places).items()
            same = {version: held.get(places[digest]) for digest, version in found if version > after}
            covering = hold_queries.on_versions(tx, same.keys())
            unneeded = [
                each for each, now in same.items() if covering.get(each, set()).issubset(now.holds if now else ())
            ]
            _destroy(tx, unneeded)
        return len(unneeded)


def _digests(keyring: Keyring, rows: Sequence[StoredRow]) -> list[str]:
    return keyring.hashes("kept version", (hashlib.sha256(_packed(row)).hexdigest() for row in rows))


def _packed(row: StoredRow) -> bytes:
    return row.place.encode() + b"\0" + row.content  # no place has a NUL


def _by_digest(tx: Tx, resource: int, wanted: Collection[str]) -> dict[str, int]:
    source, probes = tx.probes("dgs_kept_versions", "resource = :resource", "digest", wanted)
    return dict(zip(*tx.lists(["v.digest", "v.id"], f"{source} v", resource=resource, probes=probes), strict=True))


def _items(tx: Tx, versions: Collection[int]) -> list[tuple[int, int]]:
    if not versions:
        return []
    return list(zip(*tx.lists(["item", "version"], "dgs_kept_items WHERE version IN :ids", ids=versions), strict=True))


def _destroy(tx: Tx, versions: Collection[int]) -> None:
    if versions:
        tx.run("DELETE FROM dgs_kept_versions WHERE id IN :ids", ids=versions)
        Items(tx).review(
            IdSet(*tx.returning("DELETE FROM dgs_kept_items WHERE version IN :ids", ["item"], ids=versions))
        )


def destroy_uncovered(db: Database) -> None:
    """Destroy the versions that no hold covers. Only those that a release may have freed are looked at."""

    def due(tx: Tx) -> list[int]:
        # Until a hold has found all its items, it may yet turn out to cover a version.
        if hold_queries.is_any_spreading(tx):
            return []
        sql = f"SELECT id FROM dgs_kept_versions WHERE releases < :releases LIMIT {STEP}"
        return tx.column(sql, releases=Holds(tx).releases())

    def step(tx: Tx) -> bool:
        if ids := due(tx):
            # This comes first, so as to wait for a writer that is adding an item to one of them.
            sql = "UPDATE dgs_kept_versions SET releases = :releases WHERE id IN :ids"
            tx.run(sql, releases=Holds(tx).releases(), ids=ids)
            _destroy(tx, set(ids).difference(hold_queries.on_versions(tx, ids)))
        return bool(ids)

    with db.read() as tx:
        if not due(tx):
            return
    db.repeat(step)
    db.flush_deleted()


def opened(db: Database, hold: int, versions: list[int]) -> Iterator[KeptVersion]:
    """Those of some versions that a hold covers, decrypted."""
    with db.read() as tx:
        own = [version for version, holds in hold_queries.on_versions(tx, versions).items() if hold in holds]
        found = unsealed(tx, own) if own else []
    yield from (version for _, version in found)


def unsealed(tx: Tx, versions: list[int]) -> list[tuple[int, KeptVersion]]:
    """Some versions, decrypted, each after its resource."""
    items, found = defaultdict(list), []
    for item, version in sorted(_items(tx, versions)):
        items[version].append(item)
    for row in tx.rows("SELECT * FROM dgs_kept_versions WHERE id IN :ids ORDER BY id", ids=versions):
        place, _, content = tx.sealer.unseal(row.data).partition(b"\0")
        stored = StoredRow(place.decode(), content, is_file=row.file_name is not None)
        found.append((row.resource, KeptVersion(stored, row.kept_at, items[row.id])))
    return found
