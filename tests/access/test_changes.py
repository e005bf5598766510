"""What roles can read when tables have views and heirs, are renamed, or go missing."""

import itertools

import pytest

from airflow_provider_dgs import SqlTable
from airflow_provider_dgs.access import privileges
from airflow_provider_dgs.access.applying import close_unchecked, listed
from airflow_provider_dgs.catalog.filling.crawling import crawl
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.operators.governance import ScanTable
from airflow_provider_dgs.sensitivity import scanning
from airflow_provider_dgs.sensitivity.detection import detect
from tests.support.catalogs import stored

PAY = "CREATE TABLE pay AS SELECT n AS grade, n * 1000 AS salary FROM generate_series(1, 50) n"


def checked(lake, *tables):
    """The steps of the governance DAG."""
    crawl(lake.rig.work("crawl"), "warehouse", [], count_rows=False)
    for table in tables:
        detect(lake.rig.work("detect"), SqlTable("warehouse", table))
    return lake.govern()


@pytest.mark.sampled
@pytest.mark.parametrize("kind", ["VIEW", "MATERIALIZED VIEW"])
def test_a_view_does_not_open_what_a_person_has_closed_in_its_table(lake, kind):
    lake.run(PAY, "CREATE VIEW inner_pay AS SELECT grade, salary AS yearly FROM pay")
    lake.run(f"CREATE {kind} monthly AS SELECT grade, yearly / 12 AS amount FROM inner_pay")
    lake.classify("pay", salary="sensitive")
    checked(lake, "pay", "inner_pay", "monthly")
    assert lake.readable("pay") == lake.readable("inner_pay") == lake.readable("monthly") == ["grade"]
    lake.classify("inner_pay", yearly="public")
    lake.govern()
    assert lake.readable("monthly") == ["grade", "amount"]


@pytest.mark.sampled
@pytest.mark.parametrize(
    ("again", "left"),
    [
        (["DROP TABLE pay", PAY], []),
        (["ALTER TABLE pay DROP COLUMN salary", "ALTER TABLE pay ADD COLUMN salary integer DEFAULT 5"], ["grade"]),
    ],
)
def test_what_is_dropped_and_made_again_is_closed_until_detection_has_seen_it(lake, again, left):
    lake.run(PAY)
    checked(lake, "pay")
    assert lake.readable("pay") == ["grade", "salary"]
    lake.run(*again)
    detect(lake.rig.work("detect"), SqlTable("warehouse", "pay", where="grade = 1"))
    lake.govern()
    assert lake.readable("pay") == left
    lake.govern({lake.analyst: {"tbl_class": "public"}})
    assert lake.readable("pay") == []
    checked(lake, "pay")
    assert lake.readable("pay") == ["grade", "salary"]


def test_a_parent_that_opens_what_is_closed_in_its_heir_is_reported(lake):
    lake.run("CREATE TABLE guests () INHERITS (people)", "INSERT INTO guests VALUES (1, 'a', 'b')")
    lake.classify("guests", id="public", city="sensitive")
    (bypass,) = lake.govern()["bypasses"]
    assert (bypass["table"], bypass["columns"]) == ("public.guests", ["city"])
    assert lake.roles.connected(lake.analyst).run("SELECT city FROM people") == [("b",)]


@pytest.mark.extended
@pytest.mark.parametrize(
    ("rename", "table", "column"),
    [("salary TO amount", "pay", "amount"), ("TO wages", "wages", "salary")],
)
def test_a_rename_does_not_shed_a_persons_class(lake, rename, table, column, caplog):
    lake.run(PAY)
    lake.classify("pay", salary="sensitive")
    checked(lake, "pay")
    lake.run(f"ALTER TABLE pay RENAME {rename}")
    caplog.set_level("INFO")
    checked(lake, table)
    assert lake.readable(table) == ["grade"]
    assert f"{stored(table, column)} has col_class=sensitive from {stored('pay', 'salary')}" in caplog.text
    lake.classify(table, **{column: "public"})
    lake.govern()
    assert lake.readable(table) == ["grade", column]


