"""Mistakes, users' text, and a ledger that is missing or broken."""

import json
import logging
import re
import subprocess
import sys

import pytest
import servers

from airflow_provider_dgs import NewItem
from airflow_provider_dgs.hooks import DgsHook
from airflow_provider_dgs.ledger.requests.erasing import Erasures
from airflow_provider_dgs.web import guard
from tests.support.dags import PEOPLE
from tests.support.web import API, got, people_dag, text_of

ADA = PEOPLE[0]
MARKUP = "<img src=x>\"'{{7*7}}"


@pytest.mark.parametrize(
    ("body", "status", "words"),
    [
        ({"subjects": ADA}, 422, "body.subjects"),
        ({"subjects": {ADA: None}}, 422, "body.subjects"),
        ({"subjects": {"email": [[ADA]]}}, 422, "body.subjects"),
        ({"subjects": {"person": True}}, 422, "body.subjects"),
        ({"subjects": {"email": ADA}, ADA: 1}, 422, "does not take"),
        ({"subjects": {"email": ADA}, "preview": True}, 422, "does not take"),
        ({"subjects": {ADA: "email"}}, 400, "kind is a short name"),
        ({"subjects": {"email": " "}}, 400, "no subject to erase"),
        ({"subjects": {"email": ADA}, "reason": f"For {ADA}"}, 400, "reason"),
        ({"subjects": {"email": ADA}, "due": ADA}, 400, "YYYY-MM-DD"),
        ({"subjects": {"email": ADA}, "reference": "\ud800"}, 400, "printable"),
        (f'{{"subjects": {{"email": "{ADA}"', 422, "not valid JSON"),
        ("[" * 100_000, 400, "parsing the body"),
        (" " * (guard.MAX_BODY + 1), 413, "larger than 1 MB"),
    ],
    ids=lambda value: str(value)[:40].encode("ascii", "replace").decode(),
)
def test_a_bad_request_is_refused_without_being_repeated(new_site, admin, body, status, words):
    new_site("sqlite")
    content = body if isinstance(body, str) else json.dumps(body)
    answer = admin.post(f"{API}/requests", content=content, headers={"Content-Type": "application/json"})
    assert (answer.status_code, ADA in answer.text) == (status, False)
    assert words in answer.json()["detail"]
    assert DgsHook().requests(closed=True) == []


@pytest.mark.parametrize(
    "values", [f"{ADA}, kit@example.test", f"Ada <{ADA}>", f"{ADA}\x07", f"{ADA}\tkit@example.test", "ada"]
)
def test_a_doubtful_value_comes_back_with_its_line(new_site, admin, values):
    new_site("sqlite")
    form = {"kind": "email", "values": f"sam@example.test\r\n{values}", "reference": "DSR-9", "step": "erase"}
    answer = admin.post("/dgs/requests/new", data=form)
    assert re.search(r"Line 2: .* Nothing was changed\..*sam@example\.test", text_of(answer, 400))
    assert 'value="DSR-9"' in answer.text
    assert DgsHook().requests(closed=True) == []


def test_odd_addresses_are_refused_plainly(site, admin):
    for path, status in {
        "/items/7": 404,
        "/items/99999999999999999999": 422,
        "/items/%00": 400,
        "/requests/none": 404,
        "/requests?limit=0": 422,
        "/requests?offset=99999999999999999999": 422,
        "/requests?state=x": 422,
        "/dags/none": 404,
        "/nowhere": 404,
    }.items():
        assert text_of(admin.get(f"/dgs{path}"), status)
        assert admin.get(API + path).status_code == status
    assert "is a number" in text_of(admin.post("/dgs/items", data={"item": ADA}), 400)
    assert "no item 0" in text_of(admin.post("/dgs/items", data={"item": "0"}), 404)
    assert "plain numbers" in text_of(admin.post("/dgs/holds/new", data={"step": "place", "items": "1,042"}), 400)
    assert "no legal hold 3" in text_of(admin.post("/dgs/holds", data={"hold": "3", "reason": "x"}), 404)
    assert "not one of these pages' forms" in text_of(admin.post("/dgs/trace", content=b"values=%ff"), 400)


