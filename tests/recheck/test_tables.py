"""Restore: the erased rows do not come back into service."""

import json
import random
from datetime import timedelta

import pytest

from airflow_provider_dgs import Blank, SqlQuery, SqlTable, Status
from airflow_provider_dgs.erasure import holds
from airflow_provider_dgs.erasure.assertions import forget
from airflow_provider_dgs.erasure.rebind import rebind
from tests.support import purging
from tests.support.interleaving import Killed, kill, once
from tests.support.layout import packed_keys
from tests.support.restoring import ADA, KIT, PEOPLE, SAM, back_up, counts, load_people, passed_on, recheck
from tests.support.services import Service
from tests.support.writing import named, put, recorded, remove, revoke, statuses, table

ONE_REMOVED = ({"found": 1, "removed": 1}, True)
ONE_DOUBTFUL = ({"doubtful": 1}, False)
NOTHING = ({}, True)


@pytest.fixture
def one(new_rig):
    return new_rig("sqlite")


def erase_and_restore(rig, target="t"):
    """Returns Kit's item, which is pruned."""
    kit, _, _ = load_people(rig, target)
    restore = back_up(rig.warehouse, "t")
    rig.erase(email=KIT)
    rig.prune()
    assert rig.ledger().statuses([kit]) == {}
    restore()
    return kit


@pytest.mark.extended
def test_a_restored_row_is_withheld_previewed_and_deleted_after_pruning(sql_rig, caplog):
    rig = sql_rig
    kit = erase_and_restore(rig)
    assert passed_on(rig) == [2, 3]
    assert "Run `dgs recheck`" in caplog.text
    history = rig.sql("SELECT count(*) FROM dgs_history")
    assert counts(recheck(rig, preview=True)) == ({"found": 1}, False)
    assert (rig.warehouse.rows("t"), rig.sql("SELECT count(*) FROM dgs_history")) == (PEOPLE, history)

    assert counts(recheck(rig)) == ONE_REMOVED
    assert rig.warehouse.rows("t") == PEOPLE[1:]
    assert [event.action for event in rig.ledger().history([kit])][-4:] == [
        "verified",
        "restored",
        "removed",
        "verified",
    ]
    assert counts(recheck(rig)) == NOTHING
    rig.prune()
    assert (rig.ledger().statuses([kit]), recorded(rig)) == ({}, ["2", "3"])


@pytest.mark.extended
def test_a_second_restore_before_pruning_is_found_too(rig):
    kit, _, _ = load_people(rig)
    restore = back_up(rig.warehouse, "t")
    rig.erase(email=KIT)
    for _ in range(2):
        restore()
        assert counts(recheck(rig)) == ONE_REMOVED
        assert (rig.warehouse.rows("t"), statuses(rig, kit)) == (PEOPLE[1:], ["DELETED"])


@pytest.mark.extended
def test_blanked_rows_are_blanked_again_and_pass_while_they_are_blank(sql_rig):
    rig = sql_rig
    load_people(rig, table(on_revoke=Blank({"email": "gone"})))
    restore = back_up(rig.warehouse, "t")
    rig.erase(email=KIT)
    assert (passed_on(rig), counts(recheck(rig))) == ([1, 2, 3], NOTHING)
    restore()
    query = SqlQuery("warehouse", "SELECT id, upper(email) AS loud FROM t", derives_from=[table()])
    assert passed_on(rig) == passed_on(rig, query) == [2, 3]
    assert counts(recheck(rig)) == ONE_REMOVED
    assert (rig.warehouse.rows("t"), passed_on(rig)) == ([(1, "gone"), *PEOPLE[1:]], [1, 2, 3])


@pytest.mark.extended
def test_only_the_erased_columns_of_a_shared_row_go_again(rig):
    rig.warehouse.run("CREATE TABLE t (id int, name text, score int)")
    (name,) = put(rig, named(1), table(on_revoke="delete"))
    (score,) = put(rig, [{"id": 1, "score": 7}], table(on_revoke="delete"), task="other")
    restore = back_up(rig.warehouse, "t")
    remove(rig, name)
    assert passed_on(rig) == [1]
    restore()
    assert (passed_on(rig), counts(recheck(rig))) == ([], ONE_REMOVED)
    assert (rig.warehouse.rows("t"), statuses(rig, score)) == ([(1, None, 7)], ["STORED"])


