"""Held rows survive loads: their versions are kept encrypted, exported, and destroyed after the release."""

import csv
import io
import json
import stat
from zipfile import ZipFile

import pytest

from airflow_provider_dgs.erasure import hold_export
from airflow_provider_dgs.ledger.holds import kept_versions
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.pipeline.write import keeping
from tests.support.certificates import certify
from tests.support.files import InBucket
from tests.support.holds import maintain, place, release
from tests.support.interleaving import Killed, kill, once
from tests.support.layout import all_copies
from tests.support.ledgers import ledger_bytes
from tests.support.services import Service
from tests.support.writing import named, put, revoke, statuses, table

MARKER = "Zq8xK3vJ7wPm"
KIT, ZOE = (1, "kit", MARKER), (1, "zoe", "new")
SAM = (2, "sam", "plain")


def load(rig, *rows, target="t", **options):
    """Put (id, name, note) in the shop, and load them with the name as a subject."""
    rig.shop.run(
        "DROP TABLE IF EXISTS people",
        "CREATE TABLE people (id integer PRIMARY KEY, name varchar(40), note varchar(40))",
        *(f"INSERT INTO people VALUES {row!r}" for row in rows),
    )
    handle = rig.read("people", subjects={"name": "name"})
    rig.write(handle, target, **options)
    return rig.ids(handle)


def archive(rig, hold):
    hold_export.export(rig.work("export"), hold, stream := io.BytesIO(), who="counsel")
    return ZipFile(stream)


def exported(rig, hold, state="kept", field="note"):
    with archive(rig, hold) as zipped:
        datasets = json.loads(zipped.read("manifest.json"))["datasets"]
        entries = [entry for each in datasets for entry in json.loads(zipped.read(each["files"][1]))]
        rows = [entry["row"] for entry in entries if entry["state"] == state]
        return [zipped.read(row["file"]) if "file" in row else row[field] for row in rows]


def kept(rig):
    """What the ledger's versions decrypt to."""
    return [rig.core.keyring.sealer.unseal(data) for (data,) in rig.sql("SELECT data FROM dgs_kept_versions")]


def state_of(rig, request):
    return rig.core.progress.refresh([request])[0].state


@pytest.mark.extended
@pytest.mark.parametrize("mode", ["upsert", "replace"])
@pytest.mark.parametrize("scope", ["person", "item", "table"])
@pytest.mark.parametrize("newcomer", [(1, "kit", "new"), ZOE], ids=["changed", "replaced"])
def test_a_load_goes_on_and_the_held_version_is_kept_until_the_release(rig, mode, scope, newcomer):
    kit, _ = load(rig, KIT, SAM, mode=mode)
    if scope == "person":
        hold = place(rig, name="kit")
    else:
        hold = place(rig, kit) if scope == "item" else place(rig, resources=[table()])
    load(rig, newcomer, SAM, mode=mode)
    maintain(rig)
    assert rig.warehouse.rows("t") == [newcomer, SAM]
    assert exported(rig, hold) == [MARKER]
    assert MARKER.encode() not in ledger_bytes(rig.ledger_database)
    release(rig, hold)
    assert kept(rig) == rig.sql("SELECT * FROM dgs_kept_items") == []
    maintain(rig)
    assert rig.ledger().statuses([kit]) == {}


def test_the_row_is_kept_as_the_store_has_it(sql_rig):
    rig = sql_rig
    rig.warehouse.run("CREATE TABLE t (id integer PRIMARY KEY, name varchar(40), note varchar(40), due numeric(9, 2))")
    target = table(on_revoke="delete")
    load(rig, KIT, SAM, target=target)
    rig.warehouse.run("UPDATE t SET note = 'edited', due = 12.5")
    hold = place(rig, name="kit")
    load(rig, ZOE, SAM, target=target)
    assert (exported(rig, hold), exported(rig, hold, field="due")) == (["edited"], [12.5])


def test_postgresql_keeps_every_digit(new_rig):
    rig = new_rig("sqlite", "postgresql")
    rig.warehouse.run("CREATE TABLE t (id integer PRIMARY KEY, name text, more jsonb, wait interval, raw bytea)")
    (item,) = put(rig, named(1), table(on_revoke="delete"))
    rig.warehouse.run("""UPDATE t SET more = '{"a": 12345678901234567.891}', wait = '25 hours', raw = '\\x00ff'""")
    hold = place(rig, item)
    put(rig, named(1, name="new"), table(on_revoke="delete"))
    with archive(rig, hold) as zipped:
        text = zipped.read(zipped.namelist()[0]).decode()
    assert '"more":{"a":12345678901234567.891},"wait":"25:00:00","raw":"\\\\x00ff"' in text


