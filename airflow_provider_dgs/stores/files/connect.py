"""Reach the file system that a URL names, and find the resource that it stands for there."""

from __future__ import annotations

import errno
import posixpath
import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import IO, Any

from airflow_provider_dgs.formats.base import Options
from airflow_provider_dgs.model.descriptions import Connections, Files
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.places import Location
from airflow_provider_dgs.stores.base import StoreError
from airflow_provider_dgs.stores.files import naming
from airflow_provider_dgs.stores.files.filesystem import Admit, FileSystem, WritableFileSystem, failing
from airflow_provider_dgs.stores.files.local import Disk
from airflow_provider_dgs.stores.files.naming import BYTES, Address
from airflow_provider_dgs.stores.files.s3 import Bucket, Client
from airflow_provider_dgs.stores.files.table_formats import refuse_table_above, refuse_table_at

_ACCESS_POINTS = ("-s3alias", ".mrap", "--ol-s3", "--op-s3", "--xa-s3")
#: Each may refuse an address before it is opened for a change. The test kit keeps a scratch ledger off real files so.
GUARDS: list[Callable[[Address], None]] = []


def open_filesystem(connections: Connections, address: Address) -> FileSystem:
    if address.scheme == "file":
        return Disk()
    root = f"{address.scheme}://{address.bucket}/"
    if address.scheme != "s3":
        return _Other(connections.path(root, address.conn_id).fs, address)
    if address.bucket.startswith("arn:") or address.bucket.endswith(_ACCESS_POINTS):
        raise InvalidError(f"{root} is an access point, so its objects would have two names. Name the bucket itself.")
    with failing("Connecting to", root):
        return Bucket(Client(connections.path(root, address.conn_id).fs, address.bucket), address.bucket)


def open_writable(connections: Connections, address: Address) -> WritableFileSystem:
    for guard in GUARDS:
        guard(address)
    filesystem = open_filesystem(connections, address) if address.scheme in ("file", "s3") else None
    if not isinstance(filesystem, WritableFileSystem):
        raise InvalidError(
            f"{address.scheme}:// can be read but not written, because deletion could not reach its old versions or "
            "notice a concurrent change. Write to a local disk or to s3://."
        )
    return filesystem


@contextmanager
def _plain_errors() -> Iterator[None]:
    try:
        yield
    except FileNotFoundError:
        raise FileNotFoundError(errno.ENOENT, "a file is missing") from None
    except Exception as error:  # every file system has errors of its own
        raise OSError(errno.EIO, type(error).__name__) from None


class _Other(FileSystem):
    """Any file system of fsspec's."""

    def __init__(self, fs: Any, address: Address) -> None:
        super().__init__(address.scheme, "", address.bucket)
        self._fs = fs
        self._root = f"{address.scheme}://{address.bucket}"
        fs.invalidate_cache()

    def is_file(self, path: str) -> bool:
        with _plain_errors():
            return not path.endswith("/") and bool(self._fs.isfile(self._root + path))

    def is_folder(self, folder: str) -> bool:
        with _plain_errors():
            return bool(self._fs.isdir(self._root + folder))

    def size_and_time(self, path: str) -> tuple[int, float]:
        with _plain_errors():
            return self._fs.size(self._root + path), self._fs.modified(self._root + path).timestamp()

    def walk(self, folder: str, admit: Admit) -> Iterator[str]:
        with _plain_errors():
            top = self._fs._strip_protocol(self._root + folder).rstrip("/")
            found = [path[len(top) + 1 :].split("/") for path in self._fs.find(self._root + folder)]
        for steps in found:
            if steps[-1] and all(admit("/".join(steps[: depth + 1])) for depth in range(len(steps))):
                yield "/".join(steps)

    @contextmanager
    def open(self, path: str) -> Iterator[IO[bytes]]:
        with tempfile.TemporaryFile() as spool:
            with _plain_errors(), self._fs.open(self._root + path, "rb") as stream:
                shutil.copyfileobj(stream, spool, 8 * 2**20)
            spool.seek(0)
            yield spool


def resolve(connections: Connections, target: Files) -> tuple[WritableFileSystem, str, str, Options]:
    """Return a target's file system, its name there, its connection and how to treat its files."""
    address = Address.of(target)
    if "*" in address.path:
        raise InvalidError(f"{target.url} is a glob, which can only be read. A target is one file or one folder.")
    filesystem = open_writable(connections, address)
    with failing("Opening", target.url):
        name = _resource_name(filesystem, address.absolute, target)
        refuse_table(filesystem, name)
    options = naming.options_for(target, name if naming.parts_of(name) else address.path, target.url)
    return filesystem, name, address.conn_id or "", options


def refuse_table(filesystem: WritableFileSystem, name: str) -> None:
    label = str(filesystem.location(name))
    refuse_table_above(filesystem, name, label)
    if naming.parts_of(name):  # a Hive ACID table shows only in what it has
        refuse_table_at(filesystem, filesystem.entries(naming.folder_of(name)), label, rewrites_others=False)


def _resource_name(filesystem: WritableFileSystem, given: str, target: Files) -> str:
    path = filesystem.real(given)
    folder, is_file = path.rstrip("/") + "/", path != "/" and filesystem.is_file(path.rstrip("/"))
    may_be_file = target.format != BYTES and not path.endswith("/")
    if may_be_file and (is_file or (posixpath.splitext(given)[1] and not filesystem.is_folder(folder))):
        if naming.is_reserved(path):
            raise InvalidError(f"{target.url} is named like a part of a folder of rows. Write to that folder.")
        return path
    if is_file:
        raise InvalidError(f"{target.url} is a file, but this target needs a folder.")
    if target.format is None:
        raise InvalidError(f"{target.url} is a folder, or has no suffix. {naming.ASK_FOR_FORMAT}")
    return folder if target.format == BYTES else naming.parts_in(folder, target.format)


def reopen(connections: Connections, location: Location, conn_id: str) -> WritableFileSystem:
    """Open the file system that a resource was written to, and fail if its name now leads elsewhere."""
    filesystem = open_writable(connections, Address(location.schema, location.database, location.name, conn_id or None))
    if (now := filesystem.location(location.name)) != location:
        raise StoreError(
            f"{location} was written on {location.server}, but the connection {conn_id!r} now leads to {now.server}. "
            "Point it back or, if the files moved, use `dgs resources rebind`."
        )
    if filesystem.real(location.name) != location.name:
        raise StoreError(
            f"{location} now leads elsewhere by a symbolic link. Put back what was there or, if it moved, use "
            "`dgs resources rebind`."
        )
    return filesystem
