"""Stop a task that reaches a MariaDB or MySQL server under another name than the one by which the ledger knows it.

Such a server's tables are recorded by host and port, so under a second name their tracked rows would pass for new data.
A route there has what the server says of itself as its ``server``, the name as its ``address``, and no database.
"""

from __future__ import annotations

import hashlib
import shlex
from contextlib import suppress

import sqlalchemy as sa

from airflow_provider_dgs.ledger.ledger import Ledger
from airflow_provider_dgs.ledger.resources import Route
from airflow_provider_dgs.model.connections import Connections
from airflow_provider_dgs.model.errors import DgsError, InvalidError
from airflow_provider_dgs.stores.sql.connect import open_database
from airflow_provider_dgs.stores.sql.dialects.mysql import MysqlDialect

KIND = "mysql"
DIALECTS = ("mysql", "mariadb")
# None is enough alone: a copied data folder has the same server_uuid, and containers often share a server_uid.
_SELF = "SHOW GLOBAL VARIABLES WHERE variable_name IN ('server_uuid', 'server_uid', 'hostname', 'port', 'datadir')"


def route_of(conn_id: str, connection: sa.Connection) -> Route:
    """Where an open connection leads. It is left outside any transaction."""
    name = MysqlDialect(connection).locate(None, "").server
    said = sorted(map(tuple, connection.exec_driver_sql(_SELF)))
    connection.rollback()
    return Route(hashlib.sha256(repr(said).encode()).hexdigest()[:32], "", conn_id, name)


def separation(route: Route) -> Route:
    """The record of someone's word that a name is a server of its own."""
    return route._replace(conn_id="")


def staked_databases(ledger: Ledger, name: str) -> list[str]:
    return [each for each in ledger.resources.databases_in(name) if ledger.bindings.has_stake(name, each)]


def other_names(ledger: Ledger, connections: Connections, route: Route) -> list[str]:
    """Record a route, and give the server's other names under which the ledger has anything."""
    known = ledger.resources.routes()
    if route not in known:
        met = [route, *_ask_others(ledger, connections, route)]
        with ledger.updating() as view:
            for each in met:
                stale = [old for old in known if not old.database and old.address == each.address]
                view.resources.add_route(
                    each, in_place_of=[old for old in stale if old.conn_id and old.server != each.server]
                )
            known = view.resources.routes()
    apart = {each.address for each in known if each == separation(each) and not each.database}
    alike = {each.address for each in known if each.server == route.server} - apart - {route.address}
    if not alike or route.address in apart:
        return []
    with ledger.reading() as view:
        return sorted(name for name in alike if staked_databases(view, name))


def _ask_others(ledger: Ledger, connections: Connections, route: Route) -> list[Route]:
    """Where the connections of other names lead now. They may be unrecorded, or the server may have a new host."""
    with ledger.reading() as view:
        used = {(each.location.server, each.conn_id) for each in view.resources.known() if each.location.kind == KIND}
        used |= {(each.address, each.conn_id) for each in view.resources.routes() if not each.database}
        asked = {
            conn_id for name, conn_id in used if conn_id and name != route.address and staked_databases(view, name)
        }
    found = []
    for conn_id in sorted(asked - {route.conn_id}):
        with suppress(DgsError), open_database(connections, conn_id) as database:  # then its record must do
            if database.dialect in DIALECTS:
                found.append(route_of(conn_id, database.connection))
    return found


def require_one_name(ledger: Ledger, connections: Connections, conn_id: str, connection: sa.Connection) -> None:
    route = route_of(conn_id, connection)
    if others := other_names(ledger, connections, route):
        raise InvalidError(
            f"The connection {conn_id!r} reaches a server as {route.address}, which has tracked rows, legal holds or "
            f"purge targets under the name {others[0]}. Its tables would count twice, so nothing was read or changed "
            f"there. Give the connection that host and port. Or, to use {route.address} for all its connections, run "
            f"`dgs resources move-server {shlex.quote(conn_id)} --reason TEXT`, with --separate if the two differ."
        )
