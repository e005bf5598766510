"""Revoked payloads really leave staging."""

from pathlib import Path

import pyarrow as pa
import pytest

from airflow_provider_dgs import SqlTable
from tests.support.interleaving import Killed, kill, once
from tests.support.interruptions import inject
from tests.support.ledgers import files_under, people, same, staged_bytes, states


def names(rig, handle):
    return [item["name"] for item in rig.items(handle)]


@pytest.mark.extended
def test_a_revoked_payload_leaves_every_batch_and_its_neighbours_stay(rig, folder):
    source = people(rig, "ann", "marker", "bob", "cy", chunk_size=3)
    coded = rig.transform(
        lambda table: table.append_column("coded", table["name"].dictionary_encode()).append_column(
            "viewed", pa.array([name * 9 for name in table["name"].to_pylist()], pa.string_view())
        ),
        source,
        per="chunk",
    )
    assert b"marker" in staged_bytes(rig)
    rig.erase(name="marker")
    assert b"marker" not in staged_bytes(rig)
    assert names(rig, source) == names(rig, coded) == ["ann", "bob", "cy"]
    assert len(files_under(folder)) == len(rig.sql("SELECT id FROM dgs_chunks WHERE object IS NOT NULL"))


def test_a_payload_that_is_born_revoked_is_never_staged(rig):
    rig.ledger().erase({"name": "marker"})
    handle = people(rig, "marker", "marker", "ann", "marker", chunk_size=2)
    assert b"marker" not in staged_bytes(rig)
    assert (handle["count"], names(rig, handle)) == (1, ["ann"])


def test_an_item_is_not_deleted_until_its_payload_is_gone(rig, monkeypatch):
    ledger, (item,) = rig.ledger(), rig.ids(people(rig, "marker"))
    ledger.erase({"name": "marker"})
    once(monkeypatch, "staging.rewrite", before=kill)
    with pytest.raises(Killed):
        ledger.revoked_items()
    with monkeypatch.context() as patch:
        inject(patch, "staging.rewrite", lambda *_: None)
        assert ledger.revoked_items() == [item]
    assert states(ledger, item) == ["REVOKED"]
    assert ledger.revoked_items() == []
    assert b"marker" not in staged_bytes(rig)


def test_two_scrubs_of_one_chunk_do_not_undo_each_other(rig, monkeypatch):
    handle = people(rig, "marker1", "marker2", "ann")
    once(monkeypatch, "staging.put", after=lambda: rig.erase(name="marker2"))
    rig.erase(name="marker1")
    assert b"marker" not in staged_bytes(rig)
    assert names(rig, handle) == ["ann"]


def test_a_scrub_does_not_disturb_a_task_that_is_loading_the_chunk(rig, monkeypatch):
    handle = people(rig, "marker", "ann")
    once(monkeypatch, "staging.contents", before=lambda: rig.erase(name="marker"))
    assert names(rig, rig.transform(same, handle)) == ["ann"]


@pytest.mark.extended
@pytest.mark.parametrize("how", ["erased", "asserted"])
def test_nothing_lingers_in_the_files_of_a_sqlite_ledger(new_rig, how):
    rig = new_rig("sqlite")
    marker = "Zq8xK3vJ7wPm"
    file = Path(rig.ledger_database.url.database)

    def raw():
        return b"".join(path.read_bytes() for path in file.parent.glob(f"{file.name}*") if path.is_file())

    handle = people(rig, marker, "ann")
    ((chunk,),) = rig.sql("SELECT data FROM dgs_chunks")
    assert (chunk[:24] in raw(), marker.encode() in raw()) == (True, False)
    rig.write(handle, SqlTable("warehouse", "out", key=["name"]))
    ((keys,),) = rig.sql("SELECT keys FROM dgs_segments")
    assert (keys[:24] in raw(), marker.encode() in raw()) == (True, False)
    if how == "erased":
        rig.erase(name=marker)
        rig.prune()
    else:
        rig.ledger().set_status(rig.ids(handle)[:1], "DELETED")
    assert (keys[:24] in raw(), marker.encode() in raw()) == (False, False)
    assert chunk[:24] not in raw()  # its salt, without which the secret cannot open it
