"""Histories in which tasks could wait for each other for ever, or find a SQLite ledger locked."""

import sqlite3
import threading
from collections import Counter
from contextlib import closing
from functools import partial

import pytest
from sqlalchemy import event

from airflow_provider_dgs import Files
from airflow_provider_dgs.ledger.backends import postgres
from airflow_provider_dgs.ledger.database import Lock
from airflow_provider_dgs.model.errors import RetryableError
from tests.support.crash_steps import at_once
from tests.support.interleaving import Rival, once
from tests.support.interruptions import at, inject, paused
from tests.support.ledgers import new, states
from tests.support.writing import named, put, remove, revoke, stage, table


@pytest.fixture
def impatient(new_rig, monkeypatch):
    """A PostgreSQL ledger whose waits for a lock time out at once."""
    assert "'30s'" in postgres._SETUP
    monkeypatch.setattr(postgres, "_SETUP", postgres._SETUP.replace("'30s'", "'10ms'"))
    return new_rig("postgresql")


def run_every_component(rig, folder, function=lambda item: item):
    put(rig, named(1, 2, 3), "source", task="fill")
    for mode in ("upsert", "replace"):
        handle = rig.transform(function, rig.read(table("source"), chunk_size=2))
        for target in ("t", Files(f"file://{folder}/t.csv", key="id")):
            rig.write(handle, target, run="r", mode=mode, chunk_size=2)
    remove(rig, rig.ids(handle)[0])
    rig.prune()
    assert rig.warehouse.column("t", "id") == [2, 3]


@pytest.mark.extended
def test_a_writer_goes_on_while_a_deleter_queues_behind_it(rig, monkeypatch):
    revoke(rig, *put(rig, named(1)))
    deleter = Rival(rig, rig.delete)
    once(monkeypatch, "write.intend", after=deleter.start)
    put(rig, named(2))
    assert (deleter.result()["items_deleted"], rig.warehouse.column("t", "id")) == (1, [2])


def test_a_writer_with_a_hold_does_not_wait_for_the_lineage_lock(impatient):
    rig = impatient
    put(rig, named(1))
    items = stage(rig, named(2))
    with paused(lambda: rig.write(items, "t", mode="replace"), "write.drop_revoked") as finish:
        with rig.core._db.write(Lock.EXCLUSIVE):
            finish()
        assert rig.warehouse.column("t", "id") == [2]


@pytest.mark.extended
def test_no_task_takes_a_second_ledger_connection_while_it_has_one(new_rig, tmp_path):
    """It could queue behind a task that waits for the first, and PostgreSQL would see no deadlock in that."""
    rig, taken, depths = new_rig("postgresql"), Counter(), set()

    def count(change):
        taken[threading.get_ident()] += change
        depths.add(taken[threading.get_ident()])

    event.listen(rig.core._db._engine, "checkout", lambda *_: count(1))
    event.listen(rig.core._db._engine, "checkin", lambda *_: count(-1))
    run_every_component(rig, tmp_path)
    assert depths == {0, 1}


def test_a_wait_for_the_lineage_lock_ends_and_the_call_can_be_repeated(impatient):
    ledger = impatient.ledger()
    item = new(ledger)
    with impatient.core._db.write(Lock.SHARED), pytest.raises(RetryableError, match=r"(?i)lock"):
        revoke(impatient, item)
    assert states(ledger, item) == ["REGISTERED"]
    revoke(impatient, item)
    assert states(ledger, item) == ["REVOKED"]


def test_a_wait_that_timed_out_is_tried_again(impatient):
    ledger, db = impatient.ledger(), impatient.core._db
    item, timeouts = new(ledger), []
    with paused(lambda: new(ledger, item), "items.register") as finish:
        event.listen(db._engine, "handle_error", lambda _: timeouts.append(finish()))
        revoke(impatient, item)
    (child,) = timeouts
    assert states(ledger, item, child) == ["REVOKED", "REVOKED"]


@pytest.mark.extended
def test_a_sqlite_ledger_is_free_during_outside_io_and_users_code(new_rig, tmp_path, monkeypatch):
    rig, probed = new_rig("sqlite", staging_url=str(tmp_path / "staging")), set()
    # A chunk that registers in a thread meanwhile locks the ledger briefly, which a probe could run into.
    monkeypatch.setattr("concurrent.futures.ThreadPoolExecutor.submit", at_once)

    def probe(name, function, *args, **kwargs):
        with closing(sqlite3.connect(rig.ledger_database.url.database, timeout=0)) as other:
            other.execute("BEGIN IMMEDIATE")
        probed.add(name)
        return function(*args, **kwargs)

    steps = ["sql.fetch", "sql.write", "sql.remove", "files.swap", "staging.put"]
    for step in steps:
        inject(monkeypatch, step, partial(probe, step))
    run_every_component(rig, tmp_path, partial(probe, "function", lambda item: item))
    assert probed == {"function", *steps}


def test_a_task_waits_its_turn_while_a_target_in_the_ledgers_file_is_written(new_rig):
    rig = new_rig("sqlite")
    rig.databases["warehouse"] = rig.ledger_database
    other = Rival(rig, lambda: put(rig, named(2), "u"))
    with at("sql.write", other.start, after=True):
        ids = put(rig, named(1))
    ids += other.result()
    assert [rig.ledger_database.column(name, "id") for name in "tu"] == [[1], [2]]
    remove(rig, *ids)
    assert [rig.ledger_database.rows(name) for name in "tu"] == [[], []]
