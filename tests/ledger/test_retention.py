"""RETAINED: what it survives, and what ends it."""

from datetime import timedelta

import pytest

from airflow_provider_dgs import SqlTable, Status
from airflow_provider_dgs.erasure import update_status
from airflow_provider_dgs.model.errors import InvalidError
from tests.support.ledgers import PAST, chain, new, people, retire, same, states, stored

OUT = SqlTable("warehouse", "out")


@pytest.mark.extended
def test_a_retained_row_survives_cascade_expiry_and_erasure(rig, ledger):
    source = people(rig, "ann", "bob", "cy", expires_in=timedelta(0))
    report = rig.transform(same, source, retain=True, subjects={"name": "name"})
    rig.write(report, "out")
    ledger.set_status(rig.ids(source)[:1], "REVOKED")
    assert ledger.erase({"name": "bob"}).retained == 1
    rig.delete()
    rig.prune()
    assert rig.items(source) == []
    assert rig.warehouse.column("out", "name") == ["ann", "bob", "cy"]
    assert states(ledger, *rig.ids(report)) == ["RETAINED"] * 3


def test_a_retained_items_own_expiry_passes_to_its_children(ledger):
    kept = new(ledger, retain=True, expires_at=PAST)
    child = new(ledger, kept)
    assert ledger.expire() == 1
    assert states(ledger, kept, child) == ["RETAINED", "REVOKED"]


@pytest.mark.extended
def test_retention_survives_later_writes(rig, ledger):
    handle = people(rig, "ann")
    (ann,) = rig.ids(handle)
    ledger.set_status([ann], "RETAINED")
    for table in ("one", "two", "two"):
        rig.write(handle, table)
    rig.erase(name="ann")
    retire(rig)
    assert states(ledger, ann) == ["RETAINED"]
    assert rig.warehouse.column("one", "name") == rig.warehouse.column("two", "name") == ["ann"]


@pytest.mark.extended
def test_only_revoking_that_very_item_ends_retention(rig, ledger):
    (ann,) = stored(rig, "ann")
    ledger.set_status([ann], "RETAINED")
    child = new(ledger, ann, retain=True)
    rig.erase(name="ann")
    with pytest.raises(InvalidError, match="Set REVOKED first"):
        ledger.set_status([ann], "DELETED")
    assert rig.warehouse.column("out", "name") == ["ann"]
    ledger.set_status([ann], "REVOKED")
    rig.delete()
    assert (rig.warehouse.rows("out"), states(ledger, ann, child)) == ([], ["DELETED", "RETAINED"])


def test_an_item_registered_as_retained_is_not_born_revoked_but_its_children_are(ledger):
    parent = new(ledger, subjects={"name": "ann"})
    ledger.erase({"name": "ann"})
    for kept in (new(ledger, parent, retain=True), new(ledger, subjects={"name": "ann"}, retain=True)):
        assert states(ledger, kept, new(ledger, kept)) == ["RETAINED", "REVOKED"]


def test_retention_is_not_inherited(ledger):
    assert states(ledger, *chain(ledger, 1, new(ledger, retain=True))) == ["REGISTERED"]


@pytest.mark.sampled
@pytest.mark.parametrize("status", ["REVOKED", "DELETED"])
def test_it_is_too_late_to_retain_a_revoked_or_deleted_item(ledger, status):
    gone, live = new(ledger), new(ledger)
    ledger.set_status([gone], status)
    with pytest.raises(InvalidError, match="retain=True"):
        ledger.set_status([live, gone], "RETAINED")
    assert states(ledger, gone, live) == [status, "REGISTERED"]


@pytest.mark.sampled
def test_retaining_a_batch_drops_its_revoked_items(rig, ledger):
    handle = people(rig, "ann", "bob")
    ids = rig.ids(handle)
    ledger.erase({"name": "ann"})
    update_status.update_batches(rig.work(), handle, Status.RETAINED)
    assert states(ledger, *ids) == ["REVOKED", "RETAINED"]


@pytest.mark.extended
def test_a_retained_row_stays_retained_when_it_is_read_again(rig, ledger):
    ann, _ = stored(rig, "ann", "bob")
    ledger.set_status([ann], "RETAINED")
    before = rig.read(OUT)
    assert states(ledger, *rig.ids(before)) == ["RETAINED", "REGISTERED"]
    rig.write(before, "early")
    ledger.erase({"name": ["ann", "bob"]})
    rig.write(rig.read(OUT, subjects={"name": "name"}), "late")
    rig.delete()
    assert [rig.warehouse.column(table, "name") for table in ("out", "early", "late")] == [["ann"]] * 3
