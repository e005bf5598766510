"""`dgs db copy` leaves one ledger that can be used, whatever happens. tests/stored/test_moved.py has its contents."""

import json
import shlex
import sqlite3
from contextlib import closing, suppress
from functools import partial
from pathlib import Path

import pytest

from airflow_provider_dgs.ledger.backends import transfer
from airflow_provider_dgs.ledger.database import LockTimeout
from airflow_provider_dgs.ledger.ledger import Ledger
from airflow_provider_dgs.ledger.migrate import HEAD
from airflow_provider_dgs.ledger.moving import move_ledger
from airflow_provider_dgs.model.errors import InvalidError, RetryableError
from tests.cli.test_secrets import extras, store_connection  # noqa: F401
from tests.support import holds, purging, tracking
from tests.support.databases import SECRET
from tests.support.interruptions import kill, paused
from tests.support.pages import assert_shown, blocks
from tests.support.rig import Rig, settings_for
from tests.support.writing import named, put, revoke, stage, table

COPY = ("db", "copy", "--to", "dgs_postgres")
MARKER = "Zq8xK3vJ7wPm"
SCHEMA = "datagovernancesystem"


@pytest.fixture
def old(small_plant, new_database, monkeypatch):
    """A SQLite ledger that has Kit and Sam in the warehouse. `new` is the empty database behind dgs_postgres."""
    rig = small_plant
    purging.fill(rig.shop, "people", "id integer PRIMARY KEY, email text", (1, "kit@x.test"), (2, "sam@x.test"))
    rig.write(rig.read("people", subjects={"email": "email"}), "people", task=MARKER)
    rig.new = new_database("postgresql")
    monkeypatch.setenv("AIRFLOW_CONN_DGS_POSTGRES", rig.new.connection("dgs"))
    return rig


def move(old):
    return move_ledger(settings_for(old.ledger_database), settings_for(old.new), "tester", lambda *_: None)


def usable(old):
    """The kinds of the ledgers that open. Opening an empty database would make a ledger there."""
    found = []
    for database in (old.ledger_database, old.new):
        if database.kind == "sqlite" or database.run(f"SELECT to_regclass('{SCHEMA}.dgs_version')") != [(None,)]:
            with suppress(InvalidError), closing(Ledger(settings_for(database))):
                found.append(database.kind)
    return found


def moved(old):
    rig = Rig(old.new, None)
    rig.databases, rig.shop, rig.warehouse = old.databases, old.shop, old.warehouse
    return closing(rig)


def check_erasure(old):
    with moved(old) as new:
        new.ledger().erase({"email": "kit@x.test"})
        new.delete()
    assert old.warehouse.column("people", "email") == ["sam@x.test"]


def in_files(old, text):
    file = Path(old.ledger_database.url.database)
    return any(text.encode() in each.read_bytes() for each in file.parent.glob(f"{file.name}*") if each.is_file())


def test_the_documented_move_closes_and_empties_the_old_ledger(old, dgs, monkeypatch):
    copy, doctor = (
        shlex.split(line, comments=True)[1:] for line in blocks("docs/guides/moving.md", "sh")[0].splitlines()
    )
    assert in_files(old, MARKER)
    done = dgs(*copy)
    assert (done.code, "(100%)" in done.err, "Next, give the connection 'dgs_default'" in done.out) == (0, True, True)
    assert_shown("docs/guides/moving.md", done.out)
    assert not in_files(old, MARKER)
    assert Path(old.ledger_database.url.database).stat().st_size < 50_000
    for command in (["status"], ["db", "migrate"], ["init"]):
        assert "has moved to PostgreSQL database" in dgs(*command).error()
    assert "has moved to" in dgs("doctor").out
    for use in (partial(old.ledger().statuses, [1]), partial(put, old, named(1), "late")):  # opened before the move
        with pytest.raises(InvalidError, match=r"has moved to .* point this connection there"):
            use()
    assert not old.warehouse.has_table("late")
    check_erasure(old)
    again = dgs(*copy, "--json").json()
    assert (again["ledger"], again["rows"]) == (old.core.id, None)
    monkeypatch.setenv("AIRFLOW_CONN_DGS_DEFAULT", old.new.connection("dgs"))
    assert dgs(*doctor).code == 0
    assert old.new.column(f"{SCHEMA}.events WHERE status = 'DELETED'", "action") == ["verified"]


