"""Versions, permissions and identity in a bucket."""

import logging
import os
from functools import partial

import botocore.session
import pytest

from airflow_provider_dgs.model.errors import InvalidError, RetryableError
from airflow_provider_dgs.stores.files import s3
from airflow_provider_dgs.stores.files.s3 import Client, server_name
from tests.support.interruptions import at
from tests.support.writing import fail_to_remove, named, put, recorded, remove, statuses

DOCUMENTS = [{"path": name, "content": "text"} for name in ("a", "MARK", "c")]


@pytest.mark.extended
def test_no_version_under_a_delete_marker_holds_the_row(rig, lake):
    (item,) = put(rig, named(1, name="MARK"), lake.target("key.csv"))
    lake.put("key.csv", lake.get("key.csv") + b"2,theirs\n")
    lake.put("key.csv.bak", "id,name\n1,backup\n")
    backup = lake.stamp("key.csv.bak")
    lake.bucket.call("delete_object", Key="key.csv")
    remove(rig, item)
    assert not lake.holds("MARK")
    assert (lake.names(), lake.stamp("key.csv.bak")) == (["key.csv.bak"], backup)
    put(rig, named(3), lake.target("key.csv"))
    assert [row["id"] for row in lake.rows()] == ["3", "1"]


def test_a_whole_file_loses_all_its_versions_and_markers(rig, lake):
    (item,) = put(rig, [{"path": "key", "content": "x"}], lake.target("", format="bytes"))
    for _ in range(12):  # more than one page of its listing
        lake.put("key", "x")
        lake.bucket.call("delete_object", Key="key")
    kept = [("key.bak", lake.put("key.bak", "x")) for _ in range(2)]
    remove(rig, item)
    assert sorted(lake.bucket.versions()) == sorted(kept)


def test_only_the_replaced_version_and_those_that_hold_the_place_go(rig, lake):
    unrelated = lake.put("t.csv", "id,name\n9,theirs\n")
    lake.put("t.csv", "id,name\n8,theirs\n")
    put(rig, named(1, name="stale"), lake.target("t.csv"))
    lake.put("t.csv", lake.get("t.csv") + b"7,theirs\n")
    put(rig, named(1), lake.target("t.csv"))
    assert not lake.holds("stale")
    assert [version for _, version in lake.bucket.versions()][1:] == [unrelated]


@pytest.mark.extended
def test_an_emptied_part_does_not_uncover_its_past(rig, lake, small_parts):
    ids = put(rig, named(1, 2, 3), lake.target("out/", format="csv"))
    last = lake.names()[-1]
    data = lake.get(last)
    lake.put(last, "id,name\n9,long gone\n")
    lake.put(last, data)
    remove(rig, ids[2])
    assert lake.ids() == ["1", "2"]


@pytest.mark.extended
def test_with_versioning_suspended_the_new_file_survives_the_purge(rig, lake):
    ids = put(rig, named(1, 2, 3), lake.target("t.csv"))
    lake.bucket.call("put_bucket_versioning", VersioningConfiguration={"Status": "Suspended"})
    remove(rig, ids[0])
    remove(rig, ids[1])
    assert (lake.ids(), lake.bucket.versions()) == (["3"], [("t.csv", "null")])


def test_an_unreadable_old_version_is_a_failure(rig, lake):
    ids = put(rig, named(1, 2), lake.target("t.csv"))
    data = lake.get("t.csv")
    odd = lake.put("t.csv", "number,name\n1,x\n")
    lake.put("t.csv", data)
    with pytest.raises(InvalidError, match=odd):
        put(rig, named(3), lake.target("t.csv"))
    fail_to_remove(rig, ids[0], match=odd)
    assert lake.ids() == ["2"]
    lake.bucket.call("delete_object", Key="t.csv", VersionId=odd)
    remove(rig, ids[0])
    assert len(lake.bucket.versions()) == 1


@pytest.mark.parametrize("kind", ["s3", "versioned"])
def test_one_refusal_inside_a_200_fails_one_file(rig, new_area, kind, caplog):
    caplog.set_level(logging.INFO)
    lake = new_area(kind)
    ids = put(rig, DOCUMENTS, lake.target("docs/", format="bytes"))
    rig.storage["lake"] = lake.bucket.anonymous(*[(f"s3:DeleteObject{end}", "docs/MARK") for end in ("", "Version")])
    error = fail_to_remove(rig, *ids, match="AccessDenied")
    assert (statuses(rig, *ids), lake.names()) == (["DELETED", "REVOKED", "DELETED"], ["docs/MARK"])
    assert "MARK" not in str(error) + caplog.text


