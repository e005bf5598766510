"""A writer is killed at someone's key, so the ledger cannot tell which of two rows is there. The row can."""

import pytest

from airflow_provider_dgs import SqlQuery, SqlTable
from airflow_provider_dgs.stores.files.rewrite import Rewrite
from tests.support import tracking
from tests.support.interruptions import kill, paused
from tests.support.ownership import (
    KIT,
    SAM,
    STORED,
    ZOE,
    copy_on,
    emails,
    erase,
    kill_writer,
    load,
    outcome,
    read_customers,
)
from tests.support.restoring import counts, recheck


@pytest.mark.extended
@pytest.mark.parametrize("landed", [True, False])
@pytest.mark.parametrize("erased", [KIT, ZOE])
def test_only_the_erased_persons_row_goes_here_and_where_it_was_copied(rig, landed, erased):
    load(rig)
    kill_writer(rig, {1: ZOE}, landed=landed)
    copy_on(rig)
    request = erase(rig, email=erased)
    there = ZOE if landed else KIT
    assert emails(rig) == emails(rig, "u") == [(1, there)] * (there != erased) + [(2, SAM)]
    assert outcome(rig, request)[0].startswith("complete")
    erase(rig, email=there)
    assert emails(rig) == emails(rig, "u") == [(2, SAM)]


@pytest.mark.extended
def test_a_query_is_told_by_the_columns_that_match(rig):
    load(rig)
    kill_writer(rig, {1: ZOE}, landed=True)
    copy_on(rig, SqlQuery("warehouse", "SELECT * FROM t", derives_from=[STORED]))
    erase(rig)
    assert emails(rig, "u") == [(1, ZOE), (2, SAM)]


@pytest.mark.sampled
@pytest.mark.parametrize("way", ["reader", "track"])
def test_a_copy_that_was_made_without_a_look_at_telling_columns_waits_for_a_decision(rig, way):
    load(rig)
    kill_writer(rig, {1: ZOE}, landed=True)
    if way == "reader":
        copy_on(rig, SqlTable("warehouse", "t", columns=["id", "tier"]))
    else:
        sql = "CREATE TABLE u AS SELECT id, tier FROM t"
        tracking.tracked(rig, sql, STORED, SqlTable("warehouse", "u", key=["id"]))
    assert outcome(rig, erase(rig))[1]["doubtful_copies"] == 1
    assert rig.warehouse.column("u", "id") == [1, 2]
    erase(rig, email=ZOE)  # whichever of the two it was, it must go now
    assert rig.warehouse.column("u", "id") == [2]


@pytest.mark.extended
@pytest.mark.parametrize("erased", [KIT, ZOE])
def test_a_row_that_is_overwritten_while_it_is_read_keeps_its_own_parent(rig, erased):
    load(rig)
    with paused(lambda: rig.read(STORED, task="reread"), "reader.opened", after=True) as finish:
        rig.write(read_customers(rig, {1: ZOE}), "t")
        rig.write(finish(), "u", task="onward")
    erase(rig, email=erased)
    assert emails(rig, "u") == [(1, ZOE)] * (erased != ZOE) + [(2, SAM)]


@pytest.mark.sampled
def test_a_row_that_is_neither_is_deleted_only_by_name(rig):
    kit, _ = load(rig)
    kill_writer(rig, {1: ZOE}, landed=True)
    rig.warehouse.run("UPDATE t SET email = 'ada@example.test' WHERE id = 1")
    assert outcome(rig, erase(rig)) == ("incomplete", {"doubtful_copies": 1})
    assert counts(recheck(rig, "delete")) == ({"doubtful": 1}, False)
    recheck(rig, "delete", items=[kit])
    assert emails(rig) == [(2, SAM)]


@pytest.mark.extended
def test_copies_without_fingerprints_are_deleted_by_their_keys(rig):
    load(rig)
    kill_writer(rig, {1: ZOE}, landed=True)
    rig.sql("UPDATE dgs_writes SET recipe = NULL")
    rig.sql("UPDATE dgs_segments SET fingerprints = NULL")
    erase(rig)
    assert emails(rig) == [(2, SAM)]


@pytest.mark.extended
def test_the_old_version_that_a_killed_writer_left_goes_and_the_new_row_stays(rig, new_area):
    lake = new_area("versioned")
    load(rig, lake.target("a.csv"))
    items = read_customers(rig, {1: ZOE})
    with pytest.MonkeyPatch.context() as patch:  # a forked child cannot use its parent's S3 client
        patch.setattr(Rewrite, "drop_old_versions", lambda _: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            rig.write(items, lake.target("a.csv"))
    rig.lapse_leases()
    assert lake.holds(KIT)
    erase(rig)
    assert not lake.holds(KIT)
    assert sorted(row["email"] for row in lake.rows()) == [SAM, ZOE]


@pytest.mark.sampled
def test_a_killed_writers_draft_goes_and_the_live_row_stays(rig, new_area):
    disk = new_area("disk")
    load(rig, disk.target("a.csv"))
    items = read_customers(rig, {1: ZOE})
    kill(lambda: rig.write(items, disk.target("a.csv")), "files.swap")
    rig.lapse_leases()
    assert disk.holds(ZOE)
    assert outcome(rig, erase(rig, email=ZOE)) == ("complete", {})
    assert not disk.holds(ZOE)
    assert [row["email"] for row in disk.rows()] == [KIT, SAM]
