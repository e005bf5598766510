"""A task's input expires while it runs. The items are then spent, which must not pass for revoked."""

from functools import partial

import pytest

from airflow_provider_dgs.model.errors import InvalidError
from tests.support.interruptions import at
from tests.support.services import Service
from tests.support.writing import named, put, recorded, stage


@pytest.fixture
def rig(new_rig):
    return new_rig("sqlite")


def expire(rig):
    rig.sql("UPDATE dgs_batches SET expires_at = 0 WHERE fields IS NOT NULL")
    rig.prune()


def as_expired():
    return pytest.raises(InvalidError, match="has expired from staging")


def test_a_replace_keeps_the_old_rows(rig):
    put(rig, named(1, 2), mode="replace")
    items = stage(rig, named(1, 2, name="new"))
    with at("sql.respell_target", partial(expire, rig)), as_expired():
        rig.write(items, "t", mode="replace")
    assert rig.warehouse.rows("t") == [(1, "x"), (2, "x")]
    assert len(recorded(rig)) == 2


def test_a_service_is_not_left_short_in_silence(rig):
    items = stage(rig, named(1, 2))
    with at("writer.send", partial(expire, rig), after=True), as_expired():
        Service(rig, key=["id"]).write(items, chunk_size=1)


def test_a_chunk_that_was_just_loaded(rig):
    items = stage(rig, named(1, 2))
    with at("staging.load", partial(expire, rig), after=True), as_expired():
        rig.transform(lambda item: {"id": item["id"]}, items)


def test_groups_that_wait_their_turn(rig):
    items = stage(rig, named(*range(12)))
    with as_expired():
        rig.transform(lambda rows: expire(rig), items, per="group", by="id", chunk_size=1)
