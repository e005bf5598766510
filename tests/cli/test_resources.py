"""`dgs resources`."""

import shlex
import shutil
from pathlib import Path

import pytest

from airflow_provider_dgs import Files, SqlTable
from airflow_provider_dgs.erasure import assertions
from airflow_provider_dgs.erasure import rebind as rebinding
from tests.support import tracking
from tests.support.files import InBucket, OnDisk
from tests.support.interruptions import at, kill
from tests.support.pages import assert_shown, blocks
from tests.support.services import SHELVES, Service, Shelf
from tests.support.writing import fail_to_remove, named, put, recorded, remove, revoke, stage, statuses, table

WHY = ("--reason", "ticket 7")


@pytest.fixture
def rebind(dgs):
    return lambda *flags: dgs("resources", "rebind", *flags, *WHY)


@pytest.fixture
def forget(dgs):
    return lambda *flags: dgs("resources", "forget", *flags, *WHY)


def listed(dgs):
    return dgs("resources", "list", "--json").json()["resources"]


def deleted_as(plant, *ids):
    return [next(e.action for e in plant.ledger().history([item]) if e.status == "DELETED") for item in ids]


def fill(database, name, *keys):
    values = ", ".join(f"({key}, 'x')" for key in keys)
    database.run(f"CREATE TABLE {name} (id bigint PRIMARY KEY, name text)", f"INSERT INTO {name} VALUES {values}")


def test_a_restored_database_is_rebound_whole_and_then_deleted_from(plant, new_database, dgs, rebind):
    ids = put(plant, named(1, 2, 3), mode="replace")
    put(plant, named(8), "u")
    old, new = plant.warehouse, plant.connect("warehouse", new_database(plant.warehouse.kind))
    old.run("DROP TABLE t", "DROP TABLE u")
    fill(new, "t", 1, 2, 3, 4)
    fail_to_remove(plant, ids[0], match="dgs resources rebind")
    before = listed(dgs)
    assert "has no table" in rebind("--all-of", "warehouse").error()
    fill(new, "u", 8)
    preview = rebind("--all-of", "warehouse", "--preview").out
    assert ("Found 3 of 3 recorded keys" in preview, "also has 1 untracked row" in preview) == (True, True)
    assert (listed(dgs), "No resource has been" in dgs("resources", "history").out) == (before, True)

    assert "Rebound 2 resources." in rebind("--all-of", "warehouse").out
    plant.delete()
    assert (new.column("t", "id"), deleted_as(plant, ids[0])) == ([2, 3, 4], ["verified"])
    put(plant, named(3), mode="replace")  # the task still knows its rows
    assert (new.column("t", "id"), recorded(plant)) == ([3, 4], ["3", "8"])
    stored = [event.resource for event in plant.ledger().history([ids[0]]) if event.action == "stored"]
    assert stored == [before[0]["location"]]
    changes = dgs("resources", "history", "--json").json()["changes"]
    assert [(c["action"], c["target"], c["detail"]["reason"]) for c in changes] == [
        ("rebound", each["location"], "ticket 7") for each in before
    ]
    assert "has them already" in rebind("--all-of", "warehouse").error()


@pytest.mark.sampled
@pytest.mark.parametrize("kind", ["postgresql", "sqlite", "mariadb"])
def test_a_renamed_table_is_rebound_although_it_was_read(kind, new_plant, rebind):
    plant = new_plant("sqlite", kind)
    ids = put(plant, named("a", "b", "c"))
    plant.warehouse.run('ALTER TABLE t RENAME TO "new; t"', """DELETE FROM "new; t" WHERE id = 'c'""")
    plant.read(SqlTable("warehouse", "new; t"))
    text = rebind(1, "--to", "new; t").out
    assert ("Found 2 of 3" in text, "has been read already" in text) == (True, True)
    child = plant.ids(plant.read(SqlTable("warehouse", "new; t", where="id = 'a'")))
    remove(plant, ids[0], ids[2])
    assert (plant.warehouse.column('"new; t"', "id"), statuses(plant, *child)) == (["b"], ["DELETED"])
    assert deleted_as(plant, ids[0], ids[2]) == ["verified", "asserted"]


def test_a_renamed_connection_keeps_the_resource(small_plant, dgs, rebind):
    plant = small_plant
    ids = put(plant, named(1, 2))
    warehouse = plant.connect("dwh", plant.warehouse)
    plant.connect("warehouse", plant.shop)
    rebind("--all-of", "warehouse", "--to-conn", "dwh", "--json").json()
    assert [(each["id"], each["conn_id"], each["copies"]) for each in listed(dgs)] == [(1, "dwh", 2)]
    remove(plant, ids[0])
    assert warehouse.column("t", "id") == [2]


