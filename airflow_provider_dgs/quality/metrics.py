"""What each rule measures, as aggregates over some source. Those over the same source share one query."""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from decimal import Decimal
from functools import partial
from typing import Any

from airflow_provider_dgs.model.sql_text import best_match
from airflow_provider_dgs.quality import custom_sql
from airflow_provider_dgs.quality.cells import ROW_TYPES, Cell, passes
from airflow_provider_dgs.quality.engines import NUMERIC, PRIMARY, CheckedTable, Engine
from airflow_provider_dgs.quality.rules import DqdlRule, RuleError

#: What follows FROM, and an aggregate over it.
Need = tuple[str, str]
_STATISTICS = {"Sum": "sum", "Mean": "sum", "ColumnCorrelation": "corr"}
_STATISTICS |= {"StandardDeviation": "stddev_pop", "Variance": "var_pop"}
_COMPARING = ("CustomSql", "ReferentialIntegrity", "RowCountMatch", "SchemaMatch", "DatasetMatch", "AggregateMatch")


@dataclass(frozen=True)
class Measure:
    #: Its history goes by this, and by its ``where``.
    name: str
    needs: Sequence[Need]
    #: From the aggregates' values. None if it is not defined, as for no rows.
    result: Callable[..., float | None]
    #: Whether it is the share of rows that pass, so that all must unless there is a threshold.
    is_share: bool = False
    #: Further metrics to record with it, by name.
    beside: Mapping[str, float] = field(default_factory=dict)


def _ratio(part: Any, whole: Any) -> float | None:
    return None if part is None or not whole else float(Decimal(str(part)) / Decimal(str(whole)))


def _rounded(value: Any) -> float | None:
    """Round a metric to 12 digits, since the last digits of a sum of floats depend on the order of the rows."""
    if isinstance(value, float):
        return float(f"{value:.12g}") if math.isfinite(value) else None
    return value if value is None or isinstance(value, int) else float(value)


def _require_numbers(*strays: int) -> None:
    if any(strays):
        raise RuleError(
            f"{sum(strays):,} of its values are not plain numbers. Mend them, or leave them out with where."
        )


def measure_of(engine: Engine, rule: DqdlRule, now: datetime, *, is_analyzer: bool) -> Measure:
    """Plan what to ask the engine for one rule. Raises RuleError if the rule does not fit the data."""
    if rule.type in _COMPARING:
        return _Comparisons(engine, rule, is_analyzer=is_analyzer).measure()
    return _Measures(engine, rule, now).measure()


