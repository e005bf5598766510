"""Turn subjects' values into the keyed hashes that the ledger keeps."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from itertools import combinations_with_replacement
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from airflow_provider_dgs.ledger.database import Tx
from airflow_provider_dgs.ledger.part import LedgerPart, query
from airflow_provider_dgs.ledger.subjects import index as subject_index
from airflow_provider_dgs.ledger.subjects import links as subject_links
from airflow_provider_dgs.ledger.subjects.hash_columns import twin
from airflow_provider_dgs.ledger.subjects.index import SUBJECT, SubjectEntries
from airflow_provider_dgs.ledger.subjects.links import LinkEvidence, Spelling
from airflow_provider_dgs.ledger.subjects.mentions import SubjectMentions
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.id_sets import IdSet
from airflow_provider_dgs.model.packed_arrays import Packed, of_hashes
from airflow_provider_dgs.model.subjects import (
    CONTACT_KINDS,
    PLAIN_ADDRESS,
    PLAIN_ID,
    PLAIN_PHONE,
    RESPELLED_ID,
    Former,
    Identifier,
    each_value,
    former_spelling,
    normal_kind,
    normal_value,
    plain_text,
    usual_spellings,
    visible,
)

_SEVERAL = (list, tuple, set, frozenset)


@dataclass(frozen=True, eq=False)
class SubjectColumn:
    """Subjects of one kind: ``hashes[n]`` belongs to the new item at ``positions[n]``."""

    kind: str
    identifies: bool
    positions: NDArray[np.int64]
    #: The hashes, in one array.
    packed: Packed
    #: For the values that release 0.1.0 hashed otherwise, if this ledger has hashes of that release.
    spellings: Sequence[Spelling] = ()
    #: The normal values, unless they were plain.
    texts: Sequence[str] = field(default=(), repr=False)

    @cached_property
    def hashes(self) -> list[bytes]:
        found: list[bytes] = self.packed.tolist()
        return found

    @property
    def may_show_links(self) -> bool:
        return self.identifies or bool(self.spellings)

    def of(self, ids: range) -> SubjectEntries:
        subjects = np.empty(len(self.packed), SUBJECT)
        subjects["item"], subjects["hash"] = self.positions + ids.start, self.packed
        subjects["identifies"] = self.identifies
        return subjects


@dataclass
class NamedSubjects:
    """The subjects that someone gives to erase, hold, lift or trace."""

    #: By their hashes.
    values: dict[bytes, Identifier] = field(default_factory=dict)
    kinds: set[str] = field(default_factory=set)
    #: What the ledger can learn from them about the hashes that release 0.1.0 stored.
    evidence: LinkEvidence = field(default_factory=LinkEvidence)
    #: How many of the values were placeholders, and so were skipped.
    placeholders: int = 0

    @cached_property
    def hashes(self) -> set[bytes]:
        return set(self.values)


class Subjects(LedgerPart):
    """Subjects as the ledger knows them: by keyed hashes, never by values."""

    def hash_column(self, kind: str, values: Iterable[tuple[int, Any]], *, identifies: bool) -> SubjectColumn:
        """Hash (position, value) pairs. A value may be a list; an empty one or a placeholder is no subject."""
        kind, has_former = normal_kind(kind), self._keyring.has_former_hashes
        positions: list[int] = []
        texts, formers, is_email = list[str](), dict[tuple[Former, str], int](), kind == "email"
        for position, value in values:
            for one in value if isinstance(value, _SEVERAL) else (value,):
                text = normal_value(kind, one)
                if is_email and text.count("@") > 1:
                    several = [own for each in each_value(kind, one) if (own := normal_value(kind, each))]
                    if has_former and (former := former_spelling(kind, one, several[0] if several else "")):
                        formers |= {
                            (former._replace(is_ambiguous=False), own): len(texts) + n for n, own in enumerate(several)
                        }
                    positions += [position] * len(several)
                    texts += several
                elif text:
                    if has_former and type(one) is not int and (former := former_spelling(kind, one, text)):
                        formers[former, text] = len(positions)
                    positions.append(position)
                    texts.append(text)
        hashes, old = (
            self._keyring.digests(f"subject {kind}", some) for some in (texts, (each.text for each, _ in formers))
        )
        spellings = [
            Spelling(twin(one) if former.is_ambiguous else one, hashes[number], kind)
            for one, ((former, _), number) in zip(old, formers.items(), strict=True)
        ]
        return SubjectColumn(kind, identifies, np.array(positions, np.int64), of_hashes(hashes), spellings, texts)

    def hash_plain_values(self, kind: str, column: pa.ChunkedArray, *, identifies: bool) -> SubjectColumn:
        """Hash the whole numbers, plain ids and plain addresses of a column, which need no look at each value."""
        texts = _plain_texts(kind, column)
        encoded = texts.drop_null().cast(pa.large_binary()).to_numpy().tolist()
        hashes = self._keyring.digests_of_bytes(f"subject {kind}", encoded)
        return SubjectColumn(kind, identifies, np.flatnonzero(texts.is_valid().to_numpy()), of_hashes(hashes))

    def named(self, subjects: Mapping[str, Any]) -> NamedSubjects:
        """Hash the values of a mapping from kinds to a value or a list of values."""
        require_mapping(subjects)
        found = NamedSubjects()
        for kind, value in subjects.items():
            column = self.hash_column(kind, [(0, value)], identifies=False)
            found.values.update(zip(column.hashes, map(partial(Identifier, column.kind), column.texts), strict=True))
            found.kinds.update([column.kind] if column.hashes else [])
            found.evidence.spellings.update(column.spellings)
            values = value if isinstance(value, _SEVERAL) else [value]
            if self._keyring.has_former_hashes:
                normal = {normal_value(column.kind, one) for one in values}
                others = [*normal, *(each for one in normal for each in usual_spellings(column.kind, one))]
                found.evidence.spellings.update(self.hash_column(kind, [(0, others)], identifies=False).spellings)
                found.evidence.spellings.update(Spelling(one, one, column.kind) for one in column.hashes)
            if column.kind == "email" or len(values) > len(column.hashes):
                found.placeholders += sum(
                    not normal_value(column.kind, one) for one in values if visible(plain_text(kind, one))
                )
        return found

    def by_hash(self, identifiers: Iterable[Identifier]) -> dict[bytes, Identifier]:
        """Hash identifiers whose values are normal already."""
        by_kind, found = defaultdict(list), dict[bytes, Identifier]()
        for each in identifiers:
            by_kind[each.kind].append(each)
        for kind, own in by_kind.items():
            found.update(zip(self._keyring.digests(f"subject {kind}", (each.value for each in own)), own, strict=True))
        return found

    @query
    def linked(self, tx: Tx, identifiers: Iterable[Identifier]) -> set[Identifier]:
        """Those of some identifiers that have a link to any other."""
        by_hash = self.by_hash(identifiers)
        return {by_hash[one] for one in subject_links.having_links(tx, by_hash)}

    def mentions(self, kinds: Collection[str] = (), hashes: Collection[bytes] = ()) -> SubjectMentions:
        return SubjectMentions(self._keyring, kinds, hashes)

    @query
    def kinds(self, tx: Tx) -> set[str]:
        """Every kind of subject that an item has ever had."""
        return set(tx.column("SELECT kind FROM dgs_subject_kinds"))

    def unknown_kinds(self, kinds: Collection[str]) -> list[str]:
        """Those of some kinds that no item has ever had."""
        return sorted(set(kinds).difference(self.kinds()))

    @query
    def personal(self, tx: Tx, ids: IdSet) -> IdSet:
        """Those of the items that have a subject."""
        return IdSet(subject_index.of_items(tx, ids)["item"])


def _plain_texts(kind: str, column: pa.ChunkedArray) -> pa.ChunkedArray:
    """The normal value of each plain one, and null for any other. Release 0.1.0 spelled these as today's does."""
    if pa.types.is_integer(column.type) and kind not in CONTACT_KINDS:
        return column.cast(pa.large_string())
    if column.type not in (pa.string(), pa.large_string()):
        return pa.chunked_array([pa.nulls(len(column), pa.string())])
    if kind == "email":
        is_plain = pc.match_substring_regex(column := pc.ascii_lower(column), PLAIN_ADDRESS)
    elif kind == "phone":
        is_plain = pc.match_substring_regex(column, PLAIN_PHONE)
    else:
        is_plain = pc.and_not(*(pc.match_substring_regex(column, each) for each in (PLAIN_ID, RESPELLED_ID)))
    return pc.if_else(is_plain, column, None)


