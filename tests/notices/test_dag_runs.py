"""Notices from real runs of maintenance: as Asset events, and through notifiers."""

import json
import threading
from datetime import date, timedelta

import pytest
from airflow.models.asset import AssetDagRunQueue
from airflow.providers.smtp.notifications.smtp import SmtpNotifier
from airflow.sdk import BaseNotifier, task
from airflow.utils.session import create_session

from airflow_provider_dgs import DgsError
from airflow_provider_dgs.hooks import DgsHook
from airflow_provider_dgs.maintenance import NOTICES, maintenance_dag, notice_tasks
from airflow_provider_dgs.operators import DgsAnnounceOperator, DgsPruneOperator, notices
from tests.support.asset_events import sent_by
from tests.support.dags import PEOPLE, add_people, copy_dag
from tests.support.mailboxes import mailbox
from tests.support.site import inspect_stores


@pytest.fixture
def shop(new_site):
    site = add_people(new_site("sqlite"))
    site.run(copy_dag(site, subjects={"email": "email"}))
    return site


def events(run):
    return list(sent_by(run).values())


@pytest.mark.extended
def test_each_notice_makes_one_event_and_one_mail_and_a_failing_notifier_catches_up(shop, monkeypatch):
    monkeypatch.setenv("AIRFLOW__API__BASE_URL", "http://localhost:8080/airflow/")
    heard, texts = [], {"reference": "Ada Cedar", "reason": "Cedar asked", "requested_by": "Mrs Cedar"}
    mail = SmtpNotifier(to="privacy@example.test", subject="{{ notice.text }}", html_content="{{ notice.url }}")
    dag = maintenance_dag(shop.dag().dag_id, notify=[mail, lambda context: heard.append(context["notice"])])
    ids = [DgsHook().erase({"email": each}, **texts).id for each in PEOPLE[:2]]
    with mailbox(shop) as server:
        server.is_full = True
        first = shop.run(dag, expect="failed")
        assert [name for name, state in first.tasks.items() if state == "failed"] == ["notify"]
        assert shop.warehouse.column("people", "email") == PEOPLE[2:]
        assert sorted((n["request"], n["kind"]) for n in heard) == sorted((each, "closed") for each in ids)
        assert events(first) == heard
        assert "cedar" not in json.dumps(heard).lower()

        server.is_full = False
        assert events(shop.run(dag)) == events(shop.run(dag)) == []
    assert len(heard) == 2
    assert [each["Subject"] for each in server.mails] == [each["text"] for each in heard]
    assert [each.get_body().get_content().strip() for each in server.mails] == [
        f"http://localhost:8080/airflow/dgs/requests/{each['request']}" for each in heard
    ]


@pytest.mark.extended
def test_a_dag_on_the_asset_is_queued_only_by_a_notice(shop):
    with shop.dag(schedule=[NOTICES], is_paused_upon_creation=False) as listener:
        task(lambda: None, task_id="listen")()
    shop.run(listener)

    def is_queued():
        with create_session() as session:
            return bool(session.query(AssetDagRunQueue).filter_by(target_dag_id=listener.dag_id).count())

    shop.maintain()
    assert not is_queued()
    shop.erase(email=PEOPLE[0])
    assert is_queued()


@pytest.mark.extended
def test_events_that_a_crash_lost_are_made_again_and_a_cleared_run_repeats_none(shop, monkeypatch):
    DgsHook().erase({"email": PEOPLE[0]})
    with monkeypatch.context() as patch:
        patch.setattr(DgsAnnounceOperator, "post_execute", lambda *_: 1 / 0)
        assert events(shop.maintain("failed")) == []
    run = shop.maintain()
    assert [each["outcome"] for each in events(run)] == ["complete"]
    assert len(events(shop.run(shop._maintenance, again=run))) == 1


@pytest.mark.extended
def test_a_dag_of_ones_own_tells_although_its_tasks_fail(shop, monkeypatch):
    heard, never = [], threading.Event()

    class Later(BaseNotifier):
        template_fields = ("lines",)
        lines = ("{{ notice.kind }}",)

        async def async_notify(self, context):
            heard.extend(self.lines)

    with shop.dag() as dag:
        prune = DgsPruneOperator(task_id="prune", all_contexts=True, dgs_conn_id="no_ledger")
        notice_tasks(prune, notify=[lambda _: never.wait(), Later()], due_soon_days=10)
    closed = DgsHook().erase({"email": "nobody@example.test"}).id
    inspect_stores()
    assert DgsHook().request(closed).state == "closed"
    for person, days in zip(PEOPLE, (-2, 9, 12), strict=False):
        DgsHook().erase({"email": person}, due=date.today() + timedelta(days))
    with monkeypatch.context() as patch:
        patch.setattr(notices, "_NOTIFIER_SECONDS", 0.3)
        run = shop.run(dag, expect="failed")
    never.set()
    assert heard == ["overdue", "due_soon", "closed"] == [each["kind"] for each in events(run)]
    run = shop.run(dag, expect="failed")
    assert (run.tasks["notify"], run.xcom("notify"), events(run)) == ("success", {"deliveries": 3}, [])


@pytest.mark.parametrize(
    "given", [{"notify": "privacy@example.test"}, {"notify": SmtpNotifier}, {"due_soon_days": -1}], ids=str
)
def test_bad_arguments_are_refused_when_the_dag_is_parsed(given):
    with pytest.raises(DgsError, match=f"{next(iter(given))} must be"):
        maintenance_dag(**given)


@pytest.mark.extended
def test_an_access_request_is_told_of_from_its_review_to_its_download(shop, tmp_path):
    shop.shop.run("CREATE TABLE calls (id integer, caller text, called text)")
    shop.shop.run(f"INSERT INTO calls VALUES (1, '{PEOPLE[0]}', '{PEOPLE[1]}')")
    shop.run(copy_dag(shop, "calls", subjects={"email": ["caller", "called"]}))
    hook = DgsHook()
    package = hook.export({"email": PEOPLE[0]})

    def told():
        found = events(shop.maintain())
        assert all(each["url"].endswith(f"/dgs/access-requests/{package.request.id}") for each in found)
        return [(each["kind"], each["decision"] or each["outcome"]) for each in found]

    assert told() == [("decision", "review")]
    for group in package.groups:
        hook.include_rows(package.request.id, group.id)
    assert told() == [("ready", None)]
    hook.download_package(package.request.id, tmp_path / "package.zip")
    assert (told(), told()) == ([("closed", "answered")], [])
