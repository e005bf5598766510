"""Retention in tables: rows go once their period is over, never before, and never while they are held."""

from datetime import timedelta, timezone

import pytest

from airflow_provider_dgs import Blank, CommitPolicy, Files, PurgePolicy, PurgeTarget, SqlTable
from airflow_provider_dgs.model.errors import DgsError, InvalidError
from airflow_provider_dgs.stores.sql import expiry
from airflow_provider_dgs.stores.sql.dialects.generic import SqlDatabase
from tests.support.certificates import certify, verdict
from tests.support.expiry import NEW, OLD, ago, expiring, let_days_pass, period, sweep_due
from tests.support.purging import ADA, KIT, NOOR, erase, fill, hold, id_table, maintain, parts, purge, table
from tests.support.shops import customers, ids, make, refers

FAMILY = ("customers", "orders", "items", "reviews")


def visits(db):
    make(db, "visits", "email varchar(80)", "at date", rows=[(1, ADA, OLD), (2, KIT, OLD), (3, KIT, NEW)])
    return expiring("visits", subjects={"email": "email"})


def family(db):
    """Ada's first order and Kit's only one are old. Noor's review mentions Kit's."""
    make(db, "customers", "email varchar(80)", "at date", rows=[(1, ADA, NEW), (2, KIT, NEW), (3, NOOR, NEW)])
    orders = [(10, 1, OLD, "x"), (11, 1, NEW, "x"), (20, 2, OLD, "x")]
    make(db, "orders", refers("customer_id", "customers"), "at date", "note varchar(9)", rows=orders)
    make(db, "items", refers("order_id", "orders"), rows=[(100, 10), (101, 10), (110, 11), (200, 20)])
    make(db, "reviews", refers("customer_id", "customers"), refers("order_id", "orders", null=True), rows=[(1, 3, 20)])
    mentions = {"mentions": {"reviews.order_id": "orders.id"}}
    return customers(**mentions), expiring("orders", follow_references=True, **mentions)


@pytest.mark.parametrize("key", ["PRIMARY KEY", ""])
def test_each_type_of_column_loses_its_expired_rows_and_no_others(any_shop, key, monkeypatch):
    monkeypatch.setattr(expiry, "PAGE_ROWS", 2)
    db, before, after = any_shop.shop, ago(days=30, minutes=5), ago(days=30, minutes=-5)
    east, west = timezone(timedelta(hours=14)), timezone(timedelta(hours=-12))
    plain = "datetime" if db.kind == "mariadb" else "timestamp"
    zoned = "timestamptz" if db.kind == "postgresql" else "varchar(40)"
    columns = {
        "days": ("date", ago(days=31, minutes=1).date(), after.date()),
        "times": (plain, before.replace(tzinfo=None), after.replace(tzinfo=None)),
        "zoned": (zoned, before.astimezone(east), after.astimezone(west)),
        "texts": ("text", f"{before:%Y-%m-%dT%H:%M:%S}.123456789Z", after.astimezone(west).isoformat()),
    }
    unknown = {"mariadb": "0000-00-00", "postgresql": "-infinity", "sqlite": ""}[db.kind]
    for name, (kind, gone, kept) in columns.items():
        times = [OLD, OLD, OLD, str(gone), str(kept), NEW, None, unknown, "0001-01-01", "1900-01-01", "1970-01-01"]
        fill(db, name, f"id integer {key}, at {kind}", *enumerate(times))
    preview = purge(any_shop, expiring("*"), preview=True)
    assert ids(db, *columns) == [list(range(11))] * 4
    assert any_shop.core.retentions.in_force() == []
    done = purge(any_shop, expiring("*"))
    assert ids(db, *columns) == [list(range(4, 11))] * 4
    for result in (preview, done):
        assert [(each["rows"], each["expiry"]["rows_without_time"]) for each in result["targets"]] == [(4, 5)] * 4


