"""The table that most benchmarks load, and the steps that load it."""

from __future__ import annotations

from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from airflow_provider_dgs import SqlTable
from airflow_provider_dgs.pipeline import read as reader
from airflow_provider_dgs.pipeline import transform
from airflow_provider_dgs.pipeline.write import writer
from airflow_provider_dgs.runtime.workspace import Workspace
from harness.bench import DATA, Bench
from harness.measuring import expect

#: As in XCom.
Items = dict[str, Any]

COLUMNS = """id bigint PRIMARY KEY, email text, name text, country text, visits integer, balance numeric(12, 2),
             joined timestamptz, active boolean"""
_ROWS = """SELECT n, 'user' || n || '@example.test', 'name ' || substr(md5(n::text), 1, 12),
               (ARRAY['DE', 'FR', 'NL', 'SE'])[1 + n %% 4], n %% 1000, n %% 100000 / 100.0,
               timestamptz '2024-01-01 00:00+00' + n * interval '1 second', n %% 3 = 0
           FROM generate_series(%s::bigint, %s::bigint) n"""
_DIFFERENCES = """SELECT count(*), count(*) FILTER (
                      WHERE (c.email, upper(c.name), c.country, c.visits, c.balance, c.joined, c.active)
                      IS DISTINCT FROM (t.email, t.name, t.country, t.visits, t.balance, t.joined, t.active))
                  FROM customers c FULL JOIN target t USING (id)"""


def email(number: int) -> str:
    return f"user{number}@example.test"


def create(bench: Bench, table: str, rows: int = 0, first: int = 1) -> None:
    """Make the table anew, with so many customers."""
    bench.sql.execute(f"DROP TABLE IF EXISTS {table}; CREATE TABLE {table} ({COLUMNS})")
    if rows:
        bench.sql.execute(f"INSERT INTO {table} {_ROWS}", [first, first + rows - 1])
        bench.sql.execute(f"VACUUM ANALYZE {table}")


def read(work: Workspace, table: str = "customers", **options: Any) -> Items:
    (handle,) = reader.read(work, SqlTable(DATA, table), reader.ReadOptions(subjects={"email": "email"}, **options))
    return handle.model_dump()


def shout(work: Workspace, items: Items) -> Items:
    def upper(table: pa.Table) -> pa.Table:
        return table.set_column(2, "name", pc.utf8_upper(table["name"]))

    return transform.transform(work, [items], upper, transform.TransformOptions(per="chunk")).model_dump()


def write(work: Workspace, items: Items, table: str = "target", **options: Any) -> None:
    writer.write(work, items, SqlTable(DATA, table, key=["id"]), writer.WriteOptions(**options))


def check_target(bench: Bench, rows: int) -> None:
    """It must hold each customer once, with the name in capitals."""
    expect("Rows, and those missing or wrong in the target", bench.sql.execute(_DIFFERENCES).fetchone(), (rows, 0))