def test_a_wrong_place_is_refused(plant, dgs, rebind):
    warehouse = plant.warehouse
    fill(warehouse, "source", 101, 102, 103)
    plant.write(plant.transform(dict, plant.read(SqlTable("warehouse", "source"))), "t")
    put(plant, named(101, 102, 103), "tracked")
    fill(warehouse, "twin", 101, 102, 103)
    before = listed(dgs)
    number = before[0]["id"]
    assert "still has tracked rows" in rebind(number, "--to", "twin").error()

    fill(warehouse, "few", 101, 7, 8)
    warehouse.run("DROP TABLE t", "CREATE VIEW seen AS SELECT * FROM twin")
    warehouse.run("CREATE TABLE bare AS SELECT id FROM twin", "CREATE TABLE keyless AS SELECT name FROM twin")
    for name, why in {
        "source": "nothing is ever deleted from a source",
        "tracked": "has tracked copies of its own",
        "few": "has only 1 of the 3 recorded keys",
        "bare": "lacks the written column 'name'",
        "keyless": "has no column 'id'",
        "seen": "it is a view",
        "absent": "has no table",
    }.items():
        assert why in rebind(number, "--to", name).error()
    assert (listed(dgs), plant.sql("SELECT * FROM dgs_changes")) == (before, [])


@pytest.mark.sampled
@pytest.mark.parametrize("url", ["in", "in/", "in/*.csv"])
def test_a_file_that_was_read_through_a_folder_or_pattern_is_refused(url, small_plant, tmp_path, dgs, rebind):
    disk = OnDisk(tmp_path / "disk")
    disk.put("in/a.csv", "id,name\n1,x\n")
    small_plant.write(small_plant.read(Files(f"{disk.root}/{url}", format="csv")), disk.target("out.csv"))
    (disk.root / "out.csv").rename(disk.root / "moved.csv")
    number = listed(dgs)[0]["id"]
    assert "nothing is ever deleted from a source" in rebind(number, "--to", disk.root / "in/a.csv").error()
    assert "Found 1 of 1" in rebind(number, "--to", disk.root / "moved.csv").out


def test_a_rebinding_that_stops_half_way_says_what_it_did(small_plant, rebind):
    plant = small_plant
    put(plant, named(1))
    put(plant, named(2), "u")
    plant.connect("dwh", plant.warehouse)
    with plant.core._db.lock_resource(2, 0):
        assert "Resource 1 was rebound before that" in rebind("--all-of", "warehouse", "--to-conn", "dwh").error()


def test_a_live_item_of_a_forgotten_resource_is_spent_on_that_word(small_plant, forget):
    ids = put(small_plant, named(1))
    small_plant.warehouse.run("DROP TABLE t")
    assert forget(1).code == 0
    small_plant.sql("UPDATE dgs_batches SET expires_at = 0")
    small_plant.ledger().prune()
    assert deleted_as(small_plant, *ids) == ["asserted"]


@pytest.mark.extended
def test_a_sqlite_file_that_was_only_copied_is_neither_rebound_nor_forgotten(small_plant, new_database, rebind, forget):
    plant = small_plant
    ids = put(plant, named(1, 2))
    old, new = plant.warehouse, plant.connect("warehouse", new_database("sqlite"))
    shutil.copy(old.url.database, new.url.database)
    assert "still has tracked rows" in rebind(1).error()
    assert "still there, and has tracked rows" in forget(1).error()
    Path(old.url.database).unlink()
    assert rebind(1).code == 0
    remove(plant, ids[0])
    assert new.column("t", "id") == [2]


def test_open_writes_reads_and_runs_are_waited_for(plant, rebind, forget):
    put(plant, named(1, 2))
    handle = stage(plant, named(3))
    kill(lambda: plant.write(handle, "t"), "write.confirm")
    plant.warehouse.run("ALTER TABLE t RENAME TO moved", "CREATE TABLE b (id bigint, name text)")
    for result in (rebind(1, "--to", "moved"), forget(1)):
        assert "Task 'write' of DAG 'dag' may still be writing" in result.error()
    plant.lapse_leases()

    refusals = []
    with at("reader.opened", lambda: refusals.append(rebind(1, "--to", "moved").error()), after=True):
        plant.read(SqlTable("warehouse", "moved"))
    assert "Task 'read' of DAG 'dag' may still be reading" in refusals[0]
    session = tracking.begin(plant, SqlTable("warehouse", "b"), table("moved"))
    assert "in use by tracked run 1" in rebind(1, "--to", "moved").error()
    session.failed(interrupted=False)
    assert "Found 3 of 3" in rebind(1, "--to", "moved").out


