"""``dgs copies list``."""

from __future__ import annotations

from argparse import Namespace
from typing import Any

from airflow_provider_dgs.cli import opening
from airflow_provider_dgs.cli.output import print_table
from airflow_provider_dgs.erasure.unaccounted import list_copies


def run(arguments: Namespace) -> dict[str, Any]:
    return {"unaccounted": list_copies(opening.workspace(arguments, "dgs copies"), arguments.resource)}


def show(result: dict[str, Any]) -> None:
    if not result["unaccounted"]:
        print("No copy is unaccounted.")
        return
    fields = ("item_id", "status", "resource", "dag_id", "task_id", "run_id")
    rows = [
        [*(str(copy[field]) for field in fields), "may be running" if copy["being_written"] else "stopped"]
        for copy in result["unaccounted"]
    ]
    print_table(["Item", "Status", "Resource", "DAG", "Task", "Run", "Writer"], rows)
    print("\nLook in the service for what these tasks sent, then close each copy:")
    print("  dgs copies confirm ITEM --key ID --reason TEXT   # it is there, under that id")
    print("  dgs copies confirm ITEM... --reason TEXT         # it is not there, or you have removed it")
