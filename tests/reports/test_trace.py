"""Traces of items and subjects."""

import json
import random

import pytest

from airflow_provider_dgs import NewItem, Status
from airflow_provider_dgs.erasure import holds
from airflow_provider_dgs.erasure.reports.trace import trace_items, trace_subjects
from airflow_provider_dgs.model.errors import InvalidError
from tests.support.restoring import KIT, SAM, read_people


def lineage(result):
    return {item["id"]: item["parents"] for item in result["items"]}


def test_a_subjects_items_copies_and_holds_without_any_value(rig):
    people = read_people(rig, identifies=["email"])
    derived = rig.transform(lambda item: {**item, "note": "secret"}, people)
    rig.write(derived, "t")
    kit, child = rig.ids(people)[0], rig.ids(derived)[0]
    hold = holds.place(rig.work(), who="tester", reason="A dispute", subjects={"email": KIT})
    result = trace_subjects(rig.work(), {"email": KIT.upper()})
    assert (result["roots"], lineage(result)) == ([kit], {kit: [], child: [kit]})
    first, second = result["items"]
    assert first["events"][0]["resource"].endswith("people")
    assert (second["status"], second["holds"], second["staged"]) == ("STORED", [hold.id], True)
    assert [(copy["resource"][-2:], copy["columns"], "key" in copy) for copy in second["copies"]] == [
        (".t", ["email", "note"], False)
    ]
    assert not [value for value in ("kit", "secret") if value in json.dumps(result).lower()]
    assert trace_items(rig.core, [child], keys=True)["items"][1]["copies"][0]["key"] == {"id": "1"}


@pytest.mark.extended
def test_linked_subjects_are_followed_and_an_erased_one_names_its_request(rig):
    ledger = rig.ledger()
    both = NewItem(subjects={"email": KIT, "customer": 5}, identifies=["email", "customer"])
    contact, order, _ = ledger.register([both, NewItem(subjects={"customer": 5}), NewItem(subjects={"email": SAM})])
    assert trace_subjects(rig.work(), {"email": KIT})["roots"] == [contact, order]
    request = ledger.erase({"email": KIT})
    rig.delete()
    rig.prune()
    result = trace_subjects(rig.work(), {"email": KIT})
    assert (result["items"], result["subject"]["requests"]) == ([], [request.id])


def test_pruning_changes_no_lineage(rig):
    ledger, chance, parents = rig.ledger(), random.Random(3), {}
    for _ in range(8):
        chosen = [sorted(chance.sample(list(parents), min(len(parents), chance.randint(0, 2)))) for _ in range(5)]
        parents |= zip(ledger.register([NewItem(parents=own) for own in chosen]), chosen, strict=True)
    last = list(parents)[-5:]
    parents |= {
        new: [old] for new, old in zip(ledger.register([NewItem(parents=[n]) for n in last]), last, strict=True)
    }

    def above(item):
        return {item}.union(*map(above, parents[item]))

    def check():
        for item in list(parents)[::4]:
            family = above(item) | {each for each in parents if item in above(each)}
            expected = {each: [one for one in parents[each] if one in family] for each in family}
            assert lineage(trace_items(rig.core, [item])) == expected

    check()
    ledger.set_status(list(parents), Status.REVOKED)
    rig.delete()
    assert rig.prune()["pruned"] == len(parents)
    check()
    assert {(item["status"], item["pruned"]) for item in trace_items(rig.core, last)["items"]} == {("DELETED", True)}


@pytest.mark.parametrize("pruned", [False, True])
def test_wide_families_are_cut_and_say_so(rig, pruned):
    ledger = rig.ledger()
    (top,) = ledger.register([NewItem()])
    middle = ledger.register([NewItem(parents=[top])] * 3000)
    (bottom,) = ledger.register([NewItem(parents=middle)])
    if pruned:
        ledger.set_status([top], Status.REVOKED)
        rig.delete()
        rig.prune()
    down, up = (trace_items(rig.core, [item], limit=10) for item in (top, bottom))
    assert (len(down["items"]), down["more_descendants"], down["more_ancestors"]) == (11, True, False)
    assert (len(up["items"]), up["more_ancestors"], up["items"][-1]["other_parents"]) == (11, True, 2990)


def test_an_item_whose_history_was_deleted_keeps_its_lineage(rig):
    (a,) = rig.ledger().register([NewItem()])
    (b,) = rig.ledger().register([NewItem(parents=[a])])
    (c,) = rig.ledger().register([NewItem(parents=[b])])
    rig.sql("DELETE FROM dgs_history")
    assert lineage(trace_items(rig.core, [b])) == {a: [], b: [a], c: [b]}
    with pytest.raises(InvalidError, match="knows no item 99"):
        trace_items(rig.core, [b, 99])
