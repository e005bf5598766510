"""A package has the person's rows from purge targets and referring tables, and no value of anyone else's."""

import pytest

from airflow_provider_dgs import Blank, PurgeTarget, SqlTable
from airflow_provider_dgs.erasure.exports import collection, requests
from tests.support import purging
from tests.support.exports import OFFICER, ask, download, gather, groups, state, to_review
from tests.support.purging import ADA, KIT, NOOR, fill

BOTH = {"subjects": {"email": "email", "customer": "id"}, "identifies": ["email", "customer"]}


def shop(rig, **options):
    """Kit is customer 2. Each of Ada's values has her name in it, and each of Noor's has hers."""
    db = rig.shop
    people = (1, ADA, "Ada Cedar", 2), (2, f" {KIT.upper()}", "Kit Birch", None), (3, NOOR, "Noor Elm", 1)
    columns = "id integer PRIMARY KEY, email varchar(80), name varchar(80), referred_by integer"
    fill(db, "customers", f"{columns}, FOREIGN KEY (referred_by) REFERENCES customers (id)", people[1], *people[::2])
    owned = "id integer PRIMARY KEY, {0}_id integer, note varchar(80), FOREIGN KEY ({0}_id) REFERENCES {0}s (id)"
    fill(db, "orders", owned.format("customer"), (10, 1, "ada's"), (20, 2, "=1+1"), (21, 2, "Zoë"), (30, 3, "noor's"))
    fill(db, "items", owned.format("order"), (100, 10, "ada's"), (200, 20, "tea"), (210, 21, None), (300, 30, "noor's"))
    fill(db, "visits", "id integer, email varchar(80)", (1, f"Kit <{KIT}>"), (2, KIT), (2, KIT), (3, ADA), (4, "n/a"))
    letters = (1, KIT, ADA), (2, KIT, None), (3, ADA, NOOR), (4, f"{KIT}; {NOOR}", None)
    fill(db, "letters", "id integer, sender varchar(80), recipient varchar(80)", *letters)
    customers = PurgeTarget(SqlTable("shop", "customers"), **BOTH, follow_references=True, **options)
    others = purging.table("visits", email="email"), purging.table("letters", email=["sender", "recipient"])
    purging.purge(rig, customers, *others)


KITS = {"customers": [2], "orders": [20, 21], "items": [200, 210], "visits": [1, 2, 2], "letters": [2]}


@pytest.mark.extended
@pytest.mark.matrix
@pytest.mark.parametrize("subject", [{"email": "Kit@Example.test"}, {"customer": "2"}])
def test_it_has_the_rows_that_the_tables_have_of_the_person_and_nothing_of_the_others(sql_rig, subject):
    shop(rig := sql_rig)
    got = download(rig, request := ask(rig, **subject))
    assert got.column() == KITS
    stored = rig.shop.rows("orders WHERE customer_id = 2")
    assert sorted(tuple(row.values()) for row in got.rows["orders"]) == stored
    assert [name for name in ("ada", "cedar", "noor", "elm") if name in got.text.lower()] == []
    assert to_review(rig, request) == {("customers", "mention"): [1], ("letters", "others"): [1, 4]}
    assert rig.shop.column("customers", "id") == [1, 2, 3]


@pytest.mark.extended
def test_a_row_of_theirs_that_refers_to_someone_else_waits_for_a_review(lite):
    shop(lite)
    request = ask(lite, email=ADA)
    assert to_review(lite, request) == {
        ("customers", "others"): [1],
        ("customers", "mention"): [3],
        ("letters", "others"): [1, 3],
    }
    assert download(lite, request).column() == {"orders": [10], "items": [100], "visits": [3]}


def test_a_postal_address_in_common_sends_only_that_row_to_a_review(lite):
    fill(lite.shop, "addresses", "id integer PRIMARY KEY, street text", (7, "Long Road"))
    columns = "id integer PRIMARY KEY, email text, address_id integer REFERENCES addresses"
    fill(lite.shop, "customers", columns, (1, ADA, 7), (2, KIT, 7))
    ties = {"follow_references": True, "references": {"addresses.id": "customers.address_id"}}
    purging.purge(lite, PurgeTarget(SqlTable("shop", "customers"), **BOTH, **ties))
    request = ask(lite, email=KIT)
    assert download(lite, request).column() == {"customers": [2]}
    assert to_review(lite, request) == {("addresses", "others"): [7]}


