"""The time of the next maintenance run, and "Run now"."""

from datetime import datetime, timedelta, timezone

import pytest
from airflow.api_fastapi.app import get_auth_manager
from airflow.models import DagModel, DagRun
from airflow.utils.session import create_session

from airflow_provider_dgs.hooks import DgsHook
from airflow_provider_dgs.maintenance import maintenance_dag
from tests.support.dags import PEOPLE
from tests.support.web import got, posted, text_of


def in_airflow(dag_id):
    """Whether a DAG is paused, and its runs."""
    with create_session() as session:
        runs = session.query(DagRun).filter_by(dag_id=dag_id)
        return session.get(DagModel, dag_id).is_paused, [(str(run.state), run.triggering_user_name) for run in runs]


def change(dag_id, **columns):
    with create_session() as session:
        session.query(DagModel).filter_by(dag_id=dag_id).update(columns)


def test_run_now_unpauses_a_dag_that_has_never_run_and_queues_one_run(unrun_maintenance, admin):
    back = f"/requests/{DgsHook().erase({'email': PEOPLE[0]}).id}"
    next_run = datetime.fromisoformat(got(admin, "/maintenance")["next_run_at"].replace("Z", "+00:00"))
    assert abs(next_run - datetime.now(timezone.utc)) <= timedelta(hours=1)
    assert f"is due at {next_run:%Y-%m-%d %H:%M} UTC" in text_of(admin.get(f"/dgs{back}"))

    change(unrun_maintenance, is_paused=True)
    assert "Someone has paused" in text_of(admin.post("/dgs/maintenance/run", data={"back": back}), 400)
    assert in_airflow(unrun_maintenance) == (True, [])
    assert "Unpause and run now" in text_of(admin.get(f"/dgs{back}"))
    answer = admin.post("/dgs/maintenance/run", data={"back": back, "unpause": "1"}, follow_redirects=True)
    assert answer.url.path == f"/dgs{back}"
    assert "A maintenance run is queued" in text_of(answer)
    again = posted(admin, "/maintenance/run", {})
    assert (again["created"], again["unpaused"]) == (False, False)
    assert in_airflow(unrun_maintenance) == (False, [("queued", "alex")])
    assert [each["action"] for each in got(admin, "/audit")["entries"]] == ["started", "made"]
    assert admin.post("/dgs/maintenance/run", data={"back": "//other.example.test"}).headers["location"] == "/dgs/"


@pytest.mark.sampled
@pytest.mark.parametrize(("denied", "says"), [("POST", "right to trigger"), ("PUT", "may not unpause")])
def test_airflows_rights_on_the_dag_apply(unrun_maintenance, admin, monkeypatch, denied, says):
    manager = get_auth_manager()
    original = manager.is_authorized_dag
    monkeypatch.setattr(manager, "is_authorized_dag", lambda **asked: asked["method"] != denied and original(**asked))
    change(unrun_maintenance, is_paused=True)
    assert says in posted(admin, "/maintenance/run", {}, 403)["detail"]
    assert "run now" not in text_of(admin.get("/dgs/")).lower()
    assert in_airflow(unrun_maintenance) == (True, [])


def test_a_broken_or_missing_dag_is_not_said_to_run(unrun_maintenance, admin):
    change(unrun_maintenance, is_paused=True, has_import_errors=True)
    assert "has an error" in posted(admin, "/maintenance/run", {}, 400)["detail"]
    change(unrun_maintenance, is_stale=True)
    assert "no maintenance DAG" in posted(admin, "/maintenance/run", {}, 404)["detail"]
    assert in_airflow(unrun_maintenance) == (True, [])


@pytest.mark.extended
def test_a_failing_notifier_is_not_taken_for_a_failed_deletion_and_hides_none(shop, admin, monkeypatch):
    def last():
        found = got(admin, "/maintenance")["last"]
        return [name for name in ("failed", "untold") if found[name]]

    DgsHook().erase({"email": PEOPLE[0]})
    dag = maintenance_dag(shop.site.dag().dag_id, notify=lambda context: context["token-123"])
    first = shop.site.run(dag, expect="failed")
    overview = text_of(admin.get("/dgs/"))
    assert "Some notifications could not be sent" in overview
    assert "failed with KeyError, and still owes 1 notice" in overview
    assert "may remain" not in overview
    assert "token-123" not in overview

    with monkeypatch.context() as patch:  # no task reaches the ledger
        patch.setenv("AIRFLOW_CONN_DGS_DEFAULT", '{"conn_type": "dgs", "extra": {"backend": "none"}}')
        second = shop.site.run(dag, expect="failed")
    assert last() == ["failed", "untold"]
    assert "See the cause</a>. Some" in admin.get("/dgs/today").text

    runs = f"/api/v2/dags/{dag.dag_id}/dagRuns"
    admin.delete(f"{runs}/{second.run_id}").raise_for_status()
    assert last() == ["untold"]
    admin.patch(f"{runs}/{first.run_id}", json={"state": "success"}).raise_for_status()
    assert last() == []
