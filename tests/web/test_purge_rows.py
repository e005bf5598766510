"""A person's rows in purge targets, on the pages and in the REST API."""

import pytest

from airflow_provider_dgs.hooks import DgsHook
from airflow_provider_dgs.maintenance import purge_dag
from tests.support.purging import KIT, people
from tests.support.web import posted, text_of

BODY = {"subjects": {"email": KIT}}


@pytest.fixture
def site(new_site):
    site = new_site("sqlite")
    site.run(purge_dag(site.dag().dag_id, people(site.shop)))
    return site


def pages(client, address):
    form = {"kind": "email", "values": address, "step": "preview"}
    return [text_of(client.post(path, data=form)) for path in ("/dgs/trace", "/dgs/requests/new")]


def test_the_spelling_is_doubted_only_if_every_target_was_searched_in_vain(site, admin):
    for path in ("/subjects/trace", "/requests/preview"):
        assert [each["remove"] for each in posted(admin, path, BODY)["purge_rows"]] == [1]
    for page in pages(admin, KIT):
        assert ("people 1 1 0 0" in page, "spelling" in page, "has ever had" in page) == (True, False, False)
    assert all("Check the spelling" in page for page in pages(admin, "nobody@example.test"))
    site.shop.run("DROP TABLE people")
    for page in pages(admin, "nobody@example.test"):
        assert ("is missing" in page, "Not searched" in page, "spelling" in page) == (True, True, False)


def test_a_target_is_searched_only_for_those_who_may_read_its_dag(site, log_in, restrict):
    restrict("another")
    lee = log_in("op", "lee")
    found = posted(lee, "/subjects/trace", BODY)
    assert (found["purge_rows"], found["other_purge_targets"]) == ([], 1)
    page = text_of(lee.post("/dgs/trace", data={"kind": "email", "values": KIT}))
    assert ("Not searched: 1 purge target" in page, "spelling" in page) == (True, False)


@pytest.mark.extended
def test_a_requests_page_shows_late_rows_and_the_last_search(site, admin, monkeypatch):
    request = DgsHook().erase({"email": KIT}).id
    monkeypatch.setenv("AIRFLOW__DGS__RECHECK_HOURS", "0")
    site.maintain()
    site.shop.run(f"INSERT INTO people VALUES (8, '{KIT}'), (9, '{KIT}')")
    site.maintain()
    (entry,) = DgsHook().certificate(request)["purges"]
    assert f"3 0 2 0 0 0 {entry['searched_at'][:10]}" in text_of(admin.get(f"/dgs/requests/{request}"))