@pytest.mark.extended
def test_a_reused_key_is_never_deleted_without_a_decision(rig):
    kit, sam, _ = load_people(rig)
    rig.erase(email=[KIT, SAM])
    rig.warehouse.run("INSERT INTO t VALUES (1, 'new@example.test'), (2, 'sam@older.test')")
    result = recheck(rig, keys=True)
    assert (counts(result), passed_on(rig)) == (({"doubtful": 2}, False), [3])
    assert result["resources"][0]["doubtful_rows"][0] == {"item": kit, "why": "differs", "key": {"id": "1"}}
    assert "key" not in recheck(rig)["resources"][0]["doubtful_rows"][0]

    assert counts(recheck(rig, "delete", {sam}, preview=True)) == ({"found": 1, "doubtful": 1}, False)
    assert rig.warehouse.column("t", "id") == [1, 2, 3]
    assert counts(recheck(rig, "keep", {kit})) == ({"kept": 1, "doubtful": 1}, False)
    assert [item for item, _ in rig.core.reappearances.doubted()] == [sam]
    assert counts(recheck(rig, "delete")) == ONE_REMOVED
    assert rig.warehouse.rows("t") == [(1, "new@example.test"), (3, ADA)]
    assert (passed_on(rig), counts(recheck(rig))) == ([1, 3], NOTHING)
    assert rig.core.reappearances.doubted() == []


@pytest.mark.extended
def test_the_erased_row_is_still_known_at_a_key_that_was_kept(one):
    load_people(one)
    restore = back_up(one.warehouse, "t")
    one.erase(email=KIT)
    one.warehouse.run("INSERT INTO t VALUES (1, 'new@example.test')")
    recheck(one)
    assert recheck(one, "keep")["kept"] == 1
    restore()
    assert (passed_on(one), counts(recheck(one))) == ([2, 3], ONE_REMOVED)


@pytest.mark.extended
@pytest.mark.parametrize(
    "again",
    [
        "INSERT INTO t VALUES (1, 'x', 'someone else')",
        "INSERT INTO t VALUES (1, 'x', 'kit'), (1, 'x', 'someone else')",
        "INSERT INTO t VALUES (1, 'x', 'someone else'), (1, 'x', 'kit')",
    ],
)
def test_equal_written_columns_do_not_make_a_row_the_erased_one(rig, again):
    rig.warehouse.run("CREATE TABLE t (id int, name text, owner text)", "INSERT INTO t VALUES (1, NULL, 'kit')")
    remove(rig, *put(rig, named(1), table(on_revoke="delete")))
    rig.warehouse.run(again)
    assert counts(recheck(rig)) == ONE_DOUBTFUL
    assert "someone else" in rig.warehouse.column("t", "owner")


def test_a_row_with_nothing_but_a_key_and_nulls_is_doubtful(rig):
    rig.warehouse.run("CREATE TABLE t (id int, note text)")
    remove(rig, *put(rig, [{"id": 1, "note": None}]), *put(rig, [{"id": 1}], "bare"))
    rig.warehouse.run("INSERT INTO t VALUES (1, NULL)", "INSERT INTO bare VALUES (1)")
    assert counts(recheck(rig)) == ({"doubtful": 2}, False)


def test_a_decision_covers_only_rows_that_were_reported(one):
    remove(one, *put(one, named(1, 2)))
    one.warehouse.run("INSERT INTO t VALUES (1, 'older')")
    recheck(one)
    one.warehouse.run("INSERT INTO t VALUES (2, 'a newcomer')")
    assert counts(recheck(one, "delete")) == ({"found": 1, "removed": 1, "doubtful": 1}, False)
    assert one.warehouse.rows("t") == [(2, "a newcomer")]