@pytest.mark.parametrize(("name", "format"), [("t.csv", None), ("docs/", "bytes")])
def test_a_deletion_that_the_store_only_claims_is_caught(rig, lake, monkeypatch, name, format):
    ids = put(rig, DOCUMENTS, lake.target(name, format=format, key="path"))
    monkeypatch.setattr(s3.Bucket, "delete", lambda self, versions: {})
    fail_to_remove(rig, ids[1], match="still there")
    with pytest.raises(RetryableError, match="old versions"):
        put(rig, DOCUMENTS[:1], lake.target(name, format=format, key="path"))


def test_without_the_right_to_list_versions_nothing_is_written_or_called_deleted(rig, lake):
    ids = put(rig, named(1), lake.target("t.csv"))
    rig.storage["lake"] = lake.bucket.anonymous(("s3:ListBucketVersions", None), ("s3:ListBucket", None))
    with pytest.raises(RetryableError, match="AccessDenied"):
        put(rig, named(2), lake.target("t.csv"))
    fail_to_remove(rig, *ids, match="ListObjectVersions with AccessDenied")
    assert lake.ids() == recorded(rig) == ["1"]


def test_a_locked_version_fails_its_rows_until_it_is_released(rig, new_area):
    lake = new_area("versioned", lockable=True)
    ids = put(rig, named(1, name="MARK") + named(2), lake.target("t.csv"))
    held = {"Key": "t.csv", "VersionId": lake.bucket.versions()[0][1]}
    lake.bucket.call("put_object_legal_hold", **held, LegalHold={"Status": "ON"})
    try:
        fail_to_remove(rig, ids[0], match="object lock")
        fail_to_remove(rig, ids[0], match="object lock")
    finally:
        lake.bucket.call("put_object_legal_hold", **held, LegalHold={"Status": "OFF"})
    remove(rig, ids[0])
    assert not lake.holds("MARK")
    rule = {"DefaultRetention": {"Mode": "GOVERNANCE", "Days": 1}}
    lake.bucket.call(
        "put_object_lock_configuration", ObjectLockConfiguration={"ObjectLockEnabled": "Enabled", "Rule": rule}
    )
    with pytest.raises(RetryableError, match="locks every new object"):
        put(rig, named(3), lake.target("t.csv"))


def test_a_user_who_may_not_see_the_buckets_lock_is_refused(rig, new_area):
    lake = new_area("versioned", lockable=True)
    lock = {"ObjectLockEnabled": "Enabled", "Rule": {"DefaultRetention": {"Mode": "GOVERNANCE", "Days": 1}}}
    lake.bucket.call("put_object_lock_configuration", ObjectLockConfiguration=lock)
    rig.storage["lake"] = lake.bucket.anonymous(("s3:GetBucketObjectLockConfiguration", None))
    with pytest.raises(RetryableError, match="lacks s3:GetBucketObjectLockConfiguration"):
        put(rig, named(1), lake.target("t.csv"))
    assert lake.bucket.versions() == recorded(rig) == []


def test_but_not_on_a_bucket_that_is_seen_to_have_no_versions(rig, new_area):
    lake = new_area("s3")
    rig.storage["lake"] = lake.bucket.anonymous(("s3:GetBucketObjectLockConfiguration", None))
    put(rig, named(1), lake.target("t.csv"))
    assert lake.ids() == ["1"]


@pytest.mark.sampled
@pytest.mark.parametrize("encryption", [{"ServerSideEncryption": "AES256"}, {"ServerSideEncryption": "aws:kms"}])
def test_a_rewrite_keeps_the_objects_attributes(rig, lake, encryption):
    attributes = {"ContentType": "text/x-ours", "Metadata": {"team": "crm"}, "StorageClass": "REDUCED_REDUNDANCY"}
    lake.put("t.csv", "id,name\n9,x\n", **attributes, **encryption, Tagging="cost%20centre=a%2Bb")
    remove(rig, *put(rig, named(1), lake.target("t.csv")))
    head = lake.bucket.call("head_object", Key="t.csv")
    assert {name: head.get(name) for name in attributes | encryption} == attributes | encryption
    assert lake.bucket.call("get_object_tagging", Key="t.csv")["TagSet"] == [{"Key": "cost centre", "Value": "a+b"}]


def test_a_large_file_goes_up_in_several_pieces(rig, lake, monkeypatch):
    monkeypatch.setattr(s3, "_PART_BYTES", 5 * 2**20)
    data = os.urandom(11 * 2**20)
    put(rig, [{"path": "big", "content": data}], lake.target("", format="bytes"))
    assert lake.get("big") == data
    assert lake.bucket.call("head_object", Key="big")["ETag"].endswith('-3"')


def test_the_server_itself_refuses_a_swap_after_a_change(rig, lake):
    ids = put(rig, named(1), lake.target("t.csv"))
    with at("files.require_unchanged", lambda: lake.put("t.csv", "id,name\n1,x\n9,x\n"), after=True):
        fail_to_remove(rig, *ids, match="changed a file meanwhile")
    assert (lake.ids(), lake.drafts()) == (["1", "9"], [])


