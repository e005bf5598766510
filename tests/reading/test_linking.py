"""Reading a written place makes the stored item a parent."""

import pytest

from airflow_provider_dgs import Blank, SqlQuery, SqlTable, Status
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.stores.sql.read import SqlSource

PEOPLE = SqlTable("warehouse", "people")
ORDERS = SqlTable("warehouse", "orders")
NAMES = SqlTable("warehouse", "names", key=["name"], columns=["name"])


def load(rig):
    rig.shop.run(
        "CREATE TABLE people (id integer, name varchar(20))",
        "INSERT INTO people VALUES (1, 'kit'), (2, 'sam')",
        "CREATE TABLE orders (id integer, person integer)",
        "INSERT INTO orders VALUES (1, 2), (2, 1)",
    )
    rig.write(rig.read("people", subjects={"user": "name"}), "people")
    rig.write(rig.read("orders", subjects={"order": "id"}), "orders")
    return rig


@pytest.fixture
def loaded(sql_rig):
    return load(sql_rig)


def names_after_erasing(rig, handle, **subjects):
    rig.write(handle, NAMES, context=handle["context"])
    rig.erase(**subjects or {"user": "kit"})
    return rig.warehouse.column("names", "name")


@pytest.mark.extended
def test_erasure_follows_rows_through_a_table_even_if_the_key_is_not_read(loaded):
    handle = loaded.read(SqlTable("warehouse", "people", columns=["name"]))
    assert loaded.items(handle)[0].keys() == {"name", "dgsId"}
    assert names_after_erasing(loaded, handle) == ["sam"]


def test_a_table_is_known_by_where_it_is_and_not_by_its_connection(loaded):
    loaded.databases["alias"] = loaded.warehouse
    assert names_after_erasing(loaded, loaded.read(SqlTable("alias", "PEOPLE"))) == ["sam"]


def test_rows_that_no_task_wrote_are_new_data(loaded):
    loaded.warehouse.run("INSERT INTO people (id, name) VALUES (3, 'noor')")
    assert names_after_erasing(loaded, loaded.read(PEOPLE), user=["kit", "sam"]) == ["noor"]


def test_a_revoked_row_that_is_not_yet_deleted_is_dropped(loaded):
    loaded.ledger().erase({"user": "kit"})
    assert [item["name"] for item in loaded.items(loaded.read(PEOPLE))] == ["sam"]


@pytest.mark.extended
def test_a_key_that_is_the_item_id_links_too(loaded):
    loaded.write(loaded.read(PEOPLE), SqlTable("warehouse", "log", dgs_id_column="dgsId"))
    assert names_after_erasing(loaded, loaded.read(SqlTable("warehouse", "log"))) == ["sam"]


def test_another_contexts_rows_need_a_decision(loaded):
    with pytest.raises(InvalidError, match=r"context 'crm'.*dgs.context.*link.*ignore"):
        loaded.read(PEOPLE, context="ads")


@pytest.mark.sampled
@pytest.mark.parametrize(("choice", "left"), [("link", ["sam"]), ("ignore", ["kit", "sam"])])
def test_other_contexts_says_whether_revocation_crosses_over(loaded, choice, left):
    assert names_after_erasing(loaded, loaded.read(PEOPLE, context="ads", other_contexts=choice)) == left


@pytest.mark.extended
@pytest.mark.parametrize(
    "source",
    [
        SqlQuery("warehouse", "SELECT name FROM people"),
        SqlQuery("warehouse", "WITH people AS (SELECT 1 AS n) SELECT n, (SELECT max(id) FROM orders) AS m FROM people"),
        SqlQuery("warehouse", "SELECT name FROM outer_view"),
        SqlTable("warehouse", "outer_view"),
    ],
)
def test_a_source_that_hides_tracked_tables_must_say_what_it_derives_from(loaded, source):
    loaded.warehouse.run(
        "CREATE VIEW inner_view AS SELECT * FROM people", "CREATE VIEW outer_view AS SELECT name FROM inner_view"
    )
    with pytest.raises(InvalidError, match="derives_from"):
        loaded.read(source)


def test_a_column_that_is_named_like_a_tracked_table_needs_nothing(loaded):
    assert loaded.read(SqlQuery("warehouse", "SELECT 1 AS people, 'FROM people' AS text"))["count"] == 1


