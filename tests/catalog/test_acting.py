"""What tags do: mask, name subjects, and lead to the purger."""

import json
from types import SimpleNamespace

import pytest

from airflow_provider_dgs import DgsError, Files, SqlQuery, SqlTable
from airflow_provider_dgs.catalog.filling.crawling import crawl
from airflow_provider_dgs.erasure.purge import jobs
from airflow_provider_dgs.filtering.criteria import parse
from airflow_provider_dgs.model.purges import Job
from airflow_provider_dgs.pipeline.filter import apply_filter
from tests.support.catalogs import EMAIL, MASK, PEOPLE_TABLE, found, stored
from tests.support.dags import PEOPLE, add_people

ID = f"{PEOPLE_TABLE},field=id"


def filtered(rig, items, *criteria):
    rig.core.filters.replace("tester", parse(list(criteria or [MASK])))
    return apply_filter(rig.work("filter"), items, "mask", "ALLOW")[0].model_dump()


def test_one_rule_masks_every_tagged_field(shop, catalog, caplog):
    items = shop.read(SqlQuery("shop", "SELECT id, email AS a, upper(email) AS b, country FROM people"))
    assert shop.items(filtered(shop, items))[0]["a"] == PEOPLE[0]
    assert "no field has that tag" in caplog.text
    catalog.tag(EMAIL, "PII")  # the batch is staged already
    shop.write(filtered(shop, items), "copy")
    assert shop.warehouse.rows("copy")[0] == (1, "x", "x", "SE")
    assert (
        "filter: masked by the filter mask by the tag pii" in catalog.lineage(stored("copy", "a")).edges[0].operations
    )


def test_a_tag_criterion_that_fits_no_field_decides_nothing(small, notes):
    base = {"filterID": "mask", "type": "*"}
    criteria = [{**base, "cardinality": 0, "tag": "absent", "action": action} for action in ("DISCARD", "ALLOW")]
    criteria += [
        {**base, "cardinality": 1, "tag": "class:*", "action": "REMOVE"},
        {**base, "cardinality": 2, "tag": "n", "min": 3, "action": "DISCARD"},
    ]
    notes.tag(EMAIL, "class:high")
    notes.tag(ID, "n")
    rows = small.items(filtered(small, small.read("people"), *criteria))
    assert [(row["id"], "email" in row) for row in rows] == [(1, False), (2, False)]
    with pytest.raises(DgsError, match="in place of 'source'"):
        parse({**MASK, "source": "email"})


def test_rules_reach_fields_that_a_function_has_just_made(small, notes):
    notes.configure({"rules": [{"field": "*_phone", "tags": "pii"}]})
    items = small.transform(lambda row: {"id": row["id"], "home_phone": "555"}, small.read("people"))
    assert {row["home_phone"] for row in small.items(filtered(small, items))} == {"x"}


def test_a_tag_on_part_of_a_nested_field(small, notes, tmp_path):
    (file := tmp_path.resolve() / "a.jsonl").write_text(
        json.dumps({"id": 1, "user": {"mail": "a", "plan": "b"}}) + "\n"
    )
    notes.tag(f"folder={file.parent},field=user.mail", "pii")
    items = small.transform(dict, small.read(Files(file)))
    assert small.items(filtered(small, items))[0]["user"] == {"mail": "x", "plan": "b"}


@pytest.mark.extended
def test_a_reader_takes_its_subjects_from_tags(shop, catalog):
    catalog.tag(EMAIL, "subject:email", "identifies")
    catalog.tag(ID, "subject:person", "identifies")
    shop.write(shop.read("people"), "whole")
    shop.write(shop.read(SqlQuery("shop", "SELECT id, country FROM people")), "by_link")
    shop.write(shop.read(SqlQuery("shop", "SELECT id + 0 AS id, email AS address FROM people")), "renamed")
    shop.write(shop.read("people", subjects={}), "opted_out")
    shop.erase(email=PEOPLE[0])
    assert [shop.warehouse.column(table, "id")[0] for table in ("whole", "by_link", "renamed", "opted_out")] == [
        2,
        2,
        2,
        1,
    ]


@pytest.mark.extended
def test_a_computed_value_is_never_taken_for_the_subject(small, notes, caplog):
    notes.tag(ID, "subject:person")
    small.write(small.read(SqlQuery("shop", "SELECT id + 1 AS id FROM people")), "shifted")
    assert f"{ID} is tagged as a subject, but is not read as it is" in caplog.text
    small.write(small.transform(lambda row: {"id": row["id"] + 1}, small.read("people", subjects={})), "same_name")
    small.write(small.read("people"), "copied")
    assert found(notes, "tags:subject*") == [ID]
    for table in ("shifted", "same_name"):
        small.write(small.read(SqlTable("warehouse", table)), f"{table}_again")
    small.erase(person=2)
    assert [small.warehouse.column(f"{table}_again", "id") for table in ("shifted", "same_name")] == [[2, 3, 4, 5]] * 2


