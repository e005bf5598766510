"""Untracked documents: the purger and the inspection."""

import json
from datetime import timedelta
from uuid import UUID

import pytest
from bson import Binary, DBRef, Decimal128, Int64, ObjectId, Regex, Timestamp, UuidRepresentation

from airflow_provider_dgs import PurgePolicy, PurgeTarget
from airflow_provider_dgs.model.errors import DgsError
from airflow_provider_dgs.stores.mongo import purge
from tests.support import inspections, purging
from tests.support.certificates import certify, load
from tests.support.interruptions import at, kill
from tests.support.mongo import has
from tests.support.purging import ADA, KIT, NOOR

OID, GUEST = ObjectId("65a1b2c3d4e5f60718293a4b"), UUID("7d444840-9dc0-11d1-b245-5ffdce74fad2")
JAVA = Binary.from_uuid(GUEST, UuidRepresentation.JAVA_LEGACY)
SPELLINGS = [42, Int64(42), 42.0, Decimal128("4.20E+1"), "42", " 42 ", [7, "42"], b"42", OID, str(OID)]
SPELLINGS += [Binary.from_uuid(GUEST), str(GUEST).upper(), JAVA, str(OID).upper()]
OTHERS = [420, 42.5, "042", "4.*", Regex("4."), True, None, [], ObjectId(), Timestamp(42, 42), float("nan"), "$ne"]


def served(mongo, *targets, **subjects):
    request = purging.erase(mongo.rig, **subjects)
    purging.purge(mongo.rig, *targets)
    return request


def test_the_inspection_finds_an_id_of_any_type_and_its_purge_takes_just_those(mongo):
    rig = mongo.rig
    load(rig, mongo.collection("written"), emails=[ADA])
    mongo.fill(*({"order": {"customer_id": each}} for each in OTHERS + SPELLINGS), name="nested")
    mongo.fill(*({"customer_id": each} for each in OTHERS + SPELLINGS), name="top")
    request = purging.erase(rig, customer=[42, str(OID), GUEST])
    inspections.maintain(rig)
    # The array, the legacy UUID and the ObjectId in capitals have other ids too.
    manners = [("doubtful", 3), ("whole", len(SPELLINGS) - 3)]
    fields = [("nested", "order.customer_id"), ("top", "customer_id")]
    assert inspections.found(rig) == [(*field, *manner) for field in fields for manner in manners]
    inspections.purge_all(rig, anyway=True)
    inspections.maintain(rig)
    assert mongo.values(name="nested") == mongo.values(name="top") == list(range(1, len(OTHERS) + 1))
    assert certify(rig, request)["outcome"] == "complete"


def test_a_path_goes_through_arrays_spellings_dotted_names_and_json(mongo):
    going = [
        {"to": [{"email": ADA}, {"email": [KIT, KIT.upper()]}]},
        {"to": [[{"email": f"Kit <{KIT}>"}]]},
        {"To": {"email": ADA, "EMAIL": KIT}},
        {"to.email": KIT},
        {"to": f'{{"email": "{KIT}"}}'},
        {"to": DBRef("people", 1, email=KIT)},
        {"_id": {"region": Int64(1), "at": JAVA}, "to": {"email": KIT}, "rule": Regex("x"), "$odd": 1},
    ]
    mongo.fill({"to": {"email": f"ni{KIT}"}}, {"to": "nobody"}, {"from": {"email": KIT}}, {"to": None}, *going)
    request = served(mongo, mongo.target(email="to.email"), email=KIT)
    assert (mongo.values(), purging.parts(mongo.rig, request)["t"].rows_removed) == ([1, 2, 3, 4], len(going))


@pytest.mark.sampled
@pytest.mark.parametrize("form", [dict, json.dumps])
def test_the_people_whom_a_document_lists_are_not_linked(mongo, form):
    kit, ada = {"id": 1, "email": KIT}, {"id": 2, "email": ADA}
    source = mongo.fill({"trip": form({"seats": [kit, ada]})}, {"trip": {"seats": [ada]}})
    subjects = {"email": "trip.seats.email", "customer": "trip.seats.id"}
    with pytest.raises(DgsError, match="may be different people"):
        served(mongo, PurgeTarget(source, subjects=subjects, identifies=list(subjects)), email=KIT)
    purging.purge(mongo.rig, PurgeTarget(source, subjects=subjects))
    assert mongo.values() == [2]


