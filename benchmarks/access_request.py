"""Export one person from indexed PostgreSQL tables, in a small shop and in a large one.

Each shop has a purge target of customers and a table of orders that refers to it, with the same number of rows, and
the indexes of docs/guides/access-requests.md. Every customer also has a tracked copy. An export is timed whole:
it makes the request, follows links, gathers, seals and writes the ZIP file. Each round asks for another person.

- `email`: by an address that the table has in another letter case.
- `customer`: by the id, which leads to the address.

Both are then timed again with only an ordinary index on the address, which cannot find its every spelling.
"""

from __future__ import annotations

import io
import json
import statistics
from contextlib import ExitStack
from zipfile import ZipFile

from harness.bench import DATA, Bench, database, server
from harness.measuring import expect, flags, peak_megabytes, timed

from airflow_provider_dgs import PurgeTarget, SqlTable
from airflow_provider_dgs.erasure.exports import gathering, requests, zipping
from airflow_provider_dgs.erasure.purge import jobs
from airflow_provider_dgs.model.purges import Job
from airflow_provider_dgs.model.requests import Terms
from airflow_provider_dgs.pipeline.read import ReadOptions, read
from airflow_provider_dgs.pipeline.write.writer import WriteOptions, write

SUBJECTS, IDENTIFIES = {"email": "email", "customer": "id"}, ["email", "customer"]
_ORDERS_EACH = 4
_SHOP = """
CREATE TABLE customers AS SELECT n AS id, 'User' || n || '@example.test' AS email, 'name ' || n AS name
    FROM generate_series(1, {rows:d}) n;
CREATE TABLE orders AS SELECT n AS id, mod(n, {rows:d} / {each:d}) + 1 AS customer_id, mod(n, 97) AS total
    FROM generate_series(1, {rows:d}) n;
ALTER TABLE customers ADD PRIMARY KEY (id);
ALTER TABLE orders ADD PRIMARY KEY (id), ADD FOREIGN KEY (customer_id) REFERENCES customers NOT VALID;
CREATE INDEX ON orders (customer_id);
CREATE INDEX plain ON customers (lower(email COLLATE "C"));
CREATE INDEX odd ON customers (id) WHERE email COLLATE "C" ~ '[^a-zA-Z0-9@._+-]'
"""
_ORDINARY = "DROP INDEX plain, odd; CREATE INDEX ON customers (email); ANALYZE customers"


def fill(bench: Bench, rows: int) -> None:
    bench.sql.execute(_SHOP.format(rows=rows, each=_ORDERS_EACH))
    options = ReadOptions(subjects=SUBJECTS, identifies=IDENTIFIES)
    (handle,) = read(bench.work("read"), SqlTable(DATA, "customers", key=["id"]), options)
    write(bench.work("write"), handle.model_dump(), SqlTable(DATA, "copies", key=["id"]), WriteOptions())
    target = PurgeTarget(SqlTable(DATA, "customers"), subjects=SUBJECTS, identifies=IDENTIFIES, follow_references=True)
    jobs.purge(bench.work("purge"), Job.of(targets=[target]))
    bench.settle()


def export(bench: Bench, kind: str, number: int) -> float:
    """Returns the seconds that it took. The ZIP file must have exactly the person's rows."""
    stream, value = io.BytesIO(), f"user{number}@example.test" if kind == "email" else number

    def answer() -> None:
        made = requests.make(bench.core, {kind: value}, Terms(), "benchmark")
        gathering.gather(bench.work("export"), made.id, "benchmark")
        zipping.write_zip(bench.core, made.id, stream, "benchmark")

    seconds, _ = timed(answer)
    with ZipFile(stream) as zipped:
        files = (name for name in zipped.namelist() if name.endswith(".json"))
        found = {name.split(".")[-2]: sorted(row["id"] for row in json.loads(zipped.read(name))) for name in files}
    orders = bench.value("SELECT array_agg(id ORDER BY id) FROM orders WHERE customer_id = %s", number)
    expect("The exported rows", found, {"copies": [number], "customers": [number], "orders": orders})
    return seconds


def compare(shops: list[Bench], repeat: int, indexes: str) -> None:
    for kind in SUBJECTS:
        rounds = [[export(bench, kind, 2 + number) for bench in shops] for number in range(repeat)]
        few, many = map(statistics.median, zip(*rounds, strict=True))
        print(f"{kind}, with {indexes}: {few:.2f} and {many:.2f}, {many / few:.2f} times", flush=True)


def main() -> None:
    parser = flags(__doc__, small=100_000, large=10_000_000, repeat=7)
    options = parser.parse_args()
    if min(options.small // _ORDERS_EACH, options.large // _ORDERS_EACH) < options.repeat + 2:
        parser.error("--repeat is more than the shops have customers with orders")
    with server() as url, ExitStack() as stack:
        shops = [stack.enter_context(database(url)) for _ in range(2)]
        for bench, rows in zip(shops, (options.small, options.large), strict=True):
            fill(bench, rows)
            export(bench, "email", 1)  # which loads the code
        print(f"Seconds in {options.small:,} and in {options.large:,} rows")
        compare(shops, options.repeat, "the manual's indexes")
        for bench in shops:
            bench.sql.execute(_ORDINARY)
        compare(shops, options.repeat, "an ordinary index")
    print(f"Medians of {options.repeat}. The peak of memory was {peak_megabytes():,.0f} MB.")


if __name__ == "__main__":
    main()
