"""Add, change and remove the records of writes and their copies. The callers have the locks, and write history."""

from __future__ import annotations

import json
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

from airflow_provider_dgs.ledger.copies.lookup import COPIES_OF_WRITE, OWN, Intent, RecordedCopy, by_write, items_of
from airflow_provider_dgs.ledger.database import STEP, Tx, exists
from airflow_provider_dgs.ledger.items.statuses import Items
from airflow_provider_dgs.ledger.keyring import PlaceSealer
from airflow_provider_dgs.model.fault_points import fault_point
from airflow_provider_dgs.model.id_sets import IdSet
from airflow_provider_dgs.model.places import Deleted, Removal

#: The place of a copy whose key a service assigns, until the ledger hears that key.
NO_PLACE = ""
#: By table, the column that has encrypted places, and the table's key.
SEALED_PLACES = {"dgs_copies": ("place", ("item", "write_id")), "dgs_kept_versions": ("file_name", ("id",))}
_KEPT = "resource, attempt, dag_id, run_id, task_id, map_index, columns, allow_cascade, lease_until"
#: Whether some item still has its expiry from the write ``w``.
_DATES_AN_ITEM = exists(
    "dgs_items i WHERE i.expires_at = w.dated_at + w.retention AND i.id BETWEEN w.first_item AND w.last_item"
)
_AROUND = "dgs_writes WHERE retention IS NOT NULL AND last_item >= :first AND first_item <= :last"
_SET = "UPDATE dgs_items SET expires_at = {} WHERE id BETWEEN :first AND :last AND {}"
_STORED_BY = "id IN (SELECT item FROM dgs_copies WHERE item BETWEEN :first AND :last AND write_id = :write)"
_APART_SECONDS = 0.001
_BY_RESOURCE = ("dgs_writes", "dgs_copies", "dgs_removed", "dgs_doubts", "dgs_old_versions")


def add(
    tx: Tx, write: Mapping[str, Any], removal: Removal, ids: Sequence[int], places: Sequence[str], **columns: Any
) -> Intent:
    """Record a write with a copy of each item at its place. ``columns`` are the copies' other ones."""
    items, blank = IdSet(ids), removal.blank and json.dumps(dict(removal.blank))
    span = {"first_item": items.first, "last_item": items.last}
    number = tx.insert("dgs_writes", blank=blank, allow_cascade=removal.allow_cascade, **span, **write)
    own = {"item": ids, "place": tx.places.seal(places), **columns}
    tx.load("dgs_copies", len(ids), write_id=number, resource=write["resource"], **own)
    # A range is the quickest to look up, unless the ids lie far apart. A filter's batch mixes old items with new ones.
    is_scattered = items.last - items.first > 2 * len(items)
    return Intent(
        number, items if is_scattered else IdSet(range(items.first, items.last + 1)), bool(write.get("planned"))
    )


def change(tx: Tx, copies: Iterable[RecordedCopy], **values: Any) -> None:
    """Give some copies new values for their ``doubt``, ``fingerprint``, ``kept`` or ``replaced``."""
    assignments = ", ".join(f"{name} = :{name}" for name in values)
    for write, group in by_write(copies).items():
        sql = f"UPDATE dgs_copies SET {assignments} WHERE item IN :ids AND write_id = :write"
        tx.run(sql, ids=[copy.item for copy in group], write=write.id, **values)


def remove(tx: Tx, write: int, ids: Collection[int]) -> None:
    """Remove a write's copies of some items."""
    if ids:
        tx.run("DELETE FROM dgs_copies WHERE item IN :ids AND write_id = :write", ids=ids, write=write)


def remove_of_items(tx: Tx, ids: IdSet) -> None:
    tx.run("DELETE FROM dgs_copies WHERE item IN :ids", ids=ids)


def withdraw(tx: Tx, intent: Intent) -> None:
    """Remove a write that is known not to have landed, with its copies."""
    tx.run("DELETE FROM dgs_writes WHERE id = :write", write=intent.write)
    _drop_copies(tx, intent)


