"""The deleter follows foreign keys, and lets the database take no row that is not revoked."""

import pytest

from airflow_provider_dgs import Blank
from tests.support.writing import fail_to_remove, named, put, remove, statuses, table

ACCOUNT = "CREATE TABLE account (id int PRIMARY KEY, name varchar(9))"


def referring(name, parent, action=""):
    return f"CREATE TABLE {name} (id int PRIMARY KEY, up int, FOREIGN KEY (up) REFERENCES {parent} (id) {action})"


def links(*pairs):
    return [{"id": key, "up": up} for key, up in pairs]


@pytest.mark.extended
def test_referring_rows_go_first_even_through_another_connection(sql_rig):
    rig = sql_rig
    rig.databases["z"] = rig.warehouse
    rig.warehouse.run(ACCOUNT, referring("note", "account", "ON DELETE CASCADE"), referring("reply", "note"))
    accounts = put(rig, named(1, 2), "account")
    notes = put(rig, links((1, 1), (2, 2)), "note")
    replies = put(rig, links((1, 1), (2, 2)), table("reply", "z"))
    remove(rig, accounts[0], notes[0], replies[0])
    assert [rig.warehouse.column(name, "id") for name in ("account", "note", "reply")] == [[2]] * 3


def test_an_untracked_referrer_blocks_only_its_row_whatever_its_action(sql_rig):
    rig, actions = sql_rig, ["", "ON DELETE CASCADE", "ON DELETE SET NULL"]
    rig.warehouse.run(ACCOUNT, *(referring(f"n{n}", "account", action) for n, action in enumerate(actions)))
    ids = put(rig, named(0, 1, 2, 3), "account")
    rig.warehouse.run(*(f"INSERT INTO n{n} VALUES (7, {n})" for n in range(3)))
    fail_to_remove(rig, *ids, match="'n1'.*allow_cascade=True")
    assert statuses(rig, *ids) == ["REVOKED"] * 3 + ["DELETED"]
    assert rig.warehouse.column("account", "id") == [0, 1, 2]
    assert [rig.warehouse.rows(f"n{n}") for n in range(3)] == [[(7, n)] for n in range(3)]
    rig.warehouse.run("DELETE FROM n0")
    put(rig, named(4), table("account", allow_cascade=True))
    remove(rig, *ids)
    assert rig.warehouse.column("account", "id") == [4]
    assert [rig.warehouse.rows("n1"), rig.warehouse.rows("n2")] == [[], [(7, None)]]


def test_a_row_that_is_kept_blanked_is_not_cascaded_away(rig):
    rig.warehouse.run(
        ACCOUNT, referring("invoice", "account", "ON DELETE CASCADE"), "ALTER TABLE invoice ADD name text"
    )
    ids = put(rig, named(1), "account")
    ids += put(rig, [{"id": 5, "up": 1, "name": "x"}], table("invoice", on_revoke=Blank(["name"])))
    fail_to_remove(rig, *ids, match="'invoice'")
    assert rig.warehouse.rows("invoice") == [(5, 1, None)]


def test_blanking_does_not_cascade_into_other_rows(sql_rig):
    rig = sql_rig
    rig.warehouse.run(
        "CREATE TABLE t (id int PRIMARY KEY, name varchar(9) UNIQUE)",
        "CREATE TABLE note (name varchar(9), FOREIGN KEY (name) REFERENCES t (name) ON UPDATE CASCADE)",
    )
    ids = put(rig, named(1) + named(2, name="y"), table(on_revoke=Blank(["name"])))
    rig.warehouse.run("INSERT INTO note VALUES ('x')")
    fail_to_remove(rig, *ids, match="'note'")
    assert (rig.warehouse.rows("t"), rig.warehouse.rows("note")) == ([(1, "x"), (2, None)], [("x",)])


def test_a_composite_foreign_key_blocks_only_the_row_it_names(sql_rig):
    rig = sql_rig
    rig.warehouse.run(
        "CREATE TABLE t (b int, a int, PRIMARY KEY (b, a))",
        "CREATE TABLE note (x int, y int, FOREIGN KEY (y, x) REFERENCES t (b, a) ON DELETE CASCADE)",
    )
    ids = put(rig, [{"a": 1, "b": 2}, {"a": 2, "b": 1}], table(key=["a", "b"]))
    rig.warehouse.run("INSERT INTO note VALUES (1, 2)")
    fail_to_remove(rig, *ids, match="1 blocked")
    assert rig.warehouse.rows("t", "a, b") == rig.warehouse.rows("note") == [(1, 2)]


