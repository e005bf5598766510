"""Copies that only a look at the store can tell of, through real DAG runs. Each is judged in the warehouse itself."""

import pytest
from airflow.sdk import task

from airflow_provider_dgs import Files, PurgeTarget, SqlTable
from airflow_provider_dgs.hooks import DgsHook
from airflow_provider_dgs.maintenance import purge_dag
from tests.support import purging
from tests.support.certificates import verdict
from tests.support.dags import PEOPLE, add_people, copy_dag, read, write
from tests.support.inspections import having, maintain, short

KIT = PEOPLE[1]
BY_EMAIL = {"email": "email"}


def open_findings():
    return sorted((short(each.resource), each.field, each.rows) for each in DgsHook().findings())


def erase_and_expect(site, findings, email=KIT):
    request = DgsHook().erase({"email": email}).id
    site.maintain()
    assert open_findings() == sorted(findings)
    assert having(site.warehouse, email) == sorted({table for table, _, _ in findings})
    assert (DgsHook().request(request).state, DgsHook().certificate(request)["outcome"]) == ("open", "incomplete")
    return request


def purge_and_certify(site, request):
    for finding in DgsHook().findings():
        DgsHook().purge_finding(finding.id)
    assert DgsHook().certificate(request)["outcome"] == "incomplete"
    site.maintain()
    assert having(site.warehouse, KIT) == []
    assert DgsHook().request(request).state == "closed"
    return verdict(DgsHook().certificate(request))


@pytest.mark.extended
def test_a_renamed_table_an_updated_key_and_a_detached_partition(new_site):
    site = add_people(new_site("postgresql"))
    columns = "id integer PRIMARY KEY, email text, country text"
    site.warehouse.run(
        f"CREATE TABLE parted ({columns}) PARTITION BY RANGE (id)",
        "CREATE TABLE low PARTITION OF parted FOR VALUES FROM (0) TO (3)",
        "CREATE TABLE high PARTITION OF parted FOR VALUES FROM (3) TO (9)",
    )
    with site.dag() as dag:
        items = read(subjects=BY_EMAIL)
        for table in ("renamed", "rekeyed", "parted", "swapped"):
            write(items, table)
    site.run(dag)
    site.warehouse.run(
        "ALTER TABLE renamed RENAME TO archive",
        f"CREATE TABLE renamed ({columns})",
        "UPDATE rekeyed SET id = id + 100",
        "ALTER TABLE parted DETACH PARTITION low",
        "CREATE TABLE fresh (LIKE swapped INCLUDING ALL)",
        "INSERT INTO fresh SELECT * FROM swapped",
        "ALTER TABLE swapped RENAME TO former",
        "ALTER TABLE fresh RENAME TO swapped",
    )
    request = erase_and_expect(site, [(table, "email", 1) for table in ("archive", "rekeyed", "low", "former")])
    assert purge_and_certify(site, request) == ("complete_with_exceptions", {"absent": 3})
    assert having(site.warehouse, PEOPLE[0]) == ["archive", "former", "low", "rekeyed", "swapped"]


@pytest.mark.extended
def test_a_copy_a_materialized_view_an_audit_trigger_and_rows_from_before_tracking(new_site):
    site = add_people(new_site("postgresql"))
    site.warehouse.run(
        "CREATE TABLE people (id integer PRIMARY KEY, email text, country text)",
        f"INSERT INTO people VALUES (70, '{KIT.upper()}', 'DE')",
    )
    site.run(copy_dag(site, subjects=BY_EMAIL))
    site.warehouse.run(
        "CREATE SCHEMA other",
        "CREATE TABLE other.copied AS SELECT * FROM people",
        "CREATE MATERIALIZED VIEW contacts AS SELECT id, email FROM people",
        "CREATE TABLE audit (old_row jsonb)",
        """CREATE FUNCTION keep() RETURNS trigger LANGUAGE plpgsql AS
           $$ BEGIN INSERT INTO audit VALUES (to_jsonb(OLD)); RETURN OLD; END $$""",
        "CREATE TRIGGER keep AFTER DELETE ON people FOR EACH ROW EXECUTE FUNCTION keep()",
    )
    expected = [("people", "email", 1), ("copied", "email", 2), ("contacts", "email", 2), ("audit", "old_row.email", 1)]
    request = erase_and_expect(site, expected)
    for finding in DgsHook().findings():
        DgsHook().purge_finding(finding.id)
    for _ in range(3):  # the purge of the table writes to the audit table too, perhaps after that was purged
        site.maintain()
        is_complete = DgsHook().certificate(request)["outcome"] == "complete"
        assert is_complete == (having(site.warehouse, KIT) == [])
        if is_complete:
            break
    assert is_complete
    assert having(site.warehouse, PEOPLE[0]) == ["contacts", "copied", "people"]


