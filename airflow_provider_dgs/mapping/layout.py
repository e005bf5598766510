"""A database's tables and foreign keys. Each is looked up once, when it is first asked for."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

import sqlalchemy as sa

from airflow_provider_dgs.model.descriptions import Connections, SqlTable
from airflow_provider_dgs.model.places import Location
from airflow_provider_dgs.model.sql_text import join_name
from airflow_provider_dgs.stores.sql.connect import open_database
from airflow_provider_dgs.stores.sql.dialects.generic import SqlDatabase
from airflow_provider_dgs.stores.sql.identifier_fields import require_exact_text
from airflow_provider_dgs.stores.sql.tables import Table

#: Tells one reference from another: its table, its columns, and the table that it refers to.
KeyIdentity = tuple[Location, tuple[str, ...], Location]


class ForeignKey(NamedTuple):
    """Columns that refer to those of a table. A key of a partition counts as one of the table at the top."""

    table: Table
    columns: tuple[str, ...]
    referred: Table
    referred_columns: tuple[str, ...]
    #: What the database does to the referring rows of a deleted one: "delete", "clear", or "" if it does nothing.
    on_delete: str = ""

    @property
    def identity(self) -> KeyIdentity:
        return self.table.location, self.columns, self.referred.location

    @property
    def is_required(self) -> bool:
        """Whether every row has it, since none of its columns may be NULL."""
        return not any(self.table.columns[name].nullable for name in self.columns)


class Layout:
    def __init__(self, database: SqlDatabase, conn_id: str) -> None:
        self.database = database
        self.conn_id = conn_id
        self._tables: dict[tuple[str | None, str], Table | None] = {}
        self._into: dict[Location, list[ForeignKey]] = {}
        self._from: dict[Location, list[ForeignKey]] = {}
        self._primary: dict[Location, tuple[str, ...]] = {}

    def find(self, schema: str | None, name: str) -> Table | None:
        """Find a table or a view of any kind."""
        if (schema, name) not in self._tables:
            self._tables[schema, name] = self.database.find(schema, name)
        return self._tables[schema, name]

    def at(self, location: Location) -> Table | None:
        return self.find(self.database.schema_of(location), location.name)

    def described(self, table: Table) -> SqlTable:
        return SqlTable(self.conn_id, join_name(table.schema, table.name))

    def keys_into(self, table: Table) -> list[ForeignKey]:
        """List the foreign keys that point at a table. One of a table that cannot be seen is left out."""
        if table.location not in self._into:
            found = {}
            for each in () if table.is_view else self.database.references(table):
                on_delete = "clear" if each.detaches else "delete" if each.follows_delete else ""
                if referring := self.find(*each.whole):
                    key = ForeignKey(referring, each.columns, table, each.referred, on_delete)
                    found[referring.location, each.columns, each.referred] = key
            self._into[table.location] = list(found.values())
        return self._into[table.location]

    def primary_key(self, table: Table) -> tuple[str, ...]:
        if table.location not in self._primary:
            self._primary[table.location] = tuple(self.database.primary_key(table))
        return self._primary[table.location]

    def keys_from(self, table: Table) -> list[ForeignKey]:
        """List a table's own foreign keys."""
        if table.location not in self._from:
            self._from[table.location] = self._keys_from(table)
        return self._from[table.location]

    def _keys_from(self, table: Table) -> list[ForeignKey]:
        own = () if table.is_view else sa.inspect(self.database.connection).get_foreign_keys(table.name, table.schema)
        names = dict.fromkeys((each["referred_schema"], each["referred_table"]) for each in own)
        referred = {each.location: each for each in (t.root or t for t in (self.find(*name) for name in names) if t)}
        return [key for at in referred.values() for key in self.keys_into(at) if key.table.location == table.location]


@contextmanager
def open_layout(connections: Connections, conn_id: str) -> Iterator[Layout]:
    with open_database(connections, conn_id) as database:
        require_exact_text(database, "Mapping a database and following its references")
        yield Layout(database, conn_id)
