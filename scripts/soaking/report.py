"""How much must happen for a round to count, and what the soak prints."""

from __future__ import annotations

from collections import Counter

from soaking.checker import Checker
from soaking.jobs import MIX

_LEAST = {
    **{f"{job} jobs": 1 for job in MIX},
    "rows acknowledged": 200,
    "rows overwritten": 20,
    "rows looked for": 200,
    "people erased": 5,
    "copies removed": 20,
    "DELETED items looked for": 20,
    "writes interrupted": 2,
    "batches expired": 1,
    "items pruned": 1,
}
_SHOWN = 20


def lacking(counts: Counter[str], faults: list[str]) -> list[str]:
    least = _LEAST | {f"fault: {kind}": 1 for kind in faults}
    return [f"{name} {counts[name]} of {wanted}" for name, wanted in least.items() if counts[name] < wanted]


def verdict(checker: Checker) -> str:
    return (
        f"{len(checker.escaped)} escaped, {len(checker.wrongly_deleted)} wrongly deleted, "
        f"{len(checker.lost)} lost and {len(checker.entangled)} entangled "
        f"in {checker.counts['rows acknowledged']:,} rows"
    )


def show(checker: Checker, problems: list[str]) -> bool:
    """Print the outcome, and return whether the soak passed."""
    for name, count in sorted(checker.counts.items()):
        print(f"{count:>12,}  {name}")
    print("\nJobs failed with:")
    for error, count in checker.errors.most_common():
        print(f"{count:>12,}  {error}")
    findings = [
        *(f"Escaped: {each}" for each in sorted(checker.escaped)[:_SHOWN]),
        *(f"Wrongly deleted: {each}" for each in sorted(checker.wrongly_deleted)[:_SHOWN]),
        *(f"Lost to a write that was not confirmed: {each}" for each in sorted(checker.lost)[:_SHOWN]),
        *(f"Entangled with another row at its source: {each}" for each in sorted(checker.entangled)[:_SHOWN]),
        *problems,
    ]
    print("", *findings, f"{'FAILED' if findings else 'Passed'}: {verdict(checker)}", sep="\n")
    return not findings
