"""``dgs purge targets``."""

from __future__ import annotations

from argparse import Namespace
from typing import Any

from airflow_provider_dgs.cli.output import print_table, printable
from airflow_provider_dgs.hooks import DgsHook
from airflow_provider_dgs.ledger import purges_targets, requests
from airflow_provider_dgs.model.times import stamp


def run(arguments: Namespace) -> dict[str, Any]:
    with DgsHook(arguments.conn_id)._ledger.db.read() as tx:
        unlifted = requests.unlifted(tx)
        listed = [
            {
                "id": each.id,
                "target": str(each.location),
                "server": each.location.server,
                "subjects": each.spec["subjects"],
                "dag_id": each.dag_id,
                "registered_at": stamp(each.registered_at or 0),
                "custom_policies": each.spec["custom"],
                **purges_targets.standing(tx, each.id, unlifted),
            }
            for each in purges_targets.registered(tx)
        ]
    return {"targets": listed}


def show(result: dict[str, Any]) -> None:
    rows = [
        [
            str(each["id"]),
            each["target"],
            ", ".join(f"{kind}={name}" for kind, fields in each["subjects"].items() for name in fields),
            each["dag_id"] or "",
            "its DAG only" if each["custom_policies"] else "maintenance",
            *(each[count] for count in ("served", "owed", "held", "rows_removed")),
        ]
        for each in result["targets"]
    ]
    if not rows:
        print("No purge target is registered. A purge job that has no id table registers its targets when it runs.")
        return
    print_table(["Id", "Target", "Identifiers", "DAG", "Purged by", "Served", "Owed", "Held", "Rows removed"], rows)
    for each in result["targets"]:
        for failure in each["failures"]:
            print(f"\nTarget {each['id']} failed: {printable(failure)}")
