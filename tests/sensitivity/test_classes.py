"""What detection makes of tables, files and batches, and what the catalog then says."""

import pytest

from airflow_provider_dgs import Files, SqlQuery, SqlTable
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.sensitivity.detection import detect
from tests.support.catalogs import PEOPLE_TABLE, catalog_of

PEOPLE = SqlTable("shop", "people")
FOUND = {"id": [], "name": ["person_name"], "email": ["email"], "town": [], "comment1": []}


def create(rig):
    rig.shop.run(
        "CREATE TABLE people (id int PRIMARY KEY, name text, email text, town text, comment1 text)",
        """INSERT INTO people VALUES (1, 'Maria Lopez', 'maria@example.test', 'Austin', 'Fast delivery'),
           (2, 'John Miller', 'jm@example.test', 'Berlin', 'Order 4471-220 came on 2024-03-01'),
           (3, 'Anna Kowalska', NULL, 'Paris', NULL)""",
    )


@pytest.fixture
def rig(new_rig):
    create(rig := new_rig("sqlite"))
    return rig


def said(rig, field=None, entity=PEOPLE_TABLE):
    shown = catalog_of(rig).show(entity + f",field={field}" * bool(field), scope="SYSTEM")
    keys = ("col_class", "detected", "suggested_subject", "tbl_class")
    return {name: value for name, value in shown.properties.items() if name in keys}


def test_findings_become_properties(sql_rig):
    create(sql_rig)
    assert detect(sql_rig.work(), PEOPLE).columns == FOUND
    assert said(sql_rig) == {"tbl_class": "sensitive"}
    assert said(sql_rig, "email") == {"col_class": "sensitive", "detected": "email", "suggested_subject": "email"}
    assert said(sql_rig, "name") == {"col_class": "sensitive", "detected": "person_name"}
    assert said(sql_rig, "comment1") == {"col_class": "public"}


@pytest.mark.extended
def test_a_column_stays_sensitive_until_a_reset(rig):
    detect(rig.work(), PEOPLE)
    rig.shop.run("INSERT INTO people (id, comment1) VALUES (4, 'Mail kit@example.test or call (212) 555-0188.')")
    assert detect(rig.work(), PEOPLE).columns["comment1"] == ["email", "phone"]
    rig.shop.run("DELETE FROM people WHERE id = 4")
    assert detect(rig.work(), PEOPLE).columns["comment1"] == ["email", "phone"]
    assert said(rig, "comment1") == {"col_class": "sensitive", "detected": "email, phone"}
    assert detect(rig.work(), PEOPLE, reset=True).columns == FOUND
    assert said(rig, "comment1") == {"col_class": "public"}


def test_a_field_that_is_tagged_as_personal_is_not_public(rig):
    catalog_of(rig).tag(f"{PEOPLE_TABLE},field=town", "pii")
    catalog_of(rig).tag(f"{PEOPLE_TABLE},field=id", "subject:customer")
    catalog_of(rig).attach(f"{PEOPLE_TABLE},field=comment1", "data_sensitivity", {"sensitive_field": True})
    classes = detect(rig.work(), PEOPLE).column_classes
    assert (classes["town"], classes["comment1"], classes["id"]) == ("sensitive", "sensitive", "public")


def test_nothing_is_public_without_evidence(rig, caplog):
    rig.shop.run("CREATE TABLE things (id int, note text, blank text, scan blob)")
    things = SqlTable("shop", "things")
    result = detect(rig.work(), things)
    assert result.columns == {"id": [], "note": [], "blank": [], "scan": []}
    assert (set(result.column_classes.values()), result.table_class) == ({None}, None)
    rig.shop.run("INSERT INTO things VALUES (1, NULL, ' ', x'ffd8ff'), (2, NULL, 'N/A', x'6f6b')")
    result = detect(rig.work(), things)
    assert (result.column_classes, result.table_class) == (dict.fromkeys(result.columns) | {"id": "public"}, None)
    assert "too little to judge 'note', 'blank', 'scan'" in caplog.text
    rig.shop.run("DELETE FROM things", "INSERT INTO things VALUES (1, 'ok', 'ok', x'6f6b')")
    assert detect(rig.work(), things).table_class == "public"
    rig.shop.run("UPDATE things SET scan = x'ffd8ff'")
    assert detect(rig.work(), things).column_classes["scan"] is None