class _Measures:
    """Plans the measure of a rule on the primary data alone."""

    def __init__(self, engine: Engine, rule: DqdlRule, now: datetime) -> None:
        self._engine, self._rule, self._now = engine, rule, now
        self._primary = engine.relation(PRIMARY)
        self._where = custom_sql.predicate(engine, rule.where) if rule.where else None

    def _cell(self, name: str) -> Cell:
        return Cell(self._engine, self._primary.column(name))

    def _of(self, aggregate: str, *tests: str) -> Need:
        conditions = " AND ".join(filter(None, (self._where, *tests)))
        return self._primary.source, f"{aggregate} FILTER (WHERE {conditions})" if conditions else aggregate

    def measure(self) -> Measure:
        kind, given = self._rule.type, self._rule.arguments
        if kind == "RowCount":
            return Measure("Dataset.*.RowCount", [self._of("count(*)")], int)
        if kind == "ColumnCount":
            return Measure("Dataset.*.ColumnCount", [], lambda: len(self._primary.columns))
        if kind in ("ColumnExists", "ColumnNamesMatchPattern"):
            return Measure(f"Dataset.*.{kind}.{given[0]}", [], partial(self._names, kind, given[0]), True)
        cells = list(map(self._cell, given))
        name = (
            f"{'Multicolumn' if given[1:] else 'Column'}.{','.join(self._primary.column(each).name for each in given)}"
        )
        if kind in ROW_TYPES and self._rule.condition:
            return self._share(name, cells[0])
        if kind in (*ROW_TYPES, "MinimumLength"):  # an analyzer
            metric, extreme = (kind, "min") if kind == "MinimumLength" else ("MaximumLength", "max")
            return Measure(f"{name}.{metric}", [self._of(f"{extreme}(length({cells[0].text}))")], _rounded)
        if kind in ("Completeness", "IsComplete"):
            needs = [self._of(f"count({cells[0].sql})"), self._of("count(*)")]
            return Measure(f"{name}.Completeness", needs, _ratio, kind == "IsComplete")
        if kind in _STATISTICS:
            return self._statistic(f"{name}.{kind}", cells)
        return self._frequencies(name, cells)

    def _statistic(self, name: str, cells: list[Cell]) -> Measure:
        kind = self._rule.type
        numbers = [each.number if kind in ("Sum", "Mean") else f"CAST({each.number} AS float8)" for each in cells]
        needs = [self._of(f"{_STATISTICS[kind]}({', '.join(numbers)})")]
        needs += [self._of(f"count({numbers[0]})" if kind == "Mean" else "count(*)")]
        needs += [self._of(each.strays) for each in cells if each.kind not in NUMERIC]

        def result(value: Any, count: int, *strays: int) -> float | None:
            _require_numbers(*strays)
            return _mean(value, count) if kind == "Mean" else _rounded(value)

        return Measure(name, needs, result)

    def _names(self, kind: str, given: str) -> float | None:
        if kind == "ColumnExists":
            return float(bool(self._primary.column(given)))
        try:
            return _ratio(
                sum(bool(re.search(given, name)) for name in self._primary.columns), len(self._primary.columns)
            )
        except (re.error, OverflowError, RecursionError):
            raise RuleError("Its pattern is no valid regular expression.") from None

    def _share(self, name: str, cell: Cell) -> Measure:
        rule = self._rule
        needs = [self._of("count(*)", passes(rule, cell, self._now)), self._of("count(*)")]
        of_none = 1.0 if rule.type in ("ColumnDataType", "DataFreshness") else None
        return Measure(
            f"{name}.{rule.type}.Compliance {rule.test}",
            needs,
            lambda good, rows: _ratio(good, rows) if rows else of_none,
            True,
        )

    def _frequencies(self, name: str, cells: list[Cell]) -> Measure:
        """Measure how often values occur, by one grouping for all rules on the same columns. NULL rows are left out."""
        kind, keys = self._rule.type, ", ".join(sorted({each.key for each in cells}))
        some = "(" + " OR ".join(sorted({f"{each.sql} IS NOT NULL" for each in cells})) + ")"
        chosen = f"{self._primary.source} WHERE {some} AND {self._where or 'TRUE'}"
        groups = f"(SELECT count(*) AS n FROM {chosen} GROUP BY {keys}) AS g"
        once, distinct, rows = ((groups, each) for each in ("count(*) FILTER (WHERE n = 1)", "count(*)", "sum(n)"))
        if kind == "DistinctValuesCount":
            return Measure(f"{name}.{kind}", [distinct], int)
        if kind == "UniqueValueRatio":
            return Measure(f"{name}.{kind}", [once, distinct], _ratio)
        if kind == "Entropy":
            return Measure(f"{name}.{kind}", [(groups, "sum(n * ln(CAST(n AS float8)))"), rows, distinct], _entropy)
        if kind == "IsPrimaryKey":  # the lesser of its uniqueness and its completeness
            whole = self._of("count(*)", *(f"{each.sql} IS NOT NULL" for each in cells))
            needs = [once, rows, whole, self._of("count(*)")]
            return Measure(
                f"{name}.{kind}", needs, lambda a, b, c, d: min(_ratio(a, b) or 0, c / d) if d else None, True
            )
        return Measure(f"{name}.Uniqueness", [once, rows], _ratio, kind == "IsUnique")


def _mean(total: Any, count: int) -> float | None:
    return _rounded(total / count) if isinstance(total, float) else _ratio(total, count)


def _entropy(weighted: float | None, rows: Any, distinct: int) -> float | None:
    return None if weighted is None else 0.0 if distinct == 1 else _rounded(math.log(rows) - weighted / float(rows))


