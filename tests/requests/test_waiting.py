"""A request that waits does nothing, until it begins as any other or is withdrawn."""

from concurrent.futures import ThreadPoolExecutor
from datetime import datetime, timedelta, timezone
from threading import Barrier

import pytest

from airflow_provider_dgs import PurgeTarget, SqlTable
from airflow_provider_dgs.context_ledger import ContextLedger
from airflow_provider_dgs.erasure import requesting
from airflow_provider_dgs.erasure.certificates import issuing, signing
from airflow_provider_dgs.model.errors import InvalidError, RetryableError
from airflow_provider_dgs.model.requests import AlreadyMade, Terms, proposed_wait
from tests.support import holds, purging
from tests.support.certificates import ADA, KIT, SAM, certify, listed, load, verdict
from tests.support.interruptions import at, kill
from tests.support.ledgers import ledger_text
from tests.support.waiting import END_WAITS, end_waits, maintain, wait_for

EVERYONE = [ADA, KIT, SAM]
WHO = {"email": KIT}


def plant(rig):
    """The shop's people are a purge target, and the warehouse has tracked copies of them."""
    load(rig, "a")
    purging.purge(rig, purging.table("people", ["email", "customer"], email="email", customer="id"))
    return rig


def left(rig):
    return rig.shop.column("people", "email"), rig.warehouse.column("a", "email")


def counts(rig, *tables):
    return [rig.sql(f"SELECT count(*) FROM dgs_{name}")[0][0] for name in tables]


def accounts(rig, *rows):
    """A purge target that alone knows whose each address is."""
    purging.fill(rig.shop, "accounts", "id integer PRIMARY KEY, email text", *rows)
    purging.purge(rig, purging.table("accounts", ["email", "customer"], email="email", customer="id"))


@pytest.mark.extended
def test_nothing_happens_until_the_wait_is_over_and_then_everything(rig):
    made = wait_for(plant(rig), WHO)
    assert (made.matched, made.revoked, made.linked_subjects) == (1, 0, 1)
    maintain(rig)
    load(rig, "a", "b")
    assert (left(rig), rig.warehouse.column("b", "email")) == ((EVERYONE, EVERYONE), EVERYONE)
    assert counts(rig, "revocations", "suppressions", "request_subjects", "purge_results") == [0, 0, 0, 0]
    (request,) = rig.core.progress.listing(closed=False)
    assert (request.state, request.begins_at, request.closed_at) == ("waiting", request.at + timedelta(days=3), None)
    certificate = certify(rig, made.id)
    assert (verdict(certificate), certificate["request"]["closed_at"]) == (("incomplete", {"wait": 1}), None)
    assert "Not kept out" in issuing.render_page(certificate, signing.private_key(rig.core))
    assert KIT not in ledger_text(rig)

    end_waits(rig)
    assert (left(rig), rig.warehouse.column("b", "email")) == (([ADA, SAM], [ADA, SAM]), [ADA, SAM])
    assert (certify(rig, made.id)["outcome"], rig.core.requests.named(made.id).due) == ("complete", made.due)
    assert counts(rig, "waiting_requests", "waiting_subjects") == [0, 0]
    changes = [(each.who, each.action) for each in rig.core.audit.of("request", made.id)]
    assert changes == [("alex", "made"), ("maintenance", "began")]
    with pytest.raises(InvalidError, match=r"no longer be withdrawn\. Lifting it .* brings back nothing"):
        rig.core.waiting.withdraw(made.id, "alex", "Wrong person")


def test_a_withdrawn_request_loses_nothing_and_never_closes(rig):
    request = wait_for(plant(rig), WHO, reference="DSR-1").id
    for reason, cause in ((" ", "needs a reason"), (f"Not {KIT}", "contains one of the subjects")):
        with pytest.raises(InvalidError, match=cause):
            rig.core.waiting.withdraw(request, "alex", reason)
    rig.sql(END_WAITS)  # until maintenance comes, it is not too late
    rig.core.waiting.withdraw("DSR-1", "robin", "Wrong person")
    rig.sql("UPDATE dgs_requests SET due = '2020-01-01'")
    maintain(rig)
    load(rig, "a")
    assert (left(rig), listed(rig), rig.core.progress.late()) == ((EVERYONE, EVERYONE), {}, [])
    assert counts(rig, "waiting_requests", "waiting_subjects", "request_identifiers", "revocations") == [0, 0, 0, 0]
    assert verdict(certify(rig, request)) == ("withdrawn", {})
    (seen,) = rig.core.progress.listing(closed=True)
    assert (seen.state, seen.withdrawn_by, seen.withdrawal_reason) == ("withdrawn", "robin", "Wrong person")
    assert (seen.closed_at, seen.begins_at) == (None, None)
    choices = ("open", "waiting", "overdue", "closed", "suppressing", "withdrawn")
    assert [rig.core.requests.count(each) for each in choices] == [0, 0, 0, 0, 0, 1]
    with pytest.raises(InvalidError, match="already withdrawn"):
        rig.core.waiting.withdraw(request, "alex", "Again")
    with pytest.raises(InvalidError, match="cannot begin"):
        rig.core.requests.begin_now(rig.work().actor, request, "alex")
    corrected = wait_for(rig, WHO, reference="DSR-1")
    assert (corrected.warnings, rig.core.requests.named("DSR-1").id) == ([], corrected.id)


