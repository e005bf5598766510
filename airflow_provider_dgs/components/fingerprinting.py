"""Take the fingerprints of the rows that a writer is about to write."""

from __future__ import annotations

from collections.abc import Collection, Sequence

import pyarrow as pa

from airflow_provider_dgs.components import ownership
from airflow_provider_dgs.ledger.store import Store
from airflow_provider_dgs.ledger.writes import Fingerprints
from airflow_provider_dgs.records import fingerprints, telling_columns
from airflow_provider_dgs.records.telling_columns import Recipe
from airflow_provider_dgs.resources.base import Look

#: How many rows of a chunk are read back, to learn which columns the store changes.
_SAMPLE = 200


class Fingerprinter:
    """
    :param written: The columns that are written, the key apart.
    :param declared: The columns that hold a subject or the item's id.
    """

    def __init__(self, store: Store, key: Sequence[str], written: Sequence[str], declared: Collection[str]) -> None:
        self._secret = ownership.key_of(store)
        self._key = key
        self._written = written
        self._declared = declared
        #: The columns that the store has rounded, converted or rewritten in a trigger.
        self._changed: set[str] = set()

    def take(self, rows: pa.Table, items: Sequence[int]) -> Fingerprints:
        """Choose a recipe for some rows, of which the store can give these columns back, and follow it."""
        names = [name for name in (*self._key, *self._written) if name in rows.column_names]
        rows = rows.select([name for name in names if name not in self._changed])
        recipe = telling_columns.choose(rows, self._key, self._written, self._declared)
        return Fingerprints(recipe, fingerprints.take(self._secret, recipe, rows, items))

    def read_back(self, look: Look, recipe: Recipe, places: Sequence[str], rows: pa.Table) -> Recipe:
        """Look at some rows that were just written, and return the recipe without the columns that differ."""
        chosen = {places[n]: n for n in range(0, len(places), -(-len(places) // _SAMPLE))}
        if recipe.columns and (stored := look(list(chosen), recipe.columns)) and stored.places:
            written = rows.take([chosen[place] for place in stored.places])
            self._changed |= fingerprints.changed_columns(recipe, written, stored.values)
        return recipe.without(self._changed)
