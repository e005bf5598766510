"""Connections, replica sets, rights, and the kinds of collection."""

import logging
import sys
from contextlib import nullcontext
from datetime import datetime
from urllib.parse import urlsplit
from uuid import UUID

import provision
import pytest
import servers
from bson import Binary
from pymongo import MongoClient

from airflow_provider_dgs import MongoCollection, PurgeTarget, doctor
from airflow_provider_dgs.erasure import rebind
from airflow_provider_dgs.erasure.move_server import move_server
from airflow_provider_dgs.model.errors import DgsError, InvalidError
from airflow_provider_dgs.stores import registry
from airflow_provider_dgs.stores.abilities import Read
from airflow_provider_dgs.stores.mongo.naming import locate_database
from tests.support import inspections, purging
from tests.support.certificates import ADA, KIT, SAM, ask, certify, load, maintain, verdict
from tests.support.mongo import Mongo, has, own_server, replica_set
from tests.support.writing import named, put


@pytest.fixture(scope="module")
def set_url():
    with replica_set() as url:
        yield url


@pytest.fixture
def replicated(request, lite, set_url):
    return Mongo(request, lite, set_url)


def locate(mongo):
    return registry.require(Read, mongo.collection()).locate(mongo.rig, mongo.collection())


@pytest.mark.extended
@pytest.mark.parametrize("is_tracked", [True, False])
def test_the_certificate_says_what_the_oplog_and_the_pre_images_keep(replicated, is_tracked):
    mongo, rig = replicated, replicated.rig
    mongo.db.create_collection("t", changeStreamPreAndPostImages={"enabled": True})
    if is_tracked:
        load(rig, mongo.collection())
    else:
        mongo.fill({"email": ADA}, {"email": KIT})
        purging.purge(rig, mongo.target(email="email"))
    request = ask(rig)
    assert purging.maintain(rig) == []
    maintain(rig)
    (listed,), certificate = mongo.db.list_collections(), certify(rig, request)
    assert (mongo.having(KIT), mongo.having(ADA)) == ([], ["t"])
    assert has(
        mongo.client.local.oplog.rs.find({"$or": [{name: mongo.db.t.full_name} for name in ("ns", "o.applyOps.ns")]}),
        KIT,
    )
    assert has(mongo.client.config.system.preimages.find({"_id.nsUUID": listed["info"]["uuid"]}), KIT)
    assert verdict(certificate) == ("complete_with_exceptions", {"history": 1})
    assert all(words in certificate["statement"] for words in ("oplog keeps each document", "pre-images"))


@pytest.mark.extended
def test_changes_wait_for_a_majority_whatever_the_connection_says(replicated):
    mongo = replicated
    mongo.connect(extra={"w": 0, "readPreference": "secondary", "serverSelectionTimeoutMS": 5000})
    mongo.db.command("profile", 2)
    load(mongo.rig, mongo.collection())
    mongo.rig.erase(email=KIT)
    (insert,) = mongo.db.system.profile.find({"op": "insert"})
    assert (insert["command"]["writeConcern"]["w"], mongo.values("email")) == ("majority", [ADA, SAM])


def test_a_replica_set_is_the_same_by_any_address(replicated):
    replicated.fill({})
    before = locate(replicated)
    replicated.connect(host="localhost", extra={"directConnection": True})
    assert locate(replicated) == before


@pytest.mark.extended
@pytest.mark.parametrize("change", ["server", "database"])
def test_a_connection_that_leads_elsewhere_changes_nothing_and_closes_no_request(request, mongo, set_url, change):
    rig, other = mongo.rig, Mongo(request, url=set_url if change == "server" else None, conn_id="other")
    other.db = other.client[mongo.db.name] if change == "server" else other.db
    load(rig, mongo.collection())
    for each in (mongo, other):
        each.fill({"email": KIT}, name="untracked")
    other.db.t.insert_many(mongo.db.t.find())
    purging.purge(rig, mongo.target("untracked", email="email"))
    mongo.connect(port=urlsplit(other.url).port, schema=other.db.name)
    asked = ask(rig)
    assert "now lead" in str(purging.maintain(rig))
    with pytest.raises(DgsError, match="now leads to"):
        rig.delete()
    assert (other.having(KIT), certify(rig, asked)["outcome"]) == (["t", "untracked"], "incomplete")


