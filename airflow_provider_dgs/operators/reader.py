"""``DgsReaderOperator``."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from datetime import timedelta
from typing import TYPE_CHECKING, Any

from airflow_provider_dgs.model.defaults import CHUNK_SIZE
from airflow_provider_dgs.operators.base import DgsOperator

if TYPE_CHECKING:
    from airflow.sdk import Context

    from airflow_provider_dgs.model.description import Description
    from airflow_provider_dgs.model.handles import Handle
    from airflow_provider_dgs.pipeline.read import ReadOptions
    from airflow_provider_dgs.runtime.workspace import Workspace


class BaseReader(DgsOperator):
    """What the operator and the decorator share."""

    template_fields: Sequence[str] = (*DgsOperator.template_fields, "shards")
    _makes_batches = True

    def __init__(
        self,
        *,
        subjects: Mapping[str, str | Sequence[str]] | None = None,
        identifies: Sequence[str] | None = None,
        expires_in: timedelta | None = None,
        expiry_field: str | None = None,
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
        self.other_contexts = other_contexts
        self.shards = shards
        self.item_type = item_type
        self.add_fields = add_fields
        self.field_lineage = field_lineage
        self.chunk_size = chunk_size

    def _options(self) -> ReadOptions:
        from airflow_provider_dgs.pipeline.read import ReadOptions

        return ReadOptions(
            subjects=self.subjects,
            identifies=self.identifies,
            expires_in=self.expires_in,
            expiry_field=self.expiry_field,
            other_contexts=self.other_contexts,
            shards=1 if self.shards is None else self.shards,
            item_type=self.item_type,
            add_fields=self.add_fields,
            field_lineage=self.field_lineage,
            chunk_size=self.chunk_size,
        )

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

        return self._as_xcom(read(work, self.source, self._options(), [self.items] if self._driven else None))