def test_a_partitioned_table_in_another_time_zone(new_rig):
    db = (rig := new_rig("sqlite", "postgresql")).shop
    db.run(f"ALTER DATABASE \"{db.url.database}\" SET TimeZone = 'Pacific/Kiritimati'")
    db.run(
        "CREATE TABLE logs (id int, at timestamp) PARTITION BY RANGE (at)", "CREATE TABLE l PARTITION OF logs DEFAULT"
    )
    times = [ago(days=30, minutes=5), ago(days=30, minutes=-5), "infinity", "0044-03-15 BC"]
    db.run(*(f"INSERT INTO logs VALUES ({n}, '{at}')" for n, at in enumerate(times)))
    db.run("CREATE MATERIALIZED VIEW recent AS SELECT * FROM logs")
    assert purge(rig, expiring("*"))["rows"] == 1
    assert ids(db, "logs") == [[1, 2, 3]]
    with pytest.raises(InvalidError, match="materialized view, from which no row can be deleted"):
        purge(rig, expiring("recent"))


@pytest.mark.parametrize(
    ("column", "value", "cause"),
    [
        ("at text", "03/04/2020", "day and month may be either way"),
        ("at text", "25-04-2020 10:00", "day and month may be either way"),
        ("at text", "1585872000", "seconds, milliseconds or days"),
        ("at datetime", 1585872000, "seconds, milliseconds or days"),
        ("at integer", 1585872000, "seconds, milliseconds or days"),
        ("at text", "last Tuesday", "no ISO 8601"),
        ("at text", "2020-02-31", "does not exist"),
        ("created text", "2020-02-03", "no column 'at'"),
    ],
)
def test_a_time_in_doubt_fails_before_any_row_goes(lite, column, value, cause):
    make(lite.shop, "logs", column, rows=[(1, OLD), (2, value)])
    with pytest.raises(InvalidError, match=cause) as raised:
        purge(lite, expiring("logs"))
    assert str(value) not in str(raised.value)
    assert ids(lite.shop, "logs") == [[1, 2]]
    assert verdict(period(lite)) == ("incomplete", {"failed_sweeps": 1})


def test_what_cannot_be_done_right_is_refused(lite):
    for options in ({"expires_in": timedelta(0)}, {"expires_in": 30}, {"expiry_field": None}):
        with pytest.raises(InvalidError, match="expires_in"):
            expiring("visits", **options)
    target = visits(lite.shop)
    for options in ({"backup_days": 7}, {"policy": PurgePolicy}, id_table(lite, KIT)):
        with pytest.raises(InvalidError, match="expiry_field cannot be combined"):
            purge(lite, target, **options)
    with pytest.raises(InvalidError, match="twice, with other retention"):
        purge(lite, target, expiring("vis*", subjects={"email": "email"}, expires_in=timedelta(days=99)))
    assert ids(lite.shop, "visits") == [[1, 2, 3]]


def test_maintenance_sweeps_once_a_day_until_the_dag_drops_the_period(lite):
    make(db := lite.shop, "logs", "at date")
    purge(lite, expiring("logs"))
    db.run(f"INSERT INTO logs VALUES (1, '{OLD}')")
    lite.prune()
    assert ids(db, "logs") == [[1]]
    let_days_pass(lite)
    lite.prune()
    assert ids(db, "logs") == [[]]
    db.run(f"INSERT INTO logs VALUES (2, '{OLD}')")
    purge(lite, expiring("*", exclude=["logs"]))
    let_days_pass(lite)
    lite.prune()
    assert ids(db, "logs") == [[2]]
    assert verdict(period(lite)) == ("complete_with_exceptions", {"ended_retentions": 1})


def test_a_commit_policy_can_refuse_and_leaves_the_target_to_its_dag(lite):
    class AtMostHalf(CommitPolicy):
        def refusal(self, staged):
            return "most of it would go" if staged.rows_removed > staged.rows_before / 2 else None

    with pytest.raises(DgsError, match="most of it would go"):
        purge(lite, visits(lite.shop), commit_policy=AtMostHalf)
    sweep_due(lite)
    assert ids(lite.shop, "visits") == [[1, 2, 3]]


