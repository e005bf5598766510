"""Revocation, its cascade, and Get Revoked Items."""

import logging

import pytest

from airflow_provider_dgs import NewItem
from airflow_provider_dgs.erasure import maintenance
from airflow_provider_dgs.ledger import revocation
from airflow_provider_dgs.ledger.items import lineage, transitions
from airflow_provider_dgs.model.errors import InvalidError, RetryableError
from tests.support.ledgers import AT_ONCE, FUTURE, PAST, chain, new, people, same, states, stored, story

CAUSES = {
    "revoked": lambda ledger, root: ledger.set_status([root], "REVOKED"),
    "expired": lambda ledger, root: ledger.expire(),
    "erased": lambda ledger, root: ledger.erase({"name": "ann"}),
}


@pytest.mark.sampled
@pytest.mark.parametrize("cause", CAUSES)
def test_the_cascade_reaches_every_descendant_and_nothing_else(rig, ledger, cause):
    ancestor = new(ledger)
    root, sibling = new(ledger, ancestor, subjects={"name": "ann"}, expires_at=PAST), new(ledger, ancestor)
    left, right = new(ledger, root), new(ledger, root)
    joined = new(ledger, left, right)
    mixed = new(ledger, sibling, joined, ancestor)
    abroad = new(rig.ledger("ads"), mixed)
    home_again = new(ledger, abroad)

    CAUSES[cause](ledger, root)

    assert states(ledger, ancestor, sibling) == ["REGISTERED"] * 2
    for item in (root, left, right, joined, mixed, abroad, home_again):
        assert states(ledger, item) == ["REVOKED"]
        assert story(ledger, item) == [("REGISTERED", "registered"), ("REVOKED", cause)]


@pytest.mark.parametrize("status", ["RETAINED", "DELETED"])
def test_the_cascade_marks_an_item_that_keeps_its_status_and_goes_on(ledger, status):
    root, middle, leaf = chain(ledger, 3)
    ledger.set_status([middle], status)
    assert states(ledger, new(ledger, middle)) == ["REGISTERED"]
    ledger.set_status([root], "REVOKED")
    assert states(ledger, middle, leaf, new(ledger, middle)) == [status, "REVOKED", "REVOKED"]
    assert story(ledger, middle)[-1] == (None, "marked")


def test_the_cascade_leaves_a_revoked_item_as_it_is(ledger):
    root, middle, leaf = chain(ledger, 3)
    ledger.set_status([middle], "REVOKED")
    before = ledger.history([middle, leaf])
    ledger.set_status([root], "REVOKED")
    assert ledger.history([middle, leaf]) == before
    assert states(ledger, root, middle, leaf) == ["REVOKED"] * 3


def test_revoking_a_deleted_item_reaches_its_children(ledger):
    parent, child = chain(ledger, 2)
    ledger.set_status([parent], "DELETED")
    ledger.set_status([parent], "REVOKED")
    assert states(ledger, parent, child) == ["DELETED", "REVOKED"]


@pytest.mark.sampled
@pytest.mark.parametrize(("step", "levels"), [(2, 200), (1000, 3), (3, 1)])
def test_a_cascade_wider_or_deeper_than_one_step_is_complete(ledger, monkeypatch, step, levels):
    for module in (lineage, revocation, transitions):
        monkeypatch.setattr(module, "STEP", step)
    monkeypatch.setattr(lineage, "_LEVELS", levels)
    root, other = new(ledger, subjects={"name": "ann"}), new(ledger)
    line = chain(ledger, 8, root)
    children = ledger.register([NewItem(parents=[line[-1]])] * 20)
    below = [*line, *children, *chain(ledger, 8, other, root, *children), new(ledger, children[-1])]
    assert ledger.erase({"name": "ann"}).revoked == len(below) + 1
    assert states(ledger, other, *below) == ["REGISTERED", *["REVOKED"] * len(below)]
    assert [event.status for event in ledger.history(below)].count("REVOKED") == len(below)


def test_one_revoked_parent_of_many_is_enough_to_be_born_revoked(ledger):
    live, revoked = new(ledger), new(ledger)
    ledger.set_status([revoked], "REVOKED")
    born = ledger.register([NewItem(parents=parents) for parents in ([live], [revoked], [live, revoked], [])])
    assert states(ledger, *born) == ["REGISTERED", "REVOKED", "REVOKED", "REGISTERED"]
    assert story(ledger, born[2])[-1] == ("REVOKED", "inherited")
    assert states(ledger, new(ledger, born[2])) == ["REVOKED"]


