"""Measure a dataset: its rows, its size, and how far its fields keep to their vocabularies."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from airflow_provider_dgs.model.connections import Connections
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.files import Files
from airflow_provider_dgs.model.resources import SqlTable
from airflow_provider_dgs.staging.examined import tables_of
from airflow_provider_dgs.stores.files.describing import Listing
from airflow_provider_dgs.stores.files.filesystem import failing
from airflow_provider_dgs.stores.sql.connect import open_database, require_table

MAX_TERMS = 1_000_000
_ROWS = 100_000


class Extent(NamedTuple):
    rows: int
    #: Without indexes. None for a view, and where the database does not tell.
    bytes: int | None


def extent(connections: Connections, data: SqlTable | Files) -> Extent:
    if isinstance(data, SqlTable):
        with open_database(connections, data.conn_id) as database:
            table = require_table(database, data.conn_id, data.table)
            return Extent(database.count(table.clause()), None if table.is_view else database.size_of(table))
    listing, size = Listing(connections, data), 0
    for path in listing.paths:
        with failing("Reading", listing.site.location), listing.store.open(path) as stream:
            size += stream.seek(0, 2)
    return Extent(sum(each.num_rows for each in tables_of(connections, data, _ROWS)), size)


def _texts(connections: Connections, data: SqlTable | Files, field: str) -> Iterator[pa.ChunkedArray]:
    """A field's values that are not empty."""
    for table in tables_of(connections, data.model_copy(update={"columns": (field,)}), _ROWS):
        try:
            texts = pc.drop_null(table[field].cast(pa.string()))
        except pa.ArrowException:
            raise InvalidError(f"The field {field!r} holds neither text nor numbers. Remove its standard.") from None
        yield texts.filter(pc.not_equal(texts, ""))


def vocabulary(connections: Connections, data: SqlTable | Files, field: str) -> pa.Array:
    terms = pa.array([], pa.string())
    for texts in _texts(connections, data, field):
        terms = pc.unique(pa.chunked_array([terms, *texts.chunks]))
        if len(terms) > MAX_TERMS:
            raise InvalidError(f"The standard {field!r} has over {MAX_TERMS:,} terms. Name a column that lists terms.")
    return terms


def degree(connections: Connections, data: SqlTable | Files, field: str, terms: pa.Array) -> float | None:
    """The share of its values that are among the terms, compared as text. None if it has no values."""
    matched = total = 0
    for texts in _texts(connections, data, field):
        matched += pc.sum(pc.is_in(texts, terms)).as_py() or 0
        total += len(texts)
    return matched / total if total else None
