"""Remember where revoked copies were, and put a row that reappears there on record again.

Keys leave the ledger with their copy. What stays is 24 bytes: the item, a keyed hash of the place, and a digest of the
row under a mask that only the key and the secret give. Copies that expired are not remembered, since they never stop
coming. Nor do those that were deleted at their source, so only the recheck knows of them, and only for a while.
"""

from __future__ import annotations

import json
import uuid
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from airflow_provider_dgs.ledger import history
from airflow_provider_dgs.ledger.copies import recording
from airflow_provider_dgs.ledger.copies.lookup import DECIDED, RecordedCopy, items_of
from airflow_provider_dgs.ledger.database import Lock, Tx, exists
from airflow_provider_dgs.ledger.history import task_of
from airflow_provider_dgs.ledger.holds.queries import CARRIED, Holds
from airflow_provider_dgs.ledger.items import transitions
from airflow_provider_dgs.ledger.items.lineage import ItemLineage
from airflow_provider_dgs.ledger.items.statuses import Items
from airflow_provider_dgs.ledger.keyring import Keyring
from airflow_provider_dgs.ledger.packed_ids import listed_among
from airflow_provider_dgs.ledger.part import LedgerPart, command, compact, query
from airflow_provider_dgs.ledger.requests import records as request_records
from airflow_provider_dgs.ledger.resources import Resources, select, written_under
from airflow_provider_dgs.model.defaults import DELETED_ROWS_KEPT, NO_DIGEST
from airflow_provider_dgs.model.id_sets import IdSet
from airflow_provider_dgs.model.items import Action, Actor, Status
from airflow_provider_dgs.model.places import Location, RecordedResource, Removal

#: A condition on a resource ``r``.
_HAS_REMOVED = exists("dgs_removed m WHERE m.resource = r.id")
_HAS_ERASED = exists("dgs_removed m WHERE m.resource = r.id AND m.kept_until IS NULL")
# The stored format.
_ENTRY = np.dtype([("place", "<i8"), ("item", "<i8"), ("content", "<i8")])


class RowDigests(NamedTuple):
    """What the deleter saw at places that it was about to treat in one way."""

    removal: Removal
    columns: tuple[str, ...]
    digests: Mapping[str, int]


class SeenRows(NamedTuple):
    """What the deleter saw of one page's rows."""

    #: The items that are worth remembering. ``taken`` has each of their places.
    items: Collection[int]
    taken: Sequence[RowDigests]


class RemovalGroup(NamedTuple):
    """What copies that left together share."""

    key: tuple[str, ...]
    columns: frozenset[str]
    removal: Removal
    #: The columns that their digests cover.
    digested: tuple[str, ...]

    def dumps(self) -> str:
        blank, cascade = self.removal.blank, self.removal.allow_cascade
        return compact([self.key, sorted(self.columns), blank, cascade, self.digested])

    @classmethod
    def loads(cls, text: str) -> RemovalGroup:
        key, columns, blank, cascade, digested = json.loads(text)
        removal = Removal.of(None if blank is None else dict(blank), cascade)
        return cls(tuple(key), frozenset(columns), removal, tuple(digested))


class RemovedCopy(NamedTuple):
    """A copy that is gone."""

    item: int
    scope: int
    group: RemovalGroup
    #: The hash of its place.
    tag: int
    digest: int
    #: Whether its row was merely deleted at the source, and so may be loaded again.
    may_return: bool = False


class ReappearedRow(NamedTuple):
    """A row at the place of a removed copy, as it would go on record again."""

    removed: RemovedCopy
    place: str
    columns: frozenset[str]
    removal: Removal
    #: Whether a live copy claims the same columns, so that no one knows whose they are.
    contested: bool = False