def test_derives_from_may_be_empty(loaded):
    handle = loaded.read(SqlQuery("warehouse", "SELECT name FROM people", derives_from=[]))
    assert names_after_erasing(loaded, handle) == ["kit", "sam"]


@pytest.mark.extended
@pytest.mark.parametrize("subjects", [{"user": "kit"}, {"order": 2}])
def test_a_join_derives_from_each_table(loaded, subjects):
    sql = 'SELECT o.id, p.id AS "people.id", p.name FROM orders o JOIN people p ON p.id = o.person'
    handle = loaded.read(SqlQuery("warehouse", sql, derives_from=[PEOPLE, ORDERS]))
    assert names_after_erasing(loaded, handle, **subjects) == ["sam"]


@pytest.mark.extended
@pytest.mark.parametrize("selected", ["p.name", "o.id, p.name", "o.*, p.name"])
def test_the_key_must_be_selected_and_be_the_tables_own(loaded, selected):
    sql = f"SELECT {selected} FROM orders o JOIN people p ON p.id = o.person"
    with pytest.raises(InvalidError, match="does not select its key column 'id'"):
        loaded.read(SqlQuery("warehouse", sql, derives_from=[PEOPLE]))


def test_one_column_cannot_be_the_key_of_two_tables_that_are_not_joined_on_it(loaded):
    sql = "SELECT * FROM (SELECT o.id, p.name FROM orders o JOIN people p ON p.id = o.person) AS j"
    with pytest.raises(InvalidError, match=r"people\.id"):
        loaded.read(SqlQuery("warehouse", sql, derives_from=[PEOPLE, ORDERS]))


@pytest.mark.extended
@pytest.mark.parametrize("join", ["ON p.id = o.id", "USING (id)"])
def test_one_column_is_the_key_of_two_tables_that_are_joined_on_it(loaded, join):
    sql = f"SELECT o.id, p.name FROM orders o JOIN people p {join}"
    assert names_after_erasing(loaded, loaded.read(SqlQuery("warehouse", sql, derives_from=[PEOPLE, ORDERS]))) == [
        "sam"
    ]


@pytest.mark.extended
def test_an_outer_join_without_a_match_has_no_parent_there(loaded):
    sql = "SELECT o.id, p.name FROM people p LEFT JOIN orders o ON o.person = p.id AND p.id = 1"
    assert names_after_erasing(
        loaded, loaded.read(SqlQuery("warehouse", sql, derives_from=[ORDERS])), order=[1, 2]
    ) == ["sam"]


@pytest.mark.extended
def test_a_partition_is_read_as_part_of_its_table(new_rig):
    rig = new_rig("postgresql")
    rig.warehouse.run(
        "CREATE TABLE people (id integer, name text) PARTITION BY RANGE (id)",
        "CREATE TABLE early PARTITION OF people DEFAULT",
    )
    assert names_after_erasing(load(rig), rig.read(SqlTable("warehouse", "early"))) == ["sam"]


@pytest.mark.extended
def test_a_retained_row_stays_retained_when_it_is_read_again(loaded):
    loaded.write(loaded.transform(lambda item: item, loaded.read(PEOPLE), retain=True), "report")
    loaded.erase(user="kit")
    for source in (
        SqlTable("warehouse", "report"),
        SqlQuery("warehouse", "SELECT * FROM report", derives_from=[SqlTable("warehouse", "report")]),
    ):
        assert list(loaded.ledger().statuses(loaded.ids(loaded.read(source))).values()) == [Status.RETAINED] * 2


@pytest.mark.extended
def test_a_retained_row_does_not_shelter_what_it_is_joined_to(loaded):
    loaded.write(loaded.transform(lambda item: item, loaded.read(ORDERS), retain=True), "report")
    sql = 'SELECT r.id, p.id AS "people.id", p.name FROM report r JOIN people p ON p.id = r.person'
    handle = loaded.read(SqlQuery("warehouse", sql, derives_from=[SqlTable("warehouse", "report"), PEOPLE]))
    assert names_after_erasing(loaded, handle) == ["sam"]


def after_fetching(monkeypatch, action):
    """Do something once, between a reader's fetch and its registration."""
    fetch = SqlSource.fetch

    def fetch_then_act(*arguments):
        monkeypatch.setattr(SqlSource, "fetch", fetch)
        tables = list(fetch(*arguments))
        action()
        yield from tables

    monkeypatch.setattr(SqlSource, "fetch", fetch_then_act)


