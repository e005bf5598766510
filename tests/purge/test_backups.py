"""Backups: on record first, in the way of completion, restored without erased people, and removed on time."""

import pytest

from airflow_provider_dgs import DgsError, PurgeTarget, SqlTable
from airflow_provider_dgs.erasure.purge.backups import numbered, remove, restore
from airflow_provider_dgs.erasure.purge.target_runs import TargetRun
from airflow_provider_dgs.ledger.purges import DOUBTED
from airflow_provider_dgs.stores.sql import backups as of_tables
from tests.purge.test_committing import Watching
from tests.support.files import OnDisk
from tests.support.purging import (
    ADA,
    KIT,
    NOOR,
    backups,
    erase,
    fill,
    hold,
    id_table,
    maintain,
    outcome,
    parts,
    people,
    purge,
    table,
)


def restore_all(rig, preview=False, **options):
    chosen = numbered(rig.work(), [str(each.id) for each in backups(rig)])
    return restore(rig.work(), chosen, "test", preview=preview, **options)


def let_expire(rig):
    rig.sql("UPDATE dgs_purge_backups SET expires_at = 0")
    assert maintain(rig) == []


@pytest.fixture
def lake(tmp_path):
    disk = OnDisk(tmp_path / "lake")
    disk.put("people/a.csv", f"id,email\n1,{ADA}\n2,{KIT}\n3,{NOOR}\n")
    disk.people = PurgeTarget(disk.files("people/"), subjects={"email": "email"})
    disk.kept = {"backup_days": 7, "backup_folder": disk.files("backups/")}
    return disk


def test_a_request_is_complete_only_once_the_backup_is_gone(any_shop):
    rig, target, request = any_shop, people(any_shop.shop), erase(any_shop, email=KIT)
    purge(rig, target, backup_days=7)
    (backup,) = backups(rig)
    name = backup.place["table"]
    assert (maintain(rig), rig.shop.rows(name), outcome(rig, request)) == ([], [(2, KIT)], "incomplete")
    assert backup.expires_at - backup.at == pytest.approx(7 * 86_400)
    let_expire(rig)
    assert (rig.shop.has_table(name), backups(rig), outcome(rig, request)) == (False, [], "complete")


def test_a_restore_brings_back_only_those_who_were_lifted(any_shop):
    rig = any_shop
    key = {"sqlite": "", "mariadb": "AUTO_INCREMENT"}.get(rig.shop.kind, "GENERATED ALWAYS AS IDENTITY")
    computed = "size integer GENERATED ALWAYS AS (length(email)) STORED"
    rig.shop.run(
        f"CREATE TABLE people (id integer {key} PRIMARY KEY, email text, {computed})",
        f"INSERT INTO people (email) VALUES ('{ADA}'), ('{KIT}'), ('{NOOR}')",
    )
    columns = "person integer, day date, FOREIGN KEY (person) REFERENCES people (id)"
    fill(rig.shop, "visits", columns, (1, "2020-01-02"), (2, None))
    before = rig.shop.rows("people"), rig.shop.rows("visits")
    erase(rig, email=[ADA, KIT])
    linking = table("people", identifies=["email", "customer"], email="email", customer="id")
    purge(rig, linking, table("visits", customer="person"), backup_days=1)
    assert [each["rows"] for each in restore_all(rig)] == [0, 0]

    rig.core.requests.lift({"email": ADA})
    assert [(each["rows"], each["still_erased"]) for each in restore_all(rig, preview=True)] == [(1, 1), (1, 1)]
    assert rig.shop.rows("visits") == []
    for _ in range(2):
        restore_all(rig)
        assert (rig.shop.rows("people"), rig.shop.rows("visits")) == (before[0][::2], before[1][:1])


@pytest.mark.parametrize("kind", ["email", None])
def test_after_a_wrong_id_a_restore_goes_by_the_id_table_and_by_the_requests(small_rig, kind):
    rig, resource = small_rig, people(small_rig.shop).resource
    target = PurgeTarget(resource, descriptor={"complianceSpec": {"identifierField": "email"}})
    purge(rig, target, kind=kind, backup_days=1, **id_table(rig, ADA, KIT, NOOR))
    id_table(rig, ADA)
    request = erase(rig, email=NOOR)
    with pytest.raises(DgsError, match="add --unlisted"):
        restore_all(rig)
    restore_all(rig, unlisted=True)
    assert (rig.shop.column("people", "email"), outcome(rig, request)) == ([KIT], "incomplete")
    let_expire(rig)
    assert outcome(rig, request) == "not_found"


def test_a_restore_keeps_out_the_ids_of_the_backups_own_run_and_purges_by_the_registered_fields(small_rig):
    rig, target = small_rig, people(small_rig.shop)
    fill(rig.shop, "gone", "email text, day integer", (ADA, 1), (KIT, 1), (NOOR, 2))
    for day in (1, 2):
        purge(rig, target, id_table=SqlTable("shop", "gone", where=f"day = {day}"), id_column="email", backup_days=1)
    erase(rig, customer=2)
    purge(rig, table("people", customer="id"))
    rig.shop.run(f"DELETE FROM gone WHERE email = '{KIT}'")
    assert [each["rows"] for each in restore_all(rig, unlisted=True)] == [0, 1]
    assert rig.shop.rows("people") == []