class RemovedCopies:
    """All that is remembered of one resource, at 28 bytes a copy."""

    def __init__(self, tx: Tx, resource: RecordedResource, *, with_deleted: bool) -> None:
        self._keyring = tx.keyring
        chosen = "resource = :id" if with_deleted else "resource = :id AND kept_until IS NULL"
        sql = f"SELECT scope, manner, entries, kept_until FROM dgs_removed WHERE {chosen} ORDER BY id DESC"
        rows = tx.rows(sql, id=resource.id)
        groups = {text: RemovalGroup.loads(text) for text in {row.manner for row in rows}}
        own = [row for row in rows if groups[row.manner].key == resource.key]
        entries = np.frombuffer(b"".join(row.entries for row in own), _ENTRY)
        #: How many copies were removed under other key columns than the present ones, and so cannot be looked for.
        self.under_other_keys = sum(len(row.entries) for row in rows) // _ENTRY.itemsize - len(entries)
        self._groups = [(row.scope, groups[row.manner], row.kept_until is not None) for row in own]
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
        tags, masks = _hashed(self._keyring, places)
        starts, stops = np.searchsorted(self._tags, tags), np.searchsorted(self._tags, tags, "right")
        return ((places[n], int(masks[n]), range(starts[n], stops[n])) for n in np.flatnonzero(stops > starts).tolist())

    def among(self, places: Sequence[str]) -> list[str]:
        """Those from which a copy was removed."""
        return [place for place, _, _ in self._locate(places)]

    def at(self, places: Sequence[str]) -> dict[str, list[RemovedCopy]]:
        """By place, the copies that were removed from it, the latest first."""
        return {place: [self._removed(n, mask) for n in found] for place, mask, found in self._locate(places)}

    def _removed(self, position: int, mask: int) -> RemovedCopy:
        scope, group, may_return = self._groups[self._group_of[position]]
        item, tag, content = (int(each[position]) for each in (self._items, self._tags, self._contents))
        return RemovedCopy(item, scope, group, tag, content ^ mask, may_return)

    def is_dismissed(self, removed: RemovedCopy, why: str) -> bool:
        return (removed.tag, removed.item, why) in self._dismissed

    def was_doubted(self, removed: RemovedCopy, why: str) -> bool:
        """Whether an earlier recheck has reported it."""
        return (removed.tag, removed.item, why) in self._doubted


#: A removed copy, and why it is doubted that the row at its place is that copy again.
Doubt = tuple[RemovedCopy, str]


