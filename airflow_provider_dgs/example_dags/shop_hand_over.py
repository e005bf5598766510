"""An Airflow DAG that masks the shop's customers and hands them to `shop_agency`, through an Asset event."""

from __future__ import annotations

from airflow.sdk import DAG, Asset, task

from airflow_provider_dgs import SqlTable
from airflow_provider_dgs.hooks import DgsHook
from airflow_provider_dgs.operators import DgsFilterOperator, DgsReaderOperator

CUSTOMERS = Asset("shop_customers_for_agency")


@task
def load_criteria() -> None:
    """In production, whoever owns the rules loads them with `dgs filter load`, and the DAG only names the filter."""
    criteria = [
        {"cardinality": 1, "source": "email", "pattern": "^[^@]+", "replacement": "***", "action": "REPLACE"},
        {"cardinality": 2, "source": "country", "pattern": "^(DE|NL)$", "action": "ALLOW"},
    ]
    DgsHook().load_filters([{"filterID": "shop_for_agency", "type": "*", **each} for each in criteria])


with DAG("shop_hand_over", params={"dgs.context": "shop"}, tags=["dgs", "example"]) as dag:
    read = DgsReaderOperator(
        task_id="read_customers",
        source=SqlTable("shop", "customers", key=["id"]),
        subjects={"email": "email", "customer": "id"},
        identifies=["email", "customer"],
    )
    load_criteria() >> DgsFilterOperator(
        task_id="mask", items=read.output, filter_id="shop_for_agency", outlets=[CUSTOMERS]
    )
