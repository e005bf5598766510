"""A worker whose clock differs from the ledger's."""

import time
from datetime import datetime, timedelta, timezone
from types import SimpleNamespace

import pytest

from airflow_provider_dgs import SqlQuery
from airflow_provider_dgs.ledger.backends import sqlite
from airflow_provider_dgs.quality.checking import check
from tests.support import purging

HOUR = 3600


@pytest.fixture
def skewed(new_rig, monkeypatch):
    """Makes a rig whose ledger is some hours ahead of this process. `rig.hours` can be changed."""

    def make(hours):
        rig = new_rig("sqlite")
        rig.hours = hours
        clock = SimpleNamespace(**{**vars(time), "time": lambda: time.time() + rig.hours * HOUR})
        monkeypatch.setattr(sqlite, "time", clock)
        rig.target = purging.people(rig.shop)
        return rig

    return make


@pytest.mark.sampled
@pytest.mark.parametrize("hours", [2, -2])
def test_rows_expire_after_their_time_by_the_ledgers_clock(skewed, hours):
    rig = skewed(hours)
    rig.write(rig.read("people", expires_in=timedelta(hours=1)), "copy")
    rig.hours += 0.9
    rig.delete()
    assert rig.warehouse.column("copy", "id") == [1, 2, 3]
    rig.hours += 0.2
    rig.delete()
    assert rig.warehouse.column("copy", "id") == []


@pytest.mark.parametrize(("hours", "count"), [(2, 0), (-2, 1)])
def test_so_does_a_row_whose_field_gives_the_time(skewed, hours, count):
    source = SqlQuery("shop", "SELECT :at AS at", parameters={"at": datetime.now(timezone.utc).isoformat()})
    assert (
        skewed(hours).read(source, expires_in=timedelta(hours=max(hours - 1, 0)), expiry_field="at")["count"] == count
    )


def test_the_time_of_ingestion_and_of_quality_rules_is_the_ledgers(skewed):
    rig = skewed(48)
    items = rig.read("people", add_fields={"at": "ingest_time"})
    assert rig.items(items)[0]["at"].timestamp() > time.time() + 47 * HOUR
    result = check(rig.work(), 'Rules = [ColumnValues "at" <= now()]', items)
    assert result.score == 1


def test_a_slow_worker_does_not_date_a_purge_plan(skewed):
    rig = skewed(40 * 24)
    purging.erase(rig, email=purging.KIT)
    (share,) = purging.plan(rig, rig.target)
    assert share["at"] > time.time() + 39 * 24 * HOUR
    purging.run_share(rig, share)
    assert rig.shop.column("people", "id") == [1, 3]
