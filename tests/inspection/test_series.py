"""The series of a dated file has what the written files and the purge targets have not, and nothing twice."""

import pytest

from airflow_provider_dgs.ledger.requests.inspections import Inspections
from airflow_provider_dgs.model.errors import RetryableError
from tests.support.certificates import ADA, KIT, SAM, ask, load, verdict
from tests.support.inspections import certify, findings, maintain, purge_all

ROWS = f"email\n{KIT}\n{ADA}\n"


def names(lite):
    return [each.resource.rpartition("/")[2] for each in findings(lite)]


@pytest.mark.extended
def test_a_purged_export_that_was_rotated_away_names_the_next_step(lite, disk):
    load(lite, disk.target("people_2026-01-01.csv"))
    disk.put("people_2025-12-31.csv", ROWS)
    ask(lite)
    maintain(lite)
    purge_all(lite)
    maintain(lite)
    disk.destroy("people_2025-12-31.csv")
    request = ask(lite, SAM)
    with pytest.raises(RetryableError, match="dgs purge unregister"):
        maintain(lite)
    assert verdict(certify(lite, request))[0] == "incomplete"


def test_a_written_file_with_a_long_number_is_not_searched_again_in_its_series(lite, disk):
    load(lite, disk.target("people_1767225600.csv"))
    disk.put("people_1767225600.csv", disk.get("people_1767225600.csv") + f"9,see {KIT}\n".encode())
    disk.put("people_1767139200.csv", ROWS)
    ask(lite)
    maintain(lite)
    assert sorted((name, each.rows) for name, each in zip(names(lite), findings(lite), strict=True)) == [
        ("people_*", 1),
        ("people_1767225600.csv", 1),
    ]


@pytest.mark.extended
def test_the_series_leaves_alone_a_file_that_rests(lite, disk, monkeypatch):
    load(lite, disk.target("people_2026-01-01.csv"))
    disk.put("people_2026-01-01.csv", disk.get("people_2026-01-01.csv") + f"9,see {KIT}\n".encode())
    ask(lite)
    maintain(lite)
    (before,), (resource,) = findings(lite), lite.core.resources.written()
    monkeypatch.setattr(Inspections, "resting", lambda _: {resource.location: 2e9})
    maintain(lite)
    assert findings(lite) == [before]


@pytest.mark.extended
@pytest.mark.parametrize("number", ["202-555-0143", "202 555 0143", "202.555.0143", "2025-12-31_2025550143"])
def test_a_file_that_is_named_after_a_phone_leaves_no_name_in_the_ledger(lite, disk, number):
    load(lite, disk.target("calls_2026-01-01.csv"))
    for name in (number, "2025-12-31_23-59-59", "2025-12-31_0001", "31.12.2025", "20251231-1"):
        disk.put(f"calls_{name}.csv", ROWS)
    ask(lite)
    maintain(lite)
    assert "calls_*" in names(lite)
    assert len(names(lite)) == 5
