"""Placing a hold waits for deletions under way, and an interrupted placement or release is finished."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest

from airflow_provider_dgs.ledger.database import LockTimeout
from airflow_provider_dgs.model.errors import InvalidError, RetryableError
from airflow_provider_dgs.model.id_sets import IdSet
from airflow_provider_dgs.staging import cleaning
from airflow_provider_dgs.stores.sql.kind import TableKind
from tests.support.holds import ask, held, maintain, place, release
from tests.support.interleaving import Killed, Rival, kill
from tests.support.interruptions import at, paused, refused_a_lock, wait
from tests.support.ledgers import chain, new, people, same, staged_bytes, states, stored
from tests.support.writing import named, put, revoke, table


def hold_states(rig):
    return [hold.state for hold in ask(rig, "listed", released=True)]


def waits_for(rig, placing, finish):
    """Whether a placement was still waiting when `finish` was called. It must then succeed."""
    with ThreadPoolExecutor(1) as pool, refused_a_lock() as refused:
        future = pool.submit(placing)
        future.add_done_callback(lambda _: refused.set())
        wait(refused)
        waited = not future.done()
        finish()
        future.result()
    return waited


@pytest.mark.sampled
def test_a_deleter_that_has_chosen_its_items_checks_again_under_the_lock(rig):
    ann, _ = stored(rig, "ann", "bob")
    with at("deleter.page", lambda: place(rig, ann)):
        result = rig.erase(name=["ann", "bob"])
    assert (rig.warehouse.column("out", "name"), result["copies"], result["held"]) == (["ann"], 1, 1)


@pytest.mark.sampled
@pytest.mark.parametrize("what", ["subject", "table", "referrer", "unrelated"])
def test_placing_waits_for_a_deletion_that_is_past_its_check(rig, disk, what):
    revoke(rig, *stored(rig, "ann"))
    rig.warehouse.run("CREATE TABLE note (up bigint REFERENCES out (id) ON DELETE CASCADE)")
    disk.put("a.csv", "id\n")
    resources = {"table": [table("out")], "referrer": [table("note")], "unrelated": [disk.files("a.csv")]}
    placing = partial(place, rig, name="ann") if what == "subject" else partial(place, rig, resources=resources[what])
    with paused(rig.delete, "sql.transaction") as finish:
        assert waits_for(rig, placing, finish) == (what != "unrelated")
    assert (rig.warehouse.rows("out"), hold_states(rig)) == ([], ["active"])


def test_a_hold_on_any_subject_waits_for_a_purge_that_is_committing(rig):
    rig.warehouse.run("CREATE TABLE untracked (id int)")
    guard = rig.core.purging(TableKind().locate(rig, table("untracked")))
    guard.__enter__()
    assert waits_for(rig, partial(place, rig, name="ann"), partial(guard.__exit__, None, None, None))


def test_placing_waits_for_an_uncommitted_delete_through_a_view(new_rig):
    rig = new_rig("postgresql", "sqlite")
    stored(rig, "ann")
    with rig.ledger_database.engine().connect() as administrator:
        administrator.exec_driver_sql("DELETE FROM DataGovernanceSystem.events")
        assert waits_for(rig, partial(place, rig, name="ann"), administrator.rollback)


def test_a_hold_covers_the_items_of_a_delete_through_a_view_that_is_taken_back(new_rig):
    rig = new_rig("postgresql", "sqlite")
    (ann,) = stored(rig, "ann")
    with rig.ledger_database.engine().connect() as administrator:
        administrator.exec_driver_sql("DELETE FROM DataGovernanceSystem.dataItems")
        (rival := Rival(rig, partial(place, rig, name="ann"))).start()
        assert hold_states(rig) == []
        administrator.rollback()
    rival.result()
    assert held(rig, ann) == [ann]


def test_a_placement_that_cannot_wait_any_longer_says_so_and_protects_all_the_same(lite, monkeypatch):
    monkeypatch.setattr(LockTimeout, "PLACEMENT", 0)
    (item,) = put(lite, named(1))
    with lite.core._db.lock_resource(1, 0), pytest.raises(RetryableError, match=r"hold 1 .* still using sqlite:.*\.t,"):
        place(lite, item)
    assert (hold_states(lite), held(lite, item)) == (["placing"], [item])
    lite.delete()
    assert hold_states(lite) == ["active"]


def test_a_child_that_is_being_registered_does_not_escape(rig):
    parent = new(rig.ledger())
    placing = Rival(rig, partial(place, rig, parent))
    with at("holds.inherit", placing.start, after=True):
        child = new(rig.ledger(), parent)
    placing.result()
    assert held(rig, child) == [child]


@pytest.mark.sampled
@pytest.mark.parametrize("step", ["holds.complete", "holds.seed", "holds.advance"])
def test_maintenance_finishes_an_interrupted_placement_before_it_deletes(rig, step):
    derived = rig.transform(same, people(rig, "marker", "bob"))
    rig.write(derived, "out")
    with pytest.raises(Killed), at(step, kill):
        place(rig, name="marker")
    assert hold_states(rig) == ["placing"]
    rig.erase(name=["marker", "bob"])
    assert (rig.warehouse.column("out", "name"), hold_states(rig)) == (["marker"], ["active"])
    assert staged_bytes(rig).count(b"marker") == 2


@pytest.mark.extended
def test_maintenance_finishes_an_interrupted_release(rig):
    (ann,) = stored(rig, "ann")
    hold = place(rig, name="ann")
    rig.erase(name="ann")
    with pytest.raises(Killed), at("holds.finish_releasing", kill):
        release(rig, hold)
    child = new(rig.ledger(), ann)
    assert (hold_states(rig), held(rig, ann, child)) == (["releasing"], [ann])
    maintain(rig)
    assert (rig.warehouse.rows("out"), hold_states(rig), states(rig.ledger(), ann)) == ([], ["released"], [None])


def test_a_hold_that_is_released_while_it_is_being_placed_leaves_nothing(lite):
    ids = chain(lite.ledger(), 3, new(lite.ledger(), subjects={"name": "ann"}))
    with at("holds.complete", lambda: release(lite, 1)):
        place(lite, ids[0], name="ann")
    assert hold_states(lite) == ["released"]
    assert [lite.sql(f"SELECT * FROM dgs_held{end}") for end in ("", "_frontier", "_subjects")] == [[]] * 3


@pytest.mark.parametrize("path", ["replace", "assert"])
def test_other_paths_to_deletion_finish_an_interrupted_placement_too(lite, path):
    handle = people(lite, "ann", "bob")
    lite.write(handle, "out", mode="replace")
    with pytest.raises(Killed), at("holds.complete", kill):
        place(lite, name="ann")
    if path == "replace":
        put(lite, named(3), "out", mode="replace")
        assert lite.warehouse.column("out", "name") == ["ann", "x"]
    else:
        with pytest.raises(InvalidError, match="legal hold 1"):
            lite.ledger().set_status(lite.ids(handle), "DELETED")


def interrupt_a_placement(rig, name="ann"):
    with pytest.raises(Killed), at("holds.complete", kill):
        place(rig, name=name)
    assert rig.sql("SELECT * FROM dgs_held") == []


@pytest.mark.sampled
def test_no_caller_of_the_deleting_protocol_gets_past_an_interrupted_placement(rig):
    ann, bob = stored(rig, "ann", "bob")
    rig.ledger().erase({"name": ["ann", "bob"]})
    interrupt_a_placement(rig)
    (resource,) = rig.core.copies.resources()
    with rig.core.deleting(resource, rig.work().actor) as turn:
        page = turn.look_up(IdSet([ann, bob]))
        assert {copy.item: page.held.keeps(copy) for copy in page.due} == {ann: True, bob: False}


@pytest.mark.sampled
def test_a_deleter_that_began_before_an_interrupted_placement_spares_what_it_covers(rig):
    stored(rig, "ann", "bob")
    rig.ledger().erase({"name": ["ann", "bob"]})
    with at("deleter.page", lambda: interrupt_a_placement(rig)):
        rig.delete()
    assert rig.warehouse.column("out", "name") == ["ann"]


@pytest.mark.parametrize("path", ["scrub", "drop"])
def test_staging_spares_what_an_interrupted_placement_covers(lite, path):
    handle, staging = people(lite, "marker", "other"), lite.work().staging
    ids = IdSet(lite.ids(handle))
    revoke(lite, *ids)
    interrupt_a_placement(lite, "marker")
    if path == "scrub":
        assert cleaning.scrub(staging, ids) == []
    else:
        staging.drop(handle["batch"], None)
    assert (staged_bytes(lite).count(b"marker"), b"other" in staged_bytes(lite)) == (1, path == "drop")


def test_pruning_spares_what_an_interrupted_placement_covers(lite):
    ids = [new(lite.ledger(), subjects={"name": name}) for name in ("ann", "bob")]
    lite.ledger().set_status(ids, "DELETED")
    interrupt_a_placement(lite)
    assert lite.core.pruning.prune(lite.work().actor, None, 1e-6) == 1
    assert states(lite.ledger(), *ids) == ["DELETED", None]


def test_a_purge_sees_what_an_interrupted_placement_covers(lite):
    stored(lite, "ann")
    interrupt_a_placement(lite)
    with lite.core.purging(location := TableKind().locate(lite, table("out"))) as ledger:
        assert "legal hold 1" in ledger.rounds.barred(location).held
