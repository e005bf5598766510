"""What `dgs discover` makes of a schema, judged by what its DAG then deletes."""

import re
import subprocess
import sys
import uuid

import pytest
import sqlalchemy as sa

from airflow_provider_dgs.hooks.connections import AirflowConnections
from airflow_provider_dgs.mapping.discovery import survey
from airflow_provider_dgs.model.errors import DgsError
from tests.support.databases import Database
from tests.support.discovering import PEOPLE, Discovered, people
from tests.support.pages import define
from tests.support.purging import ADA, KIT, NOOR, erase, fill, outcome
from tests.support.shops import ids, make, refers, shop

STAFF = [(1, "Lee Stone", "lee@example.test"), (2, "Max Reed", "max@example.test")]


@pytest.fixture
def pg(new_rig):
    return new_rig("sqlite", "postgresql")


@pytest.mark.extended
@pytest.mark.matrix
def test_the_dag_of_a_plain_schema_runs_as_it_is(sql_rig):
    shop(db := sql_rig.shop)
    fill(db, "parcels", "id integer, order_id varchar(9)", (1, "10"), (2, "20"))
    fill(db, "newsletter", "email varchar(80)", ADA, KIT.upper())
    fill(db, "colours", "id integer, label varchar(9)", (2, "red"))
    found = Discovered(sql_rig)
    reached = dict.fromkeys(("orders", "items", "engravings", "parcels", "newsletter"), "reached")
    assert (found.groups, found.doubted) == ({"customers": "people", **reached, "colours": "impersonal"}, set())
    assert not re.search("example.test|Noor", repr(found.map))
    request = erase(sql_rig, email=KIT)
    found.purge()
    assert ids(db, "customers", "orders", "items", "engravings", "parcels") == [[1, 3], [10], [100], [1000], [1]]
    assert (db.rows("newsletter"), ids(db, "colours"), outcome(sql_rig, request)) == ([(ADA,)], [[2]], "complete")


def test_it_only_reads(pg):
    shop(pg.shop)
    sent = []

    def listen(connection, cursor, statement, *_):
        sent.append(statement.split()[0].upper())

    sa.event.listen(sa.Engine, "before_cursor_execute", listen)
    try:
        Discovered(pg)
    finally:
        sa.event.remove(sa.Engine, "before_cursor_execute", listen)
    assert {"SELECT"} <= set(sent) <= {"SELECT", "WITH", "SET", "SHOW"}


@pytest.mark.sampled
@pytest.mark.parametrize("customer", [refers("customer_id", "customers"), "customer_id integer", "buyer text"])
def test_erasing_an_employee_takes_no_order(lite, customer):
    people(db := lite.shop)
    people(db, "employees", STAFF)
    make(db, "orders", customer, refers("employee_id", "employees", null=True), rows=[(10, 1, 2), (20, 2, 1)])
    make(db, "salaries", refers("employee_id", "employees"), rows=[(1, 1), (2, 2)])
    erase(lite, email=STAFF[1][2])
    found = Discovered(lite)
    if "buyer" in customer:  # nothing then shows that an order is anyone else's
        with pytest.raises(DgsError, match="it is under unsure"):
            found.purge()
    found.purge({"orders.employee_id": "employees.id"} if "buyer" in customer else None)
    assert ids(db, "customers", "employees", "salaries") == [[1, 2, 3], [1], [1]]
    assert db.rows("orders", "id, employee_id") == [(10, None), (20, 1)]


