"""A reload leaves alone the rows that it would not change, and they become the new items' all the same."""

from datetime import date, datetime, time, timezone
from decimal import Decimal
from uuid import UUID

import pytest
import sqlalchemy as sa

from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.fault_points import FAULTS
from tests.support.interruptions import at
from tests.support.writing import named, put, remove, statuses, table, trigger


def audit(database, key="id"):
    """Returns a function that gives the keys of the rows that were updated since its last call."""
    note = f"INSERT INTO audit VALUES (NEW.{key})"
    database.run("CREATE TABLE audit (id int)")
    trigger(database, "UPDATE", "t", postgresql=f"{note}; RETURN NEW", sqlite=note, mariadb=note)

    def updated():
        found = database.column("audit", "id")
        database.run("DELETE FROM audit")
        return found

    return updated


def versions(database):
    with database.engine().connect() as connection:
        return dict(connection.exec_driver_sql("SELECT CAST(id AS text), CAST(xmin AS text) FROM t").all())


def person(key, **changes):
    return {
        "id": key,
        "email": f"p{key}@example.test",
        "note": None,
        "total": Decimal("19.90"),
        "share": 0.1,
        "born": date(1990, 1, 2),
        "seen": datetime(2024, 1, 2, 3, 4, 5, 6, timezone.utc),
        "wakes": time(7, 30),
        "active": True,
        "token": UUID(int=key),
        "photo": b"\0\xff",
        "extra": {"a": [1, None]},
        **changes,
    }


@pytest.mark.extended
@pytest.mark.parametrize("mode", ["upsert", "replace"])
@pytest.mark.matrix
def test_only_changed_rows_are_written_and_all_belong_to_the_new_items(sql_rig, mode):
    rig = sql_rig
    old = put(rig, [person(key) for key in (1, 2, 3, 4)], mode=mode)
    updated = audit(rig.warehouse)
    new = put(rig, [person(1), person(2, note="new"), person(3), person(5)], mode=mode)
    assert updated() == [2]
    assert statuses(rig, *new) == ["STORED"] * 4
    remove(rig, *old[:3])
    others = [4, 5] if mode == "upsert" else [5]
    assert rig.warehouse.column("t", "id") == [1, 2, 3, *others]
    remove(rig, new[0], new[1])
    assert rig.warehouse.column("t", "id") == [3, *others]


@pytest.mark.extended
def test_erasing_the_person_of_a_reloaded_row_deletes_it(sql_rig):
    rig = sql_rig
    rig.shop.run(
        "CREATE TABLE c (id int, email varchar(20))", "INSERT INTO c VALUES (1, 'kit@x.test'), (2, 'b@x.test')"
    )
    rig.write(rig.read("c"), "t")
    updated = audit(rig.warehouse)
    rig.write(rig.read("c", subjects={"email": "email"}), "t")
    assert updated() == []
    rig.erase(email="kit@x.test")
    assert rig.warehouse.column("t", "id") == [2]


@pytest.mark.sampled
@pytest.mark.parametrize(
    ("definition", "keys"),
    [
        ("id bigint PRIMARY KEY", [1, 2, 3, 4]),
        ("id int PRIMARY KEY", [1, 20, 300, 4000]),
        ("id bigint PRIMARY KEY", [-(2**63), 2**63 - 1, 2**63 - 2, 2**63 - 4]),
        ("id int", [1, 2, 3, 4]),
        ("id uuid PRIMARY KEY", [UUID(int=n << 100) for n in range(4)]),
        ("id varchar(5) UNIQUE", list("abcd")),
    ],
)
def test_postgresql_makes_no_new_version_of_an_unchanged_row(new_rig, definition, keys):
    rig = new_rig("sqlite", "postgresql")
    rig.warehouse.run(f"CREATE TABLE t ({definition}, name text, is_old int, c0 json, spot point)")
    rows = [{"id": key, "name": "x", "is_old": None, "c0": {"a": 1}, "spot": "(1,2)"} for key in keys]
    put(rig, rows[1:])
    before = versions(rig.warehouse)
    put(rig, [*rows[:3], {**rows[3], "name": "y"}])
    after = versions(rig.warehouse)
    assert {key for key in after if after[key] != before.get(key)} == {str(keys[0]), str(keys[3])}
    assert sorted(rig.warehouse.column("t", "name")) == ["x", "x", "x", "y"]


