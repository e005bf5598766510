"""What a legal hold covers, and what others can ask about it."""

import random
from dataclasses import replace

import pytest

from airflow_provider_dgs import External, SqlTable
from airflow_provider_dgs.erasure import holds, recheck
from airflow_provider_dgs.ledger.holds import coverage, placing
from airflow_provider_dgs.ledger.items import lineage
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.id_sets import IdSet
from airflow_provider_dgs.stores.files.kind import FilesKind
from airflow_provider_dgs.stores.sql.kind import TableKind
from tests.support.holds import ask, held, maintain, place, release
from tests.support.interleaving import Killed, kill
from tests.support.interruptions import at
from tests.support.ledgers import chain, ledger_text, new, states, stored
from tests.support.writing import named, put, table

SAME_PERSON = {"identifies": ["email", "customer"]}


def held_subjects(rig, **subjects):
    """Those of the values that a purge must leave."""
    return [
        value
        for kind, values in subjects.items()
        for value in values
        if ask(rig, "of_subjects", rig.core.subjects.named({kind: value}).hashes)
    ]


def test_an_item_is_held_with_its_descendants_in_any_context_but_not_its_parents(rig):
    ledger = rig.ledger()
    parent, item, child = chain(ledger, 3)
    other = new(ledger)
    joined = new(rig.ledger("ads"), child, other)
    hold = place(rig, item)
    later, unrelated = new(ledger, joined, other), new(ledger, parent)
    assert held(rig, parent, item, child, other, joined, later, unrelated) == [item, child, joined, later]
    assert [ask(rig, "in_context", name) for name in ("crm", "ads", "other")] == [{hold}, {hold}, set()]


def test_a_subject_is_held_in_any_spelling_through_all_its_links_and_in_later_items(rig):
    ledger = rig.ledger()
    contact = new(ledger, subjects={"email": "kit@example.test", "customer": 5}, **SAME_PERSON)
    order = new(ledger, subjects={"customer": "5"})
    old_address = new(ledger, subjects={"email": "old@example.test", "customer": 5}, **SAME_PERSON)
    two_hops = new(ledger, subjects={"email": "old@example.test"})
    message = new(ledger, subjects={"email": "kit@example.test", "customer": 6})
    others = new(ledger, subjects={"customer": 6})
    place(rig, email=" Kit@Example.test")
    later = new(ledger, subjects={"customer": 5.0})
    everything = contact, order, old_address, two_hops, message, others, later
    assert held(rig, *everything) == [contact, order, old_address, two_hops, message, later]
    assert held_subjects(rig, customer=[5, 6, 7]) == [5, 6]
    assert "kit@" not in ledger_text(rig)


def test_a_link_that_appears_after_the_hold_is_followed_as_the_erasure_follows_it(rig):
    rig.warehouse.run("CREATE TABLE orders (id int, customer int)", "INSERT INTO orders VALUES (1, 5), (2, 6)")
    place(rig, email="kit@example.test")
    rig.write(rig.read(SqlTable("warehouse", "orders"), subjects={"customer": "customer"}), "out")
    for email, customer in (("kit@example.test", 5), ("sam@example.test", 6)):
        new(rig.ledger(), subjects={"email": email, "customer": customer}, **SAME_PERSON)
    rig.erase(email=["kit@example.test", "sam@example.test"])
    assert rig.warehouse.rows("out") == [(1, 5)]
    assert ask(rig, "listed")[0].linked_subjects == 1


def test_a_link_that_only_an_erasure_remembers_is_held_from_a_purge(lite):
    contact = new(lite.ledger(), subjects={"email": "kit@example.test", "customer": 5}, **SAME_PERSON)
    lite.erase(email="kit@example.test")
    maintain(lite)
    assert states(lite.ledger(), contact) == [None]
    place(lite, customer=5)
    assert held_subjects(lite, email=["kit@example.test", "sam@example.test"]) == ["kit@example.test"]


def test_a_purge_must_leave_the_subjects_of_a_named_item_and_its_ancestors(rig):
    ledger = rig.ledger()
    ann, bob, _ = (new(ledger, subjects={"name": name}) for name in ("ann", "bob", "cy"))
    hold = place(rig, new(ledger, new(ledger, ann, bob), subjects={"name": "di"}))
    assert held_subjects(rig, name=["ann", "bob", "cy", "di"]) == ["ann", "bob", "di"]
    assert held(rig, ann, bob, new(ledger, subjects={"name": "di"})) == []
    release(rig, hold)
    assert held_subjects(rig, name=["ann", "di"]) == []


def test_a_subject_is_held_in_a_row_that_a_recheck_has_found_and_not_yet_deleted(lite):
    stored(lite, "ann", "bob")
    lite.erase(name="ann")
    maintain(lite)
    lite.warehouse.run("INSERT INTO out VALUES (1, 'ann')")
    with pytest.raises(Killed), at("recheck.delete", kill):
        recheck.recheck(lite.work(), "me")
    place(lite, name="ann")
    assert (lite.delete()["held"], lite.warehouse.column("out", "name")) == (1, ["ann", "bob"])


