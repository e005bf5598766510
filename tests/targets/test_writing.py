"""What a writer accepts, and what an upsert does."""

import pytest

from airflow_provider_dgs import SqlTable
from airflow_provider_dgs.model.errors import InvalidError, RetryableError
from tests.support.writing import named, put, recorded, remove, revoke, stage, statuses, table, trigger


def test_upsert_updates_and_inserts_even_without_a_unique_index(sql_rig):
    rig = sql_rig
    rig.warehouse.run("CREATE TABLE t (id int, name text, note text)", "INSERT INTO t VALUES (1, 'old', 'theirs')")
    put(rig, named(1, 2, 3), table(on_revoke="delete"), chunk_size=2)
    ids = put(rig, named(3, 4, name="new"), table(on_revoke="delete"))
    assert rig.warehouse.rows("t") == [(1, "x", "theirs"), (2, "x", None), (3, "new", None), (4, "new", None)]
    remove(rig, ids[0])
    assert rig.warehouse.column("t", "id") == [1, 2, 4]


def test_a_key_that_matches_several_rows_is_refused(sql_rig):
    rig = sql_rig
    rig.warehouse.run("CREATE TABLE t (id int, name text)", "INSERT INTO t VALUES (1, 'a'), (1, 'b')")
    with pytest.raises(InvalidError, match="several rows"):
        put(rig, named(1, 2))
    assert rig.warehouse.rows("t") == [(1, "a"), (1, "b")]
    assert recorded(rig) == []


def test_null_and_repeated_keys_write_and_record_nothing(sql_rig):
    rig = sql_rig
    rig.warehouse.run("CREATE TABLE t (id int, name varchar(9))")
    good = stage(rig, named(1, 2))
    cases = [
        (stage(rig, named(1), named(None)), "NULL"),
        (stage(rig, named(1), [{"name": "x"}]), "NULL"),
        (stage(rig, named(1, 2), named(3, 1)), "repeated"),
        (stage(rig, named(1), named("01")), "repeated"),
        ([good, [stage(rig, named(2))]], "repeated"),
        (stage(rig, named(1), named(1.5)), "does not fit"),
        (stage(rig, named(1.0), named(float("nan"))), "does not fit"),
    ]
    for items, message in cases:
        with pytest.raises(InvalidError, match=message):
            rig.write(items, "t", chunk_size=1)
    for name in ("t", "missing"):
        with pytest.raises(InvalidError, match=r"'name'.*NULL"):
            put(rig, named(7) + named(7, name=None), table(name, key=["id", "name"]), chunk_size=1)
    assert rig.warehouse.rows("t") == recorded(rig) == []
    assert not rig.warehouse.has_table("missing")


def test_a_wrong_target_is_refused_by_name(rig):
    rig.warehouse.run("CREATE TABLE t (id int)", "CREATE VIEW v AS SELECT id, 'x' AS name FROM t")
    items = stage(rig, named(1))
    cases = [
        (SqlTable("warehouse", "t"), {}, "needs key="),
        (table(), {}, "no column 'name'"),
        (table("v"), {}, "view"),
        (table(key="nope"), {}, "'nope'"),
        (table(columns=["nope"]), {}, "'nope'"),
        (table(where="id > 0"), {}, "where="),
        (table(), {"mode": "append"}, "mode must be"),
        (table(), {"replace_by": "name"}, "replace_by needs"),
        (table(), {"mode": "replace", "replace_by": "nope"}, "'nope'"),
        (table("u"), {"chunk_size": 0}, "chunk_size"),
        (table("a.b.c"), {}, "not a table name"),
    ]
    for target, options, message in cases:
        with pytest.raises(InvalidError, match=message):
            rig.write(items, target, **options)
    assert rig.warehouse.rows("t") == recorded(rig) == []
    assert not rig.warehouse.has_table("u")


@pytest.mark.parametrize(
    ("options", "reason"), [("ENGINE=MyISAM", "transactions"), ("WITH SYSTEM VERSIONING", "keeps")]
)
def test_a_table_that_cannot_roll_back_or_forget_is_refused(new_rig, options, reason):
    rig = new_rig("sqlite", "mariadb")
    rig.warehouse.run(f"CREATE TABLE t (id int PRIMARY KEY, name text) {options}")
    with pytest.raises(InvalidError, match=reason):
        put(rig, named(1))
    assert rig.warehouse.rows("t") == []


@pytest.mark.extended
def test_a_partitioned_table_is_written_through_its_root(new_rig):
    rig = new_rig("sqlite", "postgresql")
    rig.warehouse.run(
        "CREATE TABLE t (id int, name text) PARTITION BY LIST (id)",
        "CREATE TABLE one PARTITION OF t FOR VALUES IN (1)",
        "CREATE TABLE rest PARTITION OF t DEFAULT",
    )
    with pytest.raises(InvalidError, match="partition"):
        put(rig, named(1), "one")
    put(rig, named(1))
    remove(rig, put(rig, named(1, 2))[0])
    assert rig.warehouse.rows("t") == [(2, "x")]


def test_the_key_of_a_table_with_tracked_rows_cannot_change(rig):
    put(rig, named(1))
    with pytest.raises(InvalidError, match="under the key 'id'"):
        put(rig, named(1, name="y"), table(key="name"))
    assert rig.warehouse.rows("t") == [(1, "x")]


@pytest.mark.extended
def test_only_chosen_data_fields_are_written(rig):
    items = stage(rig, [{"id": 1, "name": "x", "secret": "s"}])
    rig.write(items, table("t", columns=["name"]))
    rig.write(items, table("u", key="id", dgs_id_column="item"))
    assert rig.warehouse.rows("t") == [(1, "x")]
    assert rig.warehouse.rows("u", "id, item, name, secret") == [(1, *rig.ids(items), "x", "s")]
    assert len(rig.warehouse.rows("u")[0]) == 4


