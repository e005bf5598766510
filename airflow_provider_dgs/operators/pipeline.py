"""The operators that move rows: the reader, the transform, the filter and the writer."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import fields
from datetime import timedelta
from typing import TYPE_CHECKING, Any, TypeVar

from airflow_provider_dgs.model.defaults import CHUNK_SIZE
from airflow_provider_dgs.model.descriptions import Blank
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.operators.base import DgsOperator
from airflow_provider_dgs.operators.binding import Bound, bind_items

if TYPE_CHECKING:
    from airflow.sdk import Context

    from airflow_provider_dgs.model.descriptions import Description
    from airflow_provider_dgs.model.handles import Handle
    from airflow_provider_dgs.pipeline.read import ReadOptions
    from airflow_provider_dgs.pipeline.transform import TransformOptions
    from airflow_provider_dgs.pipeline.write.writer import WriteOptions
    from airflow_provider_dgs.records.tables import Frame
    from airflow_provider_dgs.runtime.workspace import Workspace

_T = TypeVar("_T", "ReadOptions", "TransformOptions", "WriteOptions")


def _options_of(task: DgsOperator, kind: type[_T], **changed: Any) -> _T:
    """Gather a task's arguments in a dataclass whose fields have their names."""
    return kind(**{each.name: getattr(task, each.name) for each in fields(kind) if each.name not in changed}, **changed)


class BaseReader(DgsOperator):
    """The arguments that the reader's operator and decorator share."""

    template_fields: Sequence[str] = (*DgsOperator.template_fields, "shards", "allow_deletes", "source_name")
    _makes_batches = _ends_batches = True

    def __init__(
        self,
        *,
        subjects: Mapping[str, str | Sequence[str]] | None = None,
        identifies: Sequence[str] | None = None,
        expires_in: timedelta | None = None,
        expiry_field: str | None = None,
        detect_deletes: bool = False,
        deleted_field: str | None = None,
        allow_deletes: int | str | None = None,
        source_name: str | None = None,
        other_contexts: str | None = None,
        shards: int | str | None = None,
        item_type: str | None = None,
        add_fields: Mapping[str, str] | None = None,
        field_lineage: Mapping[str, str | Sequence[str]] | None = None,
        chunk_size: int = CHUNK_SIZE,
        **kwargs: Any,
    ) -> None:
        super().__init__(**kwargs)
        self.subjects = subjects
        self.identifies = identifies
        self.expires_in = expires_in
        self.expiry_field = expiry_field
        self.detect_deletes = detect_deletes
        self.deleted_field = deleted_field
        self.allow_deletes = allow_deletes
        self.source_name = source_name
        self.other_contexts = other_contexts
        self.shards = shards
        self.item_type = item_type
        self.add_fields = add_fields
        self.field_lineage = field_lineage
        self.chunk_size = chunk_size

    def _options(self, context: Context) -> ReadOptions:
        from airflow_provider_dgs.pipeline.read import ReadOptions

        run = context["dag_run"]
        as_of = (run.logical_date or run.run_after).timestamp()
        shards = 1 if self.shards is None else self.shards
        return _options_of(self, ReadOptions, shards=shards, as_of=as_of, dag_tasks=context["dag"].task_ids)

    def _as_xcom(self, handles: list[Handle]) -> Any:
        return handles[0].model_dump() if self.shards is None else [each.model_dump() for each in handles]


