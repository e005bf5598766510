"""Which items a result derives from."""

import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

from airflow_provider_dgs.model.errors import DgsError, InvalidError

JOINS = {
    "arrow": lambda people, orders: orders.join(people, "person"),
    "pandas": lambda people, orders: orders.merge(people, on="person"),
    "polars": lambda people, orders: orders.lazy().join(people.lazy(), on="person"),
}
SUMS = {
    "arrow": lambda t: (
        t.group_by("person")
        .aggregate([("total", "sum"), ("dgsId", "list")])
        .rename_columns(["person", "total", "dgsParents"])
    ),
    "pandas": lambda t: t.groupby("person").agg(total=("total", "sum"), dgsParents=("dgsId", list)),
    "polars": lambda t: t.group_by("person").agg(pl.col("total").sum(), dgsParents=pl.col("dgsId")),
}


@pytest.mark.sampled
@pytest.mark.parametrize("frame", JOINS)
def test_a_join_derives_from_both_sides(loaded, frame):
    handle = loaded.transform(JOINS[frame], loaded.people, loaded.orders, per="all", frame=frame)
    assert loaded.items(handle)[0].keys() == {"person", "total", "name", "country", "dgsId"}
    assert loaded.left(handle, "total", total=10) == [5, 20]
    assert loaded.left(handle, "total", user="sam") == [5]


def test_an_outer_join_derives_from_the_sides_that_matched(loaded):
    handle = loaded.transform(
        lambda p, o: p.merge(o, how="left", on="person"), loaded.people, loaded.orders, per="all", frame="pandas"
    )
    assert loaded.left(handle, "name", total=[5, 10, 20]) == ["noor"]
    assert loaded.left(handle, "name", user="noor") == []


@pytest.mark.sampled
@pytest.mark.parametrize("frame", SUMS)
def test_an_aggregate_can_list_its_parents(loaded, frame):
    handle = loaded.transform(SUMS[frame], loaded.orders, per="all", frame=frame)
    assert loaded.left(handle, "total") == [15, 20]
    assert loaded.left(handle, "person", total=5) == [2]


def test_summing_a_group_never_makes_someone_elses_id(loaded):
    handle = loaded.transform(lambda t: t.groupby("person").sum(), loaded.orders, per="all", frame="pandas")
    ten, twenty, five = loaded.ids(loaded.orders)
    assert [set(event.parents) for event in loaded.ledger().history(loaded.ids(handle))] == [{ten, five}, {twenty}]


def test_ids_that_were_added_up_as_numbers_are_refused(loaded):
    def total(rows):
        return pd.DataFrame(rows).groupby("country").sum()

    with pytest.raises(InvalidError, match="sum of ids"):
        loaded.transform(total, loaded.people, per="all", frame="dicts")


def test_stated_parents_replace_the_input_item(loaded):
    kit, sam, _ = loaded.ids(loaded.people)
    handle = loaded.transform(
        lambda item: {**item, "dgsParents": [kit, sam] if item["total"] == 5 else sam}, loaded.orders
    )
    assert loaded.left(handle, "total", total=[5, 10, 20]) == [5, 10, 20]
    assert loaded.left(handle, "total", user="kit") == [10, 20]
    assert "dgsParents" not in loaded.items(handle)[0]


def test_the_input_item_is_the_parent_whatever_the_results_dgs_id_says(loaded):
    handle = loaded.transform(lambda item: {**item, "dgsId": 999, "dgsParents": None}, loaded.people)
    assert loaded.left(handle, "name", user="kit") == ["noor", "sam"]


def test_each_result_of_a_group_derives_from_the_whole_group(loaded):
    handle = loaded.transform(lambda rows: rows, loaded.people, per="group", by="country")
    assert loaded.left(handle, "name", user="kit") == ["noor"]


@pytest.mark.parametrize(
    ("function", "frame"),
    [
        (lambda t: t.drop_columns("dgsId"), "arrow"),
        (lambda t: t.select(["name"]).append_column("dgsId", pa.array(["dgs:1", None, "dgs:3"])), "arrow"),
        (lambda t: t.groupby("country").sum(numeric_only=True), "pandas"),
        (lambda rows: {"n": len(rows)}, "dicts"),
        (lambda rows: {"dgsParents": []}, "dicts"),
    ],
)
def test_a_result_without_a_parent_is_refused(loaded, function, frame):
    with pytest.raises(InvalidError, match=r"no parent.*dgsParents"):
        loaded.transform(function, loaded.people, per="all", frame=frame)


@pytest.mark.parametrize(
    ("stated", "message"), [(999, "Unknown parent 999"), ("kit", "not an item's id"), (1.5, "float")]
)
def test_a_parent_that_is_no_item_is_refused(loaded, stated, message):
    with pytest.raises(DgsError, match=message) as caught:
        loaded.transform(lambda item: {"dgsParents": stated}, loaded.people)
    assert "kit" not in str(caught.value)
