"""From ``--conn-id`` to what the core works with."""

from __future__ import annotations

from argparse import Namespace
from typing import Any

from airflow_provider_dgs.cli.output import as_json
from airflow_provider_dgs.hooks import DgsHook
from airflow_provider_dgs.ledger import changes
from airflow_provider_dgs.model.defaults import CUSTODIAN
from airflow_provider_dgs.model.items import Actor
from airflow_provider_dgs.runtime.workspace import Workspace


def workspace(arguments: Namespace, command: str) -> Workspace:
    """History has ``command`` as the context of whoever acted."""
    hook = DgsHook(arguments.conn_id)
    return hook._workspace(Actor(command, CUSTODIAN), hook.log)


def history(arguments: Namespace, kind: str) -> dict[str, Any]:
    with DgsHook(arguments.conn_id)._ledger.db.read() as tx:
        return {"changes": list(map(as_json, changes.of(tx, kind)))}