@pytest.mark.extended
def test_a_collation_takes_nobody_else_and_a_hold_on_one_member_keeps_the_document(mongo):
    mongo.db.create_collection("t", collation={"locale": "en", "strength": 1})
    mongo.fill({"guest": "abc"}, {"guest": "ABC"}, {"guest": "ábc"}, {"guest": ["abc", "held"]})
    release = purging.hold(mongo.rig, subjects={"guest": "held"})
    request = served(mongo, mongo.target(guest="guest"), guest="abc")
    assert (mongo.values(), purging.outcome(mongo.rig, request)) == ([2, 3, 4], "held")
    release()
    assert (purging.maintain(mongo.rig), mongo.values()) == ([], [2, 3])


@pytest.mark.parametrize(
    ("field", "odd", "cause"),
    [
        ("mail", {}, "No document .* has the identifier field 'mail'"),
        ("to.email", {"to": KIT}, "a plain value on the way"),
        ("to.email", {"to": {"email": {"work": KIT}}}, "an object where an identifier should be"),
        ("to.email", {"to": {"email": Binary(b"\1" * 90, 6)}}, "is encrypted"),
        ("to.email", {"to": {"email": 2.0**60}}, "several identifiers round"),
        ("other", {"other": {"name": "x"}}, "has only objects"),
        ("other", {"other": 7}, "cannot match any of the ids"),
        ("to..email", {}, "an empty step"),
    ],
)
def test_a_field_in_which_someone_could_be_missed_is_refused(mongo, field, odd, cause):
    mongo.fill({"to": {"email": KIT}}, odd)
    with pytest.raises(DgsError, match=cause) as caught:
        served(mongo, mongo.target(email=field), email=KIT)
    assert (mongo.values(), KIT in str(caught.value)) == ([1, 2], False)


def test_a_field_of_two_shapes_is_named_twice(mongo):
    mongo.fill({"customer": 42}, {"customer": {"id": 42}}, {"customer": {"id": 7, "age": 42}})
    served(mongo, mongo.target(customer=["customer", "customer.id"]), customer=42)
    assert mongo.values() == [3]


def test_a_field_that_went_with_its_last_document_is_not_taken_for_misspelt(mongo):
    mongo.fill({"email": KIT}, {})
    request = served(mongo, mongo.target(email="email"), email=KIT)
    assert (mongo.values(), purging.outcome(mongo.rig, request)) == ([2], "complete")


def test_a_policy_sees_nested_fields_and_a_pattern_passes_over_views(mongo):
    class KeepOpen(PurgePolicy):
        fields = ("order.state",)

        def goes(self, rows):
            return [state != "open" for state in rows["order.state"].to_pylist()]

    for name in ("log.1", "log.2", "other"):
        mongo.fill({"email": KIT, "order": {"state": "open"}}, {"email": [KIT, ADA]}, name=name)
    mongo.db.create_collection("log.all", viewOn="other", pipeline=[])
    purging.erase(mongo.rig, email=KIT)
    purging.purge(mongo.rig, mongo.target("log.*", email="email"), policy=KeepOpen)
    assert [mongo.values(name=name) for name in ("log.1", "log.2", "other")] == [[1], [1], [1, 2]]


def test_a_document_that_changes_before_its_delete_is_judged_again(mongo):
    def meddle():
        mongo.db.t.update_one({"_id": 1}, {"$set": {"email": NOOR}})
        mongo.db.t.update_one({"_id": 2}, {"$set": {"visits": 1}})

    mongo.fill(*[{"email": KIT}] * 3)
    with at("mongo.delete", meddle):
        request = served(mongo, mongo.target(email="email"), email=KIT)
    assert (mongo.values("email"), purging.parts(mongo.rig, request)["t"].rows_removed) == ([NOOR], 2)


@pytest.mark.extended
def test_more_documents_than_one_commit_takes_all_go(mongo, monkeypatch):
    monkeypatch.setattr(purge, "MOST_AT_ONCE", 2)
    mongo.fill({"email": ADA}, *[{"email": KIT}] * 15)
    served(mongo, mongo.target(email="email"), email=KIT)
    assert mongo.values() == [1]


