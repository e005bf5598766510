"""A source's files as wholes, with their sizes and times, for quality rules."""

from __future__ import annotations

import hashlib
from dataclasses import replace
from functools import partial

from airflow_provider_dgs.model.descriptions import Connections, Files
from airflow_provider_dgs.model.errors import RetryableError
from airflow_provider_dgs.stores.abilities import WholeFile
from airflow_provider_dgs.stores.files.connect import open_filesystem
from airflow_provider_dgs.stores.files.filesystem import FileSystem, failing
from airflow_provider_dgs.stores.files.finding import find
from airflow_provider_dgs.stores.files.naming import BYTES, Address


def whole_files(connections: Connections, source: Files, url: str | None, format: str | None) -> list[WholeFile] | None:
    """List a source's files of a format, or those that a URL stands for. Returns None if that is outside the source."""
    own, asked = Address.of(source), Address.of(Files(url) if url else source)
    if replace(asked, path=own.path, conn_id=own.conn_id) != own:
        return None
    filesystem = open_filesystem(connections, own)
    with failing("Listing", source.url):
        if url and not _is_within(filesystem, own.absolute, filesystem.real(asked.absolute)):
            return None
        folder, names = _found(filesystem, asked.absolute, format)
        statuses = filesystem.each(filesystem.size_and_time, [folder + name for name in names])
    root = filesystem.location(folder).root
    return [
        WholeFile(root + folder + name, name, *status, partial(_checksum, filesystem, folder + name, source.url))
        for name, status in zip(names, statuses, strict=True)
    ]


def _found(filesystem: FileSystem, path: str, format: str | None) -> tuple[str, list[str]]:
    try:
        return find(filesystem, path, {}, format, path, in_tables=True)[:2]
    except RetryableError:  # nothing is there; a store that fails raises an OSError
        return path, []


def _is_within(filesystem: FileSystem, source: str, path: str) -> bool:
    real = filesystem.real(source).rstrip("/")
    if f"{path}/".startswith(f"{real}/"):
        return True
    folder, names = _found(filesystem, source, BYTES)
    return any(filesystem.real(folder + name) == path for name in names)


def _checksum(filesystem: FileSystem, path: str, label: str, algorithm: str) -> str:
    digest = hashlib.new(algorithm, usedforsecurity=False)
    with failing("Reading a file of", label), filesystem.open(path) as stream:
        while block := stream.read(2**20):
            digest.update(block)
    return digest.hexdigest()
