"""Rows in one file, or in a folder of parts."""

import datetime
import os
import stat

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from airflow_provider_dgs import Files
from airflow_provider_dgs.model.errors import InvalidError, RetryableError
from airflow_provider_dgs.model.places import RecordedResource, Removal
from airflow_provider_dgs.stores.files import local, rewrite
from airflow_provider_dgs.stores.files.kind import FilesKind
from tests.support.writing import fail_to_remove, named, put, recorded, remove, stage, statuses

PARTS = [f"out/part-0000{number}.dgs.csv" for number in range(4)]


@pytest.mark.extended
def test_a_file_is_upserted_replaced_and_emptied(rig, any_area):
    target = any_area.target("new/t.csv")
    first = put(rig, named(1, 2, 3, name="first"), target)
    second = put(rig, named(3, 4, name="second"), target, mode="replace", task="other")
    assert {row["id"]: row["name"] for row in any_area.rows()} == {
        "1": "first",
        "2": "first",
        "3": "second",
        "4": "second",
    }
    remove(rig, first[2])
    assert any_area.ids() == ["1", "2", "3", "4"]
    third = put(rig, named(5), target, mode="replace", task="other")
    assert any_area.ids() == ["1", "2", "5"]
    assert not any_area.holds("second")
    remove(rig, *first[:2], *second, *third)
    assert [(name, data.split()) for name, data in any_area.everything() if data] == [("new/t.csv", [b"id,name"])]


@pytest.mark.sampled
@pytest.mark.parametrize("name", ["t.csv.gz", "t.jsonl", "t.jsonl.gz", "t.parquet"])
def test_the_suffix_says_the_format(rig, disk, name):
    ids = put(rig, named("007", "7", "8"), disk.target(name))
    remove(rig, ids[1])
    assert disk.rows() == named("007", "8")


def test_other_peoples_rows_keep_their_bytes(rig, area):
    theirs = b'id,name\r\n"9", spaced \r\n,no key\r\n'
    area.put("t.csv", theirs)
    ids = put(rig, named(1, 2), area.target("t.csv"))
    remove(rig, *ids)
    assert area.get("t.csv") == theirs


@pytest.mark.extended
def test_parquet_survivors_are_undamaged(rig, area):
    sink, last_day = pa.BufferOutputStream(), datetime.datetime(9999, 12, 31)
    table = pa.table({"id": [1], "until": pa.array([last_day], pa.timestamp("us"))}, metadata={"owner": "finance"})
    pq.write_table(table, sink, compression="gzip", use_deprecated_int96_timestamps=True)
    area.put("t.parquet", sink.getvalue().to_pybytes())
    remove(rig, *put(rig, [{"id": 2, "until": datetime.datetime(2030, 1, 1)}], area.target("t.parquet")))
    file = pq.ParquetFile(pa.BufferReader(area.get("t.parquet")), coerce_int96_timestamp_unit="us")
    column = file.metadata.row_group(0).column(1)
    assert file.read().to_pylist() == [{"id": 1, "until": last_day}]
    assert (column.physical_type, column.compression) == ("INT96", "GZIP")
    assert file.schema_arrow.metadata[b"owner"] == b"finance"


def test_composite_keys_match_as_wholes(rig, disk):
    rows = [{"region": region, "n": n} for region in "ns" for n in (3, 4)]
    ids = put(rig, rows, disk.target("t.csv", key=["region", "n"]))
    remove(rig, ids[0], ids[3])
    assert disk.rows() == [{"region": "n", "n": "4"}, {"region": "s", "n": "3"}]


@pytest.mark.sampled
@pytest.mark.parametrize("name", ["t.csv", "t.jsonl", "t.parquet"])
def test_erasing_the_integer_42_takes_only_that_text(rig, disk, name):
    disk.put("in.csv", "id,name\n42,a\n042,b\n42x,c\n")
    rig.write(rig.read(disk.files("in.csv"), subjects={"customer": "id"}), disk.target(name))
    rig.erase(customer=42)
    assert disk.ids("t.") == ["042", "42x"]
    assert disk.ids("in.") == ["042", "42", "42x"]


