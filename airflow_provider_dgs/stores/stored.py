"""Fetch whole rows, or whole files, as a store has them. Only what is under a legal hold is read this way."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import Protocol

from airflow_provider_dgs.model.connections import Connections
from airflow_provider_dgs.model.places import StoredRow
from airflow_provider_dgs.stores.presence import Binding
from airflow_provider_dgs.stores.sql.connect import open_database
from airflow_provider_dgs.stores.sql.rows import reopen
from airflow_provider_dgs.stores.sql.stored import StoredTable


class Stored(Protocol):
    def rows(self, places: Collection[str] | None, *, max_bytes: int | None = None) -> Iterator[StoredRow]:
        """What is at some places or, for None, at all. Old versions count. A file over ``max_bytes`` is an error."""

    def places_at_risk(self) -> Iterator[list[str]]:
        """The places that a write may destroy something at, although it is a write to other places."""


@contextmanager
def open_stored(connections: Connections, binding: Binding) -> Iterator[Stored]:
    """For tables and files, as ``presence.has_contents`` tells them from services."""
    if binding.location.kind == "file":
        from airflow_provider_dgs.stores.files import stored

        yield stored.open_stored(connections, *binding)
    else:
        with open_database(connections, binding.conn_id) as database:
            yield StoredTable(reopen(database, binding.conn_id, binding.location, binding.key))
