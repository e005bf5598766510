"""Look for recorded places in files, and find where those files have gone."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from airflow_provider_dgs.formats.base import Options
from airflow_provider_dgs.model.connections import Connections
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.files import Files
from airflow_provider_dgs.model.places import Location
from airflow_provider_dgs.stores.files import naming
from airflow_provider_dgs.stores.files.connect import open_writable
from airflow_provider_dgs.stores.files.filesystem import failing, with_data
from airflow_provider_dgs.stores.files.naming import BYTES, Address
from airflow_provider_dgs.stores.files.opening import reopen
from airflow_provider_dgs.stores.files.row_files import RowFiles
from airflow_provider_dgs.stores.files.target import missing


class FileSearch:
    """Old versions count, since they hold the data too."""

    def __init__(
        self, connections: Connections, location: Location, conn_id: str, key: Sequence[str], options: Mapping[str, Any]
    ) -> None:
        self._location = location
        self.is_cheap = options["format"] == BYTES
        self.page_size = 1000 if self.is_cheap else 250_000
        with failing("Opening", location):
            self._store = reopen(connections, location, conn_id)
            if self.is_cheap:
                lacks = None if self._store.has_folder(location.name) else "The folder"
            else:
                self._files = RowFiles(self._store, location.name, key, Options(**options))
                what = "A part file" if self._files.has_parts else "The file"
                lacks = what if self._files.lacks_a_file(self._files.versions()) else None
        self.flaw = lacks and f"{missing(lacks)}."

    def search(self, places: list[str], types: tuple[str, ...]) -> set[str]:
        with failing("Searching", self._location):
            if self.is_cheap:
                found = self._store.each(self._store.versions, [self._location.name + place for place in places])
                return {place for place, versions in zip(places, found, strict=True) if with_data(versions)}
            left = set(places)
            for version in with_data(self._files.versions()):
                for page in self._files.places(version):
                    left.difference_update(page)
            return set(places) - left


def locate(connections: Connections, old: Location, conn_id: str, url: str | None) -> tuple[Location, str]:
    """The same kind of resource at another URL or behind another connection, and the connection that it needs."""
    has_parts = naming.parts_of(old.name) == old.name
    address = Address(old.schema, old.database, naming.folder_of(old.name) if has_parts else old.name, conn_id or None)
    if url is not None:
        address = Address.of(Files(url, conn_id=conn_id or None))
    store = open_writable(connections, address)
    with failing("Opening", url or old):
        name = store.real(address.absolute)
        folder = name.rstrip("/") + "/"
        if has_parts:
            name = naming.parts_in(folder, old.name.rpartition(".")[2])
        elif old.name.endswith("/"):
            name = folder
        elif name.endswith("/") or naming.is_reserved(name):
            raise InvalidError(f"{old} is one file. Give its new name in full, which is not that of a part file.")
        store.check_erasable(name)
    return store.location(name), address.conn_id or ""
