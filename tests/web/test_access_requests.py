"""Access requests on the pages and in the REST API."""

import re

import pytest

from airflow_provider_dgs.hooks import DgsHook
from tests.support.dags import PEOPLE
from tests.support.exports import Unzipped
from tests.support.web import API, add_letters, got, hidden, posted, text_of

KIT, OTHER = PEOPLE[:2]
TYPED = {"kind": "email", "values": KIT, "reference": "SAR-1"}
NEW = "/dgs/access-requests/new"


@pytest.fixture
def site(shop):
    add_letters(shop.site, KIT, OTHER)
    return shop.site


@pytest.fixture
def path(site, admin):
    made = posted(admin, "/access-requests", {"subjects": {"email": KIT}, "reference": "SAR-1"}, 201)
    site.maintain()
    return f"/access-requests/{made['id']}"


def press(client, shown, step=None, **more):
    """Send the form of a page that was shown."""
    return client.post(shown.url, data=hidden(shown) | ({"step": step} if step else {}) | more)


def ids_in(answer):
    assert answer.headers["content-type"] == "application/zip"
    return Unzipped(answer.content).column()


def test_a_request_is_made_once_and_gathered_by_maintenance(site, admin):
    shown = admin.post(NEW, data=TYPED | {"step": "preview"})
    assert re.search(r"people 1 .*letters Yet to be searched", text_of(shown))
    assert got(admin, "/access-requests")["entries"] == []
    page = press(admin, shown, "make").headers["location"]
    assert "so no other was made" in text_of(press(admin, shown, "make"))
    assert [each["state"] for each in got(admin, "/access-requests")["entries"]] == ["gathering"]
    assert "Download" not in text_of(admin.get(page))
    site.maintain()
    assert "has 1 row, and leaves out the 3 that nobody has decided on" in text_of(admin.get(page))
    answer = press(admin, admin.get(page), "download")
    assert (ids_in(answer), OTHER in Unzipped(answer.content).text) == ({"people": [1]}, False)
    assert "SAR-1 Answered" in text_of(admin.get("/dgs/access-requests"))
    actions = [each["action"] for each in got(admin, "/audit")["entries"] if each["who"] == "alex"]
    assert {"looked up", "made", "downloaded"} <= set(actions)
    assert KIT not in repr(site.ledger_database.rows("dgs_changes"))


def test_only_ticked_rows_are_included_and_no_stale_page_counts(path, admin):
    before, (group,) = admin.get(f"/dgs{path}"), got(admin, f"{path}/package")["groups"]
    review = f"{path}/groups/{group['id']}"
    first = admin.get(f"/dgs{review}?limit=2")
    assert ("<b>letter 1" in text_of(first), "<b>letter" in first.text) == (True, False)
    second = admin.get(press(admin, first, "ticked", **{"row 2": "on"}).headers["location"])
    assert press(admin, second, "ticked", **{"row 3": "on"}).headers["location"] == f"/dgs{path}"
    assert "since you opened them" in text_of(press(admin, first, "all"), 400)
    assert "has changed since you looked" in text_of(press(admin, before, "download"), 400)
    assert ids_in(admin.post(f"{API}{path}/download")) == {"letters": [2, 3], "people": [1]}
    assert [row["receiver"] for row in got(admin, review)["rows"].values()] == [OTHER] * 3
    assert [posted(admin, f"{review}/{step}", {})["rows"] for step in ("include", "leave-out")] == [4, 1]


@pytest.mark.extended
@pytest.mark.parametrize(("step", "state"), [("gather", "gathering"), ("discard", "withdrawn")])
def test_a_package_is_destroyed_only_after_a_question(path, admin, step, state):
    asked = admin.post(f"/dgs{path}", data={"step": step})
    assert "The package with 1 row is destroyed" in text_of(asked)
    assert got(admin, path)["state"] == "review"
    assert press(admin, asked).status_code == 303
    assert (got(admin, path)["state"], admin.post(f"{API}{path}/download").status_code) == (state, 400)


@pytest.mark.extended
def test_an_open_page_gives_nothing_once_the_person_is_erased(path, admin):
    shown, (group,) = admin.get(f"/dgs{path}"), got(admin, f"{path}/package")["groups"]
    DgsHook().erase({"email": KIT})
    for answer in (press(admin, shown, "download"), admin.get(f"/dgs{path}/groups/{group['id']}")):
        assert ("Person erased" in text_of(answer, 400), KIT in answer.text) == (True, False)


def test_a_mistake_brings_the_form_back(shop, admin):
    answer = admin.post(NEW, data=TYPED | {"step": "preview", "withhold:secrte": "on"})
    assert ("would withhold nothing" in text_of(answer, 400), KIT in answer.text) == (True, True)
    assert "No access request has that id" in text_of(admin.get("/dgs/access-requests/none"), 404)


@pytest.mark.extended
def test_an_erasure_and_an_access_request_warn_of_each_other(path, admin):
    erasure = admin.post("/dgs/requests/new", data={"kind": "person", "values": "1", "step": "preview"})
    assert ("An erasure destroys its package" in text_of(erasure), f"/dgs{path}" in erasure.text) == (True, True)
    waiting = DgsHook().erase({"email": OTHER}, wait="1d")
    found = posted(admin, "/access-requests/preview", {"subjects": {"email": OTHER}, "reference": "sar-1"})
    assert (waiting.warnings, found["erasures"]) == ([], [waiting.id])
    assert found["notes"] == ["An earlier access request has the same reference."]
