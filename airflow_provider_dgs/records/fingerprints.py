"""Take a row's fingerprint as it is written, and tell later whether a row is still that one.

A write's *recipe* names its *telling* columns: those that best tell its rows' people apart. A fingerprint has four
parts of 32 bits: one for each telling column, and one for all other columns together. Each part is encrypted with the
item's id, so the ledger alone shows neither values nor which copies have equal values.
"""

from __future__ import annotations

import json
import re
from collections.abc import Collection, Sequence
from enum import IntEnum
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes
from numpy.typing import NDArray

from airflow_provider_dgs.model.subjects import PLACEHOLDERS
from airflow_provider_dgs.records import comparable
from airflow_provider_dgs.records.columns import is_text
from airflow_provider_dgs.records.comparable import BYTES, DIGITS, EMPTY, INTEGER, NESTED, NUMBER, TEXT, TIME, Codes

#: How well a column tells people apart, the best first. A ``VARIED`` one merely differs from row to row.
DECLARED, IDENTIFIER, PHONE, PERSONAL, VARIED = range(5)
#: How many columns a fingerprint covers one by one.
_TELLING = 3
_PERSON = "customer|user|person|member|patient|employee|client|subscriber|account|contact|guest|visitor|student"
_BY_NAME = {
    IDENTIFIER: re.compile(rf".*e?mail(addr(ess)?)?|.*({_PERSON})(id|uuid|key|no|number)|username|ssn|iban|passport.*"),
    PHONE: re.compile(r".*(phone|mobile)(no|number)?|tel|msisdn"),
    PERSONAL: re.compile(rf"(first|last|given|family|full|sur|display|{_PERSON})?name|street|address|dob|.*birth.*"),
}
#: Columns that are edited in the ordinary course of things, or that name someone who merely deals with the row.
_PASSING = re.compile(
    r".*(manager|agent|assignee|salesrep|createdby|updatedby|modifiedby).*|.*(updated|modified|changed|status|state)(at|on|date|time)?"
    r"|last(seen|login|active).*"
)
_PREFERRED = [TEXT, DIGITS, BYTES, INTEGER, TIME, NUMBER, NESTED]
#: How many rows the choice rests on.
CHOICE_ROWS = 500
# A part's last two bits say what its value is worth as evidence. They are part of the stored format.
_NOTHING, _PLACEHOLDER, _REPEATED, _UNIQUE = range(4)
_REDUCED = np.dtype([("codes", "<u8", _TELLING + 1), ("worth", "u1", _TELLING + 1)])
_MIXER = np.uint64(0xD6E8FEB86659FD93)
_PLACEHOLDERS = pa.array([*PLACEHOLDERS, "na", "-"], pa.large_string())
#: Addresses that are fillers, or a place's, and that others may have though no row of this chunk does.
_IMPERSONAL = (
    r"^(no[-_.]?(e?mail|reply|ne|body|address)?|na|null|unknown|test|dummy|guest|anonymous|deleted|x+"
    r"|info|contact|office|admin|hello|mail|home|family|desk|sales|support)@"
)
_Parts = NDArray[np.uint32]
_Flags = NDArray[np.bool_]


class Telling(NamedTuple):
    name: str
    form: str
    rank: int


class Recipe(NamedTuple):
    """Which columns the fingerprints of one write cover. The ledger keeps it as JSON."""

    #: At most ``_TELLING``. None stands for one that the store proved not to keep as it was written.
    telling: tuple[Telling | None, ...] = ()
    #: The other columns with their forms, which are covered together, or None if they cannot be compared.
    rest: tuple[tuple[str, str], ...] | None = None
    #: Whether every written value is covered.
    is_whole: bool = False
    #: Whether the key itself names the person.
    has_personal_key: bool = False

    @property
    def columns(self) -> list[str]:
        return [*(each.name for each in self.telling if each), *(name for name, _ in self.rest or ())]

    def without(self, names: Collection[str]) -> Recipe:
        """The same recipe for fingerprints that were taken already, but with some columns no longer compared."""
        if not set(self.columns).intersection(names):
            return self
        telling = tuple(None if each is None or each.name in names else each for each in self.telling)
        rest = None if any(name in names for name, _ in self.rest or ()) else self.rest
        return self._replace(telling=telling, rest=rest, is_whole=False)

    def dumps(self) -> str:
        return json.dumps(self, separators=(",", ":"))


