"""No plan makes a row the erased person's when it is someone else's, or nobody's."""

import pytest

from airflow_provider_dgs.model.errors import InvalidError

WITH_EMAIL = {"customers": {"customer": "id", "email": "email"}}


def ways_of(project, cases, subjects=None):
    """Build a model from each SQL text, and give the ways of those."""
    for number, sql in enumerate(cases):
        project.model(f"m{number}", sql)
    ways = project.ways(subjects)
    return {sql: ways.get(f"m{number}", "") for number, sql in enumerate(cases)}


def test_a_person_who_is_picked_from_a_day_or_a_product_is_only_mentioned(shop):
    shop.model("tops", "select day, max(customer_id) as top_id from {orders} group by 1", "view")
    first = "(select *, row_number() over (partition by %s order by amount) as n from {orders}) o"
    cases = {
        "select day, max(customer_id) as who from {orders} group by day": "who?",
        "select min(customer_id) as who from {orders}": "who?",
        "select day, (array_agg(customer_id order by amount))[1] as who from {orders} group by 1": "who?",
        "select day, mode() within group (order by customer_id) as who from {orders} group by 1": "who?",
        "select distinct day, first_value(customer_id) over (partition by day) as who from {orders}": "who?",
        "select distinct on (product_id) product_id, customer_id as who from {orders}": "who?",
        f"select day, customer_id as who from {first % 'day'} where n = 1": "who?",
        f"select day, customer_id as who from {first % 'id'} where n = 1": "customer=who",
        "select 1 as n, (select customer_id from {orders} order by amount limit 1) as who": "who?",
        "select customer_id, lag(customer_id) over (order by id) as who from {orders}": "customer=customer_id who?",
        "select day, array_agg(customer_id) as everyone from {orders} group by 1": "gap",
        "select city, string_agg(email, ',') as everyone from {customers} group by 1": "gap",
        "select t.day, c.email from {tops} t join {customers} c on c.id = t.top_id": "email?",
        "select t.day, c.name from {tops} t join {customers} c on c.id = t.top_id": "gap",
        "select id, max(email) as email from {customers} group by 1": "customer=id email=email",
        "select id, max(email) as email from {customers} group by rollup (id)": "customer=id email?",
    }
    assert ways_of(shop, cases, WITH_EMAIL) == cases


def test_a_self_join_tells_the_person_from_their_referrer(shop):
    shop.relate("customers.referred_by", "customers.id")
    shop.model("counts", "select referred_by, count(*) as n from {customers} group by 1", "view")
    both = " from {customers} c left join {customers} r on r.id = c.referred_by"
    cases = {
        "select * from {customers}": "customer=id email=email referred_by?",
        "select c.id, c.email, r.email as referrer_email" + both: "customer=id email=email referrer_email?",
        "select c.id, r.id as other, r.email" + both: "customer=id email? other?",
        "select c.id, r.name as other" + both: "customer=id gap",
        "select c.id, md5(r.email) as other" + both: "customer=id gap",
        "select r.id, r.email, count(c.id)" + both + " group by 1, 2": "customer=id email=email",
        "select r.id, array_agg(c.email) as invited" + both + " group by 1": "customer=id gap",
        "select r.id, max(c.email) as invited" + both + " group by 1": "customer=id invited?",
        "with p as (select * from {customers}) select c.id, r.email from p r join p c on c.referred_by = r.id": (
            "customer=id email?"
        ),
        "select c.id, n from {customers} c left join {counts} r on r.referred_by = c.id": "customer=id",
        "select c.id, (select email from {customers} r where r.id = c.referred_by) from {customers} c": (
            "customer=id email?"
        ),
        "select o.customer_id, (select email from {customers} c where c.id = o.customer_id) as e from {orders} o": (
            "customer=customer_id email=e"
        ),
        "select o.id, r.email from {orders} o join {customers} c on c.id = o.customer_id "
        "join {customers} r on r.id = c.referred_by": "id>orders.id email?",
    }
    assert ways_of(shop, cases, WITH_EMAIL) == cases