@pytest.mark.extended
def test_an_erased_person_does_not_come_back(rig, disk):
    disk.put("in.csv", "id,email\n1,a@example.test\n2,b@example.test\n")
    for _ in range(2):
        rig.write(rig.read(disk.files("in.csv"), subjects={"email": "email"}), disk.target("t.csv"))
        rig.ledger().erase({"email": "a@example.test"})
        rig.delete()
    rig.write(rig.read(disk.files("in.csv"), subjects={"email": "email"}), disk.target("t.csv"))
    assert disk.ids("t.") == ["2"]


@pytest.mark.parametrize(("other", "problem"), [(None, "NULL"), ("", "empty"), ("x", "repeated")])
def test_a_bad_key_is_refused_before_anything_is_written(rig, disk, other, problem):
    with pytest.raises(InvalidError, match=problem):
        put(rig, [{"a": 7, "b": "x"}, {"a": 7, "b": other}], disk.target("out/t.csv", key=["a", "b"]))
    assert (disk.everything(), recorded(rig)) == ([], [])


def test_a_key_that_the_file_would_change_is_refused(rig, disk):
    put(rig, named(1), disk.target("t.parquet"))
    before = disk.everything()
    with pytest.raises(InvalidError):
        put(rig, named("007"), disk.target("t.parquet"))
    assert (disk.everything(), recorded(rig)) == (before, ["1"])


def test_a_key_that_matches_two_rows_holds_up_only_itself(rig, area):
    target = area.target("t.csv")
    ids = put(rig, named(1, 2), target)
    area.put("t.csv", area.get("t.csv") + b"1,theirs\n")
    with pytest.raises(InvalidError, match="several rows"):
        put(rig, named(1), target)
    fail_to_remove(rig, *ids, match="several rows")
    assert statuses(rig, *ids) == ["REVOKED", "DELETED"]
    assert area.ids() == ["1", "1"]


def test_a_write_that_is_refused_after_a_sweep_claims_no_one_elses_row(rig, disk):
    disk.put("t.csv", theirs := b"id,name,salary\n1,a,10\n2,b,20\n")
    disk.put(local._draft_prefix(f"{disk.root}/t.csv") + "left", "")
    handle = stage(rig, named(1))
    with pytest.raises(InvalidError, match="only 2 of its 3"):
        rig.write(handle, disk.target("t.csv"))
    rig.lapse_leases()
    remove(rig, *rig.ids(handle))
    assert disk.get("t.csv") == theirs


def test_an_empty_batch_makes_a_file_with_its_header(rig, area):
    area.put("in.csv", "id,name\n")
    rig.write(rig.read(area.files("in.csv")), area.target("t.csv"))
    rig.write(stage(rig), area.target("unknown.csv"))
    assert area.names() == ["in.csv", "t.csv"]
    assert area.get("t.csv").split() == [b"id,name"]


@pytest.mark.sampled
@pytest.mark.parametrize("format", ["csv", "jsonl", "parquet"])
def test_a_folder_that_began_empty_takes_rows_and_then_other_columns(rig, disk, format):
    disk.put("in.csv", "id,name\n")
    target = disk.target("out/", format=format)
    rig.write(rig.read(disk.files("in.csv")), target)
    assert rig.items(rig.read(disk.files("out/"))) == []
    put(rig, named(1), target, mode="replace")
    put(rig, [{"id": "a", "age": "3"}], target, mode="replace")
    assert disk.rows("out") == [{"id": "a", "age": "3"}]


def test_ids_as_keys_survive_a_cleared_run(rig, disk):
    target = disk.target("t.jsonl", dgs_id_column="row")
    put(rig, named(1, 2), target, run="same")
    ids = put(rig, named(1, 2), target, run="same")
    assert [row["row"] for row in disk.rows()] == ids
    remove(rig, ids[0])
    assert disk.ids() == ["2"]


