"""What cannot be shown to be gone is a failure, and holds up nothing else."""

import os
import traceback
import uuid

import pytest

from airflow_provider_dgs import Blank
from airflow_provider_dgs.erasure import maintenance
from airflow_provider_dgs.erasure.deleter import delete
from airflow_provider_dgs.model.errors import DgsError, InvalidError
from tests.support.databases import Database
from tests.support.interruptions import at
from tests.support.writing import fail_to_remove, named, put, recorded, remove, revoke, stage, statuses, table, trigger

MARKER = "zebra" + "marker"  # in two parts, since tracebacks quote source lines


@pytest.fixture
def restricted(new_rig):
    """A rig on PostgreSQL with two stored rows, a role without rights, and a way to connect as that role."""
    rig, role = new_rig("sqlite", "postgresql"), f"r{uuid.uuid4().hex[:12]}"
    ids, owner = put(rig, named(1, 2)), rig.warehouse
    owner.run(f"CREATE ROLE {role} LOGIN PASSWORD '{role}'")
    rig.databases["warehouse"] = Database("postgresql", owner.url.set(username=role, password=role))
    yield rig, ids, role
    owner.run(f"DROP OWNED BY {role}", f"DROP ROLE {role}")


@pytest.mark.extended
def test_a_missing_table_is_a_failure_until_it_is_back(sql_rig):
    rig = sql_rig
    ids = put(rig, named(1)) + put(rig, named(1), "u")
    rig.warehouse.run("ALTER TABLE t RENAME TO away")
    fail_to_remove(rig, *ids, match="is missing")
    assert (statuses(rig, *ids), rig.warehouse.rows("u")) == (["REVOKED", "DELETED"], [])
    rig.warehouse.run("CREATE VIEW t AS SELECT * FROM away WHERE id = 0")
    fail_to_remove(rig, match="is missing")
    rig.warehouse.run("DROP VIEW t", "ALTER TABLE away RENAME TO t")
    remove(rig, *ids)
    assert rig.warehouse.rows("t") == []


def test_a_missing_column_is_a_failure(rig):
    ids = put(rig, named(1)) + put(
        rig, [{"id": 1, "name": "x", "email": "a@b.test"}], table("u", on_revoke=Blank(["name"]))
    )
    rig.warehouse.run("ALTER TABLE t RENAME id TO other", "ALTER TABLE u RENAME name TO other")
    assert "no column 'name'" in str(fail_to_remove(rig, *ids, match="no column 'id'"))
    assert statuses(rig, *ids) == ["REVOKED", "REVOKED"]


def test_a_key_that_changed_type_is_a_failure(new_rig):
    rig = new_rig("sqlite", "mariadb")
    ids = put(rig, named("1234"))
    rig.warehouse.run("ALTER TABLE t MODIFY id varbinary(9)")
    fail_to_remove(rig, *ids, match="changed type")
    assert (statuses(rig, *ids), rig.warehouse.column("t", "id")) == (["REVOKED"], [b"1234"])


def test_a_writer_warns_when_it_recreates_a_table_that_held_copies(new_rig, caplog):
    rig = new_rig("sqlite")
    put(rig, named(1))
    assert "was missing" not in caplog.text
    rig.warehouse.run("ALTER TABLE t RENAME TO away")
    put(rig, named(2))
    assert "was missing" in caplog.text


def test_a_missing_sqlite_file_is_a_failure_and_is_not_created(new_rig):
    rig = new_rig("sqlite")
    ids, file = put(rig, named(1)), rig.warehouse.url.database
    os.rename(file, f"{file}.away")
    fail_to_remove(rig, *ids, match="does not exist")
    assert statuses(rig, *ids) == ["REVOKED"]
    assert not os.path.exists(file)


@pytest.mark.sampled
@pytest.mark.parametrize("kind", ["postgresql", "sqlite"])
def test_a_repointed_connection_is_a_failure_and_deletes_nothing_there(new_rig, kind):
    rig = new_rig("sqlite", kind)
    ids = put(rig, named(1))
    rig.shop.run("CREATE TABLE t (id int, name text)", "INSERT INTO t VALUES (1, 'theirs')")
    rig.databases["warehouse"] = rig.shop
    fail_to_remove(rig, *ids, match="now leads to")
    assert (statuses(rig, *ids), rig.shop.rows("t")) == (["REVOKED"], [(1, "theirs")])


