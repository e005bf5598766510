"""Rows in which others have columns, and tables whose columns change."""

import pytest

from airflow_provider_dgs import Blank
from airflow_provider_dgs.model.errors import InvalidError
from tests.support.interruptions import at
from tests.support.writing import fail_to_remove, put, remove, statuses, table

SCORES = table(on_revoke=Blank(["score"]))


def test_replacing_takes_only_its_own_columns_from_someone_elses_row(rig):
    rig.warehouse.run("CREATE TABLE t (id int, name text, score int)", "INSERT INTO t VALUES (1, 'a', 0), (2, 'b', 0)")
    put(rig, [{"id": 1, "score": 7}, {"id": 2, "score": 8}], SCORES, mode="replace")
    put(rig, [{"id": 1, "score": 9}], SCORES, mode="replace")
    assert rig.warehouse.rows("t") == [(1, "a", 9), (2, "b", None)]


def test_a_copy_that_is_blanked_whole_does_not_keep_its_owners_row(rig):
    rig.warehouse.run("CREATE TABLE t (id int, name text NOT NULL DEFAULT '', score int)")
    ids = put(rig, [{"id": 1, "name": "a"}], table(on_revoke="delete"))
    ids += put(rig, [{"id": 1, "score": 7}], SCORES, task="other")
    remove(rig, *ids)
    assert rig.warehouse.rows("t") == []


def test_a_reload_supersedes_a_copy_whose_other_column_was_dropped(rig):
    (old,) = put(rig, [{"id": 1, "name": "a", "phone": "1"}], table())
    rig.warehouse.run("ALTER TABLE t DROP COLUMN phone")
    put(rig, [{"id": 1, "name": "b"}], table())
    remove(rig, old)
    assert (rig.warehouse.rows("t"), statuses(rig, old)) == ([(1, "b")], ["DELETED"])


def test_a_renamed_column_fails_its_own_rows_and_no_others(rig):
    old, other = put(rig, [{"id": n, "name": "a", "phone": "1"} for n in (1, 2)], table())
    rig.warehouse.run("ALTER TABLE t RENAME COLUMN phone TO mobile")
    put(rig, [{"id": 1, "name": "b"}], table(on_revoke="delete"))
    fail_to_remove(rig, old, other, match="no column 'phone'")
    assert (rig.warehouse.rows("t"), statuses(rig, old, other)) == ([(1, "b", "1")], ["REVOKED", "DELETED"])


def test_expanded_writers_cannot_replace_a_table_that_is_referred_to(rig):
    rig.warehouse.run("CREATE TABLE t (id int PRIMARY KEY)", "CREATE TABLE c (id int REFERENCES t ON DELETE CASCADE)")
    with pytest.raises(InvalidError, match="one writer"):
        put(rig, [{"id": 1}], table(allow_cascade=True), mode="replace", map_index=0)
    assert rig.warehouse.rows("t") == []


def test_a_column_that_is_added_during_a_write_is_not_taken_for_dropped(rig):
    rig.warehouse.run("CREATE TABLE t (id int, name text)")
    ids = []

    def add_and_fill():
        rig.warehouse.run("ALTER TABLE t ADD COLUMN score int")
        ids.extend(put(rig, [{"id": 1, "score": 7}], SCORES, task="other"))

    with at("writer.run", add_and_fill):
        put(rig, [{"id": 1, "name": "a"}], table())
    remove(rig, *ids)
    assert rig.warehouse.rows("t") == [(1, "a", None)]
