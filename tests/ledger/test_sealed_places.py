"""A dump of the ledger shows no key of a copy but integers, and everything still works by such keys."""

import random
import string

import pytest

from airflow_provider_dgs import SqlTable
from airflow_provider_dgs.ledger.copies import lookup
from airflow_provider_dgs.ledger.keyring import Sealer
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.places import MAX_KEY_BYTES
from tests.support.files import OnDisk
from tests.support.holds import place, release
from tests.support.ledgers import ledger_bytes, people
from tests.support.restoring import recheck
from tests.support.tracking import items_in, tracked
from tests.support.writing import put, recorded, revoke

MARKER = "zq8xk3vj7wpm"
KIT, SAM, ZOE = (f"{name}.{MARKER}@example.com" for name in ("kit", "sam", "zoé"))


def assert_hidden(rig):
    assert MARKER.encode() not in ledger_bytes(rig.ledger_database)


def test_every_place_is_hidden_and_comes_back():
    sealer = Sealer("ledger", "secret").places
    plain = ["", "0", "7", "-12", "9" * 20, "-" + "9" * 20]  # as older ledgers kept them
    texts = ["7", "a", "007", "-0", "1\n", "1.5", "\u0663", "9" * 21, "9" * 24, '["1","2"]', ZOE, *sealer.seal(["a"])]
    assert sealer.unseal(plain) == plain
    assert not any(place == sealed for place, sealed in zip(texts, sealer.seal(texts), strict=True))
    assert sealer.unseal(sealer.seal(plain + texts)) == plain + texts
    for foreign in (*Sealer("ledger", "other").places.seal([KIT]), ZOE):
        with pytest.raises(InvalidError, match="key of a copy in the ledger is damaged"):
            sealer.unseal([foreign])


@pytest.mark.sampled
def test_the_longest_key_is_kept(rig):
    key = "".join(random.Random(1).choices(string.ascii_lowercase, k=MAX_KEY_BYTES))
    target = SqlTable("warehouse", "out", key=["name"])
    for _ in range(2):
        ids = put(rig, [{"name": key}], target)
    assert recorded(rig) == [key]
    revoke(rig, *ids)
    rig.delete()
    assert rig.warehouse.rows("out") == []


@pytest.mark.extended
@pytest.mark.parametrize("key", [["name"], ["id", "name"]], ids=["text", "composite"])
def test_readers_holds_and_erasure_work_by_hidden_keys(rig, key):
    handle = people(rig, KIT, SAM, ZOE)
    rig.write(handle, SqlTable("warehouse", "out", key=key))
    kit, sam, _ = rig.ids(handle)
    assert [copy.key["name"] for copy in rig.ledger().copies([kit])] == [KIT]
    rig.write(rig.read(SqlTable("warehouse", "out")), "derived", task="derive")
    hold = place(rig, sam)
    assert_hidden(rig)
    revoke(rig, kit, sam)
    rig.delete()
    assert [set(rig.warehouse.column(name, "name")) for name in ("out", "derived")] == [{SAM, ZOE}] * 2
    release(rig, hold)
    rig.erase(name=ZOE)
    rig.delete()
    assert rig.warehouse.rows("out") == rig.warehouse.rows("derived") == []
    assert_hidden(rig)


@pytest.mark.sampled
def test_the_names_of_files_and_of_their_kept_versions_are_hidden(rig, tmp_path):
    disk = OnDisk(tmp_path / "files")
    names = [f"held/{KIT}", f"free/{SAM}"]
    for content in ("old", "new"):
        ids = put(rig, [{"path": name, "content": content} for name in names], disk.target("docs/", format="bytes"))
        if content == "old":
            hold = place(rig, resources=[disk.files("docs/held/")])
    release(rig, place(rig, resources=[disk.files("docs/free/")]))  # makes the ledger review its kept versions
    assert len(rig.sql("SELECT file_name FROM dgs_kept_versions WHERE file_name IS NOT NULL")) == 1
    assert_hidden(rig)
    if rig.ledger_database.kind == "postgresql":
        with pytest.raises(Exception, match=f"is under legal hold {hold}"):
            rig.ledger_database.run(f"DELETE FROM datagovernancesystem.dataitems WHERE id = {ids[0]}")
        rig.sql("UPDATE dgs_segments SET path_tags = NULL")  # as 0.1.0 left them
        with pytest.raises(Exception, match=f"may be under legal hold {hold}"):
            rig.ledger_database.run(f"DELETE FROM datagovernancesystem.dataitems WHERE id = {ids[0]}")
    revoke(rig, *ids)
    rig.delete()
    assert disk.names() == [f"docs/held/{KIT}"]
    release(rig, hold)
    rig.delete()
    assert disk.names() == []


@pytest.mark.extended
def test_a_tracked_operator_pages_through_hidden_keys(rig, monkeypatch):
    monkeypatch.setattr(lookup, "STEP", 2)
    names = [f"{number}.{MARKER}" for number in range(7)]
    rig.write(people(rig, *names), "a")
    rig.warehouse.run("CREATE TABLE b (id bigint, name varchar(40))")
    ends = SqlTable("warehouse", "a"), SqlTable("warehouse", "b", key=["name"]), "id"
    tracked(rig, "INSERT INTO b SELECT id, name FROM a", *ends)
    assert sorted(items_in(rig)) == names
    tracked(rig, "DELETE FROM b WHERE id > 2", *ends)
    assert sorted(items_in(rig)) == names[:2]
    assert_hidden(rig)
    rig.erase(name=names[0])
    assert rig.warehouse.column("b", "name") == [names[1]]


@pytest.mark.extended
def test_a_recheck_finds_a_restored_row_by_its_hidden_key(rig):
    rig.write(people(rig, KIT, SAM), SqlTable("warehouse", "out", key=["name"]))
    rig.warehouse.run("CREATE TABLE backup AS SELECT * FROM out")
    rig.erase(name=KIT)
    rig.warehouse.run("DELETE FROM out", "INSERT INTO out SELECT * FROM backup")
    recheck(rig)
    assert rig.warehouse.column("out", "name") == [SAM]
    assert_hidden(rig)
