"""Erasing, holding, lifting and editing filters, judged in the warehouse."""

import json
import re
from html import unescape

import pytest
from airflow.models.asset import AssetDagRunQueue
from airflow.utils.session import create_session

from airflow_provider_dgs import NewItem
from airflow_provider_dgs.hooks import DgsHook
from airflow_provider_dgs.web.routes import requests
from tests.support.dags import PEOPLE
from tests.support.forms import submit
from tests.support.pages import assert_shown, blocks
from tests.support.web import API, agreed, got, hidden, posted, text_of

ADA = {"subjects": {"email": PEOPLE[0]}}


@pytest.mark.extended
def test_a_request_from_preview_to_certificate(loaded, admin):
    site = loaded.site
    reach = posted(admin, "/requests/preview", ADA)
    assert (reach["items"], [each["delete"] for each in reach["resources"]]) == (2, [1])
    assert got(admin, "/requests")["entries"] == []
    dag_id = site.maintain().dag_id

    made = posted(admin, "/requests", {**ADA, "reference": "DSR-7", "due": "2031-01-01"}, 201)
    with create_session() as session:
        assert session.query(AssetDagRunQueue).filter_by(target_dag_id=dag_id).count() == 1
    path = f"/requests/{made['id']}"
    found = got(admin, path)
    assert (found["state"], found["requested_by"], found["remaining"]["copies"]) == ("open", "alex", 1)
    assert got(admin, f"{path}/certificate")["outcome"] == "incomplete"
    assert "In progress" in text_of(admin.get(f"/dgs{path}"))

    site.maintain()
    assert site.warehouse.column("people", "id") == [2, 3, 4]
    assert "s data was erased: 1 row was removed" in text_of(admin.get(f"/dgs{path}"))
    for form in ("json", "html"):
        file = admin.get(f"{API}{path}/certificate", params={"format": form})
        assert file.headers["content-disposition"] == f'attachment; filename="certificate-{made["id"]}.{form}"'
        assert DgsHook().verify_certificate(file.text)["outcome"] == "complete"


@pytest.mark.extended
def test_the_form_erases_exactly_what_was_previewed(shop, admin):
    typed = {"kind": "email", "values": f'"{PEOPLE[0]}"\r\n{PEOPLE[2]}\r\nnobody@example.test', "reason": "<&> 'é'"}
    preview = admin.post("/dgs/requests/new", data={**typed, "step": "preview"})
    assert "No tracked item matches 1 of these subjects" in text_of(preview)
    assert PEOPLE[2] in text_of(admin.post("/dgs/requests/new", data={**hidden(preview), "step": "edit"}))
    assert DgsHook().requests(closed=True) == []
    made = admin.post("/dgs/requests/new", data={**hidden(preview), "step": "erase"})
    assert "<&> 'é'" in text_of(admin.get(made.headers["location"]))
    shop.site.maintain()
    assert shop.site.warehouse.column("people", "id") == [2, 4]


def test_a_large_request_is_shown_as_last_seen(shop, admin, monkeypatch):
    monkeypatch.setattr(requests, "LARGE", 0)
    made = posted(admin, "/requests", json.loads(blocks("docs/guides/ui.md", "json")[0]), 201)
    assert_shown("docs/guides/ui.md", json.dumps(made, indent=2))
    path = "/dgs/requests/" + made["id"]
    assert "filled in by the next maintenance run" in text_of(admin.get(path))
    DgsHook().requests()
    assert "1 copy awaiting deletion" in text_of(admin.get(path))
    shop.site.maintain()
    assert "Nothing is left to wait for" in text_of(admin.get(path))


@pytest.mark.extended
def test_a_hold_keeps_a_row_until_its_release(shop, admin):
    site = shop.site
    form = {"step": "place", "kind": "email", "values": PEOPLE[0], "items": "6, dgs:7", "reason": "A case"}
    assert admin.post("/dgs/holds/new", data=form).status_code == 303
    site.erase(email=PEOPLE)
    assert site.warehouse.column("people", "id") == [1, 2, 3]
    assert "1 subject and 1 linked 4 items" in text_of(admin.get("/dgs/holds"))
    released = agreed(admin, admin.post("/dgs/holds", data={"hold": "1", "reason": "Settled"}))
    assert "by alex Released because Settled" in text_of(admin.get(released.headers["location"]))
    site.maintain()
    assert site.warehouse.column("people", "id") == []


@pytest.mark.extended
def test_a_resource_can_be_held(shop, admin):
    table = got(admin, "/resources")["entries"][0]
    hold = posted(admin, "/holds", {"resources": [table["id"]], "reason": "An audit"}, 201)
    assert got(admin, "/resources")["entries"][0]["holds"] == [hold["id"]]
    shop.site.erase(email=PEOPLE[0])
    assert shop.site.warehouse.column("people", "id") == [1, 2, 3, 4]


