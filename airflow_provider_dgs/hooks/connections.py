"""Give the core Airflow's connections."""

from __future__ import annotations

import json
import os
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

from airflow.sdk import BaseHook, Connection, ObjectStoragePath
from airflow.sdk.exceptions import AirflowNotFoundException

from airflow_provider_dgs.model.descriptions import ConnectionSettings
from airflow_provider_dgs.model.errors import DgsError, InvalidError, RetryableError, missing_extra, names
from airflow_provider_dgs.model.fault_points import fault_point

if TYPE_CHECKING:
    from sqlalchemy import Engine

_ADD_IT = "Add it under Admin > Connections, or correct conn_id."
_PLACE = ("conn_type", "host", "port", "schema", "login")
_FIELDS = (*_PLACE, "password", "extra")
_PROCESS = "_AIRFLOW_PROCESS_CONTEXT"
_attaching = threading.Lock()
_DUCKDB_SETTINGS = ("extension_directory", "memory_limit", "temp_directory", "threads")
_S3_SCHEMES = ("s3", "s3a", "s3n")
#: By scheme and connection id, a hash of the settings that Airflow's cached file system was made from.
_attached: dict[tuple[str, str | None], int] = {}


def find_connection(conn_id: str) -> Any:
    """Look a connection up. Return None if it is missing or the secrets backend fails: Airflow does not tell which."""
    if (connection := _as_hooks_find_it(conn_id)) is not None or _is_task():
        return connection
    # Outside a task the SDK does not look in the metadata database, which is where `dgs init` puts the connection.
    from airflow.secrets.metastore import MetastoreBackend
    from sqlalchemy.exc import SQLAlchemyError

    try:
        stored = MetastoreBackend().get_connection(conn_id)
    except (SQLAlchemyError, RuntimeError):  # no metadata database, or no access to it from this process
        return None
    # As the SDK's kind, since the database's own makes its hook in a way that is deprecated.
    return stored and Connection(conn_id=conn_id, **{name: getattr(stored, name) for name in _FIELDS})


@fault_point("secrets.add_to_connection")
def add_extra(conn_id: str, name: str, value: str | None) -> None:
    """Add an extra to a connection in Airflow's database, unless it has that extra or hooks get it from elsewhere.

    Read the connection again to learn whether it has the extra now.
    """
    from airflow.models import Connection as Stored
    from airflow.utils.session import create_session
    from sqlalchemy import select, update
    from sqlalchemy.exc import SQLAlchemyError

    if f"AIRFLOW_CONN_{conn_id.upper()}" in os.environ or (found := find_connection(conn_id)) is None:
        return
    with suppress(SQLAlchemyError, RuntimeError), create_session() as session:
        # This locks the row on every database, so that of two commands at once the second sees the first's value.
        session.execute(update(Stored).where(Stored.conn_id == conn_id).values(conn_id=conn_id))
        stored = session.scalar(select(Stored).where(Stored.conn_id == conn_id))
        if stored is None or any((getattr(stored, each) or None) != (getattr(found, each) or None) for each in _PLACE):
            return
        if (extras := stored.extra_dejson) == found.extra_dejson and not extras.get(name):
            stored.set_extra(json.dumps({**extras, name: value}))


def _as_hooks_find_it(conn_id: str) -> Any:
    try:
        connection = BaseHook.get_connection(conn_id)
    except AirflowNotFoundException:
        return None
    except PermissionError:
        raise InvalidError(
            f"Airflow refused access to the connection {conn_id!r}. Give this DAG's team that connection."
        ) from None
    with suppress(ValueError):  # Airflow would go on without the extras: to another schema, or without TLS
        if isinstance(json.loads(connection.extra or "{}"), dict):
            return connection
    raise InvalidError(f"The extras of connection {conn_id!r} are not a JSON object. Correct them.")


def _is_task() -> bool:
    return getattr(sys.modules.get("airflow.sdk.execution_time.task_runner"), "SUPERVISOR_COMMS", None) is not None


@contextmanager
def _with_metadata_database() -> Iterator[None]:
    """Let hooks find connections in Airflow's database. Outside its own processes they look there only if told to."""
    with _attaching:
        if is_ours := not _is_task() and _PROCESS not in os.environ:
            os.environ[_PROCESS] = "server"
        try:
            yield
        finally:
            if is_ours:
                del os.environ[_PROCESS]


def missing_connection(conn_id: str, remedy: str = _ADD_IT) -> RetryableError:
    return RetryableError(f"The connection {conn_id!r} is not defined, or its secrets backend is failing. {remedy}")


def postgres_options() -> set[str]:
    from psycopg.pq import Conninfo

    return {option.keyword.decode() for option in Conninfo.get_defaults()}