@pytest.mark.extended
@pytest.mark.parametrize("scope", ["person", "table"])
def test_an_unchanged_row_is_not_kept_and_each_change_once(rig, scope):
    load(rig, KIT, SAM)
    hold = place(rig, name="kit") if scope == "person" else place(rig, resources=[table()])
    for _ in range(2):
        load(rig, KIT, SAM)
    assert kept(rig) == []
    for note in ("second", "second", MARKER, "second", "third"):
        load(rig, (1, "kit", note), SAM)
    assert exported(rig, hold) == [MARKER, "second"]
    assert sorted(exported(rig, hold, "in_place"), reverse=True) == ["third", "plain"][: 1 + (scope == "table")]


def test_an_unchanged_row_is_kept_once_if_its_new_item_is_not_held(lite):
    kit, _ = load(lite, KIT, SAM)
    hold = place(lite, kit)
    for rows in ([KIT], [KIT], [ZOE]):
        load(lite, *rows)
    assert exported(lite, hold) == [MARKER]


def test_a_held_persons_row_from_before_tracking_is_kept(lite):
    lite.warehouse.run("CREATE TABLE t (id integer PRIMARY KEY, name text, note text)")
    lite.warehouse.run(f"INSERT INTO t VALUES {KIT!r}, {SAM!r}")
    hold = place(lite, name="kit")
    load(lite, (1, "kit", "new"), (2, "sam", "new"))
    assert exported(lite, hold) == [MARKER]


def test_a_held_newcomer_does_not_get_the_row_of_someone_else_kept(lite):
    load(lite, ZOE)
    place(lite, name="kit")
    load(lite, KIT)
    assert kept(lite) == []


@pytest.mark.extended
def test_the_version_is_committed_before_the_overwrite(rig, monkeypatch):
    load(rig, KIT)
    hold = place(rig, name="kit")
    once(monkeypatch, "holds.keep_versions", before=kill)
    with pytest.raises(Killed):
        load(rig, ZOE)
    assert rig.warehouse.rows("t") == [KIT]
    once(monkeypatch, "write.confirm", before=kill)  # which undoes all that went through the hold's transaction
    with pytest.raises(Killed):
        load(rig, ZOE)
    assert (rig.warehouse.rows("t"), exported(rig, hold)) == ([ZOE], [MARKER])


def test_a_target_in_the_ledgers_own_database(rig):
    rig.warehouse = rig.databases["warehouse"] = rig.ledger_database
    load(rig, KIT)
    hold = place(rig, name="kit")
    load(rig, ZOE)
    assert (rig.warehouse.rows("t"), exported(rig, hold)) == ([ZOE], [MARKER])


@pytest.mark.extended
@pytest.mark.parametrize("scope", ["person", "table"])
def test_a_request_is_not_complete_while_a_version_remains(rig, scope, monkeypatch):
    kit, _ = load(rig, KIT, SAM)
    hold = place(rig, name="kit") if scope == "person" else place(rig, resources=[table()])
    load(rig, ZOE, SAM)
    maintain(rig)
    request = rig.ledger().erase({"name": "kit"}).id
    maintain(rig)
    assert (state_of(rig, request), statuses(rig, kit)) == ("held", ["REVOKED"])
    assert certify(rig, request)["outcome"] == "held"
    with pytest.raises(InvalidError, match="under legal hold"):
        rig.ledger().set_status([kit], "DELETED")
    with monkeypatch.context() as patch:  # a release that is killed, and whose rest is put off
        patch.setattr(kept_versions, "destroy_uncovered", lambda db: None)
        release(rig, hold)
        maintain(rig)
        assert (state_of(rig, request), statuses(rig, kit), len(kept(rig))) == ("open", ["REVOKED"], 1)
    maintain(rig)
    assert (state_of(rig, request), kept(rig), rig.warehouse.rows("t")) == ("closed", [], [ZOE, SAM])


@pytest.mark.extended
@pytest.mark.parametrize("order", [1, -1])
def test_a_version_stays_while_any_hold_covers_it_even_a_later_one(rig, order):
    load(rig, KIT, SAM)
    first, second = [{"name": "kit"}, {"resources": [table()]}][::order]
    early = place(rig, **first)
    load(rig, ZOE, SAM)
    maintain(rig)
    late, other = place(rig, **second), place(rig, name="noor")
    release(rig, early)
    maintain(rig)
    assert (exported(rig, late), exported(rig, other)) == ([MARKER], [])
    release(rig, late)
    assert kept(rig) == []


def test_a_release_spares_what_an_unfinished_hold_will_cover(lite, monkeypatch):
    load(lite, KIT)
    early = place(lite, resources=[table()])
    load(lite, ZOE)
    once(monkeypatch, "holds.finish_placing", before=kill)
    with pytest.raises(Killed):
        place(lite, name="kit")
    release(lite, early)
    assert exported(lite, early + 1) == [MARKER]