def test_rows_between_and_far_from_the_others_are_told_apart(new_rig):
    rig = new_rig("sqlite", "postgresql")
    put(rig, named(*range(1, 10), -500, 1000, 2000))
    updated = audit(rig.warehouse)
    put(rig, [*named(1, 2, 4, 7, 10, 1000, 3000), *named(5, 9, -500, name="y")])
    assert updated() == [-500, 5, 9]
    assert rig.warehouse.column("t", "id") == [-500, *range(1, 11), 1000, 2000, 3000]


LOOSE = "CREATE COLLATION loose (provider = icu, locale = 'und-u-ks-level1', deterministic = false)"
#: By database, columns with two values that are equal to it, or nearly.
ALIKE = {
    "postgresql": [
        ("citext", "kit", "Kit"),
        ("text COLLATE loose", "e", "é"),
        ("numeric", "1.0", "1.00"),
        ("float8", 0.0, -0.0),
        ("json", {"a": 1, "b": 2}, {"b": 2, "a": 1}),
        ("jsonb", {"a": Decimal("1.0")}, {"a": 1}),
        ("interval", "1 day", "24 hours"),
        ("box", "(0,0),(1,4)", "(0,0),(2,2)"),
        ("text", None, ""),
        ("text[]", [None], ["NULL"]),
        ("text", "x" * 50_000, "x" * 50_000 + " "),
    ],
    "sqlite": [
        ("text COLLATE NOCASE", "kit", "Kit"),
        ("text COLLATE RTRIM", "a", "a "),
        ("", 1, 1.0),
        ("", "1", 1),
        ("blob", b"a", "a"),
        ("text", "1.0", "1.00"),
        ("text", "a\0b", "a\0c"),
        ("text", None, ""),
        ("numeric", None, 0),
        ("real", 0.1 + 0.2, 0.3),
    ],
    "mariadb": [
        ("varchar(9) COLLATE utf8mb4_general_ci", "kit", "Kit"),
        ("varchar(9) CHARACTER SET latin1", "e", "é"),
        ("varchar(9) COLLATE utf8mb4_bin", "a", "a "),
        ("text", "1.0", "1.00"),
        ("float", 1.2345678, 1.23457),
        ("double", 0.1 + 0.2, 0.3),
        ("json", {"a": 1, "b": 2}, {"b": 2, "a": 1}),
        ("blob", b"\xfe", b"\xff"),
        ("text", None, ""),
        ("int", None, 0),
    ],
}


@pytest.mark.matrix
def test_unchanged_means_exactly_the_same(sql_rig):
    rig, cases = sql_rig, ALIKE[sql_rig.warehouse.kind]
    if rig.warehouse.kind == "postgresql":
        rig.warehouse.run("CREATE EXTENSION citext", LOOSE)
    columns = ", ".join(f"v{n} {kind}" for n, (kind, _, _) in enumerate(cases))
    rig.warehouse.run(f"CREATE TABLE t (id int PRIMARY KEY, {columns})")
    first = [{"id": key, **{f"v{n}": case[1] for n, case in enumerate(cases)}} for key in range(len(cases) + 1)]
    second = [{**first[n], f"v{n}": case[2]} for n, case in enumerate(cases)] + first[-1:]
    put(rig, first)
    updated = audit(rig.warehouse)
    for rows in (second, first):
        put(rig, rows)
        assert updated() == list(range(len(cases)))
        put(rig, rows)
        assert updated() == []


