"""A target that already has tracked rows."""

import pytest

from airflow_provider_dgs import Blank, SqlTable
from tests.support.tracking import (
    COPY,
    COPY_NEW,
    REBUILD,
    A,
    B,
    active_items,
    begin,
    items_in,
    lapse,
    load_people,
    reload,
    tracked,
)
from tests.support.writing import put, remove, revoke, statuses, table


def change_kit(rig):
    """The source's row 2 gets a new item, with another address."""
    rig.shop.run("UPDATE people SET email = 'new' WHERE id = 2")
    reload(rig)


@pytest.mark.extended
def test_rows_whose_parents_are_unchanged_keep_their_items_and_removed_rows_leave(sql_rig):
    rig = load_people(sql_rig)
    tracked(rig, REBUILD)
    before = items_in(rig)
    tracked(rig, ["DELETE FROM b", f"{COPY} WHERE id <> 2"])
    assert items_in(rig) == {"1": before["1"], "3": before["3"]}
    rig.warehouse.run("INSERT INTO b VALUES (2, 'someone else')")
    rig.erase(login="kit")
    assert rig.warehouse.column("b", "id") == [1, 2, 3]


@pytest.mark.extended
@pytest.mark.parametrize(
    ("kind", "sql", "overwrites"),
    [("pg", REBUILD, None), ("pg", COPY_NEW, None), ("lite", REBUILD, True), ("lite", COPY_NEW, False)],
)
def test_daily_reloads_keep_the_ledger_flat(request, kind, sql, overwrites):
    rig, sizes = request.getfixturevalue(kind), []
    for _ in range(4):
        tracked(rig, sql, overwrites=overwrites)
        reload(rig)
        sizes.append(active_items(rig))
    assert sizes == [9] * 4


@pytest.mark.extended
@pytest.mark.parametrize("erased", ["kit", "new"])
@pytest.mark.parametrize(("sql", "held"), [(REBUILD, "new"), (COPY_NEW, "kit")])
def test_postgresql_shows_which_version_a_row_holds(pg, sql, held, erased):
    tracked(pg, sql)
    change_kit(pg)
    tracked(pg, sql)
    pg.erase(login=erased)
    assert pg.warehouse.column("b", "email") == sorted({"ada", "sam", held} - {erased})


@pytest.mark.extended
@pytest.mark.parametrize(("sql", "held"), [(REBUILD, "new"), (COPY_NEW, "kit")])
def test_without_evidence_either_version_takes_the_row(lite, caplog, sql, held):
    tracked(lite, sql)
    change_kit(lite)
    tracked(lite, sql)
    assert "3 rows may or may not have been rewritten" in caplog.text
    settled = items_in(lite)
    tracked(lite, sql)
    assert items_in(lite) == settled
    active_items(lite)
    lite.erase(login=held)
    assert lite.warehouse.column("b", "id") == [1, 3]


@pytest.mark.extended
def test_a_failed_operator_is_not_taken_to_have_overwritten(lite):
    tracked(lite, COPY)
    change_kit(lite)
    with pytest.raises(ZeroDivisionError):
        tracked(lite, lambda: 1 / 0, overwrites=True)
    lite.erase(login="kit")
    assert lite.warehouse.column("b", "id") == [1, 3]


@pytest.mark.extended
def test_someone_elses_update_between_runs_is_no_evidence(pg):
    tracked(pg, COPY)
    change_kit(pg)
    pg.warehouse.run("UPDATE b SET id = id")
    tracked(pg, COPY_NEW)
    pg.erase(login="kit")
    assert pg.warehouse.column("b", "id") == [1, 3]


@pytest.mark.extended
def test_old_rows_in_a_table_that_is_swapped_in_are_not_taken_for_untouched(pg):
    tracked(pg, COPY)
    change_kit(pg)
    pg.warehouse.run("CREATE TABLE next AS SELECT * FROM a")
    tracked(pg, ["DROP TABLE b", "ALTER TABLE next RENAME TO b"])
    pg.erase(login="new")
    assert pg.warehouse.column("b", "id") == [1, 3]


@pytest.mark.extended
def test_a_key_that_passes_to_another_persons_row_changes_hands(lite):
    lite.warehouse.run("CREATE TABLE c (n integer PRIMARY KEY, who bigint)")
    how = A, table("c", key="n"), {"who": "id"}
    tracked(lite, "INSERT INTO c (who) SELECT id FROM a ORDER BY id", *how)
    tracked(lite, ["DELETE FROM c", "INSERT INTO c (who) VALUES (77), (1), (2)"], *how)
    lite.erase(login="ada")
    assert lite.warehouse.rows("c") == [(1, 77), (3, 2)]