def test_a_guess_deletes_nothing_until_it_is_taken_up(lite):
    people(db := lite.shop)
    ends = (refers(f"{end}_id", "customers", null=True) for end in ("sender", "recipient"))
    make(db, "messages", *ends, rows=[(1, 1, 2), (2, 2, 1)])
    make(db, "visits", "user_id integer", rows=[(1, 1), (2, 2)])
    make(db, "clicks", refers("visit_id", "visits"), rows=[(1, 1), (2, 2)])
    make(db, "charges", "customer_id integer", rows=[(1, 2), (2, 3), (3, 77)])
    make(db, "scores", "customer_id integer", rows=[(1, 2), (2, 76), (3, 77)])
    make(db, "likes", "target_type text", "target_id integer", rows=[(1, "Customer", 2), (2, "Film", 2)])
    make(db, "tasks", "assignee_email text", rows=[(1, KIT)])
    make(db, "mails", "email text", "cc_email text", rows=[(1, ADA, KIT)])
    make(db, "unsubscribes", "email text", rows=[(1, KIT)])
    make(db, "suppliers", "email text", rows=[(1, KIT)])
    guessed = ["messages", "visits", "charges", "scores", "likes", "tasks", "mails", "unsubscribes"]
    before, found = ids(db, *guessed, "clicks", "suppliers"), Discovered(lite)
    assert found.doubted == set(guessed)
    assert all(name in found.text for name in guessed)
    erase(lite, email=KIT)
    with pytest.raises(DgsError, match=r"rows that stay in 'messages' .* it is under unsure"):
        found.purge()
    assert (ids(db, *guessed, "clicks", "suppliers"), db.rows("messages")) == (before, [(1, 1, 2), (2, 2, 1)])
    found.uncomment('"visits.user_id"')
    found.uncomment('"messages.sender_id"')
    found.purge({"messages.recipient_id": "customers.id"})
    assert (ids(db, "customers", "visits", "clicks"), db.rows("messages")) == ([[1, 3], [1], [1]], [(1, 1, None)])


def test_long_ids_show_a_reference_whatever_its_name(lite):
    keys = [str(uuid.UUID(int=n * 7**40)) for n in (1, 2)]
    fill(db := lite.shop, "users", "id text PRIMARY KEY, email text", (keys[0], ADA), (keys[1], KIT))
    make(db, "posts", "author_id text", "edited_by text", rows=[(1, *keys), (2, *reversed(keys))])
    erase(lite, email=KIT)
    Discovered(lite).purge()
    assert db.rows("posts") == [(1, keys[0], None)]


@pytest.mark.parametrize("addresses", [(KIT, KIT, NOOR), ("info@a.test", "sales@b.test", KIT)])
def test_a_shared_address_or_a_firms_is_no_key(lite, addresses):
    people(lite.shop, rows=[(*row[:2], address) for row, address in zip(PEOPLE, addresses, strict=True)])
    found = Discovered(lite)
    assert (found.tables["customers"].subjects, found.doubted) == ({"shop_customer": ["id"]}, {"customers"})
    erase(lite, email=KIT)
    found.purge()
    assert ids(lite.shop, "customers") == [[1, 2, 3]]


def test_an_id_that_repeats_is_no_key(lite):
    fill(db := lite.shop, "customers", "shop text, id integer, email text", ("a", 1, ADA), ("b", 1, KIT))
    make(db, "orders", "customer_id integer", rows=[(10, 1)])
    found = Discovered(lite)
    erase(lite, email=KIT)
    found.purge()
    assert (db.column("customers", "email"), ids(db, "orders"), found.doubted) == (
        [ADA],
        [[10]],
        {"customers", "orders"},
    )


def test_a_copy_shares_the_kind_and_another_systems_table_does_not(pg):
    people(db := pg.shop)
    db.run("CREATE SCHEMA billing", "CREATE TABLE customers_bak AS SELECT id, full_name FROM customers")
    people(db, "billing.customers", [(n, *row[1:]) for n, row in zip((2, 3, 1), PEOPLE, strict=True)])
    make(db, "billing.cards", "customer_id integer", rows=[(2, 2), (3, 3)])
    db.run(
        "CREATE TABLE dim_customer AS SELECT 4 - id % 3 AS id, id AS customer_id, email FROM customers",
        "CREATE MATERIALIZED VIEW spend AS SELECT id AS customer_id FROM customers",
        "CREATE MATERIALIZED VIEW wallet AS SELECT id AS card_id FROM billing.cards",
        "CREATE VIEW everyone AS TABLE customers",
    )
    erase(pg, email=KIT)
    found = Discovered(pg)
    found.purge()
    assert ids(db, "customers", "customers_bak", "billing.customers", "billing.cards") == [[1, 3], [1, 3], [1, 2], [2]]
    assert [db.column(name, "customer_id") for name in ("dim_customer", "spend")] == [[1, 3], [1, 3]]
    assert ("everyone" in found.tables, found.doubted) == (False, {"billing.customers", "wallet"})
    assert set(Discovered(pg, schemas=["billing"]).tables) == {"billing.customers", "billing.cards"}