class Reappearances(LedgerPart):
    """The removed copies that are remembered, and the rows that may be those again."""

    @query
    def resources(self, tx: Tx, watched: Location | None = None) -> list[RecordedResource]:
        """The resources from which a remembered copy was removed: all, or a reader's under a watched location."""
        return select(tx, _HAS_REMOVED) if watched is None else written_under(tx, watched, _HAS_ERASED)

    @query
    def removed_from(self, tx: Tx, resource: RecordedResource, *, with_deleted: bool = False) -> RemovedCopies:
        """What is remembered of a resource for good and, if asked, of the rows that were deleted at their source."""
        return RemovedCopies(tx, resource, with_deleted=with_deleted)

    @command(Lock.EXCLUSIVE)
    def record(self, tx: Tx, actor: Actor, resource: int, rows: Sequence[ReappearedRow], reason: str | None) -> None:
        """Put reappeared rows on record, as revoked copies of their items. Pruned items get their ids back."""
        if not rows:
            return
        scopes = {row.removed.item: row.removed.scope for row in rows}
        for scope in set(scopes.values()):
            transitions.revive(tx, IdSet(item for item, own in scopes.items() if own == scope), scope)
        writes, repeats = defaultdict(list), Counter[int]()
        for row in rows:
            repeats[row.removed.item] += 1  # a write has an item only once
            writes[row.columns, row.removal, row.contested, repeats[row.removed.item]].append(row)
        for own in writes.values():
            _add_copies(tx, actor, resource, own)
        history.record(tx, actor, IdSet(scopes), Status.REVOKED, Action.RESTORED, resource=resource, reason=reason)
        request_records.reopen_for(tx, IdSet(scopes))

    @query
    def holds_on(self, tx: Tx, ids: IdSet) -> set[tuple[int, int]]:
        """Pairs of an item and a hold on a subject of its request.

        Pruning took the items' own subjects, so no one knows which of a request's people each is about.
        """
        if not (ids and Holds(tx).in_force()):
            return set()
        sql = f"""SELECT DISTINCT r.request, h.hold FROM dgs_held_subjects h
                  JOIN dgs_request_subjects r ON r.hash = h.hash
                  WHERE h.role <> '{CARRIED}' AND (r.state IS NULL OR r.state <> 'shared')
                  AND (SELECT state FROM dgs_legal_holds WHERE id = h.hold) IN ('placing', 'active')"""
        return {(item, hold) for request, hold in tx.rows(sql) for item in _answered_for(tx, request, ids)}

    @command(Lock.EXCLUSIVE)
    def extend_holds(self, tx: Tx, ids: IdSet) -> None:
        """Bring items that have reappeared under the holds on their requests' subjects."""
        if pairs := self.holds_on(ids):
            covered = Holds(tx).covering(IdSet(item for item, _ in pairs))
            fresh = sorted((item, hold) for item, hold in pairs if hold not in covered.get(item, ()))
            tx.load("dgs_held", len(fresh), item=[item for item, _ in fresh], hold=[hold for _, hold in fresh])

    @query
    def maybe_held(self, tx: Tx, ids: IdSet) -> IdSet:
        """The pruned items that no request ties to a subject, while any people or items are held."""
        sql = "SELECT (SELECT 1 FROM dgs_held LIMIT 1), (SELECT 1 FROM dgs_held_subjects LIMIT 1)"
        if not (ids and any(tx.row(sql))):
            return IdSet()
        pruned = Items(tx).lacking(ids)
        pruned -= listed_among(tx, "dgs_request_items", pruned)
        return pruned - listed_among(tx, "dgs_history", pruned, "action = 'erased'")

    @query
    def doubted(self, tx: Tx) -> list[tuple[int, int]]:
        """The item and the resource of each doubtful row that the last recheck found and no one has decided on."""
        return list(map(tuple, tx.rows("SELECT item, resource FROM dgs_doubts WHERE NOT dismissed")))

    @command()
    def set_doubts(self, tx: Tx, resource: int, doubts: Collection[Doubt]) -> None:
        """Replace a resource's open doubts."""
        tx.run("DELETE FROM dgs_doubts WHERE resource = :resource AND NOT dismissed", resource=resource)
        _add_doubts(tx, resource, doubts, dismissed=False)

    @command()
    def add_doubts(self, tx: Tx, resource: int, doubts: Collection[Doubt], known: RemovedCopies) -> None:
        """Record the doubts that are new, and open again the requests that any of them bears on."""
        _add_doubts(tx, resource, [doubt for doubt in doubts if not known.was_doubted(*doubt)], dismissed=False)
        request_records.reopen_for(tx, IdSet(removed.item for removed, _ in doubts))

    @command()
    def dismiss(self, tx: Tx, resource: int, doubts: Collection[Doubt]) -> None:
        """Record someone's word that doubtful rows are other people's."""
        _add_doubts(tx, resource, doubts, dismissed=True)


def worth_remembering(tx: Tx, copies: Iterable[RecordedCopy], *, for_good: bool = False) -> list[RecordedCopy]:
    """Those of some copies that are revoked, but for those that merely expired.

    :param for_good: Whether to leave out those that were merely deleted at their source, too.
    """
    if not (revoked := [copy for copy in copies if copy.revoked and copy.write.keyed]):
        return []
    expired = merely_expired(tx, items_of(revoked))
    if expired and not for_good:
        expired = listed_among(tx, "dgs_history", expired, "action = 'expired'")
    return [copy for copy in revoked if copy.item not in expired] if expired else revoked


def merely_expired(tx: Tx, ids: IdSet) -> IdSet:
    """Those of some items that expired or were deleted at their source, and that no erasure request answers for."""
    expired = listed_among(tx, "dgs_history", ids, f"action IN ('expired', '{Action.DELETED_AT_SOURCE}')")
    expired |= _born_of_deleted_rows(tx, ids - expired)
    return expired and expired - listed_among(tx, "dgs_request_items", expired)


