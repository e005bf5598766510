"""Registered targets, and when they have served a request."""

from contextlib import suppress
from dataclasses import replace

import pytest

from airflow_provider_dgs import DgsError, Files, PurgeTarget
from airflow_provider_dgs.erasure.purge import jobs
from airflow_provider_dgs.erasure.purge.jobs import recheck_targets
from airflow_provider_dgs.erasure.purge.target_runs import TargetRun
from tests.support import purging
from tests.support.files import OnDisk
from tests.support.interruptions import inject
from tests.support.purging import (
    ADA,
    KIT,
    NOOR,
    erase,
    fill,
    id_table,
    maintain,
    parts,
    people,
    plan,
    purge,
    run_share,
    states,
    table,
)

CONTACTS = table("contacts", identifies=["email", "customer"], email="email", customer="id")
ORDERS = table("orders", customer="customer")


def outcome(rig, request):
    """After an inspection, without which no request closes."""
    with suppress(DgsError):  # a store is out of reach, which leaves the request open
        rig.prune()
    return purging.outcome(rig, request)


def shop(rig):
    fill(rig.shop, "contacts", "id integer, email varchar(80)", (5, KIT.title()), (6, ADA), (5, NOOR))
    fill(rig.shop, "orders", "customer integer", 5, 5, 6)


@pytest.fixture
def lake(tmp_path):
    """Six partitions, each with Kit's row and Ada's."""
    disk = OnDisk(tmp_path / "lake")
    for day in range(6):
        disk.put(f"events/day={day}/a.csv", f"id,email\nk{day},{KIT}\na{day},{ADA}\n")
    disk.events = PurgeTarget(disk.files("events/"), subjects={"email": "email"})
    return disk


@pytest.mark.extended
def test_a_registered_target_takes_part_in_every_later_request(rig):
    old = erase(rig, email=ADA)
    assert outcome(rig, old) == "not_found"
    purge(rig, people(rig.shop))
    new = erase(rig, email=KIT)
    assert (outcome(rig, old), outcome(rig, new), states(rig, new)) == ("complete", "incomplete", {"people": "owed"})
    assert maintain(rig) == []
    assert (rig.shop.column("people", "email"), outcome(rig, new)) == ([NOOR], "complete")
    assert jobs.plan_maintenance(rig.work()) == []
    assert rig.sql("SELECT id FROM dgs_purge_rounds UNION SELECT id FROM dgs_purge_parts") == []


def test_neither_a_preview_nor_a_job_with_an_id_table_registers(small_rig):
    rig, target = small_rig, people(small_rig.shop)
    purge(rig, target, preview=True)
    assert rig.sql("SELECT id FROM dgs_purge_targets") == []
    purge(rig, target, **id_table(rig, ADA))
    request = erase(rig, email=KIT)
    assert (maintain(rig), parts(rig, request), rig.shop.column("people", "email")) == ([], {}, [KIT, NOOR])


def test_a_lifted_request_purges_nobody(small_rig):
    rig, target = small_rig, people(small_rig.shop)
    erase(rig, email=[KIT, ADA])
    (share,) = plan(rig, target)
    rig.core.requests.lift({"email": KIT})
    run_share(rig, share)
    assert rig.shop.column("people", "email") == [KIT, NOOR]


@pytest.mark.extended
def test_all_identifiers_are_resolved_first_and_outlive_a_crash(rig, monkeypatch):
    shop(rig)
    request = erase(rig, email=KIT)
    assert purge(rig, CONTACTS, ORDERS, preview=True)["rows"] == 4
    assert rig.sql("SELECT count(*) FROM dgs_suppressions") == [(1,)]

    def killed_before_orders(purge_part, self, step, *part):
        if next(iter(step)).location.name == "orders":
            raise KeyboardInterrupt
        purge_part(self, step, *part)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):  # noqa: PT012
        inject(patch, "purge.part", killed_before_orders)
        purge(rig, CONTACTS, ORDERS)
    assert (rig.shop.rows("contacts"), len(rig.shop.rows("orders"))) == ([(6, ADA)], 3)
    assert outcome(rig, request) == "incomplete"
    purge(rig, CONTACTS, ORDERS)
    assert (rig.shop.rows("orders"), outcome(rig, request)) == ([(6,)], "complete")
    assert rig.sql("SELECT count(*) FROM dgs_suppressions") == [(3,)]  # customer 5 has had two addresses


