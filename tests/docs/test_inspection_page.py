"""Run the examples in docs/guides/inspection.md."""

from airflow_provider_dgs.hooks import DgsHook
from tests.support.dags import PEOPLE, add_people, copy_dag
from tests.support.inspections import having
from tests.support.pages import blocks, run_commands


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
    printed = [line.split()[1:] for line in capsys.readouterr().out.splitlines()]
    assert [line.split()[1:] in printed for line in blocks("docs/guides/inspection.md", "text")[0].splitlines()] == [
        True
    ] * 4
    site.maintain()
    assert having(site.warehouse, PEOPLE[1]) == ["tickets"]
    assert DgsHook().certificate(request)["outcome"] == "complete_with_exceptions"
