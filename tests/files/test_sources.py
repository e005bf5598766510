"""Finding files, reading them, and linking what is read to what was written."""

import gzip

import fsspec
import pytest

from airflow_provider_dgs import Files, Status
from airflow_provider_dgs.model.errors import InvalidError, RetryableError
from airflow_provider_dgs.stores.files import read as source
from airflow_provider_dgs.stores.files.kind import FilesKind
from airflow_provider_dgs.stores.files.naming import Address
from tests.support.interruptions import at
from tests.support.writing import named, put, revoke, stage, statuses


def read(rig, files, *items, **options):
    found = rig.items(rig.read(files, *items, **options))
    return [{name: value for name, value in item.items() if name != "dgsId"} for item in found]


def paths(rig, area, url):
    return [item["path"] for item in read(rig, area.files(url, format="bytes"))]


def test_a_folder_gives_its_rows_in_order_and_skips_what_is_no_data(rig, area):
    area.put("in/b/x.csv.gz", gzip.compress(b"id\n2\n"))
    area.put("in/a.CSV", "id\n1\n")
    area.put("in/c.jsonl", '{"id": 3, "more": true}\n')
    area.put("in/d.tsv", "id\tname\n4\ta,b\n")
    for name in ("_SUCCESS", ".hidden.csv", "_temporary/0.csv", "~$a.csv", "a.csv.tmp", "a.csv.bak", "README"):
        area.put(f"in/{name}", "id\n9\n")
    area.put("in2/x.csv", "id\n9\n")
    assert read(rig, area.files("in")) == [
        {"id": "1"},
        {"id": "2"},
        {"id": 3, "more": True},
        {"id": "4", "name": "a,b"},
    ]
    assert read(rig, area.files("in/", format="jsonl")) == [{"id": 3, "more": True}]
    assert read(rig, area.files("in/READ*", format="csv")) == [{"id": "9"}]
    with pytest.raises(InvalidError, match="no name that says parquet"):
        read(rig, area.files("in/", format="parquet"))


def test_globs_and_names_that_only_look_like_them(rig, area):
    for name in ("a1", "a[1]", "b?", "b2", "x #1 %20", "d[0]/e/f.txt", "d[0]/g.txt", "_h.txt", "a1.bak"):
        area.put(name, name)
    for url, expected in {
        "a[1]": ["a[1]"],
        "a[0-9]*": ["a1"],
        "b?": ["b?"],
        "?2": ["b2"],
        "x #1 %20": ["x #1 %20"],
        "d[0]": ["e/f.txt", "g.txt"],
        "d[0]/*.txt": ["g.txt"],
        "**/*.txt": ["d[0]/e/f.txt", "d[0]/g.txt"],
        "d*/": ["d[0]/e/f.txt", "d[0]/g.txt"],
        "_*": ["_h.txt"],
    }.items():
        assert paths(rig, area, url) == expected, url
    for url in ("none.csv", "none/", "*.csv"):
        with pytest.raises(RetryableError, match="no file or folder"):
            paths(rig, area, url)


def test_a_folder_with_nothing_to_read_is_an_empty_batch(rig, area):
    area.put("in/_SUCCESS", "")
    assert read(rig, area.files("in/"), subjects={"email": "email"}) == []


def test_a_link_that_leads_back_up_is_followed_once(rig, disk):
    disk.put("in/a", "x")
    disk.put("outside/b", "x")
    (disk.root / "in/loop").symlink_to(".")
    (disk.root / "in/more").symlink_to("../outside")
    assert paths(rig, disk, "in") == ["a", "more/b"]


def test_other_stores_can_be_read(rig):
    store = fsspec.filesystem("memory")
    store.pipe({"/dgs-test/in/a.csv": b"id\n1\n", "/dgs-test/in/_x/b.csv": b"id\n2\n"})
    try:
        assert read(rig, Files("memory://dgs-test/in/")) == read(rig, Files("memory://dgs-test/*/a.*")) == [{"id": "1"}]
    finally:
        store.rm("/dgs-test", recursive=True)


