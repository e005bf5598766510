"""DuckDB files: their nested types, their collations, their one process at a time, and Airflow's connection to them."""

import json
import subprocess
import sys
from datetime import date, datetime, timedelta, timezone
from decimal import Decimal
from pathlib import Path
from uuid import UUID

import pytest
import tenacity

from airflow_provider_dgs import Blank, PurgeTarget, SqlQuery, SqlTable
from airflow_provider_dgs.hooks.connections import AirflowConnections
from airflow_provider_dgs.model.errors import DgsError, InvalidError, RetryableError
from airflow_provider_dgs.stores.sql.dialects import duckdb
from tests.support import purging
from tests.support.pages import blocks, run_code
from tests.support.purging import ADA, KIT, erase, fill, purge
from tests.support.seeking import PLAN, SOUGHT, counted, inspecting, search
from tests.support.writing import named, put, remove, statuses, table

NESTED = "n integer, list text[], struct STRUCT(email text), map MAP(text, text), doc json"
HOLD_OPEN = "import duckdb, sys; file = duckdb.connect(sys.argv[1]); print(flush=True); sys.stdin.read()"


@pytest.fixture
def rig(new_rig):
    return new_rig("sqlite", "duckdb")


def test_values_arrive_as_they_left(rig):
    row = {"id": UUID(int=7), "text": "名\n'\\", "price": Decimal("1.25"), "ratio": 0.1 + 0.2, "raw": b"\0\xff"}
    row |= {"day": date(9999, 12, 31), "wait": timedelta(3, 4), "big": -(2**63), "ok": True}
    row |= {"moment": datetime(2024, 3, 1, 1, 2, 3, 4, timezone(timedelta(hours=5))), "plain": datetime(2024, 3, 1)}
    nested = {"id": 1, "list": ['a"\n,', "NULL", None], "struct": {"email": "\\\t"}}
    rig.warehouse.run("CREATE TABLE nested (id int, list text[], struct STRUCT(email text))")
    for name, written in [("t", row), ("nested", nested)] * 2:
        ids = put(rig, [written], name)
        (read,) = rig.items(rig.read(SqlTable("warehouse", name)))
        assert {field: read[field] for field in written} == written
    remove(rig, *ids)
    assert rig.warehouse.rows("nested") == []


def test_a_refused_value_names_its_column(rig):
    rig.warehouse.run("CREATE TABLE t (id int, name text NOT NULL)")
    with pytest.raises(InvalidError, match=r"column 'name'.*is NULL"):
        put(rig, [*named(1), *named(2, name=None)])
    assert rig.warehouse.rows("t") == []


@pytest.mark.extended
def test_a_collation_takes_nobody_else(rig):
    fill(rig.shop, "t", "n integer, guest text COLLATE NOCASE.NOACCENT", (1, "jose"), (2, "JOSE"), (3, "josé"))
    erase(rig, guest="jose")
    purge(rig, purging.table("t", guest="guest"))
    assert rig.shop.column("t", "n") == [2, 3]


def test_nested_values_are_inspected_and_purged_in_any_schema(rig):
    rig.shop.run("CREATE SCHEMA crm", f"CREATE TABLE crm.t ({NESTED})")
    cells = {
        "list": "['x', '{}']",
        "struct": "{{'email': '{}'}}",
        "map": "MAP {{'to': '{}'}}",
        "doc": """'{{"To": "{}"}}'""",
    }
    for n, email in enumerate([KIT, ADA]):
        rig.shop.run(
            *(f"INSERT INTO crm.t (n, {name}) VALUES ({n}, {cell.format(email)})" for name, cell in cells.items())
        )
    assert sum(counted(search(rig.shop, "t", {"email": SOUGHT["email"]})).values()) == len(cells)
    erase(rig, email=KIT)
    purge(rig, purging.table("crm.t", email=["list", "struct.email", "map.to", "doc.to"]))
    assert rig.shop.column("crm.t", "n") == [1] * len(cells)


@pytest.mark.extended
@pytest.mark.parametrize("schema", ["odd.name", "{file}"])
def test_a_schema_may_have_a_dot_or_the_files_name(rig, schema):
    file = Path(rig.warehouse.url.database).stem
    schema = f'"{schema.format(file=file)}"'
    rig.warehouse.run(f"CREATE SCHEMA {file}.{schema}")
    fill(rig.warehouse, f"{file}.{schema}.people", "id integer PRIMARY KEY, email text", (1, KIT), (2, ADA))
    assert sum(counted(search(rig.warehouse, "people", {"email": SOUGHT["email"]})).values()) == 1
    for _ in range(2):
        ids = put(rig, named(1, 2), f"{schema}.t")
    remove(rig, ids[0])
    erase(rig, email=KIT)
    purge(rig, PurgeTarget(SqlTable("warehouse", f"{schema}.people"), subjects={"email": "email"}), backup_days=1)
    assert [rig.warehouse.column(f"{file}.{schema}.{name}", "id") for name in ("t", "people")] == [[2], [2]]