def test_the_address_that_a_person_points_at_goes_and_a_stores_stays(lite):
    make(db := lite.shop, "addresses", "street text", rows=[(n, f"{n} Elm Street") for n in (1, 2, 3)])
    make(db, "customers", "email text", refers("address_id", "addresses"), rows=[(1, ADA, 2), (2, KIT, 1)])
    make(db, "depots", refers("address_id", "addresses"), rows=[(1, 3)])
    erase(lite, email=KIT)
    (found := Discovered(lite)).purge()
    assert (ids(db, "addresses", "customers", "depots"), found.groups["depots"]) == ([[2, 3], [1], [1]], "mentions")


def test_an_address_in_a_table_of_its_own_leads_to_its_person(lite):
    make(db := lite.shop, "people", "last_name text", rows=[(1, "Marsh"), (2, "Birch")])
    make(db, "email_addresses", refers("person_id", "people"), "email text", rows=[(7, 2, KIT), (8, 1, ADA)])
    erase(lite, email=KIT)
    Discovered(lite).purge()
    assert ids(db, "people", "email_addresses") == [[1], [8]]


def test_memberships_go_and_groups_stay(lite):
    people(db := lite.shop, "auth_user")
    make(db, "groups", refers("owner_id", "auth_user", null=True), rows=[(1, 2)])
    for name in ("auth_user_groups", "group_members"):
        make(db, name, refers("user_id", "auth_user"), refers("group_id", "groups"), rows=[(1, 1, 1), (2, 2, 1)])
    erase(lite, shop_user=2)
    (found := Discovered(lite)).purge({"groups.owner_id": "auth_user.id"})
    assert (ids(db, "auth_user_groups", "group_members"), db.rows("groups")) == ([[1], [1]], [(1, None)])
    assert found.doubted == {"groups"}


def test_the_blank_lines_keep_invoices_and_the_staff_on_them(lite):
    people(db := lite.shop)
    people(db, "staff", STAFF)
    columns = refers("customer_id", "customers"), refers("staff_id", "staff"), "address text NOT NULL"
    make(db, "invoices", *columns, rows=[(1, 1, 2, "1 Elm Street"), (2, 2, 1, "2 Oak Street")])
    found = Discovered(lite)
    assert "financial" in found.tables["invoices"].notes[0]
    erase(lite, shop_staff=2)
    with pytest.raises(DgsError, match="cannot be NULL"):
        found.purge()
    for start, lines in (("on_revoke", 1), ("on_revoke", 1), ("PurgeTarget(", 4)):
        found.uncomment(start, lines)
    erase(lite, email=KIT)
    found.purge()
    assert (db.rows("customers")[1], db.rows("staff")) == ((2, None, None), [STAFF[0], (2, None, None)])
    assert [address[:7] for *_, address in db.rows("invoices")] == ["1 Elm S", "erased-"]


def test_keys_that_only_partitions_declare_are_read_together(pg):
    people(db := pg.shop)
    people(db, "staff", STAFF)
    db.run(
        "CREATE TABLE staff_sales (id integer, customer_id integer, staff_id integer) PARTITION BY RANGE (id)",
        "CREATE TABLE early PARTITION OF staff_sales (FOREIGN KEY (customer_id) REFERENCES customers, "
        "FOREIGN KEY (staff_id) REFERENCES staff) DEFAULT",
        "INSERT INTO staff_sales VALUES (1, 1, 2), (2, 2, 1)",
    )
    erase(pg, shop_staff=2)
    (found := Discovered(pg)).purge()
    assert (db.rows("staff_sales"), "early" in found.tables) == ([(1, 1, None), (2, 2, 1)], False)


