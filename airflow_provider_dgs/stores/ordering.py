"""Order resources by the references among them, for the deleter and the purger.

A node is anything hashable. Nothing here knows what a reference is, so it serves every kind of store.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Set
from typing import TypeVar

_Node = TypeVar("_Node", bound=Hashable)


def closure(start: _Node, neighbours: Callable[[_Node], Iterable[_Node]]) -> Iterator[_Node]:
    """Yield a node and each one that can be reached from it, once. It goes no further than the caller reads."""
    seen, todo = {start}, [start]
    while todo:
        yield (node := todo.pop())
        new = [each for each in dict.fromkeys(neighbours(node)) if each not in seen]
        seen.update(new)
        todo += new


def referring_first(referrers: Mapping[_Node, Set[_Node]]) -> list[list[_Node]]:
    """Group nodes into steps, so that each comes after those that refer to it. The nodes of a loop are one step.

    :param referrers: Each node with those that refer to it. One that is not a key is ignored.
    """
    upstream = {node: frozenset(closure(node, lambda each: referrers[each] & referrers.keys())) for node in referrers}
    steps: dict[frozenset[_Node], list[_Node]] = {}
    for node in sorted(referrers, key=lambda node: len(upstream[node])):
        steps.setdefault(upstream[node], []).append(node)
    return list(steps.values())


def families(referrers: Mapping[_Node, Set[_Node]]) -> list[list[_Node]]:
    """Group the nodes that references tie together, in either direction. ``referrers`` is as above."""
    tied = {node: set(others & referrers.keys()) for node, others in referrers.items()}
    for node, others in referrers.items():
        for other in others & referrers.keys():
            tied[other].add(node)
    family_of: dict[_Node, list[_Node]] = {}
    found = []
    for node in referrers:
        if node not in family_of:
            found.append(family := list[_Node]())
            family_of |= dict.fromkeys(closure(node, tied.__getitem__), family)
        family_of[node].append(node)
    return found
