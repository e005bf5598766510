"""Open any kind of store for reading, writing or deletion."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from typing import Any

from airflow_provider_dgs.model.connections import Connections
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.files import Files
from airflow_provider_dgs.model.places import Location
from airflow_provider_dgs.model.resources import SqlQuery, SqlTable
from airflow_provider_dgs.model.services import External, Resource
from airflow_provider_dgs.stores.base import Eraser, Shape, Source, Target
from airflow_provider_dgs.stores.files import naming
from airflow_provider_dgs.stores.services import plugins
from airflow_provider_dgs.stores.sql import source as sql_source
from airflow_provider_dgs.stores.sql import target as sql_target

Readable = SqlTable | SqlQuery | Files | Resource
Writable = SqlTable | Files | Resource


def _wrong(argument: str, kinds: str, given: object, decorator: str) -> InvalidError:
    advice = f" For an External, use {decorator}." if isinstance(given, External) else ""
    return InvalidError(f"{argument} must be {kinds}, Files or a Resource, not a {type(given).__name__}.{advice}")


def open_source(connections: Connections, source: Readable, wanted: Sequence[str]) -> AbstractContextManager[Source]:
    """``wanted`` are the fields that the task names."""
    if isinstance(source, (SqlTable, SqlQuery)):
        return sql_source.open_source(connections, source)
    if isinstance(source, Files):
        from airflow_provider_dgs.stores.files import opening

        return opening.open_source(connections, source, wanted)
    if isinstance(source, Resource):
        return nullcontext(plugins.open_source(source))
    raise _wrong("source", "a SqlTable, a SqlQuery", source, "@task.dgs_reader")


def key_of(target: Writable) -> list[str]:
    """A target's key columns, in sorted order."""
    if not isinstance(target, (SqlTable, Files, Resource)):
        raise _wrong("target", "a SqlTable", target, "@task.dgs_writer")
    if isinstance(target, SqlTable):
        return sql_target.key_of(target)
    if isinstance(target, Files):
        return naming.key_of(target)
    if not target.key:
        raise InvalidError("The target needs key=, or its records could not be deleted.")
    return sorted(target.key)


def open_target(connections: Connections, target: Writable, shape: Shape) -> AbstractContextManager[Target]:
    if isinstance(target, SqlTable):
        return sql_target.open_target(connections, target, shape)
    if isinstance(target, Files):
        from airflow_provider_dgs.stores.files import opening

        return opening.open_target(connections, target, shape)
    return nullcontext(plugins.PluginTarget(target, shape))


def is_table(location: Location, options: Mapping[str, Any]) -> bool:
    """Tables are deleted from together, because of their foreign keys."""
    return location.kind != "file" and plugins.FIELDS not in options


def open_eraser(
    connections: Connections, location: Location, conn_id: str, key: Sequence[str], options: Mapping[str, Any]
) -> AbstractContextManager[Eraser]:
    """For whatever is neither a table nor an ``External``."""
    if location.kind == "file":
        from airflow_provider_dgs.stores.files import opening

        return opening.open_eraser(connections, location, conn_id, key, options)
    return nullcontext(plugins.open_eraser(location, key, options))