def test_on_mariadb_rows_are_deleted_where_they_were_written_whichever_database_is_the_default(new_rig):
    rig = new_rig("sqlite", "mariadb")
    ids = put(rig, named(1))
    rig.shop.run("CREATE TABLE t (id int, name text)", "INSERT INTO t VALUES (1, 'theirs')")
    rig.databases["warehouse"] = rig.shop
    remove(rig, *ids)
    assert (rig.warehouse.rows("t"), rig.shop.rows("t")) == ([], [(1, "theirs")])


def test_a_table_that_has_begun_to_keep_old_versions_is_a_failure(new_rig):
    rig = new_rig("sqlite", "mariadb")
    ids = put(rig, named(1))
    rig.warehouse.run("ALTER TABLE t ADD SYSTEM VERSIONING")
    fail_to_remove(rig, *ids, match="system-versioned")
    assert statuses(rig, *ids) == ["REVOKED"]


def test_a_failing_connection_holds_up_no_other_and_the_item_waits_for_its_last_copy(rig):
    rig.databases.update(a=rig.shop, b=rig.warehouse)
    items = stage(rig, named(1))
    for conn_id, name in [("a", "t"), ("b", "u"), ("warehouse", "t")]:
        rig.write(items, table(name, conn_id))
    (item,) = rig.ids(items)
    del rig.databases["a"]
    rig.databases["b"] = Database("nowhere", rig.warehouse.url.set(database=f"{rig.warehouse.url.database}_none"))
    assert "'b'" in str(fail_to_remove(rig, item, match="'a' is not defined"))
    assert (statuses(rig, item), rig.warehouse.rows("t")) == (["REVOKED"], [])
    rig.databases.update(a=rig.shop, b=rig.warehouse)
    remove(rig, item)
    assert rig.shop.rows("t") == rig.warehouse.rows("u") == []


def test_an_unforeseen_error_holds_up_no_other_table(new_rig):
    def fail():
        raise KeyError(MARKER)

    rig = new_rig("sqlite")
    ids = put(rig, named(1)) + put(rig, named(1), "u")
    with at("sql.remove", fail):
        assert MARKER not in str(fail_to_remove(rig, *ids, match="KeyError"))
    assert rig.warehouse.rows("t") + rig.warehouse.rows("u") == [(1, "x")]


def test_a_failing_row_holds_up_no_other(sql_rig):
    rig = sql_rig
    ids = put(rig, named(1, 2, 4, 5) + named(3, name=MARKER))
    trigger(
        rig.warehouse,
        "DELETE",
        "t",
        postgresql="IF OLD.id = 3 THEN RAISE '%', OLD.name USING ERRCODE = '42501'; END IF; RETURN OLD",
        sqlite="SELECT RAISE(ABORT, 'no') WHERE OLD.id = 3",
        mariadb="IF OLD.id = 3 THEN SIGNAL SQLSTATE '45000' SET MESSAGE_TEXT = OLD.name; END IF",
    )
    assert MARKER not in str(fail_to_remove(rig, *ids, match=f"1 blocked .item {ids[-1]}"))
    assert statuses(rig, *ids) == ["DELETED"] * 4 + ["REVOKED"]
    assert rig.warehouse.column("t", "id") == [3]


def test_a_row_refused_at_commit_holds_up_no_other(rig):
    rig.warehouse.run(
        "CREATE TABLE t (id int PRIMARY KEY, name text)",
        "CREATE TABLE child (id int PRIMARY KEY REFERENCES t ON DELETE CASCADE)",
        "CREATE TABLE grandchild (id int REFERENCES child DEFERRABLE INITIALLY DEFERRED)",
    )
    ids = put(rig, named(1, 2, 3, 4), table(allow_cascade=True))
    rig.warehouse.run("INSERT INTO child VALUES (3)", "INSERT INTO grandchild VALUES (3)")
    fail_to_remove(rig, *ids, match="1 blocked")
    assert rig.warehouse.column("t", "id") == [3]


def test_a_soft_delete_is_no_deletion(rig):
    ids = put(rig, named(1))
    mark = "UPDATE t SET name = 'deleted' WHERE id = OLD.id"
    trigger(rig.warehouse, "DELETE", "t", postgresql=f"{mark}; RETURN NULL", sqlite=f"{mark}; SELECT RAISE(IGNORE)")
    fail_to_remove(rig, *ids, match="still there")
    assert (statuses(rig, *ids), recorded(rig)) == (["REVOKED"], ["1"])


