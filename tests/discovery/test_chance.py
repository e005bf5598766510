"""Running numbers agree by chance, so a column that is named for a table need not have its key."""

import pytest

from tests.support.certificates import certify, verdict
from tests.support.discovering import Discovered, people
from tests.support.purging import ADA, KIT, erase, fill, outcome
from tests.support.shops import ids, make


def erase_kit(rig):
    found, request = Discovered(rig), erase(rig, email=KIT)
    found.purge()
    return found, outcome(rig, request)


def test_a_fact_goes_by_its_dimensions_own_key(lite):
    people(db := lite.shop)
    columns = "customer_key integer PRIMARY KEY, customer_id integer, full_name text, email text"
    fill(db, "dim_customer", columns, (2, 1, "Ada Marsh", ADA), (1, 2, "Kit Birch", KIT), (3, 2, "Kit Birch", KIT))
    make(db, "fact_sales", "customer_key integer", rows=[(10, 2), (20, 1), (21, 3)])
    make(db, "fact_returns", "customer_id integer", rows=[(10, 1), (20, 2)])
    assert erase_kit(lite)[1] == "complete"
    assert (ids(db, "fact_sales", "fact_returns"), db.column("dim_customer", "email")) == ([[10], [10]], [ADA])


@pytest.mark.extended
def test_a_number_is_not_taken_for_the_id(lite):
    people(db := lite.shop)
    make(db, "orders", "order_number integer", "customer_id integer", rows=[(1, 2, 1), (2, 1, 2)])
    make(db, "shipments", "order_number integer", rows=[(10, 2), (20, 1)])
    assert (erase_kit(lite)[1], ids(db, "shipments")) == ("complete", [[10]])


def test_an_id_that_fits_two_sorts_of_order_is_a_guess(lite):
    people(db := lite.shop)
    make(db, "orders", "customer_id integer", rows=[(1, 1), (2, 2)])
    make(db, "purchase_orders", "total integer", rows=[(1, 5), (2, 5)])
    for name in ("po_lines", "order_items", "purchase_order_lines"):
        make(db, name, "order_id integer", rows=[(1, 1), (2, 2)])
    assert erase_kit(lite)[0].doubted == {"po_lines"}
    assert ids(db, "po_lines", "order_items", "purchase_order_lines") == [[1, 2], [1], [1, 2]]


def test_the_firms_row_does_not_go_with_the_employee_whose_address_it_has(lite):
    people(db := lite.shop, "employees")
    make(db, "deals", "email text", rows=[(1, ADA), (2, KIT)])
    found, result = erase_kit(lite)
    assert (found.doubted, result, ids(db, "deals")) == ({"deals"}, "incomplete", [[1, 2]])


def test_ids_that_each_tenant_gives_out_are_followed_with_the_tenant(lite):
    key = "PRIMARY KEY (tenant_id, id)"
    rows = [(1, 1, "Ada Marsh", ADA), (2, 1, "Kit Birch", KIT)]
    fill(db := lite.shop, "customers", f"tenant_id integer, id integer, full_name text, email text, {key}", *rows)
    fill(db, "orders", f"tenant_id integer, id integer, customer_id integer, {key}", (1, 7, 1), (2, 7, 1))
    fill(db, "order_items", "tenant_id integer, order_id integer", (1, 7), (2, 7))
    assert erase_kit(lite)[1] == "complete"
    assert [db.column(name, "tenant_id") for name in ("customers", "orders", "order_items")] == [[1]] * 3


@pytest.mark.extended
def test_a_guess_that_nobody_has_settled_is_on_the_certificate(lite):
    people(db := lite.shop)
    fill(db, "page_views", "user_id integer, path text", (1, "/a"), (2, "/b"))
    found, request = Discovered(lite), erase(lite, email=KIT)
    found.purge()
    assert verdict(certify(lite, request)) == ("complete_with_exceptions", {"unreached": 1})
    assert db.column("page_views", "user_id") == [1, 2]
    found.uncomment('page_views.user_id": ')
    found.purge()
    assert (db.column("page_views", "user_id"), verdict(certify(lite, request))) == ([1], ("complete", {}))
