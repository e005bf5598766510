"""What purges, restores and purged contexts do to a certificate."""

import pytest

from airflow_provider_dgs import NewItem
from airflow_provider_dgs.erasure.assertions import purge_context
from airflow_provider_dgs.erasure.certificates import issuing
from tests.support import purging, restoring
from tests.support.certificates import ADA, KIT, SAM, ask, certify, fates, listed, load, maintain, verdict

COMPLETE, EXCEPT, INCOMPLETE = "complete", "complete_with_exceptions", "incomplete"


def sources(certificate):
    return [each["resource"].rpartition(".")[2] for each in certificate["sources_not_purged"]]


@pytest.mark.extended
def test_a_source_counts_as_purged_until_a_reader_meets_the_person_there_again(lite):
    load(lite, "a")
    purging.purge(lite, purging.table("people", email="email"))
    request = ask(lite)
    maintain(lite)
    assert (verdict(certify(lite, request)), listed(lite)) == ((INCOMPLETE, {"purges": 1}), {request: "open"})
    assert purging.maintain(lite) == []
    certificate = certify(lite, request)
    assert (verdict(certificate), sources(certificate)) == ((COMPLETE, {}), [])
    assert (certificate["purges"][0]["rows_removed"], lite.shop.column("people", "email")) == (1, [ADA, SAM])

    lite.shop.run(f"INSERT INTO people VALUES (2, '{KIT}')")
    load(lite, "a")
    certificate = certify(lite, request)
    assert (verdict(certificate), sources(certificate)) == ((EXCEPT, {"read_again": 1}), ["people"])


@pytest.mark.extended
def test_a_target_that_could_find_only_some_of_the_people_says_so(lite):
    load(lite, "a")
    lite.shop.run("INSERT INTO people VALUES (4, 'noor@example.test')")
    purging.purge(lite, purging.table("people", customer="id"))
    linked, partly = ask(lite), ask(lite, [SAM, "noor@example.test"])
    maintain(lite)
    assert (purging.maintain(lite), lite.shop.column("people", "id")) == ([], [1, 4])
    assert verdict(certify(lite, linked)) == (COMPLETE, {})
    certificate = certify(lite, partly)
    assert (verdict(certificate), sources(certificate)) == ((INCOMPLETE, {"findings": 1, "unsearched": 1}), ["people"])


@pytest.mark.extended
def test_a_row_that_may_have_come_back_holds_up_every_request_for_its_person(lite):
    load(lite, "a")
    first = ask(lite)
    maintain(lite)
    lite.warehouse.run("INSERT INTO a VALUES (2, 'changed')")
    restoring.recheck(lite)
    second, other = ask(lite), ask(lite, "nobody@example.test")
    assert verdict(certify(lite, first)) == (INCOMPLETE, {"doubtful_rows": 1})
    assert verdict(certify(lite, second)) == (INCOMPLETE, {"restored_items": 1})
    assert certify(lite, other)["outcome"] == "not_found"
    lite.warehouse.run(f"UPDATE a SET email = '{KIT}' WHERE id = 2")
    restoring.recheck(lite)
    certificate = certify(lite, first)
    assert (certificate["outcome"], fates(certificate)) == (COMPLETE, {"a": {"verified": 1, "restored": 1}})
    assert (listed(lite), lite.warehouse.column("a", "id")) == ({}, [1, 3])


def test_rows_that_a_forced_purge_of_their_context_left_are_never_called_deleted(lite):
    load(lite, "a")
    before = ask(lite)
    purge_context(lite.work(), "crm", "test", "closing down", force=True)
    maintain(lite)
    certificate = certify(lite, before)
    assert verdict(certificate) == (INCOMPLETE, {"findings": 2, "unknown_copies": 1, "orphaned": 3})
    assert fates(certificate) == {"a": {"unknown": 1}}
    assert verdict(certify(lite, ask(lite, SAM))) == (INCOMPLETE, {"findings": 1, "orphaned": 3})
    assert verdict(issuing.of_period(lite.core, "crm", None, None, None)) == ("not_found", {"orphaned": 3})


def test_a_purged_item_that_had_no_copy_is_no_doubt(lite):
    (kit,) = lite.ledger().register([NewItem(subjects={"email": KIT})])
    lite.ledger("other").register([NewItem(parents=[kit])])
    purge_context(lite.work(), "crm", "test", "closing down")
    certificate = certify(lite, ask(lite))
    assert (verdict(certificate), certificate["items"]) == ((COMPLETE, {}), 2)
