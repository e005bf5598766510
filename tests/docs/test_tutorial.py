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
from airflow_provider_dgs.maintenance import maintenance_dag
from tests.support.homes import copy_metadata
from tests.support.pages import answer_to, assert_shown, blocks, run_code, run_commands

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


@pytest.mark.extended
def test_a_warehouse_gets_to_a_certificate(airflow_home, new_database, psql, tmp_path):
    database, home = new_database("postgresql"), tmp_path / "airflow"
    _address, *steps = blocks(WAREHOUSE, "sh")
    copy_metadata(airflow_home, home)
    (exports := tmp_path / "exports").mkdir()
    (exports / "orders.csv").write_text("id,customer_id\n10,1\n20,2\n")
    (tmp_path / "folder.py").write_text(blocks(WAREHOUSE, "python")[0].replace("/data/", f"{tmp_path}/"))
    add_folder = """sed -i.before '/^]$/r folder.py' "$DAGS/purge_warehouse.py"\n"""
    steps = [add_folder + step if step.startswith("dgs init") else step for step in steps]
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
    assert (exports / "orders.csv").read_text() == "id,customer_id\n20,2\n"


def test_an_erasure_reaches_both_tables_of_the_converted_dag(new_site):
    site, page = new_site("sqlite"), "docs/start/converting.md"
    site.shop.run(
        "CREATE TABLE customers (id integer PRIMARY KEY, name text, email text)",
        "CREATE TABLE orders (id integer PRIMARY KEY, customer_id integer, total integer)",
        "INSERT INTO customers VALUES (1, 'Kit Birch', 'kit@example.test'), (2, 'Ada Elm', 'ada@example.test')",
        "INSERT INTO orders VALUES (11, 1, 150), (12, 2, 200), (13, 2, 5)",
    )
    site.warehouse.run("CREATE TABLE big_sales (order_id integer PRIMARY KEY, name text)")
    run_code(site, blocks(page, "python")[0])
    assert site.warehouse.column("big_sales", "order_id") == [11, 12]
    DgsHook().erase({"email": "kit@example.test"})
    site.run(maintenance_dag())
    assert_shown(page, answer_to(site.warehouse, "SELECT * FROM big_sales"))
    assert [site.warehouse.column(name, "order_id") for name in ("sales", "big_sales")] == [[12, 13], [12]]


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
