"""Each way in which a certificate could say more than is true."""

import json
from datetime import datetime, timedelta, timezone

import pytest

from airflow_provider_dgs import Blank, Files, NewItem, SqlTable, Status
from airflow_provider_dgs.erasure import holds, maintenance
from airflow_provider_dgs.erasure.certificates import issuing
from airflow_provider_dgs.erasure.rebind import rebind
from airflow_provider_dgs.ledger.requests import erasing
from airflow_provider_dgs.model.errors import InvalidError, RetryableError
from tests.support import tracking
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
from tests.support.layout import changed_states, item_ids
from tests.support.ledgers import PAST, same, staged_bytes
from tests.support.services import Service
from tests.support.writing import table, trigger

COMPLETE, EXCEPT, INCOMPLETE = "complete", "complete_with_exceptions", "incomplete"


@pytest.mark.extended
def test_it_is_complete_only_once_payloads_and_copies_are_gone_and_stays_so_after_pruning(rig):
    people = load(rig, "a")
    rig.write(rig.transform(same, people), "b")
    request = ask(rig)
    assert verdict(certify(rig, request)) == (INCOMPLETE, {"copies": 2, "staged_payloads": 2})
    maintenance.get_revoked(rig.work(), None)
    assert verdict(certify(rig, request)) == (INCOMPLETE, {"copies": 2})
    assert listed(rig) == {request: "open"}

    maintain(rig)
    assert item_ids(rig, "marked") == []
    assert rig.warehouse.column("a", "email") == rig.warehouse.column("b", "email") == [ADA, SAM]
    certificate = certify(rig, request)
    assert (verdict(certificate), certificate["items"], listed(rig)) == ((COMPLETE, {}), 2, {})
    assert fates(certificate) == {"a": {"verified": 1}, "b": {"verified": 1}}
    for entry in certificate["resources"]:
        assert entry["first_stored_at"] <= certificate["request"]["requested_at"] <= entry["last_removed_at"]
    ((source, count),) = (each.values() for each in certificate["sources_not_purged"])
    assert (source.endswith(".people"), count) == (True, 1)
    assert "may still hold" in certificate["statement"]


def test_a_request_that_finds_nothing_says_so_and_names_a_misspelt_kind(lite):
    load(lite, "a")
    assert verdict(certify(lite, ask(lite, "nobody@example.test"))) == ("not_found", {})
    certificate = certify(lite, lite.ledger().erase({"emial": "nobody@example.test"}).id)
    assert (certificate["outcome"], certificate["request"]["unmatched_subjects"]) == ("not_found", 1)
    assert "'emial'" in certificate["not_covered"][0]


@pytest.mark.extended
@pytest.mark.parametrize("earlier", ["revocation", "request"])
def test_it_answers_for_what_an_earlier_revocation_marked_and_left(rig, earlier):
    people = load(rig)
    rig.write(rig.transform(same, people), table("a", on_revoke=Blank(["email"])))
    ask(rig) if earlier == "request" else rig.ledger().set_status([rig.ids(people)[1]], Status.REVOKED)
    maintenance.get_revoked(rig.work(), None)
    second = rig.ledger().erase({"email": KIT})
    assert second.revoked == 0
    waiting = certify(rig, second.id)
    assert verdict(waiting) == (INCOMPLETE, {"copies": 1})
    maintain(rig)
    assert verdict(certify(rig, second.id)) == (EXCEPT, {"blanked": 1, "found_blanked": 1})


@pytest.mark.extended
def test_members_survive_pruning_although_the_erasure_died_before_recording_them(lite):
    lite.ledger().set_status([lite.ids(load(lite, "a"))[1]], Status.REVOKED)
    kill(lambda: ask(lite, reference="T-1"), "cascade.finish")
    maintain(lite)
    assert fates(certify(lite, "T-1")) == {"a": {"verified": 1}}


@pytest.mark.extended
@pytest.mark.parametrize("step", ["erasure.follow_links", "subjects.find", "cascade.finish"])
def test_an_interrupted_erasure_is_incomplete_until_maintenance_finishes_it(rig, step):
    load(rig, "a")
    kill(lambda: ask(rig, reference="T-1"), step)
    outcome, counts = verdict(certify(rig, "T-1"))
    assert (outcome, counts["unrevoked_items"], "searches" in counts) == (INCOMPLETE, 1, step != "cascade.finish")
    maintain(rig)
    assert (verdict(certify(rig, "T-1")), rig.warehouse.column("a", "email")) == ((COMPLETE, {}), [ADA, SAM])
    assert rig.sql("SELECT count(*) FROM dgs_suppressions") == [(2,)]


