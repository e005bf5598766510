"""A handle opens its own batch, and nothing else does."""

import json

import pytest

from airflow_provider_dgs.erasure import maintenance
from airflow_provider_dgs.model.errors import InvalidError
from tests.support.ledgers import people, same


@pytest.fixture(params=["postgresql", "sqlite"])
def rig(request, new_rig):
    return new_rig(request.param, "sqlite")


def test_a_handle_is_small_json_without_values(rig):
    text = json.dumps(people(rig, *(f"marker{number}" for number in range(300)), chunk_size=100))
    assert "marker" not in text
    assert len(text) < 500
    assert len(rig.items(json.loads(text))) == 300


def test_any_edit_to_a_handle_is_refused(rig):
    handle, other = people(rig, "ann"), people(rig, "bob")
    edits = {
        "dgs_handle": 0,
        "ledger": "0" * 32,
        "batch": other["batch"],
        "kind": "revoked",
        "context": None,
        "custodian": "partner",
        "count": 0,
        "item_type": "Other",
        "made_by": "me",
        "conn_id": "warehouse",
        "signature": "é",
    }
    assert edits.keys() == handle.keys()
    edited = [{**handle, name: value} for name, value in {**edits, "more": 1}.items()]
    for each in (*edited, {name: value for name, value in handle.items() if name != "signature"}):
        with pytest.raises(InvalidError, match="edited"):
            rig.write(each, "out")
    assert not rig.warehouse.has_table("out")


def test_a_handle_of_another_ledger_is_refused(rig, new_rig):
    foreign = people(new_rig("sqlite"), "ann")
    with pytest.raises(InvalidError, match=r"another ledger.*dgs_conn_id"):
        rig.write(foreign, "out")
    with pytest.raises(InvalidError, match="edited"):
        rig.write({**foreign, "ledger": rig.core.id}, "out")


def test_a_handle_of_another_context_is_refused(rig):
    with pytest.raises(InvalidError, match=r"context 'ads'.*dgs\.context"):
        rig.transform(same, people(rig, "ann", context="ads"))


def test_a_list_of_revoked_items_cannot_be_passed_on_as_data(rig):
    with pytest.raises(InvalidError, match="Pass them to a deleter"):
        rig.transform(same, maintenance.get_revoked(rig.work(), "crm").model_dump())


@pytest.mark.extended
def test_an_expired_handle_names_the_task_to_clear_before_and_after_pruning(rig):
    handle = people(rig, "ann", task="fetch")
    for step in (rig.expire_staging, rig.prune):
        step()
        with pytest.raises(InvalidError, match=r"task 'fetch' of DAG 'dag' has expired.*Clear that task"):
            rig.write(handle, "out")


@pytest.mark.extended
def test_a_batch_that_expires_while_it_is_read_fails_rather_than_looks_short(rig):
    (batch,) = rig.work().open(people(rig, "ann", "bob", chunk_size=1))
    tables = batch.live()
    next(tables)
    rig.expire_staging()
    rig.prune()
    with pytest.raises(InvalidError, match="expired"):
        next(tables)