def _born_of_deleted_rows(tx: Tx, ids: IdSet) -> IdSet:
    """Those of some items that were born revoked, and only because an ancestor's row was deleted at its source."""
    if not (born := listed_among(tx, "dgs_history", ids, "action = 'inherited'")):
        return born
    lineage = ItemLineage(tx)
    above = lineage.with_ancestors(born)
    if not (deleted := listed_among(tx, "dgs_history", above, f"action = '{Action.DELETED_AT_SOURCE}'")):
        return deleted
    barred = listed_among(tx, "dgs_history", above, "action IN ('revoked', 'erased', 'suppressed', 'restored')")
    return (born & lineage.with_descendants(deleted)) - lineage.with_descendants(barred)


def remember(tx: Tx, copies: Iterable[RecordedCopy], seen: SeenRows | None) -> None:
    """Remember copies, in the transaction that drops them. ``seen`` is of their resource."""
    if not (chosen := worth_remembering(tx, copies) if seen is None else [c for c in copies if c.item in seen.items]):
        return
    parts: dict[float | None, list[RecordedCopy]] = {None: chosen}
    if deleted := set(merely_expired(tx, items_of(chosen))):
        parts[None] = [copy for copy in chosen if copy.item not in deleted]
        parts[tx.now + DELETED_ROWS_KEPT] = [copy for copy in chosen if copy.item in deleted]
    for until, own in parts.items():
        for taken in (None,) if seen is None else seen.taken:
            _store(tx, [copy for copy in own if taken is None or copy.place in taken.digests], taken, until)


def prune(tx: Tx) -> None:
    """Forget the rows that were deleted at their source long enough ago."""
    tx.run("DELETE FROM dgs_removed WHERE kept_until < :now", now=tx.now)


def _store(tx: Tx, copies: list[RecordedCopy], seen: RowDigests | None, until: float | None) -> None:
    by_write = defaultdict(list)
    groups: dict[tuple[int, int, frozenset[str], Removal], list[RecordedCopy]] = defaultdict(list)
    for copy in copies:
        by_write[copy.write.id, copy.columns, copy.scope].append(copy)
    for (_, columns, scope), own in by_write.items():
        groups[own[0].write.resource, scope, columns, seen.removal if seen else own[0].write.removal] += own
    for (resource, scope, columns, removal), own in groups.items():
        group = RemovalGroup(Resources(tx).by_id(resource).key, columns, removal, seen.columns if seen else ())
        places = [copy.place for copy in own]
        entries = np.empty(len(own), _ENTRY)
        entries["place"], masks = _hashed(tx.keyring, places)
        entries["item"] = [copy.item for copy in own]
        entries["content"] = masks ^ np.array([seen.digests[p] for p in places] if seen else NO_DIGEST, np.int64)
        stored = {"manner": group.dumps(), "entries": entries.tobytes(), "kept_until": until}
        tx.insert("dgs_removed", resource=resource, scope=scope, **stored)


def _hashed(keyring: Keyring, places: Sequence[str]) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """Each place's hash and mask. They do not depend on the resource, which may be rebound."""
    halves = np.frombuffer(b"".join(keyring.digests("removed place", places)), "<i8")
    return halves[::2], halves[1::2]


def _add_doubts(tx: Tx, resource: int, doubts: Collection[Doubt], *, dismissed: bool) -> None:
    tx.load(
        "dgs_doubts",
        len(doubts),
        resource=resource,
        place=[removed.tag for removed, _ in doubts],
        item=[removed.item for removed, _ in doubts],
        why=[why for _, why in doubts],
        dismissed=dismissed,
    )


def _answered_for(tx: Tx, request: str, ids: IdSet) -> IdSet:
    own = listed_among(tx, "dgs_request_items", ids, "request = :request", request=request)
    return own | listed_among(tx, "dgs_history", ids, "revocation = :request", request=request)


def _add_copies(tx: Tx, actor: Actor, resource: int, rows: list[ReappearedRow]) -> None:
    write = {
        "resource": resource,
        "attempt": uuid.uuid4().hex,
        "columns": json.dumps(sorted(rows[0].columns)),
        "state": "ended" if rows[0].contested else "confirmed",
        "lease_until": tx.now,
        **task_of(actor),
    }
    ids, places = [row.removed.item for row in rows], [row.place for row in rows]
    recording.add(tx, write, rows[0].removal, ids, places, doubt=DECIDED)
