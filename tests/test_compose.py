"""docker-compose.yaml, as `docker-compose config` resolves it. No container is built or started."""

from __future__ import annotations

import json
import os
import re
import subprocess
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import programs
import pytest
import yaml
from cryptography.fernet import Fernet

ROOT = Path(__file__).resolve().parent.parent
AIRFLOW_SERVICES = ["init", "api-server", "scheduler", "dag-processor", "triggerer", "worker"]

Services = dict[str, dict[str, Any]]


def resolve(**variables: str) -> Services:
    compose = programs.find("docker-compose")
    assert compose, "docker-compose is not installed. Run scripts/test, which installs it."
    # Empty values select the file's defaults, whatever the developer's shell or .env says.
    defaults = {"DGS_AIRFLOW_PORT": "", "DGS_POSTGRES_PORT": ""}
    result = subprocess.run(
        [compose, "--file", ROOT / "docker-compose.yaml", "config"],
        env=os.environ | defaults | variables,
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert result.returncode == 0, result.stderr
    return yaml.safe_load(result.stdout)["services"]


# Compose 1 prints ports and volumes as strings, and later versions as mappings.
def published(services: Services) -> set[tuple[str, str | None, int]]:
    found = set()
    for name, service in services.items():
        for port in service.get("ports", []):
            if isinstance(port, str):
                *address, outside, _ = port.split(":")
                found.add((name, ":".join(address) or None, int(outside)))
            else:
                found.add((name, port.get("host_ip"), int(port["published"])))
    return found


def mounts(service: dict[str, Any]) -> dict[str, str]:
    """Map each path in the container to its source."""
    pairs = [
        volume.split(":")[:2] if isinstance(volume, str) else (volume["source"], volume["target"])
        for volume in service["volumes"]
    ]
    return {target: source for source, target in pairs}


@pytest.fixture(scope="module")
def services() -> Services:
    return resolve()


@pytest.fixture(scope="module")
def settings(services: Services) -> dict[str, str]:
    return services["worker"]["environment"]


@pytest.mark.extended
def test_the_stack_has_its_services(services: Services) -> None:
    assert set(services) == {"postgres", "redis", *AIRFLOW_SERVICES}


def test_every_published_port_is_on_loopback(services: Services) -> None:
    assert published(services) == {("api-server", "127.0.0.1", 8080), ("postgres", "127.0.0.1", 15432)}
    assert [name for name, service in services.items() if "network_mode" in service] == []


@pytest.mark.extended
def test_ports_can_be_moved_and_stay_on_loopback() -> None:
    moved = resolve(DGS_AIRFLOW_PORT="9090", DGS_POSTGRES_PORT="6543")
    assert published(moved) == {("api-server", "127.0.0.1", 9090), ("postgres", "127.0.0.1", 6543)}
    assert moved["api-server"]["environment"]["AIRFLOW__API__BASE_URL"] == "http://127.0.0.1:9090"


def test_tasks_run_on_a_celery_worker(services: Services, settings: dict[str, str]) -> None:
    assert settings["AIRFLOW__CORE__EXECUTOR"] == "CeleryExecutor"
    assert services["worker"]["command"] == ["airflow", "celery", "worker"]
    assert urlsplit(settings["AIRFLOW__CELERY__BROKER_URL"]).hostname == "redis"
    assert urlsplit(settings["AIRFLOW__CORE__EXECUTION_API_SERVER_URL"]).hostname == "api-server"
    assert urlsplit(settings["AIRFLOW__DATABASE__SQL_ALCHEMY_CONN"]).hostname == "postgres"


@pytest.mark.parametrize("name", AIRFLOW_SERVICES)
def test_airflow_services_share_their_build_settings_and_folders(services: Services, name: str) -> None:
    service = services[name]
    assert Path(service["build"]["context"]) == ROOT
    assert service["environment"] == services["worker"]["environment"]
    assert mounts(service) == mounts(services["worker"])


def test_the_shared_keys_are_usable(settings: dict[str, str]) -> None:
    fernet = Fernet(settings["AIRFLOW__CORE__FERNET_KEY"])
    assert fernet.decrypt(fernet.encrypt(b"value")) == b"value"
    # Airflow signs with HS512, whose key must be as long as its hash.
    assert len(settings["AIRFLOW__API_AUTH__JWT_SECRET"]) >= 64


def test_the_image_has_the_airflow_that_the_tests_run_on() -> None:
    [pinned] = re.findall(r"^apache-airflow==(\S+)", (ROOT / "constraints.txt").read_text(), re.MULTILINE)
    assert f"FROM apache/airflow:{pinned}" in (ROOT / "Dockerfile").read_text().splitlines()


def test_init_migrates_and_fills_the_shop_before_airflow_starts(services: Services) -> None:
    shell, flags, script = services["init"]["command"]
    assert (shell, flags) == ("bash", "-ec")
    assert script.splitlines() == [
        "airflow db migrate",
        "dgs db migrate",
        "python -m airflow_provider_dgs.example_dags.shop_data",
    ]
    assert services["init"]["depends_on"]["postgres"]["condition"] == "service_healthy"
    for name in set(AIRFLOW_SERVICES) - {"init"}:
        assert services[name]["depends_on"]["init"]["condition"] == "service_completed_successfully", name


@pytest.mark.parametrize(
    ("conn_id", "conn_type", "database"),
    [("dgs_default", "dgs", "dgs"), ("shop", "postgres", "shop"), ("warehouse", "postgres", "warehouse")],
)
def test_connections_lead_to_databases_made_at_first_start(
    services: Services, settings: dict[str, str], conn_id: str, conn_type: str, database: str
) -> None:
    server = services["postgres"]
    connection = json.loads(settings[f"AIRFLOW_CONN_{conn_id.upper()}"])
    connection.pop("extra", None)
    assert connection == {
        "conn_type": conn_type,
        "host": "postgres",
        "port": 5432,
        "login": server["environment"]["POSTGRES_USER"],
        "password": server["environment"]["POSTGRES_PASSWORD"],
        "schema": database,
    }
    script = Path(mounts(server)["/docker-entrypoint-initdb.d/databases.sql"])
    assert f"CREATE DATABASE {database};" in script.read_text().splitlines()


def test_staging_is_on_a_shared_volume(services: Services, settings: dict[str, str]) -> None:
    url = json.loads(settings["AIRFLOW_CONN_DGS_DEFAULT"])["extra"]["staging_url"]
    assert mounts(services["worker"])[urlsplit(url).path] == "staging"


def test_only_this_projects_dags_are_loaded(services: Services, settings: dict[str, str]) -> None:
    assert settings["AIRFLOW__CORE__LOAD_EXAMPLES"] == "false"
    bundles = json.loads(settings["AIRFLOW__DAG_PROCESSOR__DAG_BUNDLE_CONFIG_LIST"])
    folders = {Path(mounts(services["dag-processor"])[bundle["kwargs"]["path"]]) for bundle in bundles}
    assert folders == {ROOT / "dags", ROOT / "airflow_provider_dgs/example_dags"}
    assert [folder for folder in folders if not any(folder.glob("*.py"))] == []
