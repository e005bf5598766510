"""Which rows of a tracked operator's target an erasure reaches."""

import logging

import psycopg
import pytest
import sqlalchemy as sa

from airflow_provider_dgs import Blank, SqlTable, Status
from airflow_provider_dgs.model.errors import InvalidError, RetryableError
from tests.support.tracking import COPY, REBUILD, A, B, begin, items_in, load_people, open_runs, tracked
from tests.support.writing import put, remove, revoke, statuses, table


@pytest.mark.extended
def test_erasure_reaches_the_copy_and_nothing_else(sql_rig, caplog):
    rig = load_people(sql_rig)
    with caplog.at_level(logging.INFO):
        tracked(rig, [COPY, "INSERT INTO b VALUES (9, 'kit')"])
    assert "3 got new items, of which 0 are revoked and await deletion; 1 match no tracked copy" in caplog.text
    child = items_in(rig)["2"]
    assert rig.ledger().history([child])[0].parents == [rig.people[1]]
    assert statuses(rig, child) == ["STORED"]
    rig.erase(login="kit")
    assert rig.warehouse.rows("b") == [(1, "ada"), (3, "sam"), (9, "kit")]
    assert statuses(rig, rig.people[1], child) == ["DELETED", "DELETED"]
    assert open_runs(rig) == []


@pytest.mark.extended
def test_a_join_goes_with_either_source_and_one_source_row_takes_many(lite):
    orders = put(lite, [{"id": n, "person": person} for n, person in enumerate([1, 2, 2, 3, 3], 1)], "orders")
    tracked(
        lite,
        """CREATE TABLE sales AS SELECT o.id + 100 AS n, o.id AS sale, a.id AS who, email
           FROM orders o JOIN a ON a.id = person""",
        [A, SqlTable("warehouse", "orders")],
        SqlTable("warehouse", "sales", key="n"),
        [{"who": "id"}, {"sale": "id"}],
    )
    lite.erase(login="kit")
    remove(lite, orders[3])
    assert lite.warehouse.rows("sales", "sale, email") == [(1, "ada"), (5, "sam")]


@pytest.mark.extended
def test_a_composite_key_is_matched_by_name_and_not_by_position(lite):
    rows = [{"x": 1, "y": 2}, {"x": 2, "y": 1}]
    first, _ = put(lite, rows, table("pairs", key=["y", "x"]))
    copy = "CREATE TABLE c AS SELECT x AS q, y AS p FROM pairs"
    tracked(lite, copy, SqlTable("warehouse", "pairs"), table("c", key=["p", "q"]), {"p": "y", "q": "x"})
    remove(lite, first)
    assert lite.warehouse.rows("c") == [(2, 1)]


@pytest.mark.extended
def test_a_table_that_is_created_under_a_folded_name_is_found(pg):
    tracked(pg, "CREATE TABLE Fresh AS SELECT * FROM a", A, table("Fresh"))
    pg.erase(login="kit")
    assert pg.warehouse.column("fresh", "id") == [1, 3]


def test_only_keys_telling_columns_and_a_sample_leave_the_database(sql_rig):
    rig, sent = load_people(sql_rig), []
    rig.warehouse.run("ALTER TABLE b ADD note varchar(9)")
    engine = rig.engine

    def watched(conn_id):
        sa.event.listen(made := engine(conn_id), "before_cursor_execute", lambda *call: sent.append(call[2]))
        return made

    rig.engine = watched
    with pytest.MonkeyPatch.context() as patch:  # COPY goes past SQLAlchemy
        copy = psycopg.Cursor.copy
        patch.setattr(psycopg.Cursor, "copy", lambda own, text: sent.append(str(text)) or copy(own, text))
        tracked(rig, "INSERT INTO b SELECT id, email, 'n' FROM a")
    assert len(items_in(rig)) == 3
    (scan,) = [text for text in sent if "dgs_blank" in text]
    assert "*" not in scan
    assert "note" not in scan
    assert all("LIMIT" in text for text in sent if "note" in text)


@pytest.mark.extended
def test_rows_of_retained_sources_stay_retained_unless_another_source_goes_in(lite):
    lite.ledger().set_status(lite.people[:2], Status.RETAINED)
    (other,) = put(lite, [{"id": 2}], "c")
    tracked(lite, COPY, [A, SqlTable("warehouse", "c")], B, ["id", "id"])
    assert statuses(lite, *(items_in(lite)[place] for place in "123")) == ["RETAINED", "STORED", "STORED"]
    lite.erase(login="ada")
    remove(lite, other)
    assert lite.warehouse.column("b", "email") == ["ada", "sam"]


@pytest.mark.extended
def test_blank_applies_and_a_blanked_row_is_left_alone(sql_rig):
    rig = load_people(sql_rig)
    put(rig, [{"id": 2}], "c")
    how = [A, SqlTable("warehouse", "c")], table("b", on_revoke=Blank({"email": "gone%"})), ["id", "id"]
    tracked(rig, COPY, *how)
    rig.erase(login="kit")
    tracked(rig, "SELECT 1", *how)
    assert rig.warehouse.rows("b") == [(1, "ada"), (2, "gone%"), (3, "sam")]
    assert sorted(items_in(rig)) == ["1", "3"]


