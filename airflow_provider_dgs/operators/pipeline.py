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
    """Read a source, and register each of its rows in the ledger as an item.

    The rows of people who are erased are not passed on. See docs/guides/pipelines.md, docs/guides/source-deletes.md and
    docs/concepts/lineage.md.

    :param source: The resource to read, such as a ``SqlTable``, a ``SqlQuery`` or ``Files``. (templated)
    :param subjects: Whom each row is about. It maps a kind of identifier to a field or a list of fields, as in
        ``{"email": "email", "customer": "id"}``. A field may have a list of values. By default, the fields that the
        catalog has tagged as subjects.
    :param identifies: The kinds in ``subjects`` that name the same person, so that erasing one identifier erases the
        others.
    :param expires_in: A ``timedelta`` after which the items are revoked, with all that derives from them.
    :param expiry_field: The field from which ``expires_in`` counts: a date, a time or ISO 8601 text, in UTC if it has
        no zone. Without this argument, or where the field is NULL, it counts from the read.
    :param detect_deletes: Revoke the items of rows that have left the source since an earlier run. The source needs a
        ``key``.
    :param deleted_field: A field, boolean or time, that marks a row as deleted. Such a row is not passed on, and its
        earlier items are revoked.
    :param allow_deletes: How many deletions to accept where the task would otherwise fail as a precaution: when much of
        the source is gone, or when deleted rows are back but outside the reader's filter. (templated)
    :param source_name: A name under which the sources of all runs count as one source, such as a file for each day.
        (templated)
    :param other_contexts: What to do with rows that another context wrote. With ``"link"`` the new items derive from
        them, and with ``"ignore"`` they are new data. By default such rows fail the task.
    :param items: A handle, or lists of handles. The source is then read once for each item, whose fields fill the
        source's placeholders. (templated)
    :param shards: Split the items among this many handles, for ``.expand()``. (templated)
    :param item_type: The type by which a filter's criteria know the items. By default it follows from the source.
    :param add_fields: Fields to add to each row, each with the metadata that it gets, as in ``{"loaded_at":
        "ingest_time"}``.
    :param field_lineage: With ``items``, maps a field of the results to the input fields that it is made from.
    :param chunk_size: How many rows to handle at a time.
    :return: A handle to the items or, with ``shards``, a list of handles.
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
    """Call a function on items, and register its results as new items that derive from them.

    Revoking an item then also revokes the results that it went into. See docs/guides/pipelines.md.

    :param items: A handle, or lists of handles. If the function has several inputs, a list with an entry for each.
        (templated)
    :param python_callable: The function. It returns a dict, a table, several of those, or None.
    :param per: What one call gets: one ``"item"`` as a dict, one ``"chunk"`` of rows, one ``"group"`` of rows, or
        ``"all"`` rows.
    :param by: With ``per="group"``, the fields whose values the rows of a group share.
    :param frame: The kind of table in which the function gets several rows: ``"arrow"``, ``"pandas"``, ``"polars"``, or
        ``"dicts"`` for a list of dicts.
    :param retain: Register the results as RETAINED, so that they stay when their inputs are revoked.
    :param lookups: The names of the function's parameters whose rows only select or steer the results, as in an
        anti-join. Those rows need not be parents of any result.
    :param subjects: Whom each result is about, besides the people of its parents. It has the same form as a reader's.
    :param item_type: The type by which a filter's criteria know the results. By default the inputs' type, if they all
        have the same.
    :param field_lineage: Maps a field of the results to the input fields that it is made from. Other fields are matched
        by name.
    :param chunk_size: How many rows to handle at a time.
    :return: A handle to the results.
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
    """Pass on, mask or discard items, by criteria that are kept in the ledger.

    See docs/guides/filters.md.

    :param items: A handle, or lists of handles. (templated)
    :param filter_id: The ``filterID`` of the criteria, as ``dgs filter load`` has loaded them. (templated)
    :param default_action: What becomes of an item that no criterion allows or discards: ``"ALLOW"`` or ``"DISCARD"``.
        (templated)
    :return: A handle to the items that pass. If the items are of several types, a list with a handle for each type.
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
    """Write items to a target, after recording each copy in the ledger so that an erasure can delete it.

    See docs/guides/pipelines.md, docs/guides/blanking.md and docs/concepts/lineage.md.

    :param items: A handle, or lists of handles. (templated)
    :param target: The resource to write to, such as a ``SqlTable`` or ``Files``. A missing table or file is created.
        (templated)
    :param mode: ``"upsert"`` writes each row at its key. ``"replace"`` also removes the rows that this task's earlier
        runs wrote and this run does not. (templated)
    :param replace_by: With ``mode="replace"``, fields that divide the target into groups, such as a day. Only the
        groups in which this run has rows are replaced.
    :param propagate: Whether the target's fields get the catalog's tags of the fields that they come from. A list
        chooses among the tags, as in ``["pii", "class:*", "!gold"]``.
    :param propagate_properties: The sources' properties in the catalog that the target gets too: a list of names, or a
        mapping to new names.
    :param add_columns: Add a column to a ``SqlTable`` for each field that it lacks. If the table has a ``Blank``, that
        or the table's ``columns`` must name the field.
    :param chunk_size: The most rows to handle at a time.
    :return: A dict that counts the rows that came ``in``, went ``out``, were ``dropped`` as revoked, and were
        ``removed`` by a replacement. A target with ``Blank`` adds ``blanked`` and ``left_out``, if there are any.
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
