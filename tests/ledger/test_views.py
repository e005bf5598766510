"""The reporting views on PostgreSQL, used as an administrator would."""

import psycopg
import pytest

from airflow_provider_dgs.ledger.subjects import index as subject_index
from tests.support.layout import item_ids
from tests.support.ledgers import AT_ONCE, PAST, chain, new, people, retire, same, staged_bytes, states, stored, story

COUNT_ACTIVE = """SELECT DIS.status, DI.custodian, COUNT(*) FROM dataItems AS DI
LEFT JOIN dataItemStatuses AS DIS
ON DI.id = DIS.dataId
WHERE DI.context='{}'
GROUP BY DIS.status, DI.custodian;"""
COUNT_EVENTS = """SELECT E.custodian, E.status, COUNT(E.*)
FROM DataGovernanceSystem.events AS E
WHERE E.context='{}'
GROUP BY E.custodian, E.status"""
PURGE_EVENTS = "DELETE FROM events WHERE context = '{}';"
PURGE_ACTIVE = "DELETE FROM dataItems WHERE context = '{}';"


@pytest.fixture
def rig(new_rig):
    return new_rig("postgresql", "sqlite")


@pytest.fixture
def sql(rig):
    return lambda statement: sorted(rig.ledger_database.run("SET search_path = DataGovernanceSystem", statement) or [])


@pytest.fixture
def both(rig, ledger):
    """Items in five statuses in one context, and a stored one in another."""
    ann, *_ = stored(rig, "ann", "bob", "cy")
    deleted, *_ = new(ledger), new(ledger), new(ledger, retain=True)
    ledger.set_status([ann], "REVOKED")
    ledger.set_status([deleted], "DELETED")
    return stored(rig, "di", table="ads", context="ads")


@pytest.mark.extended
@pytest.mark.usefixtures("both")
def test_the_views_have_one_row_for_each_item_and_event(sql):
    active = {status: count for status, _, count in sql(COUNT_ACTIVE.format("crm"))}
    assert active == {"REGISTERED": 1, "STORED": 2, "REVOKED": 1, "DELETED": 1, "RETAINED": 1}
    events = {status: count for _, status, count in sql(COUNT_EVENTS.format("crm"))}
    assert events == {"REGISTERED": 6, "STORED": 3, "REVOKED": 1, "DELETED": 1, "RETAINED": 1}
    assert sql(COUNT_ACTIVE.format("ads")) == [("STORED", "airflow", 1)]
    assert sql(COUNT_EVENTS.format("ads")) == [("airflow", "REGISTERED", 1), ("airflow", "STORED", 1)]


def test_an_event_of_items_with_gaps_between_them_shows_for_each(ledger, sql):
    ids = [new(ledger) for _ in range(9)]
    ledger.set_status(some := [ids[0], *ids[2:6], *ids[7:]], "REVOKED")
    assert sql("SELECT dataId FROM events WHERE status = 'REVOKED'") == [(item,) for item in some]
    sql(f"DELETE FROM events WHERE dataId = {some.pop(2)}")
    assert [event.item_id for event in ledger.history(ids) if event.status == "REVOKED"] == some


@pytest.mark.extended
def test_purging_a_contexts_history_leaves_its_items_and_other_contexts(rig, ledger, sql, both):
    active, theirs = sql(COUNT_ACTIVE.format("crm")), ledger.history(both)
    sql(PURGE_EVENTS.format("crm"))
    assert rig.sql("SELECT DISTINCT context FROM dgs_history") == [("ads",)]
    assert (sql(COUNT_ACTIVE.format("crm")), ledger.history(both)) == (active, theirs)
    rig.erase(name="bob")
    assert rig.warehouse.column("out", "name") == ["cy"]


