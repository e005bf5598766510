"""Hive's partition folders are fields of the rows in them."""

import pytest

from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.quality.checking import check
from airflow_provider_dgs.stores.files.kind import FilesKind
from tests.support.lakes import encode


def read(rig, source, **options):
    return [{k: v for k, v in item.items() if k != "dgsId"} for item in rig.items(rig.read(source, **options))]


@pytest.mark.sampled
@pytest.mark.parametrize("format", ["csv", "jsonl", "parquet"])
@pytest.mark.parametrize("url", ["lake", "lake/", "lake/*/*/*", "lake/country=*/**"])
def test_each_folder_gives_a_field_of_text(rig, area, format, url):
    folders = [
        "country=NL/_day=007",
        "country=S%C3%A3o%2FTom%C3%A9/_day=",
        "country=__HIVE_DEFAULT_PARTITION__/_day=%ff",
    ]
    for number, folder in enumerate(folders):
        area.put(f"lake/{folder}/part.{format}", encode(format, [{"id": f"n{number}"}]))
    assert read(rig, area.files(url)) == [
        {"id": "n0", "country": "NL", "_day": "007"},
        {"id": "n1", "country": "São/Tomé", "_day": ""},
        {"id": "n2", "country": None, "_day": "%ff"},
    ]


@pytest.mark.extended
@pytest.mark.parametrize("format", ["csv", "jsonl", "parquet"])
def test_a_person_is_erased_by_the_name_of_their_folder(rig, disk, format):
    for guest in (7, 8):
        disk.put(f"lake/Guest={guest}/part.{format}", encode(format, [{"id": f"n{guest}", "note": "x"}]))
    rig.write(rig.read(disk.files("lake", columns=["id", "guest"]), subjects={"guest": "guest"}), "t")
    rig.erase(guest=7)
    assert rig.warehouse.rows("t") == [("n8", "8")]


def test_a_folder_that_the_url_names_is_a_field_only_if_the_task_asks_for_it(rig, disk):
    disk.put("lake/day=1/country=NL/a.csv", "id,note\na,b\n")
    assert read(rig, disk.files("lake/day=1")) == [{"id": "a", "note": "b", "country": "NL"}]
    assert read(rig, disk.files("lake/day=1/country=NL/a.csv", columns=["id", "day"])) == [{"id": "a", "day": "1"}]


def test_a_rows_own_field_stands(rig, disk):
    disk.put("lake/n=07/a.parquet", encode("parquet", [{"id": "a", "N": 7}]))
    disk.put("lake/n=08/b.jsonl", '{"id": "b", "n": 8}\n{"id": "c"}\n')
    assert read(rig, disk.files("lake/*/*.parquet")) == [{"id": "a", "N": 7}]
    assert read(rig, disk.files("lake"), subjects={"guest": "n"}) == [
        {"id": "a", "n": 7},
        {"id": "b", "n": 8},
        {"id": "c", "n": "08"},
    ]


def test_an_error_does_not_show_a_folders_value(rig, disk):
    disk.put("lake/name=zebra/a.jsonl", "broken\n")
    with pytest.raises(InvalidError, match="file 1 of 1") as caught:
        rig.read(disk.files("lake"))
    assert "zebra" not in str(caught.value)


def test_quality_rules_see_the_field(rig, disk):
    disk.put("lake/country=NL/a.parquet", encode("parquet", [{"id": 1}]))
    assert check(rig.work(), "Rules = [IsComplete country]", disk.files("lake"), {}).score == 1


def test_the_catalog_and_detection_see_the_field(rig, disk):
    disk.put("lake/country=NL/a.csv", "id,note\na,b\n")
    assert list(FilesKind().describe(rig, disk.files("lake")).fields) == ["id", "note", "country"]
    sampled = [row for chunk in FilesKind().sample(rig, disk.files("lake"), 10, 10) for row in chunk[0].to_pylist()]
    assert sampled == [{"id": "a", "note": "b", "country": "NL"}]
