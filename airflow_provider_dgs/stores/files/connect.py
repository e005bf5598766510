"""Reach the store that an address names."""

from __future__ import annotations

import errno
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any

from airflow_provider_dgs.model.connections import Connections
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.stores.files.filesystem import Admit, FileSystem, WritableFileSystem, failing
from airflow_provider_dgs.stores.files.local import Disk
from airflow_provider_dgs.stores.files.naming import Address
from airflow_provider_dgs.stores.files.s3 import Bucket
from airflow_provider_dgs.stores.files.s3_client import Client

_ACCESS_POINTS = ("-s3alias", ".mrap", "--ol-s3", "--op-s3", "--xa-s3")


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
    store = open_filesystem(connections, address) if address.scheme in ("file", "s3") else None
    if not isinstance(store, WritableFileSystem):
        raise InvalidError(
            f"{address.scheme}:// can be read but not written, because deletion could not reach its old versions or "
            "notice a concurrent change. Write to a local disk or to s3://."
        )
    return store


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
