"""The ways by which tasks have reached database servers, and moving all that the ledger has on one to another.

A PostgreSQL cluster is known by its system identifier, which ``pg_upgrade`` and a restore from a dump change. Tables
would then pass for ones that the ledger has never heard of.
"""

from __future__ import annotations

import json
from dataclasses import replace
from typing import NamedTuple

from airflow_provider_dgs.ledger import resources, tracking
from airflow_provider_dgs.ledger.database import Tx
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.places import RecordedResource

KIND = "postgresql"
_IN = "server = :server AND db_name = :database"
_RESOURCES = f"SELECT id FROM dgs_resources WHERE {_IN}"
_AT_STAKE = (
    f"SELECT 1 FROM dgs_resources r WHERE {_IN} AND {resources.HOLDS_COPIES}",
    f"SELECT 1 FROM dgs_held_resources WHERE {_IN}",
    f"SELECT 1 FROM dgs_run_reads WHERE resource IN ({_RESOURCES})",
    f"""SELECT 1 FROM dgs_purge_targets WHERE resource IN ({_RESOURCES})
        AND (registered_at IS NOT NULL OR id IN (SELECT target FROM dgs_purge_backups))""",
)


class Route(NamedTuple):
    """A connection, and the database that it led to. What was not recorded at the time is empty."""

    server: str
    database: str
    conn_id: str
    #: The host and port.
    address: str


def routes(tx: Tx) -> list[Route]:
    return [Route(*row) for row in tx.rows("SELECT server, db_name, conn_id, address FROM dgs_routes ORDER BY 1, 2, 3")]


def displaced_by(known: list[Route], now: Route) -> list[Route]:
    """The routes by which the same connection or address led to a database of that name in another cluster."""
    alike = (each for each in known if each.database == now.database and each.server != now.server)
    return [each for each in alike if each.conn_id in ("", now.conn_id) or each.address == now.address]


def has_stake(tx: Tx, server: str, database: str) -> bool:
    """Whether a database has copies, legal holds, tracked runs or purge targets."""
    return any(tx.value(f"{sql} LIMIT 1", server=server, database=database) for sql in _AT_STAKE)


def add(tx: Tx, route: Route, *, in_place_of: list[Route]) -> None:
    for old in (*in_place_of, route._replace(address=""), route._replace(conn_id="", address="")):
        tx.run(f"DELETE FROM dgs_routes WHERE {_IN} AND conn_id = :conn_id AND address = :address", **old._asdict())
    sql = "INSERT INTO dgs_routes VALUES (:server, :database, :conn_id, :address) ON CONFLICT DO NOTHING"
    tx.run(sql, **route._asdict())


def databases_in(tx: Tx, server: str) -> list[str]:
    tables = ("dgs_resources", "dgs_held_resources")
    sql = " UNION ".join(f"SELECT db_name FROM {table} WHERE server = :server" for table in tables)
    return sorted(tx.column(sql, server=server))


def resources_in(tx: Tx, server: str, database: str) -> list[RecordedResource]:
    return list(resources.by_ids(tx, tx.column(_RESOURCES, server=server, database=database)).values())


def move(tx: Tx, server: str, database: str, new_server: str) -> dict[str, int]:
    """Give a database's resources and holds another cluster. Returns counts. Needs the lineage lock exclusively.

    The resources keep their ids, so their copies, purge targets and history go with them.
    """
    old = {"server": server, "database": database}
    own = resources_in(tx, server, database)
    targets = f"SELECT count(*) FROM dgs_purge_targets WHERE registered_at IS NOT NULL AND resource IN ({_RESOURCES})"
    counts = {
        "resources": sum(resources.has_copies(tx, each.id) for each in own),
        "holds": tx.value(f"SELECT count(DISTINCT hold) FROM dgs_held_resources WHERE {_IN}", **old),
        "purge_targets": tx.value(targets, **old),
    }
    for run in tracking.open_runs(tx):
        if (run.target.area.location.server, run.target.area.location.database) == (server, database):
            # Transaction ids of the old cluster no longer show which rows the operator wrote.
            baseline = json.dumps({**run.baseline, "mark": None})
            tx.run("UPDATE dgs_runs SET baseline = :baseline WHERE id = :id", baseline=baseline, id=run.id)
    for resource in own:
        _move_resource(tx, resource, new_server)
    for table in ("dgs_held_resources", "dgs_access_grants"):
        tx.run(f"UPDATE {table} SET server = :new WHERE {_IN}", new=new_server, **old)
    # A restore gives tables new oids, so that an old one may be another table's.
    tx.run(f"UPDATE dgs_access_grants SET relation = 0 WHERE {_IN}", server=new_server, database=database)
    tx.run(f"DELETE FROM dgs_routes WHERE {_IN}", **old)
    return counts


def _move_resource(tx: Tx, old: RecordedResource, server: str) -> None:
    """A task may have met the table in the new cluster already. The record that has copies stands for it."""
    rename = "UPDATE dgs_resources SET server = :server WHERE id = :id"
    if (new := resources.find(tx, replace(old.location, server=server))) is None:
        tx.run(rename, server=server, id=old.id)
        return
    kept, other = (new, old) if resources.has_copies(tx, new.id) else (old, new)
    if resources.has_copies(tx, other.id):
        raise InvalidError(
            f"Nothing was changed. {old.location} has tracked copies under both servers, so the ledger could not tell "
            f"whose a row is. Remove the rows that were not written again since the move, use `dgs resources forget "
            f"{old.id}`, and repeat this command."
        )
    if kept is old:  # they change places, by way of a name that none has
        for each, name in ((new, ""), (old, server), (new, old.location.server)):
            tx.run(rename, server=name, id=each.id)
    sql = """UPDATE dgs_purge_targets SET resource = :kept WHERE resource = :other
             AND ids NOT IN (SELECT ids FROM dgs_purge_targets WHERE resource = :kept)"""
    tx.run(sql, kept=kept.id, other=other.id)
    tx.run("UPDATE dgs_kept_versions SET resource = :kept WHERE resource = :other", kept=kept.id, other=other.id)
