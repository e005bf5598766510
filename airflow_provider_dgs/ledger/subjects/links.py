"""Store the links between subjects that name one person, and today's hashes for those that release 0.1.0 stored.

A link has a row of its own, so that following it costs an index look-up however large the ledger is.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple
from uuid import UUID

from airflow_provider_dgs.ledger.database import STEP, Tx, exists
from airflow_provider_dgs.model.pages import pages
from airflow_provider_dgs.model.subjects import CONTACT_KINDS

#: The kinds of a link's two ends.
Kinds = tuple[str, str]
Pair = tuple[bytes, bytes]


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

    links: dict[Kinds, set[Pair]] = field(default_factory=dict)
    spellings: set[Spelling] = field(default_factory=set)

    def link(self, kind: str, other_kind: str, pairs: Iterable[Pair]) -> None:
        """Note pairs of hashes. An id comes first, since it has few links and is the end that ``add`` looks up."""
        if kind == other_kind:
            pairs = (pair if pair[0] < pair[1] else pair[::-1] for pair in pairs if pair[0] != pair[1])
        elif (kind in CONTACT_KINDS, kind) > (other_kind in CONTACT_KINDS, other_kind):
            kind, other_kind, pairs = other_kind, kind, (pair[::-1] for pair in pairs)
        self.links.setdefault((kind, other_kind), set()).update(pairs)

    def hashes(self) -> set[bytes]:
        found = {one for pairs in self.links.values() for pair in pairs for one in pair}
        return found.union(*((each.former, twin(each.former), each.hash) for each in self.spellings))

    def __bool__(self) -> bool:
        return bool(self.spellings) or any(self.links.values())


def twin(one: bytes) -> bytes:
    """The stand-in for a hash "where 0.1.0 stored it", and the hash for a stand-in.

    0.1.0 hashed ``maße`` as ``masse``, which is now someone else. The stand-in equals no hash of new data.
    """
    return one[:-1] + bytes([one[-1] ^ 1])


def digest(stored: UUID | str) -> bytes:
    """A hash as the database gives it back."""
    return stored.bytes if isinstance(stored, UUID) else bytes.fromhex(stored.replace("-", ""))


def _texts(hashes: Iterable[bytes]) -> list[str]:
    return [one.hex() for one in hashes]


def has_former_hashes(tx: Tx) -> bool:
    return tx.value("SELECT former_items FROM dgs_ledger") is not None


def add(tx: Tx, evidence: LinkEvidence) -> LinkEvidence:
    """Store what the ledger does not know yet, and return that. Needs the lineage lock, shared."""
    fresh = LinkEvidence()
    for kinds, pairs in evidence.links.items():
        fresh.links[kinds] = new = set()
        for some in pages(pairs, STEP):
            source = "dgs_subject_links WHERE one IN :ones AND other_kind = :kind"
            known = tx.lists(["one", "other"], source, ones={one for one, _ in some}, kind=kinds[1])
            new.update(set(some).difference(zip(*map(_from_texts, known), strict=True)))
        ones, others = zip(*sorted(new), strict=True) if new else ((), ())
        columns = {"one": _texts(ones), "other": _texts(others), "one_kind": kinds[0], "other_kind": kinds[1]}
        tx.load("dgs_subject_links", len(new), **columns)
    for spelled in pages(evidence.spellings, STEP):
        if unknown := set(spelled).difference(spellings(tx, "hash", {each.hash for each in spelled})):
            formers, hashes, own_kinds = zip(*unknown, strict=True)
            tx.load("dgs_spellings", len(unknown), former=_texts(formers), hash=_texts(hashes), kind=list(own_kinds))
            fresh.spellings |= unknown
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


def touching(tx: Tx, hashes: Collection[bytes], limit: int | None = None) -> list[SubjectLink]:
    """The links with an end among the hashes: all of them, or at least ``limit`` if there are so many."""
    found: list[SubjectLink] = []
    for some in pages(hashes, STEP):
        for end in ("one", "other"):
            source = f"(SELECT * FROM dgs_subject_links WHERE {end} IN :hashes{f' LIMIT {limit:d}' if limit else ''}) l"
            ones, others, *kinds = tx.lists(SubjectLink._fields, source, hashes=some)
            found += map(SubjectLink, _from_texts(ones), _from_texts(others), *kinds)
    return found


def having_links(tx: Tx, hashes: Collection[bytes]) -> set[bytes]:
    sql = " UNION ".join(f"SELECT {end} FROM dgs_subject_links WHERE {end} IN :hashes" for end in ("one", "other"))
    return {digest(one) for some in pages(hashes, STEP) for one in tx.column(sql, hashes=some)}


def remove_between(tx: Tx, hashes: Collection[bytes]) -> None:
    """Delete the links that have both ends among the hashes. Needs the lineage lock exclusively."""
    for some in pages(hashes, STEP):
        if others := {link.other for link in touching(tx, some) if link.other in hashes}:
            sql = "DELETE FROM dgs_subject_links WHERE one IN :ones AND other IN :others"
            tx.run(sql, ones=some, others=others)


def review(tx: Tx, hashes: Collection[bytes]) -> None:
    """Note subjects that may have stopped being live."""
    if hashes and tx.value(f"SELECT {exists('dgs_subject_links')} OR {exists('dgs_spellings')}"):
        for some in pages(hashes, 5 * STEP):
            tx.insert("dgs_link_reviews", hashes=b"".join(some))
