"""What happens while a tracked operator runs, and after its task is killed."""

import threading

import pytest

from airflow_provider_dgs import SqlTable, Status
from airflow_provider_dgs.model.errors import InvalidError, RetryableError
from airflow_provider_dgs.stores.sql import track as sql_track
from tests.support.interruptions import at, kill, wait
from tests.support.tracking import (
    COPY,
    COPY_NEW,
    A,
    B,
    active_items,
    begin,
    items_in,
    lapse,
    load_people,
    open_runs,
    reload,
    tracked,
)
from tests.support.writing import put, remove, revoke, statuses, table


def test_an_erasure_during_the_run_clears_the_source_and_is_deleted_only_afterwards(rig):
    kit = load_people(rig).people[1]
    session = begin(rig)
    rig.warehouse.run(COPY)
    rig.erase(login="kit")
    active_items(rig)
    assert (rig.warehouse.column("a", "id"), statuses(rig, kit)) == ([1, 3], ["REVOKED"])
    for item in rig.people[:2]:
        with pytest.raises(InvalidError, match="may have been copied by tracked run"):
            rig.ledger().set_status([item], Status.DELETED)
    session.succeeded()
    rig.delete()
    assert (rig.warehouse.column("b", "id"), statuses(rig, kit)) == ([1, 3], ["DELETED"])


def test_a_source_that_is_replaced_during_the_run_is_spent_only_if_nothing_came_of_it(lite):
    old = lite.people
    session = begin(lite)
    lite.warehouse.run(f"{COPY} WHERE id = 2")
    lite.shop.run("UPDATE people SET email = 'new'")
    reload(lite)
    active_items(lite)
    assert statuses(lite, *old) == ["REGISTERED"] * 3
    session.succeeded()
    active_items(lite)
    assert list(lite.ledger().statuses(old)) == [old[1]]
    lite.erase(login="kit")
    assert lite.warehouse.rows("b") == []


def test_a_row_that_is_put_back_after_its_deletion_is_deleted_again(lite):
    (written,) = put(lite, [{"id": 9, "email": "written"}], "b")
    session = begin(lite)
    lite.warehouse.run("CREATE TABLE next AS SELECT * FROM b")
    lite.ledger().set_status([written], Status.REVOKED)
    lite.delete()
    assert statuses(lite, written) == ["REVOKED"]
    lite.warehouse.run("DROP TABLE b", "ALTER TABLE next RENAME TO b")
    session.succeeded()
    remove(lite, written)
    assert lite.warehouse.rows("b") == []


@pytest.mark.extended
def test_maintenance_links_a_killed_run_once_its_lease_has_run_out(sql_rig):
    rig = load_people(sql_rig)
    begin(rig)
    rig.warehouse.run(COPY)
    rig.erase(login="kit")
    assert (rig.warehouse.column("b", "id"), statuses(rig, rig.people[1])) == ([1, 2, 3], ["REVOKED"])
    assert [run["state"] for run in open_runs(rig)] == ["running"]
    lapse(rig)
    rig.delete()
    assert (rig.warehouse.column("b", "id"), statuses(rig, rig.people[1])) == ([1, 3], ["DELETED"])
    assert rig.sql("SELECT count(*) FROM dgs_tombstones") == rig.sql("SELECT count(*) FROM dgs_reads") == [(0,)]


@pytest.mark.extended
@pytest.mark.parametrize(
    ("kind", "step"),
    [
        ("sqlite", "sql.scan"),
        ("postgresql", "track.confirm"),
        ("sqlite", "track.close"),
    ],
)
def test_a_retry_finishes_a_run_that_was_killed_while_linking(new_rig, kind, step):
    rig = load_people(new_rig(kind))

    def operator():
        rig.warehouse.run(COPY)
        rig.erase(login="kit")

    kill(lambda: tracked(rig, operator, run="one"), step)
    tracked(rig, COPY_NEW, run="one")
    assert open_runs(rig) == []
    rig.erase(login="sam")
    assert rig.warehouse.rows("b") == [(1, "ada")]
    assert list(items_in(rig)) == ["1"]


