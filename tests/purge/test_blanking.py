"""A purge target that blanks keeps its rows, and overwrites the person in them."""

import pytest

from airflow_provider_dgs import Blank, PurgeTarget, SqlTable
from airflow_provider_dgs.model.errors import DgsError, InvalidError
from tests.support import inspections
from tests.support.certificates import certify, verdict
from tests.support.pages import assert_shown, blocks, logged, run_code
from tests.support.purging import ADA, KIT, NOOR, erase, fill, hold, maintain, outcome, parts, purge
from tests.support.shops import customers, ids, make, refers, shop


def anonymised(blank=None, **options):
    options = {"identifies": ["email", "customer"], "follow_references": False, **options}
    return customers(on_revoke=blank or Blank(["email", "name"]), **options)


def invoices(*columns):
    return PurgeTarget(SqlTable("shop", "invoices"), on_revoke=Blank(list(columns)))


def with_invoices(db):
    shop(db)
    columns = refers("customer_id", "customers", null=True), "address varchar(80)", "total integer"
    make(db, "invoices", *columns, rows=[(1, 1, "1 Elm Row", 10), (2, 2, "2 Oak Row", 20)])
    make(db, "invoice_lines", refers("invoice_id", "invoices"), rows=[(1, 1), (2, 2)])


@pytest.mark.extended
@pytest.mark.matrix
def test_the_row_stays_without_the_person_and_the_certificate_says_so(sql_rig):
    db = sql_rig.shop
    people = [(1, ADA, "Ada"), (2, KIT, "Kit"), (3, NOOR, "Noor")]
    make(db, "customers", "email varchar(80) NOT NULL UNIQUE", "name varchar(80)", rows=people)
    target = anonymised(Blank({"name": "gone"}, random=["email"]))
    kit, _ = erase(sql_rig, email=KIT), erase(sql_rig, email=ADA)
    assert purge(sql_rig, target, preview=True)["blanked"] == 2
    assert (done := purge(sql_rig, target))["blanked"] == 2
    after = sorted(db.rows("customers"))
    assert (done["rows"], [name for *_, name in after], after[2]) == (0, ["gone", "gone", "Noor"], people[2])
    assert {KIT, ADA}.isdisjoint(email for _, email, _ in after)
    certificate = certify(sql_rig, kit)
    assert verdict(certificate) == ("complete_with_exceptions", {"blanked": 1, "found_blanked": 1})
    assert [(each["rows_removed"], each["rows_blanked"]) for each in certificate["purges"]] == [(0, 1)]
    assert "blanked" not in purge(sql_rig, target, recheck=True)
    assert sorted(db.rows("customers")) == after


@pytest.mark.extended
def test_a_constant_address_links_nobody(lite):
    shop(lite.shop)
    target = anonymised(Blank({"email": "erased@shop.test", "name": None}))
    first = erase(lite, email=KIT)
    purge(lite, target)
    second = erase(lite, customer=1)
    purge(lite, target, recheck=True)
    for request in (first, second):
        assert certify(lite, request)["request"]["linked_subjects"] == 1
    assert [each for each in inspections.found(lite) if each[0] == "customers"] == []


def test_a_value_that_comes_back_is_blanked_again_and_opens_only_its_own_request(lite):
    make(db := lite.shop, "customers", "email text", "name text", rows=[(1, ADA, "Ada"), (2, KIT, "Kit")])
    kit, ada = erase(lite, email=KIT), erase(lite, email=ADA)
    purge(lite, anonymised())
    assert outcome(lite, kit) == outcome(lite, ada) == "complete_with_exceptions"
    db.run("UPDATE customers SET name = 'Kit' WHERE id = 2")
    purge(lite, anonymised(), recheck=True)
    assert db.rows("customers") == [(1, None, None), (2, None, None)]
    assert [each.id for each in lite.core.requests.unlifted() if each.is_open] == [kit]


def test_an_identifier_that_blank_leaves_in_other_text_is_an_open_finding(lite):
    make(lite.shop, "customers", "email text", "name text", "note text", rows=[(2, KIT, "Kit", f"write to {KIT}")])
    request = erase(lite, email=KIT)
    purge(lite, anonymised())
    assert outcome(lite, request) == "incomplete"
    assert inspections.found(lite) == [("customers", "note", "inside", 1)]


def test_a_row_that_came_after_the_blanking_does_not_pass_for_blanked(lite):
    fill(db := lite.shop, "bills", "customer_id integer, name text", (2, "Kit"))
    request = erase(lite, customer=2)
    purge(lite, PurgeTarget(SqlTable("shop", "bills", on_revoke=Blank(["name"])), subjects={"customer": "customer_id"}))
    db.run("INSERT INTO bills VALUES (2, 'Kit')")
    assert outcome(lite, request) == "incomplete"
    assert maintain(lite) == []
    assert (db.rows("bills"), outcome(lite, request)) == ([(2, None)] * 2, "complete_with_exceptions")


