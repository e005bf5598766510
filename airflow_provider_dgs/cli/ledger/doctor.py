"""``dgs doctor``."""

from __future__ import annotations

import math
from argparse import Namespace
from typing import Any

from airflow_provider_dgs.cli.output import printable
from airflow_provider_dgs.doctor.checks import examine
from airflow_provider_dgs.hooks import DgsHook
from airflow_provider_dgs.hooks.connections import AirflowConnections
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.wording import counted


def run(arguments: Namespace) -> dict[str, Any]:
    if not 0 <= arguments.overdue_hours < math.inf:
        raise InvalidError("--overdue-hours must be a number of hours, 0 or more.")
    return examine(DgsHook(arguments.conn_id)._settings, AirflowConnections(), arguments.overdue_hours)


def show(result: dict[str, Any]) -> None:
    if result["location"]:
        print(f"Ledger: {printable(result['location'])}\n")
    for check in result["checks"]:
        status = check["status"].upper() if check["status"] == "problem" else check["status"]
        why = f" (needs the {check['needs']})" if "needs" in check else ""
        print(f"  {status:<9}{check['name'].replace('_', ' ')}{why}")
        for finding in check["findings"]:
            for line in (*finding["message"].splitlines(), f"  Next: {finding['next_step']}"):
                print(f"{'':13}{printable(line)}")
    failed = sum(check["status"] == "problem" for check in result["checks"])
    print(f"\n{counted(failed, 'check')} found a problem." if failed else "\nNothing needs attention.")
