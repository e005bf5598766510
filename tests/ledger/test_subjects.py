"""Subjects: how they match, whom an erasure reaches, and suppression."""

from decimal import Decimal

import pytest

from airflow_provider_dgs import NewItem
from airflow_provider_dgs.model.errors import InvalidError
from tests.support.ledgers import ledger_text, new, people, states, stored, story


def about(ledger, kind, *values):
    return ledger.register([NewItem(subjects={kind: value}) for value in values])


def contact(ledger, **subjects):
    return new(ledger, subjects=subjects, identifies=list(subjects))


def is_suppressed(ledger, **subjects):
    return states(ledger, new(ledger, subjects=subjects)) == ["REVOKED"]


def test_an_email_matches_whatever_its_case_and_padding(ledger):
    ids = about(ledger, "email", "Kit@Example.test", " kit@example.test\t", "kit2@example.test")
    ledger.erase({"email": "KIT@example.test "})
    assert states(ledger, *ids) == ["REVOKED", "REVOKED", "REGISTERED"]


def test_other_kinds_are_trimmed_but_keep_their_case(ledger):
    ids = about(ledger, "login", " kit ", "Kit")
    ledger.erase({"login": "kit"})
    assert states(ledger, *ids) == ["REVOKED", "REGISTERED"]


def test_a_number_is_one_id_however_it_is_typed(ledger):
    for kind, asked in (("int", 42), ("float", 42.0), ("text", "42")):
        equal = about(ledger, kind, 42, 42.0, "42", Decimal("42.00"))
        others = about(ledger, kind, "042", "42x", 420, 4.2, -42)
        ledger.erase({kind: asked})
        assert states(ledger, *equal, *others) == ["REVOKED"] * 4 + ["REGISTERED"] * 5


def test_a_value_of_another_kind_is_another_subject(ledger):
    ids = about(ledger, "customer", 7) + about(ledger, "order", 7)
    ledger.erase({"customer": 7})
    assert states(ledger, *ids) == ["REVOKED", "REGISTERED"]


@pytest.mark.sampled
def test_an_empty_value_is_no_subject_and_links_no_one(ledger):
    for number, empty in enumerate(("", "  ", None, float("nan"), [])):
        asked, other = contact(ledger, customer=number, email=empty), contact(ledger, customer="other", email=empty)
        assert ledger.erase({"customer": number, "email": empty}).subjects == 1
        assert states(ledger, asked, other) == ["REVOKED", "REGISTERED"]
        assert not is_suppressed(ledger, email=empty)


def test_an_erasure_that_names_no_one_is_refused(ledger):
    for subjects in ({}, {"email": " "}, {"email": []}, "email=kit@example.test"):
        with pytest.raises(InvalidError, match="subject") as caught:
            ledger.erase(subjects)
        assert "kit@" not in str(caught.value)


def test_an_item_goes_with_any_one_of_its_subjects(ledger):
    ids = about(ledger, "email", ["ann@x.test", "bob@x.test"], "ann@x.test")
    ledger.erase({"email": "bob@x.test"})
    assert states(ledger, *ids) == ["REVOKED", "REGISTERED"]


@pytest.mark.extended
def test_erasure_reaches_every_context(rig):
    stored(rig, "ann", "bob")
    stored(rig, "bob", "ann", table="ads", context="ads")
    rig.ledger("support").erase({"name": "ann"})
    rig.delete()
    assert rig.warehouse.column("out", "name") == rig.warehouse.column("ads", "name") == ["bob"]


def test_erasure_follows_identifies_links_to_their_end(rig, ledger):
    (order,) = about(rig.ledger("sales"), "customer", 5)
    first, second = contact(ledger, email="ann@x.test", customer=5), contact(ledger, customer=5, phone="555")
    (call,) = about(ledger, "phone", "555")
    ledger.erase({"email": "ann@x.test"})
    assert states(ledger, first, order, second, call) == ["REVOKED", "REVOKED", "REVOKED", "REVOKED"]
    assert (is_suppressed(ledger, customer=5), is_suppressed(ledger, phone="555")) == (True, True)


def test_subjects_that_merely_share_an_item_are_not_linked(ledger):
    subjects = {"email": "ann@x.test", "customer": 5, "agent": 9}
    new(ledger, subjects=subjects, identifies=["email", "customer"])
    new(ledger, subjects={**subjects, "email": "bob@x.test", "customer": 6}, identifies=["email", "customer"])
    (agent,), (order,) = about(ledger, "agent", 9), about(ledger, "customer", 6)
    ledger.erase({"email": "ann@x.test"})
    assert states(ledger, agent) == ["REGISTERED"]
    ledger.erase({"agent": 9})
    assert states(ledger, agent, order) == ["REVOKED", "REGISTERED"]


def test_an_erasure_reports_what_it_found(ledger):
    new(ledger, contact(ledger, email="ann@x.test", customer=5))
    new(ledger, subjects={"customer": 5}, retain=True)
    done = ledger.erase({"email": ["ann@x.test", "nobody@x.test"], "emial": "ann@x.test"})
    assert (done.subjects, done.unmatched_subjects, done.linked_subjects) == (3, 2, 1)
    assert (done.matched, done.revoked, done.retained, done.unknown_kinds) == (2, 2, 1, ["emial"])


@pytest.mark.extended
def test_an_erased_subject_stays_out_even_after_pruning(rig, ledger):
    stored(rig, "ann", "bob")
    rig.erase(name="ann")
    rig.prune()
    stored(rig, "ann", "bob")
    assert rig.warehouse.column("out", "name") == ["bob"]
    late = new(rig.ledger("ads"), subjects={"name": " ann"})
    assert story(ledger, late)[-1] == ("REVOKED", "suppressed")


def test_a_subject_that_was_never_seen_is_suppressed_too(rig, ledger):
    ledger.erase({"name": "ann"})
    assert [item["name"] for item in rig.items(people(rig, "ann", "bob"))] == ["bob"]


def test_revoking_an_item_does_not_suppress_its_subject(ledger):
    ledger.set_status(about(ledger, "name", "ann"), "REVOKED")
    assert not is_suppressed(ledger, name="ann")


def test_lifting_lets_new_items_in_and_leaves_old_ones_revoked(ledger):
    old = contact(ledger, email="ann@x.test", customer=5)
    ledger.erase({"email": ["ann@x.test", "bob@x.test"]})
    assert [ledger.lift_suppression({"email": " Ann@x.test"}) for _ in range(2)] == [2, 0]
    assert not is_suppressed(ledger, email="ann@x.test", customer=5)
    assert is_suppressed(ledger, email="bob@x.test")
    assert states(ledger, old, new(ledger, old)) == ["REVOKED", "REVOKED"]
    ledger.erase({"email": "ann@x.test"})
    assert is_suppressed(ledger, email="ann@x.test")


def test_lifting_leaves_a_linked_subject_that_was_erased_in_its_own_right(ledger):
    contact(ledger, email="ann@x.test", customer=5)
    ledger.erase({"email": "ann@x.test"})
    ledger.erase({"customer": 5})
    assert ledger.lift_suppression({"email": "ann@x.test"}) == 1
    assert (is_suppressed(ledger, email="ann@x.test"), is_suppressed(ledger, customer=5)) == (False, True)


def test_the_ledger_never_holds_a_subjects_value(rig, ledger):
    contact(ledger, email="marker-one@x.test", login="marker-two")
    ledger.erase({"email": "marker-one@x.test"})
    text = ledger_text(rig)
    assert "login" in text
    assert "marker-" not in text
