"""Writers and deleters that overlap, lose their connection or are killed."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial

import pytest

from airflow_provider_dgs.model.errors import RetryableError
from tests.support.interruptions import at, cut_ledger_connections, kill, paused, refused_a_lock, wait
from tests.support.writing import named, put, recorded, remove, revoke, stage, statuses, table


def writer(rig, rows, target="t", **options):
    """A write that can be run, and retried, as one task instance. Also returns its items' ids."""
    rig.engine("warehouse")  # made on first use, which must not be in a thread or a child
    items = stage(rig, rows)
    return partial(rig.write, items, target, **{"run": items["batch"], **options}), rig.ids(items)


#: The step at which a writer has recorded its copies and has locked nothing.
BEFORE_ITS_LOCK = "ledger.lock_resource"


@pytest.fixture(params=["postgresql", "sqlite", "mariadb"])
def remote(request, new_rig):
    """A ledger behind a connection that can be lost."""
    return new_rig("postgresql", request.param)


@pytest.mark.extended
def test_writers_to_one_place_confirm_in_the_order_that_they_wrote(sql_rig):
    rig = sql_rig
    (first, (a,)), (second, (b,)) = writer(rig, named(1, name="a")), writer(rig, named(1, name="b"))
    with ThreadPoolExecutor(1) as pool, paused(first, "writer.written") as finish, refused_a_lock() as refused:
        later = pool.submit(second)
        wait(refused)
        assert rig.warehouse.rows("t") == [(1, "a")]
        finish()
        later.result()
    remove(rig, a)
    assert rig.warehouse.rows("t") == [(1, "b")]
    remove(rig, b)
    assert rig.warehouse.rows("t") == []


@pytest.mark.extended
def test_a_confirm_does_not_supersede_a_write_that_is_yet_to_land(rig):
    slow, (a,) = writer(rig, named(1, name="a"))
    with paused(slow, BEFORE_ITS_LOCK) as finish:
        (b,) = put(rig, named(1, name="b"))
        finish()
    remove(rig, b)
    assert rig.warehouse.rows("t") == [(1, "a")]
    remove(rig, a)
    assert rig.warehouse.rows("t") == []


@pytest.mark.sampled
def test_an_item_revoked_between_intent_and_write_costs_the_earlier_row_nothing(sql_rig):
    rig = sql_rig
    (a,) = put(rig, named(1, name="a"))
    late, (b, _) = writer(rig, named(1, 2, name="b"))
    with paused(late, BEFORE_ITS_LOCK) as finish:
        revoke(rig, b)
        assert rig.delete()["resources"][0]["waiting"] == 1
        assert statuses(rig, b) == ["REVOKED"]
        assert finish()["dropped"] == 1
    remove(rig, b)
    assert (rig.warehouse.rows("t"), statuses(rig, a)) == ([(1, "a"), (2, "b")], ["STORED"])


@pytest.mark.sampled
def test_an_item_erased_before_its_intent_is_not_written(rig):
    late, ids = writer(rig, named(1, 2))
    with paused(late, "sql.respell") as finish:
        remove(rig, ids[0])
        finish()
    assert (rig.warehouse.column("t", "id"), recorded(rig)) == ([2], ["2"])


@pytest.mark.sampled
def test_an_item_revoked_during_its_write_is_deleted_after_it(sql_rig):
    rig = sql_rig
    write, (item,) = writer(rig, named(1))
    with ThreadPoolExecutor(1) as pool, paused(write, "sql.write") as finish, refused_a_lock() as refused:
        revoke(rig, item)
        deleting = pool.submit(rig.delete)
        wait(refused)
        assert statuses(rig, item) == ["REVOKED"]
        finish()
        deleting.result()
    assert (rig.warehouse.rows("t"), statuses(rig, item)) == ([], ["DELETED"])


@pytest.mark.sampled
def test_a_writer_waits_for_the_deleter_at_its_place(rig):
    revoke(rig, *put(rig, named(1)))
    write, _ = writer(rig, named(1, name="new"))
    with ThreadPoolExecutor(1) as pool, paused(rig.delete, "sql.remove") as finish:
        with refused_a_lock() as refused:
            writing = pool.submit(write)
            wait(refused)
        assert finish()["items_deleted"] == 1
        writing.result()
    assert (rig.warehouse.rows("t"), recorded(rig)) == ([(1, "new")], ["1"])


@pytest.mark.sampled
def test_a_writer_that_lost_the_ledger_before_its_last_check_commits_nothing(remote):
    rig = remote
    write, (item,) = writer(rig, named(1))
    with paused(write, "sql.write") as finish:
        cut_ledger_connections(rig)
        revoke(rig, item)
        rig.delete()
        assert statuses(rig, item) == ["REVOKED"]
        with pytest.raises(RetryableError, match="ledger"):
            finish()
    assert rig.warehouse.rows("t") == []
    remove(rig, item)


