"""Statuses, their events, and deletion on someone's word."""

from datetime import datetime

import pytest

from airflow_provider_dgs import NewItem, Status
from airflow_provider_dgs.context_ledger import ContextLedger
from airflow_provider_dgs.erasure import update_status
from airflow_provider_dgs.ledger.database import LockTimeout
from airflow_provider_dgs.model.errors import InvalidError, RetryableError
from airflow_provider_dgs.model.id_sets import IdSet
from airflow_provider_dgs.model.items import Actor
from airflow_provider_dgs.runtime.workspace import Workspace
from tests.support.interleaving import Killed, kill, once
from tests.support.interruptions import inject
from tests.support.ledgers import AT_ONCE, chain, new, people, staged_bytes, states, stored, story


@pytest.mark.extended
def test_every_change_is_an_event_with_its_time_component_custodian_and_resource(rig, ledger):
    handle = people(rig, "ann", task="fetch", run="monday")
    (item,) = rig.ids(handle)
    seen = states(ledger, item)
    rig.write(handle, "out", task="store", run="tuesday")
    seen += states(ledger, item)
    update_status.update_ids(rig.work("revoke", "wednesday"), IdSet([item]), Status.REVOKED)
    seen += states(ledger, item)
    rig.delete()
    seen += states(ledger, item)

    events = [event for event in ledger.history([item]) if event.status]
    assert seen == [event.status for event in events] == ["REGISTERED", "STORED", "REVOKED", "DELETED"]
    assert [event.task_id for event in events] == ["fetch", "store", "revoke", "delete"]
    assert [event.run_id for event in events[:3]] == ["monday", "tuesday", "wednesday"]
    assert {(event.dag_id, event.context, event.custodian) for event in events} == {("dag", "crm", "airflow")}
    source, target, none, cleared = (event.resource for event in events)
    assert ("people_" in source, target.endswith("out"), none, cleared) == (True, True, None, target)
    times = [event.at for event in events]
    assert times == sorted(set(times))
    assert all(isinstance(at, datetime) and at.tzinfo for at in times)


def test_an_event_names_the_items_own_context_and_custodian(rig, ledger):
    partner = ContextLedger(Workspace(rig.core, rig, Actor("ads", "partner")))
    parent = new(ledger)
    ours, theirs = new(ledger, parent), new(partner, parent)
    ledger.set_status([parent], "REVOKED")
    revoked = {e.item_id: (e.context, e.custodian) for e in ledger.history([ours, theirs]) if e.status == "REVOKED"}
    assert revoked == {ours: ("crm", "airflow"), theirs: ("ads", "partner")}


@pytest.mark.sampled
def test_setting_a_status_again_adds_no_event(ledger):
    for status in ("REVOKED", "RETAINED", "DELETED"):
        item = new(ledger)
        ledger.set_status([item], status)
        ledger.set_status([item, item], status)
        assert [status for status, _ in story(ledger, item)] == ["REGISTERED", status]


def test_the_statuses_that_components_set_cannot_be_set_by_hand(ledger):
    item = new(ledger)
    for status in ("REGISTERED", "RECEIVED", "STORED", "GONE", None):
        with pytest.raises(InvalidError, match="REVOKED, RETAINED or DELETED"):
            ledger.set_status([item], status)
    assert states(ledger, item) == ["REGISTERED"]


def test_one_unknown_id_keeps_the_status_from_all(ledger):
    item = new(ledger)
    for status in ("REVOKED", "RETAINED", "DELETED"):
        with pytest.raises(InvalidError, match="Unknown item 999"):
            ledger.set_status([item, 999], status)
    assert ledger.statuses([item, 999]) == {item: Status.REGISTERED}


@pytest.mark.sampled
def test_empty_lists_are_ordinary(ledger):
    item = new(ledger)
    for status in ("REVOKED", "RETAINED", "DELETED"):
        ledger.set_status([], status)
    assert (ledger.register([]), ledger.statuses([]), ledger.copies([]), ledger.history([])) == ([], {}, [], [])
    assert (ledger.expire(), ledger.revoked_items(), ledger.prune(AT_ONCE)) == (0, [], 0)
    assert states(ledger, item) == ["REGISTERED"]


