"""The rows to judge, from any kind of source. The newest come first where that can be told."""

from __future__ import annotations

import os
from contextlib import suppress

from airflow_provider_dgs.model.connections import Connections
from airflow_provider_dgs.model.files import Files
from airflow_provider_dgs.model.resources import SqlTable
from airflow_provider_dgs.sensitivity import table_samples
from airflow_provider_dgs.sensitivity.scanning import Chunk, Chunks
from airflow_provider_dgs.staging.examined import Data, listing_of, tables_of
from airflow_provider_dgs.stores.files.source import FileSource

_ROWS = 20_000


def chunks_of(connections: Connections, data: Data, sample_rows: int) -> Chunks:
    if isinstance(data, Files):
        yield from _of_files(connections, data)
    elif isinstance(data, SqlTable) and not data.where:
        yield from table_samples.chunks_of(connections, data, sample_rows, _ROWS)
    else:
        yield from (Chunk(each) for each in tables_of(connections, data, _ROWS))


def _of_files(connections: Connections, files: Files) -> Chunks:
    listing = listing_of(connections, files)
    paths = listing.paths[::-1]
    if listing.site.location.schema == "file":
        with suppress(OSError):  # reading will say what is wrong
            paths = sorted(paths, key=os.path.getmtime, reverse=True)
    for number, path in enumerate(paths):
        source = FileSource(listing.store, files, path, listing.partition_fields(path))
        yield from (Chunk(source.payload(each), number > 0) for each in source.fetch((), {}, _ROWS))
