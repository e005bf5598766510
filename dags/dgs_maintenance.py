"""The Airflow DAG that deletes revoked data. Copy this file into your dags folder."""

from airflow_provider_dgs.maintenance import maintenance_dag

dag = maintenance_dag()