def test_a_renamed_table_keeps_its_tags_effect_and_other_tables_are_not_taken_for_it(lake):
    lake.run(PAY)
    lake.catalog.tag(stored("pay", "salary"), "pii")
    checked(lake, "pay")
    lake.run("ALTER TABLE pay RENAME TO wages")
    lake.policies = {lake.analyst: {"tbl_class": "public"}}
    checked(lake, "wages")
    assert lake.readable("wages") == ["grade"]
    lake.run(PAY.replace("pay", "later"))
    crawl(lake.rig.work("crawl"), "warehouse", [], count_rows=False)
    lake.rig.sql("UPDATE dgs_catalog_entities SET created_at = created_at + 86400 WHERE entity LIKE '%later%'")
    checked(lake, "later")
    assert lake.readable("later") == ["grade", "salary"]


def test_views_can_be_opened_as_a_whole_but_for_what_was_closed_by_name(lake):
    lake.run(PAY, "CREATE SCHEMA shown", "CREATE VIEW shown.pay AS TABLE public.pay")
    lake.catalog.tag("database=warehouse", properties={"col_class": "sensitive"})
    lake.catalog.tag("database=warehouse,schema=shown", properties={"col_class": "public"})
    lake.classify("pay", salary="sensitive")
    checked(lake, "pay", "shown.pay")
    assert (lake.readable("pay"), lake.readable("shown.pay")) == ([], ["grade"])


def test_a_scan_that_runs_out_of_time_counts_as_unfinished(lake, monkeypatch):
    lake.run("CREATE VIEW stock AS SELECT generate_series(1, 30000) AS amount")
    checked(lake, "stock")
    assert lake.readable("stock") == ["amount"]
    monkeypatch.setattr(scanning, "monotonic", itertools.count(step=10**7).__next__)
    (table,) = listed(lake.rig.work(), "warehouse", [], ["stock"])
    scanned = ScanTable(task_id="detect", table=table)._run(lake.rig.work("detect"), {})
    close_unchecked(lake.rig.work(), "warehouse", [], [], rated=(), scanned=[scanned["table"]])
    lake.govern()
    assert lake.readable("stock") == []


@pytest.mark.extended
def test_a_table_that_is_made_anew_keeps_its_classes(lake):
    lake.run(PAY)
    lake.classify("pay", salary="sensitive")
    checked(lake, "pay")
    lake.run("DROP TABLE pay", PAY)
    assert lake.readable("pay") == []
    checked(lake, "pay")
    assert lake.readable("pay") == ["grade"]


@pytest.mark.extended
def test_a_persons_class_on_a_table_opens_it_to_those_who_may_read_that(lake):
    lake.run(PAY)
    lake.catalog.tag(stored("pay"), properties={"col_class": "sensitive"})
    lake.policies[steward := lake.roles.create("steward")] = {"col_class": ["public", "sensitive"]}
    checked(lake, "pay")
    assert (lake.readable("pay"), lake.readable("pay", steward)) == ([], ["grade", "salary"])


@pytest.mark.sampled
@pytest.mark.parametrize("gone", ["dropped", "nowhere.*"])
def test_a_source_that_is_missing_holds_up_no_withdrawal(lake, gone):
    sources = [SqlTable("warehouse", gone), SqlTable("warehouse", "people")]
    lake.govern()
    lake.classify("people", city="sensitive")
    (people,) = listed(lake.rig.work(), sources, [], ["*"])
    assert close_unchecked(lake.rig.work(), sources, [], [], rated=(), scanned=[people["table"]])["unscanned"] == []
    with pytest.raises(InvalidError, match=r"has no (table|schema)"):
        lake.govern(sources=sources)
    assert lake.readable() == ["id"]


@pytest.mark.extended
def test_what_an_overlapping_run_granted_is_withdrawn_later(lake, monkeypatch):
    carry_out, intern = privileges.carry_out, lake.roles.create("intern")

    def overtaken(*arguments):
        monkeypatch.setattr(privileges, "carry_out", carry_out)
        carry_out(*arguments)
        lake.govern({intern: {"col_class": "public"}})

    monkeypatch.setattr(privileges, "carry_out", overtaken)
    lake.govern()
    assert lake.readable(role=intern) == ["id", "city"]
    lake.govern({})
    assert lake.readable(role=intern) == []
