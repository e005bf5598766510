"""BSON's values arrive as they left, or the task fails and names the field."""

from datetime import date, datetime, time, timedelta, timezone
from decimal import Decimal
from uuid import UUID

import bson
import pyarrow.parquet as pq
import pytest
from bson import Binary, Code, DatetimeMS, DBRef, Decimal128, Int64, MinKey, ObjectId, Regex, Timestamp
from bson.raw_bson import RawBSONDocument

from airflow_provider_dgs import Files
from airflow_provider_dgs.model.errors import InvalidError
from tests.support import inspections, purging
from tests.support.certificates import KIT, load
from tests.support.mongo import Mongo
from tests.support.writing import put, recorded, remove, stage

OID, GUEST = ObjectId("65a1b2c3d4e5f60718293a4b"), UUID("7d444840-9dc0-11d1-b245-5ffdce74fad2")
NOON = datetime(2024, 5, 1, 12, 0, 0, 123000, timezone.utc)
VALUES = {
    "oid": OID,
    "int": 7,
    "long": Int64(7),
    "large": Int64(2**40),
    "double": 7.0,
    "nan": float("nan"),
    "decimal": Decimal128("1.50"),
    "huge": Decimal128("1E+6000"),
    "date": NOON,
    "flag": True,
    "null": None,
    "uuid": Binary.from_uuid(GUEST),
    "bytes": b"\0\xff",
    "text": str(OID),
    "empty": [],
    "a.b": "$ne",
    "ref": DBRef("people", OID),
    "operator": {"$gt": "", "x.y": {"$oid": str(OID)}},
}


def encoded(collection):
    return [bson.encode(dict(sorted(each.items()))) for each in collection.find()]


@pytest.mark.sampled
@pytest.mark.parametrize("function", [None, dict], ids=["straight", "through a function"])
def test_a_copy_has_the_same_bytes_at_the_top_nested_and_mixed(mongo, function):
    mixed = [{"mixed": value} for value in VALUES.values()]
    source = mongo.fill({"_id": OID, **VALUES}, {"nested": VALUES, "listed": list(VALUES.values())}, {}, *mixed)
    handle = mongo.rig.read(source)
    handle = mongo.rig.transform(function, handle) if function else handle
    mongo.rig.write(handle, mongo.collection("copy", key="_id"))
    assert encoded(mongo.db.copy) == encoded(mongo.db.t)
    remove(mongo.rig, *mongo.rig.ids(handle))
    assert encoded(mongo.db.copy) == []


def test_other_stores_get_text_and_integers(request, new_rig, tmp_path):
    rig = (mongo := Mongo(request, new_rig("sqlite", "postgresql"))).rig
    handle = rig.read(mongo.fill({"_id": OID, "id": Int64(1), "n": 2}, {"_id": ObjectId(), "id": 2, "n": Int64(3)}))
    rig.write(handle, "t")
    rig.write(handle, Files(tmp_path / "t.parquet", key="_id"))
    assert repr(rig.warehouse.run("SELECT _id, id, n FROM t WHERE id = 1")) == repr([(str(OID), 1, 2)])
    assert repr(pq.read_table(tmp_path / "t.parquet").to_pylist()[0]) == repr({"_id": str(OID), "id": 1, "n": 2})
    remove(rig, rig.ids(handle)[0])
    assert (rig.warehouse.column("t", "id"), pq.read_table(tmp_path / "t.parquet")["id"].to_pylist()) == ([2], [2])


@pytest.mark.extended
def test_a_frame_computes_with_long_integers_and_keeps_object_ids(mongo):
    handle = mongo.rig.read(mongo.fill({"_id": OID, "n": Int64(2)}))
    handle = mongo.rig.transform(lambda rows: rows.assign(n=rows.n * 2), handle, per="chunk", frame="pandas")
    mongo.rig.write(handle, mongo.collection("copy", key="_id"))
    assert list(mongo.db.copy.find()) == [{"_id": OID, "n": 4}]


@pytest.mark.extended
def test_pythons_values_become_their_bson_types_and_are_known_again(mongo):
    midnight, zoned = datetime(2024, 5, 1, tzinfo=timezone.utc), NOON.astimezone(timezone(timedelta(hours=2)))
    own = {"day": date(2024, 5, 1), "naive": NOON.replace(tzinfo=None), "zoned": zoned, "pair": (OID, Decimal("0.1"))}
    ids = put(mongo.rig, [{"id": 1, **own, "nested": own}], mongo.collection())
    stored = {"day": midnight, "naive": NOON, "zoned": NOON, "pair": [OID, Decimal128("0.1")]}
    assert mongo.db.t.find_one({}, {"_id": 0}) == {"id": 1, **stored, "nested": stored}
    remove(mongo.rig, *ids)
    assert mongo.values() == []


