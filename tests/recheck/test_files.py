"""Restored files."""

import pytest

from airflow_provider_dgs.stores.files import rewrite
from tests.support.files import InBucket
from tests.support.restoring import counts, passed_on, recheck
from tests.support.writing import named, put, remove


@pytest.fixture
def rig(new_rig):
    return new_rig("sqlite")


@pytest.fixture
def lake(rig, new_bucket):
    bucket = new_bucket(versioned=True)
    rig.storage["lake"] = bucket.options
    return InBucket(bucket)


def back_up(area):
    files = {name: area.get(name) for name in area.names()}
    return lambda: [area.put(name, data) for name, data in files.items()]


@pytest.mark.sampled
@pytest.mark.parametrize(
    ("name", "options"), [("a.csv", {}), ("a.jsonl", {}), ("a.parquet", {}), ("parts/", {"format": "parquet"})]
)
def test_restored_rows_are_withheld_and_removed(rig, disk, name, options, monkeypatch):
    monkeypatch.setattr(rewrite, "PART_ROWS", 2)
    ids = put(
        rig, [{"id": n, "name": f"person {n}", "score": n / 2} for n in range(1, 6)], disk.target(name, **options)
    )
    restore = back_up(disk)
    remove(rig, ids[0])
    remove(rig, ids[3])
    rig.prune()
    restore()
    assert passed_on(rig, disk.files(name)) == [2, 3, 5]
    assert counts(recheck(rig)) == ({"found": 2, "removed": 2}, True)
    assert disk.ids() == ["2", "3", "5"]


def test_another_row_under_the_key_is_doubtful(rig, disk):
    remove(rig, put(rig, named(1, 2), disk.target("a.csv"))[0])
    disk.put("a.csv", "id,name\n1,someone else\n2,x\n")
    assert (counts(recheck(rig)), disk.ids()) == (({"doubtful": 1}, False), ["1", "2"])
    recheck(rig, "keep")
    assert passed_on(rig, disk.files("a.csv")) == [1, 2]


def test_a_file_with_a_restored_row_is_not_passed_on_whole(rig, disk):
    ids = put(rig, named(1, 2), disk.target("a.csv"))
    restore, whole = back_up(disk), disk.files("a.csv", format="bytes")
    remove(rig, ids[0])
    assert len(rig.items(rig.read(whole))) == 1
    restore()
    assert rig.items(rig.read(whole)) == []


@pytest.mark.sampled
@pytest.mark.parametrize("where", ["disk", "lake"])
def test_whole_files(rig, request, where):
    area = request.getfixturevalue(where)
    letters = [{"path": f"{name}.txt", "content": f"Dear {name}"} for name in ("kit", "sam", "ada")]
    kit, sam, _ = put(rig, letters, area.target("letters/", format="bytes"))
    restore = back_up(area)
    remove(rig, kit, sam)
    restore()
    area.put("letters/sam.txt", "To another Sam")
    assert [item["path"] for item in rig.items(rig.read(area.files("letters/", format="bytes")))] == ["ada.txt"]
    assert counts(recheck(rig)) == ({"found": 1, "removed": 1, "doubtful": 1}, False)
    assert (area.holds("kit"), area.get("letters/sam.txt")) == (False, b"To another Sam")


@pytest.mark.extended
def test_a_row_that_is_only_in_an_old_version_is_found(rig, lake):
    kit, _ = put(rig, [{"id": 1, "name": "marker"}, {"id": 2, "name": "x"}], lake.target("a.csv"))
    restore = back_up(lake)
    remove(rig, kit)
    restore_current = back_up(lake)
    restore()
    restore_current()
    assert (lake.ids(), lake.holds("marker")) == (["2"], True)
    assert counts(recheck(rig)) == ({"found": 1, "removed": 1}, True)
    assert (lake.ids(), lake.holds("marker")) == (["2"], False)


@pytest.mark.sampled
@pytest.mark.parametrize("damage", [None, "name\nx\n"], ids=["missing", "without its key"])
def test_a_file_that_cannot_be_searched_is_a_failure(rig, disk, damage):
    remove(rig, put(rig, named(1, 2), disk.target("a.csv"))[0])
    disk.put("a.csv", damage) if damage else disk.destroy("a.csv")
    result = recheck(rig)
    assert (result["healthy"], result["resources"][0]["state"]) == (False, "failed")


def test_doubts_are_kept_although_a_part_is_missing(rig, disk, monkeypatch):
    monkeypatch.setattr(rewrite, "PART_ROWS", 2)
    last = put(rig, named(1, 2, 3, 4), disk.target("parts/", format="csv"))[-1]
    remove(rig, last)
    first, second = disk.names()
    disk.destroy(first)
    disk.put(second, "id,name\n3,x\n4,older\n")
    assert recheck(rig)["resources"][0]["state"] == "failed"
    assert [item for item, _ in rig.core.reappearances.doubted()] == [last]
