"""Connections to catalogs, and which table a name leads to."""

import json
from datetime import timedelta
from types import SimpleNamespace

import pytest

from airflow_provider_dgs import DgsError, IcebergTable
from airflow_provider_dgs.erasure.rebind import rebind
from airflow_provider_dgs.hooks.connections import AirflowConnections
from airflow_provider_dgs.model.descriptions import ConnectionSettings
from tests.iceberg.conftest import MARKER, ZOE, people
from tests.support import certificates, rest_catalog
from tests.support.certificates import ADA, KIT, SAM, load
from tests.support.interruptions import at
from tests.support.lakehouses import AT_ONCE


@pytest.fixture
def rest(lake, airflow_home, monkeypatch):
    """The product reaches the table by Airflow's own connection, and has only the keys that the catalog hands out."""

    def connect(password=rest_catalog.SECRET):
        login = {"login": rest_catalog.CLIENT, "password": password}
        extra = {"oauth2-server-uri": f"{server.url}/v1/oauth/tokens"}
        connection = {"conn_type": "iceberg", "host": server.url, "extra": extra, **login}
        monkeypatch.setenv("AIRFLOW_CONN_CATALOG", json.dumps(connection))
        lake.rig.connections["catalog"] = AirflowConnections().settings("catalog")

    with rest_catalog.serving(lake.catalog, lake.storage) as server:
        server.connect = connect
        connect()
        yield server


@pytest.mark.extended
@pytest.mark.matrix
def test_a_rest_catalog_from_the_first_write_to_the_certificate(lake, rest):
    load(lake.rig, lake.described(key="id", keep_history=AT_ONCE), emails=(ADA, ZOE, SAM))
    assert lake.having(MARKER)
    lake.request = certificates.ask(lake.rig, ZOE)
    with at("iceberg.commit", lambda: lake.append(people(KIT, start=4).cast(lake.read().schema))):
        lake.rig.delete()
    lake.finish()
    assert lake.column("email") == [ADA, KIT, SAM]


@pytest.mark.extended
def test_a_commit_whose_answer_is_lost_keeps_its_files_and_its_error_quotes_nothing(lake, rest):
    lake.fill()
    rest.lost_answers = 1
    with pytest.raises(DgsError, match=r"failed to commit to iceberg:shop.t \(CommitStateUnknownException\)") as caught:
        lake.purge()
    assert ("snapshot" in str(caught.value), lake.column("email")) == (False, [ADA, SAM])
    lake.erase()


def test_a_wrong_secret_is_not_shown(lake, rest):
    rest.connect("a-wrong-secret")
    with pytest.raises(DgsError, match="connection 'catalog' failed to connect") as caught:
        lake.rig.read(lake.described())
    assert "a-wrong-secret" not in str(caught.value)


def test_a_sql_catalog_goes_by_the_name_in_the_extras(local):
    local.fill()
    local.rig.connections["other"] = ConnectionSettings(None, local.properties, None)
    with pytest.raises(DgsError, match=r"has no table 'shop\.t'"):
        local.rig.read(IcebergTable("other", "shop.t"))
    local.rig.connections["other"] = ConnectionSettings(None, {**local.properties, "name": "catalog"}, None)
    assert len(local.rig.items(local.rig.read(IcebergTable("other", "shop.t")))) == 3


@pytest.mark.parametrize(
    ("conn_id", "table", "message"),
    [("catalog", "orders", "needs a namespace"), ("plain", "shop.t", "names no Iceberg catalog")],
)
def test_bad_names_are_refused(local, conn_id, table, message):
    local.rig.connections["plain"] = ConnectionSettings("postgres", {}, None)
    with pytest.raises(DgsError, match=message):
        local.rig.read(IcebergTable(conn_id, table))


@pytest.mark.sampled
@pytest.mark.parametrize("lake", ["versioned"], indirect=True)
@pytest.mark.parametrize("name", ["s3.role-arn", "client.role-arn"])
def test_a_role_is_refused(lake, name, monkeypatch):
    lake.fill()
    table = lake.open()
    table.io = SimpleNamespace(properties={**lake.storage, name: "a role"})
    # Arrow would ask AWS for the role's keys when the catalog reads the table.
    monkeypatch.setattr(type(lake.catalog), "load_table", lambda *_: table)
    with pytest.raises(DgsError, match=r"reached by role-arn.*Give the connection keys"):
        lake.purge()


@pytest.mark.parametrize("lake", ["versioned"], indirect=True)
def test_a_table_in_s3_tables_is_not_changed(lake, monkeypatch):
    lake.create(people(ADA).slice(0, 0))
    table = lake.open()
    table.metadata = table.metadata.model_copy(update={"location": "s3://abc--table-s3"})
    monkeypatch.setattr(type(lake.catalog), "load_table", lambda *_: table)
    for task in (lake.purge, lambda: load(lake.rig, lake.described(key="id"))):
        with pytest.raises(DgsError, match=r"in Amazon S3 Tables.*ordinary bucket"):
            task()


def test_a_type_that_iceberg_lacks_is_refused_before_the_table_is_made(local):
    rows = local.rig.transform(lambda row: {**row, "wait": timedelta(1)}, load(local.rig))
    with pytest.raises(DgsError, match="cannot have the column 'wait'"):
        local.rig.write(rows, local.described(key="id"))
    assert local.area.names() == []


def test_another_table_of_the_same_name_is_not_taken_for_the_one_that_was_written(local):
    load(local.rig, local.described(key="id", keep_history=AT_ONCE), emails=(ADA, ZOE, SAM))
    local.catalog.rename_table("shop.t", "shop.moved")
    local.create(people(ADA, KIT))
    local.request = certificates.ask(local.rig, ZOE)
    with pytest.raises(DgsError, match="its name now leads to"):
        local.rig.delete()
    assert (local.column("email"), local.verdict()[0]) == ([ADA, KIT], "incomplete")
    (written,) = (each for each in local.rig.core.resources.known() if each.location.kind == "iceberg")
    rebind(local.rig.work(), [str(written.id)], who="tester", reason="renamed", to="shop.moved")
    local.maintain()
    assert (local.having(MARKER), local.verdict()) == ([], ("complete_with_exceptions", {"moved": 1}))
    assert local.catalog.load_table("shop.moved").scan().to_arrow()["email"].to_pylist() == [ADA, SAM]


@pytest.mark.extended
def test_a_nested_namespace_in_a_warehouse_with_an_odd_name_behind_a_link(local, tmp_path):
    (link := tmp_path / "ware house é%20").symlink_to(local.area.root)
    local.properties["warehouse"] = str(link)
    target = IcebergTable("catalog", "a.b c.it's", key="id", keep_history=AT_ONCE)
    load(local.rig, target, emails=(ADA, ZOE, SAM))
    assert local.having(MARKER)
    local.request = certificates.ask(local.rig, ZOE)
    local.finish()
    assert local.catalog.load_table("a.b c.it's").scan().to_arrow()["email"].to_pylist() == [ADA, SAM]