@pytest.mark.extended
def test_a_row_that_is_erased_after_it_was_fetched_is_no_new_root(loaded, monkeypatch):
    after_fetching(monkeypatch, lambda: (loaded.erase(user="kit"), loaded.prune()))
    assert [item["name"] for item in loaded.items(loaded.read(PEOPLE))] == ["sam"]
    assert loaded.warehouse.column("people", "name") == ["sam"]
    assert loaded.sql("SELECT count(*) FROM dgs_tombstones") == [(0,)]


def test_a_row_that_is_overwritten_after_it_was_fetched_still_derives_from_the_old_item(loaded, monkeypatch):
    newer = SqlQuery("shop", "SELECT 1 AS id, 'noor' AS name")
    after_fetching(monkeypatch, lambda: loaded.write(loaded.read(newer), "people"))
    assert names_after_erasing(loaded, loaded.read(PEOPLE)) == ["sam"]
    assert loaded.warehouse.column("people", "name") == ["noor", "sam"]


def test_a_query_whose_table_becomes_tracked_while_it_runs_is_refused(rig, monkeypatch):
    rig.warehouse.run("CREATE TABLE people (id integer, name text)", "INSERT INTO people VALUES (1, 'kit')")
    after_fetching(monkeypatch, lambda: load(rig))
    with pytest.raises(InvalidError, match="derives_from"):
        rig.read(SqlQuery("warehouse", "SELECT name FROM people"))


@pytest.mark.extended
def test_a_retained_row_does_not_shelter_the_item_that_drove_the_query(loaded):
    loaded.write(loaded.transform(lambda item: item, loaded.read(ORDERS), retain=True), "report")
    sql = "SELECT id, :name AS name FROM report WHERE person = :id"
    source = SqlQuery("warehouse", sql, derives_from=[SqlTable("warehouse", "report")])
    assert names_after_erasing(loaded, loaded.read(source, items=loaded.read(PEOPLE))) == ["sam"]


def test_a_retained_column_does_not_shelter_the_rest_of_its_row(loaded):
    loaded.warehouse.run(
        "CREATE TABLE crm (id integer, name varchar(20), score integer)",
        "INSERT INTO crm VALUES (1, 'kit', NULL), (2, 'sam', NULL)",
    )
    scores = loaded.transform(lambda item: {"id": item["id"], "score": 1}, loaded.read(ORDERS), retain=True)
    loaded.write(scores, SqlTable("warehouse", "crm", key=["id"], on_revoke=Blank(["score"])))
    assert names_after_erasing(loaded, loaded.read(SqlTable("warehouse", "crm"), subjects={"user": "name"})) == ["sam"]


@pytest.mark.sampled
@pytest.mark.parametrize("selected", ["a.id, b.name", "*"])
def test_a_row_made_of_two_rows_of_one_table_is_refused(loaded, selected):
    sql = f"SELECT {selected} FROM people a JOIN people b ON a.id <> b.id"
    with pytest.raises(InvalidError, match="two rows of 'people'"):
        loaded.read(SqlQuery("warehouse", sql, derives_from=[PEOPLE]))


@pytest.mark.extended
def test_a_table_may_be_compared_with_itself(loaded):
    sql = "SELECT a.id, a.name FROM people a WHERE a.id <= (SELECT max(b.id) FROM people b)"
    assert names_after_erasing(loaded, loaded.read(SqlQuery("warehouse", sql, derives_from=[PEOPLE]))) == ["sam"]


def test_a_tracked_table_that_derives_from_leaves_out_is_warned_of(loaded, caplog):
    sql = "SELECT o.id, p.name FROM orders o JOIN people p ON p.id = o.person"
    loaded.read(SqlQuery("warehouse", sql, derives_from=[ORDERS]))
    assert "people, so erasing its rows will not reach" in caplog.text


def test_a_table_that_could_be_read_through_its_parent_is_no_target(new_rig):
    rig = new_rig("postgresql")
    rig.warehouse.run("CREATE TABLE base (id integer, name text)", "CREATE TABLE people () INHERITS (base)")
    with pytest.raises(InvalidError, match="inherits from another table"):
        load(rig)
