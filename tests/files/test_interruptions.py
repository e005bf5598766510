"""Kills between steps, late writers, and changes by others."""

import pytest
from s3fs import S3FileSystem

from airflow_provider_dgs.model.errors import RetryableError
from tests.support import interruptions
from tests.support.interruptions import at, cut_ledger_connections, paused
from tests.support.writing import fail_to_remove, named, put, recorded, remove, revoke, stage, statuses

TARGETS = {"file": ("out/t.csv", None), "parts": ("out/", "csv"), "bytes": ("out/", "bytes")}


def kill(*step, **when):
    # A child that let go of these would take their sockets out of the event loop that it shares with this process.
    clients = list(S3FileSystem._cache.values())
    interruptions.kill(*step, **when)
    del clients


def target_of(area, kind):
    name, format = TARGETS[kind]
    return area.target(name, format=format, key="id")


def items(*keys, content):
    return [{"id": str(key), "content": content} for key in keys]


def stored(area, kind):
    if kind == "bytes":
        return [{"id": name[4:], "content": area.get(name).decode()} for name in area.names()]
    return sorted(area.rows(), key=lambda row: row["id"])


@pytest.mark.extended
@pytest.mark.parametrize("kind", ["parts", "bytes"])
def test_a_writer_killed_halfway_leaves_no_key_twice_and_can_be_retried(rig, area, small_parts, kind):
    target = target_of(area, kind)
    put(rig, items(1, 2, 3, content="stale"), target)
    batch = stage(rig, items(3, 4, 1, 2, content="MARK"))
    kill(lambda: rig.write(batch, target, run="r"), "files.swap", after=True)
    keys = [row["id"] for row in stored(area, kind)]
    assert len(keys) == len(set(keys)) >= 3
    rig.write(batch, target, run="r")
    assert stored(area, kind) == items(1, 2, 3, 4, content="MARK")
    assert not area.drafts()
    assert not area.holds("stale")
    remove(rig, *rig.ids(batch))
    assert not area.holds("MARK")


@pytest.mark.sampled
@pytest.mark.parametrize("kind", TARGETS)
def test_erasure_takes_the_draft_of_a_killed_first_writer(rig, area, kind):
    batch = stage(rig, items(1, content="MARK"))
    kill(lambda: rig.write(batch, target_of(area, kind)), "files.swap")
    assert area.drafts()
    rig.lapse_leases()
    remove(rig, *rig.ids(batch))
    assert not area.drafts()
    assert not area.holds("MARK")


@pytest.mark.extended
@pytest.mark.parametrize(
    ("kind", "step", "after"), [("file", "swap", False), ("file", "swap", True), ("bytes", "delete", True)]
)
def test_a_killed_deleter_is_finished_by_the_next(rig, area, kind, step, after):
    ids = put(rig, items(1, content="MARK"), target_of(area, kind))
    revoke(rig, *ids)
    kill(rig.delete, f"files.{step}", after=after)
    assert statuses(rig, *ids) == ["REVOKED"]
    remove(rig, *ids)
    assert not area.drafts()
    assert not area.holds("MARK")


def test_a_batch_that_was_erased_while_it_waited_is_not_written(rig, disk):
    batch = stage(rig, named(1, 2))
    remove(rig, rig.ids(batch)[0])
    rig.write(batch, disk.target("t.csv"))
    assert disk.ids() == ["2"]


class TestOnALedgerThatCanLoseItsConnection:
    @pytest.fixture
    def rig(self, new_rig):
        return new_rig("postgresql")

    @pytest.mark.parametrize("kind", ["file", "bytes"])
    def test_a_writer_that_lost_its_turn_after_the_fence_cannot_land(self, rig, area, kind):
        put(rig, items(1, content="kept"), target_of(area, kind))
        batch = stage(rig, items(2, content="MARK"))
        with paused(lambda: rig.write(batch, target_of(area, kind)), "files.swap") as finish:
            cut_ledger_connections(rig)
            rig.lapse_leases()
            remove(rig, *rig.ids(batch))
            with pytest.raises(RetryableError):
                finish()
        assert stored(area, kind) == items(1, content="kept")

    @pytest.mark.sampled
    @pytest.mark.parametrize(("kind", "step"), [("file", "draft"), ("bytes", "sweep")])
    def test_a_deleter_that_lost_its_turn_changes_nothing(self, rig, disk, kind, step):
        revoke(rig, *put(rig, items(1, content="x"), target_of(disk, kind)))
        with at(f"files.{step}", lambda: cut_ledger_connections(rig), after=True), pytest.raises(RetryableError):
            rig.delete()
        assert (stored(disk, kind), disk.drafts()) == (items(1, content="x"), [])


@pytest.mark.sampled
@pytest.mark.parametrize(("step", "after"), [("draft", False), ("swap", False), ("swap", True)])
def test_a_concurrent_change_is_noticed_and_kept(rig, area, step, after):
    ids = put(rig, named(1, 2), area.target("t.csv"))
    theirs = area.get("t.csv") + b"9,theirs\n"
    with at(f"files.{step}", lambda: area.put("t.csv", theirs), after=after):
        fail_to_remove(rig, ids[0], match="changed a file meanwhile")
    assert (area.get("t.csv"), area.drafts()) == (theirs, [])
    remove(rig, ids[0])
    assert area.ids() == ["2", "9"]


@pytest.mark.extended
def test_a_file_that_someone_deletes_meanwhile_is_not_brought_back(rig, area):
    ids = put(rig, named(1, 2), area.target("t.csv"))
    with at("files.swap", lambda: area.destroy("t.csv")):
        fail_to_remove(rig, ids[0], match="changed a file meanwhile")
    assert area.names() == []


@pytest.mark.parametrize("step", ["draft", "swap"])
def test_a_file_that_someone_makes_meanwhile_is_added_to(rig, area, step):
    with at(f"files.{step}", lambda: area.put("t.csv", "id,name\n9,x\n")):
        put(rig, named(1), area.target("t.csv"))
    assert (area.ids(), area.drafts()) == (["1", "9"], [])


@pytest.mark.parametrize(("step", "left"), [("draft", ["1"]), ("swap", ["1", "2"])])
def test_a_writer_that_meets_a_change_keeps_only_the_copies_that_may_exist(rig, disk, step, left):
    put(rig, named(1), disk.target("t.csv"))
    theirs = disk.get("t.csv") + b"9,theirs\n"
    with at(f"files.{step}", lambda: disk.put("t.csv", theirs)), pytest.raises(RetryableError, match="changed"):
        put(rig, named(2), disk.target("t.csv"))
    assert (disk.get("t.csv"), recorded(rig)) == (theirs, left)


@pytest.mark.extended
def test_a_rewritten_file_loses_hadoops_checksum(rig, area):
    ids = put(rig, named(1, 2), area.target("t.csv"))
    area.put(".t.csv.crc", b"stale")
    remove(rig, ids[0])
    assert area.names() == ["t.csv"]