@pytest.mark.extended
def test_an_item_stays_held_until_its_last_hold_is_released(rig):
    ann, _ = stored(rig, "ann", "bob")
    first, second = place(rig, ann), place(rig, name="ann")
    assert ask(rig, "of_items", IdSet([ann])) == {ann: {first, second}}
    release(rig, first)
    rig.erase(name="ann")
    assert rig.warehouse.column("out", "name") == ["ann", "bob"]
    release(rig, second)
    rig.delete()
    assert rig.warehouse.column("out", "name") == ["bob"]
    assert [list(each) for each in ask(rig, "describe", [first])] == [["id", "reference", "placed_at"]]


@pytest.mark.sampled
@pytest.mark.parametrize("seed", range(3))
def test_holds_cover_exactly_the_descendants_in_random_lineages(rig, monkeypatch, seed):
    for module in (coverage, lineage, placing):
        monkeypatch.setattr(module, "STEP", 3)
    dice, ledger, parents, names, roots = random.Random(seed), rig.ledger(), {}, {}, {}

    def expected(item):
        own = {hold for hold, root in roots.items() if root in (item, names[item])}
        return own.union(*map(expected, parents[item]))

    for step in range(30):
        chosen, name = dice.sample(sorted(parents), min(len(parents), dice.randrange(3))), dice.choice("abcdefghij")
        item = new(ledger, *chosen, subjects={"name": name})
        parents[item], names[item] = chosen, name
        if step % 6 == 5:
            root = dice.choice([name, dice.choice(sorted(parents))])
            roots[place(rig, name=root) if root == name else place(rig, root)] = root
        if step == 20:
            del roots[release(rig, dice.choice(sorted(roots))).id]
    assert ask(rig, "of_items", IdSet(parents.keys())) == {item: expected(item) for item in parents if expected(item)}


def test_a_folder_covers_what_is_under_it_though_the_ledger_never_saw_it(lite, area):
    for name in ("lake/day=1/a.csv", "lake/day=2/a.csv", "lake/day=10/a.csv"):
        area.put(name, "id\n1\n")
    hold = place(lite, resources=[area.files("lake/day=1")])
    names = ("lake/day=1/a.csv", "lake/day=1/", "lake/day=10/a.csv", "lake/day=2", "lake")
    locations = [FilesKind().locate(lite, area.files(name)) for name in names]
    assert [ask(lite, "areas").over(each) for each in locations] == [{hold}, {hold}, set(), set(), set()]
    assert [ask(lite, "on_resource", each) for each in locations] == [{hold}, {hold}, set(), set(), {hold}]
    assert ask(lite, "on_resource", replace(locations[0], database="another bucket")) == set()


def test_a_table_is_held_through_any_connection_and_tells_of_its_copies(rig):
    rig.databases["other"] = rig.warehouse
    (item,), (kept,) = put(rig, named(1)), put(rig, named(1), "u", context="ads")
    on_table, on_item = place(rig, resources=[table("T", "other")]), place(rig, kept)
    t, u = TableKind().locate(rig, table()), TableKind().locate(rig, table("u"))
    assert [ask(rig, "on_resource", each) for each in (t, u)] == [{on_table}, set()]
    assert [ask(rig, "on_copies_in", each) for each in (t, u)] == [set(), {on_item}]
    assert (ask(rig, "of_items", IdSet([item])), ask(rig, "in_context", "crm")) == ({item: {on_table}}, {on_table})


def test_nothing_is_held_if_one_thing_cannot_be(new_rig, disk):
    rig = new_rig("sqlite", "postgresql")
    (item,) = put(rig, named(1))
    rig.warehouse.run(
        "CREATE VIEW v AS SELECT * FROM t",
        "CREATE TABLE whole (id int) PARTITION BY LIST (id)",
        "CREATE TABLE part PARTITION OF whole DEFAULT",
    )
    for wrong, message in [
        ({"items": [item, 999]}, "Unknown item 999"),
        ({"items": ["kit"]}, "positive integers"),
        ({"subjects": {"email": " "}}, "value is empty"),
        ({"subjects": ["kit"]}, "maps each kind"),
        ({"subjects": {"email": "kit@example.test"}, "reference": "re Kit@example.test"}, "contains one of the subj"),
        ({"subjects": {"email": "kit@example.test"}, "who": "kit@example.test"}, "'by' contains one of the subj"),
        ({"resources": [table("missing")]}, "no table 'missing'"),
        ({"resources": [table("v")]}, "it is a view"),
        ({"resources": [table("part")]}, "partition of"),
        ({"resources": [table(where="id = 1")]}, "whole table"),
        ({"resources": [disk.files("missing")]}, "no file or folder"),
        ({"resources": [disk.files("*.csv")]}, "glob"),
        ({"resources": [External("never")]}, "never read or written"),
        ({"resources": [77]}, "No resource has that id"),
        ({"resources": [1.5]}, "float cannot be used this way"),
        ({"reason": " "}, "'reason' must be one line"),
        ({"reference": "a\nb"}, "'reference' must be one line"),
        ({"items": []}, "nothing to hold"),
    ]:
        with pytest.raises(InvalidError, match=message):
            holds.place(rig.work(), **{"who": "counsel", "reason": "a dispute", "items": [item], **wrong})
    assert ask(rig, "listed", released=True) == []