def test_a_mention_is_cleared_by_a_key_that_the_persons_own_table_has(shop):
    shop.source("products", "id int, created_by int, updated_by int not null")
    shop.relate("products.created_by", "customers.id")
    shop.relate("products.updated_by", "customers.id")
    shop.relate("orders.product_id", "products.id")

    rules = shop.rules()

    (home,) = rules["customers"].ties.keys
    assert (home.columns, home.is_home) == (("id",), True)
    assert tuple(each[:4] for each in rules["products"].ties.references) == (
        (home.key, ("created_by",), None, True),
        (home.key, ("updated_by",), None, False),
    )
    assert (rules["products"].subjects, rules["products"].gap, rules["orders"].ties.references) == ({}, "", ())


def test_what_people_share_does_not_go_with_one_of_them(shop):
    shop.source("teams", "id int, owner_id int")
    shop.source("invoices", "id int, team_id int")
    shop.source("gifts", "id int, customer_id int, recipient_id int")
    for column in ("teams.owner_id", "gifts.customer_id", "gifts.recipient_id"):
        shop.relate(column, "customers.id")
    shop.relate("invoices.team_id", "teams.id")

    ways = shop.ways()

    assert (ways["teams"], ways["gifts"]) == ("owner_id?", "customer=customer_id recipient_id?")
    assert "invoices" not in ways


def test_two_people_in_a_row_are_refused_until_the_user_says_whose_it_is(shop):
    shop.source("messages", "id int, sender_id int, recipient_id int")
    shop.model(
        "inbox",
        """select m.*, s.email as sender_email, r.email as recipient_email from {messages} m
           join {customers} s on s.id = m.sender_id join {customers} r on r.id = m.recipient_id""",
    )
    shop.model("talkers", "select sender_id as who from {messages} union select recipient_id from {messages}")
    shop.model("latest", "select sender_id, max(recipient_id) as other from {messages} group by 1")

    with pytest.raises(InvalidError, match=r"In 'raw.messages', 'recipient_id', 'sender_id' each name .* in subjects"):
        shop.plan(WITH_EMAIL)
    one = shop.ways({**WITH_EMAIL, "messages": {"customer": "sender_id"}})
    both = shop.ways({**WITH_EMAIL, "messages": {"customer": ["sender_id", "recipient_id"]}})

    assert one["inbox"] == "customer=sender_id email=sender_email recipient_email? recipient_id?"
    assert both["inbox"] == "customer=recipient_id customer=sender_id email=recipient_email email=sender_email"
    assert one["talkers"] == both["talkers"] == "customer=who"
    assert one["latest"] == both["latest"] == "customer=sender_id other?"


def test_pairs_of_people_that_a_model_makes_are_refused(shop):
    shop.model("neighbours", "select a.id as one, b.id as other from {customers} a join {customers} b using (city)")

    with pytest.raises(InvalidError, match="In 'neighbours', 'one', 'other' may name different people"):
        shop.plan()
    said = {"customers": {"customer": "id"}, "neighbours": {"customer": "other"}}
    assert shop.ways(said)["neighbours"] == "customer=other one?"
    assert "neighbours" not in shop.ways(exclude="neigh*")


def test_two_kinds_of_people_in_a_row_are_refused(shop):
    shop.source("staff", "id int")
    shop.source("rentals", "id int, customer_id int, staff_id int")
    shop.relate("rentals.customer_id", "customers.id")
    shop.relate("rentals.staff_id", "staff.id")
    subjects = {"customers": {"customer": "id"}, "staff": {"employee": "id"}}

    with pytest.raises(InvalidError, match=r"'raw\.rentals', 'customer_id', 'staff_id'"):
        shop.plan(subjects)
    with pytest.raises(InvalidError, match="'staff_id' names a person whose rows they may or may not be"):
        shop.plan({"staff": {"employee": "id"}})
    assert (
        shop.ways({**subjects, "rentals": {"customer": "customer_id"}})["rentals"] == "customer=customer_id staff_id?"
    )


