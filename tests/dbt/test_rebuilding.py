"""What dbt's later runs, and changes to a project, do to a purge."""

import pytest

from airflow_provider_dgs import Blank, PurgeTarget, SqlTable
from tests.support import purging
from tests.support.certificates import certify, verdict


@pytest.fixture
def shop(shop):
    shop.source("payments", "id int, order_id int")
    shop.relate("payments.order_id", "orders.id")
    shop.run(
        "INSERT INTO customers (id, name, email) VALUES (1, 'Ada', 'ada@example.test'), (2, 'Kit', 'kit@example.test')",
        "INSERT INTO orders (id, customer_id, amount) VALUES (10, 1, 5), (20, 2, 7)",
        "INSERT INTO payments VALUES (100, 10), (200, 20)",
    )
    return shop


def register(project, *others):
    project.save()
    purging.purge(project.rig, project.described(), *others)


def erase(project, customer):
    project.save()
    request = purging.erase(project.rig, customer=customer)
    assert purging.maintain(project.rig) == []
    return certify(project.rig, request)


def rebuild(project, *models):
    for name in models:
        project.database.run(f"TRUNCATE {name}", f"INSERT INTO {name} {project.nodes[name]['compiled_code']}")


def test_models_of_blanked_and_kept_rows_are_left_as_dbt_will_build_them(shop):
    shop.nodes["customers"]["meta"] = {"dgs": {"blank": {"name": "gone", "email": None}}}
    shop.nodes["orders"]["meta"] = {"dgs": {"keep": True}}
    shop.model("stg", "select id, upper(name) as name, coalesce(email, '100%: none') as email from {customers}", "view")
    shop.model("dim", "select id, concat(name, ' <', email, '>') as label, email is null as is_mute from {stg}")
    shop.model(
        "facts",
        "select o.customer_id, o.amount, c.name, coalesce(p.id, 0) as payment from {orders} o "
        "join {stg} c on c.id = o.customer_id left join {payments} p on p.order_id = o.id",
    )
    shop.model("totals", "select customer_id, sum(amount) as spent from {orders} group by 1")
    shop.model("shown", "select id, name, md5(email) as hashed from {customers}", "materialized_view")
    shop.model("paid", "select o.customer_id from {orders} o join {payments} p on p.order_id = o.id")
    models = ("dim", "facts", "totals", "paid")
    register(shop)

    assert erase(shop, 2)["outcome"] == "complete_with_exceptions"

    purged = {name: shop.database.rows(name) for name in models}
    assert purged == {
        "dim": [(1, "ADA <ada@example.test>", False), (2, "GONE <100%: none>", False)],
        "facts": [(1, 5, "ADA", 100), (2, 7, "GONE", 0)],
        "totals": [(1, 5), (2, 7)],
        "paid": [(1,)],
    }
    assert shop.database.rows("shown")[1] == (2, "gone", None)
    rebuild(shop, *models)
    opened = shop.rig.sql("SELECT closed_at, openings FROM dgs_requests")
    shop.rig.sql("UPDATE dgs_purge_targets SET searched_at = searched_at - 90000")
    assert purging.maintain(shop.rig) == []
    assert {name: shop.database.rows(name) for name in models} == purged
    assert shop.rig.sql("SELECT closed_at, openings FROM dgs_requests") == opened


def test_the_blank_of_a_purge_target_reaches_the_models_that_do_not_refuse_it(shop):
    shop.model("history", "select id, lower(email) as email from {customers}", "snapshot")
    shop.model("mailing", "select id, email from {customers}", meta={"keep": False})
    blank = Blank(["name"], random=["email"])
    register(shop, PurgeTarget(SqlTable("warehouse", "customers"), subjects={"customer": "id"}, on_revoke=blank))

    erase(shop, 2)

    assert [email[:7] for _, email in shop.database.rows("history")] == ["ada@exa", "erased-"]
    assert shop.database.column("mailing", "id") == [1]


