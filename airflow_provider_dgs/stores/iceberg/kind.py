"""The kind of store for Iceberg tables."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from importlib.util import find_spec

from airflow_provider_dgs.model.descriptions import Connections
from airflow_provider_dgs.model.entities import Entity
from airflow_provider_dgs.model.errors import missing_extra
from airflow_provider_dgs.model.places import Location, RecordedResource
from airflow_provider_dgs.stores.iceberg.description import IcebergTable
from airflow_provider_dgs.stores.lakehouse.kind import LakehouseKind
from airflow_provider_dgs.stores.lakehouse.table_format import OpenTable


class IcebergKind(LakehouseKind):
    def open_table(self, connections: Connections, described: IcebergTable) -> OpenTable:
        if not find_spec("pyiceberg"):
            raise missing_extra("IcebergTable", "iceberg")
        from airflow_provider_dgs.stores.iceberg.table import OpenIcebergTable

        return OpenIcebergTable(connections, described)

    def table_at(self, location: Location, conn_id: str | None) -> IcebergTable:
        return IcebergTable(conn_id or "", f"{location.schema}.{location.name}")

    def given_name(self, described: IcebergTable) -> str:
        return described.table

    def lineage_name(self, location: Location, address: Callable[[], tuple[str, int | None] | None]) -> tuple[str, str]:
        return location.kind, f"{location.schema}.{location.name}"

    def relocate(
        self, connections: Connections, old: RecordedResource, conn_id: str, to: str | None
    ) -> RecordedResource:
        described = IcebergTable(conn_id, to) if to else self.table_at(old.location, conn_id)
        return replace(old, location=self.locate(connections, described), conn_id=conn_id)

    def description_of(self, entity: Entity, conn_id: str | None) -> IcebergTable | None:
        key, value = entity.pairs[0]
        kind, _, name = value.partition(":")
        return IcebergTable(conn_id, name) if conn_id and (key, kind) == ("service", "iceberg") else None
