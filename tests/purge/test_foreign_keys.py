"""The order of tables, and rows that others refer to."""

import pytest

from airflow_provider_dgs import Blank, DgsError, SqlTable
from tests.support.purging import KIT, erase, fill, hold, maintain, outcome, parts, people, plan, purge, states, table


def accounts(rig, action=""):
    fill(rig.shop, "accounts", "id integer PRIMARY KEY", 1, 2, 3)
    columns = f"id integer PRIMARY KEY, account integer, FOREIGN KEY (account) REFERENCES accounts (id) {action}"
    fill(rig.shop, "notes", columns, (10, 1), (30, 3))
    return table("accounts", customer="id"), table("notes", customer="account")


def test_an_account_and_its_note_both_go_whatever_their_order_in_the_list(any_shop):
    rig, targets = any_shop, accounts(any_shop)
    erase(rig, customer=1)
    assert purge(rig, *targets, preview=True)["rows"] == 2
    assert len(rig.shop.rows("accounts")) == 3
    assert purge(rig, *targets)["rows"] == 2
    assert (rig.shop.column("accounts", "id"), rig.shop.column("notes", "id")) == ([2, 3], [30])


@pytest.mark.sampled
@pytest.mark.parametrize("action", ["", "ON DELETE CASCADE", "ON DELETE SET NULL"])
def test_a_row_that_an_unlisted_table_refers_to_stays_and_all_others_go(any_shop, action):
    rig, (target, _) = any_shop, accounts(any_shop, action)
    blocked, free = erase(rig, customer=1), erase(rig, customer=2)
    for preview in (True, False):
        with pytest.raises(DgsError, match="rows that stay in 'notes' refer to them by 'account'"):
            purge(rig, target, preview=preview)
    assert (rig.shop.column("accounts", "id"), rig.shop.rows("notes")) == ([1, 3], [(10, 1), (30, 3)])
    assert (states(rig, blocked), states(rig, free)) == ({"accounts": "failed"}, {"accounts": "done"})

    rig.shop.run("DELETE FROM notes WHERE id = 10")
    assert maintain(rig) == []
    assert (rig.shop.column("accounts", "id"), states(rig, blocked)) == ([3], {"accounts": "done"})
    assert parts(rig, blocked)["accounts"].rows_removed == 1


def test_a_cascade_is_followed_if_it_is_allowed(any_shop):
    rig = any_shop
    accounts(rig, "ON DELETE CASCADE")
    erase(rig, customer=1)
    purge(rig, table("accounts", allow_cascade=True, customer="id"))
    assert (rig.shop.column("accounts", "id"), rig.shop.column("notes", "id")) == ([2, 3], [30])


@pytest.mark.sampled
@pytest.mark.parametrize("action", ["", "ON DELETE CASCADE"])
def test_within_a_table_a_row_stays_for_as_long_as_a_staying_one_leads_to_it(any_shop, action):
    rig = any_shop
    columns = f"id integer PRIMARY KEY, author integer, up integer, FOREIGN KEY (up) REFERENCES posts (id) {action}"
    rows = [(1, 1, None), (2, 2, 1), (3, None, 2), (4, 4, None), (5, 5, 4)]
    fill(rig.shop, "posts", columns, *rows)
    erase(rig, customer=[1, 2, 4, 5])
    with pytest.raises(DgsError, match="rows that stay in 'posts'"):
        purge(rig, table("posts", customer="author"))
    assert rig.shop.rows("posts") == rows[:3]


def test_tables_that_refer_to_each_other_go_together(any_shop):
    rig = any_shop
    inline = " REFERENCES orders (id)" if rig.shop.kind == "sqlite" else ""
    fill(rig.shop, "customers", f"id integer PRIMARY KEY, last_order integer{inline}", (1, 10), (2, 20))
    columns = "id integer PRIMARY KEY, customer integer, FOREIGN KEY (customer) REFERENCES customers (id)"
    fill(rig.shop, "orders", columns, (10, 1), (11, 1), (20, 2))
    if not inline:
        rig.shop.run("ALTER TABLE customers ADD FOREIGN KEY (last_order) REFERENCES orders (id)")
    erase(rig, customer=1)
    assert purge(rig, table("orders", customer="customer"), table("customers", customer="id"))["rows"] == 3
    assert (rig.shop.rows("customers"), rig.shop.rows("orders")) == ([(2, 20)], [(20, 2)])