@pytest.mark.sampled
@pytest.mark.parametrize("name", ["t.csv", "t.jsonl", "parts/"])
@pytest.mark.parametrize("mode", ["upsert", "replace"])
def test_rows_in_files(lite, area, name, mode):
    target = area.target(name, **({"format": "parquet"} if name == "parts/" else {}))
    load(lite, KIT, SAM, target=target, mode=mode)
    hold = place(lite, name="kit")
    load(lite, KIT, SAM, target=target, mode=mode)
    assert (kept(lite), exported(lite, hold, "in_place")) == ([], [MARKER])
    load(lite, ZOE, SAM, target=target, mode=mode)
    assert sorted(row["name"] for row in area.rows()) == ["sam", "zoe"]
    assert (area.holds(MARKER), exported(lite, hold)) == (False, [MARKER])


@pytest.fixture
def lake(rig, new_bucket):
    rig.storage["lake"] = (bucket := new_bucket(versioned=True)).options
    return InBucket(bucket)


@pytest.mark.sampled
@pytest.mark.parametrize("scope", ["person", "file"])
def test_held_rows_of_an_old_version_are_kept_before_a_write_to_other_rows_deletes_it(rig, lake, scope):
    load(rig, KIT, SAM, target=(target := lake.target("t.csv")))
    hold = place(rig, name="kit") if scope == "person" else place(rig, resources=[target])
    lake.put("t.csv", "id,name,note\n1,kit,edited\n2,sam,plain\n,nobody,keyless\n")
    lake.put("t.csv", "id,name,note\n2,sam,plain\n")
    load(rig, SAM, target=target)
    assert not lake.holds("kit")
    assert set(exported(rig, hold)) == {MARKER, "edited", *["keyless"] * (scope == "file")}


@pytest.mark.extended
def test_a_deleter_leaves_an_old_version_with_earlier_values_of_a_held_row(rig, lake):
    _, sam = load(rig, KIT, SAM, target=lake.target("t.csv"))
    hold = place(rig, name="kit")
    lake.put("t.csv", "id,name,note\n1,kit,edited\n2,sam,plain\n")
    revoke(rig, sam)
    assert (rig.delete()["held"], exported(rig, hold, "old_version")) == (1, [MARKER])
    release(rig, hold)
    rig.delete()
    assert not lake.holds("sam")


@pytest.mark.sampled
@pytest.mark.parametrize("scope", ["item", "subfolder"])
def test_whole_files_and_their_old_versions(rig, lake, scope):
    def write(content):
        files = [{"name": name, "content": content} for name in ("held/a.bin", "free/b.bin")]
        return put(rig, files, lake.target("docs/", format="bytes", key="name"))

    first, _ = write(MARKER.encode() + b"\0\xff")
    hold = place(rig, first) if scope == "item" else place(rig, resources=[lake.files("docs/held/")])
    lake.put("docs/held/a.bin", b"edited")
    write(b"new")
    assert {data for _, data in lake.everything() if data} == {b"new"}
    assert exported(rig, hold) == [MARKER.encode() + b"\0\xff", b"edited"]
    assert MARKER.encode() not in ledger_bytes(rig.ledger_database)
    release(rig, place(rig, resources=[lake.files("docs/free/")]))
    assert len(kept(rig)) == 2
    release(rig, hold)
    assert kept(rig) == []


def test_a_file_too_large_to_keep_is_not_overwritten(lite, disk, monkeypatch):
    target = disk.target("docs/", format="bytes", key="name")
    place(lite, *put(lite, [{"name": "a", "content": MARKER}], target))
    monkeypatch.setattr(keeping, "MAX_VERSION_BYTES", 5)
    with pytest.raises(InvalidError, match="under a legal hold, and the ledger cannot keep"):
        put(lite, [{"name": "a", "content": "new"}], target)
    assert disk.get("docs/a") == MARKER.encode()


@pytest.mark.sampled
@pytest.mark.parametrize("whole", [False, True], ids=["item", "service"])
def test_a_write_over_a_services_held_record_is_refused(rig, whole):
    crm = Service(rig, key="id")
    kit, _ = crm.write(named(1, 2, name="old"))
    hold = place(rig, resources=[crm.target]) if whole else place(rig, kit)
    with pytest.raises(InvalidError, match=r"under legal hold 1.*Leave them out"):
        crm.write(named(1, 2, name="new"))
    assert (crm.records, len(all_copies(rig))) == ({1: "old", 2: "old"}, 2)
    if not whole:
        crm.write(named(2, name="new"))
    release(rig, hold)
    crm.write(named(1, name="new"))
    assert crm.records == {1: "new", 2: "old" if whole else "new"}


