"""Tracked documents: the right one is replaced or deleted, and no other."""

from datetime import date
from decimal import Decimal
from uuid import UUID

import pytest
from bson import Int64, ObjectId, Regex

from airflow_provider_dgs import doctor
from airflow_provider_dgs.erasure import holds, rebind, recheck
from airflow_provider_dgs.model.errors import DgsError, InvalidError
from tests.holds.test_kept_versions import exported
from tests.support.certificates import ADA, KIT, SAM, ask, certify, load, maintain, verdict
from tests.support.interruptions import at, kill
from tests.support.writing import fail_to_remove, named, put, recorded, remove, stage, statuses

CASELESS = {"locale": "en", "strength": 1}


def problems(rig):
    report = doctor.examine(lambda: rig.core.settings, rig, 24)
    return " ".join(
        each["message"] for check in report["checks"] for each in check["findings"] if check["name"] == "resources"
    )


def test_nested_and_array_fields_are_subjects(mongo):
    source = mongo.fill(
        {"contacts": [{"email": ADA}, {"phone": "1"}, {"email": [SAM, KIT.upper()]}]},
        {"contacts": {"email": KIT}},
        {"contacts": [{"email": ADA}]},
        {"contacts": []},
        {},
    )
    mongo.rig.write(mongo.rig.read(source, subjects={"email": "contacts.email"}), mongo.collection("copy", key="_id"))
    mongo.rig.erase(email=KIT)
    assert mongo.values(name="copy") == [3, 4, 5]


@pytest.mark.sampled
@pytest.mark.parametrize(
    "subjects",
    [
        {"email": "seats.email"},
        {"email": "seats.email", "phone": "seats.phone"},
        {"email": ["payer", "seats.email"], "customer": "seats.id"},
    ],
)
def test_the_people_whom_a_document_lists_are_not_linked(mongo, subjects):
    kit, sam = {"id": 1, "email": KIT, "phone": "+12025550143"}, {"id": 2, "email": SAM, "phone": "+12025550144"}
    source, rig = mongo.fill({"payer": None, "seats": [kit, sam]}, {"seats": [sam]}), mongo.rig
    with pytest.raises(InvalidError, match="may be different people"):
        rig.read(source, subjects=subjects, identifies=list(subjects))
    rig.write(rig.read(source, subjects=subjects), mongo.collection("copy", key="_id"))
    rig.erase(email=KIT)
    assert mongo.values(name="copy") == [2]


def test_the_addresses_that_an_account_lists_are_one_persons(mongo):
    source, rig = mongo.fill({"contacts": [{"email": KIT}, {"email": SAM}]}), mongo.rig
    rig.read(source, subjects={"email": "contacts.email", "account": "_id"}, identifies=["email", "account"])
    mails = mongo.fill({"to": SAM}, {"to": ADA}, name="mails")
    rig.write(rig.read(mails, subjects={"email": "to"}), mongo.collection("copy", key="_id"))
    rig.erase(email=KIT)
    assert mongo.values("to", "copy") == [ADA]


def test_a_rewritten_id_in_an_array_is_refused(mongo):
    with pytest.raises(InvalidError, match="like 1,001"):
        mongo.rig.read(mongo.fill({"seats": [{"id": "1,001"}]}), subjects={"customer": "seats.id"})


@pytest.mark.sampled
@pytest.mark.parametrize("size", [1, 10])
def test_a_subject_that_documents_spell_in_two_ways_must_be_named_in_both(mongo, size):
    source, rig = mongo.fill({"email": ADA}, {"Email": KIT}, {"to": {"a": ADA}}, {"To": {"a": KIT}}), mongo.rig
    for field in ("email", "to.a"):
        with pytest.raises(InvalidError, match="Name each spelling"):
            rig.read(source, subjects={"email": field}, chunk_size=size)
    handle = rig.read(source, subjects={"email": ["email", "Email", "to.a", "To.a"]}, chunk_size=size)
    rig.write(handle, mongo.collection("copy", key="_id"))
    rig.erase(email=KIT)
    assert mongo.values(name="copy") == [1, 3]


def test_a_path_that_no_object_of_an_array_has_is_refused(mongo):
    with pytest.raises(InvalidError, match="which is in no row"):
        mongo.rig.read(mongo.fill({"contacts": [{"email": KIT}]}), subjects={"email": "contacts.mail"})


def test_keys_of_every_type_and_of_several_fields_are_found_again(mongo):
    keys = [7, 2**40, 0.1, Decimal("0.3"), ObjectId(), UUID(int=5), date(2024, 5, 1), True, "$ne", "/.*/", "nan", "1e3"]
    for name, key in (("one", "id"), ("two", ["id", "part"])):
        first, *others = put(mongo.rig, [{"id": each, "part": "$in"} for each in keys], mongo.collection(name, key))
        remove(mongo.rig, *others)
        assert (mongo.values("id", name), statuses(mongo.rig, first)) == ([7], ["STORED"])


