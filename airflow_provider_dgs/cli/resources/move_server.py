"""``dgs resources move-server``."""

from __future__ import annotations

from argparse import Namespace
from typing import Any

from airflow_provider_dgs.cli import opening
from airflow_provider_dgs.cli.output import printable
from airflow_provider_dgs.erasure.move_server import move_server
from airflow_provider_dgs.hooks.base import who
from airflow_provider_dgs.model.wording import counted


def run(arguments: Namespace) -> dict[str, Any]:
    work = opening.workspace(arguments, "dgs resources")
    return move_server(work, arguments.connection, who(), arguments.reason, separate=arguments.separate)


def show(result: dict[str, Any]) -> None:
    for each in result["databases"]:
        print(
            f"Moved {printable(each['database'])} from server {each['from']} to {result['server']}: "
            f"{counted(each['resources'], 'resource')} with copies, {counted(each['holds'], 'legal hold')} and "
            f"{counted(each['purge_targets'], 'purge target')}."
        )
    if result["databases"]:
        print("Clear the tasks that stopped. If a dump was older than the last erasure, run `dgs recheck` first.")
    else:
        print(f"Nothing was moved. Tasks now take {printable(result['conn_id'])} for a database of its own.")
