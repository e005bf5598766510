"""Every way in which the provider removes a row, or says that it is gone, stops at a legal hold."""

import psycopg
import pytest

from airflow_provider_dgs import Blank, SqlTable
from airflow_provider_dgs.erasure.assertions import confirm, forget, list_copies
from airflow_provider_dgs.erasure.rebind import rebind
from airflow_provider_dgs.ledger.database import LockTimeout
from airflow_provider_dgs.model.errors import InvalidError, RetryableError
from tests.support import tracking
from tests.support.files import InBucket
from tests.support.holds import held, maintain, place, release
from tests.support.interruptions import kill
from tests.support.layout import changed_states
from tests.support.ledgers import PAST, new, people, staged_bytes, states, stored
from tests.support.services import Service
from tests.support.writing import named, put, recorded, revoke, stage, statuses, table


def overdue(rig):
    late = rig.core.overview.overdue(rig.core.now() + 1)
    return late.items, late.held, sum(late.copies.values())


@pytest.mark.extended
def test_a_held_person_who_expires_and_is_erased_is_kept_and_reported_and_goes_after_the_release(sql_rig, caplog):
    rig, handle = sql_rig, people(sql_rig, "ann", "bob", "cy")
    ann, bob, cy = rig.ids(handle)
    rig.write(handle, "t")
    hold = place(rig, name="ann")
    with changed_states(rig, [ann, bob]) as own:
        own["expires_at"] = 1
    rig.ledger().expire()
    rig.ledger().erase({"name": "ann"})
    assert rig.ids(handle) == [cy]
    assert overdue(rig) == (1, 1, 1)
    assert [rig.delete(preview=True, fail_above=1)[name] for name in ("copies", "held")] == [1, 1]
    with caplog.at_level("INFO"):
        result = maintain(rig)
    assert (result["copies"], result["held"], result["resources"][0]["held"]) == (1, 1, 1)
    assert "1 copies stay because of a legal hold" in caplog.text
    assert rig.warehouse.column("t", "name") == ["ann", "cy"]
    assert (states(rig.ledger(), ann, bob), overdue(rig)) == (["REVOKED", None], (0, 1, 0))
    release(rig, hold)
    assert maintain(rig)["held"] == 0
    assert (rig.warehouse.column("t", "name"), states(rig.ledger(), ann)) == (["cy"], [None])


def test_a_held_resource_keeps_its_rows_and_nothing_else(rig):
    handle = people(rig, "marker", "bob")
    item, _ = rig.ids(handle)
    for name in ("kept", "other"):
        rig.write(handle, name)
    hold = place(rig, resources=[table("kept")])
    rig.ledger().erase({"name": "marker"})
    assert overdue(rig) == (1, 0, 1)
    rig.delete()
    assert [rig.warehouse.column(name, "name") for name in ("kept", "other")] == [["bob", "marker"], ["bob"]]
    assert (b"marker" in staged_bytes(rig), statuses(rig, item), overdue(rig)) == (False, ["REVOKED"], (0, 1, 0))
    release(rig, hold)
    rig.delete()
    assert (rig.warehouse.column("kept", "name"), statuses(rig, item)) == (["bob"], ["DELETED"])


@pytest.mark.extended
def test_a_held_row_is_not_blanked_and_is_kept_whole(rig):
    rig.warehouse.run("CREATE TABLE t (id int, name text, score int)")
    names = put(rig, named(1, 2), table(on_revoke=Blank(["name"])))
    scores = put(rig, [{"id": 1, "score": 7}, {"id": 2, "score": 8}], table(on_revoke=Blank(["score"])), task="other")
    hold = place(rig, names[0])
    revoke(rig, *names, *scores)
    assert [rig.delete()[name] for name in ("copies", "held")] == [2, 2]
    assert rig.warehouse.rows("t") == [(1, "x", 7), (2, None, None)]
    assert (held(rig, *names, *scores), overdue(rig)) == ([names[0], scores[0]], (0, 2, 0))
    release(rig, hold)
    assert held(rig, *scores) == []
    rig.delete()
    assert rig.warehouse.rows("t") == [(1, None, None), (2, None, None)]


