"""Purging findings in a messy warehouse: others' rows stay, and later requests still close."""

import pytest

from airflow_provider_dgs import Files
from airflow_provider_dgs.erasure import assertions
from airflow_provider_dgs.erasure.inspection import decisions
from airflow_provider_dgs.model.errors import InvalidError, RetryableError
from tests.support import purging
from tests.support.certificates import ADA, KIT, SAM, ask, load, verdict
from tests.support.inspections import certify, findings, found, having, maintain, purge_all
from tests.support.purging import fill
from tests.support.roles import Roles


def first_sentence(rig, request):
    return certify(rig, request)["statement"].partition(". ")[0]


def require_refusals(rig):
    for each in findings(rig):
        with pytest.raises(InvalidError, match="someone else's"):
            decisions.purge(rig.work(), each.id, "alex")


def test_an_address_in_any_column_or_a_role_makes_a_finding_doubtful(sql_rig):
    rig = sql_rig
    load(rig, "people")
    fill(rig.warehouse, "letters", "sender text, recipient text", (ADA, KIT))
    fill(rig.warehouse, "events", "payload json", f'{{"actor": "{SAM}", "target": "{KIT}"}}')
    fill(rig.warehouse, "products", "name text, updated_by text", ("Chair", KIT))
    fill(rig.warehouse, "staff", "name text, manager_email text", ("Noor", KIT))
    ask(rig)
    maintain(rig)
    assert [(table, manner) for table, _, manner, _ in found(rig)] == [
        (table, "doubtful") for table in ("events", "letters", "products", "staff")
    ]
    require_refusals(rig)


@pytest.mark.extended
def test_an_id_that_may_number_the_tables_own_rows_is_doubtful(lite):
    load(lite, "people")
    fill(lite.warehouse, "people_audit", "id integer, op text, email text", (2, "update", None))
    fill(lite.warehouse, "stripe_customers", "id integer PRIMARY KEY, plan text", (2, "gold"))
    fill(lite.warehouse, "cards", "holder integer REFERENCES stripe_customers (id)", 2)
    ask(lite)
    maintain(lite)
    assert [(table, manner) for table, _, manner, _ in found(lite)] == [
        (table, "doubtful") for table in ("cards", "people_audit", "stripe_customers")
    ]
    require_refusals(lite)

    fill(lite.warehouse, "people_old", "id integer, email text", (2, None))
    fill(lite.warehouse, "people_scored", "id integer, email text, score integer", (2, KIT, 5))
    maintain(lite)
    assert {("people_old", "id", "whole", 1), ("people_scored", "id", "whole", 1)} <= set(found(lite))


@pytest.mark.extended
def test_a_bare_id_is_found_in_oddly_named_copies_and_in_views(new_rig):
    rig = new_rig("sqlite", "postgresql")
    load(rig, "members", identifies=[])
    rig.warehouse.run(
        *(f"CREATE TABLE {name} AS TABLE members" for name in ("tmp_20240131", "memb_bak", "membersold", "suppliers")),
        "CREATE VIEW active AS SELECT * FROM members",
        "CREATE MATERIALIZED VIEW mailing AS SELECT id, upper(email) AS recipient FROM active",
        "CREATE MATERIALIZED VIEW pairs AS SELECT s.id FROM suppliers s JOIN members m ON m.id = s.id - 1",
    )
    rig.ledger().erase({"customer": 2})
    maintain(rig)
    assert [(table, manner) for table, _, manner, _ in found(rig)] == [
        ("mailing", "whole"),
        ("memb_bak", "whole"),
        ("membersold", "doubtful"),
        ("tmp_20240131", "doubtful"),
    ]
    assert ["refreshes it" in each.advice for each in findings(rig)] == [True, False, False, False]
    purge_all(rig, anyway=True)
    maintain(rig)
    assert having(rig.warehouse, KIT) == ["suppliers"]


def test_an_audit_table_has_the_id_under_a_name_such_as_row_id(lite):
    load(lite, "people")
    for name in ("people_history", "products_history"):
        fill(lite.warehouse, name, "id integer, row_id integer, old_name text", (1, 2, "Kit"), (2, 3, "Sam"))
    ask(lite)
    maintain(lite)
    assert found(lite) == [("people_history", "row_id", "whole", 1)]


