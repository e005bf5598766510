"""Another program changes a row after it was checked, just before the statement that removes it."""

from contextlib import contextmanager

import pytest
import sqlalchemy as sa

from airflow_provider_dgs import Blank
from airflow_provider_dgs.model.errors import DgsError
from tests.support import purging
from tests.support.certificates import ADA, KIT, SAM
from tests.support.interleaving import once
from tests.support.interruptions import kill
from tests.support.vendors import stand_in
from tests.support.writing import fail_to_remove, put, remove, revoke, statuses, table

PEOPLE = [{"id": 1, "email": KIT, "name": None}, {"id": 2, "email": ADA, "name": "Ada"}]
REPLACE = f"UPDATE t SET email = '{SAM}' WHERE id = 1"


@pytest.fixture(params=["unknown", "snowflake", "bigquery", "cockroachdb"])
def rig(request, lite, new_database, tmp_path):
    if request.param == "cockroachdb":
        request.getfixturevalue("as_cockroachdb")
        database = new_database("postgresql")
    elif request.param == "unknown":
        database = new_database("unknown")
    else:
        database = stand_in(request.param, tmp_path / "vendor.db")
    lite.shop = lite.warehouse = lite.databases["shop"] = lite.databases["warehouse"] = database
    return lite


@contextmanager
def before_the_removal(database, *statements):
    todo = [statements]

    def interrupt(connection, statement, *_):
        if todo and isinstance(statement, (sa.Delete, sa.Update)) and str.lower(statement.table.name) == "t":
            database.run(*todo.pop())

    sa.event.listen(sa.Engine, "before_execute", interrupt)
    try:
        yield
    finally:
        sa.event.remove(sa.Engine, "before_execute", interrupt)
    assert not todo


@pytest.mark.sampled
@pytest.mark.parametrize("options", [{}, {"on_revoke": Blank({"email": "gone"})}])
def test_a_deleter_leaves_a_row_that_has_become_someone_elses(rig, options):
    ids = put(rig, PEOPLE, table(**options))
    revoke(rig, *ids)
    with before_the_removal(rig.warehouse, REPLACE):
        rig.delete()
    assert statuses(rig, *ids) == ["REVOKED", "DELETED"]
    assert rig.warehouse.column("t", "email") == (["gone", SAM] if options else [SAM])


def test_a_replacing_writer_leaves_such_a_row(rig):
    put(rig, PEOPLE, mode="replace", run="one")
    with before_the_removal(rig.warehouse, REPLACE):
        put(rig, [{"id": 3, "email": "new@example.test", "name": "New"}], mode="replace", run="two")
    assert rig.warehouse.column("t", "email") == ["new@example.test", SAM]


def test_a_purge_leaves_such_a_row(rig):
    purging.fill(rig.shop, "T", "ID integer PRIMARY KEY, email varchar(80)", (1, KIT), (2, ADA))
    purging.erase(rig, email=KIT)
    with before_the_removal(rig.shop, REPLACE), pytest.raises(DgsError, match="but 1 should stay"):
        purging.purge(rig, purging.table("t", email="email"))
    assert rig.shop.column("t", "email") == [ADA, SAM]


@pytest.mark.sampled
@pytest.mark.parametrize("kind", ["unknown", "mysql", "postgresql"])
def test_a_row_that_arrives_at_an_empty_key_stays(new_rig, monkeypatch, kind):
    rig = new_rig("sqlite", kind)
    kit, _ = put(rig, PEOPLE)
    rig.warehouse.run("DELETE FROM t WHERE id = 1")
    once(monkeypatch, "sql.remove", before=lambda: rig.warehouse.run(f"INSERT INTO t (id, email) VALUES (1, '{SAM}')"))
    fail_to_remove(rig, kit, match="someone changed")
    assert rig.warehouse.column("t", "email") == [ADA, SAM]


@pytest.mark.extended
@pytest.mark.parametrize("blank", [Blank(["email"]), Blank({"email": "gone"}), Blank(random=["email"])])
def test_a_row_that_is_replaced_after_a_killed_attempt_to_blank_it_stays(lite, blank):
    kit, _ = put(lite, PEOPLE, table(on_revoke=blank))
    revoke(lite, kit)
    kill(lite.delete, "sql.remove")
    lite.lapse_leases()
    lite.warehouse.run(REPLACE)
    lite.delete()
    assert (lite.warehouse.column("t", "email"), statuses(lite, kit)) == ([ADA, SAM], ["REVOKED"])


def test_a_row_of_any_types_that_nobody_changes_goes_and_its_values_are_not_sent(lite, new_database, as_cockroachdb):
    database = lite.warehouse = lite.databases["warehouse"] = new_database("postgresql")
    database.run(
        "CREATE TYPE mood AS ENUM ('glad')",
        "CREATE TABLE t (id int PRIMARY KEY, email text, name char(9), mood mood, ratio real, ok bool, raw bytea, "
        "doc json, boss int REFERENCES t ON DELETE SET NULL)",
    )
    rest = {"mood": "glad", "ratio": 0.5, "ok": True, "raw": b"\xff", "doc": {"a": 1}, "boss": 1}
    ids, sent = put(lite, [each | rest for each in PEOPLE]), []

    def note(connection, cursor, statement, parameters, *_):
        sent.append(f"{statement} {parameters}")

    sa.event.listen(sa.Engine, "before_cursor_execute", note)
    try:
        remove(lite, *ids)
    finally:
        sa.event.remove(sa.Engine, "before_cursor_execute", note)
    assert database.rows("t") == []
    assert [KIT in each for each in sent if each.startswith("DELETE") and "md5" in each] == [False, False]