def test_expired_rows_are_blanked_once(any_shop):
    visits(db := any_shop.shop)
    target = expiring("visits", on_revoke=Blank(["email"]))
    assert purge(any_shop, target)["blanked"] == 2
    assert "blanked" not in purge(any_shop, target)
    assert sorted(db.rows("visits", "id, email")) == [(1, None), (2, None), (3, KIT)]
    assert verdict(period(any_shop)) == ("complete_with_exceptions", {"blanked": 2})


def test_rows_go_with_the_expired_row_that_they_belong_to_and_its_parent_stays(any_shop):
    targets = family(db := any_shop.shop)
    preview, done = (purge(any_shop, *targets, preview=is_preview) for is_preview in (True, False))
    assert (preview["rows"], preview["cleared"]) == (done["rows"], done["cleared"]) == (5, 1)
    assert ids(db, *FAMILY) == [[1, 2, 3], [11], [110], [1]]
    assert db.rows("reviews") == [(1, 3, None)]


def test_a_row_that_mentions_an_expired_one_keeps_the_identifier_by_which_erasure_finds_it(lite):
    db, key = lite.shop, "FOREIGN KEY (buyer, receipt) REFERENCES orders (email, number)"
    fill(db, "orders", "email text, number integer, at date, UNIQUE (email, number)", (KIT, 1, OLD), (ADA, 1, NEW))
    fill(db, "tickets", f"id integer, buyer text, receipt integer, {key}", (1, KIT, 1), (2, ADA, 1))
    mentions = {"tickets.buyer,receipt": "orders.email,number"}
    orders = expiring("orders", subjects={"email": "email"}, follow_references=True, mentions=mentions)
    purge(lite, orders, table("tickets", email="buyer"))
    assert (db.column("orders", "email"), sorted(db.rows("tickets"))) == ([ADA], [(1, KIT, None), (2, ADA, 1)])
    erase(lite, email=KIT)
    assert (maintain(lite), ids(db, "tickets")) == ([], [[2]])


def test_chains_and_loops_of_references_go_too(any_shop):
    db = any_shop.shop
    rows = [(1, None, None, OLD), (2, 1, None, NEW), (3, 2, None, OLD), (4, None, None, NEW), (5, 4, None, OLD)]
    make(db, "posts", refers("parent_id", "posts", null=True), "cover_id integer", "at date", rows=rows)
    make(db, "photos", refers("post_id", "posts"), rows=[(1, 1), (2, 2), (4, 4)])
    db.run("UPDATE posts SET cover_id = 1 WHERE id IN (1, 4)")
    if db.kind != "sqlite":
        db.run("ALTER TABLE posts ADD FOREIGN KEY (cover_id) REFERENCES photos (id)")
    said = {"references": {"posts.parent_id": "posts.id"}, "mentions": {"posts.cover_id": "photos.id"}}
    purge(any_shop, expiring("posts", follow_references=True, **said))
    assert (db.rows("posts", "id, cover_id"), ids(db, "photos")) == ([(4, None)], [[4]])


def test_trees_that_are_too_large_for_one_statement_go_in_several(lite, monkeypatch):
    _, orders = family(lite.shop)
    monkeypatch.setattr(SqlDatabase, "max_list_bytes", 50)
    purge(lite, orders)
    assert ids(lite.shop, "orders", "items") == [[11], [110]]


def test_a_table_that_is_listed_with_blank_keeps_its_rows(lite):
    make(db := lite.shop, "orders", "at date", rows=[(1, OLD), (2, NEW)])
    make(db, "bills", refers("order_id", "orders", null=True), "name text", rows=[(1, 1, "a"), (2, 2, "b")])
    bills = PurgeTarget(SqlTable("shop", "bills"), on_revoke=Blank(["name", "order_id"]))
    purge(lite, expiring("orders", follow_references=True, references={"bills.order_id": "orders.id"}), bills)
    assert (ids(db, "orders"), db.rows("bills")) == ([[2]], [(1, None, None), (2, 2, "b")])
    assert lite.core.purges.registered() == []


