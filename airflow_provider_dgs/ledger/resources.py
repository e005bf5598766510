"""The tables, files and services that the ledger has heard of, and the routes by which tasks have reached servers."""

from __future__ import annotations

import json
from collections.abc import Collection
from dataclasses import astuple
from typing import Any, NamedTuple

from airflow_provider_dgs.ledger.database import Tx
from airflow_provider_dgs.ledger.part import LedgerPart, command, query
from airflow_provider_dgs.model.places import Location, RecordedResource

_IDENTITY = ("kind", "server", "db_name", "schema_name", "name")
IN_DATABASE = "server = :server AND db_name = :database"


class Route(NamedTuple):
    """A connection, and the database that it led to. What was not recorded at the time is empty."""

    server: str
    database: str
    conn_id: str
    #: The host and port.
    address: str


class Resources(LedgerPart):
    """The recorded resources, and the routes to their servers."""

    @query
    def known(self, tx: Tx) -> list[RecordedResource]:
        """Every resource, in the order of their ids."""
        return [_resource(row) for row in tx.rows("SELECT * FROM dgs_resources ORDER BY id")]

    @query
    def by_ids(self, tx: Tx, resources: Collection[int]) -> dict[int, RecordedResource]:
        return {
            row.id: _resource(row)
            for row in tx.rows("SELECT * FROM dgs_resources WHERE id IN :ids", ids=set(resources))
        }

    @query
    def by_id(self, tx: Tx, resource: int) -> RecordedResource:
        return _resource(tx.row("SELECT * FROM dgs_resources WHERE id = :id", id=resource))

    @query
    def find(self, tx: Tx, location: Location) -> RecordedResource | None:
        match = " AND ".join(f"{name} = :{name}" for name in _IDENTITY)
        row = tx.row(
            f"SELECT * FROM dgs_resources WHERE {match}", **dict(zip(_IDENTITY, astuple(location), strict=True))
        )
        return None if row is None else _resource(row)

    @command()
    def ensure(self, tx: Tx, location: Location) -> RecordedResource:
        """Find the resource at a location, and record it if it is new."""
        while (found := self.find(location)) is None:
            slots = ", ".join(f":{name}" for name in _IDENTITY)
            tx.run(
                f"INSERT INTO dgs_resources ({', '.join(_IDENTITY)}) VALUES ({slots}) ON CONFLICT DO NOTHING",
                **dict(zip(_IDENTITY, astuple(location), strict=True)),
            )
        return found

    @query
    def named_ids(self, tx: Tx) -> list[int]:
        """The ids of all resources except those that stand for whole databases."""
        return tx.lists(["id"], "dgs_resources WHERE name <> ''")[0]

    @query
    def in_database(self, tx: Tx, server: str, database: str) -> list[RecordedResource]:
        rows = tx.rows(f"SELECT * FROM dgs_resources WHERE {IN_DATABASE}", server=server, database=database)
        return list(map(_resource, rows))

    @query
    def databases_in(self, tx: Tx, server: str) -> list[str]:
        """The databases of a server in which the ledger knows a resource or a legal hold."""
        tables = ("dgs_resources", "dgs_held_resources")
        sql = " UNION ".join(f"SELECT db_name FROM {table} WHERE server = :server" for table in tables)
        return sorted(tx.column(sql, server=server))

    @query
    def routes(self, tx: Tx) -> list[Route]:
        return [
            Route(*row) for row in tx.rows("SELECT server, db_name, conn_id, address FROM dgs_routes ORDER BY 1, 2, 3")
        ]

    @command()
    def add_route(self, tx: Tx, route: Route, *, in_place_of: list[Route]) -> None:
        """Record a route, in place of some others and of its own incomplete records."""
        for old in (*in_place_of, route._replace(address=""), route._replace(conn_id="", address="")):
            tx.run(
                f"DELETE FROM dgs_routes WHERE {IN_DATABASE} AND conn_id = :conn_id AND address = :address",
                **old._asdict(),
            )
        sql = "INSERT INTO dgs_routes VALUES (:server, :database, :conn_id, :address) ON CONFLICT DO NOTHING"
        tx.run(sql, **route._asdict())


def displaced_by(known: list[Route], now: Route) -> list[Route]:
    """The routes by which the same connection or address led to a database of that name in another cluster."""
    alike = (each for each in known if each.database == now.database and each.server != now.server)
    return [each for each in alike if each.conn_id in ("", now.conn_id) or each.address == now.address]


def written_beside(tx: Tx, location: Location, condition: str, /, **params: Any) -> list[RecordedResource]:
    """The resources ``r`` that were ever written in a location's database, and meet a condition."""
    sql = f"""SELECT * FROM dgs_resources r WHERE kind = :kind AND server = :server AND db_name = :database
              AND key_columns IS NOT NULL AND ({condition}) ORDER BY id"""
    where = {"kind": location.kind, "server": location.server, "database": location.database}
    return [_resource(row) for row in tx.rows(sql, **where, **params)]


def _resource(row: Any) -> RecordedResource:
    location = Location(*(getattr(row, name) for name in _IDENTITY))
    key, options = tuple(json.loads(row.key_columns or "[]")), json.loads(row.options or "{}")
    return RecordedResource(row.id, location, row.conn_id, key, options)
