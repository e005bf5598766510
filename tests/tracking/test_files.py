"""Tracked copies of files, exports to files, and loads from files."""

import shutil

import pytest

from airflow_provider_dgs import Files
from airflow_provider_dgs.model.errors import InvalidError, RetryableError
from tests.support.restoring import recheck
from tests.support.tracking import A, B, active_items, begin, items_in, lapse, open_runs, reload, tracked
from tests.support.writing import put, remove, revoke, statuses


def rows(path, **options):
    return Files(str(path), key="id", **options)


def whole(path, **options):
    return Files(f"{path}/", format="bytes", **options)


def documents(rig, folder, *names, content="text"):
    return put(rig, [{"path": name, "content": content} for name in names], whole(folder))


def names_in(folder):
    return sorted(str(path.relative_to(folder)) for path in folder.rglob("*.*") if not path.name.startswith("."))


@pytest.mark.extended
def test_a_copied_file_of_rows_loses_the_erased_row_and_daily_copies_stay_flat(lite, tmp_path):
    source, copy, sizes = tmp_path / "people.csv", tmp_path / "copy.csv", []
    for _ in range(3):
        reload(lite, rows(source))
        tracked(lite, lambda: shutil.copy(source, copy), rows(source), rows(copy))
        sizes.append(active_items(lite))
    assert len(set(sizes)) == 1
    lite.erase(login="kit")
    assert copy.read_text().split() == ["id,email", "1,ada", "3,sam"]


@pytest.mark.extended
def test_a_file_that_was_appended_to_keeps_its_old_rows_parents(lite, tmp_path):
    export = tmp_path / "export.jsonl"
    tracked(lite, lambda: export.write_text('{"who": 2, "id": 1, "email": "kit"}\n'), A, rows(export), {"who": "id"})
    lite.shop.run("UPDATE people SET email = 'new' WHERE id = 2")
    reload(lite)
    more = '{"who": 3, "id": 2, "email": "sam"}\n'
    tracked(lite, lambda: export.write_text(export.read_text() + more), A, rows(export), {"who": "id"})
    lite.erase(login="kit")
    assert export.read_text() == more


@pytest.mark.extended
@pytest.mark.parametrize(
    ("url", "left"), [("in", []), ("in/*.csv", [1, 3]), ("in/2.csv", [1, 3]), ("in/**/3.csv", [1, 2])]
)
def test_a_load_derives_from_just_the_files_that_reads_names(lite, tmp_path, url, left):
    paths = {1: tmp_path / "in" / "1.jsonl", 2: tmp_path / "in" / "2.csv", 3: tmp_path / "in" / "deep" / "3.csv"}
    ids = [put(lite, [{"id": key}], rows(path))[0] for key, path in paths.items()]
    ids += put(lite, [{"id": 1}], rows(tmp_path / "in2" / "1.csv"))
    tracked(lite, "INSERT INTO b (id) VALUES (1), (2), (3)", Files(f"{tmp_path}/{url}"), B)
    remove(lite, *ids)
    assert lite.warehouse.column("b", "id") == left


@pytest.mark.extended
def test_a_folder_of_parts_is_a_source(lite, tmp_path):
    parts = Files(f"{tmp_path}/parts/", format="parquet", key="id")
    ids = put(lite, [{"id": 1}, {"id": 2}], parts)
    tracked(lite, "INSERT INTO b (id) VALUES (1), (2)", parts, B)
    remove(lite, ids[0])
    assert lite.warehouse.column("b", "id") == [2]


@pytest.mark.extended
def test_whole_files_are_matched_by_name_also_after_a_kill(lite, tmp_path):
    source, copy = tmp_path / "docs", tmp_path / "copy"
    _, inner, _ = documents(lite, source, "x.txt", "2024/x.txt", "2024/y.txt")
    begin(lite, whole(source / "2024"), whole(copy))
    shutil.copytree(source / "2024", copy)
    (copy / "own.txt").write_text("untracked")
    lite.ledger().set_status([inner], "REVOKED")
    lite.delete()
    assert statuses(lite, inner) == ["REVOKED"]
    assert "x.txt" not in str(lite.sql("SELECT * FROM dgs_runs"))
    lapse(lite)
    remove(lite, inner)
    assert names_in(copy) == ["own.txt", "y.txt"]