@lru_cache(maxsize=256)
def load_recipe(text: str) -> Recipe:
    telling, rest, *flags = json.loads(text)
    others = None if rest is None else tuple(map(tuple, rest))
    return Recipe(tuple(each and Telling(*each) for each in telling), others, *flags)


def choose_recipe(rows: pa.Table, key: Sequence[str], written: Sequence[str], declared: Collection[str]) -> Recipe:
    """Make the recipe for some rows.

    :param rows: Their key columns, and those of the ``written`` columns that can be compared later.
    :param declared: The columns that contain a subject or the item's id.
    """
    head = rows.slice(0, CHOICE_ROWS)
    forms = {name: form for name in rows.column_names if (form := comparable.form_of(rows[name]))}
    forms |= {name: DIGITS for name in forms if forms[name] == TEXT and _BY_NAME[PHONE].fullmatch(_plain(name))}
    ranks = {name: _rank(name, head[name], form, declared) for name, form in forms.items()}
    in_key = [name for name in key if ranks.get(name) in (DECLARED, IDENTIFIER)]
    # An address cannot be reused as a number can, and a person's number says more than columns that merely vary.
    by_address = any(_has_addresses(head[name]) for name in in_key)
    worst = DECLARED if by_address else PERSONAL if in_key else VARIED
    covered = [name for name in written if name in forms]
    ranked = [
        Telling(name, forms[name], rank) for name in covered if (rank := ranks[name]) is not None and rank <= worst
    ]
    if any(each.rank < VARIED for each in ranked):  # nested values are slow to compare
        covered = [name for name in covered if forms[name] != NESTED or name in declared]
    ranked = [each for each in ranked if each.name in covered]
    telling = sorted(ranked, key=lambda each: (each.rank, _PREFERRED.index(each.form)))[:_TELLING]
    rest = tuple((name, forms[name]) for name in covered if all(name != each.name for each in telling))
    is_whole = len(covered) == len(written) and not any(_is_cut(rows[name]) for name in covered if forms[name] == BYTES)
    return Recipe(tuple(telling), rest, is_whole, bool(in_key))


def _rank(name: str, head: pa.ChunkedArray, form: str, declared: Collection[str]) -> int | None:
    if name in declared:
        return DECLARED
    if pa.types.is_boolean(head.type) or _PASSING.fullmatch(plain := _plain(name)):
        return None
    if _has_addresses(head):
        return IDENTIFIER
    rank = next((rank for rank, pattern in _BY_NAME.items() if pattern.fullmatch(plain)), None)
    if rank == PERSONAL or (rank is not None and form in (TEXT, DIGITS, INTEGER)):
        return rank
    codes = comparable.codes_of(head, form)
    filled = codes[codes != EMPTY]
    return VARIED if len(filled) and 2 * len(np.unique(filled)) > len(filled) else None


def _plain(name: str) -> str:
    return re.sub(r"[\W_]", "", name.casefold())


def _has_addresses(head: pa.ChunkedArray) -> bool:
    if not is_text(head.type) or head.null_count == len(head):
        return False
    return bool(pc.mean(pc.match_substring_regex(head.cast(pa.large_string()), r"^\S+@\S+\.\w+$")).as_py() > 0.5)


def _is_cut(column: pa.ChunkedArray) -> bool:
    return bool((pc.max(pc.binary_length(column)).as_py() or 0) >= comparable.LEADING_BYTES)


class Likeness(IntEnum):
    """How a row compares with a fingerprint. Later members are better matches."""

    #: A column that names a person has another value.
    ANOTHERS = 0
    #: No such column settles it, and too many of the others differ.
    CHANGED = 1
    #: There is nothing to go by but the key.
    UNKNOWN = 2
    #: The telling columns match, though others may have been edited.
    SAME = 3
    #: All that the fingerprint covers matches.
    UNCHANGED = 4
    #: That is every value that was written.
    IDENTICAL = 5


