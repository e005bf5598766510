"""Relations that have no identifier, and are reached through the keys of those that do."""

from airflow_provider_dgs.model.ties import KeyColumns
from tests.support.manifests import way

HASHED = "md5(cast(coalesce(cast(%s as text), '_null_') as text))"


def test_keys_lead_any_number_of_steps(shop):
    shop.source("payments", "id int primary key, order_id int")
    shop.source("refunds", "id int, payment_id int references payments")
    shop.source("reasons", "refund_ref int")
    shop.relate("payments.order_id", "orders.id")
    shop.model("why", "select x.* from {reasons} x join {refunds} r on r.id = x.refund_ref", "materialized_view")

    rules = shop.rules()

    assert [(way(rules[name]), rules[name].ties.references[0].rank) for name in ("payments", "refunds", "why")] == [
        ("order_id>orders.id", 1),
        ("payment_id>payments.id", 2),
        ("refund_ref>refunds.id", 3),
    ]


def test_only_tables_in_which_every_row_has_its_person_tell_whose_a_key_is(shop):
    shop.source("payments", "order_id int, amount int")
    shop.model("history", "select * from {orders}", "snapshot")
    shop.model("cached", "select * from {orders}", "materialized_view")
    shop.model(
        "paid", "select p.*, o.customer_id from {payments} p left join {orders} o on o.id = p.order_id and o.amount > 0"
    )

    rules = shop.rules()

    homes = {name: [each.is_home for each in rule.ties.keys] for name, rule in rules.items() if rule.ties.keys}
    assert homes == {"orders": [True], "history": [False]}
    assert way(rules["paid"]) == "customer=customer_id order_id>orders.id"


def test_a_surrogate_key_is_at_home_in_its_dimension(shop):
    shop.model("dim_customer", f"select {HASHED % 'id'} as customer_key, id as customer_id from {{customers}}")
    shop.model("fct_joined", "select d.customer_key, amount from {orders} join {dim_customer} d using (customer_id)")
    shop.model("fct_hashed", f"select {HASHED % 'o.customer_id'} as buyer, amount from {{orders}} o", "incremental")
    shop.model("fct_salted", "select md5('salt' || customer_id) as buyer from {orders}")
    shop.model("fct_products", f"select {HASHED % 'product_id'} as product_key from {{orders}} group by 1")

    rules = shop.rules()

    key = rules["fct_joined"].ties.references[0].key
    assert rules["dim_customer"].ties.keys == (KeyColumns(key, ("customer_key",), is_home=True),)
    assert {name: way(rule) for name, rule in rules.items() if name.startswith("fct")} == {
        "fct_joined": "customer_key>dim_customer.customer_key",
        "fct_hashed": "buyer>dim_customer.customer_key",
        "fct_salted": "gap",
    }


def test_joined_surrogate_keys_tie_the_ids_that_they_are_made_of(project):
    project.seed("customers", "customerid int")
    project.seed("sales", "salesid int, customerid int")
    for name, source in (("dim", "customers"), ("fct", "sales")):
        project.model(name, f"select {HASHED % 'customerid'} as customer_key, * from {{{source}}}")
    project.model("wide", "select f.salesid from {fct} f left join {dim} d on f.customer_key = d.customer_key")

    ways = project.ways({"customers": {"customer": "customerid"}})

    assert (ways["sales"], ways["wide"]) == ("customer=customerid", "salesid>sales.salesid")


def test_a_numbered_surrogate_key_counts_once_it_is_tested(shop):
    shop.model("dim_customer", "select row_number() over (order by id) as customer_sk, id from {customers}")
    shop.model("facts", "select customer_sk, amount from {orders} o join {dim_customer} d on d.id = o.customer_id")
    assert shop.ways()["facts"] == "gap"
    shop.unique("dim_customer.customer_sk")
    assert shop.ways()["facts"] == "customer_sk>dim_customer.customer_sk (renumbered)"


def test_nothing_leads_from_an_order_to_its_product(shop):
    shop.source("products", "id int")
    shop.model("sold", "select distinct product_id from {orders}")
    shop.unique("sold.product_id")
    shop.relate("products.id", "orders.product_id")
    shop.model("catalogue", "select p.id from {products} p join {sold} s on s.product_id = p.id")

    assert shop.ways() == {"customers": "customer=id", "orders": "customer=customer_id"}


