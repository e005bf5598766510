"""Plans at work: the purger runs them, and the tables are searched."""

import pytest

from tests.support import purging
from tests.support.certificates import certify
from tests.support.pages import assert_shown, blocks, define


def erase(project, *, subjects=None, **person):
    project.save()
    purging.purge(project.rig, project.described(subjects))
    request = purging.erase(project.rig, **person)
    assert purging.maintain(project.rig) == []
    return request


def test_the_example_in_the_docs(shop, caplog):
    shop.run(
        "INSERT INTO customers (id, email) VALUES (1, 'ada@example.test'), (2, 'kit@example.test')",
        "INSERT INTO orders (id, customer_id) VALUES (10, 1), (20, 2), (21, 2)",
    )
    shop.model("dim_customers", "select id as customer_id, lower(email) as contact from {customers}")
    shop.model("fct_orders", "select id as order_id, customer_id from {orders}", "incremental")
    shop.save()
    code = blocks(page := "docs/guides/dbt.md", "python")[0].replace("/opt/dbt/shop", str(shop.path.parent))
    purging.erase(shop.rig, email="kit@example.test")

    with caplog.at_level("INFO", "airflow_provider_dgs"):
        purging.purge(shop.rig, define(code)[0]["shop"])

    assert_shown(page, "\n".join(sorted(caplog.messages)))
    assert shop.database.rows("fct_orders") == [(10, 1)]


def test_payments_are_reached_through_an_order_that_only_a_model_still_has(shop):
    shop.source("payments", "order_id int")
    shop.relate("payments.order_id", "orders.id")
    shop.run(
        "INSERT INTO customers (id) VALUES (1), (2)",
        "INSERT INTO orders (id, customer_id) VALUES (10, 1), (11, 1), (20, 2), (21, 2)",
        "INSERT INTO payments VALUES (10), (11), (20), (21)",
    )
    joined = "select o.id, c.id as who from {orders} o left join {customers} c on c.id = o.customer_id and o.id > 10"
    shop.model("facts", joined, "incremental")
    shop.run("DELETE FROM orders WHERE id IN (11, 21)")

    erase(shop, customer=1)

    assert shop.database.column("payments", "order_id") == shop.database.column("facts", "id") == [20, 21]


@pytest.mark.extended
def test_an_id_that_two_tenants_use_takes_only_one_tenants_rows(project):
    project.source("customers", "id int")
    project.source("orders", "tenant text, id int, customer_id int")
    project.source("lines", "tenant text, order_id int")
    project.relate("orders.customer_id", "customers.id")
    project.run("INSERT INTO orders VALUES ('a', 1, 1), ('b', 1, 2)", "INSERT INTO lines VALUES ('a', 1), ('b', 1)")
    project.model("wide", "select l.* from {lines} l join {orders} o on o.id = l.order_id and o.tenant = l.tenant")

    erase(project, customer=1)

    assert project.database.rows("lines") == project.database.rows("wide") == [("b", 1)]


@pytest.mark.extended
def test_gaps_are_on_the_certificate(shop):
    shop.run("INSERT INTO customers (id) VALUES (1)", "CREATE VIEW shown AS SELECT 'x' AS email")
    shop.source("shown")
    shop.source("remote", database="elsewhere")
    shop.model("scores", "def model(dbt, session): {orders}", built_by="select 1 as score", language="python")

    certificate = certify(shop.rig, erase(shop, customer=1))

    assert shop.database.rows("customers") == []
    assert [(each["kind"], each["count"]) for each in certificate["exceptions"]] == [("unreached", 3)]
    for words in ("it is a view", "it is in another database", "its SQL cannot be traced"):
        assert words in str(certificate)


@pytest.mark.extended
def test_maintenance_finds_a_model_that_was_added_since(shop):
    shop.run("INSERT INTO orders (id, customer_id) VALUES (10, 1), (20, 2), (30, 3)")
    erase(shop, customer=1)
    shop.model("later", "select customer_id from {orders}", "incremental")
    shop.save()

    purging.erase(shop.rig, customer=2)

    assert purging.maintain(shop.rig) == []
    assert shop.database.column("later", "customer_id") == [3]
