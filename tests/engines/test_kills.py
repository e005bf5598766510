"""A task that is killed at any step, and run again, leaves the rows that a clean run does."""

import pytest

from tests.support import purging
from tests.support.engines import OTHER_ENGINES
from tests.support.interruptions import kill
from tests.support.purging import KIT
from tests.support.writing import named, put, recorded, remove, revoke, stage, statuses


@pytest.fixture(params=OTHER_ENGINES)
def rig(request, new_rig):
    rig = new_rig("sqlite", request.param)
    rig.warehouse.run("SELECT 1")  # so that the killed process has the same one
    return rig


def steps(*points):
    return pytest.mark.parametrize(("point", "after"), [(point, after) for point in points for after in (False, True)])


@pytest.mark.extended
@steps("sql.create", "sql.write")
def test_a_killed_writer_leaves_no_row_that_cannot_be_deleted(rig, point, after):
    items = stage(rig, named("kit", "sam"))
    kill(lambda: rig.write(items, "t", run="one"), point, after=after)
    rig.lapse_leases()
    assert set(rig.warehouse.column("t", "id") if rig.warehouse.has_table("t") else ()) <= set(recorded(rig))
    rig.write(items, "t", run="one")
    remove(rig, rig.ids(items)[0])
    assert rig.warehouse.rows("t") == [("sam", "x")]


@pytest.mark.sampled
@steps("sql.add_columns")
def test_a_killed_writer_adds_its_columns_again(rig, point, after):
    put(rig, [{"id": 1}])
    items = stage(rig, named(2))
    kill(lambda: rig.write(items, "t", run="one", add_columns=True), point, after=after)
    rig.write(items, "t", run="one", add_columns=True)
    assert rig.warehouse.rows("t") == [(1, None), (2, "x")]


@pytest.mark.extended
@steps("sql.remove", "sql.erase")
def test_a_killed_deleter_calls_nothing_deleted(rig, point, after):
    kit, sam = put(rig, named("kit", "sam"))
    revoke(rig, kit)
    kill(rig.delete, point, after=after)
    assert statuses(rig, kit) == ["REVOKED"]
    rig.delete()
    assert (rig.warehouse.column("t", "id"), statuses(rig, kit, sam)) == (["sam"], ["DELETED", "STORED"])


@pytest.mark.extended
@steps("purge.sql.scan", "purge.sql.lock", "purge.sql.check_references")
def test_a_killed_purge_keeps_the_request_open_and_its_backup_on_record(rig, point, after):
    target = purging.people(rig.shop)
    purging.purge(rig, target, backup_days=1)
    request = purging.erase(rig, email=KIT)
    kill(lambda: purging.purge(rig, target, backup_days=1), point, after=after)
    assert purging.outcome(rig, request) == "incomplete"
    purging.purge(rig, target, backup_days=1)
    backups = {name for name in rig.shop.table_names() if name.startswith("dgs_backup_")}
    assert rig.shop.column("people", "id") == [1, 3]
    assert {row for name in backups for row in rig.shop.rows(name)} == {(2, KIT)}
    assert backups <= {each.place["table"] for each in purging.backups(rig)}
