"""Keep the index of places quick to search, and no larger than the live copies need."""

from __future__ import annotations

from contextlib import suppress

from airflow_provider_dgs.ledger.copies import place_index, segments
from airflow_provider_dgs.ledger.copies.place_index import TAGS
from airflow_provider_dgs.ledger.database import STEP, Database, Transactions, Tx
from airflow_provider_dgs.model.errors import RetryableError
from airflow_provider_dgs.model.fault_points import fault_point

#: An index is made anew once it has this many times the entries that it needs.
_STALE = 1.5
_COPIES_AT_ONCE = 100_000


def merge(db: Database, resource: int) -> None:
    """Merge what a load has added to a resource's index, unless another task is using the resource."""
    with db.read() as tx:
        is_due = TAGS.is_crowded(tx, resource)
    if is_due:
        with suppress(RetryableError), db.lock_resource(resource, 0) as lock:  # or else next time
            TAGS.merge(lock, resource)


def tidy(db: Database) -> None:
    """Merge every resource's index, and make the stale ones anew."""
    with db.read() as tx:
        indexed = TAGS.owners(tx)
        stale = [resource for resource in indexed if _is_stale(tx, resource)]
    for resource in stale:
        with suppress(RetryableError), db.lock_resource(resource, 0) as lock:
            _rebuild(lock, resource)
    for resource in indexed:
        merge(db, resource)


def _is_stale(tx: Tx, resource: int) -> bool:
    needed = tx.value("SELECT sum(terms) FROM dgs_segments WHERE resource = :id", id=resource)
    return TAGS.size(tx, resource) > _STALE * int(needed or 0)


@fault_point("places.rebuild")
def _rebuild(lock: Transactions, resource: int) -> None:
    """Index all of a resource's segments, and only then drop the entries that were there before that began.

    Writers may add copies meanwhile. The lock keeps a merge from mixing their entries with the old ones.
    """
    with lock.read() as tx:
        old = tx.ids("id", "dgs_place_tags WHERE owner = :id", id=resource)
    for page in filter(None, segments.in_pages(lock, resource, _COPIES_AT_ONCE)):
        terms = [(segments.block_of(each), place_index.terms_of(each.places, each.by_stems).texts) for each in page]
        with lock.write() as tx:
            place_index.add(tx, resource, terms)
    with lock.write() as tx:
        for some in old.pages(STEP):
            tx.run("DELETE FROM dgs_place_tags WHERE id IN :rows", rows=some)
