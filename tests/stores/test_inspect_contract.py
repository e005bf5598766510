"""What the inspection relies on in a kind of store. Each test runs on every kind that can be inspected."""

from contextlib import contextmanager
from dataclasses import replace

import pyarrow as pa
import pytest

from airflow_provider_dgs import SqlTable
from airflow_provider_dgs.model.errors import DgsError
from airflow_provider_dgs.stores import registry
from airflow_provider_dgs.stores.inspecting import Inspect, SearchPlan
from airflow_provider_dgs.stores.matching import normal_ids
from tests.support import lakehouses, mongo, purging
from tests.support.engines import OTHER_ENGINES
from tests.support.files import InBucket, OnDisk
from tests.support.lakes import Lake
from tests.support.seeking import GUEST, KIT, KNOWN, PHONE, PLAN, SOUGHT, counted

#: By the name of a kind in the registry, the names of its cases.
CASES = {
    "table": ["sqlite", "postgresql", "mariadb", *OTHER_ENGINES],
    "files": ["disk", "versioned"],
    "mongo": ["mongo"],
}
CASES |= lakehouses.CASES
ROWS = [
    {"customer_id": 42, "email": KIT.upper(), "note": "none"},
    {"customer_id": 7, "email": "sam@x.test", "note": f"Ask {KIT} or {PHONE} about {GUEST}."},
    {"customer_id": 8, "email": "kit+shop@example.test", "note": "none"},
    {"customer_id": 420, "email": f"ni{KIT}", "note": f"42 times {PHONE}9"},
]
IN_KNOWN = {("customer_id", "customer", "whole"): 1, ("email", "email", "whole"): 1, ("email", "email", "near"): 1}


class Case:
    """A resource that has `ROWS`, and nothing else in its area."""

    def __init__(self, fixture, name):
        self.rig = rig = fixture("new_rig")("sqlite", name if name in CASES["table"] else None)
        if name in CASES["table"]:
            columns = "customer_id integer, email varchar(80), note text"
            purging.fill(rig.shop, "t", columns, *(tuple(row.values()) for row in ROWS))
            self.described, self.rows = SqlTable("shop", "t"), lambda: rig.shop.rows("t")
        elif name == "mongo":
            self.described, self.rows = mongo.holding(fixture("request"), rig, ROWS)
        elif lakehouses.is_case(name):
            (table := lakehouses.open_case(fixture, rig, name)).create(pa.Table.from_pylist(ROWS))
            self.described, self.rows = table.described(), table.read
        else:
            is_disk = name == "disk"
            area = OnDisk(fixture("tmp_path") / "files") if is_disk else InBucket(fixture("new_bucket")(versioned=True))
            rig.storage["lake"] = (lake := Lake(area)).storage
            lake.put("day=1/a.parquet", ROWS[:2])
            lake.put("day=2/a.jsonl", ROWS[2:])
            self.described, self.rows = area.files("events"), lake.rows
        self.kind = registry.require(Inspect, self.described)
        self.area = self.kind.area_around(self.described, None)

    @contextmanager
    def open(self, area=None):
        with self.kind.open_inspector(self.rig, area or self.area) as inspector:
            (relation,) = inspector.relations()
            yield inspector, relation

    def search(self, sought=SOUGHT, plan=PLAN):
        with self.open() as (inspector, relation):
            return list(inspector.search(relation, sought, plan))


@pytest.fixture(params=[name for names in CASES.values() for name in names])
def case(request):
    return Case(request.getfixturevalue, request.param)


def test_every_kind_that_can_be_inspected_has_a_case():
    assert {name for name, _ in registry.kinds_with(Inspect)} == set(CASES)


@pytest.mark.sampled
@pytest.mark.matrix
def test_each_row_with_an_identifier_is_given_once_and_nothing_changes(case):
    before, found = case.rows(), case.search()
    inside = {("note", kind, "inside"): 1 for kind in ("email", "phone", "guest")}
    assert (counted(found), sum(each.rows for each in found)) == (IN_KNOWN | inside, 3)
    assert case.rows() == before
    assert KIT not in repr(found)


def test_a_row_comes_with_the_identifiers_beside_those_found(case):
    (found,) = case.search({"phone": {PHONE}})
    assert {each[:3] for each in found.beside} == {("customer_id", "customer", "7"), ("email", "email", "sam@x.test")}


@pytest.mark.sampled
def test_a_large_relation_is_searched_in_its_known_fields(case):
    assert counted(case.search(plan=SearchPlan(KNOWN, only_known=True))).items() >= IN_KNOWN.items()


def test_a_search_by_hash_is_offered_all_that_a_search_by_value_finds(case):
    with case.open() as (inspector, relation):
        chunks = list(inspector.identifiers(relation, SOUGHT.keys(), PLAN))
    offered = {(kind, value) for kind, values in chunks for value in normal_ids(kind, values)}
    assert offered >= {(kind, value) for kind, values in SOUGHT.items() for value in values}


@pytest.mark.sampled
def test_a_relation_is_named_as_a_purge_target_would_be(case):
    with case.open() as (_, relation):
        assert case.kind.locate(case.rig, relation.described) == relation.location


def test_an_area_opens_only_where_it_is_on_record(case):
    with case.open() as (inspector, _):
        location = inspector.location
    with case.open(case.area._replace(location=location)) as (inspector, _):
        assert inspector.location == location
    with pytest.raises(DgsError), case.open(case.area._replace(location=replace(location, server="elsewhere"))):
        pass
