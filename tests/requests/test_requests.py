"""Making, previewing, listing and lifting requests."""

from datetime import date, datetime, timezone

import pytest

from airflow_provider_dgs import Blank, NewItem
from airflow_provider_dgs.erasure.reports.preview import preview
from airflow_provider_dgs.ledger.requests import records as request_records
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.requests import Terms, month_after
from tests.support.certificates import (
    ADA,
    KIT,
    SAM,
    accept_findings,
    ask,
    certify,
    fates,
    listed,
    load,
    maintain,
    verdict,
)
from tests.support.interruptions import at, kill
from tests.support.ledgers import ledger_text, same
from tests.support.writing import table


@pytest.mark.parametrize(
    ("day", "due"),
    [
        ("2027-03-05", "2027-04-05"),
        ("2027-01-31", "2027-02-28"),
        ("2028-01-30", "2028-02-29"),
        ("2027-12-31", "2028-01-31"),
    ],
)
def test_a_calendar_month(day, due):
    assert month_after(date.fromisoformat(day)).isoformat() == due


@pytest.mark.extended
def test_a_request_keeps_its_terms_and_is_overdue_after_its_last_day(rig):
    load(rig, "a")
    today = datetime.now(timezone.utc).date()
    usual = ask(rig, reference="DSR-1", reason="Article 17", requested_by="Privacy desk")
    late, empty = ask(rig, ADA, due="2001-01-01"), ask(rig, "nobody@example.test", due="2001-01-01")
    assert listed(rig) == {usual: "open", late: "overdue"}
    maintain(rig)
    assert rig.sql("SELECT count(*) FROM dgs_requests WHERE closed_at IS NULL") == [(0,)]
    first, *rest = rig.core.progress.listing(closed=True)
    assert (first.reference, first.reason, first.requested_by) == ("DSR-1", "Article 17", "Privacy desk")
    assert month_after(today) <= first.due == month_after(first.at.date())
    assert [(each.id, each.state) for each in rest] == [(late, "closed"), (empty, "closed")]


@pytest.mark.extended
def test_spelling_and_coming_back(rig):
    load(rig, "a", emails=["Kit@Example.test", f" {KIT} ", "kit2@example.test"], identifies=[])
    request = ask(rig)
    maintain(rig)
    load(rig, "a", identifies=[])
    assert rig.warehouse.column("a", "email") == ["kit2@example.test"]
    assert rig.sql("SELECT sum(count) FROM dgs_history WHERE action = 'suppressed'") == [(2,)]
    certificate = certify(rig, request)
    assert (verdict(certificate), fates(certificate)) == (("complete", {}), {"a": {"verified": 2}})


def test_all_identifiers_are_resolved_before_anything_goes(rig):
    load(rig, "contacts")
    rig.shop.run("CREATE TABLE orders (id int, customer int)", "INSERT INTO orders VALUES (10, 2), (11, 3)")
    rig.write(rig.read("orders", subjects={"customer": "customer"}), "orders")
    request = ask(rig)
    maintain(rig)
    assert (rig.warehouse.column("contacts", "id"), rig.warehouse.column("orders", "id")) == ([1, 3], [11])
    assert fates(certify(rig, request)) == {"contacts": {"verified": 1}, "orders": {"verified": 1}}
    again = rig.ledger().erase({"email": KIT})  # the item that showed the link is gone
    assert certify(rig, again.id)["request"]["linked_subjects"] == 1


@pytest.mark.parametrize(
    "text",
    [
        KIT,
        "Asked by <Kit@Example.TEST>.",
        f"mailto:{KIT}",
        "for kit birch, by phone",
        "account 4242",
        "Customer no. 17",
        "17",
    ],
)
@pytest.mark.parametrize("term", ["reference", "reason", "requested_by"])
def test_a_text_that_names_a_subject_is_refused(lite, term, text):
    subjects = {"email": KIT, "name": "Kit Birch", "customer": [4242, 17]}
    with pytest.raises(InvalidError, match=f"^'{term}' contains one of the subjects") as caught:
        lite.ledger().erase(subjects, **{term: text})
    assert text not in str(caught.value)
    assert lite.sql("SELECT count(*) FROM dgs_revocations") == [(0,)]


def test_a_number_that_is_a_subject_by_chance_is_not(lite):
    lite.ledger().erase({"customer": [17, 4242]}, reason="GDPR Art. 17", reference="T-42420")
    many = lite.ledger().erase({"customer": list(range(3000))}, reason="GDPR Art. 17", reference="DSR-2026-0142")
    assert certify(lite, many.id)["request"]["reference"] == "DSR-2026-0142"
    with pytest.raises(InvalidError, match="'reason' contains"):
        lite.ledger().erase({"customer": list(range(3000))}, reason="customer=17")


