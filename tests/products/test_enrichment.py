"""What enrichment writes into the templates."""

import pytest

from airflow_provider_dgs import SqlQuery, SqlTable
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.sensitivity.detection import detect
from tests.support.catalogs import EMAIL, PEOPLE_TABLE, catalog_of, stored
from tests.support.dags import add_people
from tests.support.products import enriched

PEOPLE, CODES = stored("people"), "database=shop,table=countries,field=code"


def tag(rig, entity, template="data_resource"):
    return catalog_of(rig).show(entity).templates.get(template)


def test_counts_size_sensitivity_and_standardization(sql_rig):
    rig = add_people(sql_rig)
    rig.write(rig.read("people"), "people")
    rig.warehouse.run("INSERT INTO people (id) VALUES (5)", "UPDATE people SET country = 'se' WHERE id = 1")
    rig.warehouse.run("CREATE VIEW codes AS SELECT country FROM people")
    rig.shop.run("CREATE TABLE countries (code varchar(2))", "INSERT INTO countries VALUES ('SE'), ('DE'), (NULL)")
    catalog_of(rig).tag(stored("people", "country"), properties={"standard": CODES})
    asked = enriched(rig, "database=warehouse")
    assert tag(rig, "database=warehouse", "data_product")["number_data_resources"] == 2
    found = tag(rig, PEOPLE)
    assert 0.001 < found.pop("size") < 0.1
    assert found.pop("recent_data_update")
    assert found == {"data_sensitivity": "Personal_Identifiable_Information", "num_fields": 3, "num_records": 5}
    assert tag(rig, stored("people", "email"), "data_sensitivity")["sensitive_field"] is True
    assert tag(rig, stored("people", "id"), "data_sensitivity") is None
    assert tag(rig, stored("people", "country"), "data_standardization") == {"degree": 0.75}
    assert (tag(rig, stored("codes"))["num_records"], "size" in tag(rig, stored("codes"))) == (5, False)
    assert "75.0%" in asked["body"]
    assert "ada@" not in asked["body"] + str(catalog_of(rig).export())


def test_a_schema_with_a_partitioned_table(new_rig):
    rig = new_rig("sqlite", "postgresql")
    rig.warehouse.run(
        'CREATE SCHEMA "Sales"',
        'CREATE TABLE "Sales"."a.b" (n integer) PARTITION BY RANGE (n)',
        'CREATE TABLE "Sales".part PARTITION OF "Sales"."a.b" DEFAULT',
        'INSERT INTO "Sales"."a.b" SELECT generate_series(1, 30000)',
        "CREATE TABLE elsewhere (n integer)",
    )
    enriched(rig, "database=warehouse,schema=Sales")
    found = tag(rig, "database=warehouse,schema=Sales,table=a.b")
    assert (found["num_records"], found["data_sensitivity"], round(found["size"])) == (30_000, "Public_Information", 1)
    assert tag(rig, "database=warehouse,schema=Sales", "data_product")["number_data_resources"] == 1


def test_a_folder_of_files(small, tmp_path):
    (lake := tmp_path / "lake").mkdir()
    (lake / "cards.csv").write_text("card,country\n" + "4111 1111 1111 1111,SE\n5555 5555 5555 4444,XX\n" * 5)
    for day in (1, 2):
        (lake / f"visits/day={day}").mkdir(parents=True)
        (lake / f"visits/day={day}/a.jsonl").write_text('{"pages": 3}\n' * 20)
    (codes := tmp_path / "codes.csv").write_text("code,name\nSE,Sweden\n")
    catalog_of(small).tag(f"file={lake}/cards.csv,field=country", properties={"standard": f"file={codes},field=code"})
    enriched(small, f"folder={lake}")
    cards = tag(small, f"file={lake}/cards.csv")
    assert (cards["num_records"], cards["size"]) == (10, (lake / "cards.csv").stat().st_size / 1e6)
    assert cards["data_sensitivity"] == "Sensitive_Personal_Identifiable_Information"
    assert tag(small, f"file={lake}/cards.csv,field=country", "data_standardization") == {"degree": 0.5}
    assert tag(small, f"folder={lake}/visits")["num_records"] == 40