def test_an_id_that_is_joined_with_another_column_is_no_key_by_itself(shop):
    shop.source("lines", "order_id int, day date, sku text")
    shop.model("wide", "select l.* from {lines} l join {orders} o on o.id = l.order_id and o.day = l.day")

    ways = shop.ways()

    assert (ways["lines"], ways["wide"]) == ("day+order_id>orders.day+id",) * 2


def test_a_packages_constant_source_column_does_not_make_a_key_composite(shop):
    shop.source("lines", "order_id int")
    for name in ("orders", "lines"):
        shop.model(f"stg_{name}", f"select *, cast('' as text) as source_relation from {{{name}}}", "view")
    shop.model(
        "wide",
        """select l.* from {stg_lines} l
           join {stg_orders} o on o.id = l.order_id and o.source_relation = l.source_relation""",
    )
    assert shop.ways()["lines"] == "order_id>orders.id"


def test_a_foreign_key_of_several_columns_is_followed(shop):
    shop.source("baskets", "shop int, n int, customer_id int, primary key (shop, n)")
    shop.source("picks", "shop int, n int, foreign key (shop, n) references baskets")
    shop.relate("baskets.customer_id", "customers.id")
    shop.model("copy", "select * from {picks}")

    ways = shop.ways()

    assert (ways["picks"], ways["copy"]) == ("shop+n>baskets.shop+n",) * 2


def test_references_that_lead_back_form_no_loop(shop):
    shop.source("payments", "id int, order_id int, refund_id int")
    shop.source("refunds", "id int, payment_id int")
    for column in ("payments.order_id", "payments.refund_id", "refunds.payment_id"):
        shop.relate(column, column.split(".")[1].replace("_id", "s.id"))

    ways = shop.ways()

    assert (ways["payments"], ways["refunds"]) == ("order_id>orders.id refund_id?", "payment_id>payments.id")


def test_a_key_that_no_purged_table_has_is_a_gap(shop):
    shop.source("payments", "order_id int")
    shop.relate("payments.order_id", "orders.id")

    assert shop.ways(exclude="orders") == {"customers": "customer=id", "payments": "gap"}


def test_an_id_that_only_leads_to_some_of_a_persons_rows_is_a_gap(shop):
    shop.source("logins", "customer_id int, visitor_id text")
    shop.source("pages", "visitor_id text, url text")
    shop.relate("logins.customer_id", "customers.id")
    shop.model("seen", "select l.customer_id, p.url from {pages} p join {logins} l using (visitor_id)")

    ways = shop.ways()

    assert (ways["pages"], ways["seen"]) == ("gap", "customer=customer_id")


def test_a_key_that_is_also_joined_alone_stays_one(shop):
    shop.source("lines", "order_id int, day date")
    shop.model("same_day", "select l.* from {lines} l join {orders} o on o.id = l.order_id and o.day = l.day", "view")
    shop.model("any_day", "select l.* from {lines} l join {orders} o on o.id = l.order_id", "view")

    assert shop.ways()["lines"] == "order_id>orders.id"


def test_personal_rows_that_have_outlived_their_key_are_a_gap(shop):
    shop.run("INSERT INTO customers (id) VALUES (1), (2)", "INSERT INTO orders (customer_id) VALUES (1), (2), (NULL)")
    shop.model("dim", "select md5(id::text) as customer_key, id from {customers}")
    shop.model("history", "select * from {dim}", "snapshot")
    shop.model("facts", "select md5(customer_id::text) as customer_key from {orders}", "incremental")

    for table, gap in (("customers", ""), ("dim", ""), ("history", " gap")):
        shop.run(f"DELETE FROM {table} WHERE id = 1")
        assert shop.ways()["facts"] == "customer_key>dim.customer_key" + gap


def test_what_others_wrote_about_a_persons_row_is_not_that_persons(shop):
    shop.source("reviews", "order_id int, reviewer_id int, stars int")
    shop.relate("reviews.order_id", "orders.id")
    shop.model("rated", "select * from {reviews}")

    ways = shop.ways()

    assert (ways["reviews"], ways["rated"]) == ("gap", "gap")


def test_a_header_has_the_key_of_its_details_and_an_address_line_is_personal(shop):
    shop.source("billheader", "billid int, customer_id int")
    shop.source("billdetail", "billid int, quantity int")
    shop.source("address", "addressid int, addressline1 text")
    shop.relate("billheader.customer_id", "customers.id")
    shop.model("sold", "select d.quantity from {billdetail} d join {billheader} h on h.billid = d.billid", "view")

    ways = shop.ways()

    assert (ways["billdetail"], ways["address"]) == ("billid>billheader.billid", "gap")
