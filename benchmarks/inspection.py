"""Inspect many tables for one person and for many, against a hand-written search of the same rows for one value.

Every row has a customer, an address, a name, a phone, an amount, a time, a note and JSON with an id. Each person has a
request of their own, for an address and a customer, and is left in one row. The inspection is maintenance's, with all
its work in the ledger. The hand-written search is `WHERE t::text ILIKE '%value%'` on each table in turn.

Then the requests lose their values, and are inspected by hash. For that all of the people's rows go, but for those in
the last table. It is set against a bare loop, which streams the distinct addresses and customers of each table and
hashes them. With --phones, each request has a phone too.
"""

from __future__ import annotations

import hashlib
import logging
import statistics
from collections.abc import Callable, Sequence

from harness.bench import DATA, SCHEMA, Bench, database, server
from harness.measuring import expect, flags, peak_megabytes, timed

from airflow_provider_dgs.erasure.inspection import decisions
from airflow_provider_dgs.erasure.inspection.passes import inspect_requests
from airflow_provider_dgs.ledger.ledger import Ledger
from airflow_provider_dgs.ledger.settings import InspectionSettings

FILL = """
CREATE UNLOGGED TABLE {table} AS
SELECT n AS customer_id, 'person' || n || '@example.test' AS email,
       (ARRAY['Ada Cedar', 'Kit Birch', 'Noor Alder', 'Sam Elm', 'Zoë Müller'])[n % 5 + 1] AS name,
       '+1' || (2020000000 + n) AS phone, CAST(n % 100000 / 100.0 AS numeric(10, 2)) AS amount,
       timestamptz '2024-01-01 00:00Z' + n * interval '1 second' AS created_at,
       CASE WHEN n % 50 = 0 THEN 'Asked us to write to friend' || n || '@example.test instead.'
            WHEN n % 2 = 0 THEN 'Delivered on time' END AS note,
       jsonb_build_object('order_id', n * 7, 'channel', 'web') AS payload
FROM generate_series(CAST({first} AS bigint), {last}) AS n"""


def fill(bench: Bench, tables: int, rows: int) -> list[str]:
    names, each = [f"table_{number}" for number in range(tables)], rows // tables
    for number, name in enumerate(names):
        bench.sql.execute(FILL.format(table=name, first=number * each + 1, last=(number + 1) * each))
        bench.sql.execute(f"VACUUM ANALYZE {name}")
    return names


def by_hand(bench: Bench, tables: Sequence[str]) -> None:
    query = "SELECT count(*) FROM {} t WHERE CAST(t AS text) ILIKE '%person1@example.test%'"
    expect("Rows that the hand-written search found", sum(bench.value(query.format(each)) for each in tables), 1)


def bare_loop(bench: Bench, tables: Sequence[str], columns: Sequence[str]) -> None:
    seeded = hashlib.blake2b(key=b"key", digest_size=16)
    (first := seeded.copy()).update(b"1")
    wanted, found = {first.digest()}, 0
    for query in (f"SELECT DISTINCT CAST({column} AS text) FROM {table}" for table in tables for column in columns):
        with bench.sql.transaction(), bench.sql.cursor("distinct_values") as cursor:
            cursor.execute(query)
            while rows := cursor.fetchmany(20_000):
                for (value,) in rows:
                    one = seeded.copy()
                    one.update(value.encode())
                    found += one.digest() in wanted
    expect("Values that the bare loop recognised", found, 1)


def inspect(bench: Bench, people: int, cells: int, *, by_hash: bool = False) -> float:
    bench.sql.execute(f"DELETE FROM {SCHEMA}.dgs_findings")
    if by_hash:
        bench.sql.execute(f"DELETE FROM {SCHEMA}.dgs_request_identifiers")
    bench.sql.execute(f"DELETE FROM {SCHEMA}.dgs_request_inspections")
    bench.sql.execute(f"UPDATE {SCHEMA}.dgs_requests SET inspected = NULL, closed_at = NULL")
    seconds, report = timed(lambda: inspect_requests(bench.work("prune"), at_once=True))
    expect("Requests and failures", (len(report.requests), report.failures), (people, []))
    found = sum(each.rows for each in decisions.listed(bench.core))
    expect("Cells that the inspection found", found, cells)
    return seconds


def main() -> None:
    parser = flags(__doc__, tables=100, rows=10_000_000, people=1000, repeat=1)
    parser.add_argument("--phones", action="store_true", help="seek a phone for each person too")
    parser.add_argument("--progress", action="store_true", help="show the inspection's log")
    options = parser.parse_args()
    if options.rows < options.tables * options.people:
        parser.error("--rows must be at least --tables times --people")
    logging.basicConfig(level=logging.INFO if options.progress else logging.ERROR, format="%(message)s")
    columns = ["email", "customer_id", *(["phone"] if options.phones else ())]

    def median(measure: Callable[[], float]) -> float:
        return statistics.median(measure() for _ in range(options.repeat))

    def show(what: str, seconds: float, against: float) -> None:
        print(f"{what:<34}{seconds:>8.2f} s{seconds / against:>7.2f}x{peak_megabytes():>7,.0f} MB", flush=True)

    with server() as url, database(url) as bench:
        tables, step = fill(bench, options.tables, options.rows), options.rows // options.people - 1
        settings = bench.core.settings.model_copy(
            update={"inspection": InspectionSettings(inspect_connections=(DATA,))}
        )
        bench.close_ledger()
        bench.core = Ledger(settings)
        show("Hand-written search for one value", hand := median(lambda: timed(by_hand, bench, tables)[0]), hand)
        ledger, made = bench.ledger(), 0
        for people in dict.fromkeys((1, options.people)):
            for number in range(1 + made * step, 1 + people * step, step):
                phone = {"phone": f"+1{2020000000 + number}"} if options.phones else {}
                ledger.erase({"email": f"person{number}@example.test", "customer": number, **phone})
            made = people
            show(f"Inspection for {people:,}", median(lambda: inspect(bench, made, made * len(columns))), hand)  # noqa: B023
        show("Bare loop of hashes", bare := median(lambda: timed(bare_loop, bench, tables, columns)[0]), bare)
        gone = "DELETE FROM {} WHERE customer_id = ANY(%s)"
        numbers = list(range(1, 1 + made * step, step))
        left = made - sum(bench.sql.execute(gone.format(table), [numbers]).rowcount for table in tables[:-1])
        show("Inspection by hash", median(lambda: inspect(bench, made, left * len(columns), by_hash=True)), bare)


if __name__ == "__main__":
    main()
