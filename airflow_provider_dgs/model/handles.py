"""The small JSON object that stands for a batch in XCom, and the arguments through which tasks take it."""

from __future__ import annotations

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from inspect import Parameter, signature
from typing import Any, Literal

from pydantic import BaseModel, ValidationError

from airflow_provider_dgs.model.errors import InvalidError, refuse_newer

FORMAT = 1
_MAX_NESTING = 32
#: The type of the items that are read from SQL.
SQL_ROW = "com.datashyft.pipeline.dataobjects.DatabaseRowData"
EDITED = "Handles cannot be edited or written by hand: clear the task that made this one."


class Handle(BaseModel, frozen=True, extra="forbid", strict=True, hide_input_in_errors=True):
    dgs_handle: Literal[1] = 1
    ledger: str
    batch: str
    #: A batch of kind "revoked" lists ids and has no payloads.
    kind: Literal["items", "revoked"]
    #: None when the items come from all contexts.
    context: str | None
    #: Who is responsible for the items. A task of another custodian registers them again.
    custodian: str
    count: int
    #: The task to clear when the batch has expired.
    made_by: str
    #: What filter criteria know the items by.
    item_type: str | None = None
    #: Limits a deleter to the copies behind one connection.
    conn_id: str | None = None
    signature: str = ""

    @property
    def signed_text(self) -> str:
        """The text that the signature covers. It omits unset fields, so that a new field voids no earlier handle."""
        return json.dumps(self.model_dump(exclude={"signature"}, exclude_none=True), sort_keys=True)


def checked_item_type(name: object) -> str | None:
    if name is None:
        return None
    if not isinstance(name, str) or not 0 < len(name) <= 250 or not name.isprintable() or name != name.strip():
        raise InvalidError("item_type is a name of 1 to 250 printable characters, with no space at either end.")
    if name == "*":
        raise InvalidError('item_type cannot be "*", which filter criteria use for every type. Give a name.')
    return name


def contains_handle(value: object, depth: int = 0) -> bool:
    """Whether a function's argument is meant as a batch, even a damaged one."""
    if isinstance(value, Mapping):
        return "dgs_handle" in value or {"ledger", "batch"} <= value.keys()
    return depth <= _MAX_NESTING and _is_list(value) and any(contains_handle(v, depth + 1) for v in value)  # type: ignore[attr-defined]


def parse_handles(value: object) -> list[Handle]:
    """Collect the handles in any nesting of lists, each once."""
    found: dict[Handle, None] = {}
    _collect(value, found, 0)
    return list(found)


def refuse_split_handle(value: object) -> None:
    if isinstance(value, (list, tuple)) and len(value) == 2 and value[0] in tuple(Handle.model_fields):
        raise InvalidError(
            "This task was expanded over one handle, which Airflow splits into its fields. "
            "Expand over a list of handles: give the reader shards=N."
        )


def _is_list(value: object) -> bool:
    return isinstance(value, Sequence) and not isinstance(value, (str, bytes))


def _collect(value: Any, found: dict[Handle, None], depth: int) -> None:
    if depth > _MAX_NESTING:
        raise InvalidError(f"items is nested more than {_MAX_NESTING} lists deep. Flatten it.")
    if isinstance(value, Mapping) and contains_handle(value):
        refuse_newer("A handle", value.get("dgs_handle"), FORMAT)
        try:
            found[Handle.model_validate(dict(value))] = None
        except ValidationError:
            raise InvalidError(f"A handle in items is damaged. {EDITED}") from None
    elif _is_list(value):
        refuse_split_handle(value)
        for element in value:
            _collect(element, found, depth + 1)
    else:
        raise InvalidError(
            f"items must be a handle (the output of a DGS task) or a list of handles, but has a "
            f"{type(value).__name__}. Pass task.output, and check that the task ran and its XCom was not edited."
        )


@dataclass(frozen=True)
class BoundFunction:
    """A function that takes a task's inputs alone, and their names in the user's function behind it."""

    function: Callable[..., Any]
    names: list[str]

    def __call__(self, *inputs: Any) -> Any:
        return self.function(*inputs)


def input_names(function: Callable[..., Any], slots: Sequence[int | str]) -> list[str]:
    """Name the function's parameter at each position or keyword. Those in ``*rest`` are ``rest[0]`` and on."""
    if isinstance(function, BoundFunction):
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
