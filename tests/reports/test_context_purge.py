"""Purging a context by hand."""

from datetime import timedelta

import pytest

from airflow_provider_dgs import NewItem, SqlTable
from airflow_provider_dgs.erasure import assertions, holds
from airflow_provider_dgs.erasure.reports.activity import report
from airflow_provider_dgs.erasure.reports.trace import trace_items
from airflow_provider_dgs.model.errors import InvalidError, RetryableError
from tests.support.interleaving import Killed, kill, once
from tests.support.layout import item_ids
from tests.support.restoring import ADA, KIT, PEOPLE, SAM, counts, load_people, read_people, recheck
from tests.support.writing import named, put, recorded, statuses, table


def purge(rig, context="crm", **options):
    return assertions.purge_context(rig.work("purge", context="cli"), context, "tester", "It has ended", **options)


def actions(rig, item):
    return [event.action for event in rig.ledger().history([item])]


def staged(rig, handle):
    (batch,) = rig.work(context=handle["context"]).open(handle)
    return sum(len(batch.load(chunk)) for chunk in batch.chunks)


@pytest.mark.extended
def test_items_and_payloads_go_and_other_contexts_stay(rig):
    own, other = read_people(rig), read_people(rig, context="other")
    ids = rig.ids(own)
    assert (purge(rig, preview=True)["items"], staged(rig, own)) == (3, 3)
    assert purge(rig)["staged"] == 3
    assert (staged(rig, own), staged(rig, other), len(item_ids(rig))) == (0, 3, 3)
    assert actions(rig, ids[0]) == ["registered", "purged"]
    assert [(each.who, each.detail["reason"]) for each in rig.core.audit.of("context")] == [("tester", "It has ended")]


def test_copies_are_refused_and_when_forced_are_never_called_deleted(rig):
    kit, sam, ada = load_people(rig)
    rig.ledger().erase({"email": KIT})
    with pytest.raises(InvalidError, match="still have 3 copies"):
        purge(rig)
    assert "still have 3 copies" in purge(rig, preview=True)["refusal"]
    assert purge(rig, force=True, preview=True)["resources"][0]["copies"] == 3
    assert statuses(rig, kit, sam, ada) == ["REVOKED", "STORED", "STORED"]

    purge(rig, force=True, with_history=True)
    rig.delete()
    rig.prune()
    assert (rig.warehouse.rows("t"), recorded(rig)) == (PEOPLE, [])
    assert actions(rig, kit) == ["registered", "stored", "erased", "orphaned", "purged"]
    assert {item["status"] for item in trace_items(rig.core, [kit, sam])["items"]} == {"PURGED"}
    totals = report(rig.core)["contexts"]["crm"]
    assert (totals["orphaned"], totals["deleted_verified"], totals["deleted_asserted"]) == (3, 0, 0)
    # The erased one can still be dealt with.
    assert counts(recheck(rig)) == ({"doubtful": 1}, False)
    assert counts(recheck(rig, "delete")) == ({"found": 1, "removed": 1}, True)
    assert rig.warehouse.rows("t") == PEOPLE[1:]


@pytest.mark.extended
@pytest.mark.parametrize("held", [{"subjects": {"email": KIT}}, {"resources": [table()]}], ids=["subject", "table"])
def test_a_hold_stops_even_a_forced_purge_that_has_begun(rig, held, monkeypatch):
    ids = load_people(rig)
    place = lambda: holds.place(rig.work(), who="tester", reason="A dispute", **held)  # noqa: E731
    once(monkeypatch, "context_purge.page", before=place)
    for _ in range(2):
        with pytest.raises(InvalidError, match="legal hold 1"):
            purge(rig, force=True, with_history=True)
    assert (statuses(rig, *ids), actions(rig, ids[0])[:2]) == (["STORED"] * 3, ["registered", "stored"])


@pytest.mark.extended
def test_erasure_and_expiry_reach_descendants_in_other_contexts(rig):
    load_people(rig, expires_in=timedelta(days=1))
    linked = rig.read(SqlTable("warehouse", "t"), context="other", other_contexts="link")
    rig.write(linked, "onward", context="other")
    assert purge(rig, force=True, with_history=True)["children_elsewhere"] == 3
    rig.prune()
    rig.erase(email=KIT)
    assert rig.warehouse.column("onward", "email") == [ADA, SAM]
    rig.sql("UPDATE dgs_item_states SET expires_at = 1 WHERE expires_at IS NOT NULL")
    rig.delete()
    rig.prune()
    assert (rig.warehouse.rows("onward"), item_ids(rig)) == ([], [])


def test_history_goes_but_for_the_evidence_of_erasures(rig):
    kit, sam, _ = rig.ids(read_people(rig))
    (other,) = rig.ledger("other").register([NewItem()])
    rig.ledger().erase({"email": KIT})
    assert purge(rig, with_history=True, preview=True)["history"] == {"events_deleted": 2, "events_kept": 2}
    assert actions(rig, sam) == ["registered"]
    purge(rig, with_history=True)
    assert [actions(rig, item) for item in (kit, sam, other)] == [
        ["registered", "erased", "verified"],
        [],
        ["registered"],
    ]


def test_it_waits_for_a_writer(rig, monkeypatch):
    def refused():
        with pytest.raises(RetryableError, match="may still be writing"):
            purge(rig, force=True)

    once(monkeypatch, "writer.commit", before=refused)
    assert statuses(rig, *put(rig, named(1))) == ["STORED"]


def test_a_reader_that_has_fetched_an_erased_row_still_finds_its_item(new_rig, monkeypatch):
    rig = new_rig("postgresql")
    load_people(rig)

    def erase_and_purge():
        rig.erase(email=[KIT, SAM, ADA])
        with pytest.raises(RetryableError, match="yet to trace"):
            purge(rig)

    once(monkeypatch, "items.take_ids", before=erase_and_purge)
    assert rig.items(rig.read(SqlTable("warehouse", "t"), context="other", other_contexts="link")) == []
    assert purge(rig)["items"] == 3


def test_an_interrupted_purge_is_finished_by_the_next(rig, monkeypatch):
    handle = read_people(rig)
    once(monkeypatch, "context_purge.page", after=kill)
    with pytest.raises(Killed):
        purge(rig)
    assert staged(rig, handle) == 3
    purge(rig)
    assert (staged(rig, handle), item_ids(rig)) == (0, [])