@pytest.mark.extended
@pytest.mark.parametrize("source", ["{file}.t", "query_table('t')", "query('SELECT * FROM main.t')"])
def test_a_query_cannot_read_tracked_rows_unnoticed(rig, source):
    ids = put(rig, named(1))
    sql = f"SELECT * FROM {source.format(file=Path(rig.warehouse.url.database).stem)}"
    with pytest.raises(InvalidError, match="which has tracked rows"):
        rig.read(SqlQuery("warehouse", sql))
    (row,) = rig.ids(rig.read(SqlQuery("warehouse", sql, derives_from=[table()])))
    remove(rig, *ids)
    assert statuses(rig, row) in (["REVOKED"], ["DELETED"])


def test_a_table_is_listed_with_its_size_and_fails_the_inspection_if_it_goes_meanwhile(rig):
    fill(rig.shop, "t", "id integer, email text", (1, KIT), (2, ADA))
    with inspecting(rig.shop) as inspector:
        (relation,) = inspector.relations()
        rig.shop.run("ALTER TABLE t RENAME TO aside")
        with pytest.raises(RetryableError, match="renamed, dropped or altered"):
            list(inspector.search(relation, SOUGHT, PLAN))
    assert relation.bytes == 4 * 16


@pytest.mark.extended
def test_references_are_followed_and_rows_expire(rig):
    fill(rig.shop, "people", "id integer PRIMARY KEY, email text", (1, KIT), (2, ADA))
    fill(rig.shop, "orders", "id integer, buyer integer REFERENCES people (id)", (1, 1), (2, 2))
    fill(rig.shop, "visits", "email text, day timestamptz", (ADA, "2001-01-01 00:00Z"), (ADA, "2999-01-01 00:00Z"))
    erase(rig, email=KIT)
    subjects = {"email": "email"}
    people = PurgeTarget(SqlTable("shop", "people"), subjects=subjects, follow_references=True)
    visits = PurgeTarget(SqlTable("shop", "visits"), subjects=subjects, expires_in=timedelta(9), expiry_field="day")
    purge(rig, people, visits)
    assert rig.shop.column("people", "id") == rig.shop.column("orders", "id") == [2]
    assert rig.shop.column("visits", "year(day)") == [2999]


def test_random_blanks_differ(rig):
    rig.warehouse.run("CREATE TABLE t (id int PRIMARY KEY, name text, token uuid, card bigint)")
    rows = [{"id": n, "name": KIT, "token": UUID(int=1), "card": 5} for n in range(3)]
    remove(rig, *put(rig, rows, table(on_revoke=Blank(random=["name", "token", "card"])))[:2])
    assert [len(set(rig.warehouse.column("t", name))) for name in ("name", "token", "card")] == [3] * 3


def test_a_task_waits_for_another_process_and_then_says_why_it_failed(rig, monkeypatch):
    ids = put(rig, named(1))
    command = [sys.executable, "-c", HOLD_OPEN, rig.warehouse.url.database]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as other:
        other.stdout.readline()
        with monkeypatch.context() as patch:
            patch.setattr(duckdb, "OPEN_SECONDS", 0)
            with pytest.raises(RetryableError, match="Another process has the file open"):
                put(rig, named(2))
        monkeypatch.setattr(tenacity.nap.time, "sleep", lambda _: other.stdin.close())
        remove(rig, *ids)
    assert rig.warehouse.rows("t") == []


def test_a_missing_file_is_not_made_by_a_reader(rig, tmp_path):
    with pytest.raises(DgsError, match="which does not exist"):
        rig.read("t")
    assert not (tmp_path / rig.shop.url.database).exists()


@pytest.mark.parametrize("fields", [{}, {"host": ":memory:"}, {"host": "md:shop"}, {"host": "/a.db", "password": "x"}])
def test_a_connection_without_a_file_is_refused(airflow_home, monkeypatch, fields):
    monkeypatch.setenv("AIRFLOW_CONN_LAKE", json.dumps({"conn_type": "duckdb", **fields}))
    with pytest.raises(InvalidError, match="names no DuckDB file"):
        AirflowConnections().engine("lake")


def test_the_pages_example_loads_through_an_airflow_connection_and_an_erasure_reaches_it(new_site, new_database):
    site, file = new_site("sqlite"), new_database("duckdb")
    (connection,) = blocks("docs/reference/sql-engines.md", "json")
    site.connect("analytics", json.dumps(json.loads(connection) | {"host": file.url.database}))
    fill(site.shop, "customers", "id integer, email text", (1, KIT), (2, ADA))
    run_code(site, "\n".join(blocks("docs/reference/sql-engines.md", "python")))
    assert file.column("customers", "email") == [ADA, KIT]
    site.erase(email=KIT)
    assert file.column("customers", "email") == [ADA]
    with AirflowConnections().engine("analytics").connect() as opened:
        assert opened.exec_driver_sql("SELECT current_setting('autoinstall_known_extensions')").scalar() is False