@pytest.mark.parametrize("kind", ["", "real"])
def test_sqlite_ends_with_the_zero_that_it_would_have_stored(new_rig, kind):
    rig = new_rig("sqlite", "sqlite")
    rig.warehouse.run(f"CREATE TABLE t (id int PRIMARY KEY, v {kind})")
    put(rig, [{"id": 1, "v": 0.0}, {"id": 2, "v": -0.0}])
    put(rig, [{"id": 1, "v": -0.0}, {"id": 2, "v": 0.0}, {"id": 3, "v": -0.0}, {"id": 4, "v": 0.0}])
    values = [repr(value) for _, value in sorted(rig.warehouse.rows("t"))]
    assert values[:2] == values[2:]


def test_a_row_that_someone_edited_is_written_again(sql_rig):
    rig = sql_rig
    put(rig, named(1, 2))
    rig.warehouse.run("UPDATE t SET name = 'X' WHERE id = 2")
    put(rig, named(1, 2))
    assert rig.warehouse.column("t", "name") == ["x", "x"]


def test_a_row_that_has_its_items_id_gets_the_new_one(sql_rig):
    rig, target = sql_rig, table(key=["id"], dgs_id_column="item")
    put(rig, named(1), target)
    new = put(rig, named(1), target)
    assert rig.warehouse.column("t", "item") == new


@pytest.mark.parametrize("kind", ["postgresql", "mariadb"])
def test_an_unchanged_row_is_locked_until_the_commit(new_rig, kind):
    """In MariaDB, that makes a deleter wait. And nobody's edit can pass for the table's own conversion."""
    rig, refused = new_rig("sqlite", kind), []
    put(rig, named(1))

    def lock():
        with rig.warehouse.engine().connect() as connection, pytest.raises(sa.exc.DBAPIError, match=r"(?i)lock"):
            connection.exec_driver_sql("SELECT * FROM t WHERE id = 1 FOR UPDATE NOWAIT")
        refused.append(True)

    with at("sql.write", lock, after=True):
        put(rig, named(1))
    assert refused == [True]


def test_a_trigger_that_appears_during_a_load_cannot_change_keys_unseen(new_rig):
    rig = new_rig("sqlite", "postgresql")
    put(rig, named(1))

    def add_trigger():
        trigger(rig.warehouse, "INSERT", "t", postgresql="NEW.id = -NEW.id; RETURN NEW")

    with at("writer.commit", add_trigger), pytest.raises(InvalidError, match="did not keep every key"):
        put(rig, named(2))
    assert rig.warehouse.column("t", "id") == [1]


@pytest.mark.parametrize("index", ["(id) WHERE id > 5", "(id, name)", "((CAST(id AS text) || name))"])
def test_an_index_that_allows_two_rows_at_a_key_is_not_relied_on(new_rig, index):
    rig = new_rig("sqlite", "postgresql")
    rig.warehouse.run(
        "CREATE TABLE t (id int, name text)",
        f"CREATE UNIQUE INDEX ON t {index}",
        "INSERT INTO t VALUES (1, 'x'), (1, 'y')",
    )
    with pytest.raises(InvalidError, match="several rows"):
        put(rig, named(1))


@pytest.mark.sampled
@pytest.mark.parametrize(("kind", "step"), [("bigint", 1), ("bigint", 2), ("bigint", 97), ("text", 97)])
def test_a_small_upsert_does_not_scan_a_large_table(new_rig, monkeypatch, kind, step):
    rig, read = new_rig("sqlite", "postgresql"), []
    rig.warehouse.run(
        f"CREATE TABLE t (id {kind} PRIMARY KEY, name text) WITH (autovacuum_enabled = false, fillfactor = 10)",
        "INSERT INTO t SELECT n, 'x' FROM generate_series(1, 60000) n",
    )

    def counting(write, rows, *arguments):
        sql = "SELECT seq_tup_read + idx_tup_fetch FROM pg_stat_xact_user_tables WHERE relname = 't'"
        before = rows.database.connection.exec_driver_sql(sql).scalar()
        write(rows, *arguments)
        read.append(rows.database.connection.exec_driver_sql(sql).scalar() - before)

    monkeypatch.setitem(FAULTS, "sql.write", counting)
    for first in (70_000, 60_000 - 100 * step):
        put(rig, named(*range(first, first + 200 * step, step), name="y"))
    assert len(read) == 2
    assert max(read) < 2000
