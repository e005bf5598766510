"""Time the Deleter against one hand-written DELETE of the same rows from an identical table.

The reader and the writer fill the target, and some of its people are erased: at random, or one range of keys. The
Deleter is timed once, from the revoked items to their being verified and DELETED. The DELETE is the median of several,
each on a new twin of the target and with its keys ready as text. Both start from a vacuumed table and a checkpoint.
"""

from __future__ import annotations

import argparse
import random
import statistics
from collections.abc import Sequence

from harness import customers
from harness.bench import SCHEMA, Bench, database, server
from harness.measuring import expect, flags, timed

from airflow_provider_dgs.erasure import maintenance
from airflow_provider_dgs.erasure.deleter import delete

PATTERNS = ("scattered", "range")
DIFFERENCES = "SELECT count(*) FROM target a FULL JOIN twin b USING (id) WHERE ROW(a.*) IS DISTINCT FROM ROW(b.*)"


def choose(pattern: str, rows: int, count: int) -> Sequence[int]:
    if pattern == "scattered":
        return sorted(random.Random(0).sample(range(1, rows + 1), count))
    first = 1 + (rows - count) // 2
    return range(first, first + count)


def by_hand(bench: Bench, condition: str, options: argparse.Namespace) -> float:
    times = []
    for _ in range(options.repeat):
        customers.create(bench, "twin", options.rows)
        bench.sql.execute("CHECKPOINT")
        seconds, cursor = timed(bench.sql.execute, f"DELETE FROM twin WHERE {condition}")
        expect("Rows deleted by hand", cursor.rowcount, options.delete)
        times.append(seconds)
    return statistics.median(times)


def tracked(bench: Bench, keys: Sequence[int], rows: int) -> tuple[float, float]:
    """The seconds that Get Revoked Items and the Deleter take."""
    customers.create(bench, "customers", rows)
    customers.create(bench, "target")
    customers.write(bench.work("write"), customers.read(bench.work("read")))
    bench.sql.execute("VACUUM ANALYZE target")
    bench.ledger().erase({"email": [customers.email(key) for key in keys]})
    getting, revoked = timed(maintenance.get_revoked, bench.work("get_revoked"), None)
    expect("Rows before the Deleter", bench.value("SELECT count(*) FROM target"), rows)
    bench.sql.execute("CHECKPOINT")
    deleting, _ = timed(delete, bench.work("delete"), revoked.model_dump())
    expect("All items", bench.statuses(), {"DELETED": len(keys), "STORED": rows - len(keys)})
    verified = bench.value(f"SELECT count(*) FROM {SCHEMA}.events WHERE status = 'DELETED' AND action = 'verified'")
    expect("Verified deletions", verified, len(keys))
    return getting, deleting


def compare(bench: Bench, pattern: str, options: argparse.Namespace) -> None:
    keys = choose(pattern, options.rows, options.delete)
    getting, deleting = tracked(bench, keys, options.rows)
    print(f"{pattern}\n  Get Revoked Items     {getting:7.3f} s\n  Deleter               {deleting:7.3f} s", flush=True)
    conditions = {"= ANY": f"id = ANY('{{{','.join(map(str, keys))}}}'::bigint[])"}
    if pattern == "range":
        conditions["BETWEEN"] = f"id BETWEEN {keys[0]} AND {keys[-1]}"
    for name, condition in conditions.items():
        seconds = by_hand(bench, condition, options)
        expect("Rows in which the target and its twin differ", bench.value(DIFFERENCES), 0)
        print(f"  DELETE with {name:<9} {seconds:7.3f} s; the Deleter takes {deleting / seconds:.1f} times that")


def main() -> None:
    parser = flags(__doc__, rows=1_000_000, delete=100_000, repeat=3)
    parser.add_argument("--only", nargs="+", choices=PATTERNS, default=PATTERNS)
    options = parser.parse_args()
    if options.delete >= options.rows:
        parser.error("--delete must be less than --rows")
    with server() as url:
        print(f"Deleting {options.delete:,} of {options.rows:,} rows")
        for pattern in options.only:
            with database(url) as bench:
                compare(bench, pattern, options)


if __name__ == "__main__":
    main()
