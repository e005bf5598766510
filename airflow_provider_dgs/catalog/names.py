"""Name resources as entities, and keep a database's metadata when it moves.

A database is known by where it is, and goes by the id of the connection through which it was first reached. Its other
connections lead to the same entity. The database's name on its server does not: a test server's often has the same.
"""

from __future__ import annotations

import json
from dataclasses import dataclass, replace
from itertools import chain, count

from airflow_provider_dgs.catalog import spreading
from airflow_provider_dgs.catalog.editor import Editor, insert_rows
from airflow_provider_dgs.catalog.entries import Entries
from airflow_provider_dgs.model.entities import DEFAULT_SCHEMAS, Entity, printable
from airflow_provider_dgs.model.places import Location
from airflow_provider_dgs.model.schemas import Site
from airflow_provider_dgs.stores import registry

#: The kind of location that stands for a function which names no source. Its database is the DAG.
TASK = "task"


@dataclass
class KnownDatabase:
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
        """Whether a location is in this database."""
        return (self.kind, self.server, self.db_name) == (location.kind, location.server, location.database)


def _database(name: str) -> Entity:
    return Entity([("database", printable(name))])


def _table(database: str, location: Location) -> Entity:
    above = _database(database)
    if location.schema.casefold() not in DEFAULT_SCHEMAS:
        above = above.child("schema", location.schema)
    return above.child("table", location.name)


def path_of(entity: Entity, beside: Location) -> Location | None:
    """Give the location of a file's or folder's entity, if it is on the same disk or in the same bucket as another."""
    path = "".join(value for _, value in entity.pairs)
    is_beside = beside.is_path and entity.pairs[0][0] == "folder" and path.startswith(f"{beside.root}/")
    return replace(beside, name=path.removeprefix(beside.root)) if is_beside else None


def _is_in_database(location: Location) -> bool:
    return registry.kind_of(location).in_database


class Names:
    def __init__(self, entries: Entries) -> None:
        self._entries = entries
        rows = entries.tx.rows("SELECT name, kind, server, db_name, conn_ids FROM dgs_catalog_databases ORDER BY name")
        self.databases = [
            KnownDatabase(row.name, row.kind, row.server, row.db_name, json.loads(row.conn_ids)) for row in rows
        ]

    def called(self, name: str) -> KnownDatabase | None:
        """Find a database by where the connection with that id last led, or else by its name in the catalog."""
        wanted = name.casefold()
        by_connection = (each for each in self.databases if wanted in map(str.casefold, each.conn_ids))
        return next(by_connection, None) or next((d for d in self.databases if d.name.casefold() == wanted), None)

    def resolve(self, entity: Entity) -> Entity:
        """Give the entity that a user means: a connection's id stands for its database, and a dot may mark a schema."""
        (key, name), *rest = entity.pairs
        if key != "database":
            return entity
        known = self.called(name)
        head = ("database", known.name if known else name)
        if rest and rest[0][0] == "table" and (not known or known.may_name_schemas):
            schema, _, table = rest[0][1].partition(".")
            if schema and table and not self._entries.get(Entity([head, rest[0]])):
                above = [] if schema.casefold() in DEFAULT_SCHEMAS else [("schema", schema)]
                rest[:1] = [*above, ("table", table)]
        return Entity([head, *rest])

    def at(self, site: Site) -> Entity | None:
        """Give the entity of a dataset that was read, also if its database has moved since."""
        where = site.location
        if (found := self.of(where)) or not (site.conn_id and (known := self.called(site.conn_id))):
            return found
        return self.of(replace(where, kind=known.kind, server=known.server, database=known.db_name))

    def expected(self, site: Site) -> Entity:
        """Give the entity that users would tag for a dataset, also if no task has reached its database yet."""
        return self.at(site) or _table(site.conn_id or site.location.database, site.location)

    def of(self, location: Location) -> Entity | None:
        """Give a location's entity, or None for a table in a database that the catalog has not seen."""
        if location.kind == TASK:
            return Entity([("dag", printable(location.database))]).child("task", location.name)
        if not _is_in_database(location):
            return registry.kind_of(location).entity(location)
        if (known := next((each for each in self.databases if each.has(location)), None)) is None:
            return None
        return _table(known.name, location)


def entity_reached(editor: Editor, naming: Names, site: Site) -> Entity:
    """Give the entity of a dataset that a task has just reached. A new database is named, and a moved one followed."""
    if _is_in_database(site.location):
        _meet(editor, naming, site)
    entity = naming.of(site.location)
    assert entity
    return entity


def _meet(editor: Editor, naming: Names, site: Site) -> None:
    where, conn_id = site.location, site.conn_id
    known = next((each for each in naming.databases if each.has(where)), None)
    if known and conn_id in (None, *known.conn_ids):
        return
    earlier = next((each for each in naming.databases if conn_id in each.conn_ids), None)
    if earlier:
        earlier.conn_ids.remove(str(conn_id))
    if known is None and earlier and (not earlier.conn_ids or earlier.name == conn_id):
        # Restored, or moved to another server. Without its tags, no mask would apply there.
        if earlier.conn_ids:  # and those still lead to the old one
            naming.databases.append(left := replace(earlier, name=_free_name(naming, earlier.conn_ids[0])))
            _copy(editor, _database(earlier.name), _database(left.name), move=False)
        known = earlier
        known.kind, known.server, known.db_name, known.conn_ids = where.kind, where.server, where.database, []
        editor.ledger.audit.record(editor.author.who, "followed", "catalog", f"database={known.name}", {"to": conn_id})
    elif known is None:
        known = KnownDatabase(
            _free_name(naming, conn_id or where.database), where.kind, where.server, where.database, []
        )
        naming.databases.append(known)
    known.conn_ids += [conn_id] if conn_id else []
    save_databases(editor, naming)
    # What users said under this connection's id, before any task had shown where it leads.
    if conn_id and _free_name(naming, conn_id) == printable(conn_id) and editor.get(_database(conn_id)):
        _copy(editor, _database(conn_id), _database(known.name), move=True)
    editor.note(editor.ensure(_database(known.name)), "type", where.kind)
    editor.note(editor.ensure(_database(known.name)), "database_name", printable(where.database))


def _free_name(naming: Names, wish: str) -> str:
    taken = {each.name.casefold() for each in naming.databases}
    names = chain([printable(wish)], (f"{printable(wish, 200)}_{number}" for number in count(2)))
    return next(each for each in names if each.casefold() not in taken)


def save_databases(editor: Editor, naming: Names) -> None:
    editor.tx.run("DELETE FROM dgs_catalog_databases")
    rows = [(d.name, d.kind, d.server, d.db_name, json.dumps(sorted(d.conn_ids))) for d in naming.databases]
    insert_rows(editor.tx, "dgs_catalog_databases", "name kind server db_name conn_ids", rows)


def _copy(editor: Editor, old: Entity, new: Entity, *, move: bool) -> None:
    editor.save()
    for entry in editor.under(old):
        copy = editor.ensure(Entity([*new.pairs, *entry.entity.pairs[1:]]))
        for label in entry.labels.values():
            if label.key not in copy.labels:
                editor.put(copy, label)
        if move:
            editor.remove(entry)
    spreading.settle(editor, [new])