def test_columns_that_a_later_writer_left_as_it_found_them_are_doubtful(rig):
    rig.warehouse.run("CREATE TABLE t (id int, name text, score int)")
    target = table(on_revoke="delete")
    remove(rig, *put(rig, named(1, 2), target))
    rig.warehouse.run("INSERT INTO t VALUES (1, 'x', NULL)")
    put(rig, [{"id": 1, "score": 7}, {"id": 2, "score": 8}], target, task="other")
    assert (passed_on(rig), counts(recheck(rig))) == ([2], ONE_DOUBTFUL)
    assert counts(recheck(rig, "delete")) == ONE_REMOVED
    assert (rig.warehouse.rows("t"), passed_on(rig)) == ([(1, None, 7), (2, None, 8)], [1, 2])


def test_a_plainly_revoked_row_waits_while_its_person_may_be_held(one):
    kit, _, _ = load_people(one)
    restore = back_up(one.warehouse, "t")
    remove(one, kit)
    one.prune()
    hold = holds.place(one.work(), who="tester", reason="A dispute", subjects={"email": KIT})
    restore()
    assert counts(recheck(one)) == counts(recheck(one, "keep")) == ONE_DOUBTFUL
    assert (one.warehouse.rows("t"), passed_on(one)) == (PEOPLE, [2, 3])
    holds.release(one.work(), hold.id, who="tester", reason="Settled")
    assert counts(recheck(one)) == ONE_REMOVED


def test_a_column_added_since_makes_no_difference_and_a_dropped_one_makes_doubt(one):
    ids = put(one, [{"id": n, "a": "x", "b": "y"} for n in (1, 2)])
    remove(one, *ids)
    one.warehouse.run("ALTER TABLE t ADD c int", "INSERT INTO t VALUES (1, 'x', 'y', 5)")
    assert counts(recheck(one)) == ONE_REMOVED
    one.warehouse.run("ALTER TABLE t DROP b", "INSERT INTO t VALUES (2, 'x', NULL)")
    assert counts(recheck(one)) == ONE_DOUBTFUL


@pytest.mark.extended
@pytest.mark.parametrize("on_revoke", ["delete", Blank(["name"])], ids=["delete", "blank"])
def test_a_key_that_a_live_item_took_over(rig, on_revoke):
    target = table(on_revoke=on_revoke)
    erased = put(rig, named(1, name="kit"), target)
    restore = back_up(rig.warehouse, "t")
    remove(rig, *erased)
    put(rig, named(1, name="sam"), target)
    assert (passed_on(rig), counts(result := recheck(rig))) == ([1], NOTHING)
    assert result["resources"][0]["taken_over"] == 1
    restore()
    result = recheck(rig)
    assert (counts(result), result["resources"][0]["doubtful_rows"][0]["why"]) == (ONE_DOUBTFUL, "taken")
    assert rig.warehouse.rows("t") == [(1, "kit")]
    assert counts(recheck(rig, "delete")) == ONE_DOUBTFUL
    assert counts(recheck(rig, "delete", erased)) == ONE_REMOVED
    assert rig.warehouse.rows("t") == ([] if on_revoke == "delete" else [(1, None)])


def test_a_live_item_may_write_the_same_values_again(one):
    remove(one, *put(one, named(1)))
    put(one, named(1))
    assert (passed_on(one), counts(recheck(one))) == ([1], ONE_DOUBTFUL)
    assert counts(recheck(one, "keep")) == ({"kept": 1}, True)
    assert (counts(recheck(one)), one.warehouse.rows("t")) == (NOTHING, [(1, "x")])


@pytest.mark.extended
def test_a_row_that_is_written_during_the_recheck_stays(rig, monkeypatch):
    erase_and_restore(rig)
    once(monkeypatch, "recheck.record", before=lambda: put(rig, [{"id": 1, "email": "new"}], task="other"))
    assert counts(recheck(rig)) == NOTHING
    assert rig.warehouse.rows("t") == [(1, "new"), *PEOPLE[1:]]


@pytest.mark.extended
def test_a_killed_recheck_leaves_the_row_to_maintenance(rig, monkeypatch):
    kit = erase_and_restore(rig)
    once(monkeypatch, "recheck.delete", before=kill)
    with pytest.raises(Killed):
        recheck(rig)
    assert (statuses(rig, kit), passed_on(rig)) == (["REVOKED"], [2, 3])
    rig.delete()
    assert rig.warehouse.rows("t") == PEOPLE[1:]