def test_users_tables_in_the_file_stay_there(old, dgs):
    purging.fill(old.ledger_database, "dgs_mine", "name text", "kept")
    assert dgs(*COPY).code == 0
    assert (old.ledger_database.column("dgs_mine", "name"), in_files(old, MARKER)) == (["kept"], False)
    assert old.new.run("SELECT 1 FROM pg_tables WHERE tablename = 'dgs_mine'") == []


@pytest.mark.extended
def test_a_kill_at_each_step_leaves_at_most_one_ledger_and_a_rerun_goes_on(old):
    steps = [
        ("move.claim", True, ["sqlite"]),
        ("move.copy", True, ["sqlite"]),
        ("move.close_old", True, ["sqlite"]),  # before its commit
        ("move.open_new", False, []),
        ("move.empty_old", False, ["postgresql"]),
        ("ledger.rewrite_files", False, ["postgresql"]),
    ]
    written = []
    for number, (point, after, left) in enumerate(steps):
        kill(partial(move, old), point, after=after)
        assert usable(old) == left, point
        if left == ["sqlite"]:  # the next try must not keep a copy that lacks this
            written += put(old, named(number), "later")
    move(old)
    assert (usable(old), in_files(old, MARKER)) == (["postgresql"], False)
    with moved(old) as new:
        revoke(new, *written)
    check_erasure(old)
    assert (len(written), old.warehouse.rows("later")) == (3, [])


@pytest.mark.extended
def test_a_writer_that_waits_during_the_copy_is_refused(old):
    handle = stage(old, named(1))
    with (
        paused(partial(move, old), "move.close_old") as finish_move,
        paused(partial(old.write, handle, "late"), "ledger.begin") as finish_write,
    ):
        finish_move()
        with pytest.raises(InvalidError, match="has moved to"):
            finish_write()
    with moved(old) as new:
        new.write(handle, "late")
    assert old.warehouse.column("late", "id") == [1]


@pytest.mark.extended
def test_rows_that_a_task_was_writing_during_the_move_are_erased_by_the_new_ledger(old, monkeypatch):
    monkeypatch.setattr(LockTimeout, "PERSON", 0)
    write = partial(old.write, old.read("people", subjects={"email": "email"}), "late")
    with paused(write, "writer.written") as finish:
        with pytest.raises(RetryableError, match="still writing or deleting"):
            move(old)
        assert usable(old) == []
        with pytest.raises(InvalidError, match="has moved to"):
            finish()
    move(old)
    assert old.warehouse.column("late", "id") == [1, 2]
    old.new.run(f"UPDATE {SCHEMA}.dgs_writes SET lease_until = 0")
    check_erasure(old)
    assert old.warehouse.column("late", "id") == [2]


@pytest.mark.extended
def test_it_waits_for_a_tracked_operator(old, dgs):
    old.warehouse.run("CREATE TABLE mailing (id bigint, email text)")
    session = tracking.begin(old, table("people"), table("mailing"))
    old.warehouse.run("INSERT INTO mailing SELECT id, email FROM people")
    assert "may still be writing" in dgs(*COPY).error()
    session.succeeded()
    assert dgs(*COPY).code == 0
    check_erasure(old)
    assert old.warehouse.column("mailing", "id") == [2]


@pytest.mark.extended
def test_a_reader_of_the_old_file_is_reported_until_the_data_is_gone(old):
    with closing(sqlite3.connect(old.ledger_database.url.database)) as reader:
        reader.executescript("BEGIN; SELECT * FROM dgs_version")
        with pytest.raises(RetryableError, match="is ready, but a program is reading the old one"):
            move(old)
    move(old)
    assert not in_files(old, MARKER)


