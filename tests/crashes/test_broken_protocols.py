"""The sweep must be able to fail. Each fault here does no harm until the task is killed."""

import pytest

from airflow_provider_dgs.ledger.items.statuses import Is
from airflow_provider_dgs.model.id_sets import IdSet
from airflow_provider_dgs.model.items import Action
from airflow_provider_dgs.model.places import Deleted
from tests.support.crash_sweep import Sweep
from tests.support.interruptions import inject


def write_before_the_intent(patch):
    def write(places, self, table):
        with self.target.change(lambda: None, seconds=60) as change:
            change.write(self.target.places(rows := self.layout.rows(table)), rows)
        return places(self, table)

    inject(patch, "writer.places", write)


def drop_copies_before_deleting(patch):
    def plan_and_drop(original, self, turn, *arguments):
        page, plan = original(self, turn, *arguments)
        turn.record(page, {Action.REMOVED: page.due}, {}, IdSet(), deleted=Deleted(), seen=None)
        return page, plan

    inject(patch, "deleter.plan", plan_and_drop)


def forget_payloads_before_scrubbing(patch):
    def forget_and_scrub(original, staging, chunk):
        with staging.ledger._db.write() as tx:
            tx.run(f"UPDATE dgs_item_states AS i SET scrubbed = TRUE WHERE {Is.NOT_LIVE.condition}")
        original(staging, chunk)

    inject(patch, "staging.scrub_chunk", forget_and_scrub)


def forget_batches_before_removing_objects(patch):
    inject(patch, "staging.drop", lambda drop, self, batch, url: (drop(self, batch, None), drop(self, batch, url)))


def ignore_earlier_tries(patch):
    inject(patch, "write.is_rerun", lambda *_: False)


def delete_by_key_alone(patch):
    inject(patch, "deleter.doubt", lambda *_: None)


UNRECORDED, FALSE_DELETED = "stored without a record", "DELETED or pruned, but still there"


@pytest.mark.sampled
@pytest.mark.parametrize(
    ("fault", "target", "scene", "step", "sequel", "finding"),
    [
        (write_before_the_intent, "table", "upsert", "after target commit", "never", UNRECORDED),
        (drop_copies_before_deleting, "table", "delete", "before target commit", "retry", UNRECORDED),
        (forget_payloads_before_scrubbing, "file", "delete", "before object write", "retry", FALSE_DELETED),
        (forget_batches_before_removing_objects, "file", "prune", "before file unlink", "never", "left for ever"),
        (ignore_earlier_tries, "table", "ids", "after target commit", "clear", "wrong rows"),
        (delete_by_key_alone, "table", "upsert", "after target commit", "never", "wrong rows"),
    ],
)
def test_the_sweep_catches(new_rig, tmp_path, monkeypatch, fault, target, scene, step, sequel, finding):
    fault(monkeypatch)
    sweep = Sweep(new_rig, tmp_path, "sqlite", target, scene)  # which checks a run without a kill
    # A deleter's first transaction in a table only compares the rows.
    after_the_look = sweep.steps.index("after target commit") if (target, scene) == ("table", "delete") else 0
    with pytest.raises(AssertionError, match=f"Killed at step .*: {finding}"):
        sweep.check(sweep.steps.index(step, after_the_look), sequel)
