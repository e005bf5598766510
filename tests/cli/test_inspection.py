"""`dgs inspect` and `dgs findings`."""

import pytest

from tests.support.certificates import ADA, KIT, ask, load
from tests.support.inspections import having, maintain
from tests.support.purging import fill


@pytest.mark.extended
def test_a_person_is_located_with_nothing_but_a_connection(shell, new_database):
    database = new_database("postgresql")
    fill(database, "customers", "id integer PRIMARY KEY, email text", (42, KIT), (43, f"ni{KIT}"))
    fill(
        database,
        "orders",
        "id integer, buyer integer REFERENCES customers, note text",
        (42, 43, f"For {KIT}"),
        (1, 42, ""),
    )
    (shell.folder / "exports").mkdir()
    (shell.folder / "exports" / "a.csv").write_text(f"Mail;Name\n{KIT.upper()};Kit\n")
    asked = "dgs", "inspect", "--subject", f"email={KIT}", "--subject", "customer=42", "--conn", "shop"
    result = shell(
        *asked, "--folder", shell.folder / "exports", "--json", AIRFLOW_CONN_SHOP=database.connection()
    ).json()
    assert [(each["field"], each["manner"], each["rows"]) for each in result["found"]] == [
        ("Mail", "whole", 1),
        ("email", "whole", 1),
        ("id", "whole", 1),
        ("buyer", "whole", 1),
        ("note", "inside", 1),
    ]
    assert {file.name for file in shell.home.glob("*.db")} <= {"airflow.db"}  # no ledger was made


def test_a_store_that_is_down_does_not_pass_for_empty(small_plant, dgs):
    result = dgs("inspect", "--subject", f"email={KIT}", "--conn", "missing")
    assert (result.code, "NOT inspected: connection:missing" in result.out) == (1, True)
    assert "Nothing was found in what could be inspected." in result.out
    assert "nobody to look for" in dgs("inspect", "--subject", "email=n/a", "--conn", "warehouse").error()
    assert "Say whom" in dgs("inspect", "--conn", "warehouse").error()


def test_a_kind_that_no_column_has_is_pointed_out(small_plant, dgs):
    fill(small_plant.warehouse, "orders", "customer_id integer", 1)
    for kind, is_warned in (("custmer", True), ("customer", False)):
        result = dgs("inspect", "--subject", f"{kind}=2", "--conn", "warehouse")
        assert ("Check the kind's spelling" in result.out) is is_warned


def test_with_a_ledger_linked_subjects_are_located_too_and_nothing_is_recorded(plant, dgs):
    load(plant, "people")
    fill(plant.warehouse, "orders", "customer_id integer", 1, 2, 2)
    result = dgs("inspect", "--subject", f"email={KIT}")
    assert [line.split()[1:4] for line in result.out.splitlines()[2:5]] == [
        ["customer_id", "customer", "2"],
        ["email", "email", "1"],
        ["id", "customer", "1"],
    ]
    assert (KIT in result.out + result.err, plant.core.requests.listed("all")) == (False, [])


def test_findings_are_listed_purged_and_accepted(small_plant, dgs):
    plant = small_plant
    load(plant, "people")
    fill(plant.warehouse, "saved", "email text", KIT, ADA)
    fill(plant.warehouse, "tickets", "body text", f"Call {KIT} back")
    ask(plant, reference="DSR-1")
    assert "No request is ready" in dgs("inspect").out
    plant.delete()
    assert "dgs findings purge ID" in dgs("inspect").out
    saved, ticket = (each["id"] for each in dgs("findings", "--request", "DSR-1", "--json").json()["findings"])
    doctor = dgs("doctor")
    assert (doctor.code, "dgs findings" in doctor.out) == (1, True)
    for wrong, cause in [
        (("purge", ticket), "cannot be purged"),
        (("purge", 999), "No finding has that id"),
        (("accept", ticket), "--reason"),
        (("purge", saved, "--always"), "does not take --always"),
        (("purge",), "Give a finding's id"),
        (("reopen", saved), "is not accepted"),
    ]:
        assert cause in dgs("findings", *wrong).error()
    assert "is now a purge target" in dgs("findings", "purge", saved).out
    assert "is accepted" in dgs("findings", "accept", ticket, "--reason", "A legal claim").out
    maintain(plant)
    assert (having(plant.warehouse, KIT), dgs("findings").out) == (["tickets"], "No finding is open.\n")
    summary = dgs("certificate", "DSR-1").out
    assert ("COMPLETE, WITH EXCEPTIONS" in summary, "Gone since" in summary) == (True, True)
