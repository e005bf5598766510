"""Purge people from a PostgreSQL table, against hand-written SQL in the same run.

Each person has an erasure request. A purge is timed whole, as in a task without Airflow: it plans, searches, locks,
deletes, validates, reads back and records the result. Each round has a new ledger and other people.

- `id`, `code`: by an indexed number, and by an indexed text, in a small table and in a large one.
- `email`: by an address without an index, against one scan with `lower(btrim(email)) = ANY(...)`.
- `hash`: the search again once the requests have lost their values, as closed ones have. It finds nothing, or a late
  row of each person. Against it stands a bare loop that streams the distinct addresses and hashes them.
"""

from __future__ import annotations

import hashlib
import statistics
from collections.abc import Callable
from itertools import count

from harness.bench import DATA, SCHEMA, Bench, database, server
from harness.measuring import expect, flags, peak_megabytes, timed

from airflow_provider_dgs import PurgeTarget, SqlTable
from airflow_provider_dgs.erasure.purge import jobs
from airflow_provider_dgs.model.purges import Job

#: By column, its kind of subject and a person's value in it.
COLUMNS: dict[str, tuple[str, Callable[[int], object]]] = {
    "id": ("customer", int),
    "code": ("account", "C-{}".format),
    "email": ("email", "user{}@example.test".format),
}
CASES = [*COLUMNS, "hash"]
_ROW = "n, 'C-' || n, 'User' || n || '@example.test', 'name ' || n, mod(n, 1000)"


class People:
    """A table in which each person has one row."""

    def __init__(self, bench: Bench, name: str, rows: int, at_once: int) -> None:
        self._bench, self.name, self.rows, self._at_once, self._rounds = bench, name, rows, at_once, count(1)
        self._left = rows
        columns = "id bigint, code text, email text, name text, visits integer"
        bench.sql.execute(f"CREATE TABLE {name} ({columns})")
        bench.sql.execute(f"INSERT INTO {name} SELECT {_ROW} FROM generate_series(1, {rows:d}) n")
        bench.sql.execute(f"ALTER TABLE {name} ADD PRIMARY KEY (id); CREATE INDEX ON {name} (code text_pattern_ops)")
        bench.sql.execute(f"VACUUM ANALYZE {name}")

    def erase_some(self, column: str) -> list[int]:
        """Make a new ledger, with requests for some people from all over the table."""
        bench, (kind, value_of) = self._bench, COLUMNS[column]
        bench.close_ledger()
        bench.sql.execute(f"DROP SCHEMA IF EXISTS {SCHEMA} CASCADE")
        numbers = list(range(next(self._rounds), self.rows, self.rows // self._at_once))[: self._at_once]
        for number in numbers:
            bench.ledger().erase({kind: value_of(number)})
        return numbers

    def add(self, numbers: list[int]) -> None:
        self._bench.sql.execute(f"INSERT INTO {self.name} SELECT {_ROW} FROM unnest(%s::bigint[]) n", [numbers])
        self._left += len(numbers)

    def purge(self, column: str, numbers: list[int], *, recheck: bool = False) -> float:
        """Returns the seconds that it took. The rows of these people must go, and no others."""
        bench = self._bench
        job = Job.of(targets=[PurgeTarget(SqlTable(DATA, self.name), subjects={COLUMNS[column][0]: column})])
        seconds, result = timed(lambda: jobs.purge(bench.work("purge"), job, recheck=recheck))
        self._left -= len(numbers)
        theirs = bench.value(f"SELECT count(*) FROM {self.name} WHERE id = ANY(%s)", numbers)
        found = result["rows"], theirs, bench.value(f"SELECT count(*) FROM {self.name}")
        expect("Rows removed, theirs that are left, and all that are left", found, (len(numbers), 0, self._left))
        return seconds


def by_index(small: People, large: People, column: str, repeat: int) -> None:
    rounds = [[each.purge(column, each.erase_some(column)) for each in (small, large)] for _ in range(repeat)]
    few, many = map(statistics.median, zip(*rounds, strict=True))
    print(f"{column}: {few:.2f} s in {small.rows:,} rows, {many:.2f} s in {large.rows:,}: {many / few:.2f} times")


def by_address(bench: Bench, table: People, repeat: int) -> None:
    rounds, scan = [], f"SELECT count(*) FROM {table.name} WHERE lower(btrim(email)) = ANY(%s)"
    for _ in range(repeat):
        numbers = table.erase_some("email")
        seconds, found = timed(bench.value, scan, list(map(COLUMNS["email"][1], numbers)))
        expect("Rows that the scan found", found, len(numbers))
        rounds.append((seconds, table.purge("email", numbers)))
    bare, purger = map(statistics.median, zip(*rounds, strict=True))
    print(f"email: {purger:.2f} s, against {bare:.2f} s for one scan: {purger / bare:.2f} times")


def hash_all(bench: Bench, table: People) -> int:
    seeded, wanted, found = hashlib.blake2b(key=b"key", digest_size=16), {bytes(16)}, 0
    with bench.sql.cursor().copy(f"COPY (SELECT DISTINCT email FROM {table.name}) TO STDOUT") as lines:
        for line in lines:
            one = seeded.copy()
            one.update(line)
            found += one.digest() in wanted
    return found


def by_hash(bench: Bench, table: People, repeat: int) -> None:
    numbers = table.erase_some("email")
    table.purge("email", numbers)
    rounds = []
    for _ in range(repeat):
        times = [timed(hash_all, bench, table)[0]]
        for late in ([], numbers):
            bench.sql.execute(f"DELETE FROM {SCHEMA}.dgs_request_identifiers")
            table.add(late)
            times.append(table.purge("email", late, recheck=True))
        rounds.append(times)
    bare, clean, late_rows = map(statistics.median, zip(*rounds, strict=True))
    print(f"hash: {clean:.2f} s, against {bare:.2f} s for the bare loop: {clean / bare:.2f} times")
    print(f"hash, with late rows: {late_rows:.2f} s: {late_rows / bare:.2f} times")


def main() -> None:
    parser = flags(__doc__, small=100_000, large=10_000_000, people=100, repeat=3)
    parser.add_argument("--only", nargs="+", choices=CASES, default=CASES)
    options = parser.parse_args()
    if min(options.small, options.large) < (least := options.people * (3 * options.repeat + 2)):
        parser.error(f"--small and --large must be at least {least:,}")
    with server() as url, database(url) as bench:
        small, large = (People(bench, name, getattr(options, name), options.people) for name in ("small", "large"))
        bench.sql.execute("CHECKPOINT")  # or the server's own would compete with the purges
        for case in options.only:
            if case == "hash":
                by_hash(bench, large, options.repeat)
            elif case == "email":
                by_address(bench, large, options.repeat)
            else:
                by_index(small, large, case, options.repeat)
    print(f"Medians of {options.repeat}. The peak of memory was {peak_megabytes():,.0f} MB.")


if __name__ == "__main__":
    main()
