"""``DgsWriterOperator``."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from airflow_provider_dgs.model.defaults import CHUNK_SIZE
from airflow_provider_dgs.model.resources import SqlTable
from airflow_provider_dgs.operators.base import DgsOperator

if TYPE_CHECKING:
    from airflow.sdk import Context

    from airflow_provider_dgs.components.workspace import Workspace


class DgsWriterOperator(DgsOperator):
    """Record where each item is going, then write it there. Returns its counts.

    :param items: A handle, or lists of them. (templated)
    :param target: The table. If it is missing, it is created. (templated)
    :param mode: ``"upsert"``, or ``"replace"`` to also remove, in the same transaction, what this task's earlier
        runs wrote and this run does not. (templated)
    :param replace_by: Replace only within the groups of these fields' values that this run has.
    :param chunk_size: The most rows to handle at a time.
    """

    template_fields: Sequence[str] = (*DgsOperator.template_fields, "items", "target", "mode")

    def __init__(
        self,
        *,
        items: Any,
        target: SqlTable,
        mode: str = "upsert",
        replace_by: str | Sequence[str] | None = None,
        chunk_size: int = CHUNK_SIZE,
        **kwargs: Any,
    ) -> None:
        super().__init__(**kwargs)
        self.items = items
        self.target = target
        self.mode = mode
        self.replace_by = replace_by
        self.chunk_size = chunk_size

    def _run(self, work: Workspace, context: Context) -> Any:
        from airflow_provider_dgs.components.write import WriteOptions, write

        options = WriteOptions(mode=self.mode, replace_by=self.replace_by, chunk_size=self.chunk_size)
        return write(work, self.items, self.target, options)
