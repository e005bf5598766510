"""A join that loses the ids of an input."""

from datetime import timedelta

import pandas as pd
import pytest

from airflow_provider_dgs import SqlTable
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.operators.binding import bind_arguments
from tests.support.purging import fill

LOST = r"input 'people' has personal or expiring items.*lookups=\['people'\]"


def matched(people, orders):
    by_id = {person["person"]: person for person in people}
    return [(by_id.get(order["person"]), order) for order in orders]


def merged(people, orders):
    return [{**person, **order} for person, order in matched(people, orders)]


def of_strangers(people, orders):
    return [order for person, order in matched(people, orders) if person["name"] != "kit"]


LOSING = [
    ("pandas", lambda people, orders: orders.merge(people[["person", "name"]])),
    ("pandas", lambda people, orders: orders.merge(people[["person", "name"]], how="left")),
    ("polars", lambda people, orders: orders.join(people.select("person", "name"), on="person")),
    ("arrow", lambda people, orders: orders.join(people.select(["person", "name"]), "person")),
    ("dicts", merged),
    ("dicts", lambda people, orders: [{**o, "person": p["name"].upper()} for p, o in matched(people, orders)]),
]


@pytest.mark.sampled
@pytest.mark.parametrize(("frame", "function"), LOSING)
def test_a_join_that_drops_a_persons_id_fails(loaded, frame, function):
    with pytest.raises(InvalidError, match=LOST):
        loaded.transform(function, loaded.people, loaded.orders, per="all", frame=frame, chunk_size=2)


def test_so_does_a_group_whose_stated_parents_leave_the_person_out(loaded):
    def join(people, orders):
        return [{**people[0], "dgsParents": order["dgsId"]} for order in orders]

    with pytest.raises(InvalidError, match=LOST):
        loaded.transform(join, loaded.people, loaded.orders, per="group", by="person", frame="dicts")


@pytest.mark.extended
def test_items_that_expire_or_descend_from_personal_ones_count_and_others_do_not(rig):
    rig.shop.run("CREATE TABLE t (person integer, name text)", "INSERT INTO t VALUES (1, 'kit')")
    orders = rig.transform(lambda row: {"person": 1, "total": 5}, rig.read("t"))
    rig.write(rig.read("t", subjects={"user": "name"}), SqlTable("warehouse", "copy", key=["person"]))
    descended = rig.transform(dict, rig.read(SqlTable("warehouse", "copy")))
    for people in (descended, rig.read("t", expires_in=timedelta(days=1))):
        with pytest.raises(InvalidError, match=LOST):
            rig.transform(merged, people, orders, per="all", frame="dicts")
    assert rig.transform(merged, rig.read("t"), orders, per="all", frame="dicts")["count"] == 1


def test_a_lookup_need_be_no_parent(loaded):
    inputs, options = (loaded.people, loaded.orders), {"per": "all", "frame": "dicts"}
    with pytest.raises(InvalidError, match=LOST):
        loaded.transform(of_strangers, *inputs, **options)
    handle = loaded.transform(of_strangers, *inputs, lookups=["people"], **options)
    assert loaded.left(handle, "total", user="sam") == [20]
    with pytest.raises(InvalidError, match="lookups is a list of the function's inputs, which are 'people', 'orders'"):
        loaded.transform(of_strangers, *inputs, lookups=["persons"], **options)


def test_lookups_go_by_the_users_parameters_however_the_inputs_are_passed(loaded):
    def select(least, orders, *, people):
        return [order for order in of_strangers(people, orders) if order["total"] > least]

    inputs, function = bind_arguments(select, [1, loaded.orders], {"people": loaded.people}, [], {})
    assert loaded.transform(function, *inputs, per="all", frame="dicts", lookups=["people"])["count"] == 1


LEFT_JOINS = [
    ("pandas", lambda people, orders: orders.merge(people, how="left", on="person").fillna({"name": "unknown"})),
    ("polars", lambda people, orders: orders.join(people, how="left", on="person")),
    ("arrow", lambda people, orders: orders.join(people.drop_columns("country"), "person")),
    ("dicts", lambda people, orders: [{**o, "name": "?", "dgsId_p": p} for p, o in matched(people, orders)]),
    ("dicts", lambda people, orders: [{**o, "name": p, "dgsParents": o["dgsId"]} for p, o in matched(people, orders)]),
]