def test_related_tables_share_a_task_and_others_get_their_own(small_rig):
    rig, targets = small_rig, accounts(small_rig)
    fill(rig.shop, "visits", "customer integer", 1)
    erase(rig, customer=1)
    labels = [share["label"].rpartition(".")[2] for share in plan(rig, *targets, table("visits", customer="customer"))]
    assert labels == ["accounts and 1 more", "visits"]


def test_a_cascade_stops_if_clearing_a_reference_would_update_a_held_table(small_rig):
    rig = small_rig
    people(rig.shop)
    fill(rig.shop, "cards", "person integer UNIQUE REFERENCES people ON DELETE SET NULL", 2)
    fill(rig.shop, "payments", "card integer REFERENCES cards (person) ON UPDATE CASCADE", 2)
    hold(rig, resources=[SqlTable("shop", "payments")])
    erase(rig, email=KIT)
    assert purge(rig, table("people", allow_cascade=True, email="email"))["spared"] == 1
    assert rig.shop.rows("payments") == [(2,)]


@pytest.mark.extended
@pytest.mark.parametrize("why", ["fails", "is in another job"])
def test_a_cascade_does_not_clear_the_identifier_of_a_target_that_is_yet_to_be_purged(sql_rig, why):
    rig, key = sql_rig, "FOREIGN KEY (customer) REFERENCES customers (id) ON DELETE SET NULL"
    fill(rig.shop, "customers", "id integer PRIMARY KEY", 1, 2)
    fill(rig.shop, "orders", f"customer integer, code varchar(9), {key}", (1, "a"), (2, "b"))
    customers = table("customers", allow_cascade=True, customer="id")
    orders = table("orders", customer="customer", coupon="code")
    purge(rig, customers, orders)
    request = erase(rig, customer=1)
    rig.shop.run("UPDATE orders SET code = '1,001' WHERE customer = 2")

    with pytest.raises(DgsError, match="Purge it first"):
        purge(rig, customers, *([orders] if why == "fails" else []))
    rig.shop.run("UPDATE orders SET code = 'b' WHERE customer = 2")
    purge(rig, orders)
    purge(rig, customers)
    left = rig.shop.rows("customers"), rig.shop.rows("orders")
    assert (left, outcome(rig, request)) == (([(2,)], [(2, "b")]), "complete")


@pytest.mark.sampled
@pytest.mark.matrix
@pytest.mark.parametrize("on_revoke", ["delete", Blank(["code"])], ids=["deleted", "blanked"])
def test_the_deleter_does_not_clear_the_identifier_of_a_target_that_is_yet_to_be_purged(sql_rig, on_revoke):
    rig = sql_rig
    key = "FOREIGN KEY (customer) REFERENCES customers (code) ON DELETE SET NULL ON UPDATE SET NULL"
    fill(rig.warehouse, "source", "id integer, code integer", (1, 1), (2, 2), (3, 3))
    fill(rig.shop, "customers", "id integer PRIMARY KEY, code integer UNIQUE")
    customers = SqlTable("shop", "customers", key=["id"], allow_cascade=True, on_revoke=on_revoke)
    items = rig.read(SqlTable("warehouse", "source"), subjects={"customer": "code"})
    rig.write(items, customers)
    fill(rig.shop, "orders", f"customer integer, address varchar(9), {key}", (1, "Kit St"), (2, "Sam St"))
    purge(rig, table("orders", customer="customer"))
    rig.ledger().set_status(rig.ids(items)[2:], "REVOKED")  # no request is about this one, so it need not wait
    request = erase(rig, customer=1)

    rig.delete()
    assert sorted(filter(None, rig.shop.column("customers", "code"))) == [1, 2]
    maintain(rig)
    rig.delete()
    assert (list(filter(None, rig.shop.column("customers", "code"))), rig.shop.rows("orders")) == ([2], [(2, "Sam St")])
    assert outcome(rig, request).startswith("complete")