def test_revoked_items_are_dropped_and_counted(rig):
    items = stage(rig, named(1, 2), named(3))
    ids = rig.ids(items)
    remove(rig, ids[0])
    revoke(rig, ids[2])
    assert rig.write(items, "t") == {"in": 3, "out": 1, "dropped": 2, "removed": 0}
    assert rig.warehouse.column("t", "id") == [2]


def test_an_empty_batch_creates_the_table_if_its_fields_are_known(sql_rig):
    rig = sql_rig
    rig.shop.run("CREATE TABLE c (id int, name text)")
    assert rig.write(stage(rig), "t")["out"] == 0
    assert not rig.warehouse.has_table("t")
    assert rig.write(rig.read("c"), "t")["out"] == 0
    assert rig.warehouse.rows("t", "id, name") == []
    remove(rig, put(rig, named(1, 2))[0])
    assert [str(key) for key in rig.warehouse.column("t", "id")] == ["2"]


@pytest.mark.extended
def test_a_refused_chunk_leaves_no_copy_and_earlier_chunks_stay_tracked(sql_rig):
    rig = sql_rig
    rig.warehouse.run("CREATE TABLE t (id int PRIMARY KEY, name text NOT NULL)", "INSERT INTO t VALUES (3, 'theirs')")
    items = stage(rig, named(1, 2), named(3) + named(4, name=None))
    with pytest.raises(InvalidError, match="name"):
        rig.write(items, "t")
    assert recorded(rig) == ["1", "2"]
    remove(rig, *rig.ids(items))
    assert rig.warehouse.rows("t") == [(3, "theirs")]


@pytest.mark.sampled
@pytest.mark.parametrize("own_file", [False, True])
def test_a_write_refused_at_commit_leaves_no_copy(rig, own_file):
    if own_file:
        rig.databases["warehouse"] = rig.ledger_database
    rig.warehouse.run(
        "CREATE TABLE p (name text PRIMARY KEY)",
        "CREATE TABLE t (id int PRIMARY KEY, name text REFERENCES p DEFERRABLE INITIALLY DEFERRED)",
    )
    with pytest.raises(RetryableError, match=r"(?i)foreign ?key"):
        put(rig, named(1))
    assert rig.warehouse.rows("t") == recorded(rig) == []


def test_a_skipped_update_does_not_supersede(rig):
    old = put(rig, named(1, 2, name="old"))
    trigger(rig.warehouse, "UPDATE", "t", postgresql="RETURN NULL", sqlite="SELECT RAISE(IGNORE)")
    with pytest.raises(InvalidError, match="skipped an update"):
        put(rig, named(1, 3, name="new"))
    remove(rig, old[0])
    assert rig.warehouse.rows("t") == [(2, "old")]


def test_a_trigger_may_skip_updates_that_change_nothing(new_rig):
    rig = new_rig("sqlite", "postgresql")
    put(rig, named(1, 2))
    rig.warehouse.run(
        "CREATE TRIGGER z BEFORE UPDATE ON t FOR EACH ROW EXECUTE FUNCTION suppress_redundant_updates_trigger()"
    )
    ids = put(rig, named(1) + named(2, name="new"))
    assert statuses(rig, *ids) == ["STORED", "STORED"]
    assert rig.warehouse.rows("t") == [(1, "x"), (2, "new")]


ODD_NAMES = ["select", "Mixed größe 名 a.b", "a\"`'; DROP TABLE t --", "1% %s :name ? {x} \\ z", "%(x)s", "dgs_rows"]


@pytest.mark.extended
def test_odd_table_and_column_names_are_only_names(sql_rig):
    rig = sql_rig
    put(rig, named(1))
    for name in ODD_NAMES:
        quoted = '"' + name.replace('"', '""') + '"'
        target = table(quoted, key=name)
        rows = [{name: key, f"{name}2": "x"} for key in (1, 2)]
        put(rig, rows[:1], target)
        remove(rig, put(rig, rows, target)[0])
        assert rig.warehouse.rows(quoted, quoted) == [(2,)], name
    assert rig.warehouse.rows("t") == [(1, "x")]


@pytest.mark.extended
def test_tables_that_differ_only_in_case_or_schema_are_separate(new_rig):
    rig = new_rig("postgresql")
    names = {"t": "t", "T": '"T"', "Sales.t": '"Sales".t', '"a.b".t': '"a.b".t'}
    rig.warehouse.run('CREATE SCHEMA "Sales"', 'CREATE SCHEMA "a.b"')
    rig.warehouse.run(*(f"CREATE TABLE {sql} (id int, name text)" for sql in names.values()))
    ids = [put(rig, named(1), name)[0] for name in names]
    for gone, item in enumerate(ids, 1):
        remove(rig, item)
        assert [len(rig.warehouse.rows(sql)) for sql in names.values()] == [0] * gone + [1] * (4 - gone)


@pytest.mark.extended
def test_fields_find_their_columns_in_another_letter_case(rig):
    (item,) = put(rig, [{"ID": 1, "name": "x"}])
    put(rig, [{"Id": 2, "NAME": "y"}])
    assert rig.warehouse.rows("t", "id, name") == [(1, "x"), (2, "y")]
    with pytest.raises(InvalidError, match="no column 'NAME'"):
        put(rig, [{"id": 3, "name": "one", "NAME": "another"}])
    remove(rig, item)
    assert rig.warehouse.rows("t") == [(2, "y")]
