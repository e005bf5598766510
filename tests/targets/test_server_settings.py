"""Users' servers need not have the default settings."""

import sqlite3
from contextlib import closing
from datetime import datetime, timezone
from pathlib import Path

import pytest

from airflow_provider_dgs import Blank, PurgeTarget, SqlQuery, SqlTable
from airflow_provider_dgs.model.errors import InvalidError
from tests.support.databases import Database
from tests.support.purging import erase, purge
from tests.support.writing import fail_to_remove, named, put, remove, table, trigger

TEXTS = ["back\\slash", "it's", "\\.", "a\n\\.\nb", 'say "a"', "100%", "NULL", "é😀"]


def configure(rig, setting):
    """As if the warehouse's server had this setting."""
    warehouse = rig.warehouse
    if warehouse.kind == "postgresql":
        warehouse.run(f"ALTER DATABASE {warehouse.url.database} SET {setting}")
    else:
        url = warehouse.url.update_query_dict({"init_command": f"SET {setting}"})
        rig.databases["warehouse"] = Database("mariadb", url)


@pytest.mark.extended
@pytest.mark.parametrize(
    ("kind", "setting"),
    [
        ("postgresql", "standard_conforming_strings = off"),
        ("postgresql", "bytea_output = escape"),
        ("postgresql", "array_nulls = off"),
        ("postgresql", "TimeZone = 'Asia/Kathmandu'"),
        ("postgresql", "default_transaction_isolation = serializable"),
        ("mariadb", "sql_mode = 'NO_BACKSLASH_ESCAPES'"),
        ("mariadb", "sql_mode = 'ANSI,PAD_CHAR_TO_FULL_LENGTH'"),
        ("mariadb", "sql_mode = 'EMPTY_STRING_IS_NULL'"),
        ("mariadb", "sql_mode = 'ORACLE'"),
        ("mariadb", "time_zone = '+05:45'"),
        ("mariadb", "in_predicate_conversion_threshold = 2"),
    ],
)
def test_rows_come_back_and_go_as_under_the_defaults(new_rig, kind, setting):
    rig = new_rig("sqlite", kind)
    configure(rig, setting)
    at = datetime(2020, 1, 2, 3, 4, 5, 6, timezone.utc if kind == "postgresql" else None)
    rest = {"data": b"\\\0\xff'", "at": at, "empty": ""} | ({"list": ["a", None]} if kind == "postgresql" else {})
    rows = [{"id": text, "name": text, **rest} for text in TEXTS]
    ids = put(rig, rows)
    for row in rows[:2]:
        query = SqlQuery("warehouse", "SELECT * FROM t WHERE id = :id", parameters=row, derives_from=[])
        (item,) = rig.items(rig.read(query))
        assert {name: item[name] for name in row} == row
    remove(rig, *ids[::2])
    assert rig.warehouse.column("t", "name") == sorted(TEXTS[1::2])
    rig.warehouse.run("CREATE TABLE untracked AS SELECT * FROM t")
    erase(rig, guest=TEXTS[1])
    erase(rig, guest=TEXTS[3])
    purge(rig, PurgeTarget(SqlTable("warehouse", "untracked"), subjects={"guest": ["id", "name"]}))
    assert rig.warehouse.column("untracked", "name") == sorted(TEXTS[5::2])


@pytest.mark.sampled
@pytest.mark.parametrize(("default", "used"), [("off", "local"), ("remote_write", "remote_write")])
def test_a_deletion_is_on_disk_before_it_is_reported(new_rig, default, used):
    rig = new_rig("sqlite", "postgresql")
    ids = put(rig, named(1))
    configure(rig, f"synchronous_commit = {default}")
    rig.warehouse.run("CREATE TABLE seen (setting text)")
    note = "INSERT INTO seen VALUES (current_setting('synchronous_commit')); RETURN OLD"
    trigger(rig.warehouse, "delete", "t", postgresql=note)
    remove(rig, *ids)
    assert rig.warehouse.rows("seen") == [(used,)]


def test_sqlite_flushes_the_removal_of_its_journal(new_rig):
    rig = new_rig("sqlite", "sqlite")
    put(rig, named(1))
    (item,) = rig.items(rig.read(SqlQuery("warehouse", "SELECT * FROM pragma_synchronous")))
    assert item["synchronous"] == 3