@pytest.mark.sampled
@pytest.mark.parametrize(
    ("value", "cause"),
    [
        (Regex("secret"), "a Regex"),
        ([{"deep": Timestamp(1, 1)}], "a Timestamp"),
        (Code("secret"), "a Code"),
        (MinKey(), "a MinKey"),
        (Binary(GUEST.bytes, 3), "a legacy UUID"),
        (Binary(b"secret", 128), "binary data of subtype 128"),
        (DatetimeMS(2**60), "a date outside"),
    ],
)
def test_a_reader_refuses_what_an_item_cannot_carry_unless_it_is_left_out(mongo, value, cause):
    source = mongo.fill({"id": 1, "odd": value})
    with pytest.raises(InvalidError, match=f"'odd' .* has {cause}.*columns=") as caught:
        mongo.rig.read(source)
    assert "secret" not in str(caught.value)
    assert [item.keys() for item in mongo.rig.items(mongo.rig.read(mongo.collection(columns="id")))] == [
        {"id", "dgsId"}
    ]


@pytest.mark.parametrize(
    ("field", "value", "cause"),
    [
        ("odd", NOON.replace(microsecond=1), "finer than a millisecond"),
        ("odd", Decimal("1." + "1" * 35), "more than 34 digits"),
        ("odd", [2**64], "more than 64 bits"),
        ("odd", time(12), "a time,"),
        ("odd", {1: 2}, "keys are not text"),
        ("odd", {"a\0": 2}, "NUL in a name"),
        pytest.param("odd", "x" * 2**24, "over 16 MiB", id="large"),
        ("$set", {"a": 1}, r"begins with \$"),
    ],
)
def test_a_writer_refuses_what_bson_would_change_before_it_writes_anything(mongo, field, value, cause):
    with pytest.raises(InvalidError, match=f"{cause}.*Nothing was written"):
        put(mongo.rig, [{"id": 1}, {"id": 2, field: value}], mongo.collection(), chunk_size=1)
    assert (mongo.db.list_collection_names(), recorded(mongo.rig)) == ([], [])


def test_the_code_that_the_refusal_of_microseconds_gives_lets_the_times_be_written(mongo):
    rig = mongo.rig
    handle = stage(rig, [{"id": 1, "at": NOON.replace(microsecond=123999)}, {"id": 2, "at": None}])
    with pytest.raises(InvalidError, match="finer than a millisecond") as caught:
        rig.write(handle, mongo.collection())
    code = str(caught.value).split("`")[1]
    rig.write(rig.transform(lambda row: row | {"at": eval(code, {"t": row["at"]})}, handle), mongo.collection())
    assert mongo.values("at") == [NOON, None]


@pytest.mark.extended
def test_what_a_reader_refuses_is_still_inspected_and_purged(mongo):
    rare = [Regex("x"), Timestamp(1, 1), Code("x", {"a": 1}), MinKey(), Binary(b"x", 128), DatetimeMS(2**60), 1e300]
    broken = bson.encode({"_id": 2, "email": KIT, "note": "BROKEN"}).replace(b"BROKEN", b"\xff" * 6)
    mongo.fill({"email": KIT, "rare": rare, **{f"f{n}": each for n, each in enumerate(rare)}})
    mongo.db.t.insert_one(RawBSONDocument(broken))
    with pytest.raises(InvalidError, match="not UTF-8"):
        mongo.rig.read(mongo.collection(columns="email"))
    load(mongo.rig, mongo.collection("written"))
    purging.erase(mongo.rig, email=KIT)
    inspections.maintain(mongo.rig)
    assert inspections.found(mongo.rig) == [("t", "email", "whole", 2)]
    inspections.purge_all(mongo.rig)
    inspections.maintain(mongo.rig)
    assert mongo.having(KIT) == []


def test_a_column_that_no_document_has_is_refused(mongo):
    mongo.fill({"email": "x"})
    with pytest.raises(InvalidError, match="columns names 'Email'"):
        mongo.rig.read(mongo.collection(columns=["_id", "Email"]))
