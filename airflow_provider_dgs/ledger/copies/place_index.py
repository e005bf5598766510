"""Find the blocks in which a resource may have copies at some places.

A segment is indexed by keyed tags of its *terms*. Those are its keys or, where many of them differ only in their last
two characters as serial numbers do, the stems that they share. A search tries both, and then reads the segments.

Entries are added with their copies, but do not leave with them. So the index may only err towards more, and maintenance
makes it anew once too much of it is stale.
"""

from __future__ import annotations

from collections.abc import Collection, Sequence
from itertools import chain

import numpy as np

from airflow_provider_dgs.ledger.buckets import Buckets
from airflow_provider_dgs.ledger.database import Tx
from airflow_provider_dgs.model.id_sets import IdSet

#: With the way in which terms are made, this is the stored format. The owner of an index is its resource.
TAGS = Buckets("dgs_place_tags", np.dtype([("tag", "<u4"), ("block", "<i8")]))
#: Stems serve if they stand for this many keys on average. With fewer, a stem would lead to too many segments.
_KEYS_FOR_A_STEM = 8


def terms_of(places: Collection[str]) -> Collection[str]:
    """What a segment with these places is indexed by."""
    stems = _stems(places)
    return [f"{stem}\0" for stem in stems] if len(stems) * _KEYS_FOR_A_STEM <= len(places) else places


def add(tx: Tx, resource: int, terms: Sequence[tuple[int, Collection[str]]], author: str | None = None) -> None:
    """Index some segments, each given as its block and its terms."""
    tags = tx.places.tags(chain.from_iterable(own for _, own in terms))
    entries = np.empty(len(tags), TAGS.entry)
    entries["tag"], entries["block"] = tags, np.repeat([block for block, _ in terms], [len(own) for _, own in terms])
    TAGS.add(tx, resource, entries, author)


def find(tx: Tx, resource: int, places: Collection[str], but_author: str | None = None) -> IdSet:
    tags = tx.places.tags(chain(places, (f"{stem}\0" for stem in _stems(places))))
    return IdSet(TAGS.find(tx, resource, tags, but_author=but_author)["block"])


def _stems(places: Collection[str]) -> set[str]:
    return {place[:-2] for place in places}
