"""An erased id that the shop gives to someone new, judged by the rows that are left."""

import pytest

from airflow_provider_dgs import Blank, PurgeTarget, SqlTable
from airflow_provider_dgs.erasure.purge.links import LinkSearch
from tests.support import purging
from tests.support.certificates import certify, verdict
from tests.support.files import OnDisk
from tests.support.identities import Shop
from tests.support.purging import ADA, KIT, NOOR, erase, fill, maintain, purge, table

CUSTOMERS = table("customers", ["email", "customer"], email="email", customer="id")
ORDERS = table("orders", customer="customer_id")
ASKING = ("incomplete", {"reused_ids": 1})
BY_EITHER = pytest.mark.parametrize("asked", [{"email": KIT}, {"customer": 3}], ids=["address", "id"])


@pytest.fixture
def rig(new_rig):
    return new_rig("sqlite")


def erased(rig, **asked):
    """Kit was customer 3, and has been purged."""
    fill(rig.shop, "customers", "id integer PRIMARY KEY, email varchar(80)", (2, ADA), (3, KIT))
    fill(rig.shop, "orders", "customer_id integer", 2, 3)
    request = erase(rig, **asked or {"email": KIT})
    purge(rig, CUSTOMERS, ORDERS)
    assert left(rig) == ([2], [2])
    return request


def sign_up(rig, email=NOOR):
    rig.shop.run(f"INSERT INTO customers VALUES (3, '{email}')", "INSERT INTO orders VALUES (3)")


def left(rig):
    return rig.shop.column("customers", "id"), rig.shop.column("orders", "customer_id")


def next_day(rig, targets="TRUE"):
    rig.sql(f"UPDATE dgs_purge_targets SET searched_at = searched_at - 90000 WHERE {targets}")
    rig.sql("UPDATE dgs_purge_results SET at = at - 90000")
    return maintain(rig)


def judged(rig, request):
    return verdict(certify(rig, request))


@BY_EITHER
def test_the_new_customer_stays_and_the_rest_of_the_request_stands(rig, asked):
    request = erased(rig, **asked)
    assert judged(rig, request)[0] == "complete"
    rig.prune()
    sign_up(rig)
    assert (next_day(rig), left(rig), judged(rig, request)) == ([], ([2, 3], [2, 3]), ASKING)
    assert rig.core.requests.lifting({"customer": 3}, "test").lets_in
    fill(rig.shop, "signups", "email text", KIT, NOOR)
    purge(rig, table("signups", email="email"))
    assert (next_day(rig), left(rig), rig.shop.column("signups", "email")) == ([], ([2, 3], [2, 3]), [NOOR])
    assert judged(rig, request) == ("complete_with_exceptions", {"shared": 1})


@BY_EITHER
def test_a_confirmation_takes_the_rows_and_does_not_cover_the_next_owner(rig, asked):
    request = erased(rig, **asked)
    sign_up(rig, "kit@elsewhere.test")
    next_day(rig)
    assert rig.core.requests.confirm_shared(rig.work().actor, request) == 1
    assert (maintain(rig), left(rig), judged(rig, request)[0]) == ([], ([2], [2]), "complete")
    sign_up(rig)
    assert (next_day(rig), left(rig), judged(rig, request)) == ([], ([2, 3], [2, 3]), ASKING)


@BY_EITHER
def test_the_persons_own_late_rows_go_unasked(rig, asked):
    request = erased(rig, **asked)
    rig.prune()
    rig.shop.run("INSERT INTO orders VALUES (3)")
    assert (next_day(rig), left(rig)) == ([], ([2], [2]))
    sign_up(rig, KIT.upper())
    assert (next_day(rig), left(rig), judged(rig, request)[0]) == ([], ([2], [2]), "complete")


@pytest.mark.parametrize("asked", [{"email": KIT}, {"email": NOOR}], ids=["former", "new"])
def test_after_the_decision_a_request_for_one_owner_leaves_the_other(rig, asked):
    request = erased(rig)
    sign_up(rig)
    next_day(rig)
    assert rig.core.requests.lift_reused(request, "test") == 1
    erase(rig, **asked)
    assert (maintain(rig), left(rig)) == ([], ([2, 3], [2, 3]) if asked["email"] == KIT else ([2], [2]))


def test_a_second_request_for_the_same_person_gets_the_same_answer(rig):
    requests = [erased(rig), erase(rig, email=KIT)]
    maintain(rig)
    sign_up(rig)
    next_day(rig)
    erase(rig, email=KIT)
    assert (maintain(rig), left(rig)) == ([], ([2, 3], [2, 3]))
    assert [judged(rig, each) for each in requests] == [ASKING] * 2
    rig.core.requests.confirm_shared(rig.work().actor, requests[0])
    assert (maintain(rig), [judged(rig, each)[1].get("reused_ids") for each in requests]) == ([], [None] * 2)


