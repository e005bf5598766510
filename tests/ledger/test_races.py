"""Histories that the lineage lock and the durable frontier are there for."""

import pytest

from airflow_provider_dgs.ledger.items import lineage
from airflow_provider_dgs.model.errors import InvalidError
from tests.support.interleaving import Killed, Rival, kill, once
from tests.support.interruptions import inject
from tests.support.ledgers import AT_ONCE, PAST, chain, new, people, retire, states, story

REVOCATIONS = {
    "revoke": lambda ledger, root: ledger.set_status([root], "REVOKED"),
    "expire": lambda ledger, root: ledger.expire(),
    "erase": lambda ledger, root: ledger.erase({"name": "ann"}),
}


def interrupt(monkeypatch, revoke):
    """Kill a revocation once it has a cascade to run."""
    with monkeypatch.context() as patch:
        patch.setattr(lineage, "_LEVELS", 0)
        inject(patch, "cascade.advance", lambda _, tx, __: tx.rows("SELECT 1 FROM dgs_frontier") and kill())
        with pytest.raises(Killed):
            revoke()


@pytest.mark.parametrize("how", REVOCATIONS)
def test_a_child_that_is_being_derived_does_not_escape(rig, ledger, monkeypatch, how):
    root = new(ledger, subjects={"name": "ann"}, expires_at=PAST)
    rival = Rival(rig, lambda: REVOCATIONS[how](ledger, root))
    once(monkeypatch, "items.register", after=rival.start)
    child = new(ledger, root)
    rival.result()
    assert states(ledger, root, child) == ["REVOKED", "REVOKED"]


@pytest.mark.sampled
def test_a_row_that_is_being_read_does_not_escape_an_erasure(rig, ledger, monkeypatch):
    rival = Rival(rig, lambda: ledger.erase({"name": "ann"}))
    once(monkeypatch, "items.register", after=rival.start)
    handle = people(rig, "ann", "bob")
    rival.result()
    rig.write(handle, "out")
    assert rig.warehouse.column("out", "name") == ["bob"]


def test_a_child_derived_during_a_cascades_step_is_born_revoked(rig, ledger, monkeypatch):
    root = new(ledger)
    rival = Rival(rig, lambda: new(ledger, root))
    once(monkeypatch, "cascade.mark", after=rival.start)
    ledger.set_status([root], "REVOKED")
    assert story(ledger, rival.result())[-1] == ("REVOKED", "inherited")


def test_a_child_derived_ahead_of_the_cascade_is_caught_by_it(ledger, monkeypatch):
    root, _, leaf = chain(ledger, 3)
    late = []
    monkeypatch.setattr(lineage, "_LEVELS", 0)
    once(monkeypatch, "cascade.finish", before=lambda: late.append(new(ledger, leaf)))
    ledger.set_status([root], "REVOKED")
    assert story(ledger, late[0])[-1] == ("REVOKED", "revoked")


def test_pruning_waits_for_a_child_that_is_being_registered(rig, ledger, monkeypatch):
    root, parent = chain(ledger, 2)
    ledger.set_status([parent], "DELETED")
    rival = Rival(rig, lambda: ledger.prune(AT_ONCE))
    once(monkeypatch, "items.register", after=rival.start)
    child = new(ledger, parent)
    assert rival.result() == 0
    ledger.set_status([root], "REVOKED")
    assert states(ledger, child) == ["REVOKED"]


def test_a_child_cannot_register_under_a_parent_that_is_being_pruned(rig, ledger, monkeypatch):
    parent = new(ledger)
    ledger.set_status([parent], "DELETED")
    rival = Rival(rig, lambda: new(ledger, parent))
    once(monkeypatch, "items.prune", before=rival.start)
    assert ledger.prune(AT_ONCE) == 1
    with pytest.raises(InvalidError, match="Unknown parent"):
        rival.result()


def test_an_item_that_is_gaining_a_child_is_not_spent(rig, ledger, monkeypatch):
    (ann,) = rig.ids(people(rig, "ann"))
    rival = Rival(rig, lambda: retire(rig))
    once(monkeypatch, "items.register", after=rival.start)
    new(ledger, ann)
    assert (rival.result(), states(ledger, ann)) == (0, ["REGISTERED"])


def test_an_event_is_dated_after_the_one_that_it_waited_for(rig, ledger, monkeypatch):
    root, db, times = new(ledger), rig.core._db, []
    rival = Rival(rig, lambda: new(ledger, root))

    def keep_waiting():
        rival.start()
        with db.read() as tx:
            times.append(tx.now)

    once(monkeypatch, "cascade.mark", after=keep_waiting)
    ledger.set_status([root], "REVOKED")
    assert ledger.history([rival.result()])[0].at.timestamp() > times[0]


