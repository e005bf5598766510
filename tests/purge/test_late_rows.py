"""The repeat search, which keeps erased people out of purge targets."""

from contextlib import contextmanager

import pytest
import sqlalchemy as sa

from airflow_provider_dgs import CommitPolicy, PurgeTarget, SqlTable
from airflow_provider_dgs.erasure.certificates.issuing import request_content
from airflow_provider_dgs.erasure.purge import jobs
from airflow_provider_dgs.hooks import DgsHook
from airflow_provider_dgs.maintenance import purge_dag
from tests.support.files import OnDisk
from tests.support.purging import ADA, KIT, NOOR, erase, fill, hold, maintain, outcome, parts, people, purge, table

CONTACTS = table("contacts", identifies=["email", "customer"], email="email", customer="id")


def pass_hours(rig, hours):
    rig.sql(f"UPDATE dgs_purge_targets SET searched_at = searched_at - {hours * 3600}")
    rig.sql(f"UPDATE dgs_purge_results SET at = at - {hours * 3600}")


def searched_at(rig):
    return [each.searched_at for each in rig.core.purges.registered()]


def requests(rig):
    """Whether each is closed, and how often it was opened."""
    return rig.sql("SELECT id, closed_at, openings FROM dgs_requests ORDER BY id")


def served(rig, **options):
    """Kit's request, closed, after a purge of the table of people."""
    request = erase(rig, email=KIT)
    purge(rig, people(rig.shop), **options)
    rig.prune()
    assert not rig.core.requests.named(request).is_open
    return request


def come_back(rig):
    rig.shop.run(f"INSERT INTO people VALUES (9, '{KIT.upper()}')")


@contextmanager
def statements():
    sent = []

    def note(connection, cursor, statement, *_):
        sent.extend([statement] * ("dgs_" in statement))

    sa.event.listen(sa.Engine, "before_cursor_execute", note)
    try:
        yield sent
    finally:
        sa.event.remove(sa.Engine, "before_cursor_execute", note)


@pytest.mark.extended
def test_a_late_row_goes_in_maintenance_once_the_hours_are_up(new_site, monkeypatch):
    site, hook = new_site("sqlite"), DgsHook()
    request = hook.erase({"email": KIT}).id
    site.run(purge_dag(site.dag().dag_id, people(site.shop)))
    come_back(site)
    assert (site.maintain().tasks["delete"], site.shop.column("people", "id")) == ("skipped", [1, 3, 9])

    monkeypatch.setenv("AIRFLOW__DGS__RECHECK_HOURS", "0")
    site.maintain()
    certificate = hook.certificate(request)
    (entry,) = certificate["purges"]
    assert (site.shop.column("people", "id"), certificate["outcome"]) == ([1, 3], "complete")
    assert (entry["rows_removed"], entry["rows_late"], entry["searched_at"]) == (2, 1, entry["at"])


@pytest.mark.extended
@pytest.mark.matrix
def test_a_hit_opens_its_request_and_no_other(rig):
    other, request = erase(rig, email=ADA), served(rig)
    come_back(rig)
    pass_hours(rig, 23)
    assert jobs.plan_maintenance(rig.work()) == []
    pass_hours(rig, 1)
    assert (maintain(rig), rig.shop.column("people", "id")) == ([], [3])
    assert [each.id for each in rig.core.requests.listed("open")] == [request]
    assert [parts(rig, each)["people"].rows_late for each in (request, other)] == [1, 0]
    assert jobs.plan_maintenance(rig.work()) == []


def test_a_search_without_a_hit_changes_nothing_but_its_time(small_rig, tmp_path):
    rig, disk = small_rig, OnDisk(tmp_path / "lake")
    disk.put("events/a.csv", f"id,email\n1,{KIT}\n2,{ADA}\n")
    request = erase(rig, email=KIT)
    purge(rig, PurgeTarget(disk.files("events/"), subjects={"email": "email"}))
    rig.prune()
    pass_hours(rig, 24)
    before, part = requests(rig), parts(rig, request)["events"]
    disk.put("events/_temporary/0/b.csv", "id,email\n")
    assert maintain(rig) == []
    after = parts(rig, request)["events"]
    assert (requests(rig), outcome(rig, request), after.at) == (before, "complete", part.at)
    assert after.searched_at > part.searched_at + 86_000


@pytest.mark.extended
@pytest.mark.matrix
def test_the_ledgers_statements_do_not_follow_the_number_of_requests(rig):
    fill(rig.shop, "contacts", "id integer, email text", *((n, f"p{n}@example.test") for n in range(40)))
    counts = []
    for numbers in (range(3), range(3, 30)):
        for number in numbers:
            erase(rig, email=f"p{number}@example.test")
        purge(rig, CONTACTS)
        pass_hours(rig, 24)
        before = searched_at(rig)
        with statements() as sent:
            assert maintain(rig) == []
        assert searched_at(rig) > before
        counts.append(len(sent))
    assert counts[0] == counts[1]


def test_only_a_purge_for_everyone_counts_as_a_search(small_rig):
    rig = small_rig
    served(rig)
    (first,) = searched_at(rig)
    come_back(rig)
    erase(rig, email=ADA)
    assert (maintain(rig), rig.shop.column("people", "id"), searched_at(rig)) == ([], [3, 9], [first])


