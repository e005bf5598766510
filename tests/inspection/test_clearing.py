"""A finding is cleared only by an inspection that would have made it again, and never leaves its request stuck."""

import pytest

from airflow_provider_dgs import Files
from airflow_provider_dgs.erasure import assertions
from airflow_provider_dgs.erasure.inspection import decisions
from airflow_provider_dgs.erasure.inspection.passes import inspect_requests
from airflow_provider_dgs.ledger.settings import InspectionSettings
from airflow_provider_dgs.model.errors import InvalidError, RetryableError
from airflow_provider_dgs.stores.base import StoreError
from tests.support import purging
from tests.support.certificates import KIT, ask, load, verdict
from tests.support.inspections import certify, findings, found, maintain, purge_all, states
from tests.support.interruptions import at, kill
from tests.support.purging import fill


def outcome(rig, request):
    return verdict(certify(rig, request))


def fails_with(error):
    def fail(*_):
        raise error

    return fail


def accept_all(rig):
    return [decisions.accept(rig.core, each.id, "alex", "It may stay").id for each in findings(rig)]


def test_an_accepted_lead_stays_an_exception_when_its_value_is_gone(lite):
    load(lite, "people")
    lite.warehouse.run("INSERT INTO people VALUES (50, 'early@example.test')")
    fill(lite.warehouse, "orders", "customer_id integer", 50)
    request = ask(lite, "early@example.test")
    maintain(lite)
    lite.warehouse.run("DELETE FROM people WHERE id = 50")
    maintain(lite)
    accept_all(lite)
    for name, state in (("signups", "accepted"), ("visits", "cleared")):
        fill(lite.shop, name, "email text", KIT)
        purging.purge(lite, purging.table(name, email="email"))  # a new target opens every request again
        maintain(lite)
        assert (states(lite)["orders.customer_id"], lite.core.requests.named(request).is_open) == (state, False)
        lite.warehouse.run("DROP TABLE IF EXISTS orders")


def test_a_near_phone_is_not_cleared_by_a_search_that_lacks_the_number(lite):
    load(lite, "people")
    fill(lite.warehouse, "calls", "phone text", "202-555-0143")
    request = lite.ledger().erase({"phone": "+12025550143"}).id
    maintain(lite)
    (number,) = accept_all(lite)
    decisions.reopen(lite.core, number, "alex")
    maintain(lite)
    assert (found(lite), outcome(lite, request)[0]) == ([("calls", "phone", "near", 1)], "incomplete")


def test_held_rows_that_can_no_longer_be_inspected_are_an_open_finding_after_the_release(lite):
    purging.purge(lite, purging.people(lite.shop))
    fill(lite.shop, "saved", "email text", "early@example.test")
    release = purging.hold(lite, subjects={"email": "early@example.test"})
    request = ask(lite, "early@example.test")
    maintain(lite)
    lite.core.purges.unregister(lite.core.purges.registered()[0], "alex", "Handed over")
    release()
    maintain(lite)
    assert found(lite) == [("saved", "email", "whole", 1)]
    accept_all(lite)
    assert outcome(lite, request) == ("complete_with_exceptions", {"found_accepted": 1})


def test_a_folder_that_cannot_be_opened_is_not_taken_for_gone(lite, tmp_path):
    load(lite, Files(f"{tmp_path}/lake/", format="csv", key="id"), emails=[KIT])
    (tmp_path / "lake" / "export.csv").write_text(f"email\n{KIT}\n")
    request = ask(lite)
    maintain(lite)
    with at("inspection.files.open", fails_with(InvalidError("The connection is missing."))):
        maintain(lite)
    assert (len(findings(lite)), outcome(lite, request)[0]) == (1, "incomplete")
    assert [each["state"] for each in certify(lite, request)["inspections"]] == ["left_out"]


@pytest.mark.extended
def test_a_database_whose_tables_were_forgotten_is_not_gone_while_it_answers(lite):
    load(lite, "people")
    lite.warehouse.run("CREATE TABLE saved AS SELECT email FROM people", "DROP TABLE people")
    assertions.forget(lite.work(), str(lite.core.resources.written()[0].id), "alex", "Dropped")
    request = ask(lite)
    with at("sql.inspect", fails_with(StoreError("It is locked."))), pytest.raises(RetryableError, match="locked"):
        maintain(lite)
    assert outcome(lite, request)[0] == "incomplete"
    maintain(lite)
    lite.engine = fails_with(StoreError("It is down."))
    maintain(lite)
    assert (found(lite), outcome(lite, request)[0]) == ([("saved", "email", "whole", 1)], "incomplete")


@pytest.mark.extended
def test_a_finding_opens_a_closed_request_in_the_transaction_that_records_it(lite):
    load(lite, "people")
    request = ask(lite)
    maintain(lite)
    fill(lite.warehouse, "saved", "email text", KIT)
    lite.sql("UPDATE dgs_requests SET inspected = NULL")
    kill(lambda: inspect_requests(lite.work()), "requests.record_progress")
    assert (len(findings(lite)), lite.core.requests.named(request).is_open) == (1, True)


