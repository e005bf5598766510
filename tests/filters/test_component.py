"""Filtered batches: their items, their payloads, and erasing them."""

import tracemalloc

import pytest

from airflow_provider_dgs import SqlTable
from airflow_provider_dgs.erasure.update_status import update_batches
from airflow_provider_dgs.model.errors import InvalidError, RetryableError
from airflow_provider_dgs.model.handles import SQL_ROW
from airflow_provider_dgs.model.items import Status
from airflow_provider_dgs.pipeline.filter import apply_filter
from tests.support.filters import mask, rule, run_filter
from tests.support.interruptions import at
from tests.support.layout import item_ids
from tests.support.ledgers import people, same, staged_bytes, states


def names(rig, handle):
    return [item.get("name") for item in rig.items(handle)]


@pytest.mark.extended
def test_unchanged_items_keep_their_ids_and_changed_ones_are_derived_in_place(rig):
    source = people(rig, "ann", "bob", "cy", "di", "ed", "flo", "bea", "gus", "hal", chunk_size=2)
    before = rig.ids(source)
    out = run_filter(rig, source, rule("DISCARD", "name", pattern="^[ef]"), mask("name", "^b"))
    after = rig.ids(out)
    assert (out["count"], names(rig, out)) == (7, ["ann", "Xob", "cy", "di", "Xea", "gus", "hal"])
    assert [item for item in after if item in before] == [before[n] for n in (0, 2, 3, 7, 8)]
    derived = rig.ledger().history(set(after) - set(before))
    assert [(event.item_id, event.parents) for event in derived] == [(after[1], [before[1]]), (after[4], [before[6]])]
    assert sorted(item for ids in rig.work().open(out)[0].ids() for item in ids) == sorted(after)
    assert rig.ids(source) == before


@pytest.mark.extended
def test_erasing_reaches_through_a_chain_of_filters_and_leaves_no_payload(rig):
    handle = people(rig, "marker1", "ann", "marker2", "marker3", "bob", chunk_size=4)
    for criterion in (mask("name", "2$", "two"), rule("ALLOW"), mask("name", "3$", "three"), mask("name", "^b")):
        handle = run_filter(rig, handle, criterion)
    assert staged_bytes(rig).count(b"marker1") == 1
    rig.write(handle, "out", chunk_size=3, mode="replace")
    assert rig.warehouse.rows("out") == list(enumerate(["marker1", "ann", "markertwo", "markerthree", "Xob"], 1))
    ids = rig.ids(handle)
    rig.erase(name=["marker1", "marker2", "marker3"])
    assert b"marker" not in staged_bytes(rig)
    assert rig.warehouse.rows("out") == [(2, "ann"), (5, "Xob")]
    assert states(rig.ledger(), *ids) == ["DELETED", "STORED", "DELETED", "DELETED", "STORED"]
    rig.prune()
    assert names(rig, handle) == ["ann", "Xob"]


def test_what_is_removed_or_replaced_is_not_in_the_new_payload(lite):
    number = int.from_bytes(b"marker!!", "little")
    secret = {"text": "marker", "number": number, "list": ["marker"], "dict": {"a": "marker"}, "masked": number}
    plain = {"text": "a", "number": 1, "list": ["a"], "dict": {"a": "a"}, "masked": 1}
    source = lite.transform(lambda item: {**item, **(secret if item["id"] == 1 else plain)}, people(lite, "ann", "bob"))
    removals = [rule("REMOVE", name, pattern=r"marker|\d\d") for name in ("text", "number", "list", "dict.a")]
    out = run_filter(lite, source, mask("name"), mask("masked", min=2), *removals)
    assert staged_bytes(lite).count(b"marker") == 5
    lite.work().staging.drop(source["batch"], None)
    assert b"marker" not in staged_bytes(lite)
    rows = [{name: value for name, value in item.items() if name != "dgsId"} for item in lite.items(out)]
    assert rows == [{"id": 1, "name": "X", "dict": {}, "masked": "X"}, {"id": 2, "name": "X", **plain}]


def test_a_batch_whose_source_is_gone_fails_rather_than_looks_short(rig):
    source = people(rig, "ann", "bob")
    out = run_filter(rig, run_filter(rig, source, mask("name", "^b")), rule("ALLOW"))
    assert len(set(rig.sql("SELECT expires_at FROM dgs_batches"))) == 1
    rig.sql("UPDATE dgs_batches SET expires_at = 0 WHERE id = :id", id=source["batch"])
    rig.prune()
    with pytest.raises(InvalidError, match="expired"):
        rig.write(out, "out")
    rig.expire_staging()
    rig.prune()
    assert item_ids(rig) == rig.sql("SELECT id FROM dgs_chunks") == []


def test_a_changed_item_stays_retained_even_if_retained_at_the_last_moment(rig):
    source, ledger = people(rig, "ann", "bob"), rig.ledger()
    first = rig.ids(source)[0]
    with at("filter.apply", lambda: ledger.set_status([first], "RETAINED"), after=True):
        out = run_filter(rig, source, mask("name"))
    assert states(ledger, *rig.ids(out)) == ["RETAINED", "REGISTERED"]
    rig.write(out, "out")
    rig.erase(name=["ann", "bob"])
    assert rig.warehouse.rows("out") == [(1, "X")]


def test_items_revoked_before_or_during_filtering_are_not_passed_on(lite):
    source = people(lite, "marker0", "marker1", "marker2", "ann")
    lite.ledger().erase({"name": "marker0"})
    with at("filter.apply", lambda: lite.erase(name=["marker1", "marker2"])):
        out = run_filter(lite, source, mask("name", "2"))
    assert names(lite, out) == ["ann"]
    assert b"marker" not in staged_bytes(lite)