@pytest.mark.extended
def test_a_held_row_of_uncertain_owner_is_not_taken_as_lost(rig):
    (old,) = put(rig, named(1, name="old"))
    handle = stage(rig, named(1, name="new"))
    kill(lambda: rig.write(handle, "t"), "write.confirm")
    rig.lapse_leases()
    hold = place(rig, *rig.ids(handle))
    revoke(rig, old)
    assert rig.delete()["held"] == 1
    assert (rig.warehouse.rows("t"), statuses(rig, old)) == ([(1, "new")], ["REVOKED"])
    release(rig, hold)
    assert (rig.delete()["resources"][0]["lost"], rig.warehouse.rows("t")) == (0, [(1, "new")])
    assert statuses(rig, old) == ["DELETED"]


def test_a_resource_with_only_held_copies_need_not_be_reachable(lite, disk):
    ids = put(lite, named(1)) + put(lite, named(1), disk.target("t.csv"))
    place(lite, *ids)
    revoke(lite, *ids)
    del lite.databases["warehouse"], lite.warehouse
    disk.destroy("t.csv")
    assert lite.delete()["held"] == 2


@pytest.mark.extended
def test_held_rows_stay_in_files(lite, area):
    ids = put(lite, named(1, 2), area.target("a.csv")) + put(lite, named(3), area.target("b/c/", format="jsonl"))
    hold = place(lite, ids[0], resources=[area.files("b")])
    revoke(lite, *ids)
    lite.delete()
    assert area.ids() == ["1", "3"]
    release(lite, hold)
    lite.delete()
    assert area.ids() == []


def test_held_whole_files_stay_by_item_by_name_and_by_folder(lite, area):
    names = ["a", "b", "b2", "kit/c", "kitten/d"]
    ids = put(lite, [{"path": name, "content": "x"} for name in names], area.target("docs/", format="bytes"))
    hold = place(lite, ids[0], resources=[area.files("docs/b"), area.files("docs/kit")])
    revoke(lite, *ids)
    assert lite.delete()["held"] == 3
    assert area.names() == ["docs/a", "docs/b", "docs/kit/c"]
    release(lite, hold)
    lite.delete()
    assert area.names() == []


def test_a_services_function_is_not_given_held_keys_whether_revoked_or_replaced(lite):
    crm = Service(lite, key="id")
    ids = crm.write(named(1, 2, 3, 4), mode="replace")
    hold = place(lite, ids[0], ids[2])
    revoke(lite, *ids[:2])
    crm.write(named(5), mode="replace")
    assert (crm.delete()["held"], sorted(crm.records)) == (2, [1, 3, 5])
    whole = place(lite, resources=[crm.target])
    release(lite, hold)
    crm.delete()
    assert sorted(crm.records) == [1, 3, 5]
    release(lite, whole)
    crm.delete()
    assert sorted(crm.records) == [5]


@pytest.mark.extended
@pytest.mark.parametrize("whole", [False, True], ids=["items", "resource"])
def test_replacing_leaves_held_rows_until_a_run_after_the_release(rig, disk, whole):
    targets = {"table": table(), "file": disk.target("t.csv")}

    def load(*keys):
        return [put(rig, named(*keys), each, mode="replace", task=name) for name, each in targets.items()]

    in_table, in_file = load(1, 2, 3)
    hold = place(rig, resources=list(targets.values())) if whole else place(rig, *in_table[:2], *in_file[:2])
    revoke(rig, in_table[0], in_file[0])
    load(4)
    maintain(rig)
    assert rig.warehouse.column("t", "id") == list(map(int, disk.ids())) == ([1, 2, 3, 4] if whole else [1, 2, 4])
    release(rig, hold)
    load(4)
    assert (rig.warehouse.column("t", "id"), disk.ids()) == ([4], ["4"])


