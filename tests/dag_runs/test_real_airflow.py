"""What only Airflow's real processes show: log files, the API, asset triggers, and a task that is killed."""

import json
import shutil
from contextlib import ExitStack
from pathlib import Path
from types import SimpleNamespace

import pytest
from cryptography.hazmat.primitives.ciphers.aead import AESGCM

from airflow_provider_dgs.ledger.keyring import Sealer
from airflow_provider_dgs.ledger.ledger import Ledger
from airflow_provider_dgs.ledger.settings import LedgerSettings
from airflow_provider_dgs.records.tables import unpack
from tests.support import databases, products
from tests.support.airflow_cluster import Cluster
from tests.support.catalogs import catalog_of, found, stored
from tests.support.rig import Rig
from tests.support.statsd import listening

MARKER = "zq7marker4x"
EMAIL = f"{MARKER}@example.test"
OTHER = "bystander@example.test"


@pytest.fixture(scope="module")
def world(postgres_url, tmp_path_factory):
    folder = tmp_path_factory.mktemp("cluster")
    home, staging, files = folder / "home", folder / "staging", folder / "ledger"
    for each in (home / "dags", staging, files):
        each.mkdir(parents=True)
    shutil.copy(Path(databases.__file__).with_name("cluster_dags.py"), home / "dags")
    (folder / "marker").write_text(EMAIL)
    with ExitStack() as stack:
        metadata, ledger, products_ledger, shop, warehouse = (
            stack.enter_context(databases.create("postgresql", postgres_url, folder)) for _ in range(5)
        )
        lite, lite_ledger, files_ledger = (
            stack.enter_context(databases.create("sqlite", None, place)) for place in (folder, folder, files)
        )
        for each in (lite_ledger, files_ledger):
            Rig(each, None).close()  # as `dgs init` would, since a task makes no SQLite ledger
        shop.run(
            "CREATE TABLE people (id integer, email text)",
            f"INSERT INTO people VALUES (1, '{EMAIL}'), (2, '{OTHER}')",
            "CREATE TABLE guests AS SELECT generate_series(1, 4) AS id",
        )
        warehouse.run(
            "CREATE TABLE checked (id integer PRIMARY KEY, email text CHECK (id > 1))",
            "CREATE TABLE mistyped (id integer PRIMARY KEY, email uuid)",
        )
        connections = {
            "DGS_DEFAULT": ledger.connection("dgs"),
            "DGS_SQLITE": lite_ledger.connection("dgs"),
            "DGS_FILES": files_ledger.connection("dgs", staging_url=str(staging)),
            "DGS_PRODUCTS": products_ledger.connection("dgs"),
            "SHOP": shop.connection(),
            "WAREHOUSE": warehouse.connection(),
            "LITE": lite.connection(),
        }
        variables = {f"AIRFLOW_CONN_{name}": value for name, value in connections.items()}
        statsd = stack.enter_context(listening())
        variables |= {
            "AIRFLOW__METRICS__STATSD_ON": "True",
            "AIRFLOW__METRICS__STATSD_HOST": "127.0.0.1",
            "AIRFLOW__METRICS__STATSD_PORT": str(statsd.port),
            "AIRFLOW__OPENLINEAGE__TRANSPORT": json.dumps({"type": "file", "log_file_path": str(home / "lineage")}),
            "AIRFLOW__OPENLINEAGE__EXECUTION_TIMEOUT": "120",
        }
        cluster = stack.enter_context(
            Cluster(home, metadata, variables | {"MARKER_FILE": str(folder / "marker")}).running()
        )
        yield SimpleNamespace(
            cluster=cluster,
            statsd=statsd,
            shop=shop,
            ledger=ledger,
            files_ledger=files_ledger,
            products_ledger=products_ledger,
            staging=staging,
            warehouse=warehouse,
            lite=lite,
        )


