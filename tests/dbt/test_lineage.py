"""Where the planner finds the identifier, from one declaration."""

import pytest

from airflow_provider_dgs.model.ties import KeyColumns
from tests.support.manifests import way


def test_one_declaration_reaches_a_whole_shop(project):
    project.seed("raw_customers", "id int, first_name text, last_name text")
    project.seed("raw_orders", "id int, user_id int, order_date date")
    project.seed("raw_payments", "id int, order_id int, amount int")
    staged = "with source as (select * from {raw_%s}), renamed as (select %s from source) select * from renamed"
    project.model("stg_customers", staged % ("customers", "id as customer_id, first_name, last_name"), "view")
    project.model("stg_orders", staged % ("orders", "id as order_id, user_id as customer_id, order_date"), "view")
    project.model("stg_payments", staged % ("payments", "id as payment_id, order_id, amount / 100 as amount"))
    project.model(
        "customers",
        """with spent as (
               select o.customer_id, sum(amount) as total from {stg_payments} p
               left join {stg_orders} o on p.order_id = o.order_id group by o.customer_id)
           select c.*, spent.total from {stg_customers} c left join spent on c.customer_id = spent.customer_id""",
    )
    project.model("orders", "select * from {stg_orders}", "incremental")
    project.model("daily", "select order_date, count(distinct customer_id) as buyers from {orders} group by 1")

    rules = project.rules({"raw_customers": {"customer": "id"}})

    assert {name: way(rule) for name, rule in rules.items()} == {
        "raw_customers": "customer=id",
        "raw_orders": "customer=user_id",
        "raw_payments": "order_id>raw_orders.id",
        "stg_payments": "order_id>raw_orders.id payment_id>raw_payments.id",
        "customers": "customer=customer_id",
        "orders": "customer=customer_id",
    }
    key = rules["raw_payments"].ties.references[0].key
    assert rules["raw_orders"].ties.keys == (KeyColumns(key, ("id",), is_home=True),)
    assert rules["orders"].ties.keys == (KeyColumns(key, ("order_id",), is_home=False),)
    assert {name for name, rule in rules.items() if "seed" in rule.caveat} == {n for n in rules if n.startswith("raw")}
    assert rules["raw_orders"].reasons == [
        "user_id is the customer: customers joins stg_customers.customer_id to stg_orders.customer_id."
    ]


KEEPING = [
    "select cast(customer_id as text) as who from {orders}",
    "select lower(trim(customer_id::text)) as who from {orders}",
    "select coalesce(customer_id, -1) as who from {orders}",
    "select nullif(customer_id, 0) as who from {orders}",
    "select case when amount > 0 then customer_id end as who from {orders}",
    "select customer_id as who from {orders} union all select id from {customers} union select null",
    "(select customer_id as who from {orders}) except (select 1)",
    "select customer_id as who, sum(amount) from {orders} group by 1",
    "select customer_id as who, sum(amount) from {orders} group by rollup (customer_id)",
    "select distinct customer_id as who from {orders}",
    "select max(customer_id) as who from {orders} group by id",
    "select first_value(customer_id) over w as who from {orders} window w as (partition by id)",
    "select distinct on (amount) customer_id as who from {orders} order by amount",
    "select who from (select *, customer_id as who from {orders}) as o",
    "select who from {orders} as o (a, who)",
    "with a (who) as (select customer_id from {orders}), b as (select * from a) select b.* from b",
    "with orders as (select * from {orders}) select Orders.Customer_Id as WHO from orders",
    "select who from (select id as who from {customers}) a "
    "full join (select customer_id as who from {orders}) b using (who)",
    "select customer_id as who, percentile_cont(0.5) within group (order by amount), json_agg(o) "
    "from {orders} o group by 1",
    "select v.who from {orders} o, lateral (values (o.id, o.customer_id)) v (n, who)",
    "select customer_id as who, e.value from {orders}, lateral jsonb_array_elements('[1]') e",
    "select x.who from {orders} o, lateral (select o.customer_id as who) x",
    "select o.customer_id as who, n from ({orders} o join {customers} c on c.id = o.customer_id), "
    "generate_series(1, 2) n",
    "with recursive r as (select id as who, 1 as n from {customers} "
    "union all select who, n + 1 from r where n < 3) select * from r",
]
LOSING = [
    "select count(customer_id) as who from {orders}",
    "select sum(customer_id) over () as who from {orders}",
    "select customer_id + 1 as who from {orders}",
    "select -customer_id as who from {orders}",
    "select customer_id::boolean as who from {orders}",
    "select left(customer_id::text, 1) as who from {orders}",
    "select md5(customer_id::text) as who from {orders}",
    "select row_number() over (order by customer_id) as who from {orders}",
    "select case when customer_id > 1 then 1 else 2 end as who from {orders}",
    "select amount as customer_id from {orders}",
    "select array_agg(customer_id) as who from {orders}",
    "select (select count(*) from {orders} o where o.customer_id = c.id) as who from {customers} c",
]


def test_what_keeps_the_value_is_the_identifier_and_nothing_else_is(shop):
    for number, sql in enumerate(KEEPING + LOSING):
        shop.model(f"m{number}", sql)

    rules = shop.rules()

    found = {sql: f"m{n}" in rules and rules[f"m{n}"].subjects for n, sql in enumerate(KEEPING + LOSING)}
    assert {sql: each for sql, each in found.items() if each} == {sql: {"customer": ["who"]} for sql in KEEPING}


@pytest.mark.parametrize("tie", ["test", "foreign key", "join", "using", "where", "in", "exists"])
def test_a_source_is_found_upstream_of_what_ties_it(project, tie):
    project.source("customers", "id int primary key")
    project.source("visits", "who_id int" + " references customers" * (tie == "foreign key"))
    project.model("renamed", "select who_id as guest_id from {visits}", "ephemeral")
    project.model("shown", "select guest_id from {renamed}", "view")
    ties = {
        "join": "select c.id from {customers} c join {shown} v on v.guest_id::text = c.id::text",
        "using": "select * from (select id as guest_id from {customers}) c join {shown} using (guest_id)",
        "where": "select c.id from {customers} c, {shown} v where (c.id > 0 and c.id = v.guest_id)",
        "in": "select id from {customers} where id in (select guest_id from {shown})",
        "exists": "select id from {customers} c where exists (select from {shown} where guest_id = c.id)",
    }
    if tie == "test":
        project.relate("shown.guest_id", "customers.id")
    elif tie in ties:
        project.model("joined", ties[tie], "view")

    assert project.ways() == {"customers": "customer=id", "visits": "customer=who_id"}


def test_the_customers_are_found_from_a_declaration_on_their_orders(project):
    project.source("customers", "id int")
    project.source("orders", "user_id int")
    project.model("joined", "select c.id from {orders} o join {customers} c on c.id = o.user_id", "view")

    assert project.ways({"orders": {"customer": "user_id"}})["customers"] == "customer=id"