@pytest.mark.extended
@pytest.mark.matrix
def test_a_customer_with_invoices_is_anonymised_and_loses_the_rest(sql_rig):
    with_invoices(db := sql_rig.shop)
    request = erase(sql_rig, email=KIT)
    purge(sql_rig, anonymised(follow_references=True), invoices("address"))
    assert sorted(db.rows("customers"))[:2] == [(1, ADA, "Ada"), (2, None, None)]
    assert sorted(db.rows("invoices")) == [(1, 1, "1 Elm Row", 10), (2, 2, None, 20)]
    assert ids(db, "orders", "items", "invoice_lines") == [[10], [100], [1, 2]]
    assert outcome(sql_rig, request) == "complete_with_exceptions"


@pytest.mark.extended
def test_a_customer_can_go_once_the_invoices_no_longer_refer_to_the_row(lite):
    with_invoices(db := lite.shop)
    request = erase(lite, email=KIT)
    with pytest.raises(DgsError, match="add that column to their Blank"):
        purge(lite, customers(), invoices("address"))
    preview = purge(lite, customers(), invoices("address", "customer_id"), preview=True)
    assert (preview["rows"], preview["blanked"]) == (1, 1)
    purge(lite, customers(), invoices("address", "customer_id"))
    assert (ids(db, "customers"), db.rows("invoices")[1]) == ([[1, 3]], (2, None, None, 20))
    assert outcome(lite, request) == "complete_with_exceptions"


@pytest.mark.extended
def test_rows_that_are_to_be_kept_are_never_deleted_for_want_of_their_entry(lite):
    with_invoices(db := lite.shop)
    erase(lite, email=NOOR)
    with pytest.raises(InvalidError, match=r"(?s)no column 'adress'.*No target behind connection 'shop' was purged"):
        purge(lite, anonymised(follow_references=True), invoices("adress"))
    assert db.rows("customers")[2] == (3, NOOR, "Noor")
    purge(lite, anonymised(follow_references=True), invoices("address"))
    purge(lite, anonymised(follow_references=True))  # off the list, but still registered
    request = erase(lite, email=KIT)
    assert maintain(lite) == []
    target = next(each for each in lite.core.purges.registered() if each.location.name == "invoices")
    assert parts(lite, request)["invoices"].rows_blanked == 1
    lite.core.purges.unregister(target, "alex", "a test")
    erase(lite, email=ADA)
    assert maintain(lite) == []
    assert db.rows("invoices") == [(1, 1, "1 Elm Row", 10), (2, 2, None, 20)]


@pytest.mark.extended
def test_a_held_row_is_not_blanked(lite):
    shop(lite.shop)
    release, request = hold(lite, subjects={"customer": 2}), erase(lite, email=KIT)
    purge(lite, anonymised())
    assert (lite.shop.rows("customers")[1], outcome(lite, request)) == ((2, KIT, "Kit"), "held")
    release()
    assert maintain(lite) == []
    assert lite.shop.rows("customers")[1] == (2, None, None)


def test_a_key_that_other_rows_refer_to_is_not_overwritten(lite):
    fill(db := lite.shop, "customers", "id integer, email text UNIQUE", (2, KIT))
    fill(db, "letters", "address text REFERENCES customers (email) ON UPDATE CASCADE", KIT)
    erase(lite, email=KIT)
    with pytest.raises(DgsError, match="that blanks that column too"):
        purge(lite, anonymised(Blank(["email"]), allow_cascade=True))
    assert db.rows("letters") == [(KIT,)]


def test_a_trigger_that_puts_the_value_back_fails_the_purge(lite):
    make(db := lite.shop, "customers", "email text", "name text", rows=[(2, KIT, "Kit")])
    db.run("CREATE TRIGGER back AFTER UPDATE OF email ON customers BEGIN UPDATE customers SET name = OLD.name; END")
    request = erase(lite, email=KIT)
    with pytest.raises(DgsError, match="1 rows that should go are still in the result"):
        purge(lite, anonymised(subjects={"customer": "id", "email": "email"}), recheck=True)
    assert outcome(lite, request) == "incomplete"


def test_a_target_that_nothing_leads_to_is_refused(lite):
    shop(lite.shop)
    fill(lite.shop, "invoices", "address text")
    with pytest.raises(InvalidError, match="invoices has no subjects, and no reference"):
        purge(lite, customers(), invoices("address"))


def test_the_example_in_the_docs(new_site, capsys):
    with_invoices(db := (site := new_site("postgresql")).shop)
    fill(db, "payments", "id integer, order_id integer", (1, 10), (2, 20))
    run_code(site, "\n".join(blocks("docs/guides/references.md", "python")))
    site.erase(email=KIT)
    assert_shown("docs/guides/references.md", logged(capsys.readouterr().out), in_order=False)
    assert [(email[:7], name) for _, email, name in sorted(db.rows("customers"))][:2] == [
        (ADA[:7], "Ada"),
        ("erased-", None),
    ]
    assert sorted(db.rows("invoices")) == [(1, 1, "1 Elm Row", 10), (2, 2, None, 20)]
    assert ids(db, "orders", "items", "payments", "invoice_lines") == [[10], [100], [1], [1, 2]]