def contents(world):
    """Yields (place, text) for everything that Airflow and the ledgers keep, with staged chunks decoded."""
    cluster = world.cluster
    for name, database in (("airflow", cluster.database), ("ledger", world.ledger)):
        own = "pg_tables WHERE schemaname NOT IN ('pg_catalog', 'information_schema')"
        for schema, table in database.rows(own, "schemaname, tablename"):
            yield f"{name}.{table}", repr(database.run(f'SELECT * FROM {schema}."{table}"'))
    in_ledger = Sealer(*world.ledger.column("datagovernancesystem.dgs_ledger", "id"), databases.SECRET)
    in_files = Sealer(*world.files_ledger.column("dgs_ledger", "id"), databases.SECRET)
    for (data,) in world.ledger.run("SELECT data FROM datagovernancesystem.dgs_chunks WHERE data IS NOT NULL"):
        yield "chunk in the ledger", repr(unpack(in_ledger.unseal(data)).to_pylist())
    for batch, name, key in world.files_ledger.rows("dgs_chunks WHERE object IS NOT NULL", "batch, object, object_key"):
        plain = AESGCM(in_files.unseal(key)).decrypt(bytes(12), (world.staging / batch / name).read_bytes(), None)
        yield "chunk in a file", repr(unpack(plain).to_pylist())
    for folder in (cluster.home, world.staging, Path(world.files_ledger.url.database).parent):
        yield from ((str(file), file.read_bytes().decode("latin-1")) for file in folder.rglob("*") if file.is_file())


def places_with(text, world):
    return {place for place, found in contents(world) if text in found.lower() or text.encode().hex() in found}


def messages(cluster, dag_id, task_id):
    """What the operator itself logged."""
    return [record["event"] for record in cluster.log(dag_id, task_id) if ".operators." in record.get("logger", "")]


def test_an_erased_value_is_left_nowhere(world):
    cluster = world.cluster
    assert cluster.run("marked") == "failed"
    failed = {name for name, (state, _) in cluster.tasks("marked").items() if state != "success"}
    assert failed == {"checked", "mistyped", "stumble", "bad_where", "bad_parameters"}
    assert world.warehouse.column("by_email", "email") == [OTHER, EMAIL]

    # The search sees into each kind of place. Even now, only staging has the value.
    assert places_with(MARKER, world) == {"chunk in the ledger", "chunk in a file"}
    assert places_with(databases.SECRET, world) == set()
    assert "airflow.xcom" in places_with("dgs_handle", world)
    assert "airflow.rendered_task_instance_fields" in places_with("by_email", world)
    assert any("task_id=checked" in place for place in places_with("checkviolation", world))
    assert any("task_id=stumble" in place for place in places_with("valueerror", world))

    for conn_id, maintenance in (("dgs_default", "dgs_maintenance"), ("dgs_files", "maintain_dgs_files")):
        cluster.airflow("dgs", "erase", "--conn-id", conn_id, "--subject", f"email={EMAIL}")
        assert cluster.run(maintenance) == "success"
    assert world.warehouse.column("by_email", "email") == [OTHER]
    assert places_with(MARKER, world) == set()
    assert "chunk in the ledger" in places_with(OTHER, world)
    assert messages(cluster, "marked", "annotate")[-1] == "Transforming done: 2 in, 2 out, 0 dropped as revoked."


def test_a_revocation_starts_maintenance_and_the_logs_end_with_counts(world):
    cluster = world.cluster
    assert cluster.run("revoking") == "success"
    triggered = "dag_run WHERE dag_id = 'dgs_maintenance' AND run_type = 'asset_triggered'"
    (run_id,) = cluster.wait_for("maintenance to start", lambda: cluster.database.column(triggered, "run_id"))
    assert cluster.finish("dgs_maintenance", run_id) == "success"
    assert world.warehouse.column("guests", "id") == world.warehouse.column("late", "id") == [3, 4]

    assert messages(cluster, "revoking", "read")[-1] == "Reading done: 2 in, 2 out, 0 dropped as revoked."
    assert messages(cluster, "revoking", "late")[-1].startswith("Writing done: 4 in, 2 out, 2 dropped as revoked.")
    assert messages(cluster, "revoking", "revoke")[-1].startswith("Setting REVOKED done: 2 in")
    deleter = f"task_instance WHERE dag_id = 'dgs_maintenance' AND run_id = '{run_id}' AND task_id = 'delete'"
    assert cluster.database.column(deleter, "rendered_map_index") == ["warehouse"]


