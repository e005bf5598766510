"""Batches, on the page and in the REST API."""

import base64
import re
from datetime import date

import pytest

from airflow_provider_dgs.hooks import DgsHook
from airflow_provider_dgs.maintenance import purge_dag
from tests.support import purging
from tests.support.dags import PEOPLE
from tests.support.web import hidden, posted, text_of

PAGE = "/dgs/requests/batch"
DUE = date(date.today().year + 1, 4, 30)
TEXT = f"Name,Reference,Due,Email\nZo\u00eb,T-1,{DUE},{PEOPLE[0]}\n<b>Kit,T-2,{DUE:%d/%m/%Y},{PEOPLE[1]}\n"
TEXT += ",T-3,soon,noor@example.test\n"


def references():
    return sorted(each.reference for each in DgsHook().requests(closed=True))


def fields_of(shown):
    """What a browser would send of a page's form."""
    selects = re.findall(r'<select name="(\w+)".*?>(.*?)</select>', shown.text, re.S)
    chosen = {
        name: re.search(r'value="([^"]*)" selected', own) or re.search(r'"([^"]*)"', own) for name, own in selects
    }
    return hidden(shown) | {name: option[1] for name, option in chosen.items()}


def send(client, shown, step, **changed):
    return client.post(PAGE, data={**fields_of(shown), **changed, "step": step})


def test_an_upload_is_previewed_and_made_once(shop, admin):
    file = {"file": ("list.csv", TEXT.encode("cp1252"))}
    assert "Choose the file again with its encoding" in text_of(admin.post(PAGE, files=file), 400)
    shown = admin.post(PAGE, files=file, data={"encoding": "cp1252"})
    assert f"3 New T-2 30 Apr {DUE.year} {PEOPLE[1]} email 2 0" in text_of(shown)
    assert ("1 row cannot be used" in text_of(shown), "<b>" in shown.text, references()) == (True, False, [])
    assert "Made 2 requests" in text_of(send(admin, shown, "make"))
    again = text_of(send(admin, shown, "make"))
    assert ("nothing was done now" in again, "made before" in again, references()) == (True, True, ["T-1", "T-2"])
    shop.site.maintain()
    assert shop.site.warehouse.column("people", "email") == PEOPLE[2:]
    assert "example.test" not in repr(shop.site.ledger_database.rows("dgs_changes"))


def test_the_officer_says_which_column_is_what_and_sees_the_result_first(shop, admin):
    shown = admin.post(PAGE, data={"text": f"id\tperson_id\tmanager_email\n7\t2\t{PEOPLE[0]}"})
    assert ("Say what 'person_id' is" in text_of(shown), "Make" in text_of(shown)) == (True, False)
    shown = send(admin, shown, "preview", column_0="reference", column_1="kind:person")
    assert "Make 1 request" in text_of(shown)
    changed = send(admin, shown, "make", column_1="", column_2="kind:email")
    assert ("nothing was done now" in text_of(changed), references()) == (True, [])
    send(admin, shown, "make")
    shop.site.maintain()
    assert shop.site.warehouse.column("people", "id") == [1, 3, 4]


@pytest.mark.sampled
@pytest.mark.parametrize(("chosen", "state"), [({}, "waiting"), ({"wait": "none"}, "open")])
def test_a_wait_is_proposed_for_rows_that_cannot_return(new_site, admin, chosen, state):
    site = new_site("sqlite")
    site.run(purge_dag(site.dag().dag_id, purging.people(site.shop)))
    shown = admin.post(PAGE, data={"text": TEXT})
    assert ("match 2 untracked rows" in text_of(shown), fields_of(shown)["wait"]) == (True, "3d")
    send(admin, shown, "make", **chosen)
    assert [each.state for each in DgsHook().requests()] == [state] * 2


def test_the_api_takes_text_or_a_file_and_stops_at_an_unusable_row(shop, admin):
    found = posted(admin, "/requests/batch/preview", {"text": TEXT})
    assert [(row["state"], row["items"]) for row in found["rows"]] == [("new", 2), ("new", 2), ("unreadable", None)]
    assert found["columns"]["ignored"] == ["Name"]
    assert "Row 4: The due date" in posted(admin, "/requests/batch", {"text": TEXT}, 400)["detail"]
    assert "Give columns" in posted(admin, "/requests/batch", {"text": TEXT.replace("Email", "Emial")}, 400)["detail"]
    assert references() == []
    body = {"file": base64.b64encode(TEXT.encode()).decode(), "skip_unusable": True}
    first, second = (posted(admin, "/requests/batch", body) for _ in range(2))
    assert [each["counts"]["made"] for each in (first, second)] == [2, 0]
    assert [row["request"] for row in first["rows"]] == [row["request"] for row in second["rows"]]


def test_what_is_no_spreadsheet_comes_back_with_the_cause(shop, admin):
    for data in (b"", b"%PDF-1.7", b"PK\x03\x04", b'{"a": 1}', b'ref,email\n"T-1,a@b.c', PEOPLE[0].encode()):
        said = text_of(admin.post(PAGE, files={"file": ("list", data)}), 400).partition("Each row")[0]
        assert ("=" in said, "example.test" in said, "The spreadsheet" in said) == (False, False, True), said