@pytest.mark.extended
def test_a_row_whose_source_is_gone_stays_tracked(pg):
    tracked(pg, COPY)
    pg.shop.run("DELETE FROM people WHERE id = 2")
    reload(pg)
    tracked(pg, "UPDATE b SET email = upper(email)")
    active_items(pg)
    pg.erase(login="kit")
    assert pg.warehouse.column("b", "id") == [1, 3]


@pytest.mark.extended
def test_a_revoked_row_that_may_be_untouched_is_not_deleted_in_name_only(lite):
    tracked(lite, COPY)
    revoke(lite, old := items_in(lite)["2"])
    change_kit(lite)
    tracked(lite, COPY_NEW)
    lite.ledger().revoked_items()
    assert statuses(lite, old) == ["REVOKED"]
    remove(lite, old)
    assert lite.warehouse.column("b", "id") == [1, 3]


@pytest.mark.extended
@pytest.mark.parametrize(
    ("kind", "sql", "left"), [("pg", COPY_NEW, [1, 3]), ("pg", REBUILD, [1, 2, 3]), ("lite", COPY_NEW, [1, 3])]
)
def test_a_writers_row_stays_its_own_unless_it_was_overwritten(request, kind, sql, left):
    rig = request.getfixturevalue(kind)
    (written,) = put(rig, [{"id": 2, "email": "written"}], "b")
    tracked(rig, sql)
    remove(rig, written)
    assert rig.warehouse.column("b", "id") == left


@pytest.mark.extended
def test_a_writer_that_comes_during_the_run_is_not_taken_for_overwritten(pg):
    session = begin(pg)
    pg.warehouse.run(COPY)
    (written,) = put(pg, [{"id": 2, "email": "written"}], "b")
    session.succeeded()
    remove(pg, written)
    assert pg.warehouse.column("b", "id") == [1, 3]


@pytest.mark.extended
def test_another_tracked_runs_update_is_no_evidence(pg):
    tracked(pg, COPY)
    change_kit(pg)
    session = begin(pg)
    tracked(pg, "UPDATE b SET id = id", SqlTable("shop", "people"), task="other")
    session.succeeded()
    pg.erase(login="kit")
    assert pg.warehouse.column("b", "id") == [1, 3]


def test_an_operator_that_fills_its_own_columns_shares_rows_with_a_writer(pg):
    scores = put(pg, [{"id": 1, "score": 10}, {"id": 2, "score": 20}], "scores")
    pg.warehouse.run("ALTER TABLE a ADD score integer")
    target = table("a", columns=["score"], on_revoke=Blank(["score"]))
    tracked(pg, "UPDATE a SET score = s.score FROM scores s WHERE s.id = a.id", SqlTable("warehouse", "scores"), target)
    remove(pg, scores[0])
    assert pg.warehouse.rows("a") == [(1, "ada", None), (2, "kit", 20), (3, "sam", None)]


def test_an_operator_whose_source_is_its_target_adds_nothing_and_loses_nothing(pg):
    before = items_in(pg, "a")
    for _ in range(2):
        tracked(pg, "UPDATE a SET email = upper(email)", A, table("a"))
    assert items_in(pg, "a") == before
    pg.erase(login="kit")
    assert pg.warehouse.column("a", "id") == [1, 3]


@pytest.mark.extended
def test_listing_the_target_in_reads_keeps_what_a_partial_update_leaves(pg):
    upsert = [COPY_NEW, "UPDATE b SET id = id"]
    tracked(pg, upsert, [A, B], B, ["id", "id"])
    change_kit(pg)
    tracked(pg, upsert, [A, B], B, ["id", "id"])
    pg.erase(login="kit")
    assert pg.warehouse.column("b", "id") == [1, 3]


@pytest.mark.extended
def test_a_writers_update_of_other_columns_during_the_run_is_no_evidence(pg):
    pg.warehouse.run("ALTER TABLE b ADD score integer")
    target, sql = table("b", columns=["email"], on_revoke="delete"), COPY_NEW.replace("INTO b", "INTO b (id, email)")
    tracked(pg, sql, A, target)
    change_kit(pg)
    tracked(pg, lambda: put(pg, [{"id": 2, "score": 1}], table("b", on_revoke=Blank(["score"]))), A, target)
    pg.erase(login="kit")
    assert pg.warehouse.column("b", "email") == ["ada", "sam", None]


def test_a_row_that_a_later_run_linked_first_still_gets_the_source_that_a_killed_run_read(lite):
    begin(lite, overwrites=False)
    lite.warehouse.run(COPY)
    change_kit(lite)
    tracked(lite, COPY_NEW, overwrites=False)
    lapse(lite)
    lite.erase(login="kit")
    assert lite.warehouse.column("b", "id") == [1, 3]