def test_an_item_pruned_during_filtering_makes_the_task_retry(lite):
    source = people(lite, "marker", "ann")
    with at("filter.apply", lambda: (lite.erase(name="marker"), lite.prune())), pytest.raises(RetryableError):
        run_filter(lite, source, mask("name", "$"))
    assert names(lite, run_filter(lite, source, mask("name", "$"))) == ["annX"]


def test_revoking_a_filtered_batch_revokes_only_what_passed(lite):
    source = people(lite, "ann", "bob", "cy")
    out = run_filter(lite, source, rule("DISCARD", "name", pattern="cy"), mask("name", "bob"))
    update_batches(lite.work(), out, Status.REVOKED)
    assert (names(lite, source), names(lite, out)) == (["bob", "cy"], [])


def test_a_targets_columns_do_not_depend_on_which_rows_pass(lite):
    source = lite.transform(lambda item: {"ssn": "1", "note": "n", **item, "pay": 5}, people(lite, "ann", "bob"))
    criteria = [rule("REMOVE", "ssn"), rule("REMOVE", "note", pattern="n"), mask("pay", replacement="REDACTED")]
    lite.write(run_filter(lite, source, *criteria, default="DISCARD"), "out")
    assert lite.warehouse.rows("out") == []
    lite.write(run_filter(lite, source, *criteria), "out")
    assert lite.warehouse.rows("out") == [(None, 1, "ann", "REDACTED"), (None, 2, "bob", "REDACTED")]


def test_masked_and_plain_numbers_reach_one_column_on_postgresql(new_rig):
    rig = new_rig("sqlite", "postgresql")
    out = run_filter(rig, people(rig, "ann", "bob"), mask("id", replacement="REDACTED", min=2))
    rig.write(out, SqlTable("warehouse", "out", key=["name"]))
    assert rig.warehouse.rows("out") == [("1", "ann"), ("REDACTED", "bob")]


def test_transforms_keep_or_set_the_type_and_each_type_is_filtered_as_its_own(lite):
    rows = lite.transform(same, people(lite, "ann"))
    notes = lite.transform(same, people(lite, "bob"), item_type="Note")
    nothing = lite.transform(same, [])
    kinds = [lite.transform(same, inputs)["item_type"] for inputs in ([rows, nothing], [rows, notes])]
    assert kinds == [SQL_ROW, "Record"]
    out = run_filter(lite, [rows, nothing, notes], mask("name", type=SQL_ROW), mask("name", "^b", type="Note"))
    assert [(each["item_type"], names(lite, each)) for each in out] == [(SQL_ROW, ["X"]), ("Note", ["Xob"])]
    assert run_filter(lite, [], rule("ALLOW"))["count"] == 0
    for bad in ("*", "", " Note", 3):
        with pytest.raises(InvalidError, match="item_type"):
            lite.transform(same, rows, item_type=bad)


def test_the_log_says_where_criteria_did_not_apply(lite, caplog):
    source = people(lite, "marker", "7")
    with caplog.at_level("INFO", "airflow_provider_dgs"):
        run_filter(lite, source, mask("name", type="Other"))
        run_filter(lite, source, mask("phone"), mask("name.first"), rule("DISCARD", "name", min=1, cardinality=2))
    assert f"No criterion of filter 'f' is for items of type '{SQL_ROW}'" in caplog.text
    assert "(REPLACE on 'phone') matches nothing, because the items have no such field" in caplog.text
    assert "(REPLACE on 'name.first') matches nothing" in caplog.text
    assert "(DISCARD on 'name') matches nothing" not in caplog.text
    assert "did not match 1 of the values because they are not numbers" in caplog.text
    assert caplog.messages[-1] == "Filtering done: 2 in, 1 out, 0 dropped as revoked."
    assert "marker" not in caplog.text


def test_an_unknown_filter_or_default_action_or_a_misspelt_source_fails(lite):
    source = people(lite, "ann")
    with pytest.raises(InvalidError, match="the items have 'name'"):
        run_filter(lite, source, mask("Name"))
    with pytest.raises(InvalidError, match=r"no filter 'g'\. It has 'f'"):
        apply_filter(lite.work(), source, "g", "ALLOW")
    with pytest.raises(InvalidError, match="default_action"):
        apply_filter(lite.work(), source, "f", "REMOVE")


@pytest.mark.extended
def test_an_item_in_two_batches_is_refused_by_one_writer_and_erased_from_two(lite):
    source = people(lite, "ann", "bob")
    out = run_filter(lite, source, rule("ALLOW"))
    for target in ("out", SqlTable("warehouse", "by_id", dgs_id_column="item")):
        with pytest.raises(InvalidError, match="key"):
            lite.write([source, out], target)
    lite.write(source, "one")
    lite.write(out, "two")
    lite.erase(name="ann")
    assert lite.warehouse.rows("one") == lite.warehouse.rows("two") == [(2, "bob")]


def test_writing_old_and_new_items_takes_no_memory_for_the_ids_between_them(rig):
    source = people(rig, "ann", "bob", "cy")
    rig.write(source, SqlTable("warehouse", "warm", key=["name"]))  # so that imports are not counted
    rig.core.items.take_ids(3_000_000)
    out = run_filter(rig, source, mask("name", "^b"))
    tracemalloc.start()
    try:
        rig.write(out, SqlTable("warehouse", "t", key=["name"]))
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert rig.warehouse.column("t", "name") == ["Xob", "ann", "cy"]
    assert peak < 20 * 2**20
    rig.ledger().set_status(rig.ids(source)[:2], Status.REVOKED)
    rig.delete()
    assert rig.warehouse.column("t", "name") == ["cy"]
