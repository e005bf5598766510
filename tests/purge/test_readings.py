"""Whose a row is, in schemas whose names mislead, and what a change of the schema or the job does to a family."""

import pytest
import sqlalchemy as sa

from airflow_provider_dgs import Blank, PurgeTarget, SqlTable
from airflow_provider_dgs.model.errors import DgsError, InvalidError
from tests.support.purging import ADA, KIT, erase, fill, hold, id_table, maintain, outcome, purge
from tests.support.shops import customers, ids, make, refers, shop

KEPT_INVOICES = PurgeTarget(SqlTable("shop", "invoices"), on_revoke=Blank(["address", "customer_id"]))


def root(name, **options):
    return PurgeTarget(SqlTable("shop", name), subjects={"email": "email"}, follow_references=True, **options)


def people(rig, name):
    make(rig.shop, name, "email text", rows=[(1, ADA), (2, KIT), (3, None)])
    return rig.shop, erase(rig, email=KIT)


def test_a_profile_stands_for_its_person(lite):
    db, _ = people(lite, "auth_user")
    make(db, "blog_profile", refers("user_id", "auth_user"), rows=[(11, 1), (12, 2)])
    make(db, "blog_post", refers("author_id", "blog_profile"), rows=[(10, 11), (20, 12)])
    both = refers("author_id", "blog_profile", null=True), refers("post_id", "blog_post", null=True)
    make(db, "blog_comment", *both, rows=[(1, 11, 20), (2, 12, 10)])
    purge(lite, root("auth_user"))
    assert (db.rows("blog_comment"), ids(db, "blog_profile")) == ([(1, 11, None)], [[11]])


@pytest.mark.sampled
@pytest.mark.parametrize(
    ("table", "column"), [("kunden", "updated_by"), ("users", "modified_user_id"), ("users", "last_buyer_id")]
)
def test_whoever_last_touched_a_row_does_not_own_it(lite, table, column):
    db, _ = people(lite, table)
    make(db, "price_lists", refers(column, table, null=True), rows=[(1, 2)])
    purge(lite, root(table))
    assert db.rows("price_lists") == [(1, None)]


def test_a_role_that_is_a_tables_only_way_to_anyone_is_asked_about(lite):
    db, _ = people(lite, "customers")
    make(db, "orders", refers("placed_by", "customers", null=True), rows=[(1, 2)])
    with pytest.raises(InvalidError, match=r'"orders.placed_by": "customers.id" \(it may name the one whose row'):
        purge(lite, root("customers"))


def test_someone_without_an_identifier_is_still_someone_else(lite):
    db, _ = people(lite, "customers")
    make(db, "reviews", refers("customer_id", "customers"), rows=[(20, 2)])
    both = refers("customer_id", "customers"), refers("review_id", "reviews", null=True)
    make(db, "replies", *both, rows=[(1, 3, 20)])
    purge(lite, root("customers"))
    assert db.rows("replies") == [(1, 3, None)]


def test_a_row_of_two_people_waits_until_the_dag_says_which_way_decides(lite):
    db, request = people(lite, "users")
    make(db, "listings", refers("user_id", "users"), rows=[(10, 1), (11, 2)])
    make(db, "orders", refers("user_id", "users"), rows=[(20, 2), (21, 1)])
    both = refers("order_id", "orders", null=True), refers("listing_id", "listings", null=True)
    make(db, "lines", *both, rows=(rows := [(1, 20, 10), (2, 21, 11)]))
    with pytest.raises(DgsError, match=r"^Rows of \S+lines lead to an erased person by"):
        purge(lite, root("users"))
    assert (db.rows("lines"), outcome(lite, request)) == (rows, "incomplete")
    purge(lite, root("users", references={"lines.order_id": "orders.id"}))
    assert (db.rows("lines"), outcome(lite, request)) == ([(2, 21, None)], "complete")


def test_an_address_stays_for_anyone_else_who_points_at_it(lite):
    make(db := lite.shop, "addresses", rows=[(1,), (2,), (3,)])
    rows = [(1, KIT, None, 1), (2, KIT, None, 2), (3, KIT, None, 3), (4, None, "+4915112345678", 2)]
    make(db, "customers", "email text", "phone text", refers("address_id", "addresses", null=True), rows=rows)
    make(db, "suppliers", refers("address_id", "addresses"), rows=[(7, 1)])
    request, subjects = erase(lite, email=KIT), {"email": "email", "phone": "phone"}
    purge(lite, customers(subjects=subjects, references={"addresses.id": "customers.address_id"}))
    assert (ids(db, "addresses", "suppliers"), db.rows("customers")) == ([[1, 2], [7]], rows[3:])
    assert outcome(lite, request) == "complete_with_exceptions"


