"""Data that is examined rather than tracked, as by quality rules and detection."""

from __future__ import annotations

from collections.abc import Iterator

import pyarrow as pa

from airflow_provider_dgs.model.connections import Connections
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.files import Files
from airflow_provider_dgs.model.resources import SqlQuery, SqlTable
from airflow_provider_dgs.staging.batches import Batch
from airflow_provider_dgs.stores import registry
from airflow_provider_dgs.stores.abilities import Read
from airflow_provider_dgs.stores.files.describing import Listing
from airflow_provider_dgs.stores.files.naming import BYTES

Data = SqlTable | SqlQuery | Files | list[Batch]


def tables_of(connections: Connections, data: Data, rows: int) -> Iterator[pa.Table]:
    """A batch gives its columns even if it has no live item."""
    if isinstance(data, list):
        yield from (batch.schema.empty_table() for batch in data)
        yield from (table for batch in data for table in batch.live())
    else:
        with registry.require(Read, data).open_source(connections, data, ()) as source:
            yield from map(source.payload, source.fetch((), {}, rows))


def listing_of(connections: Connections, files: Files) -> Listing:
    if files.format == BYTES:
        raise InvalidError('This needs columns, and format="bytes" has none.')
    return Listing(connections, files)
