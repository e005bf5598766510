"""`DgsEraseOperator`, the sensor and its trigger, in Airflow."""

import asyncio
import json
import logging

import pytest
from airflow.models import RenderedTaskInstanceFields
from airflow.models.xcom import XComModel
from airflow.sdk.exceptions import AirflowFailException, AirflowSkipException, TaskDeferred
from airflow.utils.session import create_session

from airflow_provider_dgs import Files, NewItem, SqlQuery, SqlTable
from airflow_provider_dgs.hooks import DgsHook
from airflow_provider_dgs.hooks.ledger_access import LedgerAccess
from airflow_provider_dgs.maintenance import REVOCATIONS
from airflow_provider_dgs.model.errors import RetryableError
from airflow_provider_dgs.operators import (
    DgsDeleterOperator,
    DgsEraseOperator,
    DgsGetRevokedItemsOperator,
    DgsPruneOperator,
)
from airflow_provider_dgs.sensors import DgsErasureSensor
from airflow_provider_dgs.triggers.erasure import DgsErasureTrigger
from tests.support.dags import PEOPLE, Failures, add_people, copy_dag
from tests.support.interruptions import inject
from tests.support.site import inspect_stores

EMAIL = {"email": "email"}


@pytest.fixture
def shop(new_site):
    site = add_people(new_site("sqlite"))
    site.run(copy_dag(site, subjects={"email": "email", "customer": "id"}))
    return site


@pytest.mark.extended
def test_people_from_a_table_and_a_file_are_erased_and_leave_no_trace_in_airflow(shop, tmp_path, caplog, capfd):
    caplog.set_level(logging.INFO)
    shop.shop.run("CREATE TABLE leavers (mail text)", f"INSERT INTO leavers VALUES ('{PEOPLE[1]}'), (NULL)")
    (tmp_path / "ids.csv").write_text("Id;Note\r\n3;by phone\r\n", "utf-16")
    failures = Failures()
    with shop.dag(default_args=failures.default_args) as dag:
        leavers = {"source": SqlTable("shop", "leavers"), "subjects": {"email": "mail"}}
        look = DgsEraseOperator(task_id="look", source=SqlTable("shop", "people"), subjects=EMAIL, preview=True)
        table = DgsEraseOperator(task_id="table", **leavers, reference="DSR-{{ dag.dag_id }}", due="2031-01-02")
        ids = Files(tmp_path / "ids.csv", encoding="utf-16")
        file = DgsEraseOperator(task_id="file", source=ids, subjects={"customer": "id"})
        DgsEraseOperator(
            task_id="none", source=SqlQuery("shop", "SELECT email FROM people WHERE id < 0"), subjects=EMAIL
        )
        DgsEraseOperator(task_id="wrong", source=SqlTable("shop", "leavers"), subjects=EMAIL)
        revoked = DgsGetRevokedItemsOperator(task_id="revoked")
        wait = DgsErasureSensor(task_id="wait", request=table.output, deferrable=True)
        look >> [table, file] >> revoked
        DgsDeleterOperator(task_id="delete", items=revoked.output) >> DgsPruneOperator(task_id="prune") >> wait
    run = shop.run(dag, expect="failed")
    assert shop.warehouse.column("people", "email") == [PEOPLE[0], PEOPLE[3]]
    assert (run.tasks["none"], "has no field 'email'" in failures.refusal("wrong")) == ("skipped", True)
    assert (run.xcom("look")["resources"][0]["delete"], look.outlets, table.outlets) == (4, [], [REVOCATIONS])
    assert run.xcom("wait") == {"id": run.xcom("table")["id"], "outcome": "complete"}
    made = DgsHook().request(f"DSR-{dag.dag_id}")
    assert (str(made.due), made.requested_by) == ("2031-01-02", f"task 'table' of DAG {dag.dag_id!r}")
    assert len(DgsHook().requests(closed=True)) == 2
    with create_session() as session:
        kept = [row.value for row in session.query(XComModel).filter_by(dag_id=dag.dag_id)]
        kept += [row.rendered_fields for row in session.query(RenderedTaskInstanceFields).filter_by(dag_id=dag.dag_id)]
    assert "@example.test" not in json.dumps([kept, DgsHook().certificate(made.id), caplog.text, *capfd.readouterr()])


@pytest.mark.extended
def test_a_deferred_sensor_wakes_when_the_data_is_gone(shop, monkeypatch):
    request, looks = DgsHook().erase({"email": PEOPLE[1]}).id, []

    def look(is_over, trigger):
        looks.append(is_over(trigger))
        if len(looks) == 2:
            shop.warehouse.run("DELETE FROM people WHERE id = 2")
            shop.ledger().set_status([2], "DELETED")
            inspect_stores()
        return looks[-1]

    inject(monkeypatch, "trigger.look", look)
    with shop.dag() as dag:
        DgsErasureSensor(task_id="wait", request=request, deferrable=True, poke_interval=0.01)
    assert shop.run(dag).xcom("wait") == {"id": request, "outcome": "complete_with_exceptions"}
    assert looks == [False, False, True]


def test_the_sensor_does_not_take_a_wake_up_or_lost_data_for_completion(new_site):
    site = new_site("postgresql")
    site.ledger().register([NewItem(subjects={"email": PEOPLE[1]})])
    with LedgerAccess().ledger._db.write() as tx:
        tx.run("DELETE FROM dataItems")
    lost = DgsHook().erase({"email": PEOPLE[1]}).id
    inspect_stores()
    with pytest.raises(AirflowFailException, match="cannot be completed"):
        DgsErasureSensor(task_id="wait", request=lost).poke({})
    for wrong, cause in (("T-9", "No erasure request"), ({"preview": True}, "request must be")):
        with pytest.raises(AirflowFailException, match=cause):
            DgsErasureSensor(task_id="wait", request=wrong).poke({})

    request = DgsHook().erase({"email": PEOPLE[2]}).id
    with LedgerAccess().ledger._db.write() as tx:
        tx.run("UPDATE dgs_revocations SET searching = TRUE WHERE id = :id", id=request)
    sensor = DgsErasureSensor(task_id="wait", request=request)
    assert not sensor.poke({})
    with pytest.raises(TaskDeferred) as caught:
        sensor.execute_complete({}, {"deadline": 0})
    assert caught.value.timeout.total_seconds() == 1
    path, arguments = caught.value.trigger.serialize()
    assert path == "airflow_provider_dgs.triggers.erasure.DgsErasureTrigger"
    site.ledger().revoked_items()
    inspect_stores()
    event = asyncio.run(anext(DgsErasureTrigger(**{**arguments, "interval": 0}).run()))
    assert event.payload == {"deadline": 0}


def test_the_trigger_outlasts_a_ledger_that_is_away(new_site):
    new_site("sqlite")
    assert [DgsErasureTrigger("T-9", conn_id, 0, 0)._is_over() for conn_id in ("missing", "dgs_default")] == [
        False,
        True,
    ]


@pytest.mark.parametrize(
    ("option", "outcome"),
    [("soft_fail", RetryableError), ("never_fail", AirflowSkipException), ("silent_fail", TaskDeferred)],
)
def test_a_deferring_sensor_treats_a_ledger_that_is_away_as_airflows_loop_would(airflow_home, option, outcome):
    sensor = DgsErasureSensor(task_id="wait", request="T-9", dgs_conn_id="missing", **{option: True})
    with pytest.raises(outcome):
        sensor.execute_complete({}, {"deadline": 0})
