"""Which copy a row is, and what revocation does to it."""

import pytest

from airflow_provider_dgs import Blank, SqlTable
from airflow_provider_dgs.model.errors import InvalidError
from tests.support.writing import fail_to_remove, named, put, recorded, remove, revoke, stage, statuses, table

PEOPLE = "CREATE TABLE t (id int PRIMARY KEY, name varchar(20), email varchar(20), score int)"
KIT = {"id": 1, "name": "Kit", "email": "kit@x"}


def test_only_the_revoked_rows_go(sql_rig):
    rig = sql_rig
    a, b = put(rig, named(1, 2))
    rig.warehouse.run("INSERT INTO t VALUES (3, 'untracked')")
    assert rig.delete()["copies"] == 0
    assert rig.warehouse.column("t", "id") == [1, 2, 3]
    assert remove(rig, a)["items_deleted"] == 1
    assert rig.warehouse.column("t", "id") == [2, 3]
    assert statuses(rig, b) == ["STORED"]
    assert recorded(rig) == ["2"]


def test_every_copy_goes_and_the_source_stays(sql_rig):
    rig = sql_rig
    rig.shop.run("CREATE TABLE c (id int, email varchar(20))", "INSERT INTO c VALUES (1, 'kit@x'), (2, 'lee@x')")
    items = rig.read("c", subjects={"email": "email"})
    for target in (table("t"), table("u"), table("beside", "shop")):
        assert rig.write(items, target) == {"in": 2, "out": 2, "dropped": 0, "removed": 0}
    rig.erase(email="kit@x")
    assert [rig.warehouse.column("t", "id"), rig.warehouse.column("u", "id")] == [[2], [2]]
    assert [rig.shop.column("beside", "id"), rig.shop.column("c", "id")] == [[2], [1, 2]]


def test_a_later_write_supersedes_across_contexts_and_connection_ids(sql_rig):
    rig = sql_rig
    rig.databases["alias"] = rig.warehouse
    old = put(rig, named(1, 2, name="old"))
    (new,) = put(rig, named(1, name="new"), table("T", "alias"), context="billing")
    remove(rig, *old)
    assert rig.warehouse.rows("t") == [(1, "new")]
    remove(rig, new)
    assert rig.warehouse.rows("t") == []


def test_a_newer_row_goes_if_it_descends_from_the_revoked_item(rig):
    first = stage(rig, named(1))
    rig.write(first, "t")
    rig.write(rig.transform(lambda item: {**item, "name": "new"}, first), "t")
    remove(rig, *rig.ids(first))
    assert rig.warehouse.rows("t") == []


def test_a_live_row_written_over_a_revoked_one_stays(rig):
    (old,) = put(rig, named(1))
    revoke(rig, old)
    put(rig, named(1, name="new"))
    remove(rig, old)
    assert rig.warehouse.rows("t") == [(1, "new")]


@pytest.mark.extended
@pytest.mark.parametrize(("first", "left"), [(0, (1, "Lee", None, 7)), (1, (1, None, "kit@x", None))])
def test_copies_that_share_a_row_lose_only_their_own_columns(sql_rig, first, left):
    rig, target = sql_rig, table(on_revoke="delete")
    rig.warehouse.run(PEOPLE)
    ids = put(rig, [KIT], target) + put(rig, [{"id": 1, "name": "Lee", "score": 7}], target, task="other")
    assert [copy.columns for copy in rig.ledger().copies(ids)] == [["email"], ["name", "score"]]
    remove(rig, ids.pop(first))
    assert rig.warehouse.rows("t") == [left]
    remove(rig, *ids)
    assert rig.warehouse.rows("t") == []


def test_a_blank_spares_columns_that_a_live_copy_took_over(rig):
    rig.warehouse.run(PEOPLE)
    (old,) = put(rig, [KIT], table(on_revoke=Blank({"name": "-", "email": "-"})))
    put(rig, named(1, name="Lee"), table(on_revoke="delete"), task="other")
    remove(rig, old)
    assert rig.warehouse.rows("t") == [(1, "Lee", "-", None)]


@pytest.mark.extended
def test_a_shared_row_is_kept_if_one_revoked_copy_asks_for_blanking(rig):
    rig.warehouse.run(PEOPLE)
    ids = put(rig, [KIT], table(on_revoke=Blank(["email"])))
    ids += put(rig, [{"id": 1, "score": 7}], table(on_revoke="delete"), task="other")
    remove(rig, *ids)
    assert rig.warehouse.rows("t") == [(1, "Kit", None, None)]


@pytest.mark.extended
def test_a_shared_column_that_cannot_be_null_is_a_failure(rig):
    rig.warehouse.run("CREATE TABLE t (id int PRIMARY KEY, name text NOT NULL, score int)")
    (kit,) = put(rig, named(1), table(on_revoke="delete"))
    put(rig, [{"id": 1, "score": 7}], table(on_revoke="delete"), task="other")
    fail_to_remove(rig, kit, match="name")
    assert statuses(rig, kit) == ["REVOKED"]
    assert rig.warehouse.rows("t") == [(1, "x", 7)]