def test_the_lease_is_renewed_while_the_operator_works(new_rig):
    rig, renewed = load_people(new_rig("sqlite", lease_minutes=0.02)), threading.Event()
    session = begin(rig)
    lapse(rig)
    with at("track.renew", renewed.set, after=True), session.running():
        wait(renewed)
    assert rig.sql("SELECT lease_until > began_at FROM dgs_runs") == [(1,)]


def test_an_operator_that_outlasts_its_lease_has_its_rows_linked_and_fails(lite):
    session = begin(lite)
    lapse(lite)
    lite.delete()
    lite.warehouse.run(COPY)
    with pytest.raises(RetryableError, match="took over"):
        session.succeeded()
    lite.erase(login="kit")
    assert (lite.warehouse.column("b", "id"), open_runs(lite)) == ([1, 3], [])


@pytest.mark.extended
def test_an_interrupted_operator_keeps_its_run_open_for_what_it_still_writes(lite):
    begin(lite).failed(interrupted=True)
    lite.warehouse.run(COPY)
    lapse(lite)
    lite.erase(login="kit")
    assert lite.warehouse.column("b", "id") == [1, 3]


@pytest.mark.extended
def test_a_statement_that_outlives_its_task_is_waited_for(sql_rig, monkeypatch):
    rig = load_people(sql_rig)
    monkeypatch.setattr(sql_track, "LOCK_SECONDS", 0.1)
    begin(rig)
    lapse(rig)
    with rig.warehouse.engine().begin() as orphan:
        orphan.exec_driver_sql(COPY)
        rig.delete()
        assert [run["state"] for run in open_runs(rig)] == ["failed"]
    rig.erase(login="kit")
    assert (rig.warehouse.column("b", "id"), open_runs(rig)) == ([1, 3], [])


@pytest.mark.extended
def test_a_target_that_is_gone_blocks_deleted_until_someone_says_so(lite):
    (unrelated,) = put(lite, [{"id": 1}], "c")
    kit, number = lite.people[1], begin(lite).run.id
    with pytest.raises(InvalidError, match="under way or has not failed"):
        lite.core.runs.abandon(number, "too early")
    lite.warehouse.run(COPY, "ALTER TABLE b RENAME TO moved")
    lapse(lite)
    lite.erase(login="kit")
    remove(lite, unrelated)
    assert (lite.warehouse.column("a", "id"), statuses(lite, kit)) == ([1, 3], ["REVOKED"])
    with pytest.raises(RetryableError, match=f"is missing.*dgs runs abandon {number}"):
        lite.prune()

    assert lite.core.runs.abandon(number, "dropped by the owner") == 3
    lite.delete()
    assert [event.action for event in lite.ledger().history([kit])][-2:] == ["abandoned", "asserted"]
    assert open_runs(lite) == []


def test_a_connection_that_leads_elsewhere_does_not_close_the_run(lite):
    begin(lite, writes=table("fresh"))
    lapse(lite)
    lite.databases["warehouse"] = lite.shop
    lite.delete()
    assert "now leads to" in open_runs(lite)[0]["error"]


@pytest.mark.extended
def test_rows_that_are_not_linked_yet_do_not_escape_through_another_tracked_operator(lite):
    onward = SqlTable("warehouse", "b"), table("c"), "id"
    first = begin(lite)
    with pytest.raises(RetryableError, match="cannot be traced yet"):
        begin(lite, *onward, task="onward")
    first.succeeded()

    second = begin(lite, *onward, task="onward")
    first = begin(lite, A, B)
    lite.warehouse.run(COPY, "CREATE TABLE c AS SELECT * FROM b")
    second.succeeded()
    first.succeeded()
    lite.erase(login="kit")
    assert (lite.warehouse.column("c", "id"), open_runs(lite)) == ([1, 3], [])


def test_a_writer_between_intent_and_confirm_leaves_one_copy_that_either_erasure_puts_in_doubt(lite):
    written = []
    with at("ledger.lock_resource", lambda: written.extend(put(lite, [{"id": 2, "email": "written"}], "b")), call=3):
        tracked(lite, COPY)
    assert sorted(items_in(lite)) == ["1", "2", "3"]
    revoke(lite, *written)
    assert lite.delete()["resources"][0]["doubtful"] == 1
    lite.erase(login="kit")
    assert lite.warehouse.column("b", "id") == [1, 3]
