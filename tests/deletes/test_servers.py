"""Sources that may show only some of their rows, and sources that move."""

import pytest

from airflow_provider_dgs.erasure.move_server import move_server
from airflow_provider_dgs.erasure.rebind import rebind
from airflow_provider_dgs.model.errors import InvalidError
from tests.support import clusters
from tests.support.roles import Roles
from tests.support.source_rows import ALL, add_rows, load, people, put_back, stored


def test_a_role_under_row_level_security_is_refused(new_rig):
    rig = new_rig("sqlite", "postgresql")
    add_rows(rig.shop)
    role = (roles := Roles(rig.shop)).create("reader")
    rig.shop.run(f"GRANT SELECT ON people TO {role}")
    rig.databases["role"] = roles.connected(role)
    assert load(rig, people(conn_id="role")) == ALL
    rig.shop.run("ALTER TABLE people ENABLE ROW LEVEL SECURITY", "CREATE POLICY p ON people USING (id > 1)")
    with pytest.raises(InvalidError, match="row-level security"):
        load(rig, people(conn_id="role"))
    assert load(rig, people(conn_id="role"), detect_deletes=False, deleted_field="gone") == ALL


@pytest.mark.extended
def test_a_standby_that_is_behind_and_a_cluster_that_takes_anothers_place(new_rig, new_database):
    rig = new_rig("sqlite")
    with clusters.create() as cluster:
        add_rows(primary := rig.databases.setdefault("shop", cluster.database("postgres")))
        standby = cluster.standby().database("postgres")
        standby.run("SELECT pg_wal_replay_pause()")
        while standby.run("SELECT pg_get_wal_replay_pause_state()") != [("paused",)]:
            primary.run("UPDATE people SET day = 1")
        put_back(primary, 7)
        load(rig)
        rig.databases["shop"] = standby
        assert load(rig) == [*ALL, 7]

    with clusters.create() as cluster:
        add_rows(successor := cluster.database("postgres"))
        rig.databases["shop"] = successor
        with pytest.raises(InvalidError, match="move-server"):
            load(rig)
        move_server(rig.work(), "shop", "tester", "an upgrade")
        assert load(rig) == ALL


def test_the_keys_follow_a_source_that_is_rebound(shop):
    load(shop)
    shop.write(shop.read(people("copy", "warehouse"), detect_deletes=True, task="onward"), "further", task="on")
    shop.warehouse.run("ALTER TABLE copy RENAME TO moved")
    (old,) = (each for each in shop.core.resources.written() if each.location.name == "copy")
    rebind(shop.work(), [str(old.id)], who="tester", reason="renamed", to="moved")
    shop.warehouse.run("DELETE FROM moved WHERE id = 2")
    shop.read(people("moved", "warehouse"), detect_deletes=True, task="onward")
    assert stored(shop, "further") == [1, 3, 4, 5, 6]
