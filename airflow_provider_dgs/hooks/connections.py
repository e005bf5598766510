"""Give the core Airflow's connections."""

from __future__ import annotations

import threading
from functools import partial
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

from airflow.sdk import ObjectStoragePath

from airflow_provider_dgs.hooks.lookup import FIELDS, hook_of, require_connection, with_metadata_database
from airflow_provider_dgs.hooks.sql_engines import engine_for
from airflow_provider_dgs.model.descriptions import ConnectionSettings
from airflow_provider_dgs.model.errors import InvalidError, RetryableError, missing_extra

if TYPE_CHECKING:
    from sqlalchemy import Engine

_S3_SCHEMES = ("s3", "s3a", "s3n")
#: By scheme and connection id, a hash of the settings that Airflow's cached file system was made from.
_attached: dict[tuple[str, str | None], int] = {}


def _storage_settings(scheme: str, conn_id: str) -> tuple[Any, ...]:
    found = require_connection(conn_id)  # Amazon's hook would go on without it, to whatever account the worker has
    if scheme in _S3_SCHEMES and found.conn_type not in ("aws", "generic", None):
        raise InvalidError(f"Connection {conn_id!r} has the type {found.conn_type!r}, but {scheme}:// needs 'aws'.")
    return tuple(getattr(found, name) for name in FIELDS)


def _attach(scheme: str, conn_id: str | None) -> None:
    """Give Airflow an up-to-date file system for a connection. It would keep the first for the life of the process."""
    from airflow.sdk.io import attach, get_fs, has_fs

    if scheme in _S3_SCHEMES and not (has_fs(scheme) and find_spec("s3fs")):
        raise missing_extra(f"{scheme}://", "s3")
    settings = hash(_storage_settings(scheme, conn_id) if conn_id else ())
    try:
        attached = attach(scheme, conn_id)
        is_outdated = _attached.get((scheme, conn_id), settings) != settings
        attached.fs = get_fs(scheme, conn_id) if is_outdated else attached.fs
    except Exception as error:  # each provider fails in its own way, and may quote a secret
        if not has_fs(scheme):
            raise InvalidError(
                f"Airflow has no file system for {scheme}://. Install the provider of that store, or correct the url."
            ) from None
        raise RetryableError(
            f"Connection {conn_id!r} gave no file system for {scheme}:// ({type(error).__name__}). Check its settings."
        ) from None
    _attached[scheme, conn_id] = settings


class AirflowConnections:
    """Makes one task's SQL engines, object-store paths and hooks from Airflow's connections."""

    def __init__(self) -> None:
        self._checked: set[tuple[str, str | None]] = set()
        self._lock = threading.Lock()

    def engine(self, conn_id: str) -> Engine:
        return engine_for(require_connection(conn_id))

    def settings(self, conn_id: str) -> ConnectionSettings:
        connection = require_connection(conn_id)
        return ConnectionSettings(connection.conn_type, connection.extra_dejson, partial(hook_of, connection))

    def path(self, url: str, conn_id: str | None = None) -> Any:
        if "://" not in url:
            return ObjectStoragePath(f"file://{url}")
        parts = urlsplit(url)
        conn_id = conn_id or parts.username
        if parts.scheme not in ("file", "local"):
            with self._lock:
                if (parts.scheme, conn_id) not in self._checked:
                    with with_metadata_database():
                        _attach(parts.scheme, conn_id)
                    self._checked.add((parts.scheme, conn_id))
        path = ObjectStoragePath(url, conn_id=conn_id)
        path.fs.invalidate_cache()  # other tasks change what it has listed
        return path
