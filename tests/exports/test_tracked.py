"""A package has the person's tracked copies, and what is also about others waits for a review."""

from datetime import timedelta

import pytest

from airflow_provider_dgs import PurgeTarget, SqlTable
from airflow_provider_dgs.erasure.exports import requests
from tests.support import holds, purging
from tests.support.exports import OFFICER, ask, download, groups, to_review
from tests.support.purging import ADA, KIT, NOOR, fill
from tests.support.services import Service
from tests.support.writing import table

BOTH = {"subjects": {"email": "email", "customer": "id"}, "identifies": ["email", "customer"]}
GROUPED = {"per": "group", "frame": "dicts"}


def people(rig, **options):
    rows = (1, ADA, "Ada Cedar", "NL"), (2, KIT, "Kit Birch", "NL"), (3, NOOR, "Noor Elm", "DE")
    fill(rig.shop, "people", "id integer PRIMARY KEY, email text, name text, country text", *rows)
    rig.write(read := rig.read("people", task="people", **BOTH, **options), "customers")
    return read


def orders(rig, *more):
    fill(rig.shop, "orders", "id integer, customer integer, sku text", (10, 1, "a"), (20, 2, "a"), (21, 2, "b"), *more)
    return rig.read("orders", task="orders", subjects={"customer": "customer"})


@pytest.mark.extended
@pytest.mark.matrix
def test_copies_without_an_identifier_are_given_with_their_source_and_their_end(rig):
    read = people(rig, expires_in=timedelta(days=30))
    rig.write(rig.transform(lambda item: {"id": item["id"] * 100, "initials": item["name"][::4]}, read), "initials")
    rig.write(rig.read(SqlTable("warehouse", "initials", key="id"), task="again"), "initials_again")
    rig.write(orders(rig), "sales")
    got = download(rig, request := ask(rig, email=KIT))
    assert got.column() == {"customers": [2], "initials": [200], "initials_again": [200], "sales": [20, 21]}
    assert [tuple(row.values()) for row in got.rows["customers"]] == rig.warehouse.rows("customers WHERE id = 2")
    assert [word for word in (ADA, NOOR, "Cedar", "Elm") if word in got.text] == []
    package = requests.package(rig.core, request)
    end = (package.request.at + timedelta(days=30)).date().isoformat()
    told = [([name.rpartition(".")[2] for name in each.sources], each.kept_until) for each in package.datasets]
    assert told == [(["people"], [end])] * 3 + [(["orders"], ["No end date is set"])]
    assert (package.groups, [each["name"][-6:] for each in package.not_fetched]) == ([], ["orders", "people"])


@pytest.mark.extended
def test_a_join_with_reference_data_is_theirs_and_an_aggregate_is_for_review(lite):
    read, sold = people(lite), orders(lite, (40, None, "b"))
    fill(lite.shop, "products", "sku text, title text", ("a", "Tea"), ("b", "Jam"))
    products = lite.read("products", task="products")

    def grouped(name, function, *inputs, by):
        lite.write(lite.transform(function, *inputs, task=name, by=by, **GROUPED), name)

    def join(own, found):
        return [
            {"id": each["id"], "title": found[0]["title"], "dgsParents": [each["dgsId"], found[0]["dgsId"]]}
            for each in own
        ]

    grouped("titled", join, sold, products, by="sku")
    grouped("spend", lambda own: {"id": own[0]["customer"] or 0, "orders": len(own)}, sold, by="customer")
    grouped("by_sku", lambda own: {"id": own[0]["sku"], "orders": len(own)}, sold, by="sku")  # b: with a guest's order
    grouped(
        "by_country", lambda own: {"id": own[0]["country"], "names": str([e["name"] for e in own])}, read, by="country"
    )
    got = download(lite, request := ask(lite, email=KIT))
    assert got.column() == {"customers": [2], "spend": [2], "titled": [20, 21]}
    assert to_review(lite, request) == {("by_sku", "aggregate"): ["a", "b"], ("by_country", "aggregate"): ["NL"]}
    assert "Cedar" not in got.text


def test_an_aggregate_of_many_or_of_someone_who_was_erased_is_for_review(lite):
    read, sold = people(lite), orders(lite, *((n, n, "a") for n in range(100, 200)))
    lite.write(lite.transform(lambda own: {"id": own[0]["sku"], "n": len(own)}, sold, by="sku", **GROUPED), "by_sku")
    totals = lite.transform(
        lambda own: {"id": own[0]["country"], "n": len(own)}, read, by="country", retain=True, **GROUPED
    )
    lite.write(totals, "by_country")
    request = ask(lite, email=KIT)
    assert to_review(lite, request) == {("by_sku", "aggregate"): ["a"], ("by_country", "aggregate"): ["NL"]}
    lite.erase(email=ADA)
    lite.expire_staging()
    for _ in range(2):
        lite.prune()
    assert to_review(lite, request) == {("by_country", "aggregate"): ["NL"]}


