"""Describe files and folders for the catalog, from their first rows."""

from __future__ import annotations

import posixpath
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import closing
from typing import Any

from airflow_provider_dgs.formats.choice import format_for
from airflow_provider_dgs.formats.fields import fold
from airflow_provider_dgs.model.descriptions import Connections, Files
from airflow_provider_dgs.model.errors import DgsError
from airflow_provider_dgs.model.schemas import Schema, Site
from airflow_provider_dgs.model.sql_text import fits
from airflow_provider_dgs.records.tables import data_fields
from airflow_provider_dgs.stores.files import finding
from airflow_provider_dgs.stores.files.connect import open_filesystem
from airflow_provider_dgs.stores.files.filesystem import FileSystem, failing
from airflow_provider_dgs.stores.files.naming import (
    BYTES,
    CONTENT,
    PATH,
    Address,
    column_of,
    folder_of,
    options_for,
    parts_of,
)
from airflow_provider_dgs.stores.files.read import FileSource, fields_for

#: A folder with more files than this is one dataset, whose fields are those of its last few.
_SEPARATE, _SAMPLED = 100, 5
_ROWS = 1000


class FileListing:
    def __init__(self, connections: Connections, files: Files) -> None:
        address = Address.of(files)
        self._files = files
        self.filesystem: FileSystem = open_filesystem(connections, address)
        self.site = FileSource(self.filesystem, files, address.absolute, ()).site
        with failing("Listing", self.site.location):
            found = finding.find(
                self.filesystem, address.absolute, {}, files.format, str(self.site.location), in_tables=True
            )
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
        for path in paths[-_SAMPLED:]:
            label = str(site.location)  # a file's name may be a key
            options = options_for(self._files, path, label)
            with failing("Reading", label), self.filesystem.open(path) as stream:
                tables: Any = format_for(options, label).read(stream, (), _ROWS)
                with closing(tables):
                    schema = next(tables).schema
                facts |= {"format": options.format} | ({} if "files" in facts else {"bytes": stream.seek(0, 2)})
            fields |= {name: str(schema.field(name).type) for name in data_fields(schema)}
            stored = set(map(fold, fields))
            fields |= {name: "string" for name in self.partition_fields(path) if fold(name) not in stored}
        return Schema(site, fields, properties={name: str(value) for name, value in facts.items()})


def crawl(connections: Connections, files: Files, exclude: Sequence[str]) -> Iterator[Schema | DgsError]:
    """Describe each dataset under a URL.

    A folder of partitions, of part files or of very many files is one dataset. Any other file is its own.
    """
    listing, folders = FileListing(connections, files), defaultdict(list)
    if files.format == BYTES:
        yield listing.schema(listing.site, listing.paths)
        return
    for path in listing.paths:
        steps = folder_of(path).split("/")
        top = next((depth for depth, step in enumerate(steps) if column_of(step)), len(steps) - 1)
        folders["/".join(steps[:top]) + "/"].append(path)
    for folder, paths in folders.items():
        is_one = len(paths) > _SEPARATE or any(folder_of(path) != folder or _is_part(path) for path in paths)
        for name, members in [(folder, paths)] if is_one else [(path, [path]) for path in paths]:
            if fits(posixpath.basename(name.rstrip("/")), exclude):
                continue
            try:
                site = Site(listing.filesystem.location(name), files.conn_id)
                yield listing.schema(site, members, **({"files": len(members)} if is_one else {}))
            except DgsError as error:
                yield error


def _is_part(path: str) -> bool:
    return bool(parts_of(path)) or posixpath.basename(path).startswith("part-")
