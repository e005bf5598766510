"""The whole chain in Airflow, judged by logging in to PostgreSQL as three roles."""

import pytest
from airflow.sdk import Asset

from airflow_provider_dgs.governance import governance_dag
from airflow_provider_dgs.hooks import DgsHook
from airflow_provider_dgs.model.errors import InvalidError
from tests.support.pages import blocks, define
from tests.support.roles import Roles

ALL = ["data_key", "data_load_date", "data_location", "customer_name", "customer_email", "comment1"]
PUBLIC = ["data_key", "data_load_date", "data_location", "comment1"]
TABLE = "database=warehouse,schema=lake,table=customer"


def rows(first, location, comment):
    names = "ARRAY['Maria Garcia', 'John Smith', 'Anna Miller', 'David Brown']"
    return f"""INSERT INTO lake.customer SELECT n, current_date, '{location}', ({names})[n % 4 + 1],
               'customer' || n || '@example.com', '{comment}' FROM generate_series({first}, {first + 29}) n"""


def test_access_follows_quality_and_personal_data_step_by_step(new_site):
    site = new_site("sqlite", "postgresql")
    run, roles = site.warehouse.run, Roles(site.warehouse)
    run(
        "CREATE SCHEMA lake",
        "CREATE TABLE locations AS SELECT unnest(ARRAY['AU', 'US']) AS data_location",
        """CREATE TABLE lake.customer (data_key integer, data_load_date date, data_location text,
                                       customer_name text, customer_email text, comment1 text)""",
        rows(1, "AU", "delivered on time"),
    )
    code = blocks("docs/guides/access.md", "python")[0]
    categories = {name: roles.create(name) for name in ("stewards", "analysts", "interns")}
    for name, own in categories.items():
        code = code.replace(f'"{name}"', f'"{own}"')
    (dag,) = define(code)[1]

    def readable():
        return [roles.readable(each, "lake.customer") for each in categories.values()]

    def fact(name, field=""):
        return DgsHook().catalog().show(TABLE + f",field={field}" * bool(field)).properties.get(name)

    assert readable() == [[], [], []]

    site.run(dag)
    assert fact("dq_class") == "DQ100"
    assert [name for name in ALL if fact("col_class", name) == "sensitive"] == ["customer_name", "customer_email"]
    assert readable() == [ALL, PUBLIC, []]

    run(rows(31, "XX", "call back, or write to kit@example.com"))
    site.run(dag)
    assert (fact("dq_class"), fact("col_class", "comment1")) == ("DQ50_80", "sensitive")
    assert readable() == [[], PUBLIC[:-1], []]

    run("UPDATE lake.customer SET data_location = 'US' WHERE data_location = 'XX'")
    site.run(dag)
    assert fact("dq_class") == "DQ100"
    assert readable() == [ALL, PUBLIC[:-1], []]

    # A check that cannot finish closes its table, and holds up no other.
    run("DROP TABLE locations", 'CREATE TABLE lake."{{ stock }}" AS SELECT generate_series(1, 40) AS amount')
    ran = site.run(dag, expect="failed")
    assert (ran.xcom("tags"), ran.tasks["access"]) == ({"unrated": ["lake.customer"], "unscanned": []}, "success")
    assert readable() == [[], [], []]
    assert roles.readable(categories["interns"], 'lake."{{ stock }}"') == ["amount"]


def test_the_factory_checks_its_arguments_and_takes_an_asset():
    dag = governance_dag("d", "warehouse", policies={}, schedule=Asset("loaded"), max_seconds=7)
    assert dag.get_task("detect").partial_kwargs["max_seconds"] == 7
    assert (dag.fileloc, "quality" in dag.task_ids) == (__file__, False)
    assert dag.timetable.asset_condition == Asset("loaded")
    with pytest.raises(InvalidError, match="maps names of tables"):
        governance_dag("d", "warehouse", policies={}, rules=["Rules = []"])
    with pytest.raises(InvalidError, match="at least one key"):
        governance_dag("d", "warehouse", policies={"analysts": {}})
