"""Following references: the rows that belong to a person's go with them, and nobody else's do."""

import random

import pytest
import sqlalchemy as sa

from airflow_provider_dgs import Blank, Files, PurgePolicy, PurgeTarget, SqlTable
from airflow_provider_dgs.model.errors import DgsError, InvalidError
from airflow_provider_dgs.stores.sql import signatures
from airflow_provider_dgs.stores.sql.purge import TableMatches
from tests.support import inspections
from tests.support.certificates import certify, load, verdict
from tests.support.purging import ADA, KIT, erase, fill, hold, id_table, maintain, outcome, parts, purge, states, table
from tests.support.shops import customers, ids, make, refers, shop

ALL = ("customers", "orders", "items", "engravings")
WHOLE = [[1, 2, 3], [10, 20, 21], [100, 200, 210, 211], [1000, 2110]]
WITHOUT_KIT = [[1, 3], [10], [100], [1000]]


@pytest.fixture
def db(lite):
    shop(lite.shop)
    return lite.shop


@pytest.mark.extended
@pytest.mark.matrix
def test_rows_without_an_identifier_go_with_the_row_that_they_belong_to(sql_rig):
    shop(db := sql_rig.shop)
    request = erase(sql_rig, email=KIT)
    preview = purge(sql_rig, customers(), preview=True)
    assert ids(db, *ALL) == WHOLE
    assert purge(sql_rig, customers())["rows"] == preview["rows"] == 7
    assert ids(db, *ALL) == WITHOUT_KIT
    assert {name: part.rows_removed for name, part in parts(sql_rig, request).items()} == dict(
        zip(ALL, (1, 2, 3, 1), strict=True)
    )
    assert outcome(sql_rig, request) == "complete"


def test_maintenance_follows_a_table_that_was_added_since_and_forgets_one_that_was_dropped(lite, db):
    purge(lite, customers())
    db.run("DROP TABLE engravings")
    make(db, "parcels", refers("order_id", "orders"), rows=[(1, 10), (2, 20)])
    request = erase(lite, email=KIT)
    assert maintain(lite) == []
    assert ids(db, "customers", "parcels") == [[1, 3], [1]]
    assert outcome(lite, request) == "complete"


def test_an_id_table_is_followed_too(lite, db):
    purge(lite, customers(), kind="customer", **id_table(lite, "2"))
    assert ids(db, *ALL) == WITHOUT_KIT


@pytest.mark.extended
def test_a_closed_request_is_followed_by_hash(lite, db):
    request = erase(lite, email=KIT)
    purge(lite, customers())
    assert outcome(lite, request) == "complete"
    db.run(f"INSERT INTO customers VALUES (7, '{KIT}', 'Kit')", "INSERT INTO orders VALUES (70, 7)")
    db.run("INSERT INTO items VALUES (700, 70)")
    purge(lite, customers(), recheck=True)
    assert ids(db, *ALL) == WITHOUT_KIT


@pytest.mark.extended
@pytest.mark.matrix
def test_the_rows_of_others_stay_and_lose_their_reference(sql_rig):
    db = sql_rig.shop
    make(db, "customers", "email varchar(80)", refers("referred_by", "customers", null=True), rows=[(2, KIT, None)])
    db.run(f"INSERT INTO customers VALUES (1, '{ADA}', 2), (3, NULL, 2), (4, NULL, 1)")
    make(db, "reviews", refers("customer_id", "customers"), rows=[(10, 1), (20, 2)])
    cascading = refers("review_id", "reviews", null=True, rule="ON DELETE CASCADE")
    make(db, "replies", refers("author_id", "customers"), cascading, rows=[(1, 1, 20), (2, 2, 10), (3, 2, 20)])
    make(db, "pages", refers("updated_by", "customers", null=True), rows=[(1, 1), (2, 2)])
    request = erase(sql_rig, email=KIT)
    preview = purge(sql_rig, customers(allow_cascade=True), preview=True)
    done = purge(sql_rig, customers(allow_cascade=True))
    assert (preview["rows"], preview["cleared"]) == (done["rows"], done["cleared"]) == (4, 4)
    assert sorted(db.rows("customers", "id, referred_by")) == [(1, None), (3, None), (4, 1)]
    assert db.rows("replies") == [(1, 1, None)]
    assert sorted(db.rows("pages")) == [(1, 1), (2, None)]
    certificate = certify(sql_rig, request)
    assert certificate["outcome"] == "complete"
    assert sum(each["references_cleared"] for each in certificate["purges"]) == 4