def test_sqlite_keeps_no_deleted_bytes_while_another_program_has_its_log_open(new_rig):
    rig = new_rig("sqlite", "sqlite")
    file = Path(rig.warehouse.url.database)
    with closing(sqlite3.connect(file)) as other:
        other.execute("PRAGMA journal_mode = WAL")
        ids = put(rig, [*named(1, name="to be erased"), *named(2, name="to stay")])
        assert other.execute("SELECT count(*) FROM t").fetchall() == [(2,)]
        remove(rig, ids[0])
        stored = file.read_bytes() + Path(f"{file}-wal").read_bytes()
    assert (b"to be erased" in stored, b"to stay" in stored) == (False, True)


def test_a_reader_of_sqlites_log_does_not_hold_up_a_deletion(new_rig):
    rig = new_rig("sqlite", "sqlite")
    ids = put(rig, named(1))
    with closing(sqlite3.connect(rig.warehouse.url.database)) as other:
        other.executescript("PRAGMA journal_mode = WAL; BEGIN; SELECT * FROM t")
        remove(rig, *ids)
    assert rig.warehouse.rows("t") == []


def test_text_in_sqlite_that_is_not_utf8_is_named_as_the_cause(new_rig):
    rig = new_rig("sqlite", "sqlite")
    rig.warehouse.run("CREATE TABLE t AS SELECT CAST(x'736563726574e9' AS text) AS name")
    with pytest.raises(InvalidError, match="column 'name' has text that is not UTF-8") as caught:
        rig.read(SqlTable("warehouse", "t"))
    assert "secret" not in str(caught.value)


def test_a_blank_value_that_does_not_fit_is_refused_by_a_lax_mariadb(new_rig):
    rig = new_rig("sqlite", "mariadb")
    rig.warehouse.run("CREATE TABLE t (id integer PRIMARY KEY, name varchar(3))")
    ids = put(rig, named(1), table(on_revoke=Blank({"name": "erased"})))
    configure(rig, "sql_mode = ''")
    fail_to_remove(rig, *ids, match="too long for column 'name'")


def test_long_identifiers_that_begin_alike_are_told_apart(new_rig):
    rig, start = new_rig("sqlite", "mariadb"), "a" * 1100
    rig.warehouse.run("CREATE TABLE t (name text)", f"INSERT INTO t VALUES ('{start}1'), ('{start}2'), ('{start}3')")
    erase(rig, guest=f"{start}2")
    purge(rig, PurgeTarget(SqlTable("warehouse", "t"), subjects={"guest": "name"}))
    assert [name[-1] for name in rig.warehouse.column("t", "name")] == ["1", "3"]


def test_safe_updates_are_named_as_the_cause(new_rig):
    rig = new_rig("sqlite", "mariadb")
    rig.warehouse.run("CREATE TABLE t (id integer, name text)")
    ids = put(rig, named(1))
    configure(rig, "sql_safe_updates = 1")
    fail_to_remove(rig, *ids, match="safe update mode")


def test_floats_keep_their_digits_whatever_the_server_prints(new_rig):
    rig = new_rig("sqlite", "postgresql")
    configure(rig, "extra_float_digits = -3")
    (item,) = rig.items(rig.read(SqlQuery("warehouse", "SELECT CAST(0.1 AS float8) + CAST(0.2 AS float8) AS x")))
    assert item["x"] == 0.1 + 0.2


def test_a_lax_mariadb_does_not_cut_values_short(new_rig):
    rig = new_rig("sqlite", "mariadb")
    rig.warehouse.run("CREATE TABLE t (id integer PRIMARY KEY, name varchar(3))")
    configure(rig, "sql_mode = ''")
    with pytest.raises(InvalidError, match="too long for column 'name'"):
        put(rig, named(1, name="abcdef"))
    assert rig.warehouse.rows("t") == []


def test_a_limit_on_selects_hides_no_rows(new_rig):
    rig = new_rig("sqlite", "mariadb")
    ids = put(rig, named(*range(30)))
    configure(rig, "sql_select_limit = 10")
    assert rig.read(SqlTable("warehouse", "t"))["count"] == 30
    remove(rig, *ids)
    assert rig.warehouse.rows("t") == []
