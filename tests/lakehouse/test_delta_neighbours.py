"""Delta Lake tables that other programs restore, remake, clean up and keep changing while a request waits."""

import io
import json
import shutil
import time
from datetime import timedelta

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
import pytest

from airflow_provider_dgs import PurgePolicy
from airflow_provider_dgs.model.errors import InvalidError
from tests.support import purging
from tests.support.delta_logs import age, forget_history, parquet
from tests.support.lakehouse_people import (
    ADA,
    COMPLETE,
    KIT,
    TRACE,
    ZOE,
    erase,
    load,
    maintain,
    outcome,
    people,
    register,
)
from tests.support.writing import put

DAY = timedelta(days=1)


@pytest.fixture
def format():
    return "delta"


def pass_days(lake, days):
    """Age the files and the marks, whose low bits are a time in milliseconds, and run maintenance."""
    age(lake, days)
    for table in ("dgs_old_versions", "dgs_purge_versions"):
        for (mark,) in lake.rig.sql(f"SELECT DISTINCT mark FROM {table}"):
            sql = f"UPDATE {table} SET mark = :earlier, kept_until = 0 WHERE mark = :mark"
            lake.rig.sql(sql, mark=mark, earlier=str(int(mark) - days * 86_400_000))
    maintain(lake.rig)


def load_notes(lake):
    """Write tracked rows that have no identifier, so that no inspection would find them."""
    rig, rows = lake.rig, [(1, ADA, "stays"), (2, ZOE, f"{TRACE} is ill")]
    purging.fill(rig.shop, "people", "id integer PRIMARY KEY, email text, note text", *rows)
    target = lake.described(key="id", columns=["id", "note"], keep_history=DAY)
    rig.write(rig.read("people", subjects={"email": "email"}), target)


def is_closed(rig, request):
    return outcome(rig, request)[0].startswith("complete")


@pytest.mark.sampled
@pytest.mark.parametrize("event", ["undone restore", "backup", "failed writer", "new log"])
def test_a_tracked_row_that_outlives_its_versions_keeps_the_request_open(local, rig, tmp_path, event):
    load_notes(local)
    old, rows, folder = local.version(), local.read(), local.area.root / "t"
    shutil.copytree(folder, tmp_path / "backup")
    request = erase(rig)
    if event == "undone restore":
        erased = local.version()
        local.restore(old)
        local.restore(erased)
    elif event == "backup":
        local.lose()
        shutil.copytree(tmp_path / "backup", folder)
    elif event == "failed writer":
        local.area.put("t/part-1.parquet", parquet(rows))
    else:
        shutil.rmtree(folder / "_delta_log")
        local.create(rows.slice(0, 1))
    pass_days(local, 2)
    assert (bool(local.having(TRACE)), is_closed(rig, request)) == (True, False)
    pass_days(local, 6)
    assert (local.having(TRACE), local.column("id"), is_closed(rig, request)) == ([], [1], True)


def test_a_table_that_was_made_anew_neither_puts_the_date_off_nor_loses_its_versions(local, rig):
    local.create(people(ADA, ZOE))
    register(local, keep_history=DAY)
    request = erase(rig)
    local.lose()
    time.sleep(0.01)
    local.create(people(ADA))
    local.append(people(KIT, first=2))
    register(local)
    maintain(rig)
    assert (outcome(rig, request), local.column("email", 0)) == (COMPLETE, [ADA])


@pytest.mark.extended
def test_a_write_leaves_the_held_files_that_the_log_has_forgotten(local, rig):
    load(local, people(ADA, ZOE), keep_history=None)
    request = erase(rig)
    release = purging.hold(rig, subjects={"email": ZOE})
    forget_history(local)
    load(local, people(KIT, first=5), keep_history=None)
    pass_days(local, 8)
    assert (len(local.having(TRACE)), outcome(rig, request)[0]) == (1, "held")
    release()
    maintain(rig)
    assert (local.having(TRACE), outcome(rig, request)) == ([], COMPLETE)