def test_look_alikes_of_a_key_are_neither_replaced_nor_deleted(mongo):
    mongo.db.create_collection("t", collation=CASELESS)
    mongo.fill(*({"id": each} for each in ("KIT", "kít", ["kit"], {"id": "kit"}, Regex("kit"), None)), {})
    before = list(mongo.db.t.find())
    ids = put(mongo.rig, named("kit"), mongo.collection())
    assert mongo.values("name") == [None] * 7 + ["x"]
    remove(mongo.rig, *ids)
    assert list(mongo.db.t.find()) == before


def test_an_id_in_another_letter_case_is_not_overwritten_under_a_collation(mongo):
    mongo.db.create_collection("t", collation=CASELESS)
    mongo.fill({"_id": KIT.upper(), "name": "first"})
    with pytest.raises(DgsError, match="another letter case") as caught:
        put(mongo.rig, [{"_id": KIT, "name": "second"}], mongo.collection(key="_id"))
    assert (mongo.values("name"), "kit" in str(caught.value).lower()) == (["first"], False)


@pytest.mark.parametrize("key", [{"$ne": None}, [1, 2], None])
def test_a_key_that_is_no_plain_value_is_refused(mongo, key):
    mongo.fill({"id": 1})
    with pytest.raises(InvalidError, match="no plain value"):
        put(mongo.rig, named(key), mongo.collection())
    assert list(mongo.db.t.find()) == [{"_id": 1, "id": 1}]


@pytest.mark.parametrize("field", ["a.b", "$where"])
def test_a_key_that_a_query_would_misread_is_refused(mongo, field):
    with pytest.raises(InvalidError, match="a path or an operator"):
        put(mongo.rig, [{field: 1}], mongo.collection(key=field))


def test_a_key_that_two_documents_have_stops_the_writer_and_the_deleter(mongo):
    mongo.db.create_collection("t")
    one, two = put(mongo.rig, named(1, 2), mongo.collection())
    mongo.db.t.insert_one({"id": "1", "name": "another"})
    with pytest.raises(InvalidError, match="several documents"):
        put(mongo.rig, named(1), mongo.collection())
    fail_to_remove(mongo.rig, one, two, match="matches several documents")
    assert (mongo.values("id"), recorded(mongo.rig)) == ([1, "1"], ["1"])


def test_an_applications_fields_are_not_dropped_unasked(mongo):
    mongo.fill({"id": Int64(1), "name": "old", "password": "secret", KIT: 1})
    with pytest.raises(InvalidError, match=r"field '\*', 'password'.*drop_other_fields"):
        put(mongo.rig, named(2, 1), mongo.collection())
    assert (mongo.values("password"), recorded(mongo.rig)) == (["secret"], [])
    put(mongo.rig, named(1), mongo.collection(drop_other_fields=True))
    assert list(mongo.db.t.find()) == [{"_id": 1, "id": 1, "name": "x"}]


def test_a_reload_sends_only_the_documents_that_differ(mongo):
    put(mongo.rig, [{"id": key, "n": 1} for key in "abc"], mongo.collection())
    mongo.db.command("profile", 2)
    put(mongo.rig, [{"id": "a", "n": 1}, {"id": "b", "n": 1.0}, {"id": "c", "n": 2}], mongo.collection())
    sent = [each["command"]["u"]["id"] for each in mongo.db.system.profile.find({"op": "update"})]
    assert (sent, repr(mongo.values("n"))) == (["b", "c"], "[1, 1.0, 2]")


def test_an_item_may_bring_a_new_id_and_replacing_removes_what_is_left_over(mongo):
    for rows in ([{"_id": 1, "id": "a"}, {"_id": 2, "id": "b"}], [{"_id": 3, "id": "a"}]):
        put(mongo.rig, rows, mongo.collection(), mode="replace")
        assert list(mongo.db.t.find()) == rows


@pytest.mark.sampled
@pytest.mark.parametrize("point", ["mongo.erase", "mongo.delete"])
def test_a_document_that_becomes_someone_elses_after_the_check_stays(mongo, point):
    load(mongo.rig, mongo.collection())
    request = ask(mongo.rig)
    with (
        at(point, lambda: mongo.db.t.update_one({"id": 2}, {"$set": {"email": "new@example.test"}})),
        pytest.raises(DgsError, match="someone changed its row"),
    ):
        mongo.rig.delete()
    maintain(mongo.rig)
    assert (mongo.values("id"), certify(mongo.rig, request)["outcome"]) == ([1, 2, 3], "incomplete")


