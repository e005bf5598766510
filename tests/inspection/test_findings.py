"""What findings mean for a request, and what a person can do about them."""

import pytest

from airflow_provider_dgs import Blank, Files, PurgePolicy, SqlTable
from airflow_provider_dgs.erasure import assertions
from airflow_provider_dgs.erasure.inspection import decisions
from airflow_provider_dgs.erasure.inspection.passes import inspect_requests
from airflow_provider_dgs.ledger.settings import InspectionSettings
from airflow_provider_dgs.model.errors import InvalidError, RetryableError
from tests.support import purging
from tests.support.certificates import ADA, KIT, SAM, ask, fates, load, verdict
from tests.support.inspections import certify, findings, found, having, maintain, purge_all, short, states
from tests.support.interruptions import at, kill
from tests.support.purging import fill


def with_copy(rig):
    load(rig, "people")
    rig.warehouse.run("CREATE TABLE saved AS SELECT email FROM people")
    request = ask(rig)
    maintain(rig)
    (finding,) = findings(rig)
    return request, finding


def outcome(rig, request):
    return verdict(certify(rig, request))


@pytest.mark.extended
def test_no_request_closes_before_the_stores_are_inspected(rig):
    load(rig, "people")
    request = ask(rig)
    rig.prune()  # too early to count
    rig.delete()
    assert outcome(rig, request) == ("incomplete", {"inspections": 1})
    rig.prune()
    assert outcome(rig, request) == ("complete", {})


def test_an_inspection_that_a_reopening_overtakes_closes_nothing(rig):
    load(rig, "people")
    request = ask(rig)
    rig.delete()
    fill(rig.shop, "signups", "email text", KIT)
    with at("inspection.record", lambda: purging.purge(rig, purging.table("signups", email="email"))):
        rig.prune()
    assert outcome(rig, request) == ("incomplete", {"inspections": 1})


@pytest.mark.extended
def test_a_killed_inspection_leaves_the_request_open_for_the_next(lite):
    load(lite, "people")
    lite.warehouse.run("CREATE TABLE saved AS SELECT email FROM people")
    request = ask(lite)
    lite.delete()
    kill(lite.prune, "inspection.record")
    assert outcome(lite, request) == ("incomplete", {"inspections": 1})
    lite.prune()
    assert found(lite) == [("saved", "email", "whole", 1)]


@pytest.mark.extended
def test_a_copy_that_is_removed_by_hand_clears_its_finding(sql_rig):
    request, finding = with_copy(sql_rig)
    maintain(sql_rig)
    assert (findings(sql_rig), outcome(sql_rig, request)) == ([finding], ("incomplete", {"findings": 1}))
    sql_rig.warehouse.run("ALTER TABLE saved RENAME TO moved")
    maintain(sql_rig)
    assert states(sql_rig) == {"saved.email": "cleared", "moved.email": "open"}
    sql_rig.warehouse.run("DROP TABLE moved")
    maintain(sql_rig)
    assert outcome(sql_rig, request) == ("complete", {})


@pytest.mark.extended
def test_an_accepted_finding_is_an_exception_once_or_for_always(rig):
    request, finding = with_copy(rig)
    with pytest.raises(InvalidError, match="contains one of the subjects"):
        decisions.accept(rig.core, finding.id, "alex", f"{KIT} agreed")
    decisions.accept(rig.core, finding.id, "alex", "Kept for the tax office")
    certificate = certify(rig, request)
    assert verdict(certificate) == ("complete_with_exceptions", {"found_accepted": 1})
    assert "(email in " in certificate["statement"].partition(". ")[0]
    assert certificate["findings"][0]["reason"] == "Kept for the tax office"

    second = ask(rig, ADA)
    maintain(rig)
    with pytest.raises(InvalidError, match=f"finding {finding.id}, which was accepted"):
        purge_all(rig)
    decisions.accept(rig.core, findings(rig)[0].id, "alex", "Tax", always=True)
    third = ask(rig, SAM)
    maintain(rig)
    assert [outcome(rig, each) for each in (second, third)] == [verdict(certificate)] * 2

    decisions.reopen(rig.core, finding.id, "alex")
    assert [outcome(rig, each)[0] for each in (request, second, third)] == ["incomplete"] * 3
    purge_all(rig)
    maintain(rig)
    assert (rig.warehouse.rows("saved"), outcome(rig, request)) == ([], ("complete", {}))