@pytest.mark.extended
def test_only_the_affected_parts_are_rewritten(rig, any_area, small_parts):
    any_area.put("out/part-00000.csv", "id,name\n3,theirs\n")
    target = any_area.target("out/", format="csv")
    ids = put(rig, named(1, 2, 3, 4, 5), target, chunk_size=3)
    assert any_area.names() == ["out/part-00000.csv", *PARTS[:3]]
    stamps = {name: any_area.stamp(name) for name in any_area.names()}
    rig.delete()
    remove(rig, ids[2])
    assert [name for name in stamps if any_area.stamp(name) != stamps[name]] == [PARTS[1]]
    put(rig, named(5, 1, 6, 7, name="new"), target)
    assert [any_area.ids(name) for name in PARTS] == [["1", "2"], ["4"], ["5", "6"], ["7"]]
    assert [row["id"] for row in any_area.rows() if row["name"] == "new"] == ["1", "5", "6", "7"]
    assert any_area.stamp("out/part-00000.csv") == stamps["out/part-00000.csv"]


def test_replacing_reuses_parts_and_drops_spare_ones(rig, any_area, small_parts):
    target = any_area.target("out", format="csv")
    put(rig, named(1, 2, 3, 4, 5, name="old"), target, mode="replace")
    ids = put(rig, named(6, 7, 8), target, mode="replace")
    assert (any_area.names(), any_area.ids()) == (PARTS[:2], ["6", "7", "8"])
    assert not any_area.holds("old")
    remove(rig, *ids)
    assert (any_area.names(), any_area.ids()) == (PARTS[:1], [])


def test_parts_are_bounded_in_bytes_too(rig, disk, monkeypatch):
    monkeypatch.setattr(rewrite, "PART_BYTES", 2500)
    put(rig, named(*range(5), name="x" * 1000), disk.target("out/", format="csv"))
    assert [len(disk.rows(name)) for name in disk.names()] == [2, 2, 1]


@pytest.mark.extended
def test_a_missing_file_is_a_failure_until_it_is_back(rig, any_area):
    ids = put(rig, named(1, 2), any_area.target("t.csv"))
    data = any_area.get("t.csv")
    any_area.destroy("t.csv")
    fail_to_remove(rig, ids[0], match="the file is missing")
    any_area.put("t.csv", data)
    remove(rig, ids[0])
    assert any_area.ids() == ["2"]


def test_a_missing_part_fails_only_the_rows_that_are_not_found(rig, area, small_parts):
    ids = put(rig, named(1, 2, 3, 4), area.target("out/", format="csv"))
    area.destroy(PARTS[0])
    fail_to_remove(rig, ids[0], ids[2], match="a part file is missing")
    assert (statuses(rig, ids[0], ids[2]), area.ids()) == (["REVOKED", "DELETED"], ["4"])


def test_a_file_that_lost_its_key_column_is_a_failure(rig, disk):
    ids = put(rig, named(1), disk.target("t.csv"))
    disk.put("t.csv", "number,name\n1,x\n")
    fail_to_remove(rig, *ids, match="'id'")


def test_a_rewrite_keeps_the_mode_and_the_owner(rig, disk):
    ids = put(rig, named(1, 2), disk.target("t.csv"))
    path, owner = disk.root / "t.csv", (4321, 8765) if os.geteuid() == 0 else (os.geteuid(), os.getegid())
    os.chown(path, *owner)
    path.chmod(0o640)
    remove(rig, ids[0])
    assert (path.stat().st_uid, path.stat().st_gid, stat.S_IMODE(path.stat().st_mode)) == (*owner, 0o640)


def test_a_link_and_its_file_are_one_resource(rig, disk):
    ids = put(rig, named(1, 2, name="old"), disk.target("real/t.csv"))
    (disk.root / "link.csv").symlink_to("real/t.csv")
    put(rig, named(1, name="new"), Files(disk.root / "real/../link.csv", key="id"))
    remove(rig, *ids)
    assert disk.rows("real") == named("1", name="new")
    assert (disk.root / "link.csv").is_symlink()


