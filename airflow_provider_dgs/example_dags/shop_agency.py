"""An Airflow DAG of another custodian, which stores what `shop_hand_over` sends. Erasure follows the data here."""

from __future__ import annotations

from airflow.sdk import DAG, Asset

from airflow_provider_dgs import SqlTable
from airflow_provider_dgs.operators import DgsReceiverOperator, DgsWriterOperator

CUSTOMERS = Asset("shop_customers_for_agency")

with DAG(
    "shop_agency",
    schedule=[CUSTOMERS],
    params={"dgs.context": "shop", "dgs.custodian": "agency"},
    max_active_runs=1,
    tags=["dgs", "example"],
) as dag:
    # Each event has every customer, so of several that queued up only the latest matters.
    receive = DgsReceiverOperator(task_id="receive", asset=CUSTOMERS, latest_only=True)
    DgsWriterOperator(
        task_id="write_audience",
        items=receive.output,
        target=SqlTable("warehouse", "agency_audience", key=["id"]),
        mode="replace",
    )