@pytest.mark.parametrize(
    ("kind", "store", "conn_id", "maintenance"),
    [
        ("postgresql", "warehouse", "dgs_default", "dgs_maintenance"),
        pytest.param("sqlite", "lite", "dgs_sqlite", "maintain_dgs_sqlite", marks=pytest.mark.extended),
    ],
)
def test_a_writer_killed_after_two_of_four_rows_is_retried_and_erasure_leaves_none(
    world, kind, store, conn_id, maintenance
):
    cluster, dag_id, target = world.cluster, f"killed_{kind}", getattr(world, store)
    run_id = cluster.start(dag_id)
    cluster.wait_for("the kill", lambda: cluster.tasks(dag_id)["write"][0] in ("up_for_retry", "failed", "success"))
    assert target.column("retried", "id") == [1, 2]

    cluster.database.run(f"UPDATE task_instance SET end_date = end_date - interval '2 days' WHERE dag_id = '{dag_id}'")
    assert cluster.finish(dag_id, run_id) == "success"
    assert cluster.tasks(dag_id)["write"] == ("success", 2)
    assert target.column("retried", "id") == [1, 2, 3, 4]

    cluster.airflow("dgs", "erase", "--conn-id", conn_id, *(f"--subject=guest={n}" for n in (1, 2, 3, 4)))
    assert cluster.run(maintenance) == "success"
    assert target.rows("retried") == []


def test_an_asset_event_hands_batches_to_another_custodians_dag(world):
    cluster = world.cluster
    assert cluster.run("sending") == "success"
    triggered = "dag_run WHERE dag_id = 'receiving'"
    (run_id,) = cluster.wait_for("the receiving DAG to start", lambda: cluster.database.column(triggered, "run_id"))
    assert cluster.finish("receiving", run_id) == "success"
    assert world.warehouse.column("handed", "id") == [1, 2, 3, 4]
    received = "datagovernancesystem.events WHERE status = 'RECEIVED'"
    assert world.ledger.rows(received, "taskid, custodian, fromcustodian") == [("receive", "agency", "airflow")] * 4


@pytest.mark.extended
def test_datasets_go_to_openlineage_and_counts_to_statsd(world):
    cluster, statsd = world.cluster, world.statsd
    cluster.command("dgs", "erase", "--subject", "visitor=4")
    statsd.lines.clear()
    assert cluster.run("reported") == "success"
    events = [json.loads(file.read_text()) for file in cluster.home.glob("lineage*")]
    done = {each["job"]["name"]: each for each in events if each["eventType"] == "COMPLETE"}
    (source,), (target,) = done["reported.read"]["inputs"], done["reported.visitors"]["outputs"]
    for dataset, url, table in ((source, world.shop.url, "guests"), (target, world.warehouse.url, "visitors")):
        assert dataset["namespace"] == f"postgres://{url.host}:{url.port}"
        assert dataset["name"] == f"{url.database}.public.{table}"
        assert [field["name"] for field in dataset["facets"]["schema"]["fields"]] == ["id"]
    assert target["outputFacets"]["outputStatistics"]["rowCount"] == 3
    (origin,) = target["facets"]["columnLineage"]["fields"]["id"]["inputFields"]
    assert (origin["namespace"], origin["name"], origin["field"]) == (source["namespace"], source["name"], "id")

    cluster.command("dgs", "erase", "--subject", "visitor=1")
    world.ledger.run("UPDATE datagovernancesystem.dgs_item_states SET revoked_at = revoked_at - 3600")
    assert cluster.run("dgs_maintenance") == "success"
    expected = {"items_read": "4|c", "items_dropped": "1|c", "copies_written": "3|c", "copies_deleted": "1|c"}
    for name, value in {**expected, "copies_waiting": "0|g", "oldest_wait_seconds": "0|g"}.items():
        assert statsd.values(f"dgs.{name}") == [value]
    (lag,) = statsd.values("dgs.deletion_lag")
    assert float(lag.removesuffix("|ms")) // 3_600_000 == 1