def test_without_following_a_row_that_others_refer_to_is_reported_and_the_rest_go(any_shop):
    make(db := any_shop.shop, "orders", "at date", rows=[(1, OLD), (2, OLD), (3, OLD)])
    cascading = refers("order_id", "orders", rule="ON DELETE CASCADE")
    make(db, "items", cascading, "at date", rows=[(1, 1, OLD), (2, 2, NEW)])
    with pytest.raises(DgsError, match=r"1 expired row of .*orders stayed, because rows that stay in 'items'"):
        purge(any_shop, expiring("orders"), expiring("items"))
    assert ids(db, "orders", "items") == [[2], [2]]
    purge(any_shop, expiring(SqlTable("shop", "orders", allow_cascade=True)))
    assert ids(db, "orders", "items") == [[], []]


def test_a_held_persons_rows_stay_until_the_release(any_shop):
    target, release = visits(db := any_shop.shop), hold(any_shop, subjects={"email": KIT})
    assert purge(any_shop, target)["spared"] == 1
    certificate = period(any_shop)
    assert (ids(db, "visits"), certificate["outcome"], len(certificate["holds"])) == ([[2, 3]], "held", 1)
    release()
    assert period(any_shop)["outcome"] == "incomplete"
    sweep_due(any_shop)
    assert (ids(db, "visits"), period(any_shop)["outcome"]) == ([[3]], "complete")


@pytest.mark.sampled
@pytest.mark.parametrize("held", [KIT, NOOR])
def test_a_hold_reaches_through_references_and_keeps_what_a_held_row_mentions(any_shop, held):
    targets = family(db := any_shop.shop)
    hold(any_shop, subjects={"email": held})
    assert purge(any_shop, *targets)["spared"] == 1
    assert ids(db, "orders", "items") == [[11, 20], [110, 200]]
    assert db.rows("reviews") == [(1, 3, 20)]


def test_a_hold_reaches_through_links_and_stops_a_target_that_cannot_tell(lite):
    make(db := lite.shop, "customers", "email text", rows=[(1, ADA), (2, KIT)])
    for name in ("clicks", "logs", "rates"):
        make(db, name, "customer_id integer", "at date", rows=[(1, 1, OLD), (2, 2, OLD)])
    hold(lite, subjects={"email": KIT})
    clicks = expiring("clicks", subjects={"customer": "customer_id"})
    targets = clicks, expiring("logs"), expiring("rates", descriptor={"subjects": {}})
    assert [each["state"] for each in purge(lite, *targets)["targets"] if "expiry" in each] == ["held", "held", "done"]
    assert ids(db, "clicks", "logs", "rates") == [[1, 2], [1, 2], []]
    linking = table("customers", ["email", "customer"], email="email", customer="id")
    assert purge(lite, linking, *targets, preview=True)["rows"] == purge(lite, linking, *targets)["rows"] == 1
    assert ids(db, "clicks", "logs") == [[2], [1, 2]]


def test_a_held_table_is_left_alone_and_keeps_the_rows_that_it_belongs_to(lite):
    _, orders = family(db := lite.shop)
    db.run(f"INSERT INTO orders VALUES (12, 1, '{OLD}', 'x')")
    release = hold(lite, resources=[SqlTable("shop", "orders")])
    assert purge(lite, orders)["rows"] == 0
    release()
    hold(lite, resources=[SqlTable("shop", "items")])
    assert purge(lite, orders)["rows"] == 1
    assert (ids(db, "orders"), period(lite)["outcome"]) == ([[10, 11, 20]], "held")


def test_a_hold_that_comes_during_a_sweep_counts(lite, monkeypatch):
    target, read = visits(lite.shop), expiry.TableSweeper._expired

    def then_hold(sweeper, left):
        yield from read(sweeper, left)
        if not lite.core.holds.in_force():
            hold(lite, subjects={"email": KIT})

    monkeypatch.setattr(expiry.TableSweeper, "_expired", then_hold)
    purge(lite, target)
    assert ids(lite.shop, "visits") == [[2, 3]]


def test_a_row_that_is_renewed_during_a_sweep_stays(any_shop, monkeypatch):
    target, read = visits(db := any_shop.shop), expiry.TableSweeper._expired

    def then_renew(sweeper, left):
        yield from read(sweeper, left)
        db.run(f"UPDATE visits SET at = '{NEW}' WHERE id = 1")

    monkeypatch.setattr(expiry.TableSweeper, "_expired", then_renew)
    purge(any_shop, target)
    assert ids(db, "visits") == [[1, 3]]