def test_what_happens_between_the_checks_and_the_change_is_noticed(plant, dgs, rebind):
    put(plant, named(1, 2))
    plant.warehouse.run("ALTER TABLE t RENAME TO moved")
    with plant.core._db.lock_resource(1, 0):
        assert "A task is using" in rebind(1, "--to", "moved").error()
    with at("rebind.carry_out", lambda: put(plant, named(3))):
        assert "changed while it was being checked" in rebind(1, "--to", "moved").error()
    plant.warehouse.run("DROP TABLE t")
    with at("rebind.carry_out", lambda: put(plant, named(1), "moved")):
        assert "has tracked copies of its own" in rebind(1, "--to", "moved").error()
    assert [each["copies"] for each in listed(dgs)] == [3, 1]


@pytest.mark.extended
def test_a_deleter_that_has_opened_the_old_place_proves_nothing_there(plant, rebind):
    ids = put(plant, named(1, 2))
    revoke(plant, ids[0])
    fill(plant.warehouse, "moved", 1, 2)
    plant.warehouse.run("DELETE FROM t")
    with at("deleter.resource", lambda: rebind(1, "--to", "moved", "--json").json()):
        plant.delete()
    assert (statuses(plant, ids[0]), plant.warehouse.column("moved", "id")) == (["REVOKED"], [1, 2])
    plant.delete()
    assert (statuses(plant, ids[0]), plant.warehouse.column("moved", "id")) == (["DELETED"], [2])


@pytest.mark.extended
@pytest.mark.parametrize(("name", "format"), [("a.csv", None), ("parts", "jsonl"), ("whole", "bytes")])
def test_moved_files_are_rebound(name, format, small_plant, tmp_path, rebind, forget):
    old, new = OnDisk(tmp_path / "old"), OnDisk(tmp_path / "new")
    rows = [{"id": key, "content": "x"} for key in ("kit-1", "sam-2")]
    ids = put(small_plant, rows, old.files(name, key="id", format=format))
    assert "still there" in forget(1).error()
    (old.root / name).rename(tmp_path / name)
    assert "is not all there" in rebind(1, "--to", new.root / name).error()
    (tmp_path / name).rename(new.root / name)
    assert "Found 2 of 2" in rebind(1, "--to", new.root / name).out
    remove(small_plant, ids[0])
    assert (new.holds("kit-1"), new.holds("sam-2"), deleted_as(small_plant, ids[0])) == (False, True, ["verified"])


def test_a_file_is_rebound_to_a_bucket_whose_old_versions_count(small_plant, new_bucket, tmp_path):
    plant, disk, bucket = small_plant, OnDisk(tmp_path / "old"), new_bucket(versioned=True)
    lake, plant.storage["lake"] = InBucket(bucket), bucket.options
    ids = put(plant, named("kit-1", "sam-2"), disk.target("a.csv"))
    lake.put("a.csv", disk.get("a.csv"))
    disk.destroy("a.csv")
    (move,) = rebinding.rebind(plant.work(), ["1"], "me", "moved", conn_id="lake", to=f"{lake.url}/a.csv")
    remove(plant, ids[0])
    assert (lake.holds("kit-1"), lake.holds("sam-2")) == (False, True)
    lake.put("a.csv", "id,name\n")
    with pytest.raises(ValueError, match="still there"):
        assertions.forget(plant.work(), str(move["new_resource"]), "me", "emptied")


def test_a_folder_that_lost_one_part_is_not_forgotten(small_plant, tmp_path, forget, monkeypatch):
    monkeypatch.setattr("airflow_provider_dgs.stores.files.rewrite.PART_ROWS", 1)
    put(small_plant, named(1, 2), Files(tmp_path / "parts", key="id", format="csv"))
    (tmp_path / "parts" / "part-00000.dgs.csv").unlink()
    assert "still there" in forget(1).error()


def test_a_plug_in_follows_its_connection(small_plant, shelf, tmp_path, rebind, forget):
    ids = put(small_plant, [{"id": 1}, {"id": 2}], shelf)
    assert "still there" in forget(1).error()
    SHELVES["other"] = SHELVES["shelf"].rename(tmp_path / "moved.db")
    assert "Leave out --to" in rebind(1, "--to", "x").error()
    assert "Found 2 of 2" in rebind(1, "--to-conn", "other").out
    remove(small_plant, ids[0])
    assert [row["id"] for row in Shelf(conn_id="other").read()] == [2]