@pytest.mark.extended
def test_purging_a_contexts_items_abandons_their_copies_and_nothing_else(rig, ledger, sql, both):
    events = sql(COUNT_EVENTS.format("crm"))
    sql(PURGE_ACTIVE.format("crm"))
    assert sql("SELECT id FROM dataItems") == sql("SELECT dataId FROM dataItemStatuses") == [tuple(both)]
    assert list(ledger.statuses(range(100))) == both
    ledger.prune()
    assert item_ids(rig) == both
    with rig.core._db.read() as tx:
        assert subject_index.of_items(tx, range(100))["item"].tolist() == both
    assert b"bob" not in staged_bytes(rig)
    rig.erase(name=["bob", "di"])
    assert (rig.warehouse.column("out", "name"), rig.warehouse.rows("ads")) == (["ann", "bob", "cy"], [])
    assert sql(COUNT_EVENTS.format("crm")) == events


def test_deleting_one_item_leaves_the_rest_of_its_chunk_working(rig, ledger):
    handle = people(rig, "ann", "bob", "cy")
    ann, bob, cy = rig.ids(handle)
    rig.ledger_database.run(f"DELETE FROM DataGovernanceSystem.dataItems WHERE id = {bob}")
    assert states(ledger, ann, bob, cy) == ["REGISTERED", None, "REGISTERED"]
    with pytest.raises(ValueError, match="Unknown parent"):
        new(ledger, bob)
    rig.write(rig.transform(same, handle), "out")
    rig.erase(name="ann")
    rig.prune()
    assert rig.warehouse.column("out", "name") == ["cy"]


@pytest.mark.sampled
@pytest.mark.parametrize("cause", ["ancestor", "subject", "expiry"])
def test_revocation_still_reaches_the_descendants_of_a_deleted_item(rig, ledger, sql, cause):
    root = new(ledger)
    first = new(rig.ledger("old"), root, subjects={"name": "ann"}, expires_at=PAST if cause == "expiry" else None)
    survivor = new(ledger, *chain(rig.ledger("old"), 1, first))
    sql(PURGE_ACTIVE.format("old"))
    rig.prune()
    assert states(ledger, first, survivor) == [None, "REGISTERED"]
    ledger.set_status([root] if cause == "ancestor" else [], "REVOKED")
    ledger.erase({"name": "ann" if cause == "subject" else "bob"})
    ledger.revoked_items()
    assert states(ledger, survivor) == ["DELETED"]
    ledger.prune(AT_ONCE)
    assert set(item_ids(rig)) <= {root}


def test_a_parent_whose_only_child_was_deleted_is_spent(rig, ledger, sql):
    (ann,) = rig.ids(people(rig, "ann"))
    child = new(ledger, ann)
    assert retire(rig) == 0
    sql(f"DELETE FROM dataItems WHERE id = {child}")
    assert retire(rig) == 1


def test_deleting_single_events_leaves_their_neighbours_and_their_provenance(rig, ledger, sql):
    roots = rig.ids(source := people(rig, "ann", "bob", "cy"))
    ids = rig.ids(rig.transform(lambda item: {"dgsParents": [item["dgsId"], roots[0]]}, source))
    ledger.set_status(roots, "REVOKED")
    before = ledger.history(roots + ids)
    sql(f"DELETE FROM events WHERE dataId = {ids[0]} AND status = 'REGISTERED'")
    sql(f"DELETE FROM events WHERE dataId = {ids[1]}")
    gone = {(ids[0], "REGISTERED"), (ids[1], "REGISTERED"), (ids[1], "REVOKED")}
    assert ledger.history(roots + ids) == [event for event in before if (event.item_id, str(event.status)) not in gone]
    assert story(ledger, ids[1]) == []


def test_statuses_cannot_be_changed_through_their_view(ledger, sql):
    item = new(ledger)
    for statement in ("DELETE FROM dataItemStatuses", "UPDATE dataItemStatuses SET dataId = 99"):
        with pytest.raises(psycopg.Error, match="read-only"):
            sql(statement)
    assert states(ledger, item) == ["REGISTERED"]
