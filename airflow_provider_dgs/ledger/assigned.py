"""Copies whose keys a service assigns.

Such a copy is recorded without a key before it is written, and is *unaccounted* until the ledger hears the key.
Nothing can delete it meanwhile, so its item cannot become DELETED.
"""

from __future__ import annotations

import json
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from airflow_provider_dgs.ledger.database import Tx
from airflow_provider_dgs.ledger.writes import OWN, SAME_INSTANCE, SAME_TASK, Attempt, Intent

NO_PLACE = ""
_KEPT = "resource, attempt, dag_id, run_id, task_id, map_index, columns, allow_cascade, lease_until"


def was_seen(tx: Tx, attempt: Attempt) -> bool:
    """Whether this task's function has returned keys of the service's choosing before. Refused ones do not count."""
    sql = f"SELECT 1 FROM dgs_writes WHERE {SAME_TASK} AND assigned AND state = 'confirmed' LIMIT 1"
    return bool(tx.value(sql, **attempt.who))


def forget_keys(tx: Tx, writes: Collection[int]) -> None:
    tx.run("UPDATE dgs_writes SET keyed = FALSE, assigned = TRUE WHERE id IN :writes", writes=writes)
    for row in tx.rows("SELECT id, first_item, last_item FROM dgs_writes WHERE id IN :writes", writes=writes):
        tx.run(f"UPDATE dgs_copies AS c SET place = :none WHERE {OWN}", none=NO_PLACE, **Intent(*row).params)


def distrust_given_keys(tx: Tx, attempt: Attempt) -> None:
    """The service turns out to choose keys, so those on record for this task's stopped writes may be anyone's."""
    sql = f"SELECT id FROM dgs_writes WHERE {SAME_TASK} AND state = 'ended' AND assigned IS NULL"
    forget_keys(tx, tx.column(sql, **attempt.who))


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
    return Intent(new, first, last)


def end(tx: Tx, intent: Intent) -> None:
    """The function has stopped. Whatever it did not identify stays unaccounted."""
    tx.run("UPDATE dgs_writes SET state = 'ended' WHERE id = :write", write=intent.write)
    if not tx.value(f"SELECT 1 FROM dgs_copies c WHERE {OWN} LIMIT 1", **intent.params):
        tx.run("DELETE FROM dgs_writes WHERE id = :write", write=intent.write)


def already_stored(tx: Tx, attempt: Attempt, ids: Collection[int]) -> list[int]:
    """Those that an earlier try of this task instance has stored, and that sending again would duplicate."""
    sql = f"""SELECT item FROM dgs_copies WHERE item IN :ids AND replaced IS NULL AND write_id IN (
                  SELECT id FROM dgs_writes WHERE {SAME_TASK} AND {SAME_INSTANCE} AND state = 'confirmed')"""
    return tx.column(sql, ids=ids, **attempt.who)


def key_types(tx: Tx, resource: int) -> tuple[str, ...]:
    """The types of the keys that were last written to a resource, if any."""
    sql = """SELECT key_types FROM dgs_writes WHERE resource = :id AND keyed AND key_types IS NOT NULL
             ORDER BY id DESC LIMIT 1"""
    return tuple(json.loads(tx.value(sql, id=resource) or "[]"))


def unaccounted(tx: Tx, resource: int | None) -> Sequence[Any]:
    """A row for each unaccounted copy, in one resource or in all."""
    sql = f"""SELECT c.item, w.id AS write_id, w.resource, w.dag_id, w.run_id, w.task_id, w.map_index,
                     w.state = 'open' AND w.lease_until >= :now AS writing
              FROM dgs_writes w JOIN dgs_copies c ON c.item BETWEEN w.first_item AND w.last_item AND c.write_id = w.id
              WHERE NOT w.keyed AND {"TRUE" if resource is None else "w.resource = :resource"} ORDER BY c.item, w.id"""
    return tx.rows(sql, now=tx.now, resource=resource)
