"""mode="replace", and reruns where ids are the keys."""

import pytest

from airflow_provider_dgs import Blank
from airflow_provider_dgs.ledger import writing
from airflow_provider_dgs.model.errors import InvalidError, RetryableError
from airflow_provider_dgs.stores.base import Target
from tests.support.interruptions import at
from tests.support.layout import item_ids
from tests.support.writing import named, put, recorded, remove, revoke, stage, statuses, table


def replace(rig, rows, target="t", **options):
    return put(rig, rows, target, mode="replace", **options)


def test_replace_removes_only_what_this_task_wrote(sql_rig):
    rig = sql_rig
    replace(rig, named(1, 2, 3))
    put(rig, named(3, 4, name="other"), task="other")
    rig.warehouse.run("INSERT INTO t VALUES (5, 'untracked')")
    assert rig.write(stage(rig, named(2, 6, name="new")), "t", mode="replace")["removed"] == 1
    assert rig.warehouse.rows("t") == [(2, "new"), (3, "other"), (4, "other"), (5, "untracked"), (6, "new")]
    assert recorded(rig) == ["2", "3", "4", "6"]


def test_replacing_with_nothing_empties_the_tasks_rows(sql_rig):
    rig = sql_rig
    put(rig, named(1, 2))
    rig.write(stage(rig), "t")
    rig.write(stage(rig), "t", mode="replace", replace_by="name")
    assert rig.warehouse.column("t", "id") == [1, 2]
    rig.write(stage(rig), "t", mode="replace")
    assert rig.warehouse.rows("t") == recorded(rig) == []


def test_replace_by_keeps_the_groups_that_are_absent(sql_rig):
    rig = sql_rig
    days = {1: 10, 2: 10, 3: 11, 4: None, 5: None}
    replace(rig, [{"id": key, "day": day} for key, day in days.items()], replace_by="day")
    replace(rig, [{"id": 2, "day": 10.0}], replace_by=["day"])
    assert rig.warehouse.column("t", "id") == [2, 3, 4, 5]
    replace(rig, [{"id": 6, "day": None}], replace_by="day")
    assert rig.warehouse.column("t", "id") == [2, 3, 6]


def test_a_failing_replace_changes_nothing(sql_rig):
    rig = sql_rig
    rig.warehouse.run("CREATE TABLE t (id int PRIMARY KEY, name text NOT NULL)")
    old = replace(rig, named(1, 2, name="old"))
    with pytest.raises(InvalidError, match="'name'"):
        replace(rig, named(2, 3) + named(4, name=None), chunk_size=1)
    assert rig.warehouse.rows("t") == [(1, "old"), (2, "old")]
    assert recorded(rig) == ["1", "2"]
    remove(rig, *old)
    assert rig.warehouse.rows("t") == []


def test_readers_see_the_old_rows_until_a_replace_commits(sql_rig):
    rig, seen = sql_rig, []
    replace(rig, named(1, 2))
    with at("sql.write", lambda: seen.extend(rig.warehouse.column("t", "id")), call=2, after=True):
        replace(rig, named(3, 4), chunk_size=1)
    assert (seen, rig.warehouse.column("t", "id")) == ([1, 2], [3, 4])


def test_a_new_row_may_take_an_old_rows_unique_value(sql_rig):
    rig = sql_rig
    rig.warehouse.run("CREATE TABLE t (id int PRIMARY KEY, name varchar(9) UNIQUE)")
    replace(rig, named(1))
    replace(rig, named(2))
    assert rig.warehouse.rows("t") == [(2, "x")]


def test_a_revoked_row_is_blanked_by_a_replace_that_precedes_the_deleter_and_then_left_alone(sql_rig):
    rig, target = sql_rig, table(on_revoke=Blank(["name"]))
    ids = replace(rig, named(1, 2, 3, 4), target)
    remove(rig, ids[0])
    revoke(rig, ids[1])
    for _ in range(2):
        replace(rig, named(4), target)
        assert rig.warehouse.rows("t") == [(1, None), (2, None), (4, "x")]
        rig.delete()
    assert statuses(rig, ids[1]) == ["DELETED"]
    assert recorded(rig) == ["4"]