@pytest.mark.extended
def test_products_are_reviewed_in_airflow_and_the_retention_of_one_deletes_its_rows(world, request):
    cluster, warehouse, rig = world.cluster, world.warehouse, Rig(world.products_ledger, None)
    request.addfinalizer(rig.close)
    catalog, consumer = catalog_of(rig), catalog_of(rig, user="noor")
    catalog.configure({"teams": {"analysts": {"users": ["noor"], "consumes": ["*"]}}})
    catalog.load_template(products.template_with("data_retention_period", "1_second"))
    warehouse.run("CREATE TABLE refused AS SELECT 1 AS id")
    for table in ("absent", "members", "refused"):
        products.submit(
            catalog, stored(table), data_retention_period="1_second", data_product_name=f"{{{{ {table} }}}}"
        )
    assert cluster.run("members") == "success"
    warehouse.run("INSERT INTO members VALUES (9)")

    run_id = cluster.start("dgs_products")
    url = f"/api/v2/dags/dgs_products/dagRuns/{run_id}"
    asked = cluster.questions("dgs_products", run_id, 2)
    assert [each.status for each in catalog.products()][1:] == ["REVIEW", "REVIEW"]
    assert found(consumer, "*", types=["table"]) == []
    for table, option in (("members", "Approve"), ("refused", "Reject")):
        question = asked[f"Launch the data product {{{{ {table} }}}}?"]
        assert "will be deleted after 1 second" in question["body"]
        where = f"{url}/taskInstances/product.review/{question['task_instance']['map_index']}/hitlDetails"
        cluster.api.patch(
            where, json={"chosen_options": [option], "params_input": {"comment": "No."}}
        ).raise_for_status()
    cluster.home.with_name("answered").touch()
    assert cluster.finish("dgs_products", run_id) == "failed"
    absent, members, refused = catalog.products()
    assert (absent.status, members.status, refused.status) == ("DRAFT", "LAUNCHED", "DRAFT")
    assert "Enrichment failed" in absent.note
    assert refused.note == f"Rejected by {members.approved_by}. No."
    assert found(consumer, "*", types=["table"]) == [stored("members")]
    assert consumer.show(stored("members")).templates["data_resource"]["num_records"] == 5

    assert warehouse.column("members", "id") == [1, 2, 3, 4, 9]
    assert cluster.run("maintain_dgs_products") == "success"
    assert warehouse.column("members", "id") == [9]


def test_the_connection_form_is_served(world):
    hooks = world.cluster.api.get("/ui/connections/hook_meta").raise_for_status().json()
    (form,) = (hook for hook in hooks if hook["connection_type"] == "dgs")
    extras = {"backend", "dgs_schema", "subject_secret", "certificate_private_key", "staging_url", "iam", "aws_conn_id"}
    assert set(form["extra_fields"]) == extras
    assert form["extra_fields"]["backend"]["schema"]["enum"] == ["postgresql", "sqlite"]
    assert form["extra_fields"]["subject_secret"]["schema"]["format"] == "password"
    assert form["standard_fields"]["url_schema"]["title"] == "Database"


@pytest.mark.parametrize("kind", ["postgresql", "sqlite"])
def test_the_forms_test_button_accepts_a_ledger_and_refuses_a_changed_secret(world, new_database, kind):
    database = new_database(kind)

    def press(secret):
        fields = json.loads(database.connection("dgs", subject_secret=secret, staging_url=None))
        body = fields | {"connection_id": "typed", "extra": json.dumps(fields["extra"])}
        return world.cluster.api.post("/api/v2/connections/test", json=body).raise_for_status().json()

    if kind == "sqlite":
        assert "dgs init" in press("first")["message"]
        settings = LedgerSettings(backend=kind, host=database.url.database, subject_secret="first", may_create=True)
        assert Ledger(settings).id
    accepted, refused = press("first"), press("second")
    assert (accepted["status"], refused["status"]) == (True, False)
    assert database.url.database in accepted["message"]
    assert "subject_secret" in refused["message"]
