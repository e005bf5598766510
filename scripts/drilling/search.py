"""Everything that a database, a folder or the network shows, read without the provider's code."""

from __future__ import annotations

import hmac
import os
import socket
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import psutil
import pyarrow as pa
from cluster import query
from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCM

_ARROW_STREAM = b"\xff\xff\xff\xff"
_TABLES = """SELECT tablename, format('%I.%I', schemaname, tablename) FROM pg_tables
             WHERE schemaname NOT IN ('pg_catalog', 'information_schema')"""

Address = tuple[str, int]


def tables(url: str, secret: str | None = None) -> dict[str, str]:
    """Each table's contents as text. A ledger's staged chunks are decrypted with its secret, and decompressed."""
    found = {name: query(url, f"SELECT * FROM {quoted}") for name, quoted in query(url, _TABLES)}
    key = secret and hmac.digest(secret.encode(), f"dgs sealing {found['dgs_ledger'][0][0]}".encode(), "sha256")
    return {
        name: "\n".join(_text(_decrypted(value, key) if key else value) for row in rows for value in row)
        for name, rows in found.items()
    }


def _decrypted(value: object, key: bytes) -> object:
    if isinstance(value, bytes):
        with suppress(InvalidTag):  # hashes are bytes too
            return AESGCM(hmac.digest(key, value[:24], "sha256")).decrypt(bytes(12), value[24:], None)
    return value


def _text(value: object) -> str:
    if isinstance(value, bytes) and value.startswith(_ARROW_STREAM):
        try:
            return str(pa.ipc.open_stream(value).read_all().to_pydict())
        except (pa.ArrowInvalid, OSError):
            pass  # other bytes can begin in the same way
    return str(value)


def files(folder: Path) -> dict[str, str]:
    return {str(file.relative_to(folder)): file.read_text("latin-1") for file in folder.rglob("*") if file.is_file()}


def listeners() -> set[Address]:
    """Where this process and its descendants listen, and any process whose sockets this user may not attribute."""
    ours = {None, os.getpid(), *(child.pid for child in psutil.Process().children(recursive=True))}
    return {address for pid, address in _listening() if pid in ours}


def _listening() -> Iterator[tuple[int | None, Address]]:
    for each in psutil.net_connections("inet"):
        if each.status == psutil.CONN_LISTEN or (each.type == socket.SOCK_DGRAM and not each.raddr):
            yield each.pid, (each.laddr.ip, each.laddr.port)