@pytest.mark.sampled
@pytest.mark.parametrize(("key", "problem"), [("NULL", "NULL"), ("1", "repeated")])
def test_a_row_without_a_usable_key_keeps_its_source_from_deleted_until_it_is_mended(lite, key, problem):
    lite.warehouse.run("CREATE TABLE c (n bigint, who bigint)")
    how = A, table("c", key="n"), {"who": "id"}
    with pytest.raises(InvalidError, match=f"key 'n' is {problem}"):
        tracked(lite, f"INSERT INTO c VALUES (1, 1), ({key}, 2), (3, 3), (NULL, 77)", *how)
    lite.erase(login="kit")
    assert lite.warehouse.column("a", "id") == [1, 3]
    assert statuses(lite, lite.people[1]) == ["REVOKED"]
    with pytest.raises(RetryableError, match="not all linked"):
        lite.prune()

    lite.warehouse.run("UPDATE c SET n = 2 WHERE who = 2")
    lite.delete()
    assert lite.warehouse.column("c", "who") == [1, 3, 77]
    assert (statuses(lite, lite.people[1]), open_runs(lite)) == (["DELETED"], [])


def test_a_corrected_task_links_what_its_wrong_arguments_could_not(lite):
    create = "CREATE TABLE IF NOT EXISTS c AS SELECT id AS n, id AS who, 7 AS lot FROM a"
    with pytest.raises(InvalidError, match="no column 'woh'"):
        tracked(lite, create, A, table("c", key="n"), {"woh": "id"})
    lite.erase(login="kit")
    with pytest.raises(InvalidError, match="is repeated"):
        tracked(lite, create, A, table("c", key="lot"), {"who": "id"})
    tracked(lite, create, A, table("c", key="n"), {"who": "id"})
    lite.delete()
    assert (lite.warehouse.column("c", "who"), open_runs(lite)) == ([1, 3], [])


@pytest.mark.extended
def test_an_operator_that_fails_halfway_has_its_rows_linked(sql_rig):
    rig = load_people(sql_rig)

    def operator():
        rig.warehouse.run(f"{COPY} WHERE id < 3")
        raise ZeroDivisionError

    with pytest.raises(ZeroDivisionError):
        tracked(rig, operator)
    assert open_runs(rig) == []
    rig.erase(login="kit")
    assert rig.warehouse.rows("b") == [(1, "ada")]


@pytest.mark.extended
def test_a_row_of_an_item_that_was_revoked_already_is_deleted(lite):
    revoke(lite, lite.people[1])
    tracked(lite, COPY)
    assert statuses(lite, items_in(lite)["2"]) == ["REVOKED"]
    lite.delete()
    assert lite.warehouse.column("b", "id") == [1, 3]


def test_another_context_must_be_linked_or_ignored_on_purpose(lite):
    with pytest.raises(InvalidError, match="written in context 'crm'"):
        begin(lite, context="sales")
    tracked(lite, COPY, context="sales", other_contexts="ignore")
    assert items_in(lite) == {}
    tracked(lite, REBUILD, context="sales", other_contexts="link")
    lite.erase(login="kit")
    assert lite.warehouse.column("b", "id") == [1, 3]


def test_an_untracked_source_and_a_target_that_never_appears_are_reported(lite, caplog):
    tracked(lite, "SELECT 1", SqlTable("shop", "people"))
    assert "has no tracked copies" in caplog.text
    with pytest.raises(InvalidError, match="does not exist"):
        tracked(lite, COPY, A, table("bee"))
    assert open_runs(lite) == []


def test_what_could_link_the_wrong_rows_is_refused_before_the_operator_runs(pg):
    put(pg, [{"id": "007"}], "codes")
    put(pg, [{"x": 1, "y": 2}], table("pairs", key=["x", "y"]))
    pg.warehouse.run(
        "CREATE VIEW v AS SELECT * FROM a",
        "CREATE TABLE numbered (id serial, email text)",
        "CREATE TABLE orders (id integer, person_id integer, weight real)",
    )
    for message, arguments in {
        "may be its own": (A, table("numbered")),
        "may be its own, and": (A, table("orders")),
        "cannot store the key": (SqlTable("warehouse", "codes"), B, "id"),
        "is real": (A, table("orders"), {"weight": "id"}),
        "on leads to 'x'": (SqlTable("warehouse", "pairs"), B, {"id": "x"}),
        "on leads to 'email'": (A, B, "email"),
        "has no column 'person_id'": (A, table("orders"), "person_id"),
        "has no column 'who'": (A, B, {"who": "id"}),
        "names the view": (SqlTable("warehouse", "v"), B),
        "has no table": (SqlTable("warehouse", "nowhere"), B),
        "because it is a view": (A, table("v")),
        "Say what revocation does": (A, table("orders", columns=["person_id"]), {"person_id": "id"}),
        "under the key 'id'": (A, table("a", key="email"), "id"),
    }.items():
        with pytest.raises(InvalidError, match=message):
            begin(pg, *arguments)
    assert open_runs(pg) == []
