"""``dgs resources forget``."""

from __future__ import annotations

from argparse import Namespace
from typing import Any

from airflow_provider_dgs.cli import opening
from airflow_provider_dgs.cli.output import printable
from airflow_provider_dgs.erasure.forget import forget
from airflow_provider_dgs.hooks.base import who
from airflow_provider_dgs.model.wording import counted


def run(arguments: Namespace) -> dict[str, Any]:
    work = opening.workspace(arguments, "dgs resources")
    return forget(work, arguments.resource, who(), arguments.reason, preview=arguments.preview)


def show(result: dict[str, Any]) -> None:
    seen = "has none of its tracked rows" if result["searched"] else "cannot be searched, so this rests on your word"
    print(f"{printable(result['location'])} {seen}.")
    copies = counted(result["copies"], "copy", "copies")
    if result["held"]:
        print(f"Under a legal hold: {result['held']:,} of its copies. Forget it again after the release.")
    if result["preview"]:
        print(f"Preview: {copies} would be forgotten. Nothing was changed.")
    else:
        print(f"Forgot {copies}, which leaves {counted(result['items_deleted'], 'revoked item')} DELETED.")
        print("Live items stay live. History records the deletion of any of these items as asserted.")
