"""A product's retention period, judged by the rows that are left."""

from contextlib import nullcontext
from datetime import timedelta

import pytest

from airflow_provider_dgs import Blank, Files, SqlTable
from airflow_provider_dgs.catalog.filling.crawling import crawl
from airflow_provider_dgs.erasure.rebind import rebind
from airflow_provider_dgs.ledger.copies import lookup, recording
from airflow_provider_dgs.model.errors import InvalidError, RetryableError
from tests.support.catalogs import catalog_of, stored
from tests.support.dags import add_people
from tests.support.interruptions import inject
from tests.support.layout import all_copies, changed_states
from tests.support.products import VALUES, answer, enriched, launch
from tests.support.services import Service
from tests.support.tracking import COPY_NEW, load_people, tracked

PEOPLE, ALL = stored("people"), [1, 2, 3, 4]


def load(rig, table="people", where=None, **options):
    rig.write(rig.read(SqlTable("shop", "people", where=where), **options), table, task=f"write_{table}")


def after(rig, days, table="people"):
    """Let that many days pass, run maintenance, and return the ids that are left."""
    seconds = days * 86_400.0
    with rig.core._db.read() as tx:  # a default expiry is the very sum of its write's two columns
        ends = {(row.dated_at, row.retention) for row in tx.rows("SELECT * FROM dgs_writes WHERE retention > 0")}
    rig.sql("UPDATE dgs_writes SET dated_at = dated_at - :seconds", seconds=seconds)
    with changed_states(rig) as own:
        own["expires_at"] -= seconds
        for start, period in ends:
            own["expires_at"][own["expires_at"] == start + period - seconds] = start - seconds + period
    rig.delete()
    return rig.warehouse.column(table, "id")


@pytest.mark.extended
def test_rows_go_when_their_period_is_over_and_others_stay(rig):
    load(add_people(rig), where="id <= 2")
    load(rig, "other")
    rig.warehouse.run("INSERT INTO people (id) VALUES (9)")
    assert after(rig, 100) == [1, 2, 9]
    launch(rig, PEOPLE)
    assert after(rig, 20) == [1, 2, 9]
    load(rig, where="id >= 2")
    assert after(rig, 20) == [2, 3, 4, 9]
    assert after(rig, 11) == [9]
    assert rig.warehouse.column("other", "id") == rig.shop.column("people", "id") == ALL


@pytest.mark.extended
def test_nothing_expires_without_an_approval(small):
    answer(small, enriched(small, PEOPLE), approved=False)
    enriched(small, PEOPLE)
    load(small)
    assert after(small, 40) == ALL


@pytest.mark.extended
def test_an_items_own_expiry_stands(small):
    launch(small, PEOPLE)
    load(small, where="id = 1", expires_in=timedelta(days=5))
    assert after(small, 6) == [2, 3, 4]
    load(small, where="id = 2", expires_in=timedelta(days=100))
    assert after(small, 40) == [2]


@pytest.mark.extended
def test_a_retained_item_outlives_the_period(small):
    launch(small, PEOPLE)
    items = small.read("people")
    small.write(items, "people")
    small.ledger().set_status(small.ids(items)[:1], "RETAINED")
    assert after(small, 40) == [1]


@pytest.mark.extended
@pytest.mark.parametrize(("period", "days"), [("90_days", 45), ("none", None)])
def test_a_longer_period_saves_the_rows_that_are_there(small, period, days):
    launch(small, PEOPLE)
    assert after(small, 20) == ALL
    launch(small, PEOPLE, period)
    assert after(small, 30) == ALL
    assert after(small, days or 10_000) == ([] if days else ALL)


@pytest.mark.extended
def test_a_period_applies_until_another_is_approved(small):
    launch(small, PEOPLE, "90_days")
    asked = enriched(small, PEOPLE, data_retention_period="30_days")
    assert after(small, 40) == ALL
    answer(small, asked)
    assert after(small, 29) == ALL
    assert after(small, 2) == []


@pytest.mark.extended
def test_a_shorter_period_keeps_no_row_longer(small):
    launch(small, PEOPLE, "90_days")
    assert after(small, 80) == ALL
    launch(small, PEOPLE)
    assert after(small, 9) == ALL
    assert after(small, 2) == []


