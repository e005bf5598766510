"""Find the field that a criterion's source was meant to name."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from airflow_provider_dgs.filtering.paths import is_nested, leads_into, load_json, rest_of
from airflow_provider_dgs.filtering.values import loosely
from airflow_provider_dgs.model.errors import InvalidError

#: Names of at least these lengths may be one slip apart, and two.
_ONE_SLIP, _TWO_SLIPS = 3, 9


@lru_cache(4096)
def nearly_leads_into(path: str, name: str) -> bool:
    """Whether a path would lead into a name but for letter case, separators and slips of the hand."""
    own, steps = _letters(name), loosely(path).split(".")
    starts = (_letters("".join(steps[:depth])) for depth in range(1, len(steps) + 1))
    return leads_into(loosely(path), loosely(name)) or any(own and _is_near(start, own) for start in starts)


def near_names(value: Any, path: str) -> Iterator[str]:
    """The names inside a nested value that a path misses narrowly."""
    if isinstance(value, (str, bytes)) and value.lstrip()[:1] in ("{", "[", b"{", b"["):
        try:
            value = load_json(value)
        except InvalidError:
            return
    if not is_nested(value):
        return
    for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
        if leads_into(path, str(key)):
            yield from near_names(inner, rest) if (rest := rest_of(path, str(key))) else ()
        elif not isinstance(value, dict):
            yield from near_names(inner, path)
        elif nearly_leads_into(path, str(key)):
            yield str(key)


def _letters(name: str) -> str:
    return re.sub(r"[\W_]+", "", loosely(name))


def _is_near(one: str, other: str) -> bool:
    shorter = min(len(one), len(other))
    return _is_within(one, other, (shorter >= _ONE_SLIP) + (shorter >= _TWO_SLIPS))


def _is_within(one: str, other: str, slips: int) -> bool:
    """A slip drops, adds or changes a letter, or swaps two neighbours."""
    if one == other or not slips or abs(len(one) - len(other)) > slips:
        return one == other
    same = next((n for n, pair in enumerate(zip(one, other, strict=False)) if pair[0] != pair[1]), None)
    if same is None:
        return True
    one, other = one[same:], other[same:]
    mended = [(one[1:], other), (one, other[1:]), (one[1:], other[1:])]
    mended += [(one[2:], other[2:])] if one[:2] == other[1::-1] else []
    return any(_is_within(*pair, slips - 1) for pair in mended)
