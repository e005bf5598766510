"""What Airflow discovers, and what that costs every process."""

import subprocess
import sys

from airflow.configuration import conf
from airflow.providers_manager import ProvidersManager
from airflow.sdk import Connection, task

from airflow_provider_dgs.decorators import dgs_transform
from airflow_provider_dgs.hooks import DgsHook


def imported_by(code):
    script = f"{code}\nimport sys\nprint(*sys.modules)"
    output = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    return {name.partition(".")[0] for name in output.split()}


def test_airflow_finds_the_connection_type_the_decorator_the_settings_and_the_commands():
    manager = ProvidersManager()
    assert isinstance(Connection(conn_id="any", conn_type="dgs").get_hook(), DgsHook)
    assert task.dgs_transform is dgs_transform
    assert (conf.getfloat("dgs", "staging_hours"), conf.getfloat("dgs", "lease_minutes")) == (72, 15)
    groups = {group.name: group for function in manager.cli_command_functions for group in function()}
    assert {"init", "demo", "db", "status", "erase"} <= {command.name for command in groups["dgs"].subcommands}


def test_parsing_a_dag_does_not_load_the_heavy_libraries():
    loaded = imported_by(
        "from airflow_provider_dgs.example_dags import shop_marketing, shop_warehouse\n"
        "from airflow_provider_dgs.maintenance import maintenance_dag\n"
        "maintenance_dag()"
    )
    assert "airflow" in loaded
    assert loaded & {"pyarrow", "sqlglot", "alembic", "pandas", "polars"} == set()


def test_discovery_and_the_parser_load_neither_airflow_nor_pydantic():
    loaded = imported_by("import airflow_provider_dgs.provider_info, airflow_provider_dgs.cli.main")
    assert "airflow_provider_dgs" in loaded
    assert loaded & {"airflow", "pydantic", "sqlalchemy"} == set()
