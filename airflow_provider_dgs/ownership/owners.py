"""Tell whose row is at a place: fingerprint the rows that are written, and compare stored rows with that."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, partial
from itertools import groupby
from typing import Any, NamedTuple

import pyarrow as pa

from airflow_provider_dgs.ledger.copies.lookup import RecordedCopy
from airflow_provider_dgs.ledger.copies.tombstones import StoredItem
from airflow_provider_dgs.ledger.ledger import Ledger
from airflow_provider_dgs.ledger.writing import Fingerprints
from airflow_provider_dgs.model.blanks import RANDOM_TEXT, is_random
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.sql_text import best_match
from airflow_provider_dgs.records import fingerprints
from airflow_provider_dgs.records.columns import values_in
from airflow_provider_dgs.records.fingerprints import VARIED, Likeness, Recipe
from airflow_provider_dgs.stores.base import Look, Target

_Earlier = Callable[[Collection[str]], list[RecordedCopy]]


class FingerprintClaim(NamedTuple):
    """The claim that the row at a position of some table is an item's."""

    position: int
    item: int
    recipe: Recipe | None
    fingerprint: str | None


def fingerprint_key(ledger: Ledger) -> bytes:
    return ledger.keyring.digests("fingerprints", [""])[0]


def _likenesses(ledger: Ledger, rows: pa.Table, claims: Sequence[FingerprintClaim]) -> list[int]:
    """Compare each claim with its row, and return their ``Likeness``. Columns that ``rows`` lacks are not compared."""
    found: list[int] = [Likeness.UNKNOWN] * len(claims)
    by_recipe = defaultdict[Recipe, list[int]](list)
    # Neighbours mostly share their recipe, which is slow to hash.
    for shared, neighbours in groupby(range(len(claims)), lambda number: claims[number].recipe):
        if shared is not None and (own := [number for number in neighbours if claims[number].fingerprint]):
            by_recipe[shared] += own
    for whole, numbers in by_recipe.items():
        recipe = whole.without(set(whole.columns).difference(rows.column_names))
        positions, items, _, prints = zip(*(claims[number] for number in numbers), strict=True)
        compared = rows.select(recipe.columns).take(list(positions)) if recipe.columns else pa.table({"": positions})
        for number, likeness in zip(
            numbers, fingerprints.compare(fingerprint_key(ledger), recipe, compared, items, prints), strict=True
        ):
            # Columns that merely vary say little without the ones that are missing.
            found[number] = Likeness.UNKNOWN if likeness == Likeness.CHANGED and recipe is not whole else likeness
    return found


class Evidence(NamedTuple):
    """What a look at some places has shown."""

    #: The places that have a row, or None if the store cannot be looked into.
    present: Collection[str] | None = None
    #: By item and write.
    likeness: Mapping[tuple[int, int], int] = {}
    #: The items that may have been revoked by mistake, through a parent that was in doubt when it was read.
    heirs: Collection[int] = ()

    def of(self, copy: RecordedCopy) -> int:
        return self.likeness.get((copy.item, copy.write.id), Likeness.UNKNOWN)


def examine(ledger: Ledger, look: Look, found: Iterable[RecordedCopy], blanked: Collection[int] = ()) -> Evidence:
    """Compare copies with the rows at their places. Needs their resource's lock.

    :param blanked: The items whose rows an earlier attempt may have blanked.
    """
    found = list(found)
    recipes = {copy.write.id: copy.write.recipe for copy in found}
    columns = {name for recipe in set(recipes.values()) if recipe for name in recipe.columns}
    if not found or (rows := look(list({copy.place: None for copy in found}), sorted(columns))) is None:
        return Evidence()
    positions = {place: position for position, place in enumerate(rows.places)}
    there = [copy for copy in found if copy.place in positions and copy.place not in rows.unclear]
    cells = cache(partial(values_in, rows.values))
    claims = [
        FingerprintClaim(at, c.item, _unblanked(c, cells, at) if c.item in blanked else c.recipe, c.fingerprint)
        for c in there
        for at in [positions[c.place]]
    ]
    keys = ((copy.item, copy.write.id) for copy in there)
    return Evidence(positions.keys(), dict(zip(keys, _likenesses(ledger, rows.values, claims), strict=True)))


def _unblanked(copy: RecordedCopy, cells: Callable[[str], list[Any]], position: int) -> Recipe | None:
    """Give a copy's recipe without the columns in which its row may have been blanked. The others still tell."""
    if (recipe := copy.recipe) is None:
        return None
    blank = dict(copy.write.removal.blank or ())
    return recipe.without([n for n in recipe.columns if n in blank and _may_be_blank(cells(n)[position], blank[n])])


def _may_be_blank(cell: Any, blank: Any) -> bool:
    """Only text is judged, since stores convert other values in many ways."""
    if not isinstance(cell, str):
        return True
    if is_random(blank):
        return bool(re.match(RANDOM_TEXT, cell.rstrip())) or cell.lstrip("-").isdigit()
    return not isinstance(blank, str | None) or cell.strip().casefold() == (blank or "").strip().casefold()


class Owners(NamedTuple):
    #: By position, the candidates that are left where a row has proved not to be some others.
    narrowed: dict[int, list[StoredItem]]
    #: Each parent that may be wrong, as ``NewItems`` takes them.
    doubtful: list[tuple[int, int, bool]]


