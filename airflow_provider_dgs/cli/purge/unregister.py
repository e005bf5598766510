"""``dgs purge unregister``."""

from __future__ import annotations

from argparse import Namespace
from typing import Any

from airflow_provider_dgs.cli.output import printable
from airflow_provider_dgs.hooks import DgsHook
from airflow_provider_dgs.hooks.base import who
from airflow_provider_dgs.ledger import purges_targets
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.reasons import check_reason
from airflow_provider_dgs.model.wording import counted


def run(arguments: Namespace) -> dict[str, Any]:
    check_reason(arguments.reason)
    with DgsHook(arguments.conn_id)._ledger.db.write() as tx:
        target = next((each for each in purges_targets.registered(tx) if str(each.id) == arguments.target), None)
        if target is None:
            raise InvalidError("No registered target has that id. Nothing was changed. See `dgs purge targets`.")
        unserved = purges_targets.unregister(tx, target, who(), arguments.reason)
    return {"target": str(target.location), "dag_id": target.dag_id, "unserved_requests": unserved}


def show(result: dict[str, Any]) -> None:
    print(f"{printable(result['target'])} is no longer a purge target.")
    if result["unserved_requests"]:
        print(f"It leaves {counted(result['unserved_requests'], 'request')} unserved, which certificates will say.")
    print(f"Take it off the targets of the DAG {result['dag_id']!r}, whose next run would register it again.")