def _drop_copies(tx: Tx, intent: Intent) -> None:
    Items(tx).review(IdSet(*tx.returning(f"DELETE FROM dgs_copies AS c WHERE {OWN}", ["item"], **intent.params)))


def end_writes(tx: Tx, condition: str, /, **params: object) -> None:
    """End the open writes that meet a condition.

    A write that was only planned cannot have landed, so it leaves no doubt about whose rows are there.
    """
    stopped = f"{condition} AND state = 'open'"
    sql = f"DELETE FROM dgs_writes WHERE {stopped} AND planned RETURNING id, first_item, last_item"
    for row in tx.rows(sql, **params):
        _drop_copies(tx, Intent.of(row))
    tx.run(f"UPDATE dgs_writes SET state = 'ended' WHERE {stopped}", **params)


def end_lapsed(tx: Tx, resource: int) -> None:
    """Give up on writers whose lease has run out. Needs the resource's lock."""
    end_writes(tx, "resource = :resource AND lease_until < :now", resource=resource, now=tx.now)


def forget_keys(tx: Tx, writes: Collection[int]) -> None:
    """Make the copies of some writes unaccounted, because the service assigns their keys."""
    tx.run("UPDATE dgs_writes SET keyed = FALSE, assigned = TRUE WHERE id IN :writes", writes=writes)
    for row in tx.rows("SELECT id, first_item, last_item FROM dgs_writes WHERE id IN :writes", writes=writes):
        tx.run(f"UPDATE dgs_copies AS c SET place = :none WHERE {OWN}", none=NO_PLACE, **Intent.of(row).params)


def identify(tx: Tx, write: int, places: Mapping[int, str], key_types: Sequence[str]) -> Intent:
    """Move some of a write's copies to a new one that knows their places. It is left ended, for confirming."""
    first, last = min(places), max(places)
    new = tx.value(
        f"""INSERT INTO dgs_writes ({_KEPT}, first_item, last_item, key_types, state, keyed, assigned)
            SELECT {_KEPT}, :first, :last, :types, 'ended', TRUE, TRUE
            FROM dgs_writes WHERE id = :write RETURNING id""",
        first=first,
        last=last,
        types=json.dumps(key_types),
        write=write,
    )
    sql = "DELETE FROM dgs_copies WHERE item IN :ids AND write_id = :write RETURNING item, resource, part"
    moved = tx.rows(sql, ids=places.keys(), write=write)
    parts = [row.part and str(row.part) for row in moved]
    tx.load(
        "dgs_copies",
        len(moved),
        item=[row.item for row in moved],
        write_id=new,
        resource=[row.resource for row in moved],
        place=tx.places.seal([places[row.item] for row in moved]),
        part=parts if any(parts) else None,
    )
    return Intent(new, IdSet(places))


def end_unidentified(tx: Tx, intent: Intent) -> None:
    """End a write whose function has stopped. Whatever that did not identify stays unaccounted."""
    tx.run("UPDATE dgs_writes SET state = 'ended' WHERE id = :write", write=intent.write)
    if not tx.value(f"SELECT 1 FROM dgs_copies c WHERE {OWN} LIMIT 1", **intent.params):
        tx.run("DELETE FROM dgs_writes WHERE id = :write", write=intent.write)


def move(tx: Tx, old: int, new: int, tables: Sequence[str] = _BY_RESOURCE) -> None:
    """Move one resource's rows to another: by default its writes and copies, and what is known of removed ones."""
    for table in tables:
        tx.run(f"UPDATE {table} SET resource = :new WHERE resource = :old", old=old, new=new)


def add_old_versions(tx: Tx, resource: int, copies: Collection[RecordedCopy], deleted: Deleted) -> None:
    """Note the old versions, if any, of copies that leave a resource. Do it in the transaction that drops them.

    The copy is gone, so its place is free for another row. The item cannot become DELETED, and its requests stay open,
    until the store has been asked again and has said that those versions are gone. Time alone proves nothing.
    """
    if deleted.versions_until and (ids := list(items_of(copies))):
        kept = {"mark": deleted.versions_mark, "kept_until": deleted.versions_until.timestamp()}
        tx.load("dgs_old_versions", len(ids), item=ids, resource=resource, **kept)


