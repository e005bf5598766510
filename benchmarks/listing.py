"""Count and time the statements that list the open requests, when there are few and when there are many.

Each request is for one customer, who has a tracked row, a derived one and a copy of that. A purge target owes every
request, and a legal hold covers the first customer. The listing is that of `DgsHook.requests()`, in this process.
"""

from __future__ import annotations

import statistics
from collections import Counter

import sqlalchemy as sa
from harness import customers
from harness.bench import DATA, Bench, database, server
from harness.measuring import expect, flags, timed

from airflow_provider_dgs import PurgeTarget, SqlTable
from airflow_provider_dgs.erasure import holds
from airflow_provider_dgs.erasure.purge import jobs
from airflow_provider_dgs.model.purges import Job


def fill(bench: Bench, rows: int) -> None:
    customers.create(bench, "customers", rows)
    customers.create(bench, "target")
    customers.create(bench, "leads", rows)
    customers.write(bench.work("write"), customers.shout(bench.work("shout"), customers.read(bench.work("read"))))
    leads = PurgeTarget(SqlTable(DATA, "leads"), subjects={"email": "email"})
    jobs.purge(bench.work("purge"), Job.of(targets=[leads]))
    holds.place(bench.work("hold"), who="benchmark", reason="a case", subjects={"email": customers.email(1)})


def list_requests(bench: Bench, count: int) -> tuple[int, float]:
    """Returns the statements and the seconds."""
    sent = []

    def note(*call: object) -> None:
        sent.append(call[2])

    sa.event.listen(sa.Engine, "before_cursor_execute", note)
    seconds, requests = timed(lambda: bench.core.progress.listing(closed=False))
    sa.event.remove(sa.Engine, "before_cursor_execute", note)
    waiting = Counter((each.remaining.get("copies", 0), each.remaining["purges"]) for each in requests)
    expect("Requests by the copies and purges that they wait for", waiting, {(0, 1): 1, (1, 1): count - 1})
    return len(sent), seconds


def main() -> None:
    parser = flags(__doc__, few=20, many=2000, repeat=3)
    options = parser.parse_args()
    if not 1 < options.few < options.many:
        parser.error("--few must be at least 2, and --many more than that")
    made, counts = 0, []
    with server() as url, database(url) as bench:
        fill(bench, 2 * options.many)
        ledger = bench.ledger()
        for count in (options.few, options.many):
            for number in range(made, count):
                ledger.erase({"email": customers.email(1 + 2 * number)})
            made = count
            bench.sql.execute("VACUUM ANALYZE")
            sent, times = zip(*(list_requests(bench, count) for _ in range(options.repeat)), strict=True)
            counts.append(max(sent))
            print(f"{count:>6,} open requests: {max(sent):,} statements, {statistics.median(times):.2f} s", flush=True)
    print(f"The long list takes {counts[1] - counts[0]:,} more statements.")


if __name__ == "__main__":
    main()
