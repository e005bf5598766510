"""A writer with `Blank` stores the later rows of erased people blanked."""

from datetime import timedelta

import pytest

from airflow_provider_dgs import Blank, SqlTable
from airflow_provider_dgs.erasure.update_status import update_batches
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.items import Status
from tests.support import holds
from tests.support.blanking import (
    INVOICES,
    KIT,
    REFUND,
    SAM,
    SUBJECTS,
    Load,
    mentions_kit,
    open_shop,
    staged_text,
    totals,
)
from tests.support.certificates import ask, certify, listed, maintain, verdict
from tests.support.filters import mask
from tests.support.interleaving import Killed, kill, once
from tests.support.matrix import extended
from tests.support.restoring import counts, passed_on, recheck
from tests.support.writing import recorded, trigger


def erased(rig):
    """Load the shop, and erase Kit. Returns the request."""
    Load(open_shop(rig)).copy()
    request = ask(rig, KIT)
    maintain(rig)
    return request


def assert_right(rig):
    assert totals(rig.warehouse) == totals(rig.shop)
    assert not mentions_kit(rig.warehouse.rows("invoices"))
    assert rig.warehouse.rows("invoices")[1] == (2, 2, "Sam Ash", SAM, 20)


@pytest.mark.extended
@pytest.mark.matrix
@pytest.mark.parametrize("mode", [*extended("upsert"), "replace"])
def test_a_refund_and_a_correction_are_stored_and_no_personal_value_ever_lands(sql_rig, mode):
    rig = sql_rig
    erased(rig)
    before = rig.warehouse.rows("invoices", "id, email")
    rig.warehouse.run("CREATE TABLE landed (name text, email text)")
    note = "INSERT INTO landed VALUES (NEW.name, NEW.email)"
    for event in ("INSERT", "UPDATE"):
        trigger(rig.warehouse, event, "invoices", postgresql=f"{note}; RETURN NEW", sqlite=note, mariadb=note)
    rig.shop.run(REFUND, "UPDATE invoices SET total = 90 WHERE id = 1")
    result = Load(rig).copy(mode=mode, chunk_size=2)
    assert result == {"in": 5, "out": 2, "dropped": 0, "removed": 0, "blanked": 3}
    assert_right(rig)
    after = rig.warehouse.rows("invoices", "id, email")
    assert (after[:4], len({email for _, email in after})) == (before, 5)
    assert len(landed := rig.warehouse.rows("landed")) == 2  # the other rows are unchanged
    assert not mentions_kit([landed, staged_text(rig)])
    assert (recorded(rig), counts(recheck(rig)), passed_on(rig, "invoices")) == (
        ["2", "4"],
        ({}, True),
        [1, 2, 3, 4, 5],
    )


def test_a_new_table_with_unique_columns_and_constants_of_its_own(sql_rig):
    rig = open_shop(sql_rig)
    rig.warehouse.run(
        """CREATE TABLE invoices (id int PRIMARY KEY, customer_id int NOT NULL, name varchar(40) NOT NULL,
           email varchar(80) NOT NULL, total int, note varchar(9) DEFAULT 'dear')"""
    )
    blank = Blank({"name": "erased", "note": None}, random=["email", "customer_id"])
    target = SqlTable("warehouse", "invoices", key="id", on_revoke=blank)
    rig.erase(email=KIT)
    for _ in range(2):
        assert Load(rig, blank).copy(target, mode="replace")["blanked"] == 2
        first, _, third, _ = rig.warehouse.rows("invoices")
        assert (first[2], first[4:], third[4:]) == ("erased", (100, None), (30, None))
        assert first[1] < third[1] < 0


@pytest.mark.extended
def test_another_writer_of_the_batch_drops_the_rows(rig):
    erased(rig)
    load = Load(rig)
    batch = load.read()
    assert (batch["count"], [item["id"] for item in rig.items(batch)]) == (2, [2, 4])
    assert load.write(batch, "marketing", task="other") == {"in": 2, "out": 2, "dropped": 0, "removed": 0}
    assert load.write(batch)["blanked"] == 2
    assert rig.warehouse.column("marketing", "id") == [2, 4]