@pytest.mark.parametrize(
    "kind", ["sqlite", *(pytest.param(n, marks=pytest.mark.matrix) for n in ("postgresql", "mariadb"))]
)
def test_a_target_that_is_searched_alone_asks_the_others_only_if_it_finds_rows(new_rig, kind, monkeypatch):
    request, searches, search = erased(rig := new_rig("sqlite", kind)), [], LinkSearch._in_target
    monkeypatch.setattr(LinkSearch, "_in_target", lambda *given: searches.append(1) or search(*given))
    (orders,) = (each.id for each in rig.core.purges.registered() if not each.spec["identifies"])
    assert (next_day(rig, f"id = {orders}"), searches) == ([], [])
    sign_up(rig)
    assert (next_day(rig, f"id = {orders}"), left(rig), judged(rig, request)) == ([], ([2, 3], [2, 3]), ASKING)


def test_someone_who_signs_up_between_the_plan_and_the_purge_stays(rig, tmp_path):
    erased(rig)
    (disk := OnDisk(tmp_path / "lake")).put("clicks/a.csv", "customer\n2\n")
    clicks = PurgeTarget(disk.files("clicks/"), subjects={"customer": "customer"})
    shares = purging.plan(rig, clicks)
    sign_up(rig)
    disk.put("clicks/b.csv", "customer\n3\n")
    for share in shares:
        purging.run_share(rig, share)
    assert (tmp_path / "lake/clicks/b.csv").read_text() == "customer\n3\n"


def test_an_open_request_spares_the_new_customer_in_the_target_that_had_failed(rig):
    fill(rig.shop, "customers", "id integer PRIMARY KEY, email text", (2, ADA), (3, KIT))
    fill(rig.shop, "orders", "customer_id integer", 2, 3)
    purge(rig, CUSTOMERS, ORDERS)
    request = erase(rig, email=KIT)
    rig.shop.run("ALTER TABLE orders RENAME TO away")
    assert len(maintain(rig)) == 1
    rig.shop.run("ALTER TABLE away RENAME TO orders")
    sign_up(rig)
    assert (maintain(rig), left(rig), judged(rig, request)) == ([], ([2, 3], [2, 3, 3]), ASKING)


def test_late_rows_wait_while_the_target_that_tells_whose_they_are_is_down(rig):
    erased(rig)
    sign_up(rig)
    rig.shop.run("ALTER TABLE customers RENAME TO away")
    assert any("may have given an erased id to someone new" in each for each in next_day(rig))
    assert rig.shop.column("orders", "customer_id") == [2, 3]


def test_an_id_whose_row_the_shop_had_deleted_itself(rig):
    fill(rig.shop, "customers", "id integer PRIMARY KEY, email text", (2, ADA))
    fill(rig.shop, "orders", "customer_id integer", 2, 3)
    request = erase(rig, customer=3)
    purge(rig, CUSTOMERS, ORDERS)
    sign_up(rig)
    assert (next_day(rig), left(rig), judged(rig, request)) == ([], ([2, 3], [2, 3]), ASKING)


@BY_EITHER
@pytest.mark.parametrize("way", ["both", pytest.param("tracked", marks=pytest.mark.matrix)])
def test_readers_load_the_new_customer(rig, way, asked):
    shop = Shop(rig, way).add("customers", "customer email", {1: ("3", KIT)}).add("orders", "customer", {1: "3"})
    made = shop.add("signups", "email", {1: KIT}).erase(**asked)
    rig.shop.run("DELETE FROM customers", "DELETE FROM orders")
    shop.add("customers", "", {2: ("3", NOOR)}).add("orders", "", {2: "3"})
    shop.add("signups", "", {2: NOOR, 3: KIT}).maintain()
    assert (shop.left(), shop.verdict(made)) == ({"customers": [2], "orders": [2], "signups": [2]}, ASKING)


@pytest.mark.parametrize("way", ["tracked", pytest.param("both", marks=pytest.mark.extended)])
def test_so_they_do_if_the_new_customer_has_only_another_kind_of_contact(rig, way):
    shop = Shop(rig, way).add("customers", "customer email phone", {1: ("3", KIT, None)})
    made = shop.add("orders", "customer", {1: "3"}).erase(email=KIT)
    rig.shop.run("DELETE FROM customers", "DELETE FROM orders")
    shop.add("customers", "", {2: ("3", None, "+12025550100")}).add("orders", "", {2: "3"}).maintain()
    assert (shop.left(), shop.verdict(made)) == ({"customers": [2], "orders": [2]}, ASKING)