@pytest.mark.sampled
@pytest.mark.parametrize(("frame", "function"), LEFT_JOINS)
def test_a_left_join_that_matches_nothing_passes(loaded, frame, function):
    noor = loaded.read(SqlTable("shop", "people", where="person = 3"), subjects={"user": "name"})
    handle = loaded.transform(function, noor, loaded.orders, per="all", frame=frame)
    assert loaded.left(handle, "total", user="noor") == [5, 10, 20]


def test_one_joins_empty_id_column_does_not_excuse_another_join(loaded):
    def join(people, orders, nobody):
        return orders.merge(people[["person", "name"]]).merge(nobody[["person", "dgsId"]], how="left", on="person")

    nobody = loaded.read(SqlTable("shop", "people", where="person = 3"))
    with pytest.raises(InvalidError, match=LOST):
        loaded.transform(join, loaded.people, loaded.orders, nobody, per="all", frame="pandas")


@pytest.mark.sampled
@pytest.mark.parametrize("field", ["name", "name_y"])
def test_a_join_that_drops_a_persons_id_in_one_branch_fails(loaded, field):
    def join(people, orders):
        for person, order in matched(people, orders):
            yield {**order, field: person["name"].title(), "dgsId_p": person["dgsId"] if order["total"] < 20 else None}

    with pytest.raises(InvalidError, match="identifier that only the input 'people' has, but no parent that has"):
        loaded.transform(join, loaded.people, loaded.orders, per="all", frame="dicts", chunk_size=2)


@pytest.mark.sampled
@pytest.mark.parametrize(
    "default", [lambda order: None, lambda order: "n/a", lambda order: "guest", lambda order: order["note"].split()[1]]
)
def test_a_left_join_may_fill_its_unmatched_rows(loaded, default):
    def join(people, orders):
        for person, order in matched(people, orders):
            own = person or {"name": default(order), "country": "NL", "dgsId": None}
            yield {**own, **order, "dgsId_p": own["dgsId"]}

    loaded.shop.run("INSERT INTO people VALUES (4, 'n/a', NULL)", "INSERT INTO orders VALUES (9, 7)")
    loaded.shop.run("ALTER TABLE orders ADD note text DEFAULT 'for Noor'")
    people = loaded.read("people", subjects={"user": "name"})
    handle = loaded.transform(join, people, loaded.read("orders"), per="all", frame="dicts")
    assert loaded.left(handle, "total", user="kit") == [7, 20]


def test_a_self_join_must_keep_both_rows_ids(rig):
    fill(
        rig.shop, "members", "id int, email text, referrer int", (1, "kit@example.test", 2), (2, "sam@example.test", 1)
    )
    members = rig.read("members", subjects={"email": "email"})

    def join(people, columns=("id", "email")):
        names = {"id": "referrer", "email": "referrer_email", "dgsId": "dgsId_referrer"}
        return people.merge(people[list(columns)].rename(columns=names))

    with pytest.raises(InvalidError, match="no parent that has it"):
        rig.transform(join, members, per="all", frame="pandas")
    rig.write(rig.transform(lambda rows: join(rows, ("id", "email", "dgsId")), members, per="all", frame="pandas"), "t")
    rig.erase(email="kit@example.test")
    assert rig.warehouse.rows("t") == []


def test_a_union_passes_when_a_filter_leaves_nothing_of_one_input(rig):
    fill(rig.shop, "web", "id int, email text, total int", (1, "kit@example.test", 500), (2, "sam@example.test", 5))
    fill(rig.shop, "till", "id int, email text, total int", (3, "zoe@example.test", 7))
    inputs = [rig.read(name, subjects={"email": "email"}) for name in ("web", "till")]

    def big(web, till):
        return pd.concat([web, till]).query("total > 100")

    assert [item["id"] for item in rig.items(rig.transform(big, *inputs, per="all", frame="pandas"))] == [1]