@pytest.mark.extended
def test_without_a_blank_writer_nothing_of_the_person_is_staged_and_one_that_comes_anyway_says_so(lite, caplog):
    erased(lite)
    batch = lite.transform(dict, lite.read("invoices", **SUBJECTS))
    assert not mentions_kit(staged_text(lite))
    assert lite.write(batch, INVOICES)["left_out"] == 2
    assert "2 rows of revoked items were NOT stored" in caplog.text


@pytest.mark.extended
@pytest.mark.parametrize("in_files", [*extended(False), True])
def test_no_certificate_is_complete_while_rows_wait_and_reloads_do_not_keep_the_request_open(
    new_rig, tmp_path, in_files
):
    rig = new_rig("sqlite", **({"staging_url": str(tmp_path / "staging")} if in_files else {}))
    request = erased(rig)
    done = verdict(certify(rig, request))
    assert done == ("complete_with_exceptions", {"blanked": 2, "found_blanked": 1})
    rig.shop.run(REFUND)
    batch = (load := Load(rig)).read()
    maintain(rig)
    outcome, parts = verdict(certify(rig, request))
    assert (outcome, parts["staged_payloads"]) == ("incomplete", 3)
    load.write(batch)
    assert not mentions_kit(staged_text(rig))
    remembered = rig.sql("SELECT sum(length(entries)) FROM dgs_removed")
    for _ in range(3):
        maintain(rig)
        assert listed(rig) == {}
        assert verdict(certify(rig, request)) == (done[0], {"blanked": 3, "found_blanked": 1})
        Load(rig).copy(mode="replace")
        assert listed(rig) == {}
    assert rig.sql("SELECT sum(length(entries)) FROM dgs_removed") == remembered
    assert_right(rig)


@pytest.mark.extended
def test_rows_stop_waiting_for_a_writer_that_does_not_come(lite, caplog):
    request = erased(lite)
    batch = (load := Load(lite)).read()
    lite.sql("UPDATE dgs_batch_waits SET ends_at = ends_at - 12 * 3600")
    maintain(lite)
    assert not mentions_kit(staged_text(lite))
    assert certify(lite, request)["outcome"] == "complete_with_exceptions"
    assert load.write(batch, mode="replace")["left_out"] == 2
    assert "clear the reader" in caplog.text
    assert_right(lite)


@pytest.mark.extended
@pytest.mark.parametrize("mode", [*extended("upsert"), "replace"])
@pytest.mark.parametrize("point", [None, "writer.run", "writer.commit", "sql.write"])
def test_an_erasure_between_the_read_and_the_write(rig, monkeypatch, mode, point):
    batch = (load := Load(open_shop(rig))).read()
    if point == "sql.write":  # too late: the rows land, and are the deleter's
        if rig.warehouse.kind == "sqlite":
            point = "writer.places"
        once(monkeypatch, point, before=lambda: ask(rig, KIT))
    elif point:
        once(monkeypatch, point, before=lambda: rig.erase(email=KIT))
    else:
        rig.erase(email=KIT)
    result = load.write(batch, mode=mode)
    assert (result["out"], result.get("blanked")) == ((4, None) if point == "sql.write" else (2, 2))
    if point == "sql.write":
        rig.delete()
    assert_right(rig)


@pytest.mark.extended
def test_a_reload_between_the_erasure_and_maintenance(rig):
    Load(open_shop(rig)).copy()
    request = ask(rig, KIT)
    Load(rig).copy(mode="replace")
    assert_right(rig)
    maintain(rig)
    assert verdict(certify(rig, request)) == ("complete_with_exceptions", {"blanked": 2, "found_blanked": 1})