@pytest.mark.extended
def test_a_reference_that_cannot_be_null_is_reported_and_the_others_are_still_erased(lite, db):
    make(db, "pages", refers("approved_by", "customers", rule="ON DELETE CASCADE"), rows=[(1, 2)])
    kit, ada = erase(lite, email=KIT), erase(lite, email=ADA)
    with pytest.raises(DgsError, match=r"pages that are someone else's .* by 'approved_by', which cannot be NULL"):
        purge(lite, customers(allow_cascade=True))
    assert ids(db, "customers", "pages") == [[2, 3], [1]]
    assert (outcome(lite, kit), outcome(lite, ada)) == ("incomplete", "complete")
    db.run("UPDATE pages SET approved_by = 3")
    assert maintain(lite) == []
    assert (ids(db, "customers"), outcome(lite, kit)) == ([[3]], "complete")


@pytest.mark.parametrize(
    ("name", "columns", "named"),
    [
        ("messages", [refers("sender_id", "customers"), refers("recipient_id", "customers")], "recipient_id"),
        ("tickets", [refers("customer_id", "customers", null=True, rule="ON DELETE SET NULL")], "customer_id"),
        ("seats", [refers("order_id", "orders", null=True)], "order_id"),
        ("teams", [refers("owner_id", "customers")], "owner_id"),
        ("contacts", [refers("customer_id", "customers")], "customer_id"),
        ("records", [refers("best_order_id", "orders", null=True)], "best_order_id"),
        ("tasks", [refers("order_id", "orders"), refers("created_by", "customers", null=True)], "order_id"),
    ],
)
def test_a_reference_with_two_readings_is_refused_before_anything_goes(lite, db, name, columns, named):
    make(db, name, *columns)
    erase(lite, email=KIT)
    with pytest.raises(InvalidError, match=rf'(?s)not clear whether.*"{name}.{named}": "(customers|orders).id"'):
        purge(lite, customers())
    assert ids(db, *ALL) == WHOLE


def test_the_dag_says_which_reading_holds(lite, db):
    ends = refers("sender_id", "customers"), refers("recipient_id", "customers", null=True)
    make(db, "messages", *ends, rows=[(1, 1, 2), (2, 2, 1)])
    erase(lite, email=KIT)
    said = {"references": {"messages.sender_id": "customers.id"}, "mentions": {"Messages.Recipient_Id": "customers.id"}}
    purge(lite, customers(**said))
    assert db.rows("messages") == [(1, 1, None)]


@pytest.mark.extended
def test_erasing_an_employee_keeps_the_orders_of_the_customers_served(lite):
    db = lite.shop
    make(db, "employees", rows=[(1,), (2,)])
    make(db, "customers", "email text", refers("employee_id", "employees", null=True), rows=[(1, ADA, 2), (2, KIT, 1)])
    both = refers("customer_id", "customers"), refers("employee_id", "employees", null=True)
    make(db, "orders", *both, rows=[(10, 1, 2), (20, 2, 1)])
    make(db, "salaries", refers("employee_id", "employees"), rows=[(1, 1), (2, 2)])
    staff = PurgeTarget(SqlTable("shop", "employees"), subjects={"employee": "id"}, follow_references=True)
    erase(lite, employee=2)
    purge(lite, staff, customers())
    assert (db.rows("orders"), db.rows("salaries")) == ([(10, 1, None), (20, 2, 1)], [(1, 1)])
    erase(lite, email=KIT)
    assert maintain(lite) == []
    assert (db.rows("orders"), db.rows("customers")) == ([(10, 1, None)], [(1, ADA, None)])


@pytest.mark.sampled
@pytest.mark.matrix
def test_declared_references_need_no_foreign_key_and_no_common_type(sql_rig):
    shop(db := sql_rig.shop)
    fill(db, "payments", "id integer, order_ref text", (1, "10"), (2, "20"), (3, "020"), (4, "x"), (5, None))
    fill(db, "refunds", "id integer, payment decimal(9, 2)", (1, 1), (2, 2), (3, 2.5))
    erase(sql_rig, email=KIT)
    purge(sql_rig, customers(references={"payments.order_ref": "orders.id", "refunds.payment": "payments.id"}))
    assert ids(db, "payments", "refunds") == [[1, 3, 4, 5], [1, 3]]


