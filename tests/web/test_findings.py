"""Findings over the REST API and on a request's page, judged in the warehouse."""

import re

import pytest

from tests.support.dags import PEOPLE
from tests.support.inspections import having
from tests.support.web import API, agreed, got, posted, text_of


def mark(page, name):
    return re.search(rf'name="{name}" value="([^"]*)"', page.text)[1]


def answer(client, path, **form):
    """Send a form, and say yes to its question."""
    return client.post(path, data={**form, "confirmed": mark(client.post(path, data=form), "confirmed")})


def found_in(site, admin, *statements):
    """Erase the first person, and give the addresses of their request and of its findings' forms."""
    site.warehouse.run(*statements)
    request = posted(admin, "/requests", {"subjects": {"email": PEOPLE[0]}}, 201)["id"]
    site.maintain()
    path = f"/dgs/requests/{request}"
    return path, *(f"{path}/findings/{each['id']}" for each in got(admin, "/findings")["entries"])


@pytest.mark.extended
def test_findings_are_settled_over_the_api_and_on_the_page(loaded, admin):
    site = loaded.site
    site.warehouse.run(
        "CREATE TABLE saved AS SELECT email FROM people",
        "CREATE TABLE tickets AS SELECT 'Call ' || email AS \"<b>body\" FROM people",
    )
    request = posted(admin, "/requests", {"subjects": {"email": PEOPLE[0]}}, 201)["id"]
    site.maintain()
    saved, ticket = got(admin, f"/findings?request_id={request}")["entries"]
    page = admin.get(path := f"/dgs/requests/{request}")
    assert ("Needs a decision" in text_of(page), "<b>body" in page.text, PEOPLE[0] in page.text) == (True, False, False)
    assert admin.post(f"{API}/findings/{ticket['id']}/purge").status_code == 400
    assert admin.post(f"{API}/findings/999/purge").status_code == 404

    refused = admin.post(f"{path}/findings/{ticket['id']}", data={"step": "accept", "reason": f"For {PEOPLE[0]}"})
    assert "contains one of the subjects" in text_of(refused, 400)
    assert posted(admin, f"/findings/{ticket['id']}/accept", {"reason": "A claim"})["state"] == "accepted"
    assert answer(admin, f"{path}/findings/{ticket['id']}", step="reopen").status_code == 303
    answer(admin, f"{path}/findings/{ticket['id']}", step="accept", reason="A <claim>", always="1")
    answer(admin, f"{path}/findings/{saved['id']}", step="purge")
    site.maintain()
    assert (having(site.warehouse, PEOPLE[0]), got(admin, "/findings")["entries"]) == (["tickets"], [])
    text = text_of(admin.get(path))
    assert ("Complete, with exceptions" in text, "alex: A <claim>" in text) == (True, True)


def test_a_purge_says_what_would_go_and_asks_again_if_that_changes(shop, admin):
    site = shop.site
    letters = f"CREATE TABLE letters AS SELECT email AS sender, '{PEOPLE[3]}' AS recipient FROM people"
    request, finding = found_in(site, admin, letters)
    assert "--anyway" not in admin.get(request).text
    asked = admin.post(finding, data={"step": "purge"})
    assert re.search(r"deletes 1 whole row of \S*letters.*may be someone else's.*purge them anyway", text_of(asked))
    posted(admin, "/requests", {"subjects": {"email": PEOPLE[1]}}, 201)
    again = text_of(admin.post(finding, data={"step": "purge", "confirmed": mark(asked, "confirmed")}))
    assert re.search("Something changed since you were asked.*deletes 2 whole rows", again)
    site.maintain()
    assert site.warehouse.column("letters", "sender") == PEOPLE

    assert answer(admin, finding, step="purge").status_code == 303
    assert "dgs " not in text_of(admin.get(request))
    assert answer(admin, finding, step="call_off").status_code == 303
    site.maintain()
    assert site.warehouse.column("letters", "sender") == PEOPLE
    answer(admin, finding, step="purge")
    site.maintain()
    assert site.warehouse.column("letters", "sender") == PEOPLE[2:]


def test_a_decision_on_a_finding_that_has_changed_is_refused(shop, admin):
    request, finding = found_in(shop.site, admin, "CREATE TABLE saved AS SELECT email FROM people")
    seen = mark(admin.get(request), "seen")
    assert admin.post(finding, data={"step": "accept", "reason": "A claim", "seen": seen}).status_code == 303
    for form in ({"step": "purge"}, {"step": "accept", "reason": "Another", "always": "1"}):
        assert "nothing was done. It is now accepted by alex" in text_of(
            admin.post(finding, data=form | {"seen": seen}), 400
        )
    assert [each["reason"] for each in got(admin, "/findings", settled=True)["entries"]] == ["A claim"]


def test_a_decision_that_reaches_other_requests_names_them_and_asks(shop, admin):
    def states():
        return [each["state"] for each in got(admin, "/requests")["entries"]]

    other = posted(admin, "/requests", {"subjects": {"email": PEOPLE[1]}}, 201)["id"]
    request, *_ = found_in(shop.site, admin, "CREATE TABLE saved AS SELECT email FROM people")
    (own,) = (each["id"] for each in got(admin, "/findings")["entries"] if each["request"] != other)
    asked = admin.post(f"{request}/findings/{own}", data={"step": "accept", "reason": "A claim", "always": "1"})
    assert (states(), f"findings of 1 other request: {other[:8]}" in text_of(asked)) == (["open"] * 2, True)
    agreed(admin, asked)
    asked = admin.post(f"{request}/findings/{own}", data={"step": "reopen"})
    assert (states(), f"also opens 1 other request: {other[:8]}" in text_of(asked)) == (["closed"] * 2, True)
    agreed(admin, asked)
    assert states() == ["open"] * 2