@pytest.mark.sampled
@pytest.mark.parametrize("subject", [{"email": KIT}, {"customer": 2}])
def test_someone_elses_address_in_an_undeclared_field_sends_the_row_to_a_review(lite, subject):
    harmless = f"From\n{KIT}", f"'{KIT}'", f"{KIT}.pdf", "kit+a@example.test", "Support@shop.test logo@2x.png 2@4.50"
    notes = (f"A gift for {ADA}.", f"ni{KIT}", '{"to": "noor%40example.test"}', *harmless)
    fill(lite.shop, "people", "id integer, email text", (2, KIT))
    fill(lite.shop, "tickets", "id integer, customer integer, note text", *((n, 2, e) for n, e in enumerate(notes)))
    purging.purge(lite, PurgeTarget(SqlTable("shop", "people"), **BOTH), purging.table("tickets", customer="customer"))
    request = ask(lite, **subject)
    assert download(lite, request).column() == {"people": [2], "tickets": [3, 4, 5, 6, 7]}
    assert to_review(lite, request) == {("tickets", "others"): [0, 1, 2]}


def test_the_only_address_in_the_rows_of_someone_known_by_an_id_is_theirs(lite):
    fill(lite.shop, "people", "id integer, email text", (2, KIT), (3, NOOR), (3, ADA))
    purging.purge(lite, purging.table("people", customer="id"))
    assert download(lite, ask(lite, customer=2)).column() == {"people": [2]}
    assert to_review(lite, ask(lite, customer=3)) == {("people", "others"): [3, 3]}


def test_one_id_for_a_few_guests_gives_none_of_them_the_others_rows(lite):
    fill(lite.shop, "sales", "n integer, id integer, email text", (1, 7, ADA), (2, 7, KIT), (3, 7, NOOR))
    fill(lite.shop, "news", "n integer, email text", (1, ADA), (2, KIT))
    purging.purge(lite, PurgeTarget(SqlTable("shop", "sales"), **BOTH), purging.table("news", email="email"))
    request = ask(lite, email=KIT)
    assert download(lite, request).column("n") == {"sales": [2], "news": [2]}
    assert to_review(lite, request, "n") == {("sales", "unsure"): [1, 3], ("news", "unsure"): [1]}


@pytest.mark.extended
def test_no_holder_of_a_reused_id_gets_the_others_rows_without_a_review(lite):
    fill(lite.shop, "people", "id integer PRIMARY KEY, email text", (2, KIT))
    fill(lite.shop, "sales", "id integer, customer integer", (20, 2))
    fill(lite.shop, "news", "id integer, email text", (1, KIT))
    others = purging.table("sales", customer="customer"), purging.table("news", email="email")
    purging.purge(lite, PurgeTarget(SqlTable("shop", "people"), **BOTH), *others)
    for address in (KIT, NOOR):  # a changed address, or a reused id
        lite.shop.run(f"UPDATE people SET email = '{address}'")
        lite.write(lite.read("people", **BOTH), "copied")
    request = ask(lite, email=KIT)
    assert download(lite, request).column() == {"news": [1]}
    assert sorted(to_review(lite, request)) == [(name, "unsure") for name in ("copied", "people", "sales")]
    assert "stored with another address" in requests.package(lite.core, request).notes[0]
    assert download(lite, ask(lite, email=NOOR)).column() == {"copied": [2], "people": [2]}
    assert download(lite, ask(lite, customer=2)).column() == {}
    assert download(lite, ask(lite, customer=2, email=NOOR)).column() == {"copied": [2], "people": [2]}
    everything = {"copied": [2], "people": [2], "sales": [20], "news": [1]}
    assert download(lite, ask(lite, email=[KIT, NOOR])).column() == everything


@pytest.mark.sampled
@pytest.mark.parametrize("subject", [{"email": KIT}, {"customer": 2}])
def test_two_addresses_on_one_row_need_no_review(lite, subject):
    fill(lite.shop, "people", "id integer PRIMARY KEY, email text, second text", (2, KIT, NOOR))
    fill(lite.shop, "news", "id integer, email text", (1, KIT), (2, NOOR))
    both = BOTH | {"subjects": {"email": ["email", "second"], "customer": "id"}}
    purging.purge(lite, PurgeTarget(SqlTable("shop", "people"), **both), purging.table("news", email="email"))
    assert download(lite, ask(lite, **subject)).column() == {"people": [2], "news": [1, 2]}