def test_replace_blanks_its_own_columns_of_a_shared_row(rig):
    rig.warehouse.run("CREATE TABLE t (id int PRIMARY KEY, name text, score int)")
    replace(rig, named(1), table(on_revoke="delete"))
    put(rig, [{"id": 1, "score": 7}], table(on_revoke="delete"), task="other")
    replace(rig, named(2), table(on_revoke="delete"))
    assert rig.warehouse.rows("t") == [(1, None, 7), (2, "x", None)]


@pytest.mark.extended
def test_a_row_that_two_earlier_runs_share_goes_however_the_work_is_paged(rig, monkeypatch):
    monkeypatch.setattr(writing, "STEP", 1)
    monkeypatch.setattr(Target, "page_size", 1)
    put(rig, [{"id": 1, "name": "x", "score": 7}])
    put(rig, named(1), table(on_revoke="delete"))
    assert rig.write(stage(rig, named(2)), table(on_revoke="delete"), mode="replace")["removed"] == 2
    assert rig.warehouse.rows("t") == [(2, "x", None)]
    assert recorded(rig) == ["2"]


def test_replace_fails_whole_if_an_old_row_is_referred_to(sql_rig):
    rig = sql_rig
    rig.warehouse.run(
        "CREATE TABLE t (id int PRIMARY KEY, name text)",
        "CREATE TABLE note (t int, FOREIGN KEY (t) REFERENCES t (id) ON DELETE CASCADE)",
    )
    old = replace(rig, named(1, 2))
    rig.warehouse.run("INSERT INTO note VALUES (1)")
    with pytest.raises(RetryableError, match=r"'note'.*Nothing was changed"):
        replace(rig, named(3))
    assert rig.warehouse.column("t", "id") == [1, 2]
    revoke(rig, old[0])  # now it is the deleter's to report, and the load goes on
    replace(rig, named(3))
    assert (rig.warehouse.column("t", "id"), rig.warehouse.rows("note")) == ([1, 3], [(1,)])


def test_an_old_row_goes_once_the_new_rows_no_longer_refer_to_it(sql_rig):
    rig = sql_rig
    rig.warehouse.run("CREATE TABLE t (id int PRIMARY KEY, boss int, FOREIGN KEY (boss) REFERENCES t (id))")
    replace(rig, [{"id": 1, "boss": None}, {"id": 2, "boss": 1}])
    replace(rig, [{"id": 3, "boss": None}, {"id": 2, "boss": 3}])
    assert rig.warehouse.rows("t") == [(2, 3), (3, None)]


def test_mapped_writers_replace_earlier_runs_but_not_each_other(sql_rig):
    rig = sql_rig
    for index, keys in enumerate([(1, 2), (3, 4), (5,)]):
        replace(rig, named(*keys), run="first", map_index=index)
    assert rig.warehouse.column("t", "id") == [1, 2, 3, 4, 5]
    for index, keys in [(0, (3, 6)), (1, (1,)), (0, (3,))]:
        replace(rig, named(*keys), run="second", map_index=index)
    assert rig.warehouse.column("t", "id") == [1, 3]


@pytest.mark.extended
def test_a_cleared_reader_leaves_no_duplicates_where_ids_are_the_keys(sql_rig):
    rig, target = sql_rig, table(dgs_id_column="item")
    rig.shop.run("CREATE TABLE c (email varchar(9))", "INSERT INTO c VALUES ('kit@x'), ('lee@x')")
    others = put(rig, [{"email": "run"}], target, run="other") + put(rig, [{"email": "map"}], target, run="r")
    for _ in range(2):
        items = rig.read("c", subjects={"email": "email"}, run="r")
        for _ in range(2):
            rig.write(items, target, run="r", map_index=0)
            assert rig.warehouse.column("t", "item") == others + rig.ids(items)
    rig.erase(email="kit@x")
    assert rig.warehouse.column("t", "email") == ["lee@x", "map", "run"]


def test_daily_replacing_keeps_the_ledger_flat(rig):
    sizes = []
    for day in range(3):
        replace(rig, named(day, day + 1))
        rig.expire_staging()
        rig.prune()
        sizes.append([len(item_ids(rig)), len(recorded(rig)), len(rig.sql("SELECT id FROM dgs_writes"))])
    assert sizes == [[2, 2, 1]] * 3
    assert rig.warehouse.column("t", "id") == [2, 3]
