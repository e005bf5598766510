"""Time extreme lineage: a deep chain, one parent of many children, and one child of many parents.

Each shape is registered, revoked, marked deleted and pruned through `Ledger`, at a tenth, a half and the whole of its
size, each time in a new ledger. After each step, every item's status is checked, and that of an unrelated pair. Time is
linear if the time per item stays level.
"""

from __future__ import annotations

from collections import Counter

from harness.bench import Bench, database, server
from harness.measuring import expect, flags, timed

from airflow_provider_dgs import NewItem
from airflow_provider_dgs.context_ledger import ContextLedger

STEPS = ("register", "revoke", "mark deleted", "prune")
AT_ONCE = 1e-6  # a delay of zero means the default

#: A shape's items: those without parents, and the rest.
Shape = tuple[list[int], list[int]]


def chain(ledger: ContextLedger, size: int) -> Shape:
    ids = ledger.register([NewItem()])
    for _ in range(size):
        ids += ledger.register([NewItem(parents=ids[-1:])])
    return ids[:1], ids[1:]


def children(ledger: ContextLedger, size: int) -> Shape:
    parent = ledger.register([NewItem()])
    return parent, ledger.register([NewItem(parents=parent)] * size)


def parents(ledger: ContextLedger, size: int) -> Shape:
    roots = ledger.register([NewItem()] * size)
    return roots, ledger.register([NewItem(parents=roots)])


SHAPES = {"chain": chain, "children": children, "parents": parents}


def measure(bench: Bench, shape: str, size: int) -> list[float]:
    """The seconds for each of the steps."""
    ledger = bench.ledger()
    unrelated = [item for ids in chain(ledger, 1) for item in ids]

    def check(step: str, **counts: int) -> None:
        expect(f"{shape}, {step}", Counter(bench.statuses()), Counter(counts) + Counter(REGISTERED=len(unrelated)))
        expect(f"Unrelated items, {step}", list(ledger.statuses(unrelated).values()), ["REGISTERED"] * len(unrelated))

    registering, (roots, rest) = timed(SHAPES[shape], ledger, size)
    check("registered", REGISTERED=size + 1)
    # One parent must be enough. The others follow, so that the whole shape can be pruned.
    revoking, _ = timed(ledger.set_status, [roots.pop(len(roots) // 2)], "REVOKED")
    check("with one root revoked", REVOKED=1 + len(rest), REGISTERED=len(roots))
    expect("The last descendant", ledger.statuses(rest[-1:]), {rest[-1]: "REVOKED"})
    if roots:
        revoking += timed(ledger.set_status, roots, "REVOKED")[0]
        check("revoked", REVOKED=size + 1)
    marking, _ = timed(ledger.revoked_items)
    check("marked deleted", DELETED=size + 1)
    pruning, pruned = timed(ledger.prune, AT_ONCE)
    expect("Pruned items", pruned, size + 1)
    check("pruned")
    return [registering, revoking, marking, pruning]


def main() -> None:
    parser = flags(__doc__, depth=10_000, width=1_000_000)
    parser.add_argument("--only", nargs="+", choices=SHAPES, default=list(SHAPES))
    options = parser.parse_args()
    if min(options.depth, options.width) < 10:
        parser.error("--depth and --width must be at least 10")
    with server() as url:
        print(f"{'seconds (µs an item)':<20}" + "".join(f"{step:>20}" for step in STEPS))
        for shape in options.only:
            full, each = options.depth if shape == "chain" else options.width, []
            for size in (full // 10, full // 2, full):
                with database(url) as bench:
                    times = measure(bench, shape, size)
                each.append([seconds / size for seconds in times])
                cells = (f"{seconds:.2f} ({seconds / size * 1e6:,.1f})" for seconds in times)
                print(f"{shape:<9}{size:>11,}" + "".join(f"{cell:>20}" for cell in cells), flush=True)
            growth = (f"{last / first:>19.2f}x" for first, last in zip(each[0], each[-1], strict=True))
            print(f"{'  an item, all/tenth':<20}" + "".join(growth))


if __name__ == "__main__":
    main()
