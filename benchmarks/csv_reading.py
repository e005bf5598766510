"""Measure memory and speed on one large CSV file: the reader task, the format alone, and dropping a row.

Each is a process of its own. The task has Airflow imported, and its ledger on a throwaway PostgreSQL server. The file,
its rewritten copy and the ledger need about three times the size in the temporary folder.
"""

from __future__ import annotations

import argparse
import json
import random
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from harness.measuring import expect, flags, peak_megabytes, run_python

HEADER = "id,email,name,country,visits,balance,joined,address,note\n"


def line(number: int, note: str) -> str:
    return (
        f"{number:09},user{number}@example.test,Zoë {number * 7919 % 100003},{('DE', 'FR', 'NL', 'SE')[number % 4]},"
        f"{number % 1000},{number % 100000 / 100},2024-01-{1 + number % 28:02},"
        f'"{number % 200} ""Mill"" Lane,\nTown",{note}\n'
    )


def generate(path: Path, size: int) -> int:
    """Rows of about 450 bytes, with accents, quotes, line breaks, and notes that do not repeat."""
    chance, rows = random.Random(0), 0
    with path.open("wb") as file:
        file.write(HEADER.encode())
        while file.tell() < size:
            file.write("".join(line(rows + n, chance.randbytes(160).hex(" ", 8)) for n in range(1000)).encode())
            rows += 1000
    return rows


def csv_format() -> Any:
    from airflow_provider_dgs.formats.base import Options
    from airflow_provider_dgs.formats.choice import format_for

    return format_for(Options("csv"), "the file")


def run_task(path: Path) -> tuple[float, int]:
    import airflow.sdk.execution_time.task_runner  # noqa: F401 (as in a worker)

    from airflow_provider_dgs.hooks.ledger_access import LedgerAccess
    from airflow_provider_dgs.model.descriptions import Files
    from airflow_provider_dgs.model.items import Actor
    from airflow_provider_dgs.pipeline.read import ReadOptions, read

    work = LedgerAccess().workspace(Actor("benchmark", "airflow", "dag", "run", "read", -1), None)
    start = time.perf_counter()
    (handle,) = read(work, Files(str(path)), ReadOptions(subjects={"email": "email"}))
    return time.perf_counter() - start, handle.count


def run_format(path: Path) -> tuple[float, int]:
    csv, start = csv_format(), time.perf_counter()
    with path.open("rb") as stream:
        rows = sum(map(len, csv.read(stream, [], 20_000)))
    return time.perf_counter() - start, rows


def run_rewrite(path: Path) -> tuple[float, int]:
    from airflow_provider_dgs.formats.base import DropByPlace

    csv, start, rows = csv_format(), time.perf_counter(), 0

    def drop(places: list[str | None]) -> list[bool]:
        nonlocal rows
        rows += len(places)
        return [place == "000000500" for place in places]

    with path.open("rb") as old, tempfile.TemporaryFile(dir=path.parent) as new:
        csv.rewrite(old, new, ["id"], DropByPlace(drop))
        if path.stat().st_size - new.tell() != len(line(500, bytes(160).hex(" ", 8)).encode()):
            raise SystemExit("The new file is not shorter by exactly one row.")
    return time.perf_counter() - start, rows


RUNS = {"task": run_task, "format": run_format, "rewrite": run_rewrite}


def child(name: str, path: Path) -> None:
    seconds, rows = RUNS[name](path)
    result = {"seconds": seconds, "rows": rows, "megabytes": peak_megabytes()}
    path.with_name("result.json").write_text(json.dumps(result))


def with_ledger(stack: ExitStack, home: str) -> dict[str, str]:
    from harness.bench import database, server  # not at the top, where it would add to each child's memory

    return stack.enter_context(database(stack.enter_context(server()))).airflow_environment(home)


def main() -> None:
    parser = flags(__doc__, megabytes=2000)
    parser.add_argument("--only", nargs="+", choices=RUNS, default=list(RUNS))
    parser.add_argument("--child", type=Path, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.child:
        child(arguments.only[0], arguments.child)
        return
    with tempfile.TemporaryDirectory() as home, ExitStack() as stack:
        path = Path(home, "customers.csv")
        rows = generate(path, arguments.megabytes * 10**6)
        size = path.stat().st_size / 1e6
        print(f"{size:,.0f} MB; {rows:,} rows", flush=True)
        env = with_ledger(stack, home) if "task" in arguments.only else None
        for name in arguments.only:
            run_python(__file__, "--only", name, "--child", path, env=env)
            run = json.loads(path.with_name("result.json").read_text())
            expect(f"Rows that {name} saw", run["rows"], rows)
            print(
                f"{name:<8} {run['seconds']:6.1f} s {rows / run['seconds']:9,.0f} rows/s "
                f"{size / run['seconds']:5,.0f} MB/s {run['megabytes']:5,.0f} MB peak",
                flush=True,
            )


if __name__ == "__main__":
    main()
