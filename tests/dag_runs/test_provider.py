"""What Airflow discovers, and what that costs every process."""

import subprocess
import sys

import pytest
from airflow.configuration import conf
from airflow.providers_manager import ProvidersManager
from airflow.sdk import Connection, task

from airflow_provider_dgs.decorators import dgs_transform
from airflow_provider_dgs.hooks import DgsHook
from tests.support.surface import PACKAGE, public_modules


def imported_by(code, after=""):
    script = f"import sys\n{after}\nbefore = set(sys.modules)\n{code}\nprint(*sys.modules.keys() - before)"
    output = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    return set(output.splitlines()[-1].split())


def test_airflow_finds_the_connection_type_the_decorator_the_settings_and_the_commands():
    manager = ProvidersManager()
    assert isinstance(Connection(conn_id="any", conn_type="dgs").get_hook(), DgsHook)
    assert task.dgs_transform is dgs_transform
    assert (conf.getfloat("dgs", "staging_hours"), conf.getfloat("dgs", "lease_minutes")) == (72, 15)
    groups = {group.name: group for function in manager.cli_command_functions for group in function()}
    assert {"init", "demo", "db", "status", "erase"} <= {command.name for command in groups["dgs"].subcommands}


@pytest.mark.extended
def test_parsing_a_dag_loads_neither_the_core_nor_any_library_that_airflow_has_not():
    modules = [module.__name__ for module in public_modules() if not module.__name__.endswith(".testing")]
    loaded = imported_by(
        f"import {', '.join(modules)}\n"
        "from airflow_provider_dgs.example_dags import shop_marketing, shop_purge, shop_warehouse\n"
        "airflow_provider_dgs.maintenance.maintenance_dag()",
        after="from airflow.sdk import DAG, ObjectStoragePath, task; task.python; DAG('any', schedule='@hourly')",
    )
    assert {name.partition(".")[0] for name in loaded} - sys.stdlib_module_names <= {"airflow", "pydantic", PACKAGE}
    assert f"{PACKAGE}.operators" in loaded
    assert {f"{PACKAGE}.{name}" for name in ("ledger", "pipeline", "records", "stores", "web")} & loaded == set()


def test_discovery_and_the_parser_load_neither_airflow_nor_pydantic():
    loaded = imported_by("import airflow_provider_dgs.provider_info, airflow_provider_dgs.cli.main")
    assert "airflow_provider_dgs" in loaded
    assert loaded & {"airflow", "pydantic", "sqlalchemy", "pyarrow", "numpy", "rich", "yaml"} == set()
