"""``dgs copies confirm``."""

from __future__ import annotations

from argparse import Namespace
from typing import Any

from airflow_provider_dgs.cli import opening
from airflow_provider_dgs.erasure.unaccounted import confirm
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.items import item_ids
from airflow_provider_dgs.model.wording import counted


def run(arguments: Namespace) -> dict[str, Any]:
    if bool(arguments.items) == arguments.all or (arguments.all and arguments.resource is None):
        raise InvalidError("Name the items, or give --all with --resource. `dgs copies list` shows them.")
    ids = None if arguments.all else item_ids(arguments.items)
    work = opening.workspace(arguments, "dgs copies")
    count = confirm(work, ids, arguments.resource, arguments.key, arguments.reason)
    return {"closed": count, "found": arguments.key is not None}


def show(result: dict[str, Any]) -> None:
    if result["found"]:
        print("The copy now has its key. Its deleter removes it when the item is revoked.")
    else:
        print(f"Closed {counted(result['closed'], 'copy', 'copies')} as absent. History records that as asserted.")