@pytest.mark.extended
@pytest.mark.matrix
def test_composite_keys_are_followed_whole_and_keep_their_tenant(sql_rig):
    db, key = sql_rig.shop, "FOREIGN KEY (shop, {}) REFERENCES {} (shop, id)"
    own = "shop varchar(9), id integer, {}, UNIQUE (shop, id), {}"
    people = ("a", 1, KIT, None), ("b", 1, ADA, None), ("a", 2, "x@example.test", 1), ("b", 2, "y@example.test", 1)
    fill(db, "customers", own.format("email text, invited_by integer", key.format("invited_by", "customers")), *people)
    orders = ("a", 5, 1), ("b", 5, 1), ("a", 6, 2)
    fill(db, "orders", own.format("customer_id integer", key.format("customer_id", "customers")), *orders)
    fill(db, "items", own.format("order_id integer", key.format("order_id", "orders")), ("a", 1, 5), ("b", 1, 5))
    erase(sql_rig, email=KIT)
    purge(sql_rig, customers(subjects={"email": "email"}))
    assert sorted(db.rows("customers", "shop, id, invited_by")) == [("a", 2, None), ("b", 1, None), ("b", 2, 1)]
    assert (sorted(db.rows("orders")), db.rows("items")) == ([("a", 6, 2), ("b", 5, 1)], [("b", 1, 5)])


@pytest.mark.sampled
@pytest.mark.matrix
def test_a_tree_goes_to_its_leaves_but_not_into_the_branch_of_someone_else(sql_rig):
    shop(db := sql_rig.shop)
    columns = refers("customer_id", "customers", null=True), refers("parent_id", "folders", null=True)
    rows = [(1, 2, None), (2, None, 1), (3, None, 2), (4, 1, 3), (5, None, 4), (6, None, None)]
    make(db, "folders", *columns, rows=rows)
    make(db, "files", refers("folder_id", "folders"), rows=[(3, 3), (5, 5)])
    erase(sql_rig, email=KIT)
    purge(sql_rig, customers())
    assert (sorted(db.rows("folders")), db.rows("files")) == ([(4, 1, None), (5, None, 4), (6, None, None)], [(5, 5)])


@pytest.mark.extended
@pytest.mark.matrix
def test_a_row_that_the_person_points_at_goes_unless_it_is_shared(sql_rig):
    db = sql_rig.shop
    make(db, "addresses", rows=[(1,), (2,)])
    people = [(1, ADA, 1), (2, KIT, 2), (3, "x@example.test", 1)]
    make(db, "customers", "email varchar(80)", refers("address_id", "addresses"), rows=people)
    kit, ada = erase(sql_rig, email=KIT), erase(sql_rig, email=ADA)
    purge(sql_rig, customers(references={"addresses.id": "customers.address_id"}))
    assert (db.rows("addresses"), db.rows("customers", "id, address_id")) == ([(1,)], [(3, 1)])
    assert outcome(sql_rig, kit) == "complete"
    assert verdict(certify(sql_rig, ada)) == ("complete_with_exceptions", {"partly_purged": 1})


def test_a_loop_of_foreign_keys_is_opened(lite):
    db = lite.shop
    make(db, "customers", "email text", refers("last_order_id", "orders", null=True))
    make(db, "orders", refers("customer_id", "customers"))
    db.run(
        f"INSERT INTO customers VALUES (1, '{ADA}', 10), (2, '{KIT}', 20)", "INSERT INTO orders VALUES (10,1), (20,2)"
    )
    erase(lite, email=KIT)
    purge(lite, customers())
    assert (db.rows("customers"), db.rows("orders")) == ([(1, ADA, 10)], [(10, 1)])


@pytest.mark.extended
def test_a_held_person_keeps_all_rows_and_a_held_row_keeps_its_reference(lite, db):
    make(db, "replies", refers("author_id", "customers"), refers("order_id", "orders", null=True), rows=[(1, 3, 10)])
    releases = hold(lite, subjects={"email": KIT}), hold(lite, subjects={"customer": 3})
    kit, ada = erase(lite, email=KIT), erase(lite, email=ADA)
    purge(lite, customers())
    assert ids(db, *ALL) == [[1, 2, 3], [10, 20, 21], [200, 210, 211], [2110]]
    assert db.rows("replies") == [(1, 3, 10)]
    assert (outcome(lite, kit), outcome(lite, ada)) == ("held", "held")
    for release in releases:
        release()
    assert maintain(lite) == []
    assert (ids(db, *ALL), db.rows("replies")) == ([[3], [], [], []], [(1, 3, None)])
    assert (outcome(lite, kit), outcome(lite, ada)) == ("complete", "complete")


