"""Follow rows to their new keys, where their source rows have left and so cannot lead to them."""

from __future__ import annotations

import json
from collections import defaultdict
from collections.abc import Callable

from airflow_provider_dgs.ledger.copies.lookup import RecordedCopy
from airflow_provider_dgs.ledger.copies.tombstones import StoredItem
from airflow_provider_dgs.ledger.database import STEP
from airflow_provider_dgs.ledger.ledger import Ledger
from airflow_provider_dgs.ledger.tracking import TrackedTarget
from airflow_provider_dgs.pipeline.track.scan import Spool, SpooledRow

#: Lists for each row, given the keys that it names, the items in each source that has some.
_Sources = Callable[[Ledger, list[list[str | None]]], list[list[list[StoredItem]]]]


def links_of(ledger: Ledger, target: TrackedTarget, rows: list[SpooledRow]) -> list[str]:
    """Hash the ``on`` values of each row."""
    return ledger.keyring.hashes(f"link {target.resource}", (row.keys for row in rows))


def moved_rows(
    ledger: Ledger, target: TrackedTarget, spool: Spool, sources: _Sources
) -> dict[SpooledRow, list[RecordedCopy]]:
    """Find the rows that name a source row which has left, each with the copies elsewhere that were made of that."""
    has_orphans = False
    for rows in spool.keyed(STEP):
        keys = [json.loads(row.keys) for row in rows]
        with ledger.reading() as view:
            matched = dict(zip(rows, map(len, sources(view, keys)), strict=True))
            lacking = [
                row for row, named in zip(rows, keys, strict=True) if matched[row] < len(named) - named.count(None)
            ]
            earlier = view.runs.earlier(target, [str(row.place) for row in lacking])
        orphans = [
            (link, str(row.place), matched[row])
            for row, link in zip(lacking, links_of(ledger, target, lacking), strict=True)
            if not row.blank and all(each.link != link for each in earlier.get(str(row.place), ()))
        ]
        spool.add_orphans(orphans)
        has_orphans |= bool(orphans)
    moved: dict[SpooledRow, list[RecordedCopy]] = defaultdict(list)
    for places in ledger.copies.places_in(target.resource) if has_orphans else ():
        by_link = defaultdict(list)
        for each in (each for at_place in ledger.runs.earlier(target, places).values() for each in at_place):
            by_link[each.link].append(each)
        for link, count, row in spool.orphans_with(list(filter(None, by_link))):
            # With no more parents than the row has sources, the copy never had the source that is missing.
            moved[row] += [each.copy for each in by_link[link] if len(each.parents) > count]
    return {row: copies for row, copies in moved.items() if copies}
