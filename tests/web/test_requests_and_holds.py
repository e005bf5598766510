"""Finding a request, its links with holds, a hold's release, redaction and downloads."""

import json
from pathlib import Path

import pytest

from airflow_provider_dgs import DgsError
from airflow_provider_dgs.erasure.certificates import signing
from airflow_provider_dgs.hooks import DgsHook
from airflow_provider_dgs.ledger.requests import progress
from tests.support.dags import PEOPLE
from tests.support.inspections import having
from tests.support.web import API, add_letters, agreed, got, posted, text_of


def test_find_takes_any_part_in_any_case_but_acting_needs_one_whole_match(shop, admin):
    references = ["Ärende-10", "ärende-11", "ÄRENDE-11", "100%"]
    ids = [DgsHook().erase({"email": a}, reference=b).id for a, b in zip(PEOPLE, references, strict=True)]

    def found(text):
        return [ids.index(each["id"]) for each in posted(admin, "/requests/find", {"text": text})["entries"]]

    assert [found(text) for text in (" äRENDE-1", "%", ids[1][3:12].upper(), "_", "")] == [[2, 1, 0], [3], [1], [], []]
    DgsHook().export({"email": "new@example.test"}, reference="Ärende-12")
    listed = text_of(admin.post("/dgs/requests", data={"reference": "rende"}))
    assert "3 erasure requests match" in listed
    assert "Access requests that match: Ärende-12" in listed
    assert admin.post("/dgs/requests", data={"reference": "DE-10"}).headers["location"] == f"/dgs/requests/{ids[0]}"
    assert [got(admin, f"/requests/{name}")["id"] for name in ("ärende-10", ids[0][:8])] == [ids[0]] * 2
    posted(admin, "/requests/Ärende-11/redact", {"texts": ["reference"]}, 400)
    posted(admin, "/requests/100/redact", {"texts": ["reference"]}, 404)


def test_a_held_request_is_late_and_linked_and_the_release_shows_what_goes(loaded, admin):
    site, hook = loaded.site, DgsHook()
    hook.place_hold(subjects={"email": PEOPLE[:2]}, reason="A case", reference="CASE-7")
    hook.place_hold(subjects={"email": PEOPLE[1]}, reason="Another")
    ada, kit = (hook.erase({"email": each}, due="2020-01-01").id for each in PEOPLE[:2])
    waiting = hook.erase({"email": PEOPLE[1]}, wait="1d").id
    site.maintain()
    late = {each["id"]: (each["state"], each["holds"]) for each in got(admin, "/requests", state="overdue")["entries"]}
    assert late == {ada: ("held", [1]), kit: ("held", [1, 2])}
    assert got(admin, "/overview")["overdue_requests"] == 2
    assert all("Held Overdue" in text_of(admin.get(f"/dgs{path}")) for path in ("/", "/requests", f"/requests/{ada}"))
    assert 'href="/dgs/holds/1">Hold 1 (CASE-7)' in admin.get(f"/dgs/requests/{ada}").text
    assert all(f'href="/dgs/requests/{ada}"' in admin.get(path).text for path in ("/dgs/holds", "/dgs/holds/1"))
    assert got(admin, "/holds/2")["requests"] == [kit, waiting]

    def counts(hold):
        return list(got(admin, f"/holds/{hold}/release")["copies"].values())

    assert (counts(1), counts(2)) == ([1], [])
    question = admin.post("/dgs/holds", data={"hold": "1", "reason": "Settled"})
    assert "Some of the data stays, under legal hold 2" in text_of(question)
    hook.release_hold(2, reason="Dropped")
    question = agreed(admin, question)
    assert "Something changed since you were asked" in text_of(question)
    assert "2 copies in" in text_of(question)
    assert [each.id for each in hook.holds()] == [1]
    agreed(admin, question)
    assert {each["state"] for each in got(admin, "/requests", state="overdue")["entries"]} == {"overdue"}
    site.maintain()
    assert site.warehouse.column("people", "email") == PEOPLE[2:]
    assert "Hold 1 (CASE-7) , released" in text_of(admin.get(f"/dgs/requests/{ada}"))
    assert "released already" in text_of(agreed(admin, question), 400)