def test_a_field_that_is_added_while_its_document_is_replaced_is_not_lost(mongo):
    put(mongo.rig, named(1), mongo.collection())
    with (
        at("mongo.write", lambda: mongo.db.t.update_one({}, {"$set": {"note": "theirs"}})),
        pytest.raises(DgsError, match="while it was being replaced"),
    ):
        put(mongo.rig, named(1, name="y"), mongo.collection())
    assert mongo.values("note") == ["theirs"]


@pytest.mark.extended
@pytest.mark.parametrize("after", [False, True])
@pytest.mark.parametrize("is_retried", [False, True])
def test_what_a_killed_writer_left_is_deleted(mongo, after, is_retried):
    handle, rig = stage(mongo.rig, named(1, 2, 3)), mongo.rig

    def write():
        rig.write(handle, mongo.collection(), run="one", chunk_size=2)

    kill(write, "mongo.write", call=2, after=after)
    assert mongo.values("id") == ([1, 2, 3] if after else [1, 2])
    (write if is_retried else rig.lapse_leases)()
    remove(rig, *rig.ids(handle)[1:])
    assert mongo.values("id") == [1]


@pytest.mark.extended
@pytest.mark.parametrize(("point", "after"), [("mongo.erase", False), ("mongo.delete", True), ("mongo.erase", True)])
def test_a_killed_deleter_is_finished_by_the_next(mongo, point, after):
    load(mongo.rig, mongo.collection())
    request = ask(mongo.rig)
    kill(mongo.rig.delete, point, after=after)
    assert certify(mongo.rig, request)["outcome"] == "incomplete"
    maintain(mongo.rig)
    assert (mongo.values("email"), verdict(certify(mongo.rig, request))) == ([ADA, SAM], ("complete", {}))


def test_a_renamed_collection_fails_the_deleter_until_it_is_rebound(mongo):
    load(rig := mongo.rig, mongo.collection())
    request = ask(rig)
    mongo.db.t.rename("moved")
    with pytest.raises(DgsError, match="is missing"):
        rig.delete()
    assert "is missing" in problems(rig)
    rebind.rebind(rig.work(), [str(rig.core.copies.resources()[0].id)], "test", "renamed", to="moved")
    maintain(rig)
    assert (mongo.having(KIT), verdict(certify(rig, request))[1], problems(rig)) == ([], {"moved": 1}, "")


def test_a_collection_that_was_made_anew_does_not_pass_for_cleared(mongo):
    load(rig := mongo.rig, mongo.collection())
    mongo.db.t.drop()
    mongo.db.create_collection("t")
    assert "has none of a sample" in problems(rig)
    request = ask(rig)
    maintain(rig)
    assert verdict(certify(rig, request)) == ("complete_with_exceptions", {"absent": 1})


@pytest.mark.extended
def test_a_held_document_stays_and_is_kept_before_it_is_overwritten(mongo):
    load(rig := mongo.rig, mongo.collection(), subjects={"email": "email"}, identifies=[])
    hold = holds.place(rig.work(), who="test", reason="a case", subjects={"email": KIT})
    request = ask(rig)
    maintain(rig)
    assert (mongo.having(KIT), certify(rig, request)["outcome"]) == (["t"], "held")
    held = mongo.db.t.find_one({"id": 2})
    put(rig, [{"id": 2, "email": "new@example.test"}], mongo.collection())
    assert exported(rig, hold.id, field="_id") == [{"$oid": str(held["_id"])}]
    holds.release(rig.work(), hold.id, who="test", reason="closed")
    maintain(rig)
    assert (mongo.values("id"), mongo.having(KIT), verdict(certify(rig, request))[1]) == (
        [1, 2, 3],
        [],
        {"overwritten": 1},
    )


def test_a_restored_document_is_kept_from_readers_and_deleted_by_a_recheck(mongo):
    load(rig := mongo.rig, mongo.collection())
    backup = list(mongo.db.t.find({}, {"_id": 0}))
    rig.erase(email=KIT)
    mongo.db.t.drop()
    mongo.db.t.insert_many(backup)
    assert [item["id"] for item in rig.items(rig.read(mongo.collection()))] == [1, 3]
    result = recheck.recheck(rig.work(), "test")
    assert (result["healthy"], result["removed"], mongo.values("email")) == (True, 1, [ADA, SAM])


def test_a_reader_of_some_fields_links_them_and_notices_deletions(mongo):
    load(rig := mongo.rig, mongo.collection())
    rig.write(rig.read(mongo.collection(key=None, columns="email")), mongo.collection("mails", key="email"))
    rig.erase(customer=2)
    assert (mongo.values("email", "mails"), mongo.values("id", "mails")) == ([ADA, SAM], [None, None])
    mongo.fill(*named(*range(10)), name="source")
    rig.write(rig.read(source := mongo.collection("source"), detect_deletes=True), "t")
    mongo.db.source.delete_one({"id": 0})
    rig.read(source, detect_deletes=True)
    rig.delete()
    assert rig.warehouse.column("t", "id") == list(range(1, 10))
