"""What readers, writers and the crawler record."""

from types import SimpleNamespace

import pytest

from airflow_provider_dgs import DgsError, Files, SqlTable
from airflow_provider_dgs.catalog.filling.crawling import crawl
from tests.support.catalogs import EMAIL, PEOPLE_TABLE, catalog_of, found, sources, stored
from tests.support.dags import PEOPLE, add_people


def test_readers_and_writers_record_schemas_counts_and_runs(shop, catalog):
    shards = shop.read("people", shards=2, run="first")
    for index, shard in enumerate(shards):
        shop.write(shard, "copy", run="first", map_index=index)
    source, target = catalog.show(PEOPLE_TABLE), catalog.show(stored("copy"))
    assert list(source.fields) == list(target.fields) == ["id", "email", "country"]
    assert (source.properties["rows_read"], target.properties["rows_written"]) == ("4", "4")
    assert (target.properties["last_run"], target.properties["type"]) == ("first", "table")
    assert [(use.access, use.task_id, use.runs) for use in catalog.lineage(stored("copy")).uses] == [
        ("write", "write", 1)
    ]
    assert catalog.lineage(PEOPLE_TABLE).downstream == [stored("copy")]
    assert found(catalog, "write", types="task") == ["dag=dag,task=write"]
    assert not any(email in repr(catalog.export()) for email in PEOPLE)


@pytest.mark.extended
def test_a_database_is_one_entity_through_any_connection(shop, catalog):
    shop.databases["replica"] = shop.shop
    catalog.tag("database=replica,table=people,field=email", "early")
    shop.read("people")
    shop.read(SqlTable("replica", "people"))
    catalog.tag("database=replica,table=people,field=email", "late")
    assert catalog.show(EMAIL).tags == ["early", "late"]
    assert found(catalog, "*", types="database") == ["database=shop"]
    add_people(SimpleNamespace(shop=shop.warehouse))
    shop.read(SqlTable("warehouse", "people"))
    assert catalog.show(stored("people", "email")).tags == []


def test_a_database_keeps_its_tags_when_its_connection_leads_elsewhere(shop, catalog):
    catalog.tag(EMAIL, "pii")
    shop.read("people")
    shop.databases["shop"] = restored = shop.new_store()
    add_people(SimpleNamespace(shop=restored))
    shop.write(shop.read("people"), "copy")
    assert catalog.show(stored("copy", "email")).tags == ["pii"]


def test_old_runs_are_pruned_and_the_latest_stays(shop, catalog):
    catalog.tag(EMAIL, "pii")
    for run, made_from in (("old", "email"), ("new", "country")):
        items = shop.transform(
            lambda row: {"id": row["id"], "x": "a"}, shop.read("people"), field_lineage={"x": made_from}
        )
        shop.write(items, "copy", run=run)
    catalog.tag("dag=dag,run=old", "checked")
    assert len(sources(catalog, stored("copy", "x"))) == 2
    assert list(sources(catalog, stored("copy", "x"), run_id="old")) == [EMAIL]
    assert [
        len(sources(catalog, stored("copy", "x"), **when)) for when in ({"since": "now-1h"}, {"until": "now-1h"})
    ] == [2, 0]
    for table, column in (("uses", "at"), ("changes", "at"), ("entities", "created_at")):
        shop.sql(f"UPDATE dgs_catalog_{table} SET {column} = {column} - 91 * 86400")
    shop.prune()
    assert list(sources(catalog, stored("copy", "x"))) == [f"{PEOPLE_TABLE},field=country"]
    assert (catalog.show(stored("copy", "x")).tags, found(catalog, "checked")) == (["pii"], [])
    assert catalog.history(routine=True).total_entries == catalog.history().total_entries


def test_the_crawler_describes_tables_and_views_and_notices_what_is_gone(sql_rig):
    rig, catalog = add_people(sql_rig), catalog_of(sql_rig)
    rig.shop.run(
        "CREATE VIEW mailing AS SELECT email AS address FROM people",
        "CREATE TABLE tmp_a (x integer)",
        "CREATE TABLE old (x integer)",
    )
    catalog.tag(EMAIL, "pii")
    assert crawl(rig.work(), "shop", ["tmp_*"], count_rows=True) == {"datasets": 3, "fields": 5}
    assert catalog.show(PEOPLE_TABLE).properties["rows"] == "4"
    assert catalog.show("database=shop,table=mailing,field=address").tags == ["pii"]
    rig.shop.run("DROP TABLE old", "ALTER TABLE people DROP COLUMN country")
    crawl(rig.work(), SqlTable("shop", "p*"), [], count_rows=False)
    assert found(catalog, "missing:true", sort="name") == ["database=shop,table=old", f"{PEOPLE_TABLE},field=country"]


