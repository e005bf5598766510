"""Reading tracked tables from a PostgreSQL standby that is behind."""

import pytest

from airflow_provider_dgs import SqlQuery, SqlTable
from airflow_provider_dgs.model.errors import RetryableError
from airflow_provider_dgs.pipeline import standbys
from tests.support import clusters, purging
from tests.support.interruptions import inject
from tests.support.purging import ADA, KIT, NOOR
from tests.support.tracking import begin, open_runs

COPY = SqlTable("standby", "copy")


@pytest.fixture
def behind(new_rig):
    """The standby still has Noor, whom a `replace` has removed and who was erased since."""
    with clusters.create() as cluster:
        rig = new_rig("sqlite")
        rig.databases["warehouse"] = cluster.database("postgres")
        purging.people(rig.shop)
        purging.fill(rig.warehouse, "untracked", "id integer", 1)
        rig.write(rig.read("people", subjects={"email": "email"}), "copy", mode="replace")
        rig.standby = rig.databases["standby"] = cluster.standby().database("postgres")
        rig.standby.run("SELECT pg_wal_replay_pause()")
        while rig.standby.run("SELECT pg_get_wal_replay_pause_state()") != [("paused",)]:
            rig.warehouse.run("INSERT INTO untracked SELECT 2 WHERE pg_current_xact_id() IS NULL")
        rig.shop.run("DELETE FROM people WHERE id = 3")
        rig.write(rig.read("people", subjects={"email": "email"}), "copy", mode="replace")
        rig.erase(email=NOOR)
        assert NOOR in rig.standby.column("copy", "email")
        yield rig


def test_a_read_fails_while_the_standby_is_behind_and_goes_on_when_it_has_caught_up(behind, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(standbys, "MAX_WAIT_SECONDS", 0)
        for source in (COPY, SqlQuery("standby", "SELECT id, email FROM copy", derives_from=[COPY])):
            with pytest.raises(RetryableError, match="standby that has not caught up"):
                behind.read(source)
        with pytest.raises(RetryableError, match="standby that has not caught up"):
            begin(behind, COPY)
        assert open_runs(behind) == []
        assert behind.read(SqlTable("standby", "untracked"))["count"] == 1
        patch.setitem(behind.databases, "warehouse", behind.standby)
        with pytest.raises(RetryableError, match="leads to the primary now"):
            behind.read(COPY)

    inject(monkeypatch, "standby.pause", lambda _: behind.standby.run("SELECT pg_wal_replay_resume()"))
    behind.write(behind.read(COPY), "further")
    assert behind.warehouse.column("further", "email") == [ADA, KIT]
