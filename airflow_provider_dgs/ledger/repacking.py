"""Pack the items, links and copies that ledgers before schema 0024 kept at a row each.

A migration only renames their tables, because it does not know the secret that keys are encrypted with. Each step here
moves some rows in one transaction, so a kill loses nothing, and the next `dgs db migrate` goes on from there.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np

from airflow_provider_dgs.ledger.copies import segments, upkeep
from airflow_provider_dgs.ledger.database import Database, Tx
from airflow_provider_dgs.ledger.items import edges, states
from airflow_provider_dgs.ledger.items.states import ItemNote
from airflow_provider_dgs.model.fault_points import fault_point
from airflow_provider_dgs.model.id_sets import IdSet

#: Is told what is being packed, how many of those are done, and how many there were.
Progress = Callable[[str, int, int], None]
#: About how many rows one step moves.
_ROWS = 50_000


class _OldTable(NamedTuple):
    what: str
    #: The indexed column of item ids by which it is cut into steps.
    column: str
    pack: Callable[[Tx, Sequence[Any]], None]

    @property
    def name(self) -> str:
        return f"dgs_unpacked_{self.what}"


def repack(db: Database, progress: Progress, *, has_clear_places: bool) -> None:
    """Move the rows of the old tables into the new ones, and drop the old."""
    for table in (
        _OldTable("items", "id", _pack_items),
        _OldTable("links", "child", _pack_links),
        _OldTable("copies", "item", lambda tx, rows: _pack_copies(tx, rows, has_clear_places)),
    ):
        with db.migration() as tx:
            total = tx.value(f"SELECT count(*) FROM {table.name}") if db.has_table(tx, table.name) else 0
        done = after = 0
        while moved := _step(db, table, after):
            done, after = done + moved[0], moved[1]
            progress(table.what, done, total)
    upkeep.tidy(db)
    with db.write() as tx:
        tx.run("UPDATE dgs_ledger SET unpacked = NULL")


def _step(db: Database, table: _OldTable, after: int) -> tuple[int, int] | None:
    """Move the next rows, and return how many and their last item. With none left, drop the table."""
    with db.migration() as tx:
        if not db.has_table(tx, table.name):
            return None
        page = f"SELECT {table.column} AS item FROM {table.name} WHERE {table.column} > :after ORDER BY 1 LIMIT {_ROWS}"
        if (last := tx.value(f"SELECT max(item) FROM ({page}) AS page", after=after)) is None:
            tx.run(f"DROP TABLE {table.name}")
            return None
        return _move(tx, table, after, last), last


@fault_point("ledger.pack")
def _move(tx: Tx, table: _OldTable, after: int, last: int) -> int:
    sql = f"DELETE FROM {table.name} WHERE {table.column} > :after AND {table.column} <= :last RETURNING *"
    table.pack(tx, rows := tx.rows(sql, after=after, last=last))
    return len(rows)


def _columns(rows: Sequence[Any]) -> dict[str, Any]:
    return dict(zip(rows[0]._fields, zip(*rows, strict=True), strict=True))


def _pack_items(tx: Tx, rows: Sequence[Any]) -> None:
    old = _columns(sorted(rows, key=lambda row: row.id))
    ids = np.array(old["id"], np.int64)
    values = {name: np.array(old[name], states.STATE[name]) for name in states.STATE.names or ()}
    states.add(tx, states.new(IdSet(ids), **values))
    for note in (ItemNote.ASSERTED, ItemNote.ABSENT):
        note.add(tx, IdSet(ids[np.array(old[note.value], np.bool_)]))
    parents = np.array([parent or 0 for parent in old["parent"]], np.int64)
    edges.add(tx, edges.Edges(ids, parents).where(parents > 0))


def _pack_links(tx: Tx, rows: Sequence[Any]) -> None:
    old = _columns(rows)
    edges.add(tx, edges.Edges(np.array(old["child"], np.int64), np.array(old["parent"], np.int64)))


def _pack_copies(tx: Tx, rows: Sequence[Any], has_clear_places: bool) -> None:
    groups = defaultdict(list)
    for row in rows:
        filled = (row.part is None, row.fingerprint is None, row.path_tags is None)
        groups[row.write_id, row.resource, row.kept, bool(row.replaced), row.doubt, filled].append(row)
    found = []
    for (write, resource, kept, replaced, doubt, _), own in groups.items():
        old = _columns(own)
        places = list(old["place"]) if has_clear_places else tx.places.unseal(old["place"])
        parts, prints = (_hashes(old[name]) for name in ("part", "fingerprint"))
        tags = None if old["path_tags"][0] is None else list(old["path_tags"])
        copies = (np.array(old["item"], np.int64), places, parts, segments.packed_fingerprints(prints), tags)
        found.append(segments.Segment(write, resource, *copies, kept, replaced, doubt))
    segments.add(tx, found)


def _hashes(values: Sequence[Any]) -> list[str] | None:
    """In hex. PostgreSQL kept them as UUIDs."""
    return None if values[0] is None else [str(value).replace("-", "") for value in values]
