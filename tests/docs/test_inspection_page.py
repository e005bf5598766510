"""Run the examples in docs/guides/inspection.md, inspecting-files.md and docs/concepts/identity.md."""

import pytest

from airflow_provider_dgs.hooks import DgsHook
from tests.support.certificates import SAM, load
from tests.support.dags import PEOPLE, add_people, copy_dag
from tests.support.inspections import having
from tests.support.pages import assert_shown, run_commands, with_plain_names


def test_the_page_locates_a_person_and_settles_the_findings(new_site, capsys):
    site = add_people(new_site("sqlite"))
    site.run(copy_dag(site, subjects={"email": "email"}))
    site.warehouse.run(
        "CREATE TABLE people_old AS SELECT email FROM people",
        "CREATE TABLE orders AS SELECT 2 AS customer_id FROM people LIMIT 2",
        f"CREATE TABLE tickets AS SELECT 'Call {PEOPLE[1]} back' AS body",
    )
    request = DgsHook().erase({"email": PEOPLE[1]}).id
    site.maintain()
    capsys.readouterr()
    run_commands("docs/guides/inspection.md")
    assert_shown("docs/guides/inspection.md", with_plain_names(site, capsys.readouterr().out))
    site.maintain()
    assert having(site.warehouse, PEOPLE[1]) == ["tickets"]
    assert DgsHook().certificate(request)["outcome"] == "complete_with_exceptions"


@pytest.fixture
def default_ledger(airflow_home, lite, monkeypatch):
    monkeypatch.setenv("AIRFLOW_CONN_DGS_DEFAULT", lite.ledger_database.connection("dgs"))


def test_a_folder_is_searched_by_field_and_as_text(default_ledger, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (folder := tmp_path / "exports").mkdir()
    (folder / "customers.csv").write_text("id,email\n1,kit@example.test\n2,sam@example.test\n")
    (folder / "mailer.log").write_text("Sent the newsletter to kit@example.test\n")
    run_commands("docs/guides/inspecting-files.md")
    assert_shown("docs/guides/inspecting-files.md", capsys.readouterr().out)


def test_a_households_address_is_shared(default_ledger, lite, capsys):
    load(lite, "customers", emails=("home@example.test", "home@example.test", SAM))
    run_commands("docs/concepts/identity.md")
    assert_shown("docs/concepts/identity.md", capsys.readouterr().out)