def refuse_unknown_extras(conn_id: str, unknown: set[str]) -> None:
    if unknown:
        raise InvalidError(
            f"Connection {conn_id!r} has the extra {names(sorted(unknown))}, which neither this provider nor the "
            "database driver knows. Correct its spelling, or remove it."
        )


def _storage_settings(scheme: str, conn_id: str) -> tuple[Any, ...]:
    # Amazon's hook would go on without it, to whatever account the worker has.
    if (found := _as_hooks_find_it(conn_id)) is None:
        raise missing_connection(conn_id)
    if scheme in _S3_SCHEMES and found.conn_type not in ("aws", "generic", None):
        raise InvalidError(f"Connection {conn_id!r} has the type {found.conn_type!r}, but {scheme}:// needs 'aws'.")
    return tuple(getattr(found, name) for name in _FIELDS)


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


def _hook_of(connection: Any) -> Any:
    with _with_metadata_database():
        hook = connection.get_hook()
    hook.get_connection = lambda _: connection  # outside a task, its own look-up may not find it
    return hook


def _duckdb_engine(connection: Any, options: dict[str, Any]) -> Engine:
    """Open the file that Airflow's DuckDB provider would. Its hook's own engine leaves out every setting."""
    from sqlalchemy import URL, create_engine

    if not find_spec("duckdb_sqlalchemy"):
        raise missing_extra(f"The DuckDB connection {connection.conn_id!r}", "duckdb")
    extras = connection.extra_dejson
    file = extras.get("database") or connection.host or ""
    if connection.password or "motherduck_token" in extras or not os.path.isabs(file):
        raise InvalidError(f"Connection {connection.conn_id!r} names no DuckDB file. Set its host to an absolute path.")
    config = {name: extras[name] for name in _DUCKDB_SETTINGS if extras.get(name) is not None}
    config |= {"autoinstall_known_extensions": False, **extras.get("settings", {})}
    arguments = {"config": config, "read_only": bool(extras.get("read_only"))}
    return create_engine(URL.create("duckdb", database=file), connect_args=arguments, **options)


class AirflowConnections:
    """Makes one task's SQL engines, object-store paths and hooks from Airflow's connections."""

    def __init__(self) -> None:
        self._checked: set[tuple[str, str | None]] = set()
        self._lock = threading.Lock()

    def engine(self, conn_id: str) -> Engine:
        from sqlalchemy import NullPool

        if (connection := find_connection(conn_id)) is None:
            raise missing_connection(conn_id)
        options: dict[str, Any] = {"poolclass": NullPool, "hide_parameters": True}
        try:
            if connection.conn_type == "duckdb":
                return _duckdb_engine(connection, options)
            extras = connection.extra_dejson
            if extras.pop("cursor", None):  # the shape of rows is for us to choose, and is no option of an engine
                connection.extra = json.dumps(extras)
            hook = connection.get_hook()
            if not hasattr(hook, "get_sqlalchemy_engine"):
                raise InvalidError(f"Connection {conn_id!r} has the type {connection.conn_type!r}, which is not SQL.")
            hook.get_connection = lambda _: connection  # outside a task, its own look-up may not find it
            if connection.conn_type == "postgres":
                # The hook's engine leaves out extras such as sslmode. With autocommit, no write would be atomic.
                left_out = {*hook.ignored_extra_options, "autocommit"}
                extras = {name: value for name, value in extras.items() if name not in left_out}
                refuse_unknown_extras(conn_id, extras.keys() - postgres_options() - {"prepare_threshold"})
                # Left to a SQL_ASCII database's own encoding, the driver would return all text as bytes.
                options["connect_args"] = {"client_encoding": "utf8", **extras}
            engine: Engine = hook.get_sqlalchemy_engine(options)
            return engine
        except DgsError:
            raise
        except Exception as error:  # each provider fails in its own way, and may quote a password
            raise InvalidError(
                f"Connection {conn_id!r} of type {connection.conn_type!r} gave no SQLAlchemy engine "
                f"({type(error).__name__}). Check that its Airflow provider and its driver are installed."
            ) from None

    def settings(self, conn_id: str) -> ConnectionSettings:
        if (connection := find_connection(conn_id)) is None:
            raise missing_connection(conn_id)
        return ConnectionSettings(connection.conn_type, connection.extra_dejson, partial(_hook_of, connection))

    def path(self, url: str, conn_id: str | None = None) -> Any:
        if "://" not in url:
            return ObjectStoragePath(f"file://{url}")
        parts = urlsplit(url)
        conn_id = conn_id or parts.username
        if parts.scheme not in ("file", "local"):
            with self._lock:
                if (parts.scheme, conn_id) not in self._checked:
                    with _with_metadata_database():
                        _attach(parts.scheme, conn_id)
                    self._checked.add((parts.scheme, conn_id))
        path = ObjectStoragePath(url, conn_id=conn_id)
        path.fs.invalidate_cache()  # other tasks change what it has listed
        return path