@pytest.mark.extended
@pytest.mark.parametrize("how", ["untag", "remove"])
def test_taking_the_product_away_ends_its_period(small, how):
    launch(small, PEOPLE)
    catalog = catalog_of(small)
    catalog.untag(PEOPLE, templates=["data_product"]) if how == "untag" else catalog.remove(PEOPLE)
    assert after(small, 40) == ALL


@pytest.mark.extended
def test_an_item_in_two_products_goes_with_the_first_period_to_end(small):
    items = small.read("people")
    for table, period in (("people", "90_days"), ("brief", "30_days")):
        small.write(items, table, task=table)
        launch(small, stored(table), period)
    assert after(small, 40) == small.warehouse.column("brief", "id") == []


@pytest.mark.extended
def test_the_nearest_product_decides(small):
    load(small, "archive")
    load(small, "draft")
    catalog_of(small).attach(stored("draft"), "data_product", VALUES | {"data_retention_period": "7_years"})
    launch(small, stored("archive"), "none")
    launch(small, "database=warehouse")
    load(small, "later")
    assert after(small, 40) == small.warehouse.column("later", "id") == []
    assert small.warehouse.column("archive", "id") == small.warehouse.column("draft", "id") == ALL


@pytest.mark.extended
def test_a_folders_period_applies_to_its_files(small, tmp_path):
    (tmp_path / "lake").mkdir()
    inside, outside = tmp_path / "lake/people.csv", tmp_path / "lake2.csv"
    for file in (inside, outside):
        small.write(small.read("people"), Files(file, key="id"), task=file.name)
    launch(small, f"folder={tmp_path}/lake")
    assert after(small, 40) == ALL
    assert ["@" in file.read_text() for file in (inside, outside)] == [False, True]


@pytest.mark.extended
@pytest.mark.parametrize("pruned", [False, True])
@pytest.mark.parametrize("period", ["90_days", "none"])
def test_a_longer_period_also_reaches_the_items_whose_rows_were_overwritten(rig, period, pruned):
    load(add_people(rig))
    launch(rig, PEOPLE)
    for table in ("derived", "people"):
        rig.write(rig.read(SqlTable("warehouse", "people")), table, task=table)
    if pruned:
        rig.prune()
    launch(rig, PEOPLE, period)
    assert after(rig, 40) == rig.warehouse.column("derived", "id") == ALL
    load(rig)
    assert after(rig, 60, "derived") == (ALL if period == "none" else [])
    assert rig.warehouse.column("people", "id") == ALL
    rig.expire_staging()
    rig.prune(), rig.prune()
    assert rig.sql("SELECT count(*) FROM dgs_writes") == [(2 if period == "none" else 1,)]


def test_writing_the_same_items_again_renews_them(small):
    launch(small, PEOPLE)
    small.write(items := small.read("people"), "people")
    assert after(small, 20) == ALL
    small.write(items, "people")
    assert after(small, 20) == ALL
    assert after(small, 11) == []


@pytest.mark.extended
def test_products_that_share_a_batch_keep_their_own_periods(rig):
    items = add_people(rig).read("people")
    rig.write(items, "people"), rig.write(items, "other", task="other")
    # As a filter before each writer would leave it.
    for table, ids in (("people", rig.ids(items)[1:3]), ("other", rig.ids(items)[::3])):
        filtered = lookup.items_by_write(copy for copy in all_copies(rig, table) if copy.item in ids)
        with rig.core._db.write() as tx:
            recording.remove(tx, filtered)
    launch(rig, "database=warehouse", "90_days")
    launch(rig, PEOPLE)
    assert after(rig, 40) == [2, 3]
    assert rig.warehouse.column("other", "id") == ALL


