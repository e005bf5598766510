"""The tables, files and services that the ledger has heard of, and the routes by which tasks have reached servers."""

from __future__ import annotations

import json
from collections.abc import Collection
from dataclasses import astuple
from typing import Any, NamedTuple

from airflow_provider_dgs.ledger.database import Tx
from airflow_provider_dgs.ledger.part import LedgerPart, command, query
from airflow_provider_dgs.model.items import Actor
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

    @property
    def is_postgres(self) -> bool:
        """Whether its server is a cluster's system identifier. Those of other databases have a host and a port."""
        return bool(self.database) and ":" not in self.server


class Resources(LedgerPart):
    """The recorded resources, and the routes to their servers."""

    @query
    def known(self, tx: Tx) -> list[RecordedResource]:
        """Every resource, in the order of their ids."""
        return select(tx, "TRUE")

    @query
    def written(self, tx: Tx) -> list[RecordedResource]:
        """Every resource that has ever been a target."""
        return select(tx, "key_columns IS NOT NULL")

    @query
    def by_ids(self, tx: Tx, resources: Collection[int]) -> dict[int, RecordedResource]:
        return {each.id: each for each in select(tx, "id IN :ids", ids=set(resources))}

    @query
    def by_id(self, tx: Tx, resource: int) -> RecordedResource:
        return select(tx, "id = :id", id=resource)[0]

    @query
    def find(self, tx: Tx, location: Location) -> RecordedResource | None:
        match = " AND ".join(f"{name} = :{name}" for name in _IDENTITY)
        return next(iter(select(tx, match, **identity_of(location))), None)

    @command()
    def ensure(self, tx: Tx, location: Location) -> RecordedResource:
        """Find the resource at a location, and record it if it is new."""
        while (found := self.find(location)) is None:
            slots = ", ".join(f":{name}" for name in _IDENTITY)
            sql = f"INSERT INTO dgs_resources ({', '.join(_IDENTITY)}) VALUES ({slots}) ON CONFLICT DO NOTHING"
            tx.run(sql, **identity_of(location))
        return found

    @query
    def blanks_of_others(self, tx: Tx, resource: int, actor: Actor) -> list[tuple[str, set[str]]]:
        """Each other task whose last write to a resource had a ``Blank``, with the columns that it names."""
        sql = """SELECT dag_id, task_id, blank FROM dgs_writes WHERE blank IS NOT NULL
                 AND id IN (SELECT max(id) FROM dgs_writes WHERE resource = :resource GROUP BY dag_id, task_id)"""
        found, own = tx.rows(sql, resource=resource), (actor.dag_id, actor.task_id)
        return [(task, set(json.loads(blank))) for dag, task, blank in found if (dag, task) != own]

    @query
    def named_ids(self, tx: Tx) -> list[int]:
        """The ids of all resources except those that stand for whole databases."""
        return tx.lists(["id"], "dgs_resources WHERE name <> ''")[0]

    @query
    def in_database(self, tx: Tx, server: str, database: str) -> list[RecordedResource]:
        return select(tx, IN_DATABASE, server=server, database=database)

    @query
    def with_old_versions(self, tx: Tx) -> list[RecordedResource]:
        """The resources whose old versions still have removed rows."""
        return select(tx, "id IN (SELECT resource FROM dgs_old_versions)")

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
    own = ("", now.conn_id) if now.is_postgres else (now.conn_id,)  # only old routes to PostgreSQL have no connection
    return [each for each in alike if each.conn_id in own or each.address == now.address]


def identity_of(location: Location) -> dict[str, str]:
    """A location as the columns that store it."""
    return dict(zip(_IDENTITY, astuple(location), strict=True))


def location_of(row: Any) -> Location:
    """The location in a row that has those columns."""
    return Location(*(getattr(row, name) for name in _IDENTITY))


def select(tx: Tx, condition: str, /, **params: Any) -> list[RecordedResource]:
    """The resources ``r`` that meet a condition, in the order of their ids."""
    return list(map(_resource, tx.rows(f"SELECT * FROM dgs_resources r WHERE {condition} ORDER BY id", **params)))


def written_under(tx: Tx, watched: Location, condition: str = "TRUE", /, **params: Any) -> list[RecordedResource]:
    """The written resources ``r`` that meet a condition, at a location or, if that has no name, in its database."""
    own = "schema_name = :schema AND name = :name" if watched.name else "TRUE"
    written = f"kind = :kind AND {IN_DATABASE} AND {own} AND key_columns IS NOT NULL"
    return select(tx, f"{written} AND ({condition})", **vars(watched), **params)


def _resource(row: Any) -> RecordedResource:
    key, options = tuple(json.loads(row.key_columns or "[]")), json.loads(row.options or "{}")
    return RecordedResource(row.id, location_of(row), row.conn_id, key, options)
