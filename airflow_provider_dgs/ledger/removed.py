"""Remember where revoked copies were, so that a row which comes back can be recognised.

Keys leave the ledger with their copy. What stays is 24 bytes: the item, a keyed hash of the place, and a digest of the
row under a mask that only the key and the secret give. Expired copies are not remembered, since they never stop coming.
"""

from __future__ import annotations

import json
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from airflow_provider_dgs.ledger import id_groups, resources
from airflow_provider_dgs.ledger.codes import exists
from airflow_provider_dgs.ledger.database import Tx
from airflow_provider_dgs.ledger.ledger import Ledger
from airflow_provider_dgs.model.defaults import NO_DIGEST
from airflow_provider_dgs.model.places import RecordedResource, Removal

if TYPE_CHECKING:
    from airflow_provider_dgs.ledger.copies import RecordedCopy

#: A condition on a resource ``r``.
HAS_ANY = exists("dgs_removed m WHERE m.resource = r.id")

# The stored format.
_ENTRY = np.dtype([("place", "<i8"), ("item", "<i8"), ("content", "<i8")])


class Sample(NamedTuple):
    """What the deleter saw at places that it was about to treat in one way."""

    removal: Removal
    columns: tuple[str, ...]
    digests: Mapping[str, int]


class Samples(NamedTuple):
    #: The items that are worth remembering. ``taken`` has each of their places.
    items: Collection[int]
    taken: Sequence[Sample]


class Manner(NamedTuple):
    """What copies that left together share."""

    key: tuple[str, ...]
    columns: frozenset[str]
    removal: Removal
    #: The columns that their digests cover.
    sampled: tuple[str, ...]

    def dumps(self) -> str:
        blank, cascade = self.removal.blank, self.removal.allow_cascade
        return id_groups.compact([self.key, sorted(self.columns), blank, cascade, self.sampled])

    @classmethod
    def loads(cls, text: str) -> Manner:
        key, columns, blank, cascade, sampled = json.loads(text)
        removal = Removal.of(None if blank is None else dict(blank), cascade)
        return cls(tuple(key), frozenset(columns), removal, tuple(sampled))


class Removed(NamedTuple):
    """A copy that is gone."""

    item: int
    scope: int
    manner: Manner
    #: The hash of its place.
    tag: int
    digest: int


def worth_remembering(tx: Tx, copies: Iterable[RecordedCopy]) -> list[RecordedCopy]:
    """The revoked ones, but for those that expired and that no erasure request answers for."""
    if not (revoked := [copy for copy in copies if copy.revoked and copy.write.keyed]):
        return []
    if expired := id_groups.listed(tx, "dgs_history", {copy.item for copy in revoked}, "action = 'expired'"):
        expired -= id_groups.listed(tx, "dgs_request_items", expired)
    return [copy for copy in revoked if copy.item not in expired] if expired else revoked


def remember(ledger: Ledger, tx: Tx, copies: Iterable[RecordedCopy], samples: Samples | None) -> None:
    """Call this in the transaction that drops the copies. ``samples`` are of their resource."""
    if samples is None:
        _store(ledger, tx, worth_remembering(tx, copies), None)
    elif samples.items:
        chosen = [copy for copy in copies if copy.item in samples.items]
        for sample in samples.taken:
            _store(ledger, tx, [copy for copy in chosen if copy.place in sample.digests], sample)


def _store(ledger: Ledger, tx: Tx, copies: list[RecordedCopy], sample: Sample | None) -> None:
    by_write = defaultdict(list)
    groups: dict[tuple[int, int, frozenset[str], Removal], list[RecordedCopy]] = defaultdict(list)
    for copy in copies:
        by_write[copy.write.id, copy.columns, copy.scope].append(copy)
    for (_, columns, scope), own in by_write.items():
        groups[own[0].write.resource, scope, columns, sample.removal if sample else own[0].write.removal] += own
    for (resource, scope, columns, removal), own in groups.items():
        manner = Manner(resources.by_id(tx, resource).key, columns, removal, sample.columns if sample else ())
        places = [copy.place for copy in own]
        entries = np.empty(len(own), _ENTRY)
        entries["place"], masks = _hashed(ledger, places)
        entries["item"] = [copy.item for copy in own]
        entries["content"] = masks ^ np.array([sample.digests[p] for p in places] if sample else NO_DIGEST, np.int64)
        tx.insert("dgs_removed", resource=resource, scope=scope, manner=manner.dumps(), entries=entries.tobytes())


def _hashed(ledger: Ledger, places: Sequence[str]) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """Each place's hash and mask. They do not depend on the resource, which may be rebound."""
    halves = np.frombuffer(b"".join(ledger.digests("removed place", places)), "<i8")
    return halves[::2], halves[1::2]


