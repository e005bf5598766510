"""Which rows count as deleted, and what the reader refuses."""

import pytest

from airflow_provider_dgs import External, SqlQuery
from airflow_provider_dgs.model.errors import InvalidError, RetryableError
from airflow_provider_dgs.pipeline.deletes import spill
from airflow_provider_dgs.pipeline.read import ReadOptions, read_function
from tests.support.interleaving import Killed, kill, once
from tests.support.purging import fill
from tests.support.source_rows import ALL, add_rows, load, people, put_back, stored

NOTHING_NEW = people(where="day = 9")
DELETE, MARK = "DELETE FROM people", "UPDATE people SET gone = 1"


@pytest.mark.sampled
@pytest.mark.matrix
def test_a_row_that_only_left_the_filter_stays(sql_rig):
    add_rows(sql_rig.shop)
    source = people(where="day = 1", key=["email", "id"], columns=["id", "day"])
    assert load(sql_rig, source, deleted_field="gone") == ALL
    sql_rig.shop.run(
        "UPDATE people SET day = 2", "DELETE FROM people WHERE id = 2", "UPDATE people SET gone = 1 WHERE id = 3"
    )
    assert load(sql_rig, source, deleted_field="gone") == [1, 4, 5, 6]
    assert len(sql_rig.warehouse.rows("copy")[0]) == 2


def test_the_items_of_every_earlier_load_and_shard_are_reached(shop):
    for target in ("copy", "second"):
        load(shop, target=target, shards=2, chunk_size=4)
    shop.shop.run("DELETE FROM people WHERE id = 5")
    shop.read(NOTHING_NEW, detect_deletes=True)
    assert stored(shop) == stored(shop, "second") == [1, 2, 3, 4, 6]


@pytest.mark.extended
def test_more_keys_than_fit_in_memory(lite, monkeypatch):
    monkeypatch.setattr(spill, "AT_ONCE", 700)
    fill(lite.shop, "people", "id integer, day integer", *((number, 1) for number in range(11_000)))
    load(lite, chunk_size=20_000)
    lite.shop.run("DELETE FROM people WHERE id % 97 = 0")
    assert load(lite, NOTHING_NEW) == [number for number in range(11_000) if number % 97]


@pytest.mark.sampled
@pytest.mark.parametrize(
    ("had", "left", "passes", "change"),
    [
        (6, 3, True, DELETE),
        (6, 2, False, DELETE),
        (6, 2, False, MARK),
        (2, 1, True, DELETE),
        (1, 0, False, DELETE),
        (1, 0, True, MARK),
    ],
)
def test_most_of_a_source_goes_only_when_that_is_allowed(shop, had, left, passes, change):
    shop.shop.run(f"DELETE FROM people WHERE id > {had}")
    load(shop, deleted_field="gone")
    shop.shop.run(f"{change} WHERE id > {left}")
    if passes:
        assert load(shop, deleted_field="gone") == ALL[:left]
        return
    with pytest.raises(RetryableError, match=f"(empty|mostly gone).*allow_deletes={had - left}"):
        load(shop, deleted_field="gone", allow_deletes=had - left - 1)
    assert stored(shop) == ALL[:had]
    assert load(shop, deleted_field="gone", allow_deletes=str(had - left)) == ALL[:left]
    assert load(shop, deleted_field="gone") == ALL[:left]


def test_retries_do_not_wear_the_threshold_down(shop):
    load(shop)
    shop.shop.run("UPDATE people SET id = id + 10")
    for run in ("a", "a", "b"):
        with pytest.raises(RetryableError, match="of the 6 rows"):
            load(shop, run=run)
    assert stored(shop) == ALL


def test_a_source_that_is_being_filled_loses_nothing(shop, monkeypatch):
    load(shop)
    shop.shop.run("DELETE FROM people WHERE id > 4")
    once(monkeypatch, "deletes.scan", after=lambda: put_back(shop.shop, 5))
    with pytest.raises(RetryableError, match="came back"):
        load(shop, NOTHING_NEW)
    assert stored(shop) == ALL


def test_a_load_that_pauses_with_most_rows_back_loses_nothing(lite):
    fill(lite.shop, "people", "id integer", *range(500))
    load(lite)
    lite.shop.run("DELETE FROM people WHERE id >= 399")
    with pytest.raises(RetryableError, match=r"much smaller.*allow_deletes=101"):
        load(lite)
    assert len(stored(lite)) == 500


def test_the_log_names_a_reader_whose_place_a_task_may_have_taken(shop, caplog):
    load(shop)
    load(shop, task="beside", dag_tasks=["read", "beside"])
    assert "has read" not in caplog.text
    shop.shop.run("DELETE FROM people WHERE id = 2")
    shop.read(NOTHING_NEW, detect_deletes=True, task="for_both", dag_tasks=["for_both"])
    shop.read(NOTHING_NEW, detect_deletes=True, context="other")
    assert caplog.text.count("Task 'read' of DAG 'dag' in context 'crm' has read") == 2
    assert stored(shop) == ALL


@pytest.mark.extended
def test_a_row_that_another_run_reads_after_the_scan_stays(rig, monkeypatch):
    add_rows(rig.shop)
    load(rig)
    once(monkeypatch, "deletes.scan", after=lambda: (put_back(rig.shop, 7), load(rig)))
    assert load(rig, NOTHING_NEW) == [*ALL, 7]


@pytest.mark.extended
@pytest.mark.parametrize("point", ["source_keys.revoke", "cascade.mark", "source_keys.finish"])
def test_a_retry_finishes_what_a_killed_task_began(rig, monkeypatch, point):
    add_rows(rig.shop)
    load(rig)
    rig.shop.run("DELETE FROM people WHERE id = 2")
    once(monkeypatch, point, before=kill)
    with pytest.raises(Killed):
        load(rig, run="night")
    assert load(rig, run="night") == [1, 3, 4, 5, 6]


