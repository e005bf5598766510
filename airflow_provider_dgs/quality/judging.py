"""Judge each rule of a ruleset by its metric, with as few scans of the data as the rules allow."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from functools import partial
from typing import Any

from airflow_provider_dgs.model.pages import pages
from airflow_provider_dgs.model.text import figure
from airflow_provider_dgs.quality.anomalies import anomaly
from airflow_provider_dgs.quality.engines import NUMERIC, PRIMARY, Engine
from airflow_provider_dgs.quality.file_options import FILE_TYPES
from airflow_provider_dgs.quality.file_rules import FileRules
from airflow_provider_dgs.quality.metrics import Measure, Need, measure_of
from airflow_provider_dgs.quality.results import Result, RuleResult
from airflow_provider_dgs.quality.rules import MAX_LAST, DqdlRule, RuleError, Ruleset, is_met

#: Given a metric's name and a count, its latest earlier values, newest first.
MetricHistory = Callable[[str, int], Sequence[float]]
#: PostgreSQL takes 1,664 columns in a result.
_WIDTH = 1000


class Check:
    """One check of a ruleset on data that is open.

    :param engine: None if all rules are on files.
    """

    def __init__(
        self, engine: Engine | None, files: FileRules, ruleset: Ruleset, history: MetricHistory, now: datetime
    ) -> None:
        self._opened, self._files, self._ruleset, self._history, self._now = engine, files, ruleset, history, now
        #: By the identity of each rule, since two may be alike.
        self._measures: dict[int, Measure | RuleError] = {}
        self._values: dict[Need, Any] = {}
        self._metrics: dict[str, float] = {}

    @property
    def _engine(self) -> Engine:
        assert self._opened
        return self._opened

    def run(self) -> Result:
        analyzers = [one for each in self._ruleset.analyzers for one in self._expanded(each)]
        self._measures = {id(each): self._plan(each, is_analyzer=False) for each in self._ruleset.leaves()}
        self._measures |= {id(each): self._plan(each, is_analyzer=True) for each in analyzers}
        by_source = defaultdict[str, dict[str, None]](dict)
        for measure in self._measures.values():
            for source, aggregate in measure.needs if isinstance(measure, Measure) else ():
                by_source[source][aggregate] = None
        for source, aggregates in by_source.items():
            for some in pages(list(aggregates), _WIDTH):
                with suppress(RuleError):  # each rule then asks for itself, and only the faulty one fails
                    self._fetch(source, some)
        results, warnings = [self._result_of(each) for each in self._ruleset.rules], []
        for analyzer in analyzers:
            try:
                self._measured(analyzer)
            except RuleError as error:
                warnings.append(f"The analyzer {analyzer.text} has no result. {error}")
        score = sum(each.outcome == "Passed" for each in results) / len(results) if results else None
        return Result(score=score, rules=results, metrics=self._metrics, warnings=list(dict.fromkeys(warnings)))

    def _expanded(self, analyzer: DqdlRule) -> Iterator[DqdlRule]:
        """Expand ``AllStatistics`` into analyzers. A minimum and a maximum are left out: they are rows' values."""
        if analyzer.type != "AllStatistics":
            yield analyzer
            return
        kinds = ["Completeness", "Uniqueness", "UniqueValueRatio", "DistinctValuesCount", "Entropy"]
        with suppress(RuleError):
            is_numeric = self._engine.relation(PRIMARY).column(analyzer.arguments[0]).kind in NUMERIC
            kinds += ["Sum", "Mean", "StandardDeviation", "Variance"] if is_numeric else ["ColumnLength"]
        yield from (replace(analyzer, type=kind) for kind in kinds)

    def _plan(self, rule: DqdlRule, *, is_analyzer: bool) -> Measure | RuleError:
        try:
            if rule.type in FILE_TYPES:
                return self._files.measure(rule, self._now)
            return measure_of(self._engine, rule, self._now, is_analyzer=is_analyzer or rule.detects_anomalies)
        except RuleError as error:
            return error

    def _fetch(self, source: str, aggregates: Sequence[str]) -> None:
        listed = ", ".join(f"{each} AS a{number}" for number, each in enumerate(aggregates))
        (row,) = self._engine.rows(f"SELECT {listed} FROM {source}")
        self._values |= {(source, each): value for each, value in zip(aggregates, row, strict=True)}

    def _measured(self, rule: DqdlRule) -> tuple[Measure, str, float]:
        if isinstance(measure := self._measures[id(rule)], RuleError):
            raise measure
        for source, aggregate in (need for need in measure.needs if need not in self._values):
            self._fetch(source, [aggregate])
        value = measure.result(*(self._values[need] for need in measure.needs))
        if value is None or not math.isfinite(value):
            raise RuleError("Its metric is not defined, as when there are no rows or no numbers.")
        self._metrics[name := f"{measure.name} where {rule.where}" if rule.where else measure.name] = value
        self._metrics |= measure.beside
        return measure, name, value

    def _result_of(self, rule: DqdlRule) -> RuleResult:
        metric, metrics, reason = None, dict[str, float](), None
        if rule.parts:
            parts = [self._result_of(each) for each in rule.parts]
            metrics = {name: value for each in parts for name, value in each.metrics.items()}
            reasons = [f"{each.rule}: {each.reason}" for each in parts if each.reason]
            reason = " ".join(reasons) if len(reasons) > (0 if rule.type == "and" else len(parts) - 1) else None
        else:
            try:
                measure, name, metric = self._measured(rule)
                metrics = {name: metric, **measure.beside}
                reason = self._objection(rule, measure, name, metric)
            except RuleError as error:
                reason = str(error)
        return RuleResult(
            rule=rule.text,
            outcome="Failed" if reason else "Passed",
            metric=metric,
            metrics=metrics,
            reason=reason,
            labels=dict(rule.labels),
        )

    def _objection(self, rule: DqdlRule, measure: Measure, name: str, metric: float) -> str | None:
        """Say why a metric fails its rule, or give None."""
        if rule.detects_anomalies:
            return anomaly(metric, self._history(name, MAX_LAST))
        condition = rule.threshold if measure.is_share else rule.condition
        if is_met(condition, metric, partial(self._history, name)) if condition else metric == 1:
            return None
        if measure.is_share:
            return f"The share that passes is {figure(metric, 6)}."
        return f"Its metric is {figure(metric)}."
