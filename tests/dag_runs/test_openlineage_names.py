"""Each kind of resource by the name that other OpenLineage producers give it."""

import pytest
from airflow.providers.openlineage.extractors import ExtractorManager
from airflow.sdk import task
from airflow.sdk.lineage import HookLineageCollector
from airflow.utils.state import TaskInstanceState

from airflow_provider_dgs import Files, PurgeTarget, SqlQuery, SqlTable, track
from airflow_provider_dgs.model.places import Location
from airflow_provider_dgs.operators import DgsPurgeOperator, DgsReaderOperator, DgsWriterOperator
from airflow_provider_dgs.stores import registry
from tests.support.dags import add_people, read, write
from tests.support.files import InBucket


def named(site, dag):
    """By task id, the inputs and outputs that the OpenLineage provider finds."""
    found = {}

    def note(context):
        ended = (context["dag_run"], context["task"], TaskInstanceState.SUCCESS, context["ti"])
        lineage = ExtractorManager().extract_metadata(*ended)
        found[context["ti"].task_id] = [(each.namespace, each.name) for each in (*lineage.inputs, *lineage.outputs)]

    for each in dag.tasks:
        each.on_success_callback = [note]
    site.run(dag)
    return found


def test_a_query_names_its_tables_and_mariadb_is_mysql(new_site):
    site = add_people(new_site("sqlite", "mariadb"))
    site.shop.run("CREATE TABLE lands (code varchar(2))", "INSERT INTO lands VALUES ('SE')")
    with site.dag() as dag:
        write(read(SqlQuery("shop", "SELECT id FROM people JOIN lands ON code = country")))
    found, shop = named(site, dag), site.shop.url
    server = f"mysql://{shop.host}:{shop.port}"
    assert sorted(found["read"]) == [(server, f"{shop.database}.{table}") for table in ("lands", "people")]
    assert found["write_people"] == [(server, f"{site.warehouse.url.database}.people")]


@pytest.mark.extended
def test_files_and_sqlite(shop, tmp_path):
    file = Files(str(tmp_path / "people.csv"), key="id")
    with shop.dag() as dag:
        DgsWriterOperator(task_id="write", items=read(), target=file) >> DgsReaderOperator(task_id="again", source=file)
    found = named(shop, dag)
    assert found["read"] == [(f"sqlite://{shop.shop.url.database}", "people")]
    assert found["write"] == found["again"] == [("file", str(tmp_path / "people.csv"))]


@pytest.mark.extended
@pytest.mark.parametrize("store", ["disk", "s3"])
def test_a_folder_has_one_name_for_its_writer_and_its_readers(request, shop, disk, store):
    area, name = disk, ("file", f"{disk.root}/out/people")
    if store == "s3":
        area = InBucket(bucket := request.getfixturevalue("new_bucket")())
        shop.connect(area.conn_id, bucket.connection())
        name = (f"s3://{bucket.name}", area.url.partition(bucket.name)[2][1:] + "out/people")
    with shop.dag() as dag:
        written = write(read(), area.target("out/people/", format="csv"), "write")
        written >> read(area.files("out/people"), "folder").operator
        written >> read(area.files("out/people/*.csv"), "pattern").operator
    found = named(shop, dag)
    assert found["write"] == found["folder"] == found["pattern"] == [name]


@pytest.mark.parametrize(
    ("path", "name"),
    [
        ("/out/people/", "/out/people"),
        ("/out/people/part-00003.dgs.csv", "/out/people"),
        ("/out/people/**/*.parquet", "/out/people"),
        ("/out/people/2026-0[1-6]/all.csv", "/out/people"),
        ("/out/people/{id}.pdf", "/out/people"),
        ("/out/people/day=1/country=SE/part-*.dgs.csv", "/out/people"),
        ("/out/people/day=*/", "/out/people"),
        ("/out/people/day=1", "/out/people"),
        ("/out/day=1/people/", "/out/day=1/people"),
        ("/out/people/day=1.csv", "/out/people/day=1.csv"),
        ("/day=1/", "/"),
        ("/*.csv", "/"),
    ],
)
def test_patterns_parts_and_partitions_are_named_by_their_folder(path, name):
    local, remote = Location("file", "", "", "file", path), Location("file", "", "lake", "s3", path)
    kind = registry.kind_of(local)
    assert kind.lineage_name(local, lambda: None) == ("file", name)
    assert kind.lineage_name(remote, lambda: None) == ("s3://lake", name[1:] or "/")


def test_an_iceberg_table_is_named_with_its_namespace():
    table = Location("iceberg", "", "", "sales", "orders")
    assert registry.kind_of(table).lineage_name(table, lambda: None) == ("iceberg", "sales.orders")


def test_a_tracked_function_joins_the_writers_and_readers_and_nothing_else_is_named(new_site, disk, monkeypatch):
    collector = HookLineageCollector()  # Airflow has one only where the OpenLineage provider is turned on
    monkeypatch.setattr("airflow.sdk.lineage.get_hook_lineage_collector", lambda: collector)
    site = add_people(new_site("sqlite", "postgresql", staging_url=str(disk.root / "staging")))
    table, folder, copy = SqlTable("warehouse", "people", key="id"), disk.target("out/", format="csv"), "copy/all.csv"

    @task
    def join():
        disk.put(copy, "id\n1\n")

    with site.dag() as dag:
        people = read(subjects={"email": "email"})
        joined = track(
            join(), reads=[table, disk.files("out/*.csv", key="id")], writes=disk.target(copy), on=["id", "id"]
        )
        [write(people, table), write(people, folder, "write")] >> joined >> read(disk.files(copy), "again").operator
        joined >> DgsPurgeOperator(task_id="purge", targets=PurgeTarget(disk.files("copy/"), subjects={"person": "id"}))
    found = named(site, dag)
    assert found["join"] == found["write_people"] + found["write"] + found["again"]
    assert (len(found["join"]), found["purge"], collector.has_collected) == (3, [], False)
