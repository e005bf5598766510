"""`dgs holds`, and what the other commands say about holds."""

import pytest

from tests.support.ledgers import ledger_text, stored
from tests.support.writing import named, put, revoke

WHY = ("--reason", "a dispute")


@pytest.mark.extended
def test_a_hold_is_placed_listed_and_released_and_its_history_stays(plant, dgs):
    stored(plant, "Zq8xK3", "bob")
    given = ("--subject", "name=Zq8xK3", "--file", "-", "--reference", "CASE-1", "--by", "Ada")
    placed = dgs("holds", "place", *given, *WHY, stdin=b"\xef\xbb\xbfname=nobody\r\n")
    assert all(text in placed.out for text in ("Legal hold 1: active", "by Ada: a dispute", "matches 1 of the"))
    (hold,) = dgs("holds", "list", "--json").json()["holds"]
    assert [hold[name] for name in ("id", "reference", "subjects", "items")] == [1, "CASE-1", 2, 1]
    plant.erase(name=["Zq8xK3", "bob"])
    assert plant.warehouse.column("out", "name") == ["Zq8xK3"]

    assert "contains one of the subjects" in dgs("holds", "release", 1, "--reason", "Zq8xK3 settled").error()
    assert "by Bo: settled" in dgs("holds", "release", 1, "--reason", "settled", "--by", "Bo").out
    plant.delete()
    assert (plant.warehouse.rows("out"), "Zq8xK3" in ledger_text(plant)) == ([], False)
    assert dgs("holds", "list").out == "No legal hold is in force.\n"
    (hold,) = dgs("holds", "list", "--all", "--json").json()["holds"]
    assert [hold[name] for name in ("state", "placed_by", "released_by", "items")] == ["released", "Ada", "Bo", 1]
    assert "released already" in dgs("holds", "release", 1, *WHY).error()


def test_items_and_resources_are_named_by_flags(small_plant, dgs, disk):
    rig = small_plant
    ids = [put(rig, named(1), target)[0] for target in ("a", "b", "c", "d", disk.target("e.csv"))]
    what = ("--resource", 1, "--table", "b", "--via", "warehouse", "--item", f"dgs:{ids[2]}", "--url", disk.root)
    assert len(dgs("holds", "place", *what, *WHY, "--json").json()["resources"]) == 3
    revoke(rig, *ids)
    rig.delete()
    assert ([len(rig.warehouse.rows(name)) for name in "abcd"], disk.ids()) == ([1, 1, 1, 0], ["1"])


def test_status_and_doctor_tell_held_copies_from_late_ones(small_plant, dgs):
    rig = small_plant
    ids = put(rig, named(1, 2))
    dgs("holds", "place", "--item", ids[0], *WHY)
    revoke(rig, *ids)
    (resource,) = dgs("status", "--json").json()["resources"]
    assert (resource["awaiting_deletion"], resource["held"]) == (1, 1)
    assert "Waiting for the maintenance DAG: 1 revoked item." in dgs("status").out
    rig.sql("UPDATE dgs_item_states SET revoked_at = 1")
    assert dgs("doctor").code == 1
    rig.delete()
    status, doctor = dgs("status").out, dgs("doctor")
    assert ("1 legal hold, keeping 1 revoked item" in status, "Waiting for" in status) == (True, False)
    assert (doctor.code, "Legal holds keep 1 item" in doctor.out) == (0, True)


def test_mistakes_are_refused_and_hold_nothing(small_plant, dgs, tmp_path):
    (tmp_path / "empty.txt").write_text("\n")
    for arguments, message in [
        (("place",), "nothing to hold"),
        (("place", "--table", "t"), "needs --via"),
        (("place", "--table", "", "--via", "warehouse"), "table"),
        (("place", "--item", 1, "--via", "warehouse"), "--via only says"),
        (("place", "--subject", "kit@example.test"), "KIND=VALUE"),
        (("place", "--url", tmp_path, "--file", tmp_path / "empty.txt"), "no subject"),
        (("place", "--resource", "orders"), "No resource has that id"),
        (("release", "7"), "no legal hold 7"),
        (("release", "9" * 30), "hold's number"),
    ]:
        error = dgs("holds", *arguments, *WHY).error()
        assert (message in error, "kit@" in error and "such as" not in error, "erased" in error) == (True, False, False)
    assert dgs("holds", "list", "--all", "--json").json() == {"holds": []}