@pytest.mark.extended
def test_a_long_list_that_dies_between_its_pages_loses_no_subject(lite, monkeypatch):
    load(lite, "a")
    monkeypatch.setattr(erasing, "STEP", 1)
    kill(lambda: ask(lite, [ADA, KIT, SAM]), "requests.suppress", call=2)
    maintain(lite)
    assert lite.warehouse.rows("a") == []


@pytest.mark.extended
def test_a_row_that_a_trigger_keeps_holds_the_request_open(lite):
    load(lite, "a", "b")
    trigger(lite.warehouse, "DELETE", "b", sqlite="SELECT RAISE(IGNORE)")
    request = ask(lite)
    with pytest.raises(RetryableError):
        lite.delete()
    certificate = certify(lite, request)
    assert (certificate["outcome"], fates(certificate)) == (INCOMPLETE, {"a": {"verified": 1}, "b": {"remaining": 1}})


@pytest.mark.extended
def test_a_killed_writers_intent_remains(lite):
    people = load(lite, "first")
    kill(lambda: lite.write(people, "a"), "write.confirm")
    request = ask(lite)
    maintain(lite)
    assert KIT in lite.warehouse.column("a", "email")
    assert verdict(certify(lite, request)) == (INCOMPLETE, {"unconfirmed_copies": 1})
    lite.lapse_leases()
    maintain(lite)
    assert (verdict(certify(lite, request)), lite.warehouse.column("a", "email")) == ((COMPLETE, {}), [ADA, SAM])


def test_an_unaccounted_copy_remains(lite):
    def time_out(rows):
        raise TimeoutError

    with pytest.raises(TimeoutError):
        Service(lite).write(load(lite), time_out)
    request = ask(lite)
    maintain(lite)
    assert verdict(certify(lite, request)) == (INCOMPLETE, {"unaccounted_copies": 1})


@pytest.mark.extended
def test_an_open_tracked_run_remains_and_what_it_copied_joins_the_request(rig):
    session = tracking.begin(tracking.load_people(rig))
    rig.warehouse.run(tracking.COPY)
    request = rig.ledger().erase({"login": "kit"}).id
    maintain(rig)
    assert verdict(certify(rig, request)) == (INCOMPLETE, {"items_in_tracked_runs": 1})
    session.succeeded()
    maintain(rig)
    certificate = certify(rig, request)
    assert (certificate["outcome"], fates(certificate)) == (COMPLETE, {"a": {"verified": 1}, "b": {"verified": 1}})


@pytest.mark.extended
def test_a_tracked_run_that_ends_while_the_certificate_is_drawn_up_cannot_slip_through(new_rig):
    rig = tracking.load_people(new_rig("postgresql"))
    session = tracking.begin(rig)
    rig.warehouse.run(tracking.COPY)
    request = rig.ledger().erase({"login": "kit"}).id
    maintain(rig)
    with at("holds.in_force", session.succeeded):  # after the members were listed, before they are looked at
        certificate = certify(rig, request)
    assert ("kit" in rig.warehouse.column("b", "email"), certificate["outcome"]) == (True, INCOMPLETE)


@pytest.mark.extended
def test_a_copy_that_is_made_after_closing_opens_the_request_again(lite):
    lite.write(lite.transform(same, load(lite), retain=True), "a")
    lite.warehouse.run("CREATE TABLE b (id bigint, email text, note text)")
    lite.write(lite.read(SqlTable("shop", "people", columns=["id"])), "other")
    request = ask(lite)
    maintain(lite)
    accept_findings(lite)
    assert listed(lite) == {}
    both = [tracking.A, SqlTable("warehouse", "other")]
    tracking.tracked(
        lite, "INSERT INTO b SELECT id, email, 'x' FROM a", both, table("b", on_revoke="delete"), ["id", "id"]
    )
    maintenance.get_revoked(lite.work(), None)
    assert listed(lite) == {request: "open"}
    maintain(lite)
    assert (listed(lite), fates(certify(lite, request))["b"]) == ({}, {"verified": 1})


@pytest.mark.extended
def test_retained_items_are_exceptions_even_if_they_come_later(rig):
    rig.write(rig.transform(same, load(rig), retain=True), "report")
    request = ask(rig)
    maintain(rig)
    certificate = certify(rig, request)
    assert (verdict(certificate), fates(certificate)) == (
        (EXCEPT, {"retained": 1, "found_retained": 2}),
        {"report": {"retained": 1}},
    )
    rig.ledger().register([NewItem(subjects={"customer": 2}, retain=True)])
    rig.ledger().lift_suppression({"email": KIT})
    rig.ledger().register([NewItem(subjects={"customer": 2}, retain=True)])
    assert verdict(certify(rig, request)) == ("withdrawn", {"retained": 2})


