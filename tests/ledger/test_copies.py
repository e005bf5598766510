"""Which copy a place holds once several writes have reached it."""

import pytest

from airflow_provider_dgs import SqlTable
from tests.support.interleaving import Killed, kill, once
from tests.support.layout import packed_keys
from tests.support.ledgers import ledger_text, people, states, stored, story


def holders(ledger, *ids):
    return [(copy.item_id, copy.columns) for copy in ledger.copies(ids)]


@pytest.mark.extended
def test_an_item_has_a_copy_for_each_place(rig, ledger):
    handle = people(rig, "ann")
    for table in ("one", "two", "two"):
        rig.write(handle, table)
    copies = ledger.copies(rig.ids(handle))
    assert [(copy.resource[-3:], copy.key, copy.confirmed) for copy in copies] == [
        ("one", {"id": "1"}, True),
        ("two", {"id": "1"}, True),
    ]


@pytest.mark.extended
@pytest.mark.parametrize("context", ["crm", "ads"])
def test_a_confirmed_write_supersedes_the_earlier_copy_in_any_context(rig, ledger, context):
    ann, bob = stored(rig, "ann", "bob")
    (cy,) = stored(rig, "cy", context=context)
    assert holders(ledger, ann, bob, cy) == [(bob, ["name"]), (cy, ["name"])]
    assert story(ledger, ann)[-1] == (None, "superseded")
    ledger.set_status([ann, bob], "REVOKED")
    rig.delete()
    assert rig.warehouse.rows("out") == [(1, "cy")]
    assert states(ledger, ann, cy) == ["DELETED", "STORED"]


@pytest.mark.extended
def test_a_write_over_a_revoked_copy_is_not_deleted_in_its_stead(rig, ledger):
    (ann,) = stored(rig, "ann")
    ledger.set_status([ann], "REVOKED")
    stored(rig, "cy")
    rig.delete()
    assert (rig.warehouse.rows("out"), states(ledger, ann)) == ([(1, "cy")], ["DELETED"])


@pytest.mark.extended
def test_a_newer_row_goes_with_the_superseded_item_that_it_descends_from(rig, ledger):
    (ann,) = stored(rig, "ann")
    rig.write(rig.transform(lambda item: {**item, "name": "ANN"}, rig.read(SqlTable("warehouse", "out"))), "out")
    assert holders(ledger, ann) == []
    ledger.set_status([ann], "REVOKED")
    rig.delete()
    assert rig.warehouse.rows("out") == []


@pytest.mark.sampled
def test_an_unconfirmed_write_supersedes_nothing(rig, ledger, monkeypatch):
    (ann,), later = stored(rig, "ann"), people(rig, "cy")
    (cy,) = rig.ids(later)
    once(monkeypatch, "write.confirm", before=kill)
    with pytest.raises(Killed):
        rig.write(later, "out")
    assert [(copy.item_id, copy.confirmed) for copy in ledger.copies([ann, cy])] == [(ann, True), (cy, False)]
    assert states(ledger, ann, cy) == ["STORED", "REGISTERED"]


@pytest.mark.extended
@pytest.mark.parametrize(("first", "left"), [(0, (1, None, "new")), (1, (1, "ann", None))])
def test_a_copy_keeps_the_columns_that_were_not_overwritten(rig, ledger, first, left):
    wide = rig.transform(lambda item: {**item, "note": "old"}, people(rig, "ann"))
    narrow = rig.transform(lambda item: {"id": 1, "note": "new"}, people(rig, "bob"))
    ids = rig.ids([wide, narrow])
    rig.write(wide, "out")
    rig.write(narrow, SqlTable("warehouse", "out", key=["id"], on_revoke="delete"))
    assert holders(ledger, *ids) == [(ids[0], ["name"]), (ids[1], ["note"])]
    ledger.set_status([ids[first]], "REVOKED")
    rig.delete()
    assert rig.warehouse.rows("out", "id, name, note") == [left]
    ledger.set_status(ids, "REVOKED")
    rig.delete()
    assert rig.warehouse.rows("out") == []


@pytest.mark.extended
def test_a_key_leaves_the_ledger_with_its_copy(rig):
    rig.write(people(rig, "marker-key", "neighbour"), SqlTable("warehouse", "out", key=["name"]))
    assert packed_keys(rig) == ["marker-key", "neighbour"]
    rig.erase(name="marker-key")
    assert packed_keys(rig) == ["neighbour"]
    assert "marker-key" not in ledger_text(rig)
