"""What tracing a model's SQL finds: the columns behind each result, and how their values got there."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from enum import IntEnum
from typing import NamedTuple

from sqlglot import exp


class UntraceableError(Exception):
    """The SQL has something that cannot be followed."""


class Mode(IntEnum):
    """How much of a value is left in a result. Each has less than the one before."""

    #: The value itself, at most in another spelling.
    SAME = 0
    #: Hashed or joined with other text, so that different values still give different results.
    ENCODED = 1
    DERIVED = 2
    #: Only a trait that many rows share, such as a year or the answer to a comparison.
    BLURRED = 3
    #: A figure about many rows.
    SUMMARY = 4


class Pick(NamedTuple):
    """A step that takes a value from any of the rows that agree in ``keys``, as ``max`` and ``lag`` do."""

    keys: frozenset[Strand]
    #: Whether the whole row is taken, as by ``DISTINCT ON``.
    is_row: bool = False


class Strand(NamedTuple):
    """A column behind a result. ``use`` numbers the places where relations are read, so a self-join has two."""

    use: int
    column: str
    mode: Mode = Mode.SAME
    picks: tuple[Pick, ...] = ()
    #: Whether the result may lack it in some rows, as after an outer join.
    is_optional: bool = False
    #: The function that changes its letter case, if one does.
    case: str = ""


class Encoding(NamedTuple):
    """An encoding, such as a surrogate key's. Equal formulas give equal results for equal inputs."""

    template: tuple[str, ...]
    inputs: tuple[Value, ...]


@dataclass(frozen=True, eq=False)
class ResultSql:
    """The expression that makes a result, and what finds the values of the columns in it."""

    expression: exp.Expr
    column: Callable[[exp.Column], Value]


class Value(NamedTuple):
    strands: frozenset[Strand] = frozenset()
    #: Whether in some rows it is neither a constant nor the very value of a column.
    is_computed: bool = False
    formula: Encoding | None = None
    #: If it numbers the rows of groups, their keys.
    ranks: frozenset[Strand] | None = None
    #: None if it is only a column.
    recipe: ResultSql | None = None

    @property
    def same(self) -> list[Strand]:
        return sorted((each for each in self.strands if each.mode is Mode.SAME), key=lambda each: each[:2])

    def weakened(self, mode: Mode) -> Value:
        strands = frozenset(each._replace(mode=max(each.mode, mode)) for each in self.strands)
        return Value(strands, self.is_computed or bool(strands))

    def picked(self, pick: Pick) -> Value:
        return self._replace(strands=frozenset(each._replace(picks=(*each.picks, pick)) for each in self.strands))

    def optional(self) -> Value:
        return self._replace(strands=frozenset(each._replace(is_optional=True) for each in self.strands))


def either(values: Iterable[Value]) -> Value:
    """Give the value that is any one of some."""
    real = [each for each in values if each.strands or each.is_computed]
    if len(real) == 1:
        return real[0]
    formulas = [each.formula for each in real if each.formula]
    formula = None
    if len(formulas) == len(real) and len({each.template for each in formulas}) == 1:
        inputs = zip(*(each.inputs for each in formulas), strict=True)
        formula = Encoding(formulas[0].template, tuple(map(either, inputs)))
    return Value(frozenset().union(*(each.strands for each in real)), any(each.is_computed for each in real), formula)


class Shape(NamedTuple):
    """The columns of a query or a relation. ``rest`` gives those whose names are not known in advance."""

    columns: tuple[tuple[str, Value], ...]
    rest: Callable[[str], Value] | None = None

    def get(self, name: str) -> Value | None:
        return next((value for label, value in self.columns if label == name), None)

    def changed(self, change: Callable[[Value], Value]) -> Shape:
        rest = self.rest
        columns = tuple((name, change(value)) for name, value in self.columns)
        return Shape(columns, (lambda name: change(rest(name))) if rest else None)


@dataclass
class TableUse:
    """One place where a model reads a relation."""

    relation: str
    #: Whether its rows are merged, or only asked about, so that a result's row is not one of them.
    is_grouped: bool = False
    #: Whether the result has rows without it, as after an outer join.
    is_optional: bool = False
    #: For each union that it is in, which branch.
    branches: dict[int, int] = field(default_factory=dict)

    def meets(self, other: TableUse) -> bool:
        """Whether one row of the result can be made from both."""
        return all(other.branches.get(union, branch) == branch for union, branch in self.branches.items())


class Equality(NamedTuple):
    left: Value
    right: Value
    #: Whether it holds in every joined row, and is not one side of an OR.
    is_certain: bool
    #: The other pairs that the same condition equates.
    beside: tuple[tuple[Value, Value], ...] = ()


@dataclass
class TracedSql:
    shape: Shape = field(default_factory=lambda: Shape(()))
    uses: list[TableUse] = field(default_factory=list)
    equalities: list[Equality] = field(default_factory=list)