@pytest.mark.extended
def test_a_link_that_is_found_later_makes_others_owe_again_and_reaches_tracked_copies(small_rig, tmp_path):
    rig, disk = small_rig, OnDisk(tmp_path / "crm")
    shop(rig)
    rig.shop.run("CREATE TABLE visits AS SELECT rowid AS id, customer FROM orders")
    rig.write(rig.read("visits", subjects={"customer": "customer"}), "visits")
    request = erase(rig, email=KIT)
    purge(rig, ORDERS)
    assert states(rig, request) == {"orders": "done"}

    disk.put("contacts.csv", f"id,email\n5,{KIT}\n6,{ADA}\n")
    purge(rig, CONTACTS.model_copy(update={"resource": disk.files("contacts.csv")}))
    assert (disk.ids(), states(rig, request)) == (["6"], {"orders": "owed", "contacts.csv": "done"})
    assert parts(rig, request)["contacts.csv"].rows_removed == 1
    maintain(rig)
    rig.delete()
    assert (rig.shop.rows("orders"), rig.warehouse.column("visits", "customer")) == ([(6,)], [6])


@pytest.mark.extended
def test_a_request_is_served_only_by_the_last_partition_and_not_by_an_earlier_plan(rig, lake):
    first = erase(rig, email=KIT)
    *shares, last = plan(rig, lake.events)
    second = erase(rig, email=ADA)
    for share in shares:
        assert run_share(rig, share)["rows"] == 1
    assert (len(shares), states(rig, first)) == (5, {"events": "owed"})
    run_share(rig, last)
    assert run_share(rig, last)["rows"] == 0
    assert lake.ids() == [f"a{day}" for day in range(6)]
    assert (states(rig, first), states(rig, second)) == ({"events": "done"}, {"events": "owed"})
    assert parts(rig, first)["events"].rows_removed == 6


def test_more_partitions_than_tasks_and_one_that_fails(small_rig, lake):
    rig, request = small_rig, erase(small_rig, email=KIT)
    lake.put("events/day=0/b.csv", "id,mail\n")
    first, second = plan(rig, lake.events, most=3)
    with pytest.raises(DgsError, match=r"day=0/b\.csv"):
        run_share(rig, first)
    run_share(rig, second)
    assert ([one for one in lake.ids() if one[0] == "k"], states(rig, request)) == (["k0"], {"events": "failed"})
    lake.destroy("events/day=0/b.csv")
    assert run_share(rig, first)["rows"] == 1
    assert states(rig, request) == {"events": "done"}


@pytest.mark.sampled
@pytest.mark.parametrize("to", ["day=0/b.csv", "day=9/a.csv"])
def test_rows_that_move_to_another_partition_after_the_plan_are_found(small_rig, lake, to):
    rig, request = small_rig, erase(small_rig, email=KIT)
    *shares, last = plan(rig, lake.events)
    for share in shares:
        run_share(rig, share)
    lake.put(f"events/{to}", lake.get("events/day=5/a.csv"))
    lake.destroy("events/day=5/a.csv")
    if to.startswith("day=0"):
        (lake.root / "events/day=5").rmdir()
    run_share(rig, last)
    assert (lake.holds(KIT), outcome(rig, request)) == (False, "complete")


def test_a_folder_without_any_file_is_an_exception(small_rig, tmp_path):
    (tmp_path / "unmounted").mkdir()
    request = erase(small_rig, email=KIT)
    purge(small_rig, PurgeTarget(Files(tmp_path / "unmounted"), subjects={"email": "email"}))
    assert parts(small_rig, request)["unmounted"].detail == "it had no data files"