def test_part_of_a_table_shows_only_what_is_sensitive(rig):
    result = detect(rig.work(), SqlTable("shop", "people", where="id = 1"))
    assert (result.column_classes["email"], result.column_classes["town"]) == ("sensitive", None)
    rig.shop.run("CREATE TABLE copied AS SELECT * FROM people")
    result = detect(rig.work(), SqlTable("shop", "copied", columns=["town"]))
    assert (result.column_classes, result.table_class) == ({"town": "public"}, None)


def test_a_dropped_column_no_longer_counts(rig):
    detect(rig.work(), PEOPLE)
    rig.shop.run("ALTER TABLE people DROP COLUMN name", "ALTER TABLE people DROP COLUMN email")
    assert detect(rig.work(), PEOPLE).table_class == "public"


def test_columns_that_the_catalog_takes_for_one_share_the_worse_class(new_rig):
    rig = new_rig("sqlite", "postgresql")
    rig.shop.run('CREATE TABLE people ("Note" text, note text)', "INSERT INTO people VALUES ('a@example.test', 'ok')")
    assert detect(rig.work(), PEOPLE).column_classes == {"Note": "sensitive", "note": "sensitive"}


def test_postgres_types(new_rig):
    rig = new_rig("sqlite", "postgresql")
    rig.shop.run(
        """CREATE TABLE people AS SELECT inet '203.0.113.9' AS seen, date '1980-05-17' AS dob, now() AS at,
           ARRAY['x', 'a@example.test'] AS cc, jsonb '{"owner": {"lastName": "Okafor"}, "n": [1]}' AS extra,
           4111111111111111::numeric AS n, 2125550188::float8 AS phone, TRUE AS ok, interval '1 day' AS took,
           time '12:00' AS t, point(1, 2) AS p, 'NaN'::float8 AS nan,
           uuid '6f1c2a9e-4b7d-4e38-9a05-d3c8b1f27e64' AS uid"""
    )
    result = detect(rig.work(), PEOPLE)
    assert {name: kinds for name, kinds in result.columns.items() if kinds} == {
        "seen": ["ip_address"],
        "dob": ["birth_date"],
        "cc": ["email"],
        "extra": ["person_name"],
        "n": ["card"],
        "phone": ["phone"],
    }
    assert [name for name, own in result.column_classes.items() if own is None] == ["nan"]
    assert "suggested_subject" not in said(rig, "cc")


@pytest.mark.extended
def test_a_folder_is_one_dataset_with_the_fields_of_all_its_files(rig, tmp_path):
    (folder := tmp_path / "lake").mkdir()
    (folder / "a.jsonl").write_text('{"id": 1}\n' * 2000 + '{"id": 2, "late": "a@example.test"}\n')
    (folder / "b.csv").write_text("id;note\n3;fine\n")
    assert detect(rig.work(), Files(folder)).columns == {"id": [], "note": [], "late": ["email"]}
    (entry,) = catalog_of(rig).search("tbl_class:sensitive").entries
    assert (entry.entity.endswith("lake/"), said(rig, "note", entry.entity)) == (True, {"col_class": "public"})


def test_a_batch_or_a_query_is_kept_with_the_task(rig):
    assert detect(rig.work(), rig.read("people")).columns == FOUND
    assert detect(rig.work(), SqlQuery("shop", "SELECT town AS email FROM people")).columns == {"email": []}
    assert said(rig, entity="dag=dag,task=task") == {"tbl_class": "public"}
    assert said(rig) == {}


@pytest.mark.parametrize(
    ("source", "options", "message"),
    [
        ("people", {}, "one SqlTable"),
        ([PEOPLE], {}, "use expand"),
        ({"table": "people"}, {}, "conn_id"),
        ({"conn_id": "shop", "table": "people", "colour": 1}, {}, "not valid"),
        (SqlTable("shop", "absent"), {}, "no table"),
        (SqlTable("shop", "people", columns=["absent"]), {}, "no column"),
        (Files(".", format="bytes"), {}, "has none"),
        (PEOPLE, {"sample_rows": 0}, "sample_rows must be"),
    ],
)
def test_bad_input_is_refused(rig, source, options, message):
    with pytest.raises(InvalidError, match=message):
        detect(rig.work(), source, **options)