def test_lifting_and_confirming_are_refused_before_the_start(lite):
    request, requests = wait_for(plant(lite), WHO).id, lite.core.requests
    for step in (lambda: requests.lift_request(request), lambda: requests.confirm_shared(lite.work().actor, request)):
        with pytest.raises(InvalidError, match="is waiting"):
            step()
    assert (listed(lite), requests.count("suppressing")) == ({request: "waiting"}, 0)


def test_a_withdrawal_that_races_with_the_start_wins_wholly_or_is_refused(rig):
    emails = [f"p{number}@example.test" for number in range(6)]
    load(rig, "a", emails=emails)
    barrier, kept = Barrier(2), []

    def attempt(step):
        barrier.wait()
        try:
            return step()
        except InvalidError as error:
            return error

    for email in emails:
        request = wait_for(rig, {"email": email}).id
        steps = [
            lambda request=request: rig.core.waiting.withdraw(request, "alex", "A slip"),
            lambda request=request: rig.core.requests.begin_now(rig.work().actor, request, "robin"),
        ]
        with ThreadPoolExecutor(2) as pool:
            withdrawn, begun = (each == request for each in pool.map(attempt, steps))
        assert withdrawn != begun
        kept += [email] * withdrawn
    maintain(rig)
    assert rig.warehouse.column("a", "email") == kept


@pytest.mark.extended
def test_maintenance_goes_on_when_a_request_is_withdrawn_under_its_hands(lite):
    first, _ = wait_for(plant(lite), WHO).id, wait_for(lite, {"email": SAM})
    with at("requests.begin", lambda: lite.core.waiting.withdraw(first, "alex", "A slip")):
        end_waits(lite)
    assert left(lite) == ([ADA, KIT], [ADA, KIT])


@pytest.mark.extended
@pytest.mark.parametrize(("point", "state"), [("audit.record", "waiting"), ("erasure.follow_links", "open")])
def test_a_start_that_is_killed_is_undone_or_finished(lite, point, state):
    request = wait_for(plant(lite), WHO).id
    lite.sql(END_WAITS)
    kill(lambda: requesting.begin_ready(lite.work()), point)
    assert (listed(lite), left(lite)) == ({request: state}, (EVERYONE, EVERYONE))
    maintain(lite)
    assert (left(lite), certify(lite, request)["outcome"]) == (([ADA, SAM], [ADA, SAM]), "complete")


@pytest.mark.extended
def test_a_hold_and_a_target_that_come_during_the_wait_count(lite):
    request = wait_for(plant(lite), WHO).id
    purging.fill(lite.shop, "leads", "email text", ADA, KIT)
    purging.purge(lite, purging.table("leads", email="email"))
    hold = holds.place(lite, email=KIT)
    assert (listed(lite), lite.shop.column("leads", "email")) == ({request: "waiting"}, [ADA, KIT])
    lite.core.requests.begin_now(lite.work().actor, request, "alex")
    assert purging.states(lite, request) == {"people": "owed", "leads": "owed"}
    maintain(lite)
    assert (listed(lite), left(lite)) == ({request: "held"}, (EVERYONE, EVERYONE))
    holds.release(lite, hold)
    maintain(lite)
    assert (left(lite), lite.shop.column("leads", "email")) == (([ADA, SAM], [ADA, SAM]), [ADA])


def test_someone_who_changes_their_address_during_the_wait_is_still_erased(rig):
    accounts(rig, (1, ADA), (2, KIT))
    wait_for(rig, WHO)
    rig.shop.run("UPDATE accounts SET email = 'new@example.test' WHERE id = 2")
    end_waits(rig)
    assert rig.shop.column("accounts", "id") == [1]


@pytest.mark.sampled
@pytest.mark.parametrize("include_shared", [False, True])
def test_an_address_that_passes_to_someone_else_during_the_wait_needs_a_decision(lite, include_shared):
    accounts(lite, (1, ADA), (2, KIT))
    request = wait_for(lite, WHO, include_shared=include_shared).id
    lite.shop.run("UPDATE accounts SET email = 'new@example.test' WHERE id = 2")
    lite.shop.run(f"INSERT INTO accounts VALUES (3, '{KIT}')")
    end_waits(lite)
    assert 3 in lite.shop.column("accounts", "id")
    assert (listed(lite), lite.core.requests.awaiting_confirmation(request)) == ({request: "open"}, [2])


