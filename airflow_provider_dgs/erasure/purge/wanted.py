"""Whose rows are to go: those of an id table's ids or of requests' subjects, unless a legal hold spares them."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import partial
from typing import Any, NamedTuple, cast

import pyarrow as pa

from airflow_provider_dgs.erasure.purge.matching import Key, Matcher, Spared, ValueMatcher
from airflow_provider_dgs.erasure.purge.specs import UNKNOWN
from airflow_provider_dgs.ledger import legal_holds, requests
from airflow_provider_dgs.ledger.database import Tx
from airflow_provider_dgs.ledger.ledger import Ledger
from airflow_provider_dgs.ledger.requests_reach import Change
from airflow_provider_dgs.ledger.subject_links import twin
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.subjects import each_value, former_spelling, normal_value

#: Stands for the request of an id that an id table lists.
LISTED = ""
Owners = dict[bytes, frozenset[str]]


class Hit(NamedTuple):
    """An identifier that is wanted."""

    #: One, or one for each kind that it might be of.
    hashes: tuple[bytes, ...]
    #: The requests that want it gone.
    owners: frozenset[str]


def owners_of(tx: Tx, ids: Iterable[str], previewed: Mapping[str, Change]) -> Owners:
    """:param previewed: By request, changes to its subjects that count as if they were recorded."""
    owners: Owners = {}
    for request in ids:
        hashes, own = requests.subjects(tx, request), frozenset([request])
        hashes.update(map(twin, requests.former_subjects(tx, request)))
        if change := previewed.get(request):
            hashes = hashes.difference(one for one, _ in change.entries) | change.gained
        for one in hashes:
            owners[one] = owners[one] | own if one in owners else own
    return owners


def listed_ids(kind: str, values: Iterable[object]) -> frozenset[str]:
    return frozenset(filter(None, (normal_value(kind, one) for value in values for one in each_value(kind, value))))


def held_subjects(tx: Tx) -> set[bytes]:
    rows = [(requests.digest(one), former) for one, former in tx.rows("SELECT hash, former FROM dgs_held_subjects")]
    return {one for one, _ in rows} | {twin(one) for one, former in rows if former}


class _Sparing(Matcher):
    """Also asks about identifiers that are not listed, since one that is held keeps its row."""

    def __init__(self, listed: ValueMatcher, choose: Any, *, tries_former: bool) -> None:
        super().__init__(listed.kind, choose, tries_former=tries_former)
        self._listed = listed

    def require_type(self, kind: pa.DataType, where: str) -> None:
        self._listed.require_type(kind, where)


class Wanted:
    """:param ids: An id table's ids under their kind, normalised.
    :param also_held: In a preview, the subjects that holds would gain.
    """

    def __init__(
        self,
        ledger: Ledger,
        owners: Owners,
        ids: Mapping[str, Collection[str]] | None = None,
        also_held: Collection[bytes] = (),
    ) -> None:
        self._also_held = also_held
        self._ledger = ledger
        self._owners = owners
        self._ids = dict(ids or {})
        unknown = self._ids.get(UNKNOWN, ())
        self._are_emails = any("@" in one for one in unknown)
        if self._are_emails:
            if not all("@" in one for one in unknown):
                raise InvalidError(
                    "Only some of the ids look like email addresses, so it is not clear whether letter case matters. "
                    "Give the job a kind, such as 'email'."
                )
            self._ids[UNKNOWN] = listed_ids("email", unknown)
        self._matchers: dict[str, Matcher] = {}
        self._kinds = {UNKNOWN}
        self.held: set[bytes] = set()
        #: The wanted identifiers that were come across, since the caller last emptied this.
        self.met: set[Hit] = set()

    def note_holds(self, tx: Tx) -> None:
        """Until this is called, nobody is spared."""
        held, self._kinds = held_subjects(tx).union(self._also_held), self._kinds | legal_holds.kinds(tx)
        if bool(held) != bool(self.held):
            self._matchers = {}
        self.held = held

    def try_kinds(self, kinds: Iterable[str]) -> None:
        """Also hash identifiers of no known kind under these."""
        self._kinds = self._kinds.union(kinds)

    def is_outdated(self, tx: Tx) -> bool:
        """Whether a hold has come, or someone who was met has been lifted or is shared. Those are no longer wanted."""
        asked = {one for hit in self.met for one in hit.hashes if one in self._owners}
        still = requests.owners(tx, asked.union(map(twin, asked)) if self._ledger.has_former_hashes else asked)
        lifted = [one for one in asked if self._owners[one].isdisjoint(still.get(one) or still.get(twin(one), ()))]
        for one in lifted:
            del self._owners[one]
        return bool(lifted) or not held_subjects(tx) <= self.held

    def matcher(self, kind: str) -> Matcher:
        if kind not in self._matchers:
            choose, rules = partial(self.answers, kind), "email" if kind == UNKNOWN and self._are_emails else kind
            tries_former = self._ledger.has_former_hashes
            matcher = Matcher(rules, choose, tries_former=tries_former)
            if self._ids and not self._owners:
                listed = ValueMatcher(rules, self._ids.get(kind, ()), choose)
                matcher = _Sparing(listed, choose, tries_former=tries_former) if self.held else listed
            self._matchers[kind] = matcher
        return self._matchers[kind]

    def answers(self, kind: str, keys: list[Key]) -> list[frozenset[str] | Spared | None]:
        """For some identifiers, as their matcher spells them. Each one's label is the requests that want it gone."""
        ids, held, owners = self._ids.get(kind, ()), self.held, self._owners
        asked = keys if held or owners else [key for key in keys if _normal(key) in ids]
        found: dict[Key, frozenset[str] | Spared] = {}
        for key, hashes in zip(asked, self._hashes(kind, asked), strict=True):
            wanting = (
                owners.get(hashes[0])
                if len(hashes) == 1
                else frozenset[str]().union(*(owners.get(one, ()) for one in hashes))
            )
            if ids and _normal(key) in ids:
                wanting = frozenset([LISTED, *(wanting or ())])
            if held and not held.isdisjoint(hashes):
                found[key] = Spared(wanting or frozenset())
            elif wanting:
                found[key] = wanting
                self.met.add(Hit(hashes, wanting))
        return list(map(found.get, keys))

    def _hashes(self, kind: str, keys: list[Key]) -> Iterable[tuple[bytes, ...]]:
        """Today's hash of each identifier and the one of release 0.1.0, under each kind that it may be of."""
        ledger, kinds = self._ledger, list(self._kinds) if kind == UNKNOWN else [kind]
        texts = list(map(_normal, keys)) if ledger.has_former_hashes else cast("list[str]", keys)
        by_kind = [[normal_value(k, text) for text in texts] for k in kinds] if kind == UNKNOWN else [texts]
        current = zip(
            *(ledger.digests(f"subject {k}", own) for k, own in zip(kinds, by_kind, strict=True)), strict=True
        )
        if not ledger.has_former_hashes:
            return current
        return (
            hashes if isinstance(key, str) and kind != UNKNOWN else (*hashes, *self._former_hashes(kinds, key))
            for key, hashes in zip(keys, current, strict=True)
        )

    def _former_hashes(self, kinds: list[str], key: Key) -> Iterator[bytes]:
        written = key if isinstance(key, str) else key[1]
        for kind in kinds:
            if former := former_spelling(kind, written, normal_value(kind, written)):
                (one,) = self._ledger.digests(f"subject {kind}", [former.text])
                yield twin(one) if former.is_ambiguous else one


def _normal(key: Key) -> str:
    return key if isinstance(key, str) else key[0]
