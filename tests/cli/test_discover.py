"""`dgs discover`, which needs no ledger."""

import pytest

from tests.support.purging import fill
from tests.support.shops import shop


@pytest.fixture
def db(airflow_home, new_database, monkeypatch):
    database = new_database("sqlite")
    monkeypatch.setenv("AIRFLOW_CONN_SHOP", database.connection())
    return database


def test_it_prints_the_map_and_writes_a_new_file_only(dgs, db, tmp_path):
    shop(db)
    fill(db, '"red\x1b[31m"', "id integer")
    file = tmp_path / "dags" / "purge.py"
    done = dgs("discover", "shop", "--out", file)
    assert "  items\n      By order_id, a row belongs to orders.id" in done.out
    assert ("\x1b" in done.out, "example.test" in done.out + done.err) == (False, False)
    assert file.read_text() == dgs("discover", "shop", "--json").json()["dag"]
    file.write_text("mine")
    assert "exists" in dgs("discover", "shop", "--out", file).error()
    assert file.read_text() == "mine"


def test_a_second_database_gets_a_kind_of_its_own(dgs, small_plant):
    for conn_id in ("shop", "warehouse"):
        shop(small_plant.connect(conn_id, getattr(small_plant, conn_id)))
    first, second = (dgs("discover", each, "--json").json()["tables"][0] for each in ("shop", "warehouse"))
    assert first["subjects"] == {"shop_customer": ["id"], "email": ["email"]}
    assert second["subjects"] == {"warehouse_customer": ["id"], "email": ["email"]}


def test_without_people_there_is_no_file(dgs, db, tmp_path):
    fill(db, "colours", "id integer, label text", (1, "red"))
    assert "no DAG to write" in dgs("discover", "shop", "--out", tmp_path / "purge.py").out
    assert not (tmp_path / "purge.py").exists()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["shops"], "'shops' is not defined"),
        (["shop", "--schema", "sales"], "has no schema 'sales'"),
        (["shop", "--dbt", "no-manifest.json"], "no-manifest.json"),
        (["shop", "--out", "purge.txt"], "ends in .py"),
    ],
)
def test_a_mistake_is_named(dgs, db, arguments, message):
    shop(db)
    assert message in dgs("discover", *arguments).error()
