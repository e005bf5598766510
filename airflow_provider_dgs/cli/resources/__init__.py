"""The commands for resources that moved or were destroyed."""

from __future__ import annotations

from airflow_provider_dgs.cli.table import CONN, JSON, PREVIEW, Command, option, reason, switch

_REASON = reason("how you know")
_GONE = option("resource", "ID", "the resource's id in `dgs resources list`")
_MOVED = [
    option("resources", "ID", "the resources' ids in `dgs resources list`", nargs="*"),
    option("--all-of", "CONN", "every resource that was written through this connection"),
    option("--to-conn", "CONN", "the connection that leads there now (default: the same one)"),
    option("--to", "NAME", "one table's new name, or the new URL of a file or folder"),
]
_SERVER = [
    option("connection", "CONN", "a connection that leads to the new cluster"),
    switch("--separate", "move nothing: it is another database with the same name"),
]

COMMANDS = [
    Command(
        "resources",
        "Deal with tables, files and services that moved or were destroyed",
        commands=[
            Command("list", "List the resources that have copies", "resources.listing", [CONN, JSON]),
            Command(
                "rebind",
                "Say that resources are now at another place, or behind another connection",
                "resources.rebind",
                [*_MOVED, _REASON, PREVIEW, CONN, JSON],
            ),
            Command(
                "move-server",
                "Say that a connection's PostgreSQL cluster was upgraded or restored, or its MySQL server renamed",
                "resources.move_server",
                [*_SERVER, _REASON, CONN, JSON],
            ),
            Command(
                "forget",
                "Say that a resource was destroyed, with all its copies",
                "resources.forget",
                [_GONE, _REASON, PREVIEW, CONN, JSON],
            ),
            Command("history", "List what was rebound or forgotten, and why", "resources.history", [CONN, JSON]),
        ],
    )
]