def test_a_failed_search_is_shown_and_tried_again(new_plant, dgs):
    rig = new_plant("sqlite")
    rig.connect("shop", rig.shop)
    request = served(rig)
    pass_hours(rig, 24)
    before = requests(rig), searched_at(rig)
    rig.shop.run("ALTER TABLE people RENAME TO moved")
    assert "is missing" in maintain(rig)[0]
    assert ((requests(rig), searched_at(rig)), outcome(rig, request)) == (before, "complete")
    assert "could not be searched again" in dgs("doctor").out
    assert "Target 1 failed: The purge target" in dgs("purge", "targets").out

    rig.shop.run("ALTER TABLE moved RENAME TO people")
    come_back(rig)
    assert (maintain(rig), rig.shop.column("people", "id"), dgs("doctor").code) == ([], [1, 3], 0)
    (listed,) = dgs("purge", "targets", "--json").json()["targets"]
    assert (listed["rows_late"], listed["search_failure"]) == (1, None)


def test_a_target_with_policies_is_searched_by_its_own_job_and_the_doctor_tells_when_it_is_not(new_plant, dgs):
    rig = new_plant("sqlite")
    rig.connect("shop", rig.shop)
    served(rig, commit_policy=CommitPolicy)
    come_back(rig)
    assert dgs("doctor").code == 0
    pass_hours(rig, 49)
    assert jobs.plan_maintenance(rig.work()) == []
    assert "only its DAG can search it" in " ".join(dgs("doctor").out.split())
    assert purge(rig, table("people", email="email"), commit_policy=CommitPolicy)["rows"] == 1
    assert dgs("doctor").code == 0


@pytest.mark.extended
def test_lifted_people_and_shared_values_stay(small_rig):
    rig, home = small_rig, "home@example.test"
    fill(rig.shop, "contacts", "id integer, email text", (1, home), (2, home), (3, NOOR))
    erase(rig, customer=1)
    lifted = erase(rig, email=NOOR)
    purge(rig, CONTACTS)
    rig.prune()
    rig.core.requests.lift_request(lifted)
    before = requests(rig)
    rig.shop.run(f"INSERT INTO contacts VALUES (3, '{NOOR}'), (4, '{home}')")
    pass_hours(rig, 24)
    assert (maintain(rig), rig.shop.column("contacts", "id"), requests(rig)) == ([], [2, 3, 4], before)


def test_the_commands_tell_of_a_reused_id_and_settle_it(new_plant, dgs):
    rig = new_plant("sqlite")
    rig.connect("shop", rig.shop)
    fill(rig.shop, "contacts", "id integer PRIMARY KEY, email text", (1, ADA), (2, KIT))
    request = erase(rig, email=KIT)
    purge(rig, CONTACTS)
    assert "has no reused id" in dgs("lift", "--request", request, "--reused").err
    rig.shop.run(f"INSERT INTO contacts (email) VALUES ('{NOOR}')")
    pass_hours(rig, 24)
    assert (maintain(rig), rig.shop.column("contacts", "id")) == ([], [1, 2])
    assert "This gives up 1 reused id" in dgs("lift", "--request", request, "--reused", "--preview").out
    assert f"dgs lift --request {request} --reused" in dgs("certificate", request).out
    assert "Gave up 1 reused id" in dgs("lift", "--request", request, "--reused").out
    assert outcome(rig, request) == "complete_with_exceptions"


def test_a_held_persons_late_row_stays_until_the_release(small_rig):
    rig = small_rig
    request = served(rig)
    release = hold(rig, subjects={"email": KIT})
    come_back(rig)
    pass_hours(rig, 24)
    assert (maintain(rig), parts(rig, request)["people"].state) == ([], "held")
    before = requests(rig)
    pass_hours(rig, 24)
    assert (maintain(rig), rig.shop.column("people", "id"), requests(rig)) == ([], [1, 3, 9], before)
    release()
    assert (maintain(rig), rig.shop.column("people", "id"), parts(rig, request)["people"].rows_late) == ([], [1, 3], 1)


def test_a_held_target_is_not_taken_for_searched(small_rig):
    rig = small_rig
    served(rig)
    release = hold(rig, resources=[SqlTable("shop", "people")])
    come_back(rig)
    pass_hours(rig, 24)
    assert jobs.plan_maintenance(rig.work()) == []
    release()
    assert (maintain(rig), rig.shop.column("people", "id")) == ([], [1, 3])


def test_a_referring_table_is_searched_with_the_one_that_is_due(small_rig):
    rig = small_rig
    fill(rig.shop, "customers", "id integer PRIMARY KEY", 1)
    fill(rig.shop, "orders", "customer integer REFERENCES customers ON DELETE SET NULL", 1)
    erase(rig, customer=2)
    purge(rig, table("customers", allow_cascade=True, customer="id"))
    pass_hours(rig, 24)
    purge(rig, table("orders", customer="customer"))
    rig.shop.run("INSERT INTO customers VALUES (2)", "INSERT INTO orders VALUES (2)")
    assert (maintain(rig), rig.shop.rows("customers"), rig.shop.rows("orders")) == ([], [(1,)], [(1,)])


def test_a_late_row_that_shows_a_new_link_takes_the_linked_rows_too(small_rig):
    rig = small_rig
    fill(rig.shop, "contacts", "id integer, email text", (1, ADA))
    fill(rig.shop, "orders", "customer integer", 1)
    request = erase(rig, email=KIT)
    purge(rig, CONTACTS, table("orders", customer="customer"))
    rig.shop.run(f"INSERT INTO contacts VALUES (2, '{KIT}')", "INSERT INTO orders VALUES (2), (2)")
    pass_hours(rig, 24)
    assert (maintain(rig), rig.shop.rows("orders")) == ([], [(1,)])
    assert [each["rows_late"] for each in request_content(rig.core, request)["purges"]] == [1, 2]