@pytest.mark.extended
def test_foreign_keys_are_followed_and_a_blocked_row_fails_every_recheck(rig):
    rig.warehouse.run(
        "CREATE TABLE t (id int PRIMARY KEY, name text)", "CREATE TABLE notes (id int, account int REFERENCES t (id))"
    )
    ids = put(rig, named(1, 2)) + put(rig, [{"id": 7, "account": 1}], "notes")
    restore = back_up(rig.warehouse, "t", "notes")
    remove(rig, *ids)
    restore()
    rig.warehouse.run("INSERT INTO notes VALUES (8, 2)")
    result = recheck(rig)
    assert counts(result) == ({"found": 3, "removed": 2, "remaining": 1}, False)
    assert "refer to it" in result["deletion_error"]
    assert (rig.warehouse.column("t", "id"), rig.warehouse.column("notes", "id")) == ([2], [8])
    assert counts(recheck(rig)) == ({"found": 1, "remaining": 1}, False)


@pytest.mark.extended
@pytest.mark.parametrize("held", [{"subjects": {"email": KIT}}, {"resources": [table()]}], ids=["subject", "table"])
def test_a_hold_placed_after_pruning_keeps_the_restored_row(rig, held):
    erase_and_restore(rig)
    hold = holds.place(rig.work(), who="tester", reason="A dispute", **held)
    assert counts(recheck(rig, preview=True)) == counts(recheck(rig)) == ({"found": 1, "held": 1}, True)
    assert (rig.warehouse.rows("t"), passed_on(rig)) == (PEOPLE, [2, 3])
    holds.release(rig.work(), hold.id, who="tester", reason="Settled")
    rig.delete()
    assert rig.warehouse.rows("t") == PEOPLE[1:]


def test_an_unreachable_table_fails_until_it_is_forgotten_and_holds_up_no_other(one):
    erase_and_restore(one)
    remove(one, *put(one, named(1), "dropped"))
    one.warehouse.run("DROP TABLE dropped")
    result = recheck(one)
    failed = result["resources"][1]
    assert (counts(result), failed["state"]) == (({"found": 1, "removed": 1}, False), "failed")
    assert "is missing" in failed["error"]
    forget(one.work(), str(failed["id"]), "tester", "Dropped for good")
    result = recheck(one)
    assert (counts(result), result["resources"][1]["state"]) == (NOTHING, "forgotten")


@pytest.mark.extended
def test_a_connection_that_leads_elsewhere_fails_until_it_is_rebound(one):
    erase_and_restore(one)
    one.databases["warehouse"] = new = one.new_store()
    new.run("CREATE TABLE t (id bigint PRIMARY KEY, email text)", f"INSERT INTO t VALUES {str(PEOPLE)[1:-1]}")
    one.warehouse.run("DROP TABLE t")
    (failed,) = recheck(one)["resources"]
    assert (failed["state"], new.rows("t")) == ("failed", PEOPLE)
    rebind(one.work(), [str(failed["id"])], "tester", "Restored on a new server")
    assert (counts(recheck(one)), new.rows("t")) == (ONE_REMOVED, PEOPLE[1:])


@pytest.mark.extended
def test_a_policy_that_hides_the_row_is_a_failure(new_rig):
    rig = new_rig("postgresql")
    erase_and_restore(rig)
    role = f"reader_{rig.warehouse.url.database}"
    rig.warehouse.run(
        f"CREATE ROLE {role}",
        f"GRANT ALL ON t TO {role}",
        "ALTER TABLE t ENABLE ROW LEVEL SECURITY",
        "CREATE POLICY some_rows ON t USING (id > 1)",
        f"ALTER DATABASE {rig.warehouse.url.database} SET role = {role}",
    )
    assert [each["state"] for each in recheck(rig)["resources"]] == ["failed"]


@pytest.mark.extended
def test_a_row_is_deleted_although_its_digest_cannot_be_taken(one, monkeypatch, caplog):
    once(monkeypatch, "sql.digests", before=lambda: int(KIT))
    erase_and_restore(one)
    assert (counts(recheck(one)), KIT in caplog.text) == (ONE_DOUBTFUL, False)


