"""Find where a task's inputs go among its function's arguments."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from inspect import Parameter, signature
from typing import Any

from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.handles import BoundFunction, contains_handle, input_names, refuse_split_handle

#: The inputs, and the function to call with one argument for each.
Bound = tuple[list[Any], Callable[..., Any]]

_VARIADIC = (Parameter.VAR_POSITIONAL, Parameter.VAR_KEYWORD)


def bind_items(function: Callable[..., Any], items: Any, context: Mapping[str, Any]) -> Bound:
    """Bind ``items`` to a function's parameters. A function with several takes one element for each."""
    try:
        parameters = list(signature(function).parameters.values())
    except ValueError:  # some built-ins, such as dict, do not tell
        return [items], function
    wanted = [p for p in parameters if p.kind not in _VARIADIC and p.default is p.empty and p.name not in context]
    if len(wanted) > 1 and not (isinstance(items, (list, tuple)) and len(items) == len(wanted)):
        raise InvalidError(
            f"The function takes {len(wanted)} inputs, so items must be a list of {len(wanted)}, one for each."
        )
    inputs = list(items) if len(wanted) > 1 else [items]
    if wanted == parameters[: len(wanted)] and all(p.kind is not Parameter.KEYWORD_ONLY for p in wanted):
        return _bind(function, inputs, {}, range(len(inputs)), context)
    named = {p.name: value for p, value in zip(wanted, inputs, strict=True)}
    return _bind(function, [], named, list(named), context)


def bind_arguments(
    function: Callable[..., Any],
    args: Sequence[Any],
    kwargs: Mapping[str, Any],
    wired: Sequence[int | str],
    context: Mapping[str, Any],
    *,
    required: bool = True,
) -> Bound:
    """Bind a decorated function's inputs: the arguments with handles and the ``wired`` ones. Others stay as given."""
    given: list[tuple[int | str, Any]] = [*enumerate(args), *kwargs.items()]
    slots = [slot for slot, value in given if slot in wired or contains_handle(value)]
    if not slots:
        for _, value in given:
            refuse_split_handle(value)
    if not slots and required:
        slots = [slot for slot, value in given if isinstance(value, Sequence) and value != "" and not value][:1]
    if not slots and required:
        raise InvalidError(
            "None of the function's arguments is a handle. Pass it the output of a DGS task, and check that the task "
            "ran and its XCom was not edited."
        )
    return _bind(function, list(args), dict(kwargs), slots, context)


def _bind(
    function: Callable[..., Any],
    args: list[Any],
    kwargs: dict[str, Any],
    slots: Sequence[int | str],
    context: Mapping[str, Any],
) -> Bound:
    inputs = [args[slot] if isinstance(slot, int) else kwargs[slot] for slot in slots]
    parameters = signature(function).parameters
    filled = signature(function).bind_partial(*args, **kwargs).arguments
    takes_all = any(parameter.kind is Parameter.VAR_KEYWORD for parameter in parameters.values())
    kwargs |= {
        name: context[name] for name in context if name not in {*filled, *kwargs} and (takes_all or name in parameters)
    }
    if not kwargs and len(args) == len(slots):
        return inputs, function

    def call(*values: Any) -> Any:
        for slot, value in zip(slots, values, strict=True):
            if isinstance(slot, int):
                args[slot] = value
            else:
                kwargs[slot] = value
        return function(*args, **kwargs)

    return inputs, BoundFunction(call, input_names(function, slots))
