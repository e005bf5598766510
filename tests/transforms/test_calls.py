"""What the function gets, and what it may return."""

import logging

import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

from airflow_provider_dgs import Status
from airflow_provider_dgs.model.errors import InvalidError

FRAMES = {"arrow": pa.Table, "pandas": pd.DataFrame, "polars": pl.DataFrame, "dicts": list}


def test_an_item_can_give_none_one_or_several(loaded):
    def split(item):
        return {"kit": None, "sam": {"v": "s"}, "noor": ({"v": letter} for letter in "no")}[item["name"]]

    handle = loaded.transform(split, loaded.people)
    assert loaded.left(handle, "v") == ["n", "o", "s"]
    assert loaded.left(handle, "v", user="noor") == ["s"]


def test_a_generator_may_reuse_its_dict(loaded):
    def twice(item):
        for item["n"] in (1, 2):
            yield item

    assert loaded.left(loaded.transform(twice, loaded.people), "n") == [1, 1, 1, 2, 2, 2]


@pytest.mark.sampled
@pytest.mark.parametrize("frame", FRAMES)
@pytest.mark.parametrize(
    ("per", "by", "sizes"), [("chunk", None, [1, 2]), ("group", "country", [1, 2]), ("all", None, [3])]
)
def test_per_and_frame_decide_what_each_call_gets(loaded, frame, per, by, sizes):
    calls = []
    handle = loaded.transform(lambda rows: calls.append(rows) or rows, loaded.people, per=per, by=by, frame=frame)
    assert {type(rows) for rows in calls} == {FRAMES[frame]}
    assert sorted(map(len, calls)) == sizes
    assert [{**item, "dgsId": 0} for item in loaded.items(handle)] == [
        {**i, "dgsId": 0} for i in loaded.items(loaded.people)
    ]
    assert loaded.left(handle, "name", user="noor") == ["kit", "sam"]


@pytest.mark.sampled
@pytest.mark.parametrize(("per", "by"), [("item", None), ("chunk", None), ("group", "person"), ("all", None)])
def test_the_function_never_sees_a_revoked_item(loaded, per, by, caplog):
    loaded.ledger().erase({"user": "kit"})
    seen = []
    with caplog.at_level(logging.INFO):
        loaded.transform(lambda given: seen.append(given) or given, loaded.people, per=per, by=by, frame="dicts")
    assert "sam" in repr(seen)
    assert "kit" not in repr(seen)
    assert "3 in, 2 out, 1 dropped as revoked" in caplog.text
    assert "retain=True" in caplog.text


@pytest.mark.sampled
@pytest.mark.parametrize("frame", FRAMES)
def test_a_group_has_the_rows_of_each_input(loaded, frame):
    def count(people, orders):
        return {"sizes": (len(people), len(orders))}

    handle = loaded.transform(count, loaded.people, loaded.orders, per="group", by="person", frame=frame)
    assert loaded.left(handle, "sizes") == [(1, 0), (1, 1), (1, 2)]
    assert loaded.left(handle, "sizes", total=5) == [(1, 0), (1, 1)]


def test_groups_stay_whole_when_the_input_is_spilled(loaded):
    many = loaded.transform(lambda item: [{"n": n, "g": n % 7} for n in range(20)], loaded.people)
    total = loaded.transform(
        lambda rows: {"g": rows[0]["g"], "size": len(rows)}, many, per="group", by=["g"], frame="dicts", chunk_size=2
    )
    assert sorted((item["g"], item["size"]) for item in loaded.items(total)) == [
        (g, 9 if g < 6 else 6) for g in range(7)
    ]


def test_a_list_of_handles_is_one_input_in_which_each_item_comes_once(loaded):
    handle = loaded.transform(lambda item: item, [loaded.people, [loaded.orders, loaded.people]])
    assert loaded.left(handle, "person") == [1, 1, 1, 2, 2, 3]


@pytest.mark.parametrize(("per", "by"), [("item", None), ("chunk", None), ("group", "person"), ("all", None)])
def test_an_empty_batch_is_an_ordinary_batch(loaded, per, by):
    empty = loaded.transform(lambda item: None, loaded.people)
    assert loaded.transform(lambda rows: rows, empty, per=per, by=by)["count"] == 0


def test_retained_results_outlive_their_sources(loaded):
    handle = loaded.transform(lambda rows: {"n": len(rows)}, loaded.people, per="group", by="country", retain=True)
    assert loaded.left(handle, "n", user=["kit", "noor"]) == [1, 2]
    assert set(loaded.ledger().statuses(loaded.ids(handle)).values()) == {Status.RETAINED}


def test_results_can_have_subjects_of_their_own(loaded):
    handle = loaded.transform(
        lambda item: {"mail": f"{item['name']}@example.test"}, loaded.people, subjects={"email": "mail"}
    )
    assert loaded.left(handle, "mail", email="SAM@example.test") == ["kit@example.test", "noor@example.test"]


def test_a_result_of_an_item_that_is_revoked_meanwhile_is_not_passed_on(loaded):
    def slow(item):
        loaded.ledger().erase({"user": "kit"})
        return item

    handle = loaded.transform(slow, loaded.people)
    assert (handle["count"], loaded.left(handle, "name")) == (2, ["noor", "sam"])


@pytest.mark.parametrize(
    ("function", "options", "message"),
    [
        (lambda item: item["name"], {}, "gave a str"),
        (lambda item: [item["name"]], {}, "gave a str"),
        (lambda item: {1: item["name"]}, {}, "name is not text"),
        (lambda item: {"v": object()}, {}, "field 'v'.* object"),
        (lambda item: item, {"subjects": {"email": "mail"}}, "subjects names the field 'mail'"),
        (lambda item: item, {"per": "row"}, "per must be"),
        (lambda item: item, {"frame": "spark"}, "frame must be"),
        (lambda item: item, {"per": "group"}, "by="),
        (lambda item: item, {"per": "group", "by": "city"}, "by names the field 'city'"),
        (lambda rows: rows.append_column("name", rows["name"]), {"per": "all"}, "'name' twice"),
        (lambda rows: rows["name"], {"per": "all", "frame": "pandas"}, "gave a str"),
    ],
)
def test_bad_input_names_its_cause_and_stages_nothing(loaded, function, options, message):
    before = loaded.sql("SELECT count(*) FROM dgs_chunks")
    with pytest.raises(InvalidError, match=message) as caught:
        loaded.transform(function, loaded.people, **options)
    assert "kit" not in str(caught.value)
    assert loaded.sql("SELECT count(*) FROM dgs_chunks") == before


def test_two_inputs_cannot_be_taken_item_by_item(loaded):
    with pytest.raises(InvalidError, match='per="group"'):
        loaded.transform(lambda a, b: a, loaded.people, loaded.orders)
