"""The sources of a tracked run: where their copies are, and which of them a row of the target names."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import Any

import pyarrow as pa
from pydantic import BaseModel

from airflow_provider_dgs.ledger.tracking import Area
from airflow_provider_dgs.model.connections import Connections
from airflow_provider_dgs.model.errors import InvalidError, names
from airflow_provider_dgs.model.files import Files
from airflow_provider_dgs.model.places import Location, RecordedResource
from airflow_provider_dgs.model.resources import SqlTable
from airflow_provider_dgs.model.tracking import On, Stored
from airflow_provider_dgs.records.keys import places_of
from airflow_provider_dgs.stores.files.naming import BYTES, PATH
from airflow_provider_dgs.stores.files.selection import Selection, select
from airflow_provider_dgs.stores.sql.connect import open_database, require_table
from airflow_provider_dgs.stores.sql.keys import Key
from airflow_provider_dgs.stores.sql.tables import Column, Table

_NOWHERE = Location("", "", "", "", "")


class SourceKey(BaseModel, frozen=True):
    """All that linking needs to know of a source, which may be gone by then."""

    label: str
    #: In the order of the key's columns.
    on: On
    #: A table's columns, each with the kind that spells it in a key.
    kinds: dict[str, str | None] = {}
    files: Selection | None = None

    def keys(self, rows: pa.Table) -> Sequence[str | None]:
        """The source's key that each of the target's rows holds."""
        columns = [rows[name] for name in self.on]
        if self.files:
            return places_of(columns)
        table = Table(_NOWHERE, None, "", {name: Column(name, "", self.kinds[name]) for name in self.on.values()})
        return Key(table, list(self.on.values())).of_rows(columns)

    @property
    def spelling(self) -> Any:
        """Equal for two runs only if equal values in the target give equal keys."""
        return [[own, self.kinds.get(key)] for own, key in self.on.items()]

    def reaches(self, resource: RecordedResource) -> bool:
        """For a resource in the source's area."""
        return self.files is None or self.files.reaches(resource.location.name, resource.options)

    def reads(self, resource: RecordedResource) -> bool:
        """The same, but refuses a resource whose copies ``on`` could not find."""
        if not self.reaches(resource):
            return False
        if not self.files or self.files.is_by_key(resource.location):
            self.require_key(resource.key)
        return True

    def places(self, resource: RecordedResource, keys: Collection[str]) -> dict[str, str | None]:
        """The place in a resource of each key that may be there. None stands for all of its places."""
        if self.files and not self.files.is_by_key(resource.location):
            return self.files.places(resource.location.name, keys)
        return dict(zip(keys, keys, strict=True))

    def require_key(self, key: Sequence[str]) -> None:
        """Part of a key, or another column, would match no copy or the wrong one."""
        if sorted(key) != list(self.on.values()):
            example = {f"<column with its {name}>": name for name in sorted(key)}
            raise InvalidError(
                f"The key of {self.label} is {names(sorted(key))}, but on leads to {names(self.on.values())}. "
                f"Say which columns of the target hold that key: on={example}."
            )


def open_source(connections: Connections, source: Stored, on: On) -> tuple[Area, SourceKey]:
    area, found = _table(connections, source, on) if isinstance(source, SqlTable) else _files(connections, source, on)
    if key := source.key or (isinstance(source, Files) and source.format == BYTES and [PATH]):
        found.require_key(key)
    return area, found


def _table(connections: Connections, source: SqlTable, on: On) -> tuple[Area, SourceKey]:
    with open_database(connections, source.conn_id) as database:
        table = require_table(database, source.conn_id, source.table)
    if table.is_view:
        raise InvalidError(f"reads names the view {table.location}. Name the tables behind it.")
    table = table.root or table
    table.require(on.values(), 'map the target\'s columns to its key, as in on={"customer_id": "id"}')
    Key(table, list(on.values()))  # refuses a type that cannot be a key
    kinds = {name: column.kind for name, column in table.columns.items()}
    return Area(table.location), SourceKey(label=str(table.location), on=on, kinds=kinds)


def _files(connections: Connections, source: Files, on: On) -> tuple[Area, SourceKey]:
    ledger, files = select(connections, source)
    return Area(ledger, files.prefix), SourceKey(label=source.url, on=on, files=files)