def test_expiry_leaves_a_request_its_rows_and_its_links(lite):
    make(db := lite.shop, "customers", "email text", "at date")
    make(db, "clicks", "customer_id integer", rows=[(1, 1), (2, 2)])
    make(db, "logs", "at date")
    people = expiring("customers", subjects={"email": "email", "customer": "id"}, identifies=["email", "customer"])
    purge(lite, people, table("clicks", customer="customer_id"), expiring("logs"))
    db.run(f"INSERT INTO customers VALUES (1, '{ADA}', '{OLD}'), (2, '{KIT}', '{OLD}')")
    request = erase(lite, email=KIT)
    let_days_pass(lite)
    sweep_due(lite)
    assert (ids(db, "customers"), verdict(period(lite))) == ([[2]], ("incomplete", {"unswept": 2}))
    assert maintain(lite) == []
    assert {name: part.rows_removed for name, part in parts(lite, request).items()} == {"customers": 1, "clicks": 1}
    assert (ids(db, "customers", "clicks"), certify(lite, request)["outcome"]) == ([[], [1]], "complete")
    sweep_due(lite)
    assert [each["rows_removed"] for each in period(lite)["retention"]] == [1, 0]
    assert period(lite)["outcome"] == "complete"


def test_a_period_that_is_lengthened_during_a_sweep_stops_it(lite, monkeypatch):
    target, read = visits(lite.shop), expiry.TableSweeper._expired

    def then_lengthen(sweeper, left):
        yield from read(sweeper, left)
        (own,) = lite.core.retentions.in_force()
        lite.core.retentions.save("test", lite.work("purge").actor, own.location, own.rule | {"seconds": 1e10})

    monkeypatch.setattr(expiry.TableSweeper, "_expired", then_lengthen)
    with pytest.raises(DgsError, match="has changed or ended"):
        purge(lite, target)
    assert ids(lite.shop, "visits") == [[1, 2, 3]]


def test_a_tracked_copy_that_expires_is_on_record_as_removed(any_shop, tmp_path):
    visits(any_shop.shop)
    items, file = any_shop.read("visits", subjects={"email": "email"}), tmp_path / "out" / "visits.csv"
    any_shop.write(items, "visits")
    any_shop.write(items, Files(str(file), key=["id"]), task="export")
    copy = SqlTable("warehouse", "visits")
    any_shop.warehouse.run("DELETE FROM visits WHERE id = 1")  # which no sweep has seen go
    with pytest.raises(InvalidError, match="has tracked copies"):
        purge(any_shop, expiring(copy, on_revoke=Blank(["email"])))
    assert purge(any_shop, expiring(copy), expiring(Files(f"{file.parent}/")))["rows"] == 3
    assert (ids(any_shop.warehouse, "visits"), OLD in file.read_text()) == ([[3]], False)
    any_shop.shop.run("DELETE FROM visits")
    kit, ada = erase(any_shop, email=KIT), erase(any_shop, email=ADA)
    any_shop.delete()
    assert verdict(certify(any_shop, kit)) == ("complete", {})
    assert verdict(certify(any_shop, ada)) == ("complete_with_exceptions", {"absent": 1})


def test_a_row_through_which_requests_find_others_stays_even_without_a_foreign_key(lite):
    make(db := lite.shop, "customers", "email text", "at date", rows=[(1, ADA, NEW)])
    make(db, "orders", refers("customer_id", "customers"), "at date", rows=[(10, 1, OLD), (11, 1, OLD)])
    make(db, "parcels", "order_id integer", "at date", rows=[(1, 10, NEW), (2, 11, OLD)])
    people = customers(references={"parcels.order_id": "orders.id"})
    with pytest.raises(DgsError, match=r"1 expired row of .*orders stayed, because rows of .*parcels"):
        purge(lite, people, expiring("orders"), expiring("parcels"))
    assert ids(db, "orders", "parcels") == [[10], [1]]
