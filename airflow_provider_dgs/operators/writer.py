"""``DgsWriterOperator``."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from airflow_provider_dgs.model.defaults import CHUNK_SIZE
from airflow_provider_dgs.operators.base import DgsOperator

if TYPE_CHECKING:
    from airflow.sdk import Context

    from airflow_provider_dgs.model.description import Description
    from airflow_provider_dgs.pipeline.write.writer import WriteOptions
    from airflow_provider_dgs.runtime.workspace import Workspace


class BaseWriter(DgsOperator):
    """What the operator and the decorator share."""

    template_fields: Sequence[str] = (*DgsOperator.template_fields, "mode")

    def __init__(
        self,
        *,
        mode: str = "upsert",
        replace_by: str | Sequence[str] | None = None,
        propagate: bool | Sequence[str] = True,
        propagate_properties: Sequence[str] | Mapping[str, str] | None = None,
        chunk_size: int = CHUNK_SIZE,
        **kwargs: Any,
    ) -> None:
        super().__init__(**kwargs)
        self.mode = mode
        self.replace_by = replace_by
        self.propagate = propagate
        self.propagate_properties = propagate_properties
        self.chunk_size = chunk_size

    def _options(self) -> WriteOptions:
        from airflow_provider_dgs.pipeline.write.writer import WriteOptions

        return WriteOptions(
            mode=self.mode,
            replace_by=self.replace_by,
            propagate=self.propagate,
            propagate_properties=self.propagate_properties,
            chunk_size=self.chunk_size,
        )


class DgsWriterOperator(BaseWriter):
    """Record where each item is going, then write it there. Returns its counts.

    :param items: A handle, or lists of them. (templated)
    :param target: A table, files or a ``Resource``. A missing table or file is created. (templated)
    :param mode: ``"upsert"``, or ``"replace"`` to also remove what this task's earlier runs wrote and this run
        does not. (templated)
    :param replace_by: Replace only within the groups of these fields' values that this run has.
    :param propagate: Whether the target's fields get their sources' tags, or which: ``["pii", "class:*", "!gold"]``.
    :param propagate_properties: The properties that the target gets from its sources, or each with a new name.
    :param chunk_size: The most rows to handle at a time.
    """

    template_fields: Sequence[str] = (*BaseWriter.template_fields, "items", "target")

    def __init__(self, *, items: Any, target: Description, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.items = items
        self.target = target

    def _run(self, work: Workspace, context: Context) -> Any:
        from airflow_provider_dgs.pipeline.write.writer import write

        return write(work, self.items, self.target, self._options())