@pytest.mark.extended
def test_verified_and_asserted_are_told_apart_by_resource(lite):
    crm = Service(lite, key=["id"])
    crm.write(load(lite, "a"), lambda rows: None)
    request = ask(lite)
    lite.delete()
    crm.delete(exists=None)
    lite.prune()
    certificate = certify(lite, request)
    assert verdict(certificate) == (EXCEPT, {"asserted": 1})
    assert fates(certificate) == {"a": {"verified": 1}, "crm": {"asserted": 1}}


def test_the_status_deleted_does_not_hide_a_payload(lite, monkeypatch):
    kit = lite.ids(load(lite, "a"))[1]
    request = ask(lite)
    monkeypatch.setattr("airflow_provider_dgs.staging.cleaning.scrub", lambda *_: ["The store is down."])
    lite.ledger().set_status([kit], Status.DELETED)
    assert KIT.encode() in staged_bytes(lite)
    assert verdict(certify(lite, request)) == (INCOMPLETE, {"staged_payloads": 1, "asserted": 1})


@pytest.mark.extended
def test_a_reload_is_no_exception_but_a_row_that_other_data_overwrote_is(lite):
    for _ in range(2):
        load(lite, "a", subjects={"email": "email"}, identifies=[])
    lite.shop.run("UPDATE people SET email = 'kit@new.test' WHERE id = 2")
    load(lite, "a", subjects={"email": "email"}, identifies=[])
    ada, kit = ask(lite, ADA), ask(lite)
    maintain(lite)
    assert lite.warehouse.column("a", "email") == ["kit@new.test", SAM]
    certificate = certify(lite, ada)
    assert (verdict(certificate), fates(certificate)) == ((COMPLETE, {}), {"a": {"verified": 1}})
    assert verdict(certify(lite, kit)) == (EXCEPT, {"overwritten": 1})


def test_a_retained_report_that_is_made_again_without_the_person_is_no_exception(lite):
    def report():
        total = lite.transform(
            lambda rows: {"id": 1, "n": len(rows), "dgsParents": [row["dgsId"] for row in rows]},
            load(lite),
            per="all",
            frame="dicts",
            retain=True,
        )
        lite.write(total, "report")

    report()
    request = ask(lite)
    report()
    lite.expire_staging()
    maintain(lite)
    certificate = certify(lite, request)
    assert (verdict(certificate), fates(certificate)) == ((COMPLETE, {}), {"report": {"overwritten": 1}})
    assert lite.warehouse.rows("report") == [(1, 2)]


def test_the_place_that_a_table_moved_from_is_not_called_clear(lite):
    load(lite, "a")
    lite.warehouse.run("ALTER TABLE a RENAME TO b")
    ((resource,),) = lite.sql("SELECT id FROM dgs_resources WHERE name = 'a'")
    rebind(lite.work(), [str(resource)], to="b", who="test", reason="renamed")
    request = ask(lite)
    maintain(lite)
    certificate = certify(lite, request)
    assert (verdict(certificate), fates(certificate)) == (
        (EXCEPT, {"moved": 1}),
        {"a": {"moved": 1}, "b": {"verified": 1}},
    )


@pytest.mark.extended
@pytest.mark.parametrize("views", [["dataItems"], ["events", "dataItems"]])
def test_copies_that_were_abandoned_through_the_views_never_pass_for_deleted(new_rig, views):
    rig = new_rig("postgresql")
    load(rig, "a")
    request = ask(rig)
    for view in views:
        rig.sql(f"DELETE FROM {view} WHERE context = 'crm'")
    maintain(rig)
    assert KIT in rig.warehouse.column("a", "email")
    outcome, counts = verdict(certify(rig, request))
    assert (outcome, counts["unknown_items"], listed(rig)) == (INCOMPLETE, 1, {request: "open"})


@pytest.mark.extended
def test_a_held_person_is_kept_and_reported_and_the_request_waits_for_the_release(rig):
    load(rig, "a")
    hold = holds.place(rig.work(), who="test", reason="a dispute", reference="Case 9", subjects={"email": KIT})
    request = ask(rig, due="2001-01-01")
    maintain(rig)
    certificate = certify(rig, request)
    assert (verdict(certificate), fates(certificate)) == (("held", {"held": 1, "found_held": 2}), {"a": {"held": 1}})
    assert ([each["reference"] for each in certificate["holds"]], listed(rig)) == (["Case 9"], {request: "held"})
    assert certificate["request"]["closed_at"] is None
    holds.release(rig.work(), hold.id, who="test", reason="settled")
    assert (certify(rig, request)["outcome"], listed(rig)) == (INCOMPLETE, {request: "overdue"})
    maintain(rig)
    assert (verdict(certify(rig, request)), rig.warehouse.column("a", "email")) == ((COMPLETE, {}), [ADA, SAM])


