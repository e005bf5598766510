"""Chunks that list items whose payloads are in other chunks.

A payload is in exactly one chunk, its *home*, which is all that scrubbing has to rewrite. A batch that passes items on
as they are therefore lists them, in order, each with its home. A listing never names another listing.
"""

from __future__ import annotations

from collections.abc import Callable

import pyarrow as pa
import pyarrow.compute as pc

from airflow_provider_dgs.records.tables import ID, concat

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
    rows = concat(parts)
    return rows.take(pc.index_in(listed[ID], rows[ID]).drop_null())