@pytest.mark.sampled
@pytest.mark.parametrize("action", ["", "ON DELETE CASCADE"])
def test_self_references_go_from_the_leaves_and_spare_live_rows(sql_rig, action):
    rig = sql_rig
    rig.warehouse.run(referring("t", "t", action))
    ids = put(rig, links((1, None), (2, 1), (3, 2), (4, None), (5, 4)))
    fail_to_remove(rig, *ids[:4], match="same table")
    assert rig.warehouse.rows("t") == [(4, None), (5, 4)]


def test_revoked_rows_that_refer_to_each_other_go(sql_rig):
    rig = sql_rig
    rig.warehouse.run(referring("t", "t"))
    put(rig, links((1, None), (2, None), (3, None), (4, None)))
    remove(rig, *put(rig, links((1, 2), (2, 1), (3, 3), (4, 4)))[:3])
    assert rig.warehouse.rows("t") == [(4, 4)]


def test_revoked_rows_in_a_loop_of_tables_go(sql_rig):
    rig = sql_rig
    rig.warehouse.run(
        "CREATE TABLE customer (id int PRIMARY KEY)",
        "CREATE TABLE address (id int PRIMARY KEY, up int NOT NULL, FOREIGN KEY (up) REFERENCES customer (id))",
        "ALTER TABLE customer ADD up int REFERENCES address (id) ON DELETE SET NULL",
    )
    put(rig, links((1, None), (2, None)), "customer")
    addresses = put(rig, links((1, 1), (2, 2)), "address")
    customers = put(rig, links((1, 1), (2, 2)), "customer")
    fail_to_remove(rig, customers[0], addresses[0], addresses[1], match="1 blocked")
    assert statuses(rig, customers[0], *addresses) == ["DELETED", "DELETED", "REVOKED"]
    assert rig.warehouse.rows("customer") == rig.warehouse.rows("address") == [(2, 2)]


@pytest.mark.sampled
@pytest.mark.parametrize("kind", ["postgresql", "mariadb"])
def test_foreign_keys_are_seen_across_schemas(new_rig, kind):
    rig = new_rig("sqlite", kind)
    # MariaDB's schemas are databases. The referring one is made last, so that it is dropped first.
    own = rig.warehouse.url.database if kind == "mariadb" else "public"
    other = rig.shop.url.database if kind == "mariadb" else "other"
    if kind == "postgresql":
        rig.warehouse.run("CREATE SCHEMA other")
    rig.warehouse.run(ACCOUNT, referring(f"{other}.account", f"{own}.account", "ON DELETE CASCADE"))
    ids = put(rig, named(1, 2), "account") + put(rig, links((1, 1), (2, 2)), f"{other}.account")
    fail_to_remove(rig, *ids[:3], match="1 blocked")
    assert rig.warehouse.column("account", "id") == rig.warehouse.column(f"{other}.account", "id") == [2]


def test_a_foreign_key_to_a_partition_is_seen(new_rig):
    rig = new_rig("sqlite", "postgresql")
    rig.warehouse.run(
        "CREATE TABLE t (id int PRIMARY KEY, name text) PARTITION BY LIST (id)",
        "CREATE TABLE part PARTITION OF t DEFAULT",
        referring("note", "part", "ON DELETE CASCADE"),
    )
    ids = put(rig, named(1, 2))
    rig.warehouse.run("INSERT INTO note VALUES (7, 1)")
    fail_to_remove(rig, *ids, match="'note'")
    assert (rig.warehouse.column("t", "id"), rig.warehouse.rows("note")) == ([1], [(7, 1)])


def test_sqlites_implicit_references_are_seen_and_a_broken_one_holds_up_no_other_table(new_rig):
    rig = new_rig("sqlite")
    rig.warehouse.run(ACCOUNT, "CREATE TABLE keyless (id int, name text)")
    ids = put(rig, named(1), "keyless") + put(rig, named(1, 2), "account")
    rig.warehouse.run(
        "CREATE TABLE note (up REFERENCES ACCOUNT ON DELETE CASCADE)",
        "CREATE TABLE broken (up REFERENCES keyless)",
        "INSERT INTO note VALUES (1)",
    )
    fail_to_remove(rig, *ids, match="'broken'")
    assert statuses(rig, *ids) == ["REVOKED", "REVOKED", "DELETED"]
    assert rig.warehouse.rows("account", "id") == rig.warehouse.rows("note") == [(1,)]
