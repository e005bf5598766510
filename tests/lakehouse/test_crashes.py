"""Kills at each step of a change or an expiry, and sweeps that meet a change under way."""

from functools import partial

import pytest

from airflow_provider_dgs.model.errors import DgsError
from airflow_provider_dgs.model.places import RecordedResource
from airflow_provider_dgs.stores import registry
from airflow_provider_dgs.stores.abilities import Delete
from tests.support import purging
from tests.support.interruptions import at, kill
from tests.support.lakehouse_people import (
    ADA,
    COMPLETE,
    KIT,
    TRACE,
    ZOE,
    erase,
    load,
    maintain,
    outcome,
    people,
    register,
)
from tests.support.writing import put

CHANGE = [("files.draft", True), ("lakehouse.write_file", True), ("lakehouse.commit", True)]
EXPIRY = [("lakehouse.remove_files", True), ("lakehouse.expire", True)]


@pytest.mark.sampled
@pytest.mark.parametrize("is_tracked", [False, True])
@pytest.mark.parametrize(("point", "after"), CHANGE + EXPIRY)
def test_after_a_kill_nobody_is_left_in_any_file(local, rig, is_tracked, point, after):
    """Kit is erased later, and is among the survivors that the killed task may have left in a file of its own."""
    if is_tracked:
        load(local, people(ADA, KIT, ZOE))
    else:
        local.create(people(ADA, KIT, ZOE))
        register(local)
    first = purging.erase(rig, email=ZOE)
    if (point, after) in EXPIRY:
        assert purging.maintain(rig) == []
        rig.delete()
    kill(partial(maintain, rig), point, after=after)
    assert local.column("email") in ([ADA, KIT], [ADA, KIT, ZOE])
    assert outcome(rig, first) != COMPLETE or not local.having(TRACE)
    rig.lapse_leases()
    second = erase(rig, KIT)
    maintain(rig)
    assert (local.having(TRACE), local.having(KIT), local.column("email")) == ([], [], [ADA])
    assert (outcome(rig, first), outcome(rig, second)) == (COMPLETE, COMPLETE)


@pytest.mark.extended
@pytest.mark.parametrize(("point", "after"), CHANGE)
def test_a_killed_writers_rows_are_erased_whether_or_not_they_were_committed(local, rig, point, after):
    load(local, people(ADA))
    kill(lambda: load(local, people(ZOE, first=2), task="other"), point, after=after)
    assert local.having(TRACE)
    rig.lapse_leases()
    request = erase(rig)
    assert (local.having(TRACE), local.column("email"), outcome(rig, request)) == ([], [ADA], COMPLETE)


@pytest.mark.sampled
def test_a_writer_whose_files_were_swept_away_does_not_commit_them(lake, rig):
    lake.create(people(ADA))
    target = lake.described(key="id")

    def sweep():
        kind = registry.require(Delete, target)
        with kind.open_erasers(rig, target.conn_id) as open_eraser:
            recorded = RecordedResource(1, kind.locate(rig, target), target.conn_id, ("id",))
            open_eraser(recorded).stop_writes(["2"], lambda: None)

    with at("lakehouse.commit", sweep), pytest.raises(DgsError, match="cleaned up its uncommitted files"):
        put(rig, people(ZOE, first=2).to_pylist(), target)
    assert (lake.having(TRACE), lake.column("email")) == ([], [ADA])
