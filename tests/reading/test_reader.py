from datetime import datetime, timedelta, timezone

import pytest

from airflow_provider_dgs import SqlQuery, SqlTable, Status
from airflow_provider_dgs.model.errors import DgsError, InvalidError


@pytest.fixture
def shop(sql_rig):
    sql_rig.shop.run(
        "CREATE TABLE customers (id integer PRIMARY KEY, email varchar(50), joined date)",
        "INSERT INTO customers VALUES (1, 'kit@example.test', '2001-01-01'), (2, 'a:b%c', '2999-01-01'), (3, '', NULL)",
        "CREATE TABLE orders (id integer PRIMARY KEY, customer integer)",
        "INSERT INTO orders VALUES (10, 1), (11, 1), (12, 2)",
    )
    return sql_rig


def fields(rig, handle, name="id"):
    return sorted(item[name] for item in rig.items(handle))


def test_each_row_becomes_an_item_with_an_id_of_its_own(shop):
    handle = shop.read(SqlTable("shop", "customers", columns=["id", "email"]), chunk_size=2)
    items = shop.items(handle)
    assert [(item["id"], item["email"]) for item in items] == [(1, "kit@example.test"), (2, "a:b%c"), (3, "")]
    assert all(item.keys() == {"id", "email", "dgsId"} for item in items)
    assert list(shop.ledger().statuses(shop.ids(handle)).values()) == [Status.REGISTERED] * 3
    assert shop.ledger().history(shop.ids(handle))[0].resource.endswith(".customers")


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (SqlTable("shop", "customers", where="email LIKE '%:b%' -- :not_a_placeholder"), [2]),
        (SqlTable("shop", "customers", where="id > 5"), []),
        (SqlQuery("shop", "SELECT id FROM customers WHERE id % 2 = 1; -- odd ones"), [1, 3]),
        (SqlQuery("shop", "SELECT id FROM customers WHERE email = :mail", parameters={"mail": "a:b%c"}), [2]),
        (SqlQuery("shop", "SELECT id FROM customers WHERE id>=%(n)s AND ' :n' <> ''", parameters={"n": 2}), [2, 3]),
        (SqlQuery("shop", "SELECT id FROM customers WHERE email = :m", parameters={"m": "' OR 1=1 -- \\"}), []),
        (SqlQuery("shop", "WITH c AS (SELECT * FROM customers) SELECT id FROM c WHERE id = 3"), [3]),
    ],
)
def test_conditions_and_parameters_choose_the_rows(shop, source, expected):
    assert fields(shop, shop.read(source)) == expected


def test_a_placeholder_can_be_cast_on_postgresql(new_rig):
    rig = new_rig("postgresql")
    source = SqlQuery(
        "shop", "SELECT :n::int + 1 AS id, $$ :n $$ AS text WHERE 2 = ANY(:all)", parameters={"n": "1", "all": [2]}
    )
    (item,) = rig.items(rig.read(source))
    assert (item["id"], item["text"]) == (2, " :n ")


def test_a_query_cannot_change_its_source_on_postgresql(new_rig):
    rig = new_rig("postgresql")
    rig.shop.run("CREATE TABLE t (id integer)", "INSERT INTO t VALUES (1)")
    for sql in ("DELETE FROM t RETURNING id", "WITH d AS (DELETE FROM t RETURNING id) SELECT * FROM d"):
        with pytest.raises(DgsError):
            rig.read(SqlQuery("shop", sql))
    assert rig.shop.column("t", "id") == [1]


def test_input_items_fill_the_placeholders_and_become_parents(shop):
    customers = shop.read("customers")
    orders = shop.read(SqlTable("shop", "orders", where="customer = :id"), items=customers)
    assert fields(shop, orders) == [10, 11, 12]
    shop.ledger().set_status(shop.ids(customers)[:1], Status.REVOKED)
    assert fields(shop, orders) == [12]
    assert fields(shop, shop.read(SqlQuery("shop", "SELECT * FROM orders WHERE customer = :id"), items=customers)) == [
        12
    ]


def test_no_input_items_read_nothing(shop):
    assert shop.read("orders", items=[])["count"] == 0


@pytest.mark.parametrize(("shards", "chunk_size", "counts"), [(2, 100, [1, 2]), (2, 1, [1, 2]), (4, 100, [0, 1, 1, 1])])
def test_shards_share_the_rows(shop, shards, chunk_size, counts):
    handles = shop.read("customers", shards=shards, chunk_size=chunk_size)
    assert sorted(handle["count"] for handle in handles) == counts
    assert fields(shop, handles) == [1, 2, 3]


def test_expiry_counts_from_the_field_or_else_from_now(shop):
    handle = shop.read("customers", expires_in=timedelta(days=30), expiry_field="joined")
    assert shop.ledger().expire() == 0
    assert fields(shop, handle) == [2, 3]
    assert [event.action for event in shop.ledger().history([1])] == ["registered", "expired"]
    handle = shop.read("customers", expires_in=timedelta(0))
    shop.ledger().expire()
    assert fields(shop, handle) == []