def test_an_upsert_overwrites_a_held_row(lite):
    (old,) = put(lite, named(1, name="old"))
    place(lite, old)
    put(lite, named(1, name="new"))
    maintain(lite)
    assert (lite.warehouse.rows("t"), statuses(lite, old)) == ([(1, "new")], ["REGISTERED"])


@pytest.mark.extended
def test_a_held_item_is_not_asserted_deleted_spent_or_pruned(rig):
    ledger, (ann, bob) = rig.ledger(), stored(rig, "ann", "bob")
    (spendable,), expired, deleted = rig.ids(people(rig, "cy")), new(ledger, expires_at=PAST), new(ledger)
    ledger.set_status([deleted], "DELETED")
    holds = place(rig, ann, spendable, expired, deleted), place(rig, resources=[table("out")])
    for item in (ann, bob, expired):
        with pytest.raises(InvalidError, match=rf"Item {item} is under legal hold.*cannot be DELETED"):
            ledger.set_status([item], "DELETED")
    maintain(rig)
    assert states(ledger, ann, bob, spendable, expired, deleted) == [
        *("STORED", "STORED", "REGISTERED", "REVOKED", "DELETED")
    ]
    assert held(rig, expired, deleted) == [expired]
    for hold in holds:
        release(rig, hold)
    maintain(rig)
    assert states(ledger, ann, spendable, expired, deleted) == ["STORED", None, None, None]


def test_forgetting_a_resource_leaves_its_held_copies_on_record(lite):
    ids = put(lite, named(1, 2))
    hold = place(lite, ids[0])
    revoke(lite, *ids)
    lite.prune()
    lite.warehouse.run("DROP TABLE t")
    result = forget(lite.work(), "1", "me", "dropped")
    assert (result["copies"], result["held"], recorded(lite)) == (1, 1, ["1"])
    with pytest.raises(InvalidError, match=r"Every copy.*legal hold"):
        forget(lite.work(), "1", "me", "dropped")
    maintain(lite)
    assert states(lite.ledger(), *ids) == ["REVOKED", None]
    release(lite, hold)
    assert forget(lite.work(), "1", "me", "dropped")["copies"] == 1


def test_a_hold_follows_a_resource_that_is_rebound(lite):
    ids = put(lite, named(1))
    place(lite, resources=[table()])
    lite.warehouse.run("ALTER TABLE t RENAME TO moved")
    rebind(lite.work(), ["1"], "me", "renamed", to="moved")
    revoke(lite, *ids)
    assert (lite.delete()["held"], lite.warehouse.column("moved", "id")) == (1, [1])


@pytest.mark.extended
def test_a_held_unaccounted_copy_is_not_closed_as_absent(lite):
    crm, handle = Service(lite), stage(lite, named(1, 2))
    kept, other = lite.ids(handle)
    with pytest.raises(ZeroDivisionError):
        crm.write(handle, lambda rows: list(crm.create(rows)) and 1 / 0)
    place(lite, kept)
    with pytest.raises(InvalidError, match=f"Item {kept} is under legal hold 1"):
        confirm(lite.work(), None, "crm", None, "not there")
    assert [copy["item_id"] for copy in list_copies(lite.work(), None)] == [kept, other]
    confirm(lite.work(), [kept], None, "integer:901", "found")
    confirm(lite.work(), [other], None, "902", "found")
    revoke(lite, kept, other)
    crm.delete()
    assert list(crm.records) == [901]