@pytest.mark.sampled
@pytest.mark.parametrize("who", [WHO, {"customer": 2}])
def test_whoever_gets_the_address_keeps_their_tracked_rows_also_while_the_target_is_down(lite, who):
    accounts(lite, (1, ADA), (2, KIT))
    request = wait_for(lite, who).id
    lite.shop.run("UPDATE accounts SET email = 'new@example.test' WHERE id = 2")
    lite.shop.run(f"INSERT INTO accounts VALUES (3, '{KIT}')", "ALTER TABLE accounts RENAME TO away")
    load(lite, "news", subjects={"email": "email"}, identifies=[])
    with pytest.raises(InvalidError, match=r"still waits, because the purge target .*accounts"):
        requesting.begin(lite.work(), request, "alex")
    lite.sql(END_WAITS)
    with pytest.raises(RetryableError, match=f"Request {request} cannot begin"):
        lite.prune()
    lite.shop.run("ALTER TABLE away RENAME TO accounts")
    end_waits(lite)
    assert lite.warehouse.column("news", "email") == EVERYONE
    assert lite.shop.column("accounts", "id") == ([1, 2, 3] if who == WHO else [1, 3])


def test_a_target_that_is_down_does_not_delay_a_request_whose_links_the_ledger_has(lite):
    request = wait_for(plant(lite), WHO).id
    lite.shop.run("DROP TABLE people")
    requesting.begin(lite.work(), request, "alex")
    lite.delete()
    assert lite.warehouse.column("a", "email") == [ADA, SAM]


@pytest.mark.sampled
@pytest.mark.parametrize("joins", [False, True])
def test_include_shared_is_for_those_who_had_the_value_at_the_making(lite, joins):
    load(lite, "a", emails=[ADA, KIT, KIT])
    request = wait_for(lite, WHO, include_shared=True).id
    if joins:
        lite.shop.run(f"INSERT INTO people VALUES (4, '{KIT}')")
        load(lite, "a")
    end_waits(lite)
    assert lite.warehouse.column("a", "id") == ([1, 2, 3, 4] if joins else [1])
    assert lite.core.requests.awaiting_confirmation(request) == [3] * joins


def test_a_link_that_is_pruned_during_the_wait_still_leads_to_the_person(lite):
    handle = load(lite)
    purging.fill(lite.warehouse, "orders", "customer integer", 1, 2)
    purging.purge(lite, PurgeTarget(SqlTable("warehouse", "orders"), subjects={"customer": "customer"}))
    wait_for(lite, WHO)
    lite.ledger().set_status(lite.ids(handle), "REVOKED")
    holds.maintain(lite)
    assert len(lite.core.requests.would_reach(lite.core.subjects.named(WHO)).person.subjects) == 1
    end_waits(lite)
    assert lite.warehouse.column("orders", "customer") == [1]


def test_a_contexts_ledger_can_wait_too(lite):
    made = ContextLedger(plant(lite).work("erase")).erase(WHO, wait=timedelta(days=3))
    maintain(lite)
    assert (listed(lite), left(lite)) == ({made.id: "waiting"}, (EVERYONE, EVERYONE))
    end_waits(lite)
    assert left(lite) == ([ADA, SAM], [ADA, SAM])


def test_a_token_makes_one_request(lite):
    first = wait_for(lite, WHO, once="a")
    with pytest.raises(AlreadyMade) as caught:
        wait_for(lite, WHO, wait=None, once="a")
    assert (caught.value.request, listed(lite)) == (first.id, {first.id: "waiting"})


@pytest.mark.parametrize(
    ("wait", "seconds"),
    [("3d", 259_200), (" 12 Hours", 43_200), ("90min", 5400), ("1.5h", 5400), ("1w", 604_800), (timedelta(0, 9), 9)],
)
def test_a_wait_has_a_unit(wait, seconds):
    assert Terms.of(None, None, None, None, wait).wait == seconds


@pytest.mark.parametrize("wait", [3, "3", "1m", "1 month", "-1d", "soon", True, "999999999w", timedelta(-1), ["3d"]])
def test_an_unclear_wait_is_refused(wait):
    with pytest.raises(InvalidError, match="with its unit"):
        Terms.of(None, None, None, None, wait)


def test_a_wait_ends_by_the_due_date(lite):
    now = datetime.now(timezone.utc)
    for terms in ({"wait": "32d"}, {"due": now.date() + timedelta(days=1)}, {"due": "2020-01-01", "wait": "1h"}):
        with pytest.raises(InvalidError, match="would end after the due date"):
            wait_for(lite, WHO, **terms)
    assert counts(lite, "requests") == [0]
    noon = datetime(2027, 3, 1, 12, tzinfo=timezone.utc)
    proposed = [proposed_wait(noon.date() + timedelta(days=days), noon.timestamp()) for days in (30, 3, 1, 0, -5)]
    assert proposed == ["3d", "1d", "1h", None, None]
