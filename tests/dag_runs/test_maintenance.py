"""`maintenance_dag()`."""

from datetime import timedelta

import pendulum
import pytest
from airflow.sdk import Asset, AssetOrTimeSchedule, CronTriggerTimetable, MultipleCronTriggerTimetable
from airflow.serialization.serialized_objects import DagSerialization
from airflow.timetables.base import TimeRestriction
from dateutil.relativedelta import relativedelta

from airflow_provider_dgs import DgsError, NewItem, SqlTable, Status
from airflow_provider_dgs.maintenance import maintenance_dag
from tests.support.dags import PEOPLE, read, write


@pytest.fixture
def archive(shop, new_database):
    """A second connection, which has copies of everyone as the warehouse has."""
    archive = new_database("postgresql")
    shop.connect("archive", archive.connection())
    with shop.dag() as dag:
        people = read(subjects={"email": "email"})
        write(people)
        write(people, "again")
        write(people, SqlTable("archive", "people", key="id"), "archive")
    shop.run(dag)
    return archive


def deletions(run):
    """The state of each mapped deleter, by its connection."""
    handles = run.xcom("get_revoked")
    assert sum(isinstance(name, tuple) for name in run.tasks) == len(handles)
    return {handle["conn_id"]: run.tasks["delete", n] for n, handle in enumerate(handles)}


@pytest.mark.extended
def test_each_connection_gets_one_deleter(shop, archive):
    run = shop.erase(email=PEOPLE[0])
    assert deletions(run) == {"archive": "success", "warehouse": "success"}
    assert [run.xcom("delete", n)["copies"] for n in (0, 1)] == [1, 2]
    for database, table in ((archive, "people"), (shop.warehouse, "people"), (shop.warehouse, "again")):
        assert database.column(table, "email") == PEOPLE[1:]


@pytest.mark.extended
def test_a_failed_deletion_fails_the_run_while_the_rest_is_cleared_and_pruned(shop, archive):
    archive.run("ALTER TABLE people RENAME TO moved")
    shop.ledger().erase({"email": PEOPLE[0]})
    run = shop.maintain(expect="failed")
    assert deletions(run) == {"archive": "failed", "warehouse": "success"}
    assert run.tasks["prune"] == "success"
    assert shop.warehouse.column("people", "email") == PEOPLE[1:]
    (item,) = shop.ledger().revoked_items()

    archive.run("ALTER TABLE moved RENAME TO people")
    assert deletions(shop.maintain()) == {"archive": "success"}
    assert archive.column("people", "email") == PEOPLE[1:]
    assert shop.ledger().statuses([item]) == {item: Status.DELETED}


@pytest.mark.extended
def test_it_prunes_when_there_is_nothing_to_delete(shop):
    with shop.dag(params={"dgs.context": "crm", "dgs.pruneDelay": 1e-6}) as dag:
        read()
    shop.run(dag)
    ids = shop.ledger().register([NewItem()])
    shop.ledger().set_status(ids, Status.DELETED)
    run = shop.maintain()
    assert run.tasks["delete"] == "skipped"
    assert shop.ledger().statuses(ids) == {}


@pytest.mark.extended
def test_a_missing_ledger_fails_the_run(shop):
    run = shop.run(maintenance_dag(shop.dag().dag_id, dgs_conn_id="no_ledger"), expect="failed")
    assert run.tasks["get_revoked"] == "failed"


START = pendulum.datetime(2100, 1, 1, 0, 30, tz="Asia/Tokyo")
CRON = CronTriggerTimetable("0 3 * * *", timezone="Asia/Tokyo")
LOADED = Asset("loaded")


@pytest.mark.parametrize(
    ("schedule", "first_run", "assets"),
    [
        ("@hourly", START.at(1), []),
        ("0 3 * * *", START.at(3), []),
        ("@once", START, []),
        (timedelta(minutes=5), START, []),
        (relativedelta(months=1), START, []),
        (CRON, START.at(3), []),
        (MultipleCronTriggerTimetable("0 9 * * *", "0 21 * * *", timezone="Asia/Tokyo"), START.at(9), []),
        (None, None, []),
        (LOADED, None, ["loaded"]),
        ([LOADED], None, ["loaded"]),
        (AssetOrTimeSchedule(timetable=CRON, assets=[LOADED]), START.at(3), ["loaded"]),
    ],
    ids=lambda value: type(value).__name__,
)
def test_any_schedule_keeps_its_meaning_and_a_revocation_alone_starts_a_run(schedule, first_run, assets):
    dag = DagSerialization.from_dict(DagSerialization.to_dict(maintenance_dag(schedule=schedule, start_date=START)))
    info = dag.timetable.next_dagrun_info(
        last_automated_data_interval=None, restriction=TimeRestriction(START, None, False)
    )
    assert (info and info.run_after) == first_run
    condition = dag.timetable.asset_condition
    assert sorted(asset.name for _, asset in condition.iter_assets()) == ["dgs_revocations", *assets]
    assert not assets or list(condition.as_expression()) == ["any"]
    assert (dag.max_active_runs, dag.is_paused_upon_creation) == (1, False)


def test_overlapping_runs_are_refused():
    with pytest.raises(DgsError, match="one run at a time"):
        maintenance_dag(max_active_runs=2)