@pytest.mark.extended
def test_a_purged_copy_may_be_dropped_or_renamed(sql_rig):
    rig = sql_rig
    load(rig, "people")
    rig.warehouse.run("CREATE TABLE saved AS SELECT email FROM people")
    first = ask(rig)
    maintain(rig)
    purge_all(rig)
    maintain(rig)
    rig.warehouse.run("ALTER TABLE saved RENAME TO moved")
    second = ask(rig, ADA)
    maintain(rig)
    assert found(rig) == [("moved", "email", "whole", 1)]
    purge_all(rig)
    rig.warehouse.run("DROP TABLE moved")
    maintain(rig)
    closed = [rig.core.requests.named(each).closed_at for each in (first, second)]
    maintain(rig)
    assert None not in closed
    assert [rig.core.requests.named(each).closed_at for each in (first, second)] == closed
    assert [rig.core.purges.unregister(each, "alex", "Dropped") for each in rig.core.purges.registered()] == [0, 0]
    assert [verdict(certify(rig, each)) for each in (first, second)] == [("complete", {})] * 2


@pytest.mark.extended
def test_a_hold_on_someone_else_stops_only_the_requests_that_have_rows_to_purge(lite):
    load(lite, "people")
    early = "early@example.test"
    lite.warehouse.run(f"INSERT INTO people VALUES (70, '{early}'), (71, 'old@example.test')")
    ask(lite, "old@example.test")
    maintain(lite)
    purge_all(lite)
    maintain(lite)
    release = purging.hold(lite, subjects={"email": SAM})
    tracked, untracked = ask(lite), ask(lite, early)
    for _ in range(2):
        maintain(lite)
        assert [certify(lite, each)["outcome"] for each in (tracked, untracked)] == ["complete", "incomplete"]

    lite.warehouse.run(f"INSERT INTO people VALUES (72, '{KIT}')")
    release()
    assert (purging.maintain(lite), lite.core.requests.named(tracked).is_open) == ([], True)
    maintain(lite)
    assert [certify(lite, each)["outcome"] for each in (tracked, untracked)] == ["complete", "complete"]
    assert lite.warehouse.column("people", "email") == [ADA, SAM]


def test_a_removed_export_says_how_to_forget_it(lite, tmp_path):
    load(lite, Files(tmp_path / "monday.csv", key="id"))
    (tmp_path / "monday.csv").unlink()
    request, (resource,) = ask(lite, "nobody@example.test"), lite.core.resources.written()
    with pytest.raises(RetryableError, match=f"`dgs resources forget ID` for each of: {resource.id}"):
        maintain(lite)
    assertions.forget(lite.work(), str(resource.id), "alex", "Rotated")
    maintain(lite)
    assert verdict(certify(lite, request)) == ("not_found", {})


def test_the_first_sentence_does_not_deny_what_was_found(lite):
    lite.databases["warehouse"] = lite.shop
    load(lite, "contacts")
    lite.shop.run("INSERT INTO people VALUES (9, 'new@example.test')")
    fill(lite.shop, "tagged", "contact text", "zoe+shop@example.test")
    erased, unread, near = ask(lite), ask(lite, "new@example.test"), ask(lite, "zoe@example.test")
    maintain(lite)
    decisions.accept(lite.core, findings(lite)[0].id, "alex", "Someone else")
    assert first_sentence(lite, erased).endswith("found no other copy except in 1 source that is only read")
    assert first_sentence(lite, unread).endswith("found no copy except in 1 source that is only read")
    assert "found no copy, with 1 exception: 1 field in which the person was found" in first_sentence(lite, near)


@pytest.mark.extended
def test_a_purge_that_a_foreign_key_would_stop_is_refused(sql_rig):
    rig = sql_rig
    load(rig, "people")
    fill(rig.warehouse, "accounts", "nr integer PRIMARY KEY, email text", (70, KIT), (71, SAM))
    fill(rig.warehouse, "bills", "payer integer, FOREIGN KEY (payer) REFERENCES accounts (nr)", 70, 71)
    ask(rig)
    maintain(rig)
    with pytest.raises(InvalidError, match=r"rows in '\S*bills' refer to 1 row that it would delete"):
        purge_all(rig)
    rig.warehouse.run("DELETE FROM bills WHERE payer = 70")
    purge_all(rig)
    maintain(rig)
    assert rig.warehouse.column("accounts", "email") == [SAM]


def test_a_purge_without_the_right_to_delete_is_refused(new_rig):
    rig = new_rig("sqlite", "postgresql")
    role = (roles := Roles(rig.warehouse)).create("loader")
    rig.warehouse.run(f"GRANT ALL ON SCHEMA public TO {role}")
    fill(rig.warehouse, "saved", "email text", KIT)
    rig.warehouse.run(f"GRANT SELECT ON saved TO {role}")
    rig.databases["warehouse"] = roles.connected(role)
    load(rig, "people")
    ask(rig)
    maintain(rig)
    with pytest.raises(InvalidError, match=f'GRANT DELETE ON "public"."saved" TO {role}'):
        purge_all(rig)
    assert rig.core.purges.registered() == []
