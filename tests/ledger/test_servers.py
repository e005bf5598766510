"""What the ledger needs of PostgreSQL and SQLite, whatever their defaults are."""

import multiprocessing
import os
import random
import re
import socket
import sqlite3
import stat
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import pytest

from airflow_provider_dgs import Status
from airflow_provider_dgs.ledger import history
from airflow_provider_dgs.ledger.database import Lock
from airflow_provider_dgs.ledger.ledger import Ledger
from airflow_provider_dgs.ledger.migrate import Setup
from airflow_provider_dgs.ledger.resources import Resources
from airflow_provider_dgs.model.errors import InvalidError, RetryableError
from airflow_provider_dgs.model.places import MAX_KEY_BYTES, Location
from airflow_provider_dgs.runtime import chunking
from airflow_provider_dgs.staging import chunks
from tests.support import holds
from tests.support.databases import Database
from tests.support.layout import item_ids
from tests.support.ledgers import new, states
from tests.support.rig import Rig, settings_for
from tests.support.writing import named, put, recorded, remove, stage

AWKWARD = ["é", "\U0001f600", "a\n\\.\nb", "\\.", '"', "\\", "NULL", "{a,b}", ":name", "%s", "\r"]


def noise(length):
    """Text that does not compress."""
    return random.Random(0).randbytes(length).hex()[:length]


def with_defaults(rig, **settings):
    """As an administrator might set them for the whole database."""
    database = rig.ledger_database
    database.run(*(f"ALTER DATABASE {database.url.database} SET {name} = '{to}'" for name, to in settings.items()))
    rig.close()  # they apply to new connections
    return rig


def assert_keys_survive(rig):
    keys = [*AWKWARD, noise(MAX_KEY_BYTES)]
    ids = put(rig, named(*keys, "stays"))
    assert recorded(rig) == sorted([*keys, "stays"])
    remove(rig, *ids[:-1])
    assert rig.warehouse.column("t", "id") == ["stays"]


def test_awkward_keys_and_the_longest_are_kept_exactly(new_rig):
    assert_keys_survive(new_rig("sqlite"))


def test_a_servers_and_a_connections_own_defaults_change_nothing(new_rig):
    rig = with_defaults(
        new_rig("postgresql", "sqlite", driver_options={"client_encoding": "latin1"}),
        default_transaction_isolation="serializable",
        synchronous_commit="off",
        standard_conforming_strings="off",
        bytea_output="escape",
        extra_float_digits=0,
        search_path="nowhere",
    )
    assert_keys_survive(rig)
    assert rig.sql("SELECT current_setting('transaction_isolation')") == [("read committed",)]
    assert rig.sql("SELECT current_setting('synchronous_commit')") == [("local",)]


def test_a_stricter_durability_is_left_alone(new_rig):
    rig = with_defaults(new_rig("postgresql"), synchronous_commit="remote_apply")
    assert rig.sql("SELECT current_setting('synchronous_commit')") == [("remote_apply",)]


def test_no_timeout_of_the_server_ends_a_hold(new_rig):
    rig = new_rig("postgresql")
    timeouts = "pg_settings WHERE name IN ('idle_in_transaction_session_timeout', 'transaction_timeout')"
    with_defaults(rig, **{name: "1h" for (name,) in rig.sql(f"SELECT name FROM {timeouts}")})
    with rig.core._db.lock_resource(1, 0) as hold, hold.read() as tx:
        assert set(tx.column(f"SELECT setting FROM {timeouts}")) == {"0"}
    assert set(rig.sql(f"SELECT setting FROM {timeouts}")) == {("3600000",)}


def test_the_server_looks_out_for_a_writing_machine_that_vanishes(new_rig):
    probes = "SELECT CAST(setting AS int) FROM pg_settings WHERE name LIKE 'tcp_keepalives%' ORDER BY name"
    with new_rig("postgresql").core._db.lock_resource(1, 0) as hold, hold.read() as tx:
        count, idle, interval = tx.column(probes)
    assert idle + count * interval == 120


