"""Reload one table every day, with maintenance, and watch the size of the ledger.

Each day changes every source row, reads, transforms and overwrites the target, and runs Get Revoked Items, the Deleter
and Prune, with no prune delay. VACUUM then stands in for autovacuum, and staging is made 24 hours older. The active
tables are all of the ledger's but history, staging and the catalog's record of runs, which is kept for 90 days.
Sizes include indexes.
"""

from __future__ import annotations

from harness import customers
from harness.bench import HISTORY, SCHEMA, STAGING, Bench, database, server
from harness.measuring import expect, flags, timed

from airflow_provider_dgs.erasure import maintenance
from airflow_provider_dgs.erasure.deleter import delete
from airflow_provider_dgs.model.defaults import STAGING_HOURS

RUNS = ("dgs_catalog_uses", "dgs_catalog_changes")
#: The first day on which staging expires.
STEADY = 1 + STAGING_HOURS // 24


def load(bench: Bench) -> None:
    customers.write(bench.work("write"), customers.shout(bench.work("shout"), customers.read(bench.work("read"))))


def maintain(bench: Bench) -> None:
    delete(bench.work("delete"), maintenance.get_revoked(bench.work("get_revoked"), None).model_dump())
    maintenance.prune(bench.work("prune"), None, 1e-6)  # a delay of zero means the default


def live_a_day(bench: Bench, day: int, rows: int) -> tuple[dict[str, int], int]:
    """Returns the rows of each active table, and the bytes of them all."""
    bench.sql.execute("UPDATE customers SET visits = visits + 1")
    loading, maintaining = timed(load, bench)[0], timed(maintain, bench)[0]
    customers.check_target(bench, rows)
    # Each load that is still staged has two items for a row, and only the newest load is stored.
    expect(
        f"Items on day {day}", bench.statuses(), {"STORED": rows, "REGISTERED": (2 * min(day, STEADY - 1) - 1) * rows}
    )
    bench.sql.execute("VACUUM")
    sizes = bench.ledger_bytes()
    history, staging = sizes.pop(HISTORY), sizes.pop(STAGING)
    sizes = {table: size for table, size in sizes.items() if table not in RUNS}
    counts = {table: bench.value(f"SELECT count(*) FROM {SCHEMA}.{table}") for table in sizes}
    megabytes = "".join(f"{size / 1e6:12,.1f}" for size in (sum(sizes.values()), history, staging))
    print(f"{day:3}{sum(counts.values()):13,}{megabytes}{loading:8.1f}{maintaining:15.1f}", flush=True)
    bench.sql.execute(f"UPDATE {SCHEMA}.dgs_batches SET expires_at = expires_at - 24 * 3600")
    return counts, sum(sizes.values())


def main() -> None:
    parser = flags(__doc__, rows=100_000, days=30)
    options = parser.parse_args()
    if options.days <= STEADY:
        parser.error(f"--days must be more than {STEADY}, the day on which staging first expires")
    with server() as url, database(url) as bench:
        customers.create(bench, "customers", options.rows)
        customers.create(bench, "target")
        print(f"{options.rows:,} rows\nday  active rows   active MB  history MB  staging MB  load s  maintenance s")
        days = [live_a_day(bench, day, options.rows) for day in range(1, options.days + 1)]
    (first, first_bytes), (last, last_bytes) = days[STEADY - 1], days[-1]
    changes = ", ".join(f"{table} {last[table] - first[table]:+,}" for table in last if last[table] != first[table])
    print(
        f"From day {STEADY} to day {options.days}, the active tables' bytes changed by "
        f"{last_bytes / first_bytes - 1:+.1%}, and their rows by: {changes or 'none'}."
    )
    grown = {table for table in last if last[table] > 1.1 * first[table] + 2}  # packed rows vary with where ids fall
    expect("Active tables that kept growing", grown, set())


if __name__ == "__main__":
    main()