def test_a_files_version_shows_whether_it_was_copied_again(lite, tmp_path):
    source, copy = tmp_path / "docs", tmp_path / "copy"
    old = documents(lite, source, "again.txt", "chmod.txt", "left.txt", "removed.txt")
    tracked(lite, lambda: shutil.copytree(source, copy), whole(source), whole(copy))
    documents(lite, source, "again.txt", "chmod.txt", "left.txt", content="newer")

    def operator():
        shutil.copy(source / "again.txt", copy)
        (copy / "chmod.txt").chmod(0o600)
        (copy / "removed.txt").unlink()

    tracked(lite, operator, whole(source), whole(copy))
    assert sorted(items_in(lite, f"{copy}/")) == ["again.txt", "chmod.txt", "left.txt"]
    revoke(lite, *old)
    lite.delete()
    assert names_in(copy) == ["again.txt", "chmod.txt"]  # which may be either version
    recheck(lite, "delete")
    assert names_in(copy) == ["again.txt"]
    assert statuses(lite, *old) == ["DELETED"] * 4


def test_a_file_of_rows_that_is_copied_whole_goes_with_any_of_them(lite, tmp_path):
    source, copy = tmp_path / "in", tmp_path / "copy"
    reload(lite, rows(source / "people.csv"))
    put(lite, [{"id": 2}], rows(source / "other.csv"))
    tracked(lite, lambda: shutil.copytree(source, copy), whole(source), whole(copy))
    lite.erase(login="kit")
    assert names_in(copy) == ["other.csv"]


def test_rows_loaded_from_a_whole_file_go_with_it(lite, tmp_path):
    first, _ = documents(lite, tmp_path / "docs", "one.csv", "two.csv", content="id\n1\n")
    with pytest.raises(InvalidError, match="tracked file by file"):
        begin(lite, Files(f"{tmp_path}/docs"), B)
    tracked(lite, "INSERT INTO b (id) VALUES (1)", Files(f"{tmp_path}/docs/one.csv"), B)
    remove(lite, first)
    assert lite.warehouse.rows("b") == []


def test_what_cannot_be_tracked_among_files_is_refused_before_the_operator_runs(lite, tmp_path):
    documents(lite, tmp_path / "docs", "x.txt")
    for message, arguments in {
        "no file or folder": (Files(f"{tmp_path}/none.csv"), B),
        "writes is a folder": (whole(tmp_path / "docs"), Files(f"{tmp_path}/y.txt", format="bytes")),
        "one inside the other": (whole(tmp_path / "docs"), whole(tmp_path / "docs" / "copy")),
        "is 'path', but": (whole(tmp_path / "docs"), B),
        "is a glob": (A, rows(tmp_path / "*.csv")),
    }.items():
        with pytest.raises(InvalidError, match=message):
            begin(lite, *arguments)
    assert open_runs(lite) == []


def test_in_a_versioned_bucket_overwriting_takes_nothing_away(lite, new_bucket):
    bucket = new_bucket(versioned=True)
    lite.storage["s3"] = bucket.options
    export = rows(f"s3://{bucket.name}/export.csv", conn_id="s3")

    def run(body):
        tracked(lite, lambda: bucket.call("put_object", Key="export.csv", Body=body), A, export, overwrites=True)

    run(b"id,email\n1,ada\n2,kit\n3,sam\n")
    lite.shop.run("UPDATE people SET email = 'new' WHERE id = 2")
    reload(lite)
    run(b"id,email\n1,ada\n2,new\n")
    assert sorted(items_in(lite, "/export.csv")) == ["1", "2", "3"]
    lite.erase(login="kit")
    bodies = [
        bucket.call("get_object", Key=key, VersionId=version)["Body"].read() for key, version in bucket.versions()
    ]
    assert bodies == [b"id,email\n1,ada\n"]


def test_tasks_in_one_folder_wait_for_each_other_only_if_one_reads_what_the_other_writes(lite, tmp_path):
    put(lite, [{"id": 1}], rows(tmp_path / "in.csv"))
    for name in ("x", "y"):
        begin(lite, Files(f"{tmp_path}/*.csv"), rows(tmp_path / f"{name}.jsonl"), task=name)
    with pytest.raises(RetryableError, match="cannot be traced yet"):
        begin(lite, Files(f"{tmp_path}/*.jsonl"), B)
