"""Purge targets, what they owe, and their backups."""

from __future__ import annotations

import json
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from airflow_provider_dgs.ledger import changes, legal_holds, purges, requests, resources
from airflow_provider_dgs.ledger.database import Tx
from airflow_provider_dgs.ledger.requests import Stored
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.places import Location

#: What the history of changes files these under.
KIND = "purge target"
DOUBTED = "a backup was said to be gone, which was not verified"


class Target(NamedTuple):
    id: int
    location: Location
    spec: dict[str, Any]
    dag_id: str | None
    registered_at: float | None
    #: The nested fields that some row has had, so that their absence is no longer a sign of a misspelling.
    seen: frozenset[str]


class Backup(NamedTuple):
    id: int
    target: int
    place: dict[str, Any]
    at: float
    expires_at: float


def _select(tx: Tx, condition: str, /, **params: Any) -> list[Target]:
    return [
        Target(
            row.id,
            resources.by_id(tx, row.resource).location,
            json.loads(row.spec),
            row.dag_id,
            row.registered_at,
            frozenset(json.loads(row.seen or "[]")),
        )
        for row in tx.rows(f"SELECT * FROM dgs_purge_targets WHERE {condition} ORDER BY id", **params)
    ]


def every(tx: Tx) -> list[Target]:
    return _select(tx, "TRUE")


def registered(tx: Tx) -> list[Target]:
    return _select(tx, "registered_at IS NOT NULL")


def by_id(tx: Tx, target: int) -> Target:
    return _select(tx, "id = :id", id=target)[0]


def find(tx: Tx, location: Location, ids: str) -> Target | None:
    if (resource := resources.find(tx, location)) is None:
        return None
    return next(iter(_select(tx, "resource = :id AND ids = :ids", id=resource.id, ids=ids)), None)


def save(tx: Tx, who: str, dag_id: str | None, location: Location, ids: str, spec: Mapping[str, Any]) -> Target:
    """Without ``ids`` this registers it. If it now has other fields, it owes every request again."""
    resource, text = resources.ensure(tx, location).id, json.dumps(spec)
    sql = """INSERT INTO dgs_purge_targets (resource, ids, spec) VALUES (:resource, :ids, :spec)
             ON CONFLICT (resource, ids) DO UPDATE SET ids = :ids RETURNING id"""  # the update locks the row
    old = by_id(tx, tx.value(sql, resource=resource, ids=ids, spec=text))
    has_changed = any(old.spec[name] != spec[name] for name in ("subjects", "identifies", "custom"))
    is_anothers = old.registered_at is not None and old.dag_id != dag_id
    if has_changed and is_anothers:
        raise InvalidError(
            f"{location} is registered by the DAG {old.dag_id!r} with other fields or policies. Give both DAGs the "
            f"same, or first run `dgs purge unregister {old.id}`."
        )
    if has_changed:
        drop_rounds(tx, "target = :id", id=old.id)
        reopen(tx, old.id, tx.column("SELECT request FROM dgs_purge_results WHERE target = :id", id=old.id))
    if not ids and (has_changed or old.registered_at is None):
        changes.record(tx, who, "registered", KIND, str(location), {"subjects": spec["subjects"]})
    tx.run(
        "UPDATE dgs_purge_targets SET spec = :spec, dag_id = :dag_id, registered_at = :at WHERE id = :id",
        spec=text,
        dag_id=old.dag_id if is_anothers else dag_id,
        at=None if ids else old.registered_at or tx.now,
        id=old.id,
    )
    return by_id(tx, old.id)


def note_seen(tx: Tx, target: int, fields: Collection[str]) -> None:
    seen = json.dumps(sorted(by_id(tx, target).seen.union(fields)))
    tx.run("UPDATE dgs_purge_targets SET seen = :seen WHERE id = :id", seen=seen, id=target)


def drop_rounds(tx: Tx, condition: str, /, **params: Any) -> None:
    if ids := tx.column(f"DELETE FROM dgs_purge_rounds WHERE {condition} RETURNING id", **params):
        tx.run("DELETE FROM dgs_purge_parts WHERE round IN :ids", ids=ids)


def owed(tx: Tx, target: int, among: Iterable[Stored], *, held: bool = False) -> list[Stored]:
    """The requests that a scan could take further. With ``held``, also those that must wait for a release."""
    rows = tx.rows("SELECT * FROM dgs_purge_results WHERE target = :id", id=target)
    results, released = {row.request: row for row in rows}, legal_holds.releases(tx)

    def is_settled(request: Stored) -> bool:
        if (row := results.get(request.id)) is None or purges.is_outdated(row, request.version, released):
            return False
        return bool(row.state == "done" or (row.state == "held" and not (held or row.retry)))

    return [request for request in among if not is_settled(request)]


def ever_searched(tx: Tx, targets: Collection[int]) -> set[str]:
    """The requests for which one of some targets has been searched to the end."""
    sql = "SELECT DISTINCT request FROM dgs_purge_results WHERE target IN :ids AND version > 0"
    return set(tx.column(sql, ids=targets)) if targets else set()


