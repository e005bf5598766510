"""Legal holds stop the purger."""

import pytest

from airflow_provider_dgs import Blank, PurgeTarget, SqlTable
from airflow_provider_dgs.erasure.purge import jobs
from airflow_provider_dgs.erasure.purge.target_runs import TargetRun
from tests.support.files import OnDisk
from tests.support.purging import (
    ADA,
    KIT,
    NOOR,
    erase,
    fill,
    hold,
    id_table,
    maintain,
    outcome,
    parts,
    people,
    purge,
    states,
    table,
)

MAIL = [(KIT, ADA), (ADA, KIT), (KIT, NOOR), (NOOR, ADA)]


@pytest.fixture(params=["table", "files"])
def mail(request, small_rig, tmp_path):
    """A target with a sender and a recipient in each row, and a function that gives its rows."""
    subjects = {"email": ["sender", "recipient"]}
    if request.param == "table":
        fill(small_rig.shop, "mail", "sender text, recipient text", *MAIL)
        return table("mail", **subjects), lambda: set(small_rig.shop.rows("mail"))
    disk = OnDisk(tmp_path / "lake")
    disk.put("mail/a.csv", "sender,recipient\n" + "".join(f"{a},{b}\n" for a, b in MAIL))
    return PurgeTarget(disk.files("mail/"), subjects=subjects), lambda: {tuple(row.values()) for row in disk.rows()}


@pytest.mark.extended
def test_a_held_subjects_rows_stay_until_the_release(rig):
    target, release = people(rig.shop), hold(rig, subjects={"email": KIT})
    held, free = erase(rig, email=KIT), erase(rig, email=ADA)
    result = purge(rig, target)
    assert (result["rows"], result["spared"], rig.shop.column("people", "email")) == (1, 1, [KIT, NOOR])
    assert (states(rig, held), states(rig, free)) == ({"people": "held"}, {"people": "done"})
    assert parts(rig, held)["people"].rows_spared == 1
    assert jobs.plan_maintenance(rig.work()) == []  # another scan would find the same

    release()
    assert outcome(rig, held) == "incomplete"
    assert (maintain(rig), rig.shop.column("people", "email"), outcome(rig, held)) == ([], [NOOR], "complete")


@pytest.mark.sampled
@pytest.mark.parametrize("by_ids", [False, True])
def test_a_row_that_is_also_a_held_subjects_stays(small_rig, mail, by_ids):
    rig, (target, rows) = small_rig, mail
    hold(rig, subjects={"email": ADA})
    erase(rig, email=KIT)
    result = purge(rig, target, **(id_table(rig, KIT) if by_ids else {}))
    assert (result["rows"], result["spared"], rows()) == (1, 2, set(MAIL) - {(KIT, NOOR)})


def test_ids_of_no_known_kind_are_held_under_any(small_rig):
    rig = small_rig
    fill(rig.shop, "t", "id integer", 1, 2, 3)
    hold(rig, subjects={"passenger": 1})
    target = PurgeTarget(SqlTable("shop", "t"), descriptor={"complianceSpec": {"identifierField": "id"}})
    assert purge(rig, target, **id_table(rig, 1, 2))["spared"] == 1
    assert rig.shop.column("t", "id") == [1, 3]


@pytest.mark.sampled
def test_a_held_resource_is_left_alone(small_rig, mail):
    rig, (target, rows) = small_rig, mail
    release, request = hold(rig, resources=[target.resource]), erase(rig, email=KIT)
    (report,) = purge(rig, target)["targets"]
    assert (report["state"], report["detail"], rows()) == ("held", "it is under legal hold 1", set(MAIL))
    assert states(rig, request) == {"mail": "held"}
    release()
    assert (maintain(rig), rows()) == ([], {(NOOR, ADA)})