@contextmanager
def encoded(server, encoding):
    own = Database("postgresql", server.url.set(database=f"{server.url.database}_encoded"))
    with server.engine().execution_options(isolation_level="AUTOCOMMIT").connect() as admin:
        admin.exec_driver_sql(f"CREATE DATABASE {own.url.database} ENCODING '{encoding}' LOCALE 'C' TEMPLATE template0")
        try:
            yield own
        finally:
            admin.exec_driver_sql(f"DROP DATABASE {own.url.database} WITH (FORCE)")


def test_a_database_that_cannot_hold_every_key_is_refused(new_database):
    with encoded(new_database("postgresql"), "LATIN1") as narrow:
        with pytest.raises(InvalidError, match=r"encoding LATIN1.*UTF8"):
            Ledger(settings_for(narrow))
        assert not narrow.run("SELECT 1 FROM pg_tables WHERE tablename = 'dgs_ledger'")


@pytest.mark.extended
def test_one_without_an_encoding_serves(new_database):
    with (
        encoded(new_database("postgresql"), "SQL_ASCII") as plain,
        closing(Rig(plain, lambda: new_database("sqlite"))) as rig,
    ):
        assert_keys_survive(rig)


def test_a_deadlock_undoes_one_side_which_is_told_to_retry(new_rig):
    rig = with_defaults(new_rig("postgresql"), deadlock_timeout="20ms")
    ids, both = [new(rig.ledger()) for _ in range(2)], threading.Barrier(2, timeout=30)

    def update(order):
        with rig.core._db.write() as tx:
            tx.run("UPDATE dgs_item_states SET expires_at = id WHERE id = :first", first=order[0])
            both.wait()
            tx.run("UPDATE dgs_item_states SET expires_at = :first WHERE id = :second", first=order[0], second=order[1])

    with ThreadPoolExecutor(2) as pool:
        errors = [each.exception() for each in [pool.submit(update, order) for order in (ids, ids[::-1])]]
    (error,) = filter(None, errors)
    assert isinstance(error, RetryableError)
    assert re.search(r"busy with another task: deadlock detected.*Retry", str(error))
    assert rig.sql("SELECT expires_at FROM dgs_item_states") == [(ids[errors.index(None)],)] * 2


def test_a_sqlite_ledger_that_stays_locked_is_called_busy(new_rig, monkeypatch):
    monkeypatch.setattr("airflow_provider_dgs.ledger.backends.sqlite._WAIT_SECONDS", 0)
    rig = new_rig("sqlite")
    item = new(rig.ledger())
    with rig.core._db.write():
        assert states(rig.ledger(), item) == ["REGISTERED"]
        with pytest.raises(RetryableError, match=r"busy with another task.*Retry"):
            new(rig.ledger())


def test_wide_rows_are_staged_in_chunks_that_the_ledger_can_return(new_rig, monkeypatch):
    monkeypatch.setattr(chunking, "_MAX_CHUNK_BYTES", 4000)
    monkeypatch.setattr(chunks, "_MAX_BYTES", 8000)
    rig, text = new_rig("sqlite"), noise(40_000)
    names, source = [text[start : start + 1000] for start in range(0, len(text), 1000)], stage(rig, named(1))
    wide = rig.transform(lambda item: [{"name": name} for name in names], source)
    assert [item["name"] for item in rig.items(wide)] == names
    with pytest.raises(InvalidError, match=r"too large to be staged.*staging_url"):
        rig.transform(lambda item: {"name": text}, source)
    assert len(item_ids(rig)) == 1 + len(names)


def test_a_name_that_no_index_can_hold_is_not_taken_for_an_outage(new_rig):
    with pytest.raises(InvalidError, match=r"too large.*Shorten"), new_rig("postgresql").core._db.write() as tx:
        Resources(tx).ensure(Location("file", "", "", "file", noise(3000)))


