"""A hold on a person reaches their shared values, and the identifiers that only a purge target links."""

import pytest

from airflow_provider_dgs import DgsError
from tests.support import holds, purging
from tests.support.identities import Shop
from tests.support.purging import ADA, KIT, fill

HOME = "home@x.test"
CUSTOMERS = purging.table("customers", ["email", "customer"], email="email", customer="id")


@pytest.fixture
def shop(lite):
    fill(lite.shop, "customers", "id integer, email text", (1, KIT), (2, ADA))
    fill(lite.shop, "orders", "id integer, customer int", (1, 1), (2, 2))
    return lite


def purge_orders(rig):
    purging.purge(rig, purging.table("orders", customer="customer"), **purging.id_table(rig, "1", "2"), kind="customer")


@pytest.mark.extended
@pytest.mark.parametrize("is_registered_first", [True, False])
def test_a_hold_by_address_keeps_tracked_orders_that_only_a_purge_target_links(shop, is_registered_first):
    shop.write(shop.read("orders", subjects={"customer": "customer"}), "orders")
    steps = [lambda: holds.place(shop, email=KIT), lambda: purging.purge(shop, CUSTOMERS)]
    for step in reversed(steps) if is_registered_first else steps:
        step()
    purging.erase(shop, customer=[1, 2])
    shop.delete()
    assert shop.warehouse.column("orders", "id") == [1]


def test_a_purge_by_id_table_first_searches_for_links_that_came_after_the_hold(shop):
    purging.purge(shop, CUSTOMERS)
    holds.place(shop, email="new@x.test")
    shop.shop.run("UPDATE customers SET email = 'new@x.test' WHERE id = 1")
    purge_orders(shop)
    assert shop.shop.column("orders", "id") == [1]


def test_a_target_that_cannot_be_searched_is_reported_and_deletions_wait(shop):
    shop.write(shop.read("orders", subjects={"customer": "customer"}), "orders")
    purging.erase(shop, customer=[1, 2])
    purging.purge(shop, CUSTOMERS)
    shop.shop.run("ALTER TABLE customers RENAME TO away")
    with pytest.raises(DgsError, match=r"hold 1 is placed.*could not be searched"):
        holds.place(shop, email=KIT)
    with pytest.raises(DgsError, match="could not be searched"):
        purge_orders(shop)
    with pytest.raises(DgsError, match="Nothing was deleted"):
        shop.delete()
    assert shop.shop.column("orders", "id") == shop.warehouse.column("orders", "id") == [1, 2]
    shop.shop.run("ALTER TABLE away RENAME TO customers")
    purge_orders(shop)
    shop.delete()
    assert shop.shop.column("orders", "id") == shop.warehouse.column("orders", "id") == [1]


@pytest.mark.sampled
@pytest.mark.parametrize("step", [0, 1, 2])
def test_a_hold_keeps_rows_under_a_shared_address_but_not_the_other_sharers(lite, step):
    shop = Shop(lite, "tracked")
    steps = [
        lambda: shop.add("signups", "email", {1: HOME}).add("orders", "customer", {1: "1", 2: "2"}),
        lambda: shop.add("customers", "email customer", {1: (HOME, "1"), 2: (HOME, "2")}),
    ]
    steps.insert(step, lambda: holds.place(lite, customer=2))
    for each in steps:
        each()
    shop.add("letters", "email", {1: HOME}).erase(email=HOME, include_shared=True)
    assert shop.left() == {"signups": [1], "orders": [2], "customers": [2], "letters": [1]}