def of_read_rows(ledger: Ledger, rows: pa.Table, candidates: Mapping[int, list[StoredItem]], *, exact: bool) -> Owners:
    """Tell which of the items that are or were at a row's place the row is.

    A candidate is dropped only where another has proved to have its columns. One that is in doubt stays a parent, so
    that no revocation misses the row, and is noted, so that no deleter acts on that without a person's word.

    :param candidates: By position in ``rows``.
    :param exact: Whether a field that has a stored column's name is that column. Otherwise a difference says nothing.
    """
    pairs = [(n, each) for n, found in candidates.items() if exact or len(found) > 1 for each in found]
    claims = [FingerprintClaim(position, each.item, each.recipe, each.fingerprint) for position, each in pairs]
    scores = defaultdict(list)
    for (position, each), likeness in zip(pairs, _likenesses(ledger, _as_spelled(rows, claims), claims), strict=True):
        if likeness < Likeness.UNKNOWN or len(candidates[position]) > 1:
            scores[position].append((each, likeness if exact else max(likeness, Likeness.UNKNOWN)))
    owners = Owners({}, [])
    for position, scored in scores.items():
        left = [one for one in scored if not any(_beats(other, one) for other in scored)]
        owners.narrowed[position] = [each for each, _ in left]
        rivals = {each.item for each in rivals_among(owners.narrowed[position])}
        is_known = any(likeness >= Likeness.SAME for _, likeness in left)
        for each, likeness in left:
            if likeness == Likeness.ANOTHERS or (likeness == Likeness.CHANGED and not is_known):
                owners.doubtful.append((position, each.item, False))
            elif each.item in rivals and not all(score >= Likeness.SAME for one, score in left if one.item in rivals):
                owners.doubtful.append((position, each.item, True))
    return owners


def _as_spelled(rows: pa.Table, claims: Iterable[FingerprintClaim]) -> pa.Table:
    """Select the columns that the claims cover. A file's header may have them in another letter case."""
    covered = {name for recipe in {claim.recipe for claim in claims} if recipe for name in recipe.columns}
    return pa.table({name: rows[field] for name in covered if (field := best_match(name, rows.column_names))})


def _beats(winner: tuple[StoredItem, int], loser: tuple[StoredItem, int]) -> bool:
    (one, ours), (other, theirs) = winner, loser
    return bool(other.columns) and other.columns <= one.columns and is_better(ours, theirs)


def is_better(one: int, other: int) -> bool:
    """Whether one likeness shows that a row is this copy and not the other. Lack of evidence is no such proof."""
    return one > other and one >= (Likeness.SAME if other < Likeness.UNKNOWN else Likeness.UNCHANGED)


def rivals_among(found: Sequence[StoredItem]) -> list[StoredItem]:
    """Pick those of one place's items that claim the same columns as another, of whom the row can be only one."""
    return [
        one
        for one in found
        if one.columns and any(one.item != other.item and not one.columns.isdisjoint(other.columns) for other in found)
    ]


@dataclass(eq=False)
class Fingerprinter:
    """Takes the fingerprints of the rows that a writer is about to write."""

    ledger: Ledger
    key: Sequence[str]
    #: The columns that are written, the key apart, and those that have a subject or the item's id.
    written: Sequence[str]
    declared: Collection[str]

    def __post_init__(self) -> None:
        #: The columns that the store has rounded, converted or rewritten in a trigger.
        self._changed: set[str] = set()

    def take(self, rows: pa.Table, items: Sequence[int]) -> Fingerprints:
        """Take the fingerprints of some rows. ``rows`` has only the columns that the store can give back."""
        names = [name for name in (*self.key, *self.written) if name in rows.column_names]
        rows = rows.select([name for name in names if name not in self._changed])
        recipe = fingerprints.choose_recipe(rows, self.key, self.written, self.declared)
        return Fingerprints(recipe, fingerprints.take(fingerprint_key(self.ledger), recipe, rows, items))

    def read_back(
        self, target: Target, recipe: Recipe, places: Sequence[str], rows: pa.Table, earlier: _Earlier
    ) -> Recipe:
        """Look at rows that were just written, and return the recipe without the columns that the store has changed.

        :param earlier: Finds the copies that the rows at some places were to overwrite.
        """
        chosen = {places[position]: position for position in target.read_back_positions(len(places))}
        if recipe.columns and (stored := target.look(list(chosen), recipe.columns)) and stored.places:
            written = rows.take([chosen[place] for place in stored.places])
            changed = fingerprints.changed_rows(recipe, written, stored.values)
            for column in recipe.telling:
                if column and column.rank < VARIED and column.name in changed:
                    differing = {stored.places[position]: position for position in changed[column.name]}
                    self._require_overwritten(
                        target, stored.values.select([column.name]), differing, earlier(differing)
                    )
            self._changed.update(changed)
        return recipe.without(self._changed)

    def _require_overwritten(
        self, target: Target, column: pa.Table, positions: Mapping[str, int], earlier: list[RecordedCopy]
    ) -> None:
        """Refuse a write after which a row still names the person whose copy it would take out of the ledger."""
        claims = [FingerprintClaim(positions[copy.place], copy.item, copy.recipe, copy.fingerprint) for copy in earlier]
        if any(each >= Likeness.SAME for each in _likenesses(self.ledger, column, claims)):
            raise InvalidError(
                f"A trigger or rule of {target.location} kept the earlier value of {column.column_names[0]!r} in a "
                "row, which would then have one item's data under another's name. These rows were rolled back. Let "
                "the column be overwritten, or leave it out with columns=."
            )
