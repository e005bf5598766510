"""Find the DAGs that a steward's pages depend on: the products DAG, and those that use a filter."""

from __future__ import annotations

from typing import Literal

from airflow.models import DagModel, DagTag
from airflow.utils.session import create_session
from pydantic import BaseModel, Field
from sqlalchemy import select

from airflow_provider_dgs.model.defaults import PRODUCTS_TAG
from airflow_provider_dgs.web.visits import Visit, ledger_conn_id


class ProductsDag(BaseModel):
    state: Literal["active", "paused", "missing"]
    dag_id: str | None = Field(default=None, description="Null if it is missing, or you may not read it.")


def products_dag(visit: Visit) -> ProductsDag:
    """Find the DAG that registers this ledger's products. Of several, one that is not paused counts."""
    tagged = select(DagModel.dag_id, DagModel.is_paused).join(DagTag).where(DagTag.name == PRODUCTS_TAG)
    with create_session() as session:
        found = session.execute(tagged.where(~DagModel.is_stale).order_by(DagModel.is_paused, DagModel.dag_id)).all()
    for dag_id, is_paused in found:
        declared = visit.declared_dag(dag_id)
        claim = declared.tasks.get("claim") if declared else None
        if claim and claim.conn_id and (claim.conn_id == ledger_conn_id() or "{{" in claim.conn_id):
            return ProductsDag(
                state="paused" if is_paused else "active", dag_id=dag_id if visit.reads(dag_id) else None
            )
    return ProductsDag(state="missing")


def tasks_with_filter(visit: Visit, filter_id: str) -> list[str]:
    """List the tasks that name a filter outright, in the DAGs that have worked with the ledger."""
    found: list[str] = []
    with create_session() as session:
        for dag_id in sorted({each.dag_id for each in visit.ledger.tasks.uses_of_contexts()}):
            dag = visit.dag_bag.get_latest_version_of_dag(dag_id, session=session)
            using = (each for each in (dag.tasks if dag else ()) if getattr(each, "filter_id", None) == filter_id)
            found += sorted(f"{dag_id} / {each.task_id}" for each in using)
    return found
