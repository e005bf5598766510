"""A sweep takes no row that another target keeps, or that may well be meant to outlive the expired one."""

from datetime import timedelta

import pytest

from airflow_provider_dgs import Blank, PurgeTarget, SqlTable
from airflow_provider_dgs.model.errors import DgsError
from tests.support.expiry import NEW, OLD, expiring, let_days_pass, period, sweep_due
from tests.support.manifests import Project
from tests.support.purging import ADA, KIT, erase, hold, purge, table
from tests.support.shops import customers, ids, make, refers

AGES = timedelta(days=365 * 50)


def orders(db):
    make(db, "customers", "email text", rows=[(1, ADA)])
    make(db, "orders", refers("customer_id", "customers"), "at date", rows=[(1, 1, OLD), (2, 1, NEW)])


def invoices(db, rule=""):
    orders(db)
    make(db, "invoices", refers("order_id", "orders", rule=rule), "name text", "at date", rows=[(1, 1, "a", OLD)])


@pytest.mark.parametrize("is_target", [False, True])
def test_an_order_does_not_go_with_the_visit_in_which_it_was_placed(lite, is_target):
    make(db := lite.shop, "visits", "at date", rows=[(1, OLD)])
    make(db, "orders", refers("visit_id", "visits", null=not is_target), "email text", rows=[(1, 1, KIT)])
    others = [table("orders", email="email")] * is_target
    with pytest.raises(DgsError, match=r"orders\.visit_id"):
        purge(lite, expiring("visits", follow_references=True), *others)
    assert ids(db, "visits", "orders") == [[1], [1]]
    purge(lite, expiring("visits", follow_references=True, references={"orders.visit_id": "visits.id"}), *others)
    assert ids(db, "visits", "orders") == [[], []]


def test_a_row_with_two_parents_goes_only_with_the_one_that_it_is_named_for(lite):
    orders(db := lite.shop)
    make(db, "quotes", "at date", rows=[(1, OLD), (2, NEW)])
    make(db, "order_lines", refers("order_id", "orders"), refers("quote_id", "quotes"), rows=[(1, 1, 2), (2, 2, 1)])
    with pytest.raises(DgsError, match=r"order_lines\.quote_id"):
        purge(lite, expiring("quotes", follow_references=True))
    assert ids(db, "order_lines") == [[1, 2]]
    purge(lite, expiring("orders", follow_references=True))
    assert ids(db, "order_lines") == [[2]]


@pytest.mark.parametrize(
    "keeper",
    [
        expiring("invoices", expires_in=AGES),
        customers(exclude=["invoices"]),
        customers(mentions={"invoices.order_id": "orders.id"}),
    ],
)
def test_references_take_no_row_that_another_target_keeps(lite, keeper):
    invoices(db := lite.shop)
    with pytest.raises(DgsError, match=r"invoices\.order_id"):
        purge(lite, keeper, expiring("orders", follow_references=True))
    assert ids(db, "orders", "invoices") == [[1, 2], [1]]


@pytest.mark.parametrize(
    ("options", "others"),
    [
        ({"follow_references": True, "exclude": ["invoices"]}, []),
        ({}, [expiring("invoices", expires_in=AGES)]),
        ({}, [PurgeTarget(SqlTable("shop", "invoices"), subjects={"email": "name"}, on_revoke=Blank(["name"]))]),
    ],
)
def test_no_cascade_takes_a_row_that_is_to_be_kept(lite, options, others):
    invoices(db := lite.shop, "ON DELETE CASCADE")
    with pytest.raises(DgsError, match="rows that stay in 'invoices'"):
        purge(lite, expiring(SqlTable("shop", "orders", allow_cascade=True), **options), *others)
    assert ids(db, "orders", "invoices") == [[1, 2], [1]]


def test_no_cascade_takes_a_row_through_which_requests_find_others(lite):
    make(db := lite.shop, "customers", "email text", rows=[(1, ADA)])
    make(db, "batches", "at date", rows=[(1, OLD)])
    batch = refers("batch_id", "batches", rule="ON DELETE CASCADE")
    make(db, "orders", refers("customer_id", "customers"), batch, rows=[(1, 1, 1)])
    make(db, "parcels", "order_id integer", rows=[(1, 1)])
    people = customers(references={"parcels.order_id": "orders.id"})
    with pytest.raises(DgsError, match="rows that stay in 'orders'"):
        purge(lite, people, expiring(SqlTable("shop", "batches", allow_cascade=True)))
    assert ids(db, "orders") == [[1]]


def test_an_address_that_another_table_points_at_too_stays(lite):
    make(db := lite.shop, "addresses", "street text", rows=[(1, "a"), (2, "b")])
    rows = [(1, 1, ADA, OLD), (2, 2, KIT, OLD)]
    make(db, "customers", refers("address_id", "addresses"), "email text", "at date", rows=rows)
    make(db, "stores", refers("address_id", "addresses"), rows=[(1, 2)])
    said = {"references": {"addresses.id": "customers.address_id"}}
    purge(lite, expiring("customers", subjects={"email": "email"}, follow_references=True, **said))
    assert (ids(db, "customers", "addresses"), db.rows("stores")) == ([[], [2]], [(1, 2)])


@pytest.mark.parametrize(
    "later",
    [
        [],
        [expiring("logs", expires_in=AGES, follow_references=True)],
        [expiring("l*"), expiring("logs", expires_in=AGES)],
    ],
)
def test_a_period_that_was_taken_back_ends_though_another_target_fails(lite, later):
    for name in ("logs", "clicks"):
        make(db := lite.shop, name, "at date")
    clicks = expiring("clicks", follow_references=True)
    purge(lite, expiring("logs"), clicks)
    db.run(f"INSERT INTO logs VALUES (1, '{OLD}')", f"INSERT INTO clicks VALUES (1, '{OLD}')")
    with pytest.raises(DgsError, match="missing"):
        purge(lite, *later, clicks, table("missing", email="email"))
    let_days_pass(lite)
    sweep_due(lite)
    assert ids(db, "logs", "clicks") == [[1], []]
    assert period(lite)["outcome"] != "complete"