def test_a_service_that_chooses_keys_gets_no_second_record_of_a_held_person(lite):
    def push(*names):
        lite.shop.run("DROP TABLE IF EXISTS p", "CREATE TABLE p (name text)")
        lite.shop.run(*(f"INSERT INTO p VALUES ('{name}')" for name in names))
        crm.write(lite.read("p", subjects={"name": "name"}), chunk_size=1)

    crm = Service(lite)
    place(lite, name="kit")
    push("kit", "kit", "sam")
    push("sam")
    with pytest.raises(InvalidError, match="under legal hold 1"):
        push("kit")
    assert list(crm.records.values()) == ["kit", "kit", "sam", "sam"]


def test_a_write_over_a_plug_ins_held_record_is_refused(lite, shelf):
    place(lite, *put(lite, [{"id": 1, "text": "old"}], shelf))
    put(lite, named(2), shelf)
    with pytest.raises(InvalidError, match="under legal hold 1"):
        put(lite, [{"id": 1, "text": "new"}], shelf)
    assert [record["text"] for record in shelf.read()] == ["old", None]


def test_an_upsert_does_not_change_a_held_row_through_a_foreign_key(sql_rig):
    rig = sql_rig
    rig.warehouse.run(
        "CREATE TABLE t (id integer PRIMARY KEY, name varchar(40) UNIQUE)",
        "CREATE TABLE child (id integer PRIMARY KEY, name varchar(40), "
        "FOREIGN KEY (name) REFERENCES t (name) ON UPDATE CASCADE)",
    )
    rows = [{"id": 1, "name": "kit"}, {"id": 2, "name": "sam"}]
    put(rig, rows)
    place(rig, put(rig, rows, "child")[0])
    put(rig, [rows[0], {"id": 2, "name": "samuel"}])
    with pytest.raises(InvalidError, match=r"through a foreign key.*legal hold 1"):
        put(rig, named(1, name="zoe"))
    assert rig.warehouse.column("child", "name") == rig.warehouse.column("t", "name") == ["kit", "samuel"]


def test_the_command_writes_a_private_file_whose_cells_stay_text(plant, dgs, tmp_path):
    rows = [{"id": 1, "=name": "=1+1", "note": 'a,"b"\n@c é', "due": -5}]
    hold = place(plant, *put(plant, rows), resources=[table()])
    put(plant, [{**rows[0], "=name": "new"}])
    (out := tmp_path / "held.zip").write_text("an earlier export")
    assert "exists already" in dgs("holds", "export", hold, "--out", out).error()
    assert out.read_text() == "an earlier export"
    done = dgs("holds", "export", hold, "--out", out, "--overwrite", "--by", "A. Okafor")
    assert (done.code, "=1+1" in done.out + done.err, stat.S_IMODE(out.stat().st_mode)) == (0, False, 0o600)
    with ZipFile(out) as zipped:
        stored, staged = json.loads(zipped.read("manifest.json"))["datasets"]
        as_csv, as_json = (zipped.read(name).decode("utf-8-sig") for name in stored["files"])
    assert (stored["rows"], staged["rows"]) == ({"in_place": 1, "kept": 1}, {"staged": 1})
    assert [entry["row"] for entry in json.loads(as_json)] == [{**rows[0], "=name": "new"}, rows[0]]
    old = list(csv.DictReader(io.StringIO(as_csv, newline="")))[1]
    assert (old["dgs_state"], old["'=name"], old["note"], old["due"]) == ("kept", "'=1+1", 'a,"b"\n\'@c é', "-5")
    last = plant.core.audit.of("legal hold")[-1]
    assert (last.who, last.action, last.detail) == ("A. Okafor", "exported", {"datasets": 2, "rows": 3})


def test_the_command_refuses_bad_input_and_names_what_it_could_not_read(small_plant, dgs, tmp_path):
    load(small_plant, KIT)
    hold, out = place(small_plant, name="kit"), tmp_path / "out/held.zip"
    assert "Cannot write" in dgs("holds", "export", hold, "--out", out).error()
    out.parent.mkdir()
    assert "not a plain file" in dgs("holds", "export", hold, "--out", out.parent).error()
    assert "no legal hold 9" in dgs("holds", "export", 9, "--out", out).error()
    assert "hold's number" in dgs("holds", "export", "kit", "--out", out).error()
    assert list(out.parent.iterdir()) == []
    load(small_plant, ZOE)
    load(small_plant, (2, "kit", "moved"))
    small_plant.warehouse.run("DROP TABLE t")
    done = dgs("holds", "export", hold, "--out", out, "--json")
    result = json.loads(done.out)
    assert (done.code, result["datasets"][0]["rows"], "is missing" in result["failed"][0]["why"]) == (
        1,
        {"kept": 1},
        True,
    )
    release(small_plant, hold)
    assert "is released" in dgs("holds", "export", hold, "--out", out, "--overwrite").error()
