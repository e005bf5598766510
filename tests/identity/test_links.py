"""Whom links lead to, judged by the rows that are left."""

import time
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from functools import partial

import pytest

from airflow_provider_dgs import NewItem
from airflow_provider_dgs.erasure.reports.preview import preview
from airflow_provider_dgs.erasure.reports.trace import trace_subjects
from airflow_provider_dgs.ledger.subjects import links as subject_links
from airflow_provider_dgs.model.requests import Terms
from tests.support import holds, purging
from tests.support.certificates import listed
from tests.support.identities import Shop
from tests.support.interruptions import inject, kill, paused
from tests.support.ledgers import new, states

OLD, NEW, KIT, ADA, HOME, DESK, NONE = (f"{n}@x.test" for n in ("old", "new", "kit", "ada", "home", "desk", "noemail"))
AWAITING_TWO = {"shared_subjects": 1, "people_with_shared_subjects": 2}


def links(rig):
    """Each is stored under both of its ends, in 36 bytes."""
    return (rig.sql("SELECT sum(length(entries)) FROM dgs_link_buckets")[0][0] or 0) / 72


def sort_of(shop, made, kind):
    return shop.verdict(made)[1].get(kind)


@pytest.mark.extended
@pytest.mark.parametrize("asked", [{"email": NEW}, {"email": OLD}, {"customer": 1}])
def test_a_changed_address_leads_to_all_of_the_person(shop, asked):
    shop.add("customers", "customer email", {1: ("1", OLD), 2: ("2", ADA)}).add("signups", "email", {1: OLD, 2: ADA})
    if shop.way == "purged":  # it can know only what some row still shows
        shop.add("history", "customer email", {1: ("1", OLD)})
    shop.rig.shop.run(f"UPDATE customers SET email = '{NEW}' WHERE id = 1")
    shop.load("customers").rig.expire_staging()
    shop.rig.prune(), shop.rig.prune()
    made = shop.erase(**asked)
    assert (shop.keys("customers"), shop.keys("signups"), made.shared_subjects) == ([2], [2], 0)
    assert shop.verdict(made)[0].startswith("complete")


@pytest.mark.sampled
def test_links_are_followed_to_their_end(shop):
    shop.add("events", "guest", {1: "g1", 2: "g2", 3: "g3"})
    shop.add("guests", "account guest", {1: ("1", "g1"), 2: ("1", "g2"), 3: ("2", "g3")})
    shop.add("accounts", "account email", {1: ("1", KIT), 2: ("2", ADA)})
    made = shop.erase(email=KIT)
    assert (shop.left(), sort_of(shop, made, "shared")) == ({"events": [3], "guests": [3], "accounts": [2]}, None)


@pytest.mark.extended
def test_an_address_of_1000_customers_leads_nowhere(shop):
    shop.add("customers", "customer email", {n: (str(n), NONE) for n in range(1000)})
    made = shop.erase(customer=7)
    shop.add("customers", "", {1000: ("1000", NONE)}).maintain()
    assert shop.keys("customers") == [n for n in range(1001) if n != 7]
    assert shop.verdict(made) == ("complete_with_exceptions", {"shared": 1})


def household(shop):
    shop.add("customers", "customer email", {2001: ("2001", HOME), 2002: ("2002", HOME), 5: ("5", KIT), 6: ("6", ADA)})
    return shop.add("orders", "customer", {1: "2001", 2: "2002"}).add("signups", "email", {1: HOME})


@pytest.mark.extended
def test_one_of_a_household_goes_alone(shop):
    made = household(shop).erase(customer=2001)
    assert shop.left() == {"customers": [5, 6, 2002], "orders": [2], "signups": [1]}
    assert (shop.verdict(made)[0], sort_of(shop, made, "shared")) == ("complete_with_exceptions", 1)


@pytest.mark.extended
def test_a_shared_address_waits_for_confirmation_while_other_subjects_go(shop):
    made = household(shop).erase(email=[HOME, KIT])
    shop.load("customers").load("signups")
    assert shop.left() == {"customers": [6, 2001, 2002], "orders": [1, 2], "signups": [1]}
    outcome, counts = shop.verdict(made)
    assert (outcome, AWAITING_TWO.items() <= counts.items()) == ("incomplete", True)
    assert [each.id for each in shop.rig.core.progress.listing(closed=False)] == [made.id]
    shop.confirm(made)
    assert shop.left() == {"customers": [6], "orders": [], "signups": []}
    assert shop.verdict(made)[0].startswith("complete")


def test_a_request_can_include_shared_values_from_the_start(shop):
    household(shop).erase(email=HOME, include_shared=True)
    assert shop.left() == {"customers": [5, 6], "orders": [], "signups": []}


@pytest.mark.sampled
def test_an_address_that_passed_to_someone_else_stays_theirs(shop):
    shop.add("customers", "customer email", {3001: ("3001", DESK), 3002: ("3002", ADA)})
    shop.rig.shop.run(f"UPDATE customers SET email = CASE id WHEN 3001 THEN '{NEW}' ELSE '{DESK}' END")
    shop.load("customers").erase(customer=3001)
    assert shop.load("customers").keys("customers") == [3002]