@pytest.mark.sampled
def test_a_write_that_commits_after_losing_the_ledger_is_still_deleted(remote):
    rig = remote
    write, (item,) = writer(rig, named(1))
    # One check comes with the renewal of the lease. The second is the last step before the commit.
    with ThreadPoolExecutor(1) as pool, paused(write, "write.fence", call=2, after=True) as finish:
        cut_ledger_connections(rig)
        revoke(rig, item)
        rig.delete()
        assert statuses(rig, item) == ["REVOKED"]
        rig.lapse_leases()
        with paused(rig.delete, "sql.transaction") as delete:
            deleting = pool.submit(delete)
            with pytest.raises(RetryableError, match="ledger"):
                finish()
            assert deleting.result()["resources"][0]["removed"] == 1
    assert (rig.warehouse.rows("t"), statuses(rig, item)) == ([], ["DELETED"])


@pytest.mark.sampled
def test_a_deleter_cannot_see_past_an_uncommitted_write(remote, monkeypatch):
    rig = remote
    monkeypatch.setattr("airflow_provider_dgs.stores.sql.delete.LOCK_SECONDS", 0.01)
    write, (item,) = writer(rig, named(1))
    with paused(write, "write.fence", call=2, after=True) as finish:
        cut_ledger_connections(rig)
        revoke(rig, item)
        rig.lapse_leases()
        with pytest.raises(RetryableError, match=r"(?i)lock"):
            rig.delete()
        with pytest.raises(RetryableError, match="ledger"):
            finish()
    assert (rig.warehouse.rows("t"), statuses(rig, item)) == ([(1, "x")], ["REVOKED"])


@pytest.mark.sampled
def test_an_uncommitted_overwrite_is_not_taken_for_one_that_never_landed(remote, monkeypatch):
    rig = remote
    monkeypatch.setattr("airflow_provider_dgs.stores.sql.delete.LOCK_SECONDS", 0.01)
    put(rig, named(1, name="a"))
    write, (item,) = writer(rig, named(1, name="b"))
    with paused(write, "write.fence", call=2, after=True) as finish:
        cut_ledger_connections(rig)
        revoke(rig, item)
        rig.lapse_leases()
        with suppress(RetryableError):
            rig.delete()
        with pytest.raises(RetryableError, match="ledger"):
            finish()
    assert (rig.warehouse.rows("t"), statuses(rig, item)) == ([(1, "b")], ["REVOKED"])
    rig.delete()
    assert (rig.warehouse.rows("t"), statuses(rig, item)) == ([], ["DELETED"])


@pytest.mark.extended
def test_a_deleter_that_lost_the_ledger_spares_the_row_written_since(remote):
    rig = remote
    revoke(rig, *put(rig, named(1)))
    with paused(rig.delete, "sql.transaction") as finish:
        cut_ledger_connections(rig)
        put(rig, named(1, name="new"))
        with pytest.raises(RetryableError, match="ledger"):
            finish()
    assert rig.warehouse.rows("t") == [(1, "new")]


@pytest.mark.sampled
def test_a_row_of_unknown_owner_waits_for_the_lease_and_is_then_told_by_its_values(sql_rig):
    rig = sql_rig
    (a,) = put(rig, named(1, name="a"))
    write, (b,) = writer(rig, named(1, name="b"))
    kill(write, "write.confirm")
    revoke(rig, a)
    rig.delete()
    assert (rig.warehouse.rows("t"), statuses(rig, a)) == ([(1, "b")], ["REVOKED"])
    rig.lapse_leases()
    assert remove(rig, a)["resources"][0]["lost"] == 0
    assert (rig.warehouse.rows("t"), recorded(rig)) == ([(1, "b")], ["1"])
    remove(rig, b)
    assert rig.warehouse.rows("t") == recorded(rig) == []


@pytest.mark.extended
def test_a_write_that_was_only_planned_puts_no_row_in_doubt(sql_rig):
    rig = sql_rig
    (a,) = put(rig, named(2, name="a"))
    write, (_, b) = writer(rig, named(1, 2, name="b"), chunk_size=1)
    kill(write, "write.begin", call=2)
    rig.lapse_leases()
    assert remove(rig, b)["resources"][0]["lost"] == 0
    assert (rig.warehouse.rows("t"), statuses(rig, a)) == ([(1, "b"), (2, "a")], ["STORED"])


@pytest.mark.sampled
@pytest.mark.parametrize("step", ["write.intend", "write.drop_revoked"], ids=["ahead", "behind"])
def test_a_failure_withdraws_the_pieces_that_were_not_written(rig, step):
    def fail():
        raise RetryableError("The network is down.")

    write, _ = writer(rig, named(1, 2, 3, 4), chunk_size=1)
    with at(step, fail, call=3), pytest.raises(RetryableError, match="network"):
        write()
    written = [str(key) for key in rig.warehouse.column("t", "id")]
    assert written == recorded(rig)
    assert written in (["1"], ["1", "2"])
    write()
    assert recorded(rig) == ["1", "2", "3", "4"]


