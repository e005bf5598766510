"""The crawler, quality rules and detection."""

import pytest
from bson import Decimal128, Int64, ObjectId, Regex

from airflow_provider_dgs.catalog.entries import Entries
from airflow_provider_dgs.catalog.filling.crawling import crawl
from airflow_provider_dgs.erasure.inspection.locating import locate
from airflow_provider_dgs.model.entities import Entity
from airflow_provider_dgs.products.members import source_of
from airflow_provider_dgs.quality.checking import check
from airflow_provider_dgs.runtime.examining import sample_of
from airflow_provider_dgs.sensitivity.detection import detect
from tests.support.catalogs import catalog_of, found
from tests.support.purging import KIT


@pytest.mark.extended
def test_a_crawl_describes_each_collection_under_its_connection(mongo):
    for name in ("people", "log.2024", "skipped"):
        mongo.fill({"email": "x", "rule": Regex("x")}, {"age": 3}, name=name)
    mongo.db.create_collection("view", viewOn="people", pipeline=[])
    counts = crawl(mongo.rig.work(), "mongo", ["skip*"], count_rows=True)
    assert counts == {"datasets": 2, "fields": 8}
    assert sorted(found(catalog_of(mongo.rig), "age"))[1::2] == [
        f"database=mongo,table={name},field=age" for name in ("log.2024", "people")
    ]


def test_a_connections_id_stands_for_its_database_in_an_inspection_and_a_product(mongo):
    rig = mongo.rig
    mongo.fill({"to": [KIT]}, name="people")
    located = locate(rig.core, rig, rig.core.settings.inspection, {"email": KIT}, ["mongo"], rig.work().log)
    assert [(each["field"], each["rows"]) for each in located["found"]] == [("to", 1)]
    crawl(rig.work(), "mongo", [], count_rows=False)
    with rig.core.snapshot() as view:
        assert source_of(Entries(view), Entity.of("database=mongo,table=people")) == mongo.collection("people", None)


def test_quality_rules_take_any_document(mongo):
    source = mongo.fill(
        {"_id": ObjectId(), "n": Int64(1), "price": Decimal128("1.5"), "address": {"city": "Oslo"}, "odd": Regex("x")},
        {"_id": ObjectId(), "n": 2.5, "price": Decimal128("2.25"), "odd": 1},
    )
    rules = 'IsPrimaryKey "_id", Sum "n" = 3.5, Sum "price" = 3.75, Completeness "address" = 0.5, IsComplete "address"'
    result = check(mongo.rig.work(), f"Rules = [{rules}]", source)
    assert [bool(each.reason) for each in result.rules] == [False, False, False, False, True]


def test_detection_samples_new_and_old_documents_and_looks_into_arrays(mongo):
    old = [{"contacts": [{"to": "nobody"}], "colour": "red"}] * 2900
    source = mongo.fill(
        *old, *({"contacts": [{"to": f"kit{n}@mail.example.org"}], "colour": "red"} for n in range(100))
    )
    sampled = [
        (each.is_spare, number)
        for each in sample_of(mongo.rig, source, 1000)
        for number in each.rows["_id"].to_pylist()
    ]
    assert sampled[:500] == [(False, number) for number in range(3000, 2500, -1)]
    assert (min(sampled[500:])[0], min(sampled[500:])[1] < 1000, len(sampled) < 1500) == (True, True, True)
    classes = detect(mongo.rig.work(), source, sample_rows=1000).column_classes
    assert (classes["contacts"], classes["colour"]) == ("sensitive", "public")