def test_a_key_with_more_values_than_are_read_is_looked_up(lite, monkeypatch):
    monkeypatch.setattr(survey, "SAMPLE_ROWS", 2)
    monkeypatch.setattr(survey, "KEY_ROWS", 2)
    people(db := lite.shop)
    make(db, "orders", "customer_id integer", rows=[(1, 3)])
    make(db, "charges", "customer_id integer", rows=[(1, 4)])
    assert Discovered(lite).groups == {"customers": "people", "orders": "reached", "charges": "unreached"}


@pytest.mark.extended
def test_a_locked_table_is_named_and_the_rest_is_mapped(pg):
    shop(db := pg.shop)
    fill(db, "busy", "note text", "x")
    with db.engine().begin() as other:
        other.exec_driver_sql("LOCK TABLE busy")
        found = Discovered(pg)
    assert (found.groups["busy"], found.groups["items"]) == ("unreadable", "reached")
    assert "lock timeout" in found.tables["busy"].checks[0]


def test_what_the_role_may_not_read_is_named_and_the_rest_is_mapped(pg):
    shop(db := pg.shop)
    role = f"r{uuid.uuid4().hex[:12]}"
    db.run("CREATE SCHEMA closed", "CREATE TABLE closed.notes (customer_id integer REFERENCES customers)")
    db.run("CREATE TABLE secret (note text)", f"CREATE ROLE {role} LOGIN PASSWORD '{role}'")
    db.run(f"GRANT SELECT ON customers, orders, items, engravings TO {role}")
    pg.databases["reader"] = Database(db.kind, db.url.set(username=role, password=role))
    try:
        found = Discovered(pg, "reader")
    finally:
        db.run(f"DROP OWNED BY {role}", f"DROP ROLE {role}")
    assert {found.groups[name] for name in found.doubted} == {"unreadable"}
    assert (found.doubted, found.groups["items"]) == ({"closed.notes", "secret"}, "reached")
    assert "CHECK: closed.notes" in found.text


def test_a_reference_that_cannot_be_followed_is_left_out(lite):
    fill(
        db := lite.shop,
        "customers",
        "id integer PRIMARY KEY, email text, score real UNIQUE",
        (1, ADA, 1.5),
        (2, KIT, 2.5),
    )
    fill(db, "ranks", "score real REFERENCES customers (score)", 1.5)
    erase(lite, email=KIT)
    (found := Discovered(lite)).purge()
    assert (ids(db, "customers"), found.doubted) == ([[1]], {"ranks"})


def test_odd_names_stay_text_in_a_tidy_file(new_site, tmp_path):
    db = (site := new_site("sqlite", "postgresql")).shop
    odd = ["{{ 1 / 0 }} \"a'\\ customers", "{% x %}\n{# y.z\u202e\n"]
    table, child = ('"{}"'.format(each.replace('"', '""')) for each in odd)
    fill(db, table, '"{{ id }}" integer PRIMARY KEY, email text', (1, ADA), (2, KIT))
    fill(db, child, 'id integer, "customer\nid" integer', (1, 1), (2, 2))
    fill(db, '"invoices\n"""""""', 'customer_id integer, "street\n{{" text', (1, "1 Elm Street"))
    fill(db, '"news*"', "email text", KIT)
    fill(db, '"news\nimport os"', "cc_email text", KIT)
    text = Discovered(AirflowConnections()).text
    (file := tmp_path / "dag.py").write_text(text, encoding="utf-8")
    for check in (["check", "--select", "E,F,W,B"], ["format", "--check"]):
        done = subprocess.run(
            [sys.executable, "-m", "ruff", *check, "--isolated", "--no-cache", file], capture_output=True
        )
        assert done.returncode == 0, done.stdout.decode() + text
    site.ledger().erase({"email": KIT})
    site.run(define(text)[1][0])
    assert (db.column(table, "email"), ids(db, child), db.rows('"news*"')) == ([ADA], [[1]], [(KIT,)])