def test_a_folder_that_is_not_utf_8_has_its_encoding_as_a_property(small, tmp_path):
    (lake := tmp_path / "lake").mkdir()
    (lake / "people.csv").write_text("id,name\n1,Łukasz\n", "cp1250")
    catalog_of(small).tag(f"folder={lake}", properties={"encoding": "cp1250"})
    enriched(small, f"folder={lake}")
    assert tag(small, f"file={lake}/people.csv")["num_records"] == 1


def test_an_empty_table_is_not_called_public(small):
    small.warehouse.run("CREATE TABLE notes (body text)")
    assert "not known" in enriched(small, stored("notes"))["body"]
    assert "data_sensitivity" not in tag(small, stored("notes"))


def flags(rig, table):
    enriched(rig, stored(table))
    return [name for name, value in tag(rig, stored(table)).items() if name.startswith("global_id") and value]


@pytest.mark.extended
def test_global_ids_follow_copies_but_not_computations(small):
    catalog_of(small).tag(f"{PEOPLE_TABLE},field=id", "global_id:customer")
    for table, columns in {"second": "id AS id", "summed": "id + 1 AS id", "without": "email AS id"}.items():
        query = SqlQuery("warehouse", f"SELECT {columns} FROM people", derives_from=[])
        small.write(small.read(query), table, task=table)
    assert [flags(small, table) for table in ("people", "second")] == [["global_id_customer"]] * 2
    assert flags(small, "summed") == flags(small, "without") == []


def test_a_flag_on_a_source_is_inherited_too(small):
    catalog_of(small).attach(PEOPLE_TABLE, "data_resource", {"global_id_account": True})
    assert flags(small, "people") == ["global_id_account"]
    catalog_of(small).attach(PEOPLE_TABLE, "data_resource", {"global_id_account": False})
    assert flags(small, "people") == []


def test_a_reviewers_corrections_survive_and_counts_are_refreshed(small):
    catalog = catalog_of(small)
    catalog.tag(stored("people", "id"), "global_id:customer", "global_id:ship")
    assert "has no global_id_ship" in enriched(small, PEOPLE)["body"]
    changes = {"global_id_customer": None, "global_id_location": True, "data_sensitivity": "Personal_Information"}
    catalog.attach(PEOPLE, "data_resource", changes | {"num_records": 1})
    for _ in range(2):
        asked = enriched(small, PEOPLE)
        assert {name: tag(small, PEOPLE).get(name) for name in changes} == changes
    assert tag(small, PEOPLE)["num_records"] == 4
    assert "Personal_Identifiable_Information was found" in asked["body"]


def test_a_standard_must_be_a_field_without_personal_data(small):
    catalog_of(small).tag(EMAIL, "pii")
    for standard, words in {
        "countries": "KEY=VALUE",
        PEOPLE_TABLE: "not a field",
        f"{PEOPLE_TABLE},field=nothing": "no column",
        EMAIL: "holds personal data",
    }.items():
        catalog_of(small).tag(stored("people", "email"), properties={"standard": standard})
        with pytest.raises(InvalidError, match=words):
            enriched(small, PEOPLE)


def test_names_stay_text_in_the_review(small):
    small.warehouse.run('CREATE TABLE "a|b` [x](http://example.test)" (n integer)')
    body = enriched(small, "database=warehouse", business_owner="**a**\n# b")["body"]
    assert "| `` a\N{BROKEN BAR}b` [x](http://example.test) `` | 0 |" in body
    assert "` **a** # b, data@example.test `" in body


@pytest.mark.extended
def test_what_enrichment_filled_in_does_not_outlast_a_reset(small):
    small.warehouse.run("CREATE TABLE notes (body text)", "INSERT INTO notes VALUES ('kit@example.test')")
    enriched(small, "database=warehouse")
    small.warehouse.run("UPDATE notes SET body = 'fine'")
    assert tag(small, stored("notes", "body"), "data_sensitivity")["sensitive_field"] is True
    assert detect(small.work(), SqlTable("warehouse", "notes"), reset=True).table_class == "public"