def test_columns_are_chosen_and_checked_in_every_file(rig, disk):
    disk.put("in/a.csv", "id, Name ,age\n1,x,3\n")
    assert read(rig, disk.files("in/", columns=["name", "id"])) == [{"name": "x", "id": "1"}]
    disk.put("in/b.csv", "id,age\n2,4\n")
    with pytest.raises(InvalidError, match="columns names 'name'"):
        read(rig, disk.files("in/", columns=["name", "id"]))


def test_a_later_file_without_the_subjects_column_is_refused(rig, disk):
    disk.put("in/a.csv", "id,email\n1,a@example.test\n")
    disk.put("in/b.csv", "id,mail\n2,b@example.test\n")
    with pytest.raises(InvalidError, match="'email'"):
        read(rig, disk.files("in/"), subjects={"email": "email"})


def test_a_file_of_json_lines_with_another_field_in_place_of_the_subject_is_refused(rig, disk):
    for name, field in zip("abc", ["email", "mail", "mail"], strict=True):
        disk.put(f"in/{name}.jsonl", f'{{"{field}": "{name}@example.test"}}\n')
    with pytest.raises(InvalidError, match=r"which no row of .*b\.jsonl"):
        read(rig, disk.files("in/"), subjects={"email": "email"})


def test_headers_that_differ_in_case_or_spaces_give_the_same_fields(rig, disk):
    disk.put("in/a.csv", "id,full name\n1,A\n")
    disk.put("in/b.csv", "Full  Name ;ID\nB;2\n")
    rig.write(rig.read(disk.files("in/")), disk.target("out.csv"))
    assert disk.get("out.csv") == b"id,full name\n1,A\n2,B\n"
    disk.put("in/c.csv", "Id,iD\n3,4\n")
    assert read(rig, disk.files("in/"))[-1].keys() >= {"Id", "iD"}


def test_whole_files_are_limited_in_size_and_never_named(rig, disk, monkeypatch):
    monkeypatch.setattr(source, "MAX_FILE_BYTES", 4)
    monkeypatch.setattr(source, "_TABLE_BYTES", 8)
    for name in "abc":
        disk.put(name, "1234")
    with FilesKind().open_source(rig, disk.files("", format="bytes"), []) as opened:
        assert [len(table) for table in opened.fetch([], {}, 100)] == [0, 2, 1]
    disk.put("MARK", "12345")
    with pytest.raises(InvalidError, match=r"file 1 of 4.*larger than") as caught:
        read(rig, disk.files("", format="bytes"))
    assert "MARK" not in str(caught.value)


def test_a_bad_file_is_named_unless_its_name_is_a_key(rig, disk):
    disk.put("in/theirs.parquet", "not Parquet")
    put(rig, [{"path": "MARK.parquet", "content": "not Parquet"}], disk.target("docs/", format="bytes"))
    for folder, label in [("in/", "in/theirs.parquet"), ("docs/", "file 1 of 1")]:
        with pytest.raises(InvalidError, match=label) as caught:
            rig.read(disk.files(folder))
        assert "MARK" not in str(caught.value)


def test_placeholders_are_filled_from_items(rig, area):
    for name in ("in/a*/1.txt", "in/ab/2.txt", "in/7/3.txt"):
        area.put(name, "x")
    people = stage(rig, [{"id": "a*"}, {"id": 7}])
    found = rig.read(area.files("in/{id}/*.txt", format="bytes"), people)
    assert [item["path"] for item in rig.items(found)] == ["a*/1.txt", "7/3.txt"]
    ids = rig.ids(found)
    revoke(rig, rig.ids(people)[0])
    assert statuses(rig, *ids) == ["REVOKED", "REGISTERED"]
    for url, value, problem in [
        ("in/{id}/1.txt", "../MARK", "no plain relative name"),
        ("in/{id}/1.txt", None, "NULL"),
        ("in/{id}/1.txt", "MARK", "no file or folder"),
        ("in/{name}", "MARK", "only 'id'"),
        ("in/", "MARK", "needs a placeholder"),
    ]:
        with pytest.raises((InvalidError, RetryableError), match=problem) as caught:
            rig.read(area.files(url, format="bytes"), stage(rig, [{"id": value}]))
        assert "MARK" not in str(caught.value)


