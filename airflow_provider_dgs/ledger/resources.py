"""The outside stores that the ledger has heard of."""

from __future__ import annotations

import json
from collections.abc import Collection, Mapping, Sequence
from dataclasses import astuple
from typing import Any

from airflow_provider_dgs.ledger.codes import exists
from airflow_provider_dgs.ledger.database import Tx
from airflow_provider_dgs.model.errors import InvalidError, names
from airflow_provider_dgs.model.files import code_page
from airflow_provider_dgs.model.places import Location, RecordedResource

_IDENTITY = ("kind", "server", "db_name", "schema_name", "name")
HOLDS_COPIES = exists("dgs_copies c WHERE c.resource = r.id")


def _resource(row: Any) -> RecordedResource:
    location = Location(*(getattr(row, name) for name in _IDENTITY))
    key, options = tuple(json.loads(row.key_columns or "[]")), json.loads(row.options or "{}")
    return RecordedResource(row.id, location, row.conn_id, key, options)


def known(tx: Tx) -> list[RecordedResource]:
    return [_resource(row) for row in tx.rows("SELECT * FROM dgs_resources ORDER BY id")]


def by_ids(tx: Tx, ids: Collection[int]) -> dict[int, RecordedResource]:
    return {row.id: _resource(row) for row in tx.rows("SELECT * FROM dgs_resources WHERE id IN :ids", ids=set(ids))}


def by_id(tx: Tx, resource: int) -> RecordedResource:
    return _resource(tx.row("SELECT * FROM dgs_resources WHERE id = :id", id=resource))


def find(tx: Tx, location: Location) -> RecordedResource | None:
    match = " AND ".join(f"{name} = :{name}" for name in _IDENTITY)
    row = tx.row(f"SELECT * FROM dgs_resources WHERE {match}", **dict(zip(_IDENTITY, astuple(location), strict=True)))
    return None if row is None else _resource(row)


def ensure(tx: Tx, location: Location) -> RecordedResource:
    while (found := find(tx, location)) is None:
        slots = ", ".join(f":{name}" for name in _IDENTITY)
        tx.run(
            f"INSERT INTO dgs_resources ({', '.join(_IDENTITY)}) VALUES ({slots}) ON CONFLICT DO NOTHING",
            **dict(zip(_IDENTITY, astuple(location), strict=True)),
        )
    return found


def has_copies(tx: Tx, resource: int) -> bool:
    return bool(tx.value("SELECT 1 FROM dgs_copies WHERE resource = :id LIMIT 1", id=resource))


def in_database(tx: Tx, location: Location, condition: str, /, **params: Any) -> list[RecordedResource]:
    """The resources ``r`` that were ever written in a location's database, and meet a condition."""
    sql = f"""SELECT * FROM dgs_resources r WHERE kind = :kind AND server = :server AND db_name = :database
              AND key_columns IS NOT NULL AND ({condition}) ORDER BY id"""
    where = {"kind": location.kind, "server": location.server, "database": location.database}
    return [_resource(row) for row in tx.rows(sql, **where, **params)]


def neighbours(tx: Tx, location: Location) -> list[Location]:
    """The other resources that have copies in a location's database."""
    return [each.location for each in in_database(tx, location, HOLDS_COPIES) if each.location != location]


def claim(
    tx: Tx, location: Location, conn_id: str, key: Sequence[str], options: Mapping[str, Any] | None = None
) -> RecordedResource:
    """Make a resource a target. Needs the lineage lock exclusively."""
    resource = ensure(tx, location)
    if resource.key != tuple(key) and has_copies(tx, resource.id):
        raise InvalidError(
            f"{location} has tracked rows under the key {names(resource.key)}, not {names(key)}. With two keys the "
            "ledger could not tell when one row replaces another. Use the same key, or write to a new table."
        )
    _require_same_keys(tx, resource, (options or {}).get("encoding"))
    sql = "UPDATE dgs_resources SET conn_id = :conn_id, key_columns = :key, options = :options WHERE id = :id"
    tx.run(sql, conn_id=conn_id, key=json.dumps(key), options=json.dumps(dict(options or {})), id=resource.id)
    return by_id(tx, resource.id)


def _require_same_keys(tx: Tx, resource: RecordedResource, encoding: str | None) -> None:
    """The deleter reads a file in the last writer's encoding, and takes a key that it does not find for gone."""
    if code_page(before := resource.options.get("encoding")) == code_page(encoding):
        return
    sql = "SELECT place FROM dgs_copies WHERE resource = :id AND place > :after ORDER BY place LIMIT 10000"
    places = [""]
    while places := tx.column(sql, id=resource.id, after=places[-1]):
        if not all(place.isascii() for place in tx.places.unseal(places)):
            raise InvalidError(
                f"{resource.location} has tracked rows that were written with encoding={before!r}. With {encoding!r} "
                "their keys would read differently, and they could not be deleted. Use the same, or another file."
            )
