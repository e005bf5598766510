"""``dgs runs abandon``."""

from __future__ import annotations

from argparse import Namespace
from typing import Any

from airflow_provider_dgs.hooks import DgsHook
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.wording import counted
from airflow_provider_dgs.pipeline.track.finish import abandon


def run(arguments: Namespace) -> dict[str, Any]:
    text = str(arguments.run)
    if not (text.isascii() and text.isdigit() and len(text) <= 18):
        raise InvalidError("Give the run's number, as `dgs status` shows it.")
    return {"run": int(text), "items": abandon(DgsHook(arguments.conn_id)._ledger, int(text), arguments.reason)}


def show(result: dict[str, Any]) -> None:
    items = counted(result["items"], "item")
    print(f"Closed run {result['run']}. The deletion of {items} that it may have copied will count as asserted.")
