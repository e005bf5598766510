"""Check some data's quality in the engine that suits it, and keep the result with its entry in the catalog."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING, Any

from airflow_provider_dgs.catalog.entries import QUALITY_CLASS
from airflow_provider_dgs.catalog.recording import recording, task_site
from airflow_provider_dgs.model.descriptions import Connections
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.schemas import Schema
from airflow_provider_dgs.model.times import moment
from airflow_provider_dgs.quality import results
from airflow_provider_dgs.quality.checking import Check, require_supported
from airflow_provider_dgs.quality.engines import PRIMARY, Engine, Postgres
from airflow_provider_dgs.quality.parsing import parse
from airflow_provider_dgs.quality.results import Result
from airflow_provider_dgs.runtime.examining import Data, data_of, tables_of
from airflow_provider_dgs.runtime.workspace import Workspace
from airflow_provider_dgs.stores import registry
from airflow_provider_dgs.stores.abilities import Describe, Query, Read, Storage

if TYPE_CHECKING:
    from airflow_provider_dgs.quality.duck import Duck

_ROWS = 50_000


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
        schema = _schema(work, primary)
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


def _schema(work: Workspace, data: Data) -> Schema:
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
