"""What a request is warned of or refused for, what its preview names, and which texts its certificate prints."""

import json

import pytest

from airflow_provider_dgs import SqlTable
from airflow_provider_dgs.erasure.certificates import issuing, signing
from airflow_provider_dgs.erasure.holds import place
from airflow_provider_dgs.erasure.reports.preview import preview
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.printed_texts import GROUNDS, ROLES, unprinted
from airflow_provider_dgs.model.requests import Terms
from tests.support import holds, purging
from tests.support.certificates import ADA, KIT, SAM, ask, certify, load
from tests.support.waiting import maintain, wait_for


def about(warnings):
    return {each.kind: list(each.requests) for each in warnings}


@pytest.mark.extended
def test_repeats_are_named_for_many_rows_at_once(lite):
    load(lite, "a")
    erased, waiting = ask(lite, reference="Dsr-é1"), wait_for(lite, {"email": ADA}).id
    lite.core.requests.lift_request(ask(lite, SAM))
    maintain(lite)
    rows = [
        ({"email": KIT.upper()}, "DSR-2", None),
        ({"customer": 2}, None, None),
        ({"customer": 1}, " DSR-É1 ", None),
        ({"email": SAM}, "DSR-3", None),
        ({"email": "new@example.test"}, None, "2020-02-02"),
    ]
    planned = [(lite.core.subjects.named(who), Terms.of(reference, None, None, due)) for who, reference, due in rows]
    assert list(map(about, lite.core.cautions.of_each(planned))) == [
        {"erased": [erased]},
        {"erased": [erased]},
        {"reference": [erased], "waiting": [waiting]},
        {},
        {"due": []},
    ]
    assert about(lite.ledger().erase({"email": KIT}, reference="dsr-é1").warnings).keys() == {"erased", "reference"}


@pytest.mark.parametrize("due", ["0027-03-01", "0202-03-01", "1927-03-01", "2207-03-01", "9999-12-31"])
def test_an_absurd_due_date_is_refused(due):
    with pytest.raises(InvalidError, match="cannot be meant"):
        Terms.of(None, None, None, due)


@pytest.mark.sampled
@pytest.mark.parametrize("term", ["reference", "reason", "requested_by"])
def test_a_name_is_kept_off_the_certificate(lite, term):
    made = lite.ledger().erase({"email": KIT}, **{term: "Ada Cedar"})
    certificate = certify(lite, made.id)
    page = issuing.render_page(certificate, signing.private_key(lite.core))
    assert ("Cedar" in json.dumps(certificate) + page, "On record with the issuer" in page) == (False, True)
    assert (certificate["request"]["unprinted"], about(made.warnings)) == ([term], {"unprinted": []})
    assert lite.core.requests.named(made.id).terms.texts[term] == "Ada Cedar"


def test_a_name_in_a_holds_reference_is_kept_off_the_certificate(lite):
    load(lite)
    for reference in ("Ada Cedar v. Shop", "CASE-7"):
        place(lite.work(), who="counsel", reason="A claim", reference=reference, subjects={"email": KIT})
    certificate = certify(lite, lite.ledger().erase({"email": KIT}).id)
    assert [each["reference"] for each in certificate["holds"]] == [None, "CASE-7"]
    assert "Cedar" not in json.dumps(certificate) + issuing.render_page(certificate, signing.private_key(lite.core))


@pytest.mark.parametrize(
    "text", ["ada", "Cedar, A.", "Art. 17 for Ada", "王芳", "her phone +44 20 7946 0000", "x@y.test"]
)
def test_a_reason_with_any_unknown_word_is_not_printed(text):
    assert unprinted({"reason": text, "requested_by": text}) == ["reason", "requested_by"]


def test_roles_grounds_and_tickets_are_printed():
    for text in (*ROLES, *GROUNDS, "GDPR Art. 17(1)(b)", "Privacy desk", "[redacted]"):
        assert unprinted({"reason": text, "requested_by": text}) == []
    for text in (
        "DSR-1041",
        "Vorgang 12",
        "leavers-manual__2027-01-02T07:00:00+00:00",
        "asset_triggered__2027",
        "Zendesk ticket 99",
    ):
        assert unprinted({"reference": text}) == []
    for text in ("DSR-7 ada cedar", "DSR-7-Ada-Cedar", "Cedar, Ada", "ada@example.test", "ada.cedar"):
        assert unprinted({"reference": text}) == ["reference"]


@pytest.mark.extended
def test_a_preview_names_each_hold_and_the_rows_that_stay(lite):
    load(lite, "a", "b")
    for name in ("leads", "visits"):
        purging.fill(lite.shop, name, "email text", ADA, KIT, KIT)
    purging.purge(lite, purging.table("leads", email="email"), purging.table("visits", email="email"))
    on_ada = holds.place(lite, customer=1)
    on_tables = holds.place(lite, resources=[SqlTable("warehouse", "b"), SqlTable("shop", "visits")])

    def looked(email):
        found = preview(lite.work(), {"email": email}, Terms())
        named = {
            each["id"]: sorted(n.rpartition(":")[2].rpartition(".")[2] for n in each["resources"])
            for each in found["holds"]
        }
        return (
            named,
            sum(each["delete"] for each in found["resources"]),
            found["untracked_rows"],
            found["proposed_wait"],
        )

    assert looked(KIT) == ({on_tables: ["b", "visits"]}, 1, 2, "3d")
    assert looked(ADA) == ({on_ada: ["a", "b", "leads", "visits"], on_tables: ["b", "visits"]}, 0, 0, None)
    ask(lite), ask(lite, ADA)
    maintain(lite)
    assert [lite.shop.column(name, "email") for name in ("leads", "visits")] == [[ADA], [ADA, KIT, KIT]]
    assert [lite.warehouse.column(name, "email") for name in "ab"] == [[ADA, SAM], [ADA, KIT, SAM]]