@pytest.mark.extended
def test_what_a_tracked_operator_copies_is_held_and_it_may_not_overwrite_that(lite):
    tracking.load_people(lite)
    hold = place(lite, login="kit")
    tracking.tracked(lite, tracking.COPY)
    lite.erase(login=["kit", "sam"])
    assert lite.warehouse.column("b", "email") == lite.warehouse.column("a", "email") == ["ada", "kit"]
    with pytest.raises(InvalidError, match=r"has rows under legal hold 1.*was not run"):
        tracking.tracked(lite, "DELETE FROM b")
    tracking.tracked(lite, tracking.COPY_NEW, overwrites=False)
    lite.delete()
    assert (lite.warehouse.column("b", "email"), tracking.open_runs(lite)) == (["ada", "kit"], [])
    release(lite, hold)
    lite.delete()
    tracking.tracked(lite, tracking.REBUILD)
    assert lite.warehouse.column("b", "email") == ["ada"]


def test_a_hold_is_not_active_until_a_tracked_operator_on_its_rows_has_ended(lite, monkeypatch):
    monkeypatch.setattr(LockTimeout, "PLACEMENT", 0)
    tracking.load_people(lite)
    tracking.tracked(lite, tracking.COPY)
    session = tracking.begin(lite)
    with pytest.raises(RetryableError, match=r"still using sqlite:.*\.b,"):
        place(lite, login="kit")
    session.succeeded()
    lite.delete()
    assert lite.sql("SELECT state FROM dgs_legal_holds") == [("active",)]


def test_abandoning_a_run_gives_up_no_held_target_and_deletes_no_held_item(lite):
    tracking.load_people(lite)
    number = tracking.begin(lite).run.id
    tracking.lapse(lite)
    on_target = place(lite, resources=[SqlTable("warehouse", "b")])
    place(lite, login="kit")
    lite.warehouse.run("DROP TABLE b")
    lite.erase(login=["kit", "sam"])
    with pytest.raises(InvalidError, match="under legal hold 1"):
        lite.core.runs.abandon(number, "dropped")
    release(lite, on_target)
    lite.core.runs.abandon(number, "dropped")
    lite.delete()
    assert lite.warehouse.column("a", "email") == ["ada", "kit"]
    assert statuses(lite, *lite.people) == ["STORED", "REVOKED", "DELETED"]


def test_a_delete_through_the_views_is_refused(new_rig, disk):
    rig = new_rig("postgresql", "sqlite")
    documents = [{"path": name, "content": "x"} for name in ("kit/a", "sam/a")]
    by_item, free = put(rig, named(1, 2))
    by_folder, outside = put(rig, documents, disk.target("docs/", format="bytes"))
    (by_table,) = put(rig, named(1), "u")
    hold = place(rig, by_item, resources=[table("u"), disk.files("docs/kit")])

    def delete(view, column, item):
        rig.ledger_database.run(f"DELETE FROM DataGovernanceSystem.{view} WHERE {column} = {item}")

    for view in (("events", "dataId"), ("dataItems", "id")):
        for item in (by_item, by_folder, by_table):
            with pytest.raises(psycopg.Error, match=f"Item {item} is under legal hold {hold}"):
                delete(*view, item)
        for item in (free, outside):
            delete(*view, item)
    assert recorded(rig) == ["1", "1", "kit/a"]
    release(rig, hold)
    delete("dataItems", "id", "id")
    assert recorded(rig) == []


def test_an_old_version_with_the_only_copy_of_a_held_row_stays(lite, new_bucket):
    lite.storage["lake"] = (bucket := new_bucket(versioned=True)).options
    lake, rows = InBucket(bucket), named(1, name="kit") + named(2, name="sam") + named(3, name="noor")
    ids = put(lite, rows, lake.target("t.csv"))
    hold = place(lite, ids[0])
    lake.put("t.csv", lake.get("t.csv"))
    revoke(lite, ids[2])
    lite.delete()
    assert not lake.holds("noor")
    lake.put("t.csv", "id,name\n2,sam\n")
    revoke(lite, ids[1])
    assert (lite.delete()["held"], lake.holds("kit"), statuses(lite, ids[1])) == (1, True, ["REVOKED"])
    release(lite, hold)
    lite.delete()
    assert not lake.holds("sam")