def test_a_reply_does_not_go_with_the_older_comment_above_it(lite):
    rows = [(1, None, OLD), (2, 1, NEW)]
    make(db := lite.shop, "comments", refers("parent_id", "comments", null=True), "at date", rows=rows)
    with pytest.raises(DgsError, match=r"comments\.parent_id"):
        purge(lite, expiring("comments", follow_references=True))
    purge(lite, expiring("comments", follow_references=True, mentions={"comments.parent_id": "comments.id"}))
    assert db.rows("comments", "id, parent_id") == [(2, None)]


@pytest.mark.sampled
@pytest.mark.parametrize("keeper", ["source", "incremental"])
def test_a_dbt_source_keeps_the_rows_through_which_lasting_ones_are_found(new_rig, tmp_path, keeper):
    project = Project(rig := new_rig("sqlite", "postgresql"), tmp_path)
    project.source("customers", "id int, email text")
    project.source("orders", "id int, customer_id int, at date")
    project.relate("orders.customer_id", "customers.id")
    project.run(f"INSERT INTO customers VALUES (1, '{ADA}')")
    project.run(f"INSERT INTO orders VALUES (10, 1, '{OLD}'), (11, 1, '{OLD}')")
    project.model("order_days", "select id as order_id, at from {orders}")
    if keeper == "source":
        project.source("payments", "id int, order_id int")
        project.relate("payments.order_id", "orders.id")
        project.run("INSERT INTO payments VALUES (1, 10)")
    else:
        project.model("payments", "select id as order_id from {orders} where id = 10", "incremental")
    project.save()
    with pytest.raises(DgsError, match=r"1 expired row of .*orders stayed, because rows of .*payments"):
        purge(rig, project.described(), expiring(SqlTable("warehouse", "orders")))
    assert ids(project.database, "orders") == [[10]]
    project.run("DELETE FROM order_days WHERE order_id = 11")
    project.save()
    erase(rig, customer=1)
    purge(rig, project.described(), expiring(SqlTable("warehouse", "orders")))
    assert project.database.rows("payments") == []


def test_a_hold_stops_a_sweep_that_would_take_rows_of_a_table_that_cannot_tell(lite):
    make(db := lite.shop, "threads", "email text", "at date", rows=[(1, ADA, OLD)])
    make(db, "thread_replies", refers("thread_id", "threads"), "login text", rows=[(1, 1, "kit")])
    hold(lite, subjects={"email": KIT})
    threads = expiring("threads", subjects={"email": "email"}, follow_references=True)
    purge(lite, threads, table("thread_replies", login="login"))
    assert (ids(db, "thread_replies"), period(lite)["outcome"]) == ([[1]], "held")


def test_a_period_that_could_not_be_registered_keeps_the_certificate_incomplete(lite):
    for name in ("visits", "clicks"):
        make(lite.shop, name, "at date", rows=[(1, OLD)])
    with pytest.raises(DgsError, match="no column 'custmer'"):
        purge(lite, expiring("visits"), expiring("clicks", subjects={"customer": "custmer"}))
    assert [each["kind"] for each in period(lite)["remaining"]] == ["unregistered_retentions"]
    purge(lite, expiring("visits"), expiring("clicks"))
    assert (ids(lite.shop, "clicks"), period(lite)["outcome"]) == ([[]], "complete")


def blanked(conn_id, name, *columns):
    return PurgeTarget(SqlTable(conn_id, name), subjects={"email": "name"}, on_revoke=Blank(["name", *columns]))


def test_a_table_of_the_same_name_in_another_database_has_no_say(lite):
    invoices(db := lite.shop)
    make(lite.warehouse, "invoices", "name text")
    purge(lite, blanked("warehouse", "invoices"))
    purge(lite, expiring("orders", follow_references=True))
    assert ids(db, "orders", "invoices") == [[2], []]


def test_a_table_that_is_excluded_with_its_schema_is_not_blanked_for_another_dag(new_rig):
    orders(db := (rig := new_rig("sqlite", "postgresql")).shop)
    make(db, "order_bills", refers("order_id", "orders", null=True), "name text", rows=[(1, 1, ADA)])
    purge(rig, blanked("shop", "order_bills", "order_id"))
    with pytest.raises(DgsError, match="rows that stay in 'order_bills'"):
        purge(rig, expiring("public.orders", follow_references=True, exclude=["public.order_bills"]))
    assert db.rows("order_bills") == [(1, 1, ADA)]


def test_the_models_of_two_dbt_projects_do_not_keep_their_common_sources_rows(new_rig, tmp_path):
    rig, projects = new_rig("sqlite", "postgresql"), []
    for name in ("sales", "finance"):
        (tmp_path / name).mkdir()
        project = Project(rig, tmp_path / name)
        project.source("customers", None if projects else "id int, email text")
        project.source("orders", None if projects else "id int, customer_id int, at date")
        project.relate("orders.customer_id", "customers.id")
        if not projects:
            project.run(f"INSERT INTO customers VALUES (1, '{ADA}')", f"INSERT INTO orders VALUES (10, 1, '{OLD}')")
        project.model(f"{name}_days", "select id as order_id, at from {orders}")
        project.save()
        projects.append(project.described())
    purge(rig, *projects, expiring(SqlTable("warehouse", "orders")))
    assert ids(rig.warehouse, "orders") == [[]]
