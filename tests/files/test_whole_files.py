"""Targets with format="bytes"."""

import shutil

import pytest

from airflow_provider_dgs.model.errors import InvalidError
from tests.support.interruptions import at
from tests.support.writing import fail_to_remove, named, put, recorded, remove, statuses


def documents(*names, content="text"):
    return [{"path": name, "content": content} for name in names]


def folder(area, name="docs/", **options):
    return area.target(name, format="bytes", **options)


def test_files_are_written_overwritten_and_deleted(rig, any_area):
    odd = "kit/a b+%20#?[é].txt"
    any_area.put("docs/a.txt.bak", "theirs")
    old = put(rig, documents("a.txt", content="stale"), folder(any_area))
    ids = put(rig, [*documents("a.txt", odd), *documents("empty", content=b"")], folder(any_area, "docs"))
    assert not any_area.holds("stale")
    stamps = [any_area.stamp(name) for name in any_area.names()]
    rig.delete()
    remove(rig, *old)
    assert [any_area.stamp(name) for name in any_area.names()] == stamps
    assert [any_area.get(name) for name in any_area.names()] == [b"text", b"theirs", b"", b"text"]
    remove(rig, *ids[:2])
    assert any_area.names() == ["docs/a.txt.bak", "docs/empty"]
    assert not any_area.holds("kit")
    assert not any_area.holds("text")


def test_replacing_removes_only_this_tasks_files(rig, area):
    area.put("docs/theirs", "x")
    put(rig, documents("gone/a", "b"), folder(area), mode="replace")
    put(rig, documents("b", "c"), folder(area), mode="replace")
    assert area.names() == ["docs/b", "docs/c", "docs/theirs"]
    assert not area.holds("gone")


def test_another_field_or_the_id_can_be_the_name(rig, disk):
    put(rig, [{"file": "a", "content": "x", "title": "unwritten"}], folder(disk, "one/", key="file"))
    (item,) = put(rig, [{"content": b"\xff"}], folder(disk, "two/", dgs_id_column="n"))
    assert [(name, disk.get(name)) for name in disk.names()] == [("one/a", b"x"), (f"two/{item}", b"\xff")]


def test_a_file_that_is_gone_from_its_folder_is_deleted_but_not_so_a_folder(rig, any_area):
    ids = put(rig, documents("a", "b"), folder(any_area))
    any_area.destroy("docs/a")
    remove(rig, ids[0])
    any_area.destroy("docs/b")
    if any_area.conn_id is None:
        shutil.rmtree(any_area.root / "docs")
    fail_to_remove(rig, ids[1], match="the folder is missing")


def test_an_emptied_folder_stays(rig, area):
    remove(rig, *put(rig, documents("a"), folder(area)))
    assert rig.items(rig.read(folder(area))) == []


def test_names_that_escape_or_have_two_spellings_are_refused_unseen(rig, disk):
    disk.put("docs/real/x", "x")
    (disk.root / "docs/link").symlink_to("real")
    before = disk.everything()
    for name in [
        *("../MARK", "/MARK", "a/../MARK", "./MARK", "a//MARK", "MARK/", "a\\MARK", "MARK\n", "..", "MARK" * 64),
        *("link/MARK", "MARK/part-00000.dgs.csv", ".dgs-draft-MARK"),
    ]:
        with pytest.raises(InvalidError, match="no usable name") as caught:
            put(rig, documents("fine", name), folder(disk))
        assert "MARK" not in str(caught.value)
    assert (disk.everything(), recorded(rig)) == (before, [])


@pytest.mark.parametrize(
    ("rows", "options", "problem"),
    [
        (documents("a", content=None), {}, "NULL"),
        (documents("a", content=7), {}, "neither bytes nor valid text"),
        (documents("a", content="half \ud83d"), {}, "neither bytes nor valid text"),
        ([{"path": "a", "body": "x"}], {}, "needs the field 'content'"),
        ([{"a": "a", "b": "b", "content": "x"}], {"key": ["a", "b"]}, "the one field"),
    ],
)
def test_items_that_are_no_files_are_refused(rig, disk, rows, options, problem):
    with pytest.raises(InvalidError, match=problem):
        put(rig, rows, folder(disk, **options))
    assert disk.everything() == []


def test_one_file_is_never_two_places(rig, area):
    put(rig, documents("in/a"), folder(area))
    put(rig, named(1), area.target("tables/t.csv"))
    for rows, target in [
        (documents("a"), folder(area, "docs/in/")),
        (documents("docs/in/a"), folder(area, "")),
        (named(1), area.target("docs/t.csv")),
        (named(1), area.target("docs/", format="csv")),
        (documents("t.csv"), folder(area, "tables/")),
    ]:
        with pytest.raises(InvalidError, match="one inside the other"):
            put(rig, rows, target)
    put(rig, documents("a"), folder(area, "docs2/"))
    assert area.names() == ["docs/in/a", "docs2/a", "tables/t.csv"]


def test_of_two_nested_folders_that_are_first_written_at_once_one_is_refused(rig, disk):
    overtaken = at("writer.run", lambda: put(rig, documents("in/a"), folder(disk), task="other"))
    with overtaken, pytest.raises(InvalidError, match="one inside the other"):
        put(rig, documents("a", content="second"), folder(disk, "docs/in/"))
    assert (disk.get("docs/in/a"), recorded(rig)) == (b"text", ["in/a"])


def test_links_that_appear_later_fail_only_their_own_files(rig, disk):
    ids = put(rig, documents("MARK/a", "MARK-b", "c"), folder(disk))
    (disk.root / "docs/MARK").rename(disk.root / "moved")
    (disk.root / "docs/MARK").symlink_to(disk.root / "moved")
    (disk.root / "twin").hardlink_to(disk.root / "docs/MARK-b")
    error = fail_to_remove(rig, *ids, match="(?s)(?=.*symbolic link)(?=.*hard link)")
    assert statuses(rig, *ids) == ["REVOKED", "REVOKED", "DELETED"]
    assert disk.get("moved/a") == b"text"
    assert "MARK" not in str(error)