def restore(mongo, request, url):
    """Copy the database to another server, and point the connection there."""
    new = Mongo(request, url=url, conn_id="other")
    new.db = new.client[mongo.db.name]
    for name in mongo.db.list_collection_names():
        new.db[name].insert_many(mongo.db[name].find())
    mongo.connect(port=urlsplit(url).port)
    return new


def test_tasks_stop_on_a_server_that_became_a_replica_set_until_it_is_moved(request, mongo, set_url):
    load(rig := mongo.rig, mongo.collection())
    purging.hold(rig, resources=[mongo.fill({"email": KIT}, name="held")])
    mongo.fill({"email": ADA}, {"email": KIT}, name="untracked")
    purging.purge(rig, mongo.target("untracked", email="email"))
    new, asked = restore(mongo, request, set_url), ask(rig)
    for task in (
        lambda: rig.read(mongo.collection()),
        lambda: load(rig, mongo.collection()),
        lambda: purging.purge(rig, mongo.target("held", email="email")),
    ):
        with pytest.raises(DgsError, match="move-server mongo"):
            task()
    new.db.t.rename("away")
    with pytest.raises(InvalidError, match="The new cluster lacks"):
        move_server(rig.work(), "mongo", "test", "converted")
    new.db.away.rename("t")
    move_server(rig.work(), "mongo", "test", "converted")
    purging.purge(rig, mongo.target("held", email="email"))
    inspections.maintain(rig)
    assert (new.having(KIT), new.having(ADA)) == (["held"], ["t", "untracked"])
    outcome, counts = verdict(certify(rig, asked))
    assert (outcome, counts["history"]) == ("held", 3)


def test_a_move_to_a_lone_server_does_not_take_the_oplog_off_the_certificate(request, replicated, mongodb_url):
    load(rig := replicated.rig, replicated.collection())
    new = restore(replicated, request, mongodb_url)
    request.addfinalizer(lambda: new.client.drop_database(new.db.name))
    with pytest.raises(InvalidError, match=r"oplog.*--separate"):
        move_server(rig.work(), "mongo", "test", "restored")
    move_server(rig.work(), "mongo", "test", "restored", separate=True)
    rebind.rebind(rig.work(), [], "test", "restored", all_of="mongo")
    asked = ask(rig)
    maintain(rig)
    assert (new.having(KIT), verdict(certify(rig, asked))) == (
        [],
        ("complete_with_exceptions", {"moved": 1, "history": 1}),
    )


def test_a_second_name_of_a_server_gets_past_no_hold(mongo):
    purging.hold(mongo.rig, resources=[mongo.fill({"email": KIT})])
    mongo.connect("alias", host="127.1")
    ask(mongo.rig)
    with pytest.raises(DgsError, match="host and port of 'mongo'"):
        purging.purge(mongo.rig, PurgeTarget(MongoCollection("alias", "t"), subjects={"email": "email"}))
    assert mongo.having(KIT) == ["t"]


def test_two_sets_that_call_themselves_alike_are_two_places():
    hello = {"setName": "rs0", "hosts": ["localhost:27017"]}
    assert len({locate_database(hello, (host, 27017), "app") for host in ("eu.example.test", "us.example.test")}) == 2


@pytest.mark.extended
def test_a_member_that_is_not_the_primary_is_refused(mongo):
    with own_server("--replSet=rs") as url:
        mongo.connect(port=urlsplit(url).port, extra={"directConnection": True})
        with pytest.raises(DgsError, match="not the primary"):
            locate(mongo)


