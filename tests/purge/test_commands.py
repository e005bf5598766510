"""`dgs purge`."""

import pytest

from airflow_provider_dgs.erasure.certificates.issuing import request_content
from tests.support.certificates import accept_findings, verdict
from tests.support.purging import ADA, KIT, NOOR, erase, hold, maintain, outcome, people, purge


@pytest.fixture
def plant(new_plant):
    rig = new_plant("sqlite")
    rig.connect("shop", rig.shop)
    rig.target = people(rig.shop)
    return rig


def test_a_target_that_is_gone_is_unregistered_with_a_reason(plant, dgs):
    assert "No purge target" in dgs("purge", "targets").out
    served = erase(plant, email=ADA)
    purge(plant, plant.target)
    plant.shop.run("DROP TABLE people")
    unserved = erase(plant, email=KIT)
    maintain(plant)
    (listed,) = dgs("purge", "targets", "--json").json()["targets"]
    assert [listed[name] for name in ("served", "owed", "held", "rows_removed")] == [1, 1, 0, 1]
    assert "Target 1 failed: The purge target" in dgs("purge", "targets").out

    assert "No registered target" in dgs("purge", "unregister", "2", "--reason", "dropped").error()
    assert "leaves 1 request unserved" in dgs("purge", "unregister", "1", "--reason", "dropped in May").out
    later = erase(plant, email=NOOR)
    assert maintain(plant) == []
    assert [outcome(plant, each) for each in (served, unserved, later)] == ["complete", "not_found", "not_found"]
    assert verdict(request_content(plant.core, unserved)) == ("not_found", {"unpurged": 1})
    assert "dropped in May" in dgs("purge", "history").out


def test_backups_are_listed_restored_and_discarded(plant, dgs):
    erase(plant, email=[KIT, ADA])
    purge(plant, plant.target, backup_days=1)
    (backup,) = dgs("purge", "backups", "--json").json()["backups"]
    assert backup["location"] in dgs("purge", "backups").out
    assert dgs("lift", "--subject", f"email={ADA}").code == 0
    assert "no backup with that id" in dgs("purge", "restore", "1", "x").error()
    assert "nothing was changed" in dgs("purge", "restore", "1", "--preview").out
    assert plant.shop.column("people", "email") == [NOOR]
    assert "1 row" in dgs("purge", "restore", "1").out
    assert plant.shop.column("people", "email") == [ADA, NOOR]

    release = hold(plant, resources=[plant.target.resource])
    assert "legal hold 1" in dgs("purge", "discard", "1", "--gone", "I say so").error()
    assert "legal hold 1" in dgs("purge", "restore", "1").error()
    release()
    assert "Removed 1 backup" in dgs("purge", "discard", "1").out
    assert not plant.shop.has_table(backup["location"].rpartition(".")[2])


def test_a_backup_that_is_out_of_reach_leaves_only_on_someones_word(plant, dgs):
    request = erase(plant, email=KIT)
    purge(plant, plant.target, backup_days=1)
    people(plant.connect("shop", plant.new_store()))
    assert "now lead to" in dgs("purge", "discard", "1").error()
    assert dgs("purge", "discard", "1", "--gone", "the disk was shredded", "--json").json()["forgotten"] == [1]
    assert outcome(plant, request) == "incomplete"  # its database cannot be inspected either
    accept_findings(plant)
    assert outcome(plant, request) == "complete_with_exceptions"
