"""`init` and `db migrate`, and the commands as real processes under both of their names."""

import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from importlib.metadata import version

import pytest


@pytest.mark.extended
def test_a_new_user_is_led_from_an_empty_home_to_a_ledger(shell):
    assert "dgs init" in shell("dgs", "status").error()
    early = shell("dgs", "init")
    assert early.err == early.error()
    assert "airflow db migrate" in early.error()
    assert not (shell.home / "dgs").exists()

    shell.migrate()
    first = shell("dgs", "init")
    assert first.code == 0
    assert f"ready: SQLite file {shell.home / 'dgs/ledger.db'}" in first.out
    assert "dag = maintenance_dag()" in first.out
    assert "alembic" not in first.err
    assert "'k\\xf6n'" in shell("dgs", "erase", "--subject", "k\u00f6n=1", PYTHONIOENCODING="ascii").out
    again = shell("dgs", "init", "--json").json()
    assert again["created"] is False
    assert shell("dgs", "status", "--json").json()["ledger"] == again["ledger"]


@pytest.mark.extended
def test_under_airflow_standard_output_is_the_json_alone(shell):
    shell.migrate()
    made = shell("airflow", "dgs", "init", "--conn-id", "mine", "--path", "new folder/l.db", "--json").json()
    assert (made["created"], made["location"]) == (True, f"SQLite file {shell.folder / 'new folder/l.db'}")
    own = ("--conn-id", "mine", "--json")
    assert shell("airflow", "dgs", "db", "migrate", *own).json()["location"] == made["location"]
    assert shell("airflow", "dgs", "erase", *own, stdin="customer=1\ncustomer=2\n").json()["subjects"] == 2
    assert shell("airflow", "dgs", "status", *own).json()["suppressed_subjects"] == 2
    assert "dgs init" in shell("airflow", "dgs", "status").error()


@pytest.mark.extended
def test_a_path_that_cannot_hold_a_ledger_leaves_no_connection_behind(shell):
    shell.migrate()
    (shell.folder / "notes.txt").write_text("Not a database, and long enough for SQLite to notice that.\n" * 20)
    assert "--path" in shell("dgs", "init", "--path", "notes.txt/ledger.db").error()
    assert "not a database" in shell("dgs", "init", "--path", "notes.txt").error()
    assert shell("dgs", "init", "--path", "ledger.db", "--json").json()["created"] is True


def test_init_keeps_an_existing_connection_and_refuses_to_move_it(new_site, dgs, tmp_path):
    site = new_site("sqlite")
    assert dgs("init", "--path", site.ledger_database.url.database, "--json").json()["created"] is False
    assert "exists already" in dgs("init", "--path", tmp_path / "other.db").error()
    assert not (tmp_path / "other.db").exists()
    assert "needs the type 'dgs'" in dgs("init", "--conn-id", "shop").error()
    assert "--conn-id may have only" in dgs("init", "--conn-id", "my ledger").error()


@pytest.mark.extended
@pytest.mark.parametrize("kind", ["postgresql", "sqlite"])
def test_migrate_creates_the_schema_once(new_site, dgs, kind):
    new_site(kind, migrated=False)
    first, second = dgs("db", "migrate", "--json").json(), dgs("db", "migrate", "--json").json()
    assert (first["from"], second["from"]) == (None, first["to"])
    assert "is already at" in dgs("db", "migrate").out


@pytest.mark.parametrize("command", [["db", "migrate"], ["status"], ["erase", "--subject", "customer=1"]])
def test_a_ledger_from_a_newer_version_is_refused(new_site, dgs, command):
    site = new_site("sqlite")
    site.ledger()
    site.ledger_database.run("UPDATE dgs_version SET version_num = '9999'")
    assert "Upgrade airflow-provider-dgs" in dgs(*command).error()


@pytest.mark.extended
def test_the_example_shop_is_made_through_connections_kept_in_airflows_database(shell):
    shell.migrate()
    with closing(sqlite3.connect(shell.home / "airflow.db")) as database, database:
        rows = [(name, str(shell.folder / f"{name}.db")) for name in ("shop", "warehouse")]
        database.executemany(
            "INSERT INTO connection (conn_id, conn_type, host, is_encrypted, is_extra_encrypted) "
            "VALUES (?, 'sqlite', ?, 0, 0)",
            rows,
        )
    done = shell(sys.executable, "-m", "airflow_provider_dgs.example_dags.shop_data")
    assert done.code == 0, done.err
    assert "deprecated" not in done.out + done.err
    with closing(sqlite3.connect(shell.folder / "shop.db")) as database:
        assert database.execute("SELECT count(*) FROM customers").fetchone() == (40,)


def test_no_arguments_give_help_and_wrong_ones_give_code_2(dgs):
    bare = dgs()
    assert bare.code == 0
    assert all(name in bare.out for name in ("init", "demo", "status", "erase"))
    assert [dgs(*wrong).code for wrong in (["purge"], ["db"], ["status", "--yaml"])] == [2, 2, 2]


def test_the_version_is_the_installed_one(dgs):
    assert dgs("--version").out == f"dgs {version('airflow-provider-dgs')}\n"


@pytest.mark.extended
def test_a_reader_that_has_left_ends_a_command_quietly():
    left, output = os.pipe()
    os.close(left)
    with open(output, "wb") as closed:
        done = subprocess.run(
            ["dgs", "quality", "parse", "-"], input=b"Rules = [RowCount > 0]", stdout=closed, stderr=subprocess.PIPE
        )
    assert (done.returncode, done.stderr) == (141, b"")
