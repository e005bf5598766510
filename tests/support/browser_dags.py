"""The Airflow DAGs that the browser's tests look at."""

from airflow.sdk import DAG, task

from airflow_provider_dgs import SqlTable
from airflow_provider_dgs.maintenance import maintenance_dag
from airflow_provider_dgs.operators import DgsReaderOperator, DgsWriterOperator

with DAG("customers", params={"dgs.context": "crm"}):
    read = DgsReaderOperator(task_id="read", source=SqlTable("shop", "people"), subjects={"email": "email"})
    DgsWriterOperator(task_id="write", items=read.output, target=SqlTable("warehouse", "people", key="id"))

with DAG("plain"):
    task(lambda: None, task_id="nothing")()

maintenance = maintenance_dag(schedule=None, is_paused_upon_creation=True)
