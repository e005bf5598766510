"""``dgs resources list``."""

from __future__ import annotations

from argparse import Namespace
from typing import Any

from airflow_provider_dgs.cli.output import print_table
from airflow_provider_dgs.hooks import DgsHook
from airflow_provider_dgs.ledger import bindings
from airflow_provider_dgs.runtime.resource_search import holding


def run(arguments: Namespace) -> dict[str, Any]:
    with DgsHook(arguments.conn_id)._ledger.db.survey() as tx:
        listed = [
            {
                "id": each.id,
                "location": str(each.location),
                "server": each.location.server,
                "conn_id": each.conn_id or "",
                "key": list(each.key),
                "copies": bindings.count(tx, each.id),
            }
            for each in holding(tx)
        ]
    return {"resources": listed}


def show(result: dict[str, Any]) -> None:
    rows = [
        [str(each["id"]), each["location"], each["server"], each["conn_id"], ", ".join(each["key"]), each["copies"]]
        for each in result["resources"]
    ]
    if rows:
        print_table(["Id", "Resource", "Server", "Connection", "Key", "Copies"], rows)
    else:
        print("No resource has tracked copies.")
