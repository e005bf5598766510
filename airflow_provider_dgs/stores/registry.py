"""The kinds of store, and the only way from a description or a location to one of them.

A kind's code is imported when it is first needed, so a task pays only for the stores that it uses.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cache
from pkgutil import resolve_name
from typing import Any, NamedTuple, TypeVar

from airflow_provider_dgs.model.descriptions import (
    Connections,
    Description,
    External,
    Files,
    Resource,
    SqlQuery,
    SqlTable,
)
from airflow_provider_dgs.model.entities import Entity
from airflow_provider_dgs.model.errors import DgsError, InvalidError, cannot_be_used
from airflow_provider_dgs.model.places import Location, RecordedResource
from airflow_provider_dgs.stores.abilities import Describe, Read, StoreKind, Write
from airflow_provider_dgs.stores.delta.description import DeltaLakeTable
from airflow_provider_dgs.stores.iceberg.description import IcebergTable
from airflow_provider_dgs.stores.mongo.description import MongoCollection

_Ability = TypeVar("_Ability", bound=StoreKind)
_DECORATORS: dict[type, str] = {Read: "@task.dgs_reader", Write: "@task.dgs_writer"}
#: The field in which a stored description names its kind.
_TAG = "dgs_store"


class Registration(NamedTuple):
    description: type[Description]
    #: The kind's class, as ``module:name``. A module that starts with a dot is in this package.
    path: str
    #: The ``kind`` in its locations. Only tables and plug-ins have none: theirs is the dialect's or the plug-in's name.
    location_kind: str | None


#: By name. The ledger stores these names, so they never change.
KINDS = {
    "table": Registration(SqlTable, ".sql.kind:TableKind", None),
    "query": Registration(SqlQuery, ".sql.kind:QueryKind", None),
    "files": Registration(Files, ".files.kind:FilesKind", "file"),
    "delta": Registration(DeltaLakeTable, ".delta.kind:DeltaKind", "delta"),
    "iceberg": Registration(IcebergTable, ".iceberg.kind:IcebergKind", "iceberg"),
    "plugin": Registration(Resource, ".services.kinds:PluginKind", None),
    "external": Registration(External, ".services.kinds:ExternalKind", "external"),
    "mongo": Registration(MongoCollection, ".mongo.kind:MongoKind", "mongodb"),
}


@cache
def _load(path: str) -> StoreKind:
    kind: StoreKind = resolve_name(f"{__package__}{path}" if path.startswith(".") else path)()
    return kind


def name_of(subject: object) -> str | None:
    """Name the kind of a description, a location or a recorded resource. Anything else has none."""
    subject = subject.location if isinstance(subject, RecordedResource) else subject
    if not isinstance(subject, Location):
        return next((name for name, each in KINDS.items() if isinstance(subject, each.description)), None)
    # A kind that names its locations comes first, so that none can pass for a SQL dialect or a plug-in.
    named = (name for name, each in KINDS.items() if each.location_kind == subject.kind)
    return next(named, "table" if subject.server else "plugin")


def kind_of(subject: Location | RecordedResource) -> StoreKind:
    return _load(KINDS[str(name_of(subject))].path)


def find(ability: type[_Ability], subject: object) -> _Ability | None:
    """Give the kind of a description, a location or a recorded resource, if it has an ability."""
    kind = (name := name_of(subject)) and _load(KINDS[name].path)
    return kind if isinstance(kind, ability) else None


def require(ability: type[_Ability], subject: object, argument: str = "the resource") -> _Ability:
    """Give a kind as :func:`find` does, or refuse. ``argument`` is what the user knows ``subject`` as."""
    if kind := find(ability, subject):
        return kind
    *others, last = (KINDS[name].description.__name__ for name, _ in kinds_with(ability))
    able = f"{', '.join(others)} or {last}" if others else last
    why = f"{argument} must be a {able}"
    if isinstance(subject, External) and (decorator := _DECORATORS.get(ability)):
        why += f". For an External, use {decorator}"
    raise cannot_be_used(type(subject).__name__, why)


def kinds_with(ability: type[_Ability]) -> Iterator[tuple[str, _Ability]]:
    """Yield each kind that has an ability, with its name."""
    return ((name, kind) for name, each in KINDS.items() if isinstance(kind := _load(each.path), ability))


def kind_behind(connections: Connections, conn_id: str) -> Describe | None:
    """Give the kind of the database to which a connection leads, unless that is taken for SQL."""
    with suppress(DgsError):  # opening it as SQL will say what is wrong
        if conn_type := connections.settings(conn_id).conn_type:
            return next((kind for _, kind in kinds_with(Describe) if kind.conn_type == conn_type), None)
    return None


def all_behind(connections: Connections, conn_id: str) -> Any:
    """Describe all datasets of the database to which a connection leads."""
    if kind := kind_behind(connections, conn_id):
        return kind.description_of(Entity([("database", conn_id)]), conn_id)
    return SqlTable(conn_id, "*.*")


def contains(outer: Location, inner: Location) -> bool:
    """Whether ``inner`` is ``outer`` or a part of it, as a file is of its folder."""
    return outer == inner or (outer.kind == inner.kind and kind_of(outer).contains(outer, inner))


def covers(area: Location, inner: Location) -> bool:
    """Whether ``inner`` is a part of an area, or is a table whose own folder is."""
    return contains(area, as_folder(inner) if area.is_path else inner)


def overlap(one: Location, other: Location) -> bool:
    """Whether two locations may have data in common: one covers the other, or is a part of a table's own folder."""
    if one.is_path or other.is_path:
        one, other = as_folder(one), as_folder(other)
    return contains(one, other) or contains(other, one)


def as_folder(location: Location) -> Location:
    """Give a table's own folder, if its location tells that, and otherwise the location itself."""
    return kind_of(location).folder_of(location) or location


def dump(described: Description) -> dict[str, Any]:
    """Spell a description as JSON, for the ledger to keep."""
    fields, name = described.model_dump(mode="json", exclude_defaults=True), name_of(described)
    return fields if name == _untagged(fields) else {**fields, _TAG: name}


def load(fields: Mapping[str, Any]) -> Any:
    """Build a description again from what :func:`dump` gave."""
    if (name := fields.get(_TAG) or _untagged(fields)) not in KINDS:
        raise InvalidError(f"There is no kind of store named {name!r} here. Upgrade airflow-provider-dgs.")
    return KINDS[name].description(**{field: value for field, value in fields.items() if field != _TAG})


def _untagged(fields: Mapping[str, Any]) -> str:
    """Tables and files are stored without their kind. Stored descriptions are compared, so that must stay so."""
    return "files" if "url" in fields else "table"