@pytest.mark.extended
def test_an_address_that_passes_on_after_the_erasure_lets_its_new_owner_in(shop):
    shop.add("customers", "customer email", {3001: ("3001", DESK)}).add("orders", "customer", {1: "3002"})
    made = shop.erase(customer=3001)
    shop.rig.prune()
    shop.add("customers", "", {3002: ("3002", DESK)}).maintain()
    assert (shop.left(), sort_of(shop, made, "shared")) == ({"customers": [3002], "orders": [1]}, 1)


@pytest.mark.extended
def test_a_guest_of_two_accounts_stays_as_an_exception(shop):
    shop.add("guests", "account guest", {1: ("1", "g9"), 2: ("2", "g9"), 3: ("1", "g1")})
    made = shop.add("events", "guest", {1: "g9", 2: "g1"}).erase(account=1)
    assert shop.left() == {"guests": [2], "events": [1]}
    assert (shop.verdict(made)[0], sort_of(shop, made, "shared")) == ("complete_with_exceptions", 1)


@pytest.mark.extended
@pytest.mark.parametrize("order", [1, -1])
def test_a_link_that_comes_after_the_request_widens_and_reopens_it(shop, order):
    made = shop.rig.ledger().erase({"email": KIT})
    assert listed(shop.rig) == {}
    tables = [("customers", "customer email", {1: ("1", KIT), 2: ("2", ADA)}), ("orders", "customer", {1: "1", 2: "2"})]
    for table in tables[::order]:
        shop.add(*table)
    if shop.way == "tracked":
        assert shop.rig.sql("SELECT closed_at FROM dgs_requests") == [(None,)]
    shop.maintain()
    assert shop.left() == {"customers": [2], "orders": [2]}
    assert shop.verdict(made)[0].startswith("complete")


@pytest.mark.extended
def test_maintenance_widens_a_request_that_a_killed_reader_left(rig):
    shop = Shop(rig, "tracked").add("orders", "customer", {1: "1", 2: "2"})
    made = shop.erase(email=KIT)
    kill(lambda: shop.add("customers", "customer email", {1: ("1", KIT)}), "erasure.catch_up")
    assert shop.verdict(made)[0] == "incomplete"
    shop.maintain()
    assert shop.keys("orders") == [2]


@pytest.mark.extended
def test_an_address_that_was_asked_for_and_turns_out_shared_waits(rig):
    shop = Shop(rig, "tracked").add("orders", "customer", {1: "2001", 2: "2002"})
    made = shop.erase(email=HOME)
    shop.add("customers", "customer email", {2001: ("2001", HOME), 2002: ("2002", HOME)}).maintain()
    assert (shop.left(), shop.verdict(made)) == (
        {"orders": [1, 2], "customers": [2001, 2002]},
        ("incomplete", AWAITING_TWO),
    )


@pytest.mark.extended
def test_an_erased_address_with_a_new_id_stays_out_and_leads_on_only_when_confirmed(rig):
    shop = (
        Shop(rig, "tracked")
        .add("customers", "customer email", {1: ("1", KIT)})
        .add("orders", "customer", {1: "1", 2: "5"})
    )
    made = shop.erase(email=KIT)
    shop.add("customers", "", {5: ("5", KIT)}).load("orders").maintain()
    assert (shop.left(), sort_of(shop, made, "shared_subjects")) == ({"customers": [], "orders": [2]}, 1)
    shop.confirm(made)
    assert shop.keys("orders") == []


@pytest.mark.extended
def test_a_link_outlasts_its_row_and_goes_with_the_last_data_that_it_leads_to(rig):
    shop = Shop(rig, "tracked").add("events", "guest", {1: "g1", 2: "g2"}).add("orders", "customer", {1: "1", 2: "2"})
    shop.add("guests", "customer guest", {1: ("3", "g1")})
    shop.add("customers", "customer email", {1: ("1", KIT), 2: ("2", ADA), 3: ("3", OLD), 4: ("4", NEW)})

    def expire(*names):
        for name in names:
            shop.load(name, expires_in=timedelta(microseconds=1))
        shop.maintain(), rig.expire_staging(), rig.prune(), rig.prune()

    assert links(rig) == 5
    expire("customers", "guests")
    assert (shop.keys("customers"), links(rig)) == ([], 4)
    shop.erase(email=[KIT, OLD])
    assert (shop.keys("orders"), shop.keys("events")) == ([2], [2])
    expire("orders")
    assert links(rig) == 3  # those of the request
    rig.ledger().lift_suppression({"email": [KIT, OLD]})
    rig.prune()
    assert (links(rig), rig.sql("SELECT id FROM dgs_link_reviews")) == (0, [])


def test_no_link_of_a_reload_is_kept_twice_and_an_erasure_reads_few_of_a_dummy_address(rig, monkeypatch):
    shop = Shop(rig, "tracked").add("customers", "customer email", {n: (str(n), NONE) for n in range(2000)})
    shop.load("customers").rig.prune()
    assert links(rig) == 2000
    sizes, touching = [], subject_links.touching
    monkeypatch.setattr(subject_links, "touching", lambda *a: sizes.append(len(found := touching(*a))) or found)
    assert rig.ledger().erase({"customer": 7}).shared_subjects == 1
    assert 0 < max(sizes) < 500


