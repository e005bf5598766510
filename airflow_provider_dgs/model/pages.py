"""Cut work into bounded pieces."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import TypeVar

_T = TypeVar("_T")


def pages(values: Iterable[_T], size: int) -> Iterator[list[_T]]:
    rest = iter(values)
    while page := list(islice(rest, size)):
        yield page


def pages_by_size(
    values: Iterable[_T], size_of: Callable[[_T], int], size: int, count: int | None = None
) -> Iterator[list[_T]]:
    """Cut values into pages. Each ends with the value that brings it to ``size`` in all, or to ``count`` values."""
    page: list[_T] = []
    total = 0
    for value in values:
        page.append(value)
        total += size_of(value)
        if total >= size or len(page) == count:
            yield page
            page, total = [], 0
    if page:
        yield page