def test_revocation_is_remembered_after_deletion(ledger):
    item = new(ledger)
    ledger.set_status([item], "REVOKED")
    ledger.revoked_items()
    assert states(ledger, item, new(ledger, item)) == ["DELETED", "REVOKED"]


def test_an_unknown_or_pruned_parent_is_an_error(ledger):
    live, pruned = new(ledger), new(ledger)
    ledger.set_status([pruned], "DELETED")
    ledger.prune(AT_ONCE)
    for parent in (pruned, 999, 0):
        with pytest.raises(InvalidError, match=f"Unknown parent {parent}:"):
            new(ledger, live, parent)


@pytest.mark.sampled
def test_components_drop_revoked_items_and_log_how_many(rig, ledger, caplog):
    handle, given = people(rig, "ann", "bob", "cy"), []
    ledger.erase({"name": ["ann", "cy"]})
    with caplog.at_level(logging.INFO, "airflow_provider_dgs"):
        rig.transform(lambda item: given.append(item["name"]) or item, handle)
        rig.write(handle, "out")
    assert given == rig.warehouse.column("out", "name") == ["bob"]
    transforming, writing = (line for line in caplog.messages if "3 in, 1 out, 2 dropped as revoked" in line)
    assert "retain=True" in transforming
    assert "retain=True" not in writing


def test_expiry_revokes_only_what_is_due_and_counts_descendants(ledger):
    due, later, never = ledger.register([NewItem(expires_at=PAST), NewItem(expires_at=FUTURE), NewItem()])
    child = new(ledger, due, expires_at=FUTURE)
    assert [ledger.expire(), ledger.expire()] == [2, 0]
    assert states(ledger, due, child, later, never) == ["REVOKED", "REVOKED", "REGISTERED", "REGISTERED"]


def test_the_expiry_of_a_deleted_item_reaches_its_children(ledger):
    parent = new(ledger, expires_at=PAST)
    child = new(ledger, parent)
    ledger.set_status([parent], "DELETED")
    ledger.expire()
    assert states(ledger, parent, child) == ["DELETED", "REVOKED"]


@pytest.mark.sampled
def test_get_revoked_items_expires_settles_and_returns_the_stored(rig, ledger):
    handle = people(rig, "ann", "bob")
    derived = rig.transform(same, handle)
    rig.write(derived, "out")
    (read, _), (written, other), due = rig.ids(handle), rig.ids(derived), new(ledger, expires_at=PAST)
    ledger.set_status([read], "REVOKED")
    assert ledger.revoked_items() == ledger.revoked_items() == [written]
    assert states(ledger, due, read, written, other) == ["DELETED", "DELETED", "REVOKED", "STORED"]
    assert rig.warehouse.column("out", "name") == ["ann", "bob"]


@pytest.mark.extended
def test_an_item_stays_revoked_until_its_last_copy_is_gone(rig, ledger):
    handle = people(rig, "ann")
    (ann,) = rig.ids(handle)
    rig.write(handle, "one")
    rig.write(handle, "two")
    rig.warehouse.run("ALTER TABLE two RENAME TO away")
    with pytest.raises(RetryableError, match="could not be deleted"):
        rig.erase(name="ann")
    assert rig.warehouse.rows("one") == []
    assert (ledger.revoked_items(), states(ledger, ann)) == ([ann], ["REVOKED"])
    rig.warehouse.run("ALTER TABLE away RENAME TO two")
    rig.delete()
    assert (rig.warehouse.rows("two"), states(ledger, ann)) == ([], ["DELETED"])


@pytest.mark.sampled
def test_expiry_and_get_revoked_items_keep_to_their_context(rig, ledger):
    ads = rig.ledger("ads")
    (ours,), (theirs,) = stored(rig, "ann"), stored(rig, "ann", table="ads", context="ads")
    due, bare = new(ads, expires_at=PAST), new(ads, subjects={"name": "ann"})
    ledger.erase({"name": "ann"})
    assert (ledger.expire(), ledger.revoked_items()) == (0, [ours])
    assert states(ads, due, bare) == ["REGISTERED", "REVOKED"]
    assert list(maintenance.revoked_items(rig.work(), None)) == [{ours, theirs}]
    assert states(ads, due, bare) == ["DELETED", "DELETED"]
