"""Values that several people have: dummy ids, devices and phones, and what a confirmation covers."""

import pytest

from tests.support.identities import Shop

KIT, SAM, ZOE, OLD, DESK = (f"{name}@x.test" for name in ("kit", "sam", "zoe", "old", "desk"))
PHONE = "+12025550100"


def shared(shop, made):
    outcome, counts = shop.verdict(made)
    return outcome, counts.get("shared")


@pytest.mark.extended
@pytest.mark.parametrize(("dummy", "guests"), [("0", 300), ("77", 11), ("0", 2), ("-1", 3)])
def test_one_guest_under_a_dummy_id_goes_alone(shop, dummy, guests):
    shop.add("orders", "email customer", {n: (f"p{n}@x.test", dummy) for n in range(guests)})
    made = shop.erase(email="p1@x.test")
    assert shop.keys("orders") == [n for n in range(guests) if n != 1]
    assert shared(shop, made) == ("complete_with_exceptions", 1)
    assert shop.verdict(shop.erase(customer=dummy))[1]["people_with_shared_subjects"] == guests
    assert len(shop.keys("orders")) == guests - 1


@pytest.mark.parametrize(("customer", "emails"), [("0", [KIT]), ("7", [KIT, OLD])])
def test_customer_0_and_a_customer_with_two_contacts_are_one_person_each(shop, customer, emails):
    rows = dict(enumerate((email, phone, customer) for email in emails for phone in (PHONE, "+12025550101")))
    made = shop.add("contacts", "email phone customer", rows).add("orders", "customer", {1: customer}).erase(email=KIT)
    assert (shop.left(), shared(shop, made)[1]) == ({"contacts": [], "orders": []}, None)


@pytest.mark.extended
@pytest.mark.parametrize(("kind", "sams_id"), [("device", "2"), ("device", None), ("card", "2")])
def test_an_id_that_two_people_used_leads_to_neither(shop, kind, sams_id):
    shop.add("customers", "email customer", {1: (KIT, "1"), 2: (SAM, sams_id)})
    made = shop.add("uses", f"email {kind}", {1: (KIT, "d9"), 2: (SAM, "d9")}).erase(customer=1)
    assert (shop.left(), shared(shop, made)) == ({"customers": [2], "uses": [2]}, ("complete_with_exceptions", 1))


@pytest.mark.extended
@pytest.mark.parametrize(("others", "asked"), [(1, {"email": KIT}), (50, {"customer": 1})])
def test_a_phone_with_other_peoples_addresses_is_shared(shop, others, asked):
    rows = {n: (f"p{n}@x.test", PHONE, None) for n in range(others)}
    made = shop.add("people", "email phone customer", rows | {99: (KIT, PHONE, "1")}).erase(**asked)
    assert (shop.keys("people"), shared(shop, made)) == (list(rows), ("complete_with_exceptions", 1))


@pytest.mark.extended
@pytest.mark.parametrize("asked", [{"email": KIT}, {"customer": 1}, {"phone": PHONE}])
def test_one_customer_with_many_sessions_and_two_addresses_is_one_person(shop, asked):
    rows = {n: (KIT if n > 1 else OLD, PHONE, "1", f"g{n}") for n in range(250)}
    shop.add("logins", "email phone customer guest", rows | {999: (SAM, None, "2", "s1")})
    made = shop.add("signups", "email", {1: KIT, 2: OLD}).add("events", "guest", {1: "g0", 2: "s1"}).erase(**asked)
    assert (shop.left(), shared(shop, made)[1]) == ({"logins": [999], "signups": [], "events": [2]}, None)


@pytest.mark.sampled
def test_two_customers_with_one_address_and_one_device_are_two_people(shop):
    shop.add("logins", "email customer device", {1: (DESK, "1", "d9"), 2: (DESK, "2", "d9")})
    made = shop.erase(email=DESK)
    assert (shop.keys("logins"), shop.verdict(made)[1]["people_with_shared_subjects"]) == ([1, 2], 2)


@pytest.mark.extended
@pytest.mark.parametrize("way", ["tracked", "purged", "both"])
def test_a_confirmation_does_not_cover_someone_who_gets_the_value_later(rig, way):
    shop = Shop(rig, way).add("customers", "email customer", {1: (DESK, "1"), 2: (DESK, "2"), 3: (ZOE, "3")})
    made = shop.add("orders", "customer", {1: "1", 3: "3"}).erase(email=DESK, include_shared=True)
    rig.shop.run(f"UPDATE customers SET email = '{DESK}' WHERE id = 3")
    shop.load("customers").add("orders", "", {2: "2"}).maintain()
    assert (shop.keys("orders"), shop.verdict(made)[1]["people_with_shared_subjects"]) == ([3], 3)
    shop.confirm(made)
    assert (shop.keys("orders"), shop.verdict(made)[0].startswith("complete")) == ([], True)
