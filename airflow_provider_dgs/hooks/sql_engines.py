"""Make SQLAlchemy engines of Airflow's connections, with the settings that their hooks' own engines get wrong."""

from __future__ import annotations

import os
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from airflow_provider_dgs.hooks.iam import iam_login
from airflow_provider_dgs.hooks.lookup import hook_of, with_extras
from airflow_provider_dgs.hooks.mysql_tls import MysqlTls
from airflow_provider_dgs.model.errors import DgsError, InvalidError, missing_extra, names

if TYPE_CHECKING:
    from sqlalchemy import Engine

_DUCKDB_SETTINGS = ("extension_directory", "memory_limit", "temp_directory", "threads")


def engine_for(connection: Any) -> Engine:
    """Make an engine that keeps no connection open, and no parameter in its errors."""
    from sqlalchemy import NullPool

    make = {"duckdb": _duckdb_engine, "mysql": _mysql_engine, "postgres": _postgres_engine}
    # The shape of rows is for us to choose, and is no option of an engine.
    extras = {name: value for name, value in connection.extra_dejson.items() if name != "cursor"}
    options = {"poolclass": NullPool, "hide_parameters": True}
    try:
        return make.get(connection.conn_type, _hooks_engine)(with_extras(connection, extras), options)
    except DgsError:
        raise
    except Exception as error:  # each provider fails in its own way, and may quote a password
        raise InvalidError(
            f"Connection {connection.conn_id!r} of type {connection.conn_type!r} gave no SQLAlchemy engine "
            f"({type(error).__name__}). Check that its Airflow provider and its driver are installed."
        ) from None


def postgres_options() -> set[str]:
    from psycopg.pq import Conninfo

    return {option.keyword.decode() for option in Conninfo.get_defaults()}


def refuse_unknown_extras(conn_id: str, unknown: set[str]) -> None:
    if unknown:
        raise InvalidError(
            f"Connection {conn_id!r} has the extra {names(sorted(unknown))}, which neither this provider nor the "
            "database driver knows. Correct its spelling, or remove it."
        )


def _hooks_engine(connection: Any, options: dict[str, Any]) -> Engine:
    if not hasattr(hook := hook_of(connection), "get_sqlalchemy_engine"):
        raise InvalidError(
            f"Connection {connection.conn_id!r} has the type {connection.conn_type!r}, which is not SQL."
        )
    engine: Engine = hook.get_sqlalchemy_engine(options)
    return engine


def _postgres_engine(connection: Any, options: dict[str, Any]) -> Engine:
    """Add the extras that the hook's engine leaves out, such as sslmode, and renew the IAM token that it would keep."""
    from airflow.providers.postgres.hooks.postgres import PostgresHook
    from sqlalchemy import event

    extras, login = connection.extra_dejson, iam_login(connection)
    left_out = {*PostgresHook.ignored_extra_options, "autocommit"}  # with autocommit, no write would be atomic
    arguments = {name: value for name, value in extras.items() if name not in left_out}
    refuse_unknown_extras(connection.conn_id, arguments.keys() - postgres_options() - {"prepare_threshold"})
    plain = with_extras(connection, extras | {"iam": False}, port=login.port if login else connection.port)
    # Left to a SQL_ASCII database's own encoding, the driver would return all text as bytes.
    engine = _hooks_engine(plain, options | {"connect_args": {"client_encoding": "utf8", **arguments}})
    if login:
        event.listen(engine, "do_connect", lambda cparams, **_: cparams.update(login()), named=True)
    return engine


def _mysql_engine(connection: Any, options: dict[str, Any]) -> Engine:
    """Give the driver its TLS settings directly. The hook would put them in a URL, as text that no driver reads."""
    from sqlalchemy import event

    extras = connection.extra_dejson
    if extras.get("iam"):
        raise InvalidError(
            f"Connection {connection.conn_id!r} has the extra 'iam', which works only with PostgreSQL here. "
            "Use a connection with a password."
        )
    if (tls := MysqlTls.of(connection.conn_id, extras)) is None:
        return _hooks_engine(connection, options)
    plain = with_extras(connection, {name: value for name, value in extras.items() if not name.startswith("ssl")})
    engine = _hooks_engine(plain, options | {"connect_args": tls.arguments(extras.get("client"))})
    event.listen(engine, "connect", lambda opened, _: tls.require_on(opened))
    return engine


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