@pytest.mark.extended
def test_forgetting_asserts_deletions_and_leaves_the_rest(plant, dgs, forget):
    handle = stage(plant, named(1, 2, 3))
    plant.write(handle, "t")
    plant.write(handle, "u")
    ids = plant.ids(handle)
    plant.warehouse.run("DELETE FROM t WHERE id < 3")
    assert "still there, and has tracked rows" in forget(1).error()
    plant.warehouse.run("ALTER TABLE t RENAME COLUMN id TO number")
    assert "still there, and may have the rows" in forget(1).error()
    plant.warehouse.run("DROP TABLE t")
    fail_to_remove(plant, ids[0], match="dgs resources forget")
    revoke(plant, ids[1])
    assert "3 copies would be forgotten" in forget(1, "--preview").out
    assert len(recorded(plant)) == 5

    assert "Forgot 3 copies, which leaves 1 revoked item DELETED" in forget(1).out
    assert (statuses(plant, *ids), plant.warehouse.column("u", "id")) == (["DELETED", "REVOKED", "STORED"], [2, 3])
    remove(plant, ids[2])
    assert (deleted_as(plant, *ids), plant.warehouse.column("u", "id")) == (["asserted"] * 3, [])
    assert plant.sql("SELECT DISTINCT reason FROM dgs_history WHERE action = 'forgotten'") == [("ticket 7",)]
    (line,) = dgs("resources", "history").out.splitlines()[2:]
    assert ("forgotten" in line, line.endswith("ticket 7")) == (True, True)


@pytest.mark.extended
def test_rows_that_are_written_while_a_resource_is_forgotten_stay_tracked(small_plant, forget):
    plant, new = small_plant, []
    put(plant, named(1, 2))
    plant.warehouse.run("DELETE FROM t")
    with at("forget.drop", lambda: new.extend(put(plant, named(2, 3)))):
        assert forget(1, "--json").json()["searched"] is True
    assert recorded(plant) == ["2", "3"]
    remove(plant, *new)
    assert (plant.warehouse.rows("t"), deleted_as(plant, *new)) == ([], ["verified"] * 2)


def test_an_external_can_be_forgotten_but_not_rebound(small_plant, rebind, forget):
    ids = Service(small_plant, key="id").write(named(1))
    assert "wherever your functions look" in rebind(1, "--to", "other").error()
    assert "rests on your word" in forget(1).out
    assert statuses(small_plant, *ids) == ["REGISTERED"]
    remove(small_plant, *ids)
    assert deleted_as(small_plant, *ids) == ["asserted"]


def test_bad_arguments_change_nothing(small_plant, dgs, rebind, forget):
    assert "No resource has tracked copies" in dgs("resources", "list").out
    put(small_plant, named(1))
    small_plant.warehouse.run("DROP TABLE t")
    for result, why in [
        (forget("9" * 40), "No resource with that id"),
        (rebind("t"), "No resource with that id"),
        (rebind(), "Name the resources"),
        (rebind(1, "--all-of", "warehouse"), "Name the resources"),
        (rebind("--all-of", "warehouse", "--to", "u"), "Give one id"),
        (rebind("--all-of", "shop"), "No tracked copy was written through"),
        (rebind(1, "--to-conn", "absent"), "is not defined"),
        (dgs("resources", "forget", 1, "--reason", " "), "one line"),
        (dgs("resources", "rebind", 1, "--reason", "a\nb"), "one line"),
    ]:
        assert why in result.error()
    assert (dgs("resources", "forget", 1).code, recorded(small_plant)) == (2, ["1"])


def test_the_operations_page_runs(small_plant, new_database, dgs):
    plant = small_plant
    ids = [put(plant, named(1, 2), name)[0] for name in ("customers", "orders", "scratch")]
    old, new = plant.warehouse, plant.connect("dwh", new_database("sqlite"))
    check, whole, one, dropped = (
        [shlex.split(line, comments=True)[1:] for line in block.splitlines()]
        for block in blocks("docs/guides/operations.md", "sh") + blocks("docs/guides/rebinding.md", "sh")
    )
    codes = [dgs(*command).code for command in check]
    Path(old.url.database).rename(new.url.database)
    assert_shown("docs/guides/operations.md", dgs(*check[0]).out)
    moved = [dgs(*command) for command in whole]
    assert_shown("docs/guides/rebinding.md", "".join(each.out for each in moved))
    codes += [each.code for each in moved]
    new.run("ALTER TABLE customers RENAME TO clients", "DROP TABLE scratch")
    codes += [dgs(*command).code for command in (*one, *dropped, *check)]
    remove(plant, *ids)
    assert (set(codes), new.column("clients", "id"), new.column("orders", "id")) == ({0}, [2], [2])
