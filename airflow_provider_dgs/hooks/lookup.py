"""Find Airflow's connections, in a task and outside one."""

from __future__ import annotations

import json
import os
import sys
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Any

from airflow.sdk import BaseHook, Connection
from airflow.sdk.exceptions import AirflowNotFoundException

from airflow_provider_dgs.model.errors import InvalidError, RetryableError
from airflow_provider_dgs.model.fault_points import fault_point

_PLACE = ("conn_type", "host", "port", "schema", "login")
FIELDS = (*_PLACE, "password", "extra")
_PROCESS = "_AIRFLOW_PROCESS_CONTEXT"
#: Kept while this process passes for one of Airflow's servers.
_pretending = threading.Lock()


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
    return stored and Connection(conn_id=conn_id, **{name: getattr(stored, name) for name in FIELDS})


def require_connection(conn_id: str, remedy: str = "Add it under Admin > Connections, or correct conn_id.") -> Any:
    if (connection := find_connection(conn_id)) is None:
        raise RetryableError(f"The connection {conn_id!r} is not defined, or its secrets backend is failing. {remedy}")
    return connection


def with_extras(connection: Any, extras: Mapping[str, Any], **fields: Any) -> Any:
    """Copy a connection, with other extras and with some of its fields replaced."""
    fields = (
        {name: getattr(connection, name) for name in FIELDS}
        | fields
        | {"extra": json.dumps(extras) if extras else None}
    )
    return Connection(conn_id=connection.conn_id, **fields)


def hook_of(connection: Any) -> Any:
    """Make the hook of a connection's own provider."""
    with with_metadata_database():
        hook = connection.get_hook()
    hook.get_connection = lambda _: connection  # outside a task, its own look-up may not find it
    return hook


@fault_point("secrets.add_to_connection")
def add_extra(conn_id: str, name: str, value: str | bool | None) -> None:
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
def with_metadata_database() -> Iterator[None]:
    """Let hooks find connections in Airflow's database. Outside its own processes they look there only if told to."""
    with _pretending:
        if is_ours := not _is_task() and _PROCESS not in os.environ:
            os.environ[_PROCESS] = "server"
        try:
            yield
        finally:
            if is_ours:
                del os.environ[_PROCESS]
