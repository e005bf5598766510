"""Fingerprint the rows of a tracked run's target, which are scanned before their items have ids."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import closing
from typing import TYPE_CHECKING, cast

import pyarrow as pa

from airflow_provider_dgs.components import ownership
from airflow_provider_dgs.ledger.copies import RecordedCopy
from airflow_provider_dgs.ledger.store import Store
from airflow_provider_dgs.ledger.writes import Fingerprints
from airflow_provider_dgs.records import fingerprints, telling_columns
from airflow_provider_dgs.records.telling_columns import Recipe
from airflow_provider_dgs.resources.scans import Scanned, Scanner

if TYPE_CHECKING:
    from collections.abc import Generator


class RowCodes:
    """It looks at the target's first rows to choose the telling columns. The scan then fetches only those.

    :param linking: The columns that hold the sources' keys.
    """

    def __init__(self, store: Store, target: Scanner, linking: Sequence[str]) -> None:
        self._key = ownership.key_of(store)
        self.recipe = Recipe()
        if columns := target.comparable():
            fields = [*target.key, *columns]
            with closing(cast("Generator[Scanned]", target.scan(fields, None, telling_columns.SAMPLE))) as pages:
                first = next(pages, None)
            if first is not None:
                declared = set(linking).difference(target.key)
                chosen = telling_columns.choose(first.fields.select(fields), target.key, columns, declared)
                self.recipe = chosen._replace(rest=None, is_whole=False)

    def of(self, rows: pa.Table) -> list[bytes]:
        return fingerprints.reduce(self.recipe, rows) if self.recipe.columns else []

    def fingerprints(self, codes: Sequence[bytes], items: Sequence[int]) -> Fingerprints:
        return Fingerprints(self.recipe, fingerprints.seal(self._key, codes, items) if self.recipe.columns else None)

    def changed(self, copies: Sequence[RecordedCopy], codes: Mapping[str, bytes]) -> dict[RecordedCopy, str | None]:
        """The copies whose fingerprints their rows may no longer match, each with the right one if that can be made."""
        alike = [copy for copy in copies if copy.fingerprint and copy.write.recipe == self.recipe]
        now = self.fingerprints([codes[copy.place] for copy in alike], [copy.item for copy in alike]).values or ()
        fresh = dict(zip(alike, now, strict=True))
        return {
            copy: fresh.get(copy)
            for copy in copies
            if copy.fingerprint and not (copy in fresh and fingerprints.are_equal(copy.fingerprint, fresh[copy]))
        }
