"""Making a request on the pages, with a wait or without, and withdrawing or beginning it."""

import re

import pytest
from airflow.sdk.exceptions import AirflowFailException

from airflow_provider_dgs import SqlTable
from airflow_provider_dgs.hooks import DgsHook
from airflow_provider_dgs.maintenance import purge_dag
from airflow_provider_dgs.operators import DgsEraseOperator
from airflow_provider_dgs.sensors import DgsErasureSensor
from airflow_provider_dgs.triggers.erasure import DgsErasureTrigger
from tests.support.purging import ADA, KIT, NOOR, people
from tests.support.waiting import END_WAITS
from tests.support.web import got, hidden, posted, text_of

NEW = "/dgs/requests/new"
BODY = {"subjects": {"email": KIT}}


@pytest.fixture
def site(new_site):
    site = new_site("sqlite")
    site.run(purge_dag(site.dag().dag_id, people(site.shop)))
    return site


def previewed(client, address=KIT, **fields):
    return client.post(NEW, data={"kind": "email", "values": address, "step": "preview", **fields})


def chosen(response):
    return re.findall(r'<option value="(\w+)" selected', response.text)


def confirmed(client, preview, **fields):
    return client.post(NEW, data={**hidden(preview), "step": "erase", **fields})


def states():
    return [each.state for each in DgsHook().requests(closed=True)]


@pytest.mark.extended
def test_the_form_proposes_a_wait_and_the_page_withdraws_the_request(site, admin):
    preview = previewed(admin, reference="DSR-1")
    assert "1 untracked row would be purged. No reload brings a purged row back." in text_of(preview)
    assert (chosen(preview), chosen(previewed(admin, "nobody@example.test"))) == (["3d"], [])
    page = confirmed(admin, preview, wait="3d").headers["location"]
    assert "Waiting until" in text_of(admin.get(page))
    assert re.search(r"DSR-1 Waiting .* begins 20", text_of(admin.get("/dgs/requests?state=waiting")))
    assert "DSR-1" not in text_of(admin.get("/dgs/suppressions"))
    assert "needs a reason" in text_of(admin.post(f"{page}/withdraw", data={}), 400)
    question = admin.post(f"{page}/withdraw", data={"reason": "Wrong person"})
    assert ("Withdraw request DSR-1?" in text_of(question), states()) == (True, ["waiting"])
    assert admin.post(f"{page}/withdraw", data=hidden(question)).headers["location"] == page
    assert re.search("alex withdrew this request .* Wrong person", text_of(admin.get(page)))
    assert "cannot begin" in text_of(admin.post(f"{page}/begin"), 400)
    site.ledger_database.run(END_WAITS)
    site.maintain()
    assert (site.shop.column("people", "email"), states()) == ([ADA, KIT, NOOR], ["withdrawn"])


def test_begin_now_asks_with_todays_rows_and_ends_the_withdrawing(site, admin):
    page = "/dgs/requests/" + posted(admin, "/requests", {**BODY, "wait": "3d"}, 201)["id"]
    withdrawal = admin.post(f"{page}/withdraw", data={"reason": "A slip"})
    question = admin.post(f"{page}/begin")
    assert "It purges 1 row in" in text_of(question)
    site.shop.run(f"INSERT INTO people VALUES (4, '{KIT}')")
    question = admin.post(f"{page}/begin", data=hidden(question))
    assert ("It purges 2 rows in" in text_of(question), states()) == (True, ["waiting"])
    assert admin.post(f"{page}/begin", data=hidden(question)).status_code == 303
    assert "can no longer be withdrawn" in text_of(admin.post(f"{page}/withdraw", data=hidden(withdrawal)), 400)
    assert states() == ["open"]


def test_a_confirmation_erases_no_more_than_was_shown_and_only_once(site, admin):
    preview = previewed(admin)
    site.shop.run(f"INSERT INTO people VALUES (4, '{KIT}')")
    assert "Confirm the erasure" in text_of(confirmed(admin, preview, shown="[nonsense"))
    assert "Something changed" in text_of(confirmed(admin, preview, values=ADA))
    again = confirmed(admin, preview, wait="1d")
    assert re.search("Something changed .* 2 untracked rows", text_of(again))
    assert (chosen(again), states()) == (["1d"], [])
    site.shop.run("DELETE FROM people WHERE id = 4")  # less than was shown needs no question
    assert confirmed(admin, again, wait="none").status_code == 303
    assert "No second request was made" in text_of(confirmed(admin, again, wait="none"), 400)
    assert ("An earlier request has erased this person" in text_of(previewed(admin)), states()) == (True, ["open"])


def test_a_target_that_cannot_be_searched_gets_a_wait_too(site, admin):
    preview = previewed(admin, "nobody@example.test")
    site.shop.run("DROP TABLE people")
    again = confirmed(admin, preview)
    assert ("rows may be purged there" in text_of(again), chosen(again), states()) == (True, ["3d"], [])


@pytest.mark.extended
def test_the_api_warns_waits_and_withdraws(site, admin):
    body = {**BODY, "reference": "DSR-1", "wait": "12h"}
    made = posted(admin, "/requests", body, 201)
    warned = posted(admin, "/requests/preview", body)["warnings"]
    assert {each["kind"]: each["requests"] for each in warned} == {"reference": [made["id"]], "waiting": [made["id"]]}
    assert "year 27" in posted(admin, "/requests", {**BODY, "due": "0027-01-01"}, 400)["detail"]
    (entry,) = got(admin, "/requests", state="open")["entries"]
    assert (entry["state"], entry["begins_at"]) == ("waiting", made["begins_at"])
    assert posted(admin, "/requests/DSR-1/withdraw", {"reason": "A slip"})["withdrawn_by"] == "alex"
    assert got(admin, "/requests/DSR-1/certificate")["outcome"] == "withdrawn"
    assert [got(admin, "/requests", state=each)["total_entries"] for each in ("open", "withdrawn")] == [0, 1]


@pytest.mark.extended
def test_an_operators_request_waits_for_maintenance_and_its_sensor_for_both(site):
    with site.dag() as dag:
        source = SqlTable("shop", "people", where="id = 2")
        DgsEraseOperator(task_id="erase", source=source, subjects={"email": "email"}, wait="{{ 1 + 2 }}d")
    made, wrong = site.run(dag).xcom("erase"), DgsHook().erase({"email": ADA}, wait="1d").id
    sensors = [DgsErasureSensor(task_id="wait", request=each) for each in (made, wrong)]
    trigger = DgsErasureTrigger(wrong, "dgs_default", 0, 0)
    assert (made["begins_at"] > made["due"], any(each.poke({}) for each in sensors)) == (False, False)
    assert not trigger._is_over()
    DgsHook().withdraw_request(wrong, reason="A slip")
    assert trigger._is_over()
    with pytest.raises(AirflowFailException, match="withdrawn before it began"):
        sensors[1].poke({})
    site.ledger_database.run(END_WAITS)
    site.maintain()
    assert site.shop.column("people", "email") == [ADA, NOOR]
    assert sensors[0].poke({}).xcom_value["outcome"] == "complete"


def test_only_officers_see_whom_a_request_waits_to_erase(site, admin, log_in):
    page = f"/dgs/requests/{(request := DgsHook().erase({'email': KIT}, wait='1d').id)}"
    assert [KIT in user.get(page).text for user in (admin, log_in("viewer"))] == [True, False]
    posted(admin, f"/requests/{request}/withdraw", {"reason": "Wrong person"})
    assert KIT not in admin.get(page).text
