"""Field lineage, and the tags that go along it."""

import pytest

from airflow_provider_dgs import DgsError, Files, SqlQuery, SqlTable
from tests.support.catalogs import EMAIL, PEOPLE_TABLE, catalog_of, found, sources, stored
from tests.support.dags import add_people

ID, COUNTRY = (f"{PEOPLE_TABLE},field={name}" for name in ("id", "country"))
NOTE = "database=shop,table=notes,field=note"
QUERIES = {
    "SELECT id, email AS x FROM people": {EMAIL: "copied"},
    "SELECT p.id, lower(p.EMAIL) || country AS x FROM people p;": {EMAIL: "computed", COUNTRY: "computed"},
    "WITH people AS (SELECT id, email AS a FROM main_people) SELECT id, a AS x FROM people": {
        "database=shop,table=main_people,field=email": "copied"
    },
    "SELECT * FROM (SELECT id, email AS x FROM people) q WHERE x <> 'secret'": {EMAIL: "copied"},
    "SELECT p.id, note AS x FROM people p JOIN notes n ON n.person = p.id": {NOTE: "copied"},
    "SELECT id, (SELECT max(note) FROM notes WHERE person = id) AS x FROM people": {NOTE: "computed"},
    "SELECT id, email AS x FROM people UNION ALL SELECT 9, note FROM notes": {EMAIL: "computed", NOTE: "computed"},
    "SELECT id, email AS x FROM people UNION ALL SELECT 9, 'a'": {EMAIL: "computed"},
    "SELECT id, count(*) AS x FROM people GROUP BY id": {},
    "SELECT id, 'a' AS x FROM people": {},
}


def renamed(rig, items, **options):
    return rig.transform(lambda row: {"id": row["id"], "contact": row["email"]}, items, **options)


@pytest.mark.extended
def test_sql_is_traced(shop, catalog):
    shop.shop.run(
        "CREATE TABLE notes (person integer, note text)",
        "INSERT INTO notes VALUES (1, 'n')",
        "CREATE VIEW main_people AS SELECT * FROM people",
    )
    traced = {}
    for number, sql in enumerate(QUERIES):
        shop.write(shop.read(SqlQuery("shop", sql)), f"t{number}")
        traced[sql] = sources(catalog, stored(f"t{number}", "x"))
    assert traced == QUERIES
    assert catalog.lineage(stored("t2", "x")).upstream[-1] == EMAIL
    assert "secret" not in repr(catalog.export())


def test_a_whole_row_and_untraceable_sql_are_inferred(new_rig, caplog):
    rig = add_people(new_rig("postgresql"))
    catalog = catalog_of(rig)
    for name, sql in {
        "whole": "SELECT id, CAST(to_json(p) AS text) AS x FROM people p",
        "starred": "SELECT id, CAST(row_to_json(p.*) AS text) AS x FROM people p",
        "nested": "SELECT id, CAST(to_json(q) AS text) AS x FROM (SELECT * FROM people) q",
        "unnested": "SELECT id, u.x FROM people, unnest(ARRAY[email]) AS u(x)",
        "lateral": "SELECT id, l.x FROM people p, LATERAL (SELECT upper(p.email) AS x) l",
        "relabelled": "SELECT id, x FROM people AS p(id, x, y)",
        "recursive": "WITH RECURSIVE r(id, x) AS (SELECT id, CAST(email AS text) FROM people "
        "UNION ALL SELECT id + 10, x FROM r WHERE id < 2) SELECT * FROM r",
    }.items():
        rig.write(rig.read(SqlQuery("shop", sql)), name)
        assert EMAIL in sources(catalog, stored(name, "x")), name
    assert set(sources(catalog, stored("whole", "x")).values()) == {"inferred"}
    assert "SELECT" not in caplog.text


def test_a_function_goes_by_name_unless_it_says_otherwise(small, notes):
    notes.tag(EMAIL, "pii")
    people = small.read("people")
    small.write(renamed(small, people), "silent")
    assert (sources(notes, stored("silent", "id")), sources(notes, stored("silent", "contact"))) == (
        {ID: "inferred"},
        {},
    )
    small.write(renamed(small, people, field_lineage={"contact": "email", "id": []}), "said")
    assert (sources(notes, stored("said", "id")), sources(notes, stored("said", "contact"))) == (
        {},
        {EMAIL: "computed"},
    )
    (edge,) = notes.lineage(EMAIL).edges
    assert edge.operations == ["transform: a function made contact from email", "write: wrote it"]
    for wrong in ({"contact": "emial"}, {"contcat": "email"}, ["email"]):
        with pytest.raises(DgsError, match="field_lineage"):
            renamed(small, people, field_lineage=wrong)


def test_a_tag_follows_at_once_and_leaves_with_its_source(shop, catalog):
    shop.write(renamed(shop, shop.read("people"), field_lineage={"contact": "email"}), "first")
    shop.write(shop.transform(dict, shop.read(SqlTable("warehouse", "first"))), "second")
    catalog.tag(EMAIL, "pii")
    (tag,) = (each for each in catalog.show(stored("second", "contact")).provenance if each.sort == "tag")
    assert (tag.scope, tag.source, tag.root, tag.inferred) == ("SYSTEM", stored("first", "contact"), EMAIL, True)
    assert catalog.lineage(EMAIL).downstream == [stored("first", "contact"), stored("second", "contact")]
    catalog.tag(PEOPLE_TABLE, "pii")
    catalog.untag(EMAIL, "pii")  # it still inherits it, so this blocks it
    assert found(catalog, "tags:pii", sort="name") == [PEOPLE_TABLE, stored("first", "id"), stored("second", "id")]
    catalog.untag(PEOPLE_TABLE, "pii")
    assert found(catalog, "tags:pii") == []


