"""An Airflow DAG that adds the day's rows to a dbt project through Cosmos, and then purges the project.

Cosmos and the purger read one manifest. Make it with `dbt compile` when you deploy, and copy it out of `target/`.
"""

import os
from pathlib import Path

from airflow.sdk import DAG
from cosmos import DbtTaskGroup, ExecutionConfig, ProfileConfig, ProjectConfig, RenderConfig
from cosmos.constants import InvocationMode, LoadMode, TestBehavior
from cosmos.profiles import PostgresUserPasswordProfileMapping

from airflow_provider_dgs import DbtProject
from airflow_provider_dgs.operators import DgsPurgeOperator

PROJECT = Path(os.environ.get("SHOP_DBT_PROJECT", Path(__file__).with_name("shop")))
MANIFEST = PROJECT / "manifest.json"

with DAG("shop_with_cosmos", schedule="@daily", tags=["dgs", "example"]) as dag:
    build = DbtTaskGroup(
        group_id="build",
        project_config=ProjectConfig(PROJECT, manifest_path=MANIFEST, install_dbt_deps=False),
        profile_config=ProfileConfig(
            profile_name="shop",
            target_name="warehouse",
            profile_mapping=PostgresUserPasswordProfileMapping("warehouse", profile_args={"schema": "analytics"}),
        ),
        # dbt has an environment of its own, since it needs other versions of some packages than Airflow does.
        execution_config=ExecutionConfig(
            dbt_executable_path=os.environ.get("SHOP_DBT_PROGRAM", "dbt"), invocation_mode=InvocationMode.SUBPROCESS
        ),
        render_config=RenderConfig(
            load_method=LoadMode.DBT_MANIFEST,
            select=["fct_orders", "customer_history"],
            test_behavior=TestBehavior.NONE,
            emit_datasets=False,
        ),
    )
    # With recheck, it also takes out again whoever has come back with the new rows.
    build >> DgsPurgeOperator(task_id="purge", targets=DbtProject("warehouse", manifest=MANIFEST), recheck=True)