def test_a_kept_model_with_only_keys_is_on_the_certificate(shop):
    shop.model("books", "select * from {payments}", "incremental", meta={"keep": True})
    register(shop)

    assert "it is kept" in str(erase(shop, 2))
    assert shop.database.column("books", "id") == [100, 200]


def test_a_materialized_view_of_kept_rows_does_not_keep_the_request_open(shop):
    shop.nodes["orders"]["meta"] = {"dgs": {"keep": True}}
    shop.model("shown", "select id, now() as at from {orders}", "materialized_view")
    register(shop)

    assert erase(shop, 2)["outcome"] == "complete_with_exceptions"
    assert shop.database.column("shown", "id") == [10, 20]


def test_a_kept_model_does_not_pass_for_clearing_its_mentions(shop):
    shop.nodes["customers"]["meta"] = {"dgs": {"blank": ["name", "email"]}}
    shop.relate("customers.referred_by", "customers.id")
    shop.model("referrals", "select id, referred_by from {customers}")

    rule = shop.rules()["referrals"]

    assert rule.is_kept
    assert "'referred_by'" in rule.gap


@pytest.mark.extended
def test_a_model_that_has_lost_its_identifier_is_an_exception_once_it_has_rows_without(shop):
    shop.model("log", "select id, email from {customers}", "incremental")
    register(shop)
    shop.model("log", "select email from {customers}", "incremental", built_by=False)
    shop.run("INSERT INTO log (email) VALUES ('other@example.test')")

    assert verdict(erase(shop, 2)) == ("complete_with_exceptions", {"unreached": 1})
    assert shop.database.column("log", "email") == ["ada@example.test", "other@example.test"]


def test_numbers_that_each_run_gives_out_anew_are_not_followed_into_old_rows(shop):
    shop.model("dim", "select row_number() over (order by id) as customer_key, id from {customers}")
    shop.unique("dim.customer_key")
    sql = "select d.customer_key, o.amount from {orders} o join {dim} d on d.id = o.customer_id"
    for name, materialized in (("old", "incremental"), ("fresh", "table"), ("removed", "table")):
        shop.model(name, sql, materialized)
    shop.model("from_old", "select * from {old}")
    register(shop)
    del shop.nodes["removed"]
    shop.database.run("INSERT INTO customers (id) VALUES (0)")
    rebuild(shop, "dim", "fresh")

    certificate = erase(shop, 1)

    assert shop.database.column("fresh", "amount") == [7]
    for name in ("old", "from_old", "removed"):
        assert shop.database.rows(name) == [(1, 5), (2, 7)]
    assert verdict(certificate) == ("complete_with_exceptions", {"unreached": 3})
    assert "gives those numbers out anew" in str(certificate)


@pytest.mark.extended
def test_rows_from_before_a_model_had_the_identifier_are_found_by_their_keys(shop):
    earlier = "select id, cast(null as int) as customer_id from {orders}"
    shop.model("facts", "select id, customer_id from {orders}", "incremental", built_by=earlier)
    shop.model("copied", "select * from {facts}")
    register(shop)

    erase(shop, 2)

    assert shop.database.rows("facts") == shop.database.rows("copied") == [(10, None)]


def test_tables_are_still_purged_after_their_models_have_changed(shop):
    changed = ("disabled", "renamed_column", "rewritten")
    for name in (*changed, "now_a_view"):
        shop.model(name, "select id, name from {customers}")
    shop.model("removed", "select * from {payments}")
    register(shop)
    del shop.nodes["removed"]
    node = shop.nodes.pop("disabled") | {"compiled_code": None, "depends_on": {}}
    shop.disabled[node["unique_id"]] = [node]
    shop.model("renamed_column", "select id as customer_id, name from {customers}", "incremental", built_by=False)
    shop.model("rewritten", "select count(*) as n from {customers}", built_by=False)
    shop.run("DROP TABLE now_a_view")
    shop.model("now_a_view", "select id, name from {customers}", "view")

    assert verdict(erase(shop, 2)) == ("complete", {})
    assert [shop.database.rows(name) for name in changed] == [[(1, "Ada")]] * 3
    assert shop.database.rows("removed") == [(100, 10)]
