"""Take the fingerprints of the rows that a writer is about to write."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence

import pyarrow as pa

from airflow_provider_dgs.ledger.copies.lookup import RecordedCopy
from airflow_provider_dgs.ledger.ledger import Ledger
from airflow_provider_dgs.ledger.writing import Fingerprints
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.ownership import owners
from airflow_provider_dgs.ownership.owners import Claim
from airflow_provider_dgs.records import fingerprints
from airflow_provider_dgs.records.fingerprints import VARIED, Likeness, Recipe, choose_recipe
from airflow_provider_dgs.stores.base import Target

#: How many rows of a chunk are read back, to learn which columns the store changes.
_SAMPLE = 200

_Earlier = Callable[[Collection[str]], list[RecordedCopy]]


class Fingerprinter:
    """
    :param written: The columns that are written, the key apart.
    :param declared: The columns that hold a subject or the item's id.
    """

    def __init__(self, ledger: Ledger, key: Sequence[str], written: Sequence[str], declared: Collection[str]) -> None:
        self._ledger = ledger
        self._key = key
        self._written = written
        self._declared = declared
        #: The columns that the store has rounded, converted or rewritten in a trigger.
        self._changed: set[str] = set()

    def take(self, rows: pa.Table, items: Sequence[int]) -> Fingerprints:
        """Choose a recipe for some rows, of which the store can give these columns back, and follow it."""
        names = [name for name in (*self._key, *self._written) if name in rows.column_names]
        rows = rows.select([name for name in names if name not in self._changed])
        recipe = choose_recipe(rows, self._key, self._written, self._declared)
        return Fingerprints(recipe, fingerprints.take(owners.key_of(self._ledger), recipe, rows, items))

    def read_back(
        self, target: Target, recipe: Recipe, places: Sequence[str], rows: pa.Table, earlier: _Earlier
    ) -> Recipe:
        """Look at rows that were just written, and return the recipe without the columns that the store has changed.

        :param earlier: Finds the copies that the rows at some places were to overwrite.
        """
        step = 1 if target.has_triggers else -(-len(places) // _SAMPLE)
        chosen = {places[position]: position for position in range(0, len(places), step)}
        if recipe.columns and (stored := target.look(list(chosen), recipe.columns)) and stored.places:
            written = rows.take([chosen[place] for place in stored.places])
            changed = fingerprints.changed_rows(recipe, written, stored.values)
            for column in recipe.telling:
                if column and column.rank < VARIED and column.name in changed:
                    own = {stored.places[position]: position for position in changed[column.name]}
                    self._require_overwritten(target, stored.values.select([column.name]), own, earlier(own))
            self._changed.update(changed)
        return recipe.without(self._changed)

    def _require_overwritten(
        self, target: Target, column: pa.Table, positions: Mapping[str, int], earlier: list[RecordedCopy]
    ) -> None:
        """Refuse a write after which a row still names the person whose copy it would take out of the ledger."""
        claims = [Claim(positions[copy.place], copy.item, copy.recipe, copy.fingerprint) for copy in earlier]
        if any(each >= Likeness.SAME for each in owners.likenesses(self._ledger, column, claims)):
            raise InvalidError(
                f"A trigger or rule of {target.location} kept the earlier value of {column.column_names[0]!r} in a "
                "row, which would then hold one item's data under another's name. These rows were rolled back. Let "
                "the column be overwritten, or leave it out with columns=."
            )
