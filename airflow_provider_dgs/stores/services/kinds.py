"""The kinds of store that users' own code reaches: an ``External``, and the subclasses of ``Resource``.

The ledger names only a plug-in's kind, and an entry point leads from that to the code.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from importlib.metadata import entry_points
from typing import Any

import pyarrow as pa

from airflow_provider_dgs.model.descriptions import Connections, External, Resource, external_named, lacks
from airflow_provider_dgs.model.entities import Entity, printable
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.pages import pages
from airflow_provider_dgs.model.places import Location, RecordedResource, Removal
from airflow_provider_dgs.records.tables import to_rows
from airflow_provider_dgs.stores import registry
from airflow_provider_dgs.stores.abilities import Delete, Describe, Find, StoreKind, Write
from airflow_provider_dgs.stores.base import Eraser, Fence, Finder, Source, Target, TargetChange, TargetShape
from airflow_provider_dgs.stores.functions import Keys, ServiceEraser, ServiceSource, finished

GROUP = "airflow_provider_dgs.resources"
#: The option that has a resource's fields in the ledger.
_FIELDS = "plugin_fields"
_PAGE = 1000


class ExternalKind(StoreKind):
    """An ``External``. It has no abilities, since only the functions in a DAG's own tasks reach it."""

    assigns_keys = True

    def locate(self, connections: Connections, described: External) -> Location:
        return external_named(described.name)

    def relocate(
        self, connections: Connections, old: RecordedResource, conn_id: str, to: str | None
    ) -> RecordedResource:
        raise InvalidError("An External is wherever your functions look for it. Change those, and keep its name.")

    def entity(self, location: Location) -> Entity:
        return Entity([("service", printable(location.name, 1000))])


def _class_of(kind: str) -> type[Resource]:
    found = {point.load() for point in entry_points(group=GROUP, name=kind)}
    if len(found) != 1 or not all(isinstance(each, type) and issubclass(each, Resource) for each in found):
        raise InvalidError(
            f"Exactly one installed package must name a Resource class as {kind!r} in the entry point group "
            f"{GROUP!r}, since the deleter finds its code that way. Install it on every worker."
        )
    result: type[Resource] = found.pop()
    return result


def locate(resource: Resource) -> Location:
    """Identify a plug-in's resource. Its kind must not pass for a built-in one."""
    kind, name = getattr(resource, "kind", None), type(resource).__name__
    if not isinstance(kind, str) or not kind or any(kind == each.location_kind for each in registry.KINDS.values()):
        raise InvalidError(f"{name} needs a kind of its own: the name of its entry point.")
    if not isinstance(where := resource.locate(), str) or not where:
        raise InvalidError(f"{name}.locate must return text that says where the records are.")
    return Location(kind, "", "", "", where)


def rebuilt(resource: Resource) -> Resource:
    """Build a resource again as the deleter will. Refuses one that it could not delete from."""
    kind = _class_of(resource.kind)
    for method in ("write", "delete", "exists"):
        if getattr(kind, method) is getattr(Resource, method):
            raise lacks(resource, method)
    if (again := kind(**resource.model_dump(mode="json"))) != resource:
        raise InvalidError(
            f"The deleter could not build this {type(resource).__name__} again. Its entry point must name this "
            "very class, and its fields must survive JSON. Keep secrets in the connection."
        )
    return again


class PluginKind(Describe, Write, Find, Delete):
    """Adapts every subclass of ``Resource``. One that lacks a method says so when that is called."""

    def locate(self, connections: Connections, described: Resource) -> Location:
        return locate(described)

    def relocate(
        self, connections: Connections, old: RecordedResource, conn_id: str, to: str | None
    ) -> RecordedResource:
        if to is not None:
            raise InvalidError("Only its connection says where a plug-in's records are. Leave out --to.")
        fields = {**old.options[_FIELDS], "conn_id": conn_id or None}
        location = locate(_class_of(old.location.kind)(**fields))
        return replace(old, location=location, conn_id=conn_id, options={_FIELDS: fields})

    @contextmanager
    def open_source(self, connections: Connections, described: Resource, wanted: Sequence[str]) -> Iterator[Source]:
        def records(item: Mapping[str, Any]) -> object:
            if item:
                raise InvalidError(f"A {type(described).__name__} cannot be read once for each item. Leave out items.")
            return described.read()

        yield ServiceSource(locate(described), described.key or (), records)

    @contextmanager
    def open_target(self, connections: Connections, described: Resource, shape: TargetShape) -> Iterator[Target]:
        yield _PluginTarget(described, shape)

    @contextmanager
    def examine(self, connections: Connections, resource: RecordedResource) -> Iterator[Finder]:
        yield _PluginFinder(_reopen(resource))

    @contextmanager
    def open_erasers(self, connections: Connections, conn_id: str) -> Iterator[Callable[[RecordedResource], Eraser]]:
        yield _reopen


def _reopen(recorded: RecordedResource) -> ServiceEraser:
    location = recorded.location
    resource = _class_of(location.kind)(**recorded.options[_FIELDS])
    if (here := locate(resource)) != location:
        raise InvalidError(
            f"Connection {resource.conn_id!r} now leads to {here}, but the records were written to {location}. "
            "Point it back or, if they moved, use `dgs resources rebind`."
        )
    return ServiceEraser(location, recorded.key, resource.delete, resource.exists, _PAGE)


class _PluginFinder(Finder):
    page_size = _PAGE

    def __init__(self, eraser: ServiceEraser) -> None:
        self._eraser = eraser

    def present(self, places: list[str], key_types: tuple[str, ...] = (), *, wait: bool = True) -> set[str]:
        return self._eraser.search(places, key_types)


class _PluginTarget(Target):
    """Writes through a plug-in. It has no transactions, so each call takes effect at once."""

    def __init__(self, resource: Resource, shape: TargetShape) -> None:
        self.location = locate(resource)
        self.conn_id = resource.conn_id or ""
        self.options = {_FIELDS: resource.model_dump(mode="json")}
        rebuilt(resource)
        self._resource = resource
        self._keys = Keys(shape.key, self.location)
        self._eraser = ServiceEraser(self.location, shape.key, resource.delete, resource.exists, _PAGE)
        self._fence: Fence = lambda: None

    def places(self, rows: pa.Table) -> list[str]:
        places = self._keys.of_rows(rows)
        self.removal = Removal(key_types=self._keys.types)
        return places

    @contextmanager
    def change(self, fence: Fence, *, seconds: float) -> Iterator[TargetChange]:
        self._fence = fence
        yield self

    def remove(self, places: list[str], how: Removal) -> dict[str, str]:
        failed: dict[str, str] = {}
        for some in pages(places, _PAGE):
            failed |= self._eraser.erase(some, how, self._fence, landed=True).failed
        return failed

    def write(self, places: list[str], rows: pa.Table) -> None:
        for some in pages(to_rows(rows), _PAGE):
            self._fence()
            finished(self._resource.write(some))  # type: ignore[func-returns-value]
