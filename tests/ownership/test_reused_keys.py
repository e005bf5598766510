"""A key that another job has given to someone else, and rows that were edited or moved."""

import pytest

from airflow_provider_dgs import Blank, SqlQuery, SqlTable
from airflow_provider_dgs.model.errors import InvalidError, RetryableError
from tests.support import holds, tracking
from tests.support.certificates import certify, fates, listed
from tests.support.interruptions import at, kill
from tests.support.ownership import KIT, SAM, STORED, ZOE, copy_on, emails, erase, load, outcome, read_customers, refill
from tests.support.purging import fill
from tests.support.restoring import back_up, counts, passed_on, recheck
from tests.support.writing import put, remove, revoke, table, trigger

REFILLED = [(1, ZOE), (2, SAM), (3, KIT)]
DOUBT = ("incomplete", {"doubtful_copies": 1})


@pytest.mark.extended
@pytest.mark.matrix
@pytest.mark.parametrize("subjects", [{"email": "email"}, {"customer": "id"}], ids=["address", "key"])
def test_someone_elses_row_at_a_reused_key_stays_and_the_request_stays_open(sql_rig, subjects):
    rig = sql_rig
    load(rig, subjects=subjects)
    refill(rig.warehouse)
    request = erase(rig, **({"email": KIT} if "email" in subjects else {"customer": 1}))
    rig.prune()
    assert emails(rig) == REFILLED
    assert outcome(rig, request) == DOUBT
    assert listed(rig) == {request: "open"}


def test_keeping_the_row_is_an_exception_and_readers_pass_it_on(rig):
    kit, _ = load(rig)
    refill(rig.warehouse)
    request = erase(rig)
    (found,) = recheck(rig, keys=True)["resources"]
    assert found["doubtful_rows"] == [{"item": kit, "why": "changed", "key": {"id": "1"}}]
    assert counts(recheck(rig, "keep", preview=True)) == ({"kept": 1}, True)
    assert outcome(rig, request) == DOUBT
    assert counts(recheck(rig, "keep")) == ({"kept": 1}, True)
    assert emails(rig) == REFILLED
    assert outcome(rig, request) == ("incomplete", {"findings": 1, "disowned": 1})  # Kit is there under another key
    assert fates(certify(rig, request)) == {"t": {"disowned": 1}}
    assert passed_on(rig) == [1, 2, 3]


@pytest.mark.extended
def test_a_changed_address_is_deleted_on_someones_word(rig):
    load(rig)
    rig.warehouse.run("UPDATE t SET email = 'kit@new.test' WHERE id = 1")
    request = erase(rig)
    assert outcome(rig, request) == DOUBT
    assert counts(recheck(rig, "delete")) == ({"found": 1, "removed": 1}, True)
    assert (emails(rig), outcome(rig, request)) == ([(2, SAM)], ("complete", {}))


def test_a_held_copy_in_doubt_cannot_be_given_up(rig):
    load(rig)
    refill(rig.warehouse)
    erase(rig)
    holds.place(rig, email=KIT)
    assert counts(recheck(rig, "keep")) == ({"doubtful": 1}, False)


@pytest.mark.extended
@pytest.mark.parametrize(
    "edit", ["tier = 'gold'", "note = 'called'", "name = 'K. Birch', note = NULL", "email = ' KIT@example.test'"]
)
def test_an_edit_to_another_column_does_not_stop_the_deletion(sql_rig, edit):
    rig = sql_rig
    load(rig)
    rig.warehouse.run(f"UPDATE t SET {edit} WHERE id = 1", "ALTER TABLE t ADD COLUMN extra int")
    request = erase(rig)
    assert (emails(rig), outcome(rig, request)) == ([(2, SAM)], ("complete", {}))