def test_bad_input_registers_nothing_and_is_not_quoted(rig, ledger):
    for bad in (
        {"name": "hunter2"},
        NewItem(parents=["hunter2"]),
        NewItem(parents=[True]),
        NewItem(parents=[999]),
        NewItem(subjects="hunter2"),
        NewItem(subjects={"name": {"first": "hunter2"}}),
        NewItem(subjects={"name": "hunter2"}, identifies=["email"]),
        NewItem(expires_at="hunter2"),
        NewItem(retain="no"),
    ):
        with pytest.raises(InvalidError) as caught:
            ledger.register([NewItem(), bad])
        assert "hunter2" not in str(caught.value)
    assert rig.sql("SELECT id FROM dgs_item_states UNION SELECT id FROM dgs_history") == []


@pytest.mark.extended
def test_a_status_can_be_set_on_a_whole_batch(rig, ledger):
    for status in (Status.REVOKED, Status.RETAINED, Status.DELETED):
        handle, other = people(rig, "ann", "bob", "cy", chunk_size=2), people(rig, "di")
        ids = rig.ids([handle, other])
        update_status.update_batches(rig.work(), handle, status)
        assert states(ledger, *ids) == [status, status, status, "REGISTERED"]


@pytest.mark.extended
def test_history_tells_asserted_deletion_from_verified(rig, ledger):
    ann, bob = stored(rig, "ann", "bob")
    ledger.set_status([ann, bob], "REVOKED")
    ledger.set_status([ann], "DELETED")
    rig.delete()
    assert story(ledger, ann)[-1] == ("DELETED", "asserted")
    assert story(ledger, bob)[-1] == ("DELETED", "verified")
    assert rig.warehouse.column("out", "name") == ["ann"]


@pytest.mark.extended
def test_asserting_deletion_forgets_copies_and_clears_the_payload(rig, ledger):
    ann, bob = stored(rig, "annabel", "bob")
    ledger.set_status([ann], "DELETED")
    assert [copy.item_id for copy in ledger.copies([ann, bob])] == [bob]
    assert b"annabel" not in staged_bytes(rig)
    assert b"bob" in staged_bytes(rig)


def test_asserting_deletion_does_not_cascade(ledger):
    parent, child = chain(ledger, 2)
    ledger.set_status([parent], "DELETED")
    assert states(ledger, parent, child) == ["DELETED", "REGISTERED"]


@pytest.mark.sampled
def test_deletion_cannot_be_asserted_until_a_dead_writers_lease_is_over(rig, ledger, monkeypatch):
    handle = people(rig, "ann")
    (ann,) = rig.ids(handle)
    once(monkeypatch, "write.confirm", before=kill)
    with pytest.raises(Killed):
        rig.write(handle, "out")
    with pytest.raises(InvalidError, match="being written"):
        ledger.set_status([ann], "DELETED")
    rig.lapse_leases()
    ledger.set_status([ann], "DELETED")
    assert (states(ledger, ann), ledger.copies([ann])) == (["DELETED"], [])


@pytest.mark.extended
def test_deletion_cannot_be_asserted_under_a_slow_writer_whose_lease_is_over(rig, ledger, monkeypatch):
    handle = people(rig, "ann")
    (ann,) = rig.ids(handle)

    def assert_deletion():
        inject(monkeypatch, "ledger.begin", lambda begin, *arguments: begin(*arguments) + 3600)
        with pytest.raises(RetryableError, match="Another task"):
            ledger.set_status([ann], "DELETED")

    monkeypatch.setattr(LockTimeout, "PERSON", 0)
    once(monkeypatch, "write.confirm", before=assert_deletion)
    rig.write(handle, "out")
    assert states(ledger, ann) == ["STORED"]
    rig.erase(name="ann")
    assert rig.warehouse.rows("out") == []
