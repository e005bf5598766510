"""A criterion's source: follow its dotted path into nested values, and find the field that it misses by a slip."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Any

from airflow_provider_dgs.model.documents import from_json
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.records.json_values import dump_exactly

REMOVED = object()
_SEVERAL = (list, tuple, set)
_Change = Callable[[Any], Any]
#: Names of at least these lengths may be one slip apart, and two.
_ONE_SLIP, _TWO_SLIPS = 3, 9


def leads_into(path: str, name: str) -> bool:
    return path == name or path.startswith(f"{name}.")


def rest_of(path: str, name: str) -> str | None:
    """What is left of a path that leads into ``name``. None if it ends there."""
    return None if path == name else path[len(name) + 1 :]


def at_path(value: Any, path: str | None, change: _Change) -> Any:
    """``value`` with ``change`` applied wherever the path leads; the very same object if that changes nothing.

    A name may contain dots, and every reading of the path counts. In a list, a path goes on into each element, and a
    number picks one. ``change`` may return REMOVED.
    """
    if path is None:
        return change(value)
    if isinstance(value, dict):
        return _each(value, lambda k, v: at_path(v, rest_of(path, k), change) if leads_into(path, k) else v)
    if isinstance(value, _SEVERAL):
        return _each(value, lambda k, v: at_path(v, rest_of(path, k) if leads_into(path, k) else path, change))
    if _begins_like_json(value):
        # SQLite and CSV keep JSON as text, and a mask must not miss it for that.
        before = load_json(value)
        if (after := at_path(before, path, change)) is not before:
            return dump_json(after) if isinstance(value, str) else dump_json(after).encode()
    return value


def at_leaves(value: Any, change: _Change) -> Any:
    """Like :func:`at_path`, for every plain value inside ``value``."""
    return _each(value, lambda _, v: at_leaves(v, change)) if _is_nested(value) else change(value)


def _is_nested(value: Any) -> bool:
    return isinstance(value, (dict, *_SEVERAL))


def _begins_like_json(value: Any) -> bool:
    return isinstance(value, (str, bytes)) and value.lstrip()[:1] in ("{", "[", b"{", b"[")


def _each(value: Any, change: Callable[[str, Any], Any]) -> Any:
    before = list(value.items() if isinstance(value, dict) else enumerate(value))
    after = [(key, change(str(key), element)) for key, element in before]
    if all(new is old for (_, new), (_, old) in zip(after, before, strict=True)):
        return value
    kept = [pair for pair in after if pair[1] is not REMOVED]
    return dict(kept) if isinstance(value, dict) else type(value)(element for _, element in kept)


def load_json(text: str | bytes) -> Any:
    try:
        return from_json(text if isinstance(text, str) else text.decode())
    except (InvalidError, UnicodeDecodeError):  # their messages may quote the value
        raise InvalidError(
            "a value begins like JSON but is not valid, or repeats a name, so it cannot be searched. Mend it in a "
            "transform, or DISCARD it with an earlier criterion"
        ) from None


def dump_json(value: Any) -> str:
    """Spell a value as JSON with every digit. Half of a surrogate pair can only be written as its JSON escape."""
    return dump_exactly(value, str).encode(errors="backslashreplace").decode()


def loosely(name: str) -> str:
    """Fold a name's letter case and spacing, so that names which are slips for one another become equal."""
    return ".".join(part.strip() for part in unicodedata.normalize("NFKC", name).casefold().split(".")).rstrip(".")


@lru_cache(4096)
def nearly_leads_into(path: str, name: str) -> bool:
    """Whether a path would lead into a name but for letter case, separators and slips of the hand."""
    letters, steps = _letters(name), loosely(path).split(".")
    starts = (_letters("".join(steps[:depth])) for depth in range(1, len(steps) + 1))
    return leads_into(loosely(path), loosely(name)) or any(letters and _is_near(start, letters) for start in starts)


def near_names(value: Any, path: str) -> Iterator[str]:
    """The names inside a nested value that a path misses narrowly."""
    if _begins_like_json(value):
        try:
            value = load_json(value)
        except InvalidError:
            return
    if not _is_nested(value):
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
    """Whether two names are at most so many slips apart. A slip drops, adds or changes a letter, or swaps two."""
    if one == other or not slips or abs(len(one) - len(other)) > slips:
        return one == other
    same = next((n for n, pair in enumerate(zip(one, other, strict=False)) if pair[0] != pair[1]), None)
    if same is None:
        return True
    one, other = one[same:], other[same:]
    mended = [(one[1:], other), (one, other[1:]), (one[1:], other[1:])]
    mended += [(one[2:], other[2:])] if one[:2] == other[1::-1] else []
    return any(_is_within(*pair, slips - 1) for pair in mended)
