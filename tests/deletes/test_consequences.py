"""What follows from a deletion at the source: for returning rows, holds, history and the ledger's size."""

import pytest

from airflow_provider_dgs import Blank, SqlTable
from airflow_provider_dgs.erasure.certificates import issuing
from airflow_provider_dgs.erasure.reports.activity import report
from airflow_provider_dgs.model.id_sets import IdSet
from tests.support import holds, tracking
from tests.support.restoring import back_up, counts, passed_on, recheck
from tests.support.source_rows import ALL, add_rows, address, load, people, put_back, stored

SUBJECTS = {"subjects": {"email": "email"}}
WITHOUT_2 = [1, 3, 4, 5, 6]


def delete_2(rig, **options):
    """Only revokes."""
    rig.shop.run("DELETE FROM people WHERE id = 2")
    rig.read(people(where="day = 9"), detect_deletes=True, **options)


@pytest.mark.parametrize("is_deleted_first", [True, False])
def test_a_row_that_returns_passes_the_screen_and_the_recheck(rig, is_deleted_first):
    def copy_on():
        sql = ["DELETE FROM b", "INSERT INTO b SELECT id, email FROM copy"]
        tracking.tracked(rig, sql, people("copy", "warehouse"), people("b", "warehouse"))

    add_rows(rig.shop)
    rig.warehouse.run("CREATE TABLE b (id bigint, email varchar(40))")
    load(rig, **SUBJECTS)
    delete_2(rig)
    copy_on()  # whose item for the row is born revoked
    if is_deleted_first:
        assert stored(rig) == stored(rig, "b") == WITHOUT_2
        holds.maintain(rig)
    put_back(rig.shop, 2)
    assert load(rig, **SUBJECTS) == ALL
    copy_on()
    assert counts(recheck(rig)) == ({}, True)
    assert passed_on(rig, "copy") == passed_on(rig, "b") == stored(rig, "b") == ALL


def test_a_row_that_is_also_erased_is_remembered(shop):
    load(shop, **SUBJECTS)
    restore = back_up(shop.warehouse, "copy")
    delete_2(shop)
    shop.erase(email=address(2))
    restore()
    assert passed_on(shop, "copy") == WITHOUT_2


def test_a_target_with_blank_keeps_the_row_and_gets_its_values_back(shop):
    target = SqlTable("warehouse", "copy", key="id", on_revoke=Blank(["email"]))
    load(shop, target=target, deleted_field="gone")
    shop.shop.run("UPDATE people SET gone = 1 WHERE id = 2", "INSERT INTO people VALUES (7, 'new', 1, 1)")
    assert load(shop, target=target, deleted_field="gone") == ALL
    assert shop.warehouse.rows("copy", "id, email")[1] == (2, None)
    shop.shop.run("UPDATE people SET gone = 0 WHERE id = 2")
    load(shop, target=target, deleted_field="gone")
    assert counts(recheck(shop)) == ({}, True)
    assert shop.warehouse.column("copy", "email") == list(map(address, ALL))


def test_held_and_retained_rows_stay(shop):
    rows = shop.read(people(), detect_deletes=True, **SUBJECTS)
    shop.write(rows, "copy")
    shop.write(shop.transform(lambda item: item, rows, retain=True), "kept", task="kept")
    hold = holds.place(shop, email=address(2))
    delete_2(shop)
    assert stored(shop) == ALL
    holds.release(shop, hold)
    assert (stored(shop), stored(shop, "kept")) == (WITHOUT_2, ALL)


def test_a_source_that_is_a_tracked_target(shop):
    def onward():
        shop.write(shop.read(people("copy", "warehouse"), detect_deletes=True, task="onward"), "further", task="on")
        return stored(shop, "further")

    load(shop)
    onward()
    shop.shop.run("DELETE FROM people WHERE id = 2")
    shop.write(shop.read("people", task="plain"), "copy", mode="replace")
    assert onward() == WITHOUT_2


def test_what_was_revoked_upstream_does_not_count_towards_the_threshold(shop):
    load(shop)
    shop.write(shop.read(people("copy", "warehouse"), detect_deletes=True, task="onward"), "further", task="on")
    shop.shop.run("DELETE FROM people")
    assert load(shop, allow_deletes=6) == stored(shop, "further") == []
    assert shop.read(people("copy", "warehouse"), detect_deletes=True, task="onward")["count"] == 0


def test_history_reports_and_certificates_say_why(shop):
    shop.write(rows := shop.read(people(), detect_deletes=True), "copy")
    item = shop.ids(rows)[1]
    delete_2(shop)
    assert issuing.of_period(shop.core, "crm", None, None, "revocation")["outcome"] == "incomplete"
    holds.maintain(shop)
    assert [each.action for each in shop.ledger().history([item]) if each.status == "REVOKED"] == ["deleted_at_source"]
    certificate = issuing.of_period(shop.core, "crm", None, None, "revocation")
    assert (certificate["outcome"], [each["verified"] for each in certificate["resources"]]) == ("complete", [1])
    assert "deleted_at_source" in str(report(shop.core))


@pytest.mark.matrix
def test_keys_leave_the_ledger_with_their_items(rig):
    def size():
        holds.maintain(rig)
        (blocks,) = rig.sql("SELECT coalesce(sum(length(entries)), 0) FROM dgs_source_keys")
        return blocks[0], len(rig.sql("SELECT 1 FROM dgs_source_reads"))

    add_rows(rig.shop)
    for _ in range(3):
        load(rig)
        assert size() == (6 * 12, 1)
    delete_2(rig)
    assert size() == (5 * 12, 1)
    for ids in rig.core.items.of_context("crm"):
        rig.core.pruning.abandon(rig.work().actor, "crm", IdSet(ids), "a test", force=True)
    assert size() == (0, 0)
