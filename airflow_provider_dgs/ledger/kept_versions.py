"""Keep, encrypted, the versions of held rows that loads overwrite, and destroy them when no hold covers them.

A hold covers a version if it covers one of the version's items, or its resource. An item that has a version cannot
become DELETED, so later holds and erasure requests still find the version through the item.
"""

from __future__ import annotations

import hashlib
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from airflow_provider_dgs.ledger import legal_holds, resources, spent
from airflow_provider_dgs.ledger.database import STEP, Database, Tx
from airflow_provider_dgs.ledger.ledger import Ledger
from airflow_provider_dgs.model.fault_points import fault_point
from airflow_provider_dgs.model.places import Location, RecordedResource, StoredRow

#: PostgreSQL returns a field in hex, which must fit in 1 GB.
MAX_BYTES = 500 * 10**6
_PAGE_BYTES = 32 * 2**20


class Kept(NamedTuple):
    row: StoredRow
    at: float
    items: list[int]


def digests(ledger: Ledger, rows: Sequence[StoredRow]) -> list[str]:
    return ledger.hashes("kept version", (hashlib.sha256(_packed(row)).hexdigest() for row in rows))


def _packed(row: StoredRow) -> bytes:
    return row.place.encode() + b"\0" + row.content  # no place has a NUL


def _by_digest(tx: Tx, resource: int, wanted: Collection[str]) -> dict[str, int]:
    source, probes = tx.probes("dgs_kept_versions", "resource = :resource", "digest", wanted)
    return dict(zip(*tx.lists(["v.digest", "v.id"], f"{source} v", resource=resource, probes=probes), strict=True))


@fault_point("holds.keep_versions")
def keep(
    ledger: Ledger,
    resource: RecordedResource,
    rows: Sequence[StoredRow],
    items: Mapping[str, Collection[int]],
    releases: int,
) -> list[int]:
    """Commit the rows that are not kept already, and return the new versions' ids. Needs the hold on the resource.

    It uses a transaction of its own, since the hold's may be committed only after the rows have been overwritten.

    :param items: By place, the items whose data the row there may have.
    :param releases: How many legal holds had ended before the rows were found to be held.
    """
    by_digest = dict(zip(digests(ledger, rows), rows, strict=True))
    with ledger.db.write() as tx:
        # Marking them also keeps a review that began earlier from destroying those that are relied on here.
        if old := _by_digest(tx, resource.id, by_digest):
            tx.run("UPDATE dgs_kept_versions SET releases = -1 WHERE id IN :ids", ids=set(old.values()))
            old = _by_digest(tx, resource.id, by_digest)
        values = [
            {
                "resource": resource.id,
                "file_name": tx.places.seal([row.place])[0] if row.is_file else None,
                "digest": digest,
                "kept_at": tx.now,
                "releases": releases,
                "data": ledger.sealer.seal(_packed(row)),
            }
            for digest, row in by_digest.items()
            if digest not in old
        ]
        tx.insert_all("dgs_kept_versions", values)
        ids = _by_digest(tx, resource.id, by_digest)
        pairs = {(item, ids[digest]) for digest, row in by_digest.items() for item in items.get(row.place, ())}
        pairs.difference_update(_items(tx, set(old.values())))
        tx.load("dgs_kept_items", len(pairs), item=[pair[0] for pair in pairs], version=[pair[1] for pair in pairs])
    return [version for digest, version in ids.items() if digest not in old]


def _items(tx: Tx, versions: Collection[int]) -> list[tuple[int, int]]:
    if not versions:
        return []
    return list(zip(*tx.lists(["item", "version"], "dgs_kept_items WHERE version IN :ids", ids=versions), strict=True))


def drop_unneeded(
    ledger: Ledger, tx: Tx, resource: int, rows: Sequence[StoredRow], holds: Mapping[str, Collection[int]], after: int
) -> int:
    """Destroy the versions newer than ``after`` that the resource still has as they were, under all the same holds.

    Needs the hold under which they were kept. Returns how many.

    :param holds: By place, the holds on the row that is there now.
    """
    places = {digest: row.place for digest, row in zip(digests(ledger, rows), rows, strict=True)}
    same = {version: places[digest] for digest, version in _by_digest(tx, resource, places).items() if version > after}
    covering = legal_holds.on_versions(tx, same.keys())
    unneeded = {
        version for version, place in same.items() if covering.get(version, set()).issubset(holds.get(place, ()))
    }
    _destroy(tx, unneeded)
    return len(unneeded)


def _destroy(tx: Tx, versions: Collection[int]) -> None:
    if versions:
        tx.run("DELETE FROM dgs_kept_versions WHERE id IN :ids", ids=versions)
        spent.review(tx, *tx.returning("DELETE FROM dgs_kept_items WHERE version IN :ids", ["item"], ids=versions))


def destroy_uncovered(db: Database) -> None:
    """Destroy the versions that no hold covers. Only those that a release may have freed are looked at."""

    def due(tx: Tx) -> list[int]:
        # Until a hold has found all its items, it may yet turn out to cover a version.
        if legal_holds.is_any_spreading(tx):
            return []
        sql = f"SELECT id FROM dgs_kept_versions WHERE releases < :releases LIMIT {STEP}"
        return tx.column(sql, releases=legal_holds.releases(tx))

    def step(tx: Tx) -> bool:
        if ids := due(tx):
            # This comes first, so as to wait for a writer that is adding an item to one of them.
            sql = "UPDATE dgs_kept_versions SET releases = :releases WHERE id IN :ids"
            tx.run(sql, releases=legal_holds.releases(tx), ids=ids)
            _destroy(tx, set(ids).difference(legal_holds.on_versions(tx, ids)))
        return bool(ids)

    with db.read() as tx:
        if not due(tx):
            return
    db.repeat(step)
    db.flush_deleted()


def follow(tx: Tx, old: Location, new: Location) -> None:
    """Move a resource's versions to where it has moved, so that holds on its new name cover them."""
    if resource := resources.find(tx, old):
        sql = "UPDATE dgs_kept_versions SET resource = :new WHERE resource = :old"
        tx.run(sql, new=resources.ensure(tx, new).id, old=resource.id)


def resources_with_versions(tx: Tx) -> list[int]:
    return tx.column("SELECT DISTINCT resource FROM dgs_kept_versions")


def of_hold(ledger: Ledger, hold: int, resource: int) -> Iterator[Kept]:
    """A resource's versions that a hold covers, oldest first."""
    with ledger.db.survey() as tx:
        sql = "SELECT id, length(data) FROM dgs_kept_versions WHERE resource = :resource ORDER BY id"
        sizes = tx.rows(sql, resource=resource)
    page, total = [], 0
    for position, (version, size) in enumerate(sizes, 1):
        page.append(version)
        total += size
        if len(page) == STEP or total > _PAGE_BYTES or position == len(sizes):
            yield from _opened(ledger, hold, page)
            page, total = [], 0


def _opened(ledger: Ledger, hold: int, versions: list[int]) -> Iterator[Kept]:
    items = defaultdict(list)
    with ledger.db.read() as tx:
        if not (own := [version for version, holds in legal_holds.on_versions(tx, versions).items() if hold in holds]):
            return
        rows = tx.rows("SELECT * FROM dgs_kept_versions WHERE id IN :ids ORDER BY id", ids=own)
        for item, version in sorted(_items(tx, own)):
            items[version].append(item)
    for row in rows:
        place, _, content = ledger.sealer.unseal(row.data).partition(b"\0")
        yield Kept(StoredRow(place.decode(), content, is_file=row.file_name is not None), row.kept_at, items[row.id])
