"""A writer with `add_columns=True` gives a table the columns that it lacks."""

from concurrent.futures import ThreadPoolExecutor
from datetime import date
from threading import Barrier

import pytest
import sqlalchemy as sa
from airflow.sdk import task

from airflow_provider_dgs import Blank, External, Files, SqlTable
from airflow_provider_dgs.model.errors import InvalidError, RetryableError
from tests.support.catalogs import catalog_of, sources, stored
from tests.support.dags import add_people, read, write
from tests.support.interruptions import inject, kill
from tests.support.roles import Roles
from tests.support.writing import named, put, remove, stage, table

ADD = {"add_columns": True}
PHONE = {"id": 1, "name": "Kit", "phone": "+31 6 1234"}


def columns(database, name="t"):
    return [each["name"] for each in sa.inspect(database.engine()).get_columns(name)]


@pytest.mark.sampled
@pytest.mark.matrix
def test_new_fields_get_columns_and_their_rows_can_be_erased(sql_rig):
    rig, odd = sql_rig, 'a "b" :c %d'
    put(rig, named(1, 2))
    rows = [{"id": key, "NAME": "x", "visits": 7, odd: "y"} for key in (1, 3)]
    with pytest.raises(InvalidError, match="add_columns=True"):
        put(rig, rows)
    first, _ = put(rig, rows, **ADD)
    assert columns(rig.warehouse) == ["id", "name", "visits", odd]
    assert sorted(rig.warehouse.rows("t")) == [(1, "x", 7, "y"), (2, "x", None, None), (3, "x", 7, "y")]
    remove(rig, first)
    assert rig.warehouse.column("t", "id") == [2, 3]


def test_the_catalog_gets_the_column_with_its_source(lite):
    lite.shop.run("CREATE TABLE c (id int)", "INSERT INTO c VALUES (1)")
    lite.write(lite.read("c"), "t", **ADD)
    lite.shop.run("ALTER TABLE c ADD city text", "UPDATE c SET city = 'Delft'")
    lite.write(lite.read("c"), "t", **ADD)
    assert list(sources(catalog_of(lite), stored("t", "city"))) == ["database=shop,table=c,field=city"]


def test_a_field_without_a_type_waits_for_a_value(sql_rig):
    rig = sql_rig
    put(rig, named(1))
    put(rig, [{"id": 1, "name": "x", "visits": None}], **ADD)
    assert columns(rig.warehouse) == ["id", "name"]
    put(rig, [{"id": 1, "name": "x", "visits": 3}], **ADD)
    assert rig.warehouse.rows("t") == [(1, "x", 3)]


@pytest.mark.sampled
@pytest.mark.parametrize(
    ("rows", "target", "message"),
    [
        ([{"id": 1, "name": "x", "a": 1, "A": 2}], table(), "letter case"),
        ([{"id": 1, "name": "x", "Name": "y"}], table(), "letter case"),
        ([{"id": 1, "name": "x", "a": 1}] * 2, table(), "repeated"),
        ([{"id": 1, "name": "x", "a": 1}], table(key=["id", "a"]), "no column 'a'"),
        ([PHONE], table(on_revoke=Blank(["name"])), "'phone'.*outlive"),
    ],
)
def test_a_refused_load_adds_nothing(sql_rig, rows, target, message):
    put(sql_rig, named(1))
    with pytest.raises(InvalidError, match=message):
        put(sql_rig, rows, target, **ADD)
    assert sql_rig.warehouse.rows("t") == [(1, "x")]


@pytest.mark.sampled
@pytest.mark.parametrize("blank", [Blank(["name", "phone"]), Blank(["name"], random=["phone"])])
def test_a_new_column_that_blank_names_is_blanked(sql_rig, blank):
    rig = sql_rig
    _, other = put(rig, named(1, 2), table(on_revoke=Blank(["name"])))
    remove(rig, *put(rig, [PHONE], table(on_revoke=blank), **ADD), other)
    (_, name, phone), second = sorted(rig.warehouse.rows("t"))
    assert (name, second) == (None, (2, None, None))
    assert phone is None or phone.startswith("erased-")


