"""Lay out a graph without cycles from left to right, as coordinates that the templates turn into SVG.

Graphviz would do, but is no part of an Airflow install.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, field
from graphlib import TopologicalSorter
from itertools import pairwise
from statistics import fmean

WIDTH, HEIGHT = 156, 58
_GAP_X, _GAP_Y, _MARGIN = 32, 14, 4
_SWEEPS = 4
#: An edge across more columns than this gets no lane between their nodes.
_LONGEST_LANE = 12


@dataclass
class Node:
    title: str
    lines: list[str] = field(default_factory=list)
    #: CSS classes.
    style: str = ""
    href: str | None = None
    #: All that there is to say, where the lines are cut short.
    hint: str = ""
    x: float = 0
    y: float = 0


@dataclass(frozen=True)
class Drawing:
    nodes: list[Node]
    #: Each an SVG path and a CSS class.
    edges: list[tuple[str, str]]
    width: int
    height: int


@dataclass(frozen=True)
class _Lane:
    """Where an edge crosses a column."""

    edge: tuple[Hashable, Hashable]
    column: int


def columns_of(keys: Iterable[Hashable], edges: Iterable[tuple[Hashable, Hashable]]) -> dict[Hashable, int]:
    """Give each node a column after all its parents'. One without parents stands just before its first child."""
    parents: dict[Hashable, list[Hashable]] = {key: [] for key in keys}
    children = defaultdict(list)
    for start, end in edges:
        parents[end].append(start)
        children[start].append(end)
    column: dict[Hashable, int] = {}
    for key in TopologicalSorter(parents).static_order():
        column[key] = max((column[parent] + 1 for parent in parents[key]), default=0)
    for key in (key for key, before in parents.items() if not before):
        column[key] = min((column[child] - 1 for child in children[key]), default=0)
    return column


def lay_out(nodes: Mapping[Hashable, Node], edges: Mapping[tuple[Hashable, Hashable], str]) -> Drawing:
    """Place nodes and route their edges. ``edges`` gives each one's CSS class."""
    column = columns_of(nodes, edges)
    routes = {edge: _route(edge, column) for edge in edges}
    column |= {stop: stop.column for route in routes.values() for stop in route if isinstance(stop, _Lane)}
    columns: list[list[Hashable]] = [[] for _ in range(max(column.values(), default=0) + 1)]
    for key in (*nodes, *(key for key in column if key not in nodes)):
        columns[column[key]].append(key)
    middle = _arrange(columns, [step for route in routes.values() for step in pairwise(route)])
    top = min((y - _height(key) / 2 for key, y in middle.items()), default=0) - _MARGIN
    place = {key: (_MARGIN + column[key] * (WIDTH + _GAP_X), round(y - top, 1)) for key, y in middle.items()}
    for key, node in nodes.items():
        node.x, node.y = place[key][0], place[key][1] - HEIGHT / 2
    paths = [(_path([place[stop] for stop in route]), edges[edge]) for edge, route in routes.items()]
    height = max((y + _height(key) / 2 for key, (_, y) in place.items()), default=0) + _MARGIN
    return Drawing(list(nodes.values()), paths, len(columns) * (WIDTH + _GAP_X) - _GAP_X + 2 * _MARGIN, round(height))


def _route(edge: tuple[Hashable, Hashable], column: Mapping[Hashable, int]) -> list[Hashable]:
    between = range(column[edge[0]] + 1, column[edge[1]])
    return [edge[0], *(_Lane(edge, each) for each in between if len(between) <= _LONGEST_LANE), edge[1]]


def _height(key: Hashable) -> int:
    return 0 if isinstance(key, _Lane) else HEIGHT


def _arrange(columns: list[list[Hashable]], steps: list[tuple[Hashable, Hashable]]) -> dict[Hashable, float]:
    """The height of each one's middle. Sweeping to and fro, each moves to the mean of its neighbours on one side."""
    before, after = defaultdict(list), defaultdict(list)
    for start, end in steps:
        before[end].append(start)
        after[start].append(end)
    middle: dict[Hashable, float] = {}
    for keys in columns:
        middle |= _stack(dict.fromkeys(keys, 0.0))
    for side, order in [(before, columns), (after, columns[::-1])] * _SWEEPS + [(before, columns)]:
        for keys in order:
            middle |= _stack({key: fmean(middle[each] for each in side[key] or [key]) for key in keys})
    return middle


def _stack(wanted: Mapping[Hashable, float]) -> dict[Hashable, float]:
    """Stack nodes as near to their wanted heights as they fit. Those that collide move as one block."""
    keys = sorted(wanted, key=wanted.__getitem__)
    offsets = [0.0]
    for above, below in pairwise(keys):
        offsets.append(offsets[-1] + (_height(above) + _height(below)) / 2 + _GAP_Y)
    blocks: list[tuple[float, int]] = []
    for key, offset in zip(keys, offsets, strict=False):
        total, size = wanted[key] - offset, 1
        while blocks and blocks[-1][0] / blocks[-1][1] > total / size:
            earlier = blocks.pop()
            total, size = total + earlier[0], size + earlier[1]
        blocks.append((total, size))
    shifts = (total / size for total, size in blocks for _ in range(size))
    return {key: offset + shift for key, offset, shift in zip(keys, offsets, shifts, strict=False)}


def _path(stops: list[tuple[int, float]]) -> str:
    parts = [f"M{stops[0][0] + WIDTH} {stops[0][1]}"]
    for (x, y), (next_x, next_y) in pairwise(stops):
        half = (x + WIDTH + next_x) / 2
        parts.append(f"H{x + WIDTH}C{half} {y} {half} {next_y} {next_x} {next_y}")
    return "".join(parts)


def store_node(resource: str, note: str) -> Node:
    """Make a resource's node, titled by its last name, since the rest is seldom what tells two apart."""
    pattern = r"(.*/)([^/]+/?)" if "://" in resource else r"(.*)[.:](.+)"
    where, name = found.groups() if (found := re.fullmatch(pattern, resource, re.DOTALL)) else ("", resource)
    return Node(name, [where, note], "store", hint=resource)