def test_one_refusal_inside_a_200_leaves_the_certificate_incomplete(lite, new_bucket):
    bucket = new_bucket()
    lite.storage["lake"] = bucket.options
    files = lite.transform(lambda item: {"path": item["email"], "content": b"x"}, load(lite))
    lite.write(files, Files(f"s3://{bucket.name}/docs/", conn_id="lake", format="bytes"))
    lite.storage["lake"] = bucket.anonymous(*[(f"s3:DeleteObject{end}", f"docs/{KIT}") for end in ("", "Version")])
    request = ask(lite, [ADA, KIT, SAM])
    with pytest.raises(RetryableError, match="AccessDenied"):
        lite.delete()
    assert [key for key, _ in bucket.versions()] == ["docs/", f"docs/{KIT}"]
    certificate = certify(lite, request)
    assert (certificate["outcome"], *fates(certificate).values()) == (INCOMPLETE, {"verified": 2, "remaining": 1})
    assert KIT not in json.dumps(certificate)


def test_neither_the_certificate_nor_the_request_has_a_subject_a_hash_or_a_files_name(lite, tmp_path):
    paths = ["Kit Birch.csv", f"{KIT}/all.csv", "name=Birch/all.csv", "to-KIT%40example.test/all.csv", "c_424242/x.csv"]
    lite.shop.run("CREATE TABLE people (id int, email text)", f"INSERT INTO people VALUES (424242, '{KIT}')")
    load(lite, "orders_424242", *(Files(f"{tmp_path}/out/{path}", key="id") for path in paths))
    request = ask(lite, reason="The holder of account 424242 wrote in")  # that subject is only linked
    maintain(lite)
    certificate = certify(lite, request)
    text = json.dumps(certificate).lower()
    hashes = [one for (one,) in lite.sql("SELECT hash FROM dgs_request_subjects")]
    assert [each for each in ("example.test", "birch", "424242", *hashes) if each in text] == []
    assert (len(hashes), KIT in repr(lite.sql("SELECT * FROM dgs_requests"))) == (2, False)
    names = {entry["resource"].rpartition("/out/")[2]: entry["verified"] for entry in certificate["resources"]}
    assert names.items() > {"*.csv": 1, "*/*.csv": 3, "name=*/*.csv": 1}.items()


def test_a_table_that_we_wrote_is_a_source_only_for_rows_that_we_did_not(lite):
    load(lite, "a")
    lite.warehouse.run("INSERT INTO a VALUES (4, 'noor@example.test')")
    lite.write(lite.read(SqlTable("warehouse", "a"), subjects={"email": "email"}), "b")
    for emails, expected in ((KIT, ["people"]), ([SAM, "noor@example.test"], ["a", "people"])):
        sources = certify(lite, ask(lite, emails))["sources_not_purged"]
        assert sorted(each["resource"].rpartition(".")[2] for each in sources) == expected


def period(rig, cause=None, since=None, until=None, context="crm"):
    return issuing.of_period(rig.core, context, since, until, cause)


@pytest.mark.extended
def test_expiry_and_revocation_are_certified_by_context_cause_and_period(rig):
    ada, kit, _ = rig.ids(load(rig, "a"))
    rig.ledger("other").register([NewItem(expires_at=PAST)])
    with changed_states(rig, [ada]) as own:
        own["expires_at"] = 1
    assert verdict(period(rig, "expiry")) == (INCOMPLETE, {"unexpired_items": 1})
    rig.ledger().set_status([kit], Status.REVOKED)
    assert verdict(period(rig, "revocation")) == (INCOMPLETE, {"copies": 1, "staged_payloads": 1})
    maintain(rig)
    ask(rig, SAM)  # an erasure has its own certificate
    assert [fates(period(rig, cause)) for cause in ("expiry", None)] == [{"a": {"verified": n}} for n in (1, 2)]
    assert period(rig)["outcome"] == COMPLETE
    yesterday = datetime.now(timezone.utc) - timedelta(days=1)
    assert [period(rig, until=yesterday)["outcome"], period(rig, since=yesterday)["items"]] == ["not_found", 2]
    with pytest.raises(InvalidError, match="never had the context"):
        period(rig, context="cmr")
    with pytest.raises(InvalidError, match="period is empty"):
        period(rig, since=yesterday, until=PAST)


def test_a_certificate_can_be_drawn_up_without_changing_what_is_tracked(lite):
    load(lite, "a")
    request = ask(lite)
    before = lite.sql("SELECT * FROM dgs_item_states"), lite.sql("SELECT * FROM dgs_request_items")
    certify(lite, request)
    assert (lite.sql("SELECT * FROM dgs_item_states"), lite.sql("SELECT * FROM dgs_request_items")) == before
