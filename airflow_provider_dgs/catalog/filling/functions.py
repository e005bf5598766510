"""The lineage of fields through a user's function."""

from __future__ import annotations

from collections.abc import Sequence

from airflow_provider_dgs.catalog.filling import base
from airflow_provider_dgs.catalog.trails import Trail
from airflow_provider_dgs.model.schemas import checked_lineage
from airflow_provider_dgs.records import tables
from airflow_provider_dgs.runtime.annotations import require_fields
from airflow_provider_dgs.runtime.workspace import Workspace
from airflow_provider_dgs.staging.batches import Batch


class FunctionLineage:
    """A misspelt name in ``field_lineage`` is an error, since a tag would be lost by it."""

    def __init__(self, work: Workspace, inputs: Sequence[Batch], field_lineage: object) -> None:
        self._work = work
        self._inputs = inputs
        self._declared = checked_lineage(field_lineage)
        self._fields = list(dict.fromkeys(name for batch in inputs for name in tables.types_in(batch.schema)))
        if all(batch.handle.count for batch in inputs):
            require_fields([name for own in self._declared.values() for name in own], self._fields, "field_lineage")

    def of(self, outputs: Sequence[str], *, is_empty: bool, own: Trail | None = None) -> Trail:
        """:param own: The lineage that a source gives its fields itself. Then none goes by an input's name."""
        if not is_empty:
            require_fields(list(self._declared), outputs, "field_lineage")
        inputs = base.trail_of(self._inputs)
        followed = [name for name in outputs if own is None or name in self._declared]
        trail = inputs.transformed(followed, self._declared, base.step(self._work))
        known = self._fields if own is None else [name for name, origins in own.fields.items() if origins]
        trail.add_untraced(set(outputs).difference(trail.fields, trail.untraced, self._declared, known), inputs)
        return trail
