"""Use the test kit as a DAG's author does: with pytest, in a project that has a real Airflow beside it."""

import json
import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from xml.etree import ElementTree

import pytest
import sqlalchemy as sa

from tests.support.pages import ROOT, blocks

PAGE = "docs/start/testing.md"
EXAMPLE = "test_an_erased_customer_is_gone"


class Project:
    def __init__(self, folder):
        self.folder, self.real = folder / "project", folder / "real"
        (self.folder / "dags").mkdir(parents=True)
        dag, test, _ = blocks(PAGE, "python")
        (self.folder / "pyproject.toml").write_text(*blocks(PAGE, "toml"))
        (self.folder / "dags/customers.py").write_text(dag)
        (self.folder / "test_customers.py").write_text(test)
        shutil.copy(Path(__file__).with_name("user_cases.py"), self.folder / "test_cases.py")

        self.real.mkdir()
        with closing(sqlite3.connect(self.real / "warehouse.db")) as database:
            database.executescript("CREATE TABLE customers AS SELECT 1 AS id, 'kit@example.test' AS email")
        (self.real / "people.csv").write_text("id,email\n1,kit@example.test\n")
        (self.real / "airflow.cfg").write_text("[secrets]\nbackend = the.real.Vault\n")
        connection = json.dumps({"conn_type": "sqlite", "host": str(self.real / "warehouse.db")})
        self.environment = {
            "AIRFLOW_HOME": str(self.real),
            "AIRFLOW_CONFIG": str(self.real / "airflow.cfg"),
            "AIRFLOW__DATABASE__SQL_ALCHEMY_CONN": f"sqlite:///{self.real}/airflow.db",
            "AIRFLOW_CONN_DGS_DEFAULT": json.dumps({"conn_type": "dgs", "host": str(self.real / "ledger.db")}),
            "AIRFLOW_CONN_WAREHOUSE": connection,
            "REAL_CONNECTION": connection,
            "REAL_FOLDER": str(self.real),
            "PYTHONPATH": str(ROOT),
        }

    def real_files(self):
        return {path: path.is_file() and path.read_bytes() for path in self.real.rglob("*")}

    def test(self, *arguments):
        """Give each test's failure by its name, or None if it passed."""
        report, own = self.folder / "report.xml", {k: v for k, v in os.environ.items() if not k.startswith("PYTEST")}
        command = [sys.executable, "-m", "pytest", f"--junitxml={report}", f"--basetemp={self.folder}/tmp", *arguments]
        done = subprocess.run(command, cwd=self.folder, env=own | self.environment, capture_output=True, text=True)
        assert done.returncode in (0, 1), done.stdout + done.stderr
        cases = ElementTree.parse(report).iter("testcase")
        return {case.get("name"): next((each.get("message") for each in case), None) for case in cases}


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path)


def require_only_the_example_fails(outcomes, count):
    assert outcomes.pop(EXAMPLE).strip() == blocks(PAGE, "text")[0].strip()
    assert {name: failure for name, failure in outcomes.items() if failure} == {}
    assert len(outcomes) == count


def test_the_example_finds_its_fault_and_nothing_real_is_touched(project):
    before = project.real_files()
    require_only_the_example_fails(project.test("-k", f"{EXAMPLE} or test_quick"), 5)
    assert project.real_files() == before


@pytest.mark.extended
def test_every_case_on_every_kind_of_store(project, postgres_url, mariadb_url, new_bucket):
    bucket, before = new_bucket(), project.real_files()
    project.environment |= {
        "SERVER_POSTGRES": postgres_url,
        "SERVER_MARIADB": sa.make_url(mariadb_url).set(drivername="mysql+pymysql").render_as_string(False),
        "BUCKET_CONNECTION": bucket.connection(),
        "BUCKET_URL": f"s3://{bucket.name}",
    }
    require_only_the_example_fails(project.test(), 19)
    assert project.real_files() == before


@pytest.mark.extended
def test_workers_have_an_airflow_each(project):
    require_only_the_example_fails(project.test("-n", "2", "-k", f"{EXAMPLE} or test_quick"), 5)


@pytest.mark.extended
@pytest.mark.parametrize(
    ("settings", "conftest", "words"),
    [
        ("", "", "fixture 'dgs' not found"),
        ("", "import airflow\npytest_plugins = ['airflow_provider_dgs.testing']", "imported before the kit"),
        (
            "addopts = '-p airflow_provider_dgs.testing'",
            "import os\nos.environ['AIRFLOW_HOME'] = os.environ['REAL_FOLDER']",
            "its home or its airflow.cfg and its database",
        ),
    ],
    ids=["not loaded", "loaded late", "undone"],
)
def test_without_isolation_the_fixture_refuses(project, settings, conftest, words):
    (project.real / "airflow.cfg").write_text("")
    (project.folder / "pyproject.toml").write_text(f"[tool.pytest.ini_options]\npythonpath = ['dags']\n{settings}")
    (project.folder / "conftest.py").write_text(conftest)
    assert words in project.test("test_customers.py")[EXAMPLE]
    assert not any(map(project.real_files().get, (project.real / "airflow.db", project.real / "ledger.db")))