@pytest.mark.parametrize(
    "terms", [{"due": "01/02/2027"}, {"due": 30}, {"reason": "x" * 501}, {"reference": "a\x1b[2J"}, {"reason": [1]}]
)
def test_bad_terms_erase_nothing(lite, terms):
    with pytest.raises(InvalidError, match=rf"^{next(iter(terms))} must be"):
        ask(lite, **terms)
    assert lite.sql("SELECT count(*) FROM dgs_suppressions") == [(0,)]


@pytest.mark.extended
def test_a_preview_changes_nothing_and_foretells_what_happens(rig):
    people = load(rig, "a", table("b", on_revoke=Blank(["email"])))
    rig.write(rig.transform(same, people, retain=True), "c")
    before = ledger_text(rig)
    seen = preview(rig.work(), {"email": [KIT, SAM, "nobody@example.test"]}, Terms())
    assert ledger_text(rig) == before
    counts = ("subjects", "unmatched_subjects", "linked_subjects", "items", "retained", "staged_payloads")
    assert [seen[name] for name in counts] == [3, 1, 2, 4, 2, 2]
    foretold = [(each["delete"], each["blank"], each["retained"]) for each in seen["resources"]]
    assert foretold == [(2, 0, 0), (0, 2, 0), (0, 0, 2)]
    request = ask(rig, [KIT, SAM])
    maintain(rig)
    assert fates(certify(rig, request)) == {"a": {"verified": 2}, "b": {"blanked": 2}, "c": {"retained": 2}}


@pytest.mark.extended
def test_after_a_lift_new_data_is_no_part_of_the_request(rig):
    load(rig, "a")
    request = ask(rig, [KIT, SAM], reference="T-1")
    maintain(rig)
    assert rig.ledger().lift_suppression({"email": KIT}) == 2
    load(rig, "a")
    assert [each.id for each in rig.core.requests.unlifted()] == [request]
    owners = rig.core.requests.owners(rig.core.subjects.named({"customer": [1, 2, 3]}).hashes)
    assert owners == {one: {request} for one in rig.core.subjects.named({"customer": 3}).hashes}
    assert [rig.core.requests.lift_request("T-1") for _ in range(2)] == [2, 0]
    load(rig, "a")
    maintain(rig)
    assert rig.warehouse.column("a", "email") == [ADA, KIT, SAM]
    certificate = certify(rig, request)
    assert (certificate["outcome"], certificate["request"]["lifted_subjects"]) == ("withdrawn", 4)
    assert rig.core.requests.unlifted() == []


def test_lifting_an_interrupted_erasure_first_finishes_it(lite):
    load(lite, "a")
    kill(lambda: ask(lite, reference="T-1"), "subjects.find")
    lite.ledger().lift_suppression({"email": KIT})
    maintain(lite)
    assert (lite.warehouse.column("a", "email"), certify(lite, "T-1")["outcome"]) == ([ADA, SAM], "withdrawn")


@pytest.mark.extended
def test_a_subject_that_is_linked_later_reopens_the_request_unless_that_was_lifted(lite):
    load(lite, "a", subjects={"customer": "id"}, identifies=[])
    kit, sam = ask(lite), ask(lite, SAM)
    accept_findings(lite)
    assert listed(lite) == {}
    lite.core.requests.lift_request(sam)
    for email, customer in ((KIT, 2), (SAM, 3)):
        item = NewItem(subjects={"email": email, "customer": customer}, identifies=["email", "customer"])
        lite.ledger().register([item])
    assert listed(lite) == {kit: "open"}
    maintain(lite)
    assert lite.warehouse.column("a", "email") == [ADA, SAM]


def test_a_name_must_lead_to_one_request(lite):
    for _ in range(2):
        request = ask(lite, reference="T-1")
    assert certify(lite, f" {request.upper()} ")["request"]["id"] == request
    for name, cause in (("T-1", "2 requests have"), (KIT, "No erasure request"), ("\0", "No erasure request")):
        with pytest.raises(InvalidError, match=cause) as caught:
            certify(lite, name)
        assert KIT not in str(caught.value)


def test_a_look_from_before_a_reopening_does_not_close_the_request(lite):
    request = ask(lite)

    def reopen():
        with lite.core._db.write() as tx:
            request_records.reopen(tx, [request])

    with at("requests.record_progress", reopen):
        lite.core.progress.refresh()
    assert lite.sql("SELECT closed_at FROM dgs_requests") == [(None,)]


@pytest.mark.extended
def test_resuming_searches_without_the_lock_and_spares_what_a_lift_lets_in_meanwhile(rig):
    load(rig, "a")
    kill(lambda: ask(rig), "subjects.find")

    def lift_and_load():  # under the lineage lock, this would never return
        rig.ledger().lift_suppression({"email": KIT})
        load(rig, "b")

    with at("subjects.find", lift_and_load):
        rig.core.requests.resume()
    maintain(rig)
    assert (rig.warehouse.column("a", "email"), rig.warehouse.column("b", "email")) == ([ADA, SAM], [ADA, KIT, SAM])
    assert rig.sql("SELECT unmatched FROM dgs_requests") == [(0,)]