@pytest.mark.sampled
@pytest.mark.parametrize(
    ("source", "options"),
    [
        (people("other"), {}),
        (people(conn_id="role"), {}),
        (people(key="email"), {}),
        (people(), {"task": "other"}),
    ],
)
def test_only_the_same_task_source_and_key_are_compared(shop, source, options):
    load(shop)
    shop.databases["role"] = shop.shop
    shop.shop.run("DELETE FROM people WHERE id = 2", "CREATE VIEW other AS SELECT * FROM people")
    shop.read(source, detect_deletes=True, **options)
    assert stored(shop) == ALL
    assert load(shop) == [1, 3, 4, 5, 6]


def test_a_key_of_another_type_is_not_compared(shop, caplog):
    fill(shop.shop, "codes", "id text", "01", "2", "3")
    load(shop, people("codes"))
    shop.shop.run("DROP TABLE codes")
    fill(shop.shop, "codes", "id integer", 1, 2, 3)
    assert load(shop, people("codes", where="id > 3")) == [1, 2, 3]
    assert "another key or key type" in caplog.text


def test_the_log_says_when_earlier_items_are_not_known(shop, caplog):
    load(shop, task="new")
    assert "No keys" not in caplog.text
    load(shop, detect_deletes=False)
    assert shop.sql("SELECT task_id FROM dgs_source_reads") == [("new",)]
    load(shop)
    assert "No keys of" in caplog.text


def test_a_key_stays_while_any_live_row_has_it(shop, caplog):
    shop.shop.run("INSERT INTO people VALUES (1, 'old', 0, 1), (NULL, 'no key', 0, 1)")
    assert load(shop, deleted_field="gone") == load(shop, deleted_field="gone") == ALL
    assert caplog.text.count("both a soft-deleted and a live row for 1 key") == 2


def test_deleted_field_alone_leaves_missing_rows(shop):
    options = {"detect_deletes": False, "deleted_field": "gone"}
    load(shop, **options)
    shop.shop.run("DELETE FROM people WHERE id > 1", "UPDATE people SET gone = 1")
    assert load(shop, **options) == ALL[1:]


def test_a_reader_with_items_lists_the_whole_table(shop):
    def for_people(where):
        return load(shop, people(where="id = :id"), items=shop.read(people(where=where), task="driver"))

    assert for_people("id > 0") == ALL
    shop.shop.run("DELETE FROM people WHERE id = 6")
    assert for_people("id = 1") == ALL[:5]


def test_mapped_instances_do_not_take_each_others_rows_for_deleted(shop):
    for index, where in enumerate(["id < 3", "id >= 3"]):
        load(shop, people(where=where), run="first", map_index=index)
    shop.shop.run("DELETE FROM people WHERE id = 6")
    assert load(shop, people(where="id < 3"), map_index=1) == ALL[:5]


def test_a_backfill_of_an_older_file_leaves_newer_rows(lite, disk):
    def day(number, ids, **options):
        disk.put(f"{number}.csv", "id\n" + "\n".join(map(str, ids)))
        return load(lite, disk.files(f"{number}.csv", key="id"), as_of=number, **options)

    day(1, [1, 2, 3, 4])
    day(1, [1, 2, 3, 4], source_name="export")
    assert day(2, [1, 2, 3]) == [1, 2, 3, 4]
    assert day(4, [1, 2, 3, 5], source_name="export") == [1, 2, 3, 5]
    assert day(3, [1, 2, 3], source_name="export") == [1, 2, 3, 5]


def test_a_glob_and_a_folder_of_whole_files(lite, disk):
    for number in ALL:
        disk.put(f"in/{number}.jsonl", f'{{"id": {number}}}\n')

    def both():
        whole = lite.read(disk.files("in/", format="bytes"), detect_deletes=True)
        lite.write(whole, disk.files("out/", format="bytes"), task="files")
        return load(lite, disk.files("in/*.jsonl", key="id"))

    both()
    disk.destroy("in/2.jsonl")
    assert both() == [1, 3, 4, 5, 6]
    assert "out/2.jsonl" not in disk.names()
    assert "out/3.jsonl" in disk.names()


@pytest.mark.parametrize(
    ("source", "options", "message"),
    [
        (people(key=None), {}, "need a source with key="),
        (SqlQuery("shop", "SELECT id FROM people"), {}, "In place of a SqlQuery"),
        (people(key="gone"), {}, "is NULL, empty"),
        (people(), {"deleted_field": "lost"}, "no column 'lost'"),
        (people(), {"deleted_field": ["gone"]}, "must be one name"),
        (people(), {"detect_deletes": "False"}, "True or False"),
        (people(), {"allow_deletes": True}, "whole number"),
        (people(), {"detect_deletes": False, "source_name": "a"}, "need detect_deletes"),
        (people(), {"source_name": "a", "map_index": 0}, "mapped task"),
    ],
)
def test_refusals(shop, source, options, message):
    with pytest.raises(InvalidError, match=message):
        load(shop, source, **options)


def test_a_source_that_comes_in_parts_is_refused(shop, disk):
    options, crm = ReadOptions(detect_deletes=True), External("crm", key="id")
    with pytest.raises(InvalidError, match="read in parts"):
        load(shop, disk.files("{id}.csv", key="id"), items=shop.read("people"))
    with pytest.raises(InvalidError, match="mapped task"):
        read_function(shop.work(map_index=0), crm, list, options)
    with pytest.raises(InvalidError, match="source=External"):
        read_function(shop.work(), None, list, options)