@pytest.mark.extended
def test_a_purge_is_refused_where_it_could_take_someone_elses_row(sql_rig):
    rig = sql_rig
    load(rig, "people")
    fill(rig.warehouse, "referrals", "email text, referred_by text", (ADA, KIT))
    fill(rig.warehouse, "gifts", "customer_id integer, sent_to text", (3, KIT))
    fill(rig.warehouse, "tickets", "body text", f"Please call {KIT} today")
    fill(rig.warehouse, "tagged", "contact text", "kit+shop@example.test")
    ask(rig)
    maintain(rig)
    assert found(rig) == [
        ("gifts", "sent_to", "doubtful", 1),
        ("referrals", "referred_by", "doubtful", 1),
        ("tagged", "contact", "near", 1),
        ("tickets", "body", "inside", 1),
    ]
    for each in findings(rig):
        with pytest.raises(InvalidError, match="Nothing was changed"):
            decisions.purge(rig.work(), each.id, "alex")
    assert rig.core.purges.registered() == []
    (gifts,) = (each for each in findings(rig) if short(each.resource) == "gifts")
    decisions.purge(rig.work(), gifts.id, "alex", anyway=True)
    maintain(rig)
    assert having(rig.warehouse, KIT) == ["referrals", "tickets"]


def test_someone_else_at_the_persons_key_is_never_purged_with_them(rig):
    load(rig, "people")
    rig.warehouse.run("DELETE FROM people", f"INSERT INTO people VALUES (2, 'zoe@example.test'), (9, '{KIT}')")
    request = ask(rig)
    maintain(rig)
    assert outcome(rig, request)[0] == "incomplete"
    for each in findings(rig):
        with pytest.raises(InvalidError, match="someone else's"):
            decisions.purge(rig.work(), each.id, "alex")
    assert len(rig.warehouse.rows("people")) == 2


@pytest.mark.extended
@pytest.mark.parametrize("has_values", [True, False])
def test_a_linked_id_is_found_in_known_columns_only(sql_rig, has_values):
    rig = sql_rig
    load(rig, "people")
    fill(rig.warehouse, "orders", "id integer, customer_id integer", (2, 1), (7, 2), (8, 2))
    request = ask(rig)
    rig.delete()
    assert len(rig.sql("SELECT id FROM dgs_request_identifiers")) == 2  # the id was learnt from the deleted row
    if not has_values:
        rig.sql("DELETE FROM dgs_request_identifiers")
    rig.prune()
    assert found(rig) == [("orders", "customer_id", "whole", 2)]
    purge_all(rig)
    maintain(rig)
    assert (rig.warehouse.rows("orders"), outcome(rig, request)) == ([(2, 1)], ("complete", {}))


@pytest.mark.extended
def test_an_id_beside_the_person_in_an_untracked_row_is_sought_and_not_erased(rig):
    load(rig, "people")
    rig.warehouse.run("INSERT INTO people VALUES (50, 'early@example.test')")
    fill(rig.warehouse, "orders", "customer_id integer", 50, 1)
    request = ask(rig, "early@example.test")
    maintain(rig)
    rig.warehouse.run("DELETE FROM people WHERE id = 50")
    maintain(rig)
    assert (found(rig), outcome(rig, request)[0]) == ([("orders", "customer_id", "lead", 1)], "incomplete")
    with pytest.raises(InvalidError, match="erase it too"):
        purge_all(rig)
    rig.ledger().erase({"customer": 50})
    maintain(rig)
    decisions.purge(rig.work(), next(each.id for each in findings(rig) if each.can_purge), "alex")
    maintain(rig)
    maintain(rig)
    assert (rig.warehouse.rows("orders"), outcome(rig, request)) == (
        [(1,)],
        ("complete_with_exceptions", {"unsearched": 1}),
    )


@pytest.mark.extended
def test_rows_that_were_meant_to_stay_are_exceptions_that_name_their_columns(sql_rig):
    rig = sql_rig
    people = load(rig)
    invoices = rig.transform(lambda row: {**row, "payer": row["email"]}, people)
    rig.write(invoices, SqlTable("warehouse", "invoices", key="id", on_revoke=Blank(["email"])))
    rig.write(rig.transform(lambda row: row, people, retain=True), "report")
    request = ask(rig)
    maintain(rig)
    certificate = certify(rig, request)
    assert (certificate["outcome"], findings(rig)) == ("complete_with_exceptions", [])
    assert states(rig).items() >= {"invoices.payer": "blanked", "report.email": "retained"}.items()
    texts = {each["kind"]: each["text"] for each in certificate["exceptions"]}
    assert ("payer in " in texts["found_blanked"], "email and id in " in texts["found_retained"]) == (True, True)


