"""The rules that compare the data with a reference, or with a query."""

from __future__ import annotations

import math
import re
from collections.abc import Sequence
from decimal import Decimal
from typing import Any

from airflow_provider_dgs.model.table_names import best_match
from airflow_provider_dgs.quality import custom_sql
from airflow_provider_dgs.quality.casts import Cell
from airflow_provider_dgs.quality.engines import NUMERIC, PRIMARY, Engine, Relation
from airflow_provider_dgs.quality.metrics import Measure, Need, ratio, require_numbers, rounded
from airflow_provider_dgs.quality.numbers import RuleError
from airflow_provider_dgs.quality.rules import Rule

TYPES = ("CustomSql", "ReferentialIntegrity", "RowCountMatch", "SchemaMatch", "DatasetMatch", "AggregateMatch")


class Comparisons:
    def __init__(self, engine: Engine, rule: Rule, *, is_analyzer: bool) -> None:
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
            own, theirs = given[0].split(","), listed.strip("{} ").split(",")
            if len(own) != len(theirs):
                raise RuleError('It needs as many columns on each side, as in "a,b" "reference.{x,y}".')
            return self._found_in(engine.relation(alias), list(zip(own, theirs, strict=True)), [])
        other = engine.relation(given[0])
        if kind == "RowCountMatch":
            return Measure(self._name, [(each.source, "count(*)") for each in (self._primary, other)], ratio)
        if kind == "SchemaMatch":
            return Measure(self._name, [], lambda: _alike(self._primary, other))
        keys = _pairs(given[1])
        taken = {self._primary.column(own).name for own, _ in keys}
        compared = (
            _pairs(given[2]) if given[2:] else [(name, name) for name in self._primary.columns if name not in taken]
        )
        return self._found_in(other, keys, compared)

    def _found_in(
        self, other: Relation, keys: Sequence[tuple[str, str]], compared: Sequence[tuple[str, str]]
    ) -> Measure:
        tests = []
        for sign, pairs in (("=", keys), ("IS NOT DISTINCT FROM", compared)):
            for own, theirs in pairs:
                a, b = Cell(self._engine, self._primary.column(own), "p"), Cell(self._engine, other.column(theirs), "r")
                if a.kind in NUMERIC and b.kind in NUMERIC:
                    tests.append(f"{a.number} {sign} {b.number}")
                else:
                    tests.append(f"{a.key} {sign} {b.key}" if a.kind == b.kind else f"{a.text} {sign} {b.text}")
        return self._share(f"SELECT 1 FROM {other.sql} AS r WHERE {' AND '.join(tests)}", is_share=False)

    def _share(self, match: str, *, is_share: bool) -> Measure:
        found = f"{self._primary.sql} AS p WHERE EXISTS ({match})"
        return Measure(self._name, [(found, "count(*)"), (self._primary.source, "count(*)")], ratio, is_share)

    def _aggregate(self, text: str) -> list[Need]:
        if not (match := re.fullmatch(r"\s*(sum|avg)\s*\((.+)\)\s*", text, re.IGNORECASE)):
            raise RuleError('Each side is a sum or an avg, as in "sum(amount)" "sum(reference.amount)".')
        alias, dot, name = match[2].partition(".")
        is_own = not dot or best_match(match[2], self._primary.columns)
        relation, name = (self._primary, match[2]) if is_own else (self._engine.relation(alias), name)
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
        own, theirs = ([Cell(self._engine, each, alias).sql for each in columns] for alias in ("p", "r"))
        tests = (
            f"coalesce('=' || CAST({a} AS text), '') = coalesce('=' || CAST({b} AS text), '')"
            for a, b in zip(own, theirs, strict=True)
        )
        return self._share(f"SELECT 1 FROM ({sql}) AS r WHERE {' AND '.join(tests)}", is_share=True)


def _pairs(text: str) -> list[tuple[str, str]]:
    return [(each.partition("->")[0], each.rpartition("->")[2]) for each in text.split(",")]


def _alike(own: Relation, other: Relation) -> float | None:
    if len(own.columns) != len(other.columns):
        raise RuleError(f"It has {len(own.columns)} columns, and the reference has {len(other.columns)}.")
    theirs = {(name, each.kind) for name, each in other.columns.items()}
    return ratio(sum((name, each.kind) in theirs for name, each in own.columns.items()), len(own.columns))


def _aggregates(*values: Any) -> float | None:
    first, first_count, first_strays, second, second_count, second_strays = values
    require_numbers(first_strays, second_strays)
    if not all(each is not None and math.isfinite(each) for each in (first, second)):
        return None
    own, theirs = (
        Decimal(str(rounded(total) or 0)) / count for total, count in ((first, first_count), (second, second_count))
    )
    return ratio(own, theirs) if theirs else float(not own)


def _single(rows: Sequence[Sequence[Any]]) -> float | None:
    if len(rows) != 1 or len(rows[0]) != 1 or not isinstance(rows[0][0], (int, float, Decimal, type(None))):
        raise RuleError("With a condition, its query must give one number.")
    return rounded(int(rows[0][0]) if isinstance(rows[0][0], bool) else rows[0][0])
