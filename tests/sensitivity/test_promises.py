"""On a PostgreSQL table and on each kind of file: a person's word stands, and no value is left anywhere."""

import json
import logging
from types import SimpleNamespace

import pyarrow as pa
import pyarrow.csv
import pyarrow.parquet
import pytest

from airflow_provider_dgs import DgsError, Files, SqlTable
from airflow_provider_dgs.catalog.filling.crawling import crawl
from airflow_provider_dgs.sensitivity.detection import detect
from tests.support.catalogs import PEOPLE_TABLE, catalog_of
from tests.support.snapshots import contents

ROW = {
    "name": "Marisol Quintanilla",
    "email": "mquint@example.test",
    "phone": "+44 20 7946 0958",
    "card": "4111 1111 1111 1111",
    "iban": "GB82WEST12345698765432",
    "ssn": "219-09-9999",
    "ip": "203.0.113.77",
    "address": "742 Evergreen Terrace",
    "dob": "1961-08-04",
    "note": "Write to zed@example.test",
    "town": "Tegucigalpa",
}


@pytest.fixture(params=["postgresql", "csv", "jsonl", "parquet", "folder"])
def data(request, new_rig, tmp_path):
    if (kind := request.param) == "postgresql":
        rig = new_rig("postgresql")
        rig.shop.run("CREATE TABLE people AS SELECT " + ", ".join(f"'{v}'::text AS {k}" for k, v in ROW.items()))
        return SimpleNamespace(rig=rig, source=SqlTable("shop", "people"), entity=PEOPLE_TABLE, above="database=shop")
    (folder := tmp_path.resolve() / "lake").mkdir()
    file = folder / f"people.{'csv' if kind == 'folder' else kind}"
    if kind == "jsonl":
        file.write_text(json.dumps(ROW) + "\n")
    else:
        (pa.parquet.write_table if kind == "parquet" else pa.csv.write_csv)(pa.Table.from_pylist([ROW]), file)
    source, entity = (folder, f"folder={folder}/") if kind == "folder" else (file, f"file={file}")
    return SimpleNamespace(rig=new_rig("sqlite"), source=Files(source), entity=entity, above=f"folder={folder.parent}/")


def run(data, **options):
    return detect(data.rig.work(), data.source, **options)


@pytest.mark.extended
def test_no_value_is_stored_logged_or_returned(data, caplog, capfd):
    with caplog.at_level(logging.DEBUG):
        result = run(data)
    assert [name for name, kinds in result.columns.items() if not kinds] == ["town"]
    everything = f"{contents(data.rig.ledger_database)} {caplog.text} {capfd.readouterr()} {result}".lower()
    assert "birth_date" in everything
    assert "read 1 rows" in everything
    pieces = [*ROW.values(), "quintanilla", "example.test", "evergreen"]
    assert [each for each in pieces if each.lower() in everything] == []


@pytest.mark.extended
def test_a_persons_class_survives_and_counts_for_the_dataset(data):
    catalog, found = catalog_of(data.rig), run(data).columns
    for field in ROW.keys() - {"town"}:
        catalog.tag(f"{data.entity},field={field}", properties={"col_class": "Public"})
    crawl(data.rig.work("crawl"), data.source, [], count_rows=False)
    for result in (run(data), run(data, reset=True)):
        assert (set(result.column_classes.values()), result.table_class) == ({"public"}, "public")
        assert result.columns == found
    catalog.tag(f"{data.entity},field=town", properties={"col_class": "sensitive"})
    assert (run(data).column_classes["town"], run(data).table_class) == ("sensitive", "sensitive")
    catalog.tag(data.entity, properties={"tbl_class": "public"})
    assert run(data).table_class == "public"
    catalog.untag(f"{data.entity},field=email", properties=["col_class"])
    assert catalog.show(f"{data.entity},field=email").properties["col_class"] == "sensitive"


@pytest.mark.extended
def test_an_inherited_class_is_kept_unless_it_would_open_a_finding(data):
    catalog = catalog_of(data.rig)
    run(data)
    catalog.tag(data.above, properties={"col_class": "sensitive", "tbl_class": "sensitive"})
    result = run(data)
    assert {*result.column_classes.values(), result.table_class} == {"sensitive"}
    catalog.tag(data.above, properties={"col_class": "public", "tbl_class": "public"})
    result = run(data)
    assert (result.column_classes["email"], result.table_class) == ("sensitive", "sensitive")
    changes = catalog.history().total_entries
    run(data)
    assert catalog.history().total_entries == changes


@pytest.mark.sampled
def test_coverage_has_the_findings_that_no_one_overruled(data):
    catalog = catalog_of(data.rig)
    run(data)
    (gap,) = catalog.coverage().entries
    assert gap.fields == sorted(ROW.keys() - {"town"})
    assert (gap.detected["note"], gap.detected["dob"], gap.subjects) == (["email"], ["birth_date"], {})
    assert gap.suggested_subjects == {"email": ["email"], "phone": ["phone"], "national_id": ["ssn"]}
    catalog.tag(f"{data.entity},field=email", "subject:email")
    catalog.tag(f"{data.entity},field=phone", properties={"col_class": "public"})
    catalog.tag(f"{data.entity},field=name", "pii", properties={"col_class": "public"})
    (gap,) = catalog.coverage().entries
    assert (gap.subjects, gap.suggested_subjects) == ({"email": ["email"]}, {"national_id": ["ssn"]})
    assert ("phone" in gap.fields, "name" in gap.fields, "name" in gap.detected) == (False, True, False)


@pytest.mark.sampled
@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        *(("a.csv", f"Kit,{ROW[each]}\nLou,x\n", "header") for each in ("email", "phone", "card", "iban")),
        ("a.jsonl", '{"id": 1}\n{"mquint@example.test": 2}\n', "itself personal data"),
        ("a.jsonl", '{"id": 1}\n{"email": mquint@example.test}\n', "ine 2"),
        ("a.parquet", "mquint@example.test", "Parquet"),
    ],
)
def test_a_refusal_shows_and_keeps_no_value(new_rig, tmp_path, name, text, message):
    rig = new_rig("sqlite")
    (file := tmp_path / name).write_text(text)
    with pytest.raises(DgsError, match=message) as caught:
        detect(rig.work(), Files(file))
    assert not any(each in f"{caught.value} {contents(rig.ledger_database)}" for each in ROW.values())
