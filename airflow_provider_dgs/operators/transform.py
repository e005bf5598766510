"""``DgsTransformOperator``."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from airflow_provider_dgs.model.defaults import CHUNK_SIZE
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.operators.base import DgsOperator
from airflow_provider_dgs.operators.binding import Bound, bind_items

if TYPE_CHECKING:
    from airflow.sdk import Context

    from airflow_provider_dgs.records.frames import Frame
    from airflow_provider_dgs.runtime.workspace import Workspace


class BaseTransform(DgsOperator):
    """What the operator and the decorator share."""

    shallow_copy_attrs: Sequence[str] = ("python_callable",)
    _makes_batches = True

    def __init__(
        self,
        *,
        per: str = "item",
        by: str | Sequence[str] | None = None,
        frame: Frame = "arrow",
        retain: bool = False,
        lookups: Sequence[str] | None = None,
        subjects: Mapping[str, str | Sequence[str]] | None = None,
        item_type: str | None = None,
        field_lineage: Mapping[str, str | Sequence[str]] | None = None,
        chunk_size: int = CHUNK_SIZE,
        **kwargs: Any,
    ) -> None:
        super().__init__(**kwargs)
        self.per = per
        self.by = by
        self.frame = frame
        self.retain = retain
        self.lookups = lookups
        self.subjects = subjects
        self.item_type = item_type
        self.field_lineage = field_lineage
        self.chunk_size = chunk_size

    def _bind(self, context: Context) -> Bound:
        raise NotImplementedError

    def _run(self, work: Workspace, context: Context) -> Any:
        from airflow_provider_dgs.pipeline.transform import TransformOptions, transform

        options = TransformOptions(
            per=self.per,
            by=self.by,
            frame=self.frame,
            retain=self.retain,
            lookups=self.lookups,
            subjects=self.subjects,
            item_type=self.item_type,
            field_lineage=self.field_lineage,
            chunk_size=self.chunk_size,
        )
        return transform(work, *self._bind(context), options).model_dump()


class DgsTransformOperator(BaseTransform):
    """Derive items with a function, and return a handle to them.

    :param items: A handle, or lists of them. For several inputs, a list with an entry for each. (templated)
    :param python_callable: Returns a dict, a table, several of those, or None.
    :param per: What the function gets: one ``"item"``, one ``"chunk"``, one ``"group"``, or ``"all"``.
    :param by: The fields that a group shares.
    :param frame: The kind of table that it gets: ``"arrow"``, ``"pandas"``, ``"polars"`` or ``"dicts"``.
    :param retain: Register the results as RETAINED, so that they outlive their sources.
    :param lookups: The function's inputs, by parameter name, whose data is in no result, so they need be no parents.
    :param subjects: Whom each result is about, besides those whom its parents are about.
    :param item_type: What filter criteria know the results by. By default the inputs' type, if they have the same.
    :param field_lineage: Result fields, each with the input fields that it is made from. Others go by their names.
    :param chunk_size: How many rows to handle at a time.
    """

    template_fields: Sequence[str] = (*DgsOperator.template_fields, "items")

    def __init__(self, *, items: Any, python_callable: Callable[..., Any], **kwargs: Any) -> None:
        super().__init__(**kwargs)
        if not callable(python_callable):
            raise InvalidError(f"python_callable must be a function, not a {type(python_callable).__name__}.")
        self.items = items
        self.python_callable = python_callable

    def _bind(self, context: Context) -> Bound:
        return bind_items(self.python_callable, self.items, context)
