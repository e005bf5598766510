"""``dgs purge backups``."""

from __future__ import annotations

from argparse import Namespace
from typing import Any

from airflow_provider_dgs.cli.output import print_table
from airflow_provider_dgs.erasure.purge import backups
from airflow_provider_dgs.hooks import DgsHook
from airflow_provider_dgs.ledger import purges_targets
from airflow_provider_dgs.model.times import stamp


def run(arguments: Namespace) -> dict[str, Any]:
    with DgsHook(arguments.conn_id)._ledger.db.read() as tx:
        targets = {each.id: each for each in purges_targets.every(tx)}
        listed = [
            {
                "id": each.id,
                "target": str(targets[each.target].location),
                "location": str(backups.location_of(targets[each.target], each)),
                "made_at": stamp(each.at),
                "expires_at": stamp(each.expires_at),
                "holds": sorted(backups.holds_on(tx, each)),
            }
            for each in purges_targets.backups(tx)
        ]
    return {"backups": listed}


def show(result: dict[str, Any]) -> None:
    rows = [
        [str(b["id"]), b["target"], b["made_at"], b["expires_at"], ", ".join(map(str, b["holds"])), b["location"]]
        for b in result["backups"]
    ]
    if rows:
        print_table(["Id", "Target", "Made", "Kept until", "Holds", "Backup"], rows)
    else:
        print("There are no purge backups.")