def test_the_lines_of_kept_invoices_stay_and_those_of_a_held_person_do_not_change(lite):
    shop(db := lite.shop)
    make(db, "invoices", refers("customer_id", "customers", null=True), "address text", rows=[(1, 1, "a"), (2, 2, "b")])
    both = refers("invoice_id", "invoices"), refers("item_id", "items", null=True)
    make(db, "invoice_lines", *both, rows=[(1, 1, 210), (2, 2, 200)])
    release, request = hold(lite, subjects={"email": ADA}), erase(lite, email=KIT)
    with pytest.raises(InvalidError, match="also belong to those of invoices, which stay"):
        purge(lite, customers(), KEPT_INVOICES)
    purge(lite, customers(mentions={"invoice_lines.item_id": "items.id"}), KEPT_INVOICES)
    assert (db.rows("invoice_lines"), outcome(lite, request)) == ([(1, 1, 210), (2, 2, None)], "held")
    release()
    assert maintain(lite) == []
    assert (db.rows("invoice_lines"), ids(db, "customers")) == ([(1, 1, None), (2, 2, None)], [[1, 3]])


def test_an_excluded_table_loses_no_row_to_a_cascade_a_misspelling_or_a_rename(lite):
    db, _ = people(lite, "customers")
    make(db, "invoices", refers("customer_id", "customers", rule="ON DELETE CASCADE"), rows=[(1, 2)])
    with pytest.raises(InvalidError, match="exclude names 'invoice', and there is no such table"):
        purge(lite, customers(exclude="invoice"))
    with pytest.raises(DgsError, match="rows that stay in 'invoices'"):
        purge(lite, customers(exclude="invoices", allow_cascade=True))
    db.run("ALTER TABLE invoices RENAME TO bills")
    assert "no such table" in maintain(lite)[0]
    assert db.rows("bills") == [(1, 2)]


def test_a_job_by_ids_spares_its_id_table_and_what_a_registered_target_keeps(lite):
    shop(db := lite.shop)
    make(db, "leavers", refers("customer_id", "customers"), rows=[(1, 2)])
    with pytest.raises(DgsError, match="or is the id table"):
        purge(lite, customers(), kind="customer", id_table=SqlTable("shop", "leavers"), id_column="customer_id")
    assert db.rows("leavers") == [(1, 2)]
    make(db, "invoices", refers("customer_id", "customers", null=True), "address text", rows=[(1, 1, "a")])
    purge(lite, customers(), KEPT_INVOICES)
    with pytest.raises(InvalidError, match=r"would delete rows of \S+invoices, which the DAG"):
        purge(lite, customers(), kind="customer", **id_table(lite, "1"))
    assert db.rows("invoices") == [(1, 1, "a")]


@pytest.mark.extended
def test_a_dropped_foreign_key_fails_the_family_and_loses_no_way_to_a_row(new_rig):
    shop(db := (rig := new_rig("postgresql")).shop)
    purge(rig, customers())
    db.run("ALTER TABLE items DROP CONSTRAINT items_order_id_fkey")
    request = erase(rig, email=KIT)
    assert "No reference leads to" in maintain(rig)[0]
    assert (ids(db, "orders"), outcome(rig, request)) == ([[10, 20, 21]], "incomplete")
    purge(rig, customers(references={"items.order_id": "orders.id"}))
    assert (ids(db, "items"), outcome(rig, request)) == ([[100]], "complete")


@pytest.mark.sampled
@pytest.mark.parametrize(
    ("store", "types", "values"),
    [
        ("postgresql", ("uuid", "text"), ("0a1b2c3d-0000-4000-8000-00000000000f", "0A1B2C3D00004000800000000000000F")),
        ("mariadb", ("varchar(9)", "varchar(9)"), ("José", "JOSE")),
    ],
)
def test_a_key_is_followed_in_each_spelling_that_the_database_takes_for_it(new_rig, store, types, values):
    db = (rig := new_rig("sqlite", store)).shop
    fill(db, "customers", f"id {types[0]}, email text", (values[0], KIT))
    fill(db, "notes", f"customer_id {types[1]}", values[1], "other")
    erase(rig, email=KIT)
    purge(rig, root("customers", references={"notes.customer_id": "customers.id"}))
    assert db.rows("notes") == [("other",)]


@pytest.mark.extended
def test_a_long_chain_of_rows_costs_a_few_statements_a_row(lite):
    db, _ = people(lite, "customers")
    both = refers("customer_id", "customers", null=True), refers("parent_id", "versions", null=True)
    make(db, "versions", *both, rows=[(0, 2, None), *((n + 1, None, n) for n in range(60))])
    sent = []

    def listen(connection, cursor, statement, *_):
        sent.extend([statement] * ('FROM "versions"' in statement))

    sa.event.listen(sa.Engine, "before_cursor_execute", listen)
    try:
        purge(lite, root("customers"))
    finally:
        sa.event.remove(sa.Engine, "before_cursor_execute", listen)
    assert db.rows("versions") == []
    assert 60 < len(sent) < 8 * 60
