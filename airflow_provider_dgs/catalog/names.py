"""From a resource's identity to its entity.

A database is known by where it is, and goes by the id of the connection through which it was first reached. Its other
connections lead to the same entity. Its own name does not: a staging server's database often has the same.
"""

from __future__ import annotations

import json
from dataclasses import dataclass, replace

from airflow_provider_dgs.catalog.entries import Entries
from airflow_provider_dgs.model.entities import DEFAULT_SCHEMAS, Entity, tamed
from airflow_provider_dgs.model.places import Location
from airflow_provider_dgs.model.schemas import Site
from airflow_provider_dgs.stores import registry

#: The kind of location that stands for a function which names no source. Its database is the DAG.
TASK = "task"


@dataclass
class Known:
    name: str
    kind: str
    server: str
    db_name: str
    conn_ids: list[str]

    @property
    def may_name_schemas(self) -> bool:
        location = Location(self.kind, self.server, self.db_name, "", "")
        return registry.kind_of(location).may_name_schemas(location)

    def has(self, location: Location) -> bool:
        return (self.kind, self.server, self.db_name) == (location.kind, location.server, location.database)


def database(name: str) -> Entity:
    return Entity([("database", tamed(name))])


def is_in_database(location: Location) -> bool:
    return registry.kind_of(location).in_database


class Names:
    def __init__(self, entries: Entries) -> None:
        self._entries = entries
        rows = entries.tx.rows("SELECT name, kind, server, db_name, conn_ids FROM dgs_catalog_databases ORDER BY name")
        self.databases = [Known(row.name, row.kind, row.server, row.db_name, json.loads(row.conn_ids)) for row in rows]

    def called(self, name: str) -> Known | None:
        """By where that connection last led, or else by its name in the catalog."""
        wanted = name.casefold()
        by_connection = (each for each in self.databases if wanted in map(str.casefold, each.conn_ids))
        return next(by_connection, None) or next((d for d in self.databases if d.name.casefold() == wanted), None)

    def resolve(self, entity: Entity) -> Entity:
        """What a user means by it."""
        (key, name), *rest = entity.pairs
        if key != "database":
            return entity
        known = self.called(name)
        head = ("database", known.name if known else name)
        if rest and rest[0][0] == "table" and (not known or known.may_name_schemas):
            schema, _, table = rest[0][1].partition(".")
            if schema and table and not self._entries.get(Entity([head, rest[0]])):
                rest[:1] = [("schema", schema)] * (schema.casefold() not in DEFAULT_SCHEMAS) + [("table", table)]
        return Entity([head, *rest])

    def at(self, site: Site) -> Entity | None:
        """Also if its database has moved since it was read."""
        where = site.location
        if (found := self.of(where)) or not (site.conn_id and (known := self.called(site.conn_id))):
            return found
        return self.of(replace(where, kind=known.kind, server=known.server, database=known.db_name))

    def of(self, location: Location) -> Entity | None:
        """None for a table in a database that the catalog has not seen."""
        if location.kind == TASK:
            return Entity([("dag", tamed(location.database))]).child("task", location.name)
        if not is_in_database(location):
            return registry.kind_of(location).entity(location)
        if (known := next((each for each in self.databases if each.has(location)), None)) is None:
            return None
        above = database(known.name)
        if location.schema.casefold() not in DEFAULT_SCHEMAS:
            above = above.child("schema", location.schema)
        return above.child("table", location.name)
