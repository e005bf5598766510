"""`dgs discover --dbt`."""

import pytest

from airflow_provider_dgs.model.errors import InvalidError
from tests.support.discovering import Discovered
from tests.support.manifests import Project
from tests.support.purging import ADA, KIT, erase, outcome
from tests.support.shops import ids


@pytest.fixture
def project(new_rig, tmp_path):
    project = Project(new_rig("sqlite", "postgresql"), tmp_path)
    project.seed("raw_customers", "id integer, email text")
    project.source("raw_orders", "id integer, user_id integer")
    project.run(f"INSERT INTO raw_customers VALUES (1, '{ADA}'), (2, '{KIT}')")
    project.run("INSERT INTO raw_orders VALUES (10, 1), (20, 2)")
    project.relate("raw_orders.user_id", "raw_customers.id")
    project.model("orders", "select id, user_id as customer_id from {raw_orders}")
    project.model("customers", "select id, email as contact from {raw_customers}", "incremental")
    return project


def discovered(project):
    project.save()
    return Discovered(project.rig, "warehouse", manifest=str(project.path))


@pytest.mark.extended
def test_a_project_needs_only_its_people_named(project):
    found = discovered(project)
    assert found.groups == {"raw_customers": "people"} | dict.fromkeys(("raw_orders", "orders", "customers"), "reached")
    assert ('"raw_customers": {"warehouse_customer": "id", "email": "email"}' in found.text, found.doubted) == (
        True,
        set(),
    )
    assert "PurgeTarget" not in found.text
    erase(project.rig, email=KIT)
    found.purge()
    assert ids(project.database, "raw_customers", "customers", "raw_orders", "orders") == [[1], [1], [10], [10]]


@pytest.mark.extended
def test_what_dbt_does_not_lead_to_is_covered_too(project):
    project.source("reviews", "id integer, customer_id integer")
    project.run("INSERT INTO reviews VALUES (1, 1), (2, 2)")
    project.model("stars", "select id from {reviews}")
    project.run("CREATE TABLE notes AS TABLE reviews", "CREATE TABLE signups AS TABLE raw_customers")
    project.run("CREATE TABLE note_tags AS SELECT id, id AS note_id FROM notes")
    request = erase(project.rig, email=KIT)
    discovered(project).purge()
    assert ids(project.database, "reviews", "stars", "notes", "note_tags", "signups", "customers") == [[1]] * 6
    assert outcome(project.rig, request) == "complete_with_exceptions"  # the seed's file


def test_what_meta_says_stands(project):
    project.nodes["raw_customers"]["meta"] = {"dgs": {"subjects": {"buyer": "id"}}}
    project.source("newsletter", "id integer, email text", meta={"dgs": {"exclude": True}})
    project.source("invoices", "id integer, customer_id integer", meta={"dgs": {"keep": True}})
    project.run(f"INSERT INTO newsletter VALUES (2, '{KIT}')", "INSERT INTO invoices VALUES (1, 1), (2, 2)")
    project.run("CREATE TABLE notes AS TABLE invoices")
    erase(project.rig, buyer=2, email=KIT)
    (found := discovered(project)).purge()
    assert ids(project.database, "newsletter", "invoices", "notes", "orders") == [[2], [1, 2], [1], [10]]
    assert "warehouse_customer" not in found.text


def test_a_project_with_two_readings_is_mapped_and_purges_nothing(project):
    project.source("gifts", "id integer, giver_id integer, taker_id integer")
    for column in ("giver_id", "taker_id"):
        project.relate(f"gifts.{column}", "raw_customers.id")
    found = discovered(project)
    assert "more than one reading" in found.map.checks[0]
    erase(project.rig, email=KIT)
    with pytest.raises(InvalidError, match="more than one reading"):
        found.purge()
    assert ids(project.database, "raw_customers") == [[1, 2]]


def test_a_manifest_that_was_not_compiled_is_an_error(project):
    project.nodes["orders"]["compiled_code"] = None
    with pytest.raises(InvalidError, match="no compiled SQL for 'orders'"):
        discovered(project)


@pytest.mark.extended
def test_a_table_that_only_a_join_leads_to_is_excluded(project):
    project.source("clicks", "id integer, actor integer")
    project.run("INSERT INTO clicks VALUES (1, 1), (2, 2)")
    project.model("busy", "select k.id from {clicks} k join {raw_customers} c on c.id = k.actor", "view")
    project.model("all_clicks", "select * from {clicks}")
    erase(project.rig, email=KIT)
    (found := discovered(project)).purge()
    assert ids(project.database, "clicks", "all_clicks", "customers") == [[1, 2], [1, 2], [1]]
    assert found.doubted == {"clicks", "all_clicks"}


def test_a_model_names_the_people_if_no_source_does(new_rig, tmp_path):
    project = Project(new_rig("sqlite", "postgresql"), tmp_path)
    project.source("feed", "n integer, doc text")
    project.run(f"INSERT INTO feed VALUES (1, 'to {ADA}'), (2, 'to {KIT}')")
    project.model("customers", "select n as id, substr(doc, 4) as email from {feed}")
    erase(project.rig, email=KIT)
    discovered(project).purge()
    assert (ids(project.database, "customers"), project.database.column("feed", "n")) == ([[1]], [1])