def evidence_in(columns: Sequence[SubjectColumn], evidence: LinkEvidence | None = None) -> LinkEvidence:
    """The links and spellings that some rows show, added to ``evidence`` if that is given."""
    evidence = LinkEvidence() if evidence is None else evidence
    evidence.spellings.update(*(column.spellings for column in columns))
    identifying = [column for column in columns if column.identifies and len(column.packed)]
    for one, other in combinations_with_replacement(identifying, 2):
        if one is other and (np.diff(one.positions) > 0).all():
            continue
        own, theirs = _on_one_row(one.positions, other.positions)
        if one is other:
            own, theirs = own[own < theirs], theirs[own < theirs]
        evidence.link(one.kind, other.kind, one.packed.take(own), other.packed.take(theirs))
    return evidence


def _on_one_row(rows: NDArray[np.int64], others: NDArray[np.int64]) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """Join two arrays of rows' numbers: the position in each of every pair of equal ones."""
    order, by_row = np.argsort(others, kind="stable"), np.bincount(others, minlength=rows.max() + 1)
    counts = by_row[rows]
    shifts = np.cumsum(by_row)[rows] - np.cumsum(counts)
    return np.arange(len(rows)).repeat(counts), order[np.arange(counts.sum()) + shifts.repeat(counts)]


def require_mapping(subjects: object) -> None:
    if not isinstance(subjects, Mapping):
        raise InvalidError(
            f"subjects maps each kind to a value or a list of values, but is a {type(subjects).__name__}. "
            'Write it as {"email": address}.'
        )