def test_an_object_that_goes_during_a_rewrite_counts_as_changed(rig, lake):
    ids = put(rig, named(1), lake.target("t.csv"))
    with at("files.locate", lambda: lake.bucket.call("delete_object", Key="t.csv")):
        fail_to_remove(rig, *ids, match="changed a file meanwhile")


def test_an_answer_that_is_no_listing_does_not_pass_for_an_empty_one(rig, lake, monkeypatch):
    ids = put(rig, DOCUMENTS, lake.target("docs/", format="bytes"))
    lake.bucket.call("delete_object", Key="docs/MARK")  # its data is now only in a version
    call = Client.call

    def without_body(self, method, **arguments):
        answer = call(self, method, **arguments)
        return {"ResponseMetadata": answer["ResponseMetadata"]} if arguments.get("Prefix") == "docs/MARK" else answer

    monkeypatch.setattr(Client, "call", without_body)
    fail_to_remove(rig, ids[1], match="cut a listing short")


def test_an_object_that_a_listing_hides_is_never_called_deleted(rig, new_area):
    lake = new_area("s3")
    ids = put(rig, [{"path": "a/b", "content": "x"}], lake.target("docs/", format="bytes"))
    lake.put("docs/a", "theirs")
    try:
        remove(rig, *ids)
    except RetryableError:
        assert statuses(rig, *ids) == ["REVOKED"]
    else:
        with pytest.raises(Exception, match="NoSuchKey"):
            lake.get("docs/a/b")


def test_a_missing_bucket_is_a_failure(rig, lake):
    ids = put(rig, DOCUMENTS, lake.target("", format="bytes"))
    lake.bucket.drop()
    fail_to_remove(rig, *ids, match="NoSuchBucket")
    with pytest.raises(RetryableError, match="NoSuchBucket"):
        put(rig, named(1), lake.target("t.csv"))


@pytest.mark.extended
def test_a_connection_that_leads_elsewhere_is_a_failure_and_another_to_the_same_place_is_not(rig, lake):
    ids = put(rig, named(1, 2, name="old"), lake.target("t.csv"))
    rig.storage["lake"] = lake.bucket.options | {"endpoint_url": f"{lake.bucket.endpoint}/elsewhere"}
    fail_to_remove(rig, ids[0], match="now leads to")
    rig.storage["second"] = lake.bucket.options
    put(rig, named(2, name="new"), lake.target("t.csv", conn_id="second"))
    remove(rig, *ids)
    assert lake.rows() == named("2", name="new")


@pytest.mark.parametrize(
    ("endpoint", "name"),
    [
        ("https://s3.amazonaws.com", "aws"),
        ("https://s3-fips.dualstack.eu-west-1.amazonaws.com/", "aws"),
        ("https://Store.Example.test:443/", "store.example.test"),
        ("http://127.0.0.1:9000", "localhost:9000"),
        ("https://bucket.vpce-1a2b-3c4d.s3.us-gov-east-1.vpce.amazonaws.com", "aws"),
        ("https://s3-store-12.eu-west-1.elb.amazonaws.com", "s3-store-12.eu-west-1.elb.amazonaws.com"),
        ("http://ec2-192-0-2-1.compute-1.amazonaws.com:9000", "ec2-192-0-2-1.compute-1.amazonaws.com:9000"),
        ("https://notamazonaws.com", "notamazonaws.com"),
    ],
)
def test_a_server_has_one_name(endpoint, name):
    assert server_name(endpoint, "aws") == name


def test_every_endpoint_that_the_client_knows_for_s3_is_aws():
    session = botocore.session.get_session()
    for partition in ("aws", "aws-cn", "aws-us-gov"):
        regions = session.get_available_regions("s3", partition, allow_non_regional=True)
        resolve = partial(session._get_internal_component("endpoint_resolver").construct_endpoint, "s3")
        assert {server_name(f"https://{resolve(each)['hostname']}", partition) for each in regions} == {partition}


def test_listings_go_on_after_names_that_need_escaping(rig, lake, monkeypatch):
    call, limits = Client.call, {"list_objects_v2": "MaxKeys", "list_object_versions": "MaxKeys"}

    def one_a_page(self, method, **arguments):
        return call(self, method, **arguments | ({limits[method]: 1} if method in limits else {}))

    paths = ["a b", "a%20b", "a&<b>", "a+b", "é/ü"]
    ids = put(rig, [{"path": path, "content": "x"} for path in paths], lake.target("docs/", format="bytes"))
    for path in paths:
        lake.put(f"docs/{path}", "again")
    monkeypatch.setattr(Client, "call", one_a_page)
    assert [item["path"] for item in rig.items(rig.read(lake.target("docs/", format="bytes")))] == paths
    remove(rig, *ids[1:])
    assert [each["Key"] for each in lake.bucket.call("list_object_versions")["Versions"]] == ["docs/a b"] * 2
