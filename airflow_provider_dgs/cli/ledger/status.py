"""``dgs status``."""

from __future__ import annotations

from argparse import Namespace
from typing import Any

from airflow_provider_dgs.cli.output import print_table
from airflow_provider_dgs.hooks import DgsHook
from airflow_provider_dgs.ledger.summary import summarise
from airflow_provider_dgs.model.items import Status
from airflow_provider_dgs.model.wording import counted


def run(arguments: Namespace) -> dict[str, Any]:
    return {"context": arguments.context, **summarise(DgsHook(arguments.conn_id)._ledger, arguments.context)}


def show(result: dict[str, Any]) -> None:
    print(f"Ledger: {result['location']}\n")
    if result["contexts"]:
        rows = [[name, *(counts[status] for status in Status)] for name, counts in result["contexts"].items()]
        print_table(["Context", *(status.capitalize() for status in Status)], rows)
    elif result["context"] is not None:
        print(f"No items are tracked in the context {result['context']!r}. Leave out --context to list them all.")
    else:
        print("No items are tracked here. A DgsReaderOperator registers them when its DAG runs.")
    if result["resources"]:
        print()
        fields = ["resource", "conn_id", "copies", "awaiting_deletion", "unconfirmed"]
        headers = ["Resource", "Connection", "Copies", "Awaiting deletion", "Unconfirmed"]
        if result["legal_holds"]:
            fields, headers = [*fields, "held"], [*headers, "Revoked but held"]
        print_table(headers, [[resource[field] for field in fields] for resource in result["resources"]])
    if result["tracked_runs"]:
        _show_runs(result["tracked_runs"])
    if result["suppressed_subjects"]:
        subjects, items = counted(result["suppressed_subjects"], "subject"), counted(result["suppressed_items"], "item")
        print(f"\nSuppressed: {subjects}, keeping out {items} so far.")
    held = result["held_revoked_items"]
    if result["legal_holds"]:
        holds = counted(result["legal_holds"], "legal hold")
        print(f"\nIn force: {holds}, keeping {counted(held, 'revoked item')} from deletion. See `dgs holds list`.")
    if revoked := sum(counts[Status.REVOKED] for counts in result["contexts"].values()) - held:
        last = result["last_deletion"] or "never"
        print(f"\nWaiting for the maintenance DAG: {counted(revoked, 'revoked item')}. Last deletion: {last}.")


def _show_runs(runs: list[dict[str, Any]]) -> None:
    print("\nThese tracked runs are open, and nothing that they may have copied becomes DELETED:")
    fields = ("id", "dag_id", "task_id", "target", "began", "state")
    print_table(["Run", "DAG", "Task", "Target", "Began", "State"], [[run[name] for name in fields] for run in runs])
    for run in runs:
        if run["error"]:
            print(f"\nRun {run['id']}: {run['error']}")
