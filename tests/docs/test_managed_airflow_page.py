"""Managed Airflow: its pinned versions, no shell on the workers, and no access to Airflow's database."""

import json
import re

import pytest
from airflow.providers.standard.operators.bash import BashOperator
from packaging.requirements import Requirement

from airflow_provider_dgs import NewItem
from airflow_provider_dgs.cli.main import main
from airflow_provider_dgs.hooks import DgsHook
from airflow_provider_dgs.hooks.ledger_access import LedgerAccess
from airflow_provider_dgs.ledger.migrate import HEAD
from tests.support.pages import ROOT, assert_shown, blocks, define, run_commands

PAGE = "docs/guides/managed-airflow.md"
_PROVIDERS = {
    "amazon": "9.34.0",
    "apache-iceberg": "2.0.3",
    "mongo": "5.4.0",
    "postgres": "7.0.1",
    "sqlite": "4.3.3",
    "standard": "1.17.0",
}
#: What MWAA fixes for Airflow 3.3.1, of the packages that this one asks for.
PINS = {
    **{f"apache-airflow-providers-{name}": version for name, version in _PROVIDERS.items()},
    "aiobotocore": "3.9.0",
    "alembic": "1.19.0",
    "apache-airflow": "3.3.1",
    "cryptography": "50.0.0",
    "fastapi": "0.136.3",
    "filelock": "3.32.2",
    "fsspec": "2026.7.0",
    "jinja2": "3.1.6",
    "numpy": "2.5.1",
    "openpyxl": "3.1.5",
    "pandas": "3.0.5",
    "pluggy": "1.6.0",
    "polars": "1.43.2",
    "psycopg": "3.3.4",
    "pyarrow": "25.0.0",
    "pydantic": "2.13.4",
    "pyiceberg": "0.11.1",
    "pyroaring": "1.1.0",
    "pyyaml": "6.0.3",
    "python-multipart": "0.0.32",
    "rich": "14.3.4",
    "sqlalchemy": "2.0.51",
    "sqlglot": "30.15.0",
    "tenacity": "9.1.4",
}


def test_every_bound_admits_the_version_that_mwaa_pins():
    project = (ROOT / "pyproject.toml").read_text()  # Python 3.10 has no tomllib
    asked = map(
        Requirement, re.findall(r'"([^"]+)"', project.split("\ndependencies =")[1].split("[project.scripts]")[0])
    )
    pinned = [each for each in asked if each.name in PINS]
    assert {each.name for each in pinned} == PINS.keys()
    assert [str(each) for each in pinned if PINS[each.name] not in each.specifier] == []


def test_the_pages_connection_asks_for_tokens_over_tls(monkeypatch):
    monkeypatch.setenv("AIRFLOW_CONN_DGS_DEFAULT", blocks(PAGE, "json")[0])
    settings = LedgerAccess().settings()
    assert (settings.fresh_login.login, sorted(settings.driver_options)) == ("dgs", ["sslmode", "sslrootcert"])


def test_the_commands_and_the_dag_need_only_the_connection(new_site, capsys):
    site = new_site("postgresql", "sqlite", migrated=False)
    run_commands(PAGE)
    printed = capsys.readouterr().out.replace(site.ledger_database.url.database, "governance")
    assert_shown(PAGE, printed.replace(site.ledger_database.url.host, "ledger.example.test"))
    _, [dag] = define(blocks(PAGE, "python")[0])
    assert site.run(dag).xcom("migrate") == {"from": HEAD, "to": HEAD}


def test_a_ledger_that_never_saw_a_command_works_and_signs(new_site):
    new_site("postgresql", "sqlite", migrated=False).ledger().register([NewItem()])
    certificate = DgsHook().certificate(DgsHook().erase({"email": "ada@example.test"}).id)
    assert DgsHook().verify_certificate(json.dumps(certificate)) == certificate


def test_a_command_in_a_task_prints_no_secret(new_site, monkeypatch, capsys):
    new_site("sqlite", migrated=False, subject_secret=None)
    monkeypatch.setenv("AIRFLOW_CTX_TASK_ID", "migrate")
    with pytest.raises(SystemExit, match="at a terminal"):
        main(["db", "migrate"])
    assert capsys.readouterr().out == ""


@pytest.mark.extended  # a process that imports Airflow
def test_a_bash_operator_runs_a_command_without_airflows_database(new_site):
    site = new_site("postgresql", "sqlite", migrated=False)
    barred = {f"AIRFLOW__{part}__SQL_ALCHEMY_CONN": "airflow-db-not-allowed:///" for part in ("CORE", "DATABASE")}
    with site.dag() as dag:  # a worker sets those two, but dag.test() does not
        BashOperator(task_id="migrate", bash_command="dgs db migrate", env=barred, append_env=True)
    site.run(dag)
    assert site.ledger_database.rows("datagovernancesystem.dgs_ledger", "count(*)") == [(1,)]
