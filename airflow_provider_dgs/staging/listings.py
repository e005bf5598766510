"""Chunks that list items whose payloads are in other chunks.

A payload is in exactly one chunk, its *home*, which is all that scrubbing has to rewrite. A batch that passes items on
as they are therefore lists them, in order, each with its home. A listing never names another listing.
"""

from __future__ import annotations

from collections.abc import Callable

import pyarrow as pa
import pyarrow.compute as pc

from airflow_provider_dgs.records.columns import as_tagged
from airflow_provider_dgs.records.tables import ID, common_schema, concat
from airflow_provider_dgs.records.tagged import TAGGED

_HOME = "home"


def listing(ids: pa.ChunkedArray, homes: pa.Array) -> pa.Table:
    return pa.table({ID: ids, _HOME: homes})


def homes_in(listed: pa.Table, ids: pa.ChunkedArray) -> pa.Array:
    return listed[_HOME].take(pc.index_in(ids, listed[ID])).combine_chunks()


def gather(listed: pa.Table, load: Callable[[int], pa.Table]) -> pa.Table:
    """The listed items' rows, in the listing's order, without those that were scrubbed."""
    homes = (load(home) for home in pc.unique(listed[_HOME]).to_pylist())
    parts = [home.filter(pc.is_in(home[ID], listed[ID])) for home in homes]
    if len(parts) < 2:
        return parts[0] if parts else listed.select([ID])
    mixed = {field.name for field in common_schema(part.schema for part in parts) if field.type == TAGGED}
    rows = concat([_with_tagged(part, mixed) for part in parts if len(part)] or parts)
    return rows.take(pc.index_in(listed[ID], rows[ID]).drop_null())


def _with_tagged(table: pa.Table, names: set[str]) -> pa.Table:
    """Masking some numbers makes their column a mixed one, which ``concat`` would convert value by value."""
    columns = zip(table.column_names, table.columns, strict=True)
    return pa.table({name: as_tagged(each.combine_chunks()) if name in names else each for name, each in columns})