@pytest.mark.extended
@pytest.mark.parametrize(
    ("point", "when"), [("mongo.delete", {}), ("mongo.delete", {"after": True}), ("mongo.scan", {"call": 2})]
)
def test_a_killed_purge_leaves_the_request_open_for_the_next(mongo, point, when):
    mongo.fill({"email": ADA}, *[{"email": KIT}] * 1001)
    purging.purge(rig := mongo.rig, target := mongo.target(email="email"))
    request = purging.erase(rig, email=KIT)
    kill(lambda: purging.purge(rig, target), point, **when)
    assert purging.outcome(rig, request) == "incomplete"
    assert (purging.maintain(rig), mongo.values(), purging.outcome(rig, request)) == ([], [1], "complete")


@pytest.mark.extended
def test_the_profiler_sees_no_identifier_from_a_purge_or_an_inspection(mongo):
    mongo.fill({"email": ADA}, {"email": KIT})
    mongo.db.command("profile", 2)
    request = served(mongo, mongo.target(email="email"), email=KIT)
    assert purging.outcome(mongo.rig, request) == "complete"
    assert mongo.db.system.profile.count_documents({"op": "remove", "ndeleted": 1}) == 1
    assert not has(mongo.db.system.profile.find(), KIT)
    mongo.db.t.find_one({"email": NOOR})
    assert purging.outcome(mongo.rig, served(mongo, mongo.target(email="email"), email=NOOR)) == "incomplete"
    assert {each.resource.partition(".")[2] for each in inspections.findings(mongo.rig)} == {"system.profile"}


def test_a_collection_that_is_renamed_under_a_purge_or_an_inspection_does_not_pass_for_empty(mongo):
    mongo.fill({"email": KIT})
    with at("mongo.scan", lambda: mongo.db.t.rename("old")), pytest.raises(DgsError, match="was renamed"):
        served(mongo, mongo.target(email="email"), email=KIT)
    mongo.db.create_collection("t")
    with at("inspection.relation", lambda: mongo.db.old.rename("older")), pytest.raises(DgsError, match="was renamed"):
        inspections.maintain(mongo.rig)
    (request,) = mongo.rig.core.progress.listing(closed=False)
    assert inspections.certify(mongo.rig, request.id)["outcome"] == "incomplete"


def test_the_inspection_looks_into_arrays_names_time_series_and_copies_by_id(mongo):
    load(rig := mongo.rig, mongo.collection("written"))
    mongo.fill({"comments": [{"author": ADA}, {"author": KIT}]}, name="posts")
    mongo.fill({KIT: 3, "nested": {KIT: 1}}, name="counts")
    mongo.fill({"_id": 2}, {"_id": 3}, name="customers")
    mongo.db.create_collection("readings", timeseries={"timeField": "at"})
    mongo.db.readings.insert_one({"at": OID.generation_time, "email": KIT})
    purging.erase(rig, email=KIT)
    inspections.maintain(rig)
    assert inspections.found(rig) == [
        ("counts", "(personal keys)", "inside", 1),
        ("counts", "nested", "inside", 1),
        ("customers", "_id", "whole", 1),
        ("posts", "comments.author", "inside", 1),
        ("readings", "email", "whole", 1),
    ]


def test_encrypted_values_are_named_on_the_certificate(mongo):
    mongo.fill({"email": KIT}, {"email": ADA, "card": {"holder": Binary(b"\1" * 90, 6)}})
    certificate = certify(mongo.rig, served(mongo, mongo.target(email="email"), email=KIT))
    assert (certificate["outcome"], "encrypted values" in str(certificate)) == ("complete_with_exceptions", True)


@pytest.mark.extended
def test_a_tracked_document_under_a_hold_is_no_open_finding(mongo):
    handle = load(rig := mongo.rig, mongo.collection())
    purging.hold(rig, items=rig.ids(handle)[1:2])
    purging.erase(rig, email=KIT)
    inspections.maintain(rig)
    assert (mongo.having(KIT), set(inspections.states(rig).values())) == (["t"], {"held"})


@pytest.mark.extended
def test_a_hold_on_a_collection_keeps_the_purger_out(mongo):
    release = purging.hold(mongo.rig, resources=[mongo.fill({"email": KIT})])
    request = served(mongo, mongo.target(email="email"), email=KIT)
    assert (mongo.values(), purging.outcome(mongo.rig, request)) == ([1], "held")
    release()
    assert (purging.maintain(mongo.rig), mongo.values()) == ([], [])


def test_expiry_is_refused(mongo):
    mongo.fill({"at": OID.generation_time})
    with pytest.raises(DgsError, match="cannot expire"):
        purging.purge(mongo.rig, PurgeTarget(mongo.collection(), expiry_field="at", expires_in=timedelta(days=1)))