def test_a_resource_with_tracked_copies_gets_no_backup(small_rig):
    rig = small_rig
    people(rig.shop)
    rig.write(rig.read("people"), "people")
    erase(rig, email=KIT)
    with pytest.raises(DgsError, match="has tracked copies"):
        purge(rig, PurgeTarget(SqlTable("warehouse", "people"), subjects={"email": "email"}), backup_days=1)
    assert (len(rig.warehouse.rows("people")), backups(rig)) == (3, [])


def test_a_backup_that_is_discarded_while_it_is_made_is_not_lost_track_of(small_rig, lake, monkeypatch):
    rig, record = small_rig, TargetRun.record_backup

    def discarded_at_once(self, place):
        record(self, place)
        monkeypatch.undo()
        remove(rig.work(), *backups(rig), "test")

    monkeypatch.setattr(TargetRun, "record_backup", discarded_at_once)
    erase(rig, email=KIT)
    purge(rig, lake.people, **lake.kept)
    let_expire(rig)
    assert not lake.holds(KIT)


@pytest.mark.parametrize("why", ["policies of its own", "legal hold"])
def test_files_are_not_restored_if_they_could_not_be_purged_again(small_rig, lake, why):
    rig = small_rig
    purge(rig, lake.people, **lake.kept, **id_table(rig, KIT, ADA))
    id_table(rig, KIT)
    hold(rig, subjects={"email": KIT}) if why == "legal hold" else purge(rig, lake.people, commit_policy=Watching())
    with pytest.raises(DgsError, match=why):
        restore_all(rig, unlisted=True)
    assert lake.ids("people") == ["3"]


def test_after_a_wrong_field_a_restore_goes_by_the_corrected_one(any_shop):
    rig, rows = any_shop, [(1, 2), (1, None), (2, 1)]
    fill(rig.shop, "visits", "room integer, guest integer", *rows)
    erase(rig, guest=1)
    purge(rig, table("visits", guest="room"), backup_days=1)
    purge(rig, table("visits", guest="guest"), backup_days=1)
    restore_all(rig)
    assert rig.shop.rows("visits") == rows[:2]


def test_a_backup_is_on_record_before_it_is_made(small_rig, monkeypatch):
    rig, target, create = small_rig, people(small_rig.shop), of_tables.create
    erase(rig, email=KIT)
    recorded = []
    monkeypatch.setattr(of_tables, "create", lambda *given: (recorded.extend(backups(rig)), create(*given)))
    with pytest.raises(DgsError, match="not today"):
        purge(rig, target, backup_days=1, commit_policy=Watching("not today"))
    assert (len(recorded), backups(rig), rig.shop.has_table(recorded[0].place["table"])) == (1, [], False)


def test_a_whole_files_backup_holds_up_later_requests_but_not_earlier_ones(small_rig, lake):
    rig, earlier = small_rig, erase(small_rig, email=NOOR)
    purge(rig, lake.people)
    erase(rig, email=KIT)
    purge(rig, lake.people, **lake.kept)
    later = erase(rig, email=ADA)
    purge(rig, lake.people)
    assert (lake.rows("people"), lake.holds(ADA)) == ([], True)
    assert (outcome(rig, earlier), outcome(rig, later)) == ("complete", "incomplete")
    let_expire(rig)
    assert (lake.holds("@"), outcome(rig, later)) == (False, "complete")


def test_a_restore_of_files_purges_again(small_rig, lake):
    rig = small_rig
    erase(rig, email=[KIT, ADA])
    purge(rig, lake.people, **lake.kept)
    rig.core.requests.lift({"email": ADA})
    erase(rig, email=NOOR)
    assert [(each["files"], each["still_erased"]) for each in restore_all(rig)] == [(1, 2)]
    assert lake.ids("people") == ["1"]


@pytest.mark.sampled
@pytest.mark.parametrize("what", ["resources", "subjects"])
def test_a_hold_keeps_the_backup(small_rig, lake, what):
    rig, target = small_rig, people(small_rig.shop)
    erase(rig, email=KIT)
    purge(rig, target, lake.people, **lake.kept)
    release = hold(rig, **{what: {"email": KIT} if what == "subjects" else [target.resource, lake.people.resource]})
    let_expire(rig)
    assert (rig.shop.rows(backups(rig)[0].place["table"]), lake.holds(KIT)) == ([(2, KIT)], True)
    release()
    let_expire(rig)
    assert (backups(rig), lake.holds(KIT)) == ([], False)


@pytest.mark.sampled
@pytest.mark.parametrize("ending", ["expires", "is restored", "is said to be gone"])
def test_the_backup_of_a_file_counts_for_the_target_that_is_its_folder(small_rig, lake, ending):
    rig = small_rig
    purge(rig, lake.people)
    request = erase(rig, email=KIT)
    by_id = PurgeTarget(lake.files("people/a.csv"), subjects={"customer": "id"})
    purge(rig, by_id, kind="customer", **id_table(rig, "2"), **lake.kept)
    assert (maintain(rig), lake.holds(KIT), outcome(rig, request)) == ([], True, "incomplete")

    if ending == "is restored":
        rig.warehouse.run("DELETE FROM gone")
        restore_all(rig, unlisted=True)
    elif ending == "is said to be gone":
        (lake.root / "backups").rename(lake.root.parent / "elsewhere")
        remove(rig.work(), backups(rig)[0], "test", gone="the disk was destroyed")
        assert parts(rig, request)["people"].detail == DOUBTED
    let_expire(rig)
    assert (lake.holds(KIT), lake.ids("people")) == (False, ["1", "3"])