def test_a_subject_tells_rows_apart_under_any_name(rig):
    rig.shop.run("CREATE TABLE c (id int, ref text, a text, b text)")
    rig.shop.run("INSERT INTO c VALUES (1, 'r1', 'a1', 'b1'), (2, 'r2', 'a2', 'b2')")
    renamed = rig.transform(
        lambda row: {"id": row["id"], "x": row["ref"], "a": row["a"], "b": row["b"]},
        rig.read("c", subjects={"member": "ref"}),
        field_lineage={"x": "ref"},
    )
    rig.write(renamed, "t")
    rig.warehouse.run("UPDATE t SET x = 'r9' WHERE id = 1", "UPDATE t SET a = 'new', b = 'new' WHERE id = 2")
    erase(rig, member=["r1", "r2"])
    assert rig.warehouse.column("t", "id") == [1]


@pytest.mark.sampled
@pytest.mark.parametrize("address", ["n/a", None, "home@example.test"])
def test_a_value_that_others_have_too_does_not_prove_whose_row_it_is(rig, address):
    kit, _ = put(rig, [{"id": n, "email": address, "name": name} for n, name in ((1, "Kit"), (2, "Sam"))])
    rig.warehouse.run("UPDATE t SET name = 'Zoe' WHERE id = 1")
    revoke(rig, kit)
    assert rig.delete()["resources"][0]["doubtful"] == 1
    assert rig.warehouse.column("t", "name") == ["Sam", "Zoe"]


def test_rows_without_an_identifier_go_by_most_of_their_columns(rig):
    rows = [{"id": n, "total": n + 0.5, "item": f"thing {n}", "code": n * 7, "state": "new"} for n in (1, 2, 3)]
    ids = put(rig, rows)
    rig.warehouse.run(
        "UPDATE t SET total = 9, state = 'paid' WHERE id = 1",
        "UPDATE t SET total = 9, item = 'other', code = 99 WHERE id = 2",
    )
    revoke(rig, *ids[:2])
    rig.delete()
    assert rig.warehouse.column("t", "id") == [2, 3]


def test_blanking_spares_someone_elses_row_too(rig):
    load(rig, table(on_revoke=Blank(["email", "name"])))
    refill(rig.warehouse)
    assert outcome(rig, erase(rig)) == DOUBT
    assert emails(rig) == REFILLED


def test_a_row_that_changes_hands_between_the_look_and_the_deletion_stays(sql_rig):
    rig = sql_rig
    load(rig)
    with at("sql.erase", lambda: refill(rig.warehouse)), pytest.raises(RetryableError, match="changed its"):
        erase(rig)
    assert emails(rig) == REFILLED


def test_replacing_leaves_an_old_row_that_is_someone_elses_now(rig):
    load(rig, mode="replace")
    refill(rig.warehouse)
    rig.write(read_customers(rig, {2: SAM}), "t", mode="replace")
    assert emails(rig) == REFILLED
    assert counts(recheck(rig)) == ({"doubtful": 1}, False)
    recheck(rig, "delete")
    rig.write(read_customers(rig, {2: SAM}), "t", mode="replace")
    assert emails(rig) == REFILLED[1:]


@pytest.mark.extended
def test_what_was_copied_from_a_reused_key_waits_for_the_same_decision(rig):
    load(rig)
    refill(rig.warehouse)
    copy_on(rig)
    request = erase(rig)
    assert emails(rig) == emails(rig, "u") == REFILLED
    assert outcome(rig, request) == ("incomplete", {"doubtful_copies": 2})
    assert [row["why"] for each in recheck(rig)["resources"] for row in each["doubtful_rows"]] == [
        "changed",
        "inherited",
    ]
    recheck(rig, "delete")
    assert emails(rig) == emails(rig, "u") == REFILLED[1:]


def test_a_query_that_computes_a_column_under_its_name_raises_no_doubt(rig):
    load(rig)
    copy_on(rig, SqlQuery("warehouse", "SELECT id, name AS email FROM t", derives_from=[STORED]))
    assert outcome(rig, erase(rig)) == ("complete", {})
    assert emails(rig, "u") == [(2, "Sam Alder")]


def test_rows_of_a_tracked_operator_have_fingerprints_that_follow_its_runs(rig):
    load(rig, "a")
    rig.warehouse.run("CREATE TABLE b (id int, email text, name text, tier text, note text)")
    for email in ("email", "'x' || email"):
        tracking.tracked(rig, ["DELETE FROM b", f"INSERT INTO b SELECT id, {email}, name, tier, note FROM a"])
    assert outcome(rig, erase(rig, email=SAM)) == ("complete", {})
    refill(rig.warehouse, "b")
    assert outcome(rig, erase(rig)) == DOUBT
    assert emails(rig, "b") == REFILLED