def test_users_text_stays_text(shop, log_in):
    site, hook, admin = shop.site, DgsHook(), log_in("admin", MARKUP)
    dag = people_dag(site, context=MARKUP)
    writer = dag.get_task("write_people")
    writer.target = writer.target.model_copy(update={"table": "<img src=x>"})
    run = site.run(dag)
    hook.ledger(MARKUP, custodian=MARKUP).register([NewItem(parents=[13])])
    hook.load_filters({"filterID": MARKUP, "cardinality": 1, "type": MARKUP, "source": MARKUP, "action": "REMOVE"})
    hook.place_hold(items=[2], reason=MARKUP, reference=MARKUP, by=MARKUP)
    request = hook.erase({"email": ADA}, reference=MARKUP, reason=MARKUP, requested_by=MARKUP).id
    site.warehouse.run('DROP TABLE "<img src=x>"')
    site.maintain("failed")
    paths = ["", "deletions", "failures", "resources", "audit", "holds", "holds/new", "filters", "requests", "items/13"]
    paths += ["suppressions", f"requests/{request}", f"dags/{dag.dag_id}"]
    typed = {"kind": "email", "values": MARKUP, "reason": MARKUP, "criteria": f"</textarea>{MARKUP}", "item": MARKUP}
    answers = [
        *(admin.get(f"/dgs/{path}") for path in paths),
        admin.get(f"/dgs/dags/{dag.dag_id}/tasks/write_people", params={"run_id": run.run_id}),
        admin.get(f"/dgs/dags/{dag.dag_id}/tasks/read/items", params={"run_id": MARKUP, "action": MARKUP}),
        *(admin.get("/dgs/filters/edit", params={"id": name}) for name in (MARKUP, f"`{MARKUP}`")),
        *(admin.post(f"/dgs/{path}", data=typed) for path in ("trace", "items", "requests/new", "filters/edit")),
    ]
    for answer in answers:
        assert ("<img" in answer.text, "&lt;img" in answer.text) == (False, True), answer.url
        assert "default-src 'none'" in answer.headers["content-security-policy"]
        assert answer.headers["cache-control"] == "no-store"


@pytest.mark.extended
def test_an_unexpected_error_is_logged_without_its_message(shop, admin, monkeypatch, caplog):
    def fail(*_):
        raise KeyError(ADA)

    monkeypatch.setattr(Erasures, "asked_for", fail)
    with caplog.at_level(logging.ERROR):
        answer = admin.post(f"{API}/requests", json={"subjects": {"email": ADA}})
    assert answer.status_code == 500
    assert "KeyError was raised" in caplog.text
    assert ADA not in caplog.text + answer.text


def test_without_a_ledger_the_page_says_what_to_do(admin, monkeypatch, new_site):
    monkeypatch.setenv("AIRFLOW__DGS__UI_CONN_ID", "ours")
    assert re.search(r"There is no ledger yet.*'ours'.*dgs init", text_of(admin.get("/dgs/"), 503))
    site = new_site("sqlite")
    site.connect("ours", site.ledger_database.connection("dgs"))
    assert admin.get("/dgs/").status_code == 200


@pytest.mark.extended
def test_a_broken_ledger_harms_only_these_pages(shop, admin):
    site = shop.site
    down = {"conn_type": "dgs", "host": "127.0.0.1", "port": servers.free_port(), "password": "hunter2"}
    for connection, words in [
        (json.dumps(down), "Check its connection"),
        (site.ledger_database.connection("dgs", subject_secret="hunter2"), "another subject_secret"),
        (site.ledger_database.connection(), "needs the type 'dgs'"),
    ]:
        site.connect("dgs_default", connection)
        for path in ("/", "/trace", "/requests/new", f"/dags/{shop.dag.dag_id}"):
            page = text_of(admin.get(f"/dgs{path}"), 503)
            assert (words in page, "hunter2" in page) == (True, False)
        assert words in admin.get(f"{API}/contexts").json()["detail"]
        assert admin.get("/api/v2/dags").status_code == 200
    site.connect("dgs_default", site.ledger_database.connection("dgs"))
    assert got(admin, "/contexts")["total_entries"] == 1
    site.ledger_database.run("DROP TABLE dgs_scopes")
    assert "The ledger is not available" in text_of(admin.get("/dgs/"), 503)


@pytest.mark.extended
def test_the_description_covers_the_api(admin):
    described = got(admin, "/openapi.json")
    assert described["servers"] == [{"url": "/dgs"}]
    assert {"/api/v1/contexts", "/api/v1/items/{item_id}", "/api/v1/requests"} <= set(described["paths"])
    operations = [operation for path in described["paths"].values() for operation in path.values()]
    assert all(operation["description"] and operation["security"] for operation in operations)


@pytest.mark.extended
def test_the_plugin_is_light():
    code = """
import sys, airflow.sdk.plugins_manager
before = set(sys.modules)
from airflow_provider_dgs.web.plugin import DgsPlugin
DgsPlugin()
print(*{name.partition(".")[0] for name in set(sys.modules) - before} - set(sys.stdlib_module_names))"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split()[-1:] == ["airflow_provider_dgs"]
