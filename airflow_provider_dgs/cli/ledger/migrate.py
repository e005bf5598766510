"""``dgs db migrate``."""

from __future__ import annotations

from argparse import Namespace
from contextlib import closing
from typing import Any

from airflow_provider_dgs.cli.ledger import connection_secrets
from airflow_provider_dgs.hooks import DgsHook
from airflow_provider_dgs.ledger import migrate
from airflow_provider_dgs.ledger.ledger import connect


def run(arguments: Namespace) -> dict[str, Any]:
    with closing(connect(DgsHook(arguments.conn_id)._settings())) as db:
        before = migrate.migrate(db)
    return {"from": before, "to": migrate.HEAD, **connection_secrets.settle(arguments.conn_id)}


def show(result: dict[str, Any]) -> None:
    change = {None: "was created at", result["to"]: "is already at"}.get(result["from"], "was upgraded to")
    print(f"The ledger ({result['location']}) {change} schema {result['to']}.")
    connection_secrets.show(result, "dgs db migrate")
