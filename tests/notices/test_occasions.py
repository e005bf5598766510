"""What is told, and when it is told again."""

from contextlib import suppress

import pytest

from airflow_provider_dgs import DgsError, NewItem
from airflow_provider_dgs.erasure import notices
from airflow_provider_dgs.erasure.inspection import decisions
from airflow_provider_dgs.model.errors import RetryableError
from airflow_provider_dgs.model.requests import Terms
from tests.support import holds, purging
from tests.support.inspections import findings, maintain

ADA, KIT = "ada@example.test", "kit@example.test"


@pytest.fixture
def rig(rig):
    purging.fill(rig.shop, "people", "id integer PRIMARY KEY, email text", (1, ADA), (2, KIT))
    rig.write(rig.read("people", subjects={"email": "email"}), "people")
    return rig


def told(rig, task="notify", since=0, days=None, **others):
    """What one more run tells a notifier."""
    heard = []
    notices.review(rig.core, days)
    notices.deliver(rig.work(task), "", {**others, "mail": heard.append}, since)
    assert not any(word in str(heard) for word in ("example.test", "cedar"))
    return [each["decision"] or each["outcome"] or each["kind"] for each in heard]


@pytest.mark.extended
def test_a_decision_is_told_once_and_again_for_a_new_finding_or_a_reopening(rig):
    purging.fill(rig.warehouse, "ada_cedar", "sender text", ADA)
    rig.ledger().erase({"email": ADA})
    assert told(rig) == []
    maintain(rig)
    assert (told(rig), told(rig)) == (["findings"], [])
    purging.fill(rig.warehouse, "letters", "sender text", ADA)
    maintain(rig)
    assert told(rig) == ["findings"]
    first, second = findings(rig)
    decisions.accept(rig.core, second.id, "alex", "A claim")
    assert told(rig) == []

    decisions.accept(rig.core, first.id, "alex", "A claim")
    decisions.reopen(rig.core, first.id, "alex")  # no run has seen it closed
    assert told(rig) == ["findings"]
    for _ in range(2):
        decisions.accept(rig.core, first.id, "alex", "A claim")
        maintain(rig)
        assert (told(rig), told(rig)) == (["complete_with_exceptions"], [])
        decisions.reopen(rig.core, first.id, "alex")


def test_a_held_request_is_told_of_as_its_date_nears_and_passes(rig):
    holds.place(rig, email=ADA)
    rig.ledger().erase({"email": ADA})
    maintain(rig)
    assert [told(rig, days=days) for days in (7, 40, 7, 40)] == [[], ["due_soon"], [], []]
    rig.sql("UPDATE dgs_requests SET due = '2020-01-01'")
    assert (told(rig), told(rig)) == (["overdue"], [])


@pytest.mark.extended
def test_a_renamed_task_takes_over_what_is_owed_and_a_new_notifier_gets_no_history(rig):
    rig.ledger().erase({"email": ADA})
    maintain(rig)
    assert told(rig) == ["complete"]
    rig.ledger().erase({"email": KIT})
    maintain(rig)
    with pytest.raises(RetryableError, match="chat failed with TypeError, and still owes 1 notice"):
        told(rig, chat=int)
    assert told(rig, "renamed", since=rig.core.now()) == ["complete"]
    assert told(rig, "another", since=rig.core.now()) == []


@pytest.mark.extended
def test_a_closing_that_no_longer_holds_is_not_delivered_late(rig):
    purging.fill(rig.warehouse, "letters", "sender text", ADA)
    rig.ledger().erase({"email": ADA})
    maintain(rig)
    (found,) = findings(rig)
    decisions.accept(rig.core, found.id, "alex", "A claim")
    maintain(rig)
    notices.review(rig.core, None)
    decisions.reopen(rig.core, found.id, "alex")
    assert told(rig) == ["findings"]


@pytest.mark.extended
def test_the_first_inspection_of_a_request_that_closed_before_the_upgrade_tells_only_what_it_finds(rig):
    for each in (ADA, KIT):
        rig.ledger().erase({"email": each})
    maintain(rig)
    purging.fill(rig.warehouse, "letters", "sender text", KIT)
    rig.sql("UPDATE dgs_requests SET inspected = NULL")
    rig.sql(
        """INSERT INTO dgs_request_notices (request, sort, at, things, mark, awaits_inspection)
           SELECT id, 'closed', closed_at, 0, openings, TRUE FROM dgs_requests"""
    )
    rig.core.progress.refresh([each.id for each in rig.core.requests.listed("closed")])
    assert told(rig) == []
    maintain(rig)
    assert told(rig) == ["findings"]
    decisions.accept(rig.core, findings(rig)[0].id, "alex", "A claim")
    maintain(rig)
    assert told(rig) == ["complete_with_exceptions"]


@pytest.mark.extended
def test_a_shared_value_and_a_doubtful_row_need_a_decision_and_a_withdrawn_request_nothing(rig):
    kinds = ["email", "account"]
    rig.ledger().register([NewItem(subjects={"email": "home@x.test", "account": n}, identifies=kinds) for n in (1, 2)])
    rig.ledger().erase({"email": "home@x.test"})
    waiting = rig.core.requests.erase(rig.work().actor, {"email": KIT}, Terms.of(None, None, None, None, "1d"))
    rig.core.waiting.withdraw(waiting.id, "alex", "A mistake")
    assert told(rig) == ["shared_values"]
    rig.warehouse.run("UPDATE people SET email = 'someone@example.test' WHERE id = 1")
    rig.ledger().erase({"email": ADA})
    with suppress(DgsError):
        rig.delete()
    assert (told(rig), told(rig)) == (["word"], [])


@pytest.mark.extended
def test_a_request_that_a_lift_cut_short_is_not_told_of_as_closed(rig):
    for each in (ADA, KIT):
        rig.ledger().erase({"email": each})
    rig.core.requests.lifting({"email": ADA}, "alex")
    maintain(rig)
    assert (told(rig), told(rig), rig.core.notices.untold_closings(10)) == (["complete"], [], {})