@pytest.mark.extended
def test_a_retry_settles_whose_row_it_is(rig):
    (a,) = put(rig, named(1, name="a"))
    write, (b,) = writer(rig, named(1, name="b"))
    kill(write, "write.confirm")
    revoke(rig, a)
    write()
    remove(rig, a)
    assert (rig.warehouse.rows("t"), statuses(rig, b)) == ([(1, "b")], ["STORED"])


@pytest.mark.sampled
def test_a_writer_that_outlasted_its_lease_writes_nothing(rig):
    write, ids = writer(rig, named(1, 2))
    with paused(write, BEFORE_ITS_LOCK) as finish:
        rig.lapse_leases()
        remove(rig, ids[0])
        with pytest.raises(RetryableError, match="lease"):
            finish()
    assert rig.warehouse.rows("t") == recorded(rig) == []


@pytest.mark.sampled
def test_a_writer_overtaken_by_its_retry_writes_nothing(rig):
    stale, _ = writer(rig, named(1, name="stale"), run="r")
    with paused(stale, BEFORE_ITS_LOCK) as finish:
        put(rig, named(1, name="retry"), run="r")
        with pytest.raises(RetryableError, match="overtaken"):
            finish()
    assert (rig.warehouse.rows("t"), recorded(rig)) == ([(1, "retry")], ["1"])


@pytest.mark.extended
@pytest.mark.parametrize("mode", ["upsert", "replace"])
def test_a_retry_after_a_kill_at_any_step_gives_a_clean_runs_rows(sql_rig, mode):
    rig = sql_rig
    steps = [("write.drop_revoked", {}), ("sql.write", {"call": 2, "after": True}), ("write.confirm", {})]
    steps += [("write.confirm", {"call": 2, "after": True})]
    for number, (step, when) in enumerate(steps):
        name = f"t{number}"
        old = put(rig, named(0, 1, name="old"), name)
        write, ids = writer(rig, named(1, 2, 3, 4), name, mode=mode, chunk_size=2)
        kill(write, step, **when)
        assert set(map(str, rig.warehouse.column(name, "id"))) <= set(recorded(rig))
        write()
        assert rig.warehouse.rows(name) == [(0, "old")] * (mode == "upsert") + [(n, "x") for n in (1, 2, 3, 4)]
        remove(rig, *old, *ids)
        assert rig.warehouse.rows(name) == recorded(rig) == []


@pytest.mark.extended
def test_the_next_run_replaces_the_rows_of_one_that_was_killed(rig):
    put(rig, named(1, 2), mode="replace")
    kill(writer(rig, named(2, 3), mode="replace")[0], "write.confirm")
    rig.lapse_leases()
    put(rig, named(4), mode="replace")
    assert (rig.warehouse.column("t", "id"), recorded(rig)) == ([4], ["4"])


@pytest.mark.extended
def test_a_cleared_reader_after_a_killed_writer_leaves_no_duplicates(rig):
    target = table(dgs_id_column="item")
    kill(writer(rig, named(1, 2), target, run="r", chunk_size=1)[0], "write.confirm", call=2)
    kill(writer(rig, named(1, 2), target, run="r")[0], "writer.record_replaced")
    ids = put(rig, named(1, 2), target, run="r")
    assert rig.warehouse.column("t", "item") == ids
    assert recorded(rig) == sorted(map(str, ids))


@pytest.mark.extended
def test_a_killed_deleter_sets_nothing_and_its_retry_finishes(rig):
    ids = put(rig, named(1, 2))
    revoke(rig, ids[0])
    for step, left in [("sql.remove", [1, 2]), ("copies.drop", [2])]:
        kill(rig.delete, step, after=step == "sql.remove")
        assert (rig.warehouse.column("t", "id"), statuses(rig, ids[0])) == (left, ["REVOKED"])
    remove(rig, ids[0])
    assert recorded(rig) == ["2"]


@pytest.mark.sampled
def test_two_writers_may_both_find_the_table_missing(sql_rig):
    rig = sql_rig
    with at("sql.create", lambda: put(rig, named(1), task="other")):
        put(rig, named(2))
    assert rig.warehouse.column("t", "id") == [1, 2]


@pytest.mark.extended
def test_parallel_writers_leave_each_row_with_the_item_that_it_holds(sql_rig):
    rig, keys = sql_rig, range(8)
    tasks = [writer(rig, named(*keys, name=str(n)), run="r", map_index=n, chunk_size=2) for n in range(3)]
    with ThreadPoolExecutor(3) as pool:
        assert [counts["out"] for counts in pool.map(lambda task: task[0](), tasks)] == [8] * 3
    owners = [tasks[int(name)][1][key] for key, name in rig.warehouse.rows("t")]
    remove(rig, *(item for _, ids in tasks for item in ids if item not in owners))
    assert rig.warehouse.column("t", "id") == list(keys)
    remove(rig, *owners)
    assert rig.warehouse.rows("t") == []
