"""Find the values that a function has in its code and its variables, by which it may single out a person."""

from __future__ import annotations

import re
import sys
from collections import defaultdict, deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import date
from functools import partial
from itertools import islice
from types import CodeType, FunctionType, MethodType
from typing import Any

#: How many objects are looked at, and how many steps away from the function.
_MOST, _DEEPEST = 200_000, 9
#: A shorter text counts only if it is the whole of a value.
_SHORTEST = 3
#: The packages whose code says nothing of anyone.
_LIBRARIES = {*sys.stdlib_module_names, "airflow", "numpy", "pandas", "polars", "pyarrow", "sqlalchemy"}
_PATTERN = re.compile(r"[\\|^$*%]")
_CLASS, _LITERAL = re.compile(r"\\[a-zA-Z]|\.[*+]"), re.compile(r"[\w@.-]+")


class Constants:
    """The texts, numbers and dates of a function, of its helpers, and of the collections that they name."""

    def __init__(self, function: object) -> None:
        self._values = {_folded(each) for value in _reachable(function) for each in _literals(value)}
        self._by_start = defaultdict[str, list[str]](list)
        for value in self._values:
            if isinstance(value, str) and len(value) >= _SHORTEST:
                self._by_start[value[:_SHORTEST]].append(value)

    def __contains__(self, value: object) -> bool:
        return _folded(value) in self._values

    def positions_in(self, text: str) -> set[int]:
        """Find the characters of a text that are part of a constant."""
        if text in self:
            return set(range(len(text)))
        lower = "".join(character.lower()[0] for character in text)
        return {
            position
            for start in range(len(text))
            for each in self._by_start.get(lower[start : start + _SHORTEST], ())
            if lower.startswith(each, start)
            for position in range(start, start + len(each))
        }


def _folded(value: object) -> object:
    return value.strip().lower() if isinstance(value, str) else value


def _literals(value: Any) -> list[object]:
    if type(value) is str and _PATTERN.search(value):
        return [value, *_LITERAL.findall(_CLASS.sub(" ", value).replace("\\", ""))]
    return [value] if type(value) in (str, int, date) else []


def _reachable(function: object) -> Iterator[object]:
    seen: dict[int, object] = {}
    names = {"__call__", "function"}
    todo = deque([(function, 0)])
    while todo:
        each, depth = todo.popleft()
        if id(each) not in seen:
            seen[id(each)] = each
            yield each
            room = max(_MOST - len(seen) - len(todo), 0) if depth < _DEEPEST else 0
            todo += ((part, depth + 1) for part in islice(_parts(each, names), room))


def _parts(value: Any, names: set[str]) -> Iterable[object]:
    """Give what a value refers to. Of modules and objects, that is the attributes whose ``names`` code has used.

    No code of the value's is run, as ``isinstance`` would run that of a lazy proxy.
    """
    kind = type(value)
    if kind is FunctionType:
        closure = [content for cell in value.__closure__ or () for content in _contents(cell)]
        if str(value.__module__).partition(".")[0] in _LIBRARIES:
            return closure
        codes = list(_codes(value.__code__))
        names.update(used := {name for code in codes for name in code.co_names})
        own = [constant for code in codes for constant in code.co_consts if constant is not value.__doc__]
        return [*own, *map(value.__globals__.get, used), *closure, value.__defaults__, value.__kwdefaults__]
    if issubclass(kind, dict):
        return [*dict.keys(value), *dict.values(value)]
    if kind in (list, tuple, set, frozenset):
        return list(value)
    if kind is partial:
        return value.func, value.args, value.keywords
    if kind is MethodType:
        return value.__func__, value.__self__
    if kind is re.Pattern:
        return [value.pattern]
    with suppress(AttributeError):
        owners = object.__getattribute__(value, "__dict__"), vars(kind)
        return [each[name] for each in owners for name in names.intersection(each)]
    return ()


def _codes(code: CodeType) -> Iterator[CodeType]:
    yield code
    for inner in code.co_consts:
        yield from _codes(inner) if isinstance(inner, CodeType) else ()


def _contents(cell: Any) -> list[object]:
    try:
        return [cell.cell_contents]
    except ValueError:  # its variable has no value yet
        return []