@pytest.mark.sampled
@pytest.mark.parametrize("how", REVOCATIONS)
def test_the_next_maintenance_finishes_an_interrupted_cascade(rig, ledger, monkeypatch, how):
    root = new(ledger, subjects={"name": "ann"}, expires_at=PAST)
    _, leaf = chain(ledger, 2, root)
    interrupt(monkeypatch, lambda: REVOCATIONS[how](ledger, root))
    assert states(ledger, leaf) == ["REGISTERED"]
    rig.delete()
    assert states(ledger, root, leaf) == ["DELETED", "DELETED"]
    assert [event.task_id for event in ledger.history([leaf]) if event.status == "REVOKED"] == ["hook"]


@pytest.mark.sampled
def test_a_row_that_is_read_while_an_erasure_searches_is_kept_out(rig, ledger, monkeypatch):
    handles = []
    once(monkeypatch, "subjects.find", after=lambda: handles.append(people(rig, "ann", "bob")))
    ledger.erase({"name": "ann"})
    rig.write(handles[0], "out")
    assert rig.warehouse.column("out", "name") == ["bob"]


@pytest.mark.sampled
@pytest.mark.parametrize("step", ["subjects.find", "cascade.enqueue"], ids=["search", "enqueue"])
def test_the_next_maintenance_finishes_an_interrupted_search(rig, ledger, monkeypatch, step):
    person = new(ledger, subjects={"email": "a@example.test", "customer": 1}, identifies=["email", "customer"])
    order, other = new(ledger, subjects={"customer": 1}), new(ledger, subjects={"customer": 2})
    once(monkeypatch, step, before=kill)
    with pytest.raises(Killed):
        ledger.erase({"email": "a@example.test"})
    assert states(ledger, person, order) == ["REGISTERED", "REGISTERED"]
    rig.delete()
    assert states(ledger, person, order, other) == ["DELETED", "DELETED", "REGISTERED"]


def test_lifting_after_an_interrupted_search_erases_the_old_items_but_not_the_new(rig, ledger, monkeypatch):
    old = new(ledger, subjects={"name": "ann"})
    once(monkeypatch, "subjects.find", before=kill)
    with pytest.raises(Killed):
        ledger.erase({"name": "ann"})
    ledger.lift_suppression({"name": "ann"})
    back = new(ledger, subjects={"name": "ann"})
    rig.delete()
    assert states(ledger, old, back) == ["DELETED", "REGISTERED"]


def test_an_item_that_an_interrupted_search_would_find_cannot_be_retained(ledger, monkeypatch):
    item = new(ledger, subjects={"name": "ann"})
    once(monkeypatch, "subjects.find", before=kill)
    with pytest.raises(Killed):
        ledger.erase({"name": "ann"})
    with pytest.raises(InvalidError, match="cannot be RETAINED"):
        ledger.set_status([item], "RETAINED")


def test_an_interrupted_second_erasure_follows_a_link_that_the_first_could_not(rig, ledger, monkeypatch):
    ledger.erase({"name": "ann"})
    new(ledger, subjects={"name": "ann", "customer": 1}, identifies=["name", "customer"])
    order = new(ledger, subjects={"customer": 1})
    once(monkeypatch, "subjects.find", before=kill)
    with pytest.raises(Killed):
        ledger.erase({"name": "ann"})
    rig.delete()
    assert states(ledger, order) == ["DELETED"]


def test_repeating_an_interrupted_revocation_finishes_it(ledger, monkeypatch):
    root, _, leaf = chain(ledger, 3)
    interrupt(monkeypatch, lambda: ledger.set_status([root], "REVOKED"))
    ledger.set_status([root], "REVOKED")
    assert states(ledger, leaf) == ["REVOKED"]


def test_pruning_finishes_an_interrupted_cascade_before_it_removes_anything(ledger, monkeypatch):
    root, _, leaf = chain(ledger, 3)
    ledger.set_status([leaf], "DELETED")
    interrupt(monkeypatch, lambda: ledger.set_status([root], "REVOKED"))
    ledger.prune(AT_ONCE)
    assert (states(ledger, leaf), story(ledger, leaf)[-1]) == ([None], (None, "marked"))


def test_an_item_that_an_interrupted_cascade_is_bound_for_cannot_be_retained(ledger, monkeypatch):
    (root, _, leaf), other = chain(ledger, 3), new(ledger)
    interrupt(monkeypatch, lambda: ledger.set_status([root], "REVOKED"))
    with pytest.raises(InvalidError, match="cannot be RETAINED"):
        ledger.set_status([other, leaf], "RETAINED")
    assert states(ledger, other, leaf) == ["REGISTERED", "REVOKED"]
