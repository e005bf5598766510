"""Reload one table every day, with maintenance, and watch the size of the ledger.

Each day updates --changed percent of the source's rows, reads, transforms and writes them all, and runs Get Revoked
Items, the Deleter and Prune, with no prune delay. VACUUM then stands in for autovacuum, and staging is made 24 hours
older. The target must equal the source, and the ledger must have the right number of items in each status.

Sizes are bytes on disk for each row of the table, with indexes. "Ledger" is all but staging, and "net" is that without
the size of an empty ledger, which matters in a small run. "History" is a part of both. The active tables are all but
history, staging and the catalog's record of runs, which is kept for 90 days. Their rows must not keep growing. The
last day is set against the first on which staging expires.
"""

from __future__ import annotations

import argparse

from harness import customers
from harness.bench import HISTORY, SCHEMA, STAGING, Bench, database, server
from harness.measuring import expect, flags, timed

from airflow_provider_dgs.erasure import maintenance
from airflow_provider_dgs.erasure.deleter import delete
from airflow_provider_dgs.model.defaults import STAGING_HOURS

RUNS = ("dgs_catalog_uses", "dgs_catalog_changes")
#: This index grows as changed rows bring the source out of order, so it has a bound of its own.
TAGS, TAG_BYTES = "dgs_place_tags", 12
#: The first day on which staging expires.
STEADY = 1 + STAGING_HOURS // 24


def maintain(bench: Bench) -> None:
    delete(bench.work("delete"), maintenance.get_revoked(bench.work("get_revoked"), None).model_dump())
    maintenance.prune(bench.work("prune"), None, 1e-6)  # a delay of zero means the default


def live_a_day(bench: Bench, day: int, options: argparse.Namespace, empty: int) -> tuple[dict[str, int], float]:
    """Returns the rows of each active table, and the ledger's bytes for a row."""
    rows = options.rows
    customers.change(bench, options.changed, seed=day)
    loading, maintaining = timed(customers.load, bench)[0], timed(maintain, bench)[0]
    customers.check_target(bench, rows)
    # Each load that is still staged has two items for a row, and only the newest load is stored.
    wanted = {"STORED": rows, "REGISTERED": (2 * min(day, STEADY - 1) - 1) * rows}
    expect(f"Items on day {day}", bench.counts(), wanted)
    tags = bench.value(f"SELECT sum(length(entries)) FROM {SCHEMA}.{TAGS}") / TAG_BYTES
    expect(f"At most two tags for each key on day {day}", tags <= 2 * rows, True)
    bench.sql.execute("VACUUM")
    sizes = bench.ledger_bytes()
    staging = sizes.pop(STAGING)
    ledger, active = sum(sizes.values()), sizes.keys() - {HISTORY, *RUNS}
    counts = {table: bench.value(f"SELECT count(*) FROM {SCHEMA}.{table}") for table in sorted(active)}
    each = "".join(f"{size / rows:10,.1f}" for size in (ledger, ledger - empty, sizes[HISTORY], staging))
    print(f"{day:3}{each}{sum(counts.values()):13,}{loading:8.1f}{maintaining:15.1f}", flush=True)
    bench.sql.execute(f"UPDATE {SCHEMA}.dgs_batches SET expires_at = expires_at - 24 * 3600")
    return counts, ledger / rows


def main() -> None:
    parser = flags(__doc__, rows=100_000, days=30, changed=100)
    parser.add_argument("--keys", choices=customers.KEYS, default="integer")
    options = parser.parse_args()
    if options.days <= STEADY:
        parser.error(f"--days must be more than {STEADY}, the day on which staging first expires")
    with server() as url, database(url) as bench:
        customers.create(bench, "customers", options.rows, keys=options.keys)
        customers.create(bench, "target", keys=options.keys)
        bench.ledger()
        empty, _ = bench.ledger_and_staging_bytes()
        print(f"{options.rows:,} rows with {options.keys} keys; an empty ledger takes {empty / 1e6:.1f} MB")
        print("day    ledger       net   history   staging  active rows  load s  maintenance s")
        days = [live_a_day(bench, day, options, empty) for day in range(1, options.days + 1)]
    (first, first_bytes), (last, last_bytes) = days[STEADY - 1], days[-1]
    changes = ", ".join(f"{table} {last[table] - first[table]:+,}" for table in last if last[table] != first[table])
    print(
        f"From day {STEADY} to day {options.days}, the ledger went from {first_bytes:,.1f} to {last_bytes:,.1f} bytes "
        f"a row ({last_bytes / first_bytes - 1:+.1%}), and the active tables' rows changed by: {changes or 'none'}."
    )
    grown = {table for table in last if last[table] > 1.1 * first[table] + 2}  # packed rows vary with where ids fall
    expect("Active tables that kept growing", grown - {TAGS}, set())


if __name__ == "__main__":
    main()