def test_the_crawler_takes_every_schema_and_comments(new_rig):
    rig = add_people(new_rig("postgresql"))
    rig.shop.run(
        "CREATE SCHEMA sales", 'CREATE TABLE sales."Orders" (id integer)', "COMMENT ON TABLE people IS 'Our buyers'"
    )
    crawl(rig.work(), "shop", [], count_rows=False)
    catalog = catalog_of(rig)
    assert found(catalog, "*", types="table", sort="name") == ["database=shop,schema=sales,table=Orders", PEOPLE_TABLE]
    assert found(catalog, "buyers") == [PEOPLE_TABLE]


def test_the_crawler_describes_files_and_goes_on_after_a_bad_one(small, notes, tmp_path):
    lake = tmp_path.resolve() / "lake"
    for name, text in {
        "a.csv": "id,email\n1,x\n",
        "bad.parquet": "no",
        "events/day=1/x.jsonl": '{"kind": 1}\n',
        "events/day=2/x.jsonl": '{"user": 1}\n',
    }.items():
        (lake / name).parent.mkdir(parents=True, exist_ok=True)
        (lake / name).write_text(text)
    with pytest.raises(DgsError, match=r"(?s)1 could not be described.*bad.parquet"):
        crawl(small.work(), Files(lake), [], count_rows=False)
    assert list(notes.show(f"file={lake}/a.csv").fields) == ["id", "email"]
    events = notes.show(f"folder={lake}/events")
    assert (list(events.fields), events.properties["files"]) == (["kind", "day", "user"], "2")
    assert crawl(small.work(), Files(lake), ["bad.*"], count_rows=False)["datasets"] == 2


def test_a_reader_adds_metadata_to_each_record(small, notes, tmp_path):
    (folder := tmp_path.resolve() / "in").mkdir()
    for name in "ab":
        (folder / f"{name}.csv").write_text(f"id,v\n{name},1\n")
    notes.tag(f"folder={folder}", properties={"Vendor": "acme"})
    added = {"file": "file_name", "path": "file_path", "at": "ingest_time", "run": "run_id", "by": "property:vendor"}
    rows = small.items(small.read(Files(folder), add_fields=added, run="today"))
    assert [(row["file"], row["path"], row["run"], row["by"]) for row in rows] == [
        (f"{name}.csv", f"{folder}/{name}.csv", "today", "acme") for name in "ab"
    ]
    assert rows[0]["at"].tzinfo
    for wrong, words in (
        ({"email": "run_id"}, "has already"),
        ({"x": "file_name"}, "no Files"),
        ({"x": "y"}, "one of"),
    ):
        with pytest.raises(DgsError, match=words):
            small.read("people", add_fields=wrong)


def test_endless_keys_do_not_fill_the_catalog(small, notes, tmp_path, monkeypatch):
    monkeypatch.setattr("airflow_provider_dgs.catalog.recording.MAX_FIELDS", 5)
    (file := tmp_path.resolve() / "a.jsonl").write_text("".join(f'{{"k\\u0000{n}": 1}}\n' for n in range(20)))
    small.read(Files(file), chunk_size=3)
    assert notes.children(f"file={file}").total_entries == 5


def test_files_that_are_history_are_pruned(small, notes, tmp_path):
    lake = tmp_path.resolve()
    for name in ("old", "tagged"):
        (lake / f"{name}.csv").write_text("id\n1\n")
        small.read(Files(lake / f"{name}.csv"))
    small.write(small.read("people"), Files(lake / "live.csv", key="id"))
    notes.tag(f"file={lake}/tagged.csv,field=id", "kept")
    for table, column in (("uses", "at"), ("entities", "created_at")):
        small.sql(f"UPDATE dgs_catalog_{table} SET {column} = {column} - 91 * 86400")
    small.prune()
    assert [each.name for each in notes.children(f"folder={lake}").entries] == ["live.csv", "tagged.csv"]


def test_a_mysql_connection_names_each_of_its_databases(new_rig):
    rig = add_people(new_rig("sqlite", "mariadb"))
    rig.warehouse.run("CREATE TABLE people (id integer)")
    catalog = catalog_of(rig)
    catalog.tag(EMAIL, "pii")
    rig.read(SqlTable("shop", f"{rig.warehouse.url.database}.people"))
    rig.read("people")
    assert found(catalog, "*", types="database", sort="name") == [
        "database=shop",
        f"database=shop.{rig.warehouse.url.database}",
    ]
    assert catalog.show(EMAIL).properties["type"] == "varchar"
