"""Results, and keeping them for ``last()`` and for the pages."""

from __future__ import annotations

import hashlib
from collections.abc import Collection, Mapping, Sequence
from datetime import datetime
from typing import Literal

from pydantic import BaseModel, Field

from airflow_provider_dgs.catalog.editor import insert_rows
from airflow_provider_dgs.ledger.database import Tx
from airflow_provider_dgs.ledger.history import task_of
from airflow_provider_dgs.ledger.ledger import Ledger
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.items import Actor
from airflow_provider_dgs.model.times import moment
from airflow_provider_dgs.quality.rules import MAX_LAST

#: Each class with the least score that it needs. Category 2 of AWS's scenario needs more than half.
_BANDS = {"DQ100": 1.0, "DQ90": 0.9, "DQ80_90": 0.8, "DQ50_80": 0.5000001, "DQ_LT_50": 0.0}
_INSTANCE = "dag_id = :dag_id AND run_id = :run_id AND task_id = :task_id AND map_index = :map_index"


class RuleResult(BaseModel):
    rule: str
    outcome: Literal["Passed", "Failed"]
    metric: float | None = Field(description="For a rule on each row, the share that passes. Null for a composite.")
    metrics: dict[str, float]
    reason: str | None
    labels: dict[str, str]


class Result(BaseModel):
    score: float | None = Field(description="The share of the rules that passed. Null if there are only analyzers.")
    rules: list[RuleResult]
    metrics: dict[str, float] = Field(description="Those of analyzers too.")
    warnings: list[str]


class Kept(Result):
    entity: str
    at: datetime
    dag_id: str | None
    task_id: str | None
    run_id: str | None


def checked_bands(given: object) -> Mapping[str, float]:
    bands = _BANDS if given is None else given
    if not (
        isinstance(bands, Mapping)
        and all(type(each) in (int, float) for each in bands.values())
        and 0 in bands.values()
    ):
        raise InvalidError('bands maps each class to its least score, one of them 0, as in {"good": 0.9, "poor": 0}.')
    return bands


def band(score: float, bands: Mapping[str, float]) -> str:
    return max((name for name, least in bands.items() if score >= least), key=bands.__getitem__)


def _key(metric: str) -> str:
    return hashlib.sha256(metric.encode()).hexdigest()[:32]


def earlier(tx: Tx, dataset: int, actor: Actor, metric: str, count: int) -> Sequence[float]:
    """Give a metric's latest values on a dataset, newest first, without those of this task's earlier tries."""
    sql = f"""SELECT value FROM dgs_quality_metrics m WHERE dataset = :dataset AND metric = :metric AND NOT EXISTS
              (SELECT 1 FROM dgs_quality_results r WHERE r.id = m.result AND {_INSTANCE}) ORDER BY result DESC"""
    return tx.column(f"{sql} LIMIT {count:d}", dataset=dataset, metric=_key(metric), **task_of(actor))


def save(tx: Tx, dataset: int, actor: Actor, result: Result) -> None:
    """Save a task's result on a dataset, and drop those that are older than ``last()`` can ask for."""
    task = task_of(actor)
    old = tx.column(
        f"SELECT id FROM dgs_quality_results WHERE dataset = :dataset AND {_INSTANCE}", dataset=dataset, **task
    )
    sql = """SELECT id FROM dgs_quality_results WHERE dataset = :dataset AND coalesce(dag_id, '') = :dag
             AND coalesce(task_id, '') = :task ORDER BY id DESC"""
    same = tx.column(sql, dataset=dataset, dag=actor.dag_id or "", task=actor.task_id or "")
    _delete(tx, {*old, *[each for each in same if each not in old][MAX_LAST:]})
    number = tx.insert("dgs_quality_results", dataset=dataset, at=tx.now, result=result.model_dump_json(), **task)
    rows = [(dataset, _key(name), number, float(value)) for name, value in result.metrics.items()]
    insert_rows(tx, "dgs_quality_metrics", "dataset metric result value", rows)


def _delete(tx: Tx, ids: Collection[int]) -> None:
    if ids:
        tx.run("DELETE FROM dgs_quality_metrics WHERE result IN :ids", ids=ids)
        tx.run("DELETE FROM dgs_quality_results WHERE id IN :ids", ids=ids)


def listed(ledger: Ledger, dataset: int | None) -> Sequence[tuple[int, int, str | None]]:
    """The ids of one dataset's results or, for None, of each task's latest on each dataset; with datasets and DAGs."""
    if dataset is None:
        sql = "SELECT max(id), dataset, dag_id FROM dgs_quality_results GROUP BY 2, 3, task_id ORDER BY 1 DESC"
    else:
        sql = "SELECT id, dataset, dag_id FROM dgs_quality_results WHERE dataset = :dataset ORDER BY id DESC"
    return ledger.tx.rows(sql, dataset=dataset)


def by_ids(ledger: Ledger, ids: Collection[int]) -> list[Kept]:
    sql = "SELECT r.*, e.entity FROM dgs_quality_results r JOIN dgs_catalog_entities e ON e.id = r.dataset"
    return [
        Kept(**{**row._mapping, **vars(Result.model_validate_json(row.result)), "at": moment(row.at)})
        for row in ledger.tx.rows(f"{sql} WHERE r.id IN :ids ORDER BY r.id DESC", ids=ids)
    ]
