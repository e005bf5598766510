"""Check data against a ruleset in the engine that suits it, and keep the result with its entry in the catalog."""

from __future__ import annotations

import math
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from datetime import datetime, timezone
from functools import partial
from typing import TYPE_CHECKING, Any

from airflow_provider_dgs.catalog.recording import recording, task_site
from airflow_provider_dgs.catalog.settings import QUALITY_CLASS
from airflow_provider_dgs.model.descriptions import Connections
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.pages import pages
from airflow_provider_dgs.model.schemas import Schema
from airflow_provider_dgs.model.text import figure
from airflow_provider_dgs.model.times import moment
from airflow_provider_dgs.quality import results
from airflow_provider_dgs.quality.engines import NUMERIC, PRIMARY, Engine, Postgres
from airflow_provider_dgs.quality.metrics import Measure, Need, measure_of
from airflow_provider_dgs.quality.parsing import parse
from airflow_provider_dgs.quality.results import Result, RuleResult
from airflow_provider_dgs.quality.rules import UNSUPPORTED, DqdlRule, RuleError, Ruleset, is_met
from airflow_provider_dgs.runtime.examining import Data, data_of, tables_of
from airflow_provider_dgs.runtime.workspace import Workspace
from airflow_provider_dgs.stores import registry
from airflow_provider_dgs.stores.abilities import Describe, Query, Read, Storage

if TYPE_CHECKING:
    from airflow_provider_dgs.quality.duck import Duck

_ROWS = 50_000
#: Given a metric's name and a count, its latest earlier values, newest first.
MetricHistory = Callable[[str, int], Sequence[float]]
#: PostgreSQL takes 1,664 columns in a result.
_WIDTH = 1000


def check(work: Workspace, rules: str, source: object, references: object = None, bands: object = None) -> Result:
    """Check data against a ruleset, and record its score. ``source`` and references are what ``data_of`` takes."""
    require_supported(ruleset := parse(rules))
    classes = results.checked_bands(bands)
    if not isinstance(references := references or {}, Mapping):
        raise InvalidError(
            'references maps each alias to its data, as in {"countries": SqlTable("shop", "countries")}.'
        )
    primary = data_of(work, source)
    others = {alias: data_of(work, each) for alias, each in references.items()}
    with open_engine(work.connections, primary, others) as engine:
        schema = _kept_with(work, primary)
        with recording(work, "quality check") as (recorder, _):
            recorder.use(dataset := recorder.observe(schema), "check")

        def history(metric: str, count: int) -> Sequence[float]:
            with work.ledger.reading() as ledger:
                return results.earlier(ledger.tx, dataset.id, work.actor, metric, count)

        result = Check(engine, ruleset, history, moment(work.ledger.now())).run()
    with recording(work, "quality check") as (_, editor):
        results.save(editor.tx, (entry := editor.ensure(dataset.entity)).id, work.actor, result)
        if result.score is not None:
            editor.note(entry, "dq_score", result.score)
            editor.note(entry, QUALITY_CLASS, results.band(result.score, classes))
    return result


def _kept_with(work: Workspace, data: Data) -> Schema:
    """Choose where a result is kept. One on part of a dataset says nothing of the whole, so it goes with the task."""
    if (kind := registry.find(Describe, data)) and not any(kind.narrowing(data)):
        return kind.describe(work.connections, data)
    return Schema(task_site(work), {})


@contextmanager
def open_engine(connections: Connections, primary: Data, references: Mapping[str, Data]) -> Iterator[Engine]:
    """Open an engine on some data: PostgreSQL for whole tables of one connection, and otherwise DuckDB."""
    if any(not re.fullmatch(r"[A-Za-z_]\w*", str(each)) or each.lower() == PRIMARY for each in references):
        raise InvalidError(f"A reference's alias is a word such as customers, and not {PRIMARY}.")
    every: dict[str, Any] = {PRIMARY: primary, **references}
    with ExitStack() as stack:
        kind = registry.find(Query, primary)
        if kind and all(registry.find(Query, each) is kind and _is_whole(each) for each in every.values()):
            snapshot = stack.enter_context(kind.open_snapshot(connections, every))
            if snapshot and snapshot.dialect == Postgres.dialect:
                yield Postgres(snapshot)
                return
        from airflow_provider_dgs.quality import duck

        engine = stack.enter_context(duck.opened())
        for alias, data in every.items():
            _load(connections, engine, alias, data)
        engine.lock_down()
        yield engine


def _is_whole(data: Data) -> bool:
    return not any(registry.require(Describe, data).narrowing(data))


def _load(connections: Connections, engine: Duck, alias: str, data: Data) -> None:
    storage = kind.storage(connections, data) if (kind := registry.find(Read, data)) else Storage()
    if storage.parquet_files:
        engine.add_parquet(alias, storage.parquet_files)
    else:
        engine.add_rows(alias, tables_of(connections, data, _ROWS), infer=storage.is_untyped)


def require_supported(ruleset: Ruleset) -> None:
    for rule in (leaf for each in ruleset.rules for leaf in each.leaves()):
        if rule.type in UNSUPPORTED:
            raise InvalidError(f"Line {rule.line}: The rule {rule.type} is not supported. Take it out of the ruleset.")


class Check:
    def __init__(self, engine: Engine, ruleset: Ruleset, history: MetricHistory, now: datetime | None = None) -> None:
        """Prepare to check a ruleset at the ledger's time ``now``. Without a ledger, it is this machine's."""
        self._engine, self._ruleset, self._history = engine, ruleset, history
        self._now = now or datetime.now(timezone.utc)
        #: By the identity of each rule, since two may be alike.
        self._measures: dict[int, Measure | RuleError] = {}
        self._values: dict[Need, Any] = {}
        self._metrics: dict[str, float] = {}

    def run(self) -> Result:
        leaves = [leaf for each in self._ruleset.rules for leaf in each.leaves()]
        analyzers = [one for each in self._ruleset.analyzers for one in self._expanded(each)]
        self._measures = {id(each): self._plan(each, is_analyzer=False) for each in leaves}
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
            return measure_of(self._engine, rule, self._now, is_analyzer=is_analyzer)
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
                metrics[name] = metric
                condition = rule.threshold if measure.is_share else rule.condition
                if not (is_met(condition, metric, partial(self._history, name)) if condition else metric == 1):
                    found = f"The share that passes is {figure(metric, 6)}."
                    reason = found if measure.is_share else f"Its metric is {figure(metric)}."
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