def test_redacted_texts_are_nowhere_in_the_ledger_and_certificates_say_so(loaded, admin):
    site, hook = loaded.site, DgsHook()
    site.warehouse.run("CREATE TABLE saved AS SELECT email FROM people")
    ada = hook.erase({"email": PEOPLE[0]}, reference="Cedar-1", reason="Cedar asked", requested_by="Ada Cedar").id
    kit = hook.erase({"email": PEOPLE[1]}, reference="DSR-2", reason="Birch asked").id
    site.maintain()
    (finding,) = hook.findings(ada)
    hook.accept_finding(finding.id, reason="Cedar's first claim")
    hook.reopen_finding(finding.id)
    hook.accept_finding(finding.id, reason="Cedar's second claim", always=True)
    withdrawn = hook.erase({"email": PEOPLE[2]}, wait="1d").id
    hook.withdraw_request(withdrawn, reason="It was Cedar", by="Mr Cedar")
    access = hook.export({"email": PEOPLE[3]}, reference="DSR-2", reason="Cedar asked", requested_by="Cedar").request.id
    with pytest.raises(DgsError, match="Give the id of one"):
        hook.redact("reason", request="DSR-2")
    assert hook.redact("reason", request=access[:8]) == ["reason"]
    posted(admin, f"/access-requests/{access}/redact", {"texts": ["requested_by"]})
    hook.place_hold(items=[3], reason="Cedar sues", reference="Cedar v. Shop", by="Cedar's lawyer")
    hook.release_hold(1, reason="Cedar lost", by="Judge Cedar")

    path = f"/dgs/requests/{ada}/redact"
    assert "Nothing was redacted" in text_of(admin.post(path, data={}), 400)
    question = admin.post(path, data=dict.fromkeys(("reference", "reason", "requested_by", "decisions"), "1"))
    assert "Who requested it will be lost: Ada Cedar" in text_of(question)
    assert hook.request(ada).requested_by == "Ada Cedar"
    assert "Redacted The reference, on" in text_of(admin.get(agreed(admin, question).headers["location"]))
    assert hook.redact(["withdrawal-reason", "withdrawn_by"], request=withdrawn) == [
        "withdrawal_reason",
        "withdrawn_by",
    ]
    texts = ["reference", "reason", "placed_by", "release_reason", "released_by"]
    assert [posted(admin, "/holds/1/redact", {"texts": texts})["redacted"] for _ in range(2)] == [texts, []]
    assert "Cedar" not in posted(admin, "/holds/1/redact", {"texts": ["Cedar"]}, 400)["detail"]

    assert (having(site.ledger_database, "cedar"), having(site.ledger_database, "birch")) == ([], ["dgs_requests"])
    if site.ledger_database.kind == "sqlite":
        ledger = Path(site.ledger_database.engine().url.database)
        assert not any(
            b"Cedar" in each.read_bytes() for each in ledger.parent.glob(f"{ledger.name}*") if each.is_file()
        )
    assert [each["action"] for each in got(admin, "/audit")["entries"][:3]] == ["redacted"] * 3
    certificate = hook.certificate(ada)
    assert certificate["request"]["requested_by"] == hook.certificate(kit)["findings"][0]["reason"] == "[redacted]"
    assert "who requested it, on 20" in hook.certificate_page(certificate)


@pytest.mark.extended
def test_the_public_key_checks_a_certificate_and_downloads_are_audited(shop, admin):
    request = DgsHook().erase({"email": PEOPLE[0]}).id
    key = admin.get(f"{API}/public-key")
    certificate = admin.get(f"{API}/requests/{request}/certificate").text
    assert signing.verify(certificate, signing.parse_public_key(key.text)) == json.loads(certificate)
    posted(admin, "/discover", {"connection": "shop"})
    assert [(each["who"], each["action"], each["target"]) for each in got(admin, "/audit")["entries"][:3]] == [
        ("alex", "mapped", "shop"),
        ("alex", "downloaded", request),
        ("alex", "downloaded", ""),
    ]


@pytest.mark.extended
def test_the_list_of_holds_assesses_only_the_requests_that_nothing_has_looked_at(shop, admin, monkeypatch):
    hook, assessed, original = DgsHook(), [], progress._assess_together
    ada, kit = (hook.erase({"email": each}).id for each in PEOPLE[:2])
    waiting = hook.erase({"email": PEOPLE[2]}, wait="1d").id
    hook.requests()
    hook.place_hold(subjects={"email": [PEOPLE[0], *PEOPLE[2:]]}, reason="A case")
    assert {each["id"]: each["holds"] for each in got(admin, "/requests")["entries"] if each["id"] != waiting} == {
        ada: [1],
        kit: [],
    }
    later = hook.erase({"email": PEOPLE[3]}).id
    monkeypatch.setattr(progress, "_assess_together", lambda tx, group: assessed.extend(group) or original(tx, group))
    assert got(admin, "/holds")["entries"][0]["requests"] == [ada, waiting, later]
    assert {each.id for each in assessed} <= {later}


@pytest.mark.extended
def test_a_release_does_not_promise_the_purge_of_a_target_that_another_hold_keeps(shop, admin):
    hook = DgsHook()
    add_letters(shop.site, *PEOPLE[:2])
    (letters,) = (each for each in got(admin, "/resources")["entries"] if each["name"].endswith("letters"))
    hook.place_hold(subjects={"email": PEOPLE[0]}, reason="A case")
    hook.place_hold(resources=[letters["id"]], reason="Another")
    hook.erase({"email": PEOPLE[0]})
    shop.site.maintain()
    named = [letters["name"] in text_of(admin.post("/dgs/holds", data={"hold": "1", "reason": "Settled"}))]
    hook.release_hold(2, reason="Dropped")
    named.append(letters["name"] in text_of(admin.post("/dgs/holds", data={"hold": "1", "reason": "Settled"})))
    assert named == [False, True]