def test_a_request_that_is_made_while_a_link_is_being_committed_follows_it(new_rig, monkeypatch):
    inject(monkeypatch, "erasure.catch_up", lambda *_: None)  # a reader does that only after its last chunk
    ledger = (rig := new_rig("postgresql")).ledger()
    order = new(ledger, subjects={"customer": 1})

    def is_waiting():
        sql = "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND wait_event = 'advisory'"
        return rig.ledger_database.run(sql)

    register = partial(new, ledger, subjects={"customer": 1, "email": KIT}, identifies=["customer", "email"])
    with ThreadPoolExecutor(1) as pool, paused(register, "items.register", after=True) as finish:
        erasing = pool.submit(ledger.erase, {"email": KIT})
        while not (erasing.done() or is_waiting()):
            time.sleep(0.01)
        customer = finish()
        erasing.result()
    assert states(ledger, customer, order) == ["REVOKED"] * 2


@pytest.mark.extended
def test_a_load_that_must_look_links_up_merges_the_buckets_that_it_reads(rig):
    ledger = rig.ledger()
    ledger.erase({"customer": [300 * n for n in range(40)]})
    for first in range(0, 12_000, 300):
        subjects = ({"customer": n, "email": f"p{n}@x.test"} for n in range(first, first + 300))
        ledger.register([NewItem(subjects=each, identifies=list(each)) for each in subjects])
    assert rig.sql("SELECT count(*) FROM dgs_link_buckets WHERE node >= 64")[0][0] > 0  # no chunk is so deep
    ledger.lift_suppression({"customer": 5})  # which finishes the widening of requests
    later = [new(ledger, subjects={"email": f"p{n}@x.test"}) for n in (0, 11_700, 11_701)]
    assert states(ledger, *later) == ["REVOKED", "REVOKED", "REGISTERED"]


def test_values_on_one_row_are_one_person_and_a_phone_leads_to_no_other_customer(rig):
    ledger = rig.ledger()

    def row(**subjects):
        return new(ledger, subjects=subjects, identifies=list(subjects))

    merged, order = row(customer=[1, 2], email=[KIT, OLD, NEW]), row(customer=2)
    assert (ledger.erase({"email": KIT}).awaiting_confirmation, states(ledger, merged, order)) == ([], ["REVOKED"] * 2)
    row(customer=3, email=DESK, phone="555 0100"), row(email=ADA, phone="555 0100")
    ada = row(customer=4, email=ADA)
    ledger.erase({"customer": 3})
    assert states(ledger, ada) == ["REGISTERED"]


@pytest.mark.extended
def test_holds_previews_and_traces_follow_the_same_links(rig):
    shop = household(Shop(rig)).add("guests", "customer guest", {1: ("5", "g1")}).add("events", "guest", {1: "g1"})
    for asked, expected in [
        ({"email": KIT}, (3, 0, [])),
        ({"customer": 2001}, (2, 1, [])),
        ({"email": HOME}, (0, 0, [2])),
    ]:
        for found in (preview(rig.work(), asked, Terms()), trace_subjects(rig.work(), asked)["subject"]):
            assert (found["matched"], found["shared_subjects"], found["awaiting_confirmation"]) == expected
    holds.place(rig, email=[KIT, HOME])
    shop.add("guests", "", {2: ("5", "g2")}).add("events", "", {2: "g2", 3: "g3"})
    shop.erase(guest=["g1", "g2", "g3"], customer=2002)
    assert (rig.warehouse.column("events", "id"), rig.warehouse.column("orders", "id")) == ([1, 2], [1, 2])
    assert (rig.shop.column("events", "id"), rig.shop.column("orders", "id")) == ([1, 2], [1, 2])


def test_a_purges_preview_leaves_out_a_shared_value_and_stores_nothing(rig):
    household(Shop(rig, "purged"))
    purging.erase(rig, email=[HOME, KIT])
    target = purging.table("customers", ["customer", "email"], customer="customer", email="email")
    assert (purging.purge(rig, target, preview=True)["rows"], links(rig)) == (1, 0)


@pytest.mark.extended
def test_lifting_a_request_leaves_another_for_the_same_subject_standing(rig):
    shop = Shop(rig, "tracked").add("customers", "customer email", {1: ("1", KIT), 2: ("2", ADA)})
    first, second = shop.erase(email=[KIT, ADA]), shop.erase(email=KIT)
    assert rig.core.requests.lift_request(first.id) == 2
    assert shop.load("customers").add("orders", "customer", {1: "1", 2: "2"}).left() == {
        "customers": [2],
        "orders": [2],
    }
    assert rig.sql("SELECT id FROM dgs_requests WHERE lifted_at IS NULL") == [(second.id,)]
    assert rig.core.requests.lift_request(second.id) == 2
    assert states(rig.ledger(), *rig.ledger().register([NewItem(subjects={"customer": 1})])) == ["REGISTERED"]
