"""Fingerprint the rows of a tracked run's target, which are scanned before their items have ids."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

import pyarrow as pa

from airflow_provider_dgs.ledger.copies.lookup import RecordedCopy
from airflow_provider_dgs.ledger.copies.tombstones import StoredItem
from airflow_provider_dgs.ledger.ledger import Ledger
from airflow_provider_dgs.ledger.writing import Fingerprints
from airflow_provider_dgs.ownership import owners
from airflow_provider_dgs.records import fingerprints
from airflow_provider_dgs.records.fingerprints import CHOICE_ROWS, Recipe, choose_recipe
from airflow_provider_dgs.stores.tracking import Scanner


class RowCodes:
    """It looks at the target's first rows to choose the telling columns. The scan then fetches only those.

    :param linking: The columns that hold the sources' keys.
    """

    def __init__(self, ledger: Ledger, target: Scanner, linking: Sequence[str]) -> None:
        self._key = owners.key_of(ledger)
        self.recipe = Recipe()
        if (sample := target.sample(CHOICE_ROWS)) is not None:
            chosen = choose_recipe(sample, target.key, target.columns(), set(linking).difference(target.key))
            self.recipe = chosen._replace(rest=None, is_whole=False)

    def of(self, rows: pa.Table) -> list[bytes]:
        return fingerprints.reduce(self.recipe, rows) if self.recipe.columns else []

    def fingerprints(self, codes: Sequence[bytes], items: Sequence[int]) -> Fingerprints:
        """There are none if some row has no codes, as when it has changed since the scan."""
        return (
            Fingerprints(self.recipe, fingerprints.encrypt(self._key, codes, items)) if all(codes) else Fingerprints()
        )

    def changed(self, copies: Sequence[RecordedCopy], codes: Mapping[str, bytes]) -> dict[RecordedCopy, str | None]:
        """The copies whose fingerprints their rows may no longer match, each with the right one if that can be made."""
        alike = [copy for copy in copies if codes[copy.place] and copy.write.recipe == self.recipe]
        now = self.fingerprints([codes[copy.place] for copy in alike], [copy.item for copy in alike]).values or ()
        fresh = dict(zip(alike, now, strict=True))
        return {
            copy: fresh.get(copy)
            for copy in copies
            if copy.fingerprint and not (copy in fresh and fingerprints.are_equal(copy.fingerprint, fresh[copy]))
        }

    def bears_out(self, codes: bytes, copy: StoredItem | RecordedCopy) -> bool | None:
        """Whether a row has a copy's values in the telling columns that have one name in both, if there are any."""
        if not (codes and copy.recipe and copy.fingerprint):
            return None
        return fingerprints.shares_values(self._key, self.recipe, codes, copy.recipe, copy.fingerprint, copy.item)
