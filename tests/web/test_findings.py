"""Findings over the REST API and on a request's page, judged in the warehouse."""

from tests.support.dags import PEOPLE
from tests.support.inspections import having
from tests.support.web import API, got, posted, text_of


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
    assert admin.post(f"{path}/findings/{ticket['id']}", data={"step": "reopen"}).status_code == 303
    admin.post(f"{path}/findings/{ticket['id']}", data={"step": "accept", "reason": "A <claim>", "always": "1"})
    admin.post(f"{path}/findings/{saved['id']}", data={"step": "purge"})
    site.maintain()
    assert (having(site.warehouse, PEOPLE[0]), got(admin, "/findings")["entries"]) == (["tickets"], [])
    text = text_of(admin.get(path))
    assert ("Complete, with exceptions" in text, "alex: A <claim>" in text) == (True, True)