def test_a_row_with_two_people_and_all_that_is_made_of_it_is_for_review(lite):
    fill(lite.shop, "letters", "id integer, sender text, recipient text", (1, KIT, ADA), (2, KIT, None), (3, ADA, NOOR))
    read = lite.read("letters", subjects={"email": ["sender", "recipient"]})
    lite.write(lite.transform(lambda item: {"id": item["id"], "to": item["recipient"]}, read), "recipients")
    request = ask(lite, email=KIT)
    assert (download(lite, request).column(), to_review(lite, request)) == (
        {"recipients": [2]},
        {("recipients", "others"): [1]},
    )


def test_a_key_that_now_has_someone_elses_row_gives_nothing(lite):
    people(lite)
    lite.warehouse.run("UPDATE customers SET email = 'sam@example.test', name = 'Sam Fir' WHERE id = 2")
    lite.write(lite.read(SqlTable("warehouse", "customers", key="id"), task="again"), "passed_on")
    got = download(lite, request := ask(lite, email=KIT))
    assert (got.rows, "Fir" in got.text, "names someone else now" in got.index) == ({}, False, True)
    assert to_review(lite, request) == {("passed_on", "unsure"): [2]}


def test_columns_that_another_writer_has_filled_about_someone_else_send_the_row_to_review(lite):
    people(lite)
    lite.warehouse.run("ALTER TABLE customers ADD agent text")
    fill(lite.shop, "agents", "id integer, agent text", (2, NOOR))
    lite.write(lite.read("agents", subjects={"email": "agent"}), table("customers", on_revoke="delete"), task="agents")
    request = ask(lite, email=KIT)
    assert (download(lite, request).rows, to_review(lite, request)) == ({}, {("customers", "others"): [2]})


def test_a_stored_row_from_which_a_later_task_took_their_identifier_is_for_review(lite):
    fill(lite.shop, "raw", "id integer, email text", (1, ADA), (2, KIT))
    lite.write(lite.read("raw"), "landing")
    lite.write(lite.read(SqlTable("warehouse", "landing", key="id"), subjects={"email": "email"}), "clean")
    request = ask(lite, email=KIT)
    assert (download(lite, request).column(), to_review(lite, request)) == (
        {"clean": [2]},
        {("landing", "unsure"): [2]},
    )


@pytest.mark.extended
@pytest.mark.matrix
def test_a_row_that_is_found_both_ways_appears_once(rig, disk):
    read = people(rig)
    rig.write(read, disk.target("lake/day=1/people.csv"), task="file")
    rig.warehouse.run(f"INSERT INTO customers VALUES (9, '{KIT}', 'Kit B.', 'NL')")
    by_email = {"subjects": {"email": "email"}}
    purging.purge(
        rig, PurgeTarget(SqlTable("warehouse", "customers"), **by_email), PurgeTarget(disk.files("lake/"), **by_email)
    )
    got = download(rig, ask(rig, customer=2))
    assert (got.column()["customers"], got.rows["lake"]) == (
        [2, 9],
        [{"id": "2", "email": KIT, "name": "Kit Birch", "country": "NL", "day": "1"}],
    )
    assert len(got.rows) == 2


def test_whole_files_are_given_and_a_service_is_said(lite, disk):
    read = people(lite)
    Service(lite).write(read)
    letters = lite.transform(lambda item: {"path": f"{item['id']}/a b.txt", "content": item["name"].encode()}, read)
    lite.write(letters, disk.target("letters/", format="bytes"), task="letters")
    got = download(lite, ask(lite, email=KIT))
    (row,) = got.rows["letters"]
    assert (row["path"], got.files[row["file"]], "Cedar" in got.text) == ("2/a b.txt", b"Kit Birch", False)
    assert "It was sent 1 record, which cannot be read back" in got.index


def test_held_rows_of_an_erased_person_are_given_and_their_kept_versions_are_for_review(lite):
    people(lite)
    holds.place(lite, email=KIT)
    lite.shop.run("UPDATE people SET name = 'Kit Oak' WHERE id = 2")
    lite.write(lite.read("people", **BOTH), "customers")
    lite.erase(email=KIT)
    got = download(lite, request := ask(lite, email=KIT))
    assert (got.column("name"), "hold" in got.index.replace("withhold", "")) == ({"customers": ["Kit Oak"]}, False)
    requests.include(lite.core, request, groups(lite, request)["customers", "earlier"].id, OFFICER)
    assert download(lite, request).column("name") == {"customers": ["Kit Birch", "Kit Oak"]}


def test_a_look_up_counts_the_copies_and_changes_nothing(lite):
    people(lite)
    lite.write(orders(lite), "sales")
    found = requests.look_up(lite.core, {"email": KIT, "costumer": 2})
    assert [(each["name"].rpartition(".")[2], each["rows"]) for each in found["datasets"]] == [
        ("customers", 1),
        ("sales", 2),
    ]
    assert ("'costumer'" in found["notes"][0], lite.core.exports.count("all")) == (True, 0)
    request = ask(lite, email=KIT)
    assert requests.look_up(lite.core, {"customer": 2})["access_requests"] == [request]