@pytest.mark.extended
def test_a_closed_ledger_goes_to_no_second_place(old, new_database, dgs, monkeypatch):
    kill(partial(move, old), "move.open_new")
    monkeypatch.setenv("AIRFLOW_CONN_OTHER", new_database("postgresql").connection("dgs"))
    assert "has already moved to" in dgs("db", "copy", "--to", "other").error()
    for command in (["status"], ["db", "migrate"]):
        assert "unfinished copy" in dgs(*command, "--conn-id", "dgs_postgres").error()
    move(old)
    check_erasure(old)


def test_what_cannot_be_moved_is_refused_and_left_as_it_is(old, dgs, monkeypatch, tmp_path):
    def refusal(connection, *arguments):
        monkeypatch.setenv("AIRFLOW_CONN_OTHER", connection)
        return dgs("db", "copy", *(arguments or ("--to", "other"))).error()

    assert "another subject_secret" in refusal(old.new.connection("dgs", subject_secret="another"))
    assert "another certificate_private_key" in refusal(old.new.connection("dgs", certificate_private_key="another"))
    assert "only from SQLite to PostgreSQL" in refusal(old.ledger_database.connection("dgs"))
    assert "needs the type 'dgs'" in refusal(old.new.connection())
    from_other = ("--conn-id", "other", "--to", "dgs_postgres")
    nowhere = json.dumps({**json.loads(old.ledger_database.connection("dgs")), "host": str(tmp_path / "none.db")})
    assert "There is no ledger" in refusal(nowhere, *from_other)
    (tmp_path / "none.db").touch()
    assert "is empty" in refusal(nowhere, *from_other)
    old.sql("UPDATE dgs_version SET version_num = '0011'")
    assert "Run `dgs db migrate`" in dgs(*COPY).error()
    old.sql(f"UPDATE dgs_version SET version_num = '{HEAD}'")
    assert usable(old) == ["sqlite"]
    with moved(old) as other:
        assert "is not empty" in dgs(*COPY).error()
        assert other.core.setup.secrets().ledger_id == other.core.id != old.core.id
    assert usable(old) == ["sqlite", "postgresql"]


def test_a_value_that_does_not_arrive_stops_the_move(old, dgs, monkeypatch):
    monkeypatch.setattr(transfer, "_PAGE_BYTES", 1)
    holds.place(old, email="sam@x.test")
    old.sql(f"UPDATE dgs_legal_holds SET reason = '{MARKER}' || char(0)")
    error = dgs(*COPY).error()
    assert ("dgs_legal_holds has a NUL character in the column reason" in error, MARKER in error) == (True, False)
    old.sql("UPDATE dgs_legal_holds SET reason = 'A case'")
    old.new.run(
        "CREATE FUNCTION spoil() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN NEW.reason = ''; RETURN NEW; END $$",
        f"CREATE TRIGGER spoil BEFORE INSERT ON {SCHEMA}.dgs_legal_holds FOR EACH ROW EXECUTE FUNCTION spoil()",
    )
    assert "dgs_legal_holds differs from its original" in dgs(*COPY).error()
    assert (usable(old), old.new.rows(f"{SCHEMA}.dgs_history")) == (["sqlite"], [])
    old.new.run("DROP FUNCTION spoil CASCADE")
    assert dgs(*COPY).code == 0
    check_erasure(old)


@pytest.mark.extended
def test_a_stored_connection_gets_the_secrets(old, store_connection, dgs, monkeypatch):  # noqa: F811
    own = {"certificate_private_key": "the key", "staging_url": "file:///staging"}
    monkeypatch.setenv("AIRFLOW_CONN_DGS_DEFAULT", old.ledger_database.connection("dgs", **own))
    monkeypatch.setenv("AIRFLOW_CONN_DGS_POSTGRES", bare := old.new.connection("dgs", subject_secret=None))
    assert dgs(*COPY, "--json").json()["missing_extras"] == ["subject_secret", *own]
    conn_id = store_connection(bare)
    assert dgs("db", "copy", "--to", conn_id, "--json").json()["missing_extras"] == []
    assert extras(conn_id) == {"backend": "postgresql", "subject_secret": SECRET, **own}
