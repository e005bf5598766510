"""A batch that reaches a task of another custodian is registered there again."""

import pytest

from airflow_provider_dgs import SqlTable
from airflow_provider_dgs.erasure.update_status import update_batches
from airflow_provider_dgs.model.items import Status
from airflow_provider_dgs.pipeline.write.writer import WriteOptions, write
from tests.support.filters import mask, run_filter, work_of
from tests.support.interruptions import at, kill
from tests.support.layout import item_ids
from tests.support.ledgers import people, staged_bytes, states


@pytest.fixture(params=["postgresql", "sqlite+url"])
def rig(request, new_rig, folder):
    backend, _, url = request.param.partition("+")
    return new_rig(backend, "sqlite", staging_url=str(folder) if url else None)


def received(work, handle):
    (batch,) = work.open(handle)
    return [item for ids in batch.ids() for item in ids]


def test_received_items_are_new_derived_and_name_where_they_came_from(rig):
    source, ledger = people(rig, "ann", "bob", "cy", chunk_size=2), rig.ledger()
    (batch,) = work_of(rig, "agency").open(source)
    new = received(work_of(rig, "agency"), batch.handle.model_dump())
    assert states(ledger, *new, *rig.ids(source)) == ["RECEIVED"] * 3 + ["REGISTERED"] * 3
    assert [(e.status, e.custodian, e.from_custodian, e.parents) for e in ledger.history(new)] == [
        ("RECEIVED", "agency", "airflow", [item]) for item in rig.ids(source)
    ]
    assert (batch.handle.count, batch.handle.item_type) == (3, source["item_type"])
    if rig.ledger_database.kind == "postgresql":
        events = rig.sql("SELECT dataid, custodian, fromcustodian FROM events WHERE status = 'RECEIVED' ORDER BY 1")
        assert events == [(item, "agency", "airflow") for item in new]


@pytest.mark.extended
def test_erasure_follows_a_hand_over_and_spares_what_is_retained(rig):
    source, ledger = people(rig, "marker1", "marker2", "kept", "ann"), rig.ledger()
    ledger.erase({"name": "marker1"})
    filtered = run_filter(rig, source, mask("name", "^a"))
    kept = rig.ids(filtered)[1]
    with at("staging.register", lambda: ledger.set_status([kept], "RETAINED")):
        write(work_of(rig, "agency"), filtered, SqlTable("warehouse", "out", key=["id"]), WriteOptions())
    assert rig.warehouse.column("out", "id") == [2, 3, 4]
    rig.erase(name=["marker2", "kept"])
    assert rig.warehouse.rows("out") == [(3, "kept"), (4, "Xnn")]
    assert b"marker" not in staged_bytes(rig)


def test_an_item_revoked_while_it_is_received_is_not_staged_again(rig):
    source = people(rig, "marker", "ann")
    with at("staging.register", lambda: rig.erase(name="marker")):
        (batch,) = work_of(rig, "agency").open(source)
    assert batch.handle.count == 1
    assert b"marker" not in staged_bytes(rig)


def test_revoking_the_received_items_leaves_the_originals(rig):
    source = people(rig, "ann")
    (batch,) = work_of(rig, "agency").open(source)
    update_batches(rig.work(), batch.handle.model_dump(), Status.REVOKED)
    assert states(rig.ledger(), *rig.ids(source), *next(batch.ids())) == ["REGISTERED", "REVOKED"]


def test_a_retry_takes_the_same_items_and_drops_what_a_killed_try_left(rig):
    source = people(rig, "ann", "bob", chunk_size=1)

    def attempt(custodian="agency"):
        return received(work_of(rig, custodian, run="monday"), source)

    kill(attempt, "staging.complete")
    assert attempt() == attempt()
    assert staged_bytes(rig).count(b"bob") == 2
    assert set(attempt("bureau")).isdisjoint(attempt())
    rig.expire_staging()
    rig.prune()
    assert rig.sql("SELECT batch FROM dgs_receipts") == item_ids(rig) == []


def test_receiving_does_not_drop_the_batch_that_the_task_is_filling(rig):
    source, work = people(rig, "ann"), work_of(rig, "agency")
    with work.staging.new_batches(work.actor) as (batch,):
        work.open(source)
        assert batch.complete("crm").custodian == "agency"
