"""A transform takes subjects out of rows that have none of their own."""

import json

import pytest

from airflow_provider_dgs import SqlTable
from tests.support import purging
from tests.support.certificates import certify, verdict
from tests.support.ledgers import staged_bytes
from tests.support.purging import ADA, KIT


def addresses(item):
    document = json.loads(item["body"])
    people = document["to"] if isinstance(document["to"], list) else [document["to"]]
    return [{"id": f"{item['id']}-{n}", "email": person["email"]} for n, person in enumerate(people)]


def load(rig, *documents, **options):
    purging.fill(rig.shop, "raw", "id integer, body text", *enumerate(map(json.dumps, documents)))
    raw = rig.read("raw", **options)
    rig.write(rig.transform(addresses, rig.transform(lambda item: item, raw), subjects={"email": "email"}), "out")
    return raw


@pytest.mark.extended
def test_the_rows_that_a_subject_came_from_are_cleared(rig):
    raw = load(rig, {"to": {"email": KIT.upper()}}, {"to": {"email": ADA}})
    rig.write(raw, "raw")
    request = purging.erase(rig, email=KIT)
    rig.delete()
    assert [item["id"] for item in rig.items(raw)] == rig.warehouse.column("raw", "id") == [1]
    assert KIT.encode() not in staged_bytes(rig).lower()
    assert (rig.warehouse.column("out", "email"), purging.outcome(rig, request)) == ([ADA], "complete")


@pytest.mark.sampled
@pytest.mark.parametrize(
    ("document", "options"),
    [({"to": [{"email": KIT}, {"email": ADA}]}, {}), ({"to": {"email": KIT}}, {"subjects": {"customer": "id"}})],
)
def test_a_row_of_someone_else_too_stays_and_keeps_the_request_open_until_it_expires(rig, document, options):
    raw = load(rig, document, {"to": {"email": ADA}}, **options)
    request = purging.erase(rig, email=KIT)
    rig.delete(), rig.prune(), rig.prune()
    assert (len(rig.items(raw)), KIT in rig.warehouse.column("out", "email")) == (2, False)
    assert purging.outcome(rig, request) == "incomplete"
    rig.expire_staging()
    rig.prune()
    assert (KIT.encode() in staged_bytes(rig), purging.outcome(rig, request)) == (False, "complete")


@pytest.mark.extended
@pytest.mark.parametrize(
    ("subjects", "left", "expected"),
    [(None, [1, 2], ("incomplete", {"findings": 1, "stored_sources": 1})), ({"email": "email"}, [2], ("complete", {}))],
)
def test_a_stored_row_whose_subject_only_a_later_reader_names_is_an_exception(rig, subjects, left, expected):
    purging.fill(rig.shop, "people", "id integer, email text", (1, KIT), (2, ADA))
    rig.write(rig.read("people", subjects=subjects), "raw")
    rig.write(rig.read(SqlTable("warehouse", "raw"), subjects={"email": "email"}), "out", task="out")
    request = purging.erase(rig, email=KIT)
    rig.delete(), rig.expire_staging(), rig.prune(), rig.prune()
    assert (rig.warehouse.column("out", "id"), rig.warehouse.column("raw", "id")) == ([2], left)
    assert verdict(certify(rig, request)) == expected