def test_an_expiry_field_keeps_its_time_zone(shop):
    soon = (datetime.now(timezone.utc) + timedelta(hours=1)).astimezone(timezone(timedelta(hours=-9)))
    source = SqlQuery("shop", "SELECT :at AS at", parameters={"at": soon.isoformat()})
    shop.read(source, expires_in=timedelta(0), expiry_field="at")
    assert shop.ledger().expire() == 0


def test_a_kind_can_have_several_fields(rig):
    rig.shop.run("CREATE TABLE mail (id integer, sender text, receiver text)")
    rig.shop.run("INSERT INTO mail VALUES (1, 'a', 'b'), (2, 'b', 'c'), (3, 'c', NULL)")
    handle = rig.read("mail", subjects={"login": ["sender", "receiver"]})
    rig.ledger().erase({"login": "b"})
    assert fields(rig, handle) == [3]


def test_a_tracking_column_of_the_source_is_not_taken_for_ours(shop):
    (item,) = shop.items(shop.read(SqlQuery("shop", 'SELECT 1 AS id, 999 AS "dgsId", 998 AS "dgsParents"')))
    assert item == {"id": 1, "dgsId": 1}


@pytest.mark.parametrize(
    ("source", "options", "message"),
    [
        ("nowhere", {}, "no table 'nowhere'"),
        (SqlTable("shop", "customers", key=["nr"]), {}, "no column 'nr'"),
        (SqlTable("shop", "customers", columns=["nr"]), {}, "no column 'nr'"),
        ("customers", {"subjects": {"email": "mail"}}, "subjects names the field 'mail'"),
        (SqlTable("shop", "customers", where="id > 5"), {"subjects": {"email": "mail"}}, "subjects names the field"),
        ("customers", {"subjects": {"email": "email"}, "identifies": ["customer"]}, "identifies names 'customer'"),
        ("customers", {"expires_in": 30}, "must be a timedelta"),
        ("customers", {"expiry_field": "joined"}, "needs expires_in"),
        ("customers", {"expires_in": timedelta(1), "expiry_field": "email"}, "not a date"),
        ("customers", {"shards": 0}, "shards must be"),
        ("customers", {"chunk_size": -1}, "chunk_size must be"),
        ("customers", {"other_contexts": "join"}, "other_contexts must be"),
        (SqlQuery("shop", "SELECT id, id FROM customers"), {}, "'id' more than once"),
        (SqlQuery("shop", "SELECT id FROM customers WHERE id = :n"), {}, "placeholder 'n'"),
    ],
)
def test_bad_input_names_its_cause_and_registers_nothing(shop, source, options, message):
    with pytest.raises(InvalidError, match=message) as caught:
        shop.read(source, **options)
    assert "kit@" not in str(caught.value)
    assert shop.sql("SELECT (SELECT count(*) FROM dgs_item_states), (SELECT count(*) FROM dgs_batches)") == [(0, 0)]


def test_a_failing_query_shows_no_values(shop):
    source = SqlQuery("shop", "SELECT id FROM customers WHERE email = 'kit@example.test' 'kit' kit kit")
    with pytest.raises(DgsError, match=r"(?i)syntax ?error") as caught:
        shop.read(source)
    assert "kit" not in str(caught.value)


@pytest.mark.parametrize("failing_row", [3, 50_000])
def test_a_query_that_fails_part_way_is_not_taken_for_complete(new_rig, failing_row):
    rig = new_rig("sqlite", "postgresql")
    source = SqlQuery(
        "shop", "SELECT 1 / (:bad - n) AS v FROM generate_series(1, 60000) n", parameters={"bad": failing_row}
    )
    with pytest.raises(DgsError, match="DivisionByZero"):
        rig.read(source)
    assert rig.sql("SELECT count(*) FROM dgs_chunks") == [(0,)]


@pytest.mark.extended
def test_wide_rows_make_smaller_chunks(new_rig):
    rig = new_rig("sqlite", "postgresql")
    handle = rig.read(SqlQuery("shop", "SELECT n AS id, repeat('x', 1000000) AS text FROM generate_series(1, 150) n"))
    assert fields(rig, handle) == list(range(1, 151))
    assert rig.sql("SELECT count(*) FROM dgs_chunks")[0][0] > 1


@pytest.mark.extended
def test_rows_keep_their_order_although_chunks_register_side_by_side(new_rig):
    rig = new_rig("postgresql")
    handle = rig.read(SqlQuery("shop", "SELECT n AS id FROM generate_series(1, 200) n"), chunk_size=3)
    derived = rig.transform(lambda item: item, handle, chunk_size=7)
    assert [item["id"] for item in rig.items(derived)] == list(range(1, 201))