@pytest.mark.extended
@pytest.mark.parametrize("point", [*extended("writer.commit", "sql.write"), "writer.written", "write.record_blanked"])
@pytest.mark.parametrize("maintained", [*extended(False), True])
def test_a_retry_after_a_kill(rig, monkeypatch, point, maintained):
    request = erased(rig)
    rig.shop.run(REFUND)
    batch = (load := Load(rig)).read()
    once(monkeypatch, point, before=kill)
    with pytest.raises(Killed):
        load.write(batch, mode="replace")
    if maintained:
        rig.lapse_leases()
        maintain(rig)
        assert certify(rig, request)["outcome"] == "incomplete"
    load.write(batch, mode="replace")
    load.write(batch, mode="replace")  # as when it is cleared after its success
    assert_right(rig)
    maintain(rig)
    assert (certify(rig, request)["outcome"], listed(rig)) == ("complete_with_exceptions", {})
    assert counts(recheck(rig)) == ({}, True)


@pytest.mark.parametrize("whole_table", [False, *extended(True)])
def test_held_rows_stay_as_they_are_and_new_ones_are_stored_blanked(rig, caplog, whole_table):
    Load(open_shop(rig)).copy()
    before = rig.warehouse.rows("invoices")
    hold = holds.place(rig, resources=[INVOICES]) if whole_table else holds.place(rig, email=KIT)
    rig.erase(email=KIT)
    rig.shop.run(REFUND)
    for _ in range(2):
        result = Load(rig).copy(mode="replace")
        assert (result["blanked"], result["left_out"]) == (1, 2)
        *old, refund = rig.warehouse.rows("invoices")
        assert (old, refund[4], mentions_kit(refund)) == (before, -30, False)
    assert "a legal hold keeps the rows" in caplog.text
    holds.release(rig, hold)
    maintain(rig)
    assert_right(rig)
    assert not mentions_kit(staged_text(rig))


@pytest.mark.extended
def test_a_live_row_keeps_a_key_that_an_erased_one_has_too(lite, caplog):
    erased(lite)
    lite.shop.run("CREATE TABLE twice AS SELECT * FROM invoices", "UPDATE twice SET id = 2 WHERE id = 3")
    load = Load(lite)
    assert load.write(load.read("twice"))["left_out"] == 1
    assert "another row has their key" in caplog.text
    assert_right(lite)


def test_a_target_that_is_keyed_by_item_ids_does_not_get_a_row_twice(lite, caplog):
    target = SqlTable("warehouse", "invoices", dgs_id_column="item", on_revoke=Blank(["name", "email"]))
    Load(open_shop(lite)).copy(target)
    lite.erase(email=KIT)
    assert Load(lite).copy(target, mode="replace")["left_out"] == 2
    assert lite.warehouse.column("invoices", "id") == [1, 2, 3, 4]
    assert "dgs_id_column is its key" in caplog.text


@pytest.mark.extended
def test_a_trigger_that_fills_a_blank_column_again_rolls_the_rows_back(new_rig):
    rig = new_rig("postgresql")
    erased(rig)
    trigger(rig.warehouse, "INSERT", "invoices", postgresql="NEW.name = 'looked up'; RETURN NEW")
    rig.shop.run(REFUND)
    with pytest.raises(InvalidError, match="1 rows of revoked items cannot be stored blanked"):
        Load(rig).copy()
    assert rig.warehouse.column("invoices", "id") == [1, 2, 3, 4]


def test_rows_that_have_expired_are_stored_blanked_too(lite):
    open_shop(lite).shop.run(
        "ALTER TABLE invoices ADD day text", "UPDATE invoices SET day = '2001-01-01' WHERE id IN (1, 3)"
    )
    load = Load(lite)
    assert load.write(load.read(expires_in=timedelta(days=1), expiry_field="day"))["blanked"] == 2
    assert (totals(lite.warehouse), mentions_kit(lite.warehouse.rows("invoices"))) == (totals(lite.shop), False)