def test_nor_is_a_value_that_sqlite_cannot_hold(new_rig):
    with pytest.raises(InvalidError, match="too large"):
        new_rig("sqlite").sql("SELECT zeroblob(3000000000)")


def test_the_catalogs_lock_does_not_hold_up_a_legal_hold(new_rig, monkeypatch):
    rig = new_rig("postgresql")
    item = new(rig.ledger())
    monkeypatch.setattr("airflow_provider_dgs.ledger.database.LockTimeout.PLACEMENT", 0)
    with rig.core._db.write(Lock.CATALOG):
        holds.place(rig, item)
    assert [hold.state for hold in holds.ask(rig, "listed")] == ["active"]


def test_more_ids_than_a_statement_has_parameters_and_beyond_32_bits(rig, ledger):
    rig.sql("UPDATE dgs_ledger SET next_item = :first", first=2**40 - 1)
    parent = new(ledger, subjects={"name": "ann"})
    child, other = new(ledger, parent), new(ledger, subjects={"name": "bob"})
    ledger.erase({"name": "ann"})
    found = ledger.statuses([*range(1, 140_000, 2), parent, child, other])
    assert found == {2**40 - 1: Status.REVOKED, 2**40: Status.REVOKED, 2**40 + 1: Status.REGISTERED}


def test_the_last_moment_of_a_day_counts_for_that_day(rig, ledger):
    new(ledger)
    with rig.core._db.write() as tx:
        today = history.day_number(tx.now)
        tx.run("UPDATE dgs_history SET at = :at", at=today * 86400 - 0.25)
        assert history.count_by_day(tx) == [["crm", today - 1, "registered", 1]]


def test_a_sqlite_ledger_that_was_restored_from_a_dump_returns_to_wal_mode(new_rig, new_database):
    original, restored = new_rig("sqlite"), new_database("sqlite")
    item = new(original.ledger())
    with closing(sqlite3.connect(original.core.settings.host)) as source:
        restored.run(*source.iterdump())
    assert restored.run("PRAGMA journal_mode") == [("delete",)]
    with closing(Rig(restored, None)) as rig:
        assert restored.run("PRAGMA journal_mode") == [("wal",)]
        assert states(rig.ledger(), item) == ["REGISTERED"]


def test_sqlite_flushes_each_commit_even_where_that_is_not_its_default(new_rig, monkeypatch):
    def connect(*arguments, _connect=sqlite3.connect, **options):
        connection = _connect(*arguments, **options)
        connection.execute("PRAGMA synchronous = NORMAL")
        return connection

    monkeypatch.setattr(sqlite3, "connect", connect)
    assert new_rig("sqlite").sql("SELECT * FROM pragma_synchronous") == [(2,)]


def test_a_forked_childs_commits_to_sqlite_outlive_its_parents_connections(new_rig):
    parent, processes = new_rig("sqlite"), multiprocessing.get_context("fork")
    new(parent.ledger())
    step = processes.Barrier(2, timeout=30)

    def register_twice():
        ledger = Rig(parent.ledger_database, None).ledger()
        new(ledger)
        step.wait()
        step.wait()
        new(ledger)
        os._exit(0)  # as if it were killed

    (child := processes.Process(target=register_twice)).start()
    step.wait()
    parent.close()
    step.wait()
    child.join()
    assert parent.ledger_database.column("dgs_item_states", "count") == [1, 1, 1]


@pytest.mark.extended
def test_a_new_sqlite_ledger_is_closed_to_other_users_and_an_existing_file_is_left_alone(new_database):
    fresh, existing = new_database("sqlite"), new_database("sqlite")
    existing.run("CREATE TABLE own (id integer)")
    os.chmod(existing.url.database, 0o644)
    with closing(Rig(fresh, None)), closing(Rig(existing, None)):
        assert [os.stat(fresh.url.database + end).st_mode & stat.S_IRWXO for end in ("", "-wal")] == [0, 0]
        assert stat.S_IMODE(os.stat(existing.url.database).st_mode) == 0o644


