"""Store the links between subjects that name one person, and today's hashes for those that release 0.1.0 stored.

A link is packed into ``dgs_link_buckets`` twice, once under each end. Looking up every link of a chunk would read
all of them, so a load adds its links without asking, and merging drops the repeats.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from airflow_provider_dgs.ledger.buckets import Buckets
from airflow_provider_dgs.ledger.database import STEP, Database, Tx, exists
from airflow_provider_dgs.ledger.subjects.hash_columns import digest, twin
from airflow_provider_dgs.ledger.subjects.index import tags_of
from airflow_provider_dgs.model.packed_arrays import HASH, Packed, among, chosen, distinct, joined, of_hashes
from airflow_provider_dgs.model.pages import pages

#: The kinds of a link's two ends.
_Kinds = tuple[str, str]
NumberedKinds = dict[int, tuple[str | None, str | None]]
_PAIR = np.dtype([("one", HASH), ("other", HASH)])
# These are the stored format. ``kinds`` is twice an id of dgs_link_kinds, plus 1 if the ends are the other way round.
# The links of 0.1.0 have the id 0.
_LINK = np.dtype([("one", HASH), ("other", HASH), ("kinds", "<u4")])
_LINKS = Buckets("dgs_link_buckets", np.dtype([("tag", "<u4"), ("rest", "V32")]), is_set=True)
_OWNER = 0


class SubjectLink(NamedTuple):
    """A link. One that 0.1.0 stored has no kinds."""

    one: bytes
    other: bytes
    one_kind: str | None
    other_kind: str | None


class Spelling(NamedTuple):
    """The hash under which 0.1.0 knew a value, with today's hash and the value's kind. The two may be the same."""

    former: bytes
    hash: bytes
    kind: str


@dataclass
class LinkEvidence:
    """What some rows, or the subjects that someone names, tell about which hashes are one person's."""

    #: Arrays of pairs of hashes, none of them empty. A pair may be there several times.
    links: list[tuple[_Kinds, Packed]] = field(default_factory=list)
    spellings: set[Spelling] = field(default_factory=set)

    def link(self, kind: str, other_kind: str, ones: Packed, others: Packed) -> None:
        """Note that each of some hashes is linked to the other one at its position."""
        pairs = np.empty(len(ones), _PAIR)
        pairs["one"], pairs["other"] = (ones, others) if kind <= other_kind else (others, ones)
        if kind == other_kind:
            first, second = ones.view("S16"), others.view("S16")
            pairs["one"], pairs["other"] = (
                np.where(first < second, ones, others),
                np.where(first < second, others, ones),
            )
            pairs = chosen(pairs, first != second)
        if len(pairs):
            self.links.append(((min(kind, other_kind), max(kind, other_kind)), pairs))

    def each_link(self) -> Iterator[SubjectLink]:
        return (
            SubjectLink(one, other, *kinds) for kinds, pairs in self.links for one, other in distinct(pairs).tolist()
        )

    def ends(self) -> Packed:
        """The hashes that have a link here, some of them several times."""
        return joined((pairs for _, pairs in self.links), _PAIR).view(HASH)

    def hashes(self) -> set[bytes]:
        found = set(self.ends().tolist())
        return found.union(*((each.former, twin(each.former), each.hash) for each in self.spellings))

    def __bool__(self) -> bool:
        return bool(self.spellings or self.links)


def _texts(hashes: Iterable[bytes]) -> list[str]:
    return [one.hex() for one in hashes]


def add(tx: Tx, evidence: LinkEvidence, watched: Collection[bytes]) -> set[bytes]:
    """Store links, and return those of some hashes that gain one. Needs the lineage lock, shared."""
    if not evidence.links:
        return set()
    numbers = _number_kinds(tx, {kinds for kinds, _ in evidence.links})
    links = joined((_both_ways(pairs, numbers[kinds]) for kinds, pairs in evidence.links), _LINK)
    shown = chosen(links, among(links["one"], of_hashes(watched))) if watched else links[:0]
    if len(shown):
        _LINKS.merge_around(tx, _OWNER, tags_of(shown["one"]))  # or each chunk of a load would read more rows
        is_known = among(shown, _under(tx, shown["one"]))
        known, shown = chosen(shown, is_known), chosen(shown, ~is_known)
        links = chosen(links, ~among(links, joined([known, _reversed(known)], _LINK)))
    _LINKS.add_and_merge(tx, _OWNER, links.view(_LINKS.entry))
    return set(shown["one"].tolist())


def _both_ways(pairs: Packed, kinds: int) -> Packed:
    links = np.empty(len(pairs), _LINK)
    links["one"], links["other"], links["kinds"] = pairs["one"], pairs["other"], 2 * kinds
    return joined([links, _reversed(links)], _LINK)


def _reversed(links: Packed) -> Packed:
    found = np.empty(len(links), _LINK)
    found["one"], found["other"], found["kinds"] = links["other"], links["one"], links["kinds"] ^ 1
    return found


def _numbered_kinds(tx: Tx) -> dict[int, _Kinds]:
    return {number: (one, other) for number, one, other in tx.rows("SELECT id, one, other FROM dgs_link_kinds")}


