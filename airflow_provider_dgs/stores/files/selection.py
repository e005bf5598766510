"""Tell from names alone which written resources lie behind the files that someone else reads."""

from __future__ import annotations

import posixpath
from collections.abc import Collection, Mapping
from typing import Any

from pydantic import BaseModel

from airflow_provider_dgs.model.connections import Connections
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.files import Files
from airflow_provider_dgs.model.places import Location, RecordedResource
from airflow_provider_dgs.stores.files import finding
from airflow_provider_dgs.stores.files.connect import open_filesystem
from airflow_provider_dgs.stores.files.filesystem import failing
from airflow_provider_dgs.stores.files.naming import BYTES, Address, folder_of, part_path, parts_of
from airflow_provider_dgs.stores.tracking import SourceKey


class Selection(BaseModel, frozen=True):
    """The files that a URL stands for."""

    #: Where the fixed part of the URL ends. A whole file's key is its name from there.
    folder: str
    #: A pattern for each step down from the folder or, for a single file, its name and its real path.
    steps: list[str] = []
    name: str | None = None
    path: str | None = None
    format: str | None

    @property
    def prefix(self) -> str:
        """A resource can hold one of the files only if its name begins so, or this begins with its name."""
        return self.folder if self.path is None else parts_of(self.path) or self.path

    def _has(self, name: str) -> bool:
        return name == self.name if self.name else len(self.steps) in finding.reached(self.steps, name)

    def reaches(self, resource: str, options: Mapping[str, Any]) -> bool:
        if resource.endswith("/"):
            return self.prefix.startswith(resource) or (self.path is None and resource.startswith(self.folder))
        if self.path is not None:
            return resource == self.prefix
        if not resource.startswith(self.folder) or self.format not in (None, BYTES, options["format"]):
            return False
        name = resource[len(self.folder) :]
        if parts_of(resource) is None:
            return self._has(name)
        # A pattern that picks parts by their numbers need not match the first.
        near = [*self.steps[:-1], "*"] if self.steps[-1].startswith("part-") else self.steps
        return len(near) in finding.reached(near, part_path(name, 0))

    def is_by_key(self, resource: Location) -> bool:
        """Whether rows are read from a resource of rows. Otherwise :meth:`places` tells where a key leads."""
        if self.format != BYTES and self.path is None and resource.name.endswith("/"):
            raise InvalidError(
                f"{resource} is tracked file by file, and a row's key does not tell which file it came from. "
                'Name one file in reads, or copy whole files with format="bytes".'
            )
        return self.format != BYTES and not resource.name.endswith("/")

    def places(self, resource: str, keys: Collection[str]) -> dict[str, str | None]:
        """A whole file of rows is made of all their places, for which None stands."""
        paths = {key: self.path or self.folder + key for key in keys if self.format != BYTES or self._has(key)}
        if resource.endswith("/"):
            return {key: path[len(resource) :] for key, path in paths.items() if path.startswith(resource)}
        return {key: None for key, path in paths.items() if (parts_of(path) or path) == resource}


class FileSourceKey(SourceKey, frozen=True):
    files: Selection

    def reaches(self, resource: RecordedResource) -> bool:
        return self.files.reaches(resource.location.name, resource.options)

    def is_by_key(self, resource: RecordedResource) -> bool:
        return self.files.is_by_key(resource.location)

    def places(self, resource: RecordedResource, keys: Collection[str]) -> dict[str, str | None]:
        if self.is_by_key(resource):
            return super().places(resource, keys)
        return self.files.places(resource.location.name, keys)


def select(connections: Connections, source: Files) -> tuple[Location, Selection]:
    """Also returns the location that stands for the whole store."""
    address = Address.of(source)
    store, path = open_filesystem(connections, address), address.absolute
    with failing("Looking for", source.url):
        if store.is_file(path):
            name, real = posixpath.basename(path), store.real(path)
            return store.location(""), Selection(folder=folder_of(real), name=name, path=real, format=source.format)
        folder, steps = path.rstrip("/") + "/", ["**"]
        if not store.is_folder(folder):
            folder, steps = finding.split_pattern(store, path, path)
            if not any(map(finding.WILDCARD.search, steps)) or path.endswith("/"):
                raise InvalidError(f"There is no file or folder at {source.url}. Correct reads=.")
        folder = store.real(folder).rstrip("/") + "/"
    return store.location(""), Selection(folder=folder, steps=steps, format=source.format)
