"""Time a filter of ten criteria: alone, and as a whole task with the ledger on PostgreSQL.

The task's time covers fetching the staged rows, checking that they are live, filtering, and registering and staging
those that changed; not Airflow's start of a task. Both results are checked against the same rules written in SQL.
"""

from __future__ import annotations

import argparse
import statistics
from collections.abc import Callable, Iterable
from typing import Any

import pyarrow as pa
from harness import customers
from harness.bench import CONTEXT, Bench, database, server
from harness.measuring import flags, timed

from airflow_provider_dgs.filtering.criteria import parse
from airflow_provider_dgs.filtering.engine import RowFilter
from airflow_provider_dgs.model.handles import SQL_ROW
from airflow_provider_dgs.pipeline.filter import apply_filter
from airflow_provider_dgs.records.columns import to_values

FILL = """CREATE TABLE staff AS SELECT n AS id,
              'user' || n || CASE WHEN n % 97 = 0 THEN '@test.invalid' ELSE '@example.test' END AS email,
              'name ' || substr(md5(n::text), 1, 12) AS name,
              (ARRAY['DE', 'FR', 'NL', 'SE', 'US'])[1 + n % 5] AS country,
              16 + n % 61 AS age, (20000 + n::bigint * 7919 % 10000000 / 100.0)::numeric(12, 2) AS salary,
              '+49 30 ' || (1000000 + n) AS phone, lpad(n::text, 9, '0') AS ssn, (n % 101)::text AS score,
              CASE WHEN n % 10 = 0 THEN 'Paid with 4111-1111-1111-1111 by phone'
                   ELSE 'Called about order ' || n END AS note
          FROM generate_series(1, {rows}) n"""
RULES: list[dict[str, Any]] = [
    {"source": "email", "pattern": r"@test\.invalid$", "action": "DISCARD"},
    {"source": "age", "max": 17, "action": "DISCARD"},
    {"source": "score", "equals": 0, "action": "DISCARD"},
    {"source": "ssn", "action": "REMOVE"},
    {"source": "email", "pattern": "^(.)[^@]*@", "replacement": "$1***@", "action": "REPLACE"},
    {"source": "salary", "min": 100000, "pattern": ".*", "replacement": "REDACTED", "action": "REPLACE"},
    {"source": "note", "pattern": r"\b\d{4}(-\d{4}){3}\b", "replacement": "[card]", "action": "REPLACE"},
    {"source": "phone", "pattern": r"\d{4}$", "replacement": "XXXX", "action": "REPLACE"},
    {"source": "score", "min": 90, "max": 100, "action": "REMOVE"},
    {"source": "country", "pattern": "^(DE|FR|NL|SE)$", "action": "ALLOW"},
]
CRITERIA = parse([{"filterID": "staff", "cardinality": n, "type": SQL_ROW, **rule} for n, rule in enumerate(RULES)])
EXPECTED = """SELECT id, 'u***@example.test', name, country, age,
                  CASE WHEN salary >= 100000 THEN 'REDACTED' ELSE salary::text END, left(phone, -4) || 'XXXX',
                  CASE WHEN score::int < 90 THEN score END, replace(note, '4111-1111-1111-1111', '[card]')
              FROM staff WHERE id % 97 <> 0 AND age > 17 AND score <> '0' AND country <> 'US' ORDER BY id"""


def digest(rows: Iterable[Iterable[Any]]) -> list[int]:
    return sorted(hash(tuple(map(str, row))) for row in rows)


def check(tables: Iterable[pa.Table], expected: list[int]) -> None:
    def rows(table: pa.Table) -> Iterable[Any]:
        return zip(*(to_values(table[name]) for name in table.column_names if not name.startswith("dgs")), strict=True)

    if digest(row for table in tables for row in rows(table)) != expected:
        raise SystemExit("The filter's result differs from that of the same rules in SQL.")


def measure(name: str, run: Callable[[], Iterable[pa.Table]], expected: list[int], options: argparse.Namespace) -> None:
    seconds = []
    for _ in range(options.repeat):
        took, result = timed(run)
        seconds.append(took)
        check(result, expected)
    each = ", ".join(f"{value:.1f}" for value in seconds)
    print(f"{name:<14} {options.rows / statistics.median(seconds):9,.0f} rows/s (median of {each} s)", flush=True)


def compare(bench: Bench, expected: list[int], options: argparse.Namespace) -> None:
    work = bench.work("filter")
    work.ledger.filters.replace(CONTEXT, CRITERIA)
    items = customers.read(bench.work("read"), "staff")
    chunks = list(work.open(items)[0].live())

    def alone() -> Iterable[pa.Table]:
        rules = RowFilter(CRITERIA, SQL_ROW, "DISCARD")
        return [rules.apply(chunk).payloads for chunk in chunks]  # every row that passes is changed

    def whole_task() -> Iterable[pa.Table]:
        (handle,) = apply_filter(work, items, "staff")
        return work.staging.open(handle).live()

    measure("filter alone", alone, expected, options)
    measure("with ledger", whole_task, expected, options)


def main() -> None:
    options = flags(__doc__, rows=1_000_000, repeat=3).parse_args()
    with server() as url, database(url) as bench:
        bench.sql.execute(FILL.format(rows=options.rows))
        expected = digest(bench.sql.execute(EXPECTED))
        print(f"{options.rows:,} rows, of which {len(expected):,} pass, all changed")
        compare(bench, expected, options)


if __name__ == "__main__":
    main()
