"""Items that hold nothing any more are retired, so the active tables follow the live data."""

import pytest

from airflow_provider_dgs import SqlTable
from tests.support.ledgers import new, people, retire, same, states, stored, story, table_names


@pytest.mark.sampled
def test_an_item_is_spent_once_its_payload_has_expired(rig, ledger):
    (ann,) = rig.ids(people(rig, "ann"))
    assert rig.prune()["spent"] == 0
    assert retire(rig) == 1
    assert story(ledger, ann)[-1] == ("DELETED", "spent")
    assert states(ledger, ann, new(ledger, ann)) == ["DELETED", "REGISTERED"]


@pytest.mark.extended
def test_a_copy_keeps_an_item_and_its_ancestors_until_it_is_superseded(rig, ledger):
    source = people(rig, "ann", "bob")
    total = rig.transform(lambda rows: {"id": 1, "name": "all", "dgsParents": rig.ids(source)}, source, per="all")
    last = rig.transform(same, total)
    rig.write(last, "out")
    ids = rig.ids([source, total, last])
    assert retire(rig) == 0
    stored(rig, "cy")
    assert retire(rig) == 4
    assert states(ledger, *ids) == ["DELETED"] * 4
    assert rig.warehouse.rows("out") == [(1, "cy")]


@pytest.mark.sampled
def test_a_child_keeps_its_parent_until_it_is_deleted(rig, ledger):
    (ann,) = rig.ids(people(rig, "ann"))
    child = new(rig.ledger("ads"), ann)
    assert retire(rig) == 0
    ledger.set_status([child], "DELETED")
    assert (retire(rig), states(ledger, ann)) == (1, ["DELETED"])


@pytest.mark.sampled
def test_an_item_from_the_hook_is_never_spent(rig, ledger):
    before = new(ledger)
    rig.transform(lambda item: {"dgsParents": before}, people(rig, "ann"))
    assert retire(rig) == 2
    assert states(ledger, before) == ["REGISTERED"]


@pytest.mark.extended
def test_a_retained_item_is_spent_only_after_its_copy_was_superseded(rig, ledger):
    source = people(rig, "ann")
    written, unwritten = (rig.transform(same, source, retain=True) for _ in range(2))
    rig.write(written, "out")
    ids = rig.ids([written, unwritten])
    assert retire(rig) == 0
    stored(rig, "cy")
    retire(rig)
    assert states(ledger, *ids) == ["DELETED", "RETAINED"]


@pytest.mark.sampled
def test_a_second_reading_of_a_retained_row_is_spent_unless_it_is_retained_itself(rig, ledger):
    originals = stored(rig, "ann", "bob")
    ledger.set_status(originals, "RETAINED")
    again = rig.ids(rig.read(SqlTable("warehouse", "out")))
    ledger.set_status(again[:1], "RETAINED")
    retire(rig)
    assert states(ledger, *originals, *again) == ["RETAINED", "RETAINED", "RETAINED", "DELETED"]


@pytest.mark.extended
def test_each_context_retires_its_own_items(rig, ledger):
    ours, theirs = rig.ids(people(rig, "ann")), rig.ids(people(rig, "bob", context="ads"))
    retire(rig, "crm")
    assert states(ledger, *ours, *theirs) == ["DELETED", "REGISTERED"]
    assert retire(rig, "ads") == 1


@pytest.mark.extended
@pytest.mark.parametrize("mode", ["upsert", "replace"])
def test_daily_reloads_keep_the_active_tables_flat(rig, ledger, mode):
    ledger.erase({"name": "cy"})
    active = [name for name in table_names(rig) if name not in ("dgs_history", "sqlite_sequence")]
    rig.shop.run("CREATE TABLE p (id int, name text)", "INSERT INTO p VALUES (1, 'ann'), (2, 'bob'), (3, 'cy')")
    sizes = []
    for _ in range(3):
        source = rig.read("p", subjects={"name": "name"})
        rig.write(rig.transform(same, source), "out", mode=mode)
        rig.write(rig.transform(same, source, retain=True), "report", mode=mode)
        rig.write(rig.read(SqlTable("warehouse", "report")), "mirror", mode=mode)
        rig.delete()
        rig.expire_staging()
        for table in ("dgs_catalog_uses", "dgs_catalog_changes"):  # as if a year had passed
            rig.sql(f"UPDATE {table} SET at = at - 365 * 86400")
        rig.prune()
        sizes.append({name: rig.sql(f"SELECT count(*) FROM {name}") for name in active})
    assert sizes[1] == sizes[2]
    rig.erase(name="ann")
    assert rig.warehouse.column("out", "name") == ["bob"]
