"""Follow both tutorials in a real shell, and run the examples of the other pages that start the manual."""

import json
import os
import re
import shlex
import shutil
import subprocess

import programs
import pytest
from cluster import environment_for

from airflow_provider_dgs.cli.main import main
from airflow_provider_dgs.hooks import DgsHook
from tests.support.homes import copy_metadata
from tests.support.pages import blocks, run_commands

TUTORIAL, WAREHOUSE = "docs/start/tutorial.md", "docs/start/warehouse.md"


@pytest.fixture
def psql():
    """A shell function for it, if it is off the path."""
    if shutil.which("psql"):
        return ""
    program = programs.find("psql")
    assert program, "psql is not installed. Put it on PATH."
    variables = [f"{name}={value}" for name, value in programs.library_environment(program).items()]
    return f'psql() {{ {shlex.join(["env", *variables, str(program)])} "$@"; }}'


def follow(page, steps, database, home, psql):
    """Run a page's steps, and check that each of its texts is printed or is in a DAG's file. Returns the output."""
    address = database.url.render_as_string(hide_password=False).partition("://")[2]
    script, environment = "\n".join([psql, *steps]), environment_for(home, DB=address, PSQLRC=os.devnull)
    done = subprocess.run(["bash", "-ec", script], cwd=home.parent, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout[-3000:] + done.stderr[-3000:]
    printed = re.sub(" +\n", "\n", done.stdout) + "".join(each.read_text() for each in home.glob("dags/*.py*"))
    assert [shown for shown in blocks(page, "text") if shown not in printed] == []
    return printed


def test_the_tutorial_ends_in_a_certificate(airflow_home, new_database, psql, tmp_path):
    database, home = new_database("postgresql"), tmp_path / "airflow"
    _install, _address, *steps = blocks(TUTORIAL, "sh")
    copy_metadata(airflow_home, home)
    (home / "dags").mkdir()
    (home / "dags/tutorial.py").write_text(*blocks(TUTORIAL, "python"))
    follow(TUTORIAL, steps, database, home, psql)
    assert database.rows("names") == [(2, "Sam Elm"), (3, "Noor Ash")]
    assert database.column("mailing", "address") == ["sam@example.test"]
    assert database.column("customers", "id") == [1, 2, 3]
    assert "customers" in (tmp_path / "TICKET-1.html").read_text()


def test_a_warehouse_gets_to_a_certificate(airflow_home, new_database, psql, tmp_path):
    database, home = new_database("postgresql"), tmp_path / "airflow"
    _address, *steps = blocks(WAREHOUSE, "sh")
    copy_metadata(airflow_home, home)
    follow(WAREHOUSE, [*steps, "dgs certificate TICKET-1 --out TICKET-1.json"], database, home, psql)
    tables = database.run("SELECT tablename FROM pg_tables WHERE schemaname = 'public'")
    sam = (2, "Sam Elm", "sam@example.test")
    assert {name: database.rows(name) for (name,) in tables} == {
        "customers": [sam],
        "customers_2025": [sam],
        "orders": [(20, 2, 40)],
        "order_items": [(20, "teapot")],
        "newsletter": [sam[2:]],
        "page_views": [(2, "/teapots")],
    }
    assert re.search(r'"outcome": ?"complete"', (tmp_path / "TICKET-1.json").read_text())
    assert "page_views" in (tmp_path / "TICKET-1.html").read_text()


def test_the_guides_set_up_a_ledger_and_then_a_scratch_one(new_site, tmp_path, capsys):
    site = new_site("postgresql", migrated=False, subject_secret="kept apart")
    run_commands("docs/start/production.md")
    assert '"healthy": true' in capsys.readouterr().out

    export = blocks("docs/start/testing.md", "sh")[-1]
    name, _, connection = shlex.split(export.replace("/tmp/", f"{tmp_path}/"))[1].partition("=")
    assert name in os.environ
    site.connect("dgs_default", connection)
    assert not DgsHook().test_connection()[0]
    main(export.splitlines()[-1].split()[1:])
    assert DgsHook().test_connection()[0]
    assert os.path.exists(json.loads(connection)["host"])
