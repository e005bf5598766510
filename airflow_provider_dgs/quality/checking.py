"""Check data against a ruleset in the engine that suits it, and keep the result with its entry in the catalog."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from datetime import datetime, timezone
from typing import TYPE_CHECKING, Any

from airflow_provider_dgs.catalog.recording import recording, task_site
from airflow_provider_dgs.catalog.settings import QUALITY_CLASS
from airflow_provider_dgs.model.descriptions import Connections
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.schemas import Schema
from airflow_provider_dgs.model.times import moment
from airflow_provider_dgs.quality import results
from airflow_provider_dgs.quality.engines import PRIMARY, Engine, Postgres
from airflow_provider_dgs.quality.file_options import FILE_TYPES
from airflow_provider_dgs.quality.file_rules import FileRules
from airflow_provider_dgs.quality.judging import Check
from airflow_provider_dgs.quality.parsing import parse
from airflow_provider_dgs.quality.results import Result
from airflow_provider_dgs.quality.rules import Ruleset
from airflow_provider_dgs.runtime.examining import Data, data_of, tables_of
from airflow_provider_dgs.runtime.workspace import Workspace
from airflow_provider_dgs.stores import registry
from airflow_provider_dgs.stores.abilities import Describe, Query, Read, Storage

if TYPE_CHECKING:
    from airflow_provider_dgs.quality.duck import Duck

_ROWS = 50_000


def check(work: Workspace, rules: str, source: object, references: object = None, bands: object = None) -> Result:
    """Check data against a ruleset, and record its score. ``source`` and references are what ``data_of`` takes."""
    ruleset, classes = parse(rules), results.checked_bands(bands)
    if not isinstance(references := references or {}, Mapping):
        raise InvalidError(
            'references maps each alias to its data, as in {"countries": SqlTable("shop", "countries")}.'
        )
    primary = data_of(work, source)
    others = {alias: data_of(work, each) for alias, each in references.items()}
    with _opened(work.connections, ruleset, primary, others) as (engine, files):
        schema = _kept_with(work, primary)
        with recording(work, "quality check") as (recorder, _):
            recorder.use(dataset := recorder.observe(schema), "check")

        def history(metric: str, count: int) -> Sequence[float]:
            with work.ledger.reading() as ledger:
                return results.earlier(ledger.tx, dataset.id, work.actor, metric, count)

        result = Check(engine, files, ruleset, history, moment(work.ledger.now())).run()
    with recording(work, "quality check") as (_, editor):
        results.save(editor.tx, (entry := editor.ensure(dataset.entity)).id, work.actor, result)
        if result.score is not None:
            editor.note(entry, "dq_score", result.score)
            editor.note(entry, QUALITY_CLASS, results.band(result.score, classes))
    return result


def check_without_ledger(connections: Connections, rules: str, source: Data, references: Mapping[str, Data]) -> Result:
    """Check data against a ruleset by this machine's clock. No metric has a history, and nothing is kept."""
    ruleset, asked = parse(rules), list[str]()

    def history(metric: str, _: int) -> list[float]:
        asked.append(metric)
        return []

    with _opened(connections, ruleset, source, references) as (engine, files):
        result = Check(engine, files, ruleset, history, datetime.now(timezone.utc)).run()
    if asked:
        lack = "last() is 0 and DetectAnomalies fails"
        result.warnings.append(f"Without a ledger no results are kept, so {lack}. Run `dgs init`.")
    return result


def _kept_with(work: Workspace, data: Data) -> Schema:
    """Choose where a result is kept. One on part of a dataset says nothing of the whole, so it goes with the task."""
    if (kind := registry.find(Describe, data)) and not any(kind.narrowing(data)):
        return kind.describe(work.connections, data)
    return Schema(task_site(work), {})


@contextmanager
def _opened(
    connections: Connections, ruleset: Ruleset, primary: Data, references: Mapping[str, Data]
) -> Iterator[tuple[Engine | None, FileRules]]:
    """Open what a ruleset needs. Files that only file rules look at are not read in, and need not have rows."""
    if any(not re.fullmatch(r"[A-Za-z_]\w*", str(each)) or each.lower() == PRIMARY for each in references):
        raise InvalidError(f"A reference's alias is a word such as customers, and not {PRIMARY}.")
    files, every = FileRules(connections, {PRIMARY: primary, **references}), [*ruleset.leaves(), *ruleset.analyzers]
    if not (on_rows := [each for each in every if each.type not in FILE_TYPES]):
        yield None, files
        return
    if len(on_rows) < len(every):
        texts = (text for each in on_rows for text in (*each.arguments, each.where or ""))
        words = set(re.findall(r"\w+", " ".join(texts).casefold()))
        references = {alias: data for alias, data in references.items() if alias.casefold() in words}
    with _open_engine(connections, primary, references) as engine:
        yield engine, files


@contextmanager
def _open_engine(connections: Connections, primary: Data, references: Mapping[str, Data]) -> Iterator[Engine]:
    """Open an engine on some data: PostgreSQL for whole tables of one connection, and otherwise DuckDB."""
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