def test_the_doctor_gives_the_grant_that_a_user_lacks(mongo):
    with own_server("--auth") as url:
        with MongoClient(url) as first:
            first.admin.command("createUser", "root", pwd="root", roles=["root"])
        with MongoClient(url, username="root", password="root") as client:
            (database := client[mongo.db.name]).command("createUser", "dgs", pwd="s3cret", roles=["readWrite"])
            mongo.connect(port=urlsplit(url).port, login="dgs", password="s3cret")
            load(rig := mongo.rig, mongo.collection())
            assert "grantRolesToUser" not in str(doctor.examine(lambda: rig.core.settings, rig, 24))
            database.command("updateUser", "dgs", roles=["read"])
            assert "may not remove there" in (said := str(doctor.examine(lambda: rig.core.settings, rig, 24)))
            assert f'grantRolesToUser("dgs", [{{role: "readWrite", db: "{database.name}"}}])' in said
            with pytest.raises(DgsError, match="lacks a right"):
                rig.erase(email=KIT)
            mongo.connect(port=urlsplit(url).port, login="dgs", password="wr0ng")
            with pytest.raises(DgsError, match="login, password") as caught:
                locate(mongo)
            assert "wr0ng" not in str(caught.value)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"schema": None}, "a database as its schema"),
        ({"conn_type": "http"}, "one of type 'mongo'"),
        ({"extra": {"noSuchOption": 1}}, "Check its host and its extras"),
    ],
)
def test_a_connection_that_will_not_do_is_refused(mongo, fields, cause):
    mongo.connect(**fields)
    with pytest.raises(InvalidError, match=cause):
        locate(mongo)


def test_the_missing_extra_is_named(mongo, monkeypatch):
    monkeypatch.setitem(sys.modules, "pymongo", None)
    with pytest.raises(InvalidError, match=r"airflow-provider-dgs\[mongo\]"):
        locate(mongo)


def test_no_document_reaches_a_debug_log_or_an_error(mongo, caplog):
    mongo.db.create_collection("t", validator={"email": {"$ne": KIT}})
    logging.getLogger("pymongo.command").setLevel(logging.NOTSET)
    with caplog.at_level(logging.DEBUG), pytest.raises(DgsError, match="validator refuses") as caught:
        load(mongo.rig, mongo.collection())
    assert KIT not in f"{caplog.text} {caught.value}"


@pytest.mark.parametrize(
    ("options", "cause", "is_read", "is_purged"),
    [
        ({"capped": True, "size": 4096}, "is capped", True, True),
        ({"timeseries": {"timeField": "at"}}, "time-series", True, False),
        ({"viewOn": "base", "pipeline": []}, "is a view", False, False),
    ],
)
def test_special_collections_are_right_or_refused(mongo, options, cause, is_read, is_purged):
    rig = mongo.rig
    mongo.db.create_collection("t", **options)
    mongo.fill({"email": KIT, "at": datetime(2024, 5, 1)}, name=options.get("viewOn", "t"))
    with pytest.raises(InvalidError, match=cause):
        put(rig, named(1), mongo.collection())
    with nullcontext() if is_read else pytest.raises(InvalidError, match=cause):
        assert [item["email"] for item in rig.items(rig.read(mongo.collection()))] == [KIT]
    ask(rig)
    with nullcontext() if is_purged else pytest.raises(InvalidError, match=cause):
        purging.purge(rig, mongo.target(email="email"))
    assert mongo.values("email") == ([] if is_purged else [KIT])


@pytest.mark.extended
def test_a_collection_with_queryable_encryption_is_refused(replicated):
    field = {"path": "email", "bsonType": "string", "keyId": Binary.from_uuid(UUID(int=1))}
    replicated.db.command("create", "t", encryptedFields={"fields": [field]})
    with pytest.raises(InvalidError, match="Queryable Encryption"):
        purging.purge(replicated.rig, replicated.target(email="email"))


@pytest.mark.extended
def test_a_sharded_cluster_is_refused(mongo):
    with (
        replica_set("--configsvr") as config,
        servers.own_mongos(provision.install_mongodb(), f"rs/{urlsplit(config).netloc}") as url,
    ):
        mongo.connect(port=urlsplit(url).port)
        with pytest.raises(InvalidError, match="sharded cluster"):
            locate(mongo)
