"""``DgsFilterOperator``."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from airflow_provider_dgs.operators.base import DgsOperator

if TYPE_CHECKING:
    from airflow.sdk import Context

    from airflow_provider_dgs.runtime.workspace import Workspace


class DgsFilterOperator(DgsOperator):
    """Pass on, change or discard items by criteria from the ledger.

    Returns a handle or, if the items are of several types, a list with one for each type.

    :param items: A handle, or lists of them. (templated)
    :param filter_id: The ``filterID`` of the criteria. (templated)
    :param default_action: ``"ALLOW"`` or ``"DISCARD"``, for items that no criterion allows or discards. (templated)
    """

    template_fields: Sequence[str] = (*DgsOperator.template_fields, "items", "filter_id", "default_action")
    _makes_batches = True

    def __init__(self, *, items: Any, filter_id: str, default_action: str = "DISCARD", **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.items = items
        self.filter_id = filter_id
        self.default_action = default_action

    def _run(self, work: Workspace, context: Context) -> Any:
        from airflow_provider_dgs.pipeline.filter import apply_filter

        # A DAG that renders templates to native objects turns "7" into a number.
        handles = [
            each.model_dump() for each in apply_filter(work, self.items, str(self.filter_id), self.default_action)
        ]
        return handles[0] if len(handles) == 1 else handles
