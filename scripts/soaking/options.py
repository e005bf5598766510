"""The soak's command line. It is parsed before anything is installed, so it needs only the standard library."""

from __future__ import annotations

import argparse
import math
import random
from collections.abc import Callable, Sequence


def parse(arguments: Sequence[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="scripts/soak",
        description="Run pipelines, erasures and maintenance under faults, and check the targets.",
        formatter_class=argparse.ArgumentDefaultsHelpFormatter,
    )
    add = parser.add_argument
    add("--minutes", type=_positive(float), default=20, help="time under faults, in rounds of about two minutes")
    add("--pgbouncer", choices=["never", "half", "always"], default="half", help="which rounds go through it")
    add("--workers", type=_positive(int), default=4, help="processes that work at once")
    add("--seed", type=int, default=random.randrange(10**6), help="fixes the choices, though not the interleaving")
    add("--lease", type=_positive(float), default=6, help="a writer's lease, in seconds")
    add("--calm", type=_positive(float), default=3, help="mean number of jobs that finish between faults")
    add("--grace", type=_positive(float), default=120, help="seconds that a round may overrun, and take to settle")
    return parser.parse_args(arguments)


def _positive(kind: Callable[[str], float]) -> Callable[[str], float]:
    def number(text: str) -> float:
        if not 0 < (value := kind(text)) < math.inf:
            raise argparse.ArgumentTypeError(f"must be more than zero, not {text}")
        return value

    return number