@pytest.mark.extended
def test_a_phone_that_only_a_purge_target_knows_is_the_persons_at_the_first_search(rig):
    shop = Shop(rig).add("customers", "customer email", {1: ("3", KIT)})
    shop.way = "purged"
    made = shop.add("phones", "customer phone", {1: ("3", "+12025550100")}).erase(email=KIT)
    assert (shop.left(), shop.verdict(made)[0]) == ({"customers": [], "phones": []}, "complete")


def test_a_first_search_that_finds_only_someone_else_under_a_known_id_asks(rig):
    shop = Shop(rig).add("customers", "customer email", {1: ("3", KIT)})
    made = rig.ledger().erase({"email": KIT})
    rig.shop.run(f"UPDATE customers SET email = '{NOOR}'")
    shop.maintain()
    assert (rig.shop.column("customers", "email"), shop.verdict(made)) == ([NOOR], ASKING)


def test_former_addresses_at_the_first_search_and_a_new_phone_beside_the_address_are_the_persons(rig):
    shop = Shop(rig).add("customers", "customer email phone", {1: ("3", KIT, "+12025550100")})
    shop.way = "purged"
    made = shop.add("history", "customer email", {1: ("3", "old@x.test")}).erase(customer=3)
    shop.add("customers", "", {2: ("3", KIT, "+12025550101")}).add("visits", "customer session", {1: ("3", "s1")})
    shop.maintain()
    assert (shop.left(), shop.verdict(made)[0]) == ({"customers": [], "history": [], "visits": []}, "complete")


def test_a_login_tells_where_there_is_no_address(rig):
    shop = Shop(rig, "purged").add("users", "customer login", {1: ("3", "kit")})
    made = shop.erase(login="kit")
    shop.add("users", "", {2: ("3", "noor")}).maintain()
    assert (shop.keys("users"), shop.verdict(made)) == ([2], ASKING)


def test_a_reader_of_a_blanked_row_shows_nobody_new(rig):
    fill(rig.shop, "customers", "id integer PRIMARY KEY, email text", (3, KIT))
    blanked = SqlTable("shop", "customers", on_revoke=Blank({"email": "erased@shop.test"}))
    linking = {"subjects": {"email": "email", "customer": "id"}, "identifies": ["email", "customer"]}
    request = erase(rig, email=KIT)
    purge(rig, PurgeTarget(blanked, **linking))
    rig.read(SqlTable("shop", "customers"), **linking)
    assert rig.core.requests.reused_ids(request) == set()


def in_doubt(rig, kinds="customer email"):
    """Kit was erased as customer 3. Noor has that id now, and an order, and nobody has decided."""
    width = len(kinds.split())
    shop = Shop(rig, "tracked").add("customers", kinds, {1: ("3", KIT, "kit")[:width]})
    made = shop.add("orders", "customer", {1: "3"}).erase(email=KIT)
    rig.shop.run("DELETE FROM customers", "DELETE FROM orders")
    shop.add("customers", "", {2: ("3", NOOR, "noor")[:width]}).add("orders", "", {2: "3"}).maintain()
    return shop, made.id


def test_a_later_request_for_the_former_owner_tells_of_the_rows_under_the_id(rig):
    shop, request = in_doubt(rig)
    rig.core.requests.lift_reused(request, "test")
    again = shop.erase(email=KIT)
    assert (shop.keys("orders"), shop.verdict(again)[1]) == ([2], {"shared": 1})


@pytest.mark.parametrize("kinds", ["customer email", "customer email login"])
def test_the_decision_lets_the_new_owners_own_request_go_on_to_the_id(rig, kinds):
    shop, request = in_doubt(rig, kinds)
    own = shop.erase(email=NOOR)
    assert shop.left() == {"customers": [], "orders": [2]}
    rig.core.requests.lift_reused(request, "test")
    shop.maintain()
    assert (shop.keys("orders"), shop.verdict(own)) == ([], ("complete", {}))


def test_a_request_for_an_id_that_has_changed_hands_may_mean_either_owner(rig):
    shop, request = in_doubt(rig)
    rig.core.requests.lift_reused(request, "test")
    again = shop.erase(email=KIT, customer="3")
    assert (shop.left(), again.awaiting_confirmation) == ({"customers": [2], "orders": [2]}, [2])
    shop.confirm(again)
    assert shop.left() == {"customers": [], "orders": []}
