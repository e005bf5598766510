"""List the files under a URL and describe their fields, without tracking them."""

from __future__ import annotations

from contextlib import closing
from typing import Any

from airflow_provider_dgs.formats.choice import format_for
from airflow_provider_dgs.formats.fields import fold
from airflow_provider_dgs.model.descriptions import Connections, Files
from airflow_provider_dgs.model.schemas import Schema, Site
from airflow_provider_dgs.records.tables import data_fields
from airflow_provider_dgs.stores.files.connect import open_filesystem
from airflow_provider_dgs.stores.files.filesystem import FileSystem, failing
from airflow_provider_dgs.stores.files.finding import find
from airflow_provider_dgs.stores.files.naming import (
    BYTES,
    CONTENT,
    PATH,
    Address,
    options_for,
)
from airflow_provider_dgs.stores.files.read import FileSource, fields_for

#: A dataset's fields are those of so many of its last files, and of so many rows of each.
_DESCRIBED_FILES, _DESCRIBED_ROWS = 5, 1000


class FileListing:
    """The files under a URL, for the catalog, detection and quality rules."""

    def __init__(self, connections: Connections, files: Files) -> None:
        address = Address.of(files)
        self._files = files
        self.filesystem: FileSystem = open_filesystem(connections, address)
        self.site = FileSource(self.filesystem, files, address.absolute, ()).site
        with failing("Listing", self.site.location):
            found = find(self.filesystem, address.absolute, {}, files.format, str(self.site.location), in_tables=True)
        self.paths = [self.filesystem.real(found.folder + name) for name in found.names]
        self._names = dict(zip(self.paths, found.names, strict=True))

    def partition_fields(self, path: str) -> list[str]:
        """List the fields that one of the files gets from the names of its folders."""
        return [] if self._files.format == BYTES else list(fields_for("", self._names[path], ()))

    def schema(self, site: Site, paths: list[str], **facts: object) -> Schema:
        if self._files.format == BYTES:
            return Schema(
                site, {PATH: "string", CONTENT: "binary"}, properties={"format": BYTES, "files": str(len(paths))}
            )
        fields: dict[str, str | None] = {}
        for path in paths[-_DESCRIBED_FILES:]:
            label = str(site.location)  # a file's name may be a key
            options = options_for(self._files, path, label)
            with failing("Reading", label), self.filesystem.open(path) as stream:
                tables: Any = format_for(options, label).read(stream, (), _DESCRIBED_ROWS)
                with closing(tables):
                    schema = next(tables).schema
                facts |= {"format": options.format} | ({} if "files" in facts else {"bytes": stream.seek(0, 2)})
            fields |= {name: str(schema.field(name).type) for name in data_fields(schema)}
            stored = set(map(fold, fields))
            fields |= {name: "string" for name in self.partition_fields(path) if fold(name) not in stored}
        return Schema(site, fields, properties={name: str(value) for name, value in facts.items()})