@pytest.mark.extended
@pytest.mark.parametrize("name", ["a.csv", "a.jsonl"])
def test_a_file_keeps_someone_elses_row_and_loses_an_edited_one(rig, area, name):
    load(rig, area.target(name))
    area.put(name, area.get(name).replace(b"kit@", b"zoe@").replace(b"Kit Birch", b"Zoe").replace(b"note 2", b"x"))
    request = erase(rig)
    assert outcome(rig, request) == DOUBT
    assert outcome(rig, erase(rig, email=SAM)) == ("complete", {})
    assert [row["email"] for row in area.rows()] == [ZOE]


def test_a_whole_file_with_other_content_stays(rig, area):
    ids = put(rig, [{"path": name, "content": name * 3} for name in "ab"], area.files("d/", format="bytes"))
    area.put("d/a", b"someone else's")
    revoke(rig, *ids)
    rig.delete()
    assert area.get("d/a") == b"someone else's"
    assert not area.holds("bbb")


MOVES = {
    "renamed": ["ALTER TABLE t RENAME TO old", "CREATE TABLE t AS SELECT * FROM old WHERE id < 0"],
    "key updated": ["UPDATE t SET id = 9 WHERE id = 1"],
}


@pytest.mark.extended
@pytest.mark.parametrize("move", MOVES)
def test_a_row_that_was_not_there_is_not_verified(sql_rig, move):
    rig = sql_rig
    kit, _ = load(rig)
    rig.warehouse.run(*MOVES[move])
    request = erase(rig)
    assert outcome(rig, request) == ("incomplete", {"findings": 1, "absent": 1})
    assert fates(certify(rig, request)) == {"t": {"absent": 1}}
    assert [(event.status, event.action) for event in rig.ledger().history([kit])][-1] == ("DELETED", "absent")


@pytest.mark.extended
def test_a_row_in_a_detached_partition_is_not_verified(new_rig):
    rig = new_rig("postgresql")
    rig.warehouse.run(
        "CREATE TABLE t (id int, email text, name text, tier text, note text) PARTITION BY LIST (id)",
        *(f"CREATE TABLE t{n} PARTITION OF t FOR VALUES IN ({n})" for n in (1, 2)),
    )
    load(rig, SqlTable("warehouse", "t", key=["id"]))
    rig.warehouse.run("ALTER TABLE t DETACH PARTITION t1")
    assert outcome(rig, erase(rig)) == ("incomplete", {"findings": 1, "absent": 1})


def test_a_row_that_left_its_file_is_not_verified(rig, new_area):
    disk = new_area("disk")
    load(rig, disk.target("a.csv"))
    disk.put("a.csv", b"".join(line for line in disk.get("a.csv").splitlines(True) if b"kit@" not in line))
    assert outcome(rig, erase(rig)) == ("complete_with_exceptions", {"absent": 1})


@pytest.mark.extended
@pytest.mark.matrix
@pytest.mark.parametrize("on_revoke", ["delete", Blank({"email": "gone", "name": None})], ids=["delete", "blank"])
def test_a_row_that_a_killed_deleter_removed_is_verified_by_its_retry(rig, on_revoke):
    load(rig, table(on_revoke=on_revoke))
    request = rig.ledger().erase({"email": KIT}).id
    kill(rig.delete, "copies.drop")
    assert KIT not in rig.warehouse.column("t", "email")
    rig.delete()
    assert fates(certify(rig, request)) == {"t": {"verified" if on_revoke == "delete" else "blanked": 1}}
    assert rig.sql("SELECT * FROM dgs_sightings") == []


def test_a_row_that_was_blocked_and_then_moved_is_not_verified(rig):
    load(rig)
    rig.warehouse.run("CREATE TABLE n (c bigint REFERENCES t (id))", "INSERT INTO n VALUES (1)")
    with pytest.raises(RetryableError, match="refer"):
        erase(rig)
    rig.warehouse.run("DELETE FROM n", *MOVES["key updated"])
    assert outcome(rig, erase(rig)) == ("incomplete", {"findings": 1, "absent": 1})


