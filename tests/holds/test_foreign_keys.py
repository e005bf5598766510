"""No foreign key carries a deletion into a held row, and a row that a held one needs is no failure."""

import pytest

from airflow_provider_dgs import Blank
from tests.support.holds import held, place, release
from tests.support.writing import fail_to_remove, named, put, revoke, statuses, table

ACCOUNT = "CREATE TABLE account (id int PRIMARY KEY, name varchar(9) UNIQUE)"
CASCADING = table("account", allow_cascade=True)


def referring(name, parent, action="ON DELETE CASCADE"):
    return f"CREATE TABLE {name} (id int PRIMARY KEY, up int, FOREIGN KEY (up) REFERENCES {parent} (id) {action})"


def links(*pairs):
    return [{"id": key, "up": up} for key, up in pairs]


def accounts(rig, *keys, target=CASCADING, **options):
    return put(rig, [{"id": key, "name": f"n{key}"} for key in keys], target, **options)


def test_a_cascade_stops_short_of_a_held_row_however_far_away(sql_rig):
    rig = sql_rig
    rig.warehouse.run(ACCOUNT, referring("note", "account"), referring("reply", "note"))
    ids = accounts(rig, 1, 2)
    rig.warehouse.run("INSERT INTO note VALUES (11, 1), (12, 2)")
    hold = place(rig, put(rig, links((21, 11), (22, 12)), "reply")[0])
    revoke(rig, *ids)
    assert (rig.delete()["held"], held(rig, *ids)) == (1, ids[:1])
    assert [rig.warehouse.column(name, "id") for name in ("account", "note", "reply")] == [[1], [11], [21]]
    release(rig, hold)
    rig.delete()
    assert (rig.warehouse.rows("reply"), statuses(rig, *ids)) == ([], ["DELETED"] * 2)


@pytest.mark.extended
@pytest.mark.parametrize("action", ["", "ON DELETE CASCADE", "ON DELETE SET NULL"])
def test_a_row_that_a_held_untracked_table_refers_to_stays_without_a_failure(sql_rig, action):
    rig = sql_rig
    rig.warehouse.run(ACCOUNT, referring("note", "account", action))
    ids = accounts(rig, 1, 2)
    rig.warehouse.run("INSERT INTO note VALUES (11, 1)")
    place(rig, resources=[table("note")])
    revoke(rig, *ids)
    rig.delete()
    assert (rig.warehouse.column("account", "id"), rig.warehouse.rows("note")) == ([1], [(11, 1)])
    assert statuses(rig, *ids) == ["REVOKED", "DELETED"]


def test_a_reference_that_is_only_cleared_carries_the_hold_no_further(sql_rig):
    rig = sql_rig
    rig.warehouse.run(ACCOUNT, referring("note", "account", "ON DELETE SET NULL"), referring("reply", "note"))
    ids = accounts(rig, 1)
    rig.warehouse.run("INSERT INTO note VALUES (11, 1)", "INSERT INTO reply VALUES (21, 11)")
    place(rig, resources=[table("reply")])
    revoke(rig, *ids)
    rig.delete()
    assert [rig.warehouse.rows(name) for name in ("account", "note", "reply")] == [[], [(11, None)], [(21, 11)]]


def test_an_unheld_referrer_is_still_a_failure(lite):
    lite.warehouse.run(ACCOUNT, referring("note", "account", ""))
    ids = accounts(lite, 1, 2)
    place(lite, put(lite, links((11, 1), (12, 2)), "note")[0])
    fail_to_remove(lite, *ids, match=rf"1 blocked \(item {ids[1]}\)")


@pytest.mark.extended
def test_a_held_row_keeps_its_chain_and_its_loop_within_a_table(sql_rig):
    rig, target = sql_rig, table(allow_cascade=True)
    rig.warehouse.run(referring("t", "t"))
    put(rig, links(*((key, None) for key in range(1, 8))), target)
    ids = put(rig, links((1, 2), (2, 1), (3, 2), (4, 3), (5, 4), (6, 7), (7, 6)), target)
    place(rig, ids[3])
    revoke(rig, *ids)
    assert rig.delete()["held"] == 4
    assert rig.warehouse.rows("t") == [(1, 2), (2, 1), (3, 2), (4, 3)]


def test_blanking_does_not_cascade_into_a_held_row(sql_rig):
    rig = sql_rig
    note = "CREATE TABLE note (name varchar(9), FOREIGN KEY (name) REFERENCES account (name) ON UPDATE CASCADE)"
    rig.warehouse.run(ACCOUNT, note)
    ids = accounts(rig, 1, 2, target=table("account", on_revoke=Blank(["name"]), allow_cascade=True))
    rig.warehouse.run("INSERT INTO note VALUES ('n1')")
    place(rig, resources=[table("note")])
    revoke(rig, *ids)
    rig.delete()
    assert (rig.warehouse.rows("account"), rig.warehouse.rows("note")) == ([(1, "n1"), (2, None)], [("n1",)])


def test_replacing_does_not_cascade_into_a_held_row(sql_rig):
    rig = sql_rig
    rig.warehouse.run(ACCOUNT, referring("note", "account"))
    accounts(rig, 1, 2, mode="replace")
    place(rig, put(rig, links((11, 1), (12, 2)), "note", task="notes")[0])
    accounts(rig, 3, mode="replace")
    assert (rig.warehouse.column("account", "id"), rig.warehouse.rows("note")) == ([1, 3], [(11, 1)])


def test_composite_keys_of_other_types_are_followed(new_rig):
    rig = new_rig("sqlite", "postgresql")
    rig.warehouse.run(
        "CREATE TYPE region AS ENUM ('n', 's')",
        """CREATE TABLE t (id int PRIMARY KEY, name text, u uuid DEFAULT gen_random_uuid(), r region DEFAULT 'n',
           d numeric DEFAULT 1.50, b bytea DEFAULT 'x', at timestamptz DEFAULT now(), UNIQUE (u, r, d, b, at))""",
        "CREATE TABLE note AS SELECT u, r, d, b, at FROM t",
        "ALTER TABLE note ADD FOREIGN KEY (u, r, d, b, at) REFERENCES t (u, r, d, b, at) ON DELETE CASCADE",
    )
    ids = put(rig, named(1, 2), table(allow_cascade=True))
    rig.warehouse.run("INSERT INTO note SELECT u, r, d, b, at FROM t WHERE id = 1")
    place(rig, resources=[table("note")])
    revoke(rig, *ids)
    rig.delete()
    assert (rig.warehouse.column("t", "id"), len(rig.warehouse.rows("note"))) == ([1], 1)