@pytest.mark.sampled
@pytest.mark.parametrize("obstacle", ["hold", "failure"])
def test_a_row_stays_while_rows_that_are_found_only_through_it_do(lite, db, obstacle):
    fill(db, "payments", "id integer, order_id integer", (1, 10), (2, 20))
    target = customers(references={"payments.order_id": "orders.id"})
    purge(lite, target)
    if obstacle == "hold":
        release = hold(lite, resources=[SqlTable("shop", "payments")])
    else:
        db.run("CREATE TRIGGER keep BEFORE DELETE ON payments BEGIN SELECT RAISE(ABORT, 'no'); END")
    request = erase(lite, email=KIT)
    assert bool(maintain(lite)) == (obstacle == "failure")
    assert ids(db, "customers", "orders", "payments") == [[1, 2, 3], [10, 20, 21], [1, 2]]
    assert outcome(lite, request) == ("held" if obstacle == "hold" else "incomplete")
    release() if obstacle == "hold" else db.run("DROP TRIGGER keep")
    assert maintain(lite) == []
    assert (ids(db, "customers", "orders", "payments"), outcome(lite, request)) == ([[1, 3], [10], [1]], "complete")


def before_removal(monkeypatch, name, change):
    """Make a change once, between the search of a table and the removal of what that found."""
    remove, todo = TableMatches.remove, [change]

    def late(self, tied=()):
        if self._location.name == name and todo:
            todo.pop()()
        return remove(self, tied)

    monkeypatch.setattr(TableMatches, "remove", late)


def test_an_order_that_passes_to_someone_else_meanwhile_keeps_its_items(lite, db, monkeypatch):
    before_removal(monkeypatch, "items", lambda: db.run("UPDATE orders SET customer_id = 1 WHERE id = 20"))
    erase(lite, email=KIT)
    purge(lite, customers())
    assert ids(db, "orders", "items") == [[10, 20], [100, 200]]


@pytest.mark.extended
def test_an_order_that_comes_meanwhile_does_not_go_before_its_payment(lite, db, monkeypatch):
    fill(db, "payments", "id integer, order_id integer")
    new = "INSERT INTO orders VALUES (22, 2)", "INSERT INTO payments VALUES (1, 22)"
    before_removal(monkeypatch, "payments", lambda: db.run(*new))
    request = erase(lite, email=KIT)
    with pytest.raises(DgsError, match="could not be found without them"):
        purge(lite, customers(references={"payments.order_id": "orders.id"}))
    assert maintain(lite) == []
    assert (ids(db, "orders", "payments"), outcome(lite, request)) == ([[10], []], "complete")


@pytest.mark.extended
def test_more_rows_than_one_transaction_takes(lite, db, monkeypatch):
    monkeypatch.setattr(signatures, "MAX_SIGNATURES", 1)
    erase(lite, email=KIT)
    erase(lite, email=ADA)
    purge(lite, customers())
    assert ids(db, *ALL) == [[3], [], [], []]


def test_an_excluded_table_keeps_its_rows_and_those_that_they_need(lite, db):
    request = erase(lite, email=KIT)
    with pytest.raises(DgsError, match="rows that stay in 'engravings'"):
        purge(lite, customers(exclude="engrav*"))
    assert ids(db, "customers", "engravings") == [[1, 2, 3], [1000, 2110]]
    assert outcome(lite, request) == "incomplete"


def test_a_pattern_without_a_dot_is_not_compared_with_the_schema(new_rig):
    shop(db := (rig := new_rig("sqlite", "postgresql")).shop)
    erase(rig, email=KIT)
    target = customers(exclude=["pub*", "no*"])
    purge(rig, target.model_copy(update={"resource": SqlTable("shop", "public.customers")}))
    assert ids(db, "customers", "orders") == [[1, 3], [10]]


def test_tables_are_no_longer_purged_once_the_dag_stops_following(lite, db):
    purge(lite, customers())
    purge(lite, customers(follow_references=False))
    request = erase(lite, email=KIT)
    assert "follow_references=True" in maintain(lite)[0]
    assert (ids(db, *ALL), states(lite, request)) == (WHOLE, {"customers": "failed"})


def test_a_listed_table_goes_by_its_own_identifiers_first(lite, db):
    columns = "email text", refers("order_id", "orders", null=True)
    make(db, "tickets", *columns, rows=[(1, ADA, 20), (2, KIT, 10), (3, None, 20), (4, None, 10)])
    erase(lite, email=KIT)
    purge(lite, customers(), table("tickets", email="email"))
    assert db.rows("tickets") == [(1, ADA, None), (4, None, 10)]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"references": {"payment.order_id": "orders.id"}}, "'payment.order_id' names a table that is not there"),
        ({"references": {"items.order": "orders.id"}}, "has no column 'order'"),
        ({"references": {"items": "orders.id"}}, "names no column of a table"),
        ({"references": {"items.id,order_id": "orders.id"}}, "differ in their number of columns"),
        ({"references": {"customers.id": "items.id"}}, "closes a loop"),
        ({"references": {"items.order_id": "orders.id"}, "exclude": "orders"}, "whose rows are not followed"),
        ({"mentions": {"items.order_id": "orders.id"}, "follow_references": False}, "Add follow_references=True"),
    ],
)
def test_a_mistake_in_the_references_is_named(lite, db, options, message):
    erase(lite, email=KIT)
    with pytest.raises(InvalidError, match=message):
        purge(lite, customers(**options))
    assert ids(db, *ALL) == WHOLE


