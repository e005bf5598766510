"""An Airflow DAG that reads the warehouse. Erasure follows the data here, though this DAG names no subject."""

from __future__ import annotations

from airflow.sdk import DAG

from airflow_provider_dgs import SqlQuery, SqlTable
from airflow_provider_dgs.operators import DgsReaderOperator, DgsWriterOperator

with DAG("shop_marketing", params={"dgs.context": "shop"}, tags=["dgs", "example"]) as dag:
    read = DgsReaderOperator(
        task_id="read_regulars",
        source=SqlQuery(
            "warehouse",
            """SELECT c.id, v.customer_id, c.name, c.email
               FROM dim_customer c JOIN customer_value v ON v.customer_id = c.id
               WHERE v.spent >= :least""",
            parameters={"least": 150},
            derives_from=[SqlTable("warehouse", "dim_customer"), SqlTable("warehouse", "customer_value")],
        ),
    )
    DgsWriterOperator(
        task_id="write_mailing_list",
        items=read.output,
        target=SqlTable("warehouse", "mailing_list", key=["email"], columns=["name"]),
        mode="replace",
    )