@pytest.mark.parametrize("is_tested", [False, True])
@pytest.mark.parametrize(
    "sql",
    [
        "select id as party from {customers} union all select id from {suppliers}",
        "select coalesce(o.customer_id, s.id) as party from {orders} o full join {suppliers} s on false",
        "select id as party from {customers} union all select id + 1000 from {suppliers}",
    ],
)
def test_a_column_that_mixes_customers_with_suppliers_is_refused(shop, sql, is_tested):
    shop.source("suppliers", "id int")
    shop.model("parties", sql)
    if is_tested:
        shop.relate("parties.party", "customers.id")

    with pytest.raises(InvalidError, match="In 'parties', 'party' mixes the subject 'customer' with"):
        shop.plan()
    assert (
        not shop.rules(exclude="parties").get("suppliers", None) or shop.ways(exclude="parties")["suppliers"] == "gap"
    )


def test_a_mixed_column_does_no_harm_in_a_view_or_beside_a_clean_one(shop):
    shop.source("suppliers", "id int, email text")
    shop.model("parties", "select id from {customers} union all select id from {suppliers}", "view")
    cases = {
        "select id as party, id as who from {customers} union all select id, null from {suppliers}": "customer=who",
        "select count(*) from {parties}": "",
        "select email from {customers} union all select email from {suppliers}": "email=email",
    }
    assert ways_of(shop, cases, WITH_EMAIL) == cases
    assert shop.ways(WITH_EMAIL)["suppliers"] == "gap"


def test_a_join_to_numbers_that_are_only_equal_ties_nothing(shop):
    shop.source("products", "id int")
    shop.source("stock", "supplier_id int, quantity int")
    shop.source("notes", "owner_id int, owner_type text")
    for number, other in enumerate(("products.id", "stock.supplier_id", "stock.quantity", "notes.owner_id")):
        table, column = other.split(".")
        shop.model(f"m{number}", f"select c.id from {{customers}} c join {{{table}}} t on t.{column} = c.id", "view")

    rules = shop.rules()

    assert {name for name, rule in rules.items() if rule.subjects} == {"customers", "orders"}
    assert rules["notes"].gap == "it may refer to people by 'owner_id', but nothing shows that for certain"


def test_a_test_on_some_rows_does_not_spread_to_all(shop):
    shop.source("notes", "entity_id int, entity_type text")
    shop.source("links", "thing int, kind text")
    shop.model("own_notes", "select entity_id as customer_id from {notes} where entity_type = 'customer'")
    shop.relate("own_notes.customer_id", "customers.id")
    shop.relate("links.thing", "customers.id", where="kind = 'customer'")

    ways = shop.ways()

    assert (ways["own_notes"], ways["notes"], ways["links"]) == ("customer=customer_id", "gap", "gap")


def test_a_declaration_on_a_count_of_referrals_does_not_give_away_the_referred(shop):
    shop.model("referrers", "select referred_by as who, count(*) from {customers} group by 1")

    ways = shop.ways({"customers": {"customer": "id"}, "referrers": {"customer": "who"}})

    assert (ways["referrers"], ways["customers"]) == ("customer=who", "customer=id referred_by?")


def test_a_review_is_its_authors_and_not_that_of_the_orders_customer(shop):
    shop.source("reviews", "id int, customer_id int not null, order_id int, stars int")
    shop.relate("reviews.customer_id", "customers.id")
    shop.relate("reviews.order_id", "orders.id")
    joined = " from {reviews} r join {orders} o on o.id = r.order_id"
    cases = {
        "select r.customer_id, o.customer_id as buyer" + joined: "customer=customer_id buyer?",
        "select r.id, o.customer_id as buyer" + joined: "id>reviews.id buyer?",
        "select o.customer_id, r.customer_id as author from {orders} o left join {reviews} r on o.id = r.order_id": (
            "customer=customer_id author?"
        ),
        "select order_id, stars from {reviews}": "gap",
        "select order_id, avg(stars) from {reviews} group by 1": "order_id>orders.id",
    }
    assert ways_of(shop, cases) == cases


def test_a_column_that_has_either_of_two_people_is_refused(shop):
    shop.relate("customers.referred_by", "customers.id")
    shop.model("roots", "select coalesce(referred_by, id) as root, name from {customers}")
    shop.model("pairs", "select least(a.id, b.id) as x, greatest(a.id, b.id) as y from {customers} a, {customers} b")

    with pytest.raises(InvalidError, match=r"(?s)'pairs', 'x', 'y' may name different.*'roots', 'root' names a row's"):
        shop.plan()