def test_what_cannot_be_done_right_is_refused(lite):
    with pytest.raises(InvalidError, match="backup_days cannot be combined"):
        purge(lite, customers(), backup_days=1)
    with pytest.raises(InvalidError, match="A purge policy cannot be combined"):
        purge(lite, customers(), policy=PurgePolicy)
    for options in ({"follow_references": True}, {"on_revoke": Blank(["name"])}):
        with pytest.raises(InvalidError, match="Only a SqlTable"):
            PurgeTarget(Files("/data/"), subjects={"email": "email"}, **options)


@pytest.mark.extended
@pytest.mark.parametrize("seed", range(4))
def test_in_a_random_schema_exactly_the_rows_of_the_erased_go(lite, seed):
    """Each table belongs to an earlier one, and may mention any. The test knows whose each row is."""
    draw, db = random.Random(seed), lite.shop
    make(db, "customers", "email text", rows=[(n, f"p{n}@example.test") for n in range(6)])
    owners, said = {"customers": {n: n for n in range(6)}}, {"references": {}, "mentions": {}}
    mentioned = {}
    for name in "abcdefg":
        parent, other = draw.choice(list(owners)), draw.choice(list(owners))
        rows = [(n, draw.choice(list(owners[parent])), draw.choice([None, *owners[other]])) for n in range(12)]
        real = refers("up", parent), refers("also", other, null=True)
        make(db, name, *(each if draw.random() < 0.5 else each.partition(",")[0] for each in real), rows=rows)
        owners[name], mentioned[name] = {n: owners[parent][up] for n, up, _ in rows}, other
        said["references"][f"{name}.up"], said["mentions"][f"{name}.also"] = f"{parent}.id", f"{other}.id"
    gone, expected = draw.sample(range(6), 2), {}
    for name, other in mentioned.items():
        staying = [row for row in db.rows(name) if owners[name][row[0]] not in gone]
        expected[name] = [(n, up, None if owners[other].get(also) in gone else also) for n, up, also in staying]
    requests = [erase(lite, email=f"p{n}@example.test") for n in gone]
    purge(lite, customers(subjects={"email": "email"}, **said))
    assert {name: db.rows(name) for name in mentioned} == expected
    assert {outcome(lite, each) for each in requests} == {"complete"}


def test_no_key_of_the_person_is_in_a_statement_sent_to_postgresql(new_rig):
    rig, sent = new_rig("postgresql", "postgresql"), []
    make(rig.shop, "customers", "email text", rows=[(987654, KIT)])
    make(rig.shop, "orders", refers("customer_id", "customers"), rows=[(876543, 987654)])
    make(rig.shop, "items", refers("order_id", "orders"), rows=[(1, 876543)])
    erase(rig, email=KIT)

    def listen(connection, cursor, statement, parameters, *_):
        sent.append(f"{statement} {parameters}")

    sa.event.listen(sa.Engine, "before_cursor_execute", listen)
    try:
        assert purge(rig, customers())["rows"] == 3
    finally:
        sa.event.remove(sa.Engine, "before_cursor_execute", listen)
    assert sent
    assert not [each for each in sent if "987654" in each or "876543" in each]


def test_the_deleter_leaves_a_tracked_row_until_the_rows_that_are_found_through_it_have_gone(lite):
    load(lite, SqlTable("warehouse", "customers", key=["id"]))
    fill(db := lite.warehouse, "visits", "id integer, customer_id integer", (1, 1), (2, 2))
    said = {"follow_references": True, "references": {"visits.customer_id": "customers.id"}}
    purge(lite, PurgeTarget(SqlTable("warehouse", "customers"), subjects={"email": "email"}, **said))
    request = erase(lite, email=KIT)
    lite.delete()
    assert ids(db, "customers") == [[1, 2, 3]]
    inspections.maintain(lite)
    assert ids(db, "customers", "visits") == [[1, 3], [1]]
    assert verdict(certify(lite, request)) == ("complete", {})