class DgsReaderOperator(BaseReader):
    """Register each row of a source as an item, and return a handle to them.

    :param source: What to read. A query's ``sql`` may name a ``.sql`` file. (templated)
    :param subjects: Whom each row is about: a kind, such as ``email``, to a field or a list of fields. By default,
        as the catalog's tags say.
    :param identifies: The kinds that name one person, so that erasing one erases the others.
    :param expires_in: How long until the items are revoked.
    :param expiry_field: The field whose time ``expires_in`` counts from. By default, the time of reading.
    :param detect_deletes: Revoke the items of rows that have left the source, which needs a ``key``.
    :param deleted_field: A boolean or a time that marks a row as deleted. Such a row is not passed on, and its earlier
        items are revoked.
    :param allow_deletes: How many rows may count as deleted even if they are much of the source, or are back but
        outside the filter. (templated)
    :param source_name: A name under which the sources of all runs count as one, such as a file for each day.
        (templated)
    :param other_contexts: For rows that another context wrote: ``"link"`` derives from them, ``"ignore"`` does not.
    :param items: Handles. The source is read once for each item, whose fields fill its placeholders. (templated)
    :param shards: Return a list of this many handles, for ``.expand()``. (templated)
    :param item_type: What filter criteria know the items by. By default, as the source says.
    :param add_fields: New fields, each with the metadata that it gets, such as ``file_name`` or ``ingest_time``.
    :param field_lineage: With ``items``: result fields, each with the input fields that it is made from.
    :param chunk_size: How many rows to handle at a time.
    """

    template_fields: Sequence[str] = (*BaseReader.template_fields, "source", "items")
    template_ext: Sequence[str] = (".sql",)

    def __init__(self, *, source: Description, items: Any = None, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.source = source
        self.items = items
        # An upstream task without a result renders as None, which must not pass for "no items given".
        self._driven = items is not None

    def _run(self, work: Workspace, context: Context) -> Any:
        from airflow_provider_dgs.pipeline.read import read

        return self._as_xcom(read(work, self.source, self._options(context), [self.items] if self._driven else None))


class BaseTransform(DgsOperator):
    """The arguments that the transform's operator and decorator share."""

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

        return transform(work, *self._bind(context), _options_of(self, TransformOptions)).model_dump()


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


class BaseWriter(DgsOperator):
    """The arguments that the writer's operator and decorator share."""

    template_fields: Sequence[str] = (*DgsOperator.template_fields, "mode")
    _ends_batches = True

    def __init__(
        self,
        *,
        mode: str = "upsert",
        replace_by: str | Sequence[str] | None = None,
        propagate: bool | Sequence[str] = True,
        propagate_properties: Sequence[str] | Mapping[str, str] | None = None,
        add_columns: bool = False,
        chunk_size: int = CHUNK_SIZE,
        **kwargs: Any,
    ) -> None:
        super().__init__(**kwargs)
        self.mode = mode
        self.replace_by = replace_by
        self.propagate = propagate
        self.propagate_properties = propagate_properties
        self.add_columns = add_columns
        self.chunk_size = chunk_size

    def _options(self) -> WriteOptions:
        from airflow_provider_dgs.pipeline.write.writer import WriteOptions

        return _options_of(self, WriteOptions)


class DgsWriterOperator(BaseWriter):
    """Record where each item is going, then write it there. Returns its counts.

    :param items: A handle, or lists of them. (templated)
    :param target: A table, files or a ``Resource``. A missing table or file is created. (templated)
    :param mode: ``"upsert"``, or ``"replace"`` to also remove what this task's earlier runs wrote and this run
        does not. (templated)
    :param replace_by: Replace only within the groups of these fields' values that this run has.
    :param propagate: Whether the target's fields get their sources' tags, or which: ``["pii", "class:*", "!gold"]``.
    :param propagate_properties: The properties that the target gets from its sources, or each with a new name.
    :param add_columns: Give a table a column for each field that it lacks. With ``Blank``, that or ``columns`` must
        name the field.
    :param chunk_size: The most rows to handle at a time.
    """

    template_fields: Sequence[str] = (*BaseWriter.template_fields, "items", "target")

    def __init__(self, *, items: Any, target: Description, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.items = items
        self.target = target

    def _run(self, work: Workspace, context: Context) -> Any:
        from airflow_provider_dgs.pipeline.write.writer import write

        ti = context["ti"]
        if work.actor.map_index >= 0 and isinstance(getattr(self.target, "on_revoke", None), Blank):
            work.instances = ti.get_ti_count(ti.dag_id, task_ids=[ti.task_id], run_ids=[ti.run_id])
        return write(work, self.items, self.target, self._options())