@pytest.mark.parametrize("what", ["subject", "resource", "lift"])
def test_what_comes_between_staging_and_the_commit_stops_it(small_rig, mail, monkeypatch, what):
    rig, (target, rows), guard = small_rig, mail, TargetRun.guard
    erase(rig, email=KIT)
    todo = {
        "subject": [lambda: hold(rig, subjects={"email": KIT})],
        "resource": [lambda: hold(rig, resources=[target.resource])],
        "lift": [lambda: rig.core.requests.lift({"email": KIT})],
    }[what]

    def late(self):
        while todo:
            todo.pop()()
        return guard(self)

    monkeypatch.setattr(TargetRun, "guard", late)
    assert (purge(rig, target)["rows"], todo, rows()) == (0, [], set(MAIL))


@pytest.mark.sampled
@pytest.mark.parametrize("why", ["retained", "held", "blanked"])
def test_a_table_with_protected_tracked_copies_is_left_alone(small_rig, why):
    rig = small_rig
    people(rig.shop)
    items = rig.transform(lambda row: row, rig.read("people"), retain=why == "retained")
    rig.write(items, SqlTable("warehouse", "people", key="id", on_revoke=Blank("email") if why == "blanked" else None))
    if why == "held":
        hold(rig, items=rig.ids(items)[:1])
    request = erase(rig, email=KIT)
    (report,) = purge(rig, PurgeTarget(SqlTable("warehouse", "people"), subjects={"email": "email"}))["targets"]
    assert (report["state"], len(rig.warehouse.rows("people"))) == ("held", 3)
    assert why.replace("held", "legal hold") in report["detail"]
    assert (states(rig, request), outcome(rig, request)) == ({"people": "owed"}, "incomplete")


@pytest.mark.sampled
@pytest.mark.parametrize("held", [{"subjects": {"email": ADA}}, {"resources": [SqlTable("shop", "replies")]}])
def test_no_cascade_reaches_what_is_held(small_rig, held):
    rig = small_rig
    people(rig.shop)
    fill(rig.shop, "posts", "id integer PRIMARY KEY, person integer REFERENCES people ON DELETE CASCADE", (1, 2))
    fill(rig.shop, "replies", "author text, post integer REFERENCES posts ON DELETE CASCADE", (ADA, 1))
    release, request = hold(rig, **held), erase(rig, email=KIT)
    purge(rig, table("people", allow_cascade=True, email="email"), table("replies", email="author"))
    assert (rig.shop.rows("replies"), states(rig, request)["people"]) == ([(ADA, 1)], "held")
    release()
    assert (maintain(rig), rig.shop.rows("replies"), rig.shop.column("people", "id")) == ([], [], [1, 3])


@pytest.mark.extended
@pytest.mark.parametrize("held", [{"email": KIT}, {"customer": 2}])
def test_a_hold_reaches_all_that_the_erasure_reaches_through_a_link(small_rig, held):
    rig = small_rig
    people(rig.shop)
    fill(rig.shop, "orders", "customer integer", 2)
    fill(rig.shop, "letters", "email text", KIT)
    linking = table("people", identifies=["email", "customer"], email="email", customer="id")
    targets = linking, table("orders", customer="customer"), table("letters", email="email")
    release, request = hold(rig, subjects=held), erase(rig, email=KIT)
    for preview in (True, False):
        result = purge(rig, *targets, preview=preview)
        assert (result["rows"], result["spared"]) == (0, 3)
    assert (rig.shop.rows("orders"), rig.shop.rows("letters")) == ([(2,)], [(KIT,)])
    release()
    assert (maintain(rig), rig.shop.rows("orders"), outcome(rig, request)) == ([], [], "complete")


def test_a_hold_that_comes_after_the_referring_tables_scan_stops_the_cascade(small_rig, monkeypatch):
    rig, begin = small_rig, TargetRun.begin
    people(rig.shop)
    fill(rig.shop, "notes", "author text, person integer REFERENCES people ON DELETE CASCADE", (ADA, 2))

    def late(self):
        if self.location.name == "people":
            monkeypatch.undo()
            hold(rig, subjects={"email": ADA})
        return begin(self)

    monkeypatch.setattr(TargetRun, "begin", late)
    erase(rig, email=KIT)
    purge(rig, table("people", allow_cascade=True, email="email"), table("notes", email="author"))
    assert rig.shop.rows("notes") == [(ADA, 2)]
