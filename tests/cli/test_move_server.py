"""A PostgreSQL cluster that gets a new system identifier on the same host and port."""

import pytest

from airflow_provider_dgs import PurgeTarget, SqlTable
from airflow_provider_dgs.model.errors import DgsError
from tests.support import clusters, holds, purging
from tests.support.purging import ADA, KIT, NOOR
from tests.support.tracking import tracked

COPY = SqlTable("warehouse", "copy")
MOVE = "dgs resources move-server warehouse --reason TEXT"
EVENTS = PurgeTarget(SqlTable("lake", "events"), subjects={"email": "email"})


@pytest.fixture
def cluster():
    with clusters.create() as own:
        yield own


def load(rig, table="copy"):
    rig.write(rig.read("people", subjects={"email": "email"}), table)


def stops(action):
    with pytest.raises(DgsError, match=r"`dgs resources move-server \w+ --reason TEXT`"):
        action()


@pytest.mark.extended
@pytest.mark.parametrize(("ledger", "by_dump"), [("postgresql", False), ("sqlite", True)])
def test_tasks_stop_until_one_command_has_moved_copies_holds_and_purge_targets(
    new_plant, cluster, dgs, ledger, by_dump
):
    rig = new_plant(ledger, "sqlite")
    warehouse, lake = (rig.connect(name, cluster.database(name, create=True)) for name in ("warehouse", "lake"))
    purging.people(rig.shop)
    purging.fill(lake, "events", "email text", ADA, KIT, NOOR)
    load(rig)
    load(rig, "kept")
    purging.purge(rig, EVENTS)
    hold = holds.place(rig, resources=[SqlTable("warehouse", "kept")])
    assert "nothing to move" in dgs(*MOVE.split()[1:]).error()

    if by_dump:
        cluster.replace()
        cluster.database("warehouse", create=True)
        assert "The new cluster lacks postgresql:warehouse.public." in dgs(*MOVE.split()[1:]).error()
        cluster.restore()
    else:
        cluster.upgrade()
    rig.connect("never_used", warehouse)
    request = purging.erase(rig, email=KIT)
    stops(lambda: rig.read(COPY))
    stops(lambda: rig.read(SqlTable("never_used", "copy")))
    stops(lambda: load(rig))
    stops(lambda: tracked(rig, "SELECT 1", COPY, SqlTable("warehouse", "b", key=["id"])))
    stops(lambda: purging.purge(rig, EVENTS))
    stops(rig.delete)
    assert "move-server lake" in "".join(purging.maintain(rig))

    moved = dgs(*MOVE.split()[1:], "--json").json()["databases"]
    counts = {each["database"]: (each["resources"], each["holds"], each["purge_targets"]) for each in moved}
    assert counts == {"warehouse": (2, 1, 0), "lake": (0, 0, 1)}
    assert "moved" in dgs("resources", "history").out
    rig.write(rig.read(SqlTable("never_used", "copy")), "further")
    purging.erase(rig, email=ADA)
    rig.delete()
    assert purging.maintain(rig) == []
    assert warehouse.column("copy", "email") == warehouse.column("further", "email") == [NOOR]
    assert (lake.column("events", "email"), warehouse.column("kept", "email")) == ([NOOR], [ADA, KIT, NOOR])
    holds.release(rig, hold)
    rig.delete()
    assert (warehouse.column("kept", "email"), purging.states(rig, request)) == ([NOOR], {"events": "done"})


def test_a_database_that_only_shares_a_name_is_kept_separate(new_plant, cluster, dgs):
    rig = new_plant("sqlite", "postgresql")
    purging.people(rig.shop)
    load(rig)
    first = rig.connect("archive", rig.warehouse)
    rig.read(SqlTable("archive", "copy"))
    second = rig.connect("warehouse", cluster.database(first.url.database, create=True))
    stops(lambda: load(rig))
    assert "'archive' still leads to" in dgs(*MOVE.split()[1:]).error()
    assert "Nothing was moved" in dgs(*MOVE.split()[1:], "--separate").out
    load(rig)
    assert second.column("copy", "id") == first.column("copy", "id") == [1, 2, 3]
