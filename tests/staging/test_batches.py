"""Batches go when they expire, when their task fails, and when it is tried again."""

import pyarrow as pa
import pytest

from airflow_provider_dgs.ledger.registration import NewItems
from airflow_provider_dgs.model.errors import RetryableError
from airflow_provider_dgs.model.parents import Parents
from airflow_provider_dgs.staging.batches import NewBatch
from tests.support.ledgers import files_under, people, staged_bytes


def unfinished(rig, name, **task):
    """What a killed task leaves."""
    work = rig.work(**task)
    batch = NewBatch(work.ledger, work.staging.chunks, work.actor, ids_only=False)
    batch.accept(
        batch.register(
            work.ledger.items.take_ids(1), pa.table({"name": [name]}), NewItems(Parents.of([()]), spendable=True)
        )
    )
    return batch


def test_pruning_drops_expired_batches_and_no_others(rig, folder):
    people(rig, "marker1")
    unfinished(rig, "marker2")
    rig.expire_staging()
    fresh = people(rig, "ann")
    assert rig.prune() == {"expired_batches": 2, "spent": 2, "pruned": 2}
    assert b"marker" not in staged_bytes(rig)
    assert {path.parent.name for path in files_under(folder)} <= {fresh["batch"]}
    assert [item["name"] for item in rig.items(fresh)] == ["ann"]


def test_a_batch_lasts_for_the_staging_hours(new_rig):
    rig = new_rig("sqlite", staging_hours=5)
    people(rig, "ann")
    ((hours,),) = rig.sql("SELECT (expires_at - (SELECT min(at) FROM dgs_history)) / 3600 FROM dgs_batches")
    assert round(hours) == 5


def test_a_failed_task_leaves_no_payload(rig, folder):
    def fail_late(item):
        return {"name": "marker", "inverse": 1 / (3 - item["id"])}

    source = people(rig, "ann", "bob", "cy")
    with pytest.raises(ZeroDivisionError):
        rig.transform(fail_late, source, chunk_size=1)
    assert b"marker" not in staged_bytes(rig)
    assert {path.parent.name for path in files_under(folder)} <= {source["batch"]}
    assert rig.prune()["spent"] == 2


def test_a_retry_drops_only_its_own_unfinished_batch_and_stops_its_maker(rig):
    task = {"task": "fetch", "run": "monday", "map_index": 0}
    finished, zombie = people(rig, "ann", **task), unfinished(rig, "marker", **task)
    others = [unfinished(rig, "bob", **{**task, **other}) for other in ({"task": "x"}, {"run": "x"}, {"map_index": 1})]
    people(rig, "cy", **task)
    assert b"marker" not in staged_bytes(rig)
    with pytest.raises(RetryableError, match="newer attempt"):
        zombie.complete("crm")
    handles = [finished, *(batch.complete("crm").model_dump() for batch in others)]
    assert [item["name"] for item in rig.items(handles)] == ["ann", "bob", "bob", "bob"]