def test_a_kill_just_after_the_commit_does_not_turn_into_nothing_found(small_rig, monkeypatch):
    rig, target, request = small_rig, people(small_rig.shop), erase(small_rig, email=KIT)

    def killed(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(TargetRun, "removed", killed)
    with pytest.raises(KeyboardInterrupt):
        purge(rig, target)
    monkeypatch.undo()
    assert (maintain(rig), rig.shop.column("people", "id"), outcome(rig, request)) == ([], [1, 3], "complete")


def test_files_that_were_not_searched_are_an_exception(small_rig, lake):
    request = erase(small_rig, email=KIT)
    lake.put("events/_temporary/0/a.csv", f"id,email\n1,{KIT}\n")
    purge(small_rig, lake.events)
    assert outcome(small_rig, request) == "incomplete"  # the inspection finds Kit there
    lake.put("events/_temporary/0/a.csv", f"id,email\n1,{ADA}\n")
    assert outcome(small_rig, request) == "complete_with_exceptions"


@pytest.mark.extended
def test_a_target_that_is_missing_or_elsewhere_fails_and_holds_up_no_other(small_rig, lake):
    rig, target = small_rig, people(small_rig.shop)
    purge(rig, target, lake.events)
    request = erase(rig, email=KIT)
    rig.shop.run("ALTER TABLE people RENAME TO moved")
    (error,) = maintain(rig)
    assert "is missing" in error
    assert states(rig, request) == {"people": "failed", "events": "done"}

    rig.databases["shop"] = other = rig.new_store()
    people(other)
    assert "now lead to" in maintain(rig)[0]
    with pytest.raises(DgsError, match="now lead to"):
        purge(rig, target)
    assert (len(other.rows("people")), outcome(rig, request)) == (3, "incomplete")


def test_a_folder_that_has_become_a_link_elsewhere_fails(small_rig, lake):
    (lake.root / "current").symlink_to(lake.root / "events/day=0")
    purge(small_rig, PurgeTarget(Files(lake.root / "current"), subjects={"email": "email"}))
    (lake.root / "current").unlink()
    (lake.root / "current").symlink_to(lake.root / "events/day=1")
    erase(small_rig, email=KIT)
    assert "now lead to" in maintain(small_rig)[0]


def test_with_other_fields_a_target_owes_everything_again(small_rig):
    rig = small_rig
    fill(rig.shop, "mail", "sender text, recipient text", (KIT, ADA), (ADA, KIT), (ADA, ADA))
    erase(rig, email=KIT)
    purge(rig, table("mail", email="sender"))
    purge(rig, table("mail", email=["sender", "recipient"]))
    assert rig.shop.rows("mail") == [(ADA, ADA)]

    other = rig.work()
    other.actor = type(other.actor)("crm", "airflow", "other_dag")
    with pytest.raises(DgsError, match="registered by the DAG 'dag' with other fields"):
        jobs.purge(other, jobs.Job.of(targets=table("mail", email="sender")))


@pytest.mark.extended
def test_a_recheck_removes_what_came_back(small_rig):
    rig, target, request = small_rig, people(small_rig.shop), erase(small_rig, email=KIT)
    purge(rig, target)
    served = parts(rig, request)["people"]
    assert [each["rows"] for each in recheck_targets(rig.work(), preview=False)] == [0]
    assert replace(parts(rig, request)["people"], searched_at=served.searched_at) == served

    rig.shop.run(f"INSERT INTO people VALUES (2, '{KIT}')")
    assert purge(rig, target)["rows"] == 0
    assert [each["rows"] for each in recheck_targets(rig.work(), preview=True)] == [1]
    rig.shop.run("CREATE TRIGGER t BEFORE DELETE ON people BEGIN SELECT RAISE(IGNORE); END")
    assert [each["state"] for each in recheck_targets(rig.work(), preview=False)] == ["failed"]
    assert outcome(rig, request) == "incomplete"
    rig.shop.run("DROP TRIGGER t")
    assert purge(rig, target, recheck=True)["rows"] == 1
    assert (rig.shop.column("people", "id"), outcome(rig, request)) == ([1, 3], "complete")


def test_the_ledger_may_share_its_file_with_the_target(small_rig):
    rig = small_rig
    rig.databases["shop"] = rig.ledger_database
    people(rig.ledger_database)
    erase(rig, email=KIT)
    assert purge(rig, table("*", email="email"), backup_days=1)["rows"] == 1


def test_a_kind_that_only_a_target_has_is_not_reported_as_unknown(rig):
    shop(rig)
    purge(rig, ORDERS)
    assert rig.ledger().erase({"customer": 5, "custmer": 5}).unknown_kinds == ["custmer"]
