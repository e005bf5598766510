"""Take a row's fingerprint as it is written, and tell later whether a row is still that one.

A fingerprint has four parts of 32 bits: one for each telling column, and one for all other columns together. Each part
is encrypted with the item's id, so the ledger alone shows neither values nor which copies have equal values.
"""

from __future__ import annotations

from collections.abc import Sequence
from enum import IntEnum
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes
from numpy.typing import NDArray

from airflow_provider_dgs.model.subjects import PLACEHOLDERS
from airflow_provider_dgs.records import comparable
from airflow_provider_dgs.records.comparable import EMPTY, TEXT, Codes
from airflow_provider_dgs.records.telling_columns import DECLARED, TELLING, VARIED, Recipe, Telling

# A part's last two bits say what its value is worth as evidence. They are part of the stored format.
_NOTHING, _PLACEHOLDER, _REPEATED, _UNIQUE = range(4)
_REDUCED = np.dtype([("codes", "<u8", TELLING + 1), ("worth", "u1", TELLING + 1)])
_MIXER = np.uint64(0xD6E8FEB86659FD93)
_PLACEHOLDERS = pa.array([*PLACEHOLDERS, "na", "-"], pa.large_string())
#: Addresses that are fillers, or a place's, and that others may have though no row of this chunk does.
_NOBODYS_OWN = (
    r"^(no[-_.]?(e?mail|reply|ne|body|address)?|na|null|unknown|test|dummy|guest|anonymous|deleted|x+"
    r"|info|contact|office|admin|hello|mail|home|family|desk|sales|support)@"
)

_Parts = NDArray[np.uint32]
_Flags = NDArray[np.bool_]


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
    """The fingerprint of each row, in hex."""
    return _sealed(key, _reduced(recipe, rows), items)


def reduce(recipe: Recipe, rows: pa.Table) -> list[bytes]:
    """The first half of :func:`take`, for rows whose items are not known yet. The results are not encrypted."""
    return [row.tobytes() for row in _reduced(recipe, rows)]


def seal(key: bytes, reduced: Sequence[bytes], items: Sequence[int]) -> list[str]:
    """The second half of :func:`take`."""
    return _sealed(key, np.frombuffer(b"".join(reduced), _REDUCED), items)


def are_equal(one: str, other: str) -> bool:
    """Whether two fingerprints of one item are of the same values."""
    return bool((_unpacked([one]) >> 2 == _unpacked([other]) >> 2).all())


def shares_values(key: bytes, own: Recipe, reduced: bytes, other: Recipe, fingerprint: str, item: int) -> bool | None:
    """Whether a reduced row matches a fingerprint of another recipe, or None if no telling column is in both."""
    ours = {each[:2]: position for position, each in enumerate(own.telling) if each}
    shared = {position: ours[each[:2]] for position, each in enumerate(other.telling) if each and each[:2] in ours}
    (then,), codes = _unpacked([fingerprint]), np.zeros((1, TELLING + 1), np.uint64)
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


def _sealed(key: bytes, reduced: NDArray[np.void], items: Sequence[int]) -> list[str]:
    text = (_parts(key, reduced["codes"], items) | reduced["worth"]).astype("<u4").tobytes().hex()
    return [text[start : start + 32] for start in range(0, len(text), 32)]


def _unpacked(fingerprints: Sequence[str]) -> _Parts:
    return np.frombuffer(bytes.fromhex("".join(fingerprints).replace("-", "")), "<u4").reshape(-1, TELLING + 1)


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
    is_rest_equal = equal[:, TELLING] & (recipe.rest is not None)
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
    """The best rank that has a value decides. Each array has a row for each row, and a column for each of ``ranks``."""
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
    codes = [np.zeros(len(rows), np.uint64) for _ in range(TELLING + 1)]
    for position, column in enumerate(recipe.telling):
        if column:
            codes[position] = comparable.codes_of(rows[column.name], column.form)
    for name, form in recipe.rest or ():
        mixed = (codes[TELLING] + comparable.codes_of(rows[name], form)) * _MIXER
        codes[TELLING] = mixed ^ (mixed >> np.uint64(32))
    return np.stack(codes, axis=1)


def _parts(key: bytes, codes: Codes, items: Sequence[int]) -> _Parts:
    """AES of one block for each part, as a keyed function that needs no call for each row."""
    blocks = np.empty((len(items), TELLING + 1, 2), "<u8")
    blocks[:, :, 0] = codes
    blocks[:, :, 1] = np.asarray(items, np.uint64)[:, None] * np.uint64(4) + np.arange(TELLING + 1, dtype=np.uint64)
    encrypted = Cipher(algorithms.AES(key), modes.ECB()).encryptor().update(blocks.tobytes())
    parts: _Parts = np.frombuffer(encrypted, "<u4")[::4].reshape(-1, TELLING + 1) & np.uint32(0xFFFFFFFC)
    return parts


def _worth(column: Telling, values: pa.ChunkedArray, codes: Codes) -> _Parts:
    _, which, counts = np.unique(codes, return_inverse=True, return_counts=True)
    worth = np.where(counts[which] > 1, _REPEATED, _UNIQUE).astype(np.uint32)
    if column.form == TEXT:
        texts = comparable.texts_of(values)
        worth[pc.match_substring_regex(texts, _NOBODYS_OWN).fill_null(False).to_numpy()] = _REPEATED
        worth[pc.is_in(texts, _PLACEHOLDERS).to_numpy()] = _PLACEHOLDER
    worth[codes == EMPTY] = _NOTHING
    return worth