@pytest.mark.extended
def test_a_group_or_some_of_its_rows_can_be_included_and_left_out_again(lite):
    shop(lite)
    request = ask(lite, email=KIT)
    letters, mention = (groups(lite, request)[each].id for each in (("letters", "others"), ("customers", "mention")))
    assert state(lite, request) == "review"
    requests.include(lite.core, request, letters, OFFICER, rows=[1])
    assert requests.leave_out(lite.core, request, mention, OFFICER).state == "ready"
    got = download(lite, request)
    assert (got.column()["letters"], NOOR in got.text, "Cedar" in got.text) == ([1, 2], False, False)
    assert (state(lite, request), "1 row that may be about other people is left out" in got.index) == ("answered", True)
    assert requests.include(lite.core, request, letters, OFFICER).state == "ready"
    assert download(lite, request).column()["letters"] == [1, 2, 4]
    requests.leave_out(lite.core, request, letters, OFFICER)
    assert ADA not in download(lite, request).text


def test_a_referring_table_that_is_new_is_found_and_not_registered(lite):
    shop(lite)
    before = lite.core.purges.every()
    fill(lite.shop, "refunds", "id integer, order_id integer REFERENCES orders (id)", (1, 10), (2, 20))
    assert download(lite, ask(lite, email=KIT)).column() == {**KITS, "refunds": [2]}
    assert lite.core.purges.every() == before


@pytest.mark.extended
def test_what_an_erasure_has_left_is_still_given_by_the_id_that_it_has(lite):
    fill(lite.shop, "customers", "id integer, email text, name text, total integer", (1, ADA, "A", 5), (2, KIT, "K", 7))
    target = PurgeTarget(SqlTable("shop", "customers"), **BOTH, on_revoke=Blank(["name"], random=["email"]))
    purging.erase(lite, email=KIT)
    purging.purge(lite, target)
    ((row,),) = download(lite, ask(lite, customer=2)).rows.values()
    assert (row["name"], row["total"]) == (None, 7)


def household(rig, people):
    fill(rig.shop, "customers", "id integer, email text", *((n, "home@example.test") for n in range(1, people + 1)))
    fill(rig.shop, "news", "id integer, email text", (9, "home@example.test"))
    purging.purge(rig, PurgeTarget(SqlTable("shop", "customers"), **BOTH), purging.table("news", email="email"))


def test_a_shared_value_gives_nothing_without_a_review(lite):
    household(lite, 2)
    request = ask(lite, customer=2)
    assert (download(lite, request).column(), to_review(lite, request)) == (
        {"customers": [2]},
        {("news", "shared"): [9]},
    )
    request = ask(lite, email="home@example.test")
    assert download(lite, request).rows == {}
    assert to_review(lite, request) == {("customers", "shared"): [1, 2], ("news", "shared"): [9]}
    assert "2 people have a value" in requests.package(lite.core, request).notes[0]


def test_a_dummy_value_is_not_sought(lite):
    household(lite, 30)
    request = ask(lite, customer=2)
    assert (download(lite, request).column(), to_review(lite, request)) == ({"customers": [2]}, {})
    request = ask(lite, email="home@example.test")
    assert (download(lite, request).rows, to_review(lite, request)) == ({}, {})


@pytest.mark.extended
def test_a_store_that_cannot_be_read_is_named_at_the_top_and_keeps_the_request_open(lite):
    shop(lite)
    lite.shop.run("ALTER TABLE visits RENAME TO away")
    got = download(lite, request := ask(lite, email=KIT))
    top = got.index[got.index.index("<body>") : got.index.index("<h1>")]
    assert ("not complete" in top, "visits" in top, state(lite, request)) == (True, True, "incomplete")
    assert got.column() == {name: ids for name, ids in KITS.items() if name != "visits"}
    lite.shop.run("ALTER TABLE away RENAME TO visits")
    requests.gather_again(lite.core, request, OFFICER)
    assert (gather(lite, request).state, download(lite, request).column()) == ("review", KITS)


def test_a_target_that_goes_by_another_kind_is_said_not_to_be_searched(lite):
    fill(lite.shop, "calls", "phone text", "+12025550143")
    purging.purge(lite, purging.table("calls", phone="phone"), purging.people(lite.shop))
    assert "calls</strong>: It can be searched only by" in download(lite, ask(lite, email=KIT)).index


@pytest.mark.parametrize(("limit", "value"), [("MAX_ROWS", 5), ("MAX_BYTES", 400)])
def test_a_dataset_that_would_pass_a_limit_fails_and_the_others_are_given(lite, monkeypatch, limit, value):
    monkeypatch.setattr(collection, limit, value)
    fill(lite.shop, "clicks", "id integer, email text", *((n, KIT) for n in range(50)))
    purging.purge(lite, purging.table("clicks", email="email"), purging.people(lite.shop))
    request = ask(lite, email=KIT)
    (failure,) = requests.package(lite.core, request).failed
    assert (failure["name"][-6:], "size limit" in failure["why"]) == ("clicks", True)
    assert download(lite, request).column() == {"people": [2]}
