"""Purge people from Hive-partitioned Parquet, against a DuckDB anti-join that rewrites every file.

Both get the same files and ids, write Snappy, use all cores, and run in a process of their own, whose imports are not
timed. The purger runs as in a task, without Airflow and the ledger: it lists, searches, stages, validates, flushes to
disk, commits and reads back, 5 partitions at once. DuckDB only writes a new folder. Each file's ids span the whole
range, so no statistics help. The results are compared with the rows that should stay, in every column.
"""

from __future__ import annotations

import argparse
import json
import os
import shutil
import statistics
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from functools import partial
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
from harness.measuring import expect, flags, peak_megabytes, run_python, timed

#: The share of the files that have a row to purge.
CASES = {"few": 0.02, "all": 1.0}
PARTITIONS_AT_ONCE = 5
GUESTS = 10**9


def events(number: int, rows: int, listed: np.ndarray | None) -> pa.Table:
    """Listed guests have odd ids, and about one row in a thousand of a file that has any."""
    chance = np.random.default_rng(number)
    guests = chance.integers(0, GUESTS, rows) * 2
    if listed is not None:
        places = chance.choice(rows, max(rows // 1000, 1), replace=False)
        guests[places] = chance.choice(listed, len(places))

    def one_of(*words: str) -> pa.Array:
        return pa.array(words).take(chance.integers(0, len(words), rows))

    return pa.table(
        {
            "event": np.arange(rows) + number * rows,
            "guest": guests,
            "at": pa.array(1_700_000_000_000_000 + np.sort(chance.integers(0, 86_400_000_000, rows)), "timestamp[us]"),
            "email": pc.binary_join_element_wise("guest", pa.array(guests).cast(pa.string()), "@example.test", ""),
            "country": one_of("DE", "FR", "NL", "SE", "US", "JP"),
            "page": one_of(*(f"/hotels/{hotel}/rooms" for hotel in range(500))),
            "nights": chance.integers(1, 15, rows, np.int32),
            "amount": chance.integers(0, 100_000, rows) / 100,
        }
    )


def generate(home: Path, options: argparse.Namespace, share: float) -> tuple[int, tuple[int, int]]:
    """Returns how many files match, and the fingerprint of the rows that should stay."""
    listed = np.random.default_rng(0).choice(GUESTS, options.ids, replace=False) * 2 + 1
    pq.write_table(pa.table({"guest": listed}), home / "ids.parquet")
    count = max(round(options.files * share), 1)
    matching, prints = {number * options.files // count for number in range(count)}, []
    for number in range(options.files):
        table = events(number, options.rows // options.files, listed if number in matching else None)
        folder = home / "source" / f"day={number * options.partitions // options.files}"
        folder.mkdir(parents=True, exist_ok=True)
        pq.write_table(table, folder / f"part-{number}.parquet", compression="snappy")
        prints.append(fingerprint(table.filter(table["guest"].to_numpy() % 2 == 0)))
    return count, added(prints)


def fingerprint(table: pa.Table) -> tuple[int, int]:
    """The rows, and a sum over them that ties each value to its row."""
    mixed = np.zeros(len(table), np.uint64)
    for name in ("event", "guest", "at", "email", "country", "page", "nights", "amount"):
        column = table[name].combine_chunks()
        if pa.types.is_string(column.type):
            encoded = column.dictionary_encode()
            values = np.fromiter(map(hash, encoded.dictionary.to_pylist()), np.int64)[encoded.indices.to_numpy()]
        else:
            values = column.to_numpy() if column.type.bit_width == 64 else column.to_numpy().astype(np.int64)
        mixed = (mixed ^ (mixed >> np.uint64(29)) ^ values.view(np.uint64)) * np.uint64(0x9E3779B97F4A7C15)
    return len(table), int(mixed.sum())


def added(prints: list[tuple[int, int]]) -> tuple[int, int]:
    return sum(rows for rows, _ in prints), sum(total for _, total in prints) % 2**64


def check(name: str, folder: Path, wanted: tuple[int, int]) -> None:
    files = [pq.ParquetFile(path) for path in folder.rglob("*") if path.is_file()]
    expect(f"Rows and checksum that {name} left", added([fingerprint(file.read()) for file in files]), wanted)
    expect(f"Codecs of {name}", {file.metadata.row_group(0).column(1).compression for file in files}, {"SNAPPY"})


def clocked(function: Callable[[], object]) -> dict[str, float]:
    os.sync()
    began = time.process_time()
    seconds, _ = timed(function)
    return {"seconds": seconds, "cpu": time.process_time() - began, "megabytes": peak_megabytes()}


def run_purger(home: Path) -> dict[str, float]:
    from airflow_provider_dgs.erasure.purge.policies import CommitPolicy, require_commit
    from airflow_provider_dgs.model.descriptions import Files
    from airflow_provider_dgs.stores.files.purge import FilePurger
    from airflow_provider_dgs.stores.matching import ValueMatcher
    from airflow_provider_dgs.stores.purging import PurgePart, PurgeScope, PurgeTerms
    from airflow_provider_dgs.stores.selection import Selection

    def purge() -> None:
        no_connections: Any = None
        no_ledger: Any = SimpleNamespace(fence=lambda: None)
        ids = pq.ParquetFile(home / "ids.parquet").read()["guest"].to_pylist()
        purger = FilePurger(no_connections, PurgeScope(Files(home / "result"), fields=[("guest", "guest")]))
        selection = Selection(ValueMatcher("guest", ids))
        terms = PurgeTerms(partial(require_commit, CommitPolicy()), lambda: nullcontext(no_ledger))

        def purge_part(part: PurgePart) -> None:
            with purger.find(part.ref, selection, terms) as matches:
                matches.remove()

        with ThreadPoolExecutor(PARTITIONS_AT_ONCE) as pool:
            list(pool.map(purge_part, purger.parts()))

    shutil.copytree(home / "source", home / "result")
    pa.array([0])  # the first array imports pandas, if that is installed
    return clocked(purge)


def run_duckdb(home: Path) -> dict[str, float]:
    import duckdb

    database = duckdb.connect()
    statement = f"""
        COPY (
            FROM read_parquet('{home}/source/*/*.parquet', hive_partitioning = true)
            ANTI JOIN '{home}/ids.parquet' USING (guest)
        ) TO '{home}/result' (FORMAT parquet, COMPRESSION snappy, PARTITION_BY (day))"""
    return clocked(lambda: database.execute(statement))


RUNS = {"purger": run_purger, "duckdb": run_duckdb}


def measure(name: str, home: Path, wanted: tuple[int, int]) -> dict[str, float]:
    run_python(__file__, "--only", name, "--child", home, env=None)
    check(name, home / "result", wanted)
    shutil.rmtree(home / "result")
    return json.loads((home / "run.json").read_text())


def main() -> None:
    parser = flags(__doc__, rows=10_000_000, files=200, partitions=20, ids=10_000, repeat=3)
    parser.add_argument("--only", nargs="+", choices=RUNS, default=list(RUNS))
    parser.add_argument("--cases", nargs="+", choices=CASES, default=list(CASES))
    parser.add_argument("--child", type=Path, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.child:
        (options.child / "run.json").write_text(json.dumps(RUNS[options.only[0]](options.child)))
        return
    print(f"{options.rows:,} rows in {options.files} files; {options.ids:,} ids; {os.cpu_count()} cores", flush=True)
    for case in options.cases:
        with tempfile.TemporaryDirectory() as home:
            matching, wanted = generate(Path(home), options, CASES[case])
            rounds = [{name: measure(name, Path(home), wanted) for name in options.only} for _ in range(options.repeat)]
        print(f"{matching} of {options.files} files match")
        medians = {}
        for name in options.only:
            seconds, peak = [run[name]["seconds"] for run in rounds], max(run[name]["megabytes"] for run in rounds)
            medians[name] = statistics.median(seconds)
            cpu = statistics.median(run[name]["cpu"] for run in rounds)
            spread = f"{min(seconds):.2f} to {max(seconds):.2f}"
            print(f"  {name:<7} {medians[name]:6.2f} s ({spread}) {cpu:6.2f} s of CPU {peak:6,.0f} MB peak")
        if len(medians) == len(RUNS):
            print(f"  The purger is {medians['duckdb'] / medians['purger']:.2f} times as fast.", flush=True)


if __name__ == "__main__":
    main()