def apply_period(tx: Tx, write: int, seconds: float | None) -> None:
    """Give a write's items a default expiry by a retention period. Of several, the one that ends first counts.

    Each write records its period, and from when that counts. No two writes among the same items end at the same
    time. So an item's expiry tells which write it is from, also once that copy is gone, or else that a reader set it.
    """
    row = tx.row("SELECT *, dated_at + retention AS ends FROM dgs_writes WHERE id = :id", id=write)
    if row is None or row.retention == seconds:
        return
    span: dict[str, Any] = {"first": row.first_item, "last": row.last_item}
    sql = f"SELECT id, resource, dated_at + retention AS ends FROM {_AROUND} AND id <> :write"
    others, start = tx.rows(sql, write=write, **span), tx.now
    if row.retention and seconds:
        # A shorter period starts anew, unless the old one ends sooner, so no change deletes rows at once.
        start = min(start, row.dated_at + max(0, row.retention - seconds))
    taken = {each.ends for each in others}
    while seconds and start + seconds in taken:
        start += _APART_SECONDS
    sql = "UPDATE dgs_writes SET dated_at = :start, retention = :seconds WHERE id = :id"
    tx.run(sql, start=start, seconds=seconds, id=write)
    own = {write: start + seconds} if seconds else {}
    if row.retention:
        tx.run(_SET.format(":new", "expires_at = :old"), new=own.get(write), old=row.ends, **span)
    for each in (each for each in others if each.resource == row.resource):  # writing the same items again renews them
        tx.run(_SET.format("NULL", f"expires_at = :ends AND {_STORED_BY}"), ends=each.ends, write=write, **span)
    is_later = f"expires_at > :ends AND expires_at IN (SELECT dated_at + retention FROM {_AROUND})"
    sql = _SET.format(":ends", f"NOT marked AND (expires_at IS NULL OR {is_later}) AND {_STORED_BY}")
    for ends, other in sorted((ends, other) for other, ends in (own | {e.id: e.ends for e in others}).items()):
        tx.run(sql, ends=ends, write=other, **span)


def prune(tx: Tx) -> None:
    """Drop the writes that nothing needs, and the sightings of copies that have left the ledger unseen."""
    needed = f"w.state = 'open' OR {exists(COPIES_OF_WRITE)} OR {_DATES_AN_ITEM}"
    tx.run(f"DELETE FROM dgs_writes AS w WHERE NOT ({needed})")
    copies = "dgs_copies c WHERE c.item BETWEEN s.first_item AND s.last_item AND c.resource + 0 = s.resource"
    tx.run(f"DELETE FROM dgs_sightings AS s WHERE NOT {exists(copies)}")


@fault_point("secrets.seal_places")
def seal_places(tx: Tx, sealer: PlaceSealer) -> None:
    """Encrypt the places that 0.1.0 kept in clear. Each is taken for a clear one, so this must run exactly once."""
    for table, (column, key) in SEALED_PLACES.items():
        first, own = key[0], " AND ".join(f"{name} = :{name}" for name in key)
        page = f"SELECT {first} FROM {table} WHERE {first} > :after ORDER BY {first} LIMIT {STEP}"
        source = f"{table} WHERE {first} > :after AND {first} <= :last AND {column} IS NOT NULL"
        after = -1
        while (last := tx.value(f"SELECT max({first}) FROM ({page}) AS page", after=after)) is not None:
            places, *ids = tx.lists([column, *key], source, after=after, last=last)
            changed = [
                dict(zip(key, row, strict=True), sealed=sealed)
                for place, sealed, *row in zip(places, sealer.seal(places), *ids, strict=True)
                if sealed != place
            ]
            tx.run_for_each(f"UPDATE {table} SET {column} = :sealed WHERE {own}", changed)
            after = last
