"""An encoding is never guessed, and a key must read the same for every task, whatever encoding each states."""

import pytest

from airflow_provider_dgs import PurgeTarget
from airflow_provider_dgs.model.errors import InvalidError
from tests.support.purging import erase, maintain, outcome, purge
from tests.support.tracking import open_runs, tracked
from tests.support.writing import fail_to_remove, named, put, remove, statuses


@pytest.mark.sampled
@pytest.mark.parametrize(("first", "second"), [("cp1250", None), ("cp1250", "latin-1"), (None, "latin-1")])
def test_a_writer_cannot_change_how_tracked_keys_read(rig, disk, first, second):
    ids = put(rig, named("Łukasz", "b"), disk.target("t.csv", encoding=first))
    with pytest.raises(InvalidError, match="would read differently"):
        put(rig, named("c"), disk.target("t.csv", encoding=second))
    remove(rig, ids[0])
    put(rig, named("c"), disk.target("t.csv", encoding=second))
    assert disk.ids() == ["b", "c"]


def test_a_reader_takes_the_writers_encoding_and_may_not_state_another(rig, disk):
    ids = put(rig, named("Łukasz"), disk.target("t.csv", encoding="windows-1250"))
    with pytest.raises(InvalidError, match="would read differently"):
        rig.read(disk.files("t.csv", encoding="latin-1"))
    children = [item for name in (None, "cp1250") for item in rig.ids(rig.read(disk.files("t.csv", encoding=name)))]
    remove(rig, *ids)
    assert statuses(rig, *children) == ["DELETED"] * 2


def test_a_reader_takes_the_writers_utf_16(rig, disk):
    put(rig, named("Łukasz"), disk.target("t.csv", encoding="utf-16"))
    assert [item["id"] for item in rig.items(rig.read(disk.files("t.csv")))] == ["Łukasz"]


@pytest.mark.sampled
@pytest.mark.parametrize("format", ["csv", "jsonl"])
@pytest.mark.parametrize(("name", "encoding"), [("Łukasz", "cp1250"), ("Łukasz", "utf-16"), ("Kit", "utf-16-le")])
def test_a_deletion_waits_until_the_writer_has_named_the_encoding(rig, disk, format, name, encoding):
    file = f"t.{format}"
    gone, _ = put(rig, named(name, "Zoë" if encoding == "cp1250" else "Sam"), disk.target(file))
    lines = disk.get(file).decode().splitlines(keepends=True)
    disk.put(file, saved := "".join(lines).encode(encoding))

    error = fail_to_remove(rig, gone, match="not UTF-8.*encoding=")
    assert (name in str(error), statuses(rig, gone), disk.get(file)) == (False, ["REVOKED"], saved)
    with pytest.raises(InvalidError, match=r"would read differently|not CP1252"):
        put(rig, named("c"), disk.target(file, encoding="cp1252"))

    put(rig, [], disk.target(file, encoding=encoding))
    remove(rig, gone)
    assert disk.get(file) == "".join(line for line in lines if name not in line).encode(encoding)


@pytest.mark.sampled
@pytest.mark.parametrize(("name", "encoding"), [("Łukasz", "cp1250"), ("Kit", "utf-16-le")])
def test_a_request_stays_open_until_the_purge_job_has_named_the_encoding(rig, disk, name, encoding):
    def target(**options):
        return PurgeTarget(disk.files("t.csv", **options), subjects={"login": "login"})

    disk.put("t.csv", "login;n\r\nSam;2\r\n")
    purge(rig, target())
    disk.put("t.csv", saved := f"login;n\r\n{name};1\r\nSam;2\r\n".encode(encoding))
    request = erase(rig, login=name)

    (error,) = maintain(rig)
    assert ("encoding=" in error, name in error) == (True, False)
    assert (outcome(rig, request), disk.get("t.csv")) == ("incomplete", saved)

    purge(rig, target(encoding=encoding))
    assert (outcome(rig, request), disk.get("t.csv")) == ("complete", "login;n\r\nSam;2\r\n".encode(encoding))
    request = erase(rig, login="Sam")
    assert (maintain(rig), outcome(rig, request), disk.get("t.csv")) == ([], "complete", "login;n\r\n".encode(encoding))


def test_the_encoding_may_change_although_a_tracked_row_has_left_the_file(rig, disk):
    ids = put(rig, named("Łukasz", "Zoë"), disk.target("t.csv"))
    disk.put("t.csv", "id,name\nŁukasz,x\n".encode("cp1250"))
    put(rig, [], disk.target("t.csv", encoding="cp1250"))
    remove(rig, ids[0])
    assert disk.get("t.csv") == b"id,name\n"


def test_the_encoding_may_not_change_while_an_old_version_has_the_earlier_one(rig, lake):
    put(rig, named("Zoë"), lake.target("t.csv"))
    lake.put("t.csv", lake.get("t.csv").decode().encode("cp1250"))
    with pytest.raises(InvalidError, match="would read differently"):
        put(rig, [], lake.target("t.csv", encoding="cp1250"))


def test_a_tracked_copy_is_linked_once_its_task_has_named_the_encoding(rig, disk):
    gone, _ = put(rig, named("Łukasz", "Zoë"), source := disk.target("source.csv"))

    def export(encoding):
        disk.put("copy.csv", disk.get("source.csv").decode().encode(encoding))

    tracked(rig, lambda: export("utf-8"), source, disk.target("copy.csv"))
    with pytest.raises(InvalidError, match="encoding="):
        tracked(rig, lambda: export("cp1250"), source, disk.target("copy.csv"))
    tracked(rig, lambda: export("cp1250"), source, disk.target("copy.csv", encoding="cp1250"))
    assert not open_runs(rig)
    remove(rig, gone)
    assert disk.get("copy.csv") == "id,name\nZoë,x\n".encode("cp1250")


def test_a_purge_target_owes_its_requests_again_when_its_encoding_is_corrected(rig, disk):
    disk.put("t.csv", "login\nŁukasz\nSam\nAda\n".encode("cp1250"))
    request = erase(rig, login=["Łukasz", "Sam"])
    for encoding in ("cp1252", "cp1250"):
        purge(rig, PurgeTarget(disk.files("t.csv", encoding=encoding), subjects={"login": "login"}))
    assert (outcome(rig, request), disk.get("t.csv")) == ("complete", b"login\nAda\n")
