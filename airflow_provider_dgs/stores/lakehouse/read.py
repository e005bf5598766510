"""Read the rows of a table's present version."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import pyarrow as pa

from airflow_provider_dgs.formats.fields import match, starts_of
from airflow_provider_dgs.model.errors import InvalidError, names
from airflow_provider_dgs.model.places import Location
from airflow_provider_dgs.model.schemas import Schema, Site, Traced
from airflow_provider_dgs.records.columns import plain_field
from airflow_provider_dgs.records.keys import places_of
from airflow_provider_dgs.records.tables import ABSENT, data_fields, types_in
from airflow_provider_dgs.stores.base import RowOrigin, Source
from airflow_provider_dgs.stores.files.filesystem import failing
from airflow_provider_dgs.stores.key_listing import KeyListing
from airflow_provider_dgs.stores.lakehouse.data_files import visible_rows
from airflow_provider_dgs.stores.lakehouse.description import LakehouseTable
from airflow_provider_dgs.stores.lakehouse.table_format import OpenTable, TableVersion


def schema_of(table: OpenTable, version: TableVersion) -> Schema:
    """Describe a table for the catalog."""
    fields = types_in(pa.schema(map(plain_field, version.schema)))
    properties = {"format": table.location.kind, "files": str(len(version.files))}
    return Schema(Site(table.location, table.conn_id or None), fields, True, properties)


class LakehouseSource(Source):
    """:param wanted: The fields that the task names. Columns are spelled as it spells them."""

    def __init__(self, table: OpenTable, described: LakehouseTable, wanted: Sequence[str]) -> None:
        self._table = table
        self._described = described
        self.location, self.watched = table.location, [table.location]
        self._version = table.current()
        self._named = [*(described.columns or ()), *(described.key or ()), *wanted]
        self._own_columns(self._named)

    def _own_columns(self, wanted: Sequence[str]) -> dict[str, str]:
        """Map the columns in which some fields begin to their spelling in those fields."""
        present, where = self._version.schema.names, str(self.location)
        found = {own: name for name, own in match(present, wanted, where).items()}
        for name in (name for name in wanted if name not in found.values()):
            if not (starts := starts_of(name, present, where)):
                raise InvalidError(f"{where} has no column {name!r}. It has {names(present[:30])}. Check the name.")
            found = {own: own for own in starts} | found
        return found

    def fetch(self, keys: Sequence[str], item: Mapping[str, Any], size: int) -> Iterator[pa.Table]:
        # A key column that is missing is refused once rows have to be linked by it.
        spelled = {own: own for own in match(self._version.schema.names, keys, str(self.location)).values()}
        if not self._described.columns:
            spelled = {own: own for own in self._version.schema.names if own != ABSENT}
        yield from self._rows(self._version, spelled | self._own_columns(self._named), size)

    def _rows(self, version: TableVersion, spelled: Mapping[str, str], size: int) -> Iterator[pa.Table]:
        columns, shown = list(spelled), list(spelled.values())
        yield pa.schema(plain_field(version.schema.field(own)) for own in columns).empty_table().rename_columns(shown)
        with failing("Reading", self.location):
            for file in version.files:
                for _, rows in visible_rows(self._table, version, file, columns):
                    yield from (rows.slice(start, size).rename_columns(shown) for start in range(0, len(rows), size))

    def key_listing(self, also: Sequence[str], *, sees_all: bool) -> KeyListing:
        self._named += also
        spelled = self._own_columns([*(self._described.key or ()), *also])

        def scan(size: int) -> Iterator[pa.Table]:
            with failing("Reading", self.location):
                return self._rows(self._table.current(), spelled, size)

        return KeyListing(self._described.key, self._described.conn_id, scan)

    def trace(self, fields: Mapping[str, str | None]) -> Traced:
        return Traced.whole(schema_of(self._table, self._version), list(fields))

    def payload(self, rows: pa.Table) -> pa.Table:
        return rows.select(list(self._described.columns or data_fields(rows.schema)))

    def origins(self, rows: pa.Table, keys: Mapping[Location, Sequence[str]]) -> Iterator[RowOrigin]:
        if not (key := keys.get(self.location)):
            return
        found = match(rows.column_names, key, str(self.location))
        if lacking := [name for name in key if name not in found]:
            raise InvalidError(
                f"{self.location} holds tracked rows under the key {names(key)}, but has no column {names(lacking)}, "
                "so what is read could not be erased with them. Give the column its name back."
            )
        places = places_of([rows[found[name]] for name in key])
        columns = frozenset(self.payload(rows).column_names).difference(found.values())
        yield RowOrigin(self.location, dict(enumerate(places)), columns)
