"""A certificate never says "removed" of a request that matched nothing, is held or was lifted."""

import pytest

from airflow_provider_dgs.erasure.certificates import issuing, signing
from tests.support import holds, purging
from tests.support.certificates import ADA, KIT, SAM, ask, certify, load, maintain, verdict

pytestmark = pytest.mark.matrix


@pytest.mark.sampled
def test_a_mistyped_address_is_not_found_though_a_purge_target_is_keyed_by_customer(rig):
    load(rig, "a")
    purging.purge(rig, purging.table("people", customer="id"))
    request = ask(rig, "kitt@example.test")
    maintain(rig)
    assert purging.maintain(rig) == []
    assert verdict(certify(rig, request)) == ("not_found", {"unsearched": 1})
    assert rig.shop.column("people", "email") == [ADA, KIT, SAM]


@pytest.mark.extended
def test_a_held_request_names_its_hold_also_after_the_release(rig):
    load(rig, "a")
    hold = holds.place(rig, email=KIT)
    request = ask(rig)
    maintain(rig)
    held = certify(rig, request)
    assert held["outcome"] == "held"
    assert f"has not been erased, because it is kept under legal hold {hold}." in held["statement"]
    assert [(each["id"], each["released_at"]) for each in held["holds"]] == [(hold, None)]
    holds.release(rig, hold)
    maintain(rig)
    done = certify(rig, request)
    assert done["outcome"] == "complete"
    assert [(each["id"], bool(each["released_at"])) for each in done["holds"]] == [(hold, True)]
    assert ", released " in issuing.render_page(done, signing.private_key(rig.core))


@pytest.mark.extended
def test_a_hold_on_untracked_rows_is_named_too(rig):
    purging.purge(rig, purging.people(rig.shop))
    hold, other = holds.place(rig, email=KIT), holds.place(rig, email=ADA)
    request = ask(rig)
    maintain(rig)
    purging.maintain(rig)
    certificate = certify(rig, request)
    assert (certificate["outcome"], [each["id"] for each in certificate["holds"]]) == ("held", [hold])
    holds.release(rig, other)
    purging.maintain(rig)
    assert [each["id"] for each in certify(rig, request)["holds"]] == [hold]


@pytest.mark.extended
@pytest.mark.parametrize(("is_late", "said"), [(True, "had deleted 2 rows"), (False, "revoked 2 rows that went later")])
def test_a_lifted_request_is_withdrawn_and_says_what_had_gone(rig, is_late, said):
    load(rig, "a", "b")
    request = ask(rig)
    if is_late:
        maintain(rig)
    rig.ledger().lift_suppression({"email": KIT})
    maintain(rig)
    certificate = certify(rig, request)
    assert certificate["outcome"] == "withdrawn"
    assert said in certificate["statement"]
    assert "has been removed" not in certificate["statement"]
    key = signing.private_key(rig.core)
    assert signing.verify(issuing.render_page(certificate, key), key.public_key())["request"]["withdrawn_at"]


@pytest.mark.extended
def test_a_request_that_was_lifted_in_part_is_not_plainly_complete(rig):
    load(rig, "a")
    request = ask(rig, [KIT, SAM])
    maintain(rig)
    rig.ledger().lift_suppression({"email": SAM})
    assert verdict(certify(rig, request)) == ("complete_with_exceptions", {"lifted": 2})
