"""Time a filter of ten criteria: alone, and as a whole task with the ledger on PostgreSQL.

    .venv-test/bin/python benchmarks/filter.py [--rows 1000000] [--repeat 3]

The task runs on a throwaway server with PostgreSQL's default settings. Its time covers fetching the staged rows,
checking that they are live, filtering, and registering and staging those that changed; not Airflow's start of a task.
Both results are checked against the same rules written in SQL.
"""

from __future__ import annotations

import argparse
import logging
import os
import platform
import statistics
import sys
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import psycopg
import pyarrow as pa
import sqlalchemy as sa

from airflow_provider_dgs import SqlTable
from airflow_provider_dgs.components.filter import apply_filter
from airflow_provider_dgs.components.read import ReadOptions, read
from airflow_provider_dgs.components.workspace import Workspace
from airflow_provider_dgs.filtering.criteria import parse
from airflow_provider_dgs.filtering.engine import Filter
from airflow_provider_dgs.ledger import filters
from airflow_provider_dgs.ledger.settings import Settings
from airflow_provider_dgs.ledger.store import Store
from airflow_provider_dgs.model.handles import SQL_ROW
from airflow_provider_dgs.model.items import Actor
from airflow_provider_dgs.records.columns import to_values

sys.path.insert(0, str(Path(__file__).parents[1] / "scripts"))
import servers

FILL = """CREATE TABLE staff AS SELECT n AS id,
              'user' || n || CASE WHEN n % 97 = 0 THEN '@test.invalid' ELSE '@example.test' END AS email,
              'name ' || substr(md5(n::text), 1, 12) AS name,
              (ARRAY['DE', 'FR', 'NL', 'SE', 'US'])[1 + n % 5] AS country,
              16 + n % 61 AS age, (20000 + n::bigint * 7919 % 10000000 / 100.0)::numeric(12, 2) AS salary,
              '+49 30 ' || (1000000 + n) AS phone, lpad(n::text, 9, '0') AS ssn, (n % 101)::text AS score,
              CASE WHEN n % 10 = 0 THEN 'Paid with 4111-1111-1111-1111 by phone'
                   ELSE 'Called about order ' || n END AS note
          FROM generate_series(1, {rows}) n"""
RULES = [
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


class Connections:
    def __init__(self, url: sa.URL) -> None:
        self._url = url

    def engine(self, conn_id: str) -> sa.Engine:
        return sa.create_engine(self._url)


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
        began = time.perf_counter()
        result = run()
        seconds.append(time.perf_counter() - began)
        check(result, expected)
    each = ", ".join(f"{value:.1f}" for value in seconds)
    print(f"{name:<14} {options.rows / statistics.median(seconds):9,.0f} rows/s (median of {each} s)", flush=True)


def compare(url: sa.URL, expected: list[int], options: argparse.Namespace) -> None:
    where = {"host": url.host, "port": url.port, "login": url.username, "password": url.password}
    store = Store(Settings(database=url.database, **where))
    work = Workspace(store, Connections(url), Actor("benchmark", "airflow"), logging.getLogger("benchmark"))
    with store.db.write() as tx:
        filters.replace(tx, "benchmark", CRITERIA)
    items = read(work, SqlTable("data", "staff"), ReadOptions(subjects={"email": "email"}))[0].model_dump()
    chunks = list(work.open(items)[0].live())

    def alone() -> Iterable[pa.Table]:
        rules = Filter(CRITERIA, SQL_ROW, "DISCARD")
        return [rules.apply(chunk).payloads for chunk in chunks]  # every row that passes is changed

    def whole_task() -> Iterable[pa.Table]:
        (handle,) = apply_filter(work, items, "staff")
        return work.staging.open(handle).live()

    measure("filter alone", alone, expected, options)
    measure("with ledger", whole_task, expected, options)
    store.db.close()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=1_000_000)
    parser.add_argument("--repeat", type=int, default=3)
    options = parser.parse_args()
    with servers.postgres(durable=True) as url:
        with psycopg.connect(url, autocommit=True) as admin:
            admin.execute("CREATE DATABASE benchmark")
            version = admin.execute("SHOW server_version").fetchall()[0][0]
        with psycopg.connect(url, dbname="benchmark", autocommit=True) as data:
            data.execute(FILL.format(rows=options.rows))
            expected = digest(data.execute(EXPECTED))
        print(
            f"{options.rows:,} rows, of which {len(expected):,} pass, all changed; PostgreSQL {version}; "
            f"Python {platform.python_version()}; {os.cpu_count()} cores"
        )
        compare(sa.make_url(url).set(drivername="postgresql+psycopg", database="benchmark"), expected, options)


if __name__ == "__main__":
    main()
