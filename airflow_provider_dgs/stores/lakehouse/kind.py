"""The kind of store that each table format extends."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import timedelta
from typing import Any

from airflow_provider_dgs.model.descriptions import Connections
from airflow_provider_dgs.model.places import Location, RecordedResource
from airflow_provider_dgs.model.schemas import Schema, Site
from airflow_provider_dgs.stores.abilities import Delete, Describe, Examine, Extent, Narrowing, TargetColumns, Write
from airflow_provider_dgs.stores.base import Eraser, Examiner, Source, StoreError, Target, TargetShape
from airflow_provider_dgs.stores.files.filesystem import failing, in_threads
from airflow_provider_dgs.stores.inspecting import Inspect, Inspector, SearchArea
from airflow_provider_dgs.stores.lakehouse.data_files import count_visible
from airflow_provider_dgs.stores.lakehouse.delete import LakehouseEraser
from airflow_provider_dgs.stores.lakehouse.description import LakehouseTable
from airflow_provider_dgs.stores.lakehouse.inspector import LakehouseInspector
from airflow_provider_dgs.stores.lakehouse.keyed import KeySearch, LakehouseExaminer
from airflow_provider_dgs.stores.lakehouse.purge import LakehousePurger
from airflow_provider_dgs.stores.lakehouse.read import LakehouseSource, schema_of
from airflow_provider_dgs.stores.lakehouse.table_format import OpenTable
from airflow_provider_dgs.stores.lakehouse.write import KEEP_SECONDS, LakehouseTarget
from airflow_provider_dgs.stores.purging import Purge, Purger, PurgeScope, require_same


class LakehouseKind(Describe, Write, Examine, Delete, Purge, Inspect):
    """A format supplies the abstract methods, ``given_name``, and the names that ``StoreKind`` asks for."""

    makes_backups = False

    @abstractmethod
    def open_table(self, connections: Connections, described: Any) -> OpenTable:
        """Reach a table, which need not exist yet."""

    @abstractmethod
    def table_at(self, location: Location, conn_id: str | None) -> LakehouseTable:
        """Describe the table at a location. The caller checks that the description still leads there."""

    @contextmanager
    def _opening(
        self, connections: Connections, described: LakehouseTable, known: Location | None = None
    ) -> Iterator[OpenTable]:
        """Reach a table, and word the errors of its file system while it is first looked at."""
        with failing("Opening", known or self.given_name(described)):
            table = self.open_table(connections, described)
            table.keep_history = described.keep_history
            if known and table.location != known:
                was, now = (f"{each} (server {each.server or 'none'})" for each in (known, table.location))
                raise StoreError(
                    f"The table on record is {was}, but its name now leads to {now}. Point its connection back or, if "
                    "it moved, use `dgs resources rebind` or `dgs purge unregister`."
                )
            yield table

    def _written(self, resource: RecordedResource) -> LakehouseTable:
        seconds = resource.options.get(KEEP_SECONDS)
        described = self.table_at(resource.location, resource.conn_id or None)
        return described.model_copy(update={"keep_history": None if seconds is None else timedelta(seconds=seconds)})

    def _key_search(self, connections: Connections, resource: RecordedResource) -> KeySearch:
        with self._opening(connections, self._written(resource), resource.location) as table:
            table.current()
        return KeySearch(table, resource.key)

    def locate(self, connections: Connections, described: LakehouseTable) -> Location:
        with self._opening(connections, described) as table:
            table.current()
        return table.location

    @contextmanager
    def open_source(
        self, connections: Connections, described: LakehouseTable, wanted: Sequence[str]
    ) -> Iterator[Source]:
        with self._opening(connections, described) as table:
            source = LakehouseSource(table, described, wanted)
        yield source

    def narrowing(self, described: LakehouseTable) -> Narrowing:
        return Narrowing(columns=bool(described.columns))

    def describe(self, connections: Connections, described: LakehouseTable) -> Schema:
        with self._opening(connections, described) as table:
            return schema_of(table, table.current())

    def extent(self, connections: Connections, described: LakehouseTable) -> Extent:
        with self._opening(connections, described) as table:
            version = table.current()
            rows = in_threads(lambda file: count_visible(table, version, file), version.files)
        return Extent(sum(rows), sum(file.size for file in version.files))

    def description_at(self, site: Site) -> LakehouseTable:
        return self.table_at(site.location, site.conn_id)

    def target_columns(self, described: LakehouseTable) -> TargetColumns:
        return TargetColumns.of(described, self.given_name(described))

    @contextmanager
    def open_target(self, connections: Connections, described: LakehouseTable, shape: TargetShape) -> Iterator[Target]:
        with self._opening(connections, described) as table:
            target = LakehouseTarget(table, shape)
        yield target

    @contextmanager
    def examine(self, connections: Connections, resource: RecordedResource) -> Iterator[Examiner]:
        yield LakehouseExaminer(self._key_search(connections, resource))

    @contextmanager
    def open_erasers(self, connections: Connections, conn_id: str) -> Iterator[Callable[[RecordedResource], Eraser]]:
        yield lambda resource: LakehouseEraser(self._key_search(connections, resource))

    @contextmanager
    def open_purgers(self, connections: Connections, conn_id: Any) -> Iterator[Callable[[PurgeScope], Purger]]:
        def open_purger(scope: PurgeScope) -> Purger:
            with self._opening(connections, scope.described) as table:
                require_same(scope.location or table.location, table.location)
                return LakehousePurger(table, scope)

        yield open_purger

    def area_of_written(self, resource: RecordedResource) -> SearchArea:
        return SearchArea(resource.location, self._written(resource))

    def area_around(self, described: LakehouseTable, location: Location | None) -> SearchArea:
        return SearchArea(location, described)

    @contextmanager
    def open_inspector(self, connections: Connections, area: SearchArea) -> Iterator[Inspector]:
        assert isinstance(area.described, LakehouseTable)
        with self._opening(connections, area.described, area.location) as table:
            inspector = LakehouseInspector(table, area.described)
        yield inspector
