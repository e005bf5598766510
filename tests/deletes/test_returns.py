"""Rows that were taken for deleted, and come back outside a reader's filter."""

import pytest

from airflow_provider_dgs.model.errors import InvalidError
from tests.support import holds
from tests.support.interleaving import Killed, kill, once
from tests.support.source_rows import ALL, add_rows, load, people, put_back

NOTHING_NEW = people(where="day = 9")
FIRST_DAY = people(where="day = 1")


def pause_a_reload(rig):
    """A reader comes while the last two rows are missing. They then come back as they were."""
    load(rig, FIRST_DAY, as_of=1)
    rig.shop.run("DELETE FROM people WHERE id > 4")
    assert load(rig, NOTHING_NEW, as_of=2) == ALL[:4]
    holds.maintain(rig)
    put_back(rig.shop, 5)
    put_back(rig.shop, 6)


@pytest.mark.extended
@pytest.mark.matrix
def test_the_task_fails_until_they_are_loaded(rig, caplog):
    add_rows(rig.shop)
    pause_a_reload(rig)
    for _ in range(2):  # a retry, or another mapped instance
        load(rig, NOTHING_NEW, as_of=3)
    assert "has 2 rows again" in caplog.text
    with pytest.raises(InvalidError, match=r"has 2 rows again.*allow_deletes=2"):
        load(rig, NOTHING_NEW, as_of=4)
    with pytest.raises(InvalidError, match=r"has 1 row again.*allow_deletes=1"):
        load(rig, people(where="id = 5"), as_of=4)
    assert load(rig, FIRST_DAY, as_of=1) == ALL
    assert load(rig, NOTHING_NEW, as_of=4) == ALL
    assert rig.sql("SELECT 1 FROM dgs_gone_keys") == []


def test_they_may_stay_out(shop):
    pause_a_reload(shop)
    load(shop, NOTHING_NEW, as_of=3)
    assert load(shop, NOTHING_NEW, as_of=4, allow_deletes=2) == ALL[:4]
    assert load(shop, NOTHING_NEW, as_of=5) == ALL[:4]


@pytest.mark.extended
@pytest.mark.parametrize("source", [FIRST_DAY, people()], ids=["filtered", "whole"])
def test_the_next_run_may_read_them_and_store_nothing(shop, source):
    pause_a_reload(shop)
    load(shop, NOTHING_NEW, as_of=3)
    shop.read(source, detect_deletes=True, as_of=4)
    holds.maintain(shop)
    assert load(shop, NOTHING_NEW, as_of=5) == ALL[:4]


def test_rows_that_a_killed_task_did_not_revoke_are_not_missed(shop, monkeypatch):
    load(shop)
    shop.shop.run("DELETE FROM people WHERE id = 2")
    once(monkeypatch, "source_keys.revoke", before=kill)
    with pytest.raises(Killed):
        load(shop, NOTHING_NEW)
    put_back(shop.shop, 2)
    assert load(shop, NOTHING_NEW) == load(shop, NOTHING_NEW) == ALL
