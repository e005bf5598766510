"""Measure how far a dataset's fields keep to their vocabularies."""

from __future__ import annotations

from collections.abc import Iterator

import pyarrow as pa
import pyarrow.compute as pc

from airflow_provider_dgs.model.connections import Connections
from airflow_provider_dgs.model.description import Description
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.runtime.examining import tables_of

MAX_TERMS = 1_000_000
_ROWS = 100_000


def _texts(connections: Connections, data: Description, field: str) -> Iterator[pa.ChunkedArray]:
    """A field's values that are not empty."""
    for table in tables_of(connections, data.model_copy(update={"columns": (field,)}), _ROWS):
        try:
            texts = pc.drop_null(table[field].cast(pa.string()))
        except pa.ArrowException:
            raise InvalidError(f"The field {field!r} holds neither text nor numbers. Remove its standard.") from None
        yield texts.filter(pc.not_equal(texts, ""))


def vocabulary(connections: Connections, data: Description, field: str) -> pa.Array:
    terms = pa.array([], pa.string())
    for texts in _texts(connections, data, field):
        terms = pc.unique(pa.chunked_array([terms, *texts.chunks]))
        if len(terms) > MAX_TERMS:
            raise InvalidError(f"The standard {field!r} has over {MAX_TERMS:,} terms. Name a column that lists terms.")
    return terms


def degree(connections: Connections, data: Description, field: str, terms: pa.Array) -> float | None:
    """The share of its values that are among the terms, compared as text. None if it has no values."""
    matched = total = 0
    for texts in _texts(connections, data, field):
        matched += pc.sum(pc.is_in(texts, terms)).as_py() or 0
        total += len(texts)
    return matched / total if total else None
