"""Pruning, and the history that outlives it."""

from dataclasses import replace

import pytest

from airflow_provider_dgs import NewItem
from airflow_provider_dgs.model.errors import InvalidError
from tests.support.interruptions import inject
from tests.support.ledgers import AT_ONCE, age_deletions, chain, new, people, same, states, stored


def deleted(ledger, *parents):
    item = new(ledger, *parents)
    ledger.set_status([item], "DELETED")
    return item


def declare(rig, context, delay, dag_id="dag"):
    rig.core.tasks.declare_prune_delay(replace(rig.work(context=context).actor, dag_id=dag_id), delay)


@pytest.mark.sampled
def test_only_deleted_items_are_pruned(rig, ledger):
    ids = [new(ledger), *stored(rig, "ann"), new(ledger, retain=True), new(ledger), deleted(ledger)]
    ledger.set_status([ids[3]], "REVOKED")
    assert ledger.prune(AT_ONCE) == 1
    assert states(ledger, *ids) == ["REGISTERED", "STORED", "RETAINED", "REVOKED", None]


def test_an_item_waits_for_the_delay(rig, ledger):
    deleted(ledger)
    age_deletions(rig, 5000)
    assert [ledger.prune(9000), ledger.prune(4000)] == [0, 1]


@pytest.mark.extended
def test_the_delay_is_30_seconds_if_absent_zero_or_less(rig, ledger, monkeypatch):
    clock = [1000.0]
    inject(monkeypatch, "ledger.begin", lambda begin, *arguments: begin(*arguments) and clock[0])
    for declared, given in ((None, None), (0, None), (-5, None), (None, 0), (None, -5)):
        declare(rig, "crm", declared)
        deleted(ledger)
        clock[0] += 29
        assert ledger.prune(given) == 0
        clock[0] += 1
        assert ledger.prune(given) == 1


def test_a_delay_must_be_a_number(ledger):
    with pytest.raises(InvalidError, match="number of seconds"):
        ledger.prune("soon")


def test_each_context_keeps_its_own_delay(rig, ledger):
    declare(rig, "slow", 9000)
    declare(rig, "quick", 4000)
    declare(rig, "slow", None, dag_id="another_dag_of_the_context")
    ids = [deleted(rig.ledger(context)) for context in ("slow", "quick", "crm")]
    age_deletions(rig, 5000)
    rig.prune(delay=None)
    assert states(ledger, *ids) == ["DELETED", None, None]
    declare(rig, "slow", None)
    assert rig.prune(delay=None)["pruned"] == 1


def test_pruning_keeps_to_its_context(rig, ledger):
    theirs = deleted(rig.ledger("ads"))
    ours = deleted(ledger, theirs)
    ledger.prune(AT_ONCE)
    assert states(ledger, theirs, ours) == ["DELETED", None]


def test_an_item_with_a_child_stays(rig, ledger):
    only, one, two = deleted(ledger), deleted(ledger), deleted(ledger)
    children = [new(rig.ledger("ads"), only), new(ledger, one, two)]
    assert ledger.prune(AT_ONCE) == 0
    ledger.set_status([only, two], "REVOKED")
    assert states(ledger, *children) == ["REVOKED", "REVOKED"]


def test_a_deleted_child_that_must_wait_keeps_its_parent(rig, ledger):
    parent = deleted(ledger)
    age_deletions(rig, 5000)
    child = deleted(ledger, parent)
    ledger.prune(4000)
    assert states(ledger, parent, child) == ["DELETED", "DELETED"]


@pytest.mark.sampled
def test_a_deleted_chain_goes_in_one_call_and_leaves_nothing_active(rig, ledger):
    root = new(ledger, subjects={"name": "ann"})
    line = chain(ledger, 6, root)
    new(ledger, root, *line)
    ledger.erase({"name": "ann"})
    ledger.revoked_items()
    assert ledger.prune(AT_ONCE) == 8
    for table in ("item_states", "edges", "subjects", "frontier", "reviews"):
        assert rig.sql(f"SELECT * FROM dgs_{table}") == []


def test_ids_are_not_used_again_after_pruning(ledger):
    old = deleted(ledger)
    ledger.prune(AT_ONCE)
    assert new(ledger) > old


@pytest.mark.sampled
def test_history_still_gives_provenance_after_pruning(rig, ledger):
    source = people(rig, "ann", "bob", "cy")
    derived = rig.transform(same, source)
    rig.write(derived, "out")
    roots, middle = rig.ids(source), rig.ids(derived)
    parents = [[middle[2]], [], [middle[0], middle[1]], [middle[0]]]
    leaves = ledger.register([NewItem(parents=each) for each in parents])
    everything = roots + middle + leaves
    ledger.set_status([*roots, leaves[1]], "REVOKED")
    rig.delete()
    before = ledger.history(everything)
    rig.prune()

    assert ledger.statuses(everything) == {}
    assert ledger.history(everything) == before
    found = {event.item_id: sorted(event.parents) for event in before if event.status == "REGISTERED"}
    assert [found[item] for item in everything] == [[], [], [], *([root] for root in roots), *parents]
    assert {event.item_id for event in ledger.history([middle[1]])} == {middle[1]}