def test_on_revoke_is_required_where_others_fill_columns(sql_rig):
    rig = sql_rig
    rig.warehouse.run(PEOPLE, "CREATE TABLE u (id int PRIMARY KEY, name text, n int DEFAULT 5)")
    with pytest.raises(InvalidError, match=r"'score'.*on_revoke"):
        put(rig, [KIT])
    assert rig.warehouse.rows("t") == recorded(rig) == []
    remove(rig, put(rig, named(1, 2), "u")[0])
    assert rig.warehouse.rows("u") == [(2, "x", 5)]


def test_blank_sets_null_or_the_given_values(sql_rig):
    rig = sql_rig
    rig.warehouse.run(
        PEOPLE, "CREATE TABLE u (id int PRIMARY KEY, name varchar(20) NOT NULL, n int, ok boolean, doc json)"
    )
    ids = put(rig, [{**KIT, "score": 1}, {**KIT, "id": 2, "score": 2}], table(on_revoke=Blank(["name", "email"])))
    rows = [{"id": key, "name": "Kit", "n": 9, "ok": True, "doc": {"a": "Kit"}} for key in (1, 2)]
    more = put(rig, rows, table("u", on_revoke=Blank({"name": "it's 100%", "n": 0, "ok": False, "doc": "{}"})))
    report = remove(rig, ids[0], more[0])
    assert [(each["blanked"], each["removed"]) for each in report["resources"]] == [(1, 0), (1, 0)]
    assert rig.warehouse.rows("t") == [(1, None, None, 1), (2, "Kit", "kit@x", 2)]
    blanked, kept = rig.warehouse.rows("u")
    assert (*blanked[:4], str(blanked[4])) == (1, "it's 100%", 0, False, "{}")
    assert kept[:4] == (2, "Kit", 9, True)
    assert recorded(rig) == ["2", "2"]


def test_a_blank_that_cannot_work_is_refused_before_writing(sql_rig):
    rig = sql_rig
    rig.warehouse.run("CREATE TABLE t (id int PRIMARY KEY, name varchar(20) NOT NULL)")
    for column, message in [("name", "cannot be NULL"), ("id", "key column"), ("nmae", "no column 'nmae'")]:
        with pytest.raises(InvalidError, match=message):
            put(rig, named(1), table(on_revoke=Blank([column])))
    assert rig.warehouse.rows("t") == recorded(rig) == []


def test_a_corrected_blank_reaches_rows_written_before(sql_rig):
    rig = sql_rig
    rig.warehouse.run("CREATE TABLE t (id int PRIMARY KEY, name varchar(20) CHECK (name <> 'bad'))")
    (kit,) = put(rig, named(1), table(on_revoke=Blank({"name": "bad"})))
    fail_to_remove(rig, kit, match="1 blocked")
    put(rig, named(2), table(on_revoke=Blank({"name": "-"})))
    remove(rig, kit)
    assert rig.warehouse.rows("t") == [(1, "-"), (2, "x")]


@pytest.mark.extended
def test_rows_keep_their_on_revoke_if_the_new_one_is_for_another_task_or_other_columns(rig):
    rig.warehouse.run(PEOPLE)
    (kit,) = put(rig, [KIT], table(on_revoke=Blank(["name", "email"])))
    put(rig, named(2), table(on_revoke=Blank(["name"])))
    put(rig, [{**KIT, "id": 3}], table(on_revoke="delete"), task="other")
    remove(rig, kit)
    assert rig.warehouse.rows("t")[0] == (1, None, None, None)


@pytest.mark.extended
def test_retained_rows_survive_their_parents(rig):
    source = stage(rig, named(1))
    report = rig.transform(lambda item: item, source, retain=True)
    rig.write(report, "t")
    remove(rig, *rig.ids(source))
    assert rig.warehouse.column("t", "id") == [1]
    ids = rig.ids(report)
    assert statuses(rig, *ids) == ["RETAINED"]
    remove(rig, *ids)
    assert rig.warehouse.rows("t") == []


def test_a_sqlite_target_may_be_in_the_ledgers_own_file(new_rig):
    rig = new_rig("sqlite")
    rig.databases["warehouse"] = rig.ledger_database
    put(rig, named(1, 2, 3), chunk_size=2)
    ids = put(rig, named(2, 3, 4), mode="replace", chunk_size=2)
    remove(rig, ids[0])
    assert rig.ledger_database.column("t", "id") == [3, 4]


@pytest.mark.sampled
@pytest.mark.parametrize(("kind", "schema"), [("postgresql", "public"), ("sqlite", "main"), ("mariadb", None)])
def test_a_table_is_one_resource_with_or_without_its_schema(new_rig, kind, schema):
    rig = new_rig("sqlite", kind)
    (old,) = put(rig, named(1))
    put(rig, named(1, name="new"), SqlTable("warehouse", f"{schema or rig.warehouse.url.database}.t", key="id"))
    remove(rig, old)
    assert rig.warehouse.rows("t") == [(1, "new")]
