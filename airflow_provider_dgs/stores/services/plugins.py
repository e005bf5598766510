"""Open subclasses of ``Resource``. The ledger names only their kind, and an entry point leads from that to the code."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from importlib.metadata import entry_points
from typing import Any

import pyarrow as pa

from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.pages import pages
from airflow_provider_dgs.model.places import Location, Removal
from airflow_provider_dgs.model.services import Resource, lacks
from airflow_provider_dgs.records.tables import to_rows
from airflow_provider_dgs.stores.base import Change, Fence, Shape, Target
from airflow_provider_dgs.stores.services import external
from airflow_provider_dgs.stores.services.eraser import ServiceEraser, finished
from airflow_provider_dgs.stores.services.keys import Keys
from airflow_provider_dgs.stores.services.source import ServiceSource

GROUP = "airflow_provider_dgs.resources"
#: The option that holds a resource's fields in the ledger.
FIELDS = "plugin_fields"
_PAGE = 1000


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
    kind, name = getattr(resource, "kind", None), type(resource).__name__
    if not isinstance(kind, str) or kind in ("", "file", external.KIND):
        raise InvalidError(f"{name} needs a kind of its own: the name of its entry point.")
    if not isinstance(where := resource.locate(), str) or not where:
        raise InvalidError(f"{name}.locate must return text that says where the records are.")
    return Location(kind, "", "", "", where)


def rebuilt(resource: Resource) -> Resource:
    """The resource as the deleter will have it. Refuses one that it could not delete from."""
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


def open_source(resource: Resource) -> ServiceSource:
    def records(item: Mapping[str, Any]) -> object:
        if item:
            raise InvalidError(f"A {type(resource).__name__} cannot be read once for each item. Leave out items.")
        return resource.read()

    return ServiceSource(locate(resource), resource.key or (), records)


def open_eraser(location: Location, key: Sequence[str], options: Mapping[str, Any]) -> ServiceEraser:
    resource = _class_of(location.kind)(**options[FIELDS])
    if (here := locate(resource)) != location:
        raise InvalidError(
            f"Connection {resource.conn_id!r} now leads to {here}, but the records were written to {location}. "
            "Point it back or, if they moved, use `dgs resources rebind`."
        )
    return ServiceEraser(location, key, resource.delete, resource.exists, _PAGE)


def through(kind: str, options: Mapping[str, Any], conn_id: str | None) -> tuple[Location, dict[str, Any]]:
    """Where a recorded resource is if it has this connection, and its options then."""
    fields = {**options[FIELDS], "conn_id": conn_id}
    return locate(_class_of(kind)(**fields)), {FIELDS: fields}


class PluginTarget(Target):
    """It has no transactions, so each call takes effect at once."""

    def __init__(self, resource: Resource, shape: Shape) -> None:
        self.location = locate(resource)
        self.conn_id = resource.conn_id or ""
        self.options = {FIELDS: resource.model_dump(mode="json")}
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
    def change(self, fence: Fence, *, seconds: float) -> Iterator[Change]:
        self._fence = fence
        yield self

    def remove(self, places: list[str], how: Removal) -> dict[str, str]:
        failed: dict[str, str] = {}
        for some in pages(places, _PAGE):
            failed |= self._eraser.erase(some, how, self._fence, landed=True)
        return failed

    def write(self, places: list[str], rows: pa.Table) -> None:
        for some in pages(to_rows(rows), _PAGE):
            self._fence()
            finished(self._resource.write(some))  # type: ignore[func-returns-value]