def test_a_new_column_that_is_listed_may_stay(lite):
    put(lite, named(1), table(on_revoke=Blank(["name"])))
    target = table(on_revoke=Blank(["name"]), columns=["name", "day"])
    remove(lite, *put(lite, [{**PHONE, "day": date(2024, 1, 2)}], target, **ADD))
    assert lite.warehouse.rows("t") == [(1, None, "2024-01-02")]


def test_another_writers_blank_counts_too(rig):
    """Its next load would find the column there, and fill it unasked."""
    put(rig, named(2), table(on_revoke=Blank(["name"])), task="invoices")
    with pytest.raises(InvalidError, match="Blank of task 'invoices'"):
        put(rig, [PHONE], **ADD)
    assert columns(rig.warehouse) == ["id", "name"]


def test_replacing_takes_whole_rows_from_before_the_column(sql_rig):
    rig = sql_rig
    put(rig, named(1, 2), table(on_revoke=Blank(["name"])), mode="replace")
    put(rig, [PHONE], table(on_revoke=Blank(["name", "phone"])), mode="replace", **ADD)
    assert rig.warehouse.rows("t") == [tuple(PHONE.values())]


@pytest.mark.sampled
@pytest.mark.matrix
def test_parallel_writers_add_a_column_once(sql_rig, monkeypatch):
    rig, both = sql_rig, Barrier(2, timeout=120)
    put(rig, named(9))
    shards = [[{"id": 1, "name": "x", "a": 1, "b": None}], [{"id": 2, "name": "x", "A": 2, "b": 3}]]
    handles = [stage(rig, rows) for rows in shards]
    inject(monkeypatch, "sql.add_columns", lambda add, *arguments: (both.wait(), add(*arguments)))
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(lambda n: rig.write(handles[n], "t", run="one", map_index=n, **ADD), range(2)))
    assert sorted(rig.warehouse.rows("t")) == [(1, "x", 1, None), (2, "x", 2, 3), (9, "x", None, None)]


def test_a_retry_after_a_kill_finishes_the_load(lite):
    put(lite, named(1))
    handle = stage(lite, [PHONE])
    kill(lambda: lite.write(handle, "t", run="one", **ADD), "sql.add_columns", after=True)
    assert lite.warehouse.rows("t") == [(1, "x", None)]
    lite.write(handle, "t", run="one", **ADD)
    assert lite.warehouse.rows("t") == [tuple(PHONE.values())]


def test_a_role_that_does_not_own_the_table_is_told_so(new_rig):
    rig = new_rig("sqlite", "postgresql")
    put(rig, named(1))
    role = (roles := Roles(rig.warehouse)).create("loader")
    rig.warehouse.run(f"GRANT ALL ON t TO {role}")
    rig.databases["loader"] = roles.connected(role)
    with pytest.raises(RetryableError, match=r"Adding the column 'phone'.*owns the table"):
        put(rig, [PHONE], table(conn_id="loader"), **ADD)
    assert rig.warehouse.rows("t") == [(1, "x")]


def test_files_and_other_values_are_refused(lite, tmp_path):
    with pytest.raises(InvalidError, match="is for a SqlTable"):
        put(lite, named(1), Files(str(tmp_path / "out.csv"), key=["id"]), **ADD)
    assert not (tmp_path / "out.csv").exists()
    with pytest.raises(InvalidError, match="True or False"):
        put(lite, named(1), add_columns="false")


@pytest.mark.extended
def test_the_operator_adds_columns_and_a_function_cannot(new_site):
    site, sent = new_site("sqlite"), []
    add_people(site)
    site.warehouse.run("CREATE TABLE people (id int PRIMARY KEY)")
    with site.dag() as dag:
        people = read()
        write(people, SqlTable("warehouse", "people", key="id"), **ADD)
        task.dgs_writer(task_id="send", target=External("crm", key="id"), **ADD)(lambda rows: sent.extend(rows))(people)
    site.run(dag, expect="failed")
    assert sorted(site.warehouse.rows("people")) == sorted(site.shop.rows("people"))
    assert sent == []