def revoked_with(rig, item, handle):
    """The positions of the batch's items that a revocation reaches."""
    ids = rig.ids(handle)
    revoke(rig, item)
    return [position for position, status in enumerate(statuses(rig, *ids)) if status == "REVOKED"]


@pytest.mark.sampled
@pytest.mark.parametrize("name", ["t.csv", "t.jsonl", "t.parquet"])
def test_rows_link_by_their_written_key_even_if_it_is_not_read(rig, disk, name):
    disk.put("a.csv", "id,name\n2,untracked\n")
    ids = put(rig, named(1, 2), disk.target(name))
    assert revoked_with(rig, ids[1], rig.read(disk.files("", columns=["name"]))) == [2]


def test_rows_link_whatever_leads_to_them(rig, area, small_parts):
    ids = put(rig, [{"Id": n, "b": "x"} for n in range(3)], area.target("out/", format="csv", key=["Id", "b"]))
    last = area.names()[-1]
    area.put(last, area.get(last).replace(b"Id", b" ID"))
    if area.conn_id:
        rig.storage["second"] = area.bucket.options
        elsewhere = Files(f"s3a://second@{area.bucket.name}/o*/*")
    else:
        (area.root / "link").symlink_to("out")
        elsewhere = Files(area.root / "link")
    handles = rig.read(elsewhere), rig.read(area.files(last), subjects={"customer": "id"})
    ids_read = rig.ids(handles[1])
    assert revoked_with(rig, ids[2], handles[0]) == [2]
    assert statuses(rig, *ids_read) == ["REVOKED"]


def test_a_tracked_file_without_its_key_is_not_read_as_new_data(rig, disk):
    put(rig, named(1), disk.target("t.csv"))
    disk.put("t.csv", "number,name\n1,x\n")
    with pytest.raises(InvalidError, match="no column 'id'"):
        rig.read(disk.files("t.csv"))


def test_files_written_whole_link_when_read_whole_or_as_rows(rig, area):
    files = [{"path": f"sub/{name}.csv", "content": "id\n1\n2\n"} for name in "ab"]
    ids = put(rig, files, area.target("docs/", format="bytes"))
    assert revoked_with(rig, ids[1], rig.read(area.files("docs/sub/"))) == [2, 3]
    assert revoked_with(rig, ids[0], rig.read(area.files("docs/sub/a.csv", format="bytes"))) == [0]


def test_a_file_of_rows_read_whole_derives_from_them_all(rig, disk):
    disk.put("a.csv", "id\n2\n")
    ids = put(rig, named(1, 2), disk.target("t.csv"))
    assert revoked_with(rig, ids[1], rig.read(disk.files("", format="bytes"))) == [1]


def test_a_row_that_is_erased_while_it_is_read_does_not_escape(rig, area):
    ids = put(rig, named(1, 2), area.target("t.csv"))

    def erase():
        revoke(rig, ids[0])
        rig.delete()

    with at("files.note_read", erase):
        assert read(rig, area.files("t.csv")) == named("2")


def test_retained_rows_stay_retained_and_other_contexts_are_noticed(rig, disk):
    ids = put(rig, named(1, 2), disk.target("t.csv"))
    rig.ledger().set_status(ids[:1], Status.RETAINED)
    assert statuses(rig, *rig.ids(rig.read(disk.files("t.csv")))) == ["RETAINED", "REGISTERED"]
    with pytest.raises(InvalidError, match="written in context 'crm'"):
        rig.read(disk.files("t.csv"), context="other")


@pytest.mark.parametrize("url", ["/", "file:///", "//", "/.", "{tmp}/link", "{tmp}" + "/.." * 20])
def test_the_root_of_the_disk_is_no_address(tmp_path, url):
    (tmp_path / "link").symlink_to("/")
    with pytest.raises(InvalidError, match="root of the worker's disk"):
        Address.of(Files(url.format(tmp=tmp_path), format="bytes"))