class Memory:
    """All that is remembered of one resource, at 28 bytes a copy."""

    def __init__(self, ledger: Ledger, tx: Tx, resource: RecordedResource) -> None:
        self._ledger = ledger
        sql = "SELECT scope, manner, entries FROM dgs_removed WHERE resource = :id ORDER BY id DESC"
        rows = tx.rows(sql, id=resource.id)
        manners = {text: Manner.loads(text) for text in {row.manner for row in rows}}
        own = [row for row in rows if manners[row.manner].key == resource.key]
        entries = np.frombuffer(b"".join(row.entries for row in own), _ENTRY)
        #: How many copies were removed under other key columns than the present ones, and so cannot be looked for.
        self.under_other_keys = sum(len(row.entries) for row in rows) // _ENTRY.itemsize - len(entries)
        self._groups = [(row.scope, manners[row.manner]) for row in own]
        sizes = np.array([len(row.entries) // _ENTRY.itemsize for row in own], np.int64)
        order = np.argsort(entries["place"], kind="stable")
        self._group_of = np.repeat(np.arange(len(own), dtype=np.int32), sizes)[order]
        self._tags, self._items, self._contents = (entries[name][order] for name in ("place", "item", "content"))
        doubts = tx.rows("SELECT place, item, why, dismissed FROM dgs_doubts WHERE resource = :id", id=resource.id)
        self._dismissed = {tuple(row[:3]) for row in doubts if row.dismissed}
        self._doubted = {tuple(row[:3]) for row in doubts if not row.dismissed}

    def __len__(self) -> int:
        return len(self._tags)

    def _locate(self, places: Sequence[str]) -> Iterable[tuple[str, int, range]]:
        tags, masks = _hashed(self._ledger, places)
        starts, stops = np.searchsorted(self._tags, tags), np.searchsorted(self._tags, tags, "right")
        return ((places[n], int(masks[n]), range(starts[n], stops[n])) for n in np.flatnonzero(stops > starts).tolist())

    def among(self, places: Sequence[str]) -> list[str]:
        """Those from which a copy was removed."""
        return [place for place, _, _ in self._locate(places)]

    def at(self, places: Sequence[str]) -> dict[str, list[Removed]]:
        """By place, the copies that were removed from it, the latest first."""
        return {place: [self._removed(n, mask) for n in found] for place, mask, found in self._locate(places)}

    def _removed(self, position: int, mask: int) -> Removed:
        scope, manner = self._groups[self._group_of[position]]
        item, tag, content = (int(each[position]) for each in (self._items, self._tags, self._contents))
        return Removed(item, scope, manner, tag, content ^ mask)

    def is_dismissed(self, removed: Removed, why: str) -> bool:
        return (removed.tag, removed.item, why) in self._dismissed

    def was_doubted(self, removed: Removed, why: str) -> bool:
        """Whether an earlier recheck has reported it."""
        return (removed.tag, removed.item, why) in self._doubted


def resources_with_any(tx: Tx) -> list[RecordedResource]:
    listed = set(tx.column(f"SELECT r.id FROM dgs_resources r WHERE {HAS_ANY}"))
    return [resource for resource in resources.known(tx) if resource.id in listed]


def doubted(tx: Tx) -> list[tuple[int, int]]:
    """The item and the resource of each doubtful row that the last recheck found, and that no one has decided on."""
    return list(map(tuple, tx.rows("SELECT item, resource FROM dgs_doubts WHERE NOT dismissed")))


def set_doubts(tx: Tx, resource: int, doubts: Collection[tuple[Removed, str]]) -> None:
    """Replace a resource's open doubts."""
    tx.run("DELETE FROM dgs_doubts WHERE resource = :resource AND NOT dismissed", resource=resource)
    _add_doubts(tx, resource, doubts, dismissed=False)


def add_doubts(tx: Tx, resource: int, doubts: Collection[tuple[Removed, str]]) -> None:
    _add_doubts(tx, resource, doubts, dismissed=False)


def dismiss(tx: Tx, resource: int, doubts: Collection[tuple[Removed, str]]) -> None:
    _add_doubts(tx, resource, doubts, dismissed=True)


def _add_doubts(tx: Tx, resource: int, doubts: Collection[tuple[Removed, str]], *, dismissed: bool) -> None:
    tx.load(
        "dgs_doubts",
        len(doubts),
        resource=resource,
        place=[removed.tag for removed, _ in doubts],
        item=[removed.item for removed, _ in doubts],
        why=[why for _, why in doubts],
        dismissed=dismissed,
    )
