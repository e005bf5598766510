"""Check 20 rules against hand-written SQL for the same metrics: on a PostgreSQL table, and on a Parquet file in DuckDB.

The hand-written SQL is one scan for all aggregates, one grouping for each of two columns, and one semi-join. Each side
is timed several times in turn. The rules' time includes parsing and planning, and their metrics must equal the SQL's.
Memory is this process's peak, so for PostgreSQL it leaves out the server's.
"""

from __future__ import annotations

import math
import statistics
import tempfile
from collections.abc import Callable
from typing import Any

import duckdb
from harness import customers
from harness.bench import DATA, Bench, database, server
from harness.measuring import expect, flags, peak_megabytes, timed

from airflow_provider_dgs import Files, SqlTable
from airflow_provider_dgs.quality.checking import check

SHARE = "count(*) FILTER (WHERE {}) / CAST(count(*) AS float8)"
#: Each rule, with its metric in SQL.
SCANNED = {
    "RowCount > 0": "count(*)",
    **{f'IsComplete "{name}"': f"count({name}) / CAST(count(*) AS float8)" for name in ("email", "name", "country")},
    'Completeness "joined" > 0.9': "count(joined) / CAST(count(*) AS float8)",
    'Mean "visits" > 0': "avg(visits)",
    'Mean "balance" > 0 where "active"': "avg(balance) FILTER (WHERE active)",
    'Sum "balance" > 0': "sum(balance)",
    'StandardDeviation "visits" > 0': "stddev_pop(CAST(visits AS float8))",
    'ColumnCorrelation "visits" "id" < 1': "corr(visits, id)",
    'ColumnValues "visits" >= 0': SHARE.format("visits >= 0"),
    'ColumnValues "balance" between 1 and 500': SHARE.format("balance > 1 AND balance < 500"),
    'ColumnValues "country" in ["SE", "DE"]': SHARE.format("country IN ('SE', 'DE')"),
    'ColumnValues "joined" > "2020-06-01"': SHARE.format("CAST(joined AS date) > DATE '2020-06-01'"),
    'ColumnValues "email" matches "[a-z0-9]+@[a-z.]+"': SHARE.format("email ~ '^[a-z0-9]+@[a-z.]+$'"),
    'ColumnLength "name" between 3 and 30': SHARE.format("length(name) > 3 AND length(name) < 30"),
}
RULES = [*SCANNED, 'IsUnique "id"', 'DistinctValuesCount "country" > 1', 'UniqueValueRatio "country" < 1']
RULES += ['ReferentialIntegrity "country" "lands.code" > 0']
GROUPS = "(SELECT count(*) AS n FROM customers WHERE {0} IS NOT NULL GROUP BY {0}) AS g"


def by_hand(ask: Callable[[str], Any]) -> list[float]:
    scanned = ask(f"SELECT {', '.join(SCANNED.values())} FROM customers")
    unique = ask(f"SELECT count(*) FILTER (WHERE n = 1) / CAST(sum(n) AS float8) FROM {GROUPS.format('id')}")
    countries = ask(f"SELECT count(*), {SHARE.format('n = 1')} FROM {GROUPS.format('country')}")
    (found,) = ask("SELECT count(*) FROM customers WHERE country IN (SELECT code FROM lands)")
    return list(map(float, [*scanned, *unique, *countries, found / scanned[0]]))


def race(label: str, bench: Bench, data: list[Any], ask: Callable[[str], Any], repeat: int) -> None:
    ours, theirs = [], []
    for _ in range(repeat):
        seconds, result = timed(
            check, bench.work("check"), f"Rules = [{', '.join(RULES)}]", data[0], {"lands": data[1]}
        )
        ours.append(seconds)
        seconds, wanted = timed(by_hand, ask)
        theirs.append(seconds)
        pairs = zip(result.rules, wanted, strict=True)
        wrong = [
            each.rule
            for each, value in pairs
            if each.metric is None or not math.isclose(each.metric, value, abs_tol=1e-9)
        ]
        expect("Rules with another metric than the SQL", wrong, [])
    a, b = statistics.median(ours), statistics.median(theirs)
    print(
        f"{label:<11} rules {a:6.2f} s, by hand {b:6.2f} s: {a / b:.2f}x; {peak_megabytes():,.0f} MB peak so far",
        flush=True,
    )


def main() -> None:
    options = flags(__doc__, rows=10_000_000, repeat=3).parse_args()
    with server() as url, database(url) as bench, tempfile.TemporaryDirectory() as folder:
        customers.create(bench, "customers", options.rows)
        bench.sql.execute("CREATE TABLE lands AS SELECT unnest(ARRAY['SE', 'DE', 'NL']) AS code; ANALYZE lands")
        bench.sql.execute("SET TimeZone = 'UTC'")
        names = ("customers", "lands")
        print(f"{len(RULES)} rules on {options.rows:,} rows")
        race(
            "PostgreSQL",
            bench,
            [SqlTable(DATA, each) for each in names],
            lambda sql: bench.sql.execute(sql).fetchone(),
            options.repeat,
        )
        settings = {"memory_limit": "600MB", "temp_directory": folder, "preserve_insertion_order": False}
        for name in names:
            with (
                open(f"{folder}/{name}.csv", "wb") as file,
                bench.sql.cursor().copy(f"COPY {name} TO STDOUT CSV HEADER") as rows,
            ):
                file.writelines(rows)
            with duckdb.connect(config={**settings, "memory_limit": "300MB"}) as duck:
                duck.execute(f"COPY (FROM '{folder}/{name}.csv') TO '{folder}/{name}.parquet'")

        def ask(sql: str) -> Any:
            with duckdb.connect(config=settings) as duck:
                views = ", ".join(f"{name} AS NOT MATERIALIZED (FROM '{folder}/{name}.parquet')" for name in names)
                return duck.execute(f"SET TimeZone = 'UTC'; WITH {views} {sql}").fetchone()

        race("Parquet", bench, [Files(f"{folder}/{each}.parquet") for each in names], ask, options.repeat)


if __name__ == "__main__":
    main()