def _number_kinds(tx: Tx, wanted: set[_Kinds]) -> dict[_Kinds, int]:
    """Two tasks may give the same kinds a number each, so that neither waits. Later ones take the lower number."""
    known = {kinds: number for number, kinds in sorted(_numbered_kinds(tx).items(), reverse=True)}
    return {kinds: known.get(kinds) or tx.insert("dgs_link_kinds", one=kinds[0], other=kinds[1]) for kinds in wanted}


def _under(tx: Tx, hashes: Packed, limit: int | None = None) -> Packed:
    """The links whose first end is among the hashes: all of them, or ``limit`` if there are so many."""

    def own(entries: Packed) -> Packed:
        links = entries.view(_LINK)
        return distinct(chosen(links, among(links["one"], hashes)))[:limit]

    if limit is not None:
        entries, is_all = _LINKS.find_first(tx, _OWNER, tags_of(hashes), limit)
        if len(found := own(entries)) == limit or is_all:
            return found
    return own(_LINKS.find(tx, _OWNER, tags_of(hashes)))


def add_spellings(tx: Tx, shown: Collection[Spelling]) -> set[Spelling]:
    """Store the spellings that the ledger does not know yet, and return those. Needs the lineage lock, shared."""
    fresh: set[Spelling] = set()
    for spelled in pages(shown, STEP):
        if unknown := set(spelled).difference(spellings(tx, "hash", {each.hash for each in spelled})):
            formers, hashes, own_kinds = zip(*unknown, strict=True)
            tx.load("dgs_spellings", len(unknown), former=_texts(formers), hash=_texts(hashes), kind=list(own_kinds))
            fresh |= unknown
    return fresh


def _from_texts(stored: list[str]) -> list[bytes]:
    data = digest("".join(stored))
    return [data[start : start + 16] for start in range(0, len(data), 16)]


def spellings(tx: Tx, column: str, hashes: Collection[bytes]) -> list[Spelling]:
    """Those whose ``former`` or whose ``hash``, as ``column`` says, is one of the hashes."""
    found: list[Spelling] = []
    for some in pages(hashes, STEP):
        source = f"dgs_spellings WHERE {column} IN :hashes"
        formers, own, kinds = tx.lists(["former", "hash", "kind"], source, hashes=some)
        found += map(Spelling, _from_texts(formers), _from_texts(own), kinds)
    return found


def touching(
    tx: Tx, hashes: Collection[bytes], limit: int | None = None, kinds: NumberedKinds | None = None
) -> list[SubjectLink]:
    """The links with an end among the hashes, with that end first: all of them, or ``limit`` if there are so many.

    :param kinds: Where to keep the kinds for the next call in this transaction.
    """
    links, kinds = _under(tx, of_hashes(hashes), limit), {} if kinds is None else kinds
    if not kinds.keys() >= set(links["kinds"].tolist()):
        kinds[0] = kinds[1] = None, None
        for number, (one, other) in _numbered_kinds(tx).items():
            kinds[2 * number], kinds[2 * number + 1] = (one, other), (other, one)
    return [SubjectLink(one, other, *kinds[number]) for one, other, number in links.tolist()]


def in_stored_order(hashes: Iterable[bytes]) -> list[bytes]:
    """Sort hashes so that each page of them has its links in few buckets."""
    found: list[bytes] = chosen(packed := of_hashes(hashes), np.argsort(tags_of(packed))).tolist()
    return found


def having_links(tx: Tx, hashes: Collection[bytes]) -> set[bytes]:
    wanted = of_hashes(hashes)
    entries, is_all = _LINKS.find_first(tx, _OWNER, tags_of(wanted), 1)
    found = set(entries.view(_LINK)["one"].tolist()).intersection(hashes)
    return found if is_all else found.union(_under(tx, of_hashes(set(hashes) - found))["one"].tolist())


def remove_between(tx: Tx, hashes: Collection[bytes]) -> None:
    """Delete the links that have both ends among the hashes. Needs the lineage lock exclusively."""
    links = _under(tx, ends := of_hashes(hashes))
    _LINKS.remove(tx, _OWNER, chosen(links, among(links["other"], ends)).view(_LINKS.entry))


def remove_touching(tx: Tx, hashes: Collection[bytes]) -> None:
    """Delete the links that have an end among the hashes. Needs the lineage lock exclusively."""
    links = _under(tx, of_hashes(hashes))
    _LINKS.remove(tx, _OWNER, joined([links, _reversed(links)], _LINK).view(_LINKS.entry))


def compact(db: Database) -> None:
    """Merge the links that loads have added, and drop their repeats."""
    _LINKS.merge(db, _OWNER)


def review(tx: Tx, hashes: Collection[bytes]) -> None:
    """Note subjects that may have stopped being live."""
    if hashes and tx.value(f"SELECT {exists(_LINKS.table)} OR {exists('dgs_spellings')}"):
        for some in pages(hashes, 5 * STEP):
            tx.insert("dgs_link_reviews", hashes=b"".join(some))
