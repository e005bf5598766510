"""The menu, and the page of what needs a privacy officer today."""

import re
from datetime import datetime, timedelta, timezone

import pytest

from airflow_provider_dgs.hooks import DgsHook
from airflow_provider_dgs.hooks.ledger_access import LedgerAccess
from tests.support.dags import PEOPLE, add_people
from tests.support.web import got, people_dag, posted, text_of


def menu(response):
    return re.findall(
        r'href="([^"]*)"[^>]*>([^<]*)', response.text.partition('<nav class="menu"')[2].split("</nav>")[0]
    )


def erase(address, reference, days):
    """Make a request that is due in so many days."""
    request = DgsHook().erase({"email": address}, reference=reference).id
    due = datetime.now(timezone.utc).date() + timedelta(days)
    with LedgerAccess().ledger._db.write() as tx:
        tx.run("UPDATE dgs_requests SET due = :due WHERE id = :id", due=str(due), id=request)
    return request


def needs(client, **query):
    entries = got(client, "/today", **query)["entries"]
    return [(each["reference"], {need["sort"]: need["count"] for need in each["needs"]}) for each in entries]


def test_the_menu_has_only_what_the_user_may_open(shop, log_in, admin, restrict):
    restrict(shop.dag.dag_id)
    shown = {}
    for name, client in {"admin": admin, "viewer": log_in("viewer"), "lee": log_in("op", "lee")}.items():
        groups = menu(client.get("/dgs/"))[:3]
        links = dict(link for href, _ in groups for link in menu(client.get(href))[3:])
        assert {href: status for href in links if (status := client.get(href).status_code) != 200} == {}
        shown[name] = groups[0][0], client.get("/dgs/start").headers["location"], set(links.values())
    assert [each[:2] for each in shown.values()] == [
        ("/dgs/today",) * 2,
        ("/dgs/today", "/dgs/"),
        ("/dgs/trace", "/dgs/"),
    ]
    assert shown["admin"][2] - shown["viewer"][2] == {"Access requests", "Audit", "Discover"}
    assert shown["lee"][2] == {"Trace", "Catalog", "Quality", "Overview", "Failures", "Deletions", "Resources"}


@pytest.mark.extended
def test_today_lists_late_requests_then_those_due_soon_then_decisions(loaded, admin):
    site = loaded.site
    page = text_of(admin.get("/dgs/today"))
    assert ("No request needs you today" in page, "Maintenance has never run" in page) == (True, True)
    site.warehouse.run(f"CREATE TABLE saved AS SELECT email FROM people WHERE email = '{PEOPLE[0]}'")
    DgsHook().place_hold(subjects={"email": PEOPLE[1]}, reason="A case")
    found = erase(PEOPLE[0], "found", 20)
    erase(PEOPLE[1], "held", -3)
    erase(PEOPLE[2], "closed", -5)
    site.maintain()
    erase("soon@example.test", "soon", 7)
    erase("later@example.test", "later", 8)
    assert needs(admin) == [("held", {"late": 3}), ("soon", {"due_soon": 7}), ("found", {"findings": 1})]
    assert needs(admin, limit=1, offset=1) == [("soon", {"due_soon": 7})]
    page = admin.get("/dgs/today")
    assert "It was due 3 days ago. Only a legal hold keeps it open." in text_of(page)
    assert (f'href="/dgs/requests/{found}#findings"' in page.text, "example.test" in page.text) == (True, False)

    posted(admin, f"/findings/{got(admin, '/findings')['entries'][0]['id']}/purge", {})
    assert "found" not in dict(needs(admin))


def test_a_wait_that_is_about_to_end_comes_first_and_shows_in_a_trace(shop, admin):
    erase(PEOPLE[0], "late", -1)
    soon = DgsHook().erase({"email": PEOPLE[1]}, reference="soon", wait="1d").id
    DgsHook().erase({"email": PEOPLE[2]}, reference="later", wait="5d")
    assert needs(admin) == [("soon", {"about_to_begin": 0}), ("late", {"late": 1})]
    assert "withdraw it now" in text_of(admin.get("/dgs/today"))
    traced = admin.post("/dgs/trace", data={"kind": "email", "values": PEOPLE[1]})
    assert f"To be erased by request {soon[:8]}" in text_of(traced)
    DgsHook().withdraw_request(soon, reason="A mistake")
    assert needs(admin) == [("late", {"late": 1})]


@pytest.mark.extended
def test_a_shared_value_needs_a_decision_before_maintenance_has_run(new_site, admin):
    site = add_people(new_site("sqlite"))
    site.shop.run(f"UPDATE people SET email = '{PEOPLE[0]}'")
    site.run(people_dag(site))
    erase(PEOPLE[0], "shared", 20)
    assert needs(admin) == [("shared", {"shared_values": 1})]


def test_an_access_request_is_listed_until_its_package_is_downloaded(shop, admin, log_in, tmp_path):
    def ask(reference="SAR-1", **terms):
        return hook.export({"email": PEOPLE[0]}, reference=reference, **terms).request.id

    hook = DgsHook()
    ask(keep_days=1)
    assert needs(admin) == [("SAR-1", {"expiring": 0, "download": 0})]
    assert "which is destroyed at" in text_of(admin.get("/dgs/today"))
    with LedgerAccess().ledger._db.write() as tx:
        tx.run("UPDATE dgs_exports SET expires_at = expires_at - 2 * 86400")
    assert needs(admin) == [("SAR-1", {"expired": 0})]
    shop.site.warehouse.run("ALTER TABLE people RENAME TO moved")
    request = ask("sar-1")
    assert needs(admin) == [("sar-1", {"incomplete": 1})]
    assert f'href="/dgs/access-requests/{request}"' in admin.get("/dgs/today").text
    assert needs(log_in("viewer")) == []
    shop.site.warehouse.run("ALTER TABLE moved RENAME TO people")
    hook.gather_access(request)
    hook.download_package(request, tmp_path / "package.zip")
    assert needs(admin) == []
