"""Many requests are looked at together, with the results of one at a time and in no more statements."""

from contextlib import contextmanager

import pytest
import sqlalchemy as sa

from airflow_provider_dgs.ledger.requests import records as request_records
from airflow_provider_dgs.ledger.requests.progress import assess
from airflow_provider_dgs.model.id_sets import IdSet
from tests.support import purging
from tests.support.certificates import ask, listed, load
from tests.support.interruptions import at

pytestmark = pytest.mark.matrix
EMAILS = [f"person{number}@example.test" for number in range(64)]


@contextmanager
def statements():
    sent = []

    def note(connection, cursor, statement, parameters, context, is_many):
        sent.extend([statement] * (len(parameters) if is_many else 1))

    sa.event.listen(sa.Engine, "before_cursor_execute", note)
    try:
        yield sent
    finally:
        sa.event.remove(sa.Engine, "before_cursor_execute", note)


def fill(rig):
    """Copies, derived items, staged rows that a transform took subjects from, a purge target and a hold."""
    people = load(rig, "a", emails=EMAILS)
    rig.write(rig.transform(lambda row: {"id": row["id"], "size": 1}, people), "b")
    purging.fill(rig.shop, "notes", "id integer PRIMARY KEY, body text", *enumerate(f"by {each}" for each in EMAILS))
    rig.transform(lambda row: {"email": row["body"][3:]}, rig.read("notes"), subjects={"email": "email"})
    purging.fill(rig.shop, "leads", "email varchar(80)", *EMAILS)
    purging.purge(rig, purging.table("leads", email="email"))
    purging.hold(rig, subjects={"email": EMAILS[1]})


def counted(rig):
    rig.core.progress.refresh()
    with statements() as sent:
        requests = rig.core.progress.listing(closed=False)
    searches = sum("dgs_subject_buckets" in str(each) for each in sent)  # these seek a few tags first, and then many
    assert searches <= 4
    return len(requests), len(sent) - searches


@pytest.mark.extended
def test_60_requests_take_as_many_statements_as_5(rig):
    fill(rig)
    for email in EMAILS[:5]:
        ask(rig, email)
    few, for_few = counted(rig)
    for email in EMAILS[5:60]:
        ask(rig, email)
    assert (few, counted(rig)) == (5, (60, for_few))


def summary(progress):
    remains = progress.remains
    copies = {(at, fate): IdSet.union(ids) for at, fates in remains.copies.items() for fate, ids in fates.items()}
    return vars(progress) | {"remains": vars(remains) | {"copies": copies, "active": IdSet.union(remains.active)}}


@pytest.mark.extended
def test_each_request_is_judged_as_if_it_were_alone(rig):
    fill(rig)
    rig.write(
        rig.transform(lambda rows: [{"id": 1, "dgsParents": rows["dgsId"].to_pylist()}], load(rig), per="all"), "totals"
    )
    for email in [*EMAILS[:4], EMAILS[0], "nobody@example.test"]:
        ask(rig, email)
    with rig.core._db.snapshot() as tx:
        requests = request_records.Requests(tx).listed("all")
        together = list(assess(tx, requests))
        assert list(map(summary, together)) == [summary(next(assess(tx, [each]))) for each in requests]
    assert [each.remaining.get("copies", 0) for each in together] == [2, 0, 2, 2, 2, 0]  # the total is held
    assert [bool(each.remains.held) for each in together] == [True] * 5 + [False]
    assert [len(each.sources) for each in together] == [1] * 5 + [0]


@pytest.mark.sampled
def test_of_requests_that_close_together_one_that_was_reopened_keeps_its_identifiers(rig):
    load(rig, "a", emails=EMAILS[:3])
    first, second, third = (ask(rig, email) for email in EMAILS[:3])
    rig.delete()

    def reopen():
        with rig.core._db.write() as tx:
            request_records.reopen(tx, [second])

    with at("requests.record_progress", reopen):
        rig.prune()
    assert set(rig.sql("SELECT id FROM dgs_requests WHERE closed_at IS NOT NULL")) == {(first,), (third,)}
    assert set(rig.sql("SELECT request FROM dgs_request_identifiers")) == {(second,)}
    rig.prune()
    assert listed(rig) == {}