def test_filters_are_checked_saved_edited_and_removed(site, admin):
    def shown(path):
        return unescape(re.search(r"<textarea[^>]*>\n(.*?)</textarea>", admin.get(path).text, re.S)[1])

    new, edit, hook = "/dgs/filters/edit", "/dgs/filters/edit?id=outgoing", DgsHook()
    example = shown(new)
    assert "not saved yet" in text_of(admin.post(new, data={"criteria": example, "step": "check"}))
    wrong = admin.post(new, data={"criteria": example.replace("^[^@]+", "(("), "step": "save"})
    assert re.search(r"Criterion number 1 .*pattern.* No filter was changed.*'\(\('", text_of(wrong, 400))
    assert hook.filters() == {}

    assert admin.post(new, data={"criteria": example, "step": "save"}).status_code == 303
    assert hook.test_filter("outgoing", {"email": "kit@example.test"})["record"] == {"email": "***@example.test"}
    assert "already" in text_of(admin.post(new, data={"criteria": example, "step": "save"}), 409)
    renamed = shown(edit).replace("outgoing", "other")
    assert "not 'outgoing'" in text_of(admin.post(edit, data={"criteria": renamed, "step": "save"}), 400)
    admin.post(edit, data={"criteria": shown(edit), "step": "save"})
    assert [change.who for change in hook.filter_history()] == ["alex"]  # saving it as shown changed nothing
    submit(admin, admin.post(edit, data={"step": "remove"}), "Remove")
    assert hook.filters() == {}


def test_a_filters_id_may_have_a_slash(new_site, admin):
    new_site("sqlite")
    criterion = {"filterID": "a/b c", "cardinality": 0.1, "type": "*", "source": "n", "min": 2, "equals": 1}
    answer = admin.put(f"{API}/filters/a/b c", json={"criteria": [{**criterion, "action": "ALLOW"}]})
    assert "can never match" in answer.json()["warnings"][0]
    assert got(admin, "/filters/a%2Fb%20c")["criteria"] == DgsHook().filters()["a/b c"]


def test_a_reused_id_waits_for_one_of_two_buttons(shop, admin):
    ledger, kinds = DgsHook().ledger("crm"), ["email", "account"]
    ledger.register([NewItem(subjects={"email": "first@x.test", "account": 3}, identifies=kinds)])
    page = f"/dgs/requests/{ledger.erase({'email': 'first@x.test'}).id}"
    ids = ledger.register([NewItem(subjects={"email": "second@x.test", "account": 3}, identifies=kinds)])
    assert "It is someone else's… Erase its rows too…" in text_of(admin.get(page))
    assert "has let go of 1 erased id" in text_of(admin.post(page, data={}))
    agreed(admin, question := admin.post(f"{page}/reused", data={}))
    assert "nothing was changed" in text_of(agreed(admin, question))
    assert "Erase its rows too" not in text_of(admin.get(page))
    assert set(ledger.statuses(ids).values()) == {"REGISTERED"}


def test_a_shared_value_waits_for_the_button_or_the_api(shop, admin):
    ledger, kinds = DgsHook().ledger("crm"), ["email", "account"]
    addresses = enumerate(["home@x.test", "desk@x.test"] * 2)
    ids = ledger.register([NewItem(subjects={"email": e, "account": n}, identifies=kinds) for n, e in addresses])
    typed = {"kind": "email", "values": "home@x.test", "step": "preview"}
    assert "2 people have" in text_of(admin.post("/dgs/requests/new", data=typed))
    home, desk = (posted(admin, "/requests", {"subjects": {"email": f"{e}@x.test"}}, 201) for e in ("home", "desk"))
    assert home["awaiting_confirmation"] == got(admin, f"/requests/{home['id']}")["awaiting_confirmation"] == [2]
    assert "Erase all 2 people… Needs a decision" in text_of(admin.get(f"/dgs/requests/{home['id']}"))
    assert set(ledger.statuses(ids).values()) == {"REGISTERED"}
    question = admin.post(f"/dgs/requests/{home['id']}", data={})
    assert "2 people have the 1 shared value" in text_of(question)
    assert set(ledger.statuses(ids).values()) == {"REGISTERED"}
    agreed(admin, question)
    assert "nothing was changed" in text_of(agreed(admin, question))
    assert [ledger.statuses(ids)[item] for item in ids] == ["REVOKED", "REGISTERED"] * 2
    assert "Erase all" not in text_of(admin.get(f"/dgs/requests/{home['id']}"))
    assert posted(admin, f"/requests/{desk['id']}/include-shared", {}) == {"confirmed": 1}
    assert set(ledger.statuses(ids).values()) == {"REVOKED"}