@pytest.mark.extended
def test_a_finding_that_was_not_seen_again_orders_no_further_purge(new_rig):
    rig = new_rig("sqlite")
    load(rig, "people")
    rig.warehouse.run("CREATE TABLE saved AS SELECT email FROM people")
    request = ask(rig)
    maintain(rig)
    purge_all(rig)
    assert purging.maintain(rig) == []
    with at("sql.inspect", fails_with(StoreError("It is locked."))), pytest.raises(RetryableError):
        rig.prune()
    assert purging.states(rig, request) == {"saved": "done"}


def test_the_value_in_a_late_row_is_sealed_for_the_inspection_that_follows(new_rig):
    rig = new_rig("sqlite", recheck_hours=0)
    purging.purge(rig, purging.people(rig.shop))
    ask(rig)
    maintain(rig)
    rig.shop.run(f"INSERT INTO people VALUES (9, '{KIT}')")
    assert (purging.maintain(rig), len(rig.sql("SELECT id FROM dgs_request_identifiers"))) == ([], 1)
    rig.prune()
    assert rig.sql("SELECT id FROM dgs_request_identifiers") == []


@pytest.mark.extended
def test_an_id_is_sought_again_after_the_foreign_key_that_showed_it_has_gone(new_rig):
    rig = new_rig("postgresql")
    load(rig, "people")
    fill(rig.warehouse, "customers", "id integer PRIMARY KEY", 1, 2)
    fill(rig.warehouse, "parcels", "addressee integer REFERENCES customers", 1, 2)
    request = ask(rig)
    maintain(rig)
    rig.warehouse.run("DROP TABLE customers CASCADE")
    maintain(rig)
    assert [each[:2] for each in found(rig)] == [("parcels", "addressee")]
    rig.warehouse.run("DELETE FROM parcels")
    rig.warehouse.run("ANALYZE parcels")
    maintain(rig)
    assert outcome(rig, request) == ("complete", {})


def test_a_table_that_is_named_after_the_person_leaves_no_name_in_the_ledger(lite):
    load(lite, "people")
    lite.warehouse.run(f'CREATE TABLE "export {KIT}" AS SELECT email FROM people')
    request = ask(lite)
    maintain(lite)
    (finding,) = findings(lite)
    assert ("*@* (" in finding.resource, finding.can_purge) == (True, False)
    lite.warehouse.run(f'DROP TABLE "export {KIT}"')
    maintain(lite)
    assert outcome(lite, request) == ("complete", {})
    assert KIT not in repr([lite.core.findings.listed(), certify(lite, request)])


@pytest.mark.extended
def test_a_schema_that_is_named_after_the_person_leaves_no_name_in_the_ledger(new_rig):
    rig = new_rig("postgresql")
    load(rig, "people")
    rig.warehouse.run(f'CREATE SCHEMA "{KIT}"', f'CREATE TABLE "{KIT}".scratch AS SELECT email FROM people')
    ask(rig)
    maintain(rig)
    assert [each.can_purge for each in findings(rig)] == [False]
    assert KIT not in repr(rig.core.findings.listed())


def test_an_error_does_not_name_a_table_that_is_named_after_the_person(lite):
    load(lite, "people")
    lite.warehouse.run(f'CREATE TABLE "a {KIT}" AS SELECT email FROM people')
    ask(lite)
    lite.delete()
    with at("inspection.relation", lambda: lite.warehouse.run(f'ALTER TABLE "a {KIT}" RENAME TO other')):
        (failure,) = inspect_requests(lite.work("prune")).failures
    assert "*@*" in failure
    assert KIT not in repr([failure, lite.core.findings.listed()])


def test_a_table_that_is_named_after_an_address_can_be_left_out(new_rig):
    rig = new_rig("sqlite", inspection=InspectionSettings(inspect_exclude=("export*",)))
    load(rig, "people")
    rig.warehouse.run(f'CREATE TABLE "export {KIT}" AS SELECT email FROM people')
    request = ask(rig)
    maintain(rig)
    assert outcome(rig, request) == ("complete_with_exceptions", {"uninspected": 1})


def test_an_acceptance_does_not_pass_to_another_table_that_is_named_after_an_address(lite):
    load(lite, "people")
    lite.warehouse.run(f'CREATE TABLE "a {KIT}" AS SELECT email FROM people')
    lite.warehouse.run(f'CREATE TABLE "b {KIT}" AS SELECT email FROM people')
    ask(lite)
    maintain(lite)
    decisions.accept(lite.core, findings(lite)[0].id, "alex", "It may stay")
    lite.warehouse.run(f'ALTER TABLE "a {KIT}" RENAME TO evidence')
    maintain(lite)
    assert len(findings(lite)) == 2


def test_a_doubtful_id_stays_doubtful_after_the_table_that_showed_it_has_gone(lite):
    load(lite, "people")
    fill(lite.warehouse, "stripe_customers", "id integer, email text", (2, None), (2, KIT))
    ask(lite)
    maintain(lite)
    before = found(lite)
    assert ("stripe_customers", "id", "doubtful", 1) in before
    lite.warehouse.run("ALTER TABLE stripe_customers ADD customer_id integer")
    maintain(lite)
    assert found(lite) == before
