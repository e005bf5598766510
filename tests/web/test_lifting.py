"""Lifting asks first, and says what it did and what cannot return."""

from airflow_provider_dgs.hooks import DgsHook
from airflow_provider_dgs.maintenance import purge_dag
from tests.support import purging
from tests.support.dags import PEOPLE
from tests.support.web import got, hidden, posted, text_of

PAGE = "/dgs/suppressions"
ADA, KIT = PEOPLE[:2]


def kept_out(client):
    return [each["subjects"] for each in got(client, "/suppressions")["entries"]]


def test_lifting_asks_and_then_lets_people_in_again(shop, admin):
    site = shop.site
    purging.fill(site.shop, "leads", "email text", ADA, ADA, PEOPLE[3])
    site.run(purge_dag(site.dag().dag_id, purging.table("leads", email="email")))
    DgsHook().erase({"email": [ADA, KIT]}, reference="T-1")
    site.maintain()
    asked = admin.post(PAGE, data={"kind": "email", "values": ADA})
    for words in ("This lifts 2 suppressions of request T-1", "Gone for good: 2 purged rows", "4 revoked items"):
        assert words in text_of(asked)
    assert (kept_out(admin), "lifted" in repr(got(admin, "/audit"))) == ([4], False)
    done = admin.post(PAGE, data=hidden(asked))
    assert ("Lifted 2 suppressions" in text_of(done), "Gone for good" in done.text, kept_out(admin)) == (
        True,
        True,
        [2],
    )
    assert "Nothing was lifted" in text_of(admin.post(PAGE, data=hidden(asked)), 404)
    site.run(shop.dag)
    assert site.warehouse.column("people", "id") == [1, 3, 4]


def test_a_typo_is_no_success_and_none_can_be_forged(shop, admin):
    DgsHook().erase({"email": ADA})
    assert "Check its spelling" in text_of(admin.post(PAGE, data={"kind": "email", "values": KIT}), 404)
    assert "Check its spelling" in posted(admin, "/suppressions/lift", {"subjects": {"email": KIT}}, 404)["detail"]
    assert 'class="note good' not in admin.get(f"{PAGE}?lifted=3").text
    done = posted(admin, "/suppressions/lift", {"subjects": {"email": [ADA, KIT]}})
    assert (done["lifted"], done["not_suppressed"]) == (2, 1)


def test_it_says_what_keeps_the_person_out_all_the_same(shop, admin):
    for reference, wait in (("T-1", None), ("T-2", None), ("T-3", "1d")):
        DgsHook().erase({"email": ADA}, reference=reference, wait=wait)
    done = admin.post(PAGE, data=hidden(admin.post(PAGE, data={"request": "T-1"})))
    for words in ("lets nobody in again", "Still suppressed through request T-2: 2 identifiers", "T-3 begins"):
        assert words in text_of(done)
    assert 'class="note good' not in done.text
    by_link = posted(admin, "/suppressions/lift/preview", {"subjects": {"person": 1}})
    assert (by_link["lifted"], by_link["still_suppressed"], kept_out(admin)) == (1, 1, [2])


def test_someone_whose_request_still_waits_is_not_taken_for_a_typo(shop, admin):
    DgsHook().erase({"email": ADA}, reference="T-1", wait="1d")
    text = text_of(admin.post(PAGE, data={"kind": "email", "values": ADA}), 404)
    assert ("T-1 begins" in text, "spelling" in text) == (True, False)
