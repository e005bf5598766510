"""Large data is read within bounds, and its newest rows are among those read."""

import itertools
import os

import pytest

from airflow_provider_dgs import Files, SqlTable
from airflow_provider_dgs.runtime.examining import sample_of
from airflow_provider_dgs.sensitivity import scanning
from airflow_provider_dgs.sensitivity.detection import detect
from airflow_provider_dgs.stores.sql.dialects import postgres

NOTES = SqlTable("shop", "notes")
RARE = "'Write to kit@example.test'"
_DIGITS = "(" + " UNION ALL ".join(f"SELECT {n} AS n" for n in range(10)) + ")"
_NUMBERS = f"SELECT 1000 * a.n + 100 * b.n + 10 * c.n + d.n + 1 AS n FROM {', '.join(_DIGITS + e for e in 'abcd')}"


def fill(rig, table="notes (id int PRIMARY KEY, note text)", *more):
    rig.shop.run(f"CREATE TABLE {table}", *more, f"INSERT INTO notes SELECT n, 'fine' FROM ({_NUMBERS}) x ORDER BY n")


def judged(rig, source=NOTES):
    return detect(rig.work(), source, sample_rows=1000).column_classes["note"]


def ids_read(rig):
    return [each for chunk in sample_of(rig, NOTES, 1000) for each in chunk.rows["id"].to_pylist()]


@pytest.mark.extended
def test_a_large_table_is_sampled_with_its_new_rows(sql_rig):
    fill(sql_rig)
    assert 500 <= len(ids_read(sql_rig)) <= 2500
    assert judged(sql_rig) == "public"
    sql_rig.shop.run(f"INSERT INTO notes VALUES (20000, {RARE}), (20001, 'fine')")
    assert judged(sql_rig) == "sensitive"


def test_a_sample_reaches_old_rows_too(sql_rig):
    fill(sql_rig, "notes (id int PRIMARY KEY, note char(250))")
    assert {each // 2500 for each in ids_read(sql_rig)} >= {0, 1, 2, 3}


@pytest.mark.extended
@pytest.mark.parametrize("width", [4, 1000], ids=["few pages", "many pages"])
def test_every_sample_on_postgres_has_old_rows_from_all_over(new_rig, width):
    fill(rig := new_rig("sqlite", "postgresql"), f"notes (id int PRIMARY KEY, note char({width}))")
    for _ in range(10):
        old = [each for each in ids_read(rig) if each < 9000]
        # About 450 are drawn, give or take 30.
        assert 200 <= len(old) <= 800
        assert {each // 1000 for each in old} == set(range(9))


@pytest.mark.sampled
@pytest.mark.parametrize(("searched", "number"), [(postgres.SEARCHED_PAGES, 0), (1, 20000)])
def test_postgres_finds_a_new_row_in_an_old_page(new_rig, monkeypatch, searched, number):
    monkeypatch.setattr(postgres, "SEARCHED_PAGES", searched)
    fill(rig := new_rig("sqlite", "postgresql"))
    rig.shop.run("DELETE FROM notes WHERE id < 500")
    with rig.shop.engine().connect().execution_options(isolation_level="AUTOCOMMIT") as connection:
        connection.exec_driver_sql("VACUUM notes")
    ((place,),) = rig.shop.run(f"INSERT INTO notes VALUES ({number}, {RARE}) RETURNING ctid")
    assert place.startswith("(0,")
    assert judged(rig) == "sensitive"


def test_postgres_reads_the_end_of_each_partition(new_rig, monkeypatch):
    monkeypatch.setattr(postgres, "SEARCHED_PAGES", 1)
    parts = [f"CREATE TABLE p{n} PARTITION OF notes FOR VALUES WITH (MODULUS 3, REMAINDER {n})" for n in range(3)]
    fill(rig := new_rig("sqlite", "postgresql"), "notes (id int, note text) PARTITION BY HASH (id)", *parts)
    rig.shop.run("INSERT INTO notes SELECT -n, 'new' FROM generate_series(1, 30) n")
    assert set(range(-30, 0)) <= set(read := ids_read(rig))
    assert len(read) < 3000


def test_what_has_no_order_is_read_whole(sql_rig):
    fill(sql_rig, "notes (id int, note text)")
    sql_rig.shop.run(f"UPDATE notes SET note = {RARE} WHERE id = 7777", "CREATE VIEW seen AS SELECT * FROM notes")
    assert judged(sql_rig, SqlTable("shop", "seen")) == "sensitive"


@pytest.fixture
def hurried(monkeypatch):
    """Time is up after the first chunk."""
    monkeypatch.setattr(scanning, "monotonic", itertools.count(step=10_000).__next__)


@pytest.mark.usefixtures("hurried")
def test_the_newest_file_is_read_first(new_rig, tmp_path):
    (folder := tmp_path / "lake").mkdir()
    for name, age, note in (("a", 9, "call +1 212 555 0188"), ("b", 1, "a@example.test"), ("c", 5, "fine")):
        (folder / f"{name}.csv").write_text(f"id,note\n1,{note}\n")
        os.utime(folder / f"{name}.csv", (100 - age, 100 - age))
    result = detect(new_rig("sqlite").work(), Files(folder))
    assert (result.columns["note"], result.column_classes["id"]) == (["email"], "public")


@pytest.mark.extended
@pytest.mark.usefixtures("hurried")
def test_nothing_becomes_public_if_the_newest_rows_were_not_reached(sql_rig, caplog):
    fill(sql_rig)
    sql_rig.shop.run("CREATE VIEW seen AS SELECT a.id, a.note FROM notes a, notes b WHERE b.id <= 5")
    assert judged(sql_rig, SqlTable("shop", "seen")) is None
    assert "Raise max_seconds" in caplog.text
