"""What the inputs of a user's function are called."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from inspect import Parameter, signature
from typing import Any


@dataclass(frozen=True)
class Call:
    """A function that takes a task's inputs alone, and their names in the user's function behind it."""

    function: Callable[..., Any]
    names: list[str]

    def __call__(self, *inputs: Any) -> Any:
        return self.function(*inputs)


def input_names(function: Callable[..., Any], slots: Sequence[int | str]) -> list[str]:
    """The name of the function's parameter at each position or keyword. Those in ``*rest`` are ``rest[0]`` and on."""
    if isinstance(function, Call):
        return function.names
    try:
        parameters = list(signature(function).parameters.values())
    except ValueError:  # some built-ins do not tell
        parameters = []
    fixed = [each.name for each in parameters if each.kind in (each.POSITIONAL_ONLY, each.POSITIONAL_OR_KEYWORD)]
    rest = next((each.name for each in parameters if each.kind is Parameter.VAR_POSITIONAL), "args")
    return [
        slot if isinstance(slot, str) else fixed[slot] if slot < len(fixed) else f"{rest}[{slot - len(fixed)}]"
        for slot in slots
    ]
