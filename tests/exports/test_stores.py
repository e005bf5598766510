"""Each kind of store gives exactly the person's rows, as a purge target and as a writer's target."""

import json

import pyarrow as pa
import pytest

from airflow_provider_dgs import PurgeTarget, SqlTable
from airflow_provider_dgs.erasure.exports import requests
from tests.support import lakehouses, mongo, purging
from tests.support.engines import OTHER_ENGINES
from tests.support.exports import ask, download, to_review
from tests.support.files import InBucket
from tests.support.lakes import Lake
from tests.support.purging import ADA, KIT, NOOR

ROWS = [
    {"id": 1, "email": ADA, "cc": None, "note": "ada's"},
    {"id": 2, "email": KIT.upper(), "cc": None, "note": 'two\nlines, "quoted"'},
    {"id": 3, "email": NOOR, "cc": KIT, "note": "noor's"},
    {"id": 4, "email": f"Kit <{KIT}>", "cc": "n/a", "note": "x"},
    {"id": 5, "email": f"x{KIT}", "cc": None, "note": "noor's"},
]
ENGINES = ["sqlite", "postgresql", "mariadb", *OTHER_ENGINES]
LAKEHOUSES = [name for names in lakehouses.CASES.values() for name in names]
FILES = ["a.csv", "a.jsonl", "a.parquet", "a.orc"]


def filled(request, rig, name):
    """Put `ROWS` into a store, and describe it."""
    if name in ENGINES:
        columns = "id integer, email varchar(80), cc varchar(80), note varchar(80)"
        purging.fill(rig.shop, "t", columns, *(tuple(row.values()) for row in ROWS))
        return SqlTable("shop", "t")
    if name == "mongo":
        return mongo.holding(request, rig, [dict(row) for row in ROWS])[0]
    if name in LAKEHOUSES:
        (table := lakehouses.open_case(request.getfixturevalue, rig, name)).create(pa.Table.from_pylist(ROWS))
        return table.described()
    area = InBucket(request.getfixturevalue("new_bucket")(versioned=True)) if name == "s3" else None
    rig.storage["lake"] = (lake := Lake(area or request.getfixturevalue("disk"))).storage
    lake.put(name := name.replace("s3", "a.parquet"), ROWS)
    return (area or request.getfixturevalue("disk")).files("events")


@pytest.mark.sampled
@pytest.mark.matrix
@pytest.mark.parametrize("name", [*ENGINES, *FILES, "s3", "mongo", *LAKEHOUSES])
def test_a_purge_target_gives_their_rows_and_no_others(request, new_rig, name):
    rig = new_rig("sqlite", name if name in ENGINES else None)
    purging.purge(rig, PurgeTarget(filled(request, rig, name), subjects={"email": ["email", "cc"]}))
    got = download(rig, asked := ask(rig, email=KIT))
    (rows,) = got.rows.values()
    assert sorted((int(row["id"]), row["email"], row["note"]) for row in rows) == [
        (row["id"], row["email"], row["note"]) for row in (ROWS[1], ROWS[3])
    ]
    assert [word for word in ("ada", "noor") if word in got.text] == []
    assert [(reason, list(map(int, ids))) for (_, reason), ids in to_review(rig, asked).items()] == [("others", [3])]


@pytest.mark.matrix
@pytest.mark.parametrize("name", ["a.parquet", "mongo", *LAKEHOUSES])
def test_a_written_store_that_is_also_a_purge_target_gives_each_row_once(request, lite, disk, name):
    if name == "mongo":
        target = mongo.holding(request, lite, [{"id": 0, "email": NOOR}])[0].model_copy(update={"key": ("id",)})
    else:
        is_table = name in LAKEHOUSES
        target = (
            lakehouses.open_case(request.getfixturevalue, lite, name).described(key="id")
            if is_table
            else disk.target(name)
        )
    purging.people(lite.shop)
    lite.write(lite.read("people", subjects={"email": "email"}), target)
    tracked = download(lite, ask(lite, email=KIT))
    purging.purge(lite, PurgeTarget(target, subjects={"email": "email"}))
    for got in (tracked, download(lite, ask(lite, email=KIT))):
        assert (list(got.column().values()), ADA in got.text, "not complete" in got.index) == ([[2]], False, False)


def test_files_as_people_save_them_give_the_right_rows(lite, disk):
    titled = f"Export of 1 May\r\n\r\nID;E-Mail;Note\r\n1;{ADA};ada's\r\n\r\n;;\r\n"
    titled += f"2; {KIT.title()} ;Zoë\r\n3;{NOOR};noor's\r\n"
    disk.put("lake/day=1/titled.csv", "\ufeff" + titled)
    lines = [{"id": 4, "e-mail": ADA}, {"id": 5}, {"ID": 6, "E-mail": KIT, "deep": {"n": 1.10}}]
    disk.put("lake/day=2/gaps.jsonl", "\n\n".join(map(json.dumps, lines)) + "\n")
    disk.put("lake/day=2/_hidden.csv", f"e-mail\n{KIT}\n")
    purging.purge(lite, PurgeTarget(disk.files("lake/"), subjects={"email": "e-mail"}))
    got = download(lite, request := ask(lite, email=KIT))
    assert requests.package(lite.core, request).failed == []
    assert [(str(row["ID"]), row["day"]) for row in got.rows["lake"]] == [("2", "1"), ("6", "2")]
    assert ("Zoë" in got.text, "ada" in got.text, "noor" in got.text) == (True, False, False)
    assert "1 hidden file in it could not be searched" in got.index


def test_a_folder_that_is_named_for_the_person_gives_its_rows(lite, disk):
    for customer in (1, 2):
        disk.put(f"lake/customer={customer}/a.csv", f"id,note\n{customer}0,of {customer}\n")
    purging.purge(lite, PurgeTarget(disk.files("lake/"), subjects={"customer": "customer"}))
    assert download(lite, ask(lite, customer=2)).rows == {"lake": [{"id": "20", "note": "of 2", "customer": "2"}]}


@pytest.mark.extended
def test_a_document_that_lists_several_people_is_for_review(request, lite):
    trips = [{"id": n, "seats": [{"email": each} for each in own]} for n, own in enumerate([[KIT], [KIT, ADA], [ADA]])]
    purging.purge(lite, PurgeTarget(mongo.holding(request, lite, trips)[0], subjects={"email": "seats.email"}))
    asked = ask(lite, email=KIT)
    assert (download(lite, asked).column(), to_review(lite, asked)) == ({"t": [0]}, {("t", "others"): [1]})
