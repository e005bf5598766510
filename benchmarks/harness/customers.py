"""The table that most benchmarks load, and the steps that load it."""

from __future__ import annotations

import hashlib
import uuid
from collections.abc import Sequence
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

#: By kind of key: its type, and its value for the customer with the number n. These UUIDs have no order.
KEYS = {"integer": ("bigint", "n"), "uuid": ("uuid", "md5(n::text)::uuid")}
_FIELDS = "email text, name text, country text, visits integer, balance numeric(12, 2), joined timestamptz, active bool"
COLUMNS = f"id bigint PRIMARY KEY, {_FIELDS}"
_VALUES = """'user' || n || '@example.test', 'name ' || substr(md5(n::text), 1, 12),
             (ARRAY['DE', 'FR', 'NL', 'SE'])[1 + n %% 4], n %% 1000, n %% 100000 / 100.0,
             timestamptz '2024-01-01 00:00+00' + n * interval '1 second', n %% 3 = 0"""
_DIFFERENCES = """SELECT count(*), count(*) FILTER (
                      WHERE (c.email, upper(c.name), c.country, c.visits, c.balance, c.joined, c.active)
                      IS DISTINCT FROM (t.email, t.name, t.country, t.visits, t.balance, t.joined, t.active))
                  FROM customers c FULL JOIN target t USING (id)"""


def email(number: int) -> str:
    return f"user{number}@example.test"


def key(number: int, keys: str) -> str:
    """A customer's id, as text."""
    return str(number if keys == "integer" else uuid.UUID(hashlib.md5(str(number).encode()).hexdigest()))


def create(bench: Bench, table: str, rows: int = 0, first: int = 1, keys: str = "integer") -> None:
    """Make the table anew, with so many customers."""
    bench.sql.execute(f"DROP TABLE IF EXISTS {table}; CREATE TABLE {table} (id {KEYS[keys][0]} PRIMARY KEY, {_FIELDS})")
    if rows:
        _insert(bench, table, range(first, first + rows), keys)
        bench.sql.execute(f"VACUUM ANALYZE {table}")


def create_source(bench: Bench, numbers: Sequence[int], keys: str = "integer") -> None:
    """Make ``customers`` anew and cheaply, with no index and no write-ahead log."""
    columns = f"id {KEYS[keys][0]}, {_FIELDS}"
    bench.sql.execute(f"DROP TABLE IF EXISTS customers; CREATE UNLOGGED TABLE customers ({columns})")
    _insert(bench, "customers", numbers, keys)


def _insert(bench: Bench, table: str, numbers: Sequence[int], keys: str) -> None:
    each, parameters = "unnest(%s::bigint[])", [numbers]
    if isinstance(numbers, range):  # in a SELECT list, the series is not spooled to disk first
        each, parameters = "generate_series(%s::bigint, %s::bigint)", [numbers.start, numbers.stop - 1]
    bench.sql.execute(f"INSERT INTO {table} SELECT {KEYS[keys][1]}, {_VALUES} FROM (SELECT {each} n) s", parameters)


def change(bench: Bench, percent: int, seed: int) -> int:
    """Update a scattered share of the source's rows, which moves them in its heap. Returns how many."""
    sql = "UPDATE customers SET visits = visits + 1 WHERE abs(hashtextextended(email, %s) %% 100) < %s"
    changed = bench.sql.execute(sql, [seed, percent]).rowcount
    bench.sql.execute("VACUUM ANALYZE customers")
    return changed


def read(work: Workspace, table: str = "customers", **options: Any) -> Items:
    (handle,) = reader.read(work, SqlTable(DATA, table), reader.ReadOptions(subjects={"email": "email"}, **options))
    return handle.model_dump()


def shout(work: Workspace, items: Items) -> Items:
    def upper(table: pa.Table) -> pa.Table:
        return table.set_column(2, "name", pc.utf8_upper(table["name"]))

    return transform.transform(work, [items], upper, transform.TransformOptions(per="chunk")).model_dump()


def write(work: Workspace, items: Items, table: str = "target", **options: Any) -> None:
    writer.write(work, items, SqlTable(DATA, table, key=["id"]), writer.WriteOptions(**options))


def load(bench: Bench) -> None:
    """Read, transform and write, as three tasks in this process."""
    write(bench.work("write"), shout(bench.work("shout"), read(bench.work("read"))))


def checksum(bench: Bench, source: str, *, shouted: bool = False) -> tuple[int, int]:
    """The number of rows, and the sum of their hashes: as they are, or as the transform would make them."""
    row = f"ROW(id, email, {'upper(name)' if shouted else 'name'}, country, visits, balance, joined, active)"
    count, total = bench.sql.execute(f"SELECT count(*), sum(hash_record_extended({row}, 0)) FROM {source}").fetchall()[
        0
    ]
    return count, int(total or 0)


def check_target(bench: Bench, rows: int) -> None:
    """It must hold each customer once, with the name in capitals."""
    expect("Rows, and those missing or wrong in the target", bench.sql.execute(_DIFFERENCES).fetchone(), (rows, 0))