def test_an_untracked_row_beside_a_retained_one_is_no_exception(lite):
    lite.write(lite.transform(lambda row: row, load(lite), retain=True), "report")
    lite.warehouse.run(f"INSERT INTO report VALUES (2000, '{KIT}')")
    request = lite.ledger().erase({"email": KIT}).id
    maintain(lite)
    assert (outcome(lite, request)[0], [each.rows for each in findings(lite)]) == ("incomplete", [1])
    with pytest.raises(InvalidError, match="retained"):
        purge_all(lite, anyway=True)


@pytest.mark.extended
def test_a_held_persons_untracked_rows_wait_for_the_release(rig):
    load(rig, "people")
    fill(rig.warehouse, "saved", "email text", "early@example.test")
    release = purging.hold(rig, subjects={"email": "early@example.test"})
    request = ask(rig, "early@example.test")
    maintain(rig)
    certificate = certify(rig, request)
    assert (verdict(certificate), len(certificate["holds"])) == (("held", {"found_held": 1}), 1)
    release()
    assert outcome(rig, request)[0] == "incomplete"
    maintain(rig)
    assert (found(rig), certify(rig, request)["holds"][0]["released_at"] is not None) == (
        [("saved", "email", "whole", 1)],
        True,
    )


class KeepPaid(PurgePolicy):
    fields = ("paid",)

    def goes(self, rows):
        return [not each for each in rows["paid"].to_pylist()]


def test_rows_that_a_policy_kept_are_an_exception_and_later_ones_are_not(lite):
    fill(lite.shop, "bills", "email text, paid integer", (KIT, 1), (KIT, 0))
    request, target = ask(lite), purging.table("bills", email="email")
    purging.purge(lite, target, policy=KeepPaid)
    lite.shop.run(f"INSERT INTO bills VALUES ('{KIT}', 0)")
    lite.prune()
    assert outcome(lite, request)[0] == "incomplete"
    purging.purge(lite, target, policy=KeepPaid)
    lite.prune()
    assert outcome(lite, request) == ("complete_with_exceptions", {"found_kept": 1, "partly_purged": 1})


@pytest.mark.extended
def test_a_source_that_was_only_read_is_named_and_leaves_the_outcome_alone(rig):
    rig.databases["warehouse"] = rig.shop
    load(rig, "contacts")
    request = ask(rig)
    maintain(rig)
    certificate = certify(rig, request)
    assert (verdict(certificate), states(rig)["people.email"]) == (("complete", {}), "source")
    assert certificate["statement"].endswith(f"were not purged: {certificate['findings'][0]['resource']}.")


@pytest.mark.extended
def test_a_store_that_is_down_keeps_the_request_open_until_it_is_back_or_accepted(rig):
    load(rig, "people")
    first, warehouse = ask(rig), rig.warehouse
    rig.delete()
    engine, rig.engine = rig.engine, lambda conn_id: engine("gone")
    with pytest.raises(RetryableError, match="could not be inspected"):
        rig.prune()
    assert outcome(rig, first) == ("incomplete", {"unreachable_stores": 1})
    rig.engine = engine
    rig.prune()
    assert (outcome(rig, first), states(rig), having(warehouse, KIT)) == (("complete", {}), {}, [])

    second, rig.engine = ask(rig, "nobody@example.test"), lambda conn_id: engine("gone")
    with pytest.raises(RetryableError):
        rig.prune()
    decisions.accept(rig.core, findings(rig)[0].id, "alex", "It was scrapped")
    assert outcome(rig, second) == ("not_found", {"uninspected": 1})


def test_a_store_that_was_said_to_be_destroyed_is_named_and_not_waited_for(lite, tmp_path):
    load(lite, "people")
    (tmp_path / lite.warehouse.url.database).unlink()
    assertions.forget(lite.work(), str(lite.core.resources.written()[0].id), "alex", "Scrapped")
    request = ask(lite)
    maintain(lite)
    certificate = certify(lite, request)
    assert (certificate["remaining"], [each["state"] for each in certificate["inspections"]]) == ([], ["gone"])