@pytest.mark.extended
def test_a_block_outlasts_later_runs_and_stops_the_tag(small, notes):
    def load():
        small.write(small.read("people"), "first")
        small.write(small.read(SqlTable("warehouse", "first")), "second")

    notes.tag(EMAIL, "pii")
    load()
    notes.untag(stored("first", "email"), "pii")
    load()
    assert found(notes, "tags:pii") == [EMAIL]
    notes.tag(stored("first", "email"), "pii")
    assert len(found(notes, "tags:pii")) == 3


@pytest.mark.extended
def test_a_cycle_does_not_keep_a_tag_alive_but_another_source_does(small, notes):
    small.write(small.read("people"), "a")
    small.write(small.read(SqlTable("warehouse", "a")), "b")
    small.write(small.read(SqlTable("warehouse", "b")), "a", task="back")
    for entity in (EMAIL, stored("b", "email")):
        notes.tag(entity, "pii")
    notes.untag(EMAIL, "pii")
    assert found(notes, "tags:pii", sort="name") == [stored("a", "email"), stored("b", "email")]
    notes.untag(stored("b", "email"), "pii")
    assert found(notes, "tags:pii") == []
    assert not [each for each in notes.show(stored("b", "email")).provenance if each.sort == "block"]


@pytest.mark.extended
def test_a_tag_stays_while_rows_from_its_source_may(shop, catalog):
    def load(made_from, **options):
        shop.write(renamed(shop, shop.read("people"), field_lineage={"contact": made_from}), "copy", **options)
        return catalog.show(stored("copy", "contact")).tags

    catalog.tag(EMAIL, "pii")
    assert [load("email"), load([]), load([], mode="replace"), load("email")] == [["pii"], ["pii"], [], ["pii"]]
    catalog.remove(PEOPLE_TABLE)
    assert catalog.tag(stored("copy"), "other").tags == ["other"]
    assert "pii" in catalog.show(stored("copy", "contact")).tags


def test_the_tags_are_there_even_if_the_write_fails(small, notes):
    notes.tag(EMAIL, "pii")
    small.warehouse.run("CREATE TABLE copy (id integer PRIMARY KEY CHECK (id < 3), email text, country text)")
    with pytest.raises(DgsError):
        small.write(small.read("people"), "copy", chunk_size=1)
    assert small.warehouse.column("copy", "id")
    assert notes.show(stored("copy", "email")).tags == ["pii"]


@pytest.mark.parametrize(
    ("propagate", "tags"),
    [
        (True, "class:a gold pii"),
        (False, ""),
        ("PII", "pii"),
        (["class:*", "pii"], "class:a pii"),
        (["!gold"], "class:a pii"),
    ],
)
def test_a_writer_chooses_what_propagates(small, notes, propagate, tags):
    notes.tag(EMAIL, "pii", "gold")
    notes.tag(PEOPLE_TABLE, properties={"vendor": "acme"})
    projected = {"vendor": "vendor", "rows_read": "source_rows", "absent": "absent"}
    small.write(small.read("people"), "copy", propagate=propagate, propagate_properties=projected)
    notes.tag(EMAIL, "class:a")
    assert notes.show(stored("copy", "email")).tags == tags.split()
    properties = notes.show(stored("copy")).properties
    assert [properties.get(name) for name in projected.values()] == ["acme", "4", None]


@pytest.mark.extended
def test_tags_cross_files_however_the_next_reader_names_them(small, notes, tmp_path):
    lake = tmp_path.resolve() / "lake"
    notes.tag(EMAIL, "pii")
    small.write(small.read("people"), Files(lake / "one/a.csv", key="id"))
    small.write(small.read("people"), Files(lake / "parts", format="jsonl", key="id"))
    (part,) = (lake / "parts").glob("part-*")
    for number, url in enumerate([lake / "one/a.csv", lake / "one", lake / "one/*.csv", lake / "parts", part]):
        small.write(small.read(Files(url)), f"t{number}")
        assert notes.show(stored(f"t{number}", "email")).tags == ["pii"], url
    (lake / "one/b.csv").write_text("id,email\n1,a\n")
    (lake / "other.csv").write_text("id,email\n1,a\n")
    small.write(small.read(Files(lake / "other.csv")), "unrelated")
    assert notes.show(stored("unrelated", "email")).tags == []


@pytest.mark.extended
def test_a_long_chain_of_clauses_is_traced(small, notes):
    clauses = "".join(f", c{n + 1} AS (SELECT a + b AS a, a - b AS b FROM c{n})" for n in range(16))
    sql = f"WITH c0 AS (SELECT id AS a, length(email) AS b FROM people){clauses} SELECT a AS id FROM c16 LIMIT 1"
    small.write(small.read(SqlQuery("shop", sql)), "copy")
    assert sources(notes, stored("copy", "id")) == {ID: "computed", EMAIL: "computed"}
