"""Folders that are Delta tables and the like."""

import pytest

from airflow_provider_dgs.model.errors import InvalidError
from tests.support.writing import fail_to_remove, named, put, statuses

SIGNS = {
    "Delta": "_delta_log/00000000000000000000.json",
    "Iceberg": "metadata/00001-abc.metadata.json",
    "Hudi": ".hoodie/hoodie.properties",
    "Spark stream": "_spark_metadata/0",
}


@pytest.mark.sampled
@pytest.mark.parametrize("kind", SIGNS)
def test_a_reader_is_refused_from_above_and_within(rig, area, kind):
    for name in ("lake/t/data/day=1/a.csv", "lake/plain/metadata/a.csv"):
        area.put(name, "id\n1\n")
    area.put(f"lake/t/{SIGNS[kind]}", "{}")
    for url in ("lake", "lake/t", "lake/*/data/*/*.csv", "lake/t/data/day=1/", "lake/t/data/day=1/a.csv"):
        with pytest.raises(InvalidError, match=f"is part of .*{kind}"):
            rig.read(area.files(url, format="csv"))
    assert rig.read(area.files("lake/*/metadata/*.csv"))["count"] == 1


@pytest.mark.sampled
@pytest.mark.parametrize("kind", SIGNS)
def test_a_writer_and_a_deleter_change_nothing(rig, area, kind):
    (item,) = put(rig, named(1), area.target("t/", format="csv"))
    area.put(f"t/{SIGNS[kind]}", "{}")
    before = area.everything()
    for target in (area.target("t/", format="csv"), area.target("t/day=1/a.parquet")):
        with pytest.raises(InvalidError, match=f"is part of .*{kind}"):
            put(rig, named(2), target)
    fail_to_remove(rig, item, match=f"is part of .*{kind}")
    assert (area.everything(), statuses(rig, item)) == (before, ["REVOKED"])


def test_hive_acid_is_known_by_its_folders(rig, disk):
    disk.put("t/delta_0000001_0000001_0000/a.csv", "id\n1\n")
    with pytest.raises(InvalidError, match="Hive ACID"):
        rig.read(disk.files("t"))
    with pytest.raises(InvalidError, match="Hive ACID"):
        put(rig, named(1), disk.target("t/", format="csv"))
