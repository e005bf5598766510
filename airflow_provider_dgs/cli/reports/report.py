"""``dgs report``."""

from __future__ import annotations

import json
import sys
from argparse import Namespace
from pathlib import Path
from typing import Any

from airflow_provider_dgs.cli.output import print_table, printable, write_file
from airflow_provider_dgs.erasure.reports import activity
from airflow_provider_dgs.erasure.reports.periods import moment
from airflow_provider_dgs.hooks import DgsHook
from airflow_provider_dgs.model.errors import InvalidError

_HEADERS = ("Processed", "Stored", "Revoked", "Deleted, verified", "Deleted, asserted", "Absent", "Spent", "Orphaned")


def run(arguments: Namespace) -> dict[str, Any]:
    if arguments.csv and arguments.json:
        raise InvalidError("Only one of --csv and --json can be printed. Write the other to a file with --out.")
    if arguments.out is not None and Path(arguments.out).suffix.lower() not in (".csv", ".json"):
        raise InvalidError("The name after --out ends in .csv or .json, which chooses the format.")
    since = None if arguments.since is None else moment(arguments.since, "--since")
    until = None if arguments.until is None else moment(arguments.until, "--until", end=True)
    result = activity.report(DgsHook(arguments.conn_id)._ledger, arguments.context, since, until)
    if arguments.out:
        _write(Path(arguments.out), result)
    return result if arguments.json else {**result, "csv": arguments.csv, "out": arguments.out}


def _write(file: Path, result: dict[str, Any]) -> None:
    # Without a byte order mark, Excel does not take a CSV file for UTF-8.
    text = "\ufeff" + activity.as_csv(result) if file.suffix.lower() == ".csv" else json.dumps(result, indent=2) + "\n"
    write_file(file, text)


def show(result: dict[str, Any]) -> None:
    if result["csv"]:
        sys.stdout.write(activity.as_csv(result))
        return
    print(f"From {result['since'] or 'the beginning'} until {result['until'] or result['made_at']}\n")
    if result["contexts"]:
        rows = [[name, *(own[each] for each in activity.TOTALS)] for name, own in result["contexts"].items()]
        print_table(["Context", *_HEADERS], rows)
    else:
        print("History has no event in this period.")
    if result["out"]:
        print(f"\nWrote {printable(result['out'])}.")
    elif result["contexts"]:
        print("\n--csv, --json and --out give every event by custodian, resource and DAG.")