def take(key: bytes, recipe: Recipe, rows: pa.Table, items: Sequence[int]) -> list[str]:
    """Take the fingerprint of each row, in hex."""
    return _encrypted(key, _reduced(recipe, rows), items)


def reduce(recipe: Recipe, rows: pa.Table) -> list[bytes]:
    """Reduce rows to unencrypted codes, for rows whose items are not known yet. ``encrypt`` does the rest."""
    return [row.tobytes() for row in _reduced(recipe, rows)]


def encrypt(key: bytes, reduced: Sequence[bytes], items: Sequence[int]) -> list[str]:
    """Make fingerprints of reduced rows, once their items are known."""
    return _encrypted(key, np.frombuffer(b"".join(reduced), _REDUCED), items)


def are_equal(one: str, other: str) -> bool:
    """Whether two fingerprints of one item are of the same values."""
    return bool((_unpacked([one]) >> 2 == _unpacked([other]) >> 2).all())


def shares_values(
    key: bytes, recipe: Recipe, reduced: bytes, other: Recipe, fingerprint: str, item: int
) -> bool | None:
    """Whether a reduced row matches a fingerprint of another recipe, or None if no telling column is in both."""
    ours = {each[:2]: position for position, each in enumerate(recipe.telling) if each}
    shared = {position: ours[each[:2]] for position, each in enumerate(other.telling) if each and each[:2] in ours}
    (then,), codes = _unpacked([fingerprint]), np.zeros((1, _TELLING + 1), np.uint64)
    codes[0, list(shared)] = np.frombuffer(reduced, _REDUCED)["codes"][0, list(shared.values())]
    (now,) = _parts(key, codes, [item])
    telling = [position for position in shared if then[position] & 3 >= _REPEATED]
    return bool((then[telling] >> 2 == now[telling] >> 2).all()) if telling else None


def _reduced(recipe: Recipe, rows: pa.Table) -> NDArray[np.void]:
    reduced = np.zeros(len(rows), _REDUCED)
    reduced["codes"] = codes = _codes(recipe, rows)
    for position, column in enumerate(recipe.telling):
        if column:
            reduced["worth"][:, position] = _worth(column, rows[column.name], codes[:, position])
    return reduced


def _encrypted(key: bytes, reduced: NDArray[np.void], items: Sequence[int]) -> list[str]:
    text = (_parts(key, reduced["codes"], items) | reduced["worth"]).astype("<u4").tobytes().hex()
    each = pa.Array.from_buffers(pa.binary(32), len(reduced), [None, pa.py_buffer(text.encode())])
    return list(each.cast(pa.binary()).cast(pa.string()).to_pylist())


def _unpacked(fingerprints: Sequence[str]) -> _Parts:
    return np.frombuffer(bytes.fromhex("".join(fingerprints).replace("-", "")), "<u4").reshape(-1, _TELLING + 1)


def changed_rows(recipe: Recipe, written: pa.Table, stored: pa.Table) -> dict[str, list[int]]:
    """By column, the positions at which a store has other values than were written, given the same rows of both."""
    forms = [*((each.name, each.form) for each in recipe.telling if each), *(recipe.rest or ())]
    codes = comparable.codes_of
    found = {name: np.flatnonzero(codes(written[name], form) != codes(stored[name], form)) for name, form in forms}
    return {name: positions.tolist() for name, positions in found.items() if len(positions)}


def compare(key: bytes, recipe: Recipe, rows: pa.Table, items: Sequence[int], fingerprints: Sequence[str]) -> list[int]:
    """The ``Likeness`` of each row to a fingerprint. ``rows`` has all of the recipe's columns."""
    then, codes = _unpacked(fingerprints), _codes(recipe, rows)
    equal = (then >> 2) == (_parts(key, codes, items) >> 2)
    is_rest_equal = equal[:, _TELLING] & (recipe.rest is not None)
    used = [position for position, column in enumerate(recipe.telling) if column]
    ranks = np.array([column.rank for column in recipe.telling if column], int)
    is_empty = codes[:, used] == EMPTY
    found = _by_telling_columns(recipe, ranks, equal[:, used], then[:, used] & 3, is_empty, is_rest_equal)
    if None not in recipe.telling:
        is_unchanged = is_rest_equal & equal[:, used].all(axis=1)
        found[is_unchanged] = Likeness.IDENTICAL if recipe.is_whole else Likeness.UNCHANGED
    return list(found.tolist())


