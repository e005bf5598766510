"""Ask the person at a terminal before a command sets deletion going. Scripts are not asked."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable

from airflow_provider_dgs.cli.command import switch
from airflow_provider_dgs.cli.output import printable
from airflow_provider_dgs.model.errors import InvalidError

YES = switch("--yes", "do not ask, even at a terminal")


def confirm(question: str, effects: Callable[[], Iterable[str]]) -> None:
    """Show the effects, and fail unless the answer is yes."""
    if not (sys.stdin and sys.stdin.isatty() and sys.stderr.isatty()):
        return
    print(*map(printable, effects()), f"{question} [y/N] ", sep="\n", end="", file=sys.stderr, flush=True)
    if sys.stdin.readline().strip().lower() not in ("y", "yes"):
        raise InvalidError("Nothing was changed.")
