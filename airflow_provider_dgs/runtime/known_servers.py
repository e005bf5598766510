"""Stop a task whose connection leads to a PostgreSQL cluster that has taken the place of a known one."""

from __future__ import annotations

import shlex
from functools import partial
from typing import Any

import sqlalchemy as sa

from airflow_provider_dgs.ledger.ledger import Ledger
from airflow_provider_dgs.ledger.resources import Route, displaced_by
from airflow_provider_dgs.model.connections import Connections
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.runtime import server_names

_IDENTITY = "SELECT CAST(system_identifier AS text), current_database() FROM pg_control_system()"


def route_of(conn_id: str, connection: sa.Connection) -> Route:
    """Where an open connection to PostgreSQL leads. It is left outside any transaction."""
    server, database = connection.exec_driver_sql(_IDENTITY).one()
    connection.rollback()
    url = connection.engine.url
    address = f"{url.host or url.query.get('host', '')}:{url.port or url.query.get('port', 5432)}"
    return Route(server, database, conn_id, address)


class CheckedConnections:
    """Connections that check, each time that one is opened, which server it leads to."""

    def __init__(self, connections: Connections, ledger: Ledger) -> None:
        #: For those who look for a place that has moved.
        self.unchecked: Connections = getattr(connections, "unchecked", connections)
        self._ledger = ledger
        self._known: set[Route] = set()

    def path(self, url: str, conn_id: str | None = None) -> Any:
        return self.unchecked.path(url, conn_id)

    def engine(self, conn_id: str) -> sa.Engine:
        engine = self.unchecked.engine(conn_id)
        if engine.dialect.name in ("postgresql", *server_names.DIALECTS):
            sa.event.listen(engine, "engine_connect", partial(self._check, conn_id))
        return engine

    def _check(self, conn_id: str, connection: sa.Connection) -> None:
        try:
            if connection.dialect.name != "postgresql":
                server_names.require_one_name(self._ledger, self.unchecked, conn_id, connection)
            elif (route := route_of(conn_id, connection)) not in self._known:
                self._meet(route)
                self._known.add(route)
        except BaseException:
            connection.close()  # the caller never gets it
            raise

    def _meet(self, route: Route) -> None:
        with self._ledger.reading() as ledger:
            if route in (known := ledger.resources.routes()):
                return
            displaced = displaced_by(known, route)
            old = next((each for each in displaced if ledger.bindings.has_stake(each.server, each.database)), None)
        if old:
            raise InvalidError(
                f"The connection {route.conn_id!r} now leads to another PostgreSQL cluster ({route.server}) than the "
                f"one in which the database {route.database!r} has tracked rows, legal holds or purge targets "
                f"({old.server}). Nothing was read or changed there. After pg_upgrade or a restore, run `dgs resources "
                f"move-server {shlex.quote(route.conn_id)} --reason TEXT`, with --separate if it is another database. "
                "Otherwise point it back."
            )
        self._ledger.resources.add_route(route, in_place_of=displaced)
