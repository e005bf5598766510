"""Grow one tracked table to 25 million rows and 50 million items, and measure each kind of work on the way.

For each size in --loads, in turn and on the same target and ledger:

1. Load. One run of the `pipeline` benchmark's DAG (read, transform by chunk, write) adds so many new rows, in a
   process of its own. It gives the time for a row and the peak of memory. Each row makes two items.
2. Bytes. The size of the ledger with its indexes and history, and apart from that of staging, for each stored row.
3. Upsert. After VACUUM ANALYZE and a checkpoint, the same three steps change --upsert rows, drawn at random from the
   whole table. They run in this process, since Airflow's own time would hide a difference. Median of --repeat.
4. Erase. `Ledger.erase` of one person, who has two items and one stored row. Median and worst of --people.
5. Delete. Get Revoked Items and the Deleter, which scrub staging, delete the row and read back. This is timed for
   the first person alone, and then for all the others together. --prune also times Prune, whose inspection reads
   the whole table.

Then a checksum of all the target's rows must be what these steps should have left, and so must the ledger's counts.

The time for a loaded row is set against that of the second load, since the first is mostly start-up. An upsert is set
against that at the first size. For random keys: `scale --keys uuid --loads 100000 1000000 10000000`.
"""

from __future__ import annotations

import argparse
import random
import statistics
from typing import NamedTuple

from harness import customers
from harness.bench import Bench, database, server
from harness.dags import Airflow, airflow
from harness.measuring import expect, flags, positive, timed

from airflow_provider_dgs.erasure import maintenance
from airflow_provider_dgs.erasure.deleter import delete

LOADS = [100_000, 1_000_000, 10_000_000, 13_900_000]


class Figures(NamedTuple):
    load: int
    rows: int
    seconds_a_row: float
    upsert_seconds: float


class Growth:
    """The table and its ledger, with what they should have. Odd customers are upserted, and even ones erased."""

    def __init__(self, bench: Bench, dags: Airflow, options: argparse.Namespace) -> None:
        self.bench, self.dags, self.options = bench, dags, options
        self.random = random.Random(0)
        self.rows = self.items = self.checksum = 0
        self.erased: set[int] = set()
        customers.create(bench, "target", keys=options.keys)

    def grow(self, rows: int) -> Figures:
        seconds = self.load(rows)
        self.bench.settle()
        upsert = statistics.median(self.upsert() for _ in range(self.options.repeat))
        print(f"  Upsert  {upsert * 1000:,.0f} ms for {self.options.upsert:,} rows", flush=True)
        self.erase()
        self.check()
        return Figures(rows, self.rows, seconds / rows, upsert)

    def load(self, rows: int) -> float:
        customers.create_source(self.bench, range(self.rows + 1, self.rows + rows + 1), self.options.keys)
        self.checksum += customers.checksum(self.bench, "customers", shouted=True)[1]
        run = self.dags.run(self.bench, "tracked")
        self.rows, self.items = self.rows + rows, self.items + 2 * rows
        ledger, staging = self.bench.ledger_and_staging_bytes()
        print(
            f"{self.rows:,} rows, {self.items:,} items\n"
            f"  Load    {rows:,} rows in {run.seconds:,.1f} s: {run.seconds / rows * 1e6:,.1f} µs a row, "
            f"{run.megabytes:,.0f} MB peak\n"
            f"  Bytes   {ledger / self.rows:,.1f} a row in the ledger ({ledger / 1e6:,.0f} MB), "
            f"{staging / self.rows:,.1f} in staging",
            flush=True,
        )
        return run.seconds

    def _stored_checksum(self) -> int:
        """That of the target's rows with the source's keys."""
        return customers.checksum(self.bench, "target WHERE id = ANY(ARRAY(SELECT id FROM customers))")[1]

    def upsert(self) -> float:
        numbers = self.random.sample(range(1, self.rows + 1, 2), self.options.upsert)
        customers.create_source(self.bench, numbers, self.options.keys)
        self.bench.sql.execute("UPDATE customers SET visits = %s", [self.random.randrange(1000, 2**31)])
        self.checksum += customers.checksum(self.bench, "customers", shouted=True)[1] - self._stored_checksum()
        self.items += 2 * len(numbers)
        return timed(customers.load, self.bench)[0]

    def erase(self) -> None:
        drawn = self.random.sample(range(2, self.rows + 1, 2), self.options.people + len(self.erased))
        first, *others = people = [each for each in drawn if each not in self.erased][: self.options.people]
        self.erased.update(people)
        customers.create_source(self.bench, people, self.options.keys)
        self.checksum -= self._stored_checksum()
        self.bench.sql.execute("TRUNCATE customers")
        times, alone = [self._erase_one(first)], self._delete()
        times += map(self._erase_one, others)
        print(f"  Erase   median {statistics.median(times):,.1f} ms, worst {max(times):,.1f} ms")
        print(f"  Delete  one person: {alone}; {len(others)} people: {self._delete()}", flush=True)

    def _erase_one(self, number: int) -> float:
        seconds, erasure = timed(self.bench.ledger().erase, {"email": customers.email(number)})
        expect("Items matched and revoked", (erasure.matched, erasure.revoked), (1, 2))
        return seconds * 1000

    def _delete(self) -> str:
        getting, revoked = timed(maintenance.get_revoked, self.bench.work("get_revoked"), None)
        deleting, _ = timed(delete, self.bench.work("delete"), revoked.model_dump())
        return f"{getting:.2f} s to get, {deleting:.2f} s to delete"

    def check(self) -> None:
        stored, deleted = self.rows - len(self.erased), 2 * len(self.erased)
        expect("The target's rows and checksum", customers.checksum(self.bench, "target"), (stored, self.checksum))
        wanted = {"STORED": stored, "DELETED": deleted, "REGISTERED": self.items - stored - deleted}
        expect("All items", self.bench.counts(), wanted)


def main() -> None:
    parser = flags(__doc__, upsert=1000, repeat=5, people=10)
    parser.add_argument("--loads", nargs="+", type=positive, default=LOADS, metavar="ROWS", help=f"default {LOADS}")
    parser.add_argument("--keys", choices=customers.KEYS, default="integer")
    parser.add_argument("--prune", action="store_true", help="time Prune at the last size")
    options = parser.parse_args()
    if options.loads[0] < (least := 2 * max(options.upsert, options.people * len(options.loads))):
        parser.error(f"the first of --loads must be at least {least:,}")
    with server() as url, database(url) as bench, airflow(bench) as dags:
        print(f"Keys: {options.keys}")
        growth = Growth(bench, dags, options)
        steps = [growth.grow(rows) for rows in options.loads]
        if options.prune:
            seconds, result = timed(maintenance.prune, bench.work("prune"), None, 1e-6)  # zero means the default
            expect("Pruned items", result["pruned"], 2 * len(growth.erased))
            print(f"  Prune   {seconds:,.1f} s")
    usual = steps[:2][-1]
    for step in steps:
        print(
            f"At {step.rows:>11,} rows, a loaded row takes {step.seconds_a_row / usual.seconds_a_row:.2f}x that in a "
            f"load of {usual.load:,}, and an upsert {step.upsert_seconds / steps[0].upsert_seconds:.2f}x that at "
            f"{steps[0].rows:,}"
        )


if __name__ == "__main__":
    main()