def test_sqlites_file_locks_fail_with_a_next_step(new_rig, new_database, monkeypatch):
    monkeypatch.setattr("airflow_provider_dgs.ledger.backends.sqlite._WAIT_SECONDS", 0)
    db = new_rig("sqlite").core._db
    with db.migration(), pytest.raises(RetryableError, match="being migrated"):
        Setup(db).migrate()
    Path(f"{(blocked := new_database('sqlite')).url.database}-locks").touch()
    with pytest.raises(RetryableError, match=r"cannot take a lock in .*write there"):
        Ledger(settings_for(blocked))


def test_a_full_sqlite_disk_is_not_blamed_on_the_connection(new_rig):
    def overfill(tx):
        tx.rows("PRAGMA max_page_count = 1")
        tx.run("UPDATE dgs_ledger SET secret = zeroblob(1000000)")

    with pytest.raises(RetryableError, match="Free some space"), new_rig("sqlite").core._db.write() as tx:
        overfill(tx)


def test_a_commit_that_postgresql_turns_into_a_rollback_is_an_error(new_rig):
    rig = new_rig("postgresql")

    def go_on_after_an_error(hold):
        with suppress(RetryableError), hold.write() as tx:
            tx.run("UPDATE dgs_ledger SET next_item = 7")
            tx.run("SELECT 1 / 0")

    with pytest.raises(RetryableError, match="undone"), rig.core._db.lock_resource(1, 0) as hold:
        go_on_after_an_error(hold)
    assert rig.sql("SELECT next_item FROM dgs_ledger") == [(1,)]


def test_a_task_looks_out_for_a_server_that_vanishes(new_rig):
    with new_rig("postgresql").core._db.read() as tx:
        own = os.dup(tx.connection.connection.driver_connection.fileno())
    with socket.socket(fileno=own) as opened:
        probes = [opened.getsockopt(socket.IPPROTO_TCP, each) for each in (socket.TCP_KEEPINTVL, socket.TCP_KEEPCNT)]
    assert probes == [10, 6]


def test_no_timeout_of_the_server_ends_a_migration(new_rig):
    rig = with_defaults(new_rig("postgresql"), statement_timeout="1h", idle_in_transaction_session_timeout="1h")
    with rig.core._db.migration() as tx:
        assert tx.value("SHOW statement_timeout") == tx.value("SHOW idle_in_transaction_session_timeout") == "0"


def test_a_server_that_takes_no_writes_is_named_as_the_cause(new_rig):
    rig = with_defaults(new_rig("postgresql"), default_transaction_read_only="on")
    with pytest.raises(RetryableError, match=r"read-only.*primary"):
        new(rig.ledger())


@pytest.mark.extended
def test_a_role_needs_only_the_documented_rights_and_is_told_which_it_lacks(new_rig):
    database = new_rig("postgresql").ledger_database
    role, schema = database.url.database, "SCHEMA datagovernancesystem"
    database.run(f"CREATE ROLE {role} LOGIN PASSWORD 'test'")
    own = Database("postgresql", database.url.set(username=role, password="test"))
    try:
        with pytest.raises(InvalidError, match="Grant it USAGE"):
            Ledger(settings_for(own))
        database.run(f"GRANT USAGE ON {schema} TO {role}")
        with pytest.raises(RetryableError, match=r"permission denied.*Grant"):
            Ledger(settings_for(own))
        database.run(
            f"GRANT SELECT, INSERT, UPDATE, DELETE ON ALL TABLES IN {schema} TO {role}",
            f"GRANT USAGE ON ALL SEQUENCES IN {schema} TO {role}",
        )
        with closing(Rig(own, new_rig("sqlite").new_store)) as rig:
            assert_keys_survive(rig)
            rig.prune()
    finally:
        database.run(f"DROP OWNED BY {role}", f"DROP ROLE {role}")