def test_a_path_that_now_leads_elsewhere_is_a_failure(rig, disk):
    ids = put(rig, named(1), disk.target("out/t.csv"))
    (disk.root / "out").rename(disk.root / "moved")
    disk.put("other/t.csv", "id,name\n1,theirs\n")
    (disk.root / "out").symlink_to("other")
    fail_to_remove(rig, *ids, match="leads elsewhere")
    assert disk.ids("other") == ["1"]


def test_a_second_hard_link_is_a_failure(rig, disk):
    ids = put(rig, named(1), disk.target("t.csv"))
    (disk.root / "twin.csv").hardlink_to(disk.root / "t.csv")
    with pytest.raises(RetryableError, match="hard link"):
        put(rig, named(2), disk.target("t.csv"))
    assert recorded(rig) == ["1"]
    fail_to_remove(rig, *ids, match="hard link")


@pytest.mark.parametrize(
    ("url", "options", "problem"),
    [
        ("{root}/*.csv", {}, "is a glob"),
        ("{root}/t.txt", {}, "format="),
        ("{root}/out/", {}, "format="),
        ("{root}/there.csv/", {"format": "csv"}, "needs a folder"),
        ("{root}/part-00001.dgs.csv", {}, "named like a part"),
        ("file://relative/t.csv", {}, "three slashes"),
        ("memory://area/t.csv", {}, "can be read but not written"),
        ("s3:///t.csv", {}, "no bucket"),
        ("s3://bucket/a//t.csv", {}, "plainly"),
        ("s3://point-abc-s3alias/t.csv", {}, "access point"),
        ("s3://point-abc--ol-s3/t.csv", {}, "access point"),
    ],
)
def test_unusable_targets_are_refused(rig, disk, monkeypatch, url, options, problem):
    monkeypatch.setattr(rig, "path", lambda *_: pytest.fail("it must be refused before any store is reached"))
    disk.put("there.csv", "id\n")
    with pytest.raises(InvalidError, match=problem):
        put(rig, named(1), Files(url.format(root=disk.root), key="id", **options))
    assert disk.names() == ["there.csv"]


def test_a_password_in_a_url_is_refused_and_not_shown():
    with pytest.raises(InvalidError, match="password") as caught:
        Files("s3://key:MARKER@bucket/t.csv")
    assert "MARKER" not in str(caught.value)


def test_scanning_lists_what_someone_else_wrote(rig, area):
    def scanned(target, *fields):
        with FilesKind().open_scanner(rig, target) as scanner:
            pages = [(each.places, each.fields) for each in scanner.scan(fields, None, 100)]
        return sorted(
            (p or "", *row.values()) for places, t in pages for p, row in zip(places, t.to_pylist(), strict=True)
        )

    rows, whole = area.target("t.csv"), area.target("docs/", format="bytes")
    assert scanned(rows, "name") == scanned(whole, "path") == []
    area.put("t.csv", "ID,Name,other\n007,a,x\n,b,y\n")
    area.put("docs/a/b.txt", "text")
    assert scanned(rows, "name") == [("", "b"), ("007", "a")]
    assert scanned(whole, "path") == [("a/b.txt", "a/b.txt")]
    with pytest.raises(InvalidError, match="no column 'age'"):
        scanned(rows, "age")
    with pytest.raises(InvalidError, match="folder of rows"):
        scanned(area.target("out/", format="csv"))
    with FilesKind().open_scanner(rig, rows) as scanner, FilesKind().open_erasers(rig, "") as open_eraser:
        eraser = open_eraser(RecordedResource(0, scanner.location, scanner.conn_id, scanner.key, scanner.options))
        assert eraser.erase(["007"], Removal(None, False), lambda: None, landed=True).failed == {}
    assert area.get("t.csv") == b"ID,Name,other\n,b,y\n"
