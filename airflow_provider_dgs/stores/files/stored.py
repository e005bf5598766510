"""Fetch the rows of files, or whole files, with those of old versions."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any

from airflow_provider_dgs.formats.base import Options
from airflow_provider_dgs.model.connections import Connections
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.places import NO_KEY, Location, StoredRow
from airflow_provider_dgs.stores.files.filesystem import WritableFileSystem, failing, with_data
from airflow_provider_dgs.stores.files.held_versions import rows_in
from airflow_provider_dgs.stores.files.naming import BYTES, is_plain
from airflow_provider_dgs.stores.files.opening import reopen
from airflow_provider_dgs.stores.files.row_files import RowFiles


class _StoredRows:
    def __init__(self, files: RowFiles) -> None:
        self._files = files

    def places_at_risk(self) -> Iterator[list[str]]:
        """An old version is deleted whole."""
        with failing("Reading", self._files.location):
            for version in (each for each in with_data(self._files.versions()) if not each.is_current):
                for page in self._files.places(version):
                    yield [place or NO_KEY for place in page]

    def rows(self, places: Collection[str] | None, *, max_bytes: int | None = None) -> Iterator[StoredRow]:
        with failing("Reading the held rows of", self._files.location):
            for version in with_data(self._files.versions()):
                yield from rows_in(self._files, version, places)


class _StoredFiles:
    def __init__(self, store: WritableFileSystem, location: Location) -> None:
        self._store = store
        self._location = location

    def places_at_risk(self) -> Iterator[list[str]]:
        return iter(())

    def rows(self, places: Collection[str] | None, *, max_bytes: int | None = None) -> Iterator[StoredRow]:
        store, folder = self._store, self._location.name
        with failing("Reading the held files of", self._location):
            for place in filter(is_plain, store.files_in(folder) if places is None else places):
                for version in with_data(store.versions(folder + place)):
                    if max_bytes is not None and version.size > max_bytes:
                        raise InvalidError(
                            f"A file in {self._location} is under a legal hold, and the ledger cannot keep a version "
                            f"of over {max_bytes // 10**6} MB, so it was not overwritten. Write under another name, "
                            "or leave that item out until the hold is released."
                        )
                    with store.open_version(version) as stream:
                        content = stream.read()
                    yield StoredRow(place, content, version.is_current, is_file=True)


def open_stored(
    connections: Connections, location: Location, conn_id: str, key: Sequence[str], options: Mapping[str, Any]
) -> _StoredRows | _StoredFiles:
    with failing("Opening", location):
        store = reopen(connections, location, conn_id)
    if options["format"] == BYTES:
        return _StoredFiles(store, location)
    return _StoredRows(RowFiles(store, location.name, key, Options(**options)))