def test_a_row_that_a_replacing_writer_removed_is_doubtful(one):
    kit, _ = put(one, named(1, 2), mode="replace")
    restore = back_up(one.warehouse, "t")
    revoke(one, kit)
    put(one, named(2), mode="replace")
    restore()
    assert (passed_on(one), counts(recheck(one))) == ([2], ONE_DOUBTFUL)


def test_expiry_is_remembered_only_where_a_request_covers_it(rig):
    load_people(rig, expires_in=timedelta(days=1))
    restore = back_up(rig.warehouse, "t")
    rig.sql("UPDATE dgs_item_states SET expires_at = 1")
    assert rig.ledger().expire() == 3
    rig.erase(email=KIT)
    assert (rig.warehouse.rows("t"), rig.sql("SELECT length(entries) FROM dgs_removed")) == ([], [(24,)])
    restore()
    assert (counts(recheck(rig)), rig.warehouse.rows("t")) == (ONE_REMOVED, PEOPLE[1:])


def test_services_and_other_keys_are_named_as_not_covered(one):
    crm = Service(one, key=["id"])
    revoke(one, *crm.write(named(1)))
    crm.delete()
    remove(one, *put(one, named(1)))
    put(one, named(2), table(key=["name"]))
    result = recheck(one)
    assert (result["services_not_covered"], result["resources"][0]["under_other_keys"]) == (["external:crm"], 1)


@pytest.mark.extended
def test_no_key_or_value_stays_in_the_ledger_or_the_result(one):
    erase_and_restore(one, table(key=["email"]))
    result = recheck(one)
    one.expire_staging()
    one.prune()
    assert counts(result) == ONE_REMOVED
    assert KIT not in json.dumps(result)
    with open(one.ledger_database.url.database, "rb") as file:
        stored = file.read()
    assert [key.encode() in stored for key in (SAM, KIT)] == [False, False]
    assert packed_keys(one) == sorted([ADA, SAM])


@pytest.mark.extended
def test_exactly_the_revoked_rows_of_a_composite_key_go(sql_rig):
    rig, chance = sql_rig, random.Random(5)
    rows = [{"id": n // 3, "region": "nsw"[n % 3], "value": chance.choice([0.1, 1.5, -2.25])} for n in range(1500)]
    ids = put(rig, rows, SqlTable("warehouse", "t", key=["region", "id"]))
    restore = back_up(rig.warehouse, "t")
    rig.ledger().set_status(chance.sample(ids, 1100), Status.REVOKED)
    rig.delete()
    survivors = rig.warehouse.rows("t")
    restore()
    assert len(passed_on(rig, chunk_size=400, shards=2)) == len(survivors) == 400
    assert counts(recheck(rig)) == ({"found": 1100, "removed": 1100}, True)
    assert rig.warehouse.rows("t") == survivors


def test_registered_purge_targets_are_purged_again(one):
    target = purging.people(one.shop)
    restore = back_up(one.shop, "people")
    purging.erase(one, email=purging.KIT)
    purging.purge(one, target)
    survivors = one.shop.rows("people")
    restore()
    preview = recheck(one, preview=True)
    assert (preview["healthy"], preview["purge_targets"][0]["rows"]) == (False, 1)
    assert len(one.shop.rows("people")) == len(survivors) + 1
    assert (recheck(one)["healthy"], one.shop.rows("people")) == (True, survivors)
    one.shop.run("DROP TABLE people")
    assert not recheck(one)["healthy"]


@pytest.mark.extended
def test_odd_names_and_types_are_recognised(new_rig):
    rig = new_rig("postgresql")
    rig.warehouse.run(
        """CREATE TABLE t ("a%:b" text, name text, "100% :x" json DEFAULT '{}', until date DEFAULT 'infinity')"""
    )
    ids = put(rig, [{"a%:b": key, "name": "x"} for key in ("it's %s", 'a,"b"')], table(key=["a%:b"]))
    restore = back_up(rig.warehouse, "t")
    remove(rig, *ids)
    restore()
    assert counts(recheck(rig)) == ({"found": 2, "removed": 2}, True)