@pytest.mark.sampled
@pytest.mark.matrix
def test_a_write_that_a_trigger_undoes_in_one_row_of_many_is_refused(sql_rig):
    rig = sql_rig
    rows = [{"id": n, "email": f"{n}@example.test"} for n in range(500)]
    ids = put(rig, rows)
    if rig.warehouse.kind == "sqlite":
        undo = "UPDATE t SET email = OLD.email WHERE id = 1"
        rig.warehouse.run(f"CREATE TRIGGER undo AFTER UPDATE ON t WHEN OLD.id = 1 BEGIN {undo}; END")
    else:
        keep = "IF OLD.id = 1 THEN {}NEW.email = OLD.email; END IF"
        trigger(rig.warehouse, "UPDATE", "t", postgresql=keep.format("") + "; RETURN NEW", mariadb=keep.format("SET "))
    with pytest.raises(InvalidError, match="kept the earlier value of 'email'"):
        put(rig, [{**row, "email": f"new{row['email']}"} for row in rows])
    remove(rig, ids[1])
    assert "1@example.test" not in rig.warehouse.column("t", "email")


@pytest.mark.extended
def test_an_older_version_of_an_erased_row_does_not_pass_for_the_live_items(rig):
    load(rig)
    restore = back_up(rig.warehouse, "t")
    rig.warehouse.run("UPDATE t SET note = 'newer'")
    request = erase(rig)
    rig.write(read_customers(rig, {1: ZOE}), "t")
    assert counts(recheck(rig)) == ({}, True)
    restore()
    assert counts(recheck(rig)) == ({"doubtful": 1}, False)
    assert outcome(rig, request) == ("incomplete", {"doubtful_rows": 1})


def load_one(rig, subjects, **kit):
    """Kit's row at the key 1, beside Sam's, which differs in every column."""
    rows = [(1, *kit.values()), (2, *(f"2{value}" for value in kit.values()))]
    fill(rig.shop, "c", ", ".join(["id int", *(f"{name} varchar(40)" for name in kit)]), *rows)
    rig.write(rig.read("c", subjects={"customer": "id", **subjects}), "t")


@pytest.mark.extended
@pytest.mark.parametrize(
    ("subjects", "kit"),
    [
        ({"email": "email"}, {"email": "noemail@shop.test"}),
        ({}, {"manager": "ann@corp.test"}),
        ({}, {"cc": "ann@corp.test"}),
    ],
)
def test_an_address_that_is_not_the_persons_own_does_not_outweigh_another_name(rig, subjects, kit):
    load_one(rig, subjects, name="Kit", **kit)
    rig.warehouse.run("UPDATE t SET name = 'Zoe' WHERE id = 1")
    assert outcome(rig, erase(rig, customer=1)) == DOUBT
    assert "Zoe" in rig.warehouse.column("t", "name")


@pytest.mark.extended
@pytest.mark.parametrize(
    ("subjects", "kit", "edit"),
    [
        ({}, {"name": "Kit", "manager": "ann@corp.test"}, "manager = 'bo@corp.test'"),
        ({"phone": "phone"}, {"phone": "+1 202-555-0143"}, "phone = '+12025550143'"),
    ],
)
def test_ordinary_upkeep_of_a_row_raises_no_doubt(rig, subjects, kit, edit):
    load_one(rig, subjects, **kit)
    rig.warehouse.run(f"UPDATE t SET {edit} WHERE id = 1")
    assert outcome(rig, erase(rig, customer=1)) == ("complete", {})


def test_a_new_status_and_time_of_change_raise_no_doubt(rig):
    ids = put(rig, [{"id": n, "status": f"step {n}", "updated_at": f"2026-01-0{n}"} for n in (1, 2)])
    rig.warehouse.run("UPDATE t SET status = 'sent', updated_at = '2026-02-01'")
    remove(rig, *ids)
    assert rig.warehouse.rows("t") == []
