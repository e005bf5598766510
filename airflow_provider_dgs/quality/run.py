"""Check some data's quality, and keep the result with the dataset's entry in the catalog."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from airflow_provider_dgs.catalog.filling import base
from airflow_provider_dgs.catalog.labels import QUALITY_CLASS
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.schemas import Schema
from airflow_provider_dgs.model.times import moment
from airflow_provider_dgs.quality import results
from airflow_provider_dgs.quality.checking import Check, require_supported
from airflow_provider_dgs.quality.opening import open_engine
from airflow_provider_dgs.quality.parsing import parse
from airflow_provider_dgs.quality.results import Result
from airflow_provider_dgs.runtime.examining import Data, data_of
from airflow_provider_dgs.runtime.workspace import Workspace
from airflow_provider_dgs.stores import registry
from airflow_provider_dgs.stores.abilities import Describe


def check(work: Workspace, rules: str, source: object, references: object = None, bands: object = None) -> Result:
    """``source`` and each reference is whatever :func:`data_of` takes."""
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
        with base.recording(work, "quality check") as (recorder, _):
            recorder.use(dataset := recorder.observe(schema), "check")

        def history(metric: str, count: int) -> Sequence[float]:
            with work.ledger.reading() as ledger:
                return results.earlier(ledger.tx, dataset.id, work.actor, metric, count)

        result = Check(engine, ruleset, history, moment(work.ledger.now())).run()
    with base.recording(work, "quality check") as (_, editor):
        results.save(editor.tx, (entry := editor.ensure(dataset.entity)).id, work.actor, result)
        if result.score is not None:
            editor.note(entry, "dq_score", result.score)
            editor.note(entry, QUALITY_CLASS, results.band(result.score, classes))
    return result


def _schema(work: Workspace, data: Data) -> Schema:
    """Choose where a result is kept. One on part of a dataset says nothing of the whole, so it goes with the task."""
    if (kind := registry.find(Describe, data)) and not any(kind.narrowing(data)):
        return kind.describe(work.connections, data)
    return Schema(base.task_site(work), {})
