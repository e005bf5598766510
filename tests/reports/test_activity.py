"""Reports of processing, storage and deletion."""

import csv
import io
from datetime import datetime, timezone

import pytest

from airflow_provider_dgs import Files, NewItem, Status
from airflow_provider_dgs.erasure.reports.activity import as_csv, report
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.times import period_bound
from tests.support.restoring import KIT, load_people
from tests.support.services import Service
from tests.support.writing import named, put, revoke


def deletions(result):
    own = (row for row in result["rows"] if row["category"] == "deletion")
    return sorted((row["event"], row["evidence"], (row["resource"] or "")[-1:], row["count"]) for row in own)


def test_it_tells_verified_from_asserted_and_survives_pruning(rig):
    _, sam, _ = load_people(rig)
    rig.erase(email=KIT)
    rig.ledger().set_status([sam], Status.DELETED)
    crm = Service(rig, key=["id"])
    revoke(rig, *crm.write(named(1)))
    crm.delete(exists=None)
    rig.ledger("other").register([NewItem()])
    before = report(rig.core, "crm")
    assert rig.prune()["pruned"] == 3
    after = report(rig.core, "crm")
    assert after["rows"] == before["rows"]
    totals = {"processed": 4, "stored": 4, "revoked": 2, "deleted_verified": 1, "deleted_asserted": 2}
    assert after["contexts"] == {"crm": {**totals, "deleted_absent": 0, "spent": 0, "orphaned": 0}}
    assert deletions(after) == [
        ("deleted", "asserted", "", 1),
        ("deleted", "asserted", "m", 1),
        ("deleted", "verified", "t", 1),
        ("removed", "asserted", "m", 1),
        ("removed", "asserted", "t", 1),
        ("removed", "verified", "t", 1),
    ]
    assert list(report(rig.core)["contexts"]) == ["crm", "other"]


def test_a_period_has_both_of_its_days_and_nothing_else(rig):
    for number, when in enumerate(["02-28T23:59:59", "03-01T00:00:00", "03-31T23:59:59", "04-01T00:00:00"]):
        rig.ledger().register([NewItem()] * 2**number)
        at = datetime.fromisoformat(f"2026-{when}+00:00").timestamp()
        rig.sql("UPDATE dgs_history SET at = :at WHERE count = :count", at=at, count=2**number)
    (row,) = report(rig.core, None, period_bound("2026-03-01", ""), period_bound("2026-03-31", "", end=True))["rows"]
    assert (row["count"], row["first"], row["last"]) == (6, "2026-03-01T00:00:00+00:00", "2026-03-31T23:59:59+00:00")
    assert (
        report(rig.core, None, period_bound("0001-01-01", ""), period_bound("9999-12-31", "", end=True))["rows"][0][
            "count"
        ]
        == 15
    )


def test_times():
    assert period_bound("2026-03-31T18:00+02:00", "", end=True) == datetime(2026, 3, 31, 16, tzinfo=timezone.utc)
    for text in ("", "03/04/2026", "2026-02-30", "20260331", "0001-01-01T00:00+05:00"):
        with pytest.raises(InvalidError, match="--since is a date"):
            period_bound(text, "--since")


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@SUM(1)", " =1", 'a;"=1', "a;=1", "\uff1d1"])
def test_no_cell_is_a_formula_however_the_line_is_split(new_rig, name):
    rig = new_rig("sqlite")
    rig.ledger(name).register([NewItem()])
    text = as_csv(report(rig.core))
    for delimiter in ",;":
        cells = [cell for row in csv.reader(io.StringIO(text), delimiter=delimiter) for cell in row]
        assert not [cell for cell in cells if cell.lstrip(' "').startswith(tuple("=+-@\uff1d"))]
    (row,) = csv.DictReader(io.StringIO(text))
    assert (row["context"].replace("'", ""), row["count"]) == (name, "1")


def test_a_path_that_names_a_person_is_masked(new_rig, tmp_path):
    rig = new_rig("sqlite")
    put(rig, named(1), Files(f"file://{tmp_path}/customer=kit/{KIT}.csv", key="id"))
    assert report(rig.core)["rows"][-1]["resource"].endswith("/customer=*/*.csv")
