"""Time the erasure of one person with 50 descendants, in a small ledger, in a large one, and after many tiny runs.

The ledger grows in slices, through the reader and a chunk transform, with one subject for every two items. Between
slices, the people to erase each get their first item or their next level of descendants, so that both the people and
each one's items lie apart. Each `Ledger.erase` is timed once, in this process, after VACUUM ANALYZE and a checkpoint.

The large ledger then gets --tiny-runs more runs of the reader and the transform, with five new rows each and no
maintenance. The last people to erase have their items spread among those runs. Ratios are of the medians, to that of
the small ledger.
"""

from __future__ import annotations

import statistics
from collections import Counter

from harness import customers
from harness.bench import Bench, database, server
from harness.measuring import expect, flags, timed

from airflow_provider_dgs import NewItem

LEVELS, WIDTH = 5, 10
FAMILY = 1 + LEVELS * WIDTH
#: The rows of a tiny run.
TINY = 5


def next_level(address: str, family: list[int]) -> list[NewItem]:
    if not family:
        return [NewItem(subjects={"email": address})]
    above = family[-WIDTH:]
    # The last of each level joins the whole level above.
    return [*(NewItem(parents=[above[n % len(above)]]) for n in range(WIDTH - 1)), NewItem(parents=above)]


def grow(bench: Bench, first: int, rows: int, runs: int, people: int) -> dict[str, list[int]]:
    """Load customers from the number ``first`` on, in so many runs. Returns the items of each new person to erase."""
    ledger, slices = bench.ledger(), people + LEVELS
    families: dict[str, list[int]] = {f"person{n}.at{first}@example.test": [] for n in range(people)}
    for number in range(slices):
        for run in range(runs * number // slices, runs * (number + 1) // slices):
            customers.create_source(bench, range(first + rows * run // runs, first + rows * (run + 1) // runs))
            customers.shout(bench.work("shout"), customers.read(bench.work("read")))
        for address, family in list(families.items())[max(0, number - LEVELS) : number + 1]:
            family += ledger.register(next_level(address, family))
    return families


def erase(bench: Bench, families: dict[str, list[int]]) -> list[float]:
    ledger, times = bench.ledger(), []
    for address, family in families.items():
        seconds, erasure = timed(ledger.erase, {"email": address})
        expect("Items matched and revoked", (erasure.matched, erasure.revoked), (1, FAMILY))
        expect("The person's items", Counter(ledger.statuses(family).values()), {"REVOKED": FAMILY})
        times.append(seconds * 1000)
    return times


def main() -> None:
    parser = flags(__doc__, small=100_000, large=10_000_000, tiny_runs=5000, people=20)
    options = parser.parse_args()
    erased, slices = options.people * FAMILY, options.people + LEVELS
    if min(options.small, options.large - options.small) < 2 * erased:
        parser.error(f"--small must be at least {2 * erased:,}, and --large at least that much more")
    stages = [
        ((options.small - erased) // 2, slices),
        ((options.large - options.small - erased) // 2, slices),
        (TINY * options.tiny_runs, options.tiny_runs),
    ]
    loaded = revoked = 0
    medians = []
    with server() as url, database(url) as bench:
        for rows, runs in stages:
            filling, families = timed(grow, bench, loaded, rows, runs, options.people)
            bench.settle()
            times = erase(bench, families)
            loaded, revoked = loaded + rows, revoked + erased
            expect("All items", bench.counts(), {"REGISTERED": 2 * loaded, "REVOKED": revoked})
            medians.append(statistics.median(times))
            print(
                f"{2 * loaded + revoked:>11,} items: median {medians[-1]:6.1f} ms, worst {max(times):6.1f} ms "
                f"of {len(times)} people (after {runs:,} more runs, in {filling:,.0f} s)",
                flush=True,
            )
    small, large, fragmented = medians
    print(
        f"The large ledger takes {large / small:.2f} times as long, and {fragmented / small:.2f} after the tiny runs."
    )


if __name__ == "__main__":
    main()
