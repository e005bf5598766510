"""Data that is examined rather than tracked, as by quality rules and detection: a store's, or a task's batches."""

from __future__ import annotations

from collections.abc import Generator, Iterator, Mapping
from typing import cast

import pyarrow as pa

from airflow_provider_dgs.model.descriptions import Connections, Description
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.handles import contains_handle
from airflow_provider_dgs.runtime.workspace import Workspace
from airflow_provider_dgs.staging.batches import Batch
from airflow_provider_dgs.stores import registry
from airflow_provider_dgs.stores.abilities import Read, SampledRows

Data = Description | list[Batch]
_SAMPLED_AT_ONCE = 20_000


def data_of(work: Workspace, given: object) -> Data:
    """Check an operator's ``source``: a readable store, a dict of a table's or files' arguments, or handles."""
    if isinstance(given, Description):
        registry.require(Read, given, "source")
        return given
    if contains_handle(given) or given == []:
        return work.open(given)
    if not isinstance(given, Mapping):
        raise InvalidError(
            "source is one SqlTable, SqlQuery, Files or Resource, or a task's output. For several, use expand()."
        )
    fields = {name: value for name, value in given.items() if name != "type"}
    if "url" not in fields and not {"conn_id", "table"} <= fields.keys():
        raise InvalidError('A dict as source has a SqlTable\'s "conn_id" and "table", or the "url" of Files.')
    return cast(Description, registry.load(fields))


def tables_of(connections: Connections, data: Data, size: int) -> Iterator[pa.Table]:
    """Yield all the rows. A batch gives its columns even if it has no live item."""
    if isinstance(data, list):
        yield from (batch.schema.empty_table() for batch in data)
        yield from (table for batch in data for table in batch.live())
    else:
        yield from registry.require(Read, data).tables(connections, data, size)


def sample_of(connections: Connections, data: Data, rows: int) -> Generator[SampledRows, None, None]:
    """Yield the rows for detection. The newest come first where that can be told."""
    if isinstance(data, list):
        yield from map(SampledRows, tables_of(connections, data, _SAMPLED_AT_ONCE))
    else:
        yield from registry.require(Read, data).sample(connections, data, rows, _SAMPLED_AT_ONCE)
