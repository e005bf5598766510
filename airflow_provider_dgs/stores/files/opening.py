"""Find the resource that a target's URL names, and the file system that a resource was written to."""

from __future__ import annotations

import posixpath
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from typing import Any

import pyarrow as pa

from airflow_provider_dgs.formats.base import Options
from airflow_provider_dgs.model.connections import Connections
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.files import Files
from airflow_provider_dgs.model.places import Location
from airflow_provider_dgs.stores.base import StoreError
from airflow_provider_dgs.stores.files import naming, recognising, scanning
from airflow_provider_dgs.stores.files.connect import open_writable
from airflow_provider_dgs.stores.files.filesystem import WritableFileSystem, failing
from airflow_provider_dgs.stores.files.naming import BYTES, Address
from airflow_provider_dgs.stores.files.row_files import RowFiles
from airflow_provider_dgs.stores.files.table_formats import refuse_table_above, refuse_table_at


def resolve(connections: Connections, target: Files) -> tuple[WritableFileSystem, str, str, Options]:
    """The store, the resource's name in it, the connection and how to treat the files."""
    address = Address.of(target)
    if "*" in address.path:
        raise InvalidError(f"{target.url} is a glob, which can only be read. A target is one file or one folder.")
    store = open_writable(connections, address)
    with failing("Opening", target.url):
        name = _resource_name(store, address.absolute, target)
        refuse_table(store, name)
    options = recognising.options_for(target, name if naming.parts_of(name) else address.path, target.url)
    return store, name, address.conn_id or "", options


def refuse_table(store: WritableFileSystem, name: str) -> None:
    label = str(store.location(name))
    refuse_table_above(store, name, label)
    if naming.parts_of(name):  # a Hive ACID table shows only in what it holds
        refuse_table_at(store, store.entries(naming.folder_of(name)), label, rewrites_others=False)


def _resource_name(store: WritableFileSystem, given: str, target: Files) -> str:
    path = store.real(given)
    folder, is_file = path.rstrip("/") + "/", path != "/" and store.is_file(path.rstrip("/"))
    may_be_file = target.format != BYTES and not path.endswith("/")
    if may_be_file and (is_file or (posixpath.splitext(given)[1] and not store.is_folder(folder))):
        if naming.is_reserved(path):
            raise InvalidError(f"{target.url} is named like a part of a folder of rows. Write to that folder.")
        return path
    if is_file:
        raise InvalidError(f"{target.url} is a file, but this target needs a folder.")
    if target.format is None:
        raise InvalidError(f"{target.url} is a folder, or has no suffix. {naming.ASK_FOR_FORMAT}")
    return folder if target.format == BYTES else naming.parts_in(folder, target.format)


def reopen(connections: Connections, location: Location, conn_id: str) -> WritableFileSystem:
    """The store that was written."""
    store = open_writable(connections, Address(location.schema, location.database, location.name, conn_id or None))
    if (now := store.location(location.name)) != location:
        raise StoreError(
            f"{location} was written on {location.server}, but the connection {conn_id!r} now leads to {now.server}. "
            "Point it back or, if the files moved, use `dgs resources rebind`."
        )
    if store.real(location.name) != location.name:
        raise StoreError(
            f"{location} now leads elsewhere by a symbolic link. Put back what was there or, if it moved, use "
            "`dgs resources rebind`."
        )
    return store


def describe(connections: Connections, target: Files) -> tuple[Location, str, list[str], dict[str, Any]]:
    """For files that someone else writes: what their deleter will need."""
    store, name, conn_id, options = resolve(connections, target)
    if naming.parts_of(name):
        raise InvalidError(
            f"{target.url} is a folder of rows, in which only a Writer's own part files are tracked. Name the one file "
            'that is written, or set format="bytes" to track whole files.'
        )
    with failing("Opening", store.location(name)):
        store.check_erasable(name)
    kept = {"format": BYTES} if options.format == BYTES else asdict(options)
    return store.location(name), conn_id, naming.key_of(target), kept


def scan(connections: Connections, target: Files, fields: Sequence[str]) -> Iterator[tuple[list[str | None], pa.Table]]:
    """A target's present places, with these fields of their rows. A missing file or folder has none."""
    store, name, _, options = resolve(connections, target)
    with failing("Reading", store.location(name)):
        if options.format == BYTES:
            yield from scanning.whole_files(store, name, naming.key_of(target)[0], fields)
        else:
            yield from scanning.rows(RowFiles(store, name, naming.key_of(target), options), fields)
