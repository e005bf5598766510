"""The overview's figures, on small ledgers and large."""

import threading
from datetime import datetime, timedelta, timezone

import pytest

from airflow_provider_dgs import NewItem
from airflow_provider_dgs.hooks import DgsHook
from airflow_provider_dgs.hooks.ledger_access import LedgerAccess
from airflow_provider_dgs.ledger import overview
from tests.support.dags import PEOPLE
from tests.support.web import got, text_of


def sql(statement):
    with LedgerAccess().ledger._db.write() as tx:
        tx.run(statement)


def present(counts):
    return {status: count for status, count in counts.items() if count}


def test_every_page_of_an_empty_ledger_says_what_comes_next(site, admin):
    for path, words in {
        "": "No items are tracked yet",
        "deletions": "No copy is waiting",
        "failures": "No governed task failed",
        "requests": "No request has been made",
        "holds": "No legal hold is in force",
        "suppressions": "No one is suppressed",
        "resources": "No resource is known yet",
        "filters": "There are no filters yet",
        "audit": "Nothing is on record yet",
    }.items():
        assert words in text_of(admin.get(f"/dgs/{path}"))


@pytest.mark.extended
def test_items_are_counted_by_status_and_custodian(loaded, admin):
    DgsHook().ledger("crm", custodian="agency").register([NewItem(parents=[5]), NewItem(retain=True)])
    loaded.site.ledger().erase({"email": PEOPLE[0]})
    (context,) = got(admin, "/contexts")["entries"]
    assert context["dags"] == [loaded.dag.dag_id]
    assert {name: present(counts) for name, counts in context["custodians"].items()} == {
        "agency": {"REVOKED": 1, "RETAINED": 1},
        "airflow": {"REGISTERED": 3, "STORED": 3, "REVOKED": 2},
    }
    assert "agency 0 0 0 1 0 1 airflow 3 0 3 2 0 0" in text_of(admin.get("/dgs/"))


@pytest.mark.extended
def test_activity_is_counted_by_day(loaded, admin):
    sql("UPDATE dgs_history SET at = at - 2 * 86400")
    loaded.site.erase(email=PEOPLE[0])
    days = got(admin, "/activity")["days"]
    assert len(days) == 30
    busy = [present({name: count for name, count in day.items() if name != "day"}) for day in days[-3:]]
    assert busy == [{"registered": 8, "stored": 4}, {}, {"revoked": 2, "deleted": 2}]
    assert days[-1]["day"] == str(datetime.now(timezone.utc).date())


@pytest.mark.extended
def test_waiting_copies_show_their_age_until_they_are_gone(loaded, admin):
    ledger = loaded.site.ledger()
    ledger.erase({"email": PEOPLE[0]})
    sql("UPDATE dgs_item_states SET revoked_at = revoked_at - 5 * 3600")
    DgsHook().place_hold(items=[2], reason="A case")
    ledger.erase({"email": PEOPLE[1:3]})
    (waiting,) = got(admin, "/deletions")["entries"]
    assert (waiting["waiting"], waiting["held"]) == (2, 1)
    age = datetime.now(timezone.utc) - datetime.fromisoformat(waiting["since"].replace("Z", "+00:00"))
    assert age // timedelta(hours=1) == 5
    page = text_of(admin.get("/dgs/"))
    assert "2 copies for up to 5 hours" in page
    assert "Maintenance has never run" in page
    (written,) = (each for each in got(admin, "/resources")["entries"] if each["written"])
    assert (written["copies"], written["waiting"], written["held"], written["conn_id"]) == (4, 2, 1, "warehouse")

    loaded.site.maintain()
    assert loaded.site.warehouse.column("people", "id") == [2, 4]
    totals = got(admin, "/overview")
    assert (totals["waiting_copies"], totals["held_copies"], totals["maintenance"]["failed"]) == (0, 1, False)