def test_a_later_hold_on_the_table_shows_in_a_tracked_rows_certificate(local, rig):
    load(local, people(ADA, ZOE), keep_history=DAY)
    request = erase(rig)
    release = purging.hold(rig, resources=[local.described()])
    pass_days(local, 2)
    assert (bool(local.having(TRACE)), outcome(rig, request)) == (True, ("held", {"held": 1}))
    release()
    maintain(rig)
    assert (local.having(TRACE), outcome(rig, request)) == ([], COMPLETE)


@pytest.mark.sampled
@pytest.mark.parametrize("name", ["_commit_1a.json.tmp", f"{1:020}.json#1", f".{1:020}.json.1a.tmp"])
def test_the_temporary_file_of_a_killed_commit_goes_once_it_is_abandoned(local, rig, name):
    local.create(people(ADA, ZOE))
    local.area.put(f"t/_delta_log/{name}", local.area.get(f"t/_delta_log/{0:020}.json") + b'\n{"add":')
    register(local)
    request = erase(rig)
    assert (f"t/_delta_log/{name}" in local.having(TRACE), is_closed(rig, request)) == (True, False)
    pass_days(local, 8)
    assert (local.having(TRACE), outcome(rig, request)) == ([], COMPLETE)


class KeepsAged(PurgePolicy):
    fields = ("age",)

    def goes(self, rows):
        return pc.is_null(rows["age"])


@pytest.mark.extended
@pytest.mark.parametrize(
    ("customers", "policy"),
    [([f"cust-{number:012}" for number in (2, 1, 3)], PurgePolicy), ([30, 1, 50], PurgePolicy), ([1, 1, 3], KeepsAged)],
    ids=["a neighbour's bound", "another column's number", "a kept row's bound"],
)
def test_what_each_update_logs_anew_keeps_no_request_open(local, rig, customers, policy):
    local.create(pa.table({"customer": customers, "age": [None, 1, 1]}))
    request = purging.erase(rig, customer=customers[0])
    for value in "45":
        register(local, subjects={"customer": "customer"}, policy=policy)
        local.open().update({"age": value}, predicate="customer IS NOT NULL AND age < 30")
        rig.prune()
    register(local, subjects={"customer": "customer"}, policy=policy)
    assert not {"purges", "purge_versions"} & outcome(rig, request)[1].keys()


def split_checkpoint(lake):
    """Write a checkpoint in three parts, as Spark does for large tables."""
    lake.open().create_checkpoint()
    start = f"t/_delta_log/{(number := lake.version()):020}.checkpoint"
    rows = pq.read_table(io.BytesIO(lake.area.get(f"{start}.parquet")))
    lake.area.destroy(f"{start}.parquet")
    for part in range(3):
        lake.area.put(f"{start}.{part + 1:010}.{3:010}.parquet", parquet(rows.take(list(range(part, len(rows), 3)))))
    lake.area.put("t/_delta_log/_last_checkpoint", json.dumps({"version": number, "size": len(rows), "parts": 3}))


@pytest.mark.extended
def test_split_checkpoints_and_compacted_logs_are_cleared_and_the_library_goes_on(lake, rig):
    lake.create(people(ADA, ZOE), ["email"])
    split_checkpoint(lake)
    register(lake, keep_history=None)
    request, erased = erase(rig), lake.version()
    lake.append(people(KIT, first=3))
    lake.open().compact_logs(1, lake.version())
    split_checkpoint(lake)
    register(lake)
    maintain(rig)
    assert (lake.having(TRACE), outcome(rig, request)) == ([], COMPLETE)
    merge = lake.open().merge(people(ADA, first=4), "new.id = old.id", source_alias="new", target_alias="old")
    merge.when_not_matched_insert_all().execute()
    lake.compact()
    assert (lake.column("id"), lake.column("id", erased)) == ([1, 3, 4], [1])
    lake.restore(erased)
    lake.open().create_checkpoint()
    lake.open().vacuum(retention_hours=0, enforce_retention_duration=False, dry_run=False, full=True)
    assert lake.column("email") == [ADA]


def test_rows_are_not_added_to_a_binary_partition(local, rig):
    local.create(pa.table({"id": [1], "part": [b"ab"]}), ["part"])
    with pytest.raises(InvalidError, match="partitioned by the binary column 'part'"):
        put(rig, [{"id": 2, "part": b"\xff"}], local.described(key="id"))
    assert local.column("id") == [1]