@pytest.mark.extended
def test_a_reader_that_runs_for_each_item_counts_the_erased_ones_as_left_out(lite):
    erased(lite)
    load = Load(lite)
    again = load.read(SqlTable("shop", "invoices", where="id = :id"), load.read())
    assert load.write(again)["left_out"] == 2


@pytest.mark.extended
@pytest.mark.parametrize("step", range(3))
def test_a_bad_batch_that_is_revoked_changes_no_row(lite, step):
    erased(lite)
    before = lite.warehouse.rows("invoices")
    lite.shop.run("UPDATE invoices SET total = total * 100")
    batch = bad = (load := Load(lite)).read()
    for number, task in enumerate(
        [lambda b: load.transform(dict, b), lambda b: load.filter(b, mask("name", "Sam")), load.write]
    ):
        if number == step:
            update_batches(lite.work(), bad, Status.REVOKED)
        batch = task(batch)
    assert ("blanked" in batch, lite.warehouse.rows("invoices")) == (False, before)
    assert not mentions_kit(staged_text(lite))


@pytest.mark.extended
def test_a_blanked_row_that_the_source_has_lost_stays_with_a_warning(sql_rig, caplog):
    erased(sql_rig)
    Load(sql_rig).copy(mode="replace")
    assert "not in this load" not in caplog.text
    sql_rig.shop.run("DELETE FROM invoices WHERE id > 2")
    Load(sql_rig).copy(mode="replace")
    assert totals(sql_rig.warehouse) == {1: 100, 2: 20, 3: 30}
    assert "1 blanked rows in" in caplog.text


@pytest.mark.extended
def test_after_a_lift_a_reload_fills_the_rows_again_and_another_erasure_blanks_them(lite):
    erased(lite)
    Load(lite).copy(mode="replace")
    lite.ledger().lift_suppression({"email": KIT})
    assert Load(lite).copy(mode="replace")["out"] == 4
    maintain(lite)
    assert lite.warehouse.rows("invoices") == lite.shop.rows("invoices")
    request = ask(lite, KIT)
    maintain(lite)
    assert certify(lite, request)["outcome"] == "complete_with_exceptions"
    assert_right(lite)


@pytest.mark.extended
@pytest.mark.parametrize("why", ["erased", "expired"])
def test_what_a_function_made_keeps_the_certificate_incomplete_after_the_readers_rows_have_gone(lite, why):
    open_shop(lite).shop.run("ALTER TABLE invoices ADD day text DEFAULT '2001-01-01'")
    request = ask(lite, KIT) if why == "erased" else None
    expiry = {} if request else {"expires_in": timedelta(days=1), "expiry_field": "day"}
    read = (load := Load(lite)).read(**SUBJECTS, **expiry)
    made = load.transform(dict, read)
    lite.sql("UPDATE dgs_batches SET expires_at = 0 WHERE id = :id", id=read["batch"])
    maintain(lite)
    lite.prune()
    request = request or ask(lite, KIT)
    maintain(lite)
    assert mentions_kit(staged_text(lite))
    assert certify(lite, request)["outcome"] == "incomplete"
    load.write(made)
    maintain(lite)
    assert (totals(lite.warehouse), listed(lite), mentions_kit(staged_text(lite))) == (totals(lite.shop), {}, False)


def test_a_later_row_whose_note_has_the_erased_address_is_not_stored(lite, caplog):
    open_shop(lite).erase(email=KIT)
    lite.shop.run(
        "ALTER TABLE invoices ADD note text DEFAULT 'Paid'",
        "UPDATE invoices SET note = 'Sent to ' || upper(email) || '.' WHERE id > 2",
    )
    result = Load(lite).copy()
    assert (result["blanked"], result["left_out"], lite.warehouse.column("invoices", "id")) == (1, 1, [1, 2, 4])
    assert not mentions_kit([lite.warehouse.rows("invoices"), caplog.text])
    assert "'note' has the person's address or number: add that to Blank" in caplog.text