def standing(tx: Tx, target: int, among: Sequence[Stored]) -> dict[str, Any]:
    """How many of some requests it has served, owes or is held up on, and why it last failed."""
    rows = tx.rows("SELECT * FROM dgs_purge_results WHERE target = :id", id=target)
    unserved, released = (
        {each.id: each.version for each in owed(tx, target, among, held=True)},
        legal_holds.releases(tx),
    )
    own = [row for row in rows if row.request in unserved]
    held = sum(row.state == "held" and not purges.is_outdated(row, unserved[row.request], released) for row in own)
    return {
        "served": len(among) - len(unserved),
        "owed": len(unserved) - held,
        "held": held,
        "rows_removed": sum(row.removed for row in rows),
        "failures": sorted({row.detail for row in own if row.state == "failed"}),
    }


def begin(tx: Tx, target: int, ids: Collection[str]) -> None:
    """From now on the requests wait for the target, even those that are older than it."""
    sql = """INSERT INTO dgs_purge_results
             (request, target, state, version, removed, spared, releases, retry, at, detail)
             VALUES (:request, :target, 'owed', 0, 0, 0, 0, FALSE, :now, '') ON CONFLICT DO NOTHING"""
    known = dict(map(tuple, tx.rows("SELECT request, state FROM dgs_purge_results WHERE target = :id", id=target)))
    for request in (new := sorted(set(ids) - known.keys())):
        tx.run(sql, request=request, target=target, now=tx.now)
    requests.reopen(tx, new)
    reopen(tx, target, [request for request in ids if known.get(request) == "unregistered"])


def reopen(tx: Tx, target: int, ids: Collection[str], *, found: bool = False) -> None:
    """:param found: Whether that is because rows of theirs were found."""
    if not ids:
        return
    sql = "SELECT request, state, found FROM dgs_purge_results WHERE target = :target AND request IN :ids"
    rows = sorted(tx.rows(sql, target=target, ids=set(ids)))
    closed = {row.request for row in rows if row.state not in ("owed", "failed")}
    for row in rows:
        change = {"found": True} if found and not row.found else {}
        set_result(
            tx, target, row.request, **change, **({"state": "owed", "detail": ""} if row.request in closed else {})
        )
    requests.reopen(tx, closed)


def set_result(tx: Tx, target: int, request: str, /, **values: Any) -> None:
    """Call it for several requests in their sorted order, so that two tasks cannot deadlock."""
    if values:
        values |= {"at": tx.now} if "state" in values else {}
        changed = ", ".join(f"{name} = :{name}" for name in values)
        sql = f"UPDATE dgs_purge_results SET {changed} WHERE request = :request AND target = :target"
        tx.run(sql, request=request, target=target, **values)


def unregister(tx: Tx, target: Target, who: str, reason: str) -> int:
    """Returns how many requests it leaves unserved. Their certificates say so."""
    begun = set(tx.column("SELECT request FROM dgs_purge_results WHERE target = :id", id=target.id))
    waiting = [each for each in requests.unlifted(tx) if each.id in begun or each.at >= (target.registered_at or 0)]
    if unserved := [each.id for each in owed(tx, target.id, waiting, held=True)]:
        begin(tx, target.id, unserved)
        for request in sorted(unserved):
            set_result(tx, target.id, request, state="unregistered", detail=reason)
    drop_rounds(tx, "target = :id", id=target.id)
    tx.run("UPDATE dgs_purge_targets SET registered_at = NULL WHERE id = :id", id=target.id)
    changes.record(tx, who, "unregistered", KIND, str(target.location), {"reason": reason, "unserved": len(unserved)})
    return len(unserved)


def add_backup(tx: Tx, target: int, place: Mapping[str, Any], subjects: Iterable[bytes], days: float) -> int:
    hashes = json.dumps(sorted(one.hex() for one in subjects))
    times = {"at": tx.now, "expires_at": tx.now + days * 86_400}
    return int(tx.insert("dgs_purge_backups", target=target, place=json.dumps(place), subjects=hashes, **times))


def backups(tx: Tx, *, due: bool = False) -> list[Backup]:
    """All, or those whose time is up. Oldest first."""
    chosen = "expires_at <= :now" if due else "TRUE"
    sql = f"SELECT id, target, place, at, expires_at FROM dgs_purge_backups WHERE {chosen} ORDER BY id"
    return [Backup(r.id, r.target, json.loads(r.place), r.at, r.expires_at) for r in tx.rows(sql, now=tx.now)]


def backup_subjects(tx: Tx, backup: int) -> set[bytes]:
    hashes = tx.value("SELECT subjects FROM dgs_purge_backups WHERE id = :id", id=backup)
    return set(map(bytes.fromhex, json.loads(hashes or "[]")))


def has_backup(tx: Tx, backup: int) -> bool:
    return bool(tx.value("SELECT 1 FROM dgs_purge_backups WHERE id = :id", id=backup))


def drop_backup(tx: Tx, backup: int) -> None:
    tx.run("DELETE FROM dgs_purge_backups WHERE id = :id", id=backup)


def doubt_backup(tx: Tx, backup: Backup) -> None:
    """For one that leaves on someone's word: the requests that waited for it get an exception."""
    sql = """UPDATE dgs_purge_results SET detail = :detail
             WHERE target IN (SELECT id FROM dgs_purge_targets
                              WHERE resource = (SELECT resource FROM dgs_purge_targets WHERE id = :target))
             AND state = 'done' AND at >= :at AND detail = ''"""
    tx.run(sql, detail=DOUBTED, target=backup.target, at=backup.at)