@pytest.mark.extended
def test_a_failed_deletion_shows_its_cause_until_a_later_run(loaded, admin):
    site = loaded.site
    site.ledger().erase({"email": PEOPLE[0]})
    site.warehouse.run("ALTER TABLE people RENAME TO moved")
    run = site.maintain("failed")
    (failure,) = got(admin, "/failures")["entries"]
    assert (failure["task_id"], failure["map_index"]) == ("delete", 0)
    page = text_of(admin.get("/dgs/"))
    assert "The last maintenance run failed" in page
    assert "Some copies could not be deleted" in page
    sql("UPDATE dgs_outcomes SET error = NULL, ended_at = NULL WHERE task_id = 'delete'")  # as a kill leaves it
    page = text_of(admin.get("/dgs/"))
    assert "The last maintenance run failed" in page
    assert "It stopped without a word" in page

    site.ledger().set_status([5], "DELETED")  # so the next run skips its deleters
    site.maintain()
    assert got(admin, "/failures")["entries"] == []
    assert "maintenance DAG is paused" not in text_of(admin.get("/dgs/"))
    assert admin.patch(f"/api/v2/dags/{run.dag_id}", json={"is_paused": True}).status_code == 200
    assert "maintenance DAG is paused" in text_of(admin.get("/dgs/"))
    assert admin.delete(f"/api/v2/dags/{run.dag_id}").status_code == 204
    assert "is no longer in Airflow" in text_of(admin.get("/dgs/"))


@pytest.mark.extended
def test_requests_are_open_overdue_or_held(loaded, admin):
    hook = DgsHook()
    hook.place_hold(subjects={"email": PEOPLE[2]}, reason="A case")
    hook.erase({"email": PEOPLE[2]}, reference="held", due="2020-01-01")
    hook.erase({"email": PEOPLE[3]}, reference="closed")
    loaded.site.maintain()
    hook.erase({"email": PEOPLE[0]}, reference="open")
    hook.erase({"email": PEOPLE[1]}, reference="overdue", due="2020-01-02")
    listed = got(admin, "/requests")["entries"]
    assert [(each["reference"], each["state"]) for each in listed] == [
        (state, state) for state in ("held", "overdue", "open", "closed")
    ]
    totals = got(admin, "/overview")
    assert (totals["open_requests"], totals["overdue_requests"]) == (3, 2)
    second = got(admin, "/requests", state="open", limit=1, offset=1)
    assert ([each["reference"] for each in second["entries"]], second["total_entries"]) == (["overdue"], 3)
    assert "2 to 2 of 3 Previous Next" in text_of(admin.get("/dgs/requests?state=open&limit=1&offset=1"))
    assert "past the last of 4" in text_of(admin.get("/dgs/requests?offset=50"))


@pytest.fixture
def settle(monkeypatch):
    """Makes every ledger large. Call it to wait for the count that is under way."""
    monkeypatch.setattr(overview, "SMALL", 1)

    def settle():
        for thread in threading.enumerate():
            if thread.name == "dgs-census":
                thread.join()

    yield settle
    settle()


def test_a_large_ledger_is_counted_in_the_background_and_says_so(loaded, admin, settle):
    with overview._busy:
        assert got(admin, "/overview")["freshness"] == {"counted_at": None, "saved": True, "counting": True}
        answer = admin.get("/dgs/")
        assert "Tracked items Counting" in text_of(answer)
        assert "<main data-refresh>" in answer.text
    got(admin, "/overview")
    settle()
    first = got(admin, "/overview")
    assert present(first["items"]) == {"REGISTERED": 4, "STORED": 4}
    assert (first["freshness"]["saved"], first["freshness"]["counting"]) == (True, False)
    assert "counted in the background" in text_of(admin.get("/dgs/resources"))

    sql("UPDATE dgs_census SET next_at = next_at + 3600")
    loaded.site.ledger().erase({"email": PEOPLE[0]})
    got(admin, "/overview")
    settle()
    assert got(admin, "/overview")["items"] == first["items"]
    assert got(admin, "/overview")["waiting_copies"] == 1
    sql("UPDATE dgs_census SET next_at = 0")
    assert got(admin, "/overview")["freshness"]["counting"]
    settle()
    assert present(got(admin, "/overview")["items"]) == {"REGISTERED": 3, "STORED": 3, "REVOKED": 2}