def _by_telling_columns(
    recipe: Recipe, ranks: NDArray[np.int_], equal: _Flags, worth: NDArray[Any], is_empty: _Flags, is_rest_equal: _Flags
) -> NDArray[np.int_]:
    """Judge rows by their best-ranked telling column with a value. The arrays are of rows by ``ranks``."""
    matches = equal & (worth >= _REPEATED)
    differs = ~equal & (worth >= _REPEATED) & ~is_empty
    # A value that was cleared, or filled in, may be an edit or someone else's row.
    is_unsettled = (~equal & ~differs)[:, ranks < VARIED].any(axis=1)
    rules: list[tuple[Any, Likeness]] = []
    for rank in range(VARIED):
        rules.append((differs[:, ranks == rank].any(axis=1), Likeness.ANOTHERS))
        if rank == DECLARED:
            rules.append(((matches & (worth == _UNIQUE))[:, ranks == rank].any(axis=1), Likeness.SAME))
    # A value that several rows have may be a household's, and a column that was not declared may be about someone else.
    # They count only if no name contradicts them.
    rules.append(((matches & ((worth == _UNIQUE) | (ranks == DECLARED)))[:, ranks < VARIED].any(axis=1), Likeness.SAME))
    votes_for, votes_against = matches.sum(axis=1), (~equal)[:, ranks == VARIED].sum(axis=1)
    has_rest = bool(recipe.rest)
    is_rest_other = ~is_rest_equal & has_rest
    is_backed = (votes_against == 0) & ~is_rest_other & ((votes_for > 0) | has_rest)
    rules += [(is_unsettled & is_backed, Likeness.SAME), (is_unsettled, Likeness.CHANGED)]
    rules += [(votes_for > votes_against, Likeness.SAME), (votes_against > 0, Likeness.CHANGED)]
    rules.append((is_rest_other & (len(ranks) > 0) & (not recipe.has_personal_key), Likeness.CHANGED))
    return np.select([flags for flags, _ in rules], [int(likeness) for _, likeness in rules], int(Likeness.UNKNOWN))


def _codes(recipe: Recipe, rows: pa.Table) -> Codes:
    codes = [np.zeros(len(rows), np.uint64) for _ in range(_TELLING + 1)]
    for position, column in enumerate(recipe.telling):
        if column:
            codes[position] = comparable.codes_of(rows[column.name], column.form)
    for name, form in recipe.rest or ():
        mixed = (codes[_TELLING] + comparable.codes_of(rows[name], form)) * _MIXER
        codes[_TELLING] = mixed ^ (mixed >> np.uint64(32))
    return np.stack(codes, axis=1)


def _parts(key: bytes, codes: Codes, items: Sequence[int]) -> _Parts:
    """AES of one block for each part, as a keyed function that needs no call for each row."""
    blocks = np.empty((len(items), _TELLING + 1, 2), "<u8")
    blocks[:, :, 0] = codes
    blocks[:, :, 1] = np.asarray(items, np.uint64)[:, None] * np.uint64(4) + np.arange(_TELLING + 1, dtype=np.uint64)
    encrypted = Cipher(algorithms.AES(key), modes.ECB()).encryptor().update(blocks.tobytes())
    parts: _Parts = np.frombuffer(encrypted, "<u4")[::4].reshape(-1, _TELLING + 1) & np.uint32(0xFFFFFFFC)
    return parts


def _worth(column: Telling, values: pa.ChunkedArray, codes: Codes) -> _Parts:
    _, which, counts = np.unique(codes, return_inverse=True, return_counts=True)
    worth = np.where(counts[which] > 1, _REPEATED, _UNIQUE).astype(np.uint32)
    if column.form == TEXT:
        texts = comparable.texts_of(values)
        worth[pc.match_substring_regex(texts, _IMPERSONAL).fill_null(False).to_numpy()] = _REPEATED
        worth[pc.is_in(texts, _PLACEHOLDERS).to_numpy()] = _PLACEHOLDER
    worth[codes == EMPTY] = _NOTHING
    return worth
