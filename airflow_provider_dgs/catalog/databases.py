"""Give each database its name when a task first reaches it, and keep its metadata when it moves."""

from __future__ import annotations

import json
from dataclasses import replace
from itertools import chain, count

from airflow_provider_dgs.catalog import spreading
from airflow_provider_dgs.catalog.editor import Editor, load
from airflow_provider_dgs.catalog.names import Known, Names, database, is_in_database
from airflow_provider_dgs.model.entities import Entity, tamed
from airflow_provider_dgs.model.schemas import Site


def entity_of(editor: Editor, naming: Names, site: Site) -> Entity:
    if is_in_database(site.location):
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
            _copy(editor, database(earlier.name), database(left.name), move=False)
        known = earlier
        known.kind, known.server, known.db_name, known.conn_ids = where.kind, where.server, where.database, []
        editor.ledger.audit.record(editor.author.who, "followed", "catalog", f"database={known.name}", {"to": conn_id})
    elif known is None:
        known = Known(_free_name(naming, conn_id or where.database), where.kind, where.server, where.database, [])
        naming.databases.append(known)
    known.conn_ids += [conn_id] if conn_id else []
    save(editor, naming)
    # What users said under this connection's id, before any task had shown where it leads.
    if conn_id and _free_name(naming, conn_id) == tamed(conn_id) and editor.get(database(conn_id)):
        _copy(editor, database(conn_id), database(known.name), move=True)
    editor.note(editor.ensure(database(known.name)), "type", where.kind)
    editor.note(editor.ensure(database(known.name)), "database_name", tamed(where.database))


def _free_name(naming: Names, wish: str) -> str:
    taken = {each.name.casefold() for each in naming.databases}
    names = chain([tamed(wish)], (f"{tamed(wish, 200)}_{number}" for number in count(2)))
    return next(each for each in names if each.casefold() not in taken)


def save(editor: Editor, naming: Names) -> None:
    editor.tx.run("DELETE FROM dgs_catalog_databases")
    rows = [(d.name, d.kind, d.server, d.db_name, json.dumps(sorted(d.conn_ids))) for d in naming.databases]
    load(editor.tx, "dgs_catalog_databases", "name kind server db_name conn_ids", rows)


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