@pytest.mark.extended
def test_what_the_settings_add_and_leave_out(new_rig):
    settings = InspectionSettings(inspect_connections=("crm",), inspect_exclude=("LOG_*", "mai*", "pub*"))
    rig = new_rig("sqlite", inspection=settings)
    load(rig, "people")
    rig.databases["crm"] = rig.new_store()
    fill(rig.databases["crm"], "leads", "email text", KIT)
    fill(rig.warehouse, "log_mail", "email text", KIT)
    request = ask(rig)
    maintain(rig)
    assert found(rig) == [("leads", "email", "whole", 1)]
    purge_all(rig)
    maintain(rig)
    certificate = certify(rig, request)
    assert verdict(certificate) == ("complete_with_exceptions", {"uninspected": 1})
    assert "log_mail" in certificate["statement"].partition(". ")[0]


@pytest.mark.extended
def test_a_large_table_is_searched_in_its_known_columns_and_named(new_rig):
    rig = new_rig("sqlite", "postgresql", inspection=InspectionSettings(inspect_gigabytes=0))
    load(rig, "people")
    fill(rig.warehouse, "mails", "email text, body text", (KIT, ""), (ADA, f"Dear {KIT}"))
    request = ask(rig)
    maintain(rig)
    assert found(rig) == [("mails", "email", "whole", 1)]
    rig.warehouse.run(f"DELETE FROM mails WHERE email = '{KIT}'")
    maintain(rig)
    assert outcome(rig, request) == ("complete_with_exceptions", {"uninspected": 2})


def test_a_store_rests_after_a_long_inspection(lite, monkeypatch):
    load(lite, "people")
    first = ask(lite)
    monkeypatch.setattr("airflow_provider_dgs.ledger.requests.inspections.LONG_SECONDS", 0)
    monkeypatch.setattr("airflow_provider_dgs.ledger.requests.inspections.REST_FACTOR", 10**7)
    maintain(lite)
    second = ask(lite, ADA)
    maintain(lite)
    assert [outcome(lite, each) for each in (first, second)] == [("complete", {}), ("incomplete", {"inspections": 1})]
    inspect_requests(lite.work(), at_once=True)
    assert outcome(lite, second) == ("complete", {})


@pytest.mark.extended
def test_a_closed_request_that_was_never_inspected_is_searched_by_hash(sql_rig):
    rig = sql_rig
    load(rig, "people")
    request = ask(rig)
    maintain(rig)
    fill(rig.warehouse, "tickets", "body text", f"Please call {KIT.upper()}, today", f"Or ni{KIT}")
    rig.sql("UPDATE dgs_requests SET inspected = NULL")
    maintain(rig)
    assert (found(rig), rig.core.requests.named(request).is_open) == ([("tickets", "body", "inside", 1)], True)


@pytest.mark.extended
def test_a_forgotten_file_in_a_written_folder_is_found_and_purged(lite, tmp_path):
    folder = tmp_path / "lake"
    load(lite, Files(f"{folder}/", format="csv", key="id"))
    (folder / "old").mkdir()
    (folder / "old" / "export.csv").write_text(f"visits,email\n70,{KIT}\n71,x@example.test\n")
    request = lite.ledger().erase({"email": KIT}).id
    maintain(lite)
    assert [(each.field, each.rows) for each in findings(lite)] == [("email", 1)]
    purge_all(lite)
    maintain(lite)
    assert outcome(lite, request) == ("complete", {})
    assert [KIT in file.read_text() for file in folder.rglob("*.csv")] == [False, False]


@pytest.mark.extended
@pytest.mark.parametrize("mode", ["upsert", "replace"])
def test_a_certificate_counts_rows_and_not_their_loads(lite, mode):
    for _ in range(3):
        lite.write(load(lite), "people", mode=mode)
    request = ask(lite)
    maintain(lite)
    certificate = certify(lite, request)
    (entry,) = certificate["resources"]
    assert (fates(certificate), entry["stored"], entry["loads"]) == ({"people": {"verified": 1}}, 1, 3)


@pytest.mark.extended
def test_a_forgotten_table_that_makes_a_purge_fail_is_found(new_rig):
    rig = new_rig("sqlite", "postgresql")
    fill(rig.shop, "old", "email text", KIT, ADA)
    rig.shop.run("CREATE MATERIALIZED VIEW contacts AS SELECT * FROM old")
    purging.purge(rig, purging.table("contacts", email="email"))
    request = ask(rig)
    assert "still has rows" in purging.maintain(rig)[0]
    rig.prune()
    assert found(rig) == [("contacts", "email", "whole", 1), ("old", "email", "whole", 1)]
    purge_all(rig)
    maintain(rig)
    assert (having(rig.shop, KIT), outcome(rig, request)) == ([], ("complete", {}))
