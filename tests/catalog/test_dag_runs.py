"""The catalog in real DAG runs."""

import pytest
from airflow.providers.common.sql.operators.sql import SQLExecuteQueryOperator
from airflow.sdk import task

from airflow_provider_dgs import External, SqlTable, track
from airflow_provider_dgs.example_dags import shop_data
from airflow_provider_dgs.hooks import DgsHook
from airflow_provider_dgs.operators import DgsCatalogOperator
from tests.support.catalogs import EMAIL, found, sources, stored
from tests.support.dags import Failures, add_people, read, write


@pytest.mark.extended
def test_the_example_finds_masks_and_explains_a_tag_two_hops_later(site):
    from airflow_provider_dgs.example_dags.shop_newsletter import dag

    shop_data.create()
    run, catalog = site.run(dag), DgsHook().catalog()
    email, recipient = "database=shop,table=customers,field=email", stored("audience", "recipient")
    assert found(catalog, "tags:pii", sort="name") == [email, recipient, stored("contacts", "contact")]
    assert set(site.warehouse.column("audience", "recipient")) == {"***@example.test"}
    (change,) = (each for each in catalog.history(recipient).entries if each.name == "pii")
    assert change.text == f"added the tag pii, propagated from {stored('contacts', 'contact')}, first put on {email}"
    assert (change.how, change.who) == (
        "propagation",
        f"task 'write_audience' of DAG 'shop_newsletter', run {run.run_id!r}",
    )
    assert "task 'govern'" in next(each.who for each in catalog.history(email).entries if each.name == "pii")

    site.erase(email="ada.ash@example.test")  # which the reader knew by a tag alone
    assert min(site.warehouse.column("audience", "id")) == 2


def test_task_code_reads_and_writes_metadata_of_its_run(new_site):
    site, seen, sent = add_people(new_site("sqlite")), [], []
    DgsHook().catalog().tag(EMAIL, "pii")

    @task.dgs_transform(per="all", frame="dicts")
    def look(rows):
        hook = DgsHook()
        seen.append(run := hook.current_run())
        hook.catalog().tag(run.entity, "checked", properties={"rows": run.counts["read"]["out"]})
        return rows

    @task.dgs_writer(target=External("crm", key="id"))
    def send(rows):
        sent.extend(rows)

    @task.dgs_reader
    def invent():
        yield {"id": 1}

    with site.dag() as dag:
        DgsCatalogOperator(task_id="crawl", sources="shop") >> (people := read())
        send(look(people))
        write(invent(), "invented")
    run, catalog = site.run(dag), DgsHook().catalog()
    assert (seen[0].tags["email"], seen[0].types["email"], run.xcom("crawl")) == (
        ["pii"],
        "string",
        {"datasets": 1, "fields": 3},
    )
    assert found(catalog, "+checked +rows:==4") == [f"dag={dag.dag_id},run={run.run_id}"]
    assert (len(sent), catalog.show("service=crm,field=email").tags) == (4, ["pii"])
    assert sources(catalog, stored("invented", "id")) == {f"dag={dag.dag_id},task=invent,field=id": "copied"}


def test_a_task_acts_for_its_dags_team(new_site):
    site, failures = new_site("sqlite"), Failures()
    with site.dag(default_args=failures.default_args) as dag:
        for name in ("shop", "warehouse"):
            task(lambda name: DgsHook().catalog().tag({"database": name}, "x").tags, task_id=name)(name)
    DgsHook().catalog().configure({"teams": {"sales": {"dags": dag.dag_id, "owns": "database=shop"}}})
    assert site.run(dag, expect="failed").tasks == {"shop": "success", "warehouse": "failed"}
    assert "you act for 'sales'" in str(failures["warehouse"])


@pytest.mark.extended
def test_a_tracked_operator_has_lineage_by_its_sql_its_author_or_names(site):
    add_people(site).warehouse.run(
        *(f"CREATE TABLE {name} (id integer PRIMARY KEY, x text, country text)" for name in "ab")
    )
    DgsHook().catalog().tag(EMAIL, "pii")
    people = SqlTable("warehouse", "people", key="id")

    @task
    def by_hand():
        site.warehouse.run("INSERT INTO b SELECT id, email, country FROM people")

    with site.dag() as dag:
        sql = ["DELETE FROM a", "INSERT INTO a (x, id) SELECT upper(email), id FROM people"]
        write(read()) >> [
            track(
                SQLExecuteQueryOperator(task_id="sql", conn_id="warehouse", sql=sql),
                reads=people,
                writes=SqlTable("warehouse", "a", key="id"),
                on="id",
            ),
            track(
                by_hand(),
                reads=people,
                writes=SqlTable("warehouse", "b", key="id"),
                on="id",
                field_lineage={"x": "email"},
            ),
        ]
    site.run(dag)
    catalog = DgsHook().catalog()
    for table in "ab":
        assert sources(catalog, stored(table, "x")) == {stored("people", "email"): "computed"}
        assert catalog.show(stored(table, "x")).tags == ["pii"]
    assert sources(catalog, stored("b", "country")) == {stored("people", "country"): "inferred"}
