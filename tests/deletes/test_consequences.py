"""What follows from a deletion at the source: for returning rows, holds, history and the ledger's size."""

import pytest

from airflow_provider_dgs import Blank, SqlTable
from airflow_provider_dgs.erasure.certificates import issuing
from airflow_provider_dgs.erasure.reports.activity import report
from airflow_provider_dgs.model.id_sets import IdSet
from tests.support import holds, inspections, tracking
from tests.support.purging import fill
from tests.support.restoring import back_up, counts, passed_on, recheck
from tests.support.source_rows import ALL, add_rows, address, load, people, put_back, stored

SUBJECTS = {"subjects": {"email": "email"}}
WITHOUT_2 = [1, 3, 4, 5, 6]


def delete_2(rig, **options):
    """Only revokes."""
    rig.shop.run("DELETE FROM people WHERE id = 2")
    rig.read(people(where="day = 9"), detect_deletes=True, **options)


@pytest.mark.extended
@pytest.mark.parametrize("is_deleted_first", [True, False])
def test_a_row_that_returns_passes_the_screen_and_the_recheck(lite, is_deleted_first):
    rig = lite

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


@pytest.mark.extended
@pytest.mark.parametrize("on_revoke", ["delete", Blank(["email"])], ids=["delete", "blank"])
def test_a_recheck_removes_rows_that_a_backup_has_brought_back(rig, on_revoke):
    add_rows(rig.shop)
    load(rig, target=SqlTable("warehouse", "copy", key="id", on_revoke=on_revoke), **SUBJECTS)
    restore = back_up(rig.warehouse, "copy")
    delete_2(rig)
    holds.maintain(rig)
    for _ in range(2):
        restore()
        assert counts(recheck(rig)) == ({"found": 1, "removed": 1}, True)
        assert set(rig.warehouse.column("copy", "email")) - {None} == set(map(address, WITHOUT_2))
    for table in (tables := ("dgs_removed", "dgs_gone_keys")):
        rig.sql(f"UPDATE {table} SET kept_until = kept_until - 91 * 86400")
    holds.maintain(rig)
    assert [rig.sql(f"SELECT 1 FROM {table}") for table in tables] == [[], []]


@pytest.mark.sampled
@pytest.mark.parametrize("how", ["deleted", "marked", "marked before the first read"])
def test_erasing_the_person_of_a_deleted_row_reaches_what_has_only_their_id(shop, how):
    options = {"subjects": {"email": "email", "customer": "id"}, "identifies": ["email", "customer"]}
    fill(shop.shop, "orders", "id integer, buyer integer", (11, 1), (12, 2))
    shop.write(shop.read("orders", task="orders", subjects={"customer": "buyer"}), "orders", task="write_orders")
    if "before" not in how:
        load(shop, deleted_field="gone", **options)
    shop.shop.run(("DELETE FROM people" if how == "deleted" else "UPDATE people SET gone = 1") + " WHERE id = 2")
    load(shop, deleted_field="gone", **options)
    holds.maintain(shop)
    request = shop.ledger().erase({"email": address(2)}).id
    inspections.maintain(shop)
    assert (stored(shop), stored(shop, "orders")) == (WITHOUT_2, [11])
    certificate = inspections.certify(shop, request)
    assert certificate["outcome"] == "complete"
    assert ("people" in certificate["statement"]) == (how != "deleted")


def test_the_links_of_soft_deleted_rows_go_when_they_lead_to_nothing(shop):
    shop.shop.run("UPDATE people SET gone = 1")
    shop.read(people(), deleted_field="gone", subjects={"email": "email", "id": "id"}, identifies=["email", "id"])
    holds.maintain(shop)
    assert shop.ledger().erase({"email": address(2)}).linked_subjects == 0


@pytest.mark.extended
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


@pytest.mark.extended
def test_a_source_that_is_a_tracked_target(shop):
    def onward():
        shop.write(shop.read(people("copy", "warehouse"), detect_deletes=True, task="onward"), "further", task="on")
        return stored(shop, "further")

    load(shop)
    onward()
    shop.shop.run("DELETE FROM people WHERE id = 2")
    shop.write(shop.read("people", task="plain"), "copy", mode="replace")
    assert onward() == WITHOUT_2


@pytest.mark.extended
def test_what_was_revoked_upstream_does_not_count_towards_the_threshold(shop):
    load(shop)
    shop.write(shop.read(people("copy", "warehouse"), detect_deletes=True, task="onward"), "further", task="on")
    shop.shop.run("DELETE FROM people")
    assert load(shop, allow_deletes=6) == stored(shop, "further") == []
    assert shop.read(people("copy", "warehouse"), detect_deletes=True, task="onward")["count"] == 0


@pytest.mark.extended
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


@pytest.mark.extended
def test_keys_leave_the_ledger_with_their_items(rig):
    def size():
        holds.maintain(rig)
        (blocks,) = rig.sql("SELECT coalesce(sum(length(entries)), 0) FROM dgs_source_keys")
        return blocks[0], len(rig.sql("SELECT 1 FROM dgs_source_reads"))

    add_rows(rig.shop)
    for _ in range(2):
        load(rig)
        assert size() == (6 * 12, 1)
    delete_2(rig)
    assert size() == (5 * 12, 2)
    for ids in rig.core.items.of_context("crm"):
        rig.core.pruning.abandon(rig.work().actor, "crm", IdSet(ids), "a test", force=True)
    rig.core.pruning.forget_context("crm")
    assert size() == (0, 0)