def test_the_rows_of_a_writer_that_was_killed_and_not_retried_expire(rig, monkeypatch):
    load(add_people(rig), where="id = 1")
    launch(rig, PEOPLE)
    assert after(rig, 31) == []
    with monkeypatch.context() as patch:
        inject(patch, "write.confirm", lambda *_, **__: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            load(rig)
    rig.lapse_leases()
    assert after(rig, 1) == ALL
    assert after(rig, 31) == []


@pytest.mark.extended
@pytest.mark.parametrize("crawled", [False, True])
def test_the_period_goes_on_while_its_database_moves(new_rig, crawled):
    load(rig := add_people(new_rig("postgresql")))
    launch(rig, PEOPLE)
    assert after(rig, 20) == ALL
    old = rig.warehouse
    with rig.shop.engine().execution_options(isolation_level="AUTOCOMMIT").connect() as connection:
        new = rig.databases["warehouse"] = rig.new_store()
        connection.exec_driver_sql(f"DROP DATABASE {new.url.database}")
        connection.exec_driver_sql(f"CREATE DATABASE {new.url.database} TEMPLATE {old.url.database}")
    rig.warehouse = new
    old.run("DROP TABLE people")
    if crawled:
        crawl(rig.work(), "warehouse", [], count_rows=False)
        assert after(rig, 1) == ALL
    rebind(rig.work(), [], "alex", "moved", all_of="warehouse")
    assert after(rig, 1) == ALL
    assert after(rig, 10) == []


@pytest.mark.sampled
@pytest.mark.parametrize(("namesake", "is_in_doubt"), [('"People"', True), ("main.people", False)])
def test_a_period_does_not_reach_a_namesake_of_the_product(new_rig, namesake, is_in_doubt):
    load(rig := add_people(new_rig("postgresql")))
    rig.warehouse.run("CREATE SCHEMA main", f"CREATE TABLE {namesake} (LIKE people INCLUDING ALL)")
    launch(rig, PEOPLE)
    load(rig, namesake)
    assert after(rig, 40, namesake) == ALL
    with pytest.raises(RetryableError, match="cannot tell apart") if is_in_doubt else nullcontext():
        rig.prune()
    assert rig.warehouse.column("people", "id") == ALL * is_in_doubt


@pytest.mark.extended
def test_a_write_of_some_columns_renews_only_those(small):
    launch(small, PEOPLE)
    assert after(small, 20) == ALL
    part = SqlTable("warehouse", "people", key="id", columns=["id", "country"], on_revoke=Blank(["country"]))
    small.write(small.read("people"), part, task="countries")
    assert after(small, 11) == ALL
    assert small.warehouse.rows("people", "email, country") == [(None, "DE")] * 2 + [(None, "SE")] * 2


@pytest.mark.extended
def test_what_came_of_a_row_expires_after_the_row_was_replaced(small):
    launch(small, PEOPLE)
    small.write(small.read(SqlTable("warehouse", "people")), "derived", task="derive")
    assert after(small, 20) == ALL
    small.write(small.read(SqlTable("shop", "people", where="id = 1")), "people", mode="replace")
    small.prune()
    assert (after(small, 11), small.warehouse.column("derived", "id")) == ([1], [])


@pytest.mark.extended
def test_tracked_rows_expire_from_the_run_that_wrote_them(rig):
    launch(load_people(rig), stored("b"))
    tracked(rig, f"{COPY_NEW} AND id = 1")
    assert after(rig, 20, "b") == [1]
    tracked(rig, COPY_NEW)
    assert after(rig, 11, "b") == [2, 3]
    assert (after(rig, 20, "b"), rig.warehouse.column("a", "id")) == ([], [1, 2, 3])


def test_a_services_records_expire(small):
    (crm := Service(small)).write([{"id": 1, "name": "Kit"}])
    launch(small, "service=crm")
    small.sql("UPDATE dgs_item_states SET expires_at = 1 WHERE expires_at IS NOT NULL")
    crm.delete()
    assert crm.records == {}


def test_a_writer_cannot_hand_on_an_approval(small):
    with pytest.raises(InvalidError, match="has its own 'approved_retention'"):
        small.write(small.read("people"), "other", propagate_properties=["approved_retention"])


def test_an_import_brings_back_no_earlier_period(small):
    launch(small, PEOPLE)
    earlier = (catalog := catalog_of(small)).export()
    launch(small, PEOPLE, "7_years")
    catalog.load(earlier)
    assert [(each.status, each.retention) for each in catalog.products()] == [("PENDING", "7_years")]
    assert after(small, 1) == after(small, 40) == ALL