def test_a_blank_that_a_trigger_undoes_is_a_failure(sql_rig):
    rig = sql_rig
    ids = put(rig, named(1), table(on_revoke=Blank(["name"])))
    ids += put(rig, named(2), table(on_revoke=Blank({"name": "-"})), task="other")
    bodies = {"postgresql": "RETURN OLD", "sqlite": "SELECT RAISE(IGNORE)", "mariadb": "SET NEW.name = OLD.name"}
    trigger(rig.warehouse, "UPDATE", "t", **bodies)
    fail_to_remove(rig, *ids, match="2 blocked.*still there")
    assert statuses(rig, *ids) == ["REVOKED", "REVOKED"]


def test_rows_hidden_by_row_level_security_are_not_gone(restricted):
    rig, ids, role = restricted
    rig.warehouse.run(f"GRANT ALL ON t TO {role}", "ALTER TABLE t ENABLE ROW LEVEL SECURITY")
    fail_to_remove(rig, *ids, match="row-level security")
    assert (statuses(rig, *ids), rig.warehouse.column("t", "id")) == (["REVOKED", "REVOKED"], [1, 2])


def test_a_missing_privilege_is_a_failure_until_it_is_granted(restricted):
    rig, ids, role = restricted
    for privilege in ("SELECT, UPDATE", "DELETE"):
        fail_to_remove(rig, *ids, match="permission denied")
        assert statuses(rig, *ids) == ["REVOKED", "REVOKED"]
        rig.warehouse.run(f"GRANT {privilege} ON t TO {role}")
    remove(rig, *ids)
    assert rig.warehouse.rows("t") == []


def test_a_row_that_someone_else_deleted_counts_as_gone(rig):
    ids = put(rig, named(1, 2))
    rig.warehouse.run("DELETE FROM t WHERE id = 1")
    remove(rig, ids[0])
    assert rig.warehouse.column("t", "id") == [2]


def test_preview_and_fail_above_change_nothing(rig):
    ids = put(rig, named(1, 2, 3))
    revoke(rig, *ids[:2])
    report = rig.delete(preview=True)
    assert (report["preview"], report["copies"], report["items_deleted"]) == (True, 2, 0)
    for limit in (0, 1):
        with pytest.raises(InvalidError, match=f"2 copies.*fail_above={limit}"):
            rig.delete(fail_above=limit)
    assert (rig.warehouse.column("t", "id"), statuses(rig, ids[0])) == ([1, 2, 3], ["REVOKED"])
    assert rig.delete(fail_above=2)["items_deleted"] == 2
    assert rig.warehouse.column("t", "id") == [3]


def test_a_deleter_given_live_items_takes_only_the_revoked(rig):
    items = stage(rig, named(1, 2))
    rig.write(items, "t")
    revoke(rig, rig.ids(items)[0])
    assert delete(rig.work(), items)["items_deleted"] == 1
    assert rig.warehouse.column("t", "id") == [2]


def test_repeating_a_deletion_spares_a_row_written_since(rig):
    revoke(rig, *put(rig, named(1)))
    revoked = maintenance.get_revoked(rig.work(), None).model_dump()
    delete(rig.work(), revoked)
    put(rig, named(1, name="new"))
    assert delete(rig.work(), revoked)["copies"] == 0
    assert rig.warehouse.rows("t") == [(1, "new")]


def test_driver_errors_hold_no_row_values(sql_rig):
    rig = sql_rig
    rig.warehouse.run("CREATE TABLE p (name varchar(20) PRIMARY KEY)")
    shapes = ["name varchar(20) UNIQUE", "name varchar(20) CHECK (name = '')", "name int CHECK (name < 0)"]
    shapes += ["name varchar(20), FOREIGN KEY (name) REFERENCES p (name)", "name text, more int NOT NULL"]
    shapes += [] if rig.warehouse.kind == "sqlite" else ["name varchar(3)", "name date"]
    for number, shape in enumerate(shapes):
        rig.warehouse.run(f"CREATE TABLE t{number} (id varchar(20) PRIMARY KEY, {shape})")
        with pytest.raises(DgsError, match=f"Writing to .*t{number}") as caught:
            put(rig, named(f"{MARKER}1", f"{MARKER}2", name=MARKER), table(f"t{number}", on_revoke="delete"))
        assert MARKER not in "".join(traceback.format_exception(caught.value)), shape
    assert recorded(rig) == []