@pytest.mark.extended
def test_a_materialized_view_under_a_purge_of_its_schema(new_site):
    site = new_site("postgresql")
    site.warehouse.run(
        "CREATE SCHEMA marts",
        "CREATE TABLE marts.people (email text)",
        f"INSERT INTO marts.people VALUES ('{KIT}'), ('{PEOPLE[0]}')",
        "CREATE MATERIALIZED VIEW marts.contacts AS SELECT email FROM marts.people",
        "CREATE MATERIALIZED VIEW marts.letters AS SELECT 'Dear ' || email AS text FROM marts.people",
    )
    request = DgsHook().erase({"email": KIT}).id
    site.run(purge_dag("marts", [PurgeTarget(SqlTable("warehouse", "marts.*"), subjects=BY_EMAIL)]))
    site.maintain()
    assert (having(site.warehouse, KIT), open_findings()) == (["letters"], [("letters", "text", 1)])
    assert DgsHook().certificate(request)["outcome"] == "incomplete"
    site.warehouse.run("REFRESH MATERIALIZED VIEW marts.letters")
    site.maintain()
    assert (having(site.warehouse, KIT), DgsHook().certificate(request)["outcome"]) == ([], "complete")


@pytest.mark.extended
@pytest.mark.parametrize("stores", ["sqlite", "mariadb"])
def test_an_aggregate_that_kept_the_address_and_only_its_first_parent(new_site, stores):
    site = add_people(new_site("sqlite", stores))

    @task.dgs_transform(per="all", frame="pandas")
    def by_country(people):
        countries = people.groupby("country", as_index=False)
        return countries.agg(dgsId=("dgsId", "first"), id=("id", "min"), contact=("email", "; ".join))

    with site.dag() as dag:
        write(by_country(read(subjects=BY_EMAIL)), "countries")
    site.run(dag)
    request = erase_and_expect(site, [("countries", "contact", 1)], PEOPLE[3])
    site.warehouse.run("UPDATE countries SET contact = NULL")
    site.maintain()
    assert verdict(DgsHook().certificate(request)) == ("complete", {})


@pytest.mark.extended
def test_a_row_that_arrives_in_a_purge_target_after_its_purge(new_site, monkeypatch):
    site = new_site("sqlite")
    arrive = f"INSERT INTO signups VALUES ('{KIT}')"
    site.warehouse.run("CREATE TABLE signups (email text)", arrive)
    request = DgsHook().erase({"email": KIT}).id
    site.run(purge_dag("signups", [PurgeTarget(SqlTable("warehouse", "signups"), subjects=BY_EMAIL)]))
    site.warehouse.run(arrive)
    site.maintain()
    assert (open_findings(), DgsHook().certificate(request)["outcome"]) == ([("signups", "email", 1)], "incomplete")
    site.maintain()
    assert (having(site.warehouse, KIT), DgsHook().certificate(request)["outcome"]) == ([], "complete")

    site.warehouse.run(arrive)
    monkeypatch.setenv("AIRFLOW__DGS__RECHECK_HOURS", "0")
    site.maintain()
    certificate = DgsHook().certificate(request)
    assert (having(site.warehouse, KIT), certificate["purges"][0]["rows_removed"]) == ([], 3)


def test_a_certificate_counts_the_stores_that_it_lists(new_rig, tmp_path):
    rig = new_rig("sqlite")
    (folder := tmp_path / "exports").mkdir()
    for name in ("north.csv", "south.csv", "west.csv"):
        (folder / name).write_text(f"email\n{KIT}\nada@example.test\n")
        purging.purge(rig, PurgeTarget(Files(folder / name), subjects=BY_EMAIL))
    request = purging.erase(rig, email=KIT)
    maintain(rig)
    certificate = purging.certify(rig, request)
    assert [each["relations"] for each in certificate["inspections"]] == [3]
    assert "3 tables or folders in 1 store " in certificate["statement"]


@pytest.mark.sampled
@pytest.mark.parametrize("stores", ["postgresql", "sqlite", "mariadb"])
def test_values_that_only_look_alike_raise_no_finding(new_site, stores):
    site = add_people(new_site("sqlite", stores))
    site.run(copy_dag(site, subjects={"email": "email", "customer": "id"}, identifies=["email", "customer"]))
    alike = ("nikit@example.test", "kit@example.test.uk", "write to a.kit@example.test", "kit@example.testing", "kit")
    site.warehouse.run(
        "CREATE TABLE notes (id integer, quantity integer, body text)",
        *(f"INSERT INTO notes VALUES (2, 2, '{text}')" for text in (*alike, "2")),
    )
    request = DgsHook().erase({"email": KIT}).id
    site.maintain()
    certificate = DgsHook().certificate(request)
    assert (open_findings(), verdict(certificate)) == ([], ("complete", {}))
    assert [(each["state"], each["relations"]) for each in certificate["inspections"]] == [("inspected", 2)]
    assert certificate["statement"].startswith(
        "The person's data was erased: 1 row was removed, and an inspection of 2 tables or folders in 1 store found no "
        "other copy. Sources that were not purged may still hold the data: "
    )
