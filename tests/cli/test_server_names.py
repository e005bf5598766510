"""A MariaDB server that is reached under two host names."""

import pytest

from airflow_provider_dgs import SqlTable
from airflow_provider_dgs.model.errors import DgsError
from tests.support import holds, purging
from tests.support.databases import Database
from tests.support.purging import ADA, KIT, NOOR

OTHER = SqlTable("other", "copy")
MOVE = ("resources", "move-server", "other", "--reason", "One name")


@pytest.fixture(params=["sqlite", "postgresql"])
def rig(new_plant, request):
    """A table is written through one name, after the second has been used while nothing was at stake."""
    rig = new_plant(request.param, "mariadb")
    if rig.warehouse.url.host not in ("127.0.0.1", "localhost"):
        pytest.skip("Only a server on the loopback address has a second name for certain.")
    rig.connect("other", Database("mariadb", rig.warehouse.url.set(host="127.1")))
    purging.people(rig.shop)
    rig.read(SqlTable("other", f"{rig.shop.url.database}.people"))
    rig.write(rig.read("people", subjects={"email": "email"}), "copy")
    return rig


def stops(action):
    with pytest.raises(DgsError, match=r"Give the connection that host and port.*move-server"):
        action()


@pytest.mark.sampled
@pytest.mark.parametrize("is_recorded", [True, False])
def test_the_second_name_is_refused_and_the_first_goes_on(rig, is_recorded):
    if not is_recorded:  # as in a ledger of 0.1.0
        rig.sql("DELETE FROM dgs_routes")
    stops(lambda: rig.read(OTHER))
    stops(lambda: rig.write(rig.read("people"), SqlTable("other", "more", key=["id"])))
    rig.connect("other", rig.warehouse)
    rig.write(rig.read(OTHER), "further")
    rig.erase(email=KIT)
    assert rig.warehouse.column("copy", "email") == rig.warehouse.column("further", "email") == [ADA, NOOR]


@pytest.mark.extended
def test_one_command_moves_copies_and_holds_to_the_second_name(rig, dgs):
    hold = holds.place(rig, resources=[SqlTable("warehouse", "copy")])
    (moved,) = dgs(*MOVE, "--json").json()["databases"]
    assert (moved["resources"], moved["holds"]) == (1, 1)
    assert "nothing to move" in dgs(*MOVE).error()
    stops(lambda: rig.read(SqlTable("warehouse", "copy")))
    warehouse = rig.connect("warehouse", rig.databases["other"])
    rig.write(rig.read(OTHER), "further")
    rig.erase(email=KIT)
    assert (warehouse.column("copy", "email"), warehouse.column("further", "email")) == ([ADA, KIT, NOOR], [ADA, NOOR])
    holds.release(rig, hold)
    rig.delete()
    assert warehouse.column("copy", "email") == [ADA, NOOR]


def test_the_move_keeps_what_was_erased_under_either_name(rig, dgs):
    rig.erase(email=[ADA, KIT, NOOR])  # nothing is at stake any more, so the second name may write the table
    rig.shop.run("INSERT INTO people (id, email) VALUES (4, 'new@example.test')")
    rig.write(rig.read("people", subjects={"email": "email"}), SqlTable("other", "copy", key=["id"]))
    dgs("resources", "move-server", "warehouse", "--reason", "One name", "--json").json()
    rig.warehouse.run(f"INSERT INTO copy (id, email) VALUES (2, '{KIT}')")  # as a restore would
    assert [item["id"] for item in rig.items(rig.read(SqlTable("warehouse", "copy")))] == [4]


@pytest.mark.extended
def test_a_server_that_only_says_the_same_of_itself_is_kept_separate(rig, dgs):
    assert "Nothing was moved" in dgs(*MOVE, "--separate").out
    rig.write(rig.read(OTHER), SqlTable("other", "more", key=["id"]))
    assert rig.read(SqlTable("warehouse", "copy"))["count"] == 3
