"""Give the core Airflow's connections."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING, Any

from airflow.sdk import BaseHook, ObjectStoragePath
from airflow.sdk.exceptions import AirflowNotFoundException

from airflow_provider_dgs.model.errors import DgsError, InvalidError, RetryableError

if TYPE_CHECKING:
    from sqlalchemy import Engine


def find_connection(conn_id: str) -> Any:
    """None if there is none, or if the secrets backend is failing: Airflow does not tell which."""
    try:
        return BaseHook.get_connection(conn_id)
    except AirflowNotFoundException:
        pass
    if getattr(sys.modules.get("airflow.sdk.execution_time.task_runner"), "SUPERVISOR_COMMS", None) is not None:
        return None
    # Outside a task the SDK does not look in the metadata database, which is where `dgs init` puts the connection.
    from airflow.secrets.metastore import MetastoreBackend
    from sqlalchemy.exc import SQLAlchemyError

    try:
        return MetastoreBackend().get_connection(conn_id)
    except (SQLAlchemyError, RuntimeError):  # no metadata database, or no access to it from this process
        return None


def missing_connection(conn_id: str, remedy: str) -> RetryableError:
    return RetryableError(f"The connection {conn_id!r} is not defined, or its secrets backend is failing. {remedy}")


class AirflowConnections:
    def engine(self, conn_id: str) -> Engine:
        from sqlalchemy import NullPool

        if (connection := find_connection(conn_id)) is None:
            raise missing_connection(conn_id, "Add it under Admin > Connections, or correct conn_id.")
        options: dict[str, Any] = {"poolclass": NullPool, "hide_parameters": True}
        try:
            hook = connection.get_hook()
            if not hasattr(hook, "get_sqlalchemy_engine"):
                raise InvalidError(f"Connection {conn_id!r} has the type {connection.conn_type!r}, which is not SQL.")
            extras = connection.extra_dejson.keys()
            if connection.conn_type == "postgres" and not extras & {"sqlalchemy_query", "sqlalchemy_scheme"}:
                # The hook's engine leaves out extras such as sslmode; its own connections have them.
                options["creator"] = lambda: _with_plain_rows(hook.get_conn())
            engine: Engine = hook.get_sqlalchemy_engine(options)
            return engine
        except DgsError:
            raise
        except Exception as error:  # each provider fails in its own way, and may quote a password
            raise InvalidError(
                f"Connection {conn_id!r} of type {connection.conn_type!r} gave no SQLAlchemy engine "
                f"({type(error).__name__}). Check that its Airflow provider and its driver are installed."
            ) from None

    def path(self, url: str) -> Any:
        return ObjectStoragePath(url if "://" in url else f"file://{url}")


def _with_plain_rows(connection: Any) -> Any:
    from psycopg.rows import tuple_row

    connection.row_factory = tuple_row  # whatever the connection's "cursor" extra says
    return connection