def test_coverage_lists_what_no_erasure_reaches_until_it_is_purged(shop, catalog):
    shop.shop.run(
        "CREATE TABLE calls (phone text)", "CREATE TABLE cards (number text)", "CREATE VIEW seen AS SELECT * FROM calls"
    )
    crawl(shop.work(), "shop", [], count_rows=False)
    catalog.tag(EMAIL, "pii", "subject:email")
    catalog.tag("database=shop,table=calls", "pii")
    catalog.attach("database=shop,table=cards,field=number", "data_sensitivity", {"sensitive_field": True})
    shop.write(shop.read("people"), "copy")
    report = catalog.coverage()
    assert (report.personal, report.tracked, report.purged, report.uncovered) == (4, 1, 0, 3)
    assert [(each.fields, each.subjects) for each in report.entries] == [
        (["phone"], {}),
        (["number"], {}),
        (["email"], {"email": ["email"]}),
    ]

    shop.erase(email=PEOPLE[0])
    jobs.purge(shop.work("purge"), Job.of(targets=SqlTable("shop", "people")), preview=False, recheck=False)
    assert shop.shop.column("people", "email") == PEOPLE[1:]
    assert (catalog.coverage().purged, catalog.coverage().total_entries) == (1, 2)
    assert "dgs purge unregister 1" in catalog.untag(EMAIL, "subject:email").warnings[0]


def test_identifies_never_links_two_people(small, notes, caplog):
    small.shop.run(
        "ALTER TABLE people ADD COLUMN referrer text", f"UPDATE people SET referrer = '{PEOPLE[3]}' WHERE id = 1"
    )
    notes.tag(EMAIL, "subject:email", "identifies")
    notes.tag(ID, "subject:person", "identifies")
    small.read(SqlQuery("shop", "SELECT a.email, b.id FROM people a JOIN people b ON b.id = a.id + 1"))
    assert "The tag identifies of 'email', 'id' is not used" in caplog.text
    notes.tag(f"{PEOPLE_TABLE},field=referrer", "subject:email")
    small.write(small.read("people"), "copy")
    small.erase(person=1)
    small.erase(email=PEOPLE[1])
    assert small.warehouse.column("copy", "id") == [3, 4]


@pytest.mark.extended
def test_a_view_has_the_subjects_of_what_it_selects_now(small, notes):
    notes.tag(ID, "subject:person")
    small.shop.run("CREATE TABLE vendors (id integer)", "INSERT INTO vendors VALUES (1)")
    for table in ("people", "vendors"):
        small.shop.run("DROP VIEW IF EXISTS v", f"CREATE VIEW v AS SELECT id FROM {table}")
        small.write(small.read("v"), table)
    small.erase(person=1)
    assert [small.warehouse.column(table, "id") for table in ("people", "vendors")] == [[2, 3, 4], [1]]


def test_a_join_with_using_does_not_shift_the_columns(shop, catalog):
    shop.shop.run("CREATE TABLE lands (country varchar(2), name text)", "INSERT INTO lands VALUES ('SE', 'Sweden')")
    catalog.tag(EMAIL, "pii")
    row = shop.items(filtered(shop, shop.read(SqlQuery("shop", "SELECT * FROM people JOIN lands USING (country)"))))[0]
    assert [name for name, value in row.items() if value == "x"] == ["email"]


@pytest.mark.sampled
@pytest.mark.parametrize("tagged", ["file={}/in/a.csv", "folder={}/in", "file={}/in/a.csv,field=Mail"])
def test_a_tag_on_a_file_applies_when_its_folder_is_read(small, notes, tmp_path, tagged):
    (lake := tmp_path.resolve() / "lake").joinpath("in").mkdir(parents=True)
    (lake / "in/a.csv").write_text("mail\nkit\n")
    assert "No task has seen" in notes.tag(tagged.format(lake), "pii").warnings[0]
    for url in (lake, lake / "*/*.csv", lake / "in/*.csv"):
        assert small.items(filtered(small, small.read(Files(url))))[0]["mail"] == "x", url


def test_one_files_subject_is_not_taken_for_its_folders(small, notes, tmp_path, caplog):
    (lake := tmp_path.resolve() / "lake").mkdir()
    (lake / "a.csv").write_text("id\n1\n")
    notes.tag(f"file={lake}/a.csv,field=id", "subject:person")
    small.read(Files(lake))
    assert "Tag that field of the folder" in caplog.text
    assert small.ledger().erase({"person": 1}).matched == 0


def test_a_nested_tag_passes_through_a_view(small, notes):
    small.shop.run(
        "CREATE TABLE docs (doc text)",
        """INSERT INTO docs VALUES ('{"mail": "a"}')""",
        "CREATE VIEW v AS SELECT doc AS d FROM docs",
    )
    notes.tag("database=shop,table=docs,field=doc.mail", "pii")
    assert small.items(filtered(small, small.read("v")))[0]["d"] == '{"mail": "x"}'


def test_both_databases_stay_masked_when_one_of_two_connections_moves(small, notes):
    small.databases["replica"] = small.shop
    notes.tag(EMAIL, "pii")
    staged = [small.read(SqlTable(conn_id, "people")) for conn_id in ("shop", "replica")]
    small.databases["shop"] = add_people(SimpleNamespace(shop=small.new_store())).shop
    for items in (small.read("people"), small.read(SqlTable("replica", "people")), *staged):
        assert small.items(filtered(small, items))[0]["email"] == "x"


def test_a_write_of_nothing_and_a_tag_without_fields_leave_gaps(small, notes):
    small.write(small.read(SqlTable("shop", "people", where="id < 0")), "copy")
    notes.tag(stored("copy", "email"), "pii")
    notes.tag(PEOPLE_TABLE, "pii", inherit=False)
    notes.tag("folder=/unseen", "pii")
    assert [each.fields for each in notes.coverage().entries] == [["*"], ["email"], ["*"]]
