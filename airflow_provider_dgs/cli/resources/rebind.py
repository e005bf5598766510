"""``dgs resources rebind``."""

from __future__ import annotations

from argparse import Namespace
from typing import Any

from airflow_provider_dgs.cli import opening
from airflow_provider_dgs.cli.output import printable
from airflow_provider_dgs.erasure.rebind import rebind
from airflow_provider_dgs.hooks.base import who
from airflow_provider_dgs.model.wording import counted


def run(arguments: Namespace) -> dict[str, Any]:
    work = opening.workspace(arguments, "dgs resources")
    where = {"all_of": arguments.all_of, "conn_id": arguments.to_conn, "to": arguments.to}
    moves = rebind(work, arguments.resources, who(), arguments.reason, preview=arguments.preview, **where)
    return {"preview": arguments.preview, "resources": moves}


def _place(end: dict[str, str]) -> str:
    details = [f"{name} {end[key]}" for name, key in (("server", "server"), ("connection", "conn_id")) if end[key]]
    return printable(end["location"] + (f" ({', '.join(details)})" if details else ""))


def show(result: dict[str, Any]) -> None:
    for move in result["resources"]:
        number = move.get("new_resource", move["resource"])
        print(f"Resource {move['resource']}" + (f", from now on {number}" if number != move["resource"] else ""))
        print(f"  From: {_place(move['from'])}\n  To:   {_place(move['to'])}")
        print(f"  Found {move['found']:,} of {counted(move['found'] + move['missing'], 'recorded key')} there.")
        if move["missing"] and any(move["from"][part] != move["to"][part] for part in ("location", "server")):
            print("  The deletion of the others' items will count as asserted.")
        if (others := (move["rows"] or 0) - move["found"]) > 0:
            print(f"  It also has {counted(others, 'untracked row')}. An older dump may have brought erased rows back.")
        if move["was_read"]:
            print("  It has been read already. What was read then does not derive from these items: load it again.")
    count = counted(len(result["resources"]), "resource")
    print(f"\nPreview: {count} would be rebound. Nothing was changed." if result["preview"] else f"\nRebound {count}.")