class _Comparisons:
    """Plans the measure of a rule that compares the data with a reference, or with a query."""

    def __init__(self, engine: Engine, rule: DqdlRule, *, is_analyzer: bool) -> None:
        self._is_analyzer = is_analyzer
        self._engine, self._rule = engine, rule
        self._primary = engine.relation(PRIMARY)
        self._name = f"Dataset.{' '.join(rule.arguments)}.{rule.type}"

    def measure(self) -> Measure:
        kind, given, engine = self._rule.type, self._rule.arguments, self._engine
        if kind == "CustomSql":
            return self._custom(custom_sql.query(engine, given[0]))
        if kind == "AggregateMatch":
            return Measure(self._name, [*self._aggregate(given[0]), *self._aggregate(given[1])], _aggregates)
        if kind == "ReferentialIntegrity":
            alias, _, listed = given[1].partition(".")
            ours, theirs = given[0].split(","), listed.strip("{} ").split(",")
            if len(ours) != len(theirs):
                raise RuleError('It needs as many columns on each side, as in "a,b" "reference.{x,y}".')
            return self._found_in(engine.relation(alias), list(zip(ours, theirs, strict=True)), [])
        other = engine.relation(given[0])
        if kind == "RowCountMatch":
            return Measure(self._name, [(each.source, "count(*)") for each in (self._primary, other)], _ratio)
        if kind == "SchemaMatch":
            return Measure(self._name, [], lambda: _alike(self._primary, other))
        keys = _pairs(given[1])
        taken = {self._primary.column(ours).name for ours, _ in keys}
        compared = (
            _pairs(given[2]) if given[2:] else [(name, name) for name in self._primary.columns if name not in taken]
        )
        return self._found_in(other, keys, compared)

    def _found_in(
        self, other: CheckedTable, keys: Sequence[tuple[str, str]], compared: Sequence[tuple[str, str]]
    ) -> Measure:
        tests = []
        for sign, pairs in (("=", keys), ("IS NOT DISTINCT FROM", compared)):
            for ours, theirs in pairs:
                a, b = (
                    Cell(self._engine, self._primary.column(ours), "p"),
                    Cell(self._engine, other.column(theirs), "r"),
                )
                if a.kind in NUMERIC and b.kind in NUMERIC:
                    tests.append(f"{a.number} {sign} {b.number}")
                else:
                    tests.append(f"{a.key} {sign} {b.key}" if a.kind == b.kind else f"{a.text} {sign} {b.text}")
        return self._share(f"SELECT 1 FROM {other.sql} AS r WHERE {' AND '.join(tests)}", is_share=False)

    def _share(self, match: str, *, is_share: bool) -> Measure:
        found = f"{self._primary.sql} AS p WHERE EXISTS ({match})"
        return Measure(self._name, [(found, "count(*)"), (self._primary.source, "count(*)")], _ratio, is_share)

    def _aggregate(self, text: str) -> list[Need]:
        if not (match := re.fullmatch(r"\s*(sum|avg)\s*\((.+)\)\s*", text, re.IGNORECASE)):
            raise RuleError('Each side is a sum or an avg, as in "sum(amount)" "sum(reference.amount)".')
        alias, dot, name = match[2].partition(".")
        is_primary = not dot or best_match(match[2], self._primary.columns)
        relation, name = (self._primary, match[2]) if is_primary else (self._engine.relation(alias), name)
        cell, source = Cell(self._engine, relation.column(name)), relation.source
        number = cell.number
        return [
            (source, f"sum({number})"),
            (source, f"count({number})" if match[1].lower() == "avg" else "max(1)"),
            (source, cell.strays),
        ]

    def _custom(self, sql: str) -> Measure:
        if self._rule.condition is not None or self._is_analyzer:
            return Measure(self._name, [], lambda: _single(self._engine.rows(sql)))
        # The query gives the rows that pass. Two rows are alike if all of their text is, NULLs included.
        names = self._engine.columns(sql)
        if not names or any(best_match(name, self._primary.columns) is None for name in names):
            raise RuleError("Without a condition, its query must select only columns of primary.")
        columns = [self._primary.column(name) for name in names]
        ours, theirs = ([Cell(self._engine, each, alias).sql for each in columns] for alias in ("p", "r"))
        tests = (
            f"coalesce('=' || CAST({a} AS text), '') = coalesce('=' || CAST({b} AS text), '')"
            for a, b in zip(ours, theirs, strict=True)
        )
        return self._share(f"SELECT 1 FROM ({sql}) AS r WHERE {' AND '.join(tests)}", is_share=True)


def _pairs(text: str) -> list[tuple[str, str]]:
    return [(each.partition("->")[0], each.rpartition("->")[2]) for each in text.split(",")]


def _alike(primary: CheckedTable, other: CheckedTable) -> float | None:
    if len(primary.columns) != len(other.columns):
        raise RuleError(f"It has {len(primary.columns)} columns, and the reference has {len(other.columns)}.")
    theirs = {(name, each.kind) for name, each in other.columns.items()}
    return _ratio(sum((name, each.kind) in theirs for name, each in primary.columns.items()), len(primary.columns))


def _aggregates(*values: Any) -> float | None:
    first, first_count, first_strays, second, second_count, second_strays = values
    _require_numbers(first_strays, second_strays)
    if not all(each is not None and math.isfinite(each) for each in (first, second)):
        return None
    ours, theirs = (
        Decimal(str(_rounded(total) or 0)) / count for total, count in ((first, first_count), (second, second_count))
    )
    return _ratio(ours, theirs) if theirs else float(not ours)


def _single(rows: Sequence[Sequence[Any]]) -> float | None:
    if len(rows) != 1 or len(rows[0]) != 1 or not isinstance(rows[0][0], (int, float, Decimal, type(None))):
        raise RuleError("With a condition, its query must give one number.")
    return _rounded(int(rows[0][0]) if isinstance(rows[0][0], bool) else rows[0][0])
