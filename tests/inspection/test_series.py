"""The series of a dated file has what the written files and the purge targets have not, and nothing twice."""

import pytest

from airflow_provider_dgs.ledger.requests.inspections import Inspections
from airflow_provider_dgs.model.errors import RetryableError
from tests.support.certificates import ADA, KIT, SAM, ask, load, verdict
from tests.support.files import OnDisk
from tests.support.inspections import certify, findings, maintain, purge_all

ROWS = f"email\n{KIT}\n{ADA}\n"


@pytest.fixture
def rig(new_rig):
    return new_rig("sqlite")


@pytest.fixture
def disk(tmp_path):
    return OnDisk(tmp_path / "files")


def names(rig):
    return [each.resource.rpartition("/")[2] for each in findings(rig)]


def test_a_purged_export_that_was_rotated_away_names_the_next_step(rig, disk):
    load(rig, disk.target("people_2026-01-01.csv"))
    disk.put("people_2025-12-31.csv", ROWS)
    ask(rig)
    maintain(rig)
    purge_all(rig)
    maintain(rig)
    disk.destroy("people_2025-12-31.csv")
    request = ask(rig, SAM)
    with pytest.raises(RetryableError, match="dgs purge unregister"):
        maintain(rig)
    assert verdict(certify(rig, request))[0] == "incomplete"


def test_a_written_file_with_a_long_number_is_not_searched_again_in_its_series(rig, disk):
    load(rig, disk.target("people_1767225600.csv"))
    disk.put("people_1767225600.csv", disk.get("people_1767225600.csv") + f"9,see {KIT}\n".encode())
    disk.put("people_1767139200.csv", ROWS)
    ask(rig)
    maintain(rig)
    assert sorted((name, each.rows) for name, each in zip(names(rig), findings(rig), strict=True)) == [
        ("people_*", 1),
        ("people_1767225600.csv", 1),
    ]


def test_the_series_leaves_alone_a_file_that_rests(rig, disk, monkeypatch):
    load(rig, disk.target("people_2026-01-01.csv"))
    disk.put("people_2026-01-01.csv", disk.get("people_2026-01-01.csv") + f"9,see {KIT}\n".encode())
    ask(rig)
    maintain(rig)
    (before,), (resource,) = findings(rig), rig.core.resources.written()
    monkeypatch.setattr(Inspections, "resting", lambda _: {resource.location: 2e9})
    maintain(rig)
    assert findings(rig) == [before]


@pytest.mark.parametrize("number", ["202-555-0143", "202 555 0143", "202.555.0143"])
def test_a_file_that_is_named_after_a_phone_leaves_no_name_in_the_ledger(rig, disk, number):
    load(rig, disk.target("calls_2026-01-01.csv"))
    for name in (number, "2025-12-31_23-59-59", "2025-12-31_0001", "31.12.2025", "20251231-1"):
        disk.put(f"calls_{name}.csv", ROWS)
    ask(rig)
    maintain(rig)
    assert "calls_*" in names(rig)
    assert len(names(rig)) == 5
