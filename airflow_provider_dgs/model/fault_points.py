"""Named steps of the protocols, at which tests pause a task, kill it or make it go wrong.

A test names a step, not the function that carries it out, so code can move without breaking the tests of its races.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import wraps
from typing import Any, ParamSpec, TypeVar

_P = ParamSpec("_P")
_R = TypeVar("_R")

#: By step, what runs in its place and is given its function and arguments. Only tests add to this.
FAULTS: dict[str, Callable[..., Any]] = {}


def fault_point(step: str) -> Callable[[Callable[_P, _R]], Callable[_P, _R]]:
    """Name the step that a function carries out. Several implementations of one step share its name."""

    def mark(function: Callable[_P, _R]) -> Callable[_P, _R]:
        @wraps(function)
        def run(*args: _P.args, **kwargs: _P.kwargs) -> _R:
            fault = FAULTS.get(step)
            return function(*args, **kwargs) if fault is None else fault(function, *args, **kwargs)

        return run

    return mark
